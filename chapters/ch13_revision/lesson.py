# %% [markdown] tags=["en"]
r"""
# 13 · Revision: the night before the exam

The exam is tomorrow, and you have one evening. Rereading feels useful, because everything looks familiar. But the exam asks you to produce things on a blank page. **What can you not yet do without looking?** This chapter finds out, so that you can spend the evening on that.

**After this chapter you can**

- say for each method what goes in, what is kept and which eigenvectors come out;
- write the main derivations from memory;
- do the hand calculations without the slips that lose marks.

**Time:** about three hours, or a little over one for the short plan. **You need:** paper, a pen, a calculator, and the chapters that your exam covers; skip the rest wherever they appear. **Book:** all of chapter 10.

## 1. A plan for the evening

| Do | Section | Minutes | Short plan |
|---|---|---|---|
| Cover the comparison sheet and say it aloud | 2 | 15 | 10 |
| Write derivations from memory | 3 | 50 | 20: numbers 2, 4 and 7 |
| Read the conventions, and mark three answers | 4 | 15 | 5: just read |
| *Take a break* | | 10 | |
| Solve problems by hand | 5 | 45 | 25 |
| Answer concept questions | 6 | 20 | 10 |
| Redo your weak spots | 7 | 25 | |

Then sleep. The mock exam of section 8 takes two more hours: if you have a second day, begin with it.

When you are stuck, try for two minutes, look up the one step that you lack, and then **start again on a blank page**.
"""

# %% [markdown] tags=["zh"]
r"""
# 13 · 复习：考前的一晚

明天考试，你还有一个晚上。重读一遍会让人安心，因为处处都眼熟；可考试要的是在白纸上写出来。**哪些东西你离开书还写不出来**？本章帮你把它们找出来，好把这一晚用在刀刃上。

**学完本章，你将能够**

- 说出每种方法输入什么、保持什么、取哪些特征向量；
- 默写主要的推导；
- 完成手算题，避开常见的失分点。

**用时**：约三小时；精简方案一小时出头。**准备**：纸、笔、计算器，以及考试范围内的各章；不考的内容遇到就跳过。**西瓜书**：第 10 章全章。

## 1. 这一晚怎么安排

| 做什么 | 节 | 分钟 | 精简方案 |
|---|---|---|---|
| 遮住对比表，自己说一遍 | 2 | 15 | 10 |
| 默写推导 | 3 | 50 | 20：只写第 2、4、7 题 |
| 看易错的约定，批改三份解答 | 4 | 15 | 5：只看不做 |
| 休息一下 | | 10 | |
| 做手算题 | 5 | 45 | 25 |
| 做概念题 | 6 | 20 | 10 |
| 重做薄弱项 | 7 | 25 | |

然后去睡觉。第 8 节的模拟考试另需两小时；如果还有一天，就从它做起。

卡住的时候，先自己想两分钟，再只查卡住的那一步，然后**换一张白纸从头写**。
"""

# %%
from course_lib import check, cli, practice, progress, quiz, setup
from course_lib.language import tr

setup(tr("en", "zh"))

# %% [markdown] tags=["en"]
r"""
## 2. The methods on one sheet

There are $n$ samples, as rows, with $d$ features; we keep $k$ axes. Cover all but the first column, and say each row before you look.

**What goes in, and what is kept**

| Method | Input | Labels | Keeps or seeks |
|---|---|---|---|
| [PCA](02_pca_by_hand.ipynb) | features | no | most variance, which is least reconstruction error |
| [Classical MDS](04_mds.ipynb) | distances | no | the inner products that the distances imply |
| [Kernel PCA](05_kernel_pca.ipynb) | kernel values | no | most variance in the feature space |
| [Isomap](06_manifolds.ipynb) | neighbour graph | no | geodesic distances, near and far |
| [LLE](06_manifolds.ipynb) | features, neighbours | no | each sample's weights among its neighbours |
| [t-SNE, UMAP](07_reading_embeddings.ipynb) | distances | no | who is near whom; not sizes or gaps |
| [Autoencoder](07_reading_embeddings.ipynb) | features | no | least reconstruction error, along curves |
| [Inverse covariance](08_mahalanobis.ipynb) | features | no | variance 1 in every direction |
| [LDA](08_mahalanobis.ipynb) | features | yes | most variance between classes over that within |
| [NCA](09_metric_learning.ipynb) | features | yes | soft neighbours of the same class |
| [LMNN](09_metric_learning.ipynb) | features | yes | targets near, other classes a margin further |
| [MMC](09_metric_learning.ipynb) | features | pairs | must-links near, cannot-links apart |

**Which matrix, and which end of its eigenvalues**

| Method | Matrix | Size | Takes | Result |
|---|---|---|---|---|
| PCA | $C = \frac1nX_c^\top X_c$ | $d \times d$ | top $k$ | $Z = X_cW$ |
| Classical MDS | $B = -\frac12HD^{(2)}H$ | $n \times n$ | top $k$, positive | $Z = V_k\Lambda_k^{1/2}$ |
| Kernel PCA | $K_c = HKH$ | $n \times n$ | top $k$ | $Z = V_k\Lambda_k^{1/2}$ |
| Isomap | $B$ of the shortest paths | $n \times n$ | top $k$, positive | $Z = V_k\Lambda_k^{1/2}$ |
| LLE | $E = (I - \Omega)^\top(I - \Omega)$ | $n \times n$ | **bottom** $k$, after the 0 | $Z = (v_2, \dots, v_{k+1})$ |
| Inverse covariance | $\Sigma$, which is PCA's $C$ | $d \times d$ | all | $A = \Lambda^{-1/2}V^\top$ |
| LDA | $S_w^{-1}S_b$ | $d \times d$ | top, up to classes − 1 | $A = W^\top$ |

$H$ is the centring matrix, $D^{(2)}$ holds the squared distances, and $\Omega$ holds LLE's weights. $\Lambda$ has the eigenvalues on its diagonal, and $V$ or $W$ the eigenvectors as columns. They have length 1, except LDA's, which are scaled so that $W^\top S_wW = I$. A map $z = Ax$ is the metric $M = A^\top A$. The other methods have no eigenproblem: they improve a start, step by step.

**What it costs, and how it places a new sample**

| Method | Cost | A new sample |
|---|---|---|
| PCA, inverse covariance, LDA | time $nd^2 + d^3$ | centre, and multiply by a matrix |
| Classical MDS | memory $n^2$, time up to $n^3$ | needs its distances to the old samples |
| Kernel PCA | memory $n^2$, time up to $n^3$ | $\sum_j\alpha_j\kappa_c(x, x_j)$, over the old samples |
| Isomap | all shortest paths, then MDS | geodesics through its neighbours |
| LLE | a neighbour search; $E$ is sparse | its weights, then $\sum_j w_jz_j$ |
| t-SNE | $n^2$ pairs a step, unless approximated | cannot be placed |
| UMAP | the links and a few random pairs | among its neighbours, roughly |
| Autoencoder | many passes over the data | through the encoder |
| NCA, LMNN, MMC | up to $n^2$ pairs a step; in LMNN, times the number of targets | $z = Ax$ |

Three ideas hold the sheet together.

1. **A $d \times d$ eigenvector is a direction; an $n \times n$ one is a list of coordinates.** A direction serves any new sample. A list does not, so those methods need a further rule.
2. **Ask what the eigenvalue measures.** If it is spread, take the top. If it is error, take the bottom.
3. **Four methods are one.** Euclidean MDS, kernel PCA with the linear kernel, and Isomap with every pair joined all decompose $X_cX_c^\top$, and give PCA's scores.

### {exercise one_spectrum}

A centred table has $n = 4$ samples, two features, and the singular values 6 and 2. Variances divide by $n$. Find, on paper:

- `error`: PCA's reconstruction error with one axis, as a mean over the samples;
- `top_of_B`: the largest eigenvalue of $B$, in classical MDS of the Euclidean distances;
- `alpha_length`: the length of the weight vector $\alpha$ that gives the first unit axis, in kernel PCA with the linear kernel;
- `mahalanobis`: the *squared* distance from the mean, with $M = \Sigma^{-1}$, of a new sample whose two PCA scores are 6 and 3.
"""

# %% [markdown] tags=["zh"]
r"""
## 2. 方法对比表

共 $n$ 个样本，按行排列，各有 $d$ 个特征；保留 $k$ 条轴。请遮住第一列以外的内容，每一行先自己说，再对答案。

**输入什么，保持什么**

| 方法 | 输入 | 标签 | 保持或追求 |
|---|---|---|---|
| [PCA](02_pca_by_hand.ipynb) | 特征 | 不用 | 方差最大，也就是重构误差最小 |
| [经典 MDS](04_mds.ipynb) | 距离 | 不用 | 由距离推出的内积 |
| [核 PCA](05_kernel_pca.ipynb) | 核函数值 | 不用 | 特征空间中的方差最大 |
| [Isomap](06_manifolds.ipynb) | 近邻图 | 不用 | 测地距离，不论远近 |
| [LLE](06_manifolds.ipynb) | 特征、近邻 | 不用 | 各样本由近邻重构的权重 |
| [t-SNE、UMAP](07_reading_embeddings.ipynb) | 距离 | 不用 | 谁与谁相邻；不保持大小和间距 |
| [自编码器](07_reading_embeddings.ipynb) | 特征 | 不用 | 重构误差最小，可以弯曲 |
| [协方差的逆](08_mahalanobis.ipynb) | 特征 | 不用 | 每个方向上的方差都是 1 |
| [LDA](08_mahalanobis.ipynb) | 特征 | 要用 | 类间方差与类内方差之比最大 |
| [NCA](09_metric_learning.ipynb) | 特征 | 要用 | 按概率选出的近邻与自己同类 |
| [LMNN](09_metric_learning.ipynb) | 特征 | 要用 | 目标近邻靠近，异类再远出一个间隔 |
| [MMC](09_metric_learning.ipynb) | 特征 | 成对约束 | 必连的靠近，勿连的分开 |

**分解哪个矩阵，取哪一端的特征值**

| 方法 | 矩阵 | 大小 | 取 | 结果 |
|---|---|---|---|---|
| PCA | $C = \frac1nX_c^\top X_c$ | $d \times d$ | 最大的 $k$ 个 | $Z = X_cW$ |
| 经典 MDS | $B = -\frac12HD^{(2)}H$ | $n \times n$ | 最大的 $k$ 个正值 | $Z = V_k\Lambda_k^{1/2}$ |
| 核 PCA | $K_c = HKH$ | $n \times n$ | 最大的 $k$ 个 | $Z = V_k\Lambda_k^{1/2}$ |
| Isomap | 由最短路径得到的 $B$ | $n \times n$ | 最大的 $k$ 个正值 | $Z = V_k\Lambda_k^{1/2}$ |
| LLE | $E = (I - \Omega)^\top(I - \Omega)$ | $n \times n$ | 跳过 0，**最小**的 $k$ 个 | $Z = (v_2, \dots, v_{k+1})$ |
| 协方差的逆 | $\Sigma$，即 PCA 的 $C$ | $d \times d$ | 全部 | $A = \Lambda^{-1/2}V^\top$ |
| LDA | $S_w^{-1}S_b$ | $d \times d$ | 最大的，至多类别数 − 1 个 | $A = W^\top$ |

$H$ 是中心化矩阵，$D^{(2)}$ 是距离平方的表，$\Omega$ 是 LLE 的权重矩阵。$\Lambda$ 的对角元是特征值，$V$ 或 $W$ 的各列是特征向量，都取单位长度；只有 LDA 例外，它按 $W^\top S_wW = I$ 缩放。映射 $z = Ax$ 对应度量 $M = A^\top A$。其余方法不解特征值问题，而是从初值出发逐步改进。

**代价多大，新样本怎么办**

| 方法 | 代价 | 新样本 |
|---|---|---|
| PCA、协方差的逆、LDA | 时间 $nd^2 + d^3$ | 中心化，再乘一个矩阵 |
| 经典 MDS | 内存 $n^2$，时间至多 $n^3$ | 需要它到原有样本的距离 |
| 核 PCA | 内存 $n^2$，时间至多 $n^3$ | 对原有样本求 $\sum_j\alpha_j\kappa_c(x, x_j)$ |
| Isomap | 求全部最短路径，再做 MDS | 经由近邻求测地距离 |
| LLE | 搜索近邻；$E$ 是稀疏的 | 先求权重，再算 $\sum_j w_jz_j$ |
| t-SNE | 不做近似时每步 $n^2$ 对 | 无法变换 |
| UMAP | 图中的边，加少量随机样本对 | 大致放在它的近邻之间 |
| 自编码器 | 反复遍历数据 | 送入编码器 |
| NCA、LMNN、MMC | 每步至多 $n^2$ 对；LMNN 再乘以目标近邻数 | $z = Ax$ |

抓住三点，整张表就串起来了。

1. **$d \times d$ 矩阵的特征向量是方向，$n \times n$ 矩阵的特征向量是一列坐标**。方向对任何新样本都适用；一列坐标却不行，所以后一类方法要另有变换新样本的办法。
2. **先问特征值衡量的是什么**。是分散程度，就取最大的；是误差，就取最小的。
3. **四种方法其实是一种**。欧氏距离下的 MDS、线性核的核 PCA、每对样本都连边的 Isomap，分解的都是 $X_cX_c^\top$，得到的都是 PCA 的得分。

### {exercise one_spectrum}

一张中心化后的表有 $n = 4$ 个样本、两个特征，奇异值为 6 和 2。方差一律除以 $n$。请在纸上求：

- `error`：PCA 保留一条轴时的重构误差（对样本取平均）；
- `top_of_B`：对欧氏距离做经典 MDS 时，$B$ 的最大特征值；
- `alpha_length`：使用线性核的核 PCA 中，第一条主轴（单位长度）的系数向量 $\alpha$ 的长度；
- `mahalanobis`：某新样本的两个 PCA 得分是 6 和 3，取 $M = \Sigma^{-1}$，它到均值的距离的**平方**。
"""

# %%
### BEGIN SOLUTION
error = 2**2 / 4
top_of_B = 6**2
alpha_length = 1 / 6
mahalanobis = 6**2 / 9 + 3**2 / 1
### END SOLUTION

check(
    "13.one_spectrum",
    {
        "error": error,
        "top_of_B": top_of_B,
        "alpha_length": alpha_length,
        "mahalanobis": mahalanobis,
    },
)

# %% [markdown] tags=["en", "solution"]
r"""
The squared singular values, 36 and 4, are the eigenvalues of $X_c^\top X_c$, and the non-zero ones of $X_cX_c^\top = B = K_c$. So $B$ has 36, and $\alpha = v/\sqrt{36}$ has length $\frac16$. Dividing by $n$ gives the variances 9 and 1. The error is the dropped one, 1. The inverse covariance whitens the scores, so the squared distance is $36/9 + 9/1 = 13$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
奇异值的平方 36 和 4 是 $X_c^\top X_c$ 的特征值，也是 $X_cX_c^\top = B = K_c$ 的非零特征值。所以 $B$ 的最大特征值是 36，$\alpha = v/\sqrt{36}$ 的长度是 $\frac16$。除以 $n$ 得方差 9 和 1，重构误差就是丢掉的那个，即 1。用协方差的逆作度量相当于把得分白化，所以距离的平方是 $36/9 + 9/1 = 13$。
"""

# %% tags=["claim"]
import numpy as np

from course_lib import PCA, ClassicalMDS, Isomap, KernelPCA, Mahalanobis

X = np.array([[3.0, 1], [3, -1], [-3, 1], [-3, -1]])
assert np.allclose(np.linalg.svd(X)[1], [6, 2])
pca = PCA(1).fit(X)
assert np.isclose(((X - pca.inverse_transform(pca.transform(X))) ** 2).sum(axis=1).mean(), error)
assert np.isclose(ClassicalMDS(1).fit(X).eigenvalues_[0], top_of_B)
assert np.isclose(np.linalg.norm(np.linalg.pinv(X.T) @ pca.components_[0]), alpha_length)
assert np.isclose([6, 3] @ Mahalanobis(ddof=0).fit(X).metric_ @ [6, 3], mahalanobis)

X = np.random.default_rng(0).normal(size=(12, 4)) + 5
for method in ClassicalMDS(2), KernelPCA(2, kernel="linear"), Isomap(n_neighbors=11):
    assert np.allclose(abs(method.fit_transform(X)), abs(PCA(2).fit_transform(X)))

# %% [markdown] tags=["en"]
r"""
## 3. The derivations, from memory

Write each one on paper *before* you open its outline. Give yourself a mark for every step, with its reason. The links lead to the full working. Numbers 2, 3, 7, 8 and 10 share one pattern: a quadratic to optimise, a constraint that fixes the scale, a Lagrange multiplier, and a gradient set to zero.

**1. With endless data, 1-NN errs at most twice as often as the Bayes classifier.** Name the assumptions. ([Chapter 1](01_curse.ipynb), section 3)

<details>
<summary>Outline</summary>

1. The labels of $x$ and its neighbour $z$ are *independent*: $P(\text{err}) = 1 - \sum_c P(c \mid x)P(c \mid z)$.
2. *Dense sampling* and *continuity* turn this into $1 - \sum_c P(c \mid x)^2$.
3. Keep only the largest square, $(p^*)^2$: the error is at most $(1 + p^*)(1 - p^*) \le 2(1 - p^*)$.
4. $1 - p^*$ is the Bayes error at $x$. Average over $x$.

</details><br>

**2. The axis of most variance is the top eigenvector of $C$.** ([Chapter 2](02_pca_by_hand.ipynb), section 3)

<details>
<summary>Outline</summary>

1. Centre. The scores $w^\top x_i$ then have mean 0 and variance $\frac1n\sum_i w^\top x_ix_i^\top w = w^\top Cw$.
2. Require $w^\top w = 1$, or the variance has no limit.
3. The gradient of $w^\top Cw - \lambda(w^\top w - 1)$ vanishes when $Cw = \lambda w$.
4. Then $w^\top Cw = \lambda$, so take the largest.

</details><br>

**3. Least reconstruction error gives the same axes.** How large is that error? ([Chapter 2](02_pca_by_hand.ipynb), section 5)

<details>
<summary>Outline</summary>

1. With $z_i = W^\top x_i$ and $W^\top W = I$, $\lVert x_i - Wz_i\rVert^2 = x_i^\top x_i - z_i^\top z_i$.
2. Write $z_i^\top z_i = \operatorname{tr}(W^\top x_ix_i^\top W)$ and average: the error is $\operatorname{tr}C - \operatorname{tr}(W^\top CW)$, a constant less the variance kept.
3. A symmetric matrix $\Theta$ of multipliers gives $CW = W\Theta$.
4. Turning the axes within their subspace changes no error, so choose the turn that makes $\Theta$ diagonal. The axes are then eigenvectors.
5. Keep the top $k$. The error is $\lambda_{k+1} + \dots + \lambda_d$.

</details><br>

**4. From distances to inner products, and on to coordinates.** ([Chapter 4](04_mds.ipynb), sections 1 and 2)

<details>
<summary>Outline</summary>

1. Multiply out: $d_{ij}^2 = b_{ii} + b_{jj} - 2b_{ij}$.
2. Put the centroid at the origin, so that every row and column of $B$ adds up to 0.
3. Then row $i$ of $D^{(2)}$ has the mean $b_{ii} + \operatorname{tr}B/n$, column $j$ has $b_{jj} + \operatorname{tr}B/n$, and the grand mean is $2\operatorname{tr}B/n$.
4. So $b_{ij} = -\frac12(d_{ij}^2 - \text{row mean} - \text{column mean} + \text{grand mean})$.
5. $B = V\Lambda V^\top$ must equal $ZZ^\top$, so $Z = V\Lambda^{1/2}$. Keep the top $k$ columns.

</details><br>

**5. With Euclidean distances, classical MDS is PCA.** ([Chapter 4](04_mds.ipynb), section 4)

<details>
<summary>Outline</summary>

1. The centred samples have these distances and their centroid at the origin, so $B = X_cX_c^\top$.
2. Put in the SVD $X_c = U\Sigma W^\top$, where $\Sigma$ holds the singular values: $B = U\Sigma^2U^\top$.
3. So MDS gives $U\Sigma = X_cW$, the PCA scores, up to signs and ties.

</details><br>

**6. PCA from kernel values alone.** Include the length of $\alpha$, and a new sample. ([Chapter 5](05_kernel_pca.ipynb), sections 3 and 4)

<details>
<summary>Outline</summary>

1. With the centred images as the rows of $\Phi_c$, an axis solves $\Phi_c^\top\Phi_cw = \lambda w$.
2. As $\lambda > 0$, it is a combination of the images: $w = \Phi_c^\top\alpha$.
3. Put that in, and multiply by $\Phi_c$: $K_c^2\alpha = \lambda K_c\alpha$, with $K_c = HKH$.
4. Solve $K_c\alpha = \lambda\alpha$. Although $K_c$ has no inverse, no axis is lost: $\alpha = \Phi_cw/\lambda$ solves it.
5. $1 = w^\top w = \lambda\,\alpha^\top\alpha$, so $\alpha = v/\sqrt\lambda$ for a unit eigenvector $v$.
6. A sample lies at $z = \sum_j\alpha_j\kappa_c(x, x_j)$, centred with the training means.

</details><br>

**7. LLE's weights for one sample.** ([Chapter 6](06_manifolds.ipynb), section 5)

<details>
<summary>Outline</summary>

1. As the weights add up to 1, $x - \sum_j w_jx_j = \sum_j w_j(x - x_j)$.
2. Its squared length is $w^\top Cw$, with the local Gram matrix $C_{jl} = (x - x_j)^\top(x - x_l)$.
3. The gradient of $w^\top Cw - 2\lambda(\mathbf 1^\top w - 1)$ vanishes when $Cw = \lambda\mathbf 1$.
4. The constraint fixes $\lambda$: solve $Cu = \mathbf 1$, and divide $u$ by its sum. If $C$ is singular, regularise it first.

</details><br>

**8. LLE's coordinates.** Why is one eigenvector dropped? ([Chapter 6](06_manifolds.ipynb), section 6)

<details>
<summary>Outline</summary>

1. With the weights fixed, the error is $\lVert(I - \Omega)Z\rVert_F^2 = \operatorname{tr}(Z^\top EZ)$.
2. Require $Z^\top Z = I$ and centred columns, or the map shrinks to a point.
3. A multiplier gives $Ez = \lambda z$ for each column, with the error $\lambda$. So take the smallest.
4. The rows of $\Omega$ add up to 1, so $E\mathbf 1 = 0$. That constant vector is not centred: skip it.

</details><br>

**9. To learn a distance is to learn a linear map.** Prove both directions. ([Chapter 8](08_mahalanobis.ipynb), section 3)

<details>
<summary>Outline</summary>

1. For a difference $u$, $\lVert Au\rVert^2 = u^\top(A^\top A)u$. So $M = A^\top A$, which is symmetric and positive semidefinite.
2. Conversely, such an $M$ is $V\Lambda V^\top$ with no negative eigenvalue, so $A = \Lambda^{1/2}V^\top$ exists.
3. An eigenvalue 0 gives a row of zeros. So rank $k$ is a map to $k$ dimensions.

</details><br>

**10. LDA's direction for two classes.** ([Chapter 8](08_mahalanobis.ipynb), section 6)

<details>
<summary>Outline</summary>

1. Maximise $J = w^\top S_bw / w^\top S_ww$. It ignores the length of $w$, so fix $w^\top S_ww = 1$.
2. A multiplier gives $S_bw = \lambda S_ww$, and $\lambda = J$.
3. With $\delta = \mu_1 - \mu_0$, $S_b$ is a multiple of $\delta\delta^\top$. So $S_bw$ lies along $\delta$.
4. Hence $w \propto S_w^{-1}\delta$.

</details><br>

**11. NCA's objective and its gradient.** ([Chapter 9](09_metric_learning.ipynb), sections 1 and 2)

<details>
<summary>Outline</summary>

1. $p_{ij} = e^{-d_{ij}^2}/\sum_{l \ne i}e^{-d_{il}^2}$ and $p_{ii} = 0$. With $s_{ij} = 1$ for classmates and 0 otherwise, $p_i = \sum_j s_{ij}p_{ij}$ and $f = \sum_i p_i$.
2. With $x_{ij} = x_i - x_j$ and a prime for $\partial/\partial A$, $(d_{ij}^2)' = 2Ax_{ij}x_{ij}^\top$.
3. Differentiate $\ln p_{ij}$ to get $p_{ij}' = p_{ij}\big(\sum_l p_{il}(d_{il}^2)' - (d_{ij}^2)'\big)$.
4. Add over the classmates, and over $i$: $f' = 2A\sum_{i,j}p_{ij}(p_i - s_{ij})\,x_{ij}x_{ij}^\top$.

</details>

## 4. Conventions that lose marks

Follow your own exam's conventions, and **write down which you use**. These differ between sources:

| | This course, by hand | The book | scikit-learn |
|---|---|---|---|
| A sample is | a row | a column | a row |
| Samples, axes, neighbours | $n$, $k$, $m$ (neighbours are $k$ in chapter 1) | $m$, $d'$, $k$ | `n_samples`, `n_components`, `n_neighbors` |
| PCA decomposes | $X_c^\top X_c/n$ | $XX^\top$, undivided | $X_c^\top X_c/(n - 1)$ |
| The axes are | columns of $W$ | columns of $W$ | rows of `components_` |
| "MDS" means | classical MDS | classical MDS | stress MDS |
| The kernel matrix is | centred | taken as centred | centred |
| LLE's matrices | $\Omega$, $E$ | $W$, $M$ | |
| A metric is | $M = A^\top A$ | $M = PP^\top$ | $A$ is `components_` |

The divisor changes PCA's eigenvalues, but not its axes, scores or shares. The sign of an axis is free, if its scores flip with it.

The slips below are wrong in any convention. Each has a check that takes seconds.

| In | The slip | The check |
|---|---|---|
| kNN | weighting by 1/distance² when 1/distance was asked for | squares may rank neighbours, but take roots for weights |
| PCA | not centring; an axis not of length 1 | the scores have mean 0 and variance $\lambda$ |
| PCA | $\sigma$ for $\sigma^2$; a wrong eigenvalue | the eigenvalues add up to the trace |
| PCA | not adding the mean back | the mean error is the sum of the dropped eigenvalues |
| MDS | not squaring $D$; losing $-\frac12$; $\lambda$ for $\sqrt\lambda$ | if $D$ is Euclidean, the coordinates on all the axes give it back |
| MDS, kernel PCA | forgetting the grand mean | each row of $B$ or $K_c$ adds up to 0 |
| Kernel PCA | a $-\frac12$ borrowed from MDS | the diagonal of $K_c$ is not negative |
| LLE | not dividing by the sum; keeping the constant vector | weights add up to 1, and coordinates to 0 |
| Metrics | $\Sigma$ for $\Sigma^{-1}$; losing the 2 in $2m_{12}u_1u_2$ | $M\Sigma = I$; work out $Mu$ first, then $u^\top(Mu)$ |
| NCA | letting a sample pick itself | $p_{ii} = 0$, and each row adds up to 1 |
| Evaluation | fitting before the split; an unscaled baseline | ask which rows each step has seen, and what else changed |

### {exercise marking}

Here are three answers from an exam. In each, give the letter of the **first** wrong line.

`isomap`: three samples form a chain, with edges of lengths 1 and 4. Embed them on a line.

(A) The geodesics are $d_{12} = 1$, $d_{23} = 4$ and $d_{13} = 5$.<br>(B) $B$ has one non-zero eigenvalue, 14, with $v = (-2, -1, 3)/\sqrt{14}$.<br>(C) The coordinates are $14v = \sqrt{14}\,(-2, -1, 3)$.<br>(D) So the ends are drawn $5\sqrt{14}$ apart.

`metric`: NCA has learned the $1 \times 2$ matrix $A = (1, 2)$. Describe its distance.

(A) A sample $(x_1, x_2)$ is mapped to $x_1 + 2x_2$.<br>(B) The metric matrix is $M = AA^\top = 5$.<br>(C) So every Euclidean distance is multiplied by $\sqrt5$.<br>(D) So no sample's neighbours change.

`lda`: two classes have the means $(0, 0)$ and $(2, 2)$, and $S_w = \operatorname{diag}(1, 4)$. Find LDA's axes.

(A) The gap is $\delta = (2, 2)$.<br>(B) $S_w^{-1} = \operatorname{diag}(1, \frac14)$.<br>(C) The first axis is $w_1 \propto (4, 1)$.<br>(D) The second is at a right angle to it: $w_2 \propto (-1, 4)$.
"""

# %% [markdown] tags=["zh"]
r"""
## 3. 默写推导

每一题都**先**在纸上写，再打开提纲。每写对一步并说出理由，就给自己记一分。完整的推导见各题的链接。第 2、3、7、8、10 题是同一个套路：写出二次型目标，加一个固定尺度的约束，引入拉格朗日乘子，令梯度为零。

**1. 数据无限多时，1-NN 的错误率不超过贝叶斯最优分类器的两倍**。请写明所用的假设。（[第 1 章](01_curse.ipynb)第 3 节）

<details>
<summary>提纲</summary>

1. $x$ 与其最近邻 $z$ 的标签**相互独立**：$P(\text{err}) = 1 - \sum_c P(c \mid x)P(c \mid z)$。
2. 由**密采样**和**连续性**，上式趋于 $1 - \sum_c P(c \mid x)^2$。
3. 只保留最大的平方项 $(p^*)^2$，错误率至多为 $(1 + p^*)(1 - p^*) \le 2(1 - p^*)$。
4. $1 - p^*$ 就是 $x$ 处的贝叶斯错误率。再对 $x$ 取平均。

</details><br>

**2. 方差最大的轴是 $C$ 的最大特征值对应的特征向量**。（[第 2 章](02_pca_by_hand.ipynb)第 3 节）

<details>
<summary>提纲</summary>

1. 中心化之后，得分 $w^\top x_i$ 的均值为 0，方差为 $\frac1n\sum_i w^\top x_ix_i^\top w = w^\top Cw$。
2. 要求 $w^\top w = 1$，否则方差没有上界。
3. 令 $w^\top Cw - \lambda(w^\top w - 1)$ 的梯度为零，得 $Cw = \lambda w$。
4. 此时 $w^\top Cw = \lambda$，所以取最大的特征值。

</details><br>

**3. 使重构误差最小，得到的是同样的轴**。最小误差是多少？（[第 2 章](02_pca_by_hand.ipynb)第 5 节）

<details>
<summary>提纲</summary>

1. 由 $z_i = W^\top x_i$ 和 $W^\top W = I$，得 $\lVert x_i - Wz_i\rVert^2 = x_i^\top x_i - z_i^\top z_i$。
2. 写成 $z_i^\top z_i = \operatorname{tr}(W^\top x_ix_i^\top W)$ 再取平均，误差为 $\operatorname{tr}C - \operatorname{tr}(W^\top CW)$，即常数减去保留的方差。
3. 引入对称的乘子矩阵 $\Theta$，得 $CW = W\Theta$。
4. 在子空间内转动各轴不改变误差，所以可以转到使 $\Theta$ 为对角阵，这时各轴就是特征向量。
5. 取最大的 $k$ 个，误差为 $\lambda_{k+1} + \dots + \lambda_d$。

</details><br>

**4. 由距离求内积，再求坐标**。（[第 4 章](04_mds.ipynb)第 1、2 节）

<details>
<summary>提纲</summary>

1. 展开：$d_{ij}^2 = b_{ii} + b_{jj} - 2b_{ij}$。
2. 把重心放在原点，于是 $B$ 的每行、每列之和都为 0。
3. 这样，$D^{(2)}$ 第 $i$ 行的均值是 $b_{ii} + \operatorname{tr}B/n$，第 $j$ 列的均值是 $b_{jj} + \operatorname{tr}B/n$，总均值是 $2\operatorname{tr}B/n$。
4. 所以 $b_{ij}$ 等于 $d_{ij}^2$ 减行均值、减列均值、加总均值，再乘以 $-\frac12$。
5. $B = V\Lambda V^\top$ 应等于 $ZZ^\top$，故 $Z = V\Lambda^{1/2}$，保留前 $k$ 列。

</details><br>

**5. 欧氏距离下，经典 MDS 就是 PCA**。（[第 4 章](04_mds.ipynb)第 4 节）

<details>
<summary>提纲</summary>

1. 中心化后的样本恰有这些距离，重心又在原点，所以 $B = X_cX_c^\top$。
2. 代入奇异值分解 $X_c = U\Sigma W^\top$（$\Sigma$ 的对角元是奇异值），得 $B = U\Sigma^2U^\top$。
3. 于是 MDS 给出 $U\Sigma = X_cW$，即 PCA 的得分；只有符号和特征值相等时的轴可以不同。

</details><br>

**6. 只用核函数值完成 PCA**。要写出 $\alpha$ 的长度和新样本的坐标。（[第 5 章](05_kernel_pca.ipynb)第 3、4 节）

<details>
<summary>提纲</summary>

1. 把中心化后的像按行排成 $\Phi_c$，轴满足 $\Phi_c^\top\Phi_cw = \lambda w$。
2. 因为 $\lambda > 0$，轴是这些像的线性组合：$w = \Phi_c^\top\alpha$。
3. 代入并左乘 $\Phi_c$，得 $K_c^2\alpha = \lambda K_c\alpha$，其中 $K_c = HKH$。
4. 改解 $K_c\alpha = \lambda\alpha$。$K_c$ 虽不可逆，却不会丢掉任何轴：$\alpha = \Phi_cw/\lambda$ 就是它的解。
5. 由 $1 = w^\top w = \lambda\,\alpha^\top\alpha$ 得 $\alpha = v/\sqrt\lambda$，$v$ 是单位特征向量。
6. 样本的坐标是 $z = \sum_j\alpha_j\kappa_c(x, x_j)$，中心化用训练集的均值。

</details><br>

**7. 求 LLE 中一个样本的重构权重**。（[第 6 章](06_manifolds.ipynb)第 5 节）

<details>
<summary>提纲</summary>

1. 权重之和为 1，所以 $x - \sum_j w_jx_j = \sum_j w_j(x - x_j)$。
2. 它的长度平方是 $w^\top Cw$，其中局部 Gram 矩阵 $C_{jl} = (x - x_j)^\top(x - x_l)$。
3. 令 $w^\top Cw - 2\lambda(\mathbf 1^\top w - 1)$ 的梯度为零，得 $Cw = \lambda\mathbf 1$。
4. 由约束定出 $\lambda$：解 $Cu = \mathbf 1$，再把 $u$ 除以其元素之和。$C$ 奇异时先做正则化。

</details><br>

**8. 求 LLE 的坐标**。为什么要丢掉一个特征向量？（[第 6 章](06_manifolds.ipynb)第 6 节）

<details>
<summary>提纲</summary>

1. 固定权重，误差为 $\lVert(I - \Omega)Z\rVert_F^2 = \operatorname{tr}(Z^\top EZ)$。
2. 要求 $Z^\top Z = I$ 且各列已中心化，否则嵌入会缩成一点。
3. 引入乘子，每一列都满足 $Ez = \lambda z$，误差就是 $\lambda$，所以取最小的。
4. $\Omega$ 的每行之和为 1，故 $E\mathbf 1 = 0$。这个常向量不满足中心化，要跳过。

</details><br>

**9. 学习距离就是学习线性映射**。两个方向都要证。（[第 8 章](08_mahalanobis.ipynb)第 3 节）

<details>
<summary>提纲</summary>

1. 对两样本之差 $u$，有 $\lVert Au\rVert^2 = u^\top(A^\top A)u$，所以 $M = A^\top A$，它对称且半正定。
2. 反之，这样的 $M$ 可写成 $V\Lambda V^\top$，且没有负特征值，所以可取 $A = \Lambda^{1/2}V^\top$。
3. 特征值 0 对应全零的一行，所以秩为 $k$ 就是映到 $k$ 维。

</details><br>

**10. 求两类 LDA 的投影方向**。（[第 8 章](08_mahalanobis.ipynb)第 6 节）

<details>
<summary>提纲</summary>

1. 最大化 $J = w^\top S_bw / w^\top S_ww$。它与 $w$ 的长度无关，可令 $w^\top S_ww = 1$。
2. 引入乘子，得 $S_bw = \lambda S_ww$，且 $\lambda = J$。
3. 记 $\delta = \mu_1 - \mu_0$，则 $S_b$ 是 $\delta\delta^\top$ 的倍数，所以 $S_bw$ 与 $\delta$ 共线。
4. 因此 $w \propto S_w^{-1}\delta$。

</details><br>

**11. 写出 NCA 的目标函数并求梯度**。（[第 9 章](09_metric_learning.ipynb)第 1、2 节）

<details>
<summary>提纲</summary>

1. $p_{ij} = e^{-d_{ij}^2}/\sum_{l \ne i}e^{-d_{il}^2}$，$p_{ii} = 0$。同类时记 $s_{ij} = 1$，否则为 0，则 $p_i = \sum_j s_{ij}p_{ij}$，$f = \sum_i p_i$。
2. 记 $x_{ij} = x_i - x_j$，用撇号表示 $\partial/\partial A$，则 $(d_{ij}^2)' = 2Ax_{ij}x_{ij}^\top$。
3. 对 $\ln p_{ij}$ 求导，得 $p_{ij}' = p_{ij}\big(\sum_l p_{il}(d_{il}^2)' - (d_{ij}^2)'\big)$。
4. 先对同类求和，再对 $i$ 求和：$f' = 2A\sum_{i,j}p_{ij}(p_i - s_{ij})\,x_{ij}x_{ij}^\top$。

</details>

## 4. 容易失分的约定

以你的考试所用的约定为准，并且**在卷面上写明**。下面这些，各处的写法并不一致：

| | 本课程的手算 | 西瓜书 | scikit-learn |
|---|---|---|---|
| 一个样本是 | 一行 | 一列 | 一行 |
| 样本数、轴数、近邻数 | $n$、$k$、$m$（第 1 章的近邻数记作 $k$） | $m$、$d'$、$k$ | `n_samples`、`n_components`、`n_neighbors` |
| PCA 分解的是 | $X_c^\top X_c/n$ | $XX^\top$，不除 | $X_c^\top X_c/(n - 1)$ |
| 主轴是 | $W$ 的列 | $W$ 的列 | `components_` 的行 |
| “MDS”指 | 经典 MDS | 经典 MDS | 应力 MDS |
| 核矩阵 | 要中心化 | 假定已中心化 | 要中心化 |
| LLE 的矩阵 | $\Omega$、$E$ | $W$、$M$ | |
| 度量矩阵 | $M = A^\top A$ | $M = PP^\top$ | $A$ 即 `components_` |

除数不同，PCA 的特征值就不同，但主轴、得分和方差占比都不变。轴的符号可以任取，只要得分跟着变号。

下面这些则在任何约定下都是错的。每一种都有几秒钟就能做完的验算。

| 题型 | 常见错误 | 验算 |
|---|---|---|
| k 近邻 | 要求按 1/距离加权，却用了距离的平方 | 排序可以用平方，算权重要先开方 |
| PCA | 没有中心化；轴不是单位向量 | 得分的均值为 0，方差为 $\lambda$ |
| PCA | $\sigma$ 忘了平方；特征值算错 | 特征值之和等于迹 |
| PCA | 重构时没有加回均值 | 平均误差等于丢掉的特征值之和 |
| MDS | $D$ 忘了平方；漏掉 $-\frac12$；$\lambda$ 忘了开方 | 若是欧氏距离，用全部轴上的坐标能算回原表 |
| MDS、核 PCA | 忘了加总均值 | $B$ 或 $K_c$ 的每行之和为 0 |
| 核 PCA | 照搬 MDS 的 $-\frac12$ | $K_c$ 的对角元非负 |
| LLE | 忘了除以总和；没有跳过常向量 | 权重之和为 1，坐标之和为 0 |
| 度量 | $\Sigma$ 忘了求逆；漏掉 $2m_{12}u_1u_2$ 中的 2 | $M\Sigma = I$；先算 $Mu$，再算 $u^\top(Mu)$ |
| NCA | 让样本选了自己 | $p_{ii} = 0$，每行之和为 1 |
| 评估 | 先拟合后划分；基线没有标准化 | 问每一步见过哪些行，还有什么同时变了 |

### {exercise marking}

下面是三份考卷上的解答。请分别指出**最先**出错的是哪一行。

`isomap`：三个样本连成一条链，两条边的长度为 1 和 4。把它们嵌入到直线上。

(A) 测地距离为 $d_{12} = 1$，$d_{23} = 4$，$d_{13} = 5$。<br>(B) $B$ 只有一个非零特征值 14，对应 $v = (-2, -1, 3)/\sqrt{14}$。<br>(C) 坐标为 $14v = \sqrt{14}\,(-2, -1, 3)$。<br>(D) 所以两端在图上相距 $5\sqrt{14}$。

`metric`：NCA 学到了 $1 \times 2$ 的矩阵 $A = (1, 2)$。请描述它给出的距离。

(A) 样本 $(x_1, x_2)$ 被映为 $x_1 + 2x_2$。<br>(B) 度量矩阵为 $M = AA^\top = 5$。<br>(C) 所以每个欧氏距离都乘以 $\sqrt5$。<br>(D) 所以各样本的近邻都不变。

`lda`：两类的均值为 $(0, 0)$ 和 $(2, 2)$，$S_w = \operatorname{diag}(1, 4)$。求 LDA 的轴。

(A) 均值差为 $\delta = (2, 2)$。<br>(B) $S_w^{-1} = \operatorname{diag}(1, \frac14)$。<br>(C) 第一条轴为 $w_1 \propto (4, 1)$。<br>(D) 第二条轴与它垂直：$w_2 \propto (-1, 4)$。
"""

# %%
### BEGIN SOLUTION
isomap = "C"
metric = "B"
lda = "D"
### END SOLUTION

check("13.marking", {"isomap": isomap, "metric": metric, "lda": lda})

# %% [markdown] tags=["en", "solution"]
r"""
**Isomap.** The coordinates are $\sqrt{14}\,v = (-2, -1, 3)$. Line D should have raised the alarm, as the ends are 5 apart.

**The metric.** $M = A^\top A$ is $2 \times 2$, with the rows $(1, 2)$ and $(2, 4)$. It has rank 1, and puts $(2, 0)$ at distance 0 from $(0, 1)$.

**LDA.** Two classes give only one axis that parts the means. Nor are LDA's axes at right angles: a second would have $w_1^\top S_ww_2 = 0$, which gives $(-1, 1)$, and on that the means coincide.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
**Isomap**：坐标应为 $\sqrt{14}\,v = (-2, -1, 3)$。写到 D 时本该警觉：两端的距离明明是 5。

**度量**：$M = A^\top A$ 是 $2 \times 2$ 的，两行为 $(1, 2)$ 和 $(2, 4)$。它的秩为 1，$(2, 0)$ 与 $(0, 1)$ 的距离是 0。

**LDA**：两个类别只能给出一条能分开均值的轴。况且 LDA 的轴也不是互相垂直的：第二条轴应满足 $w_1^\top S_ww_2 = 0$，即 $(-1, 1)$，而两类的均值在它上面重合。
"""

# %% tags=["claim"]
from scipy.linalg import eigh
from sklearn import decomposition

chain = ClassicalMDS(1, metric="precomputed").fit([[0, 1, 5], [1, 0, 4], [5, 4, 0]])
assert np.isclose(chain.eigenvalues_[0], 14)
assert np.allclose(abs(chain.embedding_[:, 0]), [2, 1, 3])
ratios, axes = eigh(np.outer([2, 2], [2, 2]), np.diag([1, 4]))
assert np.isclose(ratios[0], 0) and np.allclose(axes[0] / axes[1], [-1, 4])

theirs, ours = decomposition.PCA(2).fit(X), PCA(2, ddof=0).fit(X)
assert np.allclose(theirs.explained_variance_ * 11, ours.explained_variance_ * 12)
assert np.allclose(theirs.explained_variance_ratio_, ours.explained_variance_ratio_)
assert theirs.components_.shape == (2, 4)

# %% [markdown] tags=["en"]
r"""
## 5. Problems without end

Work each problem on paper, and type the result of each step. **Enter** checks it and moves on. The first wrong step is marked, with the slip named where it is a common one.

- Type numbers as you would write them: `4/3`, `1/sqrt(2)`, `√2`, `25%`, or a decimal to three significant figures, such as `0.707`.
- Put commas between entries, and semicolons between rows: `2, 1; 1, 2`. A common factor may stand outside: `(1, -1)/√2`.
- The menu picks one kind of problem. *Mixed* sets more of the kinds that you have lately got wrong. Showing the solution before you finish counts as a miss.

Move on from a kind when you get two in a row right at the first attempt. To get a problem back, give the name and number beside its title, as in `practice("mds", 7)`.
"""

# %% [markdown] tags=["zh"]
r"""
## 5. 做不完的手算题

每道题先在纸上算，再把各步的结果填进去。按**回车**即可检查并进入下一步。最先出错的一步会被标出；如果是常见错误，还会告诉你错在哪里。

- 数字照平时的写法输入即可：`4/3`、`1/sqrt(2)`、`√2`、`根号2`、`25%`，或保留三位有效数字的小数，如 `0.707`。全角的数字和标点也能识别。
- 元素之间用逗号，行与行之间用分号：`2, 1; 1, 2`。公因子可以写在括号外：`(1, -1)/√2`。
- 下拉菜单可以指定题型。“混合练习”会侧重你最近做错的题型。没做完就查看解答，算作一次没答对。

一种题型连续两题都一次答对，就可以换下一种。想重做某道题，把标题旁的名称和编号传进去即可，如 `practice("mds", 7)`。
"""

# %%
practice()

# %% [markdown] tags=["en"]
r"""
## 6. Concept questions

First, six questions that compare the methods. Decide why the other options are wrong before you click.
"""

# %% [markdown] tags=["zh"]
r"""
## 6. 概念题

先做六道比较各种方法的题。点击之前，先想清楚其余选项错在哪里。
"""

# %%
quiz("13")

# %% [markdown] tags=["en"]
r"""
The next cell draws eight from the whole bank of over 130: first those that you missed, here or in a chapter, and then those that you have not seen. **Run it again for eight more.** A missed question returns until your first click is right.
"""

# %% [markdown] tags=["zh"]
r"""
下面的单元格从 130 多道题的题库里抽八道：先出你在这里或各章答错过的，再出没做过的。**重新运行，就再来八道**。错题会反复出现，直到你第一次点击就答对为止。
"""

# %%
quiz()

# %% tags=["claim"]
from course_lib.exercises.catalog import all_questions
from dimcourse.exam.blueprint import MINUTES

assert len(all_questions()) > 130
assert sum(MINUTES.values()) == 120
assert (len(quiz("13").children), len(quiz().children)) == (6, 8)

# %% [markdown] tags=["en"]
r"""
## 7. Your weak spots

Run this cell again whenever you have done some work. It lists the slips that you made in every chapter, and, at its end, the questions and kinds of problem that you miss. Copy your slips onto one sheet, in your own words, and read that sheet in the morning.
"""

# %% [markdown] tags=["zh"]
r"""
## 7. 你的薄弱项

每做完一批题，就重新运行下面的单元格。它会列出你在各章犯过的错，末尾还有答错的概念题和薄弱的题型。把犯过的错用自己的话抄在一张纸上，明早就看这一张。
"""

# %%
progress()

# %% [markdown] tags=["en"]
r"""
## 8. A mock exam, and cards

Choose any whole number as the seed, and run the cell. It writes three pages into the folder `mock_exams`, beside this notebook: a paper, its worked key with part marks, and a formula sheet. Another seed gives a parallel paper.

Open them from your computer's file manager, in a browser, and print them if you can. Keep to the time on the paper, leave the key shut until the end, and use the formula sheet only if your exam allows one.
"""

# %% [markdown] tags=["zh"]
r"""
## 8. 模拟考试与记忆卡片

任选一个整数作随机种子，然后运行下面的单元格。它会在本笔记本旁的 `mock_exams` 文件夹里生成三份文件：试卷、附有分步给分的参考答案，以及公式表。换一个种子，就得到一份难度相当的新试卷。

请在电脑的文件管理器里找到它们，用浏览器打开，最好打印出来。按卷面规定的时间作答，做完再看答案；正式考试允许带公式表，才可以用它。
"""

# %%
# en: Replace None by a number, such as 1.
# zh: 把 None 换成一个整数，比如 1。
exam_seed = None

if exam_seed is not None:
    cli.main(["exam", "--seed", str(exam_seed), "--out", "mock_exams"])

# %% [markdown] tags=["en"]
r"""
If the exam is still some days away, a few minutes each day do more than one long evening. This cell writes the concept questions and the formulas as a deck for the flashcard program Anki.
"""

# %% [markdown] tags=["zh"]
r"""
如果离考试还有几天，每天花几分钟，比熬一个晚上更管用。下面的单元格把概念题和公式做成一副牌组，可导入记忆卡片软件 Anki。
"""

# %%
# en: Replace False by True.
# zh: 把 False 换成 True。
make_cards = False

if make_cards:
    cli.main(["cards", "--out", "dimcourse.apkg"])

# %% [markdown] tags=["en"]
r"""
The same from a terminal:

```text
dimcourse exam --seed 1 --out mock_exams --lang en
dimcourse cards --out dimcourse.apkg --lang en
```

## Summary card: in the exam

| When | Do |
|---|---|
| **Before you calculate** | say whether samples are rows, and what you divide by; write down each matrix's shape |
| **In a derivation** | state the goal and the constraint; give a reason for each step; say why top or bottom |
| **In a calculation** | centre first; keep fractions and roots exact; normalise the eigenvectors |
| **Before you move on** | check a trace, a row sum or one distance |
| **Asked to choose a method** | features or distances? labels? flat or curved? new samples? how large is $n$? |
| **Asked to judge a result** | against which baseline, on which rows, with what spread? |
"""

# %% [markdown] tags=["zh"]
r"""
在终端里也可以完成同样的事：

```text
dimcourse exam --seed 1 --out mock_exams --lang zh
dimcourse cards --out dimcourse.apkg --lang zh
```

## 要点卡片：考场上

| 什么时候 | 做什么 |
|---|---|
| **动笔之前** | 写明样本按行还是按列、除以几；标出每个矩阵的形状 |
| **做推导** | 先写目标和约束；每一步给出理由；说明为什么取最大或最小 |
| **做计算** | 先中心化；分数和根号保留到最后；特征向量要单位化 |
| **做下一题之前** | 验一下迹、行和，或者某一个距离 |
| **要你选方法** | 给的是特征还是距离？有没有标签？平直还是弯曲？有没有新样本？$n$ 多大？ |
| **要你评价结果** | 和什么基线比？在哪些样本上算的？波动多大？ |
"""
