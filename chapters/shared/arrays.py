"""Operations on data matrices that the exercises of several chapters use."""

from numpy.typing import NDArray


def centered(X: NDArray) -> NDArray:
    return X - X.mean(axis=0)
