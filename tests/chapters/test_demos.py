import base64
import io
import re
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from PIL import Image

from course_lib import demos
from course_lib.demos import clouds
from course_lib.demos.canvas import Canvas
from course_lib.demos.drawing import panels
from course_lib.demos.images import MovingImage
from dimcourse_chapters.ch02_pca_by_hand.exact_numbers import plus_root
from tools.demo_settings import enable, settings

every_demo = pytest.mark.parametrize("name", demos.catalog())


def pixels(data):
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGB"), dtype=float)


def assert_healthy(demo):
    """The readout has no NaN or infinity, and no moving dot has left its axes."""
    assert not re.search(r"(?<![a-z])(nan|inf)(?![a-z])", demo.readout.value.lower())
    for ax in demo.scene.figure.axes:
        for line in ax.lines:
            if line.get_animated() and line.get_linestyle() == "None":
                view = ax.viewLim.padded(1e-9)
                assert all(view.contains(x, y) for x, y in line.get_xydata()), demo.values


@every_demo
def test_every_control_moves_the_picture_over_its_whole_range(name, lang):
    demo = getattr(demos, name)()
    first = demo.frame.value
    for control_name, control in demo.controls.items():
        # Move the controls from their initial values first. Otherwise a control may rightly have no
        # effect, such as the seed of the noise when the noise is 0.
        demo.set({key: settings(other, most=3)[1] for key, other in demo.controls.items()})
        enable(demo, control_name)
        frames = set()
        for value in settings(control):
            control.value = value
            frames.add(bytes(demo.frame.value))
            assert_healthy(demo)
        assert len(frames) > 1, control_name
        [*demo.buttons.values()][-1].click()
        assert demo.frame.value == first


@every_demo
def test_extremes_together_and_presets(name):
    demo = demos.catalog()[name]()
    for corner in product(*(settings(control, most=2) for control in demo.controls.values())):
        demo.set(dict(zip(demo.controls, corner, strict=True)))
        assert_healthy(demo)
    for label, values in demo.scene.presets.items():
        demo.buttons[label].click()
        assert {key: demo.values[key] for key in values} == values
        assert_healthy(demo)


@every_demo
def test_still_picture_alt_text_and_nothing_clipped(name, lang):
    demo = demos.catalog()[name]()
    bundle, metadata = demo._repr_mimebundle_()
    still, live = pixels(base64.b64decode(bundle["image/png"])), pixels(bytes(demo.frame.value))
    assert np.abs(still - live).mean() < 1
    assert still.shape[1] == 2 * metadata["image/png"]["width"]
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert demo.frame.tooltip == metadata["image/png"]["alt"] != ""
    assert all((edge == 255).all() for edge in (still[0], still[-1], still[:, 0], still[:, -1]))


def mouse(demo, kind, x, y, buttons=1, axes=0):
    """An event as ipyevents sends it, for a picture shown smaller than it is."""
    figure = demo.scene.figure
    across, up = (figure.axes[axes].transData + figure.transFigure.inverted()).transform((x, y))
    size = {"boundingRectWidth": 500, "boundingRectHeight": 200}
    event = {
        "type": kind,
        "buttons": buttons,
        "relativeX": across * 500,
        "relativeY": (1 - up) * 200,
    }
    demo.dragging.on_mouse(event | size)


def test_dragging_moves_the_nearest_point_until_the_release():
    demo = demos.drag_points()
    mouse(demo, "mousedown", 2.1, 2.9)
    mouse(demo, "mousemove", 1.2, 1.1)  # passes over point 1
    mouse(demo, "mouseup", 4.8, 9, buttons=0)
    mouse(demo, "mousemove", 0, 0)
    assert list(demo.values.values()) == [1, 1, 5, 6, 3, 2]


def test_hovering_and_pressing_elsewhere_move_nothing():
    demo = demos.rotate_axis()
    before = demo.values
    mouse(demo, "mousemove", 1, 1, buttons=0)
    mouse(demo, "mousedown", 1, 1, buttons=2)
    mouse(demo, "mousedown", 90, 2, axes=1)
    assert demo.values == before
    mouse(demo, "mousedown", -3, -3)
    assert demo.values == {"angle": 45}


@every_demo
def test_every_handle_can_be_dragged(name):
    demo = demos.catalog()[name]()
    for handle in demo.scene.handles:
        before = demo.frame.value
        axes = demo.scene.figure.axes.index(handle.ax)
        target = handle.ax.transLimits.inverted().transform((0.83, 0.47))
        mouse(demo, "mousedown", *handle.position(demo.values), axes=axes)
        mouse(demo, "mouseup", *target, buttons=0, axes=axes)
        assert demo.frame.value != before


def test_several_controls_set_at_once_draw_one_frame():
    demo, frames = demos.drag_points(), []
    demo.frame.observe(frames.append, "value")
    demo.set({"x1": 0, "y1": 6, "x2": 5})
    assert len(frames) == 1


def test_exact_working_of_the_hand_example():
    readout = demos.drag_points().readout.value
    for step in ["(−1, −1) (0, 1) (1, 0)", "<span>2/3</span><span>1/3</span>", "(4/3) λ + 1/3 = 0"]:
        assert step in readout


@pytest.mark.parametrize(
    ("base", "sign", "square", "text"),
    [
        ("2/3", 1, "1/9", "1"),
        ("2/3", -1, "0", "2/3"),
        ("3", -1, "8/9", "3 − 2√2/3 ≈ 2.057"),
        ("1/2", 1, "5", "1/2 + √5 ≈ 2.736"),
    ],
)
def test_roots_are_simplified(base, sign, square, text):
    assert plus_root(Fraction(base), sign, Fraction(square)) == text


def test_a_moving_image_fills_its_axes_the_right_way_up():
    figure, (ax,) = panels(1)
    ax.set_position((0, 0, 1, 1))
    image, canvas = MovingImage(ax), Canvas(figure)
    image.show(np.array([[0, 0.2], [0.6, 7]]))
    canvas.redraw()
    assert pixels(canvas.png())[[9, 9, -9, -9], [9, -9, 9, -9], 0].tolist() == [0, 51, 153, 255]


def test_a_cloud_in_three_dimensions_is_seen_without_distortion():
    assert np.allclose(clouds.project_3d(np.eye(3), 0, 0), [[1, 0], [0, 0], [0, 1]])
    assert np.allclose(clouds.project_3d(np.eye(3), 0, 90), [[1, 0], [0, 1], [0, 0]])
    view = clouds.project_3d(np.eye(3), 33, 21)
    assert np.allclose(view.T @ view, np.eye(2))
    assert clouds.scale_to_square(np.array([[0, 5], [8, 7]])).tolist() == [[-1, -0.25], [1, 0.25]]
