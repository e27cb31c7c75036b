"""Linear algebra that several methods share, with the numerical care kept out of their way."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.linalg import LinearOperator


def center(X: NDArray) -> tuple[NDArray, NDArray]:
    """X minus its column means, and those means, in float64."""
    # Taking off one sample first removes a large offset, and leaves a constant column exactly 0.
    centered = np.subtract(X, X[0], dtype=np.float64)
    rest_of_mean = centered.mean(axis=0)
    centered -= rest_of_mean
    return centered, X[0] + rest_of_mean


def standardize(X: NDArray) -> tuple[NDArray, NDArray]:
    """X with columns of mean 0 and variance 1, and the factors used: 0 for a constant column."""
    centered, _ = center(X)
    factors = reciprocal(np.sqrt(squared_lengths(centered.T) / len(X)))
    centered *= factors
    return centered, factors


def reciprocal(values: NDArray) -> NDArray:
    """1 / values, and 0 where they are 0."""
    return np.divide(1, values, out=np.zeros(values.shape), where=values != 0)


def squared_lengths(rows: NDArray) -> NDArray:
    return np.einsum("...j,...j->...", rows, rows)


def row_blocks(stop: int, row_length: int, start: int = 0) -> list[slice]:
    """Cut the rows of a table that is too large to hold into pieces of about a million entries."""
    step = max(1, min(max(2**20 // row_length, 64), 2**23 // row_length, 4096))
    return [slice(first, min(first + step, stop)) for first in range(start, stop, step)]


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


def top_eigenpairs(S: NDArray | LinearOperator, k: int) -> tuple[NDArray, NDArray]:
    """The k largest eigenvalues of a symmetric S, descending, and their vectors as columns.

    A full decomposition costs n³. We solve the problem inside a small subspace instead, and widen
    that by what the solution still misses (block Lanczos). Working on a block of vectors finds
    every copy of a tied eigenvalue, which scipy's `eigsh`, with its single vector, can miss.
    """
    n, block = S.shape[0], k + 2
    basis = images = np.empty((n, 0))
    missed = np.random.default_rng(0).normal(size=(n, block))
    while n > 100 and basis.shape[1] + block < max(n / 4, min(n / 2, 100)):
        fresh = orthonormal_beyond(basis, missed)
        basis, images = np.hstack([basis, fresh]), np.hstack([images, S @ fresh])
        inside = basis.T @ images
        values, mix = descending_eigenpairs(inside)
        missed = images @ mix[:, :block] - basis @ (inside @ mix[:, :block])
        good_enough = 1e-10 * np.abs(values[:k]) + 1e-14 * np.abs(values).max()
        if (np.linalg.norm(missed[:, :k], axis=0) <= good_enough).all():
            return values[:k], basis @ mix[:, :k]
    # S is small, or its top is crowded.
    values, vectors = descending_eigenpairs(S if isinstance(S, np.ndarray) else S @ np.eye(n))
    return values[:k], vectors[:, :k]


def descending_eigenpairs(S: NDArray) -> tuple[NDArray, NDArray]:
    values, vectors = np.linalg.eigh(S)
    return values[::-1], vectors[:, ::-1]


def orthonormal_beyond(basis: NDArray, vectors: NDArray) -> NDArray:
    """Orthonormal columns for the part of `vectors` that lies outside `basis`."""
    for _ in range(2):  # the second pass removes the rounding error of the first
        vectors, _ = np.linalg.qr(vectors - basis @ (basis.T @ vectors))
    return vectors
