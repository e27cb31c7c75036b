import numpy as np
from numpy.typing import NDArray

from course_lib.datasets import make_cloud
from course_lib.demos import drawing as draw
from course_lib.demos.clouds import class_cloud
from course_lib.demos.controls import angle_handle, checkbox, slider
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, number, strong
from course_lib.demos.scene import Scene, Values
from course_lib.language import tr
from course_lib.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PURPLE

CLASS_SIZE, LENGTH, TILT, VIEW_RADIUS = 60, 2.0, 30, 8
ANGLES = np.arange(0, 181)
DIRECTIONS = draw.unit_vector(ANGLES)
BIN_EDGES = np.linspace(-VIEW_RADIUS, VIEW_RADIUS, 25)


def two_classes(width: float, gap: NDArray) -> NDArray:
    """Two clouds with exactly the same covariance, whose means differ by `gap`."""
    first, second = (make_cloud(CLASS_SIZE, [LENGTH, width], TILT, seed) for seed in (16, 6))
    return np.vstack([first - gap / 2, second + gap / 2])


def variance_along(S: NDArray, w: NDArray) -> NDArray:
    return (w @ S * w).sum(axis=-1)


def histograms(z: NDArray, y: NDArray) -> list[NDArray]:
    """An outline for each class, scaled so that the tallest bar has height 1."""
    counts = np.array([np.histogram(z[y == label], BIN_EDGES)[0] for label in (0, 1)])
    heights = counts / counts.max()
    return [np.column_stack([BIN_EDGES.repeat(2), np.pad(row.repeat(2), 1)]) for row in heights]


def degrees(w: NDArray) -> int:
    return round(np.degrees(np.arctan2(w[1], w[0]))) % 180


@demo
def pca_vs_lda() -> Scene:
    """Which axis separates two classes best: PCA's, the line through the means, or another?"""
    y = np.repeat([0, 1], CLASS_SIZE)
    figure, (left, right) = draw.panels(1, 1.05, height=4.2)
    grid = right.get_subplotspec().subgridspec(2, 1)  # type: ignore[union-attr]
    right.remove()
    top, bottom = figure.add_subplot(grid[0]), figure.add_subplot(grid[1])

    draw.plane(left, -VIEW_RADIUS, VIEW_RADIUS)
    left.set(xlabel="$x_1$", ylabel="$x_2$", title=tr("Two classes", "两个类别"))
    cloud = class_cloud(left, y, ["0", "1"], size=3.5)
    chosen = draw.moving_line(left, INK, linewidth=1.2, label=tr("your axis", "你的轴"))
    pca = draw.moving_line(left, PURPLE, linestyle="--", label=tr("PCA's axis", "PCA 的轴"))
    lda = draw.moving_line(left, GREEN, label=tr("LDA's axis", "LDA 的轴"))
    means = draw.moving_line(
        left, GREY, marker="X", markerfacecolor=INK, markeredgewidth=0, markersize=8, zorder=4
    )
    means.set_label(tr("class means", "类均值"))
    draw.legend_below(figure, chosen, means, pca, lda)

    top.set(
        xlim=(-VIEW_RADIUS, VIEW_RADIUS), ylim=(0, 1.08), yticks=[], ylabel=tr("samples", "样本数")
    )
    top.set_xlabel(tr("coordinate on your axis", "在你的轴上的坐标"))
    histogram_lines = [draw.moving_line(top, color) for color in (BLUE, ORANGE)]
    bottom.set(xlim=(0, 180), ylim=(0, 1.08), xticks=range(0, 181, 30), yticks=[0, 0.5, 1])
    bottom.set_xlabel(tr("angle of the axis (degrees)", "轴的角度（度）"))
    bottom.set_ylabel(tr("share of its peak", "与峰值之比"))
    bottom.set_title(
        tr("Variance (dashed) and LDA's J (green)", "方差（虚线）与 LDA 的 J（绿线）"), size=10
    )
    variance_curve = draw.moving_line(bottom, PURPLE, linestyle="--")
    separation_curve = draw.moving_line(bottom, GREEN)
    marker = draw.moving_line(bottom, INK, linewidth=1.2)

    def update(angle: int, width: float, gap_angle: int, gap_size: float, reveal: bool) -> str:
        w, gap = draw.unit_vector(angle), gap_size * draw.unit_vector(gap_angle)
        X = two_classes(width, gap)
        S_w, S_b = np.cov(X[y == 0].T, ddof=0), np.outer(gap, gap) / 4
        pca_axis = np.linalg.eigh(S_w + S_b)[1][:, -1]
        lda_axis = np.linalg.solve(S_w, gap)

        def separation(axis: NDArray) -> NDArray:
            return variance_along(S_b, axis) / variance_along(S_w, axis)

        def describe(name: str, axis: NDArray, color: str) -> str:
            return f"{name} {degrees(axis)}°, J = {strong(number(float(separation(axis))), color)}"

        cloud.move(X)
        draw.move(means, [-gap / 2, gap / 2])
        for line, axis in [(chosen, w), (pca, pca_axis), (lda, lda_axis)]:
            draw.move(line, draw.line_endpoints(axis / np.linalg.norm(axis) / 8))
        for histogram_line, outline in zip(histogram_lines, histograms(X @ w, y), strict=True):
            draw.move(histogram_line, outline)
        variances, separations = variance_along(S_w + S_b, DIRECTIONS), separation(DIRECTIONS)
        draw.move(variance_curve, np.column_stack([ANGLES, variances / variances.max()]))
        draw.move(separation_curve, np.column_stack([ANGLES, separations / separations.max()]))
        draw.move(marker, [(angle, 0), (angle, 2)])
        lda.set_visible(reveal)
        separation_curve.set_visible(reveal)

        between, within = (number(float(variance_along(S, w))) for S in (S_b, S_w))
        J = strong(number(float(separation(w))))
        other_axes = [
            describe("PCA", pca_axis, PURPLE),
            describe(tr("through the means", "均值连线"), gap, GREY),
        ]
        return lines(
            tr(
                "Your axis: "
                f"J = variance between the classes {between} ÷ within them {within} = {J}",
                f"你的轴：J = 类间方差 {between} ÷ 类内方差 {within} = {J}",
            ),
            " &emsp; ".join(
                [*other_axes, describe("LDA", lda_axis, GREEN)] if reveal else other_axes
            ),
        )

    controls = {
        "angle": slider(tr("your axis", "你的轴"), 40, 0, 180),
        "width": slider(tr("width of a class", "每类的宽度"), 0.5, 0.4, LENGTH, 0.1),
        "gap_angle": slider(tr("angle of the gap", "均值之差的方向"), 70, 0, 180, 5),
        "gap_size": slider(tr("size of the gap", "均值之差的大小"), 3, 0.5, 5, 0.25),
        "reveal": checkbox(tr("show LDA", "显示 LDA")),
    }
    shown = {"reveal": True}
    presets: dict[str, Values] = {
        tr("Through the means", "沿均值连线"): {"angle": 70},
        tr("LDA's axis", "LDA 的轴"): shown | {"angle": 116},
        tr("Side by side", "并排"): shown | {"gap_angle": 120, "gap_size": 2.5, "angle": TILT},
        tr("End to end", "首尾相接"): shown | {"gap_angle": TILT, "gap_size": 5, "angle": TILT},
        tr("Round classes", "圆形的类"): shown | {"width": LENGTH, "gap_size": 5, "angle": 70},
    }
    alt = tr(
        "Two long classes with PCA's axis, LDA's and your own, beside their histograms on your "
        "axis and the variance and separation at every angle.",
        "两个狭长的类，以及 PCA、LDA 和你选的轴；右边是两类在你的轴上的直方图，"
        "以及各角度下的方差和分离度。",
    )
    return Scene(figure, controls, update, alt, [angle_handle(left, "angle", period=180)], presets)
