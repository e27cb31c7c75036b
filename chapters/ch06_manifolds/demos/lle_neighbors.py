from functools import cache

import numpy as np
from numpy.typing import NDArray

from course_lib.demos import drawing as draw
from course_lib.demos.clouds import scale_to_square
from course_lib.demos.controls import steps
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines
from course_lib.demos.scene import Scene, Values
from course_lib.language import tr
from course_lib.methods.lle import LLE, reconstruction_weights
from course_lib.methods.numerics.graphs import closed_groups, neighbor_matrix
from course_lib.methods.numerics.neighbors import nearest_others
from course_lib.plots.style import BLUE, GREY

from ..roll_graph import (
    GraphResult,
    GraphView,
    describe_map,
    describe_sizes,
    end_on_view,
    short_circuits,
)
from ..swiss_roll import swiss_roll, upright

SHOWN = 82  # the sample whose weights are drawn


@cache
def lle(n_neighbors: int, reg: float) -> tuple[GraphResult, NDArray]:
    """LLE's embedding of the roll, and the weights of one sample."""
    X = swiss_roll().X
    distances, neighbors = nearest_others(X, n_neighbors)
    graph = neighbor_matrix(distances, neighbors)
    groups, Z = closed_groups(graph), None
    if groups.max() == 0:
        Z = scale_to_square(upright(LLE(n_neighbors=n_neighbors, reg=reg).fit_transform(X)))
    (weights,) = reconstruction_weights(X[[SHOWN]], X, neighbors[[SHOWN]], reg)
    return GraphResult(short_circuits(graph), groups, Z), weights


@demo
def lle_neighbors() -> Scene:
    """How do the number of neighbours and the regularisation shape LLE's map?"""
    X, sheet, _ = swiss_roll()
    figure, (left, middle, right) = draw.panels(1, 0.9, 1.5, height=3.4)
    on_roll, on_map = end_on_view(left, 3), GraphView(right)
    middle.set(xlim=(0, 1), ylim=(-0.6, 1), xticks=[])
    middle.set_title(tr("one sample's weights", "某个样本的权重"))
    middle.set_xlabel(tr("neighbours, nearest first", "各个近邻（由近到远）"))
    middle.axhline(0, color=GREY, linewidth=0.8)
    bars = draw.moving_bars(middle, BLUE, 3)
    right.set(xlim=(-1.05, 1.05), ylim=(-1.05, 1.05), aspect="equal", xticks=[], yticks=[])
    right.set(xlabel=tr("axis 1", "第 1 轴"), ylabel=tr("axis 2", "第 2 轴"))
    right.set_title(tr("LLE's map", "LLE 的嵌入"))
    notice = draw.MovingLabels(right, 10)
    no_map = tr(
        "No map. The closed groups,|on the true sheet:", "无法嵌入。|下面是真实纸面上的封闭小组。"
    )
    draw.legend_below(figure, on_roll.shorts)

    def update(n_neighbors: int, reg: float) -> str:
        result, weights = lle(n_neighbors, reg)
        tops = np.column_stack([(np.arange(n_neighbors) + 0.5) / n_neighbors, weights])
        draw.move(bars, draw.segments(tops * (1, 0), tops))
        bars.set_linewidth(60 / n_neighbors)
        on_roll.show(X[:, :2], result)
        notice.set_visible(result.Z is None)
        if result.Z is not None:
            on_map.show(result.Z, result)
            return describe_map(result.shorts, result.Z)
        on_map.show(scale_to_square(sheet), result)
        notice.move(no_map.split("|"), [(0, 0.6), (0, 0.44)])
        count, sizes = result.pieces.max() + 1, describe_sizes(result.pieces)
        return lines(
            tr(
                f"<b>{count}</b> groups take neighbours only from within. Their sizes: {sizes}",
                f"有 <b>{count}</b> 个小组只在组内选近邻，大小为 {sizes}",
            ),
            tr(
                "Each could shrink to a point at no cost.", "每个小组都可以缩成一个点而不产生误差。"
            ),
        )

    controls = {
        "n_neighbors": steps(
            tr("neighbours m", "近邻数 m"), 12, [4, 5, 6, 8, 10, 12, 14, 16, 20, 30, 40]
        ),
        "reg": steps(
            tr("regularisation r", "正则化系数 r"),
            1e-3,
            [1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 0.1, 1],
        ),
    }
    presets: dict[str, Values] = {
        tr("Too few", "近邻太少"): {"n_neighbors": 4},
        tr("Too many", "近邻太多"): {"n_neighbors": 30},
        tr("Tiny r", "r 极小"): {"reg": 1e-7},
        tr("Large r", "r 很大"): {"reg": 1},
    }
    alt = tr(
        "A Swiss roll with its short circuits, the weights of one sample, and the LLE embedding.",
        "瑞士卷及其短路边、某个样本的重构权重，以及 LLE 的嵌入结果。",
    )
    return Scene(figure, controls, update, alt, presets=presets)
