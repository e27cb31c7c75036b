"""A generated problem: a statement, and steps with exact answers, working and slips."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np
import sympy
from numpy.typing import NDArray

from course_lib.exercises.by_hand import ByHand
from course_lib.exercises.choice import Choice
from course_lib.exercises.comparing import as_given
from course_lib.exercises.model import Exercise, Freedom, Slip
from course_lib.language import Text

Item = TypeVar("Item")
LETTERS = "abcdefgh"  # of the steps


class StableRandom:
    """Random draws that are the same in every version of Python, so a seed keeps its problem.

    They use only `random.random`, the one method whose sequence Python promises to keep.
    """

    def __init__(self, seed: str):
        self._random = random.Random(seed).random

    def randint(self, low: int, high: int) -> int:
        return low + int(self._random() * (high - low + 1))

    def randints(self, low: int, high: int, *shape: int) -> NDArray:
        return np.reshape([self.randint(low, high) for _ in range(np.prod(shape))], shape)

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.randint(0, len(items) - 1)]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self._random())


@dataclass(frozen=True)
class Step:
    """A number, a vector (a list or a column) or a matrix to work out. Texts are Markdown."""

    name: str
    ask: Text
    answer: Any  # exact
    why: Text
    working: str  # LaTeX that ends in the answer
    slips: Sequence[Slip] = ()
    freedom: Freedom = as_given
    marks: int = field(default=1, kw_only=True)

    @cached_property
    def part(self) -> ByHand | Choice:
        """The step's judge. It omits a slip whose result is the answer, or an earlier slip's."""
        part = ByHand(as_floats(self.answer), [], self.freedom)
        for slip in self.slips:
            wrong = as_floats(slip.wrong)
            fault = part.judge(wrong)
            is_new = fault is not None and all(fault.name != one.name for one in part.slips)
            if is_new and np.isfinite(wrong).all():
                part = ByHand(
                    part.solution, [*part.slips, slip._replace(wrong=wrong)], self.freedom
                )
        return part


@dataclass(frozen=True)
class ChoiceStep(Step):
    """`answer` is a letter, and `ask` names the options. Each other letter is one of the slips."""

    @cached_property
    def part(self) -> Choice:
        return Choice(self.answer, {slip.name: slip.hint for slip in self.slips})


def other_letters(letters: str, right: str, hint: Text) -> list[Slip]:
    return [Slip(letter, letter, hint) for letter in letters if letter != right]


class Draft(NamedTuple):
    statement: Text
    steps: list[Step]
    given: dict[str, Any]  # the numbers in the statement, for checking against the library


@dataclass(frozen=True)
class Problem:
    kind: str
    seed: str
    title: Text
    statement: Text
    steps: list[Step]
    given: dict[str, Any]

    @property
    def marks(self) -> int:
        return sum(step.marks for step in self.steps)

    def exercise(self, exercise_id: str) -> Exercise:
        parts = {step.name: step.part for step in self.steps}
        return Exercise(exercise_id, self.title, parts, points=self.marks)

    def solution(self) -> str:
        """Markdown, in the reader's language."""
        return "\n\n".join(
            f"**({letter})** {step.why}\n\n$${step.working}$$"
            for letter, step in zip(LETTERS, self.steps, strict=False)
        )


def as_floats(value: Any) -> NDArray:
    """Exact values as floats. A slip that divides by zero gives NaN."""
    exact = np.array(value, dtype=object)
    cells = [complex(cell) if sympy.sympify(cell).is_finite else np.nan for cell in exact.flat]
    return np.real(np.reshape(cells, exact.shape)).squeeze()
