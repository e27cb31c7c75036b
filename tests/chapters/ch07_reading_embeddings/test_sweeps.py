"""The shipped maps against real runs.

Coordinates differ between platforms, as they do between seeds. So the real runs use a seed that
is not shipped, and are compared by their neighbourhoods.
"""

import tomllib
from functools import cache
from importlib import metadata
from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.model_selection import LeaveOneOut, cross_val_score

from course_lib import KNNClassifier, sweeps
from course_lib.discovery import all_chapters
from course_lib.methods.numerics.neighbors import nearest_others
from course_lib.sweeps import extra, runs, store
from course_lib.sweeps.scores import EmbeddingScorer, neighbors_of, overlap
from dimcourse.build.notebook import build_chapter
from dimcourse_chapters.ch07_reading_embeddings.demos.umap_settings import curve_parameters
from tests.helpers import ROOT, sources
from tools import remake_sweeps

OTHER_SEED = 7
needs_umap = pytest.mark.umap


def shipped(run):
    return sweeps.shipped(run.method, run.data, run.seed, **run.settings)


def real(run):
    return run._replace(seed=OTHER_SEED).make()


@cache
def true_neighbors(data):
    return neighbors_of(sweeps.data(data)[0], 30)


def signature(Z, data):
    """Neighbours kept and the spacing of the dots, at three scales each.

    One unit is about the most that the seed changes an entry. Small data sets vary more.
    """
    distances, neighbors = nearest_others(Z.astype(float), 30)
    kept = [overlap(true_neighbors(data)[:, :m], neighbors[:, :m]) for m in (3, 10, 30)]
    spacing = np.log(np.median(distances[:, [0, 4, 19]], axis=0))
    kept_unit, spacing_unit = (0.012, 0.08) if data == "fashion" else (0.12, 0.2)
    return np.concatenate([np.divide(kept, kept_unit), spacing / spacing_unit])


def assert_same_sweep(maps, real_maps, data):
    """Each map is close to the real run at its own setting, and closer than to any other."""
    ours, theirs = (np.array([signature(Z, data) for Z in side]) for side in (maps, real_maps))
    misfit = np.linalg.norm(ours[:, None] - theirs, axis=2)
    assert misfit.argmin(axis=1).tolist() == list(range(len(maps)))
    assert misfit.diagonal().max() < 3.5
    with_real = [sweeps.neighbors_kept(*pair) for pair in zip(maps, real_maps, strict=True)]
    assert np.mean(with_real) > 0.6


def assert_swaps_are_caught(maps, real_maps, data):
    for i in range(len(maps) - 1):
        swapped = [*maps[:i], maps[i + 1], maps[i], *maps[i + 2 :]]
        with pytest.raises(AssertionError):
            assert_same_sweep(swapped, real_maps, data)


def test_the_file_holds_exactly_the_planned_runs_and_is_small():
    assert list(store.read(store.FILE)) == [run.name for run in runs.ALL_RUNS]
    assert store.FILE.stat().st_size < 500_000
    for run in runs.ALL_RUNS:
        assert shipped(run).shape == (1000 if run.data == "fashion" else 150, 2)


def test_every_seed_was_really_used():
    seeded = [run for run in runs.ALL_RUNS if run.seed == runs.SEEDS[-1]]
    for run in seeded:
        maps = [shipped(run._replace(seed=seed)) for seed in runs.SEEDS]
        assert not any(np.array_equal(*pair) for pair in combinations(maps, 2)), run.name


@pytest.mark.parametrize("toy", runs.TOYS)
def test_the_tsne_sweep_matches_real_runs(toy):
    sweep = [run for run in runs.TSNE_SWEEP if run.data == toy and run.seed == 0]
    real_maps = [real(run) for run in sweep]
    for seed in runs.SEEDS:
        maps = [shipped(run._replace(seed=seed)) for run in sweep]
        assert_same_sweep(maps, real_maps, toy)
    assert_swaps_are_caught(maps, real_maps, toy)


@needs_umap
def test_the_umap_sweep_matches_real_runs():
    maps, real_maps = ([make(run) for run in runs.UMAP_SWEEP] for make in (shipped, real))
    assert_same_sweep(maps, real_maps, "fashion")
    assert_swaps_are_caught(maps, real_maps, "fashion")


@needs_umap
@pytest.mark.parametrize("toy", runs.TOYS)
def test_umap_on_a_toy_matches_a_real_run(toy):
    Z = real(runs.Run("umap", toy, 0, {}))
    for seed in runs.SEEDS:
        assert sweeps.neighbors_kept(Z, sweeps.shipped("umap", toy, seed)) > 0.8


@pytest.mark.parametrize("method", runs.DETERMINISTIC_METHODS)
def test_an_eigenvector_method_gives_its_shipped_map(method):
    run = runs.Run(method, "fashion", 0, {})
    assert sweeps.neighbors_kept(real(run), shipped(run)) > 0.98


@pytest.mark.parametrize("method", ["tsne", "autoencoder", pytest.param("umap", marks=needs_umap)])
def test_a_descent_on_the_clothes_scores_as_its_shipped_maps_do(method):
    truth = EmbeddingScorer(sweeps.data("fashion")[0])
    Z = real(runs.Run(method, "fashion", 0, {}))
    for seed in runs.SEEDS:
        ours = sweeps.shipped(method, "fashion", seed)
        assert truth.neighbors_kept(ours) == pytest.approx(truth.neighbors_kept(Z), abs=0.025)
        assert truth.distance_agreement(ours) == pytest.approx(
            truth.distance_agreement(Z), abs=0.08
        )


@needs_umap
def test_the_curve_and_the_hand_examples_are_umaps_own():
    from umap.umap_ import find_ab_params, smooth_knn_dist

    for min_dist in runs.MIN_DISTS:
        assert np.allclose(curve_parameters(min_dist), find_ab_params(1, min_dist), rtol=1e-3)
    distances = np.array([[0, 1, 2, 2], [0, 3, 4, 5]], dtype=np.float32)
    sigma, rho = smooth_knn_dist(distances, 4.0)
    strengths = np.exp(-(distances[:, 1:] - rho[:, None]) / sigma[:, None])
    assert np.allclose(strengths, [[1, 0.5, 0.5], [1, 0.618, 0.382]], atol=1e-3)


def run_the_chapters_umap_cell_live(lang):
    chapter = build_chapter(all_chapters()["07"], lang)
    (cell,) = [code for code in sources(chapter, "code") if code.startswith("run_live = False")]
    blobs, groups = sweeps.data("blobs")
    names = {"sweeps": sweeps, "blobs": blobs, "groups": groups, "by_sklearn": blobs}
    names |= {"TRUTH": "", "show_maps": lambda *_: None}
    exec(cell.replace("run_live = False", "run_live = True"), names)
    return names


@needs_umap
@pytest.mark.filterwarnings("error::FutureWarning", "error::UserWarning")
def test_the_chapters_live_run_shows_what_its_text_says():
    names = run_the_chapters_umap_cell_live("en")
    assert np.allclose(names["by_umap"], names["umap"].embedding_)
    assert sweeps.neighbors_kept(names["by_umap"], sweeps.shipped("umap", "blobs")) > 0.8
    assert names["gap"] < 4 and 0.7 < names["size"] < 1.4


@pytest.mark.parametrize("installed", [None, "0.5.9.post2"])
def test_without_the_extra_the_live_run_says_what_to_do(installed, lang, monkeypatch, capsys):
    def version(package):
        if installed is None:
            raise metadata.PackageNotFoundError(package)
        return installed

    monkeypatch.setattr(extra.metadata, "version", version)
    names = run_the_chapters_umap_cell_live(lang)
    assert np.array_equal(names["by_umap"], sweeps.shipped("umap", "blobs"))
    assert "%pip install --upgrade umap-learn" in capsys.readouterr().out


def test_the_oldest_umap_is_the_extras_lower_bound():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert project["optional-dependencies"]["umap"] == [f"umap-learn>={extra.MIN_VERSION}"]


def test_the_remake_command_writes_what_it_runs(monkeypatch, tmp_path):
    run, out = runs.SIDE_BY_SIDE[0], tmp_path / "maps.npz"
    monkeypatch.setattr(remake_sweeps, "ALL_RUNS", [run])
    monkeypatch.setattr(remake_sweeps, "find_spec", lambda name: None)
    with pytest.raises(SystemExit, match="needs umap-learn"):
        remake_sweeps.main(["--out", str(out)])
    monkeypatch.setattr(remake_sweeps, "find_spec", lambda name: name)
    remake_sweeps.main(["--out", str(out)])
    assert np.allclose(store.read(out)[run.name], shipped(run), atol=1e-4)


def test_a_map_or_data_set_that_is_not_there_gets_the_choices():
    with pytest.raises(ValueError, match="tsne blobs perplexity=30 seed=0"):
        sweeps.shipped("tsne", "blobs", perplexity=31)
    with pytest.raises(ValueError, match="umap fashion"):
        sweeps.shipped("UMAP", "fashion")
    with pytest.raises(ValueError, match="blobs, cloud, strip, fashion"):
        sweeps.data("moons")


def test_the_scores_agree_with_their_definitions():
    X, Z = np.array([[0], [1], [3], [7]]), np.array([[0], [5], [6], [8]])
    assert sweeps.neighbors_kept(X, Z, n_neighbors=1) == 3 / 4
    expected = np.corrcoef(pdist(X), pdist(Z))[0, 1]
    assert sweeps.distance_agreement(X + 1.7e9, Z) == pytest.approx(expected)
    Z, y = sweeps.shipped("pca", "fashion")[::10], sweeps.data("fashion")[1][::10]
    by_knn = cross_val_score(KNNClassifier(5), Z, y, cv=LeaveOneOut()).mean()
    assert sweeps.vote_accuracy(Z, y) == pytest.approx(by_knn)
