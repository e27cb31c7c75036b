"""Classical multidimensional scaling: coordinates from a table of distances."""

import warnings
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from course_lib.methods.distances import distance_table, distances_between, require_features
from course_lib.methods.linalg import center, leading_signs, right_singular_pairs, top_eigenpairs
from course_lib.methods.validation import new_samples, require_count, training_samples


def double_center(D: NDArray) -> NDArray:
    """The inner products B = −½ H D² H of centred points whose distances are D."""
    B = np.square(D, dtype=np.float64)
    B -= B.mean(axis=1, keepdims=True)
    B -= B.mean(axis=0, keepdims=True)
    B *= -0.5
    return B


def is_positive(eigenvalues: NDArray) -> NDArray:
    """Which eigenvalues stand above the rounding error of the largest."""
    return eigenvalues > 1e-12 * eigenvalues.max()


def coordinates(eigenvalues: NDArray, eigenvectors: NDArray) -> NDArray:
    """Z = V √Λ. Only a positive eigenvalue has a square root, so only it gives an axis."""
    keep = is_positive(eigenvalues)
    return eigenvectors[:, keep] * np.sqrt(eigenvalues[keep])


class ClassicalMDS(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """Place samples so that their inner products match those that their distances imply.

    Parameters
    ----------
    n_components : how many axes to keep. If fewer eigenvalues are positive, those are kept, with
        a warning.
    metric : "precomputed" if X is an (n, n) table of distances; otherwise one of `METRICS` in
        distances.py, measured between the rows of X.
    metric_params : for example {"p": 3} with "minkowski".

    Attributes
    ----------
    embedding_ : (n, k), each column with its largest entry positive.
    eigenvalues_ : (k,), those of the axes kept; `spectrum()` gives all n.
    n_components_ : k
    """

    def __init__(
        self, n_components: int = 2, *, metric: str = "euclidean", metric_params: dict | None = None
    ):
        self.n_components = n_components
        self.metric = metric
        self.metric_params = metric_params

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Embed X: samples (n, d), or distances (n, n) if the metric is "precomputed"."""
        X = training_samples(self, X)
        k = require_count(self.n_components, "n_components", len(X), f"X has {len(X)} samples")
        if (X[0] == X).all() and (self.metric != "precomputed" or not X.any()):
            raise ValueError("Every distance is 0: there is nothing to embed.")

        self._training = X.astype(np.float64)
        Z = self._embed_by_pca(k) if self._is_pca() else self._embed_table(k)
        self.embedding_ = Z * leading_signs(Z.T)
        self.eigenvalues_ = (Z**2).sum(axis=0)
        self.n_components_ = self._n_features_out = Z.shape[1]
        if self.n_components_ < k:
            self._warn_of_missing_axes()
        return self

    def fit_transform(self, X: ArrayLike, y: object = None) -> NDArray:
        """Embed X and return its coordinates, (n, k)."""
        return self.fit(X).embedding_.copy()

    def transform(self, X: ArrayLike) -> NDArray:
        """Place new samples, (m, d) → (m, k): z = Λ⁻¹ Zᵀ b, for their inner products b.

        If the metric is "precomputed", X holds their distances to the fitted samples, (m, n).
        """
        X = new_samples(self, X)
        to_coordinates = self.embedding_ / self.eigenvalues_
        if self._is_pca():
            training, mean = center(self._training)
            return (X - mean) @ (training.T @ to_coordinates)
        if self.metric != "precomputed":
            X = distances_between(X, self._training, self.metric, self.metric_params)
        squared = X**2 - self._mean_squared_distances
        return -0.5 * (squared - squared.mean(axis=1, keepdims=True)) @ to_coordinates

    def spectrum(self) -> NDArray:
        """All n eigenvalues of B, descending. A negative one means: not Euclidean distances."""
        check_is_fitted(self)
        if self._is_pca():
            eigenvalues = np.linalg.svdvals(center(self._training)[0]) ** 2
            return np.pad(eigenvalues, (0, len(self._training) - len(eigenvalues)))
        return np.linalg.eigvalsh(double_center(self._distances()))[::-1]

    def _is_pca(self) -> bool:
        return self.metric == "euclidean" and not self.metric_params

    def _distances(self) -> NDArray:
        return distance_table(self._training, self.metric, self.metric_params)

    def _embed_table(self, k: int) -> NDArray:
        D = self._distances()
        self._mean_squared_distances = np.einsum("ij,ij->j", D, D) / len(D)
        return coordinates(*top_eigenpairs(double_center(D), k))

    def _embed_by_pca(self, k: int) -> NDArray:
        """For Euclidean distances B = X Xᵀ, so Z is the PCA scores and no table is needed."""
        X_centered, _ = center(require_features(self._training))
        singular_values, axes = right_singular_pairs(X_centered)
        return X_centered @ axes[:k][is_positive(singular_values[:k] ** 2)].T

    def _warn_of_missing_axes(self) -> None:
        eigenvalues = self.spectrum()
        message = (
            f"Only {self.n_components_} of the {self.n_components} axes asked for have a positive "
            f"eigenvalue, so the embedding has {self.n_components_} columns."
        )
        if eigenvalues[-1] < -1e-9 * eigenvalues[0]:
            message += f" The distances are not Euclidean: one eigenvalue is {eigenvalues[-1]:.4g}."
        warnings.warn(message, stacklevel=3)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = tags.input_tags.positive_only = self.metric == "precomputed"
        return tags
