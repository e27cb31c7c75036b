"""Chapter 11's checks: correct fixes pass however they are written, and other changes do not."""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn import decomposition
from sklearn.base import clone
from sklearn.cluster import AgglomerativeClustering
from sklearn.covariance import MinCovDet
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.feature_selection import SelectKBest, VarianceThreshold
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import pairwise_distances, silhouette_score
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score, train_test_split
from sklearn.neighbors import (
    KNeighborsClassifier,
    LocalOutlierFactor,
    NeighborhoodComponentsAnalysis,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import (
    MinMaxScaler,
    PowerTransformer,
    QuantileTransformer,
    RobustScaler,
    StandardScaler,
    scale,
)

from course_lib import LDA, NCA, PCA, KNNClassifier, metrics
from course_lib.discovery import all_chapters
from course_lib.exercises.catalog import exercises_of
from course_lib.exercises.progress_file import ProgressFile
from course_lib.exercises.repair import Repair
from dimcourse.build.notebook import build_chapter
from tests.helpers import sources

REPAIRS = {
    exercise.id[3:]: part
    for exercise in exercises_of("11")
    for part in exercise.parts.values()
    if isinstance(part, Repair)
}
KNN, SCALER, SKLEARN_NCA = KNNClassifier(), StandardScaler(), NeighborhoodComponentsAnalysis(2)
LEAK, NOT_FIXED = "fitted_to_new_rows", "unanswered"


def pipeline(*steps):
    return lambda X, y, X_new: clone(make_pipeline(*steps)).fit(X, y).predict(X_new)


def on_all_rows(step, predict):
    def leaky(X, y, X_new):
        fitted = clone(step).fit(np.vstack([X, X_new]))
        return predict(fitted.transform(X), y, fitted.transform(X_new))

    return leaky


def scaled_separately(predict):
    return lambda X, y, X_new: predict(scale(X), y, scale(X_new))


def fold(predict):
    return lambda X, y, train, test: predict(X[train], y[train], X[test])


def before_the_split(step, predict):
    return lambda X, y, *rows: fold(predict)(clone(step).fit_transform(X, y), y, *rows)


def best_on_test_rows(*models):
    def predict_fold(X, y, train, test):
        tries = [fold(pipeline(model))(X, y, train, test) for model in models]
        return max(tries, key=lambda labels: np.mean(labels == y[test]))

    return predict_fold


def nca_knn(n_neighbors=5, **options):
    return make_pipeline(NCA(2, **options), KNNClassifier(n_neighbors))


def chosen_by(score):
    def predict(X, y, X_new):
        best = max([KNNClassifier(), nca_knn()], key=lambda model: score(model, X, y))
        return best.fit(X, y).predict(X_new)

    return predict


def by_hand(X, y, X_new, flip=lambda W: 1):
    mean, std = X.mean(axis=0), X.std(axis=0)
    W = np.linalg.svd((X - mean) / std)[2][:2].T
    Z = (X - mean) / std @ W
    rows = (X_new - mean) / std @ W * flip(W)
    return [np.bincount(y[np.argsort(((Z - z) ** 2).sum(axis=1))[:5]]).argmax() for z in rows]


def by_inner_products(X, clip=True):
    squares = (X**2).sum(axis=1)
    D2 = squares[:, None] + squares - 2 * X @ X.T
    return np.sqrt(np.maximum(D2, 0) if clip else D2 - 1e-13)


def in_blocks(X, size=50, rows=None):
    blocks = [X[start : start + size] for start in range(0, min(rows or len(X), len(X)), size)]
    return np.vstack([np.linalg.norm(block[:, None] - X, axis=2) for block in blocks])


def axis(X):
    return decomposition.PCA(1).fit(X).components_  # a row


def within_fences(X):
    low, high = np.percentile(X, [25, 75], axis=0)
    return ((low - 1.5 * (high - low) < X) & (high + 1.5 * (high - low) > X)).all(axis=1)


def from_centre(X):
    return np.linalg.norm(X - np.median(X, axis=0), axis=1)


def held_out_once(Z, y, model=None):
    Z_train, Z_test, y_train, y_test = train_test_split(Z, y)
    return (model or LogisticRegression()).fit(Z_train, y_train).score(Z_test, y_test)


def agreement(Z, y):
    return np.mean(AgglomerativeClustering(2).fit_predict(Z) == y)


def search(model, grid, **options):
    return pipeline(GridSearchCV(model, grid, **options))


UNSEEDED_FOLDS = KFold(3, shuffle=True)
PCA_KNN = make_pipeline(PCA(), KNN)
FIXES = {
    "axis_across": [
        (None, axis),
        (None, lambda X: -np.linalg.eigh(np.cov(X.T))[1][:, -1]),
        (NOT_FIXED, lambda X: np.linalg.eigh(X.T @ X)[1][:, -1]),
        ("shape", lambda X: np.array([1, -1]) / np.sqrt(2)),
    ],
    "huge_error": [
        (None, lambda X, k: PCA(ddof=0).fit(X).explained_variance_[k:].sum() / X.shape[1]),
        ("value", lambda X, k: 1.3),
        ("value", lambda X, k: PCA(ddof=0).fit(X).explained_variance_[2:].sum() / X.shape[1]),
    ],
    "nothing_lost": [
        (None, lambda X, k: decomposition.PCA(k).fit(X).explained_variance_ratio_.sum()),
        (None, lambda X, k: metrics.explained_variance(X, PCA(k).fit_transform(X))),
        ("value", lambda X, k: 0.55),
        ("value", lambda X, k: PCA(2).fit(X).explained_variance_ratio_.sum()),
    ],
    "out_of_memory": [
        (None, by_inner_products),
        (None, in_blocks),
        (None, pairwise_distances),
        (None, lambda X: squareform(pdist(X))),
        (None, lambda X: [np.linalg.norm(X - x, axis=1) for x in X]),
        (None, lambda X: pd.DataFrame(pairwise_distances(X))),
        (None, lambda X: np.sqrt(sum((x[:, None] - x) ** 2 for x in X.T))),
        (NOT_FIXED, lambda X: np.linalg.norm(X[:, None] - X, axis=2)),
        (NOT_FIXED, lambda X: np.linalg.norm((Y := X.astype("float32"))[:, None] - Y, axis=2)),
        ("negative_square", lambda X: by_inner_products(X, clip=False)),
        ("shape", pdist),
    ],
    "new_wines": [
        (None, by_hand),
        (None, pipeline(SCALER, decomposition.PCA(2), KNeighborsClassifier())),
        ("accuracy", lambda *data: by_hand(*data, flip=lambda W: np.sign(W[0]))),
        ("accuracy", lambda *data: by_hand(*data, flip=lambda W: [-1, 1])),
        (LEAK, scaled_separately(pipeline(PCA(2), KNN))),
    ],
    "stuck_wines": [
        (None, by_hand),
        (None, pipeline(MinMaxScaler(), PCA(2), KNN)),
        (None, pipeline(RobustScaler(), PCA(2), KNN)),
        (None, pipeline(SCALER, PCA(2), SCALER, KNN)),
        (None, lambda X, y, X_new: pipeline(PCA(3), KNN)(X / X.std(0), y, X_new / X.std(0))),
        (LEAK, scaled_separately(pipeline(PCA(2), KNN))),
        (LEAK, on_all_rows(RobustScaler(), pipeline(PCA(2), KNN))),
        (LEAK, on_all_rows(MinMaxScaler(), pipeline(PCA(2), KNN))),
        (None, pipeline(PowerTransformer("box-cox"), PCA(2), KNN)),
        (None, pipeline(LDA(), KNN)),
        (LEAK, on_all_rows(QuantileTransformer(n_quantiles=50), pipeline(PCA(2), KNN))),
        (LEAK, on_all_rows(SCALER, pipeline(SCALER, PCA(2), KNN))),
        ("depends_on_units", pipeline(PCA(6), SCALER, KNN)),
        ("accuracy", pipeline(PCA(2), SCALER, KNNClassifier(1))),
        ("shape", lambda X, y, X_new: 0.96),
    ],
    "sensors": [
        (None, pipeline(KNeighborsClassifier())),
        (None, pipeline(StandardScaler(with_std=False), KNN)),
        (None, pipeline(PCA(2), SCALER, KNN)),
        (None, pipeline(VarianceThreshold(0.1), SCALER, KNN)),
        (None, pipeline(SCALER, SelectKBest(k=2), KNN)),
        ("accuracy", lambda X, y, X_new: pipeline(KNN)(X[:, :2], y, X_new[:, :2])),
        ("accuracy", pipeline(RobustScaler(), KNN)),
    ],
    "coin_toss": [
        (None, pipeline(PCA(2), KNN)),
        ("higher_threshold", pipeline(PCA(0.99), KNN)),
        (LEAK, on_all_rows(SCALER, pipeline(KNN))),
        (LEAK, on_all_rows(PCA(2), pipeline(KNN))),
        (None, pipeline(LDA(), KNN)),
        (None, search(PCA_KNN, {"pca__n_components": [1, 2]}, cv=UNSEEDED_FOLDS)),
        (NOT_FIXED, pipeline(PCA(1), KNN)),
        ("accuracy", pipeline(PCA(0.9), KNNClassifier(25))),
    ],
    "axis_turns": [
        (None, lambda X: axis(X[(np.abs(scale(X)) < 3).all(axis=1)])),
        (None, lambda X: axis(X[within_fences(X)])),
        (None, lambda X: axis(np.delete(X, from_centre(X).argmax(), axis=0))),
        (None, lambda X: axis(X[from_centre(X) < np.percentile(from_centre(X), 90)])),
        (None, lambda X: axis(X[LocalOutlierFactor().fit_predict(X) > 0])),
        (None, lambda X: axis(np.clip(X, *np.percentile(X, [2, 98], axis=0)))),
        (None, lambda X: axis((X - np.median(X, axis=0)) / from_centre(X)[:, None])),
        (None, lambda X: np.linalg.eigh(MinCovDet().fit(X).covariance_)[1][:, -1]),
        ("angle", lambda X: axis(X[from_centre(X) < 30] if X.std() < 99 else X)),
        ("angle", lambda X: PCA(2).fit(X).components_[1]),
        ("angle", lambda X: axis(X[np.abs(scale(X))[:, 1] < 3])),
        ("angle", lambda X: [1, 0]),
        ("length", lambda X: [9, 9]),
    ],
    "too_good": [
        (None, fold(pipeline(NCA(2), KNN))),
        (None, fold(pipeline(SCALER, SKLEARN_NCA, KNeighborsClassifier()))),
        (None, fold(pipeline(RobustScaler(), NCA(2), KNeighborsClassifier(algorithm="brute")))),
        (LEAK, before_the_split(SCALER, pipeline(NCA(2), KNN))),
        (LEAK, before_the_split(SCALER, pipeline(SKLEARN_NCA, KNN))),
        (LEAK, before_the_split(PCA(), pipeline(NCA(2), KNN))),
        (LEAK, before_the_split(MinMaxScaler(), pipeline(NCA(2), KNN))),
        (LEAK, fold(scaled_separately(pipeline(NCA(2), KNN)))),
        ("saw_test_labels", before_the_split(SKLEARN_NCA, pipeline(KNN))),
        ("saw_test_labels", before_the_split(SelectKBest(k=3), pipeline(NCA(2), KNN))),
        ("saw_test_labels", best_on_test_rows(nca_knn(5), nca_knn(7))),
        (
            "saw_test_labels",
            best_on_test_rows(*[nca_knn(init="random", random_state=s) for s in (0, 1)]),
        ),
        (None, fold(pipeline(SCALER, nca_knn(init="random")))),
        (None, fold(pipeline(SCALER, nca_knn(init="pca")))),
        (LEAK, before_the_split(StandardScaler(with_mean=False), pipeline(SKLEARN_NCA, KNN))),
        (LEAK, before_the_split(PCA(0.95), pipeline(NCA(2), KNN))),
        ("no_nca", fold(pipeline(KNN))),
        ("accuracy", fold(pipeline(PCA(2), KNN))),
        ("accuracy", lambda X, y, train, test: np.zeros(len(test))),
        ("shape", lambda X, y, train, test: 0.5),
        ("not_repeatable", lambda X, y, train, test: np.random.default_rng().choice(3, len(test))),
    ],
    "winner_loses": [
        (None, chosen_by(lambda model, X, y: cross_val_score(model, X, y, cv=2).mean())),
        (None, chosen_by(lambda model, X, y: held_out_once(X, y, model))),
        (None, pipeline(LinearDiscriminantAnalysis(solver="lsqr", shrinkage="auto"))),
        ("accuracy", pipeline(KNN)),
        ("accuracy", chosen_by(lambda model, X, y: -model.fit(X, y).score(X, y))),
        ("accuracy", lambda X, y, X_new: X_new.sum(axis=1) > 0),
        (None, pipeline(NCA(2), KNNClassifier(15))),
        (None, search(PCA_KNN, {"pca": [None, NCA(2)]}, cv=UNSEEDED_FOLDS)),
        ("accuracy", pipeline(NCA(2), KNNClassifier(1))),
    ],
    "pretty_plot": [
        (None, lambda Z, y: cross_val_score(LogisticRegression(), Z, y).mean()),
        (None, held_out_once),
        (None, silhouette_score),
        (None, lambda Z, y: max(agreement(Z, y), agreement(Z, 1 - y))),
        ("useful_map", agreement),
        ("useful_map", lambda Z, y: held_out_once(Z[:, :1], y)),
        ("flatters", lambda Z, y: KNNClassifier(15).fit(Z, y).score(Z, y)),
        ("flatters", lambda Z, y: max(held_out_once(Z, y, KNNClassifier()) for _ in range(5))),
        ("flatters", lambda Z, y: LogisticRegression().fit(Z, y).score(Z, y)),
        ("ignores_labels", lambda Z, y: 0.49),
        ("useful_map", lambda Z, y: 100 * held_out_once(Z, y)),
    ],
}


@pytest.mark.parametrize(
    ("case", "verdict", "fix"),
    [
        pytest.param(case, verdict, fix, id=f"{case}-{number}")
        for case, fixes in FIXES.items()
        for number, (verdict, fix) in enumerate(fixes)
    ],
)
def test_a_fix_is_judged_by_what_it_does(case, verdict, fix):
    fault = REPAIRS[case].judge(fix)
    assert (fault and fault.name) == verdict, fault


def test_distances_must_be_right_on_the_large_table_too():
    assert REPAIRS["out_of_memory"].judge(lambda X: in_blocks(X, rows=550)).name == "large_table"


def test_the_untouched_notebook_is_unanswered_and_records_nothing(capsys):
    """This also checks that the notebook's faulty code behaves like each exercise's `starter`."""
    names = {}
    for code in sources(build_chapter(all_chapters()["11"], "en"), "code"):
        if not code.startswith(("demos.", "quiz(")):
            exec(code, names)
    plt.close("all")
    shown = capsys.readouterr().out
    assert shown.count("✎ Still to mend") == len(REPAIRS) == 12
    assert "✗" not in shown
    assert ProgressFile(Path()).read() == {}
