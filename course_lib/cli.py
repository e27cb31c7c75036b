"""Running a `dimcourse` command from a notebook cell."""

import os
import subprocess
import sys

from course_lib.language import current_language


def main(arguments: list[str] | None = None) -> int:
    """Run the command in the notebook's language, print what it says, and return its exit status.

    It runs in a process of its own, so it cannot change or end the notebook's kernel.
    """
    words = sys.argv[1:] if arguments is None else arguments
    settings = {"LANGUAGE": current_language(), "PYTHONIOENCODING": "utf-8"}
    with subprocess.Popen(
        [sys.executable, "-P", "-u", "-m", "course_lib", *words],
        env=os.environ | settings,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        for line in process.stdout or []:
            print(line, end="", flush=True)
    return process.returncode
