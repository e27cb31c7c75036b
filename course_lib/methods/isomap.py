"""Isomap: classical MDS of distances measured along the data, through a neighbour graph."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from sklearn.utils import check_random_state

from course_lib.methods.distances import require_features
from course_lib.methods.gram import GramEmbedding, GramMap
from course_lib.methods.graphs import (
    both_ways,
    connected_neighbors,
    connected_radius_graph,
    pairs_within,
)
from course_lib.methods.linalg import row_blocks
from course_lib.methods.mds import minus_half_squared
from course_lib.methods.neighbors import nearest
from course_lib.methods.parallel import for_each
from course_lib.methods.validation import (
    new_samples,
    require_count,
    require_memory,
    require_number,
    require_variance,
    training_samples,
)

USUAL_NEIGHBORS = 7


def geodesic_distances(graph: csr_array, landmarks: NDArray) -> NDArray:
    """The shortest path from every sample to every landmark, in a symmetric graph: (n, m)."""
    n = graph.shape[0]
    geodesics = np.empty((len(landmarks), n))

    def fill(rows: slice) -> None:
        geodesics[rows] = dijkstra(graph, indices=landmarks[rows])

    for_each("Shortest paths", fill, row_blocks(len(landmarks), n))
    return geodesics if len(landmarks) == n else np.ascontiguousarray(geodesics.T)


def by_way_of(steps: NDArray, entries: NDArray, geodesics: NDArray) -> NDArray:
    """A new sample's paths: one step to an entry point of the graph, then on from there."""
    return (steps[:, None] + geodesics[entries]).min(axis=0)


class Isomap(GramEmbedding):
    """Unroll a curved sheet of data, keeping the distances along it.

    Parameters
    ----------
    n_components : how many axes to keep.
    n_neighbors : a count, or "auto": 7, raised with a warning until the graph is connected.
    radius : join all samples within this distance, instead of the nearest few.
    n_landmarks : measure paths to only this many random samples, run MDS on them, and place the
        rest by their distances to them. Time and memory then grow as n and not as n².
    random_state : chooses the landmarks.

    Attributes
    ----------
    Those of `GramEmbedding` (with landmarks, the eigenvalues belong to the landmarks), and:
    n_neighbors_ : the count used; None with a radius.
    landmarks_ : (m,) their row numbers; every row if n_landmarks is None.
    dist_matrix_ : (n, m) geodesic distances.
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
        self._samples = X = require_features(require_variance(training_samples(self, X))).astype(
            np.float64
        )
        landmarks = self._choose_landmarks(len(X))
        n, m = len(X), len(landmarks)
        k = require_count(self.n_components, "n_components", m, f"MDS gets {m} samples")
        advice = "Use fewer landmarks." if m < n else "Use n_landmarks=300, or a random subsample."
        require_memory(2 * n * m, advice)

        G = geodesic_distances(self._graph(X), landmarks)
        self._adopt(GramMap(minus_half_squared(G if m == n else G[landmarks]), k), k)
        if m < n:
            self.embedding_ = self._map.place(minus_half_squared(G))
        self.landmarks_, self.dist_matrix_ = landmarks, G
        return self

    def transform(self, X: ArrayLike) -> NDArray:
        """Place new samples, one a row. They enter the graph through their neighbours."""
        X = new_samples(self, X)
        entries = self._entry_points(X)
        Z = np.empty((len(X), self.n_components_))
        for rows in row_blocks(len(X), len(self.landmarks_)):
            G = np.array([by_way_of(*entry, self.dist_matrix_) for entry in entries[rows]])
            Z[rows] = self._map.place(minus_half_squared(G))
        return Z

    def _choose_landmarks(self, n: int) -> NDArray:
        m = n if self.n_landmarks is None else require_count(self.n_landmarks, "n_landmarks")
        return np.sort(check_random_state(self.random_state).permutation(n)[:m])

    def _graph(self, X: NDArray) -> csr_array:
        self.n_neighbors_: int | None = None
        if self.radius is not None:
            if self.n_neighbors not in ("auto", None):
                raise ValueError("Give either n_neighbors or radius, not both.")
            return connected_radius_graph(X, require_number(self.radius, "radius"))
        distances, neighbors = connected_neighbors(X, self.n_neighbors, USUAL_NEIGHBORS)
        self.n_neighbors_ = neighbors.shape[1]
        return both_ways(distances, neighbors)

    def _entry_points(self, X: NDArray) -> list[tuple[NDArray, NDArray]]:
        """For each new sample, the distances to its neighbours and their row numbers."""
        entries = list(zip(*nearest(X, self._samples, self.n_neighbors_ or 1), strict=True))
        if self.radius is not None:  # a sample with nothing in reach keeps its single nearest
            near = pairs_within(self.radius, X, self._samples)
            for i in np.flatnonzero(np.diff(near.indptr)):
                row = slice(*near.indptr[i : i + 2])
                entries[i] = near.data[row], near.indices[row]
        return entries
