"""A metric from pairs (Xing et al.): must-link pairs close, while cannot-link pairs stay apart."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils import check_random_state

from course_lib.methods.metric_learning import COPIES_OF_A, MEMORY_ADVICE, LearnedMetric
from course_lib.methods.numerics import validate
from course_lib.methods.numerics.linalg import reciprocal, squared_norms, standardize
from course_lib.methods.numerics.optimize import Callback


def mmc_loss(A: NDArray, must: NDArray, cannot: NDArray) -> tuple[float, NDArray]:
    """Σ_must d² / (Σ_cannot d)² and its gradient. Each row is the difference xᵢ − xⱼ of a pair.

    Scaling A does not change this ratio, so the best A, scaled to Σ_cannot d = 1, solves eq. 10.39.
    If the cannot-link distances were squared too, the best M would have rank one.
    """
    Z_must, Z_cannot = must @ A.T, cannot @ A.T
    d_cannot = np.sqrt(squared_norms(Z_cannot))
    must_sum = squared_norms(Z_must).sum()  # Σ_must d²
    cannot_sum = d_cannot.sum()  # Σ_cannot d
    loss = must_sum / cannot_sum**2

    must_gradient = 2 * Z_must.T @ must
    cannot_gradient = (Z_cannot.T * reciprocal(d_cannot)) @ cannot
    # This is the quotient rule.
    gradient = must_gradient / cannot_sum**2 - 2 * must_sum * cannot_gradient / cannot_sum**3
    return loss, gradient


def pairs_from_labels(y: NDArray, max_pairs: int, seed: int | None) -> tuple[NDArray, NDArray]:
    """Must-link and cannot-link pairs: all of them, or about `max_pairs` drawn at random."""
    n = len(y)
    if n * (n - 1) // 2 <= max_pairs:
        pairs = np.column_stack(np.triu_indices(n, 1))
    else:
        # Random pairs could miss a tiny class. So we also pair rows that are adjacent when sorted
        # by class, and the first row of each class with that of the class before.
        rng = check_random_state(seed)
        by_class = np.lexsort((rng.random(n), y))
        chosen = rng.permutation(n - 1)[: max_pairs // 2]
        adjacent = np.column_stack([by_class[chosen], by_class[chosen + 1]])
        _, first_rows = np.unique(y, return_index=True)
        across = np.column_stack([first_rows, np.roll(first_rows, 1)])
        pairs = np.vstack([adjacent, across, rng.randint(n, size=(max_pairs - len(chosen), 2))])
    is_same = y[pairs[:, 0]] == y[pairs[:, 1]]
    if not is_same.any():
        raise ValueError("Every class has only 1 sample, so y gives no must-link pair.")
    return pairs[is_same], pairs[~is_same]


def as_pairs(pairs: ArrayLike | None, name: str, n: int) -> NDArray:
    pairs = np.asarray([] if pairs is None else pairs)
    if pairs.size == 0 or pairs.shape[1:] != (2,) or pairs.dtype.kind not in "iu":
        raise ValueError(f"{name} needs at least one pair of row numbers, such as [(0, 1)].")
    if pairs.min() < 0 or pairs.max() >= n:
        raise ValueError(f"{name} names a row outside 0 to {n - 1}.")
    return pairs


def unordered(pairs: NDArray) -> set[tuple]:
    return set(map(tuple, np.sort(pairs).tolist()))


def require_memory_for_pairs(count: int, d: int) -> None:
    validate.memory(count * (3 * d + 30), "Use fewer pairs, or reduce X with PCA first.")


class MMC(LearnedMetric):
    """Minimise Σ_must d², subject to Σ_cannot d ≥ 1 and a positive semidefinite M.

    The best M often has a very low rank, which suits clustering more than kNN.

    Parameters
    ----------
    max_pairs, random_state : if labels give more pairs than this, a random choice is used.

    The other parameters and the attributes are those of `LearnedMetric`.
    """

    def __init__(
        self,
        *,
        max_pairs: int = 20_000,
        max_iter: int = 300,
        tol: float = 1e-10,
        callback: Callback | None = None,
        random_state: int | None = 0,
    ):
        self.max_pairs = max_pairs
        self.max_iter = max_iter
        self.tol = tol
        self.callback = callback
        self.random_state = random_state

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike | None = None,
        *,
        must_link: ArrayLike | None = None,
        cannot_link: ArrayLike | None = None,
    ) -> Self:
        """Learn from lists of pairs of row numbers, or from the pairs that the labels y imply."""
        X, factors = standardize(validate.has_variance(validate.training_samples(self, X)))
        n, d = X.shape
        validate.memory(COPIES_OF_A * d * d, MEMORY_ADVICE)
        if must_link is None and cannot_link is None:
            max_pairs = validate.count(self.max_pairs, "max_pairs")
            require_memory_for_pairs(min(max_pairs, n * n // 2), d)
            _, labels = validate.class_labels(y, n)
            must_link, cannot_link = pairs_from_labels(labels, max_pairs, self.random_state)
        elif y is not None:
            raise ValueError("Give either labels y, or must_link and cannot_link, not both.")
        must_link = as_pairs(must_link, "must_link", n)
        cannot_link = as_pairs(cannot_link, "cannot_link", n)
        require_memory_for_pairs(len(must_link) + len(cannot_link), d)
        if both := unordered(must_link) & unordered(cannot_link):
            raise ValueError(f"The pair {min(both)} is both a must-link and a cannot-link.")
        must, cannot = (X[pairs[:, 0]] - X[pairs[:, 1]] for pairs in (must_link, cannot_link))
        if not cannot.any():
            raise ValueError("Every cannot-link pair is two equal samples, which no metric parts.")

        def scale_to_constraint(A: NDArray) -> NDArray:
            return A * factors / np.sqrt(squared_norms(cannot @ A.T)).sum()

        # scipy treats `tol` as relative only for a loss of about 1 or more, so it starts at 1.
        must /= np.sqrt(mmc_loss(np.eye(d), must, cannot)[0] or 1)
        self._minimize([lambda A: mmc_loss(A, must, cannot)], np.eye(d), scale_to_constraint)
        return self
