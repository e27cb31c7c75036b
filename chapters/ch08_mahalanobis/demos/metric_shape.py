import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from course_lib.demos import drawing as draw
from course_lib.demos.controls import point_handle, slider
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, matrix, short, strong
from course_lib.demos.scene import Scene, Values
from course_lib.language import tr
from course_lib.plots.style import GREY, INK, RED

from .. import customers

ANGLES = np.arange(0, 181, 3)
CLOSE_UP_RADIUS = 0.65


@demo
def metric_shape() -> Scene:
    """How does M decide who the neighbours are, and which M give no distance at all?"""
    X, y = customers.standardized_customers()
    figure = Figure(figsize=(7.2, 5.6))
    axes = figure.subplot_mosaic("LR;BB", height_ratios=[2.2, 1])
    left, right, bottom = axes["L"], axes["R"], axes["B"]
    customers.customer_plane(left)
    left.set_title(tr("Who is nearest under M?", "按 M 来量，谁最近？"))
    neighborhood = customers.Neighborhood(left, y)
    negatives = draw.moving_line(
        left, RED, linewidth=0.5, zorder=1, label=tr("distance² < 0", "距离² < 0")
    )
    draw.legend_below(figure, *neighborhood.lines, negatives)

    draw.plane(right, -CLOSE_UP_RADIUS, CLOSE_UP_RADIUS)
    right.set_title(tr("Close-up round the newcomer", "新顾客附近的放大图"))
    right.set(xticks=[-0.5, 0, 0.5], xlabel=tr("difference in age, $u_1$", "年龄之差 $u_1$"))
    right.set(yticks=[-0.5, 0, 0.5], ylabel=tr("difference in income, $u_2$", "收入之差 $u_2$"))
    close_up = customers.Neighborhood(right, y, mark_size=6.5, view_radius=CLOSE_UP_RADIUS)

    bottom.set(xlim=(0, 180), ylim=(-1.7, 3.7), xticks=range(0, 181, 45), yticks=range(-1, 4))
    bottom.set_ylabel(tr(r"cost $u^\top M u$", r"代价 $u^\top M u$"))
    bottom.set_xlabel(
        tr(
            "direction of a step u of length 1 (0°: age, 90°: income)",
            "长度为 1 的一步 u 的方向（0°：年龄，90°：收入）",
        )
    )
    bottom.axhspan(-2, 0, color=RED, alpha=0.1, linewidth=0)
    bottom.axhline(0, color=GREY, linewidth=0.8)
    bottom.text(90, -1.4, tr("negative: not a distance", "为负：不是距离"), ha="center", size=9)
    curve = draw.moving_line(bottom, INK, linewidth=1.5)
    below_zero = draw.moving_line(bottom, RED, linewidth=3.5)

    def update(m11: float, m22: float, m12: float, age: float, income: float) -> str:
        M, query = np.array([[m11, m12], [m12, m22]]), np.array([age, income])
        squared = neighborhood.show(X, query, M)
        close_up.show(X - query, np.zeros(2), M)
        draw.move(negatives, draw.segments(query, X[squared < 0]))
        squared_lengths = customers.quadratic_form(M, draw.unit_vector(ANGLES))
        draw.move(curve, np.column_stack([ANGLES, squared_lengths]))
        below_zero.set_data(ANGLES, np.where(squared_lengths < 0, squared_lengths, np.nan))

        eigenvalues = np.linalg.eigvalsh(M)[::-1].round(9)
        entries = matrix(map(short, row) for row in M)
        pair = strong(", ".join(f"{value:z.3g}" for value in eigenvalues).replace("-", "−"))
        buyers = y[customers.nearest(squared)].sum()
        return lines(
            tr(
                f"M = {entries} &emsp; eigenvalues {pair} &emsp; buyers in the rings: {buyers}",
                f"M = {entries} &emsp; 特征值 {pair} &emsp; 圈中的购买者：{buyers} 人",
            ),
            describe_metric(eigenvalues, squared),
            customers.describe_accuracy(M, X, y),
        )

    age, income = customers.QUERY
    controls = {
        "m11": slider(tr("m₁₁ (age)", "m₁₁（年龄）"), 1, 0, 2, 0.05),
        "m22": slider(tr("m₂₂ (income)", "m₂₂（收入）"), 1, 0, 2, 0.05),
        "m12": slider(tr("m₁₂ (both)", "m₁₂（交叉项）"), 0, -1.4, 1.4, 0.02),
        "age": slider(tr("newcomer's age", "新顾客的年龄"), age, -2, 2, 0.05),
        "income": slider(tr("her income", "新顾客的收入"), income, -2, 2, 0.05),
    }
    presets: dict[str, Values] = {
        tr("Age only", "只看年龄"): {"m22": 0},
        tr("Mostly income", "偏重收入"): {"m11": 0.2, "m22": 2},
        tr("Tilted", "倾斜"): {"m12": -0.96},
        tr("Eigenvalue 0", "特征值为 0"): {"m12": -1},
        tr("Negative eigenvalue", "负特征值"): {"m12": -1.2},
    }
    alt = tr(
        "Customers by age and income, with a newcomer's five nearest under M and a close-up of "
        "them, above the squared length of a unit step in each direction.",
        "按年龄和收入画出的顾客，以及按 M 来量离新顾客最近的五人；"
        "右图是放大图，下图是各方向上单位步长的距离平方。",
    )
    return Scene(figure, controls, update, alt, [point_handle(left, "age", "income")], presets)


def describe_metric(eigenvalues: NDArray, squared: NDArray) -> str:
    if eigenvalues[-1] < 0:
        count = strong(str((squared < 0).sum()), RED)
        return tr(
            f"<b>Not a distance.</b> Customers at a negative squared distance: {count}",
            f"<b>不是距离</b>。距离平方为负的顾客：{count} 人",
        )
    if eigenvalues[0] == 0:
        return tr("<b>Every distance is 0.</b>", "<b>所有距离都是 0</b>。")
    if eigenvalues[-1] == 0:
        return tr(
            "<b>Blind in one direction:</b> a step that way costs nothing.",
            "<b>有一个方向被忽略</b>：沿它走多远，距离都是 0。",
        )
    return tr(
        "<b>A distance:</b> every step costs something.", "<b>是距离</b>：每个方向的代价都为正。"
    )
