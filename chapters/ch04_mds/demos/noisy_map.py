import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import squareform

from course_lib import datasets
from course_lib.demos import drawing as draw
from course_lib.demos.controls import slider
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, number, strong
from course_lib.demos.scene import Scene
from course_lib.language import current_language, tr
from course_lib.methods.mds import classical_mds
from course_lib.methods.numerics.distances import distances_between
from course_lib.methods.numerics.linalg import double_center, top_eigenpairs
from course_lib.metrics import procrustes
from course_lib.plots.maps import name_points
from course_lib.plots.style import BLUE, GREY, ORANGE

from ..live_spectrum import LiveSpectrum

LABELLED_CITIES = [
    "Beijing",
    "Harbin",
    "Shanghai",
    "Haikou",
    "Kunming",
    "Lhasa",
    "Xining",
    "Ürümqi",
]


def with_noise(D: NDArray, percent: float, seed: int) -> NDArray:
    """Multiply each distance by its own random factor, which is positive and 1 on average."""
    pairs = squareform(D)
    sigma = percent / 100
    return squareform(
        pairs * np.random.default_rng(seed).lognormal(-(sigma**2) / 2, sigma, len(pairs))
    )


@demo
def noisy_map() -> Scene:
    """How wrong may the distances be before the map is lost?"""
    cities = datasets.load_china_cities(current_language())
    truth = datasets.flat_map(cities)
    D = distances_between(truth, truth)

    figure, (left, right) = draw.panels(1.6, 1, height=3.8)
    left.set(xlim=(-3000, 2400), ylim=(-2100, 2300), aspect="equal", xlabel="km", ylabel="km")
    (rings,) = left.plot(*truth.T, "o", color=GREY, fillstyle="none", markeredgewidth=0.8)
    rings.set_label(tr("true place", "真实位置"))
    error_lines = draw.moving_line(left, ORANGE, linewidth=1, label=tr("miss", "偏差"))
    dots = draw.moving_dots(left, BLUE, 4, label=tr("MDS, aligned", "MDS（已对齐）"))
    draw.legend_below(figure, rings, dots, error_lines)
    spectrum = LiveSpectrum(right, len(D), lowest=-0.6, bar_width=3.2)
    named = datasets.load_china_cities("en").index.isin(LABELLED_CITIES)
    name_points(left, truth[named], cities.index[named])

    def update(noise: int, seed: int) -> str:
        noisy = with_noise(D, noise, seed)
        eigenvalues, _ = top_eigenpairs(double_center(noisy), len(D))
        Z, _ = classical_mds(noisy, 2)
        placed = procrustes(truth, Z, fit_scale=False).aligned
        draw.move(error_lines, draw.segments(truth, placed))
        draw.move(dots, placed)
        table_error = f"<b>{number(squareform(np.abs(noisy - D)).mean(), 0)} km</b>"
        map_error = strong(f"{number(np.linalg.norm(placed - truth, axis=1).mean(), 0)} km", ORANGE)
        return lines(
            tr(
                f"On average, a distance in the table is off by {table_error} and a city by "
                f"{map_error}.",
                f"表中的距离平均偏差 {table_error}，城市位置平均偏差 {map_error}。",
            ),
            spectrum.show(eigenvalues),
        )

    controls = {
        "noise": slider(tr("noise (%)", "噪声（%）"), 0, 0, 20),
        "seed": slider(tr("random draw", "第几次随机抽样"), 1, 1, 10),
    }
    presets = {tr(f"{size}% noise", f"{size}% 的噪声"): {"noise": size} for size in (2, 10, 20)}
    alt = tr(
        "31 Chinese cities, at their true places and as MDS places them, beside the eigenvalues.",
        "31 座中国城市的真实位置与 MDS 给出的位置；右图是特征值。",
    )
    return Scene(figure, controls, update, alt, presets=presets)
