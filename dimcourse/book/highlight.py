"""Syntax highlighting for Python code."""
# mypy: disable-error-code="import-untyped"

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer


def highlighted(code: str) -> str:
    return highlight(code, PythonLexer(), HtmlFormatter())


def highlight_css() -> str:
    return "\n".join(HtmlFormatter().get_token_style_defs(".highlight"))
