import pytest

from dimcourse.grading import secret


@pytest.fixture(autouse=True)
def own_secret(tmp_path, monkeypatch):
    """Fixed, so that the numbers are; and never the developer's own."""
    path = tmp_path / "secret"
    path.write_text("0" * 64, encoding="ascii")
    monkeypatch.setattr(secret, "DEFAULT_SECRET", path)
    return secret.read_secret(path, create=False)
