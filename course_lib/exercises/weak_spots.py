"""Which problems and questions a student should practise, judged from their progress file.

A record stops counting at its first pass, so one record could not show a later improvement.
Hence each practice problem has a record of its own, `practice.KIND.SEED`, and so has each round
of a question in the mixed quiz, `QUESTION.ROUND`. The file keeps them in the order of solving.
"""

from itertools import count
from typing import NamedTuple

from course_lib.errors import CourseError
from course_lib.exercises.catalog import all_questions
from course_lib.exercises.problems import KINDS
from course_lib.exercises.progress_file import ProgressFile, Record
from course_lib.exercises.questions import Question
from course_lib.workspace import student_folder

RECENT_PROBLEMS = 3  # older problems no longer count, so that an improvement shows

Records = dict[str, Record]


def records_or_empty() -> Records:
    """Practice works without the file. The student's first check reports what is wrong with it."""
    try:
        return ProgressFile(student_folder()).read()
    except (CourseError, OSError):
        return {}


def practice_id(kind: str, seed: object) -> str:
    return f"practice.{kind}.{seed}"


def practised(kind: str, records: Records) -> list[Record]:
    return [record for name, record in records.items() if name.startswith(practice_id(kind, ""))]


def passed_first_time(record: Record) -> bool:
    return record.passed and record.attempts == 1


def weakness(kind: str, records: Records) -> float | None:
    """The fraction of the latest problems and related exercises that were wrong at first."""
    exercises = [records[name] for name in KINDS[kind].exercises if name in records]
    latest = [*exercises, *practised(kind, records)][-RECENT_PROBLEMS:]
    return 1 - sum(map(passed_first_time, latest)) / len(latest) if latest else None


def weak_kinds(records: Records) -> list[str]:
    """The weakest first."""
    shares = {kind: share for kind in KINDS if (share := weakness(kind, records))}
    return sorted(shares, key=lambda kind: -shares[kind])


def practice_weights(records: Records) -> dict[str, float]:
    """How often each kind should come up: mostly the weak ones, then those not yet tried."""
    shares = {kind: weakness(kind, records) for kind in KINDS}
    return {kind: 2 if share is None else 0.5 + 30 * share for kind, share in shares.items()}


def next_round_id(question: Question, records: Records) -> str:
    return next(name for number in count(1) if (name := f"{question.id}.{number}") not in records)


class QuestionStatus(NamedTuple):
    """The whole bank, by how each question went when it was last asked."""

    missed: list[Question]
    unseen: list[Question]
    known: list[Question]


def question_status(records: Records) -> QuestionStatus:
    # A later round replaces an earlier one.
    latest = {".".join(name.split(".")[:2]): record for name, record in records.items()}
    seen = [question for question in all_questions() if question.id in latest]
    return QuestionStatus(
        missed=[question for question in seen if not passed_first_time(latest[question.id])],
        unseen=[question for question in all_questions() if question.id not in latest],
        known=[question for question in seen if passed_first_time(latest[question.id])],
    )
