"""Methods against scikit-learn's defaults: python -m benchmarks.methods [SIZE ...] [NAME ...]

Both sides get the same arrays and validate them. Each row also compares the two results.
"""

import sys
import warnings
from collections import defaultdict
from collections.abc import Callable
from statistics import geometric_mean
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist
from sklearn import covariance, decomposition, discriminant_analysis, manifold, neighbors
from sklearn.preprocessing import scale

import course_lib as ours
from benchmarks.timing import milliseconds
from course_lib import metrics

SIZES, WIDTHS = (300, 2000, 10_000), (10, 200)


class Data:
    """Five overlapping classes in correlated, standardised columns; a fifth as many new samples."""

    def __init__(self, n: int, d: int):
        rng = np.random.default_rng(n + d)
        y = rng.integers(5, size=n + n // 5)
        latent = rng.normal(size=(len(y), d)) + rng.normal(size=(5, d))[y] * 2 / np.sqrt(d)
        X = scale(latent / np.arange(1, d + 1) ** 0.7 @ rng.normal(size=(d, d)))
        self.X, self.new, self.y, self.new_y = X[:n], X[n:], y[:n], y[n:]
        self.D = cdist(self.X, self.X, "cityblock")


def same_map(a, b, data: Data) -> str:
    return f"disparity {metrics.procrustes(a, b).disparity:.0e}"


def same_values(a, b, data: Data) -> str:
    return f"{np.isclose(a, b, rtol=1e-6).mean():.0%} equal"


def accuracies(a, b, data: Data) -> str:
    def accuracy(model) -> float:
        knn = ours.KNNClassifier().fit(model.transform(data.X), data.y)
        return knn.score(model.transform(data.new), data.new_y)

    return f"accuracy {accuracy(a):.3f}, {accuracy(b):.3f}"


class Case(NamedTuple):
    ours: Callable
    theirs: Callable
    use: Callable  # (ours or theirs, data) → result
    compare: Callable = same_map


def embed(*args, **options) -> Callable:
    return lambda kind, data: kind(*args, **options).fit_transform(data.X, data.y)


def mahalanobis_squared(X, new):
    return ours.Mahalanobis(ddof=0).fit(X).distances(new, [X.mean(axis=0)])[:, 0] ** 2


def full_pca(k: int) -> decomposition.PCA:
    return decomposition.PCA(k, svd_solver="full")


CASES = {
    "KNNClassifier": Case(
        ours.KNNClassifier,
        neighbors.KNeighborsClassifier,
        lambda kind, data: kind().fit(data.X, data.y).predict_proba(data.new),
        same_values,
    ),
    "KNNRegressor": Case(
        ours.KNNRegressor,
        neighbors.KNeighborsRegressor,
        lambda kind, data: kind().fit(data.X, data.X[:, 0]).predict(data.new),
        same_values,
    ),
    "PCA": Case(ours.PCA, decomposition.PCA, embed(2)),
    "PCA-full": Case(ours.PCA, full_pca, embed(2)),
    "ClassicalMDS": Case(
        ours.ClassicalMDS,
        manifold.ClassicalMDS,
        lambda kind, data: kind(metric="precomputed").fit_transform(data.D),
    ),
    "KernelPCA": Case(
        ours.KernelPCA,
        decomposition.KernelPCA,
        lambda kind, data: kind(2, kernel="rbf", gamma=1 / data.X.shape[1]).fit_transform(data.X),
    ),
    "Isomap": Case(ours.Isomap, manifold.Isomap, embed(n_neighbors=7)),
    "LLE": Case(ours.LLE, manifold.LocallyLinearEmbedding, embed(n_neighbors=12)),
    "LDA": Case(ours.LDA, discriminant_analysis.LinearDiscriminantAnalysis, embed()),
    "Mahalanobis": Case(
        mahalanobis_squared,
        lambda X, new: covariance.EmpiricalCovariance().fit(X).mahalanobis(new),
        lambda function, data: function(data.X, data.new),
        same_values,
    ),
    "NCA": Case(
        ours.NCA,
        neighbors.NeighborhoodComponentsAnalysis,
        lambda kind, data: kind().fit(data.X, data.y),
        accuracies,
    ),
    "trustworthiness": Case(
        metrics.trustworthiness,
        manifold.trustworthiness,
        lambda function, data: function(data.X, data.X[:, :2]),
        same_values,
    ),
}


def race(case: Case, data: Data) -> tuple[float, float, str]:
    results = {}
    tasks = [lambda side=side: results.update({side: case.use(side, data)}) for side in case[:2]]
    mine, peer = milliseconds(*tasks)
    return mine, peer, case.compare(*results.values(), data)


def main(arguments: list[str]) -> None:
    sizes = [int(word) for word in arguments if word.isdigit()] or SIZES
    names = [word for word in arguments if not word.isdigit()] or list(CASES)
    ratios = defaultdict(dict)
    print(
        "| Method | n × d | Ours, ms | scikit-learn, ms | Ratio | Results "
        "|\n|---|---|---|---|---|---|"
    )
    for n in sizes:
        for d in WIDTHS:
            data = Data(n, d)
            for name in names:
                mine, peer, quality = race(CASES[name], data)
                ratios[n, d][name] = peer / mine
                print(
                    f"| {name} | {n} × {d} | {mine:.1f} | {peer:.1f} | {peer / mine:.2f}× | "
                    f"{quality} |",
                    flush=True,
                )
    for (n, d), row in ratios.items():
        against_defaults = [ratio for name, ratio in row.items() if name != "PCA-full"]
        print(f"Geometric mean at {n} × {d}: {geometric_mean(against_defaults):.1f}×")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    main(sys.argv[1:])
