import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from course_lib.exercises.by_hand import ByHand
from course_lib.exercises.choice import Choice
from course_lib.exercises.code import Code
from course_lib.exercises.model import Exercise, Slip
from course_lib.language import Text
from course_lib.methods.numerics.distances import distances_between


def map_and_samples(rng: Generator) -> tuple[NDArray, NDArray]:
    return rng.uniform(-0.7, 0.7, (2, 3)).round(1), rng.uniform(1, 4, (5, 3)).round(1)


def map_samples_and_labels(rng: Generator) -> tuple[NDArray, NDArray, NDArray]:
    return *map_and_samples(rng), rng.permutation([0, 0, 0, 1, 1])


def queries_and_database(rng: Generator) -> tuple[NDArray, NDArray, NDArray, NDArray, int]:
    """Unrounded, so that no two distances tie."""
    queries, items = rng.uniform(0, 9, (4, 2)), rng.uniform(0, 9, (9, 2))
    return (
        queries,
        rng.integers(2, size=4),
        items,
        rng.permutation(9) % 2,
        rng.choice([3, 5]).item(),
    )


def weights(A: NDArray, X: NDArray, power: int = 2, sign: int = -1) -> NDArray:
    Z = X @ A.T
    return np.exp(sign * distances_between(Z, Z) ** power)


def without_self(matrix: NDArray) -> NDArray:
    return matrix * (1 - np.eye(len(matrix)))


def normalize_rows(matrix: NDArray) -> NDArray:
    return matrix / matrix.sum(axis=1, keepdims=True)


def probabilities(A: NDArray, X: NDArray) -> NDArray:
    return normalize_rows(without_self(weights(A, X)))


def correct_probabilities(P: NDArray, y: NDArray) -> NDArray:
    """pᵢ, the probability that sample i picks a neighbour of its own class."""
    return (P * (y[:, None] == y)).sum(axis=1)


def pair_weights(P: NDArray, y: NDArray, shape: tuple[int, int] = (-1, 1)) -> NDArray:
    """pᵢⱼ (pᵢ − sᵢⱼ). A slip passes another `shape`, which broadcasts pᵢ along the wrong axis."""
    return P * (correct_probabilities(P, y).reshape(shape) - (y[:, None] == y))


def gradient_from_weights(A: NDArray, X: NDArray, w: NDArray) -> NDArray:
    differences = X[:, None] - X
    return 2 * A @ np.einsum("ij,ija,ijb->ab", w, differences, differences)


def gradient(A: NDArray, X: NDArray, y: NDArray) -> NDArray:
    return gradient_from_weights(A, X, pair_weights(probabilities(A, X), y))


def is_relevant(Q: NDArray, y_Q: NDArray, Z: NDArray, y: NDArray) -> NDArray:
    """For each query, whether each item has its class, from the nearest item to the furthest."""
    return y[np.argsort(distances_between(Q, Z), axis=1)] == y_Q[:, None]


PICKS_ITSELF = Text(
    "A sample may not pick itself. Set its own weight to 0 before you add up the row.",
    "样本不能选自己。先把它自己的权重置为 0，再对这一行求和。",
)
NOT_SQUARED = Text(
    "The formula takes squared distances, and you used the distances themselves.",
    "公式里是距离的平方，你用的是距离本身。",
)
NOT_NORMALISED = Text(
    "These are the weights. Divide each by the sum of its row, to make them probabilities.",
    "这只是权重。每个权重还要除以所在行的和，才是概率。",
)
MEAN_FOR_SUM = Text(
    "You divided by $n$. Here $f$ is the sum of the $p_i$, not their mean.",
    "你除以了 $n$。这里的 $f$ 是各个 $p_i$ 之和，不是平均值。",
)

THREE_POINTS = Exercise(
    "09.three_points",
    Text("Soft neighbours by hand", "手算软近邻"),
    {
        "row": ByHand(
            [0, 2 / 3, 1 / 3],
            [
                Slip("itself", [32 / 35, 2 / 35, 1 / 35], PICKS_ITSELF),
                Slip("weights", [0, 1 / 16, 1 / 32], NOT_NORMALISED),
                Slip("not_squared", [0, 0.5408, 0.4592], NOT_SQUARED),
                Slip(
                    "further_wins",
                    [0, 1 / 3, 2 / 3],
                    Text(
                        "The nearer sample must be the likelier. Mind the minus in the exponent.",
                        "越近的样本概率应当越大。注意指数上的负号。",
                    ),
                ),
            ],
        ),
        "f": ByHand(
            7 / 9,
            [
                Slip("mean", 7 / 27, MEAN_FOR_SUM),
                Slip(
                    "symmetric",
                    4 / 3,
                    Text(
                        "$p_{21}$ is not $p_{12}$: row 2 has its own sum to divide by.",
                        "$p_{21}$ 不等于 $p_{12}$：第 2 行要除以它自己的行和。",
                    ),
                ),
                Slip(
                    "lonely_counts",
                    16 / 9,
                    Text(
                        "Sample 3 may not pick itself. Whom of its class can it pick?",
                        "样本 3 不能选自己。它还有同类可选吗？",
                    ),
                ),
            ],
        ),
        "limit": ByHand(
            1,
            [
                Slip(
                    "both_right",
                    2,
                    Text(
                        "In the limit each sample picks its nearest. Who is nearest to sample 2?",
                        "取极限后，每个样本只选最近的那一个。离样本 2 最近的是谁？",
                    ),
                ),
                Slip(
                    "weights_vanish",
                    0,
                    Text(
                        "The weights tend to 0, but each row of probabilities still adds up to 1. "
                        "Who gets it all?",
                        "权重趋于 0，但每行的概率之和仍是 1。这些概率最后都归了谁？",
                    ),
                ),
                Slip("mean", 1 / 3, MEAN_FOR_SUM),
            ],
        ),
    },
    points=2,
)

PROBABILITIES = Exercise(
    "09.probabilities",
    Text("The probabilities in code", "编程计算概率"),
    {
        "probabilities": Code(
            probabilities,
            map_and_samples,
            [
                Slip("itself", lambda A, X: normalize_rows(weights(A, X)), PICKS_ITSELF),
                Slip(
                    "zeroed_late",
                    lambda A, X: without_self(normalize_rows(weights(A, X))),
                    Text(
                        "Your rows add up to less than 1. Clear the diagonal before you divide.",
                        "各行之和小于 1。要先把对角线清零，再做除法。",
                    ),
                ),
                Slip("weights", lambda A, X: without_self(weights(A, X)), NOT_NORMALISED),
                Slip(
                    "columns",
                    lambda A, X: probabilities(A, X).T,
                    Text(
                        "Your columns add up to 1, and the rows should. "
                        "Divide by `sum(axis=1, keepdims=True)`.",
                        "现在是各列之和为 1，应当是各行。请除以 `sum(axis=1, keepdims=True)`。",
                    ),
                ),
                Slip(
                    "not_squared",
                    lambda A, X: normalize_rows(without_self(weights(A, X, power=1))),
                    NOT_SQUARED,
                ),
                Slip(
                    "no_minus",
                    lambda A, X: normalize_rows(without_self(weights(A, X, sign=1))),
                    Text(
                        "Your samples prefer the furthest. The exponent needs its minus.",
                        "现在越远的样本概率越大，指数上漏了负号。",
                    ),
                ),
                Slip(
                    "no_map",
                    lambda A, X: probabilities(np.eye(A.shape[1]), X),
                    Text(
                        "`A` was not used. Measure the distances between the mapped samples.",
                        "没有用到 `A`。距离要在变换之后的样本之间计算。",
                    ),
                ),
            ],
        )
    },
)

OBJECTIVE = Exercise(
    "09.objective",
    Text("The objective in code", "编程计算目标函数"),
    {
        "objective": Code(
            lambda A, X, y: correct_probabilities(probabilities(A, X), y).sum(),
            map_samples_and_labels,
            [
                Slip(
                    "mean",
                    lambda A, X, y: correct_probabilities(probabilities(A, X), y).mean(),
                    MEAN_FOR_SUM,
                ),
                Slip(
                    "itself",
                    lambda A, X, y: correct_probabilities(normalize_rows(weights(A, X)), y).sum(),
                    PICKS_ITSELF,
                ),
                Slip(
                    "all_classes",
                    lambda A, X, y: probabilities(A, X).sum(),
                    Text(
                        "All of $P$ adds up to $n$, whatever $A$ is. "
                        "Count only pairs of one class.",
                        "不论 $A$ 是什么，$P$ 的全部元素之和都是 $n$。只应累加同类的样本对。",
                    ),
                ),
                Slip(
                    "book_form",
                    lambda A, X, y: 1 - correct_probabilities(probabilities(A, X), y).sum(),
                    Text(
                        "This is the book's $1 - f$, to be minimised. Return $f$ itself.",
                        "这是西瓜书里用来最小化的 $1 - f$。请返回 $f$ 本身。",
                    ),
                ),
            ],
        )
    },
)

WRONG_STEP = Exercise(
    "09.wrong_step",
    Text("Find the wrong step", "找出错误的一步"),
    {
        "wrong_step": Choice(
            "B",
            {
                "A": Text(
                    r"This is the chain rule on $e^{-a^2\delta^2}$, and it is right.",
                    r"这是对 $e^{-a^2\delta^2}$ 用链式法则，没有错。",
                ),
                "C": Text(
                    "This follows from the line before. The mistake is earlier.",
                    "这一步确实能由上一步推出，错误在前面。",
                ),
                "D": Text(
                    "The conclusion is false, but it follows from the line before. Look earlier.",
                    "结论是错的，但它确实能由上一步推出。请往前找。",
                ),
            },
        ),
        "factor": ByHand(
            0.64,
            [
                Slip(
                    "times_a",
                    0.64 * np.sqrt(np.log(2)),
                    Text(
                        "This is the derivative itself. Give only the factor in front of $a$.",
                        "这是导数本身。题目只要 $a$ 前面的系数。",
                    ),
                ),
                Slip(
                    "fixed_total",
                    -1.6,
                    Text(
                        "This is the faulty formula of step C. "
                        "Use the rule for $p_{ij}$ in the text.",
                        "这是用 C 步的错误公式算的。请用正文里 $p_{ij}$ 的求导公式。",
                    ),
                ),
                Slip(
                    "sign",
                    -0.64,
                    Text(
                        "Check the sign. Stretching sharpens the pick: "
                        "does the nearer one gain or lose?",
                        "请检查符号。拉伸使选择更集中：较近的那个点，概率是升还是降？",
                    ),
                ),
                Slip(
                    "no_two",
                    0.32,
                    Text(
                        r"A factor is missing: the derivative of $a^2\delta^2$ is $2a\delta^2$.",
                        r"漏了一个系数：$a^2\delta^2$ 的导数是 $2a\delta^2$。",
                    ),
                ),
            ],
        ),
    },
)

GRADIENT = Exercise(
    "09.gradient",
    Text("The gradient in code", "编程计算梯度"),
    {
        "gradient": Code(
            gradient,
            map_samples_and_labels,
            [
                Slip(
                    "downhill",
                    lambda A, X, y: -gradient(A, X, y),
                    Text(
                        "This points downhill. "
                        "A classmate, with $s_{ij} = 1$, has a negative $w_{ij}$.",
                        "方向反了。同类样本对（$s_{ij} = 1$）的 $w_{ij}$ 应当是负的。",
                    ),
                ),
                Slip(
                    "no_two",
                    lambda A, X, y: gradient(A, X, y) / 2,
                    Text(
                        "The factor 2, from differentiating a square, is missing.",
                        "漏掉了对平方求导得到的系数 2。",
                    ),
                ),
                Slip("mean", lambda A, X, y: gradient(A, X, y) / len(X), MEAN_FOR_SUM),
                Slip(
                    "p_j",
                    lambda A, X, y: gradient_from_weights(
                        A, X, pair_weights(probabilities(A, X), y, shape=(1, -1))
                    ),
                    Text(
                        "You used $p_j$ for $p_i$: numpy spreads a flat array along the rows. "
                        "Keep it as a column, with `keepdims=True`.",
                        "你把 $p_i$ 用成了 $p_j$：numpy 会把一维数组当作一行来广播。"
                        "请用 `keepdims=True` 把它保持为一列。",
                    ),
                ),
                Slip(
                    "pull_only",
                    lambda A, X, y: gradient_from_weights(
                        A, X, -probabilities(A, X) * (y[:, None] == y)
                    ),
                    Text(
                        "The term with $p_i$ is missing. It comes from the denominator, "
                        "and runs over all pairs.",
                        "漏掉了含 $p_i$ 的那一项。它来自分母，要对所有样本对求和。",
                    ),
                ),
                Slip(
                    "no_map",
                    lambda A, X, y: gradient_from_weights(
                        np.eye(X.shape[1]), X, pair_weights(probabilities(A, X), y)
                    ),
                    Text(
                        r"This is $d \times d$. "
                        "Multiply by $A$ on the left, to get the shape of $A$.",
                        r"结果是 $d \times d$ 的。还要左乘 $A$，形状才与 $A$ 相同。",
                    ),
                ),
            ],
        )
    },
    points=2,
)

THREE_RUNS = Exercise(
    "09.three_runs",
    Text("Read three runs", "读懂三次训练"),
    {
        "keep": Choice(
            "C",
            {
                "A": Text(
                    "Compare its cross-validated accuracy with the baseline's.",
                    "把它的交叉验证准确率与基线比一比。",
                ),
                "B": Text(
                    "$f/n$ is measured on the samples that $A$ was fitted to. "
                    "Which column speaks of new ones?",
                    "$f/n$ 是在训练 $A$ 所用的样本上算的。哪一列反映的才是新样本？",
                ),
            },
        ),
        "trouble_with_b": Choice(
            "A",
            {
                "B": Text(
                    "A run that is stuck has a low $f/n$. This one can hardly climb higher.",
                    "卡住的训练，$f/n$ 会偏低；而这一次已经高得不能再高了。",
                ),
                "C": Text(
                    "Run C has the same $k$, and does well. What differs between the two?",
                    "C 的 $k$ 与它相同，效果却很好。两者的区别在哪里？",
                ),
            },
        ),
        "cure_for_a": Choice(
            "B",
            {
                "A": Text(
                    "It stopped by itself, on a summit. More steps allowed would not be used.",
                    "它已经到了一个峰顶，是自己停下的；放宽步数上限也用不上。",
                ),
                "C": Text(
                    "Stopping early helps when $f/n$ is far above the validation score. "
                    "Is it here?",
                    "早停针对的是 $f/n$ 远高于验证得分的情形。这里是这样吗？",
                ),
            },
        ),
    },
)

PULL_AND_PUSH = Exercise(
    "09.pull_and_push",
    Text("Pull and push by hand", "手算拉力与推力"),
    {
        "impostors": ByHand(
            2,
            [
                Slip(
                    "no_margin",
                    1,
                    Text(
                        "Apply $A$ first. And a sample may be further than the target, "
                        "and still inside the margin.",
                        "先做变换 $A$。另外，比目标近邻远的样本，也可能仍在间隔之内。",
                    ),
                ),
                Slip(
                    "everyone",
                    3,
                    Text(
                        "Only those with $d_{il}^2 < d_{ij}^2 + 1$ count.",
                        "只有满足 $d_{il}^2 < d_{ij}^2 + 1$ 的才算。",
                    ),
                ),
            ],
        ),
        "loss": ByHand(
            4.31,
            [
                Slip(
                    "no_margin",
                    4,
                    Text("The margin of 1 is missing from the push.", "推力项里漏掉了间隔 1。"),
                ),
                Slip(
                    "nearer_only",
                    4.25,
                    Text(
                        "A hinge is missing. A sample beyond the target can be inside the margin.",
                        "少算了一个合页损失：比目标近邻远的样本，也可能仍在间隔之内。",
                    ),
                ),
                Slip(
                    "unweighted",
                    7.24,
                    Text(
                        r"Weigh the pull by $1 - \mu$ and the push by $\mu$ before you add them.",
                        r"相加之前，拉力项要乘 $1 - \mu$，推力项要乘 $\mu$。",
                    ),
                ),
                Slip(
                    "no_hinge",
                    2.56,
                    Text(
                        "A sample beyond the margin costs 0. It earns no negative cost.",
                        "间隔之外的样本代价为 0，不会是负数。",
                    ),
                ),
                Slip(
                    "swapped",
                    2.93,
                    Text(
                        r"The weights are swapped: $\mu$ goes with the push.",
                        r"两个权重用反了：$\mu$ 乘的是推力项。",
                    ),
                ),
                Slip(
                    "no_map",
                    1.89,
                    Text(
                        "These are Euclidean distances. Apply $A$ first.",
                        "你用的是欧氏距离。请先做变换 $A$。",
                    ),
                ),
                Slip(
                    "a_for_m",
                    2.53,
                    Text(
                        r"You used $A$ as $M$. The stretch is squared too: $M = A^\top A$.",
                        r"你把 $A$ 当成了 $M$。伸缩倍数也要平方：$M = A^\top A$。",
                    ),
                ),
            ],
        ),
    },
)

CONSTRAINTS = Exercise(
    "09.constraints",
    Text("Constraints by hand", "手算成对约束"),
    {
        "squared": ByHand(
            [1 / 2, 0],
            [
                Slip(
                    "other_feature",
                    [0, 1],
                    Text(
                        "This meets the constraint, but is it the cheaper way? Work out the cost "
                        "of meeting it with feature 1 alone.",
                        "这样能满足约束，但代价是最小的吗？算一算只用特征 1 来满足约束的代价。",
                    ),
                ),
                Slip(
                    "m_for_a",
                    [1 / 4, 0],
                    Text(
                        "This is the diagonal of $M$. The question asks for that of $A$.",
                        "这是 $M$ 的对角元，题目问的是 $A$ 的。",
                    ),
                ),
                Slip(
                    "too_large",
                    [1, 0],
                    Text(
                        "The right feature. But a smaller stretch already meets the constraint.",
                        "特征选对了，但更小的伸缩就足以满足约束。",
                    ),
                ),
            ],
        ),
        "unsquared": ByHand(
            [8 / 25, 9 / 25],
            [
                Slip(
                    "unit_pairs",
                    [4 / 13, 9 / 13],
                    Text(
                        "The first cannot-link pair is at distance $2a_1$, not $a_1$.",
                        "第一个勿连对的距离是 $2a_1$，不是 $a_1$。",
                    ),
                ),
                Slip(
                    "one_feature",
                    [1 / 2, 0],
                    Text(
                        "Without the squares, sharing the work is cheaper. "
                        "Use a Lagrange multiplier.",
                        "约束里没有平方时，两个特征分担的代价更小。请用拉格朗日乘子。",
                    ),
                ),
                Slip(
                    "cost_not_squared",
                    [4 / 11, 3 / 11],
                    Text(
                        "The must-link distance is still squared, and so are the entries of its "
                        "difference.",
                        "必连对的距离仍然要平方，差向量的各个分量也要跟着平方。",
                    ),
                ),
            ],
        ),
    },
    points=2,
)

PRECISION = Exercise(
    "09.precision",
    Text("Score a search", "给检索打分"),
    {
        "precision": Code(
            lambda Q, y_Q, Z, y, m: is_relevant(Q, y_Q, Z, y)[:, :m].mean(),
            queries_and_database,
            [
                Slip(
                    "skips_nearest",
                    lambda Q, y_Q, Z, y, m: is_relevant(Q, y_Q, Z, y)[:, 1 : m + 1].mean(),
                    Text(
                        "You skipped the nearest item. The queries are not in the catalogue, "
                        "so none can find itself.",
                        "你跳过了最近的一项。查询不在图库里，不会检索到它自己。",
                    ),
                ),
                Slip(
                    "furthest",
                    lambda Q, y_Q, Z, y, m: is_relevant(Q, y_Q, Z, y)[:, -m:].mean(),
                    Text(
                        "These are the furthest items. `np.argsort` puts the smallest first.",
                        "你取的是最远的几项。`np.argsort` 是从小到大排的。",
                    ),
                ),
                Slip(
                    "count",
                    lambda Q, y_Q, Z, y, m: is_relevant(Q, y_Q, Z, y)[:, :m].mean() * m,
                    Text(
                        "This is the number of hits for a query. "
                        "Make it a share of the `m` results.",
                        "这是每个查询的命中个数，还要换算成占 `m` 个结果的比例。",
                    ),
                ),
                Slip(
                    "vote",
                    lambda Q, y_Q, Z, y, m: (
                        is_relevant(Q, y_Q, Z, y)[:, :m].mean(axis=1) > 0.5
                    ).mean(),
                    Text(
                        "This is the accuracy of a vote. "
                        "In a search, every result counts by itself.",
                        "这是投票的准确率。检索时每个结果都单独计分，不投票。",
                    ),
                ),
            ],
        )
    },
)

RARE_CLASS = Exercise(
    "09.rare_class",
    Text("A rare class", "稀有类别"),
    {
        "balanced": ByHand(
            (1093 / 1150 + 15 / 50) / 2,
            [
                Slip(
                    "accuracy",
                    1108 / 1200,
                    Text(
                        "This is the plain accuracy. "
                        "Find each class's recall, then average the two.",
                        "这是普通的准确率。请先分别求两类的召回率，再取平均。",
                    ),
                ),
                Slip(
                    "one_recall",
                    0.3,
                    Text(
                        "This is the recall of the faulty parts alone. "
                        "The sound ones have one too.",
                        "这只是次品的召回率，合格品也有它的召回率。",
                    ),
                ),
                Slip(
                    "alarms_as_recall",
                    (57 / 1150 + 15 / 50) / 2,
                    Text(
                        "A sound part is recognised when it is *not* flagged.",
                        "合格品**没有**被判为次品，才算认对。",
                    ),
                ),
                Slip(
                    "alarms_ignored",
                    0.65,
                    Text(
                        "Not every sound part was recognised: some set off the alarm.",
                        "合格品并没有全部认对，其中一些被误报了。",
                    ),
                ),
            ],
        ),
        "where": Choice(
            "C",
            {
                "A": Text(
                    "Copies of one part would land on both sides of the split, "
                    "and a test part would find its twin at distance 0.",
                    "同一个零件的副本会同时落入训练集和测试集，"
                    "测试样本会在距离 0 处找到自己的副本。",
                ),
                "B": Text(
                    "A copy is at distance 0 under every $A$, so a faulty part could always pick "
                    "its twin. Recall the *Cheat* button.",
                    "不论 $A$ 是什么，副本的距离都是 0，次品总可以选中自己的副本。想想“作弊”按钮。",
                ),
            },
        ),
    },
)

EXERCISES = [
    THREE_POINTS,
    PROBABILITIES,
    OBJECTIVE,
    WRONG_STEP,
    GRADIENT,
    THREE_RUNS,
    PULL_AND_PUSH,
    CONSTRAINTS,
    PRECISION,
    RARE_CLASS,
]
