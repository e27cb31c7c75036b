"""Working through a large matrix in blocks of rows, on all cores and with a progress bar."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist
from threadpoolctl import ThreadpoolController

from course_lib.methods.numerics.linalg import squared_norms
from course_lib.workers import thread_map

CACHE_ENTRIES = 2**16  # A block of this size stays in the processor's cache.
Block = TypeVar("Block")
Result = TypeVar("Result")


def row_blocks(stop: int, row_length: int, entries: int = 2**20, start: int = 0) -> list[slice]:
    """Cut the rows from start to stop into blocks of about this many entries."""
    # A product with fewer than 64 rows is slow, so long rows may take up to 8 times the entries.
    step = max(1, min(max(entries // row_length, 64), 8 * entries // row_length, 4096))
    return [slice(first, min(first + step, stop)) for first in range(start, stop, step)]


class SquaredDistances:
    """Squared Euclidean distances from the rows of A to those of B, one block at a time.

    ‖a − b‖² = ‖a‖² − 2 a·b + ‖b‖² is one fast matrix product. It is inaccurate where the result is
    tiny next to ‖a‖², so those few entries are computed again from the differences a − b,
    unless no entry can be off by more than about `tolerance`.
    """

    def __init__(self, A: NDArray, B: NDArray, tolerance: float = 0):
        self._A, self._B = A, B
        self._left, self._right = augmented_rows(A, B)
        self._is_accurate = 1e-15 * (self._left[:, -1].max() + self._right[:, -2].max()) < tolerance

    def block(self, rows: slice, columns: slice = slice(None)) -> NDArray:
        A, B = self._A[rows], self._B[columns]
        squared = self._left[rows] @ self._right[columns].T
        if self._is_accurate:
            return squared
        inaccurate = np.flatnonzero(squared <= 1e-5 * self._left[rows, -1:])
        if len(inaccurate) > squared.size / 20:
            return cdist(A, B, "sqeuclidean")
        i, j = np.divmod(inaccurate, len(B))
        squared[i, j] = paired_squared_distances(A, i, B, j)
        return squared


def augmented_rows(A: NDArray, B: NDArray, dtype: type = np.float64) -> tuple[NDArray, NDArray]:
    """Rows (−2a, 1, ‖a‖²) and (b, ‖b‖², 1), whose inner product is ‖a − b‖².

    The origin is the mean of B. For float32, whose range is small, the unit is the largest entry.
    """
    mean, d = B.mean(axis=0), B.shape[1]
    unit = 1.0 if dtype is np.float64 else max(A.max(), -A.min(), B.max(), -B.min()) or 1.0
    left, right = np.ones((len(A), d + 2), dtype), np.ones((len(B), d + 2), dtype)
    for X, augmented, norm_column in [(A, left, -1), (B, right, -2)]:
        for rows in row_blocks(len(X), d, CACHE_ENTRIES):
            augmented[rows, :d] = (X[rows] - mean) * (1 / unit)
        augmented[:, norm_column] = squared_norms(augmented[:, :d])
    left[:, :d] *= -2
    return left, right


def paired_squared_distances(A: NDArray, i: NDArray, B: NDArray, j: NDArray) -> NDArray:
    """‖A[i] − B[j]‖² for each pair of row numbers."""
    squared = np.empty(len(i))
    for pairs in row_blocks(len(i), A.shape[1], CACHE_ENTRIES):
        squared[pairs] = squared_norms(A[i[pairs]] - B[j[pairs]])
    return squared


@cache
def blas() -> tuple[ThreadpoolController, int]:
    """The linear algebra libraries, and the threads that the user's settings allow, up to 8."""
    libraries = ThreadpoolController().select(user_api="blas")
    threads = max((library["num_threads"] for library in libraries.info()), default=1)
    return libraries, min(threads, 8)


def one_blas_thread() -> AbstractContextManager:
    """Limit numpy's and scipy's own threads, which would compete with ours for the cores."""
    return blas()[0].limit(limits=1)


def parallel_map(
    work: Callable[[Block], Result], blocks: Sequence[Block], title: str = ""
) -> Iterator[Result]:
    """Like map, on all cores. Threads are enough, because numpy releases the interpreter's lock."""
    threads = min(blas()[1], len(blocks) // 2)
    if threads < 2:
        yield from thread_map(work, blocks, 0, title)
        return
    with one_blas_thread():
        yield from thread_map(work, blocks, threads, title)


def for_each_block(title: str, work: Callable[[Block], None], blocks: Sequence[Block]) -> None:
    """Do the work for every block, with a progress bar if it takes long."""
    list(parallel_map(work, blocks, title))
