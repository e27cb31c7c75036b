"""The bottom eigenvectors of a large sparse matrix, as LLE needs them."""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import cho_solve_banded, cholesky_banded
from scipy.sparse import csr_array, tril
from scipy.sparse.csgraph import reverse_cuthill_mckee
from scipy.sparse.linalg import LinearOperator

from course_lib.methods.linalg import top_eigenpairs
from course_lib.methods.parallel import one_blas_thread
from course_lib.methods.validation import require_memory


def bottom_centered_eigenvectors(M: csr_array, k: int) -> NDArray:
    """For a semidefinite M with M·1 = 0: the k eigenvectors that come after that constant one.

    They are the top eigenvectors of M's inverse on centred vectors. Numbering the samples so that
    neighbours stay close gathers M into a band, which is cheap to invert.
    """
    order = reverse_cuthill_mckee(M, symmetric_mode=True)
    band = lower_band(M[order][:, order])
    band[0] += 1e-12 * band[0].max()  # makes M invertible, and moves no eigenvector
    factor = cholesky_banded(band, overwrite_ab=True, lower=True, check_finite=False)

    def solve(V: NDArray) -> NDArray:
        solved = cho_solve_banded((factor, True), V - V.mean(axis=0), check_finite=False)
        return solved - solved.mean(axis=0)

    inverse = LinearOperator(M.shape, solve, matmat=solve, dtype=float)
    with one_blas_thread():
        return top_eigenpairs(inverse, k)[1][np.argsort(order)]


def lower_band(M: csr_array) -> NDArray:
    """Row r holds the r-th diagonal below the main one."""
    entries = tril(M)
    depths = entries.row - entries.col
    shape = int(depths.max()) + 1, M.shape[0]
    require_memory(shape[0] * shape[1], "Fit on a random subsample, and transform the rest.")
    band = np.zeros(shape, order="F")
    band[depths, entries.col] = entries.data
    return band
