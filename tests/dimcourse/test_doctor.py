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

import matplotlib
import pytest
from jupyter_core.paths import jupyter_path
from packaging.specifiers import SpecifierSet

from dimcourse.doctor import checks, cures, packages, trials
from tests.helpers import ROOT

MANAGER = "@jupyter-widgets/jupyterlab-manager"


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
        shutil.copytree(ROOT / "course_lib", self.course / "course_lib")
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
        write(
            self.course / "pyproject.toml",
            f"[project]\nrequires-python = '>=3.11'\ndependencies = {list(names)}\n"
            "optional-dependencies.umap = ['umap-learn>=999']",
        )

    def add_package(self, name, version, code):
        write(self.site / name / "__init__.py", code)
        info = self.site / f"{name}-{version}.dist-info"
        write(info / "METADATA", f"Name: {name}\nVersion: {version}\n")
        write(info / "top_level.txt", name)

    def add_kernel(self, folder, *argv):
        spec = {"argv": [*argv, "-f", "{connection_file}"], "display_name": "x", "language": "x"}
        write(folder / "kernels" / "python3" / "kernel.json", json.dumps(spec))

    def run(self, command, **options):
        done = subprocess.run(
            command, env=self.env, capture_output=True, encoding="utf-8", **options
        )
        return done.returncode, done.stdout + done.stderr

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
    assert "一切正常" in report and report.count("[正常]") == 8, report
    assert list(scratch.home.iterdir()) == [] and set(scratch.prefix.rglob("*")) == before


def test_each_broken_package_is_named_once_and_not_those_that_need_it(scratch):
    scratch.require(
        "scipy", "numpy", "matplotlib", "jupyterlab", "ipykernel", "absent>=2", "aged>=2",
        "crashing", "needy", "sound", "foreign; python_version < '3'",
    )  # fmt: skip
    scratch.add_package("numpy", "2.9", "raise ImportError('DLL load failed')")
    scratch.add_package("aged", "1.9", "")
    scratch.add_package("crashing", "1", "import os; os._exit(3)")
    scratch.add_package("needy", "1", "import its_own_dependency")
    scratch.add_package("sound", "1", "print('no newline', end='')")
    for name in ("jupyterlab.py", "matplotlib/__init__.py"):
        write(scratch.shadows / name)
    report = scratch.doctor()
    for expected in [
        "numpy cannot be imported: ImportError: DLL load failed",
        "--force-reinstall --no-deps numpy==2.9",
        "absent is not installed",
        "aged is version 1.9, and the course needs >=2",
        cures.command("install", "aged>=2"),
        "crashing cannot be imported: Python crashed (status 3)",
        "install needy",
        f"{scratch.shadows / 'jupyterlab.py'} is imported in place of the real jupyterlab",
        f"{scratch.shadows / 'matplotlib'} is imported in place",
        "Mend the above to have the font checked",
    ]:
        assert expected in report, report
    assert len(faults(report)) == 7, report


def test_the_pasted_cures_mend_another_pythons_kernel_and_a_disabled_extension(scratch):
    scratch.require("ipykernel")
    scratch.add_kernel(scratch.jupyter, sys.executable, "-m", "ipykernel_launcher")
    disabled = json.dumps({"disabledExtensions": {"ipyevents": True}})
    write(scratch.home / ".jupyter" / "labconfig" / "page_config.json", disabled)
    report = scratch.doctor()
    kernel, extension = faults(report)
    assert f"another Python, in {sys.prefix}" in kernel
    assert "ipyevents, which is disabled" in extension

    lines = report.splitlines()
    for fault in (kernel, extension):
        cure = lines[lines.index(fault) + 1].strip()
        status, output = scratch.run(cure.removeprefix("& "), shell=True)
        assert status == 0, output
    assert "Nothing is wrong" in scratch.doctor()  # though UMAP is too old


def test_a_dying_kernel_lost_files_and_a_blocked_folder(scratch, tmp_path):
    scratch.require("ipykernel")
    scratch.env["JUPYTER_PATH"] = str(tmp_path / "first")
    scratch.add_kernel(tmp_path / "first", "python", "-c", "raise SystemExit('last words')")
    shutil.rmtree(scratch.jupyter / "labextensions" / MANAGER / "static")
    write(scratch.shadows / "jupyterlab_language_pack_zh_CN" / "__init__.py")
    # A real font, but with no Chinese in it.
    font = Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf")
    shutil.copy(font, scratch.course / "course_lib" / "data" / "NotoSansSC-Subset.otf")
    write(scratch.home / "dimcourse-work")
    report = scratch.doctor("zh")
    expected = ["last words", f"缺少演示所需的扩展 {MANAGER}", "语言包", "字体", "是一个文件"]
    for words, fault in zip(expected, faults(report), strict=True):
        assert words in fault
    assert cures.unset("JUPYTER_PATH") in report and "jupyterlab_widgets==" in report


def test_a_hang_is_an_answer(tmp_path, monkeypatch):
    write(tmp_path / "hanging.py", "import time; time.sleep(600)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(trials, "PATIENCE", 0.5)
    assert "no answer" in trials.run_trials(["module hanging"])["module hanging"].error


def test_a_file_beside_the_notebooks_may_not_take_a_librarys_name(tmp_path):
    for name in ("sklearn.py", "notes.py"):
        write(tmp_path / "zh" / name)
    writable, shadow = checks.check_folder(tmp_path, ["numpy", "sklearn"])
    assert (writable.kind, shadow.kind) == ("ok", "fault") and "sklearn.py" in shadow.text


def test_a_read_only_folder(tmp_path):
    (tmp_path / "en").mkdir(mode=0o500)
    if os.access(tmp_path / "en", os.W_OK):
        pytest.skip("root and Windows pay no heed to the mode")
    (finding,) = checks.check_folder(tmp_path, [])
    assert "permission denied" in finding.text


def test_the_python_version():
    assert packages.check_python(SpecifierSet(">=4")).kind == "fault"


def test_a_wheel_gives_its_needs_from_its_metadata(tmp_path, monkeypatch):
    write(
        tmp_path / "dimcourse-9.dist-info" / "METADATA",
        "Name: dimcourse\nRequires-Python: >=3.12\nRequires-Dist: numpy>=3\n"
        'Requires-Dist: umap-learn>=1; extra == "umap"\nRequires-Dist: ruff; extra == "dev"\n',
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(packages, "IN_CHECKOUT", False)
    python, (numpy,), (umap,) = packages.declared_needs()
    assert (str(python), str(numpy), umap.name) == (">=3.12", "numpy>=3", "umap-learn")


@pytest.mark.parametrize(
    ("shell", "line"),
    [
        ("sh", r"'C:\我的 课程\python' -m pip 'numpy>=2'"),
        ("cmd", r'"C:\我的 课程\python" -m pip "numpy>=2"'),
        ("powershell", r'& "C:\我的 课程\python" -m pip "numpy>=2"'),
    ],
)
def test_a_cure_is_quoted_for_the_shell(shell, line, monkeypatch):
    monkeypatch.setattr(cures, "shell", lambda: shell)
    assert cures.command(r"C:\我的 课程\python", "-m", "pip", "numpy>=2") == line


def test_a_package_is_reinstalled_by_the_tool_that_installed_it(tmp_path, monkeypatch):
    write(tmp_path / "thing-1.dist-info" / "METADATA", "Name: thing\nVersion: 1\n")
    write(tmp_path / "thing-1.dist-info" / "INSTALLER", "conda\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert cures.reinstall("thing")[0].startswith("conda install --prefix")
