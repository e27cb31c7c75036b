"""The formulas of the course, for the sheet and the cards, from each chapter's revision.toml."""

from functools import cache
from typing import NamedTuple

from course_lib.discovery import all_chapters
from course_lib.language import Text


class Formula(NamedTuple):
    id: str  # "04.matrix": the chapter, then a name
    name: Text
    tex: str
    note: Text | None


class Topic(NamedTuple):
    chapter: str
    title: Text
    formulas: list[Formula]


@cache
def topics() -> list[Topic]:
    return [
        as_topic(number, **table)
        for number, chapter in all_chapters().items()
        if (table := chapter.read_toml("revision.toml").get("formulas"))
    ]


def as_topic(chapter: str, title: dict, **entries: dict) -> Topic:
    formulas = [as_formula(f"{chapter}.{name}", **entry) for name, entry in entries.items()]
    return Topic(chapter, Text(**title), formulas)


def as_formula(formula_id: str, en: str, zh: str, tex: str, note: dict | None = None) -> Formula:
    return Formula(formula_id, Text(en, zh), tex, Text(**note) if note else None)
