from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import eigh
from scipy.spatial.distance import pdist

from course_lib.demos import drawing as draw
from course_lib.demos.clouds import class_cloud, scale_to_square
from course_lib.demos.controls import checkbox, menu, slider, steps
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines
from course_lib.demos.scene import Scene
from course_lib.language import tr
from course_lib.methods.mmc import MMC
from course_lib.plots.style import GREY, INK, PURPLE

CORNER = np.arange(80) % 4
CENTRES = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)])
X = CENTRES[CORNER] + np.random.default_rng(0).normal(0, 0.27, (len(CORNER), 2))
GROUPS = {"sides": CORNER % 2, "corners": CORNER, "levels": CORNER // 2}
PAIRS = np.column_stack(np.triu_indices(len(X), 1))  # in the order of `pdist`


def in_same_group(grouping: str) -> NDArray:
    return np.equal(*GROUPS[grouping][PAIRS.T])


def sample_pairs(grouping: str, count: int, seed: int) -> tuple[NDArray, NDArray]:
    """Must-links and cannot-links. A larger count keeps the earlier pairs."""
    order = np.random.default_rng(seed).permutation(len(PAIRS))
    pairs, same_group = PAIRS[order], in_same_group(grouping)[order]
    return pairs[same_group][:count], pairs[~same_group][:count]


def best_single_row(must_link: NDArray, cannot_link: NDArray) -> NDArray:
    """With squared distances in the constraint, the optimum is the row with the best ratio."""
    must, cannot = (np.subtract(*X[pairs.T]) for pairs in (must_link, cannot_link))
    ridge = 1e-9 * np.eye(2)  # the scatter matrix of a single must-link is singular
    return eigh(cannot.T @ cannot, must.T @ must + ridge)[1][:, -1]


@cache
def learned_metric(grouping: str, count: int, seed: int, squared: bool) -> NDArray:
    if count == 0:
        return np.eye(2)
    must_link, cannot_link = sample_pairs(grouping, count, seed)
    if squared:
        row = best_single_row(must_link, cannot_link)
        return np.outer(row, row)
    return MMC().fit(X, must_link=must_link, cannot_link=cannot_link).metric_


def fraction_correctly_ordered(Z: NDArray, grouping: str) -> float:
    """How often a pair from one group is closer than a pair from two groups."""
    distances, same_group = pdist(Z), in_same_group(grouping)
    closer = np.searchsorted(np.sort(distances[same_group]), distances[~same_group])
    return closer.mean() / same_group.sum()


@demo
def adding_constraints() -> Scene:
    """How many pairs does it take to say what "alike" means?"""
    figure, (left, right) = draw.panels(1, 1, height=3.6)
    left.set(xlim=(-2, 2), ylim=(-2, 2), aspect="equal", xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    left.set(xlabel=tr("feature 1", "特征 1"), ylabel=tr("feature 2", "特征 2"))
    left.set_title(tr("The pairs that the learner is given", "交给算法的样本对"))
    samples = draw.moving_dots(left, GREY, 3.5)
    draw.move(samples, X)
    musts = draw.moving_line(left, INK, linewidth=1, label=tr("must-link", "必连"))
    cannots = draw.moving_line(
        left, PURPLE, linewidth=1, linestyle="--", label=tr("cannot-link", "勿连")
    )
    right.set(xlim=(-1.1, 1.1), ylim=(-1.1, 1.1), aspect="equal", xticks=[], yticks=[])
    right.set_title(tr("The samples after $A$, rescaled", "经 $A$ 变换后的样本（已缩放）"))
    right.set_xlabel(tr("coloured by the groups we have in mind", "颜色表示我们心目中的分组"))
    cloud = class_cloud(right, CORNER, list("1234"))
    draw.legend_below(figure, musts, cannots)

    def update(count: int, wish: str, seed: int, squared: bool) -> str:
        for line, pairs in zip((musts, cannots), sample_pairs(wish, count, seed), strict=True):
            draw.move(line, draw.segments(*X[pairs.T]))
        eigenvalues, V = np.linalg.eigh(learned_metric(wish, count, seed, squared))
        stretches = np.sqrt(np.maximum(eigenvalues, 0))
        Z = X @ (V * stretches) @ V.T  # the symmetric A with AᵀA = M, which adds no rotation
        cloud.move(scale_to_square(Z), GROUPS[wish])
        learned, euclidean = (
            f"{fraction_correctly_ordered(points, wish):.0%}" for points in (Z, X)
        )
        ratio = f"<b>{stretches[0] / stretches[1]:.2f}</b>"
        return lines(
            tr(
                f"A pair from one group is closer than a pair from two groups in <b>{learned}</b> "
                f"of all cases (Euclidean: {euclidean}).",
                f"同组的一对比不同组的一对更近的比例：<b>{learned}</b>（欧氏距离：{euclidean}）。",
            ),
            tr(
                f"A's weaker stretch, over its stronger one: {ratio} (0 means rank one).",
                f"A 的较小伸缩与较大伸缩之比：{ratio}（0 表示秩为 1）。",
            ),
        )

    groupings = {
        tr("left and right", "左右两组"): "sides",
        tr("four corners", "四个角各一组"): "corners",
        tr("top and bottom", "上下两组"): "levels",
    }
    controls = {
        "count": steps(tr("pairs of each kind", "每种约束给几对"), 0, [0, 1, 2, 3, 5, 10, 20, 30]),
        "wish": menu(tr("groups in mind", "心目中的分组"), groupings),
        "seed": slider(tr("random draw", "第几次随机抽样"), 1, 1, 5),
        "squared": checkbox(tr("squared constraint", "约束中用距离的平方")),
    }
    presets: dict[str, dict] = {
        tr("Left and right", "左右两组"): {"count": 10},
        tr("Top and bottom", "上下两组"): {"count": 10, "wish": "levels"},
        tr("Four corners", "四个角"): {"count": 30, "wish": "corners"},
        tr("Four corners, squared", "四个角，用平方"): {
            "count": 30,
            "wish": "corners",
            "squared": True,
        },
    }
    alt = tr(
        "Four clusters with must-link and cannot-link pairs, beside the same samples under the "
        "metric learned from those pairs.",
        "四团样本及其必连、勿连约束；右图是这些样本在学到的度量下的样子。",
    )
    return Scene(figure, controls, update, alt, presets=presets)
