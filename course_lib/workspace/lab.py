"""Launching JupyterLab. The settings made here hold for this launch only."""

import json
import os
from pathlib import Path

from course_lib.language import tr
from course_lib.workspace.files import write_atomically
from course_lib.workspace.folder import SETTINGS


def lab_settings() -> dict:
    return {
        "@jupyterlab/apputils-extension:notification": {
            "fetchNews": "false",
            "checkForUpdates": False,
        },
        "@jupyterlab/translation-extension:plugin": {"locale": tr("en", "zh_CN")},
    }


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
    if not browser:
        arguments.append("--no-browser")
    if port is not None:
        arguments.append(f"--port={port}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in most containers
        arguments.append("--allow-root")
    return arguments


def open_lab(folder: Path, notebook: Path, browser: bool, port: int | None) -> None:
    """Run JupyterLab in `folder`, showing `notebook`, until the user stops it."""
    # Otherwise a kernel that the user once registered could be taken for ours.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    from jupyterlab.labapp import LabApp

    write_atomically(folder / SETTINGS / "overrides.json", json.dumps(lab_settings(), indent=1))
    LabApp.launch_instance(lab_arguments(folder, notebook, browser, port))
