"""Landmarks, and memory at n = 20,000: python -m benchmarks.scale"""

import tracemalloc
import warnings
from collections.abc import Callable
from time import perf_counter

import psutil
from scipy.stats import spearmanr
from sklearn import manifold
from sklearn.datasets import make_classification, make_swiss_roll
from sklearn.exceptions import ConvergenceWarning

from benchmarks.timing import milliseconds
from course_lib import LMNN, MMC, NCA, Isomap, metrics


def landmarks() -> None:
    X, along = make_swiss_roll(3000, noise=0.05, random_state=0)
    models = Isomap(n_neighbors=7, n_landmarks=100), manifold.Isomap(n_neighbors=7)
    mine, peer = milliseconds(*(lambda model=model: model.fit(X) for model in models))
    unrolled = [f"{abs(spearmanr(model.embedding_[:, 0], along)[0]):.4f}" for model in models]
    print(
        f"100 landmarks, n = 3,000: {mine:.0f} ms, {peer / mine:.0f}×; rank correlations {unrolled}"
    )


def memory(name: str, task: Callable[[], object]) -> None:
    resident = psutil.Process().memory_info().rss
    tracemalloc.start()
    started = perf_counter()
    task()
    seconds, peak = perf_counter() - started, tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(
        f"{name}: {seconds:.1f} s; "
        f"{peak / 1e6:.0f} MB on top of a process of {resident / 1e6:.0f} MB"
    )


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)  # a few steps show the memory
    X, y = make_classification(20_000, 20, n_informative=8, n_classes=5, random_state=0)
    memory("trustworthiness", lambda: metrics.trustworthiness(X, X[:, :2]))
    memory("NCA, 5 steps", lambda: NCA(max_iter=5).fit(X, y))
    memory("LMNN, 5 steps", lambda: LMNN(max_iter=5).fit(X, y))
    memory("MMC", lambda: MMC().fit(X, y))
    memory("Isomap, 300 landmarks", lambda: Isomap(n_landmarks=300).fit(X))
    landmarks()


if __name__ == "__main__":
    main()
