"""A part whose answer is a function, judged by what it returns for seeded inputs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import wraps
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from course_lib.exercises.calling import (
    CallFailed,
    call_function,
    named_arguments,
    not_numbers,
    numeric_output,
)
from course_lib.exercises.comparing import (
    Comparison,
    as_given,
    rounding_error,
)
from course_lib.exercises.model import Fault, Freedom, Slip
from course_lib.language import tr

TRIALS = 6


@dataclass(frozen=True)
class Code:
    solution: Callable[..., Any]
    inputs: Callable[[Generator], tuple]  # the arguments of one call
    slips: Sequence[Slip] = ()
    freedom: Freedom = as_given

    def cases(self, seed: int = 0) -> list[tuple]:
        rng = np.random.default_rng(seed)
        return [self.inputs(rng) for _ in range(TRIALS)]

    def judge(self, answer: Any) -> Fault | None:
        if not callable(answer):
            return not_a_function()
        cases = self.cases()
        try:
            outputs = [call_function(answer, case, self.solution) for case in cases]
        except CallFailed as failure:
            return failure.fault
        return self.judge_outputs(cases, outputs)

    def judge_outputs(self, cases: list[tuple], outputs: list[Any]) -> Fault | None:
        """Needs only plain data, so the function may have run in another process."""
        try:
            results = [numeric_output(output) for output in outputs]
        except CallFailed as failure:
            return failure.fault

        comparison = Comparison(self.freedom, rounding_error)
        expected = outputs_of(self.solution, cases)
        verdicts = list(map(comparison.agree, results, expected))
        if all(verdicts):
            return None
        for slip in self.slips:
            if comparison.for_slip(slip).all_agree(results, outputs_of(slip.wrong, cases)):
                return Fault.of(slip)

        first = verdicts.index(False)
        fault = comparison.general_fault(results[first], expected[first]) or wrong_values(verdicts)
        shown = named_arguments(self.solution, cases[first]) | {
            tr("yours", "你的结果"): results[first],
            tr("expected", "正确结果"): expected[first],
        }
        return fault._replace(detail="\n".join(map(listing, shown, shown.values())))


@dataclass(frozen=True)
class TupleCode(Code):
    """A function that returns several numbers or arrays, as in `return mean, axes`."""

    # Their names, in order, each with its own freedom. These hold for the slips as well.
    returns: Mapping[str, Freedom] = field(kw_only=True)

    def judge_outputs(self, cases: list[tuple], outputs: list[Any]) -> Fault | None:
        for output in outputs:
            if not isinstance(output, tuple | list) or len(output) != len(self.returns):
                return not_a_tuple(output, list(self.returns))
        fault = self._first_difference(self.solution, cases, outputs)
        if fault is None:
            return None
        for slip in self.slips:
            if self._first_difference(slip.wrong, cases, outputs) is None:
                return Fault.of(slip)
        return fault

    def _first_difference(
        self, function: Callable[..., Any], cases: list[tuple], outputs: list[Any]
    ) -> Fault | None:
        for place, (name, freedom) in enumerate(self.returns.items()):
            alone = Code(self._item_of(function, place), self.inputs, freedom=freedom)
            if fault := alone.judge_outputs(cases, [output[place] for output in outputs]):
                where = tr(
                    f"Look at `{name}`, result {place + 1} of {len(self.returns)}. ",
                    f"问题出在第 {place + 1} 个返回值 `{name}`。",
                )
                return fault._replace(message=where + fault.message)
        return None

    def _item_of(self, function: Callable[..., Any], place: int) -> Callable[..., Any]:
        @wraps(self.solution)  # for the parameters' names, which a failing case shows
        def item(*arguments: Any) -> Any:
            return function(*arguments)[place]

        return item


def outputs_of(function: Callable[..., Any], cases: list[tuple]) -> list[NDArray]:
    with np.errstate(all="ignore"):  # a slip may take the root of a negative number
        return [np.asarray(function(*case), dtype=float) for case in cases]


def listing(name: str, value: Any) -> str:
    text = np.array2string(np.asarray(value), precision=4, suppress_small=True, threshold=100)
    return f"{name} =\n{text}" if "\n" in text else f"{name} = {text}"


def not_a_function() -> Fault:
    return Fault(
        "not_a_function",
        tr(
            "Pass the function itself, without brackets after its name.",
            "请传入函数本身，函数名后面不要加括号。",
        ),
    )


def not_a_tuple(output: Any, names: list[str]) -> Fault:
    if output is ... or output is None:
        return not_numbers(output)
    line = "return " + ", ".join(names)
    return Fault(
        "not_a_tuple",
        tr(
            f"Return {len(names)} results, in this order: `{line}`. Your function returned this:",
            f"请按这个顺序返回 {len(names)} 个结果：`{line}`。你的函数返回的是：",
        ),
        repr(output)[:600],
    )


def wrong_values(verdicts: list[bool]) -> Fault:
    wrong, total = verdicts.count(False), len(verdicts)
    return Fault(
        "value",
        tr(
            f"The shape is right, but the values are wrong in {wrong} of {total} trials. "
            "Try this case yourself, printing each step:",
            f"形状正确，但 {total} 组测试中有 {wrong} 组数值不对。请用下面这组输入自己试一试，"
            "把每一步都打印出来：",
        ),
    )
