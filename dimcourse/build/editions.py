"""Telling an edited notebook from an untouched one.

A notebook that we write carries, as its edition, a fingerprint of its own cells. It is untouched
for as long as the two agree. Running it changes only outputs, which do not count.
"""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple


class Copy(NamedTuple):
    edition: str | None  # what it was when we wrote it
    edited: bool


def fingerprint(notebook: dict) -> str:
    cells = [(cell["cell_type"], "".join(cell["source"])) for cell in notebook["cells"]]
    # JupyterLab appends an empty cell when the last one is run.
    written = [cell for cell in cells if cell[1].strip()]
    return hashlib.sha256(json.dumps(written).encode()).hexdigest()[:16]


def stamped_text(notebook: dict) -> str:
    """The notebook as a file, with its edition in its metadata."""
    metadata = {**notebook["metadata"], "dimcourse": {"edition": fingerprint(notebook)}}
    stamped = {**notebook, "metadata": metadata}
    return json.dumps(stamped, ensure_ascii=False, indent=1, sort_keys=True) + "\n"


def read_copy(path: Path) -> Copy:
    """A file that we cannot read, or did not write, counts as edited."""
    try:
        notebook = json.loads(path.read_bytes())
        edition = notebook["metadata"]["dimcourse"]["edition"]
        return Copy(edition, edited=fingerprint(notebook) != edition)
    except (OSError, ValueError, KeyError, TypeError):
        return Copy(None, edited=True)


def notebooks_in(folder: Path) -> list[Path]:
    """The notebooks of a folder in order, without copies such as 04_mds.edited.ipynb."""
    return sorted(path for path in folder.glob("*.ipynb") if "." not in path.stem)
