"""Generated hand problems on the cosine similarity."""

from sympy import Matrix

from course_lib.exercises.model import Slip
from course_lib.exercises.problems.latex import tex
from course_lib.exercises.problems.model import Draft, StableRandom, Step
from course_lib.language import Text

from .exercises import NOT_DIVIDED


def cosine_by_hand(rng: StableRandom) -> Draft | None:
    x, y = (Matrix(rng.randints(1, 6, 3)) for _ in range(2))
    if not (x.norm().is_integer and y.norm().is_integer) or x == y:
        return None  # the caller draws again, until the numbers are easy on paper
    cosine = x.dot(y) / (x.norm() * y.norm())
    step = Step(
        "cosine",
        ask=Text("Find their cosine similarity.", "求它们的余弦相似度。"),
        answer=cosine,
        why=Text("Divide the inner product by both lengths.", "用内积除以两个向量的长度。"),
        working=rf"\frac{{{x.dot(y)}}}{{{x.norm()} \cdot {y.norm()}}} = {tex(cosine)}",
        slips=[Slip("inner_product", x.dot(y), NOT_DIVIDED)],
    )
    statement = Text(
        f"Let $x = {tex(x)}$ and $y = {tex(y)}$.", f"设 $x = {tex(x)}$，$y = {tex(y)}$。"
    )
    return Draft(statement, [step], given={"x": x, "y": y})
