from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist

from course_lib.methods.numerics.linalg import double_center, top_eigenpairs

ANGLES = np.linspace(0, 2 * np.pi, 400, endpoint=False)
SHAPES = {
    "grid": np.array(list(product(range(3), repeat=6))),
    "circle": np.column_stack([np.cos(ANGLES), np.sin(ANGLES)]),
    "simplex": np.eye(300),
    "noise": np.random.default_rng(0).normal(size=(400, 300)),
}


@pytest.mark.parametrize("metric", ["euclidean", "cityblock", "chebyshev"])
@pytest.mark.parametrize("shape", SHAPES)
def test_top_eigenpairs_finds_every_copy_of_a_tied_eigenvalue(shape, metric):
    B = double_center(cdist(SHAPES[shape], SHAPES[shape], metric))
    expected = np.linalg.eigvalsh(B)[::-1]
    for k in (1, 2, 6, 9):
        values, vectors = top_eigenpairs(B, k)
        assert_allclose(values, expected[:k], atol=1e-10 * expected[0])
        assert_allclose(B @ vectors, vectors * values, atol=1e-9 * expected[0])
        assert_allclose(vectors.T @ vectors, np.eye(k), atol=1e-10)
