"""The eigenvalues of a 2 × 2 matrix, as a step of a generated problem."""

from math import isqrt

from numpy.typing import NDArray
from sympy import Matrix

from course_lib.exercises.model import Slip
from course_lib.exercises.problems import latex
from course_lib.exercises.problems.model import Step
from course_lib.language import Text


def integer_eigenvalues(M: NDArray) -> list[int] | None:
    """The eigenvalues of a symmetric 2 × 2 matrix, largest first.

    Returns None if they are not integers, or if the matrix is diagonal.
    """
    (a, b), (_, c) = M.tolist()
    root = isqrt(square := (a - c) ** 2 + 4 * b * b)
    return [(a + c + root) // 2, (a + c - root) // 2] if b and root**2 == square else None


def eigenvalue_step(M: Matrix, eigenvalues: list, name: str) -> Step:
    equation = rf"\lambda^2 - (\operatorname{{tr}}{name})\lambda + \det {name} = 0"
    return Step(
        "eigenvalues",
        Text(
            f"Find the eigenvalues of ${name}$, largest first.",
            f"求 ${name}$ 的特征值，从大到小排列。",
        ),
        eigenvalues,
        Text(f"Solve ${equation}$.", f"解方程 ${equation}$。"),
        latex.characteristic(M, eigenvalues),
        [
            Slip(
                "ascending",
                eigenvalues[::-1],
                Text("Put the largest first.", "请把最大的放在前面。"),
            ),
            Slip(
                "diagonal",
                sorted(M.diagonal(), reverse=True),
                Text(
                    "These are the diagonal entries, which are the eigenvalues only of a diagonal "
                    "or triangular matrix.",
                    "这是对角线上的元素。只有对角阵或三角阵的特征值才等于对角元。",
                ),
            ),
        ],
        marks=2,
    )
