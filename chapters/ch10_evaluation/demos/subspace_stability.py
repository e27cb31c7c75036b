from functools import cache

import numpy as np
from numpy.typing import NDArray

from course_lib.demos import drawing as draw
from course_lib.demos.controls import slider, steps
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, number, short, strong
from course_lib.demos.scene import Scene, Values
from course_lib.language import tr
from course_lib.plots.style import BLUE, GREEN, INK, ORANGE

SIZES = [5, 10, 20, 50, 100, 200, 500, 1000]
LOG_SIZES = np.log10(SIZES)
N_FITS = 400  # compared in pairs
N_DRAWN = 12


@cache
def isotropic_scatters(n: int) -> NDArray:
    """The scatter matrices of N_FITS sets of n samples from a standard normal distribution."""
    X = np.random.default_rng(n).normal(size=(N_FITS, n, 3))
    X -= X.mean(axis=1, keepdims=True)
    return X.transpose(0, 2, 1) @ X


@cache
def principal_axes(n: int, second_std: float) -> NDArray:
    """For each set, its three axes as columns, the largest variance first."""
    stds = [3, second_std, 1]
    return np.linalg.eigh(isotropic_scatters(n) * np.outer(stds, stds))[1][:, :, ::-1]


def mean_cosines(n: int, second_std: float) -> NDArray:
    """Mean cosines between two fits: for axis 1, axis 2, and their planes' largest principal angle.

    In three dimensions, that angle is the one between the normals, which are the third axes.
    """
    W = principal_axes(n, second_std)
    return np.abs((W[::2] * W[1::2]).sum(axis=1)).mean(axis=0)


def diameters(directions: NDArray) -> NDArray:
    tips = directions / np.linalg.norm(directions, axis=1, keepdims=True)
    return draw.segments(-tips, tips)


@demo
def subspace_stability() -> Scene:
    """Would other samples give the same axes, and the same plane?"""
    figure, (left, middle, right) = draw.panels(1, 1, 1.5, height=2.9)
    for ax in (left, middle):
        draw.plane(ax, -1.1, 1.1)
        ax.set(xticks=[], yticks=[])
    left.set(
        xlabel="$x_1$", ylabel="$x_2$", title=tr("First axes of 12 fits", "12 次拟合的第 1 主轴")
    )
    middle.set(xlabel="$x_2$", ylabel="$x_3$")
    middle.set_title(tr("Their planes, at $x_1 = 0$", "各平面在 $x_1 = 0$ 处的截线"))
    first_axes = draw.moving_line(left, BLUE, linewidth=0.8)
    planes = draw.moving_line(middle, GREEN, linewidth=0.8)

    right.set(xlim=(0.6, 3.1), ylim=(0.45, 1.02), xlabel=tr("samples n", "样本数 n"))
    right.set_xticks([1, 2, 3], ["10", "100", "1000"])
    right.set_title(tr("Mean cosine between two fits", "两次拟合之间的平均余弦"))
    plane_label = tr("plane (largest principal angle)", "平面（最大主角度）")
    curves = [
        draw.moving_line(right, BLUE, label=tr("axis 1", "第 1 主轴")),
        draw.moving_line(right, ORANGE, linestyle="--", label=tr("axis 2", "第 2 主轴")),
        draw.moving_line(right, GREEN, linestyle="-.", label=plane_label),
    ]
    marks = draw.moving_dots(right, INK)
    draw.legend_below(figure, *curves)

    def update(n: int, second_spread: float) -> str:
        W = principal_axes(n, second_spread)[:N_DRAWN]
        draw.move(first_axes, diameters(W[:, :2, 0]))
        draw.move(planes, diameters(np.cross(W[:, :, 2], [1, 0, 0])[:, 1:]))
        cosines = np.array([mean_cosines(size, second_spread) for size in SIZES])
        for curve, values in zip(curves, cosines.T, strict=True):
            curve.set_data(LOG_SIZES, values)
        now = cosines[SIZES.index(n)]
        marks.set_data([np.log10(n)] * 3, now)

        first, second, plane = map(strong, map(number, now), [BLUE, ORANGE, GREEN])
        middle_value = short(second_spread**2)
        return lines(
            tr(
                f"True variances along x₁, x₂, x₃: 9, {middle_value}, 1. PCA keeps two axes.",
                f"沿 x₁、x₂、x₃ 的真实方差：9、{middle_value}、1。PCA 保留两条主轴。",
            ),
            tr(
                f"Mean cosine over 200 pairs of fits: axis 1 {first}, axis 2 {second}, "
                f"plane {plane}.",
                f"200 对拟合的平均余弦：第 1 主轴 {first}，第 2 主轴 {second}，平面 {plane}。",
            ),
        )

    controls = {
        "n": steps(tr("samples n", "样本数 n"), 20, SIZES),
        "second_spread": slider(tr("second spread", "第二方向的标准差"), 2, 1, 3, 0.25),
    }
    presets: dict[str, Values] = {
        tr("No tie", "方差各不相同"): {"n": 1000},
        tr("Tie inside the plane", "前两个方差相等"): {"n": 1000, "second_spread": 3},
        tr("Tie at the cut", "后两个方差相等"): {"n": 1000, "second_spread": 1},
    }
    alt = tr(
        "First axes and planes of PCA on twelve sets of samples, and their agreement against n.",
        "对十二组样本分别做 PCA 得到的第 1 主轴和平面；右图是一致程度随 n 的变化。",
    )
    return Scene(figure, controls, update, alt, presets=presets)
