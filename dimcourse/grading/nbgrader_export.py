"""An assignment as a source for nbgrader, whose hidden tests give the marks that ours would."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from course_lib.exercises.choice import Choice
from course_lib.exercises.code import Code, outputs_of
from course_lib.exercises.comparing import as_given
from course_lib.files import write_atomically
from course_lib.language import current_language
from dimcourse.build import solutions
from dimcourse.build.editions import stamped_text
from dimcourse.build.notebook import as_json, as_notebook
from dimcourse.build.source import Cell
from dimcourse.grading.assignment import Assignment
from dimcourse.grading.check_cells import as_argument, freedom_name
from dimcourse.grading.handouts import EVERYONE, HandoutCell, handout_cells, require_unedited
from dimcourse.grading.questions import Marked, Written
from dimcourse.grading.secret import Secret


def write_source(assignment: Assignment, secret: Secret, out: Path) -> Path:
    """`out` is nbgrader's course folder."""
    questions = assignment.questions_for("", secret)
    handed_out = [
        item for item in handout_cells(assignment, questions, EVERYONE) if item.role != "key"
    ]
    cells: list[dict] = []

    def add(cell: Cell, name: str = "", **roles: object) -> None:
        cells.append(as_json(cell, len(cells)))
        usual = {
            "grade": False,
            "solution": False,
            "locked": not roles.get("solution"),
            "task": False,
        }
        cells[-1]["metadata"]["nbgrader"] = (
            usual | roles | {"schema_version": 3, "grade_id": name or f"cell-{len(cells)}"}
        )

    for question in [None, *questions]:
        for item in (
            one for one in handed_out if one.question == (question.id if question else "")
        ):
            if item.role != "answer":
                add(item.cell)
            elif isinstance(question, Written) and item.cell.kind == "markdown":
                add(item.cell, question.id, solution=True, grade=True, points=question.points)
            else:
                add(
                    Cell("code", with_nbgraders_markers(item)),
                    f"{item.question}-{len(cells)}",
                    solution=True,
                )
        if isinstance(question, Marked):
            for name, points in question.part_points.items():
                test = hidden_test(question, name, secret.inputs_seed(assignment.name))
                add(Cell("code", test), f"{question.id}-{name}", grade=True, points=points)

    path = out / "source" / assignment.name / f"{assignment.name}.ipynb"
    require_unedited([path])
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, stamped_text(as_notebook(cells)))
    return path


def with_nbgraders_markers(item: HandoutCell) -> str:
    """nbgrader's stub omits the answers' names, so our stub stands above it as a comment."""

    def marked(block: re.Match) -> str:
        indent, body = block.groups()
        solution, starter = solutions.solution_and_starter(body)
        shown = starter or ("" if indent else solutions.stub(block[0], current_language()) + "\n")
        comments = "".join(
            f"{indent}# {line.removeprefix(indent)}\n" for line in shown.splitlines()
        )
        return f"{comments}{indent}### BEGIN SOLUTION\n{solution}{indent}### END SOLUTION\n"

    return solutions.BLOCK.sub(marked, item.cell.text).strip()


def hidden_test(question: Marked, name: str, seed: int) -> str:
    """A cell whose value is the points earned. It holds numbers only, and no judge's code."""
    part = question.exercise.parts[name]
    cases = part.cases(seed) if isinstance(part, Code) else None
    calls = "".join(f"    [{', '.join(map(as_argument, case))}],\n" for case in cases or [])
    lines = [
        "### BEGIN HIDDEN TESTS",
        "from numpy import inf, nan",
        "from course_lib.grading.portable import share_earned",
        f"cases = [\n{calls}]" if cases else "cases = None",
        f"outcomes = {list(outcomes(question, name, cases))}",
        f"{question.part_points[name]!r} * share_earned({name}, cases, outcomes)",
        "### END HIDDEN TESTS",
    ]
    return "\n".join(lines)


def outcomes(question: Marked, name: str, cases: list[tuple] | None) -> Iterator[tuple]:
    """The share, freedom and values of the solution, and then of each slip."""
    part = question.exercise.parts[name]
    free = getattr(part, "freedom", as_given)
    slips = [
        (question.credit.get(slip.name, 0), slip.freedom or free, slip.wrong) for slip in part.slips
    ]
    for share, freedom, answer in [(1, free, part.solution), *slips]:
        if isinstance(part, Choice):
            yield float(share), None, answer
        else:
            values = outputs_of(answer, cases) if cases else [np.array(answer, dtype=float)]
            yield float(share), freedom_name(freedom), [one.tolist() for one in values]
