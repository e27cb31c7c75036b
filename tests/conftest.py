import pytest

from course_lib import language, workspace
from tests.glyph_guard import forbid_missing_glyphs

forbid_missing_glyphs()


@pytest.fixture(autouse=True)
def fresh_student(tmp_path, monkeypatch):
    """Each test is an English reader in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(workspace, "_remembered", None)
    language.set_language("en")


@pytest.fixture(params=language.LANGUAGES)
def lang(request):
    language.set_language(request.param)
    return request.param
