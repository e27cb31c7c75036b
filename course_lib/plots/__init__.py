"""The course's plot style, and pictures that several chapters draw."""

from course_lib.plots.maps import city_map
from course_lib.plots.spectra import spectrum_bars

__all__ = ["city_map", "spectrum_bars"]
