"""Linear algebra that several methods share, with the numerical care kept out of their way."""

import numpy as np
from numpy.typing import NDArray


def center(X: NDArray) -> tuple[NDArray, NDArray]:
    """X minus its column means, and those means, in float64."""
    # Taking off one sample first removes a large offset, and leaves a constant column exactly 0.
    centered = np.subtract(X, X[0], dtype=np.float64)
    rest_of_mean = centered.mean(axis=0)
    centered -= rest_of_mean
    return centered, X[0] + rest_of_mean


def leading_signs(rows: NDArray) -> NDArray:
    """The sign, ±1, of the largest entry of each row; of entries that tie, the first counts."""
    sizes = np.abs(rows)
    # Without the tolerance, rounding would choose between the entries of (0.707, −0.707).
    leaders = (sizes >= (1 - 1e-6) * sizes.max(axis=1, keepdims=True)).argmax(axis=1)
    return np.where(rows[np.arange(len(rows)), leaders] < 0, -1.0, 1.0)


def right_singular_pairs(X: NDArray) -> tuple[NDArray, NDArray]:
    """The singular values of X, descending, and its right singular vectors as rows."""
    if len(X) > X.shape[1]:
        # In X = QR, the small square R has the same pairs, and the tall U is never formed.
        X = np.asarray(np.linalg.qr(X, mode="r"))
    _, singular_values, Vt = np.linalg.svd(X, full_matrices=False)
    return singular_values, Vt


def top_eigenpairs(S: NDArray, k: int) -> tuple[NDArray, NDArray]:
    """The k largest eigenvalues of a symmetric S, descending, and their vectors as columns.

    A full decomposition costs n³. We solve the problem inside a small subspace instead, and widen
    that by what the solution still misses (block Lanczos). Working on a block of vectors finds
    every copy of a tied eigenvalue, which scipy's `eigsh`, with its single vector, can miss.
    """
    n, block = len(S), k + 2
    basis = images = np.empty((n, 0))
    missed = np.random.default_rng(0).normal(size=(n, block))
    while basis.shape[1] + block < min(n / 4, 40 * block):
        fresh = orthonormal_beyond(basis, missed)
        basis, images = np.hstack([basis, fresh]), np.hstack([images, (fresh.T @ S).T])
        values, mix = descending_eigenpairs(basis.T @ images)
        vectors = basis @ mix[:, :block]
        missed = images @ mix[:, :block] - vectors * values[:block]
        if np.abs(missed[:, :k]).max() <= 1e-13 * np.abs(values).max():
            return values[:k], vectors[:, :k]
    values, vectors = descending_eigenpairs(S)  # S is small, or its top is crowded
    return values[:k], vectors[:, :k]


def descending_eigenpairs(S: NDArray) -> tuple[NDArray, NDArray]:
    values, vectors = np.linalg.eigh(S)
    return values[::-1], vectors[:, ::-1]


def orthonormal_beyond(basis: NDArray, vectors: NDArray) -> NDArray:
    """Orthonormal columns for the part of `vectors` that lies outside `basis`."""
    for _ in range(2):  # the second pass removes the rounding error of the first
        vectors, _ = np.linalg.qr(vectors - basis @ (basis.T @ vectors))
    return vectors
