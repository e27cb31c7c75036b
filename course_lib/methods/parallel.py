"""Working through blocks of a large table on all cores."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

from course_lib.methods.progress_bar import ProgressBar

Block = TypeVar("Block")
Result = TypeVar("Result")


@cache
def blas() -> tuple[ThreadpoolController, int]:
    """The linear algebra libraries, and the threads that the user's settings allow them."""
    libraries = ThreadpoolController().select(user_api="blas")
    return libraries, max((library["num_threads"] for library in libraries.info()), default=1)


def thread_count() -> int:
    return min(blas()[1], 8)


def one_blas_thread() -> AbstractContextManager:
    """numpy and scipy each keep threads of their own, which would fight ours for the cores."""
    return blas()[0].limit(limits=1)


def in_parallel(work: Callable[[Block], Result], blocks: Sequence[Block]) -> Iterator[Result]:
    """Like map, in order. Threads are enough, because numpy computes without Python's lock."""
    threads = min(thread_count(), len(blocks) // 2)
    if threads < 2:
        yield from map(work, blocks)
        return
    with one_blas_thread(), ThreadPoolExecutor(threads) as pool:
        yield from pool.map(work, blocks)


def for_each(title: str, work: Callable[[Block], None], blocks: Sequence[Block]) -> None:
    """Do the work for every block, with a progress bar if it takes long."""
    with ProgressBar(title, len(blocks)) as bar:
        for done, _ in enumerate(in_parallel(work, blocks), 1):
            bar.update(done)
