"""What the transformers share of scikit-learn's interface."""

from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from course_lib.methods.numerics import validate
from course_lib.methods.numerics.distances import distances_between


class Reducer(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    n_components_: int

    @property
    def _n_features_out(self) -> int:
        return self.n_components_


class LinearMetric(Reducer):
    """An estimator whose result is a matrix A.

    Attributes
    ----------
    components_ : A, (d′, d).
    metric_ : M = AᵀA, (d, d).
    n_components_ : d′
    """

    components_: NDArray

    @property
    def metric_(self) -> NDArray:
        check_is_fitted(self)
        return self.components_.T @ self.components_

    def transform(self, X: ArrayLike) -> NDArray:
        """Ax for every sample, (n, d) → (n, d′): Euclidean distance there is the learned one."""
        return validate.new_samples(self, X) @ self.components_.T

    def distances(self, X: ArrayLike, Y: ArrayLike | None = None) -> NDArray:
        """The learned distance from every row of X to every row of Y, or of X itself."""
        X, Y = validate.new_samples(self, X), validate.new_samples(self, X if Y is None else Y)
        validate.memory(len(X) * len(Y))
        return distances_between(X @ self.components_.T, Y @ self.components_.T)
