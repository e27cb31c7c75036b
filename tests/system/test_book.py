"""The whole book, opened from disk in Chromium with every other request refused."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from course_lib import demos
from course_lib.discovery import all_chapters
from course_lib.language import LANGUAGES
from tests.helpers import ROOT

pytestmark = pytest.mark.system
playwright = pytest.importorskip("playwright.sync_api", reason="needs the dev extra")
CHAPTERS = [chapter.name for chapter in all_chapters().values()]
PAGES = ["index", *(f"{lang}/{name}" for lang in LANGUAGES for name in ["index", *CHAPTERS])]
PHONE = {"width": 375, "height": 700}

UNFOLD = "document.querySelectorAll('details').forEach(fold => fold.open = true)"
# KaTeX marks a syntax error with a class, but an unknown command only with a colour.
FAILED_FORMULAS = """[...document.querySelectorAll(".math")]
    .filter(math => !math.querySelector(".katex") || math.querySelector("[mathcolor='#cc0000']"))
    .map(math => math.textContent)"""
PROSE = """() => {
    const copy = document.querySelector("main").cloneNode(true);
    copy.querySelectorAll(".math, pre, code, style").forEach(part => part.remove());
    return copy.textContent;
}"""
ADDRESSES = "[...document.querySelectorAll('[href], [src]')].map(one => one.href ?? one.src)"
LEFTOVERS = re.compile(
    r"Not answered|尚未作答|✎|\[[#.]{30}\]|\(children=|<Figure|<Axes| at 0x|dimcourse-book-"
)


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    """Moved once it is built, as when it is handed to a reader."""
    folder = tmp_path_factory.mktemp("book")
    command = [sys.executable, "-m", "course_lib", "book", "--out", folder / "built"]
    subprocess.run(command, check=True, cwd=ROOT)
    return (folder / "built").rename(folder / "降维 book")


@pytest.fixture(scope="module")
def browser():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert chromium, "Install Chromium, or set CHROMIUM to its path."
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(
            executable_path=chromium, args=["--host-resolver-rules=MAP * ~NOTFOUND"]
        )


@pytest.fixture
def page(browser):
    page, troubles = browser.new_page(viewport=PHONE, offline=True), []
    page.on("pageerror", troubles.append)
    page.on("request", lambda request: request.url.startswith("file:") or troubles.append(request))
    yield page
    page.close()
    assert not troubles


def faults(page, book):
    """What is wrong with the open page, by kind."""
    page.evaluate(UNFOLD)
    found = {
        "formulas": page.evaluate(FAILED_FORMULAS),
        "raw markup": re.findall(r".{0,20}(?:\$|\\[a-z]+|\*\*|\|-).{0,20}", page.evaluate(PROSE)),
        "sideways": page.evaluate("document.documentElement.scrollWidth") - PHONE["width"],
        "links": [link for link in set(page.evaluate(ADDRESSES)) if is_dead(link, book)],
        "leftovers": LEFTOVERS.findall(page.locator("main").text_content()),
        "controls": page.locator("button, input, select, .alert").count(),
    }
    return {kind: fault for kind, fault in found.items() if fault}


def is_dead(link, book):
    address = urlsplit(link)
    if address.scheme != "file":
        return False
    path = Path(url2pathname(address.path))
    if not (path.is_file() and path.is_relative_to(book)):
        return True
    return bool(address.fragment) and f'id="{address.fragment}"' not in path.read_text("utf-8")


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_whole_and_fits_a_phone(book, page, name):
    path = book / f"{name}.html"
    page.goto(path.as_uri())
    assert faults(page, book) == {}
    assert all(page.locator(".settings b").all_text_contents())
    html = path.read_text(encoding="utf-8")
    for folder in (ROOT, sys.prefix, tempfile.gettempdir()):
        assert f"{folder}{os.sep}" not in html


def test_each_kind_of_fault_would_be_found(book, page):
    page.goto((book / "index.html").as_uri())
    page.evaluate(
        r"""() => {
        document.querySelector("main").innerHTML += `<p style="width: 400px">$x$ VBox(children=</p>
            <a href="en/index.html#nowhere"></a><img src="none.png"><button></button>
            <span class="math">\\nonsense</span><span class="math">x^{</span>`;
        for (const math of document.querySelectorAll("main > .math"))
            katex.render(math.textContent, math, {throwOnError: false});
        }"""
    )
    found = faults(page, book)
    assert len(found) == 6 and len(found["formulas"]) == len(found["links"]) == 2


@pytest.mark.parametrize("edition", LANGUAGES)
def test_every_demo_has_its_picture(book, edition):
    html = "".join(path.read_text(encoding="utf-8") for path in (book / edition).glob("*.html"))
    assert html.count('class="demo"') >= len(demos.catalog())


def test_a_reader_finds_the_way(book, page):
    page.goto((book / "en" / "index.html").as_uri())
    page.locator("h2 a[href$='04_mds.html']").click()
    page.wait_for_url("**/en/04_mds.html")
    assert page.locator(".katex").count() > 100
    page.locator(".menu summary").click()
    page.locator(".menu a[href='#part-3']").click()
    playwright.expect(page.locator(".menu nav")).to_be_hidden()
    playwright.expect(page.locator("#part-3")).to_be_in_viewport()

    page.get_by_role("link", name="中文").click()
    page.wait_for_url("**/zh/04_mds.html#part-3")
    playwright.expect(page.locator("#part-3")).to_be_in_viewport()
    for fold in (
        page.locator(f"details:has-text('{words}')") for words in ("参考解答", "答案与解析")
    ):
        playwright.expect(fold.first.locator("p").first).to_be_hidden()
        fold.first.locator("summary").click()
        playwright.expect(fold.first.locator("p").first).to_be_visible()

    picture = page.locator(".demo img").first
    picture.scroll_into_view_if_needed()
    page.wait_for_function("image => image.naturalWidth > 1000", arg=picture.element_handle())
    page.locator("[rel=next]").click()
    page.wait_for_url("**/zh/05_*.html")
    page.locator("[rel=prev]").click()
    page.wait_for_url("**/zh/04_mds.html")
