# %% [markdown] tags=["en"]
r"""
# 2 · PCA by hand

Biologists measured 342 penguins in four ways: bill length, bill depth, flipper length and body mass. A sheet of paper has two dimensions. **Which two numbers should we draw for each penguin, so as to lose the least?** We could pick two of the four measurements. But long flippers go with a heavy body, so some *mixture* of measurements may say more than any single one. **Principal component analysis** (PCA) finds the best mixtures.

**After this chapter you can**

- carry out PCA on paper, from the mean to the reconstruction error;
- derive it in two ways, as most variance and as least error, and say why they agree;
- compute it by eigendecomposition or by SVD, and say which is safer;
- recognise where it misleads.

**Time:** about 70 minutes for the text and demos, and 40 for the exercises; a good place to pause is after section 5. **You need:** [chapter 0](00_start.ipynb). **Book:** section 10.3.
"""

# %% [markdown] tags=["zh"]
r"""
# 2 · 手算 PCA

生物学家给 342 只企鹅各量了四个指标：喙长、喙厚、鳍长和体重。可是纸面只有两维。**每只企鹅只画两个数，选哪两个损失最小**？当然可以从四个指标里挑两个；不过鳍越长的企鹅往往也越重，把几个指标**混合**起来，也许比任何单个指标都更能说明问题。**主成分分析**（principal component analysis，PCA）要找的就是最好的混合方式。

**学完本章，你将能够**

- 在纸上完成 PCA，从均值一直算到重构误差；
- 从“方差最大”和“误差最小”两个角度推导它，并说明两者为什么一致；
- 用特征分解或 SVD 计算它，并知道哪种更可靠；
- 看出它在什么情况下会误导人。

**用时**：正文和演示约 70 分钟，练习约 40 分钟；可以在第 5 节之后休息一下。**预备知识**：[第 0 章](00_start.ipynb)。**西瓜书**：10.3 节。
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn import decomposition

from course_lib import PCA, datasets, metrics
from course_lib import check, demos, progress, quiz, setup
from course_lib.language import tr

setup(tr("en", "zh"))

# %% [markdown] tags=["en"]
r"""
## 1. Centring, standardising, projecting

These three operations are easily confused, because they often come one after the other. Here is each of them on its own, applied to one cloud of points.
"""

# %% [markdown] tags=["zh"]
r"""
## 1. 中心化、标准化、投影

这三种操作常常接连出现，所以容易混淆。下面对同一团点分别做一次，看看各自的效果。
"""

# %%
cloud = datasets.make_cloud(80, [2.2, 0.6], angle=20) + np.array([3, 4])
centred = cloud - cloud.mean(axis=0)
w = np.array([0.8, 0.6])
versions = {
    tr("raw", "原始数据"): cloud,
    tr("centred", "中心化"): centred,
    tr("standardised", "标准化"): centred / cloud.std(axis=0),
    tr("centred and projected", "中心化后投影"): np.outer(centred @ w, w),
}

fig, axes = plt.subplots(1, 4, figsize=(8, 2.3), sharex=True, sharey=True)
for ax, (title, points) in zip(axes, versions.items(), strict=True):
    ax.scatter(*points.T, s=6)
    ax.plot(0, 0, "k+")
    ax.set(title=title, aspect="equal")

# %% [markdown] tags=["en"]
r"""
| Operation | What it does | Distances between samples | Dimensions |
|---|---|---|---|
| **Centre** | moves the mean to the origin (+) | unchanged | all kept |
| **Standardise** | centres, then scales each feature to standard deviation 1 | changed, and so is the shape | all kept |
| **Project** | drops each point on a line or plane | shorter or equal | **fewer** |

PCA always centres and then projects. Whether to standardise first is your decision, and we meet it in section 8. The direction $w$ above was picked at will. Which one is best?

## 2. The best axis

"Best" could mean two things. We might want the projected points to be **spread out**, so that different samples stay different. Or we might want them to stay **close to the originals**, so that little is lost.

**Predict.** Are those the same axis, or must we compromise? Turn the axis, with the slider or by dragging. The green points are the projections, and the orange lines are some of the residuals.
"""

# %% [markdown] tags=["zh"]
r"""
| 操作 | 做了什么 | 样本之间的距离 | 维数 |
|---|---|---|---|
| **中心化**（centring） | 把均值移到原点（图中的 +） | 不变 | 不变 |
| **标准化**（standardising） | 先中心化，再把每个特征的标准差缩放成 1 | 会变，形状也跟着变 | 不变 |
| **投影**（projecting） | 让每个点落到一条直线或一个平面上 | 变短或不变 | **减少** |

PCA 总是先中心化、再投影。事先要不要标准化，由你决定，第 8 节会谈到。上面的方向 $w$ 是随手选的，那么哪个方向最好？

## 2. 最好的轴

“最好”可以有两种理解：一是希望投影点尽量**散开**，让不同的样本仍然分得清；二是希望投影点尽量**靠近原来的点**，让损失尽量小。

**猜一猜**：这两个要求选出的是同一条轴，还是只能折中？用滑块或直接拖动来转动这条轴。绿点是投影，橙色线段是其中一部分点的残差。
"""

# %%
demos.rotate_axis()

# %% tags=["claim"]
demo = demos.rotate_axis()
for angle in range(0, 181, 15):
    demo.set({"angle": angle})
    assert "<b>4.64</b>" in demo.readout.value
demo.set({"angle": 30})
assert ">4.00<" in demo.readout.value and ">0.64<" in demo.readout.value

# %% [markdown] tags=["en"]
r"""
There is nothing to trade. At 30° the variance peaks (4.00) exactly where the error bottoms out (0.64), and at every angle the two add up to 4.64. This is Pythagoras from chapter 0, averaged over the samples. From here on, **$x_i$ is a centred sample** and $z_i = w^\top x_i$ is its **score**:

$$\underbrace{\frac1n\sum_i \lVert x_i\rVert^2}_{\text{total variance, fixed}} = \underbrace{\frac1n\sum_i z_i^2}_{\text{variance kept}} + \underbrace{\frac1n\sum_i \lVert x_i - z_iw\rVert^2}_{\text{reconstruction error}}.$$

With 500 features we cannot find the axis by turning a slider. We need a formula.

## 3. First derivation: the most variance

The scores have mean $w^\top(\frac1n\sum_i x_i) = 0$, so their variance is their mean square. Write each square as $z_i^2 = (w^\top x_i)(x_i^\top w)$ and take $w$ outside the sum:

$$\frac1n\sum_i z_i^2 = w^\top\Big(\frac1n\sum_i x_ix_i^\top\Big)w = w^\top Cw.$$

A column times a row, $x_ix_i^\top$, is a $d \times d$ matrix, the **outer product**. Its entry $(p, q)$ is feature $p$ times feature $q$ of sample $i$. Summed over the samples, that is column $p$ of $X_c$ times column $q$. So

$$C = \frac1n\sum_i x_ix_i^\top = \frac1n X_c^\top X_c.$$

This is the **covariance matrix**. Its diagonal holds the variances of the features, and its trace is the total variance. It gives the variance in *every* direction at once.

We want the largest $w^\top Cw$ with $w^\top w = 1$. Setting the gradient of $w^\top Cw - \lambda(w^\top w - 1)$ to zero gives $2Cw - 2\lambda w = 0$, that is,

$$Cw = \lambda w, \qquad\text{and then}\qquad w^\top Cw = \lambda.$$

**The first principal axis $w_1$ is the eigenvector of $C$ with the largest eigenvalue, and that eigenvalue $\lambda_1$ is the variance along it.** The second axis is the best direction at a right angle to the first, and so on. They are the remaining eigenvectors, in the order $\lambda_1 \ge \lambda_2 \ge \dots \ge \lambda_d \ge 0$. The scores on axis $j$ make up a new feature, the $j$-th **principal component**. Its **share of the variance** is $\lambda_j / \operatorname{tr}C$.

<details>
<summary><b>Proof that the next axis is the next eigenvector</b></summary>

The eigenvectors $w_1, \dots, w_d$ of the symmetric $C$ are an orthonormal basis, so any unit vector is $w = \sum_j a_jw_j$ with $\sum_j a_j^2 = 1$. Then $Cw = \sum_j a_j\lambda_jw_j$, and

$$w^\top Cw = \sum_j a_j^2\lambda_j,$$

a weighted average of the eigenvalues. To be at a right angle to $w_1$ means $a_1 = 0$. An average of $\lambda_2, \dots, \lambda_d$ is at most $\lambda_2$, and $w = w_2$ reaches that. Repeat for the third axis, with $a_1 = a_2 = 0$.

</details>

> **Three conventions.** By hand we divide $X_c^\top X_c$ by $n$. scikit-learn and `np.cov` divide by $n - 1$. The book does not divide at all, which gives the **scatter matrix**. The axes, the scores and the shares of variance are the same for all three. Only the eigenvalues differ, by that constant factor. In an exam, say which you use.

### {exercise covariance}

Return the covariance matrix of `X`, dividing by $n$. The rows of `X` are samples, and they are not yet centred.
"""

# %% [markdown] tags=["zh"]
r"""
不需要折中。在 30° 处，方差达到最大（4.00），误差恰好也达到最小（0.64）；而且不管转到哪里，两者之和都是 4.64。这就是第 0 章的勾股定理对所有样本取平均。从现在起，**$x_i$ 表示中心化之后的样本**，$z_i = w^\top x_i$ 叫作它的**得分**（score）：

$$\frac1n\sum_i \lVert x_i\rVert^2 = \frac1n\sum_i z_i^2 + \frac1n\sum_i \lVert x_i - z_iw\rVert^2.$$

也就是：**总方差 = 保留的方差 + 重构误差**（reconstruction error），而总方差与 $w$ 无关。

可要是有 500 个特征，就没法靠转滑块来找了。我们需要一个公式。

## 3. 第一种推导：方差最大（最大可分性）

得分的均值是 $w^\top(\frac1n\sum_i x_i) = 0$，所以它的方差就是平方的平均。把每个平方写成 $z_i^2 = (w^\top x_i)(x_i^\top w)$，再把 $w$ 提到求和号外面：

$$\frac1n\sum_i z_i^2 = w^\top\Big(\frac1n\sum_i x_ix_i^\top\Big)w = w^\top Cw.$$

列向量乘行向量得到的 $x_ix_i^\top$ 是一个 $d \times d$ 矩阵，叫作**外积**（outer product，不是叉积）。它的第 $(p, q)$ 个元素是样本 $i$ 的第 $p$、$q$ 两个特征之积；对所有样本求和，就是 $X_c$ 的第 $p$ 列与第 $q$ 列的内积。所以

$$C = \frac1n\sum_i x_ix_i^\top = \frac1n X_c^\top X_c.$$

这就是**协方差矩阵**（covariance matrix）。它的对角元是各特征的方差，迹就是总方差。有了 $C$，**任何**方向上的方差都能算出来。

现在要在 $w^\top w = 1$ 的约束下使 $w^\top Cw$ 最大。令 $w^\top Cw - \lambda(w^\top w - 1)$ 的梯度为零，得 $2Cw - 2\lambda w = 0$，即

$$Cw = \lambda w, \qquad w^\top Cw = \lambda.$$

**第一主轴（principal axis）$w_1$ 就是 $C$ 的最大特征值对应的特征向量，这个特征值 $\lambda_1$ 就是沿该轴的方差**。第二主轴是与第一主轴垂直的方向中最好的一个，依此类推；它们正是其余的特征向量，按 $\lambda_1 \ge \lambda_2 \ge \dots \ge \lambda_d \ge 0$ 排列。第 $j$ 条主轴上的得分构成一个新特征，称为第 $j$ 个**主成分**（principal component）；$\lambda_j / \operatorname{tr}C$ 称为它的**方差占比**（explained variance ratio，也叫方差贡献率）。

<details>
<summary><b>证明：下一条主轴就是下一个特征向量</b></summary>

$C$ 对称，它的特征向量 $w_1, \dots, w_d$ 构成标准正交基，所以任何单位向量都能写成 $w = \sum_j a_jw_j$，其中 $\sum_j a_j^2 = 1$。于是 $Cw = \sum_j a_j\lambda_jw_j$，从而

$$w^\top Cw = \sum_j a_j^2\lambda_j,$$

这是各特征值的加权平均。与 $w_1$ 垂直意味着 $a_1 = 0$；而 $\lambda_2, \dots, \lambda_d$ 的加权平均不会超过 $\lambda_2$，取 $w = w_2$ 恰好达到。求第三条轴时令 $a_1 = a_2 = 0$，道理相同。

</details>

> **三种约定**：手算时，我们把 $X_c^\top X_c$ 除以 $n$；scikit-learn 和 `np.cov` 除以 $n - 1$；西瓜书则不除（书中仍称它为协方差矩阵），严格地说这是**散度矩阵**（scatter matrix）。三种做法的主轴、得分和方差占比都相同，只有特征值相差一个常数倍。考试时请写明你用的是哪一种。

### {exercise covariance}

返回 `X` 的协方差矩阵（除以 $n$）。`X` 的每一行是一个样本，尚未中心化。
"""

# %%
def covariance(X):
    ### BEGIN SOLUTION
    Xc = X - X.mean(axis=0)
    return Xc.T @ Xc / len(X)
    ### END SOLUTION


check("02.covariance", covariance)

# %% [markdown] tags=["en", "solution"]
r"""
`axis=0` takes the mean of each column, one for each feature. The shapes show where the transpose goes: $(d \times n)(n \times d)$ is $d \times d$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
`axis=0` 表示求每一列的均值，每个特征得到一个。转置放在哪边，看形状就知道：$(d \times n)(n \times d)$ 才是 $d \times d$。
"""

# %% [markdown] tags=["en"]
r"""
## 4. By hand

The recipe has six steps. We work two sets of three points side by side, keeping one axis. Cover the last column and try it yourself after reading the middle one.

| Step | $(1,1),\ (2,2),\ (3,3)$ | $(1,1),\ (2,3),\ (3,2)$ |
|---|---|---|
| **1.** The mean $\mu$ | $(2, 2)$ | $(2, 2)$ |
| and the centred samples | $(-1,-1),\ (0,0),\ (1,1)$ | $(-1,-1),\ (0,1),\ (1,0)$ |
| **2.** $C = \frac1n X_c^\top X_c$ | $\frac13\begin{pmatrix} 2 & 2 \\ 2 & 2 \end{pmatrix}$ | $\frac13\begin{pmatrix} 2 & 1 \\ 1 & 2 \end{pmatrix}$ |
| **3.** $\lambda^2 - (\operatorname{tr}C)\lambda + \det C = 0$ | $\lambda^2 - \frac43\lambda = 0$ | $\lambda^2 - \frac43\lambda + \frac13 = 0$ |
| gives $\lambda_1, \lambda_2$ | $\frac43,\ 0$ | $1,\ \frac13$ |
| **4.** $(C - \lambda_1I)\begin{pmatrix} p \\ q \end{pmatrix} = 0$ | $-\frac23p + \frac23q = 0$ | $-\frac13p + \frac13q = 0$ |
| gives the unit axis $w_1$ | $\frac1{\sqrt2}(1, 1)$ | $\frac1{\sqrt2}(1, 1)$ |
| **5.** Scores $z_i = w_1^\top x_i$ | $-\sqrt2,\ 0,\ \sqrt2$ | $-\sqrt2,\ \frac1{\sqrt2},\ \frac1{\sqrt2}$ |
| **6.** Reconstructions $\mu + z_iw_1$ | $(1,1),\ (2,2),\ (3,3)$ | $(1,1),\ (\frac52,\frac52),\ (\frac52,\frac52)$ |
| their squared errors | $0,\ 0,\ 0$ | $0,\ \frac12,\ \frac12$ |
| and the mean of those | $0 = \lambda_2$ | $\frac13 = \lambda_2$ |

The first set lies on a line, so one number for each point loses nothing. In the second, the axis keeps $\lambda_1/(\lambda_1 + \lambda_2) = 75\%$ of the variance, and two different points become one. In both, **the reconstruction error equals the dropped eigenvalue**. That gives you a free check on your arithmetic, and the variance of the scores gives another: $\frac13(2 + \frac12 + \frac12) = 1 = \lambda_1$.

**Signs.** $-w_1$ is as good an axis as $w_1$. It flips every score, and leaves each product $z_iw_1$, and so each reconstruction, as it was. If a book or a program shows the opposite signs, neither of you is wrong. Just do not flip the axis without its scores.

**Predict.** Which lines of the working change if all three points move by the same step? Where is the axis when the covariance between the features is 0? Use the buttons, then drag the points to set yourself new problems.
"""

# %% [markdown] tags=["zh"]
r"""
## 4. 手算

整个过程分六步。下面并排计算两组点，每组三个，只保留一条轴。读完中间一列之后，请遮住最后一列自己算一遍。

| 步骤 | $(1,1),\ (2,2),\ (3,3)$ | $(1,1),\ (2,3),\ (3,2)$ |
|---|---|---|
| **1.** 均值 $\mu$ | $(2, 2)$ | $(2, 2)$ |
| 中心化后的样本 | $(-1,-1),\ (0,0),\ (1,1)$ | $(-1,-1),\ (0,1),\ (1,0)$ |
| **2.** $C = \frac1n X_c^\top X_c$ | $\frac13\begin{pmatrix} 2 & 2 \\ 2 & 2 \end{pmatrix}$ | $\frac13\begin{pmatrix} 2 & 1 \\ 1 & 2 \end{pmatrix}$ |
| **3.** $\lambda^2 - (\operatorname{tr}C)\lambda + \det C = 0$ | $\lambda^2 - \frac43\lambda = 0$ | $\lambda^2 - \frac43\lambda + \frac13 = 0$ |
| 解得 $\lambda_1, \lambda_2$ | $\frac43,\ 0$ | $1,\ \frac13$ |
| **4.** $(C - \lambda_1I)\begin{pmatrix} p \\ q \end{pmatrix} = 0$ | $-\frac23p + \frac23q = 0$ | $-\frac13p + \frac13q = 0$ |
| 解得单位主轴 $w_1$ | $\frac1{\sqrt2}(1, 1)$ | $\frac1{\sqrt2}(1, 1)$ |
| **5.** 得分 $z_i = w_1^\top x_i$ | $-\sqrt2,\ 0,\ \sqrt2$ | $-\sqrt2,\ \frac1{\sqrt2},\ \frac1{\sqrt2}$ |
| **6.** 重构 $\mu + z_iw_1$ | $(1,1),\ (2,2),\ (3,3)$ | $(1,1),\ (\frac52,\frac52),\ (\frac52,\frac52)$ |
| 各点的平方误差 | $0,\ 0,\ 0$ | $0,\ \frac12,\ \frac12$ |
| 平方误差的平均 | $0 = \lambda_2$ | $\frac13 = \lambda_2$ |

第一组点本来就共线，每个点只用一个数表示也毫无损失。第二组里，主轴保留了 $\lambda_1/(\lambda_1 + \lambda_2) = 75\%$ 的方差，原本不同的两个点重合到了一起。两组都有同一个规律：**重构误差等于舍弃的特征值**。这是一个现成的验算办法；另一个是算得分的方差：$\frac13(2 + \frac12 + \frac12) = 1 = \lambda_1$。

**关于符号**：$-w_1$ 和 $w_1$ 是同样好的主轴。换成 $-w_1$ 后所有得分都变号，但乘积 $z_iw_1$ 不变，重构也就不变。如果书上或程序给出的符号和你的相反，谁都没有错；只是别让主轴反了向，得分却没跟着变号。

**猜一猜**：三个点一起平移，计算过程中哪几行会变？两个特征的协方差为 0 时，主轴在哪里？先点按钮看看，再拖动这些点给自己出题。
"""

# %%
demos.drag_points()

# %% tags=["claim"]
for points, variances, error in [
    ([[1, 1], [2, 2], [3, 3]], [4 / 3, 0], 0),
    ([[1, 1], [2, 3], [3, 2]], [1, 1 / 3], 1 / 3),
]:
    assert np.allclose(PCA(ddof=0).fit(points).explained_variance_, variances)
    model = PCA(1).fit(points)
    assert np.allclose(model.components_, 0.5**0.5)
    assert np.isclose(metrics.reconstruction_error(points, model.inverse_transform(model.transform(points))), error)
demo = demos.drag_points()
before = demo.readout.value
demo.buttons[tr("Shifted", "整体平移")].click()
assert demo.readout.value == before.replace("(2, 2)", "(5, 4)")
demo.buttons[tr("Uncorrelated", "不相关")].click()
assert "(1.000, 0.000)" in demo.readout.value

# %% [markdown] tags=["en"]
r"""
A shift moves the mean, and the reconstructions with it. The covariance, the axis, the scores and the error all stay. With zero covariance, $C$ is diagonal and the axis is simply the feature with the larger variance. PCA has something to mix only when features are correlated.

### {exercise eigenvalues}

Take the four samples $(11, 13)$, $(-1, -3)$, $(1, 8)$ and $(9, 2)$. On paper, find their `mean`, the covariance matrix `C` (divide by $n$) and its two `eigenvalues`. You may check one part at a time.
"""

# %% [markdown] tags=["zh"]
r"""
平移只改变均值和重构点（它们跟着一起平移）；协方差矩阵、主轴、得分和误差都不变。协方差为 0 时，$C$ 是对角阵，主轴就是方差较大的那个特征本身。只有特征之间存在相关性，PCA 才有东西可“混合”。

### {exercise eigenvalues}

给定四个样本 $(11, 13)$、$(-1, -3)$、$(1, 8)$、$(9, 2)$。在纸上求出均值 `mean`、协方差矩阵 `C`（除以 $n$）和它的两个特征值 `eigenvalues`。可以算一问、查一问。
"""

# %%
### BEGIN SOLUTION
mean = [5, 5]
C = [[26, 18], [18, 36.5]]
eigenvalues = [50, 12.5]
### END SOLUTION

check("02.eigenvalues", {"mean": mean, "C": C, "eigenvalues": eigenvalues})

# %% [markdown] tags=["en", "solution"]
r"""
The centred samples are $(6, 8)$, $(-6, -8)$, $(-4, 3)$ and $(4, -3)$. So $c_{11} = (36 + 36 + 16 + 16)/4 = 26$, $c_{22} = (64 + 64 + 9 + 9)/4 = 36.5$ and $c_{12} = (48 + 48 - 12 - 12)/4 = 18$. The trace is $62.5$ and the determinant is $949 - 324 = 625$. The roots of $\lambda^2 - 62.5\lambda + 625 = 0$ are $(62.5 \pm 37.5)/2$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
中心化后的样本是 $(6, 8)$、$(-6, -8)$、$(-4, 3)$、$(4, -3)$。于是 $c_{11} = (36 + 36 + 16 + 16)/4 = 26$，$c_{22} = (64 + 64 + 9 + 9)/4 = 36.5$，$c_{12} = (48 + 48 - 12 - 12)/4 = 18$。迹为 $62.5$，行列式为 $949 - 324 = 625$。方程 $\lambda^2 - 62.5\lambda + 625 = 0$ 的根是 $(62.5 \pm 37.5)/2$。
"""

# %% [markdown] tags=["en"]
r"""
### {exercise scores}

Go on with the same samples, keeping one axis. Find the unit axis `w1`, the four `scores` in the order given, and the reconstruction `error` (the mean squared distance from a sample to its reconstruction). Then a *new* sample $(10, 15)$ arrives. Using the mean and the axis that you have, give its reconstruction `new_rebuilt`.
"""

# %% [markdown] tags=["zh"]
r"""
### {exercise scores}

仍用上题的样本，只保留一条轴。求单位主轴 `w1`、四个得分 `scores`（按题中样本的顺序）和重构误差 `error`（样本到其重构的距离平方的平均）。之后又来了一个**新**样本 $(10, 15)$，请用已经求出的均值和主轴，给出它的重构 `new_rebuilt`。
"""

# %%
### BEGIN SOLUTION
w1 = [0.6, 0.8]
scores = [10, -10, 0, 0]
error = 12.5
new_rebuilt = [11.6, 13.8]
### END SOLUTION

check("02.scores", {"w1": w1, "scores": scores, "error": error, "new_rebuilt": new_rebuilt})

# %% [markdown] tags=["en", "solution"]
r"""
The first row of $(C - 50I)w = 0$ is $-24p + 18q = 0$, so $w$ is along $(3, 4)$, which has length 5. The first score is $0.6 \cdot 6 + 0.8 \cdot 8 = 10$. The first two samples lie on the axis; the other two land on the mean, each at distance 5. The error is $(0 + 0 + 25 + 25)/4 = 12.5 = \lambda_2$.

The new sample, centred with the *old* mean, is $(5, 10)$. Its score is 11, and its reconstruction is $(5, 5) + 11\,(0.6, 0.8)$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
$(C - 50I)w = 0$ 的第一行是 $-24p + 18q = 0$，所以 $w$ 沿 $(3, 4)$ 方向，而 $(3, 4)$ 的长度为 5。第一个得分是 $0.6 \cdot 6 + 0.8 \cdot 8 = 10$。前两个样本就在轴上；后两个都落到均值处，距离各为 5。误差为 $(0 + 0 + 25 + 25)/4 = 12.5 = \lambda_2$。

新样本用**原来的**均值中心化，得到 $(5, 10)$，得分为 11，重构为 $(5, 5) + 11\,(0.6, 0.8)$。
"""

# %% [markdown] tags=["en"]
r"""
## 5. Second derivation: the least error

Now take $k$ orthonormal axes at once, as the columns of $W$, and ask only for the least reconstruction error. A centred sample has scores $z_i = W^\top x_i$, now a vector, and is rebuilt as $Wz_i$. Two steps of this derivation trip most readers, so we take them slowly.

### Where does the trace come from? (book, eq. 10.14)

Multiply out the error of one sample. In the second term use $W^\top x_i = z_i$, and in the third $W^\top W = I$:

$$\lVert x_i - Wz_i\rVert^2 = x_i^\top x_i - 2z_i^\top W^\top x_i + z_i^\top W^\top Wz_i = x_i^\top x_i - 2z_i^\top z_i + z_i^\top z_i = x_i^\top x_i - z_i^\top z_i.$$

We would like to sum over the samples and keep $W$ outside the sum. But in $z_i^\top z_i = x_i^\top WW^\top x_i$ the samples are on the outside and $W$ is trapped in the middle. The trace turns it inside out. The **outer** product $z_iz_i^\top$ is a $k \times k$ matrix whose diagonal holds the squares of the scores, so its trace is the **inner** product. For example, with $z = (1, 2)$:

$$z^\top z = 1 + 4 = \operatorname{tr}\begin{pmatrix} 1 & 2 \\ 2 & 4 \end{pmatrix} = \operatorname{tr}(zz^\top).$$

Hence $z_i^\top z_i = \operatorname{tr}(W^\top x_ix_i^\top W)$, with the samples in the middle. A sum of traces is the trace of the sum, so

$$\frac1n\sum_i z_i^\top z_i = \operatorname{tr}\Big(W^\top\Big(\frac1n\sum_i x_ix_i^\top\Big)W\Big) = \operatorname{tr}(W^\top CW).$$

In the same way $\frac1n\sum_i x_i^\top x_i = \operatorname{tr}C$. Together:

$$\boxed{\ \text{error} = \operatorname{tr}C - \operatorname{tr}(W^\top CW)\ }$$

The first term is the total variance, which no $W$ can change. The second is $\sum_j w_j^\top Cw_j$, the variance kept by the $k$ axes. So **least error (eq. 10.15) and most variance (eq. 10.16) are one problem**: maximise $\operatorname{tr}(W^\top CW)$ subject to $W^\top W = I$.

### {exercise trace_steps}

Here is the same result, for the whole table at once. The residuals are the rows of $R = X_c(I - WW^\top)$. Fill in the three blanks.

$$\text{error} = \tfrac1n\lVert R\rVert_F^2 = \tfrac1n\,\boxed{?_1} = \operatorname{tr}\big(C\,(I - WW^\top)^2\big) = \operatorname{tr}\big(C\,\boxed{?_2}\big) = \operatorname{tr}C - \boxed{?_3}$$

| | A | B | C |
|---|---|---|---|
| `blank_1` | $R^\top R$ | $\operatorname{tr}(R^\top R)$ | $(\operatorname{tr}R)^2$ |
| `blank_2` | $0$ | $(I - 2WW^\top)$ | $(I - WW^\top)$ |
| `blank_3` | $\operatorname{tr}(W^\top CW)$ | $\operatorname{tr}(WCW^\top)$ | $\operatorname{tr}(CW^\top W)$ |
"""

# %% [markdown] tags=["zh"]
r"""
## 5. 第二种推导：误差最小（最近重构性）

这次一并考虑 $k$ 条标准正交的轴，把它们按列排成 $W$，并且只要求重构误差最小。中心化样本的得分是 $z_i = W^\top x_i$（现在是一个向量），重构为 $Wz_i$。这个推导里有两步最容易卡住，我们慢慢来。

### 迹是从哪里冒出来的？（西瓜书式 10.14）

把一个样本的误差展开。第二项用 $W^\top x_i = z_i$，第三项用 $W^\top W = I$：

$$\lVert x_i - Wz_i\rVert^2 = x_i^\top x_i - 2z_i^\top W^\top x_i + z_i^\top W^\top Wz_i = x_i^\top x_i - 2z_i^\top z_i + z_i^\top z_i = x_i^\top x_i - z_i^\top z_i.$$

接下来想对样本求和，并把 $W$ 留在求和号外面。可是在 $z_i^\top z_i = x_i^\top WW^\top x_i$ 里，样本在两头，$W$ 被夹在中间，提不出来。迹的作用就是把里外对调。**外积** $z_iz_i^\top$ 是一个 $k \times k$ 矩阵，对角元是各个得分的平方，所以它的迹正好等于**内积**。例如 $z = (1, 2)$ 时：

$$z^\top z = 1 + 4 = \operatorname{tr}\begin{pmatrix} 1 & 2 \\ 2 & 4 \end{pmatrix} = \operatorname{tr}(zz^\top).$$

于是 $z_i^\top z_i = \operatorname{tr}(W^\top x_ix_i^\top W)$，样本换到了中间。迹的和等于和的迹，所以

$$\frac1n\sum_i z_i^\top z_i = \operatorname{tr}\Big(W^\top\Big(\frac1n\sum_i x_ix_i^\top\Big)W\Big) = \operatorname{tr}(W^\top CW).$$

同理 $\frac1n\sum_i x_i^\top x_i = \operatorname{tr}C$。合起来，重构误差 $E$ 为

$$\boxed{\ E = \operatorname{tr}C - \operatorname{tr}(W^\top CW)\ }$$

第一项是总方差，与 $W$ 无关；第二项等于 $\sum_j w_j^\top Cw_j$，是 $k$ 条轴保留的方差。可见，**误差最小（式 10.15）和方差最大（式 10.16）是同一个问题**：在 $W^\top W = I$ 的约束下使 $\operatorname{tr}(W^\top CW)$ 最大。

### {exercise trace_steps}

下面对整张表一次性推出同一个结果。各样本的残差是 $R = X_c(I - WW^\top)$ 的各行。请填上三个空。

$$E = \tfrac1n\lVert R\rVert_F^2 = \tfrac1n\,\boxed{?_1} = \operatorname{tr}\big(C\,(I - WW^\top)^2\big) = \operatorname{tr}\big(C\,\boxed{?_2}\big) = \operatorname{tr}C - \boxed{?_3}$$

| | A | B | C |
|---|---|---|---|
| `blank_1` | $R^\top R$ | $\operatorname{tr}(R^\top R)$ | $(\operatorname{tr}R)^2$ |
| `blank_2` | $0$ | $(I - 2WW^\top)$ | $(I - WW^\top)$ |
| `blank_3` | $\operatorname{tr}(W^\top CW)$ | $\operatorname{tr}(WCW^\top)$ | $\operatorname{tr}(CW^\top W)$ |
"""

# %%
### BEGIN SOLUTION
blank_1 = "B"
blank_2 = "C"
blank_3 = "A"
### END SOLUTION

check("02.trace_steps", {"blank_1": blank_1, "blank_2": blank_2, "blank_3": blank_3})

# %% [markdown] tags=["en", "solution"]
r"""
A sum of squares is $\operatorname{tr}(R^\top R)$. With $P = I - WW^\top$, which is symmetric, that is $\operatorname{tr}(PX_c^\top X_cP) = n\operatorname{tr}(CP^2)$, after moving the first $P$ to the end. Next, $P^2 = I - 2WW^\top + W(W^\top W)W^\top = P$. Last, move $W^\top$ from the end of $\operatorname{tr}(CWW^\top)$ to the front.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
平方和等于 $\operatorname{tr}(R^\top R)$。记 $P = I - WW^\top$，它是对称的；把最前面的 $P$ 移到末尾，得 $\operatorname{tr}(PX_c^\top X_cP) = n\operatorname{tr}(CP^2)$。而 $P^2 = I - 2WW^\top + W(W^\top W)W^\top = P$。最后把 $\operatorname{tr}(CWW^\top)$ 末尾的 $W^\top$ 移到最前面即可。
"""

# %% [markdown] tags=["en"]
r"""
### Why may the multiplier matrix be taken diagonal? (book, eq. 10.17)

$W^\top W = I$ is many constraints, one for each pair of axes $i$ and $j$: $w_i^\top w_j$ must equal $I_{ij}$, which is 1 if $i = j$ and 0 otherwise. Each needs its own multiplier $\theta_{ij}$. The pairs $(i, j)$ and $(j, i)$ state the same constraint, so they can share one, and the $k \times k$ matrix $\Theta$ of multipliers is symmetric:

$$L = \sum_j w_j^\top Cw_j - \sum_i\sum_j \theta_{ij}\,(w_i^\top w_j - I_{ij}).$$

In the double sum, the axis $w_j$ appears with $\theta_{ij}$ and again with the equal $\theta_{ji}$, so the gradient for it is $2Cw_j - 2\sum_i \theta_{ij}w_i$. Set each to zero and put them side by side:

$$CW = W\Theta.$$

Multiplying by $W^\top$ on the left tells us the multipliers: $\Theta = W^\top CW$. But this is *not* yet $Cw_j = \lambda_jw_j$. It says only that $Cw_j$ is some mixture of the $k$ axes. And no algebra can force $\Theta$ to be diagonal, because it need not be. **The error depends on the plane, and not on which axes we draw in it.** See for yourself: take the best two axes of a three-dimensional cloud, and turn them by 30° within their plane.
"""

# %% [markdown] tags=["zh"]
r"""
### 乘子矩阵为什么可以取成对角阵？（西瓜书式 10.17）

$W^\top W = I$ 其实是许多个约束，每一对轴都有一个（下面 $i$、$j$ 都是轴的编号）：$w_i^\top w_j$ 要等于单位阵的元素 $I_{ij}$，即 $i = j$ 时为 1，否则为 0。每个约束都要配一个乘子 $\theta_{ij}$。$(i, j)$ 和 $(j, i)$ 说的是同一个约束，可以共用一个乘子，所以这些乘子排成的 $k \times k$ 矩阵 $\Theta$ 是对称的：

$$L = \sum_j w_j^\top Cw_j - \sum_i\sum_j \theta_{ij}\,(w_i^\top w_j - I_{ij}).$$

在二重求和里，含 $w_j$ 的项有两组，系数分别是 $\theta_{ij}$ 和 $\theta_{ji}$，而两者相等，所以对 $w_j$ 的梯度是 $2Cw_j - 2\sum_i \theta_{ij}w_i$。令这些梯度都为零，再按列排在一起：

$$CW = W\Theta.$$

两边左乘 $W^\top$，可知乘子矩阵就是 $\Theta = W^\top CW$。但上式**还不是** $Cw_j = \lambda_jw_j$，它只说明 $Cw_j$ 是这 $k$ 条轴的某个线性组合。而且怎么推也推不出 $\Theta$ 是对角阵，因为它本来就可以不是：**误差只取决于选了哪个平面，与在平面里怎样画坐标轴无关**。不妨亲眼看看：对一团三维点云求出最好的两条轴，在它们所在的平面内转 30°。
"""

# %%
Xc = datasets.make_cloud(100, [3, 2, 1])
C = Xc.T @ Xc / len(Xc)
best = np.linalg.eigh(C)[1][:, [2, 1]]
cos, sin = np.cos(np.radians(30)), np.sin(np.radians(30))
turned = best @ [[cos, -sin], [sin, cos]]

for name, W in [(tr("eigenvectors", "特征向量"), best), (tr("turned by 30°", "旋转 30° 后"), turned)]:
    Theta = W.T @ C @ W
    error = metrics.reconstruction_error(Xc, Xc @ W @ W.T)
    print(tr(f"{name}: error {error:.3f}, Θ =", f"{name}：误差 {error:.3f}，Θ ="), Theta, sep="\n")

# %% tags=["claim"]
assert np.isclose(error, 1) and np.isclose(metrics.reconstruction_error(Xc, Xc @ best @ best.T), 1)
assert np.allclose(C @ turned, turned @ Theta) and abs(Theta[0, 1]) > 2
assert np.allclose(best.T @ C @ best, np.diag([9, 4]))

# %% [markdown] tags=["en"]
r"""
Both pairs of axes are optimal, with error 1, but only one has a diagonal $\Theta$. So we are free to **choose**. Given any solution, write the symmetric $\Theta$ as $Q\Lambda Q^\top$ with $Q$ orthogonal, and turn the axes to $\tilde W = WQ$. Then

- they are still orthonormal: $\tilde W^\top \tilde W = Q^\top Q = I$;
- they give the same reconstructions, and so the same error: $\tilde W\tilde W^\top = WQQ^\top W^\top = WW^\top$;
- and $C\tilde W = CWQ = W\Theta Q = WQ\Lambda = \tilde W\Lambda$, which column by column is $C\tilde w_j = \lambda_j\tilde w_j$.

Every solution is a turned copy of one made of eigenvectors, so it is enough to look at those. For $k$ eigenvectors, $\operatorname{tr}(W^\top CW)$ is the sum of their eigenvalues, and the best choice is the $k$ largest. Since $\operatorname{tr}C$ is the sum of *all* the eigenvalues,

$$\text{least error} = \lambda_{k+1} + \dots + \lambda_d,$$

as we found by hand. The choice has a bonus: the scores $Z = X_cW$ have the covariance matrix $\frac1nZ^\top Z = W^\top CW$, which is now diagonal. **Principal components are uncorrelated.**

### {exercise multipliers}

A classmate "proves" that every optimal $W$ consists of eigenvectors. Which is the first `wrong_step`?

(A) An optimal $W$ satisfies $CW = W\Theta$ for some symmetric $\Theta$.

(B) Therefore $\Theta = W^\top CW$.

(C) The columns of $W$ are at right angles, so $w_i^\top Cw_j = 0$ for $i \ne j$, and $\Theta$ is diagonal.

(D) Column $j$ of $CW = W\Theta$ then reads $Cw_j = \theta_{jj}w_j$.
"""

# %% [markdown] tags=["zh"]
r"""
两组轴都是最优的，误差都是 1，但只有一组的 $\Theta$ 是对角阵。既然如此，我们可以**挑**。任取一个解，把对称矩阵 $\Theta$ 分解成 $Q\Lambda Q^\top$（$Q$ 为正交矩阵），再把轴转成 $\tilde W = WQ$。那么

- 新的轴仍然标准正交：$\tilde W^\top \tilde W = Q^\top Q = I$；
- 重构不变，误差也就不变：$\tilde W\tilde W^\top = WQQ^\top W^\top = WW^\top$；
- 并且 $C\tilde W = CWQ = W\Theta Q = WQ\Lambda = \tilde W\Lambda$，逐列来看就是 $C\tilde w_j = \lambda_j\tilde w_j$。

可见任何一个解经过旋转，各列都能变成特征向量，所以只需在特征向量里挑。取 $k$ 个特征向量时，$\operatorname{tr}(W^\top CW)$ 等于对应的特征值之和，自然应当取最大的 $k$ 个。又因为 $\operatorname{tr}C$ 是**全部**特征值之和，所以

$$E_{\min} = \lambda_{k+1} + \dots + \lambda_d,$$

与手算的结果一致。这样挑还有一个好处：得分 $Z = X_cW$ 的协方差矩阵是 $\frac1nZ^\top Z = W^\top CW$，现在它是对角阵，即**各主成分互不相关**。

### {exercise multipliers}

有位同学“证明”了每个最优的 $W$ 都由特征向量构成。最先出错的一步 `wrong_step` 是哪一步？

(A) 最优的 $W$ 满足 $CW = W\Theta$，其中 $\Theta$ 是某个对称矩阵。

(B) 因此 $\Theta = W^\top CW$。

(C) $W$ 的各列互相垂直，所以 $i \ne j$ 时 $w_i^\top Cw_j = 0$，即 $\Theta$ 是对角阵。

(D) 于是 $CW = W\Theta$ 的第 $j$ 列就是 $Cw_j = \theta_{jj}w_j$。
"""

# %%
### BEGIN SOLUTION
wrong_step = "C"
### END SOLUTION

check("02.multipliers", wrong_step)

# %% [markdown] tags=["en", "solution"]
r"""
A right angle means $w_i^\top w_j = 0$. It does not mean $w_i^\top Cw_j = 0$, which is the covariance of the two scores. The turned axes above are at a right angle and have correlated scores. $\Theta$ *may be chosen* diagonal; it does not *have to be*.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
互相垂直是指 $w_i^\top w_j = 0$，并不意味着 $w_i^\top Cw_j = 0$，后者是两个得分的协方差。上面旋转后的两条轴仍然垂直，得分却是相关的。$\Theta$ **可以取成**对角阵，但不是**必须是**对角阵。
"""

# %% [markdown] tags=["en"]
r"""
## 6. In code

The recipe is five lines of numpy. We run it on the second set of points from section 4, next to the course's `PCA` and scikit-learn's.
"""

# %% [markdown] tags=["zh"]
r"""
## 6. 写成代码

整个过程用 numpy 只要五行。我们用第二组手算的数据来运行它，并与本课程的 `PCA` 和 scikit-learn 的 `PCA` 对照。
"""

# %%
def pca(X, k):
    Xc = X - X.mean(axis=0)
    eigenvalues, V = np.linalg.eigh(Xc.T @ Xc / len(X))
    # en: eigh lists the smallest first, so reverse the order.
    # zh: eigh 把最小的排在最前，所以要倒序。
    eigenvalues, V = eigenvalues[::-1], V[:, ::-1]
    W = V[:, :k]
    return eigenvalues[:k], W, Xc @ W


X = np.array([[1, 1], [2, 3], [3, 2]])
variances, W, Z = pca(X, 1)
ours = PCA(1, ddof=0).fit(X)
theirs = decomposition.PCA(1).fit(X)

print("numpy       ", "λ", variances, " w", W.ravel(), " z", Z.ravel())
for name, model in [("course_lib  ", ours), ("scikit-learn", theirs)]:
    z = model.transform(X).ravel()
    print(name, "λ", model.explained_variance_, " w", model.components_[0], " z", z)

# %% tags=["claim"]
assert np.allclose([variances, ours.explained_variance_, theirs.explained_variance_], [[1], [1], [1.5]])
for model in (ours, theirs):
    assert np.allclose(model.transform(X) @ model.components_, Z @ W.T)

# %% [markdown] tags=["en"]
r"""
The axes and scores agree with the table. scikit-learn reports $\lambda_1 = 1.5$ because it divides by $n - 1 = 2$ and not by 3; so does our `PCA` unless you pass `ddof=0`. Both libraries store the axes as the *rows* of `components_`, which is $W^\top$.

### {exercise reconstruct}

Return the reconstruction of `X` from its first `k` principal components, in the original units and with the shape of `X`. You may call `pca` above.
"""

# %% [markdown] tags=["zh"]
r"""
主轴和得分都与表中一致。scikit-learn 给出 $\lambda_1 = 1.5$，是因为它除以 $n - 1 = 2$ 而不是 3；本课程的 `PCA` 默认也是如此，传入 `ddof=0` 才除以 $n$。两个库都把主轴存成 `components_` 的各**行**，也就是 $W^\top$。

### {exercise reconstruct}

用前 `k` 个主成分重构 `X` 并返回，结果的形状和单位都应与 `X` 相同。可以调用上面的 `pca`。
"""

# %%
def reconstruct(X, k):
    ### BEGIN SOLUTION
    _, W, Z = pca(X, k)
    return Z @ W.T + X.mean(axis=0)
    ### END SOLUTION


check("02.reconstruct", reconstruct)

# %% [markdown] tags=["en", "solution"]
r"""
Undo the steps in reverse. $ZW^\top$ turns the scores into centred points, and adding the mean moves them back to where the data was. Forgetting the mean raises no error and spoils every number.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
把各步倒着做一遍：$ZW^\top$ 把得分变回中心化的点，再加上均值，就回到数据原来的位置。忘了加均值，程序不会报错，结果却全错了。
"""

# %% [markdown] tags=["en"]
r"""
## 7. The same thing by SVD

Every matrix has a **singular value decomposition** (SVD), which we use without proof:

$$X_c = U\Sigma V^\top.$$

For $n \ge d$, $U$ is $n \times d$ and $V$ is $d \times d$, both with orthonormal columns. $\Sigma$ is diagonal, holding the **singular values** $\sigma_1 \ge \sigma_2 \ge \dots \ge 0$. Put it into the covariance matrix, and $U^\top U = I$ drops out:

$$C = \tfrac1n V\Sigma U^\top U\Sigma V^\top = V\,\frac{\Sigma^2}{n}\,V^\top.$$

That is an eigendecomposition of $C$. So the **axes** are the columns of $V$, the **variances** are $\lambda_j = \sigma_j^2/n$, and the **scores** are $X_cV = U\Sigma$. We never had to form $C$, which also helps when features outnumber samples. The $n$ centred samples add up to zero, so they span at most $n - 1$ directions, and only that many variances can be non-zero.

**Predict.** On paper the two routes are the same. A computer keeps about 16 digits. If the true singular values are $1$, $10^{-5}$ and $10^{-10}$, will both routes find all three?
"""

# %% [markdown] tags=["zh"]
r"""
## 7. 用 SVD 做同一件事

任何矩阵都有**奇异值分解**（singular value decomposition，SVD），这里不加证明：

$$X_c = U\Sigma V^\top.$$

当 $n \ge d$ 时，$U$ 是 $n \times d$ 的，$V$ 是 $d \times d$ 的，两者的各列都标准正交；$\Sigma$ 是对角阵，对角元 $\sigma_1 \ge \sigma_2 \ge \dots \ge 0$ 叫作**奇异值**（singular value）。把它代入协方差矩阵，中间的 $U^\top U = I$ 就消掉了：

$$C = \tfrac1n V\Sigma U^\top U\Sigma V^\top = V\,\frac{\Sigma^2}{n}\,V^\top.$$

这正是 $C$ 的特征分解。所以**主轴**是 $V$ 的各列，**方差**是 $\lambda_j = \sigma_j^2/n$，**得分**是 $X_cV = U\Sigma$。整个过程根本不必算出 $C$，特征比样本多时这尤其省事。另外，$n$ 个中心化样本之和为零，最多张成 $n - 1$ 维，所以非零的方差最多只有 $n - 1$ 个。

**猜一猜**：在纸面上，两条路完全等价；可计算机只保留大约 16 位有效数字。如果真实的奇异值是 $1$、$10^{-5}$ 和 $10^{-10}$，两条路都能把这三个数求出来吗？
"""

# %%
sigma = np.array([1, 1e-5, 1e-10])
rotation, _ = np.linalg.qr(np.random.default_rng(0).normal(size=(3, 3)))
thin = datasets.make_cloud(100, sigma / np.sqrt(100)) @ rotation

squares = pd.DataFrame({
    tr("true σ²", "真实的 σ²"): sigma**2,
    tr("by SVD", "用 SVD"): np.linalg.svd(thin, compute_uv=False) ** 2,
    tr("by eigenvalues", "用特征分解"): np.linalg.eigvalsh(thin.T @ thin)[::-1],
})
squares.map("{:.4e}".format)

# %% tags=["claim"]
true, by_svd, by_eigenvalues = squares.to_numpy().T
assert np.allclose(by_svd, true, rtol=1e-4, atol=0)
assert np.allclose(by_eigenvalues[:2], true[:2], rtol=1e-4, atol=0)
assert not np.isclose(by_eigenvalues[2], true[2], rtol=0.5, atol=0)

# %% [markdown] tags=["en"]
r"""
The SVD finds all three. The eigenvalue route returns rounding noise for the last, and that "variance" can even be negative. Forming $X_c^\top X_c$ squares the singular values, and next to 1, a number as small as $10^{-20}$ falls off the end of 16 digits. For the leading axes either route will do. For small ones, use the SVD. The course's `PCA` switches to it whenever an axis that you keep is that small.

**The best approximation of rank $r$.** A matrix has rank at most $r$ if its rows lie in an $r$-dimensional subspace. Keep the first $r$ singular values, as $\Sigma_r$, and the first $r$ columns of $U$ and $V$, as $U_r$ and $V_r$. That gives such a matrix, $X_r = U_r\Sigma_rV_r^\top = X_cV_rV_r^\top$, which is PCA's centred reconstruction with $k = r$. No matrix of that rank comes closer (the Eckart–Young theorem). For in any subspace, the nearest that a row can get is its projection; and section 5 found the subspace whose projections are nearest. The total squared error is $n$ times the dropped eigenvalues:

$$\lVert X_c - X_r\rVert_F^2 = \sigma_{r+1}^2 + \sigma_{r+2}^2 + \cdots$$

### {exercise singular_values}

A centred table of 20 samples has singular values 10, 4 and 3. Give the three principal `variances` (divide by $n$), the `share` of the variance on the first axis (between 0 and 1), and the `squared_error` $\lVert X_c - X_1\rVert_F^2$ of the best approximation of rank 1.
"""

# %% [markdown] tags=["zh"]
r"""
SVD 把三个都求对了。特征分解给出的最后一个却只是舍入噪声，这个“方差”甚至可能是负数。原因是计算 $X_c^\top X_c$ 会把奇异值平方，而 $10^{-20}$ 与 1 相加时，已经落在 16 位有效数字之外了。只关心前几条主轴时，两条路都行；关心很小的成分时，请用 SVD。本课程的 `PCA` 发现要保留的成分太小时，会自动改用 SVD。

**最佳秩 $r$ 近似**：矩阵的秩不超过 $r$，是指它的各行都落在某个 $r$ 维子空间里。只保留前 $r$ 个奇异值以及 $U$、$V$ 的前 $r$ 列（记作 $\Sigma_r$、$U_r$、$V_r$），就得到这样一个矩阵 $X_r = U_r\Sigma_rV_r^\top = X_cV_rV_r^\top$，它正是 $k = r$ 时 PCA 的重构（未加回均值）。同样秩的矩阵里，没有比它更接近 $X_c$ 的（Eckart–Young 定理）。道理是：无论选哪个子空间，其中离某一行最近的点都是该行的投影；而投影误差最小的子空间，第 5 节已经找到了。总的平方误差是舍弃的特征值之和的 $n$ 倍：

$$\lVert X_c - X_r\rVert_F^2 = \sigma_{r+1}^2 + \sigma_{r+2}^2 + \cdots$$

### {exercise singular_values}

一张已中心化的表有 20 个样本，奇异值为 10、4、3。求三个主成分的方差 `variances`（除以 $n$）、第一主轴的方差占比 `share`（0 到 1 之间），以及最佳秩 1 近似的平方误差 `squared_error`，即 $\lVert X_c - X_1\rVert_F^2$。
"""

# %%
### BEGIN SOLUTION
variances = [5, 0.8, 0.45]
share = 0.8
squared_error = 25
### END SOLUTION

check("02.singular_values", {"variances": variances, "share": share, "squared_error": squared_error})

# %% [markdown] tags=["en", "solution"]
r"""
The squares are 100, 16 and 9. Divided by 20, they are the variances. The share is $100/125$, and the squared error is $16 + 9$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
三个奇异值的平方是 100、16、9，除以 20 就是方差。占比为 $100/125$，平方误差为 $16 + 9$。
"""

# %% [markdown] tags=["en"]
r"""
## 8. Back to the penguins

**Predict.** Three of the measurements are in millimetres, and body mass is in grams. What will the first axis of the raw table be?
"""

# %% [markdown] tags=["zh"]
r"""
## 8. 回到企鹅

**猜一猜**：四个指标中，三个以毫米为单位，体重以克为单位。直接对原始数据做 PCA，第一主轴会是什么？
"""

# %%
penguins = datasets.load_penguins().dropna(subset="body_mass_g")
raw = penguins[["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]].to_numpy()
standardised = (raw - raw.mean(axis=0)) / raw.std(axis=0)

raw_pca, scaled_pca = PCA(2).fit(raw), PCA(2).fit(standardised)
weights = pd.DataFrame(
    [raw_pca.components_[0], *scaled_pca.components_],
    index=tr(["raw: w1", "standardised: w1", "standardised: w2"], ["原始：w1", "标准化：w1", "标准化：w2"]),
    columns=tr(["bill length", "bill depth", "flipper length", "body mass"], ["喙长", "喙厚", "鳍长", "体重"]),
)
shares = [raw_pca.explained_variance_ratio_[0], *scaled_pca.explained_variance_ratio_]
weights[tr("share of variance", "方差占比")] = shares
weights.round(4)

# %% [markdown] tags=["en"]
r"""
Each row gives the weights of one axis; a score is the sum of the centred measurements times these weights. On the raw table, the first axis is body mass and almost nothing else, and it "keeps 99.99%". Masses differ by hundreds of grams and bills by a few millimetres, so the unit has decided the result. When units differ like this, standardise. Then all four measurements take part, and two axes keep $69\% + 19\% = 88\%$ of the variance.

Is that better than our first idea, of keeping two of the four measurements? To be fair to that idea, we try all six pairs, and let each pair predict the other two measurements as well as a linear formula can.
"""

# %% [markdown] tags=["zh"]
r"""
表中每一行是一条主轴的权重；得分就是中心化后的各指标按这些权重求和。用原始数据时，第一主轴几乎就是体重本身，还号称“保留了 99.99%”。体重动辄相差几百克，喙只相差几毫米，结果完全是由单位决定的。单位如此不同时，应当先标准化。标准化之后，四个指标都起了作用，两条主轴共保留 $69\% + 19\% = 88\%$ 的方差。

这比一开始的想法（四个指标里挑两个）更好吗？为公平起见，我们把六种挑法都试一遍，并且允许挑出的两个指标用最好的线性公式去预测另外两个。
"""

# %%
def variance_kept(Z):
    rebuilt = Z @ np.linalg.lstsq(Z, standardised)[0]
    return rebuilt.var(axis=0).sum() / standardised.var(axis=0).sum()


Z = scaled_pca.transform(standardised)
best_pair = max(variance_kept(standardised[:, [p, q]]) for p in range(4) for q in range(p))
print(tr(f"best two measurements: {best_pair:.0%}", f"最好的两个指标：{best_pair:.0%}"))
print(tr(f"two principal components: {variance_kept(Z):.0%}", f"两个主成分：{variance_kept(Z):.0%}"))

fig, ax = plt.subplots()
names = tr(["Adélie", "Chinstrap", "Gentoo"], ["阿德利企鹅", "帽带企鹅", "巴布亚企鹅"])
for species, name, marker in zip(["Adelie", "Chinstrap", "Gentoo"], names, "o^s", strict=True):
    ax.scatter(*Z[penguins["species"] == species].T, s=12, marker=marker, label=name)
ax.set(xlabel=tr("first component", "第一主成分"), ylabel=tr("second component", "第二主成分"), aspect="equal")
fig.legend(loc="outside right center")
plt.show()

# %% tags=["claim"]
assert len(raw) == 342 and raw_pca.components_[0, 3] > 0.999
assert np.allclose(shares, [0.9999, 0.69, 0.19], atol=[5e-5, 5e-3, 5e-3])
assert np.array_equal(np.sign(scaled_pca.components_[0]), [1, -1, 1, 1])
assert round(variance_kept(Z), 2) == 0.88 and round(best_pair, 2) == 0.81
gentoo, adelie, chinstrap = (Z[penguins["species"] == name] for name in ["Gentoo", "Adelie", "Chinstrap"])
assert gentoo[:, 0].min() > max(adelie[:, 0].max(), np.quantile(chinstrap[:, 0], 0.95))
assert (adelie.max(axis=0) > np.median(chinstrap, axis=0)).all()

# %% [markdown] tags=["en"]
r"""
Mixing wins by a modest margin, 88% against 81%. PCA was never told the species, yet the Gentoo penguins form a group of their own. The other two species overlap.

### {exercise penguins}

Use the table of weights. After standardising, which penguin has a `high_score` on the first component?

(A) One that is large in all four measurements<br>(B) A heavy one with long flippers and a long but shallow bill<br>(C) A light one with short flippers and a short, deep bill

The `raw_share` of 99.99% is far above 69%. What does that show?

(A) The raw axis describes a penguin better<br>(B) Standardising adds noise to the data<br>(C) Only that a gram is a small unit
"""

# %% [markdown] tags=["zh"]
r"""
混合的办法更好，但优势不算悬殊：88% 对 81%。PCA 并不知道企鹅的种类，巴布亚企鹅却自己聚成了一群；另外两种则有重叠。

### {exercise penguins}

请看上面的权重表。标准化之后，什么样的企鹅在第一主成分上得分高（`high_score`）？

(A) 四个指标都大的<br>(B) 体重大、鳍较长、喙又长又薄的<br>(C) 体重小、鳍较短、喙又短又厚的

用原始数据时，第一主轴的方差占比是 99.99%，远高于标准化后的 69%。这说明什么（`raw_share`）？

(A) 原始数据的主轴更能刻画一只企鹅<br>(B) 标准化给数据引入了噪声<br>(C) 只说明“克”是个很小的单位
"""

# %%
### BEGIN SOLUTION
high_score = "B"
raw_share = "C"
### END SOLUTION

check("02.penguins", {"high_score": high_score, "raw_share": raw_share})

# %% [markdown] tags=["en", "solution"]
r"""
A score is a weighted sum, and only bill depth has a negative weight. So a high score means large, with a shallow bill: a Gentoo. A share of variance is measured in the units of the data, so shares from differently scaled tables cannot be compared.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
得分是各指标的加权和，其中只有喙厚的权重为负。所以得分高意味着个头大、喙却薄，这正是巴布亚企鹅。方差占比依赖于数据的单位，缩放方式不同的两张表，占比不能相互比较。
"""

# %% [markdown] tags=["en"]
r"""
## 9. Where it goes wrong

### Forgetting to centre

**Predict.** We slide a cloud away from the origin without changing its shape, and take the top eigenvector of $X^\top X$ without centring. Does the axis stay along the cloud?
"""

# %% [markdown] tags=["zh"]
r"""
## 9. 容易出错的地方

### 忘了中心化

**猜一猜**：把点云从原点移开，形状不变；不做中心化，直接取 $X^\top X$ 最大特征值对应的特征向量。这条轴还会沿着点云吗？
"""

# %%
demos.centring()

# %% tags=["claim"]
demo = demos.centring()
demo.set({"shift": 8})
assert ">80°<" in demo.readout.value and ">9%<" in demo.readout.value
demo.set({"centre": True})
assert ">0°<" in demo.readout.value and ">94%<" in demo.readout.value

# %% [markdown] tags=["en"]
r"""
It swings round to point *at* the cloud. At a shift of 8 it is 80° off and keeps 9% of the variance instead of 94%. Each raw row is $x_i + \mu$, and the cross terms vanish because the $x_i$ add up to zero, so

$$\tfrac1n X^\top X = \tfrac1n\sum_i (x_i + \mu)(x_i + \mu)^\top = C + \mu\mu^\top.$$

Far from the origin, $\mu\mu^\top$ swamps $C$. The axis then tells you where the data is, and not how it varies.

### Mistaking it for regression

**Predict.** Least-squares regression also fits a line to a cloud. Is it the same line? Change the correlation, and then the way in which the gaps are measured.
"""

# %% [markdown] tags=["zh"]
r"""
它会转过去，**指向**点云。平移量为 8 时，它偏了 80°，保留的方差从 94% 掉到 9%。原始数据的每一行是 $x_i + \mu$；由于 $x_i$ 之和为零，交叉项消失，于是

$$\tfrac1n X^\top X = \tfrac1n\sum_i (x_i + \mu)(x_i + \mu)^\top = C + \mu\mu^\top.$$

离原点一远，$\mu\mu^\top$ 就盖过了 $C$。这时求出的轴反映的是数据在哪里，而不是数据怎样变化。

### 把它当成回归

**猜一猜**：最小二乘回归也是给点云配一条直线。它和第一主轴是同一条线吗？先改变相关系数，再换一换偏差的量法。
"""

# %%
demos.pca_vs_regression()

# %% tags=["claim"]
demo = demos.pca_vs_regression()
winners = {"perpendicular": "PCA", "vertical": tr("y from x", "由 x 预测 y"), "horizontal": tr("x from y", "由 y 预测 x")}
for measure, winner in winners.items():
    for correlation in (0.3, 0.65, 0.99):
        demo.set({"measure": measure, "correlation": correlation})
        assert f"<b>{winner}</b>" in demo.readout.value and ">1.00<" in demo.readout.value

# %% [markdown] tags=["en"]
r"""
There are three lines, and each wins by its own measure. They close up only as the correlation nears 1. Regression singles out $y$ as the thing to predict, and measures vertically. Predicting $x$ from $y$ measures horizontally, and gives another line. PCA treats both features alike, and measures at a right angle. (Its slope stays at 1 here because both features have the same variance.)

Moving points vertically onto a line is a projection too, in the sense that doing it twice changes nothing: $P^2 = P$. But it is **oblique**. For the line $y = x$ and the point $(3, 1)$:

| | Matrix $P$ | Symmetric? | Lands at | Squared gap |
|---|---|---|---|---|
| **Orthogonal** | $ww^\top = \frac12\begin{pmatrix} 1 & 1 \\ 1 & 1 \end{pmatrix}$ | yes | $(2, 2)$ | 2 |
| **Oblique** (vertical) | $\begin{pmatrix} 1 & 0 \\ 1 & 0 \end{pmatrix}$ | no | $(3, 3)$ | 4 |

Only the orthogonal projection finds the nearest point, and only it guarantees *kept + lost = total*. Here $8 + 2 = 10$, whereas the oblique one gives $18 + 4$.

### {exercise oblique}

Bring the point $(4, 7)$ onto the line through the origin and $(2, 1)$. Where does it land under the `orthogonal` projection, and where under the `vertical` one? Give the two `squared_gaps`, in that order.
"""

# %% [markdown] tags=["zh"]
r"""
三条线各在一种量法下偏差最小；只有相关系数接近 1 时，它们才靠拢。回归把 $y$ 当作要预测的量，沿竖直方向测量偏差；反过来由 $y$ 预测 $x$，就沿水平方向测量，得到另一条线；PCA 对两个特征一视同仁，沿垂直于直线的方向测量。（这里两个特征的方差相等，所以 PCA 的斜率始终是 1。）

把点竖直地移到直线上，也算一种投影，因为做两次和做一次效果相同：$P^2 = P$。但它是**斜投影**（oblique projection），不是**正交投影**（orthogonal projection）。以直线 $y = x$ 和点 $(3, 1)$ 为例：

| | 矩阵 $P$ | 是否对称 | 落点 | 偏差的平方 |
|---|---|---|---|---|
| **正交投影** | $ww^\top = \frac12\begin{pmatrix} 1 & 1 \\ 1 & 1 \end{pmatrix}$ | 是 | $(2, 2)$ | 2 |
| **斜投影**（竖直） | $\begin{pmatrix} 1 & 0 \\ 1 & 0 \end{pmatrix}$ | 否 | $(3, 3)$ | 4 |

只有正交投影找到的才是最近点，也只有它能保证“保留 + 丢掉 = 总量”。本例中正交投影是 $8 + 2 = 10$，斜投影却是 $18 + 4$。

### {exercise oblique}

把点 $(4, 7)$ 移到过原点和 $(2, 1)$ 的直线上。正交投影的落点 `orthogonal` 和竖直移动的落点 `vertical` 各在哪里？再按这个顺序给出两个偏差的平方 `squared_gaps`。
"""

# %%
### BEGIN SOLUTION
orthogonal = [6, 3]
vertical = [4, 2]
squared_gaps = [20, 25]
### END SOLUTION

check("02.oblique", {"orthogonal": orthogonal, "vertical": vertical, "squared_gaps": squared_gaps})

# %% [markdown] tags=["en", "solution"]
r"""
With $w = (2, 1)/\sqrt5$, the projection is $(w^\top x)\,w = \frac{15}{5}(2, 1) = (6, 3)$, and the residual $(-2, 4)$ has squared length 20. A vertical move keeps the first coordinate, 4, and lands on $y = x/2$ at $(4, 2)$, which is 5 away.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
取 $w = (2, 1)/\sqrt5$，投影为 $(w^\top x)\,w = \frac{15}{5}(2, 1) = (6, 3)$，残差 $(-2, 4)$ 的长度平方是 20。竖直移动时横坐标 4 不变，落在直线 $y = x/2$ 上的 $(4, 2)$ 处，距离为 5。
"""

# %% [markdown] tags=["en"]
r"""
### Expecting too much of variance

Even done right, PCA knows only about variance and straight lines. Here are two clouds on which that is not enough.
"""

# %% [markdown] tags=["zh"]
r"""
### 方差大不等于有用

即使步骤全对，PCA 也只认得方差和直线。对下面两团点来说，这就不够用了。
"""

# %%
side = np.repeat([-1, 1], 100)
stripes = datasets.make_cloud(200, [5, 0.1]) + np.outer(side, [0, 0.5])
angles = np.linspace(0, 2 * np.pi, 200, endpoint=False)
ring = np.column_stack([np.cos(angles), np.sin(angles)])

fig, axes = plt.subplots(1, 2, figsize=(8, 2.4), width_ratios=[3, 1])
for ax, points in zip(axes, [stripes, ring], strict=True):
    share = PCA(1).fit(points).explained_variance_ratio_[0]
    ax.scatter(*points[:100].T, s=5)
    ax.scatter(*points[100:].T, s=5, marker="^", color="C1" if points is stripes else "C0")
    ax.set(title=tr(f"first axis: {share:.0%}", f"第一主轴：{share:.0%}"), aspect="equal")
axes[0].set_ylim(-3, 3)
plt.show()

# %% tags=["claim"]
model = PCA().fit(stripes)
assert round(model.explained_variance_ratio_[0], 2) == 0.99
first, second = model.transform(stripes).T
assert abs(np.corrcoef(first, side)[0, 1]) < 0.1 and abs(np.corrcoef(second, side)[0, 1]) > 0.95
assert np.allclose(PCA().fit(ring).explained_variance_ratio_, 0.5)

# %% [markdown] tags=["en"]
r"""
On the left, the first axis runs along the stripes and keeps 99% of the variance. All that tells the two classes apart is in the 1% that it throws away. On the right, one number, the angle, describes each point exactly, but no *straight* axis keeps more than half. The first problem calls for a method that looks at labels (chapters 8 and 9), and the second for one that can bend (chapters 5 and 6).

## Summary card

| | |
|---|---|
| **Recipe** | centre; $C = \frac1n X_c^\top X_c$; top $k$ eigenvectors as $W$; scores $Z = X_cW$; rebuild $ZW^\top + \mu$ |
| **Most variance** | maximise $\operatorname{tr}(W^\top CW)$ with $W^\top W = I$; axis $j$ keeps $\lambda_j$ |
| **Least error** | error $= \operatorname{tr}C - \operatorname{tr}(W^\top CW) = \lambda_{k+1} + \dots + \lambda_d$ |
| **By SVD** | $X_c = U\Sigma V^\top$: axes $V$, scores $U\Sigma$, $\lambda_j = \sigma_j^2/n$ |
| **Left free** | the sign of each axis; the axes within the plane of tied eigenvalues |
| **Checks** | $\sum_j\lambda_j = \operatorname{tr}C$; the scores have mean 0 and variance $\lambda_j$ |
| **Beware** | no centring; unequal units; $n$ or $n - 1$; variance is not usefulness |

**Can you, without looking,**

- take three points through all six steps, and check the result in two ways?
- turn $\sum_i z_i^\top z_i$ into a trace, and say why that helps?
- explain why $\Theta$ may be taken diagonal, although it need not be?
- say how PCA's line differs from the regression line?

## Quiz
"""

# %% [markdown] tags=["zh"]
r"""
左图中，第一主轴顺着条纹的方向，保留了 99% 的方差；可是区分两个类别的信息，全在被它扔掉的那 1% 里。右图中，只要角度这一个数就能精确描述每个点，但任何一条**直**的轴都只能保留一半方差。前一个问题需要会看标签的方法（第 8、9 章），后一个需要会“拐弯”的方法（第 5、6 章）。

## 要点卡片

| | |
|---|---|
| **步骤** | 中心化；$C = \frac1n X_c^\top X_c$；前 $k$ 个特征向量排成 $W$；得分 $Z = X_cW$；重构 $ZW^\top + \mu$ |
| **方差最大** | 在 $W^\top W = I$ 下最大化 $\operatorname{tr}(W^\top CW)$；第 $j$ 条轴保留的方差是 $\lambda_j$ |
| **误差最小** | $E = \operatorname{tr}C - \operatorname{tr}(W^\top CW) = \lambda_{k+1} + \dots + \lambda_d$ |
| **用 SVD** | $X_c = U\Sigma V^\top$：主轴为 $V$，得分为 $U\Sigma$，$\lambda_j = \sigma_j^2/n$ |
| **不唯一之处** | 每条轴的符号；特征值相等时，轴在对应平面内的朝向 |
| **验算** | $\sum_j\lambda_j = \operatorname{tr}C$；得分的均值为 0，方差为 $\lambda_j$ |
| **当心** | 忘了中心化；单位不一致；$n$ 还是 $n - 1$；方差大不等于有用 |

**自查**：不看上文，你能不能

- 对三个点做完全部六步，并用两种办法验算？
- 把 $\sum_i z_i^\top z_i$ 化成迹，并说出这样做的好处？
- 解释为什么 $\Theta$ 不一定是对角阵，却可以取成对角阵？
- 说出 PCA 的直线与回归直线有什么不同？

## 小测验
"""

# %%
quiz("02")

# %%
progress()
