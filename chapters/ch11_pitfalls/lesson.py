# %% [markdown] tags=["en"]
r"""
# 11 · Pitfalls: a clinic

A colleague has left you twelve short functions. Every one runs without an error message, and every one has a fault. One says that two components keep all the variance of thirteen columns. Another is 90% accurate on pure noise. **How do you find a fault that does not announce itself?**

This chapter is a clinic. For each case you see the **symptom**, look for the **cause**, and write the **cure**.

**After this chapter you can**

- tell from a symptom where to look, and test your guess in a line or two;
- decide from the data whether to scale, and how many components to keep;
- validate a reduction without leakage, and recognise an overfitted metric;
- tell which common sayings are false, and show it.

**Time:** about 45 minutes for the text, explanations and demos, and 70 for the exercises. The cases are independent; a good place to pause is after section 3. **You need:** kNN from [chapter 1](01_curse.ipynb), PCA from chapters [2](02_pca_by_hand.ipynb) and [3](03_pca_in_practice.ipynb), and cross-validation from [chapter 10](10_evaluation.ipynb). Sections 4 and 5 also use chapters [8](08_mahalanobis.ipynb) and [9](09_metric_learning.ipynb). **Book:** sections 10.1, 10.3 and 10.6 have the methods; the faults go beyond the book.

## 1. How to look for a fault

Reading faulty code again and again seldom helps: it looked right to its author, too. Run a test instead. Four tests find nearly everything in this chapter.

| Test | Example |
|---|---|
| **Give it a case whose answer you know** | Points on a line have that line as their first axis. Noise cannot be predicted. |
| **Change something that should not matter** | Adding 100 to every entry must not turn an axis. |
| **Compare with a baseline** | Take a step out. Does the score fall? |
| **Look** | Print shapes, means and spreads. Plot the data, coloured by its labels. |

**How the cases work.** Run a cell as it is, to see the symptom. The check says *still to mend*, which does not count as an attempt. Then edit the function and run the cell again. Keep its arguments, and let it work from them alone: the check calls it on tables of its own and judges what it does, so any sound cure passes. **Open the worked solution afterwards even if you passed**, because it explains the cause.

Several cases are functions `predict(X, y, X_new)`, which learn from `X` and `y` and return a label for each row of `X_new`. A row's label must not depend on the other rows of `X_new`; the checks test that. The helper `accuracy` cross-validates such a function on five shuffled folds, as in chapter 10. `KNNClassifier()` takes 5 neighbours, `scale(X)` standardises the columns, and *spread* means standard deviation.
"""

# %% [markdown] tags=["zh"]
r"""
# 11 · 常见陷阱：代码门诊

同事留给你十二个小函数。每一个都能运行，不报任何错，可每一个都有毛病。有一个说，两个主成分保留了十三列数据的全部方差；还有一个在纯噪声上达到了 90% 的准确率。**不报错的毛病，该怎么找**？

本章是一间门诊。每个病例都是先看**症状**，再找**病因**，最后由你动手**治疗**。

**学完本章，你将能够**

- 根据症状判断该查哪里，并用一两行代码验证自己的猜测；
- 根据数据决定要不要标准化、保留几个主成分；
- 在没有数据泄漏的前提下验证降维效果，并识别过拟合的度量；
- 分辨常见说法的真假，并拿出证据。

**用时**：正文、解答和演示约 45 分钟，练习约 70 分钟。各病例互相独立，可以在第 3 节之后休息一下。**预备知识**：[第 1 章](01_curse.ipynb)的 kNN，[第 2 章](02_pca_by_hand.ipynb)和[第 3 章](03_pca_in_practice.ipynb)的 PCA，[第 10 章](10_evaluation.ipynb)的交叉验证；第 4、5 节还要用到[第 8 章](08_mahalanobis.ipynb)和[第 9 章](09_metric_learning.ipynb)。**西瓜书**：所用方法见 10.1、10.3 和 10.6 节；这些陷阱是书外的内容。

## 1. 怎样做检查

把有毛病的代码一遍遍地读，往往没有用：作者当初也觉得它是对的。不如动手做个检查。本章的毛病，几乎都能用下面四种检查找出来。

| 检查 | 例子 |
|---|---|
| **给它一个已知答案的输入** | 共线的点，第一主轴就是那条直线；噪声是无法预测的。 |
| **改动一个本不该有影响的东西** | 给每个数都加上 100，主轴不应该转动。 |
| **与基线比较** | 去掉某一步，得分会下降吗？ |
| **亲眼看一看** | 打印形状、均值和标准差；按标签着色，把数据画出来。 |

**做法**：先原样运行单元格，看看症状。这时检查程序会显示“尚待修复”，不计入作答次数。然后修改函数，再运行一次。请保持参数不变，并且只根据参数来计算：检查程序会用它自己的数据调用你的函数，只看行为，不看写法，所以任何合理的治法都能通过。**即使通过了，也请展开参考解答**，病因写在那里。

有几个病例是形如 `predict(X, y, X_new)` 的函数：从 `X` 和 `y` 中学习，再为 `X_new` 的每一行返回一个标签。一行的预测结果不能依赖 `X_new` 的其他行，检查程序会核实这一点。辅助函数 `accuracy` 像第 10 章那样，打乱样本，对这类函数做五折交叉验证（cross-validation），给出准确率（accuracy）。`KNNClassifier()` 默认取 5 个近邻；`scale(X)` 把各列标准化。
"""

# %%
import tracemalloc

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn import decomposition
from sklearn.cluster import AgglomerativeClustering
from sklearn.datasets import load_wine, make_circles
from sklearn.metrics import silhouette_score
from sklearn.model_selection import StratifiedKFold, check_cv, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale

from course_lib import LDA, NCA, PCA, KNNClassifier, datasets, metrics, plots
from course_lib import check, demos, progress, quiz, setup
from course_lib.language import tr

setup(tr("en", "zh"))

wine, variety = load_wine(return_X_y=True)
folds = StratifiedKFold(5, shuffle=True, random_state=0)


def accuracy(predict, X, y):
    scores = [
        np.mean(predict(X[train], y[train], X[test]) == y[test])
        for train, test in folds.split(X, y)
    ]
    return np.mean(scores)

# %% tags=["claim"]
from course_lib.exercises.catalog import find_exercise
from dimcourse_chapters.ch11_pitfalls.exercises.probes import knn_after


def faulty(name):
    return next(iter(find_exercise(f"11.{name}").parts.values())).starter


def near(value, quoted, within=0.011):
    return abs(value - quoted) <= within


def degrees_between(v, w):
    return np.degrees(np.arccos(min(1, abs(v @ w) / np.linalg.norm(v) / np.linalg.norm(w))))


assert wine.shape == (178, 13)

# %% [markdown] tags=["en"]
r"""
## 2. Faults in the arithmetic

In the first four cases the plan is sound, and the code does not carry it out.

### {exercise axis_across}

**Symptom.** The cloud below is long in the direction $(1, -1)$. Yet its "first principal axis" is almost at right angles to that.

**Examine.** Change the `+ 10` to `+ 1`, and then to `+ 0`. Should that matter? Put it back afterwards.

**Mend** `first_axis`, so that it returns the unit vector along which `X` varies most. Either sign will do.
"""

# %% [markdown] tags=["zh"]
r"""
## 2. 算错了

前四个病例的思路都没问题，只是代码没有照着思路做。

### {exercise axis_across}

**症状**：下面的点云沿 $(1, -1)$ 方向伸展，求出的“第一主轴”却几乎与这个方向垂直。

**检查**：把 `+ 10` 改成 `+ 1`，再改成 `+ 0`。这本该有影响吗？试完请改回去。

**治疗**：修改 `first_axis`，使它返回 `X` 方差最大的方向上的单位向量。符号任取。
"""

# %%
def first_axis(X):
    ### BEGIN SOLUTION
    _, _, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    return Vt[0]
    ### STARTER
    _, _, Vt = np.linalg.svd(X, full_matrices=False)
    return Vt[0]
    ### END SOLUTION


cloud = datasets.make_cloud(200, [2, 0.5], angle=-45) + 10

_, ax = plt.subplots(figsize=(3.4, 3.2))
ax.plot(*cloud.T, ".", markersize=4)
ends = cloud.mean(axis=0) + np.outer([-4, 4], first_axis(cloud))
ax.plot(*ends.T, label=tr("first axis", "第一主轴"))
ax.set(aspect="equal", xlabel="$x_1$", ylabel="$x_2$")
ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1))
plt.show()

check("11.axis_across", first_axis)

# %% [markdown] tags=["en", "solution"]
r"""
**Cause: no centring.** The SVD of $X$ finds the eigenvectors of $\frac1nX^\top X$, and chapter 2 showed that this is not the covariance $C$ but $C + \mu\mu^\top$. Here $\mu = (10, 10)$, so $\mu\mu^\top$ adds $\lVert\mu\rVert^2 = 200$ in the direction $(1, 1)$, and nothing at right angles to it. Along the cloud the matrix has the eigenvalue $2^2 = 4$; across it, $0.5^2 + 200$. The axis points from the origin *at* the cloud.

**Cure.** Subtract each column's mean. `PCA` does so for you; `np.linalg.svd` and `TruncatedSVD` do not.

The fault can hide. On the wines the mean happens to lie near the first axis, and the faulty answer is only 6° off. One good result does not prove a function right.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
**病因：没有中心化**。对 $X$ 做 SVD，求的是 $\frac1nX^\top X$ 的特征向量；第 2 章证明过，这个矩阵不是协方差矩阵 $C$，而是 $C + \mu\mu^\top$。这里 $\mu = (10, 10)$，所以 $\mu\mu^\top$ 在 $(1, 1)$ 方向上添加了 $\lVert\mu\rVert^2 = 200$，在与之垂直的方向上什么也不添。于是沿着点云的特征值是 $2^2 = 4$，横穿点云的却是 $0.5^2 + 200$。求出的轴是从原点**指向**点云的。

**治法**：每一列减去自己的均值。`PCA` 会替你做这一步，`np.linalg.svd` 和 `TruncatedSVD` 不会。

这个毛病有时藏得很深。葡萄酒数据的均值恰好靠近第一主轴，错误的答案只偏了 6°。一次结果不错，并不能证明函数是对的。
"""

# %% tags=["claim"]
assert degrees_between(faulty("axis_across")(cloud), np.array([1, -1])) > 89
assert np.allclose(np.linalg.eigvalsh(cloud.T @ cloud / 200), [4, 200.25])
assert round(degrees_between(faulty("axis_across")(wine), first_axis(wine))) == 6

# %% [markdown] tags=["en"]
r"""
### {exercise huge_error}

**Symptom.** Two components keep over 99.9% of the variance of the raw wines. Yet the rebuilt table has a mean squared error of 43,725 per entry.

**Examine.** What must the error be when all 13 components are kept? Try it.

**Mend** `error_per_entry`. It should return PCA's squared reconstruction error in the units of `X`, averaged over all $n \times d$ entries. (That is `metrics.reconstruction_error` divided by $d$.)
"""

# %% [markdown] tags=["zh"]
r"""
### {exercise huge_error}

**症状**：对原始的葡萄酒数据，两个主成分保留了 99.9% 以上的方差，可是重构之后，平均每个元素的平方误差竟有 43725。

**检查**：13 个主成分全部保留时，误差应该是多少？试一试。

**治疗**：修改 `error_per_entry`，使它返回 PCA 重构的平方误差，沿用 `X` 的单位，对全部 $n \times d$ 个元素取平均（也就是 `metrics.reconstruction_error` 除以 $d$）。
"""

# %%
def error_per_entry(X, k):
    mean = X.mean(axis=0)
    W = np.linalg.svd(X - mean, full_matrices=False)[2][:k].T
    Z = (X - mean) @ W
    ### BEGIN SOLUTION
    rebuilt = Z @ W.T + mean
    ### STARTER
    rebuilt = Z @ W.T
    ### END SOLUTION
    return np.mean((X - rebuilt) ** 2)


print(tr("error per entry:", "每个元素的误差："), f"{error_per_entry(wine, 2):.1f}")
check("11.huge_error", error_per_entry)

# %% [markdown] tags=["en", "solution"]
r"""
**Cause: centred data was compared with raw data.** $ZW^\top$ rebuilds $X_c$, not $X$. Let $e_i$ be the true error of sample $i$. The faulty code measures $e_i + \mu$, and

$$\frac1n\sum_i\lVert e_i + \mu\rVert^2 = \frac1n\sum_i\lVert e_i\rVert^2 + \frac2n\,\mu^\top\sum_i e_i + \lVert\mu\rVert^2.$$

The middle term is 0: each $e_i$ is the same linear map of a centred sample, and those add up to zero. Dividing by $d$, the reported error is the true one, 1.3, plus $\lVert\mu\rVert^2/d \approx 43{,}723.3$. No choice of $k$ removes that part.

**Cure.** Add the mean back, as `inverse_transform` does, or compare with $X_c$. If you also standardised, undo the steps in reverse order. Test with $k = d$, where the error must be 0.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
**病因：拿中心化后的数据与原始数据相比**。$ZW^\top$ 重构的是 $X_c$，不是 $X$。设样本 $i$ 真正的误差为 $e_i$，原代码量的却是 $e_i + \mu$，而

$$\frac1n\sum_i\lVert e_i + \mu\rVert^2 = \frac1n\sum_i\lVert e_i\rVert^2 + \frac2n\,\mu^\top\sum_i e_i + \lVert\mu\rVert^2.$$

中间一项为 0：各个 $e_i$ 是中心化样本经同一个线性映射得到的，而中心化样本之和为零。再除以 $d$ 可知，报告的误差等于真正的误差 1.3，加上 $\lVert\mu\rVert^2/d \approx 43723.3$。不论 $k$ 取多少，后一部分都去不掉。

**治法**：像 `inverse_transform` 那样把均值加回去，或者改与 $X_c$ 比较。如果还做过标准化，就按相反的顺序逐步还原。可以用 $k = d$ 来检验，这时误差必须是 0。
"""

# %% tags=["claim"]
assert PCA(2).fit(wine).explained_variance_ratio_.sum() > 0.999
assert round(faulty("huge_error")(wine, 2)) == 43725 and round(error_per_entry(wine, 2), 1) == 1.3
assert near(np.mean(wine.mean(axis=0) ** 2), 43723.3, 0.05) and error_per_entry(wine, 13) < 1e-12
assert near(13 * error_per_entry(wine, 2), metrics.reconstruction_error(wine, PCA(2).fit(wine).inverse_transform(PCA(2).fit_transform(wine))))

# %% [markdown] tags=["en"]
r"""
### {exercise nothing_lost}

**Symptom.** Two components are said to keep 100% of the variance of the *standardised* wines. But chapter 3 needed eight to reach 90%.

**Examine.** Try `k = 1`. Try a table of random numbers.

**Mend** `variance_kept`, which returns one share between 0 and 1.
"""

# %% [markdown] tags=["zh"]
r"""
### {exercise nothing_lost}

**症状**：对**标准化后**的葡萄酒数据，它说两个主成分保留了 100% 的方差。可是在第 3 章，达到 90% 就需要八个。

**检查**：试试 `k = 1`，再试试一张随机数表。

**治疗**：修改 `variance_kept`，它应返回一个 0 到 1 之间的比例。
"""

# %%
def variance_kept(X, k):
    ### BEGIN SOLUTION
    singular_values = np.linalg.svd(X - X.mean(axis=0), compute_uv=False)
    ratios = singular_values**2 / np.sum(singular_values**2)
    return ratios[:k].sum()
    ### STARTER
    singular_values = np.linalg.svd(X - X.mean(axis=0), compute_uv=False)[:k]
    ratios = singular_values**2 / np.sum(singular_values**2)
    return ratios.sum()
    ### END SOLUTION


print(tr("variance kept:", "保留的方差："), f"{variance_kept(scale(wine), 2):.0%}")
check("11.nothing_lost", variance_kept)

# %% [markdown] tags=["en", "solution"]
r"""
**Cause: the singular values were cut before the total was taken.** The share kept is

$$\frac{\sigma_1^2 + \dots + \sigma_k^2}{\sigma_1^2 + \dots + \sigma_d^2},$$

and the faulty code stops at $k$ in the denominator as well. The true share is 55%.

**Cure.** Divide first and cut afterwards. A solver that finds only the top $k$ values never gives you the rest, but you do not need them: the denominator is $\lVert X_c\rVert_F^2$, the sum of all squared entries. The same fault arises if you divide a fitted PCA's `explained_variance_` by its own sum. Use `explained_variance_ratio_`.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
**病因：先截断了奇异值，再求总和**。保留的方差占比是

$$\frac{\sigma_1^2 + \dots + \sigma_k^2}{\sigma_1^2 + \dots + \sigma_d^2},$$

而原代码的分母也只加到了第 $k$ 项。真正的占比是 55%。

**治法**：先相除，后截断。有的求解器只给出前 $k$ 个奇异值，但其余的并不需要：分母就是 $\lVert X_c\rVert_F^2$，即所有元素的平方和。把拟合好的 PCA 的 `explained_variance_` 除以它自己的和，犯的也是这个错；请直接用 `explained_variance_ratio_`。
"""

# %% tags=["claim"]
assert round(variance_kept(scale(wine), 2), 2) == 0.55
assert variance_kept(scale(wine), 7) < 0.9 < variance_kept(scale(wine), 8)

# %% [markdown] tags=["en"]
r"""
### {exercise out_of_memory}

**Symptom.** `distances` is right, and passed every small test. On a table of 2,000 rows and 100 columns it froze a laptop. **Do not try that size.** The cell measures the peak memory for 600 rows and 30 columns, a table of only 0.14 MB.

**Examine.** On paper: how many `gigabytes` would the array `differences` alone take, for 5,000 rows and 40 columns? A number takes 8 bytes, and 1 GB is $10^9$ bytes.

**Mend** `distances`, so that it returns the same $n \times n$ table with a peak below 40 MB.
"""

# %% [markdown] tags=["zh"]
r"""
### {exercise out_of_memory}

**症状**：`distances` 算得没错，小规模的测试全都通过了。可是遇到一张 2000 行、100 列的表，它让笔记本电脑卡死了。**请不要尝试这个规模**。下面的单元格测量的是 600 行、30 列时的内存峰值，这张表本身只有 0.14 MB。

**检查**：在纸上算一算，5000 行、40 列时，仅 `differences` 这一个数组就要占多少 GB（`gigabytes`）？每个数占 8 字节，1 GB 按 $10^9$ 字节计。

**治疗**：修改 `distances`，使它返回同样的 $n \times n$ 距离表，而内存峰值低于 40 MB。
"""

# %%
def distances(X):
    ### BEGIN SOLUTION
    X = X - X.mean(axis=0)
    squares = np.sum(X**2, axis=1)
    D2 = squares[:, None] + squares[None, :] - 2 * X @ X.T
    return np.sqrt(np.maximum(D2, 0))
    ### STARTER
    differences = X[:, None, :] - X[None, :, :]
    return np.sqrt(np.sum(differences**2, axis=2))
    ### END SOLUTION


### BEGIN SOLUTION
gigabytes = 5000 * 5000 * 40 * 8 / 1e9
### END SOLUTION

tracemalloc.start()
tracemalloc.reset_peak()
distances(np.random.default_rng(0).normal(size=(600, 30)))
peak = tracemalloc.get_traced_memory()[1]
tracemalloc.stop()

print(tr("peak memory:", "内存峰值："), f"{peak / 1e6:.0f} MB")
check("11.out_of_memory", {"distances": distances, "gigabytes": gigabytes})

# %% [markdown] tags=["en", "solution"]
r"""
**Cause: broadcasting builds an $n \times n \times d$ array**, $d$ times the size of the result. That is $8n^2d$ bytes: 8 GB in the question. Squaring makes a second such array. On the laptop, each took $8 \cdot 2000^2 \cdot 100$ bytes, or 3.2 GB, so the peak was 6.4 GB for a result of 0.032 GB.

**Cure.** Never hold all the differences at once. Call `scipy.spatial.distance.cdist(X, X)`, or loop over the rows, or expand the square as in [chapter 4](04_mds.ipynb):

$$\lVert x_i - x_j\rVert^2 = \lVert x_i\rVert^2 + \lVert x_j\rVert^2 - 2x_i^\top x_j.$$

This needs only $n \times n$ arrays, but it subtracts nearly equal numbers, so take two precautions. Centre first, which changes no distance and keeps the numbers small. And raise tiny negative results to 0 before the root.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
**病因：广播（broadcasting）生成了一个 $n \times n \times d$ 的数组**，是结果的 $d$ 倍大，共 $8n^2d$ 字节；按题中的规模就是 8 GB。求平方时又会生成一个同样大的数组。在那台笔记本上，每个数组占 $8 \cdot 2000^2 \cdot 100$ 字节，即 3.2 GB，所以峰值是 6.4 GB，而结果只有 0.032 GB。

**治法**：不要同时保存所有的差。可以调用 `scipy.spatial.distance.cdist(X, X)`，可以逐行循环，也可以像[第 4 章](04_mds.ipynb)那样把平方展开：

$$\lVert x_i - x_j\rVert^2 = \lVert x_i\rVert^2 + \lVert x_j\rVert^2 - 2x_i^\top x_j.$$

这样只用到 $n \times n$ 的数组。不过式中有相近的数相减，所以要注意两点：一是先中心化，这不改变距离，却能让数值变小；二是开方之前，把极小的负数改成 0。
"""

# %% tags=["claim"]
assert peak < 40e6 and round(600 * 30 * 8 / 1e6, 2) == 0.14
assert 2 * 8 * 2000**2 * 100 == 6.4e9 and 8 * 2000**2 == 0.032e9

# %% [markdown] tags=["en"]
r"""
## 3. Faults in the preparation

In the next five cases every line does what it says. The trouble lies in what reaches the model, so examine the data, before and after each step.

### {exercise stuck_wines}

**Symptom.** PCA with two components, followed by kNN, scored 0.65 on the wines. Its author remembered some advice and added a step, which only brought it to 0.69.

**Examine.** Print `wine.std(axis=0)`, and the `components_` of the PCA in this pipeline.

**Mend** `predict_wine`, so that it reaches 0.90 with two components. Its predictions must stay the same if the columns come in other units.
"""

# %% [markdown] tags=["zh"]
r"""
## 3. 数据没准备好

接下来的五个病例，每一行代码都算得没错，问题出在交给模型的数据上。所以要检查每一步前后的数据。

### {exercise stuck_wines}

**症状**：先用 PCA 降到二维，再用 kNN，在葡萄酒数据上的准确率是 0.65。作者想起别人的一条建议，加了一个步骤，也只提高到 0.69。

**检查**：打印 `wine.std(axis=0)`，以及这条流水线（pipeline）里 PCA 的 `components_`。

**治疗**：修改 `predict_wine`，仍用两个主成分，使准确率达到 0.90。各列换了单位，预测结果也不能变。
"""

# %%
def predict_wine(X, y, X_new):
    ### BEGIN SOLUTION
    model = make_pipeline(StandardScaler(), PCA(2), KNNClassifier())
    ### STARTER
    model = make_pipeline(PCA(2), StandardScaler(), KNNClassifier())
    ### END SOLUTION
    return model.fit(X, y).predict(X_new)


print(tr("accuracy:", "准确率："), f"{accuracy(predict_wine, wine, variety):.2f}")
check("11.stuck_wines", predict_wine)

# %% [markdown] tags=["en", "solution"]
r"""
**Cause: PCA saw the raw units.** Proline has a spread of 314 and magnesium of 14; no other column reaches 4. So the two axes are little more than those two columns, and the other eleven are thrown away. A scaler that comes afterwards cannot bring them back.

**Cure.** Standardise *before* PCA, which gives 0.97.

Scaling after PCA is not an error in itself. It is whitening (chapter 3): it gives the kept components equal variance, which some models need. But it has no say in which components are kept.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
**病因：PCA 看到的是原始单位**。脯氨酸的标准差是 314，镁是 14，其余各列都不到 4。所以两条主轴基本上就是这两列，另外十一列都被丢掉了。之后再做标准化，也找不回它们。

**治法**：在 PCA **之前**标准化，准确率就是 0.97。

在 PCA 之后标准化，本身并不是错误。那是白化（whitening，见第 3 章）：让保留下来的各主成分方差相等，有些模型正需要这样。只是保留哪些主成分，它管不着。
"""

# %% tags=["claim"]
assert near(accuracy(knn_after(PCA(2)), wine, variety), 0.65, 0.007)
assert near(accuracy(faulty("stuck_wines"), wine, variety), 0.69, 0.007)
assert near(accuracy(predict_wine, wine, variety), 0.97, 0.007)
assert wine.std(axis=0)[[12, 4]].round().tolist() == [314, 14] and np.sort(wine.std(axis=0))[-3] < 4
assert (np.abs(PCA(2).fit(wine).components_[[0, 1], [12, 4]]) > 0.99).all()

# %% [markdown] tags=["en"]
r"""
### {exercise sensors}

**Symptom.** Two vibration sensors told worn machines from sound ones with an accuracy of 0.95. Then 50 more were installed, of the same type and read in the same unit. With the same code, the accuracy is now 0.82.

**Examine.** Print the spread of each column, as it arrives and as kNN receives it.

**Mend** `predict_wear`, so that it reaches 0.92. It is not told which columns are the first two sensors.
"""

# %% [markdown] tags=["zh"]
r"""
### {exercise sensors}

**症状**：用两个振动传感器判断机器是否磨损，准确率是 0.95。后来又加装了 50 个，型号相同，读数的单位也相同。代码没有变，准确率却掉到了 0.82。

**检查**：打印各列的标准差：输入时是多少，传到 kNN 时又是多少？

**治疗**：修改 `predict_wear`，使准确率达到 0.92。函数并不知道哪两列是原来的传感器。
"""

# %%
def predict_wear(X, y, X_new):
    ### BEGIN SOLUTION
    model = KNNClassifier()
    ### STARTER
    model = make_pipeline(StandardScaler(), KNNClassifier())
    ### END SOLUTION
    return model.fit(X, y).predict(X_new)


sensors, worn = datasets.make_signal_and_noise(300, 50, 0.1)
print(tr(" 2 sensors:", " 2 个传感器："), f"{accuracy(predict_wear, sensors[:, :2], worn):.2f}")
print(tr("52 sensors:", "52 个传感器："), f"{accuracy(predict_wear, sensors, worn):.2f}")
check("11.sensors", predict_wear)

# %% [markdown] tags=["en", "solution"]
r"""
**Cause: standardising turned up the noise.** The new sensors hold only noise, of spread 0.1. The difference of two independent readings of spread $s$ has variance $2s^2$, so together they add about $50 \cdot 2 \cdot 0.1^2 = 1$ to a squared distance. That is little beside the gap between the class means, which are 2.4 apart in each of two columns: $2 \cdot 2.4^2 \approx 11.5$.

After standardising, $s = 1$ and the noise adds about 100, by a different amount for each pair. The two useful columns are divided by their spread, about $\sqrt{1 + 1.2^2} \approx 1.56$, so the gap shrinks to $11.5/1.56^2 \approx 4.7$. Noise now chooses the neighbours, as in chapter 1.

**Cure.** Do not standardise columns that share a unit and whose sizes mean something, such as these sensors or the pixels of an image. Dropping the quiet columns inside the pipeline works too.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
**病因：标准化把噪声放大了**。新传感器里只有噪声，标准差为 0.1。两个标准差为 $s$ 的独立读数，其差的方差是 $2s^2$，所以这 50 列一共给距离的平方添上约 $50 \cdot 2 \cdot 0.1^2 = 1$。与两类均值的差距相比，这不算什么：均值在两列上各差 2.4，合起来是 $2 \cdot 2.4^2 \approx 11.5$。

标准化之后 $s = 1$，噪声添上的约为 100，而且每一对样本各不相同。两个有用的列又被除以各自的标准差（约为 $\sqrt{1 + 1.2^2} \approx 1.56$），差距缩小到 $11.5/1.56^2 \approx 4.7$。于是像第 1 章那样，谁是近邻由噪声说了算。

**治法**：如果各列单位相同，而且数值的大小本身有意义，比如这些传感器或图像的像素，就不要标准化。在流水线里去掉幅度很小的列，也是可行的。
"""

# %% tags=["claim"]
assert near(accuracy(faulty("sensors"), sensors[:, :2], worn), 0.95)
assert near(accuracy(faulty("sensors"), sensors, worn), 0.82, 0.007) and accuracy(predict_wear, sensors, worn) > 0.93
assert np.allclose(sensors[:, :2].std(axis=0), 1.56, rtol=0.1)
for seed in range(1, 5):
    table = datasets.make_signal_and_noise(300, 50, 0.1, seed)
    assert accuracy(predict_wear, *table) > accuracy(faulty("sensors"), *table) + 0.08

# %% [markdown] tags=["en"]
r"""
### {exercise coin_toss}

**Symptom.** Two pressure gauges sit at the ends of a pipe, and we want to know which way the water flows. The code follows the usual rule, and keeps enough components for 90% of the variance. Its accuracy is about 0.5.

**Examine.** How many components does it keep? Plot the data with `plots.class_scatter(plt.gca(), gauges, flow)`.

**Mend** `predict_flow`, so that it reaches 0.90, also on pipes whose pressure swings more widely.
"""

# %% [markdown] tags=["zh"]
r"""
### {exercise coin_toss}

**症状**：水管两端各有一个压力表，我们想由读数判断水往哪边流。代码遵循常见的做法，保留足以覆盖 90% 方差的主成分，准确率却只有 0.5 左右。

**检查**：它保留了几个主成分？再用 `plots.class_scatter(plt.gca(), gauges, flow)` 把数据画出来。

**治疗**：修改 `predict_flow`，使准确率达到 0.90；换成压力波动更大的水管，也要管用。
"""

# %%
def predict_flow(X, y, X_new):
    ### BEGIN SOLUTION
    models = [make_pipeline(PCA(k), KNNClassifier()) for k in (1, 2)]
    model = max(models, key=lambda model: cross_val_score(model, X, y, cv=folds).mean())
    ### STARTER
    model = make_pipeline(PCA(0.9), KNNClassifier())
    ### END SOLUTION
    return model.fit(X, y).predict(X_new)


rng = np.random.default_rng(0)
flow = np.arange(300) % 2
t, u = rng.normal(0, 5, 300), rng.normal(2 * flow - 1, 0.3)
gauges = np.column_stack([t + u, t - u])

print(tr("accuracy:", "准确率："), f"{accuracy(predict_flow, gauges, flow):.2f}")
check("11.coin_toss", predict_flow)

# %% [markdown] tags=["en", "solution"]
r"""
**Cause: the labels lie in the variance that was dropped.** The gauges read $t + u$ and $t - u$. The common pressure $t$ has variance 25 and says nothing about the flow; $u$ is $\pm1$ by class, plus noise of spread 0.3. The principal axes are $(1, 1)/\sqrt2$ and $(1, -1)/\sqrt2$, with scores $\sqrt2\,t$ and $\sqrt2\,u$. Their variances are $2 \cdot 25 = 50$ and $2(1 + 0.3^2) = 2.18$. So the first axis alone holds $50/52.18 \approx 96\%$, the rule is satisfied, and $u$ is discarded.

**Cure.** When there are labels, choose $k$ by cross-validation, with "keep everything" among the candidates. Or use a reduction that sees the labels, such as LDA. A threshold of 99% happens to work here, but fails in the same way when $t$ varies three times as widely.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
**病因：标签的信息恰好在被丢掉的那部分方差里**。两个压力表的读数是 $t + u$ 和 $t - u$。共同的压力 $t$ 方差为 25，与流向无关；$u$ 按类别取 $\pm1$，再加上标准差为 0.3 的噪声。两条主轴是 $(1, 1)/\sqrt2$ 和 $(1, -1)/\sqrt2$，得分为 $\sqrt2\,t$ 和 $\sqrt2\,u$，方差分别是 $2 \cdot 25 = 50$ 和 $2(1 + 0.3^2) = 2.18$。单是第一条轴就占了 $50/52.18 \approx 96\%$，已经满足规则，于是 $u$ 被丢掉了。

**治法**：有标签时，用交叉验证来选 $k$，并把“全部保留”也列为候选。也可以改用看得到标签的降维方法，如 LDA。把阈值提高到 99% 在这里碰巧管用，但只要 $t$ 的标准差变成三倍，它就会同样失效。
"""

# %% tags=["claim"]
assert near(accuracy(faulty("coin_toss"), gauges, flow), 0.5, 0.06) and accuracy(predict_flow, gauges, flow) > 0.95
assert PCA(0.9).fit(gauges).n_components_ == 1 and PCA(0.99).fit(gauges).n_components_ == 2
assert PCA(0.99).fit(np.column_stack([3 * t + u, 3 * t - u])).n_components_ == 1
assert near(PCA(1).fit(gauges).explained_variance_ratio_[0], 0.96, 0.005)

# %% [markdown] tags=["en"]
r"""
### {exercise axis_turns}

**Symptom.** Yesterday the first axis of 100 samples was horizontal. Today there are 101, and it is almost vertical.

**Examine.** Plot `today`. Suppose that the newcomer proves to be a typing error, and that it may happen again.

**Mend** `main_axis`, so that it returns a unit vector within 15° of the first axis of the ordinary samples. The check's tables have two columns and at most one bad row, which may be any row. Their clouds differ in size, centre and direction.
"""

# %% [markdown] tags=["zh"]
r"""
### {exercise axis_turns}

**症状**：昨天有 100 个样本，第一主轴是水平的。今天有 101 个，它几乎竖了起来。

**检查**：把 `today` 画出来。假设经查证，新来的样本是录入错误，而且这种事以后还会发生。

**治疗**：修改 `main_axis`，使它返回的单位向量与正常样本的第一主轴相差不超过 15°。检查程序的数据都是两列，至多有一行出错，但可以是任何一行；点云的大小、位置和朝向各不相同。
"""

# %%
def main_axis(X):
    ### BEGIN SOLUTION
    distance = np.linalg.norm(X - np.median(X, axis=0), axis=1)
    is_ordinary = distance <= 6 * np.median(distance)
    return PCA(1).fit(X[is_ordinary]).components_[0]
    ### STARTER
    return PCA(1).fit(X).components_[0]
    ### END SOLUTION


yesterday = np.random.default_rng(0).normal(size=(100, 2)) * [3, 1]
today = np.vstack([yesterday, [0, 60]])

print(tr("yesterday:", "昨天："), np.round(main_axis(yesterday), 2))
print(tr("today:    ", "今天："), np.round(main_axis(today), 2))
check("11.axis_turns", main_axis)

# %% [markdown] tags=["en", "solution"]
r"""
**Cause: one outlier, whose distance counts squared.** Take $n$ centred samples with covariance $C$, and add a point $p$. The mean moves to $p/(n+1)$. A covariance is the mean of $xx^\top$ less $\mu\mu^\top$, so the new one is

$$\frac{nC + pp^\top}{n+1} - \frac{pp^\top}{(n+1)^2} = \frac n{n+1}\Big(C + \frac{pp^\top}{n+1}\Big).$$

With $C = \operatorname{diag}(9, 1)$, $n = 100$ and $p = (0, h)$, the bracket is $\operatorname{diag}(9,\ 1 + h^2/101)$. The vertical axis wins once $h^2 > 808$, at $h \approx 28$. At $h = 60$ it wins by 37 to 9.

**Cure.** Find far rows by a yardstick that they cannot bend. The solution uses medians, which one row hardly moves; its factor 6 is a generous choice, not a law. Clipping each column at percentiles, or scikit-learn's `MinCovDet`, also works. Look at a row before you drop it, and report that you did: an outlier may be the discovery.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
**病因：一个离群点（outlier），而距离是按平方计的**。设 $n$ 个已中心化的样本协方差矩阵为 $C$，再添一个点 $p$，均值就移到 $p/(n+1)$。协方差矩阵等于 $xx^\top$ 的平均减去 $\mu\mu^\top$，所以新的协方差矩阵是

$$\frac{nC + pp^\top}{n+1} - \frac{pp^\top}{(n+1)^2} = \frac n{n+1}\Big(C + \frac{pp^\top}{n+1}\Big).$$

取 $C = \operatorname{diag}(9, 1)$，$n = 100$，$p = (0, h)$，括号里就是 $\operatorname{diag}(9,\ 1 + h^2/101)$。一旦 $h^2 > 808$，即 $h$ 超过约 28，竖直方向就会胜出；$h = 60$ 时是 37 比 9。

**治法**：用一把不会被离群点带偏的尺子去找它们。参考解答用的是中位数，一个样本几乎动不了它；系数 6 只是一个宽松的选择，并非定律。按百分位数截断各列，或者用 scikit-learn 的 `MinCovDet`，也都可以。删除一个样本之前要先看看它，删了要在报告里说明：离群点也可能正是新发现。
"""

# %% tags=["claim"]
assert degrees_between(faulty("axis_turns")(today), faulty("axis_turns")(yesterday)) > 80
assert degrees_between(main_axis(today), np.array([1, 0])) < 5
for h, axis_number in [(28, 0), (29, 1), (60, 1)]:
    C = np.cov(np.vstack([datasets.make_cloud(100, [3, 1]), [0, h]]).T, ddof=0)
    assert np.allclose(C, np.diag([9, 1 + h**2 / 101]) * 100 / 101) and C.diagonal().argmax() == axis_number

# %% [markdown] tags=["en"]
r"""
### {exercise new_wines}

**Symptom.** This classifier told the three varieties of wine apart well, until it was tidied for a report. Now it gets about a third of the wines right.

**Examine.** Let it predict the very wines that it was trained on: `predict_new(wine, variety, wine)`. Which varieties does it confuse?

**Mend** `predict_new`, so that its accuracy is at least 0.90.
"""

# %% [markdown] tags=["zh"]
r"""
### {exercise new_wines}

**症状**：这个分类器本来能很好地区分三个品种的葡萄酒。为了写报告，有人把它整理了一下，现在它只能判对三分之一左右。

**检查**：让它预测自己训练时用过的酒样：`predict_new(wine, variety, wine)`。它把哪些品种弄混了？

**治疗**：修改 `predict_new`，使准确率不低于 0.90。
"""

# %%
def predict_new(X, y, X_new):
    scaler = StandardScaler().fit(X)
    W = PCA(2).fit(scaler.transform(X)).components_.T
    ### BEGIN SOLUTION
    W = W * np.sign(W[1])
    knn = KNNClassifier().fit(scaler.transform(X) @ W, y)
    ### STARTER
    knn = KNNClassifier().fit(scaler.transform(X) @ W, y)
    W = W * np.sign(W[1])
    ### END SOLUTION
    return knn.predict(scaler.transform(X_new) @ W)


print(tr("accuracy:", "准确率："), f"{accuracy(predict_new, wine, variety):.2f}")
check("11.new_wines", predict_new)

# %% [markdown] tags=["en", "solution"]
r"""
**Cause: an axis changed its sign between training and prediction.** The line with `np.sign` makes malic acid load positively on both axes, which reverses the first. So new wines are placed in the mirror image of the map that kNN has stored. The varieties at its two ends swap, and only the middle one survives.

The sign itself is harmless. If old and new scores both change it, every difference $z_i - z_j$ just changes sign in one coordinate, and no distance changes.

**Cure.** Choose the signs before training, or leave them alone: either gives 0.97. The same fault arises when a second PCA is fitted to the new rows, or the axes are computed again by another library. Fit once, and keep the scaler, the axes and the classifier together.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
**病因：训练和预测之间，有一条轴变了号**。带 `np.sign` 的那一行使苹果酸在两条轴上的载荷都为正，结果把第一条轴反了过来。于是新酒样落在了镜像的图上，而 kNN 记住的还是原来那张图。位于两端的两个品种对调了，只有中间的品种幸免。

符号本身是无害的。如果新旧样本的得分一起变号，每个差 $z_i - z_j$ 只是有一个坐标变号，距离丝毫不变。

**治法**：在训练之前定好符号，或者干脆不去动它，准确率都是 0.97。对新样本另外拟合一次 PCA，或者换一个库重新求主轴，也会出同样的毛病。只拟合一次，并把标准化参数、主轴和分类器保存在一起。
"""

# %% tags=["claim"]
assert near(accuracy(faulty("new_wines"), wine, variety), 1 / 3, 0.03)
assert near(accuracy(predict_new, wine, variety), 0.97, 0.007)
assert accuracy(predict_new, wine, variety) == accuracy(knn_after(StandardScaler(), PCA(2)), wine, variety)
assert np.sign(PCA(2).fit(scale(wine)).components_[:, 1]).tolist() == [-1, 1]
astray = faulty("new_wines")(wine, variety, wine)
assert [np.bincount(astray[variety == c]).argmax() for c in range(3)] == [2, 1, 0]

# %% [markdown] tags=["en"]
r"""
### No recipe suits every table

Finish cases 5 to 7 before you read on. Their cures seem to contradict each other, so let us try every recipe on every table. Each entry is the cross-validated accuracy of kNN after that preparation.
"""

# %% [markdown] tags=["zh"]
r"""
### 没有包治百病的方子

请先做完病例 5 至 7 再往下读。它们的治法似乎互相矛盾，那就把每种做法在每组数据上都试一遍。表中的数是经过相应处理之后，kNN 的交叉验证准确率。
"""

# %%
tables = {
    tr("wines", "葡萄酒"): (wine, variety),
    tr("sensors", "传感器"): (sensors, worn),
    tr("gauges", "压力表"): (gauges, flow),
}
recipes = {
    tr("nothing", "不处理"): None,
    tr("standardise", "标准化"): StandardScaler(),
    tr("PCA to 90%", "PCA 保留 90%"): PCA(0.9),
    tr("both", "标准化 + PCA"): make_pipeline(StandardScaler(), PCA(0.9)),
}
results = {
    name: [metrics.downstream_score(recipe, X, y).mean() for X, y in tables.values()]
    for name, recipe in recipes.items()
}
pd.DataFrame(results, index=list(tables)).round(2)

# %% tags=["claim"]
grid = pd.DataFrame(results).to_numpy()
assert (grid.max(axis=1) > 0.93).all() and ((grid.max(axis=1, keepdims=True) - grid).max(axis=0) > 0.1).all()
assert grid[0, 3] > 0.94 and grid[1:, 3].max() < 0.82

# %% [markdown] tags=["en"]
r"""
Every table has a recipe that serves it well, and every recipe loses more than 0.1 on some table. The textbook pipeline in the last column is fine for the wines and poor for the other two. Ask what the columns mean, and keep "nothing" in every comparison.

## 4. Faults in the judging

The last three cases are the most dangerous, because their symptom is a *good* result, and few people examine those.

### {exercise too_good}

**Symptom.** NCA followed by kNN is cross-validated on 100 samples with 100 features, and scores about 0.9. The features are random numbers, drawn with no regard to the labels.

**Examine.** `train` and `test` hold row numbers. For each line, ask which rows it learns from.

**Mend** `predict_fold`, which returns a label for each row in `test`. A prediction must depend neither on the test labels nor on the other test rows. Keep NCA: the check also has tables with real classes, and asks for 0.65 on those.
"""

# %% [markdown] tags=["zh"]
r"""
每组数据都有适合它的做法，每种做法也都在某组数据上落后 0.1 以上。最后一列是教科书式的标准流程，它适合葡萄酒，对另外两组却很差。要问清楚各列的含义，并且每次比较都带上“不处理”这一项。

## 4. 评错了

最后三个病例最危险，因为它们的症状是结果**很好**，而很少有人会去检查好结果。

### {exercise too_good}

**症状**：数据有 100 个样本、100 个特征。先做 NCA 再用 kNN，交叉验证的准确率约为 0.9。可这些特征全是随机数，与标签毫无关系。

**检查**：`train` 和 `test` 里存的是行号。请逐行追问：这一行代码是从哪些样本里学习的？

**治疗**：修改 `predict_fold`，它为 `test` 中的每个样本返回一个标签。一个样本的预测结果，既不能依赖测试标签，也不能依赖其他测试样本。请保留 NCA：检查程序还备有确实可分的数据，要求在那上面达到 0.65。
"""

# %%
def predict_fold(X, y, train, test):
    ### BEGIN SOLUTION
    model = make_pipeline(StandardScaler(), NCA(2), KNNClassifier())
    return model.fit(X[train], y[train]).predict(X[test])
    ### STARTER
    X = StandardScaler().fit_transform(X)
    Z = NCA(2).fit_transform(X, y)
    knn = KNNClassifier().fit(Z[train], y[train])
    return knn.predict(Z[test])
    ### END SOLUTION


noise = np.random.default_rng(0).normal(size=(100, 100))
labels = np.arange(100) % 2
scores = [
    np.mean(predict_fold(noise, labels, train, test) == labels[test])
    for train, test in folds.split(noise, labels)
]
print(tr("accuracy on pure noise:", "纯噪声上的准确率："), f"{np.mean(scores):.2f}")
check("11.too_good", predict_fold)

# %% [markdown] tags=["en", "solution"]
r"""
**Cause: leakage.** Information from the test rows reached the model before it was tested. kNN kept to the training rows, but NCA was given every label, and moved each test row next to others of its class. It can do that even with noise. For 100 rows and 100 random columns, $Xa = y$ is 100 equations in 100 unknowns, so some direction $a$ reproduces *any* labels exactly.

The scaler leaks too: its means and spreads include the test rows.

**Cure.** Split first. Fit every step on the training rows, and only transform the test rows; a pipeline does both for you. Do not give the test rows a scaler of their own either, or a prediction will depend on which other rows came with it. The honest score is about 0.5.

To test any analysis for this fault, shuffle the labels and run *all* of it again. The score must fall to chance.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
**病因：数据泄漏**（data leakage），即测试样本的信息在测试之前就进入了模型。kNN 确实只用了训练样本，可 NCA 拿到了全部标签，把每个测试样本都挪到了同类的旁边。即使是噪声，它也办得到：100 个样本、100 列随机数，$Xa = y$ 就是含 100 个未知数的 100 个方程，所以**无论**标签是什么，总有一个方向 $a$ 能精确地给出它们。

标准化这一步也有泄漏：均值和标准差里包含了测试样本。

**治法**：先划分。每一步都只在训练样本上拟合，对测试样本只做变换；流水线会替你做好这两件事。也不要给测试样本单独拟合一次标准化，否则一个样本的预测结果就会取决于它和谁一起来。没有泄漏时，得分在 0.5 左右。

想检查任何分析有没有这个毛病，可以把标签打乱，再把**整个**分析重跑一遍。得分必须掉到瞎猜的水平。
"""

# %% tags=["claim"]
leaky = [np.mean(faulty("too_good")(noise, labels, a, b) == labels[b]) for a, b in folds.split(noise, labels)]
assert near(np.mean(leaky), 0.9, 0.07) and near(np.mean(scores), 0.5, 0.12)
assert np.allclose(noise @ np.linalg.solve(noise, labels), labels)

# %% [markdown] tags=["en"]
r"""
### How much does a leak matter?

The demo validates pure noise twice. On the left, the map is fitted to all rows before the split. In the middle, it is fitted to the training rows of each fold. Hollow marks are the held-out rows.

**Predict.** Where do the hollow marks land in each map? Will the leak grow or shrink with fewer columns? Will PCA leak as much as NCA?
"""

# %% [markdown] tags=["zh"]
r"""
### 泄漏的影响有多大？

下面的演示对纯噪声做了两次验证。左图在划分之前用全部样本拟合；中图在每一折（fold）里只用训练样本拟合。空心的标签是留出（held out）的样本。

**猜一猜**：两张图里，空心标记各会落在哪里？列数变少，泄漏的影响会变大还是变小？PCA 会和 NCA 泄漏得一样厉害吗？
"""

# %%
demos.leaky_validation()

# %% tags=["claim"]
from dimcourse_chapters.ch11_pitfalls.demos.leaky_validation import leaky_and_honest


def over_draws(method, columns):
    return np.mean([[run.accuracy for run in leaky_and_honest(method, columns, seed)] for seed in range(10)], axis=0)


assert np.allclose(over_draws(NCA, 100), [0.94, 0.5], atol=0.04)
assert np.allclose(over_draws(NCA, 5), [0.6, 0.5], atol=0.04)
assert np.allclose(over_draws(PCA, 100), 0.5, atol=0.03)
pca_scores = np.array([[run.accuracy for run in leaky_and_honest(PCA, 100, seed)] for seed in range(10)])
assert 0.07 < np.abs(pca_scores - 0.5).max() < 0.16 and 3 <= np.sum(pca_scores[:, 0] > pca_scores[:, 1]) <= 7

# %% [markdown] tags=["en"]
r"""
Both maps sort the *training* rows into patches of one colour, so a tidy picture of those proves nothing. The held-out rows tell the difference: in the leaky map they sit with their own class, and in the honest one they land on either colour. Fewer columns leave NCA less freedom. Averaged over the ten settings of *random draw*, the leaky score is over 0.9 with 100 columns and about 0.6 with five.

PCA never sees a label, so both of its scores average 0.5. One draw can be off by 0.1 or so, and which bar is higher is luck.

Does PCA's leak matter on real data? We standardise and reduce the wines before the split, and then inside each fold, and average over ten ways of drawing the folds.
"""

# %% [markdown] tags=["zh"]
r"""
两张图都把**训练**样本排成了一块块同色的区域，所以训练样本的图再整齐也说明不了什么。区别在留出的样本上：有泄漏的图里，它们和同类待在一起；无泄漏的图里，它们落进哪种颜色全凭运气。列数越少，NCA 的自由度越小：对十次抽样取平均，有泄漏的得分在 100 列时超过 0.9，在 5 列时约为 0.6。

PCA 根本看不到标签，所以两个得分平均都是 0.5。单次抽样可能偏出 0.1 左右，哪根柱子更高全凭运气。

在真实数据上，PCA 的泄漏要紧吗？我们对葡萄酒数据做标准化和降维，一次放在划分之前，一次放在每一折之内，再对十种划分方式取平均。
"""

# %%
reducer = make_pipeline(StandardScaler(), PCA(2))
reduced_first = reducer.fit_transform(wine)

before, inside = [], []
for seed in range(10):
    before.append(metrics.downstream_score(None, reduced_first, variety, random_state=seed))
    inside.append(metrics.downstream_score(reducer, wine, variety, random_state=seed))

print(tr("before the split:", "划分之前："), f"{np.mean(before):.3f}")
print(tr("inside each fold:", "每折之内："), f"{np.mean(inside):.3f}")

# %% tags=["claim"]
assert abs(np.mean(before) - np.mean(inside)) < 0.01

# %% [markdown] tags=["en"]
r"""
The difference is less than 0.01. A leak through PCA or a scaler is usually that small; a leak through any step that sees labels, be it NCA, LDA or a choice of columns, can be the whole result. A pipeline costs nothing and prevents both.

### {exercise winner_loses}

**Symptom.** There are 60 training samples with 40 features. Nine of their labels were recorded wrongly, and nobody knows which. The code tries kNN with and without NCA, and takes the better. Its choice agrees with over 95% of the training labels, yet gets fewer than 90% of new samples right. Nothing leaks: the new samples are used only at the end.

**Examine.** How would the loser have done? And what would a model that is always *right* score on these training labels?

**Mend** `predict_best`, so that it averages at least 0.91 on new samples, over ten tables like this one. It must still choose: the check also has tables on which NCA is much the better, and asks for 0.80 on those.
"""

# %% [markdown] tags=["zh"]
r"""
差别不到 0.01。经由 PCA 或标准化的泄漏，通常就这么小；而经由任何看得到标签的步骤的泄漏，不论是 NCA、LDA 还是挑选特征，都可能凭空造出整个结果。用流水线不费什么事，两种泄漏都能防住。

### {exercise winner_loses}

**症状**：训练集有 60 个样本、40 个特征，其中九个标签记错了，但没人知道是哪九个。代码比较了加与不加 NCA 的 kNN，选出较好的一个。它与 95% 以上的训练标签一致，对新样本却判对不到 90%。这里没有泄漏：新样本直到最后才用上。

**检查**：落选的那个模型表现如何？一个永远判**对**的模型，在这些训练标签上能得多少分？

**治疗**：修改 `predict_best`，使它在十组这样的数据上，对新样本的平均准确率不低于 0.91。它仍然要做选择：检查程序还备有 NCA 明显更好的数据，要求在那上面达到 0.80。
"""

# %%
def predict_best(X, y, X_new):
    models = [KNNClassifier(), make_pipeline(NCA(2), KNNClassifier())]
    ### BEGIN SOLUTION
    scores = [cross_val_score(model, X, y, cv=folds).mean() for model in models]
    ### STARTER
    scores = [model.fit(X, y).score(X, y) for model in models]
    ### END SOLUTION
    return models[np.argmax(scores)].fit(X, y).predict(X_new)


# en: Rows 0 to 59 are for training, and the first nine of them have the wrong label.
# zh: 第 0 至 59 行用于训练，其中前九个标签是错的。
truth = np.arange(560) % 2
rows = np.random.default_rng(0).normal(truth[:, None] - 0.5, size=(560, 40))
recorded = np.concatenate([1 - truth[:9], truth[9:]])

is_right = predict_best(rows[:60], recorded[:60], rows) == recorded
print(tr("training rows:", "训练样本："), f"{is_right[:60].mean():.2f}")
print(tr("new rows:     ", "新样本：　"), f"{is_right[60:].mean():.2f}")
check("11.winner_loses", predict_best)

# %% [markdown] tags=["en", "solution"]
r"""
**Cause: overfitting, rewarded by a contest on the training rows.** A model that is always right agrees with only $51/60 = 0.85$ of these labels. To score more, it must learn the mistakes. NCA has $2 \times 40 = 80$ free numbers for 60 samples, enough to bend the map until most of the mislabelled rows have neighbours with the same label. It does so with directions that are only noise to a new sample. Plain kNN looks worse in training, and gets 0.96 of the new rows right.

**Cure.** Choose by cross-validation, with the plain baseline among the candidates. Validate the whole pipeline: an NCA fitted once, on all 60 rows, would leak as in exercise 11.10. With only 60 rows that choice is itself noisy, so prefer the simpler model when the scores are close. Stopping NCA early, or letting more neighbours vote, also limits the harm.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
**病因：过拟合（overfitting），而在训练样本上比高低，恰恰奖励了过拟合**。永远判对的模型，也只与 $51/60 = 0.85$ 的标签一致；想得更高的分，就得把错误也学进去。NCA 有 $2 \times 40 = 80$ 个自由参数，样本却只有 60 个，足以把映射扭到让多数标错的样本都有同标签的近邻。而它借助的那些方向，对新样本来说只是噪声。普通的 kNN 训练得分较低，对新样本的准确率却有 0.96。

**治法**：用交叉验证来选，并把朴素的基线（baseline）列为候选。要验证的是整条流水线：如果先在全部 60 个样本上拟合好 NCA，就又犯了练习 11.10 的泄漏。只有 60 个样本时，这个选择本身也有随机性，所以得分接近时应选较简单的模型。让 NCA 提前停止，或者让更多的近邻参加投票，也能减轻危害。
"""

# %% tags=["claim"]
was_right = faulty("winner_loses")(rows[:60], recorded[:60], rows) == recorded
assert was_right[:60].mean() > 0.95 and was_right[60:].mean() < 0.9 and was_right[:9].sum() >= 5
plain = knn_after()(rows[:60], recorded[:60], rows) == recorded
assert near(plain[60:].mean(), 0.96, 0.005) and plain[:60].mean() < 0.9
for remedy in (make_pipeline(NCA(2, max_iter=1), KNNClassifier()), make_pipeline(NCA(2), KNNClassifier(15))):
    part = find_exercise("11.winner_loses").parts["predict"]
    assert part.judge(lambda X, y, X_new, remedy=remedy: remedy.fit(X, y).predict(X_new)) is None

# %% [markdown] tags=["en"]
r"""
### Watching NCA overfit

The demo replays NCA's training on that table, starting from the principal axes. NCA learns the map $z = Ax$. The slider *rank of A* sets the number of rows of $A$, which is the dimension of the map. Rings mark the wrongly labelled samples.

**Predict.** Move through the training steps. Where do the ringed samples go? What happens if no label is wrong? A lower rank means fewer numbers to fit: will rank 1 overfit less?
"""

# %% [markdown] tags=["zh"]
r"""
### 看 NCA 怎样过拟合

下面的演示回放 NCA 在这组数据上的训练过程，起点是 PCA 的主轴。NCA 学的是映射 $z = Ax$；滑块“A 的秩”设定 $A$ 的行数，也就是变换后的维数。带圈的是标错的样本。

**猜一猜**：逐步增加训练步数，带圈的样本会往哪里去？如果标签全对，又会怎样？秩越低，要拟合的参数越少，那么秩为 1 时过拟合会减轻吗？
"""

# %%
demos.nca_overfitting()

# %% tags=["claim"]
from dimcourse_chapters.ch11_pitfalls.demos.nca_overfitting import train as replay


def curves(wrong, rank):
    return np.mean([replay(wrong, rank, seed).scores for seed in range(10)], axis=0)


assert np.allclose(curves(9, 2)[[0, -1]], [[0.85, 0.98], [0.95, 0.90]], atol=0.02)
assert near(np.mean([replay(9, 2, seed).baseline for seed in range(10)]), 0.97)
assert near(replay(9, 2, 0).scores[0, 1], 0.91) and np.array_equal(replay(9, 2, 0).labels, recorded[:60])
assert curves(0, 2)[-1, 1] > 0.98
assert near(curves(9, 1)[-1, 1], 0.83, 0.025) and near(curves(9, 40)[-1, 1], 0.95, 0.02)

# %% [markdown] tags=["en"]
r"""
At the start, the ringed samples lie among their true class and wear the wrong colour. Training drags most of them to their own colour, or herds them into a small island, which then captures new samples.

Draw 0 is the table of the exercise, and starts unusually low on new rows, at 0.91. Averaged over the ten draws, the training score climbs from 0.85 to about 0.95, while the score on new rows falls from 0.98 to about 0.90. Plain kNN has 0.97. With clean labels the gap all but vanishes: here, what NCA overfits is the wrong labels.

**A lower rank is no sure cure.** On average, rank 1 ends near 0.83 on new rows, and the full rank near 0.95. A single row of $A$ still has 40 free numbers, and when it bends there is no other row to keep the true direction.

### {exercise pretty_plot}

**Symptom.** PCA maps the blood tests of 200 patients into two clean clusters. The report calls them "ill" and "healthy", and backs that with a **silhouette** of about 0.8. A clinic tries the map, and finds it no better than guessing.

(A sample's silhouette is $(b - a)/\max(a, b)$, where $a$ is its mean distance to its own cluster and $b$ to the nearest other cluster. The mean over all samples is near 1 for tight, distant clusters. `AgglomerativeClustering(2)` finds two clusters.)

**Examine.** Colour the plot by `ill`.

**Mend** `usefulness`, which scores a map `Z` of any number of columns. It should give 0.75 to 1 if the clusters are the diagnoses `y`, and on average at most 0.55 if the map says nothing about them. The two diagnoses are equally common.
"""

# %% [markdown] tags=["zh"]
r"""
一开始，带圈的样本位于它们真正的类别之中，只是颜色不对。训练把其中的大多数拖向同色的样本，或者把它们聚成一座小岛；新样本落到岛上，就会被判错。

第 0 次抽样就是练习里的那组数据，它在新样本上的起点偏低，只有 0.91。对十次抽样取平均，训练得分从 0.85 升到约 0.95，新样本上的得分却从 0.98 降到约 0.90；普通 kNN 是 0.97。标签全对时，差距几乎消失：在这里，NCA 过拟合的正是那些错误的标签。

**降低秩未必管用**。秩为 1 时，新样本上的平均得分最后约为 0.83，满秩时反而约为 0.95。$A$ 即使只有一行，也有 40 个自由参数；这一行一旦被带偏，就没有别的行来保住正确的方向了。

### {exercise pretty_plot}

**症状**：对 200 位受检者的验血结果做 PCA，得到两个界限分明的簇。报告把它们称为“患病”和“健康”，依据是**轮廓系数**（silhouette）高达 0.8 左右。医院试用之后，发现它和瞎猜差不多。

（一个样本的轮廓系数是 $(b - a)/\max(a, b)$，其中 $a$ 是它到本簇样本的平均距离，$b$ 是到最近的另一个簇的平均距离。各簇紧凑而且相距很远时，所有样本的平均值接近 1。`AgglomerativeClustering(2)` 用来找出两个簇。）

**检查**：按 `ill` 给图着色。

**治疗**：修改 `usefulness`，它给降维结果 `Z`（列数不限）打分。如果各簇就是诊断结果 `y`，得分应在 0.75 到 1 之间；如果 `Z` 与诊断无关，平均得分不应超过 0.55。两种诊断的人数相同。
"""

# %%
rng = np.random.default_rng(0)
ill, batch = rng.permutation(200) % 2, np.arange(200) // 100
blood = rng.normal(size=(200, 20)) + 2.4 * batch[:, None]
blood_map = PCA(2).fit_transform(blood)

_, ax = plt.subplots(figsize=(5, 2.4))
ax.plot(*blood_map.T, ".", color="grey")
ax.set(aspect="equal", xlabel="$z_1$", ylabel="$z_2$")
plt.show()

# %%
def usefulness(Z, y):
    ### BEGIN SOLUTION
    return cross_val_score(KNNClassifier(), Z, y, cv=folds).mean()
    ### STARTER
    clusters = AgglomerativeClustering(2).fit_predict(Z)
    return silhouette_score(Z, clusters)
    ### END SOLUTION


print(tr("usefulness:", "有用程度："), f"{usefulness(blood_map, ill):.2f}")
check("11.pretty_plot", usefulness)

# %% [markdown] tags=["en", "solution"]
r"""
**Cause: the score never looked at the labels.** The clusters are real, but they are the two *batches* in which the laboratory ran the tests. A shift between batches is the largest variation in the table, so PCA shows it. The silhouette says that there are clusters, and cannot say what they are.

**Cure.** Score a map by the task that it is meant for, on held-out rows. The accuracy here is about 0.5. Scoring kNN on its own training rows would flatter it, as each row is among its own neighbours. The silhouette of `y` also exposes this map, but can be low for a useful one whose classes are not round clusters.

One score on a finished map is fair only because PCA saw no labels. A map made by NCA or LDA must be refitted in each fold, as in exercise 11.10.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
**病因：这个得分根本没有看过标签**。两个簇是真实存在的，但它们是化验室做检测的两个**批次**（batch）。批次之间的整体偏移是表里最大的变化，所以 PCA 显示的就是它。轮廓系数只能说明有簇，说明不了簇是什么。

**治法**：降维是为了什么任务，就用什么任务来打分，而且要在留出的样本上打。这里的准确率约为 0.5。如果用 kNN 自己的训练样本打分，得分会虚高，因为每个样本都是自己的近邻。按 `y` 计算轮廓系数也能揭穿这张图；不过，如果各类不是一团一团的，有用的图也可能得低分。

能直接给一张现成的图打分，是因为 PCA 没有见过标签。如果图是 NCA 或 LDA 做的，就必须像练习 11.10 那样，在每一折里重新拟合。
"""

# %% [markdown] tags=["en"]
r"""
Once you have a verdict, see the same map coloured in two ways.
"""

# %% [markdown] tags=["zh"]
r"""
有了结论之后，再来看同一张图的两种着色。
"""

# %%
colourings = [
    (ill, tr(["healthy", "ill"], ["健康", "患病"])),
    (batch, tr(["first batch", "second batch"], ["第一批", "第二批"])),
]
_, axes = plt.subplots(1, 2, figsize=(7.2, 2.6))
for ax, (groups, names) in zip(axes, colourings, strict=True):
    plots.class_scatter(ax, blood_map, groups, names)
    ax.set(xlabel="$z_1$", ylabel="$z_2$")
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)

# %% tags=["claim"]
assert near(faulty("pretty_plot")(blood_map, ill), 0.8, 0.03)
assert near(usefulness(blood_map, ill), 0.5, 0.07) and usefulness(blood_map, batch) == 1
assert abs(silhouette_score(blood_map, ill)) < 0.05

# %% [markdown] tags=["en"]
r"""
Before you name a cluster, colour the plot by everything that you know about the samples: the date, the machine, the place. Had the ill been tested in one batch and the healthy in the other, even cross-validation would have been fooled. Only the design of the study can prevent that.

## 5. Things that people say

Some faults are in the advice and not in the code.

### {exercise sayings}

Answer `"T"` or `"F"`. For each, try to give a reason of one line, or to think of a run that would settle it.

| Name | Statement |
|---|---|
| `order` | Dividing a column by its spread and then centring it gives other numbers than the reverse order. |
| `shift` | Adding 100 to every entry leaves the principal axes as they are. |
| `stratify` | `cross_val_score(classifier, X, y, cv=5)` does not stratify: it ignores the class proportions. |
| `solver` | scikit-learn's `PCA` always uses the SVD. |
| `rotation` | PCA with all components kept helps Euclidean kNN, because it removes correlations. |
| `whitening` | PCA with all components kept, and whitened, can change the predictions of Euclidean kNN. |
| `imbalance` | NCA always copes with a rare class better than LDA. |
| `small_data` | With few samples, LDA is always safer than NCA. |
| `lda_axes` | With three classes, LDA gives at most two axes. |
| `no_labels` | Without labels, PCA is the only possible reduction. |
"""

# %% [markdown] tags=["zh"]
r"""
给一个簇起名字之前，先按你所知道的一切给图着色：日期、仪器、地点。假如患者恰好全在一批、健康人全在另一批，连交叉验证也会上当；那只能靠实验设计来预防。

## 5. 人云亦云

有些毛病不在代码里，而在流传的说法里。

### {exercise sayings}

对的填 `"T"`，错的填 `"F"`。每一条都请试着用一句话说出理由，或者想一个能见分晓的小实验。

| 名称 | 说法 |
|---|---|
| `order` | 把一列先除以标准差再中心化，与按相反的顺序做，结果不同。 |
| `shift` | 给每个数都加上 100，主轴不变。 |
| `stratify` | `cross_val_score(classifier, X, y, cv=5)` 不做分层（stratify），即不顾各类的比例。 |
| `solver` | scikit-learn 的 `PCA` 总是使用 SVD。 |
| `rotation` | 保留全部主成分的 PCA 消除了相关性，所以对使用欧氏距离的 kNN 有帮助。 |
| `whitening` | 保留全部主成分并且白化，可能改变使用欧氏距离的 kNN 的预测。 |
| `imbalance` | 遇到样本很少的类别，NCA 总是比 LDA 处理得好。 |
| `small_data` | 样本量小时，LDA 总是比 NCA 稳妥。 |
| `lda_axes` | 有三个类别时，LDA 至多给出两条轴。 |
| `no_labels` | 没有标签时，降维只能用 PCA。 |
"""

# %%
### BEGIN SOLUTION
order = "F"
shift = "T"
stratify = "F"
solver = "F"
rotation = "F"
whitening = "T"
imbalance = "F"
small_data = "F"
lda_axes = "T"
no_labels = "F"
### END SOLUTION

check("11.sayings", {
    "order": order, "shift": shift, "stratify": stratify, "solver": solver,
    "rotation": rotation, "whitening": whitening, "imbalance": imbalance,
    "small_data": small_data, "lda_axes": lda_axes, "no_labels": no_labels,
})

# %% [markdown] tags=["en", "solution"]
r"""
Seven are false.

- `order`: $x/\sigma$ has mean $\mu/\sigma$, and centring does not change $\sigma$. Both orders give $(x - \mu)/\sigma$.
- `stratify`: for a classifier, a whole number means `StratifiedKFold`. What it does not do is shuffle.
- `solver`: by default it chooses by the table's shape. With ten times as many rows as columns, and not too many columns, it takes the eigenvectors of the covariance matrix.
- `rotation`: with all axes kept, $WW^\top = I$. So $\lVert W^\top(x_i - x_j)\rVert^2 = (x_i - x_j)^\top WW^\top(x_i - x_j) = \lVert x_i - x_j\rVert^2$, and the neighbours are the same.
- `imbalance`: NCA's objective has one term for each sample, so a rare class has little say. See the run below.
- `small_data`: LDA needs the class means to differ. For one ring inside another they do not, however few the samples. See the run below.
- `no_labels`: MDS, kernel PCA, Isomap, LLE, t-SNE, UMAP and autoencoders use none.

Three are true. Centring removes a `shift`. `whitening` stretches the axes by different factors, which gives the Mahalanobis distance of chapter 8. And three class means lie in a plane, hence two `lda_axes`.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
有七条是错的。

- `order`：$x/\sigma$ 的均值是 $\mu/\sigma$，而中心化不改变 $\sigma$。两种顺序得到的都是 $(x - \mu)/\sigma$。
- `stratify`：对分类器，`cv` 取整数时用的就是 `StratifiedKFold`。它不做的是打乱顺序。
- `solver`：默认按数据的形状来选。行数达到列数的十倍、列数又不太多时，它求的是协方差矩阵的特征向量。
- `rotation`：保留全部主轴时 $WW^\top = I$，所以 $\lVert W^\top(x_i - x_j)\rVert^2 = (x_i - x_j)^\top WW^\top(x_i - x_j) = \lVert x_i - x_j\rVert^2$，近邻还是那些近邻。
- `imbalance`：NCA 的目标函数里每个样本占一项，所以少数类没有多少发言权。见下面的实验。
- `small_data`：LDA 要求各类的均值不同。一个圆环套着另一个圆环时，均值是重合的，样本再少也一样。见下面的实验。
- `no_labels`：MDS、核 PCA、Isomap、LLE、t-SNE、UMAP 和自编码器都不用标签。

有三条是对的。`shift`：平移会被中心化消掉。`whitening`：白化把各轴按不同的倍数伸缩，得到的是第 8 章的马氏距离。`lda_axes`：三个类均值总在同一个平面上，所以至多两条轴。
"""

# %% [markdown] tags=["en"]
r"""
### Settling it by a run

Answer first. A statement about a library can be put to the library. (The name of the chosen solver is private to scikit-learn: fine for a look, but not for a program.)
"""

# %% [markdown] tags=["zh"]
r"""
### 用实验见分晓

请先作答再看。关于某个库的说法，直接去问那个库就行。（实际选用的求解器名称是 scikit-learn 的私有属性，看一眼可以，不要写进正式的程序。）
"""

# %%
print("cv=5:  ", check_cv(5, variety, classifier=True))
print(tr("solver:", "求解器："), getattr(decomposition.PCA().fit(wine), "_fit_svd_solver", "?"))

# %% tags=["claim"]
assert type(check_cv(5, variety, classifier=True)) is StratifiedKFold and not check_cv(5, variety, classifier=True).shuffle
assert decomposition.PCA().fit(wine)._fit_svd_solver == "covariance_eigh"
divided = wine / wine.std(axis=0)
assert np.allclose(divided - divided.mean(axis=0), scale(wine))
assert np.allclose(PCA().fit(wine + 100).components_, PCA().fit(wine).components_)
assert np.allclose(distances(PCA().fit_transform(wine)), distances(wine), atol=1e-3)
assert accuracy(knn_after(PCA(whiten=True)), wine, variety) != accuracy(knn_after(), wine, variety)
assert len(LDA().fit(wine, variety).components_) == 2

# %% [markdown] tags=["en"]
r"""
So `cv=5` stratifies, though it does not shuffle. And on the wines, PCA took the eigenvectors of the covariance matrix, with no SVD.

A statement with "always" in it falls to one counterexample. In the first table below, a tenth of 200 training samples form a class whose mean is shifted. The second has only 40 training samples, on two rings. We score kNN after each method by the **balanced accuracy**, the mean of the accuracies within each class, so that ignoring a rare class does not pay. With two classes LDA keeps one axis, so we try NCA with one axis as well as with all. Each entry is a mean over five draws.
"""

# %% [markdown] tags=["zh"]
r"""
可见 `cv=5` 是分层的，只是不打乱顺序；而对葡萄酒数据，PCA 求的是协方差矩阵的特征向量，没有用 SVD。

带“总是”的说法，一个反例就能推翻。下面的第一组数据有 200 个训练样本，其中十分之一属于少数类，均值有所偏移。第二组只有 40 个训练样本，分布在两个圆环上。我们在两种方法之后各接一个 kNN，用**平衡准确率**（balanced accuracy，即各类内部准确率的平均）打分，这样忽略少数类就占不到便宜。两类问题里 LDA 只保留一条轴，所以除了保留全部维数的 NCA，也试试只留一条轴的 NCA(1)。表中每个数都是五次抽样的平均。
"""

# %%
def rare_class(seed):
    y = (np.arange(1200) % 10 == 0).astype(int)
    X = np.random.default_rng(seed).normal(size=(1200, 10))
    X[:, :2] += 1.5 * y[:, None]
    return X[:200], y[:200], X[200:], y[200:]


def two_rings(seed):
    X, y = make_circles(540, noise=0.08, factor=0.4, random_state=seed)
    return X[:40], y[:40], X[40:], y[40:]


def balanced_accuracy(method, X, y, X_new, y_new):
    predicted = make_pipeline(method, KNNClassifier()).fit(X, y).predict(X_new)
    return np.mean([np.mean(predicted[y_new == label] == label) for label in (0, 1)])


contest = {
    name: [
        np.mean([balanced_accuracy(method, *draw(seed)) for seed in range(5)])
        for draw in (rare_class, two_rings)
    ]
    for name, method in [("LDA", LDA()), ("NCA", NCA()), ("NCA(1)", NCA(1))]
}
pd.DataFrame(contest, index=tr(["a rare class", "40 samples"], ["有少数类", "40 个样本"])).round(2)

# %% tags=["claim"]
assert contest["LDA"][0] > contest["NCA"][0] + 0.03 and contest["NCA"][1] > contest["LDA"][1] + 0.08
assert (np.abs(np.subtract(contest["NCA(1)"], contest["LDA"])) < 0.6 * np.abs(np.subtract(contest["NCA"], contest["LDA"]))).all()

# %% [markdown] tags=["en"]
r"""
LDA beats NCA with the rare class, and loses with the few samples: the reverse of both sayings. That does not make the opposite sayings true. Each table was built to suit its winner, and `NCA(1)` comes much nearer to LDA on both, so much of the difference is the number of axes. To choose for your own table, validate on it.

## Summary card: troubleshooting

| Symptom | Suspect | Quick test | Cure | Case |
|---|---|---|---|---|
| The first axis points from the origin to the mean | no centring | shift the data | subtract the column means | 1 |
| A huge reconstruction error | the mean was not added back | keep all components | compare like with like | 2 |
| Always 100% of the variance | a total of only $k$ values | try $k = 1$ | divide by $\lVert X_c\rVert_F^2$ | 3 |
| Memory runs out | an $n \times n \times d$ array | work out $8n^2d$ bytes | `cdist`, blocks or inner products | 4 |
| An axis is a single column | unequal units | print the spreads | standardise *before* PCA | 5 |
| Standardising makes it worse | quiet columns of noise | run without it | keep a shared unit | 6 |
| Much variance, poor accuracy | labels in a small component | run without PCA | choose $k$ by validation; LDA | 7 |
| One row turns an axis | an outlier | plot the data | inspect it; use a robust rule | 8 |
| Classes swap at prediction | a sign changed after training | predict the training rows | fit once, and keep it all together | 9 |
| Too good to be true | leakage | shuffle the labels | fit every step inside the fold | 10 |
| Good in training, worse on new rows | overfitting | compare with plain kNN | choose on held-out rows | 11 |
| Clean clusters, useless predictions | a batch or other nuisance | colour by all you know | score the task itself | 12 |

**Can you, without looking,**

- name the four tests of section 1, and a fault that each finds?
- describe one table that needs standardising, and one that it harms?
- say why NCA before the split is far worse than PCA before the split?
- say when a change of sign is harmless, and when it is not?
- work out the memory that a line of broadcasting will take?

## Quiz
"""

# %% [markdown] tags=["zh"]
r"""
有少数类时 LDA 胜过 NCA，样本很少时却输给 NCA，与那两种说法正好相反。但这并不意味着反过来说就对了：两组数据都是照着胜者的长处造的；而且 `NCA(1)` 在两组数据上都与 LDA 接近得多，可见差别多半来自保留了几条轴。你自己的数据该用哪种方法，要在它上面验证过才知道。

## 要点卡片：故障排查表

| 症状 | 可能的病因 | 快速检查 | 治法 | 病例 |
|---|---|---|---|---|
| 第一主轴从原点指向均值 | 没有中心化 | 平移数据 | 减去各列的均值 | 1 |
| 重构误差极大 | 没有加回均值 | 保留全部主成分 | 让两边口径一致 | 2 |
| 方差占比总是 100% | 分母只加了 $k$ 项 | 试试 $k = 1$ | 除以 $\lVert X_c\rVert_F^2$ | 3 |
| 内存耗尽 | $n \times n \times d$ 的数组 | 算出 $8n^2d$ 字节 | `cdist`、分块或内积 | 4 |
| 主轴几乎就是某一列 | 单位不统一 | 打印标准差 | 在 PCA **之前**标准化 | 5 |
| 标准化之后反而变差 | 小幅度的噪声列 | 去掉这一步再试 | 保留共同的单位 | 6 |
| 方差留得多，准确率却低 | 标签信息在小的主成分里 | 去掉 PCA 再试 | 用验证选 $k$；LDA | 7 |
| 一个样本就让主轴转向 | 离群点 | 把数据画出来 | 查明原因；用稳健的规则 | 8 |
| 预测时类别对调 | 训练之后符号变了 | 预测训练样本 | 只拟合一次，一起保存 | 9 |
| 好得不像真的 | 数据泄漏 | 打乱标签 | 每一步都在折内拟合 | 10 |
| 训练时好，新样本上差 | 过拟合 | 与普通 kNN 比较 | 在留出的样本上选模型 | 11 |
| 簇很分明，预测却没用 | 批次等无关因素 | 按各种已知信息着色 | 用任务本身打分 | 12 |

**自查**：不看上文，你能不能

- 说出第 1 节的四种检查，并各举一个它能查出的毛病？
- 各举一组需要标准化的数据和被标准化所害的数据？
- 解释为什么在划分之前做 NCA，远比在划分之前做 PCA 严重？
- 说明变号什么时候无害，什么时候有害？
- 算出一行广播运算要占多少内存？

## 小测验
"""

# %%
quiz("11")

# %%
progress()
