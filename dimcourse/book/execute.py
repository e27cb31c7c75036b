"""Running notebooks side by side, each in a kernel and a scratch folder of its own."""

import os
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import NamedTuple

from nbformat import NotebookNode, v4

from course_lib.discovery import IN_CHECKOUT, ROOT, all_chapters
from course_lib.errors import CourseError
from course_lib.language import tr
from course_lib.workers import thread_map
from course_lib.workspace import SETTINGS
from dimcourse.kernels import ThisPython, running_kernel

MAX_KERNELS = 4  # a chapter may take up to 1 GB
CELL_TIMEOUT = 600  # seconds
PRELUDE = "from dimcourse.book import static_widgets as _static; _static.replace_widgets()"


class Job(NamedTuple):
    name: str
    lang: str
    notebook: NotebookNode  # gains its outputs


def run_all(jobs: Sequence[Job]) -> None:
    """After a failure or Ctrl+C, the other kernels stop at their next cell."""
    title = tr(f"Running {len(jobs)} notebooks", f"正在运行 {len(jobs)} 个笔记本")
    stop, threads = Event(), min(os.cpu_count() or 1, MAX_KERNELS)
    list(thread_map(partial(run_notebook, stop=stop), jobs, threads, title, stop))


def run_notebook(job: Job, stop: Event) -> None:
    cells = job.notebook.cells
    cells.insert(0, v4.new_code_cell(PRELUDE))
    with TemporaryDirectory(prefix="dimcourse-book-", ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()
        # This marks it as a student's folder, so that no real one above it is read or written.
        (scratch / SETTINGS).mkdir()
        with running_kernel(
            job.notebook,
            scratch,
            book_environment(scratch),
            ThisPython(),
            timeout=CELL_TIMEOUT,
            coalesce_streams=True,
            allow_errors=True,  # `require_no_error` reports them
        ) as client:
            for index, cell in enumerate(cells):
                if stop.is_set():
                    return
                try:
                    require_no_error(client.execute_cell(cell, index))
                except (RuntimeError, TimeoutError) as error:  # a dead kernel is a RuntimeError
                    raise failure(job, cell, error) from error
    del cells[0]
    hide_paths(job.notebook, scratch)


def require_no_error(cell: NotebookNode) -> None:
    """This also finds errors that fail no cell: those in a demo's callback or a value's repr."""
    for output in cell.get("outputs", []):
        if output.output_type == "error":
            raise RuntimeError(f"{output.ename}: {output.evalue}")


def book_environment(scratch: Path) -> dict[str, str]:
    """The user's IPython start-up files and plotting backend must not change the book."""
    own = {
        "IPYTHONDIR": str(scratch / SETTINGS),
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        # The kernels run side by side already; more threads would only fight over the cores.
        "OMP_NUM_THREADS": "1",
    }
    if IN_CHECKOUT:  # the checkout may not be installed, and the kernel starts in another folder
        paths = [str(ROOT), os.environ.get("PYTHONPATH")]
        own["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    return os.environ | own


def hide_paths(notebook: NotebookNode, scratch: Path) -> None:
    """A printed path would tell readers about the machine that made the book."""
    parts = [
        ROOT / "course_lib",
        ROOT / "dimcourse",
        *(one.folder for one in all_chapters().values()),
    ]
    short = {scratch: ".", **{path: path.name for path in parts}, Path(sys.prefix, "lib"): "lib"}

    def shortened(text: str) -> str:
        for path, name in short.items():
            text = text.replace(str(path), name).replace(path.as_posix(), name)
        return text

    for output in [output for cell in notebook.cells for output in cell.get("outputs", [])]:
        if output.output_type == "stream":
            output.text = shortened(output.text)
        for kind in [kind for kind in output.get("data", {}) if kind.startswith("text/")]:
            output.data[kind] = shortened(output.data[kind])


def failure(job: Job, cell: NotebookNode, error: Exception) -> CourseError:
    heading = tr(
        f"Chapter {job.name} ({job.lang}) failed, so no page was written. It stopped at this cell:",
        f"章节 {job.name}（{job.lang}）运行失败，因此没有写入任何页面。出错的单元格是：",
    )
    return CourseError(f"{heading}\n\n{cell.source}\n\n{error}")
