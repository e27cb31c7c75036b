"""Simple quality measures for an embedding Z of the samples X."""

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import squareform
from sklearn.metrics import euclidean_distances

from course_lib.methods.numerics.neighbors import nearest_others


def neighbors_kept(X: NDArray, Z: NDArray, n_neighbors: int = 10) -> float:
    """The share of each sample's nearest neighbours in X that are its nearest in Z too."""
    return overlap(neighbors_of(X, n_neighbors), neighbors_of(Z, n_neighbors))


def distance_agreement(X: NDArray, Z: NDArray) -> float:
    """The correlation, over all pairs of samples, of their distances in X and in Z."""
    return correlation(pair_distances(X), pair_distances(Z))


def vote_accuracy(Z: NDArray, y: NDArray, n_neighbors: int = 5) -> float:
    """The leave-one-out accuracy of kNN in Z. A tied vote goes to the nearest neighbour."""
    votes = np.asarray(y)[neighbors_of(Z, n_neighbors)]
    support = (votes[:, :, None] == votes[:, None, :]).sum(axis=2)
    winners = votes[np.arange(len(votes)), support.argmax(axis=1)]
    return float(np.mean(winners == y))


def neighbors_of(X: NDArray, n_neighbors: int = 10) -> NDArray:
    """Row i lists the other samples nearest to sample i, the nearest first."""
    return nearest_others(np.asarray(X, dtype=float), n_neighbors)[1]


def overlap(neighbors: NDArray, others: NDArray) -> float:
    return float((neighbors[:, :, None] == others[:, None, :]).any(axis=2).mean())


def pair_distances(X: NDArray) -> NDArray:
    # Matrix products are quick on many columns, and accurate once the samples are centred.
    X = np.asarray(X, dtype=float)
    return squareform(euclidean_distances(X - X.mean(axis=0)), checks=False)


def correlation(first: NDArray, second: NDArray) -> float:
    return float(np.corrcoef(first, second)[0, 1])


class EmbeddingScorer:
    """Scores many embeddings of X, and computes X's neighbours and distances only once."""

    def __init__(self, X: NDArray):
        self.neighbors = neighbors_of(X)
        self._distances = pair_distances(X)

    def neighbors_kept(self, Z: NDArray) -> float:
        return overlap(self.neighbors, neighbors_of(Z))

    def distance_agreement(self, Z: NDArray) -> float:
        return correlation(self._distances, pair_distances(Z))


def gap_and_size(Z: NDArray, y: NDArray) -> tuple[float, float]:
    """Two ratios that describe three groups.

    The first is the distance between centres 2 and 3 over that between centres 1 and 2. The second
    is the standard deviation of group 3 over that of group 1.
    """
    groups = [Z[y == label] for label in range(3)]
    gaps = np.linalg.norm(np.diff([group.mean(axis=0) for group in groups], axis=0), axis=1)
    stds = [np.sqrt(group.var(axis=0).mean()) for group in groups]
    return float(gaps[1] / gaps[0]), float(stds[2] / stds[0])
