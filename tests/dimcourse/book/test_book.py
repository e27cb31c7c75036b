"""`dimcourse book`, on small chapters. tests/system/test_book.py reads the real one."""

import json
import shutil

import pytest
from bs4 import BeautifulSoup

from course_lib import demos
from course_lib.demos.controls import checkbox, menu, slider, steps
from course_lib.discovery import Chapter
from course_lib.errors import CourseError
from course_lib.exercises.catalog import quiz_questions
from course_lib.language import LANGUAGES, set_language
from dimcourse import cli
from dimcourse.book import build
from dimcourse.book.assets import Assets
from dimcourse.book.build import write_book
from dimcourse.book.reading_edition import without_checks
from dimcourse.book.static_widgets import setting


def prose(en, zh, tags=""):
    halves = zip(LANGUAGES, (en, zh), strict=True)
    return "".join(
        f'# %% [markdown] tags=["{lang}"{tags}]\nr"""\n{text}\n"""\n\n' for lang, text in halves
    )


def code(*cells):
    return "".join(f"# %%\n{cell}\n\n" for cell in cells)


TEXT = """
## Near $x$

[next](02_plain.ipynb), [notes](../notes.md), [web](https://example.com/a.ipynb)

<details>
<summary>Why $a_1 + a_2$?</summary>

Because.

</details>"""
RICH = (
    prose("# 1 · Rich\n" + TEXT, "# 1 · 丰富\n" + TEXT)
    + code(
        "from course_lib import check, demos, explore, progress, quiz, setup\n"
        "setup(tr('en', 'zh'))",
        "### BEGIN SOLUTION\ndistance = 5\n### END SOLUTION\n\ncheck('00.distance', distance)",
    )
    + prose("Pythagoras.", "勾股定理。", ', "solution"')
    + code(
        "demo = demos.double_centring()\ndemo.set({'step': 2})\ndemo",
        "print('step', demo.values['step'])",
        "import matplotlib.pyplot as plt\nplt.plot([1, 2]);",
        "import os, sys, time\n"
        "print('\\rbar [##..]', end='', flush=True)\n"
        "print('noise', file=sys.stderr, flush=True)\n"
        "print('\\r          \\r', end='', flush=True)\n"
        "print('<b>$5 or $6', os.getcwd(), os.environ.get('MEDDLED'))\n"
        "open('litter.txt', 'w').close()",
        "explore.UploadButton()",
        "from course_lib import practice\nfrom course_lib.exercises.problems import KINDS",
        "practice(next(iter(KINDS)), 1)",
        "quiz('00')",
        "progress()",
    )
)
PLAIN = prose("# 2 · Plain", "# 2 · 朴素")


def chapters_of(folder, **lessons):
    chapters = [Chapter(folder / f"ch{i:02}_{name}") for i, name in enumerate(lessons, 1)]
    for chapter, text in zip(chapters, lessons.values(), strict=True):
        chapter.folder.mkdir(parents=True)
        chapter.lesson.write_text(text, encoding="utf-8")
    return chapters


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    """Built by a user whose own kernel, start-up file and plotting backend would each spoil it."""
    home = tmp_path_factory.mktemp("home")
    spec = {"argv": ["no-such-python"], "display_name": "Mine", "language": "python"}
    for name, text in {
        "kernels/python3/kernel.json": json.dumps(spec),
        "profile_default/startup/mine.py": "import os; os.environ['MEDDLED'] = 'yes'",
    }.items():
        (home / name).parent.mkdir(parents=True)
        (home / name).write_text(text, encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(home)
        for name, value in {"JUPYTER_PATH": home, "IPYTHONDIR": home, "MPLBACKEND": "agg"}.items():
            patch.setenv(name, str(value))
        set_language("en")
        write_book(home / "book", LANGUAGES, chapters_of(home / "src", rich=RICH, plain=PLAIN))
    return home / "book"


@pytest.fixture
def page(book, lang):
    return read(book / lang / "01_rich.html")


@pytest.fixture
def no_kernels(monkeypatch):
    """For tests of the folder. Holds the jobs that would have run."""
    jobs = []
    monkeypatch.setattr(build, "run_all", jobs.extend)
    return jobs


def test_a_demo_shows_its_settings_numbers_and_presets(book, page, lang):
    demo = demos.double_centring()
    demo.set({"step": 2})
    first, *presets = page.select(".demo")[0].select("figure")
    assert first.figcaption.div == BeautifulSoup(demo.readout.value, "html.parser").div
    assert first.select_one(".settings span b").text == "2"
    assert first.img["alt"] == demo.scene.alt
    assert [figure.b.text for figure in presets] == list(demo.scene.presets)
    assert all(figure.find_parent("details") for figure in presets)
    pictures = {(book / lang / figure.img["src"]).read_bytes() for figure in [first, *presets]}
    assert len(pictures) == 1 + len(presets) > 1


@pytest.mark.parametrize(
    ("control", "shown"),
    [
        (slider("x", -0.5, -1, 2, 0.1), "−0.5"),
        (steps("d", 2, [2, 10, 100]), "2"),
        (menu("data", {"wine": 0, "faces": 1}), "wine"),
        (checkbox("scale", True), "on"),
    ],
)
def test_each_kind_of_control(control, shown):
    assert setting(control) == shown


def test_outputs_are_plain_text_without_bars_paths_or_the_users_settings(book, page):
    assert [one.text for one in page.select("samp")] == ["step 2", "<b>$5 or $6 . None"]
    assert len(page.select("main > figure img")) == 1
    assert not list(book.parent.rglob("litter.txt"))


def test_nothing_waits_for_an_answer(page):
    assert not page.select(".alert, button, input, details[open]")
    assert not any(word in page.text for word in ["check(", "progress(", "quiz(", "UploadButton"])
    assert "distance = ..." in page.text
    assert sum("distance = 5" in fold.text for fold in page.select("details")) == 1
    assert "JupyterLab" in page.select_one(".output .aside").text


def test_a_practice_problem_can_be_read_and_its_solution_unfolded(page):
    (fold,) = page.select(".output > details")
    assert "(a)" in fold.parent.text and fold.select(".math")


def test_only_the_calls_are_taken_from_a_cell():
    cell = 'x = "é"\ncheck("a", {\n    "x": x,\n})\nprint(check)\nprogress()'
    assert without_checks(cell) == 'x = "é"\n\nprint(check)'


def test_a_quiz_folds_the_answer_and_a_reason_for_every_option(page):
    for card, question in zip(page.select(".question"), quiz_questions("00"), strict=True):
        letters = [reason.text[3] for reason in card.details.select("p")]
        assert letters[0] == question.parts["answer"].solution
        assert sorted(letters) == list(question.options)
        assert len(card.select(".options p")) == len(letters)


def test_links_and_maths(book, page, lang):
    links = [link["href"] for link in page.select(".prose a")]
    assert links == ["02_plain.html", "https://example.com/a.ipynb"] and "notes" in page.text
    assert page.select_one("summary .math").text == "a_1 + a_2"
    assert page.select_one(".menu a[href='#part-1'] .math") and page.select_one("h2#part-1")
    assert page.select_one("[rel=next]")["href"] == "02_plain.html"
    assert not page.select("[rel=prev]")
    other = (book / lang / page.select_one(".language")["href"]).resolve()
    assert other.name == "01_rich.html" and other.parent.name != lang and other.exists()


def test_a_second_run_clears_old_pictures_and_keeps_all_else(book, tmp_path, no_kernels):
    out = shutil.copytree(book, tmp_path / "book")
    edited, *old = (out / "en" / "pictures").iterdir()
    theirs = [edited, edited.with_name("book-cover.png"), out / "en" / "my.html", out / "notes.txt"]
    for path in theirs:
        path.write_bytes(b"mine")
    chinese = files_in(out / "zh")
    write_book(out, ["en"], chapters_of(tmp_path / "src", rich=PLAIN, new=PLAIN))
    assert old and not any(path.exists() for path in old)
    assert all(path.read_bytes() == b"mine" for path in theirs) and files_in(out / "zh") == chinese
    assert read(out / "en" / "01_rich.html").select(".language")
    assert not read(out / "en" / "02_new.html").select(".language")


def test_a_picture_in_use_outlives_the_clearing(tmp_path):
    for _ in range(2):
        pictures = Assets(tmp_path / "pictures")
        address = pictures.add(b"pixels", "png")
        pictures.remove_unused()
        assert (tmp_path / address).read_bytes() == b"pixels"


def test_one_language(tmp_path, no_kernels):
    front = read(write_book(tmp_path / "out", ["zh"], chapters_of(tmp_path / "src", plain=PLAIN)))
    assert front.select_one("h2 a")["href"] == "zh/01_plain.html" and "朴素" in front.text
    assert not front.select(".language") and not (tmp_path / "out" / "en").exists()


@pytest.mark.parametrize("name", ["out", "out/index.html", "out/zh/04_mds.html", "out/assets"])
def test_a_file_in_the_way_stops_the_command_at_once(tmp_path, capsys, no_kernels, name):
    path = tmp_path / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"mine")
    assert cli.main(["book", "--out", "out"]) == 1
    assert str(path.resolve()) in capsys.readouterr().err
    assert files_in(tmp_path) == {path: b"mine"} and not no_kernels


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("1 / 0", "ZeroDivisionError: division by zero"),
        ("type('Shy', (), {'_repr_html_': lambda self: {}['key']})()", "KeyError"),
        ("import os; os._exit(1)", "Kernel died"),
    ],
)
def test_a_failing_chapter_is_named_and_nothing_is_written(tmp_path, cell, cause):
    with pytest.raises(CourseError) as failure:
        write_book(tmp_path / "out", ["en"], chapters_of(tmp_path / "src", bad=PLAIN + code(cell)))
    assert all(part in str(failure.value) for part in ["01_bad (en)", cell, cause])
    assert not files_in(tmp_path / "out")
