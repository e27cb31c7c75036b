"""Signs that the scores will mislead. Only the user can judge them, so nothing is removed."""

import numpy as np
import pandas as pd

from course_lib.language import tr
from course_lib.tables.rows import format_list, quoted

MIN_CLASS_SIZE = 5  # so that each fold gets one row of the class
MAX_CORRELATION_ROWS = 2000  # enough to see a pattern that holds for every row


def outliers(numbers: pd.DataFrame) -> list[str]:
    squares = (numbers - numbers.mean()) ** 2
    suspects = numbers.loc[:, squares.max() > 0.8 * squares.sum()]
    # Columns with few distinct values are skipped: if a column is nearly always 0, any other value
    # would count as an outlier.
    places = [
        tr(f"{quoted(name)} in row {row}", f"{quoted(name)}列第 {row} 行")
        + f" ({numbers.at[row, name]:g})"
        for name, row in squares[list(suspects)].idxmax().items()
        if suspects[name].nunique() > MIN_CLASS_SIZE
    ]
    words = format_list(places, 3)
    message = tr(
        f"One value makes nearly all the variance of its column: {words}. "
        "Mend it if it is a mistake; otherwise consider logarithms.",
        f"单个数值几乎占了所在列的全部方差：{words}。如果是录入错误，请改正；否则可以考虑取对数。",
    )
    return [message] if places else []


def leaky_columns(
    numbers: pd.DataFrame, categories: pd.DataFrame, y: pd.Series, has_classes: bool
) -> list[str]:
    """Warn of a column that alone determines the label, as an exam mark determines "passed"."""
    if has_classes:
        groups = numbers.groupby(y)
        lows, highs = np.sort(groups.min(), axis=0), np.sort(groups.max(), axis=0)
        is_leaky = (highs[:-1] < lows[1:]).all(axis=0)
    else:
        step = 1 + len(y) // MAX_CORRELATION_ROWS
        with np.errstate(invalid="ignore", divide="ignore"):
            rank_correlation = numbers.iloc[::step].rank().corrwith(y.iloc[::step].rank())
        is_leaky = rank_correlation.abs().to_numpy() > 0.999
    names = list(numbers.columns[is_leaky]) + [
        name
        for name in categories
        if y.groupby(categories[name], dropna=False).nunique().max() == 1
    ]
    words = format_list(map(quoted, names), 3)
    message = tr(
        f"One column alone gives the label away: {words}. "
        "If either was worked out from the other, that is a leak: ignore the column.",
        f"单凭一列就能得出标签：{words}。如果两者之一是由另一个算出来的，这就是泄漏，请忽略该列。",
    )
    return [message] if names else []


def related_rows(numbers: pd.DataFrame, ids: pd.DataFrame) -> list[str]:
    """Warn of related rows, because random folds assume that no row is a near copy of another."""
    signs = [
        tr(f"the values of {quoted(name)} recur", f"{quoted(name)}的取值反复出现")
        for name in ids
        if ids[name].nunique() <= ids[name].count() / 2
    ]
    # For independent rows, the mean squared difference between consecutive rows is twice the
    # variance.
    if ((numbers.diff() ** 2).mean() < 0.2 * numbers.var()).sum() > numbers.shape[1] / 2:
        signs.append(tr("each row is much like the one before", "每一行都与上一行很接近"))
    message = tr(
        f"The rows may be related: {format_list(signs, 3)}. If they repeat a subject or follow in "
        "time, the test folds hold near copies of training rows, and every score is too high.",
        f"各行之间可能有关联：{format_list(signs, 3)}。如果它们来自同一对象，或是按时间连续记录的，"
        "测试折里就有与训练行几乎相同的行，所有分数都会偏高。",
    )
    return [message] if signs else []


def small_classes(y: pd.Series, classes: list[str]) -> list[str]:
    names = [classes[i] for i in np.flatnonzero(np.bincount(y) < MIN_CLASS_SIZE)]
    words = format_list(map(quoted, names), 3)
    message = tr(
        f"Classes with fewer than {MIN_CLASS_SIZE} rows can hardly win a vote of 5 neighbours: "
        f"{words}. Check their spelling, or merge them with others.",
        f"不足 {MIN_CLASS_SIZE} 行的类别很难在 5 近邻投票中胜出：{words}。"
        "请检查是否写错了字，或者把它们并入别的类。",
    )
    return [message] if names else []
