"""Whole distance matrices, in any of the `METRICS`. For large ones, see blocks.py."""

from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from course_lib.methods.numerics import validate

METRICS = ("euclidean", "manhattan", "cityblock", "chebyshev", "minkowski", "cosine")


def distances_between(
    A: NDArray, B: NDArray, metric: str = "euclidean", metric_params: dict | None = None
) -> NDArray:
    """Distances from the rows of A to the rows of B, shape (len(A), len(B))."""
    validate.choice(metric, "metric", [*METRICS, "precomputed"])
    if metric_params and metric != "minkowski":
        raise ValueError(f"metric_params={metric_params} needs metric='minkowski'.")
    if metric == "cosine" and not (is_nonzero := A.any(axis=1)).all():
        raise ValueError(f"Row {is_nonzero.argmin()} is all zeros, so it has no cosine distance.")
    # cdist subtracts before it squares, so a large offset such as a timestamp does no harm.
    D = cdist(A, B, "cityblock" if metric == "manhattan" else metric, **(metric_params or {}))
    return validate.finite(D, f"The table of {metric} distances")


def distance_matrix(X: NDArray, metric: str, metric_params: dict | None = None) -> NDArray:
    """The (n, n) distances between the rows of X, or X itself if it is precomputed."""
    validate.memory(2 * len(X) ** 2)
    if metric != "precomputed":
        return distances_between(validate.not_distances(X), X, metric, metric_params)
    if error := validate.distance_matrix_error(X):
        raise ValueError(error)
    return X
