from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import StratifiedKFold

from course_lib.demos import drawing as draw
from course_lib.demos.clouds import Cloud, scale_to_square
from course_lib.demos.controls import menu, slider, steps
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, number, strong
from course_lib.demos.scene import Scene
from course_lib.language import tr
from course_lib.methods.knn import KNNClassifier
from course_lib.methods.nca import NCA
from course_lib.methods.pca import PCA
from course_lib.plots.style import BLUE, GREEN, GREY, ORANGE, RED

LABELS = np.arange(100) % 2
FOLDS = list(StratifiedKFold(5, shuffle=True, random_state=0).split(LABELS, LABELS))


class Validation(NamedTuple):
    first_map: NDArray  # all rows, embedded by the fit of the first fold
    accuracy: float


@cache
def leaky_and_honest(method: type, columns: int, seed: int) -> tuple[Validation, Validation]:
    X = np.random.default_rng(seed).normal(size=(len(LABELS), columns))
    leaky = [method(2).fit_transform(X, LABELS)] * len(FOLDS)
    honest = [method(2).fit(X[train], LABELS[train]).transform(X) for train, _ in FOLDS]
    return validate(leaky), validate(honest)


def validate(maps: list[NDArray]) -> Validation:
    scores = [
        np.mean(KNNClassifier().fit(Z[train], LABELS[train]).predict(Z[test]) == LABELS[test])
        for Z, (train, test) in zip(maps, FOLDS, strict=True)
    ]
    return Validation(scale_to_square(maps[0]), float(np.mean(scores)))


@demo
def leaky_validation() -> Scene:
    """How well does pure noise score if the map is fitted before the split?"""
    figure, (left, middle, right) = draw.panels(1, 1, 0.62, height=3.3)
    left.set_title(tr("Leaky: fitted on all rows", "有泄漏：用全部样本拟合"))
    middle.set_title(tr("Honest: on training rows", "无泄漏：只用训练样本拟合"))
    is_held_out = np.isin(np.arange(len(LABELS)), FOLDS[0][1])
    clouds = []
    for ax in (left, middle):
        ax.set(xlim=(-1.1, 1.1), ylim=(-1.1, 1.1), aspect="equal", xticks=[], yticks=[])
        ax.set(xlabel="$z_1$", ylabel="$z_2$")
        dots = [
            draw.moving_dots(ax, BLUE, 3.5, label=tr("class 0, training", "类别 0，训练")),
            draw.moving_dots(
                ax, ORANGE, 4, marker="^", label=tr("class 1, training", "类别 1，训练")
            ),
            draw.moving_rings(ax, BLUE, label=tr("class 0, held out", "类别 0，留出")),
            draw.moving_rings(
                ax, ORANGE, marker="^", label=tr("class 1, held out", "类别 1，留出")
            ),
        ]
        clouds.append(Cloud(dots, LABELS + 2 * is_held_out))
    draw.legend_below(figure, *clouds[0].lines)

    right.set(xlim=(-0.6, 1.6), ylim=(0, 1), title=tr("Accuracy", "准确率"))
    right.set_xticks([0, 1], [tr("leaky", "有泄漏"), tr("honest", "无泄漏")])
    right.axhline(0.5, color=GREY, linestyle="--", linewidth=1)
    bars = [draw.moving_bars(right, color, 22) for color in (RED, GREEN)]

    def update(method: type, columns: int, seed: int) -> str:
        leaky, honest = leaky_and_honest(method, columns, seed)
        for index, result in enumerate([leaky, honest]):
            clouds[index].move(result.first_map)
            draw.move(bars[index], [(index, 0), (index, result.accuracy)])
        high, low = strong(number(leaky.accuracy), RED), strong(number(honest.accuracy), GREEN)
        return lines(
            tr(
                f"Cross-validated 5-NN: leaky {high}, honest {low}.",
                f"5 近邻的交叉验证准确率：有泄漏 {high}，无泄漏 {low}。",
            ),
            tr(
                "The 100 rows are pure noise, so the truth is 0.50 (dashed). "
                "The maps show the first of five folds.",
                "这 100 个样本是纯噪声，真实水平是 0.50（虚线）。图中画的是五折中的第一折。",
            ),
        )

    methods = {
        tr("NCA (uses labels)", "NCA（用到标签）"): NCA,
        tr("PCA (no labels)", "PCA（不用标签）"): PCA,
    }
    controls = {
        "method": menu(tr("reduction", "降维方法"), methods),
        "columns": steps(tr("noise columns", "噪声列数"), 100, [2, 5, 10, 20, 50, 100]),
        "seed": slider(tr("random draw", "第几次随机抽样"), 0, 0, 9),
    }
    alt = tr(
        "Maps of noise fitted with and without the held-out rows, and the accuracy of each.",
        "拟合时用到与不用留出样本所得的两张噪声降维图，以及各自的准确率。",
    )
    presets: dict[str, dict] = {
        tr("few columns", "列数很少"): {"columns": 5},
        tr("PCA instead", "改用 PCA"): {"method": PCA},
    }
    return Scene(figure, controls, update, alt, presets=presets)
