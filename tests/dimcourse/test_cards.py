"""The Anki deck, read back from its database."""

import json
import re
import sqlite3
import zipfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import genanki
import pytest

from course_lib.exercises.catalog import all_questions
from course_lib.language import Text
from dimcourse import cards
from dimcourse.cli import main
from dimcourse.exam.formulas import topics


def made(lang="en"):
    assert main(["cards", "--out", "deck.apkg", "--lang", lang]) == 0
    with zipfile.ZipFile("deck.apkg") as archive:
        database = archive.extract("collection.anki2")
    with closing(sqlite3.connect(database)) as connection:
        notes = connection.execute("SELECT guid, flds, tags FROM notes").fetchall()
        dealt = connection.execute("SELECT did, mid FROM cards JOIN notes ON nid = notes.id")
        homes = dealt.fetchall()
        decks, models = map(json.loads, *connection.execute("SELECT decks, models FROM col"))
    assert len(homes) == len(notes)
    ((deck, model),) = set(homes)
    assert str(deck) in decks and str(model) in models
    by_guid = {guid: (*fields.split("\x1f"), tags.split()) for guid, fields, tags in notes}
    assert len(by_guid) == len(notes)
    return SimpleNamespace(deck=deck, model=model, notes=by_guid)


def test_every_question_and_formula_has_a_card(lang):
    notes = made(lang).notes
    assert len(notes) == len(all_questions()) + sum(len(topic.formulas) for topic in topics())
    for question in all_questions():
        front, back, tags = notes[genanki.guid_for("dimcourse", lang, "concept", question.id)]
        assert tags == [f"dimcourse::ch{question.chapter}", "dimcourse::concept"]
        assert f"✓ ({question.parts['answer'].solution})" in back and "✓" not in front
        assert back.count("✗") == len(question.options) - 1
        assert cards.paragraphs(question.why_right) in back
    for front, back, _ in notes.values():
        text = front + back
        assert "$" not in text and "**" not in text and text.count(r"\(") == text.count(r"\)")
        assert bool(re.search("[\u4e00-\u9fff]", text)) == (lang == "zh")


def test_a_formula_is_on_the_back_in_ankis_delimiters():
    front, back, tags = made().notes[genanki.guid_for("dimcourse", "en", "formula", "04.matrix")]
    assert "Double centring" in front and "HD" not in front
    assert r"\[B = -\frac12HD^{(2)}H\]" in back
    assert tags == ["dimcourse::ch04", "dimcourse::formula"]


def test_ids_never_change_and_the_languages_do_not_collide():
    """Students' review histories hang on these."""
    en, zh = made("en"), made("zh")
    assert (en.deck, en.model, zh.deck, zh.model) == (
        1450980125,
        2081102572,
        1535662999,
        1782293022,
    )
    assert "Double centring" in en.notes["uTjqs_Bq_6"][0]
    assert not en.notes.keys() & zh.notes.keys()


def test_a_reworded_question_keeps_its_note_and_is_escaped(monkeypatch):
    before = made().notes
    first, *others = all_questions()
    edited = replace(first, prompt=Text("Is <b>R&D</b> in $a<b$, or `$x$`?", ""))
    monkeypatch.setattr(cards, "all_questions", lambda: [*others[::-1], edited])
    after = made().notes
    assert after.keys() == before.keys()
    (changed,) = (after[guid] for guid in after if after[guid] != before[guid])
    formula = r'<span class="math inline">\(a&lt;b\)</span>'
    assert f"Is &lt;b&gt;R&amp;D&lt;/b&gt; in {formula}, or <code>$x$</code>?" in changed[0]


@pytest.mark.parametrize("other", ["text", "export", "folder"])
def test_only_our_own_deck_is_replaced(other, capsys):
    path = Path("deck.apkg")
    if other == "export":  # the same cards, written by another program
        cards.make_deck().write_to_file(path)
    elif other == "text":
        path.write_text("mine", encoding="utf-8")
    else:
        path.mkdir()
    before = path.is_dir() or path.read_bytes()
    assert main(["cards", "--out", str(path)]) == 1
    assert "not a deck that this course made" in capsys.readouterr().err
    assert (path.is_dir() or path.read_bytes()) == before


def test_a_name_that_anki_would_not_open_is_refused(capsys):
    assert main(["cards", "--out", "deck.txt"]) == 1
    assert ".apkg" in capsys.readouterr().err and not Path("deck.txt").exists()
