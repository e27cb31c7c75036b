"""Precomputed embeddings, such as t-SNE and UMAP, which are too slow to fit as a slider moves."""

from course_lib.sweeps.extra import umap_is_ready
from course_lib.sweeps.inputs import data
from course_lib.sweeps.scores import (
    distance_agreement,
    gap_and_size,
    neighbors_kept,
    neighbors_of,
    vote_accuracy,
)
from course_lib.sweeps.store import shipped

__all__ = [
    "data",
    "distance_agreement",
    "gap_and_size",
    "neighbors_kept",
    "neighbors_of",
    "shipped",
    "umap_is_ready",
    "vote_accuracy",
]
