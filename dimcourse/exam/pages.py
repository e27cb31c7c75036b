"""A paper, its key and the formula sheet, each as one HTML file that needs no other."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from course_lib.errors import CourseError
from course_lib.exercises.problems.model import LETTERS
from course_lib.files import require_replaceable, write_page
from course_lib.language import current_language, tr
from course_lib.templates import templates_in
from dimcourse.build.titles import short_title
from dimcourse.exam.blueprint import MINUTES, make_paper
from dimcourse.exam.formulas import topics
from dimcourse.exam.penalties import penalties
from dimcourse.markup import markdown, standalone_page

TEMPLATES = Path(__file__).parent


def inline(text: object) -> Markup:
    return Markup(markdown().renderInline(str(text)))


def working(tex: str) -> Markup:
    """Displayed maths cannot wrap, so it is split into inline formulas, which can."""
    chunks = (inline(rf"$\displaystyle {chunk.strip()}$") for chunk in tex.split(r"\qquad"))
    return Markup('<div class="working">{}</div>').format(Markup("").join(chunks))


def in_marks(count: int) -> str:
    return tr("1 mark" if count == 1 else f"{count} marks", f"{count} 分")


@cache
def exam_templates() -> Environment:
    made = templates_in(TEMPLATES)
    made.globals.update(penalties=penalties, short_title=short_title)
    made.globals.update(LETTERS=LETTERS, MINUTES=MINUTES)
    made.filters.update(inline=inline, working=working, in_marks=in_marks)
    return made


def exam_page(template: str, title: str, **values: Any) -> str:
    body = exam_templates().get_template(f"{template}.html").render(title=title, **values)
    css = exam_templates().get_template("print.css").render(title=title)
    return standalone_page(title, body, css)


def write_exam(seed: int, folder: Path) -> list[Path]:
    """The names hold the seed and the language, so that many papers can share a folder."""
    if folder.is_file():
        raise CourseError(
            tr(f"{folder} is a file, not a folder.", f"{folder} 是文件，不是文件夹。")
        )
    paper = make_paper(seed)
    title = tr(f"Mock paper {seed}", f"模拟试卷 {seed}")
    key_title = tr(f"Key to mock paper {seed}", f"模拟试卷 {seed} 参考答案与评分标准")
    pages = {
        f"paper-{seed}": exam_page("paper", title, paper=paper),
        f"key-{seed}": exam_page("key", key_title, paper=paper),
        "formulas": exam_page("formulas", tr("Formula sheet", "公式表"), topics=topics()),
    }
    paths = [folder / f"{name}.{current_language()}.html" for name in pages]
    # All or none: a new paper must not be left beside some other key.
    for path in paths:
        require_replaceable(path)
    return list(map(write_page, paths, pages.values()))
