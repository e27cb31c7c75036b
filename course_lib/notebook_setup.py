"""The first call of every notebook."""

import matplotlib
import numpy as np
from IPython import get_ipython

from course_lib.language import set_language
from course_lib.plots.style import course_style
from course_lib.workspace import remember_folder


def setup(lang: str) -> None:
    """Set the language ("en" or "zh"), the font, the plot style and how arrays print."""
    set_language(lang)
    remember_folder()
    if get_ipython() is not None:
        from matplotlib_inline.backend_inline import set_matplotlib_formats

        set_matplotlib_formats("retina")
    matplotlib.rcParams.update(course_style())
    np.set_printoptions(precision=4, suppress=True)
