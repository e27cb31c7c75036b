"""Generated hand problems on kernel PCA."""

import numpy as np

from course_lib.exercises.model import Slip
from course_lib.exercises.problems.latex import points, tex
from course_lib.exercises.problems.model import Draft, StableRandom, Step
from course_lib.language import Text

from ..shared.hints import NO_GRAND_MEAN


def kernel_centring(rng: StableRandom) -> Draft | None:
    X, new, offset = rng.randints(-2, 2, 3, 2), rng.randints(-1, 2, 2), rng.randint(0, 1)
    K, row = (X @ X.T + offset) ** 2, (X @ new + offset) ** 2
    has_integer_means = not any([*K.sum(axis=1) % 3, K.sum() % 9, row.sum() % 3]) and K.max() <= 36
    if not has_integer_means or len(np.unique([*K, row], axis=0)) < 4 or not K.diagonal().all():
        return None
    means, grand_mean = K.sum(axis=1) // 3, K.sum() // 9
    centred, row_mean = K - means - means[:, None] + grand_mean, row.sum() // 3
    new_row = row - row_mean - means + grand_mean
    kernel = r"\kappa(a, b) = (a^\top b + 1)^2" if offset else r"\kappa(a, b) = (a^\top b)^2"
    statement = Text(
        f"Kernel PCA with ${kernel}$ is fitted to {points(X).en}. "
        f"Later the new sample $x = {tex(new)}$ arrives.",
        f"用核函数 ${kernel}$ 在 {points(X).zh} 上拟合核 PCA。"
        f"之后又来了一个新样本 $x = {tex(new)}$。",
    )
    steps = [
        Step(
            "K",
            Text("Find the kernel matrix $K$.", "求核矩阵 $K$。"),
            K,
            Text(
                "Apply the kernel to each inner product, entry by entry.",
                "对每个内积逐个套用核函数。",
            ),
            rf"XX^\top = {tex(X @ X.T)} \quad\Longrightarrow\quad K = {tex(K)}",
            [
                Slip(
                    "not_squared",
                    X @ X.T + offset,
                    Text("Square each entry.", "每个元素还要平方。"),
                ),
                Slip(
                    "no_offset",
                    (X @ X.T) ** 2,
                    Text("Add 1 before you square.", "平方之前要先加 1。"),
                ),
                Slip(
                    "matrix_square",
                    (X @ X.T + offset) @ (X @ X.T + offset),
                    Text(
                        "You squared the matrix. The kernel squares each entry.",
                        "你算的是矩阵的平方；核函数是对每个元素平方。",
                    ),
                ),
            ],
            marks=2,
        ),
        Step(
            "Kc",
            Text("Find the centred matrix $K_c$.", "求中心化后的核矩阵 $K_c$。"),
            centred,
            Text(
                f"The row and column means are ${tex(means)}$. "
                f"Take both off each entry, and add the grand mean, {grand_mean}.",
                f"行均值和列均值都是 ${tex(means)}$。每个元素减去这两个均值，"
                f"再加上总均值 {grand_mean}。",
            ),
            f"(K_c)_{{12}} = {K[0, 1]} - {means[0]} - {means[1]} + {grand_mean} = {centred[0, 1]}, "
            rf"\qquad K_c = {tex(centred)}",
            [
                Slip("no_grand_mean", centred - grand_mean, NO_GRAND_MEAN),
                Slip(
                    "as_mds",
                    -centred / 2,
                    Text(
                        r"The factor $-\frac12$ belongs to squared distances. "
                        "A kernel holds inner products already.",
                        r"系数 $-\frac12$ 是给距离平方用的；核矩阵里本来就是内积。",
                    ),
                ),
                Slip(
                    "columns_only",
                    K - means,
                    Text(
                        "You centred only the columns. Centre the rows too.",
                        "你只对列做了中心化，行也要做。",
                    ),
                ),
                Slip(
                    "rows_only",
                    K - means[:, None],
                    Text(
                        "You centred only the rows. Centre the columns too.",
                        "你只对行做了中心化，列也要做。",
                    ),
                ),
            ],
            marks=2,
        ),
        Step(
            "new",
            Text(
                "Find the new sample's three centred kernel values.",
                "求新样本中心化后的三个核函数值。",
            ),
            new_row,
            Text(
                "From its kernel values take their own mean and the *training* column means, and "
                "add the training grand mean.",
                "从它的核函数值中减去这三个值的均值和**训练时**的列均值，再加上训练时的总均值。",
            ),
            rf"{tex(row)} - {row_mean} - {tex(means)} + {grand_mean} = {tex(new_row)}",
            [
                Slip(
                    "not_centred",
                    row,
                    Text(
                        "These are its kernel values. Now centre them.",
                        "这是它的核函数值，还要做中心化。",
                    ),
                ),
                Slip(
                    "own_mean_only",
                    row - row_mean,
                    Text(
                        "The training samples were centred too: "
                        "use their column means and grand mean.",
                        "训练样本也被中心化了，所以还要用到它们的列均值和总均值。",
                    ),
                ),
                Slip("no_grand_mean", new_row - grand_mean, NO_GRAND_MEAN),
            ],
            marks=2,
        ),
    ]
    return Draft(statement, steps, {"X": X, "new": new, "offset": offset})
