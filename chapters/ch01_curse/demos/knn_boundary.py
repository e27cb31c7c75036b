import numpy as np
from matplotlib.colors import to_rgb
from numpy.typing import NDArray
from scipy.spatial.distance import cdist
from sklearn.datasets import make_moons

from course_lib.demos import drawing as draw
from course_lib.demos.clouds import class_cloud
from course_lib.demos.controls import point_handle, slider, steps
from course_lib.demos.engine import demo
from course_lib.demos.images import MovingImage
from course_lib.demos.readouts import lines, number, strong
from course_lib.demos.scene import Scene
from course_lib.language import tr
from course_lib.plots.style import BLUE, GREEN, GREY, INK, ORANGE

N_SAMPLES = 121
KS = [1, 3, 5, 7, 9, 11, 15, 21, 31, 41, 61, 81, 101, N_SAMPLES]  # odd, so no vote is tied
LEFT, RIGHT, BOTTOM, TOP = -1.8, 2.8, -1.6, 2.0
TINTS = 0.78 + 0.22 * np.array([to_rgb(BLUE), to_rgb(ORANGE)])


def predictions_by_k(queries: NDArray, X: NDArray, y: NDArray) -> dict[int, NDArray]:
    """The predicted class, 0 or 1, of each query for each k. The distances are sorted only once."""
    votes_for_1 = y.astype(np.uint8)[cdist(queries, X).argsort()].cumsum(axis=1, dtype=np.uint8)
    return {k: (votes_for_1[:, k - 1] > k // 2).astype(int) for k in KS}


def accuracies(queries: NDArray, labels: NDArray, X: NDArray, y: NDArray) -> dict[int, float]:
    return {
        k: (predicted == labels).mean() for k, predicted in predictions_by_k(queries, X, y).items()
    }


@demo
def knn_boundary() -> Scene:
    """How many neighbours should vote?"""
    X, y = make_moons(N_SAMPLES, noise=0.3, random_state=3)
    on_training = accuracies(X, y, X, y)
    X_test, y_test = make_moons(2000, noise=0.3, random_state=1)
    on_test = accuracies(X_test, y_test, X, y)
    grid_x, grid_y = np.meshgrid(np.linspace(LEFT, RIGHT, 184), np.linspace(TOP, BOTTOM, 144))
    regions = predictions_by_k(np.column_stack([grid_x.ravel(), grid_y.ravel()]), X, y)

    figure, (left, right) = draw.panels(1.55, 1, height=3.8)
    left.set(xlim=(LEFT, RIGHT), ylim=(BOTTOM, TOP), aspect="equal")
    left.set(xlabel=tr("feature 1", "特征 1"), ylabel=tr("feature 2", "特征 2"))
    left.set_title(tr("Shading: the class that wins the vote", "底色：得票多的类别"))
    shading = MovingImage(left)
    names = [tr("class 0", "类别 0"), tr("class 1", "类别 1")]
    cloud = class_cloud(left, y, names)
    cloud.move(X)
    neighborhood = draw.moving_line(
        left, INK, linewidth=1, label=tr("the k nearest", "最近的 k 个")
    )
    star = draw.moving_dots(left, INK, 11, marker="*", label=tr("query", "待测样本"))
    draw.legend_below(figure, *cloud.lines, star, neighborhood)

    right.set(xscale="log", ylim=(0.45, 1.02), xlabel="k", title=tr("Accuracy", "准确率"))
    right.set_xticks([1, 3, 11, 31, N_SAMPLES], ["1", "3", "11", "31", str(N_SAMPLES)])
    right.minorticks_off()
    right.plot(KS, [*on_training.values()], "--", color=GREY, label=tr("training set", "训练集"))
    right.plot(KS, [*on_test.values()], color=GREEN, label=tr("test set", "测试集"))
    right.legend(loc="lower left")
    marks = draw.moving_dots(right, INK, 6)
    circle = draw.unit_vector(np.linspace(0, 360, 91))

    def update(k: int, x1: float, x2: float) -> str:
        query = np.array([x1, x2])
        distances = np.linalg.norm(X - query, axis=1)
        nearest = distances.argsort()[:k]
        shading.show(TINTS.take(regions[k].reshape(grid_x.shape), axis=0))
        draw.move(star, query)
        draw.move(neighborhood, query + distances[nearest[-1]] * circle)
        draw.move(marks, [(k, on_training[k]), (k, on_test[k])])

        votes = np.bincount(y[nearest], minlength=2)
        score = f"{strong(str(votes[0]), BLUE)} : {strong(str(votes[1]), ORANGE)}"
        winner = f"<b>{names[votes.argmax()]}</b>"
        training, test = strong(number(on_training[k]), GREY), strong(number(on_test[k]), GREEN)
        return lines(
            tr(
                f"The vote is {score}, so the query is put in {winner}.",
                f"票数为 {score}，待测样本被判为{winner}。",
            ),
            tr(
                f"Accuracy: {training} on the training set, {test} on 2,000 test samples.",
                f"准确率：训练集上为 {training}，2000 个测试样本上为 {test}。",
            ),
        )

    controls = {
        "k": steps(tr("neighbours k", "近邻数 k"), 5, KS),
        "x1": slider(tr("query, across", "待测样本横坐标"), -0.1, -1.7, 2.7, 0.05),
        "x2": slider(tr("query, up", "待测样本纵坐标"), 1.4, -1.5, 1.9, 0.05),
    }
    presets = {
        tr("One neighbour", "只问一个"): {"k": 1},
        tr("Eleven neighbours", "问 11 个"): {"k": 11},
        tr("Everyone votes", "全体投票"): {"k": N_SAMPLES},
    }
    alt = tr(
        "Two interlocking crescents, shaded by kNN's prediction, beside its accuracy against k.",
        "两个交错的月牙形点云，底色是 kNN 的预测；右图是准确率随 k 的变化。",
    )
    return Scene(figure, controls, update, alt, [point_handle(left, "x1", "x2")], presets)
