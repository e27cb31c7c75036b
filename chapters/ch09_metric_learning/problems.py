"""Generated hand problems on NCA."""

import numpy as np
from numpy.typing import NDArray
from sympy import Matrix, exp

from course_lib.exercises.model import Slip
from course_lib.exercises.problems import latex
from course_lib.exercises.problems.latex import decimal, formula_list, points, tex
from course_lib.exercises.problems.model import Draft, StableRandom, Step
from course_lib.language import Text


def nca_probabilities(rng: StableRandom) -> Draft | None:
    X, A = rng.randints(0, 4, 4, 2), np.array(rng.choice([(1, -1), (1, 1), (2, -1), (1, -2)]))
    is_same_class = np.array(rng.shuffled([True, False, rng.choice([True, False])]))
    z = X @ A
    squared = (z[1:] - z[0]) ** 2
    if (
        squared.max() > 4
        or np.median(squared) == 0
        or len(set(squared)) < 2
        or len(np.unique(X, axis=0)) < 4
    ):
        return None

    def softmax(exponents: NDArray) -> NDArray:
        return np.exp(exponents) / np.exp(exponents).sum()

    weights = Matrix([exp(-int(one)) for one in squared])
    p = weights / sum(weights)
    same_class = [j + 2 for j in np.flatnonzero(is_same_class)]
    right = sum(p[j - 2] for j in same_class)
    names = formula_list(f"x_{j}" for j in [1, *same_class])
    statement = Text(
        rf"NCA has reached the $1 \times 2$ matrix $A = {tex(A)}$. The samples are {points(X).en}. "
        f"One class holds {names.en}, and the other the rest. You may use a calculator.",
        rf"NCA 当前的 $1 \times 2$ 矩阵是 $A = {tex(A)}$。样本为 {points(X).zh}，"
        f"其中 {names.zh} 属于同一类，其余属于另一类。可以使用计算器。",
    )
    steps = [
        Step(
            "squared",
            Text(
                "Find the learned squared distances $(d_{12}^2, d_{13}^2, d_{14}^2)$.",
                "求变换后的距离平方 $(d_{12}^2, d_{13}^2, d_{14}^2)$。",
            ),
            squared,
            Text(
                "Map each sample to $z = Ax$, and square the differences.",
                "先把每个样本映射为 $z = Ax$，再把差平方。",
            ),
            rf"z = {tex(z)} \quad\Longrightarrow\quad d^2 = {tex(squared)}",
            [
                Slip(
                    "euclidean",
                    ((X[1:] - X[0]) ** 2).sum(axis=1),
                    Text(
                        "These are Euclidean. Apply $A$ first.",
                        "这是欧氏距离的平方，要先用 $A$ 做变换。",
                    ),
                ),
                Slip(
                    "not_squared",
                    np.sqrt(squared),
                    Text("Square the differences.", "还要把差平方。"),
                ),
            ],
        ),
        Step(
            "p",
            Text(
                "Find the probabilities $(p_{12}, p_{13}, p_{14})$ with which $x_1$ picks each "
                "neighbour.",
                "求 $x_1$ 选中各近邻的概率 $(p_{12}, p_{13}, p_{14})$。",
            ),
            p,
            Text(
                "Each gets the weight $e^{-d^2}$. "
                "Divide by the sum, which leaves $x_1$ itself out.",
                "每个近邻的权重是 $e^{-d^2}$，再除以权重之和；$x_1$ 自己不算在内。",
            ),
            rf"{tex(weights)} \Big/ \left({latex.tex_sum(weights)}\right) {decimal(list(p))}",
            [
                Slip(
                    "picks_itself",
                    softmax(-np.append(squared, 0))[:3],
                    Text(
                        "Your sum includes $x_1$ itself, with weight 1. "
                        "A sample never picks itself.",
                        "你的分母里算上了 $x_1$ 自己（权重为 1）。样本不能选自己。",
                    ),
                ),
                Slip(
                    "not_divided",
                    weights,
                    Text(
                        "These are the weights. Divide by their sum.",
                        "这是权重，还要除以它们的和。",
                    ),
                ),
                Slip(
                    "not_squared",
                    softmax(-np.sqrt(squared)),
                    Text("The exponent holds the *squared* distance.", "指数上是距离的**平方**。"),
                ),
                Slip(
                    "sign",
                    softmax(squared),
                    Text(
                        "The farthest gets the most. The exponent is negative.",
                        "这样最远的概率反而最大；指数应当是负的。",
                    ),
                ),
            ],
            marks=2,
        ),
        Step(
            "right",
            Text(
                "Find the probability $p_1$ that $x_1$ is classified correctly.",
                "求 $x_1$ 被正确分类的概率 $p_1$。",
            ),
            right,
            Text("Add the probabilities of its classmates.", "把同类样本的概率加起来。"),
            "p_1 = " + " + ".join(f"p_{{1{j}}}" for j in same_class) + f" {decimal(right)}",
            [
                Slip(
                    "others",
                    1 - right,
                    Text(
                        "That is the chance of picking the other class.", "这是选中异类样本的概率。"
                    ),
                )
            ],
        ),
    ]
    return Draft(statement, steps, {"X": X, "A": A, "is_same_class": is_same_class})
