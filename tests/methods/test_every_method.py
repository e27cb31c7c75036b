"""What holds for every estimator: scikit-learn's interface, and the changes of input."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.utils.estimator_checks import parametrize_with_checks

from course_lib import PCA, ClassicalMDS
from tests.helpers import random_table

ESTIMATORS = [PCA(2), PCA(2, whiten=True), ClassicalMDS(), ClassicalMDS(metric="manhattan")]


@pytest.mark.filterwarnings("ignore:Only . of the . axes")
@parametrize_with_checks(
    [PCA(), PCA(whiten=True), *ESTIMATORS[2:], ClassicalMDS(metric="precomputed")]
)
def test_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("estimator", ESTIMATORS, ids=str)
class TestChangesOfInput:
    @pytest.fixture(autouse=True)
    def fit(self, estimator, seed):
        self.X = random_table(seed)
        self.embed = lambda X: clone(estimator).fit_transform(X)
        self.Z = self.embed(self.X)

    def test_shift(self):
        assert_allclose(self.embed(self.X + 1.7e9), self.Z, atol=1e-4)

    @pytest.mark.parametrize("factor", [1e-9, 1e9])
    def test_rescale(self, estimator, factor):
        scale = 1 if getattr(estimator, "whiten", False) else factor
        assert_allclose(self.embed(self.X * factor) / scale, self.Z, atol=1e-8)

    def test_shuffled_rows(self, seed):
        order = np.random.default_rng(seed).permutation(len(self.X))
        assert_allclose(self.embed(self.X[order]), self.Z[order], atol=1e-8)

    def test_constant_column(self):
        assert_allclose(self.embed(np.insert(self.X, 2, 0.1, axis=1)), self.Z, atol=1e-8)

    def test_data_frame(self):
        assert_allclose(self.embed(pd.DataFrame(self.X, columns=list("abcdef"))), self.Z, atol=1e-8)

    @pytest.mark.parametrize("dtype", [np.uint8, np.float32])
    def test_small_types(self, dtype):
        X = np.abs(self.X * 3).round() % 256
        assert_allclose(self.embed(X.astype(dtype)), self.embed(X), atol=1e-8)

    def test_awkward_tables_stay_finite(self):
        X = self.X
        for table in (np.column_stack([X, X.sum(axis=1)]), np.vstack([X, X[:5]]), X[:4]):
            assert np.isfinite(self.embed(table)).all()

    @pytest.mark.parametrize(("value", "word"), [(np.nan, "NaN"), (np.inf, "infinity")])
    def test_a_missing_value_is_located(self, value, word):
        self.X[7, 3] = value
        with pytest.raises(ValueError, match=f"{word} at row 7, column 3"):
            self.embed(self.X)
