"""Kernel PCA: PCA in a feature space that is known only by its inner products."""

from collections.abc import Callable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.distance import pdist
from sklearn.utils import Tags

from course_lib.methods.gram_embedding import GramEmbedding, KernelProjection, PCAProjection
from course_lib.methods.numerics import validate
from course_lib.methods.numerics.blocks import SquaredDistances, for_each_block, row_blocks
from course_lib.methods.numerics.linalg import (
    center,
    fix_signs,
    is_positive,
    squared_norms,
    top_eigenpairs,
)

KERNELS = ("rbf", "linear", "poly", "precomputed")
TILE_SIZE = 256


def kernel_pca(
    X: NDArray, kernel: Callable[[NDArray], NDArray], n_components: int
) -> tuple[NDArray, NDArray, NDArray]:
    """The scores Z, (n, d′), the centred kernel matrix K_c, and the column means of K.

    `kernel(X)` makes a new matrix. Only a positive eigenvalue gives an axis, so Z can have fewer
    columns than were asked for.
    """
    K = kernel(X)  # Kᵢⱼ = κ(xᵢ, xⱼ)
    column_means = K.mean(axis=0)
    K_c = np.subtract(K, column_means, out=K)  # H K, in K's own memory because K is large
    K_c -= K_c.mean(axis=1, keepdims=True)  # K_c = H K H
    eigenvalues, V = top_eigenpairs(K_c, n_components)  # K_c v = λv with ‖v‖ = 1, eq. 10.24
    keep = is_positive(eigenvalues)
    Z = V[:, keep] * np.sqrt(eigenvalues[keep])  # A unit axis has α = v/√λ, so K_c α = √λ v.
    return fix_signs(Z), K_c, column_means


def rbf_kernel(A: NDArray, B: NDArray, gamma: float) -> NDArray:
    """exp(−γ ‖a − b‖²) for every pair of rows."""
    K, squared = np.empty((len(A), len(B))), SquaredDistances(A, B)

    def fill(tile: tuple[slice, slice]) -> None:
        K[tile] = values = np.exp(-gamma * squared.block(*tile))
        if A is B:
            K[tile[::-1]] = values.T

    # Tiles fit in the processor's cache, and a symmetric K needs only half of them computed.
    rows, columns = ([slice(i, i + TILE_SIZE) for i in range(0, len(X), TILE_SIZE)] for X in (A, B))
    tiles = [(i, j) for i in rows for j in columns if A is not B or j.start <= i.start]
    for_each_block("Kernel", fill, tiles)
    return K


def polynomial_kernel(A: NDArray, B: NDArray, gamma: float, degree: int, coef0: float) -> NDArray:
    """(γ a·b + coef0)^degree for every pair of rows."""
    return validate.finite((gamma * A @ B.T + coef0) ** degree, "The polynomial kernel")


def median_gamma(X: NDArray) -> float:
    """1 / the median squared distance, which gives a typical pair the kernel value 1/e."""
    # 300 samples are enough. They are chosen by distance from the mean, so row order plays no part.
    by_distance = np.argsort(squared_norms(center(X)[0]))
    subsample = by_distance[np.linspace(0, len(X) - 1, min(len(X), 300)).astype(int)]
    squared = pdist(X[subsample], "sqeuclidean")
    return float(1 / np.median(squared[squared > 0]))


def require_kernel(K: NDArray) -> None:
    if K.shape[0] != K.shape[1]:
        raise ValueError(f"A precomputed kernel must be square, but has shape {K.shape}.")
    validate.symmetric(K, "K")
    if not K.diagonal().any():
        raise ValueError("This table has a zero diagonal, as distances do. Use ClassicalMDS.")


class KernelPCA(GramEmbedding):
    """Centre the kernel matrix, and scale its top eigenvectors into coordinates.

    Parameters
    ----------
    n_components : how many axes to keep; None for all that have a positive eigenvalue.
    kernel : "rbf", "linear" (which is PCA), "poly", or "precomputed" if X is the kernel matrix.
    gamma : None takes `median_gamma` for "rbf", and 1/d for "poly". It is kept as `gamma_`.
    degree, coef0 : of the polynomial kernel.

    The attributes are those of `GramEmbedding`. An eigenvalue is n times a variance.
    """

    def __init__(
        self,
        n_components: int | None = 2,
        *,
        kernel: str = "rbf",
        gamma: float | None = None,
        degree: int = 3,
        coef0: float = 1,
    ):
        self.n_components = n_components
        self.kernel = kernel
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Embed X: samples (n, d), or a kernel matrix (n, n)."""
        validate.choice(self.kernel, "kernel", KERNELS)
        X = validate.has_variance(validate.training_samples(self, X))
        if self.kernel != "precomputed":
            X = validate.not_distances(X).astype(np.float64)
        n = len(X)
        n_components = n if self.n_components is None else self.n_components
        n_components = validate.count(n_components, "n_components", n, f"X has {n} samples")
        if self.kernel == "linear":
            self._store(PCAProjection(X, n_components), self.n_components)
            return self
        advice = "Fit on a random subsample, and transform the rest."
        validate.memory(2 * n * (n + n_components), advice)
        if self.kernel == "precomputed":
            require_kernel(X)
        else:
            self._samples, self.gamma_ = X, self._choose_gamma(X)
        Z, K_c, column_means = kernel_pca(X, self._kernel_with_samples, n_components)
        self._store(KernelProjection(Z, K_c, column_means, X.dtype), self.n_components)
        return self

    def transform(self, X: ArrayLike) -> NDArray:
        """Embed new samples, (n_new, d) → (n_new, d′); if precomputed, X is (n_new, n)."""
        X = validate.new_samples(self, X)
        if isinstance(self._projection, PCAProjection) or self.kernel == "precomputed":
            return self._projection.transform(X)
        # The blocks are large, because each call of the kernel prepares the fitted samples again.
        blocks = row_blocks(len(X), len(self.embedding_), entries=2**24)
        kernels = (self._kernel_with_samples(X[rows]) for rows in blocks)
        return np.vstack(list(map(self._projection.transform, kernels)))

    def _choose_gamma(self, X: NDArray) -> float:
        if self.gamma is not None:
            return validate.scalar(self.gamma, "gamma")
        return median_gamma(X) if self.kernel == "rbf" else 1 / X.shape[1]

    def _kernel_with_samples(self, X: NDArray) -> NDArray:
        if self.kernel == "precomputed":
            return X.astype(np.float64)
        if self.kernel == "rbf":
            return rbf_kernel(X, self._samples, self.gamma_)
        degree = validate.count(self.degree, "degree")
        coef0 = validate.scalar(self.coef0, "coef0", above=-np.inf)
        return polynomial_kernel(X, self._samples, self.gamma_, degree, coef0)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.kernel == "precomputed"
        return tags
