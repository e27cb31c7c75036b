"""One lesson becomes one notebook in one language."""

import re
from collections.abc import Iterator, Sequence

from course_lib.discovery import Chapter
from course_lib.language import Text, speaking
from dimcourse.build import solutions
from dimcourse.build.generated import fill_placeholders
from dimcourse.build.source import Cell, errors_in, fault_in, lesson_cells, lesson_title

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
NEXT = Text("Next: ", "下一章：")


def build_chapter(
    chapter: Chapter, lang: str, solved: bool = False, course: Sequence[Chapter] | None = None
) -> dict:
    """The student's notebook or, if `solved`, the edition with answers and claims.

    Given the chapters of the `course`, it ends with a link to the next one.
    """
    cells = lesson_cells(chapter, lang)
    with errors_in(chapter.lesson), speaking(lang):
        cells = [fill_placeholders(cell, chapter, course) for cell in cells]
        cells = list(with_solutions(cells, lang, solved))
    cells = [cell for cell in cells if solved or "claim" not in cell.tags]
    later = [one for one in course or [] if one.number > chapter.number]
    cells += [link_to(following, lang) for following in later[:1]]
    return as_notebook([as_json(cell, number) for number, cell in enumerate(cells)])


def link_to(chapter: Chapter, lang: str) -> Cell:
    return Cell(
        "markdown", f"{getattr(NEXT, lang)}[{lesson_title(chapter, lang)}]({chapter.name}.ipynb)"
    )


def as_notebook(cells: list[dict], metadata: dict | None = None) -> dict:
    return {
        "cells": cells,
        "metadata": METADATA | (metadata or {}),
        "nbformat": 4,
        "nbformat_minor": 5,
    }


def with_solutions(cells: list[Cell], lang: str, solved: bool) -> Iterator[Cell]:
    """An exercise cell is followed by its explanation, which is folded together with its code."""
    remaining = iter(cells)
    for cell in remaining:
        if "solution" in cell.tags:
            raise fault_in(cell, "an explanation must follow the cell that holds its solution")
        if not solutions.has_solution(cell.text):
            yield cell
            continue
        explanation = next(remaining, cell)
        if "solution" not in explanation.tags:
            raise fault_in(cell, "a solution needs an explanation below it, tagged solution")
        yield Cell(
            "code", solutions.solved(cell.text) if solved else solutions.stub(cell.text, lang)
        )
        yield Cell("markdown", solutions.folded(cell.text, explanation.text, lang))


def as_json(cell: Cell, number: int) -> dict:
    text = cell.text
    if cell.kind == "markdown":  # JupyterLab leaves no gap between a fold and what follows it
        text = re.sub(r"</details>(?=\n+[^\n#<])", "</details>\n<p></p>", text)
    content: dict = {
        "cell_type": cell.kind,
        "id": f"cell-{number}",
        "metadata": {"tags": ["claim"]} if "claim" in cell.tags else {},
        "source": text.splitlines(keepends=True),
    }
    if cell.kind == "code":
        content |= {"execution_count": None, "outputs": []}
    return content
