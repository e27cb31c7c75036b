from functools import cache

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from course_lib import datasets
from course_lib.demos import drawing as draw
from course_lib.demos.controls import slider, steps
from course_lib.demos.engine import demo
from course_lib.demos.images import MovingImage
from course_lib.demos.readouts import lines, strong
from course_lib.demos.scene import Scene
from course_lib.language import tr
from course_lib.methods.pca import PCA
from course_lib.plots.style import BLUE, ORANGE

COUNTS = (0, 1, 2, 3, 5, 10, 15, 20, 30, 40, 50, 75, 100, 150, 200, 258)
N_HELD_OUT_PEOPLE = 6
HEIGHT, WIDTH = 56, 46


@cache
def eigenfaces() -> tuple[PCA, list[NDArray], list[NDArray]]:
    """Fit PCA without the last six people.

    Returns the PCA, the training and held-out faces, and one photo each of six training and six
    held-out people.
    """
    images, people = datasets.load_faces()
    X = images.reshape(len(images), -1).astype(float)
    _, first_photos = np.unique(people, return_index=True)
    is_fitted = people < people[first_photos[-N_HELD_OUT_PEOPLE]]
    pca = PCA(COUNTS[-1]).fit(X[is_fitted])
    return (
        pca,
        [X[is_fitted], X[~is_fitted]],
        [X[first_photos[:N_HELD_OUT_PEOPLE]], X[first_photos[-N_HELD_OUT_PEOPLE:]]],
    )


def pixel_errors(pca: PCA, X: NDArray) -> NDArray:
    """The root mean square error of a pixel, for k = 0, 1, 2, …"""
    kept = np.append(0, (pca.transform(X) ** 2).sum(axis=0).cumsum())
    lost = ((X - pca.mean_) ** 2).sum() - kept
    return np.sqrt(lost.clip(0) / X.size)


@demo
def face_reconstruction() -> Scene:
    """How many components does a face need, and does the face of a new person need more?"""
    pca, groups, portraits = eigenfaces()
    errors = [pixel_errors(pca, X) for X in groups]
    n, d = groups[0].shape

    figure = Figure(figsize=(7.2, 4))
    grid = figure.add_gridspec(2, 3, width_ratios=[1, 1, 2.3])
    chart = figure.add_subplot(grid[:, 2])
    chart.set(xlim=(-6, 266), ylim=(-1, 41), title=tr("over all the faces", "全部人脸的平均误差"))
    chart.set_xlabel(tr("components kept, k", "保留的主成分个数 k"))
    chart.set_ylabel(tr("error of a pixel (grey levels)", "像素误差（灰度级）"))
    labels = [tr("used in the fit", "参与了拟合"), tr("stranger", "陌生人")]
    titles = [tr("original", "原图"), tr("rebuilt", "重构")]
    pictures, dots = [], []
    for row, (label, color, style) in enumerate(
        zip(labels, [BLUE, ORANGE], ["-", "--"], strict=True)
    ):
        pair = [figure.add_subplot(grid[row, column]) for column in (0, 1)]
        for ax, title in zip(pair, titles, strict=True):
            ax.set(xticks=[], yticks=[], box_aspect=HEIGHT / WIDTH, title="" if row else title)
            ax.spines[:].set_visible(False)
        pair[0].set_ylabel(label)
        pictures.append([MovingImage(ax) for ax in pair])
        chart.plot(errors[row], style, color=color, label=label)
        dots.append(draw.moving_dots(chart, color, 8))
    chart.legend()

    def update(k: int, person: int) -> str:
        axes = pca.components_[:k]
        for row, (original, rebuilt) in enumerate(pictures):
            face = portraits[row][person - 1]
            original.show(face.reshape(HEIGHT, WIDTH) / 255)
            reconstruction = pca.mean_ + axes @ (face - pca.mean_) @ axes
            rebuilt.show(reconstruction.reshape(HEIGHT, WIDTH) / 255)
            draw.move(dots[row], (k, errors[row][k]))
        known, new = strong(f"{errors[0][k]:.1f}", BLUE), strong(f"{errors[1][k]:.1f}", ORANGE)
        share = f"<b>{pca.explained_variance_ratio_[:k].sum():.0%}</b>"
        size = f"<b>{(d + k * d + n * k) / (n * d):.0%}</b>"
        return lines(
            tr(
                f"A pixel is off by {known} of 255 grey levels in the fitted faces, and by {new} "
                "in strangers' (root mean square).",
                f"像素的均方根误差（灰度范围 0 到 255）：参与拟合的人脸为 {known}，"
                f"陌生人为 {new}。",
            ),
            tr(
                f"For the {n} fitted faces, k = {k} keeps {share} of the variance in {size} as "
                "many numbers.",
                f"对参与拟合的 {n} 张人脸，k = {k} 保留了 {share} 的方差，"
                f"要存的数是原来的 {size}。",
            ),
        )

    controls = {
        "k": steps(tr("components, k", "主成分个数 k"), 10, COUNTS),
        "person": slider(tr("person", "第几个人"), 1, 1, N_HELD_OUT_PEOPLE),
    }
    presets = {
        tr("The mean face", "平均脸"): {"k": 0},
        "k = 50": {"k": 50},
        tr("Every component", "全部主成分"): {"k": COUNTS[-1]},
    }
    alt = tr(
        "A known face and a stranger's, each beside its reconstruction, and the error against k.",
        "一张参与拟合的人脸和一张陌生人脸，各自的重构，以及误差随 k 的变化。",
    )
    return Scene(figure, controls, update, alt, presets=presets)
