from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import euclidean_distances

from course_lib.demos import drawing as draw
from course_lib.demos.controls import steps
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, number, strong
from course_lib.demos.scene import Scene
from course_lib.language import tr
from course_lib.plots.style import BLUE, GREEN, RED

DIMENSIONS = [1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000]
SAMPLE_SIZES = [30, 100, 300, 1000, 3000]
N_QUERIES = 200


class Distances(NamedTuple):
    outline: NDArray  # the outline of their histogram, scaled to a peak of 1
    mean: float
    std: float
    nearest: NDArray  # one for each query
    farthest: NDArray


@cache
def distances_in_cube(d: int, n: int) -> Distances:
    """The distances from random queries to n random samples, all in the unit cube."""
    points = np.random.default_rng(0).random((N_QUERIES + n, d))
    D = euclidean_distances(points[:N_QUERIES], points[N_QUERIES:])
    counts, edges = np.histogram(D, bins=30)
    heights = np.pad(np.repeat(counts / counts.max(), 2), 1)
    outline = np.column_stack([np.repeat(edges, 2), heights])
    return Distances(outline, D.mean(), D.std(), D.min(axis=1), D.max(axis=1))


@demo
def distance_histogram() -> Scene:
    """In many dimensions, how much nearer is the nearest sample than the farthest?"""
    figure, axes = draw.panels(1, 1)
    axes[0].set(xlim=(-0.3, 14.5), title=tr("As measured", "原始的距离"))
    axes[0].set(
        xlabel=tr("distance", "距离"), ylabel=tr("pairs (peak = 1)", "点对的个数（峰值为 1）")
    )
    axes[1].set(xlim=(-0.07, 3.2), title=tr("Relative to the mean", "相对于平均距离"))
    axes[1].set_xlabel(tr("distance / mean distance", "距离 / 平均距离"))
    panel_lines = []
    for ax in axes:
        ax.set(ylim=(0, 1.1), yticks=[0, 0.5, 1])
        panel_lines.append(
            [
                draw.moving_line(ax, BLUE, label=tr("all distances", "全部距离")),
                draw.moving_line(
                    ax, GREEN, linestyle="--", label=tr("nearest, on average", "最近距离的均值")
                ),
                draw.moving_line(
                    ax, RED, linestyle=":", label=tr("farthest, on average", "最远距离的均值")
                ),
            ]
        )
    draw.legend_below(figure, *panel_lines[0])

    def update(d: int, n: int) -> str:
        distances = distances_in_cube(d, n)
        near, far = distances.nearest.mean(), distances.farthest.mean()
        for (histogram, nearest, farthest), unit in zip(
            panel_lines, [1, distances.mean], strict=True
        ):
            draw.move(histogram, distances.outline / [unit, 1])
            nearest.set_data([near / unit] * 2, [0, 1.1])
            farthest.set_data([far / unit] * 2, [0, 1.1])

        mean, std = strong(number(distances.mean), BLUE), strong(number(distances.std), BLUE)
        relative = f"<b>{number(distances.std / distances.mean, 3)}</b>"
        nearest_mean = strong(number(near), GREEN)
        nearest_std = strong(number(distances.nearest.std()), GREEN)
        ratio = f"<b>{number((distances.nearest / distances.farthest).mean())}</b>"
        return lines(
            tr(
                f"All distances: mean {mean}, standard deviation {std}, relative spread {relative}",
                f"全部距离：均值 {mean}，标准差 {std}，相对标准差 {relative}",
            ),
            tr(
                f"Nearest distance: mean {nearest_mean}, standard deviation {nearest_std}. "
                f"Nearest / farthest: {ratio}",
                f"最近距离：均值 {nearest_mean}，标准差 {nearest_std}。最近 / 最远：{ratio}",
            ),
        )

    controls = {
        "d": steps(tr("dimensions d", "维数 d"), 2, DIMENSIONS),
        "n": steps(tr("samples n", "样本数 n"), 1000, SAMPLE_SIZES),
    }
    presets = {
        tr("100 dimensions", "100 维"): {"d": 100},
        tr("1,000 dimensions", "1000 维"): {"d": 1000},
        tr("100, with more samples", "100 维，更多样本"): {"d": 100, "n": 3000},
    }
    alt = tr(
        "A histogram of distances between random points of a cube, as measured and over their "
        "mean.",
        "立方体内随机点之间距离的直方图：左图是原始距离，右图除以了平均距离。",
    )
    return Scene(figure, controls, update, alt, presets=presets)
