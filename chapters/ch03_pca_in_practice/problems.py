"""Generated hand problems on choosing the number of components."""

from itertools import accumulate

from sympy import Matrix, Rational

from course_lib.exercises.model import Slip
from course_lib.exercises.problems.latex import decimal, tex, tex_sum
from course_lib.exercises.problems.model import Draft, StableRandom, Step
from course_lib.language import Text


def choosing_k(rng: StableRandom) -> Draft | None:
    total, wanted = rng.choice([20, 25, 40, 50]), rng.choice([75, 80, 85, 90, 95])
    given = rng.randints(1, total // 2, 4).tolist()
    given = rng.shuffled([*given, total - sum(given)])
    ordered = sorted(given, reverse=True)
    shares, goal = [Rational(part, total) for part in accumulate(ordered)], Rational(wanted, 100)
    k = 1 + sum(bool(share < goal) for share in shares)
    if ordered[-1] < 1 or len(set(given)) < 5 or goal in shares or k == 5:
        return None
    lost = sum(ordered[k:])
    statement = Text(
        f"A covariance matrix (dividing by $n$) has the eigenvalues ${tex(given)}$. "
        f"PCA is to keep at least {wanted}% of the variance.",
        f"某协方差矩阵（除以 $n$）的特征值为 ${tex(given)}$。要求 PCA 至少保留 {wanted}% 的方差。",
    )
    steps = [
        Step(
            "cumulative",
            Text(
                "Find the shares of the variance kept by 1, 2, 3, 4 and 5 components.",
                "分别求保留 1、2、3、4、5 个主成分时的累计方差占比。",
            ),
            shares,
            Text(
                "Sort the eigenvalues, add them up from the largest, and divide by their sum.",
                "把特征值从大到小排好，依次累加，再除以总和。",
            ),
            rf"{tex(list(accumulate(ordered)))} \big/ {total} {decimal(shares)}",
            [
                Slip(
                    "not_sorted",
                    Matrix([*accumulate(given)]) / total,
                    Text(
                        "PCA keeps the largest first. Sort the eigenvalues.",
                        "PCA 先保留最大的，请先给特征值排序。",
                    ),
                ),
                Slip(
                    "not_added",
                    Matrix(ordered) / total,
                    Text(
                        "These are the single shares. Add them up as you go.",
                        "这是各个主成分单独的占比，还要依次累加。",
                    ),
                ),
                Slip(
                    "percent",
                    Matrix(shares) * 100,
                    Text(
                        "Write shares between 0 and 1, or add % signs.",
                        "请写成 0 到 1 之间的数，或者加上 %。",
                    ),
                ),
            ],
            marks=2,
        ),
        Step(
            "k",
            Text("Find the smallest $k$ that will do.", "求满足要求的最小的 $k$。"),
            k,
            Text("Take the first share that reaches the goal.", "找出第一个达到要求的累计占比。"),
            rf"{float(shares[k - 2]) if k > 1 else 0} < {wanted / 100} \le {float(shares[k - 1])} "
            rf"\quad\Longrightarrow\quad k = {k}",
            [
                Slip(
                    "one_short",
                    k - 1,
                    Text("That keeps less than is asked for.", "这样保留的方差还不够。"),
                ),
                Slip(
                    "one_more",
                    k + 1,
                    Text("That is enough, but fewer would do.", "这样是够了，但还可以更少。"),
                ),
            ],
        ),
        Step(
            "error",
            Text(
                "Find the reconstruction error (the mean over the samples) with this $k$.",
                "求 $k$ 取此值时的重构误差（对样本取平均）。",
            ),
            lost,
            Text(
                "It is the sum of the eigenvalues that are dropped.", "它等于被丢掉的特征值之和。"
            ),
            rf"{total} - ({tex_sum(ordered[:k])}) = {lost}",
            [
                Slip(
                    "share",
                    Rational(lost, total),
                    Text(
                        "That is the share that is lost. "
                        "The error is in the units of the variance.",
                        "这是丢掉的比例；误差的单位应当与方差相同。",
                    ),
                ),
                Slip(
                    "kept",
                    total - lost,
                    Text("That is the variance that is kept.", "这是保留下来的方差。"),
                ),
            ],
        ),
    ]
    return Draft(statement, steps, {"eigenvalues": given, "wanted": wanted / 100})
