# %% [markdown] tags=["en"]
r"""
# 0 · Start here

Three penguins have had their bills measured and been weighed. **Which of Q and R is more like P?**

| | bill length | body mass |
|---|---|---|
| P | 40 mm | 4000 g |
| Q | 41 mm | 4300 g |
| R | 52 mm | 4050 g |

Decide for yourself, then let the computer measure it. Click on the grey cell below and press **Shift + Enter** to run it. Do the same with the next one.
"""

# %% [markdown] tags=["zh"]
r"""
# 0 · 从这里开始

给三只企鹅量了喙长、称了体重。**Q 和 R 哪一只更像 P？**

| | 喙长 | 体重 |
|---|---|---|
| P | 40 mm | 4000 g |
| Q | 41 mm | 4300 g |
| R | 52 mm | 4050 g |

先自己判断，再让计算机算一算。点击下面灰色的单元格，按 **Shift + Enter** 运行；然后用同样的方法运行下一个。
"""

# %%
import numpy as np

from course_lib import check, demos, progress, quiz, setup
from course_lib.language import tr

setup(tr("en", "zh"))

# %%
in_grams = np.array([[40, 4000], [41, 4300], [52, 4050]])
in_kilograms = in_grams / [1, 1000]

for unit, (p, q, r) in [(" g", in_grams), ("kg", in_kilograms)]:
    print(f"{unit}:  P–Q {np.linalg.norm(p - q):6.1f}   P–R {np.linalg.norm(p - r):6.1f}")

# %% tags=["claim"]
assert np.linalg.norm(in_grams[1:] - in_grams[0], axis=1).argmin() == 1
assert np.linalg.norm(in_kilograms[1:] - in_kilograms[0], axis=1).argmin() == 0

# %% [markdown] tags=["en"]
r"""
Weigh in grams and R is nearer. Weigh in kilograms and Q is. The penguins have not changed; our way of describing them has. One question runs through this whole course: **when are two samples alike?** There are two ways to get a better answer.

- **Dimensionality reduction** changes the *coordinates*: it replaces many features by a few that matter.
- **Metric learning** changes the *distance*: it learns how much each direction should count.

They turn out to be one thing. The ordinary distance between new coordinates $Ax$ and $Ay$ is a new distance between $x$ and $y$: $\lVert Ax - Ay\rVert^2 = (x - y)^\top M (x - y)$ with $M = A^\top A$. Going from grams to kilograms used the diagonal matrix $A = \operatorname{diag}(1,\ 0.001)$.

**In this chapter** (40 minutes) you learn to use these notebooks, and you refresh the six tools of linear algebra that the course relies on: projection, orthonormal bases, eigenvectors, the trace, the centring matrix and Lagrange multipliers. **You need** matrix multiplication, derivatives and a little Python.

## 1. How the course works

Run the cells from top to bottom. Often you are asked to **predict** something and then **try** it in a live demo. The text **explains** what you saw, and an **exercise** follows that is checked at once. Do make the prediction: a wrong guess is what makes the explanation stick.

### {exercise distance}

How far is $(1, 2)$ from $(4, 6)$? Replace the `...` with a number and run the cell. First answer `25` on purpose, to see what a slip looks like.
"""

# %% [markdown] tags=["zh"]
r"""
体重以克为单位时，R 更近；以千克为单位时，Q 更近。企鹅没有变，变的只是描述它们的方式。整门课都围绕着一个问题：**两个样本什么时候才算相似**？想得到更好的答案，有两条路：

- **降维**（dimensionality reduction）改变**坐标**：用少数几个要紧的特征代替众多特征。
- **度量学习**（metric learning）改变**距离**：从数据中学出每个方向应占多大分量。

这两条路其实是一回事。新坐标 $Ax$ 与 $Ay$ 之间的普通距离，就是 $x$ 与 $y$ 之间的一种新距离：$\lVert Ax - Ay\rVert^2 = (x - y)^\top M (x - y)$，其中 $M = A^\top A$。刚才把克换成千克，就相当于取对角阵 $A = \operatorname{diag}(1,\ 0.001)$。

**本章**（40 分钟）先介绍这些笔记本的用法，再复习全课要用的六样线性代数工具：投影、标准正交基、特征向量、迹、中心化矩阵和拉格朗日乘子。**预备知识**：矩阵乘法、求导，以及一点 Python。

## 1. 这门课怎么学

请从上到下依次运行单元格。很多小节会先请你**猜一猜**，再到交互演示里**试一试**，然后**讲解**你看到的现象，最后是一道当场判对错的**练习**。请一定先猜：猜错过，讲解才记得牢。

### {exercise distance}

$(1, 2)$ 到 $(4, 6)$ 的距离是多少？把 `...` 换成一个数，再运行单元格。不妨先故意填 `25`，看看答错时会有什么提示。
"""

# %%
### BEGIN SOLUTION
distance = 5
### END SOLUTION

check("00.distance", distance)

# %% [markdown] tags=["en", "solution"]
r"""
The differences are $3$ and $4$, so the distance is $\sqrt{3^2 + 4^2} = 5$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
两个坐标分别相差 $3$ 和 $4$，所以距离是 $\sqrt{3^2 + 4^2} = 5$。
"""

# %% [markdown] tags=["en"]
r"""
A few things are worth knowing before you go on.

- **Answers.** Write a fraction as `2/3`, a power as `3**2` (not `3^2`), a root as `np.sqrt(2)`, a vector as `[1, 2]`, a matrix as `[[1, 2], [3, 4]]` and a choice as `"B"`. A decimal must be right to three significant figures, so round only at the end. Try as often as you like.
- **Skipping is safe.** No later cell depends on your answers. The line *Worked solution* under each exercise unfolds when you click it.
- **Your work is yours.** This notebook is your own copy, and an upgrade never overwrites it once you have edited it. `progress()` lists what you have passed and the slips you made.
- **If a demo is dead**, or shows an error after you reopen a notebook, choose *Run → Run All Cells*.

### The map

The course follows chapter 10 of Zhou Zhihua's *Machine Learning* (the "watermelon book") and gives its equation numbers, but you do not need the book.

{chapter map}

| If you have | Take this route |
|---|---|
| **Time to study** | Go in order. Do every exercise and unfold every proof. |
| **One evening before the exam** | Go to [chapter 13](13_revision.ipynb). It plans the evening, sets hand problems without end, and sends you back only to the sections that you turn out to need. |
| **A lecture to give** | In a terminal, `dimcourse present 2` puts the demos of chapter 2 on the projector, each with a question for the class. Take a vote, and then move the slider. The summary cards serve as slides. |

### Notation

| Symbol | Meaning |
|---|---|
| $n$, $d$, $k$ | the numbers of samples, of features, and of dimensions kept |
| $m$ | the number of neighbours. Chapter 1, like the book, calls it $k$ |
| $x_i$ | sample $i$. In formulas a vector is a column, so $x^\top y$ is a number |
| $X$ | the $n \times d$ data table. **Samples are rows**: row $i$ is $x_i^\top$ |
| $\mu$, $X_c$ | the mean sample, and the table with $\mu$ taken off every row |
| $W$, $Z$ | the new axes as columns ($d \times k$), and the new coordinates ($n \times k$) |
| $\lVert x\rVert$ | the length $\sqrt{x^\top x}$ |
| $I$, $\mathbf 1$ | the identity matrix, and a vector of ones |

The book puts samples in *columns* and writes $m$ for our $n$ and $d'$ for our $k$. Its $XX^\top$ is our $X_c^\top X_c$.

## 2. Projection: one number for a vector

To reduce a vector $x$ to a single number, choose a direction $w$ of length 1 and record how far $x$ reaches along it.

**Predict.** For $x = (3, 4)$, which direction keeps the most of $x$, and which keeps nothing? As $w$ turns, what stays the same? Try it with the sliders, or drag the tip of either arrow.
"""

# %% [markdown] tags=["zh"]
r"""
往下学之前，有几件事值得先知道。

- **答案的写法**：分数写成 `2/3`，乘方写成 `3**2`（不是 `3^2`），根号写成 `np.sqrt(2)`，向量写成 `[1, 2]`，矩阵写成 `[[1, 2], [3, 4]]`，选项写成 `"B"`。小数要准确到三位有效数字，所以请到最后一步再取近似值。代码里的括号、逗号和引号都要用英文半角。作答次数不限。
- **跳过也没关系**：后面的单元格不依赖你的答案。每道练习下面都有一行“参考解答”，点一下就会展开。
- **你写的东西不会丢**：这个笔记本是你自己的副本，只要你改过，升级课程时就绝不会覆盖它。`progress()` 会列出你通过了哪些题、犯过哪些错。
- **演示没有反应**，或者重新打开笔记本后显示出错时，请在菜单里选择“运行 → 运行所有单元格”。

### 课程地图

本课程依照周志华《机器学习》（“西瓜书”）第 10 章编排，并标注了书中的公式编号；手头没有这本书也能学。

{chapter map}

| 你的情况 | 建议路线 |
|---|---|
| **有时间系统学习** | 按顺序学。每道练习都做，每个证明都展开看。 |
| **离考试只剩一晚** | 直接去[第 13 章](13_revision.ipynb)。那里排好了这一晚的计划，有做不完的手算题；哪里不会，再回头看哪一节。 |
| **要给学生讲课** | 在终端里运行 `dimcourse present 2`，就能把第 2 章的演示逐个投影出来，每个都配有一个抛给全班的问题。先举手表决，再拖动滑块。要点卡片可以直接当幻灯片用。 |

### 记号

| 记号 | 含义 |
|---|---|
| $n$、$d$、$k$ | 样本数、特征（feature）数、降维后保留的维数 |
| $m$ | 近邻的个数。第 1 章和西瓜书把它记作 $k$ |
| $x_i$ | 第 $i$ 个样本。公式里的向量都是列向量，所以 $x^\top y$ 是一个数 |
| $X$ | $n \times d$ 的数据表。**每行一个样本**：第 $i$ 行是 $x_i^\top$ |
| $\mu$、$X_c$ | 样本均值；每行都减去 $\mu$ 之后的数据表 |
| $W$、$Z$ | 新坐标轴按列排成的矩阵（$d \times k$）；新坐标（$n \times k$） |
| $\lVert x\rVert$ | 向量的长度 $\sqrt{x^\top x}$ |
| $I$、$\mathbf 1$ | 单位阵（国内教材多记作 $E$）；全 1 向量 |

西瓜书是每**列**一个样本，并且把我们的 $n$ 记作 $m$，$k$ 记作 $d'$。书中的 $XX^\top$ 就是我们的 $X_c^\top X_c$。

## 2. 投影：用一个数代表一个向量

要把向量 $x$ 压缩成一个数，可以选一个长度为 1 的方向 $w$，记下 $x$ 沿这个方向走了多远。这就是投影（projection）。

**猜一猜**：对 $x = (3, 4)$ 来说，哪个方向保留得最多，哪个方向什么也留不下？$w$ 转动时，什么量保持不变？用滑块试一试，也可以直接拖动两个箭头的尖端。
"""

# %%
demos.projection()

# %% [markdown] tags=["en"]
r"""
The most is kept along $x$ itself (about 53°) and nothing at a right angle to it (about 143°). The two bars always reach the same height. Here is why.

The points of the line are the multiples $zw$. The one nearest to $x$ minimises

$$\lVert x - zw\rVert^2 = \lVert x\rVert^2 - 2z\,w^\top x + z^2,$$

where we used $w^\top w = 1$. The derivative in $z$ is $-2w^\top x + 2z$, which vanishes at

$$z = w^\top x.$$

We call $z$ the **coordinate**, the point $zw$ the **projection**, and what is left, $r = x - zw$, the **residual**. The residual is at a right angle to the line, because $w^\top r = w^\top x - z = 0$. So Pythagoras applies:

$$\lVert x\rVert^2 = \underbrace{z^2}_{\text{kept}} + \underbrace{\lVert r\rVert^2}_{\text{lost}}.$$

The left side does not depend on $w$. **To keep the most is to lose the least.** Chapter 2 builds PCA on this line.

For example, $x = (3, 1)$ and the direction $(1, 1)$ give $w = (1, 1)/\sqrt2$, $z = 4/\sqrt2$, $zw = (2, 2)$ and $r = (1, -1)$; and indeed $10 = 8 + 2$.

### {exercise projection}

Project $x = (10, 5)$ on the line through the origin and $(3, 4)$. Give the coordinate `z` and the `residual`.
"""

# %% [markdown] tags=["zh"]
r"""
沿 $x$ 自己的方向（约 53°）保留得最多，与它垂直的方向（约 143°）什么也留不下；而两根柱子始终一样高。下面说明原因。

直线上的点都可以写成 $zw$。其中离 $x$ 最近的那个点，使下式最小：

$$\lVert x - zw\rVert^2 = \lVert x\rVert^2 - 2z\,w^\top x + z^2,$$

这里用到了 $w^\top w = 1$。对 $z$ 求导得 $-2w^\top x + 2z$，令它为零：

$$z = w^\top x.$$

$z$ 叫作**坐标**（coordinate），点 $zw$ 叫作**投影**，剩下的 $r = x - zw$ 叫作**残差**（residual）。由于 $w^\top r = w^\top x - z = 0$，残差与直线垂直，于是由勾股定理：

$$\lVert x\rVert^2 = z^2 + \lVert r\rVert^2.$$

右边第一项是保留的部分，第二项是丢掉的部分，而左边与 $w$ 无关。所以，**保留得最多，就等于丢掉得最少**。第 2 章的 PCA 正是建立在这句话上。

举个例子：$x = (3, 1)$，方向取 $(1, 1)$，则 $w = (1, 1)/\sqrt2$，$z = 4/\sqrt2$，$zw = (2, 2)$，$r = (1, -1)$；果然有 $10 = 8 + 2$。

### {exercise projection}

把 $x = (10, 5)$ 投影到过原点和 $(3, 4)$ 的直线上。求坐标 `z` 和残差 `residual`。
"""

# %% tags=["claim"]
demo = demos.projection()
demo.set({"angle": 53})
assert "<b>5.00</b>" in demo.readout.value
demo.set({"angle": 143})
assert "<b>0.01</b>" in demo.readout.value

# %%
### BEGIN SOLUTION
z = 10
residual = [4, -3]
### END SOLUTION

check("00.projection", {"z": z, "residual": residual})

# %% [markdown] tags=["en", "solution"]
r"""
$(3, 4)$ has length 5, so $w = (0.6, 0.8)$ and $z = 6 + 4 = 10$. The projection is $(6, 8)$, which leaves $r = (4, -3)$. As a check, $w^\top r = 0$ and $125 = 100 + 25$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
$(3, 4)$ 的长度是 5，所以 $w = (0.6, 0.8)$，$z = 6 + 4 = 10$。投影是 $(6, 8)$，残差 $r = (4, -3)$。验算：$w^\top r = 0$，且 $125 = 100 + 25$。
"""

# %% [markdown] tags=["en"]
r"""
## 3. Orthonormal bases: several directions at once

Directions $w_1, \dots, w_k$ are **orthonormal** if each has length 1 and any two are at a right angle. Put them side by side as the columns of $W$. Entry $(i, j)$ of $W^\top W$ is $w_i^\top w_j$, so the whole condition reads $W^\top W = I$.

At right angles the directions do not interfere, and each coordinate is found on its own:

$$z = W^\top x \quad (k \text{ coordinates}), \qquad \hat x = Wz = WW^\top x \quad (\text{the projection}).$$

The residual is again at a right angle to every direction, since $W^\top(x - Wz) = z - z = 0$. So by Pythagoras, any other coordinates $y$ give $\lVert x - Wy\rVert^2 = \lVert x - Wz\rVert^2 + \lVert z - y\rVert^2$. The projection is the **nearest** point that these directions can reach.

**Predict.** $W^\top W = I$. Is $WW^\top = I$ too?
"""

# %% [markdown] tags=["zh"]
r"""
## 3. 标准正交基：同时用几个方向

如果方向 $w_1, \dots, w_k$ 的长度都是 1，并且两两垂直，就说它们是**标准正交**（orthonormal）的。把它们按列排成矩阵 $W$，则 $W^\top W$ 的第 $(i, j)$ 个元素是 $w_i^\top w_j$，所以这个条件可以合写成 $W^\top W = I$。

互相垂直的方向彼此不干扰，$k$ 个坐标 $z$ 可以各算各的，再拼成投影 $\hat x$：

$$z = W^\top x, \qquad \hat x = Wz = WW^\top x.$$

残差仍然与每个方向都垂直，因为 $W^\top(x - Wz) = z - z = 0$。于是由勾股定理，换成任何别的坐标 $y$，都有 $\lVert x - Wy\rVert^2 = \lVert x - Wz\rVert^2 + \lVert z - y\rVert^2$。可见投影是这些方向能到达的点中离 $x$ **最近**的一个。

**猜一猜**：已知 $W^\top W = I$，那么 $WW^\top$ 也等于 $I$ 吗？
"""

# %%
W = np.array([[0.6, 0], [0.8, 0], [0, 1]])
print("W.T @ W =", W.T @ W, "W @ W.T =", W @ W.T, sep="\n")

# %% tags=["claim"]
assert np.allclose(W.T @ W, np.eye(2))
assert np.linalg.matrix_rank(W @ W.T) == 2

# %% [markdown] tags=["en"]
r"""
No. Two directions span only a plane of this three-dimensional space, and $WW^\top$ projects on that plane. Only when $k = d$ do the directions form a full **basis**. Then $W$ is a square **orthogonal matrix**, $WW^\top = I$ too, and nothing is lost: $W$ merely rotates or mirrors, and keeps every distance.

### {exercise project_rows}

The rows of `X` ($n \times d$) are samples, and the columns of `W` ($d \times k$) are orthonormal. Return the projection of every sample, as an $n \times d$ table. Samples are rows here, so transpose the formula for $\hat x$. In numpy, `A @ B` multiplies matrices and `A.T` transposes.
"""

# %% [markdown] tags=["zh"]
r"""
不等于。两个方向只能张成三维空间里的一个平面，$WW^\top$ 就是向这个平面的投影。只有 $k = d$ 时，这些方向才构成一组完整的**基**（basis）。这时 $W$ 是方阵，称为**正交矩阵**（orthogonal matrix），$WW^\top = I$ 也成立，信息毫无损失：$W$ 只做旋转或镜像，所有距离都不变。

### {exercise project_rows}

`X`（$n \times d$）的每一行是一个样本，`W`（$d \times k$）的各列标准正交。请返回所有样本的投影，结果是一张 $n \times d$ 的表。这里样本按行排列，所以要把 $\hat x$ 的公式转置一下。在 numpy 里，`A @ B` 是矩阵乘法，`A.T` 是转置。
"""

# %%
def project_rows(X, W):
    ### BEGIN SOLUTION
    Z = X @ W
    return Z @ W.T
    ### END SOLUTION


check("00.project_rows", project_rows)

# %% [markdown] tags=["en", "solution"]
r"""
Transposing $\hat x = WW^\top x$ gives the row $\hat x^\top = x^\top WW^\top$. Stack these rows: $Z = XW$ holds the coordinates, and $\hat X = ZW^\top$ the projections.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
把 $\hat x = WW^\top x$ 转置，得到行向量 $\hat x^\top = x^\top WW^\top$。把各行叠起来：$Z = XW$ 是坐标，$\hat X = ZW^\top$ 是投影。
"""

# %% [markdown] tags=["en"]
r"""
## 4. Eigenvectors: the directions that a matrix does not turn

A matrix moves every vector $v$ to $Av$, usually both turning and stretching it. The matrices that we shall take apart are all **symmetric** ($A^\top = A$), like $A = \begin{pmatrix} a & b \\ b & c \end{pmatrix}$ below.

**Predict.** As $v$ goes round the unit circle, is there a direction in which $Av$ lies on the same line as $v$? Find every such direction before you tick *show eigenvectors*. Watch where the dot on the right is when you do.
"""

# %% [markdown] tags=["zh"]
r"""
## 4. 特征向量：不被矩阵转动的方向

矩阵把每个向量 $v$ 变成 $Av$，一般既有转动又有伸缩。本课程要分解的矩阵都是**对称**的（$A^\top = A$），比如下面的 $A = \begin{pmatrix} a & b \\ b & c \end{pmatrix}$。

**猜一猜**：让 $v$ 沿单位圆转一圈，有没有某个方向使 $Av$ 与 $v$ 落在同一条直线上？先把这样的方向全找出来，再勾选“显示特征向量”。每找到一个，留意右图的圆点在什么位置。
"""

# %%
demos.unit_circle()

# %% tags=["claim"]
demo = demos.unit_circle()
for angle, factor in [(45, 3), (135, 1)]:
    demo.set({"angle": angle})
    assert f"Av = {factor} v" in demo.readout.value

# %% [markdown] tags=["en"]
r"""
There are two such lines, at 45° and 135°. They are the axes of the ellipse, and they sit at the peaks and troughs of $v^\top Av$; section 7 says why. A non-zero $v$ with

$$Av = \lambda v$$

is an **eigenvector**, and its stretch $\lambda$ is its **eigenvalue**; together they are an **eigenpair**. If $v$ is one, so is $-v$. Try the buttons: $\lambda = 0$ flattens its direction, $\lambda < 0$ flips it, and when the two eigenvalues tie, *every* direction is an eigenvector.

**By hand.** $(A - \lambda I)v = 0$ has a non-zero solution only if $\det(A - \lambda I) = (a - \lambda)(c - \lambda) - b^2 = 0$, that is,

$$\lambda^2 - (a + c)\,\lambda + (ac - b^2) = 0.$$

For $A = \begin{pmatrix} 2 & 1 \\ 1 & 2 \end{pmatrix}$ this is $\lambda^2 - 4\lambda + 3 = 0$, so $\lambda_1 = 3$ and $\lambda_2 = 1$. Put $\lambda_1$ back in, with $v = (p, q)$: the first row of $(A - 3I)v = 0$ says $-p + q = 0$. Scaled to length 1, $v_1 = (1, 1)/\sqrt2$. In the same way, $v_2 = (1, -1)/\sqrt2$.

The right angle between them is no accident. The **spectral theorem**, which we use without proof, says that every real symmetric matrix has a full orthonormal basis of eigenvectors, with real eigenvalues. With the eigenvectors as the columns of $V$, and the eigenvalues on the diagonal of $\Lambda$,

$$A = V\Lambda V^\top.$$

Read it from the right: take coordinates along the eigenvectors, stretch each one, and turn back. In numpy it is `eigh`, which has two traps: it lists the **smallest** eigenvalue first, and the eigenvectors are the **columns**.
"""

# %% [markdown] tags=["zh"]
r"""
这样的直线有两条，分别在 45° 和 135°。它们正是椭圆的两条轴，也恰好对应 $v^\top Av$ 的波峰和波谷（原因见第 7 节）。满足

$$Av = \lambda v$$

的非零向量 $v$ 叫作**特征向量**（eigenvector），伸缩倍数 $\lambda$ 叫作**特征值**（eigenvalue）；这里的“特征”与数据表里的“特征”无关。若 $v$ 是特征向量，$-v$ 也是。试试那几个按钮：$\lambda = 0$ 把对应的方向压扁，$\lambda < 0$ 把它翻转；两个特征值相等时，**任何**方向都是特征向量。

**手算方法**：$(A - \lambda I)v = 0$ 要有非零解，必须 $\det(A - \lambda I) = (a - \lambda)(c - \lambda) - b^2 = 0$，即

$$\lambda^2 - (a + c)\,\lambda + (ac - b^2) = 0.$$

对 $A = \begin{pmatrix} 2 & 1 \\ 1 & 2 \end{pmatrix}$，方程是 $\lambda^2 - 4\lambda + 3 = 0$，解得 $\lambda_1 = 3$，$\lambda_2 = 1$。设 $v = (p, q)$，把 $\lambda_1$ 代回去，$(A - 3I)v = 0$ 的第一行给出 $-p + q = 0$；化成单位向量得 $v_1 = (1, 1)/\sqrt2$。同理 $v_2 = (1, -1)/\sqrt2$。

两者互相垂直并非巧合。**谱定理**（spectral theorem，即线性代数课上的“实对称矩阵必可正交对角化”，这里不加证明）告诉我们：实对称矩阵的特征值都是实数，并且总能找到一组由特征向量构成的标准正交基。把特征向量按列排成 $V$，把特征值放在 $\Lambda$ 的对角线上，就有

$$A = V\Lambda V^\top.$$

从右往左读：先求沿各特征向量的坐标，再分别伸缩，最后转回来。numpy 里对应的函数是 `eigh`，它有两个容易踩的坑：**最小**的特征值排在最前；特征向量是按**列**存放的。
"""

# %%
A = np.array([[2, 1], [1, 2]])
eigenvalues, V = np.linalg.eigh(A)
# en: The largest eigenvalue comes last, and its eigenvector is the last column.
# zh: 最大的特征值排在最后，它的特征向量是最后一列。
print("λ1 =", eigenvalues[-1], "  v1 =", V[:, -1])
print("V Λ V.T =", V @ np.diag(eigenvalues) @ V.T, sep="\n")

# %% tags=["claim"]
assert np.allclose(eigenvalues, [1, 3])
assert np.allclose(V @ np.diag(eigenvalues) @ V.T, A)

# %% [markdown] tags=["en"]
r"""
### {exercise eigenpairs}

On paper, find both `eigenvalues` of $A = \begin{pmatrix} 5 & 2 \\ 2 & 2 \end{pmatrix}$, and a unit eigenvector `v1` for the larger one.
"""

# %% [markdown] tags=["zh"]
r"""
### {exercise eigenpairs}

在纸上求出 $A = \begin{pmatrix} 5 & 2 \\ 2 & 2 \end{pmatrix}$ 的两个特征值 `eigenvalues`，以及较大特征值对应的单位特征向量 `v1`。
"""

# %%
### BEGIN SOLUTION
eigenvalues = [6, 1]
v1 = [2 / np.sqrt(5), 1 / np.sqrt(5)]
### END SOLUTION

check("00.eigenpairs", {"eigenvalues": eigenvalues, "v1": v1})

# %% [markdown] tags=["en", "solution"]
r"""
$\lambda^2 - 7\lambda + 6 = 0$ gives 6 and 1. For $\lambda = 6$ and $v = (p, q)$, the first row says $-p + 2q = 0$, so $v$ is along $(2, 1)$, whose length is $\sqrt5$. The opposite vector is just as right.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
由 $\lambda^2 - 7\lambda + 6 = 0$ 得特征值 6 和 1。取 $\lambda = 6$，设 $v = (p, q)$，第一行给出 $-p + 2q = 0$，所以 $v$ 沿 $(2, 1)$ 方向，而 $(2, 1)$ 的长度是 $\sqrt5$。取相反的向量同样正确。
"""

# %% [markdown] tags=["en"]
r"""
## 5. The trace and the Frobenius norm: sums of squares as matrices

Our errors will be sums of squares over a whole table. Two notations let us handle them without indices. The **trace** $\operatorname{tr}A$ of a square matrix is the sum of its diagonal. The squared **Frobenius norm** $\lVert M\rVert_F^2$ of any matrix is the sum of the squares of all its entries. Three facts connect them.

1. **A sum of squares is a trace:** $\lVert M\rVert_F^2 = \operatorname{tr}(M^\top M)$. Diagonal entry $j$ of $M^\top M$ is the sum of squares of column $j$.
2. **Factors may go round in a circle:** $\operatorname{tr}(AB) = \operatorname{tr}(BA)$, because both are $\sum_i\sum_j a_{ij}b_{ji}$. Hence $\operatorname{tr}(ABC) = \operatorname{tr}(CAB)$, but not in general $\operatorname{tr}(BAC)$. For vectors, $x^\top x = \operatorname{tr}(xx^\top)$.
3. **The trace is the sum of the eigenvalues.** For a symmetric matrix, fact 2 gives $\operatorname{tr}(V\Lambda V^\top) = \operatorname{tr}(V^\top V\Lambda) = \operatorname{tr}\Lambda$. Use it to check hand calculations: above, $3 + 1 = 2 + 2$.

### {exercise trace}

Let $M = \begin{pmatrix} 1 & 2 \\ 0 & 2 \\ 4 & 0 \end{pmatrix}$. Without multiplying any matrices, give the `trace` of $M^\top M$, and the `eigenvalue_sum` of the $3 \times 3$ matrix $MM^\top$.
"""

# %% [markdown] tags=["zh"]
r"""
## 5. 迹与 F 范数：把平方和写成矩阵

后面遇到的误差，都是整张表上的平方和。有两个记号能让我们不写下标就处理它们：方阵的**迹**（trace）$\operatorname{tr}A$ 是对角元之和；任意矩阵的 **F 范数**（Frobenius norm）的平方 $\lVert M\rVert_F^2$ 是全部元素的平方和。下面三条性质把它们联系起来。

1. **平方和就是迹**：$\lVert M\rVert_F^2 = \operatorname{tr}(M^\top M)$。因为 $M^\top M$ 的第 $j$ 个对角元正是第 $j$ 列的平方和。
2. **迹里的因子可以循环移位**：$\operatorname{tr}(AB) = \operatorname{tr}(BA)$，因为两边都等于 $\sum_i\sum_j a_{ij}b_{ji}$。由此 $\operatorname{tr}(ABC) = \operatorname{tr}(CAB)$，但一般不等于 $\operatorname{tr}(BAC)$。对向量则有 $x^\top x = \operatorname{tr}(xx^\top)$。
3. **迹等于特征值之和**：对于对称矩阵，由性质 2 得 $\operatorname{tr}(V\Lambda V^\top) = \operatorname{tr}(V^\top V\Lambda) = \operatorname{tr}\Lambda$。手算时可以用它验算，比如上面的 $3 + 1 = 2 + 2$。

### {exercise trace}

设 $M = \begin{pmatrix} 1 & 2 \\ 0 & 2 \\ 4 & 0 \end{pmatrix}$。不做矩阵乘法，求 $M^\top M$ 的迹 `trace`，以及 $3 \times 3$ 矩阵 $MM^\top$ 的特征值之和 `eigenvalue_sum`。
"""

# %%
### BEGIN SOLUTION
trace = 25
eigenvalue_sum = 25
### END SOLUTION

check("00.trace", {"trace": trace, "eigenvalue_sum": eigenvalue_sum})

# %% [markdown] tags=["en", "solution"]
r"""
By fact 1, $\operatorname{tr}(M^\top M) = 1 + 4 + 4 + 16 = 25$. By fact 2, $MM^\top$ has the same trace, and by fact 3 that is the sum of its eigenvalues. Chapter 4 shows that the two matrices even share their non-zero eigenvalues.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
由性质 1，$\operatorname{tr}(M^\top M) = 1 + 4 + 4 + 16 = 25$。由性质 2，$MM^\top$ 的迹与它相同；再由性质 3，这就是特征值之和。第 4 章还会证明，这两个矩阵的非零特征值完全一样。
"""

# %% [markdown] tags=["en"]
r"""
## 6. The centring matrix: subtracting the mean by multiplying

To **centre** a table is to subtract from each column its mean. In code that is `X - X.mean(axis=0)`. In proofs it helps to write it as a product. The row of means is $\mu^\top = \frac1n \mathbf 1^\top X$, and $\mathbf 1\mu^\top$ repeats that row $n$ times, so

$$X_c = X - \mathbf 1\mu^\top = \Big(I - \tfrac1n \mathbf 1\mathbf 1^\top\Big) X = HX.$$

Here $\mathbf 1\mathbf 1^\top$ is the $n \times n$ matrix of ones, and $H$ is the **centring matrix**. For $n = 2$:

$$\begin{pmatrix} 1/2 & -1/2 \\ -1/2 & 1/2 \end{pmatrix} \begin{pmatrix} 1 & 10 \\ 5 & 20 \end{pmatrix} = \begin{pmatrix} -2 & -5 \\ 2 & 5 \end{pmatrix}.$$

$H$ is symmetric. It wipes out anything constant, $H\mathbf 1 = \mathbf 1 - \frac1n \mathbf 1\, n = 0$, and therefore $HH = H - \frac1n(H\mathbf 1)\mathbf 1^\top = H$: centring twice changes nothing more. On the left it centres columns; on the right it centres rows. Chapter 4 uses it on both sides at once.

### {exercise centring_matrix}

Return the $n \times n$ matrix $H$. `np.eye(n)` and `np.ones((n, n))` will help.
"""

# %% [markdown] tags=["zh"]
r"""
## 6. 中心化矩阵：用乘法减去均值

**中心化**（centring）就是让每一列减去自己的均值，写成代码是 `X - X.mean(axis=0)`。做推导时，把它写成矩阵乘积更方便。均值这一行是 $\mu^\top = \frac1n \mathbf 1^\top X$，而 $\mathbf 1\mu^\top$ 把它重复 $n$ 遍，所以

$$X_c = X - \mathbf 1\mu^\top = \Big(I - \tfrac1n \mathbf 1\mathbf 1^\top\Big) X = HX.$$

其中 $\mathbf 1\mathbf 1^\top$ 是 $n \times n$ 的全 1 矩阵，$H$ 叫作**中心化矩阵**（centring matrix）。以 $n = 2$ 为例：

$$\begin{pmatrix} 1/2 & -1/2 \\ -1/2 & 1/2 \end{pmatrix} \begin{pmatrix} 1 & 10 \\ 5 & 20 \end{pmatrix} = \begin{pmatrix} -2 & -5 \\ 2 & 5 \end{pmatrix}.$$

$H$ 是对称的。它把常数向量变成零：$H\mathbf 1 = \mathbf 1 - \frac1n \mathbf 1\, n = 0$；因此 $HH = H - \frac1n(H\mathbf 1)\mathbf 1^\top = H$，即中心化两次和一次没有区别。左乘 $H$ 是对各列中心化，右乘 $H$ 是对各行中心化。第 4 章会左右同时乘。

### {exercise centring_matrix}

返回 $n \times n$ 的矩阵 $H$。可以使用 `np.eye(n)` 和 `np.ones((n, n))`。
"""

# %%
def centring_matrix(n):
    ### BEGIN SOLUTION
    return np.eye(n) - np.ones((n, n)) / n
    ### END SOLUTION


check("00.centring_matrix", centring_matrix)

# %% [markdown] tags=["en", "solution"]
r"""
The diagonal holds $1 - 1/n$ and every other entry is $-1/n$, so each row adds up to 0.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
对角元是 $1 - 1/n$，其余元素都是 $-1/n$，所以每一行之和为 0。
"""

# %% [markdown] tags=["en"]
r"""
## 7. Lagrange multipliers: why eigenvectors are the best directions

Many methods in this course come down to one problem: for a symmetric $A$, **which unit vector $w$ makes $w^\top Aw$ largest?** In the last demo the peak was at an eigenvector. Now we can see why.

The **gradient** of a function is the vector of its partial derivatives, and it points straight uphill. We may move only along the circle $w^\top w = 1$. At the peak, the gradient of $w^\top Aw$ can have no part *along* the circle, or a small step that way would climb higher. So it points straight across the circle, just as the gradient of $w^\top w$ does. The two gradients are parallel, and the factor between them is the **Lagrange multiplier** $\lambda$. The usual way to write this is to ask that the gradient of

$$L(w) = w^\top Aw - \lambda\,(w^\top w - 1)$$

be zero. We need two gradients. In two dimensions $w^\top Aw = aw_1^2 + 2bw_1w_2 + cw_2^2$ (here $w_1$ and $w_2$ are the entries of $w$). Its partial derivatives are $2(aw_1 + bw_2)$ and $2(bw_1 + cw_2)$, which are the entries of $2Aw$; the same holds in any dimension. With $A = I$, the gradient of $w^\top w$ is $2w$. So

$$2Aw - 2\lambda w = 0 \quad\Longrightarrow\quad Aw = \lambda w.$$

The candidates are the eigenvectors. At each one, $w^\top Aw = \lambda\, w^\top w = \lambda$. **The maximum is the largest eigenvalue, and the minimum is the smallest.**

If no eigenvalue is negative, $w^\top Aw \ge 0$ for every $w$, and $A$ is called **positive semidefinite**. Any matrix of the form $M^\top M$ is, because $w^\top M^\top Mw = \lVert Mw\rVert^2$.

### {exercise lagrange}

What is the `largest` value of $5w_1^2 + 4w_1w_2 + 2w_2^2$ when $w_1^2 + w_2^2 = 1$? You have met this matrix before. And `without_constraint`, what would the maximum be?

(A) The same as with it<br>(B) 0, reached at $w = 0$<br>(C) There would be none
"""

# %% [markdown] tags=["zh"]
r"""
## 7. 拉格朗日乘子：为什么最优方向总是特征向量

本课程的许多方法最后都归结为同一个问题：给定对称矩阵 $A$，**哪个单位向量 $w$ 使 $w^\top Aw$ 最大**？在刚才的演示里，波峰恰好在特征向量处。现在来看为什么。

函数的**梯度**（gradient）是各偏导数排成的向量，指向函数增长最快的方向。我们只能沿着圆 $w^\top w = 1$ 移动。在最高点，$w^\top Aw$ 的梯度不可能有**沿着**圆周的分量，否则朝那边挪一小步还能更高。所以它只能与圆周垂直，而 $w^\top w$ 的梯度也与圆周垂直。两个梯度平行，它们之间的倍数就是**拉格朗日乘子**（Lagrange multiplier）$\lambda$。通常的写法是构造

$$L(w) = w^\top Aw - \lambda\,(w^\top w - 1),$$

再令它的梯度为零。这要用到两个梯度。二维时 $w^\top Aw = aw_1^2 + 2bw_1w_2 + cw_2^2$（这里 $w_1$、$w_2$ 是 $w$ 的两个分量），两个偏导数是 $2(aw_1 + bw_2)$ 和 $2(bw_1 + cw_2)$，正好是 $2Aw$ 的两个分量；更高维也一样。取 $A = I$，便知 $w^\top w$ 的梯度是 $2w$。于是

$$2Aw - 2\lambda w = 0 \quad\Longrightarrow\quad Aw = \lambda w.$$

可见候选者就是特征向量；在这些点上，$w^\top Aw = \lambda\, w^\top w = \lambda$。所以，**最大值就是最大的特征值，最小值就是最小的特征值**。

如果没有负特征值，那么对任何 $w$ 都有 $w^\top Aw \ge 0$，这时称 $A$ 是**半正定**（positive semidefinite）的。形如 $M^\top M$ 的矩阵一定半正定，因为 $w^\top M^\top Mw = \lVert Mw\rVert^2$。

### {exercise lagrange}

在 $w_1^2 + w_2^2 = 1$ 的约束下，$5w_1^2 + 4w_1w_2 + 2w_2^2$ 的最大值 `largest` 是多少？这个矩阵你刚见过。如果去掉约束，最大值又会怎样？把选项填入 `without_constraint`。

(A) 与有约束时相同<br>(B) 是 0，在 $w = 0$ 处取到<br>(C) 不存在最大值
"""

# %%
### BEGIN SOLUTION
largest = 6
without_constraint = "C"
### END SOLUTION

check("00.lagrange", {"largest": largest, "without_constraint": without_constraint})

# %% [markdown] tags=["en", "solution"]
r"""
The cross term is $2bw_1w_2$, so $b = 2$ and the matrix is that of exercise 0.4. Its largest eigenvalue is 6. Without the constraint, doubling $w$ multiplies the value by 4, without end. The constraint makes it a question about direction alone.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
交叉项是 $2bw_1w_2$，所以 $b = 2$，矩阵正是练习 0.4 的那个，最大特征值为 6。去掉约束后，$w$ 每放大一倍，函数值就变成 4 倍，没有上限。有了约束，比较的才只是方向。
"""

# %% [markdown] tags=["en"]
r"""
## Summary card

| Tool | Remember |
|---|---|
| Projection on a unit $w$ | $z = w^\top x$, and $\lVert x\rVert^2 = z^2 + \lVert r\rVert^2$ |
| Orthonormal columns | $W^\top W = I$; coordinates $Z = XW$; projections $ZW^\top$ |
| Symmetric matrix | $A = V\Lambda V^\top$; for $2 \times 2$, $\lambda^2 - (\operatorname{tr}A)\lambda + \det A = 0$ |
| Trace | $\lVert M\rVert_F^2 = \operatorname{tr}(M^\top M)$; $\operatorname{tr}(AB) = \operatorname{tr}(BA)$; $\operatorname{tr}A = \sum_j \lambda_j$ |
| Centring | $H = I - \frac1n\mathbf 1\mathbf 1^\top$; $X_c = HX$; $H\mathbf 1 = 0$ |
| Best direction | the largest $w^\top Aw$ with $\lVert w\rVert = 1$ is $\lambda_1$, at its eigenvector |

**Can you, without looking,**

- project a vector on a direction that is not of length 1?
- say why $W^\top W = I$ does not give $WW^\top = I$?
- find the eigenpairs of a symmetric $2 \times 2$ matrix, and check them with the trace?
- get from a constrained maximum to $Aw = \lambda w$?

## Quiz
"""

# %% [markdown] tags=["zh"]
r"""
## 要点卡片

| 工具 | 要记住的 |
|---|---|
| 向单位向量 $w$ 投影 | $z = w^\top x$，且 $\lVert x\rVert^2 = z^2 + \lVert r\rVert^2$ |
| 各列标准正交 | $W^\top W = I$；坐标 $Z = XW$；投影 $ZW^\top$ |
| 对称矩阵 | $A = V\Lambda V^\top$；$2 \times 2$ 时解 $\lambda^2 - (\operatorname{tr}A)\lambda + \det A = 0$ |
| 迹 | $\lVert M\rVert_F^2 = \operatorname{tr}(M^\top M)$；$\operatorname{tr}(AB) = \operatorname{tr}(BA)$；$\operatorname{tr}A = \sum_j \lambda_j$ |
| 中心化 | $H = I - \frac1n\mathbf 1\mathbf 1^\top$；$X_c = HX$；$H\mathbf 1 = 0$ |
| 最优方向 | $\lVert w\rVert = 1$ 时，$w^\top Aw$ 的最大值是 $\lambda_1$，在对应的特征向量处取到 |

**自查**：不看上文，你能不能

- 把一个向量投影到长度不为 1 的方向上？
- 说清楚为什么由 $W^\top W = I$ 推不出 $WW^\top = I$？
- 求出 $2 \times 2$ 对称矩阵的特征值和特征向量，并用迹来验算？
- 从带约束的最大值问题推出 $Aw = \lambda w$？

## 小测验
"""

# %%
quiz("00")

# %% [markdown] tags=["en"]
r"""
Run the next cell whenever you want to see how far you have come.
"""

# %% [markdown] tags=["zh"]
r"""
想知道自己学到哪儿了，随时运行下面这个单元格。
"""

# %%
progress()

# %% [markdown] tags=["en"]
r"""
## Glossary

| Term | 中文 | Meaning |
|---|---|---|
| sample, feature | 样本、特征 | a row and a column of the data table |
| centre | 中心化 | subtract each feature's mean |
| standardise | 标准化 | centre, then divide each feature by its standard deviation |
| projection, residual | 投影、残差 | the nearest point of a line or subspace, and what is left over |
| orthonormal | 标准正交 | of length 1 and at right angles |
| eigenvector, eigenvalue | 特征向量、特征值 | a direction that a matrix only stretches, and the stretch |
| positive semidefinite | 半正定 | symmetric, with no negative eigenvalue |
| trace, Frobenius norm | 迹、F 范数 | the sum of the diagonal; the root of the sum of all squares |
| Lagrange multiplier | 拉格朗日乘子 | the factor between the gradients of a function and of its constraint |
| centroid, spread | 重心、标准差 | the mean point; the standard deviation along a direction |
| covariance matrix, scatter matrix | 协方差矩阵、散度矩阵 | $X_c^\top X_c / n$ and $X_c^\top X_c$ |
| principal axis, score | 主轴、得分 | a direction found by PCA, and a sample's coordinate along it |
| principal component | 主成分 | the new feature made of all scores on one axis |
| share of variance | 方差占比 | an eigenvalue over the sum of them all; also called explained variance ratio |
| reconstruction | 重构 | a sample rebuilt from its scores |
| reconstruction error | 重构误差 | the mean squared distance from a sample to its reconstruction |
| singular value decomposition (SVD) | 奇异值分解 | $X = U\Sigma V^\top$ |
| embedding | 嵌入 | low-dimensional coordinates for the samples |
| multidimensional scaling (MDS) | 多维缩放 | finding coordinates from distances |
| inner-product (Gram) matrix | 内积矩阵 | $B = ZZ^\top$ |
| double centring | 双中心化 | centring both rows and columns |
| spectrum | 谱 | all the eigenvalues of a matrix |
| Procrustes alignment | 普氏对齐 | moving one map rigidly onto another |
| stress | 应力 | how far a map's distances are from the given ones |
| k nearest neighbours (kNN) | k 近邻 | predicting from the closest training samples |
| accuracy, balanced accuracy | 准确率、平衡准确率 | the share classified rightly; its mean over the classes |
| cross-validation, fold | 交叉验证、折 | testing on each part of the data in turn; one such part |
| Bayes error | 贝叶斯错误率 | the least error that any classifier can have |
| curse of dimensionality | 维数灾难 | samples become sparse as $d$ grows |
| distance concentration | 距离集中 | the relative spread of distances vanishes |
| intrinsic, ambient dimension | 内在维数、外在维数 | the coordinates that are needed; the columns that are there |
| loading | 载荷 | a feature's weight in an axis |
| scree plot, biplot | 碎石图、双标图 | the shares of variance in order; samples and features in one picture |
| whitening | 白化 | scaling each component to variance 1 |
| pipeline | 流水线 | steps that are fitted and applied as one |
| anomaly detection | 异常检测 | flagging samples unlike the normal ones |
| feature map, feature space | 特征映射、特征空间 | a nonlinear map $\phi$, and where its images lie |
| kernel, kernel matrix | 核函数、核矩阵 | the inner product of two images; those of all pairs, $K$ |
| manifold | 流形 | a set that looks flat in every small patch |
| geodesic distance | 测地距离 | the length of the shortest way along a manifold |
| neighbour graph, short circuit | 近邻图、短路 | samples joined to their neighbours; an edge between distant parts |
| landmark | 地标点 | one of the few samples from which paths are measured |
| reconstruction weights | 重构权重 | weights, adding up to 1, that rebuild a sample from its neighbours |
| perplexity | 困惑度 | the effective number of neighbours in t-SNE |
| KL divergence | KL 散度 | a lopsided measure of how two distributions differ |
| autoencoder, bottleneck | 自编码器、瓶颈层 | a network that compresses and rebuilds its input; its narrow layer |
| metric matrix, Mahalanobis distance | 度量矩阵、马氏距离 | $M$, and $\sqrt{(x - y)^\top M(x - y)}$ |
| pseudometric | 伪度量 | a distance under which different samples may be 0 apart |
| linear discriminant analysis (LDA) | 线性判别分析 | the axes with most variance between the classes, for that within them |
| within-class, between-class scatter | 类内、类间散度矩阵 | the covariance about the class means, and of them |
| soft neighbour, leave-one-out | 软近邻、留一法 | a random neighbour, the nearer the likelier; judging each sample by the others |
| target neighbour, impostor | 目标近邻、入侵者 | a classmate that LMNN pulls in; a stranger inside the margin |
| must-link, cannot-link | 必连、勿连 | pairs known to be alike, or unlike |
| baseline | 基线 | a simpler method's score on the same folds |
| standard error | 标准误 | the standard deviation of an estimate |
| principal angle | 主角度 | an angle between subspaces, whatever their axes |
| trustworthiness, continuity | 可信度、连续性 | 1 if a map has no false, or no missing, neighbours |
| grid search, nested cross-validation | 网格搜索、嵌套交叉验证 | cross-validating each setting; cross-validating that whole search |
| leakage, overfitting | 数据泄漏、过拟合 | test samples influence the fit; the fit learns the training samples' accidents |
"""

# %% [markdown] tags=["zh"]
r"""
## 术语表

| 术语 | 英文 | 含义 |
|---|---|---|
| 样本、特征 | sample, feature | 数据表的一行、一列 |
| 中心化 | centre | 每个特征减去自己的均值 |
| 标准化 | standardise | 先中心化，再让每个特征除以自己的标准差 |
| 投影、残差 | projection, residual | 直线或子空间上最近的点；剩下的部分 |
| 标准正交 | orthonormal | 长度为 1 且两两垂直 |
| 特征向量、特征值 | eigenvector, eigenvalue | 只被矩阵伸缩而不转动的方向；伸缩的倍数 |
| 半正定 | positive semidefinite | 对称，且没有负特征值 |
| 迹、F 范数 | trace, Frobenius norm | 对角元之和；全部元素平方和的平方根 |
| 拉格朗日乘子 | Lagrange multiplier | 目标函数的梯度与约束的梯度之间的倍数 |
| 重心、标准差 | centroid, spread | 各点的均值；数据沿某个方向的分散程度 |
| 协方差矩阵、散度矩阵 | covariance matrix, scatter matrix | $X_c^\top X_c / n$；$X_c^\top X_c$ |
| 主轴、得分 | principal axis, score | PCA 求出的方向；样本在该方向上的坐标 |
| 主成分 | principal component | 一条主轴上的全部得分构成的新特征 |
| 方差占比 | share of variance, explained variance ratio | 一个特征值与全部特征值之和的比，也叫方差贡献率 |
| 重构 | reconstruction | 由得分还原出的样本 |
| 重构误差 | reconstruction error | 样本到其重构的距离平方的平均 |
| 奇异值分解 | singular value decomposition (SVD) | $X = U\Sigma V^\top$ |
| 嵌入 | embedding | 样本的低维坐标 |
| 多维缩放 | multidimensional scaling (MDS) | 由距离求坐标 |
| 内积矩阵 | inner-product (Gram) matrix | $B = ZZ^\top$ |
| 双中心化 | double centring | 对行和列都做中心化 |
| 谱 | spectrum | 一个矩阵的全部特征值 |
| 普氏对齐 | Procrustes alignment | 把一张图整体挪到与另一张图最吻合的位置 |
| 应力 | stress | 图上的距离与给定距离相差多少 |
| k 近邻 | k nearest neighbours (kNN) | 由最近的几个训练样本作预测 |
| 准确率、平衡准确率 | accuracy, balanced accuracy | 分类正确的比例；各类的这一比例的平均 |
| 交叉验证、折 | cross-validation, fold | 轮流用数据的每一份做测试；其中的一份 |
| 贝叶斯错误率 | Bayes error | 任何分类器所能达到的最低错误率 |
| 维数灾难 | curse of dimensionality | 维数增加使样本变得稀疏 |
| 距离集中 | distance concentration | 距离的相对标准差趋于零 |
| 内在维数、外在维数 | intrinsic, ambient dimension | 真正需要的坐标数；实际的列数 |
| 载荷 | loading | 特征在主轴中的权重 |
| 碎石图、双标图 | scree plot, biplot | 按大小排列的方差占比；样本与特征画在同一张图上 |
| 白化 | whitening | 把各主成分的方差化为 1 |
| 流水线 | pipeline | 一起拟合、一起使用的一串步骤 |
| 异常检测 | anomaly detection | 找出与正常样本不同的样本 |
| 特征映射、特征空间 | feature map, feature space | 非线性映射 $\phi$，以及它的像所在的空间 |
| 核函数、核矩阵 | kernel, kernel matrix | 两个像的内积；所有样本对的核函数值 $K$ |
| 流形 | manifold | 每一小块都近似平坦的集合 |
| 测地距离 | geodesic distance | 沿流形的最短路线的长度 |
| 近邻图、短路 | neighbour graph, short circuit | 把样本与近邻相连的图；连接相距很远两处的边 |
| 地标点 | landmark | 用作路径起点的少数样本 |
| 重构权重 | reconstruction weights | 由近邻重构样本、总和为 1 的权重 |
| 困惑度 | perplexity | t-SNE 中的有效近邻数 |
| KL 散度 | KL divergence | 两个分布之间不对称的差异度量 |
| 自编码器、瓶颈层 | autoencoder, bottleneck | 先压缩再重构输入的网络；其中最窄的一层 |
| 度量矩阵、马氏距离 | metric matrix, Mahalanobis distance | $M$；$\sqrt{(x - y)^\top M(x - y)}$ |
| 伪度量 | pseudometric | 允许不同样本相距为 0 的距离 |
| 线性判别分析 | linear discriminant analysis (LDA) | 使类间方差与类内方差之比最大的轴 |
| 类内、类间散度矩阵 | within-class, between-class scatter | 围绕类均值的协方差；类均值之间的协方差 |
| 软近邻、留一法 | soft neighbour, leave-one-out | 越近越可能被选中的随机近邻；用其余样本判断每个样本 |
| 目标近邻、入侵者 | target neighbour, impostor | LMNN 要拉近的同类样本；闯入间隔的异类样本 |
| 必连、勿连 | must-link, cannot-link | 已知相似、不相似的样本对 |
| 基线 | baseline | 更简单的做法在同样几折上的得分 |
| 标准误 | standard error | 估计值的标准差 |
| 主角度 | principal angle | 子空间之间与轴的选法无关的夹角 |
| 可信度、连续性 | trustworthiness, continuity | 图上没有假近邻、没有丢失的近邻时分别为 1 |
| 网格搜索、嵌套交叉验证 | grid search, nested cross-validation | 对每种设置做交叉验证；对整个搜索过程做交叉验证 |
| 数据泄漏、过拟合 | leakage, overfitting | 测试样本影响了拟合；学到了训练样本的偶然性 |
"""
