from functools import cache

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import euclidean_distances
from sklearn.model_selection import StratifiedKFold

from course_lib import plots
from course_lib.datasets import make_signal_and_noise
from course_lib.demos import drawing as draw
from course_lib.demos.controls import menu, steps
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, number, strong
from course_lib.demos.scene import Scene, Values
from course_lib.language import tr
from course_lib.plots.style import GREEN, GREY, INK, PALE, PURPLE, RED

# Even, so that both columns are copied equally often.
COUNTS = [0, 2, 10, 20, 50, 100, 200, 500, 1000]
COLORS = {"noise": RED, "clues": GREEN, "copies": PURPLE}
WEAK_SIGNAL = 0.15  # the class means of a weak feature are ±0.15; in the first two columns, ±1.2
N_NEIGHBORS = 5
N_LINKS = 40


def extra_columns(X: NDArray, y: NDArray) -> dict[str, NDArray]:
    """The three kinds of extra column. X has two informative columns, followed by noise."""
    noise = X[:, 2:]
    return {
        "noise": noise,
        "clues": noise + WEAK_SIGNAL * (2 * y[:, None] - 1),
        "copies": np.tile(X[:, :2], noise.shape[1] // 2),
    }


def squared_across_folds(X: NDArray, y: NDArray) -> NDArray:
    """Squared distances, set to infinity within each fold.

    In cross-validation, a sample's neighbours must come from the other folds.
    """
    squared = euclidean_distances(X, squared=True)
    for _, fold in StratifiedKFold(5, shuffle=True, random_state=0).split(X, y):
        squared[np.ix_(fold, fold)] = np.inf
    return squared


@demo
def noise_columns() -> Scene:
    """Which extra columns harm kNN?"""
    X, y = make_signal_and_noise(300, COUNTS[-1])
    plane, extras = X[:, :2], extra_columns(X, y)
    in_plane = squared_across_folds(plane, y)

    @cache
    def neighbors(kind: str, count: int, scale: float) -> NDArray:
        """Each sample's five neighbours, nearest first."""
        added = euclidean_distances(extras[kind][:, :count], squared=True) if count else 0
        return (in_plane + scale**2 * added).argsort(axis=1)[:, :N_NEIGHBORS].copy()

    @cache
    def accuracy(kind: str, count: int, scale: float) -> float:
        return (y[neighbors(kind, count, scale)].mean(axis=1).round() == y).mean()

    figure, (left, right) = draw.panels(1, 1.15, height=3.8)
    plots.class_scatter(left, plane, y, size=3.5)
    left.set_adjustable("box")
    draw.plane(left, -5.4, 5)
    left.set(xlabel=tr("column 1", "第 1 列"), ylabel=tr("column 2", "第 2 列"))
    left.set_title(tr("40 samples, joined to their nearest", "40 个样本与各自最近邻的连线"))
    same_class_links = draw.moving_line(left, GREY, linewidth=0.7, label=tr("same class", "同类"))
    other_class_links = draw.moving_line(left, INK, linewidth=1.6, label=tr("other class", "异类"))

    right.set(xlim=(-0.3, len(COUNTS) - 0.7), ylim=(0.45, 1.02))
    right.set_xticks(range(len(COUNTS)), map(str, COUNTS))
    right.set(
        xlabel=tr("extra columns", "附加的列数"), title=tr("Accuracy of 5-NN", "5-NN 的准确率")
    )
    right.axhline(0.5, color=PALE)
    right.text(0, 0.51, tr("guessing", "随机猜测"), color=GREY, fontsize=9)
    names = {
        "noise": tr("noise", "噪声"),
        "clues": tr("weak clues", "微弱的线索"),
        "copies": tr("copies", "副本"),
    }
    curves = {
        kind: draw.moving_line(right, COLORS[kind], linestyle=style, label=names[kind])
        for kind, style in zip(names, ["-", "--", ":"], strict=True)
    }
    mark = draw.moving_dots(right, INK, 6)
    draw.legend_below(figure, same_class_links, other_class_links, *curves.values())

    def update(count: int, kind: str, scale: float) -> str:
        for name, curve in curves.items():
            curve.set_data(range(len(COUNTS)), [accuracy(name, one, scale) for one in COUNTS])
        now, before = neighbors(kind, count, scale), neighbors(kind, 0, scale)
        starts, ends = plane[:N_LINKS], plane[now[:N_LINKS, 0]]
        same = y[:N_LINKS] == y[now[:N_LINKS, 0]]
        draw.move(same_class_links, draw.segments(starts[same], ends[same]))
        draw.move(other_class_links, draw.segments(starts[~same], ends[~same]))
        draw.move(mark, (COUNTS.index(count), accuracy(kind, count, scale)))

        score = strong(number(accuracy(kind, count, scale)), COLORS[kind])
        baseline = f"<b>{number(accuracy(kind, 0, scale))}</b>"
        kept = f"<b>{(now[:, :, None] == before[:, None]).any(axis=2).mean():.0%}</b>"
        return lines(
            tr(
                f"Cross-validated accuracy: {score}, against {baseline} with two columns alone.",
                f"交叉验证的准确率：{score}；只用前两列时为 {baseline}。",
            ),
            tr(
                f"Of the original five neighbours, {kept} are still neighbours.",
                f"原来的五个近邻中，有 {kept} 仍是近邻。",
            ),
        )

    controls = {
        "count": steps(tr("extra columns", "附加的列数"), 0, COUNTS),
        "kind": menu(
            tr("their kind", "附加列的内容"), {name: kind for kind, name in names.items()}
        ),
        "scale": steps(tr("multiplied by", "附加列乘以"), 1, [0.1, 0.3, 1, 3, 10]),
    }
    presets: dict[str, Values] = {
        tr("1,000 noise columns", "1000 列噪声"): {"count": 1000},
        tr("1,000 copies", "1000 列副本"): {"count": 1000, "kind": "copies"},
        tr("1,000 weak clues", "1000 列微弱的线索"): {"count": 1000, "kind": "clues"},
        tr("10 loud noise columns", "10 列强噪声"): {"count": 10, "scale": 10},
    }
    alt = tr(
        "Two classes with links to nearest neighbours, beside accuracy against the extra columns.",
        "两类样本及其与最近邻的连线；右图是准确率随附加列数的变化。",
    )
    return Scene(figure, controls, update, alt, presets=presets)
