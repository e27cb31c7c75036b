"""Cases 10 to 12: the result looks good, but it was validated in the wrong way."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import davies_bouldin_score, silhouette_score
from sklearn.preprocessing import StandardScaler, scale

from course_lib.exercises.model import Exercise, Fault, Slip
from course_lib.exercises.repair import Case, Repair, Trial
from course_lib.language import Text, tr
from course_lib.methods.nca import NCA
from course_lib.methods.pca import PCA
from course_lib.metrics import downstream_score

from .probes import (
    FITTED_TO_NEW_ROWS,
    fault_if_changed,
    fitted_on_all_rows,
    fitted_to_new_rows,
    ignores_extra_rows,
    ignores_other_new_rows,
    knn_after,
    min_accuracy,
    require_invariance,
    split_case,
)

PredictFold = Callable[[NDArray, NDArray, NDArray, NDArray], NDArray]
MAX_IF_USELESS, MIN_IF_USEFUL = 0.55, 0.75


def hidden_classes(rng: Generator, noise_std: float) -> tuple[NDArray, NDArray]:
    """Three classes in a plane, plus four directions of noise with this standard deviation."""
    y = np.arange(240) % 3
    centres = 3 * np.column_stack([np.cos(2.1 * y), np.sin(2.1 * y)])
    X = np.hstack([rng.normal(centres), rng.normal(0, noise_std, (240, 4))])
    return X @ np.linalg.qr(rng.normal(size=(6, 6)))[0] + 5, y


def folds_of_signal_and_noise(rng: Generator) -> list[Case]:
    """Four tables with hidden classes, and then one of pure noise."""
    tables = [hidden_classes(rng, 4) for _ in range(4)]
    tables.append((rng.normal(size=(100, 40)), np.arange(100) % 2))
    cases = []
    for X, y in tables:
        train, test = map(np.sort, np.split(rng.permutation(len(X)), 2))
        cases.append(Case((X, y, train, test), y[test]))
    return cases


def inside_the_fold(*steps: BaseEstimator) -> PredictFold:
    def predict_fold(X: NDArray, y: NDArray, train: NDArray, test: NDArray) -> NDArray:
        return knn_after(*steps)(X[train], y[train], X[test])

    return predict_fold


def map_before_the_split(X: NDArray, y: NDArray, train: NDArray, test: NDArray) -> NDArray:
    return inside_the_fold()(
        NCA(2).fit_transform(StandardScaler().fit_transform(X), y), y, train, test
    )


SAW_TEST_LABELS = Slip(
    "saw_test_labels",
    lambda X, y, train, test: y[test],
    Text(
        "The predictions change when the labels of the test rows are changed. So those labels "
        "still reach some step: look at everything that is given `y`.",
        "改动测试样本的标签，预测结果就变了。可见这些标签仍然流进了某一步："
        "请逐一检查用到 `y` 的地方。",
    ),
)


def ignores_test_labels(trial: Trial) -> Fault | None:
    def shuffled(X: NDArray, y: NDArray, train: NDArray, test: NDArray) -> tuple:
        y = y.copy()
        y[test] = np.random.default_rng(0).permutation(y[test])
        return X, y, train, test

    # Set the test labels to the opposite of the predictions. A function that picks the best of
    # several models by their test score will then pick a different model.
    X, y, train, test = trial.cases[-1].arguments
    opposite_labels = y.copy()
    opposite_labels[test] = trial.outputs[-1] == 0
    fault = Fault.of(SAW_TEST_LABELS)
    return require_invariance(trial, shuffled, fault) or fault_if_changed(
        trial, -1, (X, opposite_labels, train, test), fault
    )


def add_test_rows(
    extra_rows: NDArray, X: NDArray, y: NDArray, train: NDArray, test: NDArray
) -> tuple:
    X_all = np.vstack([X, extra_rows])
    added = np.arange(len(X), len(X_all))
    return X_all, np.resize(y, len(X_all)), train, np.concatenate([test, added])


def ignores_other_noise_rows(trial: Trial) -> Fault | None:
    """Detect a scaler whose minimum was fitted on the test rows.

    Our NCA cancels any scaling, so this leak shows only if the minimum is so large that subtracting
    it destroys significant digits.

    On noise, even rounding error changes predictions, and rounding can depend on the shape of X. So
    this probe replaces rows instead of adding them.
    """
    X, y, train, test = trial.cases[-1].arguments
    X, half = X.copy(), len(test) // 2
    X[test[half:], ::2] = -1e18 * np.abs(X[test[half:], ::2])
    fault = Fault("fitted_to_new_rows", str(FITTED_TO_NEW_ROWS))
    return fault_if_changed(trial, -1, (X, y, train, test), fault, half)


NO_NCA = Slip(
    "no_nca",
    inside_the_fold(StandardScaler()),
    Text(
        "This is honest, but NCA has gone, and NCA is what we set out to validate.",
        "这样做没有泄漏，可 NCA 没了，而我们要验证的正是 NCA。",
    ),
)


def still_uses_nca(trial: Trial) -> Fault | None:
    is_plain = trial.behaves_like(NO_NCA.wrong) or trial.behaves_like(inside_the_fold())
    return Fault.of(NO_NCA) if is_plain else None


FINDS_NOTHING = Text(
    "No leak was found, but these tables have real classes, which NCA can find. Is it still "
    "there, and do both sets of rows pass through the same fitted steps?",
    "没有发现泄漏，但这些数据里确有类别结构，NCA 是找得出来的。NCA 还在吗？"
    "训练样本和测试样本经过的是同一套拟合好的步骤吗？",
)
TOO_GOOD = Repair(
    map_before_the_split,
    inside_the_fold(StandardScaler(), NCA(2)),
    Text("it scores well even on pure noise.", "在纯噪声上，它的得分也很高。"),
    folds_of_signal_and_noise,
    [
        ignores_test_labels,
        ignores_extra_rows(add_test_rows),
        ignores_other_noise_rows,
        still_uses_nca,
        min_accuracy(0.65, FINDS_NOTHING, slice(-1)),  # low, as NCA may start from poor axes
    ],
    [
        SAW_TEST_LABELS,
        fitted_to_new_rows(lambda X, y, *rows: inside_the_fold(NCA(2))(scale(X), y, *rows)),
        NO_NCA,
    ],
)


def tables_for_each_model(rng: Generator) -> list[Case]:
    """Ten data sets where NCA overfits and two where it is needed, so no fixed choice passes."""
    y = np.arange(260) % 2
    cases = []
    for _ in range(10):
        X = rng.normal(y[:, None] - 0.5, size=(260, 40))
        recorded = np.where(np.arange(60) < 9, 1 - y[:60], y[:60])
        old, new = rng.permutation(60), 60 + rng.permutation(200)
        cases.append(Case((X[old], recorded[old], X[new]), y[new]))
    return cases + [split_case(rng, *hidden_classes(rng, 12), 120) for _ in range(2)]


def best_on_training_rows(X: NDArray, y: NDArray, X_new: NDArray, rank: int = 2) -> NDArray:
    both = [model(X, y, np.vstack([X, X_new])) for model in (knn_after(), knn_after(NCA(rank)))]
    return max(both, key=lambda labels: np.mean(labels[: len(X)] == y))[len(X) :]


def best_by_validation(X: NDArray, y: NDArray, X_new: NDArray) -> NDArray:
    reducer = max([None, NCA(2)], key=lambda reducer: downstream_score(reducer, X, y).mean())
    return knn_after(reducer)(X, y, X_new)


CHOOSE_AGAIN = Text(
    "Each model must be scored on rows that none of its steps was fitted to.",
    "给模型打分所用的样本，不能参与它任何一步的拟合。",
)
NCA_IS_NEEDED = Text(
    "These are the tables on which NCA really helps. The function must still choose, and pick "
    "NCA where it is better.",
    "这是 NCA 确实有用的那几组数据。函数仍然要做选择：NCA 更好时，就该选 NCA。",
)
WINNER_LOSES = Repair(
    best_on_training_rows,
    best_by_validation,
    Text("the model that it picks disappoints on new rows.", "选出的模型在新样本上表现不佳。"),
    tables_for_each_model,
    [
        ignores_other_new_rows,
        min_accuracy(0.91, CHOOSE_AGAIN, slice(10)),
        min_accuracy(0.8, NCA_IS_NEEDED, slice(10, None)),
    ],
    [
        Slip(
            "lower_rank",
            lambda X, y, X_new: best_on_training_rows(X, y, X_new, rank=1),
            Text(
                "A lower rank is no sure cure: one row of $A$ still has 40 free numbers for 60 "
                "samples. Look at how the winner is chosen.",
                "降低秩未必管用：$A$ 即使只有一行，也有 40 个自由参数，而样本只有 60 个。"
                "请看看胜者是怎么选出来的。",
            ),
        ),
        fitted_on_all_rows(PCA(2)),
    ],
)


def maps_of_patients(rng: Generator) -> list[Case]:
    """The truth is 1 if the two clusters are the diagnoses, and 0 if they have no bearing on them.

    In the maps of 20 columns, even a straight boundary fits the rows that it was trained on.
    The useless maps are many, so that the luck of an honest score averages out.
    """
    cases = []
    y = np.arange(120) % 2
    batch = np.arange(120) // 60
    for number, (columns, is_useful) in enumerate(
        [(2, True)] * 4 + [(2, False)] * 8 + [(20, False)] * 16
    ):
        Z = rng.normal(size=(120, columns))
        Z[:, number % 2] += 12 * (y if is_useful else batch)
        order = rng.permutation(120)
        cases.append(Case((Z[order], y[order]), is_useful))
    return cases


def two_clusters(Z: NDArray) -> NDArray:
    return AgglomerativeClustering(2).fit_predict(Z)


IGNORES_LABELS = Slip(
    "ignores_labels",
    lambda Z, y: 1 - davies_bouldin_score(Z, two_clusters(Z)),
    Text(
        "The score is the same when the diagnoses are shuffled, so it cannot say anything about "
        "them.",
        "把诊断结果打乱，得分丝毫不变，所以它说明不了任何与诊断有关的事。",
    ),
)
OVERESTIMATES = Slip(
    "flatters",
    lambda Z, y: np.mean(knn_after()(Z, y, Z) == y),
    Text(
        f"Maps that say nothing about the diagnosis still average above {MAX_IF_USELESS}. Is a "
        "model scored on the rows that it was fitted to, or the best of several scores kept?",
        f"与诊断毫无关系的图，平均得分仍然超过 {MAX_IF_USELESS}。"
        "是不是用训练过的样本给模型打分了，或者从几个得分里挑了最高的？",
    ),
)


def tells_useful_from_useless(trial: Trial) -> Fault | None:
    Z, y = trial.cases[0].arguments
    if np.array_equal(trial.call(Z, np.sort(y)).ravel(), trial.outputs[0].ravel()):
        return Fault.of(IGNORES_LABELS)
    useful = [float(score) for score, is_useful in trial.results() if is_useful]
    useless = [float(score) for score, is_useful in trial.results() if not is_useful]
    for score in useful:
        if not MIN_IF_USEFUL <= score <= 1:
            return Fault(
                "useful_map",
                tr(
                    f"A map whose clusters are the diagnoses scores {score:.3g}. It should "
                    f"score between {MIN_IF_USEFUL} and 1, whichever way the clusters lie "
                    "and however they are numbered.",
                    f"两个簇恰好就是两种诊断的图，得分为 {score:.3g}。不论两个簇怎样摆放、"
                    f"怎样编号，得分都应当在 {MIN_IF_USEFUL} 到 1 之间。",
                ),
            )
    return Fault.of(OVERESTIMATES) if np.mean(useless) > MAX_IF_USELESS else None


PRETTY_PLOT = Repair(
    lambda Z, y: silhouette_score(Z, two_clusters(Z)),
    lambda Z, y: downstream_score(None, Z, y).mean(),
    Text("it gives a high score to a useless map.", "没有用的图也能得高分。"),
    maps_of_patients,
    [tells_useful_from_useless],
    [IGNORES_LABELS, OVERESTIMATES],
)

EXERCISES = [
    Exercise(
        "11.too_good", Text("Too good to be true", "好得不像真的"), {"predict_fold": TOO_GOOD}
    ),
    Exercise(
        "11.winner_loses", Text("The winner loses", "胜者反而输了"), {"predict": WINNER_LOSES}
    ),
    Exercise(
        "11.pretty_plot", Text("A beautiful plot", "一张漂亮的图"), {"usefulness": PRETTY_PLOT}
    ),
]
