import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.covariance import EmpiricalCovariance

from course_lib import Mahalanobis
from tests.helpers import golden, random_table

CLOUD = np.array([[3, 3], [-3, -3], [1, -1], [-1, 1]])  # its covariance is [[5, 4], [4, 5]]


@pytest.mark.parametrize("name", ["mahalanobis", "mahalanobis_neighbor_flip"])
def test_exact_distances(name):
    inputs, expected = golden(name)
    for model in (Mahalanobis(ddof=0), Mahalanobis(np.linalg.inv(inputs["cov"]))):
        assert_allclose(
            model.fit(CLOUD).distances([inputs["origin"]], inputs["points"])[0],
            expected["mahalanobis"],
        )


def test_exact_matrices():
    _, expected = golden("mahalanobis")
    model = Mahalanobis(ddof=0).fit(CLOUD)
    assert_allclose(model.metric_, expected["M"])
    assert_allclose(model.components_, expected["A"])


def test_an_indefinite_matrix_is_refused_and_a_singular_one_reduces():
    inputs, _ = golden("metric_invalid")
    with pytest.raises(ValueError, match="eigenvalue -1"):
        Mahalanobis(inputs["M"]).fit(CLOUD)
    inputs, _ = golden("metric_pseudo")
    assert_allclose(
        Mahalanobis(inputs["M"]).fit(CLOUD).transform([inputs["delta"]]), [[0]], atol=1e-12
    )


def test_a_given_matrix_keeps_its_small_entries():
    M = np.diag([1e-18, 1])
    assert_allclose(Mahalanobis(M).fit(CLOUD).metric_, M)


@pytest.mark.parametrize("seed", range(3))
def test_agrees_with_scikit_learn_and_whitens(seed):
    X = random_table(seed)
    assert_allclose(
        Mahalanobis(ddof=0).fit(X).metric_, EmpiricalCovariance().fit(X).precision_, rtol=1e-6
    )
    assert_allclose(np.cov(Mahalanobis().fit_transform(X).T), np.eye(6), atol=1e-8)
