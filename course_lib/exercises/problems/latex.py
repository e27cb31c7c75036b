"""Exact numbers as LaTeX."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import sympy

from course_lib.language import Text


def tex(value: Any) -> str:
    """A number; a list or a column as (a, b); a matrix in brackets."""
    cells = np.array(value, dtype=object)
    if cells.ndim == 0:
        return sympy.latex(sympy.sympify(cells.item()))
    if cells.ndim == 1 or 1 in cells.shape:
        return r"\left(" + r",\ ".join(f"{{{tex(cell)}}}" for cell in cells.flat) + r"\right)"
    rows = (" & ".join(map(tex, row)) for row in cells)
    return r"\begin{pmatrix} " + r" \\[2pt] ".join(rows) + r" \end{pmatrix}"


def formula_list(formulas: Iterable[str]) -> Text:
    """Each between $ signs, and joined as each language joins a list."""
    items = [f"${formula}$" for formula in formulas]
    return Text(", ".join(items), "、".join(items))


def points(rows: Iterable[Any], letter: str = "x") -> Text:
    """$x_1 = (1, 2)$, $x_2 = …$"""
    return formula_list(f"{letter}_{i} = {tex(row)}" for i, row in enumerate(rows, 1))


def decimal(value: Any) -> str:
    """= or ≈, and the value to three significant figures or as many as it has, up to four."""
    cells = np.array(value, dtype=float)
    is_exact = all(abs(float(f"{cell:.4g}") - cell) < 1e-12 for cell in cells.flat)
    digits = 4 if is_exact else 3
    texts = [
        np.format_float_positional(x, digits, is_exact, False, "-" if is_exact else "k")
        for x in cells.flat
    ]
    text = r",\ ".join(one.rstrip(".") for one in texts)
    return ("= " if is_exact else r"\approx ") + (f"({text})" if cells.ndim else text)


def factor(value: Any) -> str:
    """In brackets if it is negative, to stand after a sign or under a power."""
    return rf"\left({tex(value)}\right)" if value < 0 else tex(value)


def tex_sum(terms: Iterable[Any]) -> str:
    return " + ".join(map(factor, terms))


def tex_sum_of_squares(terms: Iterable[Any]) -> str:
    def squared(term: Any) -> str:
        is_plain = term >= 0 and sympy.sympify(term).is_integer
        return f"{tex(term)}^2" if is_plain else rf"\left({tex(term)}\right)^2"

    return " + ".join(map(squared, terms))


def inverse(M: sympy.Matrix) -> str:
    """Of a 2 × 2 matrix, by the rule that one uses on paper."""
    divided = rf"\frac{{1}}{{{tex(M.det())}}}" if M.det() != 1 else ""
    return divided + tex(M.adjugate())


def quadratic_form(M: sympy.Matrix, u: Any) -> str:
    a, b = map(factor, u)
    first, cross, second = map(factor, (M[0, 0], M[0, 1], M[1, 1]))
    terms = [[first, f"{a}^2"], ["2", cross, a, b], [second, f"{b}^2"]]
    return " + ".join(r" \cdot ".join(term) for term in terms)


def characteristic(M: sympy.Matrix, eigenvalues: Any) -> str:
    equation = tex(M.charpoly(sympy.Symbol("lambda")).as_expr())
    return rf"{equation} = 0 \quad\Longrightarrow\quad \lambda = {tex(eigenvalues)}"
