from functools import cache

import numpy as np
from numpy.typing import NDArray
from sklearn.datasets import make_circles

from course_lib.demos import drawing as draw
from course_lib.demos.clouds import class_cloud, project_3d
from course_lib.demos.controls import slider
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, number, strong
from course_lib.demos.scene import Scene, Values
from course_lib.language import tr
from course_lib.methods.pca import PCA
from course_lib.plots.style import GREEN, GREY, PALE, RED

from ...shared.views import view_handle

MIDDLE_RADIUS = 0.65  # a radius half-way from one ring to the other
PLANE_HALF_WIDTH = 1.25  # half the side of the dividing plane
VIEW_RADIUS = 2.05  # half the side of the 3-D view


def lifted(X: NDArray, lift: float) -> NDArray:
    return np.column_stack([X, lift * (X**2).sum(axis=1)])


def horizontal_grid(height: float) -> NDArray:
    """A horizontal square grid as one line. Each NaN leaves a gap between two grid lines."""
    grid_lines = [
        [(at, -PLANE_HALF_WIDTH, height), (at, PLANE_HALF_WIDTH, height), (np.nan,) * 3]
        for at in np.linspace(-PLANE_HALF_WIDTH, PLANE_HALF_WIDTH, 5)
    ]
    points = np.reshape(grid_lines, (-1, 3))
    return np.vstack([points, points[:, [1, 0, 2]]])


def paraboloid_wireframe() -> NDArray:
    """Diameters and a circle in the plane. When lifted, they outline the paraboloid."""
    rim = 1.15 * draw.unit_vector(np.arange(0, 361, 5))
    along = np.append(np.linspace(-1, 1, 17), np.nan)
    return np.vstack([*(np.outer(along, end) for end in rim[:36:9]), rim])


@demo
def lifting_circles() -> Scene:
    """Can a third coordinate separate two rings, and will PCA keep it?"""
    X, y = make_circles(300, noise=0.05, factor=0.3, random_state=0)
    names = [tr("outer ring", "外环"), tr("inner ring", "内环")]

    figure, (left, right) = draw.panels(1, 1, height=3.9)
    left.set(xlim=(-VIEW_RADIUS, VIEW_RADIUS), ylim=(-VIEW_RADIUS, VIEW_RADIUS), aspect="equal")
    left.set_title(tr("Lifted to height ", "抬升到高度 ") + "$c\\,(x_1^2 + x_2^2)$")
    left.set_axis_off()
    draw.plane(right, -1.9, 1.9)
    right.set_title(tr("PCA of the lifted points", "对抬升后的点做 PCA"))
    right.set(xlabel=tr("first axis", "第一轴"), ylabel=tr("second axis", "第二轴"))
    wires, bowl = paraboloid_wireframe(), draw.moving_line(left, PALE, linewidth=0.8)
    sheet = draw.moving_line(left, GREY, linewidth=0.6, label=tr("a level plane", "水平面"))
    cut = draw.moving_line(left, GREEN, zorder=3, label=tr("its cut in the bowl", "它与碗的交线"))
    circle = MIDDLE_RADIUS * draw.unit_vector(np.arange(0, 361, 5))
    axis = draw.moving_line(left, RED, linewidth=2, zorder=4, label=tr("first axis", "第一轴"))
    in_space, in_plane = class_cloud(left, y, names, 3.5), class_cloud(right, y, names, 3.5)
    draw.legend_below(figure, *in_space.lines, sheet, cut, axis)

    @cache
    def axes_and_scores(lift: float) -> tuple[NDArray, NDArray]:
        """The axes, as rows, and the scores. Fixed signs keep the picture from flipping."""
        points = lifted(X, lift)
        axes = PCA(2).fit(points).components_
        axes = axes * np.sign(axes @ (1, 0.1, 1))[:, None]
        return axes, (points - points.mean(axis=0)) @ axes.T

    def update(lift: float, turn: int, tilt: int) -> str:
        points, level = lifted(X, lift), lift * MIDDLE_RADIUS**2
        centre = points.mean(axis=0)
        axes, Z = axes_and_scores(round(lift, 2))
        in_space.move(project_3d(points - centre, turn, tilt))
        draw.move(bowl, project_3d(lifted(wires, lift) - centre, turn, tilt))
        draw.move(sheet, project_3d(horizontal_grid(level) - centre, turn, tilt))
        # With no lift, the paraboloid is flat and lies in the plane, so no intersection is drawn.
        draw.move(cut, project_3d(lifted(circle, lift) - centre, turn, tilt))
        cut.set_visible(lift > 0)
        draw.move(axis, project_3d(np.outer([-1.7, 1.7], axes[0]), turn, tilt))
        in_plane.move(Z)

        heights = points[:, 2]
        is_separated = heights[y == 1].max() < level < heights[y == 0].min()
        separated = (
            strong(tr("yes", "能"), GREEN) if is_separated else strong(tr("no", "不能"), RED)
        )
        first, second, third = map(number, points.var(axis=0))
        slope = strong(f"{np.degrees(np.arcsin(abs(axes[0, 2]))):.0f}°", RED)
        return lines(
            tr(f"The plane parts the rings: {separated}", f"水平面能否分开两个环：{separated}"),
            tr(
                f"Variances: x₁ {first}, x₂ {second}, height <b>{third}</b>. "
                f"The first axis rises at {slope}.",
                f"方差：x₁ 为 {first}，x₂ 为 {second}，高度为 <b>{third}</b>。"
                f"第一轴与水平面的夹角为 {slope}。",
            ),
        )

    controls = {
        "lift": slider(tr("lift c", "抬升系数 c"), 0, 0, 2, 0.1),
        "turn": slider(tr("turn (°)", "旋转（°）"), 25, -90, 90),
        "tilt": slider(tr("tilt (°)", "俯视角（°）"), 20, 0, 90),
    }
    presets: dict[str, Values] = {
        tr("A small lift", "抬升一点"): {"lift": 0.6, "tilt": 0},
        tr("A large lift", "抬升很多"): {"lift": 2, "tilt": 10},
        tr("From above", "从正上方看"): {"lift": 2, "tilt": 90},
    }
    alt = tr(
        "Two rings lifted into three dimensions, beside their first two principal components.",
        "抬升到三维空间的两个环；右图是它们的前两个主成分。",
    )
    return Scene(figure, controls, update, alt, [view_handle(left, VIEW_RADIUS, 90)], presets)
