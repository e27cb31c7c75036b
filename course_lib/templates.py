"""Jinja, set up alike for every page that the course writes."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from course_lib.language import tr


def templates_in(folder: Path) -> Environment:
    """Values are escaped, so a user's text stays text, and a mistyped name is an error."""
    environment = Environment(
        loader=FileSystemLoader(folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["tr"] = tr
    return environment
