"""Generated hand problems on PCA."""

from math import gcd

import numpy as np
from numpy.typing import NDArray
from sympy import Matrix, Rational

from course_lib.exercises.comparing import up_to_scale, up_to_sign
from course_lib.exercises.model import Slip
from course_lib.exercises.problems import latex
from course_lib.exercises.problems.latex import decimal, points, tex, tex_sum, tex_sum_of_squares
from course_lib.exercises.problems.model import Draft, StableRandom, Step
from course_lib.language import Text

from ..shared.eigenvalues import eigenvalue_step, integer_eigenvalues
from ..shared.hints import DIVIDED_BY_N_MINUS_1

NOT_CENTRED = Text("You did not subtract the mean first.", "你没有先减去均值。")
NOT_UNIT = Text("The direction is right, but its length must be 1.", "方向是对的，但长度必须是 1。")
SUM_FOR_MEAN = Text(
    "That is the sum over the samples. Divide by $n$.", "这是对所有样本求的和，还要除以 $n$。"
)


def centred_points(rng: StableRandom, n: int) -> NDArray:
    some = rng.randints(-3, 3, n - 1, 2)
    return np.vstack([some, -some.sum(axis=0)])


def covariance(rng: StableRandom) -> Draft | None:
    Xc, mean = centred_points(rng, 4), rng.randints(3, 6, 2)
    scatter, X = Xc.T @ Xc, Xc + mean
    roots = integer_eigenvalues(scatter)
    if not roots or roots[1] == 0 or abs(Xc).max() > 3 or len(np.unique(X, axis=0)) < 4:
        return None
    C, eigenvalues = Matrix(scatter) / 4, [Rational(root, 4) for root in roots]
    direction = np.array([scatter[0, 1], roots[0] - scatter[0, 0]])
    direction = Matrix(direction // (gcd(*direction) * np.sign(direction[0])))
    w, share = direction / direction.norm(), eigenvalues[0] / C.trace()
    statement = Text(
        f"Carry out PCA on the four samples {points(X).en}. Divide by $n$.",
        f"对四个样本 {points(X).zh} 做 PCA。方差一律除以 $n$。",
    )
    steps = [
        Step(
            "mean",
            Text(r"Find the mean $\mu$.", r"求均值 $\mu$。"),
            mean,
            Text("Average each coordinate.", "对每个坐标分别取平均。"),
            rf"\mu = \tfrac14{tex(4 * mean)} = {tex(mean)}",
            [Slip("sum", 4 * mean, SUM_FOR_MEAN)],
        ),
        Step(
            "C",
            Text("Find the covariance matrix $C$.", "求协方差矩阵 $C$。"),
            C,
            Text(
                "Subtract the mean from each sample, and average the products.",
                "每个样本减去均值，再对各乘积取平均。",
            ),
            rf"X_c^\top = {tex(Xc.T)}, \qquad C = \tfrac14X_c^\top X_c = \tfrac14{tex(scatter)} = "
            f"{tex(C)}",
            [
                Slip("n_minus_1", C * Rational(4, 3), DIVIDED_BY_N_MINUS_1),
                Slip("scatter", scatter, SUM_FOR_MEAN),
                Slip("not_centred", Matrix(X.T @ X) / 4, NOT_CENTRED),
            ],
            marks=2,
        ),
        eigenvalue_step(C, eigenvalues, "C"),
        Step(
            "w",
            Text("Find the first principal axis $w$, of length 1.", "求第一主轴 $w$（单位向量）。"),
            w,
            Text(
                r"Solve the first row of $(C - \lambda_1I)w = 0$, and divide by the length. "
                "The opposite sign is right too.",
                r"解 $(C - \lambda_1I)w = 0$ 的第一行，再除以长度。整体反号也对。",
            ),
            rf"{tex(C[0, 0] - eigenvalues[0])}\,w_1 + {latex.factor(C[0, 1])}\,w_2 = 0 "
            rf"\quad\Longrightarrow\quad w = \frac{{{tex(direction)}}}{{{tex(direction.norm())}}} "
            f"{decimal(list(w))}",
            [
                Slip("not_unit", direction, NOT_UNIT, up_to_scale),
                Slip(
                    "second_axis",
                    [w[1], -w[0]],
                    Text("That belongs to the smaller eigenvalue.", "这是较小的特征值对应的方向。"),
                    up_to_scale,
                ),
                Slip(
                    "mirrored",
                    [w[0], -w[1]],
                    Text(
                        "One sign is wrong. Put your vector into $Cw$ to test it.",
                        "有一个符号错了。把你的向量代入 $Cw$ 验算一下。",
                    ),
                    up_to_scale,
                ),
                Slip(
                    "swapped",
                    [w[1], w[0]],
                    Text(
                        "The two entries are swapped. Put your vector into $Cw$ to test it.",
                        "两个分量写反了。把你的向量代入 $Cw$ 验算一下。",
                    ),
                    up_to_scale,
                ),
            ],
            up_to_sign,
            marks=2,
        ),
        Step(
            "share",
            Text("Find the share of the variance that it keeps.", "求第一主成分的方差占比。"),
            share,
            Text("The total variance is the sum of the eigenvalues.", "总方差等于全部特征值之和。"),
            rf"{tex(eigenvalues[0])} \Big/ \left({tex_sum(eigenvalues)}\right) = {tex(share)} "
            f"{decimal(share)}",
            [
                Slip(
                    "lost",
                    1 - share,
                    Text("That is the share that is lost.", "这是丢掉的那部分所占的比例。"),
                )
            ],
        ),
    ]
    return Draft(statement, steps, {"X": X})


def projection(rng: StableRandom) -> Draft | None:
    Xc, mean = centred_points(rng, 3), rng.randints(3, 6, 2)
    direction = Matrix(
        rng.choice([(3, 4), (4, 3), (3, -4), (4, -3), (1, 1), (1, -1), (2, 1), (1, 2)])
    )
    X, w, normal = Xc + mean, direction / direction.norm(), Matrix([-direction[1], direction[0]])
    z, residuals = Matrix(Xc) * w, Matrix(Xc) * normal
    if abs(Xc).max() > 3 or 0 in (z[0], residuals[0]) or len(np.unique(X, axis=0)) < 3:
        return None
    rebuilt, total = Matrix(mean) + z[0] * w, int((Xc**2).sum())
    error = (total - z.dot(z)) / 3
    statement = Text(
        rf"The samples {points(X).en} have the mean $\mu = {tex(mean)}$. "
        "They are reduced to one dimension, "
        f"along the direction ${tex(direction)}$ through the mean.",
        rf"样本 {points(X).zh} 的均值为 $\mu = {tex(mean)}$。"
        f"现在沿着过均值、方向为 ${tex(direction)}$ 的直线，把它们降到一维。",
    )
    steps = [
        Step(
            "w",
            Text("Find the unit vector $w$ that points this way.", "求指向该方向的单位向量 $w$。"),
            w,
            Text("Divide by the length.", "除以向量的长度。"),
            rf"w = {tex(direction)} \big/ {tex(direction.norm())} {decimal(list(w))}",
            [
                Slip(
                    "squared_length",
                    direction / direction.dot(direction),
                    Text(
                        "You divided by the squared length. Take its root.",
                        "你除以的是长度的平方，应当先开平方。",
                    ),
                ),
                Slip("not_unit", direction, NOT_UNIT),
            ],
        ),
        Step(
            "z",
            Text("Find the three scores $z_i$.", "求三个样本的得分 $z_i$。"),
            z,
            Text(
                r"Centre, then take the inner product: $z_i = w^\top(x_i - \mu)$.",
                r"先中心化，再做内积：$z_i = w^\top(x_i - \mu)$。",
            ),
            rf"z = {tex(Xc)}w = {tex(Matrix(Xc) * direction)} \big/ {tex(direction.norm())} "
            f"{decimal(list(z))}",
            [
                Slip("not_centred", Matrix(X) * w, NOT_CENTRED),
                Slip(
                    "not_unit",
                    Matrix(Xc) * direction,
                    Text(
                        "You multiplied by the given direction. Use the unit vector.",
                        "你乘的是题目给的方向，应当用单位向量。",
                    ),
                ),
            ],
            marks=2,
        ),
        Step(
            "rebuilt",
            Text("Find the reconstruction of $x_1$.", "求 $x_1$ 的重构。"),
            rebuilt,
            Text(
                "Go $z_1$ along the axis, starting from the mean.", "从均值出发，沿着轴走 $z_1$。"
            ),
            rf"\mu + z_1w = {tex(mean)} + {tex(z[0] * w)} {decimal(list(rebuilt))}",
            [
                Slip(
                    "no_mean",
                    z[0] * w,
                    Text(
                        "That is still centred. Add the mean back.",
                        "这还是中心化后的坐标，要把均值加回去。",
                    ),
                )
            ],
        ),
        Step(
            "error",
            Text(
                "Find the reconstruction error: "
                "the mean squared distance from a sample to its reconstruction.",
                "求重构误差，即样本到其重构的距离平方的平均值。",
            ),
            error,
            Text(
                "By Pythagoras, what is lost is the squared length of a centred sample minus its "
                "squared score.",
                "由勾股定理，丢掉的部分等于中心化样本的长度平方减去得分的平方。",
            ),
            r"\tfrac13\Big(\sum_i \lVert x_i - \mu\rVert^2 - \sum_i z_i^2\Big) = "
            rf"\tfrac13\left({total} - {tex(z.dot(z))}\right) {decimal(error)}",
            [
                Slip("sum", 3 * error, SUM_FOR_MEAN),
                Slip(
                    "kept",
                    z.dot(z) / 3,
                    Text(
                        "That is the variance that is kept. The error is the rest.",
                        "这是保留下来的方差，误差是其余的部分。",
                    ),
                ),
                Slip("n_minus_1", 3 * error / 2, DIVIDED_BY_N_MINUS_1),
                Slip(
                    "per_cell",
                    error / 2,
                    Text(
                        "Add over the two features; average only over the samples.",
                        "两个特征要相加，只对样本取平均。",
                    ),
                ),
            ],
            marks=2,
        ),
    ]
    return Draft(statement, steps, {"X": X, "direction": list(direction)})


def singular_values(rng: StableRandom) -> Draft | None:
    n, sigmas = rng.choice([5, 10, 20, 25]), sorted(rng.randints(1, 12, 3).tolist(), reverse=True)
    if len(set(sigmas)) < 3:
        return None
    squares = Matrix([sigma**2 for sigma in sigmas])
    share, error = squares[0] / sum(squares), (squares[1] + squares[2]) / n
    not_squared = Text(
        "A variance comes from the *square* of a singular value.", "方差对应的是奇异值的**平方**。"
    )
    statement = Text(
        f"A centred table of {n} samples and 3 features has the singular values ${tex(sigmas)}$.",
        f"一张已中心化的数据表有 {n} 个样本、3 个特征，它的奇异值是 ${tex(sigmas)}$。",
    )
    steps = [
        Step(
            "variances",
            Text(
                "Find the three principal variances, dividing by $n$, largest first.",
                "求三个主成分的方差（除以 $n$），从大到小排列。",
            ),
            squares / n,
            Text(
                r"$X_c^\top X_c$ has the eigenvalues $\sigma_j^2$, and $C$ is that over $n$.",
                r"$X_c^\top X_c$ 的特征值是 $\sigma_j^2$，而 $C$ 还要再除以 $n$。",
            ),
            rf"\sigma_j^2 / n = {tex(squares)} \big/ {n} {decimal(list(squares / n))}",
            [
                Slip("not_squared", Matrix(sigmas) / n, not_squared),
                Slip("sum", squares, SUM_FOR_MEAN),
                Slip("n_minus_1", squares / (n - 1), DIVIDED_BY_N_MINUS_1),
            ],
            marks=2,
        ),
        Step(
            "reported",
            Text(
                "Find the first variance as scikit-learn reports it.",
                "求 scikit-learn 给出的第一主成分方差。",
            ),
            squares[0] / (n - 1),
            Text("scikit-learn divides by $n - 1$.", "scikit-learn 除以的是 $n - 1$。"),
            rf"{squares[0]} / {n - 1} {decimal(squares[0] / (n - 1))}",
            [
                Slip(
                    "n",
                    squares[0] / n,
                    Text("scikit-learn does not divide by $n$.", "scikit-learn 除以的不是 $n$。"),
                )
            ],
        ),
        Step(
            "share",
            Text("Find the first component's share of the variance.", "求第一主成分的方差占比。"),
            share,
            Text("The divisor cancels in a share.", "求占比时，除以 $n$ 还是 $n - 1$ 都会约掉。"),
            rf"{squares[0]} / ({tex_sum_of_squares(sigmas)}) {decimal(share)}",
            [Slip("not_squared", Rational(sigmas[0], sum(sigmas)), not_squared)],
        ),
        Step(
            "error",
            Text(
                "Find the reconstruction error (the mean over the samples) with one component.",
                "求只保留一个主成分时的重构误差（对样本取平均）。",
            ),
            error,
            Text("It is the sum of the variances that are dropped.", "它等于被丢掉的各方差之和。"),
            rf"({tex_sum_of_squares(sigmas[1:])}) / {n} {decimal(error)}",
            [
                Slip("sum", error * n, SUM_FOR_MEAN),
                Slip(
                    "last_only",
                    squares[2] / n,
                    Text("Two components are dropped, not one.", "丢掉的是两个主成分，不是一个。"),
                ),
            ],
        ),
    ]
    return Draft(statement, steps, {"n": n, "singular_values": sigmas})
