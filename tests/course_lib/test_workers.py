from threading import Event, current_thread

import pytest

from course_lib import workers
from course_lib.workers import thread_map


def test_results_come_in_order_even_if_the_first_item_ends_last():
    last_is_done = Event()

    def square(i):
        if i == 0:
            assert last_is_done.wait(30)
        if i == 9:
            last_is_done.set()
        return i * i

    assert list(thread_map(square, range(10), threads=2)) == [i * i for i in range(10)]


def test_without_threads_the_caller_does_the_work():
    assert set(thread_map(lambda _: current_thread(), range(3), threads=0)) == {current_thread()}


def test_an_error_stops_an_earlier_item_that_is_still_running():
    stop, was_stopped = Event(), []

    def work(i):
        if i == 1:
            raise OSError("The disk is full.")
        was_stopped.append(stop.wait(30))

    with pytest.raises(OSError, match="disk"):
        list(thread_map(work, range(2), threads=2, stop=stop))
    assert was_stopped == [True]


@pytest.mark.parametrize("threads", [0, 2])
def test_only_a_job_with_a_title_draws_a_bar(threads, capsys, monkeypatch):
    monkeypatch.setattr(workers, "BAR_DELAY", 0)
    list(thread_map(str, range(4), threads))
    assert capsys.readouterr().out == ""
    list(thread_map(str, range(4), threads, "Grading"))
    assert "Grading [#######.......................] 1/4" in capsys.readouterr().out
