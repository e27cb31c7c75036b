"""`check`: judge an answer, tell the student, and remember the attempt."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from course_lib.errors import CourseError
from course_lib.exercises import feedback
from course_lib.exercises.catalog import find_exercise, nearest_ids
from course_lib.exercises.model import UNANSWERED, Exercise, Fault
from course_lib.exercises.progress_file import ProgressFile
from course_lib.language import tr
from course_lib.workspace import student_folder


@dataclass(frozen=True)
class Result:
    """True if the answer is right."""

    passed: bool
    message: str
    faults: Mapping[str, Fault | None] = field(default_factory=dict, repr=False)

    def __bool__(self) -> bool:
        return self.passed

    def as_markdown(self) -> str:
        is_wrong = any(fault and fault.name != UNANSWERED for fault in self.faults.values())
        tone = "success" if self.passed else "warning" if is_wrong else "info"
        return feedback.boxed(self.message, tone)

    def _ipython_display_(self) -> None:
        """Show nothing as a cell's value: `check` has shown the feedback already."""


def check(exercise_id: str, answer: Any) -> Result:
    """Say whether `answer` is right and, if not, what went wrong.

    An exercise of several parts takes a dict, with the names that the notebook gives.
    """
    exercise = find_exercise(str(exercise_id))
    result = attempt(exercise, answer) if exercise else unknown_exercise(str(exercise_id))
    feedback.show(result.as_markdown(), result.message)
    return result


def attempt(exercise: Exercise, answer: Any) -> Result:
    if len(exercise.parts) == 1 or answer is ...:
        answer = dict.fromkeys(exercise.parts, answer)
    if not isinstance(answer, Mapping) or not answer.keys() <= exercise.parts.keys():
        return wrong_form(exercise)

    faults = exercise.judge(answer)
    passed = not any(faults.values())
    slips = [f"{part}:{f.name}" for part, f in faults.items() if f and f.name != UNANSWERED]
    # Right so far, with parts still blank, is work in progress and not a failed attempt.
    notes = record_attempt(exercise, passed, slips) if passed or slips else []
    return Result(passed, "\n\n".join([feedback.describe(faults), *notes]), faults)


def record_attempt(exercise: Exercise, passed: bool, slips: list[str]) -> list[str]:
    """Record the attempt, and return what the student should know about the record."""
    try:
        file = ProgressFile(student_folder())
        file.add_attempt(exercise.id, passed, slips)
    except (CourseError, OSError) as error:
        note = tr("This attempt could not be saved:", "这次作答未能保存：")
        return [note + feedback.verbatim(str(error))]
    return file.notes


def unknown_exercise(exercise_id: str) -> Result:
    nearest = ", ".join(f"`{name}`" for name in nearest_ids(exercise_id))
    message = tr(
        f"No exercise has this id. The nearest are {nearest}.",
        f"没有这个编号的练习。最接近的是 {nearest}。",
    )
    return Result(False, message)


def wrong_form(exercise: Exercise) -> Result:
    parts = ", ".join(f'"{name}": ...' for name in exercise.parts)
    message = tr("This exercise has several parts. Write:", "这道练习有几个小问，请这样写：")
    return Result(False, message + feedback.verbatim(f'check("{exercise.id}", {{{parts}}})'))
