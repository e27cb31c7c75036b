"""Cases 1 to 4: the method is right, but one line of the calculation is wrong."""

import tracemalloc
from collections.abc import Callable
from itertools import cycle
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.spatial.distance import cdist
from sklearn.preprocessing import scale

from course_lib.exercises.by_hand import ByHand
from course_lib.exercises.comparing import up_to_sign
from course_lib.exercises.model import Exercise, Fault, Slip
from course_lib.exercises.repair import Case, Repair, Trial, same_as_solution
from course_lib.language import Text, tr
from course_lib.methods.pca import PCA

from ...shared.arrays import centered

MAX_MEGABYTES = 40


def small_cases(
    solution: Callable[..., Any], with_k: bool = False
) -> Callable[[Generator], list[Case]]:
    def cases(rng: Generator) -> list[Case]:
        tables = (rng.uniform(1, 9, (6, 7, 4)) * [1, 2, 3, 1]).round(1)
        calls = [(X, k) if with_k else (X,) for X, k in zip(tables, cycle([2, 1, 3]))]
        return [Case(arguments, solution(*arguments)) for arguments in calls]

    return cases


def top_axis(X: NDArray) -> NDArray:
    return np.linalg.svd(X, full_matrices=False)[2][0]


def first_axis(X: NDArray) -> NDArray:
    return top_axis(centered(X))


STANDARDISED = Text(
    "You also divided each column by its spread. That changes the data, and the question is "
    "about the data in its own units.",
    "你还把每一列除以了标准差。这样数据就变了，而题目问的是原单位下的数据。",
)

AXIS_ACROSS = Repair(
    top_axis,
    first_axis,
    Text("the axis does not run along the cloud.", "主轴没有沿着点云。"),
    small_cases(first_axis),
    [same_as_solution],
    [
        Slip(
            "one_mean",
            lambda X: top_axis(X - X.mean()),
            Text(
                "`X.mean()` is one number for the whole table. Each column has its own mean.",
                "`X.mean()` 是整张表的一个均值，而每一列都有自己的均值。",
            ),
        ),
        Slip(
            "row_means",
            lambda X: top_axis(X - X.mean(axis=1, keepdims=True)),
            Text(
                "You took the mean of each row. Samples are rows, so average down the columns.",
                "你求的是每一行的均值。样本按行排列，应该对每一列求均值。",
            ),
        ),
        Slip("standardised", lambda X: top_axis(scale(X)), STANDARDISED),
    ],
    up_to_sign,
)


def projected(X: NDArray, k: int) -> NDArray:
    W = np.linalg.svd(X, full_matrices=False)[2][:k].T
    return X @ W @ W.T


def error_per_entry(X: NDArray, k: int) -> float:
    return np.mean((centered(X) - projected(centered(X), k)) ** 2)


HUGE_ERROR = Repair(
    lambda X, k: np.mean((X - projected(centered(X), k)) ** 2),
    error_per_entry,
    Text("the error is far too large.", "误差大得离谱。"),
    small_cases(error_per_entry, with_k=True),
    [same_as_solution],
    [
        Slip(
            "not_centred",
            lambda X, k: np.mean((X - projected(X, k)) ** 2),
            Text(
                "Without centring the two sides match, but it is no longer PCA. Keep the "
                "centring, and compare like with like.",
                "去掉中心化，两边倒是对上了，可这就不是 PCA 了。请保留中心化，"
                "让相减的两边口径一致。",
            ),
        ),
        Slip(
            "raw_rows_projected",
            lambda X, k: np.mean((X - X @ (Wt := PCA(k).fit(X).components_).T @ Wt) ** 2),
            Text(
                "You project the raw rows. The axes pass through the mean, so it has to come "
                "off before projecting.",
                "你投影的是原始数据。主轴是过均值点的，投影之前必须先减去均值。",
            ),
        ),
        Slip(
            "per_sample",
            lambda X, k: error_per_entry(X, k) * X.shape[1],
            Text(
                "The fault is gone, but this is the error per sample. Average over all entries.",
                "毛病已经治好了，不过这是每个样本的误差。本题要对所有元素取平均。",
            ),
        ),
        Slip("standardised", lambda X, k: error_per_entry(scale(X), k), STANDARDISED),
    ],
)


def fraction_in_first(X: NDArray, k: int, power: int = 2) -> float:
    sizes = np.linalg.svd(X, compute_uv=False) ** power
    return sizes[:k].sum() / sizes.sum()


def variance_kept(X: NDArray, k: int) -> float:
    return fraction_in_first(centered(X), k)


NOTHING_LOST = Repair(
    lambda X, k: 1.0,
    variance_kept,
    Text("it reports 100% for every table.", "不论什么数据，它都报告 100%。"),
    small_cases(variance_kept, with_k=True),
    [same_as_solution],
    [
        Slip(
            "not_squared",
            lambda X, k: fraction_in_first(centered(X), k, power=1),
            Text(
                "These are shares of the singular values. A variance goes with the square.",
                "这是奇异值的占比。方差正比于奇异值的平方。",
            ),
        ),
        Slip(
            "not_centred",
            lambda X, k: fraction_in_first(X, k),
            Text(
                "The centring has gone. Variance is measured about the mean.",
                "中心化被你去掉了。方差是相对于均值而言的。",
            ),
        ),
        Slip(
            "raw_total",
            lambda X, k: variance_kept(X, k) * np.sum(centered(X) ** 2) / np.sum(X**2),
            Text(
                "The total is taken over the raw entries. It must be about the mean, too.",
                "分母用的是原始数据的平方和。它同样应该相对于均值来算。",
            ),
        ),
        Slip(
            "percent",
            lambda X, k: 100 * variance_kept(X, k),
            Text("Return a share between 0 and 1.", "请返回 0 到 1 之间的比例，而不是百分数。"),
        ),
        Slip("standardised", lambda X, k: variance_kept(scale(X), k), STANDARDISED),
    ],
)


def distances(X: NDArray) -> NDArray:
    return cdist(X, X)


def fits_in_memory(trial: Trial) -> Fault | None:
    """Check the peak memory on 600 × 30 data, where an n × n × d array is 86 MB and D is 3 MB."""
    X = np.random.default_rng(0).uniform(1, 9, (600, 30))
    was_tracing = tracemalloc.is_tracing()
    tracemalloc.start()
    try:
        tracemalloc.reset_peak()
        before, _ = tracemalloc.get_traced_memory()
        D = trial.call(X)
        megabytes = (tracemalloc.get_traced_memory()[1] - before) / 1e6
    finally:
        if not was_tracing:
            tracemalloc.stop()
    if D.shape != (600, 600) or not np.allclose(D, distances(X), atol=1e-4):
        return Fault(
            "large_table",
            tr(
                "It is right on small tables, but not on one of 600 rows. If you work in blocks, "
                "check the last one; if you take a root, check for tiny negative numbers.",
                "小数据上是对的，600 行时却不对。如果是分块计算，请检查最后一块；"
                "如果要开方，请检查有没有极小的负数。",
            ),
        )
    if megabytes < MAX_MEGABYTES:
        return None
    return Fault(
        "memory",
        tr(
            f"It takes {megabytes:.0f} MB at its peak, and the limit is {MAX_MEGABYTES} MB.",
            f"内存峰值为 {megabytes:.0f} MB，而上限是 {MAX_MEGABYTES} MB。",
        ),
    )


OUT_OF_MEMORY = Repair(
    lambda X: np.sqrt(((X[:, None] - X) ** 2).sum(axis=2)),
    distances,
    Text(
        f"the distances are right, but 600 rows take more than {MAX_MEGABYTES} MB.",
        f"距离算得对，但 600 行数据占用的内存超过了 {MAX_MEGABYTES} MB。",
    ),
    small_cases(distances),
    [same_as_solution, fits_in_memory],
    [
        Slip(
            "no_root",
            lambda X: distances(X) ** 2,
            Text("These are squared distances. Take the root.", "这是距离的平方，还要开方。"),
        ),
        Slip(
            "negative_square",
            lambda X: np.sqrt(distances(X) ** 2 - 1e-14),
            Text(
                "The result holds NaN. Rounding can leave a squared distance just below 0, and "
                "that has no root. Raise such entries to 0 first.",
                "结果里有 NaN。舍入误差会使某些距离平方略小于 0，无法开方。请先把它们改成 0。",
            ),
        ),
    ],
)
GIGABYTES = ByHand(
    8,
    [
        Slip(
            "numbers",
            1,
            Text(
                "That counts numbers. Each of them takes 8 bytes.",
                "这是数的个数（以十亿计），每个数还要占 8 字节。",
            ),
        ),
        Slip(
            "result_only",
            0.2,
            Text(
                r"That is the $n \times n$ result. What is the shape of `differences`?",
                r"这是 $n \times n$ 的结果所占的内存。`differences` 的形状是什么？",
            ),
        ),
        Slip(
            "two_arrays",
            16,
            Text(
                "That is the peak, with the squares. The question asks for `differences` alone.",
                "这是连同平方在内的峰值。题目只问 `differences` 本身。",
            ),
        ),
        Slip(
            "binary",
            8e9 / 2**30,
            Text("Take 1 GB as $10^9$ bytes.", "请按 1 GB = $10^9$ 字节计算。"),
        ),
    ],
)


EXERCISES = [
    Exercise(
        "11.axis_across",
        Text("An axis across the cloud", "横穿点云的主轴"),
        {"first_axis": AXIS_ACROSS},
    ),
    Exercise(
        "11.huge_error",
        Text("An enormous error", "大得离谱的误差"),
        {"error_per_entry": HUGE_ERROR},
    ),
    Exercise(
        "11.nothing_lost",
        Text("Nothing is ever lost", "永远毫无损失"),
        {"variance_kept": NOTHING_LOST},
    ),
    Exercise(
        "11.out_of_memory",
        Text("The laptop freezes", "电脑卡死了"),
        {"distances": OUT_OF_MEMORY, "gigabytes": GIGABYTES},
    ),
]
