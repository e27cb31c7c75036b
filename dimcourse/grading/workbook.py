"""Writing grades.xlsx and grades.csv."""

import csv
import hashlib
import io
import json
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.worksheet import Worksheet

from course_lib.files import write_atomically
from dimcourse.grading.assignment import Assignment
from dimcourse.grading.gradebook import READ_ONLY_COLUMNS, GradeRow, ManualMarks
from dimcourse.grading.questions import Written

GRADEBOOK_FORMAT = 1  # docs/stored-files.md
COLUMN_WIDTHS = {
    "id": 16,
    "name": 18,
    "status": 11,
    "reason": 60,
    "adjustment": 12,
    "comment": 30,
    "file": 40,
    "answer": 90,
    "title": 36,
    "guide": 90,
}
MANUAL_FILL = PatternFill("solid", start_color="FFF2CC")


def as_shown(value: Any) -> Any:
    if value is None or isinstance(value, int | float):
        return value
    return (
        ILLEGAL_CHARACTERS_RE.sub("", str(value).encode(errors="replace").decode()).strip()[:32_000]
        or None
    )


def as_grid(records: list[dict[str, Any]], columns: list[str]) -> list[list[Any]]:
    return [columns, *([record.get(name) for name in columns] for record in records)]


def add_sheet(
    book: Workbook, title: str, records: list[dict[str, Any]], columns: list[str]
) -> Worksheet:
    sheet = book.create_sheet(title)
    for i, values in enumerate(as_grid(records, columns), 1):
        for j, value in enumerate(values, 1):
            cell = sheet.cell(i, j, as_shown(value))
            cell.alignment = Alignment(
                vertical="top", wrap_text=columns[j - 1] in ("answer", "guide", "reason")
            )
            if isinstance(cell.value, str):  # or "=1+1" would become a formula
                cell.data_type, cell.number_format = (
                    "s",
                    "@" if len(cell.value) < 255 else "General",
                )
    for cell in sheet[1]:
        cell.font = Font(bold=True)
        sheet.column_dimensions[cell.column_letter].width = COLUMN_WIDTHS.get(
            cell.value, max(8, len(str(cell.value)) + 2)
        )
    sheet.freeze_panes = "C2"
    return sheet


def grade_columns(rows: list[GradeRow], assignment: Assignment) -> list[str]:
    """The standard columns, then the instructor's. Comments on an answer stay on its sheet."""
    beside_answers = {f"{question.id} comment" for question in assignment.questions}
    return [
        name
        for name in dict.fromkeys(name for row in rows for name in row.cells())
        if name not in beside_answers
    ]


def workbook_bytes(
    rows: list[GradeRow], manual: dict[str, ManualMarks], assignment: Assignment
) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    records, columns = [row.cells() for row in rows], grade_columns(rows, assignment)
    grades = add_sheet(book, "grades", records, columns)
    for row, cells in zip(rows, grades.iter_rows(min_row=2), strict=True):
        for name, cell in zip(columns, cells, strict=True):
            if name in row.manual.values:
                cell.fill = MANUAL_FILL

    for question in (one for one in assignment.questions if isinstance(one, Written)):
        answers = [
            record
            | {
                "answer": row.marks.written[question.id],
                "mark": record[question.id],
                "comment": record.get(f"{question.id} comment"),
            }
            for row, record in zip(rows, records, strict=True)
            if question.id in row.marks.written
        ]
        add_sheet(book, question.id, answers, ["id", "name", "answer", "mark", "comment"])
    questions = [
        {
            "question": one.id,
            "points": one.points,
            "title": one.title,
            "guide": getattr(one, "guide", None),
        }
        for one in assignment.questions
    ]
    add_sheet(book, "questions", questions, list(questions[0]))
    add_kept_sheet(book, rows, manual, assignment)
    book.save(file := io.BytesIO())
    return file.getvalue()


def add_kept_sheet(
    book: Workbook, rows: list[GradeRow], manual: dict[str, ManualMarks], assignment: Assignment
) -> None:
    kept: dict[str, dict] = {
        own_id: vars(own) | {"shown": {}, "marked": {}} for own_id, own in manual.items()
    }
    for row in rows:
        shown = {
            name: as_shown(value)
            for name, value in row.cells().items()
            if name not in READ_ONLY_COLUMNS
        }
        marked = {name: row.basis(name) for name in [*row.points, "total"]}
        kept[row.entry.student.id] = vars(row.manual) | {"shown": shown, "marked": marked}
    label = json.dumps({"format": GRADEBOOK_FORMAT, "assignment": assignment.name})
    records = [
        {"student": own_id, label: json.dumps(one, ensure_ascii=False)}
        for own_id, one in kept.items()
    ]
    add_sheet(book, "kept", records, ["student", label]).sheet_state = "veryHidden"


def csv_bytes(rows: list[GradeRow], assignment: Assignment) -> bytes:
    def as_text(value: Any) -> Any:
        """A spreadsheet would run text that begins like a formula."""
        value = as_shown(value)
        if isinstance(value, str):
            return f"'{value}" if value[0] in "=+-@" else value
        return value if value is None else f"{value:g}"

    records = as_grid([row.cells() for row in rows], grade_columns(rows, assignment))
    csv.writer(text := io.StringIO()).writerows(map(as_text, record) for record in records)
    return text.getvalue().encode("utf-8-sig")  # Excel garbles Chinese without a byte order mark


def replace_keeping_a_copy(path: Path, content: bytes, history: Path) -> None:
    """Whatever else was typed into the old file can still be found in `history`."""
    if path.exists():
        old = path.read_bytes()
        history.mkdir(parents=True, exist_ok=True)
        write_atomically(
            history / f"{path.stem}-{hashlib.sha256(old).hexdigest()[:8]}{path.suffix}", old
        )
    write_atomically(path, content)
