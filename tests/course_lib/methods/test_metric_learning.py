"""NCA, LMNN and MMC."""

import tracemalloc
from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import LinearConstraint, NonlinearConstraint, minimize
from scipy.spatial.distance import cdist, pdist
from sklearn.datasets import load_breast_cancer, load_iris, load_wine, make_circles
from sklearn.exceptions import ConvergenceWarning
from sklearn.neighbors import NeighborhoodComponentsAnalysis
from sklearn.preprocessing import scale

from course_lib import LMNN, MMC, NCA, metrics, workers
from course_lib.demos import drawing
from course_lib.demos.controls import slider
from course_lib.demos.engine import Demo
from course_lib.demos.scene import Scene
from course_lib.methods.lmnn import class_slices, lmnn_loss, target_neighbors
from course_lib.methods.mmc import mmc_loss
from course_lib.methods.nca import nca_loss
from course_lib.methods.numerics import blocks
from course_lib.methods.numerics.linalg import softmax
from tests.helpers import golden, labelled_table, numerical_gradient

pytestmark = pytest.mark.filterwarnings("ignore:.* still improving after . steps")
WINE, IRIS = load_wine(return_X_y=True), load_iris(return_X_y=True)


def sorted_table(seed, n, d, classes=3):
    X, y = labelled_table(seed, n, d, classes)
    return scale(X)[np.argsort(y)], np.sort(y)


def expected_correct(A, X, y):
    loss, gradient = nca_loss(A, X, y)
    return -loss, -gradient


def test_nca_three_points():
    inputs, expected = golden("nca_three_points")
    X = inputs["x"][:, None] * 1.0
    assert_allclose(softmax(-cdist(X, X, "sqeuclidean"), np.arange(3)), expected["P"])
    assert expected_correct(np.eye(1), X, inputs["y"])[0] == pytest.approx(expected["objective"])


@pytest.mark.parametrize("n", [30, 1500])  # few blocks, and many
@pytest.mark.parametrize("k", [1, 2])
def test_gradients_match_numerical_ones(n, k, monkeypatch):
    libraries, _ = blocks.blas()
    monkeypatch.setattr(blocks, "blas", lambda: (libraries, 3))  # threads, on any machine
    X, y = sorted_table(0, n, 3)
    A, classes = np.random.default_rng(0).normal(size=(k, 3)), class_slices(y)
    targets = target_neighbors(X, classes, 2)
    for objective in (
        lambda A: expected_correct(A, X, y),
        lambda A: lmnn_loss(A, X, y, targets, mu=0.3, width=0.1),
        lambda A: mmc_loss(A, X[:10], X[10:]),
    ):
        assert_allclose(
            objective(A)[1], numerical_gradient(lambda A, f=objective: f(A)[0], A), rtol=1e-4
        )


@pytest.mark.parametrize("k", [2, 4])
def test_nca_takes_the_same_steps_as_scikit_learn(k):
    X, y = sorted_table(0, 120, 4)
    options = {"n_components": k, "init": "identity", "max_iter": 8}
    ours, theirs = NCA(**options).fit(X, y), NeighborhoodComponentsAnalysis(**options).fit(X, y)
    assert_allclose(ours.components_, theirs.components_, atol=1e-6)


@pytest.mark.parametrize(
    ("model", "data", "factor", "least"),
    [
        (NCA(), WINE, 1, 0.96),
        (NCA(), WINE, 1000, 0.96),
        (LMNN(), IRIS, 0.001, 0.95),
        (LMNN(), WINE, 1, 0.94),
        (MMC(), IRIS, 1, 0.95),
    ],
    ids=lambda value: "" if isinstance(value, tuple) else str(value),
)
def test_raw_units_do_not_stop_the_learning(model, data, factor, least):
    assert metrics.downstream_score(model, data[0] * factor, data[1]).mean() > least


def test_nca_finds_circles_among_noise():
    X, y = make_circles(300, noise=0.08, factor=0.4, random_state=0)
    X = np.column_stack([X, np.random.default_rng(0).normal(size=(300, 8))])
    assert metrics.downstream_score(NCA(), X, y).mean() > 0.98


def test_nca_does_not_count_a_sample_as_its_own_neighbour():
    X, y = np.random.default_rng(0).normal(size=(400, 2)), np.repeat([0, 1], 200)
    assert expected_correct(1000 * np.eye(2), X, y)[0] / 400 < 0.6


@pytest.mark.parametrize("model", [NCA(max_iter=1), LMNN(max_iter=1)], ids=str)
def test_no_table_of_all_pairs_is_held(model):
    X, y = labelled_table(0, 4000)
    tracemalloc.start()
    model.fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * 4000**2 / 5


def test_lmnn_by_hand():
    # On 0, 1 | 3, 4 with M = m, the pull is 4m, and the hinges are twice each of 1 − 3m, 1 − 8m,
    # 1 − 8m and 1 − 15m. The loss falls until the last of them reaches 0, at m = 1/3.
    model = LMNN(n_neighbors=1).fit([[0], [1], [3], [4]], [0, 0, 1, 1])
    assert model.metric_.item() == pytest.approx(1 / 3, rel=1e-3)


def test_a_small_class_has_fewer_targets_and_none_is_the_sample_itself():
    X = np.array([[0.0], [1], [5], [6], [8], [20]])
    targets = target_neighbors(X, class_slices([0, 0, 1, 1, 1, 2]), 2)
    assert targets.tolist() == [[1, -1], [0, -1], [3, 4], [2, 4], [3, 2], [-1, -1]]
    assert np.isfinite(LMNN().fit_transform(X, [0, 0, 1, 1, 1, 2])).all()


def as_terms(differences):
    """d² = terms · (m₁₁, m₁₂, m₂₂)."""
    a, b = np.transpose(differences)
    return np.column_stack([a * a, 2 * a * b, b * b])


SEMIDEFINITE = NonlinearConstraint(lambda m: [m[0], m[2], m[0] * m[2] - m[1] ** 2], 0, np.inf)


@pytest.mark.parametrize("seed", range(16))
def test_lmnn_reaches_the_optimum_of_a_general_solver(seed):
    rng, y = np.random.default_rng(seed), np.repeat([0, 1], 7)
    X = (rng.normal(size=(14, 2)) + rng.normal(0, 2, (2, 2))[y]) @ rng.normal(size=(2, 2))
    D = np.where((y[:, None] == y) & ~np.eye(14, dtype=bool), cdist(X, X), np.inf)
    pairs = list(enumerate(D.argmin(axis=1)))
    pull = as_terms([X[i] - X[j] for i, j in pairs]).sum(axis=0)
    gaps = np.vstack([as_terms(X[i] - X[y != y[i]]) - as_terms([X[i] - X[j]]) for i, j in pairs])

    # The textbook's form: M, and a slack variable for every triple.
    costs = 0.5 * np.r_[pull, np.ones(len(gaps))]
    margins = LinearConstraint(np.hstack([gaps, np.eye(len(gaps))]), 1)
    bounds = [(None, None)] * 3 + [(0, None)] * len(gaps)
    start = np.r_[1, 0, 1, np.full(len(gaps), 20)]
    best = minimize(
        costs.dot,
        start,
        jac=lambda _: costs,
        method="SLSQP",
        bounds=bounds,
        constraints=[margins, SEMIDEFINITE],
        options={"maxiter": 500},
    )

    m = LMNN(n_neighbors=1).fit(X, y).metric_[np.triu_indices(2)]
    assert 0.5 * (pull @ m + np.maximum(1 - gaps @ m, 0).sum()) == pytest.approx(best.fun, rel=1e-3)


def test_mmc_by_hand():
    # Minimise a + 4b subject to √a + √b = 1 (the off-diagonal plays no part): √a = 4/5, √b = 1/5.
    X = [[0, 0], [1, 0], [0, 2], [5, 5], [6, 5], [5, 6]]
    model = MMC().fit(X, must_link=[(0, 1), (0, 2)], cannot_link=[(3, 4), (3, 5)])
    assert_allclose(model.metric_.diagonal(), [16 / 25, 1 / 25], rtol=1e-4)


@pytest.mark.parametrize("seed", range(4))
def test_mmc_reaches_the_optimum_of_a_general_solver(seed):
    X, y = sorted_table(seed, 14, 2)
    pairs = np.array(list(combinations(range(14), 2)))
    is_same = y[pairs[:, 0]] == y[pairs[:, 1]]
    terms = as_terms(X[pairs[:, 0]] - X[pairs[:, 1]])
    must, cannot = terms[is_same].mean(axis=0), terms[~is_same]
    apart = NonlinearConstraint(lambda m: np.sqrt(np.abs(cannot @ m)).mean(), 1, np.inf)
    best = minimize(
        must.dot, [1, 0, 1], method="SLSQP", constraints=[apart, SEMIDEFINITE], tol=1e-12
    )

    model = MMC().fit(X, must_link=pairs[is_same], cannot_link=pairs[~is_same])
    assert must @ model.metric_[np.triu_indices(2)] * len(cannot) ** 2 == pytest.approx(
        best.fun, rel=1e-4
    )
    assert pdist(model.transform(X))[~is_same].sum() == pytest.approx(1)
    assert_allclose(MMC().fit(X, y).metric_, model.metric_)


def test_mmc_with_too_few_pairs_to_fix_a_metric():
    X, _ = labelled_table(0)
    D = MMC().fit(X, must_link=[(0, 1)], cannot_link=[(0, 2)]).distances(X)
    assert_allclose(D[0, 1:3], [0, 1], atol=1e-4)


@pytest.mark.parametrize(
    ("must", "cannot", "message"),
    [
        ([(0, 1)], [], "cannot_link needs at least one pair"),
        ([(0, 1.5)], [(0, 2)], "must_link needs"),
        ([(0, -1)], [(0, 2)], "outside 0 to 59"),
        ([(0, 1)], [(1, 0)], r"\(0, 1\) is both"),
        ([(0, 1)], [(2, 2)], "equal samples"),
    ],
)
def test_mmc_refuses_impossible_pairs(must, cannot, message):
    with pytest.raises(ValueError, match=message):
        MMC().fit(labelled_table(0)[0], must_link=must, cannot_link=cannot)


@pytest.mark.parametrize("kind", [NCA, LMNN, MMC])
def test_training_can_be_replayed_in_a_demo(kind):
    X, y = labelled_table(0, d=2)
    steps = {}
    model = kind(max_iter=5, callback=lambda A, step: steps.update({step: A})).fit(X, y)
    assert list(steps) == list(range(model.n_iter_ + 1))
    assert_allclose(steps[model.n_iter_], model.components_)

    figure, (ax,) = drawing.panels(1)
    drawing.plane(ax, *np.array([-1, 1]) * np.abs(model.transform(X)).max())
    dots = drawing.moving_dots(ax, "black")

    def update(step):
        drawing.move(dots, X @ steps[step].T)
        return ""

    demo = Demo(Scene(figure, {"step": slider("step", 0, 0, model.n_iter_)}, update, "replay"))
    first = demo.frame.value
    demo.set({"step": model.n_iter_})
    assert demo.frame.value != first


def test_only_a_long_fit_shows_a_progress_bar(capsys, monkeypatch):
    monkeypatch.setattr(workers, "BAR_DELAY", 1000)
    NCA(max_iter=3).fit(*WINE)
    assert capsys.readouterr().out == ""
    monkeypatch.setattr(workers, "BAR_DELAY", 0)
    NCA(max_iter=3).fit(*WINE)
    assert f"NCA [{'#' * 20}{'.' * 10}] 2/3" in capsys.readouterr().out


def test_lmnn_converges_on_correlated_columns_and_says_when_it_has_not(recwarn):
    X, y = load_breast_cancer(return_X_y=True)
    LMNN().fit(X, y)
    assert len(recwarn) == 0
    with pytest.warns(ConvergenceWarning, match="raise max_iter"):
        LMNN(max_iter=3).fit(X, y)


def test_mmc_does_not_overlook_a_rare_class():
    X = np.random.default_rng(0).normal(size=(5000, 3))
    assert np.isfinite(MMC(max_pairs=100).fit_transform(X, np.arange(5000) == 7)).all()
