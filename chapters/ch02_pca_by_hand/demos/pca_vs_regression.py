import numpy as np
from numpy.typing import NDArray

from course_lib.datasets import make_cloud
from course_lib.demos import drawing as draw
from course_lib.demos.controls import menu, slider
from course_lib.demos.engine import demo
from course_lib.demos.readouts import number, strong
from course_lib.demos.scene import Scene, Values
from course_lib.language import tr
from course_lib.methods.pca import principal_axes
from course_lib.plots.style import BLUE, GREEN, GREY, INK, ORANGE

COLORS, STYLES = (INK, GREEN, ORANGE), ("-", "--", "-.")
MAX_BAR_LENGTH = 2.0


@demo
def pca_vs_regression() -> Scene:
    """Why is the first principal axis not the regression line?"""
    x, noise = make_cloud(60, [1, 1], seed=5).T
    names = ["PCA", tr("y from x", "由 x 预测 y"), tr("x from y", "由 y 预测 x")]
    figure, (left, right) = draw.panels(1, 1, height=3.6)
    draw.plane(left, -3.2, 3.2)
    left.set(xlabel="x", ylabel="y")
    residuals = draw.moving_line(left, GREY, linewidth=0.7)
    fits = [
        draw.moving_line(left, color, linestyle=style, label=name)
        for color, style, name in zip(COLORS, STYLES, names, strict=True)
    ]
    dots = draw.moving_dots(left, BLUE, 4)
    draw.legend_below(figure, *fits)

    right.set(xlim=(0, MAX_BAR_LENGTH + 0.4), ylim=(2.7, -0.7), xticks=[0, 0.5, 1, 1.5, 2])
    right.set_yticks(range(3), names)
    right.set_xlabel(tr("mean squared gap, measured as chosen", "按所选方式量出的均方偏差"))
    bars = [draw.moving_bars(right, color, 26) for color in COLORS]
    bar_labels = draw.MovingLabels(right)

    def update(correlation: float, measure: str) -> str:
        y = correlation * x + np.sqrt(1 - correlation**2) * noise
        X = np.column_stack([x, y])
        w = principal_axes(X)[1][0]
        slopes = [w[1] / w[0], (x @ y) / (x @ x), (y @ y) / (x @ y)]
        projections = [project_onto_line(X, slope, measure) for slope in slopes]
        errors = np.array([((X - projected) ** 2).sum(axis=1).mean() for projected in projections])
        lengths = np.minimum(errors, MAX_BAR_LENGTH)
        draw.move(dots, X)
        draw.move(residuals, draw.segments(X, projections[errors.argmin()]))
        for row, slope in enumerate(slopes):
            draw.move(
                fits[row], draw.line_endpoints(np.array([1, slope]) / np.hypot(1, slope) / 20)
            )
            draw.move(bars[row], [(0, row), (lengths[row], row)])
        bar_labels.move(map(number, errors), np.column_stack([lengths + 0.22, range(3)]))

        shown = " &emsp; ".join(
            f"{name} {strong(number(slope), color)}"
            for name, slope, color in zip(names, slopes, COLORS, strict=True)
        )
        best = f"<b>{names[errors.argmin()]}</b>"
        return tr(f"Slopes: {shown}<br>Smallest gaps: {best}", f"斜率：{shown}<br>偏差最小：{best}")

    measures = {
        tr("at a right angle", "垂直于直线"): "perpendicular",
        tr("vertically", "沿竖直方向"): "vertical",
        tr("horizontally", "沿水平方向"): "horizontal",
    }
    controls = {
        "correlation": slider(tr("correlation", "相关系数"), 0.65, 0.3, 0.99, 0.01),
        "measure": menu(tr("measure gaps", "偏差的量法"), measures),
    }
    presets: dict[str, Values] = {
        tr("Vertical gaps", "竖直偏差"): {"measure": "vertical"},
        tr("Horizontal gaps", "水平偏差"): {"measure": "horizontal"},
        tr("Weak correlation", "弱相关"): {"correlation": 0.3},
        tr("Nearly a line", "几乎共线"): {"correlation": 0.99},
    }
    alt = tr(
        "A scatter with PCA's line and both regression lines, beside each line's mean squared gap.",
        "散点图上画着 PCA 的直线和两条回归直线；右图是各直线的均方偏差。",
    )
    return Scene(figure, controls, update, alt, presets=presets)


def project_onto_line(X: NDArray, slope: float, measure: str) -> NDArray:
    """Move each point onto the line y = slope · x, in the direction that `measure` names."""
    x, y = X.T
    along = {
        "perpendicular": (x + slope * y) / (1 + slope**2),
        "vertical": x,
        "horizontal": y / slope,
    }
    return np.outer(along[measure], [1, slope])
