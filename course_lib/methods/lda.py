"""Linear discriminant analysis: the axes along which classes lie far apart for their spread."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array
from scipy.special import softmax
from sklearn.base import ClassifierMixin
from sklearn.covariance import ledoit_wolf_shrinkage

from course_lib.methods.base import Reducer
from course_lib.methods.linalg import (
    center,
    leading_signs,
    reciprocal,
    right_singular_pairs,
    squared_lengths,
)
from course_lib.methods.pca import spanning_axes, storage_error
from course_lib.methods.validation import (
    class_numbers,
    new_samples,
    require_count,
    require_number,
    require_variance,
    training_samples,
)


def class_means(X: NDArray, labels: NDArray) -> NDArray:
    membership = csr_array((np.ones(len(X)), (labels, np.arange(len(X)))))
    return membership @ X / np.bincount(labels)[:, None]


def column_factors(residuals: NDArray, means: NDArray) -> NDArray:
    """1 / each column's spread within the classes; 0 for a constant column."""
    spreads = np.sqrt(squared_lengths(residuals.T) / len(residuals))
    # A column that separates perfectly has no such spread, and deserves a very large factor.
    return reciprocal(np.maximum(spreads, 1e-6 * np.abs(means).max(axis=0)))


def within_class_whitening(
    residuals: NDArray, means: NDArray, errors: NDArray, shrinkage: float | str | None
) -> tuple[NDArray, float]:
    """Rows that turn (1 − α) S_w + α I into the identity, and the shrinkage α.

    S_w is the covariance of the residuals. Their columns come scaled, so I is its diagonal.
    """
    variances, axes = spanning_axes(residuals, errors)
    # Directions in which the means differ although no class varies: there S_w has no inverse.
    gaps, flat_axes = right_singular_pairs(means - means @ axes.T @ axes)
    flat_axes = flat_axes[gaps > 1e-4 + np.abs(flat_axes) @ errors]
    is_unreliable = len(flat_axes) > 0 or len(residuals) < 2 * len(axes)
    if shrinkage == "auto" or (shrinkage is None and is_unreliable):
        shrinkage = max(ledoit_wolf_shrinkage(residuals, assume_centered=True), 1e-4)
    alpha = float(shrinkage or 0)
    if alpha == 0 and len(flat_axes):
        raise ValueError("The within-class scatter has no inverse. Use shrinkage above 0, or None.")
    shrunk = (1 - alpha) * np.pad(variances, (0, len(flat_axes))) + alpha
    return np.vstack([axes, flat_axes]) / np.sqrt(shrunk)[:, None], alpha


def between_class_axes(means: NDArray, priors: NDArray) -> tuple[NDArray, NDArray]:
    """The eigenvalues and axes of S_b = Σ_c prior_c m_c m_cᵀ, of which classes − 1 can count."""
    spreads, axes = right_singular_pairs(np.sqrt(priors)[:, None] * means)
    return spreads[: len(means) - 1] ** 2, axes[: len(means) - 1]


class LDA(ClassifierMixin, Reducer):
    """Solve S_b w = λ S_w w: whiten within the classes, then take the PCA of the class means.

    It also classifies, by the nearest class mean on all of those axes, allowing for class sizes.

    Parameters
    ----------
    n_components : at most classes − 1; None for all.
    shrinkage : α from 0 to 1, which pulls S_w towards its diagonal. "auto" is the Ledoit–Wolf
        choice. None uses that only if S_w has no inverse or fewer than 2 samples a dimension.

    Attributes
    ----------
    components_ : (k, d) axes, scaled to wᵀ S_w w = 1 after shrinkage; `scalings_` is its transpose.
    explained_variance_ratio_ : (k,) each axis's share of the variance between the classes.
    classes_, priors_, means_, xbar_ : the labels, their shares and means, and the overall mean.
    coef_, intercept_ : the classifier as a linear rule, a row for each class, or one row for two.
    shrinkage_, n_components_ : the values used.
    """

    def __init__(self, n_components: int | None = None, *, shrinkage: float | str | None = None):
        self.n_components = n_components
        self.shrinkage = shrinkage

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        if self.shrinkage not in (None, "auto", 0, 1):
            require_number(self.shrinkage, "shrinkage", below=1)
        X = require_variance(training_samples(self, X))
        self.classes_, labels = class_numbers(y, len(X))
        self.priors_ = np.bincount(labels) / len(labels)

        # 1. Split each sample into its class's mean and a residual.
        residuals, self.xbar_ = center(X)
        means = class_means(residuals, labels)
        residuals -= means[labels]
        # 2. Change coordinates so that S_w becomes the identity.
        factors = column_factors(residuals, means)
        residuals *= factors
        errors = storage_error(X) * factors
        whitening, self.shrinkage_ = within_class_whitening(
            residuals, means * factors, errors, self.shrinkage
        )
        # 3. There the problem is S_b w = λ w.
        eigenvalues, directions = between_class_axes(means * factors @ whitening.T, self.priors_)
        axes = directions @ whitening
        self._axes = axes * leading_signs(axes)[:, None] * factors

        k = len(axes) if self.n_components is None else self.n_components
        reason = "LDA has at most classes − 1 axes, and no more than X has dimensions"
        self.n_components_ = k = require_count(k, "n_components", len(axes), reason)
        self.components_, self.scalings_ = self._axes[:k], self._axes[:k].T
        self.explained_variance_ratio_ = eigenvalues[:k] / (eigenvalues.sum() or 1)
        self.means_, self._placed_means = means + self.xbar_, means @ self._axes.T
        self.coef_, self.intercept_ = self._linear_rule()
        return self

    def transform(self, X: ArrayLike) -> NDArray:
        """(m, d) → (m, k)."""
        return (new_samples(self, X) - self.xbar_) @ self.components_.T

    def predict_proba(self, X: ArrayLike) -> NDArray:
        """The probability of each class, if all are Gaussian with one covariance."""
        return softmax(self._log_odds(X), axis=1)

    def predict(self, X: ArrayLike) -> NDArray:
        best = self._log_odds(X).argmax(axis=1)
        return self.classes_[best]

    def _log_odds(self, X: ArrayLike) -> NDArray:
        """log prior − ½‖z − mean‖², without the ‖z‖² that all classes share."""
        Z = (new_samples(self, X) - self.xbar_) @ self._axes.T
        return Z @ self._placed_means.T + self._log_odds_at_xbar()

    def _log_odds_at_xbar(self) -> NDArray:
        return np.log(self.priors_) - 0.5 * squared_lengths(self._placed_means)

    def _linear_rule(self) -> tuple[NDArray, NDArray]:
        weights = self._placed_means @ self._axes
        offsets = self._log_odds_at_xbar() - weights @ self.xbar_
        if len(weights) == 2:  # only the difference between the two classes matters
            return np.diff(weights, axis=0), np.diff(offsets)
        return weights, offsets
