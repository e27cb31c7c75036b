import time
from collections.abc import Callable
from statistics import median


def milliseconds(*tasks: Callable[[], object], budget: float = 1.0, least: int = 3) -> list[float]:
    """The median time of each task. They take turns, for `budget` seconds and `least` rounds."""
    times: list[list[float]] = [[] for _ in tasks]
    deadline = time.perf_counter() + budget
    while len(times[0]) < least or time.perf_counter() < deadline:
        for task, own in zip(tasks, times, strict=True):
            started = time.perf_counter()
            task()
            own.append(time.perf_counter() - started)
    return [1000 * median(own) for own in times]
