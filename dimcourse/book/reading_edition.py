"""The student's notebook without its calls of `check` and `progress`, for the book."""

import ast

from nbformat import NotebookNode, v4

from course_lib.discovery import Chapter
from dimcourse.build.notebook import build_chapter
from dimcourse.build.translation import replace_node

ANSWER_CALLS = {"check", "progress"}


def reading_edition(chapter: Chapter, lang: str) -> NotebookNode:
    notebook = v4.to_notebook(build_chapter(chapter, lang))
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source = without_checks(cell.source)
    notebook.cells = [cell for cell in notebook.cells if cell.source]
    return notebook


def without_checks(code: str) -> str:
    # From the end, so that the positions of the earlier lines stay right.
    for line in reversed(ast.parse(code).body):
        match line:
            case ast.Expr(ast.Call(ast.Name(name)) as call) if name in ANSWER_CALLS:
                code = replace_node(code, call, "")
    return code.strip()
