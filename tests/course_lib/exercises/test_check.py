"""The judges: right answers in other forms, and feedback for faults that no slip foresaw."""

import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from markdown_it import MarkdownIt

from course_lib import PCA, ClassicalMDS, check, datasets, metrics, quiz

HAND = {"w1": [0.6, 0.8], "scores": [10, -10, 0, 0], "error": 12.5, "new_rebuilt": [11.6, 13.8]}
EUROPE = ClassicalMDS(metric="precomputed").fit_transform(datasets.load_eurodist())
TRUE_PLACES = datasets.flat_map(datasets.load_europe_cities())


def mds_turned(D, k):
    Z = ClassicalMDS(k, metric="precomputed").fit_transform(D)
    return Z @ np.linalg.qr(np.random.default_rng(0).normal(size=(k, k)))[0]


def mds_by_eig(D, k):
    H = np.eye(len(D)) - 1 / len(D)
    values, V = np.linalg.eig((-0.5 * H @ D**2 @ H).astype(complex))
    top = np.argsort(-values.real)[:k]
    return V[:, top] * np.sqrt(values[top])


def mds_smallest_first(D, k):
    H = np.eye(len(D)) - 1 / len(D)
    values, V = np.linalg.eigh(-0.5 * H @ D**2 @ H)
    with np.errstate(invalid="ignore"):
        return V[:, :k] * np.sqrt(values[:k])


def rebuilt_by_library(X, k):
    pca = PCA(k).fit(X)
    return pd.DataFrame(pca.inverse_transform(pca.transform(X)))


@pytest.mark.parametrize(
    ("exercise_id", "answer"),
    [
        ("00.distance", "５"),
        ("00.distance", np.array([5.0])),
        ("00.eigenpairs", {"eigenvalues": (1, 6), "v1": [[-0.894], [-0.447]]}),
        ("02.scores", HAND | {"w1": [Fraction(3, 5), "4/5"], "error": "25/2"}),
        ("02.scores", HAND | {"w1": [-0.6, -0.8], "scores": [-10, 10, 1e-16, 0]}),
        ("02.multipliers", " (c) "),
        ("02.multipliers", "Ｃ"),
        ("02.covariance", lambda X: np.cov(X, rowvar=False, ddof=0).tolist()),
        ("02.reconstruct", rebuilt_by_library),
        ("04.classical_mds", mds_turned),
        ("04.classical_mds", mds_by_eig),
        ("04.europe", EUROPE),
        ("04.europe", metrics.procrustes(TRUE_PLACES, EUROPE, fit_scale=False).aligned),
    ],
)
def test_right_answers_in_other_forms_pass(exercise_id, answer):
    result = check(exercise_id, answer)
    assert result, result.message


def test_a_wrong_third_figure_does_not_pass():
    result = check("02.eigenvalues", {"C": [[26, 18], [18, 36.4]]})
    assert result.faults["C"] is not None


@pytest.mark.parametrize(
    ("exercise_id", "answer", "words"),
    [
        ("00.eigenpairs", {"v1": [0.89, 0.45]}, "three significant figures"),
        ("02.eigenvalues", {"C": [[26, 18], [18, 30]]}, "row 2, column 2"),
        ("02.eigenvalues", {"C": [[78, 54], [54, 109.5]]}, "3 times"),
        ("02.eigenvalues", {"mean": 5}, "a single number, but a vector with 2 entries"),
        ("02.eigenvalues", {"means": [5, 5]}, '"mean": ..., "C": ...'),
        ("02.eigenvalues", [5, 5], "several parts"),
        ("02.scores", HAND | {"w1": [-0.6, -0.8]}, "flips its scores too"),
        ("02.multipliers", np.eye(2), "one letter, in quotes"),
        ("02.covarience", 0, "`02.covariance`"),
        ("02.covariance", np.eye(3), "function itself"),
        ("04.europe", ClassicalMDS(), "`fit_transform`"),
        ("04.classical_mds", mds_smallest_first, "puts the smallest first"),
        ("04.double_center", lambda D: -0.5 * (np.eye(len(D)) - 1 / len(D)) ** 2 * D**2, "`@`"),
        ("02.covariance", lambda X: None, "returns nothing"),
        ("02.covariance", lambda X: X @ X, "X @ X"),
        ("02.covariance", lambda X: sys.exit(), "SystemExit"),
        ("02.covariance", lambda X: np.subtract(X, 1, out=X), "changes the array"),
        ("02.covariance", lambda X: np.eye(3), "expected ="),
        ("04.classical_mds", lambda D, k: mds_turned(D, k).T, "Transpose"),
        ("04.classical_mds", lambda D, k: (mds_turned(D, k), k), "one array, and nothing else"),
    ],
)
def test_feedback_says_what_is_wrong(exercise_id, answer, words, capsys):
    assert not check(exercise_id, answer)
    assert words in capsys.readouterr().out


def test_a_students_text_stays_text():
    def hostile(X):
        raise ValueError("\n````\n</div><img src=x>**bold**")

    page = MarkdownIt().render(check("02.covariance", hostile).as_markdown())
    assert "&lt;img src=x&gt;**bold**" in page
    assert "<img" not in page


def test_a_quiz_explains_the_option_clicked(lang):
    card = quiz(4).children[0]

    def verdict_on(letter):
        card.buttons[letter].click()
        return card.verdict.outputs[0]["data"]["text/markdown"]

    assert str(card.question.parts["answer"].why_not["A"]) in verdict_on("A")
    assert str(card.question.why_right) in verdict_on("C")
    assert [button.button_style for button in card.buttons.values()] == ["warning", "", "success"]


def test_an_unknown_quiz_names_the_known_ones():
    with pytest.raises(ValueError, match="'04'"):
        quiz("99")
