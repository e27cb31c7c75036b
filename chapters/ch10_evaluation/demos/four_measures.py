from functools import cache
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
from sklearn.datasets import load_digits
from sklearn.model_selection import StratifiedKFold, train_test_split

from course_lib.demos import drawing as draw
from course_lib.demos.controls import menu, steps
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, number, strong
from course_lib.demos.scene import Scene, Values
from course_lib.language import tr
from course_lib.methods.knn import KNNClassifier
from course_lib.methods.pca import PCA
from course_lib.metrics import downstream_score, principal_angles
from course_lib.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PALE, PURPLE

KS = np.array([1, 2, 3, 4, 6, 8, 12, 16, 32, 64])  # every table has 64 columns
LOG_KS = np.log2(KS)


class Measures(NamedTuple):
    """One entry for each of KS."""

    variance: NDArray
    training_error: NDArray
    held_out_error: NDArray
    accuracy: NDArray
    stability: NDArray


@cache
def load_data(name: str) -> tuple[NDArray, NDArray]:
    if name == "digits":  # the lesson's 1,200 training images, so its test set stays unseen
        images, labels = load_digits(return_X_y=True)
        X, _, y, _ = train_test_split(
            images, labels, train_size=1200, stratify=labels, random_state=0
        )
        return X, y
    y = np.arange(600 if name == "quiet" else 150) % 2
    X = np.random.default_rng(0).normal(size=(len(y), 64))
    if name == "quiet":  # three high-variance columns; the class is in the fourth
        X *= [8, 6, 4] + [0.2] * 61
        X[:, 3] += 3 * y
    return X, y


def relative_errors(Z: NDArray) -> NDArray:
    """The reconstruction error at each of KS, divided by the error of predicting the mean."""
    kept = (Z**2).sum(axis=0).cumsum()
    return (1 - kept[KS - 1] / kept[-1]).clip(0)


def on_one_fold(X: NDArray, y: NDArray, train: NDArray, test: NDArray) -> list[NDArray]:
    """Training error, held-out error and accuracy at each of KS, all from a single PCA."""
    pca = PCA().fit(X[train])
    old, new = pca.transform(X[train]), pca.transform(X[test])
    guesses = np.array([KNNClassifier().fit(old[:, :k], y[train]).predict(new[:, :k]) for k in KS])
    return [relative_errors(old), relative_errors(new), (guesses == y[test]).mean(axis=1)]


def stabilities(X: NDArray) -> NDArray:
    """What `subspace_stability` gives at each of KS, with one PCA for each half."""
    # With centred X = QR, the scores XW make the same angles as RW, which has only 64 rows.
    _, R = np.linalg.qr(X - X.mean(axis=0))
    rng, angles = np.random.default_rng(0), []
    for _ in range(5):
        halves = np.array_split(rng.permutation(len(X)), 2)
        first, second = (PCA().fit(X[half]).components_ @ R.T for half in halves)
        angles.append([principal_angles(first[:k], second[:k])[-1] for k in KS])
    return np.cos(np.radians(angles)).mean(axis=0)


@cache
def measures(name: str) -> Measures:
    X, y = load_data(name)
    folds = StratifiedKFold(5, shuffle=True, random_state=0).split(X, y)
    training, held_out, accuracy = np.mean([on_one_fold(X, y, *fold) for fold in folds], axis=0)
    return Measures(1 - training, training, held_out, accuracy, stabilities(X))


@cache
def baseline(name: str) -> float:
    return downstream_score(None, *load_data(name)).mean()


@demo
def four_measures() -> Scene:
    """Do four measures agree on how many components to keep?"""
    figure = Figure(figsize=(7.2, 4.4))
    axes = figure.subplots(2, 2, sharex=True).ravel()
    titles = [
        tr("Share of variance kept", "保留的方差占比"),
        tr("Reconstruction error (1 at k = 0)", "重构误差（k = 0 时为 1）"),
        tr("Cross-validated accuracy of 5-NN", "5-NN 的交叉验证准确率"),
        tr("Stability: do two halves agree?", "稳定性：两半数据是否一致"),
    ]
    for ax, title in zip(axes, titles, strict=True):
        ax.set(xlim=(-0.2, 6.2), ylim=(-0.05, 1.06), yticks=[0, 0.5, 1], title=title)
        ax.set_xticks(range(7), [str(2**power) for power in range(7)])
        ax.grid(axis="y", color=PALE, linewidth=0.5)
    for ax in axes[2:]:
        ax.set_xlabel(tr("components kept, k", "保留的主成分个数 k"))
    curves = [
        draw.moving_line(axes[0], BLUE, label=tr("training samples", "训练样本")),
        draw.moving_line(axes[1], BLUE),
        draw.moving_line(axes[1], ORANGE, linestyle="--", label=tr("held out", "留出样本")),
        draw.moving_line(axes[2], GREEN),
        draw.moving_line(axes[3], PURPLE),
    ]
    marks = [draw.moving_dots(axes[panel], INK) for panel in (0, 1, 1, 2, 3)]
    level = draw.moving_line(axes[2], GREY, linestyle=":", label=tr("no reduction", "不降维"))
    draw.legend_below(figure, curves[0], curves[2], level)

    def update(k: int, data: str) -> str:
        index = KS.tolist().index(k)
        for curve, mark, values in zip(curves, marks, measures(data), strict=True):
            curve.set_data(LOG_KS, values)
            draw.move(mark, (LOG_KS[index], values[index]))
        level.set_data([0, 6], [baseline(data)] * 2)

        variance, training, held_out, accuracy, stability = (
            strong(number(values[index], decimals), str(curve.get_color()))
            for values, curve, decimals in zip(measures(data), curves, [2, 2, 2, 3, 2], strict=True)
        )
        unreduced = strong(number(baseline(data), 3), GREY)
        return lines(
            tr(
                f"Variance kept: {variance}. Error: {training} in training, {held_out} held out.",
                f"保留的方差：{variance}；重构误差：训练样本 {training}，留出样本 {held_out}。",
            ),
            tr(
                f"Accuracy: {accuracy}, against {unreduced} unreduced. Stability: {stability}.",
                f"准确率：{accuracy}，不降维时为 {unreduced}；稳定性：{stability}。",
            ),
        )

    tables = {
        tr("1,200 digits", "1200 个手写数字"): "digits",
        tr("a quiet signal", "微弱的信号"): "quiet",
        tr("pure noise", "纯噪声"): "noise",
    }
    controls = {
        "k": steps(tr("components k", "主成分个数 k"), 8, KS.tolist()),
        "data": menu(tr("data", "数据"), tables),
    }
    presets: dict[str, Values] = {
        tr("Stable, but poor", "稳定却不准"): {"k": 3},
        tr("Unstable, but good", "不稳定却很准"): {"k": 32},
        tr("Variance misleads", "方差会误导"): {"k": 3, "data": "quiet"},
        tr("Nothing to find", "本无结构"): {"k": 16, "data": "noise"},
    }
    alt = tr(
        "Variance kept, reconstruction error, accuracy and stability of PCA, each against k.",
        "PCA 保留的方差、重构误差、准确率和稳定性随 k 的变化。",
    )
    return Scene(figure, controls, update, alt, presets=presets)
