"""What the book shows in place of a widget. This runs inside the chapter's kernel."""

import base64
from typing import Any, NamedTuple

import ipywidgets as widgets
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display

from course_lib.demos.canvas import PAGE_DPI
from course_lib.demos.engine import Demo
from course_lib.exercises.quiz import Quiz
from course_lib.language import current_language, tr
from dimcourse.book.layout import render_template

STATIC_FORMATS = ("text/html", "text/markdown", "image/png")


class Snapshot(NamedTuple):
    png: str  # in base64
    readout: str
    settings: list[tuple[str, str]]


def replace_widgets() -> None:
    shell: Any = InteractiveShell.instance()
    formatter = shell.display_formatter.ipython_display_formatter
    formatter.for_type(Demo, show_demo)
    formatter.for_type(Quiz, show_quiz)
    formatter.for_type(widgets.Widget, show_other)


def show_demo(demo: Demo) -> None:
    """Show the demo in its present state, and at each preset in a fold."""
    values = demo.values
    first, presets = snapshot(demo), {}
    for label in demo.scene.presets:
        demo.buttons[label].click()
        presets[label] = snapshot(demo)
    demo.set(values)  # a later cell may read the demo
    width = round(demo.scene.figure.get_figwidth() * PAGE_DPI)
    show_template("demo.html", first=first, presets=presets, alt=demo.scene.alt, width=width)


def snapshot(demo: Demo) -> Snapshot:
    settings = [(control.description, setting(control)) for control in demo.controls.values()]
    return Snapshot(base64.b64encode(demo.canvas.png()).decode(), demo.readout.value, settings)


def setting(control: widgets.ValueWidget) -> str:
    """The value as the control shows it."""
    if hasattr(control, "options"):
        # Not `control.label`, which is empty for a slider that starts at its first option.
        return control.options[control.index][0]
    if isinstance(control.value, bool):
        return tr("on", "开") if control.value else tr("off", "关")
    return f"{control.value:g}".replace("-", "−")


def show_quiz(quiz: Quiz) -> None:
    show_template("quiz.html", questions=[card.question for card in quiz.children])


def show_other(widget: widgets.Widget) -> None:
    """Show the widget's own static form if it has one, and otherwise a note."""
    bundle = widget._repr_mimebundle_()
    data = bundle[0] if isinstance(bundle, tuple) else bundle
    if still := {kind: data[kind] for kind in STATIC_FORMATS if kind in data}:
        display_static(still)
    else:
        note = tr(
            "The notebook has a control here, which works only in JupyterLab.",
            "笔记本在这里有一个交互控件，只能在 JupyterLab 中使用。",
        )
        display_static({"text/html": f'<p class="aside">{note}</p>'})


def show_template(template: str, **values: object) -> None:
    display_static({"text/html": render_template(template, current_language(), **values)})


def display_static(data: dict[str, str]) -> None:
    display(data, raw=True, metadata={"still": True})
