"""Checks on input, with errors that name the cause. Most return the value that they checked."""

from collections.abc import Collection
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_is_fitted, column_or_1d, validate_data

MAX_GIGABYTES = 3.6  # what an 8 GB laptop can spare: two matrices of 15,000 × 15,000
RELATIVE_TOLERANCE = 1e-6  # allows for a distance or kernel matrix that was computed in float32


def training_samples(estimator: BaseEstimator, X: ArrayLike, min_samples: int = 2) -> NDArray:
    """X as a finite float matrix; the estimator records the number and names of its columns."""
    _numeric_columns(X)
    floats = [np.float64, np.float32]
    samples = validate_data(
        estimator, X, dtype=floats, ensure_all_finite=False, ensure_min_samples=min_samples
    )
    return finite(samples)


def new_samples(estimator: BaseEstimator, X: ArrayLike) -> NDArray:
    """X as a finite float64 matrix with the columns that the estimator was fitted on."""
    check_is_fitted(estimator)
    samples = array_2d(X, "X")
    validate_data(estimator, X, reset=False, skip_check_array=True)
    return samples


def _numeric_columns(X: ArrayLike) -> None:
    if getattr(X, "ndim", 2) > 2:
        raise ValueError("Each sample must be one row. Flatten images with X.reshape(len(X), -1).")
    if hasattr(X, "select_dtypes") and (text := list(X.select_dtypes(exclude=["number", "bool"]))):
        raise ValueError(f'The columns {text} are not numbers. Try X.select_dtypes("number").')


def array_2d(X: ArrayLike, name: str) -> NDArray:
    _numeric_columns(X)
    return finite(check_array(X, dtype=np.float64, ensure_all_finite=False), name)


def class_labels(
    y: ArrayLike | None, n_samples: int, min_classes: int = 2
) -> tuple[NDArray, NDArray]:
    """The distinct labels, and each sample's class number, from 0."""
    y = column_or_1d(targets(y, n_samples), warn=True)
    check_classification_targets(y)
    classes, class_numbers = np.unique(y, return_inverse=True)
    if len(classes) < min_classes:
        raise ValueError("y holds only one class, so there is nothing to tell apart.")
    return classes, class_numbers


def targets(y: ArrayLike | None, n_samples: int) -> NDArray:
    if y is None:
        raise ValueError("This method requires y to be passed, but the target y is None.")
    # A list is read as objects, because numpy would turn a NaN among text into the label "nan".
    values = np.asarray(y, dtype=object if isinstance(y, list) else None)
    if values.dtype == object:
        values = _uniform_labels(values)
    if values.shape[:1] != (n_samples,):
        raise ValueError(f"X has {n_samples} rows, but y has shape {values.shape}.")
    if values.dtype.kind == "f":
        finite(values.reshape(n_samples, -1), "y")
    return values


def _uniform_labels(labels: NDArray) -> NDArray:
    """An array of objects as an array of text or of numbers; missing or mixed labels raise."""
    is_text = [isinstance(label, str) for label in labels.flat]
    for row, label in enumerate(labels.flat):
        if not is_text[row] and str(label) in ("nan", "None", "<NA>"):
            raise ValueError(f"y contains NaN at row {row} (counting from 0).")
    if any(is_text) and not all(is_text):
        raise ValueError(f"y mixes text with other labels, as in row {is_text.index(False)}.")
    return np.array(labels.tolist())


def finite(X: NDArray, name: str = "X") -> NDArray:
    if not np.isfinite(X).all():
        row, column = np.argwhere(~np.isfinite(X))[0]
        found = "NaN" if np.isnan(X[row, column]) else "infinity"
        raise ValueError(
            f"{name} contains {found} at row {row}, column {column} (counting from 0). "
            "Drop that row or fill in the value."
        )
    return X


def has_variance(X: NDArray) -> NDArray:
    # The last row is compared first, because it usually differs and saves reading all of X.
    if (X[0] == X[-1]).all() and (X[0] == X).all():
        raise ValueError("X has no variance: all of its samples are the same.")
    return X


def not_distances(X: NDArray) -> NDArray:
    """Refuse a distance matrix passed as features: the result would look fine and be wrong."""
    if len(X) > 2 and distance_matrix_error(X) is None and X.any():
        raise ValueError(
            "X is square and symmetric with a zero diagonal, so it looks like a table of distances "
            "and not of features. ClassicalMDS and stress take one with metric='precomputed'; "
            "other methods can use the coordinates that ClassicalMDS finds."
        )
    return X


def distance_matrix_error(D: NDArray) -> str | None:
    """A message that says why D is not a distance matrix, or None if it is one."""
    if D.shape[0] != D.shape[1]:
        return (
            f"A table of distances must be square, but this one has shape {D.shape}. "
            "If its rows are samples, leave out metric='precomputed'."
        )
    advice = "If these are similarities S, use D[i, j] = sqrt(S[i, i] + S[j, j] - 2 * S[i, j])."
    lowest = D.min()
    tolerance = RELATIVE_TOLERANCE * max(D.max(), -lowest)
    if lowest < -tolerance:
        i, j = np.unravel_index(D.argmin(), D.shape)
        return f"Negative values in data: D[{i}, {j}] = {D[i, j]:g} cannot be a distance. {advice}"
    i = np.abs(D.diagonal()).argmax()
    if D[i, i] > tolerance:
        return f"D[{i}, {i}] = {D[i, i]:g}, but a sample is at distance 0 from itself. {advice}"
    return _symmetry_error(D, "D", tolerance)


def symmetric(S: NDArray, name: str) -> None:
    if error := _symmetry_error(S, name, RELATIVE_TOLERANCE * np.abs(S).max()):
        raise ValueError(error)


def _symmetry_error(S: NDArray, name: str, tolerance: float) -> str | None:
    """A message that names an entry at which S is not symmetric, or None if S is symmetric."""
    for first in range(0, len(S), 64):  # Comparing strips is faster than reading all of S.T.
        differences = np.abs(S[first:, first : first + 64] - S[first : first + 64, first:].T)
        if differences.max() > tolerance:
            i, j = np.add(np.unravel_index(differences.argmax(), differences.shape), first)
            return (
                "The table is not symmetric: "
                f"{name}[{i}, {j}] = {S[i, j]:g} but {name}[{j}, {i}] = {S[j, i]:g}. "
                "Average it with its transpose, or mirror it if only one triangle is filled in."
            )
    return None


def count(value: object, name: str, limit: float = np.inf, reason: str = "") -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not 1 <= int(value) <= limit:
        span = f"from 1 to {limit}: {reason}" if reason else "of at least 1"
        raise ValueError(f"{name}={value!r} must be a whole number {span}.")
    return int(value)


def scalar(value: object, name: str, above: float = 0, below: float = np.inf) -> float:
    if not isinstance(value, Real) or not above < float(value) < below:
        span = f"between {above} and {below}" if below < np.inf else f"above {above}"
        raise ValueError(f"{name}={value!r} must be a number {span}.")
    return float(value)


def choice(value: object, name: str, choices: Collection) -> None:
    if value not in choices:
        raise ValueError(f"{name}={value!r} must be one of {tuple(choices)}.")


def memory(n_floats: float, advice: str = "Use a random subsample.") -> None:
    if (gigabytes := 8 * n_floats / 1e9) > MAX_GIGABYTES:
        raise ValueError(
            f"This would need {gigabytes:.1f} GB of memory, and the limit is {MAX_GIGABYTES} GB. "
            f"{advice}"
        )
