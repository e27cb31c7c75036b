"""Where the course's built notebooks and its assignments are."""

from course_lib.discovery import BUNDLED, IN_CHECKOUT, ROOT

# A wheel carries the notebooks inside this package; a checkout has them beside it.
NOTEBOOKS = ROOT / "notebooks" if IN_CHECKOUT else ROOT / "dimcourse" / "notebooks"
HOMEWORK = BUNDLED / "homework"
