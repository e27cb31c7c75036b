import numpy as np

from course_lib.demos import drawing as draw
from course_lib.demos.controls import angle_handle, point_handle, slider
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, number, strong, vector
from course_lib.demos.scene import Scene
from course_lib.language import tr
from course_lib.plots.style import BLUE, GREEN, GREY, INK, ORANGE


@demo
def projection() -> Scene:
    """How much of a vector does one direction keep?"""
    figure, (left, right) = draw.panels(1, 1, height=3.6)
    draw.plane(left, -5, 5)
    line = draw.moving_line(left, GREY, linewidth=0.8)
    projected = draw.moving_line(left, GREEN, linewidth=5, label=tr("projection zw", "投影 zw"))
    residual = draw.moving_line(left, ORANGE, linewidth=2, label=tr("residual r", "残差 r"))
    x_arrow = draw.moving_line(left, BLUE, linewidth=2, label="x")
    w_arrow = draw.moving_line(left, INK, linewidth=1.5, label="w")
    draw.legend_below(figure, x_arrow, w_arrow, projected, residual)

    right.set(xlim=(-0.7, 1.7), ylim=(0, 33), ylabel=tr("squared length", "长度的平方"))
    right.set_xticks([0, 1], [r"$\|x\|^2$", r"$z^2 + \|r\|^2$"], fontsize=11)
    total, kept, lost = (draw.moving_bars(right, color, 50) for color in (BLUE, GREEN, ORANGE))

    def update(x1: float, x2: float, angle: int) -> str:
        x, w = np.array([x1, x2]), draw.unit_vector(angle)
        z = w @ x
        r = x - z * w
        draw.move(line, draw.line_endpoints(w))
        draw.move(projected, [(0, 0), z * w])
        draw.move(residual, [z * w, x])
        draw.move(x_arrow, draw.arrow(x, head=0.35))
        draw.move(w_arrow, draw.arrow(w, head=0.35))
        draw.move(total, [(0, 0), (0, x @ x)])
        draw.move(kept, [(1, 0), (1, z**2)])
        draw.move(lost, [(1, z**2), (1, z**2 + r @ r)])
        return lines(
            f"w = {vector(w)} &emsp; z = w<sup>T</sup>x = <b>{number(z)}</b> &emsp; "
            f"zw = {vector(z * w)} &emsp; r = x − zw = {vector(r)}",
            f"z² + ‖r‖² = {strong(number(z**2), GREEN)} + {strong(number(r @ r), ORANGE)} = "
            f"{number(z**2 + r @ r)} &emsp; ‖x‖² = {strong(number(x @ x), BLUE)}",
        )

    controls = {
        "x1": slider(tr("x, across", "x 的横坐标"), 3, -4, 4, 0.5),
        "x2": slider(tr("x, up", "x 的纵坐标"), 4, -4, 4, 0.5),
        "angle": slider(tr("angle of w", "w 的角度"), 15, 0, 360),
    }
    presets = {
        tr("Along x", "沿着 x"): {"angle": 53},
        tr("At a right angle", "与 x 垂直"): {"angle": 143},
        tr("Against x", "与 x 反向"): {"angle": 233},
    }
    alt = tr(
        "A vector x dropped at a right angle on the line of w, beside bars of the squared lengths.",
        "向量 x 垂直落到 w 所在的直线上；右图的柱子表示各长度的平方。",
    )
    handles = [point_handle(left, "x1", "x2"), angle_handle(left, "angle")]
    return Scene(figure, controls, update, alt, handles, presets)
