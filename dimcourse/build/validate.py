"""Checking a chapter's folder, so that its author meets a mistake before the students do."""

import re
import traceback
from collections.abc import Iterable, Iterator
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from course_lib.discovery import Chapter
from course_lib.errors import CourseError
from course_lib.exercises.catalog import find_exercise

# A schema is a type, a list of one schema, or a table of schemas. In a table, a key that ends in
# "?" is optional, and the key "*" stands for any name.
TEXT = {"en": str, "zh": str}
OPTIONS = {f"{letter}?": TEXT | {"why": TEXT} for letter in ascii_uppercase}
QUESTION = {"title": TEXT, "prompt": TEXT, "right": str} | OPTIONS
FORMULA = TEXT | {"tex": str, "note?": TEXT}
PROBLEM = {"title": TEXT, "exercises?": [str], "wrong_method?": [str], "harmless?": [str]}
PART = TEXT | {"marks": [TEXT | {"tex?": str}]}
DERIVATION = {"title": TEXT, "statement": TEXT, "beware": TEXT, "parts": [PART]}
SCHEMAS = {
    "chapter.toml": {"title?": TEXT, "summary?": TEXT, "part?": TEXT, "textbook?": [str]},
    "quiz.toml": {"*": QUESTION},
    "demos/questions.toml": {"*": {"question": TEXT, "answer": TEXT, "covered?": bool}},
    "revision.toml": {
        "questions?": {"*": QUESTION},
        "formulas?": {"title": TEXT, "*": FORMULA},
        "problems?": {"*": PROBLEM},
        "derivations?": {"*": DERIVATION},
    },
}
TYPE_NAMES = {str: "text in quotes", bool: "true or false", list: "a list", dict: "a table"}
CHECKED_ID = re.compile(r"""\bcheck\(\s*["'](\d\d\.\w+)["']""")


def require_valid(chapters: list[Chapter]) -> None:
    """Raise an error that lists the mistakes. Each stage needs the ones before it to pass."""
    for stage in (toml_mistakes, code_mistakes, unknown_ids):
        if mistakes := [mistake for chapter in chapters for mistake in stage(chapter)]:
            raise CourseError("\n".join(mistakes))


def toml_mistakes(chapter: Chapter) -> Iterator[str]:
    for file, schema in SCHEMAS.items():
        for mistake in schema_mistakes(chapter.read_toml(file), schema, []):
            yield f"{chapter.folder / file}: {mistake}."


def schema_mistakes(value: Any, schema: Any, keys: list[str]) -> Iterator[str]:
    """`keys` lead from the top of the file to the value."""
    expected: Any = schema if isinstance(schema, type) else type(schema)
    if not isinstance(value, expected):
        yield f"{'.'.join(keys)} must be {TYPE_NAMES[expected]}"
    elif isinstance(schema, list):
        for position, item in enumerate(value, 1):
            yield from schema_mistakes(item, schema[0], [*keys, str(position)])
    elif isinstance(schema, dict):
        yield from table_mistakes(value, schema, keys)


def table_mistakes(table: dict, schema: dict, keys: list[str]) -> Iterator[str]:
    for key in schema:
        if key[-1] not in "?*" and key not in table:
            yield f"{'.'.join([*keys, key])} is missing"
    for key, value in table.items():
        if inner := schema.get(key) or schema.get(f"{key}?") or schema.get("*"):
            yield from schema_mistakes(value, inner, [*keys, key])
        else:
            yield f"{'.'.join([*keys, key])} is not a known key"
    if schema is QUESTION and "right" in table:
        letters = [letter for letter in ascii_uppercase if letter in table]
        if table["right"] not in letters:
            yield f"{'.'.join(keys)}.right must be one of the options {', '.join(letters)}"


def code_mistakes(chapter: Chapter) -> Iterator[str]:
    if chapter.has_module("exercises"):
        yield from module_mistakes(chapter, "exercises", ["EXERCISES"])
    if kinds := chapter.read_toml("revision.toml").get("problems"):
        yield from module_mistakes(chapter, "problems", kinds)
    for name in chapter.demo_names:
        yield from module_mistakes(chapter, f"demos.{name}", [name])


def module_mistakes(chapter: Chapter, module: str, names: Iterable[str]) -> list[str]:
    """The module must load, and define these names."""
    path = chapter.folder.joinpath(*module.split(".")).with_suffix(".py")
    try:
        loaded = chapter.load(module)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [one for one in frames if Path(one.filename).is_relative_to(chapter.folder)]
        place = f"{own[-1].filename}, line {own[-1].lineno}" if own else path
        return [f"{place}: {type(error).__name__}: {error}"]
    return [f"{path} must define {name}." for name in names if not hasattr(loaded, name)]


def unknown_ids(chapter: Chapter) -> Iterator[str]:
    problems = chapter.read_toml("revision.toml").get("problems", {}).values()
    used = {
        "lesson.py": CHECKED_ID.findall(chapter.lesson.read_text("utf-8", errors="replace")),
        "revision.toml": [name for problem in problems for name in problem.get("exercises", [])],
    }
    for file, ids in used.items():
        for name in sorted(set(ids)):
            if find_exercise(name) is None:
                yield f"{chapter.folder / file}: no exercise has the id {name}."
