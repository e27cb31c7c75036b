"""Embeddings of Fashion-MNIST. The dots are too small for shapes, so each class has a colour."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke
from numpy.typing import NDArray

from course_lib.datasets import fashion_classes
from course_lib.language import current_language
from course_lib.plots.style import CLASS_COLORS, GREY

CLOTHES_COLORS = (*CLASS_COLORS, GREY, "#882255", "#999933")


def clothes_map(ax: Axes, Z: NDArray, y: NDArray, named: bool = True) -> None:
    """A scatter plot without axes. If `named`, each class's name is written at its median."""
    for label, name in enumerate(fashion_classes(current_language())):
        points, color = Z[y == label], CLOTHES_COLORS[label]
        ax.plot(*points.T, "o", color=color, markersize=3, markeredgewidth=0, label=name)
        if named:
            text_x, text_y = np.median(points, axis=0)
            halo = [withStroke(linewidth=3, foreground="white")]
            ax.text(text_x, text_y, name, ha="center", va="center", size=8, path_effects=halo)
    ax.set_aspect("equal", adjustable="datalim")
    ax.set_axis_off()
