"""Kernel PCA: PCA in a feature space that is known only by its inner products."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.distance import pdist
from sklearn.utils import Tags

from course_lib.methods.distances import (
    ROUNDING,
    SquaredDistances,
    fault_in_symmetry,
    require_features,
)
from course_lib.methods.gram import GramEmbedding, GramMap, LinearMap
from course_lib.methods.linalg import center, row_blocks, squared_lengths
from course_lib.methods.parallel import for_each
from course_lib.methods.validation import (
    new_samples,
    require_choice,
    require_count,
    require_finite,
    require_memory,
    require_number,
    require_variance,
    training_samples,
)

KERNELS = ("rbf", "linear", "poly", "precomputed")
TILE = 256


def rbf_kernel(A: NDArray, B: NDArray, gamma: float) -> NDArray:
    """exp(−γ ‖a − b‖²) for every pair of rows."""
    K, squared = np.empty((len(A), len(B))), SquaredDistances(A, B)

    def fill(tile: tuple[slice, slice]) -> None:
        K[tile] = values = np.exp(-gamma * squared.block(*tile))
        if A is B:
            K[tile[::-1]] = values.T

    # Tiles fit in the processor's cache, and a symmetric K needs only half of them worked out.
    rows, columns = ([slice(i, i + TILE) for i in range(0, len(X), TILE)] for X in (A, B))
    tiles = [(i, j) for i in rows for j in columns if A is not B or j.start <= i.start]
    for_each("Kernel", fill, tiles)
    return K


def polynomial_kernel(A: NDArray, B: NDArray, gamma: float, degree: int, coef0: float) -> NDArray:
    """(γ a·b + coef0)^degree for every pair of rows."""
    return require_finite((gamma * A @ B.T + coef0) ** degree, "The polynomial kernel")


def median_gamma(X: NDArray) -> float:
    """1 / the median squared distance, which gives a typical pair the kernel value 1/e."""
    # A few hundred samples are enough. Spacing them from the middle outwards ignores row order.
    outwards = np.argsort(squared_lengths(center(X)[0]))
    chosen = outwards[np.linspace(0, len(X) - 1, min(len(X), 300)).astype(int)]
    squared = pdist(X[chosen], "sqeuclidean")
    return float(1 / np.median(squared[squared > 0]))


def require_kernel(K: NDArray) -> NDArray:
    if K.shape[0] != K.shape[1]:
        raise ValueError(f"A precomputed kernel must be square, but has shape {K.shape}.")
    if fault := fault_in_symmetry(K, "K", ROUNDING * np.abs(K).max()):
        raise ValueError(fault)
    if not K.diagonal().any():
        raise ValueError("This table has a zero diagonal, as distances do. Use ClassicalMDS.")
    return K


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
        require_choice(self.kernel, "kernel", KERNELS)
        given = require_variance(training_samples(self, X))
        X = (given if self.kernel == "precomputed" else require_features(given)).astype(np.float64)
        n = len(X)
        k = n if self.n_components is None else self.n_components
        k = require_count(k, "n_components", n, f"X has {n} samples")
        if self.kernel == "linear":
            self._adopt(LinearMap(X, k), self.n_components)
            return self
        require_memory(2 * n * (n + k), "Fit on a random subsample, and transform the rest.")
        if self.kernel == "precomputed":
            fitted = GramMap(require_kernel(X), k, given.dtype)
        else:
            self._samples, self.gamma_ = X, self._choose_gamma(X)
            fitted = GramMap(self._kernel_with_samples(X), k)
        self._adopt(fitted, self.n_components)
        return self

    def transform(self, X: ArrayLike) -> NDArray:
        """Place new samples, (m, d) → (m, k); if precomputed, from their kernel rows, (m, n)."""
        X = new_samples(self, X)
        if isinstance(self._map, LinearMap):
            return self._map.place(X)
        # Sixteen times the usual block, because each kernel call prepares the fitted samples anew.
        blocks = row_blocks(len(X), len(self.embedding_) // 16 + 1)
        return np.vstack([self._map.place(self._kernel_with_samples(X[rows])) for rows in blocks])

    def _choose_gamma(self, X: NDArray) -> float:
        if self.gamma is not None:
            return require_number(self.gamma, "gamma")
        return median_gamma(X) if self.kernel == "rbf" else 1 / X.shape[1]

    def _kernel_with_samples(self, X: NDArray) -> NDArray:
        if self.kernel == "precomputed":
            return X.copy()
        if self.kernel == "rbf":
            return rbf_kernel(X, self._samples, self.gamma_)
        degree = require_count(self.degree, "degree")
        coef0 = require_number(self.coef0, "coef0", above=-np.inf)
        return polynomial_kernel(X, self._samples, self.gamma_, degree, coef0)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.kernel == "precomputed"
        return tags
