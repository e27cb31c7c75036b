"""The colours and legend for a user's label. The legend is HTML, which can show any language."""

from collections.abc import Sequence
from html import escape
from itertools import pairwise

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import to_hex
from numpy.typing import NDArray

from course_lib.language import tr
from course_lib.plots.style import BLUE, GRADIENT, GREY, class_style

MAX_COLORS = 14
QUANTILE_BINS = 5
SHAPES = {"o": "●", "^": "▲", "s": "■", "D": "◆", "v": "▼"}


class Legend:
    """For each row, `groups` is an index into `styles` and `names`: its class or quantile bin."""

    def __init__(self, y: NDArray, classes: Sequence[str]):
        if classes:
            self.groups = np.minimum(y, MAX_COLORS)
            self.names = list(classes[:MAX_COLORS])
            self.styles = list(map(class_style, range(len(self.names))))
            if classes[MAX_COLORS:]:
                self.names.append(tr("other classes", "其他类别"))
                self.styles.append((GREY, "o"))
            return
        edges = np.unique(np.quantile(y, np.linspace(0, 1, QUANTILE_BINS + 1)))
        self.groups = np.digitize(y, edges[1:-1])
        self.names = [f"{low:.4g} – {high:.4g}" for low, high in pairwise(edges)]
        colors = colormaps[GRADIENT](np.linspace(0, 0.9, len(self.names)))
        self.styles = [(to_hex(color), "o") for color in colors] or [(BLUE, "o")]

    def __html__(self) -> str:
        # These CSS classes stop a $ in a name from being typeset as mathematics.
        entries = (
            f'<span style="color: {color}">{SHAPES[marker]}</span>&nbsp;{escape(name)}'
            for (color, marker), name in zip(self.styles, self.names, strict=False)
        )
        return f'<span class="tex2jax_ignore mathjax_ignore">{" &emsp;".join(entries)}</span>'
