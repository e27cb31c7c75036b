"""The Swiss roll, and its true flat sheet, against which an embedding is compared."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.stats import spearmanr
from sklearn.datasets import make_swiss_roll

START_ANGLE, END_ANGLE = 1.5 * np.pi, 4.5 * np.pi  # angles on the spiral


class Roll(NamedTuple):
    X: NDArray  # (n, 3): the spiral lies in the first two columns
    sheet: NDArray  # (n, 2): the true position along the sheet, and across it
    angles: NDArray  # (n,): the angle on the spiral


def arc_length(angle: NDArray | float) -> NDArray:
    """The length, from the centre, of the spiral whose radius equals its angle."""
    return (angle * np.hypot(1, angle) + np.arcsinh(angle)) / 2


@cache
def swiss_roll() -> Roll:
    X, angles = make_swiss_roll(800, noise=0.05, random_state=4)
    along = arc_length(angles) - arc_length(START_ANGLE)
    return Roll(X[:, [0, 2, 1]], np.column_stack([along, X[:, 1]]), angles)


def rank_correlations(Z: NDArray) -> NDArray:
    """The rank correlation of each axis with the true position: along, then across."""
    return np.array([spearmanr(Z[:, j], swiss_roll().sheet[:, j]).statistic for j in (0, 1)])


def upright(Z: NDArray) -> NDArray:
    """Flip each axis to match the true sheet.

    The signs are arbitrary, and the picture would otherwise flip as a slider moves.
    """
    return Z * np.where(rank_correlations(Z) < 0, -1, 1)
