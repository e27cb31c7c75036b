"""A chapter in a folder outside the repository works like one of the course's own.

Chapters are found once in a process, so each test runs its code in a new one.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from course_lib.discovery import PATH_VARIABLE
from tests.helpers import ROOT, sources

PLACE = Path("我的 chapters")
CHAPTER = PLACE / "ch20_cosine"


@pytest.fixture(autouse=True)
def own_chapter(fresh_student, monkeypatch):
    shutil.copytree(ROOT / "docs" / "examples" / "chapters", PLACE)
    monkeypatch.setenv(PATH_VARIABLE, str(PLACE))


def python(*arguments, status=0):
    env = os.environ | {"PYTHONUTF8": "1", "LANGUAGE": "en"}
    done = subprocess.run(
        [sys.executable, *arguments], env=env, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def dimcourse(command, status=0):
    return python("-m", "course_lib", *command.split(), status=status)


def text_of(notebook):
    return "\n".join(sources(json.loads(Path(notebook).read_bytes())))


def test_it_is_built_linked_and_solved(monkeypatch):
    dimcourse("build --solutions --out built")
    assert "### 练习 20.1 · 两个向量夹角的余弦" in text_of("built/zh/20_cosine.ipynb")
    assert "| Extra | [20 Cosine similarity](20_cosine.ipynb) |" in text_of(
        "built/en/00_start.ipynb"
    )
    last_of_the_course = sorted(Path("built/en").iterdir())[-2]
    assert text_of(last_of_the_course).endswith("[20 · Cosine similarity](20_cosine.ipynb)")

    monkeypatch.setenv(PATH_VARIABLE, str(PLACE.resolve()))
    python("-m", "pytest", "--nbval-lax", "--nbval-current-env", "built/en/20_cosine.ipynb")
    progress = json.loads(Path("built/en/course_progress.json").read_bytes())
    assert progress["exercises"] == {"20.cosine": {"attempts": 1, "passed": True, "slips": {}}}


def test_it_stays_out_of_the_courses_own_files():
    dimcourse("build --check --lang en")


def test_the_library_finds_its_exercise_quiz_demo_and_problem():
    printed = python(
        "-c",
        """
from course_lib import check, demos, practice, progress, quiz
assert not check("20.cosine", lambda x, y: x @ y)
quiz(20).children[0].buttons["B"].click()
assert "cosine_angle" in demos.catalog() and "0.87" in demos.cosine_angle().readout.value
problem = practice("cosine_by_hand", 1)
x, y = problem.problem.given.values()
problem.rows[0].box.value = f"{x.dot(y)} / sqrt({x.dot(x) * y.dot(y)})"
progress()
""",
    )
    assert "**Chapter 20**: 1 of 2 passed" in printed
    assert printed.count("This is the inner product") == 2  # from check, and again from progress
    assert "A cosine by hand: 1 of 1 right" in printed


def test_it_is_delivered_presented_and_on_the_formula_sheet():
    printed = python(
        "-c",
        """
from pathlib import Path
from dimcourse import cards, cli
from dimcourse.slides import deck
from dimcourse.workspace.delivery import deliver_course
deliver_course(Path("mine"), "en")
print(deck.deck_notebook(deck.read_deck(deck.find_chapter("20"))).cells[0].metadata)
print(sorted(card.id for card in cards.all_cards() if card.id.startswith("20")))
cli.main(["exam", "--out", "exam"])
""",
    )
    assert "What is the smallest value" in printed and "['20.cosine', '20.doubling']" in printed
    assert "return ..." in text_of("mine/en/20_cosine.ipynb")
    assert "20 · Cosine similarity" in Path("exam/formulas.en.html").read_text(encoding="utf-8")


def test_a_new_demo_and_a_new_exercise_need_no_edit_elsewhere():
    scene = (CHAPTER / "demos" / "cosine_angle.py").read_text(encoding="utf-8")
    (CHAPTER / "demos" / "second.py").write_text(scene.replace("cosine_angle", "second"), "utf-8")
    with (CHAPTER / "exercises.py").open("a", encoding="utf-8") as file:
        file.write(
            "from course_lib.exercises.by_hand import ByHand\n"
            "from ..shared.hints import STAR_FOR_AT\n"
            "part = ByHand(0, [Slip('star', 2, STAR_FOR_AT)])\n"
            "EXERCISES.insert(0, Exercise('20.first', Text('First', '第一题'), {'x': part}))\n"
        )
    printed = python(
        "-c",
        """
from course_lib import check, demos
from course_lib.discovery import all_chapters
from dimcourse.build.notebook import build_chapter
assert check("20.first", 0) and demos.second().frame.value
print(build_chapter(all_chapters()["20"], "en"))
""",
    )
    assert "### Exercise 20.2 · The cosine" in printed


def test_a_lesson_alone_is_a_chapter():
    (PLACE / "ch21_plain").mkdir()
    lesson = '# %% [markdown] tags=["en"]\n# # Plain\n\n# %% [markdown] tags=["zh"]\n# # 朴素\n'
    (PLACE / "ch21_plain" / "lesson.py").write_text(lesson, encoding="utf-8")
    dimcourse("build --out built --lang en")
    assert text_of("built/en/21_plain.ipynb") == "# Plain"
    assert "21" not in python("-c", "from course_lib import progress; progress()")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("ch04_cosine", "use the chapter number 04"),
        ("ch20_my cosine", "Rename"),
        ("ch20-cosine", "Rename"),
        ("20", "Rename"),
    ],
)
def test_a_badly_named_folder_is_refused_with_the_cause(name, cause):
    CHAPTER.rename(PLACE / name)
    message = dimcourse("build --out built", status=1)
    assert cause in message and "Traceback" not in message


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("lesson.py", "{exercise cosine}", "{exercise sine}", "has no 20.sine"),
        ("exercises.py", '"20.cosine"', '"02.cosine"', "must begin with 20"),
        ("chapter.toml", "part =", "part", "chapter.toml is not a TOML file"),
        ("chapter.toml", ', zh = "补充"', "", "chapter.toml: part.zh is missing"),
        ("quiz.toml", "prompt", "promt", "quiz.toml: doubling.promt is not a known key"),
        ("quiz.toml", '"B"', '"C"', "doubling.right must be one of the options A, B"),
        ("revision.toml", '["20.cosine"]', '"20.cosine"', "exercises must be a list"),
        ("revision.toml", '"20.cosine"', '"20.sine"', "revision.toml: no exercise has the id"),
        ("lesson.py", '"20.cosine"', '"20.sine"', "lesson.py: no exercise has the id 20.sine"),
        ("lesson.py", "{exercise", "{Exercise", "write ### {exercise cosine} on a line"),
        ("exercises.py", "import Code", "import Cod", "exercises.py, line 5: ImportError"),
        ("exercises.py", "EXERCISES =", "EXERCISE =", "exercises.py must define EXERCISES"),
        ("problems.py", "def cosine_by_hand", "def other", "must define cosine_by_hand"),
        ("demos/cosine_angle.py", "def cosine_angle", "def other", "must define cosine_angle"),
    ],
)
def test_a_mistake_in_a_file_is_named(file, old, new, cause):
    path = CHAPTER / file
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    message = dimcourse("build --out built --lang en", status=1)
    assert cause in message and "Traceback" not in message


@pytest.mark.parametrize("command", ["start mine --no-browser", "cards --out deck.apkg"])
def test_other_commands_name_the_mistake_too(command):
    (CHAPTER / "quiz.toml").write_text("[doubling]", encoding="utf-8")
    assert "quiz.toml: doubling.right is missing" in dimcourse(command, status=1)


def test_the_doctor_notices_a_variable_that_names_the_wrong_folder(monkeypatch):
    monkeypatch.setenv(PATH_VARIABLE, str(CHAPTER))
    assert "must name the folder above" in dimcourse("doctor mine", status=1)


def test_a_demo_cannot_hide_another():
    (CHAPTER / "demos" / "noisy_map.py").write_text("noisy_map = print", encoding="utf-8")
    assert "use the demo name noisy_map" in dimcourse("present 4 --no-browser", status=1)
