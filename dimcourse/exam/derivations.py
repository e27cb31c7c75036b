"""The questions that ask for a derivation, from each chapter's revision.toml."""

from functools import cache
from typing import NamedTuple

from course_lib.discovery import Chapter, add_once, all_chapters
from course_lib.language import Text


class ModelLine(NamedTuple):
    """A line of the model answer, which earns one mark."""

    words: Text
    tex: str


class Subquestion(NamedTuple):
    ask: Text
    lines: list[ModelLine]

    @property
    def marks(self) -> int:
        return len(self.lines)


class Derivation(NamedTuple):
    title: Text
    statement: Text
    parts: list[Subquestion]
    beware: Text

    @property
    def marks(self) -> int:
        return sum(part.marks for part in self.parts)


@cache
def derivations() -> dict[str, Derivation]:
    found: dict[str, Derivation] = {}
    owners: dict[str, Chapter] = {}
    for chapter in all_chapters().values():
        for name, entry in chapter.read_toml("revision.toml").get("derivations", {}).items():
            add_once(owners, name, chapter, "derivation name")
            found[name] = as_derivation(**entry)
    return found


def as_derivation(title: dict, statement: dict, parts: list[dict], beware: dict) -> Derivation:
    asked = [as_part(**part) for part in parts]
    return Derivation(Text(**title), Text(**statement), asked, Text(**beware))


def as_part(en: str, zh: str, marks: list[dict]) -> Subquestion:
    lines = [ModelLine(Text(mark["en"], mark["zh"]), mark.get("tex", "").strip()) for mark in marks]
    return Subquestion(Text(en, zh), lines)
