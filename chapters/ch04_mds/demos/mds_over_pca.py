from functools import cache

import numpy as np
from numpy.typing import NDArray

from course_lib.datasets import make_cloud
from course_lib.demos import drawing as draw
from course_lib.demos.controls import checkbox, menu, slider
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, number, vector
from course_lib.demos.scene import Scene, Values
from course_lib.language import tr
from course_lib.methods.mds import ClassicalMDS
from course_lib.methods.numerics.distances import distances_between
from course_lib.methods.pca import PCA
from course_lib.metrics import procrustes
from course_lib.plots.style import BLUE, ORANGE, PALE

N_SAMPLES = 30


@cache
def both_embeddings(second_spread: float, metric: str) -> tuple[NDArray, NDArray, NDArray]:
    """PCA of the coordinates, MDS of the distances, and that MDS result aligned to PCA's."""
    rotation, _ = np.linalg.qr(np.random.default_rng(0).normal(size=(5, 5)))
    X = make_cloud(N_SAMPLES, [3, second_spread, 1, 0.8, 0.5], seed=4) @ rotation
    by_pca = PCA(2).fit_transform(X)
    by_mds = ClassicalMDS(2, metric="precomputed").fit_transform(distances_between(X, X, metric))
    # Manhattan distances are longer than Euclidean ones, so rescale to compare only the shapes.
    by_mds *= np.linalg.norm(by_pca) / np.linalg.norm(by_mds) if metric == "manhattan" else 1
    return by_pca, by_mds, procrustes(by_pca, by_mds, fit_scale=False).aligned


@demo
def mds_over_pca() -> Scene:
    """Do PCA of the coordinates and MDS of the distances draw the same picture?"""
    figure, (ax,) = draw.panels(1, height=4.2)
    draw.plane(ax, -9, 9)
    ax.set(xlim=(-12, 12), xlabel=tr("first axis", "第一轴"), ylabel=tr("second axis", "第二轴"))
    links = draw.moving_line(ax, PALE, linewidth=0.8, label=tr("the same sample", "同一个样本"))
    rings = draw.moving_rings(ax, BLUE, label=tr("PCA, from coordinates", "PCA（用坐标）"))
    dots = draw.moving_dots(ax, ORANGE, label=tr("MDS, from distances", "MDS（用距离）"))
    draw.legend_below(figure, rings, dots, links)

    def update(second_spread: float, metric: str, align: bool) -> str:
        by_pca, by_mds, aligned = both_embeddings(round(second_spread, 2), metric)
        shown = aligned if align else by_mds
        draw.move(links, draw.segments(by_pca, shown))
        draw.move(rings, by_pca)
        draw.move(dots, shown)
        gap = f"<b>{number(np.linalg.norm(by_pca - shown, axis=1).max(), 3)}</b>"
        variances = f"PCA {vector(by_pca.var(axis=0))} &emsp; MDS {vector(by_mds.var(axis=0))}"
        return lines(
            tr(
                f"Largest gap between a ring and its dot: {gap}", f"圆圈与对应圆点的最大间距：{gap}"
            ),
            tr(f"Variances along the two axes: {variances}", f"两条轴上的方差：{variances}"),
        )

    metrics = {
        tr("Euclidean", "欧氏距离"): "euclidean",
        tr("Manhattan (rescaled)", "曼哈顿距离（已缩放）"): "manhattan",
    }
    controls = {
        "second_spread": slider(tr("second spread", "第二方向的标准差"), 2, 1.25, 3, 0.25),
        "metric": menu(tr("distance for MDS", "MDS 所用的距离"), metrics),
        "align": checkbox(tr("turn and mirror to fit", "旋转、镜像以对齐")),
    }
    presets: dict[str, Values] = {
        tr("Aligned", "对齐"): {"align": True},
        tr("A tie", "方差相等"): {"second_spread": 3},
        tr("A tie, aligned", "方差相等，对齐"): {"second_spread": 3, "align": True},
        tr("Manhattan, aligned", "曼哈顿距离，对齐"): {"metric": "manhattan", "align": True},
    }
    alt = tr(
        "The same 30 samples placed by PCA, as rings, and by MDS, as dots.",
        "同样的 30 个样本：圆圈是 PCA 给出的位置，圆点是 MDS 给出的位置。",
    )
    return Scene(figure, controls, update, alt, presets=presets)
