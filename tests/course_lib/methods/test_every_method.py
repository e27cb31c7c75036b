"""What holds for every estimator: scikit-learn's interface, and the changes of input.

docs/library.md has the table of which change leaves which result as it is.
"""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import pdist
from sklearn.base import clone, is_classifier, is_regressor
from sklearn.datasets import load_iris, load_wine
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from course_lib import (
    LDA,
    LLE,
    LMNN,
    MMC,
    NCA,
    PCA,
    ClassicalMDS,
    Isomap,
    KernelPCA,
    KNNClassifier,
    KNNRegressor,
    Mahalanobis,
    datasets,
)
from tests.helpers import labelled_table

pytestmark = pytest.mark.filterwarnings(
    "ignore:Only . of the . axes", "ignore:With n_neighbors", "ignore:.* still improving"
)

SCALING = [
    PCA(2),
    ClassicalMDS(),
    ClassicalMDS(metric="manhattan"),
    Isomap(),
    KernelPCA(kernel="linear"),
]
UNSCALED = [
    PCA(2, whiten=True),
    KernelPCA(),
    LLE(),
    KNNClassifier(),
    KNNRegressor(weights="distance"),
    LMNN(max_iter=8),
]
# A descent magnifies rounding errors step by step, so these take only a few.
FREE_OF_UNITS = [LDA(), Mahalanobis(), NCA(max_iter=5), NCA(2, max_iter=5), MMC(max_iter=8)]
ESTIMATORS = [*SCALING, *UNSCALED, *FREE_OF_UNITS]
FURTHER = [
    PCA(),
    PCA(whiten=True),
    ClassicalMDS(metric="precomputed"),
    KernelPCA(kernel="precomputed"),
    KernelPCA(kernel="poly"),
    Isomap(n_landmarks=10),
    LDA(shrinkage="auto"),
    KNNRegressor(),
]


def expected_failures(estimator):
    if isinstance(estimator, KNNClassifier):
        return {"check_classifiers_train": "a tied vote goes to the nearest class, not the first"}
    return {}


@parametrize_with_checks(
    [*ESTIMATORS, *FURTHER], expected_failed_checks=expected_failures, xfail_strict=True
)
def test_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    ("estimator", "grid"),
    [
        *(
            (kind(), {"n_components": [1, 2]})
            for kind in (PCA, ClassicalMDS, KernelPCA, Isomap, LLE, LDA, NCA, LMNN)
        ),
        (Mahalanobis(), {"ddof": [0, 1]}),
        (MMC(), {"max_pairs": [500, 2000]}),
    ],
    ids=str,
)
def test_grid_search_in_a_pipeline(estimator, grid):
    pipeline = make_pipeline(StandardScaler(), estimator, KNNClassifier()).set_output(
        transform="pandas"
    )
    grid = {f"{pipeline.steps[1][0]}__{name}": values for name, values in grid.items()}
    search = GridSearchCV(
        pipeline, grid, cv=StratifiedKFold(5, shuffle=True, random_state=0), error_score="raise"
    )
    assert search.fit(*load_wine(return_X_y=True, as_frame=True)).best_score_ > 0.85


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("estimator", ESTIMATORS, ids=str)
class TestChangesOfInput:
    @pytest.fixture(autouse=True)
    def fit(self, estimator, seed):
        self.estimator = estimator
        self.X, self.y = labelled_table(seed)
        self.Z = self.result(self.X)

    def result(self, X, y=None):
        model = clone(self.estimator).fit(X, self.y[: len(X)] if y is None else y)
        if hasattr(model, "transform"):
            Z = model.transform(X)
            return Z - Z.mean(axis=0)  # a metric's Ax moves along with a shift of x
        return model.predict_proba(X) if is_classifier(model) else model.predict(X)[:, None]

    def assert_same(self, actual, expected=None, tolerance=1e-6):
        expected = self.Z if expected is None else expected
        if hasattr(self.estimator, "distances") or not hasattr(self.estimator, "transform"):
            actual, expected = pdist(actual), pdist(expected)  # A is free up to a rotation
        assert_allclose(actual, expected, atol=tolerance * np.abs(expected).max())

    def test_shift(self):
        self.assert_same(self.result(self.X + 1.7e9), tolerance=1e-4)

    @pytest.mark.parametrize("factor", [1e-9, 1e9])
    def test_rescale(self, estimator, factor):
        self.assert_same(self.result(self.X * factor) / (factor if estimator in SCALING else 1))

    def test_a_unit_for_each_column(self, estimator):
        Z = self.result(self.X * [1e9, 1, 1e-9, 5, 1, 1])
        if estimator in FREE_OF_UNITS:
            self.assert_same(Z)
        assert np.isfinite(Z).all()

    def test_shuffled_rows(self, seed):
        order = np.random.default_rng(seed).permutation(len(self.X))
        self.assert_same(self.result(self.X[order], self.y[order]), self.Z[order])

    def test_renamed_labels(self, estimator):
        names = [10, 11, 12] if is_regressor(estimator) else ["zebra", "猫", "ant"]
        self.assert_same(self.result(self.X, np.array(names)[self.y]))

    def test_constant_column(self):
        self.assert_same(self.result(np.insert(self.X, 2, 0.1, axis=1)))

    def test_total_column(self, estimator):
        Z = self.result(np.column_stack([self.X, self.X.sum(axis=1)]))
        if isinstance(estimator, LDA | Mahalanobis):
            assert_allclose(pdist(Z), pdist(self.Z))
        assert np.isfinite(Z).all()

    def test_twins_get_one_result(self):
        rows = np.r_[0:60, 0:5, [7] * 15]
        Z = self.result(self.X[rows], self.y[rows])
        assert_allclose(Z[60:], Z[rows[60:]], atol=1e-9 * np.abs(Z).max())

    def test_more_features_than_samples(self, seed):
        assert np.isfinite(self.result(*labelled_table(seed, n=15, d=40))).all()

    def test_data_frame(self):
        self.assert_same(
            self.result(pd.DataFrame(self.X, columns=list("abcdef")), pd.Series(self.y))
        )

    @pytest.mark.parametrize("dtype", [np.uint8, np.float32])
    def test_small_types(self, dtype):
        X = np.abs(self.X * 3).round() % 256
        self.assert_same(self.result(X.astype(dtype)), self.result(X))

    @pytest.mark.parametrize(("value", "word"), [(np.nan, "NaN"), (np.inf, "infinity")])
    def test_a_missing_value_is_located(self, value, word):
        self.X[7, 3] = value
        with pytest.raises(ValueError, match=f"{word} at row 7, column 3"):
            self.result(self.X)


@pytest.mark.parametrize(
    "estimator", [one for one in ESTIMATORS if hasattr(one, "transform")], ids=str
)
def test_constant_data_is_refused(estimator):
    with pytest.raises(ValueError, match="no variance"):
        clone(estimator).fit(np.full((20, 3), 0.1), np.arange(20) % 2)


@pytest.mark.parametrize("estimator", [KNNClassifier(), LDA(), NCA(), LMNN(), MMC()], ids=str)
@pytest.mark.parametrize("missing", [None, np.nan, pd.NA])
def test_a_missing_label_is_located(estimator, missing):
    labels = pd.Series(["a", "b", "a", missing, "b"], dtype=object)
    with pytest.raises(ValueError, match="y contains NaN at row 3"):
        estimator.fit(labelled_table(0, n=5)[0], labels)


@pytest.mark.parametrize(
    ("estimator", "shape", "advice"),
    [
        (KernelPCA(), (40_000, 3), "subsample"),
        (Isomap(), (40_000, 3), "n_landmarks"),
        (Isomap(n_landmarks=20_000), (40_000, 3), "fewer landmarks"),
        (LLE(n_neighbors=900), (40_000, 3), "fewer neighbours"),
        (NCA(), (30, 5000), "PCA first"),
        (LMNN(), (30, 5000), "PCA first"),
        (MMC(), (30, 5000), "PCA first"),
    ],
    ids=str,
)
def test_a_problem_too_large_is_refused_with_advice(estimator, shape, advice):
    X = np.random.default_rng(0).normal(size=shape)
    with pytest.raises(ValueError, match=f"GB.*{advice}"):
        estimator.fit(X, np.arange(len(X)) % 2)


@pytest.mark.parametrize("kind", [LDA, Mahalanobis])
@pytest.mark.parametrize(("offset", "dtype"), [(1000, np.float32), (1.7e12, np.float64)])
def test_a_total_of_shifted_columns_adds_no_axis_of_rounding_error(kind, offset, dtype):
    X, y = load_iris(return_X_y=True)
    shifted = (X + offset).astype(dtype)
    Z = kind().fit_transform(np.column_stack([shifted, shifted.sum(axis=1)]), y)
    assert_allclose(pdist(Z), pdist(kind().fit_transform(X, y)), atol=0.02)


@pytest.mark.parametrize(
    ("estimator", "X", "y", "message"),
    [
        (PCA(), np.ones((4, 3, 3)), None, "reshape"),
        (PCA(), datasets.load_penguins(), None, "'species', 'island', 'sex'"),
        *(
            (kind(), datasets.load_eurodist(), None, "table of distances")
            for kind in (Isomap, LLE, KernelPCA)
        ),
        (ClassicalMDS(metric="cosine"), [[1, 2], [3, 1], [0, 0]], None, "Row 2"),
        (ClassicalMDS(metric_params={"p": 3}), np.eye(3), None, "minkowski"),
        (LDA(), np.eye(3), ["a", "b", np.nan], "NaN at row 2"),
        (LDA(), np.eye(3), ["1", 1, "2"], "mixes text"),
        (LDA(shrinkage="Auto"), np.eye(3), [0, 0, 1], "shrinkage='Auto'"),
        (MMC(), np.eye(3), [0, 1, 2], "only 1 sample"),
        (MMC(max_pairs=10**8), np.eye(20_000, 3), np.arange(20_000) % 2, "fewer pairs"),
    ],
)
def test_a_likely_mistake_is_named(estimator, X, y, message):
    with pytest.raises(ValueError, match=message):
        estimator.fit(X, y)
