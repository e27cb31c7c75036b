"""Running the probes in other processes, where a crash or a hang is one more answer."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from course_lib.language import tr
from dimcourse.doctor import probes
from dimcourse.workspace.lab import ENVIRONMENT

PATIENCE = 120  # seconds; a virus scanner can make a first import very slow


class Answer(NamedTuple):
    value: Any = None
    error: str = ""
    culprit: str = ""  # the package that raised the error


def run_trials(*batches: list[str]) -> dict[str, Answer]:
    """The batches run side by side, and write only to a temporary folder."""
    with (
        tempfile.TemporaryDirectory(prefix="dimcourse-", ignore_cleanup_errors=True) as scratch,
        ThreadPoolExecutor() as pool,
    ):
        borrow_font_list(Path(scratch))
        results = pool.map(lambda jobs: run_batch(jobs, scratch), batches)
        return {job: answer for result in results for job, answer in result.items()}


def borrow_font_list(scratch: Path) -> None:
    """Without it, matplotlib would read every font on the computer again."""
    for folder in ("~/.matplotlib", "~/.cache/matplotlib", "~/AppData/Local/matplotlib"):
        with suppress(OSError):
            for path in Path(folder).expanduser().glob("fontlist-*.json"):
                shutil.copy(path, scratch)


def run_batch(jobs: list[str], scratch: str) -> dict[str, Answer]:
    if not jobs:
        return {}
    redirected = dict.fromkeys(["IPYTHONDIR", "JUPYTER_RUNTIME_DIR", "MPLCONFIGDIR"], scratch)
    env = os.environ | ENVIRONMENT | redirected | {"PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-P", probes.__file__, *jobs]
    try:
        process = subprocess.run(
            command, env=env, cwd=scratch, input=b"", capture_output=True, timeout=PATIENCE
        )
        output, status = process.stdout, process.returncode
        ending = tr(f"Python crashed (status {status})", f"Python 崩溃了（退出码 {status}）")
    except subprocess.TimeoutExpired as late:
        output = late.stdout or b""
        ending = tr(f"no answer in {PATIENCE} seconds", f"{PATIENCE} 秒内没有响应")
    answers = [
        Answer(**json.loads(line.removeprefix(probes.MARK)))
        for line in output.decode(errors="replace").splitlines()
        if line.startswith(probes.MARK)
    ]
    # If the process ended early, the next job is to blame, and a new process does the rest.
    found = dict(zip(jobs, [*answers, Answer(error=ending)], strict=False))
    return found | run_batch(jobs[len(found) :], scratch)
