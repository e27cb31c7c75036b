"""A hand-out's self-checks. They hold no answers: only one public example, and shapes."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from course_lib.exercises import comparing, feedback
from course_lib.exercises.calling import CallFailed, call_function, numeric_output
from course_lib.exercises.choice import as_letter
from course_lib.exercises.code import listing
from course_lib.exercises.model import UNANSWERED, Fault, unanswered
from course_lib.language import tr


def check_example(
    function: Callable[..., Any], arguments: Sequence, expected: Any, freedom: str = "as_given"
) -> None:
    """Say whether the function gives the expected result for these arguments."""
    fault = example_fault(function, arguments, np.array(expected, dtype=float), freedom)
    passed = tr("the example is right. Marking uses others.", "示例通过；批改时会用别的输入。")
    show_verdicts({getattr(function, "__name__", "?"): fault}, passed)


def example_fault(
    function: Any, arguments: Sequence, expected: np.ndarray, freedom: str
) -> Fault | None:
    try:
        result = numeric_output(call_function(function, arguments))
    except CallFailed as failure:
        return failure.fault
    # The example is printed to five figures.
    comparison = comparing.Comparison(
        getattr(comparing, freedom), lambda x: 200 * comparing.rounding_error(x)
    )
    if comparison.agree(result, expected):
        return None
    differs = Fault("value", tr("The result differs from the expected one.", "结果与期望值不同。"))
    fault = comparison.general_fault(result, expected) or differs
    return fault._replace(detail=listing(tr("yours", "你的结果"), result))


def check_form(**answers: tuple[Any, tuple[int, ...] | str]) -> None:
    """Each answer comes with its shape, or with the letters from which it must be chosen."""
    passed = tr("the form is right; the value is not checked.", "形式正确；数值不在这里检查。")
    show_verdicts({name: form_fault(*answer) for name, answer in answers.items()}, passed)


def form_fault(answer: Any, form: tuple[int, ...] | str) -> Fault | None:
    if answer is ...:
        return unanswered()
    if isinstance(form, str):
        letters = ", ".join(f'`"{letter}"`' for letter in form)
        wanted = tr(f"Give one of {letters}.", f"请填 {letters} 之一。")
        return None if as_letter(answer) in list(form) else Fault("form", wanted)
    numbers, blank = comparing.as_numbers(answer), np.zeros(form)
    if numbers is not None and comparing.in_shape_of(numbers, blank).shape == form:
        return None
    shape = comparing.describe_shape(blank)
    return Fault("form", tr(f"Give {shape}, without quotes.", f"这里需要{shape}，不要加引号。"))


def show_verdicts(faults: dict[str, Fault | None], passed: str) -> None:
    text = "\n\n".join(
        feedback.describe_part(f"`{name}`", fault) + ("" if fault else tr(": ", "：") + passed)
        for name, fault in faults.items()
    )
    is_wrong = any(fault and fault.name != UNANSWERED for fault in faults.values())
    feedback.show(feedback.boxed(text, "warning" if is_wrong else "info"), text)
