# %% [markdown] tags=["en"]
r"""
# Assignment 2 · MDS and the nonlinear methods: mapping a cave

No satellite signal reaches a cave. A survey team has left radio beacons along its tunnels, which measure their distances from each other and sample the air. You will work from those tables alone: locate a camp, catch a signal that went through the rock, allow for a fault in the radios, and add a new air sample to a t-SNE map. You need chapters 4 to 7, and about two hours. Samples are rows, and code numbers them from 0.
"""

# %% [markdown] tags=["zh"]
r"""
# 作业 2 · MDS 与非线性方法：给洞穴画地图

洞穴里收不到卫星信号。勘测队沿着洞道布下了一批无线电信标，它们能测出彼此的距离，还能采集空气样本。你要只凭这些表格，确定营地的远近，找出穿过岩石的信号，分析测距故障的影响，再把一份新的空气样本放到 t-SNE 图上。需要先学完第 4 至 7 章，用时约两小时。本作业中每行是一个样本，代码里的样本从 0 开始编号。
"""

# %% tags=["judge"]
Personal("q1", "lle_weights", points=4)

# %% tags=["judge"]
Personal("q2", "mds", points=6)

# %% tags=["judge"]
def beacons(rng, n):
    # Different points of a grid, so that the tables are exact as printed.
    return np.column_stack(np.divmod(rng.choice(49, n, replace=False), 7)).astype(float)


def table_and_members(rng):
    X = beacons(rng, 6)
    members = np.sort(rng.choice(6, rng.integers(3, 5), replace=False))
    return ((X[:, None] - X) ** 2).sum(axis=2), members


def kernel_and_chambers(rng):
    X, order = beacons(rng, 6) - 2, rng.permutation(6)
    return (1 + X @ X.T) ** 2, np.sort(order[:2]), np.sort(order[2:5])


def block(A, rows, columns):
    return A[np.ix_(rows, columns)]


def camp_with(correction):
    return lambda D2, members: D2[:, members].mean(axis=1) - correction(D2, members)


def gap_with(own, cross=2):
    def wrong(K, first, second):
        within = own(block(K, first, first)) + own(block(K, second, second))
        return within - cross * block(K, first, second).mean()

    return wrong


def mean_off_diagonal(A):
    return A[~np.eye(len(A), dtype=bool)].mean()


Marked(
    Exercise(
        "q3",
        Text("Centroids without coordinates", "没有坐标，也能算重心"),
        {
            "to_camp": Code(
                to_camp,
                table_and_members,
                [
                    Slip(
                        "no_correction",
                        camp_with(lambda D2, members: 0),
                        Text(
                            "The mean squared distance to the members is more than the squared "
                            "distance to their centroid. "
                            "Try two members, with a beacon midway between them.",
                            "到各成员的距离平方的均值，比到重心的距离平方要大。可以试试两个成员，"
                            "而某个信标恰在它们正中间的情形。",
                        ),
                    ),
                    Slip(
                        "no_half",
                        camp_with(lambda D2, members: block(D2, members, members).mean()),
                        Text(
                            "Your correction for the members' spread is off by a factor. "
                            "Redo the third of chapter 4's three sums.",
                            "对成员分散程度的修正差了一个倍数。"
                            "请重新推导第 4 章三个求和式中的第三个。",
                        ),
                    ),
                    Slip(
                        "no_diagonal",
                        camp_with(
                            lambda D2, members: mean_off_diagonal(block(D2, members, members)) / 2
                        ),
                        Text(
                            "Your mean among the members leaves out the diagonal. "
                            "A grand mean counts those zeros too.",
                            "求成员之间的均值时，你漏掉了对角线。总均值要把那些 0 也算上。",
                        ),
                    ),
                    Slip(
                        "whole_table",
                        camp_with(lambda D2, members: D2.mean() / 2),
                        Text(
                            "Your correction uses the whole table, but the camp depends on the "
                            "members only.",
                            "你的修正项用了整张表，可是营地的位置只取决于各成员。",
                        ),
                    ),
                    Slip(
                        "everyone",
                        lambda D2, members: to_camp(D2, np.arange(len(D2))),
                        Text(
                            "You measured from the centroid of all the beacons, and not of the "
                            "members.",
                            "你算的是到全部信标的重心的距离，而不是到各成员的重心。",
                        ),
                    ),
                    Slip(
                        "squared_again",
                        lambda D2, members: to_camp(D2**2, members),
                        Text(
                            "You squared the table, whose entries are squares already.",
                            "表里已经是距离的平方，你又平方了一次。",
                        ),
                    ),
                    Slip(
                        "root",
                        lambda D2, members: np.sqrt(to_camp(D2, members).clip(0)),
                        Text(
                            "You took the root. The question asks for squared distances.",
                            "你开了平方，而题目要的是距离的平方。",
                        ),
                    ),
                ],
            ),
            "chamber_gap": Code(
                chamber_gap,
                kernel_and_chambers,
                [
                    Slip(
                        "pairs",
                        gap_with(lambda A: A.diagonal().mean()),
                        Text(
                            "This is the mean squared distance between the two chambers' images, "
                            "which includes their spread. A mean image times itself is a double "
                            "sum, and `K[first, first]` picks only its diagonal terms.",
                            "这是两个洞厅的像两两之间距离平方的均值，里面还含有各自的分散程度。"
                            "像的均值与自己的内积是一个二重求和，"
                            "而 `K[first, first]` 只取出了其中的对角项。",
                        ),
                    ),
                    Slip(
                        "cross_once",
                        gap_with(np.mean, cross=1),
                        Text(
                            "Multiply out the square again, and count the terms that mix the two "
                            "chambers.",
                            "请重新展开平方，数一数同时含有两个洞厅的项有几个。",
                        ),
                    ),
                    Slip(
                        "no_diagonal",
                        gap_with(mean_off_diagonal),
                        Text(
                            "You left out the diagonal. "
                            "The double sum also pairs each image with itself.",
                            "你漏掉了对角线。二重求和也包括每个像与自己的内积。",
                        ),
                    ),
                    Slip(
                        "rows",
                        lambda K, first, second: (
                            (K[first].mean(axis=0) - K[second].mean(axis=0)) ** 2
                        ).sum(),
                        Text(
                            "You treated the rows of $K$ as the images. "
                            "They hold inner products, and not coordinates.",
                            "你把 $K$ 的各行当成了像。它们是内积，不是坐标。",
                        ),
                    ),
                    Slip(
                        "root",
                        lambda K, first, second: np.sqrt(chamber_gap(K, first, second)),
                        Text(
                            "You took the root. The question asks for the squared distance.",
                            "你开了平方，而题目要的是距离的平方。",
                        ),
                    ),
                ],
            ),
        },
        points=6,
    ),
    credit={
        "no_correction": 0.25,
        "no_half": 0.5,
        "no_diagonal": 0.5,
        "whole_table": 0.5,
        "everyone": 0.25,
        "squared_again": 0.75,
        "root": 0.75,
        "pairs": 0.25,
        "cross_once": 0.5,
    },
    forbidden=LIBRARIES,
)

# %% [markdown] tags=["en"]
r"""
Neither part needs coordinates or eigenvectors: multiply out a square, as chapters 4 and 5 did. Write both functions from scratch: numpy only, without `course_lib`, scipy or scikit-learn. Loops are fine throughout this assignment. `A[np.ix_(rows, columns)]` picks a block of a table.

**(a)** `to_camp`: `D2` ($n \times n$) holds the *squared* Euclidean distances between the beacons of one open hall. The camp stands at the centroid of the beacons whose numbers are in the 1-D array `members`. Return the $n$ *squared* distances from the beacons to the camp. (Put the origin at the camp, and average $d_{ij}^2 = b_{ii} + b_{jj} - 2b_{ij}$ over the members $j$.)

**(b)** `chamber_gap`: do two chambers have the same air? `K` ($n \times n$) is the uncentred kernel matrix of the air samples, for an unknown kernel. The 1-D arrays `first` and `second` hold the numbers of the samples from each chamber; some samples may be in neither. Return $\lVert\bar\phi_1 - \bar\phi_2\rVert^2$, where $\bar\phi_1$ and $\bar\phi_2$ are the two chambers' mean images in the feature space.
"""

# %% [markdown] tags=["zh"]
r"""
两个小问都不需要坐标，也不需要特征向量：像第 4、5 章那样把平方展开即可。请自己实现这两个函数：只用 numpy，不用 `course_lib`、scipy 和 scikit-learn。本作业各题都可以用循环。`A[np.ix_(rows, columns)]` 可以取出一个子矩阵。

**(a)** `to_camp`：`D2`（$n \times n$）是一个开阔洞厅里各信标之间欧氏距离的**平方**。一维数组 `members` 列出了若干信标（称为成员）的编号，营地就在它们的重心上。返回 $n$ 个信标到营地的距离的**平方**。（把原点放在营地，再把 $d_{ij}^2 = b_{ii} + b_{jj} - 2b_{ij}$ 对各成员 $j$ 取平均。）

**(b)** `chamber_gap`：两个洞厅的空气一样吗？`K`（$n \times n$）是空气样本未中心化的核矩阵，核函数未知。一维数组 `first` 和 `second` 分别是两个洞厅的样本编号，有的样本可能两边都不属于。返回 $\lVert\bar\phi_1 - \bar\phi_2\rVert^2$，其中 $\bar\phi_1$、$\bar\phi_2$ 是两个洞厅的样本在特征空间中的像的均值。
"""

# %%
def to_camp(D2, members):
    ### BEGIN SOLUTION
    to_members = D2[:, members].mean(axis=1)
    return to_members - to_members[members].mean() / 2
    ### END SOLUTION


def chamber_gap(K, first, second):
    ### BEGIN SOLUTION
    weights = np.zeros(len(K))
    weights[first] += 1 / len(first)
    weights[second] -= 1 / len(second)
    return weights @ K @ weights
    ### END SOLUTION

# %% [markdown] tags=["en", "solution"]
r"""
**(a)** With the origin at the camp, the members add up to 0, and $b_{ii}$ is what we want. The mean of $d_{ij}^2$ over the members $j$ is $b_{ii} + s$, where $s$ is the members' mean $b_{jj}$. Average that over the members $i$ too: the grand mean of their block is $2s$. So subtract half of that grand mean.

**(b)** The difference is $\sum_i c_i\phi(x_i)$, with $c_i = 1/n_1$ for the first chamber's $n_1$ samples, $-1/n_2$ for the second's $n_2$, and 0 for the rest. Its squared length is $c^\top Kc$: the means of the two chambers' own blocks, less twice the mean of the block between them. Centring $K$ first changes nothing, as the $c_i$ add up to 0.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
**(a)** 以营地为原点，各成员之和为 0，而 $b_{ii}$ 就是所求。$d_{ij}^2$ 对成员 $j$ 的均值是 $b_{ii} + s$，其中 $s$ 是各成员 $b_{jj}$ 的均值。再对成员 $i$ 取平均，可知成员之间那个子矩阵的总均值是 $2s$。所以减去这个总均值的一半即可。

**(b)** 这个差等于 $\sum_i c_i\phi(x_i)$：第一个洞厅的 $n_1$ 个样本取 $c_i = 1/n_1$，第二个洞厅的 $n_2$ 个样本取 $-1/n_2$，其余取 0。它的长度平方是 $c^\top Kc$，即两个洞厅各自的子矩阵的均值之和，减去两者之间的子矩阵的均值的两倍。由于 $c_i$ 之和为 0，先把 $K$ 中心化也不影响结果。
"""

# %% tags=["judge"]
def assert_the_spectra_are_as_described(chain, loop):
    assert np.abs(chain[1:]).max() < 1e-9 * chain[0]
    assert loop[1] > 0.9 * loop[0] and 0.05 * loop[0] < loop[2] < -loop[-1]


assert_the_spectra_are_as_described(tunnel_spectrum(30), tunnel_spectrum(40))
Written(
    "q4",
    Text("Round the loop", "环形洞道"),
    points=4,
    guide=Text(
        "1: distances along a chain add up, so they are those of points on a straight line, "
        "however the tunnel bends. 1: the third eigenvalue is no evidence: "
        "it is smaller in size than the most negative one, or it arises although these beacons "
        "are exactly level. 1: paths round a loop are not straight-line distances in any "
        "dimension, so $B$ is no table of inner products (half if no reason is given, such as "
        "that two different beacons would both be midway between two opposite ones). 1: no; "
        "a closed loop cannot lie on a line without a cut or a fold, whatever the method, so keep "
        "two axes or remove an edge (half for the reason, half for the remedy).",
        "1 分：沿一条链的距离是逐段相加的，所以不管洞道怎么弯，它们都等于一条直线上各点的距离。"
        "1 分：第三个特征值不能作为证据：它小于最负的特征值的绝对值，或指出这些信标严格水平，"
        "它却照样出现。1 分：绕环的路径长度在任何维数下都不是直线距离，"
        "所以 $B$ 不是内积矩阵（没有给出理由得一半；理由如："
        "两个不同的信标都得是某两个相对的信标的中点）。1 分：不能；"
        "闭合的环不剪开、不折叠就放不到直线上，换什么方法都一样，"
        "应保留两根轴或去掉一条边（理由和办法各占一半）。",
    ),
)

# %% [markdown] tags=["en"]
r"""
A level, circular tunnel has room for 40 evenly spaced beacons, and each hears only the two next to it. At first the team has placed 30 in a row; later it closes the loop. Run the cell, which prints Isomap's eigenvalues at both times. Answer each question in one or two sentences.

1. The 30 beacons go three quarters of the way round a circle. Why is only one eigenvalue not 0?
2. For the closed loop, a surveyor reads the third eigenvalue as a sign that the tunnel rises and falls. What in the output should stop them?
3. All the distances are exact. Why are there negative eigenvalues?
4. Would LLE with one axis lay out the closed loop faithfully? Say why, and what you would do.
"""

# %% [markdown] tags=["zh"]
r"""
一条水平的圆形洞道里可以等间隔地放 40 个信标，每个信标只能收到左右相邻两个的信号。勘测队先连续放了 30 个，后来才把整圈放满。运行下面的单元格，它会给出这两个时候 Isomap 的特征值。每个问题用一两句话回答。

1. 这 30 个信标绕了大约四分之三个圆。为什么只有一个特征值不是 0？
2. 整圈放满后，一位队员认为第三个特征值说明洞道有高低起伏。输出里的什么信息表明不能这样解读？
3. 所有的距离都是精确的。为什么会有负特征值？
4. 改用只保留一根轴的 LLE，能如实地展开这个闭合的环吗？请说明理由，以及你会怎么做。
"""

# %%
def tunnel_spectrum(n):
    # en: Neighbours are 1 apart, so a geodesic is a number of hops.
    # zh: 相邻信标相距 1，所以测地距离就是跳数。
    hops = np.abs(np.arange(n)[:, None] - np.arange(n))
    G = np.minimum(hops, n - hops) if n == 40 else hops
    H = np.eye(n) - 1 / n
    return np.linalg.eigvalsh(-0.5 * H @ G**2 @ H)[::-1]


for count in (30, 40):
    spectrum = tunnel_spectrum(count).round().astype(int).tolist()
    print(count, tr("beacons:  largest", "个信标：最大的"), spectrum[:4], tr(" lowest", " 最小的"), spectrum[-2:])

# %% tags=["judge"]
from course_lib.exercises.comparing import in_any_order

Marked(
    Exercise(
        "q5",
        Text("Radios that add a constant", "多加了一个常数的测距"),
        {
            "new_B": Choice(
                "D",
                {
                    "A": Text(
                        "Centring would remove a constant that was added to every entry, but the "
                        "diagonal did not get it.",
                        "如果每个元素都加了同一个常数，中心化确实能把它消掉；"
                        "可是对角线上并没有加。",
                    ),
                    "B": Text(
                        "Two minus signs meet here. Follow each of them.",
                        "这里有两个负号，请逐个跟踪。",
                    ),
                    "C": Text(
                        "The rows of a double-centred table add up to 0. Do these?",
                        "双中心化之后，每一行的和都是 0。这个矩阵满足吗？",
                    ),
                },
            ),
            "new_eigenvalues": ByHand(
                [43, 15, 4, 0, -2],
                [
                    Slip(
                        "all_moved",
                        [43, 15, 4, 3, -2],
                        Text(
                            "One eigenvector is treated differently from the rest. "
                            "What does $H$ do to each?",
                            "有一个特征向量与众不同。$H$ 作用在各个特征向量上，结果分别是什么？",
                        ),
                    ),
                    Slip(
                        "no_half",
                        [46, 18, 7, 1, 0],
                        Text(
                            "You lost the factor in front of the double centring.",
                            "你漏掉了双中心化前面的系数。",
                        ),
                    ),
                    Slip(
                        "plus_c",
                        [46, 18, 7, 6, 1],
                        Text(
                            "You added $c$ to every eigenvalue. Put the new table through the "
                            "whole formula for $B$, with its factor and both $H$.",
                            "你给每个特征值都加了 $c$。请把新的表完整地代入 $B$ 的公式，"
                            "系数和两个 $H$ 都不能少。",
                        ),
                    ),
                    Slip(
                        "downwards",
                        [37, 9, 0, -2, -8],
                        Text(
                            "The eigenvalues moved the wrong way. "
                            "Longer distances should spread the points out.",
                            "特征值移动的方向反了。距离变长，各点应当更分散。",
                        ),
                    ),
                    Slip(
                        "unchanged",
                        [40, 12, 1, 0, -5],
                        Text(
                            "The fault does change $B$: "
                            "the diagonal of the table did not get the constant.",
                            "这个故障确实会改变 $B$：表的对角线上并没有加常数。",
                        ),
                    ),
                ],
                in_any_order,
            ),
            "least_c": ByHand(
                10,
                [
                    Slip(
                        "no_half",
                        5,
                        Text(
                            "An eigenvalue does not move by the whole of $c$.",
                            "特征值的移动量并不等于 $c$。",
                        ),
                    ),
                    Slip(
                        "on_top",
                        4,
                        Text(
                            "You started from the table of (b). Start from the original one.",
                            "你是从 (b) 的表出发算的。请从原来的表出发。",
                        ),
                    ),
                    Slip(
                        "halved",
                        2.5,
                        Text(
                            "You applied the factor the wrong way round when solving for $c$.",
                            "解 $c$ 的时候，你把系数用反了。",
                        ),
                    ),
                ],
            ),
            "new_map": Choice(
                "B",
                {
                    "A": Text(
                        "The coordinates depend on the eigenvalues as well as on the eigenvectors.",
                        "坐标不仅取决于特征向量，也取决于特征值。",
                    ),
                    "C": Text(
                        "Work out each axis's new length over its old one, with the numbers of "
                        "(b).",
                        "用 (b) 的数字，算一算每根轴的新长度与原长度之比。",
                    ),
                    "D": Text(
                        "MDS always puts the centroid at the origin.", "MDS 总是把重心放在原点。"
                    ),
                },
            ),
        },
        points=4,
    ),
    credit={"all_moved": 0.5, "no_half": 0.5, "downwards": 0.5, "on_top": 0.5},
)

# %% [markdown] tags=["en"]
r"""
A software fault adds the same $c > 0$ to the *squared* distance between every two different beacons. The diagonal stays 0. So $D^{(2)}$ becomes $D^{(2)} + c\,(\mathbf 1\mathbf 1^\top - I)$, where $\mathbf 1$ is the vector of ones.

**(a)** `new_B`: what does $B = -\frac12HD^{(2)}H$ become?

(A) $B$<br>(B) $B - \frac c2H$<br>(C) $B + \frac c2I$<br>(D) $B + \frac c2H$

**(b)** `new_eigenvalues`: for five beacons, $B$ had the eigenvalues 40, 12, 1, 0 and $-5$ before the fault. Give all five after it, for $c = 6$, in any order.

**(c)** `least_c`: that original table is not Euclidean. What is the smallest $c$ that would make it so?

**(d)** `new_map`: how does the fault of (b) change the map with $k = 2$, apart from signs?

(A) Not at all<br>(B) Both axes are stretched, by different factors<br>(C) Both axes are stretched, by the same factor<br>(D) Every beacon moves by the same vector
"""

# %% [markdown] tags=["zh"]
r"""
由于软件故障，任意两个不同信标之间距离的**平方**都多加了同一个 $c > 0$，对角线仍是 0。于是 $D^{(2)}$ 变成 $D^{(2)} + c\,(\mathbf 1\mathbf 1^\top - I)$，其中 $\mathbf 1$ 是全 1 向量。

**(a)** `new_B`：$B = -\frac12HD^{(2)}H$ 变成了什么？

(A) $B$<br>(B) $B - \frac c2H$<br>(C) $B + \frac c2I$<br>(D) $B + \frac c2H$

**(b)** `new_eigenvalues`：有五个信标，故障前 $B$ 的特征值是 40、12、1、0、$-5$。取 $c = 6$，写出故障后的全部五个特征值，顺序不限。

**(c)** `least_c`：原来那张表不是欧氏距离表。$c$ 至少取多大，才能使它成为欧氏距离表？

**(d)** `new_map`：不计正负号，(b) 中的故障会怎样改变 $k = 2$ 的地图？

(A) 完全不变<br>(B) 两根轴都被拉长，倍数不同<br>(C) 两根轴都被拉长，倍数相同<br>(D) 所有信标平移同一个向量
"""

# %%
### BEGIN SOLUTION
new_B = "D"
new_eigenvalues = [43, 15, 4, 0, -2]
least_c = 10
new_map = "B"
### END SOLUTION

# %% [markdown] tags=["en", "solution"]
r"""
**(a)** $H\mathbf 1 = 0$ and $H^2 = H$, so the extra term is $-\frac c2H(\mathbf 1\mathbf 1^\top - I)H = \frac c2H$.

**(b)** The eigenvalue 0 belongs to $\mathbf 1$, which $H$ sends to 0, so it stays. The other eigenvectors are at right angles to $\mathbf 1$, so $Hv = v$, and their eigenvalues rise by $c/2 = 3$.

**(c)** The lowest must reach 0: $-5 + c/2 = 0$. So a spectrum without negative eigenvalues does not prove that the distances are right.

**(d)** The eigenvectors and the top two places stay. The axes grow by $\sqrt{43/40} \approx 1.04$ and $\sqrt{15/12} \approx 1.12$, so the map gets rounder.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
**(a)** 由 $H\mathbf 1 = 0$ 和 $H^2 = H$，多出来的一项是 $-\frac c2H(\mathbf 1\mathbf 1^\top - I)H = \frac c2H$。

**(b)** 特征值 0 对应 $\mathbf 1$，而 $H$ 把它变成 0，所以这个特征值不变。其余特征向量都与 $\mathbf 1$ 垂直，满足 $Hv = v$，特征值各增加 $c/2 = 3$。

**(c)** 最小的特征值要升到 0：$-5 + c/2 = 0$。可见，谱里没有负特征值，并不能证明距离测得对。

**(d)** 特征向量不变，最大的两个也还是原来那两个。两根轴分别变为原来的 $\sqrt{43/40} \approx 1.04$ 倍和 $\sqrt{15/12} \approx 1.12$ 倍，地图变得更圆了。
"""

# %% tags=["judge"]
def tunnel(rng):
    # A chain of seven beacons in a shuffled order, with two side passages.
    order, edges = rng.permutation(7), np.zeros((7, 7))
    edges[order[:-1], order[1:]] = rng.integers(3, 10, 6)
    for start in rng.choice(5, 2, replace=False):
        edges[order[start], order[start + 2]] = rng.integers(7, 20)
    return edges + edges.T, int(order[0]), int(order[rng.integers(5, 7)])


def all_paths(edges):
    G = np.where(edges > 0, edges, np.inf)
    np.fill_diagonal(G, 0)
    for s in range(len(G)):
        G = np.minimum(G, G[:, [s]] + G[s])
    return G


def table_and_new_edge(rng):
    edges, a, b = tunnel(rng)
    return all_paths(edges), a, b, int(rng.integers(1, 3))


def graph_and_suspect(rng):
    edges, a, b = tunnel(rng)
    edges[a, b] = edges[b, a] = rng.integers(2, 4)
    return edges, a, b


def with_entry(table, a, b, value):
    table = table.copy()
    table[a, b] = table[b, a] = value
    return table


def through(G, a, b, length):
    return G[:, [a]] + length + G[b]


def one_way(G, a, b, length):
    return np.minimum(G, through(G, a, b, length))


def forced(G, a, b, length):
    return np.minimum(through(G, a, b, length), through(G, b, a, length))


Marked(
    Exercise(
        "q6",
        Text("A signal through the rock", "穿过岩石的信号"),
        {
            "with_edge": Code(
                with_edge,
                table_and_new_edge,
                [
                    Slip(
                        "one_entry",
                        with_entry,
                        Text(
                            "You changed only the distance between the edge's ends. "
                            "Other pairs can use the edge too.",
                            "你只改了这条边两端之间的距离。其他信标对也可以走这条边。",
                        ),
                    ),
                    Slip(
                        "one_way",
                        one_way,
                        Text(
                            "Your table is not symmetric: "
                            "the new edge can be walked in one direction only.",
                            "你的表不对称：新的边只能朝一个方向走。",
                        ),
                    ),
                    Slip(
                        "other_way",
                        lambda G, a, b, length: one_way(G, b, a, length),
                        Text(
                            "Your table is not symmetric: "
                            "the new edge can be walked from `b` to `a` only.",
                            "你的表不对称：新的边只能从 `b` 走到 `a`。",
                        ),
                    ),
                    Slip(
                        "forced",
                        forced,
                        Text(
                            "You send every path through the new edge, even where the old one was "
                            "shorter.",
                            "你让每条路径都经过新的边，即使原来的路更短。",
                        ),
                    ),
                    Slip(
                        "free",
                        lambda G, a, b, length: with_edge(G, a, b, 0),
                        Text(
                            "You left out the length of the new edge itself.",
                            "你漏掉了新的边本身的长度。",
                        ),
                    ),
                ],
            ),
            "detour": Code(
                detour,
                graph_and_suspect,
                [
                    Slip(
                        "not_removed",
                        lambda edges, a, b: edges[a, b],
                        Text(
                            "Your path takes the suspect edge itself. Remove it before you search.",
                            "你的路径走的就是那条可疑的边。搜索之前要先去掉它。",
                        ),
                    ),
                    Slip(
                        "zero_length",
                        lambda edges, a, b: 0,
                        Text(
                            "You got 0, most likely by reading “no edge” as an edge of length 0.",
                            "你的结果是 0，多半是把“没有边”当成了长度为 0 的边。",
                        ),
                    ),
                    Slip(
                        "no_path",
                        lambda edges, a, b: np.inf,
                        Text(
                            "You found no path, although there is one. It may need many hops.",
                            "你没有找到路径，但路径是存在的，只是可能要经过很多跳。",
                        ),
                    ),
                    Slip(
                        "hops",
                        lambda edges, a, b: detour(np.sign(edges), a, b),
                        Text(
                            "You counted the hops, where their lengths should be added.",
                            "你数的是跳数，而应当把各段的长度加起来。",
                        ),
                    ),
                    Slip(
                        "ratio",
                        lambda edges, a, b: detour(edges, a, b) / edges[a, b],
                        Text(
                            "You divided by the edge's length. "
                            "Return the length of the detour itself.",
                            "你除以了这条边的长度。请返回绕行路径本身的长度。",
                        ),
                    ),
                ],
            ),
        },
        points=6,
    ),
    credit={
        "one_way": 0.5,
        "other_way": 0.5,
        "forced": 0.5,
        "free": 0.5,
        "ratio": 0.75,
        "hops": 0.25,
    },
    forbidden=LIBRARIES,
)

# %% [markdown] tags=["en"]
r"""
Beacons that hear each other are joined by an edge, which can be walked both ways. Now and then a signal passes through a thin wall and makes a short circuit. Use numpy only, so no `shortest_path`.

**(a)** `with_edge`: how much harm does one edge do? `G` ($n \times n$) holds the geodesic distances of a connected graph. A new edge of the given `length` joins beacons `a` and `b`. Return the new $n \times n$ table of geodesic distances. (No search is needed: how often can a shortest path use the new edge?)

**(b)** `detour`: a true edge usually has a short way round, and a short circuit only a long one. `edges` ($n \times n$, symmetric) holds the lengths of the edges, with 0 for "no edge". Return the length of the shortest path from `a` to `b` that does not use the edge between them. There always is one. Use Dijkstra's or Floyd's algorithm from chapter 6 (in Floyd's, the loop over $s$ must be the outermost), and leave `edges` itself unchanged.
"""

# %% [markdown] tags=["zh"]
r"""
能互相收到信号的两个信标之间连一条边，边可以双向通行。偶尔会有信号穿过一层薄岩壁，造成短路。本题只能用 numpy，所以不能用 `shortest_path`。

**(a)** `with_edge`：一条边能造成多大的破坏？`G`（$n \times n$）是一个连通图的测地距离表。现在在信标 `a` 和 `b` 之间新添一条长度为 `length` 的边。返回新的 $n \times n$ 测地距离表。（不必重新搜索：一条最短路径至多会经过新的边几次？）

**(b)** `detour`：正常的边通常有一条不长的路可以绕过去，短路的边则要绕很远。`edges`（$n \times n$，对称）是各条边的长度，0 表示“没有边”。返回从 `a` 到 `b`、不经过两者之间那条边的最短路径的长度。这样的路径一定存在。请用第 6 章的 Dijkstra 算法或 Floyd 算法（用后者时，对 $s$ 的循环必须在最外层），且不要改动 `edges` 本身。
"""

# %%
def with_edge(G, a, b, length):
    ### BEGIN SOLUTION
    via = G[:, [a]] + length + G[b]
    return np.minimum(G, np.minimum(via, via.T))
    ### END SOLUTION


def detour(edges, a, b):
    ### BEGIN SOLUTION
    G = np.where(edges > 0, edges, np.inf)
    G[a, b] = G[b, a] = np.inf
    for s in range(len(G)):
        G = np.minimum(G, G[:, [s]] + G[s])
    return G[a, b]
    ### END SOLUTION

# %% [markdown] tags=["en", "solution"]
r"""
**(a)** A shortest path uses the new edge at most once, and the parts before and after it are old shortest paths. With $\ell$ for the edge's length, the new distance is the least of $g_{ij}$, $g_{ia} + \ell + g_{bj}$ and $g_{ib} + \ell + g_{aj}$. The third table is the transpose of the second. Every pair with one end near $a$ and the other near $b$ changes, which is why one edge can fold a map.

**(b)** Write $\infty$ for "no edge", remove the suspect edge, and run Floyd's algorithm. An edge whose detour is many times its length is worth checking. The test can miss two short circuits side by side, as each is the other's way round; and it also accuses the true edges of a thinly covered loop, like that of question 4.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
**(a)** 最短路径至多经过新的边一次，而它前后两段都是原来的最短路径。记这条边的长度为 $\ell$，新的距离就是 $g_{ij}$、$g_{ia} + \ell + g_{bj}$、$g_{ib} + \ell + g_{aj}$ 三者中最小的。第三张表是第二张的转置。凡是一端靠近 $a$、另一端靠近 $b$ 的信标对都会改变，所以一条边就能让地图折起来。

**(b)** 用 $\infty$ 表示“没有边”，去掉可疑的边，再运行 Floyd 算法。绕行距离是自身长度许多倍的边，值得检查。不过，两条并排的短路可以互相绕行，这个办法可能漏掉它们；而在第 4 题那样信标稀疏的环上，它也会冤枉正常的边。
"""

# %% tags=["judge"]
def chances_and_map(rng):
    # Twentieths add up to exactly 1 as printed, and none is 0.
    p = (1 + rng.multinomial(15, rng.dirichlet(np.ones(5)))) / 20
    return p, rng.uniform(-3, 3, (5, 2)).round(1), rng.uniform(-2, 2, 2).round(1)


def student_t(squared):
    return 1 / (1 + squared)


def placing(formula, curve=student_t):
    def wrong(p, Z, z):
        w = curve(((z - Z) ** 2).sum(axis=1))
        return formula(p, w / w.sum(), w, z - Z)

    return wrong


def divergence(p, q, *_):
    return p @ np.log(p / q)


Marked(
    Exercise(
        "q7",
        Text("A new sample on a t-SNE map", "把新样本放到 t-SNE 图上"),
        {
            "placing_cost": Code(
                placing_cost,
                chances_and_map,
                [
                    Slip(
                        "unnormalised",
                        placing(lambda p, q, w, offsets: divergence(p, w)),
                        Text(
                            "You used the weights as if they were probabilities. "
                            "They do not add up to 1.",
                            "你把权重直接当成了概率，可是它们的和不是 1。",
                        ),
                    ),
                    Slip(
                        "unsquared",
                        placing(divergence, lambda squared: student_t(np.sqrt(squared))),
                        Text(
                            "Your weights use the distance, where they need its square.",
                            "你的权重用的是距离，而应当用距离的平方。",
                        ),
                    ),
                    Slip(
                        "gaussian",
                        placing(divergence, lambda squared: np.exp(-squared)),
                        Text(
                            "You used a Gaussian on the map. t-SNE has that in the data only.",
                            "你在图上用了高斯函数。t-SNE 只在数据一侧用它。",
                        ),
                    ),
                    Slip(
                        "reversed",
                        placing(lambda p, q, w, offsets: divergence(q, p)),
                        Text(
                            "You swapped the two lists. The KL divergence is not symmetric: "
                            "which of them weights the logarithms?",
                            "你把两组概率弄反了。KL 散度不对称：给对数加权的是哪一组？",
                        ),
                    ),
                    Slip(
                        "bits",
                        lambda p, Z, z: placing_cost(p, Z, z) / np.log(2),
                        Text(
                            "You used logarithms to base 2, and not natural ones.",
                            "你用了以 2 为底的对数，而不是自然对数。",
                        ),
                    ),
                ],
            ),
            "placing_gradient": Code(
                placing_gradient,
                chances_and_map,
                [
                    Slip(
                        "four",
                        lambda p, Z, z: 2 * placing_gradient(p, Z, z),
                        Text(
                            "You kept the constant of chapter 7's formula. "
                            "See where it came from there, and whether that reason holds here.",
                            "你照搬了第 7 章公式里的常数。看看那个常数是怎么来的，"
                            "同样的理由在这里还成立吗？",
                        ),
                    ),
                    Slip(
                        "one",
                        lambda p, Z, z: placing_gradient(p, Z, z) / 2,
                        Text(
                            "You lost the constant that comes from differentiating a squared "
                            "distance.",
                            "你漏掉了对距离平方求导产生的常数。",
                        ),
                    ),
                    Slip(
                        "downhill",
                        lambda p, Z, z: -placing_gradient(p, Z, z),
                        Text(
                            "This points downhill, and a gradient points uphill. "
                            "Check the order in each difference.",
                            "你的结果指向下坡，而梯度指向上坡。请检查每个差的先后顺序。",
                        ),
                    ),
                    Slip(
                        "pull_only",
                        placing(lambda p, q, w, offsets: 2 * (p * w) @ offsets),
                        Text(
                            "You have the pull but not the push. "
                            "The total of the weights depends on $z$ too.",
                            "你只有引力，没有斥力。权重的总和也随 $z$ 变化。",
                        ),
                    ),
                    Slip(
                        "no_weight",
                        placing(lambda p, q, w, offsets: 2 * (p - q) @ offsets),
                        Text(
                            "A factor from the chain rule is missing. "
                            "Differentiate the logarithm of one weight again.",
                            "漏了链式法则产生的一个因子。请重新对单个权重的对数求导。",
                        ),
                    ),
                ],
            ),
        },
        points=6,
    ),
    credit={
        "unnormalised": 0.25,
        "unsquared": 0.5,
        "gaussian": 0.25,
        "reversed": 0.5,
        "bits": 0.75,
        "four": 0.5,
        "one": 0.5,
        "downhill": 0.5,
        "pull_only": 0.25,
        "no_weight": 0.25,
    },
    forbidden=LIBRARIES,
)

# %% [markdown] tags=["en"]
r"""
The team has a t-SNE map of $n$ air samples, and one more arrives. `TSNE` has no `transform`, so we design one: hold the old points $z_1, \dots, z_n$ still, and move only the new point $z$.

In the data, the new sample picks old sample $j$ with the chance $p_j$. These are given, are positive, and add up to 1. On the map, give each old point t-SNE's weight $w_j$ for its distance from $z$, and let $q_j = w_j / \sum_l w_l$. Pairs of old points play no part. The cost is

$$L(z) = \sum_{j=1}^n p_j\ln\frac{p_j}{q_j}.$$

`p` has shape $(n,)$, the old map `Z` has shape $(n, k)$, and `z` has shape $(k,)$. Use numpy only.

**(a)** `placing_cost`: return $L(z)$.

**(b)** `placing_gradient`: derive $\partial L/\partial z$ by the steps of chapter 7, and return it, with shape $(k,)$. Do not assume that the chapter's formula carries over unchanged. You can test yours by moving `z` a little and watching the cost.
"""

# %% [markdown] tags=["zh"]
r"""
勘测队已经有了 $n$ 份空气样本的 t-SNE 图，现在又来了一份。`TSNE` 没有 `transform`，我们就自己设计一个：固定原有的点 $z_1, \dots, z_n$，只移动新的点 $z$。

在数据里，新样本选中旧样本 $j$ 的概率是 $p_j$。这些概率已经给出，都是正数，总和为 1。在图上，按每个旧点到 $z$ 的距离给它 t-SNE 的权重 $w_j$，并令 $q_j = w_j / \sum_l w_l$。旧点之间的点对不参与计算。代价是

$$L(z) = \sum_{j=1}^n p_j\ln\frac{p_j}{q_j}.$$

`p` 的形状为 $(n,)$，原有的图 `Z` 的形状为 $(n, k)$，`z` 的形状为 $(k,)$。本题只能用 numpy。

**(a)** `placing_cost`：返回 $L(z)$。

**(b)** `placing_gradient`：仿照第 7 章的步骤推导 $\partial L/\partial z$，并返回它，形状为 $(k,)$。不要想当然地认为那一章的公式可以原样照搬。可以把 `z` 稍微挪动一点，看代价怎样变化，以此检验你的结果。
"""

# %%
def placing_cost(p, Z, z):
    ### BEGIN SOLUTION
    w = 1 / (1 + ((z - Z) ** 2).sum(axis=1))
    return p @ np.log(p * w.sum() / w)
    ### END SOLUTION


def placing_gradient(p, Z, z):
    ### BEGIN SOLUTION
    w = 1 / (1 + ((z - Z) ** 2).sum(axis=1))
    return 2 * ((p - w / w.sum()) * w) @ (z - Z)
    ### END SOLUTION

# %% [markdown] tags=["en", "solution"]
r"""
**(a)** The weights are $w_j = 1/(1 + \lVert z - z_j\rVert^2)$, and their total $S$ has only $n$ terms.

**(b)** As the $p_j$ add up to 1, $L = \text{constant} - \sum_j p_j\ln w_j + \ln S$. The gradient of $\ln w_j$ is $-2w_j(z - z_j)$, so that of $\ln S$ is $-2\sum_j q_jw_j(z - z_j)$. Together,

$$\frac{\partial L}{\partial z} = 2\sum_j (p_j - q_j)\,w_j\,(z - z_j).$$

The chapter has 4 because each of its pairs is counted in both orders. A careful numerical derivative also passes, so look at the code if you want to see the derivation.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
**(a)** 权重是 $w_j = 1/(1 + \lVert z - z_j\rVert^2)$，它们的总和 $S$ 只有 $n$ 项。

**(b)** 由于 $p_j$ 之和为 1，$L = \text{常数} - \sum_j p_j\ln w_j + \ln S$。$\ln w_j$ 的梯度是 $-2w_j(z - z_j)$，所以 $\ln S$ 的梯度是 $-2\sum_j q_jw_j(z - z_j)$。合起来得

$$\frac{\partial L}{\partial z} = 2\sum_j (p_j - q_j)\,w_j\,(z - z_j).$$

第 7 章的系数是 4，因为那里每一对样本按两种顺序各算了一次。足够精确的数值求导也能通过，若想确认学生做了推导，请查看代码。
"""

# %% tags=["judge"]
Written(
    "q8",
    Text("Summer and winter", "夏天和冬天"),
    points=4,
    guide=Text(
        "1: the two maps share no axes: each may be turned, mirrored or laid out differently by "
        "its start, and gaps are not kept, so the move shows nothing. 1: "
        "each sample's own width evens out density, so area mainly shows the number of samples, "
        "which has tripled. 1: each season has its own $P$, so the costs are marks from different "
        "exams; and a cost measures a map's fit, not how distinct the groups are. 1: "
        "a check that puts both seasons on one footing, such as the chamber's means and variances "
        "in the original features with one scaler, question 3's gap between the seasons, or one "
        "PCA fitted on summer and applied to winter (half for one joint t-SNE map read only for "
        "mixing; nothing for aligning the two maps, or for more seeds alone).",
        "1 分：两张图没有共同的坐标轴，各自可以旋转、翻转，布局还取决于初始位置，间距也不被保持，"
        "所以位置的变化说明不了什么。1 分：每个样本有自己的带宽，密度被抹平了，"
        "面积主要反映样本数，而样本数变成了三倍。1 分：两个季节各有各的 $P$，两个代价不可比；"
        "而且代价衡量的是图拟合得好不好，不是各组分得开不开。1 分："
        "给出把两个季节放在同一尺度下的检验，例如用同一套标准化参数，"
        "比较该洞厅在原始特征上的均值和方差，或计算第 3 题中两季之间的距离，"
        "或在夏季数据上拟合 PCA 再用于冬季（把两季合画一张 t-SNE 图、只看是否混在一起，得一半；"
        "对齐两张图，或只是多换几个随机种子，不得分）。",
    ),
)

# %% [markdown] tags=["en"]
r"""
The team measures 12 gases in each air sample. It makes one t-SNE map of the summer's samples and another of the winter's, both at perplexity 30. In each, the samples from the Lake Chamber form an island: 50 of them in summer, and 150 in winter. The report says:

> "(1) The island has moved from the left of the map to the top, so the chamber's air has changed. (2) It covers three times the area, so the air varies more in winter. (3) The winter map has the lower cost, so the chambers differ more clearly in winter."

For each claim, say in one or two sentences why the maps do not support it. Then describe a better way to find out whether the Lake Chamber's air has changed.
"""

# %% [markdown] tags=["zh"]
r"""
勘测队在每份空气样本里测量 12 种气体。他们给夏季的样本画了一张 t-SNE 图，给冬季的另画了一张，困惑度都是 30。两张图上，来自“湖厅”的样本都聚成一个簇：夏季有 50 份，冬季有 150 份。报告里写道：

> “（1）这个簇从图的左边移到了上方，可见湖厅的空气变了。（2）它的面积变成了三倍，可见冬季的空气波动更大。（3）冬季那张图的代价更低，可见冬季各洞厅之间的差别更明显。”

对每个结论，用一两句话说明为什么这两张图不足以支持它。再给出一个更好的办法，判断湖厅的空气是否变了。
"""
