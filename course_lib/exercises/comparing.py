"""Comparing an answer with the expected numbers, in any of the forms that are right."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_lib.exercises.model import Fault, Freedom, Slip
from course_lib.language import tr
from course_lib.number_parser import parse_number


def as_given(answer: NDArray, expected: NDArray) -> NDArray:
    return answer


def up_to_sign(answer: NDArray, expected: NDArray) -> NDArray:
    """A vector, or each column of a matrix, may be flipped."""
    return answer * np.where((answer * expected).sum(axis=0) < 0, -1, 1)


def up_to_row_sign(answer: NDArray, expected: NDArray) -> NDArray:
    """Each row may be flipped, as in `components_`."""
    return up_to_sign(answer.T, expected.T).T


def up_to_scale(answer: NDArray, expected: NDArray) -> NDArray:
    """A direction, which may be multiplied by any number except 0."""
    return answer * (answer @ expected) / (answer @ answer or 1)


def up_to_rotation(answer: NDArray, expected: NDArray) -> NDArray:
    """Points, one a row, may be rotated and reflected about the origin."""
    U, _, Vt = np.linalg.svd(answer.T @ expected)  # the orthogonal Procrustes problem
    return answer @ U @ Vt


def in_any_order(answer: NDArray, expected: NDArray) -> NDArray:
    return np.sort(answer)[expected.argsort().argsort()]


def as_numbers(answer: Any) -> NDArray | None:
    """Lists, arrays, fractions and text such as "2/3" as floats; None for anything else."""
    try:
        numbers = _as_complex(answer)
    except (TypeError, ValueError, ArithmeticError):
        return None
    numbers = np.where(np.abs(numbers) > 1e100, np.inf, numbers)  # its square would overflow
    # np.linalg.eig may return real numbers in a complex array.
    if (np.abs(numbers.imag) > 1e-6 * np.abs(numbers).max(initial=0)).any():
        return np.full(numbers.shape, np.nan)
    return numbers.real


def _as_complex(answer: Any) -> NDArray:
    if isinstance(answer, np.ndarray) and answer.dtype.kind in "iuf":
        return np.array(answer, dtype=complex)  # much quicker than cell by cell
    cells = np.array(answer, dtype=object)
    numbers = [
        parse_number(cell) if isinstance(cell, str) else complex(cell) for cell in cells.flat
    ]
    return np.array(numbers, dtype=complex).reshape(cells.shape)


def in_shape_of(answer: NDArray, expected: NDArray) -> NDArray:
    """A vector may be written as a row or as a column, and a number as a list of one."""
    is_same_vector = (
        expected.squeeze().ndim <= 1 and answer.squeeze().shape == expected.squeeze().shape
    )
    return answer.reshape(expected.shape) if is_same_vector else answer


def three_figures(expected: NDArray) -> NDArray:
    """Just under one unit of the third significant figure, so 0.666 and 0.667 both pass for 2/3."""
    largest = np.abs(expected).max() or 1.0
    sizes = np.where(np.abs(expected) > 1e-9 * largest, np.abs(expected), largest)
    return 0.99 * 10 ** (np.floor(np.log10(sizes) + 1e-9) - 2)


def rounding_error(expected: NDArray) -> NDArray:
    return np.array(1e-6 * (np.abs(expected).max() or 1.0))


class Comparison:
    """One way of deciding whether numbers agree, and of saying how they do not."""

    def __init__(self, freedom: Freedom, tolerance: Callable[[NDArray], NDArray]):
        self.freedom = freedom
        self.tolerance = tolerance

    def agree(self, answer: NDArray, expected: NDArray) -> bool:
        answer = in_shape_of(answer, expected)
        if answer.shape != expected.shape:
            return False
        finite = [np.isfinite(numbers).all() for numbers in (answer, expected)]
        if not all(finite):
            return not any(finite)  # a slip that gives NaN matches any answer with NaN
        return not self.wrong_entries(answer, expected).any()

    def all_agree(self, answers: Iterable[NDArray], expected: Iterable[NDArray]) -> bool:
        return all(self.agree(*pair) for pair in zip(answers, expected, strict=True))

    def for_slip(self, slip: Slip) -> "Comparison":
        return Comparison(slip.freedom or self.freedom, self.tolerance)

    def wrong_entries(self, answer: NDArray, expected: NDArray) -> NDArray:
        return np.abs(self.freedom(answer, expected) - expected) > self.tolerance(expected)

    def general_fault(self, answer: NDArray, expected: NDArray) -> Fault | None:
        """A fault that needs no knowledge of the question: NaN, shape or a constant factor."""
        answer = in_shape_of(answer, expected)
        if not np.isfinite(answer).all():
            return Fault(
                "not_finite",
                tr(
                    "The result holds NaN, infinity or a complex number. "
                    "Look for a division by 0 or the square root of a negative number.",
                    "结果里有 NaN、无穷大或复数。请检查是否除以了 0，或者对负数开了平方。",
                ),
            )
        if answer.ndim == 2 and self.agree(answer.T, expected):
            return Fault(
                "transposed",
                tr(
                    "The numbers are right, but rows and columns are swapped. "
                    "Transpose the result.",
                    "数值都对，但行和列反了，请转置。",
                ),
            )
        if answer.shape != expected.shape:
            given, wanted = describe_shape(answer), describe_shape(expected)
            return Fault(
                "shape",
                tr(
                    f"This is {given}, but {wanted} is needed.",
                    f"这是{given}，而题目要的是{wanted}。",
                ),
            )
        return self._constant_factor(answer, expected)

    def _constant_factor(self, answer: NDArray, expected: NDArray) -> Fault | None:
        # With a single non-zero entry, every wrong answer would be some multiple of the right one.
        if np.count_nonzero(expected) < 2:
            return None
        factor = (self.freedom(answer, expected) * expected).sum() / (expected**2).sum()
        if (
            abs(factor) < 1e-9
            or abs(factor - 1) < 0.03
            or not self.agree(answer / factor, expected)
        ):
            return None
        return Fault(
            "factor",
            tr(
                f"Every entry is {factor:.3g} times what it should be. "
                "Look for a missing or an extra constant factor.",
                f"每个元素都是正确值的 {factor:.3g} 倍。请找找是不是漏乘或多乘了一个常数。",
            ),
        )


def describe_shape(numbers: NDArray) -> str:
    if numbers.ndim == 0:
        return tr("a single number", "一个数")
    if numbers.ndim == 1:
        return tr(f"a vector with {len(numbers)} entries", f"含 {len(numbers)} 个元素的向量")
    return tr(f"an array of shape {numbers.shape}", f"形状为 {numbers.shape} 的数组")
