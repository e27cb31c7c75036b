# %% [markdown] tags=["en"]
r"""
# 4 · MDS: a map from distances

The back page of a road atlas has a table like the one below: the distance by road between every two of 21 European cities. It holds no latitudes, no longitudes and no features of any kind, so PCA has nothing to work on. **Can we draw the map from the table alone?** By the end of this chapter you will have drawn it with your own code, and caught the table in a few mistakes.

The method is **classical multidimensional scaling** (MDS). It serves wherever we know how different things are but have no coordinates for them: words, genomes, wines compared by tasters.

**After this chapter you can**

- derive inner products from distances, and coordinates from inner products;
- carry out MDS on paper and in numpy;
- prove that with Euclidean distances it is PCA;
- read from the eigenvalues whether a table can be drawn at all.

**Time:** about 70 minutes for the text and demos, and 40 for the exercises; a good place to pause is after section 4. **You need:** [chapter 0](00_start.ipynb), and [chapter 2](02_pca_by_hand.ipynb) for section 4. **Book:** section 10.2.
"""

# %% [markdown] tags=["zh"]
r"""
# 4 · MDS：由距离画出地图

公路地图册的最后一页常有下面这样一张表：欧洲 21 座城市两两之间的公路里程。表里没有经纬度，也没有任何特征，PCA 无从下手。**只凭这张表，能把地图画出来吗**？学完本章，你会用自己写的代码把它画出来，还能揪出表里的几处错误。

所用的方法叫**经典多维缩放**（classical multidimensional scaling，MDS）。凡是只知道对象之间差别多大、却没有坐标的场合，它都用得上，比如词语、基因组，或者品酒员两两比较过的葡萄酒。

**学完本章，你将能够**

- 由距离推出内积，再由内积推出坐标；
- 在纸上、在 numpy 里完成 MDS；
- 证明使用欧氏距离时，它就是 PCA；
- 从特征值看出一张距离表究竟画不画得出来。

**用时**：正文和演示约 70 分钟，练习约 40 分钟；可以在第 4 节之后休息一下。**预备知识**：[第 0 章](00_start.ipynb)；第 4 节还要用到[第 2 章](02_pca_by_hand.ipynb)。**西瓜书**：10.2 节。
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist
from sklearn import manifold

from course_lib import PCA, ClassicalMDS, datasets, metrics, plots
from course_lib import check, demos, progress, quiz, setup
from course_lib.language import tr

setup(tr("en", "zh"))

roads = datasets.load_eurodist(tr("en", "zh"))
roads.iloc[:5, :5]

# %% [markdown] tags=["en"]
r"""
## 1. From distances to inner products

We are given the distances $d_{ij}$ between $n$ samples, as an $n \times n$ table $D$. We want points $z_1, \dots, z_n$, an **embedding**, with $\lVert z_i - z_j\rVert = d_{ij}$. For now, suppose that such points exist.

They cannot be unique: slide a map across the desk, turn it or flip it over, and no distance changes. We settle the sliding at once, by putting the **centroid** (the mean point) at the origin: $\sum_i z_i = 0$.

Solving for the points directly is hard. So we go by way of their inner products $b_{ij} = z_i^\top z_j$, which form the **inner-product matrix** (or Gram matrix) $B$:

$$\text{distances } D \ \xrightarrow{\ \text{this section}\ }\ \text{inner products } B \ \xrightarrow{\ \text{next section}\ }\ \text{coordinates } Z.$$

**Predict.** The demo turns $D$ into $B$ in four steps, without ever looking at the points. Go through them, and watch the means at the edge of the table. If you then shift all the points, will $B$ change?
"""

# %% [markdown] tags=["zh"]
r"""
## 1. 从距离到内积

已知 $n$ 个样本两两之间的距离 $d_{ij}$，排成 $n \times n$ 的表 $D$。我们要找一组点 $z_1, \dots, z_n$，使 $\lVert z_i - z_j\rVert = d_{ij}$；这组点称为一个**嵌入**（embedding）。暂且假定这样的点确实存在。

答案不可能唯一：把地图在桌上平移、旋转或者翻个面，距离都不会变。平移这一项可以马上定下来：把**重心**（centroid，即各点的均值）放在原点，也就是 $\sum_i z_i = 0$。

直接解这些点很难，所以我们绕一下路，先求它们的内积 $b_{ij} = z_i^\top z_j$。这些内积排成的矩阵 $B$ 叫作**内积矩阵**（inner-product matrix，也叫 Gram 矩阵）。本节由距离 $D$ 求 $B$，下一节再由 $B$ 求坐标 $Z$：

$$D \ \longrightarrow\ B \ \longrightarrow\ Z.$$

**猜一猜**：下面的演示分四步把 $D$ 变成 $B$，全程不看点的坐标。请一步步走完，留意表格边上的均值。之后如果把所有点一起平移，$B$ 会变吗？
"""

# %%
demos.double_centring()

# %% tags=["claim"]
demo = demos.double_centring()
for shift in (0, 2):
    demo.set({"step": 4, "shift": shift})
    assert demo.readout.value.count("<b>−6</b>") == 2

# %% [markdown] tags=["en"]
r"""
After step 3 every row and column has mean 0, and after step 4 the table holds the inner products *seen from the centroid*. The line under the picture compares one entry with the inner product worked out from the points. At step 4 they agree, wherever you drag point 4. A shift changes nothing, because the centroid moves too. Why does this work?

**One distance.** Multiply out a squared distance (book, eq. 10.3):

$$d_{ij}^2 = (z_i - z_j)^\top(z_i - z_j) = b_{ii} + b_{jj} - 2b_{ij}.$$

The $b_{ij}$ that we want is there, but with two unknowns, $b_{ii}$ and $b_{jj}$. We can get those from sums, because centring makes every row and column of $B$ add up to zero:

$$\sum_i b_{ij} = \Big(\sum_i z_i\Big)^\top z_j = 0.$$

**Three sums.** Add up column $j$ of the squared distances. The $b_{ii}$ add up to the trace, $b_{jj}$ is repeated $n$ times, and the last term vanishes (eq. 10.4). A row works in the same way (eq. 10.5). Adding all $n$ row sums gives the third line (eq. 10.6).

$$\begin{aligned}
\sum_i d_{ij}^2 &= \sum_i b_{ii} + n\,b_{jj} - 2\sum_i b_{ij} = \operatorname{tr}B + n\,b_{jj} \\
\sum_j d_{ij}^2 &= n\,b_{ii} + \sum_j b_{jj} - 2\sum_j b_{ij} = \operatorname{tr}B + n\,b_{ii} \\
\sum_i\sum_j d_{ij}^2 &= n\operatorname{tr}B + n\sum_i b_{ii} = 2n\operatorname{tr}B
\end{aligned}$$

**Three means.** Divide by the number of terms, to get the mean of row $i$, the mean of column $j$ and the grand mean of the *squared* distances (eq. 10.7 to 10.9):

$$\overline{d^2_{i\cdot}} = b_{ii} + \frac{\operatorname{tr}B}{n}, \qquad \overline{d^2_{\cdot j}} = b_{jj} + \frac{\operatorname{tr}B}{n}, \qquad \overline{d^2_{\cdot\cdot}} = \frac{2\operatorname{tr}B}{n}.$$

Add the first two and subtract the third. The traces cancel, and what remains is $b_{ii} + b_{jj}$, just the unknown part. Put it back into the first equation and solve for $b_{ij}$ (eq. 10.10):

$$\boxed{\ b_{ij} = -\tfrac12\Big(d_{ij}^2 - \overline{d^2_{i\cdot}} - \overline{d^2_{\cdot j}} + \overline{d^2_{\cdot\cdot}}\Big)\ }$$

This is **double centring**. The demo did the same in turns: once the row means are off, column $j$ has mean $\overline{d^2_{\cdot j}} - \overline{d^2_{\cdot\cdot}}$, and taking *that* off brings the grand mean back in. With the centring matrix $H$ of chapter 0, and $D^{(2)}$ for the table of squared entries,

$$B = -\tfrac12\,HD^{(2)}H.$$

### {exercise sums}

Cover the text above. There are five centred points, and we add up the first row of squared distances, $\sum_j d_{1j}^2 = \sum_j (b_{11} + b_{jj} - 2b_{1j})$.

`blank_1`: what does the sum come to?

(A) $b_{11} + \operatorname{tr}B$<br>(B) $b_{11} + 5\operatorname{tr}B$<br>(C) $5b_{11} + \operatorname{tr}B$

`blank_2`: why does $\sum_j b_{1j}$ drop out?

(A) The points add up to zero<br>(B) $B$ is symmetric<br>(C) Each point is at distance 0 from itself

`trace`: all 25 squared distances add up to 200. What is $\operatorname{tr}B$?
"""

# %% [markdown] tags=["zh"]
r"""
第 3 步之后，每行每列的均值都是 0；第 4 步之后，表里的数就是**以重心为原点**的内积。图下方给出了表中的一个元素，以及直接用坐标算出的对应内积；走到第 4 步后，无论怎样拖动点 4，两者都相等。整体平移不改变任何结果，因为重心也跟着动了。这是为什么？

**一个距离**：把距离的平方展开（西瓜书式 10.3）：

$$d_{ij}^2 = (z_i - z_j)^\top(z_i - z_j) = b_{ii} + b_{jj} - 2b_{ij}.$$

想求的 $b_{ij}$ 就在其中，可是还夹着两个未知数 $b_{ii}$ 和 $b_{jj}$。它们可以通过求和得到，因为中心化使 $B$ 的每行、每列之和都为零：

$$\sum_i b_{ij} = \Big(\sum_i z_i\Big)^\top z_j = 0.$$

**三个和**：把第 $j$ 列的距离平方加起来。各个 $b_{ii}$ 加成了迹，$b_{jj}$ 重复了 $n$ 次，最后一项为零（式 10.4）。对一行求和同理（式 10.5）。再把 $n$ 个行和全加起来，得到下面的第三个等式（式 10.6）。

$$\begin{aligned}
\sum_i d_{ij}^2 &= \sum_i b_{ii} + n\,b_{jj} - 2\sum_i b_{ij} = \operatorname{tr}B + n\,b_{jj} \\
\sum_j d_{ij}^2 &= n\,b_{ii} + \sum_j b_{jj} - 2\sum_j b_{ij} = \operatorname{tr}B + n\,b_{ii} \\
\sum_i\sum_j d_{ij}^2 &= n\operatorname{tr}B + n\sum_i b_{ii} = 2n\operatorname{tr}B
\end{aligned}$$

**三个均值**：各自除以项数，得到距离**平方**的第 $i$ 行均值、第 $j$ 列均值和总均值（式 10.7 至 10.9）：

$$\overline{d^2_{i\cdot}} = b_{ii} + \frac{\operatorname{tr}B}{n}, \qquad \overline{d^2_{\cdot j}} = b_{jj} + \frac{\operatorname{tr}B}{n}, \qquad \overline{d^2_{\cdot\cdot}} = \frac{2\operatorname{tr}B}{n}.$$

前两个相加，再减去第三个，迹就消掉了，剩下的恰好是未知的 $b_{ii} + b_{jj}$。把它代回最开始的等式，解出 $b_{ij}$（式 10.10）：

$$\boxed{\ b_{ij} = -\tfrac12\Big(d_{ij}^2 - \overline{d^2_{i\cdot}} - \overline{d^2_{\cdot j}} + \overline{d^2_{\cdot\cdot}}\Big)\ }$$

这就是**双中心化**（double centring）。演示里是分两次做的：减去行均值之后，第 $j$ 列的均值变成了 $\overline{d^2_{\cdot j}} - \overline{d^2_{\cdot\cdot}}$；再减去它，总均值就自动加了回来。用第 0 章的中心化矩阵 $H$，并把逐元素平方后的表记作 $D^{(2)}$，可以写成

$$B = -\tfrac12\,HD^{(2)}H.$$

### {exercise sums}

请遮住上文。设有五个已中心化的点，把第一行的距离平方加起来：$\sum_j d_{1j}^2 = \sum_j (b_{11} + b_{jj} - 2b_{1j})$。

`blank_1`：这个和等于什么？

(A) $b_{11} + \operatorname{tr}B$<br>(B) $b_{11} + 5\operatorname{tr}B$<br>(C) $5b_{11} + \operatorname{tr}B$

`blank_2`：$\sum_j b_{1j}$ 为什么消失了？

(A) 各点之和为零<br>(B) $B$ 是对称的<br>(C) 每个点到自己的距离是 0

`trace`：若全部 25 个距离平方之和为 200，$\operatorname{tr}B$ 是多少？
"""

# %%
### BEGIN SOLUTION
blank_1 = "C"
blank_2 = "A"
trace = 20
### END SOLUTION

check("04.sums", {"blank_1": blank_1, "blank_2": blank_2, "trace": trace})

# %% [markdown] tags=["en", "solution"]
r"""
$b_{11}$ is added five times, and the $b_{jj}$ make up the trace. The last sum is $z_1^\top\sum_j z_j = 0$, which is the one place where centring is used. The total is $2n\operatorname{tr}B = 10\operatorname{tr}B$, so the trace is 20.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
$b_{11}$ 被加了五次，各个 $b_{jj}$ 合起来是迹。最后一个和是 $z_1^\top\sum_j z_j = 0$，整个推导只有这里用到了中心化。总和为 $2n\operatorname{tr}B = 10\operatorname{tr}B$，所以迹是 20。
"""

# %% [markdown] tags=["en"]
r"""
### {exercise double_center}

Return $B$ for a table of distances `D`. Use either formula. If you use the means, note that `S.mean(axis=1, keepdims=True)` keeps the row means of `S` as a column.
"""

# %% [markdown] tags=["zh"]
r"""
### {exercise double_center}

给定距离表 `D`，返回 $B$。两个公式任选其一。如果用均值来算，请注意 `S.mean(axis=1, keepdims=True)` 会把 `S` 的各行均值保持为一列。
"""

# %%
def double_center(D):
    ### BEGIN SOLUTION
    S = D**2
    row_means = S.mean(axis=1, keepdims=True)
    column_means = S.mean(axis=0, keepdims=True)
    return -0.5 * (S - row_means - column_means + S.mean())
    ### END SOLUTION


check("04.double_center", double_center)

# %% [markdown] tags=["en", "solution"]
r"""
Square first, and take every mean of the squares. To test your own version, check that each row of the result adds up to 0.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
先平方，所有的均值都是对平方求的。想自己检验，可以看结果的每一行之和是否为 0。
"""

# %% [markdown] tags=["en"]
r"""
## 2. From inner products to coordinates

With the points as the rows of $Z$, the inner products are $B = ZZ^\top$. So we need a kind of square root of $B$. It is symmetric, so $B = V\Lambda V^\top$; and being of the form $ZZ^\top$, it has no negative eigenvalue. Give half of $\Lambda$ to each side:

$$B = \big(V\Lambda^{1/2}\big)\big(V\Lambda^{1/2}\big)^\top \quad\Longrightarrow\quad Z = V\Lambda^{1/2}.$$

**Column $j$ of $Z$ is eigenvector $j$, times $\sqrt{\lambda_j}$.** An eigenvector of $B$ has $n$ entries, one for each *sample*, so it is a list of coordinates and not a direction as in PCA. These points have the inner products $B$, and so, by eq. 10.3, the distances $D$.

An eigenvalue of 0 gives a column of zeros, which we leave out (eq. 10.11). So the number of positive eigenvalues is the number of dimensions that the points need. For a map in fewer dimensions, keep only the $k$ largest (eq. 10.12):

$$\boxed{\ Z = V_k\Lambda_k^{1/2}\ }$$

The book writes the transpose of this, as its samples are columns.

### By hand: a 3×4 rectangle

Four points, taken in order round a rectangle, have sides 4 and 3 and diagonals 5. Pretend that we know only the table.

$$D = \begin{pmatrix} 0&4&5&3 \\ 4&0&3&5 \\ 5&3&0&4 \\ 3&5&4&0 \end{pmatrix}, \qquad D^{(2)} = \begin{pmatrix} 0&16&25&9 \\ 16&0&9&25 \\ 25&9&0&16 \\ 9&25&16&0 \end{pmatrix}.$$

**1. Double centre.** Every row and column of $D^{(2)}$ has mean $50/4 = 12.5$, and so has the whole table. Hence $b_{ij} = -\frac12(d_{ij}^2 - 12.5)$:

$$B = \frac14\begin{pmatrix} 25&-7&-25&7 \\ -7&25&7&-25 \\ -25&7&25&-7 \\ 7&-25&-7&25 \end{pmatrix}.$$

**2. Find the eigenpairs.** Do not expand a $4 \times 4$ determinant. Rows 3 and 4 are minus rows 1 and 2, so an eigenvector $v = Bv/\lambda$ with $\lambda \ne 0$ has the form $(p, q, -p, -q)$. The first two rows then say $\frac14(50p - 14q) = \lambda p$ and $\frac14(-14p + 50q) = \lambda q$. This is a $2 \times 2$ problem, solved by $q = -p$ with $\lambda = 16$ and by $q = p$ with $\lambda = 9$:

$$\lambda_1 = 16,\ v_1 = \tfrac12(1, -1, -1, 1); \qquad \lambda_2 = 9,\ v_2 = \tfrac12(1, 1, -1, -1).$$

The other two eigenvalues are 0, and indeed $16 + 9 = 25 = \operatorname{tr}B$. The points lie in a plane.

**3. Scale.** The columns of $Z$ are $4v_1$ and $3v_2$, so the points are

$$(2,\ 1.5), \quad (-2,\ 1.5), \quad (-2,\ {-1.5}), \quad (2,\ {-1.5}).$$

That is the rectangle, centred, with its long side along the first axis.

### {exercise three_towns}

Three towns have $d_{12} = 1$, $d_{23} = 4$ and $d_{13} = 5$. On paper, find `B`, its only non-zero `eigenvalue`, and the coordinates `z` of the three towns. This time the row means differ; keep them as fractions, and $B$ comes out in whole numbers. (When there is only one non-zero eigenvalue, the trace gives it away, and every column of $B$ is a multiple of its eigenvector.)
"""

# %% [markdown] tags=["zh"]
r"""
## 2. 从内积到坐标

把各点按行排成 $Z$，内积矩阵就是 $B = ZZ^\top$，所以我们要做的相当于给 $B$ “开平方”。$B$ 是对称的，可以分解成 $B = V\Lambda V^\top$；它又形如 $ZZ^\top$，所以没有负特征值。把 $\Lambda$ 一边分一半：

$$B = \big(V\Lambda^{1/2}\big)\big(V\Lambda^{1/2}\big)^\top \quad\Longrightarrow\quad Z = V\Lambda^{1/2}.$$

**$Z$ 的第 $j$ 列，就是第 $j$ 个特征向量乘以 $\sqrt{\lambda_j}$**。注意 $B$ 的特征向量有 $n$ 个分量，每个**样本**一个，所以它是一列坐标，而不像 PCA 里那样是一个方向。这组点的内积是 $B$，由式 10.3，它们的距离也就是 $D$。

特征值为 0 的列全是零，可以去掉（式 10.11）。因此，有几个正特征值，这些点就需要几维。如果想画在更低的维数里，就只保留最大的 $k$ 个（式 10.12）：

$$\boxed{\ Z = V_k\Lambda_k^{1/2}\ }$$

西瓜书的样本按列排，所以书上写的是它的转置。

### 手算：3×4 的矩形

沿矩形依次取四个顶点，边长为 4 和 3，对角线为 5。假装我们只知道这张表：

$$D = \begin{pmatrix} 0&4&5&3 \\ 4&0&3&5 \\ 5&3&0&4 \\ 3&5&4&0 \end{pmatrix}, \qquad D^{(2)} = \begin{pmatrix} 0&16&25&9 \\ 16&0&9&25 \\ 25&9&0&16 \\ 9&25&16&0 \end{pmatrix}.$$

**第 1 步，双中心化**。$D^{(2)}$ 每行、每列的均值都是 $50/4 = 12.5$，总均值也是。所以 $b_{ij} = -\frac12(d_{ij}^2 - 12.5)$：

$$B = \frac14\begin{pmatrix} 25&-7&-25&7 \\ -7&25&7&-25 \\ -25&7&25&-7 \\ 7&-25&-7&25 \end{pmatrix}.$$

**第 2 步，求特征值和特征向量**。不必硬算四阶行列式。第 3、4 行分别是第 1、2 行的相反数，所以 $\lambda \ne 0$ 的特征向量 $v = Bv/\lambda$ 必定形如 $(p, q, -p, -q)$。代入前两行，得 $\frac14(50p - 14q) = \lambda p$ 和 $\frac14(-14p + 50q) = \lambda q$。这只是一个 $2 \times 2$ 的问题：$q = -p$ 时 $\lambda = 16$，$q = p$ 时 $\lambda = 9$。

$$\lambda_1 = 16,\ v_1 = \tfrac12(1, -1, -1, 1); \qquad \lambda_2 = 9,\ v_2 = \tfrac12(1, 1, -1, -1).$$

另外两个特征值是 0；验算一下，$16 + 9 = 25 = \operatorname{tr}B$。可见这四个点共面。

**第 3 步，缩放**。$Z$ 的两列是 $4v_1$ 和 $3v_2$，所以四个点是

$$(2,\ 1.5), \quad (-2,\ 1.5), \quad (-2,\ {-1.5}), \quad (2,\ {-1.5}).$$

正是那个矩形：重心在原点，长边沿着第一条轴。

### {exercise three_towns}

三个小镇之间的距离为 $d_{12} = 1$，$d_{23} = 4$，$d_{13} = 5$。在纸上求出 `B`、它唯一的非零特征值 `eigenvalue`，以及三个小镇的坐标 `z`。这一次各行的均值不再相同；请保留分数，$B$ 的元素都是整数。（只有一个非零特征值时，它就等于迹，而且 $B$ 的每一列都是对应特征向量的倍数。）
"""

# %%
### BEGIN SOLUTION
B = [[4, 2, -6], [2, 1, -3], [-6, -3, 9]]
eigenvalue = 14
z = [-2, -1, 3]
### END SOLUTION

check("04.three_towns", {"B": B, "eigenvalue": eigenvalue, "z": z})

# %% [markdown] tags=["en", "solution"]
r"""
The rows of $D^{(2)}$ are $(0, 1, 25)$, $(1, 0, 16)$ and $(25, 16, 0)$. Their means are $26/3$, $17/3$ and $41/3$, and the grand mean is $28/3$. For instance, $b_{11} = -\frac12(0 - \frac{26}3 - \frac{26}3 + \frac{28}3) = 4$ and $b_{12} = -\frac12(1 - \frac{26}3 - \frac{17}3 + \frac{28}3) = 2$.

The trace is 14. Every column is a multiple of $(-2, -1, 3)$, whose length is $\sqrt{14}$, so $z = \sqrt{14} \cdot (-2, -1, 3)/\sqrt{14}$. One axis is enough because $1 + 4 = 5$: the towns lie on a straight road.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
$D^{(2)}$ 的三行是 $(0, 1, 25)$、$(1, 0, 16)$、$(25, 16, 0)$，行均值依次为 $26/3$、$17/3$、$41/3$，总均值为 $28/3$。例如 $b_{11} = -\frac12(0 - \frac{26}3 - \frac{26}3 + \frac{28}3) = 4$，$b_{12} = -\frac12(1 - \frac{26}3 - \frac{17}3 + \frac{28}3) = 2$。

迹为 14。每一列都是 $(-2, -1, 3)$ 的倍数，而它的长度是 $\sqrt{14}$，所以 $z = \sqrt{14} \cdot (-2, -1, 3)/\sqrt{14}$。一条轴就够了，因为 $1 + 4 = 5$，三个小镇在同一条笔直的公路上。
"""

# %% [markdown] tags=["en"]
r"""
## 3. In code

### {exercise classical_mds}

Write the whole method before you read on: return the $n \times k$ coordinates for a table `D`, with the largest eigenvalue first. Use `np.linalg.eigh`, and recall its two traps from chapter 0. As with real tables, some of the smaller eigenvalues may be negative; the largest `k` will be positive. This function will draw Europe in section 7.
"""

# %% [markdown] tags=["zh"]
r"""
## 3. 写成代码

### {exercise classical_mds}

先别往下看，自己把整个方法写出来：给定距离表 `D`，返回 $n \times k$ 的坐标，最大特征值对应的列放在最前。请使用 `np.linalg.eigh`，并留心第 0 章提到的两个坑。和真实的距离表一样，较小的特征值里可能有负数，但最大的 `k` 个都是正的。第 7 节要用这个函数画欧洲地图。
"""

# %%
def classical_mds(D, k):
    ### BEGIN SOLUTION
    H = np.eye(len(D)) - 1 / len(D)
    eigenvalues, V = np.linalg.eigh(-0.5 * H @ D**2 @ H)
    top = np.argsort(eigenvalues)[::-1][:k]
    return V[:, top] * np.sqrt(eigenvalues[top])
    ### END SOLUTION


check("04.classical_mds", classical_mds)

# %% [markdown] tags=["en", "solution"]
r"""
Choose the top $k$ *before* taking roots, and apply the same order to the eigenvalues and to the columns of `V`. Multiplying an $n \times k$ array by a vector of length $k$ scales each column, which is what $V_k\Lambda_k^{1/2}$ does. Your own `double_center(D)` can replace the product with $H$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
**先**选出最大的 $k$ 个再开方，并且特征值和 `V` 的各列要按同样的顺序取。$n \times k$ 的数组乘以长度为 $k$ 的向量，效果是逐列缩放，正好就是 $V_k\Lambda_k^{1/2}$。与 $H$ 相乘的那一步，也可以换成你自己写的 `double_center(D)`。
"""

# %% [markdown] tags=["en"]
r"""
Here is the rectangle three times over: in plain numpy, with the course's `ClassicalMDS`, and with scikit-learn's. The libraries need `metric="precomputed"` to know that they are given distances and not features.
"""

# %% [markdown] tags=["zh"]
r"""
下面把矩形的例子算三遍：分别用 numpy、本课程的 `ClassicalMDS` 和 scikit-learn 的同名类。调用库时要写上 `metric="precomputed"`，说明传入的是距离而不是特征。
"""

# %%
D = np.array([[0, 4, 5, 3], [4, 0, 3, 5], [5, 3, 0, 4], [3, 5, 4, 0]])

H = np.eye(4) - 1 / 4
eigenvalues, V = np.linalg.eigh(-0.5 * H @ D**2 @ H)
by_numpy = V[:, [3, 2]] * np.sqrt(eigenvalues[[3, 2]])

ours = ClassicalMDS(2, metric="precomputed").fit_transform(D)
theirs = manifold.ClassicalMDS(2, metric="precomputed").fit_transform(D)

for name, Z in [("numpy       ", by_numpy), ("course_lib  ", ours), ("scikit-learn", theirs)]:
    print(name, Z.round(6).tolist())

# %% tags=["claim"]
assert np.allclose(eigenvalues, [0, 0, 9, 16])
for Z in (by_numpy, ours, theirs):
    assert np.allclose(np.abs(Z), [2, 1.5]) and np.allclose(cdist(Z, Z), D)

# %% [markdown] tags=["en"]
r"""
All three give $(\pm2, \pm1.5)$. A whole column may have the opposite sign, since the sign of an eigenvector is free. That mirrors the rectangle and keeps its distances.

## 4. With Euclidean distances, MDS is PCA

Suppose that we do have features. We could run PCA on them. Or we could measure the distances, throw the features away, and run MDS.

**Predict.** Both methods reduce the same five-dimensional cloud to two dimensions below. How will the pictures differ? Tick *turn and mirror to fit*. Then raise the second spread (a standard deviation) to 3, where it ties with the first, and compare with and without the tick. Last, give MDS the Manhattan distance, which adds up the absolute differences of the features. Those are longer, so the demo shrinks that map to the same size.
"""

# %% [markdown] tags=["zh"]
r"""
三者给出的都是 $(\pm2, \pm1.5)$。特征向量的符号是任意的，所以某一列可能整体反号；这只是把矩形做了镜像，距离不变。

## 4. 用欧氏距离时，MDS 就是 PCA

假如我们其实有特征。这时既可以直接做 PCA，也可以先算出两两距离，把特征扔掉，再做 MDS。

**猜一猜**：下面用这两种方法把同一团五维点云降到二维，两张图会有什么不同？请勾选“旋转、镜像以对齐”看看。再把“第二方向的标准差”调到 3，使它与第一方向相等，比较对齐前后的样子。最后把 MDS 所用的距离换成曼哈顿距离（Manhattan distance，各特征之差的绝对值之和）；这种距离偏长，所以演示会把图缩放到同样大小。
"""

# %%
demos.mds_over_pca()

# %% tags=["claim"]
demo = demos.mds_over_pca()
assert "<b>0.000</b>" not in demo.readout.value
for spread in (2, 3):
    demo.set({"second_spread": spread, "metric": "euclidean", "align": True})
    assert "<b>0.000</b>" in demo.readout.value
    demo.set({"metric": "manhattan"})
    assert "<b>2." in demo.readout.value

# %% [markdown] tags=["en"]
r"""
At first one picture is the mirror image of the other. Once aligned, every dot sits in its ring. At a tie they differ by a rotation as well, and still align exactly. With Manhattan distances, no turning makes them fit.

**Proof.** The centred samples are themselves points with the given Euclidean distances and with their centroid at the origin. So section 1 applies to them, and double centring returns *their* inner products: $B = X_cX_c^\top$. Now put in the SVD $X_c = U\Sigma W^\top$ from chapter 2, writing $W$ for the principal axes:

$$\underbrace{X_cX_c^\top = U\Sigma^2U^\top}_{\text{MDS decomposes this, } n \times n} \qquad\qquad \underbrace{X_c^\top X_c = W\Sigma^2W^\top}_{\text{PCA decomposes this, } d \times d}$$

The eigenvectors of $B$ are the columns of $U$, and its eigenvalues are $\Lambda = \Sigma^2$. Hence

$$Z_{\text{MDS}} = U\Lambda^{1/2} = U\Sigma = X_cW = Z_{\text{PCA}},$$

column by column, so also for the first $k$ columns. As in the demo, each method may still pick its own signs, and its own axes among tied ones. The two matrices share their non-zero eigenvalues $\sigma_j^2$. **An eigenvalue of $B$ is $n$ times a principal variance.** Let us test that on the standardised penguins.
"""

# %% [markdown] tags=["zh"]
r"""
一开始，两张图互为镜像；对齐之后，每个圆点都正好落在自己的圆圈里。特征值相等时，两者还差一个旋转，但仍能完全对齐。换成曼哈顿距离，就怎么转都对不上了。

**证明**：中心化后的样本本身就是一组点，它们的距离正是给定的欧氏距离，重心也在原点。所以第 1 节的推导对它们成立，双中心化得到的就是**它们的**内积：$B = X_cX_c^\top$。代入第 2 章的 SVD $X_c = U\Sigma W^\top$（这里用 $W$ 表示主轴）：

$$X_cX_c^\top = U\Sigma^2U^\top, \qquad\qquad X_c^\top X_c = W\Sigma^2W^\top.$$

左式是 MDS 要分解的 $n \times n$ 矩阵，右式是 PCA 要分解的 $d \times d$ 矩阵。可见 $B$ 的特征向量是 $U$ 的各列，特征值是 $\Lambda = \Sigma^2$。于是

$$Z_{\text{MDS}} = U\Lambda^{1/2} = U\Sigma = X_cW = Z_{\text{PCA}}.$$

两边逐列相等，只取前 $k$ 列当然也相等。不过正如演示所示，每列的符号，以及特征值相等时轴的朝向，两种方法可以各选各的。两个矩阵有相同的非零特征值 $\sigma_j^2$，所以 **$B$ 的特征值是主成分方差的 $n$ 倍**。下面用标准化后的企鹅数据检验一下。
"""

# %%
X = datasets.load_penguins().iloc[:, 2:6].dropna().to_numpy()
X = (X - X.mean(axis=0)) / X.std(axis=0)

pca = PCA(2, ddof=0).fit(X)
mds = ClassicalMDS(2, metric="precomputed").fit(cdist(X, X))

signs = np.sign((pca.transform(X) * mds.embedding_).sum(axis=0))
gap = np.abs(pca.transform(X) - mds.embedding_ * signs).max()
print(tr("largest gap, signs matched:", "统一符号后的最大差距："), f"{gap:.0e}")
print(tr("eigenvalues of B, over n:  ", "B 的特征值除以 n："), mds.eigenvalues_ / len(X))
print(tr("principal variances:       ", "主成分的方差："), pca.explained_variance_)

# %% tags=["claim"]
assert gap < 1e-10 and np.allclose(mds.eigenvalues_ / len(X), pca.explained_variance_)

# %% [markdown] tags=["en"]
r"""
The two agree to rounding error.

### {exercise mds_to_pca}

Ten samples have 50 features, but you are given only their Euclidean distances. $B$ has eigenvalues 60, 30 and 10, and the rest are 0. What non-zero principal `variances` would PCA find (divide by $n$; largest first)? What is the smallest `dimension` in which all the distances can be drawn exactly?
"""

# %% [markdown] tags=["zh"]
r"""
两者的差别只有舍入误差那么大。

### {exercise mds_to_pca}

10 个样本各有 50 个特征，但你只拿到了它们之间的欧氏距离。$B$ 的特征值是 60、30、10，其余都是 0。如果做 PCA，非零的主成分方差 `variances` 是多少（除以 $n$，从大到小）？要把所有距离精确地画出来，维数 `dimension` 最少是多少？
"""

# %%
### BEGIN SOLUTION
variances = [6, 3, 1]
dimension = 3
### END SOLUTION

check("04.mds_to_pca", {"variances": variances, "dimension": dimension})

# %% [markdown] tags=["en", "solution"]
r"""
Divide by $n = 10$. Three eigenvalues are positive, so the samples lie in a three-dimensional subspace of the 50 dimensions. We learned that from a $10 \times 10$ matrix, without seeing a single feature.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
除以 $n = 10$ 即可。正特征值有三个，说明这些样本落在 50 维空间的一个三维子空间里。我们一个特征也没看到，只凭一个 $10 \times 10$ 的矩阵就知道了这一点。
"""

# %% [markdown] tags=["en"]
r"""
## 5. What stays free, and how to compare two maps

| Distances cannot tell | What MDS does |
|---|---|
| **position** | puts the centroid at the origin |
| **rotation**: for an orthogonal $R$, $(ZR)(ZR)^\top = ZZ^\top$ | lays the direction of most spread along the first axis. If eigenvalues **tie**, as for a square, even that does not decide |
| **reflection** | nothing; the signs are arbitrary |

With a tie between $\lambda_k$ and $\lambda_{k+1}$, two equally good $k$-dimensional maps can even differ in shape, since they may keep different directions.

So never compare two maps coordinate by coordinate. Align them first. **Procrustes alignment** centres both, and then finds the orthogonal $R$ that brings $ZR$ closest to a reference map $X$. One SVD solves it (with a new $U$, $\Sigma$ and $V$):

$$Z^\top X = U\Sigma V^\top \quad\Longrightarrow\quad R = UV^\top.$$

<details>
<summary><b>Proof</b></summary>

Multiply out, and use $\lVert ZR\rVert_F = \lVert Z\rVert_F$:

$$\lVert X - ZR\rVert_F^2 = \lVert X\rVert_F^2 + \lVert Z\rVert_F^2 - 2\operatorname{tr}(R^\top Z^\top X).$$

Only the trace depends on $R$, and we want it large. Put in the SVD, and move $V^\top$ round to the front:

$$\operatorname{tr}(R^\top U\Sigma V^\top) = \operatorname{tr}(Q\Sigma) = \sum_j q_{jj}\,\sigma_j, \qquad Q = V^\top R^\top U.$$

$Q$ is a product of orthogonal matrices, so its columns have length 1 and no $q_{jj}$ exceeds 1. As $\sigma_j \ge 0$, the sum is largest for $Q = I$, which means $R = UV^\top$.

If $Z$ may also be scaled by $s$, the error is $\lVert X\rVert_F^2 + s^2\lVert Z\rVert_F^2 - 2s\sum_j\sigma_j$, which is least at $s = \sum_j\sigma_j / \lVert Z\rVert_F^2$.

</details>

### {exercise align}

`X` and `Z` are centred and have the same shape. Return `Z`, turned or mirrored to lie closest to `X`, without scaling. `U, s, Vt = np.linalg.svd(M)` gives the SVD of `M`.
"""

# %% [markdown] tags=["zh"]
r"""
## 5. 哪些东西定不下来，两张图怎么比

| 距离确定不了的 | MDS 的处理办法 |
|---|---|
| **位置** | 把重心放在原点 |
| **旋转**：对正交矩阵 $R$，有 $(ZR)(ZR)^\top = ZZ^\top$ | 让最分散的方向沿第一条轴。如果特征值**相等**（比如正方形），连这一点也定不下来 |
| **镜像** | 没有办法，符号是任意的 |

如果相等的恰好是 $\lambda_k$ 和 $\lambda_{k+1}$，两张同样好的 $k$ 维图还可能保留了不同的方向，连形状都不一样。

所以，比较两张图时，千万不要直接比坐标，要先对齐。**普氏对齐**（Procrustes alignment）先把两者都中心化，再找一个正交矩阵 $R$，使 $ZR$ 与参照图 $X$ 最接近。做一次 SVD 就能解出来（这里的 $U$、$\Sigma$、$V$ 与前面的无关）：

$$Z^\top X = U\Sigma V^\top \quad\Longrightarrow\quad R = UV^\top.$$

<details>
<summary><b>证明</b></summary>

把误差展开，并利用 $\lVert ZR\rVert_F = \lVert Z\rVert_F$：

$$\lVert X - ZR\rVert_F^2 = \lVert X\rVert_F^2 + \lVert Z\rVert_F^2 - 2\operatorname{tr}(R^\top Z^\top X).$$

只有最后的迹与 $R$ 有关，它越大越好。代入 SVD，再把 $V^\top$ 循环移到最前面：

$$\operatorname{tr}(R^\top U\Sigma V^\top) = \operatorname{tr}(Q\Sigma) = \sum_j q_{jj}\,\sigma_j, \qquad Q = V^\top R^\top U.$$

$Q$ 是正交矩阵的乘积，各列长度为 1，所以 $q_{jj}$ 不会超过 1。又因为 $\sigma_j \ge 0$，这个和在 $Q = I$ 时最大，此时 $R = UV^\top$。

如果还允许把 $Z$ 缩放 $s$ 倍，误差就是 $\lVert X\rVert_F^2 + s^2\lVert Z\rVert_F^2 - 2s\sum_j\sigma_j$，它在 $s = \sum_j\sigma_j / \lVert Z\rVert_F^2$ 时最小。

</details>

### {exercise align}

`X` 和 `Z` 形状相同，都已中心化。请把 `Z` 旋转或镜像到与 `X` 最接近的位置（不缩放）并返回。`U, s, Vt = np.linalg.svd(M)` 给出 `M` 的 SVD。
"""

# %%
def align(X, Z):
    ### BEGIN SOLUTION
    U, _, Vt = np.linalg.svd(Z.T @ X)
    return Z @ U @ Vt
    ### END SOLUTION


check("04.align", align)

# %% [markdown] tags=["en", "solution"]
r"""
$Z^\top X = U\Sigma V^\top$ is a turn, a stretch and another turn. Leave out the stretch, and $UV^\top$ remains. `metrics.procrustes` does the same, and handles centring and scale as well.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
$Z^\top X = U\Sigma V^\top$ 相当于“转一下、拉伸、再转一下”，去掉中间的拉伸，剩下的就是 $UV^\top$。`metrics.procrustes` 做的是同一件事，另外还会处理中心化和缩放。
"""

# %% [markdown] tags=["en"]
r"""
Now for a first real map. We take the distances between 31 cities of mainland China, along the surface of the Earth as an aircraft flies, and give MDS nothing else. The true positions serve only to align the result afterwards.
"""

# %% [markdown] tags=["zh"]
r"""
现在来画第一张真正的地图。取中国大陆 31 座城市（直辖市、省会和自治区首府）之间的飞行距离（沿地球表面的最短距离），除此之外不给 MDS 任何信息。真实位置只在事后对齐时才用到。
"""

# %%
cities = datasets.load_china_cities(tr("en", "zh"))
flights = datasets.great_circle_distances(cities)
truth = datasets.flat_map(cities)

china = ClassicalMDS(2, metric="precomputed").fit(flights)
aligned = metrics.procrustes(truth, china.embedding_, fit_scale=False).aligned

fig, ax = plt.subplots(figsize=(7.2, 6.4))
plots.city_map(ax, aligned, cities.index, truth)
worst = np.abs(cdist(aligned, aligned) - flights).max()
lowest = china.spectrum()[-1] / china.spectrum()[0]
print(tr(f"worst distance on the map: off by {worst:.0f} km", f"图上距离的最大偏差：{worst:.0f} km"))
print(tr(f"lowest eigenvalue over largest: {lowest:.3f}", f"最小特征值与最大特征值之比：{lowest:.3f}"))

# %% tags=["claim"]
assert round(worst) == 29 and round(lowest, 3) == -0.005 and flights.max() > 3500

# %% [markdown] tags=["en"]
r"""
Across more than 3,500 km, no distance is off by more than 29 km. But why is it off at all? And the lowest eigenvalue is slightly negative, which section 2 said could not happen. The cause is that the Earth is round, and these distances follow its surface.

## 6. Tables that cannot be drawn

Everything so far rested on one assumption: that points with these straight-line distances *exist*. If they do, the table is called **Euclidean**. We can double-centre any table, but only for a Euclidean one is the result a matrix of inner products.

Take four stations on a circular railway, each 1 from its neighbours and 2 from the station opposite. These are perfectly good distances; no detour is shorter than the direct route (the **triangle inequality**). Now try to draw them. Station 2 is 1 from both station 1 and station 3, which are 2 apart, so it must be their midpoint. So must station 4. Yet stations 2 and 4 should be 2 apart. No number of dimensions can help, and the eigenvalues say so:
"""

# %% [markdown] tags=["zh"]
r"""
跨度超过 3500 km 的地图上，距离的偏差最多只有 29 km。可是为什么会有偏差？而且最小的特征值略小于零，按第 2 节的说法，这本不该发生。原因在于地球是圆的，这些距离是沿着球面量的。

## 6. 画不出来的距离表

到目前为止，一切都基于一个假设：**确实存在**一组点，它们之间的直线距离正是表里的数。满足这个假设的表称为**欧氏距离表**（Euclidean distance matrix）。任何一张表都能做双中心化，但只有对欧氏距离表，得到的才真是内积矩阵。

设想一条环线上有四个车站，相邻两站相距 1，相对两站相距 2。这是完全合理的距离：绕道不会比直达更近（**三角不等式**，triangle inequality）。现在试着把它画出来。1、3 两站相距 2，而 2 号站到它们都是 1，所以只能是两者的中点；4 号站同样只能是这个中点。可 2、4 两站本应相距 2！再多的维数也无济于事，特征值会如实反映这一点：
"""

# %%
ring = np.array([[0, 1, 2, 1], [1, 0, 1, 2], [2, 1, 0, 1], [1, 2, 1, 0]])
stations = ClassicalMDS(2, metric="precomputed").fit(ring)
drawn = cdist(stations.embedding_, stations.embedding_)

print(tr("eigenvalues:", "特征值："), stations.spectrum())
print(tr("distances from station 1 on the map:", "图上各站到 1 号站的距离："), drawn[0])

# %% tags=["claim"]
assert np.allclose(stations.spectrum(), [2, 2, 0, -1]) and np.allclose(drawn[0], [0, 2**0.5, 2, 2**0.5])

# %% [markdown] tags=["en"]
r"""
The eigenvalue $-1$ has no real square root, so it gives no axis. MDS keeps the positive ones and draws a square, whose sides are $\sqrt2$ instead of 1. In general, **a table is Euclidean exactly when $B$ has no negative eigenvalue**, and the size of the negative ones, next to the largest, tells how far from Euclidean it is. So always look at the **spectrum**, the list of all the eigenvalues.

Section 2 proved one half of that rule. For the other, take any symmetric table with a zero diagonal, and put the boxed formula of section 1 into $b_{ii} + b_{jj} - 2b_{ij}$. The means cancel and $d_{ij}^2$ remains. So if no eigenvalue is negative, the rows of $V\Lambda^{1/2}$, whose inner products are $B$, have exactly the distances $D$.

### {exercise wrong_step}

Here is a "proof" that every table of distances can be drawn exactly. Which is the first `wrong_step`?

(A) $B = -\frac12HD^{(2)}H$ is symmetric, so it has real eigenvalues and orthonormal eigenvectors.

(B) $D$ obeys the triangle inequality, so $b_{ij} = z_i^\top z_j$ for some points, that is, $B = ZZ^\top$.

(C) Then $v^\top Bv = \lVert Z^\top v\rVert^2 \ge 0$ for every $v$, so no eigenvalue is negative.

(D) Hence $V\Lambda^{1/2}$ is real, and its rows have exactly the distances $D$.
"""

# %% [markdown] tags=["zh"]
r"""
特征值 $-1$ 没有实的平方根，给不出坐标轴。MDS 只保留正特征值，画出一个正方形，边长成了 $\sqrt2$ 而不是 1。一般地，**距离表是欧氏的，当且仅当 $B$ 没有负特征值**；负特征值相对于最大特征值有多大，就反映了这张表离欧氏距离有多远。所以总要看一看 $B$ 的全部特征值，也就是它的**谱**（spectrum）。

“仅当”这一半，第 2 节已经证过。再看另一半：对任何对角元为零的对称表，把第 1 节方框里的公式代入 $b_{ii} + b_{jj} - 2b_{ij}$，各个均值都会抵消，只剩 $d_{ij}^2$。所以只要没有负特征值，$V\Lambda^{1/2}$ 的各行（它们的内积是 $B$）之间的距离就恰好是 $D$。

### {exercise wrong_step}

下面“证明”了任何距离表都能精确地画出来。最先出错的一步 `wrong_step` 是哪一步？

(A) $B = -\frac12HD^{(2)}H$ 是对称的，所以特征值是实数，特征向量可以取成标准正交的。

(B) $D$ 满足三角不等式，所以存在一组点使 $b_{ij} = z_i^\top z_j$，即 $B = ZZ^\top$。

(C) 于是对任何 $v$ 都有 $v^\top Bv = \lVert Z^\top v\rVert^2 \ge 0$，所以没有负特征值。

(D) 因此 $V\Lambda^{1/2}$ 是实矩阵，它的各行之间的距离恰好是 $D$。
"""

# %%
### BEGIN SOLUTION
wrong_step = "B"
### END SOLUTION

check("04.wrong_step", wrong_step)

# %% [markdown] tags=["en", "solution"]
r"""
Step B assumes what was to be proved, that the points exist. The triangle inequality lets us draw any *three* points, but the triangles need not fit together. The circular railway obeys it and has the eigenvalue $-1$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
B 这一步把要证的结论（这组点存在）当成了前提。三角不等式只保证任意**三个**点画得出来，却不保证这些三角形能拼到一起。环线的例子满足三角不等式，却有特征值 $-1$。
"""

# %% [markdown] tags=["en"]
r"""
### Other ways to measure

The **Minkowski distance** $\big(\sum_f \lvert x_f - y_f\rvert^p\big)^{1/p}$, summed over the features $f$, is the Manhattan distance for $p = 1$ and the Euclidean one for $p = 2$.

**Predict.** The 16 points below really do lie in a plane. For which $p$ will $B$ have just two non-zero eigenvalues?
"""

# %% [markdown] tags=["zh"]
r"""
### 换一种量法

**闵可夫斯基距离**（Minkowski distance）是 $\big(\sum_f \lvert x_f - y_f\rvert^p\big)^{1/p}$，其中 $f$ 取遍所有特征。$p = 1$ 时它是曼哈顿距离，$p = 2$ 时是欧氏距离。

**猜一猜**：下面的 16 个点确确实实在一个平面上。$p$ 取哪些值时，$B$ 恰好只有两个非零特征值？
"""

# %%
demos.minkowski_spectrum()

# %% tags=["claim"]
demo = demos.minkowski_spectrum()
for p in np.arange(1, 6.1, 0.25):
    demo.set({"p": p})
    assert (">0</b>" in demo.readout.value) == (">2</b>" in demo.readout.value) == (p == 2)

# %% [markdown] tags=["en"]
r"""
Only for $p = 2$, where the points at distance 1 form a circle. On either side, negative eigenvalues appear, and so do extra positive ones, although the data has no third dimension. The spectrum describes the *distance* as much as the data.

### Noisy distances

**Predict.** We return to the Chinese cities, with exact flat distances, and make each too long or too short by a random percentage. Each city is held in place by 30 distances. With noise of 10%, will the map survive? What will the eigenvalues do?
"""

# %% [markdown] tags=["zh"]
r"""
只有 $p = 2$，这时到原点距离为 1 的点恰好构成一个圆。$p$ 无论大于还是小于 2，都会冒出负特征值，还会多出一些正特征值，尽管数据根本没有第三维。可见特征值反映的不只是数据，还有**距离的量法**。

### 带噪声的距离

**猜一猜**：回到中国城市的例子，这次从精确的平面距离出发，让每个距离随机地偏大或偏小一定的百分比。每座城市的位置由 30 个距离共同约束。噪声为 10% 时，地图还认得出来吗？特征值会怎样变化？
"""

# %%
demos.noisy_map()

# %% tags=["claim"]
import re

demo = demos.noisy_map()
for seed in range(1, 11):
    demo.set({"noise": 10, "seed": seed})
    table_error, city_error = map(int, re.findall(r">(\d+) km<", demo.readout.value))
    assert 100 <= table_error < city_error <= 175

# %% [markdown] tags=["en"]
r"""
It survives: at 10% the cities move by 100 to 175 km on average, depending on the draw. Noise spreads small eigenvalues to *both* sides of zero, which gives a useful rule of thumb: **do not trust a positive eigenvalue that is smaller in size than the most negative one.**

Notice, though, that a city is off by more than a single distance is. One might have hoped that 30 errors would average out. Section 8 does better.

### {exercise spectra}

Each row lists all the eigenvalues of $B$ for a table of five samples.

| | Eigenvalues |
|---|---|
| `first` | $50,\ 30,\ 20,\ 0,\ 0$ |
| `second` | $50,\ 30,\ 0,\ 0,\ {-20}$ |
| `third` | $50,\ 30,\ 7 \times 10^{-15},\ 0,\ {-4} \times 10^{-15}$ |

For each, the table can be drawn exactly

(A) in a plane<br>(B) only in three or more dimensions<br>(C) in no number of dimensions
"""

# %% [markdown] tags=["zh"]
r"""
认得出来：噪声为 10% 时，城市平均偏离 100 到 175 km，具体数值随抽样而变。噪声会在零的**两侧**都撒下一批小特征值，由此得到一条实用的经验：**正特征值若不超过最小特征值的绝对值，就不可信**。

不过请注意，城市位置的偏差比单个距离的偏差还大。按理说，30 个误差本该相互抵消一部分。第 8 节会做得更好。

### {exercise spectra}

下表每一行对应一张五个样本的距离表，列出了 $B$ 的全部特征值。

| | 特征值 |
|---|---|
| `first` | $50,\ 30,\ 20,\ 0,\ 0$ |
| `second` | $50,\ 30,\ 0,\ 0,\ {-20}$ |
| `third` | $50,\ 30,\ 7 \times 10^{-15},\ 0,\ {-4} \times 10^{-15}$ |

对每一张表，判断它

(A) 能精确画在平面上<br>(B) 至少要三维才能精确画出<br>(C) 多少维都无法精确画出
"""

# %%
### BEGIN SOLUTION
first = "B"
second = "C"
third = "A"
### END SOLUTION

check("04.spectra", {"first": first, "second": second, "third": third})

# %% [markdown] tags=["en", "solution"]
r"""
The first has three positive eigenvalues and no negative one. The second has a large negative eigenvalue, so it is not Euclidean. In the third, the tiny values are zeros with rounding error: always judge an eigenvalue against the largest.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
第一张表有三个正特征值，没有负的。第二张有一个很大的负特征值，所以不是欧氏的。第三张里那两个极小的数其实是带舍入误差的 0：判断特征值的大小，总要和最大的那个比。
"""

# %% [markdown] tags=["en"]
r"""
## 7. The map of Europe

Roads bend round mountains and seas, so we should not expect a Euclidean table. Look at the eigenvalues before drawing anything.
"""

# %% [markdown] tags=["zh"]
r"""
## 7. 欧洲地图

公路要绕山绕海，这多半不是一张欧氏距离表。动笔之前，先看看特征值。
"""

# %%
D_roads = roads.to_numpy(dtype=float)
road_mds = ClassicalMDS(2, metric="precomputed").fit(D_roads)

fig, ax = plt.subplots(figsize=(6.4, 2.6))
plots.spectrum_bars(ax, road_mds.spectrum())

# %% tags=["claim"]
spectrum = road_mds.spectrum()
assert (spectrum < -1).sum() == 9 and spectrum[1] > 5 * -spectrum[-1] > 5 * spectrum[2]

# %% [markdown] tags=["en"]
r"""
Nine eigenvalues are negative. But two positive ones tower over the rest, and the third is smaller in size than the most negative one. So a flat map will be good but not exact, and a third axis would not be worth trusting.

### {exercise europe}

Run your `classical_mds` on `D_roads` with $k = 2$ (if you skipped exercise 4.4, use `ClassicalMDS` as in section 3). The cell draws whatever you assign to `europe`. MDS cannot know where north is, so look at the result, and flip the sign of a column where needed, until Stockholm is at the top and Lisbon on the left. Multiplying by `[-1, 1]` flips the first column.
"""

# %% [markdown] tags=["zh"]
r"""
有九个特征值是负的。不过前两个正特征值远远高出其余的，而第三个已经小于最小特征值的绝对值。所以平面地图会相当不错，但不会分毫不差；第三条轴则不值得相信。

### {exercise europe}

取 $k = 2$，对 `D_roads` 运行你写的 `classical_mds`（如果跳过了练习 4.4，可以仿照第 3 节，用 `ClassicalMDS(2, metric="precomputed")`）。把结果赋给 `europe`，单元格就会把它画出来。MDS 不知道哪边是北，所以请看图调整，必要时把某一列变号，直到斯德哥尔摩在上、里斯本在左。乘以 `[-1, 1]` 可以把第一列变号。
"""

# %%
### BEGIN SOLUTION
europe = ClassicalMDS(2, metric="precomputed").fit_transform(D_roads)
### END SOLUTION

check("04.europe", europe)
if np.shape(europe) == (21, 2):
    plots.city_map(plt.figure(figsize=(7.2, 6)).gca(), europe, roads.index)

# %% [markdown] tags=["en", "solution"]
r"""
With your own function it is `classical_mds(D_roads, 2) * [1, 1]`, with $-1$ in place of either 1 as your map requires. Which signs `eigh` returns can differ from one computer to the next. The course's `ClassicalMDS` makes the largest entry of each column positive, which here happens to put Athens in the east and Stockholm in the north.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
用你自己的函数，就是 `classical_mds(D_roads, 2) * [1, 1]`，再根据画出的图把其中的 1 换成 $-1$。`eigh` 给出什么符号，可能因计算机而异。本课程的 `ClassicalMDS` 规定每列中绝对值最大的元素为正，在这里碰巧使雅典在东、斯德哥尔摩在北。
"""

# %% [markdown] tags=["en"]
r"""
A table of road distances is enough to draw Europe. How good is the map? We align it with the true positions. This time we let Procrustes fit the scale too, because roads are longer than straight lines.
"""

# %% [markdown] tags=["zh"]
r"""
只凭一张公路里程表，就能画出欧洲。这张图有多准？把它与真实位置对齐看看。公路比直线长，所以这次允许普氏对齐同时调整比例。
"""

# %%
places = datasets.load_europe_cities()
truth = datasets.flat_map(places)
fit = metrics.procrustes(truth, road_mds.embedding_)

fig, ax = plt.subplots(figsize=(7.2, 6))
plots.city_map(ax, fit.aligned, roads.index, truth)
miss = np.linalg.norm(fit.aligned - truth, axis=1).mean()
print(tr(f"scale {fit.scale:.2f}, mean miss {miss:.0f} km", f"比例 {fit.scale:.2f}，平均偏差 {miss:.0f} km"))

# %% [markdown] tags=["en"]
r"""
The map had to shrink to 70%, and a city is then about 190 km from its true place, on a continent 3,000 km across. MDS has drawn Europe as a driver experiences it. Which entries of the table did it have most trouble with?
"""

# %% [markdown] tags=["zh"]
r"""
地图要缩小到 70% 才对得上；之后每座城市平均偏离真实位置约 190 km，而整张图的跨度有 3000 km。MDS 画出的是司机感受到的欧洲。那么，表里哪些数拟合得最差？
"""

# %%
on_map = cdist(road_mds.embedding_, road_mds.embedding_)
by_air = datasets.great_circle_distances(places)

i, j = np.triu_indices(len(roads), 1)
pairs = pd.DataFrame(
    np.column_stack([D_roads[i, j], on_map[i, j], by_air[i, j]]).round().astype(int),
    index=roads.index[i] + " – " + roads.index[j],
    columns=tr(["table (km)", "MDS map", "by air"], ["表中里程（km）", "MDS 图上", "飞行距离"]),
)
misfits = np.abs(D_roads - on_map)[i, j]
pairs.iloc[np.argsort(-misfits)[:4]]

# %% tags=["claim"]
assert round(fit.scale, 2) == 0.70 and abs(miss - 190) < 5 and 2900 < by_air.max() < 3300
table, _, air = pairs.iloc[np.argsort(-misfits)[:4]].to_numpy().T
assert table.tolist() == [1662, 817, 1178, 269] and (table[1:] < air[1:]).all()
english = datasets.load_eurodist()
assert english.loc["Cologne", "Lyons"] == 714 and english.loc["Lyons", "Geneva"] == 158

# %% [markdown] tags=["en"]
r"""
None of these four entries can be right. Three of these "roads" are shorter than the flight. And Cologne to Geneva cannot take 1,662 km, when the same table gets there through Lyons in $714 + 158 = 872$. The other distances outvoted them. A misfit proves nothing by itself, as the circular railway showed, but **one that stands far above the rest is worth checking**. MDS singled these out without knowing any geography.

## 8. Classical MDS and stress MDS

Classical MDS does not fit the distances directly. Keeping the top eigenpairs makes $ZZ^\top$ as close as it can be to $B$, so it fits the *inner products*. Those come from squared distances, in which the errors of long distances loom large.

The other method called MDS goes straight for the distances. It moves the points, step by step, to reduce the **stress**:

$$\text{stress} = \sqrt{\frac{\sum_{i<j}\big(d_{ij} - \lVert z_i - z_j\rVert\big)^2}{\sum_{i<j} d_{ij}^2}}.$$

**scikit-learn's `MDS` is this method**, and it is not equivalent to PCA. It has no formula for its answer and can stop in a local minimum, so we start it from the classical map.

**Predict.** It should win on stress, since that is what it minimises. Will it also be closer to the *truth*? We try the roads, and ten noisy copies of the Chinese table with errors of 10%. Both measures let each map take its best scale.
"""

# %% [markdown] tags=["zh"]
r"""
这四个数都不可能是对的。其中三条“公路”竟比飞行距离还短；科隆到日内瓦也不可能要 1662 km，因为按同一张表，取道里昂只要 $714 + 158 = 872$ km。它们与其余大多数距离相矛盾，MDS 只好“少数服从多数”。拟合得差并不能证明数据有错（环线的例子就没错），但**偏差格外大的地方值得核对**。MDS 不懂任何地理，却把这几处挑了出来。

## 8. 经典 MDS 与应力 MDS

经典 MDS 并不直接拟合距离。保留最大的几个特征值，是让 $ZZ^\top$ 尽量接近 $B$，所以它拟合的是**内积**。内积来自距离的平方，而一经平方，长距离上的误差就被放大了。

另一种也叫 MDS 的方法则直接拟合距离。它一步步挪动各点，使**应力**（stress）越来越小：

$$\text{stress} = \sqrt{\frac{\sum_{i<j}\big(d_{ij} - \lVert z_i - z_j\rVert\big)^2}{\sum_{i<j} d_{ij}^2}}.$$

**scikit-learn 的 `MDS` 指的是这种方法**，它与 PCA 并不等价。它没有闭式解，还可能停在局部极小值，所以我们让它从经典 MDS 的结果出发。

**猜一猜**：若比较应力，应力 MDS 理应更小，因为那正是它的优化目标。可它也会更接近**真实位置**吗？我们用公路里程表试一次，再用十份带 10% 误差的中国城市距离表试一试。计算应力和平均偏差之前，都先把图缩放到最合适的比例。
"""

# %%
def compare(D, truth):
    # en: One row for each method; the columns are the stress and the mean miss.
    # zh: 每种方法一行；两列分别是应力和平均偏差。
    maps = [
        ClassicalMDS(2, metric="precomputed").fit_transform(D),
        manifold.MDS(2, metric="precomputed", init="classical_mds").fit_transform(D),
    ]
    stresses = [metrics.stress(D, Z, metric="precomputed") for Z in maps]
    misses = [np.linalg.norm(metrics.procrustes(truth, Z).aligned - truth, axis=1).mean() for Z in maps]
    return np.column_stack([stresses, misses])


flat_china = datasets.flat_map(cities)
trials = []
for seed in range(10):
    errors = np.triu(np.random.default_rng(seed).normal(0, 0.1, (31, 31)), 1)
    trials.append(compare(cdist(flat_china, flat_china) * (1 + errors + errors.T), flat_china))

tables = tr(["European roads", "China, 10% noise"], ["欧洲公路", "中国城市，10% 噪声"])
methods = tr(["classical MDS", "stress MDS"], ["经典 MDS", "应力 MDS"])
results = pd.DataFrame(
    np.vstack([compare(D_roads, truth), np.mean(trials, axis=0)]),
    index=pd.MultiIndex.from_product([tables, methods]),
    columns=tr(["stress", "mean miss (km)"], ["应力", "平均偏差（km）"]),
)
results.round(dict(zip(results.columns, [3, 0], strict=True)))

# %% tags=["claim"]
assert all((by_stress < classical).all() for classical, by_stress in [compare(D_roads, truth), *trials])
kilometres = results.iloc[:, 1].to_numpy()
assert 0.75 < kilometres[1] / kilometres[0] < 0.85 and kilometres[3] / kilometres[2] < 0.5

# %% [markdown] tags=["en"]
r"""
Stress MDS is indeed closer to the truth. On the roads it cuts the miss by about a fifth, and under random noise it more than halves it. Classical MDS keeps other advantages: it needs one eigendecomposition, has no local minima, is exact when the table can be drawn, and has a spectrum that tells you how many dimensions to use. A good habit is to run it first, and to polish with stress when the table is noisy.

### {exercise stress}

Classical MDS drew the circular railway of section 6 as a square with sides $\sqrt2$ and diagonals 2, where the table says 1 and 2. What is the `stress` of that map, as it stands? If the square may be rescaled, does the `best_square` get (A) smaller, (B) larger, or (C) stay as it is?
"""

# %% [markdown] tags=["zh"]
r"""
应力 MDS 确实更接近真实位置。在公路里程表上，它离真实位置近了大约五分之一；在随机噪声下，偏差减少了一半以上。不过经典 MDS 自有长处：只需一次特征分解，没有局部极小值，表画得出来时它就是精确解，特征值还能告诉你该用几维。比较好的习惯是先做经典 MDS，距离有噪声时再用应力 MDS 精修。

### {exercise stress}

经典 MDS 把第 6 节的环线画成了边长为 $\sqrt2$、对角线为 2 的正方形，而表里的距离是 1 和 2。不做缩放，这张图的应力 `stress` 是多少？如果允许缩放，应力最小的正方形（`best_square`）与它相比：(A) 更小，(B) 更大，还是 (C) 一样大？
"""

# %%
### BEGIN SOLUTION
stress = (np.sqrt(2) - 1) / np.sqrt(3)
best_square = "A"
### END SOLUTION

check("04.stress", {"stress": stress, "best_square": best_square})

# %% [markdown] tags=["en", "solution"]
r"""
Of the six pairs, four are off by $\sqrt2 - 1$ and two are exact. The given distances have squares adding up to $4 + 8 = 12$, so the stress is $\sqrt{4(\sqrt2 - 1)^2/12} \approx 0.239$. Shrinking the square a little mends four large errors and starts two tiny ones, so the stress falls; it is least, 0.169, at 85% of the size. Classical MDS does not minimise stress.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
六对距离中，四对的偏差是 $\sqrt2 - 1$，另外两对没有偏差。给定距离的平方和为 $4 + 8 = 12$，所以应力是 $\sqrt{4(\sqrt2 - 1)^2/12} \approx 0.239$。把正方形稍微缩小，四个大偏差都会减小，只新添两个很小的偏差，应力因而下降；缩到 85% 时最小，为 0.169。可见经典 MDS 并不使应力最小。
"""

# %% tags=["claim"]
for size, fit_scale, expected in [(1, False, 0.239), (0.8536, False, 0.169), (1, True, 0.169)]:
    value = metrics.stress(ring, size * stations.embedding_, metric="precomputed", fit_scale=fit_scale)
    assert round(value, 3) == expected

# %% [markdown] tags=["en"]
r"""
### PCA and MDS side by side

| | PCA | Classical MDS | Stress MDS |
|---|---|---|---|
| **Input** | features | distances | distances |
| **Fits** | the samples, by projection | the inner products | the distances |
| **Solved by** | eigenvectors of $X_c^\top X_c$, $d \times d$ | eigenvectors of $B$, $n \times n$ | iteration |
| **An eigenvector is** | a direction among the features | one coordinate of every sample | |
| **Negative eigenvalues** | never | if the table is not Euclidean | |
| **A new sample** | subtract $\mu$, multiply by $W$ | needs its distances to all the old ones | needs more iteration |
| **Memory** | the data | $n^2$ numbers: 0.8 GB at $n = 10{,}000$ | $n^2$ numbers |
| **Choose it when** | you have features | you have only distances, or a special distance | the distances are noisy |

Classical MDS fails where its input does. If the samples lie on a rolled-up sheet, straight-line distances cut through the roll, and MDS can only repeat PCA. Chapter 6 gives it distances measured *along* the sheet.

## Summary card

| | |
|---|---|
| **The link** | $d_{ij}^2 = b_{ii} + b_{jj} - 2b_{ij}$, with the centroid at the origin |
| **Double centring** | $B = -\frac12HD^{(2)}H$: square; take off row and column means; add the grand mean; times $-\frac12$ |
| **Coordinates** | $Z = V_k\Lambda_k^{1/2}$, from the largest *positive* eigenvalues |
| **Euclidean distances** | $B = X_cX_c^\top$, so $Z$ is the PCA scores, and $\lambda_j$ is $n$ times the variance |
| **Left free** | position, rotation, reflection. Align with $R = UV^\top$, from $Z^\top X = U\Sigma V^\top$ |
| **Checks** | the rows of $B$ add up to 0; $\sum_j\lambda_j = \operatorname{tr}B$; the map gives back the distances |
| **Beware** | unsquared distances; $\lambda$ for $\sqrt\lambda$; negative eigenvalues; scikit-learn's `MDS` minimises stress |

**Can you, without looking,**

- derive $b_{ij}$ from the three sums, and say where centring is used?
- take the 3×4 rectangle from $D$ to $Z$?
- prove in three lines that Euclidean MDS is PCA?
- give distances between four points that obey the triangle inequality and cannot be drawn?

## Quiz
"""

# %% [markdown] tags=["zh"]
r"""
### PCA 与 MDS 对照

| | PCA | 经典 MDS | 应力 MDS |
|---|---|---|---|
| **输入** | 特征 | 距离 | 距离 |
| **拟合的对象** | 样本本身（通过投影） | 内积 | 距离 |
| **求解方式** | $d \times d$ 矩阵 $X_c^\top X_c$ 的特征向量 | $n \times n$ 矩阵 $B$ 的特征向量 | 迭代 |
| **特征向量的含义** | 原始空间里的一个方向 | 所有样本的某一维坐标 | |
| **负特征值** | 不会出现 | 距离表非欧氏时出现 | |
| **新样本** | 减去 $\mu$，再乘 $W$ | 需要它到所有旧样本的距离 | 需要再迭代 |
| **内存** | 数据本身 | $n^2$ 个数：$n = 10000$ 时为 0.8 GB | $n^2$ 个数 |
| **何时选用** | 有特征 | 只有距离，或想用特殊的距离 | 距离有噪声 |

输入的距离不合适，经典 MDS 也无能为力。如果样本分布在一张卷起来的纸上，直线距离会穿过纸卷，MDS 只能重复 PCA 的结果。第 6 章会改用**沿着纸面**量出的距离。

## 要点卡片

| | |
|---|---|
| **关键等式** | $d_{ij}^2 = b_{ii} + b_{jj} - 2b_{ij}$，重心取在原点 |
| **双中心化** | $B = -\frac12HD^{(2)}H$：平方；减行均值和列均值；加总均值；乘以 $-\frac12$ |
| **坐标** | $Z = V_k\Lambda_k^{1/2}$，取最大的几个**正**特征值 |
| **欧氏距离** | $B = X_cX_c^\top$，所以 $Z$ 就是 PCA 的得分，$\lambda_j$ 是方差的 $n$ 倍 |
| **不唯一之处** | 位置、旋转、镜像。由 $Z^\top X = U\Sigma V^\top$ 得 $R = UV^\top$，即可对齐 |
| **验算** | $B$ 的每行之和为 0；$\sum_j\lambda_j = \operatorname{tr}B$；由坐标能算回原来的距离 |
| **当心** | 距离忘了平方；$\lambda$ 忘了开方；负特征值；scikit-learn 的 `MDS` 优化的是应力 |

**自查**：不看上文，你能不能

- 由三个和推出 $b_{ij}$，并指出哪里用到了中心化？
- 把 3×4 矩形从 $D$ 一直算到 $Z$？
- 用三行证明欧氏距离下的 MDS 就是 PCA？
- 举出四个点的一组距离，它满足三角不等式，却画不出来？

## 小测验
"""

# %%
quiz("04")

# %%
progress()
