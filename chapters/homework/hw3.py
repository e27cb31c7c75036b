# %% [markdown] tags=["en"]
r"""
# Assignment 3 · Teach a nose what "alike" means

A tea merchant has an electronic nose: one sniff gives a row of sensor readings. By Euclid, two sniffs of one tea are often further apart than sniffs of different teas. You will learn a better distance from labels, from pairs and from a taster's comparisons, and then judge a claim about it. You need chapters 8 and 9, and about two hours. Arguments that are vectors or tables are numpy arrays, with samples as rows. **From scratch** means with numpy alone, `np.linalg` included: no `course_lib`, scipy or scikit-learn. Loops are fine.
"""

# %% [markdown] tags=["zh"]
r"""
# 作业 3 · 教电子鼻分辨“像不像”

一位茶商有一台电子鼻，每闻一次，就得到一行传感器读数。可是按欧氏距离，同一种茶的两次读数，常常比不同茶的读数离得还远。你要先后利用标签、样本对和品茶师的比较，学出更好的距离，最后再评判一份宣传材料。需要第 8、9 章的知识，用时约两小时。函数参数中的向量和表都是 numpy 数组，每行一个样本。**自己实现**是指只用 numpy（包括 `np.linalg`），不用 `course_lib`、scipy 和 scikit-learn；可以写循环。
"""

# %% tags=["judge"]
Personal("q1", "lda_direction", points=5)

# %% [markdown] tags=["en"]
r"""
Begin with two teas and two sensors.
"""

# %% [markdown] tags=["zh"]
r"""
先从两种茶、两个传感器做起。
"""

# %% tags=["judge"]
def draw_pairs(rng):
    rows = rng.permutation(5)
    return rng.uniform(1, 9, (5, 3)).round(1), rows[[[0, 1], [2, 3], [4, 0], [1, 4]]]


def draw_scatter(rng):
    # The diagonal outweighs the rest of its row, so S is positive definite.
    upper = np.triu(rng.uniform(0.5, 1.4, (3, 3)) * rng.choice([-1, 1], (3, 3)), 1)
    S = upper + upper.T + np.diag(rng.permutation([3, 5, 7]) + rng.uniform(0, 1, 3))
    X, x = rng.uniform(1, 9, (4, 3)), rng.uniform(1, 9, 3)
    return X.round(1), x.round(1), S.round(1), float(rng.choice([0.2, 0.3, 0.4]))


def gaps_of(X, pairs):
    return X[pairs[:, 0]] - X[pairs[:, 1]]


def shrink(S, alpha):
    return (1 - alpha) * S + alpha * np.diag(np.diag(S))


def lengths(U, M):
    return np.sqrt((U @ M * U).sum(axis=1))


Marked(
    Exercise(
        "q2",
        Text("A metric from repeated sniffs", "由重复测量得到度量"),
        {
            "pair_scatter": Code(
                pair_scatter,
                draw_pairs,
                [
                    Slip(
                        "not_halved",
                        lambda X, pairs: 2 * pair_scatter(X, pairs),
                        Text(
                            "This is the covariance of a difference, which holds the noise of two sniffs. Check the divisor.",
                            "这是差的协方差，其中含有两次测量的噪声。请检查除数。",
                        ),
                    ),
                    Slip(
                        "by_rows",
                        lambda X, pairs: pair_scatter(X, pairs) * len(pairs) / len(X),
                        Text(
                            "You counted the rows of `X`. The sum runs over the pairs.",
                            "你数的是 `X` 的行数，而求和是对样本对进行的。",
                        ),
                    ),
                    Slip(
                        "not_divided",
                        lambda X, pairs: 2 * len(pairs) * pair_scatter(X, pairs),
                        Text(
                            "This is the bare sum, which grows with the number of pairs.",
                            "这只是求和，样本对越多它就越大，还没有做除法。",
                        ),
                    ),
                    Slip(
                        "centred",
                        lambda X, pairs: np.cov(gaps_of(X, pairs).T, ddof=0) / 2,
                        Text(
                            "You centred the differences, as `np.cov` does. Then the order within a pair would matter.",
                            "你把差中心化了（`np.cov` 就会这样做）。这样一来，结果就与每对样本的先后顺序有关了。",
                        ),
                    ),
                    Slip(
                        "centred_n_minus_1",
                        lambda X, pairs: np.cov(gaps_of(X, pairs).T) / 2,
                        Text(
                            "`np.cov` centres the differences and has another divisor. The formula does not centre.",
                            "`np.cov` 会把差中心化，除数也不一样。题中的公式不做中心化。",
                        ),
                    ),
                    Slip(
                        "inner_product",
                        lambda X, pairs: np.trace(pair_scatter(X, pairs)),
                        Text(
                            r"For a 1-D array, `u @ u.T` is one number. You need the matrix $uu^\top$.",
                            r"对一维数组，`u @ u.T` 只是一个数；这里要的是矩阵 $uu^\top$。",
                        ),
                    ),
                ],
            ),
            "shrunk_distances": Code(
                shrunk_distances,
                draw_scatter,
                [
                    Slip(
                        "squared",
                        lambda *given: shrunk_distances(*given) ** 2,
                        Text("These are the squared distances.", "这是距离的平方。"),
                    ),
                    Slip(
                        "not_inverted",
                        lambda X, x, S, alpha: lengths(X - x, shrink(S, alpha)),
                        Text(
                            "You measured with the scatter itself, so the noisiest direction costs most. It should cost least.",
                            "你直接拿散度矩阵当度量矩阵，噪声最大的方向代价反而最高；它本应最低。",
                        ),
                    ),
                    Slip(
                        "not_shrunk",
                        lambda X, x, S, alpha: shrunk_distances(X, x, S, 0),
                        Text(
                            "`alpha` has no effect on your result.",
                            "`alpha` 在你的结果里没有起作用。",
                        ),
                    ),
                    Slip(
                        "diagonal_vector",
                        lambda X, x, S, alpha: lengths(
                            X - x, np.linalg.inv((1 - alpha) * S + alpha * np.diag(S))
                        ),
                        Text(
                            "`np.diag(S)` is a vector, and numpy added it to every row. You need a diagonal matrix.",
                            "`np.diag(S)` 是向量，numpy 把它加到了每一行上；这里要的是对角矩阵。",
                        ),
                    ),
                    Slip(
                        "towards_identity",
                        lambda X, x, S, alpha: lengths(
                            X - x, np.linalg.inv((1 - alpha) * S + alpha * np.eye(len(S)))
                        ),
                        Text(
                            "You shrank towards $I$, which depends on the units. Each sensor should keep its own variance.",
                            "你是向 $I$ 收缩的，结果会随单位而变。每个传感器的方差应当保持不变。",
                        ),
                    ),
                    Slip(
                        "inverted_first",
                        lambda X, x, S, alpha: lengths(X - x, shrink(np.linalg.inv(S), alpha)),
                        Text(
                            "You inverted before shrinking. With few pairs, $S$ itself has no inverse.",
                            "你先求逆再收缩了。样本对很少时，$S$ 本身并不可逆。",
                        ),
                    ),
                ],
            ),
        },
        points=6,
    ),
    credit={
        "not_halved": 0.5,
        "by_rows": 0.5,
        "not_divided": 0.5,
        "centred": 0.5,
        "centred_n_minus_1": 0.25,
        "squared": 0.75,
        "not_shrunk": 0.5,
        "diagonal_vector": 0.5,
        "towards_identity": 0.5,
        "inverted_first": 0.5,
    },
    forbidden=LIBRARIES,
)

# %% [markdown] tags=["en"]
r"""
Most of the merchant's records have lost their labels, so LDA cannot be used. But she knows which *pairs* of sniffs came from the same tin. Write both functions from scratch.

**(a)** `X` is $n \times d$. Each of the $q$ rows of the integer array `pairs` holds the row numbers $(i, j)$ of one such pair, counted from 0. Return the $d \times d$ matrix

$$S = \frac1{2q}\sum_{(i, j)} (x_i - x_j)(x_i - x_j)^\top.$$

**(b)** With few pairs, $S$ needs shrinkage: $S_\alpha = (1 - \alpha)S + \alpha\operatorname{diag}(S)$, where $\operatorname{diag}(S)$ is $S$ with zeros off the diagonal. You are given `S` and the number `alpha`. Return the $n$ distances (not squared) from the vector `x`, of length $d$, to the rows of `X`, under $M = S_\alpha^{-1}$.
"""

# %% [markdown] tags=["zh"]
r"""
茶商的记录大多丢了标签，LDA 用不上了。不过她知道哪两次读数出自同一罐茶。请自己实现下面两个函数。

**(a)** `X` 是 $n \times d$ 的。整数数组 `pairs` 有 $q$ 行，每行是这样一对样本的行号 $(i, j)$，从 0 数起。请返回 $d \times d$ 矩阵

$$S = \frac1{2q}\sum_{(i, j)} (x_i - x_j)(x_i - x_j)^\top.$$

**(b)** 样本对不多时，$S$ 需要收缩：$S_\alpha = (1 - \alpha)S + \alpha\operatorname{diag}(S)$，其中 $\operatorname{diag}(S)$ 是把 $S$ 的非对角元置零所得的矩阵。给定 `S` 和数 `alpha`，请取 $M = S_\alpha^{-1}$，返回 $d$ 维向量 `x` 到 `X` 各行的 $n$ 个距离（不是距离的平方）。
"""

# %%
def pair_scatter(X, pairs):
    ### BEGIN SOLUTION
    U = X[pairs[:, 0]] - X[pairs[:, 1]]
    return U.T @ U / (2 * len(pairs))
    ### END SOLUTION


def shrunk_distances(X, x, S, alpha):
    ### BEGIN SOLUTION
    M = np.linalg.inv((1 - alpha) * S + alpha * np.diag(np.diag(S)))
    return np.sqrt([u @ M @ u for u in X - x])
    ### END SOLUTION

# %% [markdown] tags=["en", "solution"]
r"""
With the differences as the rows of $U$, the sum of outer products is $U^\top U$. The tea's mean cancels in a difference, and leaves two independent errors, each with the covariance $S_w$. So $uu^\top$ has the mean $2S_w$, and $S$ estimates $S_w$ without a label. The differences are not centred: their true mean is 0, and their signs are arbitrary. In (b) the inner `np.diag` takes the diagonal out, and the outer one makes it a matrix again.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
把各个差作为 $U$ 的行，外积之和就是 $U^\top U$。相减时这种茶的均值被消去，剩下两个独立的误差，协方差都是 $S_w$。所以 $uu^\top$ 的期望是 $2S_w$，$S$ 不用标签就估计出了 $S_w$。差不必中心化：它的真实均值是 0，正负号又是任意的。(b) 中里层的 `np.diag` 取出对角线，外层的再把它变回矩阵。
"""

# %% tags=["judge"]
Written(
    "q3",
    Text("Why the pairs help", "样本对为什么有用"),
    points=4,
    guide=Text(
        r"1 point: the tea's mean cancels within a pair, so $S$ estimates the within-class scatter $S_w$. "
        r"1 point: humidity moves the readings along $(1, \dots, 1)$, a direction of large variance in $S$, which $S^{-1}$ makes cheap; a diagonal $M$ cannot do so without also turning down the sensors themselves. "
        r"1 point: $\Sigma = S_w + S_b$ also holds the gaps between the teas, so $\Sigma^{-1}$ turns down the very directions that separate them. "
        r"1 point: 12 outer products have rank at most 12, below 30, so $S$ has no inverse; any $\alpha > 0$ gives it one, provided that every sensor varies within some pair (the proviso is not required).",
        r"1 分：同一对样本相减时，这种茶的均值被消去，所以 $S$ 估计的是类内散度矩阵 $S_w$。"
        r"1 分：湿度使读数沿 $(1, \dots, 1)$ 移动，$S$ 在这个方向上方差很大，$S^{-1}$ 就让它的代价很低；对角的 $M$ 要做到这一点，只能连传感器本身一起压低。"
        r"1 分：$\Sigma = S_w + S_b$ 还含有各种茶之间的差距，所以 $\Sigma^{-1}$ 恰恰压低了能区分它们的方向。"
        r"1 分：12 个外积之和的秩至多为 12，小于 30，所以 $S$ 不可逆；只要每个传感器在某一对中有差别（不要求写出这个条件），任何 $\alpha > 0$ 都能使它可逆。",
    ),
)

# %% [markdown] tags=["en"]
r"""
The real nose has 30 sensors. Humidity raises all their readings by the same amount, and changes a lot between two sniffs of one tin. Answer each in a sentence or two.

1. Which matrix of chapter 8 does the $S$ of question 2 estimate, and why?
2. Why can $M = S^{-1}$ nearly ignore humidity, when standardising cannot?
3. Why should $S^{-1}$ serve kNN better than $\Sigma^{-1}$, the inverse covariance of all the sniffs?
4. With only 12 pairs, what goes wrong at $\alpha = 0$, and why?
"""

# %% [markdown] tags=["zh"]
r"""
真正的电子鼻有 30 个传感器。湿度会让所有读数升高同样的数值，而同一罐茶的两次测量之间，湿度往往变化很大。每问用一两句话回答。

1. 第 2 题的 $S$ 估计的是第 8 章的哪个矩阵？为什么？
2. 为什么 $M = S^{-1}$ 几乎可以不受湿度影响，标准化却做不到？
3. 对 k 近邻来说，为什么 $S^{-1}$ 应当好于 $\Sigma^{-1}$（全部读数的协方差矩阵的逆）？
4. 如果只有 12 对样本，取 $\alpha = 0$ 会出什么问题？为什么？
"""

# %% tags=["judge"]
Personal("q4", "nca_probabilities", points=4)

# %% [markdown] tags=["en"]
r"""
The merchant labels a few sniffs afresh, and tries NCA on them.
"""

# %% [markdown] tags=["zh"]
r"""
茶商重新给几次读数标上了标签，用它们试一试 NCA。
"""

# %% tags=["judge"]
def draw_labels(rng):
    return rng.permutation(rng.permutation(3).repeat([3, 2, 1]))


def draw_sniffs(rng):
    # Near enough for every weight to count, and for none to underflow.
    A = rng.uniform(0.2, 0.8, (2, 3)) * rng.choice([-1, 1], (2, 3))
    X, X_new = rng.uniform(1, 3, (6, 3)), rng.uniform(1, 3, (2, 3))
    return A.round(1), X.round(1), draw_labels(rng), X_new.round(1)


def draw_votes(rng):
    return (rng.multinomial(85, [0.5, 0.3, 0.2], 2) + 5) / 100, draw_labels(rng)


def rows_to_one(table):
    return table / table.sum(axis=1, keepdims=True)


def voting(weight, finish=rows_to_one):
    def vote(A, X, y, X_new):
        squared = (((X_new[:, None] - X) @ A.T) ** 2).sum(axis=2)
        return finish(weight(squared) @ np.eye(y.max() + 1)[y])

    return vote


Marked(
    Exercise(
        "q5",
        Text("A soft vote on a new sniff", "给新样本做软投票"),
        {
            "soft_vote": Code(
                soft_vote,
                draw_sniffs,
                [
                    Slip(
                        "distance_not_squared",
                        voting(lambda squared: np.exp(-np.sqrt(squared))),
                        Text(
                            "Your exponent holds the distance. NCA's holds its square.",
                            "你的指数上是距离，而 NCA 用的是距离的平方。",
                        ),
                    ),
                    Slip(
                        "sign",
                        voting(np.exp),
                        Text(
                            "The furthest sample gets your largest weight. Check the exponent's sign.",
                            "最远的样本权重反而最大，请检查指数的符号。",
                        ),
                    ),
                    Slip(
                        "bare_weights",
                        voting(lambda squared: np.exp(-squared), lambda table: table),
                        Text(
                            "These are sums of weights, not probabilities: your rows do not add up to 1.",
                            "这是权重之和，还不是概率：每行加起来不等于 1。",
                        ),
                    ),
                    Slip(
                        "diagonal_zeroed",
                        voting(lambda squared: np.exp(-squared) * (1 - np.eye(*squared.shape))),
                        Text(
                            "You zeroed a diagonal. New sample $i$ is not stored sample $i$, so nothing is to be left out.",
                            "你把对角线置零了。第 $i$ 个新样本并不是第 $i$ 个已有样本，这里不需要排除谁。",
                        ),
                    ),
                    Slip(
                        "map_unused",
                        lambda A, X, y, X_new: soft_vote(np.eye(X.shape[1]), X, y, X_new),
                        Text(
                            "Your distances are Euclidean: `A` has no effect.",
                            "你用的是欧氏距离，`A` 没有起作用。",
                        ),
                    ),
                ],
            ),
            "even_vote": Code(
                even_vote,
                draw_votes,
                [
                    Slip(
                        "not_rescaled",
                        lambda V, y: V / np.bincount(y),
                        Text(
                            "The classes are evened out, but your rows no longer add up to 1.",
                            "各类已经拉平了，但每行加起来不再等于 1。",
                        ),
                    ),
                    Slip(
                        "shares_not_rescaled",
                        lambda V, y: V / np.bincount(y) * len(y),
                        Text(
                            "Dividing by the shares evens the classes out, but your rows no longer add up to 1.",
                            "除以各类的占比可以把各类拉平，但每行加起来不再等于 1。",
                        ),
                    ),
                    Slip(
                        "multiplied",
                        lambda V, y: rows_to_one(V * np.bincount(y)),
                        Text(
                            "This favours the common class even more.",
                            "这样反而更偏向样本多的类了。",
                        ),
                    ),
                    Slip(
                        "unchanged",
                        lambda V, y: V,
                        Text(
                            "This is `V` again. A factor that all the classes share cancels; each needs its own.",
                            "这还是原来的 `V`。各类共用的因子会被约掉，每一类要有自己的因子。",
                        ),
                    ),
                ],
            ),
        },
        points=6,
    ),
    credit={
        "distance_not_squared": 0.5,
        "sign": 0.25,
        "bare_weights": 0.5,
        "diagonal_zeroed": 0.5,
        "map_unused": 0.25,
        "not_rescaled": 0.5,
        "shares_not_rescaled": 0.5,
    },
    forbidden=LIBRARIES,
)

# %% [markdown] tags=["en"]
r"""
Chapter 9 used soft neighbours only to train $A$. They can also classify: a *new* sample picks one of the $n$ stored samples, with NCA's weights, and takes its class. The labels `y`, of length $n$, run from 0 to $N - 1$, and each occurs. Write both functions from scratch.

**(a)** `A` is $k \times d$, the stored samples `X` are $n \times d$, and `X_new` is $t \times d$; none of them is mapped yet. Return the $t \times N$ table whose entry $(i, c)$ is the probability that new sample $i$ picks a sample of class $c$. The distances are small, so no weight rounds to 0.

**(b)** A common tea collects weight merely by having many samples. Suppose that each stored sample's weight is divided by the size of its class, before the weights are turned into probabilities. Return the $t \times N$ table that results. You are given only `y` and a table `V` as in (a): work out why that is enough.
"""

# %% [markdown] tags=["zh"]
r"""
第 9 章只用软近邻来训练 $A$，其实它也能用来分类：一个**新**样本按 NCA 的权重，从已有的 $n$ 个样本中随机选一个，并取它的类别。标签 `y` 长度为 $n$，取值从 0 到 $N - 1$，每个值都出现。请自己实现下面两个函数。

**(a)** `A` 是 $k \times d$ 的，已有样本 `X` 是 $n \times d$ 的，`X_new` 是 $t \times d$ 的，样本都还没有做过映射。请返回一张 $t \times N$ 的表，其 $(i, c)$ 元是第 $i$ 个新样本选中第 $c$ 类样本的概率。距离都不大，权重不会被舍入成 0。

**(b)** 常见的茶单凭样本多，就能得到更多权重。现在改为先把每个已有样本的权重除以它所在类的样本数，再把权重化为概率。请返回这样得到的 $t \times N$ 表。给你的只有 `y` 和一张 (a) 中那样的表 `V`，想一想为什么这就够了。
"""

# %%
def soft_vote(A, X, y, X_new):
    ### BEGIN SOLUTION
    squared = (((X_new[:, None] - X) @ A.T) ** 2).sum(axis=2)
    weights = np.exp(-squared)
    P = weights / weights.sum(axis=1, keepdims=True)
    return np.column_stack([P[:, y == c].sum(axis=1) for c in range(y.max() + 1)])
    ### END SOLUTION


def even_vote(V, y):
    ### BEGIN SOLUTION
    evened = V / np.bincount(y)
    return evened / evened.sum(axis=1, keepdims=True)
    ### END SOLUTION

# %% [markdown] tags=["en", "solution"]
r"""
(a) The weights $e^{-d^2}$ form a $t \times n$ table. No entry is left out, since a new sample is not among the stored ones. Divide each row by its sum, and add up the columns of each class.

(b) All the weights of class $c$ are divided by the same $n_c$, so their sum is too. A row of `V` is those sums times one constant, which cancels when the row is rescaled. With $A = 0$, the vote of (a) gives the class shares, and that of (b) gives $1/N$ to each class.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
(a) 权重 $e^{-d^2}$ 构成一张 $t \times n$ 的表。新样本不在已有样本之中，所以不必排除任何元素。每行除以该行之和，再把同一类的各列加起来。

(b) 第 $c$ 类的权重都除以同一个 $n_c$，它们的和也就除以 $n_c$。`V` 的一行等于这些和乘以一个常数，重新归一化时这个常数会约掉。$A = 0$ 时，(a) 给出各类的占比，(b) 则给每一类 $1/N$。
"""

# %% tags=["judge"]
Marked(
    Exercise(
        "q6",
        Text("One comparison, one step", "一次比较，走一步"),
        {
            "hinge": ByHand(
                19,
                [
                    Slip("no_margin", 18, Text("You left out the margin.", "你漏掉了间隔。")),
                    Slip(
                        "euclidean",
                        4,
                        Text(
                            "These costs are Euclidean. Measure both steps with $M$.",
                            "这是按欧氏距离算的，两个差都要用 $M$ 来度量。",
                        ),
                    ),
                    Slip(
                        "swapped",
                        0,
                        Text(
                            "The hinge is 0 only if the unlike sniff is the further one, by the margin. Which is further here?",
                            "只有不像的那个样本更远，而且远出一个间隔，合页损失才是 0。这里哪一个更远？",
                        ),
                    ),
                    Slip(
                        "rooted",
                        6 - np.sqrt(7),
                        Text(
                            "The hinge compares squared distances.", "合页损失比较的是距离的平方。"
                        ),
                    ),
                ],
            ),
            "stepped": ByHand(
                [[4.5, -1.5], [-1.5, 1]],
                [
                    Slip(
                        "uphill",
                        [[7.5, 1.5], [1.5, 1]],
                        Text(
                            "You stepped uphill, as NCA does. A loss should fall.",
                            "你像 NCA 那样往上走了，而损失应当下降。",
                        ),
                    ),
                    Slip(
                        "whole_step",
                        [[3, -3], [-3, 1]],
                        Text(
                            r"Your step is twice too long. Check $\eta$.",
                            r"步子大了一倍，请检查 $\eta$。",
                        ),
                    ),
                    Slip(
                        "sign_in_v",
                        [[4.5, -0.5], [-0.5, 1]],
                        Text(
                            r"The diagonal is right. Check the signs off the diagonal of $vv^\top$.",
                            r"对角元是对的。请检查 $vv^\top$ 非对角元的符号。",
                        ),
                    ),
                ],
            ),
            "wrong_step": Choice(
                "C",
                {
                    "A": Text(
                        r"That holds: $u^\top Mu = \sum_{r,c} m_{rc}u_ru_c$. Differentiate it by one entry.",
                        r"这一步没错：$u^\top Mu = \sum_{r,c} m_{rc}u_ru_c$，对其中一个元素求导即可。",
                    ),
                    "B": Text(
                        "That holds: a square is never negative.", "这一步没错：平方不会是负数。"
                    ),
                    "D": Text(
                        "That is false, but it would follow from the steps before it. The fault is earlier.",
                        "这个结论确实不对，但它能由前面几步推出，错误出在更前面。",
                    ),
                },
            ),
            "largest_eta": ByHand(
                2 / 3,
                [
                    Slip(
                        "diagonal_only",
                        2,
                        Text(
                            "A diagonal without a negative entry is not enough. An eigenvalue turns negative sooner.",
                            "对角元非负还不够，在这之前就已经有特征值变负了。",
                        ),
                    ),
                    Slip(
                        "trace_only",
                        7 / 3,
                        Text(
                            "The trace is only half of the test for a 2 × 2 matrix.",
                            "对 2 × 2 矩阵，迹只是判别条件的一半。",
                        ),
                    ),
                    Slip(
                        "other_root",
                        1,
                        Text(
                            r"Put your $\eta$ back in: the determinant is negative. Check the step's direction and the signs in your equation.",
                            r"把你的 $\eta$ 代回去，行列式是负的。请检查这一步的方向和方程中的符号。",
                        ),
                    ),
                ],
            ),
            "slope_in_A": Choice(
                "B",
                {
                    "A": Text(
                        r"Try $d = k = 1$, where $M = a^2$. What is the derivative of $a^2u^2$?",
                        r"试试 $d = k = 1$，此时 $M = a^2$。$a^2u^2$ 的导数是什么？",
                    ),
                    "C": Text(
                        r"Check the shapes: $G$ is $d \times d$ and $A$ is $k \times d$.",
                        r"请检查形状：$G$ 是 $d \times d$ 的，$A$ 是 $k \times d$ 的。",
                    ),
                    "D": Text(
                        "A difference of two squares is not the square of the difference. Take the two distances one at a time.",
                        "平方之差不等于差的平方，请对两个距离分别求导。",
                    ),
                },
            ),
        },
        points=5,
    ),
    credit={"no_margin": 0.5, "uphill": 0.5, "whole_step": 0.5, "sign_in_v": 0.5},
)

# %% [markdown] tags=["en"]
r"""
A taster cannot name the teas, but can say "$x_i$ is more like $x_j$ than like $x_l$". Such a **triplet** gets LMNN's hinge. With $u = x_i - x_j$ and $v = x_i - x_l$, it is

$$h = \max\big(0,\ 1 + u^\top Mu - v^\top Mv\big).$$

While $h > 0$, we lower it by the step $M \leftarrow M - \eta G$, with $G = uu^\top - vv^\top$ and $\eta > 0$. Work by hand, with $x_i = (3, 2)$, $x_j = (1, 1)$, $x_l = (2, 3)$ and $M = \begin{pmatrix} 6&0 \\ 0&1 \end{pmatrix}$.

**(a)** `hinge` · The value of $h$.

**(b)** `stepped` · The matrix after one step with $\eta = \frac12$.

**(c)** `wrong_step` · Here is a "proof" that such a step is always safe. Which is its first wrong step?

(A) The slope of $u^\top Mu$ in the entry $m_{rc}$ is $u_ru_c$, so while $h > 0$ the gradient of $h$ is $G$.<br>(B) For any $w$, $w^\top(uu^\top)w = (u^\top w)^2$, so $uu^\top$ is positive semidefinite, and likewise $vv^\top$.<br>(C) $M - \eta G$ is a linear combination of three positive semidefinite matrices, so it is one too.<br>(D) Hence no squared distance is negative after the step.

**(d)** `largest_eta` · The largest $\eta$ for which one step from the given $M$ leaves it positive semidefinite.

**(e)** `slope_in_A` · We could instead write $M = A^\top A$, with $A$ of shape $k \times d$. While $h > 0$, what is $\partial h/\partial A$?

(A) $AG$<br>(B) $2AG$<br>(C) $2GA$<br>(D) $2A(u - v)(u - v)^\top$
"""

# %% [markdown] tags=["zh"]
r"""
品茶师叫不出茶的名字，却能判断“$x_i$ 更像 $x_j$，而不是 $x_l$”。对这样一个**三元组**（triplet），我们采用 LMNN 的合页损失。记 $u = x_i - x_j$，$v = x_i - x_l$，则

$$h = \max\big(0,\ 1 + u^\top Mu - v^\top Mv\big).$$

当 $h > 0$ 时，用 $M \leftarrow M - \eta G$ 走一步来降低它，其中 $G = uu^\top - vv^\top$，$\eta > 0$。取 $x_i = (3, 2)$，$x_j = (1, 1)$，$x_l = (2, 3)$，$M = \begin{pmatrix} 6&0 \\ 0&1 \end{pmatrix}$，请手算。

**(a)** `hinge` · $h$ 的值。

**(b)** `stepped` · 取 $\eta = \frac12$ 走一步之后的矩阵。

**(c)** `wrong_step` · 下面“证明”了这样走一步总是安全的。最先出错的是哪一步？

(A) $u^\top Mu$ 对元素 $m_{rc}$ 的偏导数是 $u_ru_c$，所以 $h > 0$ 时 $h$ 的梯度是 $G$。<br>(B) 对任意 $w$ 有 $w^\top(uu^\top)w = (u^\top w)^2$，所以 $uu^\top$ 半正定，$vv^\top$ 同理。<br>(C) $M - \eta G$ 是三个半正定矩阵的线性组合，所以也半正定。<br>(D) 因此走完这一步，距离的平方不会是负数。

**(d)** `largest_eta` · 从给定的 $M$ 出发走一步，要保持半正定，$\eta$ 最大能取多少？

**(e)** `slope_in_A` · 也可以改写成 $M = A^\top A$，其中 $A$ 是 $k \times d$ 的。$h > 0$ 时，$\partial h/\partial A$ 是什么？

(A) $AG$<br>(B) $2AG$<br>(C) $2GA$<br>(D) $2A(u - v)(u - v)^\top$
"""

# %%
### BEGIN SOLUTION
hinge = 19
stepped = [[4.5, -1.5], [-1.5, 1]]
wrong_step = "C"
largest_eta = 2 / 3
slope_in_A = "B"
### END SOLUTION

# %% [markdown] tags=["en", "solution"]
r"""
(a) $u = (2, 1)$ costs 25 and $v = (1, -1)$ costs 7, so $h = 1 + 25 - 7 = 19$.

(b) $G = \begin{pmatrix} 4&2 \\ 2&1 \end{pmatrix} - \begin{pmatrix} 1&-1 \\ -1&1 \end{pmatrix} = \begin{pmatrix} 3&3 \\ 3&0 \end{pmatrix}$, so $M - \eta G = \begin{pmatrix} 6 - 3\eta & -3\eta \\ -3\eta & 1 \end{pmatrix}$. Put $\eta = \frac12$.

(c) Step C: only a combination without negative weights is sure to be positive semidefinite, and $uu^\top$ has the weight $-\eta$.

(d) The determinant is $6 - 3\eta - 9\eta^2 = 3(2 - 3\eta)(1 + \eta)$, which turns negative beyond $\eta = \frac23$. The trace is still positive there.

(e) By chapter 9, $\lVert Au\rVert^2$ has the gradient $2Auu^\top$. Subtract the same for $v$, to get $2AG$. Every step in $A$ leaves a valid $M$, but the loss is no longer convex.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
(a) $u = (2, 1)$ 的代价是 25，$v = (1, -1)$ 的代价是 7，所以 $h = 1 + 25 - 7 = 19$。

(b) $G = \begin{pmatrix} 4&2 \\ 2&1 \end{pmatrix} - \begin{pmatrix} 1&-1 \\ -1&1 \end{pmatrix} = \begin{pmatrix} 3&3 \\ 3&0 \end{pmatrix}$，所以 $M - \eta G = \begin{pmatrix} 6 - 3\eta & -3\eta \\ -3\eta & 1 \end{pmatrix}$，代入 $\eta = \frac12$ 即可。

(c) 错在 C：系数都非负的组合才一定半正定，而 $uu^\top$ 的系数是 $-\eta$。

(d) 行列式为 $6 - 3\eta - 9\eta^2 = 3(2 - 3\eta)(1 + \eta)$，$\eta$ 超过 $\frac23$ 就变负；此时迹仍为正。

(e) 由第 9 章，$\lVert Au\rVert^2$ 的梯度是 $2Auu^\top$，减去 $v$ 的对应项，得 $2AG$。对 $A$ 怎么走，得到的 $M$ 都合格，但损失不再是凸的。
"""

# %% tags=["judge"]
from course_lib.exercises.comparing import up_to_rotation


def triplet_gaps(X, triplets):
    return X[triplets[:, 0]] - X[triplets[:, 1]], X[triplets[:, 0]] - X[triplets[:, 2]]


def excess(M, U, V):
    return (U @ M * U).sum(axis=1) - (V @ M * V).sum(axis=1)


def draw_triplets(rng):
    # One triplet in the wrong order, one inside the margin, one clear of it, and none on an edge.
    while True:
        a, b, c = rng.uniform([1, 0.2, 1], [2, 0.6, 2]).round(1)
        M, X = np.array([[a, b], [b, c]]), rng.uniform(1, 4, (5, 2)).round(1)
        triplets = np.array([rng.permutation(5)[:3] for _ in range(4)])
        over = excess(M, *triplet_gaps(X, triplets))
        zones = set(np.digitize(over, [-1, 0]))
        if len(zones) == 3 and np.abs(over[:, None] - [-1, 0]).min() > 0.05:
            given = M, X, triplets, float(rng.choice([0.1, 0.2, 0.3]))
            if not np.allclose(one_at_a_time(*given), triplet_step(*given), atol=0.01):
                return given


def stepping(margin=1, factor=lambda active: 1):
    def step(M, X, triplets, eta):
        U, V = triplet_gaps(X, triplets)
        active = margin + excess(M, U, V) > 0
        return M - eta * factor(active) * (U[active].T @ U[active] - V[active].T @ V[active])

    return step


def one_at_a_time(M, X, triplets, eta):
    for triplet in triplets:
        M = triplet_step(M, X, triplet[None], eta)
    return M


def draw_spoilt(rng):
    # One or two negative eigenvalues, which rounding leaves well away from 0.
    values = rng.uniform([4, 1.5, -3], [6, 3, -1]) * [1, rng.choice([1, -1]), 1]
    V = np.linalg.qr(rng.normal(size=(3, 3)))[0]
    B = (V * values @ V.T).round(1)
    return np.triu(B) + np.triu(B, 1).T, rng.uniform(1, 9, (4, 3)).round(1)


def mapping(stretch, drop=True):
    def mapped(B, X):
        values, vectors = np.linalg.eigh(B)
        Z = X @ vectors * stretch(values)
        return Z[:, values > 0] if drop else Z

    return mapped


Marked(
    Exercise(
        "q7",
        Text("Learn from all the comparisons", "从全部比较中学习"),
        {
            "triplet_step": Code(
                triplet_step,
                draw_triplets,
                [
                    Slip(
                        "all_triplets",
                        stepping(margin=np.inf),
                        Text(
                            "You used every triplet. Where a hinge is flat at 0, it has no slope.",
                            "你用上了全部三元组。合页损失平贴在 0 上时，是没有梯度的。",
                        ),
                    ),
                    Slip(
                        "no_margin",
                        stepping(margin=0),
                        Text(
                            "You used only the triplets in the wrong order. One in the right order can still be inside the margin.",
                            "你只用了顺序排错的三元组。顺序对的三元组也可能还在间隔之内。",
                        ),
                    ),
                    Slip(
                        "uphill",
                        stepping(factor=lambda active: -1),
                        Text(
                            "Your step raises the loss. Check its sign.",
                            "你这一步使损失上升了，请检查符号。",
                        ),
                    ),
                    Slip(
                        "mean_of_all",
                        stepping(factor=lambda active: 1 / len(active)),
                        Text(
                            "You averaged over the triplets. The loss is their sum.",
                            "你对三元组取了平均，而损失是它们的和。",
                        ),
                    ),
                    Slip(
                        "mean_of_active",
                        stepping(factor=lambda active: 1 / active.sum()),
                        Text(
                            "You averaged over the hinges above 0. The loss is their sum.",
                            "你对大于 0 的各项取了平均，而损失是它们的和。",
                        ),
                    ),
                    Slip(
                        "one_at_a_time",
                        one_at_a_time,
                        Text(
                            "You changed $M$ inside the loop, so later hinges saw another $M$. Take one step for them all.",
                            "你在循环里就更新了 $M$，后面的合页损失用的已是另一个 $M$。应当合在一起只走一步。",
                        ),
                    ),
                ],
            ),
            "mended_map": Code(
                mended_map,
                draw_spoilt,
                [
                    Slip(
                        "no_root",
                        mapping(lambda values: values),
                        Text(
                            r"You stretched by the eigenvalues. In $A^\top A$ each stretch occurs twice.",
                            r"你是按特征值本身拉伸的，而在 $A^\top A$ 中每个拉伸倍数会出现两次。",
                        ),
                    ),
                    Slip(
                        "no_stretch",
                        mapping(np.ones_like),
                        Text(
                            "You projected on the right directions, but did not stretch them.",
                            "投影的方向选对了，但没有拉伸。",
                        ),
                    ),
                    Slip(
                        "zero_columns",
                        mapping(lambda values: np.sqrt(values.clip(0)), drop=False),
                        Text(
                            "The distances are right, but $Z$ has too many columns. Drop the directions that cost nothing.",
                            "距离是对的，但 $Z$ 的列数太多。代价为 0 的方向应当去掉。",
                        ),
                    ),
                    Slip(
                        "absolute",
                        mapping(lambda values: np.sqrt(np.abs(values)), drop=False),
                        Text(
                            "You made a negative eigenvalue positive, as `abs` or an SVD does. Its direction should cost nothing.",
                            "你把负特征值变成了正的（`abs` 或 SVD 都会这样）。这个方向的代价应当是 0。",
                        ),
                    ),
                    Slip(
                        "negative_root",
                        mapping(
                            lambda values: np.sqrt(np.where(values > 0, values, np.nan)), drop=False
                        ),
                        Text(
                            "There is a NaN in your result. Did you take the root of a negative eigenvalue?",
                            "结果里有 NaN。是不是对负特征值开了平方？",
                        ),
                    ),
                    Slip(
                        "centred",
                        lambda B, X: mended_map(B, X - X.mean(axis=0)),
                        Text(
                            "You centred `X`. That keeps the distances, but the question asks for the map alone.",
                            "你把 `X` 中心化了。距离固然不变，但题目只要求做映射。",
                        ),
                    ),
                ],
                up_to_rotation,
            ),
        },
        points=6,
    ),
    credit={
        "all_triplets": 0.5,
        "no_margin": 0.5,
        "uphill": 0.5,
        "mean_of_all": 0.75,
        "mean_of_active": 0.75,
        "one_at_a_time": 0.5,
        "no_root": 0.5,
        "no_stretch": 0.25,
        "zero_columns": 0.75,
        "absolute": 0.25,
        "centred": 0.75,
    },
    forbidden=LIBRARIES,
)

# %% [markdown] tags=["en"]
r"""
Now let the computer take the step, and repair any harm that it does. Write both functions from scratch.

**(a)** `M` is $d \times d$ and `X` is $n \times d$. Each row of the integer array `triplets` holds the row numbers $(i, j, l)$ of one comparison, counted from 0. The loss is the *sum* of their hinges $h$, as defined in question 6, with no separate pull. Return the matrix after one gradient step of size `eta` down this loss. Work out every hinge with the given `M`; none is exactly on its corner. Do not repair the result.

**(b)** A step has left a symmetric $d \times d$ matrix `B` with $k$ positive eigenvalues, and the others negative. Setting the negative ones to 0, and keeping the eigenvectors, gives an allowed matrix $M$. Return the samples `X` ($n \times d$) mapped to $Z = XA^\top$, where $A^\top A = M$ and $Z$ has only $k$ columns. Find $k$ from `B`, and do not centre. Any rotation or reflection of $Z$ will pass.
"""

# %% [markdown] tags=["zh"]
r"""
现在让计算机来走这一步，再修复它可能造成的问题。请自己实现下面两个函数。

**(a)** `M` 是 $d \times d$ 的，`X` 是 $n \times d$ 的。整数数组 `triplets` 的每一行是一次比较的行号 $(i, j, l)$，从 0 数起。损失是各三元组的合页损失 $h$（定义见第 6 题）之**和**，不另加“拉”的一项。请返回以 `eta` 为步长、对这个损失做一步梯度下降之后的矩阵。每个 $h$ 都用给定的 `M` 计算，不会恰好落在折点上。结果不必修复。

**(b)** 走了一步之后，得到 $d \times d$ 对称矩阵 `B`，它有 $k$ 个正特征值，其余都是负的。保持特征向量不变，把负特征值改成 0，就得到合格的矩阵 $M$。请返回样本 `X`（$n \times d$）映射后的 $Z = XA^\top$，要求 $A^\top A = M$，且 $Z$ 只有 $k$ 列。$k$ 要由 `B` 求出；不要中心化。$Z$ 相差一个旋转或反射都算对。
"""

# %%
def triplet_step(M, X, triplets, eta):
    ### BEGIN SOLUTION
    G = np.zeros(M.shape)
    for anchor, alike, unlike in X[triplets]:
        u, v = anchor - alike, anchor - unlike
        if 1 + u @ M @ u - v @ M @ v > 0:
            G += np.outer(u, u) - np.outer(v, v)
    return M - eta * G
    ### END SOLUTION


def mended_map(B, X):
    ### BEGIN SOLUTION
    values, vectors = np.linalg.eigh(B)
    kept = values > 0
    return X @ vectors[:, kept] * np.sqrt(values[kept])
    ### END SOLUTION

# %% [markdown] tags=["en", "solution"]
r"""
(a) The gradient of a sum is the sum of the gradients. A hinge above 0 adds $uu^\top - vv^\top$, and one at 0 adds nothing. A triplet in the right order still counts while it is inside the margin.

(b) The rows of $A = \Lambda^{1/2}V^\top$ that belong to the zeroed eigenvalues are 0, and can be dropped. So the repair is also a reduction. Stepping and repairing in turn is called projected gradient descent.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
(a) 和的梯度等于梯度之和。大于 0 的合页损失贡献 $uu^\top - vv^\top$，等于 0 的没有贡献。顺序已经排对的三元组，只要还在间隔之内，就仍然要算。

(b) 在 $A = \Lambda^{1/2}V^\top$ 中，被置零的特征值对应的行全是 0，可以去掉，所以修复的同时也降了维。走一步、修复一次，如此交替，称为投影梯度下降。
"""

# %% tags=["judge"]
Written(
    "q8",
    Text("A salesman's claim", "推销员的说法"),
    points=4,
    guide=Text(
        "1 point: the gain mixes scaling with learning; the baseline must be standardised 5-NN (trying LDA too is welcome). "
        "1 point: $f/n$ is measured on the labels that $A$ was fitted to, so it can be high through overfitting, and says nothing of new sniffs. "
        "1 point: the folds hold out sniffs of teas that NCA has seen, whereas the merchant needs teas that it has not. "
        "1 point: a workable test: fit the scaler and NCA on some teas; split the sniffs of the other teas into catalogue and queries; score the learned metric and the baseline on the same splits, with the spread. "
        "The missing spread may stand in for one of the three reasons. A claim that NCA was fitted to the test rows earns nothing.",
        "1 分：这个提升把标准化和度量学习的作用混在了一起，基线应当是标准化后的 5 近邻（再试试 LDA 更好）。"
        "1 分：$f/n$ 是在拟合 $A$ 所用的标签上算的，过拟合也能让它很高，说明不了新样本上的表现。"
        "1 分：各折留出的是 NCA 见过的茶的读数，而茶商要用在它没见过的茶上。"
        "1 分：给出可行的检验：用一部分茶拟合标准化和 NCA，把其余茶的读数分成样本库和查询，在相同的划分上比较学到的度量与基线，并给出波动。"
        "“没有给出波动”可以顶替三条理由中的一条；说 NCA 用测试样本做了拟合，不得分。",
    ),
)

# %% [markdown] tags=["en"]
r"""
A salesman offers the merchant a ready-made $A$. His leaflet says:

> We sniffed 20 teas ten times each, with 30 sensors of very different ranges. On the raw readings, 5-NN scores 0.61. Standardising and NCA, both fitted inside each of five stratified folds, lift that to 0.93. NCA's own score $f/n$ even reaches 0.99. So our metric will also recognise the new teas that you add to your catalogue next year.

Give three different reasons why these figures do not show that the learned metric will help her. Then describe a test, on the same 200 sniffs, that could show it. Write at most 150 words.
"""

# %% [markdown] tags=["zh"]
r"""
一位推销员向茶商兜售现成的 $A$，宣传材料上写着：

> 我们用 30 个量程相差很大的传感器，把 20 种茶各闻了十次。直接用原始读数，5 近邻的准确率是 0.61。加上标准化和 NCA（两者都在分层五折的每一折内拟合），准确率提高到 0.93。NCA 自己的得分 $f/n$ 更是高达 0.99。所以，您明年往样本库里添加的新茶，我们的度量同样认得出来。

这些数字并不能说明学到的度量对她有用，请给出三条不同的理由。再设计一个检验，只用这 200 次读数，就能说明它是否有用。不超过 250 字。
"""
