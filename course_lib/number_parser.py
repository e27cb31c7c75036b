"""Numbers as people type them: 4/3, 1/sqrt(2), (1, 1)/√2, 25%, １，２. Nothing is run as code.

`check`, `practice` and the grader all read typed numbers here.
"""

import math
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

MAX_CHARACTERS = 400
FUNCTIONS: dict[str, Callable] = {"sqrt": np.sqrt, "√": np.sqrt, "exp": np.exp, "ln": np.log}
CONSTANTS = {"pi": math.pi, "π": math.pi, "e": math.e}
TOKEN = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|sqrt|exp|ln|pi|\S", re.ASCII)
PLAIN_SIGNS = str.maketrans("−–—×·÷⁄。、;\n[{【]}】", "---**//.,,,((()))")
# A space separates entries in "1 -2" and "1 √2", but not in "1 - 2" or "sqrt (2)".
SEPARATING_SPACE = re.compile(r"(?<=[\d.)%πie])\s+(?=[+-]?[\d.(√a-zπ])")


def parse_number(text: str) -> float:
    """One number. Raises ValueError, as `float` does, if the text is anything else."""
    numbers = parse_numbers(text, count=1)
    if numbers is None or len(numbers) != 1:
        raise ValueError(f"{text!r} is not a number")
    return float(numbers[0])


def parse_numbers(text: str, count: int) -> NDArray | None:
    """The entries in reading order, or None if the text cannot be read.

    `count` is the number of entries expected. It decides whether "1 √2" is one number or two.
    """
    if len(text) > MAX_CHARACTERS:
        return None
    text = normalised(text)
    readings = []
    for spelling in [
        text,
        SEPARATING_SPACE.sub(",", text),
        re.sub(r"^([+-]?\d+),(\d+)$", r"\1.\2", text),
    ]:
        with suppress(ValueError, RecursionError), np.errstate(all="ignore"):
            readings.append(Parser(spelling).parse())
    return min(readings, key=lambda numbers: len(numbers) != count, default=None)


def normalised(text: str) -> str:
    """The text in the few signs that the parser knows."""
    text = re.sub(r"([⁻⁰¹²³⁴-⁹]+)", r"^(\1)", text.strip())
    text = re.sub(r"(?<!\d)([¼-¾⅐-⅞])", r"(\1)", text)
    text = re.sub(r"(?<=\d)[¼-¾⅐-⅞]", "?", text)  # 1½ would become 11/2
    text = unicodedata.normalize("NFKC", text).lower().translate(PLAIN_SIGNS)
    text = re.sub(r"^[^=≈]*[=≈]", "", text)  # as in "w = (1, 2)"
    text = re.sub(r"(^|,)[^,]*[=≈]", r"\1", text)  # as in "a = 1, b = 2/3 ≈ 0.667"
    if re.fullmatch(r"[\s,()]*(x_?\d[\s,()]*)+", text):  # samples by name, as in "x2, x4"
        text = re.sub(r"x_?", "", text)
    text = re.sub(r"(?<=\))(\^?t|')", "", text)  # the sign for a transpose
    text = re.sub(r"\b(np|numpy|math)\.|\\", "", text)
    return text.replace("**", "^").replace("根号", "√").strip(" ,±").rstrip(".")


class Parser:
    """Recursive descent, from the lowest precedence to the highest. Every value is a flat array."""

    def __init__(self, text: str):
        self._tokens = [*TOKEN.findall(text), "end"][::-1]

    def parse(self) -> NDArray:
        numbers = self._entries()
        self._expect("end")
        return numbers

    def _take(self, *wanted: str) -> str | None:
        return self._tokens.pop() if self._tokens[-1] in wanted else None

    def _expect(self, token: str) -> None:
        if not self._take(token):
            raise ValueError(f"expected {token}")

    def _entries(self) -> NDArray:
        entries = [self._sum()]
        while self._take(","):
            entries.append(self._sum())
        return np.concatenate(entries)

    def _sum(self) -> NDArray:
        total = self._product()
        while sign := self._take("+", "-"):
            total = total + self._product() * (1 if sign == "+" else -1)
        return total

    def _product(self) -> NDArray:
        product = self._signed()
        while True:
            if self._take("/"):
                product = product / self._signed()
            elif self._take("*") or self._tokens[-1] in {"(", *FUNCTIONS, *CONSTANTS}:
                factor = self._signed()
                # Two rows side by side, as in (1, 2)(3, 4), make a matrix and not a product.
                are_rows = min(len(product), len(factor)) > 1
                product = np.append(product, factor) if are_rows else product * factor
            else:
                return product

    def _signed(self) -> NDArray:
        if sign := self._take("+", "-"):
            return self._signed() * (1 if sign == "+" else -1)
        base = self._atom()
        if self._take("%"):
            return base / 100
        return base ** self._signed() if self._take("^") else base

    def _atom(self) -> NDArray:
        if name := self._take(*FUNCTIONS):
            return FUNCTIONS[name](self._atom())
        if name := self._take(*CONSTANTS):
            return np.array([CONSTANTS[name]])
        if self._take("("):
            inside = self._entries()
            self._expect(")")
            return inside
        return np.array([float(self._tokens.pop())])
