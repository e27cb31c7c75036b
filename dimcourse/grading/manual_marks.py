"""Reading the marks and comments that the instructor has typed into grades.xlsx.

A hidden sheet holds each cell as it was written, so any difference was typed by hand.
"""

import io
import json
import math
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from openpyxl import Workbook, load_workbook

from course_lib.errors import CourseError
from course_lib.language import tr
from course_lib.number_parser import parse_number
from course_lib.tables.spellings import normalize_text
from dimcourse.grading.assignment import Assignment
from dimcourse.grading.gradebook import READ_ONLY_COLUMNS, ManualMarks
from dimcourse.grading.questions import Written
from dimcourse.grading.workbook import GRADEBOOK_FORMAT, as_shown

# A mark must be a plain decimal, because a marker who types 8/10 does not mean 0.8.
DECIMAL = re.compile(r"[+-]?(\d{1,20}([.,]\d{1,20}|\.)?|\.\d{1,20})", re.ASCII)


def read_manual_marks(path: Path, assignment: Assignment) -> dict[str, ManualMarks]:
    """By student id. It includes students who are not in this batch."""
    if not path.exists():
        return {}
    book = open_gradebook(path, assignment)
    kept = {
        row[0]: json.loads(row[1]) for row in book["kept"].iter_rows(min_row=2, values_only=True)
    }
    manual = {own_id: ManualMarks(one["values"], one["basis"]) for own_id, one in kept.items()}
    changes: dict[tuple[str, str], Any] = {}
    for place, student_id, column, value in editable_cells(book, assignment, path):
        if student_id not in kept:
            raise cell_error(
                path,
                place,
                tr(
                    f"the id {student_id} is not one that was graded",
                    f"{student_id} 不是批改过的学号",
                ),
            )
        if as_shown(value) == kept[student_id]["shown"].get(column):
            continue
        value = validated(value, column, assignment, path, place)
        if changes.setdefault((student_id, column), value) != value:
            raise cell_error(
                path,
                place,
                tr("the sheet “grades” gives another mark", "与 grades 工作表里填的分数不一致"),
            )
        own = manual[student_id]
        own.values.pop(column, None)
        own.basis.pop(column, None)
        if value is not None:
            own.values[column] = value
            own.basis |= {
                key: basis for key, basis in kept[student_id]["marked"].items() if key == column
            }
    return manual


def open_gradebook(path: Path, assignment: Assignment) -> Workbook:
    try:
        book = load_workbook(io.BytesIO(path.read_bytes()), data_only=True)
        label = json.loads(book["kept"]["B1"].value)
    except (KeyError, TypeError, ValueError, zipfile.BadZipFile):
        label = None
    if label != {"format": GRADEBOOK_FORMAT, "assignment": assignment.name} or "grades" not in book:
        raise CourseError(
            tr(
                f"{path} is not this assignment's gradebook as `grade` wrote it, or is from a "
                "newer release. It is left as it is; choose another folder.",
                f"{path} 不是 `grade` 为这份作业生成的成绩册，或者出自更新的版本。文件没有改动，"
                "请换一个文件夹。",
            )
        )
    return book


def editable_cells(
    book: Workbook, assignment: Assignment, path: Path
) -> Iterator[tuple[str, str, str, Any]]:
    """Each cell's place, student, column in the sheet of grades, and value."""
    written = {one.id for one in assignment.questions if isinstance(one, Written)}
    for sheet in book:
        header, *rows = list(sheet.iter_rows()) or [[]]
        names = [str(cell.value or cell.column_letter) for cell in header]
        is_ours = sheet.title in {"grades", *written}
        needed = {"id"} if sheet.title == "grades" else {"id", "mark"}
        # Marks under a changed heading or sheet name would otherwise be dropped in silence.
        if is_ours and (lacking := ", ".join(sorted(needed - set(names)))):
            fault = tr(f"row 1 must keep the heading {lacking}", f"第 1 行必须保留列名 {lacking}")
            raise cell_error(path, sheet.title, fault)
        if not is_ours:
            if {"answer", "mark"} <= set(names) and (lost := written - set(book.sheetnames)):
                ids = ", ".join(sorted(lost))
                fault = tr(f"give this sheet its name back ({ids})", f"请改回工作表的原名（{ids}）")
                raise cell_error(path, sheet.title, fault)
            continue
        added = [name for name in names if name not in ("id", "name", "answer")]
        on_answers = {name: f"{sheet.title} {name}" for name in added} | {"mark": sheet.title}
        columns = (
            {name: name for name in names if name not in READ_ONLY_COLUMNS}
            if sheet.title == "grades"
            else on_answers
        )
        for row in rows:
            student_id = row[names.index("id")].value
            for name, cell in zip(names, row, strict=True):
                if student_id is not None and name in columns:
                    yield (
                        f"{sheet.title}!{cell.coordinate}",
                        str(student_id),
                        columns[name],
                        cell.value,
                    )


def validated(value: Any, column: str, assignment: Assignment, path: Path, place: str) -> Any:
    ranges: dict[str, tuple[float, float]] = {
        question.id: (0, question.points) for question in assignment.questions
    }
    ranges |= {"total": (0, math.inf), "adjustment": (-math.inf, math.inf)}
    if (value := as_shown(value)) is None or column not in ranges:
        return value
    low, high = ranges[column]
    text = normalize_text(str(value))
    number = parse_number(text) if DECIMAL.fullmatch(text) else math.nan
    if not (math.isfinite(number) and low <= number <= high):
        span = tr(f" from 0 to {high:g}", f"（0 到 {high:g}）") if math.isfinite(high) else ""
        raise cell_error(
            path, place, tr(f"{value!r} must be a number{span}", f"{value!r} 应当是一个数{span}")
        )
    return number


def cell_error(path: Path, place: str, fault: str) -> CourseError:
    return CourseError(
        tr(
            f"{path.name}, {place}: {fault}. Nothing was changed.",
            f"{path.name} 的 {place}：{fault}。没有改动任何文件。",
        )
    )


def require_closed(path: Path) -> None:
    """A spreadsheet that has the file open may hold marks that are not saved yet."""
    if any(path.with_name(name).exists() for name in (f"~${path.name}", f".~lock.{path.name}#")):
        raise CourseError(
            tr(
                f"{path} is open in a spreadsheet. Save and close it, then run this again.",
                f"{path} 正在表格软件中打开。请先保存并关闭，再重新运行。",
            )
        )
