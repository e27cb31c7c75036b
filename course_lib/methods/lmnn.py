"""Large-margin nearest neighbours: pull target neighbours in, and push other classes out."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_lib.methods.metric_learning import Callback, SupervisedMetric, Term
from course_lib.methods.neighbors import nearest_others
from course_lib.methods.validation import require_count, require_number


def target_neighbors(X: NDArray, classes: list[slice], k: int) -> NDArray:
    """Each sample's k nearest of its own class, (n, k); −1 fills up where the class has too few."""
    targets = np.full((len(X), k), -1)
    for own in classes:
        if available := min(k, own.stop - own.start - 1):
            targets[own, :available] = own.start + nearest_others(X[own], available)[1]
    return targets


def pull_and_push(
    rows: slice, own: slice, squared: NDArray, targets: NDArray, mu: float
) -> tuple[float, NDArray]:
    """(1 − μ) Σ dᵢⱼ² + μ Σ max(0, 1 + dᵢⱼ² − dᵢₗ²) over some rows i, and its slope in each d².

    j runs over the targets of i, and l over all samples of other classes.
    """
    i = np.arange(len(squared))
    to_others = squared.copy()
    to_others[:, own] = np.inf
    slopes, intrusions = np.zeros(squared.shape), np.zeros(squared.shape, dtype=np.int32)
    for j in targets[rows, : own.stop - own.start - 1].T:
        is_impostor = to_others < 1 + squared[i, j, None]
        slopes[i, j] = (1 - mu) + mu * is_impostor.sum(axis=1)
        intrusions += is_impostor
    slopes -= mu * intrusions
    # Apart from the margin of 1 in each active hinge, the loss is linear in the d².
    return float(np.vdot(slopes, squared) + mu * intrusions.sum()), slopes


class LMNN(SupervisedMetric):
    """Learn a metric under which each sample's targets are nearer, by a margin, than other classes.

    Parameters
    ----------
    n_neighbors : targets for each sample, chosen once, by Euclidean distance in X as given.
    push_weight : μ, between 0 and 1.

    The other parameters and the attributes are those of `SupervisedMetric` and `LearnedMetric`.
    """

    def __init__(
        self,
        n_components: int | None = None,
        *,
        n_neighbors: int = 3,
        push_weight: float = 0.5,
        init: str | ArrayLike = "auto",
        max_iter: int = 200,
        tol: float = 1e-7,
        callback: Callback | None = None,
        random_state: int | None = 0,
    ):
        self.n_components = n_components
        self.n_neighbors = n_neighbors
        self.push_weight = push_weight
        self.init = init
        self.max_iter = max_iter
        self.tol = tol
        self.callback = callback
        self.random_state = random_state

    def _term(self, X: NDArray, classes: list[slice]) -> Term:
        targets = target_neighbors(X, classes, require_count(self.n_neighbors, "n_neighbors"))
        mu = require_number(self.push_weight, "push_weight", below=1)
        return partial(pull_and_push, targets=targets, mu=mu)
