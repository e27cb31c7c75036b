"""Putting the course into the student's folder without touching their work."""

import json
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from course_lib.discovery import Chapter, all_chapters
from course_lib.errors import CourseError
from course_lib.files import names_beside, write_atomically
from course_lib.language import tr
from course_lib.workspace import SETTINGS
from dimcourse.build.editions import fingerprint, read_copy, stamped_text
from dimcourse.paths import NOTEBOOKS


class Delivery(NamedTuple):
    path: Path  # the student's own copy of the chapter
    notice: str = ""


def deliver_course(folder: Path, lang: str) -> list[Delivery]:
    if folder.resolve().is_relative_to(NOTEBOOKS):
        raise CourseError(
            tr(
                f"{folder} belongs to the course, and an upgrade replaces it. "
                "Choose another folder.",
                f"{folder} 属于课程本身，升级时会被替换。请换一个文件夹。",
            )
        )
    if folder.is_file():
        raise CourseError(
            tr(f"{folder} is a file, not a folder.", f"{folder} 是文件，不是文件夹。")
        )
    for part in (lang, SETTINGS):
        (folder / part).mkdir(parents=True, exist_ok=True)
    return [
        deliver(current_edition(chapter, lang), folder / lang / f"{chapter.name}.ipynb")
        for chapter in all_chapters().values()
    ]


def current_edition(chapter: Chapter, lang: str) -> dict:
    """The course's own notebooks come ready-built, and any other is built now."""
    built = NOTEBOOKS / lang / f"{chapter.name}.ipynb"
    if chapter.is_bundled and built.exists():
        return json.loads(built.read_bytes())
    from dimcourse.build.notebook import build_chapter  # slow to import, and seldom needed

    return build_chapter(chapter, lang)


def deliver(notebook: dict, own: Path) -> Delivery:
    """Make sure that the student has this edition, without overwriting an edited copy."""
    is_first = not own.exists()
    for path in chain([own], names_beside(own, "new")):
        if not path.exists():
            break
        copy = read_copy(path)
        if copy.edition == fingerprint(notebook):
            return Delivery(own)
        if not copy.edited:
            break
    write_atomically(path, stamped_text(notebook))

    if is_first:
        return Delivery(own)
    if path == own:
        return Delivery(own, tr(f"Updated {own.name}.", f"已更新 {own.name}。"))
    return Delivery(
        own,
        tr(
            f"Kept your {own.name}; the new version is beside it, as {path.name}.",
            f"你修改过的 {own.name} 保持不变；新版本放在旁边，名为 {path.name}。",
        ),
    )
