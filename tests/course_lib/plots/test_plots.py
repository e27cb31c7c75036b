import matplotlib.pyplot as plt
import numpy as np
import pytest

from course_lib import plots


@pytest.fixture
def ax():
    """A point at the origin, whose name would by default stand above it."""
    figure, ax = plt.subplots()
    ax.plot(0, 0, "o")
    ax.set(xlim=(-1, 1), ylim=(-1, 1))
    yield ax
    plt.close(figure)


def side_of_name(ax):
    plots.name_points(ax, np.zeros((1, 2)), ["a name"])
    (label,) = ax.texts
    return "above" if label.xyann[1] > 0 else "elsewhere"


def test_a_name_stands_above_its_point(ax):
    assert side_of_name(ax) == "above"


@pytest.mark.parametrize("style", ["o", "s", "^", "-"])
def test_a_name_avoids_lines_and_marks_of_any_shape(ax, style):
    ax.plot([0, 0], [0.06, 0.5], style)
    assert side_of_name(ax) == "elsewhere"


@pytest.mark.parametrize(
    ("levels", "expected"), [(None, [(0, 200), (90, 110)]), ((0, 255), [(0, 255), (0, 255)])]
)
def test_a_gallery_shares_its_grey_scale_when_given_levels(levels, expected):
    plots.gallery([[[0, 200]], [[90, 110]]], columns=2, levels=levels)
    assert [ax.images[0].get_clim() for ax in plt.gcf().axes] == expected
    plt.close()
