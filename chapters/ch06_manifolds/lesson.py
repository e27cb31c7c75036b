# %% [markdown] tags=["en"]
r"""
# 6 · Manifolds: Isomap and LLE

We turn a photograph of a shoe in steps of 3°, to make 100 pictures. Then the pictures get shuffled. **Can we put them back in order, from the pixels alone?** Each has 1,296 pixels, yet they differ in just one thing, the angle. So one coordinate should be enough. The cell below lets PCA find that coordinate, and sorts the pictures by it.

**After this chapter you can**

- build a neighbour graph, and find distances along it by hand;
- carry out Isomap, and recognise a short circuit or a broken graph;
- derive the weights and the eigenproblem of locally linear embedding (LLE);
- place new samples with both methods, and say when each fails and what to do then.

**Time:** about 70 minutes for the text and demos, without the folded notes, and 50 for the exercises; a good place to pause is after section 4, where Isomap ends. **You need:** [chapter 4](04_mds.ipynb), and the trace and Lagrange multipliers from [chapter 0](00_start.ipynb); [chapter 5](05_kernel_pca.ipynb) for section 9 only. **Book:** section 10.5.
"""

# %% [markdown] tags=["zh"]
r"""
# 6 · 流形学习：Isomap 与 LLE

把一张鞋的照片每次转动 3°，得到 100 张图片，再把它们的顺序打乱。**只看像素，能把顺序排回来吗**？每张图有 1296 个像素，但图与图之间只有一样东西不同，就是角度，所以一个坐标应该就够了。下面先让 PCA 来找这个坐标，并按它给图片排序。

**学完本章，你将能够**

- 构造近邻图，并手算图上的距离；
- 按步骤算出等度量映射（Isomap）的结果，识别短路和断路；
- 推导局部线性嵌入（LLE）的权重公式和特征值问题；
- 用这两种方法处理新样本，说清它们何时失效、失效了怎么办。

**用时**：正文和演示约 70 分钟（不含折叠的内容），练习约 50 分钟；第 4 节讲完 Isomap，可以在那里休息一下。**预备知识**：[第 4 章](04_mds.ipynb)，以及[第 0 章](00_start.ipynb)的迹和拉格朗日乘子法；只有第 9 节用到[第 5 章](05_kernel_pca.ipynb)。**西瓜书**：10.5 节。
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy import ndimage, stats
from scipy.sparse.csgraph import shortest_path
from scipy.spatial.distance import cdist, pdist
from sklearn import manifold
from sklearn.datasets import make_swiss_roll

from course_lib import LLE, PCA, ClassicalMDS, Isomap, KNNClassifier, datasets, plots
from course_lib import check, demos, progress, quiz, setup
from course_lib.language import tr

setup(tr("en", "zh"))

clothes, kinds = datasets.load_fashion_mnist()
shoe = np.pad(clothes[12] / 255, 4)


def turned(angles):
    return np.array([ndimage.rotate(shoe, a, reshape=False, order=1).ravel() for a in angles])


angles = np.random.default_rng(0).permutation(np.arange(0, 300, 3))
pictures = turned(angles)


def show_sorted_by(z):
    # en: Every ninth picture. The true angles serve only as captions.
    # zh: 每九张显示一张。真实角度只用作标题。
    shown = np.argsort(z)[::9]
    plots.gallery(pictures[shown].reshape(-1, 36, 36), [f"{a}°" for a in angles[shown]], 12)


show_sorted_by(PCA(1).fit_transform(pictures)[:, 0])

# %% tags=["claim"]
import re

assert pictures.shape == (100, 1296)
assert abs(stats.spearmanr(PCA(1).fit_transform(pictures)[:, 0], angles).statistic) < 0.2


def readings(demo, **values):
    demo.set(values)
    bold = re.findall(r"<b[^>]*>([^<]*)</b>", demo.readout.value)
    return [float(text.strip("%").replace(",", "")) for text in bold]

# %% [markdown] tags=["en"]
r"""
The angles are jumbled. As the shoe turns, its picture travels along a *curve* in the space of pixels, and PCA can only project that curve onto a straight line. We need a way to follow the curve.

## 1. Distance along a sheet

We cannot look at 1,296 dimensions, so we practise in three. The **Swiss roll** is a flat sheet, about 90 long and 21 wide, rolled up. Its 800 samples have three features each, but two numbers say where a sample is on the sheet.

**Predict.** We unroll the sheet without stretching it. Will the straight-line distance between two samples change? Does it matter whether they are neighbours?
"""

# %% [markdown] tags=["zh"]
r"""
角度完全是乱的。鞋转动时，它的图片在像素空间里走出一条**曲线**，而 PCA 只会把曲线投影到一条直线上。我们需要一种能顺着曲线走的方法。

## 1. 沿着纸面量距离

1296 维看不见，先在三维里练手。**瑞士卷**（Swiss roll）是把一张长约 90、宽 21 的纸卷起来得到的。纸上有 800 个样本，每个样本有三个特征，但要说清它在纸上的位置，两个数就够了。

**猜一猜**：把纸卷展开，但不拉伸。两个样本之间的直线距离会变吗？这与它们是不是近邻有没有关系？
"""

# %%
demos.unrolling()

# %% tags=["claim"]
demo = demos.unrolling()
near, far = readings(demo)
assert near >= 98 and 9 <= far <= 13 and readings(demo, unrolled=100) == [100, 100]

# %% [markdown] tags=["en"]
r"""
Between neighbours it hardly changes. Between other samples it can be as little as a ninth of the distance along the sheet, because it cuts through the air from one layer to the next. Once the sheet is flat, the two distances agree for every pair.

A **manifold** is a set that looks flat in any small patch, however it bends as a whole: a curve, this sheet, the surface of the Earth. The number of coordinates that a patch needs is its **intrinsic dimension**: 2 for the roll, 1 for the shoe. The length of the shortest route that stays on the manifold is the **geodesic distance**.

**Manifold learning** assumes that the samples lie on such a set, and densely enough that neighbours share a flat patch. Its rule is to **trust only what is local**. **Isomap** (isometric mapping) trusts the distances between neighbours. **LLE** trusts the way in which a sample sits among its neighbours.

## 2. Geodesics from a graph

We are given samples and no sheet, so we cannot measure along it. But we can hop from neighbour to neighbour, and add up the hops.

**Predict.** Below, each sample is joined to its 7 nearest neighbours. Move B away from A along the sheet. Does the straight line keep growing? Will the shortest path of hops be longer or shorter than the true geodesic?
"""

# %% [markdown] tags=["zh"]
r"""
近邻之间的直线距离几乎不变。其他样本之间则不然：直线会从一层凌空穿到另一层，最短时只有沿纸面距离的九分之一。等纸完全摊平，任何一对样本的两种距离就都相等了。

整体可以弯曲、但每一小块看起来都是平的，这样的集合叫作**流形**（manifold）。曲线、这张纸、地球表面都是流形。描述一小块所需的坐标个数是它的**内在维数**（intrinsic dimension）：瑞士卷是 2，鞋的图片是 1。不离开流形的最短路线，其长度叫作**测地距离**（geodesic distance）。

**流形学习**（manifold learning）假定样本位于某个流形上，而且足够密，使得近邻都落在同一个平坦的小块里。它的原则是**只相信局部**。**等度量映射**（isometric mapping，Isomap）相信的是近邻之间的距离；**局部线性嵌入**（locally linear embedding，LLE）相信的是样本与近邻的相对位置。

## 2. 用近邻图求测地距离

我们手里只有样本，没有那张纸，没法沿着纸面去量。但可以从一个近邻跳到下一个近邻，再把各步的长度加起来。

**猜一猜**：下面每个样本都与最近的 7 个样本相连。让 B 沿着纸面远离 A，直线距离会一直增大吗？一步步跳过去的最短路径，比真实的测地线长还是短？
"""

# %%
demos.roll_geodesic()

# %% tags=["claim"]
demo = demos.roll_geodesic()
straight, true, hopped = readings(demo, place=50)
assert (round(straight), round(true), round(hopped)) == (6, 49, 51)
assert readings(demo, place=20)[0] > straight
assert all(1 <= r[2] / r[1] < 1.15 for r in (readings(demo, place=p) for p in range(10, 90, 6)))

# %% [markdown] tags=["en"]
r"""
One turn on, the straight line has shrunk back to 6, while the geodesic is 49. The path of hops gives 51. It is a little too long, because it zigzags, but it was found from the samples alone.

The samples and their joins form the **neighbour graph**. A join is an **edge**, and its length is the Euclidean distance between its ends. There are two usual rules for choosing the edges.

| Rule | Join two samples if | Good | Bad |
|---|---|---|---|
| **$m$ nearest** | *either* is among the $m$ nearest of the other | adapts to the density; needs no unit | edges get long where samples are sparse |
| **radius $\varepsilon$** | their distance is at most $\varepsilon$ | no edge is long | sparse regions get cut off |

A sample is never its own neighbour. The book and the name "kNN" call the number of neighbours $k$, but our $k$ is the number of axes that we keep. Code says `n_neighbors`.

### By hand: seven samples on a U

The samples are $(0,0)$, $(0,3)$, $(0,6)$, $(4,6)$, $(8,6)$, $(8,3)$ and $(8,0)$. Here are three graphs on them.
"""

# %% [markdown] tags=["zh"]
r"""
相隔一圈时，直线距离缩回到 6，而测地距离是 49。一步步跳过去得到 51：路径有些曲折，所以略微偏长，但它完全是由样本算出来的。

样本连同它们之间的连线构成**近邻图**（neighbour graph）。每条连线叫一条**边**（edge），边长就是两端的欧氏距离。连边的规则常用的有两种。

| 规则 | 两个样本何时相连 | 优点 | 缺点 |
|---|---|---|---|
| **$m$ 近邻** | **任何一方**属于另一方最近的 $m$ 个样本 | 能适应疏密，与单位无关 | 样本稀疏处边会很长 |
| **半径 $\varepsilon$** | 距离不超过 $\varepsilon$ | 不会有长边 | 稀疏的区域会被孤立 |

样本自己不算自己的近邻。因为 $k$ 已经用来表示保留的维数，这里把近邻数记作 $m$；西瓜书和“k 近邻”这个名字里用的是 $k$，代码里是 `n_neighbors`。

### 手算：U 形上的七个样本

七个样本是 $(0,0)$、$(0,3)$、$(0,6)$、$(4,6)$、$(8,6)$、$(8,3)$、$(8,0)$。下面是它们的三张近邻图。
"""

# %%
U = np.array([[0, 0], [0, 3], [0, 6], [4, 6], [8, 6], [8, 3], [8, 0]])
D_u = cdist(U, U)


def label(ax, place, text, color, ring):
    disc = {"boxstyle": "circle, pad=0.15", "facecolor": "white", "edgecolor": ring}
    ax.text(*place, text, color=color, ha="center", va="center", bbox=disc)


fig, axes = plt.subplots(1, 3, figsize=(7.2, 2))
for ax, radius in zip(axes, [3.5, 4.5, 5.5], strict=True):
    for i, j in np.argwhere(np.triu(D_u <= radius, 1)):
        ax.plot(*U[[i, j]].T, color="grey")
        label(ax, U[[i, j]].mean(axis=0), f"{D_u[i, j]:g}", color="C0", ring="white")
    for number, point in enumerate(U, 1):
        label(ax, point, number, color="black", ring="black")
    ax.set(title=f"ε = {radius}", aspect="equal", xlim=(-1.8, 9.8), ylim=(-1, 7))
    ax.set_axis_off()

# %% [markdown] tags=["en"]
r"""
With $\varepsilon = 3.5$ the graph is in three pieces, and no path joins the ends. With $\varepsilon = 4.5$ it is a chain, and the ends are $3 + 3 + 4 + 4 + 3 + 3 = 20$ apart, against 8 in a straight line. With $\varepsilon = 5.5$ there is a choice of routes, and we need a method.

**Dijkstra's algorithm** finds the shortest paths from one start. Give the start the distance 0 and all others $\infty$. Then repeat: **settle** the unsettled sample with the smallest distance, and for each sample joined to it, keep the route through it if that is shorter. A settled distance is final, because any other route leads through a sample that is already at least as far. From sample 1, with $\varepsilon = 5.5$:

| Settle | At distance | Routes through it |
|---|---|---|
| 1 | 0 | to 2: $0 + 3 = 3$ |
| 2 | 3 | to 3: $3 + 3 = 6$; to 4: $3 + 5 = 8$ |
| 3 | 6 | to 4: $6 + 4 = 10$, no better than 8 |
| 4 | 8 | to 5: $8 + 4 = 12$; to 6: $8 + 5 = 13$ |
| 5 | 12 | to 6: $12 + 3 = 15$, no better than 13 |
| 6 | 13 | to 7: $13 + 3 = 16$ |

The ends are now 16 apart, as the path cuts both corners. **More edges can only shorten the paths.**

### {exercise paths}

These are the straight-line distances between six samples. Draw the graph for $m = 2$.

| | 1 | 2 | 3 | 4 | 5 | 6 |
|---|---|---|---|---|---|---|
| **1** | 0 | 3 | 6 | 10 | 11 | 9 |
| **2** | 3 | 0 | 4 | 8 | 10 | 9 |
| **3** | 6 | 4 | 0 | 5 | 8 | 8 |
| **4** | 10 | 8 | 5 | 0 | 3 | 6 |
| **5** | 11 | 10 | 8 | 3 | 0 | 4 |
| **6** | 9 | 9 | 8 | 6 | 4 | 0 |

- `from_first`: the six shortest-path distances from sample 1, starting with its own 0.
- `smallest_radius`: under the radius rule instead, the smallest $\varepsilon$ that leaves the graph in one piece.
- `with_short_circuit`: add the edge from 1 to 6 to your graph for $m = 2$. How far is it now from 2 to 6?
"""

# %% [markdown] tags=["zh"]
r"""
$\varepsilon = 3.5$ 时，图断成三块，两端之间无路可走。$\varepsilon = 4.5$ 时，图是一条链，两端相距 $3 + 3 + 4 + 4 + 3 + 3 = 20$，而直线距离只有 8。$\varepsilon = 5.5$ 时，路线不止一条，就需要一个算法了。

**Dijkstra 算法**求的是从一个起点出发的所有最短路径。先把起点的距离记为 0，其余记为 $\infty$。然后反复做这件事：在尚未确定的样本中，把距离最小的那个**确定**下来，再看与它相连的各个样本：如果经过它更近，就更新距离。确定了的距离不会再变，因为其他路线都要经过某个至少同样远的样本。取 $\varepsilon = 5.5$，从样本 1 出发：

| 确定的样本 | 距离 | 经过它的路线 |
|---|---|---|
| 1 | 0 | 到 2：$0 + 3 = 3$ |
| 2 | 3 | 到 3：$3 + 3 = 6$；到 4：$3 + 5 = 8$ |
| 3 | 6 | 到 4：$6 + 4 = 10$，不如原来的 8 |
| 4 | 8 | 到 5：$8 + 4 = 12$；到 6：$8 + 5 = 13$ |
| 5 | 12 | 到 6：$12 + 3 = 15$，不如原来的 13 |
| 6 | 13 | 到 7：$13 + 3 = 16$ |

路径在两个拐角都抄了近路，两端的距离变成了 16。**增加边，最短路径只可能变短，不可能变长**。

### {exercise paths}

下表是六个样本之间的直线距离。请画出 $m = 2$ 的近邻图。

| | 1 | 2 | 3 | 4 | 5 | 6 |
|---|---|---|---|---|---|---|
| **1** | 0 | 3 | 6 | 10 | 11 | 9 |
| **2** | 3 | 0 | 4 | 8 | 10 | 9 |
| **3** | 6 | 4 | 0 | 5 | 8 | 8 |
| **4** | 10 | 8 | 5 | 0 | 3 | 6 |
| **5** | 11 | 10 | 8 | 3 | 0 | 4 |
| **6** | 9 | 9 | 8 | 6 | 4 | 0 |

- `from_first`：从样本 1 到六个样本的最短路径长度，第一个是它到自己的 0。
- `smallest_radius`：若改用半径规则，使图连成一块的最小 $\varepsilon$ 是多少？
- `with_short_circuit`：在 $m = 2$ 的图里再加一条连接 1 和 6 的边，从 2 到 6 的距离变成多少？
"""

# %%
### BEGIN SOLUTION
from_first = [0, 3, 6, 11, 14, 17]
smallest_radius = 5
with_short_circuit = 12
### END SOLUTION

check(
    "06.paths",
    {
        "from_first": from_first,
        "smallest_radius": smallest_radius,
        "with_short_circuit": with_short_circuit,
    },
)

# %% [markdown] tags=["en", "solution"]
r"""
Sample 1 chooses 2 and 3, 2 chooses 1 and 3, 3 chooses 2 and 4, 4 chooses 5 and 3, 5 chooses 4 and 6, and 6 chooses 5 and 4. So the edges are 1–2, 1–3, 2–3, 3–4, 4–5, 4–6 and 5–6. From sample 1 we reach 3 directly at 6, then 4 at 11, 5 at 14, and 6 at $11 + 6 = 17$.

With $\varepsilon = 4$, the groups $\{1, 2, 3\}$ and $\{4, 5, 6\}$ are separate; the shortest edge between them has length 5. The extra edge gives the route 2–1–6, of length $3 + 9 = 12$, in place of $4 + 5 + 6 = 15$. It has changed the distance of a pair that it does not even join.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
样本 1 选 2、3；2 选 1、3；3 选 2、4；4 选 5、3；5 选 4、6；6 选 5、4。所以图中的边是 1–2、1–3、2–3、3–4、4–5、4–6、5–6。从样本 1 直达 3，距离为 6；再到 4 是 11，到 5 是 14，到 6 是 $11 + 6 = 17$。

$\varepsilon = 4$ 时，$\{1, 2, 3\}$ 和 $\{4, 5, 6\}$ 互不相连，两组之间最短的边长为 5。新加的边带来了路线 2–1–6，长 $3 + 9 = 12$，取代了原来的 $4 + 5 + 6 = 15$。可见一条边影响的不只是它两端的那一对样本。
"""

# %% tags=["claim"]
by_radius = [shortest_path(np.where(D_u <= radius, D_u, 0))[0] for radius in (3.5, 4.5, 5.5)]
assert np.isinf(by_radius[0][3:]).all() and by_radius[1][-1] == 20
assert by_radius[2].tolist() == [0, 3, 6, 8, 12, 13, 16]
six = np.zeros((6, 6))
six[np.triu_indices(6, 1)] = [3, 6, 10, 11, 9, 4, 8, 10, 9, 5, 8, 8, 3, 6, 4]
six += six.T
chosen = np.where(six <= np.sort(six)[:, [2]], six, 0)
assert shortest_path(chosen, directed=False)[0].tolist() == from_first
chosen[0, 5] = 9
assert shortest_path(chosen, directed=False)[1, 5] == with_short_circuit
assert [np.isinf(shortest_path(six * (six <= e))).any() for e in (4.9, 5)] == [True, False]

# %% [markdown] tags=["en"]
r"""
### {exercise geodesics}

`D` is a table of straight-line distances, without ties. Return the table of shortest paths in the graph of the `m` nearest neighbours. `np.argsort(D, axis=1)` sorts the sample numbers of each row by distance. `shortest_path(edges, directed=False)` reads an array of edge lengths, with 0 for "no edge", and lets each edge be walked both ways.

<details>
<summary><b>Or find the paths yourself: Floyd's algorithm</b></summary>

Start from the edge lengths, with $\infty$ for "no edge" and 0 on the diagonal. For each sample $s$ in turn, replace every $d_{ij}$ by $\min(d_{ij},\ d_{is} + d_{sj})$.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
### {exercise geodesics}

`D` 是直线距离表，其中没有并列的距离。请返回 `m` 近邻图上的最短路径距离表。`np.argsort(D, axis=1)` 把每一行的样本编号按距离排序。`shortest_path(edges, directed=False)` 接受一个边长数组（0 表示没有边），并允许每条边双向通行。

<details>
<summary><b>也可以自己求最短路径：Floyd 算法</b></summary>

从边长表出发（没有边记为 $\infty$，对角元为 0），依次对每个样本 $s$，把所有的 $d_{ij}$ 更新为 $\min(d_{ij},\ d_{is} + d_{sj})$。

</details>
"""

# %%
def geodesics(D, m):
    ### BEGIN SOLUTION
    edges = np.zeros(D.shape)
    for i, neighbors in enumerate(np.argsort(D, axis=1)[:, 1 : m + 1]):
        edges[i, neighbors] = D[i, neighbors]
    return shortest_path(edges, directed=False)
    ### END SOLUTION


check("06.geodesics", geodesics)

# %% [markdown] tags=["en", "solution"]
r"""
Column 0 of the sorted numbers is the sample itself, so take columns 1 to $m$. `edges` is not symmetric, and `directed=False` mends that. For Floyd's algorithm, make the table symmetric first; each round is then `G = np.minimum(G, G[:, [s]] + G[[s], :])`.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
排序后的第 0 列是样本自己，所以取第 1 到第 $m$ 列。`edges` 并不对称，`directed=False` 解决了这个问题。若用 Floyd 算法，要先把表变成对称的，之后每一轮就是 `G = np.minimum(G, G[:, [s]] + G[[s], :])`。
"""

# %% [markdown] tags=["en"]
r"""
## 3. Isomap

The geodesic distances are the straight-line distances that the samples *would* have on the flat sheet. And chapter 4 turns straight-line distances into coordinates. That is the whole method (book, figure 10.8):

1. Build the neighbour graph.
2. Find the shortest path between every two samples. Call this table $D$.
3. Run classical MDS on it: square each entry and centre, $B = -\frac12HD^{(2)}H$; then take $Z = V_k\Lambda_k^{1/2}$ from the $k$ largest eigenvalues of $B$.

**By hand.** On the U with $\varepsilon = 4.5$, the samples are 0, 3, 6, 10, 14, 17 and 20 along the chain, and each entry of $D$ is the difference of two of these numbers. So $D$ is the table of seven points on a straight line, which MDS recovers exactly, centred on their mean of 10:

$$z = (-10, -7, -4,\ 0,\ 4,\ 7,\ 10), \qquad B = zz^\top, \qquad \lambda_1 = z^\top z = 330.$$

The U has been straightened. Now we unroll the roll in three ways: by these steps, by the course's `Isomap`, and by scikit-learn's. To score an axis we use its **rank correlation** (Spearman's) with the true position, ignoring the sign. It is 1 if the axis puts the samples in the right order, and near 0 if it has no overall trend.
"""

# %% [markdown] tags=["zh"]
r"""
## 3. Isomap

测地距离，就是**假如**把纸摊平，样本之间会有的直线距离。而由直线距离求坐标，正是第 4 章做过的事。于是整个方法只有三步（西瓜书图 10.8）：

1. 构造近邻图。
2. 求任意两个样本之间的最短路径，得到距离表 $D$。
3. 对它做经典 MDS：逐元素平方再中心化，得 $B = -\frac12HD^{(2)}H$；再取 $B$ 最大的 $k$ 个特征值，$Z = V_k\Lambda_k^{1/2}$。

**手算**：在 $\varepsilon = 4.5$ 的 U 形图上，各样本沿链的位置是 0、3、6、10、14、17、20，$D$ 的每个元素都是其中两个数之差。所以 $D$ 就是一条直线上七个点的距离表，MDS 能精确还原它们，只是减去了均值 10：

$$z = (-10, -7, -4,\ 0,\ 4,\ 7,\ 10), \qquad B = zz^\top, \qquad \lambda_1 = z^\top z = 330.$$

U 形被拉直了。下面把瑞士卷算三遍：一步步自己算，用本课程的 `Isomap`，再用 scikit-learn 的。评价一条轴，我们看它与真实位置的**秩相关系数**（Spearman rank correlation）的绝对值：样本的顺序完全排对时为 1，整体上看不出趋势时接近 0。
"""

# %%
# en: `along` grows along the sheet. The methods never see it.
# zh: along 沿纸的长度方向递增，降维方法看不到它。
X, along = make_swiss_roll(800, noise=0.05, random_state=4)

straight = cdist(X, X)
# en: Each row's distance to its 7th neighbour; column 0 is the sample itself.
# zh: 每个样本到第 7 个近邻的距离；第 0 列是它自己。
reach = np.sort(straight, axis=1)[:, [7]]
D = shortest_path(np.where(straight <= reach, straight, 0), directed=False)
by_steps = ClassicalMDS(2, metric="precomputed").fit_transform(D)

isomap = Isomap(2, n_neighbors=7).fit(X)
theirs = manifold.Isomap(n_components=2, n_neighbors=7).fit_transform(X)


def order_score(z, truth):
    return abs(stats.spearmanr(z, truth).statistic)


def gap(Z, other):
    # en: The largest difference, once the signs of the columns are matched.
    # zh: 统一各列的符号之后，两者的最大差距。
    return np.abs(Z - other * np.sign((Z * other).sum(axis=0))).max()


fig, axes = plt.subplots(1, 2, figsize=(7.2, 2.6), width_ratios=[1, 2.6])
maps = {"PCA": PCA(2).fit_transform(X), "Isomap": isomap.embedding_}
for ax, (name, Z) in zip(axes, maps.items(), strict=True):
    ax.scatter(*Z.T, c=along, s=6)
    ax.set(title=f"{name}: {order_score(Z[:, 0], along):.2f}", aspect="equal")
for name, Z in [("course_lib", isomap.embedding_), ("scikit-learn", theirs)]:
    print(tr(f"gap to {name}:", f"与 {name} 的差距："), f"{gap(by_steps, Z):.0e}")

# %% tags=["claim"]
from dimcourse_chapters.ch06_manifolds.swiss_roll import swiss_roll

assert np.allclose(swiss_roll().angles, along) and np.allclose(np.ptp(swiss_roll().sheet, axis=0), [90, 21], atol=1)
chain = Isomap(1, radius=4.5).fit(U)
assert np.allclose(np.abs(chain.embedding_[:, 0]), [10, 7, 4, 0, 4, 7, 10]) and np.allclose(chain.eigenvalues_, 330)
assert max(gap(by_steps, isomap.embedding_), gap(by_steps, theirs)) < 1e-6
assert round(order_score(maps["PCA"][:, 0], along), 2) == 0.19 and order_score(by_steps[:, 0], along) > 0.995
assert (np.abs(np.ptp(by_steps, axis=0) / [90, 21] - 1.1) < 0.15).all()

# %% [markdown] tags=["en"]
r"""
The three agree to rounding error. PCA's first axis scores 0.19: it views the roll from outside, and its layers stay wrapped round each other. Isomap scores 1.00, and even gets the size of the sheet about right. The holes in its map are chance gaps between the samples, widened because paths must go round them.

## 4. Short circuits and broken graphs

Everything rests on the graph, and we chose $m = 7$ without a reason.

**Predict.** With more neighbours the paths zigzag less, so is a larger $m$ always better? Among thousands of good edges, how many bad ones will it take to spoil the map? Colour shows the true position. The readout scores axis 1 against the position along the sheet, and axis 2 against the position across it.
"""

# %% [markdown] tags=["zh"]
r"""
三种做法的结果只差舍入误差。PCA 的第一条轴只得 0.19：它从外面看纸卷，各层仍然套在一起。Isomap 得 1.00，连纸的尺寸都大致还原了。嵌入中的空洞是样本之间偶然留下的空隙，路径只能绕行，于是它们被撑大了。

## 4. 短路与断路

一切都取决于近邻图，而 $m = 7$ 是我们随手定的。

**猜一猜**：近邻越多，路径越直，那么 $m$ 是不是越大越好？在几千条好边里，要混进多少条坏边才会毁掉整个嵌入？图中颜色表示沿纸面的真实位置；“长度方向”的得分评价第一条轴，“宽度方向”的评价第二条轴。
"""

# %%
demos.isomap_neighbors()

# %% tags=["claim"]
demo = demos.isomap_neighbors()
for m in (5, 7, 10, 13):
    shorts, score, _ = readings(demo, n_neighbors=m)
    assert shorts == 0 and score >= 0.99
assert readings(demo, n_neighbors=14)[:2] == [1, 0.71] and readings(demo, n_neighbors=40)[1] < 0.25
assert readings(demo, cut=True)[:2] == [0, 1]
for m in (2, 3, 4):
    demo.set({"n_neighbors": m, "cut": False})
    assert tr("pieces", "断成") in demo.readout.value

import warnings

assert gap(Isomap(2, n_neighbors=49).fit_transform(X[:50]), PCA(2).fit_transform(X[:50])) < 1e-8
with np.testing.assert_raises_regex(ValueError, "connects it is 5"):
    Isomap(n_neighbors=4).fit(X)
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    manifold.Isomap(n_neighbors=1).fit(U)
assert any("connected components" in str(one.message) for one in caught)

# %% [markdown] tags=["en"]
r"""
One is enough. From 5 to 13 neighbours the sheet comes out flat. At 14, a single edge jumps between two layers, and the score along the sheet falls to 0.71. Such an edge is a **short circuit**. Every path that can gain by it takes it, so it falsifies a large part of the table. In the extreme $m = n - 1$, every path is one straight hop, and Isomap is PCA again.

Cutting the long edges mends the map even at $m = 40$, because this roll's layers are further apart than its neighbouring samples.

With 4 neighbours or fewer the graph is **disconnected**. The distance between two pieces is infinite, so MDS cannot run. The course's `Isomap` stops, and names the smallest $m$ that connects the graph. scikit-learn's only warns, and adds edges that need not follow the manifold.

### Without the true sheet

Real data has no colours to show us a short circuit. But two numbers can warn us. One is the **longest geodesic**. The other is the **residual variance** $1 - \rho^2$, where $\rho$ is the ordinary correlation, over all pairs, between the distances in $D$ and those on the map. It is 0 if the map draws the table perfectly.
"""

# %% [markdown] tags=["zh"]
r"""
一条就够了。近邻数从 5 到 13，纸都能摊平；到 14 时，有一条边从一层跳到了另一层，长度方向的得分立刻跌到 0.71。这种现象叫**短路**（short circuit）。凡是能借它抄近路的路径都会走它，所以距离表里有一大片数都错了。极端情形是 $m = n - 1$：每条路径都是一步直达，Isomap 就退化成了 PCA。

剪掉长边之后，连 $m = 40$ 也能修好，因为这个纸卷的层间距比相邻样本的间距大。

近邻数不超过 4 时，图不连通，这叫**断路**（disconnection）。不同的块之间距离为无穷大，MDS 无从下手。这时本课程的 `Isomap` 会报错，并告诉你使图连通的最小 $m$；scikit-learn 则给出警告，再补几条边把各块接起来，而这些边未必沿着流形。

### 不知道真实位置时怎么办

真实数据没有颜色帮我们看出短路。不过有两个数可以帮我们发现它。一个是**最长的测地距离**。另一个是**残差方差**（residual variance）$1 - \rho^2$，其中 $\rho$ 是所有样本对在 $D$ 中的距离与在嵌入中的距离之间的普通相关系数；嵌入把距离表画得分毫不差时，它等于 0。
"""

# %%
pairs = np.triu_indices(len(X), 1)
rows = {}
for m in (5, 7, 13, 14, 40):
    fit = Isomap(3, n_neighbors=m).fit(X)
    paths = fit.dist_matrix_[pairs]
    rho = [np.corrcoef(paths, pdist(fit.embedding_[:, :k]))[0, 1] for k in (1, 2, 3)]
    rows[f"m = {m}"] = [round(paths.max()), *(1 - np.square(rho))]

columns = [tr("longest geodesic", "最长测地距离"), *(tr(f"residual, k = {k}", f"残差，k = {k}") for k in (1, 2, 3))]
pd.DataFrame.from_dict(rows, orient="index", columns=columns).round(4)

# %% tags=["claim"]
assert [rows[f"m = {m}"][0] for m in (5, 13, 14)] == [108, 91, 63]
assert rows["m = 14"][2] > 100 * rows["m = 13"][2]
assert rows["m = 13"][1] > 10 * rows["m = 13"][2] and abs(rows["m = 13"][2] - rows["m = 13"][3]) < 3e-4

# %% [markdown] tags=["en"]
r"""
Read down the table. The longest geodesic shrinks gradually as the paths straighten, and then drops from 91 to 63 with one more neighbour, while the residual for $k = 2$ grows a hundredfold. That is the short circuit. **Among the $m$ that connect the graph and come before the drop, choose the one with the smallest residuals.** Then read along that row: at $m = 13$ the residual falls until $k = 2$ and no further, which estimates the intrinsic dimension.

### {exercise residuals}

Here is the same table for other data. Which row has the `best_m`, and what intrinsic `dimension` does it suggest?

| | $m$ | Longest geodesic | Residual, $k = 1$ | $k = 2$ | $k = 3$ | $k = 4$ |
|---|---|---|---|---|---|---|
| (A) | 6 | 54 | 0.42 | 0.19 | 0.031 | 0.030 |
| (B) | 10 | 51 | 0.41 | 0.17 | 0.012 | 0.011 |
| (C) | 12 | 33 | 0.55 | 0.28 | 0.110 | 0.060 |
| (D) | 200 | 19 | 0.51 | 0.30 | 0.090 | 0.002 |
"""

# %% [markdown] tags=["zh"]
r"""
先竖着看。随着路径变直，最长测地距离缓缓缩短；可是只多了一个近邻，它就从 91 骤降到 63，同时 $k = 2$ 的残差增大到一百多倍。这就是短路。**在使图连通、又位于骤降之前的那些 $m$ 里，选残差最小的**。再横着看：$m = 13$ 这一行，残差降到 $k = 2$ 就不再降了，由此可以估计内在维数。

### {exercise residuals}

下面是另一份数据的同一张表。哪一行的 $m$ 最好（`best_m`）？由它估计的内在维数 `dimension` 是多少？

| | $m$ | 最长测地距离 | 残差，$k = 1$ | $k = 2$ | $k = 3$ | $k = 4$ |
|---|---|---|---|---|---|---|
| (A) | 6 | 54 | 0.42 | 0.19 | 0.031 | 0.030 |
| (B) | 10 | 51 | 0.41 | 0.17 | 0.012 | 0.011 |
| (C) | 12 | 33 | 0.55 | 0.28 | 0.110 | 0.060 |
| (D) | 200 | 19 | 0.51 | 0.30 | 0.090 | 0.002 |
"""

# %%
### BEGIN SOLUTION
best_m = "B"
dimension = 3
### END SOLUTION

check("06.residuals", {"best_m": best_m, "dimension": dimension})

# %% [markdown] tags=["en", "solution"]
r"""
The longest geodesic drops by a third between 10 and 12, so short circuits begin there. Of the two rows before that, $m = 10$ fits better, and its residual stops falling at $k = 3$. The smallest residual of all, in row D, is a trap: with so many neighbours the paths are nearly straight lines, and those can always be drawn, given enough axes.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
从 10 到 12，最长测地距离缩短了三分之一，说明短路从这里开始。在此之前的两行里，$m = 10$ 拟合得更好，残差降到 $k = 3$ 为止。D 行有全表最小的残差，但那是陷阱：近邻这么多，路径几乎都成了直线，而直线距离只要维数够，总是画得出来的。
"""

# %% [markdown] tags=["en"]
r"""
## 5. LLE, first step: the weights

LLE never measures a long distance. Its idea is that on a flat patch, each sample is a **mixture** of its neighbours: a weighted sum, with weights that add up to 1. For example,

$$(1, 1) = \tfrac12\,(0, 0) + \tfrac14\,(4, 0) + \tfrac14\,(0, 4).$$

Shift all four points by $(10, 0)$. The right side moves by $\frac12 + \frac14 + \frac14$ of that shift, so the equation still holds; that is why the weights must add up to 1. It also holds if we turn the four points. And unrolling does no more to a small patch than shift it and turn it. Hence two steps: **find the weights from the samples; then find coordinates that obey the same weights.**

Each sample has weights of its own, so take one sample $x$, with its $m$ nearest neighbours $x_1, \dots, x_m$. Its **reconstruction weights** $w = (w_1, \dots, w_m)^\top$ bring the mixture as close to $x$ as it can come (book, eq. 10.27):

$$\min_w\ \Big\lVert x - \sum_j w_jx_j\Big\rVert^2 \qquad \text{subject to} \qquad \sum_j w_j = 1.$$

**1. Use the constraint.** As the weights add up to 1, $x = \sum_j w_jx$. So only the **offsets** $o_j = x - x_j$ matter:

$$x - \sum_j w_jx_j = \sum_j w_jx - \sum_j w_jx_j = \sum_j w_jo_j.$$

**2. Multiply out.** The error is the inner product of that sum with itself. Call the index $l$ in the second copy:

$$\Big(\sum_j w_jo_j\Big)^\top\Big(\sum_l w_lo_l\Big) = \sum_j\sum_l w_j\,(o_j^\top o_l)\,w_l = w^\top Cw, \qquad C_{jl} = o_j^\top o_l.$$

$C$ is the **local Gram matrix**: the symmetric $m \times m$ table of the offsets' inner products. It is not PCA's covariance. Suppose for now that it has an inverse.

**3. Bring in a multiplier.** With $\mathbf 1$ for a vector of $m$ ones, the constraint is $\mathbf 1^\top w = 1$. Subtract it from the error with a Lagrange multiplier, written $2\lambda$ so that the twos will cancel:

$$L = w^\top Cw - 2\lambda\,(\mathbf 1^\top w - 1).$$

At the best $w$, the gradient of $L$ is zero. The gradient of $w^\top Cw$ is $2Cw$, as $C$ is symmetric. That of $\mathbf 1^\top w = w_1 + \dots + w_m$ is $\mathbf 1$, as each partial derivative is 1. So

$$2Cw - 2\lambda\mathbf 1 = 0 \quad\Longrightarrow\quad Cw = \lambda\mathbf 1 \quad\Longrightarrow\quad w = \lambda\,C^{-1}\mathbf 1.$$

**4. Find the multiplier.** Put this $w$ into the constraint: $\lambda\,\mathbf 1^\top C^{-1}\mathbf 1 = 1$. That gives $\lambda$, and so $w$ (eq. 10.28):

$$\lambda = \frac1{\mathbf 1^\top C^{-1}\mathbf 1}, \qquad \boxed{\ w = \frac{C^{-1}\mathbf 1}{\mathbf 1^\top C^{-1}\mathbf 1}\ }$$

The numerator is a vector $u = C^{-1}\mathbf 1$, and the denominator is the sum of its entries. So **solve $Cu = \mathbf 1$, and divide $u$ by its sum.** As $Cw = \lambda\mathbf 1$, the error that remains is $w^\top Cw = \lambda\,w^\top\mathbf 1 = \lambda$: one over that sum.

Scaling all the data multiplies $C$ by a number, which cancels in the fraction. So the weights record the *shape* of the patch, but not its size.

<details>
<summary><b>Why this is the minimum, and how the book writes it</b></summary>

Any other allowed weights are $w + v$ with $\mathbf 1^\top v = 0$. Their error is

$$(w + v)^\top C(w + v) = w^\top Cw + 2v^\top Cw + v^\top Cv.$$

The middle term is $2\lambda\,v^\top\mathbf 1 = 0$. The last is $\lVert\sum_j v_jo_j\rVert^2$, which cannot be negative. So no other weights do better.

The book writes the same fraction entry by entry. Its $C^{-1}_{jk}$ means an entry of the inverse matrix, and not $1/C_{jk}$:

$$w_j = \frac{\sum_l (C^{-1})_{jl}}{\sum_p\sum_l (C^{-1})_{pl}}.$$

</details>

### By hand

Take $x = (0, 0)$ with the neighbours $(1, 0)$ and $(0, 2)$. The offsets are $(-1, 0)$ and $(0, -2)$, so

$$C = \begin{pmatrix} 1&0 \\ 0&4 \end{pmatrix}, \qquad \begin{aligned} u_1 &= 1 \\ 4u_2 &= 1 \end{aligned} \qquad u = \big(1,\ \tfrac14\big), \qquad w = \frac{u}{5/4} = \big(\tfrac45,\ \tfrac15\big).$$

The mixture is $(\frac45, \frac25)$, and the error is $\frac{16}{25} + \frac4{25} = \frac45$, which is one over the sum of $u$, as it should be. Mixtures of two neighbours fill the line through them, and we have found the point of that line closest to $x$.

Now move the second neighbour to $(2, 1)$:

$$C = \begin{pmatrix} 1&2 \\ 2&5 \end{pmatrix}, \qquad \begin{aligned} u_1 + 2u_2 &= 1 \\ 2u_1 + 5u_2 &= 1 \end{aligned} \qquad u = (3, -1), \qquad w = \big(\tfrac32, -\tfrac12\big).$$

The closest point, $(\frac12, -\frac12)$, no longer lies between the neighbours. **Weights can be negative**; they are not probabilities.

### {exercise weights_by_hand}

The sample $(2, 1)$ has the neighbours $(3, 3)$ and $(-1, 3)$, in that order. Find `C`, the `weights`, and the squared `error` that remains.
"""

# %% [markdown] tags=["zh"]
r"""
## 5. LLE 第一步：求权重

LLE 从不测量远距离。它的想法是：在平坦的小块上，每个样本都可以由近邻**重构**出来，即写成近邻的加权和，权重之和为 1。例如

$$(1, 1) = \tfrac12\,(0, 0) + \tfrac14\,(4, 0) + \tfrac14\,(0, 4).$$

把四个点都平移 $(10, 0)$，右边移动的量是它的 $\frac12 + \frac14 + \frac14$ 倍，所以等式仍然成立；要求权重之和为 1，原因就在这里。把四个点一起旋转，等式也成立。而摊平纸卷时，每一小块经历的无非是平移和旋转。于是分两步：**先由样本求出权重，再找一组符合同样权重的坐标**。

各个样本的权重可以分开求，所以只看一个样本 $x$，把它的 $m$ 个近邻记作 $x_1, \dots, x_m$。它的**重构权重**（reconstruction weights）$w = (w_1, \dots, w_m)^\top$ 要使重构出的点尽量接近 $x$（西瓜书式 10.27）：

$$\min_w\ \Big\lVert x - \sum_j w_jx_j\Big\rVert^2 \qquad \text{s.t.} \qquad \sum_j w_j = 1.$$

**第 1 步，利用约束**。权重之和为 1，所以 $x = \sum_j w_jx$。这样式子里就只剩下**差向量**（offset）$o_j = x - x_j$：

$$x - \sum_j w_jx_j = \sum_j w_jx - \sum_j w_jx_j = \sum_j w_jo_j.$$

**第 2 步，展开**。误差就是这个和与自身的内积。把第二个因子的求和下标改记为 $l$：

$$\Big(\sum_j w_jo_j\Big)^\top\Big(\sum_l w_lo_l\Big) = \sum_j\sum_l w_j\,(o_j^\top o_l)\,w_l = w^\top Cw, \qquad C_{jl} = o_j^\top o_l.$$

$C$ 是由差向量两两的内积组成的 $m \times m$ 对称矩阵，称为**局部 Gram 矩阵**（local Gram matrix），不是 PCA 里的协方差矩阵。暂且假定它可逆。

**第 3 步，引入乘子**。用 $\mathbf 1$ 表示 $m$ 维的全 1 向量，约束就是 $\mathbf 1^\top w = 1$。写出拉格朗日函数，其中乘子记作 $2\lambda$，好让系数 2 约掉：

$$L = w^\top Cw - 2\lambda\,(\mathbf 1^\top w - 1).$$

在最优的 $w$ 处，$L$ 的梯度为零。$C$ 对称，所以 $w^\top Cw$ 的梯度是 $2Cw$；$\mathbf 1^\top w = w_1 + \dots + w_m$ 的每个偏导数都是 1，所以它的梯度是 $\mathbf 1$。于是

$$2Cw - 2\lambda\mathbf 1 = 0 \quad\Longrightarrow\quad Cw = \lambda\mathbf 1 \quad\Longrightarrow\quad w = \lambda\,C^{-1}\mathbf 1.$$

**第 4 步，求出乘子**。把这个 $w$ 代入约束，得 $\lambda\,\mathbf 1^\top C^{-1}\mathbf 1 = 1$。解出 $\lambda$，也就得到了 $w$（式 10.28）：

$$\lambda = \frac1{\mathbf 1^\top C^{-1}\mathbf 1}, \qquad \boxed{\ w = \frac{C^{-1}\mathbf 1}{\mathbf 1^\top C^{-1}\mathbf 1}\ }$$

分子是向量 $u = C^{-1}\mathbf 1$，分母是它的各分量之和。所以只需**先解 $Cu = \mathbf 1$，再把 $u$ 除以它的各分量之和**。由 $Cw = \lambda\mathbf 1$，剩下的误差是 $w^\top Cw = \lambda\,w^\top\mathbf 1 = \lambda$，即这个和的倒数。

把数据整体缩放，只是给 $C$ 乘一个数，在分式里约掉了。所以权重记录的是这一小块的**形状**，与大小无关。

<details>
<summary><b>为什么这是最小值，以及西瓜书的写法</b></summary>

其他满足约束的权重都可以写成 $w + v$，其中 $\mathbf 1^\top v = 0$。它的误差是

$$(w + v)^\top C(w + v) = w^\top Cw + 2v^\top Cw + v^\top Cv.$$

中间一项是 $2\lambda\,v^\top\mathbf 1 = 0$；最后一项是 $\lVert\sum_j v_jo_j\rVert^2$，不会为负。所以别的权重都不会更好。

西瓜书把同一个分式按分量写出。书上的 $C^{-1}_{jk}$ 是逆矩阵的元素，而不是 $1/C_{jk}$：

$$w_j = \frac{\sum_l (C^{-1})_{jl}}{\sum_p\sum_l (C^{-1})_{pl}}.$$

</details>

### 手算

设 $x = (0, 0)$，近邻是 $(1, 0)$ 和 $(0, 2)$。差向量为 $(-1, 0)$ 和 $(0, -2)$，于是

$$C = \begin{pmatrix} 1&0 \\ 0&4 \end{pmatrix}, \qquad \begin{aligned} u_1 &= 1 \\ 4u_2 &= 1 \end{aligned} \qquad u = \big(1,\ \tfrac14\big), \qquad w = \frac{u}{5/4} = \big(\tfrac45,\ \tfrac15\big).$$

重构出的点是 $(\frac45, \frac25)$，误差为 $\frac{16}{25} + \frac4{25} = \frac45$，恰好是 $u$ 的分量之和的倒数，与推导一致。两个近邻的所有组合构成过这两点的直线，我们求出的就是直线上离 $x$ 最近的点。

再把第二个近邻移到 $(2, 1)$：

$$C = \begin{pmatrix} 1&2 \\ 2&5 \end{pmatrix}, \qquad \begin{aligned} u_1 + 2u_2 &= 1 \\ 2u_1 + 5u_2 &= 1 \end{aligned} \qquad u = (3, -1), \qquad w = \big(\tfrac32, -\tfrac12\big).$$

这时最近的点 $(\frac12, -\frac12)$ 不在两个近邻之间了。**权重可以是负的**，它不是概率。

### {exercise weights_by_hand}

样本 $(2, 1)$ 的两个近邻依次是 $(3, 3)$ 和 $(-1, 3)$。求 `C`、权重 `weights`，以及剩下的平方误差 `error`。
"""

# %%
### BEGIN SOLUTION
C = [[5, 1], [1, 13]]
weights = [3 / 4, 1 / 4]
error = 4
### END SOLUTION

check("06.weights_by_hand", {"C": C, "weights": weights, "error": error})

# %% [markdown] tags=["en", "solution"]
r"""
The offsets are $(-1, -2)$ and $(3, -2)$. Solving $5u_1 + u_2 = 1$ and $u_1 + 13u_2 = 1$ gives $u = (\frac3{16}, \frac1{16})$, whose sum is $\frac14$. So $w = (\frac34, \frac14)$, and the error is 4. As a check, the mixture is $(2, 3)$, straight above the sample and 2 away.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
差向量是 $(-1, -2)$ 和 $(3, -2)$。解 $5u_1 + u_2 = 1$ 和 $u_1 + 13u_2 = 1$，得 $u = (\frac3{16}, \frac1{16})$，分量之和为 $\frac14$。所以 $w = (\frac34, \frac14)$，误差为 4。验算：重构出的点是 $(2, 3)$，在样本正上方，距离为 2。
"""

# %% [markdown] tags=["en"]
r"""
### When C has no inverse

Return to $x = (1, 1)$ and its three neighbours $(0, 0)$, $(4, 0)$ and $(0, 4)$. Here

$$C = \begin{pmatrix} 2&-2&-2 \\ -2&10&-6 \\ -2&-6&10 \end{pmatrix}, \qquad C\begin{pmatrix} 1/2 \\ 1/4 \\ 1/4 \end{pmatrix} = 0.$$

The weights $(\frac12, \frac14, \frac14)$ rebuild $x$ exactly, but the formula cannot find them, for $C$ has no inverse. **$C$ is always singular when there are more neighbours than features, $m > d$.** The offsets are then linearly dependent: $\sum_j v_jo_j = 0$ for some $v \ne 0$, and so $Cv = 0$. With $m > d + 1$ there are even infinitely many exact mixtures, as a rule.

The cure is **regularisation**: for a small number $r$, usually $10^{-3}$, replace

$$C \quad\text{by}\quad C + r\operatorname{tr}(C)\,I.$$

This raises every eigenvalue above 0, so the inverse exists. It adds $r\operatorname{tr}(C)\lVert w\rVert^2$ to the error, so among equally good mixtures it prefers small, even weights. The trace makes $r$ independent of the data's unit. Our example now gets the weights $(0.4993, 0.2503, 0.2503)$.

### {exercise weights}

Return the regularised weights of the sample `x`. The rows of `neighbors` are its $m$ neighbours. `np.linalg.solve(A, b)` solves $Au = b$.
"""

# %% [markdown] tags=["zh"]
r"""
### C 不可逆时

回到 $x = (1, 1)$ 和它的三个近邻 $(0, 0)$、$(4, 0)$、$(0, 4)$。这时

$$C = \begin{pmatrix} 2&-2&-2 \\ -2&10&-6 \\ -2&-6&10 \end{pmatrix}, \qquad C\begin{pmatrix} 1/2 \\ 1/4 \\ 1/4 \end{pmatrix} = 0.$$

权重 $(\frac12, \frac14, \frac14)$ 能精确重构 $x$，公式却求不出它，因为 $C$ 是奇异的。**只要近邻数多于特征数，即 $m > d$，$C$ 就一定奇异**：这时差向量线性相关，存在 $v \ne 0$ 使 $\sum_j v_jo_j = 0$，从而 $Cv = 0$。若 $m > d + 1$，能精确重构的权重一般还有无穷多组。

解决办法是**正则化**（regularisation）：取一个很小的数 $r$（通常是 $10^{-3}$），作替换

$$C \ \longrightarrow\ C + r\operatorname{tr}(C)\,I.$$

这样所有特征值都大于 0，逆矩阵就存在了。它相当于在误差上加了一项 $r\operatorname{tr}(C)\lVert w\rVert^2$，所以在同样好的组合里，它偏爱小而均匀的权重。乘上迹，是为了让 $r$ 与数据的单位无关。对这个例子，结果是 $(0.4993, 0.2503, 0.2503)$。

### {exercise weights}

返回样本 `x` 经过正则化的重构权重。`neighbors` 的各行是它的 $m$ 个近邻。`np.linalg.solve(A, b)` 可以解 $Au = b$。
"""

# %%
def lle_weights(x, neighbors, r):
    ### BEGIN SOLUTION
    offsets = x - neighbors
    C = offsets @ offsets.T
    u = np.linalg.solve(C + r * np.trace(C) * np.eye(len(C)), np.ones(len(C)))
    return u / u.sum()
    ### END SOLUTION


check("06.weights", lle_weights)

# %% [markdown] tags=["en", "solution"]
r"""
The offsets are rows, so `offsets @ offsets.T` is the $m \times m$ table of their inner products. The other order would give a $d \times d$ matrix. Try your function on the hand examples, with `r=0` for the first two.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
差向量按行排列，所以 `offsets @ offsets.T` 才是 $m \times m$ 的内积表；顺序反过来，得到的是 $d \times d$ 矩阵。可以用前面的手算例子检验你的函数，前两个例子取 `r=0`。
"""

# %% tags=["claim"]
for x, others, r, expected in [
    ([0, 0], [[1, 0], [0, 2]], 0, [0.8, 0.2]),
    ([0, 0], [[1, 0], [2, 1]], 0, [1.5, -0.5]),
    ([2, 1], [[3, 3], [-1, 3]], 0, weights),
    ([1, 1], [[0, 0], [4, 0], [0, 4]], 1e-3, [0.4993, 0.2503, 0.2503]),
]:
    assert np.allclose(lle_weights(np.array(x), np.array(others), r), expected, atol=5e-5)

# %% [markdown] tags=["en"]
r"""
## 6. LLE, second step: the coordinates

Write $w_{ij}$ for the weight of sample $j$ in the mixture for sample $i$, and 0 if $j$ is not a neighbour of $i$. These fill an $n \times n$ matrix $\Omega$, which is seldom symmetric. Each row adds up to 1, so $\Omega\mathbf 1 = \mathbf 1$, where $\mathbf 1$ now has $n$ ones.

Now forget the samples. The weights are fixed, and the unknowns are the points $z_i$, the rows of the $n \times k$ matrix $Z$. We minimise the same kind of error (eq. 10.29):

$$\sum_i \Big\lVert z_i - \sum_j w_{ij}z_j\Big\rVert^2.$$

**1. Write it with matrices.** Row $i$ of $\Omega Z$ is the mixture for sample $i$, so row $i$ of $P = (I - \Omega)Z$ is $z_i$ minus its mixture. The error is the sum of the squares of all entries of $P$, which is $\lVert P\rVert_F^2 = \operatorname{tr}(P^\top P)$:

$$\operatorname{tr}\big(Z^\top(I - \Omega)^\top(I - \Omega)Z\big) = \operatorname{tr}(Z^\top EZ), \qquad \boxed{\ E = (I - \Omega)^\top(I - \Omega)\ }$$

The **error matrix** $E$ (the book's $M$, eq. 10.30) is symmetric.

**2. Rule out the empty answers.** $Z = 0$ has no error, and shrinking any map lowers its error. So we demand $Z^\top Z = I$ (eq. 10.31): the columns have length 1 and are orthogonal, so none repeats another. Shifting a map does not change its error, so we also centre it: $Z^\top\mathbf 1 = 0$.

**3. Solve.** For a single column $z$, the function $L = z^\top Ez - \lambda(z^\top z - 1)$ has the gradient $2Ez - 2\lambda z$. Setting it to zero gives

$$Ez = \lambda z, \qquad \text{with the error} \quad z^\top Ez = \lambda\,z^\top z = \lambda.$$

PCA led to the same kind of equation. But an eigenvalue is now an *error*: it is never negative, and we want the **smallest**. The errors of $k$ columns add up.

**4. Drop the first.** As $(I - \Omega)\mathbf 1 = \mathbf 1 - \mathbf 1 = 0$, we have $E\mathbf 1 = 0$. So the smallest eigenvalue is always 0, and its eigenvector is constant: it puts all the samples on one point. Centring forbids it. The other eigenvectors are orthogonal to $\mathbf 1$, which means that they are centred already. With the eigenvalues $\lambda_1 = 0, \lambda_2, \dots$ in *rising* order, and $v_1, v_2, \dots$ for their unit eigenvectors,

$$\boxed{\ Z = (v_2, \dots, v_{k+1})\ } \qquad \text{error} = \lambda_2 + \dots + \lambda_{k+1}.$$

Unlike MDS, LLE does not multiply by $\sqrt\lambda$.

<details>
<summary><b>If you read the book alongside</b></summary>

| | Here | The book |
|---|---|---|
| all the weights | $\Omega$, since our $W$ holds PCA's axes | $W$ |
| the error matrix | $E$, since our $M$ is the metric of chapter 8 | $M$ |
| the map, one row for each sample | $Z$ | $Z^\top$ |
| the numbers of samples, neighbours and axes | $n$, $m$, $k$ | $m$, $k$, $d'$ |

The book takes the smallest eigenvalues without mentioning the constant vector; in a calculation you must skip it. Texts that put each sample's weights in a *column* have $E = (I - \Omega)(I - \Omega)^\top$.

</details>

<details>
<summary><b>Step 3 for all k columns at once, with both constraints</b></summary>

As in chapter 2, $Z^\top Z = I$ takes a symmetric $k \times k$ matrix $\Theta$ of multipliers. The $k$ centring constraints take a vector $2\nu$:

$$L = \operatorname{tr}(Z^\top EZ) - \operatorname{tr}\big(\Theta\,(Z^\top Z - I)\big) - 2\,\mathbf 1^\top Z\nu.$$

Set the gradient for each column to zero, halve it, and put the columns side by side:

$$EZ - Z\Theta - \mathbf 1\nu^\top = 0.$$

Multiply by $\mathbf 1^\top$ on the left. As $\mathbf 1^\top E = 0$ and $\mathbf 1^\top Z = 0$, only $n\nu^\top = 0$ remains. So $\nu = 0$, and $EZ = Z\Theta$.

$\Theta$ is symmetric, so $\Theta = R\Lambda R^\top$ with $R$ orthogonal and $\Lambda$ diagonal. Multiplying by $R$ on the right gives $E(ZR) = (ZR)\Lambda$: the columns of $ZR$ are eigenvectors of $E$. And $ZR$ is just the map $Z$ turned, with the same error and the same constraints, so we may take it as our $Z$. Its error is $\operatorname{tr}(Z^\top Z\Lambda) = \operatorname{tr}\Lambda$, which is least for the $k$ smallest eigenvalues that have centred eigenvectors.

</details>

### By hand: straightening a corner

Take $x_1 = (-1, 0)$, $x_2 = (0, 1)$ and $x_3 = (1, 0)$, with $m = 2$, $k = 1$ and no regularisation. For $x_1$, the offsets are $(-1, -1)$ and $(-2, 0)$. So $C$ has the rows $(2, 2)$ and $(2, 4)$, which gives $u = (\frac12, 0)$ and $w = (1, 0)$. By symmetry, $x_3$ also puts all its weight on $x_2$, and $x_2$ takes half of each end.

$$\Omega = \begin{pmatrix} 0&1&0 \\ \frac12&0&\frac12 \\ 0&1&0 \end{pmatrix}, \qquad I - \Omega = \begin{pmatrix} 1&-1&0 \\ -\frac12&1&-\frac12 \\ 0&-1&1 \end{pmatrix}, \qquad E = \frac14\begin{pmatrix} 5&-6&1 \\ -6&12&-6 \\ 1&-6&5 \end{pmatrix}.$$

Each entry of $E$ is the inner product of two *columns* of $I - \Omega$. Multiply to confirm the three eigenvectors: $(1, 1, 1)$ has the eigenvalue 0, $(-1, 0, 1)$ has 1, and $(1, -2, 1)$ has $\frac92$. Skip the first and normalise the second:

$$z = \tfrac1{\sqrt2}(-1,\ 0,\ 1).$$

The corner is now a line, with $x_2$ in the middle. Each end misses its mixture by $1/\sqrt2$, so the error is $\frac12 + 0 + \frac12 = 1$, the eigenvalue.

### {exercise derivation}

Cover the text above. This derivation minimises $\sum_i\lVert z_i - \sum_j w_{ij}z_j\rVert^2$. Which is its first `wrong_step`?

(A) The error is $\lVert Z - \Omega Z\rVert_F^2$.

(B) That equals $\operatorname{tr}\big([(I - \Omega)Z]^\top(I - \Omega)Z\big)$.

(C) That equals $\operatorname{tr}\big(Z^\top(I - \Omega)(I - \Omega)^\top Z\big)$.

(D) So the columns of $Z$ are eigenvectors of the matrix between $Z^\top$ and $Z$.

`why_zero`: $E$ always has the eigenvalue 0, because

(A) each sample's weights add up to 1<br>(B) the diagonal of $\Omega$ is 0<br>(C) the data has been centred

`least_error`: for six samples, $E$ has the eigenvalues 3.3, 2.1, 1.3, 0.5, 0.2 and 0. What is the error of LLE's map with $k = 2$?
"""

# %% [markdown] tags=["zh"]
r"""
## 6. LLE 第二步：求坐标

把重构样本 $i$ 时样本 $j$ 的权重记作 $w_{ij}$；$j$ 不是 $i$ 的近邻时，$w_{ij} = 0$。它们排成一个 $n \times n$ 矩阵 $\Omega$，一般不对称。每行之和为 1，所以 $\Omega\mathbf 1 = \mathbf 1$（这里的 $\mathbf 1$ 是 $n$ 维的）。

现在可以把原来的样本忘掉了。权重固定不动，未知的是各点 $z_i$，即 $n \times k$ 矩阵 $Z$ 的各行。要最小化的误差形式和刚才一样（式 10.29）：

$$\sum_i \Big\lVert z_i - \sum_j w_{ij}z_j\Big\rVert^2.$$

**第 1 步，写成矩阵形式**。$\Omega Z$ 的第 $i$ 行是样本 $i$ 的重构，所以 $P = (I - \Omega)Z$ 的第 $i$ 行就是 $z_i$ 与其重构之差。误差是 $P$ 的所有元素的平方和，即 $\lVert P\rVert_F^2 = \operatorname{tr}(P^\top P)$：

$$\operatorname{tr}\big(Z^\top(I - \Omega)^\top(I - \Omega)Z\big) = \operatorname{tr}(Z^\top EZ), \qquad \boxed{\ E = (I - \Omega)^\top(I - \Omega)\ }$$

**误差矩阵**（error matrix）$E$ 是对称的，它就是西瓜书式 10.30 的 $M$。

**第 2 步，排除平凡解**。$Z = 0$ 的误差为零；任何嵌入只要缩小，误差都会变小。所以要求 $Z^\top Z = I$（式 10.31）：各列长度为 1 且相互正交，因而不会彼此重复。平移不改变误差，所以再要求中心化：$Z^\top\mathbf 1 = 0$。

**第 3 步，求解**。先看只有一列 $z$ 的情形。$L = z^\top Ez - \lambda(z^\top z - 1)$ 的梯度是 $2Ez - 2\lambda z$，令它为零，就得到 $z$ 满足的方程和相应的误差：

$$Ez = \lambda z, \qquad z^\top Ez = \lambda\,z^\top z = \lambda.$$

PCA 得到的也是这样的方程。但这里的特征值是**误差**：它不会为负，而且要取**最小**的。有 $k$ 列时，总误差是各列误差之和。

**第 4 步，丢掉第一个**。因为 $(I - \Omega)\mathbf 1 = \mathbf 1 - \mathbf 1 = 0$，所以 $E\mathbf 1 = 0$。可见最小的特征值总是 0，对应的特征向量是常向量，它把所有样本放到同一个点上，不满足中心化的要求。其余特征向量都与 $\mathbf 1$ 正交，也就是说，它们本来就是中心化的。把特征值**从小到大**排成 $\lambda_1 = 0, \lambda_2, \dots$，对应的单位特征向量记作 $v_1, v_2, \dots$，则

$$\boxed{\ Z = (v_2, \dots, v_{k+1})\ } \qquad \operatorname{tr}(Z^\top EZ) = \lambda_2 + \dots + \lambda_{k+1}.$$

与 MDS 不同，这里不乘 $\sqrt\lambda$。

<details>
<summary><b>与西瓜书对照</b></summary>

| | 本章 | 西瓜书 |
|---|---|---|
| 权重矩阵 | $\Omega$（$W$ 已用来表示 PCA 的主轴） | $W$ |
| 误差矩阵 | $E$（$M$ 留给第 8 章的度量矩阵） | $M$ |
| 嵌入坐标，每行一个样本 | $Z$ | $Z^\top$ |
| 样本数、近邻数、保留的维数 | $n$、$m$、$k$ | $m$、$k$、$d'$ |

西瓜书只说取最小的几个特征值，没有提常向量；实际计算时必须跳过它。有的资料把每个样本的权重排成一**列**，那时 $E = (I - \Omega)(I - \Omega)^\top$。

</details>

<details>
<summary><b>第 3 步的完整版：k 列一起求，两个约束都带上</b></summary>

和第 2 章一样，约束 $Z^\top Z = I$ 对应一个对称的 $k \times k$ 乘子矩阵 $\Theta$；$k$ 个中心化约束对应乘子向量 $2\nu$：

$$L = \operatorname{tr}(Z^\top EZ) - \operatorname{tr}\big(\Theta\,(Z^\top Z - I)\big) - 2\,\mathbf 1^\top Z\nu.$$

令对每一列的梯度为零，除以 2，再把各列并排写在一起：

$$EZ - Z\Theta - \mathbf 1\nu^\top = 0.$$

左乘 $\mathbf 1^\top$。由于 $\mathbf 1^\top E = 0$，$\mathbf 1^\top Z = 0$，只剩下 $n\nu^\top = 0$。所以 $\nu = 0$，$EZ = Z\Theta$。

$\Theta$ 对称，可以写成 $\Theta = R\Lambda R^\top$，其中 $R$ 正交，$\Lambda$ 是对角阵。右乘 $R$ 得 $E(ZR) = (ZR)\Lambda$，即 $ZR$ 的各列是 $E$ 的特征向量。而 $ZR$ 只是把嵌入 $Z$ 转了一下，误差不变，约束也照样满足，所以不妨就把它当作 $Z$。它的误差是 $\operatorname{tr}(Z^\top Z\Lambda) = \operatorname{tr}\Lambda$；在中心化的特征向量里，取特征值最小的 $k$ 个，误差就最小。

</details>

### 手算：把拐角拉直

设 $x_1 = (-1, 0)$，$x_2 = (0, 1)$，$x_3 = (1, 0)$，取 $m = 2$，$k = 1$，不加正则化。对 $x_1$，差向量是 $(-1, -1)$ 和 $(-2, 0)$，$C$ 的两行是 $(2, 2)$ 和 $(2, 4)$，解得 $u = (\frac12, 0)$，$w = (1, 0)$。由对称性，$x_3$ 的权重也全在 $x_2$ 上，而 $x_2$ 对两端各取一半。

$$\Omega = \begin{pmatrix} 0&1&0 \\ \frac12&0&\frac12 \\ 0&1&0 \end{pmatrix}, \qquad I - \Omega = \begin{pmatrix} 1&-1&0 \\ -\frac12&1&-\frac12 \\ 0&-1&1 \end{pmatrix}, \qquad E = \frac14\begin{pmatrix} 5&-6&1 \\ -6&12&-6 \\ 1&-6&5 \end{pmatrix}.$$

$E$ 的每个元素都是 $I - \Omega$ 某两**列**的内积。乘一下就能验证三个特征向量：$(1, 1, 1)$ 的特征值是 0，$(-1, 0, 1)$ 的是 1，$(1, -2, 1)$ 的是 $\frac92$。跳过第一个，把第二个单位化：

$$z = \tfrac1{\sqrt2}(-1,\ 0,\ 1).$$

拐角被拉成了直线，$x_2$ 在正中间。两端与各自的重构都相差 $1/\sqrt2$，所以误差是 $\frac12 + 0 + \frac12 = 1$，正是特征值。

### {exercise derivation}

请遮住上文。下面的推导要最小化 $\sum_i\lVert z_i - \sum_j w_{ij}z_j\rVert^2$，最先出错的是哪一步（`wrong_step`）？

(A) 误差是 $\lVert Z - \Omega Z\rVert_F^2$。

(B) 它等于 $\operatorname{tr}\big([(I - \Omega)Z]^\top(I - \Omega)Z\big)$。

(C) 它又等于 $\operatorname{tr}\big(Z^\top(I - \Omega)(I - \Omega)^\top Z\big)$。

(D) 所以 $Z$ 的各列是夹在 $Z^\top$ 与 $Z$ 之间那个矩阵的特征向量。

`why_zero`：$E$ 总有特征值 0，是因为

(A) 每个样本的权重之和为 1<br>(B) $\Omega$ 的对角元为 0<br>(C) 数据已经中心化

`least_error`：六个样本的 $E$ 有特征值 3.3、2.1、1.3、0.5、0.2、0。取 $k = 2$，LLE 嵌入的误差是多少？
"""

# %%
### BEGIN SOLUTION
wrong_step = "C"
why_zero = "A"
least_error = 0.7
### END SOLUTION

check("06.derivation", {"wrong_step": wrong_step, "why_zero": why_zero, "least_error": least_error})

# %% [markdown] tags=["en", "solution"]
r"""
Transposing a product reverses it: $[(I - \Omega)Z]^\top = Z^\top(I - \Omega)^\top$, so the transposed factor comes first. The order matters, since the rows of $\Omega$ add up to 1 and its columns need not. Those row sums give $(I - \Omega)\mathbf 1 = 0$, and so the eigenvalue 0. Skip it, and the next two cost $0.2 + 0.5$.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
乘积转置后顺序要颠倒：$[(I - \Omega)Z]^\top = Z^\top(I - \Omega)^\top$，所以带转置的因子在前。顺序不能换，因为 $\Omega$ 的行和为 1，列和却未必。正是行和为 1 给出了 $(I - \Omega)\mathbf 1 = 0$，从而有特征值 0。跳过它，接下来两个的误差是 $0.2 + 0.5$。
"""

# %% [markdown] tags=["en"]
r"""
### {exercise embed}

Given the $n \times n$ weights `Omega`, return LLE's $n \times k$ coordinates, with the column of least error first. The signs are free.
"""

# %% [markdown] tags=["zh"]
r"""
### {exercise embed}

给定 $n \times n$ 的权重矩阵 `Omega`，返回 LLE 的 $n \times k$ 坐标，误差最小的列放在最前。各列的符号不限。
"""

# %%
def lle_embed(Omega, k):
    ### BEGIN SOLUTION
    misses = np.eye(len(Omega)) - Omega
    _, V = np.linalg.eigh(misses.T @ misses)
    return V[:, 1 : k + 1]
    ### END SOLUTION


check("06.embed", lle_embed)

# %% [markdown] tags=["en", "solution"]
r"""
For once, the rising order of `eigh` is the one that we want. Column 0 is the constant vector, and the next $k$ columns are the map, with no scaling.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
`eigh` 从小到大的顺序，这一次正合我们的需要。第 0 列是常向量，接下来的 $k$ 列就是嵌入，不必缩放。
"""

# %% [markdown] tags=["en"]
r"""
Here is all of LLE on the roll, with $m = 12$ and $r = 10^{-3}$, against the two libraries.
"""

# %% [markdown] tags=["zh"]
r"""
下面在瑞士卷上完整地做一遍 LLE（$m = 12$，$r = 10^{-3}$），并与两个库的结果比较。
"""

# %%
n, m = len(X), 12
Omega = np.zeros((n, n))
for i, near in enumerate(np.argsort(straight, axis=1)[:, 1 : m + 1]):
    gram = (X[i] - X[near]) @ (X[i] - X[near]).T
    u = np.linalg.solve(gram + 1e-3 * np.trace(gram) * np.eye(m), np.ones(m))
    Omega[i, near] = u / u.sum()

E = (np.eye(n) - Omega).T @ (np.eye(n) - Omega)
errors, V = np.linalg.eigh(E)
by_numpy = V[:, 1:3]

lle = LLE(2, n_neighbors=12, reg=1e-3).fit(X)
# en: With eigenvalues this tiny, the iterative solver can stop a little early.
# zh: 特征值这么小时，迭代求解器可能停得稍早，所以改用直接解法。
exact = manifold.LocallyLinearEmbedding(n_neighbors=12, reg=1e-3, eigen_solver="dense")
theirs = exact.fit_transform(X)

print(tr("smallest eigenvalues:", "最小的几个特征值："), *(f"{value:.0e}" for value in errors[:3]))
for name, Z in [("course_lib", lle.embedding_), ("scikit-learn", theirs)]:
    print(tr(f"gap to {name}:", f"与 {name} 的差距："), f"{gap(by_numpy, Z):.0e}")

# %% tags=["claim"]
assert max(gap(by_numpy, lle.embedding_), gap(by_numpy, theirs)) < 1e-5
assert abs(errors[0]) < 1e-13 and 1e-11 < errors[1] < errors[2] < 1e-6
corner = np.array([[-1, 0], [0, 1], [1, 0]])
hand = np.array([np.insert(lle_weights(corner[i], np.delete(corner, i, 0), 0), i, 0) for i in range(3)])
hand_E = (np.eye(3) - hand).T @ (np.eye(3) - hand)
assert np.allclose(4 * hand_E, [[5, -6, 1], [-6, 12, -6], [1, -6, 5]])
assert np.allclose(np.linalg.eigvalsh(hand_E), [0, 1, 4.5])
assert np.allclose(np.abs(lle_embed(hand, 1).T), [0.5**0.5, 0, 0.5**0.5])

# %% [markdown] tags=["en"]
r"""
The three agree. The first eigenvalue is 0 up to rounding, and the two that we keep are tiny as well. So several quite different maps have almost no error, and a small change in the weights can decide between them.

## 7. What LLE's map depends on

**Predict.** The sheet is four times as long as it is wide. Will LLE's map be? And $r$ came in only to make a matrix invertible, so is a smaller $r$ always better?
"""

# %% [markdown] tags=["zh"]
r"""
三者一致。第一个特征值在舍入误差范围内是 0，我们保留的两个也非常小。这意味着好几种很不一样的嵌入都几乎没有误差，权重稍有变化，胜出的就可能换成另一种。

## 7. LLE 的结果取决于什么

**猜一猜**：这张纸的长是宽的四倍，LLE 的嵌入也会是这样吗？引入 $r$ 只是为了让矩阵可逆，那么 $r$ 是不是越小越好？
"""

# %%
demos.lle_neighbors()

# %% tags=["claim"]
from course_lib import metrics

demo = demos.lle_neighbors()
_, first, second = readings(demo)
assert first >= 0.99 and second > 0.9 and np.allclose(*lle.embedding_.std(axis=0))
assert readings(demo, reg=1e-7)[1] < 0.2
flat_view = LLE(n_neighbors=12, reg=1e-7).fit_transform(X)
assert metrics.explained_variance(flat_view, X) > 0.99
_, first, second = readings(demo, reg=1)
assert first > 0.98 and second < 0.2
shorts, first, _ = readings(demo, reg=1e-3, n_neighbors=30)
assert shorts > 100 and first < 0.3
for m in (4, 5):
    demo.set({"n_neighbors": m})
    assert tr("only from within", "只在组内") in demo.readout.value
with np.testing.assert_raises_regex(ValueError, "is connected, but has . closed groups"):
    LLE(n_neighbors=5).fit(X)
few = np.zeros((n, n))
for i, near in enumerate(np.argsort(straight, axis=1)[:, 1:6]):
    few[i, near] = lle_weights(X[i], X[near], 1)
assert (np.linalg.svd(np.eye(n) - few, compute_uv=False) < 1e-10).sum() == readings(demo)[0]

# %% [markdown] tags=["en"]
r"""
**The shape is lost.** At the start the order is right in both directions, but the sheet has become a wedge. The constraint $Z^\top Z = I$ gives both axes the same spread, and the weights know nothing of size. Do not read distances off an LLE map.

**A tiny $r$ leaves the roll rolled up.** With $m > d$ the weights can rebuild each sample *exactly*, bend and all. Then $(I - \Omega)X \approx 0$, so the original features are themselves coordinates without error, and LLE returns a linear view of the roll. Regularisation stops the weights from recording the bend.

**A large $r$ evens the weights out** towards $1/m$, so that they say only who the neighbours are. The length survives, but the second axis is now a bent copy of the first, and the width is lost.

**Too many neighbours** bring short circuits, as for Isomap.

**Too few** leave **closed groups**, whose members take neighbours only from each other. Each group can shrink to a point of its own at no cost, so $E$ has one zero eigenvalue for each, and the course's `LLE` stops if there are two or more. This happens at $m = 5$, although that graph is connected: other samples choose a group's members, but are not chosen back.

Was the good start luck? We score both methods on five random rolls, with $m = 12$.
"""

# %% [markdown] tags=["zh"]
r"""
**形状丢了**。初始设置下，两个方向的顺序都对，但长方形的纸变成了楔形。约束 $Z^\top Z = I$ 迫使两条轴同样分散，而权重又不含任何尺寸信息。所以不要从 LLE 的图上读距离。

**$r$ 极小时，纸卷展不开**。$m > d$ 时，权重可以**精确**重构每个样本，连弯曲也一并记下。于是 $(I - \Omega)X \approx 0$，原始特征本身就是一组没有误差的坐标，LLE 给出的只是纸卷的一个线性投影。正则化的作用，正是不让权重把弯曲记下来。

**$r$ 很大时，权重趋于均匀**，都接近 $1/m$，只能说明谁是近邻。长度方向还在，但第二条轴成了第一条轴弯折后的翻版，宽度方向丢了。

**近邻太多**会短路，这和 Isomap 一样。

**近邻太少**则会出现**封闭小组**（closed group），组员只在组内选近邻。每个小组都可以各自缩成一个点而不产生误差，所以有几个封闭小组，$E$ 就有几个零特征值；只要多于一个，本课程的 `LLE` 就会报错。$m = 5$ 时就是这样，尽管近邻图是连通的：组外的样本选了组员作近邻，组员却不选它们。

初始设置下的好结果是不是碰巧？随机生成五个瑞士卷，都取 $m = 12$，看看两种方法的得分。
"""

# %%
scores = {}
for seed in range(5):
    roll, length = make_swiss_roll(800, noise=0.05, random_state=seed)
    width, row = roll[:, 1], []
    for method in (Isomap(2, n_neighbors=12), LLE(2, n_neighbors=12)):
        Z = method.fit_transform(roll)
        row += [order_score(Z[:, 0], length), order_score(Z[:, 1], width)]
    scores[tr(f"seed {seed}", f"种子 {seed}")] = row

columns = tr(["Isomap along", "Isomap across", "LLE along", "LLE across"], ["Isomap 长度方向", "Isomap 宽度方向", "LLE 长度方向", "LLE 宽度方向"])
pd.DataFrame.from_dict(scores, orient="index", columns=columns).round(2)

# %% tags=["claim"]
from course_lib.methods.numerics.neighbors import nearest_others

grid = np.reshape(list(scores.values()), (5, 2, 2))
for seed, (by_isomap, by_lle) in enumerate(grid):
    roll, length = make_swiss_roll(800, noise=0.05, random_state=seed)
    jumps = np.abs(length[nearest_others(roll, 12)[1]] - length[:, None]) > np.pi
    assert jumps.any() == (seed < 3)
    if jumps.any():
        assert by_isomap[1] < 0.3 and by_lle[0] > by_isomap[0]
    else:
        assert by_isomap.min() > 0.97 and by_lle[0] > 0.97 and by_lle[1] < by_isomap[1]
assert round(grid[3, 1, 1], 1) == 0.4 and grid[4, 1, 1] > 0.9

# %% [markdown] tags=["en"]
r"""
Partly, yes: our roll is seed 4. The first three graphs have short circuits, and there LLE keeps the length better than Isomap. On the other two, Isomap recovers both directions, while LLE scores only 0.4 across on seed 3. **Here Isomap is the more faithful on a sound graph; LLE is erratic**, so try several settings before you believe its map.

## 8. New samples, and landmarks

PCA gives a matrix that maps any sample. Isomap and LLE give coordinates only for the samples that they were fitted on, and fitting again would move them all. The book suggests a regression from $x$ to $z$; `transform` uses these rules instead.

**LLE** finds the $m$ nearest fitted samples of the new $x$, and its weights as in section 5. Then it mixes their coordinates in the same way: $z = \sum_j w_jz_j$.

**Isomap** lets $x$ enter the graph through one of its $m$ nearest fitted samples, whichever gives the shorter route. Its geodesic to the fitted sample $i$ is

$$g_i = \min_{j \text{ a neighbour of } x}\big(\lVert x - x_j\rVert + d_{ji}\big).$$

Then it places $z$ so that its distances to the fitted $z_i$ match these $g_i$, as a surveyor would.

<details>
<summary><b>The formula for that point, and where it comes from</b></summary>

With $\overline{d^2_{i\cdot}}$ for the mean of row $i$ of $D^{(2)}$,

$$z = \tfrac12\,\Lambda_k^{-1}\sum_i \big(\overline{d^2_{i\cdot}} - g_i^2\big)\,z_i.$$

Suppose that the map draws all the distances exactly. Then $g_i^2 = \lVert z_i\rVert^2 + \lVert z\rVert^2 - 2z_i^\top z$, and from chapter 4, $\overline{d^2_{i\cdot}} = \lVert z_i\rVert^2 + \operatorname{tr}B/n$. Subtract:

$$\overline{d^2_{i\cdot}} - g_i^2 = 2z_i^\top z + c,$$

where $c = \operatorname{tr}B/n - \lVert z\rVert^2$ is the same for every $i$. Multiply by $z_i$ and add up over $i$. The term with $c$ vanishes, because $\sum_i z_i = 0$. The other is $2\sum_i z_iz_i^\top z = 2Z^\top Zz = 2\Lambda_kz$. Solve for $z$.

</details>

### Landmarks

The same rule can make Isomap cheap. The full table has $n^2$ entries, which is 80 GB at $n = 100{,}000$. So pick a few samples as **landmarks**, run Dijkstra's algorithm only from them, and run MDS only on them. Then place every other sample by its geodesics to the landmarks. The graph still uses all the samples.
"""

# %% [markdown] tags=["zh"]
r"""
有运气的成分：我们用的是种子 4。前三个瑞士卷的近邻图有短路，这时 LLE 在长度方向上比 Isomap 做得好。在后两个上，Isomap 两个方向都能还原，而 LLE 在种子 3 的宽度方向只得 0.4。**在这些例子里，近邻图可靠时 Isomap 更忠实；LLE 则不太稳定**，采信它的结果之前，要多试几组参数。

## 8. 新样本与地标点

PCA 给出的是一个矩阵，任何样本都能用它映射。Isomap 和 LLE 只给出训练样本的坐标，重新拟合又会让所有的点都挪动。西瓜书的建议是训练一个从 $x$ 到 $z$ 的回归模型。`transform` 用的则是下面的办法。

**LLE** 先在训练样本中找出新样本 $x$ 的 $m$ 个近邻，按第 5 节求出权重，再用同样的权重组合近邻的坐标：$z = \sum_j w_jz_j$。

**Isomap** 让 $x$ 经由它的 $m$ 个近邻之一进入近邻图，哪条路近就走哪条。把这些近邻的编号集合记作 $Q$，则 $x$ 到训练样本 $i$ 的测地距离是

$$g_i = \min_{j \in Q}\big(\lVert x - x_j\rVert + d_{ji}\big).$$

然后像测量员那样定出 $z$ 的位置，使它到各个 $z_i$ 的距离与这些 $g_i$ 相符。

<details>
<summary><b>定位公式及其来历</b></summary>

记 $D^{(2)}$ 第 $i$ 行的均值为 $\overline{d^2_{i\cdot}}$，则

$$z = \tfrac12\,\Lambda_k^{-1}\sum_i \big(\overline{d^2_{i\cdot}} - g_i^2\big)\,z_i.$$

假设嵌入精确地画出了所有距离。那么 $g_i^2 = \lVert z_i\rVert^2 + \lVert z\rVert^2 - 2z_i^\top z$；又由第 4 章，$\overline{d^2_{i\cdot}} = \lVert z_i\rVert^2 + \operatorname{tr}B/n$。两式相减：

$$\overline{d^2_{i\cdot}} - g_i^2 = 2z_i^\top z + c,$$

其中 $c = \operatorname{tr}B/n - \lVert z\rVert^2$ 与 $i$ 无关。两边乘以 $z_i$，再对 $i$ 求和。因为 $\sum_i z_i = 0$，含 $c$ 的项消失；另一项是 $2\sum_i z_iz_i^\top z = 2Z^\top Zz = 2\Lambda_kz$。解出 $z$ 即可。

</details>

### 地标点

同样的办法还能大大降低 Isomap 的开销。完整的距离表有 $n^2$ 个数，$n = 100000$ 时要占 80 GB。为此可以挑少数样本作为**地标点**（landmark），只从它们出发运行 Dijkstra 算法，也只对它们做 MDS；其余样本则根据到各地标点的测地距离来定位。近邻图仍然用上了全部样本。
"""

# %%
new, new_along = make_swiss_roll(200, noise=0.05, random_state=100)
with_landmarks = Isomap(2, n_neighbors=7, n_landmarks=20).fit(X)

fitted = {"Isomap": isomap, tr("Isomap, 20 landmarks", "Isomap，20 个地标点"): with_landmarks, "LLE": lle}
placed = {name: order_score(fit.transform(new)[:, 0], new_along) for name, fit in fitted.items()}
pd.Series(placed, name=tr("score of 200 new samples", "200 个新样本的得分")).round(3).to_frame()

# %% tags=["claim"]
assert min(placed.values()) > 0.99 and with_landmarks.dist_matrix_.size * 40 == isomap.dist_matrix_.size
paths = (np.linalg.norm(X - new[0], axis=1)[:, None] + D)[np.argsort(cdist(new[:1], X)[0])[:7]].min(axis=0)
by_formula = ((D**2).mean(axis=1) - paths**2) @ isomap.embedding_ / (2 * isomap.eigenvalues_)
assert np.allclose(by_formula, isomap.transform(new[:1])[0])

# %% [markdown] tags=["en"]
r"""
All three put the new samples in order along the sheet, and the landmarks do so with a fortieth of the table. Both rules assume that the new sample lies on the manifold. One that is far from it still gets coordinates, with no warning.

### {exercise new_sample}

`to_landmarks`: a new sample is 2 from its neighbour $a$ and 3 from its neighbour $b$. The geodesics from $a$ to two landmarks are 7 and 10; those from $b$ are 4 and 12. What are the new sample's two geodesics?

`z`: in LLE, a new sample has the weights $0.5$, $0.75$ and $-0.25$. Its neighbours have the coordinates $0.2$, $0.6$ and $0.4$. Where does it go?

`after_doubling`: we double every feature of every sample, and fit both methods again with the same $m$. The coordinates double for

(A) both<br>(B) Isomap only<br>(C) neither
"""

# %% [markdown] tags=["zh"]
r"""
三者都把新样本沿纸面排对了顺序，而地标点的做法只用了距离表的四十分之一。两种办法都假定新样本位于流形上；离流形很远的样本照样会得到坐标，而且没有任何警告。

### {exercise new_sample}

`to_landmarks`：新样本到近邻 $a$ 的距离是 2，到近邻 $b$ 的距离是 3。$a$ 到两个地标点的测地距离是 7 和 10，$b$ 的是 4 和 12。新样本到这两个地标点的测地距离各是多少？

`z`：在 LLE 中，新样本的权重是 $0.5$、$0.75$、$-0.25$，三个近邻的坐标是 $0.2$、$0.6$、$0.4$。它的坐标是多少？

`after_doubling`：把所有样本的所有特征都乘以 2，$m$ 不变，重新拟合。哪种方法的坐标会变成两倍？

(A) 两种都会<br>(B) 只有 Isomap<br>(C) 两种都不会
"""

# %%
### BEGIN SOLUTION
to_landmarks = [7, 12]
z = 0.45
after_doubling = "B"
### END SOLUTION

check("06.new_sample", {"to_landmarks": to_landmarks, "z": z, "after_doubling": after_doubling})

# %% [markdown] tags=["en", "solution"]
r"""
The geodesics are $\min(2 + 7,\ 3 + 4) = 7$ and $\min(2 + 10,\ 3 + 12) = 12$: the best way in depends on where we are going. LLE gives $0.1 + 0.45 - 0.1 = 0.45$. Doubling keeps the neighbours and doubles every path, so Isomap's map doubles. It changes no weight, so LLE's map stays as it is.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
两个测地距离是 $\min(2 + 7,\ 3 + 4) = 7$ 和 $\min(2 + 10,\ 3 + 12) = 12$：从哪个近邻进入最好，要看去哪里。LLE 给出 $0.1 + 0.45 - 0.1 = 0.45$。数据加倍后近邻不变，每条路径都变成两倍长，所以 Isomap 的坐标加倍；权重则完全不变，所以 LLE 的坐标也不变。
"""

# %% [markdown] tags=["en"]
r"""
## 9. Both are kernel PCA

Kernel PCA takes the top eigenvectors of $HKH$, for a kernel matrix $K$. So do both of our methods:

$$K_\text{Isomap} = -\tfrac12D^{(2)}, \qquad K_\text{LLE} = \lambda_{\max}I - E,$$

where $\lambda_{\max}$ is the largest eigenvalue of $E$. But an RBF kernel is a fixed formula for two samples, while these entries depend on the whole graph. That is why new samples needed rules of their own.

<details>
<summary><b>Why these two matrices</b></summary>

For **Isomap**, $HKH$ is just $B$. There is one flaw: path lengths are seldom exactly Euclidean, so $B$ has negative eigenvalues, which a true kernel never gives. As in chapter 4, we keep only positive ones.

For **LLE**, $K$ has the eigenvectors of $E$, with the eigenvalues $\lambda_{\max} - \lambda_j$, so the smallest have become the largest. Centring sends the constant eigenvector to 0 and leaves the others alone, as they are centred already. So the top eigenvectors of $HKH$ are $v_2, v_3, \dots$, which is LLE's map; kernel PCA would only rescale each axis.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
## 9. 两者都是核 PCA

核 PCA 对核矩阵 $K$，取 $HKH$ 最大的几个特征值所对应的特征向量。本章的两种方法做的也是这件事：

$$K_\text{Isomap} = -\tfrac12D^{(2)}, \qquad K_\text{LLE} = \lambda_{\max}I - E,$$

其中 $\lambda_{\max}$ 是 $E$ 的最大特征值。不过，RBF 核是只涉及两个样本的固定公式，而这里的元素依赖于整张近邻图。新样本之所以需要专门的办法，原因就在于此。

<details>
<summary><b>为什么是这两个矩阵</b></summary>

对 **Isomap**，$HKH$ 就是 $B$。有一点不完美：最短路径的长度很少恰好是欧氏距离，所以 $B$ 会有负特征值，而真正的核不会这样。和第 4 章一样，我们只保留正的。

对 **LLE**，$K$ 的特征向量与 $E$ 的相同，特征值变为 $\lambda_{\max} - \lambda_j$，最小的就成了最大的。中心化把常向量变成 0，而其余特征向量本来就是中心化的，不受影响。所以 $HKH$ 排在最前的特征向量是 $v_2, v_3, \dots$，正是 LLE 的嵌入；核 PCA 只是再给每条轴乘一个系数。

</details>
"""

# %% tags=["claim"]
H = np.eye(n) - 1 / n
for fit, K in [(isomap, -0.5 * D**2), (lle, errors[-1] * np.eye(n) - E)]:
    top = np.linalg.eigh(H @ K @ H)[1][:, [-1, -2]]
    assert gap(top, fit.embedding_ / np.linalg.norm(fit.embedding_, axis=0)) < 1e-4
assert isomap.spectrum()[-1] < -1e-3 * isomap.spectrum()[0]

# %% [markdown] tags=["en"]
r"""
## 10. Real pictures

Back to the shuffled shoes. The pictures lie on a curve, so a few neighbours and one axis should do.
"""

# %% [markdown] tags=["zh"]
r"""
## 10. 真实图片

回到开头那些打乱了顺序的图片。它们位于一条曲线上，所以取少数几个近邻、保留一条轴就应该够了。
"""

# %%
methods = {"PCA": PCA(1), "Isomap": Isomap(1, n_neighbors=4), "LLE": LLE(1, n_neighbors=4)}
found = {name: method.fit_transform(pictures)[:, 0] for name, method in methods.items()}
for name, coordinate in found.items():
    print(f"{name:7} {order_score(coordinate, angles):.3f}")
show_sorted_by(found["Isomap"])

# %% tags=["claim"]
assert set(np.diff(angles[np.argsort(found["Isomap"])])) in ({3}, {-3})
assert order_score(found["LLE"], angles) > 0.98 and round(order_score(found["PCA"], angles), 2) == 0.15
assert max(order_score(z, angles) for z in PCA(10).fit_transform(pictures).T) < 0.6

# %% [markdown] tags=["en"]
r"""
Isomap puts all 100 pictures in exactly the right order (or its reverse, as the sign is free), and LLE comes close. PCA scores 0.15. The opening problem is solved.

### A full turn

**Predict.** Our shoe stopped short of a full turn. What if it goes all the way round: is one axis still enough?
"""

# %% [markdown] tags=["zh"]
r"""
Isomap 把 100 张图片的顺序全部排对了（也可能整体倒过来，因为符号是任意的），LLE 也很接近，而 PCA 只得 0.15。开头的问题解决了。

### 转满一圈

**猜一猜**：刚才的鞋没有转满一圈。如果转满一整圈，一条轴还够用吗？
"""

# %%
full_turn = np.arange(0, 360, 3)
ring = Isomap(2, n_neighbors=4).fit_transform(turned(full_turn))

fig, ax = plt.subplots(figsize=(3.4, 2.6))
dots = ax.scatter(*ring.T, c=full_turn, s=8)
fig.colorbar(dots, label=tr("angle (°)", "角度（°）"))
ax.set_aspect("equal")

# %% tags=["claim"]
radii = np.linalg.norm(ring, axis=1)
assert radii.std() < 0.03 * radii.mean()
flat = swiss_roll().sheet
kept = (np.abs(flat - [30, 10.5]) > [15, 5]).any(axis=1)
holed = Isomap(2, n_neighbors=7).fit_transform(X[kept])
beside = np.abs(flat[kept, 0] - 30) < 8
assert np.ptp(holed[beside, 1]) > 1.2 * np.ptp(isomap.embedding_[kept][beside, 1])

# %% [markdown] tags=["en"]
r"""
A full turn is a closed loop. Its intrinsic dimension is still 1, but it cannot be laid on a line without a cut, so it needs two axes. **Isomap can be exact only for a manifold that can be flattened without stretching, into a shape with no holes or dents.** The Earth of chapter 4 fails the first condition. A hole forces paths into detours, and so swells, as the gaps did in section 3.

### Does it help a classifier?

The shoe was the ideal case: one cause of change, and small steps. Now take 2,000 different pieces of clothing from Fashion-MNIST, of ten kinds. We fit each method on half of them, place the other half with `transform`, and classify those by their 5 nearest neighbours.

**Predict.** Will following the manifold beat PCA?
"""

# %% [markdown] tags=["zh"]
r"""
转满一圈，曲线就成了闭环。它的内在维数仍然是 1，但不剪开就没法放到直线上，所以需要两条轴。**只有当流形不经拉伸就能摊平，而且摊平后没有洞、没有凹口，Isomap 才可能是精确的**。第 4 章的地球表面不满足前一个条件；而有洞时路径必须绕行，洞就会像第 3 节的空隙那样被撑大。

### 对分类有帮助吗

鞋的例子是最理想的情形：变化的因素只有一个，步子又小。现在换成 Fashion-MNIST 中 2000 件各不相同的衣物，共十类。用其中一半拟合各个方法，用 `transform` 放置另一半，再用 5 近邻对后者分类。

**猜一猜**：顺着流形走，会比 PCA 好吗？
"""

# %%
pixels = clothes.reshape(len(clothes), -1) / 255


def accuracies(seed):
    train, test = np.random.default_rng(seed).permutation(len(pixels)).reshape(2, -1)

    def accuracy(known, unknown):
        return KNNClassifier(5).fit(known, kinds[train]).score(unknown, kinds[test])

    table = {}
    for method in (PCA(20), Isomap(20, n_neighbors=10), LLE(20, n_neighbors=10)):
        known, unknown = method.fit_transform(pixels[train]), method.transform(pixels[test])
        # en: The first k of 20 axes are the map for k, so one fit serves for all.
        # zh: 20 条轴中的前 k 条就是 k 维的嵌入，所以只需拟合一次。
        by_k = {f"k = {k}": accuracy(known[:, :k], unknown[:, :k]) for k in (2, 5, 20)}
        table[type(method).__name__] = by_k
    table[tr("all 784 pixels", "全部 784 个像素")] = accuracy(pixels[train], pixels[test])
    return pd.DataFrame(table)


accuracies(seed=0).round(2)

# %% tags=["claim"]
for seed in range(3):
    two, five, twenty = accuracies(seed).to_numpy()
    assert two[1:3].min() > two[0] + 0.03 and np.ptp(five[:3]) < 0.05
    assert twenty[0] > twenty[1:3].max() and twenty[3] > twenty[1:3].max()

# %% [markdown] tags=["en"]
r"""
With two axes, yes: both are clearly ahead of PCA, which is useful for a picture. With five there is little in it. With twenty, PCA is ahead, and neither method reaches the accuracy of the raw pixels. The likely reason is that a thousand samples cannot cover a manifold of many dimensions densely, so neighbours no longer share a flat patch. This is the curse of [chapter 1](01_curse.ipynb) again. **Always run PCA as the baseline.**

## 11. When they fail, and what to do

| What you see | Cause | What to do |
|---|---|---|
| an error about pieces or closed groups; in LLE, several zero eigenvalues, and samples piled on points | a disconnected graph; for LLE, closed groups are enough | raise $m$ or $\varepsilon$; if the clusters are real, embed each by itself |
| a folded map; the longest geodesic drops suddenly as $m$ grows | short circuits, from a large $m$, noise or outliers | lower $m$; cut long edges; remove outliers |
| no $m$ avoids both faults | too few samples for the manifold | get more, or use PCA |
| a ring; swollen holes | the manifold is closed, curved like a ball, or has holes | allow another axis; embed it in parts; trust only short distances |
| LLE gives a linear view, or a thin curve | $r$ is too small, or too large | try $r$ in powers of ten, and several $m$ |
| neighbours that are not alike | one feature's unit dominates the distance | standardise first, or learn a metric (chapter 9) |

### {exercise diagnose}

- `first`: Isomap gives a long strip with $m = 8$, and a ring with $m = 9$.
- `second`: LLE's three smallest eigenvalues are all 0 up to rounding, and its map shows only three dots.
- `third`: 200 video frames follow a runner on a treadmill through one whole cycle of the legs. For every $m$ from 2 to 12, Isomap with $k = 1$ gives pairs of quite different poses the same coordinate.
- `fourth`: with $m = 10$, Isomap unrolls a sheet in three dimensions well. With the same $m$, LLE gives a map that is a linear function of the features.

For each, the likeliest cause is

(A) a disconnected graph<br>(B) a short circuit<br>(C) a manifold that is a closed loop<br>(D) too little regularisation
"""

# %% [markdown] tags=["zh"]
r"""
只保留两条轴时，确实更好：两者都明显领先于 PCA，这对画图很有用。五条轴时，三者相差不大。二十条轴时，PCA 反而领先，而且两种流形方法都不如直接用原始像素。原因多半在于：流形的维数一高，一千个样本就远远谈不上密采样，近邻也不再位于同一个平坦的小块里。这又是[第 1 章](01_curse.ipynb)的维数灾难。**一定要拿 PCA 作基线**。

## 11. 何时失效，怎么办

| 现象 | 原因 | 对策 |
|---|---|---|
| 报错提到 pieces（连通块）或 closed groups（封闭小组）；LLE 有多个零特征值，样本堆在几个点上 | 断路；对 LLE，有多个封闭小组就会如此 | 增大 $m$ 或 $\varepsilon$；如果确实是几个簇，就分别嵌入 |
| 嵌入折叠起来；$m$ 增大时最长测地距离骤降 | 短路，源于 $m$ 太大、噪声或离群点 | 减小 $m$；剪掉长边；去除离群点 |
| 无论 $m$ 取多少，不是断路就是短路 | 样本相对于流形太少 | 增加样本，或改用 PCA |
| 出现圆环；洞被撑大 | 流形是闭合的、像球面那样弯曲，或者有洞 | 多保留一条轴；分块嵌入；只相信短距离 |
| LLE 给出线性投影，或一条细线 | $r$ 太小，或太大 | 按 10 的幂尝试 $r$，并多试几个 $m$ |
| 近邻其实并不相似 | 某个特征的单位主导了距离 | 先标准化，或学习一个度量（第 9 章） |

### {exercise diagnose}

- `first`：$m = 8$ 时 Isomap 给出一条长带，$m = 9$ 时却成了一个圆环。
- `second`：LLE 最小的三个特征值在舍入误差范围内都是 0，图上只看得到三个点。
- `third`：200 帧视频记录了跑步机上的人完整的一个步态周期。$m$ 从 2 取到 12，$k = 1$ 的 Isomap 总是把很不一样的两个姿势放到同一个坐标上。
- `fourth`：取 $m = 10$，Isomap 很好地展开了三维空间里的一张纸；同样的 $m$，LLE 的嵌入却只是原始特征的线性函数。

每种情形最可能的原因是

(A) 断路<br>(B) 短路<br>(C) 流形本身是闭环<br>(D) 正则化太弱
"""

# %%
### BEGIN SOLUTION
first = "B"
second = "A"
third = "C"
fourth = "D"
### END SOLUTION

check("06.diagnose", {"first": first, "second": second, "third": third, "fourth": fourth})

# %% [markdown] tags=["en", "solution"]
r"""
A ring that appears suddenly with one more neighbour is a strip whose ends have been joined by a short circuit. Three zero eigenvalues mean three closed groups, each on a point; no sample lies between the dots, so none links the groups. A cycle ends where it began, so it is a true loop, whatever $m$ is, and one axis squashes it so that opposite sides meet. In the last case Isomap shows that the neighbours are sound; with $m > d$ and a tiny $r$, the weights rebuild the features exactly.
"""

# %% [markdown] tags=["zh", "solution"]
r"""
多取一个近邻就突然出现圆环，说明长带的两端被短路边接上了。三个零特征值对应三个封闭小组，各自缩成一个点；三点之间没有别的样本，可见各组互不相连。一个周期结束时又回到起点，是真正的闭环，与 $m$ 无关；只用一条轴就会把环压扁，两侧叠在一起。最后一种情形，Isomap 的成功说明近邻没有问题；$m > d$ 而 $r$ 极小时，权重会精确重构原始特征。
"""

# %% [markdown] tags=["en"]
r"""
## Summary card

| | Isomap | LLE |
|---|---|---|
| **Keeps** | geodesic distances, near and far | each sample's weights among its neighbours |
| **From the neighbours** | shortest paths, $D$ | $w = C^{-1}\mathbf 1 / \mathbf 1^\top C^{-1}\mathbf 1$, with $C_{jl} = (x - x_j)^\top(x - x_l)$ |
| **Decomposes** | $B = -\frac12HD^{(2)}H$, dense | $E = (I - \Omega)^\top(I - \Omega)$, mostly zeros; the book's $M$ |
| **Takes** | the $k$ largest: $Z = V_k\Lambda_k^{1/2}$ | the $k$ smallest after the constant one, unscaled |
| **Lengths on the map** | are in the data's unit | mean nothing |
| **A new sample** | geodesics through its neighbours, then MDS's formula | $z = \sum_j w_jz_j$ |
| **As kernel PCA** | $K = -\frac12D^{(2)}$ | $K = \lambda_{\max}I - E$ |
| **Beware** | short circuits; pieces; holes; $n^2$ memory | short circuits; closed groups; $C$ is singular if $m > d$; $r$ matters |

**Can you, without looking,**

- build a neighbour graph from a table, and run Dijkstra's algorithm on it?
- say why one wrong edge can ruin Isomap, and how you would notice it?
- derive LLE's weights in four steps, and say where $\sum_j w_j = 1$ is used?
- get from $\sum_i\lVert z_i - \sum_j w_{ij}z_j\rVert^2$ to $Ez = \lambda z$, and say why one eigenvector is dropped?
- place a new sample with each method?

## Quiz
"""

# %% [markdown] tags=["zh"]
r"""
## 要点卡片

| | Isomap | LLE |
|---|---|---|
| **保持什么** | 测地距离，不论远近 | 每个样本由近邻重构的权重 |
| **由近邻求出** | 最短路径距离表 $D$ | $w = C^{-1}\mathbf 1 / \mathbf 1^\top C^{-1}\mathbf 1$，其中 $C_{jl} = (x - x_j)^\top(x - x_l)$ |
| **分解的矩阵** | $B = -\frac12HD^{(2)}H$，稠密 | $E = (I - \Omega)^\top(I - \Omega)$，稀疏；即书上的 $M$ |
| **取哪些特征向量** | 最大的 $k$ 个：$Z = V_k\Lambda_k^{1/2}$ | 除常向量外最小的 $k$ 个，不缩放 |
| **图上的长度** | 与数据的单位相同 | 没有意义 |
| **新样本** | 经近邻求测地距离，再用 MDS 的公式 | $z = \sum_j w_jz_j$ |
| **看作核 PCA** | $K = -\frac12D^{(2)}$ | $K = \lambda_{\max}I - E$ |
| **当心** | 短路；断路；洞；$n^2$ 的内存 | 短路；封闭小组；$m > d$ 时 $C$ 奇异；$r$ 影响很大 |

**自查**：不看上文，你能不能

- 由距离表构造近邻图，并在图上执行 Dijkstra 算法？
- 说明为什么一条错误的边就能毁掉 Isomap，以及怎样发现它？
- 分四步推出 LLE 的权重，并指出哪里用到了 $\sum_j w_j = 1$？
- 从 $\sum_i\lVert z_i - \sum_j w_{ij}z_j\rVert^2$ 推到 $Ez = \lambda z$，并解释为什么要丢掉一个特征向量？
- 分别用两种方法放置一个新样本？

## 小测验
"""

# %%
quiz("06")

# %%
progress()
