from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from course_lib.exercises.by_hand import ByHand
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


@pytest.mark.parametrize("text", [text for text, value in TYPED.items() if np.size(value) == 1])
def test_check_and_the_grader_read_text_as_practice_does(text):
    assert ByHand(TYPED[text]).judge(text) is None
    assert ByHand([1, TYPED[text]]).judge(["1", text]) is None


def test_a_power_is_not_read_as_two_digits():
    assert ByHand(9).judge("3²") is None
    assert ByHand(32).judge("3²").name == "value"
