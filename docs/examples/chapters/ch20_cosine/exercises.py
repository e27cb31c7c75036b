"""The exercises, in the order of the lesson."""

import numpy as np

from course_lib.exercises.code import Code
from course_lib.exercises.model import Exercise, Slip
from course_lib.language import Text

NOT_DIVIDED = Text(
    "This is the inner product. Divide it by the lengths of both vectors.",
    "这是内积，还要除以两个向量的长度。",
)

EXERCISES = [
    Exercise(
        "20.cosine",
        Text("The cosine of two vectors", "两个向量夹角的余弦"),
        {
            "cosine": Code(
                lambda x, y: x @ y / (np.linalg.norm(x) * np.linalg.norm(y)),
                lambda rng: tuple(rng.uniform(-5, 9, (2, 3)).round(1)),
                [Slip("inner_product", lambda x, y: x @ y, NOT_DIVIDED)],
            )
        },
    )
]
