"""Large-margin nearest neighbours: pull target neighbours in, and push other classes out.

`sum_over_rows` in metric_learning.py hands the loss below a block of rows of dᵢⱼ² = ‖Axᵢ − Axⱼ‖²,
all of one class, and `own`, the columns of that class. From the slopes wᵢⱼ = ∂loss/∂dᵢⱼ² it forms
the gradient 2A Σᵢⱼ wᵢⱼ (xᵢ − xⱼ)(xᵢ − xⱼ)ᵀ, which `SupervisedMetric.fit` follows downhill.
"""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_lib.methods.descent import Callback
from course_lib.methods.metric_learning import SupervisedMetric, Term
from course_lib.methods.neighbors import nearest_others
from course_lib.methods.pca import principal_axes
from course_lib.methods.validation import require_count, require_number

# L-BFGS gets stuck on the hinge's sharp corner, so we start with it rounded, and sharpen it.
WIDTHS = (1.0, 0.1, 0.01, 1e-3, 1e-4)


def target_neighbors(X: NDArray, classes: list[slice], k: int) -> NDArray:
    """Each sample's k nearest of its own class, (n, k); −1 fills up where the class has too few."""
    targets = np.full((len(X), k), -1)
    for own in classes:
        if available := min(k, own.stop - own.start - 1):
            targets[own, :available] = own.start + nearest_others(X[own], available)[1]
    return targets


def rounded_hinge(excess: NDArray, width: float) -> tuple[NDArray, NDArray]:
    """max(0, excess) with its corner rounded off over `width`, and its slope."""
    slope = np.clip(excess / width, 0, 1)
    return slope * (excess - slope * width / 2), slope


def pull_and_push(
    rows: slice, own: slice, squared: NDArray, targets: NDArray, mu: float, width: float
) -> tuple[float, NDArray]:
    """(1 − μ) Σ dᵢⱼ² + μ Σ max(0, 1 + dᵢⱼ² − dᵢₗ²) over some rows i, and its slope in each d².

    j runs over the targets of i, and l over all samples of other classes.
    """
    i, classmates = np.arange(len(squared)), own.stop - own.start - 1
    to_others = squared.copy()
    to_others[:, own] = np.inf
    loss, slopes = 0.0, np.zeros(squared.shape)
    for j in targets[rows, :classmates].T:  # everyone's first target, then their second, …
        to_target = squared[i, j]
        # Most hinges are 0. The rest belong to impostors l, inside the margin of a sample m.
        m, impostor = np.divmod(
            np.flatnonzero(to_others < 1 + to_target[:, None]), squared.shape[1]
        )
        hinges, steepness = rounded_hinge(1 + to_target[m] - squared[m, impostor], width)
        loss += (1 - mu) * to_target.sum() + mu * hinges.sum()
        slopes[i, j] = (1 - mu) + mu * np.bincount(m, steepness, len(i))
        slopes[m, impostor] -= mu * steepness
    return loss, slopes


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

    def _terms(self, X: NDArray, classes: list[slice]) -> list[Term]:
        targets = target_neighbors(X, classes, require_count(self.n_neighbors, "n_neighbors"))
        mu = require_number(self.push_weight, "push_weight", below=1)
        return [partial(pull_and_push, targets=targets, mu=mu, width=width) for width in WIDTHS]

    def _minimize(self, losses: list, X: NDArray, start: NDArray, factors: NDArray) -> None:
        """Descend in nearly white coordinates: correlated columns make a long, narrow valley."""
        singular_values, axes = principal_axes(X, solver="covariance_eigh")
        spreads = np.sqrt(singular_values**2 / len(X) + 0.01)
        whitening = axes / spreads[:, None]
        X_white = X @ whitening.T
        stages = [partial(loss, X=X_white) for loss in losses]
        self._descend(stages, start @ axes.T * spreads, lambda B: B @ whitening * factors)
