import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from course_lib import check, progress, quiz, setup
from course_lib.exercises.catalog import all_questions, chapters, find_exercise
from course_lib.exercises.progress_file import FILENAME, ProgressFile, Record
from course_lib.workspace import SETTINGS
from tests.helpers import DATA

FILE = Path(FILENAME)


@pytest.fixture
def report(capsys):
    def read():
        capsys.readouterr()
        progress()
        return capsys.readouterr().out

    return read


def test_progress_shows_what_is_done_and_what_was_missed(report):
    for answer in (25, 5, 5):
        check("00.distance", answer)
    check("00.projection", {"z": 50})
    quiz("00").children[0].buttons["B"].click()
    text = report()
    assert "1 of 11 passed" in text
    assert "✓ Exercise 0.1 · A first check: passed at attempt 2" in text
    assert "✗ Exercise 0.2" in text and "✗ Quiz 1" in text and "○ Not tried: Exercise 0.3, " in text
    assert "This is the squared distance" in text and "appears twice" in text


def test_what_needs_no_attention_takes_one_line(report):
    check("00.distance", 5)
    lines = [line for line in report().splitlines() if line]
    assert len(lines) == 5
    assert lines[1] == "- ✓ Passed at once: Exercise 0.1"
    assert lines[3] == "**Chapters not begun**: " + ", ".join(chapters()[1:])


def answer(card, rightly_at_once=True):
    choice = card.question.parts["answer"]
    if not rightly_at_once:
        card.buttons[next(iter(choice.why_not))].click()
    card.buttons[choice.solution].click()


def prompts(cards):
    return {card.question.prompt.en for card in cards}


def test_the_mixed_quiz_asks_missed_questions_first_until_they_heal(report):
    right, missed, *_ = quiz("04").children
    answer(right)
    answer(missed, rightly_at_once=False)
    check("06.broken_graph", find_exercise("06.broken_graph").parts["answer"].slips[0].wrong)
    assert "1 right, 2 missed" in report() and "1 in chapter 4, 1 in chapter 6" in report()

    first, second, *fresh = quiz().children
    assert prompts([missed]) < prompts([first, second]) and not prompts([right]) & prompts(fresh)
    answer(first)
    answer(second, rightly_at_once=False)
    assert "2 right, 1 missed" in report()

    again = quiz().children[0]
    assert prompts([again]) == prompts([second])
    answer(again)
    assert "3 right, 0 missed" in report() and "(Chapter " in str(again.verdict.outputs)


def test_the_mixed_quiz_goes_through_the_whole_bank_and_then_goes_on(report):
    total, asked = len(all_questions()), []
    while len(asked) < total:
        for card in quiz().children:
            answer(card)
            asked.append(card)
    assert len(prompts(asked[:total])) == total
    assert len(prompts(quiz().children)) == 8
    assert f"{total} right, 0 missed, 0 unseen" in report() and "**Chapter 0" not in report()


def test_the_mixed_quiz_goes_on_beside_a_newer_progress_file():
    FILE.write_bytes(b'{"version": 2}')
    card = quiz().children[0]
    answer(card)
    assert "could not be saved" in str(card.verdict.outputs)


def test_unanswered_and_half_done_exercises_write_nothing(report):
    check("00.distance", ...)
    check("00.projection", {"z": 10, "residual": ...})
    report()
    assert list(Path().iterdir()) == []


def test_a_pass_is_never_taken_back():
    check("00.distance", 5)
    check("00.distance", 25)
    assert ProgressFile(Path()).read()["00.distance"] == Record(1, True, {"distance:no_root": 1})


def test_both_languages_share_one_file_even_after_a_change_of_directory(tmp_path):
    for lang in ("en", "zh"):
        for folder in (lang, SETTINGS):
            (tmp_path / "mine" / folder).mkdir(parents=True, exist_ok=True)
        os.chdir(tmp_path / "mine" / lang)
        setup(lang)
        os.chdir(tmp_path)
        check("00.distance", 25)
    assert ProgressFile(tmp_path / "mine").read()["00.distance"].attempts == 2


def test_a_version_1_file_opens_whole(report):
    shutil.copy(DATA / "progress_v1.json", FILE)
    before = json.loads(FILE.read_bytes())["exercises"]
    text = report()
    assert "A first check: passed at attempt 2" in text and "Passed at once: Quiz 2" in text
    assert "Double centring: **not passed yet**" in text and "is missing" in text
    check("00.trace", {"trace": 5})
    assert json.loads(FILE.read_bytes())["exercises"].items() > before.items()


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b'{"version": 1, "exerc',
        b"\xff\x00\xfe",
        b"[]",
        b'{"version": "one"}',
        b'{"version": 1, "exercises": {"00.distance": {"attempts": "many"}}}',
        b'{"version": 1, "exercises": {"00.distance": {"slips": []}}}',
    ],
)
def test_a_damaged_file_is_set_aside_not_lost(damage):
    for name in ("course_progress.damaged.json", "course_progress.damaged-2.json"):
        FILE.write_bytes(damage)
        result = check("00.distance", 5)
        assert result and name in result.message
        assert Path(name).read_bytes() == damage
    assert ProgressFile(Path()).read()["00.distance"].passed


def test_a_file_from_a_newer_release_is_left_alone(report):
    FILE.write_bytes(b'{"version": 2}')
    result = check("00.distance", 5)
    assert result and "newer release" in result.message and "newer release" in report()
    assert FILE.read_bytes() == b'{"version": 2}'


def test_a_failed_write_keeps_the_old_file_and_still_gives_feedback(monkeypatch):
    check("00.distance", 25)
    before = FILE.read_bytes()

    def full_disk(_):
        raise OSError("No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    result = check("00.distance", 5)
    assert result and "No space left" in result.message
    assert FILE.read_bytes() == before
    assert list(Path().glob("*.tmp")) == []


def test_several_notebooks_lose_no_attempt():
    script = (
        "from pathlib import Path; from course_lib.exercises.progress_file import ProgressFile\n"
        "for _ in range(25): ProgressFile(Path()).add_attempt('00.distance', False, ['slip'])"
    )
    kernels = [subprocess.Popen([sys.executable, "-c", script]) for _ in range(4)]
    assert [kernel.wait() for kernel in kernels] == [0] * 4
    assert ProgressFile(Path()).read()["00.distance"] == Record(100, False, {"slip": 100})
