import numpy as np
import scipy.linalg
from numpy.random import Generator
from numpy.typing import NDArray

from course_lib.exercises.by_hand import ByHand
from course_lib.exercises.choice import Choice
from course_lib.exercises.code import Code
from course_lib.exercises.comparing import up_to_rotation, up_to_sign
from course_lib.exercises.model import Exercise, Slip
from course_lib.language import Text
from course_lib.methods.lda import class_means

from ..shared.hints import DIVIDED_BY_N_MINUS_1, ROWS_AS_VECTORS


def up_to_left_rotation(answer: NDArray, expected: NDArray) -> NDArray:
    """A map A may be replaced by RA, for any orthogonal R."""
    return up_to_rotation(answer.T, expected.T).T


def up_to_length(answer: NDArray, expected: NDArray) -> NDArray:
    """A vector, or each column of a matrix, may have any length and sign."""
    lengths = np.linalg.norm(answer, axis=0)
    rescaled = answer * np.linalg.norm(expected, axis=0) / np.where(lengths > 0, lengths, 1)
    return up_to_sign(rescaled, expected)


def low_rank_metric(rng: Generator) -> tuple[NDArray]:
    A = rng.integers(-4, 5, (2, 4)).astype(float)
    return (A.T @ A,)


def map_of(M: NDArray, power: float = 0.5) -> NDArray:
    eigenvalues, V = np.linalg.eigh(M)
    return (V * np.maximum(eigenvalues, 0) ** power).T


def map_from_rows(M: NDArray) -> NDArray:
    eigenvalues, V = np.linalg.eigh(M)
    return np.sqrt(np.maximum(eigenvalues, 0))[:, None] * V


def sqrt_without_warning(values: NDArray) -> NDArray:
    with np.errstate(invalid="ignore"):
        return np.sqrt(values)


def map_without_clipping(M: NDArray) -> NDArray:
    eigenvalues, V = np.linalg.eigh(M)
    return (V * sqrt_without_warning(eigenvalues)).T


def labelled_samples(rng: Generator) -> tuple[NDArray, NDArray]:
    y = rng.permutation(np.repeat([0, 1, 2], [2, 3, 4]))
    return (rng.uniform(0, 5, (9, 2)) + rng.uniform(0, 6, (3, 2))[y]).round(1), y


def within_scatter(X: NDArray, y: NDArray) -> NDArray:
    residuals = X - class_means(X, y)[y]
    return residuals.T @ residuals / len(X)


def class_covariances(X: NDArray, y: NDArray, ddof: int = 0) -> NDArray:
    return np.array([np.cov(X[y == c].T, ddof=ddof) for c in np.unique(y)])


def random_scatter_matrices(rng: Generator) -> tuple[NDArray, NDArray, int]:
    residuals, means = rng.integers(-4, 5, (6, 4)), rng.normal(0, 2, (3, 4)).round(1)
    return residuals.T @ residuals + np.eye(4), means.T @ means, int(rng.integers(2, 4))


def lda_axes(S_w: NDArray, S_b: NDArray, k: int) -> NDArray:
    return scipy.linalg.eigh(S_b, S_w)[1][:, ::-1][:, :k]


def top_eigenvectors(S: NDArray, k: int) -> NDArray:
    return np.linalg.eigh(S)[1][:, ::-1][:, :k]


def whitened_axes(S_w: NDArray, S_b: NDArray, k: int) -> NDArray:
    A_w = map_of(S_w, -0.5)
    return top_eigenvectors(A_w @ S_b @ A_w.T, k)


TOOK_THE_ROOT = Text(
    "This is the distance. The question asks for its square.",
    "这是距离本身，题目要的是距离的平方。",
)
NO_DETERMINANT = Text(
    "The inverse must still be divided by the determinant.", "求逆时还要除以行列式。"
)
SIGN_IN_INVERSE = Text(
    r"In the inverse of a $2 \times 2$ matrix, the entries off the diagonal change sign.",
    "二阶矩阵求逆时，副对角线上的元素要变号。",
)
NOT_INVERTED = Text(
    r"You used $\Sigma$ itself, which makes the directions of large spread dear. "
    "They should be cheap: invert it.",
    r"你直接用了 $\Sigma$，这会让分散的方向代价更大。它们的代价应当更小，所以要求逆。",
)
NOT_DIVIDED = Text(
    "This is the sum, as in the book. Here $S_w$ is divided by $n$.",
    "这是西瓜书那样的总和。本章的 $S_w$ 还要除以 $n$。",
)
OVERALL_MEAN = Text(
    r"This is the whole covariance $\Sigma$. Subtract from each sample the mean of its own class.",
    r"这是总的协方差矩阵 $\Sigma$。每个样本应当减去它所在类的均值。",
)
ADDED_COVARIANCES = Text(
    "You added the covariances of the classes. Weight each by its share of the samples.",
    "你把各类的协方差矩阵直接相加了。每一类要按样本数的占比加权。",
)

MEASURE = Exercise(
    "08.measure",
    Text("Measure with a matrix", "用矩阵量距离"),
    {
        "diagonal": ByHand(
            38,
            [
                Slip("root", np.sqrt(38), TOOK_THE_ROOT),
                Slip(
                    "euclidean",
                    13,
                    Text(
                        "This is the Euclidean one. Weight each square by its entry of $M$.",
                        "这是欧氏距离的平方。每个平方项还要乘以 $M$ 中对应的权重。",
                    ),
                ),
                Slip(
                    "squared_weights",
                    136,
                    Text(
                        "You squared the weights too. "
                        r"In $u^\top Mu$, the difference appears twice and $M$ once.",
                        r"你把权重也平方了。在 $u^\top Mu$ 里，差向量出现两次，$M$ 只出现一次。",
                    ),
                ),
                Slip(
                    "between_points",
                    23,
                    Text(
                        r"This is $x_i^\top Mx_j$. "
                        "Take the difference of the two points first, and put it on both sides.",
                        r"这是 $x_i^\top Mx_j$。请先求两点之差，再把它乘在 $M$ 的两边。",
                    ),
                ),
            ],
        ),
        "full": ByHand(
            26,
            [
                Slip("root", np.sqrt(26), TOOK_THE_ROOT),
                Slip(
                    "cross_term_once",
                    32,
                    Text(
                        "The cross term comes twice, once from $m_{12}$ and once from $m_{21}$.",
                        "交叉项要算两次，$m_{12}$ 和 $m_{21}$ 各一次。",
                    ),
                ),
                Slip(
                    "lost_sign",
                    50,
                    Text(
                        "Keep the signs of the differences. Here $u_1u_2$ is negative.",
                        "差向量的符号不能丢，这里 $u_1u_2$ 是负的。",
                    ),
                ),
            ],
        ),
        "M": ByHand(
            [[3, -2], [-2, 2]],
            [
                Slip(
                    "not_halved",
                    [[3, -4], [-4, 2]],
                    Text(
                        "Multiply out your matrix: "
                        "its two off-diagonal entries both add to the cross term.",
                        "把你的矩阵展开看看：两个非对角元都会计入交叉项。",
                    ),
                ),
                Slip(
                    "not_symmetric",
                    [[3, -4], [0, 2]],
                    Text(
                        "This gives the right distance, but it is not symmetric. "
                        "Share the cross term equally.",
                        "它给出的距离是对的，但不对称。请把交叉项平分。",
                    ),
                ),
            ],
        ),
    },
)

ALLOWED = Exercise(
    "08.allowed",
    Text("Is it allowed?", "这个矩阵能用吗？"),
    {
        "largest_b": ByHand(
            6,
            [
                Slip(
                    "no_root",
                    36,
                    Text(
                        "The determinant holds $b^2$, not $b$.",
                        "行列式里出现的是 $b^2$，不是 $b$。",
                    ),
                ),
                Slip(
                    "smaller_diagonal",
                    4,
                    Text(
                        "An off-diagonal entry may exceed a diagonal one. "
                        "Ask when the determinant reaches 0.",
                        "非对角元可以比某个对角元大。请看行列式何时变成 0。",
                    ),
                ),
                Slip(
                    "one_direction",
                    6.5,
                    Text(
                        "You tested only the step $(1, -1)$. "
                        "Another direction turns negative sooner; use the determinant.",
                        "你只检验了 $(1, -1)$ 这一个方向，别的方向会更早变负。请用行列式判断。",
                    ),
                ),
            ],
        ),
        "lowest_cost": ByHand(
            -2,
            [
                Slip(
                    "diagonal",
                    2,
                    Text(
                        "That is the cheapest step along an axis. A slanting step can cost less: "
                        "find the eigenvalues.",
                        "这只是沿坐标轴走的最低代价，斜着走可以更低。请求特征值。",
                    ),
                ),
                Slip(
                    "largest",
                    11,
                    Text(
                        "That is the highest cost. Take the other eigenvalue.",
                        "这是最高的代价，应当取另一个特征值。",
                    ),
                ),
                Slip(
                    "determinant",
                    -22,
                    Text(
                        "That is the determinant, the product of the two eigenvalues. "
                        "You need the smaller one.",
                        "这是行列式，即两个特征值之积。题目要的是较小的那个特征值。",
                    ),
                ),
                Slip(
                    "one_direction",
                    -1.5,
                    Text(
                        "That is the cost along $(1, -1)$, which is not an eigenvector here.",
                        "这是沿 $(1, -1)$ 方向的代价，但它不是这个矩阵的特征向量。",
                    ),
                ),
            ],
        ),
    },
)

MAP_TO_METRIC = Exercise(
    "08.map_to_metric",
    Text("From a map to a metric", "由映射求度量"),
    {
        "M": ByHand(
            [[1, 2, 0], [2, 5, -1], [0, -1, 1]],
            [
                Slip(
                    "wrong_order",
                    [[5, 2], [2, 2]],
                    Text(
                        r"This is $AA^\top$. The metric measures differences of the original "
                        r"features, so it is $d \times d$.",
                        r"这是 $AA^\top$。度量矩阵作用于原始特征之差，应当是 $d \times d$ 的。",
                    ),
                )
            ],
        ),
        "free_step": ByHand(
            [-2, 1, 1],
            [
                Slip(
                    "opposite",
                    [2, -1, -1],
                    Text(
                        "This step is free too, but the question fixes its last entry at 1.",
                        "这一步的代价也是零，但题目规定最后一个分量为 1。",
                    ),
                ),
                Slip(
                    "second_row_sign",
                    [2, -1, 1],
                    Text(
                        "Check the second row of $Au = 0$: its last entry is $-1$.",
                        "请检查 $Au = 0$ 的第二行，它的最后一个系数是 $-1$。",
                    ),
                ),
                Slip(
                    "first_row_sign",
                    [2, 1, 1],
                    Text(
                        "This step makes the second entry of $Au$ zero, but not the first.",
                        "这一步使 $Au$ 的第二个分量为零，第一个分量却不为零。",
                    ),
                ),
            ],
        ),
        "same": Choice(
            "B",
            {
                "A": Text(
                    "Columns belong to the original features, so this swaps their roles. "
                    "Compare the cost of $(1, 0, 0)$ before and after.",
                    "列对应原始特征，交换两列就是交换两个特征的作用。"
                    "比较一下改动前后 $(1, 0, 0)$ 的代价。",
                ),
                "C": Text(
                    "That shears the new coordinates, which is not an orthogonal map. "
                    "Compare the cost of $(1, 0, 0)$ before and after.",
                    "这是对新坐标做错切，不是正交变换。比较一下改动前后 $(1, 0, 0)$ 的代价。",
                ),
            },
        ),
    },
)

METRIC_TO_MAP = Exercise(
    "08.metric_to_map",
    Text("From a metric to a map", "由度量求映射"),
    {
        "map_of": Code(
            lambda M: map_of(M),
            low_rank_metric,
            [
                Slip(
                    "no_root",
                    lambda M: map_of(M, 1),
                    Text(
                        r"You stretched by $\lambda$. "
                        r"$A^\top A$ holds $A$ twice, so each row takes $\sqrt\lambda$.",
                        r"你用的拉伸倍数是 $\lambda$。$A^\top A$ 里 $A$ 出现两次，"
                        r"所以每行只乘 $\sqrt\lambda$。",
                    ),
                ),
                Slip(
                    "transposed",
                    lambda M: map_of(M).T,
                    Text(
                        r"Your matrix has $AA^\top = M$. "
                        "The scaled eigenvectors must be the rows of $A$.",
                        r"你的矩阵满足的是 $AA^\top = M$。缩放后的特征向量应当是 $A$ 的各行。",
                    ),
                ),
                Slip("rows", map_from_rows, ROWS_AS_VECTORS),
                Slip(
                    "entrywise",
                    sqrt_without_warning,
                    Text(
                        "`np.sqrt(M)` works entry by entry. "
                        "Decompose `M`, and take roots of its eigenvalues.",
                        "`np.sqrt(M)` 是逐元素开方。请先分解 `M`，再对特征值开方。",
                    ),
                ),
                Slip(
                    "nan",
                    map_without_clipping,
                    Text(
                        "You took the root of a negative number. Take roots of the eigenvalues, "
                        "not of the entries of `M`, and lift any that rounding has put below 0.",
                        "你对负数开了平方。要开方的是特征值，而不是 `M` 的元素；"
                        "因舍入而略小于 0 的特征值要先改成 0。",
                    ),
                ),
            ],
            up_to_left_rotation,
        )
    },
    points=2,
)

AXIOMS = Exercise(
    "08.axioms",
    Text("Find the wrong step", "找出错误的一步"),
    {
        "wrong_step": Choice(
            "C",
            {
                "A": Text(
                    "This is the theorem of section 3, which holds for every positive "
                    "semidefinite $M$.",
                    "这就是第 3 节的定理，它对任何半正定的 $M$ 都成立。",
                ),
                "B": Text(
                    "This is sound: a sum of squares is 0 only if every term is.",
                    "这一步没错：平方和为 0，每一项就都是 0。",
                ),
                "D": Text(
                    "This would follow from the step before it. The mistake comes earlier.",
                    "如果上一步成立，这一步确实成立。错误出现得更早。",
                ),
            },
        ),
        "largest": ByHand(
            49,
            [
                Slip(
                    "added_squares",
                    25,
                    Text(
                        "The triangle inequality holds for distances, not for their squares. "
                        "Take roots first.",
                        "三角不等式是对距离而言的，对距离的平方不成立。请先开方。",
                    ),
                ),
                Slip("not_squared", 7, TOOK_THE_ROOT),
            ],
        ),
    },
)

MAHALANOBIS = Exercise(
    "08.mahalanobis",
    Text("Mahalanobis by hand", "手算马氏距离"),
    {
        "M": ByHand(
            [[0.5, -0.5], [-0.5, 1]],
            [
                Slip("not_inverted", [[4, 2], [2, 2]], NOT_INVERTED),
                Slip("no_determinant", [[2, -2], [-2, 4]], NO_DETERMINANT),
                Slip("sign", [[0.5, 0.5], [0.5, 1]], SIGN_IN_INVERSE),
                Slip(
                    "not_swapped",
                    [[1, -0.5], [-0.5, 0.5]],
                    Text(
                        "In the inverse, the two diagonal entries swap places.",
                        "求逆时，主对角线上的两个元素要对调。",
                    ),
                ),
                Slip(
                    "entrywise",
                    [[0.25, 0.5], [0.5, 0.5]],
                    Text(
                        r"You inverted each entry. The inverse is the matrix with $M\Sigma = I$.",
                        r"你对每个元素取了倒数。逆矩阵要满足 $M\Sigma = I$。",
                    ),
                ),
            ],
        ),
        "squared": ByHand(
            [4, 6.5],
            [
                Slip("root", np.sqrt([4, 6.5]), TOOK_THE_ROOT),
                Slip("not_inverted", [104, 4], NOT_INVERTED),
                Slip("no_determinant", [16, 26], NO_DETERMINANT),
                Slip(
                    "sign",
                    [20, 2.5],
                    Text(
                        "The cross term has the wrong sign. "
                        "Check the signs of $m_{12}$ and of the differences.",
                        "交叉项的符号反了。请检查 $m_{12}$ 和差向量的符号。",
                    ),
                ),
                Slip(
                    "cross_term_once",
                    [8, 5.5],
                    Text(
                        "The cross term is $2m_{12}u_1u_2$; you counted it once.",
                        "交叉项是 $2m_{12}u_1u_2$，你只算了一次。",
                    ),
                ),
                Slip(
                    "standardised",
                    [6, 2.25],
                    Text(
                        "You divided by the variances only, which is standardising. "
                        "Use the whole of $M$.",
                        "你只除以了方差，这是标准化。请使用完整的 $M$。",
                    ),
                ),
                Slip(
                    "from_origin",
                    [274, 326.5],
                    Text(
                        "You measured from the origin. Subtract the mean first.",
                        "你量的是到原点的距离，请先减去均值。",
                    ),
                ),
            ],
        ),
    },
    points=2,
)

LDA_BY_HAND = Exercise(
    "08.lda_by_hand",
    Text("LDA by hand", "手算 LDA"),
    {
        "S_w": ByHand(
            [[2, 1], [1, 1]],
            [
                Slip("not_divided", [[8, 4], [4, 4]], NOT_DIVIDED),
                Slip("added_covariances", [[4, 2], [2, 2]], ADDED_COVARIANCES),
                Slip("overall_mean", [[2.25, 1.75], [1.75, 3.25]], OVERALL_MEAN),
            ],
        ),
        "w": ByHand(
            [-2, 5],
            [
                Slip(
                    "through_the_means",
                    [1, 3],
                    Text(
                        "This is the line through the means. "
                        "Correct it for the shape of the classes, with $S_w^{-1}$.",
                        "这是均值连线。还要用 $S_w^{-1}$ 按类的形状加以修正。",
                    ),
                ),
                Slip(
                    "not_inverted",
                    [5, 4],
                    Text(
                        "You multiplied the gap by $S_w$. It must be the inverse.",
                        "你用 $S_w$ 去乘均值之差了，应当用它的逆。",
                    ),
                ),
                Slip("sign", [4, 7], SIGN_IN_INVERSE),
                Slip(
                    "diagonal",
                    [1, 6],
                    Text(
                        "You used only the diagonal of $S_w$. "
                        "The correlation within the classes matters too.",
                        "你只用了 $S_w$ 的对角线，类内的相关性也要考虑。",
                    ),
                ),
            ],
            up_to_length,
        ),
        "J": ByHand(
            3.25,
            [
                Slip(
                    "no_shares",
                    13,
                    Text(
                        r"The factor $\pi_0\pi_1$ of $S_b$ is missing.",
                        r"漏掉了 $S_b$ 中的系数 $\pi_0\pi_1$。",
                    ),
                ),
                Slip(
                    "scatter_not_divided",
                    13 / 16,
                    Text(
                        "Divide both $S_b$ and $S_w$ by $n$, and each only once.",
                        "$S_b$ 和 $S_w$ 都要除以 $n$，而且各自只除一次。",
                    ),
                ),
                Slip(
                    "numerator",
                    42.25,
                    Text(
                        "This is the variance between the classes. "
                        "Divide it by the variance within them.",
                        "这是类间方差，还要除以类内方差。",
                    ),
                ),
                Slip(
                    "upside_down",
                    4 / 13,
                    Text(
                        "The ratio is upside down. $J$ is between over within.",
                        "分子分母颠倒了。$J$ 是类间方差除以类内方差。",
                    ),
                ),
            ],
        ),
    },
    points=2,
)

LDA_IN_CODE = Exercise(
    "08.lda_in_code",
    Text("LDA in code", "编程实现 LDA"),
    {
        "within_scatter": Code(
            within_scatter,
            labelled_samples,
            [
                Slip("not_divided", lambda X, y: within_scatter(X, y) * len(X), NOT_DIVIDED),
                Slip(
                    "n_minus_1",
                    lambda X, y: within_scatter(X, y) * len(X) / (len(X) - 1),
                    DIVIDED_BY_N_MINUS_1,
                ),
                Slip(
                    "class_size_minus_1",
                    lambda X, y: np.average(class_covariances(X, y, 1), 0, np.bincount(y)),
                    Text(
                        "`np.cov` divides by the size of the class minus 1. Pass `ddof=0`.",
                        "`np.cov` 除以的是该类样本数减 1，请传入 `ddof=0`。",
                    ),
                ),
                Slip("overall_mean", lambda X, y: np.cov(X.T, ddof=0), OVERALL_MEAN),
                Slip(
                    "added_covariances",
                    lambda X, y: class_covariances(X, y).sum(axis=0),
                    ADDED_COVARIANCES,
                ),
                Slip(
                    "equal_weights",
                    lambda X, y: class_covariances(X, y).mean(axis=0),
                    Text(
                        "You gave every class the same weight. A larger class counts for more.",
                        "你给每个类的权重都一样。样本多的类，权重应当更大。",
                    ),
                ),
            ],
        ),
        "lda_axes": Code(
            lda_axes,
            random_scatter_matrices,
            [
                Slip(
                    "length",
                    lambda S_w, S_b, k: 2 * lda_axes(S_w, S_b, k),
                    Text(
                        "The directions are right, but not the lengths. "
                        r"Each axis must have $w^\top S_ww = 1$.",
                        r"方向对了，长度不对。每条轴要满足 $w^\top S_ww = 1$。",
                    ),
                    up_to_length,
                ),
                Slip(
                    "not_mapped_back",
                    whitened_axes,
                    Text(
                        "These are the $e_j$, in whitened coordinates. "
                        r"Step 3 takes them back, with $A_w^\top$.",
                        r"这是白化坐标下的 $e_j$。还要做第 3 步，用 $A_w^\top$ 换回原坐标。",
                    ),
                ),
                Slip(
                    "no_transpose",
                    lambda S_w, S_b, k: map_of(S_w, -0.5) @ whitened_axes(S_w, S_b, k),
                    Text(
                        "An axis goes back by the transpose: "
                        r"$e^\top(A_wx) = (A_w^\top e)^\top x$.",
                        r"把轴换回原坐标要用转置：$e^\top(A_wx) = (A_w^\top e)^\top x$。",
                    ),
                ),
                Slip(
                    "wrong_order",
                    lambda S_w, S_b, k: lda_axes(S_w, S_b, k)[:, ::-1],
                    Text(
                        "These are the right axes in reverse. Put the best one first.",
                        "轴选对了，顺序反了。最好的轴要排在最前。",
                    ),
                ),
                Slip(
                    "smallest",
                    lambda S_w, S_b, k: scipy.linalg.eigh(S_b, S_w)[1][:, :k],
                    Text(
                        "`eigh` lists the smallest eigenvalue first, so these are the worst axes.",
                        "`eigh` 把最小的特征值排在最前，所以你取到的是最差的轴。",
                    ),
                ),
                Slip(
                    "no_whitening",
                    lambda S_w, S_b, k: top_eigenvectors(S_b, k),
                    Text(
                        "This is PCA of the class means as they stand. Whiten with $S_w$ first.",
                        "这是直接对类均值做 PCA。请先用 $S_w$ 白化。",
                    ),
                ),
                Slip(
                    "not_symmetric",
                    lambda S_w, S_b, k: top_eigenvectors(np.linalg.solve(S_w, S_b), k),
                    Text(
                        "$S_w^{-1}S_b$ is not symmetric, so `eigh` gives a wrong result. "
                        "Whiten on both sides of $S_b$.",
                        "$S_w^{-1}S_b$ 不对称，`eigh` 的结果是错的。"
                        "请在 $S_b$ 的两侧都乘上白化矩阵。",
                    ),
                ),
            ],
            up_to_sign,
        ),
    },
    points=2,
)

DIAGNOSE = Exercise(
    "08.diagnose",
    Text("Diagnose", "诊断"),
    {
        "axes": ByHand(
            [5, 3],
            [
                Slip(
                    "ignored_d",
                    [5, 5],
                    Text(
                        "There cannot be more independent axes than features.",
                        "线性无关的轴不可能比特征还多。",
                    ),
                ),
                Slip(
                    "one_per_class",
                    [6, 3],
                    Text(
                        "Two means span only a line, and three only a plane. Count again for six.",
                        "两个均值只张成一条直线，三个只张成一个平面。六个呢？",
                    ),
                ),
                Slip(
                    "d_minus_1",
                    [5, 2],
                    Text(
                        "One is taken off the number of classes, not off the number of features.",
                        "要减 1 的是类别数，不是特征数。",
                    ),
                ),
            ],
        ),
        "dose": Choice(
            "B",
            {
                "A": Text(
                    "The dose has been ignored, not drowned. "
                    "Work out the average dose of those who do badly.",
                    "剂量是被忽略了，而不是被噪声淹没了。想一想疗效差的患者平均剂量是多少。",
                ),
                "C": Text(
                    "2,000 samples are plenty for five features. "
                    "Picture the two classes along the dose axis.",
                    "对五个特征来说，2000 个样本绰绰有余。想象一下两类患者在剂量轴上的分布。",
                ),
            },
        ),
        "spectra": Choice(
            "C",
            {
                "A": Text(
                    "That alone would spoil the training samples too. Why do only new ones suffer?",
                    "如果只是这个原因，训练样本也会分不好。为什么只有新样本出问题？",
                ),
                "B": Text(
                    "Nothing here says so. "
                    "Compare the number of samples with the number of features.",
                    "题目里没有这样的迹象。比较一下样本数和特征数。",
                ),
            },
        ),
        "sensors": Choice(
            "A",
            {
                "B": Text(
                    r"The classes do differ in temperature, and $\Sigma^{-1}$ never looks at "
                    "class means. In how many directions does the signal lie?",
                    r"两类的温度确实不同，而且 $\Sigma^{-1}$ 根本不看类均值。"
                    "想一想信号只占几个方向。",
                ),
                "C": Text(
                    "5,000 samples estimate a covariance of 40 features well. "
                    "Even the exact one would do this harm.",
                    "用 5000 个样本估计 40 个特征的协方差已经很准了。即使用精确的协方差矩阵，"
                    "也会出现这个问题。",
                ),
            },
        ),
    },
)

EXERCISES = [
    MEASURE,
    ALLOWED,
    MAP_TO_METRIC,
    METRIC_TO_MAP,
    AXIOMS,
    MAHALANOBIS,
    LDA_BY_HAND,
    LDA_IN_CODE,
    DIAGNOSE,
]
