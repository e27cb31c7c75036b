"""The concept questions and the formulas as an Anki deck."""

import hashlib
import io
import zipfile
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import NamedTuple

import genanki

from course_lib.errors import CourseError
from course_lib.exercises.catalog import all_questions
from course_lib.exercises.questions import Question
from course_lib.files import write_atomically
from course_lib.language import current_language, tr
from dimcourse.build.titles import short_title
from dimcourse.exam.formulas import Formula, Topic, topics
from dimcourse.markup import markdown

# This marks the decks that may be overwritten. A deck exported from Anki has the same ids, but it
# may hold a student's review history, and it lacks this comment.
ARCHIVE_COMMENT = b"dimcourse cards"
STYLE = """
.card { font: 20px/1.5 sans-serif; text-align: left; max-width: 38em; margin: 1em auto; }
.card { padding: 0 0.8em; }
.topic, .others { opacity: 0.75; font-size: 0.85em; }
p { margin: 0.5em 0; }
mjx-container[display] { overflow-x: auto; overflow-y: hidden; }
"""


class Card(NamedTuple):
    kind: str  # "concept" or "formula"
    id: str  # the chapter, a dot, and a name
    front: str  # HTML
    back: str


def for_mathjax(tex: str, options: dict) -> str:
    r"""Anki's MathJax finds a formula between \( \) or \[ \]."""
    return rf"\[{escape(tex)}\]" if options["display_mode"] else rf"\({escape(tex)}\)"


def paragraphs(*texts: object, style: str = "") -> str:
    parser = markdown(for_mathjax, is_trusted=False)
    html = "".join(parser.render(str(text)) for text in texts if text)
    return f'<div class="{style}">{html}</div>' if style else html


def concept_card(question: Question) -> Card:
    choice = question.parts["answer"]
    right = choice.solution
    options = [f"({letter}) {text}" for letter, text in question.options.items()]
    others = [f"✗ ({slip.name}) {slip.hint}" for slip in choice.slips]
    back = paragraphs(f"**✓ ({right})** {question.options[right]}", question.why_right)
    front = paragraphs(short_title(question.chapter), style="topic")
    front += paragraphs(question.prompt, *options)
    return Card("concept", question.id, front, back + paragraphs(*others, style="others"))


def formula_card(topic: Topic, formula: Formula) -> Card:
    front = paragraphs(topic.title, style="topic") + paragraphs(formula.name)
    # One equation to a line, since MathJax does not wrap on a phone.
    lines = [f"$${line.strip()}$$" for line in formula.tex.split(r", \quad")]
    return Card("formula", formula.id, front, paragraphs(*lines, formula.note))


def all_cards() -> Iterator[Card]:
    yield from (formula_card(topic, formula) for topic in topics() for formula in topic.formulas)
    yield from map(concept_card, all_questions())


def stable_id(name: str) -> int:
    """In the range that genanki asks for, and different in each language."""
    digest = hashlib.sha256(f"dimcourse {current_language()} {name}".encode()).digest()
    return 2**30 + int.from_bytes(digest) % 2**30


def make_deck() -> genanki.Deck:
    """Anki knows a note by its guid and its model, so neither may depend on a card's text."""
    lang = current_language()
    # Without the language, Anki may draw Chinese characters in their Japanese forms.
    opening = f'<div lang="{tr("en", "zh-Hans")}">'
    template = {
        "name": "Card",
        "qfmt": opening + "{{Front}}</div>",
        "afmt": '{{FrontSide}}<hr id="answer">' + opening + "{{Back}}</div>",
    }
    fields = [{"name": "Front"}, {"name": "Back"}]
    model = genanki.Model(stable_id("model"), f"dimcourse ({lang})", fields, [template], STYLE)
    title = tr("Dimensionality reduction and metric learning", "降维与度量学习")
    deck = genanki.Deck(stable_id("deck"), title)
    by_chapter = sorted(all_cards(), key=lambda card: card.id.partition(".")[0])
    for place, card in enumerate(by_chapter, 1):
        tags = [f"dimcourse::ch{card.id.partition('.')[0]}", f"dimcourse::{card.kind}"]
        guid = genanki.guid_for("dimcourse", lang, card.kind, card.id)
        deck.add_note(genanki.Note(model, [card.front, card.back], tags=tags, guid=guid, due=place))
    return deck


def is_our_deck(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == ARCHIVE_COMMENT
    except (OSError, zipfile.BadZipFile):
        return False


def write_deck(path: Path) -> int:
    """Returns the number of cards."""
    if path.suffix.lower() != ".apkg":
        raise CourseError(
            tr(
                f"Anki needs a file name that ends in .apkg, and {path} does not.",
                f"Anki 要求文件名以 .apkg 结尾，而 {path} 不是。",
            )
        )
    if path.exists() and not is_our_deck(path):
        raise CourseError(
            tr(
                f"{path} exists, and is not a deck that this course made. Choose another name.",
                f"{path} 已经存在，而且不是本课程生成的牌组。请换一个名字。",
            )
        )
    deck, content = make_deck(), io.BytesIO()
    deck.write_to_file(content)
    with zipfile.ZipFile(content, "a") as archive:
        archive.comment = ARCHIVE_COMMENT
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, content.getvalue())
    return len(deck.notes)
