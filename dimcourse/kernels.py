"""Starting a Jupyter kernel, for the book, the slides, the grader and the doctor."""

import logging
import os
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpec, KernelSpecManager
from nbclient import NotebookClient
from nbformat import NotebookNode

from course_lib.errors import CourseError
from course_lib.language import tr

STARTUP_TIMEOUT = 120  # seconds; a virus scanner can make the first start very slow
KERNEL_OPTIONS = ["--IPKernelApp.capture_fd_output=False", "--HistoryManager.enabled=False"]
SILENT_LOG = logging.Logger("silent", logging.CRITICAL)


class ThisPython(KernelSpecManager):
    """Always gives the running Python's kernel, whichever kernels the user has registered.

    `wrapper` is a command to put before the kernel's own, such as the sandbox.
    """

    def __init__(self, wrapper: Sequence[str] = (), **options: Any):
        # With no folders to search, Jupyter falls back on the running Python.
        super().__init__(kernel_dirs=[], **options)
        self._wrapper = wrapper

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(NATIVE_KERNEL_NAME)
        python, *arguments = spec.argv
        # -P keeps a file in the kernel's folder from replacing a library while the kernel starts.
        spec.argv = [*self._wrapper, python, "-P", *arguments, *KERNEL_OPTIONS]
        return spec


@contextmanager
def running_kernel(
    notebook: NotebookNode,
    folder: Path,
    environment: Mapping[str, str],
    specs: KernelSpecManager,
    *,
    client_class: type[NotebookClient] = NotebookClient,
    stderr: IO | int = subprocess.DEVNULL,
    **client_options: Any,
) -> Iterator[NotebookClient]:
    """Start a kernel in a scratch folder, and yield a client whose `execute_cell` runs in it."""
    # A socket file also works inside the sandbox, which has no network.
    transport = {"transport": "ipc", "ip": str(folder / "k")} if os.name == "posix" else {}
    manager = AsyncKernelManager(
        kernel_spec_manager=specs,
        connection_file=str(folder / "kernel.json"),
        log=SILENT_LOG,
        **transport,
    )
    client = client_class(
        notebook,
        manager,
        shutdown_kernel="immediate",
        startup_timeout=STARTUP_TIMEOUT,
        log=SILENT_LOG,
        **client_options,
    )
    client.reset_execution_trackers()
    process = {"cwd": folder, "env": environment, "stdout": subprocess.DEVNULL, "stderr": stderr}
    with ExitStack() as stack:
        try:
            stack.enter_context(client.setup_kernel(cleanup_kc=True, **process))
        except RuntimeError as error:
            raise CourseError(tr(f"No kernel starts: {error}", f"内核无法启动：{error}")) from error
        yield client
