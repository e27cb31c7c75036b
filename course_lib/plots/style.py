"""Colours, font and matplotlib settings."""

from functools import cache
from pathlib import Path
from typing import Any

from matplotlib import font_manager
from matplotlib.rcsetup import cycler

# From the Okabe–Ito palette, which readers with colour blindness can tell apart.
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY = "#CC79A7", "#56B4E9"
INK, GREY, PALE = "#222222", "#808080", "#D0D0D0"
CLASS_COLORS = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY, INK)
CLASS_MARKERS = "o^sDv"
GRADIENT = "viridis"  # for colouring by a quantity

FONT_FILE = Path(__file__).parents[1] / "data" / "NotoSansSC-Subset.otf"
FONT_FAMILY = "Noto Sans SC Subset"
# For characters beyond GB2312 in a user's own labels.
SYSTEM_FONTS = ("Microsoft YaHei", "PingFang SC", "Hiragino Sans GB", "Noto Sans CJK JP", "SimHei")


def class_style(number: int) -> tuple[str, str]:
    """The colour and marker of class 0, 1, …; no two of the first 35 classes share both."""
    return CLASS_COLORS[number % len(CLASS_COLORS)], CLASS_MARKERS[number % len(CLASS_MARKERS)]


@cache
def font_families() -> list[str]:
    """The bundled font comes first, because matplotlib uses only the first for text beside $…$."""
    font_manager.fontManager.addfont(FONT_FILE)
    installed = set(font_manager.get_font_names())
    return [FONT_FAMILY, "DejaVu Sans", *(name for name in SYSTEM_FONTS if name in installed)]


def course_style() -> dict[Any, Any]:
    return {
        "font.family": font_families(),
        "font.size": 10,
        "mathtext.fontset": "dejavusans",
        "figure.figsize": (6.4, 3.8),
        "figure.facecolor": "white",
        "figure.constrained_layout.use": True,
        "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, RED, PURPLE, SKY]),
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.edgecolor": GREY,
        "axes.titlesize": 11,
        "legend.frameon": False,
        "legend.fontsize": 9,
        "xtick.labelsize": 9,
        "ytick.labelsize": 9,
    }
