"""A part whose answer is a repaired function, judged only by how it behaves."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from course_lib.exercises.calling import CallFailed, call_function, numeric_output
from course_lib.exercises.code import Code, not_a_function, outputs_of
from course_lib.exercises.comparing import (
    Comparison,
    as_given,
    in_shape_of,
    rounding_error,
)
from course_lib.exercises.model import UNANSWERED, Fault, Freedom, Slip
from course_lib.language import Text, tr


class Case(NamedTuple):
    arguments: tuple
    truth: Any  # the ideal output, such as the true labels; the function never sees it


class Trial:
    """A function with its outputs on the cases. A probe may call it on more inputs."""

    def __init__(self, part: "Repair", function: Callable[..., Any]):
        self.part, self.function = part, function
        self.cases = part.cases(np.random.default_rng(0))
        self.outputs = [
            in_shape_of(self.call(*arguments), np.asarray(truth)) for arguments, truth in self.cases
        ]

    def call(self, *arguments: Any) -> NDArray:
        with quiet_and_seeded():
            return numeric_output(call_function(self.function, arguments, self.part.solution))

    def results(self) -> Iterator[tuple[NDArray, NDArray]]:
        """Each output, with its truth."""
        for output, case in zip(self.outputs, self.cases, strict=True):
            yield output, np.asarray(case.truth, dtype=float)

    def first_fault(self) -> Fault | None:
        faults = (probe(self) for probe in [well_formed, *self.part.probes])
        return next(filter(None, faults), None)

    def behaves_like(self, other: Callable[..., Any]) -> bool:
        with quiet_and_seeded():
            expected = outputs_of(other, [case.arguments for case in self.cases])
        return Comparison(self.part.freedom, rounding_error).all_agree(self.outputs, expected)


Probe = Callable[[Trial], Fault | None]


@dataclass(frozen=True)
class Repair:
    starter: Callable[..., Any]  # the faulty function, as the notebook gives it
    solution: Callable[..., Any]  # one correct repair; there may be others
    symptom: Text  # what the starter does wrong, without the cause
    cases: Callable[[Generator], list[Case]]
    probes: Sequence[Probe]  # the first to find a fault decides
    slips: Sequence[Slip] = ()
    freedom: Freedom = as_given

    def judge(self, answer: Any) -> Fault | None:
        if not callable(answer):
            return not_a_function()
        try:
            trial = Trial(self, answer)
            fault = trial.first_fault()
        except CallFailed as failure:
            return failure.fault
        return fault and self._explained(fault, trial)

    @cached_property
    def _starters_fault(self) -> str | None:
        fault = Trial(self, self.starter).first_fault()
        return fault.name if fault else None

    def _explained(self, fault: Fault, trial: Trial) -> Fault:
        # Running the notebook as it came is no attempt, so this counts as unanswered.
        if fault.name == self._starters_fault and trial.behaves_like(self.starter):
            return Fault(UNANSWERED, tr("Still to mend: ", "尚待修复：") + str(self.symptom))
        if fault.name in {slip.name for slip in self.slips}:
            return fault
        known = (Fault.of(slip) for slip in self.slips if trial.behaves_like(slip.wrong))
        return next(known, fault)


@contextmanager
def quiet_and_seeded() -> Iterator[None]:
    """scikit-learn's `random_state=None` draws from numpy's global generator, so seed that."""
    state = np.random.get_state()  # noqa: NPY002
    np.random.seed(0)  # noqa: NPY002
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        np.random.set_state(state)  # noqa: NPY002


def well_formed(trial: Trial) -> Fault | None:
    """Check first that every output is finite and has the right shape, for the other probes."""
    for output, truth in trial.results():
        if output.shape != truth.shape or not np.isfinite(output).all():
            return Comparison(as_given, rounding_error).general_fault(output, truth)
    return None


def same_as_solution(trial: Trial) -> Fault | None:
    """The probe for a function that has only one right output."""
    arguments = [case.arguments for case in trial.cases]
    code = Code(trial.part.solution, lambda _: arguments[0], freedom=trial.part.freedom)
    return code.judge_outputs(arguments, trial.outputs)
