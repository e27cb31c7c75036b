"""Plots of an autoencoder's layers, and of its reconstructions of points on a circle."""

from collections.abc import Sequence
from itertools import pairwise, product

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

from course_lib.language import tr
from course_lib.metrics import reconstruction_error
from course_lib.plots.style import BLUE, ORANGE, PALE


def show_layers(sizes: Sequence[int]) -> None:
    """A dot for each unit and a line for each weight. The middle layer is the bottleneck."""
    _, ax = plt.subplots(figsize=(5, 2.2))
    layers = [[(i, unit - (size - 1) / 2) for unit in range(size)] for i, size in enumerate(sizes)]
    middle = len(layers) // 2
    for left, right in pairwise(layers):
        for link in product(left, right):
            ax.plot(*np.transpose(link), color=PALE, linewidth=0.7)
    for i, units in enumerate(layers):
        color, size = (ORANGE, 11) if i == middle else (BLUE, 7)
        ax.plot(*np.transpose(units), "o", color=color, markersize=size)
    names = [
        "$x$",
        tr("encoder $f$", "编码器 $f$"),
        tr("bottleneck $z$", "瓶颈层 $z$"),
        tr("decoder $g$", "解码器 $g$"),
        r"$\hat x$",
    ]
    ax.set_xticks(np.linspace(0, len(layers) - 1, len(names)), names)
    ax.set(yticks=[], frame_on=False)
    ax.tick_params(length=0)


def show_reconstructions(
    X: NDArray, by_pca: NDArray, by_network: NDArray, angle: NDArray, z: NDArray
) -> None:
    """Plot 2-D samples with two reconstructions, and the latent code against the true angle."""
    figure, (left, right) = plt.subplots(1, 2, figsize=(7.2, 3.5), width_ratios=[4, 3])
    left.plot(*X.T, ".", color="silver", label=tr("new samples", "新样本"))
    for name, points, color in [("PCA", by_pca, BLUE), (tr("network", "网络"), by_network, ORANGE)]:
        error = reconstruction_error(X, points)
        label = tr(f"{name}: error {error:.4f}", f"{name}：误差 {error:.4f}")
        left.plot(*points.T, ".", color=color, markersize=4, label=label)
    # A thin line joins each sample to the network's reconstruction of it.
    segment_x, segment_y = np.stack([X.T, by_network.T], axis=1)
    left.plot(segment_x, segment_y, color=ORANGE, linewidth=0.6)
    left.set_aspect("equal", adjustable="datalim")
    left.set_title(tr("reconstructions", "重构结果"))
    right.plot(angle, z, ".", color=ORANGE, markersize=4)
    right.set_xlabel(tr("true angle (°)", "真实角度（°）"))
    right.set_title(tr("bottleneck $z$", "瓶颈层 $z$"))
    figure.legend(loc="outside lower center", ncols=3, markerscale=2)
