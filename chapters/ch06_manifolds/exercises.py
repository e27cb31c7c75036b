import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.sparse.csgraph import shortest_path

from course_lib.exercises.by_hand import ByHand
from course_lib.exercises.choice import Choice
from course_lib.exercises.code import Code
from course_lib.exercises.comparing import up_to_sign
from course_lib.exercises.model import Exercise, Slip
from course_lib.language import Text
from course_lib.methods.numerics.distances import distances_between

from ..shared.hints import ROWS_AS_VECTORS, STAR_FOR_AT


def samples_on_an_arc(rng: Generator) -> tuple[NDArray, int]:
    """Unevenly spaced, so that some neighbours are not mutual, but the graph is connected."""
    angles = rng.permutation(np.cumsum(rng.uniform(0.5, 0.65, 8)))
    X = 5 * np.column_stack([np.cos(angles), np.sin(angles)])
    return distances_between(X, X), int(rng.integers(3, 5))


def knn_edges(D: NDArray, m: int) -> NDArray:
    """Row i keeps the distances to the m neighbours of sample i; 0 means no edge."""
    return np.where(np.sort(D, axis=1)[:, [m]] >= D, D, 0)


def mutual_edges(D: NDArray, m: int) -> NDArray:
    return np.minimum(knn_edges(D, m), knn_edges(D, m).T)


def random_neighborhood(rng: Generator) -> tuple[NDArray, NDArray, float]:
    return rng.uniform(1, 9, 3).round(1), rng.uniform(1, 9, (4, 3)).round(1), 0.1


def unnormalized_weights(offsets: NDArray, r: float, by_trace: bool = True) -> NDArray:
    """The regularised C⁻¹1, before it is normalised to sum to 1."""
    C = offsets @ offsets.T
    size = np.trace(C) if by_trace else 1
    return np.linalg.solve(C + r * size * np.eye(len(C)), np.ones(len(C)))


def normalized(u: NDArray) -> NDArray:
    return u / u.sum()


def regularized_in_every_entry(x: NDArray, neighbors: NDArray, r: float) -> NDArray:
    C = (x - neighbors) @ (x - neighbors).T
    return normalized(np.linalg.solve(C + r * np.trace(C), np.ones(len(C))))


def random_weight_matrix(rng: Generator) -> tuple[NDArray, int]:
    """Six samples in a ring, each rebuilt from the one before it and the two after it."""
    weights = rng.uniform(0.1, 0.5, (6, 2)).round(2)
    rows = np.column_stack([np.zeros(6), weights, np.zeros((6, 2)), 1 - weights.sum(axis=1)])
    return np.array([np.roll(row, i) for i, row in enumerate(rows)]), int(rng.integers(1, 4))


def residual(Omega: NDArray) -> NDArray:
    return np.eye(len(Omega)) - Omega


def bottom_eigenvectors(Omega: NDArray) -> NDArray:
    """The eigenvectors of E, from the smallest eigenvalue up."""
    return np.linalg.eigh(residual(Omega).T @ residual(Omega))[1]


def scaled_as_in_mds(Omega: NDArray, k: int) -> NDArray:
    Z = bottom_eigenvectors(Omega)[:, 1 : k + 1]
    return Z * np.linalg.norm(residual(Omega) @ Z, axis=0)


ONLY_MUTUAL = Text(
    "You kept an edge only where both samples choose each other. One choice is enough.",
    "你只在两个样本互为近邻时才连边。其实只要有一方选了另一方，就要连边。",
)
COUNTED_HOPS = Text(
    "You counted the hops. Add up their lengths instead.",
    "你数的是步数。应当把每一步的长度加起来。",
)
NOT_NORMALIZED = Text(
    r"This is $C^{-1}\mathbf 1$. The weights must add up to 1, so one step remains.",
    r"这是 $C^{-1}\mathbf 1$。权重之和必须为 1，所以还差一步。",
)
NOT_OFFSETS = Text(
    "You used the neighbours themselves. $C$ is made from their offsets from the sample.",
    "你直接用了近邻的坐标。$C$ 要用样本与各近邻之差来算。",
)
KEPT_CONSTANT = Text(
    "The very smallest eigenvalue belongs to the constant vector, which gives no axis. Skip it.",
    "最小的那个特征值对应常向量，给不出坐标轴，要跳过它。",
)
TOOK_LARGEST = Text(
    "You took the largest eigenvalues, as in PCA. Here an eigenvalue is an error.",
    "你像 PCA 那样取了最大的特征值。可是这里的特征值是误差。",
)

PATHS = Exercise(
    "06.paths",
    Text("Geodesics by hand", "手算测地距离"),
    {
        "from_first": ByHand(
            [0, 3, 6, 11, 14, 17],
            [
                Slip(
                    "straight",
                    [0, 3, 6, 10, 11, 9],
                    Text(
                        "These are the straight lines of the table. "
                        "A path may use only edges of the graph.",
                        "这些是表里的直线距离。路径只能沿着近邻图的边走。",
                    ),
                ),
                Slip(
                    "every_sample",
                    [0, 3, 7, 12, 15, 19],
                    Text(
                        "Your path calls at every sample. Some edges skip one: "
                        "an edge exists as soon as either end chooses the other.",
                        "你的路径经过了每一个样本。有些边可以跳过中间的样本："
                        "只要有一端选了另一端，这条边就存在。",
                    ),
                ),
                Slip(
                    "missed_last_edge",
                    [0, 3, 6, 11, 14, 18],
                    Text(
                        "Only the last entry is off. Which two neighbours does sample 6 choose? "
                        "Edges run both ways.",
                        "只有最后一个数不对。样本 6 选了哪两个近邻？边是可以双向走的。",
                    ),
                ),
                Slip("hops", [0, 1, 1, 2, 3, 3], COUNTED_HOPS),
            ],
        ),
        "smallest_radius": ByHand(
            5,
            [
                Slip(
                    "nobody_alone",
                    4,
                    Text(
                        "Now every sample has an edge, but can you walk from sample 1 to sample 6?",
                        "这时每个样本都有边了，可是从样本 1 走得到样本 6 吗？",
                    ),
                ),
                Slip(
                    "longest_edge",
                    6,
                    Text(
                        "That connects the graph, but its longest edges are not needed.",
                        "这样图是连通的，但其中最长的边并非必需。",
                    ),
                ),
            ],
        ),
        "with_short_circuit": ByHand(
            12,
            [
                Slip(
                    "unchanged",
                    15,
                    Text(
                        "This is the old path. Try setting off in the other direction.",
                        "这是原来的路径。试试朝另一个方向出发。",
                    ),
                ),
                Slip(
                    "straight",
                    9,
                    Text(
                        "Samples 2 and 6 still share no edge. First walk to an end of the new one.",
                        "样本 2 和 6 之间仍然没有边，要先走到新边的一端。",
                    ),
                ),
            ],
        ),
    },
    points=2,
)

GEODESICS = Exercise(
    "06.geodesics",
    Text("Geodesics in code", "编程求测地距离"),
    {
        "geodesics": Code(
            lambda D, m: shortest_path(knn_edges(D, m), directed=False),
            samples_on_an_arc,
            [
                Slip(
                    "one_way",
                    lambda D, m: shortest_path(knn_edges(D, m)),
                    Text(
                        "Your table is not symmetric. Let each edge be walked in both directions.",
                        "你的距离表不对称。每条边都应当能双向走。",
                    ),
                ),
                Slip(
                    "own_neighbor",
                    lambda D, m: shortest_path(knn_edges(D, m - 1), directed=False),
                    Text(
                        "You have one neighbour too few. "
                        "The first entry of a sorted row is the sample itself.",
                        "近邻少了一个。每行排序后，排在最前面的是样本自己。",
                    ),
                ),
                Slip("mutual", lambda D, m: shortest_path(mutual_edges(D, m)), ONLY_MUTUAL),
                Slip(
                    "hops",
                    lambda D, m: shortest_path(knn_edges(D, m), directed=False, unweighted=True),
                    COUNTED_HOPS,
                ),
                Slip(
                    "straight",
                    lambda D, m: D,
                    Text(
                        "These are still the straight lines. "
                        "Remove all edges but those to neighbours before you look for paths.",
                        "这些仍是直线距离。求最短路径之前，要先把近邻以外的边都去掉。",
                    ),
                ),
            ],
        )
    },
    points=2,
)

READ_RESIDUALS = Exercise(
    "06.residuals",
    Text("Choose m and k", "选择 m 和 k"),
    {
        "best_m": Choice(
            "B",
            {
                "A": Text(
                    "This would work, but its paths zigzag more. "
                    "Another row fits better, and shows no short circuit either.",
                    "这个值也能用，但路径更曲折。另有一行拟合得更好，而且同样没有短路的迹象。",
                ),
                "C": Text(
                    "Compare its longest geodesic with the row above. "
                    "Straighter paths explain a few per cent, but not that.",
                    "把它的最长测地距离与上一行比一比。路径变直只能解释百分之几的缩短，"
                    "解释不了这么多。",
                ),
                "D": Text(
                    "A small residual says only that the table can be drawn. "
                    "Is it still a table of geodesics? See the longest one.",
                    "残差小只说明这张表画得出来。可它还是测地距离表吗？看看最长的那个距离。",
                ),
            },
        ),
        "dimension": ByHand(
            3,
            [
                Slip(
                    "last",
                    4,
                    Text(
                        "The residual nearly always falls a little. "
                        "Stop where one more axis gains almost nothing.",
                        "残差几乎总会再降一点。再加一条轴已经没什么收益时，就该停下。",
                    ),
                ),
                Slip(
                    "picture",
                    2,
                    Text(
                        "Two axes are handy for a picture, but in the sound rows much is still "
                        "left unexplained there.",
                        "两条轴便于画图，但在没有短路的那几行里，两条轴还留下不少残差。",
                    ),
                ),
            ],
        ),
    },
)

WEIGHTS_BY_HAND = Exercise(
    "06.weights_by_hand",
    Text("Weights by hand", "手算重构权重"),
    {
        "C": ByHand(
            [[5, 1], [1, 13]],
            [
                Slip("no_offsets", [[18, 6], [6, 10]], NOT_OFFSETS),
                Slip(
                    "features",
                    [[10, -4], [-4, 8]],
                    Text(
                        "You paired features, as for a covariance. "
                        "An entry of $C$ is the inner product of two offsets.",
                        "你像算协方差那样把特征两两配对了。$C$ 的元素是两个差向量的内积。",
                    ),
                ),
            ],
        ),
        "weights": ByHand(
            [3 / 4, 1 / 4],
            [
                Slip("not_normalized", [3 / 16, 1 / 16], NOT_NORMALIZED),
                Slip(
                    "no_inverse",
                    [0.3, 0.7],
                    Text(
                        "These are the row sums of $C$, and not of its inverse. "
                        r"Solve $Cu = \mathbf 1$.",
                        r"你用的是 $C$ 的行和，而不是其逆矩阵的行和。请解 $Cu = \mathbf 1$。",
                    ),
                ),
                Slip(
                    "diagonal_only",
                    [13 / 18, 5 / 18],
                    Text(
                        "You used only the diagonal of $C$. "
                        "The angle between the offsets matters too.",
                        "你只用了 $C$ 的对角元。两个差向量的夹角也有影响。",
                    ),
                ),
                Slip(
                    "reciprocals",
                    [39 / 74, 35 / 74],
                    Text(
                        "You took one over each entry of $C$, which is not its inverse. "
                        r"Solve $Cu = \mathbf 1$.",
                        r"你把 $C$ 的每个元素取了倒数，这不是逆矩阵。请解 $Cu = \mathbf 1$。",
                    ),
                ),
                Slip(
                    "swapped",
                    [1 / 4, 3 / 4],
                    Text(
                        "The order is reversed. Inverting a 2×2 matrix swaps its diagonal entries.",
                        "顺序反了。求二阶矩阵的逆时，两个对角元要对调。",
                    ),
                ),
            ],
        ),
        "error": ByHand(
            4,
            [
                Slip(
                    "not_squared",
                    2,
                    Text(
                        "This is the distance. The error is its square.",
                        "这是距离，误差是它的平方。",
                    ),
                ),
                Slip(
                    "not_inverted",
                    1 / 4,
                    Text(
                        r"This is $\mathbf 1^\top C^{-1}\mathbf 1$. The error is one over it.",
                        r"这是 $\mathbf 1^\top C^{-1}\mathbf 1$，误差是它的倒数。",
                    ),
                ),
            ],
        ),
    },
    points=2,
)

WEIGHTS = Exercise(
    "06.weights",
    Text("Weights in code", "编程求重构权重"),
    {
        "lle_weights": Code(
            lambda x, neighbors, r: normalized(unnormalized_weights(x - neighbors, r)),
            random_neighborhood,
            [
                Slip(
                    "not_normalized",
                    lambda x, neighbors, r: unnormalized_weights(x - neighbors, r),
                    NOT_NORMALIZED,
                ),
                Slip(
                    "no_offsets",
                    lambda x, neighbors, r: normalized(unnormalized_weights(neighbors, r)),
                    NOT_OFFSETS,
                ),
                Slip(
                    "no_trace",
                    lambda x, neighbors, r: normalized(
                        unnormalized_weights(x - neighbors, r, by_trace=False)
                    ),
                    Text(
                        r"You added $rI$. Scale it by $\operatorname{tr}C$, so that the units of "
                        "the data do not matter.",
                        r"你加的是 $rI$。还要乘以 $\operatorname{tr}C$，结果才与数据的单位无关。",
                    ),
                ),
                Slip(
                    "no_identity",
                    regularized_in_every_entry,
                    Text(
                        r"You added $r\operatorname{tr}C$ to every entry. "
                        "It belongs on the diagonal only: multiply it by `np.eye`.",
                        r"你把 $r\operatorname{tr}C$ 加到了每个元素上。"
                        "它只该加在对角线上，要乘以 `np.eye`。",
                    ),
                ),
                Slip(
                    "centered",
                    lambda x, neighbors, r: normalized(
                        unnormalized_weights(neighbors - neighbors.mean(axis=0), r)
                    ),
                    Text(
                        "All your weights are equal. "
                        "Take the offsets from `x`, and not from the neighbours' mean.",
                        "你的权重全都相等。差向量要相对于 `x` 来算，而不是相对于近邻的均值。",
                    ),
                ),
            ],
        )
    },
)

DERIVATION = Exercise(
    "06.derivation",
    Text("Check a derivation", "检查一段推导"),
    {
        "wrong_step": Choice(
            "C",
            {
                "A": Text(
                    r"This step is sound: row $i$ of $\Omega Z$ is $\sum_j w_{ij}z_j^\top$.",
                    r"这一步没错：$\Omega Z$ 的第 $i$ 行正是 $\sum_j w_{ij}z_j^\top$。",
                ),
                "B": Text(
                    "This step is sound: "
                    r"$\lVert P\rVert_F^2 = \operatorname{tr}(P^\top P)$ for any $P$.",
                    "这一步没错："
                    r"对任何 $P$ 都有 $\lVert P\rVert_F^2 = \operatorname{tr}(P^\top P)$。",
                ),
                "D": Text(
                    "This follows from the step before it. Look earlier, and check each transpose.",
                    "这一步是由上一步推出来的。请往前找，逐个检查转置。",
                ),
            },
        ),
        "why_zero": Choice(
            "A",
            {
                "B": Text(
                    r"A sample is indeed not its own neighbour. But work out $\Omega\mathbf 1$: "
                    "what does it depend on?",
                    r"样本的确不是自己的近邻。但请算一算 $\Omega\mathbf 1$，它取决于什么？",
                ),
                "C": Text(
                    "$E$ is made from the weights alone, and shifting the data changes none of "
                    "them.",
                    r"$E$ 只由权重决定，而平移数据不会改变任何权重。",
                ),
            },
        ),
        "least_error": ByHand(
            0.7,
            [
                Slip("kept_constant", 0.2, KEPT_CONSTANT),
                Slip("largest", 5.4, TOOK_LARGEST),
                Slip(
                    "dropped",
                    6.7,
                    Text(
                        "You added the eigenvalues that are left out, as in PCA. "
                        "Here each axis that is kept costs its eigenvalue.",
                        "你像 PCA 那样把舍弃的特征值加了起来。这里是每保留一条轴，"
                        "就付出它的特征值那么多的误差。",
                    ),
                ),
            ],
        ),
    },
)

EMBED = Exercise(
    "06.embed",
    Text("From weights to coordinates", "由权重求坐标"),
    {
        "lle_embed": Code(
            lambda Omega, k: bottom_eigenvectors(Omega)[:, 1 : k + 1],
            random_weight_matrix,
            [
                Slip(
                    "kept_constant",
                    lambda Omega, k: bottom_eigenvectors(Omega)[:, :k],
                    KEPT_CONSTANT,
                ),
                Slip(
                    "largest",
                    lambda Omega, k: bottom_eigenvectors(Omega)[:, ::-1][:, :k],
                    TOOK_LARGEST,
                ),
                Slip(
                    "transposed",
                    lambda Omega, k: bottom_eigenvectors(Omega.T)[:, 1 : k + 1],
                    Text(
                        "The transpose is on the wrong factor. "
                        r"$\Omega$ is not symmetric, so the order matters.",
                        r"转置加错了位置。$\Omega$ 不对称，两个因子的顺序不能换。",
                    ),
                ),
                Slip(
                    "scaled",
                    scaled_as_in_mds,
                    Text(
                        r"You scaled by $\sqrt\lambda$, as in MDS. LLE asks for $Z^\top Z = I$.",
                        r"你像 MDS 那样乘了 $\sqrt\lambda$。LLE 要求的是 $Z^\top Z = I$。",
                    ),
                ),
                Slip(
                    "rows",
                    lambda Omega, k: bottom_eigenvectors(Omega)[1 : k + 1].T,
                    ROWS_AS_VECTORS,
                ),
                Slip(
                    "star",
                    lambda Omega, k: np.linalg.eigh(residual(Omega).T * residual(Omega))[1][
                        :, 1 : k + 1
                    ],
                    STAR_FOR_AT,
                ),
            ],
            up_to_sign,
        )
    },
)

NEW_SAMPLE = Exercise(
    "06.new_sample",
    Text("Place a new sample", "放置新样本"),
    {
        "to_landmarks": ByHand(
            [7, 12],
            [
                Slip(
                    "nearest_only",
                    [9, 12],
                    Text(
                        "You always went through the nearest neighbour. "
                        "Try both for each landmark.",
                        "你总是从最近的那个近邻走。对每个地标点，两个近邻都要试一试。",
                    ),
                ),
                Slip(
                    "no_first_hop",
                    [4, 10],
                    Text(
                        "Add the hop from the new sample to its neighbour.",
                        "还要加上从新样本到近邻的那一步。",
                    ),
                ),
                Slip(
                    "mean",
                    [8, 13.5],
                    Text(
                        "You averaged the two routes. A geodesic takes the shorter.",
                        "你把两条路线平均了。测地距离取的是较短的那条。",
                    ),
                ),
            ],
        ),
        "z": ByHand(
            0.45,
            [
                Slip(
                    "mean",
                    0.4,
                    Text(
                        "This is the plain mean of the neighbours. Use the weights.",
                        "这是近邻坐标的简单平均。请用上权重。",
                    ),
                ),
                Slip(
                    "no_minus",
                    0.65,
                    Text("A negative weight keeps its sign.", "负的权重要保留负号。"),
                ),
            ],
        ),
        "after_doubling": Choice(
            "B",
            {
                "A": Text(
                    "Doubling multiplies $C$ by 4. "
                    r"What does that do to $C^{-1}\mathbf 1$, once it is scaled to add up to 1?",
                    r"数据加倍后，$C$ 变为 4 倍。$C^{-1}\mathbf 1$ 归一化之后会怎样？",
                ),
                "C": Text(
                    "Isomap keeps lengths, and every edge of its graph has doubled.",
                    "Isomap 保持的是长度，而图中每条边都变成了两倍长。",
                ),
            },
        ),
    },
)

DIAGNOSE = Exercise(
    "06.diagnose",
    Text("Name the fault", "诊断故障"),
    {
        "first": Choice(
            "B",
            {
                "A": Text(
                    "One more neighbour only adds edges, so it cannot break the graph.",
                    "多取一个近邻只会增加边，不可能让图断开。",
                ),
                "C": Text(
                    "The shape of the manifold is the same for 8 neighbours as for 9. "
                    "What can change so suddenly?",
                    "取 8 个还是 9 个近邻，流形的形状都一样。什么东西会这样突然地变化？",
                ),
                "D": Text("Isomap has no regularisation.", "Isomap 没有正则化。"),
            },
        ),
        "second": Choice(
            "A",
            {
                "B": Text(
                    "An extra edge ties samples more tightly together. "
                    "Here there are axes that cost nothing.",
                    "多余的边只会把样本绑得更紧，而这里却有不产生误差的坐标轴。",
                ),
                "C": Text(
                    "A loop would come out as a ring. "
                    "Which vectors besides the constant one have no error?",
                    "闭环会被画成一个圈。除了常向量，还有什么样的向量误差为零？",
                ),
                "D": Text(
                    "That gives a linear view of the data, in which the samples are still spread "
                    "out.",
                    "那样得到的是数据的一个线性投影，样本仍然是散开的。",
                ),
            },
        ),
        "third": Choice(
            "C",
            {
                "A": Text(
                    "A graph in pieces gives infinite distances, and so no map at all.",
                    "图断开时会出现无穷大的距离，根本得不到嵌入。",
                ),
                "B": Text(
                    "Even two neighbours give this. Which frame does the last one resemble?",
                    "只取两个近邻也是如此。想一想，最后一帧和哪一帧最像？",
                ),
                "D": Text("Isomap has no regularisation.", "Isomap 没有正则化。"),
            },
        ),
        "fourth": Choice(
            "D",
            {
                "A": Text(
                    "Separate groups would shrink to points. This map is spread out.",
                    "互不相连的小组会缩成点，而这张图是散开的。",
                ),
                "B": Text(
                    "Isomap succeeds with the same neighbours, so they are sound.",
                    "Isomap 用同样的近邻得到了好结果，可见近邻没有问题。",
                ),
                "C": Text(
                    "Isomap has just laid this sheet flat, so it can be done.",
                    "Isomap 刚把这张纸摊平了，可见它是摊得平的。",
                ),
            },
        ),
    },
)

EXERCISES = [
    PATHS,
    GEODESICS,
    READ_RESIDUALS,
    WEIGHTS_BY_HAND,
    WEIGHTS,
    DERIVATION,
    EMBED,
    NEW_SAMPLE,
    DIAGNOSE,
]
