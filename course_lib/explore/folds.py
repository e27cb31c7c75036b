"""The rows that are compared, their five folds, and how a prediction on them is scored."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from course_lib.explore.preparation import FOLDS, Prepared
from course_lib.explore.reducers import has_dominant_class
from course_lib.language import Text
from course_lib.methods.knn import KNNClassifier, KNNRegressor

NEIGHBORS = 5
MAX_COMPARED_ROWS = 10_000
MAX_COMPARED_CELLS = 5_000_000  # so a very wide table gets fewer rows
MAX_GEOMETRY_ROWS = 300


class MeanStd(NamedTuple):
    mean: float
    std: float

    @classmethod
    def of(cls, values: list[float]) -> "MeanStd":
        return cls(float(np.mean(values)), float(np.std(values)))

    def __format__(self, form: str) -> str:
        return f"{self.mean:z{form}} ±\N{NO-BREAK SPACE}{self.std:{form}}".replace("-", "−")


class Fold(NamedTuple):
    X: NDArray  # all rows, imputed and scaled with the statistics of the training rows
    is_test: NDArray
    # Distances and neighbours are measured on these rows: the test rows, and training rows too if
    # the test rows are few.
    geometry_rows: NDArray
    geometry_X: NDArray  # the positions of those rows before the reduction


class Folds:
    def __init__(self, data: Prepared, seed: int):
        size = min(MAX_COMPARED_ROWS, MAX_COMPARED_CELLS // data.X.shape[1])
        rows, self.y, fold_numbers = data.sample_with_folds(size, seed)
        self.n = len(rows)
        self.has_target, self.has_classes = data.task is not None, data.task == "classes"
        self.each = [make_fold(data, data.X[rows], fold_numbers == i) for i in range(FOLDS)]

        _, class_index, sizes = np.unique(self.y, return_inverse=True, return_counts=True)
        self.uses_balanced_accuracy = self.has_classes and has_dominant_class(self.y)
        self.weights = 1 / sizes[class_index] if self.uses_balanced_accuracy else np.ones(self.n)

    @property
    def score_name(self) -> Text:
        if self.uses_balanced_accuracy:
            return Text("balanced accuracy", "平衡准确率")
        return Text("accuracy", "准确率") if self.has_classes else Text("R²", "R²")

    def predict(self, Z: NDArray, fold: Fold) -> NDArray:
        model = KNNClassifier(NEIGHBORS) if self.has_classes else KNNRegressor(NEIGHBORS)
        return model.fit(Z[~fold.is_test], self.y[~fold.is_test]).predict(Z[fold.is_test])

    def baseline_prediction(self) -> NDArray:
        """The prediction that uses no feature: the most common class, or the mean."""
        return np.full(self.n, np.bincount(self.y).argmax() if self.has_classes else self.y.mean())

    def row_scores(self, predictions: NDArray) -> NDArray:
        """The score of each row. The mean of these scores is the accuracy, or R²."""
        if self.has_classes:
            return (predictions == self.y).astype(float)
        return 1 - (predictions - self.y) ** 2 / self.y.var()

    def score(self, predictions: NDArray) -> MeanStd:
        """The score over all rows, and its standard deviation over the folds.

        The score is not a mean over the folds, because a small fold may lack a class.
        """
        row_scores = self.row_scores(predictions)
        tests = [fold.is_test for fold in self.each]
        fold_scores = [np.average(row_scores[test], weights=self.weights[test]) for test in tests]
        overall = np.average(row_scores, weights=self.weights)
        return MeanStd(float(overall), float(np.std(fold_scores)))

    def paired_gain(self, predictions: NDArray, reference: NDArray) -> tuple[float, float]:
        """The mean gain of `predictions` over `reference`, and its paired standard error."""
        gains = self.row_scores(predictions) - self.row_scores(reference)
        weights = self.weights / self.weights.sum()
        gain = weights @ gains
        # For plain accuracy the standard error is √(a + b) / n, where a and b count the rows that
        # only the first, or only the second, prediction gets right.
        deviations = gains if self.has_classes else gains - gain
        return float(gain), float(np.linalg.norm(weights * deviations))

    def leads_on_every_fold(self, predictions: NDArray, reference: NDArray) -> bool:
        gains = (self.row_scores(predictions) - self.row_scores(reference)) * self.weights
        return all(gains[fold.is_test].sum() > 0 for fold in self.each)


def make_fold(data: Prepared, X: NDArray, is_test: NDArray) -> Fold:
    X = data.encoder().fit(X[~is_test]).transform(X)
    geometry_rows = np.argsort(~is_test, kind="stable")[:MAX_GEOMETRY_ROWS]
    # m points span at most m dimensions, so a QR decomposition gives them m coordinates without
    # changing any distance.
    is_wide = X.shape[1] > len(geometry_rows)
    geometry_X = np.linalg.qr(X[geometry_rows].T).R.T if is_wide else X[geometry_rows]
    return Fold(X, is_test, geometry_rows, geometry_X)
