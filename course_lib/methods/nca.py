"""Neighbourhood components analysis: a metric under which a random neighbour has your class."""

from functools import partial
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_lib.methods.metric_learning import SupervisedMetric
from course_lib.methods.numerics.linalg import softmax, standardize
from course_lib.methods.numerics.optimize import Callback, sum_over_row_blocks


def nca_objective(D2: NDArray, y: NDArray, rows: slice = slice(None)) -> tuple[float, NDArray]:
    """f = Σᵢ pᵢ, the expected number of correct neighbours, and its derivatives wᵢⱼ = ∂f/∂dᵢⱼ².

    D2 holds dᵢⱼ² = ‖Axᵢ − Axⱼ‖². It may hold only some `rows` i; f is then their part of the sum.
    """
    i = np.arange(len(y))[rows]
    P = softmax(-D2, exclude=i)  # pᵢⱼ, the probability that i picks j; pᵢᵢ = 0 (eq. 10.35)
    S = y[i, None] == y  # sᵢⱼ = 1 if i and j have the same class
    p = P.sum(axis=1, where=S, keepdims=True)  # pᵢ = Σⱼ sᵢⱼ pᵢⱼ (eq. 10.36)
    f = p.sum()  # eq. 10.37
    W = P * (p - S)  # wᵢⱼ = pᵢⱼ (pᵢ − sᵢⱼ)
    return f, W


def nca_loss(A: NDArray, X: NDArray, y: NDArray) -> tuple[float, NDArray]:
    """−f and its gradient in A, for an optimiser that minimises."""
    # By the chain rule, ∂f/∂A = 2A Σᵢⱼ wᵢⱼ (xᵢ − xⱼ)(xᵢ − xⱼ)ᵀ. Both f and this gradient are sums
    # over the rows i, so they can be added up a few rows at a time, without an n × n matrix.
    f, gradient = sum_over_row_blocks(lambda rows, D2: nca_objective(D2, y, rows), A, X)
    return -f, -gradient


class NCA(SupervisedMetric):
    """Maximise the expected leave-one-out accuracy of a soft nearest-neighbour rule.

    The parameters and attributes are those of `SupervisedMetric` and `LearnedMetric`. A step takes
    time of order n², and memory of order n.
    """

    _warns_at_max_iter = False  # Stopping early is intended, because more steps mostly overfit.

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

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = self._validate_and_sort(X, y)
        X, factors = standardize(X)
        start = self._initial_map(X, y, factors)
        self._minimize([partial(nca_loss, X=X, y=y)], start, lambda A: A * factors)
        return self
