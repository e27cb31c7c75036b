"""Putting the course into the student's folder without touching their work."""

import json
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from course_lib.errors import CourseError
from course_lib.language import tr
from course_lib.workspace.editions import chapters_in, examine, fingerprint, stamped_text
from course_lib.workspace.files import names_beside, write_atomically
from course_lib.workspace.folder import NOTEBOOKS, SETTINGS


class Delivery(NamedTuple):
    path: Path  # the student's own copy of the chapter
    news: str = ""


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
        deliver(source, folder / lang / source.name) for source in chapters_in(NOTEBOOKS / lang)
    ]


def deliver(source: Path, own: Path) -> Delivery:
    """Make sure that the student has this edition, under the first name that holds no work."""
    notebook = json.loads(source.read_bytes())
    is_first = not own.exists()
    for path in chain([own], names_beside(own, "new")):
        if not path.exists():
            break
        copy = examine(path)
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
