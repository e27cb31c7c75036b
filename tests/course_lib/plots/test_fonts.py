import matplotlib
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from course_lib import plots
from course_lib.plots.style import course_style


def draw_title(title):
    with matplotlib.rc_context(course_style()):
        figure = Figure()
        figure.suptitle(title)
        FigureCanvasAgg(figure).draw()
        return figure.texts[0].get_window_extent().width


def test_chinese_draws_beside_maths_and_accents():
    assert draw_title(r"特征值 $\lambda_1$ −1") > draw_title("Ürümqi") > 0


@pytest.mark.parametrize("title", ["龘", "龘 $x$"])
def test_a_missing_glyph_fails_the_tests(title):
    with pytest.raises(UserWarning, match=r"(?i)glyph"):
        draw_title(title)


def test_names_on_a_map_are_text_and_do_not_overlap():
    figure = Figure()
    FigureCanvasAgg(figure)
    ax = figure.subplots()
    plots.city_map(ax, [[0, 0], [0.1, 0], [9, 9]], [r"$\nonsense$", "next door", "far"])
    first, second, _ = (text.get_window_extent() for text in ax.texts)
    assert not first.overlaps(second)
