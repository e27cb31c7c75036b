import numpy as np

from course_lib.exercises.by_hand import ByHand
from course_lib.exercises.choice import Choice
from course_lib.exercises.code import Code
from course_lib.exercises.comparing import in_any_order, up_to_sign
from course_lib.exercises.model import Exercise, Slip
from course_lib.language import Text

DISTANCE = Exercise(
    "00.distance",
    Text("A first check", "第一次检查"),
    {
        "distance": ByHand(
            5,
            [
                Slip(
                    "no_root",
                    25,
                    Text(
                        "This is the squared distance. Take its square root.",
                        "这是距离的平方，还要开平方。",
                    ),
                ),
                Slip(
                    "manhattan",
                    7,
                    Text(
                        "Did you add the differences 3 and 4? "
                        "Square them (`3**2`, not `3^2`), add, and take the root.",
                        "是不是把差值 3 和 4 直接相加了？应当先平方（写成 `3**2`，"
                        "不是 `3^2`）、再相加、最后开方。",
                    ),
                ),
            ],
        ),
    },
)

PROJECTION = Exercise(
    "00.projection",
    Text("Project a vector", "求投影"),
    {
        "z": ByHand(
            10,
            [
                Slip(
                    "not_unit",
                    50,
                    Text(
                        "This is the inner product with $(3, 4)$, which has length 5. "
                        "Divide the direction by its length first.",
                        "这是与 $(3, 4)$ 的内积，而它的长度是 5。请先把方向向量单位化。",
                    ),
                ),
                Slip(
                    "multiple",
                    2,
                    Text(
                        "This counts in multiples of $(3, 4)$. "
                        "The coordinate $z$ counts in multiples of the unit vector $w$.",
                        "这是 $(3, 4)$ 的倍数；坐标 $z$ 是单位向量 $w$ 的倍数。",
                    ),
                ),
            ],
            up_to_sign,
        ),
        "residual": ByHand(
            [4, -3],
            [
                Slip(
                    "projection",
                    [6, 8],
                    Text(
                        "This is the projection $zw$. The residual is what is left, $x - zw$.",
                        "这是投影 $zw$。残差是剩下的部分 $x - zw$。",
                    ),
                ),
                Slip(
                    "reversed",
                    [-4, 3],
                    Text(
                        "This is $zw - x$. The residual points from the projection to $x$.",
                        "这是 $zw - x$。残差应当从投影点指向 $x$。",
                    ),
                ),
                Slip(
                    "not_unit",
                    [-140, -195],
                    Text(
                        "You used $(3, 4)$ as $w$ without scaling it to length 1.",
                        "你直接把 $(3, 4)$ 当成了 $w$，没有先化成单位向量。",
                    ),
                ),
            ],
        ),
    },
    points=2,
)

SUBSPACE = Exercise(
    "00.project_rows",
    Text("Project a whole table", "投影整张表"),
    {
        "project_rows": Code(
            lambda X, W: X @ W @ W.T,
            lambda rng: (
                rng.integers(1, 9, (4, 3)).astype(float),
                np.linalg.qr(rng.normal(size=(3, 2)))[0],
            ),
            [
                Slip(
                    "coordinates",
                    lambda X, W: X @ W,
                    Text(
                        "These are the coordinates $Z = XW$. "
                        r"Multiply by $W^\top$ to turn them back into points.",
                        r"这是坐标 $Z = XW$。再右乘 $W^\top$，才回到原空间中的点。",
                    ),
                ),
                Slip(
                    "residuals",
                    lambda X, W: X - X @ W @ W.T,
                    Text(
                        "These are the residuals. Return the projections themselves.",
                        "这是残差。题目要的是投影点本身。",
                    ),
                ),
                Slip(
                    "unchanged",
                    lambda X, W: X,
                    Text(
                        r"This is $X$ unchanged. $W^\top W$ is the identity, but $WW^\top$ is not.",
                        r"这还是原来的 $X$。$W^\top W$ 是单位阵，但 $WW^\top$ 不是。",
                    ),
                ),
            ],
        ),
    },
    points=2,
)

EIGENPAIRS = Exercise(
    "00.eigenpairs",
    Text("Eigenpairs of a 2×2 matrix", "2×2 矩阵的特征值与特征向量"),
    {
        "eigenvalues": ByHand(
            [6, 1],
            [
                Slip(
                    "diagonal",
                    [5, 2],
                    Text(
                        "These are the diagonal entries, which are the eigenvalues only when "
                        r"$b = 0$. Solve $\lambda^2 - (a + c)\lambda + (ac - b^2) = 0$.",
                        "这是对角元；只有 $b = 0$ 时它们才是特征值。"
                        r"请解方程 $\lambda^2 - (a + c)\lambda + (ac - b^2) = 0$。",
                    ),
                ),
                Slip(
                    "signs",
                    [-6, -1],
                    Text(
                        r"Check the sign of the middle term: it is $-(a + c)\lambda$.",
                        r"请检查一次项的符号：应为 $-(a + c)\lambda$。",
                    ),
                ),
                Slip(
                    "shortcut",
                    [7, 3],
                    Text(
                        r"$a \pm b$ works only when the two diagonal entries are equal. "
                        "Solve the quadratic.",
                        r"只有两个对角元相等时，特征值才是 $a \pm b$。请解二次方程。",
                    ),
                ),
            ],
            in_any_order,
        ),
        "v1": ByHand(
            np.array([2, 1]) / np.sqrt(5),
            [
                Slip(
                    "not_unit",
                    [2, 1],
                    Text(
                        "The direction is right. Divide by its length to make it a unit vector.",
                        "方向对了，再除以它的长度，化成单位向量。",
                    ),
                ),
                Slip(
                    "squared_length",
                    [0.4, 0.2],
                    Text(
                        "Divide by the length, and not by its square.",
                        "应当除以长度，而不是长度的平方。",
                    ),
                ),
                Slip(
                    "other",
                    np.array([1, -2]) / np.sqrt(5),
                    Text(
                        "This eigenvector belongs to the smaller eigenvalue.",
                        "这是较小的特征值对应的特征向量。",
                    ),
                ),
                Slip(
                    "swapped",
                    np.array([1, 2]) / np.sqrt(5),
                    Text(
                        "The two entries are swapped. Test yours: is $Av$ a multiple of $v$?",
                        "两个分量写反了。验算一下：$Av$ 是 $v$ 的倍数吗？",
                    ),
                ),
            ],
            up_to_sign,
        ),
    },
    points=2,
)

TRACE = Exercise(
    "00.trace",
    Text("Trace and Frobenius norm", "迹与 F 范数"),
    {
        "trace": ByHand(
            25,
            [
                Slip(
                    "all_entries",
                    29,
                    Text(
                        r"You added every entry of $M^\top M$. The trace adds only the diagonal.",
                        r"你把 $M^\top M$ 的所有元素都加起来了。迹只加对角元。",
                    ),
                ),
                Slip(
                    "not_squared",
                    9,
                    Text(
                        "This is the sum of the entries of $M$. "
                        r"The trace of $M^\top M$ is the sum of their squares.",
                        r"这是 $M$ 的元素之和。$M^\top M$ 的迹是这些元素的平方和。",
                    ),
                ),
                Slip(
                    "diagonal",
                    3,
                    Text(
                        r"This adds the diagonal of $M$, and not of $M^\top M$.",
                        r"你加的是 $M$ 的对角元，而不是 $M^\top M$ 的。",
                    ),
                ),
                Slip(
                    "norm",
                    5,
                    Text(
                        "This is the Frobenius norm. The trace is its square.",
                        "这是 F 范数；所求的迹是它的平方。",
                    ),
                ),
            ],
        ),
        "eigenvalue_sum": ByHand(
            25,
            [
                Slip(
                    "norm",
                    5,
                    Text(
                        r"The eigenvalues add up to the trace of $MM^\top$, with no square root.",
                        r"特征值之和等于 $MM^\top$ 的迹，不用开方。",
                    ),
                ),
                Slip(
                    "all_entries",
                    41,
                    Text(
                        r"You added every entry of $MM^\top$. "
                        "The eigenvalues add up to its diagonal.",
                        r"你把 $MM^\top$ 的所有元素都加起来了。特征值之和只等于对角元之和。",
                    ),
                ),
            ],
        ),
    },
)

CENTRING_MATRIX = Exercise(
    "00.centring_matrix",
    Text("The centring matrix", "中心化矩阵"),
    {
        "centring_matrix": Code(
            lambda n: np.eye(n) - 1 / n,
            lambda rng: (int(rng.integers(3, 7)),),
            [
                Slip(
                    "no_division",
                    lambda n: np.eye(n) - 1,
                    Text(
                        "This subtracts the sum of the samples. "
                        "Divide the matrix of ones by $n$ to subtract their mean.",
                        "这样减掉的是样本之和。全 1 矩阵要除以 $n$，减掉的才是均值。",
                    ),
                ),
                Slip(
                    "all_divided",
                    lambda n: (np.eye(n) - 1) / n,
                    Text(
                        "Only the matrix of ones is divided by $n$; the identity is not.",
                        "只有全 1 矩阵要除以 $n$，单位阵不用除。",
                    ),
                ),
                Slip(
                    "second_identity",
                    lambda n: np.eye(n) * (1 - 1 / n),
                    Text(
                        "The off-diagonal entries should be $-1/n$. "
                        "Use `np.ones((n, n))`, not a second identity.",
                        "非对角元应当是 $-1/n$。第二项要用 `np.ones((n, n))`，而不是单位阵。",
                    ),
                ),
                Slip(
                    "averaging",
                    lambda n: np.ones((n, n)) / n,
                    Text(
                        "This matrix replaces every sample by the mean. "
                        "Subtract it from the identity.",
                        "这个矩阵把每个样本都换成均值。还要用单位阵减去它。",
                    ),
                ),
            ],
        ),
    },
)

LAGRANGE = Exercise(
    "00.lagrange",
    Text("A constrained maximum", "带约束的最大值"),
    {
        "largest": ByHand(
            6,
            [
                Slip(
                    "diagonal",
                    5,
                    Text(
                        "This is the value at $w = (1, 0)$. "
                        "A direction between the axes does better.",
                        "这是 $w = (1, 0)$ 处的值。两条坐标轴之间还有更好的方向。",
                    ),
                ),
                Slip(
                    "trace",
                    7,
                    Text(
                        "This is the sum of both eigenvalues. "
                        "One unit vector reaches only the larger one.",
                        "这是两个特征值之和。一个单位向量最多只能取到较大的那个。",
                    ),
                ),
                Slip(
                    "not_unit",
                    30,
                    Text(
                        "You used $(2, 1)$, which is not a unit vector.",
                        "你代入的是 $(2, 1)$，它不是单位向量。",
                    ),
                ),
                Slip(
                    "cross_term",
                    (7 + np.sqrt(73)) / 2,
                    Text(
                        "The cross term is $2bw_1w_2$, so $b = 2$ and not 4.",
                        "交叉项是 $2bw_1w_2$，所以 $b = 2$，不是 4。",
                    ),
                ),
                Slip(
                    "minimum",
                    1,
                    Text(
                        "This is the minimum. The maximum is the larger eigenvalue.",
                        "这是最小值。最大值是较大的那个特征值。",
                    ),
                ),
            ],
        ),
        "without_constraint": Choice(
            "C",
            {
                "A": Text(
                    r"Try $2w$ in place of the best unit vector $w$. What happens to $w^\top A w$?",
                    r"把最优的单位向量 $w$ 换成 $2w$ 试试，$w^\top A w$ 会怎样？",
                ),
                "B": Text(
                    "The gradient does vanish at $w = 0$, but that is the minimum: "
                    "both eigenvalues are positive.",
                    r"梯度在 $w = 0$ 处确实为零，但两个特征值都为正，所以那是最小值。",
                ),
            },
        ),
    },
    points=2,
)

EXERCISES = [DISTANCE, PROJECTION, SUBSPACE, EIGENPAIRS, TRACE, CENTRING_MATRIX, LAGRANGE]
