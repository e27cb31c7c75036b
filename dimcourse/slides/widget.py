"""The kernel's side of a slide: a demo with larger fonts, in parts for slides.css to place."""

import inspect

import ipywidgets as widgets
from matplotlib import rc_context

from course_lib import demos
from course_lib.demos.engine import Demo
from course_lib.plots.style import course_style
from dimcourse.slides.font_size import enlarge_fonts


def large_demo(name: str) -> Demo:
    make_scene = inspect.unwrap(getattr(demos, name))
    with rc_context(course_style()):
        scene = make_scene()
        enlarge_fonts(scene.figure)
        return Demo(scene)


def slide_widget(name: str) -> widgets.Box:
    demo = large_demo(name)
    for control in demo.controls.values():
        # Sizes that suit a notebook would overrule the page's.
        control.layout, control.style.description_width = widgets.Layout(), ""
    demo.frame.layout = widgets.Layout()
    # fitting.js types into this hidden field how many screen pixels wide the picture is.
    pixels = widgets.IntText()
    pixels.observe(lambda change: demo.increase_resolution(change.new), "value")
    parts = {
        "picture": widgets.Box([demo.frame]),
        "readout": demo.readout,
        "controls": widgets.Box(list(demo.controls.values())),
        "presets": widgets.Box(list(demo.buttons.values())),
        "pixels": pixels,
    }
    return widgets.Box([part.add_class(role) for role, part in parts.items()]).add_class("demo")
