"""Read a file as rows of text. The file's content decides how it is read, not its name."""

import csv
import io
import re
import zipfile
from collections import Counter
from datetime import datetime
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import BinaryIO, NamedTuple

import charset_normalizer
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from course_lib.errors import CourseError
from course_lib.language import tr
from course_lib.tables.rows import Row, format_list, quoted

MAX_MEGABYTES = 250
MAX_CELLS = 20_000_000
ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]  # gb18030 includes GBK
# If two separators split the lines equally well, the first wins. The comma comes late because it
# may be a decimal mark.
SEPARATORS = "\t;|, "
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and xls


class Grid(NamedTuple):
    rows: list[Row]
    separator: str | None  # None for a workbook


def read_grid(
    source: str | PathLike | BinaryIO, encoding: str | None, sheet: str | None, notes: list[str]
) -> Grid:
    data = read_bytes(source)
    if data.startswith(WORKBOOK_SIGNATURES):
        return Grid(workbook_rows(data, sheet, notes), None)
    return text_grid(decode(data, encoding, notes))


def read_bytes(source: str | PathLike | BinaryIO) -> bytes:
    if not isinstance(source, str | PathLike):
        source.seek(0)
        data = source.read(MAX_MEGABYTES * 10**6 + 1)
        reject_large_file(len(data) > MAX_MEGABYTES * 10**6)
        return data
    path = Path(source).expanduser()
    if not path.is_file():
        raise CourseError(
            tr(f"There is no file {path.absolute()}", f"找不到文件 {path.absolute()}")
        )
    reject_large_file(path.stat().st_size > MAX_MEGABYTES * 10**6)
    return path.read_bytes()


def reject_large_file(is_too_large: bool) -> None:
    if is_too_large:
        raise CourseError(
            tr(
                f"The table is too large: the limits are {MAX_MEGABYTES} MB and {MAX_CELLS:,} "
                "cells. Save a random sample of its rows, and read that.",
                f"表格太大：上限是 {MAX_MEGABYTES} MB、{MAX_CELLS:,} 个单元格。"
                "请随机抽取一部分行，另存后再读取。",
            )
        )


def decode(
    data: bytes, encoding: str | None, notes: list[str], candidates: list[str] = ENCODINGS
) -> str:
    if encoding:
        try:
            return data.decode(encoding)
        except (UnicodeError, LookupError) as error:
            raise CourseError(
                tr(
                    f"The file cannot be read as {encoding}: {error}",
                    f"无法按 {encoding} 编码读取这个文件：{error}",
                )
            ) from None
    # The matches are sorted with the best first. UTF-8 is always preferred, even if its characters
    # look unusual, because other encodings are almost never valid UTF-8 by chance.
    matches = charset_normalizer.from_bytes(data, cp_isolation=candidates, threshold=1)
    match = max(matches, key=lambda one: one.encoding == "utf_8", default=None)
    if match is None:
        raise CourseError(
            tr(
                "This is not a workbook, nor text in UTF-8, UTF-16, GBK or cp1252. "
                "Give its encoding, or save it as “CSV UTF-8”.",
                "这个文件既不是工作簿，也不是 UTF-8、UTF-16、GBK 或 cp1252 编码的文本。"
                "请用 encoding 指明编码，或另存为“CSV UTF-8”。",
            )
        )
    if not match.encoding.startswith("utf"):
        notes.append(
            tr(
                f"Read as {match.encoding}. If names look garbled, give the encoding.",
                f"按 {match.encoding} 编码读取。若出现乱码，请用 encoding 指明编码。",
            )
        )
    return str(match)


def text_grid(text: str) -> Grid:
    text = text.removeprefix("\ufeff").removesuffix("\x1a")
    require_csv(text)
    separator = find_separator(text[:2_000_000])
    reject_large_file(text.count(separator) + text.count("\n") > MAX_CELLS)
    # Without strict=True, one stray quotation mark would put all later rows into a single cell.
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append(Row(line, list(map(str.strip, cells))))
            line = reader.line_num + 1
    except csv.Error as error:
        raise CourseError(
            tr(
                f"Line {line} cannot be split into cells; "
                f"look for a stray quotation mark ({error}).",
                f"第 {line} 行无法拆分成单元格，请检查是否有不成对的引号（{error}）。",
            )
        ) from None
    return Grid(rows, separator)


def require_csv(text: str) -> None:
    kinds = {
        r"\s*<([!?]|html|table|head|meta)": tr("a web page or XML", "网页或 XML"),
        r'\s*\[?\s*\{\s*"': "JSON",
        r"%PDF": "PDF",
        r"[^\0]*+\0": tr("binary data (it holds NUL bytes)", "二进制数据（含有 NUL 字节）"),
    }
    for start, kind in kinds.items():
        if re.match(start, text, re.IGNORECASE):
            raise CourseError(
                tr(
                    f"This file is {kind}, whatever its name. Save the table as xlsx or CSV.",
                    f"这个文件的实际格式是：{kind}。请把表格另存为 xlsx 或 CSV。",
                )
            )


def find_separator(sample: str) -> str:
    """The separator that splits the most lines into the same number of cells."""
    lines = list(islice(io.StringIO(sample, newline=""), 200))

    def consistent_lines(separator: str) -> int:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        try:
            widths = Counter(len(cells) for cells in reader if cells)
        except csv.Error:  # a long line that this separator does not split
            return 0
        single = widths.pop(1, 0)
        # Most text contains spaces, so a space counts as the separator only if it splits every line
        # into the same number of cells.
        if separator == " " and (single or len(widths) > 1):
            return 0
        return max(widths.values()) if widths.total() > single / 4 else 0

    scores = {separator: consistent_lines(separator) for separator in SEPARATORS[:-1]}
    if any(scores.values()):
        return max(scores, key=scores.__getitem__)
    return " " if consistent_lines(" ") else "\t"


def workbook_rows(data: bytes, name: str | None, notes: list[str]) -> list[Row]:
    try:
        if data.startswith(b"PK"):
            parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
            reject_large_file(sum(part.file_size for part in parts) > 60 * MAX_CELLS)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheet = choose_sheet(book, name, notes)
    except (CalamineError, zipfile.BadZipFile) as error:
        reject_large_sheet("Cell limit" in str(error))
        raise CourseError(
            tr(
                "This workbook cannot be opened. "
                f"It may be damaged, locked with a password, or another kind of file ({error}).",
                f"无法打开这个工作簿。它可能已损坏、设有密码，或者是别的类型的文件（{error}）。",
            )
        ) from None
    last_row, last_column = sheet.end or (0, 0)
    reject_large_sheet(last_row * last_column > MAX_CELLS)
    cells = [list(map(cell_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    # A cell that is merged downwards, such as a group's name, gives its value to each of its rows.
    for (top, column), (bottom, right) in sheet.merged_cell_ranges or []:
        if column == right <= last_column:
            for row in cells[top + 1 : bottom + 1]:
                row[column] = cells[top][column]
    return [Row(line, row) for line, row in enumerate(cells, 1)]


def reject_large_sheet(is_too_large: bool) -> None:
    if is_too_large:
        raise CourseError(
            tr(
                f"The sheet is too large: it spans more than {MAX_CELLS:,} cells. If the table is "
                "smaller, a stray cell lies far from it (Ctrl+End goes there). "
                "Copy the table to a new workbook.",
                f"工作表太大：范围超过了 {MAX_CELLS:,} 个单元格。如果表格本身没有这么大，"
                "说明远处有多余的单元格（按 Ctrl+End 可以跳过去）。请把表格复制到新的工作簿。",
            )
        )


def choose_sheet(book: CalamineWorkbook, name: str | None, notes: list[str]) -> CalamineSheet:
    names = format_list(map(quoted, book.sheet_names))
    if name is not None:
        if name not in book.sheet_names:
            raise CourseError(
                tr(
                    f"There is no sheet {quoted(name)}. The workbook has {names}.",
                    f"没有名为{quoted(name)}的工作表。这个工作簿里有{names}。",
                )
            )
        return book.get_sheet_by_name(name, load_merged_cells=True)
    visible = [one.name for one in book.sheets_metadata if one.visible == SheetVisibleEnum.Visible]
    sheets = (book.get_sheet_by_name(one, load_merged_cells=True) for one in visible)
    sheet = next((one for one in sheets if min(one.height, one.width) > 1), None)
    sheet = sheet or book.get_sheet_by_index(0, load_merged_cells=True)
    if len(visible) > 1:
        notes.append(
            tr(
                f"Read only the sheet {quoted(sheet.name)}, of {names}.",
                f"工作簿里有{names}，只读取了{quoted(sheet.name)}。",
            )
        )
    return sheet


def cell_text(value: object) -> str:
    """The cell as it would be written in a CSV file, so that later steps treat both alike."""
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds")
    return str(value).strip()
