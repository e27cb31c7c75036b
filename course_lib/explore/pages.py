"""HTML for a notebook and for the report, from one template. Jinja escapes the user's text."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment

from course_lib.language import current_language
from course_lib.tables.rows import listed
from course_lib.templates import templates_in


@cache
def environment() -> Environment:
    made = templates_in(Path(__file__).parent)
    made.globals.update(listed=listed, language=current_language)
    made.filters["spread"] = with_spread
    return made


def with_spread(measured: object, decimals: int = 2) -> str:
    return f"{measured:.{decimals}f}" if measured else "–"


def render(section: str, **values: Any) -> str:
    sections = environment().get_template("report.html").module
    return str(sections.framed(getattr(sections, section)(**values)))  # type: ignore[attr-defined]


def report_page(**values: Any) -> str:
    sections = environment().get_template("report.html").module
    return str(sections.page(**values))  # type: ignore[attr-defined]
