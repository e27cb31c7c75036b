"""Submissions with right answers, slips and blanks, for us and for nbgrader."""

import ast
import json
import random
import re
from pathlib import Path

import numpy as np

from course_lib.exercises.code import Code, outputs_of
from dimcourse.grading.assignment import Assignment
from dimcourse.grading.handouts import EVERYONE, METADATA_KEY, handout, handout_cells
from dimcourse.grading.notebooks import names_set
from dimcourse.grading.questions import Marked
from dimcourse.grading.secret import Secret

Answers = dict[str, str]  # a question's id → the code that answers it


def answers_of_student(assignment: Assignment, secret: Secret, number: int) -> Answers:
    """Student 0 gets everything right. The others slip, or leave a blank, in about half."""
    rng, questions = random.Random(number), assignment.questions_for("", secret)
    code: Answers = {}
    for item in handout_cells(assignment, questions, EVERYONE):
        if item.role == "answer" and item.cell.kind == "code":
            solved = item.shown(solved=True).cell.text
            code[item.question] = f"{code.get(item.question, '')}{solved}\n"
    for question in (one for one in questions if isinstance(one, Marked)):
        for name, part in question.exercise.parts.items():
            if number and rng.random() < 0.5:
                wrong = rng.choice([..., *(slip.wrong for slip in part.slips)])
                seed = secret.inputs_seed(assignment.name)
                rest = without(code[question.id], name)
                code[question.id] = f"{rest}\n{name} = {as_source(wrong, part, seed)}\n"
    return code


def without(code: str, name: str) -> str:
    return "\n".join(ast.unparse(one) for one in ast.parse(code).body if name not in names_set(one))


def as_source(wrong: object, part: object, seed: int) -> str:
    if wrong is ...:
        return "None"
    if isinstance(part, Code) and callable(wrong):
        # A slip may use anything in the assignment's source, so replay what it would return.
        cases = part.cases(seed)
        outputs = json.dumps([output.tolist() for output in outputs_of(wrong, cases)])
        first = [np.ravel(case[0]).tolist() for case in cases]
        place = f"{first}.index(np.ravel(x).tolist())"
        return f"lambda x, *_: __import__('json').loads({outputs!r})[{place}]"
    return repr(np.asarray(wrong).tolist())


def write_submission(assignment: Assignment, secret: Secret, answers: Answers, path: Path) -> None:
    notebook = handout(assignment, EVERYONE, secret)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and "deletable" not in cell["metadata"]:
            cell["source"] = answers[cell["metadata"][METADATA_KEY]]
    save(notebook, path)


def write_nbgrader_submission(
    assignment: Assignment, answers: Answers, course: Path, student: str
) -> None:
    file = Path(assignment.name, f"{assignment.name}.ipynb")
    notebook = json.loads((course / "release" / file).read_bytes())
    for cell in notebook["cells"]:
        role = cell["metadata"]["nbgrader"]
        if cell["cell_type"] == "code" and role["solution"]:
            cell["source"] = answers[re.sub(r"-.*", "", role["grade_id"])]
    save(notebook, course / "submitted" / student / file)


def save(notebook: dict, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook), encoding="utf-8")
