"""The function that each method's file starts with: its values, its arguments and its caller."""

import ast
import inspect
from copy import deepcopy
from unittest.mock import patch

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal, assert_equal
from scipy import special
from scipy.spatial.distance import cdist
from sklearn import decomposition, manifold
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from course_lib.methods.isomap import Isomap, isomap
from course_lib.methods.kernel_pca import KernelPCA, kernel_pca
from course_lib.methods.knn import KNNClassifier, KNNRegressor, knn_classify, knn_regress
from course_lib.methods.lda import LDA, lda
from course_lib.methods.lle import LLE, lle
from course_lib.methods.lmnn import LMNN, lmnn_loss, pull_and_push
from course_lib.methods.mahalanobis import Mahalanobis, whitening_map
from course_lib.methods.mds import ClassicalMDS, classical_mds
from course_lib.methods.mmc import MMC, mmc_loss
from course_lib.methods.nca import NCA, nca_loss, nca_objective
from course_lib.methods.numerics.linalg import center_kernel, double_center, softmax
from course_lib.methods.pca import PCA, pca_of_centered
from tests.helpers import assert_same_columns, golden, labelled_table, random_table

X, y = labelled_table(0)
D, A = cdist(X, X), np.eye(2, 6) / 10
# The five samples and the query of chapter 1.
FIVE, QUERY = np.array([[2.0, 1], [1, 3], [4, 1], [4, 5], [7, 9]]), np.ones((1, 2))

ESTIMATORS = {
    knn_classify: KNNClassifier(),
    pca_of_centered: PCA(2),
    classical_mds: ClassicalMDS(metric="manhattan"),
    kernel_pca: KernelPCA(),
    isomap: Isomap(),
    lle: LLE(),
    lda: LDA(),
    whitening_map: Mahalanobis(),
    nca_objective: NCA(max_iter=2),
    pull_and_push: LMNN(max_iter=2),
    mmc_loss: MMC(max_iter=2),
}
ARGUMENTS = {
    knn_classify: (X[:5], X, y, 3, "distance", 2),
    knn_regress: (X[:5], X, X[:, 0], 3, "distance", 2),
    pca_of_centered: (X - X.mean(axis=0), 2),
    classical_mds: (D, 2),
    kernel_pca: (X, lambda X: X @ X.T, 2),
    isomap: (X, 2, 10, None, np.arange(len(X))),
    lle: (X, 2, 10, 1e-3),
    lda: (X, y),
    whitening_map: (X, 1),
    nca_objective: (D**2, y),
    nca_loss: (A, X, y),
    pull_and_push: (slice(0, 2), slice(0, 2), D[:2] ** 2, np.array([[1], [0]]), 0.5, 0.1),
    mmc_loss: (A, X[:10], X[10:]),
    double_center: (D,),
    center_kernel: (D, D.mean(axis=0)),
    softmax: (-D, np.arange(len(D))),
}


def name_of(function):
    return function.__name__


@pytest.mark.parametrize("function", ESTIMATORS, ids=name_of)
def test_the_file_starts_with_the_algorithm_in_few_lines(function):
    module = ast.parse(inspect.getsource(inspect.getmodule(function)))
    first = next(node for node in module.body if isinstance(node, ast.FunctionDef | ast.ClassDef))
    assert first.name == function.__name__
    assert first.end_lineno - first.lineno < 25


@pytest.mark.filterwarnings("ignore:.* still improving")
@pytest.mark.parametrize(
    ("name", "estimator"),
    [
        *((f"{one.__module__}.{one.__name__}", ESTIMATORS[one]) for one in ESTIMATORS),
        ("course_lib.methods.knn.knn_regress", KNNRegressor()),
        ("course_lib.methods.mds.double_center", ClassicalMDS(metric="manhattan")),
        ("course_lib.methods.mds.double_center", Isomap()),
        ("course_lib.methods.pca.pca_of_centered", ClassicalMDS()),
    ],
    ids=str,
)
def test_the_estimator_calls_it(name, estimator):
    class Called(Exception):
        pass

    with patch(name, side_effect=Called), pytest.raises(Called):
        deepcopy(estimator).fit(X, y).predict(X)


@pytest.mark.parametrize("function", ARGUMENTS, ids=name_of)
def test_the_arguments_are_left_unchanged(function):
    arguments = deepcopy(ARGUMENTS[function])
    function(*arguments)
    assert_equal(arguments, ARGUMENTS[function])


@pytest.mark.parametrize(
    ("k", "weights", "winner", "votes"),
    [(1, "uniform", 1, [0, 1]), (3, "uniform", 0, [2, 1]), (3, "distance", 1, [5, 6])],
)
def test_knn_vote_by_hand(k, weights, winner, votes):
    predicted, shares = knn_classify(QUERY, FIVE, np.array([1, 0, 0, 1, 1]), k, weights, 2)
    assert_array_equal(predicted, [winner])
    assert_allclose(shares[0], np.divide(votes, sum(votes)))


@pytest.mark.parametrize(("weights", "mean"), [("uniform", 8), ("distance", 6)])
def test_knn_mean_by_hand(weights, mean):
    assert_allclose(knn_regress(QUERY, FIVE, np.array([3, 6, 15, 9, 20]), 3, weights, 2), mean)


@pytest.mark.parametrize("shape", [(40, 6), (6, 40)])
def test_pca_agrees_with_scikit_learn(shape):
    data, n = random_table(0, *shape), shape[0]
    eigenvalues, W = pca_of_centered(data - data.mean(axis=0), 3)
    theirs = decomposition.PCA(3, svd_solver="full").fit(data)
    assert_allclose(eigenvalues, theirs.explained_variance_ * (n - 1) / n)
    assert_allclose(W.T, theirs.components_)


def test_classical_mds_of_a_rectangle_has_two_axes():
    sides = np.array([[0, 4, 5, 3], [4, 0, 3, 5], [5, 3, 0, 4], [3, 5, 4, 0]])
    Z, B = classical_mds(sides, 3)
    assert_allclose(Z, [[2, 1.5], [-2, 1.5], [-2, -1.5], [2, -1.5]])
    assert_allclose(4 * B[0], [25, -7, -25, 7])


def test_kernel_pca_by_hand():
    Z, K_c, column_means = kernel_pca(np.array([[-1.0], [0], [1]]), lambda X: (X @ X.T + 1) ** 2, 1)
    assert_allclose(3 * column_means, [5, 3, 5])
    assert_allclose(9 * K_c, [[19, -2, -17], [-2, 4, -2], [-17, -2, 19]])
    assert_allclose(Z.ravel(), [np.sqrt(2), 0, -np.sqrt(2)], atol=1e-12)


def test_isomap_straightens_the_u_shape():
    inputs, expected = golden("isomap_u")
    Z, _, geodesics, _ = isomap(inputs["X"], 1, None, 4.5, np.arange(7))
    assert_allclose(geodesics, expected["geodesic"])
    assert_same_columns(Z[:, 0], expected["embedding"])


def test_lle_agrees_with_scikit_learn():
    Z, error, k = lle(X, 2, 10, 1e-3)
    theirs = manifold.LocallyLinearEmbedding(n_neighbors=k, eigen_solver="dense").fit(X)
    assert_same_columns(Z, theirs.embedding_, atol=1e-6)
    assert error == pytest.approx(theirs.reconstruction_error_, rel=1e-5)


def test_lda_agrees_with_scikit_learn():
    result, theirs = lda(X, y), LinearDiscriminantAnalysis(solver="eigen").fit(X, y)
    assert_same_columns(result.W, theirs.scalings_[:, :2])
    assert_allclose(result.eigenvalues / result.eigenvalues.sum(), theirs.explained_variance_ratio_)


def test_whitening_gives_the_inverse_covariance():
    # These points have the covariance [[5, 4], [4, 5]].
    whitening = whitening_map(np.array([[3.0, 3], [-3, -3], [1, -1], [-1, 1]]), ddof=0)
    assert_allclose(9 * whitening.T @ whitening, [[5, -4], [-4, 5]])


def test_nca_by_hand():
    # With exp(−a²) = 1/2, the points 0 and 1 pick each other with the probabilities 8/9 and 1/2.
    a = np.sqrt(np.log(2))
    loss, gradient = nca_loss(np.array([[a]]), np.array([[0.0], [1], [2]]), np.array([0, 0, 1]))
    assert loss == pytest.approx(-(8 / 9 + 1 / 2))
    assert gradient.item() == pytest.approx(-2 * a * 24 / 81)


@pytest.mark.parametrize("gap", [0, 1e6])
@pytest.mark.parametrize("n_components", [1, 3])
def test_nca_in_blocks_agrees_with_the_whole_matrices(n_components, gap):
    data, labels = labelled_table(0, 900, 3)
    data[::2, 0] += gap  # Far from the origin, ‖a‖² − 2 a·b + ‖b‖² alone would be inaccurate.
    start = np.eye(n_components, 3)
    D2 = cdist(data @ start.T, data @ start.T, "sqeuclidean") + np.diag(np.full(900, np.inf))
    expected = (special.softmax(-D2, axis=1) * (labels[:, None] == labels)).sum()
    assert -nca_loss(start, data, labels)[0] == pytest.approx(expected, rel=1e-9)


def test_lmnn_by_hand():
    # The target is at d² = 5, and the other class at 4, 5.76 and 13: the hinges are 2, 0.24 and 0.
    D2 = np.array([[0, 5, 4, 5.76, 13]])
    loss, W = pull_and_push(slice(0, 1), slice(0, 2), D2, np.array([[1]]), mu=0.25, width=1e-9)
    assert loss == pytest.approx(0.75 * 5 + 0.25 * 2.24)
    assert_allclose(W, [[0, 0.75 + 2 * 0.25, -0.25, -0.25, 0]])


def test_lmnn_summed_over_all_samples_by_hand():
    # On 0, 1 | 3, 4 with A = a = 1/2, the pull is 4a², and two hinges are 1 − 3a² each.
    line, targets = np.array([[0.0], [1], [3], [4]]), np.array([[1], [0], [3], [2]])
    loss, gradient = lmnn_loss(np.eye(1) / 2, line, np.array([0, 0, 1, 1]), targets, 0.5, 1e-9)
    assert (loss, gradient.item()) == pytest.approx((0.75, -1))


def test_mmc_by_hand():
    # With A = diag(a, b), the ratio is (a² + 4b²) / (a + b)².
    loss, gradient = mmc_loss(np.eye(2), must=np.diag([1.0, 2]), cannot=np.eye(2))
    assert loss == pytest.approx(5 / 4)
    assert_allclose(gradient, np.diag([-3 / 4, 3 / 4]))
