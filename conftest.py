"""Shared by tests/ and by the notebooks that nbval runs."""

import os
import shutil
import tempfile
from pathlib import Path

GLYPH_GUARD = Path(__file__).parent / "tests" / "glyph_guard.py"


def pytest_configure(config):
    """Every kernel that a test starts runs the glyph guard first, and none of the user's files."""
    ipython_dir = Path(tempfile.mkdtemp(prefix="dimcourse-ipython-"))
    config.add_cleanup(lambda: shutil.rmtree(ipython_dir, ignore_errors=True))
    startup = ipython_dir / "profile_default" / "startup"
    startup.mkdir(parents=True)
    guard = GLYPH_GUARD.read_text(encoding="utf-8") + "\nforbid_missing_glyphs()\n"
    (startup / GLYPH_GUARD.name).write_text(guard, encoding="utf-8")
    os.environ["IPYTHONDIR"] = str(ipython_dir)
    # The tests run side by side already; more threads would only fight over the cores.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
