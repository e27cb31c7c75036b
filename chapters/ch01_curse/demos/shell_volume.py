import math

import numpy as np

from course_lib.demos import drawing as draw
from course_lib.demos.controls import slider, steps
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, number, strong
from course_lib.demos.scene import Scene
from course_lib.language import tr
from course_lib.plots.style import BLUE, GREY, INK, ORANGE

DIMENSIONS = [2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 70, 100, 200, 500]
N_DOTS = 300


def ball_in_cube(d: int) -> str:
    """The fraction of a cube that its inscribed ball fills. Logarithms prevent underflow."""
    power = (d / 2 * math.log(math.pi / 4) - math.lgamma(d / 2 + 1)) / math.log(10)
    if power > -3:
        return f"{100 * 10**power:.3g}%"
    exponent = math.floor(power)
    return f"{10 ** (power - exponent):.1f} × 10<sup>{number(exponent, 0)}</sup>"


@demo
def shell_volume() -> Scene:
    """How much of a ball lies just under its surface?"""
    # The ball of radius u^(1/d) holds the fraction u of the volume, so evenly spaced values of u
    # give the radii of uniformly distributed points.
    volume_fractions = (np.arange(N_DOTS) + 0.5) / N_DOTS
    directions = draw.unit_vector(np.random.default_rng(0).uniform(0, 360, N_DOTS))
    circle = draw.unit_vector(np.linspace(0, 360, 91))
    every_d = np.geomspace(1, DIMENSIONS[-1], 80)

    figure, (left, right) = draw.panels(1, 1.1, height=3.7)
    draw.plane(left, -1.1, 1.1)
    left.set_title(tr("Points spread evenly through the ball", "均匀分布在球内的点"))
    left.set_xlabel(tr("each at its true distance from the centre", "各点到球心的距离是真实的"))
    left.plot(*circle.T, color=INK, linewidth=1)
    edge = draw.moving_line(left, GREY, linewidth=1, label=tr("edge of the core", "内核的边界"))
    core = draw.moving_dots(left, BLUE, 3.5, label=tr("in the core", "在内核中"))
    shell = draw.moving_dots(left, ORANGE, 4, marker="^", label=tr("in the shell", "在球壳中"))
    draw.legend_below(figure, core, shell, edge)

    right.set(xscale="log", xlim=(0.85, 600), ylim=(0, 104), xlabel=tr("dimensions d", "维数 d"))
    right.set_xticks([1, 3, 10, 30, 100, 500], ["1", "3", "10", "30", "100", "500"])
    right.set_title(tr("Volume in the shell (%)", "球壳所占的体积（%）"))
    curve, mark = draw.moving_line(right, ORANGE), draw.moving_dots(right, INK, 6)

    def update(d: int, thickness: int) -> str:
        core_radius = 1 - thickness / 100
        radii = volume_fractions ** (1 / d)
        points = radii[:, None] * directions
        percent = 100 * (1 - core_radius**d)
        draw.move(core, points[radii <= core_radius])
        draw.move(shell, points[radii > core_radius])
        draw.move(edge, core_radius * circle)
        curve.set_data(every_d, 100 * (1 - core_radius**every_d))
        draw.move(mark, (d, percent))

        share = strong(f"{percent:.1f}%" if percent < 99.9 else "&gt; 99.9%", ORANGE)
        formula = f"1 − {number(core_radius)}<sup>{d}</sup>"
        return lines(
            tr(
                f"The shell's share of the ball, {formula}: {share}",
                f"球壳占整个球的比例（{formula}）：{share}",
            ),
            tr(
                f"The ball's share of the cube that just holds it: <b>{ball_in_cube(d)}</b>",
                f"球占其外切立方体的比例：<b>{ball_in_cube(d)}</b>",
            ),
        )

    controls = {
        "d": steps(tr("dimensions d", "维数 d"), 2, DIMENSIONS),
        "thickness": slider(tr("thickness (%)", "壳厚（半径的 %）"), 10, 1, 30),
    }
    presets = {
        tr("3 dimensions", "3 维"): {"d": 3},
        tr("50 dimensions", "50 维"): {"d": 50},
        tr("500 dimensions, 1% shell", "500 维，壳厚 1%"): {"d": 500, "thickness": 1},
    }
    alt = tr(
        "Points of a ball by their distance from its centre, beside the share in its outer shell.",
        "按到球心的距离画出的球内各点；右图是外层球壳所占的体积。",
    )
    return Scene(figure, controls, update, alt, presets=presets)
