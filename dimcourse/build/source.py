"""Reading the cells of a lesson or an assignment, in one language."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

import jupytext

from course_lib.discovery import Chapter
from course_lib.errors import CourseError
from course_lib.language import LANGUAGES
from dimcourse.build.translation import translate_code

KNOWN_TAGS = {"markdown": {*LANGUAGES, "solution"}, "code": {"claim"}}


class Cell(NamedTuple):
    kind: str  # "markdown" or "code"
    text: str
    tags: frozenset[str] = frozenset()


def lesson_cells(chapter: Chapter, lang: str) -> list[Cell]:
    with errors_in(chapter.lesson):
        return list(in_language(read_cells(chapter.lesson), lang))


def lesson_title(chapter: Chapter, lang: str) -> str:
    """The first line of the lesson, such as "4 · MDS: a map from distances"."""
    with errors_in(chapter.lesson):
        first = next(in_language(read_cells(chapter.lesson), lang), None)
    return first.text.partition("\n")[0].strip("# ") if first else chapter.name


@cache
def parse_cells(text: str) -> list[Cell]:
    return [
        Cell(cell.cell_type, cell.source.strip(), frozenset(cell.metadata.get("tags", [])))
        for cell in jupytext.reads(text, fmt="py:percent").cells
    ]


def read_cells(source: Path, known_tags: dict[str, set[str]] = KNOWN_TAGS) -> Iterator[Cell]:
    for cell in parse_cells(source.read_text(encoding="utf-8-sig")):
        # A mistyped "claim" would otherwise hand its assertions to students.
        if unknown := cell.tags - known_tags.get(cell.kind, set()):
            raise fault_in(cell, f"unknown tags {sorted(unknown)}")
        yield cell


def in_language(cells: Iterator[Cell], lang: str, allow_untagged: bool = False) -> Iterator[Cell]:
    """With `allow_untagged`, Markdown that is tagged with no language serves both."""
    for cell in cells:
        if cell.kind == "code":
            yield cell._replace(text=translate_code(cell.text, lang))
            continue
        if allow_untagged and cell.tags.isdisjoint(LANGUAGES):
            yield cell
            continue
        translation = next(cells, Cell("markdown", ""))
        is_pair = "en" in cell.tags and translation.tags == (cell.tags - {"en"}) | {"zh"}
        if not (is_pair and cell.text and translation.text):
            raise fault_in(cell, "Markdown comes in pairs, a cell tagged en and then one tagged zh")
        yield cell if lang == "en" else translation


def fault_in(cell: Cell, fault: str) -> CourseError:
    return CourseError(f"{fault}. See the cell that begins {cell.text[:60]!r}")


@contextmanager
def errors_in(source: Path) -> Iterator[None]:
    """Name the file in any error that its author can fix."""
    try:
        yield
    except (CourseError, SyntaxError, UnicodeError) as error:
        raise CourseError(f"{source}: {error}") from error
