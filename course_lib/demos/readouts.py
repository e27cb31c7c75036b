"""Numbers as HTML, for the text under a demo's picture."""

from collections.abc import Iterable

from course_lib.plots.style import INK


def number(value: float, decimals: int = 2) -> str:
    """Format a number with a true minus sign, and never as −0.00."""
    return f"{value:z,.{decimals}f}".replace("-", "−")


def short(value: float) -> str:
    """Format a number with at most two decimals and no trailing zeros."""
    return number(value).rstrip("0").rstrip(".")


def vector(entries: Iterable[float]) -> str:
    return "(" + ", ".join(map(short, entries)) + ")"


def matrix(rows: Iterable[Iterable[str]]) -> str:
    cells = "".join(f"<span>{entry}</span>" for row in rows for entry in row)
    style = (
        "display: inline-grid; grid-template-columns: auto auto; gap: 0 0.9em; padding: 0 0.4em; "
        "vertical-align: middle; text-align: center; line-height: 1.3; "
        "border: solid; border-width: 0 1.5px; border-radius: 6px"
    )
    return f'<span style="{style}">{cells}</span>'


def strong(text: str, color: str = INK) -> str:
    """Bold text, underlined in a colour of the picture. Coloured text would be hard to read."""
    return f'<b style="border-bottom: 3px solid {color}">{text}</b>'


def lines(*texts: str) -> str:
    return "<br>".join(texts)
