"""k nearest neighbours: predict for a sample what its neighbours are."""

from numbers import Real
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, MultiOutputMixin, RegressorMixin
from sklearn.utils.validation import check_is_fitted

from course_lib.methods.linalg import reciprocal
from course_lib.methods.neighbors import nearest, nearest_others
from course_lib.methods.validation import (
    class_numbers,
    new_samples,
    require_choice,
    require_count,
    require_targets,
    training_samples,
)


def neighbor_shares(distances: NDArray, weights: str) -> NDArray:
    """How much each neighbour counts; every row adds up to 1."""
    if weights == "uniform":
        return np.full(distances.shape, 1 / distances.shape[1])
    # 1/0 is infinite, so exact matches share everything.
    shares = np.where(distances[:, :1] == 0, distances == 0, reciprocal(distances))
    return shares / shares.sum(axis=1, keepdims=True)


def count_votes(labels: NDArray, shares: NDArray, n_classes: int) -> NDArray:
    """From the neighbours' class numbers, (m, k), to each class's share, (m, n_classes)."""
    votes = np.zeros((len(labels), n_classes))
    np.add.at(votes, (np.arange(len(labels))[:, None], labels), shares)
    return votes


def winners(labels: NDArray, votes: NDArray) -> NDArray:
    """The class with most votes. Of tied classes, the one with the nearest neighbour wins."""
    support = np.take_along_axis(votes, labels, axis=1)
    first_leader = (support >= support.max(axis=1, keepdims=True) - 1e-12).argmax(axis=1)
    return labels[np.arange(len(labels)), first_leader]


class NeighborModel(BaseEstimator):
    """Lazy learning: fitting only stores the samples.

    Parameters
    ----------
    n_neighbors : k
    weights : "uniform", or "distance" for weights of 1/distance.
    p : the Minkowski power; 2 is Euclidean and 1 is Manhattan.
    """

    n_samples_fit_: int
    _samples: NDArray

    def __init__(self, n_neighbors: int = 5, *, weights: str = "uniform", p: float = 2):
        self.n_neighbors = n_neighbors
        self.weights = weights
        self.p = p

    def kneighbors(
        self, X: ArrayLike | None = None, n_neighbors: int | None = None
    ) -> tuple[NDArray, NDArray]:
        """Distances and row numbers, (m, k) each. Without X, of each stored sample to the rest."""
        check_is_fitted(self)
        most = self.n_samples_fit_ - (X is None)
        k = self.n_neighbors if n_neighbors is None else n_neighbors
        k = require_count(k, "n_neighbors", most, "there are no more samples")
        if X is None:
            return nearest_others(self._samples, k, self.p)
        return nearest(new_samples(self, X), self._samples, k, self.p)

    def _store(self, X: ArrayLike) -> None:
        require_count(self.n_neighbors, "n_neighbors")
        require_choice(self.weights, "weights", ("uniform", "distance"))
        if not (isinstance(self.p, Real) and float(self.p) >= 1):
            raise ValueError(f"p={self.p!r} must be a number of at least 1.")
        self._samples = training_samples(self, X, least=1).astype(np.float64)
        self.n_samples_fit_ = len(self._samples)


class KNNClassifier(ClassifierMixin, NeighborModel):
    """Let the k nearest samples vote. The parameters are those of `NeighborModel`."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self._store(X)
        self.classes_, self._labels = class_numbers(y, self.n_samples_fit_, least=1)
        return self

    def predict(self, X: ArrayLike) -> NDArray:
        best = winners(*self._poll(X))
        return self.classes_[best]

    def predict_proba(self, X: ArrayLike) -> NDArray:
        """Each class's share of the vote, (m, n_classes)."""
        return self._poll(X)[1]

    def _poll(self, X: ArrayLike) -> tuple[NDArray, NDArray]:
        distances, neighbors = self.kneighbors(X)
        labels, shares = self._labels[neighbors], neighbor_shares(distances, self.weights)
        return labels, count_votes(labels, shares, len(self.classes_))


class KNNRegressor(MultiOutputMixin, RegressorMixin, NeighborModel):
    """Average the k nearest samples' targets. The parameters are those of `NeighborModel`."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self._store(X)
        self._targets = require_targets(y, self.n_samples_fit_).astype(np.float64)
        return self

    def predict(self, X: ArrayLike) -> NDArray:
        distances, neighbors = self.kneighbors(X)
        shares = neighbor_shares(distances, self.weights)
        return np.einsum("mk,mk...->m...", shares, self._targets[neighbors])
