import numpy as np

from course_lib.datasets import make_cloud
from course_lib.demos import drawing as draw
from course_lib.demos.controls import checkbox, slider
from course_lib.demos.engine import demo
from course_lib.demos.readouts import number, strong
from course_lib.demos.scene import Scene
from course_lib.language import tr
from course_lib.methods.pca import principal_axes
from course_lib.plots.style import BLUE, GREEN, INK, RED

TRUE_ANGLE = -35


@demo
def centring() -> Scene:
    """Where does the first axis point if the mean is not subtracted?"""
    cloud = make_cloud(200, [2, 0.5], angle=TRUE_ANGLE, seed=3)
    long_direction = draw.unit_vector(TRUE_ANGLE)

    def first_axis(shift: float, centre: bool) -> np.ndarray:
        X = cloud + shift
        return principal_axes(X - X.mean(axis=0) if centre else X)[1][0]

    def degrees_off(w: np.ndarray) -> float:
        return np.degrees(np.arccos(min(abs(w @ long_direction), 1)))

    figure, (left, right) = draw.panels(1, 1.15, height=3.6)
    draw.plane(left, -6, 14)
    dots = draw.moving_dots(left, BLUE, 2.8)
    axis = draw.moving_line(left, INK, zorder=4, label=tr("axis found", "求出的轴"))
    pivot = draw.moving_dots(
        left, INK, 7, zorder=4, label=tr("the point it must pass", "轴必须经过的点")
    )
    draw.legend_below(figure, axis, pivot)

    shifts = np.linspace(0, 8, 81)
    for centre, color, style, label in [
        (False, RED, "-", tr("not centred", "未中心化")),
        (True, GREEN, "--", tr("centred", "已中心化")),
    ]:
        angle_errors = [degrees_off(first_axis(shift, centre)) for shift in shifts]
        right.plot(shifts, angle_errors, style, color=color, label=label)
    right.set(ylim=(-4, 90), xlabel=tr("shift added to both features", "两个特征同时加上的平移量"))
    right.set_ylabel(tr("degrees off the long direction", "偏离点云长轴的角度（度）"))
    right.legend(loc="center right")
    marker = draw.moving_dots(right, INK, 8)

    def update(shift: float, centre: bool) -> str:
        w = first_axis(shift, centre)
        through = (shift, shift) if centre else (0, 0)
        draw.move(dots, cloud + shift)
        draw.move(axis, draw.line_endpoints(w, through))
        draw.move(pivot, through)
        draw.move(marker, (shift, degrees_off(w)))
        error = strong(f"{number(degrees_off(w), 0)}°", GREEN if centre else RED)
        kept = f"<b>{(cloud @ w).var() / cloud.var(axis=0).sum():.0%}</b>"
        return tr(
            f"The axis is {error} off the cloud's long direction and keeps {kept} of its variance.",
            f"这条轴偏离点云长轴 {error}，保留了 {kept} 的方差。",
        )

    controls = {
        "shift": slider(tr("shift", "平移量"), 0, 0, 8, 0.1),
        "centre": checkbox(tr("subtract the mean first", "先减去均值")),
    }
    presets = {
        tr("A small shift", "稍稍平移"): {"shift": 2},
        tr("Far away", "远离原点"): {"shift": 8},
        tr("Far away, centred", "远离原点，先中心化"): {"shift": 8, "centre": True},
    }
    alt = tr(
        "A long cloud and the axis found for it, beside the axis's error in degrees at every "
        "shift.",
        "一团狭长的点云和求出的轴；右图是不同平移量下轴的角度偏差。",
    )
    return Scene(figure, controls, update, alt, presets=presets)
