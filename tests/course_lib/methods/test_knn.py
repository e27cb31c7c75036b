import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from course_lib import KNNClassifier, KNNRegressor
from course_lib.methods.numerics.blocks import SquaredDistances
from course_lib.methods.numerics.neighbors import nearest_neighbors, nearest_others
from tests.helpers import labelled_table


@pytest.mark.parametrize("d", [3, 30])
@pytest.mark.parametrize("options", [{}, {"weights": "distance"}, {"p": 1, "n_neighbors": 1}])
def test_agrees_with_scikit_learn(d, options):
    X, y = labelled_table(0, 700, d)
    train, queries = (X[:500], y[:500]), X[490:]
    ours, theirs = KNNClassifier(**options).fit(*train), KNeighborsClassifier(**options).fit(*train)
    assert_allclose(ours.predict_proba(queries), theirs.predict_proba(queries), atol=1e-6)
    assert_array_equal(ours.kneighbors()[1], theirs.kneighbors()[1])
    ours, theirs = (
        kind(**options).fit(X[:500], X[:500, :2]) for kind in (KNNRegressor, KNeighborsRegressor)
    )
    assert_allclose(ours.predict(queries), theirs.predict(queries), atol=1e-4)


@pytest.mark.parametrize("d", [1, 20])
def test_neighbours_among_timestamps(d):
    X, query = (1.7e9 + np.outer(values, np.eye(d)[0]) for values in ([0, 1, 3, 7], [3.25]))
    distances, rows = KNNClassifier(2).fit(X, [0, 0, 1, 1]).kneighbors(query)
    assert (rows.tolist(), distances.tolist()) == ([[2, 1]], [[0.25, 2.25]])


def test_small_integers_do_not_wrap_round():
    model = KNNRegressor(1).fit(np.uint8([[10, 200]]), [0])
    assert model.kneighbors(np.uint8([[30, 100]]))[0] == pytest.approx(101.98, abs=0.005)


@pytest.mark.parametrize("labels", ["abba", "baab"])
def test_a_tied_vote_goes_to_the_class_of_the_nearest(labels):
    assert KNNClassifier(4).fit([[1], [2], [3], [4]], list(labels)).predict([[0]]) == labels[0]


def test_an_exact_match_takes_all_the_weight():
    assert KNNRegressor(3, weights="distance").fit([[0], [0], [1]], [2, 4, 99]).predict([[0]]) == 3


def test_more_neighbours_than_samples_is_refused():
    with pytest.raises(ValueError, match="from 1 to 2"):
        KNNClassifier().fit([[0], [1]], [0, 1]).predict([[0]])


def awkward(kind, rng):
    X = rng.normal(size=(600, 12))
    return {
        "plain": X,
        "far apart groups": X + 1.7e9 * (np.arange(600) % 2)[:, None],
        "outlier": np.vstack([X, np.full(12, 1e30)]),
        "tiny": X * 1e-30,
        "ties and twins": rng.integers(0, 2, X.shape) * (np.arange(12) < 4) * 1.0,
    }[kind]


@pytest.mark.parametrize("kind", ["plain", "far apart groups", "outlier", "tiny", "ties and twins"])
def test_the_quick_routes_are_exact(kind):
    X = awkward(kind, np.random.default_rng(0))
    D = cdist(X, X)
    for k in (1, 9, len(X)):
        distances, rows = nearest_neighbors(X, X, k)
        assert_allclose(distances, np.sort(D)[:, :k], rtol=1e-12)
        assert_allclose(distances, np.take_along_axis(D, rows, axis=1), rtol=1e-12)
    assert (nearest_others(X, 3)[1] != np.arange(len(X))[:, None]).all()
    assert_allclose(SquaredDistances(X, X).block(slice(None)), D**2, rtol=1e-9)
