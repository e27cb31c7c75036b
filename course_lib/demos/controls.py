"""Controls with labels that are never cut short, and the handles that drag them."""

import math
from collections.abc import Iterable
from typing import Any

import ipywidgets as widgets
from matplotlib.axes import Axes

from course_lib.demos.drawing import unit_vector
from course_lib.demos.scene import Handle

WIDGET_STYLE = {
    "style": {"description_width": "9em"},
    "layout": {"width": "350px", "flex": "1 1 auto"},
}


def slider(
    label: str, value: float, low: float, high: float, step: float = 1
) -> widgets.ValueWidget:
    """A slider. Its values are integers if `step` is an int."""
    kind = widgets.IntSlider if isinstance(step, int) else widgets.FloatSlider
    return kind(value=value, min=low, max=high, step=step, description=label, **WIDGET_STYLE)


def steps(label: str, value: float, values: Iterable[float]) -> widgets.SelectionSlider:
    """A slider over chosen values: for a range of several powers of ten, or a costly refit."""
    options = [(f"{one:g}", one) for one in values]
    return widgets.SelectionSlider(options=options, value=value, description=label, **WIDGET_STYLE)


def checkbox(label: str, value: bool = False) -> widgets.Checkbox:
    return widgets.Checkbox(value=value, description=label, **WIDGET_STYLE)


def menu(label: str, options: dict[str, Any]) -> widgets.Dropdown:
    """`options` maps what the reader sees to what the scene receives."""
    return widgets.Dropdown(options=list(options.items()), description=label, **WIDGET_STYLE)


def point_handle(ax: Axes, x_name: str, y_name: str) -> Handle:
    """A point whose coordinates are two sliders."""
    return Handle(
        ax, lambda values: (values[x_name], values[y_name]), lambda x, y: {x_name: x, y_name: y}
    )


def angle_handle(ax: Axes, name: str, period: int = 360) -> Handle:
    """The tip of a unit vector whose angle, in degrees, is a slider."""
    return Handle(
        ax,
        lambda values: unit_vector(values[name]),
        lambda x, y: {name: math.degrees(math.atan2(y, x)) % period},
    )
