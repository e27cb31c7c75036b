"""Distances of the form √((x − y)ᵀ M (x − y)). With M = AᵀA, each is Euclidean after x → Ax."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_lib.methods.base import LinearMetric
from course_lib.methods.numerics import validate
from course_lib.methods.numerics.linalg import descending_eigenpairs, fix_signs, standardize
from course_lib.methods.pca import nonzero_eigenpairs, rounding_errors


def whitening_map(X: NDArray, ddof: int) -> NDArray:
    """An A with AᵀA = Σ⁻¹, so that ‖Ax − Ay‖ is the Mahalanobis distance between x and y.

    The chapter's A = Λ^(−½) Vᵀ is applied to standardised columns, because otherwise a column of
    very small numbers would be lost in rounding error. The two differ by an orthogonal matrix.
    """
    n = len(X)
    X_standardized, factors = standardize(X)
    errors = rounding_errors(X) * factors
    eigenvalues, V = nonzero_eigenpairs(X_standardized, errors)  # its covariance is V Λ Vᵀ
    eigenvalues *= n / (n - ddof)  # to divide by n − ddof and not by n
    A = (V / np.sqrt(eigenvalues)).T  # Λ^(−½) Vᵀ
    return A * factors  # This A applies to X in its own units.


def factorize_metric(M: NDArray) -> NDArray:
    """An A for which AᵀA = M, with one row for each positive eigenvalue."""
    validate.symmetric(M, "M")
    # M is scaled to a unit diagonal, so that a small weight is not taken for rounding error.
    # If the scaled M is V Λ Vᵀ, then A is Λ^½ Vᵀ with the scaling undone.
    scales = np.sqrt(np.where(M.diagonal() > 0, M.diagonal(), 1))
    eigenvalues, V = descending_eigenpairs(M / np.outer(scales, scales))
    if eigenvalues[0] <= 0 or eigenvalues[-1] < -1e-10 * eigenvalues[0]:
        raise ValueError(
            f"M has the eigenvalue {np.linalg.eigvalsh(M)[0]:.4g}. "
            "A distance needs it to be positive semidefinite and not zero."
        )
    keep = eigenvalues > 1e-10 * eigenvalues[0]
    return fix_signs(V[:, keep] * np.sqrt(eigenvalues[keep])).T * scales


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
        validate.choice(self.ddof, "ddof", (0, 1))
        if self.metric is None:
            A = whitening_map(validate.has_variance(validate.training_samples(self, X)), self.ddof)
        elif isinstance(self.metric, str):
            raise ValueError(f"metric={self.metric!r} must be a matrix M, or None.")
        else:
            M = validate.array_2d(self.metric, "M")
            d = validate.training_samples(self, X, min_samples=1).shape[1]
            if M.shape != (d, d):
                raise ValueError(f"X has {d} features, so M must be {d} × {d}, not {M.shape}.")
            A = factorize_metric(M)
        self.components_, self.n_components_ = A, len(A)
        return self
