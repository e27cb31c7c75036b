"""Trials of the installation. Run as a script, it prints one answer for each job that it is given.

A job is the name of a probe, and its argument if it has one: "font", "module numpy".
"""

import json
import sys
import traceback
import warnings
from importlib import import_module
from pathlib import Path

MARK = "dimcourse-answer:"  # a library may print lines of its own
KERNEL_SECONDS = 45


def module(name: str) -> None:
    import_module(name)


def font() -> None:
    import logging

    import matplotlib
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    from course_lib.plots import style

    class Refuse(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            raise UserWarning(record.getMessage())

    settings, figure = style.course_style(), Figure(figsize=(3, 1))
    figure.text(0.1, 0.4, r"特征值 $\lambda_1$ 与方差", family=settings["font.family"])
    # A missing glyph is a warning in plain text, but a line in the log beside maths.
    logging.getLogger("matplotlib").addHandler(Refuse(logging.WARNING))
    with matplotlib.rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("error", "Glyph .* missing")
        FigureCanvasAgg(figure).draw()


def extensions() -> dict[str, list[str]]:
    """As JupyterLab would tell the browser."""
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


def language_pack() -> bool:
    from jupyterlab_server.translation_utils import get_language_pack

    return bool(get_language_pack("zh_CN")[0].get("jupyterlab"))


def kernel_folder() -> str:
    from jupyter_client.kernelspec import KernelSpecManager

    return KernelSpecManager().find_kernel_specs().get("python3", "")


def kernel() -> str:
    """The environment of the Python that answers a cell."""
    from subprocess import DEVNULL

    from jupyter_client.manager import KernelManager

    manager, log, printed = KernelManager(kernel_name="python3"), Path("kernel.log"), []
    with log.open("wb") as output:
        manager.start_kernel(stdout=DEVNULL, stderr=output)
    client = manager.client()
    try:
        client.start_channels()
        client.wait_for_ready(KERNEL_SECONDS)
        client.execute_interactive(
            "import json, sys; print(json.dumps(sys.prefix))",
            timeout=KERNEL_SECONDS,
            output_hook=lambda message: printed.append(message["content"].get("text", "")),
        )
    except RuntimeError as error:  # it died, and its last words say why
        last_words = log.read_text("utf-8", "replace").strip().splitlines()[-1:]
        raise RuntimeError(*last_words or error.args) from None
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    return json.loads("".join(printed).splitlines()[-1])


def sandbox() -> str:
    from dimcourse.grading.sandbox import why_no_sandbox

    return why_no_sandbox()


def culprit(error: BaseException) -> str:
    """The package in which an import went wrong: a broken numpy also stops scipy and pandas."""
    if isinstance(error.__cause__, ImportError):  # as pandas wraps it
        return culprit(error.__cause__)
    frames = traceback.walk_tb(error.__traceback__)
    names = [frame.f_globals.get("__name__", "") for frame, _ in frames]
    if isinstance(error, ImportError):
        names.append(error.name or "")
    if isinstance(error, AttributeError) and isinstance(error.obj, type(sys)):
        names.append(error.obj.__name__)
    packages = [name.partition(".")[0] for name in reversed(names)]
    not_to_blame = {"", "__main__", *sys.stdlib_module_names}
    return next((name for name in packages if name not in not_to_blame), "")


def answer(job: str) -> dict:
    probe, *arguments = job.split()
    try:
        return {"value": globals()[probe](*arguments)}
    except (Exception, SystemExit) as error:
        lines = str(error).strip().splitlines() or [""]
        return {"error": f"{type(error).__name__}: {lines[-1]}", "culprit": culprit(error)}


if __name__ == "__main__":
    for job in sys.argv[1:]:
        print(f"\n{MARK}{json.dumps(answer(job))}", flush=True)
