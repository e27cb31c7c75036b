"""Launching JupyterLab. The settings made here hold for this launch only."""

import json
import logging
import os
import re
import warnings
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from course_lib.files import write_atomically
from course_lib.language import tr
from course_lib.workspace import SETTINGS, UPLOAD_VARIABLE
from dimcourse.library_messages import translating

UPLOAD_MEGABYTES = 100
ENVIRONMENT = {
    # Otherwise a kernel that the user once registered could be taken for ours.
    "JUPYTER_PREFER_ENV_PATH": "1",
    UPLOAD_VARIABLE: str(UPLOAD_MEGABYTES),
}
# Jupyter warns of any notebook that was not yet run here, and of one of its own defaults.
HARMLESS_WARNINGS = ("is not trusted", "websocket_ping_timeout")


def lab_settings() -> dict:
    return {
        "@jupyterlab/apputils-extension:notification": {
            "fetchNews": "false",
            "checkForUpdates": False,
        },
        "@jupyterlab/translation-extension:plugin": {"locale": tr("en", "zh_CN")},
    }


def can_encrypt() -> bool:
    import zmq
    from jupyter_server.services.kernels.kernelmanager import MappingKernelManager

    return hasattr(MappingKernelManager, "transport_encryption") and zmq.has("curve")


def is_worth_showing(record: logging.LogRecord) -> bool:
    """Show only problems and the address. Routine messages would scroll them out of sight."""
    message = record.getMessage().strip()
    if record.levelno < logging.WARNING:
        # With a token of Jupyter's own making, the address comes again in a banner.
        return message.startswith("http") and not re.search(r"token=\w{48}", message)
    return not any(words in message for words in HARMLESS_WARNINGS)


def filter_server_log() -> None:
    for name in ("ServerApp", "LabApp", "tornado.general"):
        logging.getLogger(name).addFilter(is_worth_showing)
    # Importing Voilà turns these warnings on, so they go off afterwards. Lab runs without it.
    with suppress(Exception):
        import_module("voila")
    warnings.filterwarnings("ignore", category=DeprecationWarning, module="traitlets")


def lab_arguments(folder: Path, notebook: Path, browser: bool, port: int | None) -> list[str]:
    """The token and the loopback address are left at JupyterLab's defaults."""
    arguments = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{notebook.relative_to(folder).as_posix()}",
        f"--LabApp.app_settings_dir={folder / SETTINGS}",
        f"--LabApp.workspaces_dir={folder / SETTINGS / 'workspaces'}",
        # The default manager looks for extensions on the internet.
        "--LabApp.extension_manager=readonly",
    ]
    if can_encrypt():  # otherwise each kernel prints a warning about encryption
        arguments.append("--MappingKernelManager.transport_encryption=auto")
    if not browser:
        arguments.append("--no-browser")
    if port is not None:
        arguments.append(f"--port={port}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in most containers
        arguments.append("--allow-root")
    return arguments


def open_lab(folder: Path, notebook: Path, browser: bool, port: int | None) -> None:
    """Run JupyterLab in `folder`, showing `notebook`, until the user stops it."""
    os.environ.update(ENVIRONMENT)
    from jupyter_server import serverapp
    from jupyterlab.labapp import LabApp

    write_atomically(folder / SETTINGS / "overrides.json", json.dumps(lab_settings(), indent=1))
    filter_server_log()
    arguments = lab_arguments(folder, notebook, browser, port)
    # An upload is one message, a little longer than its file. The limit is set here because a
    # value on the command line would arrive as a string.
    limit = {"websocket_max_message_size": (UPLOAD_MEGABYTES + 1) * 2**20}
    with translating(serverapp, "_i18n"):
        LabApp.initialize_server(arguments, tornado_settings=limit).start()
