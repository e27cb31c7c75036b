"""Finding the table among the rows: its header, its body, and the titles and notes around it."""

import re
from collections import Counter
from itertools import pairwise, takewhile

import numpy as np

from course_lib.errors import CourseError
from course_lib.language import tr
from course_lib.tables.rows import Row, format_list
from course_lib.tables.spellings import MISSING, is_number

SAMPLE_ROWS = 200  # rows from which the table's pattern is learned
MAX_TITLE_LINES = 100
REMARK = re.compile(
    r"[#*©(（]|[^\d]{1,30}[:：](?!//)|(sources?|notes?|(数据)?来源|备?注|说明)\b", re.I
)
# "Max" and "Min" are not listed, because they can be the name of the last student in a class list.
TOTAL = re.compile(
    r"((grand )?totals?|sum|mean|average|median|m(ax|in)imum|std|stdev|standard deviation"
    r"|[合总] *计|平均[值分数]?|均值|中位数|标准差|最[高低大小][值分])[:：]?",
    re.I,
)


class RowPattern:
    """Which columns a typical row of the table fills, and which of them hold numbers."""

    def __init__(self, rows: list[Row]):
        # A wide table needs fewer rows to show its pattern.
        count = max(20, min(SAMPLE_ROWS, 100_000 // len(rows[-1].cells)))
        sample = rows[:: max(1, len(rows) // count)]
        multi_cell = [row for row in sample if len(row.filled()) > 1]
        sample = multi_cell if len(multi_cell) > len(sample) / 5 else sample
        filled = Counter(column for row in sample for column in row.filled())
        self.used = {column for column, times in filled.items() if times > len(sample) / 2}
        self.used = self.used or set(filled)
        self.numeric = {j for j in filled if mostly_numbers([row.cell(j) for row in sample[1:]])}

    def fills_columns(self, row: Row) -> bool:
        """The first column may be empty, because a header often leaves row names untitled."""
        return self.used - {min(self.used)} <= row.filled()

    def is_sparse(self, row: Row) -> bool:
        return len(row.filled() & self.used) <= len(self.used) / 2

    def numbers_in(self, row: Row) -> list[str]:
        return [row.cell(j) for j in sorted(self.numeric) if is_number(row.cell(j))]

    def has_text_in_numeric_column(self, row: Row) -> bool:
        cells = (row.cell(j) for j in self.numeric)
        return any(cell not in MISSING and not is_number(cell) for cell in cells)

    def is_data(self, row: Row) -> bool:
        return bool(self.numbers_in(row)) and not self.has_text_in_numeric_column(row)


def mostly_numbers(cells: list[str]) -> bool:
    known = [cell for cell in cells if cell not in MISSING]
    return sum(map(is_number, known)) > len(known) / 2


def is_remark(cell: str) -> bool:
    return bool(REMARK.match(cell)) and not is_number(cell)  # (3) is −3 in accounting


def find_table(
    rows: list[Row], header: int | None, notes: list[str]
) -> tuple[list[str], list[Row]]:
    """The columns' names, and the rows of data, each with a cell for every name."""
    non_empty = [row for row in rows if any(row.cells)]
    if not non_empty:
        raise CourseError(tr("The file is empty.", "文件是空的。"))
    pattern = RowPattern(non_empty)
    start, has_header = (
        locate_header(non_empty, pattern) if header is None else given_header(non_empty, header)
    )
    head, body = non_empty[start], non_empty[start + has_header :]
    footer = find_footer(body, pattern)
    body = body[: len(body) - len(footer)]
    repeats = extra_headers(head, body, pattern) if has_header else []
    repeated_lines = {row.line for row in repeats}
    body = [row for row in body if row.line not in repeated_lines]
    if not body:
        raise CourseError(
            tr(
                f"There are no rows of data below line {head.line}, {head.excerpt()}.",
                f"第 {head.line} 行{head.excerpt()}之下没有数据。",
            )
        )

    notes += describe_skipped(non_empty[:start], tr("above the table", "在表格之前"))
    notes += describe_skipped(repeats, tr("a further header", "多余的表头"))
    notes += describe_skipped(footer, tr("below the table", "在表格之后"))
    empty = [
        row.line for row in rows if head.line < row.line < body[-1].line and not any(row.cells)
    ]
    if empty:
        notes.append(
            tr(f"Skipped empty lines: {format_list(empty)}.", f"跳过了空行：{format_list(empty)}。")
        )
    if not has_header:
        notes.append(
            tr(
                f"Line {head.line} is taken as data, and the columns are numbered. "
                f"If it holds their names, give header={head.line}.",
                f"第 {head.line} 行按数据处理，各列按顺序编号。如果这一行是列名，"
                f"请指定 header={head.line}。",
            )
        )
    fit_to_width(body, head, pattern, notes)
    return (head.cells if has_header else [""] * len(head.cells)), body


def given_header(rows: list[Row], line: int) -> tuple[int, bool]:
    lines = [row.line for row in rows]
    if line != 0 and line not in lines:
        raise CourseError(
            tr(
                f"header={line}, but that line is empty or missing. Lines count from 1.",
                f"指定了 header={line}，但这一行是空行或不存在。行号从 1 数起。",
            )
        )
    return (lines.index(line), True) if line else (0, False)


def locate_header(rows: list[Row], pattern: RowPattern) -> tuple[int, bool]:
    """The index of the table's first row, and whether that row is a header."""
    candidates = rows[:MAX_TITLE_LINES]
    first = next((i for i, row in enumerate(candidates) if pattern.fills_columns(row)), 0)
    # In a narrow table, a title can fill every column. The real header then comes after an empty
    # line or a remark.
    for i in range(first + 1, len(candidates)):
        if pattern.is_data(rows[i - 1]) or not pattern.numeric:
            break
        is_separated = rows[i].line > rows[i - 1].line + 1 or is_remark(rows[first].cells[0])
        if is_separated and pattern.fills_columns(rows[i]) and not pattern.numbers_in(rows[i]):
            first = i
    if not pattern.numeric and recurs_below(rows[first], rows[first + 1 : first + SAMPLE_ROWS]):
        return first, False
    top, below = rows[first], rows[first + 1 :]
    if not pattern.is_data(top) or is_numeric_header(top, below, pattern):
        return first, True
    # The first full row is data. So if there is a header, it is above that row and leaves some
    # columns without a name.
    first -= len(list(takewhile(pattern.is_data, reversed(rows[:first]))))
    if first and len(rows[first - 1].filled()) >= max(2, len(pattern.used) / 2):
        return first - 1, True
    return first, False


def recurs_below(row: Row, below: list[Row]) -> bool:
    """In a table of text, a first row is data if its values occur again in their columns."""
    others = [one for one in below if one.cells != row.cells]
    repeated = [j for j in row.filled() if any(one.cell(j) == row.cell(j) for one in others)]
    return len(repeated) > max(1, len(row.filled()) / 2)


def is_numeric_header(row: Row, below: list[Row], pattern: RowPattern) -> bool:
    """Whether the numbers in a row are column names, such as years, wavelengths or 0, 1, 2, …"""

    def steps(row: Row) -> np.ndarray:
        cells = [cell.replace(",", ".") for cell in pattern.numbers_in(row)]
        return np.diff([float(cell) for cell in cells if re.fullmatch(r"-?\d+(\.\d+)?", cell)])

    def is_ordered(row: Row) -> bool:
        return abs(np.sign(steps(row)).sum()) == len(pattern.numbers_in(row)) - 1

    def is_years(row: Row) -> bool:
        return all(re.fullmatch(r"(19|20)\d\d", cell) for cell in pattern.numbers_in(row))

    def is_evenly_spaced(row: Row) -> bool:
        return len(steps(row)) > 1 and is_ordered(row) and np.allclose(steps(row), steps(row)[0])

    def is_zero_and_one(row: Row) -> bool:
        return pattern.numbers_in(row) == ["0", "1"] and len(row.filled()) == 2

    def is_long_and_ordered(row: Row) -> bool:
        return len(steps(row)) > 3 and is_ordered(row)

    tests = (is_years, is_evenly_spaced, is_zero_and_one, is_long_and_ordered)
    return any(test(row) and not any(map(test, below[:20])) for test in tests)


def extra_headers(head: Row, body: list[Row], pattern: RowPattern) -> list[Row]:
    """A line of units under the header, and repeats of the header where files were joined."""
    units = [
        row
        for row in body[:1]
        if (pattern.has_text_in_numeric_column(row) or set(row.cells) <= {"", "-"})
        and not re.search(r"(?<!\S)\d", " ".join(row.cells))
    ]
    return units + [row for row in body[len(units) :] if row.cells == head.cells]


def find_footer(body: list[Row], pattern: RowPattern) -> list[Row]:
    """The totals and remarks at the end. A last row that only has many missing cells is data."""

    def first_cell(row: Row) -> str:
        return next(filter(None, row.cells))

    def may_be_footer(row: Row) -> bool:
        if TOTAL.fullmatch(first_cell(row)):
            return len(pattern.used) > 1 and first_cell_counts[first_cell(row)] == 1
        if is_remark(first_cell(row)) and not is_remark(first_cell(body[0])):
            return True
        return pattern.is_sparse(row) and (row.line in after_gap or not pattern.numbers_in(row))

    def is_surely_footer(row: Row, above: Row) -> bool:
        is_marked = TOTAL.fullmatch(first_cell(row)) or is_remark(first_cell(row))
        is_apart = row.line > above.line + 1 or len(row.cells) == 1
        longest = max(len(first_cell(one)) for one in table[:SAMPLE_ROWS])
        is_prose = len(first_cell(row)) > 2 * longest
        return bool(is_marked or is_apart or is_prose or pattern.has_text_in_numeric_column(row))

    after_gap = {row.line for above, row in pairwise(body) if row.line > above.line + 2}
    first_cell_counts = Counter(map(first_cell, body))
    table = body[: len(body) - len(list(takewhile(may_be_footer, reversed(body[1:]))))]
    ending = body[len(table) :]
    is_sure = list(map(is_surely_footer, ending, body[len(table) - 1 :]))
    if not any(is_sure):
        return []
    fewest = min(len(row.filled()) for row in table)
    return next(
        ending[i:] for i, row in enumerate(ending) if is_sure[i] or len(row.filled()) < fewest
    )


def fit_to_width(body: list[Row], head: Row, pattern: RowPattern, notes: list[str]) -> None:
    width, short = len(head.cells), []
    for row in body:
        # An extra empty cell is harmless, unless the other cells have shifted into the wrong
        # columns.
        extra = row.cells[width:]
        if any(extra) or (extra and pattern.has_text_in_numeric_column(row)):
            raise CourseError(
                tr(
                    f"Line {row.line} has {len(row.cells)} cells, but line {head.line} has "
                    f"{width}: {row.excerpt()}. Either a cell holds the separator and needs "
                    "quotation marks, or a column lacks its name.",
                    f"第 {row.line} 行有 {len(row.cells)} 个单元格，"
                    f"而第 {head.line} 行只有 {width} 个：{row.excerpt()}。"
                    "可能是某个单元格里含有分隔符却没加引号，也可能是有一列缺少列名。",
                )
            )
        if any(head.cells[len(row.cells) :]):
            short.append(row.line)
        row.cells[width:] = [""] * (width - len(row.cells))
    if short:
        notes.append(
            tr(
                "These lines end early, so their last cells count as missing: "
                f"{format_list(short)}.",
                f"这些行的单元格不够，末尾按缺失处理：{format_list(short)}。",
            )
        )


def describe_skipped(rows: list[Row], reason: str) -> list[str]:
    return [
        tr(
            f"Skipped line {row.line} ({reason}): {row.excerpt()}",
            f"跳过了第 {row.line} 行（{reason}）：{row.excerpt()}",
        )
        for row in rows
    ]
