"""Axes and handles that the demos of several chapters use."""

from matplotlib.axes import Axes

from course_lib.demos.scene import Handle
from course_lib.plots.style import PALE


def embedding_axes(ax: Axes, title: str) -> None:
    """A square frame for a `fitted` embedding. It has no ticks, as the coordinates mean nothing."""
    ax.set(xlim=(-1.08, 1.08), ylim=(-1.08, 1.08), aspect="equal", title=title)
    ax.set(xticks=[], yticks=[])
    ax.spines[:].set(visible=True, color=PALE)


def view_handle(ax: Axes, radius: float, max_angle: int) -> Handle:
    """Lets the mouse set the "turn" and "tilt" sliders of a 3-D view with limits ±radius.

    Dragging sideways rotates the view by up to ±max_angle degrees. Dragging from the top of the
    axes to the bottom tilts it from 0 to 90 degrees.
    """
    return Handle(
        ax,
        lambda values: (radius * values["turn"] / max_angle, radius * (1 - values["tilt"] / 45)),
        lambda x, y: {"turn": max_angle * x / radius, "tilt": 45 * (1 - y / radius)},
    )
