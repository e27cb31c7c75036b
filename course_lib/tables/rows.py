"""One row of a file, and helpers that format cells and lists for messages."""

from collections.abc import Iterable
from typing import NamedTuple

from course_lib.language import tr


class Row(NamedTuple):
    line: int  # counting from 1, as an editor or a spreadsheet does
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def filled(self) -> set[int]:
        return {column for column, cell in enumerate(self.cells) if cell}

    def excerpt(self) -> str:
        return quoted(" ".join(filter(None, self.cells)))


def quoted(text: object, limit: int = 60) -> str:
    """The text in quotation marks, shortened to `limit` characters."""
    words = " ".join(str(text).split())
    return f"“{words[:limit]}{'…' if len(words) > limit else ''}”"


def format_list(items: Iterable[object], limit: int = 8) -> str:
    """The first `limit` items with commas between them, and a count of the others."""
    texts = list(map(str, items))
    rest = tr(f" and {len(texts) - limit:,} more", f"等 {len(texts):,} 个")
    return tr(", ", "、").join(texts[:limit]) + (rest if len(texts) > limit else "")
