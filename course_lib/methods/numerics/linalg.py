"""Centring, scaling, the softmax and eigensolvers."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.linalg import LinearOperator


def center(X: NDArray) -> tuple[NDArray, NDArray]:
    """X minus its column means, and those means, in float64."""
    # Subtracting one sample first removes a large offset, and leaves a constant column exactly 0.
    X_c = np.subtract(X, X[0], dtype=np.float64)
    remaining_mean = X_c.mean(axis=0)
    X_c -= remaining_mean
    return X_c, X[0] + remaining_mean


def standardize(X: NDArray) -> tuple[NDArray, NDArray]:
    """X with columns of mean 0 and variance 1, and the factors used: 0 for a constant column."""
    X_c, _ = center(X)
    factors = reciprocal(np.sqrt(squared_norms(X_c.T) / len(X)))
    X_c *= factors
    return X_c, factors


def double_center(D: NDArray) -> NDArray:
    """B = −½ H D⁽²⁾ H: the inner products of centred points whose distances are D."""
    B = np.square(D, dtype=np.float64)  # D⁽²⁾, each entry squared
    B -= B.mean(axis=0)  # H on the left subtracts the column means,
    B -= B.mean(axis=1, keepdims=True)  # and H on the right subtracts the row means.
    B *= -0.5
    return B


def center_kernel(K: NDArray, column_means: NDArray) -> NDArray:
    """Centre new samples' kernel values, given the column means of the training samples' K."""
    K_c = K - column_means
    K_c -= K_c.mean(axis=1, keepdims=True)
    return K_c


def reciprocal(values: NDArray) -> NDArray:
    """1 / values, and 0 where they are 0."""
    return np.divide(1, values, out=np.zeros(values.shape), where=values != 0)


def squared_norms(rows: NDArray) -> NDArray:
    return np.einsum("...j,...j->...", rows, rows)


def true_positions(mask: NDArray) -> tuple[NDArray, NDArray]:
    """The rows and columns at which a matrix is True: `np.nonzero`, but several times faster."""
    return np.divmod(np.flatnonzero(mask), mask.shape[1])


def softmax(scores: NDArray, exclude: NDArray) -> NDArray:
    """exp(scores), with each row scaled to add up to 1. Row r leaves out the column exclude[r]."""
    excluded = np.arange(len(scores)), exclude
    P = scores.astype(np.float64)
    P[excluded] = -np.inf
    P -= P.max(axis=1, keepdims=True)  # This changes no ratio, and keeps the sum from underflowing.
    np.exp(np.maximum(P, -100, out=P), out=P)  # Numbers far below e⁻¹⁰⁰ slow the processor down.
    P[excluded] = 0
    P *= 1 / P.sum(axis=1, keepdims=True)
    return P


def fix_signs(V: NDArray, like: NDArray | None = None) -> NDArray:
    """V with each column flipped, if need be, so that its largest entry (in `like`) is positive."""
    like = V if like is None else like
    magnitudes = np.abs(like.T)
    # Of entries that tie, the first counts. Otherwise rounding would choose in (0.707, −0.707).
    largest = (magnitudes >= (1 - 1e-6) * magnitudes.max(axis=1, keepdims=True)).argmax(axis=1)
    return V * np.where(like[largest, np.arange(V.shape[1])] < 0, -1.0, 1.0)


def is_positive(eigenvalues: NDArray) -> NDArray:
    """Which eigenvalues exceed the rounding error of the largest one."""
    return eigenvalues > max(0, 1e-12 * eigenvalues.max())


def right_singular_pairs(X: NDArray) -> tuple[NDArray, NDArray]:
    """The singular values of X, descending, and its right singular vectors as columns."""
    if len(X) > X.shape[1]:
        # In X = QR, the small square R has the same pairs, and the tall U is never formed.
        X = np.asarray(np.linalg.qr(X, mode="r"))
    _, singular_values, Vt = np.linalg.svd(X, full_matrices=False)
    return singular_values, Vt.T


def descending_eigenpairs(S: NDArray) -> tuple[NDArray, NDArray]:
    """All eigenvalues of a symmetric S, descending, and their eigenvectors as columns."""
    eigenvalues, V = np.linalg.eigh(S)
    return eigenvalues[::-1], V[:, ::-1]


def top_eigenpairs(S: NDArray | LinearOperator, count: int) -> tuple[NDArray, NDArray]:
    """The largest eigenvalues of a symmetric S, descending, and their eigenvectors as columns.

    A full decomposition costs n³, so we solve the problem in a small subspace with the basis Q, and
    extend Q by the residuals Sv − λv (block Lanczos). A block of vectors finds every copy of a
    repeated eigenvalue, which scipy's `eigsh`, with its single vector, can miss.
    """
    n, block = S.shape[0], count + 2
    Q = SQ = np.empty((n, 0))
    residual = np.random.default_rng(0).normal(size=(n, block))
    while n > 100 and Q.shape[1] + block < max(n / 4, min(n / 2, 100)):
        Q_new = residual
        for _ in range(2):  # The second orthogonalisation removes the rounding error of the first.
            Q_new = np.linalg.qr(Q_new - Q @ (Q.T @ Q_new)).Q
        Q, SQ = np.hstack([Q, Q_new]), np.hstack([SQ, S @ Q_new])
        projected = Q.T @ SQ
        eigenvalues, U = descending_eigenpairs(projected)
        residual = SQ @ U[:, :block] - Q @ (projected @ U[:, :block])
        tolerance = 1e-10 * np.abs(eigenvalues[:count]) + 1e-14 * np.abs(eigenvalues).max()
        if (np.linalg.norm(residual[:, :count], axis=0) <= tolerance).all():
            return eigenvalues[:count], Q @ U[:, :count]
    # S is small, or its top eigenvalues are too close together for the iteration to converge.
    eigenvalues, V = descending_eigenpairs(S if isinstance(S, np.ndarray) else S @ np.eye(n))
    return eigenvalues[:count], V[:, :count]
