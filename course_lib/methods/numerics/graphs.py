"""Neighbour graphs for Isomap and LLE, and the errors for a graph that is not connected."""

import warnings
from bisect import bisect_left
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, minimum_spanning_tree
from scipy.spatial import KDTree

from course_lib.methods.numerics import validate
from course_lib.methods.numerics.neighbors import nearest_others

MAX_NEIGHBORS = 1000  # A larger neighbourhood is not local in any sense.


class GraphInPieces(ValueError):
    """The graph has several components, or for LLE closed groups, which cannot share one map."""


def neighbor_matrix(values: NDArray, neighbors: NDArray) -> csr_array:
    """The n × n matrix with values[i, t] in row i, column neighbors[i, t]."""
    n, k = neighbors.shape
    # scipy's graph routines need 32-bit indices.
    columns, row_starts = neighbors.astype(np.int32).ravel(), np.arange(n + 1, dtype=np.int32) * k
    return csr_array((values.flatten(), columns, row_starts), (n, n))


def edge_lengths(distances: NDArray) -> NDArray:
    """A sparse matrix reads 0 as "no edge", so duplicate samples get the least positive length."""
    return np.maximum(distances, np.finfo(float).tiny)


def directed_knn_graph(neighbors: NDArray) -> csr_array:
    """The graph with an edge from each sample to each of its neighbours."""
    return neighbor_matrix(np.ones(neighbors.shape), neighbors)


def symmetric_knn_graph(distances: NDArray, neighbors: NDArray) -> csr_array:
    """The graph that joins two samples if either is a neighbour of the other."""
    graph = neighbor_matrix(edge_lengths(distances), neighbors)
    return graph.maximum(graph.T)


def radius_graph(radius: float, A: NDArray, B: NDArray) -> csr_array:
    """The distances of at most `radius` from the rows of A to those of B."""
    from_tree, to_tree = KDTree(A), KDTree(B)
    # Counting the pairs takes as long as finding them, so it is skipped if all pairs would fit.
    if 8 * len(A) * len(B) > 1e8:
        validate.memory(8 * from_tree.count_neighbors(to_tree, radius), "Use a smaller radius.")
    pairs = from_tree.sparse_distance_matrix(to_tree, radius, output_type="ndarray")
    indices = pairs["i"].astype(np.int32), pairs["j"].astype(np.int32)
    return csr_array((edge_lengths(pairs["v"]), indices), (len(A), len(B)))


def component_sizes(graph: csr_array) -> NDArray:
    return np.bincount(connected_components(graph, directed=False)[1])


def closed_groups(graph: csr_array) -> NDArray:
    """Each sample's closed group, numbered from 0 for the largest, or −1 if it is in none.

    A closed group is a strongly connected component that no edge leaves.
    """
    _, group = connected_components(graph, connection="strong")
    i, j = graph.nonzero()
    sizes = np.bincount(group)
    sizes[group[i][group[i] != group[j]]] = 0
    ranks = np.argsort(np.argsort(-sizes, kind="stable"))
    return np.where(sizes[group] > 0, ranks[group], -1)


def is_connected(neighbors: NDArray, directed: bool) -> bool:
    """Whether the kNN graph has one component or, if it is `directed`, one closed group."""
    graph = directed_knn_graph(neighbors)
    return closed_groups(graph).max() == 0 if directed else len(component_sizes(graph)) == 1


def connected_neighbors(
    X: NDArray, n_neighbors: object, default: int, *, directed: bool = False
) -> tuple[NDArray, NDArray]:
    """The distances and row numbers of each sample's neighbours, such that `is_connected` holds.

    n_neighbors="auto" raises k from `default` as far as needed. Too small an explicit k is refused.
    """
    max_k = min(len(X) - 1, MAX_NEIGHBORS)
    k = min(default, max_k) if n_neighbors == "auto" else n_neighbors
    k = validate.count(k, "n_neighbors", max_k, 'or "auto"')
    distances, neighbors = nearest_others(X, k)
    if is_connected(neighbors, directed):
        return distances, neighbors

    problem = f"With n_neighbors={k}, the graph {describe_groups(directed_knn_graph(neighbors))}."
    min_k = smallest_connecting_k(X, k, directed)
    if min_k is None:
        raise GraphInPieces(f"{problem} No k up to {max_k} joins them: embed each group by itself.")
    works = "works" if directed else "connects it"
    if n_neighbors != "auto":
        raise GraphInPieces(f'{problem} The smallest k that {works} is {min_k}; "auto" finds that.')
    warnings.warn(f"{problem} Using {min_k}, the smallest k that {works}.", stacklevel=4)
    return nearest_others(X, min_k)


def smallest_connecting_k(X: NDArray, too_few: int, directed: bool) -> int | None:
    """The smallest k above `too_few` for which `is_connected` holds, or None if there is none."""
    max_k = min(len(X) - 1, MAX_NEIGHBORS)
    check = partial(is_connected, directed=directed)
    while too_few < max_k:
        k = min(4 * too_few + 1, max_k)
        _, neighbors = nearest_others(X, k)
        if check(neighbors):
            candidates = [neighbors[:, :count] for count in range(k)]
            return bisect_left(candidates, True, too_few + 1, key=check)
        too_few = k
    return None


def connected_radius_graph(X: NDArray, radius: float) -> csr_array:
    graph = radius_graph(radius, X, X)
    if len(component_sizes(graph)) == 1:
        return graph
    problem = f"With radius={radius:g}, the graph {describe_groups(graph)}."
    k = smallest_connecting_k(X, 0, directed=False)
    if k is None:
        raise GraphInPieces(f"{problem} Embed each group by itself.")
    # The longest edge of any spanning tree is a radius that connects the graph.
    knn_graph = symmetric_knn_graph(*nearest_others(X, min(k + 10, len(X) - 1)))
    longest_edge = minimum_spanning_tree(knn_graph).max()
    raise GraphInPieces(f"{problem} A radius of {1.001 * longest_edge:.4g} connects it.")


def describe_groups(graph: csr_array) -> str:
    """The graph's components or, if it has only one, its closed groups."""
    if len(sizes := component_sizes(graph)) > 1:
        return f"falls into {describe_sizes(sizes, 'pieces')}"
    groups = closed_groups(graph)
    listing = describe_sizes(np.bincount(groups[groups >= 0]), "closed groups")
    return f"is connected, but has {listing}, whose members take neighbours only from each other"


def describe_sizes(sizes: NDArray, name: str) -> str:
    largest = ", ".join(map(str, np.sort(sizes)[::-1][:10]))
    return f"{len(sizes)} {name}, of sizes {largest}{', …' if len(sizes) > 10 else ''}"
