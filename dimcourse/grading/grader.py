"""`dimcourse grade` from end to end."""

import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from course_lib.errors import CourseError
from course_lib.files import require_replaceable, write_page
from course_lib.language import LANGUAGES, current_language, tr
from course_lib.tables.rows import format_list
from dimcourse.grading import reports, sandbox, workbook
from dimcourse.grading.assignment import Assignment, load_assignment
from dimcourse.grading.batch import Batch, has_personal_numbers, read_labels
from dimcourse.grading.execute import RunConditions
from dimcourse.grading.gradebook import GradeRow, ManualMarks
from dimcourse.grading.identity import identify
from dimcourse.grading.manual_marks import read_manual_marks, require_closed
from dimcourse.grading.roster import read_roster
from dimcourse.grading.secret import read_secret
from dimcourse.grading.submissions import list_files
from dimcourse.grading.watchdog import Limits

STORE = ".grading"


def grade_class(
    name: str,
    submissions: Path,
    out: Path,
    *,
    roster: Path | None = None,
    secret: Path | None = None,
    use_sandbox: bool = True,
    limits: Limits,
    jobs: int | None = None,
) -> list[GradeRow]:
    submissions, out = submissions.expanduser().resolve(), out.expanduser().resolve()
    editions = {lang: load_assignment(name, lang) for lang in LANGUAGES}
    assignment, key = editions[current_language()], read_secret(secret, create=False)
    notes: list[str] = []
    students = read_roster(roster, notes) if roster else None
    read_gradebook(out, assignment)  # a fault in it should show now, and not after the wait

    files = list_files(submissions, out, notes)
    labels = read_labels(files)
    if not any(file.is_notebook for file in files):
        raise CourseError(
            tr(
                f"There is no notebook in {submissions}, outside --out.",
                f"{submissions} 里（--out 文件夹之外）没有笔记本。",
            )
        )
    is_personal = has_personal_numbers(labels, assignment, key, roster is not None)
    claimed = {path: label.get("student", "") for path, label in labels.items()}
    entries, strays = identify(files, claimed, students, assignment.name)
    if strays:
        names = format_list((file.path for file in strays), 50)
        notes.append(
            tr(f"Not notebooks, and nobody's: {names}", f"不是笔记本，也不属于任何学生：{names}")
        )

    (out / STORE).mkdir(parents=True, exist_ok=True)
    private = sandbox.private_paths(
        [submissions, out, assignment.path, key.path, *filter(None, [roster])]
    )
    batch = Batch(editions, key, is_personal, limits, out / STORE / "marks")
    try:
        with FileLock(out / STORE / "lock", timeout=0):
            marks = batch.mark_all(
                entries, lambda: RunConditions(limits, use_sandbox and has_sandbox(), private), jobs
            )
            manual = read_gradebook(out, assignment)
            rows = [
                GradeRow(entry, own, manual.get(entry.student.id, ManualMarks()), assignment)
                for entry, own in zip(entries, marks, strict=True)
            ]
            write_results(rows, manual, assignment, out, notes)
    except Timeout:
        raise CourseError(
            tr(f"Another `grade` is writing to {out}.", f"另一个 `grade` 正在写入 {out}。")
        ) from None
    counts = Counter(row.status for row in rows)
    print(*notes, ", ".join(f"{status}: {count}" for status, count in counts.items()), sep="\n")
    return rows


def read_gradebook(out: Path, assignment: Assignment) -> dict[str, ManualMarks]:
    require_closed(out / "grades.xlsx")
    return read_manual_marks(out / "grades.xlsx", assignment)


def has_sandbox() -> bool:
    """False only if there is none and the instructor has agreed to go on."""
    if not (reason := sandbox.why_no_sandbox()):
        return True
    warning = tr(
        f"There is no sandbox here ({reason}). The students' code would run as you: "
        "it could read and change your files, and use the network.",
        f"这台电脑上没有沙箱（{reason}）。学生的代码将以你的身份运行，可以读取、改动你的文件，"
        "也可以联网。",
    )
    try:
        question = tr(f"{warning}\nRun it anyway? [y/N] ", f"{warning}\n仍然运行吗？[y/N] ")
        if (
            sys.stdin
            and sys.stdin.isatty()
            and input(question).strip().lower() in ("y", "yes", "是")
        ):
            return False
    except EOFError:
        pass
    raise CourseError(
        warning
        + tr(
            " Nothing was run; --no-sandbox agrees to it.",
            "没有运行任何代码；加上 --no-sandbox 即表示同意。",
        )
    )


def write_results(
    rows: list[GradeRow],
    manual: dict[str, ManualMarks],
    assignment: Assignment,
    out: Path,
    notes: list[str],
) -> None:
    present = {row.entry.student.id for row in rows}
    if absent := format_list(
        own_id for own_id, own in manual.items() if own.values and own_id not in present
    ):
        notes.append(
            tr(
                f"You entered marks for {absent}, who are not in this batch. "
                "They are kept, and return with the submissions.",
                f"{absent} 不在这一批里，但你给他们填过分数。这些分数仍然保留，"
                "作业放回来后就会恢复。",
            )
        )
    tables = {
        "grades.xlsx": workbook.workbook_bytes(rows, manual, assignment),
        "grades.csv": workbook.csv_bytes(rows, assignment),
    }
    for name, content in tables.items():
        workbook.replace_keeping_a_copy(out / name, content, out / STORE / "history")
    # An old page may hold work that has since turned out to be another student's.
    for page in (out / "feedback").glob("*.html"):
        with suppress(CourseError):
            require_replaceable(page)
            page.unlink()
    for row in rows:
        if row.status != "missing":
            write_page(
                out / "feedback" / f"{row.entry.student.file_stem}.html",
                reports.feedback_page(row),
            )
    write_page(out / "summary.html", reports.summary_page(rows, assignment, notes))
