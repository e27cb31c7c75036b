"""`dimcourse start`: the student's folder across upgrades, and how JupyterLab is launched."""

import json
import locale
import logging
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from jupyterlab.labapp import LabApp

from course_lib import language
from dimcourse import cli
from dimcourse.paths import NOTEBOOKS
from dimcourse.workspace import delivery, lab
from tests.helpers import DATA, sources

MINE = Path("我的 课程")
OWN = MINE / "en" / "04_mds.ipynb"
BESIDE = OWN.with_name("04_mds.new.ipynb")


@pytest.fixture(autouse=True)
def launches(monkeypatch):
    calls = []

    def initialize_server(arguments, **settings):
        return SimpleNamespace(start=lambda: calls.append(arguments))

    monkeypatch.setattr(LabApp, "initialize_server", initialize_server)
    for variable in lab.ENVIRONMENT:  # so that they are put back afterwards
        monkeypatch.setenv(variable, "0")
    return calls


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    """The course's own chapter 04, in a copy that a test may upgrade."""
    shutil.copytree(NOTEBOOKS / "en", tmp_path / "course" / "en")
    monkeypatch.setattr(delivery, "NOTEBOOKS", tmp_path / "course")
    start()
    return tmp_path / "course" / "en" / OWN.name


def start(*options):
    return cli.main(["start", str(MINE), *options])


def append(path, text):
    notebook = nbformat.read(path, 4)
    notebook.cells.append(nbformat.v4.new_code_cell(text))
    nbformat.write(notebook, path)


def last_cell(path):
    return sources(json.loads(path.read_bytes()))[-1]


def test_a_first_start_copies_the_course_and_opens_chapter_0(lang, launches):
    assert start("--no-browser", "--port", "8899") == 0
    for source in (NOTEBOOKS / lang).glob("*.ipynb"):
        assert (MINE / lang / source.name).read_bytes() == source.read_bytes()
    (arguments,) = launches
    assert f"--LabApp.default_url=/lab/tree/{lang}/00_start.ipynb" in arguments
    assert {"--no-browser", "--port=8899", f"--ServerApp.root_dir={MINE.resolve()}"} < set(
        arguments
    )
    assert ("zh_CN" in (MINE / ".dimcourse" / "overrides.json").read_text()) == (lang == "zh")


def test_the_default_folder_is_in_the_home_folder(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    assert cli.main(["start", "--lang", "zh"]) == 0
    assert (tmp_path / "dimcourse-work" / "zh" / "00_start.ipynb").exists()


def test_an_untouched_notebook_is_updated_even_if_it_was_run(shipped, capsys):
    notebook = nbformat.read(OWN, 4)
    notebook.cells[1].outputs = [nbformat.v4.new_output("stream", text="ran")]
    notebook.cells.append(nbformat.v4.new_code_cell(""))
    nbformat.write(notebook, OWN)
    append(shipped, "second edition")
    start()
    assert last_cell(OWN) == "second edition" and not BESIDE.exists()
    assert "Updated 04_mds.ipynb" in capsys.readouterr().out


def test_an_edited_notebook_is_left_alone_when_nothing_is_new(shipped):
    append(OWN, "my answer")
    start()
    assert last_cell(OWN) == "my answer" and not BESIDE.exists()


def test_each_new_edition_goes_beside_the_students_work_once(shipped, capsys):
    append(OWN, "my answer")
    mine = OWN.read_bytes()
    for edition in ("second edition", "third edition"):
        append(shipped, edition)
        start()
        assert last_cell(BESIDE) == edition
    assert "beside it, as 04_mds.new.ipynb" in capsys.readouterr().out

    append(BESIDE, "my other answer")
    append(shipped, "fourth edition")
    start()
    start()
    assert OWN.read_bytes() == mine and last_cell(BESIDE) == "my other answer"
    assert last_cell(OWN.with_name("04_mds.new-2.ipynb")) == "fourth edition"
    assert len(list(OWN.parent.glob("04_*"))) == 3


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"{broken",
        b"[]",
        b'{"cells": [], "metadata": {}}',
        (DATA / "edited_v1.json").read_bytes(),
    ],
)
def test_a_damaged_foreign_or_old_edited_file_is_never_overwritten(shipped, content):
    OWN.write_bytes(content)
    start()
    assert OWN.read_bytes() == content and BESIDE.read_bytes() == shipped.read_bytes()


def test_an_untouched_notebook_of_the_first_format_is_still_recognised(shipped):
    OWN.write_bytes((DATA / "edited_v1.json").read_bytes().replace(b"answer = 42", b"answer = ..."))
    start()
    assert OWN.read_bytes() == shipped.read_bytes()


def test_a_deleted_notebook_comes_back(shipped):
    OWN.unlink()
    start()
    assert OWN.read_bytes() == shipped.read_bytes()


def test_unusable_folders_are_refused_with_the_reason(capsys, launches):
    MINE.write_text("a file")
    assert start() == 1 and "is a file" in capsys.readouterr().err
    assert cli.main(["start", str(NOTEBOOKS)]) == 1 and "upgrade" in capsys.readouterr().err
    assert launches == []


@pytest.mark.parametrize(
    ("variables", "system", "expected"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "C", "zh"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "de_DE.UTF-8"}, "C", "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "zh_TW:en"}, "C", "zh"),
        ({}, "Chinese (Simplified)_China.936", "zh"),
        ({}, "English_United States.1252", "en"),
    ],
)
def test_the_language_follows_the_system(variables, system, expected, monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    monkeypatch.setattr(locale, "setlocale", lambda category: system)
    assert language.system_language() == expected


@pytest.mark.parametrize(
    ("level", "message", "shown"),
    [
        (logging.INFO, "Kernel started", False),
        (logging.INFO, "    http://localhost:8888/lab?token=...", True),
        (logging.WARNING, "Notebook zh/00_start.ipynb is not trusted", False),
        (logging.WARNING, "AsyncIOLoopKernelRestarter: restart failed", True),
        (logging.ERROR, "Error while saving file", True),
    ],
)
def test_the_terminal_shows_trouble_and_the_address_only(level, message, shown):
    assert lab.is_worth_showing(logging.makeLogRecord({"levelno": level, "msg": message})) == shown


def test_the_command_line_loads_no_numerical_library():
    script = "import sys, dimcourse.cli; print(sorted({'numpy', 'IPython'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
