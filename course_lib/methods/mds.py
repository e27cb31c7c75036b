"""Classical multidimensional scaling: coordinates from a distance matrix."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils import Tags

from course_lib.methods.gram_embedding import GramEmbedding, KernelProjection, PCAProjection
from course_lib.methods.numerics import validate
from course_lib.methods.numerics.distances import distance_matrix, distances_between
from course_lib.methods.numerics.linalg import double_center, fix_signs, is_positive, top_eigenpairs


def classical_mds(D: NDArray, n_components: int) -> tuple[NDArray, NDArray]:
    """Coordinates Z, (n, d′), for points with the distances D, and their inner products B, (n, n).

    Only a positive eigenvalue has a square root, so Z can have fewer columns than were asked for.
    """
    B = double_center(D)  # B = −½ H D⁽²⁾ H, with each entry of D squared: eq. 10.10
    eigenvalues, V = top_eigenpairs(B, n_components)  # B = V Λ Vᵀ
    keep = is_positive(eigenvalues)
    Z = V[:, keep] * np.sqrt(eigenvalues[keep])  # Z = V Λ^½, eq. 10.12
    return fix_signs(Z), B


def distances_to_kernel(D: NDArray) -> NDArray:
    """K = −½ D⁽²⁾. MDS is kernel PCA with this K, so it embeds new samples in the same way."""
    K = np.square(D, dtype=np.float64)
    K *= -0.5
    return K


def mds_projection(Z: NDArray, B: NDArray, dtype: np.dtype) -> KernelProjection:
    """The out-of-sample extension for a result of `classical_mds`, whose D had this dtype."""
    mean_squared_distances = B.diagonal() + B.trace() / len(B)  # of each column, eq. 10.8
    return KernelProjection(Z, B, -0.5 * mean_squared_distances, dtype)


class ClassicalMDS(GramEmbedding):
    """Place samples so that their inner products match those that their distances imply.

    Parameters
    ----------
    n_components : how many axes to keep.
    metric : "precomputed" if X is an (n, n) distance matrix; otherwise one of `METRICS` in
        numerics/distances.py, measured between the rows of X.
    metric_params : for example {"p": 3} with "minkowski".

    For "euclidean", the result of `classical_mds` equals the PCA scores, so it is computed by PCA.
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
        X = validate.training_samples(self, X)
        n = len(X)
        n_components = validate.count(self.n_components, "n_components", n, f"X has {n} samples")
        if self.metric == "euclidean" and not self.metric_params:
            # MDS of Euclidean distances gives the PCA scores, and PCA needs no n × n matrix.
            X = validate.not_distances(validate.has_variance(X))
            self._store(PCAProjection(X, n_components), n_components)
            return self
        D = validate.has_variance(distance_matrix(X, self.metric, self.metric_params))
        Z, B = classical_mds(D, n_components)
        self._samples = None if self.metric == "precomputed" else X.copy()
        self._store(mds_projection(Z, B, D.dtype), n_components)
        return self

    def transform(self, X: ArrayLike) -> NDArray:
        """Embed new samples, (n_new, d) → (n_new, d′).

        If the metric is "precomputed", X holds their distances to the fitted samples, (n_new, n).
        """
        X = validate.new_samples(self, X)
        if isinstance(self._projection, PCAProjection):
            return self._projection.transform(X)
        if self._samples is not None:
            validate.memory(2 * len(X) * len(self._samples), "Transform fewer samples at a time.")
            X = distances_between(X, self._samples, self.metric, self.metric_params)
        elif X.min() < -validate.RELATIVE_TOLERANCE * X.max():
            raise ValueError(
                "X must hold distances to the fitted samples, but has negative values."
            )
        return self._projection.transform(distances_to_kernel(X))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = tags.input_tags.positive_only = self.metric == "precomputed"
        return tags
