"""A class from end to end: statuses, the instructor's own marks, and resuming."""

import shutil
from pathlib import Path

import pytest
from openpyxl import load_workbook

from dimcourse.grading import batch
from dimcourse.grading.assignment import load_assignment
from dimcourse.grading.manual_marks import validated
from tests.dimcourse.grading.helpers import QUIZ, Work, grades, run_grade
from tests.helpers import DATA

ODD = '=HYPERLINK("x") <script>$a$'
ROSTER = 'id,name\n001,Ada\n002,"=HYPERLINK(""x"") <script>$a$"\n003,Cy\n004,Di\n005,Ed\n'
BOOK = Path("out/grades.xlsx")


def grade_class(*options):
    Path("class.csv").write_text(ROSTER, encoding="utf-8")
    return run_grade(QUIZ, "in", "--roster", "class.csv", *options)


def type_in(cells):
    book = load_workbook(BOOK)
    for place, value in cells.items():
        sheet, cell = place.split("!")
        book[sheet][cell] = value
    book.save(BOOK)


@pytest.fixture
def runs(monkeypatch):
    """How many submissions have been run."""
    counted, mark = [], batch.mark
    monkeypatch.setattr(batch, "mark", lambda *arguments: counted.append(1) or mark(*arguments))
    return counted


def test_everyone_gets_a_line_a_status_and_a_reason(lang):
    Work("001").function("return 0").save("x/001_Ada.ipynb")
    Work("001").save("x/001_Ada (1).ipynb")
    Work("002").answer(ODD).function(f"raise ValueError({ODD!r})").save("002.ipynb")
    Path("in/003.ipynb").write_bytes(Work("003").bytes()[:500])
    Path("in/004.pdf").touch()
    Work("9999").save("9999_Zed.ipynb")
    Path("in/notes.txt").touch()
    assert grade_class() == 0

    rows = grades()
    assert {own_id: (row["total"], row["status"]) for own_id, row in rows.items()} == {
        "001": ("14", "flagged"),
        "002": ("10", "to mark"),
        "003": ("", "unreadable"),
        "004": ("", "unreadable"),
        "005": ("", "missing"),
        "9999": ("14", "unknown"),
    }
    assert all(row["reason"] for row in rows.values()) and rows["003"]["q1"] == ""
    assert (
        rows["002"]["name"] == f"'{ODD}"
        and Path("out/grades.csv").read_bytes()[:3] == b"\xef\xbb\xbf"
    )
    book = load_workbook(BOOK)
    for cell, text in [
        (book["grades"]["A2"], "001"),
        (book["grades"]["B3"], ODD),
        (book["q4"]["C3"], ODD),
    ]:
        assert (cell.value, cell.data_type) == (text, "s")
    summary = Path("out/summary.html").read_text(encoding="utf-8")
    assert all(word in summary for word in ["005 Ed", "9999 Zed", "notes.txt", "data:image/png"])
    pages = [page.read_text(encoding="utf-8") for page in Path("out").rglob("*.html")]
    assert not any("<script" in page for page in pages) and any(
        "&lt;script&gt;$a$" in page for page in pages
    )


def test_the_numbers_are_those_of_the_sender_whatever_the_notebook_says():
    Work("001").save("001.ipynb")
    Work("001").save("002.ipynb")
    Work("").save("003.ipynb")
    Work("004").label(student="001").save("004.ipynb")
    assert grade_class() == 0
    rows = list(grades().values())[:4]
    assert [float(row["q3"]) > 7.9 for row in rows] == [True, False, False, True]
    assert [row["status"] for row in rows] == ["graded", "flagged", "flagged", "flagged"]


def test_another_secret_or_another_assignment_gives_no_wrong_marks(capsys):
    Work("001").save("001.ipynb")
    Path("other").write_text("1" * 64, encoding="ascii")
    for path, cause in [("other", "another secret"), ("nowhere", "no secret")]:
        assert grade_class("--secret", path) == 1 and cause in capsys.readouterr().err
    Work("002").label(name="hw2").save("002.ipynb")
    assert grade_class() == 0
    assert (grades()["002"]["total"], grades()["002"]["status"]) == ("", "unreadable")


def test_what_the_instructor_types_survives_regrades(runs):
    Work("001").answer("First.").function("return 0").save("001.ipynb")
    Work("002").answer("Second.").save("002.ipynb")
    grade_class()
    typed = {
        "q4!D2": 1.5,
        "q4!E2": "Good",
        "grades!F2": "3,5",
        "grades!I3": 2,
        "grades!J3": -4,
        "grades!C4": 9,
    }
    type_in(typed | {"grades!M1": "group", "grades!M2": "Monday", "q4!F1": "by", "q4!F2": "TA"})
    for _ in range(2):
        assert grade_class() == 0
        assert [row["total"] for row in grades().values()] == ["15", "12", "9", "", ""]
        assert (grades()["001"]["group"], grades()["001"]["status"]) == ("Monday", "graded")
    assert len(runs) == 2 and grades()["001"]["q4 by"] == "TA"
    assert "Good" in Path("out/feedback/001_Ada.html").read_text(encoding="utf-8")

    Path("in/001.ipynb").unlink()
    assert run_grade(QUIZ, "in") == 0 and list(grades()) == ["002"]
    Work("001").answer("Changed.").function("return 0").save("001.ipynb")
    type_in({"q4!D2": None})
    assert grade_class() == 0
    assert [row["total"] for row in grades().values()][:2] == ["15", "10"]
    assert "q4 has changed since you marked it" in grades()["001"]["reason"]


@pytest.mark.parametrize("typed", ["1.5", "1,5", "+1,5", "１．５", " 1.50 "])
def test_a_mark_may_be_typed_as_text(typed):
    assert validated(typed, "q4", load_assignment(QUIZ), BOOK, "q4!D2") == 1.5


def test_a_faulty_mark_or_an_open_or_foreign_workbook_changes_nothing(capsys):
    def refused(cause):
        before = BOOK.read_bytes()
        return (
            grade_class() == 1 and cause in capsys.readouterr().err and BOOK.read_bytes() == before
        )

    Work("001").answer("First.").save("001.ipynb")
    grade_class()
    for cells, cause in [
        ({"q4!D2": 20}, "q4!D2: 20 must be a number from 0 to 2"),
        ({"q4!D2": "ok"}, "q4!D2"),
        ({"q4!D2": "1/2"}, "q4!D2"),  # one mark out of two, or half a mark?
        ({"q4!D2": 1, "grades!I2": 2}, "another mark"),
        ({"grades!I2": None, "q4!D1": "points"}, "keep the heading mark"),
        ({"grades!A1": "学号"}, "keep the heading id"),
    ]:
        type_in(cells)
        assert refused(cause)
    BOOK.write_text("my own file", encoding="utf-8")
    assert refused("left as it is")
    Path("out/~$grades.xlsx").touch()
    assert refused("Save and close it")


def test_grading_resumes_after_an_interruption(runs, monkeypatch):
    for own_id in ("001", "002", "003"):
        Work(own_id).save(f"{own_id}.ipynb")
    mark = batch.mark

    def interrupted(*arguments):
        if len(runs) == 2:
            raise KeyboardInterrupt
        return mark(*arguments)

    monkeypatch.setattr(batch, "mark", interrupted)
    assert grade_class("--jobs", "1") == 130 and not BOOK.exists()
    monkeypatch.setattr(batch, "mark", mark)
    assert grade_class() == 0
    assert len(runs) == 3 and [row["total"] for row in grades().values()][:3] == ["14"] * 3


def test_an_unforeseen_fault_costs_one_line_and_an_old_page_goes(monkeypatch):
    path = Work("001").save("001.ipynb")
    monkeypatch.setattr(batch, "mark", lambda *_: 1 / 0)
    assert grade_class() == 0 and "ZeroDivisionError" in grades()["001"]["reason"]
    path.rename("in/003.ipynb")
    Path("out/feedback/mine.html").touch()
    assert grade_class() == 0
    assert {page.name for page in Path("out/feedback").iterdir()} == {"003_Cy.html", "mine.html"}


def test_a_chapter_handed_in_too_is_not_taken_for_the_assignment():
    Work("001").save("001/quiz1.ipynb")
    chapter = Work().change(lambda _: []).add("distance = 2")
    chapter.notebook["metadata"] = {}
    chapter.save("001/04_mds (1).ipynb")
    assert grade_class() == 0 and grades()["001"]["total"] == "14"


def test_a_handout_and_a_gradebook_of_format_1():
    Path("in").mkdir()
    Path("out").mkdir()
    shutil.copy(DATA / "submission_v1.json", "in/001.ipynb")
    shutil.copy(DATA / "grades_v1.xlsx", BOOK)
    assert grade_class() == 0
    assert (grades()["001"]["total"], grades()["001"]["status"]) == ("15.5", "graded")
