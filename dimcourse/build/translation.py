"""Resolving the language pairs in a code cell, so that a reader sees plain code."""

import ast
import re

from course_lib.errors import CourseError
from course_lib.language import LANGUAGES

TR_IMPORT = re.compile(r"^from course_lib\.language import tr\n?", re.MULTILINE)
COMMENT_PAIR = re.compile(r"^( *)# en: (.+)\n *# zh: (.+)$", re.MULTILINE)
COMMENT_HALF = re.compile(r"# (en|zh):.*")


def translate_code(code: str, lang: str) -> str:
    code = resolve_comments(TR_IMPORT.sub("", code), lang)
    while call := first_tr_call(code):
        half = ast.get_source_segment(code, call.args[LANGUAGES.index(lang)])
        code = replace_node(code, call, str(half))
    return code


def resolve_comments(code: str, lang: str) -> str:
    code = COMMENT_PAIR.sub(lambda pair: f"{pair[1]}# {pair[2 + LANGUAGES.index(lang)]}", code)
    if half := COMMENT_HALF.search(code):
        raise CourseError(f"'# en:' and '# zh:' need a line each, in that order: {half[0]}")
    return code


def first_tr_call(code: str) -> ast.Call | None:
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "tr":
            empty = any(isinstance(half, ast.Constant) and not half.value for half in node.args)
            if len(node.args) != 2 or node.keywords or empty:
                raise CourseError(f"tr() needs an English and a Chinese half: {ast.unparse(node)}")
            return node
    return None


def replace_node(code: str, node: ast.expr, text: str) -> str:
    # ast counts columns in bytes of UTF-8, not in characters.
    lines = code.encode().splitlines(keepends=True)
    last = node.end_lineno or node.lineno
    before = b"".join(lines[: node.lineno - 1]) + lines[node.lineno - 1][: node.col_offset]
    after = lines[last - 1][node.end_col_offset :] + b"".join(lines[last:])
    return before.decode() + text + after.decode()
