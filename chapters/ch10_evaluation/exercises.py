from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from course_lib.exercises.by_hand import ByHand
from course_lib.exercises.choice import Choice
from course_lib.exercises.code import Code
from course_lib.exercises.model import Exercise, Slip
from course_lib.language import Text
from course_lib.methods.numerics.distances import distances_between

Map = Callable[[NDArray], NDArray]


def principal_axes(X: NDArray) -> NDArray:
    """All principal axes, as columns."""
    return np.linalg.svd(X - X.mean(axis=0))[2].T


def errors_along(W: NDArray, X_centered: NDArray) -> NDArray:
    """The reconstruction error with the first 0, 1, …, d columns of W."""
    rebuilt = np.array([X_centered @ W[:, :k] @ W[:, :k].T for k in range(len(W) + 1)])
    return ((X_centered - rebuilt) ** 2).sum(axis=2).mean(axis=1)


def error_curve(X_train: NDArray, X_new: NDArray) -> NDArray:
    return errors_along(principal_axes(X_train), X_new - X_train.mean(axis=0))


def training_and_new_data(rng: Generator) -> tuple[NDArray, NDArray]:
    return rng.uniform(1, 9, (7, 3)).round(1), rng.uniform(1, 9, (5, 3)).round(1)


ERROR_CURVE = Exercise(
    "10.error_curve",
    Text("Held-out error for every k", "每个 k 的留出误差"),
    {
        "error_curve": Code(
            error_curve,
            training_and_new_data,
            [
                Slip(
                    "training",
                    lambda old, new: error_curve(old, old),
                    Text(
                        "This is the error of the training samples. Rebuild the rows of `X_new`.",
                        "这是训练样本的误差。要重构的是 `X_new` 的各行。",
                    ),
                ),
                Slip(
                    "refitted",
                    lambda old, new: error_curve(new, new),
                    Text(
                        "You fitted PCA to `X_new`, so nothing is held out. "
                        "Only `X_train` may give the mean and the axes.",
                        "你用 `X_new` 拟合了 PCA，它就不再是留出样本了。"
                        "均值和主轴都只能来自 `X_train`。",
                    ),
                ),
                Slip(
                    "own_mean",
                    lambda old, new: errors_along(principal_axes(old), new - new.mean(axis=0)),
                    Text(
                        "You centred the new samples by their own mean. "
                        "The mean is part of the fit, so it comes from `X_train` too.",
                        "你用新样本自己的均值做了中心化。均值也是拟合的一部分，"
                        "同样要来自 `X_train`。",
                    ),
                ),
                Slip(
                    "not_centred",
                    lambda old, new: errors_along(principal_axes(old), new),
                    Text(
                        "Subtract the training mean from the new samples before you project them.",
                        "投影之前，要先从新样本中减去训练均值。",
                    ),
                ),
                Slip(
                    "ascending",
                    lambda old, new: errors_along(
                        principal_axes(old)[:, ::-1], new - old.mean(axis=0)
                    ),
                    Text(
                        "You add the axes of least variance first. `np.linalg.eigh` sorts upwards.",
                        "你先加入的是方差最小的轴。`np.linalg.eigh` 是按升序排列的。",
                    ),
                ),
                Slip(
                    "per_cell",
                    lambda old, new: error_curve(old, new) / new.shape[1],
                    Text(
                        "You averaged over the features too. "
                        "Add up over features, and average over samples.",
                        "你对特征也取了平均。应当对特征求和，只对样本取平均。",
                    ),
                ),
                Slip(
                    "summed",
                    lambda old, new: error_curve(old, new) * len(new),
                    Text(
                        "This is the total over the new samples. Take their mean.",
                        "这是所有新样本的总和，请取平均。",
                    ),
                ),
                Slip(
                    "relative",
                    lambda old, new: error_curve(old, new) / error_curve(old, new)[0],
                    Text(
                        "You divided by the error at $k = 0$. Return the errors as they are.",
                        "你除以了 $k = 0$ 时的误差。请返回误差本身。",
                    ),
                ),
                Slip(
                    "no_zero",
                    lambda old, new: error_curve(old, new)[1:],
                    Text(
                        "The first entry is missing: "
                        "with $k = 0$, every sample is rebuilt as the training mean.",
                        "少了第一项：$k = 0$ 时，每个样本都被重构为训练均值。",
                    ),
                ),
            ],
        )
    },
)


def fit_scaler(X: NDArray) -> Map:
    return lambda rows: (rows - X.mean(axis=0)) / X.std(axis=0)


def fit_pca(X: NDArray, k: int) -> Map:
    return lambda rows: (rows - X.mean(axis=0)) @ principal_axes(X)[:, :k]


def fold_accuracies(
    X: NDArray, y: NDArray, fold: NDArray, k: int, *, leaks: tuple[str, ...] = ()
) -> NDArray:
    """The 1-NN accuracy of each fold. The steps named in `leaks` are fitted on all rows."""
    accuracies = []
    for number in range(fold.max() + 1):
        test = fold == number
        seen = {step: ~test | (step in leaks) for step in ("scaler", "pca", "neighbor")}
        scaled = fit_scaler(X[seen["scaler"]])(X)
        Z = fit_pca(scaled[seen["pca"]], k)(scaled)
        accuracies.append(accuracy(Z[seen["neighbor"]], y[seen["neighbor"]], Z[test], y[test]))
    return np.array(accuracies)


def accuracy(Z_train: NDArray, y_train: NDArray, Z_test: NDArray, y_test: NDArray) -> float:
    return (y_train[distances_between(Z_test, Z_train).argmin(axis=1)] == y_test).mean()


def without_scaling(X: NDArray, y: NDArray, fold: NDArray, k: int) -> list[float]:
    tests = [fold == number for number in range(fold.max() + 1)]
    scores = [fit_pca(X[~test], k)(X) for test in tests]
    return [accuracy(Z[~t], y[~t], Z[t], y[t]) for Z, t in zip(scores, tests, strict=True)]


def with_own_scaler(X: NDArray, y: NDArray, fold: NDArray, k: int) -> list[float]:
    accuracies = []
    for test in (fold == number for number in range(fold.max() + 1)):
        old, new = (fit_scaler(rows)(rows) for rows in (X[~test], X[test]))
        reduce = fit_pca(old, k)
        accuracies.append(accuracy(reduce(old), y[~test], reduce(new), y[test]))
    return accuracies


def with_five_neighbors(X: NDArray, y: NDArray, fold: NDArray, k: int) -> list[float]:
    accuracies = []
    for test in (fold == number for number in range(fold.max() + 1)):
        scaled = fit_scaler(X[~test])(X)
        Z = fit_pca(scaled[~test], k)(scaled)
        voters = distances_between(Z[test], Z[~test]).argsort(axis=1)[:, :5]
        accuracies.append((y[~test][voters].mean(axis=1).round() == y[test]).mean())
    return accuracies


def labelled_folds(rng: Generator) -> tuple[NDArray, NDArray, NDArray, int]:
    """A data set that is small enough for a leak to change some prediction."""
    n_folds = rng.integers(3, 5)
    X = (rng.lognormal(0, 0.8, (24, 4)) * [1, 10, 3, 30]).round(2)
    return X, rng.integers(2, size=24), rng.permutation(24) % n_folds, int(rng.integers(1, 4))


HONEST_FOLDS = Exercise(
    "10.honest_folds",
    Text("Honest cross-validation", "不泄漏的交叉验证"),
    {
        "fold_accuracies": Code(
            lambda X, y, fold, k: fold_accuracies(X, y, fold, k),
            labelled_folds,
            [
                Slip(
                    "both_leak",
                    partial(fold_accuracies, leaks=("scaler", "pca")),
                    Text(
                        "The scaler and PCA have seen the test rows. "
                        "Fit both inside the loop, on the training rows alone.",
                        "标准化和 PCA 都见过测试样本。这两步都要放进循环，只用训练样本拟合。",
                    ),
                ),
                Slip(
                    "scaler_leaks",
                    partial(fold_accuracies, leaks=("scaler",)),
                    Text(
                        "You standardised with all the rows. Means and standard deviations are "
                        "learned too, so each fold needs its own.",
                        "你用全部样本做了标准化。均值和标准差也是学出来的，每一折都要重新求。",
                    ),
                ),
                Slip(
                    "pca_leaks",
                    partial(fold_accuracies, leaks=("pca",)),
                    Text(
                        "PCA has seen the test rows. "
                        "Fit it on the training rows, and only `transform` the others.",
                        "PCA 见过测试样本。只能用训练样本拟合，对测试样本只调用 `transform`。",
                    ),
                ),
                Slip(
                    "training_score",
                    partial(fold_accuracies, leaks=("neighbor",)),
                    Text(
                        "Every sample finds itself as its nearest neighbour. "
                        "Score rows that the classifier has not stored.",
                        "每个样本的最近邻都是它自己。要用分类器没有存下的样本来评分。",
                    ),
                ),
                Slip(
                    "no_scaling",
                    without_scaling,
                    Text(
                        "The columns were not standardised before PCA.",
                        "做 PCA 之前没有对各列做标准化。",
                    ),
                ),
                Slip(
                    "own_scaler",
                    with_own_scaler,
                    Text(
                        "You standardised the test rows by their own means and standard "
                        "deviations. Use those of the training rows.",
                        "你用测试样本自己的均值和标准差做了标准化。应当沿用训练样本的。",
                    ),
                ),
                Slip(
                    "five_neighbors",
                    with_five_neighbors,
                    Text(
                        "Five neighbours voted, which is the default. This question asks for one.",
                        "你用了默认的五个近邻来投票。本题要求只用一个。",
                    ),
                ),
                Slip(
                    "mean_only",
                    lambda *case: fold_accuracies(*case).mean(),
                    Text(
                        "The mean is right, but it hides the spread. "
                        "Return one accuracy for each fold.",
                        "均值是对的，但它看不出波动。请返回每一折各自的准确率。",
                    ),
                ),
            ],
        )
    },
)

PAIRED = Exercise(
    "10.paired",
    Text("Compare fold by fold", "逐折比较"),
    {
        "mean_change": ByHand(
            -3,
            [
                Slip(
                    "reversed",
                    3,
                    Text(
                        "Subtract the other way round: reduced minus baseline.",
                        "减反了：应当是降维后的得分减去基线。",
                    ),
                ),
                Slip(
                    "fraction",
                    -0.03,
                    Text(
                        "Answer in percentage points, as in the table.",
                        "请和表中一样，以百分点为单位。",
                    ),
                ),
            ],
        ),
        "spread": ByHand(
            0.8**0.5,
            [
                Slip(
                    "n_minus_1",
                    1,
                    Text(
                        "You divided by 4. This question divides by the number of folds.",
                        "你除以的是 4。本题要求除以折数。",
                    ),
                ),
                Slip(
                    "variance",
                    0.8,
                    Text("This is the variance. Take its root.", "这是方差，还要开平方。"),
                ),
                Slip(
                    "fraction",
                    0.8**0.5 / 100,
                    Text("Give the spread in percentage points.", "标准差也请以百分点为单位。"),
                ),
                Slip(
                    "of_spreads",
                    50**0.5 - 46.8**0.5,
                    Text(
                        "This is the difference of two spreads. "
                        "Subtract fold by fold first, and then take the spread.",
                        "这是两个标准差之差。应当先逐折相减，再求标准差。",
                    ),
                ),
            ],
        ),
        "verdict": Choice(
            "B",
            {
                "A": Text(
                    "The 7 points come from easy and hard folds, which both rows share. "
                    "Look at the five differences.",
                    "这 7 个百分点来自各折的难易不同，两行都受它影响。请看那五个差值。",
                ),
                "C": Text(
                    "A pipeline is not better for being steadier by a hair. "
                    "Which row wins each fold?",
                    "波动略小一点，并不说明更好。每一折是哪一行得分高？",
                ),
            },
        ),
    },
)

ANGLE = Exercise(
    "10.angle",
    Text("A principal angle by hand", "手算主角度"),
    {
        "cosines": ByHand(
            [1, 2 / 7],
            [
                Slip(
                    "per_axis",
                    [6 / 7, 3 / 7],
                    Text(
                        "These compare axis with axis: they are the diagonal of $G$. "
                        r"Use the eigenvalues of $GG^\top$.",
                        r"这是逐轴比较的余弦，也就是 $G$ 的对角元。请用 $GG^\top$ 的特征值。",
                    ),
                ),
                Slip(
                    "squared",
                    [1, 4 / 49],
                    Text(
                        r"The eigenvalues of $GG^\top$ are the *squared* cosines.",
                        r"$GG^\top$ 的特征值是余弦的**平方**。",
                    ),
                ),
                Slip(
                    "ascending",
                    [2 / 7, 1],
                    Text("Put the larger cosine first.", "请把较大的余弦放在前面。"),
                ),
            ],
        ),
        "largest_angle": ByHand(
            np.degrees(np.arccos(2 / 7)),
            [
                Slip(
                    "smallest",
                    0,
                    Text(
                        "The largest angle has the *smallest* cosine.",
                        "最大的角对应**最小**的余弦。",
                    ),
                ),
                Slip(
                    "radians",
                    np.arccos(2 / 7),
                    Text(
                        "This is in radians. `np.degrees` converts it.",
                        "这是弧度，可以用 `np.degrees` 换成角度。",
                    ),
                ),
                Slip(
                    "per_axis",
                    np.degrees(np.arccos(3 / 7)),
                    Text(
                        "This is the angle between the two second axes, which depends on the "
                        "choice of axes.",
                        "这是两条第 2 轴之间的夹角，它会随轴的选法而变。",
                    ),
                ),
                Slip(
                    "squared",
                    np.degrees(np.arccos(4 / 49)),
                    Text(
                        "Take the root of the eigenvalue before the arc cosine.",
                        "先对特征值开平方，再求反余弦。",
                    ),
                ),
            ],
        ),
    },
)


def rank_score(cost: int, other_cost: int) -> ByHand:
    """Trustworthiness or continuity, for five samples with two neighbours each and five errors."""
    return ByHand(
        1 - cost / 15,
        [
            Slip(
                "swapped",
                1 - other_cost / 15,
                Text(
                    "This is the other measure. Trustworthiness takes the neighbours on the map "
                    "and ranks them in the data; continuity does the reverse.",
                    "这是另一个指标。可信度是在图上选近邻、到数据里查名次；连续性正好相反。",
                ),
            ),
            Slip(
                "counted",
                1 - 5 / 15,
                Text(
                    "You charged 1 for each wrong neighbour. It costs its rank minus $m$.",
                    "你给每个错误的近邻都记了 1。它的代价应当是名次减去 $m$。",
                ),
            ),
            Slip(
                "share_kept",
                0.5,
                Text(
                    "This is the share of neighbours kept, which ignores how wrong the others are.",
                    "这是近邻的保留比例，没有考虑其余的近邻错得多远。",
                ),
            ),
            Slip(
                "whole_rank",
                1 - (cost + 10) / 15,
                Text(
                    "You charged the whole rank. Subtract $m$ from each.",
                    "你把整个名次都算成了代价，每个都要减去 $m$。",
                ),
            ),
            Slip(
                "no_two",
                1 - cost / 30,
                Text(
                    "The worst total is *half* of $nm(2n - 3m - 1)$.",
                    "最坏的总代价是 $nm(2n - 3m - 1)$ 的**一半**。",
                ),
            ),
        ],
    )


TRUST = Exercise(
    "10.trust",
    Text("Trustworthiness by hand", "手算可信度"),
    {"trustworthiness": rank_score(6, 8), "continuity": rank_score(8, 6)},
)

STRESS = Exercise(
    "10.stress",
    Text("Stress at the best scale", "最佳比例下的应力"),
    {
        "scale": ByHand(
            10 / 7,
            [
                Slip(
                    "wrong_squares",
                    20 / 29,
                    Text(
                        "Divide by the squares of the distances *on the map*: "
                        "those are the ones being scaled.",
                        "分母应当是**图上**距离的平方和，因为被缩放的是它们。",
                    ),
                ),
                Slip(
                    "ratio_of_sums",
                    3 / 2,
                    Text(
                        "Matching the sums of the distances does not give the least squared "
                        "error. Use the formula for $s$.",
                        "让距离之和相等，并不能使平方误差最小。请用 $s$ 的公式。",
                    ),
                ),
                Slip(
                    "ratio_of_norms",
                    (29 / 14) ** 0.5,
                    Text(
                        "Matching the sums of squares is not quite the best scale. "
                        "The numerator pairs each distance with its drawn length.",
                        "让平方和相等，还不是最佳比例。分子要把每个给定距离与它在图上的长度相乘。",
                    ),
                ),
            ],
        ),
        "stress": ByHand(
            (3 / 203) ** 0.5,
            [
                Slip(
                    "unscaled",
                    (3 / 29) ** 0.5,
                    Text(
                        "This is the stress of the map as it stands. Scale its distances first.",
                        "这是未经缩放的应力。请先把图上的距离乘以比例。",
                    ),
                ),
                Slip(
                    "no_root",
                    3 / 203,
                    Text("This is the square of the stress.", "这是应力的平方。"),
                ),
                Slip(
                    "not_normalised",
                    (3 / 7) ** 0.5,
                    Text(
                        "Divide by the sum of the squared given distances before you take the "
                        "root.",
                        "开方之前，要先除以给定距离的平方和。",
                    ),
                ),
            ],
        ),
        "enlarged": Choice(
            "C",
            {
                "A": Text(
                    "That would happen with $s = 1$. "
                    "What does the best $s$ do when every $e_{ij}$ grows tenfold?",
                    "固定 $s = 1$ 时才会这样。每个 $e_{ij}$ 都变成十倍时，最佳的 $s$ 会怎样变？",
                ),
                "B": Text(
                    "The denominator holds the given distances, which have not changed. "
                    "Follow what happens to $s\\,e_{ij}$.",
                    "分母里是给定的距离，它们没有变。请看 $s\\,e_{ij}$ 怎样变化。",
                ),
            },
        ),
    },
)

BEST_OF_THREE = Exercise(
    "10.best_of_three",
    Text("The best of three guessers", "三个瞎猜者中的最高分"),
    {
        "best_score": ByHand(
            25 / 32,
            [
                Slip(
                    "one_candidate",
                    0.5,
                    Text(
                        "That is the mean score of any one candidate. The best of three is higher.",
                        "这是单个候选的平均得分。三者中的最高分要更高。",
                    ),
                ),
                Slip(
                    "two_candidates",
                    11 / 16,
                    Text(
                        "That is for two candidates. Now all three must stay at or below a score.",
                        "这是两个候选的结果。现在要三个候选同时不超过某个得分。",
                    ),
                ),
                Slip(
                    "only_perfect",
                    37 / 64,
                    Text(
                        "That is the chance that the best score is 1. "
                        r"A best score of $\frac12$ adds to the mean too.",
                        r"这是最高分为 1 的概率。最高分为 $\frac12$ 的情形对均值也有贡献。",
                    ),
                ),
                Slip(
                    "at_most",
                    101 / 128,
                    Text(
                        r"A best score of *at most* $\frac12$ includes a best score of 0. "
                        "Take that case off.",
                        r"最高分**不超过** $\frac12$ 包含了最高分为 0 的情形，要把它减掉。",
                    ),
                ),
            ],
        ),
        "fresh_score": ByHand(
            0.5,
            [
                Slip(
                    "keeps_its_luck",
                    25 / 32,
                    Text(
                        "The winner is still tossing a coin. "
                        "Its luck on the old samples does not carry over.",
                        "胜出者仍然在抛硬币，它在旧样本上的运气带不到新样本上。",
                    ),
                )
            ],
        ),
    },
)

WRONG_STEP = Exercise(
    "10.wrong_step",
    Text("Find the wrong step", "找出错误的一步"),
    {
        "wrong_step": Choice(
            "C",
            {
                "A": Text(
                    "This holds: the pipeline is fitted anew in each fold, and never on the rows "
                    "that score it.",
                    "这一步成立：每一折都重新拟合流水线，评分用的样本从不参与拟合。",
                ),
                "B": Text(
                    "This holds for a candidate that is named before the scores are seen.",
                    "只要候选是在看到得分之前指定的，这一步就成立。",
                ),
                "D": Text(
                    "This would follow from the step before it. The fault comes earlier.",
                    "如果上一步成立，这一步也成立。错误出在前面。",
                ),
            },
        )
    },
)

MEASURE_HINTS = {
    "A": Text(
        "Held-out error asks whether new samples can be rebuilt. Is anything rebuilt here?",
        "留出误差问的是新样本能否被重构。这里需要重构吗？",
    ),
    "B": Text(
        "Trustworthiness asks whether neighbours on a map are neighbours in the data. "
        "Is that the worry here?",
        "可信度问的是图上的近邻在数据里是否也是近邻。这里担心的是这件事吗？",
    ),
    "C": Text(
        "Continuity asks whether neighbours in the data stay together on a map. "
        "Is that the worry here?",
        "连续性问的是数据里的近邻在图上是否仍在一起。这里担心的是这件事吗？",
    ),
    "D": Text(
        "The cosine of one axis asks whether other samples would give that same axis. "
        "Does one axis matter here?",
        "单条轴的余弦问的是换一批样本是否还得到这条轴。这里关心某一条轴吗？",
    ),
    "E": Text(
        "Principal angles ask whether other samples would give the same subspace, however the "
        "axes turn inside it. Is that enough here?",
        "主角度问的是换一批样本是否还得到同一个子空间，不管轴在其中怎样转动。这里这样够吗？",
    ),
}


def measure_choice(right: str) -> Choice:
    return Choice(
        right, {letter: hint for letter, hint in MEASURE_HINTS.items() if letter != right}
    )


WHICH_MEASURE = Exercise(
    "10.which_measure",
    Text("Choose the measure, read the report", "选指标，读报告"),
    {
        "shop": measure_choice("B"),
        "survey": measure_choice("D"),
        "camera": measure_choice("A"),
        "conclusion": Choice(
            "B",
            {
                "A": Text(
                    "Set the gain beside the spread of the differences, and remember that it is "
                    "the best of several.",
                    "请把提高的幅度与差值的标准差比一比；别忘了它还是几个候选中的最高分。",
                ),
                "C": Text(
                    "The share of variance never sees the labels. "
                    "The accuracy says whether what matters was lost.",
                    "方差占比不看标签。重要的信息丢没丢，要看准确率。",
                ),
            },
        ),
    },
)

EXERCISES = [
    ERROR_CURVE,
    HONEST_FOLDS,
    PAIRED,
    ANGLE,
    TRUST,
    STRESS,
    BEST_OF_THREE,
    WRONG_STEP,
    WHICH_MEASURE,
]
