from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist
from sklearn.preprocessing import StandardScaler

from course_lib.datasets import make_noisy_rings
from course_lib.demos import drawing as draw
from course_lib.demos.clouds import class_cloud, scale_to_square
from course_lib.demos.controls import slider, steps
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, strong
from course_lib.demos.scene import Scene
from course_lib.language import tr
from course_lib.methods.nca import NCA
from course_lib.methods.numerics.linalg import softmax
from course_lib.metrics import procrustes
from course_lib.plots.style import GREEN, GREY, PURPLE

MAX_STEPS = 50


class Snapshot(NamedTuple):
    view: NDArray  # the mapped samples, in two dimensions
    weights: NDArray  # the length of each column of A, as a share of the longest
    objective: float
    accuracy: float  # on new samples


def knn_accuracy(Z: NDArray, y: NDArray, Z_new: NDArray, y_new: NDArray) -> float:
    """The accuracy of 5-NN on new samples, for classes 0 and 1."""
    nearest = np.argpartition(cdist(Z_new, Z, "sqeuclidean"), 5)[:, :5]
    return float(np.mean((y[nearest].sum(axis=1) >= 3) == y_new))


def view_in_2d(Z: NDArray, previous: NDArray) -> NDArray:
    """The first two principal components of centred Z, aligned to the previous picture."""
    if Z.shape[1] == 1:
        jitter = np.random.default_rng(0).uniform(-0.1, 0.1, len(Z))  # so that dots do not overlap
        return np.column_stack([Z, jitter * Z.std()])
    principal_axes = np.linalg.eigh(Z.T @ Z)[1][:, -2:]
    return procrustes(previous, Z @ principal_axes).aligned


@cache
def training(rank: int, seed: int) -> list[Snapshot]:
    (X, y), (X_new, y_new) = make_noisy_rings(), make_noisy_rings(seed=100)
    scaler = StandardScaler().fit(X)
    X, X_new = scaler.transform(X), scaler.transform(X_new)
    maps: list[NDArray] = []
    nca = NCA(rank, init="random", random_state=seed, max_iter=MAX_STEPS)
    nca.set_params(callback=lambda A, _: maps.append(A)).fit(X, y)

    snapshots, view = [], X[:, :2]
    for A in maps:
        Z, weights = X @ A.T, np.linalg.norm(A, axis=0)
        view = scale_to_square(view_in_2d(Z, view))
        P = softmax(-cdist(Z, Z, "sqeuclidean"), exclude=np.arange(len(Z)))
        objective = np.vdot(P, y[:, None] == y) / len(y)
        accuracy = knn_accuracy(Z, y, X_new @ A.T, y_new)
        snapshots.append(Snapshot(view, weights / weights.max(), objective, accuracy))
    return snapshots


@demo
def nca_training() -> Scene:
    """Does NCA find the two columns that matter, from any start and at any rank?"""
    y = make_noisy_rings()[1]
    figure, (left, middle, right) = draw.panels(1.45, 1, 1, height=3.3)
    left.set(xlim=(-1.08, 1.08), ylim=(-1.08, 1.08), aspect="equal", xticks=[], yticks=[])
    left.set(title=tr("The samples after $A$", "经 $A$ 变换后的样本"))
    left.set_xlabel(tr("two widest directions, rescaled", "最宽的两个方向（已缩放）"))
    cloud = class_cloud(left, y, [tr("class 0", "类别 0"), tr("class 1", "类别 1")], 3.5)

    columns = np.arange(1, 11)
    middle.set(xlim=(0.3, 10.7), ylim=(0, 1.03), xticks=columns, xlabel=tr("column", "列"))
    middle.set_title(tr("Relative weight in $A$", "各列在 $A$ 中的相对权重"))
    bars = draw.moving_bars(middle, GREY, 7)

    right.set(xlim=(-1, MAX_STEPS + 1), ylim=(0.38, 1.02), xlabel=tr("step", "迭代步数"))
    right.set_title(tr("Scores", "得分"))
    trained = draw.moving_line(right, GREEN, label=tr("$f/n$, training", "$f/n$（训练集）"))
    tested = draw.moving_line(right, PURPLE, label=tr("5-NN, new samples", "5 近邻（新样本）"))
    trained_now, tested_now = (draw.moving_dots(right, color, 5) for color in (GREEN, PURPLE))
    draw.legend_below(figure, *cloud.lines, trained, tested)

    def update(step: int, rank: int, seed: int) -> str:
        snapshots = training(rank, seed)
        last = len(snapshots) - 1
        past = snapshots[: step + 1]
        view, weights, objective, accuracy = past[-1]
        cloud.move(view)
        draw.move(bars, draw.segments(np.outer(columns, [1, 0]), np.c_[columns, weights]))
        trained.set_data(range(len(past)), [snapshot.objective for snapshot in past])
        tested.set_data(range(len(past)), [snapshot.accuracy for snapshot in past])
        draw.move(trained_now, [(len(past) - 1, objective)])
        draw.move(tested_now, [(len(past) - 1, accuracy)])
        soft, hard = strong(f"{objective:.2f}", GREEN), strong(f"{accuracy:.2f}", PURPLE)
        note = tr("Only columns 1 and 2 tell the class.", "只有第 1、2 列与类别有关。")
        if rank == 1:
            note = tr("The line is thickened to show its dots.", "为看得清，直线上的点稍稍错开。")
        return lines(
            tr(
                f"Step {len(past) - 1} of this run's {last}. {note}",
                f"第 {len(past) - 1} 步（本次训练共 {last} 步）。{note}",
            ),
            tr(
                f"Objective f/n: {soft}. Accuracy of 5-NN on 300 new samples: {hard}.",
                f"目标函数 f/n：{soft}；5 近邻在 300 个新样本上的准确率：{hard}。",
            ),
        )

    controls = {
        "step": slider(tr("step", "迭代步数"), 0, 0, MAX_STEPS),
        "rank": steps(tr("rows of A, k", "A 的行数 k"), 10, [1, 2, 3, 10]),
        "seed": slider(tr("random start", "初值的随机种子"), 0, 0, 7),
    }
    presets = {
        tr("Full rank, trained", "满秩，训练完毕"): {"step": MAX_STEPS},
        tr("k = 2, lucky", "k = 2，运气好"): {"step": MAX_STEPS, "rank": 2},
        tr("k = 2, stuck", "k = 2，卡住了"): {"step": MAX_STEPS, "rank": 2, "seed": 1},
        "k = 1": {"step": MAX_STEPS, "rank": 1},
    }
    alt = tr(
        "Two noisy rings as NCA maps them at one step of its training, the weight of each column, "
        "and the scores so far.",
        "NCA 训练到某一步时两个圆环的样子、各列的权重，以及到这一步为止的得分曲线。",
    )
    return Scene(figure, controls, update, alt, presets=presets)
