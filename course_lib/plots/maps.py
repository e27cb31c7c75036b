"""Named points, drawn as a map."""

from collections.abc import Iterable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.path import Path
from matplotlib.text import Annotation
from matplotlib.transforms import Bbox
from numpy.typing import ArrayLike, NDArray

from course_lib.language import tr
from course_lib.plots.style import BLUE, GREY, PALE

# The possible positions of a name, best first: its offset from the point, and its alignment.
LABEL_POSITIONS = [
    ((0, 4), "center", "bottom"),
    ((0, -4), "center", "top"),
    ((5, 0), "left", "center"),
    ((-5, 0), "right", "center"),
    ((3, 3), "left", "bottom"),
    ((-3, 3), "right", "bottom"),
    ((3, -3), "left", "top"),
    ((-3, -3), "right", "top"),
]
# The penalties for a name that covers a marker, another name, or a line.
MARK_COST, NAME_COST, LINE_COST = 3, 10, 1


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
    """Write each name on the side of its point where it covers the fewest marks, names and lines.

    Call it last: it avoids what `ax.plot` has drawn so far, at the present limits.
    """
    ax.figure.canvas.draw()  # fixes the layout, and so the pixel position of each point
    marks, strokes = obstacles(ax)
    labels, choices = [], []
    for point, name in zip(points, names, strict=True):
        label = ax.annotate(name, point, (0, 0), textcoords="offset points")
        label.set(fontsize=8, parse_math=False, in_layout=False)
        boxes = [move_label(label, position) for position in range(len(LABEL_POSITIONS))]
        labels.append(label)
        choices.append((boxes, np.array([overlap_cost(box, marks, strokes) for box in boxes])))

    written: list[Bbox] = []
    # The names with the fewest free positions are placed first.
    for i in np.argsort([(costs == 0).sum() for _, costs in choices], kind="stable"):
        boxes, costs = choices[i]
        overlaps = np.array([box.count_overlaps(written) for box in boxes])
        written.append(move_label(labels[i], int(np.argmin(costs + NAME_COST * overlaps))))


def move_label(label: Annotation, position: int) -> Bbox:
    """Move the label to one of LABEL_POSITIONS, and return the pixels that it then covers."""
    offset, ha, va = LABEL_POSITIONS[position]
    label.set(position=offset, ha=ha, va=va)
    return label.get_window_extent()


def overlap_cost(box: Bbox, marks: list[Bbox], strokes: list[Path]) -> int:
    crossed = sum(stroke.intersects_bbox(box, filled=False) for stroke in strokes)
    return MARK_COST * box.count_overlaps(marks) + LINE_COST * crossed


def obstacles(ax: Axes) -> tuple[list[Bbox], list[Path]]:
    """In pixels: a box around each mark of any shape, and the path of each line."""
    radius = 2.5 * ax.figure.dpi / 72
    marks, strokes = [], []
    for line in ax.lines:
        pixels = line.get_transform().transform(line.get_xydata())
        if line.get_marker() != "None":
            marks += [Bbox([pixel, pixel]).padded(radius) for pixel in pixels]
        if line.get_linestyle() != "None" and len(pixels) > 1:
            strokes.append(Path(pixels))
    return marks, strokes
