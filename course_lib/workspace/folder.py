"""Where the course's own notebooks are, and where the student's copies go."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the notebooks inside the package; a checkout has them beside it.
IN_CHECKOUT = not (_PACKAGE / "notebooks").is_dir()
NOTEBOOKS = (_PACKAGE.parent if IN_CHECKOUT else _PACKAGE) / "notebooks"

DEFAULT_FOLDER = Path("~") / "dimcourse-work"
SETTINGS = ".dimcourse"  # holds JupyterLab's settings, and marks the top of a student's folder

_remembered: Path | None = None


def remember_folder() -> None:
    """Note the student's folder now, in case the notebook changes directory later."""
    global _remembered
    _remembered = student_folder()


def student_folder() -> Path:
    """The folder made by `dimcourse start` that we are in, or else the working directory."""
    return _enclosing_folder() or _remembered or Path.cwd()


def _enclosing_folder() -> Path | None:
    here = Path.cwd()
    return next((path for path in (here, *here.parents) if (path / SETTINGS).is_dir()), None)
