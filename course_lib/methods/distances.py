"""Tables of distances: computing them, and telling a real one from a mistake."""

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from course_lib.methods.validation import require_finite, require_room_for_table

METRICS = ("euclidean", "manhattan", "cityblock", "chebyshev", "minkowski", "cosine")
ROUNDING = 1e-6  # relative to the largest distance; tables are often computed in float32
CONVERT = "If these are similarities S, use D[i, j] = sqrt(S[i, i] + S[j, j] - 2 * S[i, j])."


def distances_between(
    A: NDArray, B: NDArray, metric: str = "euclidean", metric_params: dict | None = None
) -> NDArray:
    """Distances from the rows of A to the rows of B, shape (len(A), len(B))."""
    if metric not in METRICS:
        raise ValueError(f"metric={metric!r} must be 'precomputed' or one of {METRICS}.")
    # cdist subtracts before it squares, so a large offset such as a timestamp does no harm.
    D = cdist(A, B, "cityblock" if metric == "manhattan" else metric, **(metric_params or {}))
    return require_finite(D, f"The table of {metric} distances")


def distance_table(X: NDArray, metric: str, metric_params: dict | None = None) -> NDArray:
    """The (n, n) distances between the rows of X, or X itself if it is precomputed."""
    require_room_for_table(len(X))
    if metric != "precomputed":
        return distances_between(require_features(X), X, metric, metric_params)
    if fault := fault_in_table(X):
        raise ValueError(fault)
    return X


def require_features(X: NDArray) -> NDArray:
    """Refuse a distance table passed as features: the result would look fine and be wrong."""
    if len(X) > 2 and fault_in_table(X) is None and X.any():
        raise ValueError(
            "X is square and symmetric with a zero diagonal, so it looks like a table of "
            "distances: pass metric='precomputed'. If its rows really are samples, pass "
            "scipy.spatial.distance.cdist(X, X) with metric='precomputed'."
        )
    return X


def fault_in_table(D: NDArray) -> str | None:
    """Why D cannot be a table of distances, or None if it can."""
    if D.shape[0] != D.shape[1]:
        return (
            f"A table of distances must be square, but this one has shape {D.shape}. "
            "If its rows are samples, leave out metric='precomputed'."
        )
    tolerance = ROUNDING * max(D.max(), -D.min())
    i, j = np.unravel_index(D.argmin(), D.shape)
    if D[i, j] < -tolerance:
        return f"Negative values in data: D[{i}, {j}] = {D[i, j]:g} cannot be a distance. {CONVERT}"
    i = np.abs(D.diagonal()).argmax()
    if abs(D[i, i]) > tolerance:
        return f"D[{i}, {i}] = {D[i, i]:g}, but a sample is at distance 0 from itself. {CONVERT}"
    i, j = np.unravel_index((D - D.T).argmax(), D.shape)
    if D[i, j] - D[j, i] > tolerance:
        return (
            f"The table is not symmetric: D[{i}, {j}] = {D[i, j]:g} but D[{j}, {i}] = "
            f"{D[j, i]:g}. Use (D + D.T) / 2, or D + D.T if only one triangle is filled in."
        )
    return None
