"""A notebook that has run becomes the body of a page, by nbconvert and templates/cells.html."""

import base64
import re
from collections.abc import Collection
from functools import cache
from io import BytesIO
from typing import NamedTuple
from urllib.parse import urlsplit

from bs4 import BeautifulSoup, Tag
from nbconvert import TemplateExporter
from PIL import Image

from course_lib.language import Text
from dimcourse.book.assets import Assets
from dimcourse.book.execute import Job
from dimcourse.book.highlight import highlighted
from dimcourse.book.layout import TEMPLATES
from dimcourse.markup import markdown, to_html

OUTPUT_PRIORITY = [
    "text/html",
    "text/markdown",
    "text/latex",
    "image/png",
    "image/jpeg",
    "text/plain",
]
EMBEDDED = re.compile(r"data:image/(png|jpeg);base64,(.*)", re.DOTALL)
OVERWRITTEN = re.compile(r"[^\n]*\r(?!\n)")  # how a progress bar draws and then erases itself
FIGURE = Text("The figure that the code above draws", "上面的代码画出的图")


class ChapterPage(NamedTuple):
    name: str
    title: str
    sections: dict[str, str]  # an anchor → its heading, as HTML
    body: str


def export(job: Job, chapters: Collection[str], pictures: Assets) -> ChapterPage:
    html, _ = exporter().from_notebook_node(job.notebook)
    page = parse_html(html)
    highlight_code(page)
    mark_maths_in_summaries(page)
    point_links_at_pages(page, chapters)
    for image in page.select("img"):
        move_to_file(image, pictures, getattr(FIGURE, job.lang))
    for table in page.select("table"):
        table.wrap(page.new_tag("div", attrs={"class": "scroll"}))
    sections = anchor_headings(page)
    title = page.h1.extract().get_text() if page.h1 else job.name
    return ChapterPage(job.name, title, sections, str(page))


@cache
def exporter() -> TemplateExporter:
    made = TemplateExporter(
        template_name="base",
        template_file=str(TEMPLATES / "cells.html"),
        config={"NbConvertBase": {"display_data_priority": OUTPUT_PRIORITY}},
    )
    made.register_filter("markdown", to_html)
    made.register_filter("without_bars", lambda text: OVERWRITTEN.sub("", text).rstrip())
    return made


def parse_html(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def highlight_code(page: BeautifulSoup) -> None:
    """Cells and the code in worked solutions alike."""
    for block in page.select("pre:has(> code.language-python)"):
        block.replace_with(parse_html(highlighted(block.get_text())))


def mark_maths_in_summaries(page: BeautifulSoup) -> None:
    """Markdown leaves a line of HTML alone, but JupyterLab typesets the maths in it."""
    for summary in page.select("summary"):
        for text in summary.find_all(string=re.compile(r"\$.+\$")):
            text.replace_with(parse_html(markdown().renderInline(str(text))))


def point_links_at_pages(page: BeautifulSoup, chapters: Collection[str]) -> None:
    """A link to a file that is not in the book becomes plain text."""
    for link in page.select("a[href]"):
        address = urlsplit(str(link["href"]))
        if (name := address.path.removesuffix(".ipynb")) in chapters:
            link["href"] = f"{name}.html"
        elif not address.scheme:
            link.unwrap()


def move_to_file(image: Tag, pictures: Assets, default_alt: str) -> None:
    """Save an embedded picture as a linked file, so that the page opens quickly."""
    if not (embedded := EMBEDDED.fullmatch(str(image["src"]))):
        return
    content = base64.b64decode(embedded[2])
    address = pictures.add(content, embedded[1])
    # With its size known, a picture that loads late does not push the text about.
    across, down = Image.open(BytesIO(content)).size
    width = int(str(image.get("width") or across))
    image.attrs.update(src=address, width=str(width), height=str(round(width * down / across)))
    image.attrs.update(loading="lazy", alt=image.get("alt") or default_alt)
    image.wrap(Tag(name="a", attrs={"href": address}))


def anchor_headings(page: BeautifulSoup) -> dict[str, str]:
    """Anchors are numbered, so that they are the same in both languages."""
    sections = {}
    for number, heading in enumerate(page.select(".prose > h2"), 1):
        heading["id"] = anchor = f"part-{number}"
        sections[anchor] = heading.decode_contents()
    return sections
