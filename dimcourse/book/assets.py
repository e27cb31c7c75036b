"""Pictures, styles and scripts, each named after its content.

So a new file never needs the place of another, a browser never shows a stale one, and our own
can be told from other people's without keeping a list.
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
        """Delete what an earlier run left. A file that somebody has edited is theirs."""
        for path in set(self.folder.glob("book-*")) - self._used:
            if path.is_file() and path.name == name_for(path.read_bytes(), path.suffix[1:]):
                path.unlink()
