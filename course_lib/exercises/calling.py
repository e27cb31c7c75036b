"""Calling a student's function. `check`, the self-checks, the grader and nbgrader all do it here.

The grader imports this module in every student's kernel, so it must stay quick to import.
"""

import copy
import inspect
import traceback
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_lib.exercises.comparing import as_numbers, describe_shape
from course_lib.exercises.model import Fault, unanswered
from course_lib.language import tr


class CallFailed(Exception):
    """The function gave no result that can be compared. `fault` tells the student why."""

    def __init__(self, fault: Fault):
        super().__init__(fault.message)
        self.fault = fault


class InputChanged(CallFailed):
    """The function ran, but it changed one of its arguments."""


def call_function(
    function: Callable[..., Any], arguments: Sequence, solution: Callable[..., Any] | None = None
) -> Any:
    """The function's output for copies of the arguments.

    If it crashes, the fault lists the arguments under the names that `solution` gives them.
    """
    copies = copy.deepcopy(arguments)
    try:
        output = function(*copies)
    except (Exception, SystemExit) as error:
        named = named_arguments(solution, arguments) if solution else {}
        raise CallFailed(crash(error, function, named)) from error
    if not all(map(is_unchanged, copies, arguments)):
        raise InputChanged(changed_its_input())
    return output


def numeric_output(output: Any) -> NDArray:
    numbers = as_numbers(output)
    if numbers is None:
        raise CallFailed(not_numbers(output))
    return numbers


def named_arguments(function: Callable[..., Any], arguments: Sequence) -> dict[str, Any]:
    return dict(zip(inspect.signature(function).parameters, arguments, strict=True))


def is_unchanged(argument: Any, original: Any) -> bool:
    return np.array_equal(argument, original, equal_nan=np.asarray(original).dtype.kind == "f")


def crash(error: BaseException, function: Callable, arguments: dict[str, Any]) -> Fault:
    own_file = getattr(getattr(function, "__code__", None), "co_filename", None)
    frames = traceback.extract_tb(error.__traceback__)
    own_lines = [frame.line for frame in frames if frame.filename == own_file and frame.line]
    given = [
        f"{name}: {describe_shape(np.asarray(value)) if np.ndim(value) else value}"
        for name, value in arguments.items()
    ]
    return Fault(
        "crash",
        tr(
            "Your function stopped with an error. "
            "Here are the line, the error and what it was given.",
            "你的函数运行出错了。下面依次是出错的那一行、错误信息和传入的参数。",
        ),
        "\n".join([*own_lines[-1:], f"{type(error).__name__}: {error}"[:600], "", *given]),
    )


def changed_its_input() -> Fault:
    return Fault(
        "changed_input",
        tr(
            "Your function changes the array that it is given, which would spoil the caller's "
            "data. Write `X = X - …` instead of `X -= …`, or work on a copy.",
            "你的函数改动了传入的数组，这会破坏调用者的数据。请把 `X -= …` 写成 `X = X - …`，"
            "或者先复制一份。",
        ),
    )


def not_numbers(output: Any) -> Fault:
    if output is ...:
        return unanswered()
    if output is None:
        return Fault(
            "no_return",
            tr(
                "Your function returns nothing. End it with `return`; printing is not enough.",
                "你的函数没有返回值。请用 `return` 返回结果，只打印是不够的。",
            ),
        )
    return Fault(
        "not_numbers",
        tr(
            "Return one number or one array, and nothing else. Your function returned this:",
            "请只返回一个数或一个数组。你的函数返回的是：",
        ),
        repr(output)[:600],
    )
