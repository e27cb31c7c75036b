"""The base class of MDS, kernel PCA and Isomap, and their out-of-sample extension."""

import warnings

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils.validation import check_is_fitted

from course_lib.methods.base import Reducer
from course_lib.methods.numerics.blocks import row_blocks
from course_lib.methods.numerics.linalg import (
    center,
    center_kernel,
    fix_signs,
    is_positive,
    squared_norms,
)
from course_lib.methods.pca import principal_axes


class KernelProjection:
    """The embedding Z of a centred kernel matrix K_c, whose K had this dtype and column means."""

    def __init__(self, Z: NDArray, K_c: NDArray, column_means: NDArray, dtype: np.dtype):
        self._K_c, self._column_means = K_c, column_means
        # Rounding in the entries of K alone gives eigenvalues up to this size, so their axes go.
        self.noise = 8 * np.sqrt(len(Z)) * np.finfo(dtype).eps * np.abs(column_means).max()
        self.embedding = Z[:, squared_norms(Z.T) > self.noise]

    def transform(self, K_new: NDArray) -> NDArray:
        """z = Σⱼ αⱼ κ_c(x, xⱼ) for each row of kernel values with the fitted samples: eq. 10.25."""
        alpha = self.embedding / squared_norms(self.embedding.T)  # v/√λ, because Z holds √λ v
        blocks = row_blocks(*K_new.shape)
        return np.vstack([center_kernel(K_new[i], self._column_means) @ alpha for i in blocks])

    def spectrum(self) -> NDArray:
        return np.linalg.eigvalsh(self._K_c)[::-1]


class PCAProjection:
    """The same for K = X Xᵀ. The embedding is then the PCA scores, which need no n × n matrix."""

    noise = 0.0

    def __init__(self, X: NDArray, n_components: int):
        self._X_c, self._mean = center(X)
        singular_values, axes = principal_axes(self._X_c, n_components)
        W = axes[is_positive(singular_values**2)].T
        Z = self._X_c @ W
        self._W, self.embedding = fix_signs(W, like=Z), fix_signs(Z)

    def transform(self, X_new: NDArray) -> NDArray:
        return (X_new - self._mean) @ self._W

    def spectrum(self) -> NDArray:
        eigenvalues = np.linalg.svdvals(self._X_c) ** 2
        return np.pad(eigenvalues, (0, len(self._X_c) - len(eigenvalues)))


class GramEmbedding(Reducer):
    """An estimator whose coordinates come from the eigenvectors of a centred Gram matrix.

    Attributes
    ----------
    embedding_ : (n, d′), each column with its largest entry positive.
    eigenvalues_ : (d′,), those of the axes kept; `spectrum()` gives them all.
    n_components_ : d′. If fewer eigenvalues are positive than were asked for, it warns.
    """

    def fit_transform(self, X: ArrayLike, y: object = None) -> NDArray:
        """Embed X and return its coordinates, (n, d′)."""
        return self.fit(X).embedding_.copy()

    def spectrum(self) -> NDArray:
        """All eigenvalues of the centred Gram matrix, descending."""
        check_is_fitted(self)
        return self._projection.spectrum()

    def _store(self, projection: KernelProjection | PCAProjection, requested: int | None) -> None:
        if projection.embedding.size == 0:
            raise ValueError("No eigenvalue is positive: there is nothing to embed.")
        self._projection = projection
        self.embedding_ = projection.embedding
        self.eigenvalues_ = squared_norms(projection.embedding.T)
        self.n_components_ = kept = len(self.eigenvalues_)
        if requested and kept < requested:
            message = f"Only {kept} of the {requested} axes asked for have a positive eigenvalue."
            if (lowest := self.spectrum()[-1]) < -1e-9 * self.eigenvalues_[0] - projection.noise:
                message += f" The table is not Euclidean: one eigenvalue is {lowest:.4g}."
            warnings.warn(message, stacklevel=3)
