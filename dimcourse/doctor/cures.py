"""Commands to paste, written for this installation and this terminal."""

import os
import re
import shlex
import shutil
import sys
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from course_lib.discovery import ROOT


def shell() -> str:
    if os.name != "nt":
        return "sh"
    return "cmd" if "PROMPT" in os.environ else "powershell"


def command(*parts: object) -> str:
    words = [str(part) for part in parts]
    if shell() == "sh":
        return " ".join(word if is_plain(word, "/") else shlex.quote(word) for word in words)
    line = " ".join(word if is_plain(word, "/\\") else f'"{word}"' for word in words)
    # PowerShell takes a line that begins with a quote for a string, and only prints it.
    return f"& {line}" if shell() == "powershell" and line.startswith('"') else line


def is_plain(word: str, separators: str) -> bool:
    return bool(re.fullmatch(rf"[\w.:=+\-{re.escape(separators)}]+", word))


def unset(variable: str) -> str:
    forms = {"sh": "unset {}", "cmd": "set {}=", "powershell": "Remove-Item Env:{}"}
    return forms[shell()].format(variable)


def python(*arguments: object) -> str:
    """By its whole path: in another window, `python` may well be another one."""
    return command(sys.executable, *arguments)


def made_by_start_py() -> bool:
    return Path(sys.prefix, "environment.done").exists()


def dimcourse(*arguments: object) -> str:
    return python("-P", "-m", "course_lib", *arguments)


def install(*arguments: object) -> list[str]:
    if find_spec("pip"):
        return [python("-m", "pip", "install", *arguments)]
    if shutil.which("uv"):
        return [command("uv", "pip", "install", "--python", sys.executable, *arguments)]
    return [python("-m", "ensurepip"), python("-m", "pip", "install", *arguments)]


def install_course() -> list[str]:
    return install("-e", ROOT)


def reinstall(name: str) -> list[str]:
    """The same version again, by the tool that installed it, and no other package."""
    try:
        package = metadata.distribution(name)
    except metadata.PackageNotFoundError:
        return install(name)
    if (package.read_text("INSTALLER") or "").strip() == "conda":
        return [command("conda", "install", "--prefix", sys.prefix, "--force-reinstall", name)]
    return install("--force-reinstall", "--no-deps", f"{name}=={package.version}")
