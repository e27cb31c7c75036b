from functools import cache

from numpy.typing import NDArray

from course_lib import sweeps
from course_lib.demos import drawing as draw
from course_lib.demos.clouds import class_cloud, scale_to_square
from course_lib.demos.controls import menu, steps
from course_lib.demos.engine import demo
from course_lib.demos.readouts import lines, number
from course_lib.demos.scene import Scene
from course_lib.language import tr
from course_lib.sweeps.runs import PERPLEXITIES, SEEDS

from ...shared.views import embedding_axes
from ..map_views import format_scores, scores_of


def format_ratios(truth: tuple[float, float], shown: tuple[float, float]) -> str:
    (true_gap, true_size), (gap, size) = map(number, truth), map(number, shown)
    return tr(
        f"Gap B–C ÷ gap A–B: truly {true_gap}, on the map <b>{gap}</b><br>"
        f"Spread of C ÷ spread of A: truly {true_size}, on the map <b>{size}</b>",
        f"B、C 的间距 ÷ A、B 的间距：真实值 {true_gap}，图上 <b>{gap}</b><br>"
        f"C 的标准差 ÷ A 的标准差：真实值 {true_size}，图上 <b>{size}</b>",
    )


def compute_frame(data: str, perplexity: int, seed: int) -> tuple[NDArray, NDArray, str]:
    """The data and their map, each scaled to fill its frame, and the readout."""
    X, y = sweeps.data(data)
    Z = sweeps.shipped("tsne", data, seed, perplexity=perplexity)
    if data == "blobs":
        groups = format_ratios(sweeps.gap_and_size(X, y), sweeps.gap_and_size(Z, y))
    else:
        groups = tr(
            "These data have no clusters: A, B and C only mark the left, middle and right third.",
            "这组数据里没有簇：A、B、C 只是标出左、中、右各三分之一。",
        )
    scores = format_scores(*scores_of("tsne", data, seed, perplexity=perplexity))
    scaled = tr("Each picture is scaled to fill its frame.", "两张图都已缩放到填满方框。")
    return scale_to_square(X), scale_to_square(Z), lines(groups, scores, scaled)


@demo
def tsne_perplexity() -> Scene:
    """What does t-SNE do to data whose true shape we can see?"""
    figure, (left, right) = draw.panels(1, 1, height=4.5)
    embedding_axes(left, tr("the data as they are", "数据的真实样子"))
    embedding_axes(right, tr("their t-SNE map", "t-SNE 画出的图"))
    _, y = sweeps.data("blobs")  # all three toy data sets have the same labels
    names = [tr(f"group {letter}", f"{letter} 组") for letter in "ABC"]
    original, embedded = class_cloud(left, y, names, 3.5), class_cloud(right, y, names, 4)
    draw.legend_below(figure, *embedded.lines)
    # Each demo has its own cache, because the readout depends on the language.
    frame = cache(compute_frame)

    def update(data: str, perplexity: int, seed: int) -> str:
        truth, shown, readout = frame(data, perplexity, seed)
        original.move(truth)
        embedded.move(shown)
        return readout

    toys = {
        tr("three blobs", "三个团"): "blobs",
        tr("one Gaussian cloud", "一团高斯点云"): "cloud",
        tr("one straight strip", "一条直带"): "strip",
    }
    controls = {
        "data": menu(tr("data", "数据"), toys),
        "perplexity": steps(tr("perplexity", "困惑度"), 30, PERPLEXITIES),
        "seed": steps(tr("seed", "随机种子"), 0, SEEDS),
    }
    presets: dict[str, dict] = {
        tr("Widest is smallest", "最大的成了最小的"): {"perplexity": 100},
        tr("Clumps from noise", "噪声结成小团"): {"data": "cloud", "perplexity": 2},
        tr("A torn strip", "直带断开"): {"data": "strip", "perplexity": 5},
        tr("A faithful strip", "直带完好"): {"data": "strip"},
    }
    alt = tr(
        "150 samples in the plane, and beside them their t-SNE map.",
        "左边是平面上的 150 个样本，右边是它们的 t-SNE 图。",
    )
    return Scene(figure, controls, update, alt, presets=presets)
