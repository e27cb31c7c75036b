"""Several maps of the same samples, side by side."""

from collections.abc import Mapping

import matplotlib.pyplot as plt
from numpy.typing import ArrayLike

from course_lib.plots.samples import class_scatter


def show_maps(maps: Mapping[str, ArrayLike], groups: ArrayLike) -> None:
    """One panel for each title and embedding, without ticks, as the coordinates have no meaning."""
    height = min(7.2 / len(maps), 2.4) + 0.3
    _, axes = plt.subplots(1, len(maps), figsize=(7.2, height), squeeze=False)
    for ax, (title, Z) in zip(axes.flat, maps.items(), strict=True):
        class_scatter(ax, Z, groups, size=3.5)
        ax.set(title=title, xticks=[], yticks=[])
        ax.spines[:].set_visible(True)
