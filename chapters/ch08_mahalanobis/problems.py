"""Generated hand problems on the Mahalanobis distance and LDA."""

from math import gcd

import numpy as np
from numpy.typing import NDArray
from sympy import Expr, Matrix, diag

from course_lib.exercises.comparing import up_to_scale
from course_lib.exercises.model import Slip
from course_lib.exercises.problems import latex
from course_lib.exercises.problems.latex import points, tex
from course_lib.exercises.problems.model import ChoiceStep, Draft, StableRandom, Step, other_letters
from course_lib.language import Text

from ..shared.eigenvalues import eigenvalue_step, integer_eigenvalues

CROSS_TERM_ONCE = Text(
    "The entry off the diagonal occurs twice, so its term has a factor 2.",
    "非对角元出现了两次，所以交叉项要乘以 2。",
)
INVERSE_RULE = Text(
    "Swap the diagonal entries, change the sign of the others, and divide by the determinant.",
    "对角元互换，非对角元变号，再除以行列式。",
)


def random_symmetric(rng: StableRandom, low: int, high: int) -> NDArray:
    a, c, b = rng.randint(low, high), rng.randint(low, high), rng.randint(-high, high)
    return np.array([[a, b], [b, c]])


def determinant(M: NDArray) -> int:
    return int(M[0, 0] * M[1, 1] - M[0, 1] * M[1, 0])


def quadratic_form(M: Matrix, u: NDArray) -> Expr:
    return Matrix(u).dot(M * Matrix(u))


def with_cross_term_once(M: Matrix) -> Matrix:
    return (M + diag(*M.diagonal())) / 2


def mahalanobis(rng: StableRandom) -> Draft | None:
    covariance = random_symmetric(rng, 1, 5)
    mean = rng.randints(3, 6, 2)
    U = rng.randints(-3, 3, 2, 2)
    if determinant(covariance) not in (1, 2, 4, 5, 9) or not covariance[0, 1] or not U.all():
        return None
    S, X = Matrix(covariance), U + mean
    M = S.inv()
    squared, euclidean = [quadratic_form(M, u) for u in U], (U**2).sum(axis=1)
    if squared[0] == squared[1] or euclidean[0] == euclidean[1]:
        return None
    more_unusual = "AB"[int(np.argmax(squared))]
    statement = Text(
        rf"A data set has the mean $\mu = {tex(mean)}$ and the covariance matrix "
        rf"$\Sigma = {tex(S)}$. Two samples are {points(X).en}.",
        rf"某数据集的均值为 $\mu = {tex(mean)}$，协方差矩阵为 $\Sigma = {tex(S)}$。"
        f"现有两个样本 {points(X).zh}。",
    )
    steps = [
        Step(
            "M",
            Text(r"Find the metric matrix $M = \Sigma^{-1}$.", r"求度量矩阵 $M = \Sigma^{-1}$。"),
            M,
            INVERSE_RULE,
            rf"\det\Sigma = {S.det()}, \qquad M = {latex.inverse(S)}",
            [
                Slip(
                    "no_determinant",
                    S.adjugate(),
                    Text("Divide by the determinant.", "还要除以行列式。"),
                ),
                Slip(
                    "entry_by_entry",
                    1 / covariance,
                    Text("An inverse is not taken entry by entry.", "矩阵的逆不是逐个元素取倒数。"),
                ),
                Slip(
                    "not_swapped",
                    Matrix([[M[1, 1], M[0, 1]], [M[0, 1], M[0, 0]]]),
                    Text("The diagonal entries change places.", "两个对角元要互换位置。"),
                ),
                Slip(
                    "same_sign",
                    2 * diag(*M.diagonal()) - M,
                    Text("The entries off the diagonal change sign.", "非对角元要变号。"),
                ),
            ],
            marks=2,
        ),
        Step(
            "squared",
            Text(
                r"Find the squared Mahalanobis distances of $x_1$ and $x_2$ from $\mu$.",
                r"求 $x_1$、$x_2$ 到 $\mu$ 的马氏距离的平方。",
            ),
            squared,
            Text(
                r"Work out $u^\top Mu$ for each $u = x_i - \mu$.",
                r"对每个 $u = x_i - \mu$ 计算 $u^\top Mu$。",
            ),
            r"\begin{aligned}"
            + r" \\ ".join(
                rf"u = {tex(u)}&: \quad {latex.quadratic_form(M, u)} = {tex(one)}"
                for u, one in zip(U, squared, strict=True)
            )
            + r"\end{aligned}",
            [
                Slip(
                    "not_inverted",
                    [quadratic_form(S, u) for u in U],
                    Text(
                        r"You used $\Sigma$. The distance uses its inverse.",
                        r"你用的是 $\Sigma$，马氏距离用的是它的逆。",
                    ),
                ),
                Slip(
                    "not_centred",
                    [quadratic_form(M, x) for x in X],
                    Text(r"Subtract $\mu$ first.", r"要先减去 $\mu$。"),
                ),
                Slip(
                    "cross_term_once",
                    [quadratic_form(with_cross_term_once(M), u) for u in U],
                    CROSS_TERM_ONCE,
                ),
                Slip(
                    "rooted",
                    np.sqrt(np.array(squared, dtype=float)),
                    Text(
                        "These are the distances. The question asks for their squares.",
                        "这是距离本身，题目问的是它的平方。",
                    ),
                ),
                Slip(
                    "euclidean",
                    euclidean,
                    Text(
                        "These are Euclidean. Put $M$ between the two factors.",
                        "这是欧氏距离的平方，两个因子之间还要乘上 $M$。",
                    ),
                ),
            ],
            marks=2,
        ),
        ChoiceStep(
            "odd",
            Text(
                "Which is the more unusual for this data set: (A) $x_1$ or (B) $x_2$?",
                "对这个数据集来说，哪个样本更反常：(A) $x_1$，(B) $x_2$？",
            ),
            more_unusual,
            Text(
                "The one with the larger Mahalanobis distance, whatever the Euclidean one says.",
                "马氏距离较大的那个，与欧氏距离无关。",
            ),
            rf"{tex(max(squared))} > {tex(min(squared))} \quad\Longrightarrow\quad "
            rf"\mathrm{{{more_unusual}}}",
            other_letters(
                "AB",
                more_unusual,
                Text(
                    "Unusual means far from the mean in the Mahalanobis distance.",
                    "所谓反常，是指按马氏距离离均值远。",
                ),
            ),
        ),
    ]
    return Draft(statement, steps, {"covariance": covariance, "mean": mean, "X": X})


def valid_metric(rng: StableRandom) -> Draft | None:
    entries, u, verdict = random_symmetric(rng, 1, 9), rng.randints(-3, 3, 2), rng.choice("ABC")
    eigenvalues = integer_eigenvalues(entries)
    if not eigenvalues or "CBA"[1 + np.sign(eigenvalues[1])] != verdict or not u.all():
        return None
    M = Matrix(entries)
    hints = {
        "A": Text(
            "A metric needs every eigenvalue above 0. "
            "One direction with a positive value proves nothing.",
            "度量要求每个特征值都大于 0。某一个方向上的值为正，说明不了问题。",
        ),
        "B": Text(
            "A pseudometric that is no metric has an eigenvalue of exactly 0, and none below.",
            "是伪度量而不是度量，要有一个特征值恰好为 0，且没有负的。",
        ),
        "C": Text(
            "Only a negative *eigenvalue* rules a matrix out. "
            "A negative entry does not, nor does an eigenvalue of 0.",
            "只有负的**特征值**才会使矩阵不合格；元素为负、特征值为 0 都不要紧。",
        ),
    }
    statement = Text(
        r"Someone proposes the squared distance $u^\top Mu$, where $u = x - y$ and "
        f"$M = {tex(M)}$.",
        rf"有人提议用 $u^\top Mu$ 作为距离的平方，其中 $u = x - y$，$M = {tex(M)}$。",
    )
    steps = [
        Step(
            "value",
            Text(f"Find its value for $u = {tex(u)}$.", f"当 $u = {tex(u)}$ 时，求它的值。"),
            quadratic_form(M, u),
            Text(
                "Multiply out: $m_{11}u_1^2 + 2m_{12}u_1u_2 + m_{22}u_2^2$.",
                "展开得 $m_{11}u_1^2 + 2m_{12}u_1u_2 + m_{22}u_2^2$。",
            ),
            f"{latex.quadratic_form(M, u)} = {quadratic_form(M, u)}",
            [
                Slip(
                    "cross_term_once", quadratic_form(with_cross_term_once(M), u), CROSS_TERM_ONCE
                ),
                Slip(
                    "diagonal",
                    quadratic_form(diag(*M.diagonal()), u),
                    Text("You left out the entries off the diagonal.", "你漏掉了非对角元。"),
                ),
            ],
        ),
        eigenvalue_step(M, eigenvalues, "M"),
        ChoiceStep(
            "verdict",
            Text(
                "Does $M$ give (A) a metric, (B) only a pseudometric, or (C) no distance at all?",
                "$M$ 给出的是：(A) 度量，(B) 只是伪度量，(C) 根本不是距离？",
            ),
            verdict,
            Text(
                "The smallest eigenvalue decides: above 0 a metric, at 0 a pseudometric, and "
                "below 0 some squared distances are negative.",
                "看最小的特征值：大于 0 是度量，等于 0 是伪度量，小于 0 则某些距离的平方会是负数。",
            ),
            rf"\lambda_2 = {eigenvalues[1]} \quad\Longrightarrow\quad \mathrm{{{verdict}}}",
            [Slip(letter, letter, hint) for letter, hint in hints.items() if letter != verdict],
        ),
    ]
    return Draft(statement, steps, {"M": entries, "u": u})


def lda_direction(rng: StableRandom) -> Draft | None:
    first, second = random_symmetric(rng, 1, 4), random_symmetric(rng, 1, 4)
    means, x = rng.randints(0, 6, 2, 2), rng.randints(0, 6, 2)
    within, gap = (first + second) // 2, means[1] - means[0]
    is_valid = min(determinant(first), determinant(second)) > 0 and (first != second).any()
    if not is_valid or ((first + second) % 2).any() or not within[0, 1] or not gap.any():
        return None
    S = Matrix(within)
    w = S.adjugate() * Matrix(gap)
    w /= gcd(*w)
    scores, z = Matrix(means) * w, w.dot(x)
    middle = sum(scores) / 2
    if z == middle or w[0] * gap[1] == w[1] * gap[0]:
        return None
    side = "B" if z > middle else "A"
    statement = Text(
        f"Classes A and B are equally large. A has the mean ${tex(means[0])}$ and the covariance "
        f"matrix ${tex(first)}$; B has the mean ${tex(means[1])}$ and the covariance matrix "
        f"${tex(second)}$.",
        f"A、B 两类的样本数相同。A 类的均值为 ${tex(means[0])}$，协方差矩阵为 ${tex(first)}$；"
        f"B 类的均值为 ${tex(means[1])}$，协方差矩阵为 ${tex(second)}$。",
    )
    steps = [
        Step(
            "Sw",
            Text(
                "Find the within-class scatter $S_w$, as the covariance of all samples about "
                "their own "
                "class means.",
                "求类内散度矩阵 $S_w$（取所有样本围绕各自类均值的协方差）。",
            ),
            S,
            Text(
                "With equal classes, it is the mean of the two covariance matrices.",
                "两类样本数相同，所以它是两个协方差矩阵的平均。",
            ),
            rf"S_w = \tfrac12{tex(first + second)} = {tex(S)}",
            [
                Slip(
                    "sum",
                    2 * S,
                    Text(
                        "The sum gives the same direction, and some books use it. "
                        "This question asks for the mean.",
                        "用两者之和得到的方向相同，有的书就是这样定义的；本题要的是平均。",
                    ),
                )
            ],
        ),
        Step(
            "w",
            Text(
                "Find LDA's direction $w$. Any length will do.", "求 LDA 的投影方向 $w$，长度不限。"
            ),
            w,
            Text(
                r"$w \propto S_w^{-1}(\mu_B - \mu_A)$. Constant factors can be dropped.",
                r"$w \propto S_w^{-1}(\mu_B - \mu_A)$，常数因子可以略去。",
            ),
            rf"{latex.inverse(S)}{tex(gap)}^\top \propto {tex(w)}",
            [
                Slip(
                    "means_only",
                    gap,
                    Text(
                        "That joins the two means, and ignores how the classes spread.",
                        "这只是两个均值的连线，没有考虑各类是怎样散布的。",
                    ),
                ),
                Slip(
                    "not_inverted",
                    within @ gap,
                    Text(
                        "You multiplied by $S_w$. Use its inverse.",
                        "你乘的是 $S_w$，应当乘它的逆。",
                    ),
                ),
                Slip(
                    "same_sign",
                    within[::-1, ::-1] @ gap,
                    Text(
                        "In the inverse, the entries off the diagonal change sign.",
                        "求逆时，非对角元要变号。",
                    ),
                ),
            ],
            up_to_scale,
            marks=3,
        ),
        ChoiceStep(
            "side",
            Text(
                f"Which class does LDA give to $x = {tex(x)}$, A or B?",
                f"LDA 把 $x = {tex(x)}$ 判为 A 类还是 B 类？",
            ),
            side,
            Text(
                "Project $x$ and both means on $w$, and take the nearer mean.",
                "把 $x$ 和两个均值都投影到 $w$ 上，看它离哪个均值近。",
            ),
            rf"w^\top\mu_A = {scores[0]}, \quad w^\top\mu_B = {scores[1]}, \quad w^\top x = {z} "
            rf"\quad\Longrightarrow\quad \mathrm{{{side}}}",
            other_letters(
                "AB",
                side,
                Text(
                    "Compare distances *after* projecting on $w$, not in the plane.",
                    "要比较投影到 $w$ **之后**的距离，而不是平面上的距离。",
                ),
            ),
        ),
    ]
    return Draft(statement, steps, {"covariances": [first, second], "means": means, "x": x})
