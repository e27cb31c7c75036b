# %% [markdown] tags=["en"]
r"""
# Assignment 1 · kNN and PCA: a bean sorter

A machine measures each coffee bean with $d$ sensors, and names its variety from the most similar beans that it has stored. You will test it, speed up its search with PCA without changing a single answer, and keep it working when a sensor dies. You need chapters 1 to 3, and about two hours. Samples are rows, $k$ is the number of axes kept, $m$ is the number of neighbours, and variances divide by $n$.
"""

# %% [markdown] tags=["zh"]
r"""
# 作业 1 · k 近邻与 PCA：咖啡豆分拣机

一台分拣机用 $d$ 个传感器测量每颗咖啡豆，再从存下的豆子里找出最相似的几颗，据此判断品种。你要检验它的准确率，用 PCA 加快它的搜索而不改变任何一个结果，还要让它在坏了一个传感器之后照常工作。需要先学完第 1 至 3 章，用时约两小时。本作业中每行是一个样本，$k$ 是保留的主轴数，$m$ 是近邻数，方差一律除以 $n$。
"""

# %% tags=["judge"]
Personal("q1", "knn_vote", points=4)

# %% tags=["judge"]
Personal("q2", "covariance", points=6)

# %% tags=["judge"]
def beans_and_queries(rng):
    # No two beans share a reading, so no standard deviation is 0.
    readings = np.column_stack([rng.choice(40, 9, replace=False) for _ in range(3)])
    table = (readings * [0.1, 1, 10] + [5, 20, 100]).round(1)
    return table[:5], table[5:]


def distances_and_classes(rng):
    D = np.array([rng.choice(np.arange(5, 60), 8, replace=False) for _ in range(5)]) / 10
    return D, rng.permutation([0, 1] * 4), rng.permutation([0, 0, 1, 1, 1])


def gaps(A, B):
    return np.linalg.norm(A[:, None] - B, axis=2)


def distances_over(scale):
    return lambda X, queries: gaps(queries / scale(X, queries), X / scale(X, queries))


def with_one_voter(D, y, truth):
    return [np.mean(truth == y[D.argsort(axis=1)[:, m - 1]]) for m in (1, 3, 5)]


def without_the_nearest(D, y, truth):
    return accuracies(np.where(D.min(axis=1, keepdims=True) < D, D, np.inf), y, truth)


def standardised(X):
    return (X - X.mean(axis=0)) / X.std(axis=0)


Marked(
    Exercise(
        "q3",
        Text("Test the sorter", "检验分拣机"),
        {
            "scaled_distances": Code(
                scaled_distances,
                beans_and_queries,
                [
                    Slip(
                        "raw",
                        lambda X, queries: gaps(queries, X),
                        Text(
                            "These are distances in the raw units, where the sensor with the "
                            "largest numbers decides alone.",
                            "这是原始单位下的距离，数值最大的那个传感器会独自决定结果。",
                        ),
                    ),
                    Slip(
                        "own_scaler",
                        lambda X, queries: gaps(standardised(queries), standardised(X)),
                        Text(
                            "You standardised the queries by their own mean and standard "
                            "deviation. "
                            "A bean's distances must not depend on which beans arrive with it.",
                            "你用待测样本自己的均值和标准差做了标准化。一颗豆子的距离，"
                            "不应取决于和它同批到来的是哪些豆子。",
                        ),
                    ),
                    Slip(
                        "pooled",
                        distances_over(lambda X, queries: np.vstack([X, queries]).std(axis=0)),
                        Text(
                            "The queries took part in fitting the scaler. "
                            "Test samples must not shape any step.",
                            "待测样本也参与了标准化参数的计算。任何一步的拟合都不能用到测试样本。",
                        ),
                    ),
                    Slip(
                        "n_minus_1",
                        distances_over(lambda X, _: X.std(axis=0, ddof=1)),
                        Text(
                            "Your standard deviations divide by $n - 1$; "
                            "this assignment divides by $n$.",
                            "你的标准差除以了 $n - 1$，而本作业约定除以 $n$。",
                        ),
                    ),
                    Slip(
                        "variance",
                        distances_over(lambda X, _: X.var(axis=0)),
                        Text(
                            "You divided the columns by their variances, which does not remove "
                            "their units.",
                            "你把各列除以了方差，这样消不掉单位。",
                        ),
                    ),
                    Slip(
                        "one_scale",
                        distances_over(lambda X, _: X.std()),
                        Text(
                            "You used one standard deviation for the whole table. "
                            "Each column needs its own.",
                            "你对整张表只用了一个标准差。每一列都应该有自己的标准差。",
                        ),
                    ),
                    Slip(
                        "squared",
                        lambda X, queries: scaled_distances(X, queries) ** 2,
                        Text(
                            "These are squared distances. "
                            "They give the same neighbours, but are not what was asked.",
                            "这是距离的平方。由它得到的近邻虽然相同，却不是题目要的量。",
                        ),
                    ),
                ],
            ),
            "accuracies": Code(
                accuracies,
                distances_and_classes,
                [
                    Slip(
                        "farthest",
                        lambda D, y, truth: accuracies(-D, y, truth),
                        Text(
                            "The farthest beans are voting. Check the direction of your sort.",
                            "投票的是最远的几颗豆子。请检查排序的方向。",
                        ),
                    ),
                    Slip(
                        "skips_nearest",
                        without_the_nearest,
                        Text(
                            "You skipped the nearest bean. "
                            "A query is not one of the stored beans, so it cannot meet itself.",
                            "你跳过了最近的那颗豆子。待测样本不在存下的豆子之中，不会遇到它自己。",
                        ),
                    ),
                    Slip(
                        "one_voter",
                        with_one_voter,
                        Text(
                            "Only the $m$-th neighbour is voting. The nearer ones have a vote too.",
                            "只有第 $m$ 个近邻投了票。比它更近的那些也有投票权。",
                        ),
                    ),
                    Slip(
                        "count",
                        lambda D, y, truth: accuracies(D, y, truth) * len(truth),
                        Text(
                            "You counted the right answers. An accuracy is a share, from 0 to 1.",
                            "你返回的是答对的个数。准确率是 0 到 1 之间的比例。",
                        ),
                    ),
                    Slip(
                        "error",
                        lambda D, y, truth: 1 - accuracies(D, y, truth),
                        Text(
                            "This is the share of wrong answers. "
                            "Either you returned the error, or your vote picks the minority.",
                            "这是答错的比例。要么你返回了错误率，要么投票时选了少数的一方。",
                        ),
                    ),
                ],
            ),
        },
        points=6,
    ),
    credit={
        "n_minus_1": 0.75,
        "squared": 0.75,
        "pooled": 0.5,
        "own_scaler": 0.25,
        "variance": 0.25,
        "skips_nearest": 0.5,
        "count": 0.75,
        "error": 0.5,
    },
    forbidden=LIBRARIES,
)

# %% [markdown] tags=["en"]
r"""
The sensors have different units, so the sorter standardises before it compares. Write both functions from scratch: numpy only, without `course_lib`, scipy or scikit-learn. Loops are fine throughout this assignment.

**(a)** `scaled_distances`: `X` ($n \times d$) holds the stored beans, and `queries` ($t \times d$) holds test beans. Standardise both as a pipeline fitted on `X` would. Return the $t \times n$ table of Euclidean distances, with one row for each query. No column is constant.

**(b)** `accuracies`: `D` is such a $t \times n$ table, with no ties in a row. `y` holds the $n$ stored beans' classes, and `truth` the $t$ queries' true classes; a class is 0 or 1. Return three numbers from 0 to 1: the accuracies of an unweighted vote of $m = 1$, $3$ and $5$ neighbours.
"""

# %% [markdown] tags=["zh"]
r"""
各传感器的单位不同，所以分拣机先标准化，再做比较。请自己实现下面两个函数：只用 numpy，不用 `course_lib`、scipy 和 scikit-learn。本作业各题都可以用循环。

**(a)** `scaled_distances`：`X`（$n \times d$）是存下的豆子，`queries`（$t \times d$）是用来测试的豆子。像在 `X` 上拟合好的流水线那样，对两者做标准化。返回 $t \times n$ 的欧氏距离表，每个待测样本占一行。没有哪一列是常数。

**(b)** `accuracies`：`D` 就是这样一张 $t \times n$ 的表，同一行里没有相等的距离。`y` 是存下的 $n$ 颗豆子的类别，`truth` 是 $t$ 个待测样本的真实类别，类别取 0 或 1。返回三个 0 到 1 之间的数：近邻数 $m = 1$、$3$、$5$ 时，不加权投票的准确率。
"""

# %%
def scaled_distances(X, queries):
    ### BEGIN SOLUTION
    differences = (queries[:, None] - X) / X.std(axis=0)
    return np.sqrt((differences**2).sum(axis=2))
    ### END SOLUTION


def accuracies(D, y, truth):
    ### BEGIN SOLUTION
    voters = y[D.argsort(axis=1)]
    answers = np.array([voters[:, :m].mean(axis=1) > 0.5 for m in (1, 3, 5)])
    return (answers == truth).mean(axis=1)
    ### END SOLUTION

# %% [markdown] tags=["en", "solution"]
r"""
**(a)** Both tables pass through the mean and the standard deviations of `X`. The mean cancels in a difference, so only the division is left. Fitting a second scaler on the queries is the slip that matters: it moves them to other coordinates than the stored beans.

**(b)** One sort serves every $m$. With classes 0 and 1 and an odd $m$, class 1 wins exactly when the voters' mean is above $\frac12$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
**(a)** 两张表都要用 `X` 的均值和标准差来变换。均值在求差时抵消了，所以只剩下除法。最要紧的错误是在待测样本上另做一次标准化：这样它们和存下的豆子就不在同一个坐标系里了。

**(b)** 排一次序，各个 $m$ 都能用。类别取 0 或 1 且 $m$ 为奇数时，类别 1 获胜当且仅当投票者的均值大于 $\frac12$。
"""

# %% tags=["judge"]
def running_sums(rng):
    X = rng.integers(1, 10, (rng.integers(5, 9), 3)).astype(float)
    return len(X), X.sum(axis=0), X.T @ X


def orthogonal_matrix(rng):
    # A reflection whose entries are multiples of 0.2, so it is exact as printed.
    v = rng.permutation([1, 1, 2, 2]) * rng.choice([-1, 1], 4)
    return rng.permutation(np.eye(4) - np.outer(v, v) / 5).round(1)


def covariance_and_k(rng):
    V, variances = orthogonal_matrix(rng), rng.choice(np.arange(2, 20), 4, replace=False)
    return (V * variances @ V.T).round(2), int(rng.integers(1, 4))


def errors_by(formula):
    def wrong(C, k):
        variances, V = np.linalg.eigh(C)
        return formula(variances[::-1], V[:, ::-1], k)

    return wrong


Marked(
    Exercise(
        "q4",
        Text("PCA without the table", "没有数据表的 PCA"),
        {
            "covariance_from_sums": Code(
                covariance_from_sums,
                running_sums,
                [
                    Slip(
                        "uncentred",
                        lambda n, total, products: products / n,
                        Text(
                            "The sums are of raw beans, and you did not allow for their mean. "
                            "See “Forgetting to centre” in chapter 2.",
                            "这些和是对未中心化的豆子求的，而你没有考虑均值。"
                            "请回顾第 2 章里忘记中心化的后果。",
                        ),
                    ),
                    Slip(
                        "inner",
                        lambda n, total, products: products / n - total @ total / n**2,
                        Text(
                            "You took the same number off every entry. "
                            "For a 1-D array, `a @ a.T` is the inner product, and not a matrix.",
                            "你从每个元素里减去了同一个数。对一维数组来说，`a @ a.T` 是内积，"
                            "不是矩阵。",
                        ),
                    ),
                    Slip(
                        "entrywise",
                        lambda n, total, products: products / n - (total / n) ** 2,
                        Text(
                            "You multiplied the mean by itself entry by entry. "
                            "Entry $(p, q)$ needs the means of both features.",
                            "你把均值向量逐元素自乘了。"
                            "第 $(p, q)$ 个元素要用到两个特征各自的均值。",
                        ),
                    ),
                    Slip(
                        "total_for_mean",
                        lambda n, total, products: (products - np.outer(total, total)) / n,
                        Text(
                            "Your correction for the mean is $n$ times too large. "
                            "Check where each $n$ goes.",
                            "均值的修正项大了 $n$ 倍。请检查每个 $n$ 的位置。",
                        ),
                    ),
                    Slip(
                        "n_minus_1",
                        lambda n, total, products: (
                            covariance_from_sums(n, total, products) * n / (n - 1)
                        ),
                        Text(
                            "You divided by $n - 1$; this assignment divides by $n$.",
                            "你除以了 $n - 1$，而本作业约定除以 $n$。",
                        ),
                    ),
                ],
            ),
            "sensor_errors": Code(
                sensor_errors,
                covariance_and_k,
                [
                    Slip(
                        "kept",
                        errors_by(lambda variances, V, k: V[:, :k] ** 2 @ variances[:k]),
                        Text(
                            "This is the variance of each feature that the axes keep, not the "
                            "part that they lose.",
                            "这是每个特征被主轴保留的方差，不是丢掉的那部分。",
                        ),
                    ),
                    Slip(
                        "smallest_first",
                        lambda C, k: -sensor_errors(-C, k),
                        Text(
                            "You kept the axes of least variance. "
                            "Check the order in which `eigh` lists them.",
                            "你保留的是方差最小的几根轴。请检查 `eigh` 的排列顺序。",
                        ),
                    ),
                    Slip(
                        "rows",
                        errors_by(lambda variances, V, k: V[::-1, ::-1][k:].T ** 2 @ variances[k:]),
                        Text(
                            "You read the eigenvectors from the rows of what `eigh` returns.",
                            "你把 `eigh` 返回的矩阵的行当成了特征向量。",
                        ),
                    ),
                    Slip(
                        "unweighted",
                        errors_by(lambda _, V, k: (V[:, k:] ** 2).sum(axis=1)),
                        Text(
                            "You used the directions of the dropped axes, but not how far the "
                            "beans spread along them.",
                            "你用到了被舍弃的主轴的方向，却没有用到豆子沿这些方向的方差。",
                        ),
                    ),
                    Slip(
                        "total",
                        errors_by(lambda variances, _, k: variances[k:].sum()),
                        Text(
                            "This is the error of all the features together. "
                            "Split it into one number for each.",
                            "这是所有特征的误差之和。请把它分到每个特征上。",
                        ),
                    ),
                ],
            ),
        },
        points=4,
    ),
    credit={
        "n_minus_1": 0.75,
        "inner": 0.5,
        "entrywise": 0.5,
        "total_for_mean": 0.5,
        "kept": 0.5,
        "smallest_first": 0.5,
        "rows": 0.5,
        "total": 0.25,
    },
    forbidden=LIBRARIES,
)

# %% [markdown] tags=["en"]
r"""
Millions of beans pass through the sorter, too many to store. For its PCA it keeps only their number $n$ and two running sums of the uncentred beans: `total` $= \sum_i x_i$, of shape $(d,)$, and `products` $= \sum_i x_ix_i^\top$, of shape $(d, d)$. Use numpy only.

**(a)** `covariance_from_sums`: return the covariance matrix $C$, dividing by $n$.

**(b)** `sensor_errors`: which sensors does PCA rebuild worst? Every bean $x_i$ is rebuilt as $\hat x_i$ from the first `k` principal axes, with $1 \le k < d$. From `C` alone, return the $d$ numbers $\frac1n\sum_i (x_{ip} - \hat x_{ip})^2$, one for each feature $p$. The eigenvalues of `C` all differ. (Write a residual in terms of the *dropped* axes, and recall the variances and covariances of the scores.)
"""

# %% [markdown] tags=["zh"]
r"""
经过分拣机的豆子有几百万颗，不可能全存下来。为了做 PCA，它只记录豆子的颗数 $n$，以及对未中心化的豆子累加的两个和：`total` $= \sum_i x_i$，形状为 $(d,)$；`products` $= \sum_i x_ix_i^\top$，形状为 $(d, d)$。本题只能用 numpy。

**(a)** `covariance_from_sums`：返回协方差矩阵 $C$（除以 $n$）。

**(b)** `sensor_errors`：哪些传感器的读数被 PCA 重构得最差？用前 `k` 根主轴（$1 \le k < d$）把每颗豆子 $x_i$ 重构为 $\hat x_i$。只根据 `C`，对每个特征 $p$ 求出 $\frac1n\sum_i (x_{ip} - \hat x_{ip})^2$，返回这 $d$ 个数。`C` 的特征值互不相同。（先用**被舍弃的**主轴表示残差，再想想得分的方差和协方差。）
"""

# %%
def covariance_from_sums(n, total, products):
    ### BEGIN SOLUTION
    mean = total / n
    return products / n - np.outer(mean, mean)
    ### END SOLUTION


def sensor_errors(C, k):
    ### BEGIN SOLUTION
    variances, V = np.linalg.eigh(C)
    # en: eigh lists the k largest last.
    # zh: eigh 把最大的 k 个排在最后。
    return V[:, :-k] ** 2 @ variances[:-k]
    ### END SOLUTION

# %% [markdown] tags=["en", "solution"]
r"""
**(a)** Chapter 2 showed that $\frac1n\sum_i x_ix_i^\top = C + \mu\mu^\top$. Solve for $C$. (If the mean is huge beside the spread, this subtraction loses digits, and a real machine would first take off a rough mean.)

**(b)** The residual is $\sum_{j>k} z_{ij}w_j$, and its entry $p$ is $\sum_{j>k} z_{ij}w_{pj}$. The scores are uncorrelated and have the variances $\lambda_j$, so the mean square of that entry is $\sum_{j>k}\lambda_jw_{pj}^2$. The diagonal of $PCP$, with $P = I - WW^\top$, is the same. The $d$ numbers add up to the dropped eigenvalues.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
**(a)** 第 2 章证明过 $\frac1n\sum_i x_ix_i^\top = C + \mu\mu^\top$，从中解出 $C$ 即可。（如果均值远大于标准差，这个减法会损失有效数字，实际的机器会先减去一个粗略的均值。）

**(b)** 残差是 $\sum_{j>k} z_{ij}w_j$，它的第 $p$ 个分量是 $\sum_{j>k} z_{ij}w_{pj}$。各得分互不相关，方差为 $\lambda_j$，所以这个分量的均方是 $\sum_{j>k}\lambda_jw_{pj}^2$。令 $P = I - WW^\top$，取 $PCP$ 的对角线，结果相同。这 $d$ 个数加起来，正是被舍弃的特征值之和。
"""

# %% tags=["judge"]
def assert_the_table_is_as_described(rows):
    two, three, every = rows[1], rows[2], rows[-1]
    assert rows[0][1] < 0.9 < two[1] and two[2] < 0.56
    assert three[1] - two[1] < 0.01 and three[2] > every[2] + 0.05 > 0.8


assert_the_table_is_as_described(try_components())
Written(
    "q5",
    Text("How many components?", "保留几个主成分？"),
    points=3,
    guide=Text(
        "1: PCA ranks axes by variance and never sees the labels; "
        "the varieties differ along the third axis, which holds under 1% (restating the table "
        "earns nothing). 1: the other 37 components are noise, which varies from pair to pair and "
        "so changes who is nearest (“too many dimensions” alone earns half). 1: "
        "choose $k$ by cross-validating the whole pipeline on the training beans, and use the "
        "test beans once, at the end (“take the best row” earns nothing).",
        "1 分：PCA 按方差给主轴排序，不看标签；品种的差别在第三根主轴上，"
        "而它的方差占比不到 1%（只复述表格不得分）。1 分：其余 37 个主成分是噪声，"
        "它们对距离的贡献因样本对而异，从而改变了谁是近邻（只说“维数太高”得一半）。1 分："
        "在训练集上对整条流水线做交叉验证来选 $k$，"
        "测试集只在最后用一次（答“取表中最好的一行”不得分）。",
    ),
)

# %% [markdown] tags=["en"]
r"""
Run the cell. It simulates beans of two equally common varieties, with 40 sensors that share one unit, and tests 5-NN on the first $k$ components. Answer each question in one or two sentences.

1. The rule "keep 90% of the variance" picks $k = 2$. How can so much variance be of so little use?
2. All 40 components hold everything that the first three hold. Why does 5-NN do worse with them?
3. How should the makers choose $k$, if the test accuracy that they report is to be a fair one?
"""

# %% [markdown] tags=["zh"]
r"""
运行下面的单元格。它模拟两个同样常见的品种，40 个传感器的单位相同，然后在前 $k$ 个主成分上测试 5 近邻。每个问题用一两句话回答。

1. 按“保留 90% 的方差”的规则，应取 $k = 2$。保留了这么多方差，为什么几乎没有用？
2. 前三个主成分里有的信息，全部 40 个主成分里都有。为什么 5 近邻的表现反而更差？
3. 厂家应当怎样选 $k$，报告的测试准确率才是公正的？
"""

# %%
def try_components():
    rng = np.random.default_rng(0)
    y = np.arange(900) % 2
    hidden = rng.normal(size=(900, 40)) * [12, 2, 0.2, *[0.6] * 37]
    hidden[:, 2] += 1.8 * y
    # en: Each sensor reads a mixture of the hidden quantities.
    # zh: 每个传感器读到的都是这些隐藏量的混合。
    X = hidden @ np.linalg.qr(rng.normal(size=(40, 40)))[0]
    # en: The first 400 beans are for training, and the rest for testing.
    # zh: 前 400 颗豆子用于训练，其余用于测试。
    Xc = X - X[:400].mean(axis=0)
    _, singular, axes = np.linalg.svd(Xc[:400], full_matrices=False)
    rows = []
    for k in (1, 2, 3, 10, 40):
        Z = Xc @ axes[:k].T
        nearest = [((Z[:400] - z) ** 2).sum(axis=1).argsort()[:5] for z in Z[400:]]
        right = (y[np.array(nearest)].mean(axis=1) > 0.5) == y[400:]
        rows.append((k, (singular[:k] ** 2).sum() / (singular**2).sum(), right.mean()))
    return rows


for row in try_components():
    print(tr("k = {:2}:  variance kept {:6.1%},  test accuracy {:.2f}", "k = {:2}：保留方差 {:6.1%}，测试准确率 {:.2f}").format(*row))

# %% tags=["judge"]
Marked(
    Exercise(
        "q6",
        Text("What PCA does to a distance", "PCA 怎样改变距离"),
        {
            "cross_term": Choice(
                "C",
                {
                    "A": Text(
                        "That is a statement about means over the training set. "
                        "The term must vanish for every single pair.",
                        "那说的是训练集上的平均。而这一项必须对每一对样本都等于 0。",
                    ),
                    "B": Text(
                        "Small is not 0, and the identity is exact however badly the axes fit.",
                        "很小不等于 0；而且不管主轴拟合得多差，这个等式都严格成立。",
                    ),
                    "D": Text(
                        "With $k < d$, $WW^\\top$ is a projection. "
                        "Do not confuse it with $W^\\top W$.",
                        "$k < d$ 时，$WW^\\top$ 是一个投影。不要把它和 $W^\\top W$ 混淆。",
                    ),
                },
            ),
            "largest": ByHand(
                106,
                [
                    Slip(
                        "right_angle",
                        78,
                        Text(
                            "You added the two errors, as if the residuals stood at a right "
                            "angle. They can be further apart.",
                            "你把两个误差直接相加，相当于认为两个残差互相垂直。"
                            "它们还可以离得更远。",
                        ),
                    ),
                    Slip(
                        "scores_only",
                        25,
                        Text(
                            "That is the part that the scores see. The residuals add to it.",
                            "这只是得分所反映的部分，还要加上残差的贡献。",
                        ),
                    ),
                    Slip(
                        "smallest",
                        50,
                        Text(
                            "That is the smallest possible value. "
                            "Which way must the residuals point for the largest?",
                            "这是可能的最小值。要取到最大值，两个残差的方向应当怎样？",
                        ),
                    ),
                    Slip(
                        "no_roots",
                        2834,
                        Text(
                            "An error is the *squared* length of a residual, and you used it as "
                            "the length.",
                            "误差是残差长度的**平方**，你把它当成了长度。",
                        ),
                    ),
                    Slip(
                        "root",
                        np.sqrt(106),
                        Text(
                            "The question asks for the squared distance.", "题目问的是距离的平方。"
                        ),
                    ),
                ],
            ),
            "mean_loss": ByHand(
                14,
                [
                    Slip(
                        "one_residual",
                        7,
                        Text(
                            "That is the mean error of one bean, but a pair has two residuals. "
                            "Multiply out the square.",
                            "这是一颗豆子的平均误差，而一对豆子有两个残差。请把平方展开。",
                        ),
                    ),
                    Slip(
                        "kept",
                        58,
                        Text(
                            "That is the mean squared distance between the scores, the part that "
                            "is kept.",
                            "这是得分之间距离平方的均值，是保留下来的部分。",
                        ),
                    ),
                    Slip(
                        "whole",
                        72,
                        Text(
                            "That is the mean of the whole squared distance, and not of the lost "
                            "part.",
                            "这是整个距离平方的均值，不是丢掉的那部分。",
                        ),
                    ),
                ],
            ),
            "breaks": Choice(
                "B",
                {
                    "A": Text(
                        "Look at what the derivation asks of $W$. "
                        "Does it matter where the axes came from?",
                        "看看推导对 $W$ 有什么要求。这些轴是从哪里来的，有关系吗？",
                    ),
                    "C": Text(
                        "That takes one square out of the sum on the left. Can the sum grow?",
                        "这只是从左边的和里去掉一个平方项。和会因此变大吗？",
                    ),
                    "D": Text(
                        "Both beans' scores move by the same vector. "
                        "What happens to their difference?",
                        "两颗豆子的得分平移了同一个向量。它们的差会变吗？",
                    ),
                },
            ),
        },
        points=4,
    ),
    credit={"root": 0.75, "smallest": 0.5, "one_residual": 0.5},
)

# %% [markdown] tags=["en"]
r"""
Let $W$ ($d \times k$, with $k < d$) have orthonormal columns. A bean $a$ has the scores $z_a = W^\top(a - \mu)$, the residual $r_a = a - \mu - Wz_a$, and the reconstruction error $e_a = \lVert r_a\rVert^2$. For two beans, $a - b = W(z_a - z_b) + (r_a - r_b)$, so

$$\lVert a - b\rVert^2 = \lVert z_a - z_b\rVert^2 + \lVert r_a - r_b\rVert^2 + 2\,(z_a - z_b)^\top W^\top(r_a - r_b).$$

**(a)** `cross_term`: why is the last term 0 for every pair?

(A) Principal components are uncorrelated<br>(B) The dropped eigenvalues are small<br>(C) Each residual is at a right angle to every kept axis<br>(D) $WW^\top = I$

**(b)** `largest`: two beans have $z_a = (1, 2)$, $z_b = (4, 6)$, $e_a = 4$ and $e_b = 49$. What is the largest that $\lVert a - b\rVert^2$ can be?

**(c)** `mean_loss`: a training set's covariance matrix has the eigenvalues 20, 9, 4, 2 and 1, and PCA keeps $k = 2$. What is the mean of $\lVert a - b\rVert^2 - \lVert z_a - z_b\rVert^2$ over all $n^2$ ordered pairs of training beans, counting those with $a = b$?

**(d)** `breaks`: the identity shows that $\lVert z_a - z_b\rVert \le \lVert a - b\rVert$. Which change can make this false?

(A) Using the principal axes of last year's beans<br>(B) Whitening the scores<br>(C) Keeping one axis fewer<br>(D) Not subtracting $\mu$ when working out the scores
"""

# %% [markdown] tags=["zh"]
r"""
设 $W$（$d \times k$，$k < d$）的各列标准正交。豆子 $a$ 的得分是 $z_a = W^\top(a - \mu)$，残差是 $r_a = a - \mu - Wz_a$，重构误差是 $e_a = \lVert r_a\rVert^2$。对两颗豆子有 $a - b = W(z_a - z_b) + (r_a - r_b)$，所以

$$\lVert a - b\rVert^2 = \lVert z_a - z_b\rVert^2 + \lVert r_a - r_b\rVert^2 + 2\,(z_a - z_b)^\top W^\top(r_a - r_b).$$

**(a)** `cross_term`：为什么对任何一对豆子，最后一项都是 0？

(A) 各主成分互不相关<br>(B) 被舍弃的特征值很小<br>(C) 每个残差都垂直于每根保留的主轴<br>(D) $WW^\top = I$

**(b)** `largest`：两颗豆子有 $z_a = (1, 2)$、$z_b = (4, 6)$、$e_a = 4$、$e_b = 49$。$\lVert a - b\rVert^2$ 最大可能是多少？

**(c)** `mean_loss`：某训练集的协方差矩阵的特征值为 20、9、4、2、1，PCA 保留 $k = 2$ 根主轴。对训练样本的全部 $n^2$ 个有序对（包括 $a = b$ 的），$\lVert a - b\rVert^2 - \lVert z_a - z_b\rVert^2$ 的均值是多少？

**(d)** `breaks`：由上面的等式可知 $\lVert z_a - z_b\rVert \le \lVert a - b\rVert$。哪种改动可能使它不再成立？

(A) 改用去年那批豆子的主轴<br>(B) 对得分做白化<br>(C) 少保留一根主轴<br>(D) 计算得分时不减去 $\mu$
"""

# %%
### BEGIN SOLUTION
cross_term = "C"
largest = 106
mean_loss = 14
breaks = "B"
### END SOLUTION

# %% [markdown] tags=["en", "solution"]
r"""
**(a)** $W^\top r_a = z_a - W^\top Wz_a = 0$, and likewise for $b$.

**(b)** The scores give $3^2 + 4^2 = 25$. The residuals have the lengths 2 and 7, and are furthest apart when they point opposite ways: $25 + 9^2 = 106$.

**(c)** The loss is $\lVert r_a - r_b\rVert^2 = e_a + e_b - 2r_a^\top r_b$. The residuals add up to 0, so the last term has mean 0. Each of the others has the mean $4 + 2 + 1$, which makes 14.

**(d)** The derivation needs only orthonormal columns, and $\mu$ cancels. Whitening divides by $\sqrt{\lambda_j}$, which stretches any axis with $\lambda_j < 1$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
**(a)** $W^\top r_a = z_a - W^\top Wz_a = 0$，对 $b$ 同理。

**(b)** 得分部分是 $3^2 + 4^2 = 25$。两个残差的长度是 2 和 7，方向相反时相距最远：$25 + 9^2 = 106$。

**(c)** 丢掉的部分是 $\lVert r_a - r_b\rVert^2 = e_a + e_b - 2r_a^\top r_b$。残差之和为 0，所以最后一项的均值是 0。前两项的均值各为 $4 + 2 + 1$，合计 14。

**(d)** 推导只要求各列标准正交，而 $\mu$ 在求差时抵消。白化要除以 $\sqrt{\lambda_j}$，凡是 $\lambda_j < 1$ 的轴都会被拉长。
"""

# %% tags=["judge"]
def beans_and_model(rng):
    X, queries = rng.uniform(0, 9, (5, 4)).round(1), rng.uniform(0, 9, (3, 4)).round(1)
    return X, queries, X.mean(axis=0).round(1), orthogonal_matrix(rng)[:, :2]


def bounds_and_distances(rng):
    # Bounds are even and distances odd, so a bound never ties with a distance.
    bounds = np.array([rng.choice(np.arange(2, 42, 2), 8, replace=False) for _ in range(5)])
    return bounds.astype(float), bounds + rng.choice(np.arange(5.0, 41, 2), (5, 8))


def bounds_with(second_term):
    def wrong(X, queries, mean, W):
        stored, new = (((A - mean) - (A - mean) @ W @ W.T) for A in (X, queries))
        return gaps(queries @ W, X @ W) ** 2 + second_term(
            (new**2).sum(axis=1)[:, None], (stored**2).sum(axis=1)
        )

    return wrong


def checks_against_last(bounds, squared):
    order = bounds.argsort(axis=1)
    bounds, squared = (np.take_along_axis(A, order, axis=1) for A in (bounds, squared))
    return 1 + (bounds[:, 1:] < squared[:, :-1]).cumprod(axis=1).sum(axis=1)


def goes_on_unsorted(bounds, squared):
    return bounds[:, 1:] < np.minimum.accumulate(squared, axis=1)[:, :-1]


Marked(
    Exercise(
        "q7",
        Text("A faster search, with the same answers", "更快的搜索，同样的结果"),
        {
            "lower_bounds": Code(
                lower_bounds,
                beans_and_model,
                [
                    Slip(
                        "scores_only",
                        bounds_with(lambda a, b: 0),
                        Text(
                            "This is a true bound, but a weaker one: "
                            "the term with the errors is missing.",
                            "这也是一个下界，但比较松：含误差的那一项漏掉了。",
                        ),
                    ),
                    Slip(
                        "no_roots",
                        bounds_with(lambda a, b: (a - b) ** 2),
                        Text(
                            "You compared the errors themselves. "
                            "They are squared lengths, and the bound compares lengths.",
                            "你直接比较了两个误差。误差是长度的平方，而下界比较的是长度。",
                        ),
                    ),
                    Slip(
                        "uncentred",
                        lambda X, queries, mean, W: lower_bounds(X, queries, 0, W),
                        Text(
                            "You left out the mean. "
                            "It cancels in a difference of scores, but not in the errors.",
                            "你没有减去均值。它在得分之差里会抵消，在误差里却不会。",
                        ),
                    ),
                    Slip(
                        "root",
                        lambda X, queries, mean, W: np.sqrt(lower_bounds(X, queries, mean, W)),
                        Text(
                            "You took a root at the end. The bound is on the squared distance.",
                            "你最后开了平方。题目要的是距离平方的下界。",
                        ),
                    ),
                    Slip(
                        "exact",
                        lambda X, queries, mean, W: gaps(queries, X) ** 2,
                        Text(
                            "These are the full squared distances, the work that we want to save. "
                            "Use only each residual's length, not the residual.",
                            "这是完整的距离平方，正是我们想省掉的计算。只能用残差的长度，"
                            "不能用残差本身。",
                        ),
                    ),
                ],
            ),
            "full_checks": Code(
                full_checks,
                bounds_and_distances,
                [
                    Slip(
                        "counts_the_stop",
                        lambda bounds, squared: np.minimum(
                            full_checks(bounds, squared) + 1, bounds.shape[1]
                        ),
                        Text(
                            "You also counted the bean at which the search stops. "
                            "Its full distance is never worked out.",
                            "你把搜索停下时的那颗豆子也算进去了。它的完整距离并没有计算。",
                        ),
                    ),
                    Slip(
                        "misses_the_first",
                        lambda bounds, squared: full_checks(bounds, squared) - 1,
                        Text(
                            "Every count is one too low. "
                            "The first bean needs a full check as well.",
                            "每个计数都少了 1。第一颗豆子同样需要完整计算。",
                        ),
                    ),
                    Slip(
                        "last_for_best",
                        checks_against_last,
                        Text(
                            "You compare each bound with the latest distance, which need not be "
                            "the smallest so far.",
                            "你拿下界去和刚算出的距离比较，而它未必是目前最小的。",
                        ),
                    ),
                    Slip(
                        "unsorted",
                        lambda bounds, squared: (
                            1 + goes_on_unsorted(bounds, squared).cumprod(axis=1).sum(axis=1)
                        ),
                        Text(
                            "You visit the beans in the order of the table. "
                            "Stopping early is safe only if no smaller bound is still to come.",
                            "你是按表中的顺序访问豆子的。只有后面不再有更小的下界时，"
                            "提前停止才是安全的。",
                        ),
                    ),
                    Slip(
                        "skips_unsorted",
                        lambda bounds, squared: 1 + goes_on_unsorted(bounds, squared).sum(axis=1),
                        Text(
                            "You skip beans in the order of the table. "
                            "That finds the nearest, but wastes checks: "
                            "follow the order in the question.",
                            "你按表中的顺序逐个判断是否跳过。这样也能找到最近邻，但多做了计算："
                            "请按题目规定的顺序访问。",
                        ),
                    ),
                    Slip(
                        "first_for_best",
                        lambda bounds, squared: (
                            bounds
                            < np.take_along_axis(squared, bounds.argmin(axis=1)[:, None], axis=1)
                        ).sum(axis=1),
                        Text(
                            "You compare every bound with the first distance. "
                            "A nearer bean should replace it.",
                            "你始终拿下界和第一个距离比较。找到更近的豆子后，应当更新它。",
                        ),
                    ),
                ],
            ),
        },
        points=6,
    ),
    credit={
        "scores_only": 0.25,
        "no_roots": 0.5,
        "uncentred": 0.5,
        "root": 0.75,
        "counts_the_stop": 0.75,
        "misses_the_first": 0.75,
        "last_for_best": 0.5,
        "first_for_best": 0.5,
        "skips_unsorted": 0.5,
        "unsorted": 0.25,
    },
    forbidden=LIBRARIES,
)

# %% [markdown] tags=["en"]
r"""
A full distance takes about $d$ operations. But once two beans' scores and errors are known, about $k$ operations give a **lower bound**, in the notation of question 6:

$$\lVert a - b\rVert^2 \ \ge\ \lVert z_a - z_b\rVert^2 + \big(\sqrt{e_a} - \sqrt{e_b}\big)^2.$$

A stored bean whose bound is above a squared distance already found cannot be the nearest. Use numpy only.

**(a)** `lower_bounds`: return the $t \times n$ table of these bounds, from each row of `queries` ($t \times d$) to each row of `X` ($n \times d$). The PCA is already fitted: `mean` has shape $(d,)$, and the axes are the orthonormal columns of `W` ($d \times k$).

**(b)** `full_checks`: how much work is left? For each query, the sorter visits the stored beans from the smallest bound to the largest. If a bean's bound is above the smallest squared distance found so far, it stops. Otherwise it makes a **full check**: it works out that bean's true squared distance, and goes on. Given the $t \times n$ tables `bounds` and `squared` (the true squared distances), return the number of full checks for each of the $t$ queries. Within a row, no bound equals another bound or a squared distance.
"""

# %% [markdown] tags=["zh"]
r"""
算一个完整的距离，大约要 $d$ 次运算。但只要知道两颗豆子的得分和误差，大约 $k$ 次运算就能得到一个**下界**（记号同第 6 题）：

$$\lVert a - b\rVert^2 \ \ge\ \lVert z_a - z_b\rVert^2 + \big(\sqrt{e_a} - \sqrt{e_b}\big)^2.$$

如果一颗豆子的下界已经大于某个算出的距离平方，它就不可能是最近邻。本题只能用 numpy。

**(a)** `lower_bounds`：求 `queries`（$t \times d$）的每一行到 `X`（$n \times d$）的每一行的下界，返回 $t \times n$ 的表。PCA 已经拟合好：`mean` 的形状为 $(d,)$，主轴是 `W`（$d \times k$）的各列，它们标准正交。

**(b)** `full_checks`：还剩多少计算量？对每个待测样本，分拣机按下界从小到大访问存下的豆子。如果一颗豆子的下界大于目前找到的最小距离平方，就停止；否则做一次**完整计算**，求出这颗豆子真实的距离平方，再继续。给定两张 $t \times n$ 的表 `bounds` 和 `squared`（真实的距离平方），返回 $t$ 个待测样本各自需要的完整计算次数。同一行里，下界互不相等，也不等于任何一个距离平方。
"""

# %%
def lower_bounds(X, queries, mean, W):
    ### BEGIN SOLUTION
    def summary(A):
        # en: The scores, with the length of the residual as one more coordinate.
        # zh: 得分，再加上残差的长度作为最后一个坐标。
        Z = (A - mean) @ W
        return np.column_stack([Z, np.linalg.norm(A - mean - Z @ W.T, axis=1)])

    return ((summary(queries)[:, None] - summary(X)) ** 2).sum(axis=2)
    ### END SOLUTION


def full_checks(bounds, squared):
    ### BEGIN SOLUTION
    counts = np.zeros(len(bounds), dtype=int)
    for query, row in enumerate(bounds):
        best = np.inf
        for bean in row.argsort():
            if row[bean] > best:
                break
            best = min(best, squared[query, bean])
            counts[query] += 1
    return counts
    ### END SOLUTION

# %% [markdown] tags=["en", "solution"]
r"""
**(a)** The bound is the identity of question 6 with the two residuals pointing the same way. It is an ordinary squared distance between summaries of $k + 1$ numbers.

**(b)** The loop follows the text. A shorter answer is also right: the search checks exactly the beans whose bound is below the *final* smallest squared distance. It cannot stop before any of those, and the nearest bean is among them, so it stops straight after them. Unlike kNN on the scores in question 5, this search always finds the true nearest neighbour; poor axes only make it slower.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
**(a)** 在第 6 题的等式里让两个残差同向，就得到这个下界。把每颗豆子概括成 $k + 1$ 个数，下界就是它们之间普通的距离平方。

**(b)** 循环照题意写即可。还有更短的正确写法：做了完整计算的，恰好是下界小于**最终**最小距离平方的那些豆子。搜索不会在它们之前停下，而最近邻就在其中，所以访问完它们便立即停止。与第 5 题在得分上做 k 近邻不同，这种搜索总能找到真正的最近邻；主轴选得不好，只会让它变慢。
"""

# %% tags=["judge"]
def bean_and_dead_sensor(rng):
    x, mean = rng.uniform(1, 9, 4).round(1), rng.uniform(3, 7, 4).round(1)
    p = int(rng.integers(4))
    x[p] = 0
    # No row of these axes has a squared length above 0.8, so the best value is unique.
    return x, p, mean, orthogonal_matrix(rng)[:, :2]


def with_values(rng):
    return *bean_and_dead_sensor(rng), np.sort(rng.choice(10, 3, replace=False)).astype(float)


def rebuilt_entry(x, p, mean, W, value):
    filled = np.where(np.arange(len(x)) == p, value, x)
    return mean[p] + W[p] @ W.T @ (filled - mean)


def error_of_entry(x, p, mean, W, values):
    return [(value - rebuilt_entry(x, p, mean, W, value)) ** 2 for value in values]


Marked(
    Exercise(
        "q8",
        Text("A dead sensor", "坏掉的传感器"),
        {
            "errors_with": Code(
                errors_with,
                with_values,
                [
                    Slip(
                        "uncentred",
                        lambda x, p, mean, W, values: errors_with(x, p, 0, W, values),
                        Text(
                            "You left out the mean. "
                            "The subspace passes through it, and not through the origin.",
                            "你没有减去均值。子空间经过的是均值，不是原点。",
                        ),
                    ),
                    Slip(
                        "root",
                        lambda *arguments: np.sqrt(errors_with(*arguments)),
                        Text(
                            "These are lengths of residuals. The error is the squared length.",
                            "这是残差的长度，而误差是长度的平方。",
                        ),
                    ),
                    Slip(
                        "mean_square",
                        lambda x, *others: errors_with(x, *others) / len(x),
                        Text(
                            "You averaged over the features, where the error adds them up.",
                            "你对各特征取了平均，而误差是对它们求和。",
                        ),
                    ),
                    Slip(
                        "one_entry",
                        error_of_entry,
                        Text(
                            "You measured the error in the dead sensor's feature only. "
                            "The value changes the others' reconstructions too.",
                            "你只算了坏传感器那个特征上的误差。填入的值也会改变其他特征的重构。",
                        ),
                    ),
                ],
            ),
            "best_value": Code(
                best_value,
                bean_and_dead_sensor,
                [
                    Slip(
                        "the_mean",
                        lambda x, p, mean, W: mean[p],
                        Text(
                            "The feature's mean ignores what the working sensors say about this "
                            "bean.",
                            "直接填这个特征的均值，就没有用上其他传感器对这颗豆子的测量。",
                        ),
                    ),
                    Slip(
                        "rebuilt_from_zero",
                        lambda x, p, mean, W: rebuilt_entry(x, p, mean, W, 0),
                        Text(
                            "You rebuilt the bean with its false 0, which spoils the scores. "
                            "Treat that entry as an unknown.",
                            "你带着那个错误的 0 做了重构，得分因此不对。请把这个分量当作未知数。",
                        ),
                    ),
                    Slip(
                        "one_step",
                        lambda x, p, mean, W: rebuilt_entry(x, p, mean, W, mean[p]),
                        Text(
                            "Filling in the mean and rebuilding once goes only part of the way: "
                            "the scores still rest on your first guess.",
                            "先填均值再重构一次，只走了一部分路：得分仍然依赖你最初填的值。",
                        ),
                    ),
                    Slip(
                        "centred",
                        lambda x, p, mean, W: best_value(x, p, mean, W) - mean[p],
                        Text(
                            "This is the best value of the centred feature. "
                            "Return it as the sensor would read it.",
                            "这是中心化之后的最优值。请还原成传感器的读数。",
                        ),
                    ),
                    Slip(
                        "uncentred",
                        lambda x, p, mean, W: best_value(x, p, 0 * mean, W),
                        Text(
                            "You minimised the distance to a subspace through the origin. "
                            "PCA's passes through the mean.",
                            "你最小化的是到过原点的子空间的距离，而 PCA 的子空间经过均值。",
                        ),
                    ),
                    Slip(
                        "sign",
                        lambda x, p, mean, W: -best_value(x, p, mean, W),
                        Text(
                            "The size is right, but check the sign where you set the derivative "
                            "to 0.",
                            "大小对了，请检查令导数为 0 那一步的符号。",
                        ),
                    ),
                ],
            ),
        },
        points=4,
    ),
    credit={
        "uncentred": 0.5,
        "root": 0.75,
        "mean_square": 0.75,
        "one_step": 0.25,
        "centred": 0.75,
        "sign": 0.5,
    },
    forbidden=LIBRARIES,
)

# %% [markdown] tags=["en"]
r"""
Sensor `p` (counting from 0) has died, and always reads 0. The sensors are correlated, so the others can stand in for it: we fill in the value that brings the bean closest to PCA's subspace. The bean `x` and `mean` have shape $(d,)$, and `W` is as in question 7. Use numpy only, and leave `x` itself unchanged.

**(a)** `errors_with`: for each number in the 1-D array `values`, return the bean's reconstruction error $e$ (as in question 6) with that number in place of `x[p]`.

**(b)** `best_value`: return the number that makes this error least; there is exactly one. It must be right to seven significant figures, so a grid of guesses will not do. (What kind of function of the value is the error?)
"""

# %% [markdown] tags=["zh"]
r"""
第 `p` 个传感器（从 0 数起）坏了，读数总是 0。各传感器是相关的，所以可以靠其余的来弥补：填入一个值，使这颗豆子离 PCA 的子空间最近。豆子 `x` 和 `mean` 的形状都是 $(d,)$，`W` 同第 7 题。本题只能用 numpy，且不要改动 `x` 本身。

**(a)** `errors_with`：依次用一维数组 `values` 里的每个数代替 `x[p]`，返回这颗豆子相应的各个重构误差 $e$（定义同第 6 题）。

**(b)** `best_value`：返回使这个误差最小的数，这样的数恰有一个。结果要准确到七位有效数字，所以在网格上逐个试是不够的。（误差是所填数值的什么函数？）
"""

# %%
def errors_with(x, p, mean, W, values):
    ### BEGIN SOLUTION
    filled = np.tile(x, (len(values), 1))
    filled[:, p] = values
    centred = filled - mean
    return ((centred - centred @ W @ W.T) ** 2).sum(axis=1)
    ### END SOLUTION


def best_value(x, p, mean, W):
    ### BEGIN SOLUTION
    P = np.eye(len(x)) - W @ W.T
    return x[p] - P[p] @ (x - mean) / P[p, p]
    ### END SOLUTION

# %% [markdown] tags=["en", "solution"]
r"""
**(a)** Make one copy of the bean for each value, and take the squared length of each residual.

**(b)** The residual is $r = P(x - \mu)$, with $P = I - WW^\top$. Adding $s$ to entry $p$ adds $s$ times column $p$ of $P$ to it. As $P^\top P = P$, the error becomes $e + 2sr_p + s^2P_{pp}$, a parabola whose lowest point is at $s = -r_p/P_{pp}$. Other right ways: fit the parabola through three values from (a); fit the scores to the working sensors by least squares; or fill in and rebuild again and again, until nothing changes. If $P_{pp}$ were 0, the feature would lie in the subspace, and the other sensors could say nothing about it.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
**(a)** 对每个值复制一份豆子，再求各残差长度的平方。

**(b)** 残差是 $r = P(x - \mu)$，其中 $P = I - WW^\top$。给第 $p$ 个分量加上 $s$，残差就加上 $P$ 的第 $p$ 列的 $s$ 倍。由于 $P^\top P = P$，误差变为 $e + 2sr_p + s^2P_{pp}$，这条抛物线的最低点在 $s = -r_p/P_{pp}$。其他正确做法有：用 (a) 算三个点，定出抛物线；用最小二乘法由完好的传感器求得分；或者反复“填入、重构”，直到不再变化。假如 $P_{pp} = 0$，这个特征的方向就整个落在子空间里，其余传感器对它提供不了任何信息。
"""

# %% tags=["judge"]
Written(
    "q9",
    Text("Can nothing do better?", "真的无法更好了吗？"),
    points=3,
    guide=Text(
        "1: $R \\le 2R^*$ is a limit that needs dense sampling, which 200 beans cannot give in "
        "500 mostly independent dimensions; so $R^*$ may be far below 15%. 1: "
        "dropping information indeed cannot lower the *Bayes* error, but it can lower 1-NN's, "
        "which is far above it here: without the noise, the nearest bean is near in what matters. "
        "1: a fair test that could refute a claim, such as 1-NN after PCA or on chosen sensors, "
        "or a decision tree, fitted on training beans only and scored on held-out ones (half if "
        "nothing is held out).",
        "1 分：$R \\le 2R^*$ 是极限下的结论，要求密采样；200 颗豆子在 500 "
        "个大多相互独立的维度里做不到，所以 $R^*$ 可能远低于 15%。1 分："
        "丢掉信息确实不能降低**贝叶斯**错误率，却能降低 1 近邻的错误率，后者在这里可能远高于前者："
        "去掉噪声后，最近邻才是在有用的方面相近。1 分：给出一个能推翻其说法的公正实验，"
        "例如在 PCA 之后或在选出的传感器上做 1 近邻，或改用决策树，只在训练集上拟合，"
        "在留出的豆子上评分（没有留出数据得一半）。",
    ),
)

# %% [markdown] tags=["en"]
r"""
The next model of the sorter has 500 sensors, most of which record only independent noise. With 200 stored beans, 1-NN has a test error of 30%. An engineer writes:

> "1-NN errs at most twice as often as the best classifier, so no method can get below 15% with these sensors. And reducing the dimension only throws information away, so it cannot even improve on the 30%."

In four to six sentences, say what is wrong with each of the two claims, and describe a fair experiment that could refute one of them.
"""

# %% [markdown] tags=["zh"]
r"""
下一代分拣机有 500 个传感器，其中大多数记录的只是相互独立的噪声。存了 200 颗豆子时，1 近邻的测试错误率是 30%。一位工程师写道：

> “1 近邻的错误率至多是最优分类器的两倍，所以用这些传感器，任何方法的错误率都不可能低于 15%。而降维只会丢掉信息，所以连这 30% 也改进不了。”

请用四到六句话，分别指出这两个说法错在哪里，并设计一个公正的实验，使它有可能推翻其中一个说法。
"""
