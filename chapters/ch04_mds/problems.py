"""Generated hand problems on classical MDS."""

from sympy import Matrix, eye, ones, sqrt

from course_lib.exercises.comparing import up_to_sign
from course_lib.exercises.model import Slip
from course_lib.exercises.problems.latex import tex, tex_sum
from course_lib.exercises.problems.model import Draft, StableRandom, Step
from course_lib.language import Text

from ..shared.hints import NO_GRAND_MEAN

H = eye(3) - ones(3) / 3


def mds(rng: StableRandom) -> Draft | None:
    first, second = rng.randints(-9, 9, 2).tolist()
    z = Matrix([first, second, -first - second])
    if len(set(z)) < 3 or abs(z[2]) > 9:
        return None
    D = Matrix(3, 3, lambda i, j: abs(z[i] - z[j]))
    S, B, eigenvalue = D.multiply_elementwise(D), z * z.T, z.dot(z)
    means, grand_mean = S * ones(3, 1) / 3, sum(S) / 9
    column = next(j for j in range(3) if z[j])
    not_squared = Text("Square the distances first.", "要先把距离平方。")
    statement = Text(
        f"Three samples have the distances $d_{{12}} = {D[0, 1]}$, $d_{{13}} = {D[0, 2]}$ and "
        f"$d_{{23}} = {D[1, 2]}$. Carry out classical MDS.",
        f"三个样本之间的距离为 $d_{{12}} = {D[0, 1]}$，$d_{{13}} = {D[0, 2]}$，"
        f"$d_{{23}} = {D[1, 2]}$。请做经典 MDS。",
    )
    steps = [
        Step(
            "means",
            Text(
                "Find the three row means of the table of squared distances.",
                "求距离平方表的三个行均值。",
            ),
            means,
            Text("The zero on the diagonal counts too.", "对角线上的 0 也要算在内。"),
            rf"D^{{(2)}} = {tex(S)} \quad\Longrightarrow\quad {tex(means)}",
            [
                Slip("not_squared", D * ones(3, 1) / 3, not_squared),
                Slip(
                    "without_zero",
                    means * 3 / 2,
                    Text(
                        "Each row has three entries, the zero included.",
                        "每行有三个元素，0 也算一个。",
                    ),
                ),
            ],
        ),
        Step(
            "B",
            Text("Find the inner-product matrix $B$.", "求内积矩阵 $B$。"),
            B,
            Text(
                "From each entry take its row mean and its column mean, add the grand mean "
                rf"${tex(grand_mean)}$, and multiply by $-\frac12$.",
                rf"每个元素减去行均值和列均值，加上总均值 ${tex(grand_mean)}$，再乘以 $-\frac12$。",
            ),
            rf"b_{{12}} = -\tfrac12\left({S[0, 1]} - {tex(means[0])} - {tex(means[1])} + "
            rf"{tex(grand_mean)}\right) = {B[0, 1]}, \qquad B = {tex(B)}",
            [
                Slip(
                    "no_factor",
                    -2 * B,
                    Text(r"Multiply by $-\frac12$ at the end.", r"最后还要乘以 $-\frac12$。"),
                ),
                Slip(
                    "sign",
                    -B,
                    Text(
                        "The diagonal holds squared lengths, which cannot be negative. "
                        "Check the sign.",
                        "对角线上是长度的平方，不可能为负。请检查符号。",
                    ),
                ),
                Slip("no_grand_mean", B + ones(3) * grand_mean / 2, NO_GRAND_MEAN),
                Slip("not_squared", -H * D * H / 2, not_squared),
            ],
            marks=3,
        ),
        Step(
            "eigenvalue",
            Text("Find the only eigenvalue of $B$ that is not 0.", "求 $B$ 唯一的非零特征值。"),
            eigenvalue,
            Text("The eigenvalues add up to the trace.", "特征值之和等于迹。"),
            rf"\lambda = {tex_sum(B.diagonal())} = {eigenvalue}",
            [
                Slip(
                    "variance",
                    eigenvalue / 3,
                    Text(
                        "That is the variance. An eigenvalue of $B$ is $n$ times as large.",
                        "这是方差；$B$ 的特征值是它的 $n$ 倍。",
                    ),
                )
            ],
        ),
        Step(
            "z",
            Text("Find the three coordinates.", "求三个样本的坐标。"),
            z,
            Text(
                "Any column of $B$ that is not 0 is an eigenvector. "
                r"Give it the length $\sqrt\lambda$. The opposite sign is right too.",
                r"$B$ 的任一非零列都是特征向量，把它的长度调成 $\sqrt\lambda$ 即可。整体反号也对。",
            ),
            rf"z = \sqrt{{{eigenvalue}}} \cdot "
            rf"\frac{{{tex(B[:, column])}}}{{{tex(B[:, column].norm())}}} = "
            f"{tex(B[:, column] / abs(z[column]))}",
            [
                Slip(
                    "unit",
                    z / z.norm(),
                    Text(
                        r"That is the unit eigenvector. Multiply it by $\sqrt\lambda$.",
                        r"这是单位特征向量，还要乘以 $\sqrt\lambda$。",
                    ),
                ),
                Slip(
                    "no_root",
                    z * sqrt(eigenvalue),
                    Text(
                        r"You multiplied by $\lambda$. Take its root.",
                        r"你乘的是 $\lambda$，应当乘它的平方根。",
                    ),
                ),
            ],
            up_to_sign,
            marks=2,
        ),
    ]
    return Draft(statement, steps, {"D": D})
