"""Exact nearest neighbours, quickly. The methods need only `nearest` and `nearest_others`."""

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from course_lib.methods.distances import product_form, squared_between_pairs
from course_lib.methods.linalg import row_blocks
from course_lib.methods.parallel import for_each, thread_count
from course_lib.methods.validation import require_memory

MOST_FEATURES_FOR_TREE = 7  # beyond this, a tree has to look nearly everywhere


def nearest(queries: NDArray, X: NDArray, k: int, p: float = 2) -> tuple[NDArray, NDArray]:
    """The distances to the k nearest rows of X and their numbers, nearest first: (m, k) each."""
    require_memory(4 * len(queries) * k, "Use fewer neighbours, or a random subsample.")
    if p == 2 and X.shape[1] > MOST_FEATURES_FOR_TREE:
        return nearest_by_screening(queries, X, k)
    workers = thread_count() if len(queries) > 1000 else 1
    return KDTree(X, balanced_tree=False).query(queries, range(1, k + 1), p=p, workers=workers)


def nearest_others(X: NDArray, k: int, p: float = 2) -> tuple[NDArray, NDArray]:
    """The same within X. A sample is left out by its number, so its twin is still a neighbour."""
    distances, neighbors = nearest(X, X, k + 1, p)
    is_other = neighbors != np.arange(len(X))[:, None]
    is_other[is_other.all(axis=1), -1] = False  # so many twins that it was not among them
    return distances[is_other].reshape(-1, k), neighbors[is_other].reshape(-1, k)


def nearest_by_screening(queries: NDArray, X: NDArray, k: int) -> tuple[NDArray, NDArray]:
    """Rule out most samples by rough float32 distances, and measure the rest exactly."""
    left, right = product_form(queries, X, np.float32)
    distances, neighbors = np.empty((len(queries), k)), np.empty((len(queries), k), dtype=np.intp)

    def search(rows: slice) -> None:
        rough = left[rows] @ right.T
        reach = at_least_kth_smallest(rough, k)
        # Twice the worst rounding error of the product, so that no true neighbour is ruled out.
        reach += (
            8 * left.shape[1] * np.finfo(np.float32).eps * (2 * left[rows, -1] + np.abs(reach))
            + 1e-30
        )
        i, j = np.divmod(np.flatnonzero(rough <= reach[:, None]), len(X))
        squared = squared_between_pairs(queries[rows], i, X, j)
        firsts = np.searchsorted(i, np.arange(len(rough)))
        best = np.lexsort((squared, i))[firsts[:, None] + np.arange(k)]
        distances[rows], neighbors[rows] = np.sqrt(squared[best]), j[best]

    for_each("Neighbours", search, row_blocks(len(queries), len(X)))
    return distances, neighbors


def at_least_kth_smallest(table: NDArray, k: int) -> NDArray:
    """A close upper bound for each row: the k-th smallest of the minima of groups of entries."""
    m, n = table.shape
    groups = min(n, max(256, 8 * k))
    minima = table[:, : n - n % groups].reshape(m, -1, groups).min(axis=1)
    return np.partition(minima, k - 1, axis=1)[:, k - 1]
