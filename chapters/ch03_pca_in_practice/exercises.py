from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from course_lib.exercises.by_hand import ByHand
from course_lib.exercises.choice import Choice
from course_lib.exercises.code import Code, TupleCode
from course_lib.exercises.comparing import as_given, as_numbers, up_to_row_sign, up_to_sign
from course_lib.exercises.model import Exercise, Fault, Slip
from course_lib.language import Text, tr
from course_lib.methods.numerics.linalg import descending_eigenpairs
from course_lib.methods.pca import count_for_fraction

from ..shared.hints import DIVIDED_BY_N_MINUS_1, ROWS_AS_VECTORS

Fit = tuple[NDArray, NDArray, NDArray]
N_COMPONENTS_REQUESTS = (2, 0.75, None, 1, 0.9, 0.99)


class CodeForEachRequest(TupleCode):
    """Tests each kind of `n_components` once, because random draws could miss a kind."""

    def cases(self, seed: int = 0) -> list[tuple]:
        return [
            (X, request)
            for (X,), request in zip(super().cases(seed), N_COMPONENTS_REQUESTS, strict=True)
        ]


class ExactCount(ByHand):
    """An integer answer that must be exact, not only right to three significant figures."""

    def judge(self, answer: Any) -> Fault | None:
        fault = super().judge(answer)
        if fault or np.allclose(np.asarray(as_numbers(answer)), self.solution, rtol=1e-9):
            return fault
        return Fault(
            "not_exact",
            tr(
                "Close, but this is a count: give the exact whole number.",
                "很接近，但这里问的是个数，请给出准确的整数。",
            ),
        )


def random_data(rng: Generator) -> tuple[NDArray]:
    return ((rng.normal(size=(7, 4)) * [2, 2.5, 1.5, 2] + [5, 1, 8, 3]).round(1),)


def covariance(X: NDArray) -> NDArray:
    return np.cov(X.T, ddof=0)


def count_components(variances: NDArray, request: float | None) -> int:
    if isinstance(request, float):
        return count_for_fraction(variances / variances.sum(), request)
    return request or len(variances)


def pca_fit_with(
    X: NDArray,
    request: float | None,
    matrix: Callable[[NDArray], NDArray] = covariance,
    eigenpairs: Callable[[NDArray], tuple[NDArray, NDArray]] = descending_eigenpairs,
    choose_k: Callable[[NDArray, float | None], int] = count_components,
) -> Fit:
    """PCA in three steps, so that a slip can replace one of them."""
    variances, V = eigenpairs(matrix(X))
    k = choose_k(variances, request)
    return X.mean(axis=0), V[:, :k].T, variances[:k]


def pca_fit(X: NDArray, n_components: float | None) -> Fit:
    return pca_fit_with(X, n_components)


def pca_fit_with_variances(change: Callable[[NDArray, NDArray], NDArray]) -> Callable[..., Fit]:
    """A wrong `pca_fit` whose variances are `change(kept_variances, all_variances)`."""

    def wrong(X: NDArray, request: float | None) -> Fit:
        mean, components, variances = pca_fit(X, request)
        return mean, components, change(variances, pca_fit(X, None)[2])

    return wrong


def rows_as_vectors(C: NDArray) -> tuple[NDArray, NDArray]:
    variances, V = np.linalg.eigh(C)
    return variances[::-1], V[::-1].T


def rows_of_sorted_columns(C: NDArray) -> tuple[NDArray, NDArray]:
    variances, V = np.linalg.eigh(C)
    return variances[::-1], V[:, ::-1].T


def saved_model(rng: Generator) -> tuple[NDArray, ...]:
    X = rng.uniform(1, 20, (4, 3)).round(1)
    offset, scale = rng.uniform(1, 5, 3).round(1), rng.uniform(2, 9, 3).round(1)
    components = np.linalg.qr(rng.normal(size=(3, 2)))[0].T
    return X, offset, scale, rng.uniform(0.3, 0.7, 3).round(2), components


def project(S: NDArray, mean: NDArray | float, components: NDArray) -> NDArray:
    return (S - mean) @ components.T @ components + mean


def rebuild(
    X: NDArray, offset: NDArray, scale: NDArray, mean: NDArray, components: NDArray
) -> NDArray:
    return project((X - offset) / scale, mean, components) * scale + offset


def slip(name: str, wrong: object, en: str, zh: str) -> Slip:
    return Slip(name, wrong, Text(en, zh))


UNITS = Exercise(
    "03.units",
    Text("A change of unit", "换一个单位"),
    {
        "C_cm": ByHand(
            [[25, 30], [30, 100]],
            [
                slip(
                    "variance_once",
                    [[25, 30], [30, 1]],
                    "A variance holds the feature twice, so it takes the factor twice.",
                    "方差里这个特征出现了两次，所以倍数也要乘两次。",
                ),
                slip(
                    "divided",
                    [[25, 0.003], [0.003, 1e-6]],
                    "A height is a larger number in centimetres than in metres, so multiply.",
                    "同样的身高，用厘米表示时数值更大，所以应该乘，而不是除。",
                ),
                slip(
                    "covariance_kept",
                    [[25, 0.3], [0.3, 100]],
                    "The covariance holds the height too, so it changes as well.",
                    "协方差里也含有身高，所以它也会变。",
                ),
                slip(
                    "covariance_twice",
                    [[25, 3000], [3000, 100]],
                    "The covariance holds the height only once. Its other factor is the mass.",
                    "协方差里身高只出现一次，另一个因子是体重。",
                ),
            ],
        ),
        "share": ByHand(
            0.8,
            [
                slip(
                    "correlation",
                    0.6,
                    "That is the correlation $r$. "
                    "Go on to the eigenvalues of the correlation matrix.",
                    "这是相关系数 $r$。请接着求相关矩阵的特征值。",
                ),
                slip(
                    "eigenvalue",
                    1.6,
                    "That is the eigenvalue. Divide it by the total variance.",
                    "这是特征值，还要除以总方差。",
                ),
                slip(
                    "covariance",
                    0.65,
                    "You took the covariance for the correlation. "
                    "Divide it by both standard deviations first.",
                    "你把协方差当成了相关系数。要先除以两个标准差。",
                ),
                slip(
                    "not_standardised",
                    0.884,
                    "That is the share for `C_cm` itself. Standardise first.",
                    "这是直接用 `C_cm` 算出的占比。请先做标准化。",
                ),
                slip("percent", 80, "Give the share between 0 and 1.", "请写成 0 到 1 之间的数。"),
            ],
        ),
        "leave_raw": Choice(
            "B",
            {
                "A": Text(
                    "Years, money and square metres cannot be compared. "
                    "Whichever has the largest numbers would take the first axis.",
                    "岁数、金额和平方米没有可比性，谁的数值大，第一主轴就归谁。",
                ),
                "C": Text(
                    "Grams and millimetres are different units, and the choice of each is "
                    "arbitrary.",
                    "克和毫米是不同的单位，而且各用什么单位完全是人为的。",
                ),
            },
        ),
    },
    points=2,
)

PCA_FIT = Exercise(
    "03.pca_fit",
    Text("Write pca_fit", "编写 pca_fit"),
    {
        "pca_fit": CodeForEachRequest(
            pca_fit,
            random_data,
            [
                Slip(
                    "n_minus_1",
                    partial(pca_fit_with, matrix=lambda X: np.cov(X.T)),
                    DIVIDED_BY_N_MINUS_1,
                ),
                slip(
                    "scatter",
                    partial(pca_fit_with, matrix=lambda X: len(X) * covariance(X)),
                    "These are the eigenvalues of the scatter matrix. Divide by $n$.",
                    "这是散度矩阵的特征值，还要除以 $n$。",
                ),
                slip(
                    "not_centred",
                    partial(pca_fit_with, matrix=lambda X: X.T @ X / len(X)),
                    "You return the mean, but did not take it off `X` before finding the axes.",
                    "你返回了均值，可是求主轴之前没有从 `X` 里减去它。",
                ),
                slip(
                    "standardised",
                    partial(pca_fit_with, matrix=lambda X: np.corrcoef(X.T)),
                    "Only centre. Whether to standardise is the caller's decision.",
                    "只做中心化就行。要不要标准化，由调用者决定。",
                ),
                slip(
                    "ascending",
                    partial(pca_fit_with, eigenpairs=np.linalg.eigh),
                    "`np.linalg.eigh` puts the smallest eigenvalue first. "
                    "Reverse both the eigenvalues and the columns of the eigenvector matrix.",
                    "`np.linalg.eigh` 把最小的特征值排在最前。"
                    "特征值和特征向量矩阵的各列都要倒过来。",
                ),
                Slip("rows", partial(pca_fit_with, eigenpairs=rows_as_vectors), ROWS_AS_VECTORS),
                Slip(
                    "not_transposed",
                    partial(pca_fit_with, eigenpairs=rows_of_sorted_columns),
                    ROWS_AS_VECTORS,
                ),
                slip(
                    "one_short",
                    partial(
                        pca_fit_with,
                        choose_k=lambda v, r: count_components(v, r) - isinstance(r, float),
                    ),
                    "For a fraction you keep one axis too few, and stop just short of it. "
                    "Positions count from 0, but $k$ counts from 1.",
                    "给定比例时你少留了一条轴，恰好没达到要求。下标从 0 数起，而 $k$ 从 1 数起。",
                ),
                slip(
                    "one_as_fraction",
                    partial(
                        pca_fit_with,
                        choose_k=lambda v, r: count_components(v, None if r == 1 else r),
                    ),
                    "The whole number 1 asks for one axis, not for 100% of the variance.",
                    "整数 1 表示保留一条轴，而不是保留 100% 的方差。",
                ),
                slip(
                    "share_of_axes",
                    partial(
                        pca_fit_with,
                        choose_k=lambda v, r: count_components(
                            v, int(r * len(v)) if isinstance(r, float) else r
                        ),
                    ),
                    "The fraction is a share of the variance, not of the number of axes.",
                    "这个比例指的是方差的占比，而不是轴数的占比。",
                ),
                slip(
                    "all_variances",
                    pca_fit_with_variances(lambda kept, every: every),
                    "Return the variances of the kept axes only.",
                    "只返回保留下来的那几条轴的方差。",
                ),
                slip(
                    "shares",
                    pca_fit_with_variances(lambda kept, every: kept / every.sum()),
                    "These are the shares. Return the variances themselves.",
                    "这些是方差占比，请返回方差本身。",
                ),
            ],
            returns={"mean": as_given, "components": up_to_row_sign, "variances": as_given},
        )
    },
    points=3,
)

LOADINGS = Exercise(
    "03.loadings",
    Text("Read the loadings", "解读载荷"),
    {
        "correlation": ByHand(
            -0.45,
            [
                slip(
                    "loading",
                    -0.5,
                    "That is the loading. "
                    "The correlation also depends on the component's variance.",
                    "这是载荷。相关系数还与这个主成分的方差有关。",
                ),
                slip(
                    "covariance",
                    -0.405,
                    "That is the covariance. Divide it by the standard deviation of the component.",
                    "这是协方差，还要除以主成分的标准差。",
                ),
                slip(
                    "sign",
                    0.45,
                    "The correlation has the sign of the loading.",
                    "相关系数与载荷同号。",
                ),
            ],
        ),
        "low_score": Choice(
            "C",
            {
                "A": Text(
                    "Four equally low marks cancel on this axis, as its loadings add up to 0. "
                    "That is the first component's business.",
                    "这条轴的载荷之和为 0，四科同样差就相互抵消了。总体水平是第一主成分管的事。",
                ),
                "B": Text(
                    "Algebra and physics have positive loadings, so doing well in them raises the "
                    "score.",
                    "代数和物理的载荷为正，这两科考得好，得分会变高。",
                ),
            },
        ),
    },
)

WHITENING = Exercise(
    "03.whitening",
    Text("Whiten, turn and undo", "白化、旋转与还原"),
    {
        "whitened": ByHand(
            [1.5, -2],
            [
                slip(
                    "by_variance",
                    [0.375, -4],
                    "You divided by the variances. Divide by the standard deviations.",
                    "你除以的是方差，应该除以标准差。",
                ),
                slip(
                    "multiplied",
                    [24, -0.5],
                    "You multiplied. "
                    "Whitening shrinks the wide direction and stretches the narrow one.",
                    "你做的是乘法。白化要压缩宽的方向，拉伸窄的方向。",
                ),
            ],
        ),
        "blank_1": Choice(
            "A",
            {
                "B": Text(
                    "That would hold for the plain scores $Z$. "
                    r"What is $\frac1n\tilde Z^\top\tilde Z$?",
                    "未经白化的得分 $Z$ 才是这样。想一想，"
                    r"$\frac1n\tilde Z^\top\tilde Z$ 等于什么？",
                ),
                "C": Text(
                    "The variances were divided out. "
                    "Simplify the bracket first, then use that $Q$ is orthogonal.",
                    "方差已经被除掉了。先化简括号里的部分，再利用 $Q$ 是正交矩阵。",
                ),
            },
        ),
        "blank_2": Choice(
            "C",
            {
                "A": Text(
                    r"That whitens a second time. First get $Z$ back from $\tilde Z$.",
                    r"这等于又白化了一次。应该先由 $\tilde Z$ 还原出 $Z$。",
                ),
                "B": Text(
                    "That multiplies by the variances, but whitening did not divide by the "
                    "variances.",
                    "这样乘的是方差，可白化时除以的并不是方差。",
                ),
            },
        ),
    },
    points=2,
)

REPORT = Exercise(
    "03.report",
    Text("Check a report", "审查一份报告"),
    {
        "wrong_step": Choice(
            "C",
            {
                "A": Text(
                    "This is sound: test samples are set aside before anything is fitted.",
                    "这一步没问题：测试样本就该在任何拟合之前留出来。",
                ),
                "B": Text(
                    "This is sound: all three steps learn from the training samples alone.",
                    "这一步没问题：三个步骤都只从训练样本学习。",
                ),
                "D": Text(
                    "This step would be fine if the scores meant what they meant in training. "
                    "Do they?",
                    "如果这些得分的含义与训练时相同，这一步就没问题。可它们相同吗？",
                ),
            },
        ),
        "verdict": Choice(
            "B",
            {
                "A": Text(
                    "Work out how many of the 50 samples make up that difference.",
                    "算一算，这点差距相当于 50 个样本中的几个。",
                ),
                "C": Text(
                    "Every score is a mixture of all the features, so each must still be measured.",
                    "每个得分都是全部特征的组合，所以每个特征仍然都得测。",
                ),
            },
        ),
    },
)

ALARMS = Exercise(
    "03.alarms",
    Text("Two alarms by hand", "手算两种报警"),
    {
        "errors": ByHand(
            [9, 0],
            [
                slip(
                    "not_squared",
                    [3, 0],
                    "The error $e$ is the squared length of the residual.",
                    "误差 $e$ 是残差长度的平方。",
                ),
                slip(
                    "not_centred",
                    [1, 16],
                    "Take the mean off each sample first.",
                    "每个样本都要先减去均值。",
                ),
                slip(
                    "from_the_mean",
                    [45, 900],
                    "These are the squared distances from the mean. "
                    "Take off the part along the axis.",
                    "这是到均值的距离平方，还要减去沿主轴的那一部分。",
                ),
            ],
        ),
        "T2": ByHand(
            [1.44, 36],
            [
                slip(
                    "not_squared",
                    [1.2, 6],
                    "These are the whitened scores. Square them.",
                    "这是白化后的得分，还要平方。",
                ),
                slip(
                    "not_whitened",
                    [36, 900],
                    "Divide each squared score by the variance of the axis.",
                    "得分的平方还要除以这条轴的方差。",
                ),
                slip(
                    "variance_squared",
                    [0.0576, 1.44],
                    "25 is a variance already. Do not square it.",
                    "25 已经是方差了，不要再平方。",
                ),
                slip(
                    "not_centred",
                    [31.36, 108.16],
                    "Take the mean off each sample first.",
                    "每个样本都要先减去均值。",
                ),
            ],
        ),
        "both_axes": Choice(
            "A",
            {
                "B": Text(
                    "An axis more can only shorten the residual. "
                    "What is left of it when two axes span the plane?",
                    "多一条轴，残差只会变短。两条轴张成整个平面时，残差还剩多少？",
                ),
                "C": Text(
                    "The residual was the part along the second axis. Where does that part go now?",
                    "原来的残差正是沿第二条轴的那一部分。现在这部分去哪儿了？",
                ),
            },
        ),
    },
    points=2,
)

REBUILD = Exercise(
    "03.rebuild",
    Text("There and back from the file", "用存下的参数重构"),
    {
        "rebuild": Code(
            rebuild,
            saved_model,
            [
                slip(
                    "still_scaled",
                    lambda X, o, s, m, A: project((X - o) / s, m, A),
                    "This is the reconstruction in scaled units. Undo the scaler as well.",
                    "这是缩放后的单位下的重构，还要把缩放也还原回去。",
                ),
                slip(
                    "no_mean",
                    lambda X, o, s, m, A: rebuild(X, o, s, 0 * m, A),
                    "PCA's `mean` is not 0 here. "
                    "Take it off before projecting, and put it back afterwards.",
                    "这里 PCA 的 `mean` 不是 0。投影之前要减去它，之后再加回来。",
                ),
                slip(
                    "mean_not_restored",
                    lambda X, o, s, m, A: rebuild(X, o, s, m, A) - m * s,
                    "You took `mean` off, and did not put it back.",
                    "你减去了 `mean`，却没有加回来。",
                ),
                slip(
                    "wrong_order",
                    lambda X, o, s, m, A: (project((X - o) / s, m, A) + o) * s,
                    "Undo the steps in reverse order. The scaler subtracts first and divides last.",
                    "还原的顺序要倒过来。缩放时是先减、后除。",
                ),
                slip(
                    "own_mean",
                    lambda X, o, s, m, A: rebuild(X, o, s, ((X - o) / s).mean(axis=0), A),
                    "You centred the new samples on their own mean. Use the saved one.",
                    "你用新样本自己的均值做了中心化。请使用存下来的均值。",
                ),
                slip(
                    "scores",
                    lambda X, o, s, m, A: ((X - o) / s - m) @ A.T,
                    "These are the scores. Now go back from them to the features.",
                    "这是得分，还要从得分回到原来的特征。",
                ),
            ],
        )
    },
    points=2,
)

STORAGE = Exercise(
    "03.storage",
    Text("What compression costs", "压缩的账"),
    {
        "numbers": ExactCount(
            26900,
            [
                slip(
                    "scores_only",
                    8000,
                    "Scores alone rebuild nothing. Count the axes and the mean too.",
                    "只有得分是重构不了的，主轴和均值也要算上。",
                ),
                slip("no_mean", 26000, "The mean picture must be stored too.", "平均图像也得存。"),
                slip(
                    "no_scores",
                    18900,
                    "Each picture needs its own scores too.",
                    "每张图片还要存自己的得分。",
                ),
            ],
        ),
        "largest_k": ExactCount(
            276,
            [
                slip(
                    "rounded_up",
                    277,
                    "At this $k$ the total is already just above the raw size. Round down.",
                    "取这个 $k$ 时，总数已经略多于原始数据了，应向下取整。",
                ),
                slip(
                    "axes_only",
                    398,
                    "Each further component costs an axis and also one score for every picture.",
                    "每多一个主成分，除了多存一条轴，每张图片还要多存一个得分。",
                ),
            ],
        ),
    },
)

UNCENTRED = Exercise(
    "03.uncentred",
    Text("With and without centring", "中心化与不中心化"),
    {
        "pca_axis": ByHand(
            np.array([1, -1]) / np.sqrt(2),
            [
                slip(
                    "not_centred",
                    np.array([1, 1]) / np.sqrt(2),
                    "PCA takes the mean off first.",
                    "PCA 要先减去均值。",
                ),
                slip(
                    "not_unit",
                    [1, -1],
                    "The direction is right. Scale it to length 1.",
                    "方向对了，还要把长度化为 1。",
                ),
            ],
            up_to_sign,
        ),
        "svd_axis": ByHand(
            np.array([1, 1]) / np.sqrt(2),
            [
                slip(
                    "centred",
                    np.array([1, -1]) / np.sqrt(2),
                    r"Do not centre, and take the eigenvector of $X^\top X$ with the larger "
                    "eigenvalue.",
                    r"不要中心化，并且取 $X^\top X$ 较大的特征值所对应的特征向量。",
                ),
                slip(
                    "not_unit",
                    [1, 1],
                    "The direction is right. Scale it to length 1.",
                    "方向对了，还要把长度化为 1。",
                ),
            ],
            up_to_sign,
        ),
        "gigabytes": ByHand(
            8,
            [
                slip(
                    "still_sparse",
                    0.016,
                    "After centring, the zeros are zeros no longer. Every cell must be stored.",
                    "中心化之后，原来的 0 都不再是 0，每一格都得存。",
                ),
                slip(
                    "powers_of_two",
                    8e9 / 2**30,
                    "Here a gigabyte is $10^9$ bytes, and not $2^{30}$.",
                    "本题的 1 GB 是 $10^9$ 字节，而不是 $2^{30}$ 字节。",
                ),
                slip(
                    "one_byte",
                    1,
                    "That counts the cells. Each takes 8 bytes.",
                    "这只是格子的个数，每格要占 8 字节。",
                ),
            ],
        ),
    },
    points=2,
)

EXERCISES = [UNITS, PCA_FIT, LOADINGS, WHITENING, REPORT, ALARMS, REBUILD, STORAGE, UNCENTRED]
