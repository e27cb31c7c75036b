"""What a student's kernel can see: a scrubbed environment and, with bubblewrap, little else."""

import os
import shutil
import site
import subprocess
import sys
import tempfile
from pathlib import Path

from course_lib.discovery import BUNDLED, ROOT
from dimcourse.paths import HOMEWORK

SYSTEM_PATHS = [
    "/usr",
    "/bin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/fonts",
]
SCRATCH_VARIABLE = "DIMCOURSE_SCRATCH"  # marks every process that a kernel starts


def kernel_environment(scratch: Path) -> dict[str, str]:
    """Without the instructor's environment variables, which may hold keys and tokens."""
    homes = [
        "HOME",
        "USERPROFILE",
        "APPDATA",
        "TMPDIR",
        "TEMP",
        "TMP",
        "MPLCONFIGDIR",
        SCRATCH_VARIABLE,
    ]
    threads = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"]
    python_path = [ROOT, *user_packages()]
    programs = [Path(sys.executable).parent, Path(sys.prefix, "Library", "bin")]  # conda's DLLs
    return {
        **{name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ},
        **dict.fromkeys(homes, str(scratch)),
        **dict.fromkeys(threads, "1"),
        "PATH": os.pathsep.join([*map(str, programs), os.defpath]),
        "PYTHONPATH": os.pathsep.join(map(str, python_path)),
        "PYTHONUTF8": "1",
        "MPLBACKEND": "agg",
    }


def user_packages() -> list[Path]:
    return [Path(site.getusersitepackages())] if site.ENABLE_USER_SITE else []


def needed_to_run() -> list[Path]:
    return [Path(sys.prefix), Path(sys.base_prefix), ROOT / "course_lib", BUNDLED, *user_packages()]


def private_paths(paths: list[Path]) -> list[Path]:
    """The paths to hide: these and the bundled solutions, unless a kernel needs them to run."""
    needed = [path.resolve() for path in [*needed_to_run(), Path(tempfile.gettempdir())]]
    resolved = (path.resolve() for path in [*paths, HOMEWORK] if path.exists())
    return [path for path in resolved if not any(one.is_relative_to(path) for one in needed)]


def bubblewrap(scratch: Path, private: list[Path]) -> list[str]:
    """To put before a command: no network, no other process, nothing to write but the scratch."""
    visible = [*map(Path, SYSTEM_PATHS), *needed_to_run(), Path(sys.executable).resolve()]
    words: list[object] = [
        shutil.which("bwrap"),
        "--unshare-all",
        "--die-with-parent",
        "--new-session",
        "--cap-drop",
        "ALL",
    ]
    for path in visible:
        words += ["--ro-bind-try", path, path]
    for path in private:
        for top in visible:
            if path.is_relative_to(top.resolve()):
                seen = top / path.relative_to(top.resolve())
                words += (
                    ["--tmpfs", seen, "--remount-ro", seen]
                    if path.is_dir()
                    else ["--ro-bind", os.devnull, seen]
                )
    words += ["--proc", "/proc", "--dev", "/dev", "--bind", scratch, scratch, "--chdir", scratch]
    # The kernel would take the sandbox's first process for a sign that its parent has died.
    words += ["--remount-ro", "/dev", "--remount-ro", "/", "--unsetenv", "JPY_PARENT_PID"]
    return list(map(str, words))


def why_no_sandbox() -> str:
    """Empty if Python really runs inside bubblewrap here."""
    if not shutil.which("bwrap"):
        return "bubblewrap is not installed"
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder).resolve()
        command = [*bubblewrap(scratch, []), sys.executable, "-c", "pass"]
        trial = subprocess.run(
            command, env=kernel_environment(scratch), capture_output=True, text=True, check=False
        )
    return (trial.stderr.strip() or "bubblewrap fails") if trial.returncode else ""
