"""The report's pictures."""

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from course_lib.explore.legend import Legend
from course_lib.explore.measuring import MethodResult
from course_lib.language import tr
from course_lib.plots.data_url import as_data_url
from course_lib.plots.samples import as_two_columns
from course_lib.plots.style import PALE, course_style

MAX_DOTS = 1500


def embedding_pictures(results: list[MethodResult], legend: Legend, is_test: NDArray) -> str:
    """One panel for each result, as a data URL."""
    columns = min(3, len(results))
    rows = -(-len(results) // columns)
    with rc_context(course_style()):
        figure = Figure(figsize=(2.7 * columns, 2.4 * rows))
        for position, result in enumerate(results, 1):
            ax = figure.add_subplot(rows, columns, position)
            draw_embedding(ax, as_two_columns(result.picture), legend, is_test)
            one_axis = tr(", one axis", "，仅一维") if result.k == 1 else ""
            ax.set(title=f"{result.name}{one_axis}", xticks=[], yticks=[])
        return as_data_url(figure)


def draw_embedding(ax: Axes, Z: NDArray, legend: Legend, is_test: NDArray) -> None:
    is_drawn = np.arange(len(Z)) < MAX_DOTS
    size = np.interp(len(Z), [30, 1000], [5.5, 3])
    for rows, alpha in [(is_drawn & ~is_test, 0.25), (is_drawn & is_test, 1)]:
        for group, (color, marker) in enumerate(legend.styles):
            x, y = Z[rows & (legend.groups == group)].T
            ax.plot(x, y, marker, color=color, alpha=alpha, markersize=size, markeredgewidth=0)
    ax.set_aspect("equal", adjustable="datalim")
    ax.spines[:].set(visible=True, color=PALE)
