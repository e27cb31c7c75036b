"""Which maps are shipped, and how each is made. No method sees the labels."""

import warnings
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.manifold import TSNE
from sklearn.neural_network import MLPRegressor

from course_lib.methods.isomap import Isomap
from course_lib.methods.kernel_pca import KernelPCA
from course_lib.methods.lle import LLE
from course_lib.methods.pca import PCA
from course_lib.sweeps.inputs import data

TOYS = ("blobs", "cloud", "strip")
SEEDS = (0, 1, 2)
PERPLEXITIES = (2, 5, 10, 30, 50, 100)
N_NEIGHBORS = (3, 5, 15, 50, 200)
MIN_DISTS = (0, 0.1, 0.25, 0.5, 1)
DETERMINISTIC_METHODS = {"pca": PCA, "kernel_pca": KernelPCA, "isomap": Isomap, "lle": LLE}


def tsne(X: NDArray, seed: int, perplexity: float | None = None) -> NDArray:
    """t-SNE with scikit-learn's defaults.

    If a perplexity is given, the initialisation is random, so that the seed matters.
    """
    settings = {} if perplexity is None else {"perplexity": perplexity, "init": "random"}
    return TSNE(random_state=seed, **settings).fit_transform(X)


def umap(X: NDArray, seed: int, **settings: float) -> NDArray:
    from umap import UMAP  # an optional dependency, and slow to import

    model = UMAP(random_state=seed, n_jobs=1, compatibility_layout=True, **settings)
    return model.fit_transform(X)


def autoencoder(X: NDArray, seed: int) -> NDArray:
    """The latent codes of a network with hidden layers of 64, 2 and 64 units, after 200 epochs."""
    centred = (X - X.mean(axis=0)).astype(np.float32)
    network = MLPRegressor(
        hidden_layer_sizes=(64, 2, 64),
        activation="tanh",
        batch_size=50,
        max_iter=200,
        tol=0,
        random_state=seed,
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        network.fit(centred, centred)
    Z = centred
    for weights, bias in zip(network.coefs_[:2], network.intercepts_[:2], strict=True):
        Z = np.tanh(Z @ weights + bias)
    return Z


RANDOM_METHODS: dict[str, Any] = {"tsne": tsne, "umap": umap, "autoencoder": autoencoder}


class Run(NamedTuple):
    method: str
    data: str
    seed: int
    settings: dict[str, float]

    @property
    def name(self) -> str:
        """Its key in the shipped file, such as "tsne blobs perplexity=30 seed=0"."""
        settings = [f"{key}={value:g}" for key, value in sorted(self.settings.items())]
        seed = [] if self.method in DETERMINISTIC_METHODS else [f"seed={self.seed}"]
        return " ".join([self.method, self.data, *settings, *seed])

    def make(self) -> NDArray:
        X, _ = data(self.data)
        if self.method in DETERMINISTIC_METHODS:
            return DETERMINISTIC_METHODS[self.method](2).fit_transform(X)
        return RANDOM_METHODS[self.method](X, self.seed, **self.settings)


TSNE_SWEEP = [
    Run("tsne", toy, seed, {"perplexity": perplexity})
    for toy, perplexity, seed in product(TOYS, PERPLEXITIES, SEEDS)
]
UMAP_SWEEP = [
    Run("umap", "fashion", 0, {"n_neighbors": n_neighbors, "min_dist": min_dist})
    for n_neighbors, min_dist in product(N_NEIGHBORS, MIN_DISTS)
]
UMAP_ON_TOYS = [Run("umap", toy, seed, {}) for toy, seed in product(TOYS, SEEDS)]
SIDE_BY_SIDE = [
    *(Run(method, "fashion", 0, {}) for method in DETERMINISTIC_METHODS),
    *(Run(method, "fashion", seed, {}) for method, seed in product(RANDOM_METHODS, SEEDS)),
]
ALL_RUNS = [*TSNE_SWEEP, *UMAP_SWEEP, *UMAP_ON_TOYS, *SIDE_BY_SIDE]
