import numpy as np
from numpy.typing import NDArray

from course_lib.demos import drawing as draw
from course_lib.demos.controls import checkbox, slider
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, number, strong
from course_lib.demos.scene import Scene
from course_lib.language import tr
from course_lib.methods.pca import PCA
from course_lib.plots.style import BLUE, GREY, INK, ORANGE, PURPLE, RED

STYLES = [(BLUE, "o", 3), (ORANGE, "^", 6), (PURPLE, "s", 5)]


def make_samples() -> tuple[NDArray, list[NDArray]]:
    """Normal training samples, and three new groups: normal, off the axis, and far along it."""
    rng = np.random.default_rng(0)
    old, new = rng.normal(size=(2, 200, 2)) * [1.8, 0.45]
    sides = np.resize([1, -1], 10)
    off = np.column_stack([rng.uniform(-2.5, 2.5, 10), sides * np.linspace(0.8, 2.8, 10)])
    along = np.column_stack([sides * np.linspace(5.8, 8, 10), rng.uniform(-0.25, 0.25, 10)])
    rotation = draw.unit_vector([30, 120])
    return old @ rotation, [group @ rotation for group in (new, off, along)]


@demo
def anomaly_threshold() -> Scene:
    """Which anomalies does the reconstruction error detect, and with how many false alarms?"""
    old, groups = make_samples()
    pca = PCA(ddof=0).fit(old)
    axis, normal = pca.components_
    # With one of two axes kept, the first squared score gives T², and the second is the error.
    training_squares = pca.transform(old) ** 2
    squares = [pca.transform(group) ** 2 for group in groups]
    names = [
        tr("normal", "正常"),
        tr("off the axis", "偏离主轴"),
        tr("far along it", "沿主轴很远"),
    ]

    figure, (left, right) = draw.panels(1.75, 1, height=3.7)
    left.set(xlim=(-8, 8), ylim=(-5.5, 5.5), aspect="equal", title=tr("new samples", "新样本"))
    left.set(xlabel=tr("feature 1", "特征 1"), ylabel=tr("feature 2", "特征 2"))
    (line,) = left.plot(*draw.line_endpoints(axis, pca.mean_).T, color=GREY, linewidth=0.8)
    line.set_label(tr("axis", "主轴"))
    right.set(xlim=(-0.6, 2.6), ylim=(0, 104), title=tr("alarms raised (%)", "报警的比例（%）"))
    right.set_xticks(range(3), names, fontsize=8)
    dots, bars = [], []
    for group, name, (color, marker, size) in zip(groups, names, STYLES, strict=True):
        dots += left.plot(*group.T, marker, color=color, markersize=size, mew=0, label=name)
        bars.append(draw.moving_bars(right, color, 28))
    boundary = draw.moving_line(left, RED, linewidth=1.2, label=tr("limit", "界限"))
    rings = draw.moving_rings(left, INK, 8, label=tr("alarm", "报警"))
    draw.legend_below(figure, *dots, line, boundary, rings)

    def update(percentile: int, watch_scores: bool) -> str:
        score_limit, error_limit = np.percentile(training_squares, percentile, axis=0)
        limits = np.array([score_limit if watch_scores else 1e4, error_limit])
        corners = np.array([(1, 1), (1, -1), (-1, -1), (-1, 1), (1, 1)]) * np.sqrt(limits)
        draw.move(boundary, pca.mean_ + corners @ [axis, normal])
        alarms = [(group > limits).any(axis=1) for group in squares]
        draw.move(rings, np.vstack(groups)[np.concatenate(alarms)])
        for position, (bar, alarm) in enumerate(zip(bars, alarms, strict=True)):
            draw.move(bar, [(position, 0), (position, 100 * alarm.mean())])

        false, off, along = (
            strong(f"{alarm.sum()}/{len(alarm)}", style[0])
            for alarm, style in zip(alarms, STYLES, strict=True)
        )
        rule = f"e &gt; {number(error_limit)}"
        if watch_scores:
            rule += (
                tr(" or ", " 或 ") + f"T² &gt; {number(score_limit / pca.explained_variance_[0])}"
            )
        return lines(
            tr(f"An alarm is raised if {rule}.", f"报警条件：{rule}。"),
            tr(
                f"False alarms: {false}. Faults caught: {off} off the axis, {along} far along it.",
                f"误报 {false}；偏离主轴的异常查出 {off}，沿主轴很远的异常查出 {along}。",
            ),
        )

    controls = {
        "percentile": slider(tr("limit (percentile)", "界限（百分位）"), 95, 50, 100),
        "watch_scores": checkbox(tr("limit the score too", "同时限制得分")),
    }
    presets: dict[str, dict] = {
        tr("Strict", "从严"): {"percentile": 70},
        tr("Lenient", "从宽"): {"percentile": 100},
        tr("Both limits", "两道界限"): {"percentile": 98, "watch_scores": True},
    }
    alt = tr(
        "Normal and faulty samples around a principal axis, and the share of each that is flagged.",
        "主轴周围的正常样本和异常样本，以及各组中触发报警的比例。",
    )
    return Scene(figure, controls, update, alt, presets=presets)
