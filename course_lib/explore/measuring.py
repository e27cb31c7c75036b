"""One method, fitted on each fold's training rows and measured in each dimension."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from course_lib import metrics
from course_lib.explore.folds import NEIGHBORS, Fold, Folds, MeanStd
from course_lib.explore.reducers import Method, Reduction, Settings
from course_lib.language import Text

STABILITY_ROWS = 1000
STABILITY_SPLITS = 3


class MethodResult:
    """The measures of one method with k output dimensions."""

    def __init__(self, key: str, name: Text, k: int, n: int):
        self.key, self.name, self.k = key, name, k
        self.measures: dict[str, MeanStd] = {}
        # Each row's prediction from the fold in which it was a test row.
        self.predictions = np.zeros(n)
        self.picture = np.zeros((n, 0))  # the first two coordinates in the first fold
        self._values: dict[str, list[float]] = defaultdict(list)

    def mean(self, measure: str) -> float:
        return self.measures[measure].mean

    @property
    def faithfulness(self) -> MeanStd:
        """The lower of trustworthiness and continuity."""
        return min(self.measures["trustworthiness"], self.measures["continuity"])

    def add(self, measure: str, *values: float) -> None:
        self._values[measure] += values
        self.measures[measure] = MeanStd.of(self._values[measure])

    def record(self, Z: NDArray, fold: Fold, folds: Folds) -> None:
        if fold is folds.each[0]:
            self.picture = Z[:, :2].copy()
        if folds.has_target:
            self.predictions[fold.is_test] = folds.predict(Z, fold)
            self.measures["score"] = folds.score(self.predictions)
        embedded = fold.geometry_X if Z is fold.X else Z[fold.geometry_rows]
        for measure, value in geometry_measures(fold.geometry_X, embedded).items():
            self.add(measure, value)


def geometry_measures(X: NDArray, Z: NDArray) -> dict[str, float]:
    neighbors = min(NEIGHBORS, (len(X) - 1) // 2)
    return {
        "variance": metrics.explained_variance(X, Z) if np.ptp(Z, axis=0).any() else 0.0,
        "trustworthiness": metrics.trustworthiness(X, Z, neighbors),
        "continuity": metrics.continuity(X, Z, neighbors),
        "stress": metrics.stress(X, Z),
    }


def measure(
    key: str,
    method: Method,
    dimensions: list[int],
    folds: Folds,
    after_fold: Callable[[], None],
) -> list[MethodResult]:
    results = [MethodResult(key, method.name, k, folds.n) for k in dimensions]
    for fold in folds.each:
        embedded = embeddings(method, dimensions, fold, folds.y)
        for result, (Z, seconds) in zip(results, embedded, strict=True):
            result.k = min(result.k, Z.shape[1])  # LDA has only classes − 1 axes
            result.record(Z, fold, folds)
            result.add("seconds", seconds)
        after_fold()
    if agreements := stability(method, results[0].k, folds):
        results[0].add("stability", *agreements)
    first_with_k = {result.k: result for result in reversed(results)}
    return [result for result in results if first_with_k[result.k] is result]


def embeddings(
    method: Method, dimensions: list[int], fold: Fold, y: NDArray
) -> Iterator[tuple[NDArray, float]]:
    """For each dimension, fit on the training rows; yield all rows embedded, and the seconds."""
    for wanted in [dimensions] if method.is_nested else [[k] for k in dimensions]:
        started = perf_counter()
        reduction = Reduction(method, Settings(max(wanted)))
        Z = reduction.fit(fold.X[~fold.is_test], y[~fold.is_test]).transform(fold.X)
        seconds = perf_counter() - started
        yield from ((Z[:, :k], seconds) for k in wanted)


def stability(method: Method, k: int, folds: Folds) -> list[float]:
    """The subspace stability of each split; empty if the method cannot run on half of the rows."""
    X, y = folds.each[0].X[:STABILITY_ROWS], folds.y[:STABILITY_ROWS]
    try:
        reduction = Reduction(method, Settings(k))
        return list(metrics.subspace_stability(reduction, X, y, n_repeats=STABILITY_SPLITS))
    except ValueError:
        return []
