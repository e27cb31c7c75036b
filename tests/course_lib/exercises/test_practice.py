from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from course_lib import check, practice, progress
from course_lib.exercises.problems import KINDS
from course_lib.exercises.progress_file import FILENAME, ProgressFile, Record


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
