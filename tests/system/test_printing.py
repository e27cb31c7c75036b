"""The paper, its key and the formula sheet, printed by Chromium with outside requests blocked."""

import re

import pytest

from dimcourse.exam.pages import write_exam

pytestmark = pytest.mark.system
driver = pytest.importorskip("tools.lab_driver", reason="needs the dev extra")

PIXELS_PER_MM = 96 / 25.4
WIDTH, HEIGHT = 174 * PIXELS_PER_MM, 264 * PIXELS_PER_MM  # A4 within the margins
RIGHT_EDGE = "parts => Math.max(...parts.map(part => part.getBoundingClientRect().right))"
HEIGHTS = "parts => parts.map(part => part.offsetHeight)"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    start = tmp_path_factory.mktemp("start") / "empty.html"
    start.touch()
    with driver.browsing(start.as_uri(), kind=driver.OfflinePage) as offline:
        offline.page.emulate_media(media="print")
        offline.page.set_viewport_size({"width": round(WIDTH), "height": 1000})
        yield offline


def opened(browser, path):
    page = browser.page
    page.goto(path.as_uri())
    page.evaluate("document.fonts.ready")
    assert page.locator(".katex").count() == page.locator(".math").count() > 0
    # KaTeX shows a broken formula, and an unknown command, in this red.
    assert page.locator('.katex-error, .katex [style*="204, 0, 0"]').count() == 0
    assert browser.outside_requests == browser.script_errors == []
    return page


def printed_pages(page):
    pdf = page.pdf(prefer_css_page_size=True)
    sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
    assert {(round(float(width)), round(float(height))) for width, height in sizes} == {(595, 842)}
    return len(sizes)


@pytest.mark.parametrize("seed", [1, 2, 3, 4])  # every kind of problem, and every derivation
def test_every_question_fits_its_page(browser, seed, lang, tmp_path):
    paper, key, _ = write_exam(seed, tmp_path)
    for path in (key, paper):
        page = opened(browser, path)
        assert page.locator(".katex-html > *").evaluate_all(RIGHT_EDGE) <= WIDTH + 1
        assert max(page.locator("article, .page").evaluate_all(HEIGHTS)) < HEIGHT
    assert min(page.locator(".room").evaluate_all(HEIGHTS)) > 10 * PIXELS_PER_MM
    for_concepts = printed_pages(page) - page.locator(".page").count()
    assert for_concepts in (3, 4)


@pytest.mark.parametrize("style", ["", ".formulas { font-size: 9.4pt; letter-spacing: 0.02em }"])
def test_the_sheet_has_two_pages_even_in_a_larger_font(browser, style, lang, tmp_path):
    page = opened(browser, write_exam(1, tmp_path)[2])
    page.evaluate("css => document.querySelector('style').append(css)", style)
    assert printed_pages(page) == 2
