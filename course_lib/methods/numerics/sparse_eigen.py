"""The bottom eigenvectors of a large sparse matrix, as LLE needs them."""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import cho_solve_banded, cholesky_banded
from scipy.sparse import csr_array, tril
from scipy.sparse.csgraph import reverse_cuthill_mckee
from scipy.sparse.linalg import LinearOperator

from course_lib.methods.numerics import validate
from course_lib.methods.numerics.blocks import one_blas_thread
from course_lib.methods.numerics.linalg import top_eigenpairs


def bottom_eigenvectors(M: csr_array, count: int) -> NDArray:
    """The eigenvectors v₂, v₃, … of a positive semidefinite M whose bottom one, v₁, is constant.

    They are the top eigenvectors of M's inverse on centred vectors. Renumbering the samples so that
    neighbours get close numbers makes M a band matrix, which is cheap to invert.
    """
    order = reverse_cuthill_mckee(M, symmetric_mode=True)
    lower = tril(M[order][:, order])
    offsets = lower.row - lower.col
    shape = int(offsets.max()) + 1, M.shape[0]
    validate.memory(shape[0] * shape[1], "Fit on a random subsample, and transform the rest.")
    band = np.zeros(shape, order="F")  # Row r holds the r-th diagonal below the main one.
    band[offsets, lower.col] = lower.data
    band[0] += 1e-12 * band[0].max()  # This makes M invertible, and changes no eigenvector.
    factor = cholesky_banded(band, overwrite_ab=True, lower=True, check_finite=False)

    def solve(V: NDArray) -> NDArray:
        solved = cho_solve_banded((factor, True), V - V.mean(axis=0), check_finite=False)
        return solved - solved.mean(axis=0)

    inverse = LinearOperator(M.shape, solve, matmat=solve, dtype=float)
    with one_blas_thread():
        return top_eigenpairs(inverse, count)[1][np.argsort(order)]
