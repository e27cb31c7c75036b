"""Linear discriminant analysis: the axes with most variance between classes, relative to within."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array
from scipy.special import softmax
from sklearn.base import ClassifierMixin
from sklearn.covariance import ledoit_wolf_shrinkage

from course_lib.methods.base import Reducer
from course_lib.methods.numerics import validate
from course_lib.methods.numerics.linalg import (
    center,
    fix_signs,
    reciprocal,
    right_singular_pairs,
    squared_norms,
)
from course_lib.methods.pca import nonzero_eigenpairs, rounding_errors

AXIS_LIMIT = "LDA has at most classes − 1 axes, and no more than X has dimensions"


def lda(X: NDArray, y: NDArray, shrinkage: float | str | None = None) -> "Discriminants":
    """Solve S_b w = λ S_w w for the class numbers y: whiten by S_w, then take the axes of S_b.

    Each scatter matrix is handled through the rows whose outer products add up to it.
    """
    priors = np.bincount(y) / len(y)  # π_c
    residuals, mean = center(X)
    means = class_means(residuals, y)  # the rows μ_c − μ, so S_b = Σ π_c (μ_c − μ)(μ_c − μ)ᵀ
    residuals -= means[y]  # the rows xᵢ − μ_c, whose covariance is S_w
    factors = column_factors(residuals, means)
    residuals *= factors  # After this scaling, the units of the columns do not matter.

    # 1. Whiten within the classes, so that A_w S_w A_wᵀ = I.
    errors = rounding_errors(X) * factors
    A_w, shrinkage = within_class_whitening(residuals, means * factors, errors, shrinkage)
    # 2. If G has the rows √π_c A_w (μ_c − μ), then GᵀG = A_w S_b A_wᵀ. So the SVD of G gives the
    #    eigenvectors e of that matrix, and the roots of its eigenvalues.
    G = np.sqrt(priors)[:, None] * (means * factors @ A_w.T)
    singular_values, e = right_singular_pairs(G)
    rank = len(priors) - 1  # The means average to 0, so S_b has no more positive eigenvalues.
    # 3. Go back to the features: w = A_wᵀ e.
    W = fix_signs(A_w.T @ e[:, :rank]) * factors[:, None]
    return Discriminants(W, singular_values[:rank] ** 2, priors, mean, means, shrinkage)


class Discriminants(NamedTuple):
    W: NDArray  # one axis w in each column
    eigenvalues: NDArray
    priors: NDArray
    mean: NDArray
    centered_means: NDArray
    shrinkage: float


def class_means(X: NDArray, y: NDArray) -> NDArray:
    membership = csr_array((np.ones(len(X)), (y, np.arange(len(X)))))
    return membership @ X / np.bincount(y)[:, None]


def column_factors(residuals: NDArray, means: NDArray) -> NDArray:
    """1 / each column's standard deviation within the classes; 0 for a constant column."""
    deviations = np.sqrt(squared_norms(residuals.T) / len(residuals))
    # A column that separates the classes perfectly has the deviation 0, but needs a large factor.
    return reciprocal(np.maximum(deviations, 1e-6 * np.abs(means).max(axis=0)))


def within_class_whitening(
    residuals: NDArray, means: NDArray, errors: NDArray, shrinkage: float | str | None
) -> tuple[NDArray, float]:
    """A_w = Λ^(−½) Vᵀ for (1 − α) S_w + α I = V Λ Vᵀ, and the shrinkage α.

    S_w is the covariance of the residuals. Their columns are standardised, so I is its diagonal.
    """
    eigenvalues, V = nonzero_eigenpairs(residuals, errors)
    # Directions in which the means differ although no class varies are in the null space of S_w.
    separations, V_null = right_singular_pairs(means - means @ V @ V.T)
    V_null = V_null[:, separations > 1e-4 + errors @ np.abs(V_null)]
    is_unreliable = V_null.size > 0 or len(residuals) < 2 * len(eigenvalues)
    if shrinkage == "auto" or (shrinkage is None and is_unreliable):
        shrinkage = max(ledoit_wolf_shrinkage(residuals, assume_centered=True), 1e-4)
    alpha = float(shrinkage or 0)
    if alpha == 0 and V_null.size > 0:
        raise ValueError("The within-class scatter has no inverse. Use shrinkage above 0, or None.")
    eigenvalues = (1 - alpha) * np.pad(eigenvalues, (0, V_null.shape[1])) + alpha
    return (np.hstack([V, V_null]) / np.sqrt(eigenvalues)).T, alpha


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
    components_ : (d′, d) axes, with wᵀ S_w w = 1 after shrinkage; `scalings_` is its transpose.
    explained_variance_ratio_ : (d′,) each axis's share of the variance between the classes.
    classes_, priors_, means_, xbar_ : the labels, their frequencies and means, and the mean of X.
    coef_, intercept_ : the classifier as a linear rule, a row for each class, or one row for two.
    shrinkage_, n_components_ : the values used.
    """

    def __init__(self, n_components: int | None = None, *, shrinkage: float | str | None = None):
        self.n_components = n_components
        self.shrinkage = shrinkage

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        if self.shrinkage not in (None, "auto", 0, 1):
            validate.scalar(self.shrinkage, "shrinkage", below=1)
        X = validate.has_variance(validate.training_samples(self, X))
        self.classes_, labels = validate.class_labels(y, len(X))
        W, eigenvalues, priors, mean, means, self.shrinkage_ = lda(X, labels, self.shrinkage)
        self.priors_, self.xbar_, self.means_ = priors, mean, means + mean

        n_components = W.shape[1] if self.n_components is None else self.n_components
        self.n_components_ = validate.count(n_components, "n_components", W.shape[1], AXIS_LIMIT)
        self.scalings_, self.components_ = W[:, :n_components], W[:, :n_components].T
        self.explained_variance_ratio_ = eigenvalues[:n_components] / (eigenvalues.sum() or 1)

        # A class scores log prior − ½‖z − its mean‖², without the ‖z‖² that all classes share.
        self._W, self._projected_means = W, means @ W
        self._offsets = np.log(self.priors_) - 0.5 * squared_norms(self._projected_means)
        self.coef_ = self._projected_means @ W.T
        self.intercept_ = self._offsets - self.coef_ @ self.xbar_
        if len(self.classes_) == 2:  # Only the difference between the two scores matters.
            self.coef_, self.intercept_ = np.diff(self.coef_, axis=0), np.diff(self.intercept_)
        return self

    def transform(self, X: ArrayLike) -> NDArray:
        """Project X on the axes, (n, d) → (n, d′)."""
        return (validate.new_samples(self, X) - self.xbar_) @ self.components_.T

    def predict_proba(self, X: ArrayLike) -> NDArray:
        """The probability of each class, if all are Gaussian with one covariance."""
        return softmax(self._class_scores(X), axis=1)

    def predict(self, X: ArrayLike) -> NDArray:
        best = self._class_scores(X).argmax(axis=1)
        return self.classes_[best]

    def _class_scores(self, X: ArrayLike) -> NDArray:
        Z = (validate.new_samples(self, X) - self.xbar_) @ self._W
        return Z @ self._projected_means.T + self._offsets
