"""Two faults of a neighbour graph on the Swiss roll: short circuits and disconnected pieces."""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray
from scipy.sparse import csr_array, triu

from course_lib.demos import drawing as draw
from course_lib.demos.clouds import Cloud, gradient_cloud
from course_lib.demos.readouts import number, strong
from course_lib.language import tr
from course_lib.plots.style import BLUE, GREEN, INK, ORANGE, PALE, PURPLE, RED, SKY

from .swiss_roll import rank_correlations, swiss_roll

PIECE_COLORS = (BLUE, ORANGE, GREEN, PURPLE, SKY, INK)
MAX_DRAWN = 40  # more short circuits than this would hide the samples


class GraphResult(NamedTuple):
    shorts: NDArray  # (count, 2) the samples at the ends of each short circuit
    pieces: NDArray  # as `graphs.closed_groups` gives them
    Z: NDArray | None  # None if the graph is in pieces


def edges_of(graph: csr_array) -> NDArray:
    """Each edge once, as a row of two sample numbers."""
    return np.transpose(triu(graph + graph.T).nonzero())


def short_circuits(graph: csr_array) -> NDArray:
    """The edges whose ends are more than half a turn apart on the spiral."""
    edges = edges_of(graph)
    return edges[np.ptp(swiss_roll().angles[edges], axis=1) > np.pi]


class GraphView:
    """Draws the samples and short circuits.

    Colour shows the true position, or the piece if the graph is disconnected.
    """

    def __init__(self, ax: Axes, size: float = 3.5):
        self._by_position = gradient_cloud(ax, swiss_roll().sheet[:, 0], size)
        dots = [draw.moving_dots(ax, color, size) for color in (PALE, *PIECE_COLORS)]
        self._by_piece = Cloud(dots, np.empty(0))
        label = tr("short circuit", "短路边")
        self.shorts = draw.moving_line(ax, RED, linewidth=1.4, zorder=4, label=label)

    def show(self, points: NDArray, result: GraphResult) -> None:
        is_connected = result.Z is not None
        colors = np.where(result.pieces < 0, 0, 1 + result.pieces % len(PIECE_COLORS))
        self._by_position.move(points)
        self._by_piece.move(points, colors)
        for cloud, is_shown in [
            (self._by_position, is_connected),
            (self._by_piece, not is_connected),
        ]:
            for line in cloud.lines:
                line.set_visible(is_shown)
        drawn = np.random.default_rng(0).permutation(result.shorts)[:MAX_DRAWN]
        draw.move(self.shorts, draw.segments(points[drawn[:, 0]], points[drawn[:, 1]]))


def end_on_view(ax: Axes, size: float = 3.5) -> GraphView:
    ax.set(xlim=(-11, 14), ylim=(-12.5, 15.5), aspect="equal")
    ax.set_title(tr("the roll, seen end on", "从端面看瑞士卷"))
    ax.set_axis_off()
    return GraphView(ax, size)


def describe_sizes(pieces: NDArray) -> str:
    sizes = np.bincount(pieces[pieces >= 0])
    return ", ".join(map(str, sizes[:6])) + (", …" if len(sizes) > 6 else "")


def describe_map(shorts: NDArray, Z: NDArray) -> str:
    count = strong(number(len(shorts), 0), RED)
    if len(shorts) > MAX_DRAWN:
        count += tr(f" ({MAX_DRAWN} are drawn)", f"（只画出 {MAX_DRAWN} 条）")
    along, across = (f"<b>{number(score)}</b>" for score in rank_correlations(Z))
    return tr(
        f"Short circuits: {count}.<br>"
        f"Rank correlation with the true position: {along} along the sheet, {across} across it.",
        f"短路边条数：{count}。<br>与真实位置的秩相关系数：长度方向 {along}，宽度方向 {across}。",
    )
