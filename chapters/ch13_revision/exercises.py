from course_lib.exercises.by_hand import ByHand
from course_lib.exercises.choice import Choice
from course_lib.exercises.model import Exercise, Slip
from course_lib.language import Text

from ..shared.hints import DIVIDED_BY_N_MINUS_1

NOT_SQUARED = Text("Square the singular value first.", "奇异值要先平方。")

ONE_SPECTRUM = Exercise(
    "13.one_spectrum",
    Text("Two numbers, four chapters", "两个数，串起四章"),
    {
        "error": ByHand(
            1,
            [
                Slip(
                    "total",
                    4,
                    Text(
                        "That is the sum over the samples. Take the mean.",
                        "这是对所有样本求和的结果，还要取平均。",
                    ),
                ),
                Slip("not_squared", 1 / 2, NOT_SQUARED),
                Slip("n_minus_1", 4 / 3, DIVIDED_BY_N_MINUS_1),
                Slip(
                    "kept",
                    9,
                    Text(
                        "That is the variance kept, not the part dropped.",
                        "这是保留的方差，不是丢掉的部分。",
                    ),
                ),
            ],
        ),
        "top_of_B": ByHand(
            36,
            [
                Slip(
                    "variance",
                    9,
                    Text(
                        r"That is an eigenvalue of $C$. $B = X_cX_c^\top$ is not divided by $n$.",
                        r"这是 $C$ 的特征值；$B = X_cX_c^\top$ 没有除以 $n$。",
                    ),
                ),
                Slip("not_squared", 6, NOT_SQUARED),
            ],
        ),
        "alpha_length": ByHand(
            1 / 6,
            [
                Slip(
                    "unit",
                    1,
                    Text(
                        r"It is the axis $w$ that has length 1, not $\alpha$.",
                        r"长度为 1 的是轴 $w$，不是 $\alpha$。",
                    ),
                ),
                Slip("no_root", 1 / 36, Text("That is the squared length.", "这是长度的平方。")),
                Slip(
                    "variance",
                    1 / 3,
                    Text(
                        "Use the eigenvalue of $K_c$, not the variance.",
                        "应当用 $K_c$ 的特征值，而不是方差。",
                    ),
                ),
                Slip(
                    "coordinates",
                    6,
                    Text(
                        "That is the length of the column of coordinates.", "这是坐标那一列的长度。"
                    ),
                ),
            ],
        ),
        "mahalanobis": ByHand(
            13,
            [
                Slip(
                    "euclidean",
                    45,
                    Text(
                        "That is Euclidean. Whiten the scores first.",
                        "这是欧氏距离的平方；得分要先白化。",
                    ),
                ),
                Slip(
                    "by_deviation",
                    21,
                    Text(
                        "Divide each *squared* score by its variance.",
                        "得分的**平方**应当除以方差。",
                    ),
                ),
                Slip(
                    "scatter",
                    13 / 4,
                    Text(
                        r"You divided by $\sigma^2$, which is $n$ times the variance.",
                        r"你除以的是 $\sigma^2$，它是方差的 $n$ 倍。",
                    ),
                ),
                Slip("n_minus_1", 39 / 4, DIVIDED_BY_N_MINUS_1),
                Slip(
                    "no_inverse",
                    333,
                    Text(
                        r"That is $M = \Sigma$. The metric is its inverse.",
                        r"这是取了 $M = \Sigma$；度量矩阵应是它的逆。",
                    ),
                ),
                Slip(
                    "root",
                    13**0.5,
                    Text("The question asks for the squared distance.", "题目问的是距离的平方。"),
                ),
            ],
        ),
    },
)

MARKING = Exercise(
    "13.marking",
    Text("Be the examiner", "当一回阅卷人"),
    {
        "isomap": Choice(
            "C",
            {
                "A": Text(
                    "The only path from one end to the other takes both edges.",
                    "两端之间唯一的路径要经过这两条边，这一步没错。",
                ),
                "B": Text(
                    "The centred positions along the chain give just this eigenpair.",
                    "把链上的位置中心化，得到的正是这一对特征值和特征向量。",
                ),
                "D": Text(
                    "That follows from the line before. Look earlier.",
                    "这一步是由上一步推出的，请往前找。",
                ),
            },
        ),
        "metric": Choice(
            "B",
            {
                "A": Text("That is $z = Ax$, written out.", "这就是把 $z = Ax$ 写开，没有错。"),
                "C": Text(
                    "That follows from the line before. What shape must $M$ have?",
                    "这一步是由上一步推出的。想一想 $M$ 应是什么形状？",
                ),
                "D": Text(
                    "That is false, but it only inherits an earlier mistake.",
                    "这个结论确实不对，但只是沿袭了前面的错误。",
                ),
            },
        ),
        "lda": Choice(
            "D",
            {
                "A": Text(
                    "That is the gap between the means, and its sign is free.",
                    "这是两类均值之差，取哪个方向都可以。",
                ),
                "B": Text(
                    "A diagonal matrix is inverted entry by entry.",
                    "对角阵求逆，就是把对角元逐个取倒数。",
                ),
                "C": Text(
                    "Only the direction matters, so it may be rescaled.",
                    "要紧的只是方向，所以可以缩放。",
                ),
            },
        ),
    },
)

EXERCISES = [ONE_SPECTRUM, MARKING]
