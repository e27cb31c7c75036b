import numpy as np
from numpy.typing import NDArray
from sklearn.datasets import load_wine

from course_lib.demos import drawing as draw
from course_lib.demos.controls import menu, slider
from course_lib.demos.engine import demo
from course_lib.demos.readouts import strong
from course_lib.demos.scene import Scene
from course_lib.language import tr
from course_lib.methods.pca import PCA, count_for_fraction
from course_lib.plots.style import BLUE, GREY, PALE, RED


def explained_variance_ratios() -> dict[str, NDArray]:
    """The explained variance ratios of three data sets, each 178 × 13."""
    wine = load_wine().data
    noise = np.random.default_rng(0).normal(size=wine.shape)
    tables = {
        "wine": wine / wine.std(axis=0),
        "three": noise * [5, 4, 3.5, *[1] * 10],
        "noise": noise,
    }
    return {name: PCA().fit(X).explained_variance_ratio_ for name, X in tables.items()}


@demo
def variance_threshold() -> Scene:
    """How many components does a given share of the variance need?"""
    shares = explained_variance_ratios()
    numbers = np.arange(1, 14)

    figure, (left, right) = draw.panels(1, 1)
    for ax in (left, right):
        ax.set(xlim=(0.3, 13.7), xticks=numbers)
    left.set(ylim=(0, 45), title=tr("scree plot", "碎石图"), xlabel=tr("component", "第几个主成分"))
    left.set_ylabel(tr("share of the variance (%)", "方差占比（%）"))
    right.set(ylim=(0, 104), title=tr("cumulative share", "累计方差占比"))
    right.set_xlabel(tr("components kept, k", "保留的主成分个数 k"))
    right.set_ylabel(tr("variance kept (%)", "保留的方差（%）"))
    kept = draw.moving_bars(left, BLUE, 11, label=tr("kept", "保留"))
    dropped = draw.moving_bars(left, PALE, 11, label=tr("dropped", "舍弃"))
    curve = draw.moving_line(right, GREY, marker="o", markersize=4, linewidth=1)
    level = draw.moving_line(right, RED, linestyle="--", label=tr("threshold", "阈值"))
    reached = draw.moving_line(right, BLUE, marker="o", markevery=[0], markersize=7)
    draw.legend_below(figure, kept, dropped, level)

    def update(threshold: int, table: str) -> str:
        k = count_for_fraction(shares[table], threshold / 100)
        tops = np.column_stack([numbers, 100 * shares[table]])
        totals = tops[:, 1].cumsum()
        draw.move(kept, draw.segments(tops[:k] * (1, 0), tops[:k]))
        draw.move(dropped, draw.segments(tops[k:] * (1, 0), tops[k:]))
        draw.move(curve, np.column_stack([numbers, totals]))
        draw.move(level, [(0, threshold), (14, threshold)])
        draw.move(reached, [(k, totals[k - 1]), (k, 0)])
        count, fewer = strong(str(k), BLUE), totals[k - 1] - tops[k - 1, 1]
        return tr(
            f"{threshold}% needs k = {count} of 13, which keeps <b>{totals[k - 1]:.1f}%</b>. "
            f"One fewer would keep {fewer:.1f}%.",
            f"要达到 {threshold}%，需要 13 个中的 k = {count} 个，实际保留 "
            f"<b>{totals[k - 1]:.1f}%</b>；少一个则只有 {fewer:.1f}%。",
        )

    tables = {
        tr("standardised wine", "标准化的葡萄酒数据"): "wine",
        tr("3 strong directions + noise", "3 个强方向 + 噪声"): "three",
        tr("pure noise", "纯噪声"): "noise",
    }
    controls = {
        "threshold": slider(tr("threshold (%)", "阈值（%）"), 50, 10, 100),
        "table": menu(tr("data", "数据"), tables),
    }
    presets: dict[str, dict] = {f"{share}%": {"threshold": share} for share in (80, 90, 95)}
    presets[tr("A clear elbow", "明显的拐点")] = {"threshold": 90, "table": "three"}
    presets[tr("Nothing to find", "毫无结构")] = {"threshold": 90, "table": "noise"}
    alt = tr(
        "The share of the variance on each of 13 components, and their running total.",
        "13 个主成分各自的方差占比，以及累计占比。",
    )
    return Scene(figure, controls, update, alt, presets=presets)
