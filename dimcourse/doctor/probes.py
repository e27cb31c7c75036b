"""The script that imports whatever may be broken, so that the doctor itself cannot crash.

Each argument is "kernel", "extensions" or the name of a module. It prints one result for each.
"""

import json
import os
import sys
import traceback
from importlib import import_module
from pathlib import Path

MARK = "dimcourse-result:"  # a library may print lines of its own


def kernel_prefix() -> str:
    """Run a cell in the registered python3 kernel, and return that Python's sys.prefix."""
    from jupyter_client.kernelspec import KernelSpecManager
    from nbformat import v4

    from course_lib.errors import CourseError
    from dimcourse.kernels import running_kernel

    cell = v4.new_code_cell("import sys; print(sys.prefix, end='')")
    notebook, specs, log = v4.new_notebook(cells=[cell]), KernelSpecManager(), Path("kernel.log")
    try:
        with (
            log.open("wb") as stderr,
            running_kernel(notebook, Path.cwd(), os.environ, specs, stderr=stderr) as client,
        ):
            return client.execute_cell(cell, 0).outputs[-1].text
    except CourseError as error:  # the last line that the kernel wrote usually says why it died
        raise RuntimeError(log.read_text("utf-8", "replace").strip() or error.__cause__) from None


def extensions() -> dict[str, list[str]]:
    """The extensions that JupyterLab would offer to the browser."""
    from jupyter_core.paths import jupyter_path
    from jupyterlab_server.config import get_page_config

    folders = jupyter_path("labextensions")
    page = get_page_config(folders)
    complete = [
        one["name"]
        for one in page["federated_extensions"]
        if any(Path(folder, one["name"], one["load"]).is_file() for folder in folders)
    ]
    return {"installed": complete, "disabled": page["disabledExtensions"]}


def failing_module(error: BaseException) -> str:
    """The library in which an error arose. It is numpy if a broken numpy stops scipy."""
    if isinstance(error.__cause__, ImportError):  # pandas wraps the errors of its dependencies
        return failing_module(error.__cause__)
    frames = traceback.walk_tb(error.__traceback__)
    names = [frame.f_globals.get("__name__", "") for frame, _ in frames]
    if isinstance(error, ImportError):
        names.append(error.name or "")
    modules = [name.partition(".")[0] for name in reversed(names) if name]
    return next((one for one in modules if one not in {"__main__", *sys.stdlib_module_names}), "")


def run_probe(name: str) -> dict:
    probes = {"kernel": kernel_prefix, "extensions": extensions}
    try:
        return {"value": probes[name]() if name in probes else import_module(name).__name__}
    except Exception as error:
        last_line = str(error).strip().rpartition("\n")[2]
        return {"error": f"{type(error).__name__}: {last_line}", "module": failing_module(error)}


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(f"\n{MARK}{json.dumps(run_probe(name))}", flush=True)
