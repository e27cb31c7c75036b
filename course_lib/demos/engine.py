"""The widget that shows a scene, and redraws it whenever a control changes."""

import base64
import math
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

import ipywidgets as widgets
from matplotlib import rc_context

from course_lib.demos.canvas import MAX_DPI, PAGE_DPI, PIXEL_RATIO, Canvas
from course_lib.demos.dragging import Dragging
from course_lib.demos.picture import Picture
from course_lib.demos.scene import Scene, Values
from course_lib.language import tr
from course_lib.plots.style import course_style

Arguments = ParamSpec("Arguments")


class Demo(widgets.VBox):
    """A demo's widget: the controls, a picture that follows them, and a readout of numbers.

    `controls` maps names to ipywidgets controls; `frame` is the picture.
    """

    def __init__(self, scene: Scene):
        self.scene = scene
        self.controls = scene.controls
        self.canvas = Canvas(scene.figure)
        width = f"{scene.figure.get_figwidth() * PAGE_DPI:.0f}px"
        self.frame = Picture(tooltip=scene.alt, layout={"width": "100%", "margin": "0"})
        self.readout = widgets.HTML()
        self.dragging = Dragging(self.frame, scene, self.set) if scene.handles else None
        presets = {**scene.presets, tr("Reset", "重置"): {}}
        self.buttons = {label: self._preset_button(label, presets[label]) for label in presets}
        self._initial = self.values
        self._is_setting = False

        rows = [wrapping_row(self.controls), wrapping_row(self.buttons), self.frame, self.readout]
        super().__init__(rows, layout={"width": width, "max_width": "100%"})
        for control in self.controls.values():
            control.observe(self._on_change, "value")
        self._draw()

    @property
    def values(self) -> Values:
        return self.scene.values

    def set(self, values: Values) -> None:
        """Set several controls and draw once."""
        before = self.values
        self._is_setting = True
        try:
            for name, value in values.items():
                self.controls[name].value = value
        finally:
            self._is_setting = False
        if self.values != before:
            self._draw()

    def increase_resolution(self, pixels: int) -> None:
        """Raise the resolution to suit a picture that is shown this many screen pixels wide."""
        figure = self.scene.figure
        dpi = min(max(math.ceil(pixels / figure.get_figwidth()), PAGE_DPI * PIXEL_RATIO), MAX_DPI)
        if dpi != figure.dpi:
            figure.set_layout_engine("none")  # otherwise the axes would shift around moved artists
            with rc_context(course_style()):
                self.canvas = Canvas(figure, dpi)
            self._draw()

    def _on_change(self, change: object) -> None:
        if not self._is_setting:
            self._draw()

    def _draw(self) -> None:
        numbers = self.scene.update(**self.values)
        self.canvas.redraw()
        self.frame.value = self.canvas.jpeg()
        self.readout.value = f'<div style="line-height: 1.6">{numbers}</div>'

    def _preset_button(self, label: str, values: Values) -> widgets.Button:
        button = widgets.Button(description=label, layout={"width": "auto"})
        button.on_click(lambda _: self.set({**self._initial, **values}))
        return button

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict, dict]:
        """Where widgets cannot run, such as in an exported page, a still picture shows."""
        still = {
            "image/png": base64.b64encode(self.canvas.png()).decode(),
            "text/plain": self.scene.alt,
        }
        details = {
            "width": round(self.scene.figure.get_figwidth() * PAGE_DPI),
            "alt": self.scene.alt,
        }
        return super()._repr_mimebundle_(**kwargs) | still, {"image/png": details}


def wrapping_row(children: dict[str, Any]) -> widgets.HBox:
    return widgets.HBox(list(children.values()), layout={"flex_flow": "row wrap"})


def demo(make_scene: Callable[Arguments, Scene]) -> Callable[Arguments, Demo]:
    """Turn a function that builds a scene into one that returns its live widget."""

    @wraps(make_scene)
    def make_demo(*arguments: Arguments.args, **options: Arguments.kwargs) -> Demo:
        with rc_context(course_style()):
            return Demo(make_scene(*arguments, **options))

    return make_demo
