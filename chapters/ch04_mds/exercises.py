import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from course_lib.datasets import load_eurodist
from course_lib.exercises.by_hand import ByHand
from course_lib.exercises.choice import Choice
from course_lib.exercises.code import Code
from course_lib.exercises.comparing import up_to_rotation, up_to_sign
from course_lib.exercises.model import Exercise, Slip
from course_lib.language import Text
from course_lib.methods.numerics.distances import distances_between
from course_lib.methods.numerics.linalg import descending_eigenpairs, double_center

from ..shared.hints import DIVIDED_BY_N_MINUS_1, ROWS_AS_VECTORS, STAR_FOR_AT

ROADS = load_eurodist().to_numpy()


def manhattan_distances(rng: Generator, n: int) -> NDArray:
    """Like real road distances, these are not Euclidean, so B has negative eigenvalues too."""
    X = (rng.uniform(0, 9, (n, 2))).round(1)
    return distances_between(X, X, "manhattan")


def embed(B: NDArray, k: int, power: float = 0.5) -> NDArray:
    eigenvalues, V = descending_eigenpairs(B)
    return V[:, :k] * eigenvalues[:k] ** power


def by_size(B: NDArray, k: int) -> NDArray:
    U, singular_values, _ = np.linalg.svd(B)
    return U[:, :k] * np.sqrt(singular_values[:k])


def with_smallest_vectors(B: NDArray, k: int) -> NDArray:
    eigenvalues, V = np.linalg.eigh(B)
    return V[:, :k] * np.sqrt(eigenvalues[::-1][:k])


def from_rows(B: NDArray, k: int) -> NDArray:
    eigenvalues, V = np.linalg.eigh(B)
    return V[::-1][:k].T * np.sqrt(eigenvalues[::-1][:k])


def two_configurations(rng: Generator) -> tuple[NDArray, NDArray]:
    """Two centred point sets that differ by noise and a non-symmetric orthogonal map."""
    X = rng.normal(size=(5, 3)) * 3
    Z = X @ np.linalg.qr(rng.normal(size=(3, 3)))[0] * rng.choice([-1, 1]) + rng.normal(size=(5, 3))
    return X - X.mean(axis=0), Z - Z.mean(axis=0)


def best_rotation(X: NDArray, Z: NDArray) -> NDArray:
    U, _, Vt = np.linalg.svd(Z.T @ X)
    return U @ Vt


def up_to_small_rotation(answer: NDArray, expected: NDArray) -> NDArray:
    """Accept a map that is shifted, or rotated by up to 30°, but not one that is reflected."""
    answer = answer - answer.mean(axis=0)
    R = best_rotation(expected, answer)
    return answer @ R if np.trace(R) > 2 * np.cos(np.radians(30)) else answer


def map_of_europe() -> NDArray:
    Z = embed(double_center(ROADS), 2)
    athens, stockholm = Z[0], Z[19]
    return Z * np.sign([athens[0], stockholm[1]])


NOT_SQUARED = Text(
    "The distances were not squared. Only squared distances split into inner products.",
    "距离没有平方。只有距离的平方才能拆成内积。",
)
NO_HALF = Text(
    r"The factor $\tfrac12$ is missing: the squared distance holds $-2b_{ij}$.",
    r"漏掉了系数 $\tfrac12$：距离平方里含的是 $-2b_{ij}$。",
)
NO_MINUS = Text(
    r"The sign is reversed. The factor is $-\tfrac12$: the diagonal of $B$ holds squared lengths.",
    r"符号反了。系数是 $-\tfrac12$：$B$ 的对角元是长度的平方，不会是负数。",
)
NO_FACTOR = Text(
    r"The centring is right. Now multiply by $-\tfrac12$.",
    r"中心化做对了，最后还要乘以 $-\tfrac12$。",
)
NO_GRAND_MEAN = Text(
    "Taking off both the row mean and the column mean takes the grand mean off twice. "
    "Add it back once.",
    "行均值和列均值都减掉，总均值就被减了两次，要加回一次。",
)
MATRIX_SQUARE = Text(
    "`D @ D` is a matrix product. Square each entry, with `D**2`.",
    "`D @ D` 是矩阵乘法。这里要逐个元素平方，请用 `D**2`。",
)
NO_ROOT = Text(
    r"You scaled the eigenvectors by $\lambda$. "
    r"$B = ZZ^\top$ holds $Z$ twice, so each axis takes $\sqrt{\lambda}$.",
    r"你给特征向量乘的是 $\lambda$。$B = ZZ^\top$ 里 $Z$ 出现两次，"
    r"所以每条轴只乘 $\sqrt{\lambda}$。",
)
NOT_SCALED = Text(
    r"These are unit eigenvectors, with no size to them. Multiply each by $\sqrt{\lambda}$.",
    r"这只是单位特征向量，还没有尺度。每个都要乘以 $\sqrt{\lambda}$。",
)

SUMS = Exercise(
    "04.sums",
    Text("Fill in the sums", "补全求和"),
    {
        "blank_1": Choice(
            "C",
            {
                "A": Text(
                    "$b_{11}$ does not change with $j$, so it is added once for each of the five "
                    "values of $j$.",
                    "$b_{11}$ 不随 $j$ 变化，$j$ 取五个值，它就被加了五次。",
                ),
                "B": Text(
                    r"The factor is on the wrong term. $\sum_j b_{jj}$ is the trace, once; "
                    "it is $b_{11}$ that repeats.",
                    r"系数乘错了地方。$\sum_j b_{jj}$ 就是一个迹；重复出现的是 $b_{11}$。",
                ),
            },
        ),
        "blank_2": Choice(
            "A",
            {
                "B": Text(
                    "Symmetry says $b_{1j} = b_{j1}$, which does not make a sum vanish. "
                    r"Write the sum as $z_1^\top \sum_j z_j$.",
                    "对称性只说明 $b_{1j} = b_{j1}$，不能让和为零。"
                    r"把这个和写成 $z_1^\top \sum_j z_j$ 看看。",
                ),
                "C": Text(
                    "The diagonal of $D$ is zero, but this sum runs over a row of $B$. "
                    r"Write it as $z_1^\top \sum_j z_j$.",
                    "对角元为零的是 $D$，而这里加的是 $B$ 的一行。"
                    r"把它写成 $z_1^\top \sum_j z_j$ 看看。",
                ),
            },
        ),
        "trace": ByHand(
            20,
            [
                Slip(
                    "no_two",
                    40,
                    Text(
                        r"Adding the five row sums gives $5\operatorname{tr}B$ twice over: "
                        "once from each of the two terms.",
                        r"把五个行和加起来，两项各贡献一个 $5\operatorname{tr}B$，一共是两个。",
                    ),
                ),
                Slip(
                    "no_n",
                    100,
                    Text(
                        r"Each row sum holds a whole $\operatorname{tr}B$, and there are five "
                        "rows. Divide by $n$ too.",
                        r"每个行和里都有一个完整的 $\operatorname{tr}B$，共有五行，"
                        "所以还要除以 $n$。",
                    ),
                ),
                Slip(
                    "grand_mean",
                    8,
                    Text(
                        r"This is the grand mean. The total is $2n\operatorname{tr}B$.",
                        r"这是总均值。总和等于 $2n\operatorname{tr}B$。",
                    ),
                ),
            ],
        ),
    },
    points=3,
)

DOUBLE_CENTER = Exercise(
    "04.double_center",
    Text("Double centring", "双中心化"),
    {
        "double_center": Code(
            double_center,
            lambda rng: (manhattan_distances(rng, int(rng.integers(4, 6))),),
            [
                Slip("not_squared", lambda D: double_center(np.sqrt(D)), NOT_SQUARED),
                Slip("no_half", lambda D: 2 * double_center(D), NO_HALF),
                Slip("no_minus", lambda D: -double_center(D), NO_MINUS),
                Slip("no_factor", lambda D: -2 * double_center(D), NO_FACTOR),
                Slip(
                    "no_grand_mean", lambda D: double_center(D) + (D**2).mean() / 2, NO_GRAND_MEAN
                ),
                Slip(
                    "grand_mean_subtracted",
                    lambda D: double_center(D) + (D**2).mean(),
                    Text(
                        "The grand mean is added, not subtracted: "
                        "the row and column means have already taken it off twice.",
                        "总均值应当加上而不是减去：行均值和列均值已经把它减了两次。",
                    ),
                ),
                Slip(
                    "no_keepdims",
                    lambda D: -0.5 * (D**2 - 2 * (D**2).mean(axis=0) + (D**2).mean()),
                    Text(
                        "The column means were taken off twice. numpy lays a flat vector along "
                        "each row, so give the row means `keepdims=True`.",
                        "列均值被减了两次。numpy 会把一维向量当作一行来广播，"
                        "所以求行均值时要加 `keepdims=True`。",
                    ),
                ),
                Slip("entrywise", lambda D: -0.5 * D**2 / len(D) ** 2, STAR_FOR_AT),
                Slip(
                    "columns_only",
                    lambda D: -0.5 * (D**2 - (D**2).mean(axis=0)),
                    Text(
                        "Only the columns are centred. Centre the rows as well.",
                        "只对列做了中心化，行也要做。",
                    ),
                ),
                Slip(
                    "rows_only",
                    lambda D: -0.5 * (D**2 - (D**2).mean(axis=1, keepdims=True)),
                    Text(
                        "Only the rows are centred. Centre the columns as well.",
                        "只对行做了中心化，列也要做。",
                    ),
                ),
                Slip("matrix_square", lambda D: double_center(np.sqrt(D @ D)), MATRIX_SQUARE),
                Slip(
                    "means_of_distances",
                    lambda D: (
                        -0.5
                        * (
                            D**2
                            - D.mean(axis=0) ** 2
                            - D.mean(axis=1, keepdims=True) ** 2
                            + D.mean() ** 2
                        )
                    ),
                    Text(
                        "You squared the means of the distances. "
                        "Square first, and then take the means.",
                        "你是先求均值再平方。应当先平方，再求均值。",
                    ),
                ),
            ],
        ),
    },
    points=2,
)

LINE = np.array([-2, -1, 3])
LINE_B = np.outer(LINE, LINE)
LINE_D = np.abs(LINE[:, None] - LINE)
THREE_TOWNS = Exercise(
    "04.three_towns",
    Text("MDS by hand", "手算 MDS"),
    {
        "B": ByHand(
            LINE_B,
            [
                Slip("not_squared", double_center(np.sqrt(LINE_D)), NOT_SQUARED),
                Slip("no_half", 2 * LINE_B, NO_HALF),
                Slip("no_minus", -LINE_B, NO_MINUS),
                Slip("no_factor", -2 * LINE_B, NO_FACTOR),
                Slip("no_grand_mean", LINE_B + 14 / 3, NO_GRAND_MEAN),
                Slip(
                    "grand_mean_only",
                    -0.5 * (LINE_D**2 - 28 / 3),
                    Text(
                        "Taking off only the grand mean worked for the rectangle because all its "
                        "row means were equal. Here each row and column has its own.",
                        "矩形的各行均值都相等，才可以只减总均值。这里每行、每列的均值各不相同。",
                    ),
                ),
                Slip(
                    "first_as_origin",
                    np.outer(LINE + 2, LINE + 2),
                    Text(
                        "These inner products take town 1 as the origin. "
                        "With the centroid as the origin, each row of $B$ adds up to 0.",
                        "这是以 1 号镇为原点的内积。以重心为原点时，$B$ 的每一行之和应当为 0。",
                    ),
                ),
            ],
        ),
        "eigenvalue": ByHand(
            14,
            [
                Slip(
                    "divided_by_n",
                    14 / 3,
                    Text(
                        "This is the variance of the coordinates. $B$ is not divided by $n$.",
                        "这是坐标的方差。$B$ 不用除以 $n$。",
                    ),
                ),
                Slip(
                    "root",
                    np.sqrt(14),
                    Text(
                        r"This is $\sqrt{\lambda}$. Give $\lambda$ itself.",
                        r"这是 $\sqrt{\lambda}$，题目问的是 $\lambda$。",
                    ),
                ),
                Slip("no_half", 28, NO_HALF),
                Slip(
                    "largest_entry",
                    9,
                    Text(
                        "This is the largest diagonal entry. "
                        "The eigenvalues add up to the whole trace, and the other two are 0.",
                        "这是最大的对角元。特征值之和等于整个迹，而另外两个特征值都是 0。",
                    ),
                ),
            ],
        ),
        "z": ByHand(
            LINE,
            [
                Slip("not_scaled", LINE / np.sqrt(14), NOT_SCALED),
                Slip("no_root", LINE * np.sqrt(14), NO_ROOT),
                Slip(
                    "not_centred",
                    [0, 1, 5],
                    Text(
                        "The distances are right, but MDS puts the centroid at 0. "
                        "Subtract the mean.",
                        "距离都对，但 MDS 把重心放在原点。请减去均值。",
                    ),
                ),
                Slip(
                    "no_signs",
                    [2, 1, 3],
                    Text(
                        "The diagonal of $B$ gives only the sizes. "
                        "Where $b_{ij}$ is negative, towns $i$ and $j$ lie on opposite sides.",
                        "$B$ 的对角元只给出绝对值。$b_{ij}$ 为负，说明 $i$、$j$ 两镇在原点的两侧。",
                    ),
                ),
            ],
            up_to_sign,
        ),
    },
    points=3,
)

CLASSICAL_MDS = Exercise(
    "04.classical_mds",
    Text("Classical MDS in code", "编程实现经典 MDS"),
    {
        "classical_mds": Code(
            lambda D, k: embed(double_center(D), k),
            lambda rng: (manhattan_distances(rng, 10), int(rng.integers(2, 4))),
            [
                Slip("no_root", lambda D, k: embed(double_center(D), k, power=1), NO_ROOT),
                Slip("not_scaled", lambda D, k: embed(double_center(D), k, power=0), NOT_SCALED),
                Slip("not_squared", lambda D, k: embed(double_center(np.sqrt(D)), k), NOT_SQUARED),
                Slip("no_half", lambda D, k: embed(2 * double_center(D), k), NO_HALF),
                Slip(
                    "smallest",
                    lambda D, k: embed(-double_center(D), k),
                    Text(
                        "You used the most negative eigenvalues. `np.linalg.eigh` puts the "
                        "smallest first, so reverse its order; "
                        r"also check the minus in $-\tfrac12$.",
                        "你用的是最负的那几个特征值。`np.linalg.eigh` 把最小的排在最前，"
                        r"要把顺序倒过来；也请检查 $-\tfrac12$ 的负号。",
                    ),
                ),
                Slip(
                    "root_of_negative",
                    lambda D, k: np.full((len(D), k), np.nan),
                    Text(
                        "The result holds NaN, most likely the root of a negative eigenvalue. "
                        "`np.linalg.eigh` puts the smallest first, so reverse its order. "
                        r"Also check the minus in $-\tfrac12$, and that you wrote `D**2` and not "
                        "`D @ D`.",
                        "结果里有 NaN，多半是对负特征值开了平方。`np.linalg.eigh` "
                        r"把最小的排在最前，要把顺序倒过来。另外请检查 $-\tfrac12$ 的负号，"
                        "以及平方是否误写成了 `D @ D`。",
                    ),
                ),
                Slip(
                    "vectors_not_sorted",
                    lambda D, k: with_smallest_vectors(double_center(D), k),
                    Text(
                        "You reversed the eigenvalues but not the eigenvectors. "
                        "Reverse the columns too: `V[:, ::-1]`.",
                        "你把特征值的顺序倒过来了，特征向量却没有。列也要倒过来：`V[:, ::-1]`。",
                    ),
                ),
                Slip("rows", lambda D, k: from_rows(double_center(D), k), ROWS_AS_VECTORS),
                Slip(
                    "by_size",
                    lambda D, k: by_size(double_center(D), k),
                    Text(
                        "You ranked the eigenvalues by absolute size, as an SVD does, so a "
                        "negative one became an axis. Take the largest positive ones.",
                        "你是按绝对值给特征值排序的（SVD 就是如此），于是负特征值也成了坐标轴。"
                        "应当取最大的几个正特征值。",
                    ),
                ),
            ],
            up_to_rotation,
        ),
    },
    points=3,
)

FROM_MDS_TO_PCA = Exercise(
    "04.mds_to_pca",
    Text("From MDS to PCA", "从 MDS 到 PCA"),
    {
        "variances": ByHand(
            [6, 3, 1],
            [
                Slip(
                    "not_divided",
                    [60, 30, 10],
                    Text(
                        r"These belong to $X_c^\top X_c$. "
                        "The covariance matrix divides that by $n$.",
                        r"这是 $X_c^\top X_c$ 的特征值。协方差矩阵还要除以 $n$。",
                    ),
                ),
                Slip(
                    "n_minus_1",
                    np.array([60, 30, 10]) / 9,
                    DIVIDED_BY_N_MINUS_1,
                ),
                Slip(
                    "divided_by_d",
                    [1.2, 0.6, 0.2],
                    Text(
                        "You divided by the 50 features. $n$ counts the samples.",
                        "你除以的是特征数 50；$n$ 是样本数。",
                    ),
                ),
                Slip(
                    "shares",
                    [0.6, 0.3, 0.1],
                    Text(
                        "These are the shares of the variance. Give the variances themselves.",
                        "这是方差占比，题目问的是方差本身。",
                    ),
                ),
                Slip(
                    "squared",
                    [360, 90, 10],
                    Text(
                        "The eigenvalues of $B$ are already squared singular values. "
                        "Do not square them again.",
                        "$B$ 的特征值已经是奇异值的平方，不要再平方。",
                    ),
                ),
            ],
        ),
        "dimension": ByHand(
            3,
            [
                Slip(
                    "features",
                    50,
                    Text(
                        "That many columns will do, but fewer are enough: "
                        "count the non-zero eigenvalues.",
                        "50 维当然可以，但用不了这么多：数一数非零特征值的个数。",
                    ),
                ),
                Slip(
                    "n_minus_1",
                    9,
                    Text(
                        "Ten points never need more than 9 dimensions, and these need fewer: "
                        "count the non-zero eigenvalues.",
                        "10 个点最多需要 9 维，而这组点用不了那么多：数一数非零特征值的个数。",
                    ),
                ),
                Slip(
                    "plane",
                    2,
                    Text(
                        "Two axes keep 90% of the variance, but *exactly* needs every non-zero "
                        "eigenvalue.",
                        "两条轴保留了 90% 的方差；但要分毫不差，每个非零特征值都得留下。",
                    ),
                ),
            ],
        ),
    },
    points=2,
)

ALIGN = Exercise(
    "04.align",
    Text("Procrustes alignment", "普氏对齐"),
    {
        "align": Code(
            lambda X, Z: Z @ best_rotation(X, Z),
            two_configurations,
            [
                Slip(
                    "inverse",
                    lambda X, Z: Z @ best_rotation(Z, X),
                    Text(
                        "You turned $Z$ the opposite way. "
                        r"Decompose $Z^\top X$, not $X^\top Z$, and use $R = UV^\top$.",
                        r"转的方向反了。要分解的是 $Z^\top X$ 而不是 $X^\top Z$，"
                        r"并且 $R = UV^\top$。",
                    ),
                ),
                Slip(
                    "rotation",
                    best_rotation,
                    Text(
                        "This is the matrix $R$. Return the aligned points $ZR$.",
                        "这是矩阵 $R$。请返回对齐后的点 $ZR$。",
                    ),
                ),
                Slip(
                    "moved_x",
                    lambda X, Z: X @ best_rotation(Z, X),
                    Text(
                        "You moved $X$ onto $Z$. Move $Z$ onto $X$.",
                        "你把 $X$ 对齐到了 $Z$ 上。应当移动的是 $Z$。",
                    ),
                ),
                Slip(
                    "transposed_twice",
                    lambda X, Z: Z @ np.linalg.svd(Z.T @ X)[0] @ np.linalg.svd(Z.T @ X)[2].T,
                    Text(
                        r"The third result of `np.linalg.svd` is already $V^\top$. "
                        "Do not transpose it again.",
                        r"`np.linalg.svd` 返回的第三项已经是 $V^\top$，不要再转置。",
                    ),
                ),
                Slip(
                    "entrywise",
                    lambda X, Z: Z @ (np.linalg.svd(Z.T @ X)[0] * np.linalg.svd(Z.T @ X)[2]),
                    STAR_FOR_AT,
                ),
                Slip(
                    "kept_sigma",
                    lambda X, Z: Z @ Z.T @ X,
                    Text(
                        r"Leave $\Sigma$ out. It would stretch the map; "
                        r"$UV^\top$ alone only turns and mirrors.",
                        r"不要乘 $\Sigma$，它会把图形拉伸；只有 $UV^\top$ 才是纯粹的旋转和镜像。",
                    ),
                ),
                Slip(
                    "least_squares",
                    lambda X, Z: Z @ np.linalg.lstsq(Z, X)[0],
                    Text(
                        "Least squares may stretch and shear, which changes the distances. "
                        "$R$ must be orthogonal.",
                        "最小二乘允许拉伸和错切，会改变距离。$R$ 必须是正交矩阵。",
                    ),
                ),
            ],
        ),
    },
    points=2,
)

WRONG_STEP = Exercise(
    "04.wrong_step",
    Text("Find the wrong step", "找出错误的一步"),
    {
        "wrong_step": Choice(
            "B",
            {
                "A": Text(
                    "This step holds: $D^{(2)}$ and $H$ are symmetric, and so is $HD^{(2)}H$.",
                    "这一步是对的：$D^{(2)}$ 和 $H$ 都对称，所以 $HD^{(2)}H$ 也对称。",
                ),
                "C": Text(
                    r"If $B = ZZ^\top$ were true, this would follow. The mistake comes earlier.",
                    r"如果 $B = ZZ^\top$ 成立，这一步就是对的。错误出在更前面。",
                ),
                "D": Text(
                    "The conclusion is false, but it does follow from the step before. "
                    "The mistake comes earlier.",
                    "结论确实是错的，但它能从上一步推出来。错误出在更前面。",
                ),
            },
        ),
    },
)

SPECTRA = Exercise(
    "04.spectra",
    Text("Read three spectra", "解读三组特征值"),
    {
        "first": Choice(
            "B",
            {
                "A": Text(
                    "Count the positive eigenvalues. The third is far from 0.",
                    "数一数正特征值：第三个离 0 还很远。",
                ),
                "C": Text(
                    "No eigenvalue is negative, so some Euclidean space holds these points "
                    "exactly.",
                    "没有负特征值，所以一定有某个欧氏空间能精确地放下这些点。",
                ),
            },
        ),
        "second": Choice(
            "C",
            {
                "A": Text(
                    "Two eigenvalues are positive, but do not overlook the last one. "
                    "It is far too large to be rounding error.",
                    "正特征值确实只有两个，但别漏看最后一个：它太大了，不可能是舍入误差。",
                ),
                "B": Text(
                    "A negative eigenvalue has no real square root, so it is not an axis that "
                    "more dimensions could supply.",
                    "负特征值没有实的平方根，再增加维数也补不上这条轴。",
                ),
            },
        ),
        "third": Choice(
            "A",
            {
                "B": Text(
                    "Compare the small eigenvalues with the largest: "
                    "they are about $10^{-16}$ of it, the precision of a float.",
                    "第三个特征值只有最大特征值的 $10^{-16}$ 倍左右，正是浮点数的精度。",
                ),
                "C": Text(
                    "The negative eigenvalue is about $10^{-16}$ of the largest. "
                    "That is a 0 with rounding error.",
                    "那个负特征值只有最大特征值的 $10^{-16}$ 左右，其实是带舍入误差的 0。",
                ),
            },
        ),
    },
    points=3,
)

EUROPE = map_of_europe()
MAP_OF_EUROPE = Exercise(
    "04.europe",
    Text("The map of Europe", "欧洲地图"),
    {
        "europe": ByHand(
            EUROPE,
            [
                Slip(
                    "upside_down",
                    EUROPE * [1, -1],
                    Text(
                        "The map is right, but south is at the top: Stockholm lies below Rome. "
                        "Flip the second column.",
                        "地图是对的，但南北颠倒了：斯德哥尔摩跑到了罗马的下方。请把第二列变号。",
                    ),
                ),
                Slip(
                    "mirrored",
                    EUROPE * [-1, 1],
                    Text(
                        "The map is right, but mirrored: Lisbon lies to the right of Athens. "
                        "Flip the first column.",
                        "地图是对的，但东西反了：里斯本跑到了雅典的右边。请把第一列变号。",
                    ),
                ),
                Slip(
                    "half_turn",
                    -EUROPE,
                    Text(
                        "The map is right, but turned half-way round. Flip both columns.",
                        "地图是对的，但整个转了 180°。请把两列都变号。",
                    ),
                ),
                Slip(
                    "turned",
                    EUROPE[:, ::-1],
                    Text(
                        "The shape is right, but it is turned. The axis with the largest "
                        "eigenvalue runs west to east, so it must be the first column; "
                        "`[:, ::-1]` swaps the two.",
                        "形状是对的，但方向转过了。最大特征值对应的轴是东西方向，应当放在第一列；"
                        "`[:, ::-1]` 可以交换两列。",
                    ),
                    up_to_rotation,
                ),
                Slip(
                    "not_squared",
                    embed(double_center(np.sqrt(ROADS)), 2),
                    NOT_SQUARED,
                    up_to_rotation,
                ),
                Slip("no_root", EUROPE * np.linalg.norm(EUROPE, axis=0), NO_ROOT, up_to_rotation),
                Slip(
                    "not_scaled",
                    EUROPE / np.linalg.norm(EUROPE, axis=0),
                    NOT_SCALED,
                    up_to_rotation,
                ),
                Slip(
                    "table_as_features",
                    embed(double_center(distances_between(ROADS, ROADS)), 2),
                    Text(
                        "Each row of the table was taken as a sample with 21 features. "
                        'Say that it holds distances already: `metric="precomputed"`.',
                        "表的每一行被当成了有 21 个特征的样本。"
                        '请用 `metric="precomputed"` 说明它已经是距离。',
                    ),
                    up_to_rotation,
                ),
            ],
            up_to_small_rotation,
        ),
    },
    points=2,
)

STRESS = Exercise(
    "04.stress",
    Text("Stress by hand", "手算应力"),
    {
        "stress": ByHand(
            (np.sqrt(2) - 1) / np.sqrt(3),
            [
                Slip(
                    "no_root",
                    (np.sqrt(2) - 1) ** 2 / 3,
                    Text(
                        "This is the fraction under the root. Take its square root.",
                        "这是根号下的分式，还要开平方。",
                    ),
                ),
                Slip(
                    "not_normalised",
                    2 * (np.sqrt(2) - 1),
                    Text(
                        "Divide by the sum of the squared given distances before you take the "
                        "root.",
                        "开方之前，还要除以给定距离的平方和。",
                    ),
                ),
                Slip(
                    "drawn_below",
                    (np.sqrt(2) - 1) / 2,
                    Text(
                        "You divided by the distances on the map. "
                        "Our formula divides by the given ones.",
                        "你除以的是图上的距离；我们的公式除以的是给定的距离。",
                    ),
                ),
                Slip(
                    "sides_only",
                    np.sqrt(2) - 1,
                    Text(
                        "The two diagonals have no error, but they still count in the denominator.",
                        "两条对角线虽然没有偏差，却仍要计入分母。",
                    ),
                ),
                Slip(
                    "rescaled",
                    0.169,
                    Text(
                        "This is the stress after the best rescaling, which `metrics.stress` does "
                        "by default. Take the map as it stands.",
                        "这是缩放到最佳比例之后的应力（`metrics.stress` 的默认做法）。"
                        "本题不做缩放。",
                    ),
                ),
            ],
        ),
        "best_square": Choice(
            "A",
            {
                "B": Text(
                    "The sides are too long already, and the diagonals would become so.",
                    "边已经偏长了，再放大，连对角线也会偏长。",
                ),
                "C": Text(
                    "That would hold if classical MDS minimised stress. "
                    "What does a slight shrinking do to each of the six errors?",
                    "只有经典 MDS 能使应力最小时才是这样。想一想：稍微缩小一点，"
                    "六个偏差各会怎样变化？",
                ),
            },
        ),
    },
    points=2,
)

EXERCISES = [
    SUMS,
    DOUBLE_CENTER,
    THREE_TOWNS,
    CLASSICAL_MDS,
    FROM_MDS_TO_PCA,
    ALIGN,
    WRONG_STEP,
    SPECTRA,
    MAP_OF_EUROPE,
    STRESS,
]
