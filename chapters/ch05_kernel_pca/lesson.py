# %% [markdown] tags=["en"]
r"""
# 5 · Kernel PCA: curved axes from inner products

A sensor records where the tip of a spinning shaft is. A healthy shaft wobbles round a small circle, and a worn one round a large circle. The simulated readings below are easy to tell apart by eye, yet no straight line parts them. PCA cannot help, as it only turns the picture and drops axes. **Can we find new coordinates, without using the labels, in which a straight line is enough?**

We can, by running PCA in a much larger space. **Kernel PCA** does that without ever working out a point of that space.

**After this chapter you can**

- explain the kernel trick, and derive kernel PCA from PCA;
- centre a kernel matrix, normalise the axes and place a new sample, on paper and in numpy;
- use it to find anomalies in curved data;
- say when it fails, and what it costs.

**Time:** about 65 minutes for the text and demos, and 40 for the exercises; a good place to pause is after section 5. **You need:** [chapter 2](02_pca_by_hand.ipynb), sections 1, 2 and 4 of [chapter 4](04_mds.ipynb), and for our sections 8 and 9, the pipelines and alarms of [chapter 3](03_pca_in_practice.ipynb). **Book:** section 10.4.
"""

# %% [markdown] tags=["zh"]
r"""
# 5 · 核 PCA：用内积找出弯曲的轴

传感器记录着一根转轴末端的位置。完好的转轴绕着小圆晃动，磨损的转轴则绕着大圆。下面是模拟的读数：两类一眼就能分清，却没有哪条直线能把它们分开。PCA 也帮不上忙，它只会把图转一转，再丢掉几条轴。**不用标签，能不能找到一组新坐标，使一条直线就够用**？

能，办法是到一个维数高得多的空间里去做 PCA。**核主成分分析**（kernel PCA，核 PCA）的巧妙之处在于，完全不必算出那个空间里的任何一个点。

**学完本章，你将能够**

- 讲清核技巧，并从 PCA 推出核 PCA；
- 在纸上、在 numpy 里完成核矩阵的中心化、轴的归一化和新样本的变换；
- 用它在弯曲的数据中发现异常；
- 说出它何时失效、代价多大。

**用时**：正文和演示约 65 分钟，练习约 40 分钟；可以在第 5 节之后休息一下。**预备知识**：[第 2 章](02_pca_by_hand.ipynb)，[第 4 章](04_mds.ipynb)的第 1、2、4 节；本章第 8、9 节还会用到[第 3 章](03_pca_in_practice.ipynb)的流水线和异常检测。**西瓜书**：10.4 节。
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist
from sklearn import decomposition
from sklearn.datasets import load_wine, make_circles
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_lib import PCA, ClassicalMDS, KernelPCA, datasets, metrics, plots
from course_lib import check, demos, progress, quiz, setup
from course_lib.language import tr

setup(tr("en", "zh"))

X, y = make_circles(300, noise=0.05, factor=0.3, random_state=0)
rings = tr(["outer ring (worn)", "inner ring (healthy)"], ["外环（磨损）", "内环（完好）"])

fig, ax = plt.subplots(figsize=(6.4, 3))
plots.class_scatter(ax, X, y, rings)
ax.set(xlabel="$x_1$", ylabel="$x_2$")
ax.legend()

linear = make_pipeline(StandardScaler(), LogisticRegression(max_iter=500))
accuracy = metrics.downstream_score(PCA(2), X, y, model=linear).mean()
print(tr("PCA, then a straight line:", "先做 PCA，再用直线分类："), f"{accuracy:.2f}")

# %% tags=["claim"]
assert abs(accuracy - 0.48) < 0.015

# %% [markdown] tags=["en"]
r"""
**Logistic regression** is a classifier that draws one straight line. We score it by five-fold cross-validation, as in [chapter 1](01_curse.ipynb): fit everything on four fifths of the samples, test on the fifth that was held out, and average the five accuracies. After PCA it gets 0.48, no better than a coin.

## 1. Add a coordinate

The rings differ in their distance from the centre. So give each point a third coordinate, a height that grows with that distance:

$$\phi(x) = \big(x_1,\ x_2,\ c\,(x_1^2 + x_2^2)\big).$$

**Predict.** How large must the lift $c$ be before a flat plane can part the rings? The right panel reduces the lifted points to two dimensions again, by PCA. Will the rings come apart there at the same $c$? Drag the left picture to turn it.
"""

# %% [markdown] tags=["zh"]
r"""
**逻辑回归**（logistic regression，西瓜书称对数几率回归）是一种只画一条直线的分类器。我们沿用[第 1 章](01_curse.ipynb)的五折交叉验证给它打分：在五分之四的样本上拟合全部步骤，在留出的五分之一上测试，再把五次的准确率平均。做过 PCA 之后，它只有 0.48，和抛硬币差不多。

## 1. 添一个坐标

两个环的区别在于离中心的远近。那就给每个点添上第三个坐标，离中心越远，抬得越高：

$$\phi(x) = \big(x_1,\ x_2,\ c\,(x_1^2 + x_2^2)\big).$$

**猜一猜**：抬升系数 $c$ 要多大，才能用一个平面把两个环分开？右图用 PCA 把抬升后的点再降回二维，那里的两个环会在同一个 $c$ 处分开吗？拖动左图可以转动视角。
"""

# %%
demos.lifting_circles()

# %% tags=["claim"]
demo = demos.lifting_circles()
for lift in np.arange(21) / 10:
    demo.set({"lift": lift})
    assert (">yes<" in demo.readout.value) == (lift > 0)
    height = lift * (X**2).sum(axis=1)
    z = PCA(1).fit_transform(np.column_stack([X, height]))[:, 0]
    assert (abs(np.corrcoef(z, y)[0, 1]) > 0.9) == (height.var() > X.var(axis=0).max()) == (lift >= 1.2)

# %% [markdown] tags=["en"]
r"""
The lifted points lie on a bowl, and any lift above 0 lets a plane part them. Press **From above**. The plane cuts the bowl in the green circle: **what is straight in the new space is curved in the old one.**

PCA needs a larger lift. It ranks directions by variance, and drops the height as long as that varies least. From $c = 1.2$ the height varies most, and the first axis parts the rings.

So we have a recipe: send each sample through a nonlinear **feature map** $\phi$, and run ordinary PCA on the new points $\phi(x_i)$, called the samples' **images** (as in "the image of $x$ under a map"). The space in which they lie is the **feature space**; in this chapter that never means the original space.

But we chose this $\phi$ by looking at the picture. When a sample has 784 features, such as the pixels of a small photograph, we cannot look, so we might try all products of features. There are about 300,000 products of two pixels, and 80 million of three. We need a way to use such a $\phi$ without writing it out.

## 2. The kernel trick

Chapter 4 found the PCA scores from the inner products of the samples alone. So perhaps we need only the numbers $\phi(a)^\top\phi(b)$, and those can be cheap. For a sample with two features, take all their products, with a $\sqrt2$ that will complete a square:

$$\phi(x) = (x_1^2,\ \sqrt2\,x_1x_2,\ x_2^2).$$

For two samples $a$ and $b$,

$$\phi(a)^\top\phi(b) = a_1^2b_1^2 + 2a_1a_2b_1b_2 + a_2^2b_2^2 = (a_1b_1 + a_2b_2)^2 = (a^\top b)^2.$$

The right side never mentions $\phi$. With 784 pixels it takes 784 multiplications and one squaring, in place of 300,000. A function that gives the inner product of two images is a **kernel** (book, eq. 10.23):

$$\boxed{\ \kappa(a, b) = \phi(a)^\top\phi(b)\ }$$

The **kernel trick** is to write a method with inner products only, and then to put $\kappa$ in their place. All that the method sees of the data is the $n \times n$ **kernel matrix** $K$, with $K_{ij} = \kappa(x_i, x_j)$.

| Kernel | $\kappa(a, b)$ | Coordinates of $\phi$ |
|---|---|---|
| linear | $a^\top b$ | the original features |
| polynomial, of degree $p$ | $(1 + a^\top b)^p$ | all products of up to $p$ features, each times a constant |
| **RBF** (radial basis function), or Gaussian | $\exp(-\gamma\lVert a - b\rVert^2)$, with $\gamma > 0$ | infinitely many |

The RBF kernel is the usual choice. Read it as a likeness: 1 for equal samples, $1/e \approx 0.37$ at distance $1/\sqrt\gamma$, and nearly 0 far beyond. Many books write $1/(2\sigma^2)$ for $\gamma$.

<details>
<summary><b>Why infinitely many? And is every function a kernel?</b></summary>

For numbers $a$ and $b$, multiply out the square and use the series of the exponential:

$$e^{-\gamma(a - b)^2} = e^{-\gamma a^2}e^{-\gamma b^2}e^{2\gamma ab} = e^{-\gamma a^2}e^{-\gamma b^2}\sum_{j=0}^\infty\frac{(2\gamma)^j}{j!}\,a^jb^j.$$

This is $\sum_j\phi_j(a)\,\phi_j(b)$ with $\phi_j(x) = e^{-\gamma x^2}\sqrt{(2\gamma)^j/j!}\;x^j$: one coordinate for every power of $x$.

Not every function is a kernel. A table of inner products is symmetric and has no negative eigenvalue (chapter 4, section 2). So a kernel must give such a $K$ for every set of samples, and that is also enough for a $\phi$ to exist. The distance $\lVert a - b\rVert$ fails: two points 1 apart give a table with eigenvalues $1$ and $-1$.

</details>

### {exercise kernel_values}

Let $a = (1, 2)$ and $b = (3, 2)$. Find the `quadratic` kernel $(a^\top b)^2$, and the `rbf` kernel with $\gamma = 0.2$. Then find the `squared_distance` $\lVert\phi(a) - \phi(b)\rVert^2$ in that RBF kernel's feature space, although it has infinitely many dimensions. Give three significant figures, or use `np.exp`.
"""

# %% [markdown] tags=["zh"]
r"""
抬升后的点落在一个碗形曲面上，只要 $c$ 大于 0，就能用平面把它们分开。点击**从正上方看**，平面与这只“碗”的交线就是那个绿色的圆：**新空间里平直的东西，回到原空间就是弯曲的**。

PCA 则需要抬得更高。它按方差给方向排序，只要高度的方差在三者中最小，高度就会被丢掉。从 $c = 1.2$ 起，高度的方差最大，第一轴才把两个环分开。

于是我们有了一个办法：先用非线性的**特征映射**（feature map）$\phi$ 变换每个样本，再对得到的**像**（image）$\phi(x_i)$ 做普通的 PCA。这些像所在的空间叫作**特征空间**（feature space）；在本章里，这个词不指样本原来所在的空间。

不过，这个 $\phi$ 是看着图挑出来的。如果样本有 784 个特征（比如一张小照片的像素），就没有这样的散点图可看了，只好把特征的各种乘积都用上。可是两个像素的乘积约有 30 万种，三个像素的约有 8000 万种。我们需要一种办法，既能用上这样的 $\phi$，又不必把它写出来。

## 2. 核技巧

第 4 章只凭样本之间的内积就求出了 PCA 的得分。这样看来，也许只要知道 $\phi(a)^\top\phi(b)$ 就够了，而它可能很好算。以只有两个特征的样本为例，取全部二次项（乘上 $\sqrt2$ 是为了凑出完全平方）：

$$\phi(x) = (x_1^2,\ \sqrt2\,x_1x_2,\ x_2^2).$$

对两个样本 $a$ 和 $b$，

$$\phi(a)^\top\phi(b) = a_1^2b_1^2 + 2a_1a_2b_1b_2 + a_2^2b_2^2 = (a_1b_1 + a_2b_2)^2 = (a^\top b)^2.$$

最右边根本没有出现 $\phi$。对 784 个像素，只需做 784 次乘法再平方，而不是 30 万次。能直接给出两个像的内积的函数，叫作**核函数**（kernel，西瓜书式 10.23）：

$$\boxed{\ \kappa(a, b) = \phi(a)^\top\phi(b)\ }$$

所谓**核技巧**（kernel trick），就是先把一个方法写成只含内积的形式，再把内积换成 $\kappa$。这样，方法能看到的就只有 $n \times n$ 的**核矩阵**（kernel matrix）$K$，其中 $K_{ij} = \kappa(x_i, x_j)$。

| 核函数 | $\kappa(a, b)$ | $\phi$ 的各个坐标 |
|---|---|---|
| 线性核 | $a^\top b$ | 原来的特征 |
| $p$ 次多项式核 | $(1 + a^\top b)^p$ | 所有不超过 $p$ 次的单项式（带系数） |
| **RBF 核**（radial basis function，也叫高斯核） | $\exp(-\gamma\lVert a - b\rVert^2)$，$\gamma > 0$ | 无穷多个 |

最常用的是 RBF 核。可以把它理解成相似度：两个样本相同时为 1，相距 $1/\sqrt\gamma$ 时为 $1/e \approx 0.37$，远得多时就几乎是 0。很多书把 $\gamma$ 写成 $1/(2\sigma^2)$。

<details>
<summary><b>为什么是无穷多个？任何函数都能当核函数吗？</b></summary>

设 $a$、$b$ 是两个数。把平方展开，再用指数函数的幂级数：

$$e^{-\gamma(a - b)^2} = e^{-\gamma a^2}e^{-\gamma b^2}e^{2\gamma ab} = e^{-\gamma a^2}e^{-\gamma b^2}\sum_{j=0}^\infty\frac{(2\gamma)^j}{j!}\,a^jb^j.$$

这正是 $\sum_j\phi_j(a)\,\phi_j(b)$，其中 $\phi_j(x) = e^{-\gamma x^2}\sqrt{(2\gamma)^j/j!}\;x^j$：$x$ 的每个幂次对应一个坐标。

并非任何函数都是核函数。内积矩阵是对称的，而且没有负特征值（第 4 章第 2 节），所以核函数对任何一组样本都必须给出这样的 $K$；反过来，满足这一条，相应的 $\phi$ 就一定存在。距离 $\lVert a - b\rVert$ 就不行：两个相距 1 的点给出的矩阵，特征值是 $1$ 和 $-1$。

</details>

### {exercise kernel_values}

设 $a = (1, 2)$，$b = (3, 2)$。求二次核 $(a^\top b)^2$ 的值 `quadratic`，以及 $\gamma = 0.2$ 时 RBF 核的值 `rbf`。这个 RBF 核的特征空间是无穷维的，请再求出其中的距离平方 $\lVert\phi(a) - \phi(b)\rVert^2$，记作 `squared_distance`。保留三位有效数字，或者直接用 `np.exp`。
"""

# %%
### BEGIN SOLUTION
quadratic = 49
rbf = np.exp(-0.8)
squared_distance = 2 - 2 * np.exp(-0.8)
### END SOLUTION

answers = {"quadratic": quadratic, "rbf": rbf, "squared_distance": squared_distance}
check("05.kernel_values", answers)

# %% [markdown] tags=["en", "solution"]
r"""
$a^\top b = 7$ and $\lVert a - b\rVert^2 = 4$, so the kernels are 49 and $e^{-0.8} \approx 0.449$. Multiply out the distance as in chapter 4: $\kappa(a, a) + \kappa(b, b) - 2\kappa(a, b) = 2 - 2e^{-0.8} \approx 1.10$. Every RBF image has length 1, and no two are more than $\sqrt2$ apart.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
$a^\top b = 7$，$\lVert a - b\rVert^2 = 4$，所以两个核函数的值是 49 和 $e^{-0.8} \approx 0.449$。像第 4 章那样把距离展开：$\kappa(a, a) + \kappa(b, b) - 2\kappa(a, b) = 2 - 2e^{-0.8} \approx 1.10$。可见 RBF 核的每个像长度都是 1，任何两个像的距离都不超过 $\sqrt2$。
"""

# %% tags=["claim"]
from math import comb

assert round(comb(785, 2), -5) == 300_000 and round(comb(786, 3), -7) == 80_000_000

# %% [markdown] tags=["en"]
r"""
## 3. PCA with inner products only

PCA works on centred samples. Each of its quantities has a twin in the feature space:

| | PCA | Kernel PCA |
|---|---|---|
| mean | $\mu$ | $\bar\phi = \frac1n\sum_i\phi(x_i)$ |
| centred sample | $x_i - \mu$ | $\phi_c(x_i) = \phi(x_i) - \bar\phi$ |
| these as $n$ rows | $X_c$ | $\Phi_c$ |
| their $n \times n$ inner products | $B = X_cX_c^\top$ | $K_c = \Phi_c\Phi_c^\top$ |

Of the twins only the last, the **centred kernel matrix** $K_c$, is small enough to compute; section 4 shows how. Our aim is to write PCA with $K_c$ alone.

**Step 1. State PCA.** An axis $w$ is a unit eigenvector of the **scatter matrix** $S = \Phi_c^\top\Phi_c$, which is $n$ times the covariance (eq. 10.21):

$$\Phi_c^\top\Phi_c\,w = \lambda w.$$

The variance along $w$ is $\lambda/n$. We want only axes with some variance, so $\lambda > 0$.

**Step 2. The axis is a combination of the images.** Write $S = \sum_i\phi_c(x_i)\,\phi_c(x_i)^\top$, one term for each sample, and divide step 1 by $\lambda$. Each $\phi_c(x_i)^\top w$ is just a number (eq. 10.22):

$$w = \frac1\lambda\sum_i\phi_c(x_i)\,\big(\phi_c(x_i)^\top w\big) = \sum_i\alpha_i\,\phi_c(x_i) = \Phi_c^\top\alpha, \qquad \alpha_i = \frac{\phi_c(x_i)^\top w}{\lambda}.$$

This makes sense: any part of $w$ at right angles to all the centred images would use up length and catch no variance. We cannot compute $\alpha$ from this formula, since it contains $w$. But the unknown is now just $n$ **weights** $\alpha_i$, however large the feature space is.

**Step 3. Make inner products appear.** Put $w = \Phi_c^\top\alpha$ into step 1, and multiply both sides by $\Phi_c$ from the left:

$$(\Phi_c\Phi_c^\top)(\Phi_c\Phi_c^\top)\,\alpha = \lambda\,(\Phi_c\Phi_c^\top)\,\alpha, \qquad\text{that is,}\qquad K_c^2\alpha = \lambda K_c\alpha.$$

**Step 4. Cancel one $K_c$** (eq. 10.24):

$$\boxed{\ K_c\alpha = \lambda\alpha\ }$$

This needs a reason, because **$K_c$ never has an inverse**. The centred images add up to zero, $\Phi_c^\top\mathbf 1 = 0$, where $\mathbf 1$ is the vector of ones. So $K_c\mathbf 1 = 0$.

Cancelling does lose solutions: if $\alpha$ solves the box, then $\alpha + \mathbf 1$ solves step 3 but not the box. Yet it gives the same $w$, and we want only the axes. Two checks show that the box gives exactly those.

*No axis is lost.* Take any axis $w$. Its weights from step 2, in matrix form, are $\alpha = \Phi_cw/\lambda$, and they solve the box:

$$K_c\alpha = \Phi_c(\Phi_c^\top\alpha) = \Phi_cw = \lambda\alpha.$$

*No false axis is gained.* Take any $\alpha$ that solves the box, and put $w = \Phi_c^\top\alpha$. It solves step 1:

$$Sw = \Phi_c^\top(\Phi_c\Phi_c^\top)\,\alpha = \Phi_c^\top K_c\alpha = \lambda\Phi_c^\top\alpha = \lambda w.$$

**Step 5. Normalise.** It is $w$ that must have length 1, not $\alpha$:

$$1 = w^\top w = \alpha^\top\Phi_c\Phi_c^\top\alpha = \alpha^\top K_c\alpha = \lambda\,\alpha^\top\alpha.$$

So $\alpha$ has length $1/\sqrt\lambda$. Take a unit eigenvector $v$ of $K_c$, and set

$$\boxed{\ \alpha = v/\sqrt\lambda\ }$$

The same working gives $\tilde w^\top w = \lambda\,\tilde\alpha^\top\alpha = 0$ for another axis $\tilde w$, because the eigenvectors of $K_c$ are at right angles. So the axes are orthonormal.

**Step 6. Project.** The coordinates of the $n$ samples on this axis are

$$\Phi_cw = \Phi_c\Phi_c^\top\alpha = K_c\alpha = \lambda\alpha = \sqrt\lambda\,v.$$

PCA keeps the $k$ axes of most variance. With the $k$ largest eigenvalues on the diagonal of $\Lambda_k$, and their eigenvectors as the columns of $V_k$, that is $Z = V_k\Lambda_k^{1/2}$. **This is the formula of MDS, with $K_c$ in place of $B$.** As $K_c$ has the eigenvalue 0, there are at most $n - 1$ axes, which may be many more than the $d$ features.

<details>
<summary><b>Step 4 again: why does every lost solution only repeat an axis?</b></summary>

Take any solution $\alpha$ of step 3, and let $r = K_c\alpha - \lambda\alpha$ be the amount by which it misses step 4. Step 3 says that $K_cr = 0$. Then

$$\lVert\Phi_c^\top r\rVert^2 = r^\top K_cr = 0, \qquad\text{so}\qquad \Phi_c^\top r = 0.$$

So the weights $\alpha' = \alpha + r/\lambda$ give the same axis, $\Phi_c^\top\alpha' = \Phi_c^\top\alpha$. And they do solve step 4:

$$K_c\alpha' = K_c\alpha + K_cr/\lambda = K_c\alpha = \lambda\alpha + r = \lambda\alpha'.$$

</details>

### {exercise derivation}

Cover the text above.

`combination`: why is an axis with $\lambda > 0$ a combination of the centred images?

(A) The images span the whole feature space<br>(B) $\phi$ keeps sums and multiples<br>(C) $Sw$ is such a combination, for every $w$

`cancelling`: why may we solve $K_c\alpha = \lambda\alpha$ in place of $K_c^2\alpha = \lambda K_c\alpha$?

(A) We can multiply both sides by $K_c^{-1}$<br>(B) The solutions that we lose only repeat axes that we keep<br>(C) The two equations have the same solutions $\alpha$

For ten samples, $K_c$ has the eigenvalue 25 with the unit eigenvector $v$. By what positive `factor` must $v$ be multiplied to give $\alpha$? What is the `variance` along this axis (divide by $n$)?
"""

# %% [markdown] tags=["zh"]
r"""
## 3. 只用内积做 PCA

PCA 处理的是中心化后的样本。PCA 里的每个量，在特征空间里都有对应：

| | PCA | 核 PCA |
|---|---|---|
| 均值 | $\mu$ | $\bar\phi = \frac1n\sum_i\phi(x_i)$ |
| 中心化后的样本 | $x_i - \mu$ | $\phi_c(x_i) = \phi(x_i) - \bar\phi$ |
| 把它们排成 $n$ 行 | $X_c$ | $\Phi_c$ |
| $n \times n$ 的内积矩阵 | $B = X_cX_c^\top$ | $K_c = \Phi_c\Phi_c^\top$ |

右列中只有最后一个，即**中心化核矩阵**（centred kernel matrix）$K_c$，是实际算得出来的，算法见第 4 节。我们的目标，就是只用 $K_c$ 把 PCA 写出来。

**第 1 步，写出 PCA**。轴 $w$ 是**散度矩阵**（scatter matrix）$S = \Phi_c^\top\Phi_c$ 的单位特征向量，$S$ 就是协方差矩阵的 $n$ 倍（式 10.21）：

$$\Phi_c^\top\Phi_c\,w = \lambda w.$$

沿 $w$ 的方差是 $\lambda/n$。没有方差的轴用不着，所以设 $\lambda > 0$。

**第 2 步，轴是各个像的线性组合**。把 $S$ 写成对样本的求和 $S = \sum_i\phi_c(x_i)\,\phi_c(x_i)^\top$，代入第 1 步，两边再除以 $\lambda$。注意 $\phi_c(x_i)^\top w$ 只是一个数（式 10.22）：

$$w = \frac1\lambda\sum_i\phi_c(x_i)\,\big(\phi_c(x_i)^\top w\big) = \sum_i\alpha_i\,\phi_c(x_i) = \Phi_c^\top\alpha, \qquad \alpha_i = \frac{\phi_c(x_i)^\top w}{\lambda}.$$

这很合乎情理：$w$ 里若有一部分与所有中心化后的像都垂直，那它只会白占长度，带不来任何方差。这个式子里含有 $w$，还不能用来计算 $\alpha$；但不论特征空间有多大，未知数现在都只剩 $n$ 个**系数** $\alpha_i$ 了。

**第 3 步，凑出内积**。把 $w = \Phi_c^\top\alpha$ 代入第 1 步，两边再左乘 $\Phi_c$：

$$(\Phi_c\Phi_c^\top)(\Phi_c\Phi_c^\top)\,\alpha = \lambda\,(\Phi_c\Phi_c^\top)\,\alpha \quad\Longrightarrow\quad K_c^2\alpha = \lambda K_c\alpha.$$

**第 4 步，约去一个 $K_c$**（式 10.24）：

$$\boxed{\ K_c\alpha = \lambda\alpha\ }$$

这一步需要理由，因为 **$K_c$ 一定不可逆**：中心化后的像之和为零，即 $\Phi_c^\top\mathbf 1 = 0$（$\mathbf 1$ 是全 1 向量），所以 $K_c\mathbf 1 = 0$。

约去之后确实会丢解：若 $\alpha$ 满足框中的方程，则 $\alpha + \mathbf 1$ 满足第 3 步，却不满足框中的方程。不过它给出的是同一个 $w$，而我们要的只是轴。下面从两个方向验证，框中的方程给出的轴不多也不少。

**不会漏掉轴**。任取一条轴 $w$。第 2 步的系数写成矩阵形式是 $\alpha = \Phi_cw/\lambda$，它满足框中的方程：

$$K_c\alpha = \Phi_c(\Phi_c^\top\alpha) = \Phi_cw = \lambda\alpha.$$

**不会多出假的轴**。任取框中方程的一个解 $\alpha$，令 $w = \Phi_c^\top\alpha$，它满足第 1 步：

$$Sw = \Phi_c^\top(\Phi_c\Phi_c^\top)\,\alpha = \Phi_c^\top K_c\alpha = \lambda\Phi_c^\top\alpha = \lambda w.$$

**第 5 步，归一化**。长度应为 1 的是 $w$，不是 $\alpha$：

$$1 = w^\top w = \alpha^\top\Phi_c\Phi_c^\top\alpha = \alpha^\top K_c\alpha = \lambda\,\alpha^\top\alpha.$$

所以 $\alpha$ 的长度是 $1/\sqrt\lambda$。取 $K_c$ 的单位特征向量 $v$，令

$$\boxed{\ \alpha = v/\sqrt\lambda\ }$$

对另一条轴 $\tilde w$，同样可得 $\tilde w^\top w = \lambda\,\tilde\alpha^\top\alpha = 0$，因为 $K_c$ 的特征向量互相垂直。所以各条轴是标准正交的。

**第 6 步，投影**。$n$ 个样本在这条轴上的坐标是

$$\Phi_cw = \Phi_c\Phi_c^\top\alpha = K_c\alpha = \lambda\alpha = \sqrt\lambda\,v.$$

PCA 保留方差最大的 $k$ 条轴。把最大的 $k$ 个特征值排成对角矩阵 $\Lambda_k$，对应的特征向量按列排成 $V_k$，就是 $Z = V_k\Lambda_k^{1/2}$。**这正是 MDS 的公式，只是把 $B$ 换成了 $K_c$**。$K_c$ 有零特征值，所以轴最多有 $n - 1$ 条，这可能比特征数 $d$ 多得多。

<details>
<summary><b>再看第 4 步：为什么丢掉的解都只是重复已有的轴？</b></summary>

任取第 3 步的一个解 $\alpha$，把第 4 步两边之差记作 $r = K_c\alpha - \lambda\alpha$。第 3 步说的正是 $K_cr = 0$，于是

$$\lVert\Phi_c^\top r\rVert^2 = r^\top K_cr = 0 \quad\Longrightarrow\quad \Phi_c^\top r = 0.$$

因此，换用系数 $\alpha' = \alpha + r/\lambda$，得到的是同一条轴：$\Phi_c^\top\alpha' = \Phi_c^\top\alpha$。而 $\alpha'$ 满足第 4 步：

$$K_c\alpha' = K_c\alpha + K_cr/\lambda = K_c\alpha = \lambda\alpha + r = \lambda\alpha'.$$

</details>

### {exercise derivation}

请遮住上文。

`combination`：$\lambda > 0$ 的轴，为什么一定是中心化后各个像的线性组合？

(A) 这些像张成了整个特征空间<br>(B) $\phi$ 保持加法和数乘<br>(C) 对任何 $w$，$Sw$ 都是这样的组合

`cancelling`：为什么可以用 $K_c\alpha = \lambda\alpha$ 代替 $K_c^2\alpha = \lambda K_c\alpha$？

(A) 两边可以同乘 $K_c^{-1}$<br>(B) 丢掉的解只是重复了留下的那些轴<br>(C) 两个方程的解 $\alpha$ 完全相同

设有 10 个样本，$K_c$ 的一个特征值是 25，对应的单位特征向量是 $v$。$v$ 要乘以哪个正数 `factor` 才是 $\alpha$？沿这条轴的方差 `variance` 是多少（除以 $n$）？
"""

# %%
### BEGIN SOLUTION
combination = "C"
cancelling = "B"
factor = 1 / 5
variance = 2.5
### END SOLUTION

reasons = {"combination": combination, "cancelling": cancelling}
check("05.derivation", reasons | {"factor": factor, "variance": variance})

# %% [markdown] tags=["en", "solution"]
r"""
$Sw = \sum_i\phi_c(x_i)\,(\phi_c(x_i)^\top w)$ is a combination of the images, and an axis is $Sw/\lambda$. A lost solution differs from a kept one by a vector that $\Phi_c^\top$ sends to zero, so the axis is the same. With $\alpha = v$ the axis would have length $\sqrt{25} = 5$, so divide by 5. The coordinates are $5v$; their squares add up to 25, and $25/10 = 2.5$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
$Sw = \sum_i\phi_c(x_i)\,(\phi_c(x_i)^\top w)$ 是各个像的线性组合，而轴就是 $Sw/\lambda$。丢掉的解与某个留下的解只差一个被 $\Phi_c^\top$ 变成零的向量，所以对应同一条轴。若取 $\alpha = v$，轴的长度是 $\sqrt{25} = 5$，因此要除以 5。坐标是 $5v$，平方和为 25，方差为 $25/10 = 2.5$。
"""

# %% [markdown] tags=["en"]
r"""
## 4. Centring, and new samples

We still need $K_c$. Centring $X$ does not centre the images: $-1$ and $1$ have mean 0, but their squares do not. And we cannot subtract $\bar\phi$, which we never compute. So multiply out the brackets, for any sample $x$ and a training sample $x_j$:

$$\big(\phi(x) - \bar\phi\big)^\top\big(\phi(x_j) - \bar\phi\big) = \phi(x)^\top\phi(x_j) - \phi(x)^\top\bar\phi - \bar\phi^\top\phi(x_j) + \bar\phi^\top\bar\phi.$$

Put in $\bar\phi = \frac1n\sum_i\phi(x_i)$. The second term becomes a mean of kernel values:

$$\phi(x)^\top\bar\phi = \frac1n\sum_i\phi(x)^\top\phi(x_i) = \frac1n\sum_i\kappa(x, x_i).$$

The third is the same with $x_j$ for $x$. The fourth has two sums, one from each $\bar\phi$. We call the result $\kappa_c(x, x_j) = \phi_c(x)^\top\phi_c(x_j)$:

$$\boxed{\ \kappa_c(x, x_j) = \kappa(x, x_j) - \frac1n\sum_i\kappa(x, x_i) - \frac1n\sum_iK_{ij} + \frac1{n^2}\sum_i\sum_lK_{il}\ }$$

In words: list the kernel values of $x$ with the $n$ training samples as a row. Take off that row's own mean, take off the column means of $K$, and add the grand mean of $K$, the mean of all its entries.

**For the training samples**, the rows are those of $K$ itself, and this is the double centring of chapter 4. With the uncentred images as the rows of $\Phi$, and the centring matrix $H = I - \frac1n\mathbf 1\mathbf 1^\top$, we have $\Phi_c = H\Phi$ and $K = \Phi\Phi^\top$, so

$$K_c = H\Phi\Phi^\top H = HKH.$$

There is no squaring and no $-\frac12$, because $K$ holds inner products already.

**A new sample** is projected on the same axis, from the same origin. Put in $w$ from step 2 (eq. 10.25):

$$\boxed{\ z = \phi_c(x)^\top w = \sum_j\alpha_j\,\phi_c(x)^\top\phi_c(x_j) = \sum_j\alpha_j\,\kappa_c(x, x_j)\ }$$

As in PCA, the origin is the mean of the *training* samples, so the column means and the grand mean always come from $K$. The sum runs over all the training samples, so we must keep them.

> **The whole method.** Fill in $K$, and centre it. Take the top $k$ eigenpairs $(\lambda, v)$ of $K_c$. On each axis, the training samples lie at $\sqrt\lambda\,v$. For a new sample, centre its row of kernel values, and take the inner product with $\alpha = v/\sqrt\lambda$.

The book's eq. 10.24 and 10.25 have $K$ and $\kappa$, with no centring. They hold if the images have mean 0 and $\alpha$ is normalised; in a calculation you must see to both.

### {exercise center_new}

`K` is the uncentred $n \times n$ kernel matrix of the training samples. `K_new` has one row for each new sample, holding its $n$ kernel values. Return the centred values $\kappa_c$, in the shape of `K_new`. `A.mean(axis=1, keepdims=True)` gives the row means of `A` as a column.
"""

# %% [markdown] tags=["zh"]
r"""
## 4. 中心化与新样本

$K_c$ 还没有求。对 $X$ 做中心化是不够的：$-1$ 和 $1$ 的均值是 0，它们平方的均值却不是。$\bar\phi$ 又算不出来，没法直接减。那就把括号展开。对任意样本 $x$ 和训练样本 $x_j$，

$$\big(\phi(x) - \bar\phi\big)^\top\big(\phi(x_j) - \bar\phi\big) = \phi(x)^\top\phi(x_j) - \phi(x)^\top\bar\phi - \bar\phi^\top\phi(x_j) + \bar\phi^\top\bar\phi.$$

代入 $\bar\phi = \frac1n\sum_i\phi(x_i)$，第二项就成了核函数值的均值：

$$\phi(x)^\top\bar\phi = \frac1n\sum_i\phi(x)^\top\phi(x_i) = \frac1n\sum_i\kappa(x, x_i).$$

第三项同理，只是把 $x$ 换成 $x_j$；第四项的两个 $\bar\phi$ 各带来一重求和。把结果记作 $\kappa_c(x, x_j) = \phi_c(x)^\top\phi_c(x_j)$：

$$\boxed{\ \kappa_c(x, x_j) = \kappa(x, x_j) - \frac1n\sum_i\kappa(x, x_i) - \frac1n\sum_iK_{ij} + \frac1{n^2}\sum_i\sum_lK_{il}\ }$$

换成文字就是：把 $x$ 与 $n$ 个训练样本的核函数值排成一行，减去这一行自己的均值，减去 $K$ 的各列均值，再加上 $K$ 的总均值（全部元素的平均）。

**对训练样本**，这些行就是 $K$ 的各行，上式正是第 4 章的双中心化。把未中心化的像按行排成 $\Phi$，用中心化矩阵 $H = I - \frac1n\mathbf 1\mathbf 1^\top$，则有 $\Phi_c = H\Phi$，$K = \Phi\Phi^\top$，所以

$$K_c = H\Phi\Phi^\top H = HKH.$$

这里不用平方，也不用乘 $-\frac12$，因为 $K$ 里已经是内积了。

**对新样本**，要从同一个原点出发，投影到同一条轴上。代入第 2 步的 $w$（式 10.25）：

$$\boxed{\ z = \phi_c(x)^\top w = \sum_j\alpha_j\,\phi_c(x)^\top\phi_c(x_j) = \sum_j\alpha_j\,\kappa_c(x, x_j)\ }$$

和 PCA 一样，原点是**训练**样本的均值，所以列均值和总均值永远取自 $K$。求和遍及全部训练样本，因此它们都得保存下来。

> **完整步骤**：写出 $K$ 并中心化；取 $K_c$ 最大的 $k$ 个特征值 $\lambda$ 及其单位特征向量 $v$。在每条轴上，训练样本的坐标是 $\sqrt\lambda\,v$；对新样本，先把它那一行核函数值中心化，再与 $\alpha = v/\sqrt\lambda$ 作内积。

西瓜书的式 10.24 和 10.25 写的是 $K$ 和 $\kappa$，成立的前提是像已经中心化、$\alpha$ 已经归一化。实际计算时，这两件事都得自己做。

### {exercise center_new}

`K` 是训练样本的 $n \times n$ 核矩阵，未经中心化。`K_new` 的每一行对应一个新样本，存放它的 $n$ 个核函数值。请返回中心化后的值 $\kappa_c$，形状与 `K_new` 相同。`A.mean(axis=1, keepdims=True)` 会把 `A` 的各行均值排成一列。
"""

# %%
def center_new(K, K_new):
    ### BEGIN SOLUTION
    own_means = K_new.mean(axis=1, keepdims=True)
    return K_new - own_means - K.mean(axis=0) + K.mean()
    ### END SOLUTION


check("05.center_new", center_new)

# %% [markdown] tags=["en", "solution"]
r"""
Only the row mean comes from `K_new`, so one new sample never affects another. Two checks: each row of the result adds up to 0, and `center_new(K, K)` is $HKH$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
只有行均值取自 `K_new`，所以新样本之间互不影响。有两种验算办法：结果的每一行之和应为 0；`center_new(K, K)` 应等于 $HKH$。
"""

# %% [markdown] tags=["en"]
r"""
## 5. By hand: three points on a line

Take the samples $-1$, $0$ and $1$, and the kernel $\kappa(a, b) = (1 + ab)^2$.

**1. Fill in $K$, and centre it.** For example, $K_{11} = (1 + 1)^2 = 4$ and $K_{13} = (1 - 1)^2 = 0$. The row and column means are $\frac53$, $1$ and $\frac53$, and the grand mean is $\frac{13}9$. So the first entry becomes $4 - \frac53 - \frac53 + \frac{13}9 = \frac{19}9$, and

$$K = \begin{pmatrix} 4&1&0 \\ 1&1&1 \\ 0&1&4 \end{pmatrix}, \qquad K_c = \frac19\begin{pmatrix} 19&-2&-17 \\ -2&4&-2 \\ -17&-2&19 \end{pmatrix}.$$

**2. Find the eigenpairs.** One eigenvector is $(1, 1, 1)$, with $\lambda = 0$. Swapping the two end samples leaves $K_c$ as it is, which suggests trying $(-1, 0, 1)$. It works, with $\lambda = 4$. The third must be at right angles to both, so it is $(1, -2, 1)$, with $\lambda = \frac23$. As a check, $4 + \frac23 = \frac{42}9 = \operatorname{tr}K_c$.

**3. Scale.** Each positive eigenvalue gives an axis, so one feature has given two.

| Axis | $\lambda$ | $v$ | Weights $v/\sqrt\lambda$ | Coordinates $\sqrt\lambda\,v$ |
|---|---|---|---|---|
| 1 | $4$ | $(-1, 0, 1)/\sqrt2$ | $(-1, 0, 1)/(2\sqrt2)$ | $(-\sqrt2,\ 0,\ \sqrt2)$ |
| 2 | $2/3$ | $(1, -2, 1)/\sqrt6$ | $(1, -2, 1)/2$ | $(1, -2, 1)/3$ |

**4. Place the new sample $x = 2$.** Its kernel values are $(1, 1, 9)$, with mean $\frac{11}3$. Centred, they are

$$(1, 1, 9) - \tfrac{11}3 - \big(\tfrac53, 1, \tfrac53\big) + \tfrac{13}9 = \tfrac19(-26, -20, 46).$$

The inner products of this row with the weights are $\frac{26 + 46}{9 \cdot 2\sqrt2} = 2\sqrt2$ and $\frac{-26 + 40 + 46}{9 \cdot 2} = \frac{10}3$.

**5. Check.** This kernel is small enough to open up: $(1 + ab)^2 = 1 + 2ab + a^2b^2$, so $\phi(x) = (1,\ \sqrt2\,x,\ x^2)$. The mean image is $(1, 0, \frac23)$, which leaves the centred coordinates $\sqrt2\,x$ and $x^2 - \frac23$. At $-1$, $0$ and $1$ they give the table's last column, and at $x = 2$ they give $2\sqrt2$ and $\frac{10}3$. Without centring the new row we would have got 4 for the second, too large by $\frac23$.

### {exercise three_points}

The samples are $1$, $2$ and $-2$, in that order, and the kernel is $\kappa(a, b) = (ab)^2$. Find `K_c`. It has one non-zero eigenvalue, which is therefore its trace, and each column is a multiple of its eigenvector. Find the normalised weights `alpha`, with the first entry negative. Then find the coordinate `z_new` of the new sample $x = 4$.
"""

# %% [markdown] tags=["zh"]
r"""
## 5. 手算：直线上的三个点

取样本 $-1$、$0$、$1$，核函数为 $\kappa(a, b) = (1 + ab)^2$。

**1. 写出 $K$ 并中心化**。例如 $K_{11} = (1 + 1)^2 = 4$，$K_{13} = (1 - 1)^2 = 0$。$K$ 的行均值和列均值都是 $\frac53$、$1$、$\frac53$，总均值是 $\frac{13}9$。于是第一个元素变成 $4 - \frac53 - \frac53 + \frac{13}9 = \frac{19}9$，其余类推：

$$K = \begin{pmatrix} 4&1&0 \\ 1&1&1 \\ 0&1&4 \end{pmatrix}, \qquad K_c = \frac19\begin{pmatrix} 19&-2&-17 \\ -2&4&-2 \\ -17&-2&19 \end{pmatrix}.$$

**2. 求特征值和特征向量**。$(1, 1, 1)$ 是特征向量，$\lambda = 0$。交换两端的样本，$K_c$ 不变，这提示我们试试 $(-1, 0, 1)$；果然可以，$\lambda = 4$。第三个必须与前两个都垂直，只能是 $(1, -2, 1)$，$\lambda = \frac23$。验算：$4 + \frac23 = \frac{42}9 = \operatorname{tr}K_c$。

**3. 缩放**。每个正特征值对应一条轴，所以样本虽然只有一维，却得到了两条轴。

| 轴 | $\lambda$ | $v$ | 系数 $v/\sqrt\lambda$ | 坐标 $\sqrt\lambda\,v$ |
|---|---|---|---|---|
| 1 | $4$ | $(-1, 0, 1)/\sqrt2$ | $(-1, 0, 1)/(2\sqrt2)$ | $(-\sqrt2,\ 0,\ \sqrt2)$ |
| 2 | $2/3$ | $(1, -2, 1)/\sqrt6$ | $(1, -2, 1)/2$ | $(1, -2, 1)/3$ |

**4. 变换新样本 $x = 2$**。它的核函数值是 $(1, 1, 9)$，均值为 $\frac{11}3$。中心化后得到

$$(1, 1, 9) - \tfrac{11}3 - \big(\tfrac53, 1, \tfrac53\big) + \tfrac{13}9 = \tfrac19(-26, -20, 46).$$

这一行与两组系数的内积分别是 $\frac{26 + 46}{9 \cdot 2\sqrt2} = 2\sqrt2$ 和 $\frac{-26 + 40 + 46}{9 \cdot 2} = \frac{10}3$。

**5. 验算**。这个核函数很简单，可以直接拆开：$(1 + ab)^2 = 1 + 2ab + a^2b^2$，所以 $\phi(x) = (1,\ \sqrt2\,x,\ x^2)$。像的均值是 $(1, 0, \frac23)$，中心化后剩下 $\sqrt2\,x$ 和 $x^2 - \frac23$ 两个坐标。代入 $-1$、$0$、$1$，正是表中的最后一列；代入 $x = 2$，得 $2\sqrt2$ 和 $\frac{10}3$。假如忘了对新样本那一行做中心化，第二个坐标会算成 4，多出 $\frac23$。

### {exercise three_points}

样本依次为 $1$、$2$、$-2$，核函数为 $\kappa(a, b) = (ab)^2$。求 `K_c`。它只有一个非零特征值，所以这个特征值就等于迹，而且 $K_c$ 的每一列都是对应特征向量的倍数。求归一化后的系数 `alpha`（第一个分量取负），再求新样本 $x = 4$ 的坐标 `z_new`。
"""

# %% tags=["claim"]
line = np.array([[-1.0], [0], [1]])
H, K = np.eye(3) - 1 / 3, (1 + line @ line.T) ** 2
assert np.allclose(9 * H @ K @ H, [[19, -2, -17], [-2, 4, -2], [-17, -2, 19]])
assert np.allclose(9 * center_new(K, np.array([[1, 1, 9]])), [-26, -20, 46])
by_hand = KernelPCA(2, kernel="poly", gamma=1, degree=2).fit(line)
assert np.allclose(by_hand.eigenvalues_, [4, 2 / 3])
assert np.allclose(np.abs(by_hand.embedding_.T), [[2**0.5, 0, 2**0.5], [1 / 3, 2 / 3, 1 / 3]])
assert np.allclose(np.abs(by_hand.transform([[2]])), [8**0.5, 10 / 3])
squares = KernelPCA(1, kernel="poly", gamma=1, degree=2, coef0=0).fit([[1], [2], [-2]])
assert np.allclose(-squares.transform([[1], [2], [4]]).T, [-2, 1, 13])

# %%
### BEGIN SOLUTION
K_c = [[4, -2, -2], [-2, 1, 1], [-2, 1, 1]]
alpha = [-1 / 3, 1 / 6, 1 / 6]
z_new = 13
### END SOLUTION

check("05.three_points", {"K_c": K_c, "alpha": alpha, "z_new": z_new})

# %% [markdown] tags=["en", "solution"]
r"""
$K$ has the rows $(1, 4, 4)$, $(4, 16, 16)$ and $(4, 16, 16)$, with means 3, 12 and 12, and grand mean 9. The trace of $K_c$ is $\lambda = 6$, and $v = (-2, 1, 1)/\sqrt6$, so $\alpha = (-2, 1, 1)/6$.

The new row is $(16, 64, 64)$, with mean 48. Centred, it is $(16, 64, 64) - 48 - (3, 12, 12) + 9 = (-26, 13, 13)$, so $z = (52 + 13 + 13)/6 = 13$. To check: $\phi(x) = x^2$ has training mean 3, and $16 - 3 = 13$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
$K$ 的三行是 $(1, 4, 4)$、$(4, 16, 16)$、$(4, 16, 16)$，行均值为 3、12、12，总均值为 9。$K_c$ 的迹就是 $\lambda = 6$，$v = (-2, 1, 1)/\sqrt6$，所以 $\alpha = (-2, 1, 1)/6$。

新样本的一行是 $(16, 64, 64)$，均值为 48。中心化后为 $(16, 64, 64) - 48 - (3, 12, 12) + 9 = (-26, 13, 13)$，所以 $z = (52 + 13 + 13)/6 = 13$。验算：$\phi(x) = x^2$ 在训练样本上的均值是 3，$16 - 3 = 13$。
"""

# %% [markdown] tags=["en"]
r"""
## 6. In code

### {exercise kernel_pca}

Write the whole method before you read on. Fit RBF kernel PCA to `X`, and return the coordinates of the samples `X_new` on the first `k` axes: one row a sample, the largest eigenvalue first, any signs. `cdist(A, B, "sqeuclidean")` gives the squared distances between the rows of `A` and those of `B`.
"""

# %% [markdown] tags=["zh"]
r"""
## 6. 写成代码

### {exercise kernel_pca}

先别往下看，自己把整个方法写出来：在 `X` 上拟合 RBF 核 PCA，返回新样本 `X_new` 在前 `k` 条轴上的坐标。每行一个样本，最大特征值对应的列在最前，符号不限。`cdist(A, B, "sqeuclidean")` 给出 `A` 的各行与 `B` 的各行之间的距离平方。
"""

# %%
def kernel_pca(X, X_new, gamma, k):
    ### BEGIN SOLUTION
    K = np.exp(-gamma * cdist(X, X, "sqeuclidean"))
    K_new = np.exp(-gamma * cdist(X_new, X, "sqeuclidean"))
    eigenvalues, V = np.linalg.eigh(center_new(K, K))
    top = np.argsort(eigenvalues)[::-1][:k]
    return center_new(K, K_new) @ (V[:, top] / np.sqrt(eigenvalues[top]))
    ### END SOLUTION


check("05.kernel_pca", kernel_pca)

# %% [markdown] tags=["en", "solution"]
r"""
`center_new`, from exercise 5.3, serves both the old samples and the new. Here we *divide* by $\sqrt\lambda$, to get the weights. With `X_new = X` the result is $K_cv/\sqrt\lambda = \sqrt\lambda\,v$, the formula of MDS.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
练习 5.3 的 `center_new` 对新旧样本都适用。这里是**除以** $\sqrt\lambda$，得到的是系数。若取 `X_new = X`，结果就是 $K_cv/\sqrt\lambda = \sqrt\lambda\,v$，即 MDS 的公式。
"""

# %% [markdown] tags=["en"]
r"""
Now the rings, with $\gamma = 3$. We place two new readings, one on each ring, in plain numpy, with the course's `KernelPCA` and with scikit-learn's. The last needs `kernel="rbf"`, as its default is the linear kernel.
"""

# %% [markdown] tags=["zh"]
r"""
现在回到那两个环，取 $\gamma = 3$。在两个环上各取一个新读数，分别用 numpy、本课程的 `KernelPCA` 和 scikit-learn 的同名类来变换。最后一个必须写上 `kernel="rbf"`，因为它默认用线性核。
"""

# %%
X_new = np.array([[0.0, 1.0], [0.0, 0.3]])
K = np.exp(-3 * cdist(X, X, "sqeuclidean"))
K_new = np.exp(-3 * cdist(X_new, X, "sqeuclidean"))

H = np.eye(len(X)) - 1 / len(X)
eigenvalues, V = np.linalg.eigh(H @ K @ H)
# en: eigh puts the largest eigenvalues last.
# zh: eigh 把最大的特征值排在最后。
weights = V[:, [-1, -2]] / np.sqrt(eigenvalues[[-1, -2]])
centred = K_new - K_new.mean(axis=1, keepdims=True) - K.mean(axis=0) + K.mean()
by_numpy = centred @ weights

model = KernelPCA(2, gamma=3).fit(X)
ours = model.transform(X_new)
theirs = decomposition.KernelPCA(2, kernel="rbf", gamma=3).fit(X).transform(X_new)

for name, Z in [("numpy       ", by_numpy), ("course_lib  ", ours), ("scikit-learn", theirs)]:
    print(name, Z.round(4).tolist())

# %% tags=["claim"]
for Z in (by_numpy, theirs):
    assert np.allclose(Z * np.sign(Z[0] * ours[0]), ours)
assert ours[0, 0] * ours[1, 0] < 0 and decomposition.KernelPCA().kernel == "linear"

# %% [markdown] tags=["en"]
r"""
All three agree, up to the sign of a column, and the two readings fall on opposite sides of 0 on the first axis. What does that axis look like? We can place *any* point, so we place a whole grid, and draw lines of equal first coordinate.
"""

# %% [markdown] tags=["zh"]
r"""
除了某一列可能反号，三者完全一致，而且两个读数在第一轴上分居 0 的两侧。这条轴长什么样？既然**任何**点都能变换，不妨把整张网格都变换一遍，画出第一个坐标的等值线。
"""

# %%
ticks = np.linspace(-1.5, 1.5, 60)
grid = np.column_stack([axis.ravel() for axis in np.meshgrid(ticks, ticks)])

fig, (left, right) = plt.subplots(1, 2, figsize=(7.2, 3.6))
first_coordinate = model.transform(grid)[:, 0].reshape(60, 60)
left.contour(ticks, ticks, first_coordinate, colors="grey", linewidths=0.8, linestyles="solid")
plots.class_scatter(left, X, y, size=3)
left.set(title=tr("Lines of equal $z_1$", "$z_1$ 的等值线"), xlabel="$x_1$", ylabel="$x_2$")
plots.class_scatter(right, model.embedding_, y, rings, size=3)
right.set(title=tr("After kernel PCA", "核 PCA 之后"), xlabel="$z_1$", ylabel="$z_2$")
fig.legend(*right.get_legend_handles_labels(), loc="outside lower center", ncols=2)

accuracy = metrics.downstream_score(KernelPCA(2, gamma=3), X, y, model=linear).mean()
unaided = metrics.downstream_score(None, X, y).mean()
print(tr("kernel PCA, then a straight line:   ", "先做核 PCA，再用直线分类："), f"{accuracy:.2f}")
print(tr("5 nearest neighbours, no reduction: ", "不降维，直接用 5 近邻："), f"{unaided:.2f}")

# %% tags=["claim"]
assert accuracy == unaided == 1
for seed in range(1, 6):
    other, labels = make_circles(300, noise=0.05, factor=0.3, random_state=seed)
    assert metrics.downstream_score(PCA(2), other, labels, model=linear).mean() < 0.6
    assert metrics.downstream_score(KernelPCA(2, gamma=3), other, labels, model=linear).mean() > 0.99

# %% [markdown] tags=["en"]
r"""
For PCA these lines would be straight and parallel. Here they bend round the centre, although we never mentioned a radius. A straight line now scores 1.00 in place of 0.48, which solves our problem.

Be clear about what was gained. A vote among the five nearest neighbours scores 1.00 on the original rings, with no help. **Kernel PCA made the classes linearly separable**, which means that a straight line can part them. It added no information.

### The linear kernel gives PCA, and every kernel gives an MDS

With $\kappa(a, b) = a^\top b$, the map is $\phi(x) = x$ and $K_c = HXX^\top H = X_cX_c^\top$. That is the $B$ of chapter 4, whose coordinates are the PCA scores.

With any kernel, multiplying out gives $\lVert\phi(x_i) - \phi(x_j)\rVert^2 = K_{ii} + K_{jj} - 2K_{ij}$. Classical MDS turns distances into the inner products of the centred points, here $K_c$. So kernel PCA is also MDS of the distances in the feature space. Let us test both statements.
"""

# %% [markdown] tags=["zh"]
r"""
换成 PCA，这些等值线会是一组平行直线；这里它们却绕着中心弯成了圈，尽管我们从没提过“半径”。直线分类的准确率从 0.48 升到了 1.00，开头的问题解决了。

不过，这个提高不宜夸大：5 近邻分类器直接用在原始数据上，准确率就已经是 1.00。**核 PCA 使两类变得线性可分（linearly separable），却没有增加任何信息**。

### 线性核就是 PCA，任何核都对应一种 MDS

取 $\kappa(a, b) = a^\top b$，映射就是 $\phi(x) = x$，$K_c = HXX^\top H = X_cX_c^\top$。这正是第 4 章的 $B$，由它得到的坐标就是 PCA 的得分。

对任何核函数，展开可得 $\lVert\phi(x_i) - \phi(x_j)\rVert^2 = K_{ii} + K_{jj} - 2K_{ij}$。经典 MDS 会把距离变成中心化后各点的内积，在这里就是 $K_c$。所以核 PCA 也就是对特征空间里的距离做 MDS。下面把这两个结论都检验一下。
"""

# %%
def gap(Z, other):
    # en: An axis may point either way, so match the signs first.
    # zh: 轴的正负方向是任意的，先把符号对齐。
    signs = np.sign((Z * other).sum(axis=0))
    return np.abs(Z - other * signs).max()


by_linear_kernel = KernelPCA(2, kernel="precomputed").fit_transform(X @ X.T)
# en: The diagonal of an RBF kernel matrix is 1.
# zh: RBF 核矩阵的对角元都是 1。
by_mds = ClassicalMDS(2, metric="precomputed").fit_transform(np.sqrt(2 - 2 * K))

gaps = gap(by_linear_kernel, PCA(2).fit_transform(X)), gap(by_mds, model.embedding_)
print(tr("largest gap, linear kernel to PCA:", "线性核与 PCA 的最大差距："), f"{gaps[0]:.0e}")
print(tr("largest gap, RBF kernel to MDS:   ", "RBF 核与 MDS 的最大差距："), f"{gaps[1]:.0e}")

# %% tags=["claim"]
assert max(gaps) < 1e-9

# %% [markdown] tags=["en"]
r"""
Both hold to rounding error. Chapter 6 will build further methods in the same way, by choosing the matrix.

## 7. Choosing γ

Why $\gamma = 3$? The RBF kernel finds two samples alike if they are within about $1/\sqrt\gamma$ of each other. The red circle below has that radius. The middle panel shows $K$, with the samples in order round each ring.

**Predict.** A larger $\gamma$ draws finer distinctions. Will the accuracy keep rising with it? What will $K$ look like at the two ends of the slider? With a small $\gamma$, might a later axis part the rings? Set **vertical axis** to axis 3 to see.
"""

# %% [markdown] tags=["zh"]
r"""
两个结论都成立，差别只有舍入误差那么大。第 6 章还会照此办理，换一个矩阵，就得到一种新方法。

## 7. 怎样选 γ

为什么取 $\gamma = 3$？大致说来，一个样本只和距它 $1/\sqrt\gamma$ 以内的样本相似，也就是下图红圈以内的那些。中间一幅是 $K$，样本按它们在各自环上的顺序排列。

**猜一猜**：$\gamma$ 越大，分辨得越细。准确率会随之一直上升吗？滑块拖到两端时，$K$ 各是什么样子？$\gamma$ 较小时，排在后面的轴能分开两个环吗？把**纵轴**换成第 3 轴看看。
"""

# %%
demos.kernel_gamma()

# %% tags=["claim"]
import re

demo = demos.kernel_gamma()


def shown_accuracy(gamma, upright=2):
    demo.set({"gamma": gamma, "upright": upright})
    return float(re.search(r"<b>(.*?)</b>", demo.readout.value)[1])


assert all(shown_accuracy(gamma) == 1 for gamma in (2, 3, 5))
assert all(shown_accuracy(gamma) < 0.62 for gamma in (0.01, 0.1, 0.5, 1, 1000, 10000))
assert all(shown_accuracy(gamma, 3) > 0.99 for gamma in (0.01, 0.1, 0.5, 1))
tiny = KernelPCA(2, gamma=1e-4).fit_transform(X)
assert gap(tiny / np.sqrt(2e-4), PCA(2).fit_transform(X)) < 0.01
spikes = np.abs(KernelPCA(2, gamma=1000).fit_transform(X))
assert (spikes < 0.1 * spikes.max()).all(axis=1).mean() > 0.8
huge = KernelPCA(None, gamma=1e8).fit(X)
assert np.allclose(huge.eigenvalues_, np.ones(299)) and np.allclose(huge.transform(X_new), 0)
default = KernelPCA(2).fit(X)
assert round(default.gamma_, 1) == 1.2
assert metrics.downstream_score(default, X, y, model=linear).mean() < 0.7

# %% [markdown] tags=["en"]
r"""
The first two axes give 1.00 for $\gamma$ from 2 to 5, and little more than a coin toss at either end. Both failures can be derived.

**Too small: back to PCA.** For a small $t$, $e^{-t} \approx 1 - t$. So $K \approx \mathbf 1\mathbf 1^\top - \gamma D^{(2)}$, where $D^{(2)}$ holds the squared distances between the samples. Centring removes the ones, as $H\mathbf 1 = 0$, and chapter 4 showed that $B = -\frac12HD^{(2)}H$:

$$K_c \approx -\gamma HD^{(2)}H = 2\gamma B.$$

So the leading coordinates are PCA's, times $\sqrt{2\gamma}$. The axis that parts the rings survives in the small terms that we left out. It comes third, just as the height did under a small lift. **Kernel PCA ranks axes by variance, and knows nothing of classes.**

**Too large: each sample is like itself only.** Then $K \approx I$ and $K_c \approx H$, whose non-zero eigenvalues are all 1. No axis is better than another. Just short of that limit, each top axis picks out a few samples that happen to be close together; the rest pile up in one spot, as the demo shows.

New samples fare worse. Their kernel values are near 0, and the means of $K$ are near $1/n$. So $\kappa_c \approx 0 - 0 - \frac1n + \frac1n = 0$, and they all land on the origin.

**In practice:**

1. Standardise features that have different units, since the RBF kernel is made from Euclidean distances.
2. Start from $\gamma = 1/(\text{median squared distance})$, which gives a typical pair the likeness $1/e$. This is the course's default. scikit-learn's, $1/d$, ignores the scale of the data.
3. Try several values on either side, and compare them by cross-validation (chapter 10). On the rings the default is 1.2, which is too small. The axes need no labels, but this comparison does, and so did our choice of 3. Without labels, look at $K$ and at the picture.

### {exercise diagnose}

`first`: nearly all eigenvalues of $K_c$ are close to 1, and all test samples land near the origin.

`second`: every entry of $K$ is above 0.999, and the picture is a tiny copy of PCA's.

In each case, what went wrong?

(A) $\gamma$ is too small<br>(B) $\gamma$ is too large<br>(C) $K$ was not centred

On lengths in centimetres, $\gamma = 4$ works well. Which `gamma` gives the same result on the same data in millimetres?
"""

# %% [markdown] tags=["zh"]
r"""
$\gamma$ 在 2 到 5 之间时，用前两条轴能得到 1.00；到了两端，就和抛硬币差不多了。这两种失效都可以推导出来。

**太小：退回 PCA**。$t$ 很小时 $e^{-t} \approx 1 - t$，所以 $K \approx \mathbf 1\mathbf 1^\top - \gamma D^{(2)}$，其中 $D^{(2)}$ 是样本之间的距离平方。由于 $H\mathbf 1 = 0$，中心化会把全 1 的那部分消掉；再利用第 4 章的 $B = -\frac12HD^{(2)}H$，得

$$K_c \approx -\gamma HD^{(2)}H = 2\gamma B.$$

所以前几个坐标就是 PCA 的得分乘以 $\sqrt{2\gamma}$。能分开两个环的那条轴藏在略去的高阶项里，只能排在第三，和抬升不够时的高度一样。**核 PCA 按方差给轴排序，对类别一无所知**。

**太大：每个样本只和自己相似**。这时 $K \approx I$，$K_c \approx H$，非零特征值全是 1，哪条轴也不比别的轴好。接近这个极限时，前几条轴各自只挑出几个碰巧挨得很近的样本，其余样本都挤成一团，演示里正是如此。

新样本的情况更糟：它们的核函数值都接近 0，而 $K$ 的各个均值都接近 $1/n$，所以 $\kappa_c \approx 0 - 0 - \frac1n + \frac1n = 0$，全都落在原点。

**实际做法**：

1. 特征的单位不同时先标准化，因为 RBF 核是由欧氏距离算出来的。
2. 从“距离平方的中位数的倒数”开始试，它使一对典型样本的相似度为 $1/e$。这是本课程的默认值。scikit-learn 默认取 $1/d$，不考虑数据的尺度。
3. 往大、往小各试几个值，用交叉验证来比较（第 10 章）。对这两个环，默认值是 1.2，就偏小了。求轴不需要标签，这一步比较却需要，前面的 $\gamma = 3$ 也是这样选出来的。没有标签时，可以观察 $K$ 和降维后的图。

### {exercise diagnose}

`first`：$K_c$ 的特征值几乎都接近 1，测试样本全都落在原点附近。

`second`：$K$ 的元素都大于 0.999，画出的图是 PCA 结果的缩小版。

这两种情况各是什么问题？

(A) $\gamma$ 太小<br>(B) $\gamma$ 太大<br>(C) $K$ 没有中心化

某组长度数据以厘米为单位时，$\gamma = 4$ 效果很好。改用毫米之后，`gamma` 取多少才能得到同样的结果？
"""

# %%
### BEGIN SOLUTION
first = "B"
second = "A"
gamma = 0.04
### END SOLUTION

check("05.diagnose", {"first": first, "second": second, "gamma": gamma})

# %% [markdown] tags=["en", "solution"]
r"""
The first is $K \approx I$, and the second $K_c \approx 2\gamma B$. In millimetres the distances are 10 times as large and their squares 100 times, so $\gamma$ must be divided by 100. A $\gamma$ is only ever large or small *for given data*.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
第一种是 $K \approx I$，第二种是 $K_c \approx 2\gamma B$。改用毫米后，距离变成 10 倍，平方变成 100 倍，所以 $\gamma$ 要除以 100。$\gamma$ 是大是小，总是**相对于数据**而言的。
"""

# %% [markdown] tags=["en"]
r"""
## 8. Real data

The rings were made for kernel PCA. Now take 178 wines of three kinds (13 standardised measurements, reduced to 2) and 500 Fashion-MNIST pictures of ten kinds of clothing (784 pixels, reduced to 30). The fair baselines are PCA with as many axes, and no reduction at all. The table gives the cross-validated accuracy of the linear classifier and of five nearest neighbours (5-NN).

**Predict.** On the rings, kernel PCA gained 0.52 over PCA. How much will it gain here?
"""

# %% [markdown] tags=["zh"]
r"""
## 8. 真实数据

那两个环是为核 PCA 量身定做的。现在换成三个品种的 178 份葡萄酒（13 项指标，标准化后降到 2 维），以及十类服饰的 500 张 Fashion-MNIST 图片（784 个像素，降到 30 维）。公平的基线有两个：降到同样维数的 PCA，以及完全不降维。表中是线性分类器和 5 近邻（5-NN）的交叉验证准确率。

**猜一猜**：在两个环上，核 PCA 比 PCA 高出 0.52。这里会高出多少？
"""

# %%
def compare(X, y, k, scaler=None, seed=0):
    # en: One row for each reducer; the columns are the two classifiers.
    # zh: 每种降维方法一行，两种分类器各一列。
    scaled = X if scaler is None else scaler.fit_transform(X)
    default = KernelPCA(k).fit(scaled).gamma_
    kernel_pcas = [KernelPCA(k, gamma=default * times) for times in (0.1, 1, 10)]
    table = []
    for reducer in [None, PCA(k), *kernel_pcas]:
        steps = make_pipeline(scaler, reducer)
        by_line = metrics.downstream_score(steps, X, y, model=linear, random_state=seed)
        by_neighbours = metrics.downstream_score(steps, X, y, random_state=seed)
        table.append([by_line.mean(), by_neighbours.mean()])
    return np.array(table)


wines, kinds = load_wine(return_X_y=True)
pictures, garments = datasets.load_fashion_mnist()
pixels, garments = pictures[:500].reshape(500, -1) / 255, garments[:500]

scores = np.hstack([compare(wines, kinds, 2, StandardScaler()), compare(pixels, garments, 30)])
rows = tr(
    ["no reduction", "PCA", "kernel PCA, γ / 10", "kernel PCA, default γ", "kernel PCA, γ × 10"],
    ["不降维", "PCA", "核 PCA，γ / 10", "核 PCA，默认 γ", "核 PCA，γ × 10"],
)
columns = [tr(["wine", "clothes"], ["葡萄酒", "服饰"]), [tr("linear", "线性"), "5-NN"]]
pd.DataFrame(scores, rows, pd.MultiIndex.from_product(columns)).round(2)

# %% tags=["claim"]
tables = [scores] + [
    np.hstack([compare(wines, kinds, 2, StandardScaler(), seed), compare(pixels, garments, 30, seed=seed)])
    for seed in (1, 2)
]
for table in tables:
    assert (table[2:].max(axis=0) - table[1] < 0.016).all()
    assert (np.abs(table[2] - table[1]) < 0.016).all()
    assert (table[1, 2:] - table[4, 2:] > 0.15).all()
    assert (table[0, [0, 2]] > table[1:, [0, 2]].max(axis=0) - 0.003).all()
assert scores[0, 1] < scores[0, 0] and scores[0, 3] < scores[0, 2]
assert 0.02 < metrics.downstream_score(PCA(30), pixels, garments, model=linear).std() < 0.06

# %% [markdown] tags=["en"]
r"""
**Next to nothing.** Even the best of the three values of $\gamma$ beats PCA by about 0.01 at most. That is two wines or five pictures, and on the clothes the five folds differ among themselves by more. The small $\gamma$ repeats PCA, as section 7 predicts, and the large one loses over 0.15 on the clothes. The linear classifier does best with no reduction.

On the rings, 5-NN was far ahead of the linear classifier, a sign that the classes bend round one another. Here, with no reduction, it is behind, which suggests that a kernel has little to straighten. Whenever you try kernel PCA, run PCA beside it.

## 9. Anomalies on curved data

Suppose that another, larger shaft normally runs on the outer ring, and we want an alarm for any reading off it. [Chapter 3](03_pca_in_practice.ipynb) scores a sample by its **reconstruction error**, its squared distance from PCA's subspace. Two axes would rebuild every reading exactly, so that subspace must be a line. But no line fits a ring.

We can take the same error in the feature space. The axes are orthonormal, so by Pythagoras it is the squared length of the centred image, less the squares of its $k$ coordinates:

$$e(x) = \lVert\phi(x) - \bar\phi\rVert^2 - \lVert z\rVert^2.$$

Multiply out the first term as in section 4, and only kernel values remain:

$$e(x) = \kappa(x, x) - \frac2n\sum_i\kappa(x, x_i) + \frac1{n^2}\sum_i\sum_lK_{il} - \lVert z\rVert^2.$$

We compare three alarms: PCA's error, this error, and simply the distance to the nearest training sample. Each is fitted on normal readings only, and set so that 5% of fresh normal readings trip it. As faults we use the points of section 6's grid that lie more than 0.25 from the ring.

**Predict.** The shaft seizes, and reads $(0, 0)$. Which of the three alarms will go off?
"""

# %% [markdown] tags=["zh"]
r"""
**几乎没有提高**。即使在三个 $\gamma$ 里挑最好的，也最多比 PCA 高 0.01 左右，相当于两份酒或五张图片；在服饰数据上，五折之间的波动都比这大。较小的 $\gamma$ 重复了 PCA 的结果，正如第 7 节所料；较大的 $\gamma$ 在服饰数据上损失了 0.15 以上。线性分类器则是不降维时最好。

在两个环上，5 近邻远胜线性分类器，说明类别之间的边界是弯的；这里不降维时 5 近邻并不占优，看来核函数没有多少可“拉直”的。用核 PCA 时总要拿 PCA 作对照。

## 9. 弯曲数据上的异常检测

假设另有一根更大的转轴，正常运转时读数都在外环上，我们希望读数一离开这个环就报警。[第 3 章](03_pca_in_practice.ipynb)用**重构误差**（reconstruction error），即样本到 PCA 子空间的距离平方，作为异常得分。这里的子空间只能是一条直线（保留两条轴的话，任何读数都能精确重构），可是没有哪条直线能拟合一个环。

同样的误差也可以在特征空间里算。各条轴是标准正交的，由勾股定理，误差等于中心化后的像的长度平方，减去它 $k$ 个坐标的平方和：

$$e(x) = \lVert\phi(x) - \bar\phi\rVert^2 - \lVert z\rVert^2.$$

像第 4 节那样展开第一项，就只剩下核函数值了：

$$e(x) = \kappa(x, x) - \frac2n\sum_i\kappa(x, x_i) + \frac1{n^2}\sum_i\sum_lK_{il} - \lVert z\rVert^2.$$

下面比较三种警报：PCA 的重构误差、上式的误差，以及最简单的一种，即到最近训练样本的距离。三者都只用正常读数来拟合，再另取一批正常读数来定阈值，使其中 5% 触发警报。第 6 节的网格上，离环超过 0.25 的点算作故障。

**猜一猜**：转轴卡死了，读数停在 $(0, 0)$。三种警报里哪些会响？
"""

# %%
def pca_error(normal, readings):
    pca = PCA(1).fit(normal)
    return ((readings - pca.inverse_transform(pca.transform(readings))) ** 2).sum(axis=1)


def kernel_error(normal, readings, gamma=3, k=12):
    K = np.exp(-gamma * cdist(normal, normal, "sqeuclidean"))
    K_new = np.exp(-gamma * cdist(readings, normal, "sqeuclidean"))
    Z = KernelPCA(k, gamma=gamma).fit(normal).transform(readings)
    return 1 - 2 * K_new.mean(axis=1) + K.mean() - (Z**2).sum(axis=1)


def nearest_distance(normal, readings):
    return cdist(readings, normal).min(axis=1)


def outer_ring(seed):
    readings, ring = make_circles(300, noise=0.05, factor=0.3, random_state=seed)
    return readings[ring == 0]


def excess(score, readings, seed=0):
    # en: How far each score is above the threshold; above 0, the alarm goes off.
    # zh: 得分超出阈值多少；大于 0 就报警。
    normal, fresh = outer_ring(seed), outer_ring(seed + 1)
    return score(normal, readings) - np.quantile(score(normal, fresh), 0.95)

# %%
is_fault = np.abs(np.linalg.norm(grid, axis=1) - 1) > 0.25
names = tr(["PCA", "Kernel PCA", "Nearest sample"], ["PCA", "核 PCA", "最近样本"])
detectors = [pca_error, kernel_error, nearest_distance]

fig, axes = plt.subplots(1, 3, figsize=(7.2, 3.1), sharey=True)
fig.suptitle(tr("Shaded: where the alarm goes off", "着色区域：会触发警报的位置"))
for ax, name, score in zip(axes, names, detectors, strict=True):
    above = excess(score, grid)
    ax.contourf(ticks, ticks, above.reshape(60, 60), [0, above.max()], colors="#F6D5BD")
    ax.plot(*outer_ring(0).T, ".", markersize=3)
    caught = f"{(above[is_fault] > 0).mean():.0%}"
    ax.set(aspect="equal", title=name, xlabel=tr(f"faults caught: {caught}", f"故障检出率：{caught}"))

# %% tags=["claim"]
from functools import partial

for seed in (0, 2, 4, 6):
    by_pca, by_kernel, by_nearest = ((excess(score, grid[is_fault], seed) > 0).mean() for score in detectors)
    assert 0.25 < by_pca < 0.5 and min(by_kernel, by_nearest) > 0.995
    assert [excess(score, np.zeros((1, 2)), seed)[0] > 0 for score in detectors] == [False, True, True]
    with_one_axis = excess(partial(kernel_error, k=1), grid[is_fault], seed)
    assert abs((with_one_axis > 0).mean() - 0.85) < 0.03

# The formula is the squared distance from each image to the weighted sum of images that rebuilds it.
beta = 1 / len(X) + H @ K @ H @ weights @ weights.T @ H
assert np.allclose(np.diag(K - 2 * beta @ K + beta @ K @ beta.T), kernel_error(X, X, k=2))

# %% [markdown] tags=["en"]
r"""
PCA's quiet zone is a straight band, so it catches fewer than half of the faults. It misses the seized shaft, which sits next to the mean and is rebuilt almost perfectly. Kernel PCA's quiet zone follows the ring, and it catches them all.

With $\gamma = 3$, kernel PCA had $k = 12$ axes to PCA's one, but even with one it catches about 85%. Still, we had to choose $\gamma$ and $k$, and the distance to the nearest sample does as well here with no settings.

### {exercise anomaly}

An RBF kernel matrix has the grand mean 0.4. A new sample's kernel values with the training samples have the mean 0.1, and its coordinates are $z = (0.3, -0.4)$. What is its `error` $e(x)$?

`far_away`: as a sample moves ever further from all the training samples, its error

(A) grows without limit<br>(B) falls to 0<br>(C) levels off at a positive value
"""

# %% [markdown] tags=["zh"]
r"""
PCA 不报警的区域是一条笔直的带子，所以检出的故障还不到一半。卡死的转轴它也漏掉了：那个读数紧挨着均值，重构误差几乎为零。核 PCA 不报警的区域则紧贴着环，故障全部检出。

核 PCA 取 $\gamma = 3$，用了 $k = 12$ 条轴，PCA 只有一条；但即使也只用一条，核 PCA 仍能检出约 85%。不过它需要设定 $\gamma$ 和 $k$，而到最近样本的距离不用任何参数，在这里效果一样好。

### {exercise anomaly}

某个 RBF 核矩阵的总均值是 0.4。一个新样本与各训练样本的核函数值平均为 0.1，它的坐标是 $z = (0.3, -0.4)$。它的误差 $e(x)$（`error`）是多少？

`far_away`：当一个样本离所有训练样本越来越远时，它的误差会

(A) 无限增大<br>(B) 降到 0<br>(C) 趋于某个正数
"""

# %%
### BEGIN SOLUTION
error = 0.95
far_away = "C"
### END SOLUTION

check("05.anomaly", {"error": error, "far_away": far_away})

# %% [markdown] tags=["en", "solution"]
r"""
An RBF kernel has $\kappa(x, x) = 1$, so $e = 1 - 0.2 + 0.4 - 0.25 = 0.95$. Far away, every $\kappa(x, x_i)$ is 0, so $z$ stops changing too, and nothing in the formula depends on $x$ any more. The image is then a unit vector at right angles to all the training images, so the error is at least 1. The score cannot tell far from very far.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
RBF 核满足 $\kappa(x, x) = 1$，所以 $e = 1 - 0.2 + 0.4 - 0.25 = 0.95$。离得很远时，每个 $\kappa(x, x_i)$ 都是 0，$z$ 也不再变化，公式里就再没有随 $x$ 变化的量了。此时它的像是一个与所有训练样本的像都垂直的单位向量，所以误差至少是 1。这个得分分不清“远”和“非常远”。
"""

# %% [markdown] tags=["en"]
r"""
## 10. What it costs

**An $n \times n$ matrix.** The trick swaps the size of the feature space for the number of samples. At 8 bytes an entry, $K$ takes 8 MB for 1,000 samples, 0.8 GB for 10,000 and 80 GB for 100,000, however few the features. A full eigendecomposition takes time in proportion to $n^3$, and each new sample costs $n$ kernel values. With many samples, fit on a random subsample and place the rest as new samples.

**No loadings.** A PCA axis says how much each feature counts. A kernel axis has a weight for each *sample* and none for each feature, so you cannot read off what it measures.

**No exact way back.** PCA rebuilds a sample as $\mu + Wz$. Here the same formula, with $\bar\phi$ for $\mu$, gives a point of the feature space. To return we need a **pre-image**, an $x$ whose image is that point, and usually there is none. In section 1 the images fill only the surface of a bowl. With a large lift the first axis runs up its middle, so a point rebuilt from that axis hangs inside the bowl.

Section 5 shows it in numbers. There $\phi(x) = (1,\ \sqrt2\,x,\ x^2)$, and the first axis is $w = (0, 1, 0)$. Rebuild the sample $x = 1$ from that axis, where its coordinate is $\sqrt2$:

$$\bar\phi + zw = \big(1,\ 0,\ \tfrac23\big) + \sqrt2\,(0, 1, 0) = \big(1,\ \sqrt2,\ \tfrac23\big).$$

The second entry needs $x = 1$, and the third $x^2 = \frac23$. No $x$ does both, so we can only look for one that comes close. scikit-learn's `fit_inverse_transform=True` learns such an approximate way back, by regression from $Z$ to $X$.

### {exercise way_back}

Here is a "proof" that a pre-image always exists. Which is the first `wrong_step`?

(A) The rebuilt point is $\bar\phi$ plus each axis times its coordinate.

(B) So it equals $\sum_j\beta_j\phi(x_j)$, for some numbers $\beta_j$.

(C) This is the image of the same weighted sum of the samples, $\phi\big(\sum_j\beta_jx_j\big)$.

(D) Hence $\sum_j\beta_jx_j$ is an exact pre-image.
"""

# %% [markdown] tags=["zh"]
r"""
## 10. 代价

**一个 $n \times n$ 的矩阵**。核技巧摆脱了特征空间的维数，却受制于样本数。按每个元素 8 字节计算，不论特征多么少，$K$ 在 1000 个样本时占 8 MB，1 万个时占 0.8 GB，10 万个时占 80 GB。完整的特征分解耗时与 $n^3$ 成正比，每变换一个新样本还要算 $n$ 个核函数值。样本很多时，可以随机抽一部分来拟合，其余的当作新样本来变换。

**没有载荷（loading）**。PCA 的轴能告诉我们每个特征占多大分量；核 PCA 的系数却是每个**样本**一个，而不是每个特征一个，所以看不出一条轴度量的是什么。

**无法精确还原**。PCA 用 $\mu + Wz$ 重构样本。在这里把 $\mu$ 换成 $\bar\phi$，同一个公式给出的是特征空间里的一个点。要回到原空间，得找到它的**原像**（pre-image），即恰好映射到这个点的 $x$，而这样的 $x$ 通常不存在。在第 1 节里，所有的像都在那只碗的表面上；抬升很多时，第一轴从碗的正中穿过，用它重构出的点就悬在碗里。

用第 5 节的例子可以具体算一算。那里 $\phi(x) = (1,\ \sqrt2\,x,\ x^2)$，第一轴是 $w = (0, 1, 0)$。样本 $x = 1$ 在这条轴上的坐标是 $\sqrt2$，重构出的点为

$$\bar\phi + zw = \big(1,\ 0,\ \tfrac23\big) + \sqrt2\,(0, 1, 0) = \big(1,\ \sqrt2,\ \tfrac23\big).$$

第二个分量要求 $x = 1$，第三个却要求 $x^2 = \frac23$，两者无法同时满足，所以只能找一个尽量接近的 $x$。scikit-learn 的 `fit_inverse_transform=True` 就是通过从 $Z$ 到 $X$ 的回归，学出一个近似的逆变换。

### {exercise way_back}

下面“证明”了原像总是存在。最先出错的一步 `wrong_step` 是哪一步？

(A) 重构点等于 $\bar\phi$ 加上各条轴与对应坐标的乘积。

(B) 所以存在一组数 $\beta_j$，使它等于 $\sum_j\beta_j\phi(x_j)$。

(C) 这就是样本按同样权重求和之后的像，即 $\phi\big(\sum_j\beta_jx_j\big)$。

(D) 因此 $\sum_j\beta_jx_j$ 是精确的原像。
"""

# %% tags=["claim"]
images = np.column_stack([np.ones(3), 2**0.5 * line, line**2])
opened = PCA(1).fit(images)
assert np.allclose(images @ images.T, (1 + line @ line.T) ** 2)
assert np.allclose(np.abs(opened.components_), [0, 1, 0])
assert np.allclose(opened.inverse_transform(opened.transform(images))[2], [1, 2**0.5, 2 / 3])
assert [8 * n**2 for n in (1000, 10_000, 100_000)] == [8e6, 0.8e9, 80e9]

# %%
### BEGIN SOLUTION
wrong_step = "C"
### END SOLUTION

check("05.way_back", wrong_step)

# %% [markdown] tags=["en", "solution"]
r"""
Step C treats $\phi$ as linear. For $\phi(x) = (x, x^2)$, the mean of the images of $-1$ and $1$ is $(0, 1)$, but the image of their mean is $(0, 0)$, and no $x$ has the image $(0, 1)$. With the linear kernel the proof is right, which is why PCA can go back.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
C 这一步把 $\phi$ 当成了线性映射。取 $\phi(x) = (x, x^2)$：$-1$ 和 $1$ 的像的均值是 $(0, 1)$，它们均值的像却是 $(0, 0)$，而且没有哪个 $x$ 的像是 $(0, 1)$。对线性核，这个证明是对的，所以 PCA 能回到原空间。
"""

# %% [markdown] tags=["en"]
r"""
## Summary card

| | |
|---|---|
| **Kernel trick** | $\kappa(a, b) = \phi(a)^\top\phi(b)$; RBF: $\exp(-\gamma\lVert a - b\rVert^2)$ |
| **Centre** | $K_c = HKH$, with no $-\frac12$ |
| **Derivation** | $Sw = \lambda w$ gives $w = \Phi_c^\top\alpha$, then $K_c^2\alpha = \lambda K_c\alpha$, then $K_c\alpha = \lambda\alpha$ |
| **Cancelling** | $K_c$ has no inverse, but every axis has weights $\alpha = \Phi_cw/\lambda$ that solve $K_c\alpha = \lambda\alpha$ |
| **Normalise** | $\lVert w\rVert^2 = \lambda\lVert\alpha\rVert^2 = 1$, so $\alpha = v/\sqrt\lambda$ |
| **Training samples** | $Z = V_k\Lambda_k^{1/2}$, as in MDS; the variance is $\lambda/n$; at most $n - 1$ axes |
| **A new sample** | $z = \sum_j\alpha_j\kappa_c(x, x_j)$, where $\kappa_c$ is $\kappa$ − its row's mean − $K$'s column mean + $K$'s grand mean |
| **Limits** | linear kernel: PCA. Tiny $\gamma$: PCA, shrunk. Huge $\gamma$: $K \approx I$, and nothing is learned |
| **Beware** | $n^2$ memory; no exact pre-image; the top axes may miss the classes; often no better than PCA |

**Can you, without looking,**

- show that an axis is a combination of the centred images, and say where $\lambda > 0$ is used?
- explain why $K_c$ may be cancelled, although it has no inverse?
- derive the four terms of $\kappa_c$, and the factor $1/\sqrt\lambda$?
- take $-1$, $0$, $1$ from $K$ to the coordinates of a new sample?
- say what $K_c$ becomes for a tiny and for a huge $\gamma$?

## Quiz
"""

# %% [markdown] tags=["zh"]
r"""
## 要点卡片

| | |
|---|---|
| **核技巧** | $\kappa(a, b) = \phi(a)^\top\phi(b)$；RBF 核：$\exp(-\gamma\lVert a - b\rVert^2)$ |
| **中心化** | $K_c = HKH$，不乘 $-\frac12$ |
| **推导** | 由 $Sw = \lambda w$ 得 $w = \Phi_c^\top\alpha$，进而 $K_c^2\alpha = \lambda K_c\alpha$，再得 $K_c\alpha = \lambda\alpha$ |
| **为何能约去** | $K_c$ 不可逆，但每条轴的系数 $\alpha = \Phi_cw/\lambda$ 都满足 $K_c\alpha = \lambda\alpha$ |
| **归一化** | $\lVert w\rVert^2 = \lambda\lVert\alpha\rVert^2 = 1$，所以 $\alpha = v/\sqrt\lambda$ |
| **训练样本** | $Z = V_k\Lambda_k^{1/2}$，与 MDS 相同；方差为 $\lambda/n$；最多 $n - 1$ 条轴 |
| **新样本** | $z = \sum_j\alpha_j\kappa_c(x, x_j)$，其中 $\kappa_c$ = $\kappa$ − 本行均值 − $K$ 的列均值 + $K$ 的总均值 |
| **特殊情形** | 线性核：就是 PCA。$\gamma$ 极小：缩小的 PCA。$\gamma$ 极大：$K \approx I$，什么也学不到 |
| **当心** | 内存随 $n^2$ 增长；没有精确的原像；方差大不等于能分类；常常并不比 PCA 好 |

**自查**：不看上文，你能不能

- 证明轴是中心化后各个像的线性组合，并指出哪里用到了 $\lambda > 0$？
- 解释 $K_c$ 明明不可逆，为什么还能约去？
- 推出 $\kappa_c$ 的四项，以及系数 $1/\sqrt\lambda$？
- 对 $-1$、$0$、$1$ 三个点，从 $K$ 一直算到新样本的坐标？
- 说出 $\gamma$ 极小和极大时 $K_c$ 各变成什么？

## 小测验
"""

# %%
quiz("05")

# %%
progress()
