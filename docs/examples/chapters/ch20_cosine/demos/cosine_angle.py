from course_lib.demos import drawing as draw
from course_lib.demos.controls import angle_handle, slider
from course_lib.demos.engine import demo
from course_lib.demos.readouts import number
from course_lib.demos.scene import Scene
from course_lib.language import tr
from course_lib.plots.style import BLUE, GREY


@demo
def cosine_angle() -> Scene:
    """How does the cosine similarity of two vectors depend on their angle?"""
    figure, (ax,) = draw.panels(1)
    draw.plane(ax, -1.2, 1.2)
    ax.plot(*draw.arrow(draw.unit_vector(0)).T, color=GREY)
    moving = draw.moving_line(ax, BLUE)

    def update(angle: int) -> str:
        tip = draw.unit_vector(angle)
        draw.move(moving, draw.arrow(tip))
        return f"cos θ = {number(tip[0])}"

    controls = {"angle": slider(tr("angle θ", "夹角 θ"), 30, 0, 360)}
    alt = tr("Two unit vectors at the chosen angle.", "成指定夹角的两个单位向量。")
    presets = {tr("Opposite", "反向"): {"angle": 180}}
    return Scene(figure, controls, update, alt, [angle_handle(ax, "angle")], presets)
