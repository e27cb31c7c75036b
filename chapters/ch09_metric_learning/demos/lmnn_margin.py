import numpy as np
from numpy.typing import NDArray

from course_lib.demos import drawing as draw
from course_lib.demos.controls import slider
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, number, strong
from course_lib.demos.scene import Scene
from course_lib.language import tr
from course_lib.methods.lmnn import class_slices, target_neighbors
from course_lib.plots.style import GREEN, GREY, INK, RED

from .. import two_rows
from ..two_rows import LABELS, SAME_CLASS, STRETCHES, X

TARGETS = target_neighbors(X, class_slices(LABELS), 1)[:, 0]


def pulls_and_pushes(squared: NDArray) -> tuple[NDArray, NDArray]:
    """Each sample's d² to its target, and its hinge loss with every sample.

    `squared` may be one matrix of d² or a stack of them.
    """
    pulls = squared[..., np.arange(len(X)), TARGETS]
    return pulls, np.maximum(0, 1 + pulls[..., None] - squared) * ~SAME_CLASS


def loss_terms(squared: NDArray, mu: float) -> tuple[NDArray, NDArray]:
    """The two terms of the loss."""
    pulls, pushes = pulls_and_pushes(squared)
    return (1 - mu) * pulls.sum(axis=-1), mu * pushes.sum(axis=(-2, -1))


def best_stretches(mu: float) -> dict[str, float]:
    losses = [
        np.add(*loss_terms(two_rows.squared_distances(a1, STRETCHES), mu)) for a1 in STRETCHES
    ]
    a1, a2 = STRETCHES[np.argwhere(losses == np.min(losses))[0]]
    return {"a1": a1, "a2": a2, "mu": mu}


@demo
def lmnn_margin() -> Scene:
    """Which metric keeps the targets near, and the other class outside the margin?"""
    figure, (left, right) = draw.panels(1.7, 1, height=3.5)
    two_rows.draw_samples(left)
    left.set_title(tr("Sample $i$, its target and its margin", "样本 $i$ 的目标近邻与间隔"))
    link = draw.moving_line(left, GREEN, linewidth=4, label=tr("to the target", "连向目标近邻"))
    inner = draw.moving_line(left, GREEN, linewidth=1)
    outer = draw.moving_line(left, GREY, linestyle="--", label=tr("margin", "间隔的外沿"))
    ring = draw.moving_rings(left, INK, 13)
    impostor_links = draw.moving_line(left, RED, linewidth=1)
    impostors = draw.moving_rings(left, RED, 12, label=tr("impostor", "入侵者"))

    right.set(xlim=(0, 3.05), ylim=(1, 250), yscale="log")
    right.set(
        xlabel=tr("stretch $a_2$", "伸缩 $a_2$"), title=tr("Loss (log scale)", "损失（对数刻度）")
    )
    right.set_yticks([1, 3, 10, 30, 100], ["1", "3", "10", "30", "100"])
    right.minorticks_off()
    pull_curve = draw.moving_line(right, GREEN, label=tr("pull", "拉力项"))
    push_curve = draw.moving_line(right, RED, label=tr("push", "推力项"))
    total_curve = draw.moving_line(right, INK, label=tr("total", "总损失"))
    now = draw.moving_dots(right, INK)
    draw.legend_below(figure, link, outer, impostors, pull_curve, push_curve, total_curve)

    def update(a1: float, a2: float, sample: int, mu: float) -> str:
        i, squared = sample - 1, two_rows.squared_distances(a1, a2)
        pulls, pushes = pulls_and_pushes(squared)
        inside = X[pushes[i] > 0]
        draw.move(ring, X[i])
        draw.move(link, X[[i, TARGETS[i]]])
        draw.move(inner, two_rows.contour(i, pulls[i], a1, a2))
        draw.move(outer, two_rows.contour(i, pulls[i] + 1, a1, a2))
        draw.move(impostors, inside)
        draw.move(impostor_links, draw.segments(X[i], inside))

        all_pull, all_push = loss_terms(two_rows.squared_distances(a1, STRETCHES), mu)
        pull_curve.set_data(STRETCHES, all_pull)
        push_curve.set_data(STRETCHES, all_push)
        total_curve.set_data(STRETCHES, all_pull + all_push)
        pull, push = map(float, loss_terms(squared, mu))
        draw.move(now, (a2, pull + push))
        here, everywhere = f"<b>{len(inside)}</b>", f"<b>{np.count_nonzero(pushes)}</b>"
        near, far = strong(number(pull), GREEN), strong(number(push), RED)
        total = strong(number(round(pull, 2) + round(push, 2)))
        return lines(
            tr(
                f"Impostors of sample {sample}: {here}. Added up over all samples: {everywhere}.",
                f"样本 {sample} 的入侵者：{here} 个；全部样本合计：{everywhere} 个。",
            ),
            tr(
                f"Loss over all samples: (1 − μ) × pull + μ × push = {near} + {far} = {total}",
                f"全部样本的损失：(1 − μ) × 拉力项 + μ × 推力项 = {near} + {far} = {total}",
            ),
        )

    controls = two_rows.stretch_controls()
    controls["mu"] = slider(tr("push weight μ", "推力权重 μ"), 0.5, 0.1, 0.9, 0.1)
    presets = {
        tr("Shrink everything", "全部缩小"): {"a1": 0.05, "a2": 0.05},
        tr("Least loss", "损失最小"): best_stretches(0.5),
        tr("Least loss at μ = 0.9", "μ = 0.9 时损失最小"): best_stretches(0.9),
    }
    alt = tr(
        "Two rows of samples, with one sample's target, margin and impostors; beside them, pull, "
        "push and their total against the stretch of feature 2.",
        "两排样本，以及其中一个样本的目标近邻、间隔和入侵者；"
        "右图是拉力项、推力项及总损失随特征 2 的伸缩而变化的曲线。",
    )
    return Scene(figure, controls, update, alt, presets=presets)
