# %% [markdown] tags=["en"]
r"""
# 10 · Evaluation: did the reduction work?

A postcode reader holds 1,200 handwritten digits of 64 pixels each. It reads a new digit by comparing it with all of them and letting the five nearest vote. We want it to do less work, and may give up at most one percentage point of accuracy. **How few dimensions will do, and what accuracy can we then promise?**

A pleasing picture cannot answer that, and nor can "90% of the variance". This chapter is about the numbers that can, and about what each of them overlooks.

**After this chapter you can**

- pick the measure that fits your question, and say where it misleads;
- work out a principal angle, trustworthiness and stress by hand;
- compare a reduction with a fair baseline, and tell a difference from noise;
- choose $k$ by grid search, and report a score that the search has not flattered.

**Time:** two sittings, with a pause after section 4. The text and demos take about 40 minutes in each, and the exercises 25. For the postcode question alone, read sections 1, 3 and 7 to 9. **You need:** kNN and cross-validation from [chapter 1](01_curse.ipynb), PCA from [chapter 2](02_pca_by_hand.ipynb) and pipelines from [chapter 3](03_pca_in_practice.ipynb). Sections 5 and 6 judge maps like those of chapters [4](04_mds.ipynb), [6](06_manifolds.ipynb) and [7](07_reading_embeddings.ipynb). **Book:** section 10.3 on choosing the dimension, and section 2.2 on cross-validation; the other measures go beyond it.

First we lock away 597 further digits as a **test set**. No choice may depend on them, and we open them once, in section 9. All pixels share one unit, so we do not standardise.
"""

# %% [markdown] tags=["zh"]
r"""
# 10 · 评估：降维到底好不好

一台邮政编码识别器存着 1200 个手写数字，每个有 64 个像素。识别新数字时，它把新数字与存着的逐一比较，再由最近的五个投票。我们想减少它的计算量，代价是准确率最多下降一个百分点。**最少保留几维就够了？那时又能承诺多高的准确率**？

一张好看的图回答不了这个问题，“保留 90% 的方差”也回答不了。本章介绍能回答它的指标，以及每个指标各自看不到什么。

**学完本章，你将能够**

- 根据问题选用合适的指标，并说出它何时会误导人；
- 手算主角度、可信度和应力；
- 把降维结果与公平的基线相比，分清真实的差别与随机波动；
- 用网格搜索选择 $k$，并报告一个没有被搜索抬高的得分。

**用时**：分两次学，在第 4 节之后休息。每次正文和演示约 40 分钟，练习约 25 分钟。如果只关心开头的问题，读第 1、3 节和第 7 至 9 节即可。**预备知识**：[第 1 章](01_curse.ipynb)的 k 近邻和交叉验证、[第 2 章](02_pca_by_hand.ipynb)的 PCA、[第 3 章](03_pca_in_practice.ipynb)的流水线；第 5、6 节要评价[第 4 章](04_mds.ipynb)、[第 6 章](06_manifolds.ipynb)和[第 7 章](07_reading_embeddings.ipynb)画出的那类图。**西瓜书**：维数的选择见 10.3 节，交叉验证见 2.2 节；其余指标是书外的内容。

我们先把另外 597 个数字封存起来，作为**测试集**（test set）。任何选择都不许参考它们，到第 9 节才打开，而且只用一次。各像素的单位相同，所以不做标准化。
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.linalg import subspace_angles
from scipy.spatial.distance import cdist, pdist
from sklearn import manifold
from sklearn.datasets import load_digits, load_wine, make_swiss_roll
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.random_projection import GaussianRandomProjection

from course_lib import PCA, Isomap, KNNClassifier, datasets, metrics, plots
from course_lib import check, demos, progress, quiz, setup
from course_lib.language import tr

setup(tr("en", "zh"))

images, labels = load_digits(return_X_y=True)
X, X_test, y, y_test = train_test_split(
    images, labels, train_size=1200, stratify=labels, random_state=0
)
plots.gallery(X[:12].reshape(-1, 8, 8), [str(label) for label in y[:12]], columns=12)

# %% tags=["claim"]
assert X.shape == (1200, 64) and len(X_test) == 597

# %% [markdown] tags=["en"]
r"""
## 1. Four questions, four measures

"Is this reduction good?" hides several questions. A sample is **held out** if it took no part in the fit.

| Question | Measure |
|---|---|
| How much of the variation is kept? | the cumulative share of variance |
| Can a sample be rebuilt? | the reconstruction error, on training and on held-out samples |
| Can the task still be done? | the **downstream score**: here, the cross-validated accuracy of 5-NN after the reduction |
| Would other samples give the same reduction? | **stability**: how well fits on two halves of the data agree, from 0 to 1 (section 4 defines it) |

**Predict.** The demo works out all four for PCA. Will they all improve as $k$ grows? Will they point to the same $k$? Then try the two made-up tables, which also have 64 columns. In *a quiet signal*, three columns vary widely and a fourth holds the class. *Pure noise* is 150 rows of random numbers.
"""

# %% [markdown] tags=["zh"]
r"""
## 1. 四个问题，四个指标

“降维效果好不好”其实包含好几个问题。下文把没有参与拟合的样本称为**留出**（held out）样本。

| 问题 | 指标 |
|---|---|
| 数据的分散程度保留了多少？ | 累计方差占比 |
| 样本还能还原吗？ | 重构误差，分别在训练样本和留出样本上计算 |
| 任务还能完成吗？ | **下游得分**（downstream score）：这里是降维后 5-NN 的交叉验证准确率 |
| 换一批样本，结果还一样吗？ | **稳定性**（stability）：在两半数据上各拟合一次，看结果有多一致，取值从 0 到 1（定义见第 4 节） |

**猜一猜**：下面的演示对 PCA 算出这四个指标。$k$ 增大时，它们都会变好吗？它们会指向同一个 $k$ 吗？然后再试两张人造的表，它们也都有 64 列：“微弱的信号”里有三列变化很大，类别却藏在第四列；“纯噪声”是 150 行随机数。
"""

# %%
demos.four_measures()

# %% tags=["claim"]
from dimcourse_chapters.ch10_evaluation.demos.four_measures import KS, baseline, measures

digits, quiet, noise = (
    pd.DataFrame(measures(name)._asdict(), index=KS) for name in ("digits", "quiet", "noise")
)
assert digits.stability[3] > 0.97 and abs(digits.accuracy[3] - 0.76) < 0.01
assert digits.stability[32] < 0.3 and abs(digits.accuracy[32] - baseline("digits")) < 0.002
assert abs(quiet.variance[3] - 0.96) < 0.005 and abs(quiet.accuracy[3] - 0.5) < 0.05
assert quiet.stability[3] > 0.99 and abs(quiet.accuracy[4] - baseline("quiet")) < 0.02
assert abs(quiet.variance[4] - quiet.variance[3] - 0.02) < 0.005
assert abs(noise.variance[16] - 0.53) < 0.005 and abs(noise.held_out_error[16] - 0.73) < 0.005
assert (digits.held_out_error - digits.training_error).abs().max() < 0.015
for one in (digits, quiet, noise):
    assert one.held_out_error.is_monotonic_decreasing and one.stability[64] > 0.999
# The demo's short cuts give what the library gives.
for k in (2, 16, 32):
    assert abs(digits.accuracy[k] - metrics.downstream_score(PCA(k), X, y).mean()) < 0.001
    assert np.isclose(digits.stability[k], metrics.subspace_stability(PCA(k), X, n_repeats=5).mean())

# %% [markdown] tags=["en"]
r"""
They disagree, as the demo's first four buttons show.

- On the digits, $k = 3$ is almost perfectly stable, and reads only 76% correctly.
- With $k = 32$ the reader is as good as with all the pixels, and stability is poor.
- On the quiet signal, three components keep 96% of the variance and are stable, yet the accuracy is that of a coin. The class lies in the fourth, which has only 2%.
- On pure noise, 16 of the 64 components keep more than half of the variance.

None of the measures is wrong. Each answers its own question, so **decide on the question first**. The next three sections take them in turn.

## 2. Variance and reconstruction

The two blue curves of the demo are mirror images. To see why, let PCA have the training mean $\mu$, and $k$ axes as the columns of $W$. *Any* sample $x$, old or new, has the coordinates $z = W^\top(x - \mu)$ and the reconstruction $\hat x = \mu + Wz$. The residual $x - \hat x$ is at right angles to $Wz$, and $Wz$ is as long as $z$ because the axes are orthonormal. So by Pythagoras

$$\lVert x - \hat x\rVert^2 = \lVert x - \mu\rVert^2 - (z_1^2 + \dots + z_k^2).$$

The **reconstruction error** is the mean of the left side: summed over features, averaged over samples. Over the *training* samples, the mean of $z_j^2$ is the eigenvalue $\lambda_j$, and the mean of $\lVert x - \mu\rVert^2$ is the sum of all $d$ eigenvalues. Divide by that sum:

$$\boxed{\ \frac{\text{training error}}{\lambda_1 + \dots + \lambda_d} = 1 - \frac{\lambda_1 + \dots + \lambda_k}{\lambda_1 + \dots + \lambda_d}\ }$$

So on the training data, error and share of variance are **one measure**, and quoting both adds no evidence. Both flatter, too, because the axes were chosen to suit those very samples.

**By hand.** In chapter 2, the points $(1, 1)$, $(2, 3)$, $(3, 2)$ gave $\mu = (2, 2)$, the axis $(1, 1)/\sqrt2$ and a training error of $\frac13$. The new point $(4, 1)$ has $x - \mu = (2, -1)$ and $z = 1/\sqrt2$. Its error is $5 - \frac12 = \frac92$. The training error gave no warning of that.

**Predict.** We fit ten components to two thirds of a table and rebuild the other third. Where will the held-out error be further above the training error: on the digits, or on the 38 leukemia patients with their 5,000 genes? As in the demo, we divide by the error at $k = 0$, where every sample is rebuilt as $\mu$.
"""

# %% [markdown] tags=["zh"]
r"""
它们各说各话，依次点击演示的前四个按钮就能看到：

- 在手写数字上，$k = 3$ 几乎完全稳定，却只能认对 76%。
- $k = 32$ 与使用全部像素一样准，稳定性却很差。
- 在“微弱的信号”上，三个主成分保留了 96% 的方差，也很稳定，准确率却和抛硬币差不多。类别藏在第四个主成分里，而它只占 2% 的方差。
- 在纯噪声上，64 个主成分中的 16 个竟能保留一半以上的方差。

哪个指标都没有错，它们只是各答各的问题。所以要**先想清楚问的是什么**。下面三节逐一讨论。

## 2. 方差与重构

演示中的两条蓝色曲线恰好上下对称。原因如下。设 PCA 的训练均值为 $\mu$，$k$ 条主轴是 $W$ 的各列。**任何**样本 $x$，无论新旧，降维后的坐标都是 $z = W^\top(x - \mu)$，重构都是 $\hat x = \mu + Wz$。残差 $x - \hat x$ 与 $Wz$ 垂直；主轴是标准正交的，所以 $Wz$ 与 $z$ 等长。由勾股定理，

$$\lVert x - \hat x\rVert^2 = \lVert x - \mu\rVert^2 - (z_1^2 + \dots + z_k^2).$$

**重构误差**就是左边的平均值：对特征求和，对样本取平均。在**训练**样本上，$z_j^2$ 的平均是特征值 $\lambda_j$，$\lVert x - \mu\rVert^2$ 的平均是全部 $d$ 个特征值之和。两边除以这个和：

$$\boxed{\ \frac{\text{训练误差}}{\lambda_1 + \dots + \lambda_d} = 1 - \frac{\lambda_1 + \dots + \lambda_k}{\lambda_1 + \dots + \lambda_d}\ }$$

可见在训练数据上，重构误差和方差占比是**同一个指标**，两个都报告并不会多出一份证据。而且两者都偏乐观，因为主轴本来就是照着这些样本选的。

**手算**：第 2 章的三个点 $(1, 1)$、$(2, 3)$、$(3, 2)$ 给出 $\mu = (2, 2)$、主轴 $(1, 1)/\sqrt2$，训练误差为 $\frac13$。对新来的点 $(4, 1)$，有 $x - \mu = (2, -1)$，$z = 1/\sqrt2$，误差是 $5 - \frac12 = \frac92$。只看训练误差，是料不到这一点的。

**猜一猜**：用一张表的三分之二拟合十个主成分，再去重构其余三分之一。手写数字和白血病数据（38 位病人，5000 个基因），哪一个的留出误差会比训练误差高得更多？与演示一样，误差都除以 $k = 0$ 时的误差，那时每个样本都被重构为 $\mu$。
"""

# %%
def relative_error(pca, rows):
    rebuilt = pca.inverse_transform(pca.transform(rows))
    only_mean = np.tile(pca.mean_, (len(rows), 1))
    error = metrics.reconstruction_error
    return error(rows, rebuilt) / error(rows, only_mean)


def train_and_held_out(table, seed=0):
    train, held_out = train_test_split(table, test_size=1 / 3, random_state=seed)
    pca = PCA(10).fit(train)
    share = pca.explained_variance_ratio_.sum()
    return share, relative_error(pca, train), relative_error(pca, held_out)


genes, _ = datasets.load_leukemia()
pd.DataFrame(
    [train_and_held_out(X), train_and_held_out(genes)],
    index=tr(["digits", "leukemia"], ["手写数字", "白血病"]),
    columns=tr(["variance kept", "training error", "held-out error"], ["方差占比", "训练误差", "留出误差"]),
).round(2)

# %% tags=["claim"]
three = PCA(1).fit([[1, 1], [2, 3], [3, 2]])
assert np.isclose(metrics.reconstruction_error([[4, 1]], three.inverse_transform(three.transform([[4, 1]]))), 4.5)
for seed in range(5):
    share, trained, held = train_and_held_out(X, seed)
    assert np.isclose(share + trained, 1) and abs(held - trained) < 0.03
    share, trained, held = train_and_held_out(genes, seed)
    assert np.isclose(share + trained, 1) and held > 2 * trained

# %% [markdown] tags=["en"]
r"""
With many samples for each feature, the two errors nearly agree. With 25 training patients and 5,000 genes, the held-out error is more than twice the training error: much of the "kept variance" belongs to those 25 people. The demo's pure noise shows the same. Any 16 of the 64 directions hold about a quarter of a *new* sample's squared length, so the held-out error is 0.73, although training promised 0.47.

**Where it misleads.** Look at the first equation again. One more axis takes one more square off the error of every sample, so **even the held-out error never rises with $k$**. It tells you what a given $k$ loses, but its minimum cannot choose $k$. And it never sees the labels.

<details>
<summary><b>For a method that cannot rebuild samples</b></summary>

Methods without an `inverse_transform` have no reconstruction. For those, `metrics.explained_variance(X, Z)` gives the share of variance that the best *linear* map from `Z` recovers. For PCA that is the usual share, and no other `Z` with as many columns can beat it, so it is no fair judge of a curved map.

</details>

### {exercise error_curve}

Fit PCA to `X_train`, without standardising. Return the $d + 1$ reconstruction errors of `X_new` for $k = 0, 1, \dots, d$, as they are and not divided by the first. There are more training samples than features. With the first equation above, one SVD serves every $k$.
"""

# %% [markdown] tags=["zh"]
r"""
样本数远多于特征数时，两种误差几乎相同。而只有 25 位训练病人、却有 5000 个基因时，留出误差是训练误差的两倍以上：所谓“保留的方差”，很大一部分只属于这 25 个人。演示中的纯噪声也是如此：64 个方向里任取 16 个，都只占**新**样本长度平方的四分之一左右，所以留出误差是 0.73，而训练误差只有 0.47。

**何时会误导**：再看本节的第一个等式。每多一条轴，每个样本的误差都再减去一个平方项，所以**即使是留出误差，也不会随 $k$ 增大而上升**。它能告诉你某个 $k$ 损失了多少，却不能靠求最小值来选 $k$。另外，它完全不看标签。

<details>
<summary><b>方法本身不能重构样本时</b></summary>

没有 `inverse_transform` 的方法谈不上重构。这时可以用 `metrics.explained_variance(X, Z)`，它给出从 `Z` 出发的最佳**线性**映射能还原的方差占比。对 PCA 来说，这就是通常的方差占比，而且列数相同的任何 `Z` 都超不过它，所以用它评价非线性方法并不公平。

</details>

### {exercise error_curve}

用 `X_train` 拟合 PCA（不做标准化），返回 `X_new` 在 $k = 0, 1, \dots, d$ 时的 $d + 1$ 个重构误差。请返回误差本身，不要除以第一项。训练样本数多于特征数。利用本节的第一个等式，做一次 SVD 就能得到所有 $k$ 的结果。
"""

# %%
def error_curve(X_train, X_new):
    ### BEGIN SOLUTION
    mean = X_train.mean(axis=0)
    _, _, Vt = np.linalg.svd(X_train - mean)
    kept = (((X_new - mean) @ Vt.T) ** 2).mean(axis=0)
    return kept.sum() - np.append(0, kept.cumsum())
    ### END SOLUTION


check("10.error_curve", error_curve)

# %% [markdown] tags=["en", "solution"]
r"""
`kept[j]` is the mean squared coordinate of the new samples on one axis. All $d$ axes together rebuild a sample exactly, so `kept.sum()` is the error at $k = 0$, and each axis takes its part off. A loop that rebuilds the samples for each $k$ is just as right. Both the mean and the axes come from the training samples.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
`kept[j]` 是新样本在一条轴上的坐标平方的平均。全部 $d$ 条轴能精确重构样本，所以 `kept.sum()` 就是 $k = 0$ 时的误差，之后每条轴减去自己的那一份。对每个 $k$ 循环重构一遍也完全正确。关键在于均值和主轴都来自训练样本。
"""

# %% [markdown] tags=["en"]
r"""
## 3. The downstream score, its baseline and its spread

If the reduction serves a task, measure the task. As in chapter 1, **cross-validation** cuts the samples into five **folds**, and holds out each in turn. *Everything that learns from data* must be fitted on the other four alone: the scaler, the reduction and the classifier. Otherwise the held-out fold has helped to build what it tests, which is **leakage** (chapter 11). Cross-validating a pipeline prevents it, because all its steps are refitted for each fold.

`metrics.downstream_score` builds the pipeline and cross-validates it. It shuffles, gives each fold its share of every class (**stratified** folds), and uses 5-NN unless you pass a `model`.
"""

# %% [markdown] tags=["zh"]
r"""
## 3. 下游得分、基线与波动

降维若是为某个任务服务，就直接衡量那个任务。**交叉验证**（cross-validation）把样本分成五**折**（fold），轮流留出一折，用其余四折训练。**凡是要从数据中学习的步骤**，标准化、降维、分类器，都只能在那四折上拟合。否则，留出的那一折就参与构造了它要检验的模型，这叫**数据泄漏**（leakage，见第 11 章）。对整条流水线做交叉验证，每一折都会重新拟合所有步骤，也就避免了泄漏。

`metrics.downstream_score` 会替你搭好流水线并做交叉验证。它先打乱样本，让每一折中各类的比例相同（称为**分层**，stratified）；不传入 `model` 时，默认使用 5-NN。
"""

# %%
folds = StratifiedKFold(5, shuffle=True, random_state=0)
print("scikit-learn", cross_val_score(make_pipeline(PCA(16), KNNClassifier()), X, y, cv=folds))
print("course_lib  ", metrics.downstream_score(PCA(16), X, y))

# %% tags=["claim"]
by_pipeline = cross_val_score(make_pipeline(PCA(16), KNNClassifier()), X, y, cv=folds)
assert np.allclose(by_pipeline, metrics.downstream_score(PCA(16), X, y))
assert abs(by_pipeline.mean() - 0.98) < 0.002

# %% [markdown] tags=["en"]
r"""
### {exercise honest_folds}

Write the loop yourself. `fold[i]` is the number of the fold that row `i` belongs to: 0, 1, and so on up to `fold.max()`. For each fold in that order, standardise, reduce to `k` dimensions by PCA, and classify with **one** neighbour. Return the accuracies on the held-out folds. You may use `StandardScaler`, `PCA`, `KNNClassifier(1)` and `make_pipeline`. The check notices a leak in any step.
"""

# %% [markdown] tags=["zh"]
r"""
### {exercise honest_folds}

请自己写出这个循环。`fold[i]` 是第 `i` 行所在折的编号，从 0 到 `fold.max()`。按编号顺序，对每一折依次做标准化、用 PCA 降到 `k` 维、用**一个**近邻分类，返回各留出折上的准确率。可以使用 `StandardScaler`、`PCA`、`KNNClassifier(1)` 和 `make_pipeline`。任何一步有泄漏，检查都能发现。
"""

# %%
def fold_accuracies(X, y, fold, k):
    ### BEGIN SOLUTION
    accuracies = []
    for number in range(fold.max() + 1):
        held_out = fold == number
        model = make_pipeline(StandardScaler(), PCA(k), KNNClassifier(1))
        model.fit(X[~held_out], y[~held_out])
        accuracies.append(model.score(X[held_out], y[held_out]))
    return accuracies
    ### END SOLUTION


check("10.honest_folds", fold_accuracies)

# %% [markdown] tags=["en", "solution"]
r"""
Split first, and fit afterwards. The held-out rows pass through the fitted steps and never reach a `fit`. Without a pipeline, call `fit_transform` on the training rows and `transform` on the held-out ones, for the scaler and again for PCA.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
先划分，后拟合。留出的样本只是通过已经拟合好的各步，从不进入任何 `fit`。如果不用流水线，就对训练样本调用 `fit_transform`，对留出样本调用 `transform`，标准化和 PCA 都是如此。
"""

# %% [markdown] tags=["en"]
r"""
### Against what?

An accuracy of 0.98 means nothing alone. A **baseline** is the score of something simpler, on the same folds. Always take *no reduction*. And give each mean with its **spread**, the standard deviation of the five fold scores, written after ±.

**A fair baseline differs in the reduction alone.** Here are two baselines for PCA on the wines. Which is the fair one?
"""

# %% [markdown] tags=["zh"]
r"""
### 和谁比

单看 0.98 这个准确率，说明不了什么。**基线**（baseline）是某种更简单的做法在同样几折上的得分，其中**不降维**这条基线一定要有。报告均值时还要带上**波动**（spread），即五折得分的标准差，写在 ± 后面。

**公平的基线，应当只差降维这一步**。下面在葡萄酒数据上给 PCA 配了两条基线，哪一条是公平的？
"""

# %%
wine, cultivar = load_wine(return_X_y=True)
recipes = {
    tr("raw columns", "原始各列"): None,
    tr("standardised, then PCA(2)", "标准化后做 PCA(2)"): make_pipeline(StandardScaler(), PCA(2)),
    tr("standardised only", "只做标准化"): StandardScaler(),
}
for name, recipe in recipes.items():
    score = metrics.downstream_score(recipe, wine, cultivar)
    print(f"{score.mean():.2f} ± {score.std():.2f}  {name}")

# %% tags=["claim"]
raw, reduced, scaled = np.transpose(
    [
        [metrics.downstream_score(one, wine, cultivar, random_state=seed).mean() for one in recipes.values()]
        for seed in range(5)
    ]
)
assert abs(reduced[0] - raw[0] - 0.30) < 0.02 and (scaled - raw).min() > 0.2
assert abs((reduced - scaled).mean()) < 0.015

# %% [markdown] tags=["en"]
r"""
Against the raw columns, PCA seems to gain some 30 points. The third line is the fair baseline, and shows that the standardising did it. Likewise, if you tune the classifier after the reduction, tune it for the baseline too. And a score belongs to the *pair* of reduction and classifier: in chapter 5, kernel PCA rescued a linear classifier on rings that kNN could already tell apart.

### Is the difference real?

Some folds are harder than others for every method. So compare **fold by fold**: subtract the baseline's score on each fold, and then take the mean and the spread of these five **changes**.

Back on the digits we add a second baseline. A **random projection** takes $k$ random directions without looking at the data, so a method that cannot beat it has learned nothing of use.

**Predict.** Will PCA beat the random projection? Will it beat no reduction?
"""

# %% [markdown] tags=["zh"]
r"""
与原始各列相比，PCA 好像把准确率提高了约 30 个百分点。第三行才是公平的基线，它说明功劳其实是标准化的。同样，如果给降维后的分类器调了参数，也要给基线调。另外，得分属于降维方法与分类器这个**组合**：第 5 章里，核 PCA 救了线性分类器，可那两个环 k 近邻本来就分得开。

### 差别是真的吗

有的折对所有方法都偏难，所以要**逐折比较**：在每一折上减去基线的得分，再求这五个**变化**的均值和标准差。

回到手写数字，我们再加一条基线：**随机投影**（random projection）。它不看数据，随机取 $k$ 个方向；连它都胜不过的方法，就没有学到有用的东西。

**猜一猜**：PCA 能胜过随机投影吗？能胜过不降维吗？
"""

# %%
reducers = {
    tr("no reduction", "不降维"): None,
    "PCA, k = 16": PCA(16),
    "PCA, k = 8": PCA(8),
    tr("random, k = 16", "随机投影, k = 16"): GaussianRandomProjection(16, random_state=0),
}
scores = np.array([metrics.downstream_score(one, X, y) for one in reducers.values()])
changes = scores - scores[0]

pd.DataFrame(
    np.column_stack([scores.mean(1), scores.std(1), changes.mean(1), changes.std(1)]),
    index=list(reducers),
    columns=tr(["accuracy", "spread", "change", "spread of the change"], ["准确率", "准确率的标准差", "变化", "变化的标准差"]),
).round(3)

# %% tags=["claim"]
assert np.allclose(changes.mean(1)[1:3], [-0.006, -0.027], atol=0.002)
assert np.allclose(changes.std(1)[1:3], 0.006, atol=0.002) and (changes[2] < 0).all()
for seed in range(5):
    four = [None, PCA(16), PCA(8), GaussianRandomProjection(16, random_state=seed)]
    none, sixteen, eight, blind = (metrics.downstream_score(one, X, y, random_state=seed).mean() for one in four)
    assert none + 0.003 > sixteen > eight > blind
assert round(np.sqrt(0.98 * 0.02 / 1200), 3) == 0.004

# %% [markdown] tags=["en"]
r"""
PCA is far better than random directions, but it does not beat no reduction. What it buys here is less work, not more accuracy.

**Believe a change that is several times its spread.** With $k = 8$ the change is −0.027 ± 0.006, so that loss is real. With $k = 16$ it is −0.006 ± 0.006: small, and five folds cannot pin it down. This is a rule of thumb and not a test of significance, since the folds share most of their training samples.

A test set has no folds, so its accuracy needs another error bar. Treat each of its $n$ predictions as a coin that is right with probability $p$. The number right has variance $np(1 - p)$. The accuracy is that number over $n$, so its standard deviation, called the **standard error**, is

$$\frac{\sqrt{np(1 - p)}}{n} = \sqrt{\frac{p(1 - p)}{n}}.$$

The true accuracy usually lies within two standard errors of the measured one. The formula is a rough guide for a cross-validated accuracy too: for $p = 0.98$ and our $n = 1200$ it gives 0.004.

### {exercise paired}

Two pipelines were scored on the same five folds, in per cent. Each row has a spread of about 7 points.

| Fold | 1 | 2 | 3 | 4 | 5 |
|---|---|---|---|---|---|
| baseline | 80 | 90 | 70 | 85 | 75 |
| reduced | 78 | 87 | 68 | 81 | 71 |

Find the `mean_change` (reduced minus baseline, in points) and the `spread` of the changes (in the variance, divide by 5), to three figures. What is your `verdict`?

(A) The change is far below 7 points, so it is noise.<br>(B) The reduction costs a little accuracy, and does so consistently.<br>(C) The reduction is better, because its scores vary slightly less.
"""

# %% [markdown] tags=["zh"]
r"""
PCA 远胜于随机方向，却胜不过不降维。它在这里换来的是更小的计算量，而不是更高的准确率。

**变化达到其标准差的好几倍，才值得相信**。$k = 8$ 时变化为 −0.027 ± 0.006，这个损失是实实在在的。$k = 16$ 时为 −0.006 ± 0.006：损失很小，只凭五折还测不准。这只是经验法则，不是显著性检验，因为各折的训练样本大部分是重叠的。

测试集不分折，它的准确率要用别的办法估计误差。把 $n$ 次预测都看成抛硬币，每次猜对的概率为 $p$，那么猜对次数的方差是 $np(1 - p)$。准确率等于猜对次数除以 $n$，所以它的标准差，也叫**标准误**（standard error），是

$$\frac{\sqrt{np(1 - p)}}{n} = \sqrt{\frac{p(1 - p)}{n}}.$$

真实准确率与测得的值相差通常不超过两个标准误。对交叉验证的准确率，也可以用这个公式粗略估计：$p = 0.98$、$n = 1200$ 时，结果是 0.004。

### {exercise paired}

两条流水线在同样五折上的得分如下（百分数）。每一行的标准差都在 7 个百分点左右。

| 折 | 1 | 2 | 3 | 4 | 5 |
|---|---|---|---|---|---|
| 基线 | 80 | 90 | 70 | 85 | 75 |
| 降维后 | 78 | 87 | 68 | 81 | 71 |

求平均变化 `mean_change`（降维后减去基线，单位为百分点）和各折变化的标准差 `spread`（求方差时除以 5，保留三位有效数字）。你的结论 `verdict` 是什么？

(A) 变化远小于 7 个百分点，只是噪声。<br>(B) 降维使准确率略有下降，而且各折一致。<br>(C) 降维更好，因为它的得分波动略小。
"""

# %%
### BEGIN SOLUTION
mean_change = -3
spread = np.sqrt(4 / 5)
verdict = "B"
### END SOLUTION

check("10.paired", {"mean_change": mean_change, "spread": spread, "verdict": verdict})

# %% [markdown] tags=["en", "solution"]
r"""
The changes are $-2, -3, -2, -4, -4$, with mean $-3$. They differ from it by $1, 0, 1, -1, -1$, so the spread is $\sqrt{4/5} \approx 0.894$. The 7 points came from easy and hard folds, and cancel in the subtraction. Two overlapping error bars can hide a steady difference.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
各折的变化是 $-2, -3, -2, -4, -4$，均值为 $-3$。它们与均值之差是 $1, 0, 1, -1, -1$，所以标准差为 $\sqrt{4/5} \approx 0.894$。那 7 个百分点来自各折的难易，相减时就抵消了。两条误差线即使重叠，也可能藏着稳定的差别。
"""

# %% [markdown] tags=["en"]
r"""
## 4. Stability

Before you give an axis a name, or build on a subspace, ask whether other samples would have given the same one. The obvious test is to fit twice, and take the cosine between the two first axes, between the two second axes, and so on. Signs are arbitrary, so we take absolute values.

The demo draws many sets of $n$ samples from one three-dimensional cloud, with standard deviations 3, 2 and 1, and fits two axes to each set. On the left are the first axes of twelve fits. In the middle are their planes, seen edge-on as lines. On the right are the cosines; the green one, between *planes*, is defined below.

**Predict.** Does a larger $n$ always make the axes agree? Raise the *second spread* from 2 to 3, and then lower it to 1.
"""

# %% [markdown] tags=["zh"]
r"""
## 4. 稳定性

在给某条轴起名字、或者在某个子空间上继续工作之前，先要问：换一批样本，还会得到它吗？最直接的检验是拟合两次，求两条第 1 主轴之间的余弦、两条第 2 主轴之间的余弦，依此类推。符号是任意的，所以取绝对值。

下面的演示从同一团三维点云（三个方向的标准差为 3、2、1）中反复抽取 $n$ 个样本，每次拟合两条主轴。左图是十二次拟合的第 1 主轴；中图从侧面看各次保留的平面，所以每个平面是一条线；右图是余弦，其中绿色的是**平面**之间的余弦，定义见下文。

**猜一猜**：只要 $n$ 够大，各次的主轴就一定一致吗？把“第二方向的标准差”从 2 调到 3，再调到 1 试试。
"""

# %%
demos.subspace_stability()

# %% tags=["claim"]
from dimcourse_chapters.ch10_evaluation.demos.subspace_stability import SIZES, mean_cosines

assert mean_cosines(1000, 2).min() > 0.995 > mean_cosines(20, 2).max()
for size in SIZES[2:]:
    assert np.allclose(mean_cosines(size, 3), [0.64, 0.64, 1], atol=0.05)
    assert np.allclose(mean_cosines(size, 1), [1, 0.64, 0.64], atol=0.05)
assert round(np.abs(np.cos(np.linspace(0, np.pi, 9999))).mean(), 2) == 0.64

# %% [markdown] tags=["en"]
r"""
While the three variances differ, more samples settle everything. When two are equal, a **tie**, no number of samples helps: the tied axes point anywhere in their plane, and their cosine stays near 0.64, the mean for a random angle. But the two ties differ.

- **Inside the kept plane** ($\lambda_1 = \lambda_2$), the axes spin and the plane stands still. Distances after the reduction do not change, so kNN would not notice. Comparing axis by axis raises a false alarm.
- **At the cut** ($\lambda_2 = \lambda_3$), the plane itself turns. That is real instability.

### Principal angles

We need to compare subspaces, whatever axes describe them. Let $W_1$ and $W_2$ be $d \times k$, each with orthonormal columns, and put all the cosines between their axes in one table, $G = W_1^\top W_2$. Comparing axis by axis reads only its diagonal.

1. A unit vector in the first subspace is $u = W_1a$, with $\lVert a\rVert = 1$.
2. Its projection on the second subspace has the coordinates $W_2^\top u = G^\top a$.
3. The length of a unit vector's projection is the cosine of its angle $\theta$ with the subspace. So $\cos^2\theta = \lVert G^\top a\rVert^2 = a^\top GG^\top a$.
4. As in chapter 0, this is largest when $a$ is the top eigenvector of $GG^\top$, and by the same argument smallest at the bottom one. Its values there are the eigenvalues.

So each of the $k$ eigenvalues is a squared cosine. The angles $\theta_1 \le \dots \le \theta_k$ that they give are the **principal angles**. The square roots of the eigenvalues of $GG^\top$ are the singular values $\sigma_j$ of $G$ (chapter 2), so

$$\boxed{\ \cos\theta_j = \sqrt{\lambda_j(GG^\top)} = \sigma_j(W_1^\top W_2)\ }$$

The largest angle is the worst case: no direction of one subspace is further than $\theta_k$ from the other. The signs, order and spinning of the axes do not matter.

**By hand.** One plane has the axes $(1, 0, 0)$ and $(0, 1, 0)$. Another has $(0, 1, 0)$ and $(\frac35, 0, \frac45)$. Then

$$G = \begin{pmatrix} 0 & 3/5 \\ 1 & 0 \end{pmatrix}, \qquad GG^\top = \begin{pmatrix} 9/25 & 0 \\ 0 & 1 \end{pmatrix}.$$

Axis by axis both cosines are 0, as if the planes had nothing in common. The principal cosines are 1 and $\frac35$: the planes share a line, and open from it by $53.1^\circ$, like a door on its hinge. In code, mind that `metrics.principal_angles` takes the axes as *rows*, like `components_`.

<details>
<summary><b>Why the choice of axes does not matter</b></summary>

Other axes for the same subspaces are $W_1R_1$ and $W_2R_2$, with orthogonal $k \times k$ matrices $R_1$ and $R_2$. They turn $G$ into $R_1^\top GR_2$. Since $R_2R_2^\top = I$, they turn $GG^\top$ into $R_1^\top GG^\top R_1$. If $GG^\top a = \lambda a$, this matrix takes $R_1^\top a$ to $\lambda R_1^\top a$, so it has the same eigenvalues.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
方差各不相同时，样本一多，一切都稳定下来。方差相等时，再多的样本也没用：相应的两条轴在它们的平面内随便乱指，余弦停在 0.64 附近，这正是随机角度的平均值。不过，两种“相等”的后果不同。

- **在保留的平面之内**（$\lambda_1 = \lambda_2$）：轴在转，平面不动。降维后的距离不变，k 近邻根本察觉不到。逐轴比较发出的是假警报。
- **在取舍的分界处**（$\lambda_2 = \lambda_3$）：平面本身在转，这才是真正的不稳定。

### 主角度

我们需要一种直接比较子空间的办法，与用哪组轴来描述它无关。设 $W_1$、$W_2$ 都是 $d \times k$ 的矩阵，各列标准正交。把两组轴之间的所有余弦排成一张表 $G = W_1^\top W_2$；逐轴比较只用到了它的对角元。

1. 第一个子空间里的单位向量可以写成 $u = W_1a$，其中 $\lVert a\rVert = 1$。
2. 它在第二个子空间上的投影，坐标是 $W_2^\top u = G^\top a$。
3. 单位向量的投影长度，就是它与该子空间的夹角 $\theta$ 的余弦。所以 $\cos^2\theta = \lVert G^\top a\rVert^2 = a^\top GG^\top a$。
4. 由第 0 章，$a$ 取 $GG^\top$ 最大特征值对应的特征向量时，上式最大；同理，取最小特征值对应的特征向量时，上式最小。取到的值就是相应的特征值。

可见这 $k$ 个特征值都是余弦的平方，相应的角 $\theta_1 \le \dots \le \theta_k$ 称为**主角度**（principal angle）。$GG^\top$ 的特征值的平方根正是 $G$ 的奇异值 $\sigma_j$（第 2 章），所以

$$\boxed{\ \cos\theta_j = \sqrt{\lambda_j(GG^\top)} = \sigma_j(W_1^\top W_2)\ }$$

最大的主角度代表最坏情形：一个子空间里的任何方向，与另一个子空间的夹角都不超过 $\theta_k$。轴的符号、顺序以及在子空间内的转动，都不影响结果。

**手算**：一个平面的两条轴是 $(1, 0, 0)$ 和 $(0, 1, 0)$，另一个的是 $(0, 1, 0)$ 和 $(\frac35, 0, \frac45)$。于是

$$G = \begin{pmatrix} 0 & 3/5 \\ 1 & 0 \end{pmatrix}, \qquad GG^\top = \begin{pmatrix} 9/25 & 0 \\ 0 & 1 \end{pmatrix}.$$

逐轴比较，两个余弦都是 0，仿佛两个平面毫不相干。主角度的余弦却是 1 和 $\frac35$：两个平面有一条公共直线，并绕着它张开 $53.1^\circ$，就像门绕着门轴打开。写代码时请注意，`metrics.principal_angles` 与 `components_` 一样，每**行**是一条轴。

<details>
<summary><b>为什么与轴的选法无关</b></summary>

给同样的子空间换一组轴，就是换成 $W_1R_1$ 和 $W_2R_2$，其中 $R_1$、$R_2$ 是 $k \times k$ 的正交矩阵。这时 $G$ 变成 $R_1^\top GR_2$；由 $R_2R_2^\top = I$，$GG^\top$ 变成 $R_1^\top GG^\top R_1$。若 $GG^\top a = \lambda a$，新矩阵就把 $R_1^\top a$ 变为 $\lambda R_1^\top a$，所以特征值不变。

</details>
"""

# %%
W1 = np.array([[1, 0, 0], [0, 1, 0]]).T
W2 = np.array([[0, 1, 0], [0.6, 0, 0.8]]).T

cosines = np.linalg.svd(W1.T @ W2, compute_uv=False)
print("numpy     ", np.degrees(np.arccos(cosines.clip(max=1))))
print("course_lib", metrics.principal_angles(W1.T, W2.T))
print("scipy     ", np.sort(np.degrees(subspace_angles(W1, W2))))

# %% tags=["claim"]
assert np.allclose(cosines, [1, 0.6]) and np.allclose(metrics.principal_angles(W1.T, W2.T), [0, 53.13], atol=0.01)
assert np.allclose(np.cos(np.sort(subspace_angles(W1, W2))), cosines)

# %% [markdown] tags=["en"]
r"""
### {exercise angle}

One fit keeps the axes $(1, 0, 0)$ and $(0, 1, 0)$. Another keeps $\frac17(6, 2, -3)$ and $\frac17(2, 3, 6)$. Find the `cosines` of both principal angles (the larger cosine first), and the `largest_angle` in degrees, to three figures.
"""

# %% [markdown] tags=["zh"]
r"""
### {exercise angle}

一次拟合保留的两条轴是 $(1, 0, 0)$ 和 $(0, 1, 0)$，另一次是 $\frac17(6, 2, -3)$ 和 $\frac17(2, 3, 6)$。求两个主角度的余弦 `cosines`（较大的余弦在前），以及最大的主角度 `largest_angle`（单位为度，保留三位有效数字）。
"""

# %%
### BEGIN SOLUTION
cosines = [1, 2 / 7]
largest_angle = 73.4
### END SOLUTION

check("10.angle", {"cosines": cosines, "largest_angle": largest_angle})

# %% [markdown] tags=["en", "solution"]
r"""
$G = \frac17\begin{pmatrix} 6 & 2 \\ 2 & 3 \end{pmatrix}$, so $GG^\top = \frac1{49}\begin{pmatrix} 40 & 18 \\ 18 & 13 \end{pmatrix}$. The matrix of whole numbers has trace 53 and determinant 196, so its eigenvalues are 49 and 4. The cosines are $\sqrt{49/49} = 1$ and $\sqrt{4/49} = \frac27$, which is $73.4^\circ$. Two planes through the origin in three dimensions always share a line, so the cosine 1 is a free check.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
$G = \frac17\begin{pmatrix} 6 & 2 \\ 2 & 3 \end{pmatrix}$，所以 $GG^\top = \frac1{49}\begin{pmatrix} 40 & 18 \\ 18 & 13 \end{pmatrix}$。其中整数矩阵的迹是 53，行列式是 196，特征值为 49 和 4。两个余弦是 $\sqrt{49/49} = 1$ 和 $\sqrt{4/49} = \frac27$，后者对应 $73.4^\circ$。三维空间中过原点的两个平面总有一条公共直线，所以余弦 1 可以用来验算。
"""

# %% tags=["claim"]
assert np.allclose(metrics.principal_angles(W1.T, [[6, 2, -3], [2, 3, 6]]), [0, 73.4], atol=0.01)

# %% [markdown] tags=["en"]
r"""
### Stability on real data

With real data we cannot draw new samples. So `metrics.subspace_stability` splits the table into two random halves, fits each, and returns the cosine of the largest principal angle between the two fits. It does so for ten splits.

<details>
<summary><b>Which subspaces it compares</b></summary>

It compares the *coordinates* $Z$ and not the axes, so that it also serves methods without axes, such as kernel PCA. Both fits transform all $n$ samples. Each gives $k$ centred columns of length $n$, and the angle is between the subspaces that these columns span. The cosine is 1 if each set of columns is a linear mixture of the other.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
### 真实数据上的稳定性

真实数据没法重新抽样，所以 `metrics.subspace_stability` 把表随机分成两半，各拟合一次，返回两次结果之间最大主角度的余弦。这样的划分共做十次。

<details>
<summary><b>它比较的是哪两个子空间</b></summary>

它比较的是降维后的**坐标** $Z$，而不是轴，这样核 PCA 之类没有轴的方法也能用。两次拟合都对全部 $n$ 个样本做变换，各得到 $k$ 个长度为 $n$ 的中心化的列；所求的就是这两组列张成的子空间之间的角。如果两组列互为线性组合，余弦就是 1。

</details>
"""

# %%
variances = PCA().fit(X).explained_variance_
rows = {}
for k in (2, 3, 16):
    agreement = metrics.subspace_stability(PCA(k), X)
    rows[f"k = {k}"] = variances[k] / variances[k - 1], agreement.mean(), agreement.min()

columns = tr(["first dropped λ / last kept λ", "mean stability", "worst split"], ["舍弃的最大 λ / 保留的最小 λ", "平均稳定性", "最差的一次"])
pd.DataFrame(rows, index=columns).T.round(2)

# %% tags=["claim"]
two, three, sixteen = rows.values()
assert round(two[0], 1) == 0.9 and round(three[0], 1) == 0.7 and sixteen[0] > 0.9
assert three[2] > 0.95 and two[1] < 0.9 and sixteen[1] < 0.7
assert metrics.subspace_stability(PCA(64), X, n_repeats=2).min() > 0.999

# %% [markdown] tags=["en"]
r"""
Three components are more stable than two. Stability depends on the **gap at the cut**: $\lambda_3$ is 0.9 of $\lambda_2$, so the second and third axes mix, while $\lambda_4$ is only 0.7 of $\lambda_3$. The familiar plot of the digits on two components is thus partly an accident of the sample.

**Where it misleads.** The largest angle reports the one worst direction, however little that matters: $k = 16$ is unstable, and yet read 98% of the digits in section 3. Nor does stable mean useful: keeping all $d$ axes reduces nothing, and always scores 1. And principal angles are blind to spinning inside the subspace. If you want to *interpret one axis*, its own cosine is the right measure after all.
"""

# %% [markdown] tags=["zh"]
r"""
三个主成分反而比两个稳定。稳定性取决于**分界处的特征值间隔**：$\lambda_3$ 是 $\lambda_2$ 的 0.9 倍，第 2、3 主轴容易混在一起；而 $\lambda_4$ 只有 $\lambda_3$ 的 0.7 倍。可见，常见的那张手写数字二维 PCA 图，多少带有抽样的偶然性。

**何时会误导**：最大主角度只反映最差的那一个方向，哪怕它无关紧要：$k = 16$ 并不稳定，在第 3 节却认对了 98% 的数字。反过来，稳定也不等于有用：保留全部 $d$ 条轴等于没有降维，稳定性却总是 1。此外，主角度看不到子空间内部的转动；如果你要**解释某一条轴**的含义，该看的仍然是这条轴自己的余弦。
"""

# %% [markdown] tags=["en"]
r"""
## 5. False and missing neighbours

A map that is made to be looked at may have no labels, no reconstruction and no way to place new samples. We can still ask whether it keeps neighbours. Take a sample's $m$ nearest in the data, and its $m$ nearest on the map. (We write $m$ because $k$ is the dimension; in code it is `n_neighbors`.) A **false neighbour** is among them on the map only. A **missing neighbour** is among them in the data only.

**Predict.** A globe cannot be laid flat without harm. We can press it flat, as a projection does, or cut it open, as an atlas does. Which brings distant places together, and which separates close ones? Follow the starred sample, and then press the first two buttons. Their thin strokes show some *grave faults* of other samples: wrong neighbours that are not even among the 40 nearest in the panel where they are drawn.
"""

# %% [markdown] tags=["zh"]
r"""
## 5. 假近邻与丢失的近邻

专门画来看的图，可能既没有标签，也无法重构，还放不进新样本。但我们仍然可以问：它保住近邻了吗？对一个样本，分别找出它在数据中和在图上最近的 $m$ 个样本。（$k$ 已经用来表示维数，所以近邻数记作 $m$；代码里叫 `n_neighbors`。）只在图上入选的，叫**假近邻**（false neighbour）；只在数据中入选的，叫**丢失的近邻**（missing neighbour）。

**猜一猜**：球面不可能毫无损伤地摊平。可以像投影那样把它压扁，也可以像世界地图那样把它剪开。哪种做法会把远处的点凑到一起，哪种会把近处的点拆散？先观察星号样本，再点击前两个按钮。这时出现的细线是其他样本的一部分“严重错误”：细线连到的近邻，在细线所在的那幅图里连前 40 名都排不进。
"""

# %%
demos.false_neighbors()

# %% tags=["claim"]
from dimcourse_chapters.ch10_evaluation.demos import false_neighbors as globe

assert np.allclose(globe.scores("pressed", 6), [0.82, 0.98], atol=0.005)
assert np.allclose(globe.scores("cut", 6), [0.996, 0.95], atol=0.003)
assert np.allclose(globe.scores("random", 6), 0.5, atol=0.03) and globe.FAR_RANK == 40
_, false, missing = globe.neighbor_kinds("pressed", 6)
assert (false.sum(axis=1) == missing.sum(axis=1)).all()

# %% [markdown] tags=["en"]
r"""
Pressing lays the north on the south, so false neighbours come from the other side of the world. Cutting separates the samples along the seam, so missing neighbours end up at the other edge of the map.

Each sample has exactly as many false neighbours as missing ones, since both lists have $m$ places. So counting them, as "neighbours kept" did in chapter 7, shows that a map has faults, but not whether it presses or cuts. We must ask *how wrong* they are.

Let $r_{ij}$ be the **rank** of $j$ as seen from $i$ in the data: 1 for the nearest other sample, $n - 1$ for the furthest. A false neighbour has $r_{ij} > m$, and costs the excess, $r_{ij} - m$.

To get a scale, find the worst case: a sample's $m$ neighbours on the map are its $m$ furthest in the data, with ranks from $n - m$ to $n - 1$. (All of them are false if $m < n/2$, which we require.) Their mean rank is $(2n - m - 1)/2$, so together they cost

$$m\Big(\frac{2n - m - 1}{2} - m\Big) = \frac{m(2n - 3m - 1)}{2}.$$

Divide the total cost by $n$ times this, and subtract from 1. With $F_i$ for the false neighbours of $i$,

$$\boxed{\ \text{trustworthiness} = 1 - \frac{2}{nm(2n - 3m - 1)}\sum_i\sum_{j \in F_i}(r_{ij} - m)\ }$$

**Trustworthiness** says whether you may trust what looks close on the map. **Continuity** is the same formula with data and map exchanged: it charges each *missing* neighbour by its rank *on the map*, and says whether what is close in the data stays together.

In the demo, with $m = 6$, the pressed globe has trustworthiness 0.82 and continuity 0.98. The cut one has 0.996 and 0.95. A random map gets about 0.5 for both, not 0, because a random neighbour has a middling rank.

**By hand.** Samples A to E lie on a line at 0, 2, 5, 9, 14. A map leaves four in place, and folds E back to 6. With $n = 5$ and $m = 1$, the worst total is $5 \cdot 1 \cdot 6/2 = 15$.

| Sample | Nearest on the map | Its rank in the data | Cost | Nearest in the data | Its rank on the map | Cost |
|---|---|---|---|---|---|---|
| A | B | 1 | 0 | B | 1 | 0 |
| B | A | 1 | 0 | A | 1 | 0 |
| C | E | 4 | 3 | B | 2 | 1 |
| D | E | 2 | 1 | C | 2 | 1 |
| E | C | 2 | 1 | D | 2 | 1 |

Trustworthiness is $1 - \frac5{15} = \frac23$, and continuity is $1 - \frac3{15} = \frac45$. In numpy, sorting twice turns distances into ranks.
"""

# %% [markdown] tags=["zh"]
r"""
压扁使北半球叠在南半球上，假近邻来自地球的另一头。剪开使接缝两侧的样本分离，丢失的近邻跑到了图的另一边。

两份名单都是 $m$ 个名额，所以每个样本的假近邻和丢失的近邻总是一样多。因此，像第 7 章那样只数近邻保留了几个，能看出图有毛病，却看不出是压扁了还是剪开了。还得问它们**错得有多远**。

记 $r_{ij}$ 为在数据中从 $i$ 看去 $j$ 的**名次**（rank）：除自己以外最近的是第 1 名，最远的是第 $n - 1$ 名。假近邻满足 $r_{ij} > m$，超出的部分 $r_{ij} - m$ 就是它的代价。

为了有个尺度，再看最坏的情形：某个样本在图上的 $m$ 个近邻，恰是数据中离它最远的 $m$ 个，名次从 $n - m$ 到 $n - 1$。（我们要求 $m < n/2$，这时它们全是假近邻。）它们的平均名次是 $(2n - m - 1)/2$，所以代价合计为

$$m\Big(\frac{2n - m - 1}{2} - m\Big) = \frac{m(2n - 3m - 1)}{2}.$$

把总代价除以它的 $n$ 倍，再用 1 减去所得的比值（$F_i$ 表示 $i$ 的全部假近邻）：

$$\boxed{\ \text{可信度} = 1 - \frac{2}{nm(2n - 3m - 1)}\sum_i\sum_{j \in F_i}(r_{ij} - m)\ }$$

**可信度**（trustworthiness）回答的是：图上看着近的，能不能信？把公式里的数据和图对调，就得到**连续性**（continuity）：它按**图上的**名次给每个**丢失的**近邻计代价，回答的是：数据里近的，在图上是否还在一起？

演示中 $m = 6$ 时，压扁的球面可信度为 0.82，连续性为 0.98；剪开的则是 0.996 和 0.95。随机摆放的图两项都在 0.5 左右，而不是 0，因为随机选出的近邻名次居中。

**手算**：样本 A 到 E 位于一条直线上，坐标为 0、2、5、9、14。某张图保持前四个不动，把 E 折回到 6。取 $n = 5$、$m = 1$，最坏的总代价是 $5 \cdot 1 \cdot 6/2 = 15$。

| 样本 | 图上的最近邻 | 它在数据中的名次 | 代价 | 数据中的最近邻 | 它在图上的名次 | 代价 |
|---|---|---|---|---|---|---|
| A | B | 1 | 0 | B | 1 | 0 |
| B | A | 1 | 0 | A | 1 | 0 |
| C | E | 4 | 3 | B | 2 | 1 |
| D | E | 2 | 1 | C | 2 | 1 |
| E | C | 2 | 1 | D | 2 | 1 |

可信度为 $1 - \frac5{15} = \frac23$，连续性为 $1 - \frac3{15} = \frac45$。在 numpy 里，连做两次 `argsort` 就能把距离变成名次。
"""

# %%
def ranks(points):
    # en: A sample is nearest to itself, and so takes rank 0.
    # zh: 样本离自己最近，名次为 0。
    return cdist(points, points).argsort(axis=1).argsort(axis=1)


def trust(data, embedding, m):
    n = len(data)
    excess = (ranks(data) - m).clip(min=0)
    return 1 - 2 * excess[ranks(embedding) <= m].sum() / (n * m * (2 * n - 3 * m - 1))


line, folded = np.c_[[0, 2, 5, 9, 14]], np.c_[[0, 2, 5, 9, 6]]
results = {
    "numpy": [trust(line, folded, 1), trust(folded, line, 1)],
    "course_lib": [
        metrics.trustworthiness(line, folded, 1),
        metrics.continuity(line, folded, 1),
    ],
    "scikit-learn": [
        manifold.trustworthiness(line, folded, n_neighbors=1),
        manifold.trustworthiness(folded, line, n_neighbors=1),
    ],
}
pd.DataFrame(results, index=tr(["trustworthiness", "continuity"], ["可信度", "连续性"])).round(3)

# %% tags=["claim"]
assert np.allclose(list(results.values()), [2 / 3, 4 / 5])
assert round(1 - sum(range(1, 11)) / (10 * (2000 - 31) / 2), 3) == 0.994

# %% [markdown] tags=["en"]
r"""
The three agree, as they do whenever no distances tie.

**Where they mislead.** They are not percentages. Suppose that $n = 1000$ and $m = 10$, and that the map shows every sample its true neighbours 11 to 20. Not one is right, yet each sample costs only $1 + \dots + 10 = 55$ of a possible 9,845, and trustworthiness is 0.994. So compare maps only on the same samples with the same $m$, and say which $m$. With a small $m$, neither measure says much about the layout at large.

### {exercise trust}

Five samples lie at 0, 1, 4, 9, 11, and a map moves B from 1 to 15. The table lists the others as seen from each sample, nearest first. Find `trustworthiness` and `continuity` for $m = 2$.

| From | In the data | On the map |
|---|---|---|
| A | B C D E | C D E B |
| B | A C D E | E D C A |
| C | B A D E | A D E B |
| D | E C B A | E C B A |
| E | D C B A | D B C A |
"""

# %% [markdown] tags=["zh"]
r"""
三者一致。只要距离没有并列，它们总是一致的。

**何时会误导**：它们不是百分比。设 $n = 1000$、$m = 10$，而每个样本在图上的近邻，都是它在数据中的第 11 到 20 名。近邻一个也没对，可每个样本的代价只有 $1 + \dots + 10 = 55$，最坏却可达 9845，于是可信度高达 0.994。所以只能在同样的样本、同样的 $m$ 下比较不同的图，并且要注明 $m$。$m$ 较小时，这两个指标都不大能反映整体布局。

### {exercise trust}

五个样本的坐标为 0、1、4、9、11，某张图把 B 从 1 挪到了 15。下表列出了从每个样本看去，其余样本由近到远的顺序。求 $m = 2$ 时的可信度 `trustworthiness` 和连续性 `continuity`。

| 样本 | 在数据中 | 在图上 |
|---|---|---|
| A | B C D E | C D E B |
| B | A C D E | E D C A |
| C | B A D E | A D E B |
| D | E C B A | E C B A |
| E | D C B A | D B C A |
"""

# %%
### BEGIN SOLUTION
trustworthiness = 3 / 5
continuity = 7 / 15
### END SOLUTION

check("10.trust", {"trustworthiness": trustworthiness, "continuity": continuity})

# %% [markdown] tags=["en", "solution"]
r"""
The worst total is $5 \cdot 2 \cdot 3/2 = 15$. A wrong neighbour in third place costs 1, and in fourth place 2.

False neighbours, ranked in the data: A has D (1); B has E (2) and D (1); C has D (1); E has B (1). That is 6, and $1 - \frac6{15} = \frac35$.

Missing neighbours, ranked on the map: A lacks B (2); B lacks A (2) and C (1); C lacks B (2); E lacks C (1). That is 8, and $1 - \frac8{15} = \frac7{15}$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
最坏的总代价是 $5 \cdot 2 \cdot 3/2 = 15$。错误的近邻排第 3 名，代价为 1；排第 4 名，代价为 2。

假近邻（查数据中的名次）：A 有 D（1）；B 有 E（2）和 D（1）；C 有 D（1）；E 有 B（1）。合计 6，$1 - \frac6{15} = \frac35$。

丢失的近邻（查图上的名次）：A 丢了 B（2）；B 丢了 A（2）和 C（1）；C 丢了 B（2）；E 丢了 C（1）。合计 8，$1 - \frac8{15} = \frac7{15}$。
"""

# %% tags=["claim"]
given, moved = np.c_[[0, 1, 4, 9, 11]], np.c_[[0, 15, 4, 9, 11]]
assert np.isclose(metrics.trustworthiness(given, moved, 2), 3 / 5)
assert np.isclose(metrics.continuity(given, moved, 2), 7 / 15)

# %% [markdown] tags=["en"]
r"""
## 6. Distances: stress and the Shepard diagram

Ranks ignore how far apart things are. If you mean to read distances off a map, compare the given distances $d_{ij}$ with the drawn ones, $e_{ij} = \lVert z_i - z_j\rVert$. Chapter 4 did that with the stress. But the units of a t-SNE or LLE map are arbitrary, and a perfect map drawn ten times too large would have a stress of 9. So we first let the map take its best scale $s$. With all sums over the pairs $i < j$,

$$\text{stress} = \sqrt{\frac{\sum (d_{ij} - s\,e_{ij})^2}{\sum d_{ij}^2}}.$$

1. Multiplied out, the numerator is $\sum d_{ij}^2 - 2s\sum d_{ij}e_{ij} + s^2\sum e_{ij}^2$, a parabola in $s$.
2. It is lowest where its derivative, $-2\sum d_{ij}e_{ij} + 2s\sum e_{ij}^2$, is 0. That gives $s$.
3. There $s^2\sum e_{ij}^2 = s\sum d_{ij}e_{ij}$, so the numerator is $\sum d_{ij}^2 - s\sum d_{ij}e_{ij}$.
4. Put in $s$, and divide by $\sum d_{ij}^2$.

$$\boxed{\ s = \frac{\sum d_{ij}e_{ij}}{\sum e_{ij}^2}, \qquad \text{stress}^2 = 1 - \frac{\big(\sum d_{ij}e_{ij}\big)^2}{\sum d_{ij}^2\,\sum e_{ij}^2}\ }$$

This stress lies between 0, for a perfect map, and 1. It is what `metrics.stress` returns. Other formulas go by the same name, such as the raw sum of squares in scikit-learn's `MDS`, so say which you use.

**By hand.** Project a triangle with sides $d = (3, 4, 5)$ on its side of length 4. The drawn distances are $e = (0, 4, 4)$. So $\sum de = 36$, $\sum e^2 = 32$ and $\sum d^2 = 50$. The best scale is $\frac98$, and the stress is $\sqrt{1 - 1296/1600} = \sqrt{0.19} \approx 0.436$.

**Predict.** We map 300 of the digits by PCA, by t-SNE and at random. Which will have the best trustworthiness, and which the best stress? How bad will the stress of the random map be?
"""

# %% [markdown] tags=["zh"]
r"""
## 6. 距离：应力与 Shepard 图

名次不管两点究竟相距多远。如果想从图上读出距离，就要比较给定的距离 $d_{ij}$ 和图上的距离 $e_{ij} = \lVert z_i - z_j\rVert$。第 4 章用应力（stress）做过这件事。可是 t-SNE、LLE 画出的图，单位是任意的；一张完美的图只要放大十倍，应力就成了 9。所以先让图取最佳的比例 $s$。以下求和都取遍所有 $i < j$ 的样本对：

$$\text{stress} = \sqrt{\frac{\sum (d_{ij} - s\,e_{ij})^2}{\sum d_{ij}^2}}.$$

1. 把分子展开，得 $\sum d_{ij}^2 - 2s\sum d_{ij}e_{ij} + s^2\sum e_{ij}^2$，这是关于 $s$ 的抛物线。
2. 令导数 $-2\sum d_{ij}e_{ij} + 2s\sum e_{ij}^2$ 为零，就得到最佳比例 $s$。
3. 此时 $s^2\sum e_{ij}^2 = s\sum d_{ij}e_{ij}$，分子化为 $\sum d_{ij}^2 - s\sum d_{ij}e_{ij}$。
4. 代入 $s$，再除以 $\sum d_{ij}^2$。

$$\boxed{\ s = \frac{\sum d_{ij}e_{ij}}{\sum e_{ij}^2}, \qquad \text{stress}^2 = 1 - \frac{\big(\sum d_{ij}e_{ij}\big)^2}{\sum d_{ij}^2\,\sum e_{ij}^2}\ }$$

这样定义的应力介于 0 和 1 之间，完美的图为 0，`metrics.stress` 算的就是它。叫“应力”的公式还有好几种，例如 scikit-learn 的 `MDS` 用的是未归一化的平方和，所以报告时要说明用的是哪一种。

**手算**：把边长为 $d = (3, 4, 5)$ 的三角形投影到长为 4 的那条边上，图上的距离是 $e = (0, 4, 4)$。于是 $\sum de = 36$，$\sum e^2 = 32$，$\sum d^2 = 50$。最佳比例为 $\frac98$，应力为 $\sqrt{1 - 1296/1600} = \sqrt{0.19} \approx 0.436$。

**猜一猜**：取 300 个手写数字，分别用 PCA、t-SNE 和随机摆放画成平面图。哪张图的可信度最好？哪张的应力最好？随机图的应力会差到什么程度？
"""

# %%
def three_maps(data, seed=0):
    return {
        "PCA": PCA(2).fit_transform(data),
        "t-SNE": manifold.TSNE(max_iter=500, random_state=seed).fit_transform(data),
        tr("random", "随机摆放"): np.random.default_rng(seed).normal(size=(len(data), 2)),
    }


def judge(data, Z):
    near = metrics.trustworthiness(data, Z, 5), metrics.continuity(data, Z, 5)
    return *near, metrics.stress(data, Z)


some = X[:300]
maps = three_maps(some)

fig, axes = plt.subplots(1, 3, figsize=(7.2, 2.6))
for ax, (name, Z) in zip(axes, maps.items(), strict=True):
    plots.class_scatter(ax, Z, y[:300], size=3)
    ax.set(title=name, xticks=[], yticks=[])
fig.legend(handles=axes[0].lines, loc="outside lower center", ncols=10, handletextpad=0)

pd.DataFrame(
    {name: judge(some, Z) for name, Z in maps.items()},
    index=tr(["trustworthiness (m = 5)", "continuity (m = 5)", "stress"], ["可信度（m = 5）", "连续性（m = 5）", "应力"]),
).T.round(2)

# %% [markdown] tags=["en"]
r"""
The measures disagree again. t-SNE wins on neighbours and PCA, narrowly, on distances. PCA's continuity is well above its trustworthiness, as for the pressed globe: a projection never lengthens a distance, but it can lay distant samples on each other.

One number cannot say *which* distances are wrong. A **Shepard diagram** can: it has a dot for each pair, with the given distance across and the drawn one upwards. A perfect map puts every dot on the diagonal.
"""

# %% [markdown] tags=["zh"]
r"""
指标之间又有了分歧：论近邻，t-SNE 胜出；论距离，PCA 略胜。PCA 的连续性明显高于可信度，和压扁的球面一样：投影不会拉长任何距离，却可能把相距很远的样本叠在一起。

单凭一个数，看不出是**哪些**距离错了，**Shepard 图**（Shepard diagram）却可以：每对样本画一个点，横坐标是给定的距离，纵坐标是图上的距离。完美的图，所有点都落在对角线上。
"""

# %%
given = pdist(some)
fig, axes = plt.subplots(1, 3, figsize=(7.2, 3), sharey=True)
for ax, (name, Z) in zip(axes, maps.items(), strict=True):
    drawn = pdist(Z)
    scale = given @ drawn / (drawn @ drawn)
    ax.plot(given, scale * drawn, ".", markersize=1.5, markeredgewidth=0, alpha=0.3)
    ax.axline((0, 0), slope=1, color="black", linewidth=0.8)
    ax.set(xlim=(0, 80), title=name)
    ax.set_xlabel(tr("given distance", "给定的距离"))
axes[0].set(ylim=(0, None), ylabel=tr("drawn distance, at the best scale", "图上的距离（最佳比例）"))
plt.show()

# %% tags=["claim"]
triangle = np.array([[0, 0], [0, 3], [4, 0]])
assert np.isclose(metrics.stress(triangle, triangle[:, :1]), 0.19**0.5)
assert np.isclose(metrics.stress(triangle, 10 * triangle, fit_scale=False), 9)
for seed in range(3):
    part = X[300 * seed : 300 * seed + 300]
    flat, tsne, blind = (judge(part, Z) for Z in (three_maps(part, seed) if seed else maps).values())
    assert tsne[0] > 0.97 > 0.87 > flat[0] and flat[1] > flat[0] + 0.05
    assert flat[2] < tsne[2] < blind[2] and abs(blind[2] - 0.5) < 0.03 and flat[2] > 0.3
closest = given < np.quantile(given, 0.01)
for name, Z in maps.items():
    scaled = pdist(Z) * (given @ pdist(Z)) / (pdist(Z) @ pdist(Z))
    if name == "t-SNE":
        assert np.median(scaled[closest] / given[closest]) < 0.4
    if name == "PCA":
        assert (scaled[given > 40] < 10).sum() > 300 and (pdist(Z) <= given + 1e-9).all()

# %% [markdown] tags=["en"]
r"""
The samples that PCA laid on each other are the dots near the bottom of its diagram: some pairs that are 40 apart are drawn less than 10 apart. (Some of its dots lie above the diagonal, but only because the best scale enlarges the map.) In t-SNE's diagram the closest pairs are drawn much too close; beyond them, one given distance may be drawn at almost any length.

**Where it misleads.** The random map has a stress of only about 0.5, so PCA's is less of a success than it looks. In 64 dimensions most distances are alike (chapter 1), and no plane can show that. Stress needs its baseline too.

Worse, stress takes the given distances for the truth, as do the ranks of section 5. On a Swiss roll we *want* to change the straight-line distances. Here we judge two maps against the roll, and against the flat sheet from which it was rolled.
"""

# %% [markdown] tags=["zh"]
r"""
PCA 的 Shepard 图里，贴着底边的点就是被叠在一起的样本对：给定的距离可达 40 以上，画出来却不到 10。（有些点高于对角线，只是因为最佳比例把图放大了。）在 t-SNE 的图里，最近的那些样本对被画得过分靠近；再远一些，同一个给定距离几乎可以画成任何长度。

**何时会误导**：随机图的应力也不过 0.5 左右，可见 PCA 的成绩没有看上去那么好。在 64 维空间里，大多数距离都差不多（第 1 章），任何平面图都表现不出这一点。应力同样需要基线。

更要紧的是，应力把给定的距离当作真值，第 5 节的名次也是如此。而对瑞士卷，我们**本来就想**改变直线距离。下面用两种参照来评价两张图：卷起来的瑞士卷，以及卷起之前的那张平纸。
"""

# %%
roll, turn = make_swiss_roll(800, noise=0.05, random_state=0)
# en: The length of the spiral up to this turn, and the height.
# zh: 螺线到该转角处的弧长，以及高度。
sheet = np.column_stack([(turn * np.hypot(1, turn) + np.arcsinh(turn)) / 2, roll[:, 1]])

flat = {
    "PCA": PCA(2).fit_transform(roll),
    "Isomap": Isomap(2, n_neighbors=7).fit_transform(roll),
}
stresses = pd.DataFrame(
    {name: [metrics.stress(one, Z) for one in (roll, sheet)] for name, Z in flat.items()},
    index=tr(["stress against the roll", "stress against the sheet"], ["以瑞士卷为参照的应力", "以平纸为参照的应力"]),
)
stresses.T.round(2)

# %% tags=["claim"]
(pca_roll, isomap_roll), (pca_sheet, isomap_sheet) = stresses.to_numpy()
assert pca_roll < isomap_roll - 0.1 and isomap_sheet < 0.07 < 0.4 < pca_sheet

# %% [markdown] tags=["en"]
r"""
Isomap recovers the sheet almost exactly, and by straight-line stress it loses to PCA. A measure of faithfulness is only as good as the distance that you give it. For the same reason, do not judge LDA or NCA by stress or trustworthiness: changing the neighbours is their job.

### {exercise stress}

Three samples have the distances $d_{12} = 2$, $d_{13} = 3$ and $d_{23} = 4$. A map on a line puts them at $z = (0, 1, -2)$. Find the best `scale` and the `stress` at that scale. If the map is first `enlarged` tenfold, does this stress (A) rise, (B) fall, or (C) stay the same?
"""

# %% [markdown] tags=["zh"]
r"""
Isomap 几乎精确地还原了那张纸，可按直线距离算应力，它却输给了 PCA。衡量“忠实程度”的指标好不好，取决于你交给它的距离对不对。同理，不要用应力或可信度去评价 LDA 和 NCA：改变近邻关系正是它们的任务。

### {exercise stress}

三个样本之间的距离为 $d_{12} = 2$，$d_{13} = 3$，$d_{23} = 4$。一张一维的图把它们画在 $z = (0, 1, -2)$。求最佳比例 `scale`，以及该比例下的应力 `stress`。如果先把图放大十倍（`enlarged`），这个应力会 (A) 变大，(B) 变小，还是 (C) 不变？
"""

# %%
### BEGIN SOLUTION
scale = 10 / 7
stress = np.sqrt(3 / 203)
enlarged = "C"
### END SOLUTION

check("10.stress", {"scale": scale, "stress": stress, "enlarged": enlarged})

# %% [markdown] tags=["en", "solution"]
r"""
The drawn distances are $e = (1, 2, 3)$. So $\sum de = 20$, $\sum e^2 = 14$ and $\sum d^2 = 29$. Then $s = \frac{10}7$, and the stress is $\sqrt{1 - 400/406} \approx 0.122$. Without the scale it would be $\sqrt{3/29} \approx 0.322$, mostly blame for being too small. Enlarging the map tenfold divides $s$ by ten and leaves every $s\,e_{ij}$ as it was.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
图上的距离是 $e = (1, 2, 3)$，所以 $\sum de = 20$，$\sum e^2 = 14$，$\sum d^2 = 29$。于是 $s = \frac{10}7$，应力为 $\sqrt{1 - 400/406} \approx 0.122$。不调比例的话，应力是 $\sqrt{3/29} \approx 0.322$，其中大部分只是在怪图画得太小。把图放大十倍，$s$ 就缩小到十分之一，每个 $s\,e_{ij}$ 都不变。
"""

# %% tags=["claim"]
sides, points = [[0, 2, 3], [2, 0, 4], [3, 4, 0]], np.c_[[0, 1, -2]]
for size in (1, 10):
    assert np.isclose(metrics.stress(sides, size * points, metric="precomputed"), (3 / 203) ** 0.5)

# %% [markdown] tags=["en"]
r"""
## 7. Choosing the dimension by grid search

Back to the postcode reader. Its question is about a task, so its measure is the downstream score. A **grid search** cross-validates every candidate setting on the same folds. We search over the *whole pipeline*, so that PCA is refitted in each fold. `make_pipeline` names each step after its class, in lower case, and `pca__n_components` means "the `n_components` of the step `pca`". Replacing a step by `"passthrough"` skips it, which puts the baseline among the candidates.

**Predict.** We halve the 64 dimensions again and again. Will the candidate with the highest score be the one that we want?
"""

# %% [markdown] tags=["zh"]
r"""
## 7. 用网格搜索选择维数

回到邮政编码识别器。它关心的是任务，所以该用的指标是下游得分。**网格搜索**（grid search）在同样的几折上，对每一种候选设置都做一遍交叉验证。搜索的对象是**整条流水线**，这样每一折都会重新拟合 PCA。`make_pipeline` 用小写的类名给各步命名，`pca__n_components` 的意思是“`pca` 这一步的 `n_components`”。把某一步换成 `"passthrough"` 就是跳过它，基线也就成了候选之一。

**猜一猜**：把 64 维一次次减半。得分最高的候选，就是我们想要的那个吗？
"""

# %%
dimensions = np.array([4, 8, 16, 32, 64])
grid = [{"pca__n_components": dimensions[:-1]}, {"pca": ["passthrough"]}]
search = GridSearchCV(make_pipeline(PCA(), KNNClassifier()), grid, cv=folds).fit(X, y)

means, spreads = search.cv_results_["mean_test_score"], search.cv_results_["std_test_score"]
good_enough = means[-1] - 0.01
chosen = dimensions[means >= good_enough].min()

fig, ax = plt.subplots(figsize=(6.4, 3))
ax.errorbar(range(5), means, spreads, fmt="o-", capsize=3, label=tr("mean ± spread", "均值 ± 标准差"))
ax.axhline(good_enough, color="grey", linestyle="--", label=tr("baseline less one point", "基线减一个百分点"))
ax.set_xticks(range(5), [*dimensions[:-1], tr("no reduction", "不降维")])
ax.set(xlabel=tr("dimensions k", "维数 k"), ylabel=tr("cross-validated accuracy", "交叉验证准确率"))
ax.legend(loc="lower right")
print(tr(f"best score {search.best_score_:.3f}; smallest k that will do: {chosen}", f"最高得分 {search.best_score_:.3f}；够用的最小 k：{chosen}"))

# %% tags=["claim"]
assert chosen == 16 and abs(means[3] - means[4]) < 0.002 and means.argmax() >= 3
losses = np.array(
    [
        [metrics.downstream_score(one, X, y, random_state=seed).mean() for one in (None, PCA(8), PCA(16))]
        for seed in range(5)
    ]
)
eight, sixteen = (losses[:, :1] - losses[:, 1:]).T
assert sixteen.max() < 0.01 < eight.min()

# %% [markdown] tags=["en"]
r"""
No. The top is flat: 32 dimensions and no reduction score alike, and which of them the search calls best is chance. `GridSearchCV` knows nothing of cost. So fix a rule beforehand, and take **the smallest $k$ that is good enough**. Ours allows the loss of one point, and gives $k = 16$. If you have no such allowance, a common rule takes the smallest $k$ within one standard error of the best.

## 8. The best score may be too good

May we quote the best score of a search as the accuracy to expect? Each score is the candidate's true accuracy plus some luck. Taking the highest picks a good candidate, but it also picks good luck, and the luck will not come again.

**By hand.** Two candidates each toss a coin to classify two samples. They toss independently, so the chance that the better score is at most some value is the *square* of that chance for one.

| Score | 0 | 1/2 | 1 |
|---|---|---|---|
| one candidate gets exactly this | 1/4 | 1/2 | 1/4 |
| one candidate gets at most this | 1/4 | 3/4 | 1 |
| the better one gets at most this | 1/16 | 9/16 | 1 |
| the better one gets exactly this | 1/16 | 8/16 | 7/16 |

The mean of the better score is

$$\tfrac12 \cdot \tfrac8{16} + 1 \cdot \tfrac7{16} = \tfrac{11}{16} \approx 0.69.$$

Both candidates are worth 0.5. The excess is the **optimism** of the best score.

### {exercise best_of_three}

Now *three* candidates toss their own coins on two samples. What is the mean of the `best_score`? The winner then classifies two new samples. What is the mean of that `fresh_score`?
"""

# %% [markdown] tags=["zh"]
r"""
不是。曲线的顶部是平的：32 维与不降维得分相当，搜索把哪一个评为最佳，纯属偶然。`GridSearchCV` 并不考虑计算量。所以要事先定好规则，选**够用的最小的 $k$**。我们的规则允许损失一个百分点，由此得到 $k = 16$。如果没有现成的容许量，常用的规则是：在与最高分相差不超过一个标准误的候选中，取最小的 $k$。

## 8. 最高分可能偏高

能不能把搜索得到的最高分，当作今后可以期望的准确率？每个得分都等于候选的真实准确率加上一点运气。取最高分，既挑出了好的候选，也挑出了好的运气，而运气是不会再来的。

**手算**：两个候选各自靠抛硬币给两个样本分类。最高分不超过某个值，就是两者都不超过它；两者相互独立，所以这个概率是单个候选相应概率的**平方**。

| 得分 | 0 | 1/2 | 1 |
|---|---|---|---|
| 单个候选恰为此分的概率 | 1/4 | 1/2 | 1/4 |
| 单个候选不超过此分的概率 | 1/4 | 3/4 | 1 |
| 最高分不超过此分的概率 | 1/16 | 9/16 | 1 |
| 最高分恰为此分的概率 | 1/16 | 8/16 | 7/16 |

最高分的均值为

$$\tfrac12 \cdot \tfrac8{16} + 1 \cdot \tfrac7{16} = \tfrac{11}{16} \approx 0.69.$$

可两个候选的真实水平都是 0.5。多出来的部分，就是最高分的**乐观偏差**（optimism）。

### {exercise best_of_three}

现在有**三个**候选，各自抛硬币给两个样本分类。最高分 `best_score` 的均值是多少？随后让胜出者再给两个新样本分类，这个得分 `fresh_score` 的均值又是多少？
"""

# %%
### BEGIN SOLUTION
best_score = 25 / 32
fresh_score = 1 / 2
### END SOLUTION

check("10.best_of_three", {"best_score": best_score, "fresh_score": fresh_score})

# %% [markdown] tags=["en", "solution"]
r"""
The best score is 0 with probability $(\frac14)^3 = \frac1{64}$, and at most $\frac12$ with probability $(\frac34)^3 = \frac{27}{64}$. Its mean is $\frac12 \cdot \frac{26}{64} + \frac{37}{64} = \frac{25}{32} \approx 0.78$. More candidates bring more optimism. On new samples the winner is a coin again, so *new samples measure it honestly*.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
最高分为 0 的概率是 $(\frac14)^3 = \frac1{64}$，不超过 $\frac12$ 的概率是 $(\frac34)^3 = \frac{27}{64}$，所以均值为 $\frac12 \cdot \frac{26}{64} + \frac{37}{64} = \frac{25}{32} \approx 0.78$。候选越多，乐观偏差越大。到了新样本上，胜出者仍然只是一枚硬币，可见**新样本才能测出它的真实水平**。
"""

# %% tags=["claim"]
from itertools import product

for count, expected in [(2, 11 / 16), (3, 25 / 32)]:
    assert np.mean([max(draw) for draw in product([0, 0.5, 0.5, 1], repeat=count)]) == expected

# %% [markdown] tags=["en"]
r"""
### Nested cross-validation

Choosing is a kind of learning, so it too belongs inside the folds. **Nested cross-validation** has two loops:

1. Hold out one of five **outer** folds.
2. On the other four, run the whole grid search, with five **inner** folds of its own.
3. Refit the winner on those four, and score it on the outer fold, which took no part in the choice.
4. Repeat for each outer fold, and average.

The five winners may differ. What we measure is the *procedure* "search, then fit", and not one $k$. For the final model, run the search once on all the samples. With $c$ candidates, each outer fold takes $5c$ inner fits and one refit: $5(5c + 1)$ in all, here 130. In scikit-learn it is one line, because a search is itself an estimator.

**Predict.** How far below the best score of section 7 will the nested score be?
"""

# %% [markdown] tags=["zh"]
r"""
### 嵌套交叉验证

挑选也是一种学习，所以同样应当放到各折里面去做。**嵌套交叉验证**（nested cross-validation）有两层循环：

1. 从五个**外层**折中留出一折。
2. 在其余四折上做完整的网格搜索，搜索时再划分出它自己的五个**内层**折。
3. 用这四折重新拟合胜出的候选，在留出的外层折上评分；这一折没有参与挑选。
4. 每个外层折轮流一遍，取平均。

五次的胜出者可能不同。我们衡量的是“先搜索、再拟合”这整个**做法**，而不是某一个 $k$。最终的模型，要在全部样本上再搜索一次得到。有 $c$ 个候选时，每个外层折要做 $5c$ 次内层拟合和一次重新拟合，共 $5(5c + 1)$ 次，这里是 130 次。在 scikit-learn 里只要一行，因为搜索对象本身也是一个估计器。

**猜一猜**：嵌套得分会比第 7 节的最高分低多少？
"""

# %%
nested = cross_val_score(search, X, y, cv=folds)
print(tr("best score of the search:", "搜索的最高分："), f"{search.best_score_:.3f}")
print(tr("nested score:            ", "嵌套得分：    "), f"{nested.mean():.3f} ± {nested.std():.3f}")

# %% tags=["claim"]
assert abs(search.best_score_ - nested.mean()) < 0.003
for seed in (1, 2, 3):
    shuffled = StratifiedKFold(5, shuffle=True, random_state=seed)
    again = GridSearchCV(search.estimator, grid, cv=shuffled).fit(X, y)
    assert abs(again.best_score_ - cross_val_score(again, X, y, cv=shuffled).mean()) < 0.005

# %% [markdown] tags=["en"]
r"""
Hardly at all: the gap is smaller than the standard error of 0.004. With 1,200 samples there is little luck in a score, and we had only five candidates. **Here the optimism is negligible.**

When does it matter? Let us take far fewer digits, and 20 candidates, $k = 1, \dots, 20$, with one neighbour. For speed we write the loops in numpy, where one PCA serves every $k$. Read `nested_score`, which is the four steps above.
"""

# %% [markdown] tags=["zh"]
r"""
几乎没有低：差距比标准误 0.004 还小。有 1200 个样本，得分里的运气成分很少，何况候选只有五个。**在这里，乐观偏差可以忽略**。

那么它什么时候要紧？我们把样本大幅减少，候选增加到 20 个（$k = 1, \dots, 20$），只用一个近邻。为了算得快，循环都用 numpy 来写，做一次 PCA 就能供所有 $k$ 使用。请重点读 `nested_score`，它就是上面的四个步骤。
"""

# %%
def accuracies(X, y, train, test):
    # en: One for each k: every further axis adds a term to the squared distances.
    # zh: 每个 k 一个准确率：每多一条轴，距离的平方就多加一项。
    Z = PCA(20).fit(X[train]).transform(X)
    squared = ((Z[test, None] - Z[train]) ** 2).cumsum(axis=2)
    return (y[train][squared.argmin(axis=1)] == y[test, None]).mean(axis=0)


def splits(rows):
    return [(np.setdiff1d(rows, test), test) for test in np.array_split(rows, 5)]


def grid_scores(X, y, rows):
    return np.mean([accuracies(X, y, train, test) for train, test in splits(rows)], axis=0)


def nested_score(X, y, rows):
    outer_scores = []
    for train, test in splits(rows):
        winner = grid_scores(X, y, train).argmax()
        outer_scores.append(accuracies(X, y, train, test)[winner])
    return np.mean(outer_scores)

# %% [markdown] tags=["en"]
r"""
To see which score tells the truth, we also fit the winner to the whole small table, and let this **final model** read 300 other digits. Each row below is a mean over 20 random tables. In the last row a coin draws the labels, so every candidate's true accuracy is 0.5.

**Predict.** What best score will the search report for those labels?
"""

# %% [markdown] tags=["zh"]
r"""
为了看出哪个得分可信，我们再用整张小表拟合胜出的候选，让这个**最终模型**去识别另外 300 个数字。下表每一行都是随机抽取 20 张小表的平均结果。最后一行的标签由抛硬币决定，所以每个候选的真实准确率都是 0.5。

**猜一猜**：对这样的随机标签，搜索会报告多高的最高分？
"""

# %%
def optimism(n, by_coin, seed=0):
    rng, trials = np.random.default_rng(seed), []
    for _ in range(20):
        drawn = rng.permutation(len(X))[: n + 300]
        table, classes = X[drawn], rng.integers(2, size=n + 300) if by_coin else y[drawn]
        rows, others = np.arange(n), np.arange(n, n + 300)
        searched = grid_scores(table, classes, rows)
        final = accuracies(table, classes, rows, others)[searched.argmax()]
        trials.append((searched.max(), nested_score(table, classes, rows), final))
    best, nested, final = np.transpose(trials)
    return best.mean(), nested.mean(), final.mean(), nested.std()


cases = {
    tr("150 digits, true labels", "150 个数字，真实标签"): (150, False),
    tr("40 digits, true labels", "40 个数字，真实标签"): (40, False),
    tr("40 digits, labels by coin", "40 个数字，随机标签"): (40, True),
}
outcomes = pd.DataFrame(
    {name: optimism(*case) for name, case in cases.items()},
    index=tr(["best score", "nested score", "final model", "spread of the nested score"], ["最高分", "嵌套得分", "最终模型", "嵌套得分的标准差"]),
).T
outcomes.round(2)

# %% tags=["claim"]
runs = np.array([outcomes.to_numpy(), *([optimism(*case, seed) for case in cases.values()] for seed in (1, 2))])
for many, few, coin in (runs[0], runs.mean(axis=0)):
    assert abs(coin[0] - 0.6) < 0.02 and np.allclose(coin[1:3], 0.5, atol=0.025)
    assert 0.005 < many[0] - many[1] < 0.025 and 0.035 < few[0] - few[1] < 0.065
    assert many[2] > many[1] and few[2] > few[1] + 0.03
    assert abs(many[0] - many[2]) < 0.015 and abs(few[0] - few[2]) < 0.015
assert np.allclose(runs[0, 1:, 3], 0.085, atol=0.01)

# %% [markdown] tags=["en"]
r"""
**With labels by coin**, the search reports about 0.6, and seems to have found something. The nested score says 0.5, and the final model bears it out.

**With true labels**, the best score is one or two points above the nested one for 150 digits, and about five for 40. Yet the final model does as well as the best score said, because a second bias runs the other way. Cross-validation trains on four fifths of the table, and the final model learns more from all of it. Here the two biases happen to cancel. With labels by coin they did not, since more samples teach nothing there. You cannot know beforehand which case is yours. The nested score has only the second bias, so on average it errs on the safe side.

So beware of the best score when you have **few samples, many candidates or a weak signal**: nest, or keep a test set. Settings that you tried by hand and threw away count as candidates too. Nesting does not remove noise, though. With 40 digits its score has a spread of eight or nine points from one table to the next.

### {exercise wrong_step}

Here is a "proof" that nesting is never needed. "True accuracy" means that of a candidate trained on four fifths of the samples. Which is the first `wrong_step`?

(A) In a grid search over a pipeline, every candidate is scored on samples that it was not fitted to.

(B) So for any fixed candidate, the score equals its true accuracy on average.

(C) The winner is one of the candidates, so its score, too, equals its true accuracy on average.

(D) Hence `best_score_` is not too high on average.
"""

# %% [markdown] tags=["zh"]
r"""
**标签随机时**，搜索竟报告约 0.6，好像真发现了什么。嵌套得分是 0.5，最终模型的表现也证实了这一点。

**标签真实时**，用 150 个数字，最高分比嵌套得分高一两个百分点；用 40 个，高出约五个百分点。可最终模型的表现却与最高分相当，这是因为还有一种方向相反的偏差：交叉验证只用五分之四的样本训练，最终模型用上了全部样本，学得更好。在这里，两种偏差碰巧抵消了；标签随机时样本再多也没有用，偏差就抵消不了。而你事先并不知道自己遇到的是哪种情形。嵌套得分只含第二种偏差，所以平均而言是偏保守的。

因此，**样本少、候选多或信号弱**的时候，不要轻信最高分，要做嵌套，或者留出测试集。手动试过又放弃的设置，也都算候选。不过，嵌套消除不了随机波动：只有 40 个数字时，各张小表的嵌套得分，标准差有八九个百分点。

### {exercise wrong_step}

下面“证明”了嵌套从来都是多余的。其中“真实准确率”指候选用五分之四的样本训练后的准确率。最先出错的一步 `wrong_step` 是哪一步？

(A) 对流水线做网格搜索时，给每个候选评分的样本都没有参与它的拟合。

(B) 所以对任何一个固定的候选，得分平均而言等于它的真实准确率。

(C) 胜出者是候选之一，所以它的得分平均而言也等于它的真实准确率。

(D) 因此 `best_score_` 平均而言并不偏高。
"""

# %%
### BEGIN SOLUTION
wrong_step = "C"
### END SOLUTION

check("10.wrong_step", wrong_step)

# %% [markdown] tags=["en", "solution"]
r"""
The winner is not a *fixed* candidate. Which one wins depends on the very scores, and a candidate wins more often when its luck is good. The mean of a maximum is at least the maximum of the means: for the two coins, $\frac{11}{16}$ against $\frac12$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
胜出者不是**固定的**候选。谁胜出，恰恰取决于这些得分，而运气好的时候更容易胜出。最大值的均值不小于各均值的最大值：在两枚硬币的例子里，前者是 $\frac{11}{16}$，后者是 $\frac12$。
"""

# %% [markdown] tags=["en"]
r"""
## 9. The report

A reduction is a trade, so show both sides of it in one table: **dimension, variance, cost and score**, with the baseline and the spread. For the cost we count multiplications. Comparing a new digit with $n$ stored ones takes $nk$, and projecting it first takes $dk$. We add the measured time to read one fold.
"""

# %% [markdown] tags=["zh"]
r"""
## 9. 写出报告

降维是一种取舍，所以要把得与失放在同一张表里：**维数、方差、开销、得分**，再加上基线和波动。开销用乘法次数来衡量：把一个新数字与存着的 $n$ 个比较，需要 $nk$ 次；先做投影，还要 $dk$ 次。表中也列出了识别一折样本的实测用时。
"""

# %%
n, d = X.shape
shares = PCA().fit(X).explained_variance_ratio_.cumsum()
by_fold = np.array([search.cv_results_[f"split{fold}_test_score"] for fold in range(5)])
change = by_fold - by_fold[:, -1:]


def with_spread(values):
    return [f"{column.mean():.3f} ± {column.std():.3f}" for column in values.T]


report = pd.DataFrame(
    {
        tr("variance kept", "方差占比"): shares[dimensions - 1].round(2),
        tr("multiplications", "乘法次数"): np.where(dimensions < d, (n + d) * dimensions, n * d),
        tr("ms a fold", "每折用时（ms）"): (1000 * search.cv_results_["mean_score_time"]).round(1),
        tr("accuracy", "准确率"): with_spread(by_fold),
        tr("change", "与基线之差"): with_spread(change),
    },
    index=[*(f"PCA, k = {k}" for k in dimensions[:-1]), tr("no reduction", "不降维")],
)
report

# %% [markdown] tags=["en"]
r"""
The times depend on your computer and change from run to run. On so small a table, fixed overheads take much of them, so do not expect them to fall as the multiplications do. Measure before you promise a speed.

Every choice is now made, and we may open the test set. It took no part in choosing $k$, so its score has no optimism.
"""

# %% [markdown] tags=["zh"]
r"""
用时取决于你的计算机，每次运行也不一样。表这么小，固定开销占了很大一部分，所以别指望用时和乘法次数同比例下降。要承诺速度，先实测。

至此所有选择都已做完，可以打开测试集了。它没有参与 $k$ 的选择，所以它给出的得分没有乐观偏差。
"""

# %%
readers = {
    f"PCA, k = {chosen}": make_pipeline(PCA(chosen), KNNClassifier()),
    tr("no reduction", "不降维"): KNNClassifier(),
}
for name, reader in readers.items():
    p = reader.fit(X, y).score(X_test, y_test)
    error, wrong = np.sqrt(p * (1 - p) / len(y_test)), round((1 - p) * len(y_test))
    print(tr(f"{p:.3f}, standard error {error:.3f}, {wrong:2} wrong: {name}", f"{p:.3f}，标准误 {error:.3f}，认错 {wrong:2} 个：{name}"))

# %% tags=["claim"]
reduced, full = (reader.score(X_test, y_test) for reader in readers.values())
assert abs(reduced - 0.982) < 0.001 and abs(full - 0.985) < 0.002
assert round(np.sqrt(reduced * (1 - reduced) / 597), 3) == 0.006
assert np.round(reduced + np.array([-2, 2]) * np.sqrt(reduced * (1 - reduced) / 597), 2).tolist() == [0.97, 0.99]
assert report.iloc[2, 0] == 0.85 and round(report.iloc[2, 1] / report.iloc[4, 1], 2) == 0.26

# %% [markdown] tags=["en"]
r"""
That answers the opening question, in a form that you can reuse in chapter 12:

> PCA from 64 to **16 dimensions** keeps 85% of the variance and needs 26% of the multiplications. We took the smallest of 4, 8, 16 and 32 whose five-fold accuracy with 5-NN was within one point of no reduction. On 597 untouched digits it scores **0.982** (standard error 0.006), against 0.985 without reduction. It saves arithmetic, and does not improve the accuracy.

Allowing two standard errors, we can promise about 97% to 99%, for digits like these. Our random split put the same writers on both sides, so for new writers we would have to hold out whole writers.

### {exercise which_measure}

Which measure fits each need best?

- `shop`: customers click a product on a map, and are offered those around it. None of the offers should be unlike it.
- `survey`: you want to call the first principal component of a survey "sociability", and to know that another sample of people would give that component too.
- `camera`: a camera will compress tomorrow's pictures with axes fitted today.

(A) held-out reconstruction error<br>(B) trustworthiness<br>(C) continuity<br>(D) the cosine between two fits of one axis<br>(E) the largest principal angle between two fits of the kept subspace

Then read this report on another table. Which `conclusion` does it support?

| | Variance kept | Multiplications | Accuracy | Change, fold by fold |
|---|---|---|---|---|
| $k = 10$ | 0.71 | 11,000 | 0.909 ± 0.019 | −0.003 ± 0.011 |
| $k = 40$ | 0.95 | 44,000 | 0.915 ± 0.021 | +0.003 ± 0.009 |
| no reduction | 1 | 100,000 | 0.912 ± 0.020 | |

(A) With $k = 40$, PCA improves the accuracy.<br>(B) $k = 10$ does about as well as no reduction, for a ninth of the work.<br>(C) $k = 10$ is unsafe, because it keeps less than 90% of the variance.
"""

# %% [markdown] tags=["zh"]
r"""
开头的问题有了答案。下面这种写法，到第 12 章还可以照着用：

> 用 PCA 从 64 维降到 **16 维**，保留了 85% 的方差，乘法次数减少到原来的 26%。选择规则是：在 4、8、16、32 中，找出 5-NN 五折准确率的损失不超过一个百分点的维数，取其中最小的。在 597 个从未动用的数字上，准确率为 **0.982**（标准误 0.006），不降维时为 0.985。降维节省了计算量，但没有提高准确率。

按上下两个标准误计，我们可以承诺约 97% 到 99% 的准确率，但这只适用于同类的数字。随机划分使同一批书写者同时出现在两边；要想知道对新的书写者效果如何，就得把某些书写者的字全部留出。

### {exercise which_measure}

下面三种需求，各用哪个指标最合适？

- `shop`：顾客在商品分布图上点击一件商品，系统就推荐它周围的商品。推荐里不应出现与它很不像的东西。
- `survey`：你想把一份问卷的第一主成分命名为“外向程度”，需要确认换一批受访者也会得到这个主成分。
- `camera`：一台相机要用今天拟合的主轴，压缩明天拍的照片。

(A) 留出样本的重构误差<br>(B) 可信度<br>(C) 连续性<br>(D) 两次拟合中同一条轴之间的余弦<br>(E) 两次拟合所保留的子空间之间的最大主角度

再读一读另一张表的报告。它支持哪个结论（`conclusion`）？

| | 方差占比 | 乘法次数 | 准确率 | 逐折的变化 |
|---|---|---|---|---|
| $k = 10$ | 0.71 | 11000 | 0.909 ± 0.019 | −0.003 ± 0.011 |
| $k = 40$ | 0.95 | 44000 | 0.915 ± 0.021 | +0.003 ± 0.009 |
| 不降维 | 1 | 100000 | 0.912 ± 0.020 | |

(A) $k = 40$ 时，PCA 提高了准确率。<br>(B) $k = 10$ 与不降维效果相当，计算量只有九分之一。<br>(C) $k = 10$ 不可靠，因为保留的方差不到 90%。
"""

# %%
### BEGIN SOLUTION
shop = "B"
survey = "D"
camera = "A"
conclusion = "B"
### END SOLUTION

answers = {"shop": shop, "survey": survey, "camera": camera, "conclusion": conclusion}
check("10.which_measure", answers)

# %% [markdown] tags=["en", "solution"]
r"""
A bad offer is a false neighbour, which trustworthiness counts. A name belongs to one axis, and a stable subspace may still have spinning axes. Tomorrow's pictures are held-out samples. In the report both changes are well inside their spread, so neither a gain nor a loss is shown, and the cost decides.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
不合适的推荐就是假近邻，归可信度管。名字是起给某一条轴的，而子空间即使稳定，其中的轴仍可能转动。明天的照片就是留出样本。报告中的两个变化都远小于各自的标准差，既看不出提高，也看不出下降，那就由开销来决定。
"""

# %% [markdown] tags=["en"]
r"""
## Summary card

| Question | Measure | Where it misleads |
|---|---|---|
| Is the variation kept? | share of variance $=$ 1 − relative training error | ignores labels; flatters when $n$ is small beside $d$ |
| Can new samples be rebuilt? | held-out mean of $\lVert x - \hat x\rVert^2$ | never rises with $k$ |
| Is the task still done? | cross-validated score of the whole pipeline | without a fair baseline and the spread |
| Is the subspace repeatable? | $\cos\theta_j = \sigma_j(W_1^\top W_2)$ | shows the worst direction only; stable need not mean useful |
| Are the map's neighbours real? | trustworthiness: false neighbours, ranked in the data | not a percentage; random gives 0.5 |
| Do real neighbours stay? | continuity: missing neighbours, ranked on the map | the same; both depend on $m$ |
| Are the distances right? | stress at the best scale; the Shepard diagram | trusts the given distances; random can give 0.5 |
| What will the chosen model score? | nested cross-validation, or a test set used once | still noisy when $n$ is small |

**The routine:** lock away a test set; fix the measure and the rule; search over a pipeline, with the baseline among the candidates; compare fold by fold; report dimension, variance, cost and score.

**Can you, without looking,**

- name the fair baseline for a pipeline, and tell whether a change from it is real?
- show that variance kept and training error are one measure, and that held-out error cannot rise with $k$?
- say which tie between eigenvalues harms a subspace, and which only its axes?
- derive the factor $2/\big(nm(2n - 3m - 1)\big)$, and the best scale in the stress?
- describe both loops of nested cross-validation, and say when they are worth their cost?

## Quiz
"""

# %% [markdown] tags=["zh"]
r"""
## 要点卡片

| 问题 | 指标 | 何时会误导 |
|---|---|---|
| 分散程度保住了吗？ | 方差占比 $=$ 1 − 相对训练误差 | 不看标签；$n$ 相对于 $d$ 较小时偏乐观 |
| 新样本能还原吗？ | 留出样本上 $\lVert x - \hat x\rVert^2$ 的平均 | 不会随 $k$ 增大而上升 |
| 任务还能完成吗？ | 整条流水线的交叉验证得分 | 缺少公平的基线和波动时 |
| 子空间能重现吗？ | $\cos\theta_j = \sigma_j(W_1^\top W_2)$ | 只反映最差的方向；稳定不等于有用 |
| 图上的近邻是真的吗？ | 可信度：假近邻在数据中的名次 | 不是百分比；随机图也有 0.5 |
| 真正的近邻还在一起吗？ | 连续性：丢失的近邻在图上的名次 | 同上；两者都与 $m$ 有关 |
| 距离画对了吗？ | 最佳比例下的应力；Shepard 图 | 把给定距离当作真值；随机图也可能只有 0.5 |
| 选出的模型能得多少分？ | 嵌套交叉验证，或只用一次的测试集 | 样本少时，波动仍然很大 |

**常规步骤**：封存测试集；定好指标和规则；对流水线做搜索，把基线列为候选；逐折比较；报告维数、方差、开销和得分。

**自查**：不看上文，你能不能

- 说出一条流水线的公平基线，并判断与它的差别是不是真的？
- 证明方差占比与训练误差是同一个指标，并且留出误差不会随 $k$ 上升？
- 说出哪种特征值相等会动摇子空间，哪种只影响其中的轴？
- 推出系数 $2/\big(nm(2n - 3m - 1)\big)$，以及应力中的最佳比例？
- 讲清嵌套交叉验证的两层循环，并说出什么时候值得这样做？

## 小测验
"""

# %%
quiz("10")

# %%
progress()
