"""The worker pool and the progress bar of every long job: the methods, grading and the book."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, suppress
from queue import Empty, SimpleQueue
from threading import Event
from typing import TypeVar

BAR_DELAY = 2.0  # seconds before a progress bar appears
BAR_WIDTH = 30
Item = TypeVar("Item")
Result = TypeVar("Result")


def thread_map(
    work: Callable[[Item], Result],
    items: Sequence[Item],
    threads: int,
    title: str = "",
    stop: Event | None = None,
) -> Iterator[Result]:
    """Like map, but in a pool of threads, and with a progress bar if there is a title.

    With 0 threads, the caller does the work itself. After an error or Ctrl+C, no more items are
    started, and `stop` is set so that those that are running can end early.
    """
    with ProgressBar(title, len(items)) as bar:
        if threads == 0:
            for item in items:
                yield work(item)
                bar.advance()
            return
        pool = ThreadPoolExecutor(threads)
        try:
            yield from results_in_order(deque(pool.submit(work, item) for item in items), bar)
        except BaseException:
            if stop is not None:
                stop.set()
            raise
        finally:
            pool.shutdown(cancel_futures=True)


def results_in_order(futures: deque[Future[Result]], bar: "ProgressBar") -> Iterator[Result]:
    """An error is raised as soon as it happens, even if an earlier item is still running."""
    finished: SimpleQueue[Future[Result]] = SimpleQueue()
    for future in futures:
        future.add_done_callback(finished.put)
    while futures:
        with suppress(Empty):  # Windows delivers Ctrl+C only between waits, so each one is short.
            finished.get(timeout=0.2).result()
            bar.advance()
        while futures and futures[0].done():
            yield futures.popleft().result()


class ProgressBar(AbstractContextManager):
    """A bar that appears only when the work turns out to be long."""

    def __init__(self, title: str, total: int):
        self._title, self._total = title, total
        self._next_drawing = time.monotonic() + BAR_DELAY
        self._line = ""
        self._done = 0

    def advance(self) -> None:
        self.update(self._done + 1)

    def update(self, done: int) -> None:
        self._done = done
        if self._title and time.monotonic() >= self._next_drawing:
            filled = BAR_WIDTH * done // self._total
            self._line = f"{self._title} [{'#' * filled:.<{BAR_WIDTH}}] {done}/{self._total}"
            print(f"\r{self._line}", end="", flush=True)
            self._next_drawing = time.monotonic() + BAR_DELAY / 10

    def __exit__(self, *_: object) -> None:
        if self._line:
            print(f"\r{' ' * len(self._line)}\r", end="", flush=True)
