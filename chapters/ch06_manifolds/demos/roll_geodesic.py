import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray
from scipy.sparse.csgraph import dijkstra

from course_lib.demos import drawing as draw
from course_lib.demos.clouds import gradient_cloud, project_3d
from course_lib.demos.controls import slider
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, number, strong
from course_lib.demos.scene import Scene
from course_lib.language import tr
from course_lib.methods.numerics.graphs import symmetric_knn_graph
from course_lib.methods.numerics.neighbors import nearest_others
from course_lib.plots.style import BLUE, GREY, INK, PALE, RED

from ...shared.views import view_handle
from ..roll_graph import edges_of
from ..swiss_roll import swiss_roll

VIEW_RADIUS = 19  # the roll fits in a ball of this radius
HALF_WIDTH = 10.5  # half the width of the sheet
POSITIONS = np.arange(0, 90, 2)  # the positions of B along the sheet; A is at the first


def path_to(sample: int, previous: NDArray) -> list[int]:
    """The shortest path from a sample back to the start, whose predecessor is negative."""
    path = [sample]
    while previous[path[-1]] >= 0:
        path.append(previous[path[-1]])
    return path


def three_panels() -> tuple[Figure, Axes, Axes, Axes]:
    figure = Figure(figsize=(7.2, 3.8))
    axes = figure.subplot_mosaic("RS;RC", width_ratios=[1, 1.15], height_ratios=[1, 1.5])
    space, flat, chart = axes["R"], axes["S"], axes["C"]
    space.set(xlim=(-VIEW_RADIUS, VIEW_RADIUS), ylim=(-VIEW_RADIUS, VIEW_RADIUS), aspect="equal")
    space.set_title(tr("the roll (drag to turn it)", "瑞士卷（可拖动旋转）"))
    flat.set(xlim=(-3, 92), ylim=(-1, 22), aspect="equal")
    flat.set_title(tr("the graph, on the flat sheet", "摊平的纸面上的近邻图"))
    space.set_axis_off()
    flat.set_axis_off()
    chart.set(xlim=(-3, 92), ylim=(0, 110), ylabel=tr("distance from A", "到 A 的距离"))
    chart.set_xlabel(tr("B's place along the sheet", "B 沿纸面的位置"))
    return figure, space, flat, chart


@demo
def roll_geodesic() -> Scene:
    """Can short hops between neighbours measure the distance along the sheet?"""
    X, sheet, _ = swiss_roll()
    X = X - (1.5, 1.5, HALF_WIDTH)
    graph = symmetric_knn_graph(*nearest_others(X, 7))
    endpoints = [
        np.linalg.norm(sheet - (place, HALF_WIDTH), axis=1).argmin() for place in POSITIONS
    ]
    by_graph, previous = dijkstra(graph, indices=endpoints[0], return_predecessors=True)
    straight, true = (np.linalg.norm(P - P[endpoints[0]], axis=1) for P in (X, sheet))

    figure, space, flat, chart = three_panels()
    cloud = gradient_cloud(space, sheet[:, 0], 3)
    for dots in cloud.lines:
        dots.set_alpha(0.45)  # so that the path stands out
    flat.plot(*draw.segments(*sheet[edges_of(graph).T]).T, color=PALE, linewidth=0.5)
    measures = [
        (straight, RED, tr("straight line", "直线")),
        (true, BLUE, tr("true geodesic", "真实的测地线")),
        (by_graph, INK, tr("shortest path in the graph", "图上的最短路径")),
    ]
    curves = [
        chart.plot(sheet[endpoints, 0], d[endpoints], color=c, label=name)[0]
        for d, c, name in measures
    ]
    draw.legend_below(figure, *curves)
    cursor = draw.moving_line(chart, GREY, linewidth=1)
    direct = [draw.moving_line(ax, c, lw=2, zorder=4) for ax, c in [(space, RED), (flat, BLUE)]]
    hops = [draw.moving_line(ax, INK, marker=".", lw=1.3, zorder=4) for ax in (space, flat)]
    disc = {"markerfacecolor": "white", "markeredgewidth": 1, "zorder": 4.5}
    ends = [draw.moving_dots(ax, INK, 11, **disc) for ax in (space, flat)]
    names = [draw.MovingLabels(ax, 9) for ax in (space, flat)]

    def update(place: int, turn: int, tilt: int) -> str:
        a, b = endpoints[0], endpoints[place // 2]
        path, view = path_to(b, previous), project_3d(X, turn, tilt)
        cloud.move(view)
        for panel, points in enumerate([view, sheet]):
            draw.move(direct[panel], points[[a, b]])
            draw.move(hops[panel], points[path])
            draw.move(ends[panel], points[[a, b]])
            names[panel].move("AB", points[[a, b]])
        draw.move(cursor, [(sheet[b, 0], 0), (sheet[b, 0], 110)])
        return lines(
            tr("; ", "；").join(f"{name} {strong(number(d[b], 1), c)}" for d, c, name in measures),
            tr(f"Hops on the path: {len(path) - 1}.", f"这条路径共 {len(path) - 1} 步。"),
        )

    controls = {
        "place": slider(tr("B's place", "B 的位置"), 20, 6, 88, 2),
        "turn": slider(tr("turn (°)", "旋转（°）"), 0, -180, 180, 5),
        "tilt": slider(tr("view from (°)", "俯视角（°）"), 75, 0, 90, 5),
    }
    presets = {
        tr("Close by", "近在身边"): {"place": 6},
        tr("One turn on", "相隔一圈"): {"place": 50},
        tr("The far end", "纸的另一头"): {"place": 88},
    }
    alt = tr(
        "Two samples on a Swiss roll, joined by a straight line and by a path through neighbours.",
        "瑞士卷上的两个样本，分别用直线和经过近邻的路径相连。",
    )
    return Scene(figure, controls, update, alt, [view_handle(space, VIEW_RADIUS, 180)], presets)
