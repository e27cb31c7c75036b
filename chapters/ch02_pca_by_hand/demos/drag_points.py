from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from course_lib.demos import drawing as draw
from course_lib.demos.controls import point_handle, slider
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, matrix, number, strong
from course_lib.demos.scene import Scene
from course_lib.language import tr
from course_lib.methods.numerics.linalg import center
from course_lib.methods.pca import principal_axes
from course_lib.plots.style import BLUE, GREEN, INK, ORANGE

from ..exact_numbers import fraction, fractions, plus_root

NAMES = ("x1", "y1", "x2", "y2", "x3", "y3")


@demo
def drag_points() -> Scene:
    """PCA of three points, with the exact working."""
    figure, (ax,) = draw.panels(1, height=3.4)
    ax.set(xlim=(-1.4, 7.4), ylim=(-1.4, 7.4), xticks=range(7), yticks=range(7), aspect="equal")
    ax.grid(color="#EEEEEE")
    axis = draw.moving_line(ax, INK, linewidth=1, label=tr("first axis", "第一主轴"))
    residuals = draw.moving_line(ax, ORANGE, linewidth=2, label=tr("residual", "残差"))
    rebuilt_dots = draw.moving_dots(ax, GREEN, 7, marker="s", label=tr("rebuilt", "重构点"))
    dots = draw.moving_dots(ax, BLUE, 13, label=tr("sample (drag it)", "样本（可拖动）"))
    mean_mark = draw.moving_rings(ax, INK, 10, marker="+", label=tr("mean", "均值"))
    numerals = draw.MovingLabels(ax, 9, "white")
    draw.legend_below(figure, dots, mean_mark, axis, rebuilt_dots, residuals)

    def update(**coordinates: int) -> str:
        X = np.reshape([coordinates[name] for name in NAMES], (3, 2))
        X_centered, mean = center(X)
        w = principal_axes(X_centered)[1][0] if X_centered.any() else np.zeros(2)
        rebuilt = np.outer(X_centered @ w, w) + mean
        draw.move(axis, draw.line_endpoints(w, mean))
        draw.move(residuals, draw.segments(X, rebuilt))
        draw.move(rebuilt_dots, rebuilt)
        draw.move(dots, X)
        draw.move(mean_mark, mean)
        numerals.move("123", X)
        if not X_centered.any():
            return tr(
                "The points coincide: no variance, so no axis.",
                "三点重合：没有方差，也就没有主轴。",
            )
        return lines(*exact_steps(X), *decimal_steps(X_centered, w))

    controls = {
        name: slider(tr(f"point {name[1]}, {name[0]}", f"点 {name[1]} 的 {name[0]}"), value, 0, 6)
        for name, value in zip(NAMES, (1, 1, 2, 3, 3, 2), strict=True)
    }
    presets = {
        tr("On a line", "三点共线"): dict(zip(NAMES, (1, 1, 2, 2, 3, 3), strict=True)),
        tr("Uncorrelated", "不相关"): dict(zip(NAMES, (0, 1, 6, 1, 3, 4), strict=True)),
        tr("Shifted", "整体平移"): dict(zip(NAMES, (4, 3, 5, 5, 6, 4), strict=True)),
    }
    alt = tr(
        "Three points on a grid, their first principal axis, and their reconstructions on it.",
        "网格上的三个点、它们的第一主轴，以及各点在轴上的重构。",
    )
    handles = [point_handle(ax, f"x{i}", f"y{i}") for i in "123"]
    return Scene(figure, controls, update, alt, handles, presets)


def exact_steps(X: NDArray) -> list[str]:
    exact = X.astype(object) * Fraction(1)
    mean = exact.sum(axis=0) / len(X)
    centered = exact - mean
    C = centered.T @ centered / len(X)
    trace, determinant = C[0, 0] + C[1, 1], C[0, 0] * C[1, 1] - C[0, 1] ** 2
    under_root = trace**2 / 4 - determinant
    first, second = plus_root(trace / 2, 1, under_root), plus_root(trace / 2, -1, under_root)
    return [
        f"{tr('mean', '均值')} {fractions(mean)} &emsp; "
        f"{tr('centred', '中心化后')} {' '.join(map(fractions, centered))}",
        f"C = {matrix(map(fraction, row) for row in C)} &emsp; "
        f"λ² − ({fraction(trace)}) λ + {fraction(determinant)} = 0",
        f"λ₁ = {strong(first, GREEN)} &emsp; λ₂ = {strong(second, ORANGE)}",
    ]


def decimal_steps(X_centered: NDArray, w: NDArray) -> list[str]:
    z = X_centered @ w
    error = ((X_centered - np.outer(z, w)) ** 2).sum(axis=1).mean()
    return [
        f"w₁ = ({number(w[0], 3)}, {number(w[1], 3)}) &emsp; "
        f"{tr('scores', '得分')} {', '.join(number(score, 3) for score in z)}",
        f"{tr('variance of the scores', '得分的方差')} {strong(number(z.var(), 3), GREEN)} &emsp; "
        f"{tr('reconstruction error', '重构误差')} {strong(number(error, 3), ORANGE)}",
    ]
