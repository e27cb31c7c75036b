from pathlib import Path

import nbformat
import pytest

from course_lib.discovery import Chapter
from course_lib.errors import CourseError
from dimcourse import cli
from dimcourse.build.notebook import build_chapter
from dimcourse.build.translation import translate_code
from tests.helpers import sources

SOURCE = '''# %% [markdown] tags=["en"]
r"""
Hello $\\alpha$
"""

# %% [markdown] tags=["zh"]
r"""
你好
"""

# %%
def double(x):
    ### BEGIN SOLUTION
    return 2 * x
    ### END SOLUTION


### BEGIN SOLUTION
half = [0.5,
        0.5]
letter = "B"
### END SOLUTION

check("id", double)

# %% [markdown] tags=["en", "solution"]
# Because.

# %% [markdown] tags=["zh", "solution"]
# 因为。

# %% tags=["claim"]
assert double(2) == 4
'''


def build(text=SOURCE, lang="en", solved=False):
    chapter = Chapter(Path("ch09_test"))
    chapter.folder.mkdir(exist_ok=True)
    chapter.lesson.write_text(text, encoding="utf-8")
    return sources(build_chapter(chapter, lang, solved))


def test_a_student_gets_a_stub_a_folded_solution_and_no_claim():
    prose, stub, folded = build()
    assert prose == r"Hello $\alpha$"
    assert "    return ..." in stub and "half = ...\nletter = ...  # a letter" in stub
    assert "2 * x" not in stub and "SOLUTION" not in stub + folded
    assert folded.startswith("<details>") and "Because." in folded and "2 * x" in folded
    assert "check(" not in folded


def test_the_solved_edition_has_answers_and_claims():
    prose, code, folded, claim = build(lang="zh", solved=True)
    assert prose == "你好" and "因为。" in folded
    assert "return 2 * x" in code and claim == "assert double(2) == 4"


def test_pairs_in_code_are_resolved():
    code = "from course_lib.language import tr\n# en: one\n# zh: 一\n"
    code += 'f("值", tr(f"{x}",\n  "甲"), str(tr("b", "乙")))'
    assert translate_code(code, "en") == '# one\nf("值", f"{x}", str("b"))'
    assert translate_code(code, "zh") == '# 一\nf("值", "甲", str("乙"))'


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('tags=["zh"]', 'tags=["en"]', "comes in pairs"),
        (' tags=["en"]', "", "comes in pairs"),
        ("你好", "", "comes in pairs"),
        ('"claim"', '"clam"', "unknown tags"),
        ("2 * x", 'tr("only English")', "English and a Chinese half"),
        ("2 * x", 'tr("English", "")', "English and a Chinese half"),
        ("2 * x", "2 * x  # en: alone", "need a line each"),
        ("2 * x", "2 *", "syntax"),
        ("    ### END SOLUTION", "", "needs its own"),
        (', "solution"', "", "needs an explanation"),
        ('letter = "B"', "print(1)", "name = "),
    ],
)
def test_a_faulty_source_fails_the_build(old, new, message, lang):
    with pytest.raises(CourseError, match=f"ch09_test.lesson.py: .*{message}"):
        build(SOURCE.replace(old, new), lang)


def test_the_committed_notebooks_are_not_stale(capsys):
    assert cli.main(["build", "--check"]) == 0, capsys.readouterr().out


def test_stale_notebooks_are_noticed_and_edited_ones_kept(capsys):
    assert cli.main(["build", "--out", "out"]) == 0
    path = Path("out/zh/04_mds.ipynb")
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    notebook.cells[0].source = "my notes"
    nbformat.write(notebook, path)
    Path("out/en/55_orphan.ipynb").touch()
    capsys.readouterr()

    assert cli.main(["build", "--check", "--out", "out"]) == 1
    stale, orphan = capsys.readouterr().out.splitlines()
    assert "04_mds.ipynb is stale" in stale and "55_orphan.ipynb has no source" in orphan
    assert cli.main(["build", "--out", "out"]) == 0
    assert nbformat.read("out/zh/04_mds.edited.ipynb", 4).cells[0].source == "my notes"
    assert cli.main(["build", "--check", "--out", "out", "--lang", "zh"]) == 0


def test_solutions_never_replace_the_students_edition(capsys):
    assert cli.main(["build", "--solutions"]) == 1
    assert "--out" in capsys.readouterr().err
