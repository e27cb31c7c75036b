"""The night before the exam, in real JupyterLab with every outside request blocked."""

import pytest

from course_lib.exercises.progress_file import ProgressFile, Record

pytestmark = pytest.mark.system
driver = pytest.importorskip("tools.lab_driver", reason="needs the dev extra")
expect = driver.expect

# The steps of practice("covariance", 3). The second is first divided by n - 1.
TYPED = {
    "en": ["(3, 4)", "6, 1/3; 1/3, 6", "9/2 1/4; 1/4 9/2", "4.75, 17/4",
           "1/sqrt(2), 0.707", "52.8%"],
    "zh": ["（３，４）", "6，1/3；1/3，6", "４.５，１／４；１／４，４.５",
           "19/4、17/4", "（1，1）/√2", "19/36"],
}  # fmt: skip
WORDS = {
    "en": ["You divided by", "Every step", "New problem", "Show the solution", "Weak spots"],
    "zh": ["你除以的是", "每一步都对", "换一题", "查看解答", "薄弱项"],
}  # fmt: skip


def enter(lab, text):
    """Type into whichever box has the cursor."""
    lab.page.keyboard.press("ControlOrMeta+A")
    lab.page.keyboard.type(text)
    lab.page.keyboard.press("Enter")


def test_a_problem_is_solved_from_the_keyboard_and_its_slip_is_remembered(tmp_path, lang):
    mean, divided_wrongly, *rest = TYPED[lang]
    hint, all_right, new_problem, show_solution, weak_spots = WORDS[lang]
    folder = tmp_path / "course"
    with driver.running_course(folder, "--lang", lang) as address, driver.browsing(address) as lab:
        lab.open(f"{lang}/13_revision.ipynb")
        lab.run_all()
        cell = lab.cell("practice()")
        lab.rewrite_and_run(cell, 'practice("covariance", 3)')
        expect(cell).to_contain_text("covariance, 3")
        boxes = cell.locator("input[type=text]")

        boxes.first.click()
        enter(lab, mean)
        expect(boxes.nth(1)).to_be_focused()
        enter(lab, divided_wrongly)
        expect(cell.locator(".alert-warning")).to_contain_text(hint)
        for step, text in enumerate(rest, 1):
            expect(boxes.nth(step)).to_be_focused()
            enter(lab, text)
        expect(cell.locator(".alert-success")).to_contain_text(all_right)
        records = ProgressFile(folder).read()
        assert records == {"practice.covariance.3": Record(2, True, {"C:n_minus_1": 1})}

        cell.get_by_role("button", name=new_problem).click()
        expect(boxes.first).to_have_value("")
        cell.get_by_role("button", name=show_solution).click()
        expect(cell.locator("mjx-container[display=true]").first).to_be_visible()
        expect(cell.locator("mjx-merror")).to_have_count(0)

        cell = lab.cell("quiz()")
        cell.get_by_role("button", name="A", exact=True).first.click()
        expect(cell.locator(".alert")).to_have_count(1)

        cell = lab.cell("progress()")
        lab.rewrite_and_run(cell, "progress()")
        expect(cell).to_contain_text(weak_spots)
        assert lab.outside_requests == [] and lab.script_errors == []
