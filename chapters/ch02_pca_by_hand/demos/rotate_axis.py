import numpy as np

from course_lib.datasets import make_cloud
from course_lib.demos import drawing as draw
from course_lib.demos.controls import angle_handle, slider
from course_lib.demos.engine import demo
from course_lib.demos.readouts import number, strong
from course_lib.demos.scene import Scene
from course_lib.language import tr
from course_lib.plots.style import BLUE, GREEN, INK, ORANGE


@demo
def rotate_axis() -> Scene:
    """Is the axis with the most variance also the one with the least error?"""
    X = make_cloud(300, [2, 0.8], angle=30, seed=3)
    figure, (left, right) = draw.panels(1, 1.15)
    draw.plane(left, -6.5, 6.5)
    left.plot(*X.T, "o", color=BLUE, markersize=2.6, markeredgewidth=0)
    residuals = draw.moving_line(left, ORANGE, linewidth=0.7)
    axis = draw.moving_line(left, INK, linewidth=0.8)
    projections = draw.moving_dots(left, GREEN, 3.2)

    angles = np.arange(181)
    variances = (X @ draw.unit_vector(angles).T).var(axis=0)
    right.plot(angles, variances, color=GREEN, label=tr("variance kept", "保留的方差"))
    errors = X.var(axis=0).sum() - variances
    right.plot(angles, errors, "--", color=ORANGE, label=tr("squared error", "重构误差"))
    right.set(xlim=(0, 180), ylim=(0, 5), xticks=range(0, 181, 30))
    right.set_xlabel(tr("angle of the axis (degrees)", "轴的角度（度）"))
    right.legend(loc="upper center", ncols=2)
    kept_marker, lost_marker = draw.moving_dots(right, GREEN, 8), draw.moving_dots(right, ORANGE, 8)

    def update(angle: int) -> str:
        w = draw.unit_vector(angle)
        z = X @ w
        rebuilt = np.outer(z, w)
        kept, lost = (z**2).mean(), ((X - rebuilt) ** 2).sum(axis=1).mean()
        # Only every sixth residual is drawn, because all of them would hide the points.
        draw.move(residuals, draw.segments(X[::6], rebuilt[::6]))
        draw.move(axis, draw.line_endpoints(w))
        draw.move(projections, rebuilt)
        draw.move(kept_marker, (angle, kept))
        draw.move(lost_marker, (angle, lost))
        first, second = strong(number(kept), GREEN), strong(number(lost), ORANGE)
        words = tr(
            f"variance kept {first} + squared error {second}",
            f"保留的方差 {first} + 重构误差 {second}",
        )
        return f"{words} = <b>{number(kept + lost)}</b>"

    controls = {"angle": slider(tr("angle of the axis", "轴的角度"), 95, 0, 180)}
    presets = {
        tr("Along the cloud", "顺着点云"): {"angle": 30},
        tr("Across the cloud", "横穿点云"): {"angle": 120},
    }
    alt = tr(
        "300 points projected on an axis, beside the variance kept and the error at every angle.",
        "300 个点投影到一条轴上；右图是各个角度下保留的方差和重构误差。",
    )
    return Scene(figure, controls, update, alt, [angle_handle(left, "angle", period=180)], presets)
