from functools import cache

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from course_lib import metrics
from course_lib.demos import drawing as draw
from course_lib.demos.clouds import Cloud, project_3d, scale_to_square
from course_lib.demos.controls import checkbox, menu, slider
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, number, strong
from course_lib.demos.scene import Scene, Values
from course_lib.language import tr
from course_lib.methods.numerics.distances import distances_between
from course_lib.plots.style import BLUE, GREEN, GREY, INK, PALE, RED

N = 200
FAR_RANK = 40  # a wrong neighbour with a higher rank is far away in the other space
MAX_LINKS = 40  # per panel; more would hide the samples, and be slow to draw
COLORS = (GREEN, RED, BLUE)  # of kept, false and missing neighbours
_rng = np.random.default_rng(0)
# A spiral from north to south covers the globe evenly; the jitter breaks ties.
LATITUDE = np.arcsin(1 - 2 * (np.arange(N) + 0.5) / N) + _rng.normal(0, 0.02, N)
LONGITUDE = (np.arange(N) * np.pi * (3 - 5**0.5) + _rng.normal(0, 0.05, N)) % (2 * np.pi)
AROUND = draw.unit_vector(np.degrees(LONGITUDE))
GLOBE = np.column_stack([AROUND * np.cos(LATITUDE)[:, None], np.sin(LATITUDE)])
SPACES = {
    "globe": GLOBE,
    "pressed": GLOBE[:, :2],
    "cut": scale_to_square(np.column_stack([LONGITUDE, LATITUDE])),
    "stretched": scale_to_square(AROUND * (np.pi / 2 - LATITUDE)[:, None]),
    "random": _rng.uniform(-1, 1, (N, 2)),
}


@cache
def ranks(space: str) -> NDArray:
    """Entry (i, j) is 1 if j is the nearest to i, 2 if it is the next, and so on."""
    return distances_between(SPACES[space], SPACES[space]).argsort(axis=1).argsort(axis=1)


@cache
def scores(kind: str, m: int) -> tuple[float, float]:
    Z = SPACES[kind]
    return metrics.trustworthiness(GLOBE, Z, m), metrics.continuity(GLOBE, Z, m)


def neighbor_kinds(kind: str, m: int) -> list[NDArray]:
    """Which pairs (i, j) are kept, false and missing neighbours."""
    on_globe, on_map = ((ranks(space) > 0) & (ranks(space) <= m) for space in ("globe", kind))
    return [on_globe & on_map, on_map & ~on_globe, on_globe & ~on_map]


def worst_links(points: NDArray, is_wrong: NDArray, rank: NDArray) -> NDArray:
    """Lines from each sample to its farthest wrong neighbour, if that rank is above FAR_RANK."""
    far = np.flatnonzero((rank * is_wrong).max(axis=1) > FAR_RANK)
    rows = np.random.default_rng(0).permutation(far)[:MAX_LINKS]
    return draw.segments(points[rows], points[(rank * is_wrong).argmax(axis=1)[rows]])


class Panel:
    """Draws the samples, the chosen sample's links to its neighbours, and faint other links."""

    def __init__(self, ax: Axes, title: str, faint_color: str):
        ax.set(xlim=(-1.08, 1.08), ylim=(-1.08, 1.08), aspect="equal", title=title)
        ax.set_axis_off()
        north = draw.moving_dots(ax, GREY, 3.5, label=tr("north", "北半球"))
        south = draw.moving_rings(ax, GREY, 3.5, label=tr("south", "南半球"))
        south.set_markeredgewidth(0.6)
        self.cloud = Cloud([north, south], (LATITUDE < 0).astype(int))
        self.faint = draw.moving_line(ax, faint_color, linewidth=0.5, alpha=0.6)
        names = [tr("kept", "保留的近邻"), tr("false", "假近邻"), tr("missing", "丢失的近邻")]
        self.links = [
            draw.moving_line(ax, color, marker=marker, markersize=5, zorder=4, label=name)
            for color, marker, name in zip(COLORS, "oXs", names, strict=True)
        ]
        self.chosen = draw.moving_dots(ax, INK, 11, marker="*", zorder=5)

    def show(self, points: NDArray, sample: int, kinds: list[NDArray]) -> None:
        self.cloud.move(points)
        for link, pairs in zip(self.links, kinds, strict=True):
            draw.move(link, draw.segments(points[sample], points[pairs[sample]]))
        draw.move(self.chosen, points[sample])


@demo
def false_neighbors() -> Scene:
    """Which neighbours does a map invent, and which does it lose?"""
    figure, (left, right) = draw.panels(1, 1, height=3.9)
    globe = Panel(left, tr("The data: a globe", "数据：一个球面"), RED)
    flat = Panel(right, tr("The map", "平面图"), BLUE)
    left.plot(*draw.unit_vector(np.arange(0, 361, 5)).T, color=PALE, linewidth=1)
    draw.legend_below(figure, *globe.cloud.lines, *globe.links)
    seen = project_3d(GLOBE, 60, 10)

    def update(m: int, kind: str, sample: int, everyone: bool) -> str:
        kinds = _, false, missing = neighbor_kinds(kind, m)
        globe.show(seen, sample - 1, kinds)
        flat.show(SPACES[kind], sample - 1, kinds)
        # Each wrong neighbour is drawn in the space where it is far away.
        draw.move(globe.faint, worst_links(seen, false & everyone, ranks("globe")))
        draw.move(flat.faint, worst_links(SPACES[kind], missing & everyone, ranks(kind)))

        n_kept, n_false, n_missing = (
            strong(str(pairs[sample - 1].sum()), color)
            for pairs, color in zip(kinds, COLORS, strict=True)
        )
        trust, continuity = map(strong, [number(one, 3) for one in scores(kind, m)], [RED, BLUE])
        share = f"<b>{kinds[0].sum() / (N * m):.0%}</b>"
        return lines(
            tr(
                f"The starred sample: {n_kept} kept, {n_false} false, {n_missing} missing.",
                f"星号样本的近邻：保留 {n_kept} 个，假近邻 {n_false} 个，丢失 {n_missing} 个。",
            ),
            tr(
                f"All samples: {share} kept, trustworthiness {trust}, continuity {continuity}.",
                f"全部样本：近邻保留了 {share}，可信度 {trust}，连续性 {continuity}。",
            ),
        )

    maps = {
        tr("pressed flat", "压扁"): "pressed",
        tr("cut open", "剪开"): "cut",
        tr("stretched from a hole", "戳个洞再撑开"): "stretched",
        tr("random", "随机摆放"): "random",
    }
    controls = {
        "m": slider(tr("neighbours m", "近邻数 m"), 6, 1, 20),
        "kind": menu(tr("map", "画法"), maps),
        "sample": slider(tr("starred sample", "星号样本"), 35, 1, N),
        "everyone": checkbox(tr("grave faults of other samples", "显示其他样本的严重错误")),
    }
    presets: dict[str, Values] = {
        tr("Pressed: false ones", "压扁：假近邻"): {"everyone": True},
        tr("Cut: missing ones", "剪开：丢失的近邻"): {
            "kind": "cut",
            "sample": 90,
            "everyone": True,
        },
        tr("Random baseline", "随机基线"): {"kind": "random"},
    }
    alt = tr(
        "Samples on a globe and on a flat map, with kept, false and missing neighbours joined.",
        "球面上和平面图上的样本；连线标出保留的近邻、假近邻和丢失的近邻。",
    )
    return Scene(figure, controls, update, alt, presets=presets)
