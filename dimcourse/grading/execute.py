"""Running a student's code in its own kernel, and restarting after a step that is stopped."""

import contextlib
import json
import os
import shutil
import tempfile
import time
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from dimcourse.grading import sandbox
from dimcourse.grading.watchdog import CANCELLED, Limits, Watchdog
from dimcourse.kernels import ThisPython, running_kernel

SUBMISSION_TIME_FACTOR = 30  # a whole submission may take this many times the limit of one step
MAX_JOURNAL_BYTES = 20_000_000


class RunConditions(NamedTuple):
    limits: Limits
    is_sandboxed: bool
    private: list[Path]


class SilentClient(NotebookClient):
    def process_message(self, msg: dict, *arguments: Any) -> Any:
        """Keep no output, however much the student's code manages to send."""
        return super().process_message(msg, *arguments) if msg["msg_type"] == "status" else None


def collect_answers(
    statements: list[str], parts: dict[str, Any], conditions: RunConditions
) -> dict[str, dict]:
    """The result of each statement ("#0", "#1", …) and of each part, as far as time allows.

    A step that broke a limit or killed the kernel has {"stopped": why}, and is not run again.
    """
    results: dict[str, dict] = {}
    steps = {f"#{number}": code for number, code in enumerate(statements)}
    deadline = time.monotonic() + SUBMISSION_TIME_FACTOR * conditions.limits.seconds
    while parts.keys() - results.keys() and time.monotonic() < deadline:
        job = {
            "statements": [
                one for one in steps.items() if "stopped" not in results.get(one[0], {})
            ],
            "parts": [one for one in parts.items() if one[0] not in results],
        }
        lines, broken_limit = run_job(job, conditions, deadline)
        if CANCELLED.is_set():
            raise KeyboardInterrupt
        lines = [line for line in lines if line["step"] in steps or line["step"] in parts]
        if not lines:
            break
        results |= {line["step"]: line["result"] for line in lines if "result" in line}
        if parts.keys() - results.keys():
            results[lines[-1]["step"]] = {"stopped": broken_limit or "crash"}
    return results


def run_job(job: dict, conditions: RunConditions, deadline: float) -> tuple[list[dict], str]:
    with tempfile.TemporaryDirectory(prefix="dimcourse-", ignore_cleanup_errors=True) as folder:
        scratch = Path(folder).resolve()
        for fonts in font_lists():
            shutil.copy(fonts, scratch)
        private = [] if conditions.is_sandboxed else list(map(str, conditions.private))
        job = job | {"journal": str(scratch / "journal"), "private": private}
        # Opened before the student's code runs, which could put a link in its place.
        with (scratch / "journal").open("w+b") as journal:
            broken_limit = execute(job, scratch, journal, conditions, deadline)
            return read_journal(journal), broken_limit


def execute(
    job: dict, scratch: Path, journal: BinaryIO, conditions: RunConditions, deadline: float
) -> str:
    code = f"""
exec({runner_source()!r}, runner := {{}})
globals().pop("runner")["run_steps"](get_ipython(), {json.dumps(job)!r})
"""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    wrapper = sandbox.bubblewrap(scratch, conditions.private) if conditions.is_sandboxed else []
    with running_kernel(
        notebook,
        scratch,
        sandbox.kernel_environment(scratch),
        ThisPython(wrapper),
        client_class=SilentClient,
    ) as client:
        pid = client.km.provisioner.pid  # type: ignore[union-attr]
        watchdog = Watchdog(
            pid, scratch, conditions.limits, lambda: os.fstat(journal.fileno()).st_size, deadline
        )
        watchdog.start()
        try:
            with contextlib.suppress(DeadKernelError, CellExecutionError):
                client.execute_cell(notebook.cells[0], 0, store_history=False)
        finally:
            watchdog.finish()
    return watchdog.broken_limit


def read_journal(journal: BinaryIO) -> list[dict]:
    """The student's code can also write to the journal, so the form of each line is checked."""
    lines = []
    for text in journal.read(MAX_JOURNAL_BYTES).splitlines():
        with contextlib.suppress(ValueError, RecursionError):
            match line := json.loads(text):
                case {"step": str()} if isinstance(line.get("result", {}), dict):
                    lines.append(line)
    return lines


@cache
def runner_source() -> str:
    return Path(__file__).with_name("kernel_runner.py").read_text(encoding="utf-8")


@cache
def font_lists() -> list[Path]:
    """Without matplotlib's list of fonts, each kernel that plots would spend seconds making one."""
    import matplotlib.font_manager

    return list(Path(matplotlib.get_cachedir()).glob("fontlist-*.json"))
