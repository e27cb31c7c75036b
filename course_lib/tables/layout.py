"""Finding the table among the rows: its header, its body, and the titles and notes around it."""

import re
from collections import Counter
from itertools import pairwise, takewhile

import numpy as np

from course_lib.errors import CourseError
from course_lib.language import tr
from course_lib.tables.rows import Row, listed
from course_lib.tables.spellings import MISSING, is_number

SAMPLE = 200  # rows from which the table's pattern is learned
MAX_TITLE_LINES = 100
REMARK = re.compile(
    r"[#*©(（]|[^\d]{1,30}[:：](?!//)|(sources?|notes?|(数据)?来源|备?注|说明)\b", re.I
)
# Not "Max" or "Min", who may be the last on a roster.
TOTAL = re.compile(
    r"((grand )?totals?|sum|mean|average|median|m(ax|in)imum|std|stdev|standard deviation"
    r"|[合总] *计|平均[值分数]?|均值|中位数|标准差|最[高低大小][值分])[:：]?",
    re.I,
)


class Pattern:
    """What the rows of this table are like."""

    def __init__(self, rows: list[Row]):
        # In a wide table, fewer rows tell enough.
        count = max(20, min(SAMPLE, 100_000 // len(rows[-1].cells)))
        sample = rows[:: max(1, len(rows) // count)]
        several = [row for row in sample if len(row.filled()) > 1]
        sample = several if len(several) > len(sample) / 5 else sample
        filled = Counter(column for row in sample for column in row.filled())
        self.used = {column for column, times in filled.items() if times > len(sample) / 2}
        self.used = self.used or set(filled)
        self.numeric = {j for j in filled if mostly_numbers([row.cell(j) for row in sample[1:]])}

    def spans(self, row: Row) -> bool:
        """A header may leave the first column, of row names, without a name."""
        return self.used - {min(self.used)} <= row.filled()

    def is_sparse(self, row: Row) -> bool:
        return len(row.filled() & self.used) <= len(self.used) / 2

    def numbers_in(self, row: Row) -> list[str]:
        return [row.cell(j) for j in sorted(self.numeric) if is_number(row.cell(j))]

    def has_words_for_numbers(self, row: Row) -> bool:
        cells = (row.cell(j) for j in self.numeric)
        return any(cell not in MISSING and not is_number(cell) for cell in cells)

    def is_data(self, row: Row) -> bool:
        return bool(self.numbers_in(row)) and not self.has_words_for_numbers(row)


def mostly_numbers(cells: list[str]) -> bool:
    known = [cell for cell in cells if cell not in MISSING]
    return sum(map(is_number, known)) > len(known) / 2


def is_remark(cell: str) -> bool:
    return bool(REMARK.match(cell)) and not is_number(cell)  # (3) is an accountant's −3


def find_table(
    rows: list[Row], header: int | None, notes: list[str]
) -> tuple[list[str], list[Row]]:
    """The columns' names, and the rows of data, each with a cell for every name."""
    full = [row for row in rows if any(row.cells)]
    if not full:
        raise CourseError(tr("The file is empty.", "文件是空的。"))
    pattern = Pattern(full)
    start, named = locate_header(full, pattern) if header is None else given_header(full, header)
    head, body = full[start], full[start + named :]
    footer = find_footer(body, pattern)
    body = body[: len(body) - len(footer)]
    repeats = further_headers(head, body, pattern) if named else []
    repeated_lines = {row.line for row in repeats}
    body = [row for row in body if row.line not in repeated_lines]
    if not body:
        raise CourseError(
            tr(
                f"There are no rows of data below line {head.line}, {head.excerpt()}.",
                f"第 {head.line} 行{head.excerpt()}之下没有数据。",
            )
        )

    notes += describe_skipped(full[:start], tr("above the table", "在表格之前"))
    notes += describe_skipped(repeats, tr("a further header", "多余的表头"))
    notes += describe_skipped(footer, tr("below the table", "在表格之后"))
    empty = [
        row.line for row in rows if head.line < row.line < body[-1].line and not any(row.cells)
    ]
    if empty:
        notes.append(tr(f"Skipped empty lines: {listed(empty)}.", f"跳过了空行：{listed(empty)}。"))
    if not named:
        notes.append(
            tr(
                f"Line {head.line} is taken as data, and the columns are numbered. "
                f"If it holds their names, give header={head.line}.",
                f"第 {head.line} 行按数据处理，各列按顺序编号。如果这一行是列名，"
                f"请指定 header={head.line}。",
            )
        )
    fit_to_width(body, head, pattern, notes)
    return (head.cells if named else [""] * len(head.cells)), body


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


def locate_header(rows: list[Row], pattern: Pattern) -> tuple[int, bool]:
    """The place of the table's first row, and whether that row holds names."""
    candidates = rows[:MAX_TITLE_LINES]
    first = next((i for i, row in enumerate(candidates) if pattern.spans(row)), 0)
    # A title can have a cell for each column of a narrow table; the header then follows a gap.
    for i in range(first + 1, len(candidates)):
        if pattern.is_data(rows[i - 1]) or not pattern.numeric:
            break
        is_set_off = rows[i].line > rows[i - 1].line + 1 or is_remark(rows[first].cells[0])
        if is_set_off and pattern.spans(rows[i]) and not pattern.numbers_in(rows[i]):
            first = i
    if not pattern.numeric and recurs_below(rows[first], rows[first + 1 : first + SAMPLE]):
        return first, False
    if not pattern.is_data(rows[first]) or is_scale(rows[first], rows[first + 1 :], pattern):
        return first, True
    # So the header, if there is one, leaves some columns without a name.
    first -= len(list(takewhile(pattern.is_data, reversed(rows[:first]))))
    if first and len(rows[first - 1].filled()) >= max(2, len(pattern.used) / 2):
        return first - 1, True
    return first, False


def recurs_below(row: Row, below: list[Row]) -> bool:
    """In a table of words, a first row is data if its words come again in their own columns."""
    others = [one for one in below if one.cells != row.cells]
    again = [j for j in row.filled() if any(one.cell(j) == row.cell(j) for one in others)]
    return len(again) > max(1, len(row.filled()) / 2)


def is_scale(row: Row, below: list[Row], pattern: Pattern) -> bool:
    """Whether the numbers in a row are names, such as years, wavelengths or 0, 1, 2, …"""

    def steps(row: Row) -> np.ndarray:
        cells = [cell.replace(",", ".") for cell in pattern.numbers_in(row)]
        return np.diff([float(cell) for cell in cells if re.fullmatch(r"-?\d+(\.\d+)?", cell)])

    def is_ordered(row: Row) -> bool:
        return abs(np.sign(steps(row)).sum()) == len(pattern.numbers_in(row)) - 1

    def is_years(row: Row) -> bool:
        return all(re.fullmatch(r"(19|20)\d\d", cell) for cell in pattern.numbers_in(row))

    def is_even(row: Row) -> bool:
        return len(steps(row)) > 1 and is_ordered(row) and np.allclose(steps(row), steps(row)[0])

    def is_counting(row: Row) -> bool:
        return pattern.numbers_in(row) == ["0", "1"] and len(row.filled()) == 2

    def is_long_and_ordered(row: Row) -> bool:
        return len(steps(row)) > 3 and is_ordered(row)

    tests = (is_years, is_even, is_counting, is_long_and_ordered)
    return any(test(row) and not any(map(test, below[:20])) for test in tests)


def further_headers(head: Row, body: list[Row], pattern: Pattern) -> list[Row]:
    """A line of units under the names, and the header again where files were joined."""
    units = [
        row
        for row in body[:1]
        if (pattern.has_words_for_numbers(row) or set(row.cells) <= {"", "-"})
        and not re.search(r"(?<!\S)\d", " ".join(row.cells))
    ]
    return units + [row for row in body[len(units) :] if row.cells == head.cells]


def find_footer(body: list[Row], pattern: Pattern) -> list[Row]:
    """The totals and remarks at the end. A last row that merely has many gaps is data."""

    def opening(row: Row) -> str:
        return next(filter(None, row.cells))

    def may_be_footer(row: Row) -> bool:
        if TOTAL.fullmatch(opening(row)):
            return len(pattern.used) > 1 and openings[opening(row)] == 1
        if is_remark(opening(row)) and not is_remark(opening(body[0])):
            return True
        return pattern.is_sparse(row) and (row.line in far_down or not pattern.numbers_in(row))

    def is_surely_footer(row: Row, above: Row) -> bool:
        is_marked = TOTAL.fullmatch(opening(row)) or is_remark(opening(row))
        is_apart = row.line > above.line + 1 or len(row.cells) == 1
        is_prose = len(opening(row)) > 2 * max(len(opening(one)) for one in table[:SAMPLE])
        return bool(is_marked or is_apart or is_prose or pattern.has_words_for_numbers(row))

    far_down = {row.line for above, row in pairwise(body) if row.line > above.line + 2}
    openings = Counter(map(opening, body))
    table = body[: len(body) - len(list(takewhile(may_be_footer, reversed(body[1:]))))]
    ending = body[len(table) :]
    sure = list(map(is_surely_footer, ending, body[len(table) - 1 :]))
    if not any(sure):
        return []
    fewest = min(len(row.filled()) for row in table)
    return next(ending[i:] for i, row in enumerate(ending) if sure[i] or len(row.filled()) < fewest)


def fit_to_width(body: list[Row], head: Row, pattern: Pattern, notes: list[str]) -> None:
    width, short = len(head.cells), []
    for row in body:
        # An empty cell too many is harmless, unless the others have been pushed along.
        extra = row.cells[width:]
        if any(extra) or (extra and pattern.has_words_for_numbers(row)):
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
                f"These lines end early, so their last cells count as missing: {listed(short)}.",
                f"这些行的单元格不够，末尾按缺失处理：{listed(short)}。",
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
