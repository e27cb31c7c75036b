"""Whether UMAP can run here, found out without the slow import."""

import re
from importlib import metadata

from course_lib.language import tr

MIN_VERSION = "0.6.1"  # as in pyproject.toml


def umap_is_ready() -> bool:
    """Whether a recent enough umap-learn is installed. If not, print how to install it."""
    try:
        if parse_version(metadata.version("umap-learn")) >= parse_version(MIN_VERSION):
            return True
    except metadata.PackageNotFoundError:
        pass
    print(
        tr(
            f"A live run needs umap-learn {MIN_VERSION} or later, so the shipped map is shown.\n"
            "To install it, run this line in a new cell while online, then restart the kernel:",
            f"现场运行需要 umap-learn {MIN_VERSION} 或更高版本，下面显示的是课程自带的结果。\n"
            "如需安装，请联网后在新单元格里运行下面这一行，再重启内核：",
        )
    )
    print("%pip install --upgrade umap-learn")
    return False


def parse_version(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", version)[:3]]
