"""Named points, drawn as a map."""

from collections.abc import Iterable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import Bbox
from numpy.typing import ArrayLike, NDArray

from course_lib.language import tr
from course_lib.plots.style import BLUE, GREY, PALE

# Where a name may stand, best first: its offset from the point, and its alignment.
PLACES = [
    ((0, 4), "center", "bottom"),
    ((0, -4), "center", "top"),
    ((5, 0), "left", "center"),
    ((-5, 0), "right", "center"),
    ((3, 3), "left", "bottom"),
    ((-3, 3), "right", "bottom"),
    ((3, -3), "left", "top"),
    ((-3, -3), "right", "top"),
]


def city_map(ax: Axes, Z: ArrayLike, names: Iterable[str], truth: ArrayLike | None = None) -> None:
    """Draw the rows of Z (in km) with their names, each joined to its row of `truth` if given."""
    Z = np.asarray(Z)
    ax.plot(*Z.T, "o", color=BLUE, markersize=4, label="MDS", zorder=3)
    if truth is not None:
        ax.plot(*np.stack([Z, truth]).transpose(2, 0, 1), color=PALE)
        rings: dict = {"color": GREY, "markerfacecolor": "white", "markersize": 6.5}
        ax.plot(*np.transpose(truth), "o", label=tr("true place", "真实位置"), **rings)
        ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
    ax.set(aspect="equal", xlabel="km", ylabel="km")
    ax.margins(0.1)
    name_points(ax, Z, names)


def name_points(ax: Axes, points: NDArray, names: Iterable[str]) -> None:
    """Write each name on the side of its point where it covers the fewest marks and names."""
    ax.figure.canvas.draw()  # settles the layout, and with it where the points fall
    marks = np.vstack([line.get_xydata() for line in ax.lines if line.get_marker() == "o"])
    radius = 2 * ax.figure.dpi / 72
    taken = [Bbox([pixel, pixel]).padded(radius) for pixel in ax.transData.transform(marks)]
    for point, name in zip(points, names, strict=True):
        options = []
        for offset, ha, va in PLACES:
            label = ax.annotate(name, point, offset, textcoords="offset points", ha=ha, va=va)
            label.set(fontsize=8, parse_math=False, in_layout=False)
            options.append((label.get_window_extent().count_overlaps(taken), label))
            if options[-1][0] == 0:
                break
        _, best = min(options, key=lambda option: option[0])
        for _, label in options:
            if label is not best:
                label.remove()
        taken.append(best.get_window_extent())
