# %% [markdown] tags=["en"]
r"""
# 7 · Reading embeddings: t-SNE, UMAP and autoencoders

Below are 1,000 small photographs of clothes, from the Fashion-MNIST data set. Each is a point with 784 coordinates, one for each pixel. Two methods have placed them in the plane, without seeing the labels; we call such a two-dimensional embedding a **map**. PCA's map is a smear. The map by **t-SNE** has islands, and it invites conclusions:

1. T-shirts vary twice as much as ankle boots, for their dots spread twice as widely.
2. Sneakers are five times as far from trousers as from sandals.
3. Pullovers, coats and shirts are easy to confuse, and trousers are not.

**Only one of the three is true of the photographs. Which?** To tell, you must know what the method tries to keep, and what it gives away in return. Section 8 checks all three.

**After this chapter you can**

- work out neighbour probabilities, a perplexity and the cost of a t-SNE map by hand;
- say which features of a t-SNE or UMAP picture come from the data, and which from the settings;
- prove that a linear autoencoder finds PCA's subspace, and train one that bends;
- compare maps by numbers instead of by looks.

**Time:** about 80 minutes for the text and demos, and 40 for the exercises; a good place to pause is after section 5, where t-SNE ends. **You need:** [chapter 2](02_pca_by_hand.ipynb), logarithms and the chain rule. Section 8 also shows the methods of [chapter 5](05_kernel_pca.ipynb) and [chapter 6](06_manifolds.ipynb). **Book:** these methods go beyond its chapter 10; the nearest section is 10.5.
"""

# %% [markdown] tags=["zh"]
r"""
# 7 · 读懂嵌入图：t-SNE、UMAP 与自编码器

下面是 Fashion-MNIST 数据集里的 1000 张服饰小照片。每张照片有 784 个像素，也就是 784 维空间里的一个点。两种方法在不看标签的前提下，把它们摆到了平面上；这样的二维嵌入，本章称为**嵌入图**（map），简称“图”。PCA 的图糊成一片，**t-SNE** 的图却分出了一座座小岛，让人忍不住想下结论：

1. T 恤彼此间的差异是短靴的两倍，因为它们的点散得有两倍宽。
2. 运动鞋到裤子的距离，是它到凉鞋的五倍。
3. 套头衫、外套和衬衫容易混淆，裤子则不会。

**就照片本身而言，这三条里只有一条成立。是哪一条**？要回答它，就得知道这种方法想保住什么，又为此放弃了什么。第 8 节会逐条核实。

**学完本章，你将能够**

- 手算近邻概率、困惑度和一张 t-SNE 图的代价；
- 分清 t-SNE 图和 UMAP 图里，哪些现象来自数据，哪些来自参数；
- 证明线性自编码器找到的就是 PCA 的子空间，并训练一个会“拐弯”的自编码器；
- 用数字而不是观感来比较不同的图。

**用时**：正文和演示约 80 分钟，练习约 40 分钟；可以在第 5 节讲完 t-SNE 后休息一下。**预备知识**：[第 2 章](02_pca_by_hand.ipynb)、对数和链式法则；第 8 节还会出现[第 5 章](05_kernel_pca.ipynb)和[第 6 章](06_manifolds.ipynb)的方法。**西瓜书**：这些方法超出了第 10 章的范围，最接近的是 10.5 节。
"""

# %%
import warnings

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.optimize import brentq
from scipy.spatial.distance import cdist
from scipy.special import entr, rel_entr, softmax
from sklearn.datasets import load_wine
from sklearn.exceptions import ConvergenceWarning
from sklearn.manifold import TSNE
from sklearn.neural_network import MLPRegressor
from sklearn.preprocessing import scale

from course_lib import PCA, metrics, plots, sweeps
from course_lib import check, demos, progress, quiz, setup
from course_lib.language import tr
from course_lib.plots.clothes import clothes_map
from course_lib.plots.embeddings import show_maps
from course_lib.plots.networks import show_layers, show_reconstructions

setup(tr("en", "zh"))

pixels, kinds = sweeps.data("fashion")
plots.gallery(1 - pixels[::100].reshape(-1, 28, 28), columns=10)

# en: Slow maps come ready-made with the course; sweeps.shipped looks one up.
# zh: 算起来慢的图已随课程附带，用 sweeps.shipped 取出即可。
fig, axes = plt.subplots(1, 2, figsize=(7.2, 4.4), width_ratios=[2, 3])
for ax, method, title in zip(axes, ["pca", "tsne"], ["PCA", "t-SNE"], strict=True):
    clothes_map(ax, sweeps.shipped(method, "fashion"), kinds, named=method == "tsne")
    ax.set_title(title)
fig.legend(handles=list(ax.lines), loc="outside lower center", ncols=5, markerscale=2)
plt.show()

# %% [markdown] tags=["en"]
r"""
## 1. A test whose answer we know

Nobody can look into 784 dimensions to see whether a map is right. So we first give t-SNE data that are *already* flat: three round blobs A, B and C, of 50 samples each. Their centres lie on a line, at 0, 10 and 100, and their spreads (standard deviations) are 1, 1 and 5. A perfect map exists: the data themselves.

Two numbers will score every map in this chapter. [Chapter 10](10_evaluation.ipynb) has finer ones.

- **Neighbours kept:** of a sample's 10 nearest neighbours in the data, the share that are also among its 10 nearest on the map, averaged over the samples. It judges the small scale.
- **Distance agreement:** the correlation between the distances in the data and on the map, over all pairs. Most pairs are far apart, so it judges the large scale.

**Predict.** Will t-SNE give the blobs back as they are? Compare the gaps and the sizes. Then move *perplexity*, the method's main setting: is there a value that gets both right?
"""

# %% [markdown] tags=["zh"]
r"""
## 1. 先做一道知道答案的题

谁也没法钻进 784 维空间，去看一张图画得对不对。所以我们先给 t-SNE 一组**本来就是二维**的数据：A、B、C 三组样本，每组 50 个，各聚成一个圆团，中心在一条直线上，分别位于 0、10 和 100，标准差分别是 1、1 和 5。完美的图是存在的，就是数据本身。

本章用两个数给每张图打分（更精细的指标见[第 10 章](10_evaluation.ipynb)）：

- **近邻保留率**（neighbours kept）：一个样本在数据中的 10 个最近邻，有多大比例在图上仍是它的 10 个最近邻；再对所有样本取平均。它衡量局部结构。
- **距离相关系数**（distance agreement）：取遍所有样本对，数据中的距离与图上距离的相关系数。大多数样本对相距较远，所以它衡量整体结构。

**猜一猜**：t-SNE 会把三个团原样画出来吗？请比较它们的间距和大小。再拖动“困惑度”，这是该方法最主要的参数：有没有哪个值能把两者都画对？
"""

# %%
demos.tsne_perplexity()

# %% tags=["claim"]
from course_lib.sweeps.runs import MIN_DISTS, N_NEIGHBORS, PERPLEXITIES, SEEDS

X, y = sweeps.data("blobs")
assert np.allclose(sweeps.gap_and_size(X, y), (9, 5))
for seed in SEEDS:
    Z = sweeps.shipped("tsne", "blobs", seed, perplexity=30)
    assert np.allclose(sweeps.gap_and_size(Z, y), 1, atol=0.15)
    assert sweeps.neighbors_kept(X, Z) > 0.9
    for value in PERPLEXITIES:
        gap, size = sweeps.gap_and_size(sweeps.shipped("tsne", "blobs", seed, perplexity=value), y)
        assert gap < 7 and size < 1.3

# %% [markdown] tags=["en"]
r"""
At the default perplexity of 30, the map shows three blobs of one size, about equally far apart. At 100 the gaps are better, but the sizes are worse: no setting gets both right. Yet at 30 over 90% of the neighbours are kept, and that is the clue: **t-SNE keeps who is near whom, and little else.** Sections 2 to 4 show why.

## 2. From distances to neighbour probabilities

Let sample $i$ pick one other sample at random as its neighbour, with near ones far more likely than distant ones. Give each candidate $j$, at distance $d_{ij}$, a Gaussian weight, and divide by the total so that the chances add up to 1:

$$\boxed{\ p_{j|i} = \frac{\exp(-d_{ij}^2 / 2\sigma_i^2)}{\sum_{l \ne i}\exp(-d_{il}^2 / 2\sigma_i^2)}\ }$$

Read $p_{j|i}$ as "the chance that $i$ picks $j$". A sample never picks itself: $p_{i|i} = 0$. The **width** $\sigma_i$ says how far sample $i$ looks. With a tiny width it always picks its nearest neighbour; with a huge one, all $n - 1$ others are equally likely.

No one width suits both a dense blob and a sparse one. So t-SNE fixes *how many* samples are in the running, and lets the width follow.

How do we count them? If $m$ samples are equally likely, each has $p = 1/m$, so $-\ln p = \ln m$ and $e^{-\ln p} = m$. For unequal chances, take the average of $-\ln p$, weighted by the chances. That average is the **entropy** $h_i$, and the count that it gives is the **perplexity**:

$$h_i = -\sum_j p_{j|i}\ln p_{j|i}, \qquad \boxed{\ \text{perplexity} = e^{h_i}\ }$$

(A term with $p = 0$ counts as 0. Many books use $\log_2$ and $2^{h_i}$, which gives the same perplexity.)

The perplexity is an *effective number of neighbours*. It grows with $\sigma_i$, up to $n - 1$. You choose one perplexity, and t-SNE searches for the $\sigma_i$ that gives it, **for each sample separately**.

### By hand: a square

Take the corners 1, 2, 3, 4, in order round a unit square. Choose $2\sigma^2 = 1/\ln 2$, so that a weight is simply $e^{-d^2\ln 2} = 2^{-d^2}$. Seen from corner 1:

| candidate $j$ | 2 | 3 | 4 | total |
|---|---|---|---|---|
| squared distance | 1 | 2 | 1 | |
| weight | 1/2 | 1/4 | 1/2 | 5/4 |
| probability | 2/5 | 1/5 | 2/5 | 1 |

The entropy is $h_1 = 2 \cdot \frac25\ln\frac52 + \frac15\ln 5 = 1.055$, and the perplexity is $e^{1.055} = 2.87$: two full neighbours, and most of a third.

### {exercise perplexity}

A sample has four others, at *squared* distances 2, 3, 4 and 4. Again $2\sigma^2 = 1/\ln 2$. Find the four probabilities `p`, in this order, and the `perplexity`.

`stretched`: all distances are now made ten times as long, and t-SNE searches anew for the same perplexity. What happens to the four probabilities?

(A) They become more even<br>(B) They stay as they were<br>(C) The nearest sample takes nearly all
"""

# %% [markdown] tags=["zh"]
r"""
困惑度取默认值 30 时，图上的三个团一样大，彼此的间距也差不多。调到 100，间距好了一些，大小却错得更厉害：没有哪个值能把两者都画对。可是取 30 时，近邻保留率超过了 90%，线索就在这里：**t-SNE 保住的是“谁挨着谁”，别的几乎都不管**。第 2 至 4 节解释其中的原因。

## 2. 从距离到近邻概率

设想样本 $i$ 随机挑一个别的样本当邻居，越近的越容易被挑中。给距离为 $d_{ij}$ 的候选者 $j$ 一个高斯权重，再除以权重之和，使概率加起来等于 1：

$$\boxed{\ p_{j|i} = \frac{\exp(-d_{ij}^2 / 2\sigma_i^2)}{\sum_{l \ne i}\exp(-d_{il}^2 / 2\sigma_i^2)}\ }$$

$p_{j|i}$ 读作“$i$ 挑中 $j$ 的概率”。样本不挑自己，即 $p_{i|i} = 0$。**带宽**（width）$\sigma_i$ 决定样本 $i$ 看得多远：带宽极小时，它总是挑最近的那个；带宽极大时，其余 $n - 1$ 个样本机会均等。

同一个带宽，不可能既适合稠密的团，又适合稀疏的团。所以 t-SNE 固定的是**有多少个样本真正有机会入选**，带宽随之而定。

这个数目怎么算？如果 $m$ 个样本机会均等，每个的概率是 $p = 1/m$，于是 $-\ln p = \ln m$，$e^{-\ln p} = m$。机会不均等时，就以概率为权重，对 $-\ln p$ 取平均。这个平均值叫作**熵**（entropy），记作 $h_i$；由它算出的“个数”就是**困惑度**（perplexity）：

$$h_i = -\sum_j p_{j|i}\ln p_{j|i}, \qquad \boxed{\ \text{perplexity} = e^{h_i}\ }$$

（$p = 0$ 的项按 0 计。许多书用 $\log_2$ 和 $2^{h_i}$，算出的困惑度是一样的。）

困惑度可以理解为**有效近邻数**，它随 $\sigma_i$ 增大，上限是 $n - 1$。你只需指定一个困惑度，t-SNE 会**为每个样本分别**搜索出相应的 $\sigma_i$。

### 手算：正方形

沿单位正方形依次取顶点 1、2、3、4。取 $2\sigma^2 = 1/\ln 2$，权重就简化为 $e^{-d^2\ln 2} = 2^{-d^2}$。从顶点 1 看：

| 候选者 $j$ | 2 | 3 | 4 | 合计 |
|---|---|---|---|---|
| 距离的平方 | 1 | 2 | 1 | |
| 权重 | 1/2 | 1/4 | 1/2 | 5/4 |
| 概率 | 2/5 | 1/5 | 2/5 | 1 |

熵为 $h_1 = 2 \cdot \frac25\ln\frac52 + \frac15\ln 5 = 1.055$，困惑度为 $e^{1.055} = 2.87$：相当于两个完整的邻居，再加大半个。

### {exercise perplexity}

某样本到其余四个样本的距离**平方**依次是 2、3、4、4，仍取 $2\sigma^2 = 1/\ln 2$。请按这个顺序求出四个概率 `p`，以及困惑度 `perplexity`。

`stretched`：现在把所有距离都拉长到十倍，t-SNE 按同样的困惑度重新搜索带宽。这四个概率会怎样？

(A) 变得更均匀<br>(B) 保持不变<br>(C) 几乎全部集中到最近的样本上
"""

# %%
### BEGIN SOLUTION
p = [1 / 2, 1 / 4, 1 / 8, 1 / 8]
perplexity = 2**1.75
stretched = "B"
### END SOLUTION

check("07.perplexity", {"p": p, "perplexity": perplexity, "stretched": stretched})

# %% [markdown] tags=["en", "solution"]
r"""
The weights are $\frac14, \frac18, \frac1{16}, \frac1{16}$, which add up to $\frac12$, so each is doubled. Then $h = (\frac12 \cdot 1 + \frac14 \cdot 2 + \frac18 \cdot 3 + \frac18 \cdot 3)\ln 2 = 1.75\ln 2$, and the perplexity is $2^{1.75} \approx 3.36$.

Only $d/\sigma$ enters the weights. A width ten times as large gives the old probabilities, and so the old perplexity. The search finds that width, and the stretch leaves no trace.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
四个权重是 $\frac14, \frac18, \frac1{16}, \frac1{16}$，和为 $\frac12$，所以各乘以 2 就是概率。于是 $h = (\frac12 \cdot 1 + \frac14 \cdot 2 + \frac18 \cdot 3 + \frac18 \cdot 3)\ln 2 = 1.75\ln 2$，困惑度为 $2^{1.75} \approx 3.36$。

权重只与 $d/\sigma$ 有关。带宽也放大到十倍，概率就和原来一样，困惑度自然也一样。搜索找到的正是这个带宽，所以拉伸不会留下任何痕迹。
"""

# %% [markdown] tags=["en"]
r"""
### {exercise perplexity_at}

`distances` holds the distances (not squared) from one sample to the others; the sample itself is not among them. Return its perplexity at the width `sigma`.
"""

# %% [markdown] tags=["zh"]
r"""
### {exercise perplexity_at}

`distances` 是某个样本到其余样本的距离（没有平方，也不含它自己）。返回带宽为 `sigma` 时的困惑度。
"""

# %%
def perplexity_at(distances, sigma):
    ### BEGIN SOLUTION
    weights = np.exp(-(distances**2) / (2 * sigma**2))
    p = weights / weights.sum()
    return np.exp(-np.sum(p * np.log(p)))
    ### END SOLUTION


check("07.perplexity_at", perplexity_at)

# %% [markdown] tags=["en", "solution"]
r"""
Weights, probabilities, entropy, exponential. To test your own version, give it five equal distances: the answer must be 5, whatever the width.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
依次求权重、概率、熵，最后取指数。想自己检验，可以传入五个相等的距离：无论带宽多大，结果都应该是 5。
"""

# %% [markdown] tags=["en"]
r"""
### One table for all pairs

Since $i$ and $j$ have their own widths and their own rivals, $p_{j|i}$ and $p_{i|j}$ differ. t-SNE merges them into one number for the pair:

$$p_{ij} = \frac{p_{j|i} + p_{i|j}}{2n}.$$

Each of the $n$ samples brings chances that add up to 1, and each chance is used twice. So the $p_{ij}$ add up to 1 over all **ordered** pairs, with $(i, j)$ and $(j, i)$ both counted. From here on, this $n \times n$ table $P$ stands in for the data.

**Predict.** Blob C has five times the spread of blob A. How will their widths $\sigma_i$ compare? How much of $P$ will link different blobs?
"""

# %% [markdown] tags=["zh"]
r"""
### 把所有样本对排成一个矩阵

$i$ 和 $j$ 各有各的带宽，面对的竞争者也不同，所以 $p_{j|i}$ 与 $p_{i|j}$ 一般不相等。t-SNE 把两者合成一个数：

$$p_{ij} = \frac{p_{j|i} + p_{i|j}}{2n}.$$

$n$ 个样本各自的概率之和都是 1，而每个概率都用了两次，所以对全部**有序对**求和（$(i, j)$ 和 $(j, i)$ 都算），$p_{ij}$ 的总和是 1。它们排成 $n \times n$ 的矩阵 $P$。从这里起，t-SNE 对数据的了解就只剩这个 $P$ 了。

**猜一猜**：C 团的标准差是 A 团的五倍，两者的带宽 $\sigma_i$ 会是什么关系？$P$ 中有多少概率落在不同的团之间？
"""

# %%
def find_width(squared, perplexity):
    def excess(sigma):
        # en: softmax takes exponentials and divides by their sum; entr(p) is -p ln p.
        # zh: softmax 先取指数再除以总和；entr(p) 就是 -p ln p。
        p = softmax(-squared / (2 * sigma**2))
        return np.exp(entr(p).sum()) - perplexity

    # en: brentq searches between two bounds for the sigma at which the excess is 0.
    # zh: brentq 在给定区间里搜索使 excess 为 0 的 sigma。
    return brentq(excess, 0.001, 1000)


def pair_probabilities(X, perplexity):
    squared = cdist(X, X, "sqeuclidean")
    # en: An infinite distance has weight 0, so no sample picks itself.
    # zh: 距离为无穷大时权重为 0，这样样本就不会挑中自己。
    np.fill_diagonal(squared, np.inf)
    widths = np.array([find_width(row, perplexity) for row in squared])
    picks = softmax(-squared / (2 * widths[:, None] ** 2), axis=1)
    return (picks + picks.T) / (2 * len(X)), widths


blobs, groups = sweeps.data("blobs")
P, widths = pair_probabilities(blobs, perplexity=30)

between = P[groups[:, None] != groups].sum()
print(tr("median width in A, B, C:", "A、B、C 的带宽中位数："), np.median(widths.reshape(3, 50), axis=1))
print(tr("share of P between blobs:", "P 落在不同团之间的部分："), f"{between:.7f}")

# %% tags=["claim"]
assert np.isclose(P.sum(), 1) and between < 1e-6
assert np.median(widths.reshape(3, 50), axis=1).round(1).tolist() == [0.9, 0.9, 4.4]
square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
entropy = 0.8 * np.log(2.5) + 0.2 * np.log(5)
assert round(entropy, 3) == 1.055 and round(np.exp(entropy), 2) == 2.87
P_square, square_widths = pair_probabilities(square, np.exp(entropy))
assert np.allclose(2 * square_widths**2, 1 / np.log(2))
assert np.allclose(P_square[0], [0, 1 / 10, 1 / 20, 1 / 10])

# %% [markdown] tags=["en"]
r"""
The sizes and the gaps are lost already, before any map is drawn. C's widths are about five times A's, which cancels its size. And less than a millionth of $P$ links different blobs, so a gap of 10 and a gap of 90 both read "not neighbours".

## 3. The cost of a map

On the map, sample $i$ sits at a point $z_i$. We turn the map's distances into probabilities too, but with one curve for all samples and one total $S$ for all ordered pairs:

$$w_{ij} = \frac1{1 + \lVert z_i - z_j\rVert^2}, \qquad S = \sum_{i \ne j}w_{ij}, \qquad q_{ij} = \frac{w_{ij}}S.$$

This curve has the shape of a Student $t$ distribution, hence the name: $t$-distributed stochastic neighbour embedding.

A map is good if $Q$, the table of the $q_{ij}$, is like $P$. The cost of their mismatch is the **Kullback–Leibler (KL) divergence**:

$$\boxed{\ L = \sum_{i \ne j}p_{ij}\ln\frac{p_{ij}}{q_{ij}}\ }$$

<details>
<summary><b>Why no Gaussian on the map? The crowding problem</b></summary>

In nine dimensions, ten samples can all be equally far from each other; in the plane, only three can. A map lacks room, so moderately distant pairs must be drawn too far apart. With a Gaussian, their weights would all but vanish, and the effort to restore them would crowd all the dots together.

The curve $1/(1 + d^2)$ falls slowly: it reaches 0.01 at a distance of about 10, and $e^{-d^2}$ does so at about 2. So a pair can be drawn much further apart and keep its weight.

</details>

### By hand: the square on a line

In the square, every corner has the same chances, so a side has $p_{ij} = (\frac25 + \frac25)/8 = \frac1{10}$ and a diagonal has $\frac1{20}$. Now map it to one dimension: cut the side 1–4 and lay the corners at 0, 1, 2, 3. Three pairs then have the weight $\frac12$, two have $\frac15$, and one has $\frac1{10}$. Every pair counts twice, so $S = 2(\frac32 + \frac25 + \frac1{10}) = 4$.

| pairs | $p_{ij}$ | map distance | $w_{ij}$ | $q_{ij}$ | $p_{ij}/q_{ij}$ |
|---|---|---|---|---|---|
| sides 1–2, 2–3, 3–4 | 1/10 | 1 | 1/2 | 1/8 | 4/5 |
| diagonals 1–3, 2–4 | 1/20 | 2 | 1/5 | 1/20 | 1 |
| the cut side 1–4 | 1/10 | 3 | 1/10 | 1/40 | 4 |

In the cost, too, every pair counts twice:

$$L = 2\Big(\tfrac3{10}\ln\tfrac45 + \tfrac2{20}\ln 1 + \tfrac1{10}\ln 4\Big) = -0.134 + 0 + 0.277 = 0.143.$$

### What each pair costs

The first term above is negative: the three whole sides are drawn too close. That is no reward, since the $q$ that they take is missing from the cut side. To charge each pair fairly, add $q_{ij} - p_{ij}$ to its term. Both tables add up to 1, so the total does not change:

$$L = \sum_{i \ne j}\Big(p_{ij}\ln\frac{p_{ij}}{q_{ij}} + q_{ij} - p_{ij}\Big).$$

Call the bracket the pair's **charge**. It is 0 if $q_{ij} = p_{ij}$, and positive otherwise. So $L \ge 0$, with equality only if $Q = P$.

<details>
<summary><b>Why no charge is negative</b></summary>

The curve $\ln t$ lies below its tangent at $t = 1$, so $\ln t \le t - 1$, with equality only there. Put in $t = q/p$ and multiply by $p$, to get $p\ln(q/p) \le q - p$. As $\ln(q/p) = -\ln(p/q)$, this says $p\ln(p/q) + q - p \ge 0$.

</details>

### Tears and false neighbours

**Predict.** A map can wrong a pair in two ways. It can *tear* neighbours apart ($p$ large, $q$ small), or it can make *false neighbours* of strangers ($p$ small, $q$ large). Which is charged more? We hold one of $p$ and $q$ at 0.1, and let the other shrink.
"""

# %% [markdown] tags=["zh"]
r"""
图还没开始画，大小和间距就已经丢了。C 的带宽约为 A 的五倍，恰好抵消了它的大小；落在不同团之间的概率不到百万分之一，所以间距是 10 还是 90，在 $P$ 里都只是一句“不是邻居”。

## 3. 一张图的代价

在图上，样本 $i$ 位于点 $z_i$。我们把图上的距离也换算成概率，不过所有样本共用一条曲线，所有有序对共用一个总和 $S$：

$$w_{ij} = \frac1{1 + \lVert z_i - z_j\rVert^2}, \qquad S = \sum_{i \ne j}w_{ij}, \qquad q_{ij} = \frac{w_{ij}}S.$$

这条曲线是 $t$ 分布的形状，方法因此得名：$t$ 分布随机近邻嵌入（t-distributed stochastic neighbour embedding）。

由 $q_{ij}$ 排成的矩阵 $Q$ 越像 $P$，图就越好。衡量两者差别的代价（cost）取为 **KL 散度**（Kullback–Leibler divergence）：

$$\boxed{\ L = \sum_{i \ne j}p_{ij}\ln\frac{p_{ij}}{q_{ij}}\ }$$

<details>
<summary><b>图上为什么不用高斯函数？拥挤问题（crowding problem）</b></summary>

九维空间里可以有十个样本两两等距，平面上最多只能有三个。图上的地方不够用，中等距离的样本对只好画得偏远一些。若用高斯函数，它们的权重就几乎成了 0；为了把权重补回来，所有的点都会挤到一起。

曲线 $1/(1 + d^2)$ 下降得慢：距离约为 10 时才降到 0.01，而 $e^{-d^2}$ 在距离约为 2 时就降到了。所以一对样本即使画得远得多，权重也还保得住。

</details>

### 手算：把正方形摊到直线上

正方形的四个顶点地位相同，所以每条边的 $p_{ij} = (\frac25 + \frac25)/8 = \frac1{10}$，每条对角线是 $\frac1{20}$。现在把它降到一维：剪断 1–4 这条边，把四个顶点依次放在 0、1、2、3。这时有三对的权重是 $\frac12$，两对是 $\frac15$，一对是 $\frac1{10}$。每一对都要算两次，所以 $S = 2(\frac32 + \frac25 + \frac1{10}) = 4$。

| 样本对 | $p_{ij}$ | 图上的距离 | $w_{ij}$ | $q_{ij}$ | $p_{ij}/q_{ij}$ |
|---|---|---|---|---|---|
| 边 1–2、2–3、3–4 | 1/10 | 1 | 1/2 | 1/8 | 4/5 |
| 对角线 1–3、2–4 | 1/20 | 2 | 1/5 | 1/20 | 1 |
| 剪断的边 1–4 | 1/10 | 3 | 1/10 | 1/40 | 4 |

代价里的每一对同样要算两次：

$$L = 2\Big(\tfrac3{10}\ln\tfrac45 + \tfrac2{20}\ln 1 + \tfrac1{10}\ln 4\Big) = -0.134 + 0 + 0.277 = 0.143.$$

### 每一对各付多少代价

上式的第一项是负的，因为没剪断的三条边画得太近了。但这不是奖励：它们多占的 $q$，是从剪断的那条边挪来的。为了把账算到各自头上，给每一项加上 $q_{ij} - p_{ij}$。两个矩阵的总和都是 1，所以总代价不变：

$$L = \sum_{i \ne j}\Big(p_{ij}\ln\frac{p_{ij}}{q_{ij}} + q_{ij} - p_{ij}\Big).$$

把括号里的值称为这一对的**罚分**（charge）。$q_{ij} = p_{ij}$ 时罚分为 0，否则为正。所以 $L \ge 0$，且仅当 $Q = P$ 时取等号。

<details>
<summary><b>罚分为什么不会是负的</b></summary>

曲线 $\ln t$ 位于它在 $t = 1$ 处的切线下方，即 $\ln t \le t - 1$，且只在切点取等号。代入 $t = q/p$，两边乘以 $p$，得 $p\ln(q/p) \le q - p$。又 $\ln(q/p) = -\ln(p/q)$，所以 $p\ln(p/q) + q - p \ge 0$。

</details>

### 拆散邻居与假邻居

**猜一猜**：一对样本可能以两种方式被画错：本是邻居却被**拆散**（$p$ 大，$q$ 小），或者本不相干却成了**假邻居**（$p$ 小，$q$ 大）。哪一种罚得更重？下面把 $p$、$q$ 中的一个固定为 0.1，让另一个不断变小。
"""

# %%
def charge(p, q):
    return p * np.log(p / q) + q - p


small = np.geomspace(0.1, 1e-5)
fig, ax = plt.subplots(figsize=(6.4, 3))
ax.semilogx(small, charge(0.1, small), label=tr("torn apart: p = 0.1, q shrinks", "邻居被拆散：p = 0.1，q 变小"))
ax.semilogx(small, charge(small, 0.1), "--", label=tr("false neighbours: q = 0.1, p shrinks", "假邻居：q = 0.1，p 变小"))
ax.invert_xaxis()
ax.set_xlabel(tr("the smaller of p and q", "p、q 中较小的那个"))
ax.set_ylabel(tr("charge of the pair", "这一对的罚分"))
ax.legend()
plt.show()

# %% tags=["claim"]
assert round(charge(0.1, 1e-5), 2) == 0.82 and (charge(small, 0.1) < 0.1).all()
assert (charge(0.1, small[1:]) > charge(small[1:], 0.1)).all()
assert charge(1e-8, 1e-5) < 1e-5

# %% [markdown] tags=["en"]
r"""
The cost is lopsided, because each logarithm is weighted by $p$.

- **A tear** costs more and more as $q$ shrinks, without limit.
- **A false neighbour** costs at most its own $q$, however far apart the two samples really are.
- **Strangers drawn far apart** have both $p$ and $q$ near 0, and cost next to nothing, whether "far" is 10 or 1,000.

So t-SNE works hard to keep neighbours together, and is almost blind to long distances. PCA is the opposite: variance is a mean of squares, in which long distances count most.

### {exercise cost}

Three samples have $p_{12} = \frac18$, $p_{13} = \frac14$ and $p_{23} = \frac18$. A map on a line puts them at $z_1 = 0$, $z_2 = 1$ and $z_3 = 3$. Find `q`, the list $[q_{12}, q_{13}, q_{23}]$, and the `cost` $L$, with natural logarithms. Sums run over ordered pairs, as above.

`worst`: which pair has the highest charge?

(A) 1–2<br>(B) 2–3<br>(C) 1–3
"""

# %% [markdown] tags=["zh"]
r"""
两种错误的代价很不对称，因为每个对数都以 $p$ 为权重。

- **拆散邻居**：$q$ 越小，罚分越高，没有上限。
- **假邻居**：无论两个样本实际相距多远，罚分至多是它自己的 $q$。
- **不相干的样本画得很远**：$p$ 和 $q$ 都接近 0，几乎不受罚，“很远”是 10 还是 1000 都无所谓。

所以 t-SNE 竭力让邻居待在一起，对远距离却几乎视而不见。PCA 正相反：方差是平方的平均，其中远距离占的比重最大。

### {exercise cost}

三个样本满足 $p_{12} = \frac18$，$p_{13} = \frac14$，$p_{23} = \frac18$。一张一维的图把它们放在 $z_1 = 0$，$z_2 = 1$，$z_3 = 3$。求 `q`，即列表 $[q_{12}, q_{13}, q_{23}]$，以及代价 $L$（`cost`，用自然对数）。与上文一样，求和取遍有序对。

`worst`：哪一对的罚分最高？

(A) 1–2<br>(B) 2–3<br>(C) 1–3
"""

# %%
### BEGIN SOLUTION
q = [5 / 16, 1 / 16, 1 / 8]
cost = 2 * (np.log(2 / 5) / 8 + np.log(4) / 4)
worst = "C"
### END SOLUTION

check("07.cost", {"q": q, "cost": cost, "worst": worst})

# %% [markdown] tags=["en", "solution"]
r"""
The map distances are 1, 3 and 2, so the weights are $\frac12$, $\frac1{10}$ and $\frac15$, and $S = 2 \cdot \frac45 = \frac85$. That gives $q = \frac5{16}, \frac1{16}, \frac18$, and $L = 2(\frac18\ln\frac25 + \frac14\ln 4 + \frac18\ln 1) \approx 0.464$.

Pairs 1–2 and 1–3 are both off by $\frac3{16}$. But the charge of the torn pair 1–3 is 0.159, and that of the false neighbours 1–2 only 0.073.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
图上的距离是 1、3、2，权重为 $\frac12$、$\frac1{10}$、$\frac15$，$S = 2 \cdot \frac45 = \frac85$。于是 $q = \frac5{16}, \frac1{16}, \frac18$，$L = 2(\frac18\ln\frac25 + \frac14\ln 4 + \frac18\ln 1) \approx 0.464$。

1–2 和 1–3 两对的概率都偏了 $\frac3{16}$。但被拆散的 1–3，罚分是 0.159；假邻居 1–2 只有 0.073。
"""

# %% tags=["claim"]
assert round(charge(1 / 4, 1 / 16), 3) == 0.159 and round(charge(1 / 8, 5 / 16), 3) == 0.073

# %% [markdown] tags=["en"]
r"""
### {exercise tsne_cost}

Return $L$ for an $n \times n$ table `P` and an $n \times k$ map `Z`. The diagonal of `P` is 0, and its other entries are positive. `cdist(Z, Z, "sqeuclidean")` gives the squared distances. Take care that the diagonal enters neither $S$ nor $L$.
"""

# %% [markdown] tags=["zh"]
r"""
### {exercise tsne_cost}

给定 $n \times n$ 的矩阵 `P` 和 $n \times k$ 的图 `Z`，返回 $L$。`P` 的对角元为 0，其余元素为正。`cdist(Z, Z, "sqeuclidean")` 可以给出距离的平方。注意：对角线既不能算进 $S$，也不能算进 $L$。
"""

# %%
def tsne_cost(P, Z):
    ### BEGIN SOLUTION
    pairs = ~np.eye(len(Z), dtype=bool)
    weights = 1 / (1 + cdist(Z, Z, "sqeuclidean")[pairs])
    q = weights / weights.sum()
    return np.sum(P[pairs] * np.log(P[pairs] / q))
    ### END SOLUTION


check("07.tsne_cost", tsne_cost)

# %% [markdown] tags=["en", "solution"]
r"""
The mask `pairs` picks out the entries with $i \ne j$. Without it, each $w_{ii} = 1$ would swell $S$, and $0 \cdot \ln 0$ would give NaN.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
掩码 `pairs` 选出 $i \ne j$ 的元素。少了它，每个 $w_{ii} = 1$ 都会混进 $S$，而 $0 \cdot \ln 0$ 会得到 NaN。
"""

# %% [markdown] tags=["en"]
r"""
## 4. Finding the map

For PCA, eigenvectors gave the best map at once. Here no formula does, so we search by **gradient descent**: start from random points, and again and again move each a little way downhill. The **gradient**, the vector of the partial derivatives of $L$, points uphill, so each step subtracts a multiple of it. For the point $z_i$ it is

$$\boxed{\ \frac{\partial L}{\partial z_i} = 4\sum_{j \ne i}(p_{ij} - q_{ij})\,w_{ij}\,(z_i - z_j)\ }$$

Think of a spring between every two points. If $p_{ij} > q_{ij}$, the pair is too far apart, and the step pulls $z_i$ towards $z_j$. If $p_{ij} < q_{ij}$, it pushes them apart.

<details>
<summary><b>Derivation of the gradient</b></summary>

**1. Split the cost.** Put in $\ln q_{ij} = \ln w_{ij} - \ln S$, and use $\sum p_{ij} = 1$ in the last term:

$$L = \sum_{i \ne j}p_{ij}\ln p_{ij} - \sum_{i \ne j}p_{ij}\ln w_{ij} + \ln S.$$

The first term does not depend on the map.

**2. One weight.** The gradient of $\lVert z_i - z_j\rVert^2$ with respect to $z_i$ is $2(z_i - z_j)$. As $\ln w_{ij} = -\ln(1 + \lVert z_i - z_j\rVert^2)$, the chain rule gives

$$\frac{\partial\ln w_{ij}}{\partial z_i} = -2w_{ij}(z_i - z_j), \qquad \frac{\partial w_{ij}}{\partial z_i} = w_{ij}\frac{\partial\ln w_{ij}}{\partial z_i} = -2w_{ij}^2(z_i - z_j).$$

**3. The pull.** A given $z_i$ occurs in the pairs $(i, j)$ and $(j, i)$, whose terms are equal. So the second term of $L$ has the gradient

$$-2\sum_{j \ne i}p_{ij}\frac{\partial\ln w_{ij}}{\partial z_i} = 4\sum_{j \ne i}p_{ij}w_{ij}(z_i - z_j).$$

**4. The push.** $S$ holds each weight twice too, and $w_{ij}/S = q_{ij}$. So $\ln S$ has the gradient

$$\frac2S\sum_{j \ne i}\frac{\partial w_{ij}}{\partial z_i} = -4\sum_{j \ne i}q_{ij}w_{ij}(z_i - z_j).$$

Adding the pull and the push gives the formula.

</details>

### {exercise gradient}

`gradient`: three points on a line are at $z_1 = 0$, $z_2 = 1$ and $z_3 = 2$, so $q_{12} = \frac5{24}$ and $q_{13} = \frac1{12}$. The data have $p_{12} = \frac1{12}$ and $p_{13} = \frac13$. Find $\partial L/\partial z_1$.

Now redo the folded derivation for a map with Gaussian weights, $w_{ij} = \exp(-\lVert z_i - z_j\rVert^2)$.

`blank_1`: what is $\partial\ln w_{ij}/\partial z_i$?

(A) $-2(z_i - z_j)$<br>(B) $-2w_{ij}(z_i - z_j)$<br>(C) $2(z_i - z_j)$

`blank_2`: the gradient is $4\sum_j c_{ij}(z_i - z_j)$. What is $c_{ij}$?

(A) $p_{ij}$<br>(B) $p_{ij} - q_{ij}w_{ij}$<br>(C) $p_{ij} - q_{ij}$
"""

# %% [markdown] tags=["zh"]
r"""
## 4. 把图找出来

PCA 用特征向量一步就求出了最好的图，这里却没有现成的公式，只能用**梯度下降**（gradient descent）去找：从一组随机的点出发，反复让每个点往“下坡”方向挪一点。**梯度**是 $L$ 的各偏导数组成的向量，指向上坡方向，所以每一步都减去梯度的某个倍数。对点 $z_i$，梯度是

$$\boxed{\ \frac{\partial L}{\partial z_i} = 4\sum_{j \ne i}(p_{ij} - q_{ij})\,w_{ij}\,(z_i - z_j)\ }$$

可以想象每两个点之间连着一根弹簧。若 $p_{ij} > q_{ij}$，说明这一对画得太远，$z_i$ 就被拉向 $z_j$；若 $p_{ij} < q_{ij}$，两者就互相推开。

<details>
<summary><b>梯度的推导</b></summary>

**第 1 步，拆开代价**。代入 $\ln q_{ij} = \ln w_{ij} - \ln S$，并在最后一项里用上 $\sum p_{ij} = 1$：

$$L = \sum_{i \ne j}p_{ij}\ln p_{ij} - \sum_{i \ne j}p_{ij}\ln w_{ij} + \ln S.$$

第一项与图无关。

**第 2 步，对一个权重求导**。$\lVert z_i - z_j\rVert^2$ 对 $z_i$ 的梯度是 $2(z_i - z_j)$。由 $\ln w_{ij} = -\ln(1 + \lVert z_i - z_j\rVert^2)$ 和链式法则，

$$\frac{\partial\ln w_{ij}}{\partial z_i} = -2w_{ij}(z_i - z_j), \qquad \frac{\partial w_{ij}}{\partial z_i} = w_{ij}\frac{\partial\ln w_{ij}}{\partial z_i} = -2w_{ij}^2(z_i - z_j).$$

**第 3 步，引力**。给定的 $z_i$ 出现在 $(i, j)$ 和 $(j, i)$ 两项里，而这两项相等。所以 $L$ 的第二项的梯度是

$$-2\sum_{j \ne i}p_{ij}\frac{\partial\ln w_{ij}}{\partial z_i} = 4\sum_{j \ne i}p_{ij}w_{ij}(z_i - z_j).$$

**第 4 步，斥力**。每个权重在 $S$ 里同样出现两次，又有 $w_{ij}/S = q_{ij}$，所以 $\ln S$ 的梯度是

$$\frac2S\sum_{j \ne i}\frac{\partial w_{ij}}{\partial z_i} = -4\sum_{j \ne i}q_{ij}w_{ij}(z_i - z_j).$$

引力与斥力相加，就是上面的公式。

</details>

### {exercise gradient}

`gradient`：直线上三个点位于 $z_1 = 0$，$z_2 = 1$，$z_3 = 2$，因此 $q_{12} = \frac5{24}$，$q_{13} = \frac1{12}$。数据给出 $p_{12} = \frac1{12}$，$p_{13} = \frac13$。求 $\partial L/\partial z_1$。

再把图上的权重换成高斯函数 $w_{ij} = \exp(-\lVert z_i - z_j\rVert^2)$，把折叠起来的推导重做一遍。

`blank_1`：$\partial\ln w_{ij}/\partial z_i$ 等于什么？

(A) $-2(z_i - z_j)$<br>(B) $-2w_{ij}(z_i - z_j)$<br>(C) $2(z_i - z_j)$

`blank_2`：梯度形如 $4\sum_j c_{ij}(z_i - z_j)$，其中 $c_{ij}$ 是什么？

(A) $p_{ij}$<br>(B) $p_{ij} - q_{ij}w_{ij}$<br>(C) $p_{ij} - q_{ij}$
"""

# %%
### BEGIN SOLUTION
gradient = -3 / 20
blank_1 = "A"
blank_2 = "C"
### END SOLUTION

check("07.gradient", {"gradient": gradient, "blank_1": blank_1, "blank_2": blank_2})

# %% [markdown] tags=["en", "solution"]
r"""
With $w_{12} = \frac12$ and $w_{13} = \frac15$, the gradient is $4\big[(-\frac18)\cdot\frac12\cdot(-1) + \frac14\cdot\frac15\cdot(-2)\big] = \frac14 - \frac25 = -\frac3{20}$. The step goes against it, to the right: point 3 pulls harder than point 2 pushes.

For Gaussian weights, $\ln w_{ij} = -\lVert z_i - z_j\rVert^2$, with gradient $-2(z_i - z_j)$. Both the pull and the push lose their factor $w_{ij}$, which leaves $p_{ij} - q_{ij}$. Such a pull grows with the distance without limit, and crowds the points together. In t-SNE it fades, so groups can drift apart.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
$w_{12} = \frac12$，$w_{13} = \frac15$，所以梯度为 $4\big[(-\frac18)\cdot\frac12\cdot(-1) + \frac14\cdot\frac15\cdot(-2)\big] = \frac14 - \frac25 = -\frac3{20}$。点沿梯度的反方向，也就是向右移动：点 3 的引力大过了点 2 的斥力。

换成高斯权重后，$\ln w_{ij} = -\lVert z_i - z_j\rVert^2$，梯度是 $-2(z_i - z_j)$。引力和斥力都少了因子 $w_{ij}$，只剩 $p_{ij} - q_{ij}$。这样的引力随距离无限增大，会把所有点挤到一起；t-SNE 的引力则随距离衰减，各个团才分得开。
"""

# %% [markdown] tags=["en"]
r"""
### The whole method

t-SNE works out $P$ once, and then descends. We have the blobs' $P$ from section 2, so here is the descent. Its random start is fixed by a number, the **seed**.
"""

# %% [markdown] tags=["zh"]
r"""
### 完整的算法

t-SNE 先把 $P$ 算好，然后做梯度下降。三个团的 $P$ 在第 2 节已经求出，下面是下降的部分。随机的初始位置由一个数确定，这个数叫作**随机种子**（seed）。
"""

# %%
def map_weights(Z):
    return 1 / (1 + cdist(Z, Z, "sqeuclidean")) - np.eye(len(Z))


def cost_of(P, Z):
    weights = map_weights(Z)
    # en: rel_entr(p, q) is p ln(p/q), and 0 where p = 0.
    # zh: rel_entr(p, q) 就是 p ln(p/q)，在 p = 0 处取 0。
    return rel_entr(P, weights / weights.sum()).sum()


def gradient_of(P, Z):
    weights = map_weights(Z)
    springs = (P - weights / weights.sum()) * weights
    # en: Row i is the sum over j of springs[i, j] * (Z[i] - Z[j]), multiplied out.
    # zh: 第 i 行是 springs[i, j] * (Z[i] - Z[j]) 对 j 求和，这里拆成了两项。
    return 4 * (springs.sum(axis=1, keepdims=True) * Z - springs @ Z)


by_numpy = np.random.default_rng(0).normal(scale=0.01, size=(len(P), 2))
for _ in range(2000):
    # en: Every p and q is tiny, so the gradient needs a large multiple.
    # zh: p 和 q 都很小，所以梯度要乘一个较大的倍数。
    by_numpy -= 100 * gradient_of(P, by_numpy)
print(tr("cost after 2,000 steps:", "迭代 2000 步后的代价："), f"{cost_of(P, by_numpy):.3f}")

# %% [markdown] tags=["en"]
r"""
We draw this map beside the one from scikit-learn's `TSNE`.

**Predict.** We also work out the cost of the perfect map, $Z = X$. Will it be the lowest of the three?
"""

# %% [markdown] tags=["zh"]
r"""
把这张图与 scikit-learn 的 `TSNE` 给出的图画在一起。

**猜一猜**：我们还会算一算“完美的图” $Z = X$ 的代价。它会是三者中最低的吗？
"""

# %%
tsne = TSNE(perplexity=30, init="random", method="exact", random_state=0)
by_sklearn = tsne.fit_transform(blobs)
print(tr("scikit-learn reports a cost of", "scikit-learn 报告的代价为"), f"{tsne.kl_divergence_:.3f}")

TRUTH = tr("the data", "真实数据")
maps = {TRUTH: blobs, "numpy": by_numpy, "scikit-learn": by_sklearn}
show_maps({f"{name}: L = {cost_of(P, Z):.3f}": Z for name, Z in maps.items()}, groups)

# %% tags=["claim"]
assert abs(cost_of(P, by_sklearn) - tsne.kl_divergence_) < 0.001
assert round(cost_of(P, blobs), 2) == 0.53
assert min(cost_of(P, zoom * blobs) for zoom in np.geomspace(0.01, 100)) > 0.45
for Z in (by_numpy, by_sklearn):
    assert 0.03 < cost_of(P, Z) < 0.06 and np.allclose(sweeps.gap_and_size(Z, groups), 1, atol=0.25)
assert sweeps.neighbors_kept(by_numpy, by_sklearn) > 0.85
line = np.arange(4.0)[:, None]
assert np.isclose(map_weights(line).sum(), 4) and round(cost_of(P_square, line), 3) == 0.143
nudges = 1e-5 * np.eye(4)[:, :, None]
slopes = [(cost_of(P_square, line + h) - cost_of(P_square, line - h)) / 2e-5 for h in nudges]
assert np.allclose(slopes, gradient_of(P_square, line).ravel(), atol=1e-7)

# %% [markdown] tags=["en"]
r"""
Our descent and scikit-learn's reach the same kind of picture, and our formula gives scikit-learn's map the cost that it reports. Both maps cost about a tenth as much as the truth, and enlarging or shrinking the truth hardly helps it. **The distortion is no failure of the search: t-SNE prefers this picture to the real one.**

Notice what was optimised: the points $z_i$ themselves. No function from $x$ to $z$ was learned, so `TSNE` has no `transform` for new samples.

<details>
<summary><b>What scikit-learn adds to our descent</b></summary>

- Each step keeps part of the one before (*momentum*), which speeds the descent.
- At first $P$ is multiplied by 12 (*early exaggeration*), so that groups form early.
- Without `method="exact"`, the push of distant points is approximated, which makes tens of thousands of samples practical.

</details>

## 5. Five ways to misread a map

Each heading is a tempting but false belief. We test it on data whose truth we know.

### "A bigger cluster varies more"
"""

# %% [markdown] tags=["zh"]
r"""
我们的梯度下降和 scikit-learn 画出了同一类图；用我们的公式去算 scikit-learn 的图，结果也与它报告的代价一致。两张图的代价都只有真实数据的十分之一左右；把真实数据整体放大或缩小，也无济于事。**失真并不是因为没优化好：比起真相，t-SNE 本来就更喜欢这张图**。

请注意，被优化的是点 $z_i$ 本身，并没有学出从 $x$ 到 $z$ 的函数。所以 `TSNE` 没有 `transform`，不能处理新样本。

<details>
<summary><b>scikit-learn 比我们多做了什么</b></summary>

- 每一步都保留上一步的一部分，称为动量（momentum），这样下降得更快。
- 开始阶段把 $P$ 乘以 12，称为早期夸大（early exaggeration），让各个团尽早成形。
- 如果不写 `method="exact"`，远处各点的斥力只做近似计算，从而能处理几万个样本。

</details>

## 5. 五种常见的误读

下面每个标题都是一种看似有理的误解，我们用已知真相的数据逐个检验。聚在一起的一群样本，通常称为一个**簇**（cluster）。

### “簇画得越大，内部差异越大”
"""

# %%
def show_sweep(name, perplexities):
    X, groups = sweeps.data(name)
    maps = {TRUTH: X}
    for value in perplexities:
        title = tr(f"perplexity {value}", f"困惑度 {value}")
        maps[title] = sweeps.shipped("tsne", name, perplexity=value)
    show_maps(maps, groups)


show_sweep("blobs", [10, 30, 100])

# %% [markdown] tags=["en"]
r"""
Blob C, in green, has five times the spread of the others. At perplexities 10 and 30 it is drawn the same size, because each sample's own $\sigma_i$ evens out the density. At 100 it shrinks to a dot, and the *widest* blob looks the tightest.

**Predict.** Now one blob has 120 samples and spread 1, and another has 30 samples and spread 5. Which is drawn larger?
"""

# %% [markdown] tags=["zh"]
r"""
绿色的 C 团，标准差是另外两个的五倍。困惑度为 10 和 30 时，三个团却画得一样大，因为每个样本各自的 $\sigma_i$ 把疏密抹平了。到了 100，它缩成一个点，**最宽**的团反而显得最紧。

**猜一猜**：现在一个团有 120 个样本，标准差为 1；另一个只有 30 个样本，标准差为 5。哪个会画得更大？
"""

# %%
unequal_groups = np.repeat([0, 1], [120, 30])
unequal = np.random.default_rng(0).normal(size=(150, 2))
unequal[120:] = 5 * unequal[120:] + [40, 0]
unequal_map = TSNE(perplexity=10, init="random", random_state=0).fit_transform(unequal)
show_maps({TRUTH: unequal, tr("perplexity 10", "困惑度 10"): unequal_map}, unequal_groups)

# %% tags=["claim"]
for seed in SEEDS:
    Z = TSNE(perplexity=10, init="random", random_state=seed).fit_transform(unequal)
    assert Z[:120].var(axis=0).sum() > 2 * Z[120:].var(axis=0).sum()

# %% [markdown] tags=["en"]
r"""
The tight blob is now the big one. Each sample gets about the same room, so **area mainly shows the number of samples**, not how much they vary.

### "Clusters further apart are more different"

In the three blobs, the gap from B to C is 9 times that from A to B. We measure this ratio on the maps.
"""

# %% [markdown] tags=["zh"]
r"""
紧凑的那个团反而成了大的。每个样本分到的地盘都差不多，所以**面积主要反映样本数**，而不是内部差异。

### “簇离得越远，差别越大”

在那三个团里，B、C 的间距是 A、B 间距的 9 倍。我们到图上量一量这个比值。
"""

# %%
def gap_ratio(perplexity, seed):
    Z = sweeps.shipped("tsne", "blobs", seed, perplexity=perplexity)
    return sweeps.gap_and_size(Z, groups)[0]


print(tr("gap B–C ÷ gap A–B, truly 9; three seeds", "B、C 的间距 ÷ A、B 的间距（真实值为 9），三个随机种子"))
for value in [5, 10, 30, 50, 100]:
    print(tr(f"perplexity {value:3}:", f"困惑度 {value:3}："), np.round([gap_ratio(value, s) for s in range(3)], 1))

# %% tags=["claim"]
for seed in SEEDS:
    assert all(0.8 < gap_ratio(value, seed) < 1.2 for value in (5, 10, 30))
    assert 1.4 < gap_ratio(50, seed) < 2.2 and 5 < gap_ratio(100, seed) < 6.5
    sizes = [sweeps.gap_and_size(sweeps.shipped("tsne", "blobs", seed, perplexity=v), groups)[1] for v in (10, 30, 100)]
    assert np.allclose(sizes, [1, 1, 0], atol=0.15)

# %% [markdown] tags=["en"]
r"""
Up to perplexity 30 the maps show about 1. A sample must look beyond its own blob of 50 before $P$ holds anything about the gaps. At 100 the ratio is nearer to 9, but we have just seen what that does to the sizes.

### "A clump on the map is a cluster in the data"

Here is one Gaussian cloud, with no clusters at all. The colours only mark its left, middle and right.
"""

# %% [markdown] tags=["zh"]
r"""
困惑度不超过 30 时，图上的比值都约等于 1。每个团有 50 个样本；样本的视野要超出自己的团，$P$ 里才会有关于间距的信息。困惑度为 100 时比值接近了一些，可刚才已经看到，那时大小又错得离谱。

### “图上抱成一团，数据里就有一个簇”

下面是一团高斯点云，里面根本没有簇，颜色只是标出左、中、右。
"""

# %%
show_sweep("cloud", [2, 5, 50])

# %% tags=["claim"]
from scipy.sparse.csgraph import connected_components


def pieces(Z, gap):
    """How many parts have more than `gap` times the map's extent of white space around them."""
    return connected_components(cdist(Z, Z) < gap * np.ptp(Z, axis=0).max())[0]


def clumpiness(Z):
    D = np.sort(cdist(Z, Z), axis=1)
    return np.median(D[:, 10] / D[:, 1])


for seed in SEEDS:
    low, high = (sweeps.shipped("tsne", "cloud", seed, perplexity=value) for value in (2, 50))
    assert pieces(low, 0.05) > 15
    assert clumpiness(low) > 4 * clumpiness(sweeps.data("cloud")[0]) > 4 * clumpiness(high)

# %% [markdown] tags=["en"]
r"""
Random data always have points that happen to lie close together. At perplexity 2 they are all that a point sees, so they become islands. At 50 the islands are gone. A clustering algorithm such as k-means would find them on the first map, and they would mean nothing.

### "One run shows the shape"

We map one straight strip at perplexity 5, from three random starts.
"""

# %% [markdown] tags=["zh"]
r"""
随机数据里，总有些点碰巧挨得近。困惑度为 2 时，每个点只看得见这几个邻居，它们便结成了小岛。困惑度为 50 时，小岛就消失了。在前一张图上运行 k 均值之类的聚类算法，能“发现”许多簇，却毫无意义。

### “跑一次就能看出形状”

对同一条直带，取困惑度为 5，从三个随机的初始位置各跑一次。
"""

# %%
strip, thirds = sweeps.data("strip")
runs = {
    tr(f"seed {seed}", f"随机种子 {seed}"): sweeps.shipped("tsne", "strip", seed, perplexity=5)
    for seed in range(3)
}
show_maps({TRUTH: strip} | runs, thirds)

# %% tags=["claim"]
assert pieces(strip, 0.08) == 1 and all(pieces(Z, 0.08) > 1 for Z in runs.values())
assert np.ptp([sweeps.distance_agreement(strip, Z) for Z in runs.values()]) > 0.1
for seed in SEEDS:
    assert sweeps.distance_agreement(strip, sweeps.shipped("tsne", "strip", seed, perplexity=30)) > 0.99
assert TSNE().init == "pca" and TSNE().early_exaggeration == 12 and not hasattr(TSNE(), "transform")

# %% [markdown] tags=["en"]
r"""
Each run bends the strip and tears it, and each lays out the pieces differently. $L$ has many **local minima**, maps that no small move improves, and the start decides in which one the descent stops. At perplexity 30 all three seeds draw the strip whole and straight; try it in the demo of section 1.

$L$ depends only on distances, so a map can also be turned or mirrored for free: **its axes mean nothing**.

scikit-learn's default, `init="pca"`, starts from the PCA map. That makes runs alike and is a good choice, but runs that share a start do not confirm each other.

### "The perplexity with the lowest cost is the best"

We work out the cost of the blobs' map at four perplexities.
"""

# %% [markdown] tags=["zh"]
r"""
每一次都把带子弄弯、扯断，而且碎片的摆法各不相同。$L$ 有许多**局部极小值**（local minimum），即怎么微调都不会更好的图；梯度下降停在哪一个，取决于从哪里出发。困惑度为 30 时，三个种子画出的带子都完整而笔直，可以回到第 1 节的演示里试一试。

$L$ 只与距离有关，所以把图旋转或镜像都不增加代价：**坐标轴没有任何含义**。

scikit-learn 默认的 `init="pca"` 从 PCA 的图出发，这是个好选择，各次的结果会很相似；但起点相同的几次运行，不能算作互相印证。

### “代价最低的困惑度就是最好的”

取四种困惑度，分别算出三个团的图的代价。
"""

# %%
def cost_and_kept(perplexity, seed=0):
    target, _ = pair_probabilities(blobs, perplexity)
    Z = sweeps.shipped("tsne", "blobs", seed, perplexity=perplexity)
    return cost_of(target, Z), sweeps.neighbors_kept(blobs, Z)


for value in [10, 30, 50, 100]:
    L, kept = cost_and_kept(value)
    print(tr(f"perplexity {value:3}: cost {L:.3f}, neighbours kept {kept:.0%}", f"困惑度 {value:3}：代价 {L:.3f}，近邻保留率 {kept:.0%}"))

# %% tags=["claim"]
for seed in SEEDS:
    costs, kept = np.transpose([cost_and_kept(value, seed) for value in (10, 30, 50, 100)])
    assert kept.argmax() == 1 and kept[3] < 0.5 and costs[1] > 3 * costs[2:].max()
    for value in (5, 10, 30, 50):
        Z = sweeps.shipped("tsne", "blobs", seed, perplexity=value)
        assert (groups[sweeps.neighbors_of(Z)] == groups[:, None]).mean() > 0.99

# %% [markdown] tags=["en"]
r"""
Perplexity 30 keeps the most neighbours, yet 50 and 100 both cost far less, and 100 is the map that crushes a blob to a dot. Each perplexity sets its own target $P$, so these are marks from different exams. Use the cost only to choose among seeds at *one* perplexity.

### What you may trust

Close samples mostly get close dots. The reverse is less sure, as false neighbours are cheap. A group that stays apart over several perplexities and seeds, like each of our blobs from 5 to 50, is probably real. Treat all else as a guess, and check it in the original features.

### {exercise reading}

A biologist's t-SNE map of 3,000 cells, at perplexity 30, shows three islands. U is large, V is small and lies next to U, and W is far from both.

`safest`: which conclusion is best supported?

(A) The cells of U differ more among themselves than those of V<br>(B) A cell of W has its most similar cells mostly in W<br>(C) V is more like U than W is<br>(D) The horizontal axis measures the main difference between the cells

`split`: at perplexity 3, V falls into four clumps. What is the best test of whether they are four kinds of cell?

(A) See whether k-means on this map finds the four clumps<br>(B) See whether a second run with the same seed gives them<br>(C) See whether the cost is lower than at perplexity 30<br>(D) See whether the same cells stay together at other settings, and differ in the original features
"""

# %% [markdown] tags=["zh"]
r"""
困惑度 30 保留的近邻最多，代价却比 50 和 100 高得多，而 100 正是把一个团压成一个点的那张图。每个困惑度都有自己的目标 $P$，这些代价好比不同试卷的分数，不能相比。代价只能用来在**同一个**困惑度下比较不同的随机种子。

### 哪些可以相信

相近的样本，在图上多半也挨得近；反过来就没那么有把握，因为假邻居罚得轻。一组样本如果换了几种困惑度和随机种子都自成一团（比如困惑度从 5 到 50 时的那三个团），它多半是真实存在的。其余的都只能当作猜想，要回到原始特征里去核实。

### {exercise reading}

3000 个细胞的 t-SNE 图（困惑度为 30）上有三座岛：U 很大；V 很小，紧挨着 U；W 离两者都很远。

`safest`：下面哪个结论最站得住脚？

(A) U 中细胞之间的差异比 V 中的大<br>(B) 与 W 中某个细胞最相似的那些细胞，大多也在 W 中<br>(C) V 比 W 更像 U<br>(D) 横轴度量了细胞之间最主要的差别

`split`：困惑度为 3 时，V 分成了四小团。要检验它们是不是四种细胞，最好的办法是什么？

(A) 看在这张图上做 k 均值聚类，能否找出这四团<br>(B) 看用同一个随机种子再跑一次，是否还是这四团<br>(C) 看代价是否比困惑度为 30 时更低<br>(D) 看换了参数后同一批细胞是否仍在一起，并且在原始特征上确有差别
"""

# %%
### BEGIN SOLUTION
safest = "B"
split = "D"
### END SOLUTION

check("07.reading", {"safest": safest, "split": split})

# %% [markdown] tags=["en", "solution"]
r"""
Tearing neighbours apart is what the cost punishes most, so an island holds most of its members' neighbours. Sizes, gaps and axes are not kept. A low perplexity makes clumps even from noise, so the evidence must come from outside that one map.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
代价对拆散邻居罚得最重，所以一座岛上成员的近邻大多也在岛上；大小、间距和坐标轴则都没有保留。困惑度很低时，连噪声也会结团，所以证据必须来自这张图之外。
"""

# %% [markdown] tags=["en"]
r"""
## 6. UMAP

**UMAP** (uniform manifold approximation and projection) follows the same plan: similarities in the data, similarities on the map, and a descent to match them. Its two main settings are `n_neighbors` and `min_dist`.

**Predict.** Below is UMAP's map of the clothes. An empty channel parts the shoes from the garments. Does its width tell you how different they are? Move `min_dist` to both ends. Then reset, and move `n_neighbors`.
"""

# %% [markdown] tags=["zh"]
r"""
## 6. UMAP

**UMAP**（uniform manifold approximation and projection，均匀流形近似与投影）的思路相同：在数据里定义相似度，在图上也定义相似度，再用梯度下降让两者吻合。它的两个主要参数是 `n_neighbors` 和 `min_dist`。

**猜一猜**：下面是服饰图片的 UMAP 图，鞋和衣服之间隔着一条空白的“海峡”。海峡的宽度能说明两者差别有多大吗？请先把 `min_dist` 拖到两端看看，点“重置”后再试 `n_neighbors`。
"""

# %%
demos.umap_settings()

# %% tags=["claim"]
from dimcourse_chapters.ch07_reading_embeddings.map_views import scores_of
from dimcourse_chapters.ch07_reading_embeddings.demos.umap_settings import aligned_map

few, many = (scores_of("umap", "fashion", n_neighbors=m, min_dist=0.1) for m in (5, 200))
assert few[0] > many[0] + 0.05 and many[1] > few[1] + 0.1
assert round(aligned_map(15, 1)[1], 1) == 0.2
shoes = np.isin(kinds, [5, 7, 9])
assert round(shoes[sweeps.neighbors_of(pixels)[shoes]].mean(), 2) == 0.97
for m in N_NEIGHBORS:
    assert (np.diff([aligned_map(m, value)[1] for value in MIN_DISTS]) > 0).all()
assert pieces(aligned_map(3, 0)[0], 0.05) > 5
for m in (15, 50):
    assert all(pieces(aligned_map(m, value)[0], 0.12) == 2 for value in (0, 0.1))
    assert pieces(aligned_map(m, 1)[0], 0.06) == 1

# %% [markdown] tags=["en"]
r"""
The channel is wide at `min_dist` = 0 and all but closed at 1, with the same data. The *group* is real: in the pixels, 97% of a shoe's ten nearest neighbours are shoes. But the white space around it is a setting.

`n_neighbors` plays the part of the perplexity. At 3 the map breaks into islands. From 5 to 200 it keeps fewer neighbours, and the distances agree better.

### Links in the data

Write $m$ for `n_neighbors`. UMAP counts a sample as one of its own $m$, so sample $i$ links to its $m - 1$ nearest others. With $\rho_i$ the distance to the very nearest, a link has the strength

$$v_{j|i} = \exp\Big({-\frac{d_{ij} - \rho_i}{\sigma_i}}\Big).$$

So the nearest always has strength 1. Samples without a link have strength 0. As in t-SNE, each sample gets its own width $\sigma_i$, here chosen so that its strengths add up to $\log_2 m$.

For example, take $m = 4$ and distances 1, 2, 2. Taking off $\rho_i = 1$ leaves 0, 1, 1, so the strengths are $1, t, t$ with $t = e^{-1/\sigma_i}$. Then $1 + 2t = \log_2 4 = 2$ gives $t = \frac12$.

The two directions of a link are merged like the chance that at least one of two independent events happens:

$$v_{ij} = v_{j|i} + v_{i|j} - v_{j|i}\,v_{i|j}.$$

### Matching them on the map

On the map, a pair's similarity $w_{ij}$ falls with its distance, along the curve in the demo. The curve stays near 1 up to `min_dist`, so neighbours gain little by coming closer than that. This is how `min_dist` sets the packing of the dots, without touching the links.

The cost asks each pair a yes-or-no question, "are you linked?". The data say yes with the chance $v_{ij}$, and the map with the chance $w_{ij}$. Each pair adds the KL divergence of these two answers:

$$L = \sum_{i \ne j}\Big(v_{ij}\ln\frac{v_{ij}}{w_{ij}} + (1 - v_{ij})\ln\frac{1 - v_{ij}}{1 - w_{ij}}\Big).$$

The first term, for "yes", pulls linked samples together. The second, for "no", pushes the others apart. UMAP also has a `transform`, which places a new sample among its neighbours on the finished map.

<details>
<summary><b>The curve's formula, and why UMAP is quick</b></summary>

The curve is $w_{ij} = 1/(1 + a\lVert z_i - z_j\rVert^{2b})$, with $a$ and $b$ fitted to suit `min_dist`; t-SNE's has $a = b = 1$. `min_dist` is no hard limit: when it is 1, the nearest dot is typically 0.2 away.

The cost has no total $S$ over all pairs, so a step needs just one link to pull and a few random pairs to push. That makes UMAP quick on large data. It also makes the push much weaker than the formula says.

</details>

### The three blobs again

**Predict.** UMAP is often said to keep the large-scale layout. Will it get our three blobs right?

The cell shows a ready-made map. To run UMAP yourself, set `run_live = True`. That needs the optional package umap-learn, and the first run may take a minute to compile.
"""

# %% [markdown] tags=["zh"]
r"""
数据没变，海峡在 `min_dist` = 0 时很宽，到 1 时却几乎合拢了。鞋自成一**簇**是真的：在像素空间里，一只鞋的十个最近邻平均有 97% 也是鞋。但它周围的空白是参数调出来的。

`n_neighbors` 的作用相当于困惑度。取 3 时，图碎成许多小岛；从 5 调到 200，近邻保留率下降，距离相关系数上升。

### 在数据里连边

把 `n_neighbors` 记作 $m$。UMAP 把样本自己也算在这 $m$ 个里，所以样本 $i$ 向离它最近的另外 $m - 1$ 个样本连边。记 $\rho_i$ 为它到最近邻的距离，边的强度是

$$v_{j|i} = \exp\Big({-\frac{d_{ij} - \rho_i}{\sigma_i}}\Big).$$

可见最近邻的强度总是 1。没有连边的样本，强度为 0。与 t-SNE 一样，每个样本有自己的带宽 $\sigma_i$，这里要求它使各条边的强度之和等于 $\log_2 m$。

例如 $m = 4$，距离为 1、2、2。减去 $\rho_i = 1$ 后剩下 0、1、1，所以强度为 $1, t, t$，其中 $t = e^{-1/\sigma_i}$。由 $1 + 2t = \log_2 4 = 2$ 得 $t = \frac12$。

一条边有两个方向，合并的方式与“两个独立事件至少发生一个”的概率相同：

$$v_{ij} = v_{j|i} + v_{i|j} - v_{j|i}\,v_{i|j}.$$

### 让图与这些边吻合

在图上，一对样本的相似度 $w_{ij}$ 随距离下降，也就是演示里的那条曲线。曲线在 `min_dist` 以内都接近 1，邻居再靠近也没多少好处。所以 `min_dist` 只管点挤得多紧，完全不影响边。

代价相当于向每一对样本出一道是非题：“你们之间有边吗？”数据答“有”的概率是 $v_{ij}$，图答“有”的概率是 $w_{ij}$。对每一对算出这两份回答的 KL 散度，再加起来：

$$L = \sum_{i \ne j}\Big(v_{ij}\ln\frac{v_{ij}}{w_{ij}} + (1 - v_{ij})\ln\frac{1 - v_{ij}}{1 - w_{ij}}\Big).$$

第一项对应“有”，把有边的样本拉近；第二项对应“没有”，把其余的推开。UMAP 还提供 `transform`，能在画好的图上，把新样本放到它的近邻中间。

<details>
<summary><b>曲线的公式，以及 UMAP 为什么快</b></summary>

曲线是 $w_{ij} = 1/(1 + a\lVert z_i - z_j\rVert^{2b})$，其中 $a$、$b$ 按 `min_dist` 拟合得到；t-SNE 相当于 $a = b = 1$。`min_dist` 并不是硬性的下限：它取 1 时，到最近点的距离通常只有 0.2。

代价里没有涉及全部样本对的总和 $S$，所以每一步只需取一条边来拉，再随机取几对来推。UMAP 因此在大数据上很快，实际的斥力也因此比公式里的弱得多。

</details>

### 再看那三个团

**猜一猜**：常有人说 UMAP 能保留整体布局。它能把那三个团画对吗？

下面的单元格显示的是现成的结果。想亲自运行 UMAP，请改成 `run_live = True`。这需要可选的 umap-learn 包，首次运行时编译可能要一分钟。
"""

# %%
run_live = False

if run_live and sweeps.umap_is_ready():
    from umap import UMAP

    # en: A seed needs n_jobs=1. compatibility_layout picks the algorithm described above.
    # zh: 固定随机种子时须取 n_jobs=1；compatibility_layout 选用上文介绍的算法。
    umap = UMAP(
        n_neighbors=15, min_dist=0.1, random_state=0, n_jobs=1, compatibility_layout=True
    )
    by_umap = umap.fit_transform(blobs)
else:
    by_umap = sweeps.shipped("umap", "blobs")

show_maps({TRUTH: blobs, "t-SNE": by_sklearn, "UMAP": by_umap}, groups)
gap, size = sweeps.gap_and_size(by_umap, groups)
print(tr(f"UMAP: gap ratio {gap:.1f} (truly 9), size ratio {size:.1f} (truly 5)", f"UMAP：间距之比 {gap:.1f}（真实值 9），大小之比 {size:.1f}（真实值 5）"))

# %% tags=["claim"]
import sys

assert "umap" not in sys.modules
for seed in SEEDS:
    gap, size = sweeps.gap_and_size(sweeps.shipped("umap", "blobs", seed), groups)
    assert gap < 2 and 0.9 < size < 1.1
assert (groups[np.argsort(cdist(blobs, blobs), axis=1)[:, :15]] == groups[:, None]).all()

# %% [markdown] tags=["en"]
r"""
It does no better. Its $\rho_i$ and $\sigma_i$ even out the density, and with 15 neighbours no link joins two blobs, so the cost knows nothing of the gaps. **Read a UMAP map with the same care as a t-SNE map.**

### {exercise umap_links}

With `n_neighbors` = 4, the three nearest others of a sample are at distances 3, 4 and 5. Find their three `strengths`, in this order. (Write them as powers of one unknown, and solve for it; you need not find $\sigma_i$.)

`merged`: another link has $v_{j|i} = 0.6$ and $v_{i|j} = 0.3$. What is $v_{ij}$?

`tighter`: you lower `min_dist`, and the clusters look much better separated. What has changed?

(A) The curve $w$ on the map<br>(B) The strengths of the links<br>(C) Which samples are linked
"""

# %% [markdown] tags=["zh"]
r"""
它并没有做得更好。$\rho_i$ 和 $\sigma_i$ 同样抹平了疏密；只取 15 个近邻时，不同的团之间一条边也没有，代价对间距一无所知。**读 UMAP 图，要和读 t-SNE 图一样小心**。

### {exercise umap_links}

取 `n_neighbors` = 4，某样本到最近的另外三个样本的距离是 3、4、5。请按这个顺序求出三条边的强度 `strengths`。（把它们写成同一个未知数的幂，再解出这个未知数；不必求出 $\sigma_i$。）

`merged`：另有一条边，$v_{j|i} = 0.6$，$v_{i|j} = 0.3$。$v_{ij}$ 是多少？

`tighter`：调小 `min_dist` 之后，各个簇看上去分得开多了。改变的是什么？

(A) 图上的曲线 $w$<br>(B) 各条边的强度<br>(C) 哪些样本之间有边
"""

# %%
### BEGIN SOLUTION
strengths = [1, (np.sqrt(5) - 1) / 2, (3 - np.sqrt(5)) / 2]
merged = 0.72
tighter = "A"
### END SOLUTION

check("07.umap_links", {"strengths": strengths, "merged": merged, "tighter": tighter})

# %% [markdown] tags=["en", "solution"]
r"""
Taking off $\rho_i = 3$ leaves 0, 1 and 2, so the strengths are $1, t, t^2$. They add up to $\log_2 4 = 2$, so $t^2 + t - 1 = 0$, with the positive root $t = (\sqrt5 - 1)/2 \approx 0.618$, and $t^2 \approx 0.382$. The merged strength is $0.6 + 0.3 - 0.18 = 0.72$. `min_dist` only shapes the curve on the map, so the cleaner picture is no new evidence about the data.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
减去 $\rho_i = 3$ 后剩下 0、1、2，所以强度为 $1, t, t^2$。它们的和是 $\log_2 4 = 2$，即 $t^2 + t - 1 = 0$，正根为 $t = (\sqrt5 - 1)/2 \approx 0.618$，$t^2 \approx 0.382$。合并后的强度是 $0.6 + 0.3 - 0.18 = 0.72$。`min_dist` 只改变图上的曲线，所以图变得清爽，并不是关于数据的新证据。
"""

# %% [markdown] tags=["en"]
r"""
## 7. Autoencoders

An **autoencoder** goes back to PCA's aim: squeeze each sample into $k$ numbers, and rebuild it from them. An **encoder** $f$ gives $z = f(x)$, a **decoder** $g$ gives $\hat x = g(z)$, and gradient descent tunes both to lower the reconstruction error:

$$L = \frac1n\sum_i\lVert x_i - g(f(x_i))\rVert^2.$$

Together they form a neural network, a chain of **layers**. Each layer multiplies by a matrix of weights, adds a vector, and may pass every entry through a fixed curve, the **activation**. Ours is $\tanh$, an S-shaped curve from −1 to 1. The narrow layer in the middle, which holds $z$, is the **bottleneck**. Without it the network could simply copy its input.

Each dot below is a **unit**, which holds one number, and each line is a weight. This network squeezes two features into one.
"""

# %% [markdown] tags=["zh"]
r"""
## 7. 自编码器

**自编码器**（autoencoder）回到了 PCA 的目标：把每个样本压缩成 $k$ 个数，再由这几个数把它重构出来。**编码器**（encoder）$f$ 给出 $z = f(x)$，**解码器**（decoder）$g$ 给出 $\hat x = g(z)$；用梯度下降同时调整两者，使重构误差变小：

$$L = \frac1n\sum_i\lVert x_i - g(f(x_i))\rVert^2.$$

两者连起来就是一个神经网络，由若干**层**（layer）串联而成。每一层先乘一个权重矩阵，再加一个向量，还可以让每个分量通过一条固定的曲线，即**激活函数**（activation）。本章用的是 $\tanh$，一条从 −1 升到 1 的 S 形曲线。中间存放 $z$ 的那一层很窄，称为**瓶颈层**（bottleneck）。没有它，网络只要照抄输入就行了。

下图的每个圆点是一个**单元**（unit），存放一个数；每条线是一个权重。这个网络把两个特征压缩成一个数。
"""

# %%
show_layers([2, 8, 1, 8, 2])

# %% [markdown] tags=["en"]
r"""
### Without an activation, it finds PCA's subspace

Each half is then linear: $z = Ax + a$ and $\hat x = Gz + b$, where $A$ is $k \times d$ and $G$ is $d \times k$.

1. Every $\hat x$ is $b$ plus a combination of the $k$ columns of $G$. So all reconstructions lie in one **flat** (a line, a plane, and so on) of at most $k$ dimensions.
2. The point of a flat nearest to $x$ is its orthogonal projection. So the error is at least that of projecting on this flat.
3. The best flat passes through the mean $\mu$. To see why, let $r_i$ be the residuals of the projection, with mean $\bar r$. As for any variance, $\frac1n\sum_i\lVert r_i\rVert^2 = \frac1n\sum_i\lVert r_i - \bar r\rVert^2 + \lVert\bar r\rVert^2$. Sliding the flat adds the same vector to every $r_i$, so it changes only the last term. That term is 0 when $\mu$ lies in the flat.
4. Among flats through $\mu$, by chapter 2, the best runs along the top $k$ principal axes, the columns of $W$. Its error is the sum of the dropped eigenvalues.
5. The network can reach this error, with $z = W^\top(x - \mu)$ and $\hat x = Wz + \mu$.

So the best linear autoencoder has PCA's error and, if $\lambda_k > \lambda_{k+1}$, PCA's subspace.

**Predict.** Will its bottleneck also hold PCA's *scores*? We train scikit-learn's neural network, `MLPRegressor`, on the standardised wine data, with a bottleneck of two and the input as its own target.
"""

# %% [markdown] tags=["zh"]
r"""
### 不加激活函数，找到的就是 PCA 的子空间

这时两半都是线性的：$z = Ax + a$，$\hat x = Gz + b$，其中 $A$ 是 $k \times d$ 矩阵，$G$ 是 $d \times k$ 矩阵。

1. 每个 $\hat x$ 都等于 $b$ 加上 $G$ 的 $k$ 列的线性组合。所以全部重构点都落在同一个至多 $k$ 维的**仿射子空间**（flat，即直线、平面等）里。
2. 仿射子空间里离 $x$ 最近的点是 $x$ 的正交投影，所以误差不会小于向它做正交投影的误差。
3. 最好的子空间经过均值 $\mu$。理由是：记投影的残差为 $r_i$，其均值为 $\bar r$，由方差的常用恒等式，$\frac1n\sum_i\lVert r_i\rVert^2 = \frac1n\sum_i\lVert r_i - \bar r\rVert^2 + \lVert\bar r\rVert^2$。平移子空间，相当于给每个 $r_i$ 加上同一个向量，只会改变最后一项；而子空间经过 $\mu$ 时，这一项为 0。
4. 由第 2 章，经过 $\mu$ 的子空间里，最好的一个由前 $k$ 条主轴（即 $W$ 的各列）张成，其误差等于被舍弃的特征值之和。
5. 网络能达到这个误差：取 $z = W^\top(x - \mu)$，$\hat x = Wz + \mu$ 即可。

所以最优的线性自编码器与 PCA 的误差相同；只要 $\lambda_k > \lambda_{k+1}$，子空间也相同。

**猜一猜**：瓶颈层里的数，也会是 PCA 的**得分**吗？下面在标准化后的葡萄酒数据上训练 scikit-learn 的神经网络 `MLPRegressor`，瓶颈层取两个单元，把输入本身当作预测目标。
"""

# %%
def train_autoencoder(X, layers, activation, seed):
    # en: lbfgs is a descent that suits small data. alpha=0: no penalty on the weights.
    # zh: lbfgs 是适合小数据的下降算法；alpha=0 表示不对权重加惩罚。
    settings = {"solver": "lbfgs", "alpha": 0, "max_iter": 500, "tol": 1e-7}
    network = MLPRegressor(
        hidden_layer_sizes=layers, activation=activation, random_state=seed, **settings
    )
    # en: Stopping after max_iter steps is intended.
    # zh: 迭代 max_iter 步就停是有意为之，不必警告。
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return network.fit(X, X)


wine = scale(load_wine().data)
pca = PCA(2, ddof=0).fit(wine)


def compare(rebuilt, axes, Z):
    return {
        tr("error", "重构误差"): metrics.reconstruction_error(wine, rebuilt),
        tr("angle to PCA's plane (°)", "与 PCA 平面的夹角（°）"): metrics.principal_angles(axes, pca.components_).max(),
        tr("correlation of z1 and z2", "z1 与 z2 的相关系数"): np.corrcoef(Z.T)[0, 1],
    }


scores = pca.transform(wine)
rows = {"PCA": compare(pca.inverse_transform(scores), pca.components_, scores)}
for seed in range(3):
    network = train_autoencoder(wine, [2], "identity", seed)
    encoder, decoder = network.coefs_
    Z = wine @ encoder + network.intercepts_[0]
    rows[tr(f"network, seed {seed}", f"网络，随机种子 {seed}")] = compare(network.predict(wine), decoder, Z)
# en: Adding 0 turns a rounded -0.0 into 0.0.
# zh: 加 0 是为了把舍入得到的 -0.0 变成 0.0。
pd.DataFrame(rows).T.round(3) + 0

# %% tags=["claim"]
error, angle, correlation = pd.DataFrame(rows).to_numpy()
assert np.allclose(error, 13 - pca.explained_variance_.sum(), atol=1e-3) and round(error[0], 2) == 5.80
assert angle.max() < 0.1 and abs(correlation[0]) < 1e-9
assert np.abs(correlation[1:]).min() > 0.05 and np.ptp(correlation[1:]) > 0.3

# %% [markdown] tags=["en"]
r"""
Every seed reaches PCA's error, 5.80, and PCA's plane, to within a tenth of a degree. But its two coordinates are not PCA's scores: they are correlated, and differently each time.

The error does not fix the coordinates. For any invertible $k \times k$ matrix $T$, the encoder may send $Tz$ and the decoder undo it with $GT^{-1}$, and no $\hat x$ changes. **The subspace is PCA's; the axes are arbitrary**, neither perpendicular nor ordered. So a picture of the bottleneck may be stretched and sheared.

### With an activation, it bends

Now we train the network of the diagram, with $\tanh$ in its three inner layers, so $z$ lies between −1 and 1. The data are a noisy arc, which one number could describe: the angle.

**Predict.** Nobody tells the network about angles. What will its bottleneck hold? We train on 150 samples, and draw and score 150 *new* ones.
"""

# %% [markdown] tags=["zh"]
r"""
每个随机种子都达到了 PCA 的误差 5.80，找到的平面与 PCA 的相差不到 0.1 度。但两个坐标并不是 PCA 的得分：它们是相关的，而且每次的相关程度都不同。

原因是误差定不下坐标。任取可逆的 $k \times k$ 矩阵 $T$，让编码器输出 $Tz$，解码器改用 $GT^{-1}$ 把它还原，所有的 $\hat x$ 都不会变。**子空间是 PCA 的，坐标轴却是任意的**，既不垂直，也不分主次。所以瓶颈层的图可能被拉伸、被斜切过。

### 加上激活函数，它就会拐弯

现在来训练示意图里的那个网络。中间三层都用 $\tanh$，所以 $z$ 介于 −1 和 1 之间。数据是一段带噪声的圆弧，只用一个数就能描述，那就是角度。

**猜一猜**：没有人告诉网络什么是角度，瓶颈层里会是什么？我们用 150 个样本训练，再用 150 个**新**样本来画图和评分。
"""

# %%
def arc(degrees, seed):
    rng = np.random.default_rng(seed)
    angle = rng.uniform(-degrees / 2, degrees / 2, 150)
    X = np.column_stack([np.sin(np.radians(angle)), np.cos(np.radians(angle))])
    return X + rng.normal(scale=0.05, size=X.shape), angle


def bottleneck(network, X):
    # en: The encoder is the first two layers.
    # zh: 前两层就是编码器。
    for weights, bias in zip(network.coefs_[:2], network.intercepts_[:2], strict=True):
        X = np.tanh(X @ weights + bias)
    return X


def bend(degrees, seed=0):
    train, _ = arc(degrees, seed=0)
    new, angle = arc(degrees, seed=1)
    line = PCA(1).fit(train)
    network = train_autoencoder(train, [8, 1, 8], "tanh", seed)
    by_pca = line.inverse_transform(line.transform(new))
    return new, by_pca, network.predict(new), angle, bottleneck(network, new)


show_reconstructions(*bend(degrees=200))

# %% tags=["claim"]
from scipy.stats import spearmanr


def errors_and_order(degrees, seed):
    new, *rebuilt, angle, z = bend(degrees, seed)
    errors = [metrics.reconstruction_error(new, points) for points in rebuilt]
    longest_line = np.linalg.norm(new - rebuilt[1], axis=1).max()
    return *errors, abs(spearmanr(angle, z.ravel()).statistic), longest_line


for seed in range(3):
    by_line, by_network, order, _ = errors_and_order(200, seed)
    assert 0.0015 < by_network < 0.005 and by_line > 20 * by_network and order > 0.99
on_ring = np.array([errors_and_order(360, seed) for seed in range(3)])
assert np.median(on_ring[:, 1]) > 3 * by_network and (on_ring[:, 1] < on_ring[:, 0]).all()
assert np.median(on_ring[:, 3]) > 0.5

# %% [markdown] tags=["en"]
r"""
PCA can only rebuild on a straight line. The network's reconstructions follow the arc, and its error is close to $0.05^2 = 0.0025$, the noise across the arc, which one number cannot keep.

The bottleneck has found the *order* along the arc. Its scale is arbitrary, as the decoder can undo any stretching. And unlike t-SNE, we have functions both ways: new samples go in, and a $z$ can be turned back into a sample.

### Where it fails

**Predict.** We close the arc into a ring. One angle still describes each sample. Can the bottleneck hold it?
"""

# %% [markdown] tags=["zh"]
r"""
PCA 只能在一条直线上重构。网络的重构点则贴着圆弧，误差接近 $0.05^2 = 0.0025$；这是垂直于圆弧的噪声，一个数本来就留不住它。

瓶颈层学到了样本沿圆弧的**先后顺序**，但刻度是任意的，因为无论怎样拉伸，解码器都能还原。另外，与 t-SNE 不同，这里两个方向的函数都有：新样本可以编码，$z$ 也可以变回样本。

### 什么时候会失败

**猜一猜**：把圆弧合拢成圆环，每个样本仍然只用一个角度就能描述。瓶颈层还学得到它吗？
"""

# %%
show_reconstructions(*bend(degrees=360))

# %% [markdown] tags=["en"]
r"""
A ring cannot be laid on a line without a cut, and the encoder is continuous, so it cannot cut cleanly. Somewhere $z$ has to run back through values that are in use, and the samples there are rebuilt in the wrong place: look for the long thin lines. The error is still below PCA's, but typically several times the arc's.

An autoencoder has local minima, many settings and an appetite for data, so always compare it with PCA on new samples.

### {exercise bottleneck}

`least_error`: four features have the covariance eigenvalues 10, 6, 3 and 2 (dividing by $n$). What is the least error $L$ of a linear autoencoder with a bottleneck of two?

`wrong_step`: this "proof" says that no autoencoder with a bottleneck of one can beat PCA. Which step is the first to be wrong?

(A) Each reconstruction is $g(z)$ for a single number $z$.<br>(B) So all reconstructions lie on one straight line.<br>(C) No straight line gives a lower error than the first principal axis through the mean.<br>(D) So the error is at least PCA's.

`can_win`: one half of a network is linear, and the other half is as flexible as you like. Which network might have a lower training error than PCA, at the same $k$? (Reread the real proof, and see what it assumes.)

(A) The one with the linear encoder<br>(B) The one with the linear decoder<br>(C) Neither
"""

# %% [markdown] tags=["zh"]
r"""
圆环不剪开就摊不到直线上，而编码器是连续函数，没法干脆地剪一刀。总有一段，$z$ 不得不折回去，经过已经被占用的取值，那里的样本就会被重构到错误的位置，图中较长的细线就是它们。误差虽然仍低于 PCA，却往往是圆弧时的好几倍。

自编码器有局部极小值，要调的设置多，又需要大量数据，所以一定要在新样本上与 PCA 比一比。

### {exercise bottleneck}

`least_error`：四个特征的协方差矩阵（除以 $n$）的特征值为 10、6、3、2。瓶颈层有两个单元的线性自编码器，误差 $L$ 最小是多少？

`wrong_step`：下面的“证明”声称，瓶颈层只有一个单元的自编码器不可能胜过 PCA。最先出错的是哪一步？

(A) 每个重构点都是 $g(z)$，其中 $z$ 只是一个数。<br>(B) 所以全部重构点落在同一条直线上。<br>(C) 任何直线的误差都不低于过均值的第一主轴。<br>(D) 所以误差不低于 PCA。

`can_win`：网络的一半是线性的，另一半可以任意灵活。$k$ 相同时，哪种网络的训练误差有可能低于 PCA？（重读正确的证明，看看它用到了哪些条件。）

(A) 编码器是线性的那种<br>(B) 解码器是线性的那种<br>(C) 两种都不可能
"""

# %%
### BEGIN SOLUTION
least_error = 5
wrong_step = "B"
can_win = "A"
### END SOLUTION

answers = {"least_error": least_error, "wrong_step": wrong_step, "can_win": can_win}
check("07.bottleneck", answers)

# %% [markdown] tags=["en", "solution"]
r"""
The least error is PCA's, $3 + 2 = 5$. As $z$ runs along, $g(z)$ traces a *curve*, which need not be straight unless $g$ is linear. Steps 1 to 4 of the real proof use only the decoder, so with a linear decoder no encoder beats PCA. A linear encoder is no such bar: for points on the parabola $(t, t^2)$, take $z = x_1$ and $g(z) = (z, z^2)$, and the error is 0.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
最小误差就是 PCA 的误差，$3 + 2 = 5$。$z$ 变化时，$g(z)$ 画出的是一条**曲线**；只有 $g$ 是线性的，才能保证它是直线。正确证明的第 1 至 4 步只用到了解码器，所以只要解码器是线性的，什么编码器都胜不过 PCA。线性的编码器却不构成障碍：对抛物线上的点 $(t, t^2)$，取 $z = x_1$，$g(z) = (z, z^2)$，误差就是 0。
"""

# %% [markdown] tags=["en"]
r"""
## 8. All the methods on the clothes

To be fair, every method gets the same 1,000 images and two dimensions, none sees a label, and none is tuned. The autoencoder has inner layers of 64, 2 and 64 units, and the others have their default settings. Classical MDS would repeat PCA's map, by [chapter 4](04_mds.ipynb).

We add a third score, the **5-NN vote**: how often the most common class among a dot's five nearest dots is its own, as in [chapter 1](01_curse.ipynb). The same vote on the 784 pixels is the baseline.

**Predict.** Will one method win all three scores? Will any map beat the pixels? Then pick a few images: the black lines lead to an image's ten true neighbours, so a long line is a tear.
"""

# %% [markdown] tags=["zh"]
r"""
## 8. 各种方法同台比较

为了公平，每种方法都拿到同样的 1000 张图片，都降到二维，都不看标签，也都不调参。自编码器的中间三层分别有 64、2、64 个单元，其余方法一律用默认设置。由[第 4 章](04_mds.ipynb)可知，经典 MDS 的图与 PCA 相同，不再单列。

再加第三个分数，**5 近邻投票准确率**：像[第 1 章](01_curse.ipynb)那样，让离每个点最近的五个点投票判断它的类别，看判对的比例。在 784 个像素上直接投票的结果作为基线（baseline）。

**猜一猜**：会有一种方法三项全胜吗？会有哪张图胜过原始像素吗？然后挑几张图片看看：黑线连向这张图片的十个真实近邻，线很长就说明邻居被拆散了。
"""

# %%
demos.fashion_methods()

# %% tags=["claim"]
others = ["pca", "kernel_pca", "isomap", "lle", "tsne", "umap", "autoencoder"]
baseline = sweeps.vote_accuracy(pixels, kinds)
assert round(baseline, 2) == 0.75
for seed in SEEDS:
    vote = [sweeps.vote_accuracy(sweeps.shipped(name, "fashion", seed), kinds) for name in others]
    table = pd.DataFrame([scores_of(name, "fashion", seed) for name in others], others).assign(vote=vote)
    assert table[0].nlargest(2).index.tolist() == table.vote.nlargest(2).index.tolist() == ["tsne", "umap"]
    assert table[1].idxmax() == "pca" and table.vote.max() < baseline
    assert np.allclose(table.loc["tsne"], [0.54, 0.74, 0.74], atol=0.006)
    assert np.allclose(table.loc["pca"], [0.21, 0.88, 0.51], atol=0.006)
    assert table[1]["umap"] < table[1]["tsne"] < scores_of("umap", "fashion", n_neighbors=50, min_dist=1)[1]
    assert all(min(table[c].pca, table[c].tsne) < table[c].autoencoder < max(table[c].pca, table[c].tsne) for c in table)

# %% [markdown] tags=["en"]
r"""
No method wins all three.

- **Neighbours:** t-SNE keeps the most, 54% against PCA's 21%, with UMAP second. So even the best map loses nearly half of them.
- **Distances:** PCA keeps them best, 0.88 against t-SNE's 0.74. Unlike our blobs, the classes overlap, so chains of neighbours give t-SNE some hold on the large scale.
- **The vote:** t-SNE's 74% is about level with the pixels' 75%, and no map does better. The map *shows* structure that was there, and adds none. This is not a score on new images, since every image helped to make the map.

The autoencoder lies between PCA and t-SNE on every score. These rankings belong to these data and settings: UMAP keeps the distances less well than t-SNE here, but better at the preset "One land" in section 6. The seed changes little, though t-SNE's three runs all start from PCA's map.

### Back to the three conclusions

We measure each of them twice: on the t-SNE map, and on the pixels.
"""

# %% [markdown] tags=["zh"]
r"""
没有哪种方法三项全胜。

- **近邻**：t-SNE 保留得最多，为 54%，PCA 只有 21%，UMAP 排第二。可见即使是最好的图，也丢掉了将近一半的近邻。
- **距离**：PCA 保留得最好，为 0.88，t-SNE 是 0.74。与那三个团不同，这里各类互有重叠，一环扣一环的近邻关系让 t-SNE 也保住了一些整体结构。
- **投票**：t-SNE 的 74% 与原始像素的 75% 大致持平，其余的图都更低。图只是把本来就有的结构**显示**了出来，并没有增加什么。这也不是在新图片上的成绩，因为每张图片都参与了作图。

自编码器的每项分数都介于 PCA 与 t-SNE 之间。这些名次只针对这组数据和这些设置：UMAP 的距离相关系数在这里不如 t-SNE，换成第 6 节“连成一片”的那组参数就反超了。随机种子的影响不大，不过 t-SNE 的三次运行都是从 PCA 的图出发的。

### 回到开头的三个结论

每个结论都量两遍：一遍在 t-SNE 图上，一遍在原始像素上。
"""

# %%
T_SHIRT, TROUSERS, PULLOVER, COAT, SANDAL, SHIRT, SNEAKER, BOOT = 0, 1, 2, 4, 5, 6, 7, 9


def three_conclusions(X):
    spread = [np.sqrt(X[kinds == kind].var(axis=0).sum()) for kind in range(10)]
    centres = [X[kinds == kind].mean(axis=0) for kind in range(10)]
    gap = cdist(centres, centres)[SNEAKER]
    alike = kinds[sweeps.neighbors_of(X)] == kinds[:, None]
    tops = np.isin(kinds, [PULLOVER, COAT, SHIRT])
    return {
        tr("1. spread: T-shirts ÷ boots", "1. 分散程度：T 恤 ÷ 短靴"): spread[T_SHIRT] / spread[BOOT],
        tr("2. sneakers to trousers ÷ to sandals", "2. 运动鞋到裤子 ÷ 到凉鞋"): gap[TROUSERS] / gap[SANDAL],
        tr("3. neighbours of own class: the three tops", "3. 同类近邻的比例：三种上衣"): alike[tops].mean(),
        tr("3. neighbours of own class: trousers", "3. 同类近邻的比例：裤子"): alike[kinds == TROUSERS].mean(),
    }


spaces = {tr("t-SNE map", "t-SNE 图"): sweeps.shipped("tsne", "fashion"), tr("pixels", "原始像素"): pixels}
verdict = pd.DataFrame({name: three_conclusions(X) for name, X in spaces.items()})
verdict.round(2)

# %% tags=["claim"]
assert np.allclose(verdict.iloc[:2], [[2.0, 1.0], [5.1, 2.6]], atol=0.06)
assert (verdict.iloc[2] < 0.5).all() and np.allclose(verdict.iloc[3], 0.89, atol=0.015)

# %% [markdown] tags=["en"]
r"""
1. **False.** In the pixels, T-shirts and ankle boots vary about equally. This was a claim about *sizes*.
2. **False.** Sneakers are indeed nearer to sandals, but the factor is 2.6 and not 5. This was a claim about *gaps*.
3. **True.** Fewer than half of the neighbours of a pullover, coat or shirt are of its own class, against nearly nine in ten for trousers. This was a claim about *neighbours*, which t-SNE is built to keep.

## Summary card

| | t-SNE | UMAP | Autoencoder |
|---|---|---|---|
| **Minimises** | KL divergence of neighbour probabilities | a yes-or-no KL divergence for each pair | reconstruction error |
| **Main settings** | perplexity; start and seed | `n_neighbors`, `min_dist`; seed | layers, activation; seed |
| **New samples** | no | yes, approximately | yes, and back again |
| **Good for** | looking at neighbourhoods | the same, on large data | compressing curved data |
| **Do not read** | sizes, gaps, axes | sizes, gaps, axes, white space | axes and scale of the bottleneck |

| | |
|---|---|
| **In the data** | $p_{j\mid i} \propto \exp(-d_{ij}^2/2\sigma_i^2)$, and $p_{ij} = (p_{j\mid i} + p_{i\mid j})/2n$ |
| **Perplexity** | $e^{h_i}$ with $h_i = -\sum_j p_{j\mid i}\ln p_{j\mid i}$; it fixes each $\sigma_i$, which erases density |
| **On the map** | $q_{ij} \propto 1/(1 + \lVert z_i - z_j\rVert^2)$, adding up to 1 over all ordered pairs |
| **The cost** | $\sum p_{ij}\ln(p_{ij}/q_{ij})$: tears are dear, false neighbours cheap, long distances nearly free |
| **Linear autoencoder** | PCA's error and subspace, with arbitrary axes |
| **Before you believe a map** | change the settings and the seed; look at PCA too; check in the original features; report the settings |

**Can you, without looking,**

- take the square from its distances to its perplexity, and to the cost of its map on a line?
- point to the step that erases a cluster's size, and the one that erases the gaps?
- say why a tear costs more than a false neighbour?
- prove that a linear autoencoder cannot beat PCA?

## Quiz
"""

# %% [markdown] tags=["zh"]
r"""
1. **不成立**。在像素空间里，T 恤和短靴的分散程度差不多。这是关于**大小**的结论。
2. **不成立**。运动鞋的确离凉鞋更近，但倍数是 2.6 而不是 5。这是关于**间距**的结论。
3. **成立**。套头衫、外套和衬衫的近邻里，同类不到一半；裤子则接近九成。这是关于**近邻**的结论，而近邻正是 t-SNE 要保住的东西。

## 要点卡片

| | t-SNE | UMAP | 自编码器 |
|---|---|---|---|
| **最小化** | 近邻概率的 KL 散度 | 每对样本“有边与否”的 KL 散度 | 重构误差 |
| **主要参数** | 困惑度；初始位置与随机种子 | `n_neighbors`、`min_dist`；随机种子 | 各层大小、激活函数；随机种子 |
| **新样本** | 不能处理 | 能，是近似的 | 能，还能解码回去 |
| **适合** | 观察邻域结构 | 同左，且适合大数据 | 压缩弯曲的数据 |
| **不可解读** | 大小、间距、坐标轴 | 大小、间距、坐标轴、空白 | 瓶颈层的坐标轴和刻度 |

| | |
|---|---|
| **数据里** | $p_{j\mid i} \propto \exp(-d_{ij}^2/2\sigma_i^2)$，$p_{ij} = (p_{j\mid i} + p_{i\mid j})/2n$ |
| **困惑度** | $e^{h_i}$，其中 $h_i = -\sum_j p_{j\mid i}\ln p_{j\mid i}$；由它定出各个 $\sigma_i$，疏密因此被抹平 |
| **图上** | $q_{ij} \propto 1/(1 + \lVert z_i - z_j\rVert^2)$，对全部有序对求和为 1 |
| **代价** | $\sum p_{ij}\ln(p_{ij}/q_{ij})$：拆散邻居罚得重，假邻居罚得轻，远距离几乎不管 |
| **线性自编码器** | 误差和子空间与 PCA 相同，坐标轴任意 |
| **相信一张图之前** | 换参数，换随机种子；也看看 PCA；回到原始特征核实；写明所用的参数 |

**自查**：不看上文，你能不能

- 由正方形的距离算出困惑度，再算出把它摊到直线上的代价？
- 指出哪一步抹掉了簇的大小，哪一步抹掉了间距？
- 说出为什么拆散邻居比假邻居代价更大？
- 证明线性自编码器不可能胜过 PCA？

## 小测验
"""

# %%
quiz("07")

# %%
progress()
