"""Finding the chapters. Each is a folder such as ch04_mds; docs/writing-a-chapter.md has its files.

The course's own folders are in chapters/. The environment variable DIMCOURSE_CHAPTERS can name
further places to look, separated as in PATH.
"""

import os
import re
import sys
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from course_lib.errors import CourseError

PACKAGE = "dimcourse_chapters"  # the name under which chapters/ is installed and imported
PATH_VARIABLE = "DIMCOURSE_CHAPTERS"
FOLDER_NAME = re.compile(r"ch[0-9][0-9]_\w+")

ROOT = Path(__file__).resolve().parents[1]  # a checkout, or site-packages
IN_CHECKOUT = not (ROOT / PACKAGE).is_dir()
BUNDLED = ROOT / ("chapters" if IN_CHECKOUT else PACKAGE)


@dataclass(frozen=True)
class Chapter:
    folder: Path

    @property
    def name(self) -> str:
        """The name of its notebook, such as "04_mds"."""
        return self.folder.name.removeprefix("ch")

    @property
    def number(self) -> str:
        """Two digits, such as "04". The ids of its exercises begin with them."""
        return self.name[:2]

    @property
    def lesson(self) -> Path:
        return self.folder / "lesson.py"

    @property
    def is_bundled(self) -> bool:
        return self.folder.parent == BUNDLED

    @property
    def demo_names(self) -> list[str]:
        return sorted(path.stem for path in self.folder.glob("demos/[!_]*.py"))

    def has_module(self, name: str) -> bool:
        return any((self.folder / file).exists() for file in (f"{name}.py", f"{name}/__init__.py"))

    def load(self, module: str) -> ModuleType:
        """Import one of its modules, such as "exercises" or "demos.noisy_map"."""
        # All places form one package, so any chapter can write `from ..shared import hints`.
        package = sys.modules.setdefault(PACKAGE, ModuleType(PACKAGE))
        package.__path__ = [str(place) for place in search_path()]
        return import_module(f"{PACKAGE}.{self.folder.name}.{module}")

    def read_toml(self, file: str) -> dict[str, Any]:
        """The contents of one of its TOML files. A file that it does not have counts as empty."""
        return read_toml(self.folder / file)


@cache
def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
    except ValueError as error:
        raise CourseError(f"{path} is not a TOML file in UTF-8: {error}") from error


def search_path() -> list[Path]:
    """The folders that hold chapters, the course's own first."""
    names = filter(None, os.environ.get(PATH_VARIABLE, "").split(os.pathsep))
    return list(dict.fromkeys([BUNDLED, *(Path(name).expanduser().resolve() for name in names)]))


def chapters_in(place: Path) -> list[Chapter]:
    lessons = sorted(place.glob("*/lesson.py"))
    if not lessons:
        raise CourseError(
            f"{place} holds no chapter. A chapter is a folder such as ch20_topic, with a lesson.py "
            f"in it, and {PATH_VARIABLE} must name the folder above that."
        )
    for folder in (lesson.parent for lesson in lessons):
        if not FOLDER_NAME.fullmatch(folder.name):
            raise CourseError(
                f"Rename {folder}: write ch, two digits, an underscore and a name without spaces "
                "or hyphens, as in ch20_my_topic."
            )
    return [Chapter(lesson.parent) for lesson in lessons]


@cache
def all_chapters() -> dict[str, Chapter]:
    """Every chapter by its number, in order."""
    found: dict[str, Chapter] = {}
    for chapter in (chapter for place in search_path() for chapter in chapters_in(place)):
        add_once(found, chapter.number, chapter, "chapter number")
    return dict(sorted(found.items()))


def add_once(owners: dict[str, Chapter], name: str, chapter: Chapter, what: str) -> None:
    """Record whose a name is. If two chapters shared it, one would hide the other's."""
    if (owner := owners.setdefault(name, chapter)) != chapter:
        raise CourseError(f"Both {owner.folder} and {chapter.folder} use the {what} {name}.")
