"""The student's working folder, which holds their notebooks and their progress file."""

from pathlib import Path

DEFAULT_FOLDER = Path("~") / "dimcourse-work"
SETTINGS = ".dimcourse"  # holds JupyterLab's settings, and marks the top of a student's folder
UPLOAD_VARIABLE = "DIMCOURSE_UPLOAD_MB"  # tells a kernel how large an upload its server accepts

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
