# %% [markdown] tags=["en"]
r"""
# 9 · Metric learning: NCA, LMNN and constraints

Here are 300 samples of two classes, with ten columns. We made them, so we know a secret: columns 1 and 2 hold two clean rings, one for each class, and the other eight are noise. A nearest-neighbour classifier does not know it. It adds all ten columns into its distance, and gets more than a quarter of the samples wrong. **Can the labels teach it a better distance?**

That is **metric learning**. [Chapter 8](08_mahalanobis.ipynb) showed that every Mahalanobis distance is a Euclidean distance after a linear map: $M = A^\top A$, where $A$ is $k \times d$, and $k < d$ makes it a reduction. So we need a score that says how good an $A$ is, and a way to improve it. This chapter gives three such scores.

**After this chapter you can**

- derive the objective and gradient of neighbourhood components analysis (NCA), and code them;
- choose its rank, start and number of steps;
- work out large-margin and pairwise objectives by hand;
- tell whether a learned metric really beats a scaled baseline, in classifying and in searching.

**Time:** about 75 minutes for the text and demos, and 60 for the exercises; a good place to pause is after section 3, where NCA ends. **You need:** kNN and cross-validation from [chapter 1](01_curse.ipynb), pipelines from [chapter 3](03_pca_in_practice.ipynb), [chapter 8](08_mahalanobis.ipynb), the chain rule, and Lagrange multipliers from [chapter 0](00_start.ipynb). **Book:** section 10.6.
"""

# %% [markdown] tags=["zh"]
r"""
# 9 · 度量学习：NCA、LMNN 与成对约束

下面有 300 个样本，分属两类，每个样本有十列。数据是我们自己造的，所以我们知道底细：第 1、2 列构成两个清晰的圆环，一类一个；其余八列全是噪声。近邻分类器却不知道，它把十列一视同仁地算进距离，结果错了四分之一以上。**能不能让标签教会它一个更好的距离**？

这就是**度量学习**（metric learning）。[第 8 章](08_mahalanobis.ipynb)已经证明，任何马氏距离都是先做线性变换、再量欧氏距离：$M = A^\top A$，其中 $A$ 是 $k \times d$ 的矩阵，$k < d$ 时就同时完成了降维。所以我们只缺两样东西：一个评价 $A$ 好坏的目标函数，和一个改进 $A$ 的办法。本章介绍三种目标函数。

**学完本章，你将能够**

- 推导近邻成分分析（neighbourhood components analysis，NCA）的目标函数和梯度，并写成代码；
- 为它选择秩、初值和迭代步数；
- 手算大间隔和成对约束这两种目标函数；
- 在分类和检索任务中，判断学到的度量是否真的胜过标准化后的基线。

**用时**：正文和演示约 75 分钟，练习约 60 分钟；第 3 节讲完 NCA，可以在那里休息。**预备知识**：[第 1 章](01_curse.ipynb)的 kNN 和交叉验证、[第 3 章](03_pca_in_practice.ipynb)的流水线、[第 8 章](08_mahalanobis.ipynb)、链式法则，以及[第 0 章](00_start.ipynb)的拉格朗日乘子。**西瓜书**：10.6 节。
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.spatial.distance import cdist
from scipy.special import softmax
from sklearn.datasets import load_wine
from sklearn.metrics import recall_score
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.neighbors import NeighborhoodComponentsAnalysis
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_lib import LDA, LMNN, MMC, NCA, PCA, KNNClassifier, datasets, metrics, plots
from course_lib import check, demos, progress, quiz, setup
from course_lib.language import tr

setup(tr("en", "zh"))

rings, ring_labels = datasets.make_noisy_rings()

figure, (left, right) = plt.subplots(1, 2, figsize=(6.4, 3))
plots.class_scatter(left, rings[:, :2], ring_labels)
plots.class_scatter(right, rings[:, 2:4], ring_labels)
left.set_title(tr("Columns 1 and 2", "第 1、2 列"))
right.set_title(tr("Columns 3 and 4, like all the rest", "第 3、4 列（其余各列类似）"))
plt.show()

# %% [markdown] tags=["en"]
r"""
First, the tools that we have. `compare` standardises the columns, applies a method and classifies with 5-NN. It reports the mean accuracy of five folds, and their standard deviation, the **spread**. Scaling alone is our **baseline**, the score to beat.
"""

# %% [markdown] tags=["zh"]
r"""
先试试手头已有的工具。`compare` 依次做标准化、应用某种方法、用 5 近邻分类。表中是五折交叉验证准确率的均值和标准差。只做标准化的结果是我们的**基线**（baseline），别的方法要胜过它才算有用。
"""

# %%
BASELINE = tr("scaled (baseline)", "只做标准化（基线）")


def summary(scores):
    rows = {name: [np.mean(each), np.std(each)] for name, each in scores.items()}
    return pd.DataFrame(rows, index=tr(["mean", "spread"], ["均值", "标准差"])).T.round(3)


def compare(methods, X, y):
    scores = {}
    for name, method in ({BASELINE: None} | methods).items():
        scores[name] = metrics.downstream_score(make_pipeline(StandardScaler(), method), X, y)
    return summary(scores)


table = compare({"PCA(2)": PCA(2), "LDA": LDA()}, rings, ring_labels)
table

# %% tags=["claim"]
MEAN, SPREAD = table.columns
assert np.allclose(table[MEAN], [0.72, 0.5, 0.5], atol=[0.01, 0.06, 0.06])

# %% [markdown] tags=["en"]
r"""
The baseline scores 0.72, and both reductions are no better than a coin. PCA looks for variance, and every standardised column has the same. LDA separates the class means, and the two rings have the same centre. We need a score that asks what kNN asks: *do a sample's neighbours have its class?*

## 1. Soft neighbours

The obvious score is the **leave-one-out accuracy**: the share of samples whose nearest *other* sample has their class. Call it the **hard** score. For a **soft** score, let each sample pick a neighbour at random, with the nearer ones likelier, and take the chance that the pick has its class.

The demo stretches feature 1 by $a_1$ and feature 2 by $a_2$, so $A = \operatorname{diag}(a_1, a_2)$. The samples stay where they are, and the dotted ellipse shows what counts as distance 1.

**Predict.** Should $a_1$ go up or down? Move it between 1 and 2, and watch both scores. Which of them would tell a computer the way?
"""

# %% [markdown] tags=["zh"]
r"""
基线是 0.72，两种降维方法则和抛硬币差不多。PCA 找的是方差，可标准化之后每列的方差都一样；LDA 分开的是各类的均值，可两个圆环的中心重合。我们需要的目标函数应当和 kNN 关心同一件事：**一个样本的近邻，和它同类吗**？

## 1. 软近邻

最直接的得分是**留一法准确率**（leave-one-out accuracy）：对每个样本，在**其余**样本中找最近的一个，看两者同类的比例。这种选法称为**硬近邻**。还有一种**软近邻**（soft neighbour）：让每个样本随机选一个邻居，越近的越容易被选中，再看选中同类的概率。

下面的演示把特征 1 伸缩 $a_1$ 倍、特征 2 伸缩 $a_2$ 倍，即 $A = \operatorname{diag}(a_1, a_2)$。样本画在原处不动，虚线椭圆标出在新度量下距离为 1 的位置。

**猜一猜**：$a_1$ 应该调大还是调小？让它在 1 和 2 之间变化，观察两种得分。哪一种能告诉计算机该往哪边走？
"""

# %%
demos.soft_neighbors()

# %% tags=["claim"]
import re


def shown(demo, **values):
    """The bold numbers of a demo's readout."""
    demo.set(values)
    return [float(text) for text in re.findall(r">([\d.]+)%?</b>", demo.readout.value)]


demo = demos.soft_neighbors()
_, soft, hard = np.transpose([shown(demo, a1=a1) for a1 in (1, 1.25, 1.5, 1.75, 2)])
assert not hard.any() and (np.diff(soft) < 0).all()
assert shown(demo, a1=0.05, a2=0.05)[1] == round(5 / 11, 2)
assert shown(demo, a1=3, a2=3)[1:] == [0.05, 0]
assert shown(demo, a1=0.05, a2=3)[1:] == [0.92, 1]
assert shown(demo, a1=3, a2=3, itself=True)[1:] == [1, 1]

# %% [markdown] tags=["en"]
r"""
The hard score is a staircase. It moves only when some sample's nearest neighbour changes, and from $a_1 = 1$ to 2 it is flat at 0. The soft score has a slope there, and the slope says: shrink feature 1. **NCA** maximises the soft score.

Write $d_{ij}^2 = \lVert Ax_i - Ax_j\rVert^2$ for the squared distance after the map. Sample $i$ gives each other sample the weight $e^{-d_{ij}^2}$. Dividing by the sum of the weights gives the probability that it picks $j$ (book, eq. 10.35):

$$\boxed{\ p_{ij} = \frac{e^{-d_{ij}^2}}{\sum_{l \ne i} e^{-d_{il}^2}}, \qquad p_{ii} = 0\ }$$

These form an $n \times n$ table $P$, whose rows add up to 1. Let $s_{ij} = 1$ if samples $i$ and $j$ have the same class, and 0 if not. Adding up row $i$ over the classmates gives the chance $p_i$ that sample $i$ picks rightly. Adding those gives the expected number of right picks, which is NCA's **objective** $f$ (eq. 10.36 and 10.37):

$$\boxed{\ p_i = \sum_j s_{ij}\,p_{ij}, \qquad f(A) = \sum_i p_i\ }$$

The demo's soft score is $f/n$. (The book's eq. 10.38 minimises $1 - f$, which comes to the same. Its $\mathbf P$ is not our table, but our $A^\top$.) Now try the demo's buttons.

- **Both small.** All the weights are near 1, so the pick is blind: 5 of the other 11 samples are classmates, and $5/11 \approx 0.45$.
- **Both large.** The nearest sample takes nearly everything, and soft turns into hard. So the *size* of $A$ sets how many neighbours count, and NCA learns that too.
- **Only feature 2.** The soft score is 0.92 and the hard score 1: raising the one has raised the other.
- **Cheat.** If a sample may pick itself, a large $A$ scores 1 whatever the labels are. That is why $p_{ii} = 0$, and why the sum leaves out $l = i$.

### By hand: three points

Three samples lie on a line, at 0, 1 and 2. The first two are of one class and the third of another. Here $A$ is one number, $a$. Take $a^2 = \ln 2$, so that a gap $\delta$ has the weight $e^{-a^2\delta^2} = 2^{-\delta^2}$: a gap of 1 weighs $\frac12$, and a gap of 2 weighs $\frac1{16}$.

| $i$ | weights | their sum | row $i$ of $P$ | $p_i$ |
|---|---|---|---|---|
| 1 | 0, 1/2, 1/16 | 9/16 | 0, **8/9**, 1/9 | 8/9 |
| 2 | 1/2, 0, 1/2 | 1 | **1/2**, 0, 1/2 | 1/2 |
| 3 | 1/16, 1/2, 0 | 9/16 | 1/9, 8/9, 0 | 0 |

The classmates are in bold, and $f = \frac89 + \frac12 + 0 = \frac{25}{18}$. Note that $p_{12} \ne p_{21}$: the weights are symmetric, but each row has its own sum.

### {exercise three_points}

Samples 1 and 2, at $(0, 0)$ and $(2, 0)$, share a class. Sample 3, at $(2, 1)$, has another. With $A = aI$ and $a^2 = \ln 2$, find `row` $= (p_{11}, p_{12}, p_{13})$ and `f`. To what `limit` does $f$ tend as $a$ grows without bound?
"""

# %% [markdown] tags=["zh"]
r"""
硬近邻的得分是一段段台阶：只有某个样本的最近邻换了人，它才跳一下；从 $a_1 = 1$ 到 2，它一直是 0。软近邻的得分在这里却有坡度，坡度告诉我们：把特征 1 缩小。**NCA** 最大化的就是软近邻的得分。

记变换后的距离平方为 $d_{ij}^2 = \lVert Ax_i - Ax_j\rVert^2$。样本 $i$ 给其余每个样本一个权重 $e^{-d_{ij}^2}$，再除以权重之和，就是它选中 $j$ 的概率（西瓜书式 10.35）：

$$\boxed{\ p_{ij} = \frac{e^{-d_{ij}^2}}{\sum_{l \ne i} e^{-d_{il}^2}}, \qquad p_{ii} = 0\ }$$

这些概率排成 $n \times n$ 的表 $P$，每行之和为 1。样本 $i$、$j$ 同类时记 $s_{ij} = 1$，否则记 $s_{ij} = 0$。把第 $i$ 行中同类的那几项加起来，就是样本 $i$ 选对的概率 $p_i$；再把各个 $p_i$ 加起来，就是选对的样本个数的期望，这便是 NCA 的**目标函数**（objective）$f$（式 10.36、10.37）：

$$\boxed{\ p_i = \sum_j s_{ij}\,p_{ij}, \qquad f(A) = \sum_i p_i\ }$$

演示里软近邻的得分就是 $f/n$。（西瓜书式 10.38 写成最小化 $1 - f$，两者等价；书上的 $\mathbf P$ 不是这张概率表，而是这里的 $A^\top$。）现在试试演示里的各个按钮。

- **两个都很小**：所有权重都接近 1，等于闭着眼睛选。其余 11 个样本里有 5 个同类，$5/11 \approx 0.45$。
- **两个都很大**：概率几乎全给了最近的样本，软近邻退化为硬近邻。可见 $A$ 的**大小**决定了有多少个邻居起作用，这一点 NCA 也一并学了。
- **只看特征 2**：软近邻得 0.92，硬近邻得 1。把前者提上去，后者也跟着上去了。
- **作弊**：如果允许选自己，那么不论标签是什么，只要 $A$ 足够大就能得满分。所以必须规定 $p_{ii} = 0$，求和时也要去掉 $l = i$。

### 手算：三个点

直线上有三个样本，位于 0、1、2；前两个同类，第三个属于另一类。这时 $A$ 只是一个数 $a$。取 $a^2 = \ln 2$，相距 $\delta$ 的权重就是 $e^{-a^2\delta^2} = 2^{-\delta^2}$：相距 1，权重为 $\frac12$；相距 2，权重为 $\frac1{16}$。

| $i$ | 权重 | 权重之和 | $P$ 的第 $i$ 行 | $p_i$ |
|---|---|---|---|---|
| 1 | 0, 1/2, 1/16 | 9/16 | 0, **8/9**, 1/9 | 8/9 |
| 2 | 1/2, 0, 1/2 | 1 | **1/2**, 0, 1/2 | 1/2 |
| 3 | 1/16, 1/2, 0 | 9/16 | 1/9, 8/9, 0 | 0 |

加粗的是同类样本，所以 $f = \frac89 + \frac12 + 0 = \frac{25}{18}$。注意 $p_{12} \ne p_{21}$：权重是对称的，但每行除以的是各自的行和。

### {exercise three_points}

样本 1、2 同类，位于 $(0, 0)$ 和 $(2, 0)$；样本 3 属于另一类，位于 $(2, 1)$。取 $A = aI$，$a^2 = \ln 2$，求 `row` $= (p_{11}, p_{12}, p_{13})$ 和 `f`。当 $a$ 无限增大时，$f$ 的极限 `limit` 是多少？
"""

# %%
### BEGIN SOLUTION
row = [0, 2 / 3, 1 / 3]
f = 7 / 9
limit = 1
### END SOLUTION

check("09.three_points", {"row": row, "f": f, "limit": limit})

# %% [markdown] tags=["en", "solution"]
r"""
The squared gaps are 4 (samples 1 and 2), 5 (1 and 3) and 1 (2 and 3). Row 1 has the weights $\frac1{16}$ and $\frac1{32}$, so $p_1 = \frac23$. Row 2 has $\frac1{16}$ and $\frac12$, so $p_2 = \frac19$. Sample 3 has no classmate, and $f = \frac79$. In the limit each sample picks its nearest: sample 1 picks 2, rightly, and samples 2 and 3 pick each other.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
三个间距的平方是 4（样本 1、2）、5（样本 1、3）和 1（样本 2、3）。第 1 行的权重是 $\frac1{16}$ 和 $\frac1{32}$，所以 $p_1 = \frac23$；第 2 行是 $\frac1{16}$ 和 $\frac12$，所以 $p_2 = \frac19$；样本 3 没有同类。因此 $f = \frac79$。取极限时各选最近的：样本 1 选 2，选对了；样本 2 和 3 互选，都错了。
"""

# %% [markdown] tags=["en"]
r"""
### {exercise probabilities}

Return the $n \times n$ table $P$. `A` is $k \times d$ and the samples are the rows of `X`, so the mapped samples are `X @ A.T`. `cdist(Z, Z)` gives the distances between the rows of `Z`, and `np.fill_diagonal` sets a diagonal in place.
"""

# %% [markdown] tags=["zh"]
r"""
### {exercise probabilities}

返回 $n \times n$ 的表 $P$。`A` 是 $k \times d$ 的，`X` 每行一个样本，所以变换后的样本是 `X @ A.T`。`cdist(Z, Z)` 给出 `Z` 各行之间的距离；`np.fill_diagonal` 可以原地修改对角线。
"""

# %%
def probabilities(A, X):
    ### BEGIN SOLUTION
    Z = X @ A.T
    weights = np.exp(-cdist(Z, Z, "sqeuclidean"))
    np.fill_diagonal(weights, 0)
    return weights / weights.sum(axis=1, keepdims=True)
    ### END SOLUTION


check("09.probabilities", probabilities)

# %% [markdown] tags=["en", "solution"]
r"""
Clear the diagonal *before* dividing, or the rows will not add up to 1. One danger remains: in floating point $e^{-800}$ is 0, so a sample far from all others gives $0/0$. Libraries first subtract each row's smallest $d_{ij}^2$ (for $j \ne i$), which multiplies top and bottom by the same number.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
要**先**把对角线清零再做除法，否则各行之和不是 1。还有一个隐患：在浮点数里 $e^{-800}$ 就是 0，离谁都很远的样本会算出 $0/0$。所以库函数会先从每行减去该行最小的 $d_{ij}^2$（$j \ne i$），这相当于分子、分母同乘一个数。
"""

# %% [markdown] tags=["en"]
r"""
### {exercise objective}

Return the number $f(A)$ for the labels `y`. You may call your `probabilities`. `y[:, None] == y` compares every label with every other.
"""

# %% [markdown] tags=["zh"]
r"""
### {exercise objective}

给定标签 `y`，返回 $f(A)$ 的值。可以调用你写的 `probabilities`。`y[:, None] == y` 会把所有标签两两比较。
"""

# %%
def objective(A, X, y):
    ### BEGIN SOLUTION
    same = y[:, None] == y
    return (probabilities(A, X) * same).sum()
    ### END SOLUTION


check("09.objective", objective)

# %% [markdown] tags=["en", "solution"]
r"""
`same` is the table of the $s_{ij}$. Its diagonal is true, which does no harm, since $p_{ii} = 0$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
`same` 就是 $s_{ij}$ 排成的表。它的对角线为真，但 $p_{ii} = 0$，所以没有影响。
"""

# %% tags=["claim"]
three, three_labels, a = np.array([[0], [1], [2]]), np.array([0, 0, 1]), np.sqrt([[np.log(2)]])
assert np.allclose(18 * probabilities(a, three), [[0, 16, 2], [9, 0, 9], [2, 16, 0]])
corner = np.array([[0, 0], [2, 0], [2, 1]])
assert np.isclose(objective(a * np.eye(2), corner, three_labels), f)
assert np.isclose(objective(5 * np.eye(2), corner, three_labels), limit)

# %% [markdown] tags=["en"]
r"""
## 2. The gradient

No eigenvector maximises $f$, so we climb. The **gradient** $\partial f/\partial A$ is the matrix, of the shape of $A$, that holds the slope of $f$ in each entry of $A$. **Gradient ascent** repeats the step $A \leftarrow A + \eta\,\partial f/\partial A$, with a small step size $\eta > 0$.

$A$ sets the distances, the distances set the probabilities, and those set $f$. We differentiate one link at a time. A prime means $\partial/\partial A$. It works on one entry at a time, so the ordinary rules of calculus hold.

**Step 1: a distance.** Write $x_{ij} = x_i - x_j$, a column of $d$ numbers, and $z = Ax_{ij}$. Then $d_{ij}^2 = \sum_r z_r^2$, with $z_r = \sum_c A_{rc}(x_{ij})_c$. The entry $A_{rc}$ appears only in $z_r$, so the slope in $A_{rc}$ is $2z_r(x_{ij})_c$. That is row $r$, column $c$ of the matrix $2zx_{ij}^\top$. So

$$(d_{ij}^2)' = 2A\,x_{ij}x_{ij}^\top.$$

**Step 2: a probability.** For $j \ne i$, take the logarithm, to turn the quotient into a difference:

$$\ln p_{ij} = -d_{ij}^2 - \ln\sum_{l \ne i} e^{-d_{il}^2}.$$

Differentiate both sides, with $(\ln u)' = u'/u$ and $(e^{-u})' = -e^{-u}u'$. In the last term, the two minus signs cancel:

$$\frac{p_{ij}'}{p_{ij}} = -(d_{ij}^2)' + \frac{\sum_{l \ne i} e^{-d_{il}^2}\,(d_{il}^2)'}{\sum_{l \ne i} e^{-d_{il}^2}}.$$

In the fraction, each weight over the sum of the weights is $p_{il}$. As $p_{ii} = 0$, we need no longer leave out $l = i$ or $j = i$:

$$p_{ij}' = p_{ij}\Big(\sum_l p_{il}\,(d_{il}^2)' - (d_{ij}^2)'\Big).$$

**Step 3: one sample.** Multiply by $s_{ij}$ and add over $j$. The sum over $l$ does not depend on $j$, so it is multiplied by $\sum_j s_{ij}p_{ij} = p_i$. Then rename $l$ as $j$, and join the two sums:

$$p_i' = p_i\sum_l p_{il}\,(d_{il}^2)' - \sum_j s_{ij}\,p_{ij}\,(d_{ij}^2)' = \sum_j p_{ij}\,(p_i - s_{ij})\,(d_{ij}^2)'.$$

**Step 4: all samples.** Add over $i$, and put in step 1:

$$\boxed{\ \frac{\partial f}{\partial A} = 2A\sum_i\sum_j w_{ij}\,x_{ij}x_{ij}^\top, \qquad w_{ij} = p_{ij}\,(p_i - s_{ij})\ }$$

By step 3, $w_{ij}$ is how fast $p_i$ rises as $d_{ij}^2$ grows, so read it as a force. For classmates it is $-p_{ij}(1 - p_i)$, which is negative: climbing **pulls** them together. For samples of different classes it is $p_{ij}p_i$, which is positive: climbing **pushes** them apart. Both hold the factor $p_{ij}$, so distant pairs feel almost nothing. That is why NCA can leave a class in the shape of a ring.

**The three points again.** On a line, $x_{ij}x_{ij}^\top$ is the squared gap. Sample 3 has $p_3 = 0$ and no classmate, so its forces are 0. That leaves four terms:

| $i, j$ | $w_{ij} = p_{ij}(p_i - s_{ij})$ | squared gap | product |
|---|---|---|---|
| 1, 2 | (8/9)(8/9 − 1) = −8/81 | 1 | −8/81 |
| 1, 3 | (1/9)(8/9 − 0) = 8/81 | 4 | 32/81 |
| 2, 1 | (1/2)(1/2 − 1) = −1/4 | 1 | −1/4 |
| 2, 3 | (1/2)(1/2 − 0) = 1/4 | 1 | 1/4 |

The slope is $2a$ times their sum: $\frac{16}{27}a \approx 0.493$. It is positive: stretching makes sample 1 surer of its right pick.

### {exercise wrong_step}

A student works on a line, where $A$ is a number $a > 0$ and $\delta_{ij}$ is the gap between two samples. Which is the first `wrong_step`?

(A) The weight $u_{ij} = e^{-a^2\delta_{ij}^2}$ has the derivative $-2a\delta_{ij}^2u_{ij}$.<br>(B) $p_{ij} = u_{ij}/U_i$ with $U_i = \sum_{l \ne i} u_{il}$, so $p_{ij}' = u_{ij}'/U_i$.<br>(C) Hence $p_{ij}' = -2a\delta_{ij}^2p_{ij}$.<br>(D) So no probability rises with $a$, and $f$ is largest as $a$ tends to 0.

Now do it properly. Sample 1 has just two neighbours, with $\delta_{12}^2 = 1$ and $\delta_{13}^2 = 3$. At $a^2 = \ln 2$, its probabilities are $p_{12} = 0.8$ and $p_{13} = 0.2$. There $p_{12}'$ is a multiple of $a$. What is the `factor` in front of $a$?
"""

# %% [markdown] tags=["zh"]
r"""
## 2. 梯度

$f$ 的最大值没法靠特征向量求出来，只能一步步往上爬。**梯度**（gradient）$\partial f/\partial A$ 是一个与 $A$ 同形状的矩阵，每个位置上放着 $f$ 对 $A$ 相应元素的偏导数。**梯度上升**（gradient ascent）就是反复做 $A \leftarrow A + \eta\,\partial f/\partial A$，其中步长 $\eta$ 是一个小的正数。

$A$ 决定距离，距离决定概率，概率决定 $f$，我们就一环一环地求导。下面用撇号表示 $\partial/\partial A$。它是逐个元素求导的，所以普通的求导法则照样适用。

**第 1 步，一个距离**。记 $x_{ij} = x_i - x_j$（$d$ 维列向量），$z = Ax_{ij}$，则 $d_{ij}^2 = \sum_r z_r^2$，其中 $z_r = \sum_c A_{rc}(x_{ij})_c$。元素 $A_{rc}$ 只出现在 $z_r$ 里，所以对它的偏导数是 $2z_r(x_{ij})_c$，这正是矩阵 $2zx_{ij}^\top$ 第 $r$ 行、第 $c$ 列的元素。所以

$$(d_{ij}^2)' = 2A\,x_{ij}x_{ij}^\top.$$

**第 2 步，一个概率**。设 $j \ne i$。先取对数，把商变成差：

$$\ln p_{ij} = -d_{ij}^2 - \ln\sum_{l \ne i} e^{-d_{il}^2}.$$

利用 $(\ln u)' = u'/u$ 和 $(e^{-u})' = -e^{-u}u'$，两边求导，最后一项的两个负号恰好抵消：

$$\frac{p_{ij}'}{p_{ij}} = -(d_{ij}^2)' + \frac{\sum_{l \ne i} e^{-d_{il}^2}\,(d_{il}^2)'}{\sum_{l \ne i} e^{-d_{il}^2}}.$$

分式中，每个权重除以权重之和正是 $p_{il}$。又因为 $p_{ii} = 0$，不必再排除 $l = i$ 或 $j = i$：

$$p_{ij}' = p_{ij}\Big(\sum_l p_{il}\,(d_{il}^2)' - (d_{ij}^2)'\Big).$$

**第 3 步，一个样本**。乘以 $s_{ij}$，再对 $j$ 求和。对 $l$ 的那个和与 $j$ 无关，可以提出来，它的系数是 $\sum_j s_{ij}p_{ij} = p_i$。然后把下标 $l$ 改记为 $j$，合并两个和：

$$p_i' = p_i\sum_l p_{il}\,(d_{il}^2)' - \sum_j s_{ij}\,p_{ij}\,(d_{ij}^2)' = \sum_j p_{ij}\,(p_i - s_{ij})\,(d_{ij}^2)'.$$

**第 4 步，全部样本**。对 $i$ 求和，并代入第 1 步的结果：

$$\boxed{\ \frac{\partial f}{\partial A} = 2A\sum_i\sum_j w_{ij}\,x_{ij}x_{ij}^\top, \qquad w_{ij} = p_{ij}\,(p_i - s_{ij})\ }$$

由第 3 步可知，$w_{ij}$ 就是 $p_i$ 随 $d_{ij}^2$ 的变化率，不妨把它看成作用在这对样本上的力。同类时它等于 $-p_{ij}(1 - p_i)$，是负的，沿梯度走会把两者**拉近**；异类时它等于 $p_{ij}p_i$，是正的，会把两者**推开**。两种力都带着因子 $p_{ij}$，所以相距很远的样本之间几乎没有力。正因如此，NCA 才容得下圆环形状的类别。

**再看那三个点**。在直线上，$x_{ij}x_{ij}^\top$ 就是间距的平方。样本 3 没有同类，$p_3 = 0$，它那一行的力全为 0。剩下四项：

| $i, j$ | $w_{ij} = p_{ij}(p_i - s_{ij})$ | 间距的平方 | 乘积 |
|---|---|---|---|
| 1, 2 | (8/9)(8/9 − 1) = −8/81 | 1 | −8/81 |
| 1, 3 | (1/9)(8/9 − 0) = 8/81 | 4 | 32/81 |
| 2, 1 | (1/2)(1/2 − 1) = −1/4 | 1 | −1/4 |
| 2, 3 | (1/2)(1/2 − 0) = 1/4 | 1 | 1/4 |

四项之和乘以 $2a$，就是导数 $\frac{16}{27}a \approx 0.493$。它是正的：拉伸之后，样本 1 更有把握选对。

### {exercise wrong_step}

一位同学在直线上推导：$A$ 是一个数 $a > 0$，$\delta_{ij}$ 是两个样本的间距。最先出错的是哪一步（`wrong_step`）？

(A) 权重 $u_{ij} = e^{-a^2\delta_{ij}^2}$ 的导数是 $-2a\delta_{ij}^2u_{ij}$。<br>(B) $p_{ij} = u_{ij}/U_i$，其中 $U_i = \sum_{l \ne i} u_{il}$，所以 $p_{ij}' = u_{ij}'/U_i$。<br>(C) 于是 $p_{ij}' = -2a\delta_{ij}^2p_{ij}$。<br>(D) 可见没有哪个概率随 $a$ 上升，$a$ 趋于 0 时 $f$ 最大。

再按正确的方法算一次。设样本 1 只有两个邻居，$\delta_{12}^2 = 1$，$\delta_{13}^2 = 3$。当 $a^2 = \ln 2$ 时，$p_{12} = 0.8$，$p_{13} = 0.2$。把此处的 $p_{12}'$ 写成 $a$ 的倍数，$a$ 前面的系数 `factor` 是多少？
"""

# %%
### BEGIN SOLUTION
wrong_step = "B"
factor = 0.64
### END SOLUTION

check("09.wrong_step", {"wrong_step": wrong_step, "factor": factor})

# %% [markdown] tags=["en", "solution"]
r"""
$U_i$ depends on $a$ too. The conclusion should have raised a doubt: probabilities that add up to 1 cannot all fall. Here $(d_{ij}^2)' = 2a\delta_{ij}^2$, which is $2a$ and $6a$. By step 2, $p_{12}' = 0.8\,(0.8 \cdot 2a + 0.2 \cdot 6a - 2a) = 0.64a$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
$U_i$ 也依赖于 $a$，不能当作常数。其实看到结论就该起疑：总和为 1 的一组概率不可能同时下降。这里 $(d_{ij}^2)' = 2a\delta_{ij}^2$，分别是 $2a$ 和 $6a$。由第 2 步，$p_{12}' = 0.8\,(0.8 \cdot 2a + 0.2 \cdot 6a - 2a) = 0.64a$。
"""

# %% [markdown] tags=["en"]
r"""
### {exercise gradient}

Return $\partial f/\partial A$, of shape $k \times d$. Two loops over the samples will do, and `np.outer(v, v)` is $vv^\top$.
"""

# %% [markdown] tags=["zh"]
r"""
### {exercise gradient}

返回 $\partial f/\partial A$，形状为 $k \times d$。对样本写两重循环即可；`np.outer(v, v)` 就是 $vv^\top$。
"""

# %%
def gradient(A, X, y):
    ### BEGIN SOLUTION
    P, same = probabilities(A, X), y[:, None] == y
    p = (P * same).sum(axis=1)
    total = np.zeros((X.shape[1], X.shape[1]))
    for i in range(len(X)):
        for j in range(len(X)):
            total += P[i, j] * (p[i] - same[i, j]) * np.outer(X[i] - X[j], X[i] - X[j])
    return 2 * A @ total
    ### END SOLUTION


check("09.gradient", gradient)

# %% [markdown] tags=["en", "solution"]
r"""
The differences are those of the *original* samples, so the sum is $d \times d$. The map enters through $P$, and once more at the front.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
差向量取自**原始**样本，所以求和的结果是 $d \times d$ 的。$A$ 一方面通过 $P$ 起作用，另一方面还要乘在最前面。
"""

# %% [markdown] tags=["en"]
r"""
### Check it, then climb

Here are $f$ and its gradient in one function, without loops. scipy's `softmax` takes the exponential of each entry and divides by the row's sum.
"""

# %% [markdown] tags=["zh"]
r"""
### 先验算，再上坡

下面的函数不用循环，一次算出 $f$ 和它的梯度。scipy 的 `softmax` 先对每个元素取指数，再除以所在行的和。
"""

# %%
def f_and_gradient(A, X, y):
    squared = cdist(X @ A.T, X @ A.T, "sqeuclidean")
    # en: An infinite distance has the weight 0.
    # zh: 距离为无穷大，权重就是 0。
    np.fill_diagonal(squared, np.inf)
    P = softmax(-squared, axis=1)
    same = y[:, None] == y
    p = (P * same).sum(axis=1, keepdims=True)
    # en: One row for each pair (i, j), so that a matrix product adds over the pairs.
    # zh: 每个样本对 (i, j) 占一行，这样一次矩阵乘法就完成了对所有样本对的求和。
    w = (P * (p - same)).reshape(-1, 1)
    gaps = (X[:, None] - X).reshape(len(w), -1)
    return p.sum(), 2 * A @ gaps.T @ (w * gaps)

# %% [markdown] tags=["en"]
r"""
Never trust a derived gradient until you have checked it by **finite differences**: nudge one entry of $A$ by a tiny $\pm h$, and divide the change in $f$ by $2h$. We do so for every entry of a random $A$, on the standardised rings.
"""

# %% [markdown] tags=["zh"]
r"""
推导出来的梯度，一定要用**有限差分**（finite differences）验算过才能相信：把 $A$ 的一个元素微调 $\pm h$，用 $f$ 的变化量除以 $2h$。下面在标准化的圆环数据上，对一个随机 $A$ 的每个元素都这样算一遍。
"""

# %%
X, y = StandardScaler().fit_transform(rings), ring_labels
A, h = np.random.default_rng(0).normal(0, 0.3, (2, 10)), 1e-5

by_differences = np.zeros(A.shape)
for entry in np.ndindex(A.shape):
    nudge = np.zeros(A.shape)
    nudge[entry] = h
    above, below = f_and_gradient(A + nudge, X, y)[0], f_and_gradient(A - nudge, X, y)[0]
    by_differences[entry] = (above - below) / (2 * h)

by_formula = f_and_gradient(A, X, y)[1]
gap = np.abs(by_formula - by_differences).max()
print(tr("formula:    ", "按公式："), by_formula[0, :4])
print(tr("differences:", "按差分："), by_differences[0, :4])
print(tr("largest gap in all 20 entries:", "全部 20 个元素的最大差距："), f"{gap:.0e}")

# %% tags=["claim"]
assert gap < 1e-6 < 1 < np.abs(by_formula).max()
value, slope_there = f_and_gradient(a, three, three_labels)
assert np.isclose(value, 25 / 18) and np.allclose(slope_there, 16 / 27 * a)
assert round(slope_there.item(), 3) == 0.493
above, below = (probabilities(a + e, np.sqrt([[0], [1], [3]]))[0, 1] for e in (h, -h))
assert np.isclose(above, 0.8, atol=1e-4) and np.allclose((above - below) / (2 * h), factor * a)
assert np.allclose(gradient(A, X[:30], y[:30]), f_and_gradient(A, X[:30], y[:30])[1])

# %% [markdown] tags=["en"]
r"""
The formula passes. Now we can climb. Libraries use **L-BFGS**, which tunes each step's size and direction from the earlier gradients. scipy's version minimises, so it gets $-f$. Here are five steps from the Euclidean distance, $A = I$, taken with our function, with the course's `NCA`, and with scikit-learn's.
"""

# %% [markdown] tags=["zh"]
r"""
公式通过了检验，可以上坡了。库里用的是 **L-BFGS**，它会根据先前的梯度，自动调整每一步的步长和方向。scipy 的实现求的是最小值，所以要把 $-f$ 交给它。下面从欧氏距离 $A = I$ 出发走五步，分别用我们的函数、本课程的 `NCA` 和 scikit-learn 的实现。
"""

# %%
def downhill(flat):
    value, slopes = f_and_gradient(flat.reshape(10, 10), X, y)
    return -value, -slopes.ravel()


start = np.eye(10)
found = minimize(downhill, start.ravel(), jac=True, method="L-BFGS-B", options={"maxiter": 5})
ours = NCA(init=start, max_iter=5).fit(X, y)
theirs = NeighborhoodComponentsAnalysis(init=start, max_iter=5).fit(X, y)
maps = {
    "A = I": start,
    "numpy": found.x.reshape(10, 10),
    "course_lib": ours.components_,
    "scikit-learn": theirs.components_,
}
for name, A in maps.items():
    print(f"{name:13} f/n = {f_and_gradient(A, X, y)[0] / len(X):.3f}   A[0, :3] = {A[0, :3]}")

# %% tags=["claim"]
before, *after = maps.values()
assert all(np.allclose(A, after[0], atol=1e-4) for A in after)
assert round(f_and_gradient(before, X, y)[0] / 300, 1) == 0.7
assert f_and_gradient(after[0], X, y)[0] / 300 > 0.98

# %% [markdown] tags=["en"]
r"""
All three reach the same matrix, and $f/n$ has risen from about 0.7 to nearly 1.

## 3. Training, replayed

The demo replays a fit to the standardised rings, from a random $A$. The number of rows of $A$, $k$, is called the **rank** of the fit. The bars are the lengths of the columns of $A$: how much each column of the data counts. We also score 5-NN on 300 new samples, which the fit never sees.

**Predict.** Move *step*, and watch the rings appear. They need only two dimensions. So will $k = 2$ work better than $k = 10$, or worse? Leave *step* at 50, and try the random starts with each.
"""

# %% [markdown] tags=["zh"]
r"""
三者得到同一个矩阵，$f/n$ 从 0.7 左右升到了接近 1。

## 3. 回放训练过程

下面的演示回放 NCA 在标准化圆环数据上的训练过程，每次都从一个随机的 $A$ 出发。$A$ 的行数 $k$ 称为这次训练的**秩**（rank）。柱高是 $A$ 各列的长度，表示数据的每一列起多大作用。我们还另取 300 个不参与训练的新样本，用来给 5 近邻打分。

**猜一猜**：拖动“迭代步数”，看圆环怎样浮现出来。圆环只需要两维，那么 $k = 2$ 会比 $k = 10$ 更好还是更差？把步数停在 50，换几个随机种子比一比。
"""

# %%
demos.nca_training()

# %% tags=["claim"]
from dimcourse_chapters.ch09_metric_learning.demos import nca_training as replay

demo = demos.nca_training()
ends = {k: np.array([shown(demo, step=50, rank=k, seed=s) for s in range(8)]) for k in (1, 2, 10)}
assert ends[10].min() > 0.95 and ends[1][:, 1].max() < 0.85
assert all(set(np.argsort(replay.training(10, s)[-1].weights)[-2:]) == {0, 1} for s in range(8))
assert 2 <= (ends[2][:, 1] > 0.95).sum() <= 4 and ends[2][0, 1] > 0.95
early, late = shown(demo, rank=2, seed=1, step=5), shown(demo, step=50)
assert np.allclose([early, late], [[0.75, 0.75], [0.9, 0.75]], atol=0.04)

# %% [markdown] tags=["en"]
r"""
At **full rank**, $k = d$, every start finds columns 1 and 2. With $k = 2$ only about three of the eight do, although a perfect answer exists. The others end on a **local maximum**: a summit from which every small step leads down. So three choices matter.

- **The rank** (`n_components`). Too few rows cannot hold the answer: on any line, the rings overlap. Spare rows give the climb more ways up, but also more numbers to fit. Try several ranks, the full one among them.
- **The start** (`init`). At low rank, try `init="random"` with several seeds (`random_state`). By default our `NCA` standardises the columns, and starts from LDA if that has $k$ axes. Otherwise it starts from $I$ at full rank, and from PCA below it.
- **The number of steps** (`max_iter`). Press *k = 2, stuck*. After step 5, $f/n$ climbs from about 0.75 to 0.9, while the new samples stay near 0.75. That is **overfitting**: $A$ is fitting the accidents of these 300 samples. Leaving one out does not prevent it, since $A$ has seen every label.

So a high $f$ does not prove a good metric. Back to cross-validation, with the scaler and NCA fitted inside each fold:
"""

# %% [markdown] tags=["zh"]
r"""
**满秩**（$k = d$）时，每个初值都能找到第 1、2 列。$k = 2$ 时，完美的解明明存在，八个初值里却只有三个左右能找到；其余的都停在了**局部极大值**（local maximum）上，也就是往哪边迈一小步都是下坡的小山头。因此有三项设置需要留意。

- **秩**（`n_components`）：行数太少，装不下答案，比如投影到任何一条直线上都分不开两个圆环；多出几行，上坡的路就多了，但要拟合的参数也多了。应当多试几个秩，包括满秩。
- **初值**（`init`）：秩较低时，可以用 `init="random"` 多试几个随机种子（`random_state`）。默认情况下，本课程的 `NCA` 先把各列标准化；只要 LDA 给得出 $k$ 条轴，就从 LDA 出发，否则满秩时从 $I$ 出发，不满秩时从 PCA 出发。
- **迭代步数**（`max_iter`）：点一下“k = 2，卡住了”。第 5 步之后，$f/n$ 从 0.75 左右升到 0.9，新样本上的准确率却一直在 0.75 附近。这就是**过拟合**（overfitting）：$A$ 在迎合这 300 个样本的偶然之处。留一法防不住它，因为 $A$ 见过所有的标签。

可见 $f$ 高并不能证明度量好。还是回到交叉验证，标准化和 NCA 都放在每一折内部拟合：
"""

# %%
table = compare({f"NCA, k = {k}": NCA(k) for k in (1, 2, 3, 10)}, rings, ring_labels)
table

# %% tags=["claim"]
assert table[MEAN].iloc[-1] > 0.98 and table[SPREAD].iloc[2] > 4 * table[SPREAD].iloc[-1]
from_random = compare({"random": NCA(1, init="random", random_state=0)}, rings, ring_labels)
assert table[MEAN].iloc[1] < 0.58 and from_random[MEAN]["random"] > table[MEAN].iloc[1] + 0.05
for seed in range(1, 4):
    base, low, full = compare({"2": NCA(2), "10": NCA()}, *datasets.make_noisy_rings(seed=seed))[MEAN]
    assert full > max(0.97, base + 0.15, low)

# %% [markdown] tags=["en"]
r"""
**The opening problem is solved:** from 0.72 to about 0.99, with no hint of which columns matter. At $k = 2$ the large spread shows that some folds were lucky and others were not. $k = 1$ is no better than a coin, as it starts from LDA's useless axis.

### {exercise three_runs}

On some other data with 40 columns, the scaled baseline scores $0.84 \pm 0.02$.

| Run | $k$ | Steps | $f/n$ | Cross-validated accuracy |
|---|---|---|---|---|
| A | 2 | 21, then it stopped by itself | 0.71 | 0.69 ± 0.09 |
| B | 40 | 200 | 1.00 | 0.83 ± 0.03 |
| C | 40 | 8 | 0.93 | 0.91 ± 0.02 |

`keep`: which run would you keep?

`trouble_with_b`: what is wrong with run B? (A) It overfits. (B) It is stuck on a low summit. (C) It has too few rows.

`cure_for_a`: what might help run A? (A) Allow more steps. (B) Try more rows, or other starts. (C) Stop earlier.
"""

# %% [markdown] tags=["zh"]
r"""
**开头的问题解决了**：没有人告诉算法哪些列有用，准确率却从 0.72 升到了 0.99 左右。$k = 2$ 时标准差很大，说明有的折运气好，有的折运气差。$k = 1$ 时和抛硬币差不多，因为它是从 LDA 那条无用的轴出发的。

### {exercise three_runs}

在另一份有 40 列的数据上，只做标准化的基线是 $0.84 \pm 0.02$。

| 训练 | $k$ | 步数 | $f/n$ | 交叉验证准确率 |
|---|---|---|---|---|
| A | 2 | 21 步后自行停止 | 0.71 | 0.69 ± 0.09 |
| B | 40 | 200 | 1.00 | 0.83 ± 0.03 |
| C | 40 | 8 | 0.93 | 0.91 ± 0.02 |

`keep`：你会保留哪一次的结果？

`trouble_with_b`：训练 B 的问题是 (A) 过拟合；(B) 卡在了低矮的山头上；(C) 行数太少。

`cure_for_a`：要改进训练 A，应当 (A) 放宽步数上限；(B) 增加行数或换初值；(C) 更早停止。
"""

# %%
### BEGIN SOLUTION
keep = "C"
trouble_with_b = "A"
cure_for_a = "B"
### END SOLUTION

answers = {"keep": keep, "trouble_with_b": trouble_with_b, "cure_for_a": cure_for_a}
check("09.three_runs", answers)

# %% [markdown] tags=["en", "solution"]
r"""
Only C beats the baseline, and by several spreads. B is the same fit run for longer: perfect on its own samples, and worse on new ones. A is poor even on its own samples, and has reached a summit, so it needs more room or another start.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
只有 C 胜过基线，而且高出好几个标准差。B 与 C 的设置相同，只是训练得更久：在训练样本上十全十美，在新样本上反而变差。A 连训练样本都没学好，又已经到了峰顶，所以需要更多的行，或者换个初值。
"""

# %% [markdown] tags=["en"]
r"""
## 4. LMNN: pull, push and a margin

NCA's local maxima are a nuisance. **Large-margin nearest neighbours** (LMNN) avoids them by fixing the neighbours before it learns. A sample's **target neighbours** are the $m$ nearest of its own class, by Euclidean distance. (The name "kNN" calls this number $k$; in code it is `n_neighbors`.) Then we ask for two things:

- **pull:** the targets should be near;
- **push:** every sample of another class should be further than the targets, by a **margin** of 1 in squared distance. One that is not is an **impostor**.

The demo has the samples of section 1, with one target each. The green ellipse passes through the target, and the margin ends at the dashed one. The **loss**, which we want low, gives the push a weight $\mu$ between 0 and 1 (not a mean, here), and the pull $1 - \mu$.

**Predict.** Shrinking everything makes the pull as small as we like. What will it do to the impostors? Then look for the least loss yourself, before you press its button.
"""

# %% [markdown] tags=["zh"]
r"""
## 4. LMNN：拉力、推力与间隔

NCA 的局部极大值很麻烦。**大间隔最近邻**（large-margin nearest neighbours，LMNN）的对策是在学习之前就把近邻定下来：按欧氏距离给每个样本指定 $m$ 个最近的同类样本，称为**目标近邻**（target neighbour）。（“kNN”这个名字把近邻个数记作 $k$，代码里是 `n_neighbors`。）然后提出两个要求：

- **拉**（pull）：目标近邻要近；
- **推**（push）：异类样本都要比目标近邻远，而且距离平方至少要多出 1，这个余量叫**间隔**（margin）。达不到要求的异类样本叫**入侵者**（impostor）。

演示用的还是第 1 节的样本，每个样本只有一个目标近邻。绿色椭圆经过目标近邻，虚线椭圆是间隔的外沿。**损失**（loss）越小越好，其中推力项的权重是 0 到 1 之间的 $\mu$（这里不是均值），拉力项的权重是 $1 - \mu$。

**猜一猜**：把所有距离一起缩小，拉力项想多小就有多小。这时入侵者会怎样？然后先别点按钮，自己找找损失最小的位置。
"""

# %%
demos.lmnn_margin()

# %% tags=["claim"]
demo = demos.lmnn_margin()
first = shown(demo)
shrunk, best, pushy = (shown(demo, **values) for values in demo.scene.presets.values())
assert shrunk[:2] == [6, 72] and shrunk[2] < 0.05
assert round(first[-1]) == 21 and round(best[-1]) == 8 and 0 < pushy[1] < best[1]
assert 0 <= first[1] - best[1] <= 2 and best[3] < first[3] / 2
_, least, harder = demo.scene.presets.values()
assert np.isclose(least["a2"] / least["a1"], 4) and harder["a2"] > least["a2"]

# %% [markdown] tags=["en"]
r"""
When everything shrinks, the margin of 1 does not, and all six samples of the other class become impostors. So the margin is what stops $A$ from collapsing to 0. The least loss, 8 against the Euclidean 21, stretches feature 2 four times as much as feature 1. It has nearly as many impostors as before, but they come less far in. A larger $\mu$ leaves fewer.

Write $j \in T_i$ for the targets of sample $i$, and let $l$ run over the samples of other classes. LMNN minimises

$$\boxed{\ L = (1 - \mu)\sum_i\sum_{j \in T_i} d_{ij}^2 \ +\ \mu\sum_i\sum_{j \in T_i}\sum_l \max\big(0,\ 1 + d_{ij}^2 - d_{il}^2\big)\ }$$

The first sum is the pull, and the second the push. Each $\max(0, \cdot)$ is a **hinge**: it measures how far an impostor has come in, and is 0 for everyone outside.

With fixed targets, $L$ is **convex** in $M$: at full rank, every local minimum is a global one. The price is that badly chosen targets stay. On our rings they are chosen mostly by the eight columns of noise. (The course's `LMNN` takes $m = 3$ and $\mu = \frac12$; scikit-learn has no LMNN.)

<details>
<summary><b>By hand: how far does LMNN stretch the three points?</b></summary>

Take the three points at 0, 1 and 2 again, with $\mu = \frac12$, and look at the first sample alone. Its target has $d^2 = a^2$ and the other class has $4a^2$, so its loss is $\frac12a^2 + \frac12\max(0,\ 1 - 3a^2)$. Up to $a^2 = \frac13$ this is $\frac12 - a^2$, which falls. Beyond that it is $\frac12a^2$, which rises. Here the best stretch is just enough to clear the margin, and no more.

</details>

<details>
<summary><b>Why every local minimum of LMNN is a global one</b></summary>

A function is convex if the chord between any two points of its graph never lies below the graph. Then every local minimum is a global one: if some other point were lower, the chord to it, and so the graph, would lead downhill at once.

$d_{ij}^2 = x_{ij}^\top Mx_{ij}$ is linear in the entries of $M$. So the pull is linear in $M$, and each hinge is the larger of two straight-line functions, which is convex. A sum of convex functions with positive weights is convex. And a mixture of two positive semidefinite matrices is positive semidefinite, so the chord stays among the allowed $M$.

This holds for $M$ with no limit on its rank. With $k < d$ rows the guarantee is lost.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
一切都缩小了，间隔却还是 1，于是六个异类样本全成了入侵者。可见正是间隔阻止了 $A$ 缩成 0。损失最小时约为 8（欧氏距离下是 21），特征 2 的伸缩是特征 1 的四倍。这时入侵者的个数几乎没变，只是闯得没那么深了；加大 $\mu$，个数才会减少。

用 $j \in T_i$ 表示样本 $i$ 的目标近邻，$l$ 取遍与它异类的样本。LMNN 最小化

$$\boxed{\ L = (1 - \mu)\sum_i\sum_{j \in T_i} d_{ij}^2 \ +\ \mu\sum_i\sum_{j \in T_i}\sum_l \max\big(0,\ 1 + d_{ij}^2 - d_{il}^2\big)\ }$$

前一个和是拉力项，后一个是推力项。每个 $\max(0, \cdot)$ 叫作一个**合页损失**（hinge loss）：它度量入侵者闯进来多深，对间隔之外的样本则为 0。

目标近邻固定之后，$L$ 是 $M$ 的**凸**（convex）函数：满秩时，局部极小值一定是全局最小值。代价是目标近邻选错了也不能更换，而在圆环数据上，选谁主要是那八列噪声说了算。（本课程的 `LMNN` 默认取 $m = 3$，$\mu = \frac12$；scikit-learn 没有这个方法。）

<details>
<summary><b>手算：LMNN 会把那三个点拉伸多少？</b></summary>

仍取位于 0、1、2 的三个点，令 $\mu = \frac12$，只看第一个样本。它到目标近邻的距离平方是 $a^2$，到异类样本的是 $4a^2$，所以它的损失为 $\frac12a^2 + \frac12\max(0,\ 1 - 3a^2)$。$a^2 \le \frac13$ 时，损失等于 $\frac12 - a^2$，是递减的；此后等于 $\frac12a^2$，是递增的。所以在这个例子里，最优的伸缩恰好把异类推出间隔，一点也不多。

</details>

<details>
<summary><b>为什么 LMNN 不会陷在局部极小值里</b></summary>

如果函数图像上任意两点之间的弦都不低于图像，就称它是凸的。凸函数的局部极小值一定是全局最小值：假如别处还有更低的点，连向它的弦一出发就在下降，而图像不高于弦，也必定在下降。

$d_{ij}^2 = x_{ij}^\top Mx_{ij}$ 是 $M$ 各元素的线性函数。所以拉力项对 $M$ 是线性的；每个合页损失是两个一次函数中的较大者，是凸的。凸函数按正的权重相加，仍是凸的。此外，两个半正定矩阵的加权平均仍然半正定，所以弦不会跑出 $M$ 的允许范围。

这个结论要求不限制 $M$ 的秩。若 $A$ 只有 $k < d$ 行，就没有这个保证了。

</details>
"""

# %%
table = compare({"NCA": NCA(), "LMNN": LMNN()}, rings, ring_labels)
table

# %% tags=["claim"]
from course_lib.methods.lmnn import pull_and_push

assert abs(table[MEAN]["LMNN"] - 0.83) < 0.04
for seed in (1, 2):
    base, nca, lmnn = compare({"NCA": NCA(), "LMNN": LMNN()}, *datasets.make_noisy_rings(seed=seed))[MEAN]
    assert base < lmnn < nca - 0.05
# The targets are to blame: chosen where the noise is faint, they let LMNN succeed.
assert metrics.downstream_score(LMNN(), X * ([1, 1] + 8 * [0.01]), y).mean() > 0.98

gaps = np.array([[0, 0], [1, 1], [2, 0], [0, 1.2], [3, 1]]) * [1, 2]
squared = (gaps**2).sum(axis=1)[None]
loss, _ = pull_and_push(slice(0, 1), slice(0, 2), squared, np.array([[1]]), 0.25, 1e-9)
assert np.isclose(loss, 4.31)

# %% [markdown] tags=["en"]
r"""
LMNN helps, but reaches only about 0.83. NCA does better because it chooses its neighbours afresh at every step.

### {exercise pull_and_push}

A sample at $(0, 0)$ has one target, at $(1, 1)$. The other class has samples at $(2, 0)$, $(0, 1.2)$ and $(3, 1)$. Under $A = \operatorname{diag}(1, 2)$, how many `impostors` has it? What is this sample's `loss` with $\mu = \frac14$?
"""

# %% [markdown] tags=["zh"]
r"""
LMNN 有帮助，但只到 0.83 左右。NCA 更好，是因为它每走一步都重新挑选邻居。

### {exercise pull_and_push}

某样本位于 $(0, 0)$，唯一的目标近邻位于 $(1, 1)$；异类样本位于 $(2, 0)$、$(0, 1.2)$ 和 $(3, 1)$。取 $A = \operatorname{diag}(1, 2)$，它有几个入侵者（`impostors`）？取 $\mu = \frac14$，这个样本的损失 `loss` 是多少？
"""

# %%
### BEGIN SOLUTION
impostors = 2
loss = 4.31
### END SOLUTION

check("09.pull_and_push", {"impostors": impostors, "loss": loss})

# %% [markdown] tags=["en", "solution"]
r"""
After the map, the target has $d^2 = 1 + 4 = 5$, so the margin ends at 6. The others have 4, 5.76 and 13, with hinges 2, 0.24 and 0. The second is further than the target, and still an impostor. The loss is $\frac34 \cdot 5 + \frac14 \cdot 2.24 = 4.31$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
变换之后，目标近邻的 $d^2 = 1 + 4 = 5$，所以间隔的外沿在 6。三个异类样本的距离平方是 4、5.76 和 13，合页损失依次为 2、0.24 和 0。第二个虽然比目标近邻远，仍然是入侵者。损失为 $\frac34 \cdot 5 + \frac14 \cdot 2.24 = 4.31$。
"""

# %% [markdown] tags=["en"]
r"""
## 5. No labels, only pairs

Often nobody can name the classes, but somebody can judge a pair: two frames of one video show the same person; two faces in one photograph do not. A pair that is alike is a **must-link**, and a pair that is not is a **cannot-link**. Call the two sets of pairs $\mathcal M$ and $\mathcal C$. We want the must-links close. That alone would give $M = 0$, so we require the cannot-links to stay apart:

$$\boxed{\ \min_M \sum_{(i,j) \in \mathcal M} d_{ij}^2 \quad\text{subject to}\quad \sum_{(i,j) \in \mathcal C} d_{ij} \ge 1, \quad M \text{ positive semidefinite}\ }$$

The 1 only fixes the scale. This is the problem of the book's eq. 10.39, and is known as **MMC** (Mahalanobis metric for clustering). The distances in the constraint are *not* squared. You may meet eq. 10.39 with squares there, and the demo lets you try both.

**Predict.** The four clusters below can be grouped as left and right, or as top and bottom. The data cannot say which we mean. How many pairs will it take to say so? Then press *Four corners*, and tick *squared constraint*.
"""

# %% [markdown] tags=["zh"]
r"""
## 5. 没有标签，只有样本对

很多时候没人说得出类别，却有人能判断一对样本像不像：同一段视频的前后两帧是同一个人，同一张合影里的两张脸则不是。相似的一对称为**必连**（must-link）约束，不相似的一对称为**勿连**（cannot-link）约束，两个集合分别记作 $\mathcal M$ 和 $\mathcal C$。我们希望必连对尽量近；但只有这一条，答案就是 $M = 0$，所以还得要求勿连对保持距离：

$$\boxed{\ \min_M \sum_{(i,j) \in \mathcal M} d_{ij}^2 \quad\text{s.t.}\quad \sum_{(i,j) \in \mathcal C} d_{ij} \ge 1, \quad M \succeq 0\ }$$

其中 s.t. 后面是约束条件，$M \succeq 0$ 表示半正定，常数 1 只用来确定尺度。这就是西瓜书式 10.39 讨论的问题，通常称为 **MMC**（Mahalanobis metric for clustering）。注意约束里的距离**没有**平方。你见到的式 10.39 也可能在那里带着平方，演示里两种都可以试。

**猜一猜**：下面的四团样本，既可以分成左右两组，也可以分成上下两组，数据本身说不出我们想要哪一种。要给多少对样本才能说清楚？然后点“四个角”，再勾选“约束中用距离的平方”。
"""

# %%
demos.adding_constraints()

# %% tags=["claim"]
demo = demos.adding_constraints()


def five_draws(**values):
    return np.transpose([shown(demo, seed=seed, **values) for seed in range(1, 6)])


for wish in ("sides", "levels"):
    share, ratio = five_draws(wish=wish, count=3)
    assert share.min() >= 97 and not ratio.any()
assert five_draws(wish="levels", count=1)[0].min() < 60
share, ratio = five_draws(wish="corners", count=30)
share_squared, ratio_squared = five_draws(squared=True)
assert (share_squared < share).all() and not ratio_squared.any()
assert ratio.min() > 0.05 and ratio.max() < 0.7 and shown(demo, count=0)[0] == 100

# %% [markdown] tags=["en"]
r"""
About three pairs of each kind are enough here, and the same samples get two quite different metrics. One pair of each can mislead: try the five draws for *top and bottom*.

With enough pairs, both metrics flatten the plane to a line. For two groups that is just right. For four it is harmful, and **with squares in the constraint, a line is always optimal**.

**By hand.** One must-link pair differs by $(1, 2)$, and two cannot-link pairs by $(1, 0)$ and $(0, 1)$. Allow only $A = \operatorname{diag}(a_1, a_2)$, with neither negative, so that the cost is $a_1^2 + 4a_2^2$. At the optimum the constraint is an equality, or we could shrink $A$ and pay less.

- *Squared:* $a_1^2 + a_2^2 = 1$. A unit of this sum costs 1 if feature 1 supplies it, and 4 if feature 2 does. Those prices never change, so the cheaper feature supplies all: $(a_1, a_2) = (1, 0)$. The second cannot-link pair ends at distance 0.
- *Unsquared:* $a_1 + a_2 = 1$. With a Lagrange multiplier $\lambda$, the gradients give $2a_1 = \lambda$ and $8a_2 = \lambda$. So $a_1 = 4a_2$, and $(a_1, a_2) = (\frac45, \frac15)$. Both pairs stay apart.

MMC pulls on *every* must-link, near or far. That suits finding a few compact groups, and can hurt kNN.

<details>
<summary><b>Why squares give a line, for any pairs</b></summary>

Let $v_r^\top$ be row $r$ of $A$. A squared distance is a sum over the rows: $d_{ij}^2 = \sum_r (v_r^\top x_{ij})^2$. So row $r$ adds some amount $c_r$ to the must-link cost, and some amount $g_r$ to the cannot-link sum, whatever the other rows do.

Let $\rho$ be the smallest ratio $c/g$ that any row can have. Then the cost is $\sum_r c_r \ge \rho\sum_r g_r \ge \rho$, as the constraint says $\sum_r g_r \ge 1$. The best row alone, scaled to $g = 1$, costs exactly $\rho$. So a second row never helps, and unless two directions tie, it does harm.

Dropping the squares allows a higher rank, but does not promise it. The four corners are still squashed, though the Euclidean distance was already right for them.

</details>

### {exercise constraints}

One must-link pair differs by $(3, 2)$, and two cannot-link pairs by $(2, 0)$ and $(0, 1)$. For $A = \operatorname{diag}(a_1, a_2)$, find the best $(a_1, a_2)$, with neither negative, under the `squared` constraint and under the `unsquared` one.
"""

# %% [markdown] tags=["zh"]
r"""
在这里，每种约束有三对左右就够了；同一批样本，学出了两种截然不同的度量。每种只给一对则可能误导算法：选“上下两组”，把五次抽样都试一试。

样本对足够多时，这两种度量都把平面压成了一条直线。只分两组时，这正合适；要分四组，这样做就有害了。而**约束里一旦带上平方，压成直线就总是最优的**。

**手算**：一个必连对的差是 $(1, 2)$，两个勿连对的差是 $(1, 0)$ 和 $(0, 1)$。限定 $A = \operatorname{diag}(a_1, a_2)$，两个数都非负，则代价为 $a_1^2 + 4a_2^2$。最优时约束一定取等号，否则把 $A$ 缩小一点，代价还能更低。

- **带平方**：约束是 $a_1^2 + a_2^2 = 1$。左边每凑出一个单位，用特征 1 的代价是 1，用特征 2 的是 4。单价固定不变，自然全用便宜的那个：$(a_1, a_2) = (1, 0)$。第二个勿连对的距离成了 0。
- **不带平方**：约束是 $a_1 + a_2 = 1$。引入拉格朗日乘子 $\lambda$，比较梯度得 $2a_1 = \lambda$，$8a_2 = \lambda$，所以 $a_1 = 4a_2$，$(a_1, a_2) = (\frac45, \frac15)$。两个勿连对都分开了。

MMC 不论远近，**每个**必连对都要拉。这适合用来找少数几个紧凑的组，对 kNN 却可能有害。

<details>
<summary><b>为什么不论给哪些样本对，带平方都会压成直线</b></summary>

记 $A$ 的第 $r$ 行为 $v_r^\top$。距离平方可以按行拆开：$d_{ij}^2 = \sum_r (v_r^\top x_{ij})^2$。所以第 $r$ 行给必连对的代价贡献 $c_r$，给勿连对的总和贡献 $g_r$，都与其他行无关。

设单独一行所能达到的最小比值 $c/g$ 为 $\rho$，那么总代价 $\sum_r c_r \ge \rho\sum_r g_r \ge \rho$，最后一步用了约束 $\sum_r g_r \ge 1$。而只用比值最小的那一行，把它缩放到 $g = 1$，代价恰好是 $\rho$。可见第二行永远帮不上忙；除非两个方向的比值并列最小，否则只会添乱。

去掉平方只是允许更高的秩，并不保证。四个角仍然被压扁了不少，而欧氏距离对它们本来就是合适的。

</details>

### {exercise constraints}

一个必连对的差是 $(3, 2)$，两个勿连对的差是 $(2, 0)$ 和 $(0, 1)$。限定 $A = \operatorname{diag}(a_1, a_2)$，分别在带平方（`squared`）和不带平方（`unsquared`）的约束下，求最优的 $(a_1, a_2)$，两者都取非负值。
"""

# %%
### BEGIN SOLUTION
squared = [1 / 2, 0]
unsquared = [8 / 25, 9 / 25]
### END SOLUTION

check("09.constraints", {"squared": squared, "unsquared": unsquared})

# %% [markdown] tags=["en", "solution"]
r"""
The cost is $9a_1^2 + 4a_2^2$. The squared constraint is $4a_1^2 + a_2^2 = 1$. A unit of it costs $9/4$ from feature 1 and $4/1$ from feature 2, so feature 1 does it all, with $a_1 = \frac12$. The unsquared constraint is $2a_1 + a_2 = 1$. Then $18a_1 = 2\lambda$ and $8a_2 = \lambda$, so $a_1 : a_2 = 8 : 9$, and the constraint gives $(\frac8{25}, \frac9{25})$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
代价是 $9a_1^2 + 4a_2^2$。带平方的约束是 $4a_1^2 + a_2^2 = 1$：特征 1 的单价是 $9/4$，特征 2 的是 $4/1$，所以全由特征 1 承担，$a_1 = \frac12$。不带平方的约束是 $2a_1 + a_2 = 1$：由 $18a_1 = 2\lambda$，$8a_2 = \lambda$ 得 $a_1 : a_2 = 8 : 9$，代入约束即得 $(\frac8{25}, \frac9{25})$。
"""

# %% tags=["claim"]
directions = np.column_stack([np.linspace(0, 1, 10001), np.linspace(1, 0, 10001)])
for must, cannot, answers in [
    ([1, 2], [1, 1], [(1, 0), (0.8, 0.2)]),
    ([3, 2], [2, 1], [squared, unsquared]),
]:
    for power, answer in zip((2, 1), answers, strict=True):
        allowed = directions / np.linalg.norm(directions * cannot, power, axis=1, keepdims=True)
        assert np.allclose(allowed[((allowed * must) ** 2).sum(axis=1).argmin()], answer, atol=1e-3)

# %% [markdown] tags=["en"]
r"""
## 6. On real data

### Wine: what does the learning add?

The rings were made for NCA. Here are 178 wines of three kinds, with 13 chemical measurements in very different units. `MMC` makes its pairs from the labels here; it also takes `must_link` and `cannot_link`, as lists of pairs of row numbers.

**Predict.** Which gains more: scaling the raw columns, or learning a metric after that?
"""

# %% [markdown] tags=["zh"]
r"""
## 6. 真实数据

### 葡萄酒：学习到底带来了多少提升？

圆环数据是为 NCA 量身定做的。下面换成 178 瓶葡萄酒，分三类，各有 13 项化学指标，单位相差悬殊。这里 `MMC` 根据标签自己生成样本对；也可以用 `must_link` 和 `cannot_link` 直接给出成对的行号。

**猜一猜**：哪一步的提升更大，是对原始特征做标准化，还是在此之后再学一个度量？
"""

# %%
wine, wine_labels = load_wine(return_X_y=True)

raw = summary({tr("raw columns", "原始特征"): metrics.downstream_score(None, wine, wine_labels)})
methods = {"LDA": LDA(), "NCA": NCA(), "LMNN": LMNN(), "MMC": MMC()}
table = pd.concat([raw, compare(methods, wine, wine_labels)])
table

# %% tags=["claim"]
assert np.allclose(table[MEAN][:2], [0.66, 0.96], atol=0.006)
gains = table[MEAN][2:] - table[MEAN][BASELINE]
assert gains[:3].between(0, 0.035).all() and gains["MMC"] < -0.02
assert table[SPREAD][1:5].between(0.005, 0.03).all()
for seed in (1, 2, 3):
    base, lda, nca, mmc = (
        metrics.downstream_score(
            make_pipeline(StandardScaler(), method), wine, wine_labels, random_state=seed
        ).mean()
        for method in (None, LDA(), NCA(), MMC())
    )
    assert mmc < base and lda > nca - 0.015 and abs(nca - base) < 0.04
smaller, largest = np.linalg.eigvalsh(MMC().fit(StandardScaler().fit_transform(wine), wine_labels).metric_)[-2:]
assert smaller < 0.05 * largest

# %% [markdown] tags=["en"]
r"""
Scaling takes the accuracy from 0.66 to 0.96. NCA and LMNN add a point or two, about as much as the spread, and plain LDA does at least as well. Against the raw columns, NCA would take the credit for the scaler's 30 points. MMC does harm: its $M$ is nearly of rank one here.

### Searching with a learned metric

A distance can do more than classify. In **retrieval**, a **query** picture comes in, and we return the $m$ nearest pictures of a **catalogue**. The **precision at $m$** is the share of those results that have the query's class, averaged over the queries.

### {exercise precision}

Return the precision at `m`, as one number. The rows of `Q` are the queries, with labels `y_Q`; the rows of `Z` are the catalogue, with labels `y`. Both are already mapped, so use the Euclidean distance. No query is in the catalogue.
"""

# %% [markdown] tags=["zh"]
r"""
标准化把准确率从 0.66 提到了 0.96。NCA 和 LMNN 只再添一两个百分点，与标准差相当，而朴素的 LDA 至少不比它们差。如果拿原始特征作对照，标准化带来的 30 个百分点就会记到 NCA 头上。MMC 则帮了倒忙：它在这里学到的 $M$ 接近秩 1。

### 用学到的度量做检索

距离不只能用来分类。在**检索**（retrieval）中，用户给出一张**查询**（query）图片，我们从**图库**（catalogue）里返回最近的 $m$ 张。这些结果中与查询同类的比例，再对所有查询取平均，叫作**前 $m$ 项查准率**（precision at $m$）。

### {exercise precision}

返回前 `m` 项查准率（一个数）。`Q` 的各行是查询，标签为 `y_Q`；`Z` 的各行是图库，标签为 `y`。两者都已经变换过，直接用欧氏距离即可。查询都不在图库里。
"""

# %%
def precision(Q, y_Q, Z, y, m):
    ### BEGIN SOLUTION
    nearest = np.argsort(cdist(Q, Z), axis=1)[:, :m]
    return (y[nearest] == y_Q[:, None]).mean()
    ### END SOLUTION


check("09.precision", precision)

# %% [markdown] tags=["en", "solution"]
r"""
Row $i$ of `nearest` lists the results for query $i$. Every query has $m$ results, so the mean of the whole table is also the mean of the queries' shares.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
`nearest` 的第 $i$ 行是第 $i$ 个查询的结果。每个查询都有 $m$ 个结果，所以整张表的均值就是各查询命中比例的均值。
"""

# %% [markdown] tags=["en"]
r"""
### Clothes: keeping the cost down

We have 2,000 pictures of ten kinds of clothing, each of 784 pixels. A step of NCA visits all $n^2$ pairs, and a full $A$ would have $784^2$ entries, over 600,000. Two habits help.

- **PCA before NCA.** After 30 components, a full $A$ has 900 entries.
- **Tune on a subsample.** A quarter of the samples have a sixteenth of the pairs. We try six settings on 500 pictures, and keep the other 1,500 out of that choice.

The precision at 10 is the share of 10-NN's votes that go to the true class, which `predict_proba` gives us. `GridSearchCV` cross-validates it for each setting.
"""

# %% [markdown] tags=["zh"]
r"""
### 服装检索：控制开销

我们有 2000 张服装图片，分十类，每张 784 个像素。NCA 每走一步都要遍历全部 $n^2$ 个样本对，而满秩的 $A$ 有 $784^2$ 个元素，超过 60 万。有两个习惯可以降低开销。

- **先 PCA，再 NCA**：降到 30 维之后，满秩的 $A$ 只有 900 个元素。
- **在子样本上调参**：样本取四分之一，样本对就只剩十六分之一。我们在 500 张图片上试六组参数，其余 1500 张不参与挑选。

前 10 项查准率，恰好就是 10 近邻投给真实类别的票数比例，用 `predict_proba` 即可得到。`GridSearchCV` 对每组参数做交叉验证，求出它的均值。
"""

# %%
def precision_at_10(model, queries, labels):
    return model.predict_proba(queries)[np.arange(len(labels)), labels].mean()


pictures, kinds = datasets.load_fashion_mnist()
pixels = pictures.reshape(len(pictures), -1) / 255

grid = {"nca__n_components": [2, 9, 30], "nca__max_iter": [5, 50]}
model = make_pipeline(PCA(30), NCA(), KNNClassifier(10))
search = GridSearchCV(model, grid, scoring=precision_at_10, cv=3, refit=False)
results = pd.DataFrame(search.fit(pixels[:500], kinds[:500]).cv_results_)

settings = ["param_nca__n_components", "param_nca__max_iter"]
table = results.set_index(settings)["mean_test_score"].unstack()
table.rename_axis(index="k", columns=tr("steps", "步数")).round(3)

# %% tags=["claim"]
assert search.best_params_ == {"nca__n_components": 9, "nca__max_iter": 5}
assert (table[5] > table[50]).all()
from_pca = make_pipeline(PCA(30), NCA(9, init="pca", max_iter=5), KNNClassifier(10))
from_pca = cross_val_score(from_pca, pixels[:500], kinds[:500], scoring=precision_at_10, cv=3)
assert from_pca.mean() < table[5][9] - 0.06

# %% [markdown] tags=["en"]
r"""
At every rank, 50 steps are worse than 5: overfitting again, and stopping early limits it. Nine rows win, but thanks to their start: ten classes give LDA nine axes. So LDA itself belongs in the comparison.

Now for the other 1,500 pictures, in three folds of 1,000 for the catalogue and 500 for the queries. Pixels share one unit, so scaling may not help. We try both, and take the better as the baseline.
"""

# %% [markdown] tags=["zh"]
r"""
不论秩取多少，50 步都不如 5 步：这又是过拟合，提前停止（早停，early stopping）可以减轻它。9 行胜出，靠的却是初值：十个类别恰好给出 9 条 LDA 轴。所以 LDA 本身也应当参加比较。

现在轮到其余 1500 张图片：分成三折，每次 1000 张作图库，500 张作查询。各像素的单位相同，标准化未必有好处，所以两种都试，取较好的作为基线。
"""

# %%
tuned = make_pipeline(PCA(30), NCA(9, max_iter=5))
methods = {
    tr("raw pixels", "原始像素"): None,
    tr("scaled pixels", "标准化的像素"): StandardScaler(),
    "PCA(30)": PCA(30),
    "PCA(30) + LDA": make_pipeline(PCA(30), LDA()),
    "PCA(30) + NCA": tuned,
    tr("NCA on all pixels", "直接对像素做 NCA"): NCA(9, max_iter=5),
}
scores, others = {}, (pixels[500:], kinds[500:])
for name, method in methods.items():
    model = make_pipeline(method, KNNClassifier(10))
    scores[name] = cross_val_score(model, *others, scoring=precision_at_10, cv=3)
summary(scores)

# %% tags=["claim"]
base, scaled, pca, lda, nca, direct = scores.values()
assert (base > scaled).all() and (nca > base + 0.02).all() and 0.03 < (nca - base).mean() < 0.05
assert abs((nca - lda).mean()) < 0.015 and 0 < (direct - nca).mean() < 0.03
assert 0.2 < (pca - base).mean() / (nca - base).mean() < 0.45
model = KNNClassifier(10).fit(pixels[:300], kinds[:300])
assert np.isclose(
    precision_at_10(model, pixels[300:400], kinds[300:400]),
    precision(pixels[300:400], kinds[300:400], pixels[:300], kinds[:300], 10),
)

# %% [markdown] tags=["en"]
r"""
The raw pixels are the baseline. PCA + NCA gains about four points on them, and wins in every fold, with 9 numbers a picture in place of 784. But a third of that gain comes with PCA alone, and LDA supplies the rest without any climbing. NCA on all the pixels is slightly ahead: here PCA makes the fit smaller, not better.

Each row below shows a held-out query, and then its results. A cross marks a result of the wrong kind.
"""

# %% [markdown] tags=["zh"]
r"""
基线应当取原始像素。PCA + NCA 比它高出约四个百分点，每一折都胜出，而且每张图片只用 9 个数，而不是 784 个。不过，其中三分之一的提升只用 PCA 就能得到，其余的 LDA 不用迭代也能给出。直接对像素做 NCA 还略高一点：在这里 PCA 只是缩小了问题的规模，并没有让结果更好。

下图每行最左边是一张留出的查询图片，后面是它的检索结果。类别不对的结果标有叉号。
"""

# %%
kind_names = datasets.fashion_classes(tr("en", "zh"))
learned = tuned.fit(pixels[1000:], kinds[1000:]).transform(pixels)
mapped = {tr("raw", "原始像素"): pixels, tr("learned", "学到的度量"): learned}

rows, titles = [], []
for query in (500, 501, 502):
    for name, Z in mapped.items():
        nearest = 1000 + np.argsort(cdist(Z[[query]], Z[1000:])[0])[:7]
        rows += [query, *nearest]
        titles += [f"{kind_names[kinds[query]]}\n({name})"]
        for kind in kinds[nearest]:
            titles += ["" if kind == kinds[query] else f"× {kind_names[kind]}"]
plots.gallery(255 - pictures[rows], titles, columns=8)

# %% tags=["claim"]
wrong = (kinds[rows].reshape(6, 8) != kinds[rows[::8], None]).sum(axis=1)
assert datasets.fashion_classes()[kinds[502]] == "sandal" and wrong[4] >= 4 and wrong[5] <= 1

# %% [markdown] tags=["en"]
r"""
Look at the sandal. The baseline returns dark shoes of the same outline, mostly of the wrong kind. The learned metric returns sandals, even high-heeled ones that look quite different. It was taught that *alike* means *of the same kind*, and nothing else. (Three queries only illustrate; the table is the evidence.)

## 7. When one class is rare

$f$ counts every sample once, and so does accuracy. If a factory makes 300 sound parts and 10 faulty ones, "always sound" is 97% right. So look at each class's **recall**, the share of its samples that are recognised, and at the mean of the recalls, the **balanced accuracy**.

Below, two columns tell the class and eight are noise. We train on 300 sound and 10 faulty parts, or on an even 10 and 10, and test on 1,000 new ones. The table has the means of ten such draws.

**Predict.** Will a learned metric be enough to find the rare class?
"""

# %% [markdown] tags=["zh"]
r"""
请看凉鞋那两行。基线找来的是轮廓相近的深色鞋，类别大多不对；学到的度量找来的是凉鞋，连模样大不相同的高跟凉鞋也在内。我们教给它的“相似”就是“同类”，仅此而已。（三个查询只是示例，证据是上面的表。）

## 7. 当某一类很稀少时

$f$ 对每个样本一视同仁，准确率也是。若一批零件里有 300 个合格品、10 个次品，“一律判为合格”的准确率就有 97%。所以要看每一类的**召回率**（recall，西瓜书称查全率），即该类样本被认出来的比例；还要看各类召回率的平均值，即**平衡准确率**（balanced accuracy）。

下面的数据有两列与类别有关，八列是噪声。训练时或者用 300 个合格品加 10 个次品，或者两类各取 10 个；再用 1000 个新样本测试。表中是十次抽样的均值。

**猜一猜**：光靠学一个度量，足以找出稀有类吗？
"""

# %%
def recalls(method, n_sound, seed):
    parts, faulty = datasets.make_signal_and_noise(1600, n_noise=8, seed=seed)
    # en: The classes alternate, and the rows from 600 on are for the test.
    # zh: 两类样本交替排列；前 600 行之后的用于测试。
    train = [*range(0, 2 * n_sound, 2), *range(1, 20, 2)]
    model = make_pipeline(StandardScaler(), method, KNNClassifier(5))
    predicted = model.fit(parts[train], faulty[train]).predict(parts[600:])
    return recall_score(faulty[600:], predicted, average=None)


means = {}
for n_sound in (300, 10):
    for name, method in {BASELINE: None, "NCA": NCA()}.items():
        sound, rare = np.mean([recalls(method, n_sound, seed) for seed in range(10)], axis=0)
        means[f"{n_sound} + 10", name] = [sound, rare, (sound + rare) / 2]

columns = tr(["recall, sound", "recall, faulty", "balanced"], ["合格品召回率", "次品召回率", "平衡准确率"])
pd.DataFrame(means, index=columns).T.round(2)

# %% tags=["claim"]
base, nca, even_base, even_nca = means.values()
assert np.allclose([base[1], nca[1], even_base[1], even_nca[1]], [0.27, 0.54, 0.9, 0.9], atol=0.04)
assert min(base[0], nca[0]) > 0.99 and max(even_base[0], even_nca[0]) < 0.87
assert min(even_nca[2], even_base[2]) > nca[2] > base[2]
assert list(datasets.make_signal_and_noise(600)[1]) == 300 * [0, 1]

# %% [markdown] tags=["en"]
r"""
The baseline finds about a quarter of the faulty parts. NCA doubles that, and still misses nearly half: a better distance does not stop the common class from outvoting the rare one. Thinning out the common class finds about nine in ten, with or without NCA, at the price of false alarms. Which is better depends on what a miss costs. Either way, report each class's recall, and rebalance only the training samples.

### {exercise rare_class}

Of 1,150 sound parts, a model flags 57 as faulty. Of 50 faulty parts, it flags 15. What is its `balanced` accuracy?

`where`: two of these ways to even out the classes inflate a score, either the test's or NCA's own $f$. Which one inflates neither?

(A) Copy each faulty part many times, and then split into folds<br>(B) Split, and then copy each faulty training part many times<br>(C) Split, and then drop some of the sound training parts
"""

# %% [markdown] tags=["zh"]
r"""
基线只找出了约四分之一的次品。NCA 使之翻了一番，却仍漏掉近一半：距离再好，也挡不住多数类在投票时以多压少。削减多数类的样本（欠采样，undersampling）之后，不论用不用 NCA，都能找出约九成，代价是误报增多。哪种更好，取决于漏检一个次品的损失有多大。无论如何，都应当分别报告各类的召回率，并且只对训练样本做平衡。

### {exercise rare_class}

1150 个合格品中，有 57 个被某模型判为次品；50 个次品中，有 15 个被它判为次品。它的平衡准确率 `balanced` 是多少？

`where`：下面三种平衡两类样本的做法中，有两种会让测试得分或 NCA 自己的 $f$ 虚高。哪一种不会？

(A) 先把每个次品复制多份，再划分各折<br>(B) 先划分，再把训练集里的每个次品复制多份<br>(C) 先划分，再从训练集里去掉一部分合格品
"""

# %%
### BEGIN SOLUTION
balanced = (1093 / 1150 + 15 / 50) / 2
where = "C"
### END SOLUTION

check("09.rare_class", {"balanced": balanced, "where": where})

# %% [markdown] tags=["en", "solution"]
r"""
The recalls are 0.95 and 0.30, with the mean 0.625, although the plain accuracy is 0.92. Copies made before the split leak into the test folds. Copies made after it defeat $p_{ii} = 0$: a part picks its own twin, at distance 0, so a large $A$ gets it right without learning anything. (Such copies may still help the vote; it is $f$ that they inflate.)
"""

# %% [markdown] tags=["zh", "solution"]
r"""
两类的召回率是 0.95 和 0.30，平均为 0.625，而普通的准确率高达 0.92。划分之前复制，副本会泄漏到测试折里。划分之后复制，则让 $p_{ii} = 0$ 形同虚设：样本可以选中距离为 0 的副本，只要 $A$ 够大就能选对，什么也不用学。（这些副本对投票仍可能有帮助，虚高的只是 $f$。）
"""

# %% [markdown] tags=["en"]
r"""
## 8. Which method?

| | PCA | Classical MDS | LDA | NCA |
|---|---|---|---|---|
| **Needs** | features | distances | features, labels | features, labels |
| **Seeks** | variance | the given inner products | class means far apart, for their scatter | neighbours of the same class |
| **Solved by** | eigenvectors | eigenvectors | eigenvectors | climbing from a start |
| **Axes** | up to $d$ | up to $n - 1$ | up to classes − 1 | up to $d$ |
| **Cost in $n$** | $n$ | $n^2$ or more | $n$ | $n^2$ for each step |
| **A new sample** | a linear map | needs its distances | a linear map | a linear map |
| **Fails when** | the signal has little variance | the table is far from Euclidean | a class is a ring, or several clusters | samples are few, or the start is bad |

1. Scale the columns, and cross-validate plain kNN. That is the score to beat, unless the raw columns do better.
2. With no labels, use PCA; with only distances, MDS; with only judged pairs, MMC.
3. With labels, try LDA first. It is quick, and on this chapter's real data nothing clearly beat it.
4. If the classes are not single blobs, or you need more axes, try NCA. Try LMNN if the Euclidean neighbours are already fairly good.
5. Keep the learned metric only if it wins clearly. A gain within the spread is weak evidence. If it must serve new classes, such as new people's faces, hold out whole classes to test it.

NCA, LMNN and MMC learn linear maps. NCA found the rings because they lay in a plane; it cannot unroll a curved sheet, as [chapter 6](06_manifolds.ipynb) does. Replace $Ax$ by a neural network, keep the pull and the push, and you have *deep* metric learning.

## Summary card

| | |
|---|---|
| **The distance** | $d_{ij}^2 = \lVert Ax_{ij}\rVert^2$, with $x_{ij} = x_i - x_j$ and $M = A^\top A$ |
| **Soft neighbours** | $p_{ij} = e^{-d_{ij}^2} / \sum_{l \ne i} e^{-d_{il}^2}$, and $p_{ii} = 0$ |
| **NCA** | maximise $f = \sum_i p_i$, where $p_i = \sum_j s_{ij}p_{ij}$, and $s_{ij}$ is 1 for classmates and 0 otherwise |
| **Its gradient** | $2A\sum_{i,j} p_{ij}(p_i - s_{ij})\,x_{ij}x_{ij}^\top$; check it by finite differences |
| **LMNN** | pull fixed targets in; push impostors out by $\max(0, 1 + d_{ij}^2 - d_{il}^2)$; convex in $M$ |
| **Pairs (MMC)** | minimise $\sum_{\mathcal M} d_{ij}^2$ with $\sum_{\mathcal C} d_{ij} \ge 1$; squares there give rank one |
| **Beware** | an unscaled baseline; judging by $f$; local maxima at low rank; too many steps; a rare class |

**Can you, without looking,**

- say why NCA needs soft neighbours, and why $p_{ii} = 0$?
- take three points from their distances to $f$?
- derive the gradient, and say which pairs it pulls and which it pushes?
- say what stops $A$ from shrinking to 0 in LMNN, and in MMC?
- design a fair test of a learned metric?

## Quiz
"""

# %% [markdown] tags=["zh"]
r"""
## 8. 该用哪种方法？

| | PCA | 经典 MDS | LDA | NCA |
|---|---|---|---|---|
| **需要** | 特征 | 距离 | 特征、标签 | 特征、标签 |
| **追求** | 方差大 | 还原给定的内积 | 相对于类内散度，各类均值离得远 | 近邻与自己同类 |
| **求解方式** | 特征向量 | 特征向量 | 特征向量 | 从初值出发迭代 |
| **轴数上限** | $d$ | $n - 1$ | 类别数 − 1 | $d$ |
| **开销随 $n$ 的增长** | $n$ | 至少 $n^2$ | $n$ | 每步 $n^2$ |
| **新样本** | 线性变换 | 需要它到旧样本的距离 | 线性变换 | 线性变换 |
| **何时失效** | 有用的方向方差小 | 距离表严重非欧氏 | 某一类呈环形，或分成几团 | 样本太少，或初值不好 |

1. 先做标准化，对普通的 kNN 做交叉验证。这就是要超过的分数；若原始特征的得分更高，则以它为准。
2. 没有标签，用 PCA；只有距离，用 MDS；只有判断过的样本对，用 MMC。
3. 有标签，先试 LDA。它很快，而且在本章的真实数据上，没有哪种方法明显胜过它。
4. 如果各类不是单独的一团，或者需要更多的轴，试试 NCA。如果欧氏距离下的近邻已经大致靠谱，也可以试 LMNN。
5. 只有明显胜出，才值得保留学到的度量；不超过标准差的提升，说服力很弱。如果度量要用于新的类别（比如没见过的人的脸），测试时就要把整个类别留出来。

NCA、LMNN 和 MMC 学到的都是线性变换。NCA 能找到圆环，是因为圆环本来就躺在一个平面里；它无法像[第 6 章](06_manifolds.ipynb)那样把卷曲的流形摊平。把 $Ax$ 换成神经网络，保留拉力和推力，就得到了**深度**度量学习。

## 要点卡片

| | |
|---|---|
| **距离** | $d_{ij}^2 = \lVert Ax_{ij}\rVert^2$，其中 $x_{ij} = x_i - x_j$，$M = A^\top A$ |
| **软近邻** | $p_{ij} = e^{-d_{ij}^2} / \sum_{l \ne i} e^{-d_{il}^2}$，$p_{ii} = 0$ |
| **NCA** | 最大化 $f = \sum_i p_i$，其中 $p_i = \sum_j s_{ij}p_{ij}$；同类时 $s_{ij} = 1$，否则为 0 |
| **梯度** | $2A\sum_{i,j} p_{ij}(p_i - s_{ij})\,x_{ij}x_{ij}^\top$；用有限差分验算 |
| **LMNN** | 拉近固定的目标近邻；用 $\max(0, 1 + d_{ij}^2 - d_{il}^2)$ 推开入侵者；对 $M$ 是凸的 |
| **成对约束（MMC）** | 在 $\sum_{\mathcal C} d_{ij} \ge 1$ 下最小化 $\sum_{\mathcal M} d_{ij}^2$；约束带平方则秩为 1 |
| **当心** | 基线没做标准化；拿 $f$ 当裁判；低秩时的局部极大值；步数过多；稀有类别 |

**自查**：不看上文，你能不能

- 说出 NCA 为什么要用软近邻，又为什么规定 $p_{ii} = 0$？
- 对三个点，从距离一直算到 $f$？
- 推导梯度，并指出哪些样本对被拉近、哪些被推开？
- 说出在 LMNN 和 MMC 中，分别是什么阻止了 $A$ 缩成 0？
- 设计一个公平的实验，检验学到的度量？

## 小测验
"""

# %%
quiz("09")

# %%
progress()
