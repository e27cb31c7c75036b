"""Neighbourhood components analysis: a metric under which a random neighbour has your class.

`sum_over_rows` in metric_learning.py hands the loss below a block of rows of dᵢⱼ² = ‖Axᵢ − Axⱼ‖²,
all of one class, and `own`, the columns of that class. From the slopes wᵢⱼ = ∂loss/∂dᵢⱼ² it forms
the gradient 2A Σᵢⱼ wᵢⱼ (xᵢ − xⱼ)(xᵢ − xⱼ)ᵀ, which `SupervisedMetric.fit` follows downhill.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_lib.methods.descent import Callback
from course_lib.methods.metric_learning import SupervisedMetric, Term


def neighbor_probabilities(squared: NDArray, first_row: int = 0) -> NDArray:
    """pᵢⱼ ∝ exp(−dᵢⱼ²) with pᵢᵢ = 0, for rows of squared distances, which are overwritten."""
    own = squared[:, first_row:]
    np.fill_diagonal(own, np.inf)
    # Counting from the nearest changes no ratio, and keeps the sum from underflowing to 0.
    P = np.subtract(squared.min(axis=1, keepdims=True), squared, out=squared)
    np.exp(np.maximum(P, -100, out=P), out=P)  # far smaller numbers only slow the processor down
    np.fill_diagonal(own, 0)
    P *= 1 / P.sum(axis=1, keepdims=True)
    return P


def minus_expected_correct(rows: slice, own: slice, squared: NDArray) -> tuple[float, NDArray]:
    """−Σᵢ pᵢ over some rows, where pᵢ = Σⱼ pᵢⱼ over i's own class; and its slope in each dᵢⱼ²."""
    P = neighbor_probabilities(squared, rows.start)
    p = P[:, own].sum(axis=1, keepdims=True)
    # The slope is pᵢⱼ (1 − pᵢ) in the own class, and −pᵢⱼ pᵢ in the others.
    P[:, own] *= 1 - p
    P[:, : own.start] *= -p
    P[:, own.stop :] *= -p
    return -p.sum(), P


class NCA(SupervisedMetric):
    """Maximise the expected leave-one-out accuracy of a soft nearest-neighbour rule.

    The parameters and attributes are those of `SupervisedMetric` and `LearnedMetric`. A step takes
    time of order n², and memory of order n.
    """

    _should_converge = False  # running on would mostly overfit

    def __init__(
        self,
        n_components: int | None = None,
        *,
        init: str | ArrayLike = "auto",
        max_iter: int = 50,
        tol: float = 1e-5,
        callback: Callback | None = None,
        random_state: int | None = 0,
    ):
        self.n_components = n_components
        self.init = init
        self.max_iter = max_iter
        self.tol = tol
        self.callback = callback
        self.random_state = random_state

    def _terms(self, X: NDArray, classes: list[slice]) -> list[Term]:
        return [minus_expected_correct]
