"""Locally linear embedding: keep the weights that reconstruct each sample from its neighbours."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import eye_array

from course_lib.methods.base import Reducer
from course_lib.methods.numerics import graphs, validate
from course_lib.methods.numerics.blocks import for_each_block, row_blocks
from course_lib.methods.numerics.linalg import fix_signs
from course_lib.methods.numerics.neighbors import nearest_neighbors
from course_lib.methods.numerics.sparse_eigen import bottom_eigenvectors

DEFAULT_NEIGHBORS = 12


def lle(
    X: NDArray, n_components: int, n_neighbors: object, reg: float
) -> tuple[NDArray, float, int]:
    """The embedding Z, (n, d′), its reconstruction error tr(Zᵀ M Z), and the k used."""
    # 1. Find each sample's k nearest neighbours, with a k for which their graph is connected.
    _, neighbors = graphs.connected_neighbors(X, n_neighbors, DEFAULT_NEIGHBORS, directed=True)
    n, k = neighbors.shape
    require_memory_for_M(n, k)
    # 2. Row i of the sparse matrix W reconstructs xᵢ from its neighbours (eq. 10.27).
    W = graphs.neighbor_matrix(reconstruction_weights(X, X, neighbors, reg), neighbors)
    # 3. Find the Z that the same weights reconstruct best (eq. 10.29).
    identity = eye_array(n, format="csr")
    M = (identity - W).T @ (identity - W)  # eq. 10.30
    Z = bottom_eigenvectors(M.tocsr(), n_components)  # v₂, v₃, …, because v₁ is constant
    error = ((Z - W @ Z) ** 2).sum()
    return fix_signs(Z), float(error), k


def reconstruction_weights(points: NDArray, X: NDArray, neighbors: NDArray, reg: float) -> NDArray:
    """w = C⁻¹1 / (1ᵀC⁻¹1) for each point and its k neighbours in X (eq. 10.28), one w a row."""
    n, k = neighbors.shape
    weights = np.empty((n, k))

    def solve(rows: slice) -> None:
        offsets = points[rows, None] - X[neighbors[rows]]  # oⱼ = x − xⱼ
        C = offsets @ offsets.mT  # one local Gram matrix, (k, k), for each point
        # With more neighbours than features C is singular, so add a little to its diagonal.
        trace = np.trace(C, axis1=1, axis2=2)
        C += reg * np.where(trace > 0, trace, 1)[:, None, None] * np.eye(k)
        weights[rows] = np.linalg.solve(C, np.ones(k))

    for_each_block("Weights", solve, row_blocks(n, k * (k + X.shape[1])))
    return weights / weights.sum(axis=1, keepdims=True)


def require_memory_for_M(n: int, k: int) -> None:
    """M has an entry for every two samples that are neighbours of a third."""
    validate.memory(3 * n * min(n, k**2), "Use fewer neighbours, or a random subsample.")


class LLE(Reducer):
    """Find weights that reconstruct each sample, then coordinates that the same weights suit.

    Parameters
    ----------
    n_components : how many axes to keep.
    n_neighbors : a count, or "auto": 12, raised with a warning until the graph is connected
        and has only one closed group (samples that take neighbours only from each other).
    reg : the fraction of its trace that is added to the diagonal of each local Gram matrix.

    Attributes
    ----------
    embedding_ : (n, d′) unit eigenvectors. Equal rows of X count once, and get equal coordinates.
    reconstruction_error_ : the sum of their eigenvalues.
    n_neighbors_, n_components_ : the numbers used.
    """

    def __init__(
        self, n_components: int = 2, *, n_neighbors: int | str = "auto", reg: float = 1e-3
    ):
        self.n_components = n_components
        self.n_neighbors = n_neighbors
        self.reg = reg

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        X = validate.has_variance(validate.training_samples(self, X))
        X = validate.not_distances(X).astype(np.float64)
        # A duplicate would reconstruct a sample perfectly, and say nothing about where it lies.
        X, distinct_row = np.unique(X, axis=0, return_inverse=True)
        n, reg = len(X), validate.scalar(self.reg, "reg")
        reason = f"X has {n} distinct samples"
        n_components = validate.count(self.n_components, "n_components", n - 1, reason)
        if isinstance(self.n_neighbors, int):  # This refuses too large a k before the long search.
            require_memory_for_M(n, self.n_neighbors)

        Z, error, k = lle(X, n_components, self.n_neighbors, reg)
        self._samples, self._coordinates = X, Z
        self.embedding_, self.reconstruction_error_ = Z[distinct_row.ravel()], error
        self.n_neighbors_, self.n_components_ = k, n_components
        return self

    def fit_transform(self, X: ArrayLike, y: object = None) -> NDArray:
        return self.fit(X).embedding_.copy()

    def transform(self, X: ArrayLike) -> NDArray:
        """Apply each new sample's reconstruction weights to its neighbours' coordinates."""
        X = validate.new_samples(self, X)
        distances, neighbors = nearest_neighbors(X, self._samples, self.n_neighbors_)
        weights = reconstruction_weights(X, self._samples, neighbors, self.reg)
        # A sample that was fitted must get its own coordinates back, so it has all the weight.
        weights[distances[:, 0] == 0] = np.eye(1, self.n_neighbors_)
        return np.einsum("ij,ijl->il", weights, self._coordinates[neighbors])
