"""What NCA, LMNN and MMC share: a start, a gradient through distances, and the descent."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import minimize
from sklearn.utils import Tags, check_random_state

from course_lib.methods.distances import SquaredDistances
from course_lib.methods.lda import LDA
from course_lib.methods.linalg import reciprocal, row_blocks, squared_lengths, standardize
from course_lib.methods.mahalanobis import LinearMetric
from course_lib.methods.parallel import in_parallel, one_blas_thread
from course_lib.methods.pca import principal_axes
from course_lib.methods.progress_bar import ProgressBar
from course_lib.methods.validation import (
    as_matrix,
    class_numbers,
    require_choice,
    require_count,
    require_memory,
    require_number,
    require_variance,
    training_samples,
)

Objective = Callable[[NDArray], tuple[float, NDArray]]  # A → the loss and its gradient
Term = Callable[[slice, slice, NDArray], tuple[float, NDArray]]
Callback = Callable[[NDArray, int], object]
MOST_STARTING_VARIANCE = 10.0


def class_slices(sorted_labels: NDArray) -> list[slice]:
    ends = np.cumsum([0, *np.bincount(sorted_labels)])
    return [slice(*pair) for pair in pairwise(ends)]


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
        if 2 * len(A) < X.shape[1]:  # the same product, bracketed in the cheaper way
            return loss, degrees, (Z[rows].T @ w) @ X + (w @ Z).T @ X[rows]
        wX = w @ X
        return loss, degrees, Z[rows].T @ wX + (A @ wX.T) @ X[rows]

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
    if init == "random":
        A = check_random_state(seed).normal(size=(k, d)) / np.sqrt(d)
    elif init == "auto" and k == d:
        A = np.eye(d)
    elif init == "lda" or (init == "auto" and k <= labels.max()):
        A = LDA(k if init == "lda" else None).fit(X, labels).components_[:k]
    else:
        A = principal_axes(X, k)[1]
    A = np.pad(A, [(0, k - len(A)), (0, 0)])  # X spans fewer than k directions
    variance = squared_lengths(X @ A.T).mean()
    return A * np.sqrt(MOST_STARTING_VARIANCE / max(variance, MOST_STARTING_VARIANCE))


class LearnedMetric(LinearMetric):
    """A metric found by descent. It works on standardised columns, so units do not matter.

    Parameters
    ----------
    max_iter, tol : L-BFGS stops after this many steps, or when a step gains less than this share.
    callback : called as callback(A, step), from step 0, with A in the units of X. Keep the As to
        replay the training.

    Attributes
    ----------
    Those of `LinearMetric`, and n_iter_, the number of steps taken.
    """

    max_iter: int
    tol: float
    callback: Callback | None

    def _descend(
        self, objective: Objective, start: NDArray, finish: Callable[[NDArray], NDArray]
    ) -> None:
        """`finish` turns the A that the objective sees into the one that the user sees."""
        steps = require_count(self.max_iter, "max_iter")
        self.n_iter_, self.n_components_ = -1, len(start)

        def flat_objective(flat: NDArray) -> tuple[float, NDArray]:
            loss, gradient = objective(flat.reshape(start.shape))
            return loss, gradient.ravel()

        def after_step(flat: NDArray) -> None:
            self.n_iter_ += 1
            bar.update(self.n_iter_)
            if self.callback is not None:
                self.callback(finish(flat.reshape(start.shape)), self.n_iter_)

        with ProgressBar(type(self).__name__, steps) as bar, one_blas_thread():
            after_step(start)
            best = minimize(
                flat_objective,
                start.ravel(),
                method="L-BFGS-B",
                jac=True,
                tol=require_number(self.tol, "tol"),
                callback=after_step,
                options={"maxiter": steps},
            )
        self.components_ = finish(best.x.reshape(start.shape))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


def require_room_for_descent(k: int, d: int) -> None:
    copies_of_A = 40  # mostly the history that L-BFGS keeps
    require_memory(copies_of_A * k * d, "Reduce X with PCA first, or learn fewer components.")


class SupervisedMetric(LearnedMetric):
    """A metric learned from labels.

    Parameters
    ----------
    n_components : the rows of A; None for d. Fewer rows make the metric a reduction.
    init : the start, on standardised columns: "identity", "pca", "lda" or "random"; or a (k, d)
        matrix in the units of X. "auto" is the identity for k = d, LDA if it has k axes, and
        otherwise PCA.
    random_state : for the "random" start.
    """

    n_components: int | None
    init: str | ArrayLike
    random_state: int | None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X = require_variance(training_samples(self, X))
        _, labels = class_numbers(y, len(X))
        # Classes in order of first appearance, so that their names make no difference at all.
        labels = np.argsort(np.argsort(np.unique(labels, return_index=True)[1]))[labels]
        order = np.argsort(labels, kind="stable")
        X, labels = X[order].astype(np.float64), labels[order]
        if np.bincount(labels).max() < 2:
            raise ValueError("Every class has only 1 sample, so no sample has a neighbour to keep.")

        X_standardized, factors = standardize(X)
        start = self._start(X_standardized, labels, factors)
        classes = class_slices(labels)
        objective = partial(
            sum_over_rows, self._term(X, classes), X=X_standardized, classes=classes
        )
        self._descend(objective, start, finish=lambda A: A * factors)
        return self

    def _term(self, X: NDArray, classes: list[slice]) -> Term:
        """The loss for `sum_over_rows`. X is sorted by class, and in its own units."""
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
        return A * reciprocal(factors)
