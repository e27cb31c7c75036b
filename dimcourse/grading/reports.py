"""A page of feedback for each student, and a summary of the class for the instructor."""

from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from latex2mathml.converter import convert
from markupsafe import Markup
from matplotlib import rc_context
from matplotlib.figure import Figure

from course_lib.exercises.model import UNANSWERED
from course_lib.language import tr
from course_lib.plots.data_url import as_data_url
from course_lib.plots.style import BLUE, course_style
from course_lib.templates import templates_in
from dimcourse.grading.assignment import Assignment
from dimcourse.grading.gradebook import GradeRow
from dimcourse.markup import markdown

MAX_SLIPS = 12


def as_mathml(tex: str, options: dict) -> str:
    """MathML needs no script, so a page survives e-mail and learning platforms."""
    return convert(tex)


@cache
def hint_as_html(hint: str) -> Markup:
    return Markup(markdown(as_mathml, is_trusted=False).renderInline(hint))


@cache
def templates() -> Any:
    environment = templates_in(Path(__file__).parent)
    environment.filters.update(hint=hint_as_html, points=lambda x: "–" if x is None else f"{x:g}")
    return environment.get_template("reports.html").module


def feedback_page(row: GradeRow) -> str:
    return str(templates().feedback(row))


class CommonSlip(NamedTuple):
    students: int
    part: str
    hint: str


def commonest_slips(rows: list[GradeRow]) -> list[CommonSlip]:
    """Only a question's first fault counts, because a mistake carries into the later steps."""
    counts: Counter[tuple[str, str]] = Counter()
    hints: dict[tuple[str, str], set[str]] = {}
    for faults in (faults for row in rows for faults in row.marks.faults.values()):
        slips = [(part, one) for part, one in faults.items() if one and one[0] != UNANSWERED]
        for part, (name, hint, _) in slips[:1]:
            counts[part, name] += 1
            hints.setdefault((part, name), set()).add(hint)
    general = tr("Various wrong values.", "各种不同的数值错误。")
    return [
        CommonSlip(count, key[0], min(hints[key]) if len(hints[key]) == 1 else general)
        for key, count in counts.most_common(MAX_SLIPS)
    ]


def score_plots(rows: list[GradeRow], assignment: Assignment) -> str:
    """The totals, and each question's mean share of its points, as a data URL."""
    shares = {
        question.id: 100 * np.mean(known) / question.points
        for question in assignment.questions
        if (known := [points for row in rows if (points := row.points[question.id]) is not None])
    }
    totals = np.clip([row.total or 0 for row in rows], 0, assignment.points)
    with rc_context(course_style()):
        figure = Figure(figsize=(8, 3))
        left, right = figure.subplots(1, 2)
        left.hist(totals, np.linspace(0, assignment.points, 11).tolist(), color=BLUE, rwidth=0.92)
        left.set(xlabel=tr("total", "总分"), ylabel=tr("students", "人数"))
        left.locator_params(integer=True)
        right.bar_label(
            right.barh(list(shares), list(shares.values()), color=BLUE), fmt="%.0f", padding=2
        )
        right.set(xlim=(0, 108), xlabel=tr("mean share of the points, %", "平均得分率（%）"))
        right.invert_yaxis()
        return as_data_url(figure)


def summary_page(rows: list[GradeRow], assignment: Assignment, notes: list[str]) -> str:
    graded = [row for row in rows if row.total is not None]
    totals = [row.total for row in graded if row.total is not None]
    figures = (
        (np.mean(totals), np.median(totals), score_plots(graded, assignment)) if graded else None
    )
    return str(
        templates().summary(assignment, rows, len(graded), figures, commonest_slips(rows), notes)
    )
