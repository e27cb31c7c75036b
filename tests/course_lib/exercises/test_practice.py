from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from course_lib import check, practice, progress
from course_lib.exercises.problems import KINDS
from course_lib.exercises.progress_file import FILENAME, ProgressFile, Record
from course_lib.number_parser import parse_numbers

R = 0.5**0.5
TYPED = {
    "4/3": 4 / 3, " - 4 / 3 ": -4 / 3, "−.5": -0.5, "0.707": 0.707, "0,707": 0.707, "1e-3": 0.001,
    "1/sqrt(2)": R, "1/√2": R, "√2/2": R, "2^-0.5": R, "2**-.5": R, "np.sqrt(0.5)": R, "1/根号2": R,
    "2√2/4": R, "2 √2": 8**0.5, "sqrt (1/2)": R, "-2^2": -4, "0.9³": 0.729, "1 - 2": -1, "½": 0.5,
    "25%": 0.25, "e^-1/(1+exp(-1))": 1 / (np.e + 1), "2e": 2 * np.e, "2π": 2 * np.pi, "k = 3": 3,
    "３／４": 0.75, "０。５": 0.5, "3×2÷4": 1.5,
    "1, 2": [1, 2], "１，２": [1, 2], "（1、2）": [1, 2], "[1 -2]": [1, -2], "1 √2": [1, 2**0.5],
    "(1, -1)/√2": [R, -R], "1/√2 (1, 1)": [R, R], "±(3,4)/5": [0.6, 0.8], "1/2 1/3": [1 / 2, 1 / 3],
    "1, 2; 3, 4": [1, 2, 3, 4], "1 2；3 4": [1, 2, 3, 4], "[[1,2],[3,4]]/2": [0.5, 1, 1.5, 2],
    "(1,2)(3,4)": [1, 2, 3, 4], "【1，2】": [1, 2], "(1, 2)^T": [1, 2],
    "λ1=3, λ2=1/2": [3, 0.5], "(a, b) = (1, 2)": [1, 2], "w = 1/4 = 0.25": 0.25, "0.5。": 0.5,
    "x2, x4, x1": [2, 4, 1], "x₂ x₄": [2, 4],
}  # fmt: skip


@pytest.mark.parametrize("text", TYPED)
def test_numbers_as_people_type_them(text):
    assert_allclose(parse_numbers(text, np.size(TYPED[text])), np.atleast_1d(TYPED[text]))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "abc",
        "1 +",
        "(1, 2",
        "1..2",
        "1½",
        "x.y",
        "2x3",
        "open('made', 'w')",
        "(" * 399,
        "1" * 999,
    ],
)
def test_anything_else_is_refused_and_not_run(text):
    assert parse_numbers(text, 1) is None
    assert not Path("made").exists()


def shown(output):
    return "".join(one["data"]["text/markdown"] for one in output.outputs)


def as_typed(answer):
    return answer if isinstance(answer, str) else ", ".join(f"{x:.4g}" for x in np.ravel(answer))


def solve(widget):
    for row in widget.rows:
        row.box.value = as_typed(row.step.part.solution)


def records():
    return ProgressFile(Path()).read()


@pytest.mark.parametrize("kind", KINDS)
def test_typing_the_solution_passes(kind, lang):
    widget = practice(kind, 5)
    solve(widget)
    widget.check_button.click()
    assert "✓" in shown(widget.ending)
    assert records() == {f"practice.{kind}.5": Record(1, True)}


def test_only_the_first_wrong_step_is_named_and_counted_once():
    widget = practice("covariance", 1)
    mean, C, eigenvalues, *_ = widget.rows
    mean.box.value = "(3, 6)"
    C.box.value = "2, 1/3; 1/3, 2"
    eigenvalues.box.value = "7/3, 5/3"
    widget.check_button.click()
    assert [row.mark.value for row in widget.rows] == ["✓", "✗", "", "", ""]
    assert "You divided by $n - 1$" in shown(C.verdict)
    assert records() == {"practice.covariance.1": Record(1, False, {"C:n_minus_1": 1})}


@pytest.mark.parametrize(
    ("text", "reply"), [("three", "cannot be read"), ("3", "must be 2"), ("<b>", "cannot be read")]
)
def test_a_mistyped_answer_costs_no_attempt(text, reply):
    row = practice("covariance", 1).rows[0]
    row.box.value = text
    assert reply in shown(row.verdict) and records() == {}


@pytest.mark.parametrize(
    ("step", "text", "reply"),
    [(3, "0.71, 0.71", "three significant"), (3, "-0.71 -0.71", "three"), (4, "52.8", "add `%`")],
)
def test_a_right_value_in_a_poor_form_costs_no_attempt(step, text, reply):
    row = practice("covariance", 3).rows[step]
    row.box.value = text
    assert reply in shown(row.verdict) and records() == {}


@pytest.mark.parametrize(("text", "reading"), [("0.3", "0.3"), ("1/2√2", "0.7071"), ("1", "1")])
def test_a_wrong_value_is_shown_as_it_was_read(text, reading):
    row = practice("covariance", 3).rows[4]
    row.box.value = text
    assert f"reads as {reading}," in shown(row.verdict)
    assert records() == {"practice.covariance.3": Record(1, False, {f"{row.step.name}:value": 1})}


@pytest.mark.parametrize("text", ["b", "class B", "Ｂ类", "选 B。", "（B）"])
def test_a_letter_as_people_type_it(text):
    row = practice("knn_vote", 3).rows[3]
    row.box.value = text
    assert row.mark.value == "✓"


def test_the_check_button_points_to_the_first_blank_step():
    widget = practice("covariance", 3)
    widget.rows[0].box.value = "3, 4"
    widget.check_button.click()
    assert [bool(shown(row.verdict)) for row in widget.rows] == [False, True, False, False, False]
    assert records() == {}


@pytest.mark.parametrize("text", ["1/0, 9^9^9", "sqrt(-1), 0"])
def test_impossible_numbers_are_wrong_answers(text):
    row = practice("covariance", 1).rows[0]
    row.box.value = text
    assert row.mark.value == "✗"


def test_copying_the_shown_solution_does_not_count():
    widget = practice("mds", 2)
    widget.solution_button.click()
    solve(widget)
    assert "b_{12}" in shown(widget.ending)
    assert records() == {"practice.mds.2": Record(1, False)}


def test_a_weak_spot_comes_up_more_often_until_it_heals(capsys):
    def share_of_mds():
        widget, kinds = practice(seed=0), Counter()
        for _ in range(60):
            widget.next_button.click()
            kinds[widget.problem.kind] += 1
        capsys.readouterr()
        progress()
        return kinds["mds"] / 60, capsys.readouterr().out

    check("04.three_towns", {"eigenvalue": 1})
    share, report = share_of_mds()
    assert share > 0.35 and "sets more: Double centring and MDS" in report
    for seed in range(3):
        solve(practice("mds", seed))
    share, report = share_of_mds()
    assert share < 0.1 and "Weak spots" not in report and "MDS: 3 of 3 right" in report


def test_practice_goes_on_beside_a_newer_progress_file():
    Path(FILENAME).write_text('{"version": 99}', encoding="utf-8")
    widget = practice()
    solve(widget)
    assert "could not be saved" in shown(widget.ending)
