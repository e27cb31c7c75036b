"""Judging a mended function by its behaviour."""

from pathlib import Path

import numpy as np
import pytest
from sklearn.utils import check_random_state

from course_lib.exercises.check import attempt
from course_lib.exercises.model import Exercise, Fault, Slip
from course_lib.exercises.progress_file import ProgressFile
from course_lib.exercises.repair import Case, Repair
from course_lib.language import Text


def near_the_truth(trial):
    is_near = all(abs(output - truth) < 1 for output, truth in trial.results())
    return None if is_near else Fault("far", "Too far.")


MIDDLE = Repair(
    lambda x: x.mean(),
    lambda x: np.median(x),
    Text("it is off.", "偏了。"),
    lambda rng: [Case((np.append(rng.normal(centre, 1, 30), 999),), centre) for centre in (3, 8)],
    [near_the_truth],
    [Slip("largest", lambda x: x.max(), Text("That is the largest.", "这是最大值。"))],
)
EXERCISE = Exercise("99.middle", Text("The middle", "中心"), {"middle": MIDDLE})


def test_unmended_code_gets_a_calm_verdict_and_is_no_attempt(lang):
    result = attempt(EXERCISE, lambda x: sum(x) / len(x))
    assert not result
    assert result.message == {"en": "✎ Still to mend: it is off.", "zh": "✎ 尚待修复：偏了。"}[lang]
    assert "alert-info" in result.as_markdown()
    assert ProgressFile(Path()).read() == {}


def test_a_wrong_mending_is_an_attempt_and_any_cure_passes():
    assert not attempt(EXERCISE, lambda x: x.max())
    assert attempt(EXERCISE, lambda x: [np.sort(x)[2:-2].mean()])
    record = ProgressFile(Path()).read()["99.middle"]
    assert (record.attempts, record.passed, list(record.slips)) == (2, True, ["middle:largest"])


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        (3, "not_a_function"),
        (lambda x: 3, "far"),
        (lambda x: x, "shape"),
        (lambda x: np.log(-x.max()), "not_finite"),
        (lambda x: x[99], "crash"),
        (lambda: 3, "crash"),
        (lambda x: x.sort(), "changed_input"),
        (lambda x: None, "no_return"),
        (lambda x: "middle", "not_numbers"),
    ],
)
def test_other_faults_get_feedback(answer, verdict):
    assert MIDDLE.judge(answer).name == verdict


def test_unseeded_steps_repeat_and_the_students_generator_is_left_alone():
    generator, draws = check_random_state(None), set()
    generator.seed(7)
    MIDDLE.judge(lambda x: draws.add(generator.rand()) or 0)
    assert len(draws) == 1
    assert generator.rand() == check_random_state(7).rand()
