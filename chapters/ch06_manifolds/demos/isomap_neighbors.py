from functools import cache

from scipy.sparse.csgraph import dijkstra

from course_lib.demos import drawing as draw
from course_lib.demos.controls import checkbox, steps
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines
from course_lib.demos.scene import Scene
from course_lib.language import tr
from course_lib.methods.mds import classical_mds
from course_lib.methods.numerics.graphs import closed_groups, symmetric_knn_graph
from course_lib.methods.numerics.neighbors import nearest_others

from ..roll_graph import (
    GraphResult,
    GraphView,
    describe_map,
    describe_sizes,
    end_on_view,
    short_circuits,
)
from ..swiss_roll import swiss_roll, upright

MAX_EDGE_LENGTH = 5  # the layers of the roll are 2π apart


@cache
def isomap(n_neighbors: int, cut: bool) -> GraphResult:
    graph = symmetric_knn_graph(*nearest_others(swiss_roll().X, n_neighbors))
    if cut:
        graph.data[graph.data > MAX_EDGE_LENGTH] = 0
        graph.eliminate_zeros()
    shorts, pieces = short_circuits(graph), closed_groups(graph)
    if pieces.max() > 0:
        return GraphResult(shorts, pieces, None)
    Z, _ = classical_mds(dijkstra(graph), 2)
    return GraphResult(shorts, pieces, upright(Z))


@demo
def isomap_neighbors() -> Scene:
    """How many neighbours are too few for Isomap, and how many are too many?"""
    X, sheet, _ = swiss_roll()
    figure, (left, right) = draw.panels(1, 2, height=3.5)
    on_roll, on_map = end_on_view(left), GraphView(right)
    right.set(xlim=(-56, 66), ylim=(-30, 34), aspect="equal")
    right.set(xlabel=tr("axis 1", "第 1 轴"), ylabel=tr("axis 2", "第 2 轴"))
    right.set_title(tr("Isomap's map", "Isomap 的嵌入"))
    notice = draw.MovingLabels(right, 11)
    no_map = tr(
        "No map. These are the pieces, on the true sheet.",
        "无法嵌入。下面是真实纸面上的各个连通块。",
    )
    draw.legend_below(figure, on_roll.shorts)

    def update(n_neighbors: int, cut: bool) -> str:
        result = isomap(n_neighbors, cut)
        on_roll.show(X[:, :2], result)
        notice.set_visible(result.Z is None)
        if result.Z is not None:
            on_map.show(result.Z, result)
            return describe_map(result.shorts, result.Z)
        on_map.show(sheet - (40, 10.5), result)
        notice.move([no_map], [(5, 20)])
        count, sizes = result.pieces.max() + 1, describe_sizes(result.pieces)
        return lines(
            tr(
                f"The graph is in <b>{count}</b> pieces, of sizes {sizes}",
                f"近邻图断成了 <b>{count}</b> 块，大小为 {sizes}",
            ),
            tr("No path leads from one piece to another.", "不同的块之间没有路径可走。"),
        )

    counts = [2, 3, 4, 5, 7, 10, 13, 14, 16, 20, 40]
    controls = {
        "n_neighbors": steps(tr("neighbours m", "近邻数 m"), 7, counts),
        "cut": checkbox(
            tr(f"cut edges longer than {MAX_EDGE_LENGTH}", f"剪掉长度超过 {MAX_EDGE_LENGTH} 的边")
        ),
    }
    presets = {
        tr("In pieces", "断路"): {"n_neighbors": 3},
        tr("Just too many", "近邻稍多"): {"n_neighbors": 14},
        tr("Far too many", "近邻太多"): {"n_neighbors": 40},
        tr("Mended", "修复之后"): {"n_neighbors": 40, "cut": True},
    }
    alt = tr(
        "A Swiss roll with the edges that jump between its layers, beside its Isomap embedding.",
        "瑞士卷及其中跨层的短路边；右图是 Isomap 的嵌入结果。",
    )
    return Scene(figure, controls, update, alt, presets=presets)
