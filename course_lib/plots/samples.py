"""Scatter plots of samples, and galleries of images."""

from collections.abc import Sequence
from itertools import zip_longest

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from course_lib.plots.style import class_style


def class_scatter(
    ax: Axes, Z: ArrayLike, y: ArrayLike, names: Sequence[str] | None = None, size: float = 4
) -> None:
    """The first two columns of Z at equal scales, with a colour and a shape for each class.

    `names` are for `ax.legend()`, in the order of the sorted labels.
    """
    points = np.asarray(Z)[:, :2]
    labels, classes = np.unique(np.asarray(y), return_inverse=True)
    for number, name in enumerate(labels if names is None else names):
        color, marker = class_style(number)
        x, height = points[classes == number].T
        ax.plot(x, height, marker, color=color, markersize=size, markeredgewidth=0, label=name)
    ax.set_aspect("equal", adjustable="datalim")


def as_two_columns(Z: NDArray) -> NDArray:
    """The first two columns. A single column gets random heights, so that dots do not overlap."""
    if Z.shape[1] > 1:
        return Z[:, :2]
    return np.column_stack([Z, np.random.default_rng(0).uniform(0, np.ptp(Z) / 3, len(Z))])


def gallery(
    images: Sequence,
    titles: Sequence[str] = (),
    columns: int = 8,
    levels: tuple[float, float] | None = None,
) -> None:
    """Grey pictures in rows.

    `levels` are the values to draw as black and as white; give them when pictures are compared.
    Without them, each picture is stretched from its own darkest to its own lightest value.
    """
    black, white = levels or (None, None)
    rows = -(-len(images) // columns)
    height, width = np.shape(images[0])
    row_height = 7.2 / columns * height / width + (0.25 if len(titles) else 0)
    _, axes = plt.subplots(rows, columns, figsize=(7.2, rows * row_height), squeeze=False)
    for ax, image, title in zip_longest(axes.flat, images, titles):
        ax.set_axis_off()
        if image is not None:
            ax.imshow(image, cmap="gray", vmin=black, vmax=white, interpolation="nearest")
            ax.set_title(title or "", fontsize=9)
