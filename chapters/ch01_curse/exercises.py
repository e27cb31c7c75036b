import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from course_lib.exercises.by_hand import ByHand
from course_lib.exercises.choice import Choice
from course_lib.exercises.code import Code
from course_lib.exercises.model import Exercise, Slip
from course_lib.language import Text


def neighbor_labels(
    X: NDArray, y: NDArray, queries: NDArray, k: int, metric: str = "euclidean"
) -> NDArray:
    return y[cdist(queries, X, metric).argsort()[:, :k]]


def count_votes(labels: NDArray) -> NDArray:
    """For each row of labels, the votes for classes 0, 1 and 2."""
    return (labels[:, :, None] == np.arange(3)).sum(axis=1)


def vote(X: NDArray, y: NDArray, queries: NDArray, k: int) -> NDArray:
    return count_votes(neighbor_labels(X, y, queries, k)).argmax(axis=1)


def random_knn_case(rng: Generator) -> tuple[NDArray, NDArray, NDArray, int]:
    """Samples, labels, queries and k, with no tie in any distance or vote."""
    while True:
        X, queries = np.split(rng.uniform(0, 9, (17, 2)).round(1), [12])
        y, k = rng.permutation(12) % 3, int(rng.choice([3, 5]))
        votes = np.sort(count_votes(neighbor_labels(X, y, queries, k)))
        gaps = np.diff(np.sort(cdist(queries, X)))
        if (votes[:, -1] > votes[:, -2]).all() and gaps.min() > 1e-6:
            return X, y, queries, k


def sorted_distances(X: NDArray, metric: str = "euclidean") -> NDArray:
    """Each sample's distances to the others, from the nearest to the farthest."""
    return np.sort(cdist(X, X, metric))[:, 1:]


def near_far_ratios(X: NDArray, metric: str = "euclidean") -> NDArray:
    distances = sorted_distances(X, metric)
    return distances[:, 0] / distances[:, -1]


MANHATTAN = Text(
    "You added up absolute differences. "
    "The Euclidean distance squares them, adds, and takes the root.",
    "你加的是各坐标之差的绝对值。欧氏距离要先平方，再求和，最后开方。",
)
AVERAGED_LABELS = Text(
    "You averaged the labels, or took their median. Classes are names: "
    "a 0 and a 2 do not make a 1. Count the votes.",
    "你对标签取了平均值或中位数。类别只是名字，一个 0 和一个 2 合不成 1。请数票数。",
)
REGIONS_UNWEIGHTED = Text(
    "The two regions do not get equally many queries. Weight each by its share.",
    "落在两个区域的待测样本并不一样多，要按各自的比例加权。",
)
CHANCE_OF_BEING_RIGHT = Text(
    "This is the chance of being right. The question asks for the error.",
    "这是判对的概率，题目问的是错误率。",
)

FIVE_SAMPLES = Exercise(
    "01.five_samples",
    Text("kNN by hand", "手算 kNN"),
    {
        "distances": ByHand(
            [5, 2, 6, 4, 10],
            [
                Slip(
                    "squared",
                    [25, 4, 36, 16, 100],
                    Text(
                        "These are squared distances. Take the roots.",
                        "这些是距离的平方，还要开方。",
                    ),
                ),
                Slip("manhattan", [7, 2, 6, 4, 14], MANHATTAN),
                Slip(
                    "sorted",
                    [2, 4, 5, 6, 10],
                    Text(
                        "The values are right. List them in the order of the table.",
                        "数值都对，请按表中的顺序排列。",
                    ),
                ),
            ],
        ),
        "vote": Choice(
            "B",
            {
                "A": Text(
                    "Only the three nearest vote, and each has one vote, however near it is.",
                    "只有最近的三个样本投票，而且不论远近，每个一票。",
                )
            },
        ),
        "weighted_vote": Choice(
            "A",
            {
                "B": Text(
                    "Add up 1/distance within each class. "
                    "One near sample can outweigh two far ones.",
                    "请把每一类的“1/距离”分别加起来。一个近的样本可能胜过两个远的。",
                )
            },
        ),
        "mean": ByHand(
            25,
            [
                Slip(
                    "all_five",
                    37,
                    Text(
                        "You averaged all five. Use only the three nearest.",
                        "你对五个样本都取了平均。只用最近的三个。",
                    ),
                ),
                Slip(
                    "manhattan",
                    30,
                    Text(
                        "Check which sample is third nearest by Euclidean distance.",
                        "请核对按欧氏距离排第三的是哪个样本。",
                    ),
                ),
            ],
        ),
        "weighted_mean": ByHand(
            20,
            [
                Slip(
                    "not_divided",
                    19,
                    Text(
                        "Divide by the sum of the weights, which is not 1.",
                        "还要除以权重之和，它并不等于 1。",
                    ),
                ),
                Slip(
                    "divided_by_k",
                    19 / 3,
                    Text(
                        "Divide by the sum of the weights, not by $k$.",
                        "应当除以权重之和，而不是除以 $k$。",
                    ),
                ),
                Slip(
                    "far_counts_more",
                    325 / 11,
                    Text(
                        "You weighted by the distance, so far samples count most. Use 1/distance.",
                        "你用距离本身作权重，越远反而越重要。权重应是“1/距离”。",
                    ),
                ),
            ],
        ),
    },
)

KNN_PREDICT = Exercise(
    "01.knn_predict",
    Text("kNN in code", "编程实现 kNN"),
    {
        "knn_predict": Code(
            vote,
            random_knn_case,
            [
                Slip(
                    "farthest",
                    lambda X, y, queries, k: count_votes(
                        neighbor_labels(X, y, queries, len(X))[:, -k:]
                    ).argmax(axis=1),
                    Text(
                        "You asked the $k$ farthest samples. `np.argsort` puts the smallest first.",
                        "你找的是最远的 $k$ 个样本。`np.argsort` 把最小的排在最前面。",
                    ),
                ),
                Slip(
                    "only_nearest",
                    lambda X, y, queries, k: vote(X, y, queries, 1),
                    Text(
                        "Only the nearest sample is voting. Use `k`.",
                        "只有最近的一个样本在投票，参数 `k` 没有用上。",
                    ),
                ),
                Slip(
                    "skips_nearest",
                    lambda X, y, queries, k: count_votes(
                        neighbor_labels(X, y, queries, k + 1)[:, 1:]
                    ).argmax(axis=1),
                    Text(
                        "You skipped the nearest sample. "
                        "A query is not in `X`, so there is nothing to skip.",
                        "你跳过了最近的样本。待测样本并不在 `X` 里，不需要跳过。",
                    ),
                ),
                Slip(
                    "manhattan",
                    lambda X, y, queries, k: count_votes(
                        neighbor_labels(X, y, queries, k, "cityblock")
                    ).argmax(axis=1),
                    MANHATTAN,
                ),
                Slip(
                    "mean",
                    lambda X, y, queries, k: neighbor_labels(X, y, queries, k).mean(axis=1),
                    AVERAGED_LABELS,
                ),
                Slip(
                    "rounded_mean",
                    lambda X, y, queries, k: neighbor_labels(X, y, queries, k).mean(axis=1).round(),
                    AVERAGED_LABELS,
                ),
                Slip(
                    "positions",
                    lambda X, y, queries, k: cdist(queries, X).argsort()[:, :k].min(axis=1),
                    Text(
                        "You counted the neighbours' row numbers. Look up their classes in `y`.",
                        "你统计的是近邻的行号。请先用行号到 `y` 里查出它们的类别。",
                    ),
                ),
                Slip(
                    "count",
                    lambda X, y, queries, k: count_votes(neighbor_labels(X, y, queries, k)).max(
                        axis=1
                    ),
                    Text(
                        "This is how many votes the winner has. "
                        "Return which class it is, with `argmax`.",
                        "这是获胜者的票数。要返回的是它的类别，请用 `argmax`。",
                    ),
                ),
            ],
        )
    },
)

PROOF = Exercise(
    "01.proof",
    Text("The steps of the proof", "证明的每一步"),
    {
        "product": Choice(
            "C",
            {
                "A": Text(
                    "Nearness makes the two probabilities alike. "
                    "It does not let you multiply them.",
                    "离得近只能说明两个概率差不多，并不是它们可以相乘的理由。",
                ),
                "B": Text(
                    "The proof holds for classes of any sizes. "
                    "When is the probability of two events a product?",
                    "不论各类样本是多是少，证明都成立。想一想："
                    "两个事件同时发生的概率何时等于概率之积？",
                ),
            },
        ),
        "replace": Choice(
            "A",
            {
                "B": Text(
                    "If they always had the same label, 1-NN would never err. "
                    "It is the probabilities that are alike.",
                    "假如两者的标签总是相同，1-NN 就永远不会错了。相近的是概率，不是标签。",
                ),
                "C": Text(
                    "Two random samples can lie far apart, with very different probabilities. "
                    "What is special about $z$?",
                    "随机抽到的两个样本可以相距很远，概率也大不相同。$z$ 有什么特别之处？",
                ),
            },
        ),
        "wrong_step": Choice(
            "C",
            {
                "A": Text(
                    r"This step is sound: no $P(c \mid x)$ exceeds $p^*$, so one factor of each "
                    "square may be raised to it.",
                    r"这一步没有错：每个 $P(c \mid x)$ 都不超过 $p^*$，"
                    "可以把平方中的一个因子放大为 $p^*$。",
                ),
                "B": Text(
                    "This step is sound: the probabilities of all the classes add up to 1.",
                    "这一步没有错：各类的概率之和为 1。",
                ),
                "D": Text(
                    "The conclusion is false, but it does follow from the line before. "
                    "Look earlier.",
                    "结论是错的，但它确实能由上一行推出。请往前找。",
                ),
            },
        ),
    },
)

ERRORS = Exercise(
    "01.errors",
    Text("Error rates by hand", "手算错误率"),
    {
        "bayes": ByHand(0.2, [Slip("right", 0.8, CHANCE_OF_BEING_RIGHT)]),
        "one_nn": ByHand(
            0.335,
            [
                Slip("right", 0.665, CHANCE_OF_BEING_RIGHT),
                Slip(
                    "two_classes",
                    0.32,
                    Text(
                        "$2e(1 - e)$ is for two classes. "
                        "Here the two rare classes can also be mistaken for each other.",
                        "$2e(1 - e)$ 只适用于两类。这里两个少见的类别之间也会互相认错。",
                    ),
                ),
                Slip(
                    "largest_only",
                    0.36,
                    Text(
                        "You kept only the largest square, which gives a bound. "
                        "The error uses every class.",
                        "你只保留了最大的平方项，得到的是上界。错误率本身要用到所有类别。",
                    ),
                ),
                Slip(
                    "twice",
                    0.4,
                    Text(
                        "Twice the Bayes error is only a bound. "
                        "Work out the chance that two labels differ.",
                        "贝叶斯错误率的两倍只是上界。请算出两个标签不相同的概率。",
                    ),
                ),
            ],
        ),
        "overall_bayes": ByHand(
            0.175,
            [
                Slip("unweighted", 0.25, REGIONS_UNWEIGHTED),
                Slip(
                    "always_class_1",
                    0.225,
                    Text(
                        "The Bayes classifier chooses afresh in each region. "
                        "Which class is likelier in the second?",
                        "贝叶斯最优分类器在每个区域分别作选择。第二个区域里哪一类更可能？",
                    ),
                ),
                Slip("right", 0.825, CHANCE_OF_BEING_RIGHT),
            ],
        ),
        "overall_one_nn": ByHand(
            0.255,
            [
                Slip("unweighted", 0.33, REGIONS_UNWEIGHTED),
                Slip(
                    "averaged_first",
                    2 * 0.175 * 0.825,
                    Text(
                        "$2R^*(1 - R^*)$ is only a bound. "
                        "Find the error in each region first, and then average.",
                        "$2R^*(1 - R^*)$ 只是上界。请先算每个区域的错误率，再取平均。",
                    ),
                ),
                Slip(
                    "one_way",
                    0.1275,
                    Text(
                        "The labels can differ in two ways: "
                        "the query is 1 and the neighbour 0, or the reverse.",
                        "两个标签不同有两种情形：待测样本是 1 而近邻是 0，或者反过来。",
                    ),
                ),
                Slip(
                    "twice",
                    0.35,
                    Text(
                        "Twice the Bayes error is only a bound. Find the error in each region.",
                        "贝叶斯错误率的两倍只是上界。请分别算出每个区域的错误率。",
                    ),
                ),
            ],
        ),
    },
)

EMPTY_SPACE = Exercise(
    "01.empty_space",
    Text("Empty space", "空旷的空间"),
    {
        "cells": ByHand(
            20**6,
            [
                Slip(
                    "product",
                    120,
                    Text(
                        "Each new feature multiplies the number of cells. It does not add to it.",
                        "每增加一个特征，格子数是成倍增加，而不是加上一个数。",
                    ),
                ),
                Slip(
                    "swapped",
                    6**20,
                    Text(
                        "Base and exponent are swapped. Try a square with 20 parts a side first.",
                        "底数和指数写反了。可以先想想每边 20 等分的正方形。",
                    ),
                ),
            ],
        ),
        "side": ByHand(
            0.001 ** (1 / 6),
            [
                Slip(
                    "volume",
                    0.001,
                    Text(
                        "This is the small cube's volume. What is its side, in six dimensions?",
                        "这是小立方体的体积。在六维空间里，它的边长是多少？",
                    ),
                ),
                Slip(
                    "one_neighbor",
                    0.0001 ** (1 / 6),
                    Text(
                        "This cube holds one sample on average. It should hold ten.",
                        "这个立方体平均只含一个样本，题目要的是十个。",
                    ),
                ),
                Slip(
                    "cube_root",
                    0.1,
                    Text(
                        "A cube root suits three dimensions. Here there are six.",
                        "开三次方只适用于三维，这里是六维。",
                    ),
                ),
            ],
        ),
        "shell": ByHand(
            1 - 0.98**50,
            [
                Slip(
                    "core",
                    0.98**50,
                    Text(
                        "This is the core's share. The shell is the rest.",
                        "这是内核所占的比例，剩下的才是球壳。",
                    ),
                ),
                Slip(
                    "percent",
                    100 * (1 - 0.98**50),
                    Text(
                        "Give a share between 0 and 1, not a percentage.",
                        "请给出 0 到 1 之间的比例，不要写成百分数。",
                    ),
                ),
                Slip(
                    "thickness_to_the_d",
                    1,
                    Text(
                        r"Raise the core's radius $1 - \varepsilon$ to the power $d$; "
                        r"$\varepsilon$ itself is not the radius of either ball.",
                        r"要取 $d$ 次方的是内核的半径 $1 - \varepsilon$；"
                        r"$\varepsilon$ 本身不是哪个球的半径。",
                    ),
                ),
            ],
        ),
        "dimension": ByHand(
            90,
            [
                Slip(
                    "rounded_down",
                    89,
                    Text(
                        "With this $d$ the shell still falls just short. Round the other way.",
                        "取这个 $d$ 时，球壳的比例还差一点点。请向另一个方向取整。",
                    ),
                ),
                Slip(
                    "not_whole",
                    89.78,
                    Text(
                        "A dimension is a whole number. Which is the first that is enough?",
                        "维数是整数。第一个满足要求的整数是多少？",
                    ),
                ),
            ],
        ),
    },
)

CONCENTRATION = Exercise(
    "01.coin_flips",
    Text("Concentration by hand", "手算距离集中"),
    {
        "mean": ByHand(
            200,
            [
                Slip(
                    "one_term",
                    0.5,
                    Text(
                        "This is the mean of one term. There are 400.",
                        "这是一项的均值，一共有 400 项。",
                    ),
                ),
                Slip(
                    "one_way",
                    100,
                    Text(
                        "Two answers can differ in two ways, (0, 1) and (1, 0).",
                        "两个答案不同有两种情形：(0, 1) 和 (1, 0)。",
                    ),
                ),
                Slip(
                    "of_distance",
                    200**0.5,
                    Text(
                        "This is about the mean of the distance itself. $S$ is its square.",
                        "这大约是距离本身的均值，而 $S$ 是距离的平方。",
                    ),
                ),
                Slip(
                    "uniform",
                    400 / 6,
                    Text(
                        "1/6 was for features spread evenly from 0 to 1. "
                        "Here a term is either 0 or 1.",
                        "1/6 是特征在 0 到 1 之间均匀分布时的结果。这里每一项非 0 即 1。",
                    ),
                ),
            ],
        ),
        "deviation": ByHand(
            10,
            [
                Slip(
                    "variance",
                    100,
                    Text("This is the variance. Take its root.", "这是方差，还要开方。"),
                ),
                Slip(
                    "added_deviations",
                    200,
                    Text(
                        "You added the standard deviations of the terms. "
                        "It is their variances that add.",
                        "你把各项的标准差加了起来。可以相加的是方差。",
                    ),
                ),
                Slip(
                    "second_moment",
                    200**0.5,
                    Text(
                        "The variance of a term is the mean of its square minus the square of its "
                        "mean. You left out the second part.",
                        "一项的方差是“平方的均值减去均值的平方”，你漏掉了后一半。",
                    ),
                ),
            ],
        ),
        "questions": ByHand(
            10_000,
            [
                Slip(
                    "no_root",
                    2000,
                    Text(
                        r"The relative spread falls as $1/\sqrt d$, not as $1/d$.",
                        r"相对标准差按 $1/\sqrt d$ 下降，而不是按 $1/d$。",
                    ),
                ),
                Slip("not_squared", 100, Text(r"This is $\sqrt d$.", r"这是 $\sqrt d$。")),
                Slip(
                    "of_distance",
                    2500,
                    Text(
                        "This is for the distance itself. The question is about its square, $S$.",
                        "这是对距离本身算的结果，题目问的是距离的平方 $S$。",
                    ),
                ),
            ],
        ),
    },
)

NEAR_OVER_FAR = Exercise(
    "01.near_over_far",
    Text("Nearest over farthest", "最近与最远之比"),
    {
        "near_over_far": Code(
            lambda X: near_far_ratios(X).mean(),
            lambda rng: (rng.uniform(1, 9, (5, 3)).round(1),),
            [
                Slip(
                    "itself",
                    lambda X: 0,
                    Text(
                        "The diagonal is in the way. Left at 0, it is every sample's nearest; "
                        "set to infinity, it is every sample's farthest.",
                        "问题出在对角线上：保留 0，每个样本最近的就是自己；改成无穷大，"
                        "最远的又成了自己。",
                    ),
                ),
                Slip(
                    "whole_table",
                    lambda X: sorted_distances(X).min() / sorted_distances(X).max(),
                    Text(
                        "You took the extremes of the whole table. "
                        "Take them row by row, with `axis=1`.",
                        "你取的是整张表的最小值和最大值。请用 `axis=1` 逐行来取。",
                    ),
                ),
                Slip(
                    "ratio_of_means",
                    lambda X: sorted_distances(X)[:, 0].mean() / sorted_distances(X)[:, -1].mean(),
                    Text(
                        "You averaged and then divided. Divide for each sample first.",
                        "你是先平均再相除的。请先对每个样本求比值。",
                    ),
                ),
                Slip(
                    "squared",
                    lambda X: near_far_ratios(X, "sqeuclidean").mean(),
                    Text(
                        "These are squared distances. They have the same order, but another ratio.",
                        "你用的是距离的平方。它们的顺序不变，比值却变了。",
                    ),
                ),
                Slip(
                    "no_mean",
                    near_far_ratios,
                    Text(
                        "These are the samples' ratios. Return their mean.",
                        "这是每个样本的比值，请返回它们的平均值。",
                    ),
                ),
            ],
        )
    },
)

NOISE_COLUMNS = Exercise(
    "01.drowning",
    Text("How much noise is too much?", "多少噪声算太多"),
    {
        "columns": ByHand(
            512,
            [
                Slip(
                    "against_mean",
                    32,
                    Text(
                        r"Either you left out $\sigma^2$, or you used the mean of the noise, "
                        "which is harmless. Compare the gap with its standard deviation.",
                        r"你要么漏掉了 $\sigma^2$，要么用了噪声的均值。均值对所有点对都一样，"
                        "该比较的是噪声的标准差。",
                    ),
                ),
                Slip(
                    "sigma_not_squared",
                    128,
                    Text(
                        r"0.5 is $\sigma$, and the formula has $\sigma^2$.",
                        r"0.5 是 $\sigma$，公式里要用 $\sigma^2$。",
                    ),
                ),
                Slip(
                    "root_not_undone",
                    8,
                    Text(
                        r"This is $\sqrt{8q}$ divided by 8. Square both sides before you divide.",
                        r"你把 $\sqrt{8q}$ 直接除以了 8。要先两边平方，再除。",
                    ),
                ),
                Slip(
                    "two_columns",
                    2048,
                    Text(
                        "Here only one column tells the classes apart.", "本题只有一列能区分类别。"
                    ),
                ),
            ],
        ),
        "harmless": Choice(
            "B",
            {
                "A": Text(
                    "That column then counts twice in each squared distance and the others once, "
                    "which can change the order.",
                    "这样一来，这一列在距离平方里算了两次，其余各列只算一次，远近顺序可能改变。",
                ),
                "C": Text(
                    "Standardising stretches each column by its own factor, and here it would "
                    "make the noise louder.",
                    "标准化对各列的伸缩倍数不同，在本题里还会把噪声放大。",
                ),
            },
        ),
    },
)

NOT_UNITS = Text(
    "The columns already have comparable spreads, so no unit is drowning the others.",
    "各列的标准差已经差不多，不存在哪一列因为单位而压倒其余各列的问题。",
)

DIAGNOSIS = Exercise(
    "01.diagnosis",
    Text("Why does kNN fail here?", "kNN 为什么失灵"),
    {
        "first": Choice(
            "B",
            {
                "A": Text(
                    "Three columns are few, and each matters. "
                    "Compare the sizes of their differences.",
                    "三列并不多，而且每列都有用。请比较各列差值的大小。",
                ),
                "C": Text(
                    "Another method reaches 0.95, so the Bayes error is at most about 0.05.",
                    "别的方法能达到 0.95，可见贝叶斯错误率至多在 0.05 左右。",
                ),
            },
        ),
        "second": Choice(
            "C",
            {
                "A": Text(
                    "With two columns and so many samples, the neighbours are very near. "
                    "What does the 1-NN bound then say?",
                    "只有两列，样本又这么多，近邻已经非常近了。这时 1-NN 的误差界说明了什么？",
                ),
                "B": NOT_UNITS,
            },
        ),
        "third": Choice(
            "A",
            {
                "B": NOT_UNITS,
                "C": Text(
                    "Five of the columns give 0.93, and more columns can never raise the Bayes "
                    "error.",
                    "只用其中五列就有 0.93，而增加列数绝不会使贝叶斯错误率变大。",
                ),
            },
        ),
    },
)

EXERCISES = [
    FIVE_SAMPLES,
    KNN_PREDICT,
    PROOF,
    ERRORS,
    EMPTY_SPACE,
    CONCENTRATION,
    NEAR_OVER_FAR,
    NOISE_COLUMNS,
    DIAGNOSIS,
]
