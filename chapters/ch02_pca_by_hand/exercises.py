import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from course_lib.exercises.by_hand import ByHand, SharedSign
from course_lib.exercises.choice import Choice
from course_lib.exercises.code import Code
from course_lib.exercises.comparing import in_any_order, up_to_sign
from course_lib.exercises.model import Exercise, Slip
from course_lib.language import Text
from course_lib.methods.numerics.linalg import descending_eigenpairs

from ..shared.arrays import centered
from ..shared.hints import DIVIDED_BY_N_MINUS_1, NOT_SORTED, ROWS_AS_VECTORS


def random_samples(rng: Generator, n: int = 5, d: int = 3) -> NDArray:
    """Uncentred, not square and on unequal scales, so that no wrong solution passes by luck."""
    return (rng.normal(size=(n, d)) * rng.uniform(1, 4, d) + rng.uniform(3, 9, d)).round(1)


def scatter(X: NDArray) -> NDArray:
    return X.T @ X


def eigenvectors(X: NDArray) -> NDArray:
    """The eigenvectors of XᵀX, as columns, with the largest eigenvalue first."""
    return descending_eigenpairs(scatter(X))[1]


def reconstruct_with(X: NDArray, W: NDArray) -> NDArray:
    return centered(X) @ W @ W.T + X.mean(axis=0)


def ascending_eigenvectors(X: NDArray) -> NDArray:
    return np.linalg.eigh(scatter(centered(X)))[1]


def project_uncentered(X: NDArray, k: int) -> NDArray:
    W = eigenvectors(centered(X))[:, :k]
    return X @ W @ W.T


NOT_DIVIDED = Text(
    r"This belongs to the scatter matrix $X_c^\top X_c$. Divide by $n$.",
    r"这是用散度矩阵 $X_c^\top X_c$ 算出的结果，还要除以 $n$。",
)
NOT_CENTRED = Text(
    "The samples were not centred. Subtract the mean from each of them first.",
    "样本没有中心化。请先让每个样本减去均值。",
)
MEAN_NOT_SUBTRACTED = Text(
    "You added the mean at the end, but did not subtract it before projecting.",
    "你最后加上了均值，但投影之前没有先减去它。",
)
MEAN_NOT_ADDED = Text(
    "This is still in centred coordinates. Add the mean back.",
    "这还是中心化之后的坐标，要把均值加回去。",
)

COVARIANCE = Exercise(
    "02.covariance",
    Text("The covariance matrix", "协方差矩阵"),
    {
        "covariance": Code(
            lambda X: scatter(centered(X)) / len(X),
            lambda rng: (random_samples(rng, n=int(rng.integers(4, 7))),),
            [
                Slip("n_minus_1", lambda X: np.cov(X.T), DIVIDED_BY_N_MINUS_1),
                Slip("scatter", lambda X: scatter(centered(X)), NOT_DIVIDED),
                Slip("not_centred", lambda X: scatter(X) / len(X), NOT_CENTRED),
                Slip(
                    "one_mean",
                    lambda X: scatter(X - X.mean()) / len(X),
                    Text(
                        "`X.mean()` is one number for the whole table. "
                        "Each feature has its own mean: use `axis=0`.",
                        "`X.mean()` 是整张表的一个总均值。每个特征有各自的均值，请用 `axis=0`。",
                    ),
                ),
                Slip(
                    "row_means",
                    lambda X: scatter(centered(X.T).T) / len(X),
                    Text(
                        "You subtracted each sample's mean (`axis=1`). "
                        "Subtract each feature's mean (`axis=0`).",
                        "你减去的是每个样本的均值（`axis=1`）。"
                        "应当减去每个特征的均值（`axis=0`）。",
                    ),
                ),
                Slip(
                    "samples_as_columns",
                    lambda X: scatter(centered(X).T) / len(X),
                    Text(
                        r"This is the $n \times n$ matrix $X_c X_c^\top / n$. "
                        "Our samples are rows, so the transpose goes on the left.",
                        r"这是 $n \times n$ 的 $X_c X_c^\top / n$。我们的样本按行排列，"
                        "转置应当在左边。",
                    ),
                ),
                Slip(
                    "np_cov_rows",
                    np.cov,
                    Text(
                        "`np.cov` takes each row as a feature, so you got one row and column for "
                        "each sample. It also divides by $n - 1$.",
                        "`np.cov` 把每一行当作一个特征，所以你得到的是 $n$ 阶矩阵；"
                        "而且它默认除以 $n - 1$。",
                    ),
                ),
                Slip(
                    "divided_by_d",
                    lambda X: scatter(centered(X)) / X.shape[1],
                    Text(
                        "You divided by the number of features. "
                        "$n$ is the number of rows, `len(X)`.",
                        "你除以的是特征数。$n$ 是行数，即 `len(X)`。",
                    ),
                ),
            ],
        ),
    },
    points=2,
)

EIGENVALUES = Exercise(
    "02.eigenvalues",
    Text("By hand, up to the eigenvalues", "手算：求到特征值"),
    {
        "mean": ByHand(
            [5, 5],
            [
                Slip(
                    "sum",
                    [20, 20],
                    Text("These are the sums. Divide by $n = 4$.", "这是总和，还要除以 $n = 4$。"),
                ),
                Slip(
                    "row_means",
                    [12, -2, 4.5, 5.5],
                    Text(
                        "You averaged within each sample. "
                        "Average each feature over the four samples.",
                        "你求的是每个样本内部的平均。应当对每个特征求四个样本的平均。",
                    ),
                ),
            ],
        ),
        "C": ByHand(
            [[26, 18], [18, 36.5]],
            [
                Slip("n_minus_1", np.array([[104, 72], [72, 146]]) / 3, DIVIDED_BY_N_MINUS_1),
                Slip("scatter", [[104, 72], [72, 146]], NOT_DIVIDED),
                Slip("not_centred", [[51, 43], [43, 61.5]], NOT_CENTRED),
                Slip(
                    "lost_signs",
                    [[26, 30], [30, 36.5]],
                    Text(
                        r"The off-diagonal products keep their signs: $(-4) \cdot 3$ is negative.",
                        r"非对角元里的乘积要带符号：$(-4) \cdot 3$ 是负数。",
                    ),
                ),
            ],
        ),
        "eigenvalues": ByHand(
            [50, 12.5],
            [
                Slip(
                    "diagonal",
                    [36.5, 26],
                    Text(
                        "These are the variances of the two features. "
                        r"Solve $\lambda^2 - \operatorname{tr}(C)\,\lambda + \det C = 0$.",
                        "这是两个特征各自的方差。"
                        r"请解方程 $\lambda^2 - \operatorname{tr}(C)\,\lambda + \det C = 0$。",
                    ),
                ),
                Slip("n_minus_1", [200 / 3, 50 / 3], DIVIDED_BY_N_MINUS_1),
                Slip("scatter", [200, 50], NOT_DIVIDED),
            ],
            in_any_order,
        ),
    },
    points=3,
)

SCORES = SharedSign(
    "02.scores",
    Text("By hand, from axis to error", "手算：从主轴到误差"),
    {
        "w1": ByHand(
            [0.6, 0.8],
            [
                Slip(
                    "not_unit",
                    [3, 4],
                    Text(
                        "The direction is right. "
                        "Divide by its length, or every score will be too large.",
                        "方向对了。还要除以它的长度，否则所有得分都会偏大。",
                    ),
                ),
                Slip(
                    "second_axis",
                    [0.8, -0.6],
                    Text(
                        "This axis belongs to the smaller eigenvalue.", "这是较小的特征值对应的轴。"
                    ),
                ),
                Slip(
                    "swapped",
                    [0.8, 0.6],
                    Text(
                        "The entries are swapped. "
                        "The second feature varies more, so the axis should lean towards it.",
                        "两个分量写反了。第二个特征的方差更大，主轴应当更偏向它。",
                    ),
                ),
            ],
            up_to_sign,
        ),
        "scores": ByHand(
            [10, -10, 0, 0],
            [
                Slip("not_centred", [17, -3, 7, 7], NOT_CENTRED),
                Slip(
                    "not_unit",
                    [50, -50, 0, 0],
                    Text(
                        "You projected on $(3, 4)$. Use the unit vector.",
                        "你是向 $(3, 4)$ 投影的，应当用单位向量。",
                    ),
                ),
                Slip(
                    "second_axis",
                    [0, 0, -5, 5],
                    Text("These are the scores on the second axis.", "这是第二主轴上的得分。"),
                ),
            ],
            up_to_sign,
        ),
        "error": ByHand(
            12.5,
            [
                Slip(
                    "sum",
                    50,
                    Text(
                        "This is the sum over the four samples (and also the eigenvalue that you "
                        "kept). Average the squared residuals.",
                        "这是四个样本的误差之和（恰好也等于保留的特征值）。请对残差的平方求平均。",
                    ),
                ),
                Slip(
                    "not_squared",
                    2.5,
                    Text(
                        "You averaged the lengths of the residuals. Square them first.",
                        "你平均的是残差的长度，应当先平方。",
                    ),
                ),
                Slip(
                    "per_cell",
                    6.25,
                    Text(
                        "You averaged over the features too. "
                        "Sum over features, and average over samples.",
                        "你对特征也取了平均。应当对特征求和，只对样本求平均。",
                    ),
                ),
                Slip("n_minus_1", 50 / 3, DIVIDED_BY_N_MINUS_1),
            ],
        ),
        "new_rebuilt": ByHand(
            [11.6, 13.8],
            [
                Slip("no_mean", [6.6, 8.8], MEAN_NOT_ADDED),
                Slip(
                    "not_centred",
                    [10.8, 14.4],
                    Text(
                        "A new sample is centred too, with the mean of the four old ones, and "
                        "that mean is added back at the end.",
                        "新样本也要中心化（用原来四个样本的均值），最后再把这个均值加回去。",
                    ),
                ),
                Slip("only_added", [15.8, 19.4], MEAN_NOT_SUBTRACTED),
                Slip(
                    "score",
                    11,
                    Text(
                        r"This is its score $z$. The reconstruction is the point $\mu + z w_1$.",
                        r"这是它的得分 $z$。重构是点 $\mu + z w_1$。",
                    ),
                ),
            ],
        ),
    },
    points=4,
    axis="w1",
    scores="scores",
)

TRACE_STEPS = Exercise(
    "02.trace_steps",
    Text("From inner products to a trace", "从内积到迹"),
    {
        "blank_1": Choice(
            "B",
            {
                "A": Text(
                    r"$R^\top R$ is a $d \times d$ matrix, but a sum of squares is one number.",
                    r"$R^\top R$ 是 $d \times d$ 矩阵，而平方和是一个数。",
                ),
                "C": Text(
                    r"$R$ is $n \times d$, so it has no trace; "
                    "and nothing here would be squared entry by entry.",
                    r"$R$ 是 $n \times d$ 的，不是方阵，没有迹；而且这样也得不到各元素的平方。",
                ),
            },
        ),
        "blank_2": Choice(
            "C",
            {
                "A": Text(
                    r"That would need $WW^\top = I$, and then there would be no residual at all. "
                    r"Multiply out, using $W^\top W = I$.",
                    r"这相当于认为 $WW^\top = I$，那就根本没有残差了。"
                    r"请利用 $W^\top W = I$ 把乘积展开。",
                ),
                "B": Text(
                    r"The square of $WW^\top$ is $W(W^\top W)W^\top$. "
                    "It does not vanish, so it cancels one of the two cross terms.",
                    r"$WW^\top$ 的平方是 $W(W^\top W)W^\top$，它不为零，会抵消两个交叉项中的一个。",
                ),
            },
        ),
        "blank_3": Choice(
            "A",
            {
                "B": Text(
                    "Check the shapes: "
                    r"$W$ is $d \times k$ and $C$ is $d \times d$, so $WC$ does not exist.",
                    r"看看形状：$W$ 是 $d \times k$，$C$ 是 $d \times d$，$WC$ 没法相乘。",
                ),
                "C": Text(
                    "Under a trace, factors may go round in a circle but may not swap places. "
                    r"$CWW^\top$ cannot become $CW^\top W$.",
                    r"迹里的因子可以循环移位，但不能对调。$CWW^\top$ 不能变成 $CW^\top W$。",
                ),
            },
        ),
    },
    points=3,
)

MULTIPLIERS = Exercise(
    "02.multipliers",
    Text("Find the wrong step", "找出错误的一步"),
    {
        "wrong_step": Choice(
            "C",
            {
                "A": Text(
                    "This step holds: "
                    "it is the condition that the gradient of the Lagrangian vanishes.",
                    r"这一步是对的：它就是拉格朗日函数的梯度为零的条件。",
                ),
                "B": Text(
                    "This step holds: "
                    r"multiply $CW = W\Theta$ by $W^\top$ on the left, and use $W^\top W = I$.",
                    r"这一步是对的：在 $CW = W\Theta$ 两边左乘 $W^\top$，"
                    r"再用 $W^\top W = I$ 即可。",
                ),
                "D": Text(
                    r"If $\Theta$ were diagonal, this would follow. The mistake comes earlier.",
                    r"如果 $\Theta$ 真是对角阵，这一步就成立。错误出在更前面。",
                ),
            },
        ),
    },
)

RECONSTRUCT = Exercise(
    "02.reconstruct",
    Text("Compress and rebuild", "压缩再重构"),
    {
        "reconstruct": Code(
            lambda X, k: reconstruct_with(X, eigenvectors(centered(X))[:, :k]),
            lambda rng: (random_samples(rng, n=6, d=4), int(rng.integers(1, 4))),
            [
                Slip(
                    "no_mean",
                    lambda X, k: centered(reconstruct_with(X, eigenvectors(centered(X))[:, :k])),
                    MEAN_NOT_ADDED,
                ),
                Slip(
                    "scores",
                    lambda X, k: centered(X) @ eigenvectors(centered(X))[:, :k],
                    Text(
                        "These are the scores $Z$. "
                        r"Go back to the original features with $ZW^\top + \mu$.",
                        r"这是得分 $Z$。请用 $ZW^\top + \mu$ 回到原来的特征。",
                    ),
                    up_to_sign,
                ),
                Slip(
                    "smallest",
                    lambda X, k: reconstruct_with(X, eigenvectors(centered(X))[:, -k:]),
                    Text(
                        "You kept the axes with the least variance. "
                        "`np.linalg.eigh` puts the smallest eigenvalue first.",
                        "你保留的是方差最小的轴。`np.linalg.eigh` 把最小的特征值排在最前面。",
                    ),
                ),
                Slip(
                    "rows",
                    lambda X, k: reconstruct_with(X, eigenvectors(centered(X))[:k].T),
                    ROWS_AS_VECTORS,
                ),
                Slip(
                    "rows_reversed",
                    lambda X, k: reconstruct_with(X, ascending_eigenvectors(X)[-k:].T),
                    ROWS_AS_VECTORS,
                ),
                Slip(
                    "not_sorted",
                    lambda X, k: reconstruct_with(
                        X, np.linalg.eig(scatter(centered(X)) / len(X))[1][:, :k].real
                    ),
                    NOT_SORTED,
                ),
                Slip(
                    "not_centred",
                    lambda X, k: X @ eigenvectors(X)[:, :k] @ eigenvectors(X)[:, :k].T,
                    NOT_CENTRED,
                ),
                Slip(
                    "raw_projected",
                    project_uncentered,
                    Text(
                        "The axes are right, but you projected the raw `X`. "
                        "Project the centred samples, then add the mean.",
                        "主轴是对的，但你投影的是原始的 `X`。应当投影中心化后的样本，再加上均值。",
                    ),
                ),
                Slip(
                    "mean_twice",
                    lambda X, k: project_uncentered(X, k) + X.mean(axis=0),
                    MEAN_NOT_SUBTRACTED,
                ),
                Slip(
                    "all_axes",
                    lambda X, k: X,
                    Text(
                        "You got `X` back exactly, so every axis was kept. "
                        "Keep only the first `k`.",
                        "结果和 `X` 完全一样，说明所有的轴都保留了。请只保留前 `k` 条。",
                    ),
                ),
            ],
        ),
    },
    points=3,
)

SINGULAR_VALUES = Exercise(
    "02.singular_values",
    Text("From singular values to variances", "从奇异值到方差"),
    {
        "variances": ByHand(
            [5, 0.8, 0.45],
            [
                Slip(
                    "not_squared",
                    [0.5, 0.2, 0.15],
                    Text(
                        r"Square the singular values first: $\lambda_j = \sigma_j^2 / n$.",
                        r"奇异值要先平方：$\lambda_j = \sigma_j^2 / n$。",
                    ),
                ),
                Slip("scatter", [100, 16, 9], NOT_DIVIDED),
                Slip("n_minus_1", np.array([100, 16, 9]) / 19, DIVIDED_BY_N_MINUS_1),
            ],
            in_any_order,
        ),
        "share": ByHand(
            0.8,
            [
                Slip(
                    "not_squared",
                    10 / 17,
                    Text(
                        "This is the share of the singular values. "
                        "Variance goes with their squares.",
                        "这是奇异值的占比。方差对应的是奇异值的平方。",
                    ),
                ),
                Slip(
                    "percent",
                    80,
                    Text(
                        "Right as a percentage. Give it as a number between 0 and 1.",
                        "按百分数看是对的，请写成 0 到 1 之间的数。",
                    ),
                ),
            ],
        ),
        "squared_error": ByHand(
            25,
            [
                Slip(
                    "norm",
                    5,
                    Text(
                        "This is the Frobenius norm of the error. "
                        "The question asks for its square.",
                        "这是误差的 F 范数，题目问的是它的平方。",
                    ),
                ),
                Slip(
                    "not_squared",
                    7,
                    Text(
                        "Add the squares of the dropped singular values.",
                        "应当把舍弃的奇异值先平方再相加。",
                    ),
                ),
                Slip(
                    "square_of_sum", 49, Text("Square first, and then add.", "应当先平方，再相加。")
                ),
                Slip(
                    "kept",
                    100,
                    Text(
                        "This is the part that rank 1 keeps. The error is what it drops.",
                        "这是秩 1 近似保留的部分；误差是它舍弃的部分。",
                    ),
                ),
                Slip(
                    "per_sample",
                    1.25,
                    Text(
                        "This is the error per sample. "
                        "The squared Frobenius norm is the total over all samples.",
                        "这是平均每个样本的误差。F 范数的平方是所有样本的总和。",
                    ),
                ),
                Slip(
                    "next_only",
                    16,
                    Text(
                        "Rank 1 drops both the second and the third singular value.",
                        "秩 1 近似把第二、第三个奇异值都舍弃了。",
                    ),
                ),
            ],
        ),
    },
    points=3,
)

PENGUINS = Exercise(
    "02.penguins",
    Text("Read the components", "解读主成分"),
    {
        "high_score": Choice(
            "B",
            {
                "A": Text(
                    "Look at the sign of the weight on bill depth: a deeper bill lowers the score.",
                    "看看喙厚的权重是正还是负：喙越厚，得分反而越低。",
                ),
                "C": Text(
                    "That describes a very negative score: "
                    "mass and flipper length have positive weights.",
                    "这说的是得分很低（负得很多）的企鹅：体重和鳍长的权重都是正的。",
                ),
            },
        ),
        "raw_share": Choice(
            "C",
            {
                "A": Text(
                    "The raw first axis is almost exactly body mass. "
                    "It tells you hardly anything else about a penguin.",
                    "未标准化时的第一主轴几乎就是体重本身，几乎不含体重以外的信息。",
                ),
                "B": Text(
                    "Standardising only changes each column's unit and origin, and can be undone. "
                    "It adds no noise.",
                    "标准化只改变每一列的单位和原点，而且可以还原，不会引入噪声。",
                ),
            },
        ),
    },
    points=2,
)

OBLIQUE = Exercise(
    "02.oblique",
    Text("Two ways onto a line", "落到直线上的两种方式"),
    {
        "orthogonal": ByHand(
            [6, 3],
            [
                Slip(
                    "not_unit",
                    [30, 15],
                    Text(
                        r"$(2, 1)$ is not a unit vector: divide by $\lVert(2, 1)\rVert^2 = 5$.",
                        r"$(2, 1)$ 不是单位向量，还要除以 $\lVert(2, 1)\rVert^2 = 5$。",
                    ),
                ),
                Slip(
                    "half_normalised",
                    np.array([30, 15]) / np.sqrt(5),
                    Text(
                        r"The unit vector appears twice in $(w^\top x)\,w$. "
                        "You scaled only one of the two.",
                        r"$(w^\top x)\,w$ 里单位向量出现了两次，你只对其中一个做了单位化。",
                    ),
                ),
                Slip(
                    "vertical",
                    [4, 2],
                    Text(
                        "This moves the point straight down. "
                        "The orthogonal projection meets the line at a right angle.",
                        "这是竖直落下的结果。正交投影应当与直线成直角。",
                    ),
                ),
            ],
        ),
        "vertical": ByHand(
            [4, 2],
            [
                Slip(
                    "horizontal",
                    [14, 7],
                    Text(
                        "This moves the point sideways. "
                        "A vertical move keeps the first coordinate.",
                        "这是水平移动的结果。竖直移动时，横坐标不变。",
                    ),
                ),
                Slip(
                    "slope",
                    [4, 8],
                    Text(
                        "The line through $(2, 1)$ has slope $1/2$, not 2.",
                        "过 $(2, 1)$ 的这条直线，斜率是 $1/2$，不是 2。",
                    ),
                ),
            ],
        ),
        "squared_gaps": ByHand(
            [20, 25],
            [
                Slip(
                    "not_squared",
                    [np.sqrt(20), 5],
                    Text("These are the distances. Square them.", "这是距离，还要平方。"),
                ),
                Slip(
                    "order",
                    [25, 20],
                    Text(
                        "Give the orthogonal one first. It can never be the larger.",
                        "请把正交投影的写在前面；它不可能是较大的那个。",
                    ),
                ),
            ],
        ),
    },
    points=3,
)

EXERCISES = [
    COVARIANCE,
    EIGENVALUES,
    SCORES,
    TRACE_STEPS,
    MULTIPLIERS,
    RECONSTRUCT,
    SINGULAR_VALUES,
    PENGUINS,
    OBLIQUE,
]
