import numpy as np
from numpy.typing import NDArray
from scipy.integrate import cumulative_trapezoid

from course_lib.demos import drawing as draw
from course_lib.demos.clouds import gradient_cloud, project_3d
from course_lib.demos.controls import slider
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, strong
from course_lib.demos.scene import Scene
from course_lib.language import tr
from course_lib.methods.numerics.neighbors import nearest_others
from course_lib.plots.style import BLUE, GREY, ORANGE

from ..swiss_roll import END_ANGLE, START_ANGLE, arc_length, swiss_roll


def bent(sheet: NDArray, bend: float) -> NDArray:
    """The sheet in 3-D, with the fraction `bend` of the roll's curvature and no stretching."""
    angles = np.linspace(START_ANGLE, END_ANGLE, 600)
    along = arc_length(angles) - arc_length(START_ANGLE)
    heading = np.degrees(angles + np.arctan(angles))
    directions = draw.unit_vector(bend * (heading - heading[360]))
    curve = cumulative_trapezoid(directions, along, axis=0, initial=0)
    return np.column_stack([*(np.interp(sheet[:, 0], along, c) for c in curve.T), sheet[:, 1]])


def lengths(points: NDArray, pairs: NDArray) -> NDArray:
    return np.linalg.norm(points[pairs[:, 0]] - points[pairs[:, 1]], axis=1)


@demo
def unrolling() -> Scene:
    """Which straight-line distances change when the roll is unrolled?"""
    sheet = swiss_roll().sheet
    any_pairs = np.random.default_rng(0).permutation(len(sheet)).reshape(-1, 2)
    near_pairs = np.column_stack([np.arange(100), nearest_others(sheet, 7)[1][:100, -1]])

    figure, (left, right) = draw.panels(1.5, 1, height=3.7)
    left.set(xlim=(-47, 47), ylim=(-30, 30), aspect="equal")
    left.set_title(tr("the sheet, coloured along its length", "纸面（颜色表示沿长度方向的位置）"))
    left.set_axis_off()
    cloud = gradient_cloud(left, sheet[:, 0], 3.2)
    right.set(xlim=(0, 93), ylim=(0, 93), aspect="equal")
    right.set_xlabel(tr("distance along the sheet", "沿纸面的距离"))
    right.set_ylabel(tr("straight-line distance", "直线距离"))
    (equal,) = right.plot([0, 93], [0, 93], "--", color=GREY, lw=0.8, label=tr("equal", "两者相等"))
    any_dots = draw.moving_dots(right, BLUE, 3, label=tr("a random pair", "随机的一对样本"))
    near_dots = draw.moving_dots(right, ORANGE, 4, label=tr("a pair of neighbours", "一对近邻"))
    draw.legend_below(figure, any_dots, near_dots, equal)

    def update(unrolled: int, tilt: int) -> str:
        X = bent(sheet, 1 - unrolled / 100)
        view = project_3d(X, 0, tilt)
        cloud.move(view - (view.min(axis=0) + view.max(axis=0)) / 2)
        min_ratios = []
        for dots, pairs in [(near_dots, near_pairs), (any_dots, any_pairs)]:
            along, straight = lengths(sheet, pairs), lengths(X, pairs)
            draw.move(dots, np.column_stack([along, straight]))
            min_ratios.append(strong(f"{(straight / along).min():.0%}", str(dots.get_color())))
        return lines(
            tr(
                "The straight line, as a share of the distance along the sheet, is at worst",
                "直线距离与沿纸面的距离之比，最低为：",
            ),
            tr(
                f"{min_ratios[0]} for neighbours, and {min_ratios[1]} for random pairs.",
                f"近邻之间 {min_ratios[0]}，随机样本对之间 {min_ratios[1]}。",
            ),
        )

    controls = {
        "unrolled": slider(tr("unrolled (%)", "展开程度（%）"), 0, 0, 100, 2),
        "tilt": slider(tr("view from (°)", "俯视角（°）"), 75, 0, 90, 5),
    }
    presets = {
        tr("Half open", "展开一半"): {"unrolled": 50},
        tr("Flat", "完全摊平"): {"unrolled": 100, "tilt": 0},
    }
    alt = tr(
        "A Swiss roll being unrolled, beside a plot of straight-line distance against distance "
        "along the sheet.",
        "逐渐展开的瑞士卷；右图对比直线距离与沿纸面的距离。",
    )
    return Scene(figure, controls, update, alt, presets=presets)
