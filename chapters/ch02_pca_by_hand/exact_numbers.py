"""Fractions and square roots, written as a student would write them on paper."""

from collections.abc import Iterable
from fractions import Fraction
from math import isqrt

from course_lib.demos.readouts import number


def fraction(value: Fraction) -> str:
    return str(value).replace("-", "−")


def fractions(values: Iterable[Fraction]) -> str:
    return "(" + ", ".join(map(fraction, values)) + ")"


def split_root(square: Fraction) -> tuple[Fraction, int]:
    """√square as (factor, whole), meaning factor · √whole, with `whole` as small as it can be."""
    if square == 0:
        return square, 1
    whole = square.numerator * square.denominator
    outside = next(k for k in range(isqrt(whole), 0, -1) if whole % (k * k) == 0)
    return Fraction(outside, square.denominator), whole // outside**2


def plus_root(base: Fraction, sign: int, square: Fraction) -> str:
    """base ± √square exactly, and as a decimal too if the root remains."""
    factor, whole = split_root(square)
    if whole == 1:
        return fraction(base + sign * factor)
    top = f"{factor.numerator}√{whole}" if factor.numerator > 1 else f"√{whole}"
    root = f"{top}/{factor.denominator}" if factor.denominator > 1 else top
    decimal = number(float(base) + sign * float(square) ** 0.5, 3)
    return f"{fraction(base)} {'+' if sign > 0 else '−'} {root} ≈ {decimal}"
