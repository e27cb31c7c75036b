"""`progress`: what the student has done, and what they missed."""

from collections import Counter
from collections.abc import Iterator

from course_lib.errors import CourseError
from course_lib.exercises import feedback
from course_lib.exercises.catalog import chapters, exercises_of
from course_lib.exercises.model import Exercise
from course_lib.exercises.problems import KINDS, Kind
from course_lib.exercises.progress_file import ProgressFile, Record
from course_lib.exercises.questions import Question
from course_lib.exercises.weak_spots import (
    passed_first_time,
    practised,
    question_status,
    weak_kinds,
)
from course_lib.language import tr
from course_lib.workspace import student_folder


def progress() -> None:
    """Show, chapter by chapter, what is passed, what is open, and the slips made on the way."""
    try:
        file = ProgressFile(student_folder())
        records = file.read()
        sections = [*chapter_reports(records), question_report(records), *practice_report(records)]
        report = "\n\n".join([*file.notes, *sections])
    except (CourseError, OSError) as error:
        report = tr("Your progress could not be read:", "无法读取学习进度：")
        report += feedback.verbatim(str(error))
    feedback.show(report, report)


def chapter_reports(records: dict[str, Record]) -> Iterator[str]:
    untouched = []
    for chapter in filter(exercises_of, chapters()):
        if any(exercise.id in records for exercise in exercises_of(chapter)):
            yield chapter_report(chapter, records)
        else:
            untouched.append(chapter)
    if untouched:
        yield tr(
            f"**Chapters not begun**: {join_names(untouched)}",
            f"**尚未开始的章**：{join_names(untouched)}",
        )


def chapter_report(chapter: str, records: dict[str, Record]) -> str:
    """Only an exercise that gave trouble gets a line of its own."""
    exercises = exercises_of(chapter)
    passed = sum(records.get(exercise.id, Record()).passed for exercise in exercises)
    heading = tr(
        f"**Chapter {chapter}**: {passed} of {len(exercises)} passed",
        f"**第 {chapter} 章**：共 {len(exercises)} 题，已通过 {passed} 题",
    )
    lines, clean, untried = [], [], []
    for label, exercise in zip(labels(exercises), exercises, strict=True):
        record = records.get(exercise.id, Record())
        if record.attempts == 0:
            untried.append(label)
        elif passed_first_time(record):
            clean.append(label)
        else:
            mark, words = status(record)
            lines.append(f"- {mark} {label} · {exercise.title}{tr(': ', '：')}{words}")
            lines += [f"    - {hint}" for hint in hints_received(exercise, record)]
    if clean:
        lines.append(tr("- ✓ Passed at once: ", "- ✓ 一次通过：") + join_names(clean))
    if untried:
        lines.append(tr("- ○ Not tried: ", "- ○ 未作答：") + join_names(untried))
    return heading + "\n\n" + "\n".join(lines)


def join_names(names: list[str]) -> str:
    return tr(", ", "、").join(names)


def question_report(records: dict[str, Record]) -> str:
    missed, unseen, known = question_status(records)
    line = tr(
        f"**Concept questions**: {len(known)} right, {len(missed)} missed, {len(unseen)} unseen.",
        f"**概念题**：答对 {len(known)} 题，答错 {len(missed)} 题，还有 {len(unseen)} 题没做过。",
    )
    if not missed:
        return line
    counts = Counter(int(question.chapter) for question in missed).most_common()
    places = join_names([tr(f"{n} in chapter {at}", f"第 {at} 章 {n} 题") for at, n in counts])
    return line + tr(
        f" `quiz()` asks the missed ones first: {places}.", f"`quiz()` 会先出错题：{places}。"
    )


def practice_report(records: dict[str, Record]) -> Iterator[str]:
    counts = [
        practice_line(kind, own)
        for name, kind in KINDS.items()
        if (own := practised(name, records))
    ]
    if counts:
        yield tr("**Practice**", "**随机练习**") + "\n\n" + "\n".join(counts)
    if weak := [str(KINDS[name].title) for name in weak_kinds(records)]:
        yield tr(
            f"**Weak spots**, of which `practice()` in chapter 13 sets more: {'; '.join(weak)}",
            f"**薄弱项**（第 13 章的 `practice()` 会多出这些题）：{'、'.join(weak)}",
        )


def practice_line(kind: Kind, records: list[Record]) -> str:
    right, total = sum(map(passed_first_time, records)), len(records)
    return tr(
        f"- {kind.title}: {right} of {total} right at the first attempt",
        f"- {kind.title}：做了 {total} 题，{right} 题一次答对",
    )


def labels(exercises: list[Exercise]) -> Iterator[str]:
    """The names under which the notebook shows them."""
    questions = 0
    for position, exercise in enumerate(exercises, 1):
        if isinstance(exercise, Question):
            questions += 1
            yield tr(f"Quiz {questions}", f"测验 {questions}")
        else:
            yield tr("Exercise", "练习") + f" {int(exercise.chapter)}.{position}"


def status(record: Record) -> tuple[str, str]:
    if not record.passed:
        return "✗", tr("**not passed yet**", "**尚未通过**")
    return "✓", tr(f"passed at attempt {record.attempts}", f"第 {record.attempts} 次作答通过")


def hints_received(exercise: Exercise, record: Record) -> Iterator[str]:
    for name, part in exercise.parts.items():
        prefix = f"`{name}`{tr(': ', '：')}" if len(exercise.parts) > 1 else ""
        for slip in part.slips:
            if f"{name}:{slip.name}" in record.slips:
                yield f"{prefix}{slip.hint}"
