"""k nearest neighbours: predict a sample's label from the training samples nearest to it."""

from numbers import Real
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, MultiOutputMixin, RegressorMixin
from sklearn.utils.validation import check_is_fitted

from course_lib.methods.numerics import validate
from course_lib.methods.numerics.linalg import reciprocal
from course_lib.methods.numerics.neighbors import nearest_neighbors


def knn_classify(
    queries: NDArray | None, X: NDArray, y: NDArray, k: int, weights: str, p: float
) -> tuple[NDArray, NDArray]:
    """Each query's predicted class, and each class's share of its vote.

    y numbers the classes from 0, and p is the Minkowski power. Without queries, each row of X is
    classified by the others.
    """
    distances, neighbors = nearest_neighbors(queries, X, k, p)  # (n_queries, k), nearest first
    labels = y[neighbors]  # (n_queries, k)
    w = neighbor_weights(distances, weights)
    votes = count_votes(labels, w, n_classes=y.max() + 1)  # (n_queries, n_classes)
    return winning_class(votes, labels), votes


def knn_regress(
    queries: NDArray | None, X: NDArray, y: NDArray, k: int, weights: str, p: float
) -> NDArray:
    """The weighted mean of the targets y of each query's k nearest neighbours."""
    distances, neighbors = nearest_neighbors(queries, X, k, p)
    w = neighbor_weights(distances, weights)
    return np.einsum("ij,ij...->i...", w, y[neighbors])  # Σⱼ wᵢⱼ yⱼ, for one target or several


def neighbor_weights(distances: NDArray, weights: str) -> NDArray:
    """How much each neighbour counts; every row adds up to 1."""
    if weights == "uniform":
        return np.full(distances.shape, 1 / distances.shape[1])
    # 1/0 is infinite, so neighbours at distance 0 share all of the weight.
    w = np.where(distances[:, :1] == 0, distances == 0, reciprocal(distances))
    return w / w.sum(axis=1, keepdims=True)


def count_votes(labels: NDArray, w: NDArray, n_classes: int) -> NDArray:
    """Each neighbour adds its weight to the votes for its class."""
    votes = np.zeros((len(labels), n_classes))
    queries = np.arange(len(labels))[:, None]
    np.add.at(votes, (queries, labels), w)
    return votes


def winning_class(votes: NDArray, labels: NDArray) -> NDArray:
    """The class with the most votes. Of classes that tie, the one with the nearest neighbour."""
    is_top_class = votes >= votes.max(axis=1, keepdims=True) - 1e-12
    nearest_of_top = np.take_along_axis(is_top_class, labels, axis=1).argmax(axis=1)
    return labels[np.arange(len(labels)), nearest_of_top]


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
        """Distances and row numbers, (n_new, k) each. Without X, among the stored samples."""
        queries, k = self._validate_query(X, n_neighbors)
        return nearest_neighbors(queries, self._samples, k, self.p)

    def _validate_query(self, X: ArrayLike | None, k: int | None) -> tuple[NDArray | None, int]:
        check_is_fitted(self)
        available = self.n_samples_fit_ - (X is None)
        k = self.n_neighbors if k is None else k
        k = validate.count(k, "n_neighbors", available, "there are no more samples")
        return None if X is None else validate.new_samples(self, X), k

    def _store(self, X: ArrayLike) -> None:
        validate.count(self.n_neighbors, "n_neighbors")
        validate.choice(self.weights, "weights", ("uniform", "distance"))
        if not (isinstance(self.p, Real) and float(self.p) >= 1):
            raise ValueError(f"p={self.p!r} must be a number of at least 1.")
        self._samples = validate.training_samples(self, X, min_samples=1).astype(np.float64)
        self.n_samples_fit_ = len(self._samples)


class KNNClassifier(ClassifierMixin, NeighborModel):
    """Let the k nearest samples vote. The parameters are those of `NeighborModel`."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self._store(X)
        self.classes_, self._labels = validate.class_labels(y, self.n_samples_fit_, min_classes=1)
        return self

    def predict(self, X: ArrayLike) -> NDArray:
        predicted, _ = self._classify(X)
        return self.classes_[predicted]

    def predict_proba(self, X: ArrayLike) -> NDArray:
        """Each class's share of the vote, (n_new, n_classes)."""
        return self._classify(X)[1]

    def _classify(self, X: ArrayLike) -> tuple[NDArray, NDArray]:
        queries, k = self._validate_query(X, self.n_neighbors)
        return knn_classify(queries, self._samples, self._labels, k, self.weights, self.p)


class KNNRegressor(MultiOutputMixin, RegressorMixin, NeighborModel):
    """Average the k nearest samples' targets. The parameters are those of `NeighborModel`."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self._store(X)
        self._targets = validate.targets(y, self.n_samples_fit_).astype(np.float64)
        return self

    def predict(self, X: ArrayLike) -> NDArray:
        queries, k = self._validate_query(X, self.n_neighbors)
        return knn_regress(queries, self._samples, self._targets, k, self.weights, self.p)
