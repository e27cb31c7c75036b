# %% [markdown] tags=["en"]
r"""
# 3 · PCA in practice

A laboratory has measured 13 chemical properties of 178 wines, made from three varieties of grape. More wines will arrive next season. **Can we hand the laboratory one small file that names a new wine's variety, and raises an alarm when its record looks wrong?**

Chapter 2 gave us the mathematics. What remains is a chain of decisions: which units, how many components, whether they help, and what to save. Sections 1 to 7 make them for the wines. Sections 8 and 9 see which of them change for pictures and for text.

**After this chapter you can**

- decide whether to standardise, and how many components to keep;
- read loadings and a biplot, and say what whitening does;
- test PCA fairly in a pipeline, and save it for new samples;
- use it to find anomalies and to compress pictures, and say when to use `TruncatedSVD`.

**Time:** about 70 minutes for the text and demos, and 45 for the exercises; a good place to pause is after section 4. **You need:** [chapter 2](02_pca_by_hand.ipynb), and for section 5 the kNN and cross-validation of [chapter 1](01_curse.ipynb). **Book:** the end of section 10.3; most of this chapter goes beyond it.
"""

# %% [markdown] tags=["zh"]
r"""
# 3 · PCA 实战

某实验室测定了 178 个葡萄酒样的 13 项化学指标，这些酒出自三个葡萄品种。下一季还会有新的酒样送来。**能不能交给实验室一个小文件，既能判断新酒样的品种，又能在记录可疑时报警**？

数学在第 2 章已经讲完，剩下的是一连串决定：用什么单位，留几个主成分，它们到底有没有用，最后要保存什么。第 1 至 7 节针对葡萄酒逐一做出这些决定；第 8、9 节再看换成图片和文本后，哪些决定要跟着变。

**学完本章，你将能够**

- 判断要不要标准化，该保留几个主成分；
- 读懂载荷和双标图，说清白化做了什么；
- 在流水线里公平地检验 PCA，并把它保存下来处理新样本；
- 用它检测异常、压缩图片，并知道何时该用 `TruncatedSVD`。

**用时**：正文和演示约 70 分钟，练习约 45 分钟；可以在第 4 节之后休息一下。**预备知识**：[第 2 章](02_pca_by_hand.ipynb)；第 5 节还要用到[第 1 章](01_curse.ipynb)的 k 近邻和交叉验证。**西瓜书**：10.3 节末尾；本章大部分内容是书外的。
"""

# %%
from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn import decomposition
from sklearn.datasets import load_wine
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_lib import PCA, KNNClassifier, datasets, load_images, metrics, plots
from course_lib import check, demos, progress, quiz, setup
from course_lib.language import tr

setup(tr("en", "zh"))

X, y = load_wine(return_X_y=True)
features = datasets.wine_features(tr("en", "zh"))
varieties = tr(["variety A", "variety B", "variety C"], ["品种 A", "品种 B", "品种 C"])
# en: The first three wines, and 7 of their 13 features.
# zh: 前三个酒样，只列出 13 个特征中的 7 个。
pd.DataFrame(X, columns=features).iloc[:3, ::2]

# %% [markdown] tags=["en"]
r"""
## 1. Whether to standardise

A score is a weighted sum of the centred features. The weights, which are the entries of the axis, are called **loadings**.

**Predict.** Proline (an amino acid) is in the hundreds or thousands, and hue is near 1. Which feature will have the largest loading on the first axis? If we divide proline by 1000, as from milligrams to grams, will the features share the axis fairly? Then tick "standardise before PCA", and move the slider again.
"""

# %% [markdown] tags=["zh"]
r"""
## 1. 要不要标准化

得分是中心化后各特征的加权和。这些权重，也就是主轴的各个分量，称为**载荷**（loading）。

**猜一猜**：脯氨酸的数值成百上千，色调却只在 1 左右。第一主轴上哪个特征的载荷最大？把脯氨酸除以 1000（好比把毫克换成克），各特征就能公平地参与了吗？然后勾选“先标准化，再做 PCA”，重新拖动滑块试试。
"""

# %%
demos.feature_unit()

# %% tags=["claim"]
demo = demos.feature_unit()
assert X.shape == (178, 13) and "99.8%" in demo.readout.value and f"<b>{features[12]}</b>" in demo.readout.value
assert ">1.00<" in demo.readout.value
demo.set({"factor": 0.001})
assert f"<b>{features[4]}</b>" in demo.readout.value
for factor in (0.001, 1, 1000):
    demo.set({"factor": factor, "standardise": True})
    assert "36.2%" in demo.readout.value and ">0.29<" in demo.readout.value
for C, axis in [([[5, 2], [2, 2]], [2, 1]), ([[5, 5], [5, 12.5]], [1, 2])]:
    assert np.allclose(np.abs(np.linalg.eigh(C)[1][:, 1]) * 5**0.5, axis)
    assert round(C[0][1] / (C[0][0] * C[1][1]) ** 0.5, 2) == 0.63

# %% [markdown] tags=["en"]
r"""
The first axis is proline alone, and it "keeps 99.8%". Shrink proline, and magnesium takes over: the axis goes to whichever feature varies by the largest numbers. Once we standardise, the unit changes nothing, and the three varieties come apart.

**Why.** The entry $c_{pq}$ of the covariance matrix is the mean product of the centred features $p$ and $q$. Multiply feature $p$ by $a$, and its covariances grow $a$ times and its variance $a^2$ times. Multiply the second feature below by 2.5, roughly from inches to centimetres, and the first axis swings towards it:

$$C = \begin{pmatrix} 5 & 2 \\ 2 & 2 \end{pmatrix},\ w_1 = \tfrac1{\sqrt5}(2, 1) \qquad\longrightarrow\qquad C = \begin{pmatrix} 5 & 5 \\ 5 & 12.5 \end{pmatrix},\ w_1 = \tfrac1{\sqrt5}(1, 2).$$

Standardising divides each feature by its standard deviation $s_p = \sqrt{c_{pp}}$. The covariance then becomes the **correlation** $r_{pq} = c_{pq}/(s_ps_q)$, in which $a$ cancels. So *PCA on standardised data is PCA on the correlation matrix*. Both matrices above become

$$\begin{pmatrix} 1 & r \\ r & 1 \end{pmatrix}, \qquad r = \frac{2}{\sqrt{5 \times 2}} = \frac{5}{\sqrt{5 \times 12.5}} \approx 0.63.$$

This matrix multiplies $(1, 1)$ by $1 + r$, and $(1, -1)$ by $1 - r$. So those are its eigenvalues, and in either unit $w_1 = \tfrac1{\sqrt2}(1, 1)$.

**The rule.** Standardise when the units differ or are arbitrary, as for the wines. Centre without scaling when all features share one unit and a larger spread really means more, as for pixels. A nearly constant pixel holds little but noise, and standardising would make that noise as large as everything else.

### {exercise units}

Mass in kilograms and height in metres have $C = \begin{pmatrix} 25 & 0.3 \\ 0.3 & 0.01 \end{pmatrix}$. Give `C_cm`, the matrix with height in centimetres. After standardising, what `share` of the variance (between 0 and 1) is on the first axis?

`leave_raw`: which table has the best reason *not* to be standardised?

(A) Age, income and floor area of households<br>(B) The brightness of starlight at 500 wavelengths, many of them almost dark<br>(C) Mass in grams and bill length in millimetres of penguins
"""

# %% [markdown] tags=["zh"]
r"""
第一主轴几乎就是脯氨酸本身，还号称“保留了 99.8%”。把脯氨酸缩小，镁又取而代之：哪个特征的数值波动最大，主轴就归谁。标准化之后，单位再怎么换都没有影响，三个品种也分开了。

**原因**：协方差矩阵的元素 $c_{pq}$，是中心化后特征 $p$ 与特征 $q$ 乘积的平均。把特征 $p$ 乘以 $a$，它与其他特征的协方差就变为 $a$ 倍，它的方差则变为 $a^2$ 倍。下面把第二个特征乘以 2.5（大致相当于把英寸换成厘米），第一主轴就朝它偏了过去：

$$C = \begin{pmatrix} 5 & 2 \\ 2 & 2 \end{pmatrix},\ w_1 = \tfrac1{\sqrt5}(2, 1) \qquad\longrightarrow\qquad C = \begin{pmatrix} 5 & 5 \\ 5 & 12.5 \end{pmatrix},\ w_1 = \tfrac1{\sqrt5}(1, 2).$$

标准化把每个特征除以自己的标准差 $s_p = \sqrt{c_{pp}}$，协方差于是变成**相关系数**（correlation）$r_{pq} = c_{pq}/(s_ps_q)$，其中的 $a$ 被约掉了。所以，**对标准化数据做 PCA，就是对相关矩阵做 PCA**。上面两个矩阵都会变成

$$\begin{pmatrix} 1 & r \\ r & 1 \end{pmatrix}, \qquad r = \frac{2}{\sqrt{5 \times 2}} = \frac{5}{\sqrt{5 \times 12.5}} \approx 0.63.$$

这个矩阵把 $(1, 1)$ 变为 $1 + r$ 倍，把 $(1, -1)$ 变为 $1 - r$ 倍，这两个倍数就是它的特征值。所以无论用哪种单位，都有 $w_1 = \tfrac1{\sqrt2}(1, 1)$。

**原则**：单位不同，或者单位是随意选的，就做标准化，葡萄酒正是如此。如果所有特征单位相同，而且波动大确实意味着更重要（比如像素），就只做中心化。这时若做标准化，那些几乎不变、基本只含噪声的特征，会被放大到和其他特征一样大。

### {exercise units}

体重（千克）和身高（米）的协方差矩阵是 $C = \begin{pmatrix} 25 & 0.3 \\ 0.3 & 0.01 \end{pmatrix}$。身高改用厘米后，矩阵 `C_cm` 是什么？标准化之后，第一主轴的方差占比 `share` 是多少（写成 0 到 1 之间的数）？

`leave_raw`：下面哪张表最有理由**不做**标准化？

(A) 各家庭的户主年龄、收入和住房面积<br>(B) 星光在 500 个波长上的亮度，其中许多波长几乎全暗<br>(C) 企鹅的体重（克）和喙长（毫米）
"""

# %%
### BEGIN SOLUTION
C_cm = [[25, 30], [30, 100]]
share = 0.8
leave_raw = "B"
### END SOLUTION

check("03.units", {"C_cm": C_cm, "share": share, "leave_raw": leave_raw})

# %% [markdown] tags=["en", "solution"]
r"""
The covariance grows 100 times, and the variance of the height 10,000 times. In either unit $r = 0.3/(5 \times 0.1) = 0.6$, so the eigenvalues are 1.6 and 0.4, and the share is $1.6/2$. The brightnesses share one unit, and standardising would give the noise at the dark wavelengths as much say as the bright ones.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
协方差变为 100 倍，身高的方差变为 10000 倍。无论用哪种单位，都有 $r = 0.3/(5 \times 0.1) = 0.6$，所以特征值是 1.6 和 0.4，占比为 $1.6/2$。各波长的亮度单位相同；若做标准化，暗处的噪声就会和亮处的信号平起平坐。
"""

# %% [markdown] tags=["en"]
r"""
## 2. How many components

A **scree plot** shows each component's share of the variance, largest first. The running total is the **cumulative share**. A common rule picks a threshold $t$, and keeps the smallest $k$ that reaches it (book, eq. 10.18):

$$\frac{\lambda_1 + \dots + \lambda_k}{\lambda_1 + \dots + \lambda_d} \ge t.$$

With variances 10, 6, 3 and 1, the cumulative shares are 50%, 80%, 95% and 100%. So $t = 0.9$ keeps three.

**Predict.** Two components already showed the three varieties. How many of the 13 does 90% need? And how many for a table with just three strong directions, plus noise?
"""

# %% [markdown] tags=["zh"]
r"""
## 2. 保留几个主成分

**碎石图**（scree plot）把各主成分的方差占比从大到小画出来；逐个累加，就得到**累计方差占比**（cumulative share of variance）。常用的做法是定一个阈值 $t$，取能达到它的最小的 $k$（西瓜书式 10.18）：

$$\frac{\lambda_1 + \dots + \lambda_k}{\lambda_1 + \dots + \lambda_d} \ge t.$$

例如方差为 10、6、3、1 时，累计占比依次是 50%、80%、95%、100%，所以 $t = 0.9$ 要保留三个。

**猜一猜**：两个主成分就已经能看出三个品种了。要达到 90%，13 个里需要几个？如果一张表只有三个强方向，其余全是噪声，又需要几个？
"""

# %%
demos.variance_threshold()

# %% tags=["claim"]
demo = demos.variance_threshold()
for table, threshold, k in [("wine", 80, 5), ("wine", 90, 8), ("wine", 95, 10), ("three", 90, 6), ("noise", 90, 11)]:
    demo.set({"table": table, "threshold": threshold})
    assert f">{k}</b> " in demo.readout.value

# %% [markdown] tags=["en"]
r"""
For the wines, 80% needs 5 components, 90% needs 8 and 95% needs 10. The threshold is a convention, and it cannot tell signal from noise: on the table with three real directions, 90% keeps six.

There the scree plot does better. It falls steeply and then lies flat, and we keep what stands before this **elbow**. The wines have only a soft elbow, after about three components. Pure noise has none: its bars slope only because chance makes them unequal, and they are sorted.

So let the purpose decide: two for a picture, a threshold for compression, and a test on unseen samples for prediction (section 5).

### {exercise pca_fit}

Write PCA as a library would offer it. `n_components` may be

- a whole number from 1 to $d$: keep that many axes;
- a fraction strictly between 0 and 1: keep the fewest axes that reach that share of the variance;
- `None`: keep all $d$.

End with `return mean, components, variances`, of shapes $(d,)$, $(k, d)$ and $(k,)$. The axes are *rows*, largest variance first, with either sign. Centre but do not standardise, and divide by $n$. You may assume $n > d$. `np.cumsum` gives running totals.
"""

# %% [markdown] tags=["zh"]
r"""
对葡萄酒数据，80% 需要 5 个主成分，90% 需要 8 个，95% 需要 10 个。阈值只是一种惯例，它分不清信号和噪声：那张只有三个真实方向的表，按 90% 要留六个。

这时看碎石图更管用：它先陡降，再走平，保留**拐点**（elbow）之前的那几个即可。葡萄酒数据的拐点不太明显，大约在第三个主成分之后。纯噪声则没有拐点：柱子逐渐变矮，只是因为随机波动使它们高低不齐，又排过序。

所以要看用途：画图就取两个，压缩就定阈值，做预测就用留出的样本来检验（第 5 节）。

### {exercise pca_fit}

像程序库那样实现 PCA。`n_components` 可以是

- 1 到 $d$ 的整数：保留这么多条轴；
- 严格介于 0 和 1 之间的小数：保留达到这个方差占比所需的最少的轴；
- `None`：$d$ 条轴全部保留。

最后写 `return mean, components, variances`，三者的形状依次为 $(d,)$、$(k, d)$、$(k,)$。主轴按**行**存放，方差大的在前，符号不限。只做中心化，不做标准化；方差除以 $n$。可以假定 $n > d$。`np.cumsum` 可以求累计和。
"""

# %%
def pca_fit(X, n_components):
    ### BEGIN SOLUTION
    mean = X.mean(axis=0)
    _, singular_values, axes = np.linalg.svd(X - mean, full_matrices=False)
    variances = singular_values**2 / len(X)
    if n_components is None:
        k = len(variances)
    elif n_components < 1:
        k = (np.cumsum(variances) / variances.sum() < n_components).sum() + 1
    else:
        k = n_components
    return mean, axes[:k], variances[:k]
    ### END SOLUTION


check("03.pca_fit", pca_fit)

# %% [markdown] tags=["en", "solution"]
r"""
Find all the variances first, because a share needs their total. For a fraction, count the running totals that fall short, and take one axis more. Test for `None` first, as `None < 1` is an error. The SVD gives the axes as rows and already sorted; with `eigh`, reverse the order and transpose.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
先求出全部方差，因为算占比要用到总和。给定比例时，数一数有几个累计占比还没达标，再多取一条轴。要先判断是否为 `None`，因为 `None < 1` 会报错。SVD 给出的主轴本来就按行存放，并且已经排好序；如果用 `eigh`，则要倒序并转置。
"""

# %% [markdown] tags=["en"]
r"""
The course's `PCA` and scikit-learn's take the same three kinds of `n_components`. Here they run after `StandardScaler`, the **scaler** that standardises, and agree with the eigenvalues of the correlation matrix.
"""

# %% [markdown] tags=["zh"]
r"""
本课程和 scikit-learn 的 `PCA` 也都接受这三种 `n_components`。下面先用 `StandardScaler` 做标准化，再做 PCA，结果与直接用相关矩阵的特征值算出的一致。
"""

# %%
X_std = StandardScaler().fit_transform(X)

eigenvalues = np.linalg.eigvalsh(np.corrcoef(X.T))[::-1]
cumulative = np.cumsum(eigenvalues) / eigenvalues.sum()

for t in (0.8, 0.9, 0.95):
    by_numpy = np.searchsorted(cumulative, t) + 1
    ours = PCA(t).fit(X_std).n_components_
    theirs = decomposition.PCA(t).fit(X_std).n_components_
    print(f"{t:.0%}:  numpy {by_numpy},  course_lib {ours},  scikit-learn {theirs}")

# %% tags=["claim"]
for t, k in [(0.8, 5), (0.9, 8), (0.95, 10)]:
    assert k == np.searchsorted(cumulative, t) + 1 == PCA(t).fit(X_std).n_components_
    assert k == decomposition.PCA(t).fit(X_std).n_components_

# %% [markdown] tags=["en"]
r"""
## 3. What the components mean

The laboratory will ask what "component 1" is. We answer by naming the features that it is correlated with. Let $X_c$ be the standardised table. The scores on axis $w_j$ are $X_cw_j$, so their covariances with the 13 features are the entries of

$$\tfrac1n X_c^\top(X_cw_j) = Cw_j = \lambda_jw_j.$$

To turn a covariance into a correlation, divide by both standard deviations: 1 for a standardised feature, and $\sqrt{\lambda_j}$ for the scores. With $w_{pj}$ for the loading of feature $p$ on axis $j$,

$$\boxed{\ \text{correlation}(\text{feature } p,\ \text{component } j) = \sqrt{\lambda_j}\,w_{pj}\ }$$

Some books and programs call *this* the loading, so check which is meant.

A **biplot** draws the samples at their scores, and each feature as a line from the origin to its correlations with components 1 and 2. The lines are enlarged, and the circle marks a length of 1.
"""

# %% [markdown] tags=["zh"]
r"""
## 3. 主成分是什么意思

实验室一定会问：“第一主成分”到底是什么？要回答，就看它与哪些特征相关。设 $X_c$ 是标准化后的表，主轴 $w_j$ 上的得分是 $X_cw_j$，它与 13 个特征的协方差排成向量就是

$$\tfrac1n X_c^\top(X_cw_j) = Cw_j = \lambda_jw_j.$$

协方差除以双方的标准差，就是相关系数。标准化后特征的标准差是 1，得分的标准差是 $\sqrt{\lambda_j}$。把特征 $p$ 在第 $j$ 条轴上的载荷记作 $w_{pj}$，那么特征 $p$ 与第 $j$ 主成分的相关系数就是

$$\boxed{\ \sqrt{\lambda_j}\,w_{pj}\ }$$

有些书和软件把**这个量**叫作载荷，使用时要看清。

**双标图**（biplot）按得分画出各个样本，再把每个特征画成从原点出发的线段，终点是它与两个主成分的相关系数。线段做了放大，圆圈表示长度 1。
"""

# %%
pca = PCA(2, ddof=0).fit(X_std)
correlations = pca.components_.T * np.sqrt(pca.explained_variance_)
zoom = 7.5
tips = zoom * correlations

fig, ax = plt.subplots(figsize=(7.2, 6.6))
plots.class_scatter(ax, pca.transform(X_std), y, varieties, size=3.5)
for across, up in tips:
    ax.plot([0, across], [0, up], "o-", color="0.4", lw=0.7, ms=3, markevery=[1])
ax.add_patch(plt.Circle((0, 0), zoom, fill=False, color="0.8"))
ax.set(xlabel=tr("component 1", "第一主成分"), ylabel=tr("component 2", "第二主成分"))
ax.legend(loc="lower right")
plots.name_points(ax, tips, features)

# %% tags=["claim"]
scores = pca.transform(X_std)
assert np.allclose(correlations, np.corrcoef(X.T, scores.T)[:13, 13:])
assert set(np.argsort(-correlations[:, 0])[:3]) == {5, 6, 11} and set(np.argsort(-correlations[:, 1])[:2]) == {0, 9}
a, b, c = (scores[y == variety].mean(axis=0) for variety in range(3))
assert a[0] > 2 and c[0] < -2 and b[1] < -1.5 and (X[y == 1].mean(axis=0) < X.mean(axis=0))[[0, 9]].all()
assert round(np.corrcoef(X.T)[5, 6], 2) == 0.86 and round(pca.explained_variance_ratio_.sum(), 2) == 0.55
assert np.linalg.norm(tips, axis=1).argmin() == 2 and round((correlations[2] ** 2).sum(), 2) == 0.25
assert np.isclose(metrics.explained_variance(X_std[:, [2]], scores), (correlations[2] ** 2).sum())
assert abs(correlations[2] @ correlations[3]) < 0.03 and round(np.corrcoef(X.T)[2, 3], 2) == 0.44

# %% [markdown] tags=["en"]
r"""
- **Lines that run across** tell what component 1 measures. It rises with flavanoids, phenols and OD280/OD315 (a ratio of light absorbed), and parts variety A from C.
- **Upright lines** do the same for component 2. It rises with colour intensity and alcohol, and variety B is low in both.
- **The squared length** of a line is the share of that feature's variance that the picture keeps. Ash reaches halfway to the circle, so a quarter of it is kept. Over all the features, 55% is.
- **Trust the angles of long lines only.** Phenols and flavanoids point the same way, and their correlation is 0.86. Ash and ash alkalinity stand at a right angle, as if unrelated, yet theirs is 0.44.

### Fewer loadings: sparse PCA

Each axis mixes nearly all 13 features, which makes it hard to name. **Sparse PCA** minimises the reconstruction error plus a penalty: a number `alpha` times the sum of the absolute loadings. A loading that saves less error than it costs becomes exactly 0.

**Predict.** If more than half of the loadings become 0, how much of the 55% will be left?
"""

# %% [markdown] tags=["zh"]
r"""
- **横向的线段**说明第一主成分衡量的是什么：它随类黄酮、总酚和 OD280/OD315（一种吸光度之比）增大，把品种 A 和 C 分开。
- **纵向的线段**对应第二主成分：它随颜色强度和酒精增大，而品种 B 这两项都偏低。
- **线段长度的平方**，是该特征的方差在图中保留的比例。灰分的线段只有半径的一半，所以只保留了四分之一；全部特征合起来保留了 55%。
- **只有长线段的夹角才可信**。总酚与类黄酮方向相近，相关系数为 0.86。灰分与灰分碱度几乎垂直，看似无关，相关系数却有 0.44。

### 让载荷少一些：稀疏 PCA

每条主轴几乎都混合了全部 13 个特征，很难给它起名字。**稀疏 PCA**（sparse PCA）最小化的是重构误差再加一项惩罚：系数 `alpha` 乘以各载荷的绝对值之和。一个载荷减少的误差如果抵不上它招来的惩罚，就会恰好变成 0。

**猜一猜**：如果一半以上的载荷都变成 0，原来的 55% 还能剩下多少？
"""

# %%
sparse = decomposition.SparsePCA(2, alpha=6, random_state=0).fit(X_std)
Z_sparse = sparse.transform(X_std)

kept = metrics.explained_variance(X_std, Z_sparse)
overlap = np.corrcoef(Z_sparse.T)[0, 1]
print(tr(f"variance kept: {kept:.0%}", f"保留的方差：{kept:.0%}"))
print(tr(f"correlation of the components: {overlap:.2f}", f"两个成分的相关系数：{overlap:.2f}"))

columns = ["PCA 1", "PCA 2", tr("sparse 1", "稀疏 1"), tr("sparse 2", "稀疏 2")]
loadings = np.vstack([pca.components_, sparse.components_]).T
pd.DataFrame(loadings, features, columns).map(lambda w: f"{w:z.2f}" if w else "·")

# %% tags=["claim"]
assert (sparse.components_ != 0).sum(axis=1).tolist() == [6, 3] and round(kept, 2) == 0.51
assert np.flatnonzero(sparse.components_[1]).tolist() == [0, 9, 12] and 0.2 < abs(overlap) < 0.3

# %% [markdown] tags=["en"]
r"""
Only 9 of the 26 loadings remain (a dot is an exact 0), and they keep 51%. The second component is now just alcohol, proline and colour intensity. We pay a little variance, and the components are no longer uncorrelated. Use sparse PCA to explain. For the laboratory's file we stay with plain PCA.

### {exercise loadings}

PCA of four standardised exam marks gives

| | algebra | physics | history | poetry | variance |
|---|---|---|---|---|---|
| axis 1 | 0.5 | 0.5 | 0.5 | 0.5 | 2.56 |
| axis 2 | 0.5 | 0.5 | −0.5 | −0.5 | 0.81 |

What is the `correlation` of the history mark with component 2? And who has a very `low_score` (far below 0) on component 2?

(A) A student who is weak in all four<br>(B) One who is better at the sciences than at the arts<br>(C) One who is better at the arts than at the sciences
"""

# %% [markdown] tags=["zh"]
r"""
26 个载荷只剩下 9 个（圆点表示恰好为 0），却仍保留了 51% 的方差。第二个成分现在只涉及酒精、脯氨酸和颜色强度。代价是少了一点方差，而且两个成分不再是不相关的。稀疏 PCA 适合用来解释；给实验室的文件，我们仍用普通的 PCA。

### {exercise loadings}

对四门标准化后的考试成绩做 PCA，得到

| | 代数 | 物理 | 历史 | 语文 | 方差 |
|---|---|---|---|---|---|
| 第一主轴 | 0.5 | 0.5 | 0.5 | 0.5 | 2.56 |
| 第二主轴 | 0.5 | 0.5 | −0.5 | −0.5 | 0.81 |

历史成绩与第二主成分的相关系数 `correlation` 是多少？什么样的学生在第二主成分上得分远小于 0（`low_score`）？

(A) 四门都差的<br>(B) 理科比文科好的<br>(C) 文科比理科好的
"""

# %%
### BEGIN SOLUTION
correlation = -0.45
low_score = "C"
### END SOLUTION

check("03.loadings", {"correlation": correlation, "low_score": low_score})

# %% [markdown] tags=["en", "solution"]
r"""
$\sqrt{0.81} \times (-0.5) = -0.45$. Loadings of one sign measure an overall level, and loadings of both signs a contrast: here, sciences minus arts. Another program may flip the whole axis, so low does not mean bad.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
$\sqrt{0.81} \times (-0.5) = -0.45$。载荷全部同号，衡量的是总体水平；有正有负，衡量的是一种对比，这里是“理科减文科”。换一个程序，整条轴可能反号，所以得分低并不代表差。
"""

# %% [markdown] tags=["en"]
r"""
## 4. Whitening

The scores $Z$ are uncorrelated, but their variances differ: $\frac1nZ^\top Z = \Lambda$, the diagonal matrix of the kept $\lambda_j$. **Whitening** divides each component by its standard deviation $\sqrt{\lambda_j}$:

$$\tilde Z = Z\Lambda^{-1/2}, \qquad \tfrac1n\tilde Z^\top\tilde Z = \Lambda^{-1/2}\big(\tfrac1nZ^\top Z\big)\Lambda^{-1/2} = \Lambda^{-1/2}\Lambda\Lambda^{-1/2} = I.$$

The variance is now 1 in every direction. Standardising could not do that: it rescales the *features*, before PCA, and leaves them correlated.

**Predict.** We draw the wines' first component against their last. After whitening, will the distance between two wines say more about their varieties, or less?
"""

# %% [markdown] tags=["zh"]
r"""
## 4. 白化

各主成分互不相关，但方差不同：$\frac1nZ^\top Z = \Lambda$，其中 $Z$ 是得分，$\Lambda$ 是保留的各个 $\lambda_j$ 排成的对角矩阵。**白化**（whitening）把每个主成分除以它的标准差 $\sqrt{\lambda_j}$：

$$\tilde Z = Z\Lambda^{-1/2}, \qquad \tfrac1n\tilde Z^\top\tilde Z = \Lambda^{-1/2}\big(\tfrac1nZ^\top Z\big)\Lambda^{-1/2} = \Lambda^{-1/2}\Lambda\Lambda^{-1/2} = I.$$

现在任何方向上的方差都是 1。标准化做不到这一点：它在 PCA 之前缩放各个**特征**，特征之间仍然相关。

**猜一猜**：把酒样的第一个和最后一个主成分画在一起。白化之后，凭两个酒样的距离来判断它们是不是同一品种，会更可靠，还是更不可靠？
"""

# %%
titles = tr(["scores", "whitened scores"], ["得分", "白化后的得分"])
fig, panels = plt.subplots(1, 2, figsize=(7.2, 3.7))
for ax, whiten, title in zip(panels, (False, True), titles, strict=True):
    Z = PCA(whiten=whiten, ddof=0).fit_transform(X_std)
    plots.class_scatter(ax, Z[:, [0, 12]], y, varieties)
    ax.set(title=title, xlim=(-5, 5), ylim=(-5, 5), adjustable="box")
    ax.set(xlabel=tr("component 1", "第一主成分"), ylabel=tr("component 13", "第十三主成分"))
    if not whiten:
        ax.legend()

# %% tags=["claim"]
assert np.allclose(Z.T @ Z / len(Z), np.eye(13)) and 6.5 < np.sqrt(eigenvalues[0] / eigenvalues[12]) < 7
between = np.mean([Z[y == variety].mean(axis=0) ** 2 for variety in y], axis=0)
assert between[0] > 0.75 and between[12] < 0.05
assert eigenvalues[[0, 12]] @ between[[0, 12]] / eigenvalues[[0, 12]].sum() > 1.5 * between[[0, 12]].mean()

# %% [markdown] tags=["en"]
r"""
Less. Component 13 says almost nothing about the variety, but it was nearly seven times narrower than component 1, so it hardly mattered. After whitening it counts just as much in every distance, and two wines of one variety can be far apart.

Whitening is useful when we want to measure in standard deviations, as in section 6 and chapter 8. It is harmful when the small components are noise, and impossible when a $\lambda_j$ is 0: drop those components first.

### {exercise whitening}

Two components have variances 16 and 0.25. Give the `whitened` scores of a sample whose scores are $(6, -1)$. Then fill in the blanks. The first is the covariance matrix of whitened scores that are turned by an orthogonal $Q$. The second gives the reconstruction $\hat X$.

$$\tfrac1n(\tilde ZQ)^\top(\tilde ZQ) = Q^\top\big(\tfrac1n\tilde Z^\top\tilde Z\big)Q = \boxed{?_1} \qquad\qquad \hat X = \tilde Z\ \boxed{?_2}\ W^\top + \mu$$

| | A | B | C |
|---|---|---|---|
| `blank_1` | $I$ | $Q^\top\Lambda Q$ | $\Lambda$ |
| `blank_2` | $\Lambda^{-1/2}$ | $\Lambda$ | $\Lambda^{1/2}$ |
"""

# %% [markdown] tags=["zh"]
r"""
更不可靠。第十三主成分与品种几乎无关，好在它的宽度原本只有第一主成分的七分之一左右，无关大局。白化之后，它对距离的影响却和第一主成分一样大，同一品种的两个酒样也可能相距很远。

需要“以标准差为单位”来度量时，白化很有用（见第 6 节和第 8 章）；如果方差小的主成分只是噪声，白化就有害；某个 $\lambda_j$ 为 0 时更是无法白化。这样的主成分应当先去掉。

### {exercise whitening}

两个主成分的方差为 16 和 0.25。某样本的得分是 $(6, -1)$，求白化后的得分 `whitened`。再填两个空：第一个是白化后的得分经正交矩阵 $Q$ 旋转之后的协方差矩阵；第二个给出重构 $\hat X$。

$$\tfrac1n(\tilde ZQ)^\top(\tilde ZQ) = Q^\top\big(\tfrac1n\tilde Z^\top\tilde Z\big)Q = \boxed{?_1} \qquad\qquad \hat X = \tilde Z\ \boxed{?_2}\ W^\top + \mu$$

| | A | B | C |
|---|---|---|---|
| `blank_1` | $I$ | $Q^\top\Lambda Q$ | $\Lambda$ |
| `blank_2` | $\Lambda^{-1/2}$ | $\Lambda$ | $\Lambda^{1/2}$ |
"""

# %%
### BEGIN SOLUTION
whitened = [1.5, -2]
blank_1 = "A"
blank_2 = "C"
### END SOLUTION

check("03.whitening", {"whitened": whitened, "blank_1": blank_1, "blank_2": blank_2})

# %% [markdown] tags=["en", "solution"]
r"""
Divide by 4 and by 0.5. The score that looked small is the more unusual one. Next, $Q^\top IQ = I$: whitened data stays white however it is turned, so a second PCA would find no best axis. Last, $Z = \tilde Z\Lambda^{1/2}$, and $\hat X = ZW^\top + \mu$ as before.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
分别除以 4 和 0.5。看上去较小的那个得分，其实更不寻常。其次，$Q^\top IQ = I$：白化后的数据无论怎样旋转都仍是白化的，所以再做一次 PCA 也找不出最好的轴。最后，$Z = \tilde Z\Lambda^{1/2}$，再照旧用 $\hat X = ZW^\top + \mu$。
"""

# %% [markdown] tags=["en"]
r"""
## 5. Does PCA help a classifier?

So far we have only looked at the wines. Now we build, so we **hold out** 54 of them to stand in for next season's, and fit only on the other 124. We try two classifiers. kNN lets the five nearest wines vote. **Logistic regression** gives each variety a weighted sum of the inputs, and picks the largest.

The scaler and PCA learn from data just as the classifier does. A **pipeline** chains the three: `fit` fits each on the output of the one before, and `predict` sends new samples through them *without refitting*.

We compare pipelines by cross-validation: cut the 124 wines into five folds, fit the *whole* pipeline on four, measure its accuracy on the fifth, and take turns. Three shuffles give 15 accuracies.

**Predict.** The first row of the table below is the **baseline**, without PCA. Which rows will beat it? Which will equal it exactly?
"""

# %% [markdown] tags=["zh"]
r"""
## 5. PCA 对分类器有帮助吗

到目前为止我们只是在观察数据，现在要动手建模了。先**留出**（hold out）54 个酒样充当“下一季的新酒”，只用其余 124 个来拟合。我们试两种分类器：k 近邻（kNN）让最近的五个酒样投票；**逻辑回归**（logistic regression，西瓜书称对数几率回归）为每个品种算一个输入的加权和，取最大者。

标准化和 PCA 与分类器一样，都要从数据中学习。**流水线**（pipeline）把三者串起来：`fit` 用前一步的输出拟合后一步；`predict` 让新样本依次通过各步，**不再重新拟合**。

比较不同的流水线要用交叉验证：把 124 个酒样分成五折，用四折拟合**整条**流水线，在剩下的一折上计算准确率，五折轮流一遍。打乱三次，共得到 15 个准确率。

**猜一猜**：下表第一行是不做 PCA 的**基线**（baseline）。其余各行，哪些会超过它？哪些会与它完全相同？
"""

# %%
X_old, X_new, y_old, y_new = train_test_split(X, y, test_size=54, stratify=y, random_state=0)
folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=3, random_state=0)

preparations = {
    tr("standardise", "标准化"): [StandardScaler()],
    tr("standardise, all 13 components", "标准化，全部 13 个主成分"): [StandardScaler(), PCA()],
    tr("standardise, 5 components", "标准化，5 个主成分"): [StandardScaler(), PCA(5)],
    tr("standardise, 2 components", "标准化，2 个主成分"): [StandardScaler(), PCA(2)],
    tr("standardise, all 13 whitened", "标准化，13 个全部白化"): [StandardScaler(), PCA(whiten=True)],
    tr("raw, 2 components", "不标准化，2 个主成分"): [PCA(2)],
}
classifiers = {
    tr("logistic regression", "逻辑回归"): LogisticRegression(max_iter=1000),
    "kNN": KNNClassifier(),
}

table = pd.DataFrame(index=list(preparations), columns=list(classifiers))
for row, steps in preparations.items():
    for column, classifier in classifiers.items():
        accuracy = cross_val_score(make_pipeline(*steps, classifier), X_old, y_old, cv=folds)
        table.loc[row, column] = f"{accuracy.mean():.3f} ± {accuracy.std():.3f}"
table

# %% tags=["claim"]
means, spreads = (table.map(lambda cell, i=i: float(cell.split(" ± ")[i])).to_numpy() for i in (0, 1))
assert (len(X_old), len(X_new)) == (124, 54) and (means[0] == means[1]).all()
assert np.abs(means[2:4] - means[0]).max() < 0.02 and 0.03 < spreads[:4].mean() < 0.05
assert np.allclose(means[4:, 1], [0.90, 0.71], atol=0.01) and abs(means[0, 1] - 0.95) < 0.01 and abs(means[5, 0] - 0.71) < 0.015
assert abs(means[4, 0] - means[0, 0]) < 0.015
assert (np.abs(PCA(2).fit(X_old).components_[[0, 1], [12, 4]]) > 0.99).all()
gains = []
for seed in range(5):
    part, _, labels, _ = train_test_split(X, y, test_size=54, stratify=y, random_state=seed)
    rows = [cross_val_score(make_pipeline(*steps, KNNClassifier()), part, labels, cv=folds).mean() for steps in preparations.values()]
    gains.append(np.subtract(rows, rows[0]))
gains = np.mean(gains, axis=0)
assert np.abs(gains[1:4]).max() < 0.015 and -0.04 < gains[4] < -0.02 and gains[5] < -0.2

# %% [markdown] tags=["en"]
r"""
Each entry is the mean and the standard deviation over the 15 folds.

- **All 13 components** change nothing. That is only a rotation, which keeps every distance, and a weighted sum can simply turn with it.
- **Five, or even two,** do as well as all 13 features. The differences are far smaller than the spread between folds. PCA has not raised the accuracy here. It has kept it, with fewer numbers.
- **Whitening all 13** hurts kNN, as section 4 warned: 0.90 against 0.95. With such a spread, one table is weak evidence, but holding out other wines gives a loss too, of about 0.03. Logistic regression can give the noise a small weight, and is unharmed.
- **Skipping the scaler** is the one large effect. Two raw components are little more than proline and magnesium, and give about 0.71.

Two components would do for naming the variety. But the alarm of the next section needs a fuller description of a normal wine, so we keep five (80% of the variance). Now we try the held-out wines. (In a strict test, we would not even have looked at them in sections 1 to 4.)
"""

# %% [markdown] tags=["zh"]
r"""
表中每一格是 15 折的均值和标准差。

- **保留全部 13 个主成分**，什么也没变。这只是一次旋转，所有距离都不变，加权和的权重也只需跟着转一下。
- **保留五个，甚至两个**，效果与用全部 13 个特征相当，差别远小于各折之间的波动。PCA 在这里并没有提高准确率，只是用更少的数保住了它。
- **13 个全部白化**，kNN 从 0.95 降到 0.90，正如第 4 节所料。各折波动这么大，单凭一张表还不足为据；不过换几批留出的酒样，平均也要降 0.03 左右。逻辑回归可以给噪声很小的权重，所以不受影响。
- **省掉标准化**，是唯一影响巨大的做法：这时两个主成分基本上就是脯氨酸和镁，准确率只有 0.71 左右。

只为判断品种，两个主成分就够了。但下一节的报警需要更完整地刻画“正常的酒”，所以我们保留五个（80% 的方差）。现在用留出的酒样来检验。（严格说来，第 1 至 4 节连看都不该看它们。）
"""

# %%
model = make_pipeline(StandardScaler(), PCA(5, ddof=0), LogisticRegression())
model.fit(X_old, y_old)

right = (model.predict(X_new) == y_new).sum()
print(tr(f"{right} of {len(X_new)} new wines named correctly", f"{len(X_new)} 个新酒样中判对了 {right} 个"))

# %% tags=["claim"]
assert right == 51 and abs(model[1].explained_variance_ratio_.sum() - 0.8) < 0.02

# %% [markdown] tags=["en"]
r"""
It gets 51 of the 54, close to what cross-validation promised. Chapter 10 goes further into choosing $k$ and comparing fairly.

### {exercise report}

A report describes this procedure. Which is the first `wrong_step`?

(A) Set 50 samples aside for testing.

(B) On the rest, fit a scaler, then PCA with 4 components, then kNN.

(C) Fit a scaler and PCA with 4 components on the test samples, to give them 4 scores too.

(D) Let the kNN of step B classify those scores.

With that mended, the report finds an accuracy of 0.94 with PCA and 0.92 without. Which `verdict` is justified?

(A) PCA improves the classifier<br>(B) Four scores do about as well as all the features<br>(C) Only four of the features need to be measured in future
"""

# %% [markdown] tags=["zh"]
r"""
54 个里判对了 51 个，与交叉验证的估计相近。如何选 $k$、如何公平比较，第 10 章还会细讲。

### {exercise report}

某份报告的做法如下。最先出错的一步 `wrong_step` 是哪一步？

(A) 留出 50 个样本用于测试。

(B) 在其余样本上依次拟合标准化、保留 4 个主成分的 PCA 和 kNN。

(C) 在测试样本上拟合标准化和保留 4 个主成分的 PCA，使它们也有 4 个得分。

(D) 用 B 中的 kNN 对这些得分分类。

改正之后，报告得到的准确率是：做 PCA 为 0.94，不做为 0.92。哪个结论 `verdict` 站得住？

(A) PCA 改进了分类器<br>(B) 四个得分与全部特征的效果差不多<br>(C) 今后只需测量其中四个特征
"""

# %%
### BEGIN SOLUTION
wrong_step = "C"
verdict = "B"
### END SOLUTION

check("03.report", {"wrong_step": wrong_step, "verdict": verdict})

# %% [markdown] tags=["en", "solution"]
r"""
A second fit finds another mean and other axes, perhaps with other signs, so its scores are coordinates in a different system. New samples get `transform`, never `fit`. The gap of 0.02 is one sample in 50, which is no evidence of a gain. And each score needs every feature: PCA extracts features, and does not select them.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
重新拟合会得到另一个均值、另一组主轴，连符号都可能不同，算出的得分是另一个坐标系里的坐标。对新样本只能 `transform`，不能 `fit`。0.02 的差距只是 50 个样本中的一个，不足以说明有提高。另外，每个得分都要用到全部特征：PCA 做的是特征提取，不是特征选择。
"""

# %% [markdown] tags=["en"]
r"""
## 6. Raising the alarm

A classifier names a variety for any 13 numbers, however absurd. So we also need **anomaly detection**, and we have no faulty records to learn from. The idea is that normal samples lie close to the subspace of the kept axes, so a sample that is rebuilt badly is suspect.

A sample $x$ has the scores $z = W^\top(x - \mu)$. Then $x - \mu$ is the sum of two parts at a right angle: $Wz$ in the subspace, and the residual. The axes are orthonormal, so $Wz$ is as long as $z$. By Pythagoras, the sample's own reconstruction error is

$$e = \lVert x - \mu - Wz\rVert^2 = \lVert x - \mu\rVert^2 - \lVert z\rVert^2.$$

We raise an alarm when $e$ is above a limit. The limit is a **percentile** of the training errors: the 95th is the value that 95% of them stay under. An alarm on a normal sample is a **false alarm**.

**Predict.** One axis was fitted to 200 normal samples. The demo shows 200 new ones, and 20 faults of two kinds. Is there a limit that catches all the faults, with few false alarms?
"""

# %% [markdown] tags=["zh"]
r"""
## 6. 报警

不管输入的 13 个数多么荒唐，分类器都会报出一个品种。所以还需要**异常检测**（anomaly detection），可我们手头并没有错误的记录可供学习。思路是：正常样本都贴近保留的主轴所张成的子空间，重构得很差的样本就值得怀疑。

样本 $x$ 的得分是 $z = W^\top(x - \mu)$。$x - \mu$ 可以分成互相垂直的两部分：子空间内的 $Wz$，以及残差。各主轴标准正交，所以 $Wz$ 与 $z$ 一样长。由勾股定理，这个样本的重构误差是

$$e = \lVert x - \mu - Wz\rVert^2 = \lVert x - \mu\rVert^2 - \lVert z\rVert^2.$$

$e$ 超过界限就报警。界限取训练样本误差的某个**百分位数**（percentile），例如第 95 百分位数：95% 的训练误差都不超过它。对正常样本报了警，叫作**误报**（false alarm）。

**猜一猜**：先用 200 个正常样本拟合出一条主轴。演示里是另外 200 个正常样本，以及两类共 20 个异常样本。有没有一个界限，既能查出全部异常，又很少误报？
"""

# %%
demos.anomaly_threshold()

# %% tags=["claim"]
import re

demo = demos.anomaly_threshold()


def counts(**values):
    demo.set(values)
    return [int(count) for count in re.findall(r">(\d+)/", demo.readout.value)]


assert counts(percentile=95) == [9, 9, 0] and counts(percentile=100)[:2] == [0, 5]
assert counts(percentile=50) == [100, 10, 1] and counts(percentile=95, watch_scores=True) == [22, 9, 10]

# %% [markdown] tags=["en"]
r"""
There is none. A lower limit catches more of the faults off the axis, and pays in false alarms. The faults far *along* the axis are rebuilt almost perfectly, so they pass: a limit that flags half of the normal samples catches one of the ten. **The error cannot see an outlier inside the subspace**, however far it is from all the other samples.

For those, tick "limit the score too". That adds a limit on the squared length of the whitened scores, known as Hotelling's $T^2$:

$$T^2 = \frac{z_1^2}{\lambda_1} + \dots + \frac{z_k^2}{\lambda_k}.$$

The band becomes a rectangle, and all ten are caught. But each limit has false alarms of its own: at the 95th percentile they rise from 9 to 22.

**By hand.** Take $\mu = (0, 0)$, $w_1 = \frac1{\sqrt2}(1, 1)$ and $\lambda_1 = 2$. The sample $(1, -1)$ has $z = 0$, so $e = 2$ and $T^2 = 0$: ordinary values in a strange combination. The sample $(5, 5)$ has $z^2 = 50$, so $e = 50 - 50 = 0$ and $T^2 = 25$: the usual combination, five standard deviations out.

### The wines' alarm

We take both measures after standardising, so that no feature's unit can dominate them.
"""

# %% [markdown] tags=["zh"]
r"""
没有。界限定得低，偏离主轴的异常查出得多，误报也跟着增多。而**沿着**主轴跑得很远的异常几乎能被完美重构，于是成了漏网之鱼：即使界限低到一半的正常样本都报警，十个里也只查出一个。**重构误差看不见子空间内部的离群点**（outlier），哪怕它离其他样本再远。

要对付它们，请勾选“同时限制得分”。它给白化后得分的长度平方也设了界限，这个量称为霍特林 $T^2$（Hotelling's $T^2$）：

$$T^2 = \frac{z_1^2}{\lambda_1} + \dots + \frac{z_k^2}{\lambda_k}.$$

长带变成了方框，十个全部查出。不过每道界限各有各的误报：取第 95 百分位数时，误报从 9 个增加到 22 个。

**手算**：设 $\mu = (0, 0)$，$w_1 = \frac1{\sqrt2}(1, 1)$，$\lambda_1 = 2$。样本 $(1, -1)$ 的 $z = 0$，所以 $e = 2$，$T^2 = 0$：每个值都平常，搭配却反常。样本 $(5, 5)$ 的 $z^2 = 50$，所以 $e = 50 - 50 = 0$，$T^2 = 25$：搭配正常，却远在五个标准差之外。

### 给葡萄酒记录报警

这两个量都在标准化之后计算，以免被某个特征的单位左右。
"""

# %%
def error_and_t2(model, X):
    scaler, pca, _ = model
    scaled = scaler.transform(X)
    Z = pca.transform(scaled)
    error = ((scaled - pca.inverse_transform(Z)) ** 2).sum(axis=1)
    t2 = (Z**2 / pca.explained_variance_).sum(axis=1)
    return error, t2


error_limit, t2_limit = np.percentile(error_and_t2(model, X_old), 95, axis=1)
print(tr("limits:", "界限："), f"e = {error_limit:.1f}, T² = {t2_limit:.1f}")

# %% [markdown] tags=["en"]
r"""
To test the alarm, we spoil the 54 new wines in three ways: a typing error, half a record from another wine, and a made-up outlier inside the subspace.
"""

# %% [markdown] tags=["zh"]
r"""
为了检验报警，我们用三种方式把 54 个新酒样的记录弄错：录入时打错，半条记录抄成别的酒样，以及人为造出的、位于子空间内部的离群点。
"""

# %%
def spoil(model, X):
    scaler, pca, _ = model
    typo, mixed = X.copy(), X.copy()
    # en: Column 0 is alcohol.
    # zh: 第 0 列是酒精。
    typo[:, 0] /= 10
    # en: Each wine gets the last 7 values of the wine above it.
    # zh: 每个酒样的后 7 项都换成上一行的。
    mixed[:, 6:] = np.roll(X[:, 6:], 1, axis=0)
    # en: Adding the part in the subspace twice more triples the scores.
    # zh: 把子空间内的那部分再加两遍，得分就变为三倍。
    scaled = scaler.transform(X)
    inside = pca.transform(scaled) @ pca.components_
    tripled = scaler.inverse_transform(scaled + 2 * inside)
    return {
        tr("unspoilt", "原样"): X,
        tr("decimal point slipped in alcohol", "酒精的小数点错了一位"): typo,
        tr("last 7 values from another wine", "后 7 项抄成了另一个酒样的"): mixed,
        tr("scores tripled", "得分放大到三倍"): tripled,
    }

# %% [markdown] tags=["en"]
r"""
The baseline is the check that a laboratory would make anyway: is any value outside the range seen in training?

**Predict.** Which kind of fault will the range check miss? And which will $e$ miss?
"""

# %% [markdown] tags=["zh"]
r"""
作为基线，我们用实验室本来就会做的检查：有没有哪个值超出了训练时见过的范围？

**猜一猜**：范围检查会漏掉哪一种错误？$e$ 又会漏掉哪一种？
"""

# %%
def alarm_rates(model, X_old, X_new):
    error_limit, t2_limit = np.percentile(error_and_t2(model, X_old), 95, axis=1)
    rates = pd.DataFrame(columns=tr(["out of range", "error e", "T²"], ["超出范围", "误差 e", "T²"]))
    for name, records in spoil(model, X_new).items():
        outside = (records < X_old.min(axis=0)) | (records > X_old.max(axis=0))
        error, t2 = error_and_t2(model, records)
        alarms = [outside.any(axis=1), error > error_limit, t2 > t2_limit]
        rates.loc[name] = np.mean(alarms, axis=1)
    return rates


alarm_rates(model, X_old, X_new).map("{:.0%}".format)

# %% tags=["claim"]
from sklearn.base import clone

rates = alarm_rates(model, X_old, X_new).to_numpy()
assert (rates[1] == 1).all() and rates[3, 1] == rates[0, 1] and min(rates[3, [0, 2]]) > 0.95
assert rates[[0, 0, 2, 2], [0, 1, 0, 1]].round(2).tolist() == [0.15, 0.07, 0.13, 0.46]
*_, mixed, tripled = spoil(model, X_new).values()
assert np.allclose(model[:2].transform(tripled), 3 * model[:2].transform(X_new))
trials, with_two = [], []
for seed in range(10):
    old, new, labels, _ = train_test_split(X, y, test_size=54, stratify=y, random_state=seed)
    trials.append(alarm_rates(clone(model).fit(old, labels), old, new))
    two_axes = clone(model).set_params(pca__n_components=2).fit(old, labels)
    with_two.append(alarm_rates(two_axes, old, new).iloc[2, 1])
rates = np.mean(trials, axis=0)
caught, alike = error_and_t2(model, mixed)[0] > error_limit, y_new == np.roll(y_new, 1)
assert caught[alike].mean() < caught[~alike].mean() / 2 and np.mean(with_two) < rates[2, 1] / 2
assert 0.35 < rates[2, 1] < 0.6 and rates[2, 1] > 2 * rates[2, 0] and 0.05 < rates[0, 1] < rates[0, 0]

# %% [markdown] tags=["en"]
r"""
Each entry is the share of records that raise an alarm.

- **Unspoilt** records give the false alarms. Expect somewhat more for $e$ than the 5% that we set, because the axes fit the training wines better than new ones.
- **The slipped decimal point** is found by every check.
- **Mixed-up records** are where PCA earns its place: every value is a real one, and only the combination is wrong. The range check flags them no more often than good records, while $e$ catches 46%. It still misses half, since two similar wines mix into a plausible one.
- **Tripled scores** leave $e$ exactly as it was, but the other two checks see them.

Fit on clean data, because an outlier in training pulls an axis towards itself (chapter 11). For normal data that lies on a curve, see chapter 5.

### {exercise alarms}

A model has $\mu = (10, 20)$ and one axis $w_1 = (0.6, 0.8)$, with $\lambda_1 = 25$. For the samples $(16, 23)$ and $(28, 44)$, in that order, give the two `errors` $e$ and the two values of `T2`.

`both_axes`: if the model kept both axes, the alarm on $e$ would catch

(A) nothing<br>(B) more than before<br>(C) the same as before
"""

# %% [markdown] tags=["zh"]
r"""
表中每一格是触发报警的记录所占的比例。

- **原样**的记录给出误报率。$e$ 的误报率通常比设定的 5% 略高，因为主轴更贴合训练样本，而不是新样本。
- **小数点错位**，哪种检查都能发现。
- **抄串了的记录**最能体现 PCA 的长处：每个值都是真实的，只是搭配不对。范围检查对它们的报警并不比对正常记录多，$e$ 却查出了 46%。仍有一半漏掉，因为两个相似的酒样拼起来，看着还是很正常。
- **得分放大到三倍**，$e$ 丝毫不变，另外两种检查却能发现。

拟合要用干净的数据，因为训练集里的离群点会把主轴拉向自己（第 11 章）。如果正常数据分布在曲线上，请看第 5 章。

### {exercise alarms}

某模型的 $\mu = (10, 20)$，只保留一条轴 $w_1 = (0.6, 0.8)$，$\lambda_1 = 25$。对样本 $(16, 23)$ 和 $(28, 44)$，依次给出两个误差 $e$（`errors`）和两个 $T^2$（`T2`）。

`both_axes`：如果两条轴都保留，靠 $e$ 报警会

(A) 什么也查不出<br>(B) 比原来查出得更多<br>(C) 和原来一样
"""

# %%
### BEGIN SOLUTION
errors = [9, 0]
T2 = [1.44, 36]
both_axes = "A"
### END SOLUTION

check("03.alarms", {"errors": errors, "T2": T2, "both_axes": both_axes})

# %% [markdown] tags=["en", "solution"]
r"""
The centred samples are $(6, 3)$ and $(18, 24)$, with scores 6 and 30. So $e = 45 - 36 = 9$ and $900 - 900 = 0$, and $T^2 = 36/25$ and $900/25$. The second sample is six standard deviations out, with no error at all. With $k = d$, every sample is rebuilt exactly: the alarm on $e$ lives on the axes that we *drop*.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
中心化后的样本是 $(6, 3)$ 和 $(18, 24)$，得分为 6 和 30。所以 $e$ 分别是 $45 - 36 = 9$ 和 $900 - 900 = 0$，$T^2$ 分别是 $36/25$ 和 $900/25$。第二个样本远在六个标准差之外，误差却是 0。$k = d$ 时任何样本都能精确重构：靠 $e$ 报警，靠的正是被**舍弃**的那些轴。
"""

# %% [markdown] tags=["en"]
r"""
## 7. The file

The axes alone are useless next season. A new wine must pass through *the same numbers* as the old ones: the scaler's offset and scale, then PCA's mean, then the axes. So we save them together, with the feature names in their order, and with what the alarm and the classifier need. (After `StandardScaler`, PCA's mean is 0. After other scalers it is not, so make a habit of saving it.)

We use numpy's `.npz`, a file of named arrays. Saving the pipeline with `pickle` is shorter, but such a file may fail under another version of the library, and loading one can run any code that its author put in.
"""

# %% [markdown] tags=["zh"]
r"""
## 7. 交付的文件

到了下一季，光有主轴是没用的。新酒样必须用与旧酒样**完全相同的数**来处理：先是标准化的偏移量和尺度，再是 PCA 的均值，最后才是主轴。所以要把它们存在一起，再加上按顺序排列的特征名，以及报警和分类所需的参数。（经过 `StandardScaler`，PCA 的均值是 0；换一种缩放方法就不是了，所以要养成保存它的习惯。）

我们用 numpy 的 `.npz` 格式，它存的是一组带名字的数组。用 `pickle` 保存整条流水线更省事，但库的版本一变，文件就可能读不出来；而且读取这种文件时，作者藏在里面的任何代码都会被执行。
"""

# %%
def save_model(path):
    scaler, pca, classifier = model
    # en: Mode "x" refuses to replace a file that already exists.
    # zh: 模式 "x" 表示：文件若已存在就报错，绝不覆盖。
    with Path(path).open("xb") as file:
        np.savez(
            file,
            features=features,
            offset=scaler.mean_,
            scale=scaler.scale_,
            mean=pca.mean_,
            components=pca.components_,
            variances=pca.explained_variance_,
            limits=[error_limit, t2_limit],
            weights=classifier.coef_,
            intercepts=classifier.intercept_,
        )

# %% [markdown] tags=["en"]
r"""
The laboratory needs only the file and `examine`. For each new wine, it returns the variety (0, 1 or 2 for A, B or C) and whether $e$ or $T^2$ is over its limit.
"""

# %% [markdown] tags=["zh"]
r"""
实验室只需要这个文件和下面的 `examine`。对每个新酒样，它返回品种（0、1、2 依次代表 A、B、C），以及 $e$ 或 $T^2$ 是否越界。
"""

# %%
def examine(path, table):
    with np.load(path) as saved:
        # en: Take the columns by name, so that their order cannot go wrong.
        # zh: 按名字取各列，列的顺序就不会弄错。
        X = table[saved["features"]].to_numpy()
        centred = (X - saved["offset"]) / saved["scale"] - saved["mean"]
        Z = centred @ saved["components"].T
        error = (centred**2).sum(axis=1) - (Z**2).sum(axis=1)
        t2 = (Z**2 / saved["variances"]).sum(axis=1)
        variety = (Z @ saved["weights"].T + saved["intercepts"]).argmax(axis=1)
        error_limit, t2_limit = saved["limits"]
    # en: A missing value (NaN) fails both comparisons, so it raises the alarm too.
    # zh: 有缺失值（NaN）时两个比较都不成立，所以也会报警。
    normal = (error <= error_limit) & (t2 <= t2_limit)
    return variety, ~normal


next_season = pd.DataFrame(X_new, columns=features)
with TemporaryDirectory() as folder:
    path = Path(folder) / "wine_model.npz"
    save_model(path)
    variety, alarm = examine(path, next_season)
    size = path.stat().st_size

print(tr("size in bytes:", "文件大小（字节）："), size)
print(tr("same as the pipeline:", "与流水线的结果相同："), (variety == model.predict(X_new)).all())
print(tr("wines to look at again:", "需要复查的酒样："), np.flatnonzero(alarm))

# %% tags=["claim"]
from contextlib import suppress

assert size < 5000 and (variety == model.predict(X_new)).all() and 0 < alarm.sum() <= 6
error, t2 = error_and_t2(model, X_new)
assert (alarm == ((error > error_limit) | (t2 > t2_limit))).all()
with TemporaryDirectory() as folder:
    path = Path(folder) / "wine_model.npz"
    save_model(path)
    assert (examine(path, next_season.iloc[:, ::-1])[0] == variety).all()
    assert examine(path, next_season.assign(**{features[2]: np.nan}))[1].all()
    path.write_text("mine")
    with suppress(FileExistsError):
        save_model(path)
    assert path.read_text() == "mine"

# %% [markdown] tags=["en"]
r"""
That answers the opening question. A file of under 5 kB names the varieties just as the pipeline does, and picks out a few wines for a second look. (We spoilt none of these, so that is the price in false alarms.)

The cell used a temporary folder. To keep a copy, run `save_model("wine_model.npz")`. A second call stops with `FileExistsError` and leaves the file as it is, so choose another name.

### {exercise rebuild}

After an alarm, the laboratory wants to see what the model expected, to compare it with the record. Return the reconstruction of the new samples `X`, *in their original units*. The scaler computes `(X - offset) / scale`. PCA was fitted on its output, and has the `mean` (not 0 here) and the `components`, one axis a row.
"""

# %% [markdown] tags=["zh"]
r"""
开头的问题有了答案：一个不到 5 kB 的文件，判断品种的结果与流水线完全一致，还挑出了几个需要复查的酒样（这些记录我们并没有动过，所以这就是误报的代价）。

上面用的是临时文件夹。想留一份，可以运行 `save_model("wine_model.npz")`。再运行一次会报 `FileExistsError`，原文件不受影响，换个文件名即可。

### {exercise rebuild}

报警之后，实验室想看看模型“预期”的数值，好与记录对照。请返回新样本 `X` 的重构，并且要用**原始单位**。缩放这一步算的是 `(X - offset) / scale`；PCA 是在它的输出上拟合的，均值为 `mean`（这里不是 0），主轴为 `components`，每行一条。
"""

# %%
def rebuild(X, offset, scale, mean, components):
    ### BEGIN SOLUTION
    Z = ((X - offset) / scale - mean) @ components.T
    return (Z @ components + mean) * scale + offset
    ### END SOLUTION


check("03.rebuild", rebuild)

# %% [markdown] tags=["en", "solution"]
r"""
Go in through four steps: subtract, divide, subtract, project. Come out by undoing them in reverse order. Nothing is estimated from `X`, so this works even for a single new sample.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
去程四步：减、除、减、投影；回程按相反的顺序逐步还原。整个过程没有从 `X` 估计任何东西，所以哪怕只有一个新样本也照样能用。
"""

# %% [markdown] tags=["en"]
r"""
## 8. Pictures: eigenfaces and compression

A grey picture of 56 × 46 pixels is a row of $d = 2576$ numbers. They share one unit, so this time we only centre. An axis also has 2576 entries, so it can be drawn as a picture. For faces it is called an **eigenface**, and every face is rebuilt as

$$\text{face} \approx \text{mean face} + z_1 \cdot \text{eigenface } 1 + \dots + z_k \cdot \text{eigenface } k.$$

Here are 295 photographs from the ORL database (AT&T Laboratories Cambridge), with enough axes to keep 90% of their variance.
"""

# %% [markdown] tags=["zh"]
r"""
## 8. 图片：特征脸与压缩

一张 56 × 46 像素的灰度图，就是一行 $d = 2576$ 个数。它们的单位相同，所以这次只做中心化。每条主轴也有 2576 个分量，因此同样可以画成图片；对人脸来说，它叫作**特征脸**（eigenface）。每张脸都可以重构为“平均脸 $\mu$ 加上各张特征脸 $w_j$ 的加权和”：

$$x \approx \mu + z_1w_1 + \dots + z_kw_k.$$

下面是 ORL 人脸库（AT&T 剑桥实验室）中的 295 张照片，保留 90% 的方差。
"""

# %%
def compress(images, n_components=0.9):
    n, height, width = images.shape
    pixels = images.reshape(n, height * width)
    pca = PCA(n_components).fit(pixels)
    rebuilt = pca.inverse_transform(pca.transform(pixels)).reshape(images.shape)
    print(f"n = {n}, d = {height * width}, k = {pca.n_components_}")

    basis = np.vstack([pca.mean_, pca.components_[:7]]).reshape(-1, height, width)
    names = [tr("mean", "均值")] + [tr(f"axis {j}", f"主轴 {j}") for j in range(1, len(basis))]
    plots.gallery(basis, names)

    pairs, titles = [], []
    for i in np.linspace(0, n - 1, min(n, 4), dtype=int):
        pairs += [images[i], rebuilt[i]]
        titles += tr(["original", "rebuilt"], ["原图", "重构"])
    # en: One grey scale for all, so that a loss of contrast shows.
    # zh: 统一用同一个灰度范围，对比度的损失才看得出来。
    plots.gallery(pairs, titles, levels=(0, 255))


faces, _ = datasets.load_faces()
compress(faces)

# %% tags=["claim"]
assert faces.shape == (295, 56, 46) and PCA(0.9).fit(faces.reshape(295, -1)).n_components_ == 68

# %% [markdown] tags=["en"]
r"""
Each picture in the top row is stretched from black to white, so an eigenface is light where its loadings are highest. The first few describe broad things, such as hair and lighting, and not a nose or a mouth. With 68 scores in place of 2576 pixels, the faces are blurred but recognisable.

**Predict.** These faces took part in the fit. The demo fits on 259 of them, and keeps six people out as strangers. With every component, will a stranger be rebuilt exactly too?
"""

# %% [markdown] tags=["zh"]
r"""
上面一行的每张图都各自拉伸到从全黑到全白，所以特征脸里载荷越大的像素越亮。前几张特征脸刻画的是头发、光照这类整体特点，而不是鼻子或嘴。用 68 个得分代替 2576 个像素，人脸虽然模糊了，但还认得出来。

**猜一猜**：上面这些脸都参与了拟合。下面的演示只用其中 259 张来拟合，另留六个人作为“陌生人”。如果用上全部主成分，陌生人的脸也能精确重构吗？
"""

# %%
demos.face_reconstruction()

# %% tags=["claim"]
demo = demos.face_reconstruction()
demo.set({"k": 258})
assert re.findall(r">([\d.]+%?)</b>", demo.readout.value) == ["0.0", "16.1", "100%", "110%"]
demo.set({"k": 50})
assert " 259 " in demo.readout.value and "<b>22%</b>" in demo.readout.value

# %% [markdown] tags=["en"]
r"""
No. The 259 centred faces add up to 0, so they span only 258 of the 2576 directions. They themselves are rebuilt exactly. A stranger's face also has a part outside that span, and its pixels stay about 16 grey levels off. The same effect gave the wines a few extra false alarms. With $d$ far above $n$ it is large: **the variance kept in training flatters what new samples will get.**

**How much smaller is it?** In place of $nd$ pixels we store the mean, $k$ axes of $d$ entries, and $k$ scores for each of the $n$ pictures:

$$d + kd + nk \text{ numbers.}$$

At $k = 50$ that is 22% of the original count. At $k = 258$ it is 110%, so nothing is gained. And a pixel takes one byte, whereas these numbers usually take four or eight. PCA pays when very many similar pictures share one set of axes; it is no rival to JPEG.

### {exercise storage}

You have 400 pictures of 30 × 30 pixels. How many `numbers` must you store to rebuild them all from $k = 20$ components? What is the `largest_k` (a whole number) that still needs fewer numbers than the pictures themselves?
"""

# %% [markdown] tags=["zh"]
r"""
不能。259 张脸中心化后总和为 0，所以只张成 2576 维空间中的一个 258 维子空间。它们自己能被精确重构；陌生人的脸却有一部分落在子空间之外，像素仍然差 16 个灰度级左右。葡萄酒的误报率偏高，已经露出了这个苗头；当 $d$ 远大于 $n$ 时，它就很严重了：**只看训练时保留了多少方差，会高估 PCA 在新样本上的效果**。

**省了多少**？原来要存 $nd$ 个像素，现在要存均值（$d$ 个数）、$k$ 条主轴（各 $d$ 个数）和 $n$ 张图的得分（各 $k$ 个数），合计

$$d + kd + nk.$$

$k = 50$ 时是原来的 22%；$k = 258$ 时是 110%，一点也没省。何况一个像素只占 1 字节，这些数通常却要占 4 或 8 字节。只有大量相似的图片共用一组主轴时，PCA 才划算；它不是 JPEG 的对手。

### {exercise storage}

有 400 张 30 × 30 像素的图片。要用 $k = 20$ 个主成分把它们全部重构出来，一共得存多少个数（`numbers`）？要使存的数仍比原图少，$k$ 最大能取多少（`largest_k`，整数）？
"""

# %%
### BEGIN SOLUTION
numbers = 26900
largest_k = 276
### END SOLUTION

check("03.storage", {"numbers": numbers, "largest_k": largest_k})

# %% [markdown] tags=["en", "solution"]
r"""
With $d = 900$: $900 + 20 \times 900 + 400 \times 20 = 26{,}900$, against 360,000. Two thirds of that is the axes. Each component costs $d + n = 1300$ numbers, and $900 + 1300k < 360{,}000$ gives $k < 276.2$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
$d = 900$，所以要存 $900 + 20 \times 900 + 400 \times 20 = 26900$ 个数，原来是 360000 个；其中三分之二花在主轴上。每个主成分要占 $d + n = 1300$ 个数，由 $900 + 1300k < 360000$ 得 $k < 276.2$。
"""

# %% [markdown] tags=["en"]
r"""
### Your own pictures (optional)

Put 2 to 1,000 pictures in a folder, and give its path below. `load_images` turns each upright, makes it grey, and crops and shrinks it to 64 × 64 pixels. It only reads your files. PCA compares pixel with pixel, so it does best on a few dozen pictures that are framed alike, such as portraits or handwritten digits. Try holiday photos too, and compare $k$ with $n$.
"""

# %% [markdown] tags=["zh"]
r"""
### 用自己的图片（选做）

把 2 到 1000 张图片放进一个文件夹，在下面填上它的路径。`load_images` 会把每张图摆正、转成灰度，再裁剪并缩小到 64 × 64 像素；它只读取，不改动你的文件。PCA 是逐个像素比较的，所以最好用几十张构图相似的图片，比如证件照或手写数字。也可以试试旅游照片，比较一下 $k$ 和 $n$。
"""

# %%
# en: For example: my_folder = r"C:\Users\me\Pictures\portraits"
# zh: 例如：my_folder = r"C:\Users\me\Pictures\证件照"
my_folder = None

if my_folder is not None:
    my_images, file_names = load_images(my_folder)
    compress(my_images)

# %% tags=["claim"]
with TemporaryDirectory() as folder:
    for number in range(2):
        plt.imsave(Path(folder) / f"{number}.png", faces[number], cmap="gray")
    two, _ = load_images(folder)
assert two.shape == (2, 64, 64)
compress(two)

# %% [markdown] tags=["en"]
r"""
## 9. Text and categories: tables full of zeros

To make a table from text, give each word a column and each document a row. **TF-IDF** (term frequency, inverse document frequency) fills the table in three steps: count each word, give less weight to words that many documents contain, and scale each row to length 1.

A real table has tens of thousands of columns and is **sparse**: nearly all of it is 0, and only the rest is stored. (In section 3 it was the loadings that were sparse; here it is the data.) Centring would turn all those zeros into other numbers, which must all be stored. `TruncatedSVD` avoids that by *not centring*: it takes the top eigenvectors of $X^\top X$ itself. On text, this is called latent semantic analysis.

**Predict.** Three of these six reviews are about wine, and three about phones. Will the first component tell the topics apart under both methods?
"""

# %% [markdown] tags=["zh"]
r"""
## 9. 文本与类别：满是 0 的表

要把文本变成表，可以让每个词占一列，每篇文档占一行。**TF-IDF**（词频–逆文档频率）分三步填表：统计每个词出现的次数；给许多文档都含有的词降低权重；把每一行的长度化为 1。

真实的表有几万列，而且是**稀疏的**（sparse）：绝大部分是 0，只需存储非零的部分。（第 3 节里稀疏的是载荷，这里稀疏的是数据。）一做中心化，这些 0 就全变成了别的数，个个都得存。`TruncatedSVD`（截断 SVD）的办法是干脆**不做中心化**，直接取 $X^\top X$ 最大的几个特征值对应的特征向量。用在文本上，这叫作潜在语义分析（latent semantic analysis）。

**猜一猜**：下面六条评论（已用空格分好词），三条说葡萄酒，三条说手机。两种方法的第一个成分，都能把这两个话题分开吗？
"""

# %%
reviews = [
    tr("good sweet red wine", "甜 红 葡萄酒 不错"),
    tr("good dry red wine", "干 红 葡萄酒 不错"),
    tr("cheap dry white wine", "干 白 葡萄酒 便宜"),
    tr("cheap phone, good camera", "手机 便宜，相机 不错"),
    tr("good phone, sharp photos", "手机 不错，照片 清晰"),
    tr("good camera, sharp night photos", "相机 不错，夜景 照片 清晰"),
]
# en: The default pattern would drop words of one character.
# zh: 默认的规则会丢掉单字词，所以这里改了一下。
tfidf = TfidfVectorizer(token_pattern=r"\w+").fit_transform(reviews)

centred = decomposition.PCA(2, random_state=0).fit(tfidf)
uncentred = decomposition.TruncatedSVD(2, random_state=0).fit(tfidf)

mean_row = tfidf.toarray().mean(axis=0)
cosine = uncentred.components_[0] @ mean_row / np.linalg.norm(mean_row)
print(tr("cosine of SVD axis 1 with the mean row:", "SVD 第一条轴与均值的夹角余弦："), f"{cosine:.3f}")

both = np.hstack([centred.transform(tfidf), uncentred.transform(tfidf)])
pd.DataFrame(both, reviews, ["PCA 1", "PCA 2", "SVD 1", "SVD 2"]).round(2)

# %% tags=["claim"]
topic = np.array([1, 1, 1, -1, -1, -1])
assert abs(np.sign(both[:, 0]) @ topic) == abs(np.sign(both[:, 3]) @ topic) == 6
assert (both[:, 2] > 0).all() and cosine > 0.99 and abs(np.corrcoef(both[:, 0], both[:, 3])[0, 1]) > 0.99
assert np.allclose(np.abs(PCA(2).fit_transform(tfidf.toarray())), np.abs(both[:, :2]))

# %% [markdown] tags=["en"]
r"""
No. PCA's first component separates the topics by its sign. But "SVD 1" is positive for every review, because its axis points almost exactly at the mean row $\mu$. The topics appear only in "SVD 2". This is common for counts, which are never negative, and chapter 2 showed why: $\frac1nX^\top X = C + \mu\mu^\top$.

**Which to use?** `TruncatedSVD` suits a large sparse table that only needs shrinking, for a search or a classifier; ask it for one more component. To see how the documents *differ*, use PCA.

<details>
<summary><b>How scikit-learn's PCA centres a sparse table</b></summary>

It never forms $X_c$. It needs only products with it, and $X_cw = Xw - (\mu^\top w)\mathbf 1$, where $\mathbf 1$ is a column of ones. Give it a whole number of components. The course's `PCA` needs an ordinary array.

</details>

### Categories

**One-hot** coding gives a sparse table too. It has a column for each category, with 1 in the sample's own and 0 in the others. Here are the three islands on which the penguins of chapter 2 live.
"""

# %% [markdown] tags=["zh"]
r"""
不能。PCA 的第一主成分用正负号分开了两个话题；“SVD 1”却对每条评论都是正的，因为那条轴几乎正好指向均值向量 $\mu$，话题要到“SVD 2”才出现。计数不会是负数，所以这种情形很常见，原因第 2 章讲过：$\frac1nX^\top X = C + \mu\mu^\top$。

**该用哪个**？如果只是想把很大的稀疏表变小，供检索或分类使用，就用 `TruncatedSVD`，并且多取一个成分。如果想看文档之间**差别**何在，就用 PCA。

<details>
<summary><b>scikit-learn 的 PCA 怎样对稀疏的表做中心化</b></summary>

它并不真的算出 $X_c$。计算中只用到 $X_c$ 与向量的乘积，而 $X_cw = Xw - (\mu^\top w)\mathbf 1$，其中 $\mathbf 1$ 是全 1 的列向量。这时主成分的个数要给整数。本课程的 `PCA` 则只接受普通数组。

</details>

### 类别型特征

**独热编码**（one-hot）也会产生稀疏的表：每个类别占一列，样本所属的那一列为 1，其余为 0。下面是第 2 章那些企鹅所在的三座岛。
"""

# %%
one_hot = pd.get_dummies(datasets.load_penguins()["island"]).to_numpy(dtype=float)

print(tr("share of penguins on each island:", "各岛企鹅所占的比例："), one_hot.mean(axis=0))
print(tr("PCA variances:", "PCA 的方差："), PCA(ddof=0).fit(one_hot).explained_variance_)
print(tr("TruncatedSVD axes:", "TruncatedSVD 的轴："))
print(np.abs(decomposition.TruncatedSVD(2, random_state=0).fit(one_hot).components_))

# %% tags=["claim"]
assert PCA().fit(one_hot).explained_variance_[2] < 1e-12 and (np.diff(one_hot.mean(axis=0)) < 0).all()
assert np.allclose(decomposition.TruncatedSVD(2, random_state=0).fit(one_hot).components_, np.eye(3)[:2])

# %% [markdown] tags=["en"]
r"""
The columns add up to 1 in every row, so nothing varies along $(1, 1, 1)$, and one of PCA's variances is 0. Without centring, $X^\top X$ is the diagonal matrix of the counts, and the "axes" merely pick the commonest islands.

Neither method learns anything from one such feature; they need several, whose categories tend to occur together. And think twice before standardising: it would turn the 1 of a rare category or word into a huge value.

<details>
<summary><b>A pointer: recommenders</b></summary>

A table of users by films looks sparse too, but an empty cell means *not rated*, and not 0. Recommenders keep PCA's form, ratings $\approx ZW^\top$, with $k$ numbers for each user and each film. They minimise the squared error over the *known* cells only, by iteration, and the product then predicts the empty ones. The name to look up is **matrix factorisation**.

</details>

### {exercise uncentred}

Three documents have the counts $(4, 0)$, $(0, 4)$ and $(2, 2)$ for two words. Give the first unit axis of PCA, `pca_axis`, and that of `TruncatedSVD`, `svd_axis`, each with either sign.

A real table has 50,000 documents and 20,000 words, with 40 non-zero entries a row. How many `gigabytes` ($10^9$ bytes) would the centred table take, at 8 bytes a number?
"""

# %% [markdown] tags=["zh"]
r"""
每一行的三列之和都是 1，沿 $(1, 1, 1)$ 方向毫无变化，所以 PCA 有一个方差为 0。不做中心化时，$X^\top X$ 是由各类计数构成的对角矩阵，所谓的“轴”只是挑出了企鹅最多的两座岛。

只有一个类别型特征时，两种方法都学不到什么；要有好几个，而且某些类别常常一起出现，才有东西可学。另外，标准化要慎用：它会把罕见类别或罕见词的那个 1 变成很大的数。

<details>
<summary><b>延伸：推荐系统</b></summary>

“用户 × 电影”的评分表看上去也是稀疏的，但空着的格子表示**没有评过分**，而不是 0 分。推荐系统沿用 PCA 的形式，把评分表近似为 $ZW^\top$，每个用户、每部电影各用 $k$ 个数表示。它只在**已知**的格子上用迭代法使平方误差最小，再用这个乘积预测缺少的评分。想进一步了解，可以查**矩阵分解**（matrix factorisation）。

</details>

### {exercise uncentred}

三篇文档中两个词的计数分别为 $(4, 0)$、$(0, 4)$、$(2, 2)$。求 PCA 的第一条轴 `pca_axis` 和 `TruncatedSVD` 的第一条轴 `svd_axis`（单位向量，符号不限）。

一张真实的表有 50000 篇文档、20000 个词，每行有 40 个非零元素。按每个数 8 字节计，中心化之后的表要占多少 GB（`gigabytes`，1 GB 为 $10^9$ 字节）？
"""

# %%
### BEGIN SOLUTION
pca_axis = np.array([1, -1]) / np.sqrt(2)
svd_axis = np.array([1, 1]) / np.sqrt(2)
gigabytes = 8
### END SOLUTION

check("03.uncentred", {"pca_axis": pca_axis, "svd_axis": svd_axis, "gigabytes": gigabytes})

# %% [markdown] tags=["en", "solution"]
r"""
The centred rows are $(2, -2)$, $(-2, 2)$ and $(0, 0)$, all along $(1, -1)$. Without centring, $X^\top X = \begin{pmatrix} 20 & 4 \\ 4 & 20 \end{pmatrix}$ has the eigenvalue 24 along $(1, 1)$ and 16 along $(1, -1)$. Its first axis gives all three documents the same score. The centred table has $10^9$ cells, or 8 GB, where the non-zero values took 16 MB.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
中心化后的三行是 $(2, -2)$、$(-2, 2)$、$(0, 0)$，都在 $(1, -1)$ 方向上。不做中心化时，$X^\top X = \begin{pmatrix} 20 & 4 \\ 4 & 20 \end{pmatrix}$，沿 $(1, 1)$ 的特征值是 24，沿 $(1, -1)$ 的是 16；三篇文档在第一条轴上的得分完全相同。中心化后的表有 $10^9$ 格，要占 8 GB，而原来的非零值只占 16 MB。
"""

# %% [markdown] tags=["en"]
r"""
## Summary card

| | |
|---|---|
| **Units** | standardise if they differ (PCA on the correlation matrix); just centre if they are shared |
| **How many** | the smallest $k$ whose cumulative share reaches $t$; an elbow; or cross-validation |
| **Loadings** | the entries of an axis; if standardised, feature $p$ and component $j$ have correlation $\sqrt{\lambda_j}\,w_{pj}$ |
| **Whitening** | $\tilde Z = Z\Lambda^{-1/2}$ has covariance $I$; it enlarges the small components |
| **New samples** | fit on training data only; save scaler, mean and axes together; `transform`, never refit |
| **Anomalies** | $e = \lVert x - \mu\rVert^2 - \lVert z\rVert^2$ off the subspace; $T^2 = \sum_j z_j^2/\lambda_j$ within it |
| **Compression** | $d + kd + nk$ numbers in place of $nd$ |
| **Sparse tables** | `TruncatedSVD` does not centre, so its first axis leans towards the mean |
| **Beware** | 90% is only a convention; PCA need not raise accuracy; new samples are rebuilt worse |

**Can you, without looking,**

- say what a change of unit does to $C$, and why standardising undoes it?
- show that whitened scores have the covariance matrix $I$?
- sketch an outlier that the reconstruction error misses, and say what catches it?
- list what must be saved to give a new sample its scores?

## Quiz
"""

# %% [markdown] tags=["zh"]
r"""
## 要点卡片

| | |
|---|---|
| **单位** | 单位不同就标准化（即对相关矩阵做 PCA）；单位相同则只做中心化 |
| **保留几个** | 累计占比达到 $t$ 的最小的 $k$；或看拐点；或用交叉验证 |
| **载荷** | 主轴的各个分量；特征已标准化时，$\sqrt{\lambda_j}\,w_{pj}$ 是特征 $p$ 与第 $j$ 主成分的相关系数 |
| **白化** | $\tilde Z = Z\Lambda^{-1/2}$ 的协方差矩阵是 $I$；它会放大方差小的主成分 |
| **新样本** | 只在训练数据上拟合；缩放参数、均值和主轴一起保存；只 `transform`，不重新拟合 |
| **异常** | 子空间之外看 $e = \lVert x - \mu\rVert^2 - \lVert z\rVert^2$，之内看 $T^2 = \sum_j z_j^2/\lambda_j$ |
| **压缩** | 用 $d + kd + nk$ 个数代替 $nd$ 个 |
| **稀疏的表** | `TruncatedSVD` 不做中心化，所以第一条轴偏向均值 |
| **当心** | 90% 只是惯例；PCA 未必提高准确率；新样本的重构更差 |

**自查**：不看上文，你能不能

- 说出换单位对 $C$ 有什么影响，以及标准化为什么能消除它？
- 证明白化后得分的协方差矩阵是 $I$？
- 画出一个重构误差查不出的离群点，并说出靠什么能查出它？
- 列出要给新样本算得分，必须保存哪些东西？

## 小测验
"""

# %%
quiz("03")

# %%
progress()
