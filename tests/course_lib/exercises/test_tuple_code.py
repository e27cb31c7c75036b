"""Judging a function that returns several results."""

import numpy as np
import pytest
from sklearn.decomposition import PCA

from course_lib.exercises.catalog import all_exercises

PART = all_exercises()["03.pca_fit"].parts["pca_fit"]


def altered(change):
    return lambda X, n_components: change(*PART.solution(X, n_components))


def by_scikit_learn(X, n_components):
    pca = PCA(n_components).fit(X)
    return pca.mean_, pca.components_, pca.explained_variance_ * (len(X) - 1) / len(X)


def test_the_trials_hold_every_kind_of_request():
    requests = [n_components for _, n_components in PART.cases()]
    assert {1, 2, None} <= set(requests)
    assert (
        len({len(PART.solution(*case)[2]) for case in PART.cases() if type(case[1]) is float}) > 1
    )


@pytest.mark.parametrize(
    "answer",
    [
        by_scikit_learn,
        altered(lambda m, A, v: (m, A * (-1) ** np.arange(len(A))[:, None], v)),
        altered(lambda m, A, v: [m[None], A.tolist(), tuple(v)]),
    ],
)
def test_each_result_has_its_own_freedom(answer):
    assert PART.judge(answer) is None


@pytest.mark.parametrize(
    ("change", "fault", "named"),
    [
        (lambda m, A, v: (-m, A, v), "factor", "`mean`"),
        (lambda m, A, v: (m, A * [1, -1, 1, 1], v), "value", "`components`"),
        (lambda m, A, v: (m, v, A), "shape", "`components`"),
        (lambda m, A, v: (m, A, "v"), "not_numbers", "`variances`"),
        (lambda m, A, v: (m, A), "not_a_tuple", "`return mean, components, variances`"),
        (lambda m, A, v: m[:3], "not_a_tuple", "`return mean, components, variances`"),
        (lambda m, A, v: None, "no_return", "`return`"),
    ],
)
def test_a_fault_names_the_result_that_is_wrong(change, fault, named, lang):
    verdict = PART.judge(altered(change))
    assert verdict.name == fault
    assert named in verdict.message


def test_a_failing_case_shows_the_arguments_by_name():
    detail = PART.judge(altered(lambda m, A, v: (m + 1, A, v))).detail
    assert "X =" in detail and "n_components =" in detail
