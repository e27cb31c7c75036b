"""From a table to features and a target. Whatever learns from the rows is left to each fold."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_lib.errors import CourseError
from course_lib.explore import cautions, pages, roles
from course_lib.explore.encoding import Encoder
from course_lib.explore.roles import Role, as_categories, is_numeric
from course_lib.language import tr
from course_lib.tables.rows import listed, quoted
from course_lib.tables.spellings import is_number, plain

FOLDS = 5
MIN_ROWS = 10
MAX_FEATURES = 100_000
MAX_CLASSES_IN_NUMBERS = 20  # with more values, a column of whole numbers holds amounts

Task = Literal["classes", "amounts"] | None


@dataclass(repr=False)
class Prepared:
    """`X` still has its gaps, as NaN, and its own units: put `encoder()` first in a pipeline."""

    X: NDArray
    y: NDArray | None  # amounts, or places in `classes`
    rows: NDArray  # where the rows of X stand in the table, for `table.iloc`
    features: list[str]
    is_category: NDArray  # for each feature, whether it is one value of a category
    scale: bool
    label: str | None
    classes: list[str]
    columns: dict[str, Role]  # every column of the table
    notes: list[str]
    cautions: list[str]  # why the scores may mislead
    file: str  # its name, if `read_table` read it

    @property
    def task(self) -> Task:
        return None if self.y is None else "classes" if self.classes else "amounts"

    def encoder(self) -> Encoder:
        return Encoder(self.is_category, self.scale)

    def sample(self, size: int, seed: int = 0) -> tuple[NDArray, NDArray, NDArray]:
        """Random rows, filled and scaled by four fifths of them; their y; and the other fifth."""
        rows, y, numbers = self.deal(size, seed)
        X, is_test = self.X[rows], numbers == 0
        return self.encoder().fit(X[~is_test]).transform(X), y, is_test

    def deal(self, size: int, seed: int) -> tuple[NDArray, NDArray, NDArray]:
        """At most `size` random rows, their y (0 without a label), and the fold of each."""
        rows = np.random.default_rng(seed).permutation(len(self.X))[:size]
        y = np.zeros(len(rows)) if self.y is None else self.y[rows]
        # In turn, in the order of y, so that each fold gets its share of every class.
        return rows, y, np.argsort(np.argsort(y, kind="stable")) % FOLDS

    def column_groups(self) -> dict[Role, list[str]]:
        groups: dict[Role, list[str]] = {}
        for name, role in self.columns.items():
            groups.setdefault(role, []).append(name)
        return groups

    def __repr__(self) -> str:
        groups = self.column_groups().items()
        form = tr("{}: {}; {}", "{}：{}；{}")
        lines = [form.format(listed(names), *role) for role, names in groups]
        return "\n".join([*lines, *self.notes, *self.cautions])

    def _repr_html_(self) -> str:
        return pages.render("preparation", data=self)


def prepare(
    table: pd.DataFrame,
    label: str | None = None,
    *,
    ignore: Iterable[str] = (),
    keep: Iterable[str] = (),
    scale: bool = True,
    task: Task = None,
) -> Prepared:
    """Decide what each column is, and say what is done with it.

    Parameters
    ----------
    label : the column to predict, if there is one.
    ignore, keep : columns to leave out, or to use after all.
    scale : standardise the numbers. Turn it off where all have one unit, as pixels have.
    task : "classes" or "amounts", if the label's kind is guessed wrongly.
    """
    notes, file = list(table.attrs.get("notes", [])), table.attrs.get("file", "")
    table = tidied(table)
    label = None if label is None else find_column(table, label)
    wishes = [{find_column(table, name) for name in as_list(names)} for names in (ignore, keep)]
    if label is not None:
        table = without(table, table[label].isna(), tr("no label", "没有标签"), notes)
    require_rows(table)
    columns = {name: decide_role(table, name, label, *wishes) for name in table}
    numbers, categories, ids = (
        [name for name in table if columns[name] == role]
        for role in (roles.NUMBER, roles.CATEGORY, roles.ID)
    )
    require_features(numbers, categories, columns)
    is_blank = table[numbers + categories].isna().all(axis=1)
    if numbers or all(table[name].nunique() > 1 for name in categories):  # no tick is an answer
        table = without(table, is_blank, tr("no feature has a value", "所有特征都缺失"), notes)
    is_copy = copies(table, numbers, categories + ([label] if label else []), ids)
    table = without(table, is_copy, tr("copies of earlier rows", "与前面的行完全相同"), notes)
    require_rows(table)

    features = pd.concat([table[numbers], *(one_hot(table[name]) for name in categories)], axis=1)
    y, classes = (None, []) if label is None else target(table[label], task, notes)
    notes += describe_encoding(table[numbers], table[categories], scale)
    is_category = np.arange(features.shape[1]) >= len(numbers)
    X = features.to_numpy(dtype=float, na_value=np.nan)
    rows = table.index.to_numpy() - 1
    doubts = doubts_about(table[numbers], table[categories], table[ids], y, label, classes)
    return Prepared(
        X, y, rows, list(features), is_category, scale, label, classes, columns, notes, doubts, file
    )


def doubts_about(
    numbers: pd.DataFrame,
    categories: pd.DataFrame,
    ids: pd.DataFrame,
    y: NDArray | None,
    label: str | None,
    classes: list[str],
) -> list[str]:
    # As one block of floats, on which pandas is quick however many the columns.
    values = numbers.to_numpy(dtype=float, na_value=np.nan)
    numbers = pd.DataFrame(values, numbers.index, numbers.columns)
    if y is None:
        return cautions.far_values(numbers)
    labels = pd.Series(y, numbers.index, name=label)
    return [
        *cautions.telling_columns(numbers, categories, labels, bool(classes)),
        *cautions.related_rows(numbers, ids),
        *cautions.far_values(numbers if classes else pd.concat([labels, numbers], axis=1)),
        *(cautions.small_classes(labels, classes) if classes else []),
    ]


def tidied(table: pd.DataFrame) -> pd.DataFrame:
    """A copy with names as text, rows numbered from 1, and infinity as missing."""
    table = pd.DataFrame(table).rename(columns=str)
    if table.columns.has_duplicates:
        twice = listed(map(quoted, table.columns[table.columns.duplicated()]))
        raise CourseError(tr(f"Two columns are named {twice}.", f"列名{twice}重复了。"))
    if table.shape[1] > MAX_FEATURES:
        raise CourseError(
            tr(f"The limit is {MAX_FEATURES:,} columns.", f"列数的上限是 {MAX_FEATURES:,}。")
        )
    table.attrs = {}  # pandas copies them for every column that is taken
    return table.set_axis(range(1, len(table) + 1)).replace([np.inf, -np.inf], np.nan)


def as_list(names: Iterable[str]) -> Iterable[str]:
    return [names] if isinstance(names, str) else names


def find_column(table: pd.DataFrame, wanted: object) -> str:
    def key(name: object) -> str:
        return " ".join(plain(str(name)).casefold().split())

    if str(wanted) in table:
        return str(wanted)
    if len(alike := [name for name in table if key(name) == key(wanted)]) == 1:
        return alike[0]
    names = {key(name): name for name in table}
    close = difflib.get_close_matches(key(wanted), names, cutoff=0)
    nearest = listed(quoted(names[one]) for one in close)
    raise CourseError(
        tr(
            f"There is no column {quoted(wanted)}. The nearest names are {nearest}.",
            f"没有名为{quoted(wanted)}的列。最接近的列名是{nearest}。",
        )
    )


def decide_role(
    table: pd.DataFrame, name: str, label: str | None, ignore: set[str], keep: set[str]
) -> Role:
    if name == label:
        return roles.LABEL
    if name in ignore:
        return roles.IGNORED
    column = table[name]
    role = roles.role_of(name, column, is_first=name == table.columns[0])
    if name in keep and role not in (roles.EMPTY, roles.CONSTANT):
        return role_if_kept(name, column)
    is_used = role in (roles.NUMBER, roles.CATEGORY)
    is_leak = is_used and label is not None and roles.is_label_again(column, table[label])
    return roles.LABEL_AGAIN if is_leak else role


def role_if_kept(name: str, column: pd.Series) -> Role:
    if is_numeric(column):
        return roles.NUMBER
    if column.nunique() > 10 * roles.MAX_CATEGORIES:
        raise CourseError(
            tr(
                f"{quoted(name)} cannot be kept: "
                f"it is not numbers, and has {column.nunique():,} different values.",
                f"无法保留{quoted(name)}列：它不是数值，而且有 {column.nunique():,} 种不同的取值。",
            )
        )
    return roles.CATEGORY


def without(table: pd.DataFrame, is_out: pd.Series, reason: str, notes: list[str]) -> pd.DataFrame:
    if not is_out.any():
        return table
    rows = listed(table.index[is_out])
    notes.append(
        tr(
            f"Left out {is_out.sum():,} of the rows ({reason}). Counting from 1, they are {rows}.",
            f"去掉了 {is_out.sum():,} 行（{reason}），它们在表中的序号（从 1 数起）是 {rows}。",
        )
    )
    return table[~is_out]


def copies(table: pd.DataFrame, numbers: list[str], others: list[str], ids: list[str]) -> pd.Series:
    """A copy in a training fold would give away its twin in the test fold."""
    counts = table[numbers[:200]].nunique()
    # Fine measurements do not repeat by chance. Two people do give the same answers to a survey,
    # so there it takes the same id to make a copy.
    is_fine = np.log(counts[counts > roles.FEW_VALUES]).sum() >= 2 * np.log(max(len(table), 1))
    if not is_fine and not any(table[name].nunique() > len(table) / 2 for name in ids):
        return pd.Series(False, table.index)
    compared = table[numbers + others + ([] if is_fine else ids)]
    return pd.util.hash_pandas_object(compared, index=False).duplicated()


def require_rows(table: pd.DataFrame) -> None:
    if len(table) < MIN_ROWS:
        raise CourseError(
            tr(
                f"A comparison needs at least {MIN_ROWS} usable rows, and there are {len(table)}.",
                f"比较至少需要 {MIN_ROWS} 行可用的数据，现在只有 {len(table)} 行。",
            )
        )


def require_features(numbers: list[str], categories: list[str], columns: dict[str, Role]) -> None:
    if len(numbers + categories) < 2:
        found = listed(f"{quoted(name)} ({role.what})" for name, role in columns.items())
        raise CourseError(
            tr(
                "There is nothing to reduce: fewer than two columns can be features. "
                f"The table has {found}.",
                f"可用作特征的列不足两列，无维可降。表中的各列是：{found}。",
            )
        )


def one_hot(column: pd.Series) -> pd.DataFrame:
    """A gap is 0 for every value."""
    return pd.get_dummies(as_categories(column), prefix=column.name, prefix_sep=" = ")


def target(column: pd.Series, task: Task, notes: list[str]) -> tuple[NDArray, list[str]]:
    if task not in (None, "classes", "amounts"):
        raise ValueError(f'task={task!r} must be "classes" or "amounts".')
    name, distinct = quoted(column.name), column.nunique()
    if distinct < 2:
        raise CourseError(tr(f"The label {name} has only one value.", f"标签{name}只有一种取值。"))
    if is_numeric(column) and task != "classes":
        has_many = distinct > min(MAX_CLASSES_IN_NUMBERS, len(column) / 2)
        if task == "amounts" or has_many or (column % 1 != 0).any():
            notes.append(
                tr(
                    f'The label {name} is taken as an amount. If it is not, give task="classes".',
                    f'标签{name}按连续数值处理。如果它其实是类别，请指定 task="classes"。',
                )
            )
            return column.to_numpy(dtype=float), []
    if task != "classes" and not is_numeric(column):
        require_no_stray_words(column, task)

    labels = as_categories(column)
    sizes = labels.value_counts()
    if len(sizes) > len(labels) / 2:
        raise CourseError(
            tr(
                f"The label {name} has {len(sizes):,} different values in {len(labels):,} rows, "
                f"such as {quoted(sizes.index[-1])}. "
                "It must hold classes that recur, or nothing but numbers.",
                f"标签{name}在 {len(labels):,} 行里有 {len(sizes):,} 种取值，"
                f"例如{quoted(sizes.index[-1])}。标签要么是反复出现的类别，要么全是数值。",
            )
        )
    counts = listed(f"{quoted(value)} {size:,}" for value, size in sizes.items())
    notes.append(tr(f"The classes, and their rows: {counts}.", f"各类别及其行数：{counts}。"))
    if len(sizes) < distinct:
        notes.append(
            tr(
                "Labels that differ only in letter case or spaces count as one class.",
                "只有大小写或空格不同的标签算作同一类。",
            )
        )
    y, classes = pd.factorize(labels)
    return y, list(classes)


def require_no_stray_words(column: pd.Series, task: Task) -> None:
    """One "absent" among the marks must not turn every mark into a class."""
    name, is_word = quoted(column.name), ~column.astype(str).map(is_number)
    are_amounts = task == "amounts" or column[~is_word].nunique() > roles.FEW_VALUES
    if are_amounts and 0 < is_word.mean() < 0.5:
        words = listed(map(quoted, column[is_word].unique()), 3)
        raise CourseError(
            tr(
                f"The label {name} is numbers, except for {words}. Empty or mend those cells. "
                'If each number is a class, give task="classes".',
                f"标签{name}基本上是数值，但混有{words}。请清空或改正这些单元格；"
                '如果每个数各是一类，请指定 task="classes"。',
            )
        )
    if task == "amounts":
        raise CourseError(tr(f"The label {name} is not numbers.", f"标签{name}不是数值。"))


def describe_encoding(numbers: pd.DataFrame, categories: pd.DataFrame, scale: bool) -> list[str]:
    notes = []
    for columns, filling in [
        (numbers, tr("the median of the training rows", "训练行的中位数")),
        (categories, tr("0 for every value", "0（不属于任何取值）")),
    ]:
        gaps = columns.isna().sum()
        if gaps.any():
            counts = listed(f"{quoted(name)} {count:,}" for name, count in gaps[gaps > 0].items())
            notes.append(
                tr(
                    f"Missing cells get {filling}: {counts}.",
                    f"缺失的单元格填为{filling}：{counts}。",
                )
            )
    if scale and numbers.shape[1]:
        notes.append(
            tr(
                "Numbers are standardised in each fold, by its training rows alone.",
                "数值特征在每一折里分别标准化，只用该折的训练行。",
            )
        )
    elif numbers.shape[1]:
        notes.append(tr("Numbers keep their own units.", "数值特征保持原来的单位。"))
    return notes
