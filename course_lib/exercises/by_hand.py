"""A part whose answer is worked out on paper: a number, a vector or a matrix."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_lib.exercises.comparing import (
    Comparison,
    as_given,
    as_numbers,
    in_shape_of,
    three_figures,
)
from course_lib.exercises.model import Exercise, Fault, Freedom, Slip
from course_lib.language import tr

MAX_PLACES_TO_LIST = 8


@dataclass(frozen=True)
class ByHand:
    solution: float | list | NDArray
    slips: Sequence[Slip] = ()
    freedom: Freedom = as_given

    def judge(self, answer: Any) -> Fault | None:
        numbers = as_numbers(answer)
        if numbers is None and hasattr(answer, "fit"):
            return Fault(
                "model",
                tr(
                    "This is the model itself. Its `fit_transform` returns the coordinates.",
                    "这是模型本身；坐标要用它的 `fit_transform` 得到。",
                ),
            )
        if numbers is None:
            return Fault(
                "not_numbers",
                tr(
                    "Give a number, a list of numbers, or a list of rows of equal length. "
                    "Write a fraction as `2/3` and a root as `np.sqrt(2)`, without quotes.",
                    "请给出一个数、一个数的列表，或各行等长的嵌套列表。分数写成 `2/3`，"
                    "根号写成 `np.sqrt(2)`，不要加引号。",
                ),
            )
        comparison = Comparison(self.freedom, three_figures)
        expected = np.array(self.solution, dtype=float)
        if comparison.agree(numbers, expected):
            return None
        for slip in self.slips:
            if comparison.for_slip(slip).agree(numbers, np.array(slip.wrong, dtype=float)):
                return Fault.of(slip)
        numbers = in_shape_of(numbers, expected)
        return comparison.general_fault(numbers, expected) or locate_mistake(
            numbers, expected, comparison
        )


def locate_mistake(answer: NDArray, expected: NDArray, comparison: Comparison) -> Fault:
    """Say where the answer is wrong without giving the right one away."""
    if np.allclose(comparison.freedom(answer, expected), expected, rtol=0.03):
        return Fault(
            "rounded",
            tr(
                "Close, but not right to three significant figures. "
                "Keep fractions and roots exact until the end, and check the last step.",
                "很接近，但没有准确到三位有效数字。中间步骤请保留分数和根号，并检查最后一步。",
            ),
        )
    wrong = comparison.wrong_entries(answer, expected)
    if wrong.all() or wrong.sum() > MAX_PLACES_TO_LIST:
        return Fault(
            "value",
            tr(
                "This is not the value. Redo it one step at a time, following the text above.",
                "结果不正确。请对照上面的讲解，一步一步重算。",
            ),
        )
    places = tr("; ", "；").join(describe_place(index) for index in np.argwhere(wrong) + 1)
    return Fault(
        "entries",
        tr(
            f"Some entries are right. Counting from 1, check {places}.",
            f"部分元素是对的。请检查（从 1 数起）：{places}。",
        ),
    )


def describe_place(index: NDArray) -> str:
    if len(index) == 1:
        return tr(f"entry {index[0]}", f"第 {index[0]} 个")
    return tr(f"row {index[0]}, column {index[1]}", f"第 {index[0]} 行第 {index[1]} 列")


@dataclass(frozen=True)
class SharedSign(Exercise):
    """An exercise in which an axis may be flipped, but only together with its scores."""

    axis: str = field(kw_only=True)
    scores: str = field(kw_only=True)

    def judge(self, answers: Mapping[str, Any]) -> dict[str, Fault | None]:
        faults = super().judge(answers)
        if faults[self.axis] or faults[self.scores]:
            return faults
        if self._is_flipped(self.axis, answers) != self._is_flipped(self.scores, answers):
            faults[self.scores] = Fault(
                "opposite_sign",
                tr(
                    f"These belong to the opposite of your `{self.axis}`. "
                    "Either direction will do, but flipping an axis flips its scores too.",
                    f"这组得分对应的是与你的 `{self.axis}` 相反的方向。两个方向都可以，"
                    "但轴反向时，得分也要跟着变号。",
                ),
            )
        return faults

    def _is_flipped(self, name: str, answers: Mapping[str, Any]) -> bool:
        return bool(np.vdot(np.asarray(as_numbers(answers[name])), self.parts[name].solution) < 0)
