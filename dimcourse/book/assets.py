"""Pictures, styles and scripts, each named after a hash of its content.

A new file then never overwrites another, a browser never shows a stale one, and the book's
files can be told from the user's without keeping a list.
"""

import hashlib
from pathlib import Path

from course_lib.files import write_atomically


def name_for(content: bytes, extension: str) -> str:
    return f"book-{hashlib.sha256(content).hexdigest()[:16]}.{extension}"


class Assets:
    def __init__(self, folder: Path):
        self.folder = folder
        self._used: set[Path] = set()

    def add(self, content: bytes, extension: str) -> str:
        """Return the file's address, as seen from the folder above."""
        path = self.folder / name_for(content, extension)
        self._used.add(path)
        if not path.exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            write_atomically(path, content)
        return f"{self.folder.name}/{path.name}"

    def remove_unused(self) -> None:
        """Delete unused files from an earlier run, except any that the user has edited."""
        for path in set(self.folder.glob("book-*")) - self._used:
            if path.is_file() and path.name == name_for(path.read_bytes(), path.suffix[1:]):
                path.unlink()
