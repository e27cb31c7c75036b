"""Generated hand problems on kNN and high dimensions."""

from itertools import count

import numpy as np
from sympy import Rational, sqrt

from course_lib.exercises.comparing import in_any_order
from course_lib.exercises.model import Slip
from course_lib.exercises.problems.latex import (
    decimal,
    formula_list,
    points,
    tex,
    tex_sum_of_squares,
)
from course_lib.exercises.problems.model import ChoiceStep, Draft, StableRandom, Step, other_letters
from course_lib.language import Text


def knn_vote(rng: StableRandom) -> Draft | None:
    X, query, labels = rng.randints(0, 7, 6, 2), rng.randints(1, 6, 2), rng.shuffled("AAABBB")
    squared = ((X - query) ** 2).sum(axis=1)
    if len({0, *squared}) < 7:
        return None
    order = squared.argsort()
    votes = [labels[i] for i in order[:3]]
    winner = max("AB", key=votes.count)
    class_a = formula_list(f"x_{i + 1}" for i in range(6) if labels[i] == "A")
    statement = Text(
        f"The training samples are {points(X).en}. Class A holds {class_a.en}, and class B the "
        f"rest. Classify $q = {tex(query)}$ by Euclidean distance.",
        f"训练样本为 {points(X).zh}。其中 {class_a.zh} 属于 A 类，其余属于 B 类。"
        f"请按欧氏距离对 $q = {tex(query)}$ 分类。",
    )
    steps = [
        Step(
            "squared",
            Text(
                "Find the six squared distances from $q$, in the order of the samples.",
                "求 $q$ 到六个样本的距离平方，按样本的顺序排列。",
            ),
            squared,
            Text(
                "Square the difference in each coordinate, and add.", "各坐标之差先平方，再相加。"
            ),
            rf"d_1^2 = {tex_sum_of_squares(X[0] - query)} = {squared[0]}, "
            rf"\qquad d^2 = {tex(squared)}",
            [
                Slip(
                    "rooted",
                    np.sqrt(squared),
                    Text(
                        "These are the distances. "
                        "Their squares give the same order, and need no roots.",
                        "这是距离本身。距离平方的大小顺序相同，而且不必开方。",
                    ),
                ),
                Slip(
                    "manhattan",
                    abs(X - query).sum(axis=1),
                    Text(
                        "You added the absolute differences. Square them first.",
                        "你加的是差的绝对值，应当先平方再相加。",
                    ),
                ),
                Slip(
                    "sorted",
                    np.sort(squared),
                    Text(
                        "The values are right. Keep them in the order of the samples.",
                        "数值都对，请按样本的顺序排列。",
                    ),
                ),
            ],
            marks=2,
        ),
        Step(
            "nearest",
            Text(
                "Which three samples are nearest? Give their numbers.",
                "最近的是哪三个样本？写出它们的序号。",
            ),
            order[:3] + 1,
            Text("Take the three smallest.", "取最小的三个。"),
            " < ".join(f"d_{i + 1}^2" for i in order[:4])
            + rf" \quad\Longrightarrow\quad {tex(order[:3] + 1)}",
            [
                Slip(
                    "from_zero",
                    order[:3],
                    Text(
                        "Number the samples from 1, as the question does.",
                        "请和题目一样，从 1 开始给样本编号。",
                    ),
                ),
                Slip(
                    "distances",
                    squared[order[:3]],
                    Text(
                        "These are their squared distances. Give the samples' numbers.",
                        "这是它们的距离平方，题目问的是样本的序号。",
                    ),
                ),
            ],
            in_any_order,
        ),
        ChoiceStep(
            "one",
            Text("Which class does 1-NN give, A or B?", "1 近邻的分类结果是 A 还是 B？"),
            votes[0],
            Text("The nearest sample decides alone.", "由最近的那个样本单独决定。"),
            rf"x_{order[0] + 1} \in \mathrm{{{votes[0]}}}",
            other_letters(
                "AB",
                votes[0],
                Text("Only the very nearest sample counts here.", "这里只看最近的那一个样本。"),
            ),
        ),
        ChoiceStep(
            "three",
            Text("Which class does 3-NN give, A or B?", "3 近邻的分类结果是 A 还是 B？"),
            winner,
            Text("The three nearest have one vote each.", "最近的三个样本各投一票。"),
            rf"\mathrm{{{', '.join(votes)}}} \quad\Longrightarrow\quad \mathrm{{{winner}}}",
            other_letters(
                "AB",
                winner,
                Text(
                    "Count the votes of all three; the nearest has no extra weight.",
                    "三票都要数，最近的那个并没有更大的权重。",
                ),
            ),
        ),
    ]
    return Draft(statement, steps, {"X": X, "query": query, "labels": labels})


def shell(rng: StableRandom) -> Draft | None:
    d, percent = rng.randint(3, 10), rng.choice([2, 5, 10, 15, 20, 25, 30, 40])
    wanted = rng.choice([75, 80, 90, 95, 98, 99])
    r, rest = Rational(100 - percent, 100), Rational(100 - wanted, 100)
    needed = next(m for m in count(1) if r**m <= rest)
    bound = np.log(float(rest)) / np.log(float(r))
    if needed <= d or abs(bound - round(bound)) < 0.05:
        return None
    statement = Text(
        f"Points are spread evenly through a ball of radius 1 in {d} dimensions. "
        f"Its shell is the part within {percent / 100} of the surface. You may use a calculator.",
        f"点均匀分布在 {d} 维空间中半径为 1 的球内。"
        f"把距球面不超过 {percent / 100} 的部分称为球壳。可以使用计算器。",
    )
    steps = [
        Step(
            "core",
            Text(
                "Find the share of the points that lie deeper than the shell.",
                "求位于内部（不在球壳中）的点所占的比例。",
            ),
            r**d,
            Text(
                "They fill a smaller ball, and volume grows as the radius to the power $d$.",
                "这些点构成一个较小的球，而体积与半径的 $d$ 次方成正比。",
            ),
            rf"(1 - {percent / 100})^{{{d}}} = {float(r)}^{{{d}}} {decimal(r**d)}",
            [
                Slip(
                    "thickness",
                    (1 - r) ** d,
                    Text(
                        "You raised the thickness to the power $d$. "
                        "What is the inner ball's radius?",
                        "你算的是厚度的 $d$ 次方。里面那个球的半径是多少？",
                    ),
                ),
                Slip(
                    "linear",
                    r,
                    Text(
                        "That holds on a line. Here every one of the $d$ directions shrinks.",
                        "一维时才是这样。这里 $d$ 个方向都在缩小。",
                    ),
                ),
                Slip(
                    "swapped",
                    1 - r**d,
                    Text(
                        "That is the shell's share. This step asks for the rest.",
                        "这是球壳所占的比例，这一步问的是其余部分。",
                    ),
                ),
            ],
        ),
        Step(
            "shell",
            Text("Find the share that lies in the shell.", "求位于球壳中的点所占的比例。"),
            1 - r**d,
            Text("The shell holds all the others.", "其余的点都在球壳中。"),
            rf"1 - {float(r)}^{{{d}}} {decimal(1 - r**d)}",
            [
                Slip(
                    "linear",
                    d * (1 - r),
                    Text(
                        "Thickness times $d$ is only an approximation for very thin shells.",
                        "厚度乘以 $d$ 只是球壳极薄时的近似。",
                    ),
                )
            ],
        ),
        Step(
            "dimension",
            Text(
                f"Find the lowest dimension in which the shell holds at least {wanted}%.",
                f"要使球壳至少包含 {wanted}% 的点，维数最少是多少？",
            ),
            needed,
            Text(
                "Take logarithms. Dividing by a negative one turns the inequality round; "
                "then round up.",
                "两边取对数；除以负数时不等号反向，最后向上取整。",
            ),
            rf"{float(r)}^d \le {float(rest)} \iff d \ge "
            rf"\frac{{\ln {float(rest)}}}{{\ln {float(r)}}} \approx {bound:.2f} "
            rf"\quad\Longrightarrow\quad d = {needed}",
            [
                Slip(
                    "rounded_down",
                    needed - 1,
                    Text(
                        "In that dimension the shell still falls just short. Round up.",
                        "在这个维数下还差一点，应当向上取整。",
                    ),
                ),
                Slip(
                    "not_whole", bound, Text("A dimension is a whole number.", "维数必须是整数。")
                ),
            ],
            marks=2,
        ),
    ]
    return Draft(statement, steps, {"d": d, "thickness": percent / 100, "wanted": wanted / 100})


def concentration(rng: StableRandom) -> Draft | None:
    d, p = (
        rng.choice([4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50]) ** 2,
        Rational(1, rng.choice([2, 5, 10])),
    )
    times = rng.choice([2, 3, 4, 5, 10])
    mean, std = d * p, sqrt(d * p * (1 - p))
    statement = Text(
        f"Samples have {d} features, each 0 or 1. Two random samples differ in each feature with "
        f"probability $p = {tex(p)}$, independently. So each feature adds 1 or 0 to their squared "
        "distance $D^2$, with mean $p$ and variance $p(1 - p)$.",
        f"样本有 {d} 个特征，每个都取 0 或 1。任取两个样本，它们在每个特征上不同的概率都是 "
        f"$p = {tex(p)}$，且相互独立。因此每个特征给距离平方 $D^2$ 贡献 1 或 0，均值为 $p$，"
        "方差为 $p(1 - p)$。",
    )
    steps = [
        Step(
            "mean",
            Text("Find the mean of $D^2$.", "求 $D^2$ 的均值。"),
            mean,
            Text("Means add.", "均值可以相加。"),
            rf"dp = {d} \cdot {tex(p)} {decimal(mean)}",
            [
                Slip(
                    "one_feature",
                    p,
                    Text(
                        "That is for one feature. $D^2$ is the sum over all of them.",
                        "这只是一个特征的贡献，$D^2$ 是所有特征之和。",
                    ),
                )
            ],
        ),
        Step(
            "spread",
            Text("Find the standard deviation of $D^2$.", "求 $D^2$ 的标准差。"),
            std,
            Text(
                "The variances of independent terms add; their standard deviations do not.",
                "独立的各项，方差可以相加，标准差不能。",
            ),
            rf"\sqrt{{dp(1 - p)}} = \sqrt{{{d} \cdot {tex(p * (1 - p))}}} {decimal(std)}",
            [
                Slip(
                    "variance",
                    std**2,
                    Text("That is the variance. Take its root.", "这是方差，还要开平方。"),
                ),
                Slip(
                    "spreads_added",
                    std * sqrt(d),
                    Text(
                        "You added standard deviations. Add the variances, then take the root.",
                        "你把标准差相加了。应当先把方差相加，再开平方。",
                    ),
                ),
            ],
            marks=2,
        ),
        Step(
            "relative",
            Text(
                "Find the relative spread: standard deviation over mean.",
                "求相对标准差，即标准差与均值之比。",
            ),
            std / mean,
            Text("Divide the one by the other.", "两者相除。"),
            rf"{float(std):g} / {float(mean):g} {decimal(std / mean)}",
            [
                Slip(
                    "inverted",
                    mean / std,
                    Text(
                        "You divided the mean by the standard deviation.",
                        "你用均值除以标准差，除反了。",
                    ),
                )
            ],
        ),
        Step(
            "features",
            Text(
                f"How many features would bring the relative spread down to $1/{times}$ of that?",
                f"要使相对标准差降到现在的 $1/{times}$，一共需要多少个特征？",
            ),
            d * times**2,
            Text(
                r"The relative spread is proportional to $1/\sqrt d$.",
                r"相对标准差与 $1/\sqrt d$ 成正比。",
            ),
            rf"{d} \cdot {times}^2 = {d * times**2}",
            [
                Slip(
                    "linear",
                    d * times,
                    Text(
                        r"It falls as $1/\sqrt d$, not as $1/d$.",
                        r"它按 $1/\sqrt d$ 下降，不是按 $1/d$。",
                    ),
                )
            ],
        ),
    ]
    return Draft(statement, steps, {"d": d, "p": float(p), "times": times})
