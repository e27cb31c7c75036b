import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.colors import LinearSegmentedColormap
from numpy.typing import NDArray

from course_lib.demos import drawing as draw
from course_lib.demos.controls import slider
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, short, vector
from course_lib.demos.scene import Handle, Scene
from course_lib.language import Text, tr
from course_lib.methods.numerics.distances import distances_between
from course_lib.plots.style import BLUE, GREY, INK, ORANGE, SKY

STEPS = [
    Text("Step 0: the distances D.", "第 0 步：距离表 D。"),
    Text("Step 1: square every entry.", "第 1 步：每个元素平方。"),
    Text("Step 2: take each row's mean off that row.", "第 2 步：每一行减去该行的均值。"),
    Text("Step 3: take each column's mean off that column.", "第 3 步：每一列减去该列的均值。"),
    Text("Step 4: multiply by −½. This is B.", "第 4 步：乘以 −½，得到 B。"),
]
# The (column, row) positions of the 16 entries, the 4 row means and the 4 column means.
LABEL_POSITIONS = [(j, i) for i in range(4) for j in range(4)]
LABEL_POSITIONS += [(4, i) for i in range(4)] + [(j, 4) for j in range(4)]


@demo
def double_centring() -> Scene:
    """How do four steps turn distances into inner products?"""
    figure, (left, right) = draw.panels(1, 1.25, height=3.5)
    draw.plane(left, -1, 8)
    spokes = draw.moving_line(left, GREY, linewidth=1)
    dots = draw.moving_dots(left, BLUE, 13, label=tr("points (drag no. 4)", "样本点（可拖动点 4）"))
    centroid = draw.moving_rings(left, INK, 10, marker="+", label=tr("centroid", "重心"))
    numerals = draw.MovingLabels(left, 9, "white")
    draw.legend_below(figure, dots, centroid)
    shading = empty_table(right)
    entries = draw.MovingLabels(right, 11)

    def update(step: int, shift: int, x4: int, y4: int) -> str:
        X = np.array([(0, 0), (4, 0), (4, 3), (x4, y4)], dtype=float) + shift
        table = all_steps(distances_between(X, X))[step]
        draw.move(spokes, draw.segments(X.mean(axis=0), X))
        draw.move(dots, X)
        draw.move(centroid, X.mean(axis=0))
        numerals.move("1234", X)
        shading.set_array(table / np.abs(table).max())
        entries.move(
            map(short, [*table.flat, *table.mean(axis=1), *table.mean(axis=0)]), LABEL_POSITIONS
        )

        first, _, third, _ = X - X.mean(axis=0)
        product = f"{vector(first)} · {vector(third)} = <b>{short(first @ third)}</b>"
        entry = f"<b>{short(table[0, 2])}</b>"
        return lines(
            f"<b>{STEPS[step]}</b>",
            tr(
                f"Row 1, column 3 is {entry}. "
                f"Seen from the centroid, point 1 · point 3 = {product}.",
                f"第 1 行第 3 列是 {entry}。以重心为原点，点 1 与点 3 的内积 = {product}。",
            ),
        )

    controls = {
        "step": slider(tr("step", "步骤"), 0, 0, 4),
        "shift": slider(tr("shift all points", "整体平移"), 0, 0, 2),
        "x4": slider(tr("point 4, x", "点 4 的 x"), 0, 0, 5),
        "y4": slider(tr("point 4, y", "点 4 的 y"), 5, 0, 5),
    }
    fourth_point = Handle(
        left,
        lambda values: (values["x4"] + values["shift"], values["y4"] + values["shift"]),
        lambda x, y: {"x4": x - controls["shift"].value, "y4": y - controls["shift"].value},
    )
    alt = tr(
        "Four points, beside their table of distances on its way to a table of inner products.",
        "四个点；右侧是它们的距离表，正一步步变成内积表。",
    )
    presets = {
        tr("All four steps", "做完四步"): {"step": 4},
        tr("Then shifted", "再整体平移"): {"step": 4, "shift": 2},
        tr("The 3×4 rectangle", "3×4 矩形"): {"y4": 3, "step": 4},
    }
    return Scene(figure, controls, update, alt, [fourth_point], presets)


def all_steps(D: NDArray) -> list[NDArray]:
    squared = D**2
    rows_centered = squared - squared.mean(axis=1, keepdims=True)
    both_centered = rows_centered - rows_centered.mean(axis=0, keepdims=True)
    return [D, squared, rows_centered, both_centered, -0.5 * both_centered]


def empty_table(ax: Axes) -> QuadMesh:
    headings = [*"1234", tr("mean", "均值")]
    ax.set_xticks(range(5), headings)
    ax.set_yticks(range(5), headings)
    ax.tick_params(length=0, labeltop=True, labelbottom=False)
    ax.spines[:].set_visible(False)
    ax.set(xlim=(-0.5, 4.5), ylim=(4.5, -0.5))
    colours = LinearSegmentedColormap.from_list("signed", [ORANGE, "#F7F7F7", SKY])
    edges = np.arange(5) - 0.5
    return ax.pcolormesh(
        edges, edges, np.zeros((4, 4)), cmap=colours, vmin=-1, vmax=1, animated=True
    )
