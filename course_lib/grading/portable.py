"""What the hidden tests of an nbgrader source call. Each test holds its own expected values."""

import contextlib
import io
from typing import Any

import numpy as np

from course_lib.exercises import comparing
from course_lib.exercises.calling import InputChanged, call_function
from course_lib.exercises.choice import as_letter


def share_earned(answer: Any, cases: list[list] | None, outcomes: list[tuple]) -> float:
    """The share of the first outcome that the answer, or the function's outputs, agree with."""
    outputs = [answer]
    if cases:
        try:
            with contextlib.redirect_stderr(io.StringIO()):  # nbgrader gives 0 for any warning
                outputs = [call_function(answer, arguments) for arguments in cases]
        except InputChanged:  # a crash is not caught, so that nbgrader's feedback shows it
            return 0.0
    tolerance = comparing.rounding_error if cases else comparing.three_figures

    def agrees(freedom: str | None, expected: Any) -> bool:
        if freedom is None:
            return as_letter(answer) == expected
        comparison = comparing.Comparison(getattr(comparing, freedom), tolerance)
        pairs = zip(map(comparing.as_numbers, outputs), map(np.array, expected), strict=True)
        return all(numbers is not None and comparison.agree(numbers, one) for numbers, one in pairs)

    return next((share for share, *outcome in outcomes if agrees(*outcome)), 0.0)
