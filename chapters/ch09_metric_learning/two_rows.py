"""The twelve samples on which NCA's and LMNN's objectives are shown, under A = diag(a₁, a₂)."""

import numpy as np
from ipywidgets import ValueWidget
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike, NDArray

from course_lib.demos.controls import slider
from course_lib.demos.drawing import unit_vector
from course_lib.language import tr
from course_lib.plots.samples import class_scatter

# Only feature 2 determines the class, but the two rows are closer to each other than neighbours
# within a row are.
X = np.column_stack(
    [
        [-3.0, -1.9, -0.6, 0.4, 1.8, 2.8, -2.7, -1.4, -0.3, 0.9, 2.0, 3.1],
        [0.6, 0.3, 0.7, 0.4, 0.8, 0.2, -0.3, -0.7, -0.2, -0.6, -0.1, -0.5],
    ]
)
LABELS = np.repeat([0, 1], 6)
SAME_CLASS = LABELS[:, None] == LABELS
STRETCHES = np.arange(1, 61) / 20


def squared_distances(a1: ArrayLike, a2: ArrayLike) -> NDArray:
    """The matrix of d², or a stack of such matrices if a1 or a2 is an array."""
    along_x, along_y = (X.T[:, :, None] - X.T[:, None, :]) ** 2
    return np.multiply.outer(np.square(a1), along_x) + np.multiply.outer(np.square(a2), along_y)


def contour(i: int, squared: float, a1: float, a2: float) -> NDArray:
    """The ellipse of points at this squared distance from sample i."""
    return X[i] + np.sqrt(squared) * unit_vector(np.linspace(0, 360, 121)) / [a1, a2]


def draw_samples(ax: Axes) -> list[Line2D]:
    """Returns a line for each class, for the legend."""
    class_scatter(ax, X, LABELS, [tr("class 0", "类别 0"), tr("class 1", "类别 1")], size=7)
    ax.set_adjustable("box")
    ax.set(xlim=(-3.6, 3.6), ylim=(-2.3, 2.3))
    ax.set(xlabel=tr("feature 1", "特征 1"), ylabel=tr("feature 2", "特征 2"))
    for line in ax.lines:
        line.set(animated=True, zorder=3)  # so that they stay on top of the moving lines
    return list(ax.lines)


def stretch_controls() -> dict[str, ValueWidget]:
    low, high = STRETCHES[[0, -1]]
    return {
        "a1": slider(tr("stretch a₁", "伸缩 a₁"), 1, low, high, low),
        "a2": slider(tr("stretch a₂", "伸缩 a₂"), 1, low, high, low),
        "sample": slider(tr("sample i", "样本 i"), 4, 1, len(X)),
    }
