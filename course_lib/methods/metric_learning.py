"""What NCA and LMNN share: a start, and a gradient through the distances between all samples."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils import check_random_state

from course_lib.methods.descent import LearnedMetric, require_room_for_descent
from course_lib.methods.distances import SquaredDistances
from course_lib.methods.lda import LDA
from course_lib.methods.linalg import reciprocal, row_blocks, squared_lengths, standardize
from course_lib.methods.parallel import in_parallel
from course_lib.methods.pca import principal_axes
from course_lib.methods.validation import (
    as_matrix,
    class_numbers,
    require_choice,
    require_count,
    require_variance,
    training_samples,
)

Term = Callable[[slice, slice, NDArray], tuple[float, NDArray]]
# With much more, exp(−d²) sees only the very nearest sample, and the gradient vanishes.
MOST_STARTING_VARIANCE = 10.0


def numbered_as_they_appear(labels: NDArray) -> NDArray:
    """So that the names of the classes make no difference, not even to rounding."""
    _, first_rows = np.unique(labels, return_index=True)
    return np.argsort(np.argsort(first_rows))[labels]


def class_slices(sorted_labels: NDArray) -> list[slice]:
    ends = np.cumsum([0, *np.bincount(sorted_labels)])
    return [slice(*pair) for pair in pairwise(ends)]


def mixed_terms(w: NDArray, rows: slice, A: NDArray, X: NDArray, Z: NDArray) -> NDArray:
    """Σᵢⱼ wᵢⱼ (zᵢxⱼᵀ + zⱼxᵢᵀ) for i in `rows`, bracketed in whichever way is cheaper."""
    if 2 * len(A) < X.shape[1]:
        return (Z[rows].T @ w) @ X + (w @ Z).T @ X[rows]
    wX = w @ X
    return Z[rows].T @ wX + (A @ wX.T) @ X[rows]


def sum_over_rows(
    term: Term, A: NDArray, X: NDArray, classes: list[slice]
) -> tuple[float, NDArray]:
    """Add up a loss that depends on A only through the distances d², and find its gradient.

    X is sorted by class. `term` gets some rows of one class, the columns of that class and those
    rows' d² to all samples; it returns their loss and w = ∂loss/∂d². So no n × n table is held.
    As ∂dᵢⱼ²/∂A = 2 (zᵢ − zⱼ)(xᵢ − xⱼ)ᵀ, the gradient is twice
    Σᵢ (Σⱼ wᵢⱼ + wⱼᵢ) zᵢxᵢᵀ − Σᵢⱼ wᵢⱼ (zᵢxⱼᵀ + zⱼxᵢᵀ).
    """
    Z = X @ A.T
    squared = SquaredDistances(Z, Z)

    def share(block: tuple[slice, slice]) -> tuple[float, NDArray, NDArray]:
        rows, own = block
        loss, w = term(rows, own, squared.block(rows))
        degrees = w.sum(axis=0)
        degrees[rows] += w.sum(axis=1)
        return loss, degrees, mixed_terms(w, rows, A, X, Z)

    blocks = [
        (rows, own) for own in classes for rows in row_blocks(own.stop, 2 * len(X), own.start)
    ]
    loss, degrees, mixed = 0.0, np.zeros(len(X)), np.zeros(A.shape)
    for its_loss, its_degrees, its_mixed in in_parallel(share, blocks):
        loss, degrees, mixed = loss + its_loss, degrees + its_degrees, mixed + its_mixed
    return loss, 2 * ((Z.T * degrees) @ X - mixed)


def starting_map(init: str, X: NDArray, labels: NDArray, k: int, seed: int | None) -> NDArray:
    """A first A for standardised X, scaled so that the margins and soft neighbours have a grip."""
    require_choice(init, "init", ("auto", "identity", "pca", "lda", "random"))
    d = X.shape[1]
    if init == "identity":
        return np.eye(k, d)
    if init == "lda" or (init == "auto" and k <= labels.max()):
        A = LDA(k if init == "lda" else None).fit(X, labels).components_[:k]
        return np.pad(A, [(0, k - len(A)), (0, 0)])  # already in units of the classes' spread
    if init == "random":
        A = check_random_state(seed).normal(size=(k, d)) / np.sqrt(d)
    else:
        A = np.eye(d) if init == "auto" and k == d else principal_axes(X, k)[1]
    A = np.pad(A, [(0, k - len(A)), (0, 0)])  # X spans fewer than k directions
    variance = squared_lengths(X @ A.T).mean()
    return A * np.sqrt(MOST_STARTING_VARIANCE / max(variance, MOST_STARTING_VARIANCE))


class SupervisedMetric(LearnedMetric):
    """A metric learned from labels.

    Parameters
    ----------
    n_components : the rows of A; None for d. Fewer rows make the metric a reduction.
    init : the start, on standardised columns: "identity", "pca", "lda" or "random"; or a (k, d)
        matrix in the units of X. "auto" is LDA if that has k axes, or else the identity for
        k = d, or else PCA.
    random_state : for the "random" start.
    """

    n_components: int | None
    init: str | ArrayLike
    random_state: int | None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X = require_variance(training_samples(self, X))
        labels = numbered_as_they_appear(class_numbers(y, len(X))[1])
        order = np.argsort(labels, kind="stable")
        X, labels = X[order].astype(np.float64), labels[order]
        if np.bincount(labels).max() < 2:
            raise ValueError("Every class has only 1 sample, so no sample has a neighbour to keep.")

        X_standardized, factors = standardize(X)
        start = self._start(X_standardized, labels, factors)
        classes = class_slices(labels)
        losses = [partial(sum_over_rows, term, classes=classes) for term in self._terms(X, classes)]
        self._minimize(losses, X_standardized, start, factors)
        return self

    def _minimize(self, losses: list, X: NDArray, start: NDArray, factors: NDArray) -> None:
        self._descend([partial(loss, X=X) for loss in losses], start, lambda A: A * factors)

    def _terms(self, X: NDArray, classes: list[slice]) -> list[Term]:
        """The loss of each stage of the descent. X is sorted by class, and in its own units."""
        raise NotImplementedError

    def _start(self, X: NDArray, labels: NDArray, factors: NDArray) -> NDArray:
        d = X.shape[1]
        k = d if self.n_components is None else self.n_components
        k = require_count(k, "n_components", d, f"X has {d} feature(s)")
        if isinstance(self.init, str):
            require_room_for_descent(k, d)
            return starting_map(self.init, X, labels, k, self.random_state)
        A = as_matrix(self.init, "init")
        if A.shape[1] != d or self.n_components not in (None, len(A)):
            raise ValueError(f"init has shape {A.shape}, but A must have shape {(k, d)}.")
        if not A.any():
            raise ValueError("init is all zeros, where the gradient vanishes.")
        return A * reciprocal(factors)
