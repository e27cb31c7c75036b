"""Reading a submitted notebook: its label, its code as single statements, and its own words."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import nbformat
from IPython.core.inputtransformer2 import TransformerManager

from course_lib.errors import CourseError
from course_lib.language import tr
from course_lib.tables.sources import decode
from dimcourse.grading.handouts import METADATA_KEY, HandoutCell
from dimcourse.grading.submissions import File

MAX_CODE_CHARACTERS = 1_000_000  # of code and text; outputs do not count
HARMLESS_MAGIC = re.compile(r"\A\s*%%(time|capture|prun)\b.*|(?<![^\n])%time +")
NEW_STATEMENT = re.compile(r"\n(?=[^\s)\]}#])(?!(?:else|elif|except|finally)\b)")
ASSIGNMENT = re.compile(r"\w+ *=")
STRAY_INDENT = re.compile(r"\n[ \t\u3000]+(?=\w+ = )")
PICTURE = re.compile(r"!\[[^\]\n]{0,200}\]\([^)]*\)|<img\b[^>]*>")
PICTURE_MARK = "[🖼]"


class SubmittedCell(NamedTuple):
    kind: str
    text: str
    question: str | None  # if it is, or was copied from, a cell of the hand-out


class SubmittedNotebook(NamedTuple):
    label: dict[str, str]  # the student can edit it, so it is not trusted
    cells: list[SubmittedCell]


def read_notebook(file: File) -> SubmittedNotebook:
    data = file.read()
    try:
        # Not nbformat.reads, which refuses or complains of much that does not matter here.
        notebook = nbformat.reader.reads(
            decode(data, None, [], ["utf_8", "utf_16", "gb18030"]).removeprefix("\ufeff")
        )
        if notebook.get("nbformat") != 4:
            notebook = nbformat.convert(notebook, 4)
        cells = [
            SubmittedCell(cell.cell_type, "".join(cell.source), question_of(cell))
            for cell in notebook.cells
        ]
        label = {
            str(key): str(value) for key, value in notebook.metadata.get(METADATA_KEY, {}).items()
        }
    except Exception:  # whatever is wrong with this file, the others must be graded
        raise CourseError(
            tr("it is damaged, or not a notebook", "文件已损坏，或者不是笔记本")
            if data
            else tr("it is empty", "文件是空的")
        ) from None
    if sum(len(cell.text) for cell in cells if cell.kind == "code") > MAX_CODE_CHARACTERS:
        raise CourseError(
            tr(
                f"its code is over {MAX_CODE_CHARACTERS:,} characters",
                f"代码超过了 {MAX_CODE_CHARACTERS:,} 个字符",
            )
        )
    return SubmittedNotebook(label, cells)


def question_of(cell: nbformat.NotebookNode) -> str | None:
    question = cell.get("metadata", {}).get(METADATA_KEY)
    return question if isinstance(question, str) else None


def statements(code: str, errors: list[str]) -> Iterator[ast.stmt]:
    """Every statement that can be parsed, so that a syntax error loses only one statement."""
    chunks = [code]
    if parse_cell(code) is None:
        chunks = NEW_STATEMENT.split(HARMLESS_MAGIC.sub("", code))
    while chunks:
        # A list or a string may go on at the start of the next lines.
        attempts = (
            (count, parse_cell("\n".join(chunks[:count])))
            for count in range(1, min(len(chunks), 20) + 1)
        )
        count, body = next((one for one in attempts if one[1] is not None), (1, None))
        if body is None and ASSIGNMENT.match(chunks[0]) and STRAY_INDENT.search(chunks[0]):
            chunks[:1] = STRAY_INDENT.split(chunks[0])
            continue
        if body is None:
            errors.append(f"SyntaxError: {chunks[0].strip()[:300]}")
        yield from body or []
        del chunks[:count]


def parse_cell(code: str) -> list[ast.stmt] | None:
    """With IPython's % and ! lines as calls, which the grading kernel ignores."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(TransformerManager().transform_cell(HARMLESS_MAGIC.sub("", code)))
            ast.unparse(tree)  # code that is nested too deeply should fail here, and not later
            return tree.body
    except Exception:  # IPython and the parser each have many ways to refuse
        return None


def is_blank(statement: ast.stmt) -> bool:
    """`x = ...` in a spare copy of a cell must not wipe out the answer in the other."""
    match statement:
        case ast.Assign(value=ast.Constant(value)):
            return value is ...
        case ast.FunctionDef(
            body=[ast.Return(ast.Constant(value))]
            | [ast.Expr(ast.Constant()), ast.Return(ast.Constant(value))]
        ):
            return value is ...
    return False


def code_to_run(
    submitted: SubmittedNotebook, handed_out: list[HandoutCell], errors: list[str]
) -> list[str]:
    """The notebook's code in its order, after any given code that was changed or deleted."""

    def sources(cells: Iterable[str], errors: list[str]) -> list[str]:
        found = (one for cell in cells for one in statements(cell, errors))
        return [ast.unparse(one) for one in found if not is_blank(one)]

    ours = [item for item in handed_out if item.cell.kind == "code"]
    theirs = [cell.text for cell in submitted.cells if cell.kind == "code"]
    given = [item.cell.text for item in ours if item.role == "given"]
    lost = sources((text for text in given if text not in theirs), [])
    untouched = {item.cell.text for item in ours if item.role in ("answer", "check")}
    edited = (text for text in theirs if text not in untouched)
    own = [
        one for one in sources(edited, errors) if not re.match(r"course_lib\.(setup|check_)", one)
    ]
    return ["import numpy as np", "import course_lib", *lost, *own]


def without_redefinitions(code: list[str], answers: Iterable[str]) -> list[str]:
    """The code without the statements that redefine an answer, or a name that a function uses."""
    trees = [ast.parse(one).body[0] for one in code]
    functions = (tree for tree in trees if isinstance(tree, ast.FunctionDef))
    watched = {*answers} | {
        node.id for tree in functions for node in ast.walk(tree) if isinstance(node, ast.Name)
    }
    first: dict[str, str] = {}
    return [
        text
        for text, tree in zip(code, trees, strict=True)
        if {first.setdefault(name, text) for name in watched & set(names_set(tree))} <= {text}
    ]


def names_set(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.FunctionDef(name=name) | ast.Name(id=name, ctx=ast.Store() | ast.Del()):
            yield name
        case ast.alias(name=name, asname=other):
            yield other or name
        case _:
            for child in ast.iter_child_nodes(node):
                yield from names_set(child)


def student_texts(
    submitted: SubmittedNotebook, handed_out: list[HandoutCell]
) -> dict[str, list[SubmittedCell]]:
    """For each question, what the student wrote in it or added below it."""
    # A cell that was copied from another question still bears that one's label.
    by_place = [cell._replace(question=None) for cell in submitted.cells]
    return texts_by_question(by_place, handed_out) | texts_by_question(submitted.cells, handed_out)


def texts_by_question(
    cells: list[SubmittedCell], handed_out: list[HandoutCell]
) -> dict[str, list[SubmittedCell]]:
    ours = {item.cell.text.strip(): item for item in handed_out if item.role != "key"}
    texts: dict[str, list[SubmittedCell]] = {}
    question = ""
    landmarks = [item for item in ours.values() if item.role == "text" and item.question]
    for cell in cells:
        text = cell.text.strip()
        known = ours.get(text)
        within = (item for item in landmarks[::-1] if item.cell.text in cell.text)
        if cell.question is not None:
            question = cell.question
        elif landmark := next(within, None):  # some editors drop our metadata
            question = landmark.question
        for item in handed_out:
            if item.question == question and item.cell.kind == "markdown":
                text = text.replace(item.cell.text, "").strip()
        text = PICTURE.sub(PICTURE_MARK, text)
        if text and not known and all(text != one.text for one in texts.get(question, [])):
            texts.setdefault(question, []).append(cell._replace(text=text))
    return texts
