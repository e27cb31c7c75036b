"""Isomap and LLE."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import spearmanr
from sklearn import manifold
from sklearn.datasets import load_iris, make_swiss_roll

from course_lib import LLE, Isomap, metrics
from course_lib.methods.lle import reconstruction_weights
from course_lib.methods.numerics.graphs import GraphInPieces, closed_groups, directed_knn_graph
from course_lib.methods.numerics.neighbors import nearest_others
from tests.helpers import GOLDEN, assert_same_columns, golden, random_table

IRIS = load_iris().data


def test_the_u_shape():
    inputs, expected = golden("isomap_u")
    model = Isomap(1, radius=4.5).fit(inputs["X"])
    assert_allclose(model.dist_matrix_, expected["geodesic"])
    assert_allclose(model.eigenvalues_, expected["eigenvalue"])
    assert_same_columns(model.embedding_[:, 0], expected["embedding"])
    ends = [
        ({"radius": 5.5}, 16),
        ({"radius": 8.1}, 8),
        ({"n_neighbors": 2}, 20),
        ({"n_neighbors": 4}, 8),
    ]
    for options, length in ends:
        assert Isomap(1, **options).fit(inputs["X"]).dist_matrix_[0, -1] == pytest.approx(length)
    # Beyond the end, within reach and out of it.
    assert_allclose(np.abs(model.transform([[8, -1], [8, -20]])).ravel(), [11, 30])


@pytest.mark.parametrize("options", [{"n_neighbors": 8}, {"n_neighbors": None, "radius": 5.0}])
def test_isomap_agrees_with_scikit_learn(options):
    X, new = np.split(make_swiss_roll(650, random_state=0)[0], [600])
    ours, theirs = Isomap(**options).fit(X), manifold.Isomap(**options).fit(X)
    assert_allclose(ours.dist_matrix_, theirs.dist_matrix_)
    assert_same_columns(ours.embedding_, theirs.embedding_, atol=1e-7)
    assert_same_columns(ours.transform(new), theirs.transform(new), atol=1e-7)


@pytest.mark.parametrize("seed", range(3))
def test_landmarks_still_unroll_the_roll(seed):
    X, along = make_swiss_roll(1500, noise=0.05, random_state=seed)
    model = Isomap(n_landmarks=50, random_state=seed).fit(X)
    assert abs(spearmanr(model.embedding_[:, 0], along)[0]) > 0.99
    assert metrics.procrustes(Isomap().fit_transform(X), model.embedding_).disparity < 0.005
    assert_allclose(model.transform(X[:20]), model.embedding_[:20], atol=1e-9)
    assert model.dist_matrix_.shape == (1500, 50)


@pytest.mark.parametrize("options", [{"n_neighbors": 2}, {"radius": 1.5}])
def test_twins_are_0_apart(options):
    geodesics = Isomap(1, **options).fit([[0], [0], [1], [2], [3]]).dist_matrix_
    assert geodesics[0, 1] == pytest.approx(0, abs=1e-300)


@pytest.mark.parametrize("kind", [Isomap, LLE])
def test_a_graph_in_pieces_is_refused_or_mended(kind):
    with pytest.raises(
        ValueError, match=r"2 pieces, of sizes (100|99), 50\. The smallest k .* 25;"
    ):
        kind(n_neighbors=10).fit(IRIS)
    with pytest.raises(ValueError, match="2 pieces"):
        kind(n_neighbors=24).fit(IRIS)
    with pytest.warns(UserWarning, match="Using 25"):
        model = kind().fit(IRIS)
    assert model.n_neighbors_ == 25
    assert len(np.unique(model.embedding_[:50].round(9), axis=0)) == 50


def test_too_small_a_radius_is_told_one_that_works():
    with pytest.raises(ValueError, match="sizes 100, 50") as refusal:
        Isomap(radius=1).fit(IRIS)
    radius = float(re.search(r"radius of (\S+)", str(refusal.value))[1])
    assert Isomap(radius=radius).fit_transform(IRIS).shape == (150, 2)
    with pytest.raises(ValueError, match="pieces"):
        Isomap(radius=0.99 * radius).fit(IRIS)


def test_groups_that_no_neighbourhood_joins_are_refused():
    X = np.random.default_rng(0).normal(size=(2200, 2)) + 1000 * (np.arange(2200) % 2)[:, None]
    with pytest.raises(ValueError, match="each group by itself"):
        Isomap().fit(X)


def test_lle_refuses_two_closed_groups_joined_only_by_a_stray_point():
    X = np.array([0, 1, 2.1, 20, 21, 22.2, 11.1])[:, None]
    assert Isomap(1, n_neighbors=2).fit(X).n_neighbors_ == 2
    with pytest.raises(GraphInPieces, match="connected, but has 2 closed groups, of sizes 3, 3,"):
        LLE(1, n_neighbors=2).fit(X)


def test_auto_opens_the_closed_groups_of_a_connected_graph():
    X = np.concatenate([np.arange(13), 100 + np.arange(13), [56.1]])[:, None]
    with pytest.warns(UserWarning, match="2 closed groups.* Using 13") as caught:
        assert LLE(1).fit(X).n_neighbors_ == 13
    assert "pieces" not in str(caught[0].message)


def test_lle_does_not_call_the_k_that_it_needs_the_smallest_that_connects():
    X = np.array([0, 1, 2.1, 20, 21, 22.2, 11.1])[:, None]
    with pytest.raises(GraphInPieces, match=r"2 pieces.* that connects it is 2;"):
        Isomap(1, n_neighbors=1).fit(X)
    with pytest.raises(GraphInPieces, match=r"2 pieces.* that works is 3;"):
        LLE(1, n_neighbors=1).fit(X)


def test_closed_groups_are_numbered_by_size_and_leave_out_strays():
    X = np.array([0, 1, 2.1, 11.1, 20, 21, 22.2, 23.5])[:, None]
    groups = closed_groups(directed_knn_graph(nearest_others(X, 2)[1]))
    assert groups.tolist() == [1, 1, 1, -1, 0, 0, 0, 0]


@pytest.mark.parametrize("name", [name for name in GOLDEN if name.startswith("lle_")])
def test_exact_weights(name):
    inputs, expected = golden(name)
    arguments = (
        inputs["x"][None] * 1.0,
        inputs["neighbors"],
        np.arange(len(inputs["neighbors"]))[None],
    )
    assert_allclose(
        reconstruction_weights(*arguments, 1e-3)[0], expected["weights_sklearn_reg_1e_3"]
    )
    assert_allclose(reconstruction_weights(*arguments, 1e-10)[0], expected["weights"], atol=1e-6)


@pytest.mark.parametrize(
    "X", [make_swiss_roll(650, random_state=0)[0], random_table(0, 650, 20), random_table(0, 90)]
)
def test_lle_agrees_with_scikit_learn(X):
    X, new = X[:-50], X[-50:]
    ours = LLE(n_neighbors=12).fit(X)
    theirs = manifold.LocallyLinearEmbedding(n_neighbors=12, eigen_solver="dense").fit(X)
    assert_same_columns(ours.embedding_, theirs.embedding_, atol=1e-5)
    assert_same_columns(ours.transform(new), theirs.transform(new), atol=1e-5)
    assert ours.reconstruction_error_ == pytest.approx(theirs.reconstruction_error_, rel=1e-4)
    assert_allclose(ours.embedding_.sum(axis=0), 0, atol=1e-9)


def test_lle_finds_both_tied_axes_of_a_circle():
    angles = np.linspace(0, 2 * np.pi, 500, endpoint=False)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    assert metrics.procrustes(circle, LLE(n_neighbors=4).fit_transform(circle)).disparity < 1e-6


def test_twins_do_not_change_lle():
    X = make_swiss_roll(300, random_state=0)[0]
    assert_allclose(LLE().fit_transform(np.vstack([X, X]))[300:], LLE().fit_transform(X))
