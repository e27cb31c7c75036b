from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import curve_fit

from course_lib import sweeps
from course_lib.demos import drawing as draw
from course_lib.demos.clouds import scale_to_square
from course_lib.demos.controls import steps
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, number
from course_lib.demos.scene import Scene
from course_lib.language import tr
from course_lib.methods.numerics.neighbors import nearest_others
from course_lib.metrics import procrustes
from course_lib.plots.style import BLUE, GREY
from course_lib.sweeps.runs import MIN_DISTS, N_NEIGHBORS

from ...shared.views import embedding_axes
from .. import map_views

DISTANCES = np.linspace(0, 3, 300)


def similarity(distance: NDArray, a: float, b: float) -> NDArray:
    return 1 / (1 + a * distance ** (2 * b))


@cache
def curve_parameters(min_dist: float) -> tuple[float, float]:
    """Fit a and b as UMAP does, to a curve that is 1 up to min_dist and then decays."""
    target = np.exp(-np.maximum(DISTANCES - min_dist, 0))
    (a, b), _ = curve_fit(similarity, DISTANCES, target)
    return a, b


@cache
def aligned_map(n_neighbors: int, min_dist: float) -> tuple[NDArray, float]:
    """The embedding, aligned to the default one, and its median nearest-neighbour distance."""
    Z = sweeps.shipped("umap", "fashion", n_neighbors=n_neighbors, min_dist=min_dist)
    aligned = procrustes(sweeps.shipped("umap", "fashion"), Z).aligned
    return scale_to_square(aligned), float(np.median(nearest_others(Z, 1)[0]))


@demo
def umap_settings() -> Scene:
    """How much of a UMAP picture comes from its two settings?"""
    figure, (left, right) = draw.panels(3, 2, height=4.5)
    embedding_axes(left, tr("UMAP of 1,000 images of clothes", "1000 张服饰图片的 UMAP 图"))
    cloud = map_views.clothes_cloud(left, sweeps.data("fashion")[1], 3)
    map_views.clothes_legend(figure)
    right.set(xlim=(0, 3), ylim=(0, 1.05), box_aspect=1)
    right.set_title(tr("what the map counts as close", "图上多近才算近"))
    right.set_xlabel(tr("distance on the map (dotted: min_dist)", "图上的距离（虚线为 min_dist）"))
    right.set_ylabel(tr("similarity $w$", "相似度 $w$"))
    curve, mark = draw.moving_line(right, BLUE), draw.moving_line(right, GREY, linestyle=":")

    def update(n_neighbors: int, min_dist: float) -> str:
        points, spacing = aligned_map(n_neighbors, min_dist)
        cloud.move(points)
        curve.set_data(DISTANCES, similarity(DISTANCES, *curve_parameters(min_dist)))
        draw.move(mark, [(min_dist, 0), (min_dist, 1.05)])
        scores = map_views.scores_of("umap", "fashion", n_neighbors=n_neighbors, min_dist=min_dist)
        gap = f"<b>{number(spacing, 3)}</b>"
        return lines(
            map_views.format_scores(*scores),
            tr(
                f"Median distance from a dot to the nearest dot: {gap}",
                f"图上各点到最近点的距离，中位数为 {gap}",
            ),
            tr(
                "The maps are turned to face the same way, and scaled to fill the frame.",
                "各图都已转到同一朝向，并缩放到填满方框。",
            ),
        )

    controls = {
        "n_neighbors": steps("n_neighbors", 15, N_NEIGHBORS),
        "min_dist": steps("min_dist", 0.1, MIN_DISTS),
    }
    presets: dict[str, dict] = {
        tr("Many islands", "许多小岛"): {"n_neighbors": 3, "min_dist": 0},
        tr("Two continents", "两块大陆"): {"n_neighbors": 50, "min_dist": 0},
        tr("One land", "连成一片"): {"n_neighbors": 50, "min_dist": 1},
    }
    alt = tr(
        "A UMAP map of 1,000 images, and the curve that turns its distances into similarities.",
        "1000 张图片的 UMAP 图，以及把图上的距离换算成相似度的曲线。",
    )
    return Scene(figure, controls, update, alt, presets=presets)
