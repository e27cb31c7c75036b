"""Measures of an embedding."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.distance import pdist, squareform

from course_lib.methods.distances import distance_table
from course_lib.methods.linalg import center
from course_lib.methods.validation import as_matrix


def reconstruction_error(X: ArrayLike, X_rebuilt: ArrayLike) -> float:
    """Squared error, summed over features and averaged over samples.

    For PCA with ddof=0, on its training data, this is the sum of the dropped eigenvalues.
    """
    X, X_rebuilt = as_matrix(X, "X"), as_matrix(X_rebuilt, "X_rebuilt")
    if X.shape != X_rebuilt.shape:
        raise ValueError(f"X has shape {X.shape}, but X_rebuilt has shape {X_rebuilt.shape}.")
    return float(((X - X_rebuilt) ** 2).sum(axis=1).mean())


def stress(
    X: ArrayLike, Z: ArrayLike, *, metric: str = "euclidean", fit_scale: bool = True
) -> float:
    """Normalised stress, √(Σ (δ − s·d)² / Σ δ²) over all pairs; 0 is perfect.

    δ is the distance between two rows of X (with metric="precomputed", X is the table of δ) and
    d is the distance between the same rows of Z. The scale s is the one that fits best, so that
    a method is not blamed for its units; the result then equals Kruskal's stress-1 for a ratio
    fit. With fit_scale=False, s = 1.
    """
    X, Z = _same_samples(X, Z)
    given = squareform(distance_table(X, metric), checks=False)
    drawn = pdist(Z)
    if not given.any():
        raise ValueError("Every distance in X is 0, so stress is not defined.")
    if fit_scale and drawn.any():
        drawn *= (given @ drawn) / (drawn @ drawn)
    return float(np.linalg.norm(given - drawn) / np.linalg.norm(given))


class Alignment(NamedTuple):
    """What `procrustes` found: aligned = scale · (Z − its mean) @ rotation + the mean of X."""

    aligned: NDArray
    disparity: float  # ‖X − aligned‖² as a share of ‖X − its mean‖²
    rotation: NDArray  # orthogonal, so it may include a reflection
    scale: float


def procrustes(X: ArrayLike, Z: ArrayLike, *, fit_scale: bool = True) -> Alignment:
    """Shift, turn, mirror and (unless fit_scale=False) rescale Z to lie closest to X.

    If one has fewer columns than the other, it is filled up with columns of zeros.
    """
    X, Z = _same_samples(X, Z)
    width = max(X.shape[1], Z.shape[1])
    (X, mean), (Z, _) = (center(np.pad(A, [(0, 0), (0, width - A.shape[1])])) for A in (X, Z))
    if not X.any():
        raise ValueError("All rows of X are the same, so there is no shape to align with.")

    U, singular_values, Vt = np.linalg.svd(Z.T @ X)
    rotation = U @ Vt
    scale = singular_values.sum() / (Z**2).sum() if fit_scale and Z.any() else 1.0
    aligned = scale * Z @ rotation
    disparity = ((X - aligned) ** 2).sum() / (X**2).sum()
    return Alignment(aligned + mean, float(disparity), rotation, float(scale))


def _same_samples(X: ArrayLike, Z: ArrayLike) -> tuple[NDArray, NDArray]:
    X, Z = as_matrix(X, "X"), as_matrix(Z, "Z")
    if len(X) != len(Z):
        raise ValueError(f"X has {len(X)} rows and Z has {len(Z)}; both need one row a sample.")
    return X, Z
