# %% [markdown] tags=["en"]
r"""
# 8 · From Euclid to Mahalanobis, and LDA

A shop knows the age and the yearly income of 80 customers, and which of them bought its new product. To guess whether a newcomer will buy, it finds the five most similar customers and lets them vote (5-NN, from chapter 1). This turns out little better than tossing a coin, although the picture below shows a clear pattern. The vote is not at fault; the meaning of "similar" is. **Can we learn a better distance from the data?** That is **metric learning**. By the end of this chapter the same vote, on the same two columns, will be right 99 times in 100.

**After this chapter you can**

- measure distances with a matrix $M$, and say which matrices are allowed;
- prove that choosing such a distance is the same as choosing a linear map, and that low rank makes it a projection;
- work out the Mahalanobis distance and linear discriminant analysis (LDA) on paper and in numpy;
- say when each beats plain standardising, and when it does harm.

**Time:** two sittings, with a pause after section 5. The text and demos take about 40 minutes in each, and the exercises 30 and 20. **You need:** [chapter 0](00_start.ipynb), kNN and cross-validation from [chapter 1](01_curse.ipynb), and the covariance matrix and principal axes of [chapter 2](02_pca_by_hand.ipynb). **Book:** section 10.6, and 3.4 for LDA.
"""

# %% [markdown] tags=["zh"]
r"""
# 8 · 从欧氏距离到马氏距离，以及 LDA

一家商店记录了 80 位顾客的年龄、年收入，以及他们有没有买新产品。来了一位新顾客，商店就找出与之最相似的五个人，投票预测这位顾客会不会买（即第 1 章的 k 近邻，这里记作 5-NN）。下图中的规律一目了然，预测的效果却比抛硬币好不了多少。问题不在投票，而在“相似”的标准。**能不能从数据中学出一个更好的距离**？这就是**度量学习**（metric learning）。学完本章，还是这两列数据，还是这样投票，准确率将达到 99%。

**学完本章，你将能够**

- 用矩阵 $M$ 定义距离，并判断什么样的矩阵可以用；
- 证明选择这样一个距离，就等于选择一个线性映射，而低秩的映射就是投影；
- 在纸上、在 numpy 里计算马氏距离，完成线性判别分析（LDA）；
- 说出它们何时胜过简单的标准化，何时适得其反。

**用时**：建议分两次学，在第 5 节之后休息。正文和演示每次约 40 分钟，练习分别约 30 分钟和 20 分钟。**预备知识**：[第 0 章](00_start.ipynb)，[第 1 章](01_curse.ipynb)的 k 近邻和交叉验证，以及[第 2 章](02_pca_by_hand.ipynb)的协方差矩阵和主轴。**西瓜书**：10.6 节；LDA 见 3.4 节。
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import scipy.linalg
from scipy.spatial.distance import cdist
from sklearn.datasets import load_breast_cancer, load_digits, load_wine, make_circles
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import pairwise_distances
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_lib import LDA, PCA, KNNClassifier, Mahalanobis, datasets, metrics, plots
from course_lib import check, demos, progress, quiz, setup
from course_lib.language import tr

setup(tr("en", "zh"))

# en: The customers are made up, so that we know what there is to find.
# zh: 顾客数据是人工生成的，所以我们事先知道规律是什么。
customers, buys = datasets.make_customers()

fig, ax = plt.subplots(figsize=(5.6, 3.4))
plots.class_scatter(ax, customers, buys, datasets.customer_names(tr("en", "zh")), size=5)
ax.set(aspect="auto", xlabel=tr("age (years)", "年龄（岁）"), ylabel=tr("income", "年收入"))
ax.legend()
plt.show()

# %% [markdown] tags=["en"]
r"""
Income rises with age, and the buyers are those who earn *more than is usual at their age*. So the two classes form two parallel bands. We score a distance by the **accuracy** of the vote, the share of customers that it gets right. As in chapter 1 we use **cross-validation**: hide a fifth of the customers, learn from the rest, test on the hidden ones, and let each fifth take its turn.
"""

# %% [markdown] tags=["zh"]
r"""
收入随年龄增长，而购买者是那些**收入高于同龄人**的顾客，所以两类顾客排成了两条平行的带子。一个距离好不好，我们看投票的**准确率**（accuracy），也就是判断正确的顾客所占的比例。与第 1 章一样，我们用**交叉验证**（cross-validation）：藏起五分之一的顾客，用其余的来学习，再用藏起来的那部分测试；五份轮流各藏一次。
"""

# %%
def accuracy(transform, X, y, seeds=range(3)):
    # en: 5-NN after `transform`, which learns from the training samples only.
    # zh: 先做 transform，再用 5-NN；transform 只从训练样本中学习。
    # en: Each seed cuts the samples into fifths in another way.
    # zh: 每个随机种子对应一种把样本分成五份的方式。
    return np.mean([metrics.downstream_score(transform, X, y, random_state=s) for s in seeds])


print(tr("raw columns: ", "原始数据："), f"{accuracy(None, customers, buys):.2f}")
print(tr("standardised:", "标准化后："), f"{accuracy(StandardScaler(), customers, buys):.2f}")

# %% tags=["claim"]
assert abs(accuracy(None, customers, buys) - 0.58) < 0.015
assert abs(accuracy(StandardScaler(), customers, buys) - 0.73) < 0.015
assert np.allclose(customers.std(axis=0), [13, 13000], rtol=0.04)

# %% [markdown] tags=["en"]
r"""
The raw columns give 0.58. Ages spread by about 13 and incomes by about 13,000, so the distance sees income alone, and 40 years of age count no more than 40 coins. Standardising mends the units and gives 0.73. That is the **baseline** which anything cleverer must beat, and it still gets one customer in four wrong.

## 1. A matrix as a ruler

Write $u = x_i - x_j$ for the difference between two samples, with entries $u_1, \dots, u_d$. Here are three ways to turn it into a squared distance, each more general than the last (book, eq. 10.32 to 10.34), for $d = 2$:

| | Squared distance | As $u^\top Mu$, with |
|---|---|---|
| Euclidean | $u_1^2 + u_2^2$ | $M = I$ |
| a weight for each feature | $m_{11}u_1^2 + m_{22}u_2^2$ | $M$ diagonal |
| a weight for each pair too | $m_{11}u_1^2 + 2m_{12}u_1u_2 + m_{22}u_2^2$ | $M$ full, with $m_{21} = m_{12}$ |

In any dimension, with a $d \times d$ **metric matrix** $M$,

$$\boxed{\ \operatorname{dist}_M(x_i, x_j) = \sqrt{(x_i - x_j)^\top M\,(x_i - x_j)}\ }$$

The book calls every distance of this form a **Mahalanobis distance**. Statisticians keep the name for one particular $M$, which comes in section 5.

**Predict.** The demo shows the standardised customers and a newcomer, who earns well for her age and should be a buyer. Rings mark her five nearest customers. Can the two weights $m_{11}$ and $m_{22}$ alone lift the accuracy above 90%? If you then need $m_{12}$, should it be positive or negative? You can also drag the newcomer. (The demo hides one customer at a time instead of a fifth, so it starts a little above 0.73.)
"""

# %% [markdown] tags=["zh"]
r"""
原始数据的准确率只有 0.58。年龄的标准差约为 13，收入的约为 13000，所以距离里几乎只剩下收入：年龄相差 40 岁，只相当于收入相差 40 块钱。标准化消除了单位的影响，准确率升到 0.73。这就是**基线**（baseline），更复杂的方法必须胜过它才有意义；而它每四位顾客仍要判错一位。

## 1. 用矩阵当尺子

把两个样本之差记作 $u = x_i - x_j$，各分量为 $u_1, \dots, u_d$。由它得到距离的平方，有下面三种办法，一种比一种更一般（西瓜书式 10.32 至 10.34）。以 $d = 2$ 为例：

| | 距离的平方 | 写成 $u^\top Mu$ 时 |
|---|---|---|
| 欧氏距离 | $u_1^2 + u_2^2$ | $M = I$ |
| 每个特征一个权重 | $m_{11}u_1^2 + m_{22}u_2^2$ | $M$ 是对角矩阵 |
| 每对特征再加一个权重 | $m_{11}u_1^2 + 2m_{12}u_1u_2 + m_{22}u_2^2$ | $M$ 是一般的矩阵，$m_{21} = m_{12}$ |

对任意维数，给定 $d \times d$ 的**度量矩阵**（metric matrix）$M$，定义

$$\boxed{\ \operatorname{dist}_M(x_i, x_j) = \sqrt{(x_i - x_j)^\top M\,(x_i - x_j)}\ }$$

西瓜书把这种形式的距离统称为**马氏距离**（Mahalanobis distance）。在统计学里，这个名字专指其中一个特定的 $M$，我们在第 5 节再讲。

**猜一猜**：演示里是标准化后的顾客，外加一位新顾客；她的收入高于同龄人，按理会买。圆圈标出了离她最近的五位顾客。只调 $m_{11}$ 和 $m_{22}$ 两个权重，准确率能超过 90% 吗？如果还得用上 $m_{12}$，它该取正还是取负？新顾客也可以拖动。（演示每次只藏起一位顾客，而不是五分之一，所以起点比 0.73 略高。）
"""

# %%
demos.metric_shape()

# %% tags=["claim"]
import re


def percent(demo):
    return int(re.search(r">(\d+)%<", demo.readout.value)[1])


demo = demos.metric_shape()
assert 73 < percent(demo) < 82 and "rings: 1" in demo.readout.value
for weight in np.arange(0, 2.01, 0.1):
    for weights in ({"m11": weight, "m22": 2}, {"m11": 2, "m22": weight}):
        demo.set(weights)
        assert percent(demo) < 88
demo.set({"m11": 1, "m22": 1, "m12": -0.96})
assert percent(demo) == 98 and "rings: 5" in demo.readout.value
assert ">1.96, 0.04<" in demo.readout.value

# %% [markdown] tags=["en"]
r"""
The green curve joins all points that are as far from the newcomer as her fifth neighbour is. For $M = I$ it is a circle, which reaches into the wrong band: only one of her five neighbours is a buyer. A diagonal $M$ squeezes the circle into an ellipse, but only along the axes, and no such ellipse lifts the accuracy to 90%. Standardising is itself a diagonal $M$ on the raw columns, with weights 1/variance, so no other choice of units would have solved the problem either.

The entry $m_{12}$ **tilts** the ellipse. Press *Tilted*: all five neighbours are buyers, and the accuracy is 98%. To see why it must be negative, take $m_{11} = m_{22} = 1$ and $m_{12} = -0.96$, and call $u^\top Mu$ the **cost** of the step $u$:

- older *and* richer, $u = (1, 1)$, costs $1 - 1.92 + 1 = 0.08$;
- older *but* poorer, $u = (1, -1)$, costs $1 + 1.92 + 1 = 3.92$.

Moving along a band is now cheap, and crossing to the other band is dear. The bottom panel gives the cost of a step of length 1 in every direction. Its trough is 0.04, at 45°, and its peak is 1.96, at 135°: half the costs above, as those steps had length $\sqrt2$.

By chapter 0, the trough and the peak are the eigenvalues of $M$, and their directions are its eigenvectors. These are also the axes of the ellipse. A step of length $t$ along an eigenvector with eigenvalue $\lambda$ costs $\lambda t^2$, so the ellipse at distance 1 reaches out to $t = 1/\sqrt\lambda$. **The larger the eigenvalue, the shorter the axis.**

### {exercise measure}

Find the *squared* distance between $(4, 1)$ and $(1, 3)$ under the `diagonal` matrix $\begin{pmatrix} 2&0 \\ 0&5 \end{pmatrix}$, and under the `full` matrix $\begin{pmatrix} 2&1 \\ 1&5 \end{pmatrix}$. Then go the other way: which symmetric `M` gives the squared distance $3u_1^2 - 4u_1u_2 + 2u_2^2$?
"""

# %% [markdown] tags=["zh"]
r"""
绿色曲线是等距线：线上各点到新顾客的距离，都与她的第五个近邻相同。$M = I$ 时它是一个圆，伸进了另一类顾客的那条带子：五个近邻里只有一位购买者。对角的 $M$ 能把圆压成椭圆，但只能沿坐标轴压，怎么压，准确率都到不了 90%。标准化本身就相当于对原始数据使用对角的 $M$，权重是方差的倒数；可见无论换什么单位，都解决不了这个问题。

$m_{12}$ 的作用是让椭圆**倾斜**。点一下“倾斜”：五个近邻全是购买者，准确率达到 98%。它为什么得是负的？取 $m_{11} = m_{22} = 1$，$m_{12} = -0.96$，并把 $u^\top Mu$ 称为走一步 $u$ 的**代价**：

- 年龄更大，收入**也更高**，即 $u = (1, 1)$，代价是 $1 - 1.92 + 1 = 0.08$；
- 年龄更大，收入**反而更低**，即 $u = (1, -1)$，代价是 $1 + 1.92 + 1 = 3.92$。

于是顺着带子走很便宜，跨到另一条带子却很贵。演示最下方的曲线给出了朝各个方向走长度 1 的代价：最低点在 45°，是 0.04；最高点在 135°，是 1.96。它们恰好是上面两个数的一半，因为那两步的长度是 $\sqrt2$。

由第 0 章可知，最低和最高的代价就是 $M$ 的特征值，对应的方向就是特征向量，也就是椭圆的两条轴。沿特征值为 $\lambda$ 的特征向量走长度 $t$，代价是 $\lambda t^2$，所以距离为 1 的椭圆在这个方向上伸到 $t = 1/\sqrt\lambda$。**特征值越大，对应的轴越短**。

### {exercise measure}

求 $(4, 1)$ 与 $(1, 3)$ 之间距离的**平方**：先用对角矩阵 $\begin{pmatrix} 2&0 \\ 0&5 \end{pmatrix}$（`diagonal`），再用矩阵 $\begin{pmatrix} 2&1 \\ 1&5 \end{pmatrix}$（`full`）。然后反过来：若距离的平方是 $3u_1^2 - 4u_1u_2 + 2u_2^2$，对称矩阵 `M` 是什么？
"""

# %%
### BEGIN SOLUTION
diagonal = 38
full = 26
M = [[3, -2], [-2, 2]]
### END SOLUTION

check("08.measure", {"diagonal": diagonal, "full": full, "M": M})

# %% [markdown] tags=["en", "solution"]
r"""
The difference is $u = (3, -2)$, so the diagonal matrix gives $2 \cdot 9 + 5 \cdot 4 = 38$. The full one adds $2 \cdot 1 \cdot 3 \cdot (-2) = -12$, which leaves 26. The cross term is $2m_{12}u_1u_2$, so $-4u_1u_2$ means $m_{12} = m_{21} = -2$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
两点之差是 $u = (3, -2)$，对角矩阵给出 $2 \cdot 9 + 5 \cdot 4 = 38$。第二个矩阵还要加上 $2 \cdot 1 \cdot 3 \cdot (-2) = -12$，得 26。交叉项是 $2m_{12}u_1u_2$，所以 $-4u_1u_2$ 对应 $m_{12} = m_{21} = -2$。
"""

# %% [markdown] tags=["en"]
r"""
## 2. Which matrices are allowed?

**Predict.** Here is the demo again, at $m_{12} = -0.96$. If that is good, is $-1.2$ better? Go there slowly, and watch the trough of the bottom curve and the five rings.
"""

# %% [markdown] tags=["zh"]
r"""
## 2. 什么样的矩阵可以用？

**猜一猜**：还是刚才的演示，现在 $m_{12} = -0.96$。既然它效果好，$-1.2$ 会不会更好？请慢慢调过去，留意下方曲线的最低点和那五个圆圈。
"""

# %%
tilted = demos.metric_shape()
tilted.set({"m12": -0.96})
tilted

# %% tags=["claim"]
demo.set({"m12": -1})
assert "Blind" in demo.readout.value and percent(demo) == 99
demo.set({"m12": -1.2})
assert int(re.search(r"distance: <b[^>]*>(\d+)<", demo.readout.value)[1]) > 40
standardised = StandardScaler().fit_transform(customers)
steps = standardised - [demo.values["age"], demo.values["income"]]
rings = np.argsort((steps @ [[1, -1.2], [-1.2, 1]] * steps).sum(axis=1))[:5]
assert (np.linalg.norm(steps[rings], axis=1) > np.quantile(np.linalg.norm(steps, axis=1), 0.75)).all()

# %% [markdown] tags=["en"]
r"""
At $m_{12} = -1$ the trough touches zero, and the ellipse opens into a narrow strip. Steps along the band cost nothing. That is unusual but harmless: the accuracy is 99%.

Beyond $-1$ the trough is *below* zero. Most customers now have a negative squared distance, which has no square root, and makes them nearer to the newcomer than she is to herself. In those directions, the further you go the "nearer" you get, so the rings jump to a far end of the cloud. Hence two conditions.

**$M$ must be positive semidefinite**: $u^\top Mu \ge 0$ for every $u$, written $M \succeq 0$. The lowest cost of a unit step is the smallest eigenvalue, so this says that no eigenvalue is negative. If all are above zero, $M$ is **positive definite**. Positive *entries* are neither needed, as the demo shows, nor enough:

$$M = \begin{pmatrix} 1&2 \\ 2&1 \end{pmatrix}, \quad u = \begin{pmatrix} 1 \\ -1 \end{pmatrix}: \qquad u^\top Mu = 1 - 4 + 1 = -2.$$

For a $2 \times 2$ matrix there is a quick test. The eigenvalues add up to the trace and multiply to the determinant, so neither is negative exactly when $m_{11} + m_{22} \ge 0$ and $m_{11}m_{22} - m_{12}^2 \ge 0$.

**$M$ is taken symmetric**, which loses nothing. The entries $m_{12}$ and $m_{21}$ enter the distance only as $(m_{12} + m_{21})u_1u_2$, so we may as well give half of their sum to each.

### {exercise allowed}

What is the `largest_b` for which $\begin{pmatrix} 4&b \\ b&9 \end{pmatrix}$ is positive semidefinite? And what is the `lowest_cost` $u^\top Mu$ of a step of length 1 under $M = \begin{pmatrix} 2&6 \\ 6&7 \end{pmatrix}$?
"""

# %% [markdown] tags=["zh"]
r"""
$m_{12} = -1$ 时，曲线的最低点恰好碰到零，椭圆张开成一条窄带，顺着带子走不花任何代价。这有些特别，但并无害处：准确率是 99%。

一旦越过 $-1$，最低点就跌到零**以下**。这时多数顾客的距离平方成了负数：既开不了平方，又意味着他们离新顾客比她离自己还近。在这些方向上走得越远反而越“近”，于是五个圆圈跳到了点云的尽头。由此得到两个条件。

**$M$ 必须是半正定的**（positive semidefinite）：对任何 $u$ 都有 $u^\top Mu \ge 0$，记作 $M \succeq 0$。单位步长的最低代价就是最小的特征值，所以这等于说没有负特征值。如果特征值全都大于零，就称 $M$ 是**正定的**（positive definite）。注意，**元素**为正既不必要（演示里就有负元素），也不充分：

$$M = \begin{pmatrix} 1&2 \\ 2&1 \end{pmatrix}, \quad u = \begin{pmatrix} 1 \\ -1 \end{pmatrix}: \qquad u^\top Mu = 1 - 4 + 1 = -2.$$

$2 \times 2$ 的矩阵有个快捷的判别法。两个特征值之和是迹，之积是行列式，所以它们都非负，当且仅当 $m_{11} + m_{22} \ge 0$ 且 $m_{11}m_{22} - m_{12}^2 \ge 0$。

**$M$ 总取成对称的**，这不失一般性。$m_{12}$ 和 $m_{21}$ 只以 $(m_{12} + m_{21})u_1u_2$ 的形式出现在距离里，不妨把两者之和平分给它们。

### {exercise allowed}

要使 $\begin{pmatrix} 4&b \\ b&9 \end{pmatrix}$ 半正定，$b$ 最大能取多少（`largest_b`）？若 $M = \begin{pmatrix} 2&6 \\ 6&7 \end{pmatrix}$，走长度为 1 的一步，代价 $u^\top Mu$ 最低是多少（`lowest_cost`）？
"""

# %%
### BEGIN SOLUTION
largest_b = 6
lowest_cost = -2
### END SOLUTION

check("08.allowed", {"largest_b": largest_b, "lowest_cost": lowest_cost})

# %% [markdown] tags=["en", "solution"]
r"""
The trace is positive, so we need only $36 - b^2 \ge 0$, that is, $-6 \le b \le 6$. The second matrix has $\lambda^2 - 9\lambda - 22 = 0$, with roots 11 and $-2$. All its entries are positive, yet it gives no distance.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
迹是正的，所以只需 $36 - b^2 \ge 0$，即 $-6 \le b \le 6$。第二个矩阵的特征方程是 $\lambda^2 - 9\lambda - 22 = 0$，两根为 11 和 $-2$。它的元素全是正数，却定义不了距离。
"""

# %% [markdown] tags=["en"]
r"""
## 3. A new distance is a new set of coordinates

So far we have left the data alone and changed the ruler. We could instead keep the ordinary ruler and move the data, by a linear map $z = Ax$. On the right below, $A$ stretches the cloud along its length and across it, and then turns it. On the left the data stays put, and is measured with $M = A^\top A$.

**Predict.** Can you find a setting at which the two sides disagree about the five neighbours? Which of the three sliders changes $A$ but not $M$? Then slide one stretch down to 0: which can the vote do without?
"""

# %% [markdown] tags=["zh"]
r"""
## 3. 换距离就是换坐标

到目前为止，我们都是不动数据、只换尺子。其实也可以反过来：尺子不换，用线性映射 $z = Ax$ 去移动数据。在下面的右图中，$A$ 先沿点云的长轴（顺着带子）和短轴（垂直于带子）拉伸数据，再作旋转；左图的数据不动，改用 $M = A^\top A$ 来量。

**猜一猜**：能不能调出一种情形，使左右两图的五个近邻不一致？三个滑块中，哪一个会改变 $A$ 却不改变 $M$？再把一个拉伸倍数慢慢调到 0：去掉哪个方向，投票不受损失？
"""

# %%
demos.metric_as_map()

# %% tags=["claim"]
demo = demos.metric_as_map()
for along, across in [(1, 2.5), (0.3, 8), (0, 5), (1, 0)]:
    seen, shown_M = set(), set()
    for turn in (0, 35, -120):
        demo.set({"along": along, "across": across, "turn": turn})
        left, right = re.findall(r">((?:[\d.]+, ){4}[\d.]+)<", demo.readout.value)
        seen |= {left, right}
        shown_M.add(demo.readout.value.split("</sup>A = ")[1].split("&emsp;")[0])
    assert len(seen) == len(shown_M) == 1 and ("rank <b>1<" in demo.readout.value) == (along * across == 0)
demo.buttons["Across only"].click()
assert percent(demo) == 99
demo.buttons["Along only (PCA)"].click()
assert percent(demo) == 39
principal = PCA(2).fit(standardised)
assert np.allclose(np.abs(principal.components_), 0.5**0.5)
assert np.prod(principal.components_[0]) > 0 and principal.explained_variance_ratio_[0] > 0.98
demo.buttons["Make it round"].click()
stretched = principal.transform(standardised) * [demo.values["along"], demo.values["across"]]
assert np.allclose(np.cov(stretched.T, ddof=0), np.eye(2), atol=0.03)

M_hand, A_hand, step = np.array([[5, -3], [-3, 5]]), np.array([[-2, 2], [1, 1]]), np.array([2, 1])
assert np.allclose(M_hand @ A_hand.T, A_hand.T * [8, 2]) and (A_hand.T @ A_hand == M_hand).all()
assert step @ M_hand @ step == 13 and (A_hand @ step).tolist() == [-2, 3]

# %% [markdown] tags=["en"]
r"""
They never disagree. The ellipse on the left is what the circle on the right looked like before the map. The turn changes $A$, but neither $M$ nor any distance. A stretch of 0 **projects** the data on a line, drawn in black on the left. With *Across only*, one number for each customer gives 99%. *Along only* keeps PCA's axis, with nearly all the variance, and gives 39%. Two projections, two distances: behind this is the central fact of metric learning.

> **Theorem.** $M$ is symmetric and positive semidefinite exactly when $M = A^\top A$ for some matrix $A$. In that case $\operatorname{dist}_M(x_i, x_j) = \lVert Ax_i - Ax_j\rVert$.

**From a map to a metric.** Take any $k \times d$ matrix $A$. By linearity $Ax_i - Ax_j = Au$, and since $(Au)^\top = u^\top A^\top$,

$$\lVert Ax_i - Ax_j\rVert^2 = (Au)^\top(Au) = u^\top(A^\top A)\,u.$$

So the Euclidean distance after the map is the distance with $M = A^\top A$. This $M$ is symmetric, as $(A^\top A)^\top = A^\top A$. It is positive semidefinite, as $u^\top Mu$ is a squared length.

**From a metric to a map.** Take any symmetric $M \succeq 0$. The spectral theorem gives $M = V\Lambda V^\top$, with unit eigenvectors $v_j$ in the columns of $V$ and eigenvalues $\lambda_j$ on the diagonal of $\Lambda$. No eigenvalue is negative, so each has a real square root. Put the roots in a diagonal matrix $\Lambda^{1/2}$. Then $\Lambda = \Lambda^{1/2}\Lambda^{1/2}$, and each side can take one factor:

$$M = \big(V\Lambda^{1/2}\big)\big(\Lambda^{1/2}V^\top\big) = A^\top A \qquad\text{with}\qquad \boxed{\ A = \Lambda^{1/2}V^\top\ }$$

That completes the proof. **Row $j$ of $A$ is eigenvector $v_j$, times $\sqrt{\lambda_j}$.** So the new coordinate $z_j = \sqrt{\lambda_j}\,v_j^\top x$ means: project on $v_j$, then stretch. For a whole table, with samples as rows, $Z = XA^\top$. The book writes $M = PP^\top$, so its $P$ is our $A^\top$.

**By hand.** $M = \begin{pmatrix} 5&-3 \\ -3&5 \end{pmatrix}$ has $\lambda_1 = 8$ with $v_1 = (-1, 1)/\sqrt2$, across our cloud, and $\lambda_2 = 2$ with $v_2 = (1, 1)/\sqrt2$, along it. So

$$A = \begin{pmatrix} \sqrt8\,v_1^\top \\ \sqrt2\,v_2^\top \end{pmatrix} = \begin{pmatrix} -2&2 \\ 1&1 \end{pmatrix}.$$

Measure the step $u = (2, 1)$ both ways. By the metric it costs $20 - 12 + 5 = 13$. The map takes it to $Au = (-2, 3)$, whose squared length is $4 + 9 = 13$.

### Low rank is a reduction

An eigenvalue of 0 gives a row of zeros in $A$, which adds nothing to any distance and can be left out. The number $k$ of non-zero eigenvalues is the **rank** of $M$. So an $M$ of rank $k$ is a map to $k$ dimensions, and every linear reduction gives such an $M$. **To learn a distance is to learn a projection**, with a stretch for each axis.

- The strip of section 2 has $M = \begin{pmatrix} 1&-1 \\ -1&1 \end{pmatrix}$, with $\lambda_1 = 2$, $v_1 = (-1, 1)/\sqrt2$ and $\lambda_2 = 0$. So $A$ is the single row $(-1, 1)$, and $z$ is *income minus age*, both standardised. That one number gives the 99%.
- PCA is the metric $M = WW^\top$, with $A = W^\top$: weight 1 for the directions that it keeps, and 0 for the rest.

The theorem has a practical use too. A search over $M$ must keep checking that no eigenvalue has turned negative. A search over $A$ need not, since *every* $A$ gives a valid $M$. Chapter 9 relies on this.

### The map is free up to a rotation

Follow $A$ by any orthogonal $k \times k$ matrix $R$, a rotation or a reflection. Then

$$(RA)^\top(RA) = A^\top R^\top R\,A = A^\top A,$$

which is why the turn changed nothing. It is the only freedom: two $k \times d$ maps of rank $k$ with the same $M$ always differ by such an $R$. So **compare two learned metrics by $M$, never by $A$**, and do not read a meaning into one row of a learned $A$ unless the method fixes the rotation.

<details>
<summary><b>Proof that it is the only freedom</b></summary>

Let $\tilde A^\top\tilde A = A^\top A$. The $k$ rows of $A$ are independent, so the $k \times k$ matrix $G = AA^\top$ is symmetric and has an inverse. Try $R = \tilde AA^\top G^{-1}$.

*It is orthogonal.* Replace $\tilde A^\top\tilde A$ by $A^\top A$:

$$R^\top R = G^{-1}A\,(\tilde A^\top\tilde A)\,A^\top G^{-1} = G^{-1}(AA^\top)(AA^\top)\,G^{-1} = I.$$

*It takes $A$ to $\tilde A$.* For any $x$, put $r = x - A^\top G^{-1}Ax$. Then $Ar = Ax - GG^{-1}Ax = 0$. The two maps give the same lengths, so $\tilde Ar = 0$ too. Written out, that says $\tilde Ax - RAx = 0$. As $x$ was arbitrary, $\tilde A = RA$.

</details>

### {exercise map_to_metric}

The map $A = \begin{pmatrix} 1&2&0 \\ 0&1&-1 \end{pmatrix}$ takes three features to two. Find its metric matrix `M`, and the `free_step` $u = (u_1, u_2, 1)$ that costs nothing. Which change to $A$ leaves every distance the `same`?

(A) Swapping its first two columns<br>(B) Swapping its two rows<br>(C) Adding its first row to its second
"""

# %% [markdown] tags=["zh"]
r"""
左右永远一致。左图的椭圆，正是右图的圆在映射之前的样子。旋转会改变 $A$，却不改变 $M$，也不改变任何距离。拉伸倍数为 0，数据就被**投影**到一条直线（左图的黑线）上。点“只留短轴”，每位顾客只剩一个数，准确率却有 99%；“只留长轴”保留的是 PCA 的轴，方差几乎全在，准确率却只有 39%。两种投影，就是两种距离。这背后是度量学习中最核心的一条结论。

> **定理**：$M$ 对称且半正定，当且仅当存在矩阵 $A$ 使 $M = A^\top A$。此时 $\operatorname{dist}_M(x_i, x_j) = \lVert Ax_i - Ax_j\rVert$。

**由映射得到度量**：任取 $k \times d$ 的矩阵 $A$。由线性性，$Ax_i - Ax_j = Au$；又因为 $(Au)^\top = u^\top A^\top$，所以

$$\lVert Ax_i - Ax_j\rVert^2 = (Au)^\top(Au) = u^\top(A^\top A)\,u.$$

可见映射之后的欧氏距离，就是取 $M = A^\top A$ 时的距离。这个 $M$ 是对称的，因为 $(A^\top A)^\top = A^\top A$；它也是半正定的，因为 $u^\top Mu$ 是一个长度的平方。

**由度量得到映射**：任取对称的 $M \succeq 0$。由谱定理，$M = V\Lambda V^\top$，其中 $V$ 的各列是单位特征向量 $v_j$，$\Lambda$ 的对角元是特征值 $\lambda_j$。特征值都非负，都能开平方。把这些平方根排成对角矩阵 $\Lambda^{1/2}$，则 $\Lambda = \Lambda^{1/2}\Lambda^{1/2}$，左右各分一个：

$$M = \big(V\Lambda^{1/2}\big)\big(\Lambda^{1/2}V^\top\big) = A^\top A, \qquad \boxed{\ A = \Lambda^{1/2}V^\top\ }$$

证毕。**$A$ 的第 $j$ 行，就是特征向量 $v_j$ 乘以 $\sqrt{\lambda_j}$**。所以新坐标 $z_j = \sqrt{\lambda_j}\,v_j^\top x$ 的含义是：先投影到 $v_j$ 上，再拉伸。样本按行排成整张表时，$Z = XA^\top$。西瓜书写的是 $M = PP^\top$，书上的 $P$ 就是这里的 $A^\top$。

**手算**：$M = \begin{pmatrix} 5&-3 \\ -3&5 \end{pmatrix}$ 的特征值是 $\lambda_1 = 8$ 和 $\lambda_2 = 2$，特征向量分别是沿点云短轴的 $v_1 = (-1, 1)/\sqrt2$ 和沿长轴的 $v_2 = (1, 1)/\sqrt2$。所以

$$A = \begin{pmatrix} \sqrt8\,v_1^\top \\ \sqrt2\,v_2^\top \end{pmatrix} = \begin{pmatrix} -2&2 \\ 1&1 \end{pmatrix}.$$

用两种办法量一量 $u = (2, 1)$。用度量算，代价是 $20 - 12 + 5 = 13$；用映射算，$Au = (-2, 3)$，长度的平方是 $4 + 9 = 13$。

### 低秩就是降维

特征值为 0 时，$A$ 中对应的一行全是零，对距离毫无贡献，可以删去。非零特征值的个数 $k$ 就是 $M$ 的**秩**（rank）。因此，秩为 $k$ 的度量就是一个到 $k$ 维空间的映射；反过来，每一种线性降维也都给出这样一个 $M$。**学习距离，就是学习投影**，外加每条轴的拉伸倍数。

- 第 2 节的窄带对应 $M = \begin{pmatrix} 1&-1 \\ -1&1 \end{pmatrix}$，其中 $\lambda_1 = 2$，$v_1 = (-1, 1)/\sqrt2$，$\lambda_2 = 0$。所以 $A$ 只有一行 $(-1, 1)$，$z$ 就是标准化后的**收入减年龄**。99% 的准确率靠的就是这一个数。
- PCA 相当于 $A = W^\top$，即度量 $M = WW^\top$：保留的方向权重为 1，其余方向权重为 0。

这条定理还有实际的用处。直接搜索 $M$，就得时刻检查特征值有没有变成负的；改为搜索 $A$ 则不必，因为**任何** $A$ 给出的 $M$ 都是合法的。第 9 章正是这样做的。

### 映射可以相差一个旋转

给 $A$ 左乘任意一个 $k \times k$ 的正交矩阵 $R$（旋转或镜像），有

$$(RA)^\top(RA) = A^\top R^\top R\,A = A^\top A,$$

这就是旋转不起作用的原因。不唯一之处也仅此而已：两个秩为 $k$ 的 $k \times d$ 映射，只要 $M$ 相同，就一定只差这样一个 $R$。所以，**比较两个学到的度量，要比 $M$，不要比 $A$**；除非所用的方法把旋转也定了下来，否则不要去解释 $A$ 的某一行有什么含义。

<details>
<summary><b>证明：只可能相差一个正交矩阵</b></summary>

设 $\tilde A^\top\tilde A = A^\top A$。$A$ 的 $k$ 行线性无关，所以 $k \times k$ 的矩阵 $G = AA^\top$ 对称且可逆。令 $R = \tilde AA^\top G^{-1}$。

**它是正交的**。把 $\tilde A^\top\tilde A$ 换成 $A^\top A$：

$$R^\top R = G^{-1}A\,(\tilde A^\top\tilde A)\,A^\top G^{-1} = G^{-1}(AA^\top)(AA^\top)\,G^{-1} = I.$$

**它把 $A$ 变成 $\tilde A$**。对任意 $x$，令 $r = x - A^\top G^{-1}Ax$，则 $Ar = Ax - GG^{-1}Ax = 0$。两个映射给出的长度相同，所以也有 $\tilde Ar = 0$，展开就是 $\tilde Ax - RAx = 0$。由 $x$ 的任意性，$\tilde A = RA$。

</details>

### {exercise map_to_metric}

映射 $A = \begin{pmatrix} 1&2&0 \\ 0&1&-1 \end{pmatrix}$ 把三个特征变成两个。求它的度量矩阵 `M`，以及代价为零的一步 $u = (u_1, u_2, 1)$（`free_step`）。对 $A$ 做下面哪种改动，所有距离都保持不变（`same`）？

(A) 交换前两列<br>(B) 交换两行<br>(C) 把第一行加到第二行上
"""

# %%
### BEGIN SOLUTION
M = [[1, 2, 0], [2, 5, -1], [0, -1, 1]]
free_step = [-2, 1, 1]
same = "B"
### END SOLUTION

check("08.map_to_metric", {"M": M, "free_step": free_step, "same": same})

# %% [markdown] tags=["en", "solution"]
r"""
Entry $(i, j)$ of $A^\top A$ is column $i$ of $A$ times column $j$. A step is free when $Au = 0$: the second row gives $u_2 = 1$, and then the first gives $u_1 = -2$. So $M$ is $3 \times 3$ but has rank 2. Swapping the rows swaps $z_1$ and $z_2$, which is a reflection.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
$A^\top A$ 的第 $(i, j)$ 个元素，是 $A$ 的第 $i$ 列与第 $j$ 列的内积。代价为零即 $Au = 0$：由第二行得 $u_2 = 1$，再由第一行得 $u_1 = -2$。可见 $M$ 虽是 $3 \times 3$ 的，秩却只有 2。交换两行就是交换 $z_1$ 和 $z_2$，这是一次镜像。
"""

# %% [markdown] tags=["en"]
r"""
### {exercise metric_to_map}

Return a $d \times d$ matrix $A$ with $A^\top A = M$; any such $A$ will pass. `M` is positive semidefinite and may have low rank, so keep the rows of zeros. Beware that `np.linalg.eigh` may return an eigenvalue of 0 as $-10^{-16}$. `np.maximum(values, 0)` mends that.
"""

# %% [markdown] tags=["zh"]
r"""
### {exercise metric_to_map}

返回一个满足 $A^\top A = M$ 的 $d \times d$ 矩阵 $A$，任何一个都可以。`M` 是半正定的，但可能不满秩，全零的行请保留。注意 `np.linalg.eigh` 可能把特征值 0 算成 $-10^{-16}$，用 `np.maximum(values, 0)` 可以纠正。
"""

# %%
def map_of(M):
    ### BEGIN SOLUTION
    eigenvalues, V = np.linalg.eigh(M)
    stretches = np.sqrt(np.maximum(eigenvalues, 0))
    return np.diag(stretches) @ V.T
    ### END SOLUTION


check("08.metric_to_map", map_of)

# %% [markdown] tags=["en", "solution"]
r"""
This is $\Lambda^{1/2}V^\top$. The order of the rows does not matter, since reordering them is an orthogonal map. The symmetric root $V\Lambda^{1/2}V^\top$ passes too: it is the same map followed by $R = V$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
这就是 $\Lambda^{1/2}V^\top$。各行的顺序无关紧要，因为调换行序也是正交变换。对称的平方根 $V\Lambda^{1/2}V^\top$ 同样能通过：它只是在同一个映射之后又乘了 $R = V$。
"""

# %% [markdown] tags=["en"]
r"""
## 4. Is it really a distance?

Mathematicians call a distance a **metric** if it obeys four axioms. With the theorem we need no calculation to check them. Put $z = Ax$, so that $\operatorname{dist}_M(x_i, x_j) = \lVert z_i - z_j\rVert$, and borrow each from the Euclidean distance.

| Axiom | Why it holds |
|---|---|
| 1. Never negative | $\lVert z_i - z_j\rVert$ is a length |
| 2. The same in both directions | $\lVert z_i - z_j\rVert = \lVert z_j - z_i\rVert$ |
| 3. No detour is shorter (the **triangle inequality**) | $\lVert z_i - z_j\rVert \le \lVert z_i - z_l\rVert + \lVert z_l - z_j\rVert$ for any third sample $l$ |
| 4. Zero exactly when $x_i = x_j$ | it is zero exactly when $z_i = z_j$, which is **not quite the same** |

If $M$ is positive definite, $u^\top Mu > 0$ for every $u \ne 0$, and axiom 4 holds. If $M$ has an eigenvalue 0, two samples that differ only along its eigenvector land on one point. Under our strip, a young customer on a low income and an old one on a high income can be at distance 0. Such a distance is a **pseudometric**: it obeys axioms 1 to 3, and each sample is at distance 0 from itself. For learning this is no defect. It is how a distance ignores what does not matter, and we go on saying "metric" for both kinds.

| Smallest eigenvalue of $M$ | $\operatorname{dist}_M$ is | The map |
|---|---|---|
| positive | a metric | can be undone |
| zero | a pseudometric | reduces the dimension |
| negative | not a distance | does not exist |

The square root matters. The points 0, 1 and 2 on a line have *squared* distances 1, 1 and 4, and $4 > 1 + 1$ breaks axiom 3. For ranking neighbours the square is fine, since it keeps their order.

### {exercise axioms}

Here is a "proof" that every non-zero $M \succeq 0$ obeys axiom 4. Suppose that $\operatorname{dist}_M(x_i, x_j) = 0$. Which is the first `wrong_step`?

(A) $M = A^\top A$ for some $A$, so $\lVert A(x_i - x_j)\rVert = 0$.

(B) Only the zero vector has length 0, so $A(x_i - x_j) = 0$.

(C) $A$ is not zero, since $M$ is not, so the other factor $x_i - x_j$ is.

(D) Hence the two samples agree in every feature.

Next, under some $M \succeq 0$, the *squared* distance from $x_1$ to $x_2$ is 9, and from $x_2$ to $x_3$ it is 16. What is the `largest` that the squared distance from $x_1$ to $x_3$ can be?
"""

# %% [markdown] tags=["zh"]
r"""
## 4. 它真的是距离吗？

数学上，满足四条公理的距离称为**度量**（metric）。有了上面的定理，验证它们不需要任何计算：令 $z = Ax$，则 $\operatorname{dist}_M(x_i, x_j) = \lVert z_i - z_j\rVert$，每一条都可以直接从欧氏距离那里借来。

| 公理 | 成立的理由 |
|---|---|
| 1. 非负性 | $\lVert z_i - z_j\rVert$ 是一个长度 |
| 2. 对称性 | $\lVert z_i - z_j\rVert = \lVert z_j - z_i\rVert$ |
| 3. **三角不等式**（绕道不会更近） | 对任何第三个样本 $l$，$\lVert z_i - z_j\rVert \le \lVert z_i - z_l\rVert + \lVert z_l - z_j\rVert$ |
| 4. 同一性：距离为零当且仅当 $x_i = x_j$ | 距离为零当且仅当 $z_i = z_j$，这两者**并不完全是一回事** |

若 $M$ 正定，则对任何 $u \ne 0$ 都有 $u^\top Mu > 0$，公理 4 成立。若 $M$ 有零特征值，只在相应特征向量方向上有差别的两个样本就会落到同一点。比如用那条窄带来量，收入低的年轻人和收入高的年长者，距离可以是 0。这样的距离称为**伪度量**（pseudometric）：它满足公理 1 至 3，并且每个样本到自己的距离为 0。对机器学习来说这不是缺点，距离正是靠这一点来忽略无关因素的。下文把两者统称为“度量”。

| $M$ 的最小特征值 | $\operatorname{dist}_M$ 是 | 对应的映射 |
|---|---|---|
| 正 | 度量 | 可逆 |
| 零 | 伪度量 | 降低了维数 |
| 负 | 不是距离 | 不存在 |

根号不能省。数轴上 0、1、2 三点之间距离的**平方**是 1、1、4，而 $4 > 1 + 1$，违反了公理 3。如果只是给近邻排序，用平方倒没关系，因为顺序不变。

### {exercise axioms}

下面“证明”了任何非零的 $M \succeq 0$ 都满足公理 4。设 $\operatorname{dist}_M(x_i, x_j) = 0$。最先出错的一步 `wrong_step` 是哪一步？

(A) 存在 $A$ 使 $M = A^\top A$，所以 $\lVert A(x_i - x_j)\rVert = 0$。

(B) 只有零向量的长度为 0，所以 $A(x_i - x_j) = 0$。

(C) $M$ 不为零，故 $A$ 不为零，所以另一个因子 $x_i - x_j$ 为零。

(D) 因此两个样本的每个特征都相同。

再设用某个 $M \succeq 0$ 来量，$x_1$ 到 $x_2$ 的距离**平方**是 9，$x_2$ 到 $x_3$ 的是 16。$x_1$ 到 $x_3$ 的距离平方最大可能是多少（`largest`）？
"""

# %%
### BEGIN SOLUTION
wrong_step = "C"
largest = 49
### END SOLUTION

check("08.axioms", {"wrong_step": wrong_step, "largest": largest})

# %% [markdown] tags=["en", "solution"]
r"""
A product of non-zero *numbers* is not zero, but a non-zero matrix can send a non-zero vector to zero, as in exercise 8.3. Step C needs $A$ to have rank $d$. The triangle inequality holds for the distances 3 and 4, so the third is at most 7, and its square at most 49. That is reached when $z_2$ lies on the straight way from $z_1$ to $z_3$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
两个非零的**数**相乘不会得零，但非零矩阵可以把非零向量变成零，练习 8.3 就是一例。C 这一步要求 $A$ 的秩为 $d$。三角不等式针对的是距离 3 和 4，所以第三个距离至多为 7，平方至多为 49；当 $z_2$ 位于 $z_1$ 与 $z_3$ 的连线段上时取到。
"""

# %% [markdown] tags=["en"]
r"""
## 5. A first learned metric: the inverse covariance

We found a good $M$ by moving sliders. With 30 features there would be $30 \cdot 31/2 = 465$ of them, so the data must choose. The oldest recipe needs no labels: **a step should be cheap in a direction in which the data varies a lot anyway.** Standardising does this for each column. Mahalanobis did it for every direction.

Let $\Sigma = \frac1n X_c^\top X_c$ be the covariance matrix. (In chapter 2 it was $C$, and $\Sigma$ held singular values.) Write $\Sigma = V\Lambda V^\top$, where $V$ and $\Lambda$ now belong to $\Sigma$: they are PCA's axes and the variances along them. Suppose that no variance is zero. Project on each axis and divide by its standard deviation:

$$A = \Lambda^{-1/2}V^\top.$$

The new table $Z_c = X_cA^\top$ has the covariance

$$\tfrac1n Z_c^\top Z_c = A\Sigma A^\top = \Lambda^{-1/2}\,V^\top V\,\Lambda\,V^\top V\,\Lambda^{-1/2} = I,$$

since $V^\top V = I$. Every direction has variance 1, and no two coordinates are correlated. This is the **whitening** of chapter 3, and up to a turn it is what *Make it round* did in section 3. By the theorem, its metric is

$$M = A^\top A = V\Lambda^{-1}V^\top \quad\Longrightarrow\quad \boxed{\ M = \Sigma^{-1}\ }$$

because $V\Lambda^{-1}V^\top$ times $V\Lambda V^\top$ is $I$. **The classical Mahalanobis distance is the Euclidean distance after whitening.** It counts standard deviations, so it does not depend on the units, or on any other invertible mixing of the columns.

<details>
<summary><b>Proof that mixing the columns changes nothing</b></summary>

Replace each $x$ by $Tx$, for an invertible $T$. A difference becomes $Tu$ and the covariance becomes $T\Sigma T^\top$. The inverse of a product reverses the order, so the squared distance is

$$u^\top T^\top\,(T^\top)^{-1}\Sigma^{-1}T^{-1}\,Tu = u^\top\Sigma^{-1}u.$$

</details>

### By hand

The four samples $(3, 3)$, $(-3, -3)$, $(1, -1)$ and $(-1, 1)$ have mean 0. Which is further from the mean, $p = (2, 2)$ or $q = (1, -1)$? Euclid says $p$: $2\sqrt2$ against $\sqrt2$.

**1. Covariance and inverse.** Each variance is $(9 + 9 + 1 + 1)/4 = 5$, and the covariance is $(9 + 9 - 1 - 1)/4 = 4$. To invert a $2 \times 2$ matrix, swap its diagonal entries, negate the other two, and divide by the determinant, here $25 - 16$:

$$\Sigma = \begin{pmatrix} 5&4 \\ 4&5 \end{pmatrix}, \qquad M = \Sigma^{-1} = \frac19\begin{pmatrix} 5&-4 \\ -4&5 \end{pmatrix}.$$

A positive correlation gives a negative $m_{12}$, as we found with the slider.

**2. By the metric.** $p^\top Mp = (20 - 32 + 20)/9 = 8/9$, and $q^\top Mq = (5 + 8 + 5)/9 = 2$. The distances are $2\sqrt2/3 \approx 0.94$ and $\sqrt2 \approx 1.41$. **The order has flipped.**

**3. By the map.** $\Sigma$ has the eigenvalue 9 along $(1, 1)/\sqrt2$ and 1 along $(1, -1)/\sqrt2$. Divide these by the standard deviations 3 and 1:

$$A = \frac1{\sqrt2}\begin{pmatrix} 1/3&1/3 \\ 1&-1 \end{pmatrix}, \qquad Ap = \begin{pmatrix} 2\sqrt2/3 \\ 0 \end{pmatrix}, \qquad Aq = \begin{pmatrix} 0 \\ \sqrt2 \end{pmatrix}.$$

The lengths are the same two numbers. The point $p$ is twice as far out, but in a direction where the data spreads three times as much. Here it is in code. `ddof=0` divides by $n$, and `VI` is scikit-learn's name for $M$.
"""

# %% [markdown] tags=["zh"]
r"""
## 5. 第一个学出来的度量：协方差矩阵的逆

刚才那个好用的 $M$ 是拖滑块拖出来的。如果有 30 个特征，就得有 $30 \cdot 31/2 = 465$ 个滑块，只能让数据自己来选。最早的办法不需要标签：**数据本来就很分散的方向，走一步的代价应当小**。标准化对每一列做到了这一点，马哈拉诺比斯（Mahalanobis）则把它推广到了每一个方向。

记协方差矩阵为 $\Sigma = \frac1n X_c^\top X_c$。（第 2 章把它记作 $C$，那里的 $\Sigma$ 表示奇异值。）作分解 $\Sigma = V\Lambda V^\top$，注意现在的 $V$ 和 $\Lambda$ 属于 $\Sigma$，也就是 PCA 的主轴和各主轴上的方差。假设这些方差都不为零。把数据投影到每条主轴上，再除以该轴上的标准差：

$$A = \Lambda^{-1/2}V^\top.$$

利用 $V^\top V = I$，新数据 $Z_c = X_cA^\top$ 的协方差矩阵是

$$\tfrac1n Z_c^\top Z_c = A\Sigma A^\top = \Lambda^{-1/2}\,V^\top V\,\Lambda\,V^\top V\,\Lambda^{-1/2} = I.$$

每个方向的方差都是 1，各坐标互不相关。这就是第 3 章的**白化**（whitening），第 3 节演示里的“变成圆形”按钮做的就是它（只差一个旋转）。由定理，对应的度量是

$$M = A^\top A = V\Lambda^{-1}V^\top \quad\Longrightarrow\quad \boxed{\ M = \Sigma^{-1}\ }$$

最后一步是因为 $V\Lambda^{-1}V^\top$ 与 $V\Lambda V^\top$ 的乘积为 $I$。**经典的马氏距离，就是白化之后的欧氏距离**。它数的是“相差几个标准差”，所以与单位无关；对各列做任何可逆的线性组合，它也不变。

<details>
<summary><b>证明：对各列做可逆的线性组合，距离不变</b></summary>

把每个 $x$ 换成 $Tx$，其中 $T$ 可逆。样本之差变成 $Tu$，协方差矩阵变成 $T\Sigma T^\top$。乘积求逆要颠倒次序，所以距离的平方是

$$u^\top T^\top\,(T^\top)^{-1}\Sigma^{-1}T^{-1}\,Tu = u^\top\Sigma^{-1}u.$$

</details>

### 手算

四个样本 $(3, 3)$、$(-3, -3)$、$(1, -1)$、$(-1, 1)$ 的均值为 0。$p = (2, 2)$ 和 $q = (1, -1)$ 哪个离均值更远？按欧氏距离是 $p$：$2\sqrt2$ 大于 $\sqrt2$。

**第 1 步，求协方差矩阵及其逆**。两个方差都是 $(9 + 9 + 1 + 1)/4 = 5$，协方差是 $(9 + 9 - 1 - 1)/4 = 4$。二阶矩阵求逆的口诀是：主对角线对调，副对角线变号，再除以行列式（这里是 $25 - 16$）：

$$\Sigma = \begin{pmatrix} 5&4 \\ 4&5 \end{pmatrix}, \qquad M = \Sigma^{-1} = \frac19\begin{pmatrix} 5&-4 \\ -4&5 \end{pmatrix}.$$

正相关对应负的 $m_{12}$，与我们用滑块试出来的一致。

**第 2 步，用度量算**。$p^\top Mp = (20 - 32 + 20)/9 = 8/9$，$q^\top Mq = (5 + 8 + 5)/9 = 2$。两个距离分别是 $2\sqrt2/3 \approx 0.94$ 和 $\sqrt2 \approx 1.41$。**远近颠倒了**。

**第 3 步，用映射算**。$\Sigma$ 沿 $(1, 1)/\sqrt2$ 的特征值是 9，沿 $(1, -1)/\sqrt2$ 的是 1。把这两个向量分别除以标准差 3 和 1：

$$A = \frac1{\sqrt2}\begin{pmatrix} 1/3&1/3 \\ 1&-1 \end{pmatrix}, \qquad Ap = \begin{pmatrix} 2\sqrt2/3 \\ 0 \end{pmatrix}, \qquad Aq = \begin{pmatrix} 0 \\ \sqrt2 \end{pmatrix}.$$

两个长度与上一步完全相同。$p$ 虽然远了一倍，但在它的方向上，数据的标准差是另一个方向的三倍。下面用代码算一遍，其中 `ddof=0` 表示除以 $n$，`VI` 是 scikit-learn 对 $M$ 的叫法。
"""

# %%
four = np.array([[3, 3], [-3, -3], [1, -1], [-1, 1]])
points, mean = np.array([[2, 2], [1, -1]]), np.zeros((1, 2))

covariance = np.cov(four.T, ddof=0)
inverse = np.linalg.inv(covariance)
by_metric = np.sqrt([u @ inverse @ u for u in points - mean])

variances, V = np.linalg.eigh(covariance)
A = np.diag(variances**-0.5) @ V.T
by_map = np.linalg.norm((points - mean) @ A.T, axis=1)

ours = Mahalanobis(ddof=0).fit(four).distances(mean, points)[0]
theirs = pairwise_distances(mean, points, metric="mahalanobis", VI=inverse)[0]
print("numpy, M    ", by_metric)
print("numpy, A    ", by_map)
print("course_lib  ", ours)
print("scikit-learn", theirs)

# %% tags=["claim"]
assert np.allclose(9 * inverse, [[5, -4], [-4, 5]]) and np.allclose(variances, [1, 9])
assert np.allclose([by_metric, by_map, ours, theirs], [2 * 2**0.5 / 3, 2**0.5])

# %% [markdown] tags=["en"]
r"""
All four agree. If a column is constant, or is a sum of others, $\Sigma$ has no inverse. The course's `Mahalanobis` then leaves out the directions without variance, which gives a pseudometric.

### {exercise mahalanobis}

Some data has the mean $(10, 20)$ and the covariance $\Sigma = \begin{pmatrix} 4&2 \\ 2&2 \end{pmatrix}$. Find `M`, and the two `squared` Mahalanobis distances from the mean to $(14, 22)$ and to $(9, 22)$, in that order. Does Euclid agree about which is further?
"""

# %% [markdown] tags=["zh"]
r"""
四种算法的结果一致。如果某一列是常数，或者是其他几列之和，$\Sigma$ 就不可逆。这时本课程的 `Mahalanobis` 会略去没有方差的方向，得到的是伪度量。

### {exercise mahalanobis}

某组数据的均值是 $(10, 20)$，协方差矩阵是 $\Sigma = \begin{pmatrix} 4&2 \\ 2&2 \end{pmatrix}$。求 `M`，再依次求均值到 $(14, 22)$ 和到 $(9, 22)$ 的马氏距离的平方（`squared`）。较远的那个点，与按欧氏距离算的一样吗？
"""

# %%
### BEGIN SOLUTION
M = [[1 / 2, -1 / 2], [-1 / 2, 1]]
squared = [4, 6.5]
### END SOLUTION

check("08.mahalanobis", {"M": M, "squared": squared})

# %% [markdown] tags=["en", "solution"]
r"""
The determinant is 4, so $M = \frac14\begin{pmatrix} 2&-2 \\ -2&4 \end{pmatrix}$, and $u^\top Mu = \frac12u_1^2 - u_1u_2 + u_2^2$. The differences $(4, 2)$ and $(-1, 2)$ give $8 - 8 + 4 = 4$ and $\frac12 + 2 + 4 = 6.5$. Euclid's squares are 20 and 5, so the order flips: the second point goes against the correlation.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
行列式为 4，所以 $M = \frac14\begin{pmatrix} 2&-2 \\ -2&4 \end{pmatrix}$，$u^\top Mu = \frac12u_1^2 - u_1u_2 + u_2^2$。两个差向量是 $(4, 2)$ 和 $(-1, 2)$，分别得 $8 - 8 + 4 = 4$ 和 $\frac12 + 2 + 4 = 6.5$。欧氏距离的平方是 20 和 5，远近正好相反，因为第二个点与相关性“唱反调”。
"""

# %% [markdown] tags=["en"]
r"""
### What it is good for: odd combinations

Suppose that a clerk shuffles the column of body masses in a table of real penguins. Every number is still an ordinary one; only the *combinations* are wrong, such as long flippers on a light bird. We learn the mean and the distance from one half of the penguins, and flag a record of the other half if it is further from the mean than 95% of the first half are.

**Predict.** Will the standardised distance notice the shuffle?
"""

# %% [markdown] tags=["zh"]
r"""
### 它擅长什么：发现反常的组合

假设录入员把一张真实的企鹅数据表里“体重”一列的顺序弄乱了。每个数单看都很正常，错的只是**组合**，比如鳍很长、体重却很轻。我们用一半企鹅学出均值和距离，再检查另一半：一条记录到均值的距离如果超过了前一半中 95% 的企鹅，就把它标为可疑。

**猜一猜**：标准化后的欧氏距离，能察觉这一列被打乱了吗？
"""

# %%
table = datasets.load_penguins().dropna()
penguins, species = table.iloc[:, 2:6].to_numpy(), table["species"].to_numpy()


def flagged(transform, seed):
    # en: The shares flagged among correct records, and among those with shuffled masses.
    # zh: 返回两个比例：正确的记录中、体重被打乱的记录中，各有多少被标为可疑。
    known, correct = train_test_split(penguins, test_size=0.5, random_state=seed)
    shuffled = correct.copy()
    # en: Column 3 is the body mass.
    # zh: 下标为 3 的一列是体重。
    shuffled[:, 3] = np.random.default_rng(seed).permutation(correct[:, 3])
    Z = transform.fit_transform(known)
    centre = Z.mean(axis=0, keepdims=True)
    limit = np.quantile(cdist(Z, centre), 0.95)
    return [(cdist(transform.transform(X), centre) > limit).mean() for X in (correct, shuffled)]


transforms = [StandardScaler(), Mahalanobis()]
shares = [np.mean([flagged(t, s) for s in range(10)], axis=0) for t in transforms]
pd.DataFrame(
    shares,
    index=[tr("standardised", "标准化"), "M = Σ⁻¹"],
    columns=tr(["flagged if correct", "flagged if shuffled"], ["正确记录的标出比例", "打乱后的标出比例"]),
).round(2)

# %% tags=["claim"]
assert shares[0][1] < shares[0][0] < 0.08 and 0.4 < shares[1][1] < 0.5 and 0.04 < shares[1][0] < 0.09
assert all(flagged(Mahalanobis(), s)[1] > flagged(StandardScaler(), s)[1] + 0.2 for s in range(10))
assert abs(accuracy(Mahalanobis(), customers, buys) - 0.98) < 0.01

# %% [markdown] tags=["en"]
r"""
It does not: it flags no more of the spoilt records than of the correct ones. The inverse covariance flags over 40% of them, with only a few more false alarms. (Many a penguin gets a mass that suits it by luck, so no method could flag them all.)

$\Sigma^{-1}$ also lifts the vote on our customers to 0.98, as the table in section 9 will show. But that is luck: the classes happen to differ in the direction of least variance, which whitening stretches. $\Sigma^{-1}$ never saw who buys, and would be the same for any other question about these people. To choose a distance *for a task*, we must use the labels.
"""

# %% [markdown] tags=["zh"]
r"""
察觉不了：打乱后被标出的记录，并不比正确的记录多。改用协方差矩阵的逆，能标出 40% 以上，而误报只是略多一点。（不少企鹅碰巧分到了合适的体重，所以任何方法都不可能全部标出。）

用在顾客数据上，$\Sigma^{-1}$ 还能把投票的准确率提高到 0.98（见第 9 节的表）。不过这是运气：两类顾客的差别恰好在方差最小的方向上，而白化拉伸的正是这个方向。$\Sigma^{-1}$ 根本没看过谁买了、谁没买，换一个问题，它还是同一个矩阵。要想**针对任务**选距离，就必须用上标签。
"""

# %% [markdown] tags=["en"]
r"""
## 6. LDA for two classes

By the theorem we may look for a map instead of a metric. Start with the smallest one, a single axis $z = w^\top x$. We want the two classes to lie far apart on it, compared with how much each spreads. The demo scores an axis by

$$J = \frac{\text{variance between the classes}}{\text{variance within the classes}}.$$

The top measures how far the class means lie from the overall mean, and the bottom how far the samples lie from their own class mean.

**Predict.** Which axis separates the two histograms best: PCA's, the line through the two means, or neither? Find the largest $J$ yourself before you tick *show LDA*. Then widen the classes until they are round.
"""

# %% [markdown] tags=["zh"]
r"""
## 6. 两类的 LDA

由定理可知，找度量可以改为找映射。先从最小的映射入手：只有一条轴，$z = w^\top x$。我们希望两个类在这条轴上离得远，而且是相对于各自的分散程度而言离得远。演示用**分离度** $J$ 给一条轴打分：它等于**类间方差除以类内方差**。前者衡量各类的均值离总均值有多远，后者衡量样本离所在类的均值有多远。

**猜一猜**：哪条轴能把两个直方图分得最开？是 PCA 的轴，是两个类均值的连线，还是都不是？请先自己找出最大的 $J$，再勾选“显示 LDA”。然后把每类的宽度调大，直到它们变成圆形。
"""

# %%
demos.pca_vs_lda()

# %% tags=["claim"]
def axes_of(demo):
    return [(int(a), float(J)) for a, J in re.findall(r"(\d+)°, J = <b[^>]*>([\d.]+)", demo.readout.value)]


demo = demos.pca_vs_lda()
demo.set({"reveal": True})
assert axes_of(demo) == [(44, 0.48), (70, 0.92), (116, 4.05)]
demo.buttons["Side by side"].click()
assert axes_of(demo)[0] == (30, 0) and axes_of(demo)[2][0] == 120
demo.buttons["Round classes"].click()
assert axes_of(demo)[1] == axes_of(demo)[2]

# %% [markdown] tags=["en"]
r"""
Neither. PCA's axis has $J = 0.48$; it follows the spread and knows nothing of classes, and with *Side by side* it mixes them completely. The line through the means puts the means furthest apart, but the classes are wide along it, and $J = 0.92$. The best axis, at 116°, gives up some of the gap to make the classes much narrower, and reaches 4.05. For round classes it *is* the line through the means. Finding this axis is Fisher's **linear discriminant analysis** (LDA).

**Step 1: split the covariance.** Let class $c$ have $n_c$ samples, a share $\pi_c = n_c/n$ of them all, and the mean $\mu_c$. A sample of that class differs from the overall mean $\mu$ in two parts, $x_i - \mu = (x_i - \mu_c) + (\mu_c - \mu)$. Call the parts $a_i$ and $b_c$. The covariance $\Sigma$ is the average of

$$(a_i + b_c)(a_i + b_c)^\top = a_ia_i^\top + b_cb_c^\top + a_ib_c^\top + b_ca_i^\top.$$

Within a class $b_c$ is constant and the $a_i$ add up to zero, so the last two terms vanish from the sum. The term $b_cb_c^\top$ comes $n_c$ times. What remains is

$$\Sigma = \underbrace{\frac1n\sum_c\sum_{i \in c}(x_i - \mu_c)(x_i - \mu_c)^\top}_{S_w} + \underbrace{\sum_c \pi_c\,(\mu_c - \mu)(\mu_c - \mu)^\top}_{S_b}.$$

The **within-class scatter** $S_w$ is the covariance of the samples about their own class means. The **between-class scatter** $S_b$ is the covariance that would be left if each sample moved to its class mean.

> **Here $S_w$ and $S_b$ are divided by $n$**, unlike the scatter matrix $X_c^\top X_c$ of chapter 0, so that they add up to $\Sigma$. The book does not divide, and for two classes it also leaves out a constant in $S_b$. Such factors can change the value of $J$, but not the best direction.

**Step 2: write down the goal.** As in chapter 2, the variance along $w$ is $w^\top\Sigma w$, which now splits into $w^\top S_ww + w^\top S_bw$. PCA maximises the *sum* of the two parts. LDA maximises their *ratio*, which the book calls a generalised Rayleigh quotient:

$$J(w) = \frac{w^\top S_bw}{w^\top S_ww}.$$

We assume that $S_w$ is positive definite, so that the denominator is never zero. Section 9 returns to this.

**Step 3: maximise.** Doubling $w$ multiplies both parts by 4 and leaves $J$ alone. So we may choose the length of $w$ to make $w^\top S_ww = 1$, and maximise the numerator under that constraint. As in chapter 0, take a Lagrange multiplier $\lambda$ and set the gradient of $w^\top S_bw - \lambda(w^\top S_ww - 1)$ to zero. It is $2S_bw - 2\lambda S_ww$, so

$$\boxed{\ S_bw = \lambda S_ww\ }$$

This is a **generalised eigenproblem**: an ordinary one has $I$ in place of $S_w$. Multiply by $w^\top$ from the left, and $\lambda = w^\top S_bw / w^\top S_ww = J(w)$. So we want the largest $\lambda$. Nothing so far has used that there are only two classes.

**Step 4: two classes.** Call the gap between the means $\delta = \mu_1 - \mu_0$. From $\mu = \pi_0\mu_0 + \pi_1\mu_1$ and $\pi_0 + \pi_1 = 1$ we get $\mu_0 - \mu = -\pi_1\delta$ and $\mu_1 - \mu = \pi_0\delta$. Hence

$$S_b = (\pi_0\pi_1^2 + \pi_1\pi_0^2)\,\delta\delta^\top = \pi_0\pi_1\,\delta\delta^\top.$$

The boxed equation now reads $\pi_0\pi_1(\delta^\top w)\,\delta = \lambda S_ww$. As $\delta^\top w$ is just a number, $S_ww$ is a multiple of $\delta$ whenever $\lambda > 0$. Multiply by $S_w^{-1}$, and drop the factor, since only the direction matters (book, eq. 3.39):

$$\boxed{\ w \propto S_w^{-1}(\mu_1 - \mu_0)\ }$$

Putting $w = S_w^{-1}\delta$ back in gives $\lambda = \pi_0\pi_1\,\delta^\top S_w^{-1}\delta$. So the best $J$ is $\pi_0\pi_1$ times the *squared Mahalanobis distance between the means*, with $M = S_w^{-1}$. For round classes $S_w$ is a multiple of $I$, and $w$ lies along $\delta$, as in the demo.

### By hand

Class 0 is $(6, 6), (0, 0), (4, 2), (2, 4)$, and class 1 is $(12, 6), (6, 0), (10, 2), (8, 4)$.

**1. Means.** $\mu_0 = (3, 3)$ and $\mu_1 = (9, 3)$, so $\delta = (6, 0)$. The means differ in the first feature only.

**2. Scatter.** About its own mean, each class is the four samples of section 5, so $S_w = \begin{pmatrix} 5&4 \\ 4&5 \end{pmatrix}$.

**3. Axis.** $S_w^{-1}\delta = \frac19\begin{pmatrix} 5&-4 \\ -4&5 \end{pmatrix}\begin{pmatrix} 6 \\ 0 \end{pmatrix} = \frac23\begin{pmatrix} 5 \\ -4 \end{pmatrix}$, so take $w = (5, -4)$.

**4. Check.** The variance between two equal classes is the square of half the gap between their means.

| Axis | Class 0 | Class 1 | Between | Within | $J$ |
|---|---|---|---|---|---|
| $(1, 0)$, through the means | $6, 0, 4, 2$ | $12, 6, 10, 8$ | $3^2$ | $5$ | $1.8$ |
| $(5, -4)$, LDA | $6, 0, 12, -6$ | $36, 30, 42, 24$ | $15^2$ | $45$ | $5$ |

On the first axis the classes touch at 6. On LDA's they are well apart, and indeed $\frac14\delta^\top S_w^{-1}\delta = \frac14 \cdot 20 = 5$. Notice that LDA gives a large weight to the second feature, which on its own says *nothing* about the class. It shares the first feature's noise, so subtracting it cancels that noise. Age does the same for income.

### {exercise lda_by_hand}

Class 0 is $(0, 1)$ and $(4, 3)$. Class 1 is $(3, 4)$ and $(3, 6)$. Find `S_w` (divide by $n = 4$), LDA's axis `w` (of any length and sign), and its `J`, as defined in this section.
"""

# %% [markdown] tags=["zh"]
r"""
都不是。PCA 的轴只有 $J = 0.48$：它只追随数据的分散方向，对类别一无所知；点一下“并排”，它会把两类完全混在一起。均值连线让两个均值离得最远，可是每个类在这个方向上也很宽，$J = 0.92$。最好的轴在 116°，它牺牲一部分均值之差，换来窄得多的类，$J$ 达到 4.05。当两类都是圆形时，最好的轴**正是**均值连线。寻找这条轴的方法，就是费希尔（Fisher）的**线性判别分析**（linear discriminant analysis，LDA）。

**第 1 步，拆分协方差矩阵**。设第 $c$ 类有 $n_c$ 个样本，占比为 $\pi_c = n_c/n$，均值为 $\mu_c$。该类的一个样本与总均值 $\mu$ 之差可以拆成两段：$x_i - \mu = (x_i - \mu_c) + (\mu_c - \mu)$。把这两段记作 $a_i$ 和 $b_c$，协方差矩阵 $\Sigma$ 就是下式对所有样本的平均：

$$(a_i + b_c)(a_i + b_c)^\top = a_ia_i^\top + b_cb_c^\top + a_ib_c^\top + b_ca_i^\top.$$

在同一个类里，$b_c$ 是常量，而各个 $a_i$ 之和为零，所以后两项求和后消失；$b_cb_c^\top$ 则出现 $n_c$ 次。于是剩下

$$\Sigma = \underbrace{\frac1n\sum_c\sum_{i \in c}(x_i - \mu_c)(x_i - \mu_c)^\top}_{S_w} + \underbrace{\sum_c \pi_c\,(\mu_c - \mu)(\mu_c - \mu)^\top}_{S_b}.$$

**类内散度矩阵**（within-class scatter）$S_w$ 是样本围绕各自类均值的协方差。**类间散度矩阵**（between-class scatter）$S_b$ 是把每个样本都移到它的类均值上之后，还剩下的协方差。

> **本章的 $S_w$ 和 $S_b$ 都除以了 $n$**，这样两者之和正好是 $\Sigma$；第 0 章的散度矩阵 $X_c^\top X_c$ 则没有除。西瓜书也不除，两类时还省去了 $S_b$ 中的一个常数。这些因子可能改变 $J$ 的数值，但不影响最优方向。

**第 2 步，写出目标**。与第 2 章一样，沿 $w$ 的方差是 $w^\top\Sigma w$，现在它拆成了 $w^\top S_ww + w^\top S_bw$。PCA 最大化这两部分之**和**，LDA 则最大化它们之**比**（西瓜书称之为广义瑞利商）：

$$J(w) = \frac{w^\top S_bw}{w^\top S_ww}.$$

我们假设 $S_w$ 正定，这样分母不会为零。第 9 节还会回到这个假设。

**第 3 步，求最大值**。把 $w$ 加倍，分子分母都变成 4 倍，$J$ 不变。所以不妨调整 $w$ 的长度使 $w^\top S_ww = 1$，在这个约束下最大化分子。仿照第 0 章，引入拉格朗日乘子 $\lambda$，令 $w^\top S_bw - \lambda(w^\top S_ww - 1)$ 的梯度为零。这个梯度是 $2S_bw - 2\lambda S_ww$，于是

$$\boxed{\ S_bw = \lambda S_ww\ }$$

这叫作**广义特征值问题**（generalised eigenproblem）；把 $S_w$ 换成 $I$，就是普通的特征值问题。两边左乘 $w^\top$，得 $\lambda = w^\top S_bw / w^\top S_ww = J(w)$，所以要取最大的 $\lambda$。到这里为止，还没有用到“只有两类”这个条件。

**第 4 步，两类的情形**。记均值之差为 $\delta = \mu_1 - \mu_0$。由 $\mu = \pi_0\mu_0 + \pi_1\mu_1$ 和 $\pi_0 + \pi_1 = 1$，得 $\mu_0 - \mu = -\pi_1\delta$，$\mu_1 - \mu = \pi_0\delta$。因此

$$S_b = (\pi_0\pi_1^2 + \pi_1\pi_0^2)\,\delta\delta^\top = \pi_0\pi_1\,\delta\delta^\top.$$

方框里的方程变成 $\pi_0\pi_1(\delta^\top w)\,\delta = \lambda S_ww$。$\delta^\top w$ 只是一个数，所以只要 $\lambda > 0$，$S_ww$ 就是 $\delta$ 的倍数。两边左乘 $S_w^{-1}$；我们只关心方向，系数可以丢掉（西瓜书式 3.39）：

$$\boxed{\ w \propto S_w^{-1}(\mu_1 - \mu_0)\ }$$

把 $w = S_w^{-1}\delta$ 代回去，得 $\lambda = \pi_0\pi_1\,\delta^\top S_w^{-1}\delta$。也就是说，最大的 $J$ 等于 $\pi_0\pi_1$ 乘以**两个均值之间马氏距离的平方**，其中 $M = S_w^{-1}$。类是圆形时，$S_w$ 是 $I$ 的倍数，$w$ 就沿着 $\delta$，与演示一致。

### 手算

第 0 类是 $(6, 6), (0, 0), (4, 2), (2, 4)$，第 1 类是 $(12, 6), (6, 0), (10, 2), (8, 4)$。

**第 1 步，均值**。$\mu_0 = (3, 3)$，$\mu_1 = (9, 3)$，所以 $\delta = (6, 0)$。两个均值只在第一个特征上有差别。

**第 2 步，散度矩阵**。减去各自的均值后，每一类都恰好是第 5 节的那四个样本，所以 $S_w = \begin{pmatrix} 5&4 \\ 4&5 \end{pmatrix}$。

**第 3 步，求轴**。$S_w^{-1}\delta = \frac19\begin{pmatrix} 5&-4 \\ -4&5 \end{pmatrix}\begin{pmatrix} 6 \\ 0 \end{pmatrix} = \frac23\begin{pmatrix} 5 \\ -4 \end{pmatrix}$，可取 $w = (5, -4)$。

**第 4 步，验算**。两类样本数相等时，类间方差等于均值之差的一半的平方。

| 轴 | 第 0 类 | 第 1 类 | 类间方差 | 类内方差 | $J$ |
|---|---|---|---|---|---|
| $(1, 0)$，均值连线 | $6, 0, 4, 2$ | $12, 6, 10, 8$ | $3^2$ | $5$ | $1.8$ |
| $(5, -4)$，LDA | $6, 0, 12, -6$ | $36, 30, 42, 24$ | $15^2$ | $45$ | $5$ |

在第一条轴上，两类在 6 处碰到了一起；在 LDA 的轴上则分得很开，而且确有 $\frac14\delta^\top S_w^{-1}\delta = \frac14 \cdot 20 = 5$。请注意，第二个特征单独看与类别**毫无关系**，LDA 却给了它很大的权重。原因是它和第一个特征带有共同的噪声，减去它就能抵消噪声。年龄之于收入，起的也是这个作用。

### {exercise lda_by_hand}

第 0 类是 $(0, 1)$ 和 $(4, 3)$，第 1 类是 $(3, 4)$ 和 $(3, 6)$。求 `S_w`（除以 $n = 4$）、LDA 的轴 `w`（长度和符号不限），以及按本节定义算出的 `J`。
"""

# %%
### BEGIN SOLUTION
S_w = [[2, 1], [1, 1]]
w = [-2, 5]
J = 13 / 4
### END SOLUTION

check("08.lda_by_hand", {"S_w": S_w, "w": w, "J": J})

# %% [markdown] tags=["en", "solution"]
r"""
The means are $(2, 2)$ and $(3, 5)$, so $\delta = (1, 3)$. The samples differ from their class means by $\pm(2, 1)$ and $\pm(0, 1)$, which gives $S_w = \frac14\begin{pmatrix} 8&4 \\ 4&4 \end{pmatrix}$. Its inverse is $\begin{pmatrix} 1&-1 \\ -1&2 \end{pmatrix}$, so $w = (-2, 5)$ and $J = \frac14\delta^\top w = 13/4$. As a check, the classes land on $5, 7$ and $14, 24$: between is $6.5^2$, and within is $(1 + 1 + 25 + 25)/4 = 13$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
两个均值是 $(2, 2)$ 和 $(3, 5)$，所以 $\delta = (1, 3)$。各样本与所在类均值之差是 $\pm(2, 1)$ 和 $\pm(0, 1)$，得 $S_w = \frac14\begin{pmatrix} 8&4 \\ 4&4 \end{pmatrix}$。它的逆是 $\begin{pmatrix} 1&-1 \\ -1&2 \end{pmatrix}$，所以 $w = (-2, 5)$，$J = \frac14\delta^\top w = 13/4$。验算：两类分别落在 $5, 7$ 和 $14, 24$，类间方差是 $6.5^2$，类内方差是 $(1 + 1 + 25 + 25)/4 = 13$。
"""

# %% tags=["claim"]
eight = np.vstack([four + centre for centre in [(3, 3), (9, 3)]])
for axis, first, second, ratio in [
    ([1, 0], [6, 0, 4, 2], [12, 6, 10, 8], 1.8),
    ([5, -4], [6, 0, 12, -6], [36, 30, 42, 24], 5),
]:
    assert (eight @ axis).tolist() == first + second
    assert np.isclose(np.var(first + second) / np.var(first) - 1, ratio)
assert np.allclose(np.abs(LDA().fit(eight, np.repeat([0, 1], 4)).components_) * 45**0.5, [5, 4])

# %% [markdown] tags=["en"]
r"""
## 7. LDA for several classes

With $N$ classes one axis may not be enough, and $S_b$ is no longer built from a single gap. But $S_bw = \lambda S_ww$ still holds. We solve it with the tool of section 5: change coordinates so that the classes become round.

**Step 1: whiten within the classes.** Decompose $S_w = V\Lambda V^\top$ and put $A_w = \Lambda^{-1/2}V^\top$. As in section 5, $A_wS_wA_w^\top = I$. In these coordinates the between-class scatter is $\tilde S_b = A_wS_bA_w^\top$.

**Step 2: an ordinary eigenproblem.** Take an axis $e$ in the new coordinates. It gives a sample the value $e^\top(A_wx) = (A_w^\top e)^\top x$, so it is the axis $w = A_w^\top e$ in the old ones. As $A_w$ is invertible, every $w$ arises in this way. Then

$$J = \frac{e^\top A_wS_bA_w^\top e}{e^\top A_wS_wA_w^\top e} = \frac{e^\top\tilde S_be}{e^\top e}.$$

The length of $e$ does not matter, so take $e^\top e = 1$. What remains is PCA's problem, for the symmetric matrix $\tilde S_b$. The best $e$ is its top eigenvector $e_1$. A second axis should not repeat the first, so we take the best at a right angle to $e_1$, which is the next eigenvector $e_2$, and so on. Their scores $J$ are its eigenvalues, which from here on we call $\lambda_1 \ge \lambda_2 \ge \dots$

**Step 3: go back.** The axes are $w_j = A_w^\top e_j$; put the first $k$ in the columns of $W$.

<details>
<summary><b>Check that they solve the generalised eigenproblem</b></summary>

Written out, $\tilde S_be_j = \lambda_je_j$ is $A_wS_bw_j = \lambda_je_j$. Step 1 gave $A_w(S_wA_w^\top) = I$, so $A_w^{-1} = S_wA_w^\top$. Multiply by this from the left:

$$S_bw_j = \lambda_jA_w^{-1}e_j = \lambda_jS_wA_w^\top e_j = \lambda_jS_ww_j.$$

</details>

### What the axes are like

**LDA is whitening within the classes, followed by PCA of the class means**, each weighted by its share. Since $w_i^\top S_ww_j = e_i^\top e_j$ and $w_i^\top S_bw_j = \lambda_je_i^\top e_j$, and the $e_j$ are orthonormal,

$$W^\top S_wW = I, \qquad W^\top S_bW = \operatorname{diag}(\lambda_1, \dots, \lambda_k).$$

Compare PCA's $W^\top W = I$. LDA's axes are in general **not at right angles** in the original space. Instead, the new coordinates have variance 1 and no correlation within the classes.

### Why there are at most $N - 1$ axes

Two means lie on a line, three in a plane, and $N$ in at most $N - 1$ dimensions. PCA of the means cannot find more. In formulas, for any $w$,

$$S_bw = \sum_c \pi_c\,\big[(\mu_c - \mu)^\top w\big]\,(\mu_c - \mu)$$

is a combination of the $N$ vectors $\mu_c - \mu$. These are tied by $\sum_c \pi_c(\mu_c - \mu) = \mu - \mu = 0$, so at most $N - 1$ are independent. Hence $S_b$ has rank at most $N - 1$. So has $\tilde S_b$, as multiplying by invertible matrices keeps the rank. All further eigenvalues are 0: along their axes the class means coincide. As there are only $d$ axes in all, **LDA gives at most $\min(N - 1,\ d)$**, however many samples you have.

### {exercise lda_in_code}

Write two functions. `within_scatter` returns $S_w$, divided by $n$, for labels `y` that run 0, 1, 2, …; the classes differ in size, and `X[y == c]` picks one. `lda_axes` returns $W$ ($d \times k$), with the best axis first and scaled so that $W^\top S_wW = I$. Follow the three steps with `np.linalg.eigh`. The sign of each axis is free.
"""

# %% [markdown] tags=["zh"]
r"""
## 7. 多类的 LDA

有 $N$ 个类时，一条轴可能不够用，$S_b$ 也不再只由一个均值之差构成。不过 $S_bw = \lambda S_ww$ 依然成立。我们用第 5 节的工具来解它：先换一组坐标，把各个类变成圆形。

**第 1 步，类内白化**。作分解 $S_w = V\Lambda V^\top$，令 $A_w = \Lambda^{-1/2}V^\top$。与第 5 节同理，$A_wS_wA_w^\top = I$。在新坐标下，类间散度矩阵是 $\tilde S_b = A_wS_bA_w^\top$。

**第 2 步，化为普通的特征值问题**。在新坐标下取一条轴 $e$，样本在它上面的坐标是 $e^\top(A_wx) = (A_w^\top e)^\top x$，所以它就是原坐标下的轴 $w = A_w^\top e$。$A_w$ 可逆，任何 $w$ 都能这样得到。于是

$$J = \frac{e^\top A_wS_bA_w^\top e}{e^\top A_wS_wA_w^\top e} = \frac{e^\top\tilde S_be}{e^\top e}.$$

$e$ 的长度不影响 $J$，不妨取 $e^\top e = 1$。剩下的正是 PCA 的问题，只是矩阵换成了对称矩阵 $\tilde S_b$。最好的 $e$ 是它最大特征值对应的特征向量 $e_1$。第二条轴不应与第一条重复，所以在与 $e_1$ 垂直的方向中挑最好的，也就是下一个特征向量 $e_2$，依此类推。它们的 $J$ 就是相应的特征值；从现在起，$\lambda_1 \ge \lambda_2 \ge \dots$ 指的都是这些特征值。

**第 3 步，换回原坐标**。所求的轴是 $w_j = A_w^\top e_j$，把前 $k$ 条按列排成 $W$。

<details>
<summary><b>验证：它们确实是广义特征值问题的解</b></summary>

把 $\tilde S_be_j = \lambda_je_j$ 展开，就是 $A_wS_bw_j = \lambda_je_j$。由第 1 步，$A_w(S_wA_w^\top) = I$，所以 $A_w^{-1} = S_wA_w^\top$。两边左乘它，得

$$S_bw_j = \lambda_jA_w^{-1}e_j = \lambda_jS_wA_w^\top e_j = \lambda_jS_ww_j.$$

</details>

### 这些轴有什么性质

**LDA 就是先做类内白化，再对类均值做 PCA**（各均值按占比加权）。因为 $w_i^\top S_ww_j = e_i^\top e_j$，$w_i^\top S_bw_j = \lambda_je_i^\top e_j$，而各个 $e_j$ 标准正交，所以

$$W^\top S_wW = I, \qquad W^\top S_bW = \operatorname{diag}(\lambda_1, \dots, \lambda_k).$$

对比一下 PCA 的 $W^\top W = I$。LDA 的各条轴在原空间里一般**并不互相垂直**；它保证的是新坐标在类内的方差为 1，且互不相关。

### 为什么最多只有 $N - 1$ 条轴

两个均值必在一条直线上，三个必在一个平面上，$N$ 个至多占据 $N - 1$ 维，对它们做 PCA 不可能得到更多的轴。用公式来说，对任何 $w$，

$$S_bw = \sum_c \pi_c\,\big[(\mu_c - \mu)^\top w\big]\,(\mu_c - \mu)$$

都是 $N$ 个向量 $\mu_c - \mu$ 的线性组合。而这些向量满足 $\sum_c \pi_c(\mu_c - \mu) = \mu - \mu = 0$，其中至多 $N - 1$ 个线性无关，所以 $S_b$ 的秩至多是 $N - 1$。乘以可逆矩阵不改变秩，$\tilde S_b$ 也是如此。其余的特征值都是 0：在那些轴上，各类的均值完全重合。再加上轴总共只有 $d$ 条，所以不管样本有多少，**LDA 至多给出 $\min(N - 1,\ d)$ 条轴**。

### {exercise lda_in_code}

请写两个函数。`within_scatter` 返回 $S_w$（除以 $n$）；标签 `y` 取 0、1、2 等整数，各类的样本数不同，用 `X[y == c]` 可以取出一类。`lda_axes` 返回 $d \times k$ 的 $W$，最好的轴排在最前，并且满足 $W^\top S_wW = I$。请按上面的三步，用 `np.linalg.eigh` 完成。每条轴的符号不限。
"""

# %%
def within_scatter(X, y):
    ### BEGIN SOLUTION
    class_means = np.array([X[y == c].mean(axis=0) for c in np.unique(y)])
    residuals = X - class_means[y]
    return residuals.T @ residuals / len(X)
    ### END SOLUTION


def lda_axes(S_w, S_b, k):
    ### BEGIN SOLUTION
    variances, V = np.linalg.eigh(S_w)
    A_w = np.diag(variances**-0.5) @ V.T
    _, E = np.linalg.eigh(A_w @ S_b @ A_w.T)
    return A_w.T @ E[:, ::-1][:, :k]
    ### END SOLUTION


check("08.lda_in_code", {"within_scatter": within_scatter, "lda_axes": lda_axes})

# %% [markdown] tags=["en", "solution"]
r"""
`class_means[y]` gives every sample the mean of its own class. In `lda_axes`, the first two lines are step 1, the third is step 2, and the last reverses the order of `eigh` and goes back. Do not hand $S_w^{-1}S_b$ to `eigh`: that matrix is not symmetric, and `eigh` reads only half of it without complaint.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
`class_means[y]` 给每个样本配上它所在类的均值。`lda_axes` 的前两行是第 1 步，第三行是第 2 步，最后一行把 `eigh` 的顺序倒过来，再换回原坐标。不要把 $S_w^{-1}S_b$ 交给 `eigh`：这个矩阵不对称，而 `eigh` 只读它的一半，并且不会报错。
"""

# %% [markdown] tags=["en"]
r"""
Now for real data: 178 wines from three grape varieties, with 13 chemical measurements each. Given two matrices, `scipy.linalg.eigh` does all three steps in one call. We compare it with the course's `LDA` and with scikit-learn's.

**Predict.** How many of the 13 eigenvalues will be non-zero?
"""

# %% [markdown] tags=["zh"]
r"""
现在换成真实数据：来自三个葡萄品种的 178 个葡萄酒样，每个测了 13 项化学指标。给 `scipy.linalg.eigh` 传入两个矩阵，它一次就能完成上面三步。我们把结果与本课程的 `LDA` 以及 scikit-learn 的实现作比较。

**猜一猜**：13 个特征值里，有几个不为零？
"""

# %%
def all_lda_axes(X, y):
    # en: Move each sample to its class mean. The covariance that is left is S_b.
    # zh: 把每个样本移到它的类均值上，剩下的协方差就是 S_b。
    moved = pd.DataFrame(X).groupby(y).transform("mean")
    S_b = np.cov(moved.T, ddof=0)
    S_w = np.cov(X.T, ddof=0) - S_b
    eigenvalues, W = scipy.linalg.eigh(S_b, S_w)
    return eigenvalues[::-1], W[:, ::-1]


wine, variety = load_wine(return_X_y=True)
separations, W = all_lda_axes(wine, variety)
print(tr("eigenvalues:", "特征值："), np.abs(separations).round(2))

ours = LDA().fit(wine, variety).scalings_
theirs = LinearDiscriminantAnalysis(solver="eigen").fit(wine, variety).scalings_
print(tr("first five entries of the first axis:", "第一条轴的前五个分量："))
for name, axes in [("scipy       ", W), ("course_lib  ", ours), ("scikit-learn", theirs)]:
    print(name, axes[:5, 0] * np.sign(axes[0, 0]))

# %% [markdown] tags=["en"]
r"""
Two, for three classes, and the three versions agree once their signs are matched. Two axes are just enough for a picture. Here it is beside PCA's.
"""

# %% [markdown] tags=["zh"]
r"""
两个，因为一共有三个类。统一符号后，三种实现的结果一致。两条轴正好可以画成一张图，下面把它与 PCA 的图放在一起。
"""

# %%
by_pca = make_pipeline(StandardScaler(), PCA(2)).fit_transform(wine)
by_lda = LDA().fit_transform(wine, variety)

fig, (left, right) = plt.subplots(1, 2, figsize=(7.2, 3.4))
names = [tr(f"variety {c}", f"品种 {c}") for c in (1, 2, 3)]
plots.class_scatter(left, by_pca, variety, names)
plots.class_scatter(right, by_lda, variety, names)
left.set(title=tr("PCA, after standardising", "标准化后做 PCA"), xlabel="$z_1$", ylabel="$z_2$")
right.set(title="LDA", xlabel="$z_1$", ylabel="$z_2$")
fig.legend(handles=right.lines, loc="outside lower center", ncols=3)
plt.show()

# %% tags=["claim"]
assert separations[:2].round(2).tolist() == [9.08, 4.13] and np.abs(separations[2:]).max() < 1e-6
for axes in (ours, theirs[:, :2]):
    assert np.allclose(np.abs(axes), np.abs(W[:, :2]), atol=1e-6)
assert np.allclose(np.abs(LDA().fit_transform(StandardScaler().fit_transform(wine), variety)), np.abs((wine - wine.mean(axis=0)) @ ours))
assert accuracy(None, by_lda, variety) > 0.99 > 0.98 > accuracy(None, by_pca, variety)

# %% [markdown] tags=["en"]
r"""
LDA pulls the varieties further apart than PCA does, and it needed no standardising, because whitening takes care of the units. But LDA was *told* the labels of these very wines, so a tidy picture proves little. Section 9 tests it on hidden ones.

## 8. LDA as a learned metric

LDA is the map $A = W^\top$, so by the theorem it is the metric

$$M = WW^\top = \sum_{j=1}^{k} w_jw_j^\top,$$

of rank $k \le N - 1$. How does it differ from $\Sigma^{-1}$? To compare them, keep all $d$ axes for a moment, including those with $\lambda_j = 0$, and use $z_j = w_j^\top x$ as coordinates. That is an invertible mixing of the columns, which by section 5 changes no distance under $\Sigma^{-1}$, nor, by the same proof, under $S_w^{-1}$.

In these coordinates section 7 made everything diagonal. Along axis $j$ the variance is 1 within the classes and $\lambda_j$ between them, so $1 + \lambda_j$ in all. To invert a diagonal matrix we invert each entry. A step $u$ has the coordinates $w_j^\top u$, so it costs

$$u^\top S_w^{-1}u = \sum_{j=1}^{d} (w_j^\top u)^2, \qquad u^\top\Sigma^{-1}u = \sum_{j=1}^{d} \frac{(w_j^\top u)^2}{1 + \lambda_j}.$$

LDA's own cost is the first sum, stopped at $k$. **The three metrics use the same axes, and differ only in their weights:**

| Metric | Weight of an axis with $\lambda_j > 0$ | Weight of an axis with $\lambda_j = 0$ |
|---|---|---|
| $\Sigma^{-1}$ | $1/(1 + \lambda_j)$ | $1$ |
| $S_w^{-1}$ | $1$ | $1$ |
| LDA | $1$ | $0$ |

Read the first row again. The better an axis separates the classes, the *less* weight $\Sigma^{-1}$ gives it, because it mistakes the gap between the classes for spread, and divides it away. $S_w^{-1}$ divides only by the spread within the classes. LDA also drops the axes along which the class means coincide.

Those dropped axes add the same amount to a sample's squared distance from *every* class mean. So the nearest mean under LDA's metric is the nearest under $S_w^{-1}$. Choosing that mean, with an allowance for class sizes, is what `LDA.predict` does. Let us check the table on the wines.
"""

# %% [markdown] tags=["zh"]
r"""
LDA 把三个品种分得比 PCA 更开，而且不需要先标准化，因为白化已经消除了单位的影响。不过，这些酒的标签是我们**告诉** LDA 的，图画得整齐说明不了多少问题。第 9 节会用它没见过的样本来检验。

## 8. LDA 也是一种度量学习

LDA 就是映射 $A = W^\top$，由定理，它对应度量

$$M = WW^\top = \sum_{j=1}^{k} w_jw_j^\top,$$

秩为 $k \le N - 1$。它与 $\Sigma^{-1}$ 有什么不同？为了比较，暂且把 $d$ 条轴全部保留，包括 $\lambda_j = 0$ 的那些，并以 $z_j = w_j^\top x$ 为新坐标。这是对各列做可逆的线性组合，由第 5 节可知，用 $\Sigma^{-1}$ 量出的距离不变；同理，用 $S_w^{-1}$ 量出的也不变。

由第 7 节，在这组坐标下各个矩阵都是对角的：第 $j$ 条轴上，类内方差是 1，类间方差是 $\lambda_j$，总方差就是 $1 + \lambda_j$。对角矩阵求逆，只需把对角元取倒数。一步 $u$ 的新坐标是 $w_j^\top u$，所以它的代价是

$$u^\top S_w^{-1}u = \sum_{j=1}^{d} (w_j^\top u)^2, \qquad u^\top\Sigma^{-1}u = \sum_{j=1}^{d} \frac{(w_j^\top u)^2}{1 + \lambda_j}.$$

第一个和式只取前 $k$ 项，就是 LDA 的代价。**三种度量用的是同一组轴，区别只在权重**：

| 度量 | $\lambda_j > 0$ 的轴的权重 | $\lambda_j = 0$ 的轴的权重 |
|---|---|---|
| $\Sigma^{-1}$ | $1/(1 + \lambda_j)$ | $1$ |
| $S_w^{-1}$ | $1$ | $1$ |
| LDA | $1$ | $0$ |

请再看一遍第一行：一条轴越能区分类别，$\Sigma^{-1}$ 给它的权重反而越**小**，因为它把类与类之间的差距也当成分散程度，一并除掉了。$S_w^{-1}$ 只除以类内的分散程度。LDA 更进一步，把各类均值重合的那些轴直接丢掉。

一个样本到**每个**类均值的距离平方中，被丢掉的轴贡献的那部分都一样。所以按 LDA 的度量找最近的类均值，与按 $S_w^{-1}$ 找，结果相同。`LDA.predict` 就是这样分类的，只是另外考虑了各类的大小。下面用葡萄酒数据验证上表。
"""

# %%
weights = 1 / (1 + separations)
learned = Mahalanobis(ddof=0).fit(wine).metric_

print(tr("weights under Σ⁻¹:", "Σ⁻¹ 给各轴的权重："), weights.round(2))
print(tr("they rebuild Σ⁻¹:", "由这些权重能还原 Σ⁻¹："), np.allclose(W @ np.diag(weights) @ W.T, learned))
print(tr("rank of LDA's M:", "LDA 的 M 的秩："), np.linalg.matrix_rank(ours @ ours.T))

# %% tags=["claim"]
assert weights.round(2).tolist() == [0.1, 0.19] + [1] * 11
assert np.allclose(W @ np.diag(weights) @ W.T, learned) and np.linalg.matrix_rank(ours @ ours.T) == 2
centres = np.array([wine[variety == c].mean(axis=0) for c in range(3)])
dropped = cdist(wine @ W, centres @ W) ** 2 - cdist(wine @ ours, centres @ ours) ** 2
assert np.ptp(dropped, axis=1).max() < 1e-5
allowance = -2 * np.log(np.bincount(variety) / len(variety))
nearest_mean = (cdist(wine @ ours, centres @ ours) ** 2 + allowance).argmin(axis=1)
assert (nearest_mean == LDA().fit(wine, variety).predict(wine)).all()

# %% [markdown] tags=["en"]
r"""
The two axes that tell the varieties apart get the weights 0.10 and 0.19, and the other eleven get 1 each.

## 9. Where they help, and where they hurt

**Predict.** We run the same 5-NN vote under four distances, on our customers and on four real data sets: the penguins' species, the wines, benign or malignant tumours, and $8 \times 8$ images of digits. After section 8, do you expect $\Sigma^{-1}$ to beat standardising?
"""

# %% [markdown] tags=["zh"]
r"""
能区分品种的两条轴，权重只有 0.10 和 0.19；其余十一条轴的权重却都是 1。

## 9. 何时有益，何时有害

**猜一猜**：我们用四种距离做同样的 5-NN 投票，数据是本章的顾客和四个真实数据集：企鹅的种类、葡萄酒的品种、肿瘤的良恶性，以及 $8 \times 8$ 的手写数字图像。学过第 8 节，你认为 $\Sigma^{-1}$ 能胜过标准化吗？
"""

# %%
tumours, diagnosis = load_breast_cancer(return_X_y=True)
tasks = {
    tr("customers", "顾客"): (customers, buys),
    tr("penguins", "企鹅"): (penguins, species),
    tr("wines", "葡萄酒"): (wine, variety),
    tr("tumours", "肿瘤"): (tumours, diagnosis),
    tr("digits", "手写数字"): load_digits(return_X_y=True),
}
rulers = {
    tr("raw", "原始数据"): None,
    tr("standardised", "标准化"): StandardScaler(),
    "Σ⁻¹": Mahalanobis(),
    "LDA": LDA(),
}
results = pd.DataFrame(
    [[accuracy(ruler, X, y) for ruler in rulers.values()] for X, y in tasks.values()],
    index=list(tasks),
    columns=list(rulers),
)
results["d"] = [X.shape[1] for X, y in tasks.values()]
results[tr("LDA's axes", "LDA 的轴数")] = [LDA().fit(X, y).n_components_ for X, y in tasks.values()]
results.round(3)

# %% tags=["claim"]
expected = [
    [0.58, 0.73, 0.98, 0.99, 2, 1],
    [0.78, 0.99, 0.985, 0.99, 4, 2],
    [0.695, 0.96, 0.94, 0.99, 13, 2],
    [0.93, 0.965, 0.81, 0.965, 30, 1],
    [0.987, 0.977, 0.955, 0.97, 64, 9],
]
assert np.allclose(results, expected, atol=0.008) and results.iloc[3, 1] - results.iloc[3, 2] > 0.15
for seed in range(3, 7):
    other = np.array([[accuracy(r, X, y, [seed]) for r in rulers.values()] for X, y in tasks.values()])
    raw, scaled, whitened, by_lda = other.T
    assert (whitened[3:] < scaled[3:]).all() and (whitened[1:] < scaled[1:] + 0.01).all()
    assert (by_lda[[0, 2]] > scaled[[0, 2]]).all() and by_lda[4] < scaled[4] < raw[4]
    assert np.abs(by_lda - scaled)[[1, 3]].max() < 0.015
assert (np.abs(all_lda_axes(tumours / tumours.std(axis=0), diagnosis)[0]) < 1e-6).sum() == 29
customer_axis = LDA().fit(customers, buys).components_[0]
assert abs(customer_axis[0] / customer_axis[1] + 1000) < 20

# %% [markdown] tags=["en"]
r"""
Read differences of about 0.01 as ties; on the wines that is two bottles.

- **The shop's problem is solved**: 0.58 raw, 0.73 standardised, 0.99 with LDA. Its one axis is close to *income* $-\ 1000\ \times$ *age*, the very rule that made the data.
- **$\Sigma^{-1}$ wins on none of the real data sets**, and on the tumours it falls to 0.81, more than 0.15 below the baseline. Section 8 says why: one axis separates the classes and is turned down, while 29 others get full weight and drown it. The customers had only one such other axis.
- **LDA helps on the wines**, from 0.96 to 0.99. On the penguins and the tumours it only ties with standardising, though with fewer dimensions: one instead of 30 for the tumours. Against the *raw* columns it would look like a clear win on all three, which is why the baseline must be scaled.
- **On the digits nothing beats the raw pixels.** They already share one unit, so there is nothing to mend, and LDA loses about 0.02.

### Two ways in which LDA fails

LDA sees each class only through its mean and one shared $S_w$. It fails when the means do not tell the story, and when $S_w$ is badly estimated. For the first, we put one class in a ring round the other. For the second, we learn from only a few of the tumours, and test on the rest.
"""

# %% [markdown] tags=["zh"]
r"""
相差 0.01 左右应当看作持平；对葡萄酒来说，这不过是两个酒样。

- **商店的问题解决了**：原始数据 0.58，标准化 0.73，LDA 0.99。它唯一的那条轴很接近“收入 $-\ 1000\ \times$ 年龄”，正是生成数据所用的规律。
- **$\Sigma^{-1}$ 在四个真实数据集上一次也没赢**，在肿瘤数据上更是跌到 0.81，比基线低了 0.15 以上。原因见第 8 节：能区分类别的轴只有一条，权重还被调低了；另外 29 条轴却拿着全额的权重，把它淹没了。而在顾客数据里，这种与类别无关的轴只有一条。
- **LDA 在葡萄酒上有帮助**，从 0.96 升到 0.99。在企鹅和肿瘤上，它只与标准化持平，不过所用的维数更少：肿瘤数据从 30 维降到了 1 维。如果拿**原始数据**作对比，这三处都会显得优势明显，所以基线必须先做标准化。
- **在手写数字上，哪种方法都没有胜过原始像素**。各像素的单位本来就相同，没有什么需要纠正的。LDA 反而低了约 0.02。

### LDA 失效的两种情形

LDA 对每个类的了解，只有它的均值和大家共用的 $S_w$。所以均值说明不了问题时，或者 $S_w$ 估计得不准时，它就会失效。为了演示前者，我们让一个类环绕着另一个类；为了演示后者，我们只用少量肿瘤样本来学习，用其余的来测试。
"""

# %%
def accuracy_from_few(transform, n, seed):
    X_train, X_test, y_train, y_test = train_test_split(
        tumours, diagnosis, train_size=n, stratify=diagnosis, random_state=seed
    )
    return make_pipeline(transform, KNNClassifier()).fit(X_train, y_train).score(X_test, y_test)


fig, (left, right) = plt.subplots(1, 2, figsize=(7.2, 3.3), width_ratios=[1, 1.3])
circles, ring = make_circles(200, noise=0.08, factor=0.4, random_state=0)
plots.class_scatter(left, circles, ring)
plain, reduced = accuracy(StandardScaler(), circles, ring), accuracy(LDA(), circles, ring)
left.set_title(tr(f"standardised {plain:.2f}, LDA {reduced:.2f}", f"标准化 {plain:.2f}，LDA {reduced:.2f}"))

sizes, curves = [34, 45, 60, 100, 200], []
for name, transform, style in [
    (tr("standardised", "标准化"), StandardScaler(), "o-"),
    (tr("LDA, no shrinkage", "LDA，不收缩"), LDA(shrinkage=0), "^-"),
    (tr("LDA with shrinkage", "LDA，收缩"), LDA(shrinkage="auto"), "s--"),
]:
    curves.append([np.mean([accuracy_from_few(transform, n, s) for s in range(10)]) for n in sizes])
    right.plot(sizes, curves[-1], style, label=name)
right.set(xlabel=tr("training samples", "训练样本数"), ylabel=tr("accuracy", "准确率"))
right.set_title(tr("Tumours, 30 features", "肿瘤数据，30 个特征"))
right.legend()
plt.show()

# %% tags=["claim"]
assert plain > 0.99 and 0.7 < reduced < 0.82
assert np.linalg.norm(circles[ring == 0].mean(axis=0) - circles[ring == 1].mean(axis=0)) < 0.05
scaled, unshrunk, shrunk = np.array(curves)
assert abs(unshrunk[0] - 0.72) < 0.025 and abs(scaled[0] - 0.94) < 0.01
assert (shrunk > scaled - 0.01).all() and abs(unshrunk[-1] - scaled[-1]) < 0.015
assert all(accuracy_from_few(LDA(shrinkage=0), 34, s) < accuracy_from_few(StandardScaler(), 34, s) for s in range(10))
assert LDA().fit(tumours[::13], diagnosis[::13]).shrinkage_ > 0
assert LinearDiscriminantAnalysis().shrinkage is None

# %% [markdown] tags=["en"]
r"""
**Equal means.** Both rings have their mean at the centre, so $S_b$ is nearly 0, and LDA's one axis is chosen by chance. It throws away a dimension that the vote needed, and a perfect score falls to about 0.8. Chapter 9 learns $M$ from each sample's *neighbours*, not from class means.

**Few samples.** With 34 tumours and 30 features, plain LDA scores about 0.72 where standardising scores 0.94. Among so many directions there is always one in which these few samples happen to vary very little within their classes. $S_w^{-1}$ trusts it enormously, and new samples do not follow suit. This is **overfitting**. With $n - N < d$ it is worse still: the differences from the class means span at most $n - N$ dimensions, and $S_w$ has no inverse at all.

The cure is **shrinkage**: replace $S_w$ by $(1 - \alpha)S_w + \alpha\operatorname{diag}(S_w)$, where $\operatorname{diag}$ keeps only the diagonal and $\alpha$ lies between 0 and 1. This lifts the tiny variances, and here it removes the whole loss. `shrinkage="auto"` estimates $\alpha$ from the data. The course's `LDA` turns it on by itself when samples are few; scikit-learn's must be asked, with `solver="eigen", shrinkage="auto"`.

### {exercise diagnose}

At most how many `axes` can LDA give for 500 samples of 6 classes with 40 features, and how many with only 3 features? Give both numbers, in that order. Then choose the likeliest cause in each case.

`dose`: patients do well on a medium dose of a drug, and badly on a low or a high one. Among 2,000 patients with five features, LDA for "well or badly" gives the dose almost no weight.

`spectra`: 60 samples have 55 features. Plain LDA separates their two classes perfectly, but does badly on new samples.

`sensors`: 5,000 samples have readings from 40 sensors, which all measure one temperature, each with a little noise of its own. The class depends on that temperature. 5-NN is good after standardising and poor with $M = \Sigma^{-1}$.

(A) Directions that hold only noise have been stretched as wide as the signal<br>(B) The class means are nearly equal in the direction that matters<br>(C) The scatter was estimated from too few samples
"""

# %% [markdown] tags=["zh"]
r"""
**均值相同**。两个环的均值都在圆心，$S_b$ 几乎为 0，LDA 唯一的那条轴完全是碰运气选出来的。它丢掉了投票所需要的另一维，准确率从满分跌到 0.8 左右。第 9 章将根据每个样本的**近邻**而不是类均值来学习 $M$。

**样本太少**。只有 34 个肿瘤样本而特征有 30 个时，不加收缩的 LDA 准确率约为 0.72，标准化却有 0.94。方向那么多，总能找到一个，使这寥寥几个样本碰巧在类内几乎不变。$S_w^{-1}$ 会极其倚重这个方向，可新样本并不配合。这就是**过拟合**（overfitting）。若 $n - N < d$，情况更糟：各样本与类均值之差至多张成 $n - N$ 维，$S_w$ 根本不可逆。

解决办法是**收缩**（shrinkage）：把 $S_w$ 换成 $(1 - \alpha)S_w + \alpha\operatorname{diag}(S_w)$，其中 $\operatorname{diag}$ 表示只保留对角线，$\alpha$ 介于 0 和 1 之间。它抬高了那些过小的方差，在这个例子里把损失全部补了回来。`shrinkage="auto"` 会根据数据估计 $\alpha$。样本很少时，本课程的 `LDA` 会自动启用收缩；scikit-learn 则需要明确写上 `solver="eigen", shrinkage="auto"`。

### {exercise diagnose}

500 个样本分属 6 类。有 40 个特征时，LDA 最多能给出几条轴？只有 3 个特征时呢？请按顺序把两个数填入 `axes`。然后为下面每种情形选出最可能的原因。

`dose`：某种药剂量适中时疗效好，过低或过高时疗效差。现有 2000 名患者、五个特征，用 LDA 区分疗效好坏，剂量的权重却几乎为零。

`spectra`：60 个样本，55 个特征。不加收缩的 LDA 把它们的两个类分得一清二楚，对新样本却表现很差。

`sensors`：5000 个样本，每个样本是 40 个传感器的读数；这些传感器测的是同一个温度，各自带一点噪声，而类别取决于这个温度。标准化后 5-NN 表现很好，改用 $M = \Sigma^{-1}$ 却很差。

(A) 只含噪声的方向被拉得与信号一样宽<br>(B) 在起作用的方向上，各类的均值几乎相同<br>(C) 估计散度矩阵所用的样本太少
"""

# %%
### BEGIN SOLUTION
axes = [5, 3]
dose = "B"
spectra = "C"
sensors = "A"
### END SOLUTION

check("08.diagnose", {"axes": axes, "dose": dose, "spectra": spectra, "sensors": sensors})

# %% [markdown] tags=["en", "solution"]
r"""
The limit is $\min(N - 1,\ d)$. Low and high doses average to a medium one, so both classes have about the same mean dose; adding the squared dose as a feature would help. With 60 samples for 55 features, $S_w$ can be inverted but not trusted; use shrinkage. The sensors vary together in one direction, the temperature. Whitening stretches the other 39, which are noise, to the same size.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
上限是 $\min(N - 1,\ d)$。低剂量和高剂量一平均就是中等剂量，所以两类的平均剂量差不多；把剂量的平方也加作特征会有帮助。60 个样本对 55 个特征，$S_w$ 虽然可逆，却不可信，应当使用收缩。各传感器只在一个方向上同步变化，那就是温度；其余 39 个方向都是噪声，白化却把它们拉到了同样的大小。
"""

# %% [markdown] tags=["en"]
r"""
## Summary card

| | |
|---|---|
| **The distance** | $\operatorname{dist}_M^2 = u^\top Mu$ with $u = x_i - x_j$. A diagonal $M$ weights the features; a full one also tilts |
| **Allowed** | $M$ symmetric, no negative eigenvalue. An eigenvalue 0 gives a pseudometric |
| **Metric = map** | $M = A^\top A$; $A = \Lambda^{1/2}V^\top$, or $RA$ for any orthogonal $R$; $Z = XA^\top$; rank $k$ is a projection to $k$ dimensions |
| **Inverse covariance** | $M = \Sigma^{-1}$ is whitening. No labels; good for odd combinations, often bad for kNN |
| **LDA** | $\Sigma = S_w + S_b$, all divided by $n$; maximise $w^\top S_bw / w^\top S_ww$; solve $S_bw = \lambda S_ww$; at most $\min(N - 1,\ d)$ axes; $M = WW^\top$ |
| **Two classes** | $w \propto S_w^{-1}(\mu_1 - \mu_0)$ |
| **Against PCA** | PCA: no labels, most variance, $W^\top W = I$, depends on units.<br>LDA: labels, best ratio, $W^\top S_wW = I$, independent of units |
| **Beware** | the 2 in $2m_{12}u_1u_2$; $AA^\top$ for $A^\top A$; $\Sigma$ for $\Sigma^{-1}$; equal means; few samples; an unscaled baseline |

**Can you, without looking,**

- prove both directions of $M = A^\top A$, and say where $M \succeq 0$ is used?
- get the triangle inequality from it, and name the axiom that low rank breaks?
- show that $M = \Sigma^{-1}$ is the Euclidean distance after whitening?
- go from $J(w)$ to $S_bw = \lambda S_ww$, and on to the formula for two classes?
- explain the limit of $N - 1$ axes, and why $\Sigma^{-1}$ can hide the classes?

## Quiz
"""

# %% [markdown] tags=["zh"]
r"""
## 要点卡片

| | |
|---|---|
| **距离** | $\operatorname{dist}_M^2 = u^\top Mu$，$u = x_i - x_j$。对角的 $M$ 给特征加权，非对角元使椭圆倾斜 |
| **条件** | $M$ 对称，没有负特征值。有零特征值时是伪度量 |
| **度量即映射** | $M = A^\top A$；$A = \Lambda^{1/2}V^\top$，左乘任意正交矩阵 $R$ 也可以；$Z = XA^\top$；秩为 $k$ 就是投影到 $k$ 维 |
| **协方差矩阵的逆** | $M = \Sigma^{-1}$ 就是白化。不用标签；善于发现反常的组合，对 k 近邻却常常有害 |
| **LDA** | $\Sigma = S_w + S_b$（都除以 $n$）；最大化 $w^\top S_bw / w^\top S_ww$；解 $S_bw = \lambda S_ww$；至多 $\min(N - 1,\ d)$ 条轴；$M = WW^\top$ |
| **两类** | $w \propto S_w^{-1}(\mu_1 - \mu_0)$ |
| **与 PCA 对比** | PCA：不用标签，方差最大，$W^\top W = I$，受单位影响。<br>LDA：用标签，比值最大，$W^\top S_wW = I$，不受单位影响 |
| **当心** | $2m_{12}u_1u_2$ 里的 2；把 $A^\top A$ 写成 $AA^\top$；$\Sigma$ 忘了求逆；均值相同；样本太少；基线没有标准化 |

**自查**：不看上文，你能不能

- 证明 $M = A^\top A$ 的两个方向，并指出哪里用到了 $M \succeq 0$？
- 由它推出三角不等式，并说出低秩时哪条公理不再成立？
- 证明 $M = \Sigma^{-1}$ 就是白化之后的欧氏距离？
- 从 $J(w)$ 推到 $S_bw = \lambda S_ww$，再推出两类时的公式？
- 解释为什么至多有 $N - 1$ 条轴，以及 $\Sigma^{-1}$ 为什么会掩盖类别？

## 小测验
"""

# %%
quiz("08")

# %%
progress()
