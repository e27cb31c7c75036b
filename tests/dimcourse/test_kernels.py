import os
import sys

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from course_lib.errors import CourseError
from dimcourse.kernels import ThisPython, running_kernel


def test_a_kernel_that_the_user_registered_is_passed_over(tmp_path, monkeypatch):
    other = tmp_path / "kernels" / "python3"
    other.mkdir(parents=True)
    (other / "kernel.json").write_text('{"argv": ["another-python"]}', encoding="utf-8")
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    assert ThisPython().get_kernel_spec("python3").argv[0] == sys.executable


def test_a_kernel_that_dies_at_once_gets_a_message(tmp_path_factory):
    notebook, folder = new_notebook(cells=[new_code_cell("1")]), tmp_path_factory.mktemp("k")
    dying = ThisPython(wrapper=[sys.executable, "-c", "pass"])
    with (
        pytest.raises(CourseError, match="No kernel starts"),
        running_kernel(notebook, folder, os.environ, dying),
    ):
        pass
