import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.spatial.distance import cdist
from scipy.special import entr, rel_entr

from course_lib.exercises.by_hand import ByHand
from course_lib.exercises.choice import Choice
from course_lib.exercises.code import Code
from course_lib.exercises.model import Exercise, Slip
from course_lib.language import Text


def entropy(weights: NDArray) -> float:
    return entr(weights / weights.sum()).sum()


def gaussian(distances: NDArray, sigma: float) -> NDArray:
    return np.exp(-(distances**2) / (2 * sigma**2))


def map_weights(Z: NDArray, metric: str = "sqeuclidean") -> NDArray:
    return 1 / (1 + cdist(Z, Z, metric)) - np.eye(len(Z))


def kl_divergence(P: NDArray, weights: NDArray) -> float:
    return rel_entr(P, weights / weights.sum()).sum()


def probabilities_and_map(rng: Generator) -> tuple[NDArray, NDArray]:
    P = np.triu(rng.uniform(1, 9, (4, 4)), 1)
    return (P + P.T) / (2 * P.sum()), rng.uniform(0, 4, (4, 2)).round(1)


HAND_P, HAND_Q = np.array([1 / 8, 1 / 4, 1 / 8]), np.array([5 / 16, 1 / 16, 1 / 8])
HAND_COST = 2 * rel_entr(HAND_P, HAND_Q).sum()
GOLDEN = (np.sqrt(5) - 1) / 2

NOT_NORMALISED = Text(
    "These weights do not add up to 1. Divide each by their total to get probabilities.",
    "这些权重之和不是 1。要除以它们的总和，才是概率。",
)
ONLY_ENTROPY = Text(
    "This is the entropy. The perplexity is a number of neighbours: one step remains.",
    "这是熵。困惑度是“邻居的个数”，还差最后一步。",
)
MIXED_BASES = Text(
    r"The bases do not match. Use $\ln$ with $e^h$, or $\log_2$ with $2^h$.",
    r"底数不一致。$\ln$ 要配 $e^h$，$\log_2$ 要配 $2^h$。",
)
NO_MINUS = Text(
    "The entropy has lost its minus sign. A perplexity is never below 1.",
    "熵漏掉了负号。困惑度不可能小于 1。",
)
MAP_NOT_SQUARED = Text(
    "The weight on the map uses the *squared* distance.", "图上的权重用的是距离的**平方**。"
)
PAIRS_ONCE = Text(
    "The sum runs over ordered pairs: $(i, j)$ and $(j, i)$ both count.",
    "求和要取遍有序对：$(i, j)$ 和 $(j, i)$ 都要算。",
)
REVERSED = Text(
    "$P$ and $Q$ have changed places. The logarithms are weighted by the data's $p_{ij}$.",
    "$P$ 和 $Q$ 的位置反了。给对数加权的应当是数据的 $p_{ij}$。",
)
BITS = Text(
    r"You used $\log_2$. This cost uses the natural logarithm.",
    r"你用的是 $\log_2$，这里的代价要用自然对数。",
)
INVERTED_RATIO = Text(
    "The ratio in the logarithm is upside down. A KL divergence is never negative.",
    "对数里的分子分母颠倒了。KL 散度不可能为负。",
)

PERPLEXITY = Exercise(
    "07.perplexity",
    Text("Perplexity by hand", "手算困惑度"),
    {
        "p": ByHand(
            [1 / 2, 1 / 4, 1 / 8, 1 / 8],
            [
                Slip("weights", [1 / 4, 1 / 8, 1 / 16, 1 / 16], NOT_NORMALISED),
                Slip(
                    "squared_twice",
                    np.array([4096, 128, 1, 1]) / 4226,
                    Text(
                        "The given numbers are squared already. Do not square them again.",
                        "题目给的已经是距离的平方，不要再平方一次。",
                    ),
                ),
                Slip(
                    "itself",
                    np.array([4, 2, 1, 1]) / 24,
                    Text(
                        "The total holds the sample's own weight of 1. "
                        "A sample never picks itself.",
                        "总和里混进了样本自己的权重 1。样本不会挑中自己。",
                    ),
                ),
            ],
        ),
        "perplexity": ByHand(
            2**1.75,
            [
                Slip("entropy", 1.75 * np.log(2), ONLY_ENTROPY),
                Slip("entropy_in_bits", 1.75, ONLY_ENTROPY),
                Slip("e_to_bits", np.exp(1.75), MIXED_BASES),
                Slip("two_to_nats", 2 ** (1.75 * np.log(2)), MIXED_BASES),
                Slip("no_minus", 2**-1.75, NO_MINUS),
                Slip(
                    "count",
                    4,
                    Text(
                        "That would hold if all four were equally likely. Work out the entropy.",
                        "只有四个样本机会均等时才是这个数。请先算出熵。",
                    ),
                ),
            ],
        ),
        "stretched": Choice(
            "B",
            {
                "A": Text(
                    "More even chances would have a higher perplexity, and that is held fixed.",
                    "概率更均匀，困惑度就会变大，而困惑度是固定的。",
                ),
                "C": Text(
                    r"That would happen if $\sigma$ stayed the same. But it is searched for anew.",
                    r"$\sigma$ 不变时才会这样，可是带宽是重新搜索的。",
                ),
            },
        ),
    },
    points=2,
)

PERPLEXITY_AT = Exercise(
    "07.perplexity_at",
    Text("Perplexity in code", "编程计算困惑度"),
    {
        "perplexity_at": Code(
            lambda distances, sigma: np.exp(entropy(gaussian(distances, sigma))),
            lambda rng: (rng.uniform(0.5, 5, 5).round(1), round(rng.uniform(1.2, 1.9), 1)),
            [
                Slip("entropy", lambda d, sigma: entropy(gaussian(d, sigma)), ONLY_ENTROPY),
                Slip(
                    "weights",
                    lambda d, sigma: np.exp(entr(gaussian(d, sigma)).sum()),
                    NOT_NORMALISED,
                ),
                Slip(
                    "not_squared",
                    lambda d, sigma: np.exp(entropy(gaussian(np.sqrt(d), sigma))),
                    Text(
                        "The distances come unsquared. Square them in the exponent.",
                        "传入的距离没有平方，指数里要先平方。",
                    ),
                ),
                Slip(
                    "no_two",
                    lambda d, sigma: np.exp(entropy(np.exp(-(d**2) / sigma**2))),
                    Text(
                        r"The exponent divides by $2\sigma^2$; the 2 is missing.",
                        r"指数的分母是 $2\sigma^2$，你漏掉了 2。",
                    ),
                ),
                Slip(
                    "no_brackets",
                    lambda d, sigma: np.exp(entropy(gaussian(d, 1 / sigma))),
                    Text(
                        "`/ 2 * sigma**2` multiplies by `sigma**2`. "
                        "Put the denominator in brackets.",
                        "`/ 2 * sigma**2` 会乘以 `sigma**2`。请给分母加上括号。",
                    ),
                ),
                Slip("two_to_nats", lambda d, sigma: 2 ** entropy(gaussian(d, sigma)), MIXED_BASES),
                Slip(
                    "e_to_bits",
                    lambda d, sigma: np.exp(entropy(gaussian(d, sigma)) / np.log(2)),
                    MIXED_BASES,
                ),
                Slip("no_minus", lambda d, sigma: np.exp(-entropy(gaussian(d, sigma))), NO_MINUS),
            ],
        )
    },
)

COST = Exercise(
    "07.cost",
    Text("The cost by hand", "手算代价"),
    {
        "q": ByHand(
            HAND_Q,
            [
                Slip("pairs_once", 2 * HAND_Q, PAIRS_ONCE),
                Slip("weights", [1 / 2, 1 / 10, 1 / 5], NOT_NORMALISED),
                Slip("not_squared", np.array([6, 3, 4]) / 26, MAP_NOT_SQUARED),
                Slip(
                    "order",
                    HAND_Q[[0, 2, 1]],
                    Text(
                        "The values are right, but the order asked for is 1–2, 1–3, 2–3.",
                        "数值是对的，但题目要求的顺序是 1–2、1–3、2–3。",
                    ),
                ),
            ],
        ),
        "cost": ByHand(
            HAND_COST,
            [
                Slip("pairs_once", HAND_COST / 2, PAIRS_ONCE),
                Slip("reversed", 2 * rel_entr(HAND_Q, HAND_P).sum(), REVERSED),
                Slip("bits", HAND_COST / np.log(2), BITS),
                Slip(
                    "base_ten",
                    HAND_COST / np.log(10),
                    Text(
                        "Your calculator's `log` is to base 10. Use `ln`.",
                        "计算器上的 `log` 以 10 为底，请用 `ln`。",
                    ),
                ),
                Slip("upside_down", -HAND_COST, INVERTED_RATIO),
            ],
        ),
        "worst": Choice(
            "C",
            {
                "A": Text(
                    "These two are drawn too close. Is that the dear kind of mistake?",
                    "这一对画得太近了。这是罚得重的那种错误吗？",
                ),
                "B": Text(
                    "Compare $p_{23}$ with $q_{23}$: how wrong is this pair?",
                    "比较一下 $p_{23}$ 和 $q_{23}$：这一对究竟错了多少？",
                ),
            },
        ),
    },
    points=2,
)

TSNE_COST = Exercise(
    "07.tsne_cost",
    Text("The cost in code", "编程计算代价"),
    {
        "tsne_cost": Code(
            lambda P, Z: kl_divergence(P, map_weights(Z)),
            probabilities_and_map,
            [
                Slip(
                    "diagonal_in_total",
                    lambda P, Z: kl_divergence(P, map_weights(Z) + np.eye(len(Z))),
                    Text(
                        "The total $S$ includes the diagonal, where each weight is 1. "
                        "Leave it out.",
                        "总和 $S$ 里混进了对角线，那里的权重都是 1，请去掉。",
                    ),
                ),
                Slip(
                    "log_of_zero",
                    lambda P, Z: np.nan,
                    Text(
                        r"NaN most likely comes from $0 \cdot \ln 0$ on the diagonal. "
                        r"Sum over $i \ne j$ only.",
                        r"NaN 多半来自对角线上的 $0 \cdot \ln 0$。请只对 $i \ne j$ 求和。",
                    ),
                ),
                Slip(
                    "not_squared",
                    lambda P, Z: kl_divergence(P, map_weights(Z, "euclidean")),
                    MAP_NOT_SQUARED,
                ),
                Slip(
                    "by_rows",
                    lambda P, Z: rel_entr(P, map_weights(Z) / map_weights(Z).sum(axis=1)).sum(),
                    Text(
                        "You normalised row by row. $Q$ has one total for the whole table.",
                        "你是逐行归一化的。$Q$ 的所有元素共用一个总和。",
                    ),
                ),
                Slip("weights", lambda P, Z: rel_entr(P, map_weights(Z)).sum(), NOT_NORMALISED),
                Slip(
                    "reversed",
                    lambda P, Z: kl_divergence(map_weights(Z) / map_weights(Z).sum(), P),
                    REVERSED,
                ),
                Slip("pairs_once", lambda P, Z: kl_divergence(P, map_weights(Z)) / 2, PAIRS_ONCE),
                Slip("bits", lambda P, Z: kl_divergence(P, map_weights(Z)) / np.log(2), BITS),
                Slip("upside_down", lambda P, Z: -kl_divergence(P, map_weights(Z)), INVERTED_RATIO),
            ],
        )
    },
)

GRADIENT = Exercise(
    "07.gradient",
    Text("Follow the gradient", "跟着梯度走"),
    {
        "gradient": ByHand(
            -3 / 20,
            [
                Slip(
                    "sign",
                    3 / 20,
                    Text(
                        "The sign is reversed. "
                        "Use $z_1 - z_j$, and give the gradient, not the step.",
                        "符号反了。要用 $z_1 - z_j$，而且题目问的是梯度，不是移动的方向。",
                    ),
                ),
                Slip(
                    "no_weights",
                    -3 / 2,
                    Text(
                        "Each term also has the factor $w_{1j}$, from the distance on the map.",
                        "每一项还要乘以 $w_{1j}$，它由图上的距离算出。",
                    ),
                ),
                Slip(
                    "no_four",
                    -3 / 80,
                    Text(
                        "The sum is right. The factor in front of it is missing.",
                        "求和是对的，但漏掉了前面的系数。",
                    ),
                ),
            ],
        ),
        "blank_1": Choice(
            "A",
            {
                "B": Text(
                    "That is the gradient of $w_{ij}$ itself. Take the logarithm first: "
                    "it cancels the exponential.",
                    "这是 $w_{ij}$ 本身的梯度。请先取对数，它会与指数抵消。",
                ),
                "C": Text(
                    "The weight falls as the distance grows. Keep the exponent's sign.",
                    "距离越大，权重越小。别丢了指数里的符号。",
                ),
            },
        ),
        "blank_2": Choice(
            "C",
            {
                "A": Text(
                    r"That is the pull alone. The term $\ln S$ depends on $z_i$ too.",
                    r"这只是引力。$\ln S$ 这一项也与 $z_i$ 有关。",
                ),
                "B": Text(
                    r"Redo the push. Now $\partial w_{ij}/\partial z_i$ holds $w_{ij}$ just once, "
                    "and dividing by $S$ uses it up.",
                    r"请重算斥力。现在 $\partial w_{ij}/\partial z_i$ 里只有一个 $w_{ij}$，"
                    "除以 $S$ 时就用掉了。",
                ),
            },
        ),
    },
    points=2,
)

READING = Exercise(
    "07.reading",
    Text("Read a map", "读图"),
    {
        "safest": Choice(
            "B",
            {
                "A": Text(
                    "Each cell has its own width, which evens out density. "
                    "U may just have more cells.",
                    "每个细胞有自己的带宽，疏密已被抹平。U 可能只是细胞更多。",
                ),
                "C": Text(
                    "Between islands, $p$ is close to 0 whatever the true gap. "
                    "Recall the three blobs.",
                    "不同的岛之间，无论真实间距多大，$p$ 都接近 0。想想那三个团。",
                ),
                "D": Text(
                    "Turning the map leaves its cost as it is, so no direction is special.",
                    "把图旋转一下，代价不变，所以没有哪个方向是特殊的。",
                ),
            },
        ),
        "split": Choice(
            "D",
            {
                "A": Text(
                    "k-means would also find the clumps that t-SNE made from one Gaussian cloud.",
                    "t-SNE 从一团高斯点云里造出的小团，k 均值同样找得到。",
                ),
                "B": Text(
                    "The same seed repeats the same calculation, accidents included.",
                    "同一个随机种子只是把同样的计算重复一遍，连其中的偶然也一样。",
                ),
                "C": Text(
                    "Each perplexity has its own $P$, so the two costs cannot be compared.",
                    "每个困惑度有自己的 $P$，两个代价没有可比性。",
                ),
            },
        ),
    },
)

UMAP_LINKS = Exercise(
    "07.umap_links",
    Text("UMAP's links by hand", "手算 UMAP 的边"),
    {
        "strengths": ByHand(
            [1, GOLDEN, GOLDEN**2],
            [
                Slip(
                    "add_to_one",
                    np.array([1, GOLDEN, GOLDEN**2]) / 2,
                    Text(
                        r"These are not probabilities. They add up to $\log_2 m$, not to 1.",
                        r"强度不是概率，它们的和是 $\log_2 m$，而不是 1。",
                    ),
                ),
                Slip(
                    "equal",
                    [1, 1 / 2, 1 / 2],
                    Text(
                        "The second and third are not equally far. "
                        r"Take $\rho_i$ off each distance, and compare the exponents.",
                        r"第二、第三个样本并不一样远。把各距离减去 $\rho_i$，再比较指数。",
                    ),
                ),
                Slip(
                    "halved",
                    [1, 1 / 2, 1 / 4],
                    Text(
                        "The example's $t$ does not carry over. "
                        r"Find it anew from the sum $\log_2 m$.",
                        r"例子里的 $t$ 不能照搬。请由总和 $\log_2 m$ 重新求解。",
                    ),
                ),
                Slip(
                    "m_is_three",
                    (np.sqrt(np.log2(3) - 0.75) - 0.5) ** np.arange(3),
                    Text(
                        "$m$ is `n_neighbors`, which counts the sample itself.",
                        "$m$ 就是 `n_neighbors`，样本自己也算在内。",
                    ),
                ),
            ],
        ),
        "merged": ByHand(
            0.72,
            [
                Slip(
                    "mean",
                    0.45,
                    Text(
                        "t-SNE averages the two directions. UMAP asks whether at least one holds.",
                        "取平均是 t-SNE 的做法。UMAP 问的是两个方向是否至少有一个成立。",
                    ),
                ),
                Slip(
                    "sum",
                    0.9,
                    Text(
                        "The case in which both directions hold has been counted twice.",
                        "两个方向都成立的情形被算了两次。",
                    ),
                ),
                Slip(
                    "product",
                    0.18,
                    Text(
                        "That is the chance of both directions. One is enough.",
                        "这是两个方向都成立的概率，其实有一个成立就够了。",
                    ),
                ),
            ],
        ),
        "tighter": Choice(
            "A",
            {
                "B": Text(
                    "The strengths come from the data's distances and $m$ alone.",
                    "边的强度只取决于数据中的距离和 $m$。",
                ),
                "C": Text("`n_neighbors` decides that.", "那是由 `n_neighbors` 决定的。"),
            },
        ),
    },
    points=2,
)

BOTTLENECK = Exercise(
    "07.bottleneck",
    Text("What a bottleneck can do", "瓶颈层能做到什么"),
    {
        "least_error": ByHand(
            5,
            [
                Slip(
                    "kept",
                    16,
                    Text(
                        "That is the variance that is kept. The error is what is lost.",
                        "这是保留下来的方差，误差是丢掉的那部分。",
                    ),
                ),
                Slip(
                    "per_feature",
                    5 / 4,
                    Text(
                        "$L$ adds up over the features, and averages only over the samples.",
                        "$L$ 对特征是求和，只对样本取平均。",
                    ),
                ),
                Slip(
                    "squared",
                    13,
                    Text(
                        "An eigenvalue is a variance, so it is a mean square already.",
                        "特征值就是方差，本身已经是平方的均值了。",
                    ),
                ),
            ],
        ),
        "wrong_step": Choice(
            "B",
            {
                "A": Text(
                    "That is just what a bottleneck of one means.",
                    "瓶颈层只有一个单元，说的正是这个意思。",
                ),
                "C": Text(
                    "That is true: it is chapter 2's theorem.", "这一步是对的，正是第 2 章的结论。"
                ),
                "D": Text(
                    "It would follow from the steps before it. Test those on the arc.",
                    "前几步若都成立，这一步也就成立。请用圆弧的例子检验前几步。",
                ),
            },
        ),
        "can_win": Choice(
            "A",
            {
                "B": Text(
                    "Whatever the encoder sends, where do all the points $Gz + b$ lie?",
                    "无论编码器给出什么，所有的点 $Gz + b$ 都落在哪里？",
                ),
                "C": Text(
                    "Think of points on a parabola. Could one of their coordinates serve as $z$?",
                    "想想抛物线上的点：能不能直接拿它们的一个坐标当作 $z$？",
                ),
            },
        ),
    },
    points=2,
)

EXERCISES = [PERPLEXITY, PERPLEXITY_AT, COST, TSNE_COST, GRADIENT, READING, UMAP_LINKS, BOTTLENECK]
