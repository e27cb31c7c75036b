"""Helpers for the demos of precomputed embeddings: Fashion-MNIST dots, a legend, and scores."""

from functools import cache

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from course_lib import sweeps
from course_lib.datasets import fashion_classes
from course_lib.demos.clouds import Cloud
from course_lib.demos.drawing import moving_dots
from course_lib.language import current_language, tr
from course_lib.plots.clothes import CLOTHES_COLORS
from course_lib.sweeps.scores import EmbeddingScorer


def clothes_cloud(ax: Axes, y: NDArray, size: float) -> Cloud:
    return Cloud([moving_dots(ax, color, size) for color in CLOTHES_COLORS], y)


def clothes_legend(figure: Figure) -> None:
    dots = [Line2D([], [], color=color, marker="o", linestyle="none") for color in CLOTHES_COLORS]
    names = fashion_classes(current_language())
    figure.legend(dots, names, loc="outside lower center", ncols=5, handletextpad=0.2)


@cache
def scorer_for(data: str) -> EmbeddingScorer:
    return EmbeddingScorer(sweeps.data(data)[0])


@cache
def scores_of(method: str, data: str, seed: int = 0, **settings: float) -> tuple[float, float]:
    Z, scorer = sweeps.shipped(method, data, seed, **settings), scorer_for(data)
    return scorer.neighbors_kept(Z), scorer.distance_agreement(Z)


def format_scores(kept: float, agreement: float) -> str:
    return tr(
        f"Neighbours kept (of 10): <b>{kept:.0%}</b> &emsp; Distance agreement: "
        f"<b>{agreement:.2f}</b>",
        f"近邻保留率（10 个近邻）：<b>{kept:.0%}</b> &emsp; 距离相关系数：<b>{agreement:.2f}</b>",
    )
