"""Cases 5 to 9: the calculation is right, but the data is badly prepared for the model."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from sklearn.preprocessing import MinMaxScaler, Normalizer, StandardScaler, scale

from course_lib.datasets import make_cloud, make_signal_and_noise
from course_lib.exercises.comparing import up_to_sign
from course_lib.exercises.model import Exercise, Fault, Slip
from course_lib.exercises.repair import Case, Repair, Trial
from course_lib.language import Text, tr
from course_lib.methods.pca import PCA

from .numerics import first_axis, top_axis
from .probes import (
    Predict,
    fitted_on_all_rows,
    fitted_to_new_rows,
    ignores_other_new_rows,
    knn_after,
    min_accuracy,
    require_invariance,
    split_case,
    wine_cases,
)

MAX_DEGREES = 15

DEPENDS_ON_UNITS = Slip(
    "depends_on_units",
    knn_after(PCA(8), StandardScaler()),
    Text(
        "The predictions change when the columns come in other units, so some step still sees "
        "the raw units. Keeping more components only hides that.",
        "各列换了单位，预测结果就变了，可见仍有某一步看到的是原始单位。"
        "多保留几个主成分，只是把毛病盖住了。",
    ),
)


def ignores_units(trial: Trial) -> Fault | None:
    def in_other_units(X: NDArray, y: NDArray, X_new: NDArray) -> tuple:
        factors = 8.0 ** (np.arange(X.shape[1]) % 3 - 1)  # powers of 2 cause no rounding
        return X * factors, y, X_new * factors

    return require_invariance(trial, in_other_units, Fault.of(DEPENDS_ON_UNITS))


STUCK_WINES = Repair(
    knn_after(PCA(2), StandardScaler()),
    knn_after(StandardScaler(), PCA(2)),
    Text("far too many wines get the wrong label.", "分错的酒样太多。"),
    wine_cases,
    [ignores_other_new_rows, min_accuracy(0.9), ignores_units],
    [
        DEPENDS_ON_UNITS,
        Slip(
            "no_scaling",
            knn_after(PCA(2)),
            Text(
                "The scaler did little where it stood, but taking it out is no cure. Print the "
                "spread of each column, and then the first axis.",
                "标准化放在原来的位置确实没什么用，但删掉它也治不好。"
                "请打印各列的标准差，再看看第一主轴。",
            ),
        ),
        Slip(
            "rows_scaled",
            knn_after(Normalizer(), PCA(2)),
            Text(
                "`Normalizer` scales each row to length 1. It is the columns whose units differ.",
                "`Normalizer` 是把每一行缩放到长度 1，而单位不同的是各列。",
            ),
        ),
        fitted_on_all_rows(StandardScaler(), PCA(2)),
    ],
)


def sensor_cases(rng: Generator) -> list[Case]:
    seeds = rng.integers(100, 1000, 4).tolist()
    return [split_case(rng, *make_signal_and_noise(400, 50, 0.1, seed), 200) for seed in seeds]


SENSORS = Repair(
    knn_after(StandardScaler()),
    knn_after(),
    Text("the accuracy is well below what the data allows.", "准确率远低于这组数据应有的水平。"),
    sensor_cases,
    [ignores_other_new_rows, min_accuracy(0.92)],
    [
        Slip(
            "another_scaler",
            knn_after(MinMaxScaler()),
            Text(
                "This scaler, too, makes every column equally loud. Were they equally loud "
                "before, and should they be?",
                "换一种缩放，仍然是把各列拉到同样的幅度。它们原来的幅度一样吗？应该一样吗？",
            ),
        ),
        fitted_on_all_rows(PCA(2)),
    ],
)


def correlated_gauge_cases(rng: Generator) -> list[Case]:
    """Two highly correlated columns.

    In the last two cases, the first axis holds over 99% of the variance.
    """
    y = np.arange(800) % 2
    draws = [(rng.normal(0, std, 800), rng.normal(2 * y - 1, 0.3)) for std in (5, 5, 15, 15)]
    return [split_case(rng, np.column_stack([t + u, t - u]), y, 600) for t, u in draws]


COIN_TOSS = Repair(
    knn_after(PCA(0.9)),
    knn_after(),
    Text("the predictions are no better than a coin.", "预测结果和抛硬币差不多。"),
    correlated_gauge_cases,
    [ignores_other_new_rows, min_accuracy(0.9)],
    [
        Slip(
            "scaled_first",
            knn_after(StandardScaler(), PCA(0.9)),
            Text(
                "The two columns have the same spread already, so scaling changes nothing that "
                "matters. Plot the data by class, and ask which direction PCA keeps.",
                "两列的标准差本来就差不多，标准化无济于事。请按类别画出数据，"
                "看看 PCA 留下的是哪个方向。",
            ),
        ),
        Slip(
            "higher_threshold",
            knn_after(PCA(0.99)),
            Text(
                "A higher threshold suits this pipe, but fails where the pressure swings more "
                "widely. Can a share of the variance tell you where the labels lie?",
                "提高阈值对这根水管有效，可压力波动再大一些就又不行了。"
                "方差占比能告诉你标签的信息在哪里吗？",
            ),
        ),
        fitted_on_all_rows(PCA(2, whiten=True)),
    ],
)


def outlier_cases(rng: Generator) -> list[Case]:
    """Clouds of varied angle, position and scale. All but the last have an outlier in some row."""
    cases = []
    for seed, (angle, unit) in enumerate([(0, 1), (20, 0.01), (90, 100), (125, 1), (160, 5)]):
        cloud = make_cloud(100, [3, 1], angle, seed)
        along, across = PCA(2).fit(cloud).components_
        outliers = [across * rng.uniform(50, 90) * (-1) ** seed] if seed < 4 else []
        X = rng.permutation(np.vstack([cloud, *outliers])) + rng.uniform(-80, 80, 2)
        cases.append(Case((X * unit,), along))
    return cases


def follows_the_inliers(trial: Trial) -> Fault | None:
    if any(abs(np.linalg.norm(axis) - 1) > 1e-3 for axis in trial.outputs):
        return Fault("length", tr("Return a vector of length 1.", "请返回长度为 1 的向量。"))
    cosine = min(abs(axis @ truth) for axis, truth in trial.results())
    degrees = np.degrees(np.arccos(min(cosine, 1)))
    if degrees <= MAX_DEGREES:
        return None
    return Fault(
        "angle",
        tr(
            f"On one of the check's tables the axis is {degrees:.0f}° off, and {MAX_DEGREES}° is "
            "allowed. The tables differ in angle, position, unit and row order. So look at both "
            "columns and both signs, and let the data set any limit that you use.",
            f"在检查程序的某组数据上，主轴偏了 {degrees:.0f}°，而最多允许 {MAX_DEGREES}°。"
            "各组数据的朝向、位置、单位和行序都不同，所以两列、正负两侧都要看，"
            "用到的阈值也应当由数据本身来定。",
        ),
    )


def axis_without_outliers(X: NDArray) -> NDArray:
    distances = np.linalg.norm(X - np.median(X, axis=0), axis=1)
    return first_axis(X[distances <= 6 * np.median(distances)])


AXIS_TURNS = Repair(
    first_axis,
    axis_without_outliers,
    Text("the axis does not follow the bulk of the samples.", "主轴没有沿着大多数样本的走向。"),
    outlier_cases,
    [follows_the_inliers],
    [
        Slip(
            "last_row",
            lambda X: first_axis(X[:-1]),
            Text(
                "Tomorrow the bad row may not be the last. Find it by what it holds.",
                "下一次，出问题的未必是最后一行。请根据数值把它找出来。",
            ),
        ),
        Slip(
            "median_only",
            lambda X: top_axis(X - np.median(X, axis=0)),
            Text(
                "The median gives a safe centre, but the far row's squared distance from it "
                "still outweighs all the others.",
                "中位数给出的中心是可靠的，但那个远点到中心的距离平方，仍然压过其余所有样本。",
            ),
        ),
        Slip(
            "standardised",
            lambda X: first_axis(scale(X)),
            Text(
                "Standardising keeps the far row, and changes the shape of the cloud as well.",
                "标准化之后那个远点还在，点云的形状却变了。",
            ),
        ),
    ],
    up_to_sign,
)


def with_signs(flip_old: bool, flip_new: bool) -> Predict:
    """Flip the axes so that column 1 loads positively, for the training rows, new rows or both."""

    def predict(X: NDArray, y: NDArray, X_new: NDArray) -> NDArray:
        model = StandardScaler().fit(X)
        old, new = model.transform(X), model.transform(X_new)
        W = PCA(2).fit(old).components_.T
        signs = np.sign(W[1])
        return knn_after()(old @ W * signs**flip_old, y, new @ W * signs**flip_new)

    return predict


def with_a_second_pca(X: NDArray, y: NDArray, X_new: NDArray) -> NDArray:
    old, new = (PCA(2).fit_transform(scale(rows)) for rows in (X, X_new))
    return knn_after()(old, y, new)


NEW_WINES = Repair(
    with_signs(flip_old=False, flip_new=True),
    with_signs(flip_old=True, flip_new=True),
    Text("many new wines get the wrong label.", "很多新酒样被分错了类。"),
    wine_cases,
    [ignores_other_new_rows, min_accuracy(0.9)],
    [fitted_to_new_rows(with_a_second_pca)],
)

EXERCISES = [
    Exercise("11.stuck_wines", Text("Stuck at 0.69", "卡在 0.69"), {"predict": STUCK_WINES}),
    Exercise(
        "11.sensors",
        Text("More sensors, worse results", "传感器多了，效果差了"),
        {"predict": SENSORS},
    ),
    Exercise("11.coin_toss", Text("No better than a coin", "和抛硬币一样"), {"predict": COIN_TOSS}),
    Exercise(
        "11.axis_turns",
        Text("The axis turns overnight", "主轴一夜之间转了向"),
        {"main_axis": AXIS_TURNS},
    ),
    Exercise("11.new_wines", Text("New wines go astray", "新酒样认不出来"), {"predict": NEW_WINES}),
]
