# %% [markdown] tags=["en"]
r"""
# 1 · kNN and the curse of dimensionality

Thirty-eight patients each have one of three kinds of leukemia, which are treated differently. For each patient, a laboratory has measured the activity of 5,000 genes. A new patient arrives. The simplest idea is to find the most similar earlier patients and copy their diagnosis. **But does "most similar" mean anything in 5,000 dimensions?**

We shall prove that copying from neighbours can be nearly as good as any method at all, and then watch an assumption of the proof fail as dimensions are added. By the end you will know why the idea works for these patients, although on another table of the same size it is hardly better than guessing.

**After this chapter you can**

- classify and predict with $k$ nearest neighbours, on paper and in numpy;
- prove that one neighbour errs at most twice as often as the best classifier, and state the assumptions;
- calculate how space empties and distances become alike as dimensions are added;
- say which extra columns harm, and which do not.

**Time:** about 70 minutes for the text and demos, and 45 for the exercises; a good place to pause is after section 3. **You need:** [chapter 0](00_start.ipynb), and from probability the mean, the variance and independence. **Book:** section 10.1 and the start of 10.2.
"""

# %% [markdown] tags=["zh"]
r"""
# 1 · kNN 与维数灾难

38 位病人各患有三种白血病中的一种，不同的类型要用不同的疗法。实验室测出了每位病人 5000 个基因的表达水平。现在来了一位新病人，最简单的办法是找出与他最像的几位已确诊的病人，照搬他们的诊断。**可是在 5000 维的空间里，“最像”还有意义吗**？

我们先证明，照搬近邻的答案可以与最好的方法相差不远；再看维数增加时，这个证明的前提如何落空。学完本章你就会明白，为什么这个办法对这些病人行得通，换一张同样大小的表却几乎等于瞎猜。

**学完本章，你将能够**

- 在纸上、在 numpy 里用 $k$ 近邻做分类和回归；
- 证明最近邻的错误率不超过最优分类器的两倍，并说出所需的假设；
- 算出维数增加时，空间如何变得空旷，距离如何变得彼此接近；
- 分辨哪些多出来的列有害，哪些无害。

**用时**：正文和演示约 70 分钟，练习约 45 分钟；可以在第 3 节之后休息一下。**预备知识**：[第 0 章](00_start.ipynb)，以及概率论中的期望、方差和独立性。**西瓜书**：10.1 节和 10.2 节的开头。
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from course_lib import KNNClassifier, KNNRegressor, datasets, plots
from course_lib import check, demos, progress, quiz, setup
from course_lib.language import tr

setup(tr("en", "zh"))

activity, diagnosis = datasets.load_leukemia()
patients = pd.DataFrame(activity, index=diagnosis).add_prefix(tr("gene ", "基因 "))
patients.iloc[[0, 1, 20, 30, 31], :6]

# %% tags=["claim"]
import re


def numbers(demo, **values):
    demo.set(values)
    bold = re.findall(r">([\d.]+)%?</b>", demo.readout.value)
    return [float(number) for number in bold]


assert activity.shape == (38, 5000) and patients.index[[0, 1, 20, 30, 31]].nunique() == 3

# %% [markdown] tags=["en"]
r"""
These are five of the patients and six of the genes. The name of each row is the diagnosis: ALL-B, ALL-T or AML.

## 1. Let the neighbours vote

We have a **training set**: $n$ samples with $d$ features each, whose answers, or **labels**, are known. A new sample that needs an answer is a **query**. The method of **$k$ nearest neighbours** (kNN) has three steps:

1. Measure the distance from the query to every training sample. We use the Euclidean distance, $\lVert x - z\rVert = \sqrt{\sum_j (x_j - z_j)^2}$ for two samples $x$ and $z$.
2. Keep the $k$ nearest.
3. If the label is a class, let them **vote** (classification). If it is a number, take their **mean** (regression).

So "5-NN" asks five neighbours. (Here $k$ follows the book; elsewhere in the course it is the number of dimensions kept.) A common variant gives each neighbour the **weight** 1/distance, so that nearer ones count for more.

### By hand: five samples

The query is $(1, 1)$. Each sample has both a class and a number, so that we can try both tasks.

| Sample | Class | Number | Distance to $(1, 1)$ |
|---|---|---|---|
| $(2, 1)$ | 1 | 3 | $\sqrt{1 + 0} = 1$ |
| $(1, 3)$ | 0 | 6 | $\sqrt{0 + 4} = 2$ |
| $(4, 1)$ | 0 | 15 | $\sqrt{9 + 0} = 3$ |
| $(4, 5)$ | 1 | 9 | $\sqrt{9 + 16} = 5$ |
| $(7, 9)$ | 1 | 20 | $\sqrt{36 + 64} = 10$ |

**Voting.** With $k = 1$ the answer is class 1. With $k = 3$ it is class 0, by two votes to one. With $k = 5$ it is class 1 again. With $k = 3$ and weights, class 1 has $1$ and class 0 has $\frac12 + \frac13 = \frac56$, so class 1 wins.

**Averaging.** With $k = 3$ the mean is $(3 + 6 + 15)/3 = 8$. A weighted mean divides by the sum of the weights:

$$\frac{1 \cdot 3 + \frac12 \cdot 6 + \frac13 \cdot 15}{1 + \frac12 + \frac13} = \frac{11}{11/6} = 6.$$

Nothing was worked out before the query arrived. "Training" kNN means storing the samples, which is why it is called **lazy learning**. The cost comes later: a plain search takes about $nd$ operations for every query. An **eager** learner builds a model first, and can then discard the samples.

### {exercise five_samples}

The query is $(3, 2)$, and $k = 3$.

| Sample | $(6, 6)$ | $(3, 0)$ | $(9, 2)$ | $(-1, 2)$ | $(-3, 10)$ |
|---|---|---|---|---|---|
| Class | B | A | A | B | A |
| Number | 45 | 10 | 60 | 20 | 50 |

Find the five `distances`, in the order of the table. Which class, `"A"` or `"B"`, wins the `vote`, and which wins the `weighted_vote` with weights 1/distance? What are the `mean` and the `weighted_mean` of the neighbours' numbers?
"""

# %% [markdown] tags=["zh"]
r"""
上表是其中的五位病人和六个基因，每行的名字就是诊断结果：ALL-B、ALL-T 或 AML。

## 1. 让近邻投票

手头有一个**训练集**（training set）：$n$ 个样本，每个有 $d$ 个特征，而且答案已知，这个答案叫作**标签**（label，西瓜书称“标记”）。等着我们给出答案的新样本叫作**待测样本**（query）。**$k$ 近邻**（$k$ nearest neighbours，kNN）只有三步：

1. 算出待测样本到每个训练样本的距离。我们用欧氏距离：两个样本 $x$、$z$ 之间的距离是 $\lVert x - z\rVert = \sqrt{\sum_j (x_j - z_j)^2}$。
2. 留下最近的 $k$ 个。
3. 标签是类别，就让它们**投票**（分类，classification）；标签是数值，就取它们的**平均**（回归，regression）。

本章与西瓜书一致，用 $k$ 表示近邻的个数，比如“5-NN”就是问五个近邻；在其他各章里，$k$ 是降维后保留的维数。还有一种常见的做法：以“1/距离”作为每个近邻的**权重**（weight），越近的说话越有分量。

### 手算：五个样本

待测样本是 $(1, 1)$。每个样本既有类别又有数值，这样两种任务都能试一试。

| 样本 | 类别 | 数值 | 到 $(1, 1)$ 的距离 |
|---|---|---|---|
| $(2, 1)$ | 1 | 3 | $\sqrt{1 + 0} = 1$ |
| $(1, 3)$ | 0 | 6 | $\sqrt{0 + 4} = 2$ |
| $(4, 1)$ | 0 | 15 | $\sqrt{9 + 0} = 3$ |
| $(4, 5)$ | 1 | 9 | $\sqrt{9 + 16} = 5$ |
| $(7, 9)$ | 1 | 20 | $\sqrt{36 + 64} = 10$ |

**投票法**：$k = 1$ 时判为类别 1；$k = 3$ 时类别 0 以两票对一票获胜；$k = 5$ 时又变回类别 1。若取 $k = 3$ 并加权，类别 1 得 $1$，类别 0 得 $\frac12 + \frac13 = \frac56$，类别 1 获胜。

**平均法**：$k = 3$ 时，平均值是 $(3 + 6 + 15)/3 = 8$。加权平均则要除以权重之和：

$$\frac{1 \cdot 3 + \frac12 \cdot 6 + \frac13 \cdot 15}{1 + \frac12 + \frac13} = \frac{11}{11/6} = 6.$$

待测样本到来之前，我们什么也没算。kNN 的“训练”只是把样本存起来，所以叫作**懒惰学习**（lazy learning）。代价留在了后头：逐个比较的话，每预测一次都要做大约 $nd$ 次运算。与之相对的是**急切学习**（eager learning）：先建好模型，之后样本就可以丢掉了。

### {exercise five_samples}

待测样本是 $(3, 2)$，取 $k = 3$。

| 样本 | $(6, 6)$ | $(3, 0)$ | $(9, 2)$ | $(-1, 2)$ | $(-3, 10)$ |
|---|---|---|---|---|---|
| 类别 | B | A | A | B | A |
| 数值 | 45 | 10 | 60 | 20 | 50 |

按表中的顺序求出五个距离 `distances`。直接投票（`vote`）时，`"A"`、`"B"` 哪一类获胜？以“1/距离”加权投票（`weighted_vote`）呢？近邻数值的平均 `mean` 和加权平均 `weighted_mean` 各是多少？
"""

# %%
### BEGIN SOLUTION
distances = [5, 2, 6, 4, 10]
vote = "B"
weighted_vote = "A"
mean = 25
weighted_mean = 20
### END SOLUTION

votes = {"vote": vote, "weighted_vote": weighted_vote}
means = {"mean": mean, "weighted_mean": weighted_mean}
check("01.five_samples", {"distances": distances, **votes, **means})

# %% [markdown] tags=["en", "solution"]
r"""
The three nearest are at 2 (A, 10), 4 (B, 20) and 5 (B, 45). B wins by two votes to one. With weights, A has $0.5$ and B has $0.25 + 0.2 = 0.45$. The mean is $75/3 = 25$, and the weighted mean is $(5 + 5 + 9)/0.95 = 20$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
最近的三个样本距离分别为 2（A，10）、4（B，20）、5（B，45）。B 以两票对一票获胜。加权后，A 得 $0.5$，B 得 $0.25 + 0.2 = 0.45$。平均值是 $75/3 = 25$，加权平均是 $(5 + 5 + 9)/0.95 = 20$。
"""

# %% [markdown] tags=["en"]
r"""
### {exercise knn_predict}

Write the method before you read on. `X` holds the training samples as rows, and `y` their classes, 0, 1 or 2. Return one class for each row of `queries`, by an unweighted vote of the `k` nearest. No vote will be tied. `np.argsort(a)` gives the positions of the entries of `a` from the smallest to the largest, and `np.bincount(a)` counts its 0s, 1s and 2s.
"""

# %% [markdown] tags=["zh"]
r"""
### {exercise knn_predict}

先别往下看，自己把这个方法写出来。`X` 的每一行是一个训练样本，`y` 是它们的类别（0、1 或 2）。对 `queries` 的每一行，让最近的 `k` 个样本不加权地投票，返回各行的类别。本题不会出现平票。`np.argsort(a)` 按从小到大的顺序给出 `a` 中各元素的位置，`np.bincount(a)` 数出其中 0、1、2 各有几个。
"""

# %%
def knn_predict(X, y, queries, k):
    ### BEGIN SOLUTION
    classes = []
    for query in queries:
        nearest = np.argsort(np.linalg.norm(X - query, axis=1))[:k]
        classes.append(np.bincount(y[nearest]).argmax())
    return classes
    ### END SOLUTION


check("01.knn_predict", knn_predict)

# %% [markdown] tags=["en", "solution"]
r"""
`X - query` takes the query off every row, and `axis=1` gives one length a row. Squared distances would do as well, since they have the same order.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
`X - query` 让每一行都减去待测样本，`axis=1` 则对每一行求一个长度。改用距离的平方也可以，因为大小顺序不变。
"""

# %% [markdown] tags=["en"]
r"""
Here is the hand example three times over: in plain numpy, with the course's `KNNClassifier`, and with scikit-learn's. The libraries share one pattern: `fit` takes the training set, and `predict` takes a table of queries.
"""

# %% [markdown] tags=["zh"]
r"""
下面把手算的例子算三遍：分别用 numpy、本课程的 `KNNClassifier` 和 scikit-learn。两个库的用法相同：`fit` 接收训练集，`predict` 接收一张由待测样本组成的表。
"""

# %%
X = np.array([[2, 1], [1, 3], [4, 1], [4, 5], [7, 9]])
y = np.array([1, 0, 0, 1, 1])
query = [1, 1]

order = np.linalg.norm(X - query, axis=1).argsort()
for k in (1, 3, 5):
    by_numpy = np.bincount(y[order[:k]]).argmax()
    ours = KNNClassifier(k).fit(X, y).predict([query])[0]
    theirs = KNeighborsClassifier(k).fit(X, y).predict([query])[0]
    print(f"k = {k}:  numpy {by_numpy},  course_lib {ours},  scikit-learn {theirs}")

regressor = KNNRegressor(3, weights="distance").fit(X, [3, 6, 15, 9, 20])
print(tr("weighted mean:", "加权平均："), regressor.predict([query]))

# %% tags=["claim"]
for k, expected in [(1, 1), (3, 0), (5, 1)]:
    assert np.bincount(y[order[:k]]).argmax() == expected
    for model in (KNNClassifier(k), KNeighborsClassifier(k)):
        assert model.fit(X, y).predict([query])[0] == expected
assert np.allclose(regressor.predict([query]), 6)
assert KNNClassifier(3, weights="distance").fit(X, y).predict([query])[0] == 1
tied = [model.fit(X, y).predict([query])[0] for model in (KNNClassifier(2), KNeighborsClassifier(2))]
assert tied == [1, 0]

# %% [markdown] tags=["en"]
r"""
All agree with the hand calculation. They can differ on a tied vote, as at $k = 2$: the course gives it to the tied class with the nearest neighbour, and scikit-learn to the label that sorts first. With two classes, an odd $k$ avoids ties.

## 2. How many neighbours?

The answer changed with $k$, so we need a way to judge it. **Accuracy** is the share of samples classified rightly, and the **error** is 1 minus that. What matters is the accuracy on a **test set**: samples with known labels that were kept out of the training set.

**Predict.** The demo shades each place by the class that kNN gives it. Which $k$ will be most accurate on the training set itself? Is it also best on a test set? What happens when all 121 samples vote? Move $k$, and drag the star to see who votes.
"""

# %% [markdown] tags=["zh"]
r"""
三者都与手算一致。平票时（比如 $k = 2$）它们可能不同：本课程在并列的类别中选拥有最近样本的那一类，scikit-learn 则选排序靠前的标签。只有两类时，$k$ 取奇数就不会平票。

## 2. 该问几个近邻

答案随 $k$ 而变，所以得有个评判的办法。**准确率**（accuracy）是分类正确的样本所占的比例，**错误率**（error）是 1 减去准确率。真正要紧的是**测试集**（test set）上的准确率；测试集里的样本标签已知，但没有放进训练集。

**猜一猜**：下面的演示按 kNN 的判断给每个位置涂上底色。$k$ 取多少时，训练集自身的准确率最高？这个 $k$ 在测试集上也最好吗？如果 121 个样本全体投票，又会怎样？请改变 $k$，再拖动星号，看看是谁在投票。
"""

# %%
demos.knn_boundary()

# %% tags=["claim"]
demo = demos.knn_boundary()
assert numbers(demo, k=1) == [0, 1, 1.0, 0.85] and numbers(demo, k=121) == [60, 61, 0.5, 0.5]
assert all(abs(numbers(demo, k=k)[3] - 0.89) < 0.011 for k in (5, 7, 9, 11, 15, 21, 31))
assert numbers(demo, k=61)[3] < 0.86

# %% [markdown] tags=["en"]
r"""
At $k = 1$ the training accuracy is 1.00, and means nothing: each sample is its own nearest neighbour. Stray samples get islands of their own, and the test accuracy is only 0.85. Following the accidents of the training set like this is **overfitting**. From $k = 5$ to 31 the strays are outvoted, the **boundary** between the colours is smoother, and the test accuracy is about 0.89. Beyond that, the voters come from too far away. At $k = n$ every query gets the larger class.

Real data is often too scarce to spare a test set. **Cross-validation** splits the samples into five **folds**, tests on each fold in turn while training on the other four, and averages the five accuracies. It is the usual way to choose $k$, and we shall use it from section 6 on.

### Beside a decision tree

A **decision tree** is an eager learner. It asks a chain of questions such as "is feature 1 above 0.3?", chosen during training. We compare the two on the toy data of this chapter: two round clouds, normally distributed with standard deviation 1, centred at $(-1.2, -1.2)$ and $(1.2, 1.2)$. By symmetry, the best boundary is the dashed diagonal.
"""

# %% [markdown] tags=["zh"]
r"""
$k = 1$ 时训练集上的准确率是 1.00，但这毫无意义：每个样本的最近邻就是它自己。混进对方阵营的样本各自占了一座小岛，测试准确率只有 0.85。像这样迁就训练集里的偶然现象，叫作**过拟合**（overfitting）。$k$ 在 5 到 31 之间时，这些样本寡不敌众，两种底色之间的**分类边界**（boundary）变得平滑，测试准确率约为 0.89。$k$ 再大，连很远的样本也来投票了；到 $k = n$ 时，所有待测样本都被判为样本较多的那一类。

真实数据往往不多，舍不得单独留出测试集。**交叉验证**（cross-validation）把样本分成五**折**（fold），轮流用一折测试、其余四折训练，再把五个准确率取平均。$k$ 通常就是这样选出来的，从第 6 节起我们也会用它。

### 与决策树对照

**决策树**（decision tree）属于急切学习：它在训练时定好一连串问题，比如“特征 1 是否大于 0.3”，预测时依次发问。我们用本章的示例数据比较两者：两团圆形的点云，都服从标准差为 1 的正态分布，中心分别在 $(-1.2, -1.2)$ 和 $(1.2, 1.2)$。由对称性，最好的边界是图中的虚线。
"""

# %%
X, y = datasets.make_signal_and_noise(300)
X_test, y_test = datasets.make_signal_and_noise(5000, seed=1)
models = {
    "1-NN": KNNClassifier(1),
    "15-NN": KNNClassifier(15),
    tr("decision tree", "决策树"): DecisionTreeClassifier(random_state=0),
}
across, up = np.meshgrid(np.linspace(-3, 3, 200), np.linspace(-3, 3, 200))
grid = np.column_stack([across.ravel(), up.ravel()])

fig, axes = plt.subplots(1, 3, figsize=(7.2, 2.9), sharey=True)
axes[0].set_ylabel(tr("feature 2", "特征 2"))
for ax, (name, model) in zip(axes, models.items(), strict=True):
    regions = model.fit(X, y).predict(grid).reshape(across.shape)
    ax.contourf(across, up, regions, [-0.5, 0.5, 1.5], colors=["C0", "C1"], alpha=0.22)
    plots.class_scatter(ax, X, y, size=3)
    ax.plot([-3, 3], [3, -3], "k--", linewidth=0.8)
    ax.set(xlim=(-3, 3), ylim=(-3, 3), adjustable="box", xlabel=tr("feature 1", "特征 1"))
    score = model.score(X_test, y_test)
    ax.set_title(tr(f"{name}\ntest accuracy {score:.2f}", f"{name}\n测试准确率 {score:.2f}"))

# %% tags=["claim"]
for seed in range(5):
    training = datasets.make_signal_and_noise(300, seed=seed)
    one, fifteen, tree = (model.fit(*training).score(X_test, y_test) for model in models.values())
    assert 0 < fifteen - one < 0.04 and 0 < fifteen - tree < 0.05

# %% [markdown] tags=["en"]
r"""
The tree's boundary is a staircase, because each question looks at one feature. The boundary of 1-NN is made of straight pieces at any angle, each halfway between two samples of different classes. 15-NN comes closest to the diagonal, though the accuracies differ little. There is a deeper difference: a tree *chooses* the features it asks about, while kNN adds them all into one distance. That will matter in section 6.

## 3. How good can one neighbour be?

The clouds overlap, so even the best boundary makes mistakes. At a place $x$ the label is a matter of chance. Write $P(c \mid x)$ for the probability that a sample at $x$ has class $c$: if nine in ten of the samples there have class 1, then $P(1 \mid x) = 0.9$. There are $C$ classes, and their probabilities add up to 1.

A classifier that answers $c$ at $x$ is wrong with probability $1 - P(c \mid x)$. This is least for the likeliest class, $c^*$. So no classifier can beat the one that always answers $c^*$, the **Bayes optimal classifier**. With $p^* = P(c^* \mid x)$, its error at $x$, the **Bayes error**, is

$$e = 1 - p^*.$$

**Predict.** 1-NN knows no probabilities, and copies a single label. Suppose that it has endless training data, and that at $x$ two classes have probabilities 0.9 and 0.1. Will its error there be 0, 0.1, or more?

### By hand: two labels at one place

With endless data, the nearest neighbour is practically at $x$. It shares the query's *probabilities*, but need not share its *label*: the two labels are like two tosses of the same bent coin.

| | Neighbour is 1 | Neighbour is 0 |
|---|---|---|
| **Query is 1** | $0.9 \times 0.9 = 0.81$, right | $0.9 \times 0.1 = 0.09$, wrong |
| **Query is 0** | $0.1 \times 0.9 = 0.09$, wrong | $0.1 \times 0.1 = 0.01$, right |

The error is $1 - (0.81 + 0.01) = 0.18$, nearly twice the Bayes error of 0.1. The Bayes classifier is misled only by an unusual query; 1-NN is also misled by an unusual neighbour. The proof is this table, for any number of classes.

### The proof

Fix a query $x$. Let $z$ be the nearest training sample, and $P(\text{err})$ the probability that 1-NN is wrong at $x$. We assume three things.

- **Independence.** The query and the training samples are drawn independently from the same distribution. So, once their places are given, their labels are independent.
- **Dense sampling.** There are so many samples that $z$ is as close to $x$ as we like. This is the limit $n \to \infty$.
- **Continuity.** $P(c \mid x)$ changes little when $x$ moves a little.

**Step 1. Compare the two labels.** 1-NN is right when $x$ and $z$ have the same class. By independence, both have class $c$ with probability $P(c \mid x)\,P(c \mid z)$. They cannot agree on two classes at once, so these probabilities add, like the diagonal of the table. The error is what is left (book, eq. 10.1):

$$P(\text{err}) = 1 - \sum_c P(c \mid x)\,P(c \mid z).$$

**Step 2. Take the limit.** By dense sampling, $z$ tends to $x$. By continuity, $P(c \mid z)$ then tends to $P(c \mid x)$. So in the limit

$$\boxed{\ P(\text{err}) = 1 - \sum_c P(c \mid x)^2\ }$$

**Step 3. Keep one square.** One term of the sum is $(p^*)^2$, and none is negative. So the sum is at least $(p^*)^2$, and (eq. 10.2)

$$\begin{aligned}
P(\text{err}) &\le 1 - (p^*)^2 && \text{subtracting less leaves more} \\
&= (1 + p^*)(1 - p^*) && \text{a difference of two squares} \\
&\le 2\,(1 - p^*) = 2e && \text{as } 1 + p^* \le 2
\end{aligned}$$

**Step 4. Average over the queries.** No classifier beats Bayes, so $e \le P(\text{err}) \le 2e$ at every $x$. Now average over $x$, weighting each place by its share of the queries. Write $R^*$ for the average of $e$, and $R$ for that of $P(\text{err})$. What holds at every place holds on average:

$$\boxed{\ R^* \le R \le 2R^*\ }$$

**With endless data, one neighbour errs at most twice as often as the best possible classifier.**

### A sharper bound

Step 3 threw squares away. With two classes we can keep both, as the probabilities are $1 - e$ and $e$:

$$P(\text{err}) = 1 - (1 - e)^2 - e^2 = 2e - 2e^2 = 2e(1 - e).$$

Keeping all $C$ squares and averaging gives the bound of Cover and Hart, which for $C = 2$ is $2R^*(1 - R^*)$:

$$R \le R^*\Big(2 - \frac{C}{C - 1}R^*\Big).$$

For example, let the probabilities be $(0.7, 0.2, 0.1)$ everywhere. Then $R^* = 0.3$ and $R = 1 - (0.49 + 0.04 + 0.01) = 0.46$. The simple bound is $0.6$, and the sharper one is $0.3\,(2 - \frac32 \cdot 0.3) = 0.465$.

<details>
<summary><b>Proof of the sharper bound</b></summary>

**1. The other classes.** The $C - 1$ probabilities other than $p^*$ add up to $e$, so their mean is $e/(C - 1)$. A mean of squares is never less than the square of the mean, since the difference is a variance. So

$$\frac1{C - 1}\sum_{c \ne c^*} P(c \mid x)^2 \ge \Big(\frac{e}{C - 1}\Big)^2, \qquad\text{that is,}\qquad \sum_{c \ne c^*} P(c \mid x)^2 \ge \frac{e^2}{C - 1}.$$

**2. At one place.** Put this and $p^* = 1 - e$ into the error of 1-NN:

$$P(\text{err}) \le 1 - (1 - e)^2 - \frac{e^2}{C - 1} = 2e - e^2 - \frac{e^2}{C - 1} = 2e - \frac{C}{C - 1}\,e^2.$$

**3. On average.** The mean of $e$ over $x$ is $R^*$. By the same fact as in part 1, the mean of $e^2$ is at least $(R^*)^2$. It is subtracted, so putting $(R^*)^2$ in its place can only raise the right side:

$$R \le 2R^* - \frac{C}{C - 1}\,(R^*)^2.$$

Equality holds when the other classes are equally likely and $e$ is the same everywhere, so the bound cannot be improved.

</details>

### {exercise proof}

Cover the text above, and write out the four steps on paper. Then answer these.

`product`: why is the probability that $x$ and $z$ both have class $c$ a product?

(A) $z$ is very near $x$<br>(B) All the classes are equally common in the training set<br>(C) Given their places, the labels are independent

`replace`: why may $P(c \mid z)$ be replaced by $P(c \mid x)$?

(A) Dense samples and continuous probabilities<br>(B) A query and its nearest neighbour always have the same label<br>(C) All samples come from the same distribution

`wrong_step`: here is a "proof" that 1-NN is as good as Bayes. Which is the first wrong step?

(A) $\sum_c P(c \mid x)^2 \le p^*\sum_c P(c \mid x)$.<br>(B) So $\sum_c P(c \mid x)^2 \le p^*$.<br>(C) So $1 - \sum_c P(c \mid x)^2 \le 1 - p^*$.<br>(D) So in the limit 1-NN errs no more often than the Bayes classifier.
"""

# %% [markdown] tags=["zh"]
r"""
决策树的每个问题只看一个特征，所以边界是阶梯形的。1-NN 的边界由各种方向的线段拼成，每一段都位于两个异类样本的正中间。15-NN 最贴近虚线，不过三者的准确率相差不大。更深一层的区别是：决策树会**挑选**要问的特征，kNN 却把所有特征一股脑儿加进同一个距离。第 6 节会看到这样做的后果。

## 3. 只问一个近邻，能有多好

两团点云有重叠，再好的边界也会犯错：在位置 $x$ 处，标签是随机的。用 $P(c \mid x)$ 表示位于 $x$ 的样本属于类别 $c$ 的概率（西瓜书称为后验概率）：如果那里的样本十个有九个属于类别 1，那么 $P(1 \mid x) = 0.9$。类别共有 $C$ 个，它们的概率之和为 1。

分类器若在 $x$ 处回答 $c$，答错的概率就是 $1 - P(c \mid x)$。回答概率最大的类别 $c^*$ 时，这个值最小。所以，总是回答 $c^*$ 的分类器是最好的，称为**贝叶斯最优分类器**（Bayes optimal classifier）。记 $p^* = P(c^* \mid x)$，它在 $x$ 处的错误率，即**贝叶斯错误率**（Bayes error），是

$$e = 1 - p^*.$$

**猜一猜**：1-NN 不知道任何概率，只会照抄一个标签。假设训练数据无穷多，而在 $x$ 处两类的概率是 0.9 和 0.1。它在这里的错误率是 0，是 0.1，还是更大？

### 手算：同一位置上的两个标签

数据无穷多时，最近邻几乎就在 $x$ 处。它与待测样本的**概率**相同，**标签**却未必相同：这好比把同一枚不均匀的硬币抛了两次。

| | 近邻是 1 | 近邻是 0 |
|---|---|---|
| **待测样本是 1** | $0.9 \times 0.9 = 0.81$，判对 | $0.9 \times 0.1 = 0.09$，判错 |
| **待测样本是 0** | $0.1 \times 0.9 = 0.09$，判错 | $0.1 \times 0.1 = 0.01$，判对 |

错误率是 $1 - (0.81 + 0.01) = 0.18$，接近贝叶斯错误率 0.1 的两倍。贝叶斯最优分类器只怕待测样本反常，1-NN 还怕近邻反常。下面的证明，就是把这张表推广到任意多个类别。

### 证明

固定待测样本 $x$。记 $z$ 为离它最近的训练样本，$P(\text{err})$ 为 1-NN 在 $x$ 处判错的概率。我们需要三个假设。

- **独立同分布**（i.i.d.）：待测样本和训练样本都是从同一个分布中独立抽取的。因此，位置给定之后，它们的标签相互独立。
- **密采样**（dense sampling）：样本足够多，$z$ 离 $x$ 要多近有多近。这是 $n \to \infty$ 时的极限情形。
- **连续性**（continuity）：$x$ 稍微挪动一点，$P(c \mid x)$ 也只改变一点。

**第 1 步，比较两个标签**。$x$ 与 $z$ 同类时，1-NN 就判对了。由独立性，两者都属于类别 $c$ 的概率是 $P(c \mid x)\,P(c \mid z)$。不同的 $c$ 对应的事件互斥，所以概率可以相加，就像把上表的对角线加起来。剩下的便是错误率（西瓜书式 10.1）：

$$P(\text{err}) = 1 - \sum_c P(c \mid x)\,P(c \mid z).$$

**第 2 步，取极限**。由密采样，$z$ 趋于 $x$；再由连续性，$P(c \mid z)$ 趋于 $P(c \mid x)$。所以在极限情形下

$$\boxed{\ P(\text{err}) = 1 - \sum_c P(c \mid x)^2\ }$$

**第 3 步，只留一个平方项**。和式中有一项是 $(p^*)^2$，其余各项都非负，所以总和不小于 $(p^*)^2$。于是（式 10.2）

$$\begin{aligned}
P(\text{err}) &\le 1 - (p^*)^2 && \text{减得少，剩得多} \\
&= (1 + p^*)(1 - p^*) && \text{平方差公式} \\
&\le 2\,(1 - p^*) = 2e && \text{因为 } 1 + p^* \le 2
\end{aligned}$$

**第 4 步，对待测样本取平均**。任何分类器都不会胜过贝叶斯最优分类器，所以在每个 $x$ 处都有 $e \le P(\text{err}) \le 2e$。以待测样本落在各处的比例为权重，对 $x$ 取平均，把 $e$ 的平均记作 $R^*$，$P(\text{err})$ 的平均记作 $R$。处处成立的不等式，平均之后仍然成立，这就得到 1-NN 的**误差界**（error bound）：

$$\boxed{\ R^* \le R \le 2R^*\ }$$

**数据无穷多时，只问一个近邻，错误率也不超过最优分类器的两倍**。

### 更紧的界

第 3 步丢掉了一些平方项。只有两类时，两个概率是 $1 - e$ 和 $e$，不妨都留下：

$$P(\text{err}) = 1 - (1 - e)^2 - e^2 = 2e - 2e^2 = 2e(1 - e).$$

把 $C$ 个平方项全部留下再取平均，就得到 Cover 和 Hart 给出的界，$C = 2$ 时它等于 $2R^*(1 - R^*)$：

$$R \le R^*\Big(2 - \frac{C}{C - 1}R^*\Big).$$

例如，设三类的概率处处都是 $(0.7, 0.2, 0.1)$，则 $R^* = 0.3$，$R = 1 - (0.49 + 0.04 + 0.01) = 0.46$。简单的界是 $0.6$，更紧的界是 $0.3\,(2 - \frac32 \cdot 0.3) = 0.465$。

<details>
<summary><b>更紧的界的证明</b></summary>

（1）**其余的类别**。除 $p^*$ 以外的 $C - 1$ 个概率加起来是 $e$，所以它们的均值是 $e/(C - 1)$。平方的均值不会小于均值的平方，因为两者之差是方差。于是

$$\frac1{C - 1}\sum_{c \ne c^*} P(c \mid x)^2 \ge \Big(\frac{e}{C - 1}\Big)^2 \quad\Longrightarrow\quad \sum_{c \ne c^*} P(c \mid x)^2 \ge \frac{e^2}{C - 1}.$$

（2）**在一个位置上**。把上式和 $p^* = 1 - e$ 代入 1-NN 的错误率：

$$P(\text{err}) \le 1 - (1 - e)^2 - \frac{e^2}{C - 1} = 2e - e^2 - \frac{e^2}{C - 1} = 2e - \frac{C}{C - 1}\,e^2.$$

（3）**取平均**。$e$ 对 $x$ 的均值是 $R^*$。与（1）同理，$e^2$ 的均值不小于 $(R^*)^2$。这一项前面是减号，把它换成 $(R^*)^2$ 只会使右边变大：

$$R \le 2R^* - \frac{C}{C - 1}\,(R^*)^2.$$

当其余各类概率相等、且 $e$ 处处相同时，等号成立，所以这个界不能再改进。

</details>

### {exercise proof}

请遮住上文，在纸上默写证明的四个步骤，再回答下列问题。

`product`：$x$ 和 $z$ 都属于类别 $c$ 的概率，为什么可以写成乘积？

(A) $z$ 离 $x$ 非常近<br>(B) 训练集里各个类别的样本都一样多<br>(C) 位置给定后，两个标签相互独立

`replace`：为什么可以把 $P(c \mid z)$ 换成 $P(c \mid x)$？

(A) 样本足够密，而且概率是连续的<br>(B) 待测样本与其最近邻的标签总是相同<br>(C) 所有样本都来自同一个分布

`wrong_step`：下面“证明”了 1-NN 与贝叶斯最优分类器一样好。最先出错的是哪一步？

(A) $\sum_c P(c \mid x)^2 \le p^*\sum_c P(c \mid x)$。<br>(B) 所以 $\sum_c P(c \mid x)^2 \le p^*$。<br>(C) 所以 $1 - \sum_c P(c \mid x)^2 \le 1 - p^*$。<br>(D) 所以在极限情形下，1-NN 的错误率不超过贝叶斯错误率。
"""

# %%
### BEGIN SOLUTION
product = "C"
replace = "A"
wrong_step = "C"
### END SOLUTION

check("01.proof", {"product": product, "replace": replace, "wrong_step": wrong_step})

# %% [markdown] tags=["en", "solution"]
r"""
Independence gives the product. Density and continuity together give the replacement. In line C, subtracting both sides from 1 *reverses* the inequality. Mended, it reads $P(\text{err}) \ge 1 - p^*$, which is a second proof that $R \ge R^*$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
写成乘积靠的是独立性；能够替换，靠的是密采样加上连续性。在 C 这一步，用 1 去减两边，不等号应当**反向**。改正后得到 $P(\text{err}) \ge 1 - p^*$，这恰好是 $R \ge R^*$ 的另一种证法。
"""

# %% [markdown] tags=["en"]
r"""
### {exercise errors}

Assume endless data, and give exact errors, not bounds.

1. At one place, three classes have probabilities $(0.8, 0.15, 0.05)$. Find the errors `bayes` and `one_nn` there.
2. Another problem has two classes and two regions. Three quarters of the queries fall where class 1 has probability 0.9, and the rest where it has probability 0.4. Find the average errors, `overall_bayes` and `overall_one_nn`.
"""

# %% [markdown] tags=["zh"]
r"""
### {exercise errors}

假设数据无穷多。请算出错误率的精确值，而不是上界。

1. 在某个位置，三类的概率为 $(0.8, 0.15, 0.05)$。求该处的贝叶斯错误率 `bayes` 和 1-NN 的错误率 `one_nn`。
2. 另一个问题有两个类别、两个区域。四分之三的待测样本落在类别 1 的概率为 0.9 的区域，其余的落在类别 1 的概率为 0.4 的区域。求两者的平均错误率 `overall_bayes` 和 `overall_one_nn`。
"""

# %%
### BEGIN SOLUTION
bayes = 1 - 0.8
one_nn = 1 - (0.8**2 + 0.15**2 + 0.05**2)
overall_bayes = 3 / 4 * 0.1 + 1 / 4 * 0.4
overall_one_nn = 3 / 4 * 0.18 + 1 / 4 * 0.48
### END SOLUTION

overall = {"overall_bayes": overall_bayes, "overall_one_nn": overall_one_nn}
check("01.errors", {"bayes": bayes, "one_nn": one_nn, **overall})

# %% [markdown] tags=["en", "solution"]
r"""
The first two are 0.2 and 0.335. In the second problem, the Bayes classifier answers 1 in the first region and 0 in the second, so $e$ is 0.1 and 0.4, and $2e(1 - e)$ is 0.18 and 0.48. The averages are $R^* = 0.175$ and $R = 0.255$. That is below the bound $2R^*(1 - R^*) \approx 0.289$, because $e$ varies from place to place.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
前两个答案是 0.2 和 0.335。在第二个问题里，贝叶斯最优分类器在第一个区域回答 1，在第二个区域回答 0，所以 $e$ 分别为 0.1 和 0.4，$2e(1 - e)$ 分别为 0.18 和 0.48。加权平均得 $R^* = 0.175$，$R = 0.255$。后者小于上界 $2R^*(1 - R^*) \approx 0.289$，因为 $e$ 随位置而变。
"""

# %% [markdown] tags=["en"]
r"""
### Testing the theorem

For our two clouds, the Bayes classifier is the dashed diagonal. Now we add 100 **noise columns**: random numbers, with standard deviation 1, that have nothing to do with the class. The Bayes classifier ignores them, so $R^*$ and the bound stay the same.

**Predict.** With 10,000 training samples, will 1-NN keep within the bound without the noise? And with it?
"""

# %% [markdown] tags=["zh"]
r"""
### 检验这个定理

对那两团点云来说，贝叶斯最优分类器就是图中的虚线。现在再添上 100 个**噪声列**（noise column），里面是标准差为 1、与类别毫无关系的随机数。贝叶斯最优分类器不会理睬它们，所以 $R^*$ 和误差界都不变。

**猜一猜**：有 10000 个训练样本时，不论加不加噪声列，1-NN 的错误率都在界内吗？
"""

# %%
def error_of_1nn(n, n_noise):
    X_test, y_test = datasets.make_signal_and_noise(5000, n_noise, seed=1)
    scores = []
    # en: Average over three training sets.
    # zh: 取三个不同的训练集，再求平均。
    for seed in (2, 3, 4):
        X, y = datasets.make_signal_and_noise(n, n_noise, seed=seed)
        scores.append(KNNClassifier(1).fit(X, y).score(X_test, y_test))
    return 1 - np.mean(scores)


# en: The Bayes classifier answers 1 above the diagonal.
# zh: 贝叶斯最优分类器在虚线上方（两个特征之和大于 0）回答 1。
bayes_error = np.mean((X_test.sum(axis=1) > 0) != y_test)
print(f"R* = {bayes_error:.3f},  2R* = {2 * bayes_error:.3f}")

errors = pd.DataFrame(index=tr(["2 columns", "with 100 noise columns"], ["2 列", "另加 100 个噪声列"]))
for n in (100, 1000, 10_000):
    errors[f"n = {n}"] = [error_of_1nn(n, 0), error_of_1nn(n, 100)]
errors.round(3)

# %% tags=["claim"]
assert round(bayes_error, 3) == 0.045
assert errors.iloc[0].between(bayes_error, 2 * bayes_error).all()
assert 3.8 < errors.iloc[1, 2] / bayes_error < 4.7 and errors.iloc[1].is_monotonic_decreasing

# %% [markdown] tags=["en"]
r"""
With two columns, the error lies between $R^*$ and $2R^*$ even at $n = 100$. With the noise, it is about *four* times $R^*$ at $n = 10{,}000$, and falls only slowly. The theorem is not wrong. The samples are still independent and the probabilities continuous, so it must be dense sampling that fails.

## 4. High-dimensional space is empty

How many samples does dense sampling take? Let every feature run from 0 to 1, so that the samples lie in the **unit cube**, and suppose that they are spread evenly.

**Count the cells.** Cut each feature into 10 parts. A line has 10 cells, a square has 100, and a cube in $d$ dimensions has $10^d$. One sample in each cell, a modest demand, takes $10^{20}$ samples for 20 features. The book asks for steps of 0.001, and gets $1000^{20} = 10^{60}$. **The number of samples needed grows exponentially with $d$.**

**Measure a neighbourhood.** Turn the question round, and fix $n$. A small cube of side $s$ has volume $s^d$, so it holds $ns^d$ samples on average. To hold $k$ of them, it needs

$$s = (k/n)^{1/d}.$$

For 10 neighbours among 1,000 samples, $s$ is 0.1 in two dimensions, 0.63 in ten and 0.955 in a hundred. That "neighbourhood" spans nearly the whole range of every feature.

### Balls and shells

The points within a given distance of a query form a **ball**. Where in that ball are its neighbours?

**Predict.** Call the outer tenth of the radius the **shell**. It holds 19% of a disc. How much of a 50-dimensional ball does it hold? (The picture keeps each point's true distance from the centre, but not its direction.)
"""

# %% [markdown] tags=["zh"]
r"""
只有两列时，哪怕 $n = 100$，错误率也落在 $R^*$ 与 $2R^*$ 之间。加上噪声后，$n = 10000$ 时错误率仍约为 $R^*$ 的**四倍**，而且降得很慢。定理本身没有错。样本仍然独立，概率仍然连续，出问题的只能是密采样。

## 4. 高维空间是空旷的

做到密采样需要多少样本？设每个特征都在 0 到 1 之间取值，也就是说样本位于**单位立方体**（unit cube）内，并假定它们是均匀分布的。

**数格子**：把每个特征 10 等分。线段有 10 格，正方形有 100 格，$d$ 维立方体有 $10^d$ 格。每格放一个样本，这个要求不算高，可 20 个特征就需要 $10^{20}$ 个样本。西瓜书取的间隔是 0.001，于是需要 $1000^{20} = 10^{60}$ 个。**所需的样本数随 $d$ 呈指数增长**。

**量一量邻域**：反过来，固定 $n$ 再看。边长为 $s$ 的小立方体体积是 $s^d$，平均含有 $ns^d$ 个样本。要装下 $k$ 个样本，就需要

$$s = (k/n)^{1/d}.$$

在 1000 个样本里找 10 个近邻，二维时 $s$ 是 0.1，十维时是 0.63，一百维时是 0.955。这样的“邻域”几乎覆盖了每个特征的整个取值范围。

### 球与球壳

与待测样本的距离不超过某个值的点，构成一个**球**（ball）。近邻都在球里的什么地方？

**猜一猜**：把球最外面厚度为半径十分之一的那一层叫作**球壳**（shell）。在二维时，它占圆盘面积的 19%。在 50 维的球里，它占多少体积？（图中各点到球心的距离是真实的，方向则不是。）
"""

# %%
demos.shell_volume()

# %% tags=["claim"]
assert np.allclose(0.01 ** (1 / np.array([2, 10, 100])), [0.1, 0.63, 0.955], atol=0.001)
demo = demos.shell_volume()
assert numbers(demo, d=2) == [19, 78.5] and numbers(demo, d=3)[1] == 52.4
assert numbers(demo, d=10)[1] == 0.249 and numbers(demo, d=50)[0] == 99.5
assert np.isclose(np.pi * np.prod(2 * np.pi / np.array([4, 6, 8, 10])) / 2**10, 0.00249, atol=1e-5)

# %% [markdown] tags=["en"]
r"""
At $d = 50$ the shell holds 99.5%. Enlarging a shape $r$ times stretches each of its $d$ directions, and so multiplies its volume by $r^d$. A ball of radius $r$ therefore has volume $V_d\,r^d$, where $V_d$ is the volume for radius 1. In that unit ball, inside a shell of thickness $\varepsilon$, lies a core of radius $1 - \varepsilon$, so the shell's share is

$$\frac{V_d - V_d\,(1 - \varepsilon)^d}{V_d} = 1 - (1 - \varepsilon)^d \ \longrightarrow\ 1 \quad\text{as } d \to \infty.$$

Take the ball that just reaches a query's $k$th neighbour. The nearer neighbours are spread evenly through its volume, and nearly all of that is just under the surface. So even the first neighbour is hardly nearer than the $k$th.

The demo also compares the ball with the cube that just holds it, whose side is 2. The share $V_d/2^d$ is 79% in two dimensions, 52% in three and 0.25% in ten. Nearly all of a cube lies out towards its corners.

<details>
<summary><b>How to find the volume of a ball</b></summary>

Fix the first two coordinates, at a distance $r$ from the centre. The squares of the other $d - 2$ may add up to $1 - r^2$, so they fill a ball of radius $\sqrt{1 - r^2}$, with volume $V_{d-2}\,(1 - r^2)^{(d-2)/2}$. Add these up over rings of area $2\pi r\,\mathrm dr$:

$$V_d = V_{d-2}\int_0^1 (1 - r^2)^{(d-2)/2}\,2\pi r\,\mathrm dr = V_{d-2}\Big[-\frac{2\pi}{d}(1 - r^2)^{d/2}\Big]_0^1 = \frac{2\pi}{d}\,V_{d-2}.$$

From $V_1 = 2$ and $V_2 = \pi$ come $V_3 = 4\pi/3$, $V_4 = \pi^2/2$ and so on. Two more dimensions multiply the cube's volume by 4, but the ball's only by $2\pi/d$, which tends to 0.

</details>

### {exercise empty_space}

1. Six features are each cut into 20 parts. How many `cells` are there?
2. 10,000 samples are spread evenly through the six-dimensional unit cube. What is the `side` of a cube that holds 10 of them on average?
3. What share (from 0 to 1) of a 50-dimensional ball lies in the `shell` made of the outer 2% of its radius?
4. What is the smallest `dimension` in which the outer 5% of the radius holds at least 99% of a ball?
"""

# %% [markdown] tags=["zh"]
r"""
$d = 50$ 时，球壳占 99.5%。把一个图形放大到 $r$ 倍，$d$ 个方向都要拉长，体积就变成 $r^d$ 倍。所以半径为 $r$ 的球，体积是 $V_d\,r^d$，其中 $V_d$ 是半径为 1 时的体积。在单位球里，厚度为 $\varepsilon$ 的球壳包着半径为 $1 - \varepsilon$ 的内核，因此球壳所占的比例是

$$\frac{V_d - V_d\,(1 - \varepsilon)^d}{V_d} = 1 - (1 - \varepsilon)^d \ \longrightarrow\ 1 \quad (d \to \infty).$$

以待测样本为球心，作一个刚好够到第 $k$ 个近邻的球。更近的那些近邻均匀地散布在球内，而球的体积几乎全在表面附近，所以第一个近邻比第 $k$ 个也近不了多少。

演示里还比较了球和它的外切立方体（边长为 2）。比值 $V_d/2^d$ 在二维时是 79%，三维时是 52%，十维时只有 0.25%。立方体的体积几乎全在靠近各个角的地方。

<details>
<summary><b>球的体积怎么求</b></summary>

固定前两个坐标，设它们到中心的距离为 $r$。其余 $d - 2$ 个坐标的平方和至多是 $1 - r^2$，所以它们构成一个半径为 $\sqrt{1 - r^2}$ 的球，体积为 $V_{d-2}\,(1 - r^2)^{(d-2)/2}$。再按面积为 $2\pi r\,\mathrm dr$ 的圆环累加起来：

$$V_d = V_{d-2}\int_0^1 (1 - r^2)^{(d-2)/2}\,2\pi r\,\mathrm dr = V_{d-2}\Big[-\frac{2\pi}{d}(1 - r^2)^{d/2}\Big]_0^1 = \frac{2\pi}{d}\,V_{d-2}.$$

由 $V_1 = 2$、$V_2 = \pi$ 可得 $V_3 = 4\pi/3$、$V_4 = \pi^2/2$，依此类推。每增加两维，立方体的体积乘以 4，球的体积却只乘以 $2\pi/d$，而这个倍数趋于 0。

</details>

### {exercise empty_space}

1. 把六个特征各自 20 等分，格子数 `cells` 是多少？
2. 10000 个样本均匀分布在六维单位立方体内。平均含有 10 个样本的小立方体，边长 `side` 是多少？
3. 在 50 维的球里，厚度为半径 2% 的球壳占多大比例（`shell`，0 到 1 之间的数）？
4. 要使厚度为半径 5% 的球壳至少占到球体积的 99%，维数 `dimension` 最小是多少？
"""

# %%
### BEGIN SOLUTION
cells = 20**6
side = (10 / 10_000) ** (1 / 6)
shell = 1 - 0.98**50
dimension = 90
### END SOLUTION

check("01.empty_space", {"cells": cells, "side": side, "shell": shell, "dimension": dimension})

# %% [markdown] tags=["en", "solution"]
r"""
The first three are 64 million, 0.316 and 0.636. For the last we need $0.95^d \le 0.01$, or $d \ln 0.95 \le \ln 0.01$. Dividing by the negative $\ln 0.95$ reverses the inequality: $d \ge 89.8$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
前三个答案是 6400 万、0.316 和 0.636。最后一问要求 $0.95^d \le 0.01$，即 $d \ln 0.95 \le \ln 0.01$。$\ln 0.95$ 是负数，两边除以它，不等号反向，得 $d \ge 89.8$。
"""

# %% [markdown] tags=["en"]
r"""
## 5. All distances become alike

The nearest neighbour is far away. Is it at least much nearer than the other samples? The demo measures the distances from 200 random queries to $n$ random samples in the unit cube. Their **relative spread** is their standard deviation divided by their mean.

**Predict.** As $d$ grows, the distances get longer. Will their histogram get wider, get narrower, or keep its width? And will more samples bring the nearest one close again?
"""

# %% [markdown] tags=["zh"]
r"""
## 5. 所有距离都变得差不多

最近邻离得很远。那它至少比其他样本近得多吧？下面的演示在单位立方体里随机取 200 个待测样本和 $n$ 个训练样本，量出它们之间的距离。距离的标准差除以均值，称为**相对标准差**（relative spread）。

**猜一猜**：$d$ 增大时，距离会变长。距离的直方图会变宽、变窄，还是宽度不变？增加样本，能让最近邻重新靠近吗？
"""

# %%
demos.distance_histogram()

# %% tags=["claim"]
demo = demos.distance_histogram()
low, high, top = (numbers(demo, d=d) for d in (2, 100, 1000))
assert np.allclose(low, [0.53, 0.25, 0.476, 0.02, 0.01, 0.02], atol=0.006)
assert np.allclose(high, [4.07, 0.24, 0.059, 3.32, 0.12, 0.70], atol=0.006)
assert np.allclose([top[i] for i in (0, 1, 2, 5)], [12.9, 0.24, 0.019, 0.89], atol=0.006)
assert numbers(demo, d=100, n=3000)[5] == 0.67
a, b = 1 / 6, 7 / 180
assert round(np.sqrt(b / a) / 2, 2) == 0.24 and round(np.sqrt(100 * a), 1) == 4.1

# %% [markdown] tags=["en"]
r"""
The histogram moves to the right and **keeps its width**. Even the distance to the nearest sample varies no less: its standard deviation grows from 0.01 at $d = 2$ to 0.12 at $d = 100$. What vanishes is the *relative* spread, as the right-hand panel shows.

| $d$ | Mean | Standard deviation | Relative spread | Nearest / farthest |
|---|---|---|---|---|
| 2 | 0.53 | 0.25 | 0.476 | 0.02 |
| 100 | 4.07 | 0.24 | 0.059 | 0.70 |
| 1,000 | 12.90 | 0.24 | 0.019 | 0.89 |

The nearest sample ends up almost as far away as the farthest. This is **distance concentration**. More samples hardly help: three times as many bring the 0.70 down only to 0.67.

**Why.** A squared distance is a sum with one term for each feature:

$$S = \lVert x - z\rVert^2 = \sum_{j=1}^d (x_j - z_j)^2.$$

Suppose that the features are **independent** and alike, so that each term has the same mean $a$ and variance $b$. Means add, and so do the variances of independent terms. So $S$ has mean $ad$ and variance $bd$, and its relative spread is

$$\boxed{\ \frac{\sqrt{bd}}{ad} = \frac{\sqrt b}{a}\cdot\frac1{\sqrt d}\ \longrightarrow\ 0\ }$$

The mean grows as $d$, but the standard deviation only as $\sqrt d$, because large and small terms partly cancel.

Empty space and concentrated distances are two sides of the **curse of dimensionality**, the name for what goes wrong as $d$ grows while $n$ cannot keep up.

<details>
<summary><b>Why the width stays at 0.24</b></summary>

The demo shows $\sqrt S$, not $S$. Write $S = ad\,(1 + \delta)$, where $\delta$ is its small relative departure from the mean. For small $\delta$, $\sqrt{1 + \delta} \approx 1 + \delta/2$, so $\sqrt S \approx \sqrt{ad}\,(1 + \delta/2)$: taking the root halves a relative spread. The distance therefore has a mean of about $\sqrt{ad}$, and a standard deviation of about

$$\sqrt{ad} \cdot \frac{\sqrt b}{2a\sqrt d} = \frac12\sqrt{\frac ba},$$

in which $d$ has cancelled. It remains to find $a$ and $b$. For two numbers drawn evenly from 0 to 1, the difference $t = \lvert x_j - z_j\rvert$ exceeds $u$ in two corners of the unit square, with total area $(1 - u)^2$. Differentiating shows that $t$ has density $2(1 - t)$, the triangle that the demo draws at $d = 1$. A term is $t^2$, so

$$a = \int_0^1 t^2 \cdot 2(1 - t)\,\mathrm dt = \frac23 - \frac24 = \frac16, \qquad \int_0^1 t^4 \cdot 2(1 - t)\,\mathrm dt = \frac25 - \frac26 = \frac1{15}.$$

A variance is the mean of the square minus the square of the mean: $b = \frac1{15} - \frac1{36} = \frac7{180}$. So the standard deviation is 0.24, and the mean at $d = 100$ is about 4.1, as in the table.

</details>

### {exercise coin_flips}

People answer 400 yes-or-no questions by tossing fair coins, and each answer is recorded as 0 or 1. Find the `mean` and the standard `deviation` of the *squared* distance $S$ between two people. How many `questions` would bring the relative spread of $S$ down to 0.01?
"""

# %% [markdown] tags=["zh"]
r"""
直方图向右移动，**宽度却不变**。最近距离的波动也没有变小：它的标准差从 $d = 2$ 时的 0.01 增加到了 $d = 100$ 时的 0.12。趋于零的是**相对**标准差，右图显示的正是这一点。

| $d$ | 均值 | 标准差 | 相对标准差 | 最近 / 最远 |
|---|---|---|---|---|
| 2 | 0.53 | 0.25 | 0.476 | 0.02 |
| 100 | 4.07 | 0.24 | 0.059 | 0.70 |
| 1000 | 12.90 | 0.24 | 0.019 | 0.89 |

到后来，最近的样本几乎和最远的一样远。这种现象叫作**距离集中**（distance concentration）。增加样本也无济于事：样本数变成三倍，只能让 0.70 降到 0.67。

**原因**：距离的平方是一个和式，每个特征贡献一项：

$$S = \lVert x - z\rVert^2 = \sum_{j=1}^d (x_j - z_j)^2.$$

假设各特征**相互独立**且分布相同，于是每一项的均值都是 $a$，方差都是 $b$。均值可以相加；各项独立时，方差也可以相加。所以 $S$ 的均值是 $ad$，方差是 $bd$，相对标准差为

$$\boxed{\ \frac{\sqrt{bd}}{ad} = \frac{\sqrt b}{a}\cdot\frac1{\sqrt d}\ \longrightarrow\ 0\ }$$

均值按 $d$ 增长，标准差却只按 $\sqrt d$ 增长，因为偏大的项和偏小的项会抵消一部分。

$d$ 不断增大而 $n$ 跟不上时出现的种种困难，统称**维数灾难**（curse of dimensionality）。空间空旷和距离集中，就是它的两个侧面。

<details>
<summary><b>宽度为什么总是 0.24</b></summary>

演示画的是 $\sqrt S$，而不是 $S$。记 $S = ad\,(1 + \delta)$，其中 $\delta$ 是 $S$ 偏离均值的相对幅度。$\delta$ 很小时 $\sqrt{1 + \delta} \approx 1 + \delta/2$，于是 $\sqrt S \approx \sqrt{ad}\,(1 + \delta/2)$，可见开方使相对标准差减半。因此距离的均值约为 $\sqrt{ad}$，标准差约为

$$\sqrt{ad} \cdot \frac{\sqrt b}{2a\sqrt d} = \frac12\sqrt{\frac ba},$$

其中的 $d$ 恰好约掉了。再来求 $a$ 和 $b$。在 0 到 1 之间均匀地取两个数，记 $t = \lvert x_j - z_j\rvert$。$t$ 大于 $u$ 的区域是单位正方形的两个角，总面积为 $(1 - u)^2$。求导可知 $t$ 的密度是 $2(1 - t)$，也就是演示在 $d = 1$ 时画出的三角形。和式中的一项是 $t^2$，所以

$$a = \int_0^1 t^2 \cdot 2(1 - t)\,\mathrm dt = \frac23 - \frac24 = \frac16, \qquad \int_0^1 t^4 \cdot 2(1 - t)\,\mathrm dt = \frac25 - \frac26 = \frac1{15}.$$

方差等于平方的均值减去均值的平方：$b = \frac1{15} - \frac1{36} = \frac7{180}$。由此算得标准差为 0.24，$d = 100$ 时均值约为 4.1，与上表相符。

</details>

### {exercise coin_flips}

一群人靠抛均匀硬币来回答 400 道是非题，每个答案记为 0 或 1。求两个人之间距离的**平方** $S$ 的均值 `mean` 和标准差 `deviation`。要使 $S$ 的相对标准差降到 0.01，题数 `questions` 应是多少？
"""

# %%
### BEGIN SOLUTION
mean = 200
deviation = 10
questions = 10_000
### END SOLUTION

check("01.coin_flips", {"mean": mean, "deviation": deviation, "questions": questions})

# %% [markdown] tags=["en", "solution"]
r"""
A term is 1 if the two answers differ and 0 if not, each with probability $\frac12$. So $a = \frac12$ and $b = \frac12 - \frac14 = \frac14$. The mean is $400a = 200$, and the standard deviation is $\sqrt{400b} = 10$. As $\sqrt b/a = 1$, the relative spread is $1/\sqrt d$, which is 0.01 at $d = 10{,}000$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
两人答案不同时这一项是 1，相同时是 0，概率各为 $\frac12$。所以 $a = \frac12$，$b = \frac12 - \frac14 = \frac14$。均值是 $400a = 200$，标准差是 $\sqrt{400b} = 10$。由于 $\sqrt b/a = 1$，相对标准差就是 $1/\sqrt d$，它在 $d = 10000$ 时等于 0.01。
"""

# %% [markdown] tags=["en"]
r"""
### {exercise near_over_far}

Write a test for concentration that you can run on any table. For each row of `X`, divide the Euclidean distance to the nearest *other* row by the distance to the farthest. Return the mean of these ratios.
"""

# %% [markdown] tags=["zh"]
r"""
### {exercise near_over_far}

写一个函数，用来检查任意一张表的距离是否集中。对 `X` 的每一行，求它到**其他**各行的欧氏距离，用最小的除以最大的。返回这些比值的平均。
"""

# %%
def near_over_far(X):
    ### BEGIN SOLUTION
    ratios = []
    for x in X:
        distances = np.sort(np.linalg.norm(X - x, axis=1))
        ratios.append(distances[1] / distances[-1])
    return np.mean(ratios)
    ### END SOLUTION


check("01.near_over_far", near_over_far)

# %% [markdown] tags=["en", "solution"]
r"""
After sorting, entry 0 is the row's distance to itself, so the nearest other row is entry 1. Try your function on `np.random.rand(500, d)` for several `d`.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
排序之后，第 0 个元素是这一行到自己的距离，所以最近的其他行对应第 1 个元素。可以取几个不同的 `d`，用 `np.random.rand(500, d)` 试试你的函数。
"""

# %% [markdown] tags=["en"]
r"""
## 6. Which dimensions harm?

Sections 4 and 5 assumed that every feature varies independently, and never looked at the labels. Real columns need not be like that. We return to the two clouds, with 300 samples, and add columns of three kinds:

- **noise**, as before;
- **copies** of the two columns;
- **weak clues**: noise, plus 0.15 for one class and minus 0.15 for the other. One such column is nearly useless.

**Predict.** The two good columns are always there. With 1,000 extra columns of each kind, will the accuracy fall, stay or rise? Decide before you run the cell. The left panel draws only the first two columns, but joins samples to their nearest neighbours by all the columns.
"""

# %% [markdown] tags=["zh"]
r"""
## 6. 哪些维度有害

第 4、5 节假定每个特征都独立地变化，而且完全没有考虑标签。真实的列未必如此。回到那两团点云，取 300 个样本，分别添加三种列：

- **噪声**：和前面一样；
- **副本**：把原来的两列复制多份；
- **微弱的线索**：在噪声的基础上，一类加 0.15，另一类减 0.15。单独一列几乎没有用处。

**猜一猜**：有用的两列始终都在。三种列各添加 1000 个，准确率分别会下降、不变，还是上升？想好了再运行。左图只画出前两列，但近邻是按全部的列找的。
"""

# %%
demos.noise_columns()

# %% tags=["claim"]
demo = demos.noise_columns()
assert numbers(demo, count=1000)[:2] == [0.67, 0.95]
assert numbers(demo, kind="copies") == [0.95, 0.95, 100] and numbers(demo, kind="clues")[0] == 1
assert 0.92 <= numbers(demo, count=50)[0] < 0.95
assert numbers(demo, kind="noise", count=10, scale=10)[0] == 0.58
assert numbers(demo, count=1000, scale=0.1)[0] >= 0.94
assert numbers(demo, count=10, scale=1)[0] >= 0.93 and numbers(demo, count=50)[0] <= 0.9
assert round((2 * 2.4**2) ** 2 / 8) == 17

# %% [markdown] tags=["en"]
r"""
### Noise harms

With 1,000 noise columns, the accuracy falls from 0.95 to 0.67. To see why, split the squared distance in two:

$$S = \underbrace{\text{the two good columns}}_{\text{signal}} + \underbrace{\text{the } q \text{ extra columns}}_{\text{noise}}.$$

**The signal.** The class centres are 2.4 apart in each good column. So $S$ is on average larger for two samples of different classes than for two of the same class, by a **gap** of $2.4^2 + 2.4^2 \approx 11.5$. This gap is all that kNN has to go on.

**The noise.** Adding the same amount to every $S$ would change no neighbour, so the mean of the noise is harmless. But the amount *varies* from pair to pair, with standard deviation $\sqrt{bq}$, as in section 5. For normal noise with standard deviation $\sigma$, the variance of one term is $b = 8\sigma^4$. As a rough guide, trouble begins when this variation is as large as the gap:

$$\sigma^2\sqrt{8q} \approx \text{gap}.$$

For $\sigma = 1$ that is $q \approx 11.5^2/8 \approx 17$, about where the curve starts to fall.

**Scale matters even more than number.** Ten noise columns multiplied by 10 bring the accuracy to 0.58, while a thousand multiplied by 0.1 do almost nothing. So a feature in large units can drown the rest, like the penguins' grams in chapter 0. The usual cure is to **standardise**: centre each column and divide it by its standard deviation. (That also makes quiet noise louder; chapter 11 has a case.)

<details>
<summary><b>Where the gap and the 8 come from</b></summary>

In one column, let $t = x_j - z_j$. The mean of $t^2$ is the variance of $t$ plus the square of its mean. The variance is the same for every pair. The mean is 0 within a class, and $\pm2.4$ between classes. So each good column adds $2.4^2$ to the gap.

In a noise column, $t$ is normal with mean 0 and variance $2\sigma^2$. The fourth power of such a variable has a mean of 3 times its variance squared, here $12\sigma^4$. So $t^2$ has variance $b = 12\sigma^4 - (2\sigma^2)^2 = 8\sigma^4$, and a sum of $q$ independent terms has variance $8q\sigma^4$.

</details>

### Weak clues help, and copies change nothing

In a weak clue, the class centres are 0.3 apart, which adds $0.3^2 = 0.09$ to the gap. So the gap grows as $q$, and in the end outruns the noise, which grows as $\sqrt q$. After a small dip, the accuracy rises to 1.00. These samples are far from dense. Dense sampling *guarantees* the bound, but kNN can succeed without it.

With copies, every distance is multiplied by the same factor, and the samples still lie in a plane. The number of columns is the **ambient dimension**, here 1,002. The number of coordinates that are really needed to place a sample is the **intrinsic dimension**, here 2. The samples have to fill only those two.

Such a plane can be well hidden. Below we lay it at a random angle in 1,000 dimensions: each sample $x$ becomes $Wx$, where $W$ is $1000 \times 2$ with orthonormal columns, so $W^\top W = I$. No two of the new features are copies. But $\lVert Wv\rVert^2 = v^\top W^\top Wv = \lVert v\rVert^2$ for any difference $v$ of two samples, so no distance should change.
"""

# %% [markdown] tags=["zh"]
r"""
### 噪声有害

添加 1000 个噪声列，准确率从 0.95 降到了 0.67。为了看清原因，把距离的平方拆成两部分：

$$S = \underbrace{\text{有用的两列}}_{\text{信号}} + \underbrace{\text{附加的 } q \text{ 列}}_{\text{噪声}}.$$

**先看信号**。在每个有用的列上，两类的中心相距 2.4。所以平均而言，异类样本之间的 $S$ 比同类样本之间的大，**差距**（gap）是 $2.4^2 + 2.4^2 \approx 11.5$。kNN 分辨类别，全靠这点差距。

**再看噪声**。给每个 $S$ 都加上同一个数，近邻不会改变，所以噪声的均值并不碍事。坏事的是它的**波动**：每对样本加上的数各不相同，由第 5 节，其标准差是 $\sqrt{bq}$。对标准差为 $\sigma$ 的正态噪声，每一项的方差是 $b = 8\sigma^4$。粗略地说，波动大到与差距相当时，麻烦就来了：

$$\sigma^2\sqrt{8q} \approx \text{差距}.$$

$\sigma = 1$ 时解得 $q \approx 11.5^2/8 \approx 17$，曲线大致就是从这里开始下滑的。

**尺度的影响比列数还大**。10 个噪声列乘以 10，准确率就跌到 0.58；1000 个噪声列乘以 0.1，却几乎没有影响。所以数值很大的特征会淹没其他特征，第 0 章里以克计的企鹅体重就是一例。通常的对策是**标准化**（standardise）：让每一列先减去均值，再除以标准差。（不过这也会放大原本微弱的噪声，第 11 章有一个例子。）

<details>
<summary><b>差距和系数 8 是怎么来的</b></summary>

对某一列，记 $t = x_j - z_j$。$t^2$ 的均值等于 $t$ 的方差加上 $t$ 的均值的平方。方差对所有点对都相同；均值在同类之间是 0，在异类之间是 $\pm2.4$。所以每个有用的列为差距贡献 $2.4^2$。

在噪声列里，$t$ 服从均值为 0、方差为 $2\sigma^2$ 的正态分布。这种变量的四次方，均值是方差平方的 3 倍，即 $12\sigma^4$。所以 $t^2$ 的方差是 $b = 12\sigma^4 - (2\sigma^2)^2 = 8\sigma^4$，$q$ 个独立项之和的方差是 $8q\sigma^4$。

</details>

### 微弱的线索有益，副本毫无影响

在每一列微弱的线索上，两类的中心相距 0.3，使差距增加 $0.3^2 = 0.09$。于是差距按 $q$ 增长，终将超过只按 $\sqrt q$ 增长的噪声：准确率先略有下降，随后升到 1.00。这时的样本远远谈不上稠密。可见密采样能**保证**误差界成立，但没有它，kNN 也可能做得很好。

添加副本时，所有距离都乘以同一个倍数，样本仍然位于一个平面上。表的列数叫作**外在维数**（ambient dimension），这里是 1002；确定一个样本的位置真正需要的坐标个数叫作**内在维数**（intrinsic dimension），这里是 2。样本只需填满这两维就够了。

这样的平面可以藏得很深。下面把它以随机的角度斜放进 1000 维空间：每个样本 $x$ 变成 $Wx$，其中 $W$ 是 $1000 \times 2$ 的矩阵，两列标准正交，即 $W^\top W = I$。新的特征互不相同，但对任意两个样本之差 $v$，都有 $\lVert Wv\rVert^2 = v^\top W^\top Wv = \lVert v\rVert^2$，所以距离应当全都不变。
"""

# %%
def accuracy(X, y, model):
    # en: Cross-validated. "Stratified" folds each get their share of every class.
    # zh: 交叉验证的准确率。“分层”（stratified）是指每一折里各类的比例都与整体相同。
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    return cross_val_score(model, X, y, cv=folds).mean()


def report(tables):
    rows = {}
    for name, (X, y) in tables.items():
        # en: pdist gives the distance between every two rows.
        # zh: pdist 给出所有行两两之间的距离。
        distances = pdist(X)
        rows[name] = X.shape[1], distances.std() / distances.mean(), accuracy(X, y, five_nn)
    columns = tr(["columns", "relative spread", "5-NN accuracy"], ["列数", "相对标准差", "5-NN 准确率"])
    return pd.DataFrame.from_dict(rows, orient="index", columns=columns).round(2)


five_nn, tree = KNNClassifier(5), DecisionTreeClassifier(random_state=0)
X, y = datasets.make_signal_and_noise(300)
X_noisy, _ = datasets.make_signal_and_noise(300, 998)
print(tr("a tree, on the plane and noise:", "决策树在“平面加噪声”上："), f"{accuracy(X_noisy, y, tree):.2f}")

# en: The QR decomposition turns two random columns into two orthonormal ones.
# zh: QR 分解把两个随机的列变成两个标准正交的列。
W, _ = np.linalg.qr(np.random.default_rng(0).normal(size=(1000, 2)))
tables = {
    tr("the plane", "平面"): (X, y),
    tr("the plane, laid at an angle", "斜放的平面"): (X @ W.T, y),
    tr("the plane and noise", "平面加噪声"): (X_noisy, y),
}
report(tables)

# %% tags=["claim"]
plane, tilted, noisy = report(tables).to_numpy()
assert np.allclose(pdist(X @ W.T), pdist(X)) and (plane[1:] == tilted[1:]).all()
assert (X_noisy[:, :2] == X).all() and noisy[1] < 0.03 and noisy[2] < 0.72
assert abs(accuracy(X_noisy, y, tree) - 0.9) < 0.045
for seed in range(5):
    wide, labels = datasets.make_signal_and_noise(300, 1000, seed=seed)
    clues = wide + 0.15 * np.outer(2 * labels - 1, np.arange(1002) >= 2)
    with_noise, alone, with_clues = (accuracy(Z, labels, five_nn) for Z in (wide, wide[:, :2], clues))
    assert with_noise + 0.2 < alone < with_clues and with_noise + 0.1 < accuracy(wide, labels, tree)
assert abs(accuracy(clues[:, 2:3], labels, five_nn) - 0.5) < 0.1

# %% [markdown] tags=["en"]
r"""
The plane laid at an angle has 1,000 columns and no trace of the curse. **Irrelevant dimensions harm; merely ambient ones do not.** The count of section 4 still stands, but its $d$ is the intrinsic dimension, and every independent noise column adds one to that.

The tree of section 2 still scores about 0.9 among the noise, because it can choose the good columns. kNN cannot.

### {exercise drowning}

In one column of a table, the centres of two classes are 4 apart. All the other columns are normal noise with standard deviation 0.5. By the rough guide, at how many noise `columns` does trouble begin?

Which of these changes is sure to be `harmless`, leaving every sample's neighbours as they were?

(A) Adding a second copy of one noise column<br>(B) Rotating the whole cloud, so that the signal is spread over all the columns<br>(C) Standardising every column
"""

# %% [markdown] tags=["zh"]
r"""
斜放的平面有 1000 列，却丝毫不受维数灾难的影响。**无关的维度有害，单是外在维数高则无害**。第 4 节的估算依然成立，只是其中的 $d$ 应当是内在维数，而每个独立的噪声列都会使它加一。

第 2 节的决策树在噪声中仍有 0.9 左右的准确率，因为它能挑出有用的列，kNN 却不能。

### {exercise drowning}

某张表里有一列，两类的中心在这一列上相距 4；其余各列都是标准差为 0.5 的正态噪声。按上面的粗略估计，噪声列数 `columns` 达到多少时开始出现麻烦？

下列哪种改动一定无害（`harmless`），即每个样本的近邻都保持不变？

(A) 把某一个噪声列再复制一份<br>(B) 旋转整团点云，使信号分散到所有列上<br>(C) 把每一列都标准化
"""

# %%
### BEGIN SOLUTION
columns = 512
harmless = "B"
### END SOLUTION

check("01.drowning", {"columns": columns, "harmless": harmless})

# %% [markdown] tags=["en", "solution"]
r"""
The gap is $4^2 = 16$. From $0.25\sqrt{8q} = 16$ we get $8q = 64^2$, so $q = 512$. A rotation keeps every distance, so it can neither harm kNN nor help it. The other two change how much each column counts. Standardising would even do harm here, by making the quiet noise louder.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
差距是 $4^2 = 16$。由 $0.25\sqrt{8q} = 16$ 得 $8q = 64^2$，所以 $q = 512$。旋转不改变任何距离，对 kNN 既无害也无益。另外两种改动都改变了各列在距离中所占的比重；在本题里，标准化甚至是有害的，因为它把原本较弱的噪声放大了。
"""

# %% [markdown] tags=["en"]
r"""
## 7. Two real cases

### The leukemia genes

Gene activities range from tens to tens of thousands, so we take logarithms. Otherwise the most active genes would drown the rest. For comparison, we make a table of the same size from our two clouds and 4,998 noise columns.

**Predict.** Thirty-eight samples in 5,000 dimensions are as far from dense as can be. Will kNN work on either table?
"""

# %% [markdown] tags=["zh"]
r"""
## 7. 两个真实的例子

### 白血病的基因数据

基因的表达水平从几十到几万不等，所以先取对数，免得最活跃的基因淹没其余的。作为对照，再用那两团点云加上 4998 个噪声列，造一张同样大小的表。

**猜一猜**：5000 维空间里只有 38 个样本，完全谈不上密采样。kNN 在这两张表上还能用吗？
"""

# %%
genes = np.log(activity)
made_up, labels = datasets.make_signal_and_noise(38, 4998, seed=2)
tables = {
    tr("leukemia, logarithms", "白血病（取对数）"): (genes, diagnosis),
    tr("leukemia, as measured", "白血病（原始值）"): (activity, diagnosis),
    tr("two clouds and noise", "两团点云加噪声"): (made_up, labels),
}
report(tables)

# %% tags=["claim"]
logs, raw, noisy = report(tables).to_numpy()
assert logs.tolist() == [5000, 0.1, 1] and raw[2] == 0.9 and noisy.tolist() == [5000, 0.01, 0.53]
assert activity.min() == 20 and activity.max() > 50_000
assert pd.Series(diagnosis).value_counts().max() == 19 == labels.sum()
draws = [accuracy(*datasets.make_signal_and_noise(38, 4998, seed=seed), five_nn) for seed in range(10)]
assert round(np.mean(draws), 2) == 0.56
splits = [StratifiedKFold(5, shuffle=True, random_state=seed) for seed in range(10)]
others = [cross_val_score(five_nn, genes, diagnosis, cv=folds).mean() for folds in splits]
assert 0.92 < min(others) < 0.96
independent = pdist(np.random.default_rng(0).permuted(genes, axis=0))
assert independent.std() / independent.mean() < 0.02

# %% [markdown] tags=["en"]
r"""
On either table, always answering the commonest class would score 0.50. On the made-up one, kNN is hardly better (over ten random tables it averages 0.56). On the genes it **diagnoses all 38 patients rightly**. That is no promise of perfection: other splits into folds can miss a patient or two, and without the logarithms the score is 0.90.

The patients' distances are far less concentrated. Their relative spread is 0.10, where 5,000 independent columns give about 0.01, so many genes must rise and fall together. But varied distances help only if they follow the diagnosis. Are many of the genes clues? If so, even a small share of the columns, picked at random, should be of some use.
"""

# %% [markdown] tags=["zh"]
r"""
不论哪张表，总是回答样本最多的那一类，准确率都是 0.50。在人造的表上，kNN 比这好不了多少（随机造十张表，平均为 0.56）；在基因数据上，它却**把 38 位病人全都诊断对了**。不要据此以为它永不出错：换一种方式划分各折，可能会错一两位；不取对数时，准确率是 0.90。

基因数据的距离并不那么集中：相对标准差是 0.10，而 5000 个独立的列只有 0.01 左右，可见许多基因是同涨同落的。不过，距离的远近还得与诊断结果有关才有用。是不是许多基因都是线索呢？如果是，随机挑出一些来，也应当有些用处。
"""

# %%
rng = np.random.default_rng(0)
counts = [2, 10, 50, 200, 1000, 5000]


def with_random_columns(X, y, count):
    picks = [rng.permutation(5000)[:count] for _ in range(10)]
    return np.mean([accuracy(X[:, pick], y, five_nn) for pick in picks])


on_genes = [with_random_columns(genes, diagnosis, count) for count in counts]
on_made_up = [with_random_columns(made_up, labels, count) for count in counts]

fig, ax = plt.subplots(figsize=(5.5, 3))
ax.semilogx(counts, on_genes, "o-", label=tr("leukemia, logarithms", "白血病（取对数）"))
ax.semilogx(counts, on_made_up, "^--", label=tr("two clouds and noise", "两团点云加噪声"))
ax.set_xticks(counts, counts)
ax.set_xlabel(tr("columns, picked at random", "随机挑出的列数"))
ax.set_ylabel(tr("accuracy, mean of 10 picks", "准确率（挑 10 次的平均）"))
ax.legend()
plt.show()

# %% tags=["claim"]
assert (np.diff(on_genes) > 0).all() and on_genes[3] > 0.8 and on_genes[-1] == 1
assert np.allclose(on_made_up, 0.5, atol=0.1)

# %% [markdown] tags=["en"]
r"""
Two hundred random genes already score over 0.8, and more do better, as with the weak clues of section 6. In the made-up table only two columns are clues, and the accuracy stays near 0.5. That answers our opening question: **"most similar" still means something when many of the columns bear on the label.**

### Text

Which book is a passage from? We have 81 passages from each of three Chinese classics: the *Analects* of Confucius, the *Daodejing* of Laozi, and *Three Hundred Tang Poems*. You need no Chinese. A character is roughly a word, and we only count them: the table has one column for each character, and says how often each passage uses it. This is called a **bag of words**.

**Predict.** The passages have from 6 to 840 characters. Which will be nearest to a poem: another poem, or something else? We also try dividing each row $x$ of the table by $\lVert x\rVert$, which makes it a unit vector.
"""

# %% [markdown] tags=["zh"]
r"""
随机挑 200 个基因，准确率就超过了 0.8，而且越多越好，正像第 6 节里微弱的线索。人造的表里只有两列是线索，准确率始终在 0.5 附近。本章开头的问题有了答案：**当许多列都与标签有关时，“最像”就仍然有意义**。

### 文本

一段文字出自哪本书？我们从《论语》《道德经》和《唐诗三百首》里各取 81 段，去掉标点，然后只做计数：每个不同的字占一列，表里记的是它在每段中出现了几次。这种表示方法叫作**词袋**（bag of words）。

**猜一猜**：这些段落短的只有 6 个字，长的有 840 个字。离一首诗最近的，会是另一首诗，还是别的什么？我们还会试着把表的每一行都缩放成单位向量。
"""

# %%
passages, book = datasets.load_passages()
bag = CountVectorizer(analyzer="char").fit_transform(passages).toarray()
lengths = bag.sum(axis=1)

# en: With no query, kneighbors finds each training sample's nearest other one.
# zh: 不传入待测样本时，kneighbors 为每个训练样本找出除它自己以外的最近邻。
_, neighbours = KNNClassifier(1).fit(bag, book).kneighbors()
nearest = neighbours[:, 0]
titles = pd.Series(tr(["Analects", "Daodejing", "Tang poems"], ["论语", "道德经", "唐诗"]))
nearest_to_poems = nearest[book == 2]
sources = titles[book[nearest_to_poems]].value_counts().to_dict()
print(tr("nearest to the 81 poems:", "81 首唐诗的最近邻出自："), sources)
print(tr("median characters in a passage:", "各段字数的中位数："), np.median(lengths))
print(tr("and in its nearest neighbour:", "其最近邻字数的中位数："), np.median(lengths[nearest]))
hub = np.bincount(nearest).argmax()
print(tr(f"nearest to {(nearest == hub).sum()} passages:", f"{(nearest == hub).sum()} 段文字共同的最近邻："), passages[hub])

unit_rows = bag / np.linalg.norm(bag, axis=1, keepdims=True)
tables = {
    tr("counts", "原始计数"): (bag, book),
    tr("unit vectors", "单位向量"): (unit_rows, book),
}
report(tables)

# %% tags=["claim"]
raw, scaled = report(tables).to_numpy()
assert abs(raw[2] - 0.46) < 0.04 and abs(scaled[2] - 0.89) < 0.02 and [raw[1], scaled[1]] == [0.42, 0.07]
assert passages[hub] == "子曰有教无类" and 65 < (nearest == hub).sum() < 95 and lengths[hub] == lengths.min()
assert [lengths.min(), lengths.max()] == [6, 840] and np.mean(book[nearest[book == 2]] == 0) > 0.5
assert np.median(lengths[nearest]) < np.median(lengths) / 2
assert np.mean(["子曰" in passage for passage in passages[:81]]) > 0.75

# %% [markdown] tags=["en"]
r"""
Most poems are nearest to a saying of Confucius. On the raw counts, kNN scores under 0.5, where guessing gets a third. To see why, expand the squared distance from a query $x$ to a passage $z$:

$$\lVert x - z\rVert^2 = \lVert x\rVert^2 + \lVert z\rVert^2 - 2x^\top z.$$

The first term is the same for every $z$. The last is small, because two passages share few characters. So $\lVert z\rVert^2$ decides, and *short* passages are near to everything. The shortest, "The Master said: teach everyone, without distinction", is the nearest neighbour of about a third of all the passages. Such a sample is called a **hub**.

For unit vectors the right side is $2 - 2x^\top z$, where $x^\top z$ is now the cosine of the angle between the rows. Shared characters decide, and this **better distance** raises the accuracy to about 0.89. (It helps that most passages of the *Analects* contain "the Master said".)

Notice that the relative spread *fell*, from 0.42 to 0.07. Concentration is a warning and not a verdict: what matters is whether the differences that remain follow the label.

## 8. When kNN fails, and what to do

| Cause | Sign | Remedy |
|---|---|---|
| $k$ is too small or too large | accuracy changes with $k$ | cross-validate $k$ |
| One feature has large units | that column alone picks the neighbours | standardise; chapter 8 |
| Many irrelevant features | dropping columns helps | select or reduce (chapters [2](02_pca_by_hand.ipynb) to 7), or learn a distance (chapter 9) |
| High intrinsic dimension | more samples help, but slowly | a model that assumes more, such as a straight boundary |
| The distance measures the wrong thing | hubs; neighbours that make no sense | change the distance |
| The classes overlap | every method fails alike | better features: $R^*$ is a floor |

Two remedies fill the rest of this course. **Dimensionality reduction** looks for a few coordinates that keep what matters, so that the samples are dense again. **Metric learning** keeps the coordinates, and learns from the labels how to measure distance.

### {exercise diagnosis}

Each case has two equally common classes, and 5-NN scores about 0.7.

`first`: 2,000 customers, with age in years, number of children and income in dollars. All three matter, and a decision tree scores 0.95.

`second`: a million samples with two standardised columns. 1-NN scores 0.65, and no other value of $k$ gets beyond 0.75.

`third`: 300 samples with 800 standardised columns. On five columns that a doctor named in advance, 5-NN scores 0.93.

What is the main cause in each?

(A) Irrelevant features<br>(B) The units of the features<br>(C) The classes overlap
"""

# %% [markdown] tags=["zh"]
r"""
大多数唐诗的最近邻，竟是《论语》里的一句话。直接用计数，kNN 的准确率不到 0.5，而瞎猜也有三分之一。为了看清原因，把待测样本 $x$ 到某一段 $z$ 的距离平方展开：

$$\lVert x - z\rVert^2 = \lVert x\rVert^2 + \lVert z\rVert^2 - 2x^\top z.$$

第一项对每个 $z$ 都一样；两段文字共有的字很少，所以最后一项很小。于是谁最近主要由 $\lVert z\rVert^2$ 决定，**短**的段落离谁都近。大约三分之一的段落，最近邻都是最短的那段“子曰有教无类”。这样的样本叫作**枢纽点**（hub）。

换成单位向量后，上式右边只剩 $2 - 2x^\top z$，此时 $x^\top z$ 是两行夹角的余弦。远近改由共有的字决定，这个**更好的距离**把准确率提高到了 0.89 左右。（《论语》的大多数段落都有“子曰”，这也帮了忙。）

请注意，相对标准差反而从 0.42 **降**到了 0.07。可见距离集中只是警示，还不是定论；关键在于剩下的那点差别是否与标签有关。

## 8. kNN 何时失灵，怎么办

| 原因 | 迹象 | 对策 |
|---|---|---|
| $k$ 太小或太大 | 准确率随 $k$ 明显变化 | 用交叉验证选 $k$ |
| 某个特征的数值特别大 | 近邻由这一列独自决定 | 标准化；第 8 章 |
| 无关特征太多 | 去掉一些列反而更好 | 特征选择或降维（第 [2](02_pca_by_hand.ipynb) 至 7 章），或者学习距离（第 9 章） |
| 内在维数高 | 增加样本有用，但见效很慢 | 改用假设更强的模型，比如线性边界 |
| 距离量错了东西 | 出现枢纽点；近邻不合常理 | 换一种距离 |
| 各类相互重叠 | 什么方法都一样差 | 寻找更好的特征：$R^*$ 是下限 |

本课程余下的内容，讲的就是其中两条出路。**降维**（dimensionality reduction）寻找少数几个保留了要紧信息的坐标，让样本重新变得稠密；**度量学习**（metric learning）则不动坐标，而是从标签中学出距离该怎么量。

### {exercise diagnosis}

下面每个例子都有样本数相等的两类，5-NN 的准确率都在 0.7 左右。

`first`：2000 位顾客，特征是年龄（岁）、子女数和收入（元）。三个特征都有用，决策树的准确率是 0.95。

`second`：一百万个样本，两列，都已标准化。1-NN 的准确率是 0.65，$k$ 取其他值也都超不过 0.75。

`third`：300 个样本，800 列，都已标准化。只用医生事先指定的五列，5-NN 的准确率是 0.93。

各例的主要原因是什么？

(A) 无关特征<br>(B) 特征的单位<br>(C) 各类相互重叠
"""

# %%
### BEGIN SOLUTION
first = "B"
second = "C"
third = "A"
### END SOLUTION

check("01.diagnosis", {"first": first, "second": second, "third": third})

# %% [markdown] tags=["en", "solution"]
r"""
In the first, incomes differ by thousands and drown the other two columns. A tree looks at one feature at a time, so units do not trouble it. In the second, the samples are dense and the bound applies: $0.35 \le 2R^*$, so no method can have an error below 0.175 with these features. In the third, the five good columns are in the table all along, and the other 795 drown them.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
第一例中，收入动辄相差几千，淹没了另外两列；决策树每次只看一个特征，不受单位影响。第二例中样本足够密，误差界适用：$0.35 \le 2R^*$，所以只靠这两个特征，任何方法的错误率都不会低于 0.175。第三例中，有用的五列一直都在表里，只是被其余 795 列淹没了。
"""

# %% [markdown] tags=["en"]
r"""
## Summary card

| | |
|---|---|
| **kNN** | the $k$ nearest vote, or are averaged; lazy; small $k$ overfits, large $k$ blurs |
| **Assumptions of the bound** | independent samples from one distribution; dense sampling; continuous $P(c \mid x)$ |
| **The proof** | with $p^* = \max_c P(c \mid x)$: $P(\text{err}) = 1 - \sum_c P(c \mid x)P(c \mid z) \to 1 - \sum_c P(c \mid x)^2$<br>$\le 1 - (p^*)^2 = (1 + p^*)(1 - p^*) \le 2(1 - p^*)$; average over $x$ to get $R \le 2R^*$ |
| **Sharper** | $R^* \le R \le R^*\big(2 - \frac{C}{C - 1}R^*\big)$; for two classes, $2R^*(1 - R^*)$ |
| **Empty space** | $10^d$ cells; a neighbourhood has side $(k/n)^{1/d}$; a shell holds $1 - (1 - \varepsilon)^d$ |
| **Concentration** | for independent features, the *relative* spread of distances falls as $1/\sqrt d$ |
| **Beware** | training accuracy; units; the bound is a limit; irrelevant columns harm, mere ambient ones do not |

**Can you, without looking,**

- classify a query by hand, with and without weights?
- derive the bound for two classes and for $C$, and say where each assumption is used?
- say which assumption fails in high dimensions, with a number to show it?
- explain why kNN works on 5,000 genes and fails with 1,000 noise columns?

## Quiz
"""

# %% [markdown] tags=["zh"]
r"""
## 要点卡片

| | |
|---|---|
| **kNN** | 最近的 $k$ 个样本投票或取平均；懒惰学习；$k$ 太小会过拟合，太大会抹平细节 |
| **误差界的假设** | 样本独立同分布；密采样；$P(c \mid x)$ 连续 |
| **证明** | 记 $p^* = \max_c P(c \mid x)$，则 $P(\text{err}) = 1 - \sum_c P(c \mid x)P(c \mid z) \to 1 - \sum_c P(c \mid x)^2$<br>$\le 1 - (p^*)^2 = (1 + p^*)(1 - p^*) \le 2(1 - p^*)$；对 $x$ 取平均得 $R \le 2R^*$ |
| **更紧的界** | $R^* \le R \le R^*\big(2 - \frac{C}{C - 1}R^*\big)$；两类时为 $2R^*(1 - R^*)$ |
| **空间空旷** | $10^d$ 个格子；邻域边长为 $(k/n)^{1/d}$；球壳占 $1 - (1 - \varepsilon)^d$ |
| **距离集中** | 各特征独立时，距离的**相对**标准差按 $1/\sqrt d$ 下降 |
| **当心** | 训练集上的准确率；特征的单位；误差界只是极限；无关的列有害，单是外在维数高则无害 |

**自查**：不看上文，你能不能

- 手算一个待测样本的类别，加权和不加权各算一次？
- 推导两类和 $C$ 类时的误差界，并指出每个假设用在哪一步？
- 说出高维时哪个假设不再成立，并举一个数字来说明？
- 解释为什么 kNN 应付得了 5000 个基因，却败给了 1000 个噪声列？

## 小测验
"""

# %%
quiz("01")

# %%
progress()
