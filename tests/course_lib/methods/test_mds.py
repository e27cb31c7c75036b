import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist
from sklearn import manifold

from course_lib import PCA, ClassicalMDS, datasets
from course_lib.methods.numerics.linalg import double_center
from tests.helpers import GOLDEN, PLAIN, assert_same_columns, golden, random_table


def of_table(D, k=2):
    return ClassicalMDS(k, metric="precomputed").fit(D)


@pytest.mark.parametrize("name", [name for name in GOLDEN if name.startswith("mds_")])
def test_exact_cases(name):
    inputs, expected = golden(name)
    mds = of_table(inputs["D"])
    assert_allclose(double_center(inputs["D"]), expected["B"], atol=1e-12)
    assert_allclose(mds.spectrum(), expected["eigenvalues"], atol=1e-12)
    assert_allclose(mds.eigenvalues_, expected["eigenvalues"][:2])
    assert_allclose(cdist(mds.embedding_, mds.embedding_), expected["embedded_distances"])
    if name != "mds_noneuclidean_cycle":  # whose tied axes may turn
        assert_same_columns(mds.embedding_, expected["embedding"])


def test_eurodist_matches_r():
    mds = of_table(datasets.load_eurodist())
    assert_allclose(mds.eigenvalues_, [19538377.0895, 11856555.3340], atol=1e-4, rtol=0)
    assert_allclose(np.abs(mds.embedding_[0]), [2290.27468, 1798.80293], atol=1e-5, rtol=0)
    assert (mds.spectrum() < -1).sum() == 9


@pytest.mark.parametrize("n", [40, 400])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"metric": "manhattan"},
        {"metric": "cosine"},
        {"metric": "minkowski", "metric_params": {"p": 3}},
    ],
)
def test_agrees_with_scikit_learn(n, options):
    X = random_table(0, n)
    ours, theirs = ClassicalMDS(3, **options).fit(X), manifold.ClassicalMDS(3, **options).fit(X)
    assert_allclose(ours.eigenvalues_, theirs.eigenvalues_)
    assert_allclose(ours.embedding_, theirs.embedding_, atol=1e-7)
    assert_allclose(ours.transform(X[:7]), ours.embedding_[:7], atol=1e-7)


@pytest.mark.parametrize("seed", range(5))
def test_euclidean_mds_is_pca(seed):
    X, new = random_table(seed), random_table(seed + 100)
    pca, mds = PCA(3, ddof=0).fit(X), of_table(cdist(X, X), 3)
    assert_same_columns(mds.embedding_, pca.transform(X))
    assert_allclose(mds.eigenvalues_, len(X) * pca.explained_variance_)
    assert_allclose(ClassicalMDS().fit(X).spectrum(), mds.spectrum(), atol=1e-7)
    for options in [{}, {"metric": "minkowski", "metric_params": {"p": 2}}]:
        assert_same_columns(ClassicalMDS(3, **options).fit(X).transform(new), pca.transform(new))


@pytest.mark.parametrize("metric", ["euclidean", "minkowski"])
@pytest.mark.parametrize("X", [PLAIN + 1.7e9, np.float32(PLAIN + 1e4)])
def test_a_large_offset_does_no_harm(X, metric):
    assert_allclose(
        ClassicalMDS(metric=metric).fit(X).eigenvalues_ / 199, [8.678, 1.016], atol=6e-4
    )


def test_small_integers_do_not_wrap_round():
    Z = ClassicalMDS(1).fit_transform(np.array([[10, 200], [30, 100]], dtype=np.uint8))
    assert np.ptp(Z) == pytest.approx(101.98, abs=0.005)
    table = np.array([[0, 200], [200, 0]], dtype=np.uint8)
    assert np.ptp(of_table(table, 1).embedding_) == pytest.approx(200)


def test_only_positive_axes_are_kept_and_the_negative_is_reported():
    inputs, _ = golden("mds_noneuclidean_cycle")
    with pytest.warns(UserWarning, match="Only 2 of the 4 .* one eigenvalue is -1"):
        mds = of_table(inputs["D"], 4)
    assert mds.embedding_.shape == (4, 2)
    assert np.isfinite(mds.embedding_).all()


def test_twins_land_on_one_point():
    X = random_table(0)[[0, 0, 1, 2, 3, 4]]
    Z = of_table(cdist(X, X, "cityblock")).embedding_
    assert_allclose(Z[0], Z[1])


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ([[1, 0.5, 0.2], [0.5, 1, 0.1], [0.2, 0.1, 1]], "similarities"),
        ([[0, 1, 2], [1, 0, 3], [2, 9, 0]], r"D\[1, 2\] = 3 but D\[2, 1\] = 9"),
        ([[0, 0, 0], [1, 0, 0], [2, 3, 0]], "only one triangle"),
        ([[0, -1], [-1, 0]], "cannot be a distance"),
        ([[0, 1, 2], [1, 0, 3]], "must be square"),
        (np.zeros((3, 3)), "no variance"),
        (np.ones((3, 3)), "similarities"),
    ],
)
def test_a_table_that_is_not_of_distances_is_refused(table, message):
    with pytest.raises(ValueError, match=message):
        of_table(table)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_a_table_passed_as_features_is_refused(metric):
    with pytest.raises(ValueError, match="metric='precomputed'"):
        ClassicalMDS(metric=metric).fit(datasets.load_eurodist())


def test_a_table_too_large_is_refused_but_euclidean_features_need_none():
    X = random_table(0, 50_000, 3)
    with pytest.raises(ValueError, match=r"40\.0 GB.*subsample"):
        ClassicalMDS(metric="manhattan").fit(X)
    assert ClassicalMDS().fit_transform(X).shape == (50_000, 2)


def test_new_samples_are_placed_from_their_distances_to_the_old():
    X, new = random_table(0), random_table(1, n=5)
    assert_same_columns(
        of_table(cdist(X, X)).transform(cdist(new, X)), PCA(2).fit(X).transform(new)
    )


def test_the_rounding_of_a_float32_table_gives_no_axes():
    X = random_table(0, 150, 4)
    with pytest.warns(UserWarning, match=r"Only 4 of the 6 .* eigenvalue\.$"):
        of_table(np.float32(cdist(X, X)), 6)
