"""The bundled data sets. Nothing here uses the network; data/CREDITS.md names the sources."""

from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.datasets import make_circles

from course_lib.language import known_language

DATA = Path(__file__).parent / "data"
PENGUINS = DATA / "penguins.csv"
EARTH_RADIUS_KM = 6371.0
WINE_FEATURES = {
    "en": (
        "alcohol,malic acid,ash,ash alkalinity,magnesium,phenols,flavanoids,other phenols,"
        "proanthocyanins,colour intensity,hue,OD280/OD315,proline"
    ),
    "zh": (
        "酒精,苹果酸,灰分,灰分碱度,镁,总酚,类黄酮,非类黄酮酚,"
        "原花青素,颜色强度,色调,OD280/OD315,脯氨酸"
    ),
}
FASHION_CLASSES = {
    "en": "T-shirt,trousers,pullover,dress,coat,sandal,shirt,sneaker,bag,ankle boot",
    "zh": "T 恤,裤子,套头衫,连衣裙,外套,凉鞋,衬衫,运动鞋,包,短靴",
}


def load_china_cities(lang: str = "en") -> pd.DataFrame:
    """Latitude and longitude of 31 Chinese cities, indexed by their names in `lang`."""
    return _load_cities("china_cities.csv", lang)


def load_europe_cities(lang: str = "en") -> pd.DataFrame:
    """Latitude and longitude of the 21 cities of `load_eurodist`, in the same order."""
    return _load_cities("europe_cities.csv", lang)


def load_eurodist(lang: str = "en") -> pd.DataFrame:
    """Road distances in km between 21 European cities, exactly as R tabulates them."""
    names = load_europe_cities(lang).index
    table = pd.read_csv(DATA / "eurodist.csv", index_col=0)
    return table.set_axis(names, axis="index").set_axis(names, axis="columns")


def load_penguins() -> pd.DataFrame:
    """344 penguins of three species; some cells are missing."""
    return pd.read_csv(PENGUINS)


def load_fashion_mnist() -> tuple[NDArray, NDArray]:
    """Images of clothes, (2000, 28, 28) uint8, and their classes 0 to 9."""
    return _load_arrays("fashion_mnist_2000.npz", "images")


def fashion_classes(lang: str = "en") -> list[str]:
    """The names of Fashion-MNIST's classes 0 to 9."""
    return FASHION_CLASSES[known_language(lang)].split(",")


def wine_features(lang: str = "en") -> list[str]:
    """Short names for the 13 columns of scikit-learn's `load_wine`."""
    return WINE_FEATURES[known_language(lang)].split(",")


def load_faces() -> tuple[NDArray, NDArray]:
    """Images of faces, (295, 56, 46) uint8, and which of 38 people each shows."""
    return _load_arrays("orl_faces.npz", "images")


def load_leukemia() -> tuple[NDArray, NDArray]:
    """Expression of 5,000 genes in 38 patients, (38, 5000), and each patient's diagnosis."""
    return _load_arrays("leukemia.npz", "X")


def load_passages() -> tuple[list[str], NDArray]:
    """243 passages of classical Chinese without punctuation, and the book that each is from.

    There are 81 each from the Analects (0), the Daodejing (1) and Three Hundred Tang Poems (2).
    """
    table = pd.read_csv(DATA / "passages.csv", encoding="utf-8")
    return table["text"].tolist(), table["book"].to_numpy()


def make_cloud(n_samples: int, spreads: list[float], angle: float = 0, seed: int = 0) -> NDArray:
    """A centred Gaussian cloud whose principal standard deviations are exactly `spreads`.

    Its first two axes are rotated `angle` degrees anticlockwise. Variances divide by n.
    """
    noise = np.random.default_rng(seed).normal(size=(n_samples, len(spreads)))
    uncorrelated, _ = np.linalg.qr(noise - noise.mean(axis=0))
    X = uncorrelated * np.sqrt(n_samples) * spreads
    cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    X[:, :2] = X[:, :2] @ [[cos, sin], [-sin, cos]]
    return X


def make_noisy_rings(
    n_samples: int = 300, n_noise: int = 8, seed: int = 0
) -> tuple[NDArray, NDArray]:
    """Two concentric rings (class 1 is the inner one), then `n_noise` columns of N(0, 1)."""
    rings, y = make_circles(n_samples, noise=0.08, factor=0.4, random_state=seed)
    noise = np.random.default_rng(seed).normal(size=(n_samples, n_noise))
    return np.hstack([rings, noise]), y


def make_signal_and_noise(
    n_samples: int = 300, n_noise: int = 0, noise_spread: float = 1, seed: int = 0
) -> tuple[NDArray, NDArray]:
    """Two columns that tell classes 0 and 1 apart, then `n_noise` columns that do not.

    The first two are N(∓1.2, 1). For one seed, more noise columns leave the earlier ones unchanged.
    """
    y = np.arange(n_samples) % 2
    X = np.random.default_rng(seed).normal(size=(2 + n_noise, n_samples)).T
    X[:, :2] += 1.2 * (2 * y[:, None] - 1)
    X[:, 2:] *= noise_spread
    return X, y


def make_customers(n_samples: int = 80, seed: int = 0) -> tuple[NDArray, NDArray]:
    """Age in years and yearly income, and whether each customer buys (1) or not (0).

    Income rises with age, and those who buy earn a little more than is usual at their age.
    """
    rng = np.random.default_rng(seed)
    buys = np.arange(n_samples) % 2
    age = rng.uniform(20, 65, n_samples)
    income = 10_000 + 1000 * age + 2000 * (2 * buys - 1) + rng.normal(0, 1000, n_samples)
    return np.column_stack([age, income]).round(), buys


def customer_names(lang: str = "en") -> list[str]:
    """The names of `make_customers`' classes 0 and 1."""
    return {"en": ["does not buy", "buys"], "zh": ["不买", "购买"]}[known_language(lang)]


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


def _load_cities(filename: str, lang: str) -> pd.DataFrame:
    names = "name_zh" if known_language(lang) == "zh" else "name"
    table = pd.read_csv(DATA / filename, index_col=names, encoding="utf-8")
    return table[["latitude", "longitude"]].rename_axis(None)


def _load_arrays(filename: str, samples: str) -> tuple[NDArray, NDArray]:
    with np.load(DATA / filename) as archive:
        return archive[samples], archive["target"]
