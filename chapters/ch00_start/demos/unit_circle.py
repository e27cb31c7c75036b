import numpy as np

from course_lib.demos import drawing as draw
from course_lib.demos.controls import angle_handle, checkbox, slider
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, matrix, number, short, strong, vector
from course_lib.demos.scene import Scene, Values
from course_lib.language import tr
from course_lib.plots.style import BLUE, GREEN, GREY, ORANGE, PALE

ANGLES = np.arange(0, 361, 3)
CIRCLE = draw.unit_vector(ANGLES)


@demo
def unit_circle() -> Scene:
    """Which directions does a symmetric matrix stretch without rotating?"""
    figure, (left, right) = draw.panels(1, 1.15, height=3.6)
    draw.plane(left, -3.8, 3.8)
    left.plot(*CIRCLE.T, color=GREY, linewidth=1)
    ellipse = draw.moving_line(
        left, ORANGE, linewidth=1, label=tr("the circle after A", "A 作用后的圆")
    )
    eigenlines = draw.moving_line(left, GREEN, linewidth=1, label=tr("eigenvectors", "特征向量"))
    image = draw.moving_line(left, ORANGE, linewidth=3, label="Av")
    original = draw.moving_line(left, BLUE, linewidth=2, label="v")
    draw.legend_below(figure, original, image, ellipse, eigenlines)

    right.set(xlim=(0, 360), ylim=(-2.4, 3.9), xticks=range(0, 361, 45), ylabel=r"$v^\top A v$")
    right.set_xlabel(tr("angle of v (degrees)", "v 的角度（度）"))
    right.axhline(0, color=PALE, linewidth=0.8)
    curve = draw.moving_line(right, GREY)
    levels = draw.moving_line(right, GREEN, linewidth=1)
    marker = draw.moving_dots(right, BLUE, 8)

    def update(angle: int, a: float, b: float, c: float, reveal: bool) -> str:
        A, v = np.array([[a, b], [b, c]]), draw.unit_vector(angle)
        eigenvalues, eigenvectors = np.linalg.eigh(A)
        draw.move(ellipse, CIRCLE @ A)
        draw.move(original, draw.arrow(v))
        draw.move(image, draw.arrow(A @ v))
        draw.move(eigenlines, draw.segments(-9 * eigenvectors.T, 9 * eigenvectors.T))
        draw.move(curve, np.column_stack([ANGLES, (CIRCLE @ A * CIRCLE).sum(axis=1)]))
        draw.move(
            levels, draw.segments([(0, y) for y in eigenvalues], [(360, y) for y in eigenvalues])
        )
        draw.move(marker, (angle, v @ A @ v))
        eigenlines.set_visible(reveal)
        levels.set_visible(reveal)

        products = (
            f"A = {matrix(map(short, row) for row in A)} &emsp; "
            f"v = {strong(vector(v), BLUE)} &emsp; "
            f"Av = {strong(vector(A @ v), ORANGE)} &emsp; v<sup>T</sup>Av = {number(v @ A @ v)}"
        )
        pair = strong(", ".join(map(short, eigenvalues[::-1])), GREEN)
        revealed = tr(f" The eigenvalues are {pair}.", f"特征值为 {pair}。") if reveal else ""
        return lines(products, describe_effect(A, v) + revealed)

    controls = {
        "angle": slider(tr("angle of v", "v 的角度"), 100, 0, 360, 5),
        "a": slider(tr("a (top left)", "a（左上）"), 2, -1, 2.5, 0.25),
        "b": slider(tr("b (off diagonal)", "b（非对角）"), 1, -1.25, 1.25, 0.25),
        "c": slider(tr("c (bottom right)", "c（右下）"), 2, -1, 2.5, 0.25),
        "reveal": checkbox(tr("show eigenvectors", "显示特征向量")),
    }
    presets: dict[str, Values] = {
        tr("Diagonal", "对角矩阵"): {"a": 2.5, "b": 0, "c": 1},
        tr("Flatten", "压扁"): {"a": 1, "b": 1, "c": 1},
        tr("Flip", "翻转"): {"a": 0.25, "b": 1.25, "c": 0.25},
        tr("Tie", "特征值相等"): {"a": 2, "b": 0, "c": 2},
    }
    alt = tr(
        "A unit circle and the ellipse that A makes of it, beside a plot of vᵀAv against the "
        "angle of v.",
        "单位圆和它经 A 变换所得的椭圆；右图是 vᵀAv 随 v 的角度的变化。",
    )
    return Scene(figure, controls, update, alt, [angle_handle(left, "angle")], presets)


def describe_effect(A: np.ndarray, v: np.ndarray) -> str:
    along, across = v @ A @ v, np.linalg.det([v, A @ v])
    if abs(across) < 1e-9:
        factor = short(along)
        return tr(
            f"<b>Av = {factor} v: v stays on its line.</b>",
            f"<b>Av = {factor} v：v 仍在原直线上。</b>",
        )
    rotation = number(abs(np.degrees(np.arctan2(across, along))), 1)
    return tr(f"A turns v by {rotation}°.", f"A 使 v 转过了 {rotation}°。")
