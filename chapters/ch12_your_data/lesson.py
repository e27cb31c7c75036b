# %% [markdown] tags=["en"]
r"""
# 12 · Your own data: a project

So far the data came clean, and the chapter chose the method. Now you have a file from a laboratory, a survey or a statistics office, and the question is open: **should this table be reduced at all, and if so, how?** You will answer it in five steps: inspect, prepare, compare, choose, write up.

Work through the chapter once as it stands, on the penguins. The remarks that begin *With the penguins* describe that run. Then go back to section 1, put in your own table, and run everything again. Your file stays on your computer and is never changed.

**After this chapter you can**

- decide which columns may be features, and fill gaps without a leak;
- compare the methods with each other and with no reduction, and tell a real lead from luck;
- write a short report that claims no more than its numbers show.

**Time:** about 45 minutes with the penguins, exercises included, and an afternoon for your own project. **You need:** [chapter 10](10_evaluation.ipynb) for baselines, the spread and the measures; [chapter 11](11_pitfalls.ipynb) helps.
"""

# %% [markdown] tags=["zh"]
r"""
# 12 · 你自己的数据：一个小项目

在前面各章里，数据是干净的，方法也是事先选好的。现在你手里是一份来自实验室、问卷或统计局的文件，问题没有现成答案：**这张表该不该降维？如果该，用什么方法**？我们分五步来回答：查看、准备、比较、选择、写报告。

请先原样做一遍，用的是企鹅数据；以“就企鹅数据而言”开头的段落，说的都是这一遍的结果。然后回到第 1 节，换上你自己的表，全部重新运行。你的文件不会离开你的电脑，也不会被改动。

**学完本章，你将能够**

- 判断哪些列可以当作特征，并在不泄漏的前提下填补缺失值；
- 把各种方法相互比较、与不降维比较，分清真正的领先和偶然；
- 写出一份简短的报告，结论不超出数字所能说明的范围。

**用时**：用企鹅数据连同练习约 45 分钟，做自己的项目需要半天。**预备知识**：[第 10 章](10_evaluation.ipynb)的基线、波动和各项指标；读过[第 11 章](11_pitfalls.ipynb)更好。
"""

# %%
import numpy as np
import pandas as pd

from course_lib import datasets, explore, metrics, read_table
from course_lib import check, demos, progress, quiz, setup
from course_lib.language import tr

setup(tr("en", "zh"))

# %% [markdown] tags=["en"]
r"""
## 1. Inspect

The table needs one row for each sample and one column for each thing measured, with at least ten rows. It can be a CSV, TSV or Excel file, just as it was saved. To use your own, write its path after `FILE =` below. Or choose it with the button, and write `FILE = None`. Set `LABEL` and `IGNORE` in the same cell.
"""

# %% [markdown] tags=["zh"]
r"""
## 1. 查看

表格应当每行一个样本、每列一项测量，至少有十行。CSV、TSV 或 Excel 文件都可以，保存成什么样就用什么样。要换成自己的表，就把路径写在下面的 `FILE =` 后面；也可以用按钮选择文件，再写上 `FILE = None`。同一个单元格里的 `LABEL` 和 `IGNORE` 也要跟着改。
"""

# %%
upload = explore.UploadButton()
upload

# %%
# en: None for the button's file, or a path such as r"C:\Users\me\wines.xlsx" (keep the r).
# zh: 用按钮选的文件写 None；或者写路径，如 r"C:\Users\me\成绩.xlsx"（前面的 r 不能少）。
FILE = datasets.PENGUINS
# en: The column to predict, or None if there is none.
# zh: 要预测的列；没有就写 None。
LABEL = "species"
# en: Columns that must not be features (section 2). For your own table, begin with [].
# zh: 不该当作特征的列（见第 2 节）。换成自己的表时，先写 []。
IGNORE = ["island", "sex", "year"]

table = read_table(upload.source(FILE))
print(table.attrs["file"], tr("has {} rows and {} columns.", "共 {} 行、{} 列。").format(*table.shape))
print(*table.attrs["notes"], sep="\n")
table.head()

# %% [markdown] tags=["en"]
r"""
Compare this with the file itself. Is it the right file, with the right number of rows? Are the names at the top, and not in the first row of data? The notes name each line that was skipped, such as a title or a total. If one of them is wrong, `help(read_table)` shows how to name the header, the sheet or the encoding yourself. If your samples are the *columns*, as in many gene tables, add `table = table.set_index(table.columns[0]).T`.

Next, look at the range of each column of numbers. A column that is missing here was read as text.
"""

# %% [markdown] tags=["zh"]
r"""
请把这些结果和原文件对一对：文件名和行数对吗？列名是在表头上，还是跑到第一行数据里去了？凡是跳过的行（比如标题、合计）都会在上面列出来。如果哪一条判断错了，可以用 `help(read_table)` 查看怎样自己指定表头、工作表或编码。如果样本是按**列**排的（基因表达表常常如此），请加一句 `table = table.set_index(table.columns[0]).T`。

接着看看每个数值列的范围。哪一列没有出现在这里，就说明它被当成了文本。
"""

# %%
table.describe().T.round(3)

# %% tags=["claim"]
assert table.shape == (344, 8) and table["body_mass_g"].count() == 342
assert 380 < table["body_mass_g"].std() / table["bill_depth_mm"].std() < 420

# %% [markdown] tags=["en"]
r"""
Ask three questions of this summary.

- **Is a value impossible?** An age of 999 or a mass of −1 is somebody's code for "unknown". No program can know that; empty such cells in your file.
- **Do the standard deviations (`std`) differ by orders of magnitude?** Then the widest column decides every distance unless you standardise.
- **Is the maximum far above the rest?** A few huge values, as in incomes or populations, pull the first axis towards themselves. Take logarithms first: `table["income"] = np.log1p(table["income"])`.

*With the penguins*, two of the 344 birds were not measured, and the standard deviation of the mass is about 400 times that of the bill's depth.

## 2. Prepare

A column may be a feature only if **a new sample would come with it, and it would mean the same there**.

**Predict.** The penguins' file is sorted by species. We predict the species from just the bill's depth and the mass, and then add the row number as a third feature. It says nothing about the bird. What happens to the cross-validated accuracy?
"""

# %% [markdown] tags=["zh"]
r"""
对着这张汇总表，问三个问题。

- **有没有不可能的值**？年龄 999、体重 −1，多半是有人用来表示“未知”的代号。程序无从知道这一点，请在文件里把这些单元格清空。
- **各列的标准差（`std`）是否相差几个数量级**？如果是，不做标准化，距离就全由最分散的那一列说了算。
- **最大值是否远远超出其余的值**？收入、人口这类数据里，少数极大的值会把第一主轴拉向自己。请先取对数：`table["收入"] = np.log1p(table["收入"])`。

*就企鹅数据而言*，344 只里有两只没有测量；体重的标准差约是喙厚的 400 倍。

## 2. 准备

一列能当作特征，条件是**新来的样本也带着这一列，而且含义不变**。

**猜一猜**：企鹅数据的文件是按种类排好序的。我们先只用喙厚和体重预测种类，再把行号加进去当第三个特征。行号与企鹅本身毫无关系，交叉验证的准确率会怎样变化？
"""

# %%
birds = read_table(datasets.PENGUINS)[["bill_depth_mm", "body_mass_g", "species"]]
birds["row"] = range(len(birds))

for name, keep in [(tr("without row numbers", "不用行号"), []), (tr("with row numbers   ", "使用行号"), ["row"])]:
    trial = explore.prepare(birds, "species", keep=keep)
    print(name, f"{metrics.downstream_score(trial.encoder(), trial.X, trial.y).mean():.3f}")

# %% tags=["claim"]
for seed in range(3):
    scores = [
        metrics.downstream_score(one.encoder(), one.X, one.y, random_state=seed).mean()
        for one in (explore.prepare(birds, "species"), trial)
    ]
    assert 0.73 < scores[0] < 0.83 and scores[1] > 0.99

# %% [markdown] tags=["en"]
r"""
It rises from under 0.8 to almost 1. Rows with nearby numbers have the same species, in the test folds too, so **cross-validation cannot catch this leak**. But the next penguin on the beach has no row number. Student numbers, sample codes and dates often give a label away like this, which is why `prepare` leaves out those that it recognises, unless you insist with `keep`.

Here is what it does with your table.
"""

# %% [markdown] tags=["zh"]
r"""
准确率从不到 0.8 升到了几乎是 1。行号相近的企鹅属于同一种类，测试折里也是如此，所以**交叉验证查不出这种泄漏**。可是海滩上的下一只企鹅并没有行号。学号、样品编号、日期常常就这样泄露了标签，因此除非你用 `keep` 坚持保留，`prepare` 只要认出这样的列，就不会使用。

下面是它对你的表所做的处理。
"""

# %%
data = explore.prepare(table, LABEL, ignore=IGNORE)
data

# %% tags=["claim"]
assert data.X.shape == (342, 4) and not data.cautions
assert table.groupby("species")["island"].nunique()[["Gentoo", "Chinstrap"]].tolist() == [1, 1]

# %% [markdown] tags=["en"]
r"""
Read every line: the program sees only names and values, and you know what they mean.

| If | then |
|---|---|
| a column is known only *after* the label, as the treatment is after the diagnosis | add it to `IGNORE` |
| a measurement was taken for an id | pass `keep=["its name"]` |
| numbers stand for categories (1 = north, 2 = coast) | make them text: `table["area"] = table["area"].astype("string")` |
| all columns have one unit, as pixels and spectra have | pass `scale=False`, or quiet columns are blown up into noise |
| one person or object has several rows | keep one row for each, or their mean; otherwise the test folds hold near copies of training rows |
| the rows follow in time, as in a sensor's log | distrust the scores, for the same reason; test on a later stretch |

*With the penguins*, our question is whether the *body* tells the species, so we ignore the other columns. The island would give much away: two of the species were each studied on one island only.

Two jobs are still open. `data.X` has its own units, and may have gaps. We fill a gap with its column's median, and then standardise. Both steps *learn* from rows, so they belong inside each fold: that is what `data.encoder()` is for. A category becomes one 0/1 feature for each of its values, and those are not standardised.

### {exercise columns}

A clinic wants to predict, on the day of admission, whether a patient will need surgery. Its table has the columns `patient_no`, `age`, `ward` (coded 1 to 6), `blood_pressure`, `days_in_hospital` and the label `surgery`.

`leak`: which column must go, although no program could tell from its values?

(A) `blood_pressure`<br>(B) `ward`<br>(C) `days_in_hospital`

`ward`: the ward is assigned on admission. How should it enter?

(A) As six 0/1 features<br>(B) As one number, standardised<br>(C) Not at all, since it is an id
"""

# %% [markdown] tags=["zh"]
r"""
请逐行核对：程序只看得见列名和数值，它们的含义只有你清楚。

| 如果 | 就 |
|---|---|
| 某一列要在标签**之后**才知道，比如治疗方案要在诊断之后 | 把它加进 `IGNORE` |
| 某项测量被误当成了编号 | 传入 `keep=["列名"]` |
| 数字其实代表类别（1 = 北方，2 = 沿海） | 把它转成文本：`table["地区"] = table["地区"].astype("string")` |
| 各列单位相同，比如像素、光谱 | 传入 `scale=False`，否则几乎不变的列会被放大成噪声 |
| 同一个人或物体占了好几行 | 每个只留一行，或者取平均；否则测试折里就有与训练行几乎相同的行 |
| 各行是按时间连续记录的，比如传感器日志 | 同理，分数不可轻信；要另用较晚的一段数据来检验 |

*就企鹅数据而言*，我们要问的是单凭**体形**能否认出种类，所以忽略了其他几列。岛屿这一列几乎会泄露答案：有两个种类各自只在一座岛上做过调查。

还剩两件事：`data.X` 仍是原来的单位，也可能有缺失值。我们先用该列的中位数填补缺失值，再做标准化。这两步都要从数据里**学**东西，所以必须放在每一折的内部去做，`data.encoder()` 就是干这个的。类别型的列则按取值拆成若干个 0/1 特征，这些特征不做标准化。

### {exercise columns}

某医院想在患者入院当天，预测其是否需要手术。表中各列是：病历号 `patient_no`、年龄 `age`、病区 `ward`（用 1 到 6 表示）、血压 `blood_pressure`、住院天数 `days_in_hospital`，以及标签 `surgery`。

`leak`：哪一列必须去掉，而程序单看数值发现不了？

(A) `blood_pressure`<br>(B) `ward`<br>(C) `days_in_hospital`

`ward`：病区是入院时就分好的。这一列该怎么用？

(A) 拆成六个 0/1 特征<br>(B) 当作一个数值，做标准化<br>(C) 不用，因为它是编号
"""

# %%
### BEGIN SOLUTION
leak = "C"
ward = "A"
### END SOLUTION

check("12.columns", {"leak": leak, "ward": ward})

# %% [markdown] tags=["en", "solution"]
r"""
The length of the stay is known only at its end, and surgery makes it longer. It would score well and be missing on the day when it is needed. The ward is a category: as a number, ward 1 would be five times as far from ward 6 as from ward 2. With 0/1 features, every two wards are equally far apart.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
住院天数要到出院时才知道，而且做了手术就会住得更久。用它分数会很高，可真要预测的那一天却拿不到它。病区是类别：若当作数值，1 号病区到 6 号的距离就成了到 2 号的五倍；拆成 0/1 特征后，任意两个病区的距离都相等。
"""

# %% [markdown] tags=["en"]
r"""
### {exercise fill_and_scale}

`train` and `test` are arrays with some `np.nan` cells. Return a filled and standardised copy of `test`, and change neither array. Fill with the median of each column, then use the mean and the standard deviation (dividing by $n$) of the filled column. All three must be learned from `train` alone. `np.nanmedian(A, axis=0)` skips gaps, and `np.where(np.isnan(A), values, A)` fills them.
"""

# %% [markdown] tags=["zh"]
r"""
### {exercise fill_and_scale}

`train` 和 `test` 是两个数组，其中有些元素是 `np.nan`。请不要改动它们，而是返回一份填补并标准化之后的 `test`：先用各列的中位数填补，再用填补后各列的均值和标准差（除以 $n$）做标准化。这三个量都只能从 `train` 算出。`np.nanmedian(A, axis=0)` 会跳过缺失值，`np.where(np.isnan(A), values, A)` 可以把它们填上。
"""

# %%
def fill_and_scale(train, test):
    ### BEGIN SOLUTION
    medians = np.nanmedian(train, axis=0)
    train = np.where(np.isnan(train), medians, train)
    test = np.where(np.isnan(test), medians, test)
    return (test - train.mean(axis=0)) / train.std(axis=0)
    ### END SOLUTION


check("12.fill_and_scale", fill_and_scale)

# %% [markdown] tags=["en", "solution"]
r"""
The test rows are only ever *changed*; nothing is measured on them. A good sign is that the function would work on a single test row, which is how new samples arrive.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
测试行只是被**变换**，没有任何量是从它们身上算出来的。有个简单的检验办法：只给一行测试数据，函数也应当照样能用，因为新样本正是一个一个来的。
"""

# %% [markdown] tags=["en"]
r"""
## 3. Compare

`compare` deals the rows into five folds. For each method and dimension $k$, it fits the filling, the scaling and the reduction on four folds, and lets 5 nearest neighbours predict the fifth. This is chapter 10's **downstream score**, given as mean ± spread. Three **baselines** stand beside the methods:

- **no reduction**: what you have if you do nothing;
- **random projection**: what $k$ dimensions give if nobody chooses them;
- **guessing**: what you get without any feature.

Without a label there is nothing to predict, and the methods are judged by trustworthiness and continuity.

**Predict.** PCA keeps more of the variance than any other two axes. Will it also predict best among the methods with $k = 2$? (A large table takes a minute or so.)
"""

# %% [markdown] tags=["zh"]
r"""
## 3. 比较

`compare` 把各行分成五折。对每种方法和每个维数 $k$，它在其中四折上拟合填补、标准化和降维，再用 5 近邻预测剩下的一折。这就是第 10 章的**下游得分**，以“均值 ± 标准差”的形式给出。表里另有三条**基线**：

- **不降维**：什么都不做时的成绩；
- **随机投影**：随便取 $k$ 个方向时的成绩；
- **瞎猜**：完全不看特征时的成绩。

没有标签时无从预测，就改看各方法的可信度和连续性。

**猜一猜**：同样是两条轴，PCA 保留的方差最多。在 $k = 2$ 的各种方法里，它的预测也会是最好的吗？（大的表格要算一分钟左右。）
"""

# %%
comparison = explore.compare(data)
comparison

# %% tags=["claim"]
for seed in range(3):
    found = explore.compare(data, seed=seed)
    flat = found.table.xs(2, level="k")
    assert flat["variance"].idxmax() == "pca" and 0.84 < flat["score"]["pca"] < 0.9
    assert min(flat["score"][["lda", "nca", "lmnn"]].min(), found.baseline.mean("score")) > 0.975
    assert flat["score"]["random"] > flat["score"]["pca"] - 0.03
    assert flat["trustworthiness"]["pca"] > flat["trustworthiness"]["lda"] + 0.03
    assert found.choice == ("lda", 2) and "use PCA" in found.recommendation
    assert {"Isomap", "LLE"} <= set(found.not_run)

# %% [markdown] tags=["en"]
r"""
*With the penguins*, PCA gets about 0.87, no better than this random projection: Adelie and Chinstrap differ in a direction of little variance. LDA, NCA and LMNN have seen the labels, and reach about 0.99 in two dimensions, as the four measurements do unreduced. Yet PCA draws the more *faithful* picture, with a higher trustworthiness than LDA. The best method depends on what it is for.

If one class holds more than two thirds of the rows, accuracy flatters a model that ignores the others. `compare` then reports the **balanced accuracy**: the share of each class that is predicted rightly, averaged over the classes. For a label that is an amount, it reports $R^2$, which is 1 minus the mean squared error over the label's variance: 1 is perfect, and always guessing the mean gets 0.

### {exercise guessing}

Of 200 payments, 180 are honest and 20 are frauds. A model is right about 171 of the honest ones and 5 of the frauds. Find its `accuracy`, the accuracy of always saying "honest" (`guess`), and the model's `balanced` accuracy, each between 0 and 1.
"""

# %% [markdown] tags=["zh"]
r"""
*就企鹅数据而言*，PCA 的准确率约为 0.87，并不比这次的随机投影好，因为 Adelie 和 Chinstrap 两个种类的差别落在一个方差很小的方向上。LDA、NCA 和 LMNN 看过标签，用两维就达到了 0.99 左右，与不降维的四项测量相当。不过 PCA 画出的图更**忠实**，可信度高于 LDA。哪种方法最好，要看拿它来做什么。

如果某一类占了三分之二以上，那么完全不管其他类的模型也能得到很高的准确率。这时 `compare` 改用**平衡准确率**（balanced accuracy）：先算每一类中预测正确的比例，再对各类取平均。如果标签是连续数值，就用 $R^2$，即 1 减去均方误差与标签方差之比：完全预测对是 1，总是猜均值是 0。

### {exercise guessing}

200 笔交易中，180 笔正常，20 笔是欺诈。某模型判对了 171 笔正常交易和 5 笔欺诈。求它的准确率 `accuracy`、一律回答“正常”时的准确率 `guess`，以及该模型的平衡准确率 `balanced`，都用 0 到 1 之间的数表示。
"""

# %%
### BEGIN SOLUTION
accuracy = 176 / 200
guess = 180 / 200
balanced = (171 / 180 + 5 / 20) / 2
### END SOLUTION

check("12.guessing", {"accuracy": accuracy, "guess": guess, "balanced": balanced})

# %% [markdown] tags=["en", "solution"]
r"""
An accuracy of 0.88 sounds good, and is below the guess, 0.9. The balanced accuracy is $(0.95 + 0.25)/2 = 0.6$, where the guess gets $(1 + 0)/2 = 0.5$. So the model has learned a little, and accuracy hides both how little and that it has.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
准确率 0.88 听起来不错，其实还不如瞎猜的 0.9。平衡准确率是 $(0.95 + 0.25)/2 = 0.6$，而瞎猜是 $(1 + 0)/2 = 0.5$。可见模型确实学到了一点，但不多；这两点从准确率上都看不出来。
"""

# %% [markdown] tags=["en"]
r"""
### Beyond the usual settings

The comparison gave each method one setting. A poor score may belong to that setting and not to the method.

**Predict.** Which shapes in a picture will survive a change of method, or of its setting? Try kernel PCA from the smallest $\gamma$ to the largest. Then take Isomap, and raise its neighbours until it can run. (The demo uses up to 600 rows and a single split, so its scores are rougher than those above.)
"""

# %% [markdown] tags=["zh"]
r"""
### 换一换参数

上面的比较里，每种方法只用了一组参数。分数不好，也许该怪参数，而不是方法。

**猜一猜**：换一种方法、换一个参数之后，图上的哪些形状还会留下来？先试核 PCA，把 $\gamma$ 从最小调到最大；再选 Isomap，增加近邻数，直到它能够运行。（演示至多取 600 行，只划分一次，所以分数比上面的粗略。）
"""

# %%
demos.method_explorer(data)

# %% tags=["claim"]
demo = demos.method_explorer(data)
demo.set({"method": "isomap", "neighbors": 15})
assert "separate groups" in demo.readout.value
demo.set({"neighbors": 100})
assert "separate groups" not in demo.readout.value

from course_lib.explore.reducers import METHODS, Reduction, Settings

X, y, is_test = data.sample(600)


def placed(method, **settings):
    return Reduction(METHODS[method], Settings(2, **settings)).fit(X[~is_test]).transform(X)


assert metrics.procrustes(placed("pca"), placed("kernel_pca", gamma_factor=0.01)).disparity < 0.01
assert metrics.procrustes(placed("pca"), placed("kernel_pca", gamma_factor=30)).disparity > 0.3
is_gentoo = y == data.classes.index("Gentoo")
from sklearn.neighbors import kneighbors_graph

starts, ends = kneighbors_graph(X[~is_test], 15).nonzero()
assert (is_gentoo[~is_test][starts] == is_gentoo[~is_test][ends]).all()
for Z in (placed("pca"), placed("mds"), placed("kernel_pca"), placed("isomap", neighbors=100)):
    assert metrics.downstream_score(None, Z, is_gentoo).mean() > 0.99

# %% [markdown] tags=["en"]
r"""
*With the penguins*, the smallest $\gamma$ repeats PCA, and the largest draws spikes that no other method sees: those belong to the kernel. The Gentoos stand apart in PCA, MDS, Isomap and kernel PCA at its usual $\gamma$: that belongs to the birds. It is also why Isomap and LLE did not run above. With 15 neighbours, no Gentoo is joined to a bird of another species.

Each setting that you try is one more chance to be lucky. If you pick one by its score here, that score is no longer a fair test.

## 4. Choose

Two methods seldom score exactly alike. When is a lead real? Chapter 10 subtracted their scores fold by fold, and asked for a change on every fold, well above its spread. Five differences are few, so we now subtract row by row, which gives the lead a standard error. Both methods were tested on the same $n$ rows, so only the rows on which they *disagree* count. Say that A alone is right on $a$ rows, and B alone on $b$. Then A's lead in accuracy is $(a - b)/n$.

If the two were equally good, each of those $a + b$ rows would be a coin toss, adding $+1$ or $-1$ to $a - b$. Every toss has variance 1, and variances of independent tosses add. So luck alone gives $a - b$ a standard deviation of $\sqrt{a + b}$, and

$$\text{lead} = \frac{a - b}{n}, \qquad \text{its standard error} \approx \frac{\sqrt{a + b}}{n}.$$

This is a rough guide, since the folds share training rows. The recommendation uses it in two rules.

1. **Take the smallest that is good enough**, as in chapter 10. Good enough is within one standard error (or 0.01) of both the best score and the unreduced table's. With equal $k$, take the simpler method. If none is good enough, do not reduce.
2. **Call a lead real only if it shows on every fold, and reaches three standard errors.** Two would do for a single comparison planned beforehand. But we picked the best of many.

### {exercise lead}

On 400 rows, NCA and "no reduction" are both right on 330 and both wrong on 34. NCA alone is right on 22, and "no reduction" alone on 14. Find NCA's `lead` and its standard `error`. Which `verdict` may you report?

(A) NCA is better, because its accuracy is higher<br>(B) No clear difference was found<br>(C) The two are equally good
"""

# %% [markdown] tags=["zh"]
r"""
*就企鹅数据而言*，$\gamma$ 最小时画出的就是 PCA 的图；$\gamma$ 最大时出现了别的方法都看不到的尖角，那是核函数造出来的。而在 PCA、MDS、Isomap 和取常用 $\gamma$ 的核 PCA 里，Gentoo 都自成一群，这才是企鹅本身的特点。上面 Isomap 和 LLE 没能运行，也正是这个原因：取 15 个近邻时，没有一只 Gentoo 与别的种类相连。

每多试一个参数，就多一次碰运气的机会。如果你是看着这里的分数挑的参数，这个分数就不再是公正的检验了。

## 4. 选择

两种方法的分数多少会有些差别，领先多少才算数？第 10 章的做法是逐折相减：每一折都领先，而且远大于差值的标准差，才算数。可是五个差值毕竟太少，这里改成逐行相减，从而算出领先量的标准误。两种方法是在同样的 $n$ 行上测试的，所以只需看两者**意见不同**的那些行。设只有 A 判对的有 $a$ 行，只有 B 判对的有 $b$ 行，那么 A 的准确率领先 $(a - b)/n$。

假如两者其实一样好，这 $a + b$ 行就相当于抛硬币，每一行给 $a - b$ 加上 $+1$ 或 $-1$。每抛一次的方差是 1，独立的各次方差相加，所以单凭运气，$a - b$ 的标准差就有 $\sqrt{a + b}$。于是，领先量 $\Delta$ 和它的标准误（standard error）SE 分别是

$$\Delta = \frac{a - b}{n}, \qquad \mathrm{SE} \approx \frac{\sqrt{a + b}}{n}.$$

各折的训练行有重叠，所以这只是粗略的估计。上面给出的建议用到了两条规则。

1. **在够用的方案里，选维数最少的**，这与第 10 章一致。“够用”是指落后于最高分、落后于不降维，都不超过一个标准误（或 0.01）。维数相同时，选较简单的方法；一个够用的都没有，就不降维。
2. **每一折都领先，而且领先达到三个标准误，才算真的领先**。如果只做一次事先定好的比较，两个标准误就够了；可我们是从许多方案里挑最好的。

### {exercise lead}

在 400 行上，NCA 与“不降维”都判对的有 330 行，都判错的有 34 行；只有 NCA 判对的有 22 行，只有“不降维”判对的有 14 行。求 NCA 的领先量 `lead` 及其标准误 `error`。报告里可以写哪个结论（`verdict`）？

(A) NCA 更好，因为它的准确率更高<br>(B) 没有发现明显的差别<br>(C) 两者一样好
"""

# %%
### BEGIN SOLUTION
lead = (22 - 14) / 400
error = np.sqrt(22 + 14) / 400
verdict = "B"
### END SOLUTION

check("12.lead", {"lead": lead, "error": error, "verdict": verdict})

# %% [markdown] tags=["en", "solution"]
r"""
The lead is $8/400 = 0.02$ and its standard error is $6/400 = 0.015$. Luck often gives 1.3 standard errors. But a true lead of 0.04 would fit these counts just as well as none, so we have not shown that the two are equal either.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
领先量是 $8/400 = 0.02$，标准误是 $6/400 = 0.015$。领先 1.3 个标准误，靠运气也常能做到。不过，真实的领先量是 0.04 还是 0，与这组计数同样吻合，所以我们也没有证明两者一样好。
"""

# %% [markdown] tags=["en"]
r"""
Once you have chosen, fit the choice on all the rows. `comparison.pipeline()` holds the filling, the scaling and the recommended reduction; `comparison.pipeline("pca", 2)` is another choice. Use these coordinates for pictures and for later samples. Do not cross-validate on them: they have seen every row, and perhaps every label.
"""

# %% [markdown] tags=["zh"]
r"""
选定之后，就用全部的行来拟合。`comparison.pipeline()` 包含填补、标准化和所建议的降维方法；想另选一种，可以写成 `comparison.pipeline("pca", 2)`。得到的坐标可以用来画图，流水线也可以用于以后的样本。但不要再拿这些坐标做交叉验证：它们已经见过每一行，也许还见过每个标签。
"""

# %%
pipeline = comparison.pipeline().fit(data.X, data.y)
Z = pipeline.transform(data.X)

# en: The index tells which row of the table each one is.
# zh: 索引表明每一行对应原表的哪一行。
reduced = pd.DataFrame(Z, index=table.index[data.rows])
reduced.head(3)

# %% [markdown] tags=["en"]
r"""
## 5. Write up

Write one page, for a reader who knows your field and has not seen this notebook. Mark it yourself against the rubric, or swap with a friend.

| Part | Full marks | Points |
|---|---|---|
| Question | says what a row is, where the data come from, and what the reduction is for | 2 |
| Preparation | names the columns and rows left out, with reasons; says how gaps and units were handled, inside the folds | 4 |
| Comparison | gives score, spread and dimension for at least three methods, beside no reduction and guessing | 4 |
| Choice | follows from the numbers and the purpose; calls a small difference small; says what did not run | 4 |
| Picture | names its method and settings, gives a measure of faithfulness, and reads nothing into it that the method does not keep | 3 |
| Limits | says how many things were tried, and one way in which the conclusion could fail on new data | 3 |

A report that finds it best not to reduce can earn all 20 points.

### {exercise overclaim}

This is from a report on the penguins. Which `sentence` goes beyond what was shown?

(A) We used four body measurements of 342 birds, standardised inside each of five folds.<br>(B) LDA with two axes reached an accuracy of about 0.99, as did all four measurements.<br>(C) The species lie apart in LDA's picture, so a method without labels would find three groups too.<br>(D) All the birds come from one region, so the accuracy may be lower elsewhere.
"""

# %% [markdown] tags=["zh"]
r"""
## 5. 写报告

写一页纸。设想读者熟悉你的专业，但没见过这个笔记本。写完后对照下面的评分标准自己打分，或者和同学互评。

| 部分 | 满分要求 | 分值 |
|---|---|---|
| 问题 | 说明一行代表什么、数据从哪里来、降维是为了什么 | 2 |
| 准备 | 列出没有使用的列和行，并给出理由；说明缺失值和单位是怎样在每一折内部处理的 | 4 |
| 比较 | 至少给出三种方法的分数、标准差和维数，并与不降维、瞎猜并列 | 4 |
| 选择 | 由数字和用途推出；差别小就说小；说明哪些方法没能运行 | 4 |
| 图 | 注明方法和参数，给出一项忠实程度的指标，不解读该方法并不保持的东西 | 3 |
| 局限 | 说明一共试过多少种方案，并指出结论在新数据上可能失效的一种情形 | 3 |

结论是“降维没有帮助”，同样可以拿满 20 分。

### {exercise overclaim}

下面摘自一份关于企鹅的报告。哪一句（`sentence`）超出了已有的证据？

(A) 我们使用了 342 只企鹅的四项体形测量，在五折的每一折内部做标准化。<br>(B) 两条轴的 LDA 准确率约为 0.99，与使用全部四项测量时相当。<br>(C) 三个种类在 LDA 的图上彼此分开，所以不用标签的方法也会发现三个群。<br>(D) 这些企鹅都来自同一个地区，换到别处，准确率可能会低一些。
"""

# %%
### BEGIN SOLUTION
sentence = "C"
### END SOLUTION

check("12.overclaim", sentence)

# %% [markdown] tags=["en", "solution"]
r"""
LDA was told the species, and chose its axes to part them. What a method finds *without* labels is shown by the pictures of PCA and MDS, and there Adelie and Chinstrap overlap.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
LDA 事先知道种类，它选的轴就是专门用来把种类分开的。**不用**标签能发现什么，要看 PCA 和 MDS 的图，而在那里 Adelie 和 Chinstrap 是重叠的。
"""

# %% [markdown] tags=["en"]
r"""
**Your report.** Double-click this cell and write here.

- *Question:*
- *Preparation:*
- *Comparison:*
- *Choice:*
- *Picture:*
- *Limits:*

To hand in the tables and pictures with it, give `REPORT` a name such as `"report.html"`. That one file opens in any browser. In a terminal, `dimcourse explore FILE --label COLUMN --out report.html` makes the same.
"""

# %% [markdown] tags=["zh"]
r"""
**你的报告**：双击这个单元格，写在这里。

- 问题：
- 准备：
- 比较：
- 选择：
- 图：
- 局限：

想把表格和图一起交上去，就给 `REPORT` 起个文件名，比如 `"report.html"`。生成的这一个文件用任何浏览器都能打开。在终端里运行 `dimcourse explore 文件 --label 列名 --out report.html`，得到的是同样的报告。
"""

# %%
REPORT = None

if REPORT:
    print(comparison.save(REPORT).resolve())

# %% [markdown] tags=["en"]
r"""
## Summary card

| Step | Do | Beware of |
|---|---|---|
| Inspect | count the rows; read the notes and the ranges | codes such as 999; a few huge values |
| Prepare | keep what a new sample would come with; fill and scale inside each fold | ids, dates, and columns known only after the label |
| Compare | use the same folds for all, with no reduction and guessing beside them | accuracy when one class dominates |
| Choose | take the smallest that is good enough | a lead that fails on some fold, or is less than three times $\sqrt{a + b}/n$ |
| Write up | give score, spread and dimension together, and the limits | reading clusters into a picture that was given the labels |

**Can you, without looking,**

- name a leak that cross-validation cannot catch?
- say which steps of preparation must be repeated in each fold, and why?
- judge a lead from the rows on which two methods disagree?

## Quiz
"""

# %% [markdown] tags=["zh"]
r"""
## 要点卡片

| 步骤 | 要做的 | 要当心的 |
|---|---|---|
| 查看 | 核对行数，阅读说明，查看各列的范围 | 999 之类的代号；少数极大的值 |
| 准备 | 只留新样本也会带有的列；在每一折内部填补和标准化 | 编号、日期，以及在标签之后才知道的列 |
| 比较 | 所有方法用同样的折，并列出不降维和瞎猜的成绩 | 某一类占大多数时的准确率 |
| 选择 | 在够用的方案里选维数最少的 | 并非每一折都有，或不到 $\sqrt{a + b}/n$ 三倍的领先 |
| 写报告 | 分数、标准差和维数一起给出，并说明局限 | 从看过标签的图里“发现”类别 |

**自查**：不看上文，你能不能

- 举出一种交叉验证查不出来的泄漏？
- 说出准备工作中哪些步骤必须在每一折里重做，为什么？
- 根据两种方法意见不同的行数，判断领先是否可信？

## 小测验
"""

# %%
quiz("12")

# %%
progress()
