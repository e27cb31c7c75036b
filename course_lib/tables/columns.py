"""Convert each column of text to numbers, dates or booleans where possible."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, compress, count
from typing import Any

import numpy as np
import pandas as pd

from course_lib.errors import CourseError
from course_lib.language import tr
from course_lib.tables import spellings
from course_lib.tables.rows import Row, format_list, quoted

# Exported files write ="007" so that Excel does not drop the leading zeros.
EXCEL_TEXT = re.compile(r'^="(.*)"$')


class Column:
    def __init__(self, name: str, cells: Sequence[str]):
        self.name, self.cells = name, cells
        self.missing = spellings.MISSING.intersection(cells)
        self.is_known = [cell not in self.missing for cell in cells] if self.missing else None
        self.known = list(compress(cells, self.is_known)) if self.is_known else cells
        self.lines = spellings.as_lines(self.known)
        is_one_per_line = self.lines.count("\n") == len(self.known)
        self.decimal_marks = spellings.possible_decimal_marks(self.lines) if is_one_per_line else ""

    @property
    def is_ambiguous(self) -> bool:
        return len(self.decimal_marks) == 2 and ("." in self.lines or "," in self.lines)

    def with_missing(self, values: Any, fill_value: Any) -> Any:
        if self.is_known is None:
            return values
        return pd.Series(values, np.flatnonzero(self.is_known)).reindex(
            range(len(self.cells)), fill_value=fill_value
        )


def typed_columns(
    names: list[str],
    rows: list[Row],
    separator: str | None,
    decimal: str | None,
    as_text: bool,
    notes: list[str],
) -> dict[str, Any]:
    cells = zip(*(row.cells for row in rows), strict=True)
    kept = [(name, col) for name, col in zip(names, cells, strict=True) if name or any(col)]
    columns = list(
        map(Column, distinct_names([name for name, _ in kept], notes), (c for _, c in kept))
    )
    if as_text:
        return {column.name: text_column(column, {""}) for column in columns}
    decimal = decimal_mark(columns, rows, separator, decimal, notes)
    missing = set().union(*(column.missing for column in columns if column.decimal_marks))
    if missing_words := sorted(missing - {""}):
        words = format_list(map(quoted, missing_words))
        notes.append(tr(f"Taken as missing: {words}.", f"按缺失值处理：{words}。"))
    # If a symbol such as "-" means a missing value in this file's numeric columns, it means the
    # same in its text columns.
    missing_in_text = spellings.ALWAYS_MISSING | (missing & spellings.MISSING_SYMBOLS)
    return {
        column.name: numeric_column(column, decimal)
        if column.decimal_marks
        else non_numeric_column(column, rows, missing_in_text, notes)
        for column in columns
    }


def distinct_names(names: list[str], notes: list[str]) -> list[str]:
    cleaned = [" ".join(name.split()) for name in names]
    # Not translated, so that a notebook finds the column in either language.
    cleaned = [name or f"column {number}" for number, name in enumerate(cleaned, 1)]
    if duplicates := [name for name, times in Counter(cleaned).items() if times > 1]:
        words = format_list(map(quoted, duplicates))
        notes.append(tr(f"Numbered the repeats of {words}.", f"列名{words}重复，已加上编号。"))
    taken: dict[str, None] = {}
    for name in cleaned:
        choices = chain([name], (f"{name} ({number})" for number in count(2)))
        taken[next(choice for choice in choices if choice not in taken)] = None
    return list(taken)


def decimal_mark(
    columns: list[Column],
    rows: list[Row],
    separator: str | None,
    given: str | None,
    notes: list[str],
) -> str:
    """The decimal mark for ambiguous columns, in which 1,234 could mean 1234 or 1.234."""
    ambiguous = [column for column in columns if column.is_ambiguous]
    if not ambiguous or separator is None:  # a workbook's numbers always use a point
        return "."
    known_marks = {column.decimal_marks for column in columns if len(column.decimal_marks) == 1}
    if given or len(known_marks) == 1:
        return given or known_marks.pop()
    column = ambiguous[0]
    line, cell = next(
        (row.line, cell)
        for row, cell in zip(rows, column.cells, strict=True)
        if re.search(r"\d[.,]", cell)
    )
    has_commas = any("," in column.lines for column in ambiguous)
    # Files with decimal commas are usually separated by semicolons or tabs.
    if separator == ";" or (has_commas and separator != ",") or known_marks:
        raise CourseError(
            tr(
                f"{quoted(cell)} in line {line}, column {quoted(column.name)}, may have a decimal "
                'mark or a thousands separator. Give decimal="." or decimal=",".',
                f"第 {line} 行{quoted(column.name)}列的{quoted(cell)}里，那个符号既可能是小数点，"
                '也可能是千位分隔符。请指定 decimal="." 或 decimal=","。',
            )
        )
    if has_commas:
        notes.append(tr("Commas in numbers separate thousands.", "数字里的逗号按千位分隔符处理。"))
    return "."


def numeric_column(column: Column, decimal: str) -> Any:
    mark = decimal if decimal in column.decimal_marks else column.decimal_marks
    numbers = spellings.parse_number_lines(column.lines, mark)
    is_integer = not column.missing and not re.search(f"[{mark}eE%]", column.lines)
    return numbers.astype(np.int64) if is_integer else column.with_missing(numbers, np.nan)


def non_numeric_column(column: Column, rows: list[Row], missing: set[str], notes: list[str]) -> Any:
    if not column.known and column.missing <= missing:
        return np.full(len(rows), np.nan)
    distinct = set(column.known)
    if distinct and all(cell.lower() in ("true", "false") for cell in distinct):
        booleans = pd.array([cell.lower() == "true" for cell in column.known], dtype="boolean")
        return column.with_missing(booleans, pd.NA)
    dates = spellings.parse_dates(column.known) if distinct else []
    if len(dates) == 1:
        return column.with_missing(dates[0], pd.NaT)
    if dates:
        notes.append(
            tr(
                f"{quoted(column.name)} stays text: "
                f"in {quoted(column.known[0])}, the day or the month may come first.",
                f"{quoted(column.name)}列保留为文本："
                f"{quoted(column.known[0])}分不清是日在前还是月在前。",
            )
        )
    notes += describe_stray_text(column, rows)
    if len(distinct) > 1 and all(re.fullmatch("[A-Z]{2}", cell) for cell in distinct):
        missing = missing - {"NA"}  # here "NA" is a code, such as Namibia or North America
    return text_column(column, missing)


def text_column(column: Column, missing: set[str]) -> pd.Series:
    return pd.Series(
        [None if cell in missing else EXCEL_TEXT.sub(r"\1", cell) for cell in column.cells]
    )


def describe_stray_text(column: Column, rows: list[Row]) -> list[str]:
    """A note that explains why a column of mostly numbers stays text."""
    words = {cell for cell in set(column.known) if not spellings.is_number(cell)}
    strays = [(row, cell) for row, cell in zip(rows, column.cells, strict=True) if cell in words]
    name = quoted(column.name)
    if column.known and not strays and not spellings.NUMERIC_CODE.search("\n" + column.lines):
        return [
            tr(
                f"{name} stays text: it mixes decimal points with decimal commas.",
                f"{name}列保留为文本：其中的小数点有的写成点，有的写成逗号。",
            )
        ]
    if not 0 < len(strays) < len(column.known) / 2:
        return []
    places = format_list(
        (
            tr(f"{quoted(cell)} in line {row.line}", f"第 {row.line} 行的{quoted(cell)}")
            for row, cell in strays
        ),
        limit=3,
    )
    return [
        tr(
            f"{name} stays text, though it is mostly numbers, because of {places}.",
            f"{name}列大多是数字，但因为有{places}，所以保留为文本。",
        )
    ]
