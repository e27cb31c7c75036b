import json
from pathlib import Path

import numpy as np
from numpy.testing import assert_allclose

ROOT = Path(__file__).parents[1]
DATA = Path(__file__).parent / "data"
GOLDEN = json.loads((DATA / "golden.json").read_text(encoding="utf-8"))
# Its principal variances are 8.678 and 1.016.
PLAIN = np.random.default_rng(0).normal(size=(200, 2)) * [3, 1]


def golden(name):
    """The inputs and the expected values of an exact case, as arrays."""
    case = GOLDEN[name]
    return (
        {key: np.array(value) for key, value in case[part].items()}
        for part in ("inputs", "expected")
    )


def random_table(seed, n=40, d=6):
    """Uncentred, correlated and on unequal scales."""
    rng = np.random.default_rng(seed)
    return rng.normal(size=(n, d)) @ rng.normal(size=(d, d)) * rng.uniform(1, 5, d) + rng.normal(
        5, 3, d
    )


def assert_same_columns(actual, expected, atol=1e-9):
    """Equal, up to the sign of each column."""
    assert_allclose(
        actual * np.where((actual * expected).sum(axis=0) < 0, -1, 1), expected, atol=atol
    )


def sources(notebook, kind=None):
    return [
        "".join(cell["source"]) for cell in notebook["cells"] if kind in (None, cell["cell_type"])
    ]


def labelled_table(seed, n=60, d=6, classes=3):
    """Overlapping classes of unequal sizes."""
    rng = np.random.default_rng(seed)
    y = np.sqrt(rng.uniform(0, classes**2, n)).astype(int)
    return random_table(seed, n, d) + 4 * rng.normal(size=(classes, d))[y], y


def numerical_gradient(function, A, step=1e-6):
    nudges = step * np.eye(A.size).reshape(-1, *A.shape)
    slopes = [(function(A + nudge) - function(A - nudge)) / (2 * step) for nudge in nudges]
    return np.reshape(slopes, A.shape)
