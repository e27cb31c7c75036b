"""Checks on input that every method shares, with errors that name the cause."""

from collections.abc import Collection
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_is_fitted, column_or_1d, validate_data

MOST_GIGABYTES = 3.6  # what an 8 GB laptop can spare: two tables of 15,000 × 15,000


def training_samples(estimator: BaseEstimator, X: ArrayLike, least: int = 2) -> NDArray:
    """X as a finite float matrix; the estimator notes its columns."""
    require_table_of_numbers(X)
    floats = [np.float64, np.float32]
    return require_finite(
        validate_data(estimator, X, dtype=floats, ensure_all_finite=False, ensure_min_samples=least)
    )


def new_samples(estimator: BaseEstimator, X: ArrayLike) -> NDArray:
    """X as a finite float64 matrix with the columns that the estimator was fitted on."""
    check_is_fitted(estimator)
    samples = as_matrix(X, "X")
    validate_data(estimator, X, reset=False, skip_check_array=True)
    return samples


def require_table_of_numbers(X: ArrayLike) -> None:
    if getattr(X, "ndim", 2) > 2:
        raise ValueError("Each sample must be one row. Flatten images with X.reshape(len(X), -1).")
    if hasattr(X, "select_dtypes") and (text := list(X.select_dtypes(exclude=["number", "bool"]))):
        raise ValueError(f'The columns {text} are not numbers. Try X.select_dtypes("number").')


def as_matrix(X: ArrayLike, name: str) -> NDArray:
    require_table_of_numbers(X)
    return require_finite(check_array(X, dtype=np.float64, ensure_all_finite=False), name)


def class_numbers(y: ArrayLike | None, n_samples: int, least: int = 2) -> tuple[NDArray, NDArray]:
    """The distinct labels, and each sample's place among them."""
    y = column_or_1d(require_targets(y, n_samples), warn=True)
    check_classification_targets(y)
    classes, numbers = np.unique(y, return_inverse=True)
    if len(classes) < least:
        raise ValueError("y holds only one class, so there is nothing to tell apart.")
    return classes, numbers


def require_targets(y: ArrayLike | None, n_samples: int) -> NDArray:
    if y is None:
        raise ValueError("This method requires y to be passed, but the target y is None.")
    # As objects first, or numpy would turn a NaN among text into the label "nan".
    targets = np.asarray(y, dtype=object if isinstance(y, list) else None)
    if targets.dtype == object:
        targets = with_one_type(targets)
    if targets.shape[:1] != (n_samples,):
        raise ValueError(f"X has {n_samples} rows, but y has shape {targets.shape}.")
    if targets.dtype.kind == "f":
        require_finite(targets.reshape(n_samples, -1), "y")
    return targets


def with_one_type(labels: NDArray) -> NDArray:
    is_text = [isinstance(label, str) for label in labels.flat]
    for row, label in enumerate(labels.flat):
        if not is_text[row] and str(label) in ("nan", "None", "<NA>"):
            raise ValueError(f"y contains NaN at row {row} (counting from 0).")
    if any(is_text) and not all(is_text):
        raise ValueError(f"y mixes text with other labels, as in row {is_text.index(False)}.")
    return np.array(labels.tolist())


def require_finite(X: NDArray, name: str = "X") -> NDArray:
    if not np.isfinite(X).all():
        row, column = np.argwhere(~np.isfinite(X))[0]
        found = "NaN" if np.isnan(X[row, column]) else "infinity"
        raise ValueError(
            f"{name} contains {found} at row {row}, column {column} (counting from 0). "
            "Drop that row or fill in the value."
        )
    return X


def require_variance(X: NDArray) -> NDArray:
    if all((X[0] == rows).all() for rows in (X[-1], X)):  # the last row usually settles it
        raise ValueError("X has no variance: all of its samples are the same.")
    return X


def require_count(value: object, name: str, most: float = np.inf, reason: str = "") -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not 1 <= int(value) <= most:
        span = f"from 1 to {most}: {reason}" if reason else "of at least 1"
        raise ValueError(f"{name}={value!r} must be a whole number {span}.")
    return int(value)


def require_number(value: object, name: str, above: float = 0, below: float = np.inf) -> float:
    if not isinstance(value, Real) or not above < float(value) < below:
        span = f"between {above} and {below}" if below < np.inf else f"above {above}"
        raise ValueError(f"{name}={value!r} must be a number {span}.")
    return float(value)


def require_choice(value: object, name: str, choices: Collection) -> None:
    if value not in choices:
        raise ValueError(f"{name}={value!r} must be one of {tuple(choices)}.")


def require_memory(n_floats: float, advice: str = "Use a random subsample.") -> None:
    if (gigabytes := 8 * n_floats / 1e9) > MOST_GIGABYTES:
        raise ValueError(
            f"This would need {gigabytes:.1f} GB of memory, and the limit is {MOST_GIGABYTES} GB. "
            f"{advice}"
        )
