import time
from collections.abc import Callable
from statistics import median

TURN = 0.25  # seconds


def milliseconds(*tasks: Callable[[], object], rounds: int = 3, timeout: float = 15) -> list[float]:
    """The median time of each task. They take turns, for fewer rounds after `timeout` seconds.

    Each turn starts with a pause, in which the previous task's threads stop spinning.
    """
    times: list[list[float]] = [[] for _ in tasks]
    deadline = time.perf_counter() + timeout
    for _ in range(rounds):
        for task, own in zip(tasks, times, strict=True):
            time.sleep(TURN / 2)
            end_of_turn = time.perf_counter() + TURN
            while (started := time.perf_counter()) < end_of_turn:
                task()
                own.append(time.perf_counter() - started)
        if time.perf_counter() > deadline:
            break
    return [1000 * median(own) for own in times]
