import numpy as np
from matplotlib.ticker import NullLocator
from numpy.typing import NDArray
from sklearn.datasets import load_wine

from course_lib import datasets
from course_lib.demos import drawing as draw
from course_lib.demos.clouds import class_cloud, scale_to_square
from course_lib.demos.controls import checkbox, menu, steps
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, number, strong
from course_lib.demos.scene import Scene
from course_lib.language import current_language, tr
from course_lib.methods.pca import principal_axes
from course_lib.plots.style import GREY, PALE, RED

FACTORS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 200, 300, 400, 600, 1000)
ALCOHOL, PROLINE = 0, 12
MIN_STD = 5e-5


def row_bars(values: NDArray, base: float) -> NDArray:
    """One line segment for each feature, (13, 2, 2), from `base` to the feature's value."""
    return np.array([[(base, row), (value, row)] for row, value in enumerate(values)])


@demo
def feature_unit() -> Scene:
    """Does the unit of one feature change the principal axes?"""
    X, y = load_wine(return_X_y=True)
    names = datasets.wine_features(current_language())
    order = [PROLINE, *range(PROLINE)]  # the menu starts at its first entry

    figure, (left, middle, right) = draw.panels(1, 1, 1.45, height=3.6)
    left.set(xscale="log", xlim=(MIN_STD, 1e6), ylim=(12.7, -0.7))
    left.set_xticks([0.001, 1, 1000], ["0.001", "1", "1000"])
    left.xaxis.set_minor_locator(NullLocator())
    left.set_yticks(range(len(names)), names)
    left.set_title(tr("as recorded", "记录下的数据"))
    left.set_xlabel(tr("std. dev. (log scale)", "标准差（对数刻度）"))
    middle.set(xlim=(-0.55, 1.05), ylim=left.get_ylim(), yticks=[], xticks=[0, 0.5, 1])
    middle.set(title=tr("the first axis", "第一主轴"), xlabel=tr("loading", "载荷"))
    middle.axvline(0, color=PALE, linewidth=0.8)
    right.set(xlim=(-1.1, 1.1), ylim=(-1.1, 1.1), aspect="equal", xticks=[], yticks=[])
    right.set_title(tr("the wines' scores", "各酒样的得分"))
    right.set(xlabel=tr("component 1", "第一主成分"), ylabel=tr("component 2", "第二主成分"))
    others = [draw.moving_bars(ax, GREY, 8) for ax in (left, middle)]
    chosen = [draw.moving_bars(ax, RED, 8) for ax in (left, middle)]
    chosen[0].set_label(tr("the chosen feature", "所选的特征"))
    cloud = class_cloud(right, y, [tr(f"variety {c}", f"品种 {c}") for c in "ABC"], size=3.5)
    draw.legend_below(figure, chosen[0], *cloud.lines)

    def update(feature: int, factor: float, standardise: bool) -> str:
        table = X - X.mean(axis=0)
        table[:, feature] *= factor
        stds = table.std(axis=0)
        if standardise:
            table /= stds
        singular_values, axes = principal_axes(table, 2)
        panels = row_bars(stds, MIN_STD), row_bars(axes[0], 0)
        for bars, grey, red in zip(panels, others, chosen, strict=True):
            draw.move(grey, draw.segments(*np.delete(bars, feature, axis=0).swapaxes(0, 1)))
            draw.move(red, bars[feature])
        cloud.move(scale_to_square(table @ axes.T))

        share = f"<b>{singular_values[0] ** 2 / (table**2).sum():.1%}</b>"
        top = np.abs(axes[0]).argmax()
        largest, own = number(axes[0, top]), strong(number(axes[0, feature]), RED)
        return lines(
            tr(
                f"The first axis keeps {share} of the variance. "
                f"Its largest loading is {largest}, on <b>{names[top]}</b>.",
                f"第一主轴保留了 {share} 的方差；载荷最大的是<b>{names[top]}</b>（{largest}）。",
            ),
            tr(
                f"The loading of {names[feature]} × {factor:g} is {own}.",
                f"{names[feature]} × {factor:g} 的载荷是 {own}。",
            ),
        )

    controls = {
        "feature": menu(tr("feature", "特征"), {names[f]: f for f in order}),
        "factor": steps(tr("multiplied by", "乘以"), 1, FACTORS),
        "standardise": checkbox(tr("standardise before PCA", "先标准化，再做 PCA")),
    }
    presets: dict[str, dict] = {
        tr("Proline ÷ 1000", "脯氨酸 ÷ 1000"): {"factor": 0.001},
        tr("Alcohol × 1000", "酒精 × 1000"): {"feature": ALCOHOL, "factor": 1000},
        tr("Standardised", "标准化"): {"standardise": True},
    }
    alt = tr(
        "The spread of 13 wine features, their loadings on the first axis, and the wines' scores.",
        "葡萄酒 13 个特征的标准差、它们在第一主轴上的载荷，以及各酒样的得分。",
    )
    return Scene(figure, controls, update, alt, presets=presets)
