"""Install the course beside this file, then run it. Needs only Python.

python start.py              open the course in JupyterLab
python start.py --lang zh    用中文打开课程
python start.py doctor       check the installation / 检查安装
python start.py test         run the tests; further arguments go to pytest
python start.py COMMAND ...  run any other `dimcourse` command
"""

# An old Python must be able to read this file, so that it can say that it is too old.
from __future__ import annotations

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
HELP = ("-h", "--help")
# Those of dimcourse/cli.py, which cannot be imported before the course is installed.
COMMANDS = (
    "start", "doctor", "explore", "exam", "cards", "present", "book", "release", "grade", "build",
)  # fmt: skip

TOO_OLD = """The course needs Python 3.11 or later, and this is {0}.{1}: see python.org/downloads
本课程需要 Python 3.11 或更高版本，当前版本是 {0}.{1}：请到 python.org/downloads 下载"""
NO_ENVIRONMENT = """Could not make the environment. On Debian and Ubuntu, install python3-venv.
无法创建虚拟环境。Debian 或 Ubuntu 用户请先安装 python3-venv。"""
NOT_INSTALLED = """The installation stopped; pip gives the reason above. The first run needs the
internet. On Windows, a "long path" error goes away in a short folder such as C:\\dimcourse.
Run the same command again to go on.
安装中断，原因见上方 pip 的输出。首次运行需要联网；Windows 上若提示路径过长，请把课程移到
C:\\dimcourse 这样的短路径下。再次运行同一条命令即可继续。"""
NOTHING_TO_CHECK = """The course is not installed in .venv, or was moved or upgraded since. Run:
课程还没有装进 .venv，或者安装之后移动过、升级过。请运行：
    python start.py"""


def run(command: list[object], cwd: Path | None = None) -> int:
    child = subprocess.Popen([str(word) for word in command], cwd=cwd)
    # Ctrl+C reaches the child by itself, and JupyterLab needs time to shut its kernels down.
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    return child.wait()


def is_recorded(step: str, state: str) -> bool:
    record = ENVIRONMENT / f"{step}.done"
    return PYTHON.exists() and record.exists() and record.read_text(encoding="utf-8") == state


def record(step: str, state: str) -> None:
    (ENVIRONMENT / f"{step}.done").write_text(state, encoding="utf-8")


def make_environment() -> None:
    # An environment holds absolute paths, so it does not survive a move of this folder.
    if is_recorded("environment", str(ROOT)):
        return
    print("Making an environment in .venv / 正在创建虚拟环境 .venv", flush=True)
    if run([sys.executable, "-m", "venv", "--clear", ENVIRONMENT]):
        sys.exit(NO_ENVIRONMENT)
    record("environment", str(ROOT))


def requirements() -> str:
    return hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()


def is_installed(with_tests: bool) -> bool:
    steps = ["tests"] if with_tests else ["tests", "course"]
    return any(is_recorded(step, requirements()) for step in steps)


def install(with_tests: bool) -> None:
    if is_installed(with_tests):
        return
    print("Installing; this takes a few minutes, once / 正在安装，仅首次需要几分钟")
    print("The lines below are pip's progress / 下面的英文是 pip 的进度，无需操作", flush=True)
    if run([PYTHON, "-m", "pip", "install", "-e", ".[test]" if with_tests else "."], cwd=ROOT):
        sys.exit(NOT_INSTALLED)
    record("tests" if with_tests else "course", requirements())


def course_arguments(arguments: list[str]) -> list[str]:
    """Without a command, options such as --lang belong to `start`."""
    if arguments[:1] == ["--lang"] and len(arguments) > 2 and arguments[2] in (*HELP, *COMMANDS):
        return [*arguments[2:], *arguments[:2]]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in HELP):
        return ["start", *arguments]
    return arguments


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(TOO_OLD.format(*sys.version_info))
    testing = arguments[:1] == ["test"]
    if course_arguments(arguments)[0] != "doctor":
        make_environment()
        install(with_tests=testing)
    elif not (is_recorded("environment", str(ROOT)) and is_installed(with_tests=False)):
        sys.exit(NOTHING_TO_CHECK)  # the doctor changes nothing, so it installs nothing
    if testing:
        return run([PYTHON, "-m", "pytest", "-n", "auto", "--maxprocesses=4", *arguments[1:]], ROOT)
    # -P keeps a file of the user's, say random.py, from being imported in place of a library.
    return run([PYTHON, "-P", "-m", "course_lib", *course_arguments(arguments)])


if __name__ == "__main__":
    # Output sent to a file on a Western Windows cannot hold Chinese.
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    sys.exit(main(sys.argv[1:]))
