"""What our transformers share of scikit-learn's interface."""

from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin


class Reducer(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    n_components_: int

    @property
    def _n_features_out(self) -> int:
        return self.n_components_
