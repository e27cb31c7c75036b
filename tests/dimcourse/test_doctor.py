"""`dimcourse doctor`, on faults that are really caused in a scratch environment."""

import json
import os
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from zipfile import ZipFile

import pytest
from jupyter_core.paths import jupyter_path

from dimcourse.doctor import checks, fixes
from tests.helpers import ROOT

MANAGER = "@jupyter-widgets/jupyterlab-manager"
NOT_NEEDED = shutil.ignore_patterns("data", "katex")


def write(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


class Installation:
    """A copy of the course in an environment of its own, which borrows our packages."""

    def __init__(self, top):
        self.prefix, self.home, self.course = top / "我的 环境", top / "home", top / "course"
        self.shadows = top / "shadows"
        venv.create(self.prefix, symlinks=os.name != "nt")
        paths = sysconfig.get_paths("venv", {"base": self.prefix, "platbase": self.prefix})
        self.python, self.site = Path(paths["scripts"], "python"), Path(paths["purelib"])
        write(self.site / "ours.pth", "\n".join([str(self.course), *site.getsitepackages()]))
        for package in ("course_lib", "dimcourse"):
            shutil.copytree(ROOT / package, self.course / package, ignore=NOT_NEEDED)
        shutil.copy(ROOT / "pyproject.toml", self.course)
        self.jupyter = self.prefix / "share" / "jupyter"
        for name in checks.EXTENSIONS:
            shutil.copytree(extension_folder(name), self.jupyter / "labextensions" / name)
        self.home.mkdir()
        theirs = ("JUPYTER", "IPYTHON", "XDG_", "MPL", "PYTHON")
        self.env = {key: value for key, value in os.environ.items() if not key.startswith(theirs)}
        self.env |= dict.fromkeys(["HOME", "USERPROFILE", "APPDATA"], str(self.home))
        self.env |= {"PYTHONPATH": str(self.shadows), "PYTHONUTF8": "1"}

    def require(self, *names):
        """A short list keeps a test quick."""
        write(self.course / "pyproject.toml", f"[project]\ndependencies = {list(names)}")

    def add_package(self, name, version, code):
        write(self.site / name / "__init__.py", code)
        info = self.site / f"{name}-{version}.dist-info"
        write(info / "METADATA", f"Name: {name}\nVersion: {version}\n")
        write(
            info / "RECORD", f"{name}/__init__.py,,\n{info.name}/METADATA,,\n{info.name}/RECORD,,"
        )

    def add_kernel(self, folder, *argv):
        spec = {"argv": [*argv, "-f", "{connection_file}"], "display_name": "x", "language": "x"}
        write(folder / "kernels" / "python3" / "kernel.json", json.dumps(spec))

    def run(self, command, **options):
        done = subprocess.run(
            command, env=self.env, capture_output=True, encoding="utf-8", **options
        )
        return done.returncode, done.stdout + done.stderr

    def paste_fix(self, report, fault):
        lines = report.splitlines()
        status, output = self.run(lines[lines.index(fault) + 1].strip(" &"), shell=True)
        assert status == 0, output

    def doctor(self, lang="en"):
        status, report = self.run([self.python, "-m", "course_lib", "doctor", "--lang", lang])
        assert "Traceback" not in report
        assert status == ("[FAULT]" in report or "[故障]" in report), report
        return report


def extension_folder(name):
    folders = (Path(folder, name) for folder in jupyter_path("labextensions"))
    return next(folder for folder in folders if folder.exists())


def faults(report):
    return [line for line in report.splitlines() if line.startswith(("[FAULT]", "[故障]"))]


@pytest.fixture
def scratch(tmp_path):
    return Installation(tmp_path)


def test_a_sound_installation_passes_and_nothing_is_written(scratch):
    before = set(scratch.prefix.rglob("*"))
    report = scratch.doctor("zh")
    assert "一切正常" in report, report
    assert list(scratch.home.iterdir()) == [] and set(scratch.prefix.rglob("*")) == before


def test_each_broken_package_is_named_once_and_not_those_that_need_it(scratch):
    scratch.require(
        "scipy", "pandas", "numpy", "matplotlib", "ipykernel", "absent>=2", "aged>=2", "crashing",
        "needy", "sound", "foreign; python_version < '3'",
    )  # fmt: skip
    scratch.add_package("numpy", "2.9", "raise ImportError('DLL load failed')")
    scratch.add_package("aged", "1.9", "")
    scratch.add_package("crashing", "1", "import os; os._exit(3)")
    scratch.add_package("needy", "1", "import its_own_dependency")
    scratch.add_package("sound", "1", "print('no newline', end='')")
    report = scratch.doctor()
    for expected in [
        "numpy cannot be imported: ImportError: DLL load failed",
        "--force-reinstall --no-deps numpy==2.9",
        "absent is not installed",
        "aged is version 1.9, but the course needs >=2",
        "crashing cannot be imported: Python crashed (status 3)",
        "install needy",
    ]:
        assert expected in report, report
    assert len(faults(report)) == 5, report


def test_a_broken_jupyter_package_is_not_also_reported_as_a_broken_kernel(scratch):
    scratch.require("jupyterlab", "nbclient", "ipykernel")
    scratch.add_package("traitlets", "5.99", "raise OSError('damaged')")
    report = scratch.doctor()
    assert faults(report) == ["[FAULT] traitlets cannot be imported: OSError: damaged"]
    assert "traitlets==5.99" in report


def test_the_pasted_fixes_replace_another_pythons_kernel_and_enable_an_extension(scratch):
    scratch.require("ipykernel")
    scratch.add_kernel(scratch.jupyter, sys.executable, "-m", "ipykernel_launcher")
    disabled = json.dumps({"disabledExtensions": {"ipyevents": True}})
    write(scratch.home / ".jupyter" / "labconfig" / "page_config.json", disabled)
    report = scratch.doctor()
    kernel, extension = faults(report)
    assert f"another Python, in {sys.prefix}" in kernel
    assert "ipyevents is disabled" in extension

    scratch.paste_fix(report, kernel)
    scratch.paste_fix(report, extension)
    assert "Nothing is wrong" in scratch.doctor()


def test_the_pasted_fix_upgrades_an_old_package(scratch, tmp_path):
    scratch.require("aged>=2")
    scratch.add_package("aged", "1.9", "")
    with ZipFile(tmp_path / "aged-2-py3-none-any.whl", "w") as wheel:
        wheel.writestr("aged/__init__.py", "")
        wheel.writestr("aged-2.dist-info/METADATA", "Metadata-Version: 2.1\nName: aged\nVersion: 2")
        wheel.writestr("aged-2.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr("aged-2.dist-info/RECORD", "")
    scratch.env |= {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": tmp_path.as_uri()}
    report = scratch.doctor()
    scratch.paste_fix(report, *faults(report))
    assert "Nothing is wrong" in scratch.doctor()


def test_a_dying_kernel_lost_files_and_a_blocked_folder(scratch, tmp_path):
    scratch.require("ipykernel")
    scratch.env["JUPYTER_PATH"] = str(tmp_path / "first")
    scratch.add_kernel(tmp_path / "first", "python", "-c", "raise SystemExit('last words')")
    shutil.rmtree(scratch.jupyter / "labextensions" / MANAGER / "static")
    write(scratch.home / "dimcourse-work")
    report = scratch.doctor("zh")
    expected = ["last words", f"缺少控件扩展 {MANAGER}", "无法写入"]
    for words, fault in zip(expected, faults(report), strict=True):
        assert words in fault
    assert "JUPYTER_PATH" in report and "jupyterlab_widgets==" in report


def test_a_kernel_whose_python_is_gone_and_a_damaged_extension(scratch, tmp_path):
    scratch.require("ipykernel")
    scratch.add_kernel(scratch.jupyter, str(tmp_path / "deleted" / "python"))
    write(scratch.jupyter / "labextensions" / "ipyevents" / "package.json", "{")
    kernel, extension = faults(scratch.doctor())
    assert "does not start: FileNotFoundError" in kernel and "is damaged" in extension


def test_the_doctor_runs_without_packaging(scratch):
    write(scratch.site / "ours.pth", str(scratch.course))
    write(scratch.site / "lazy_loader.py", "def attach_stub(*_): return None, None, []")
    assert faults(scratch.doctor()) == ["[FAULT] packaging is not installed."]


def test_a_hang_is_reported(tmp_path, monkeypatch):
    write(tmp_path / "hanging.py", "import time; time.sleep(600)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(checks, "TIMEOUT", 0.5)
    assert "no answer" in checks.run_probes(["hanging"])["hanging"].error


def test_a_students_file_may_not_take_a_librarys_name(tmp_path, monkeypatch):
    for name in ("zh/sklearn.py", "zh/notes.py", "mine/PIL.py"):
        write(tmp_path / name)
    # This module is installed there, so it shadows nothing.
    for name in ("threadpoolctl.py", "threadpoolctl-3.dist-info/METADATA"):
        write(tmp_path / "packages" / name)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(["mine", "packages"]))
    modules = ["numpy", "sklearn", "PIL.Image", "threadpoolctl"]
    beside, on_path = checks.shadowing_modules(tmp_path, modules)
    assert "sklearn.py" in beside.text and "PIL.py" in on_path.text


def test_a_read_only_folder(tmp_path):
    (tmp_path / "en").mkdir(mode=0o500)
    if os.access(tmp_path / "en", os.W_OK):
        pytest.skip("root and Windows ignore the mode")
    (fault,) = checks.folder_faults(tmp_path)
    assert "permission denied" in fault.text


def test_a_wheel_gives_its_requirements_from_its_metadata(tmp_path, monkeypatch):
    write(
        tmp_path / "dimcourse-9.dist-info" / "METADATA",
        'Name: dimcourse\nRequires-Dist: numpy>=3\nRequires-Dist: ruff; extra == "dev"\n',
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(checks, "IN_CHECKOUT", False)
    assert list(map(str, checks.requirements())) == ["numpy>=3"]


def test_a_command_is_quoted_for_cmd_and_for_powershell(monkeypatch):
    words = [r"C:\我的 课程\python", "-m", "pip", "numpy>=2"]
    monkeypatch.setenv("PROMPT", "$P$G")
    assert fixes.windows_command(words) == r'"C:\我的 课程\python" -m pip "numpy>=2"'
    monkeypatch.delenv("PROMPT")
    assert fixes.windows_command(words) == r'& "C:\我的 课程\python" -m pip "numpy>=2"'
