"""Moving artists that are cheap to draw, and the shapes that scenes give them.

A line is far quicker in Agg than a patch, a scatter or a text, so nearly everything here is one.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import IdentityTransform
from numpy.typing import ArrayLike, NDArray

from course_lib.plots.style import INK, PALE, font_families


def panels(*widths: float, height: float = 3.4) -> tuple[Figure, list[Axes]]:
    """A figure of the usual width, with axes side by side in these proportions."""
    figure = Figure(figsize=(7.2, height))
    return figure, list(figure.subplots(1, len(widths), width_ratios=widths, squeeze=False)[0])


def plane(ax: Axes, low: float, high: float) -> None:
    """A square view with equal scales, so that angles and distances are true."""
    ax.set(xlim=(low, high), ylim=(low, high), aspect="equal")
    ax.locator_params(integer=True, nbins=7, steps=[1, 2, 5, 10])
    ax.axhline(0, color=PALE, linewidth=0.8, zorder=0)
    ax.axvline(0, color=PALE, linewidth=0.8, zorder=0)


def legend_below(figure: Figure, *lines: Line2D) -> None:
    """Put a legend below the axes, where no moving artist can cover it."""
    legend = figure.legend(handles=lines, loc="outside lower center", ncols=len(lines))
    for sample in legend.findobj():
        sample.set_animated(False)


def moving_line(ax: Axes, color: str, **style: Any) -> Line2D:
    return ax.add_line(Line2D([], [], color=color, animated=True, **style))


def moving_dots(ax: Axes, color: str, size: float = 5, **style: Any) -> Line2D:
    style = {"marker": "o", "markeredgewidth": 0, "zorder": 3} | style
    return moving_line(ax, color, linestyle="none", markersize=size, **style)


def moving_rings(ax: Axes, color: str, size: float = 8, **style: Any) -> Line2D:
    return moving_dots(ax, color, size, markerfacecolor="none", markeredgewidth=1.1, **style)


def moving_bars(ax: Axes, color: str, width: float, **style: Any) -> Line2D:
    """Bars drawn as thick lines. Move them with `segments`; `width` is in points."""
    return moving_line(ax, color, linewidth=width, solid_capstyle="butt", **style)


def move(line: Line2D, points: ArrayLike) -> None:
    """Set the points of a line, or the positions of its dots. Each row is one point."""
    line.set_data(*np.reshape(points, (-1, 2)).T)


def unit_vector(degrees: ArrayLike) -> NDArray:
    angle = np.radians(degrees)
    return np.stack([np.cos(angle), np.sin(angle)], axis=-1)


def segments(starts: ArrayLike, ends: ArrayLike) -> NDArray:
    """Many separate segments as one line. matplotlib leaves a gap at the NaN after each one."""
    return np.stack(np.broadcast_arrays(starts, ends, np.nan), axis=-2).reshape(-1, 2)


def line_endpoints(direction: NDArray, through: ArrayLike = (0, 0)) -> NDArray:
    """The two ends of a straight line that is long enough to cross the whole plot."""
    return np.asarray(through) + np.outer([-100, 100], direction)


def arrow(tip: NDArray, head: float = 0.22) -> NDArray:
    """An arrow from the origin."""
    length = np.linalg.norm(tip)
    back = -tip * head / max(length, head)
    side = 0.4 * np.array([-back[1], back[0]])
    return segments([(0, 0), tip + back + side, tip + back - side], tip)


class MovingLabels(PathCollection):
    """Short texts, each centred on its point. Cached outlines avoid matplotlib's slow layout."""

    def __init__(self, ax: Axes, size: float = 10, color: str = INK):
        super().__init__([], sizes=[size**2], offset_transform=ax.transData, linewidths=0)
        self.set(
            facecolor=color, transform=IdentityTransform(), animated=True, zorder=5, snap=False
        )
        ax.add_collection(self, autolim=False)

    def move(self, texts: Iterable[str], points: ArrayLike) -> None:
        self.set_paths([outline(text) for text in texts])
        self.set_offsets(points)


@lru_cache(maxsize=2048)
def outline(text: str) -> Path:
    path = TextPath((0, 0), text, size=1, prop=FontProperties(family=font_families()))
    vertices = np.asarray(path.vertices)
    half_a_digit = 0.36
    return Path(vertices - (vertices[:, 0].max() / 2, half_a_digit), path.codes)
