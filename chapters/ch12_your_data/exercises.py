"""The exercises of chapter 12, your own data."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from course_lib.exercises.by_hand import ByHand
from course_lib.exercises.choice import Choice
from course_lib.exercises.code import Code
from course_lib.exercises.model import Exercise, Slip
from course_lib.language import Text


def rows_with_missing_values(rng: Generator) -> tuple[NDArray, NDArray]:
    X = (rng.exponential(size=(10, 2)) * [4, 30]).round(1)
    X[[1, 4, 6, 8], [0, 1, 0, 1]] = np.nan
    return X[:6], X[6:]


def imputed(X: NDArray, reference: NDArray) -> NDArray:
    return np.where(np.isnan(X), np.nanmedian(reference, axis=0), X)


def scaled(X: NDArray, reference: NDArray, ddof: int = 0) -> NDArray:
    return (X - np.nanmean(reference, axis=0)) / np.nanstd(reference, axis=0, ddof=ddof)


def fill_and_scale(train: NDArray, test: NDArray) -> NDArray:
    return scaled(imputed(test, train), imputed(train, train))


def imputed_with_means(train: NDArray, test: NDArray) -> NDArray:
    train, test = (np.where(np.isnan(X), np.nanmean(train, axis=0), X) for X in (train, test))
    return scaled(test, train)


EXERCISES = [
    Exercise(
        "12.columns",
        Text("Which columns?", "该用哪些列？"),
        {
            "leak": Choice(
                "C",
                {
                    "A": Text(
                        "It can be measured on admission. Which value is not known on that day?",
                        "血压入院时就能量。哪个值是入院当天还不知道的？",
                    ),
                    "B": Text(
                        "The ward is assigned on admission. Which value is not known on that day?",
                        "病区入院时就分好了。哪个值是入院当天还不知道的？",
                    ),
                },
            ),
            "ward": Choice(
                "A",
                {
                    "B": Text(
                        "Then ward 1 would be nearer to ward 2 than to ward 6. "
                        "Do the codes mean that?",
                        "那样一来，1 号病区就离 2 号近、离 6 号远。这些代号有这层意思吗？",
                    ),
                    "C": Text(
                        "An id belongs to one row. "
                        "A ward is shared by many, and a new patient has one too.",
                        "编号只属于某一行；病区是许多患者共有的，新来的患者也有。",
                    ),
                },
            ),
        },
    ),
    Exercise(
        "12.fill_and_scale",
        Text("Fill and scale without a leak", "不泄漏地填补和标准化"),
        {
            "fill_and_scale": Code(
                fill_and_scale,
                rows_with_missing_values,
                [
                    Slip(
                        "own_medians",
                        lambda train, test: scaled(imputed(test, test), imputed(train, train)),
                        Text(
                            "You fill the test rows with their own medians. "
                            "A single new row has none.",
                            "你用测试行自己的中位数来填补。只来一行新样本时，哪有中位数可用？",
                        ),
                    ),
                    Slip(
                        "own_scale",
                        lambda train, test: scaled(imputed(test, train), imputed(test, train)),
                        Text(
                            "You standardise the test rows by their own mean and spread, which "
                            "puts them on another scale than the training rows.",
                            "你用测试行自己的均值和标准差做标准化，"
                            "这样它们和训练行就不在同一把尺子上了。",
                        ),
                    ),
                    Slip(
                        "all_rows",
                        lambda train, test: fill_and_scale(np.vstack([train, test]), test),
                        Text(
                            "You learn from the training and test rows together. That is the leak.",
                            "你把训练行和测试行合在一起算了，这正是泄漏。",
                        ),
                    ),
                    Slip(
                        "scale_before_filling",
                        lambda train, test: scaled(imputed(test, train), train),
                        Text(
                            "Nothing leaks, but the question takes the mean and spread *after* "
                            "`train` is filled.",
                            "没有泄漏，不过题目要求先填补 `train`，**再**算均值和标准差。",
                        ),
                    ),
                    Slip(
                        "means",
                        imputed_with_means,
                        Text(
                            "You fill with means. "
                            "The question asks for medians, which one huge value cannot pull away.",
                            "你是用均值填补的。题目要求用中位数，它不会被个别极大的值带偏。",
                        ),
                    ),
                    Slip(
                        "n_minus_1",
                        lambda train, test: scaled(imputed(test, train), imputed(train, train), 1),
                        Text(
                            "Your standard deviation divides by $n - 1$; "
                            "the question asks for $n$.",
                            "你的标准差除以的是 $n - 1$，题目要求除以 $n$。",
                        ),
                    ),
                    Slip(
                        "gaps_remain",
                        lambda train, test: scaled(test, train),
                        Text(
                            "The result holds NaN. "
                            "Fill `test`, and fill `train` too before you take its mean.",
                            "结果里还有 NaN。`test` 要填补；`train` 也要先填补，再求均值。",
                        ),
                    ),
                ],
            )
        },
    ),
    Exercise(
        "12.guessing",
        Text("Better than guessing?", "比瞎猜强吗？"),
        {
            "accuracy": ByHand(
                176 / 200,
                [
                    Slip(
                        "honest_only",
                        171 / 180,
                        Text(
                            "That is among the honest payments only. Count all 200.",
                            "这只算了正常交易，要把 200 笔都算上。",
                        ),
                    )
                ],
            ),
            "guess": ByHand(
                0.9,
                [
                    Slip(
                        "coin",
                        0.5,
                        Text(
                            'That is a coin toss. How often is the answer "honest" right?',
                            "这是抛硬币的准确率。一律回答“正常”，能答对多少笔？",
                        ),
                    )
                ],
            ),
            "balanced": ByHand(
                0.6,
                [
                    Slip(
                        "by_size",
                        0.88,
                        Text(
                            "You weight each class by its size, which is plain accuracy. "
                            "Let both count equally.",
                            "你按各类的大小加权了，那就是普通的准确率。两类的权重应当相同。",
                        ),
                    ),
                    Slip(
                        "not_averaged",
                        1.2,
                        Text(
                            "You added the two shares. Take their mean.",
                            "你把两个比例加起来了，应当取平均。",
                        ),
                    ),
                ],
            ),
        },
    ),
    Exercise(
        "12.lead",
        Text("A real lead?", "真的领先吗？"),
        {
            "lead": ByHand(
                0.02,
                [
                    Slip(
                        "count",
                        8,
                        Text(
                            "That is the lead in rows. Give it as a difference of accuracies.",
                            "这是多判对的行数，请换算成准确率之差。",
                        ),
                    ),
                    Slip(
                        "of_disagreements",
                        8 / 36,
                        Text(
                            "Accuracy is a share of all the rows, not only of the disputed ones.",
                            "准确率的分母是全部行数，不只是意见不同的那些行。",
                        ),
                    ),
                ],
            ),
            "error": ByHand(
                0.015,
                [
                    Slip(
                        "no_root",
                        36 / 400,
                        Text(
                            "$a + b$ is the variance of the count. Take its root.",
                            "$a + b$ 是计数的方差，还要开平方。",
                        ),
                    ),
                    Slip(
                        "difference",
                        8**0.5 / 400,
                        Text(
                            "Every disputed row is a toss, whichever way it fell: add $a$ and $b$.",
                            "每个意见不同的行都算抛了一次硬币，不论谁赢，所以 $a$ 和 $b$ 要相加。",
                        ),
                    ),
                    Slip(
                        "one_score",
                        (0.88 * 0.12 / 400) ** 0.5,
                        Text(
                            "That is the standard error of NCA's own accuracy. "
                            "For a lead, only the disputed rows count.",
                            "这是 NCA 自身准确率的标准误。求领先量的标准误，只看意见不同的行。",
                        ),
                    ),
                    Slip(
                        "root_of_all",
                        0.3,
                        Text(
                            "Only $a + b$ stands under the root; $n$ does not.",
                            "根号下只有 $a + b$，$n$ 在根号外面。",
                        ),
                    ),
                ],
            ),
            "verdict": Choice(
                "B",
                {
                    "A": Text(
                        "One of two scores is nearly always higher. "
                        "How many standard errors is this lead?",
                        "两个分数总有一个更高。这次领先了几个标准误？",
                    ),
                    "C": Text(
                        "Would these counts be surprising if NCA were truly 0.03 better? "
                        "If not, equality has not been shown.",
                        "假如 NCA 真的好 0.03，出现这组计数奇怪吗？不奇怪的话，"
                        "就不能说两者一样好。",
                    ),
                },
            ),
        },
    ),
    Exercise(
        "12.overclaim",
        Text("Find the overclaim", "找出言过其实的一句"),
        {
            "sentence": Choice(
                "C",
                {
                    "A": Text(
                        "That only says what was done. Look for a conclusion.",
                        "这句只是陈述做法。请找下结论的句子。",
                    ),
                    "B": Text(
                        "Both figures were measured on held-out rows, and no winner is claimed.",
                        "两个数字都是在留出行上测得的，也没有声称谁更好。",
                    ),
                    "D": Text(
                        "That states a limit, and claims nothing.",
                        "这句是在说明局限，并没有下什么结论。",
                    ),
                },
            )
        },
    ),
]
