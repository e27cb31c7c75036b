"""HTML for a notebook and for the report, from one template. Jinja escapes the user's text."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment

from course_lib.language import current_language
from course_lib.tables.rows import format_list
from course_lib.templates import templates_in


@cache
def report_environment() -> Environment:
    environment = templates_in(Path(__file__).parent)
    environment.globals.update(format_list=format_list, language=current_language)
    environment.filters["mean_std"] = format_mean_std
    return environment


def format_mean_std(measured: object, decimals: int = 2) -> str:
    return f"{measured:.{decimals}f}" if measured else "–"


def render_section(section: str, **values: Any) -> str:
    sections = report_environment().get_template("report.html").module
    return str(sections.framed(getattr(sections, section)(**values)))  # type: ignore[attr-defined]


def report_page(**values: Any) -> str:
    sections = report_environment().get_template("report.html").module
    return str(sections.page(**values))  # type: ignore[attr-defined]
