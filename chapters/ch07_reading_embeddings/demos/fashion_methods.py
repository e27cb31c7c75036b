from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from course_lib import sweeps
from course_lib.datasets import fashion_classes
from course_lib.demos import drawing as draw
from course_lib.demos.clouds import scale_to_square
from course_lib.demos.controls import menu, slider, steps
from course_lib.demos.engine import demo
from course_lib.demos.images import MovingImage
from course_lib.demos.scene import Scene
from course_lib.language import current_language, tr
from course_lib.plots.style import INK
from course_lib.sweeps.inputs import IMAGES_PER_CLASS
from course_lib.sweeps.runs import DETERMINISTIC_METHODS, SEEDS
from course_lib.sweeps.scores import neighbors_of

from ...shared.views import embedding_axes
from .. import map_views


@cache
def neighbors_and_vote(method: str, seed: int) -> tuple[NDArray, float]:
    X, y = fashion_data()
    Z = X if method == "pixels" else sweeps.shipped(method, "fashion", seed)
    return neighbors_of(Z), sweeps.vote_accuracy(Z, y)


@cache
def fashion_data() -> tuple[NDArray, NDArray]:
    return sweeps.data("fashion")


class Panel:
    """One method's map, with a line from the chosen image to each of its true neighbours."""

    def __init__(self, ax: Axes, method: str, title: str):
        embedding_axes(ax, title)
        self.method = method
        self.cloud = map_views.clothes_cloud(ax, fashion_data()[1], 1.9)
        self.cloud.move(scale_to_square(sweeps.shipped(method, "fashion")))
        for line in self.cloud.lines:
            line.set(animated=method not in DETERMINISTIC_METHODS, alpha=0.6)
        self.links = draw.moving_line(ax, INK, linewidth=0.9, zorder=4)
        self.ring = draw.moving_rings(ax, INK, 7, zorder=4)

    def show(self, sample: int, seed: int) -> list[str]:
        """Returns this method's column of the table."""
        seed = 0 if self.method in DETERMINISTIC_METHODS else seed
        Z = scale_to_square(sweeps.shipped(self.method, "fashion", seed))
        true_neighbors = map_views.scorer_for("fashion").neighbors[sample]
        self.cloud.move(Z)
        draw.move(self.links, draw.segments(Z[sample], Z[true_neighbors]))
        draw.move(self.ring, Z[sample])
        kept, agreement = map_views.scores_of(self.method, "fashion", seed)
        neighbors, vote = neighbors_and_vote(self.method, seed)
        kept_here = np.isin(true_neighbors, neighbors[sample]).sum()
        return [f"{kept:.0%}", f"{agreement:.2f}", f"{vote:.0%}", f"{kept_here}/10"]


def html_table(columns: list[list[str]]) -> str:
    """An HTML table. The first entry of each column is its heading."""
    cells = "".join(
        f"<span>{entry}</span>" if row else f"<b>{entry}</b>"
        for column in columns
        for row, entry in enumerate(column)
    )
    style = (
        "display: grid; grid-auto-flow: column; grid-template-rows: "
        f"repeat({len(columns[0])}, auto); "
        "gap: 0 0.6em; text-align: right"
    )
    return f'<div style="{style}">{cells}</div>'


@demo
def fashion_methods() -> Scene:
    """Given the same 1,000 images, which method keeps what?"""
    titles = {
        "pca": "PCA",
        "kernel_pca": tr("kernel PCA", "核 PCA"),
        "isomap": "Isomap",
        "lle": "LLE",
        "tsne": "t-SNE",
        "umap": "UMAP",
        "autoencoder": tr("autoencoder", "自编码器"),
    }
    figure = Figure(figsize=(7.2, 4.9))
    *axes, corner = figure.subplots(2, 4).flat
    panels = [Panel(ax, *named) for ax, named in zip(axes, titles.items(), strict=True)]
    embedding_axes(corner, tr("the ringed image", "圈出的图片"))
    corner.set_xlabel(tr("lines: its 10 true neighbours", "连线指向 10 个真实近邻"), size=8)
    picture = MovingImage(corner)
    map_views.clothes_legend(figure)
    headings = [
        "",
        tr("neighbours kept", "近邻保留率"),
        tr("distance agreement", "距离相关系数"),
        tr("5-NN vote", "5 近邻投票准确率"),
        tr("kept for this image", "这张图片保留的近邻"),
    ]
    vote = neighbors_and_vote("pixels", 0)[1]
    baseline = [tr("pixels", "原始像素"), "100%", "1.00", f"{vote:.0%}", "10/10"]

    def update(label: int, image: int, seed: int) -> str:
        sample = label * IMAGES_PER_CLASS + image - 1
        picture.show(1 - fashion_data()[0][sample].reshape(28, 28))
        columns = [[titles[panel.method], *panel.show(sample, seed)] for panel in panels]
        return html_table([headings, baseline, *columns])

    classes = {name: label for label, name in enumerate(fashion_classes(current_language()))}
    controls = {
        "label": menu(tr("class", "类别"), classes),
        "image": slider(tr("image", "图片编号"), 1, 1, IMAGES_PER_CLASS),
        "seed": steps(tr("seed", "随机种子"), 0, SEEDS),
    }
    presets = {
        tr("t-SNE at its best", "t-SNE 的长处"): {"label": 8, "image": 39},
        tr("t-SNE tears", "t-SNE 拆散近邻"): {"label": 5, "image": 88},
    }
    alt = tr(
        "Seven maps of the same 1,000 images of clothes, with one image's true neighbours marked.",
        "同样 1000 张服饰图片的七种降维结果，并标出其中一张图片的真实近邻。",
    )
    return Scene(figure, controls, update, alt, presets=presets)
