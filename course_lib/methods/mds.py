"""Classical multidimensional scaling: coordinates from a table of distances."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils import Tags

from course_lib.methods.distances import (
    ROUNDING,
    distance_table,
    distances_between,
    require_features,
)
from course_lib.methods.gram import GramEmbedding, GramMap, LinearMap, center_in_place
from course_lib.methods.validation import (
    new_samples,
    require_count,
    require_memory,
    require_variance,
    training_samples,
)


def minus_half_squared(D: NDArray) -> NDArray:
    """−½ D², which centring turns into inner products."""
    K = np.square(D, dtype=np.float64)
    K *= -0.5
    return K


def double_center(D: NDArray) -> NDArray:
    """The inner products B = −½ H D² H of centred points whose distances are D."""
    K = minus_half_squared(D)
    return center_in_place(K, K.mean(axis=0))


class ClassicalMDS(GramEmbedding):
    """Place samples so that their inner products match those that their distances imply.

    Parameters
    ----------
    n_components : how many axes to keep.
    metric : "precomputed" if X is an (n, n) table of distances; otherwise one of `METRICS` in
        distances.py, measured between the rows of X.
    metric_params : for example {"p": 3} with "minkowski".

    The attributes are those of `GramEmbedding`. A negative eigenvalue in `spectrum()` means that no
    points have exactly these distances.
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
        if self.metric == "euclidean" and not self.metric_params:
            self._adopt(LinearMap(require_features(require_variance(X)), k), k)
            return self
        D = require_variance(distance_table(X, self.metric, self.metric_params))
        self._samples = None if self.metric == "precomputed" else X.copy()
        self._adopt(GramMap(minus_half_squared(D), k, D.dtype), k)
        return self

    def transform(self, X: ArrayLike) -> NDArray:
        """Place new samples, (m, d) → (m, k).

        If the metric is "precomputed", X holds their distances to the fitted samples, (m, n).
        """
        X = new_samples(self, X)
        if isinstance(self._map, LinearMap):
            return self._map.place(X)
        if self._samples is not None:
            require_memory(2 * len(X) * len(self._samples), "Transform fewer samples at a time.")
            X = distances_between(X, self._samples, self.metric, self.metric_params)
        elif X.min() < -ROUNDING * X.max():
            raise ValueError(
                "X must hold distances to the fitted samples, but has negative values."
            )
        return self._map.place(minus_half_squared(X))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = tags.input_tags.positive_only = self.metric == "precomputed"
        return tags
