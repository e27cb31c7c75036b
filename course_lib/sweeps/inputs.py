"""The data sets that are embedded: three in 2-D, which can be drawn, and Fashion-MNIST."""

import numpy as np
from numpy.typing import NDArray

from course_lib.datasets import load_fashion_mnist

TOY_SIZE = 150
IMAGES_PER_CLASS = 100


def blobs() -> tuple[NDArray, NDArray]:
    """Three round blobs with centres at exactly 0, 10 and 100, and standard deviations 1, 1, 5."""
    noise = np.random.default_rng(0).normal(size=(3, TOY_SIZE // 3, 2))
    noise = (noise - noise.mean(axis=1, keepdims=True)) / noise.std(axis=1, keepdims=True)
    y = np.repeat([0, 1, 2], TOY_SIZE // 3)
    centres, stds = np.array([[0, 0], [10, 0], [100, 0]]), np.array([[1], [1], [5]])
    return centres[y] + stds[y] * noise.reshape(-1, 2), y


def cloud() -> tuple[NDArray, NDArray]:
    """One Gaussian cloud, with no clusters in it."""
    return label_by_thirds(np.random.default_rng(1).normal(size=(TOY_SIZE, 2)))


def strip() -> tuple[NDArray, NDArray]:
    """One straight strip, evenly filled along its length."""
    across = np.random.default_rng(2).uniform(-1, 1, TOY_SIZE)
    return label_by_thirds(np.column_stack([np.linspace(0, 30, TOY_SIZE), across]))


def label_by_thirds(X: NDArray) -> tuple[NDArray, NDArray]:
    """Sort the samples and label the left, middle and right third, to recognise them in a plot."""
    return X[np.argsort(X[:, 0])], 3 * np.arange(len(X)) // len(X)


def fashion() -> tuple[NDArray, NDArray]:
    """1,000 images of clothes, class by class, as rows of 784 pixels from 0 to 1."""
    images, y = load_fashion_mnist()
    rows = np.concatenate([np.flatnonzero(y == label)[:IMAGES_PER_CLASS] for label in range(10)])
    return images[rows].reshape(len(rows), -1) / 255, y[rows].astype(int)


DATA_SETS = {"blobs": blobs, "cloud": cloud, "strip": strip, "fashion": fashion}


def data(name: str) -> tuple[NDArray, NDArray]:
    """The samples and labels of "blobs", "cloud", "strip" or "fashion"."""
    if name not in DATA_SETS:
        raise ValueError(f"There is no data set {name!r}. Choose from {', '.join(DATA_SETS)}.")
    return DATA_SETS[name]()
