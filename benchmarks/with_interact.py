"""Two of our demos as a competent author would write them with `interact` and inline matplotlib.

Everything that does not depend on the slider is computed once. Artists are lines, not patches or
scatters, and there is no layout engine.
"""

import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import IntSlider, interact

from course_lib.datasets import make_cloud
from course_lib.demos.drawing import arrow, line_endpoints, segments, unit_vector
from course_lib.plots.style import BLUE, GREEN, GREY, INK, ORANGE


def side_by_side(height: float, limit: float) -> tuple:
    # Margins as narrow as ours, so that inline's tight cropping leaves a picture of our size.
    margins = {"left": 0.05, "right": 0.98, "bottom": 0.14, "top": 0.98}
    figure, (left, right) = plt.subplots(1, 2, figsize=(7.2, height), gridspec_kw=margins)
    left.set(xlim=(-limit, limit), ylim=(-limit, limit), aspect="equal")
    left.axhline(0, color="#D0D0D0", linewidth=0.8)
    left.axvline(0, color="#D0D0D0", linewidth=0.8)
    return figure, left, right


def rotate_axis() -> None:
    X = make_cloud(300, [2, 0.8], angle=30, seed=3)
    angles = np.arange(181)
    variances = (X @ unit_vector(angles).T).var(axis=0)
    errors = X.var(axis=0).sum() - variances

    @interact(angle=IntSlider(95, min=0, max=180))
    def draw(angle: int) -> None:
        w = unit_vector(angle)
        rebuilt = np.outer(X @ w, w)
        _, left, right = side_by_side(3.4, 6.5)
        left.plot(*X.T, "o", color=BLUE, markersize=2.6, markeredgewidth=0)
        left.plot(*segments(X[::6], rebuilt[::6]).T, color=ORANGE, linewidth=0.7)
        left.plot(*line_endpoints(w).T, color=INK, linewidth=0.8)
        left.plot(*rebuilt.T, "o", color=GREEN, markersize=3.2, markeredgewidth=0)
        right.plot(angles, variances, color=GREEN, label="variance kept")
        right.plot(angles, errors, "--", color=ORANGE, label="squared error")
        right.plot(angle, variances[angle], "o", color=GREEN)
        right.plot(angle, errors[angle], "o", color=ORANGE)
        right.set(xlim=(0, 180), ylim=(0, 5), xticks=range(0, 181, 30))
        right.set_xlabel("angle of the axis (degrees)")
        right.legend(loc="upper center", ncols=2)
        plt.show()
        print(f"variance kept {variances[angle]:.2f} + squared error {errors[angle]:.2f}")


def projection() -> None:
    x = np.array([3.0, 4.0])

    @interact(angle=IntSlider(15, min=0, max=360))
    def draw(angle: int) -> None:
        w = unit_vector(angle)
        z = w @ x
        figure, left, right = side_by_side(3.6, 5)
        left.plot(*line_endpoints(w).T, color=GREY, linewidth=0.8)
        left.plot(*np.transpose([(0, 0), z * w]), color=GREEN, linewidth=5, label="projection zw")
        left.plot(*np.transpose([z * w, x]), color=ORANGE, linewidth=2, label="residual r")
        left.plot(*arrow(x, 0.35).T, color=BLUE, linewidth=2, label="x")
        left.plot(*arrow(w, 0.35).T, color=INK, label="w")
        heights, bottoms = [x @ x, z**2, x @ x - z**2], [0, 0, z**2]
        right.bar([0, 1, 1], heights, 0.55, bottoms, color=[BLUE, GREEN, ORANGE])
        right.set(xlim=(-0.7, 1.7), ylim=(0, 33), ylabel="squared length")
        right.set_xticks([0, 1], ["‖x‖²", "z² + ‖r‖²"])
        figure.legend(loc="lower center", ncols=4, borderaxespad=0)
        plt.show()
        print(f"z = {z:.2f}")
