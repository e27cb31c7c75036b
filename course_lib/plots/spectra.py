"""Eigenvalues as bars."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from course_lib.language import tr
from course_lib.plots.style import BLUE, GREY, RED


def spectrum_bars(ax: Axes, eigenvalues: ArrayLike) -> None:
    """One bar for each eigenvalue, as a share of the largest; negative ones hang below in red."""
    shares = np.asarray(eigenvalues) / np.max(eigenvalues)
    colours = [BLUE if share >= 0 else RED for share in shares]
    ax.bar(np.arange(1, len(shares) + 1), shares, color=colours)
    spectrum_axes(ax, len(shares))


def spectrum_axes(ax: Axes, count: int) -> None:
    ax.axhline(0, color=GREY, linewidth=0.8)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    ax.set_xlim(0.2, count + 0.8)
    ax.set_xlabel(tr("eigenvalues of B, largest first", "B 的特征值（从大到小）"))
    ax.set_ylabel(tr("relative to the largest", "与最大特征值之比"))
