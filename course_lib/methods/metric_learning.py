"""The base classes of NCA, LMNN and MMC: the initial A, and the descent from it."""

import warnings
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags, check_random_state

from course_lib.methods.base import LinearMetric
from course_lib.methods.lda import AXIS_LIMIT, lda
from course_lib.methods.numerics import validate
from course_lib.methods.numerics.linalg import reciprocal, squared_norms
from course_lib.methods.numerics.optimize import Callback, Loss, lbfgs
from course_lib.methods.pca import principal_axes
from course_lib.workers import ProgressBar

# With much more variance, exp(−d²) sees only the very nearest sample, and the gradient vanishes.
MAX_INITIAL_VARIANCE = 10.0
COPIES_OF_A = 40  # held during a descent, mostly as the history of L-BFGS
MEMORY_ADVICE = "Reduce X with PCA first, or learn fewer components."


class LearnedMetric(LinearMetric):
    """A metric found by descent. It works on standardised columns, so units do not matter.

    Parameters
    ----------
    max_iter, tol : L-BFGS stops after this many steps, or when a step gains under this fraction.
    callback : called as callback(A, step), from step 0, with A in the units of X. Keep the As to
        replay the training.

    The attributes are those of `LinearMetric`, and n_iter_, the number of steps taken.
    """

    max_iter: int
    tol: float
    callback: Callback | None
    _warns_at_max_iter = True

    def _minimize(
        self, losses: Sequence[Loss], start: NDArray, to_components: Callable[[NDArray], NDArray]
    ) -> None:
        """Set components_. `to_components` turns the A of the losses into one in the units of X."""
        max_iter, tol = validate.count(self.max_iter, "max_iter"), validate.scalar(self.tol, "tol")
        if not (self.callback is None or callable(self.callback)):
            raise ValueError(f"callback={self.callback!r} must be a function, or None.")

        def report(A: NDArray, step: int) -> None:
            bar.update(step)
            if self.callback is not None:
                self.callback(to_components(A), step)

        with ProgressBar(name := type(self).__name__, max_iter) as bar:
            A, self.n_iter_ = lbfgs(losses, start, max_iter, tol, report)
        self.components_, self.n_components_ = to_components(A), len(A)
        if self._warns_at_max_iter and self.n_iter_ == max_iter:
            message = f"{name} was still improving after {max_iter} steps: raise max_iter."
            warnings.warn(message, ConvergenceWarning, stacklevel=3)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


class SupervisedMetric(LearnedMetric):
    """A metric learned from labels.

    Parameters
    ----------
    n_components : d′, the rows of A; None for d. Fewer rows make the metric a reduction.
    init : the start, on standardised columns: "identity", "pca", "lda" or "random"; or a (d′, d)
        matrix in the units of X. "auto" is LDA if that has d′ axes, or else the identity for
        d′ = d, or else PCA.
    random_state : for the "random" start.
    """

    n_components: int | None
    init: str | ArrayLike
    random_state: int | None

    def _validate_and_sort(self, X: ArrayLike, y: ArrayLike) -> tuple[NDArray, NDArray]:
        """X and its class numbers, sorted by class."""
        X = validate.has_variance(validate.training_samples(self, X))
        _, labels = validate.class_labels(y, len(X))
        # Classes are numbered in order of appearance, so their names do not even affect rounding.
        _, first_rows = np.unique(labels, return_index=True)
        labels = np.argsort(np.argsort(first_rows))[labels]
        if np.bincount(labels).max() < 2:
            raise ValueError("Every class has only 1 sample, so no sample has a neighbour to keep.")
        order = np.argsort(labels, kind="stable")
        return X[order].astype(np.float64), labels[order]

    def _initial_map(self, X: NDArray, y: NDArray, factors: NDArray) -> NDArray:
        """The A to start from, for an X that was standardised by these factors."""
        d, init = X.shape[1], self.init
        n_rows = d if self.n_components is None else self.n_components
        n_rows = validate.count(n_rows, "n_components", d, f"X has {d} feature(s)")
        if not isinstance(init, str):
            A = validate.array_2d(init, "init")
            if A.shape[1] != d or self.n_components not in (None, len(A)):
                raise ValueError(f"init has shape {A.shape}, but A must have shape {(n_rows, d)}.")
            if not A.any():
                raise ValueError("init is all zeros, where the gradient vanishes.")
            return A * reciprocal(factors)

        validate.memory(COPIES_OF_A * n_rows * d, MEMORY_ADVICE)
        validate.choice(init, "init", ("auto", "identity", "pca", "lda", "random"))
        if init == "identity":
            return np.eye(n_rows, d)
        if init == "lda" or (init == "auto" and n_rows <= y.max()):
            A = lda(X, y).W.T[:n_rows]  # Its variance within the classes is 1, which suits d².
            if init == "lda":
                validate.count(n_rows, "n_components", len(A), AXIS_LIMIT)
        else:
            if init == "random":
                A = check_random_state(self.random_state).normal(size=(n_rows, d)) / np.sqrt(d)
            else:
                A = np.eye(d) if init == "auto" and n_rows == d else principal_axes(X, n_rows)[1]
            variance = squared_norms(X @ A.T).mean()
            A *= np.sqrt(MAX_INITIAL_VARIANCE / max(variance, MAX_INITIAL_VARIANCE))
        return np.pad(A, [(0, n_rows - len(A)), (0, 0)])  # X may span fewer than d′ directions.
