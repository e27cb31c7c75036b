"""`dimcourse grade` against nbgrader, and on a large class: python -m benchmarks.grading

Needs `pip install nbgrader`, in an activated environment.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from dimcourse.grading.assignment import load_assignment
from dimcourse.grading.nbgrader_export import write_source
from dimcourse.grading.secret import read_secret
from tools.made_up_class import answers_of_student, write_nbgrader_submission, write_submission

NAME, COMPARED, LARGE = "hw1", 40, 200
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def timed(commands: list[list[str]], folder: Path) -> tuple[float, float]:
    """Seconds until all have ended, and the first one's peak memory in MB, without its kernels."""
    started, peak = time.perf_counter(), 0
    running = [psutil.Popen([sys.executable, "-m", *one], cwd=folder, **QUIET) for one in commands]
    while any(process.poll() is None for process in running):
        if running[0].returncode is None:
            peak = max(peak, running[0].memory_info().rss)
        time.sleep(0.05)
    if any(process.returncode for process in running):
        raise RuntimeError(f"{commands} failed")
    return time.perf_counter() - started, peak / 1e6


def write_classes(folder: Path) -> None:
    assignment, secret = load_assignment(NAME), read_secret(folder / "secret", create=True)
    write_source(assignment, secret, folder / "course")
    timed([["nbgrader", "generate_assignment", NAME]], folder / "course")
    for number in range(LARGE):
        answers, student = answers_of_student(assignment, secret, number), str(1000 + number)
        for size in (size for size in (COMPARED, LARGE) if number < size):
            write_submission(assignment, secret, answers, folder / f"in{size}" / f"{student}.ipynb")
        if number < COMPARED:
            write_nbgrader_submission(assignment, answers, folder / "course", student)


def nbgrader_on_every_core(folder: Path) -> list[list[str]]:
    """It has no parallel mode, so each core gets a copy of the course with a share of the class."""
    cores = os.cpu_count() or 1
    for core in range(cores):
        copy = Path(shutil.copytree(folder / "course", folder / f"course{core}"))
        for number, student in enumerate(sorted((copy / "submitted").iterdir())):
            if number % cores != core:
                shutil.rmtree(student)
    return [
        ["nbgrader", "autograde", NAME, f"--CourseDirectory.root={folder / f'course{core}'}"]
        for core in range(cores)
    ]


def main(folder: Path) -> None:
    def ours(size: int) -> list[list[str]]:
        return [
            ["course_lib", "grade", NAME, f"in{size}", "--out", f"out{size}", "--secret", "secret"]
        ]

    write_classes(folder)
    runs = [
        ("`dimcourse grade`", COMPARED, ours(COMPARED), folder),
        ("nbgrader, a copy on each core", COMPARED, nbgrader_on_every_core(folder), folder),
        ("`nbgrader autograde`", COMPARED, [["nbgrader", "autograde", NAME]], folder / "course"),
        ("`dimcourse grade`", LARGE, ours(LARGE), folder),
        ("the same again, with nothing to run", LARGE, ours(LARGE), folder),
    ]
    print(
        "| Grader | Submissions | Seconds | Each | Its own peak memory, MB |\n|---|---|---|---|---|"
    )
    for name, size, commands, where in runs:
        seconds, peak = timed(commands, where)
        print(
            f"| {name} | {size} | {seconds:.1f} | {seconds / size:.2f} | {peak:.0f} |", flush=True
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
