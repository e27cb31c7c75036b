import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from course_lib.demos import drawing as draw
from course_lib.demos.controls import checkbox
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, number, strong
from course_lib.demos.scene import Scene
from course_lib.language import tr
from course_lib.plots.style import GREEN, GREY, INK, PALE, PURPLE

from .. import two_rows
from ..two_rows import LABELS, SAME_CLASS, STRETCHES, X


def probabilities_and_accuracies(
    squared: NDArray, itself: bool
) -> tuple[NDArray, NDArray, NDArray]:
    """P, and the soft and hard accuracy. `squared` is one matrix of d² or a stack of them."""
    if not itself:
        squared = squared + np.diag(np.full(len(X), np.inf))
    P = softmax(-squared, axis=-1)
    soft = (P * SAME_CLASS).sum(axis=-1).mean(axis=-1)
    hard = (LABELS[squared.argmin(axis=-1)] == LABELS).mean(axis=-1)
    return P, soft, hard


@demo
def soft_neighbors() -> Scene:
    """Which neighbour does a sample pick, and how does the score follow the metric?"""
    figure, (left, right) = draw.panels(1.7, 1, height=3.5)
    classes = two_rows.draw_samples(left)
    left.set_title(tr("Whom sample $i$ picks (%)", "样本 $i$ 选中各点的概率（%）"))
    links = [draw.moving_line(left, PALE, solid_capstyle="butt") for _ in X]
    unit = draw.moving_line(left, GREY, linestyle=":", label=tr("distance 1", "距离为 1"))
    ring, percentages = draw.moving_rings(left, INK, 13), draw.MovingLabels(left, 9)
    beside = X + np.outer(np.sign(X[:, 1]), [0, 0.36])

    right.set(xlim=(0, 3.05), ylim=(-0.03, 1.03), xlabel=tr("stretch $a_1$", "伸缩 $a_1$"))
    right.set_title(tr("Accuracy", "准确率"))
    hard_curve = draw.moving_line(right, PURPLE, drawstyle="steps-mid", label=tr("hard", "硬近邻"))
    soft_curve = draw.moving_line(right, GREEN, linewidth=2, label=tr("soft", "软近邻"))
    now = draw.moving_dots(right, INK)
    draw.legend_below(figure, *classes, unit, hard_curve, soft_curve)

    def update(a1: float, a2: float, sample: int, itself: bool) -> str:
        i = sample - 1
        P, soft, hard = probabilities_and_accuracies(two_rows.squared_distances(a1, a2), itself)
        for link, other, probability in zip(links, X, P[i], strict=True):
            draw.move(link, [X[i], other])
            link.set_linewidth(12 * probability)
        shown = P[i] >= 0.005
        percentages.move([f"{100 * probability:.0f}" for probability in P[i, shown]], beside[shown])
        draw.move(unit, two_rows.contour(i, 1, a1, a2))
        draw.move(ring, X[i])

        _, all_soft, all_hard = probabilities_and_accuracies(
            two_rows.squared_distances(STRETCHES, a2), itself
        )
        soft_curve.set_data(STRETCHES, all_soft)
        hard_curve.set_data(STRETCHES, all_hard)
        draw.move(now, [(a1, float(soft)), (a1, float(hard))])
        own = f"<b>{number(P[i] @ SAME_CLASS[i])}</b>"
        by_chance, by_nearest = strong(f"{soft:.2f}", GREEN), strong(f"{hard:.2f}", PURPLE)
        return lines(
            tr(
                f"Sample {sample} picks its own class with probability {own}.",
                f"样本 {sample} 选中同类的概率为 {own}。",
            ),
            tr(
                f"Over all samples: soft (a random pick) {by_chance}, "
                f"hard (always the nearest) {by_nearest}.",
                f"全部样本的准确率：软近邻（随机选）{by_chance}，"
                f"硬近邻（总选最近的）{by_nearest}。",
            ),
        )

    controls = two_rows.stretch_controls()
    controls["itself"] = checkbox(tr("may pick itself", "允许选自己"))
    presets: dict[str, dict] = {
        tr("Both small", "两个都很小"): {"a1": 0.05, "a2": 0.05},
        tr("Both large", "两个都很大"): {"a1": 3, "a2": 3},
        tr("Only feature 2", "只看特征 2"): {"a1": 0.05, "a2": 3},
        tr("Cheat", "作弊"): {"a1": 3, "a2": 3, "itself": True},
    }
    alt = tr(
        "Two rows of samples, with one sample's chance of picking each of the others; beside "
        "them, the soft and the hard accuracy against the stretch of feature 1.",
        "两排样本，以及其中一个样本选中其他各点的概率；"
        "右图是软、硬两种准确率随特征 1 的伸缩而变化的曲线。",
    )
    return Scene(figure, controls, update, alt, presets=presets)
