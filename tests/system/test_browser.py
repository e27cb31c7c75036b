"""A student's first hour, in real JupyterLab with every outside request blocked."""

import io
import json
import urllib.error
import urllib.request

import numpy as np
import pytest
from PIL import Image

from course_lib import demos
from dimcourse.paths import NOTEBOOKS

pytestmark = pytest.mark.system
driver = pytest.importorskip("tools.lab_driver", reason="needs the dev extra")
expect = driver.expect

WRONG = """def double_center(D):
    H = np.eye(len(D)) - 1 / len(D)
    return -H @ D**2 @ H

check("04.double_center", double_center)"""


@pytest.fixture
def lab(tmp_path, lang):
    folder = tmp_path / "我的 课程"
    with driver.running_course(folder, "--lang", lang) as address, driver.browsing(address) as lab:
        yield lab
        assert lab.outside_requests == []
        assert lab.script_errors == []


def picture(image):
    return np.asarray(Image.open(io.BytesIO(image.screenshot())).convert("L"), dtype=float)


def assert_ran_cleanly(lab):
    for cell in lab.notebook.locator(".jp-MarkdownCell").all():
        cell.scroll_into_view_if_needed()
        expect(cell.locator(".jp-RenderedMarkdown")).not_to_contain_text("$")
    faults = 'mjx-merror, .jp-RenderedText[data-mime-type="application/vnd.jupyter.stderr"]'
    expect(lab.notebook.locator(faults)).to_have_count(0)


def test_it_opens_on_chapter_0_in_the_right_language_behind_a_token(lab, lang):
    expect(lab.notebook.locator("h1")).to_contain_text(
        {"en": "Start here", "zh": "从这里开始"}[lang]
    )
    expect(lab.page.locator(".lm-MenuBar-item").first).to_have_text(
        {"en": "File", "zh": "文件"}[lang]
    )
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(f"{lab.origin}/api/contents")
    lab.run_all()
    assert_ran_cleanly(lab)
    expect(lab.page.locator(".jp-Notification-Toast-default, .Toastify__toast")).to_have_count(0)


def test_sliders_and_dragging_change_the_picture(lab, lang):
    lab.open(f"{lang}/02_pca_by_hand.ipynb")
    lab.run_all()
    assert_ran_cleanly(lab)

    cell = lab.cell("demos.rotate_axis()")
    image = cell.get_by_role("img", name=demos.rotate_axis().scene.alt)
    before = picture(image)
    cell.locator(".noUi-handle").focus()
    for _ in range(5):
        lab.page.keyboard.press("ArrowRight")
    expect(cell.locator(".widget-html")).to_contain_text("1.03")  # the variance kept at 100°
    assert (np.abs(picture(image) - before) > 50).sum() > 500

    cell = lab.cell("demos.drag_points()")
    image = cell.locator("img.widget-image")
    before, box, figure = picture(image), image.bounding_box(), demos.drag_points().scene.figure

    def move_to(x, y):
        across, up = (figure.axes[0].transData + figure.transFigure.inverted()).transform((x, y))
        lab.page.mouse.move(
            box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"], steps=6
        )

    move_to(3, 2)
    lab.page.mouse.down()
    move_to(6, 5)
    expect(cell.locator(".widget-html")).to_contain_text("(−2, −2) (−1, 0) (3, 2)")  # while held
    lab.page.mouse.up()
    expect(cell.locator(".widget-readout")).to_have_text(["1", "1", "2", "3", "6", "5"])
    assert (np.abs(picture(image) - before) > 50).sum() > 200


def test_chapter_4_from_a_slip_to_the_map_of_europe(lab, lang, tmp_path):
    lab.open(f"{lang}/04_mds.ipynb")
    lab.run_all()
    assert_ran_cleanly(lab)

    cell = lab.cell("04.double_center")
    lab.rewrite_and_run(cell, WRONG)
    expect(cell.locator(".alert-warning")).to_contain_text(
        {"en": "is missing", "zh": "漏掉了系数"}[lang]
    )
    expect(cell.locator(".alert-warning mjx-container").first).to_be_visible()
    expect(cell.locator(".alert-warning p").first).to_have_css("color", "rgb(33, 33, 33)")
    lab.rewrite_and_run(cell, WRONG.replace("-H", "-0.5 * H"))
    expect(cell.locator(".alert-success")).to_be_visible()

    cell = lab.cell("04.europe")
    stub = json.loads((NOTEBOOKS / lang / "04_mds.ipynb").read_bytes())["cells"]
    (stub,) = (text for one in stub if "04.europe" in (text := "".join(one["source"])))
    lab.rewrite_and_run(
        cell, stub.replace("europe = ...", "europe = road_mds.embedding_ * [1, -1]")
    )
    expect(cell.locator(".alert-warning")).to_contain_text(
        {"en": "south is at", "zh": "南北颠倒"}[lang]
    )
    lab.rewrite_and_run(cell, stub.replace("europe = ...", "europe = road_mds.embedding_"))
    expect(cell.locator(".alert-success")).to_be_visible()
    expect(cell.locator(".jp-RenderedImage img")).to_be_visible()

    cell = lab.cell('quiz("04")')
    expect(cell.locator("mjx-container").first).to_be_attached()
    cell.get_by_role("button", name="B", exact=True).nth(1).click()
    expect(cell.locator(".alert-warning mjx-container").first).to_be_visible()
    cell.get_by_role("button", name="A", exact=True).nth(1).click()
    expect(cell.locator(".alert-success")).to_be_visible()

    cell = lab.cell("progress()")
    lab.rewrite_and_run(cell, "progress()")
    expect(cell).to_contain_text({"en": "3 of 16 passed", "zh": "已通过 3 题"}[lang])
    assert (tmp_path / "我的 课程" / "course_progress.json").exists()
