"""Principal component analysis: the orthogonal axes along which the data varies most."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from course_lib.methods.linalg import center, leading_signs, right_singular_pairs
from course_lib.methods.validation import as_matrix, new_samples, require_count, training_samples


def principal_axes(X_centered: NDArray) -> tuple[NDArray, NDArray]:
    """Singular values and axes (as rows): X = U S Vᵀ gives XᵀX = V S² Vᵀ."""
    singular_values, axes = right_singular_pairs(X_centered)
    return singular_values, axes * leading_signs(axes)[:, None]


def count_for_fraction(variance_ratios: NDArray, fraction: float) -> int:
    """The fewest axes that keep at least `fraction` of the variance."""
    # The slack lets exactly 80% count as 80%, whichever way it was rounded.
    return int(np.searchsorted(np.cumsum(variance_ratios), fraction - 1e-12)) + 1


def numerical_rank(X: NDArray, singular_values: NDArray, axes: NDArray) -> int:
    """How many axes hold more than rounding error, from the SVD or from storing X."""
    from_svd = max(X.shape) * np.finfo(np.float64).eps * singular_values[0]
    from_storage = np.sqrt(len(X)) * np.finfo(X.dtype).eps * (np.abs(axes) @ np.abs(X).max(axis=0))
    real = np.logical_and.accumulate(singular_values > from_svd + from_storage)
    return int(np.clip(real.sum(), 1, len(X) - 1))


class PCA(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """Project samples on their principal axes.

    Parameters
    ----------
    n_components : a count, a fraction of the variance in (0, 1), or None for every axis.
    whiten : scale each score to variance 1. Axes without variance are then left out.
    ddof : variances divide by n − ddof. Hand calculations use 0; scikit-learn uses 1.

    Attributes
    ----------
    mean_ : (d,)
    components_ : (k, d), one unit axis a row, with its largest entry positive.
    explained_variance_, explained_variance_ratio_, singular_values_ : (k,), descending.
    n_components_ : k
    """

    def __init__(self, n_components: float | None = None, *, whiten: bool = False, ddof: int = 1):
        self.n_components = n_components
        self.whiten = whiten
        self.ddof = ddof

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Find the axes of X, shape (n, d)."""
        if self.ddof not in (0, 1):
            raise ValueError(f"ddof={self.ddof!r} must be 0 (divide by n) or 1 (by n - 1).")
        X = training_samples(self, X)
        X_centered, mean = center(X)
        if not X_centered.any():
            raise ValueError("X has no variance: all of its samples are the same.")

        singular_values, axes = principal_axes(X_centered)
        variances = singular_values**2 / (len(X) - self.ddof)
        ratios = variances / variances.sum()
        available = numerical_rank(X, singular_values, axes) if self.whiten else len(axes)
        k = self._count_to_keep(ratios, available)

        self.mean_ = mean
        self.n_components_ = self._n_features_out = k
        self.components_ = axes[:k].copy()
        self.singular_values_ = singular_values[:k]
        self.explained_variance_ = variances[:k]
        self.explained_variance_ratio_ = ratios[:k]
        return self

    def transform(self, X: ArrayLike) -> NDArray:
        """The scores of X, (m, d) → (m, k)."""
        Z = (new_samples(self, X) - self.mean_) @ self.components_.T
        return Z / np.sqrt(self.explained_variance_) if self.whiten else Z

    def inverse_transform(self, Z: ArrayLike) -> NDArray:
        """The samples rebuilt from their scores, (m, k) → (m, d)."""
        check_is_fitted(self)
        Z = as_matrix(Z, "Z")
        if Z.shape[1] != self.n_components_:
            raise ValueError(
                f"Z has {Z.shape[1]} columns, but this PCA keeps {self.n_components_} components."
            )
        if self.whiten:
            Z = Z * np.sqrt(self.explained_variance_)
        return Z @ self.components_ + self.mean_

    def _count_to_keep(self, ratios: NDArray, available: int) -> int:
        if self.n_components is None:
            return available
        if isinstance(self.n_components, float | np.floating) and 0 < self.n_components < 1:
            return min(count_for_fraction(ratios, self.n_components), available)
        limit = "axes with variance to whiten" if self.whiten else "axes"
        reason = f"X has {available} {limit}. A fraction between 0 and 1, or None, also works"
        return require_count(self.n_components, "n_components", available, reason)
