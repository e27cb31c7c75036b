"""Writing files so that nothing is lost."""

import os
import uuid
from collections.abc import Iterator
from itertools import count
from pathlib import Path


def write_atomically(path: Path, text: str) -> None:
    """After a crash or on a full disk, the file is the old one or the new one, never half."""
    draft = path.with_name(f".{uuid.uuid4().hex[:12]}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def names_beside(path: Path, label: str) -> Iterator[Path]:
    """For notes.txt and "new": notes.new.txt, notes.new-2.txt, notes.new-3.txt, …"""
    yield path.with_stem(f"{path.stem}.{label}")
    for number in count(2):
        yield path.with_stem(f"{path.stem}.{label}-{number}")


def set_aside(path: Path, label: str) -> Path:
    """Move a file to a free name beside it."""
    return path.rename(next(name for name in names_beside(path, label) if not name.exists()))
