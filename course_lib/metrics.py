"""Measures of an embedding."""

from contextlib import nullcontext
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.linalg import subspace_angles
from scipy.spatial.distance import pdist, squareform
from sklearn.base import BaseEstimator, clone, is_classifier
from sklearn.model_selection import KFold, StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline

from course_lib.methods.knn import KNNClassifier, KNNRegressor
from course_lib.methods.mahalanobis import whitening_map
from course_lib.methods.numerics import validate
from course_lib.methods.numerics.blocks import (
    SquaredDistances,
    one_blas_thread,
    parallel_map,
    row_blocks,
)
from course_lib.methods.numerics.distances import distance_matrix
from course_lib.methods.numerics.linalg import center
from course_lib.methods.numerics.neighbors import nearest_others

MAX_ENTRIES_FOR_ONE_THREAD = 1_000_000


def explained_variance(X: ArrayLike, Z: ArrayLike) -> float:
    """The fraction of X's variance that the best linear map from Z recovers.

    For PCA scores this is the sum of their explained variance ratios.
    """
    X, Z = _paired_matrices(X, Z)
    X, _ = center(validate.has_variance(X))
    return float(((_column_basis(Z).T @ X) ** 2).sum() / (X**2).sum())


def _column_basis(Z: NDArray) -> NDArray:
    """Orthonormal columns that span the centred columns of Z."""
    return center(Z)[0] @ whitening_map(Z, ddof=0).T / np.sqrt(len(Z))


def reconstruction_error(X: ArrayLike, X_rebuilt: ArrayLike) -> float:
    """Squared error, summed over features and averaged over samples.

    For PCA with ddof=0, on its training data, this is the sum of the dropped eigenvalues.
    """
    X, X_rebuilt = validate.array_2d(X, "X"), validate.array_2d(X_rebuilt, "X_rebuilt")
    if X.shape != X_rebuilt.shape:
        raise ValueError(f"X has shape {X.shape}, but X_rebuilt has shape {X_rebuilt.shape}.")
    return float(((X - X_rebuilt) ** 2).sum(axis=1).mean())


def downstream_score(
    reducer: BaseEstimator | None,
    X: ArrayLike,
    y: ArrayLike,
    *,
    model: BaseEstimator | None = None,
    cv: int = 5,
    random_state: int | None = 0,
) -> NDArray:
    """The score of `model` after `reducer` on each of `cv` shuffled folds; None is the baseline.

    The reducer is fitted inside each fold, so nothing leaks; to scale first, pass a pipeline. The
    default model is 5-NN, scored by accuracy, or by R² if y has fractions.
    """
    if model is None:
        model = _default_model(np.asarray(y))
    folds = (StratifiedKFold if is_classifier(model) else KFold)(
        cv, shuffle=True, random_state=random_state
    )
    # On small data one thread is faster, because numpy's threads and scipy's compete for the cores.
    with one_blas_thread() if np.size(X) < MAX_ENTRIES_FOR_ONE_THREAD else nullcontext():
        return cross_val_score(make_pipeline(reducer, model), X, y, cv=folds, error_score="raise")


def _default_model(y: NDArray) -> BaseEstimator:
    if y.dtype.kind == "f" and (y != y.round()).any():
        return KNNRegressor()
    if y.dtype.kind in "iuf" and (count := len(np.unique(y))) > 20:
        raise ValueError(
            f"y holds {count} different whole numbers, which may be amounts or classes. "
            "Pass model=KNNRegressor() or model=KNNClassifier()."
        )
    return KNNClassifier()


def principal_angles(A: ArrayLike, B: ArrayLike) -> NDArray:
    """The angles in degrees, ascending, between the subspaces that the rows of A and B span."""
    A, B = validate.array_2d(A, "A"), validate.array_2d(B, "B")
    return np.degrees(subspace_angles(A.T, B.T))[::-1]


def subspace_stability(
    reducer: BaseEstimator,
    X: ArrayLike,
    y: ArrayLike | None = None,
    *,
    n_repeats: int = 10,
    random_state: int | None = 0,
) -> NDArray:
    """For each repeat, how well fits on two random halves of X agree on the subspace they keep.

    Both fits transform all of X. The result is the cosine of the largest principal angle between
    the two sets of scores: 1 if they are linear combinations of each other, 0 if one has a
    direction that the other lacks. Unlike a comparison axis by axis, it is not misled by repeated
    eigenvalues. A linear map that drops no dimension always scores 1.
    """
    X, rng = validate.array_2d(X, "X"), np.random.default_rng(random_state)

    def subspace(rows: NDArray) -> NDArray:
        fitted = clone(reducer).fit(X[rows], None if y is None else np.asarray(y)[rows])
        return _column_basis(validate.array_2d(fitted.transform(X), "The embedding"))

    def agreement() -> float:
        first, second = map(subspace, np.array_split(rng.permutation(len(X)), 2))
        if first.shape != second.shape:
            return 0.0
        return np.cos(np.radians(principal_angles(first.T, second.T)[-1]))

    return np.array([agreement() for _ in range(validate.count(n_repeats, "n_repeats"))])


def trustworthiness(X: ArrayLike, Z: ArrayLike, n_neighbors: int = 5) -> float:
    """1 if the neighbours in Z are neighbours in X too; about 0.5 for a random Z.

    The penalty for a false neighbour is its rank in X minus k. Samples that tie with the k-th are
    true neighbours; other ties share their mean rank. Memory grows as n.
    """
    X, Z = _paired_matrices(X, Z)
    return _rank_agreement(validate.not_distances(X), Z, n_neighbors)


def continuity(X: ArrayLike, Z: ArrayLike, n_neighbors: int = 5) -> float:
    """1 if the neighbours in X are still neighbours in Z: trustworthiness the other way round."""
    X, Z = _paired_matrices(X, Z)
    return _rank_agreement(Z, validate.not_distances(X), n_neighbors)


def _rank_agreement(rank_space: NDArray, neighbor_space: NDArray, k: int) -> float:
    """Find the k neighbours in `neighbor_space`, and penalise their ranks in `rank_space`."""
    n = len(rank_space)
    k = validate.count(k, "n_neighbors", (n - 1) // 2, "it must be less than half of the samples")
    _, neighbors = nearest_others(neighbor_space, k)
    distances = SquaredDistances(rank_space, rank_space)

    def block_penalty(rows: slice) -> float:
        squared = distances.block(rows)
        to_neighbors = np.take_along_axis(squared, neighbors[rows], axis=1)
        squared.sort(axis=1)
        # Tied distances cover the ranks from `first` to `last`. The sample itself has rank 0.
        first = np.array(list(map(np.searchsorted, squared, to_neighbors * (1 - 1e-9))))
        last = np.array(list(map(np.searchsorted, squared, to_neighbors * (1 + 1e-9)))) - 1
        return float(((first + last) / 2 - k)[first > k].sum())

    penalty = sum(parallel_map(block_penalty, row_blocks(n, n, entries=2**18)))
    return float(1 - 2 * penalty / (n * k * (2 * n - 3 * k - 1)))


def stress(
    X: ArrayLike, Z: ArrayLike, *, metric: str = "euclidean", fit_scale: bool = True
) -> float:
    """Normalised stress, √(Σ (δ − s·d)² / Σ δ²) over all pairs; 0 is perfect.

    δ is the distance between two rows of X (with metric="precomputed", X is the matrix of δ) and
    d is the distance between the same rows of Z. The scale s is the one that fits best, so that
    a method is not blamed for its units; the result then equals Kruskal's stress-1 for a ratio
    fit. With fit_scale=False, s = 1.
    """
    X, Z = _paired_matrices(X, Z)
    delta = squareform(distance_matrix(X, metric), checks=False)
    embedded = pdist(Z)
    if not delta.any():
        raise ValueError("Every distance in X is 0, so stress is not defined.")
    if fit_scale and embedded.any():
        embedded *= (delta @ embedded) / (embedded @ embedded)
    return float(np.linalg.norm(delta - embedded) / np.linalg.norm(delta))


class Alignment(NamedTuple):
    """What `procrustes` found: aligned = scale · (Z − its mean) @ rotation + the mean of X."""

    aligned: NDArray
    disparity: float  # ‖X − aligned‖² as a fraction of ‖X − its mean‖²
    rotation: NDArray  # orthogonal, so it may include a reflection
    scale: float


def procrustes(X: ArrayLike, Z: ArrayLike, *, fit_scale: bool = True) -> Alignment:
    """Shift, rotate, reflect and (unless fit_scale=False) rescale Z to lie closest to X.

    If one has fewer columns than the other, it is padded with columns of zeros.
    """
    X, Z = _paired_matrices(X, Z)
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


def _paired_matrices(X: ArrayLike, Z: ArrayLike) -> tuple[NDArray, NDArray]:
    X, Z = validate.array_2d(X, "X"), validate.array_2d(Z, "Z")
    if len(X) != len(Z):
        raise ValueError(f"X has {len(X)} rows and Z has {len(Z)}; both need one row a sample.")
    return X, Z
