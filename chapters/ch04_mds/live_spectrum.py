"""A live bar chart of the eigenvalues of B."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from course_lib.demos.drawing import move, moving_bars, segments
from course_lib.demos.readouts import strong
from course_lib.language import tr
from course_lib.plots.spectra import spectrum_axes
from course_lib.plots.style import BLUE, RED

ZERO_TOLERANCE = 1e-9  # relative to the largest eigenvalue; anything smaller is rounding error


class LiveSpectrum:
    def __init__(self, ax: Axes, count: int, lowest: float, bar_width: float):
        spectrum_axes(ax, count)
        ax.set_ylim(lowest, 1.05)
        self._positive = moving_bars(ax, BLUE, bar_width)
        self._negative = moving_bars(ax, RED, bar_width)

    def show(self, eigenvalues: NDArray) -> str:
        """Move the bars, and return a line for the readout."""
        relative = eigenvalues / eigenvalues[0]
        tops = np.column_stack([np.arange(1, len(relative) + 1), relative])
        positive, negative = tops[relative > ZERO_TOLERANCE], tops[relative < -ZERO_TOLERANCE]
        move(self._positive, segments(positive * (1, 0), positive))
        move(self._negative, segments(negative * (1, 0), negative))

        n_positive, n_negative = strong(str(len(positive)), BLUE), strong(str(len(negative)), RED)
        weight = f"{np.abs(negative[:, 1]).sum() / np.abs(relative).sum():.1%}"
        return tr(
            f"Eigenvalues: {n_positive} positive, {n_negative} negative. "
            f"The negative ones make up {weight} of Σ|λ|.",
            f"特征值：{n_positive} 个为正，{n_negative} 个为负；负特征值占 Σ|λ| 的 {weight}。",
        )
