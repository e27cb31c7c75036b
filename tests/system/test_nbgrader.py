"""Real nbgrader takes our source through to the scores that `grade` gives."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from dimcourse import cli
from dimcourse.grading import secret
from dimcourse.grading.assignment import load_assignment
from dimcourse.grading.questions import Written
from tests.dimcourse.grading.helpers import grades, run_grade
from tools.made_up_class import answers_of_student, write_nbgrader_submission, write_submission

pytestmark = pytest.mark.nbgrader


def nbgrader(*arguments):
    subprocess.run([sys.executable, "-m", "nbgrader", *arguments], cwd="course", check=True)


@pytest.mark.parametrize("name", ["hw1", "hw2", "hw3", "hw4"])
def test_the_same_scores(name, monkeypatch, tmp_path):
    from nbgrader.api import Gradebook

    # nbgrader looks for alembic on the PATH, as in an activated environment.
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setattr(secret, "DEFAULT_SECRET", tmp_path / "secret")
    assert cli.main(["release", name, "--nbgrader", "--out", "course"]) == 0
    nbgrader("generate_assignment", name)
    assert "SOLUTION" not in Path(f"course/release/{name}/{name}.ipynb").read_text(encoding="utf-8")
    assignment, key = load_assignment(name), secret.read_secret(None, create=False)
    for student in range(4):
        answers = answers_of_student(assignment, key, student)
        write_submission(assignment, key, answers, Path(f"in/{1000 + student}.ipynb"))
        write_nbgrader_submission(assignment, answers, Path("course"), str(1000 + student))
    nbgrader("autograde", name)
    assert run_grade(name, "in") == 0

    totals = set()
    with Gradebook("sqlite:///course/gradebook.db") as book:
        for own_id, row in grades().items():
            theirs = book.find_submission_notebook(name, name, own_id).grades
            for question in (one for one in assignment.questions if not isinstance(one, Written)):
                own = [grade.score for grade in theirs if grade.name.startswith(f"{question.id}-")]
                assert sum(own) == pytest.approx(float(row[question.id]), abs=0.006)
            totals.add(row["total"])
    assert len(totals) >= 3
