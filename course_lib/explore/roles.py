"""What each column of a table is: a number, a category, or something that must not be a feature."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_lib.language import Text
from course_lib.tables.spellings import DATE, is_number, plain

MAX_CATEGORIES = 30
FEW_VALUES = 12  # as many as the answers on a scale, or the months
MIN_TICKS = 5
ID_NAME = re.compile(
    r"(^|[\W_])(id|uid|uuid|idx)( \(\d+\))?[\W_]*$|(?-i:[a-z\u4e00-\u9fff](Id|ID))$"
    r"|^(id[\W_].*|index|row|rowid|row ?names?|unnamed: \d+|№)$"
    r"|(student|roll|row|case|record|order|account|phone|serial|sample)[\W_]?(number|num|nr|no)$"
    r"|(user|customer|patient|student|subject|sample|passenger|item|product|order|emp)id$"
    r"|([编序学工账帐卡单证考]号|编码|邮编|身份证)([(（].*)?$",
    re.IGNORECASE,
)
# These also end a survey's questions ("yes/no"), so they count only with many different values.
MAYBE_ID_NAME = re.compile(
    r"(^|[\W_])(?<!of )(key|code|zip|zipcode|postcode|serial|isbn|(?-i:[Nn]o))[\W_]*$"
    r"|^(number|nr|#|name|subject|student|participant|patient|respondent|user)$"
    r"|([号代]码|姓名)$",
    re.IGNORECASE,
)
DATE_AS_NUMBER = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])")


class Role(NamedTuple):
    what: Text
    action: Text


LEFT_OUT = Text("left out", "未使用")
NUMBER = Role(Text("number", "数值"), Text("used", "用作特征"))
CATEGORY = Role(
    Text("category", "类别"), Text("a 0/1 feature for each value", "每个取值转成一个 0/1 特征")
)
LABEL = Role(Text("label", "标签"), Text("to be predicted; never a feature", "预测目标，不作特征"))
IGNORED = Role(Text("ignored at your wish", "按你的要求忽略"), LEFT_OUT)
EMPTY = Role(Text("empty", "空列"), LEFT_OUT)
MOSTLY_EMPTY = Role(Text("more than half missing", "缺失过半"), LEFT_OUT)
CONSTANT = Role(Text("constant", "常数列"), LEFT_OUT)
ID = Role(Text("id or name", "编号或名称"), LEFT_OUT)
IF_MEASURED = Text("left out; if it was measured, use keep", "未使用；若是测量值，请用 keep 保留")
SERIAL = Role(Text("runs like an id, a counter or a clock", "像编号、计数或时间"), IF_MEASURED)
DATES = Role(Text("date", "日期"), LEFT_OUT)
TEXT = Role(Text("text with too many different values", "取值过多的文本"), LEFT_OUT)
DIRTY = Role(
    Text("numbers mixed with text", "数字里混有文本"),
    Text("left out; mend the text cells to use it", "未使用；改正那些文本单元格后即可使用"),
)
LABEL_AGAIN = Role(Text("the label under another name", "与标签一一对应，等于答案"), LEFT_OUT)


def is_numeric(column: pd.Series) -> bool:
    return column.dtype.kind in "iuf"


def as_categories(column: pd.Series) -> pd.Series:
    """Spellings that differ only in case, width or spaces become the commonest of them."""
    text = column.dropna().map(lambda cell: str(cell).removesuffix(".0"))
    common: dict[str, str] = {}
    merged = {
        cell: common.setdefault(" ".join(plain(cell).casefold().split()), cell)
        for cell in text.value_counts().index
    }
    # Genotypes such as AA, Aa and aa differ in nothing but case, and that is meant.
    is_meant = len(common) == 1 or all(len(key) <= 2 and key.isascii() for key in common)
    return (text if is_meant else text.map(merged)).reindex(column.index)


def role_of(name: str, column: pd.Series, is_first: bool) -> Role:
    known = column.dropna()
    distinct = known.nunique()
    if distinct == 0:
        return EMPTY
    if distinct == 1:
        is_a_tick_box = MIN_TICKS <= len(known) <= len(column) - MIN_TICKS
        return CATEGORY if is_a_tick_box else CONSTANT
    if holds_dates(known):
        return DATES
    has_fractions = is_numeric(known) and (known % 1 != 0).any()
    if not has_fractions and is_named_as_id(name, distinct):
        return ID
    if is_numeric(known) and distinct > 0.95 * len(known):
        numbers = known.to_numpy(dtype=float)
        if is_clock(numbers) or (not has_fractions and are_serial(numbers, is_first)):
            return SERIAL
    if len(known) < len(column) / 2:
        return MOSTLY_EMPTY
    return NUMBER if is_numeric(column) else role_of_text(known)


def holds_dates(known: pd.Series) -> bool:
    if is_numeric(known):
        return all(DATE_AS_NUMBER.fullmatch(str(cell).removesuffix(".0")) for cell in known)
    return known.dtype.kind in "Mm" or share_of(known, DATE.fullmatch) > 0.8


def share_of(known: pd.Series, test: Callable[[str], object]) -> float:
    return float(np.mean([bool(test(str(cell))) for cell in known.iloc[:: 1 + len(known) // 500]]))


def is_named_as_id(name: str, distinct: int) -> bool:
    return bool(ID_NAME.search(name) or (distinct > FEW_VALUES and MAYBE_ID_NAME.search(name)))


def is_clock(numbers: NDArray) -> bool:
    """Nearly the same step from each row to the next. A sorted measurement has uneven steps."""
    steps = np.diff(numbers)
    step = np.median(steps)
    return bool(np.mean(abs(steps - step) < abs(step) / 5) > 0.8)


def are_serial(numbers: NDArray, is_first: bool) -> bool:
    """Whole numbers that were handed out rather than measured: in turn, or as long codes."""
    gaps = np.diff(np.unique(numbers))
    is_counted = np.mean(gaps == gaps.min()) > 0.8
    is_rising = is_first and (np.diff(numbers) >= 0).all()
    # Prices and populations have seven digits too, but do not all begin alike.
    low, high = numbers.min(), numbers.max()
    begin_alike = low >= 1e6 and high < 1.1 * low
    are_long = low >= 1e9 and int(np.log10(low)) == int(np.log10(high))
    return bool(is_counted or is_rising or begin_alike or are_long)


def role_of_text(known: pd.Series) -> Role:
    values = as_categories(known)
    distinct = values.nunique()
    do_recur = distinct <= min(MAX_CATEGORIES, len(known) / 2)
    if share_of(values, is_number) > 0.5 and (distinct > FEW_VALUES or not do_recur):
        if not values.str.isdigit().all():
            return DIRTY
        # Without leading zeros, digits are text only because the user has made them so.
        return CATEGORY if do_recur and not values.str.match(r"0\d").any() else ID
    if distinct > 0.9 * len(known):
        return ID
    if distinct == 1:
        return CONSTANT
    return CATEGORY if do_recur else TEXT


def is_label_again(column: pd.Series, label: pd.Series) -> bool:
    """Whether the two name the same groups of rows, as a species and its number do."""
    if column.nunique() != label.nunique():
        return False
    pairs = pd.DataFrame({"column": column, "label": label}).dropna().drop_duplicates()
    if label.nunique() > len(label) / 2:  # any two measurements would pair off
        return is_numeric(column) and is_numeric(label) and abs(column.corr(label)) > 1 - 1e-9
    return len(pairs) == label.nunique()
