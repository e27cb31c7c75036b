import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from course_lib.demos import drawing as draw
from course_lib.demos.controls import slider
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, matrix, number, short, strong
from course_lib.demos.scene import Scene, Values
from course_lib.language import tr
from course_lib.plots.style import GREEN, GREY, INK

from .. import customers


def rotation(degrees: float) -> NDArray:
    return draw.unit_vector([degrees, degrees + 90]).T


def format_nearest_distances(squared: NDArray) -> str:
    distances = np.sqrt(squared[customers.nearest(squared)])
    return strong(", ".join(map(number, distances)), GREEN)


def label_directions(ax: Axes) -> None:
    """Two arrows below the cloud, which show the directions that the two sliders stretch."""
    origin = np.array([0.1, -2])
    for name, degrees in [(tr("along", "长轴"), 45), (tr("across", "短轴"), 135)]:
        tip = 0.6 * draw.unit_vector(degrees)
        ax.plot(*(origin + draw.arrow(tip, head=0.13)).T, color=INK, linewidth=1)
        ax.annotate(name, tuple(origin + tip + (0, 0.1)), ha="center", size=9)


@demo
def metric_as_map() -> Scene:
    """Is using the metric M = AᵀA the same as mapping the data by A?"""
    X, y = customers.standardized_customers()
    query = np.array(customers.QUERY)
    V = rotation(45)  # the principal axes of any two standardised columns
    figure, (left, right) = draw.panels(1, 1, height=3.7)
    customers.customer_plane(left)
    left.set_title(tr(r"Data $x$, ruler $M = A^\top A$", r"数据 $x$，用 $M = A^\top A$ 量"))
    draw.plane(right, -3.3, 3.3)
    right.set(xlabel="$z_1$", ylabel="$z_2$")
    right.set_title(tr("Data $z = Ax$, ordinary ruler", "数据 $z = Ax$，用欧氏距离量"))
    before, after = customers.Neighborhood(left, y), customers.Neighborhood(right, y)
    label_directions(left)
    kept_axis = draw.moving_line(left, INK, linewidth=1, zorder=1.5)
    residuals = draw.moving_line(
        left, GREY, linewidth=0.4, zorder=1, label=tr("projection", "投影线")
    )
    draw.legend_below(figure, *before.lines, residuals)

    def update(along: float, across: float, turn: int) -> str:
        A = rotation(turn) @ V @ np.diag([along, across]) @ V.T
        M = A.T @ A
        # With one stretch at 0, A projects on the other direction.
        is_projection = (along == 0) != (across == 0)
        kept = V[:, 1] if along == 0 else V[:, 0]
        draw.move(kept_axis, draw.line_endpoints(kept) if is_projection else [])
        draw.move(residuals, draw.segments(X, np.outer(X @ kept, kept)) if is_projection else [])

        under_M = format_nearest_distances(before.show(X, query, M))
        after_A = format_nearest_distances(after.show(X @ A.T, A @ query, np.eye(2)))
        # Round first, or floating-point error from the rotation could change a last digit of M.
        shown_A, shown_M = (matrix(map(short, row) for row in T.round(9)) for T in (A, M))
        rank = tr("rank", "秩") + f" <b>{np.linalg.matrix_rank(A, tol=1e-9)}</b>"
        return lines(
            f"A = {shown_A} &emsp; M = A<sup>T</sup>A = {shown_M} &emsp; {rank}",
            tr(
                f"Nearest distances, left {under_M} &emsp; right {after_A}",
                f"最近的五个距离：左图 {under_M} &emsp; 右图 {after_A}",
            ),
            customers.describe_accuracy(M, X, y),
        )

    controls = {
        "along": slider(tr("stretch along", "沿长轴拉伸"), 1, 0, 1, 0.01),
        "across": slider(tr("stretch across", "沿短轴拉伸"), 5, 0, 8.5, 0.1),
        "turn": slider(tr("then turn by", "然后旋转"), 0, -180, 180, 5),
    }
    along, across = (1 / (X @ V).std(axis=0)).tolist()
    whitened = {"along": round(along, 2), "across": round(across, 1)}
    presets: dict[str, Values] = {
        "A = I": {"across": 1},
        tr("Make it round", "变成圆形"): whitened,
        tr("Round, then turn", "变圆再旋转"): whitened | {"turn": -45},
        tr("Across only", "只留短轴"): whitened | {"along": 0, "turn": -135},
        tr("Along only (PCA)", "只留长轴（PCA）"): {"across": 0, "turn": -45},
    }
    alt = tr(
        "The customers with an ellipse of equal distance under M, beside the same customers after "
        "A, where the ellipse is a circle round the same neighbours.",
        "左图是顾客和按 M 画出的等距椭圆；右图是经 A 变换后的同一批顾客，椭圆变成了圆，"
        "圈住的近邻不变。",
    )
    return Scene(figure, controls, update, alt, presets=presets)
