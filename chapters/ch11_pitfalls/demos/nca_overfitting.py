from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from course_lib.demos import drawing as draw
from course_lib.demos.clouds import class_cloud, scale_to_square
from course_lib.demos.controls import slider, steps
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, number, strong
from course_lib.demos.scene import Scene
from course_lib.language import tr
from course_lib.methods.knn import KNNClassifier
from course_lib.methods.nca import NCA
from course_lib.methods.pca import PCA
from course_lib.plots.style import GREEN, GREY, INK, PALE, PURPLE

N_TRAIN, N_NEW, COLUMNS = 60, 500, 40
STEPS = (0, 1, 2, 3, 5, 10, 20, 50)


class Training(NamedTuple):
    labels: NDArray  # the training labels, of which the first few are wrong
    maps: list[NDArray]  # one for each of STEPS
    scores: NDArray  # a row for each of STEPS: on the training rows, on new rows
    baseline: float  # plain kNN on new rows


@cache
def train(wrong: int, rank: int, seed: int) -> Training:
    truth = np.arange(N_TRAIN + N_NEW) % 2
    X = np.random.default_rng(seed).normal(truth[:, None] - 0.5, size=(len(truth), COLUMNS))
    y = np.where(np.arange(len(truth)) < wrong, 1 - truth, truth)

    def scores(Z: NDArray) -> list[float]:
        is_right = KNNClassifier().fit(Z[:N_TRAIN], y[:N_TRAIN]).predict(Z) == y
        return [is_right[:N_TRAIN].mean(), is_right[N_TRAIN:].mean()]

    history: list[NDArray] = []
    # The same kind of start for every rank, so that only the rank differs.
    nca = NCA(rank, init="pca", callback=lambda A, _: history.append(A))
    nca.fit(X[:N_TRAIN], y[:N_TRAIN])
    embeddings = [X @ history[min(step, len(history) - 1)].T for step in STEPS]
    maps = [view_in_2d(Z[:N_TRAIN]) for Z in embeddings]
    return Training(y[:N_TRAIN], maps, np.array(list(map(scores, embeddings))), scores(X)[1])


def view_in_2d(Z: NDArray) -> NDArray:
    if Z.shape[1] == 1:  # on one line, the dots would hide each other
        return np.column_stack(
            [scale_to_square(Z), np.random.default_rng(0).uniform(-0.6, 0.6, len(Z))]
        )
    return scale_to_square(Z if Z.shape[1] == 2 else PCA(2).fit_transform(Z))


@demo
def nca_overfitting() -> Scene:
    """While NCA gets better on its training rows, does it get better on new ones?"""
    figure, (left, right) = draw.panels(1, 1.3, height=3.6)
    left.set(xlim=(-1.1, 1.1), ylim=(-1.1, 1.1), aspect="equal", xticks=[], yticks=[])
    left.set_title(tr("60 training rows, mapped by NCA", "NCA 变换后的 60 个训练样本"))
    cloud = class_cloud(left, np.zeros(N_TRAIN), ["", ""])
    rings = draw.moving_rings(left, INK, 10, label=tr("wrong label", "标签有误"))

    right.set(xlim=(-0.3, len(STEPS) - 0.7), ylim=(0.6, 1.02), ylabel=tr("accuracy", "准确率"))
    right.set_xticks(range(len(STEPS)), map(str, STEPS))
    right.set(
        xlabel=tr("training step", "训练步数"), title=tr("5-NN in that map", "变换后的 5 近邻")
    )
    cursor = draw.moving_line(right, PALE, linewidth=6)
    baseline_line = draw.moving_line(right, GREY, linestyle="--")
    baseline_line.set_label(tr("new rows, without NCA", "新样本，不用 NCA"))
    old = draw.moving_line(right, PURPLE, marker="s", ms=4, label=tr("training rows", "训练样本"))
    new = draw.moving_line(right, GREEN, marker="o", ms=4, label=tr("new rows", "新样本"))
    draw.legend_below(figure, rings, old, new, baseline_line)

    def update(step: int, wrong: int, rank: int, seed: int) -> str:
        run, index = train(wrong, rank, seed), STEPS.index(step)
        cloud.move(run.maps[index], run.labels)
        draw.move(rings, run.maps[index][:wrong])
        old.set_data(range(len(STEPS)), run.scores[:, 0])
        new.set_data(range(len(STEPS)), run.scores[:, 1])
        draw.move(baseline_line, [(0, run.baseline), (len(STEPS) - 1, run.baseline)])
        draw.move(cursor, [(index, 0.6), (index, 1.02)])
        on_old, on_new = map(strong, map(number, run.scores[index]), (PURPLE, GREEN))
        without = strong(number(run.baseline), GREY)
        return lines(
            tr(
                f"Training rows {on_old}, new rows {on_new}; new rows without NCA {without}.",
                f"训练样本 {on_old}，新样本 {on_new}；不用 NCA 时，新样本 {without}。",
            ),
            tr(
                f"<i>A</i> has {rank} × {COLUMNS} = {rank * COLUMNS} entries. ",
                f"<i>A</i> 有 {rank} × {COLUMNS} = {rank * COLUMNS} 个元素。",
            )
            + describe_view(rank),
        )

    controls = {
        "step": steps(tr("training step", "训练步数"), 0, STEPS),
        "wrong": steps(tr("wrong labels", "标错的个数"), 9, [0, 3, 6, 9, 12]),
        "rank": steps(tr("rank of A", "A 的秩"), 2, [1, 2, 5, 40]),
        "seed": slider(tr("random draw", "第几次随机抽样"), 0, 0, 9),
    }
    alt = tr(
        "The training rows as NCA moves them, beside the accuracy on them and on new rows.",
        "NCA 训练过程中训练样本的位置；右图是训练样本和新样本上的准确率。",
    )
    presets = {
        tr("trained", "训练完毕"): {"step": 50},
        tr("clean labels", "标签全对"): {"step": 50, "wrong": 0},
        tr("rank 1", "秩为 1"): {"step": 50, "rank": 1},
    }
    return Scene(figure, controls, update, alt, presets=presets)


def describe_view(rank: int) -> str:
    if rank == 1:
        return tr(
            "Heights in the map only keep the dots apart.", "左图的纵向位置只是为了把点错开。"
        )
    if rank > 2:
        return tr("The map shows the two widest directions.", "左图只画出方差最大的两个方向。")
    return tr("Colours show the recorded labels.", "颜色表示记录下来的标签。")
