"""The checks, and the report of the faults that they find."""

import json
import os
import subprocess
import sys
import uuid
from collections.abc import Iterator
from importlib import metadata
from importlib.util import find_spec
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, NamedTuple

from course_lib.discovery import IN_CHECKOUT, PATH_VARIABLE, ROOT, all_chapters, read_toml
from course_lib.errors import CourseError, reason
from course_lib.language import LANGUAGES, tr
from course_lib.workspace import SETTINGS
from dimcourse.doctor import fixes, probes
from dimcourse.workspace.lab import ENVIRONMENT

if TYPE_CHECKING:
    from packaging.requirements import Requirement

TIMEOUT = 180  # seconds; longer than a kernel may take to start, so that none is left running
# JupyterLab's name for each widget extension, and the package that provides it.
EXTENSIONS = {"@jupyter-widgets/jupyterlab-manager": "jupyterlab_widgets", "ipyevents": "ipyevents"}
# The module to import, where it is not named after its package or the top one tests too little.
MODULES = {
    "beautifulsoup4": "bs4",
    "jupyterlab": "jupyterlab.labapp",
    "markdown-it-py": "markdown_it",
    "pillow": "PIL.Image",
    "scikit-learn": "sklearn",
}


class Diagnosis(NamedTuple):
    text: str
    fix: list[str]  # each item is printed on a line of its own, so that a command is easy to copy


class ProbeResult(NamedTuple):
    value: Any = None
    error: str = ""
    module: str = ""  # the library in which the error arose


def report(folder: Path) -> bool:
    """Print each fault with its fix, and return True if there is none."""
    print(tr(f"Checking the installation and {folder}", f"正在检查安装及 {folder}"), flush=True)
    faults = list(find_faults(folder))
    for text, fix in faults:
        print(tr("\n[FAULT]", "\n[故障]"), "\n    ".join([text, *fix]))
    advice = tr(
        "\nFix each fault, then check again. If a fix is a command, paste it into this window.",
        "\n请逐项修复，然后再检查一次。给出了命令的，请粘贴到本窗口运行。",
    )
    print(advice if faults else tr("Nothing is wrong.", "一切正常。"))
    return not faults


def find_faults(folder: Path) -> Iterator[Diagnosis]:
    if not find_spec("packaging"):  # the one library that the checks themselves need
        yield not_installed("packaging", "packaging")
        return
    required = {MODULES.get(one.name, one.name.replace("-", "_")): one for one in requirements()}
    # Two processes share the work, split so that few libraries are loaded by both.
    jupyter = [name for name in required if name.startswith(("ipy", "jupy", "nb", "voila"))]
    others = [name for name in required if name not in jupyter]
    results = run_probes(["course_lib", *others], [*jupyter, "extensions", "kernel"])
    broken = package_faults(required, results)
    yield from shadowing_modules(folder, ["course_lib", *required])
    yield from broken
    for name, check in [("kernel", kernel_faults), ("extensions", extension_faults)]:
        # A broken package can stop these probes too, and their errors would then mislead.
        if not (broken and results[name].error):
            yield from check(results[name])
    yield from folder_faults(folder)
    if os.environ.get(PATH_VARIABLE):
        yield from own_chapter_faults()


def own_chapter_faults() -> Iterator[Diagnosis]:
    try:
        all_chapters()
    except CourseError as error:
        fix = tr(f"Correct or remove {PATH_VARIABLE}.", f"请改正或删除环境变量 {PATH_VARIABLE}。")
        yield Diagnosis(str(error), [fix])


def run_probes(*batches: list[str]) -> dict[str, ProbeResult]:
    """Run each batch in a process of its own, which writes only to a temporary folder."""
    results: dict[str, ProbeResult] = {}
    with TemporaryDirectory(prefix="dimcourse-", ignore_cleanup_errors=True) as scratch:
        outputs = [Path(scratch, f"{number}.out") for number in range(len(batches))]
        processes = list(map(start_probes, batches, outputs))
        for names, process, output in zip(batches, processes, outputs, strict=True):
            # If the process ended early, the first probe without a result is the one that ended it.
            stopped = ProbeResult(error=wait_for(process))
            results.update(zip(names, [*read_results(output), stopped], strict=False))
    skipped = [name for names in batches for name in names if name not in results]
    return results | run_probes(skipped) if skipped else results


def start_probes(names: list[str], output: Path) -> subprocess.Popen:
    scratch = str(output.parent)
    redirected = dict.fromkeys(["IPYTHONDIR", "JUPYTER_RUNTIME_DIR", "MPLCONFIGDIR"], scratch)
    env = os.environ | ENVIRONMENT | redirected | {"PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-P", probes.__file__, *names]
    with output.open("wb") as file:
        return subprocess.Popen(command, cwd=scratch, env=env, stdout=file, stderr=file)


def wait_for(process: subprocess.Popen) -> str:
    """Return the error to report if the process has not finished its probes."""
    try:
        status = process.wait(TIMEOUT)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
        return tr(f"no answer in {TIMEOUT} seconds", f"{TIMEOUT} 秒内没有响应")
    return tr(f"Python crashed (status {status})", f"Python 崩溃了（退出码 {status}）")


def read_results(output: Path) -> list[ProbeResult]:
    lines = output.read_text("utf-8", "replace").splitlines()
    marked = [line.removeprefix(probes.MARK) for line in lines if line.startswith(probes.MARK)]
    return [ProbeResult(**json.loads(line)) for line in marked]


def requirements() -> list["Requirement"]:
    from packaging.requirements import Requirement

    if IN_CHECKOUT:  # the installed copy of the list is out of date after a `git pull`
        lines = read_toml(ROOT / "pyproject.toml")["project"]["dependencies"]
    else:
        lines = metadata.requires("dimcourse") or []
    listed = map(Requirement, lines)
    return [one for one in listed if not one.marker or one.marker.evaluate({"extra": ""})]


def package_faults(
    required: dict[str, "Requirement"], results: dict[str, ProbeResult]
) -> list[Diagnosis]:
    """One fault for each broken package, and none for those that only import it."""
    faults = {
        top_level(module): fault
        for module, requirement in required.items()
        if (fault := version_fault(requirement))
    }
    for module, requirement in required.items():
        result = results[module]
        failing = result.module or top_level(module)
        if result.error and failing not in faults and top_level(module) not in faults:
            faults[failing] = import_fault(failing, result.error, requirement)
    if results["course_lib"].error:
        faults["course_lib"] = not_installed("dimcourse", "-e", ROOT)
    return list(faults.values())


def top_level(module: str) -> str:
    return module.partition(".")[0]


def not_installed(name: str, *pip_arguments: object) -> Diagnosis:
    text = tr(f"{name} is not installed.", f"没有安装 {name}。")
    return Diagnosis(text, [fixes.install(*pip_arguments)])


def version_fault(requirement: "Requirement") -> Diagnosis | None:
    name, wanted = requirement.name, requirement.specifier
    try:
        version = metadata.version(name)
    except metadata.PackageNotFoundError:
        return not_installed(name, f"{name}{wanted}")
    if version and wanted.contains(version, prereleases=True):
        return None
    text = tr(
        f"{name} is version {version}, but the course needs {wanted}.",
        f"{name} 的版本是 {version}，课程需要 {wanted}。",
    )
    return Diagnosis(text, [fixes.install(f"{name}{wanted}")])


def import_fault(module: str, error: str, needed_by: "Requirement") -> Diagnosis:
    owners = metadata.packages_distributions().get(module)
    # If no package has the module, it is a missing dependency, which pip will notice and add.
    command = fixes.reinstall(owners[0]) if owners else fixes.install(needed_by.name)
    text = tr(f"{module} cannot be imported: {error}", f"无法导入 {module}：{error}")
    return Diagnosis(text, [command])


def shadowing_modules(folder: Path, modules: list[str]) -> Iterator[Diagnosis]:
    """Python looks beside a notebook, and in PYTHONPATH, before it looks for installed packages."""
    places = [folder / lang for lang in LANGUAGES]
    places += [one for one in folders_in("PYTHONPATH") if not any(one.glob("*.dist-info"))]
    for place, name in product(places, map(top_level, modules)):
        for path in place.glob(f"{name}.py"):
            text = tr(f"{path} hides the library {name}.", f"{path} 遮蔽了同名的 {name} 库。")
            yield Diagnosis(text, [tr("Rename the file.", "请给这个文件改名。")])


def folders_in(variable: str) -> list[Path]:
    return [Path(name) for name in os.environ.get(variable, "").split(os.pathsep) if name]


def kernel_faults(result: ProbeResult) -> Iterator[Diagnosis]:
    prefix, error, _ = result
    if error:
        text = tr(f"The python3 kernel does not start: {error}", f"python3 内核无法启动：{error}")
    elif Path(prefix).resolve() != Path(sys.prefix).resolve():
        text = tr(
            f"The python3 kernel belongs to another Python, in {prefix}",
            f"python3 内核属于另一个 Python，位于 {prefix}",
        )
    else:
        return
    # Jupyter looks in these folders before any in which we could register a kernel.
    if any((one / "kernels" / "python3").exists() for one in folders_in("JUPYTER_PATH")):
        fix = tr("Remove the environment variable JUPYTER_PATH.", "请删除环境变量 JUPYTER_PATH。")
    else:
        fix = fixes.register_kernel()
    yield Diagnosis(text, [fix])


def extension_faults(result: ProbeResult) -> Iterator[Diagnosis]:
    found, error, _ = result
    if error:
        text = tr(f"A JupyterLab extension is damaged: {error}", f"JupyterLab 扩展已损坏：{error}")
        yield Diagnosis(text, [fixes.reinstall(package) for package in EXTENSIONS.values()])
        return
    for name, package in EXTENSIONS.items():
        if name not in found["installed"]:
            text = tr(f"The widget extension {name} is missing.", f"缺少控件扩展 {name}。")
            yield Diagnosis(text, [fixes.reinstall(package)])
        # A single plugin of an extension is disabled as "extension:plugin".
        elif disabled := [one for one in found["disabled"] if one.partition(":")[0] == name]:
            text = tr(f"The widget extension {name} is disabled.", f"控件扩展 {name} 被禁用了。")
            yield Diagnosis(text, [fixes.enable_extension(one) for one in disabled])


def folder_faults(folder: Path) -> Iterator[Diagnosis]:
    for place in [folder, *(folder / part for part in (*LANGUAGES, SETTINGS))]:
        try:
            try_writing(place)
        except OSError as error:
            text = tr(f"Cannot write to {place}: ", f"无法写入 {place}：") + reason(error)
            fix = tr("Give `start` another working folder.", "请给 start 命令另选一个工作文件夹。")
            yield Diagnosis(text, [fix])
            return


def try_writing(folder: Path) -> None:
    """Create a file and delete it, because on Windows the permissions do not tell."""
    nearest = next((path for path in (folder, *folder.parents) if path.exists()), folder)
    # On Windows, tempfile would try name after name in a folder that refuses them all.
    trial = nearest / f".{uuid.uuid4().hex[:12]}.tmp"
    trial.touch(exist_ok=False)
    trial.unlink()
