"""Imputation and scaling. These steps learn from the data, so they must see only training rows."""

from typing import Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.impute import SimpleImputer

from course_lib.methods.numerics.linalg import standardize


class Encoder(TransformerMixin, BaseEstimator):
    """Impute missing values with the median, then standardise the numeric features.

    One-hot features are not scaled, because a rare category would then outweigh every measurement.
    """

    def __init__(self, is_category: NDArray, scale: bool = True):
        self.is_category = is_category
        self.scale = scale

    def fit(self, X: NDArray, y: object = None) -> Self:
        self.imputer_ = SimpleImputer(strategy="median", keep_empty_features=True).fit(X)
        filled = self.imputer_.transform(X)
        _, factors = standardize(filled)
        self.mean_ = filled.mean(axis=0)
        self.factors_ = np.where(self.is_category | (not self.scale), 1, factors)
        return self

    def transform(self, X: NDArray) -> NDArray:
        return (self.imputer_.transform(X) - self.mean_) * self.factors_
