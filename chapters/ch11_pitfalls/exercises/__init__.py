"""Debugging exercises. Ids and titles name only the symptom, so as not to reveal the cause."""

from . import misconceptions, numerics, preprocessing, validation

EXERCISES = [
    *numerics.EXERCISES,
    *preprocessing.EXERCISES,
    *validation.EXERCISES,
    misconceptions.TRUE_OR_FALSE,
]
