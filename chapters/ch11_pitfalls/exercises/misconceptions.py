"""Seven statements that are widely repeated and false, among three that are true."""

from course_lib.exercises.choice import Choice
from course_lib.exercises.model import Exercise
from course_lib.language import Text


def false(en: str, zh: str) -> Choice:
    return Choice("F", {"T": Text(en, zh)})


def true(en: str, zh: str) -> Choice:
    return Choice("T", {"F": Text(en, zh)})


TRUE_OR_FALSE = Exercise(
    "11.sayings",
    Text("True or false?", "判断正误"),
    {
        "order": false(
            r"Write both out. What is the mean of $x/\sigma$? Does centring change $\sigma$?",
            r"把两种顺序都写出来。$x/\sigma$ 的均值是多少？中心化会改变 $\sigma$ 吗？",
        ),
        "shift": true(
            "What is the first thing that PCA does to the data?", "PCA 对数据做的第一件事是什么？"
        ),
        "stratify": false(
            "Read what `help(cross_val_score)` says of `cv`. Shuffling is another matter.",
            "请看 `help(cross_val_score)` 对 `cv` 的说明。是否打乱顺序是另一回事。",
        ),
        "solver": false(
            "Read what scikit-learn's `PCA` says of `svd_solver`, for a table with many rows.",
            "请看 scikit-learn 的 `PCA` 对 `svd_solver` 的说明，留意行数很多的情形。",
        ),
        "rotation": false(
            "With every axis kept, PCA shifts and turns the data. What happens to a distance?",
            "保留全部主轴时，PCA 只是平移加旋转。距离会怎样？",
        ),
        "whitening": true(
            "Whitening stretches each axis by its own factor. Does that keep distances?",
            "白化把每条轴按各自的倍数伸缩。距离还保得住吗？",
        ),
        "imbalance": false(
            "NCA adds up one term for each sample. Which class has the most say?",
            "NCA 的目标是每个样本一项，再求和。哪一类的发言权最大？",
        ),
        "small_data": false(
            "LDA looks for differences between class means. What if the means coincide?",
            "LDA 寻找的是各类均值之间的差别。如果均值重合呢？",
        ),
        "lda_axes": true(
            "How many directions can the differences between three class means span?",
            "三个类均值之间的差，最多能张成几个方向？",
        ),
        "no_labels": false(
            "Which methods of chapters 4 to 7 were ever given `y`?",
            "第 4 至 7 章的方法里，有哪一个用到过 `y`？",
        ),
    },
)
