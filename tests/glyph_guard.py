"""Turns a missing glyph into an error. matplotlib reports one by a warning or by logging."""

import logging
import warnings

from course_lib.plots import style


class RaiseOnMissingGlyph(logging.Handler):
    def emit(self, record):
        if "glyph" in record.getMessage().lower():
            raise UserWarning(record.getMessage())


def forbid_missing_glyphs():
    # A font that this machine happens to have must not cover for the bundled one.
    style.SYSTEM_FONTS = ()
    style.font_families.cache_clear()
    warnings.filterwarnings("error", "Glyph .* missing")
    logging.getLogger("matplotlib").addHandler(RaiseOnMissingGlyph(logging.WARNING))
