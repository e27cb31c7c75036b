"""The code that runs in a student's kernel. It is sent there as text, and holds no answers.

It runs statements and calls functions, and writes each step and its result to a journal. If the
kernel has to be stopped, the journal's last line shows which step caused that.
"""

import contextlib
import json
import os
import sys
from pathlib import Path
from typing import Any

import numpy as np

from course_lib.exercises.calling import CallFailed, InputChanged, call_function

STUDENTS_CODE = "<submission>"
MAX_ENTRIES = 10_000


def as_data(value: Any) -> Any:
    """Lists, numbers and short texts only: nothing that could run in the grader."""
    if value is ...:
        return {"blank": True}
    if value is None or isinstance(value, str):
        return value and value[:200]
    try:
        if np.size(value) > MAX_ENTRIES:
            return f"an array of shape {np.shape(value)}"
        if np.ndim(value):
            return [as_data(row) for row in np.array(value, dtype=object)]
        number = complex(value)
    except (TypeError, ValueError, OverflowError):
        return f"<{type(value).__name__}>"
    return {"complex": [number.real, number.imag]} if number.imag else number.real


def decode_argument(argument: Any) -> Any:
    return np.array(argument["array"]) if isinstance(argument, dict) else argument


def try_function(function: Any, cases: list[list]) -> dict:
    try:
        outputs = [
            as_data(call_function(function, list(map(decode_argument, case)))) for case in cases
        ]
        result: dict = {"outputs": outputs}
    except InputChanged:
        result = {"changed": True}
    except CallFailed as failure:
        raise failure.__cause__ or failure from None  # the journal records the student's own error
    return result | {"calls": calls_of(function, cases[0])}


def calls_of(function: Any, case: list) -> list[str]:
    """The functions that the student's code calls. Tracing is slow, so it is a separate run."""
    calls = set()

    def note_call(frame: Any, event: str, _: Any) -> None:
        if event == "call" and frame.f_back and frame.f_back.f_code.co_filename == STUDENTS_CODE:
            package = str(frame.f_globals.get("__name__")).partition(".")[0]
            calls.add(f"{package}.{frame.f_code.co_qualname}")

    sys.setprofile(note_call)
    with contextlib.suppress(Exception):
        call_function(function, list(map(decode_argument, case)))
    sys.setprofile(None)
    return sorted(calls)[:200]


def look_up(namespace: dict, name: str, cases: list[list] | None) -> dict:
    value = namespace.get(name, ...)
    if cases is None or not callable(value):
        return {"value": as_data(value)}
    return try_function(value, cases)


def silence_output(shell: Any, private: list[str]) -> None:
    """Discard output, ignore magics, and make exit() end only its own statement."""
    sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8", errors="ignore")  # noqa: SIM115
    for name in ("run_line_magic", "run_cell_magic", "system", "getoutput"):
        setattr(shell, name, lambda *_, **__: None)
    shell.display_pub.publish = lambda *_, **__: None
    shell.user_ns.update(exit=sys.exit, quit=sys.exit)

    # Without a sandbox, this stops a plain import or open(); it cannot stop a determined student.
    def refuse_private(event: str, arguments: tuple) -> None:
        if event == "open" and isinstance(arguments[0], str | os.PathLike):
            path = Path(arguments[0]).resolve()
            if any(path.is_relative_to(one) for one in private):
                raise PermissionError(f"{path.name} belongs to the instructor")

    if private:
        sys.addaudithook(refuse_private)


def run_steps(shell: Any, job_as_json: str) -> None:
    job = json.loads(job_as_json)
    journal = Path(job["journal"]).open("a", encoding="utf-8", buffering=1)  # noqa: SIM115
    silence_output(shell, job["private"])
    namespace, dumps = shell.user_ns, json.JSONEncoder().encode

    def attempt(step: str, action: Any, *arguments: Any) -> BaseException | None:
        journal.write(dumps({"step": step}) + "\n")
        try:
            result, error = action(*arguments) or {}, None
        except BaseException as caught:
            result, error = {"error": f"{type(caught).__name__}: {caught}"[:300]}, caught
        journal.write(dumps({"step": step, "result": result}) + "\n")
        return error

    def run(code: str) -> None:
        exec(compile(code, STUDENTS_CODE, "exec"), namespace)

    # A statement that lacks a name is tried again, because the cells may be out of order.
    waiting, before = job["statements"], None
    while waiting != before:
        before = waiting
        waiting = [
            (step, code) for step, code in before if isinstance(attempt(step, run, code), NameError)
        ]
    for name, cases in job["parts"]:
        attempt(name, look_up, namespace, name, cases)
