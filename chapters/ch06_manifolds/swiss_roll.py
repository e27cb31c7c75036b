"""The Swiss roll of chapter 6, and its true flat sheet to judge an embedding by."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.stats import spearmanr
from sklearn.datasets import make_swiss_roll

INNER_END, OUTER_END = 1.5 * np.pi, 4.5 * np.pi  # angles on the spiral


class Roll(NamedTuple):
    X: NDArray  # (n, 3): the spiral lies in the first two columns
    sheet: NDArray  # (n, 2): the true position along the sheet, and across it
    angles: NDArray  # (n,) how far round the spiral


def length_to(angle: NDArray | float) -> NDArray:
    """Along the spiral whose radius equals its angle, from the centre."""
    return (angle * np.hypot(1, angle) + np.arcsinh(angle)) / 2


@cache
def swiss_roll() -> Roll:
    X, angles = make_swiss_roll(800, noise=0.05, random_state=4)
    along = length_to(angles) - length_to(INNER_END)
    return Roll(X[:, [0, 2, 1]], np.column_stack([along, X[:, 1]]), angles)


def agreement(Z: NDArray) -> NDArray:
    """The rank correlation of each axis with the true position: along, then across."""
    return np.array([spearmanr(Z[:, j], swiss_roll().sheet[:, j]).statistic for j in (0, 1)])


def upright(Z: NDArray) -> NDArray:
    """Signs are free, so choose those of the true sheet, and the picture does not flip about."""
    return Z * np.where(agreement(Z) < 0, -1, 1)
