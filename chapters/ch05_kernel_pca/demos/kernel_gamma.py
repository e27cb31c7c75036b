from functools import cache

import numpy as np
from numpy.typing import NDArray
from sklearn.datasets import make_circles
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from course_lib.demos import drawing as draw
from course_lib.demos.clouds import class_cloud, scale_to_square
from course_lib.demos.controls import menu, steps
from course_lib.demos.engine import demo
from course_lib.demos.images import MovingImage
from course_lib.demos.readouts import lines, number
from course_lib.demos.scene import Scene, Values
from course_lib.language import tr
from course_lib.methods.kernel_pca import KernelPCA, rbf_kernel
from course_lib.metrics import downstream_score
from course_lib.plots.style import RED

GAMMAS = (0.01, 0.1, 0.5, 1, 1.5, 2, 3, 5, 10, 20, 100, 1000, 10000)
X, y = make_circles(300, noise=0.05, factor=0.3, random_state=0)
# The samples are sorted by ring and then by angle, so that neighbours are adjacent in K.
IN_ORDER = X[np.lexsort((np.arctan2(X[:, 1], X[:, 0]), y))]


@cache
def kernel_matrix(gamma: float) -> NDArray:
    return rbf_kernel(IN_ORDER, IN_ORDER, gamma)


@cache
def embedding(gamma: float, y_axis: int) -> tuple[NDArray, NDArray, float]:
    """Axes 1 and `y_axis`, the top eigenvalues, and a linear classifier's held-out accuracy."""
    columns = [0, y_axis - 1]
    model = KernelPCA(3, gamma=gamma).fit(X)
    two_axes = make_pipeline(model, FunctionTransformer(lambda Z: Z[:, columns]))
    linear = make_pipeline(StandardScaler(), LogisticRegression())
    accuracy = downstream_score(two_axes, X, y, model=linear).mean()
    return model.embedding_[:, columns], model.eigenvalues_, accuracy


@demo
def kernel_gamma() -> Scene:
    """For which γ does kernel PCA separate the rings?"""
    names = [tr("outer ring", "外环"), tr("inner ring", "内环")]
    figure, (left, middle, right) = draw.panels(1, 1, 1, height=3.1)
    figure.set_layout_engine("constrained", wspace=0.06)

    draw.plane(left, -1.4, 1.4)
    left.set(title=tr("The samples", "样本"), xlabel="$x_1$", ylabel="$x_2$")
    samples = class_cloud(left, y, names, 2.5)
    samples.move(X)
    for line in samples.lines:
        line.set_animated(False)
    label = tr("within $1/\\sqrt{\\gamma}$ of one sample", "距某个样本 $1/\\sqrt{\\gamma}$ 的范围")
    kernel_width = draw.moving_line(left, RED, label=label, zorder=4)
    chosen = IN_ORDER[90]
    left.plot(*chosen, "+", color=RED, markersize=8, zorder=4)

    middle.set(xlim=(0, 2), ylim=(2, 0), aspect="equal", title=tr("Kernel matrix", "核矩阵"))
    middle.set_xticks([0.5, 1.5], names)
    middle.set_yticks([0.5, 1.5], names, rotation=90, va="center")
    middle.set_xlabel(tr("white 0, black 1", "白色为 0，黑色为 1"))
    middle.tick_params(length=0)
    table = MovingImage(middle)

    right.set(xlim=(-1.1, 1.1), ylim=(-1.1, 1.1), aspect="equal", xticks=[], yticks=[])
    right.set_title(tr("Kernel PCA, scaled to fit", "核 PCA（已缩放）"))
    right.set(xlabel=tr("axis 1", "第 1 轴"), ylabel=" ")
    # An axis label is drawn only once, with the background, so an animated text replaces it.
    y_label = right.text(-1.15, 0, "", rotation=90, ha="right", va="center", animated=True)
    embedded = class_cloud(right, y, names, 3.5)
    draw.legend_below(figure, *embedded.lines, kernel_width)

    def update(gamma: float, upright: int) -> str:
        K, (Z, eigenvalues, accuracy) = kernel_matrix(gamma), embedding(gamma, upright)
        draw.move(kernel_width, chosen + draw.unit_vector(np.arange(0, 361, 5)) / np.sqrt(gamma))
        table.show(1 - K)
        embedded.move(scale_to_square(Z))
        y_label.set_text(tr(f"axis {upright}", f"第 {upright} 轴"))

        n, radius = len(K), number(gamma**-0.5)
        typical = number((K.sum() - n) / (n * (n - 1)), 3)
        largest = ", ".join(map(number, eigenvalues))
        score = f"<b>{number(accuracy)}</b>"
        return lines(
            tr(
                f"1/√γ = {radius}. Mean of K off its diagonal: {typical}. "
                f"Top eigenvalues: {largest}.",
                f"1/√γ = {radius}；K 的非对角元均值：{typical}；最大的三个特征值：{largest}。",
            ),
            tr(
                f"Held-out accuracy of a straight line on axes 1 and {upright}: {score}",
                f"用第 1、{upright} 轴作直线分类，留出样本上的准确率：{score}",
            ),
        )

    y_axis_options = {tr("axis 2", "第 2 轴"): 2, tr("axis 3", "第 3 轴"): 3}
    controls = {
        "gamma": steps("γ", 0.5, GAMMAS),
        "upright": menu(tr("vertical axis", "纵轴"), y_axis_options),
    }
    presets: dict[str, Values] = {
        tr("Tiny γ", "γ 很小"): {"gamma": 0.01},
        tr("Medium γ", "γ 适中"): {"gamma": 3},
        tr("Huge γ", "γ 很大"): {"gamma": 1000},
        tr("Small γ, axis 3", "γ 较小，看第 3 轴"): {"gamma": 0.5, "upright": 3},
    }
    alt = tr(
        "Two rings, their RBF kernel matrix, and two axes of their kernel PCA.",
        "两个环、它们的 RBF 核矩阵，以及核 PCA 的两条轴。",
    )
    return Scene(figure, controls, update, alt, presets=presets)
