"""Every demo's frame, against a plain redraw of its figure: python -m benchmarks.frames"""

import io
import random

from ipywidgets import FloatSlider, IntSlider

from benchmarks.timing import milliseconds
from course_lib import demos, setup
from course_lib.demos.engine import Demo


def move_a_slider(demo: Demo) -> None:
    sliders = [one for one in demo.controls.values() if isinstance(one, IntSlider | FloatSlider)]
    slider = random.choice(sliders)
    before = slider.value
    while slider.value == before:
        steps = round((slider.max - slider.min) / slider.step)
        slider.value = slider.min + slider.step * random.randint(0, steps)


def main() -> None:
    setup("en")
    random.seed(0)
    print("| Demo | To open, ms | A frame, ms | Plain redraw, ms | Ratio |\n|---|---|---|---|---|")
    for name, make in demos.catalog().items():
        (opening,) = milliseconds(lambda make=make: make()._repr_mimebundle_())
        demo, plain = make(), make().scene.figure
        plain.set_layout_engine("none")  # the plain redraw keeps its figure and its layout
        frame, redraw = milliseconds(
            lambda demo=demo: move_a_slider(demo),
            lambda plain=plain: plain.savefig(io.BytesIO(), format="png", dpi=plain.dpi),
            rounds=5,
        )
        print(f"| `{name}` | {opening:.0f} | {frame:.1f} | {redraw:.0f} | {redraw / frame:.0f}× |")


if __name__ == "__main__":
    main()
