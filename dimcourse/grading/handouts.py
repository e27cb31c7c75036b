"""The notebook that a student gets, and the instructor's solved copy of it."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from course_lib.errors import CourseError
from course_lib.files import write_atomically
from course_lib.language import Text, current_language, tr
from dimcourse.build import solutions
from dimcourse.build.editions import read_copy, stamped_text
from dimcourse.build.notebook import as_json, as_notebook
from dimcourse.build.source import Cell
from dimcourse.grading.assignment import Assignment
from dimcourse.grading.check_cells import as_code, self_checks
from dimcourse.grading.questions import Marked, Written
from dimcourse.grading.roster import Student
from dimcourse.grading.secret import Secret

HANDOUT_FORMAT = 1  # docs/stored-files.md
METADATA_KEY = "dimcourse_assignment"  # the key of our metadata, in the notebook and in its cells
EVERYONE = Student("")
RULES = [
    Text(
        "Replace each `...`, and keep the names. Write `2/3`, `np.sqrt(2)`, `[1, 2]`, "
        '`[[1, 2], [3, 4]]` or `"B"`; decimals must be right to three significant figures.',
        "把每个 `...` 换成你的答案，不要改变量名和函数名。写法如 `2/3`、`np.sqrt(2)`、`[1, 2]`、"
        '`[[1, 2], [3, 4]]`、`"B"`，标点一律用英文半角；小数要准确到三位有效数字。',
    ),
    Text(
        "Each part earns its own marks. Functions are marked on other inputs than the example, "
        "and must not change their arguments.",
        "每个小问单独给分。批改函数时用的是示例以外的输入；函数不能改动传入的参数。",
    ),
    Text(
        "A self-check tries a function on one example. "
        "Of a hand answer it checks only the form, not the value.",
        "自检只用一个示例来试你的函数；对手算的答案，只检查形式，不检查数值。",
    ),
    Text(
        "Before you hand in, choose *Kernel → Restart Kernel and Run All Cells*: "
        "marking runs your code afresh.",
        "提交之前，请选择“内核 → 重启内核并运行所有单元格”：批改时会从头重新运行你的代码。",
    ),
]


class HandoutCell(NamedTuple):
    """A cell of the hand-out, with what it is for."""

    cell: Cell
    question: str = ""
    role: str = "text"  # or "given" code, "answer", "check", "setup", or "key" for the instructor

    def shown(self, solved: bool = False) -> "HandoutCell":
        if self.role != "answer" or self.cell.kind != "code":
            return self
        text = self.cell.text
        text = solutions.solved(text) if solved else solutions.stub(text, current_language())
        return self._replace(cell=Cell("code", text))


def handout_cells(
    assignment: Assignment, questions: list[Marked | Written], student: Student
) -> Iterator[HandoutCell]:
    opening, *sections = (section.cells for section in assignment.sections)
    title = opening[:1] if opening and opening[0].kind == "markdown" else []
    yield from (
        HandoutCell(cell) for cell in [*title, Cell("markdown", instructions(assignment, student))]
    )
    setup = f'import numpy as np\n\nimport course_lib\n\ncourse_lib.setup("{current_language()}")'
    yield HandoutCell(Cell("code", setup), role="setup")
    yield from (HandoutCell(cell, "", cell_role(cell)) for cell in opening[len(title) :])
    for number, (question, cells) in enumerate(zip(questions, sections, strict=True), 1):
        yield HandoutCell(Cell("markdown", heading(number, question)), question.id)
        yield from (HandoutCell(cell, question.id, cell_role(cell)) for cell in cells)
        yield from (
            HandoutCell(Cell(kind, text), question.id, role)
            for kind, text, role in generated(question)
        )


def cell_role(cell: Cell) -> str:
    if cell.kind == "code":
        return "answer" if solutions.has_solution(cell.text) else "given"
    return "key" if "solution" in cell.tags else "text"


def heading(number: int, question: Marked | Written) -> str:
    title, points = question.title, f"{question.points:g}"
    unit = "point" if points == "1" else "points"
    return tr(
        f"## Question {number} · {title} ({points} {unit})",
        f"## 第 {number} 题 · {title}（{points} 分）",
    )


def instructions(assignment: Assignment, student: Student) -> str:
    file = (
        f"{student.file_stem if student.id else tr('ID_NAME', '学号_姓名')}_{assignment.name}.ipynb"
    )
    own = tr(" The hand problems have your own numbers.", "手算题的数字是专门给你的，人人不同。")
    points = f"{assignment.points:g}"
    opening = tr(
        f"**{points} points.** Hand in this notebook, saved, as `{file}`.",
        f"**满分 {points} 分**。做完后保存，以 `{file}` 为文件名提交。",
    )
    return opening + own * bool(student.id) + "\n" + "".join(f"\n- {rule}" for rule in RULES)


def generated(question: Marked | Written) -> Iterator[tuple[str, str, str]]:
    """The kind, text and role of the cells that follow the author's own."""
    if isinstance(question, Written):
        yield "markdown", answer_prompt(), "answer"
        yield "markdown", tr("**Marking guide.** ", "**评分要点**：") + str(question.guide), "key"
        return
    if question.problem:
        answers = zip(question.exercise.parts, question.problem.steps, strict=True)
        lines = [f"{name} = {as_code(step.part.solution)}" for name, step in answers]
        yield "markdown", question.statement(), "text"
        yield "code", "\n".join(["### BEGIN SOLUTION", *lines, "### END SOLUTION"]), "answer"
        yield "markdown", question.problem.solution(), "key"
    yield "code", self_checks(question), "check"


def answer_prompt() -> str:
    return tr("*Double-click here, and write your answer.*", "*双击这里，写下你的回答*")


def handout(assignment: Assignment, student: Student, secret: Secret, solved: bool = False) -> dict:
    cells: list[dict] = []
    for item in handout_cells(assignment, assignment.questions_for(student.id, secret), student):
        if solved or item.role != "key":
            cells.append(as_json(item.shown(solved).cell, len(cells)))
            cells[-1]["metadata"] = {METADATA_KEY: item.question} | (
                {} if item.role == "answer" else {"deletable": False}
            )
    label = {
        "format": HANDOUT_FORMAT,
        "name": assignment.name,
        "student": student.id,
        "secret": secret.fingerprint,
    }
    return as_notebook(cells, {METADATA_KEY: label})


def write_handouts(
    assignment: Assignment, students: list[Student], secret: Secret, out: Path, solved: bool
) -> list[Path]:
    ending = f"{assignment.name}{'_solutions' if solved else ''}.ipynb"
    paths = [out / "_".join(filter(None, [student.file_stem, ending])) for student in students]
    require_unedited(paths)
    out.mkdir(parents=True, exist_ok=True)
    for student, path in zip(students, paths, strict=True):
        write_atomically(path, stamped_text(handout(assignment, student, secret, solved)))
    return paths


def require_unedited(paths: list[Path]) -> None:
    if edited := next((path for path in paths if path.exists() and read_copy(path).edited), None):
        raise CourseError(
            tr(
                f"{edited} holds somebody's work, so nothing was written. Choose another folder.",
                f"{edited} 已经被人改动过，所以没有写入任何文件。请换一个文件夹。",
            )
        )
