"""Every kind of problem, on 100 different instances, against the numerical library."""

import re
from functools import cache
from itertools import count

import numpy as np
import pytest
from scipy import stats
from scipy.sparse import csr_array
from scipy.special import gamma, softmax
from sklearn import decomposition
from sklearn.preprocessing import KernelCenterer

from course_lib import LDA, PCA, ClassicalMDS, KNNClassifier, Mahalanobis, datasets, metrics
from course_lib.exercises.catalog import all_exercises
from course_lib.exercises.problems import KINDS, make_problem
from course_lib.methods.isomap import geodesic_distances, geodesics_to_new_points
from course_lib.methods.kernel_pca import polynomial_kernel
from course_lib.methods.lle import reconstruction_weights
from course_lib.methods.numerics import linalg
from course_lib.methods.numerics.linalg import double_center

every_kind = pytest.mark.parametrize("kind", KINDS)


@cache
def instances(kind):
    found = {}
    for seed in range(1000):
        problem = make_problem(kind, seed)
        found.setdefault(repr(problem.given), problem)
        if len(found) == 100:
            return list(found.values())
    raise AssertionError(f"{kind} has only {len(found)} instances")


def with_covariance(covariance, mean=0):
    return datasets.make_cloud(20, [1, 1]) @ np.linalg.cholesky(covariance).T + mean


def knn_vote(X, query, labels):
    distances, order = KNNClassifier(6).fit(X, labels).kneighbors([query])
    assert np.diff(distances).min() > 0.01
    one, three = (KNNClassifier(k).fit(X, labels).predict([query])[0] for k in (1, 3))
    return [distances[0, order[0].argsort()] ** 2, order[0, :3] + 1, one, three]


def shell(d, thickness, wanted):
    def core(d):
        def volume(radius):
            return np.pi ** (d / 2) / gamma(d / 2 + 1) * radius**d

        return volume(1 - thickness) / volume(1)

    return [core(d), 1 - core(d), next(m for m in count(1) if 1 - core(m) >= wanted)]


def concentration(d, p, times):
    def relative(d):
        return stats.binom.std(d, p) / stats.binom.mean(d, p)

    more = np.arange(d, 101 * d)
    needed = more[np.abs(relative(more) - relative(d) / times).argmin()]
    return [stats.binom.mean(d, p), stats.binom.std(d, p), relative(d), needed]


def covariance(X):
    pca = PCA(ddof=0).fit(X)
    assert pca.explained_variance_[0] > pca.explained_variance_[1] + 0.1
    found = [pca.explained_variance_, pca.components_[0], pca.explained_variance_ratio_[0]]
    return [pca.mean_, np.cov(X.T, ddof=0), *found]


def projection(X, direction):
    w = np.array(direction, dtype=float) / np.linalg.norm(np.array(direction, dtype=float))
    z = np.linalg.lstsq(w[:, None], (X - X.mean(axis=0)).T)[0][0]
    rebuilt = X.mean(axis=0) + np.outer(z, w)
    return [w, z, rebuilt[0], metrics.reconstruction_error(X, rebuilt)]


def singular_values(n, singular_values):
    X = datasets.make_cloud(n, np.array(singular_values) / np.sqrt(n))
    assert np.allclose(np.linalg.svd(X)[1], singular_values)
    theirs = decomposition.PCA(1).fit(X)
    error = metrics.reconstruction_error(X, theirs.inverse_transform(theirs.transform(X)))
    shown = [theirs.explained_variance_[0], theirs.explained_variance_ratio_[0]]
    return [PCA(ddof=0).fit(X).explained_variance_, *shown, error]


def choosing_k(eigenvalues, wanted):
    X = datasets.make_cloud(20, np.sqrt(eigenvalues))
    pca, shares = PCA(wanted).fit(X), PCA().fit(X).explained_variance_ratio_.cumsum()
    assert np.abs(shares - wanted).min() > 0.001
    error = metrics.reconstruction_error(X, pca.inverse_transform(pca.transform(X)))
    return [shares, pca.n_components_, error]


def mds(D):
    D = np.array(D, dtype=float)
    fit = ClassicalMDS(1, metric="precomputed").fit(D)
    assert np.allclose(fit.spectrum()[1:], 0)
    return [(D**2).mean(axis=1), double_center(D), fit.eigenvalues_, fit.embedding_]


def kernel_centring(X, new, offset):
    K, row = (polynomial_kernel(1.0 * A, 1.0 * X, 1, 2, offset) for A in (X, new[None]))
    centerer = KernelCenterer().fit(K)
    return [K, centerer.transform(K), centerer.transform(row)]


def geodesics(lengths, entries, steps, goal, far, target):
    G = geodesic_distances(csr_array(lengths), np.arange(6))
    shorted = lengths.copy()
    shorted[[0, far], [far, 0]] = 1
    after = geodesic_distances(csr_array(shorted), np.arange(6))[0, target]
    assert after < G[0, target]
    return [G[0, 1:], geodesics_to_new_points(np.array(steps), entries, G)[goal], after]


def lle_weights(x, neighbors, z):
    w = reconstruction_weights(1.0 * x[None], 1.0 * neighbors, np.array([[0, 1]]), 1e-12)[0]
    return [np.inner(neighbors - x, neighbors - x), w, w @ z]


def mahalanobis(covariance, mean, X):
    fit = Mahalanobis(ddof=0).fit(with_covariance(covariance, mean))
    squared = fit.distances(X, [mean]).ravel() ** 2
    assert abs(squared[0] - squared[1]) > 0.01
    return [fit.metric_, squared, "AB"[squared.argmax()]]


def valid_metric(M, u):
    low, high = np.linalg.eigvalsh(M)
    return [u @ M @ u, [high, low], "A" if low > 1e-9 else "B" if low > -1e-9 else "C"]


def lda_direction(covariances, means, x):
    X = np.vstack(list(map(with_covariance, covariances, means)))
    lda = LDA().fit(X, ["A"] * 20 + ["B"] * 20)
    assert abs(lda.predict_proba([x])[0, 0] - 0.5) > 0.001
    within = np.cov((X - np.repeat(means, 20, axis=0)).T, ddof=0)
    return [within, lda.components_[0], lda.predict([x])[0]]


def nca_probabilities(X, A, is_same_class):
    squared = np.subtract.outer(X @ A, X @ A) ** 2.0
    p = linalg.softmax(-squared, exclude=np.arange(len(X)))[0, 1:]
    assert np.allclose(p, softmax(-squared[0, 1:]))
    return [squared[0, 1:], p, p[is_same_class].sum()]


@every_kind
def test_every_answer_is_the_librarys(kind):
    for problem in instances(kind):
        for step, found in zip(problem.steps, globals()[kind](**problem.given), strict=True):
            solution = step.part.solution
            if isinstance(solution, str):
                assert found == solution, (problem.seed, step.name)
            else:
                found = step.freedom(np.reshape(found, solution.shape), solution)
                assert np.allclose(found, solution, atol=1e-7), (problem.seed, step.name)


@every_kind
def test_every_slip_is_named_and_some_instance_shows_it(kind):
    offered, named = set(), set()
    for problem in instances(kind)[:40]:
        for step in problem.steps:
            assert step.part.judge(step.part.solution) is None
            offered |= {(step.name, slip.name) for slip in step.slips}
            for slip in step.part.slips:
                assert step.part.judge(slip.wrong).name == slip.name
                named.add((step.name, slip.name))
    assert named == offered


@every_kind
def test_the_texts_are_whole(kind, lang):
    for problem in instances(kind):
        hints = [slip.hint for step in problem.steps for slip in step.slips]
        for text in map(str, [problem.statement, *(step.ask for step in problem.steps), *hints]):
            assert bool(re.search("[\u4e00-\u9fff]", text)) == (lang == "zh"), text
        page = f"{problem.statement}{problem.solution()}"
        assert page.count("{") == page.count("}") and page.count("$") % 2 == 0
        assert not re.search(r"np\.|Matrix|\[\[|\.\d{7}|\+ -|- -", page), page


def test_each_kind_points_to_exercises_that_exist():
    assert {name for kind in KINDS.values() for name in kind.exercises} <= set(all_exercises())
