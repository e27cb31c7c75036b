"""Moving clouds of coloured dots. Each colour is one line, which is far quicker than a scatter."""

from collections.abc import Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from course_lib.demos.drawing import move, moving_dots
from course_lib.plots.style import GRADIENT, class_style

SHADES = 16


class Cloud:
    """Dots in groups: `lines[g]` draws the samples whose group is g."""

    def __init__(self, lines: list[Line2D], groups: NDArray):
        self.lines = lines
        self._groups = groups

    def move(self, points: NDArray, groups: NDArray | None = None) -> None:
        """Pass `groups` if the samples are not those that the cloud was made for."""
        groups = self._groups if groups is None else groups
        for group, line in enumerate(self.lines):
            move(line, points[groups == group])


def class_cloud(ax: Axes, y: NDArray, names: Sequence[str], size: float = 4.5) -> Cloud:
    """A colour and a marker for each class 0, 1, …

    To add a legend, call `legend_below(figure, *cloud.lines)`.
    """
    styles = map(class_style, range(len(names)))
    lines = [
        moving_dots(ax, color, size, marker=marker, label=name)
        for name, (color, marker) in zip(names, styles, strict=True)
    ]
    return Cloud(lines, y)


def gradient_cloud(ax: Axes, values: NDArray, size: float = 4) -> Cloud:
    """Coloured by a quantity, from dark for the lowest to light for the highest."""
    shades = np.digitize(values, np.linspace(values.min(), values.max(), SHADES + 1)[1:-1])
    colors = colormaps[GRADIENT](np.linspace(0, 1, SHADES))
    return Cloud([moving_dots(ax, to_hex(color), size) for color in colors], shades)


def scale_to_square(Z: NDArray) -> NDArray:
    """Shift and scale Z to fit the square from −1 to 1, without changing its shape."""
    low, high = Z.min(axis=0), Z.max(axis=0)
    return (Z - (low + high) / 2) / ((high - low).max() / 2 or 1)


def project_3d(points: NDArray, turn: float, tilt: float) -> NDArray:
    """Project 3-D points onto the screen.

    They are rotated by `turn` degrees about the vertical (third) axis, and viewed from `tilt`
    degrees above the horizontal.
    """
    a, b = np.radians([turn, tilt])
    right = [np.cos(a), -np.sin(a), 0]
    up = [np.sin(a) * np.sin(b), np.cos(a) * np.sin(b), np.cos(b)]
    return points @ np.transpose([right, up])
