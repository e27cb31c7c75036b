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
    """Simplify √square to factor · √radicand, with the smallest possible integer radicand."""
    if square == 0:
        return square, 1
    radicand = square.numerator * square.denominator
    outside = next(k for k in range(isqrt(radicand), 0, -1) if radicand % (k * k) == 0)
    return Fraction(outside, square.denominator), radicand // outside**2


def plus_root(base: Fraction, sign: int, square: Fraction) -> str:
    """base ± √square exactly, and as a decimal too if the root remains."""
    factor, radicand = split_root(square)
    if radicand == 1:
        return fraction(base + sign * factor)
    top = f"{factor.numerator}√{radicand}" if factor.numerator > 1 else f"√{radicand}"
    root = f"{top}/{factor.denominator}" if factor.denominator > 1 else top
    decimal = number(float(base) + sign * float(square) ** 0.5, 3)
    return f"{fraction(base)} {'+' if sign > 0 else '−'} {root} ≈ {decimal}"
