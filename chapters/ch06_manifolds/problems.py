"""Generated hand problems on Isomap and LLE."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import shortest_path
from sympy import Matrix, Rational, ones

from course_lib.exercises.model import Slip
from course_lib.exercises.problems import latex
from course_lib.exercises.problems.latex import factor, points, tex, tex_sum
from course_lib.exercises.problems.model import Draft, StableRandom, Step
from course_lib.language import Text

NODES = "PQRSTU"


def shortest_route(lengths: NDArray, start: int, end: int) -> str:
    """The shortest path as LaTeX: its nodes, and the sum of its edges."""
    _, before = shortest_path(lengths, indices=start, return_predecessors=True)
    route = [end]
    while route[0] != start:
        route.insert(0, before[route[0]])
    edges = [int(lengths[i, j]) for i, j in pairwise(route)]
    total = f" = {sum(edges)}" if len(edges) > 1 else ""
    return f"{''.join(NODES[i] for i in route)} = {tex_sum(edges)}{total}"


def geodesics(rng: StableRandom) -> Draft | None:
    ring = [0, *rng.shuffled(range(1, 6))]
    lengths = np.zeros((6, 6), dtype=int)
    for i, j in [*pairwise([*ring, 0]), (ring[1], ring[4])]:
        lengths[i, j] = lengths[j, i] = rng.randint(1, 6)
    G = shortest_path(lengths).astype(int)
    far, entries, (a, b) = G[0].argmax(), sorted(ring[1:3]), rng.randints(1, 4, 2)
    routes = [a + G[entries[0], ring[5]], b + G[entries[1], ring[5]]]
    # An edge is a straight line, so no other path may be shorter, even one through the new sample.
    has_detour = (lengths > G).any() or not abs(a - b) <= lengths[ring[1], ring[2]] <= a + b
    if has_detour or routes[0] == routes[1] or (G[0] == G[0, far]).sum() > 1 or lengths[0, far]:
        return None
    with_short_circuit = lengths.copy()
    with_short_circuit[0, far] = with_short_circuit[far, 0] = 1
    after = shortest_path(with_short_circuit).astype(int)
    target = int(np.where(np.arange(6) == far, 0, G[0] - after[0]).argmax())
    if target == 0:
        return None
    edges = latex.formula_list(
        f"{NODES[i]}{NODES[j]} = {lengths[i, j]}" for i, j in np.argwhere(np.triu(lengths))
    )
    first, second, goal = (NODES[i] for i in [*entries, ring[5]])
    statement = Text(
        "Isomap's neighbour graph on six samples has these edges, which can be used both ways: "
        f"{edges.en}. Draw it first.",
        f"六个样本的 Isomap 近邻图有以下各边，每条边都可以双向通行：{edges.zh}。建议先把图画出来。",
    )
    steps = [
        Step(
            "from_P",
            Text(
                "Find the geodesic distances from $P$ to $Q$, $R$, $S$, $T$ and $U$.",
                "求 $P$ 到 $Q$、$R$、$S$、$T$、$U$ 的测地距离。",
            ),
            G[0, 1:],
            Text(
                "Work outwards from $P$, always settling the nearest sample that is left.",
                "从 $P$ 出发向外推，每次确定余下样本中最近的一个。",
            ),
            r", \qquad ".join(shortest_route(lengths, 0, end) for end in range(1, 6))
            + rf" \qquad\Longrightarrow\quad {tex(G[0, 1:])}",
            [
                Slip(
                    "hops",
                    shortest_path(lengths, unweighted=True)[0, 1:],
                    Text(
                        "You counted the edges. Add their lengths.",
                        "你数的是边的条数，应当把边长加起来。",
                    ),
                ),
            ],
            marks=3,
        ),
        Step(
            "new",
            Text(
                f"A new sample is joined to ${first}$ at distance {a} and to ${second}$ at "
                f"distance {b}. Find its geodesic distance to ${goal}$.",
                f"一个新样本与 ${first}$ 相连（距离 {a}），也与 ${second}$ 相连（距离 {b}）。"
                f"求它到 ${goal}$ 的测地距离。",
            ),
            min(routes),
            Text(
                "Try each way into the graph, and take the shorter.", "两个入口都试一试，取较短的。"
            ),
            rf"\min({a} + {routes[0] - a},\ {b} + {routes[1] - b}) = {min(routes)}",
            [
                Slip(
                    "other_way",
                    max(routes),
                    Text("It is shorter through the other neighbour.", "经过另一个近邻更短。"),
                ),
                Slip(
                    "no_first_step",
                    min(routes[0] - a, routes[1] - b),
                    Text(
                        "Add the step from the new sample into the graph.",
                        "还要加上新样本进入近邻图的那一步。",
                    ),
                ),
            ],
        ),
        Step(
            "shorted",
            Text(
                "Leave out the new sample. A short circuit of length 1 joins $P$ and "
                f"${NODES[far]}$. What is the geodesic distance from $P$ to ${NODES[target]}$ now?",
                f"去掉新样本。若 $P$ 与 ${NODES[far]}$ 之间出现一条长为 1 的短路边，"
                f"$P$ 到 ${NODES[target]}$ 的测地距离变成多少？",
            ),
            after[0, target],
            Text(
                "One false edge shortens every path that can use it.",
                "只要一条错误的边，凡是用得上它的路径都会变短。",
            ),
            shortest_route(with_short_circuit, 0, target),
            [
                Slip(
                    "unchanged",
                    G[0, target],
                    Text(
                        "That was the distance before. Other pairs can use the new edge too.",
                        "这是原来的距离。别的点对也可以借用这条新边。",
                    ),
                )
            ],
        ),
    ]
    given = {
        "lengths": lengths,
        "entries": entries,
        "steps": [a, b],
        "goal": ring[5],
        "far": far,
        "target": target,
    }
    return Draft(statement, steps, given)


def lle_weights(rng: StableRandom) -> Draft | None:
    x, offsets, z = rng.randints(3, 6, 2), rng.randints(-3, 3, 2, 2), rng.randints(-4, 8, 2)
    neighbors, C = x - offsets, Matrix(offsets @ offsets.T)
    if C[0, 1] ** 2 == C[0, 0] * C[1, 1] or z[0] == z[1]:
        return None
    raw = C.adjugate() * ones(2, 1)
    w = raw / sum(raw)
    if w[0].q not in (3, 4, 5, 10):
        return None
    embedded = w.dot(z)
    statement = Text(
        f"LLE rebuilds $x = {tex(x)}$ from its two neighbours {points(neighbors).en}, without "
        "regularisation.",
        f"LLE 用两个近邻 {points(neighbors).zh} 来重构 $x = {tex(x)}$，不做正则化。",
    )
    steps = [
        Step(
            "C",
            Text("Find the local Gram matrix $C$.", "求局部内积矩阵 $C$。"),
            C,
            Text(
                r"Its entries are $C_{jl} = (x - x_j)^\top(x - x_l)$.",
                r"它的元素是 $C_{jl} = (x - x_j)^\top(x - x_l)$。",
            ),
            rf"x - x_1 = {tex(offsets[0])}, \quad x - x_2 = {tex(offsets[1])}, \qquad C = {tex(C)}",
            [
                Slip(
                    "not_offsets",
                    neighbors @ neighbors.T,
                    Text(
                        "Use the differences from $x$, not the neighbours themselves.",
                        "要用近邻与 $x$ 之差，而不是近邻本身。",
                    ),
                ),
                Slip(
                    "features",
                    offsets.T @ offsets,
                    Text(
                        "That has an entry for each pair of features. "
                        "$C$ has one for each pair of neighbours.",
                        "你的矩阵里每个元素对应一对特征；$C$ 的每个元素应对应一对近邻。",
                    ),
                ),
            ],
            marks=2,
        ),
        Step(
            "w",
            Text("Find the weights $(w_1, w_2)$.", "求重构权重 $(w_1, w_2)$。"),
            w,
            Text(
                r"Find $C^{-1}\mathbf 1$, and divide it by its sum. A weight may be negative.",
                r"先求 $C^{-1}\mathbf 1$，再除以它的各分量之和。权重可以是负数。",
            ),
            rf"{latex.inverse(C)}\mathbf 1 \propto {tex(raw)} \quad\Longrightarrow\quad w = "
            f"{tex(w)}",
            [
                Slip(
                    "not_scaled",
                    raw / C.det(),
                    Text("The weights must add up to 1.", "权重之和必须是 1。"),
                ),
                Slip(
                    "swapped",
                    w[::-1],
                    Text(
                        "The two are swapped. "
                        "In a 2 × 2 inverse, the diagonal entries change places.",
                        "两个权重反了。求二阶逆矩阵时，两个对角元要互换位置。",
                    ),
                ),
                Slip(
                    "not_inverted",
                    C * ones(2, 1) / sum(C),
                    Text(
                        "You used $C$. The formula has its inverse.",
                        "你用的是 $C$，公式里是它的逆。",
                    ),
                ),
            ],
            marks=2,
        ),
        Step(
            "z",
            Text(
                f"The neighbours are embedded at $z_1 = {z[0]}$ and $z_2 = {z[1]}$. "
                "Where is $x$ placed, as a new sample?",
                f"两个近邻嵌入后的坐标是 $z_1 = {z[0]}$，$z_2 = {z[1]}$。把 $x$ 当作新样本，"
                "它的坐标是多少？",
            ),
            embedded,
            Text(
                "The same weights mix the neighbours' coordinates.", "用同样的权重组合近邻的坐标。"
            ),
            rf"z = {tex(w[0])} \cdot {factor(z[0])} + {factor(w[1])} \cdot {factor(z[1])} = "
            f"{tex(embedded)}",
            [
                Slip(
                    "mean",
                    Rational(z.sum(), 2),
                    Text(
                        "That is the plain mean. Use the weights.", "这是简单平均，应当按权重组合。"
                    ),
                )
            ],
        ),
    ]
    return Draft(statement, steps, {"x": x, "neighbors": neighbors, "z": z})
