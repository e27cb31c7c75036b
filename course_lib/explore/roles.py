"""What each column of a table is: a number, a category, or something that must not be a feature."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_lib.language import Text
from course_lib.tables.spellings import DATE_PATTERN, is_number, normalize_text

MAX_CATEGORIES = 30
MAX_DISCRETE_VALUES = 12  # enough for a rating scale, or for the months
MIN_CHECKBOX_COUNT = 5
ID_NAME = re.compile(
    r"(^|[\W_])(id|uid|uuid|idx)( \(\d+\))?[\W_]*$|(?-i:[a-z\u4e00-\u9fff](Id|ID))$"
    r"|^(id[\W_].*|index|row|rowid|row ?names?|unnamed: \d+|№)$"
    r"|(student|roll|row|case|record|order|account|phone|serial|sample)[\W_]?(number|num|nr|no)$"
    r"|(user|customer|patient|student|subject|sample|passenger|item|product|order|emp)id$"
    r"|([编序学工账帐卡单证考]号|编码|邮编|身份证)([(（].*)?$",
    re.IGNORECASE,
)
# These words can also end a survey question ("yes/no"), so they mark an id only if the column has
# many different values.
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
MIXED = Role(
    Text("numbers mixed with text", "数字里混有文本"),
    Text("left out; mend the text cells to use it", "未使用；改正那些文本单元格后即可使用"),
)
LABEL_COPY = Role(Text("the label under another name", "与标签一一对应，等于答案"), LEFT_OUT)


def is_numeric(column: pd.Series) -> bool:
    return column.dtype.kind in "iuf"


def as_categories(column: pd.Series) -> pd.Series:
    """Replace spellings that differ only in case, width or spaces by the most common one."""
    text = column.dropna().map(lambda cell: str(cell).removesuffix(".0"))
    common: dict[str, str] = {}
    merged = {
        cell: common.setdefault(" ".join(normalize_text(cell).casefold().split()), cell)
        for cell in text.value_counts().index
    }
    # Genotypes such as AA, Aa and aa differ only in case, but are different categories.
    case_matters = len(common) == 1 or all(len(key) <= 2 and key.isascii() for key in common)
    return (text if case_matters else text.map(merged)).reindex(column.index)


def infer_role(name: str, column: pd.Series, is_first: bool) -> Role:
    known = column.dropna()
    distinct = known.nunique()
    if distinct == 0:
        return EMPTY
    if distinct == 1:
        is_checkbox = MIN_CHECKBOX_COUNT <= len(known) <= len(column) - MIN_CHECKBOX_COUNT
        return CATEGORY if is_checkbox else CONSTANT
    if holds_dates(known):
        return DATES
    has_fractions = is_numeric(known) and (known % 1 != 0).any()
    if not has_fractions and is_named_as_id(name, distinct):
        return ID
    if is_numeric(known) and distinct > 0.95 * len(known):
        numbers = known.to_numpy(dtype=float)
        if is_evenly_spaced(numbers) or (not has_fractions and are_serial(numbers, is_first)):
            return SERIAL
    if len(known) < len(column) / 2:
        return MOSTLY_EMPTY
    return NUMBER if is_numeric(column) else role_of_text(known)


def holds_dates(known: pd.Series) -> bool:
    if is_numeric(known):
        return all(DATE_AS_NUMBER.fullmatch(str(cell).removesuffix(".0")) for cell in known)
    return known.dtype.kind in "Mm" or fraction_matching(known, DATE_PATTERN.fullmatch) > 0.8


def fraction_matching(known: pd.Series, test: Callable[[str], object]) -> float:
    return float(np.mean([bool(test(str(cell))) for cell in known.iloc[:: 1 + len(known) // 500]]))


def is_named_as_id(name: str, distinct: int) -> bool:
    has_many_values = distinct > MAX_DISCRETE_VALUES
    return bool(ID_NAME.search(name) or (has_many_values and MAYBE_ID_NAME.search(name)))


def is_evenly_spaced(numbers: NDArray) -> bool:
    """Whether the steps between rows are nearly equal. A sorted measurement has uneven steps."""
    steps = np.diff(numbers)
    step = np.median(steps)
    return bool(np.mean(abs(steps - step) < abs(step) / 5) > 0.8)


def are_serial(numbers: NDArray, is_first: bool) -> bool:
    """Whether integers were assigned, as a counter or as long codes, and not measured."""
    gaps = np.diff(np.unique(numbers))
    is_counted = np.mean(gaps == gaps.min()) > 0.8
    is_rising = is_first and (np.diff(numbers) >= 0).all()
    # Prices and populations can have seven digits too, but their first digits vary.
    low, high = numbers.min(), numbers.max()
    share_prefix = low >= 1e6 and high < 1.1 * low
    are_long = low >= 1e9 and int(np.log10(low)) == int(np.log10(high))
    return bool(is_counted or is_rising or share_prefix or are_long)


def role_of_text(known: pd.Series) -> Role:
    values = as_categories(known)
    distinct = values.nunique()
    values_repeat = distinct <= min(MAX_CATEGORIES, len(known) / 2)
    is_mostly_numbers = fraction_matching(values, is_number) > 0.5
    if is_mostly_numbers and (distinct > MAX_DISCRETE_VALUES or not values_repeat):
        if not values.str.isdigit().all():
            return MIXED
        # Digits without leading zeros are text only if the user converted them on purpose, so they
        # may be categories.
        return CATEGORY if values_repeat and not values.str.match(r"0\d").any() else ID
    if distinct > 0.9 * len(known):
        return ID
    if distinct == 1:
        return CONSTANT
    return CATEGORY if values_repeat else TEXT


def is_label_copy(column: pd.Series, label: pd.Series) -> bool:
    """Whether the column groups the rows exactly as the label does, like a code for the species."""
    if column.nunique() != label.nunique():
        return False
    pairs = pd.DataFrame({"column": column, "label": label}).dropna().drop_duplicates()
    # If most values are distinct, any two columns match one to one, so the correlation decides.
    if label.nunique() > len(label) / 2:
        return is_numeric(column) and is_numeric(label) and abs(column.corr(label)) > 1 - 1e-9
    return len(pairs) == label.nunique()
