"""Remake the README's pictures: python -m tools.screenshots"""

import tempfile
from pathlib import Path

from course_lib.language import LANGUAGES
from tools.lab_driver import browsing, expect, running_course

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def take_screenshot(folder: Path, lang: str) -> None:
    with running_course(folder, "--lang", lang) as address, browsing(address, height=760) as lab:
        lab.open(f"{lang}/02_pca_by_hand.ipynb")
        lab.run_all()
        cell = lab.cell("demos.rotate_axis()")
        cell.locator(".noUi-handle").focus()
        for _ in range(35):
            lab.page.keyboard.press("ArrowLeft")
        expect(cell.locator(".widget-html")).to_contain_text("3.16")
        lab.page.screenshot(path=IMAGES / f"pca.{lang}.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for lang in LANGUAGES:
            take_screenshot(Path(scratch) / lang, lang)
