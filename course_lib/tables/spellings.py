"""How people write numbers, dates and missing values.

A whole column is matched at once, as one text with a cell on each line, which is far quicker than
matching cell by cell.
"""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

# These mean a missing value in any column. The other spellings may be real values in a text column:
# "Nan" can be a name, and "None" a category.
ALWAYS_MISSING = {"", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "?"}
MISSING_SYMBOLS = {"-", "--", "---", "–", "—", "——", ".", "..", "...", "…", "/", "\\N", "缺失"}
MISSING_WORDS = {
    spelling(word)
    for word in ["na", "n.a.", "n/a", "nan", "null", "none", "nil", "missing", "unknown", "inf"]
    for spelling in (str.lower, str.upper, str.title)
} | {"-inf", "-Inf", "NaT", "无", "空", "未知", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?"}
MISSING = ALWAYS_MISSING | MISSING_SYMBOLS | MISSING_WORDS


def number_pattern(decimal: str, thousands: str) -> str:
    point, sep = re.escape(decimal), f"[{thousands} '’]"
    digits = rf"(?:\d*+{point}\d++|\d++{point}?|[1-9]\d{{0,2}}(?:{sep}\d{{3}})++(?:{point}\d++)?)"
    return rf"(?:[+-]?(?:[$€£¥] ?-?)?{digits}(?:[eE][+-]?\d++)?(?: ?[%€元])?|\([$€£¥]?{digits}\))"


THOUSANDS = {".": ",", ",": "."}  # for each decimal mark
NUMBER_PATTERNS = {decimal: number_pattern(decimal, sep) for decimal, sep in THOUSANDS.items()}
ONE_NUMBER = re.compile("|".join(NUMBER_PATTERNS.values()), re.ASCII)
ALL_NUMBERS = {
    mark: re.compile(rf"(?:{NUMBER_PATTERNS[mark]}\n)++", re.ASCII) for mark in NUMBER_PATTERNS
}
# Digits that must stay text: converting them to a number would lose the leading zeros, or the
# digits after the 15th.
NUMERIC_CODE = re.compile(r"\n(?:0\d++|\d{16,}+)\n")
DATE_PATTERN = re.compile(
    r"(\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.]\d\d?[-/.](\d\d){1,2}|\d{4}[-/年]\d\d?月?"
    r"|\d\d?[- ][A-Za-z]{3,9}[- ](\d\d){1,2}|[A-Za-z]{3,9}\.? \d\d?, \d{4})([ T,]+\d\d?:\d\d.*)?"
)


def normalize_text(text: str) -> str:
    """Replace full-width and typographic digits, spaces and minus signs by ordinary ones."""
    return unicodedata.normalize("NFKC", text).replace("−", "-")


def is_number(cell: str) -> bool:
    return bool(ONE_NUMBER.fullmatch(normalize_text(cell)))


def as_lines(cells: Sequence[str]) -> str:
    return normalize_text("\n".join(cells)) + "\n"


def possible_decimal_marks(lines: str) -> str:
    """The decimal marks with which every line is a number: ".", ",", both or neither."""
    if NUMERIC_CODE.search("\n" + lines):
        return ""
    return "".join(mark for mark, pattern in ALL_NUMBERS.items() if pattern.fullmatch(lines))


def parse_number_lines(lines: str, decimal: str) -> NDArray:
    """Parse one number per line. 12% is 0.12, and (12) is −12, as in accounting."""
    changes = dict.fromkeys(THOUSANDS[decimal] + " '’$€£¥元%)", "") | {decimal: ".", "(": "-"}
    numbers = np.array(lines.translate(str.maketrans(changes)).split(), dtype=float)
    if "%" in lines:
        numbers[["%" in line for line in lines.splitlines()]] /= 100
    return numbers


def parse_dates(cells: Sequence[str]) -> list[pd.DatetimeIndex]:
    """Every way to read all the cells as dates: two for 01/02/2024, one for 13/02/2024."""
    if not all(map(DATE_PATTERN.fullmatch, cells)):
        return []
    dashed = pd.Index(cells).str.replace(r"[/.年月](?=\d\d?(?!\d)|\d{4}\b)", "-", n=2, regex=True)
    dashed = dashed.str.replace("[日月]", "", regex=True)
    days = ["%d-%m-%Y", "%m-%d-%Y"]
    formats = ["ISO8601", *(day + time for day in days for time in ("", " %H:%M", " %H:%M:%S"))]
    interpretations: list[pd.DatetimeIndex] = []
    for date_format in formats:
        try:
            dates = pd.to_datetime(dashed, format=date_format)
        except ValueError:
            continue
        if not any(dates.equals(other) for other in interpretations):
            interpretations.append(dates)
    return interpretations
