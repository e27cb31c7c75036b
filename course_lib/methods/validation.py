"""Checks on input that every method shares, with errors that name the cause."""

from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

# Two n × n tables of this size take 3.6 GB, which is what an 8 GB laptop can spare.
MAX_SAMPLES_FOR_TABLE = 15_000


def training_samples(estimator: BaseEstimator, X: ArrayLike) -> NDArray:
    """X as a finite float matrix; the estimator notes its columns."""
    floats = [np.float64, np.float32]
    return require_finite(
        validate_data(estimator, X, dtype=floats, ensure_all_finite=False, ensure_min_samples=2)
    )


def new_samples(estimator: BaseEstimator, X: ArrayLike) -> NDArray:
    """X as a finite float64 matrix with the columns that the estimator was fitted on."""
    check_is_fitted(estimator)
    samples = as_matrix(X, "X")
    validate_data(estimator, X, reset=False, skip_check_array=True)
    return samples


def as_matrix(X: ArrayLike, name: str) -> NDArray:
    return require_finite(check_array(X, dtype=np.float64, ensure_all_finite=False), name)


def require_finite(X: NDArray, name: str = "X") -> NDArray:
    if not np.isfinite(X).all():
        row, column = np.argwhere(~np.isfinite(X))[0]
        found = "NaN" if np.isnan(X[row, column]) else "infinity"
        raise ValueError(
            f"{name} contains {found} at row {row}, column {column} (counting from 0). "
            "Drop that row or fill in the value."
        )
    return X


def require_count(value: object, name: str, most: int, reason: str) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not 1 <= int(value) <= most:
        raise ValueError(f"{name}={value!r} must be a whole number from 1 to {most}: {reason}.")
    return int(value)


def require_room_for_table(n_samples: int) -> None:
    if n_samples > MAX_SAMPLES_FOR_TABLE:
        raise ValueError(
            f"{n_samples:,} samples need a distance table of {8 * n_samples**2 / 1e9:.1f} GB; "
            f"the limit is {MAX_SAMPLES_FOR_TABLE:,} samples. Use a random subsample."
        )
