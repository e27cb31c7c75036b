import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist, pdist
from sklearn import decomposition
from sklearn.datasets import load_wine

from course_lib import KernelPCA
from tests.helpers import PLAIN, assert_same_columns, random_table


def test_two_points_by_hand():
    # K = [[1, 1/2], [1/2, 1]] centres to ±1/4, so λ = 1/2 and z = ±1/2. The point 2 has the kernel
    # row (1/16, 1/2), which centres to ∓7/32, so its z is −7/16.
    model = KernelPCA(1, gamma=np.log(2)).fit([[0], [1]])
    assert_allclose(model.spectrum(), [0.5, 0], atol=1e-15)
    assert_allclose(
        model.transform([[0], [1], [0.5], [2]]).ravel(), [0.5, -0.5, 0, -7 / 16], atol=1e-15
    )


def test_a_quadratic_kernel_by_hand():
    # (xy)² is the inner product of x², so −1, 0, 2 become 1, 0, 4, with the mean 5/3.
    model = KernelPCA(None, kernel="poly", degree=2, gamma=1, coef0=0).fit([[-1], [0], [2]])
    assert_allclose(model.embedding_, np.array([[-2], [-5], [7]]) / 3)
    assert_allclose(model.transform([[3]]), [[22 / 3]])


@pytest.mark.parametrize("n", [50, 600])
@pytest.mark.parametrize(
    "options", [{"kernel": "rbf", "gamma": 0.003}, {"kernel": "poly"}, {"kernel": "linear"}]
)
def test_agrees_with_scikit_learn(n, options):
    X, new = np.split(random_table(0, n + 20), [n])
    ours, theirs = KernelPCA(3, **options).fit(X), decomposition.KernelPCA(3, **options).fit(X)
    assert_allclose(ours.eigenvalues_, theirs.eigenvalues_)
    assert_same_columns(
        ours.transform(new), theirs.transform(new), atol=1e-7 * np.abs(ours.embedding_).max()
    )


def test_a_precomputed_kernel_is_the_same_and_is_left_unchanged():
    X = random_table(0)
    K = np.exp(-0.01 * cdist(X, X, "sqeuclidean"))
    model = KernelPCA(kernel="precomputed").fit(K)
    assert_allclose(model.transform(K), KernelPCA(gamma=0.01).fit_transform(X), atol=1e-10)
    assert (K.diagonal() == 1).all()


@pytest.mark.parametrize("X", [PLAIN + 1.7e9, np.float32(PLAIN + 1e4)])
def test_a_large_offset_does_no_harm(X):
    assert_allclose(KernelPCA(kernel="linear").fit(X).eigenvalues_ / 199, [8.678, 1.016], atol=6e-4)


def test_the_default_gamma_follows_the_data():
    X = load_wine().data * 100
    model = KernelPCA().fit(X)
    assert model.gamma_ == pytest.approx(1 / np.median(pdist(X, "sqeuclidean")))
    assert model.eigenvalues_.min() > 10


def test_the_default_gamma_copes_with_nearly_all_rows_the_same():
    X = np.zeros((1000, 2))
    X[500] = 3, 4
    assert KernelPCA(1).fit(X).gamma_ == pytest.approx(1 / 25)


@pytest.mark.parametrize(
    ("K", "message"), [([[1, 0.5], [0.1, 1]], "not symmetric"), ([[0, 2], [2, 0]], "ClassicalMDS")]
)
def test_a_table_that_is_no_kernel_is_refused(K, message):
    with pytest.raises(ValueError, match=message):
        KernelPCA(1, kernel="precomputed").fit(K)
