"""Isomap: classical MDS of distances measured along the data, through a neighbour graph."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from sklearn.utils import check_random_state

from course_lib.methods.gram_embedding import GramEmbedding
from course_lib.methods.mds import classical_mds, distances_to_kernel, mds_projection
from course_lib.methods.numerics import graphs, validate
from course_lib.methods.numerics.blocks import for_each_block, row_blocks
from course_lib.methods.numerics.neighbors import nearest_neighbors

DEFAULT_NEIGHBORS = 7


def isomap(
    X: NDArray, n_components: int, n_neighbors: object, radius: float | None, landmarks: NDArray
) -> tuple[NDArray, NDArray, NDArray, int | None]:
    """Isomap (figure 10.8): a neighbour graph, its shortest paths, and classical MDS.

    Paths are measured to the rows in `landmarks`; in plain Isomap, these are all rows. It returns
    Z and B as `classical_mds` does, the geodesic distances D, and the k used.
    """
    # 1. Join each sample to its k nearest neighbours, or to all samples within the radius.
    if radius is None:
        distances, neighbors = graphs.connected_neighbors(X, n_neighbors, DEFAULT_NEIGHBORS)
        graph, k = graphs.symmetric_knn_graph(distances, neighbors), neighbors.shape[1]
    else:
        graph, k = graphs.connected_radius_graph(X, radius), None
    # 2. The shortest paths in that graph estimate the distances along the manifold.
    D = geodesic_distances(graph, landmarks)
    # 3. Classical MDS turns those distances into coordinates.
    Z, B = classical_mds(D if len(landmarks) == len(X) else D[landmarks], n_components)
    return Z, B, D, k


def geodesic_distances(graph: csr_array, landmarks: NDArray) -> NDArray:
    """The shortest path from every sample to every landmark in a symmetric graph."""
    n = graph.shape[0]
    D = np.empty((len(landmarks), n))

    def fill(rows: slice) -> None:
        D[rows] = dijkstra(graph, indices=landmarks[rows])

    for_each_block("Shortest paths", fill, row_blocks(len(landmarks), n))
    return D if len(landmarks) == n else np.ascontiguousarray(D.T)


def geodesics_to_new_points(distances: NDArray, neighbors: NDArray, D: NDArray) -> NDArray:
    """gᵢ = minⱼ (‖x − xⱼ‖ + dⱼᵢ), where j runs over the neighbours of a new sample x."""
    return (distances[:, None] + D[neighbors]).min(axis=0)


class Isomap(GramEmbedding):
    """Unroll a curved sheet of data, keeping the distances along it.

    Parameters
    ----------
    n_components : how many axes to keep.
    n_neighbors : a count, or "auto": 7, raised with a warning until the graph is connected.
    radius : join all samples within this distance, instead of the nearest few.
    n_landmarks : measure paths to only this many random samples, run MDS on them, and embed the
        rest by their distances to them. Time and memory then grow as n and not as n².
    random_state : chooses the landmarks.

    Attributes
    ----------
    Those of `GramEmbedding` (with landmarks, the eigenvalues belong to the landmarks), and:
    n_neighbors_ : the count used; None with a radius.
    landmarks_ : (n_landmarks,) their row numbers; every row if n_landmarks is None.
    dist_matrix_ : (n, n_landmarks) geodesic distances.
    """

    def __init__(
        self,
        n_components: int = 2,
        *,
        n_neighbors: int | str | None = "auto",
        radius: float | None = None,
        n_landmarks: int | None = None,
        random_state: int | None = 0,
    ):
        self.n_components = n_components
        self.n_neighbors = n_neighbors
        self.radius = radius
        self.n_landmarks = n_landmarks
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        X = validate.has_variance(validate.training_samples(self, X))
        self._samples = X = validate.not_distances(X).astype(np.float64)
        n = len(X)
        count = n if self.n_landmarks is None else validate.count(self.n_landmarks, "n_landmarks")
        landmarks = np.sort(check_random_state(self.random_state).permutation(n)[:count])
        count = len(landmarks)
        reason = f"MDS gets {count} samples"
        n_components = validate.count(self.n_components, "n_components", count, reason)
        advice = "Use n_landmarks=300, or a random subsample."
        validate.memory(2 * n * count, "Use fewer landmarks." if count < n else advice)
        if self.radius is not None and self.n_neighbors not in ("auto", None):
            raise ValueError("Give either n_neighbors or radius, not both.")
        radius = None if self.radius is None else validate.scalar(self.radius, "radius")

        Z, B, D, self.n_neighbors_ = isomap(X, n_components, self.n_neighbors, radius, landmarks)
        self._store(mds_projection(Z, B, D.dtype), n_components)
        if count < n:
            self.embedding_ = self._projection.transform(distances_to_kernel(D))
        self.landmarks_, self.dist_matrix_ = landmarks, D
        return self

    def transform(self, X: ArrayLike) -> NDArray:
        """Embed new samples, (n_new, d) → (n_new, d′), by paths that start at their neighbours."""
        X = validate.new_samples(self, X)
        edges = self._edges_to_graph(X)
        Z = np.empty((len(X), self.n_components_))
        for rows in row_blocks(len(X), len(self.landmarks_)):
            G = np.array([geodesics_to_new_points(*row, self.dist_matrix_) for row in edges[rows]])
            Z[rows] = self._projection.transform(distances_to_kernel(G))
        return Z

    def _edges_to_graph(self, X: NDArray) -> list[tuple[NDArray, NDArray]]:
        """For each new sample, the distances to its neighbours and their row numbers."""
        edges = list(zip(*nearest_neighbors(X, self._samples, self.n_neighbors_ or 1), strict=True))
        if self.radius is not None:  # A sample with nothing within the radius keeps its nearest.
            graph = graphs.radius_graph(self.radius, X, self._samples)
            for i in np.flatnonzero(np.diff(graph.indptr)):
                row = slice(*graph.indptr[i : i + 2])
                edges[i] = graph.data[row], graph.indices[row]
        return edges
