import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import spatial
from sklearn.datasets import load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.manifold import smacof, trustworthiness
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale

from course_lib import NCA, PCA, datasets, metrics
from tests.helpers import PLAIN, golden, random_table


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


def test_explained_variance_is_pcas_ratio_whatever_the_units_of_z():
    X = random_table(0)
    pca = PCA(2).fit(X)
    Z = pca.transform(X)
    for version in (Z, Z * [1e9, 1] + 5, pca.inverse_transform(Z)):
        assert metrics.explained_variance(X, version) == pytest.approx(
            pca.explained_variance_ratio_.sum()
        )
    assert metrics.explained_variance(X, np.ones((40, 1))) == 0


def test_trustworthiness_by_hand():
    # In Z the nearest neighbours of the five samples have the ranks 4, 1, 1, 1 and 4 in X.
    X, Z = np.c_[[-2, 1, 3, 7, 15]], np.c_[[0, 10, 11, 13, -1]]
    assert metrics.trustworthiness(X, Z, 1) == pytest.approx(1 - 2 * 6 / (5 * 6))


@pytest.mark.parametrize(("n", "d", "k"), [(60, 6, 5), (1500, 20, 12)])
def test_neighbourhood_measures_agree_with_scikit_learn(n, d, k):
    X = random_table(0, n, d)
    Z = X[:, :2]
    assert metrics.trustworthiness(X, Z, k) == pytest.approx(trustworthiness(X, Z, n_neighbors=k))
    assert metrics.continuity(X, Z, k) == pytest.approx(trustworthiness(Z, X, n_neighbors=k))
    assert metrics.trustworthiness(X + 1.7e9, Z * 1e-9, k) == pytest.approx(
        metrics.trustworthiness(X, Z, k)
    )


@pytest.mark.parametrize("step", [1, 0.1])
@pytest.mark.parametrize("measure", [metrics.trustworthiness, metrics.continuity])
def test_ties_and_twins_cost_nothing(measure, step):
    grid = np.indices((12, 12)).reshape(2, -1).T * step
    for X in (grid, np.vstack([grid, grid])):
        assert measure(X, X) == measure(X, X @ [[0.6, 0.8], [-0.8, 0.6]]) == 1


def test_a_collapsed_embedding_tears_nothing_but_cannot_be_trusted():
    assert metrics.continuity(PLAIN, np.zeros((200, 2))) == 1
    assert metrics.trustworthiness(PLAIN, np.zeros((200, 2))) < 0.6


def test_too_many_neighbours_are_refused():
    with pytest.raises(ValueError, match="half"):
        metrics.trustworthiness(PLAIN, PLAIN, 100)


def test_downstream_score_matches_the_wine_figures():
    _, expected = golden("wine")
    X, y = load_wine(return_X_y=True)
    options = {"model": LogisticRegression(max_iter=2000), "random_state": 42}
    scores = metrics.downstream_score(make_pipeline(StandardScaler(), PCA(2)), X, y, **options)
    assert scores.mean() == pytest.approx(expected["cv_pca2"], abs=0.006)
    assert_allclose(
        metrics.downstream_score(None, scale(X), y, **options),
        expected["cv_folds_no_pca"],
        atol=0.03,
    )


def test_downstream_score_does_not_leak_and_can_regress():
    noise, y = np.random.default_rng(0).normal(size=(100, 100)), np.arange(100) % 2
    assert metrics.downstream_score(NCA(2), noise, y).mean() < 0.65
    assert metrics.downstream_score(PCA(1), PLAIN, PLAIN[:, 0]).mean() > 0.95


def test_principal_angles_by_hand():
    assert_allclose(
        metrics.principal_angles(np.eye(3)[:2], [[5, 0, 0], [0, 1, 1]]), [0, 45], atol=1e-6
    )


def test_stability_is_not_misled_by_a_tie_inside_the_subspace():
    X = datasets.make_cloud(600, [3, 3, 0.5, 0.5])
    assert metrics.subspace_stability(PCA(2), X).min() > 0.99
    assert metrics.subspace_stability(PCA(1), X).mean() < 0.8


def test_stability_judges_a_whole_pipeline():
    noise = np.random.default_rng(0).normal(size=(200, 50))
    assert metrics.subspace_stability(make_pipeline(PCA(10), PCA(2)), noise).mean() < 0.4


def test_whole_number_amounts_are_not_taken_for_classes():
    with pytest.raises(ValueError, match="model=KNNRegressor"):
        metrics.downstream_score(None, PLAIN, (PLAIN[:, 0] * 100).round())


def test_ties_do_not_flatter_a_random_embedding():
    rng = np.random.default_rng(0)
    one_hot = np.eye(50)[rng.integers(50, size=500)]
    assert metrics.trustworthiness(one_hot, rng.normal(size=(500, 2))) < 0.6
