"""Markdown with $maths$ as HTML that needs no network. KaTeX, which we bundle, typesets it."""

import base64
import re
from collections.abc import Callable
from functools import cache
from html import escape
from pathlib import Path

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from course_lib.files import GENERATOR
from course_lib.language import tr

KATEX = Path(__file__).parent / "katex"
# Only what `to_html` has marked is typeset, so a $ in a user's text stays a $.
TYPESET = """
for (const formula of document.querySelectorAll(".math")) {
  const displayMode = !formula.matches("span");
  katex.render(formula.textContent, formula, {displayMode, throwOnError: false, strict: false});
}
"""

MathsRenderer = Callable[[str, dict], str]  # from TeX and {"display_mode": …} to HTML


@cache
def markdown(render_maths: MathsRenderer | None = None, is_trusted: bool = True) -> MarkdownIt:
    """Markdown with tables and $maths$.

    A formula gets the class "math". It is left as TeX for KaTeX, unless `render_maths` is given.
    Text that is not trusted cannot hold HTML, links or images.
    """
    parser = MarkdownIt(options_update={"html": is_trusted}).enable("table")
    if not is_trusted:
        parser.disable(["autolink", "image", "link", "reference"])
    return parser.use(
        dollarmath_plugin, double_inline=True, allow_labels=False, renderer=render_maths
    )


def to_html(text: str) -> str:
    """For the course's own Markdown only: HTML in it is kept."""
    return markdown().render(text)


@cache
def maths_css() -> str:
    def embedded(source: re.Match) -> str:
        font = base64.b64encode((KATEX / source[1]).read_bytes()).decode()
        return f'src:url(data:font/woff2;base64,{font}) format("woff2")'

    css = (KATEX / "katex.min.css").read_text(encoding="utf-8")
    return re.sub(r"src:url\((fonts/[\w-]+\.woff2)\)[^}]*", embedded, css)


@cache
def maths_js() -> str:
    """To run at the end of the page."""
    return (KATEX / "katex.min.js").read_text(encoding="utf-8") + "\n" + TYPESET


def standalone_page(title: str, body: str, css: str) -> str:
    """One file that holds its style, its fonts for maths, and its script."""
    return (
        f'<!doctype html>\n<html lang="{tr("en", "zh-Hans")}">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"{GENERATOR}\n<title>{escape(title)}</title>\n<style>{maths_css()}\n{css}</style>\n"
        f"<body>\n{body}\n<script>{maths_js()}</script>\n</body>\n</html>\n"
    )
