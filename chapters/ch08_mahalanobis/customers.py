"""Helpers that measure and draw the neighbourhood of a query among the customers."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from course_lib.datasets import customer_names, make_customers
from course_lib.demos import drawing as draw
from course_lib.demos.clouds import class_cloud
from course_lib.demos.readouts import strong
from course_lib.language import tr
from course_lib.plots.style import GREEN, INK

N_NEIGHBORS = 5
QUERY = (-0.1, 0.05)  # standardised age and income
CIRCLE = draw.unit_vector(np.arange(0, 361, 3))


def standardized_customers() -> tuple[NDArray, NDArray]:
    X, y = make_customers()
    return (X - X.mean(axis=0)) / X.std(axis=0), y


def customer_plane(ax: Axes) -> None:
    draw.plane(ax, -2.1, 2.1)
    ax.set_xlabel(tr("age (standardised)", "年龄（标准化后）"))
    ax.set_ylabel(tr("income (standardised)", "收入（标准化后）"))


def quadratic_form(M: NDArray, differences: NDArray) -> NDArray:
    """uᵀMu for every u along the last axis.

    It is rounded, so that floating-point error does not break ties or make a zero negative.
    """
    return (differences @ M * differences).sum(axis=-1).round(10)


def nearest(squared: NDArray) -> NDArray:
    return np.argsort(squared, kind="stable")[..., :N_NEIGHBORS]


def describe_accuracy(M: NDArray, X: NDArray, y: NDArray) -> str:
    """The leave-one-out accuracy of kNN under M, as a sentence."""
    squared = quadratic_form(M, X[:, None] - X)
    np.fill_diagonal(squared, np.inf)
    votes = y[nearest(squared)].mean(axis=1) > 0.5
    share = strong(f"{(votes == y).mean():.0%}")
    return tr(
        f"Each customer judged by the {N_NEIGHBORS} nearest others: {share} right",
        f"每位顾客由最近的另外 {N_NEIGHBORS} 人投票判断：准确率 {share}",
    )


def ellipse(M: NDArray, squared_radius: float) -> NDArray:
    """The points u with uᵀMu = r². If an eigenvalue is 0, the curve extends far out of view."""
    eigenvalues, V = np.linalg.eigh(M)
    half_axes = np.sqrt(max(squared_radius, 0) / np.maximum(eigenvalues, 1e-12))
    return CIRCLE * np.minimum(half_axes, 50) @ V.T


class Neighborhood:
    """Draws the customers, a query, its nearest neighbours, and the ellipse through the farthest.

    A close-up draws larger marks, and only those within `view_radius` of the origin on both axes.
    """

    def __init__(self, ax: Axes, y: NDArray, mark_size: float = 4, view_radius: float = np.inf):
        self._y, self._view_radius = y, view_radius
        self._cloud = class_cloud(ax, y, customer_names(tr("en", "zh")), mark_size)
        self._star = draw.moving_dots(
            ax, INK, mark_size + 7, marker="*", zorder=4, label=tr("newcomer", "新顾客")
        )
        self._rings = draw.moving_rings(
            ax, INK, 1.9 * mark_size, label=tr(f"{N_NEIGHBORS} nearest", f"最近的 {N_NEIGHBORS} 人")
        )
        self._curve = draw.moving_line(ax, GREEN, linewidth=1.5, label=tr("equally far", "等距线"))

    @property
    def lines(self) -> list[Line2D]:
        return [*self._cloud.lines, self._star, self._rings, self._curve]

    def show(self, X: NDArray, query: NDArray, M: NDArray) -> NDArray:
        """Update the drawing, and return every customer's squared distance from the query."""
        squared = quadratic_form(M, X - query)
        rows = nearest(squared)
        in_view = np.abs(X).max(axis=1) <= self._view_radius
        self._cloud.move(X[in_view], self._y[in_view])
        draw.move(self._star, query)
        draw.move(self._rings, X[rows[in_view[rows]]])
        draw.move(self._curve, query + ellipse(M, squared[rows[-1]]))
        self._curve.set_visible(bool(np.linalg.eigvalsh(M)[0] > -1e-9))
        return squared
