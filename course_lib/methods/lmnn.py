"""Large-margin nearest neighbours: pull target neighbours in, and push other classes out."""

from functools import partial
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_lib.methods.metric_learning import SupervisedMetric
from course_lib.methods.numerics import validate
from course_lib.methods.numerics.linalg import standardize, true_positions
from course_lib.methods.numerics.neighbors import nearest_others
from course_lib.methods.numerics.optimize import Callback, sum_over_row_blocks
from course_lib.methods.pca import pca_of_centered

# L-BFGS gets stuck at the hinge's corner, so the corner is smoothed, over less and less width.
HINGE_WIDTHS = (1.0, 0.1, 0.01, 1e-3, 1e-4)


def pull_and_push(
    rows: slice, same_class: slice, D2: NDArray, targets: NDArray, mu: float, width: float
) -> tuple[float, NDArray]:
    """L = (1 − μ) Σ dᵢⱼ² + μ Σ max(0, 1 + dᵢⱼ² − dᵢₗ²), and W = ∂L/∂d² for each entry of D2.

    D2 holds the squared distances from some `rows` i of one class to all samples. j runs over the
    targets of i, and l over the samples outside the columns `same_class`. The hinge max(0, ·) has
    its corner smoothed over `width`.
    """
    i = np.arange(len(D2))
    n_others = same_class.stop - same_class.start - 1  # A small class has only this many targets.
    pull, push, W = 0.0, 0.0, np.zeros(D2.shape)
    for j in targets[rows, :n_others].T:  # every row's first target, then its second, …
        to_target = D2[i, j]
        is_impostor = to_target[:, None] + 1 > D2  # The hinge is 0 for every other sample.
        is_impostor[:, same_class] = False
        row, impostor = true_positions(is_impostor)
        hinge, derivative = smooth_hinge(1 + to_target[row] - D2[row, impostor], width)
        pull += to_target.sum()
        push += hinge.sum()
        W[i, j] = (1 - mu) + mu * np.bincount(row, derivative, len(i))  # summed over i's impostors
        W[row, impostor] -= mu * derivative
    return (1 - mu) * pull + mu * push, W


def lmnn_loss(
    A: NDArray, X: NDArray, y: NDArray, targets: NDArray, mu: float, width: float
) -> tuple[float, NDArray]:
    """`pull_and_push` summed over all samples, and its gradient in A. X is sorted by class."""
    classes = class_slices(y)

    def block_sum(rows: slice, D2: NDArray) -> tuple[float, NDArray]:
        return pull_and_push(rows, classes[y[rows.start]], D2, targets, mu, width)

    return sum_over_row_blocks(block_sum, A, X, groups=classes, entries=2**17)


def smooth_hinge(t: NDArray, width: float) -> tuple[NDArray, NDArray]:
    """max(0, t) with its corner smoothed over `width`, and its derivative."""
    derivative = np.clip(t / width, 0, 1)
    return derivative * (t - derivative * width / 2), derivative


def class_slices(sorted_labels: NDArray) -> list[slice]:
    ends = np.cumsum([0, *np.bincount(sorted_labels)])
    return [slice(*pair) for pair in pairwise(ends)]


def target_neighbors(X: NDArray, classes: list[slice], k: int) -> NDArray:
    """Each sample's k nearest of its own class, (n, k), padded with −1 if the class has too few."""
    targets = np.full((len(X), k), -1)
    for rows in classes:
        if available := min(k, rows.stop - rows.start - 1):
            targets[rows, :available] = rows.start + nearest_others(X[rows], available)[1]
    return targets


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
        max_iter: int = 500,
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

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = self._validate_and_sort(X, y)
        X_standardized, factors = standardize(X)
        start = self._initial_map(X_standardized, y, factors)
        k = validate.count(self.n_neighbors, "n_neighbors")
        mu = validate.scalar(self.push_weight, "push_weight", below=1)
        targets = target_neighbors(X, class_slices(y), k)

        # Correlated columns slow the descent down, so it runs on nearly whitened data.
        eigenvalues, V = pca_of_centered(X_standardized, min(X.shape))
        scales = np.sqrt(eigenvalues + 0.01)
        whitening = (V / scales).T
        loss = partial(lmnn_loss, X=X_standardized @ whitening.T, y=y, targets=targets, mu=mu)
        losses = [partial(loss, width=width) for width in HINGE_WIDTHS]
        self._minimize(losses, start @ V * scales, lambda A: A @ whitening * factors)
        return self
