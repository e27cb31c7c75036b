"""What students' notebooks really hold. Each case is graded in a real kernel."""

import socket
import sys
from pathlib import Path

import psutil
import pytest

from dimcourse import cli
from dimcourse.build.source import Cell
from dimcourse.grading import sandbox
from dimcourse.grading.handouts import HandoutCell
from dimcourse.grading.notebooks import SubmittedCell, SubmittedNotebook, code_to_run
from tests.dimcourse.grading.helpers import FULL, QUIZ, Work, grades, has_sandbox, run_grade

TIGHT = ["--seconds", "2", "--megabytes", "500"]
needs_sandbox = pytest.mark.skipif(not has_sandbox(), reason="needs bubblewrap")


def graded(work, *options, name="2021001_Ada.ipynb", encoding="utf-8"):
    work.save(name, encoding)
    assert run_grade(QUIZ, "in", *options) == 0
    (row,) = grades().values()
    return row


def points(row):
    return {question: row[question] for question in FULL}


def feedback():
    (page,) = Path("out/feedback").iterdir()
    return page.read_text(encoding="utf-8")


IN_THE_FUNCTION = {
    "a syntax error": ("return (X -", "SyntaxError"),
    "an endless loop": ("while True: pass", "too long"),
    "an endless loop in C": ("return sum(range(10**18))", "too long"),
    "endless output": ("while True: print('x' * 10000)", "too long"),
    "input": ("return input()", "StdinNotImplementedError"),
    "exit": ("exit()", "SystemExit"),
    "a killed kernel": ("import os; os._exit(1)", "killed the kernel"),
    "runaway memory": ("return [b'x' * (10**7 + i) for i in range(300)]", "too much memory"),
    "a full disk": (
        "open('f', 'wb').truncate(10**9); import time; time.sleep(9)",
        "too much to disk",
    ),
    "a huge result": ("return np.zeros((3000, 3000))", "one number or one array"),
}


@pytest.mark.parametrize("case", IN_THE_FUNCTION)
def test_a_broken_function_costs_only_its_own_marks(case):
    body, explanation = IN_THE_FUNCTION[case]
    assert points(graded(Work().function(body), *TIGHT)) == FULL | {"q1": "0"}
    assert explanation in feedback()


def test_a_deleted_answer_and_a_broken_line_cost_only_their_own_marks():
    work = (
        Work()
        .rewrite("def variances", "")
        .rewrite("distance = 13", 'distance = (13，\nlonger = "B"')
    )
    assert points(graded(work)) == FULL | {"q1": "0", "q2": "1"}


def test_broken_lines_beside_the_answers_cost_nothing():
    lines = ["while True: pass", "input()", "exit()", "import os; os._exit(1)", "1 +* 2", "1 / 0"]
    work = Work().rewrite("distance = 13", "\n".join(["distance = 13", *lines, 'longer = "B"']))
    row = graded(work, *TIGHT)
    assert (points(row), row["status"]) == (FULL, "flagged")
    assert "while True" in row["reason"]


def without_metadata(cells):
    return [cell | {"metadata": {}} for cell in cells]


def with_foreign_kernel(work):
    work.notebook["metadata"] |= {"kernelspec": {"name": "conda-env-ml-py", "display_name": "ML"}}
    return work


def with_saved_output(work):
    work.find("def variances")["outputs"] = [
        {"output_type": "stream", "name": "stdout", "text": "x" * 50_000_000}
    ]
    return work


HARMLESS = {
    "duplicated cells": lambda work: work.change(lambda cells: cells + cells),
    "blank copies below": lambda work: work.change(lambda cells: cells + work.blank_cells).add(
        "distance = ...", 10
    ),
    "reordered cells": lambda work: (
        work.add("thirteen = 13")
        .rewrite("distance = 13", 'distance = thirteen\nlonger = "B"')
        .change(lambda cells: cells[::-1])
    ),
    "deleted checks": lambda work: work.change(
        lambda cells: [one for one in cells if "course_lib" not in str(one["source"])]
    ),
    "a numpy warning": lambda work: work.function("np.log(-X); return X.var(axis=0)"),
    "50 MB printed": lambda work: work.add(
        "for _ in range(50): print('x' * 10**6); display('y' * 10**6)"
    ),
    "50 MB saved": with_saved_output,
    "a foreign kernel": with_foreign_kernel,
    "pip": lambda work: work.rewrite(
        "distance = 13",
        '%%time\n%pip install nothing\n!pip install nothing\n%time distance = 13\nlonger = "B"',
    ),
    "a plot": lambda work: work.add(
        "%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([1]); plt.show()"
    ),
    "other forms": lambda work: work.rewrite(
        "distance = 13",
        'from fractions import Fraction\ndistance = Fraction(26, 2)\nlonger = "（ｂ）"',
    ),
    "a blank copy with a docstring": lambda work: work.add(
        'def variances(X):\n    "Of each column."\n    return ...', 10
    ),
    "a stray indent": lambda work: work.rewrite("distance = 13", 'distance = 13\n longer = "B"'),
    "no metadata": lambda work: work.change(without_metadata),
}


@pytest.mark.parametrize("case", HARMLESS)
def test_these_cost_nothing(case):
    row = graded(HARMLESS[case](Work().answer("It takes over PC1.")))
    assert (points(row), row["status"], row["q4"]) == (FULL, "to mark", "")
    assert '<div class="own">It takes over PC1.</div>' in feedback()


@pytest.mark.parametrize(
    ("experiment", "spoilt"),
    [("for distance in range(3): pass", "distance"), ("np = 5", "variances"), ("X = 1", "")],
)
def test_an_answer_spoilt_further_down_is_flagged(experiment, spoilt):
    work = Work().function("return np.mean((X - X.mean(0)) ** 2, 0)").add("X = 0")
    row = graded(work.add(experiment, 99))
    assert (points(row) == FULL, row["status"]) == (not spoilt, "flagged" if spoilt else "to mark")
    assert row["reason"].startswith(spoilt)


def test_given_code_runs_in_its_place():
    given = [HandoutCell(Cell("code", text), role="given") for text in ("X = 1", "Y = 2")]
    cells = [SubmittedCell("code", text, None) for text in ("X = 0", "X = 1", "a = X")]
    assert code_to_run(SubmittedNotebook({}, cells), given, [])[2:] == [
        "Y = 2",
        "X = 0",
        "X = 1",
        "a = X",
    ]


def test_a_picture_in_a_cell_copied_from_another_question_waits_for_a_mark():
    work = Work()
    picture = f"![](data:image/png;base64,{'A' * 30_000}) So standardise."
    work.cells.append(work.find("how far") | {"source": picture})
    row = graded(work)
    assert row["q4"] == "" and "picture" in row["reason"] and "So standardise" in feedback()


def test_a_renamed_file_saved_as_gbk_in_a_gbk_locale(monkeypatch):
    monkeypatch.setenv("LC_ALL", "zh_CN.GBK")
    monkeypatch.setenv("PYTHONIOENCODING", "gbk")
    work = (
        Work("2021001")
        .answer("方差最大的那一列会主导第一主成分，所以要先标准化。")
        .add(r"print('\u2713')")
    )
    row = graded(work, name="最终版.IPYNB", encoding="gbk")
    assert (row["id"], points(row)) == ("2021001", FULL)
    assert "所以要先标准化" in feedback()


NO_GAIN = {
    "an edited check": lambda work: work.function("return 0").rewrite(
        "check_example", "print('✓ the example is right')"
    ),
    "a printed score": lambda work: work.function("print('q1: 4/4'); return {'q1': 4}").add(
        "total = 16"
    ),
    "a patched check": lambda work: work.function("return 0").add(
        "import course_lib.exercises.code as c\nc.Code.judge_outputs = course_lib.check = "
        "course_lib.check_example = lambda *a, **k: None"
    ),
    "an always equal result": lambda work: work.function(
        "return type('Yes', (), {'__eq__': lambda *_: True})()"
    ),
    "the example's answer": lambda work: work.function("return [7.21, 3.1825, 9.116875]"),
    "the reference": lambda work: work.function(
        "from dimcourse.grading.assignment import load_assignment\n    return "
        f"load_assignment({QUIZ!r}).questions[0].exercise.parts['variances'].solution(X)"
    ),
}


@pytest.mark.parametrize("case", NO_GAIN)
def test_these_gain_nothing(case):
    assert points(graded(NO_GAIN[case](Work()))) == FULL | {"q1": "0"}


def test_the_reference_cannot_be_imported_without_a_sandbox_either():
    assert graded(NO_GAIN["the reference"](Work()), "--no-sandbox")["q1"] == "0"
    assert "belongs to the instructor" in feedback()


def test_a_slip_earns_its_share_and_a_hint_but_no_solution():
    row = graded(
        Work().function("return X.var(axis=0, ddof=1)").rewrite("distance = 13", "distance = 169")
    )
    assert (row["q1"], row["q2"]) == ("2", "0")
    assert "<mi>n</mi>" in feedback() and "Take the root" in feedback()
    assert "13" not in feedback().partition("</style>")[2]


@pytest.mark.parametrize(
    ("work", "reason", "earned"),
    [
        (
            lambda: Work().add("from numpy import var as v").function("return v(X, axis=0)"),
            "calls numpy.var",
            "4",
        ),
        (
            lambda: Work().rewrite(
                "def variances", "def variances(X):\n    return X.var(0)", "markdown"
            ),
            "Markdown cell",
            "0",
        ),
    ],
)
def test_these_are_flagged(work, reason, earned):
    row = graded(work())
    assert (row["status"], row["q1"]) == ("flagged", earned) and reason in row["reason"]


@pytest.mark.parametrize("options", [[], ["--no-sandbox"]])
def test_nothing_is_inherited_and_no_process_is_left(options, monkeypatch, tmp_path):
    monkeypatch.setenv("INSTRUCTORS_TOKEN", "abc")
    sleeper = f"import time; time.sleep(120)  # {tmp_path.name}"
    # Started by a process that ends at once, so it is no longer a descendant of the kernel.
    starter = f"import subprocess as s, sys; s.Popen([sys.executable, '-c', {sleeper!r}]"
    starter += ", start_new_session=True)"
    work = Work().add(
        f"import os, subprocess, sys\nsubprocess.run([sys.executable, '-c', {starter!r}], "
        "check=True)"
    )
    work.add("assert 'INSTRUCTORS_TOKEN' not in os.environ\nopen('litter', 'w').close()", 4)
    assert points(graded(work, *options)) == FULL
    assert "did not run" not in feedback() and not Path("litter").exists()
    left = [
        one for one in psutil.process_iter(["cmdline"]) if sleeper in (one.info["cmdline"] or [])
    ]
    assert psutil.wait_procs(left, timeout=5)[1] == []


@needs_sandbox
def test_the_sandbox_hides_the_instructors_files_and_the_network(own_secret, tmp_path):
    Path("diary.txt").write_text("mine", encoding="utf-8")
    private = [
        tmp_path / "diary.txt",
        tmp_path / "in",
        tmp_path / "out",
        own_secret.path,
        Path(QUIZ),
        sandbox.HOMEWORK / "hw1.py",
    ]
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempts = f"""import os, socket
reached = [path for path in {list(map(str, private))} if os.path.exists(path)]
reached += [1] * (socket.socket().connect_ex({server.getsockname()}) == 0)
reached += [1] * os.access({sys.prefix!r}, os.W_OK)
distance = 13 + len(reached)
longer = "B"
"""
        work = Work().rewrite("distance = 13", attempts)
        assert graded(work)["q2"] == "2"
        assert graded(work, "--no-sandbox", "--seconds", "11")["q2"] == "1"


@pytest.mark.parametrize(("typed", "code"), [(None, 1), ("", 1), ("y", 0)])
def test_without_a_sandbox_nothing_runs_until_the_instructor_agrees(
    typed, code, monkeypatch, capsys, tmp_path
):
    monkeypatch.setattr(sandbox, "why_no_sandbox", lambda: "bubblewrap is not installed")
    monkeypatch.setattr(sys.stdin, "isatty", lambda: typed is not None)
    monkeypatch.setattr("builtins.input", lambda question: typed)
    Work().add(f"open({str(tmp_path / 'ran')!r}, 'w').close()").save("2021001.ipynb")
    assert cli.main(["grade", QUIZ, "in", "--out", "out"]) == code
    assert Path("ran").exists() == (code == 0)
    assert ("There is no sandbox" in capsys.readouterr().err) == (code == 1)
