"""Tables of distances: computing them, and telling a real one from a mistake."""

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from course_lib.methods.linalg import row_blocks, squared_lengths
from course_lib.methods.validation import require_choice, require_finite, require_memory

METRICS = ("euclidean", "manhattan", "cityblock", "chebyshev", "minkowski", "cosine")
ROUNDING = 1e-6  # relative to the largest distance; tables are often computed in float32
CONVERT = "If these are similarities S, use D[i, j] = sqrt(S[i, i] + S[j, j] - 2 * S[i, j])."


def distances_between(
    A: NDArray, B: NDArray, metric: str = "euclidean", metric_params: dict | None = None
) -> NDArray:
    """Distances from the rows of A to the rows of B, shape (len(A), len(B))."""
    require_choice(metric, "metric", [*METRICS, "precomputed"])
    if metric_params and metric != "minkowski":
        raise ValueError(f"metric_params={metric_params} needs metric='minkowski'.")
    if metric == "cosine" and not (has_length := A.any(axis=1)).all():
        raise ValueError(f"Row {has_length.argmin()} is all zeros, so it has no cosine distance.")
    # cdist subtracts before it squares, so a large offset such as a timestamp does no harm.
    D = cdist(A, B, "cityblock" if metric == "manhattan" else metric, **(metric_params or {}))
    return require_finite(D, f"The table of {metric} distances")


class SquaredDistances:
    """Squared Euclidean distances from A to B, worked out one block at a time.

    ‖a − b‖² = ‖a‖² − 2 a·b + ‖b‖² is one quick matrix product. It cancels badly where the result is
    tiny next to ‖a‖², so we measure from the middle of B, and redo those few entries directly.
    """

    def __init__(self, A: NDArray, B: NDArray):
        self._A, self._B = A, B
        self._left, self._right = product_form(A, B)

    def block(self, rows: slice, columns: slice = slice(None)) -> NDArray:
        A, B = self._A[rows], self._B[columns]
        squared = self._left[rows] @ self._right[columns].T
        doubtful = np.flatnonzero(squared <= 1e-5 * self._left[rows, -1:])
        if len(doubtful) > squared.size / 20:
            return cdist(A, B, "sqeuclidean")
        i, j = np.divmod(doubtful, len(B))
        squared[i, j] = squared_between_pairs(A, i, B, j)
        return squared


def product_form(A: NDArray, B: NDArray, dtype: type = np.float64) -> tuple[NDArray, NDArray]:
    """Rows (−2a, 1, ‖a‖²) and (b, ‖b‖², 1), whose inner product is ‖a − b‖².

    For float32, whose range is small, the unit of length is the largest entry of A and B.
    """
    middle = B.mean(axis=0)
    unit = 1.0 if dtype is np.float64 else max(A.max(), -A.min(), B.max(), -B.min()) or 1.0
    left, right = (np.ones((len(rows), B.shape[1] + 2), dtype) for rows in (A, B))
    for rows, extended, place in [(A, left, -1), (B, right, -2)]:
        for block in row_blocks(len(rows), 16 * B.shape[1]):
            extended[block, :-2] = (rows[block] - middle) * (1 / unit)
        extended[:, place] = squared_lengths(extended[:, :-2])
    left[:, :-2] *= -2
    return left, right


def squared_between_pairs(A: NDArray, i: NDArray, B: NDArray, j: NDArray) -> NDArray:
    """‖A[i] − B[j]‖² for each pair of row numbers."""
    squared = np.empty(len(i))
    for pairs in row_blocks(len(i), 16 * A.shape[1]):  # small enough to stay in the cache
        squared[pairs] = squared_lengths(A[i[pairs]] - B[j[pairs]])
    return squared


def distance_table(X: NDArray, metric: str, metric_params: dict | None = None) -> NDArray:
    """The (n, n) distances between the rows of X, or X itself if it is precomputed."""
    require_memory(2 * len(X) ** 2)
    if metric != "precomputed":
        return distances_between(require_features(X), X, metric, metric_params)
    if fault := fault_in_table(X):
        raise ValueError(fault)
    return X


def require_features(X: NDArray) -> NDArray:
    """Refuse a distance table passed as features: the result would look fine and be wrong."""
    if len(X) > 2 and fault_in_table(X) is None and X.any():
        raise ValueError(
            "X is square and symmetric with a zero diagonal, so it looks like a table of distances "
            "and not of features. ClassicalMDS and stress take one with metric='precomputed'; "
            "other methods can use the coordinates that ClassicalMDS finds."
        )
    return X


def fault_in_table(D: NDArray) -> str | None:
    """Why D cannot be a table of distances, or None if it can."""
    if D.shape[0] != D.shape[1]:
        return (
            f"A table of distances must be square, but this one has shape {D.shape}. "
            "If its rows are samples, leave out metric='precomputed'."
        )
    lowest = D.min()
    tolerance = ROUNDING * max(D.max(), -lowest)
    if lowest < -tolerance:
        i, j = np.unravel_index(D.argmin(), D.shape)
        return f"Negative values in data: D[{i}, {j}] = {D[i, j]:g} cannot be a distance. {CONVERT}"
    i = np.abs(D.diagonal()).argmax()
    if D[i, i] > tolerance:
        return f"D[{i}, {i}] = {D[i, i]:g}, but a sample is at distance 0 from itself. {CONVERT}"
    return fault_in_symmetry(D, "D", tolerance)


def fault_in_symmetry(S: NDArray, name: str, tolerance: float) -> str | None:
    for first in range(0, len(S), 64):  # strips, because reading all of S.T is slow
        gaps = np.abs(S[first:, first : first + 64] - S[first : first + 64, first:].T)
        if gaps.max() > tolerance:
            i, j = np.add(np.unravel_index(gaps.argmax(), gaps.shape), first)
            return (
                "The table is not symmetric: "
                f"{name}[{i}, {j}] = {S[i, j]:g} but {name}[{j}, {i}] = {S[j, i]:g}. "
                "Average it with its transpose, or mirror it if only one triangle is filled in."
            )
    return None
