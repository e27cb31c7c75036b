"""Cached marks are dropped when any file changes that could change a mark."""

from pathlib import Path

import pytest

from course_lib.discovery import PATH_VARIABLE
from dimcourse.grading import batch
from tests.helpers import ROOT

code_version = batch.code_version.__wrapped__  # without its cache


@pytest.mark.parametrize(
    "file",
    [
        "course_lib/number_parser.py",
        "course_lib/exercises/calling.py",
        "course_lib/exercises/problems/model.py",
        "course_lib/methods/pca.py",
        "course_lib/data/penguins.csv",
        "chapters/ch04_mds/problems.py",
        "chapters/ch04_mds/revision.toml",
        "chapters/shared/eigenvalues.py",
        "dimcourse/grading/marking.py",
        "dimcourse/build/solutions.py",
        "dimcourse/kernels.py",
    ],
)
def test_the_key_covers_the_course(file, monkeypatch):
    before, read_bytes = code_version(), Path.read_bytes
    monkeypatch.setattr(
        Path, "read_bytes", lambda path: read_bytes(path) + b"#" * path.samefile(ROOT / file)
    )
    assert code_version() != before


def test_the_key_covers_an_instructors_code_but_not_marks_beside_it(tmp_path, monkeypatch):
    monkeypatch.setenv(PATH_VARIABLE, str(tmp_path))
    before = code_version()
    (tmp_path / "grades.csv").write_text("id,total", encoding="utf-8")
    assert code_version() == before
    (tmp_path / "helpers.py").write_text("POINTS = 3", encoding="utf-8")
    assert code_version() != before
