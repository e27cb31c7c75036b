# %% [markdown] tags=["en"]
r"""
# Assignment 4 · Audit a result that is too good

A laboratory has 120 blood spectra, each of 500 columns, from 40 patients, half of whom are ill. Its draft report says that a reduction followed by nearest neighbours finds the illness with an accuracy of 0.97. You will check the report piece by piece, and rewrite its conclusion. You need chapters 10 and 11, the PCA of chapters 2 and 3, and about two hours. Arguments that are vectors or tables are numpy arrays, with samples as rows. **From scratch** means with numpy alone, `np.linalg` included: no `course_lib`, scipy or scikit-learn. Loops are fine.
"""

# %% [markdown] tags=["zh"]
r"""
# 作业 4 · 审查一个好得可疑的结果

某实验室有 120 条血液光谱，每条 500 列，来自 40 位受检者，其中一半患病。报告初稿声称：先降维，再用最近邻分类，诊断的准确率可达 0.97。你要逐项核查这份报告，并重写它的结论。需要第 10、11 章的知识和第 2、3 章的 PCA，用时约两小时。函数参数中的向量和表都是 numpy 数组，每行一个样本。**自己实现**是指只用 numpy（包括 `np.linalg`），不用 `course_lib`、scipy 和 scikit-learn；可以写循环。
"""

# %% tags=["judge"]
Personal("q1", "choosing_k", points=4)

# %% [markdown] tags=["en"]
r"""
The draft chooses its dimension by the variance kept. Try that rule on a small case.
"""

# %% [markdown] tags=["zh"]
r"""
初稿是按保留的方差来选维数的。先在一个小例子上试试这条规则。
"""

# %% tags=["judge"]
Personal("q2", "singular_values", points=5)

# %% [markdown] tags=["en"]
r"""
The report's program prints only singular values. An auditor must be able to get the other figures from them.
"""

# %% [markdown] tags=["zh"]
r"""
报告所用的程序只打印奇异值。审查的人要会由它算出其余各项。
"""

# %% tags=["judge"]
def draw_patients(rng):
    return rng.permutation(rng.choice(np.arange(10, 30), 4, replace=False).repeat([3, 2, 2, 1]))


def squared_gaps(Z):
    return ((Z[:, None] - Z) ** 2).sum(axis=2)


def draw_spectra(rng):
    # A patient's rows lie close together, and no two distances from a row tie.
    while True:
        patient = draw_patients(rng)
        Z = (rng.uniform(1, 9, (30, 2))[patient] + rng.uniform(-0.6, 0.6, (8, 2))).round(1)
        if np.diff(np.sort(squared_gaps(Z)), axis=1).min() > 0.005:
            return Z, patient


def draw_predictions(rng):
    while True:
        patient = draw_patients(rng)
        y, is_right = rng.integers(2, size=30)[patient], rng.random(8) < 0.7
        predicted = np.where(is_right, y, 1 - y)
        if abs(patient_score(predicted, y, patient)[0] - is_right.mean()) > 0.01:
            return predicted, y, patient


def with_error(p, count):
    return [p, np.sqrt(p * (1 - p) / count)]


def place_among_strangers(Z, patient):
    return [row[patient != own].argmin() for row, own in zip(squared_gaps(Z), patient, strict=True)]


Marked(
    Exercise(
        "q3",
        Text("Patients, not rows", "按人算，不按行算"),
        {
            "nearest_stranger": Code(
                nearest_stranger,
                draw_spectra,
                [
                    Slip(
                        "only_itself",
                        lambda Z, patient: nearest_stranger(Z, np.arange(len(Z))),
                        Text(
                            "You left out only the row itself. The patient's other rows give the answer away just as well.",
                            "你只排除了这一行自己。同一个人的其他行同样会泄露答案。",
                        ),
                    ),
                    Slip(
                        "itself",
                        lambda Z, patient: np.arange(len(Z)),
                        Text(
                            "Every row has found itself, at distance 0.",
                            "每一行找到的都是它自己，距离为 0。",
                        ),
                    ),
                    Slip(
                        "zeroed",
                        lambda Z, patient: (patient[:, None] == patient).argmax(axis=1),
                        Text(
                            "You set the patient's own distances to 0, which makes those rows the nearest of all.",
                            "你把同一个人的距离置成了 0，这些行反而成了最近的。",
                        ),
                    ),
                    Slip(
                        "renumbered",
                        place_among_strangers,
                        Text(
                            "These are places in the table that is left once the patient is removed. Turn them back into row numbers of `Z`.",
                            "这是去掉此人之后剩下那张表里的位置，还要换回 `Z` 的行号。",
                        ),
                    ),
                    Slip(
                        "patient_number",
                        lambda Z, patient: patient[nearest_stranger(Z, patient)],
                        Text(
                            "You found the right neighbours, but returned their patients instead of their row numbers.",
                            "近邻找对了，但返回的是受检者编号，而不是行号。",
                        ),
                    ),
                ],
            ),
            "patient_score": Code(
                patient_score,
                draw_predictions,
                [
                    Slip(
                        "error_by_rows",
                        lambda predicted, y, patient: with_error(
                            patient_score(predicted, y, patient)[0], len(y)
                        ),
                        Text(
                            "The accuracy is right, but your standard error counts the rows as independent.",
                            "准确率是对的，但标准误把各行当成了相互独立的。",
                        ),
                    ),
                    Slip(
                        "mean_by_rows",
                        lambda predicted, y, patient: with_error(
                            np.mean(predicted == y), len(set(patient))
                        ),
                        Text(
                            "Your accuracy averages the rows, so a patient with more rows counts for more.",
                            "你的准确率是对各行求的平均，行数多的人分量就更重。",
                        ),
                    ),
                    Slip(
                        "all_by_rows",
                        lambda predicted, y, patient: with_error(np.mean(predicted == y), len(y)),
                        Text(
                            "Both numbers count rows: `patient` has no effect.",
                            "两个数都是按行算的，`patient` 没有起作用。",
                        ),
                    ),
                    Slip(
                        "no_root",
                        lambda *given: np.array(patient_score(*given)) ** [1, 2],
                        Text(
                            "Your second number is a variance, not a standard error.",
                            "第二个数是方差，还不是标准误。",
                        ),
                    ),
                ],
            ),
        },
        points=6,
    ),
    credit={
        "renumbered": 0.5,
        "patient_number": 0.75,
        "error_by_rows": 0.5,
        "mean_by_rows": 0.5,
        "no_root": 0.75,
    },
    forbidden=LIBRARIES,
)

# %% [markdown] tags=["en"]
r"""
The report splits the *rows* into folds, but most patients gave several spectra, and the test is meant for new patients. The integer vector `patient` holds each row's patient number. The numbers are in no order, and have gaps. Write both functions from scratch.

**(a)** `Z` is $n \times k$. For each row, find the nearest row that belongs to a *different patient*, by Euclidean distance. Return these $n$ row numbers, counted from 0. There are no ties.

**(b)** `predicted` and `y` hold each row's predicted and true label. A patient's score is the share of their rows that are predicted rightly, and $p$ is the mean of the patients' scores. Return the list `[p, standard_error]`. For the error, use chapter 10's formula for coin tosses, with each *patient* as one toss.
"""

# %% [markdown] tags=["zh"]
r"""
报告是按**行**分折的，可是多数人都测了不止一条光谱，而这项检验将来要用在新的受检者身上。整数向量 `patient` 给出每一行的受检者编号，编号没有排序，也不连续。请自己实现下面两个函数。

**(a)** `Z` 是 $n \times k$ 的。对每一行，按欧氏距离找出属于**其他人**的最近的一行。返回这 $n$ 个行号，从 0 数起。距离不会并列。

**(b)** `predicted` 和 `y` 是各行的预测标签和真实标签。一个人的得分是此人各行中预测正确的比例，$p$ 是所有人得分的平均。请返回列表 `[p, 标准误]`。标准误用第 10 章抛硬币的公式计算，每个**人**算抛一次。
"""

# %%
def nearest_stranger(Z, patient):
    ### BEGIN SOLUTION
    squared = ((Z[:, None] - Z) ** 2).sum(axis=2)
    return np.where(patient[:, None] == patient, np.inf, squared).argmin(axis=1)
    ### END SOLUTION


def patient_score(predicted, y, patient):
    ### BEGIN SOLUTION
    scores = [np.mean((predicted == y)[patient == one]) for one in np.unique(patient)]
    p = np.mean(scores)
    return [p, np.sqrt(p * (1 - p) / len(scores))]
    ### END SOLUTION

# %% [markdown] tags=["en", "solution"]
r"""
(a) An infinite distance rules out the patient's own rows and keeps the numbering. Then `y[nearest_stranger(Z, patient)]` is 1-NN with one patient held out at a time. (In a full audit, the reduction too is refitted without that patient.)

(b) Average within each patient, and then over the patients. A patient's rows tend to be right or wrong together, so they are not separate tosses. One toss for each patient errs on the safe side: a score between 0 and 1 with the mean $p$ has a variance of at most $p(1 - p)$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
(a) 把距离设为无穷大，既排除了此人自己的各行，又不改变行号。于是 `y[nearest_stranger(Z, patient)]` 就是每次留出一个人的 1 近邻预测。（完整的审查中，降维也要在去掉此人之后重新拟合。）

(b) 先在每个人内部求平均，再对所有人求平均。同一个人的各行往往同对同错，不能算作各抛一次硬币。每人算一次是偏保守的：取值在 0 与 1 之间、均值为 $p$ 的得分，方差至多是 $p(1 - p)$。
"""

# %% tags=["judge"]
Written(
    "q4",
    Text("Labels drawn by a coin", "抛硬币得来的标签"),
    points=4,
    guide=Text(
        "1 point: a held-out row's nearest neighbour is usually another spectrum of the same patient, which carries the same label, true or invented; the model recognises the person. "
        "1 point: quote 0.75, since the test is for new patients, and only that split falls to chance on meaningless labels. "
        "1 point: a pipeline controls which rows each step is fitted to, but not which rows share a patient; the fault is in the split. "
        "1 point: about 0.5, since a patient's rows no longer share a label; so that check would have passed, and missed the fault.",
        "1 分：留出行的最近邻通常是同一个人的另一条光谱，标签无论真假都相同；模型认出的是人。"
        "1 分：应当报告 0.75，因为检验要用于新的受检者，而且只有这种划分在标签无意义时会降到随机水平。"
        "1 分：流水线只管各步用哪些行来拟合，管不了哪些行属于同一个人；问题出在划分上。"
        "1 分：约为 0.5，因为同一个人的各行不再有相同的标签；所以这样检查会顺利通过，发现不了问题。",
    ),
)

# %% [markdown] tags=["en"]
r"""
You cross-validate a pipeline of standardising, PCA and 1-NN in four ways. Every step is fitted inside the folds.

| Accuracy | Folds of rows | Folds of whole patients |
|---|---|---|
| true labels | 0.97 | 0.75 |
| one coin toss for each *patient* as the label | 0.95 | 0.51 |

Answer each in a sentence or two.

1. How can labels that mean nothing score 0.95?
2. Which of the four numbers belongs in the report, and why?
3. Why did the pipeline not prevent this?
4. Suppose that you had tossed a coin for each *row* instead. What would folds of rows have scored, roughly, and would that have revealed the fault?
"""

# %% [markdown] tags=["zh"]
r"""
你用四种方式对“标准化、PCA、1 近邻”这条流水线做了交叉验证，每一步都在折内拟合。

| 准确率 | 按行分折 | 按人分折 |
|---|---|---|
| 真实标签 | 0.97 | 0.75 |
| 给每个**人**抛一次硬币作为标签 | 0.95 | 0.51 |

每问用一两句话回答。

1. 毫无意义的标签为什么能得到 0.95？
2. 四个数中，哪一个应当写进报告？为什么？
3. 为什么用了流水线也没能避免这个问题？
4. 假如改为给每一**行**抛一次硬币，按行分折大约会得多少？这样能发现问题吗？
"""

# %% tags=["judge"]
Marked(
    Exercise(
        "q5",
        Text("Stable axes and a faithful map", "主轴稳不稳，图可不可信"),
        {
            "blank": Choice(
                "C",
                {
                    "A": Text(
                        r"That is the sum of the singular values of $G$. How do the eigenvalues of $GG^\top$ relate to them?",
                        r"这是 $G$ 的奇异值之和。$GG^\top$ 的特征值与它们是什么关系？",
                    ),
                    "B": Text(
                        "Try two equal subspaces: then $G$ can be $I$, and every angle is 0.",
                        "试试两个相同的子空间：这时 $G$ 可以是 $I$，所有主角度都是 0。",
                    ),
                    "D": Text(
                        r"A product of eigenvalues is the determinant, not the trace.",
                        "特征值之积是行列式，不是迹。",
                    ),
                },
            ),
            "worst_angle": ByHand(
                np.degrees(np.arccos(np.sqrt(0.91))),
                [
                    Slip(
                        "shared_equally",
                        np.degrees(np.arccos(np.sqrt(0.97))),
                        Text(
                            "You made the three angles equal. The largest can be larger if the other two are smaller.",
                            "你让三个角相等了。另外两个角小一些，最大的角就可以更大。",
                        ),
                    ),
                    Slip(
                        "no_root",
                        np.degrees(np.arccos(0.91)),
                        Text(
                            "You took a squared cosine for a cosine.", "你把余弦的平方当成了余弦。"
                        ),
                    ),
                    Slip(
                        "radians",
                        np.arccos(np.sqrt(0.91)),
                        Text("This is in radians.", "这是弧度，题目要的是度数。"),
                    ),
                ],
            ),
            "stability": Choice(
                "A",
                {
                    "B": Text(
                        "The diagonal compares axis with axis. Axes can spin inside a subspace that stays put.",
                        "对角元是逐轴比较的结果。子空间不动时，轴仍然可以在其中转动。",
                    ),
                    "C": Text(
                        "The sum of squares is blind to spinning inside the subspace. To name one axis, look at its own cosine.",
                        "平方和察觉不到子空间内部的转动。要给某根轴命名，得看它自己的余弦。",
                    ),
                    "D": Text(
                        "Neither figure has seen a label. Stable need not mean useful.",
                        "这些数都没有用到标签。稳定不等于有用。",
                    ),
                },
            ),
            "trust": ByHand(
                13 / 14,
                [
                    Slip(
                        "whole_rank",
                        1 - 65 / 560,
                        Text(
                            "A false neighbour costs only the excess of its rank over $m$.",
                            "假近邻的代价只是名次超出 $m$ 的那一部分。",
                        ),
                    ),
                    Slip(
                        "one_sample",
                        1 - 40 / (120 * 560),
                        Text(
                            "You charged one sample, but divided by the worst cost of all of them.",
                            "你只算了一个样本的代价，除的却是全部样本的最坏代价。",
                        ),
                    ),
                    Slip(
                        "cost_only",
                        1 / 14,
                        Text(
                            "This is the share of the worst cost. A perfect map should score 1.",
                            "这是代价占最坏情形的比例，而完美的图应当得 1。",
                        ),
                    ),
                    Slip(
                        "counted",
                        0,
                        Text(
                            "Trustworthiness does not count the right neighbours. It asks how wrong the false ones are.",
                            "可信度不是数有几个近邻是对的，而是看假近邻错得有多远。",
                        ),
                    ),
                ],
            ),
            "map_fault": Choice(
                "D",
                {
                    "A": Text(
                        "Trustworthiness is not a percentage of neighbours. Compare part (d).",
                        "可信度不是近邻的百分比，请对照 (d)。",
                    ),
                    "B": Text(
                        "Tearing makes missing neighbours that lie far off on the map. Which measure charges those?",
                        "撕开会使丢失的近邻在图上离得很远。哪个指标惩罚的是这种情况？",
                    ),
                    "C": Text(
                        "Both measures use only the ranks of neighbours, not the sizes of distances.",
                        "两个指标都只用近邻的名次，不涉及距离的大小。",
                    ),
                },
            ),
        },
        points=5,
    ),
    credit={"no_root": 0.5, "radians": 0.75, "whole_rank": 0.5, "cost_only": 0.5},
)

# %% [markdown] tags=["en"]
r"""
The report fits PCA with $k = 3$ to two halves of the patients, and forms $G = W_1^\top W_2$ from the two sets of orthonormal axes. It gives no principal angles $\theta_1 \le \theta_2 \le \theta_3$. It says only that the diagonal of $G$ is $(0.99, 0.31, 0.28)$, and that the squares of all nine entries add up to 2.91. Use a calculator.

**(a)** `blank` · The squares of the entries of $G$ add up to the trace of $GG^\top$. A trace is the sum of the eigenvalues. So 2.91 equals which of these?

(A) $\sum_j \cos\theta_j$<br>(B) $\sum_j \sin^2\theta_j$<br>(C) $\sum_j \cos^2\theta_j$<br>(D) $\prod_j \cos^2\theta_j$

**(b)** `worst_angle` · From the 2.91 alone, how large can $\theta_3$ be at most, in degrees?

**(c)** `stability` · What do the report's figures support?

(A) The subspace is fairly stable, but only the first axis is steady enough to be given a name.<br>(B) Two of the three directions of the subspace change almost completely from half to half.<br>(C) Each of the three axes is steady enough to be given a name.<br>(D) The subspace is stable, so three components are enough for the diagnosis.

**(d)** `trust` · The report also praises a map of the $n = 120$ spectra for its trustworthiness with $m = 5$. Suppose that a map showed every sample, as its five nearest, those with the ranks 11 to 15 in the data. What would its trustworthiness be?

**(e)** `map_fault` · The report's own map has a trustworthiness of 0.81 and a continuity of 0.98. What does that suggest?

(A) 81% of the neighbours on the map are true neighbours.<br>(B) The map mainly tears close spectra apart.<br>(C) Distances on the map are right to within about 2%.<br>(D) The map mainly lays distant spectra on top of each other.
"""

# %% [markdown] tags=["zh"]
r"""
报告把受检者分成两半，分别拟合 $k = 3$ 的 PCA，再由两组标准正交的主轴算出 $G = W_1^\top W_2$。报告没有给出主角度 $\theta_1 \le \theta_2 \le \theta_3$，只说 $G$ 的对角元是 $(0.99, 0.31, 0.28)$，九个元素的平方和是 2.91。可以使用计算器。

**(a)** `blank` · $G$ 各元素的平方和等于 $GG^\top$ 的迹，而迹等于特征值之和。那么 2.91 等于下面哪一项？

(A) $\sum_j \cos\theta_j$<br>(B) $\sum_j \sin^2\theta_j$<br>(C) $\sum_j \cos^2\theta_j$<br>(D) $\prod_j \cos^2\theta_j$

**(b)** `worst_angle` · 只根据 2.91 这个数，$\theta_3$ 最大可能是多少度？

**(c)** `stability` · 报告中的数字支持哪种说法？

(A) 子空间相当稳定，但只有第一根轴稳定到可以命名。<br>(B) 换一半数据，子空间的三个方向中有两个几乎完全变了。<br>(C) 三根轴都稳定到可以命名。<br>(D) 子空间是稳定的，所以三个主成分足以用于诊断。

**(d)** `trust` · 报告还画了这 $n = 120$ 条光谱的二维图，并称赞它在 $m = 5$ 时的可信度。假如在某张图上，每个样本的五个最近邻，恰好是它在原数据中名次为 11 到 15 的样本，这张图的可信度是多少？

**(e)** `map_fault` · 报告里那张图的可信度是 0.81，连续性是 0.98。这说明什么？

(A) 图上的近邻有 81% 是真近邻。<br>(B) 这张图的主要问题是把相近的光谱撕开了。<br>(C) 图上距离的误差大约在 2% 以内。<br>(D) 这张图的主要问题是把相距很远的光谱叠在了一起。
"""

# %%
### BEGIN SOLUTION
blank = "C"
worst_angle = np.degrees(np.arccos(np.sqrt(0.91)))
stability = "A"
trust = 13 / 14
map_fault = "D"
### END SOLUTION

# %% [markdown] tags=["en", "solution"]
r"""
(a) The eigenvalues of $GG^\top$ are the $\cos^2\theta_j$.

(b) No squared cosine exceeds 1, so $\cos^2\theta_3 \ge 2.91 - 2 = 0.91$, and $\theta_3 \le 17.5^\circ$. The bound is reached when the other two angles are 0.

(c) No direction of the subspace moves by more than that, yet axes 2 and 3 have small cosines of their own. They spin inside the subspace, as they do when $\lambda_2 \approx \lambda_3$.

(d) Each sample costs $6 + 7 + 8 + 9 + 10 = 40$, of a possible $5(240 - 15 - 1)/2 = 560$. That gives $13/14 \approx 0.929$, without one true neighbour.

(e) The false neighbours are grave and the missing ones mild, as for the pressed globe.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
(a) $GG^\top$ 的特征值就是各个 $\cos^2\theta_j$。

(b) 余弦的平方不超过 1，所以 $\cos^2\theta_3 \ge 2.91 - 2 = 0.91$，即 $\theta_3 \le 17.5^\circ$。另外两个角为 0 时取等号。

(c) 子空间中任何方向的偏转都不超过这个角，第 2、3 根轴各自的余弦却很小。可见它们是在子空间内部转动，$\lambda_2 \approx \lambda_3$ 时就会这样。

(d) 每个样本的代价是 $6 + 7 + 8 + 9 + 10 = 40$，最坏情形是 $5(240 - 15 - 1)/2 = 560$。所以可信度为 $13/14 \approx 0.929$，尽管没有一个近邻是真的。

(e) 假近邻错得远，丢失的近邻错得不远，与压扁的地球仪一样。
"""

# %% tags=["judge"]
def draw_halves(rng):
    # The training variances lie well apart, so the axes are well defined.
    while True:
        X_train, X_new = rng.uniform(1, 9, (5, 3)).round(1), rng.uniform(2, 10, (3, 3)).round(1)
        if np.diff(np.linalg.eigvalsh(np.cov(X_train.T))).min() > 0.5:
            return X_train, X_new, int(rng.integers(1, 3))


def sharing(centre, order=-1):
    def share(X_train, X_new, k):
        W = np.linalg.eigh(np.cov(X_train.T))[1][:, ::order][:, :k]
        centred = X_new - centre(X_train, X_new)
        return ((centred @ W) ** 2).sum() / (centred**2).sum()

    return share


def column_gaps(X, y):
    return np.abs(X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0)) / X.std(axis=0)


def draw_split(rng):
    # No columns tie, and the test labels change which are the best two.
    while True:
        X, rows, y = rng.uniform(1, 9, (8, 4)).round(1), rng.permutation(8), np.zeros(8, int)
        y[rows[::2]] = 1
        train, test = np.sort(rows[:5]), np.sort(rows[5:])
        if X[train].std(axis=0).min() < 0.5 or X[test].std(axis=0).min() < 0.5:
            continue
        gaps = np.array([column_gaps(X[train], y[train]), column_gaps(X, y)])
        honest, leaky = map(set, gaps.argsort()[:, -2:])
        if honest != leaky and np.diff(np.sort(gaps)).min() > 0.02:
            return X, y, train, test, 2


def leaking(scale_on_all=False, choose_on_all=False, test_by_itself=False):
    def margins(X, y, train, test, k):
        scaling, choosing = (
            slice(None) if on_all else train for on_all in (scale_on_all, choose_on_all)
        )
        Z = (X - X[scaling].mean(axis=0)) / X[scaling].std(axis=0)
        if test_by_itself:
            Z[test] = (X[test] - X[test].mean(axis=0)) / X[test].std(axis=0)
        seen, labels = Z[choosing], y[choosing]
        Z = Z[
            :,
            np.abs(seen[labels == 1].mean(axis=0) - seen[labels == 0].mean(axis=0)).argsort()[-k:],
        ]
        to_0, to_1 = (
            ((Z[test] - Z[train][y[train] == c].mean(axis=0)) ** 2).sum(axis=1) for c in (0, 1)
        )
        return to_0 - to_1

    return margins


Marked(
    Exercise(
        "q6",
        Text("Mend the report's code", "修好报告的代码"),
        {
            "held_out_share": Code(
                held_out_share,
                draw_halves,
                [
                    Slip(
                        "share_unmended",
                        draft_share,
                        Text(
                            "Both faults remain. Try `X_new = X_train` against a share that you know, and then shift `X_new` alone.",
                            "两处错误都还在。先令 `X_new = X_train`，与已知的方差占比对照；再试试只平移 `X_new`。",
                        ),
                    ),
                    Slip(
                        "own_mean",
                        sharing(lambda X_train, X_new: X_new.mean(axis=0)),
                        Text(
                            "The axes are mended. But shifting `X_new` alone changes nothing in your result, and it should.",
                            "主轴已经改对了。可是只平移 `X_new` 时，你的结果毫无变化，而它本该变化。",
                        ),
                    ),
                    Slip(
                        "smallest_axes",
                        sharing(lambda X_train, X_new: X_train.mean(axis=0), order=1),
                        Text(
                            "The centring is mended. Now look at the variances along the axes that you keep.",
                            "中心化已经改对了。再看看你保留的那几根轴上的方差。",
                        ),
                    ),
                    Slip(
                        "not_centred",
                        sharing(lambda X_train, X_new: 0),
                        Text(
                            "The axes are mended, but you now measure the new rows from the origin.",
                            "主轴已经改对了，但新样本现在是从原点量起的。",
                        ),
                    ),
                    Slip(
                        "training_share",
                        lambda X_train, X_new, k: held_out_share(X_train, X_train, k),
                        Text(
                            "This is the share of the training rows: `X_new` has no effect.",
                            "这是训练样本上的占比，`X_new` 没有起作用。",
                        ),
                    ),
                ],
            ),
            "honest_margins": Code(
                honest_margins,
                draw_split,
                [
                    Slip(
                        "margins_unmended",
                        draft_margins,
                        Text(
                            "Both leaks remain. For each line, ask which rows it learns from.",
                            "两处泄漏都还在。请逐行问一问：它是从哪些行学来的？",
                        ),
                    ),
                    Slip(
                        "scaler_leaks",
                        leaking(scale_on_all=True),
                        Text(
                            "The grave leak is gone. But changing one test row still moves the margins of the others.",
                            "严重的那处泄漏已经堵上了。可是改动一个测试行，其他测试行的结果仍然会变。",
                        ),
                    ),
                    Slip(
                        "choice_leaks",
                        leaking(choose_on_all=True),
                        Text(
                            "The mild leak is gone. But changing the test labels still moves your margins.",
                            "轻微的那处泄漏已经堵上了。可是改动测试标签，你的结果仍然会变。",
                        ),
                    ),
                    Slip(
                        "test_by_itself",
                        leaking(test_by_itself=True),
                        Text(
                            "You standardised the test rows by their own mean and spread, so they depend on each other.",
                            "你用测试行自己的均值和标准差来标准化它们，于是各测试行会互相影响。",
                        ),
                    ),
                    Slip(
                        "n_minus_1",
                        lambda X, y, train, test, k: (
                            honest_margins(X, y, train, test, k) * (1 - 1 / len(train))
                        ),
                        Text(
                            "Nothing leaks, but your variances divide by $n - 1$.",
                            "已经没有泄漏了，但你求方差时除的是 $n - 1$。",
                        ),
                    ),
                ],
            ),
        },
        points=6,
    ),
    credit={
        "own_mean": 0.5,
        "smallest_axes": 0.5,
        "not_centred": 0.5,
        "scaler_leaks": 0.5,
        "choice_leaks": 0.25,
        "test_by_itself": 0.5,
        "n_minus_1": 0.75,
    },
)

# %% [markdown] tags=["en"]
r"""
Here are two functions from the report's appendix. Each runs, and each has **two** faults. Leave the drafts as they are: copy their bodies into the answer cell, and mend them there.

**(a)** `held_out_share` should fit PCA with `k` components to `X_train` ($n \times d$), without standardising, and return one number for the rows of `X_new` ($t \times d$): $1 - e_k/e_0$. As in chapter 10, $e_k$ is their mean squared reconstruction error with $k$ components.

**(b)** `honest_margins` should standardise (with `ddof=0`), keep the `k` columns whose two class means then lie furthest apart, and return a **margin** for each test row: in those columns, its squared distance from the mean of class 0, minus that from the mean of class 1. A positive margin predicts class 1. `X` is $n \times d$, `y` holds 0s and 1s, and `train` and `test` hold row numbers. A margin must depend neither on the test labels nor on the other test rows.
"""

# %% [markdown] tags=["zh"]
r"""
下面是报告附录中的两个函数。它们都能运行，但各有**两处**错误。请不要改动初稿，把函数体复制到答题单元格里再修改。

**(a)** `held_out_share` 应当在 `X_train`（$n \times d$）上拟合含 `k` 个主成分的 PCA（不做标准化），再对 `X_new`（$t \times d$）的各行返回一个数：$1 - e_k/e_0$。与第 10 章一样，$e_k$ 是保留 $k$ 个主成分时这些行的平均重构误差。

**(b)** `honest_margins` 应当先做标准化（取 `ddof=0`），保留此时两类均值相差最大的 `k` 列，再对每个测试行返回一个**差值**（margin）：在这些列上，它到第 0 类均值的距离的平方，减去到第 1 类均值的距离的平方。差值为正就判为第 1 类。`X` 是 $n \times d$ 的，`y` 由 0 和 1 组成，`train` 和 `test` 是行号。每个差值既不能依赖测试标签，也不能依赖其他测试行。
"""

# %%
def draft_share(X_train, X_new, k):
    _, vectors = np.linalg.eigh(np.cov(X_train.T, ddof=0))
    W = vectors[:, :k]
    centred = X_new - X_new.mean(axis=0)
    residual = centred - centred @ W @ W.T
    return 1 - np.sum(residual**2) / np.sum(centred**2)


def draft_margins(X, y, train, test, k):
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    gaps = np.abs(Z[y == 1].mean(axis=0) - Z[y == 0].mean(axis=0))
    Z = Z[:, np.argsort(gaps)[-k:]]
    to_0 = Z[test] - Z[train][y[train] == 0].mean(axis=0)
    to_1 = Z[test] - Z[train][y[train] == 1].mean(axis=0)
    return np.sum(to_0**2, axis=1) - np.sum(to_1**2, axis=1)


def accuracy_on_noise(margins):
    X, y = np.random.default_rng(0).normal(size=(120, 500)), np.arange(120) % 2
    train, test = np.arange(60), np.arange(60, 120)
    return np.mean((margins(X, y, train, test, 30) > 0) == y[test])


print(f"{accuracy_on_noise(draft_margins):.2f}")

# %% [markdown] tags=["en"]
r"""
That is the draft's accuracy on pure noise. Once you have mended it, `accuracy_on_noise(honest_margins)` should be that of a coin: with 60 test rows, between about 0.35 and 0.65. That test finds only the graver of its two faults.
"""

# %% [markdown] tags=["zh"]
r"""
这就是初稿在纯噪声上的准确率。修好之后，`accuracy_on_noise(honest_margins)` 应当与抛硬币相当：测试行只有 60 个，大约在 0.35 到 0.65 之间。不过，这个测试只能发现两处错误中较严重的那一处。
"""

# %%
def held_out_share(X_train, X_new, k):
    ### BEGIN SOLUTION
    _, vectors = np.linalg.eigh(np.cov(X_train.T, ddof=0))
    W = vectors[:, ::-1][:, :k]
    centred = X_new - X_train.mean(axis=0)
    residual = centred - centred @ W @ W.T
    return 1 - np.sum(residual**2) / np.sum(centred**2)
    ### END SOLUTION


def honest_margins(X, y, train, test, k):
    ### BEGIN SOLUTION
    Z = (X - X[train].mean(axis=0)) / X[train].std(axis=0)
    mean_0, mean_1 = (Z[train][y[train] == c].mean(axis=0) for c in (0, 1))
    kept = np.argsort(np.abs(mean_1 - mean_0))[-k:]
    to_0, to_1 = (Z[test] - mean_0)[:, kept], (Z[test] - mean_1)[:, kept]
    return np.sum(to_0**2, axis=1) - np.sum(to_1**2, axis=1)
    ### END SOLUTION

# %% [markdown] tags=["en", "solution"]
r"""
(a) `eigh` puts the smallest eigenvalue first, so the draft keeps the worst axes. It also centres the new rows on their own mean, which hides any shift between the two tables. The mean is part of the fit.

(b) The scaler learns from all rows, which is a mild leak. The choice of columns learns from all *labels*, which is a grave one: among 500 columns of noise, some happen to separate the test rows too, and the draft picks those.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
(a) `eigh` 把最小的特征值排在最前，所以初稿保留的是最差的几根轴。它还用新样本自己的均值做中心化，两张表之间的整体偏移就被掩盖了。均值也是拟合结果的一部分。

(b) 标准化用到了所有行，这是轻微的泄漏。选列用到了所有**标签**，这是严重的泄漏：500 列噪声中，总有一些碰巧也能分开测试行，初稿挑出的正是它们。
"""

# %% tags=["judge"]
def first_good(means, ks, allowance):
    return ks[means >= means.max() - allowance].min()


def standard_error(scores, n):
    p = scores.mean(axis=1).max()
    return np.sqrt(p * (1 - p) / n)


def first_listed(scores, ks, n):
    means = scores.mean(axis=1)
    return ks[means >= means.max() - standard_error(scores, n)][0]


def by_spread(scores, ks, n):
    means = scores.mean(axis=1)
    return first_good(means, ks, scores[means.argmax()].std())


def draw_search(rng):
    # The rule picks neither the winner, nor the smallest k, nor what its misreadings pick.
    while True:
        # By rising k: one or two clear losers, one just good enough, and then the leaders.
        losses = [0.13, 0.1, 0.04, 0.01, 0, 0.025][rng.integers(2) :][:5]
        scores = rng.uniform(0.75, 0.85) - np.c_[losses] + rng.uniform(-0.025, 0.025, (5, 3))
        ks, order = np.sort(rng.choice(np.arange(2, 60), 5, replace=False)), rng.permutation(5)
        scores, ks, n = scores[order].round(2), ks[order], int(rng.choice([30, 40, 50]))
        means, given = scores.mean(axis=1), (scores, ks, n)
        bar = means.max() - standard_error(scores, n)
        others = {ks[means.argmax()], ks.min(), first_listed(*given), by_spread(*given)}
        is_clear = np.diff(np.sort([*means, bar])).min() > 0.002
        if is_clear and len(others) == 4 and smallest_good_k(*given) not in others:
            return given


def draw_nested(rng):
    # No tie, and the inner winners differ from each other and from the outer ones.
    while True:
        inner, outer = (
            rng.uniform(0.6, 0.9, (3, 4, 2)).round(2),
            rng.uniform(0.55, 0.85, (3, 4)).round(2),
        )
        means = inner.mean(axis=2)
        winners = means.argmax(axis=1)
        rivals = [outer.argmax(axis=1), inner.max(axis=2).argmax(axis=1), winners[0]]
        is_clear = min(np.diff(np.sort(one)).min() for one in (means, outer)) > 0.002
        if is_clear and all((winners != one).any() for one in rivals):
            return inner, outer


Marked(
    Exercise(
        "q7",
        Text("Choose, and score the choosing", "做出选择，再给选择打分"),
        {
            "smallest_good_k": Code(
                smallest_good_k,
                draw_search,
                [
                    Slip(
                        "best_k",
                        lambda scores, ks, n: ks[scores.mean(axis=1).argmax()],
                        Text(
                            "This is the winner itself. A smaller $k$ is within one standard error: check your allowance, and its root.",
                            "这是得分最高的那个。还有更小的 $k$ 落在一个标准误之内，请检查容许的差距，以及是否开了平方。",
                        ),
                    ),
                    Slip(
                        "first_listed",
                        first_listed,
                        Text(
                            "You took the first candidate that is good enough, but `ks` is not sorted.",
                            "你取的是第一个够好的候选，可是 `ks` 并没有排序。",
                        ),
                    ),
                    Slip(
                        "by_spread",
                        by_spread,
                        Text(
                            "Your allowance is the spread of the folds. The question asks for the standard error, from `n`.",
                            "你把各折的标准差当成了容许的差距，题目要的是由 `n` 算出的标准误。",
                        ),
                    ),
                    Slip(
                        "place",
                        lambda scores, ks, n: list(ks).index(smallest_good_k(scores, ks, n)),
                        Text(
                            "This is the right candidate's row number. Return its dimension.",
                            "候选选对了，但这是它的行号，请返回它的维数。",
                        ),
                    ),
                    Slip(
                        "smallest_k",
                        lambda scores, ks, n: ks.min(),
                        Text(
                            "The smallest candidate passes your test, although it is not good enough. Check the comparison, and what you divide by.",
                            "最小的候选不该通过，却通过了。请检查比较的方向和除数。",
                        ),
                    ),
                ],
            ),
            "nested_scores": Code(
                nested_scores,
                draw_nested,
                [
                    Slip(
                        "outer_chooses",
                        lambda inner, outer: outer.max(axis=1),
                        Text(
                            "You let the outer fold choose its own winner, so its score is flattered again.",
                            "你让外层折自己挑了胜者，得分就又偏乐观了。",
                        ),
                    ),
                    Slip(
                        "inner_score",
                        lambda inner, outer: inner.mean(axis=2).max(axis=1),
                        Text(
                            "These are the scores by which the winners were chosen, luck included.",
                            "这是挑选胜者时所用的得分，里面含有运气。",
                        ),
                    ),
                    Slip(
                        "one_winner",
                        lambda inner, outer: outer[:, inner.mean(axis=(0, 2)).argmax()],
                        Text(
                            "You chose one winner for all the folds. But each outer fold's rows took part in the other folds' searches.",
                            "你给所有折选了同一个胜者。可是每个外层折的样本都参与了其他折的搜索。",
                        ),
                    ),
                    Slip(
                        "best_inner_fold",
                        lambda inner, outer: outer[
                            np.arange(len(outer)), inner.max(axis=2).argmax(axis=1)
                        ],
                        Text(
                            "You chose by the best single inner fold, not by the mean.",
                            "你是按最好的单个内层折来选的，而不是按均值。",
                        ),
                    ),
                    Slip(
                        "averaged",
                        lambda inner, outer: nested_scores(inner, outer).mean(),
                        Text(
                            "The mean is right. Return the score of each outer fold, so that the spread can be reported.",
                            "均值是对的。请返回每个外层折的得分，这样才能报告波动。",
                        ),
                    ),
                ],
            ),
        },
        points=6,
    ),
    credit={
        "first_listed": 0.5,
        "by_spread": 0.5,
        "place": 0.75,
        "one_winner": 0.25,
        "best_inner_fold": 0.5,
        "averaged": 0.75,
    },
    forbidden=LIBRARIES,
)

# %% [markdown] tags=["en"]
r"""
The laboratory runs its search again with folds of whole patients, and sends you the tables of accuracies. Write both functions from scratch. There are no ties.

**(a)** `scores` has a row for each candidate and a column for each fold, and the vector `ks` holds the candidates' dimensions, in no order. Let $p$ be the highest of the candidates' mean scores, and take its standard error as $\sqrt{p(1 - p)/n}$, where `n` is the number of patients. Return the smallest dimension whose mean score is within one standard error of $p$.

**(b)** For a nested run, `inner[o, c, f]` is the score of candidate `c` on inner fold `f`, in the search that leaves out the outer fold `o`. And `outer[o, c]` is the score of candidate `c` on the outer fold `o`, after a refit on all the other folds. Here a search simply takes the candidate with the highest mean, and not the rule of (a). Return the nested cross-validation's scores, as a vector with one entry for each outer fold.
"""

# %% [markdown] tags=["zh"]
r"""
实验室改为按人分折，重新做了搜索，把各张准确率表发给了你。请自己实现下面两个函数。得分不会并列。

**(a)** `scores` 每行对应一个候选，每列对应一折；向量 `ks` 是各候选的维数，没有排序。记各候选平均得分的最大值为 $p$，其标准误取 $\sqrt{p(1 - p)/n}$，其中 `n` 是受检人数。在平均得分与 $p$ 相差不超过一个标准误的候选中，返回最小的维数。

**(b)** 在嵌套交叉验证中，`inner[o, c, f]` 是留出外层第 `o` 折后做搜索时，候选 `c` 在内层第 `f` 折上的得分；`outer[o, c]` 是候选 `c` 在其余各折上重新拟合后，在外层第 `o` 折上的得分。这里的搜索直接取平均得分最高的候选，不用 (a) 的规则。请返回嵌套交叉验证的得分向量，每个外层折一个数。
"""

# %%
def smallest_good_k(scores, ks, n):
    ### BEGIN SOLUTION
    means = scores.mean(axis=1)
    p = means.max()
    return ks[means >= p - np.sqrt(p * (1 - p) / n)].min()
    ### END SOLUTION


def nested_scores(inner, outer):
    ### BEGIN SOLUTION
    winners = inner.mean(axis=2).argmax(axis=1)
    return outer[np.arange(len(outer)), winners]
    ### END SOLUTION

# %% [markdown] tags=["en", "solution"]
r"""
(a) With 40 patients and $p = 0.8$ the standard error is 0.06, so the data cannot tell many of the candidates apart. The rule takes the cheapest of those.

(b) Each outer fold gets a winner of its own, chosen from `inner[o]` alone, and only that winner's entry of `outer[o]` is read. Taking the largest entry of `outer[o]` lets the fold choose. Pooling `inner` over `o` does so less visibly, since the rows of fold `o` are scored in the other searches.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
(a) 40 个人、$p = 0.8$ 时，标准误是 0.06，许多候选靠这些数据根本分不出高下。这条规则就从中取代价最小的一个。

(b) 每个外层折都有自己的胜者，只由 `inner[o]` 选出；`outer[o]` 中也只读取这位胜者的得分。取 `outer[o]` 的最大值，等于让这一折参与了选择。把 `inner` 对 `o` 合并也是如此，只是更隐蔽：第 `o` 折的样本在其他几次搜索中被用来打分了。
"""

# %% tags=["judge"]
Written(
    "q8",
    Text("Rewrite the conclusion", "重写结论"),
    points=4,
    guide=Text(
        "1 point: quotes the nested 0.74 with its standard error of 0.07, and rejects 0.85 as the best of 60 scores on few patients. "
        "1 point: claims no gain in accuracy, since the change from no reduction, −0.01 ± 0.05, is noise; the reduction offers only fewer dimensions, and the variance kept is no evidence about the diagnosis. "
        "1 point: sees that the machine goes with the illness, so that even the honest score may come from recognising the machine (which alone would score 32/40 = 0.80; the figure is not required). "
        "1 point: proposes a remedy in the design, such as measuring both groups on each machine, or comparing ill and healthy patients within one machine; more cross-validation of the same kind earns nothing.",
        "1 分：报告嵌套得分 0.74 及其标准误 0.07，并指出 0.85 是在很少的人上从 60 个得分里挑出的最高分，不能采用。"
        "1 分：不声称准确率有提高，因为与不降维相比的变化 −0.01 ± 0.05 只是噪声；降维带来的只是维数更少，保留的方差也不能作为诊断效果的证据。"
        "1 分：看出仪器与是否患病相关，所以即使是如实评估的得分，也可能来自认出了仪器（单凭仪器就能得 32/40 = 0.80，不要求写出这个数）。"
        "1 分：从实验设计上提出对策，如每台仪器都测两组人，或在同一台仪器内比较患者与健康人；只说再多做同样的交叉验证不得分。",
    ),
)

# %% [markdown] tags=["en"]
r"""
Here is what the audit has found. All folds hold whole patients, and every step is fitted inside them.

| | |
|---|---|
| Best of 60 settings in the grid search ($k = 12$, with 92% of the variance) | 0.85 |
| Nested cross-validation of that search | 0.74, standard error 0.07 |
| Standardised, no reduction, on the same outer folds | 0.75, standard error 0.07 |
| Change from no reduction, fold by fold (mean ± spread) | −0.01 ± 0.05 |
| Patients measured on the old machine | 16 ill, 4 healthy |
| Patients measured on the new machine | 4 ill, 16 healthy |

The laboratory now wants to write: "PCA keeps 92% of the information, and raises the accuracy of the diagnosis from 0.75 to 0.85." Replace that with a conclusion of at most 150 words. Say which accuracy may be quoted and why, what the reduction achieves, what doubt remains even so, and what would settle it.
"""

# %% [markdown] tags=["zh"]
r"""
审查的结果如下。所有的折都按人划分，每一步都在折内拟合。

| | |
|---|---|
| 网格搜索 60 组设置中的最高分（$k = 12$，保留 92% 的方差） | 0.85 |
| 对这次搜索做嵌套交叉验证 | 0.74，标准误 0.07 |
| 只标准化、不降维，外层折相同 | 0.75，标准误 0.07 |
| 与不降维相比的逐折变化（均值 ± 标准差） | −0.01 ± 0.05 |
| 用旧仪器测量的人 | 16 人患病，4 人健康 |
| 用新仪器测量的人 | 4 人患病，16 人健康 |

实验室现在想这样写：“PCA 保留了 92% 的信息，并把诊断的准确率从 0.75 提高到 0.85。”请用不超过 250 字重写这个结论，说明：可以报告哪个准确率，为什么；降维起了什么作用；即便如此，还剩下什么疑点；怎样才能消除它。
"""
