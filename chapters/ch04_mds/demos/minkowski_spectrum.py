import numpy as np

from course_lib.demos import drawing as draw
from course_lib.demos.controls import slider
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, number
from course_lib.demos.scene import Scene
from course_lib.language import tr
from course_lib.methods.numerics.distances import distances_between
from course_lib.methods.numerics.linalg import double_center
from course_lib.plots.style import GREEN, GREY

from ..live_spectrum import LiveSpectrum

CIRCLE = draw.unit_vector(np.arange(0, 361, 3))


@demo
def minkowski_spectrum() -> Scene:
    """For which p can Minkowski distances be drawn exactly?"""
    X = np.random.default_rng(0).uniform(-1.2, 1.2, size=(16, 2))
    figure, (left, right) = draw.panels(1, 1.3, height=3.6)
    draw.plane(left, -1.35, 1.35)
    (points,) = left.plot(*X.T, "o", color=GREY, markersize=4, label=tr("16 samples", "16 个样本"))
    ball = draw.moving_line(
        left, GREEN, label=tr("distance 1 from the origin", "到原点距离为 1 的点")
    )
    draw.legend_below(figure, points, ball)
    spectrum = LiveSpectrum(right, len(X), lowest=-0.25, bar_width=11)

    def update(p: float) -> str:
        draw.move(ball, CIRCLE / np.linalg.norm(CIRCLE, ord=p, axis=1, keepdims=True))
        D = distances_between(X, X, "minkowski", {"p": p})
        diagonal = f"<b>{number(2 ** (1 / p), 3)}</b>"
        return lines(
            tr(f"From (0, 0) to (1, 1) is {diagonal}.", f"(0, 0) 到 (1, 1) 的距离是 {diagonal}。"),
            spectrum.show(np.linalg.eigvalsh(double_center(D))[::-1]),
        )

    presets = {f"p = {p}": {"p": p} for p in (1.5, 2, 3, 6)}
    alt = tr(
        "Sixteen points and the unit ball of the Minkowski distance, beside the eigenvalues of B.",
        "16 个点和闵可夫斯基距离下的单位圆；右图是 B 的特征值。",
    )
    return Scene(figure, {"p": slider("p", 1, 1, 6, 0.25)}, update, alt, presets=presets)
