"""Enforcing limits on a kernel's time, memory, files and processes, from outside it."""

import contextlib
import os
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import psutil

from dimcourse.grading.sandbox import SCRATCH_VARIABLE

WALL_TIME_FACTOR = 6  # a busy or slow computer may give a step only part of a core
MAX_PROCESSES = 20
MAX_FILES_ON_DISK = 2000
MAX_MEGABYTES_ON_DISK = 200


class Limits(NamedTuple):
    seconds: float = 10  # of processor time, for one statement or one function's trials
    megabytes: float = 2000


class Watchdog(threading.Thread):
    """Kills the kernel, and all that it started, at a limit or at `finish`."""

    def __init__(
        self,
        pid: int,
        scratch: Path,
        limits: Limits,
        steps_done: Callable[[], int],
        deadline: float,
    ):
        super().__init__(daemon=True)
        self.broken_limit = ""
        self._kernel, self._scratch, self._limits = psutil.Process(pid), scratch, limits
        self._steps_done, self._deadline = steps_done, deadline
        self._processes = {self._kernel}
        self._started_at = self._kernel.create_time()
        self._finished = threading.Event()

    def run(self) -> None:
        steps, since, used_before = -1, 0.0, 0.0
        while not self._finished.wait(0.1) and not self.broken_limit:
            used, megabytes = self._usage()
            now = time.monotonic()
            if (done := self._steps_done()) != steps:
                steps, since, used_before = done, now, used
            seconds = max(used - used_before, (now - since) / WALL_TIME_FACTOR)
            broken = {
                "time": seconds > self._limits.seconds
                or now > self._deadline
                or CANCELLED.is_set(),
                "memory": megabytes > self._limits.megabytes,
                "processes": len(self._processes) > MAX_PROCESSES,
                "files": self._fills_the_disk(),
            }
            self.broken_limit = next((name for name, is_broken in broken.items() if is_broken), "")
        self._kill_all()

    def finish(self) -> None:
        self._finished.set()
        self.join()

    def _usage(self) -> tuple[float, float]:
        self._processes = {process for process in self._processes if process.is_running()}
        with contextlib.suppress(psutil.Error):
            self._processes.update(self._kernel.children(recursive=True))
        seconds = megabytes = 0.0
        for process in self._processes:
            with contextlib.suppress(psutil.Error):
                seconds += sum(process.cpu_times()[:2])
                megabytes += process.memory_info().rss / 1e6
        return seconds, megabytes

    def _fills_the_disk(self) -> bool:
        count = size = 0
        for folder, folders, files in os.walk(self._scratch):
            count += len(folders + files)
            for name in files:
                with contextlib.suppress(OSError):
                    size += Path(folder, name).lstat().st_size
            if count > MAX_FILES_ON_DISK:
                break
        return count > MAX_FILES_ON_DISK or size > MAX_MEGABYTES_ON_DISK * 1e6

    def _kill_all(self) -> None:
        self._usage()
        for process in self._processes | set(filter(self._is_marked, psutil.process_iter())):
            with contextlib.suppress(psutil.Error):
                process.kill()

    def _is_marked(self, process: psutil.Process) -> bool:
        """Whether the kernel started this process. A detached one still has its environment."""
        try:
            is_young = process.create_time() >= self._started_at
            return is_young and process.environ().get(SCRATCH_VARIABLE) == str(self._scratch)
        except (psutil.Error, OSError):
            return False


CANCELLED = threading.Event()  # set on Ctrl+C, to stop every kernel at once
