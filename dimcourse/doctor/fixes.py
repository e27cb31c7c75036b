"""Commands for the user to paste, written for this Python and this terminal."""

import os
import re
import shlex
import sys
from importlib import metadata

# False for a Python that an administrator installed for all users.
OWNS_PYTHON = os.access(sys.prefix, os.W_OK)


def python(*arguments: object) -> str:
    """Python is named by its whole path, because `python` may be another one."""
    words = [sys.executable, *map(str, arguments)]
    return windows_command(words) if os.name == "nt" else shlex.join(words)


def windows_command(words: list[str]) -> str:
    line = " ".join(word if re.fullmatch(r"[\w.:=+/\\-]+", word) else f'"{word}"' for word in words)
    # PowerShell only prints a line that begins with a quote. The other shell, cmd, sets PROMPT.
    return f"& {line}" if line.startswith('"') and "PROMPT" not in os.environ else line


def install(*arguments: object) -> str:
    return python("-m", "pip", "install", *arguments)


def reinstall(name: str) -> str:
    """Install the same version again, and change no other package."""
    versions = [f"{name}=={one.version}" for one in metadata.distributions(name=name)]
    return install("--force-reinstall", "--no-deps", versions[0]) if versions else install(name)


def register_kernel() -> str:
    return python("-m", "ipykernel", "install", "--sys-prefix" if OWNS_PYTHON else "--user")


def enable_extension(name: str) -> str:
    level = "sys_prefix" if OWNS_PYTHON else "user"
    return python("-m", "jupyterlab.labextensions", "enable", name, f"--level={level}")
