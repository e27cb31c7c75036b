import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_digits, load_wine
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import cross_val_score

from course_lib import LDA, datasets
from tests.helpers import assert_same_columns, labelled_table

WINE = load_wine(return_X_y=True)


def test_by_hand():
    # Both classes have the covariance [[5, 4], [4, 5]], and their means differ by (9, 0). So w lies
    # along S⁻¹(9, 0) = (5, −4), and wᵀSw = 45.
    cloud = np.array([[3, 3], [-3, -3], [1, -1], [-1, 1]])
    model = LDA().fit(np.vstack([cloud, cloud + np.array([9, 0])]), list("aaaabbbb"))
    assert_allclose(model.components_, np.array([[5, -4]]) / np.sqrt(45))
    assert_allclose(model.predict_proba([[4.5, 0], [8.5, 5]]), 0.5)
    assert model.shrinkage_ == 0


@pytest.mark.parametrize(
    "data", [WINE, labelled_table(0, 300, 8, classes=5), labelled_table(1, 200, 2, classes=5)]
)
def test_agrees_with_scikit_learn(data):
    X, y = data
    ours, theirs = LDA().fit(X, y), LinearDiscriminantAnalysis(solver="eigen").fit(X, y)
    expected = theirs.transform(X)
    assert_same_columns(ours.transform(X), expected - expected.mean(axis=0), atol=1e-7)
    assert_allclose(ours.explained_variance_ratio_, theirs.explained_variance_ratio_)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-7)
    assert_allclose(LDA(1).fit(X, y).predict_proba(X), ours.predict_proba(X))


def test_a_constant_column_gets_weight_0():
    X, y = WINE
    model = LDA().fit(np.column_stack([X, np.full(len(X), 0.1)]), y)
    assert (model.components_[:, -1] == 0).all()


@pytest.mark.parametrize("kind", ["column", "difference", "only column"])
def test_a_perfect_separator_is_used(kind):
    noise, y = np.random.default_rng(0).normal(size=(200, 5)), np.arange(200) % 2
    X = {
        "column": np.column_stack([noise, 0.1 * y]),
        "difference": np.column_stack([noise, noise[:, 0] + y]),
        "only column": 0.1 * y[:, None],
    }[kind]
    assert cross_val_score(LDA(), X, y).mean() == 1


def test_more_features_than_samples_brings_shrinkage():
    X, y = datasets.load_leukemia()
    assert 0 < LDA().fit(X, y).shrinkage_ < 1
    assert cross_val_score(LDA(), X, y).mean() > 0.9
    with pytest.raises(ValueError, match="no inverse"):
        LDA(shrinkage=0).fit(X, y)


def test_full_shrinkage_ignores_correlations():
    X, y = labelled_table(0, classes=2)
    means = np.array([X[y == label].mean(axis=0) for label in (0, 1)])
    ratios = (
        LDA(shrinkage=1).fit(X, y).components_[0]
        * (X - means[y]).var(axis=0)
        / (means[1] - means[0])
    )
    assert_allclose(ratios, ratios[0])


def test_there_are_at_most_classes_minus_1_axes():
    with pytest.raises(ValueError, match="from 1 to 2: LDA has at most"):
        LDA(3).fit(*WINE)


def test_barely_enough_samples_bring_shrinkage_too():
    X, y = load_digits(return_X_y=True)
    assert LDA().fit(X[:70], y[:70]).score(X[70:], y[70:]) > 0.65


@pytest.mark.parametrize("classes", [2, 4])
def test_the_linear_rule_agrees_with_scikit_learns_default(classes):
    X, y = labelled_table(0, 200, classes=classes)
    ours, theirs = LDA().fit(X, y), LinearDiscriminantAnalysis().fit(X, y)
    # Older versions divide the scatter by n − classes.
    assert_allclose(ours.coef_, theirs.coef_, rtol=0.03)
    scores = X @ ours.coef_.T + ours.intercept_
    best = scores[:, 0] > 0 if classes == 2 else scores.argmax(axis=1)
    assert (best == ours.predict(X)).all()
