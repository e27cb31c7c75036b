import csv
import json
from functools import cache
from pathlib import Path

from dimcourse import cli
from dimcourse.grading import sandbox, secret
from dimcourse.grading.assignment import load_assignment
from dimcourse.grading.handouts import METADATA_KEY, answer_prompt, handout
from dimcourse.grading.roster import Student
from tests.helpers import ROOT

QUIZ = str(ROOT / "docs" / "examples" / "quiz1.py")
FULL = {"q1": "4", "q2": "2", "q3": "8"}
has_sandbox = cache(lambda: not sandbox.why_no_sandbox())


def run_grade(name, submissions, *options):
    """In the sandbox where there is one."""
    agreement = [] if has_sandbox() else ["--no-sandbox"]
    return cli.main(["grade", name, submissions, "--out", "out", *agreement, *options])


def grades():
    with Path("out/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["id"]: row for row in csv.DictReader(file)}


class Work:
    """A student's notebook of the example quiz, with every automatic mark earned at first."""

    def __init__(self, student_id=""):
        key = secret.read_secret(None, create=False)
        blank, self.notebook = (
            handout(load_assignment(QUIZ), Student(student_id), key, solved)
            for solved in (False, True)
        )
        self.blank_cells = blank["cells"]
        prose = [cell["source"] for cell in blank["cells"]]
        self.cells = [
            cell
            for cell in self.notebook["cells"]
            if cell["cell_type"] == "code" or cell["source"] in prose
        ]

    def find(self, text):
        return next(cell for cell in self.cells if text in "".join(cell["source"]))

    def rewrite(self, text, source, kind=None):
        cell = self.find(text)
        cell.update(source=source, cell_type=kind or cell["cell_type"])
        return self

    def function(self, body):
        return self.rewrite("def variances", f"def variances(X):\n    {body}")

    def answer(self, text):
        return self.rewrite(answer_prompt(), text)

    def add(self, source, at=3):
        self.cells.insert(
            at,
            {
                "cell_type": "code",
                "source": source,
                "metadata": {},
                "outputs": [],
                "execution_count": None,
            },
        )
        return self

    def change(self, edit):
        self.cells = edit(self.cells)
        return self

    def label(self, **changes):
        self.notebook["metadata"][METADATA_KEY] |= changes
        return self

    def bytes(self, encoding="utf-8"):
        return json.dumps(self.notebook | {"cells": self.cells}, ensure_ascii=False).encode(
            encoding
        )

    def save(self, name, encoding="utf-8"):
        path = Path("in") / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self.bytes(encoding))
        return path
