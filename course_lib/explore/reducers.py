"""The methods as they are set up for an unknown table, in the comparison and in its explorer."""

import warnings
from collections.abc import Callable
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.random_projection import GaussianRandomProjection

from course_lib.language import Text, tr
from course_lib.methods.isomap import Isomap
from course_lib.methods.kernel_pca import KernelPCA, median_gamma
from course_lib.methods.lda import LDA
from course_lib.methods.lle import LLE
from course_lib.methods.lmnn import LMNN
from course_lib.methods.mds import ClassicalMDS
from course_lib.methods.nca import NCA
from course_lib.methods.numerics.graphs import GraphInPieces
from course_lib.methods.pca import PCA

LANDMARKS = 200
MAX_DIRECT_FEATURES = 100  # with more, a slow method works on the first principal components
PRE_PCA_COMPONENTS = 50


class Settings(NamedTuple):
    k: int  # dimensions to keep
    neighbors: int = 15
    gamma_factor: float = 1  # multiplies the default γ, which comes from the median distance


class Method(NamedTuple):
    name: Text
    make: Callable[[Settings, NDArray], BaseEstimator]
    max_rows: int | None = None  # a slow method is fitted on at most this many rows
    needs_classes: bool = False
    is_nested: bool = True  # whether a fit with fewer axes equals the first axes of a larger fit


RANDOM = Method(
    Text("random projection", "随机投影"),
    lambda settings, X: GaussianRandomProjection(settings.k, random_state=0),
)
# The simplest to explain and to apply come first. With Euclidean distances, MDS would repeat PCA.
METHODS = {
    "pca": Method(Text("PCA", "PCA"), lambda settings, X: PCA(settings.k)),
    "lda": Method(Text("LDA", "LDA"), lambda settings, X: LDA(), needs_classes=True),
    "nca": Method(
        Text("NCA", "NCA"), lambda settings, X: NCA(settings.k, max_iter=30), 1000, True, False
    ),
    "lmnn": Method(
        Text("LMNN", "LMNN"), lambda settings, X: LMNN(settings.k, max_iter=30), 500, True, False
    ),
    "mds": Method(
        Text("MDS (Manhattan)", "MDS（曼哈顿距离）"),
        lambda settings, X: ClassicalMDS(settings.k, metric="manhattan"),
        1000,
    ),
    "kernel_pca": Method(
        Text("kernel PCA", "核 PCA"),
        lambda settings, X: KernelPCA(settings.k, gamma=settings.gamma_factor * median_gamma(X)),
        1000,
    ),
    "isomap": Method(
        Text("Isomap", "Isomap"),
        lambda settings, X: Isomap(
            settings.k, n_neighbors=settings.neighbors, n_landmarks=LANDMARKS
        ),
        2000,
    ),
    "lle": Method(
        Text("LLE", "LLE"),
        lambda settings, X: LLE(settings.k, n_neighbors=settings.neighbors),
        1000,
    ),
}


class Reduction(TransformerMixin, BaseEstimator):
    """A method and its hyperparameters, limited to suit the table's size and a laptop's speed."""

    def __init__(self, method: Method, settings: Settings):
        self.method = method
        self.settings = settings

    def fit(self, X: NDArray, y: NDArray | None = None) -> Self:
        rows = np.random.default_rng(0).permutation(len(X))[: self.method.max_rows]
        X, y = X[rows], None if y is None else y[rows]
        self.steps_ = []
        # Warnings about too few axes or about no convergence are hidden, because the measures
        # already show their effect.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            if self.method.max_rows and X.shape[1] > MAX_DIRECT_FEATURES:
                self.steps_.append(PCA(min(PRE_PCA_COMPONENTS, len(X) - 1)).fit(X))
                X = self.steps_[0].transform(X)
            settings = self.settings._replace(
                k=min(self.settings.k, len(X) - 1, X.shape[1]),
                neighbors=min(self.settings.neighbors, len(X) - 1),
            )
            self.steps_.append(self.method.make(settings, X).fit(X, y))
        return self

    def transform(self, X: NDArray) -> NDArray:
        for step in self.steps_:
            X = step.transform(X)
        return X[:, : self.settings.k]


def has_dominant_class(y: NDArray) -> bool:
    """Whether one class is so large that plain accuracy would reward ignoring the others."""
    return bool(np.bincount(y).max() > 2 / 3 * len(y))


def explain_failure(error: Exception, settings: Settings) -> str:
    """Why a method did not run. The errors that we expect are translated."""
    if isinstance(error, GraphInPieces):
        return tr(
            f"With {settings.neighbors} neighbours, the graph falls into separate groups, and "
            "nothing relates their places.",
            f"取 {settings.neighbors} 个近邻时，近邻图断成了互不相连的几块，"
            "无法确定它们的相对位置。",
        )
    return str(error)
