"""Writing files so that nothing is lost."""

import os
import uuid
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from course_lib.errors import CourseError
from course_lib.language import tr

GENERATOR = '<meta name="generator" content="dimcourse">'


def write_atomically(path: Path, content: str | bytes) -> None:
    """After a crash or on a full disk, the file is the old one or the new one, never half."""
    temporary = path.with_name(f".{uuid.uuid4().hex[:12]}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(content.encode(errors="replace") if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def require_replaceable(path: Path) -> None:
    """Refuse to overwrite any file that is not a page made by this course."""
    if not path.exists():
        return
    if path.is_file():
        with path.open("rb") as file:
            if GENERATOR.encode() in file.read(1000):
                return
    raise CourseError(
        tr(
            f"{path} exists, and this course did not make it. Choose another name.",
            f"{path} 已经存在，而且不是本课程生成的。请换一个名字。",
        )
    )


def write_page(path: Path, html: str) -> Path:
    """`html` must hold GENERATOR near its top."""
    require_replaceable(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, html)
    return path


def names_beside(path: Path, label: str) -> Iterator[Path]:
    """For notes.txt and "new": notes.new.txt, notes.new-2.txt, notes.new-3.txt, …"""
    yield path.with_stem(f"{path.stem}.{label}")
    for number in count(2):
        yield path.with_stem(f"{path.stem}.{label}-{number}")


def set_aside(path: Path, label: str) -> Path:
    """Move a file to a free name beside it."""
    return path.rename(next(name for name in names_beside(path, label) if not name.exists()))
