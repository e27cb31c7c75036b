from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from course_lib.exercises.by_hand import ByHand
from course_lib.exercises.choice import Choice
from course_lib.exercises.code import Code
from course_lib.exercises.comparing import up_to_sign
from course_lib.exercises.model import Exercise, Slip
from course_lib.language import Text
from course_lib.methods.numerics.distances import distances_between
from course_lib.methods.numerics.linalg import descending_eigenpairs

from ..shared.hints import DIVIDED_BY_N_MINUS_1


def centered_rows(K: NDArray, K_new: NDArray) -> NDArray:
    return K_new - K_new.mean(axis=1, keepdims=True) - K.mean(axis=0) + K.mean()


def centered_by_own_means(K: NDArray, K_new: NDArray) -> NDArray:
    return centered_rows(K_new, K_new)


def uncentered(K: NDArray, K_new: NDArray) -> NDArray:
    return K_new


def random_kernel_matrices(rng: Generator) -> tuple[NDArray, NDArray]:
    X, X_new = rng.integers(0, 4, (4, 3)), rng.integers(0, 4, (int(rng.integers(2, 4)), 3))
    return (1.0 + X @ X.T) ** 2, (1.0 + X_new @ X.T) ** 2


def training_and_new_samples(rng: Generator) -> tuple[NDArray, NDArray, float, int]:
    X, X_new = rng.uniform(1, 4, (7, 2)).round(1), rng.uniform(1, 4, (4, 2)).round(1)
    return X, X_new, round(rng.uniform(0.2, 0.8), 1), int(rng.integers(2, 4))


def kernel_pca_with(
    *,
    distance_power: int = 2,
    eigenvalue_power: float = -0.5,
    center_old: Callable = centered_rows,
    center_new: Callable = centered_rows,
) -> Callable[..., NDArray]:
    """Kernel PCA, with a keyword argument for each step that a student can get wrong."""

    def kernel_pca(X: NDArray, X_new: NDArray, gamma: float, k: int) -> NDArray:
        K, K_new = (np.exp(-gamma * distances_between(A, X) ** distance_power) for A in (X, X_new))
        eigenvalues, V = descending_eigenpairs(center_old(K, K))
        return center_new(K, K_new) @ V[:, :k] * eigenvalues[:k] ** eigenvalue_power

    return kernel_pca


NOT_SQUARED = Text("The RBF kernel takes the *squared* distance.", "RBF 核里用的是距离的**平方**。")
NO_GRAND_MEAN = Text(
    r"The last term, $\bar\phi^\top\bar\phi$, is missing: add the grand mean of $K$.",
    r"漏掉了最后一项 $\bar\phi^\top\bar\phi$：还要加上 $K$ 的总均值。",
)
OWN_MEANS = Text(
    "You took means over the new samples, so each result depends on the others in its batch. "
    "The origin is the mean of the *training* samples: take the column means and the grand mean "
    "from `K`.",
    "你对新样本求了均值，于是每个结果都受同一批其他样本的影响。"
    "原点应是**训练**样本的均值：列均值和总均值都要取自 `K`。",
)
NEW_NOT_CENTRED = Text(
    "A new sample's kernel values must be centred too, with the training samples' means.",
    "新样本的核函数值也要中心化，而且要用训练样本的均值。",
)
UNIT_ALPHA = Text(
    r"You used the unit eigenvector as $\alpha$. It is the axis $w$ that must have length 1, and "
    r"$\lVert w\rVert^2 = \lambda\lVert\alpha\rVert^2$.",
    r"你把单位特征向量直接当成了 $\alpha$。长度应为 1 的是轴 $w$，"
    r"而 $\lVert w\rVert^2 = \lambda\lVert\alpha\rVert^2$。",
)
NO_ROOT = Text(
    r"You divided by $\lambda$. Solve $\lambda\lVert\alpha\rVert^2 = 1$ again: "
    "the length is squared.",
    r"你除以的是 $\lambda$。请重新解 $\lambda\lVert\alpha\rVert^2 = 1$，注意长度带着平方。",
)
TIMES_ROOT = Text(
    r"Multiplying $v$ by $\sqrt\lambda$ gives the training samples' coordinates. "
    r"The weights $\alpha$ are scaled so that $\lVert w\rVert = 1$.",
    r"$v$ 乘以 $\sqrt\lambda$ 得到的是训练样本的坐标。"
    r"系数 $\alpha$ 则要缩放到使 $\lVert w\rVert = 1$。",
)

KERNEL_VALUES = Exercise(
    "05.kernel_values",
    Text("Kernels by hand", "手算核函数"),
    {
        "quadratic": ByHand(
            49,
            [
                Slip(
                    "not_squared",
                    7,
                    Text(r"This is $a^\top b$. Square it.", r"这是 $a^\top b$，还要平方。"),
                ),
                Slip(
                    "no_cross_term",
                    25,
                    Text(
                        "You squared each product, which loses the cross term. "
                        "Add first, then square.",
                        "你把每个乘积分别平方，丢掉了交叉项。应当先求和，再平方。",
                    ),
                ),
                Slip(
                    "with_constant",
                    64,
                    Text(
                        "This kernel has no $+1$ inside the bracket.",
                        "这个核函数的括号里没有 $+1$。",
                    ),
                ),
            ],
        ),
        "rbf": ByHand(
            np.exp(-0.8),
            [
                Slip("not_squared", np.exp(-0.4), NOT_SQUARED),
                Slip(
                    "no_minus",
                    np.exp(0.8),
                    Text(
                        "The minus in the exponent is missing. An RBF value never exceeds 1.",
                        "指数里漏了负号。RBF 核的值不会超过 1。",
                    ),
                ),
                Slip(
                    "inner_product",
                    np.exp(-1.4),
                    Text(
                        r"The RBF kernel takes $\lVert a - b\rVert^2$, not $a^\top b$.",
                        r"RBF 核里用的是 $\lVert a - b\rVert^2$，不是 $a^\top b$。",
                    ),
                ),
            ],
        ),
        "squared_distance": ByHand(
            2 - 2 * np.exp(-0.8),
            [
                Slip(
                    "before_the_map",
                    4,
                    Text(
                        r"This is $\lVert a - b\rVert^2$, before the map. "
                        r"Multiply out $\lVert\phi(a) - \phi(b)\rVert^2$ into inner products.",
                        r"这是映射之前的 $\lVert a - b\rVert^2$。"
                        r"请把 $\lVert\phi(a) - \phi(b)\rVert^2$ 展开成内积。",
                    ),
                ),
                Slip(
                    "one_minus",
                    1 - np.exp(-0.8),
                    Text(
                        "Multiplying out gives two squared lengths, and the cross term twice.",
                        "展开之后有两个长度的平方，交叉项也要算两次。",
                    ),
                ),
                Slip("not_squared", 2 - 2 * np.exp(-0.4), NOT_SQUARED),
                Slip(
                    "cross_term_once",
                    2 - np.exp(-0.8),
                    Text("The cross term appears twice.", "交叉项要算两次。"),
                ),
                Slip(
                    "root",
                    np.sqrt(2 - 2 * np.exp(-0.8)),
                    Text(
                        "This is the distance. Give its square.", "这是距离，题目问的是距离的平方。"
                    ),
                ),
            ],
        ),
    },
    points=3,
)

DERIVATION = Exercise(
    "05.derivation",
    Text("Give the reasons", "说出每一步的理由"),
    {
        "combination": Choice(
            "C",
            {
                "A": Text(
                    "Three samples in a space of a million dimensions span very little of it. "
                    "Write $Sw$ as a sum over the samples.",
                    "百万维空间里的三个样本，只能张成其中极小的一部分。"
                    "请把 $Sw$ 写成对样本的求和。",
                ),
                "B": Text(
                    r"$\phi$ is not linear, or we would gain nothing by it. "
                    "Write $Sw$ as a sum over the samples.",
                    r"$\phi$ 不是线性的，否则就白映射了。请把 $Sw$ 写成对样本的求和。",
                ),
            },
        ),
        "cancelling": Choice(
            "B",
            {
                "A": Text(
                    r"Try multiplying $K_c$ by the vector of ones. Can it have an inverse?",
                    r"用 $K_c$ 乘全 1 向量试试。它可能有逆矩阵吗？",
                ),
                "C": Text(
                    r"They do not: add $\mathbf 1$ to a solution of both, and it solves only the "
                    "one with $K_c^2$. What does that do to $w$?",
                    r"并非如此：给两个方程的公共解加上 $\mathbf 1$，它就只满足含 $K_c^2$ 的那个了。"
                    "想一想这对 $w$ 有什么影响。",
                ),
            },
        ),
        "factor": ByHand(
            0.2,
            [
                Slip("unit", 1, UNIT_ALPHA),
                Slip("no_root", 0.04, NO_ROOT),
                Slip("times_root", 5, TIMES_ROOT),
                Slip(
                    "variance",
                    2.5**-0.5,
                    Text(
                        "You used the variance. "
                        "The length of $w$ depends on the eigenvalue of $K_c$ itself.",
                        "你用的是方差。$w$ 的长度取决于 $K_c$ 的特征值本身。",
                    ),
                ),
            ],
        ),
        "variance": ByHand(
            2.5,
            [
                Slip(
                    "eigenvalue",
                    25,
                    Text(
                        "This is the sum of the squared coordinates. A variance is their mean.",
                        "这是坐标的平方和，方差是它们的平均值。",
                    ),
                ),
                Slip("n_minus_1", 25 / 9, DIVIDED_BY_N_MINUS_1),
            ],
        ),
    },
    points=4,
)

CENTER_NEW = Exercise(
    "05.center_new",
    Text("Centre new samples", "对新样本做中心化"),
    {
        "center_new": Code(
            centered_rows,
            random_kernel_matrices,
            [
                Slip("own_means", centered_by_own_means, OWN_MEANS),
                Slip(
                    "own_column_means",
                    lambda K, K_new: centered_by_own_means(K, K_new) - K_new.mean() + K.mean(),
                    OWN_MEANS,
                ),
                Slip(
                    "own_grand_mean",
                    lambda K, K_new: centered_rows(K, K_new) - K.mean() + K_new.mean(),
                    OWN_MEANS,
                ),
                Slip(
                    "one_mean_for_all_rows",
                    lambda K, K_new: K_new - K_new.mean() - K.mean(axis=0) + K.mean(),
                    Text(
                        "`K_new.mean()` is one number for all the new samples. "
                        "Each row needs its own mean.",
                        "`K_new.mean()` 是所有新样本合在一起的均值。每一行应减去它自己的均值。",
                    ),
                ),
                Slip(
                    "no_grand_mean",
                    lambda K, K_new: centered_rows(K, K_new) - K.mean(),
                    NO_GRAND_MEAN,
                ),
                Slip(
                    "grand_mean_subtracted",
                    lambda K, K_new: centered_rows(K, K_new) - 2 * K.mean(),
                    Text(
                        "The grand mean comes from multiplying two minus signs, so it is added.",
                        "总均值那一项是负负得正，应当加上。",
                    ),
                ),
                Slip(
                    "columns_only",
                    lambda K, K_new: K_new - K.mean(axis=0),
                    Text(
                        r"This takes $\bar\phi$ off the new sample only. "
                        "Take it off the training sample too: there are four terms.",
                        r"这只从新样本中减去了 $\bar\phi$。训练样本也要减，展开后共有四项。",
                    ),
                ),
                Slip(
                    "rows_only",
                    lambda K, K_new: K_new - K_new.mean(axis=1, keepdims=True),
                    Text(
                        r"This takes $\bar\phi$ off the training sample only. "
                        "Take it off the new sample too: there are four terms.",
                        r"这只从训练样本中减去了 $\bar\phi$。新样本也要减，展开后共有四项。",
                    ),
                ),
            ],
        ),
    },
    points=2,
)

SQUARES = np.array([1, 4, 4])
SCORES = SQUARES - 3
K_C = np.outer(SCORES, SCORES)
THREE_POINTS = Exercise(
    "05.three_points",
    Text("Kernel PCA by hand", "手算核 PCA"),
    {
        "K_c": ByHand(
            K_C,
            [
                Slip(
                    "not_centred",
                    np.outer(SQUARES, SQUARES),
                    Text(
                        "This is $K$. Centre it, so that each row adds up to 0.",
                        "这是 $K$。还要中心化，使每行之和为 0。",
                    ),
                ),
                Slip("no_grand_mean", K_C - 9, NO_GRAND_MEAN),
                Slip(
                    "minus_half",
                    -K_C / 2,
                    Text(
                        r"The factor $-\tfrac12$ belongs to MDS, which starts from distances. "
                        "$K$ holds inner products already.",
                        r"系数 $-\tfrac12$ 属于从距离出发的 MDS。$K$ 里已经是内积了。",
                    ),
                ),
                Slip(
                    "inputs_centred",
                    np.outer([2, 5, -7], [2, 5, -7]) ** 2 / 81,
                    Text(
                        "You centred the $x_i$. "
                        r"It is the $\phi(x_i)$ that must be centred, by way of $K$.",
                        r"你中心化的是 $x_i$。需要中心化的是 $\phi(x_i)$，这要通过 $K$ 来完成。",
                    ),
                ),
            ],
        ),
        "alpha": ByHand(
            SCORES / 6,
            [
                Slip("unit", SCORES / 6**0.5, UNIT_ALPHA, up_to_sign),
                Slip("no_root", SCORES / 6**1.5, NO_ROOT, up_to_sign),
                Slip("times_root", SCORES, TIMES_ROOT, up_to_sign),
                Slip(
                    "sign",
                    -SCORES / 6,
                    Text(
                        "This is a right axis too, but the question fixes the sign: "
                        "the first entry is negative.",
                        "这条轴也是对的，但题目规定了符号：第一个分量取负。",
                    ),
                ),
            ],
        ),
        "z_new": ByHand(
            13,
            [
                Slip("not_centred", 16, NEW_NOT_CENTRED),
                Slip("unit", 13 * 6**0.5, UNIT_ALPHA),
                Slip("times_root", 78, TIMES_ROOT),
                Slip(
                    "sign",
                    -13,
                    Text(
                        r"The size is right. Use the $\alpha$ whose first entry is negative.",
                        r"大小是对的。请使用第一个分量为负的那个 $\alpha$。",
                    ),
                ),
            ],
        ),
    },
    points=3,
)

KERNEL_PCA = Exercise(
    "05.kernel_pca",
    Text("Kernel PCA in code", "编程实现核 PCA"),
    {
        "kernel_pca": Code(
            kernel_pca_with(),
            training_and_new_samples,
            [
                Slip("unit", kernel_pca_with(eigenvalue_power=0), UNIT_ALPHA),
                Slip("no_root", kernel_pca_with(eigenvalue_power=-1), NO_ROOT),
                Slip("times_root", kernel_pca_with(eigenvalue_power=0.5), TIMES_ROOT),
                Slip("not_squared", kernel_pca_with(distance_power=1), NOT_SQUARED),
                Slip("new_not_centred", kernel_pca_with(center_new=uncentered), NEW_NOT_CENTRED),
                Slip("own_means", kernel_pca_with(center_new=centered_by_own_means), OWN_MEANS),
                Slip(
                    "not_centred",
                    kernel_pca_with(center_old=uncentered, center_new=uncentered),
                    Text(
                        "Nothing was centred. "
                        "Centre $K$ before you decompose it, and the new rows too.",
                        "完全没有中心化。$K$ 要先中心化再分解，新样本的各行也要中心化。",
                    ),
                ),
                Slip(
                    "old_not_centred",
                    kernel_pca_with(center_old=uncentered),
                    Text(
                        "You took the eigenvectors of $K$. Centre it first.",
                        "你分解的是 $K$，应当先把它中心化。",
                    ),
                ),
                Slip(
                    "training_samples",
                    lambda X, X_new, gamma, k: kernel_pca_with()(X, X, gamma, k),
                    Text(
                        "These are the coordinates of `X`. Return those of `X_new`.",
                        "这是 `X` 的坐标，请返回 `X_new` 的坐标。",
                    ),
                ),
                Slip(
                    "refitted",
                    lambda X, X_new, gamma, k: kernel_pca_with()(X_new, X_new, gamma, k),
                    Text(
                        "You found new axes from `X_new`. The axes come from `X` alone.",
                        "你用 `X_new` 重新求了轴。轴只能由 `X` 决定。",
                    ),
                ),
                Slip(
                    "ascending",
                    lambda X, X_new, gamma, k: kernel_pca_with()(X, X_new, gamma, k)[:, ::-1],
                    Text(
                        "These are the right axes in reverse order. "
                        "`np.linalg.eigh` puts the largest eigenvalue last.",
                        "轴是对的，但顺序反了。`np.linalg.eigh` 把最大的特征值排在最后。",
                    ),
                ),
                Slip(
                    "root_of_negative",
                    lambda X, X_new, gamma, k: np.full((len(X_new), k), np.nan),
                    Text(
                        "The result is not finite. `np.linalg.eigh` puts the smallest eigenvalue "
                        "first, and that is 0: "
                        r"choose the top $k$ before you divide by $\sqrt\lambda$.",
                        "结果里有 NaN 或无穷大。`np.linalg.eigh` 把最小的特征值排在最前，"
                        r"而它是 0：请先选出最大的 $k$ 个，再除以 $\sqrt\lambda$。",
                    ),
                ),
            ],
            up_to_sign,
        ),
    },
    points=3,
)

DIAGNOSE = Exercise(
    "05.diagnose",
    Text("Diagnose γ", "诊断 γ"),
    {
        "first": Choice(
            "B",
            {
                "A": Text(
                    r"A tiny $\gamma$ gives PCA's picture, in which new samples spread out as the "
                    "old ones do. Which $K_c$ has many eigenvalues of 1?",
                    r"$\gamma$ 很小时得到的是 PCA 的图，新样本会和旧样本一样散开。"
                    "什么样的 $K_c$ 有许多等于 1 的特征值？",
                ),
                "C": Text(
                    "Without centring, one eigenvalue would usually tower over the rest. "
                    "Which $K_c$ has many eigenvalues of 1?",
                    "不做中心化，通常会有一个特征值远大于其余的。"
                    "什么样的 $K_c$ 有许多等于 1 的特征值？",
                ),
            },
        ),
        "second": Choice(
            "A",
            {
                "B": Text(
                    r"A large $\gamma$ drives the entries off the diagonal towards 0.",
                    r"$\gamma$ 很大时，非对角元会趋于 0。",
                ),
                "C": Text(
                    "Uncentred, this $K$ would have a nearly constant first eigenvector, and the "
                    "picture would not be PCA's.",
                    "如果没有中心化，这个 $K$ 的第一个特征向量几乎是常向量，"
                    "图就不会和 PCA 的一样。",
                ),
            },
        ),
        "gamma": ByHand(
            0.04,
            [
                Slip(
                    "not_squared",
                    0.4,
                    Text(
                        r"$\gamma$ multiplies the *squared* distance. By how much has that grown?",
                        r"与 $\gamma$ 相乘的是距离的**平方**，它变成了多少倍？",
                    ),
                ),
                Slip(
                    "wrong_way",
                    400,
                    Text(
                        r"The distances grew, and $\gamma\lVert a - b\rVert^2$ must stay the same.",
                        r"距离变大了，而 $\gamma\lVert a - b\rVert^2$ 要保持不变。",
                    ),
                ),
                Slip(
                    "unchanged",
                    4,
                    Text(
                        r"$\gamma$ has a unit, one over a squared length, so it changes with the "
                        "data's.",
                        r"$\gamma$ 是有单位的（长度平方的倒数），数据换了单位，它也要跟着变。",
                    ),
                ),
            ],
        ),
    },
    points=3,
)

ANOMALY = Exercise(
    "05.anomaly",
    Text("An anomaly score", "计算异常得分"),
    {
        "error": ByHand(
            0.95,
            [
                Slip(
                    "no_projection",
                    1.2,
                    Text(
                        "This is the squared distance from the mean. "
                        "Take off the part that the axes explain.",
                        "这是到均值的距离平方，还要减去各轴已经解释的部分。",
                    ),
                ),
                Slip(
                    "not_centred",
                    0.75,
                    Text(
                        "You measured from the origin of the feature space. "
                        r"Measure from $\bar\phi$.",
                        r"你是从特征空间的原点量起的，应当从 $\bar\phi$ 量起。",
                    ),
                ),
                Slip(
                    "cross_term_once",
                    1.05,
                    Text(
                        r"The cross term $\phi(x)^\top\bar\phi$ appears twice.",
                        r"交叉项 $\phi(x)^\top\bar\phi$ 要算两次。",
                    ),
                ),
                Slip(
                    "no_own_value",
                    -0.05,
                    Text(
                        "A squared distance cannot be negative. "
                        r"What is $\kappa(x, x)$ for an RBF kernel?",
                        r"距离的平方不可能是负数。对 RBF 核，$\kappa(x, x)$ 等于多少？",
                    ),
                ),
                Slip(
                    "grand_mean_subtracted",
                    0.15,
                    Text(
                        r"The grand mean is $\bar\phi^\top\bar\phi$, a squared length, so it is "
                        "added.",
                        r"总均值就是 $\bar\phi^\top\bar\phi$，是长度的平方，应当加上。",
                    ),
                ),
                Slip(
                    "length_not_squared",
                    0.7,
                    Text(
                        "Pythagoras takes off the *squared* length of $z$.",
                        "按勾股定理，减去的应是 $z$ 长度的**平方**。",
                    ),
                ),
            ],
        ),
        "far_away": Choice(
            "C",
            {
                "A": Text(
                    "That can happen in PCA. "
                    "Here every term is made of RBF values, which lie between 0 and 1.",
                    "PCA 里可能如此。但这里每一项都由 RBF 核的值构成，而它们都在 0 和 1 之间。",
                ),
                "B": Text(
                    r"The kernel values with the training samples go to 0, but $\kappa(x, x)$ "
                    "does not.",
                    r"它与训练样本之间的核函数值趋于 0，但 $\kappa(x, x)$ 不会。",
                ),
            },
        ),
    },
    points=2,
)

PRE_IMAGE = Exercise(
    "05.way_back",
    Text("Find the wrong step", "找出错误的一步"),
    {
        "wrong_step": Choice(
            "C",
            {
                "A": Text(
                    "This step holds. It is PCA's reconstruction, done in the feature space.",
                    "这一步是对的，它就是在特征空间里做 PCA 的重构。",
                ),
                "B": Text(
                    "This step holds: "
                    r"$\bar\phi$ and every axis are weighted sums of the $\phi(x_i)$.",
                    r"这一步是对的：$\bar\phi$ 和每条轴都是各个 $\phi(x_i)$ 的加权和。",
                ),
                "D": Text(
                    "The conclusion is false, but it follows from the step before. "
                    "The mistake comes earlier.",
                    "结论是错的，但它能从上一步推出来。错误出在更前面。",
                ),
            },
        ),
    },
)

EXERCISES = [
    KERNEL_VALUES,
    DERIVATION,
    CENTER_NEW,
    THREE_POINTS,
    KERNEL_PCA,
    DIAGNOSE,
    ANOMALY,
    PRE_IMAGE,
]
