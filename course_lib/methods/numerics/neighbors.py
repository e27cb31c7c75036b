"""The exact nearest-neighbour search behind kNN, Isomap, LLE and LMNN."""

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from course_lib.methods.numerics import blocks, validate
from course_lib.methods.numerics.linalg import true_positions

MAX_FEATURES_FOR_TREE = 7  # With more features, a k-d tree has to visit nearly every sample.


def nearest_neighbors(
    queries: NDArray | None, X: NDArray, k: int, p: float = 2
) -> tuple[NDArray, NDArray]:
    """The distances to each query's k nearest rows of X, and their row numbers, nearest first.

    Without queries, each row of X gets its nearest other rows. p is the Minkowski power.
    """
    if queries is None:
        return nearest_others(X, k, p)
    validate.memory(4 * len(queries) * k, "Use fewer neighbours, or a random subsample.")
    if p == 2 and X.shape[1] > MAX_FEATURES_FOR_TREE:
        return brute_force_neighbors(queries, X, k)
    workers = blocks.blas()[1] if len(queries) > 1000 else 1
    return KDTree(X, balanced_tree=False).query(queries, range(1, k + 1), p=p, workers=workers)


def nearest_others(X: NDArray, k: int, p: float = 2) -> tuple[NDArray, NDArray]:
    """Each row's neighbours in X. The row itself is left out by index, so a duplicate counts."""
    distances, neighbors = nearest_neighbors(X, X, k + 1, p)
    is_other = neighbors != np.arange(len(X))[:, None]
    # A row with more than k duplicates may be missing from its own list, so the last one goes.
    is_other[is_other.all(axis=1), -1] = False
    return distances[is_other].reshape(-1, k), neighbors[is_other].reshape(-1, k)


def brute_force_neighbors(queries: NDArray, X: NDArray, k: int) -> tuple[NDArray, NDArray]:
    """Rule out most samples by approximate float32 distances, and measure the rest exactly."""
    left, right = blocks.augmented_rows(queries, X, np.float32)
    distances, neighbors = np.empty((len(queries), k)), np.empty((len(queries), k), dtype=np.intp)
    # This is twice the worst rounding error of the product, so no true neighbour is ruled out.
    tolerance = 8 * left.shape[1] * np.finfo(np.float32).eps

    def search(rows: slice) -> None:
        approximate = left[rows] @ right.T
        cutoff = kth_smallest_upper_bound(approximate, k)
        cutoff += tolerance * (2 * left[rows, -1] + np.abs(cutoff)) + 1e-30
        i, j = true_positions(approximate <= cutoff[:, None])
        squared = blocks.paired_squared_distances(queries[rows], i, X, j)
        row_starts = np.searchsorted(i, np.arange(len(approximate)))
        best = np.lexsort((squared, i))[row_starts[:, None] + np.arange(k)]
        distances[rows], neighbors[rows] = np.sqrt(squared[best]), j[best]

    blocks.for_each_block("Neighbours", search, blocks.row_blocks(len(queries), len(X)))
    return distances, neighbors


def kth_smallest_upper_bound(values: NDArray, k: int) -> NDArray:
    """For each row, the k-th smallest of the minima of groups of entries: a quick, close bound."""
    n_rows, n = values.shape
    n_groups = min(n, max(256, 8 * k))
    minima = values[:, : n - n % n_groups].reshape(n_rows, -1, n_groups).min(axis=1)
    return np.partition(minima, k - 1, axis=1)[:, k - 1]
