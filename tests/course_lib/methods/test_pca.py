import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import decomposition
from sklearn.datasets import load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale

from course_lib import PCA, metrics
from tests.helpers import GOLDEN, PLAIN, assert_same_columns, golden, random_table


@pytest.mark.parametrize("name", [name for name in GOLDEN if name.startswith("pca_")])
def test_exact_cases(name):
    inputs, expected = golden(name)
    X = inputs["X"]
    pca = PCA(ddof=0).fit(X)
    assert_allclose(pca.mean_, expected["mean"])
    assert_allclose(pca.explained_variance_, expected["eigenvalues"], atol=1e-12)
    assert_allclose(PCA().fit(X).explained_variance_, expected["eigenvalues_ddof1"], atol=1e-12)
    assert_allclose(pca.singular_values_, expected["singular_values"], atol=1e-12)
    assert_allclose(pca.explained_variance_ratio_, expected["ratio"], atol=1e-12)
    assert_allclose(pca.components_, expected["components"])
    assert_allclose(pca.transform(X), expected["scores"], atol=1e-12)
    one = PCA(1).fit(X)
    rebuilt = one.inverse_transform(one.transform(X))
    assert_allclose(rebuilt, expected["reconstruction_k1"])
    assert metrics.reconstruction_error(X, rebuilt) == pytest.approx(expected["mse_k1"])


def test_wine_figures():
    _, expected = golden("wine")
    X, y = load_wine(return_X_y=True)
    pca = PCA().fit(scale(X))
    assert_allclose(pca.explained_variance_, expected["eigenvalues_ddof1"])
    assert_allclose(pca.components_[:2], [expected["pc1"], expected["pc2"]])
    for percent in (80, 90, 95, 99):
        assert PCA(percent / 100).fit(scale(X)).n_components_ == expected[f"k_{percent}"]
    assert PCA().fit(X).explained_variance_ratio_[0] == pytest.approx(
        expected["unscaled_pc1_ratio"]
    )
    folds = StratifiedKFold(5, shuffle=True, random_state=42)
    for size, key in [(2, "cv_pca2"), (0.9, "cv_pca90"), (0.95, "cv_pca95")]:
        model = make_pipeline(StandardScaler(), PCA(size), LogisticRegression(max_iter=2000))
        assert cross_val_score(model, X, y, cv=folds).mean() == pytest.approx(
            expected[key], abs=0.006
        )


@pytest.mark.parametrize("solver", ["auto", "full", "covariance_eigh"])
@pytest.mark.parametrize("whiten", [False, True])
@pytest.mark.parametrize("shape", [(40, 6), (6, 40), (3000, 30), (300, 250)])
def test_agrees_with_scikit_learn(shape, whiten, solver):
    X, new = random_table(0, *shape), random_table(1, *shape)
    ours = PCA(3, whiten=whiten, svd_solver=solver).fit(X)
    theirs = decomposition.PCA(3, whiten=whiten, svd_solver="full").fit(X)
    assert_allclose(ours.explained_variance_, theirs.explained_variance_)
    assert_allclose(ours.explained_variance_ratio_, theirs.explained_variance_ratio_)
    assert_allclose(ours.transform(new), theirs.transform(new), atol=1e-7)
    Z = ours.transform(new)
    assert_allclose(ours.inverse_transform(Z), theirs.inverse_transform(Z), atol=1e-7)


@pytest.mark.parametrize("seed", range(10))
def test_error_is_the_dropped_eigenvalues(seed):
    X, k = random_table(seed), 1 + seed % 5
    pca = PCA(k).fit(X)
    error = metrics.reconstruction_error(X, pca.inverse_transform(pca.transform(X)))
    assert error == pytest.approx(PCA(ddof=0).fit(X).explained_variance_[k:].sum())


def test_a_fraction_that_is_met_exactly_is_enough():
    inputs, _ = golden("pca_4pt")
    assert [PCA(share).fit(inputs["X"]).n_components_ for share in (0.8, 0.8001)] == [1, 2]


@pytest.mark.parametrize("X", [PLAIN + 1.7e9, np.float32(PLAIN + 1e4)])
def test_a_large_offset_does_no_harm(X):
    assert_allclose(PCA().fit(X).explained_variance_, [8.678, 1.016], atol=6e-4)
    assert PCA(whiten=True).fit(X).n_components_ == 2


def test_small_singular_values_survive():
    rng = np.random.default_rng(0)
    noise = rng.normal(size=(100, 3))
    U, V = np.linalg.qr(noise - noise.mean(axis=0))[0], np.linalg.qr(rng.normal(size=(3, 3)))[0]
    assert_allclose(
        PCA().fit(U * [1, 1e-5, 1e-10] @ V).singular_values_, [1, 1e-5, 1e-10], rtol=1e-4
    )


@pytest.mark.parametrize("solver", ["auto", "covariance_eigh"])
def test_whitening_stops_at_the_rank(solver):
    X = random_table(0, 5, 8)
    pca = PCA(whiten=True, svd_solver=solver).fit(X)
    assert pca.n_components_ == 4
    assert_allclose(np.cov(pca.transform(X).T), np.eye(4), atol=1e-9)
    assert np.abs(pca.transform(random_table(1, 5, 8))).max() < 100
    with pytest.raises(ValueError, match="4 axes with variance"):
        PCA(5, whiten=True).fit(X)


@pytest.mark.parametrize(("offset", "dtype"), [(0, float), (1e9, float), (0, np.float32)])
def test_whitening_ignores_a_total_column(offset, dtype):
    X = random_table(0) + offset
    assert (
        PCA(whiten=True).fit(np.column_stack([X, X.sum(axis=1)]).astype(dtype)).n_components_ == 6
    )


def test_whitening_keeps_a_column_in_tiny_units():
    assert PCA(whiten=True).fit(PLAIN * [1e9, 1]).n_components_ == 2


def test_signs_do_not_depend_on_the_order_of_rows():
    rng = np.random.default_rng(0)
    X = scale(random_table(0, d=2))
    for _ in range(100):
        assert_allclose(PCA().fit(rng.permutation(X)).components_, PCA().fit(X).components_)


def test_duplicating_every_row_keeps_the_axes():
    X = random_table(0)
    assert_same_columns(PCA().fit(np.vstack([X, X])).components_.T, PCA().fit(X).components_.T)


def test_constant_data_is_refused():
    with pytest.raises(ValueError, match="no variance"):
        PCA().fit(np.full((7, 3), 0.1))


@pytest.mark.parametrize("n_components", [0, 7, -1, 1.0, 2.5, "two", True])
def test_an_impossible_count_is_refused(n_components):
    with pytest.raises(ValueError, match="from 1 to 6"):
        PCA(n_components).fit(random_table(0))


def test_scores_of_the_wrong_width_are_refused():
    with pytest.raises(ValueError, match="3 columns, but this PCA keeps 2"):
        PCA(2).fit(random_table(0)).inverse_transform(np.ones((4, 3)))
