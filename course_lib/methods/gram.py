"""Coordinates from a table of inner products: the last step of MDS, kernel PCA and Isomap."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils.validation import check_is_fitted

from course_lib.methods.base import Reducer
from course_lib.methods.linalg import center, leading_signs, squared_lengths, top_eigenpairs
from course_lib.methods.pca import principal_axes


def center_in_place(K: NDArray, column_means: NDArray) -> NDArray:
    """Move the origin to the centroid of the fitted samples, whose table has these column means.

    For that table itself this is H K H; for new samples, each row of K is centred in the same way.
    """
    K -= column_means
    K -= K.mean(axis=1, keepdims=True)
    return K


def is_positive(eigenvalues: NDArray, noise: float = 0) -> NDArray:
    """Which eigenvalues stand above `noise`, and above the rounding error of the largest."""
    return eigenvalues > max(noise, 1e-12 * eigenvalues.max())


def coordinates(eigenvalues: NDArray, eigenvectors: NDArray, noise: float = 0) -> NDArray:
    """Z = V √Λ. Only a positive eigenvalue has a square root, so only it gives an axis."""
    keep = is_positive(eigenvalues, noise)
    Z = eigenvectors[:, keep] * np.sqrt(eigenvalues[keep])
    return Z * leading_signs(Z.T)


class GramMap:
    """The k best axes for the inner products K, which it takes over and changes."""

    def __init__(self, K: NDArray, k: int, stored_as: Any = np.float64):
        self._column_means = K.mean(axis=0)
        self._B = center_in_place(K, self._column_means)
        # Rounding in the entries of K alone gives eigenvalues up to about this size.
        self.noise = (
            8 * np.sqrt(len(K)) * np.finfo(stored_as).eps * np.abs(self._column_means).max()
        )
        self.embedding = coordinates(*top_eigenpairs(self._B, k), self.noise)

    def place(self, K_new: NDArray) -> NDArray:
        """z = Λ⁻¹ Zᵀ b for each new sample, where b is its centred row of inner products."""
        Z = self.embedding
        return center_in_place(K_new, self._column_means) @ (Z / squared_lengths(Z.T))

    def spectrum(self) -> NDArray:
        return np.linalg.eigvalsh(self._B)[::-1]


class LinearMap:
    """The same for K = X Xᵀ. The result is then the PCA scores, and no table is needed."""

    noise = 0.0

    def __init__(self, X: NDArray, k: int):
        self._centered, self._mean = center(X)
        singular_values, axes = principal_axes(self._centered, k)
        axes = axes[is_positive(singular_values**2)]
        scores = self._centered @ axes.T
        signs = leading_signs(scores.T)
        self._axes, self.embedding = axes.T * signs, scores * signs

    def place(self, X_new: NDArray) -> NDArray:
        return (X_new - self._mean) @ self._axes

    def spectrum(self) -> NDArray:
        eigenvalues = np.linalg.svdvals(self._centered) ** 2
        return np.pad(eigenvalues, (0, len(self._centered) - len(eigenvalues)))


class GramEmbedding(Reducer):
    """An estimator whose `fit` ends in one of the maps above.

    Attributes
    ----------
    embedding_ : (n, k), each column with its largest entry positive.
    eigenvalues_ : (k,), those of the axes kept; `spectrum()` gives them all.
    n_components_ : k. If fewer eigenvalues are positive than were asked for, it warns.
    """

    def fit_transform(self, X: ArrayLike, y: object = None) -> NDArray:
        """Embed X and return its coordinates, (n, k)."""
        return self.fit(X).embedding_.copy()

    def spectrum(self) -> NDArray:
        """All eigenvalues of the centred table, descending."""
        check_is_fitted(self)
        return self._map.spectrum()

    def _adopt(self, fitted: GramMap | LinearMap, wanted: int | None) -> None:
        if fitted.embedding.size == 0:
            raise ValueError("No eigenvalue is positive: there is nothing to embed.")
        self._map = fitted
        self.embedding_ = fitted.embedding
        self.eigenvalues_ = squared_lengths(fitted.embedding.T)
        self.n_components_ = k = len(self.eigenvalues_)
        if wanted and k < wanted:
            message = f"Only {k} of the {wanted} axes asked for have a positive eigenvalue."
            if (lowest := self.spectrum()[-1]) < -1e-9 * self.eigenvalues_[0] - fitted.noise:
                message += f" The table is not Euclidean: one eigenvalue is {lowest:.4g}."
            warnings.warn(message, stacklevel=3)
