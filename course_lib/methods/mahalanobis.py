"""Distances of the form √((x − y)ᵀ M (x − y)). With M = AᵀA, each is Euclidean after x → Ax."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils.validation import check_is_fitted

from course_lib.methods.base import Reducer
from course_lib.methods.distances import ROUNDING, distances_between, fault_in_symmetry
from course_lib.methods.linalg import descending_eigenpairs, leading_signs, standardize
from course_lib.methods.pca import spanning_axes, storage_error
from course_lib.methods.validation import (
    as_matrix,
    new_samples,
    require_choice,
    require_memory,
    require_variance,
    training_samples,
)


def whitening_map(X: NDArray, ddof: int) -> NDArray:
    """A = Λ^(−1/2) Vᵀ, for which AᵀA = Σ⁻¹ in every direction in which X varies."""
    # Standardise first, or a column in small units would be taken for rounding error.
    X_standardized, factors = standardize(X)
    variances, axes = spanning_axes(X_standardized, storage_error(X) * factors)
    variances *= len(X) / (len(X) - ddof)
    return axes / np.sqrt(variances)[:, None] * factors


def square_root(M: NDArray) -> NDArray:
    """A with AᵀA = M, and one row for each positive eigenvalue."""
    if fault := fault_in_symmetry(M, "M", ROUNDING * np.abs(M).max()):
        raise ValueError(fault)
    units = np.sqrt(np.where(M.diagonal() > 0, M.diagonal(), 1))  # standardising again
    eigenvalues, V = descending_eigenpairs(M / np.outer(units, units))
    if eigenvalues[0] <= 0 or eigenvalues[-1] < -1e-10 * eigenvalues[0]:
        raise ValueError(
            f"M has the eigenvalue {np.linalg.eigvalsh(M)[0]:.4g}. "
            "A distance needs it to be positive semidefinite and not zero."
        )
    keep = eigenvalues > 1e-10 * eigenvalues[0]
    A = (V[:, keep] * np.sqrt(eigenvalues[keep])).T
    return A * leading_signs(A)[:, None] * units


class LinearMetric(Reducer):
    """An estimator whose result is a matrix A.

    Attributes
    ----------
    components_ : A, (k, d).
    metric_ : M = AᵀA, (d, d).
    n_components_ : k
    """

    components_: NDArray

    @property
    def metric_(self) -> NDArray:
        check_is_fitted(self)
        return self.components_.T @ self.components_

    def transform(self, X: ArrayLike) -> NDArray:
        """Ax for every sample, (m, d) → (m, k): Euclidean distance there is the learned one."""
        return new_samples(self, X) @ self.components_.T

    def distances(self, X: ArrayLike, Y: ArrayLike | None = None) -> NDArray:
        """The learned distance from every row of X to every row of Y, or of X itself."""
        X, Y = new_samples(self, X), new_samples(self, X if Y is None else Y)
        require_memory(len(X) * len(Y))
        return distances_between(X @ self.components_.T, Y @ self.components_.T)


class Mahalanobis(LinearMetric):
    """The distance with M = Σ⁻¹, which is Euclidean distance after whitening.

    Parameters
    ----------
    metric : a (d, d) matrix M to use instead of the inverse covariance.
    ddof : the covariance divides by n − ddof.

    The attributes are those of `LinearMetric`. Directions in which X does not vary are ignored.
    """

    def __init__(self, metric: ArrayLike | None = None, *, ddof: int = 1):
        self.metric = metric
        self.ddof = ddof

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        require_choice(self.ddof, "ddof", (0, 1))
        if self.metric is None:
            A = whitening_map(require_variance(training_samples(self, X)), self.ddof)
        elif isinstance(self.metric, str):
            raise ValueError(f"metric={self.metric!r} must be a matrix M, or None.")
        else:
            M, d = as_matrix(self.metric, "M"), training_samples(self, X, least=1).shape[1]
            if M.shape != (d, d):
                raise ValueError(f"X has {d} features, so M must be {d} × {d}, not {M.shape}.")
            A = square_root(M)
        self.components_, self.n_components_ = A, len(A)
        return self
