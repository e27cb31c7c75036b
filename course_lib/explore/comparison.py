"""Compare every method on the same folds with two baselines: no reduction and random projection."""

from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline, make_pipeline

from course_lib.errors import CourseError
from course_lib.explore import pages, reducers
from course_lib.explore.advice import Advice, advise
from course_lib.explore.folds import Folds
from course_lib.explore.legend import Legend
from course_lib.explore.measuring import MethodResult, measure
from course_lib.explore.pictures import embedding_pictures
from course_lib.explore.preparation import FOLDS, Prepared
from course_lib.explore.reducers import METHODS, RANDOM, Reduction, Settings
from course_lib.files import write_page
from course_lib.language import Text, tr
from course_lib.tables.rows import format_list
from course_lib.workers import ProgressBar

DIMENSIONS = (2, 5, 10, 20)
DESCENT_DIMENSIONS = (2, 10)  # for the methods that need a new fit for each dimension


@dataclass(repr=False)
class MethodComparison:
    data: Prepared
    folds: Folds
    baseline: MethodResult
    results: list[MethodResult]  # the results of the random projection come last
    not_run: dict[str, str]  # a method's name → the reason why it did not run

    @cached_property
    def _advice(self) -> Advice:
        candidates = [result for result in self.results if result.key in METHODS]
        return advise(candidates, self.baseline, self.folds)

    @property
    def recommendation(self) -> str:
        return "\n".join(self._advice.sentences)

    @property
    def choice(self) -> tuple[str, int]:
        """The recommended method and dimension; ("none", d) to keep all the features."""
        return self._advice.choice.key, self._advice.choice.k

    @property
    def table(self) -> pd.DataFrame:
        """A row for each method and dimension, with each measure's mean and standard deviation."""
        rows = {
            (result.key, result.k): {
                name + suffix: value
                for name, measured in result.measures.items()
                for suffix, value in zip(("", "_sd"), measured, strict=True)
            }
            for result in [self.baseline, *self.results]
        }
        return pd.DataFrame.from_dict(rows, orient="index").rename_axis(["method", "k"])

    @property
    def notes(self) -> list[str]:
        """Notes on where the comparison used only some of the rows or features."""
        (n, d), used = self.data.X.shape, self.folds.n
        notes = []
        if used < n:
            notes.append(
                tr(
                    f"The comparison uses a random sample of {used:,} of the {n:,} rows.",
                    f"比较只用了从 {n:,} 行中随机抽取的 {used:,} 行。",
                )
            )
        ran = [METHODS[key] for key in METHODS if any(one.key == key for one in self.results)]
        costly = [(one.name, one.max_rows) for one in ran if one.max_rows]
        training = used - used // FOLDS
        if limits := format_list(f"{name} {limit:,}" for name, limit in costly if limit < training):
            notes.append(
                tr(
                    "Costly methods are fitted on some of the training rows only, and then place "
                    f"the rest: {limits}.",
                    f"开销大的方法只在一部分训练行上拟合，再映射其余各行；所用的行数是：{limits}。",
                )
            )
        if d > reducers.MAX_DIRECT_FEATURES:
            names, count = format_list(name for name, _ in costly), reducers.PRE_PCA_COMPONENTS
            notes.append(
                tr(
                    f"{names} work on the first principal components, at most {count}.",
                    f"{names} 是在前若干个主成分（至多 {count} 个）上运行的。",
                )
            )
        return notes

    @cached_property
    def key(self) -> Legend:
        return Legend(self.folds.y, self.data.classes)

    def picture(self, results: list[MethodResult]) -> str:
        return embedding_pictures(results, self.key, self.folds.each[0].is_test)

    def pipeline(self, method: str | None = None, k: int | None = None) -> Pipeline:
        """An unfitted pipeline that imputes, scales and reduces, by default as recommended."""
        method = method or self.choice[0]
        if method == "none":
            return make_pipeline(self.data.encoder())
        if method not in METHODS:
            raise ValueError(f"method={method!r} must be one of {('none', *METHODS)}.")
        k = k or (self.choice[1] if method == self.choice[0] else 2)
        return make_pipeline(self.data.encoder(), Reduction(METHODS[method], Settings(k)))

    def save(self, path: str | PathLike, title: str = "") -> Path:
        """Write the report as one self-contained HTML file. Only an older report is overwritten."""
        page = pages.report_page(compared=self, title=title or self.data.file)
        return write_page(Path(path).expanduser(), page)

    def __repr__(self) -> str:
        return self.recommendation

    def _repr_html_(self) -> str:
        return pages.render_section("comparison", comparison=self)


def compare(data: Prepared, *, seed: int = 0) -> MethodComparison:
    """Cross-validate every method that suits the table. `seed` draws the rows and the folds."""
    folds = Folds(data, seed)
    require_something_to_learn(folds)
    d = data.X.shape[1]
    baseline = MethodResult("none", Text("no reduction", "不降维"), d, folds.n)
    for fold in folds.each:
        baseline.record(fold.X, fold, folds)

    results: list[MethodResult] = []
    not_run: dict[str, str] = {}
    methods = METHODS | {"random": RANDOM}
    with ProgressBar(tr("Comparing", "正在比较"), FOLDS * len(methods)) as bar:
        for number, (key, method) in enumerate(methods.items()):
            bar.update(FOLDS * number)
            if method.needs_classes and not folds.has_classes:
                not_run[str(method.name)] = tr(
                    "It needs a label that holds classes.", "它需要类别标签。"
                )
                continue
            defaults = DIMENSIONS if method.is_nested else DESCENT_DIMENSIONS
            dimensions = [k for k in defaults if k < d and k <= folds.n / 3] or [1]
            try:
                results += measure(key, method, dimensions, folds, bar.advance)
            except (ValueError, ArithmeticError, RuntimeError) as error:
                not_run[str(method.name)] = reducers.explain_failure(error, Settings(2))
    if not any(result.key in METHODS for result in results):
        reasons = " ".join(f"{name}: {reason}" for name, reason in not_run.items())
        raise CourseError(tr(f"No method could run. {reasons}", f"没有一种方法能运行。{reasons}"))
    not_run[tr("t-SNE, UMAP", "t-SNE、UMAP")] = tr(
        "They are made for pictures of the rows at hand; chapter 7 shows how to read those.",
        "它们是用来给现有样本画图的；这类图怎么读，见第 7 章。",
    )
    return MethodComparison(data, folds, baseline, results, not_run)


def require_something_to_learn(folds: Folds) -> None:
    is_constant = any(not np.ptp(fold.geometry_X, axis=0).any() for fold in folds.each)
    if is_constant or (folds.has_target and np.ptp(folds.y) == 0):
        raise CourseError(
            tr(
                "Nearly all rows have the same features, or the same label: "
                "there is nothing to compare.",
                "几乎所有行的特征（或标签）都相同，没有什么可比较的。",
            )
        )
