"""Enlarging a figure's titles, labels and legends as far as there is room for them."""

from itertools import combinations

from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.text import Text

SCALES = (1.25, 1.12, 1.0)  # tried in this order
GAP = 0.05  # inches between texts side by side, or they read as one


def enlarge_fonts(figure: Figure) -> None:
    """Legends are scaled separately, so that one long legend does not keep all text small."""
    allowed = collisions(figure)
    for texts in (axes_texts(figure), legend_texts(figure)):
        sizes = [text.get_fontproperties().get_size() for text in texts]
        for scale in SCALES:
            for text, size in zip(texts, sizes, strict=True):
                text.set_fontsize(size * scale)
            if scale == 1 or collisions(figure) <= allowed:
                break


def collisions(figure: Figure) -> int:
    """How many texts run into each other or off the picture."""
    figure.draw_without_rendering()
    boxes = [text.get_window_extent() for text in axes_texts(figure)]
    boxes += [legend.get_window_extent() for legend in figure.legends]
    boxes += [ax.legend_.get_window_extent() for ax in figure.axes if ax.legend_]
    cut_off = sum(figure.bbox.count_contains(box.corners()) < 4 for box in boxes)
    spaced = [box.padded(GAP * figure.dpi / 2, 0) for box in boxes]
    return cut_off + sum(one.overlaps(other) for one, other in combinations(spaced, 2))


def axes_texts(figure: Figure) -> list[Text]:
    texts = [ax.title for ax in figure.axes]
    for axis in (axis for ax in figure.axes if ax.axison for axis in (ax.xaxis, ax.yaxis)):
        texts += [axis.label, *tick_labels_in_view(axis)]
    return [text for text in texts if text.get_visible() and text.get_text()]


def tick_labels_in_view(axis: Axis) -> list[Text]:
    low, high = sorted(axis.get_view_interval())
    ticks = [tick for tick in axis.get_major_ticks() if low <= tick.get_loc() <= high]
    return [label for tick in ticks for label in (tick.label1, tick.label2)]


def legend_texts(figure: Figure) -> list[Text]:
    """Only figure legends. A legend inside the axes would grow over the data."""
    return [text for legend in figure.legends for text in legend.get_texts()]
