"""Principal component analysis: the orthogonal axes along which the data varies most."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils.validation import check_is_fitted

from course_lib.methods.base import Reducer
from course_lib.methods.linalg import (
    center,
    leading_signs,
    right_singular_pairs,
    squared_lengths,
    top_eigenpairs,
)
from course_lib.methods.validation import (
    as_matrix,
    new_samples,
    require_choice,
    require_count,
    require_variance,
    training_samples,
)

SOLVERS = ("auto", "full", "covariance_eigh")


def axes_by_eigenvectors(X: NDArray, k: int) -> tuple[NDArray, NDArray]:
    """The top k singular values and axes (as rows), from XᵀX or, if it is smaller, from XXᵀ."""
    is_tall = len(X) >= X.shape[1]
    squares, vectors = top_eigenpairs(X.T @ X if is_tall else X @ X.T, k)
    squares[squares < 1e-14 * squares[0]] = 0  # lost in the rounding of the largest
    # If XXᵀu = σ²u, then Xᵀu lies along an axis.
    axes = vectors if is_tall else np.linalg.qr(X.T @ vectors)[0]
    return np.sqrt(squares), axes.T


def principal_axes(
    X_centered: NDArray, k: int | None = None, solver: str = "auto"
) -> tuple[NDArray, NDArray]:
    """The top k singular values and axes (as rows): X = U S Vᵀ gives XᵀX = V S² Vᵀ."""
    k = min(k or X_centered.shape[1], *X_centered.shape)
    if solver != "full":
        singular_values, axes = axes_by_eigenvectors(X_centered, k)
    # Eigenvectors are quicker, but squaring X costs the small singular values their accuracy.
    if solver == "full" or (solver == "auto" and singular_values[-1] < 1e-3 * singular_values[0]):
        singular_values, axes = right_singular_pairs(X_centered)
    return singular_values[:k], axes[:k] * leading_signs(axes[:k])[:, None]


def storage_error(X: NDArray) -> NDArray:
    """How far rounding has moved each column's entries, where a large offset makes it count."""
    return np.finfo(X.dtype).eps * np.abs(X[0], dtype=np.float64)


def spanning_axes(X_standardized: NDArray, errors: NDArray) -> tuple[NDArray, NDArray]:
    """The variances (over n) and axes of the directions that hold more than the columns' errors."""
    singular_values, axes = principal_axes(X_standardized, solver="covariance_eigh")
    spreads = singular_values / np.sqrt(len(X_standardized))
    real = spreads > 1e-5 * max(spreads[0], 1) + np.abs(axes) @ errors
    return spreads[real] ** 2, axes[real]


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


class PCA(Reducer):
    """Project samples on their principal axes.

    Parameters
    ----------
    n_components : a count, a fraction of the variance in (0, 1), or None for every axis.
    whiten : scale each score to variance 1. Axes without variance are then left out.
    svd_solver : "full" is the SVD and "covariance_eigh" the eigendecomposition; "auto" takes the
        second where it is accurate.
    ddof : variances divide by n − ddof. Hand calculations use 0; scikit-learn uses 1.

    Attributes
    ----------
    mean_ : (d,)
    components_ : (k, d), one unit axis a row, with its largest entry positive.
    explained_variance_, explained_variance_ratio_, singular_values_ : (k,), descending.
    n_components_ : k
    """

    def __init__(
        self,
        n_components: float | None = None,
        *,
        whiten: bool = False,
        svd_solver: str = "auto",
        ddof: int = 1,
    ):
        self.n_components = n_components
        self.whiten = whiten
        self.svd_solver = svd_solver
        self.ddof = ddof

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Find the axes of X, shape (n, d)."""
        require_choice(self.whiten, "whiten", (False, True))
        require_choice(self.ddof, "ddof", (0, 1))
        require_choice(self.svd_solver, "svd_solver", SOLVERS)
        X = require_variance(training_samples(self, X))
        X_centered, mean = center(X)

        singular_values, axes = principal_axes(
            X_centered, self._count(min(X.shape)), self.svd_solver
        )
        variances = singular_values**2 / (len(X) - self.ddof)
        ratios = singular_values**2 / squared_lengths(X_centered).sum()
        available = numerical_rank(X, singular_values, axes) if self.whiten else len(axes)
        k = self._count(available, " with variance to whiten") or available
        if self._is_fraction():
            k = min(k, count_for_fraction(ratios, self.n_components or 1))

        self.mean_ = mean
        self.n_components_ = k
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

    def _is_fraction(self) -> bool:
        return isinstance(self.n_components, float | np.floating) and 0 < self.n_components < 1

    def _count(self, available: int, kind: str = "") -> int | None:
        """n_components, if it is a count."""
        if self.n_components is None or self._is_fraction():
            return None
        reason = f"X has {available} axes{kind}. A fraction between 0 and 1, or None, also works"
        return require_count(self.n_components, "n_components", available, reason)
