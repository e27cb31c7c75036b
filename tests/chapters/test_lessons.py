"""The chapters as a whole. nbval runs the committed notebooks itself; see pyproject.toml."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from course_lib.discovery import all_chapters
from course_lib.exercises.catalog import numbered_exercises
from course_lib.exercises.progress_file import ProgressFile
from dimcourse.build.editions import stamped_text
from dimcourse.build.notebook import as_json, build_chapter
from dimcourse.build.source import Cell
from dimcourse.paths import NOTEBOOKS
from tests.helpers import sources

CHAPTERS = list(all_chapters().values())
every_chapter = pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.name)


def run_nbval(notebook):
    Path("run.ipynb").write_text(stamped_text(notebook), encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "--nbval-lax", "--nbval-current-env", "run.ipynb"]
    return subprocess.run(command, capture_output=True, text=True, errors="replace")


@every_chapter
def test_the_solved_edition_passes_its_claims_and_its_exercises(chapter):
    notebook = build_chapter(chapter, "en", solved=True)
    assert any(cell["metadata"] == {"tags": ["claim"]} for cell in notebook["cells"])
    run = run_nbval(notebook)
    assert run.returncode == 0, run.stdout
    passed = [name for name, record in ProgressFile(Path()).read().items() if record.passed]
    assert passed == [exercise.id for exercise in numbered_exercises(chapter.number)]


def test_a_missing_glyph_or_a_false_claim_fails_a_notebook():
    notebook = build_chapter(CHAPTERS[0], "zh")
    codes = [
        "import matplotlib.pyplot as plt; from course_lib import setup; setup('zh'); "
        "plt.title('好')",
        "plt.title('龘');",
        "plt.title('龘 $x$');",
        "assert 1 > 2",
    ]
    notebook["cells"] = [as_json(Cell("code", code), number) for number, code in enumerate(codes)]
    assert "3 failed, 1 passed" in run_nbval(notebook).stdout


@every_chapter
def test_exercise_headings_match_what_progress_shows(chapter, lang):
    prose = "\n".join(sources(build_chapter(chapter, lang), "markdown"))
    headings = re.findall(r"^### (?:Exercise|练习) (.*)$", prose, re.MULTILINE)
    number, exercises = int(chapter.number), numbered_exercises(chapter.number)
    assert headings == [f"{number}.{i} · {item.title}" for i, item in enumerate(exercises, 1)]


@every_chapter
def test_emphasis_closes_and_links_lead_somewhere(chapter, lang):
    for text in sources(build_chapter(chapter, lang), "markdown"):
        # Bold does not close between Chinese punctuation and a letter, as in **好。**的
        page = MarkdownIt().render(re.sub(r"\$\$.*?\$\$|\$.*?\$", "@@0@@", text, flags=re.DOTALL))
        assert "*" not in re.sub(r"<code.*?</code>", "", page, flags=re.DOTALL), text
        for link in re.findall(r'href="(.*?)"', page):
            assert (NOTEBOOKS / lang / link).exists()


@every_chapter
def test_a_lesson_shows_the_demos_in_its_folder(chapter):
    code = "\n".join(sources(build_chapter(chapter, "en"), "code"))
    assert set(re.findall(r"demos\.(\w+)\(", code)) == set(chapter.demo_names)
