import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist

from course_lib import datasets


@pytest.mark.parametrize(
    ("load", "shape", "classes"),
    [
        (datasets.load_fashion_mnist, (2000, 28, 28), 10),
        (datasets.load_faces, (295, 56, 46), 38),
        (datasets.load_leukemia, (38, 5000), 3),
    ],
)
def test_labelled_arrays(load, shape, classes):
    X, y = load()
    assert (X.shape, len(y), len(set(y))) == (shape, shape[0], classes)


def test_passages_are_distinct_and_hold_only_chinese_characters():
    texts, books = datasets.load_passages()
    assert (len(set(texts)), np.bincount(books).tolist()) == (243, [81, 81, 81])
    assert all("\u4e00" <= character <= "\u9fff" for character in "".join(texts))
    assert texts[0].startswith("子曰学而时习之") and texts[81].startswith("道可道")


def test_penguins_keep_their_missing_cells():
    penguins = datasets.load_penguins()
    assert (len(penguins), penguins["body_mass_g"].isna().sum()) == (344, 2)


def test_city_names_follow_the_language():
    assert datasets.load_eurodist("zh").loc["雅典", "罗马"] == 817
    assert datasets.load_china_cities("zh").loc["北京", "latitude"] == 39.9075
    as_shipped = pd.read_csv(datasets.DATA / "eurodist.csv", index_col=0)
    assert list(datasets.load_eurodist().index) == list(as_shipped.index)
    with pytest.raises(ValueError, match='"en" or "zh"'):
        datasets.load_eurodist("fr")


def test_every_data_file_is_credited():
    credits = (datasets.DATA / "CREDITS.md").read_text(encoding="utf-8")
    files = [
        path.name for path in datasets.DATA.iterdir() if path.suffix in (".csv", ".npz", ".otf")
    ]
    assert [name for name in files if name not in credits] == []


def test_a_cloud_has_exactly_the_spreads_asked_for():
    X = datasets.make_cloud(50, [2, 1], angle=90)
    assert_allclose(X.T @ X / 50, np.diag([1, 4]), atol=1e-12)


def test_great_circles():
    places = pd.DataFrame({"latitude": [0, 90, 0], "longitude": [0, 0, 180]})
    assert_allclose(
        datasets.great_circle_distances(places)[0], np.array([0, 0.5, 1]) * np.pi * 6371
    )


def test_a_flat_map_has_north_up_east_right_and_true_distances():
    cities = datasets.load_europe_cities()
    flat = datasets.flat_map(cities)
    assert list(cities.index[flat.argmax(axis=0)]) == ["Athens", "Stockholm"]
    assert_allclose(cdist(flat, flat), datasets.great_circle_distances(cities), rtol=0.03)


def test_noise_columns_are_added_to_the_same_signal():
    (few, y), (many, _) = (datasets.make_signal_and_noise(4000, n, 0.1) for n in (1, 5))
    assert (few == many[:, :3]).all()
    assert_allclose(many[y == 1].mean(axis=0), [1.2, 1.2, 0, 0, 0, 0, 0], atol=0.06)
    assert_allclose(many[y == 0].std(axis=0), [1, 1, 0.1, 0.1, 0.1, 0.1, 0.1], rtol=0.06)


def test_every_column_and_class_has_a_name(lang):
    assert (len(datasets.wine_features(lang)), len(datasets.fashion_classes(lang))) == (13, 10)


def test_the_rings_are_in_the_first_two_columns_alone():
    X, y = datasets.make_noisy_rings(400, 3)
    radii = np.linalg.norm(X[:, :2], axis=1)
    assert X.shape == (400, 5) and radii[y == 1].max() < np.median(radii[y == 0])
    assert np.abs(np.corrcoef(X[:, 2:].T ** 2, y)[-1, :-1]).max() < 0.15
