"""Turn a table into features and a target. Steps that learn from the data run later, per fold."""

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
from course_lib.tables.rows import format_list, quoted
from course_lib.tables.spellings import is_number, normalize_text

FOLDS = 5
MIN_ROWS = 10
MAX_COLUMNS = 100_000
MAX_CLASSES_IN_NUMBERS = 20  # with more values, a column of whole numbers holds amounts

Task = Literal["classes", "amounts"] | None


@dataclass(repr=False)
class Prepared:
    """Features and target. `X` is unscaled and may hold NaN: start a pipeline with `encoder()`."""

    X: NDArray
    y: NDArray | None  # regression targets, or indices into `classes`
    rows: NDArray  # the positions of X's rows in the table, for `table.iloc`
    features: list[str]
    is_category: NDArray  # for each feature, whether it comes from one-hot encoding
    scale: bool
    label: str | None
    classes: list[str]
    columns: dict[str, Role]  # every column of the table
    notes: list[str]
    cautions: list[str]  # why the scores may mislead
    file: str  # the file's name, if `read_table` read it

    @property
    def task(self) -> Task:
        return None if self.y is None else "classes" if self.classes else "amounts"

    def encoder(self) -> Encoder:
        return Encoder(self.is_category, self.scale)

    def sample(self, size: int, seed: int = 0) -> tuple[NDArray, NDArray, NDArray]:
        """Return X, y and `is_test` for at most `size` random rows.

        A fifth of them are test rows. X is imputed and scaled with the statistics of the others.
        """
        rows, y, fold_numbers = self.sample_with_folds(size, seed)
        X, is_test = self.X[rows], fold_numbers == 0
        return self.encoder().fit(X[~is_test]).transform(X), y, is_test

    def sample_with_folds(self, size: int, seed: int) -> tuple[NDArray, NDArray, NDArray]:
        """At most `size` random rows, their y (0 without a label), and the fold of each."""
        rows = np.random.default_rng(seed).permutation(len(self.X))[:size]
        y = np.zeros(len(rows)) if self.y is None else self.y[rows]
        # The rows are sorted by y and assigned to the folds in turn, so that each fold gets its
        # share of every class (stratification).
        return rows, y, np.argsort(np.argsort(y, kind="stable")) % FOLDS

    def column_groups(self) -> dict[Role, list[str]]:
        groups: dict[Role, list[str]] = {}
        for name, role in self.columns.items():
            groups.setdefault(role, []).append(name)
        return groups

    def __repr__(self) -> str:
        groups = self.column_groups().items()
        form = tr("{}: {}; {}", "{}：{}；{}")
        lines = [form.format(format_list(names), *role) for role, names in groups]
        return "\n".join([*lines, *self.notes, *self.cautions])

    def _repr_html_(self) -> str:
        return pages.render_section("preparation", data=self)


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
    table = normalize_table(table)
    label = None if label is None else find_column(table, label)
    overrides = [{find_column(table, name) for name in as_list(names)} for names in (ignore, keep)]
    if label is not None:
        table = drop_rows(table, table[label].isna(), tr("no label", "没有标签"), notes)
    require_rows(table)
    columns = {name: decide_role(table, name, label, *overrides) for name in table}
    numbers, categories, ids = (
        [name for name in table if columns[name] == role]
        for role in (roles.NUMBER, roles.CATEGORY, roles.ID)
    )
    require_columns(numbers, categories, columns)
    is_blank = table[numbers + categories].isna().all(axis=1)
    # A row without any value is dropped, unless the features are all categories and one is a
    # checkbox: an empty checkbox is a valid answer, not a missing value.
    if numbers or all(table[name].nunique() > 1 for name in categories):
        table = drop_rows(table, is_blank, tr("no feature has a value", "所有特征都缺失"), notes)
    is_copy = find_duplicates(table, numbers, categories + ([label] if label else []), ids)
    table = drop_rows(table, is_copy, tr("copies of earlier rows", "与前面的行完全相同"), notes)
    require_rows(table)

    features = pd.concat([table[numbers], *(one_hot(table[name]) for name in categories)], axis=1)
    y, classes = (None, []) if label is None else encode_target(table[label], task, notes)
    notes += describe_encoding(table[numbers], table[categories], scale)
    is_category = np.arange(features.shape[1]) >= len(numbers)
    X = features.to_numpy(dtype=float, na_value=np.nan)
    rows = table.index.to_numpy() - 1
    alerts = find_cautions(table[numbers], table[categories], table[ids], y, label, classes)
    return Prepared(
        X, y, rows, list(features), is_category, scale, label, classes, columns, notes, alerts, file
    )


def find_cautions(
    numbers: pd.DataFrame,
    categories: pd.DataFrame,
    ids: pd.DataFrame,
    y: NDArray | None,
    label: str | None,
    classes: list[str],
) -> list[str]:
    # pandas is fast on a single block of floats, even with many columns.
    values = numbers.to_numpy(dtype=float, na_value=np.nan)
    numbers = pd.DataFrame(values, numbers.index, numbers.columns)
    if y is None:
        return cautions.outliers(numbers)
    labels = pd.Series(y, numbers.index, name=label)
    return [
        *cautions.leaky_columns(numbers, categories, labels, bool(classes)),
        *cautions.related_rows(numbers, ids),
        *cautions.outliers(numbers if classes else pd.concat([labels, numbers], axis=1)),
        *(cautions.small_classes(labels, classes) if classes else []),
    ]


def normalize_table(table: pd.DataFrame) -> pd.DataFrame:
    """A copy with names as text, rows numbered from 1, and infinity as missing."""
    table = pd.DataFrame(table).rename(columns=str)
    if table.columns.has_duplicates:
        duplicates = format_list(map(quoted, table.columns[table.columns.duplicated()]))
        raise CourseError(tr(f"Two columns are named {duplicates}.", f"列名{duplicates}重复了。"))
    if table.shape[1] > MAX_COLUMNS:
        raise CourseError(
            tr(f"The limit is {MAX_COLUMNS:,} columns.", f"列数的上限是 {MAX_COLUMNS:,}。")
        )
    table.attrs = {}  # pandas would copy the attrs every time a column is selected
    return table.set_axis(range(1, len(table) + 1)).replace([np.inf, -np.inf], np.nan)


def as_list(names: Iterable[str]) -> Iterable[str]:
    return [names] if isinstance(names, str) else names


def find_column(table: pd.DataFrame, wanted: object) -> str:
    def key(name: object) -> str:
        return " ".join(normalize_text(str(name)).casefold().split())

    if str(wanted) in table:
        return str(wanted)
    if len(matches := [name for name in table if key(name) == key(wanted)]) == 1:
        return matches[0]
    names = {key(name): name for name in table}
    close = difflib.get_close_matches(key(wanted), names, cutoff=0)
    nearest = format_list(quoted(names[one]) for one in close)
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
    role = roles.infer_role(name, column, is_first=name == table.columns[0])
    if name in keep and role not in (roles.EMPTY, roles.CONSTANT):
        return role_if_kept(name, column)
    is_used = role in (roles.NUMBER, roles.CATEGORY)
    is_leak = is_used and label is not None and roles.is_label_copy(column, table[label])
    return roles.LABEL_COPY if is_leak else role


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


def drop_rows(
    table: pd.DataFrame, is_dropped: pd.Series, reason: str, notes: list[str]
) -> pd.DataFrame:
    if not is_dropped.any():
        return table
    rows = format_list(table.index[is_dropped])
    notes.append(
        tr(
            f"Left out {is_dropped.sum():,} of the rows ({reason}). "
            f"Counting from 1, they are {rows}.",
            f"去掉了 {is_dropped.sum():,} 行（{reason}），它们在表中的序号（从 1 数起）是 {rows}。",
        )
    )
    return table[~is_dropped]


def find_duplicates(
    table: pd.DataFrame, numbers: list[str], others: list[str], ids: list[str]
) -> pd.Series:
    """Mark the rows that repeat an earlier row, since they would leak from training to test."""
    counts = table[numbers[:200]].nunique()
    # Precise measurements do not repeat by chance. But two people can give the same answers to a
    # survey, so such rows are duplicates only if they also have the same id.
    log_combinations = np.log(counts[counts > roles.MAX_DISCRETE_VALUES]).sum()
    is_precise = log_combinations >= 2 * np.log(max(len(table), 1))
    if not is_precise and not any(table[name].nunique() > len(table) / 2 for name in ids):
        return pd.Series(False, table.index)
    compared = table[numbers + others + ([] if is_precise else ids)]
    return pd.util.hash_pandas_object(compared, index=False).duplicated()


def require_rows(table: pd.DataFrame) -> None:
    if len(table) < MIN_ROWS:
        raise CourseError(
            tr(
                f"A comparison needs at least {MIN_ROWS} usable rows, and there are {len(table)}.",
                f"比较至少需要 {MIN_ROWS} 行可用的数据，现在只有 {len(table)} 行。",
            )
        )


def require_columns(numbers: list[str], categories: list[str], columns: dict[str, Role]) -> None:
    if len(numbers + categories) < 2:
        found = format_list(f"{quoted(name)} ({role.what})" for name, role in columns.items())
        raise CourseError(
            tr(
                "There is nothing to reduce: fewer than two columns can be features. "
                f"The table has {found}.",
                f"可用作特征的列不足两列，无维可降。表中的各列是：{found}。",
            )
        )


def one_hot(column: pd.Series) -> pd.DataFrame:
    """One 0/1 column for each category. A missing value is 0 in all of them."""
    return pd.get_dummies(as_categories(column), prefix=column.name, prefix_sep=" = ")


def encode_target(column: pd.Series, task: Task, notes: list[str]) -> tuple[NDArray, list[str]]:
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
    counts = format_list(f"{quoted(value)} {size:,}" for value, size in sizes.items())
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
    """Refuse a numeric label with a few words in it, or each number would become a class."""
    name, is_word = quoted(column.name), ~column.astype(str).map(is_number)
    are_amounts = task == "amounts" or column[~is_word].nunique() > roles.MAX_DISCRETE_VALUES
    if are_amounts and 0 < is_word.mean() < 0.5:
        words = format_list(map(quoted, column[is_word].unique()), 3)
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
    for columns, imputed_value in [
        (numbers, tr("the median of the training rows", "训练行的中位数")),
        (categories, tr("0 for every value", "0（不属于任何取值）")),
    ]:
        missing = columns.isna().sum()
        if missing.any():
            counts = format_list(f"{quoted(name)} {n:,}" for name, n in missing.items() if n)
            notes.append(
                tr(
                    f"Missing cells get {imputed_value}: {counts}.",
                    f"缺失的单元格填为{imputed_value}：{counts}。",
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
