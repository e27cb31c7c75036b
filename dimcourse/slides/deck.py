"""A chapter's lesson becomes a notebook with one cell for each of its demos."""

import ast
from pathlib import Path
from typing import NamedTuple

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from course_lib import demos
from course_lib.discovery import Chapter, all_chapters
from course_lib.errors import CourseError
from course_lib.language import current_language, tr
from dimcourse.build.notebook import METADATA
from dimcourse.build.source import lesson_cells, lesson_title
from dimcourse.markup import maths_css, maths_js, to_html

QUESTIONS_FILE = "demos/questions.toml"
CELL = """from course_lib import setup
from dimcourse.slides.widget import slide_widget
setup({lang!r})
slide_widget({name!r})"""


class Deck(NamedTuple):
    title: str
    demos: list[str]  # in the order in which a reader meets them


def find_chapter(wanted: str) -> Chapter:
    """By number or by name. A notebook's file name will do, as a shell completes it."""
    name, chapters = Path(wanted).stem if "_" in wanted else wanted, all_chapters().values()
    for chapter in chapters:
        if name in (chapter.name, chapter.folder.name, chapter.number, str(int(chapter.number))):
            return chapter
    problem = tr(
        f"There is no chapter {wanted!r}. Choose from:", f"没有“{wanted}”这一章。可选的有："
    )
    raise CourseError("\n  ".join([problem, *(chapter.name for chapter in chapters)]))


def read_deck(chapter: Chapter) -> Deck:
    cells = lesson_cells(chapter, current_language())
    code = [cell.text for cell in cells if cell.kind == "code" and "claim" not in cell.tags]
    names = [name for text in code for name in demos_called(text)]
    return Deck(lesson_title(chapter, current_language()), list(dict.fromkeys(names)))


def demos_called(code: str) -> list[str]:
    calls = [
        (node.lineno, node.col_offset, node.attr)
        for node in ast.walk(ast.parse(code))
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "demos"
    ]
    return [name for *_, name in sorted(calls) if name in demos.owners()]


def class_question(name: str) -> dict:
    """The demo's entry in the questions.toml beside it."""
    chapter = demos.owners()[name]
    entry = chapter.read_toml(QUESTIONS_FILE).get(name, {})
    if not entry.keys() >= {"question", "answer"}:
        raise CourseError(
            f"{chapter.folder / QUESTIONS_FILE} needs [{name}], with a question and an answer."
        )
    return entry


def slide_cell(name: str) -> NotebookNode:
    lang, entry = current_language(), class_question(name)
    texts = {part: to_html(entry[part][lang]) for part in ("question", "answer")}
    details = {"demo": name, "covered": entry.get("covered", False), **texts}
    return new_code_cell(CELL.format(lang=lang, name=name), metadata={"slide": details})


def page_words() -> dict[str, str]:
    return {
        "lang": tr("en", "zh-Hans"),
        "loading": tr("Preparing the demo…", "正在准备演示……"),
        "guess": tr("What is your guess?", "先猜一猜"),
        "uncover": tr(
            "Click, or press Page Down, to see the demo", "单击这里或按 Page Down，揭开演示"
        ),
        "previous": tr("Previous demo", "上一个演示"),
        "next": tr("Next demo", "下一个演示"),
        "answer": tr("Answer", "答案"),
        "cover": tr("Cover", "遮住"),
        "fullscreen": tr("Full screen", "全屏"),
    }


def deck_notebook(deck: Deck) -> NotebookNode:
    """slides.html finds what it shows around the demos in the metadata."""
    if not deck.demos:
        raise CourseError(
            tr(f'Chapter "{deck.title}" has no demos.', f"“{deck.title}”这一章没有演示。")
        )
    cells = [slide_cell(name) for name in deck.demos]
    page = {"title": deck.title, "maths_css": maths_css(), "maths_js": maths_js()}
    return new_notebook(cells=cells, metadata=METADATA | {"page": page | page_words()})
