"""What a demo's author provides: a figure, its controls, and a function that updates the figure."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ipywidgets import ValueWidget
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

Values = Mapping[str, Any]  # a control's name → its value


class Handle(NamedTuple):
    """Something that can be dragged. Dragging only sets sliders, so the keyboard can do it too."""

    ax: Axes
    position: Callable[[Values], ArrayLike]  # where it is, in data coordinates
    values_at: Callable[[float, float], Values]  # the slider values that bring it to (x, y)


@dataclass
class Scene:
    figure: Figure  # its artists with animated=True move; the rest are drawn once
    controls: dict[str, ValueWidget]
    update: Callable[..., str]  # takes the values by name, moves the artists, returns HTML
    alt: str
    handles: Sequence[Handle] = ()
    presets: Mapping[str, Values] = field(default_factory=dict)

    @property
    def values(self) -> Values:
        return {name: control.value for name, control in self.controls.items()}
