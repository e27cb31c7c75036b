import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import spatial
from sklearn.manifold import smacof

from course_lib import metrics
from tests.helpers import PLAIN, random_table


def test_stress_by_hand():
    # Given distances 3, 4, 5; drawn on a line as 3, 4, 1.
    X, Z = [[0, 0], [3, 0], [0, 4]], [[0], [3], [4]]
    assert metrics.stress(X, Z, fit_scale=False) == pytest.approx(np.sqrt(16 / 50))
    assert metrics.stress(X, Z) == pytest.approx(np.sqrt(1 - 30**2 / (50 * 26)))


def test_stress_does_not_blame_units_unless_asked():
    assert metrics.stress(PLAIN, 10 * PLAIN) == pytest.approx(0, abs=1e-12)
    assert metrics.stress(PLAIN, 10 * PLAIN, fit_scale=False) == pytest.approx(9)
    assert metrics.stress(PLAIN + 1.7e9, PLAIN) < 1e-6


def test_stress_agrees_with_scikit_learn():
    X = random_table(0)
    D = spatial.distance.cdist(X, X)
    Z, raw = smacof(D, random_state=0, n_init=1, normalized_stress=False, eps=1e-12, max_iter=3000)
    expected = np.sqrt(raw / (np.triu(D) ** 2).sum())
    assert metrics.stress(D, Z, metric="precomputed") == pytest.approx(expected)
    assert metrics.stress(X, Z, fit_scale=False) == pytest.approx(expected)


def test_a_collapsed_embedding_is_as_bad_as_can_be():
    assert metrics.stress(PLAIN, np.ones((200, 2))) == 1
    assert metrics.procrustes(PLAIN, np.ones((200, 2))).disparity == 1


@pytest.mark.parametrize("seed", range(5))
def test_procrustes_undoes_shift_turn_mirror_and_scale(seed):
    X = random_table(seed, d=3)
    R = np.linalg.qr(random_table(seed + 1, 3, 3))[0] * (-1) ** seed
    fit = metrics.procrustes(X, 4 * X @ R + 1.7e9)
    assert_allclose(fit.aligned, X, atol=1e-6)
    assert_allclose(fit.rotation, R.T, atol=1e-6)
    assert fit.scale == pytest.approx(0.25)
    assert metrics.procrustes(X, 4 * X @ R, fit_scale=False).disparity == pytest.approx(9)


@pytest.mark.parametrize("seed", range(5))
def test_procrustes_agrees_with_scipy(seed):
    X, Z = random_table(seed), random_table(seed + 1)
    assert metrics.procrustes(X, Z).disparity == pytest.approx(spatial.procrustes(X, Z)[2])


def test_procrustes_lifts_a_flat_map_into_space():
    tilted = np.pad(PLAIN, [(0, 0), (0, 1)]) @ np.linalg.qr(random_table(0, 3, 3))[0]
    assert_allclose(metrics.procrustes(tilted, PLAIN).aligned, tilted, atol=1e-9)


@pytest.mark.parametrize(
    "measure", [metrics.stress, metrics.procrustes, metrics.reconstruction_error]
)
def test_bad_input_is_named(measure):
    with pytest.raises(ValueError, match=r"200.*199"):
        measure(PLAIN, PLAIN[1:])
    with pytest.raises(ValueError, match="NaN at row 0, column 1"):
        measure(PLAIN, PLAIN * [1, np.nan])


@pytest.mark.parametrize("measure", [metrics.stress, metrics.procrustes])
def test_a_constant_reference_is_refused(measure):
    with pytest.raises(ValueError, match=r"Every distance|are the same"):
        measure(np.ones((200, 2)), PLAIN)
