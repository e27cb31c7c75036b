"""The rows that are compared, their five folds, and how a prediction on them is scored."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from course_lib.explore.preparation import FOLDS, Prepared
from course_lib.explore.reducers import has_dominant_class
from course_lib.language import Text
from course_lib.methods.knn import KNNClassifier, KNNRegressor

NEIGHBORS = 5
MAX_ROWS = 10_000
MAX_CELLS = 5_000_000  # so a very wide table gets fewer rows
MAX_PROBES = 300


class Measured(NamedTuple):
    mean: float
    spread: float  # the standard deviation

    @classmethod
    def of(cls, values: list[float]) -> "Measured":
        return cls(float(np.mean(values)), float(np.std(values)))

    def __format__(self, form: str) -> str:
        return f"{self.mean:z{form}} ±\N{NO-BREAK SPACE}{self.spread:{form}}".replace("-", "−")


class Fold(NamedTuple):
    X: NDArray  # all rows, filled and scaled by what the training rows say
    is_test: NDArray
    probes: NDArray  # rows on which geometry is measured: test rows, and others if those are few
    probed: NDArray  # their true positions


class Folds:
    def __init__(self, data: Prepared, seed: int):
        size = min(MAX_ROWS, MAX_CELLS // data.X.shape[1])
        rows, self.y, numbers = data.deal(size, seed)
        self.n = len(rows)
        self.has_target, self.has_classes = data.task is not None, data.task == "classes"
        self.each = [make_fold(data, data.X[rows], numbers == i) for i in range(FOLDS)]

        _, place, sizes = np.unique(self.y, return_inverse=True, return_counts=True)
        self.is_balanced = self.has_classes and has_dominant_class(self.y)
        self.weights = 1 / sizes[place] if self.is_balanced else np.ones(self.n)

    @property
    def score_name(self) -> Text:
        if self.is_balanced:
            return Text("balanced accuracy", "平衡准确率")
        return Text("accuracy", "准确率") if self.has_classes else Text("R²", "R²")

    def predict(self, Z: NDArray, fold: Fold) -> NDArray:
        model = KNNClassifier(NEIGHBORS) if self.has_classes else KNNRegressor(NEIGHBORS)
        return model.fit(Z[~fold.is_test], self.y[~fold.is_test]).predict(Z[fold.is_test])

    def guess(self) -> NDArray:
        """What one would predict without any feature."""
        return np.full(self.n, np.bincount(self.y).argmax() if self.has_classes else self.y.mean())

    def credits(self, predictions: NDArray) -> NDArray:
        """What each row earns. Their mean is the accuracy, or R²."""
        if self.has_classes:
            return (predictions == self.y).astype(float)
        return 1 - (predictions - self.y) ** 2 / self.y.var()

    def score(self, predictions: NDArray) -> Measured:
        """Over all rows, as a small fold may lack a class; the spread is that of the folds."""
        credits = self.credits(predictions)
        tests = [fold.is_test for fold in self.each]
        each = [np.average(credits[test], weights=self.weights[test]) for test in tests]
        return Measured(float(np.average(credits, weights=self.weights)), float(np.std(each)))

    def lead(self, ours: NDArray, theirs: NDArray) -> tuple[float, float]:
        """How much better one set of predictions is, row by row, and the standard error of that."""
        gains, shares = self.credits(ours) - self.credits(theirs), self.weights / self.weights.sum()
        lead = shares @ gains
        # For plain accuracy this is chapter 12's √(a + b) / n.
        luck = gains if self.has_classes else gains - lead
        return float(lead), float(np.linalg.norm(shares * luck))

    def leads_on_every_fold(self, ours: NDArray, theirs: NDArray) -> bool:
        gains = (self.credits(ours) - self.credits(theirs)) * self.weights
        return all(gains[fold.is_test].sum() > 0 for fold in self.each)


def make_fold(data: Prepared, X: NDArray, is_test: NDArray) -> Fold:
    X = data.encoder().fit(X[~is_test]).transform(X)
    probes = np.argsort(~is_test, kind="stable")[:MAX_PROBES]
    # m points span at most m dimensions, so a wide table can be turned into a narrow one exactly.
    is_wide = X.shape[1] > len(probes)
    return Fold(X, is_test, probes, np.linalg.qr(X[probes].T).R.T if is_wide else X[probes])
