"""What each slip of a hand problem costs on paper."""

import re
from typing import Any, NamedTuple

import numpy as np
import sympy

from course_lib.exercises.model import Slip
from course_lib.exercises.problems import KINDS, Kind
from course_lib.exercises.problems.latex import decimal, tex
from course_lib.exercises.problems.model import ChoiceStep, Step
from course_lib.language import Text


class Penalty(NamedTuple):
    answer: str  # LaTeX: what the slip leads to with these numbers
    hint: Text
    marks: int


def penalties(kind: str, step: Step) -> list[Penalty]:
    """One for each slip that gives a wrong answer with these numbers. A choice has none."""
    if isinstance(step, ChoiceStep):
        return []
    visible = {slip.name for slip in step.part.slips}
    return [
        Penalty(format_answer(slip.wrong), slip.hint, cost(KINDS[kind], step, slip))
        for slip in step.slips
        if slip.name in visible
    ]


def cost(kind: Kind, step: Step, slip: Slip) -> int:
    """A slip usually costs the mark for the answer, and leaves the marks for the method."""
    name = f"{step.name}.{slip.name}"
    return 0 if name in kind.harmless else step.marks if name in kind.wrong_method else 1


def format_answer(value: Any) -> str:
    """As a student would have it: in small fractions if it can be, and otherwise in decimals."""
    cells = np.array(value, dtype=object)
    fractions = [sympy.Rational(float(cell)).limit_denominator(50) for cell in cells.flat]
    is_exact = np.allclose(np.array(fractions, dtype=float), cells.astype(float).ravel(), 1e-12, 0)
    # Nobody writes 49/50 for 0.98.
    is_decimal = cells.squeeze().ndim < 2 and any(one.q % 5 == 0 for one in fractions)
    if is_exact and not is_decimal:
        # Stacked fractions would be too small to read in a list of slips.
        return re.sub(r"\\frac{(\d+)}{(\d+)}", r"\1/\2", tex(np.reshape(fractions, cells.shape)))
    return decimal(cells.squeeze()).removeprefix("= ")
