"""Compare each method and its hyperparameters with PCA, on the user's own table."""

from collections.abc import Sequence
from functools import cache
from html import escape
from typing import NamedTuple, Protocol

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import NDArray

from course_lib import datasets, metrics
from course_lib.demos import drawing as draw
from course_lib.demos.clouds import Cloud, scale_to_square
from course_lib.demos.controls import menu, steps
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, number
from course_lib.demos.scene import Scene
from course_lib.explore.legend import Legend
from course_lib.explore.reducers import (
    METHODS,
    Reduction,
    Settings,
    explain_failure,
    has_dominant_class,
)
from course_lib.language import tr
from course_lib.methods.knn import KNNClassifier, KNNRegressor
from course_lib.plots.samples import as_two_columns
from course_lib.plots.style import GREY

from ...shared.views import embedding_axes

MAX_ROWS = 600
SETTING_OF = {"isomap": "neighbors", "lle": "neighbors", "kernel_pca": "gamma_factor"}


class Table(Protocol):
    """What `explore.prepare` returns."""

    classes: list[str]

    def sample(self, size: int) -> tuple[NDArray, NDArray, NDArray]: ...


class Sample(NamedTuple):
    X: NDArray
    y: NDArray  # all 0 without a label
    is_test: NDArray
    classes: Sequence[str]

    @property
    def is_imbalanced(self) -> bool:
        return bool(self.classes) and has_dominant_class(self.y)

    def score(self, Z: NDArray) -> float:
        model = KNNClassifier() if self.classes else KNNRegressor()
        test, y = self.is_test, self.y[self.is_test]
        weights = 1 / np.bincount(y)[y] if self.is_imbalanced else None
        return model.fit(Z[~test], self.y[~test]).score(Z[test], y, weights)

    def measures(self, Z: NDArray) -> str:
        neighbors = min(5, (len(Z) - 1) // 2)
        trust = number(metrics.trustworthiness(self.X, Z, neighbors))
        continuity = number(metrics.continuity(self.X, Z, neighbors))
        return tr(
            f"trustworthiness <b>{trust}</b>, continuity <b>{continuity}</b>",
            f"可信度 <b>{trust}</b>，连续性 <b>{continuity}</b>",
        ) + (tr(", ", "，") + self.prediction(Z) if self.y.any() else "")

    def prediction(self, Z: NDArray) -> str:
        name = tr("accuracy", "准确率") if self.classes else "R²"
        name = tr("balanced accuracy", "平衡准确率") if self.is_imbalanced else name
        score = number(self.score(Z))
        return tr(f"held-out 5-NN {name} <b>{score}</b>", f"留出行上 5 近邻的{name} <b>{score}</b>")


def penguins() -> Sample:
    table = datasets.load_penguins().dropna()
    X, is_test = table.iloc[:, 2:6].to_numpy(), np.arange(len(table)) % 5 == 0
    y, classes = pd.factorize(table["species"])
    return Sample((X - X[~is_test].mean(axis=0)) / X[~is_test].std(axis=0), y, is_test, [*classes])


def training_and_test_dots(ax: Axes, legend: Legend, is_test: NDArray) -> Cloud:
    dots = [
        draw.moving_dots(ax, color, 4.5, marker=marker, alpha=alpha)
        for alpha in (0.25, 1)
        for color, marker in legend.styles
    ]
    return Cloud(dots, legend.groups + is_test * len(legend.styles))


@demo
def method_explorer(data: Table | None = None) -> Scene:
    """Which features of a picture belong to the data, and which to the method and its settings?"""
    sample = penguins() if data is None else Sample(*data.sample(MAX_ROWS), data.classes)
    legend, training = Legend(sample.y, sample.classes), ~sample.is_test

    @cache
    def embed(method: str, settings: Settings) -> tuple[NDArray | None, str]:
        try:
            reduction = Reduction(METHODS[method], settings)
            Z = reduction.fit(sample.X[training], sample.y[training]).transform(sample.X)
        except ValueError as error:
            return None, escape(explain_failure(error, settings))
        return scale_to_square(as_two_columns(Z)), sample.measures(Z)

    figure, (left, right) = draw.panels(1, 1, height=3.6)
    embedding_axes(left, "PCA")
    embedding_axes(right, tr("the chosen method", "所选的方法"))
    figure.supxlabel(
        tr("pale: training rows; solid: held-out rows", "浅色：训练行；深色：留出行"), fontsize=9
    )
    pca_dots, dots = (training_and_test_dots(ax, legend, sample.is_test) for ax in (left, right))
    pca, pca_measures = embed("pca", Settings(2))
    if pca is not None:
        pca_dots.move(pca)
    for line in pca_dots.lines:
        line.set_animated(False)
    message = draw.MovingLabels(right, 12, GREY)
    message.move([tr("cannot run", "无法运行")], [(0, 0)])
    colon = tr(": ", "：")
    constant = [f"PCA{colon}{pca_measures}"]
    if sample.y.any():
        constant += [
            tr("No reduction: ", "不降维：") + sample.prediction(sample.X),
            legend.__html__(),
        ]

    def update(method: str, **sliders: float) -> str:
        for name, value in sliders.items():
            controls[name].disabled = SETTING_OF.get(method) != name
            sliders[name] = Settings._field_defaults[name] if controls[name].disabled else value
        Z, measures = embed(method, Settings(2, int(sliders["neighbors"]), sliders["gamma_factor"]))
        message.set_visible(Z is None)
        for line in dots.lines:
            line.set_visible(Z is not None)
        if Z is not None:
            dots.move(Z)
        return lines(f"{METHODS[method].name}{colon}{measures}", *constant)

    suitable = [name for name in METHODS if sample.classes or not METHODS[name].needs_classes]
    names = {str(METHODS[name].name): name for name in suitable if name != "pca"}
    controls = {
        "method": menu(tr("method", "方法"), names),
        "gamma_factor": steps(tr("γ / usual γ", "γ / 常用的 γ"), 1, [0.01, 0.1, 0.3, 1, 3, 10, 30]),
        "neighbors": steps(tr("neighbours", "近邻数"), 15, [3, 5, 8, 15, 25, 40, 60, 100]),
    }
    controls["method"].value = "kernel_pca"
    presets: dict[str, dict] = {
        tr("Narrow kernel", "很窄的核"): {"method": "kernel_pca", "gamma_factor": 10},
        tr("Isomap, few neighbours", "Isomap，近邻很少"): {"method": "isomap", "neighbors": 5},
        tr("Isomap, many", "Isomap，近邻很多"): {"method": "isomap", "neighbors": 100},
    }
    alt = tr(
        "The rows of a table as PCA draws them, and as the chosen method does.",
        "同一张表的各行：左边是 PCA 画出的图，右边是所选方法画出的图。",
    )
    return Scene(figure, controls, update, alt, presets=presets)
