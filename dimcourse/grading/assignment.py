"""Reading an assignment's source. It is the instructor's own code, and runs in this process."""

import ast
import contextlib
import hashlib
import io
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from course_lib.errors import CourseError
from course_lib.exercises.problems import KINDS
from course_lib.language import LANGUAGES, current_language, tr
from dimcourse.build import solutions
from dimcourse.build.source import Cell, errors_in, fault_in, in_language, read_cells
from dimcourse.grading import questions
from dimcourse.grading.questions import AssignmentQuestion, Marked, Personal, Written
from dimcourse.grading.secret import Secret
from dimcourse.paths import HOMEWORK

ASSIGNMENT_TAGS = {"markdown": {*LANGUAGES, "solution"}, "code": {"judge"}}
PARTS = (questions.Code, questions.ByHand, questions.Choice)
# An id heads a column of the gradebook, names a sheet, and begins the names of variables.
QUESTION_ID = re.compile(
    "(?!(id|name|total|status|reason|adjustment|comment|file|grades|questions|kept)$)[a-z][a-z0-9_]{0,20}"
)
ANY_MARKER = re.compile(r"(BEGIN|END)[ _]*SOLUTION", re.IGNORECASE)


class Section(NamedTuple):
    question: AssignmentQuestion | None  # None before the first judge cell
    cells: list[Cell]


@dataclass(frozen=True)
class Assignment:
    path: Path
    sections: list[Section]

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def questions(self) -> list[AssignmentQuestion]:
        return [section.question for section in self.sections if section.question]

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions)

    @property
    def version(self) -> str:
        return hashlib.sha256(self.path.read_bytes()).hexdigest()

    def questions_for(self, student_id: str, secret: Secret) -> list[Marked | Written]:
        """With an empty id, the numbers are those that everyone shares."""
        return [
            one.drawn(secret.seed(self.name, student_id, one.id))
            if isinstance(one, Personal)
            else one
            for one in self.questions
        ]


def find_source(name: str) -> Path:
    shipped = {path.stem: path for path in sorted(HOMEWORK.glob("hw*.py"))}
    if name.lower() in shipped:
        return shipped[name.lower()]
    if (path := Path(name).expanduser()).is_file() and path.suffix == ".py":
        return path.resolve()
    raise CourseError(
        tr(
            f"There is no assignment {name}. "
            f"Give one of {', '.join(shipped)}, or the path of a .py source.",
            f"没有名为 {name} 的作业。请给出 {'、'.join(shipped)} 之一，"
            "或者一个 .py 源文件的路径。",
        )
    )


def load_assignment(name: str, lang: str | None = None) -> Assignment:
    path = find_source(name)
    with errors_in(path):
        cells = list(
            in_language(
                read_cells(path, ASSIGNMENT_TAGS), lang or current_language(), allow_untagged=True
            )
        )
        assignment = Assignment(path, split_at_judges(cells))
        require_valid(assignment)
    return assignment


def split_at_judges(cells: list[Cell]) -> list[Section]:
    """A judge cell opens a question. It runs after all solutions, so it can use them."""
    namespace: dict[str, Any] = {}
    exec("import numpy as np", namespace)
    for cell in cells:
        if "judge" not in cell.tags and re.search(r"\b(Marked|Personal|Written|Slip)\(", cell.text):
            raise fault_in(cell, 'without # %% tags=["judge"], this cell would be handed out')
        if cell.kind != "code" and "solution" not in cell.tags and ANY_MARKER.search(cell.text):
            raise fault_in(cell, 'markers hide nothing in Markdown: tag the cell "solution"')
        if cell.kind == "code" and "judge" not in cell.tags:
            if len(ANY_MARKER.findall(cell.text)) != len(solutions.MARKER.findall(cell.text)):
                raise fault_in(cell, "write exactly ### BEGIN SOLUTION and ### END SOLUTION")
            # This raises on unmatched markers, which would leave the solution in the hand-out.
            solutions.has_solution(cell.text)
            run_cell(cell._replace(text=solutions.solved(cell.text)), namespace)
    namespace |= {name: getattr(questions, name) for name in questions.__all__}

    sections = [Section(None, [])]
    for cell in cells:
        if "judge" not in cell.tags:
            sections[-1].cells.append(cell)
        elif isinstance(question := run_cell(cell, namespace), AssignmentQuestion):
            sections.append(Section(question, []))
            if isinstance(question, Marked):
                require_agreement(question, namespace, cell)
        else:
            raise fault_in(cell, "a judge cell must end in Marked(…), Personal(…) or Written(…)")
    return sections


def require_agreement(question: Marked, solved: dict[str, Any], judge: Cell) -> None:
    """Refuse a judge that rejects its own solution, because it would reject every student's."""
    for name, part in question.exercise.parts.items():
        if name not in solved or type(part) not in PARTS:
            continue  # `require_answerable` says what is wrong
        try:
            if isinstance(part, questions.Code) and not isinstance(part.cases()[0], tuple):
                raise TypeError("the inputs must be a tuple of arguments, such as (X,)")
            fault = part.judge(solved[name])
        except Exception as error:
            raise fault_in(judge, f"{name}: {type(error).__name__}: {error}") from error
        if fault:
            why = f"{fault.message} {fault.detail}".strip()
            raise fault_in(judge, f"your own {name} is marked wrong ({why})")


def run_cell(cell: Cell, namespace: dict[str, Any]) -> Any:
    """The value of the cell's last line, as in a notebook."""
    body = ast.parse(cell.text).body
    last = body.pop() if body and isinstance(body[-1], ast.Expr) else None
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            exec(compile(ast.Module(body, []), "<assignment>", "exec"), namespace)
            is_wanted = isinstance(last, ast.Expr) and "judge" in cell.tags
            return eval(ast.unparse(last), namespace) if last and is_wanted else None
    except Exception as error:
        raise fault_in(cell, f"{type(error).__name__}: {error}") from error


def require_valid(assignment: Assignment) -> None:
    ids = [question.id for question in assignment.questions]
    if not ids:
        raise CourseError('there is no question; each begins with a code cell tagged "judge"')
    for question_id in ids:
        if ids.count(question_id) > 1 or not QUESTION_ID.fullmatch(question_id):
            raise CourseError(
                f"the id {question_id!r} must be a short lower-case name of its own, such as q1"
            )
    names: list[str] = []
    for question, cells in assignment.sections:
        if question and not (isinstance(question.points, int | float) and question.points > 0):
            raise CourseError(f"{question.id}: the points must be a number above 0")
        if isinstance(question, Personal) and question.kind not in KINDS:
            raise CourseError(
                f"{question.id}: there is no kind {question.kind!r}; choose from {list(KINDS)}"
            )
        if isinstance(question, Marked):
            require_answerable(question, cells)
            names += question.exercise.parts
    require_hidden(assignment, names)
    if twice := {name for name in names if names.count(name) > 1}:
        raise CourseError(f"two questions ask for {sorted(twice)}; each answer needs its own name")


def require_hidden(assignment: Assignment, names: list[str]) -> None:
    """No answer may stand outside the markers, nor in a test that the author has left in."""
    cells = [cell for _, own in assignment.sections for cell in own if cell.kind == "code"]
    solved = {
        ast.dump(one) for cell in cells for one in ast.parse(solutions.solved(cell.text)).body
    }
    for cell in cells:
        for one in ast.parse(solutions.stub(cell.text, "en")).body:
            match one:
                case ast.FunctionDef(name=name) | ast.Assign(targets=[ast.Name(name)]):
                    if name in names and ast.dump(one) in solved:
                        raise fault_in(
                            cell, f"{name} is outside the markers, and would be handed out"
                        )
                case ast.Assert(test=ast.Compare(left=ast.Name(name))) if name in names:
                    raise fault_in(cell, f"this test of {name} would be handed out")


def require_answerable(question: Marked, cells: list[Cell]) -> None:
    code = "\n".join(
        cell.text for cell in cells if cell.kind == "code" and solutions.has_solution(cell.text)
    )
    slips = {slip.name for part in question.exercise.parts.values() for slip in part.slips}
    for name, part in question.exercise.parts.items():
        if type(part) not in PARTS:
            raise CourseError(f"{question.id}: {name} must be a Code, a ByHand or a Choice")
        if not re.search(rf"^(def {re.escape(name)}\(|{re.escape(name)} *=)", code, re.MULTILINE):
            raise CourseError(f"{question.id}: no cell with BEGIN SOLUTION defines {name}")
    if invalid := [
        name for name, share in question.credit.items() if name not in slips or not 0 <= share <= 1
    ]:
        raise CourseError(
            f"{question.id}: credit for {invalid} needs a slip of that name, "
            "and a share from 0 to 1"
        )
