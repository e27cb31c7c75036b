"""Turning mouse events on a demo's picture into slider values."""

import math
from collections.abc import Callable

import numpy as np
from ipyevents import Event
from ipywidgets import DOMWidget, ValueWidget

from course_lib.demos.scene import Handle, Scene, Values

LEFT_BUTTON = 1
MILLISECONDS_BETWEEN_MOVES = 25


class Dragging:
    """A mouse press inside the axes selects the nearest handle, which follows until the release."""

    def __init__(self, frame: DOMWidget, scene: Scene, set_values: Callable[[Values], None]):
        self._scene, self._set_values = scene, set_values
        self._held: Handle | None = None
        # Without prevent_default_action, the browser would drag the picture itself away.
        self._presses = Event(
            source=frame, watched_events=["mousedown", "mouseup"], prevent_default_action=True
        )
        self._moves = Event(
            source=frame,
            watched_events=["mousemove"],
            throttle_or_debounce="throttle",
            wait=MILLISECONDS_BETWEEN_MOVES,
        )
        self._presses.on_dom_event(self.on_mouse)
        self._moves.on_dom_event(self.on_mouse)

    def on_mouse(self, event: dict) -> None:
        is_pressed = event["buttons"] & LEFT_BUTTON
        if event["type"] == "mousedown":
            self._held = self._nearest_handle(event) if is_pressed else None
        if self._held and (is_pressed or event["type"] == "mouseup"):
            wanted = self._held.values_at(*self._position(self._held, event))
            controls = self._scene.controls
            self._set_values({name: snap(controls[name], value) for name, value in wanted.items()})
        if event["type"] == "mouseup":
            self._held = None

    def _position(self, handle: Handle, event: dict) -> tuple[float, float]:
        """Where the mouse is, in the data coordinates of the handle's axes."""
        # dataX and dataY are not used, because ipyevents sometimes reports them as 0.
        x_fraction = event["relativeX"] / event["boundingRectWidth"]
        y_fraction = event["relativeY"] / event["boundingRectHeight"]
        pixel = self._scene.figure.transFigure.transform((x_fraction, 1 - y_fraction))
        x, y = handle.ax.transData.inverted().transform(pixel)
        return float(x), float(y)

    def _nearest_handle(self, event: dict) -> Handle | None:
        def distance(handle: Handle) -> float:
            place = np.asarray(handle.position(self._scene.values))
            return math.dist(place, self._position(handle, event))

        handles = self._scene.handles
        within = [one for one in handles if one.ax.viewLim.contains(*self._position(one, event))]
        return min(within, key=distance, default=None)


def snap(slider: ValueWidget, value: float) -> float:
    """The nearest value on the slider's steps; the slider itself keeps it within range."""
    return slider.min + round((value - slider.min) / slider.step) * slider.step
