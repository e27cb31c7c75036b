"""The bundled data sets. Nothing here uses the network; data/CREDITS.md names the sources."""

from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_lib.language import known_language

DATA = Path(__file__).parent / "data"
EARTH_RADIUS_KM = 6371.0


def load_china_cities(lang: str = "en") -> pd.DataFrame:
    """Latitude and longitude of 31 Chinese cities, indexed by their names in `lang`."""
    return _cities("china_cities.csv", lang)


def load_europe_cities(lang: str = "en") -> pd.DataFrame:
    """Latitude and longitude of the 21 cities of `load_eurodist`, in the same order."""
    return _cities("europe_cities.csv", lang)


def load_eurodist(lang: str = "en") -> pd.DataFrame:
    """Road distances in km between 21 European cities, exactly as R tabulates them."""
    names = load_europe_cities(lang).index
    table = pd.read_csv(DATA / "eurodist.csv", index_col=0)
    return table.set_axis(names, axis="index").set_axis(names, axis="columns")


def load_penguins() -> pd.DataFrame:
    """344 penguins of three species; some cells are missing."""
    return pd.read_csv(DATA / "penguins.csv")


def load_fashion_mnist() -> tuple[NDArray, NDArray]:
    """Images of clothes, (2000, 28, 28) uint8, and their classes 0 to 9."""
    return _arrays("fashion_mnist_2000.npz", "images")


def load_faces() -> tuple[NDArray, NDArray]:
    """Images of faces, (295, 56, 46) uint8, and which of 38 people each shows."""
    return _arrays("orl_faces.npz", "images")


def load_leukemia() -> tuple[NDArray, NDArray]:
    """Expression of 5,000 genes in 38 patients, (38, 5000), and each patient's diagnosis."""
    return _arrays("leukemia.npz", "X")


def make_cloud(n_samples: int, spreads: list[float], angle: float = 0, seed: int = 0) -> NDArray:
    """A centred Gaussian cloud whose principal standard deviations are exactly `spreads`.

    Its first two axes are turned `angle` degrees anticlockwise. Variances divide by n.
    """
    noise = np.random.default_rng(seed).normal(size=(n_samples, len(spreads)))
    uncorrelated, _ = np.linalg.qr(noise - noise.mean(axis=0))
    X = uncorrelated * np.sqrt(n_samples) * spreads
    cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    X[:, :2] = X[:, :2] @ [[cos, sin], [-sin, cos]]
    return X


def great_circle_distances(cities: pd.DataFrame) -> NDArray:
    """Distances in km over the Earth's surface, from latitude and longitude columns."""
    points = _on_unit_sphere(cities["latitude"], cities["longitude"])
    chords = np.linalg.norm(points[:, None] - points, axis=2)
    return 2 * EARTH_RADIUS_KM * np.arcsin(np.minimum(chords / 2, 1))


def flat_map(cities: pd.DataFrame) -> NDArray:
    """Positions in km east and north, as seen from far above the middle of the cities."""
    latitude, longitude = cities["latitude"].mean(), cities["longitude"].mean()
    east, north = _on_unit_sphere([0, latitude + 90], [longitude + 90, longitude])
    points = _on_unit_sphere(cities["latitude"], cities["longitude"])
    return EARTH_RADIUS_KM * points @ np.column_stack([east, north])


def _on_unit_sphere(latitude: pd.Series | list, longitude: pd.Series | list) -> NDArray:
    lat, lon = np.radians(latitude), np.radians(longitude)
    return np.column_stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])


def _cities(filename: str, lang: str) -> pd.DataFrame:
    names = "name_zh" if known_language(lang) == "zh" else "name"
    table = pd.read_csv(DATA / filename, index_col=names, encoding="utf-8")
    return table[["latitude", "longitude"]].rename_axis(None)


def _arrays(filename: str, samples: str) -> tuple[NDArray, NDArray]:
    with np.load(DATA / filename) as archive:
        return archive[samples], archive["target"]
