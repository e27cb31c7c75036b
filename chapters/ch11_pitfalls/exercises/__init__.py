"""The clinic. Ids and titles name symptoms, because students see them before they find a cause."""

from . import misconceptions, numerics, preprocessing, validation

EXERCISES = [
    *numerics.EXERCISES,
    *preprocessing.EXERCISES,
    *validation.EXERCISES,
    misconceptions.TRUE_OR_FALSE,
]
