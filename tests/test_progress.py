import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from course_lib import check, progress, quiz, setup
from course_lib.workspace.delivery import deliver_course
from course_lib.workspace.progress_file import FILENAME, ProgressFile, Record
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
    assert "✗ Exercise 0.2" in text and "✗ Quiz 1" in text and "○ Exercise 0.3" in text
    assert "This is the squared distance" in text and "appears twice" in text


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
        deliver_course(tmp_path / "mine", lang)
        os.chdir(tmp_path / "mine" / lang)
        setup(lang)
        os.chdir(tmp_path)
        check("00.distance", 25)
    assert ProgressFile(tmp_path / "mine").read()["00.distance"].attempts == 2


def test_a_version_1_file_opens_whole(report):
    shutil.copy(DATA / "progress_v1.json", FILE)
    before = json.loads(FILE.read_bytes())["exercises"]
    text = report()
    assert "A first check: passed at attempt 2" in text and "Quiz 2 · Dividing by n" in text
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
        "from pathlib import Path; from course_lib.workspace.progress_file import ProgressFile\n"
        "for _ in range(25): ProgressFile(Path()).add_attempt('00.distance', False, ['slip'])"
    )
    kernels = [subprocess.Popen([sys.executable, "-c", script]) for _ in range(4)]
    assert [kernel.wait() for kernel in kernels] == [0] * 4
    assert ProgressFile(Path()).read()["00.distance"] == Record(100, False, {"slip": 100})
