"""Finding a matrix A by descent, for NCA, LMNN and MMC."""

import warnings
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags

from course_lib.methods.mahalanobis import LinearMetric
from course_lib.methods.parallel import one_blas_thread
from course_lib.methods.progress_bar import ProgressBar
from course_lib.methods.validation import require_count, require_memory, require_number

Objective = Callable[[NDArray], tuple[float, NDArray]]  # A → the loss and its gradient
Callback = Callable[[NDArray, int], object]


def lbfgs(
    objective: Objective,
    start: NDArray,
    steps: int,
    tol: float,
    after_step: Callable[[NDArray], None],
) -> NDArray:
    """scipy's L-BFGS, for a matrix instead of a vector."""

    def flat_objective(flat: NDArray) -> tuple[float, NDArray]:
        loss, gradient = objective(flat.reshape(start.shape))
        return loss, gradient.ravel()

    best = minimize(
        flat_objective,
        start.ravel(),
        method="L-BFGS-B",
        jac=True,
        tol=tol,
        callback=lambda flat: after_step(np.reshape(flat, start.shape)),
        options={"maxiter": steps},
    )
    return best.x.reshape(start.shape)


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
    _should_converge = True  # False where stopping early is part of the method

    def _descend(
        self, stages: Sequence[Objective], start: NDArray, finish: Callable[[NDArray], NDArray]
    ) -> None:
        """Minimise each objective from where the one before it ended, on a share of the steps.

        `finish` turns the A that the objectives see into the one that the user sees.
        """
        steps, tol = require_count(self.max_iter, "max_iter"), require_number(self.tol, "tol")
        if not (self.callback is None or callable(self.callback)):
            raise ValueError(f"callback={self.callback!r} must be a function, or None.")
        self.n_iter_, self.n_components_ = -1, len(start)

        def after_step(A: NDArray) -> None:
            self.n_iter_ += 1
            bar.update(self.n_iter_)
            if self.callback is not None:
                self.callback(finish(A), self.n_iter_)

        with ProgressBar(type(self).__name__, steps) as bar, one_blas_thread():
            after_step(A := start)
            for done, objective in enumerate(stages):
                if share := (steps - self.n_iter_) // (len(stages) - done):
                    # A direction that A has lost has no gradient, so give a little of each back.
                    A = lbfgs(
                        objective, A + 0.01**done * start if done else A, share, tol, after_step
                    )
        self.components_ = finish(A)
        if self._should_converge and self.n_iter_ == steps:
            name = type(self).__name__
            message = f"{name} was still improving after {steps} steps: raise max_iter."
            warnings.warn(message, ConvergenceWarning, stacklevel=3)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


def require_room_for_descent(k: int, d: int) -> None:
    copies_of_A = 40  # mostly the history that L-BFGS keeps
    require_memory(copies_of_A * k * d, "Reduce X with PCA first, or learn fewer components.")
