"""Principal component analysis: the orthogonal axes along which the data varies most."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils.validation import check_is_fitted

from course_lib.methods.base import Reducer
from course_lib.methods.numerics import validate
from course_lib.methods.numerics.linalg import (
    center,
    fix_signs,
    right_singular_pairs,
    squared_norms,
    top_eigenpairs,
)

SOLVERS = ("auto", "full", "covariance_eigh")


def pca_of_centered(X_c: NDArray, n_components: int) -> tuple[NDArray, NDArray]:
    """The top variances λ of the centred data X_c, and their axes as the columns of W, (d, d′).

    The scores are then Z = X_c W.
    """
    n, d = X_c.shape
    if d <= n:
        C = X_c.T @ X_c / n  # the covariance matrix
        eigenvalues, W = top_eigenpairs(C, n_components)  # Cw = λw, eq. 10.17
    else:
        # X_c X_cᵀ is smaller than C. If it has the eigenpair (nλ, u), then C has (λ, X_cᵀu).
        eigenvalues, U = top_eigenpairs(X_c @ X_c.T, n_components)
        eigenvalues /= n
        W = np.linalg.qr(X_c.T @ U).Q  # scales each column to length 1
    eigenvalues[eigenvalues < 1e-14 * eigenvalues[0]] = 0  # These are only rounding error.
    return eigenvalues, fix_signs(W)


def principal_axes(
    X_c: NDArray, n_components: int | None = None, solver: str = "auto"
) -> tuple[NDArray, NDArray]:
    """The top singular values σ = √(nλ) and the axes as rows, from the eigenvectors or the SVD."""
    n_components = min(n_components or X_c.shape[1], *X_c.shape)
    if solver != "full":
        eigenvalues, W = pca_of_centered(X_c, n_components)
        # Forming C squares the singular values, so very small ones need the slower SVD.
        if solver == "covariance_eigh" or eigenvalues[-1] >= 1e-6 * eigenvalues[0]:
            return np.sqrt(len(X_c) * eigenvalues), W.T
    singular_values, V = right_singular_pairs(X_c)
    W = V[:, :n_components]
    return singular_values[:n_components], fix_signs(W).T


def rounding_errors(X: NDArray) -> NDArray:
    """The error of storing each column in X's dtype, which matters if it has a large offset."""
    return np.finfo(X.dtype).eps * np.abs(X[0], dtype=np.float64)


def nonzero_eigenpairs(X_standardized: NDArray, errors: NDArray) -> tuple[NDArray, NDArray]:
    """PCA, without the axes whose variance could come from the columns' rounding `errors`."""
    eigenvalues, V = pca_of_centered(X_standardized, min(X_standardized.shape))
    deviations = np.sqrt(eigenvalues)
    keep = deviations > 1e-5 * max(deviations[0], 1) + errors @ np.abs(V)
    return eigenvalues[keep], V[:, keep]


def count_for_fraction(variance_ratios: NDArray, fraction: float) -> int:
    """The fewest axes that keep at least `fraction` of the variance."""
    # The tolerance lets exactly 80% count as 80%, whichever way it was rounded.
    return int(np.searchsorted(np.cumsum(variance_ratios), fraction - 1e-12)) + 1


def numerical_rank(X: NDArray, singular_values: NDArray, axes: NDArray) -> int:
    """How many axes hold more than rounding error, from the SVD or from storing X."""
    from_svd = max(X.shape) * np.finfo(np.float64).eps * singular_values[0]
    from_storage = np.sqrt(len(X)) * np.finfo(X.dtype).eps * (np.abs(axes) @ np.abs(X).max(axis=0))
    is_nonzero = np.logical_and.accumulate(singular_values > from_svd + from_storage)
    return int(np.clip(is_nonzero.sum(), 1, len(X) - 1))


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
    components_ : (d′, d), one unit axis a row, with its largest entry positive.
    explained_variance_, explained_variance_ratio_, singular_values_ : (d′,), descending.
    n_components_ : d′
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
        validate.choice(self.whiten, "whiten", (False, True))
        validate.choice(self.ddof, "ddof", (0, 1))
        validate.choice(self.svd_solver, "svd_solver", SOLVERS)
        X = validate.has_variance(validate.training_samples(self, X))
        X_c, mean = center(X)

        n_components = self._requested_count(min(X.shape))
        singular_values, axes = principal_axes(X_c, n_components, self.svd_solver)
        variances = singular_values**2 / (len(X) - self.ddof)
        ratios = singular_values**2 / squared_norms(X_c).sum()
        available = numerical_rank(X, singular_values, axes) if self.whiten else len(axes)
        n_components = self._requested_count(available, " with variance to whiten") or available
        if self._is_fraction():
            n_components = min(n_components, count_for_fraction(ratios, self.n_components or 1))

        self.mean_ = mean
        self.n_components_ = n_components
        self.components_ = axes[:n_components].copy()
        self.singular_values_ = singular_values[:n_components]
        self.explained_variance_ = variances[:n_components]
        self.explained_variance_ratio_ = ratios[:n_components]
        return self

    def transform(self, X: ArrayLike) -> NDArray:
        """The scores of X, (n, d) → (n, d′)."""
        Z = (validate.new_samples(self, X) - self.mean_) @ self.components_.T
        return Z / np.sqrt(self.explained_variance_) if self.whiten else Z

    def inverse_transform(self, Z: ArrayLike) -> NDArray:
        """The samples reconstructed from their scores, (n, d′) → (n, d)."""
        check_is_fitted(self)
        Z = validate.array_2d(Z, "Z")
        if Z.shape[1] != self.n_components_:
            raise ValueError(
                f"Z has {Z.shape[1]} columns, but this PCA keeps {self.n_components_} components."
            )
        if self.whiten:
            Z = Z * np.sqrt(self.explained_variance_)
        return Z @ self.components_ + self.mean_

    def _is_fraction(self) -> bool:
        return isinstance(self.n_components, float | np.floating) and 0 < self.n_components < 1

    def _requested_count(self, available: int, kind: str = "") -> int | None:
        """n_components, checked against the axes available; None if it is not a count."""
        if self.n_components is None or self._is_fraction():
            return None
        reason = f"X has {available} axes{kind}. A fraction between 0 and 1, or None, also works"
        return validate.count(self.n_components, "n_components", available, reason)
