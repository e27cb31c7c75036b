"""Shared by the cases that predict labels: their data, and probes for accuracy and leaks."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, clone
from sklearn.datasets import load_wine
from sklearn.pipeline import make_pipeline

from course_lib.exercises.calling import CallFailed
from course_lib.exercises.model import Fault, Slip
from course_lib.exercises.repair import Case, Probe, Trial
from course_lib.language import Text, tr
from course_lib.methods.knn import KNNClassifier

Predict = Callable[[NDArray, NDArray, NDArray], NDArray]
CASES_TO_PROBE = 2


def knn_after(*steps: BaseEstimator) -> Predict:
    def predict(X: NDArray, y: NDArray, X_new: NDArray) -> NDArray:
        return clone(make_pipeline(*steps, KNNClassifier())).fit(X, y).predict(X_new)

    return predict


def split_case(rng: Generator, X: NDArray, y: NDArray, n_train: int) -> Case:
    """Split into training and new rows.

    Rows and columns are shuffled, so that no fix can rely on their order.
    """
    train, new = np.split(rng.permutation(len(X)), [n_train])
    X = X[:, rng.permutation(X.shape[1])]
    return Case((X[train], y[train], X[new]), y[new])


def wine_cases(rng: Generator) -> list[Case]:
    X, y = load_wine(return_X_y=True)
    return [split_case(rng, X * 10 ** rng.uniform(-1, 1, 13), y, 120) for _ in range(6)]


OTHER_ORDER = Text(
    "Their rows and columns come in another order than yours.",
    "这些数据的行、列顺序都与你手上的不同。",
)


def min_accuracy(minimum: float, advice: Text = OTHER_ORDER, cases: slice = slice(None)) -> Probe:
    def probe(trial: Trial) -> Fault | None:
        accuracy = np.mean([np.mean(labels == truth) for labels, truth in trial.results()][cases])
        if accuracy >= minimum:
            return None
        return Fault(
            "accuracy",
            tr(
                f"On the check's own tables it gets {accuracy:.3f} of the new rows right, and "
                f"{minimum:.2f} is needed. {advice}",
                f"在检查程序的数据上，它对新样本的准确率是 {accuracy:.3f}，而要求是 {minimum:.2f}。"
                f"{advice}",
            ),
        )

    return probe


def require_invariance(trial: Trial, change: Callable[..., tuple], fault: Fault) -> Fault | None:
    """Return `fault` if a change to the arguments that should not matter changes a prediction."""
    faults = (
        fault_if_changed(trial, number, change(*trial.cases[number].arguments), fault)
        for number in range(CASES_TO_PROBE)
    )
    return next(filter(None, faults), None)


def fault_if_changed(
    trial: Trial, number: int, changed: tuple, fault: Fault, count: int | None = None
) -> Fault | None:
    """Return `fault` if the `changed` arguments make the call fail or change its predictions.

    Only the first `count` predictions are compared; by default, all that the case had.
    """
    before = trial.outputs[number]
    with suppress(CallFailed):
        if np.array_equal(trial.call(*changed).ravel()[: count or len(before)], before[:count]):
            return None
    is_repeatable = np.array_equal(trial.call(*trial.cases[number].arguments).ravel(), before)
    return fault if is_repeatable else not_repeatable()


def not_repeatable() -> Fault:
    return Fault(
        "not_repeatable",
        tr(
            "Two calls with the same arguments gave different predictions, so the check cannot "
            "tell what they depend on. Give each random step a fixed seed, inside the function.",
            "同样的参数调用两次，预测结果却不同，检查程序无法判断它们取决于什么。"
            "请在函数内部给每个随机步骤固定随机种子。",
        ),
    )


FITTED_TO_NEW_ROWS = Text(
    "The prediction for a row changes when other rows are predicted along with it. So some step "
    "takes its mean, spread or axes from the rows to be predicted. Fit every step on the training "
    "rows alone, and only `transform` the others.",
    "同一个样本的预测结果，会随着与它一起预测的其他样本而改变。可见某一步的均值、标准差或主轴"
    "用到了待预测的样本。每一步都只能在训练样本上拟合，对其余样本只做 `transform`。",
)


def fitted_to_new_rows(wrong: Callable[..., NDArray]) -> Slip:
    return Slip("fitted_to_new_rows", wrong, FITTED_TO_NEW_ROWS)


def ignores_extra_rows(add_rows: Callable[..., tuple]) -> Probe:
    """A probe that checks that extra rows to predict do not change the other predictions.

    `add_rows(extra_rows, *arguments)` adds the extra rows to a case.

    The probe tries two sets of extra rows. The first set changes any mean, standard deviation or
    axis that is fitted to it. But a later step may cancel such a change, as kNN cancels a shift. So
    the second set is so large that subtracting its mean destroys all significant digits.
    """

    def change(factor: float, X: NDArray, *others: NDArray) -> tuple:
        rng = np.random.default_rng(0)
        extra_rows = np.abs(rng.choice(X, 3 * len(X))) * rng.uniform(1, 30, X.shape[1])
        extra_rows[:, ::2] *= factor
        extra_rows[:, 1::4] = np.median(X[:, 1::4], axis=0)  # to affect rank-based scalers too
        return add_rows(extra_rows, X, *others)

    def probe(trial: Trial) -> Fault | None:
        fault = Fault("fitted_to_new_rows", str(FITTED_TO_NEW_ROWS))
        faults = (require_invariance(trial, partial(change, factor), fault) for factor in (1, 1e18))
        return next(filter(None, faults), None)

    return probe


ignores_other_new_rows = ignores_extra_rows(
    lambda extra_rows, X, y, X_new: (X, y, np.vstack([X_new, extra_rows]))
)


def fitted_on_all_rows(*steps: BaseEstimator) -> Slip:
    def predict(X: NDArray, y: NDArray, X_new: NDArray) -> NDArray:
        Z = clone(make_pipeline(*steps)).fit_transform(np.vstack([X, X_new]))
        return knn_after()(Z[: len(X)], y, Z[len(X) :])

    return fitted_to_new_rows(predict)
