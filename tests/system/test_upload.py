"""Chapter 12's upload button in real JupyterLab. The penguins never pass for a student's file."""

import hashlib
import sys

import nbformat
import numpy as np
import pandas as pd
import pytest

from dimcourse.workspace.lab import UPLOAD_MEGABYTES

pytestmark = pytest.mark.system
driver = pytest.importorskip("tools.lab_driver", reason="needs the dev extra")
expect = driver.expect


def choose(lab, path):
    cell = lab.cell("UploadButton()")
    with lab.page.expect_file_chooser() as chooser:
        cell.locator("button.widget-upload").click()
    chooser.value.set_files(path)
    return cell


def run_the_reading_cell(lab, *changes):
    cell = lab.cell("upload.source(FILE)")
    source = "\n".join(cell.locator(".cm-line").all_text_contents())
    for old, new in changes:
        assert old in source
        source = source.replace(old, new)
    lab.rewrite_and_run(cell, source)
    return cell.locator(".jp-OutputArea")


def test_an_upload_outlasts_run_all_and_a_lost_one_is_an_error(tmp_path):
    own, huge = tmp_path / "成绩.csv", tmp_path / "huge.csv"
    marks = np.random.default_rng(0).normal(70, 9, (40, 3)).round(1)
    pd.DataFrame(marks, columns=["语文", "数学", "英语"]).to_csv(own, index=False, encoding="gbk")
    huge.write_bytes(bytes((UPLOAD_MEGABYTES + 2) * 2**20))

    course = driver.running_course(tmp_path / "course", "--lang", "en")
    with course as address, driver.browsing(address) as lab:
        lab.open("en/12_your_data.ipynb")
        lab.run_all()
        expect(lab.cell("upload.source(FILE)")).to_contain_text("penguins.csv has 344 rows")

        with lab.page.expect_websocket():  # the server hangs up, and the page connects again
            button = choose(lab, huge)
        expect(button).to_contain_text("No file has arrived")
        to_the_button = ("FILE = datasets.PENGUINS", "FILE = None")
        expect(run_the_reading_cell(lab, to_the_button)).to_contain_text("Above 100 MB, write its")

        lab.rewrite_and_run(lab.cell("UploadButton()"), "upload = explore.UploadButton()\nupload")
        expect(button).to_contain_text("Choose a table (0)")
        expect(choose(lab, own)).to_contain_text("Received 成绩.csv")
        output = run_the_reading_cell(lab, ('"species"', "None"), ('"island", "sex", "year"', ""))
        expect(output).to_contain_text("成绩.csv has 40 rows")
        lab.run_all()
        expect(lab.cell("ignore=IGNORE")).to_contain_text("成绩.csv gives 40 rows")
        expect(lab.cell("explore.compare(data)")).to_contain_text("keep the neighbours?")

        output = run_the_reading_cell(lab, to_the_button[::-1])
        expect(output).to_contain_text("FILE still names the penguins")
        assert lab.outside_requests == []


def write_button_notebook(folder):
    folder.mkdir()
    sources = [
        "from course_lib.explore.upload import UploadButton\nupload = UploadButton()\nupload",
        "import hashlib\nhashlib.sha256(upload.source(None).getvalue()).hexdigest()",
    ]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, folder / "button.ipynb")


def test_a_file_of_the_promised_size_arrives_whole_and_the_terminal_stays_quiet(tmp_path):
    write_button_notebook(tmp_path / "course")
    largest = tmp_path / "largest.csv"
    largest.write_bytes(content := np.random.default_rng(0).bytes(UPLOAD_MEGABYTES * 2**20))
    course = driver.running_course(tmp_path / "course", "--lang", "zh", env={"LANGUAGE": "zh"})
    with course as address, driver.browsing(address) as lab:
        lab.open("button.ipynb")
        lab.run_all()
        error = lab.cell("sha256").locator(".jp-OutputArea")
        expect(error).to_contain_text("还没有收到文件")
        expect(error).not_to_contain_text("Traceback")
        expect(choose(lab, largest)).to_contain_text("已收到 largest.csv")
        lab.run_all()
        expect(lab.cell("sha256")).to_contain_text(hashlib.sha256(content).hexdigest())
    log = (tmp_path / "course.log").read_text(encoding="utf-8")
    assert "复制到浏览器" in log
    for noise in ("without encryption", "Kernel started", "deprecated", "ping_timeout"):
        assert noise not in log


def test_under_another_jupyter_the_button_names_that_ones_limit(tmp_path):
    write_button_notebook(tmp_path / "plain")
    command = [sys.executable, "-m", "jupyterlab", "plain/button.ipynb", "--allow-root"]
    env = {"JUPYTER_CONFIG_DIR": str(tmp_path / "config"), "LANGUAGE": "en"}
    server = driver.serving(command, tmp_path / "plain.log", env)
    with server as address:
        address = address.replace("/lab?", "/lab/tree/button.ipynb?")
        with driver.browsing(address) as lab:
            lab.run_all()
            expect(lab.cell("UploadButton()")).to_contain_text("A file over 10 MB never arrives")
