"""A metric from pairs (Xing et al.): must-link pairs close, while cannot-link pairs stay apart."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils import check_random_state

from course_lib.methods.descent import Callback, LearnedMetric, require_room_for_descent
from course_lib.methods.linalg import reciprocal, squared_lengths, standardize
from course_lib.methods.validation import (
    class_numbers,
    require_count,
    require_memory,
    require_variance,
    training_samples,
)


def closeness_ratio(A: NDArray, must: NDArray, cannot: NDArray) -> tuple[float, NDArray]:
    """Σ_must d² / (Σ_cannot d)², and its gradient; the rows given are differences x − y.

    Scaling A changes nothing here, so the best A, scaled to Σ_cannot d = 1, solves the constrained
    problem. Those distances are not squared: if they were, the best M would always have rank one.
    """
    near, far = must @ A.T, cannot @ A.T
    distances = np.sqrt(squared_lengths(far))
    top, bottom = squared_lengths(near).sum(), distances.sum()
    top_gradient, bottom_gradient = 2 * near.T @ must, (far.T * reciprocal(distances)) @ cannot
    return top / bottom**2, top_gradient / bottom**2 - 2 * top * bottom_gradient / bottom**3


def pairs_from_labels(labels: NDArray, most: int, seed: int | None) -> tuple[NDArray, NDArray]:
    """Must-link and cannot-link pairs: all of them, or about `most` drawn at random."""
    n = len(labels)
    if n * (n - 1) // 2 <= most:
        pairs = np.column_stack(np.triu_indices(n, 1))
    else:
        rng = check_random_state(seed)
        # Neighbours in a shuffled list sorted by class give even a tiny class its must-links.
        by_class = np.lexsort((rng.random(n), labels))
        chain = np.column_stack([by_class[:-1], by_class[1:]])[rng.permutation(n - 1)[: most // 2]]
        across = np.column_stack([np.unique(labels, return_index=True)[1]] * 2)
        across[:, 1] = np.roll(across[:, 1], 1)  # and each class a cannot-link to the next
        pairs = np.vstack([chain, across, rng.randint(n, size=(most - len(chain), 2))])
    is_same = labels[pairs[:, 0]] == labels[pairs[:, 1]]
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


def require_no_contradiction(must_link: NDArray, cannot_link: NDArray) -> None:
    must, cannot = (set(map(tuple, np.sort(pairs).tolist())) for pairs in (must_link, cannot_link))
    if both := must & cannot:
        raise ValueError(f"The pair {min(both)} is both a must-link and a cannot-link.")


def require_room_for_pairs(count: int, d: int) -> None:
    require_memory(count * (3 * d + 30), "Use fewer pairs, or reduce X with PCA first.")


class MMC(LearnedMetric):
    """Minimise Σ_must d², subject to Σ_cannot d ≥ 1 and a positive semidefinite M.

    The best M often has a very low rank all the same, which suits clustering more than kNN.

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
        """Learn from pairs of row numbers, (m, 2) each, or from the pairs that labels y imply."""
        X, factors = standardize(require_variance(training_samples(self, X)))
        n, d = X.shape
        require_room_for_descent(d, d)
        if must_link is None and cannot_link is None:
            most = require_count(self.max_pairs, "max_pairs")
            require_room_for_pairs(min(most, n * n // 2), d)
            must_link, cannot_link = pairs_from_labels(
                class_numbers(y, n)[1], most, self.random_state
            )
        elif y is not None:
            raise ValueError("Give either labels y, or must_link and cannot_link, not both.")
        must_link, cannot_link = (
            as_pairs(must_link, "must_link", n),
            as_pairs(cannot_link, "cannot_link", n),
        )
        require_room_for_pairs(len(must_link) + len(cannot_link), d)
        require_no_contradiction(must_link, cannot_link)
        must, cannot = (X[pairs[:, 0]] - X[pairs[:, 1]] for pairs in (must_link, cannot_link))
        if not cannot.any():
            raise ValueError("Every cannot-link pair is two equal samples, which no metric parts.")

        def meet_constraint(A: NDArray) -> NDArray:
            return A * factors / np.sqrt(squared_lengths(cannot @ A.T)).sum()

        # Scaled so that the ratio starts at 1, where `tol` means what it says.
        must /= np.sqrt(closeness_ratio(np.eye(d), must, cannot)[0] or 1)
        self._descend([lambda A: closeness_ratio(A, must, cannot)], np.eye(d), meet_constraint)
        return self
