"""The whole examination, and what each answer of a probe means."""

import os
import shutil
import sys
import uuid
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from course_lib.errors import reason
from course_lib.files import names_beside
from course_lib.language import LANGUAGES, current_language, tr
from course_lib.workspace import DEFAULT_FOLDER, SETTINGS
from dimcourse.doctor import cures, packages
from dimcourse.doctor.findings import Finding
from dimcourse.doctor.trials import Answer, run_trials

# JupyterLab's name for each extension, and the package that brings it.
EXTENSIONS = {"@jupyter-widgets/jupyterlab-manager": "jupyterlab_widgets", "ipyevents": "ipyevents"}
LANGUAGE_PACK = "jupyterlab-language-pack-zh-CN"


def examine(folder: Path) -> Iterator[Finding]:
    needs = packages.declared_needs()
    yield packages.check_python(needs.python)

    # Two processes share the imports, split so that few libraries are loaded by both.
    imports = [packages.job_of(need) for need in needs.packages]
    of_jupyter = [job for job in imports if job.split()[1].startswith(("ipy", "jup", "nb", "voi"))]
    answers = run_trials(
        [*(job for job in imports if job not in of_jupyter), "module course_lib", "font"],
        [*of_jupyter, "extensions", "language_pack"],
        ["kernel_folder", "kernel", "sandbox"],
    )
    faults = packages.package_faults(needs.packages, answers)
    count = len(needs.packages)
    fine = tr(f"All {count} packages import.", f"{count} 个依赖包都能正常导入。")
    yield from faults.values() or [Finding("ok", fine)]
    if answers["module course_lib"].error:
        text = tr("The course is not installed in this Python.", "这个 Python 里还没有安装本课程。")
        yield Finding("fault", text, cures.install_course())

    blamed = {*faults, *(["course_lib"] if answers["module course_lib"].error else [])}
    for job, subject, libraries, check in [
        ("kernel", tr("the kernel", "内核"), {"ipykernel"}, check_kernel),
        ("extensions", tr("the extensions", "控件扩展"), {"ipyevents"}, check_extensions),
        (
            "language_pack",
            tr("the menus", "中文菜单"),
            {LANGUAGE_PACK.replace("-", "_")},
            check_menus,
        ),
        ("font", tr("the font", "字体"), {"matplotlib", "numpy"}, check_font),
    ]:
        if blamed & {*libraries, answers[job].culprit}:
            text = tr(
                f"Mend the above to have {subject} checked.", f"修好上面的故障后才能检查{subject}。"
            )
            yield Finding("note", text)
        else:
            yield from check(answers)
    yield from check_folder(folder, ["course_lib", *map(packages.top_module, needs.packages)])
    yield from packages.check_umap(needs.umap)
    yield check_sandbox(answers["sandbox"])


def check_kernel(answers: dict[str, Answer]) -> Iterator[Finding]:
    prefix, error, _ = answers["kernel"]
    spec = answers["kernel_folder"].value or ""
    if error:
        text = tr(
            f"The python3 kernel cannot run a cell: {error}", f"python3 内核无法运行单元格：{error}"
        )
    elif Path(prefix).resolve() != Path(sys.prefix).resolve():
        text = tr(
            f"The python3 kernel starts another Python, in {prefix}",
            f"python3 内核启动的是另一个 Python，位于 {prefix}",
        )
    else:
        yield Finding("ok", tr("The kernel starts and runs a cell.", "内核能启动并运行单元格。"))
        return
    where = tr(f" (it is set in {spec})", f"（内核的配置在 {spec}）") if spec else ""
    yield Finding("fault", text + where, [kernel_cure(Path(spec))])


def kernel_cure(spec: Path) -> str:
    # These folders come before any in which we could register a kernel.
    first = filter(None, os.environ.get("JUPYTER_PATH", "").split(os.pathsep))
    if any(spec.is_relative_to(folder) for folder in first):
        return cures.unset("JUPYTER_PATH")
    return cures.python("-m", "ipykernel", "install", "--sys-prefix" if is_ours() else "--user")


def is_ours() -> bool:
    """False for a Python that the administrator installed for everyone."""
    return os.access(sys.prefix, os.W_OK)


def check_extensions(answers: dict[str, Answer]) -> Iterator[Finding]:
    found, error, _ = answers["extensions"]
    if error:
        text = tr(
            f"JupyterLab cannot read its extensions or their settings ({error}). Look for a "
            "damaged labconfig/page_config.json or labextensions in the folders that this lists:",
            f"JupyterLab 无法读取扩展或扩展的设置（{error}）。请在下面这条命令列出的文件夹里，"
            "查找损坏的 labconfig/page_config.json 或 labextensions：",
        )
        yield Finding("fault", text, [cures.python("-m", "jupyter", "--paths")])
        return
    enable = ["-m", "jupyterlab.labextensions", "enable"]
    level = "--level=sys_prefix" if is_ours() else "--level=user"
    for name, package in EXTENSIONS.items():
        # A single plugin of an extension is disabled as "extension:plugin".
        disabled = [one for one in found["disabled"] if one.partition(":")[0] == name]
        if name not in found["installed"]:
            text = tr(
                f"The demos need the extension {name}, which is missing.",
                f"缺少演示所需的扩展 {name}。",
            )
            yield Finding("fault", text, cures.reinstall(package))
        elif disabled:
            text = tr(
                f"The demos need the extension {name}, which is disabled.",
                f"演示所需的扩展 {name} 被禁用了。",
            )
            yield Finding("fault", text, [cures.python(*enable, one, level) for one in disabled])
        else:
            yield Finding("ok", tr(f"The extension {name} is enabled.", f"扩展 {name} 已启用。"))


def check_menus(answers: dict[str, Answer]) -> Iterator[Finding]:
    if answers["language_pack"].value:
        yield Finding(
            "ok", tr("JupyterLab has its Chinese menus.", "JupyterLab 的中文语言包可用。")
        )
    else:
        text = tr("JupyterLab cannot load its Chinese menus.", "JupyterLab 无法加载中文语言包。")
        yield Finding("fault", text, cures.reinstall(LANGUAGE_PACK))


def check_font(answers: dict[str, Answer]) -> Iterator[Finding]:
    if error := answers["font"].error:
        text = tr(
            f"Figures cannot show Chinese with the course's font ({error}). Download the course "
            "again and install that copy. Your notebooks are not part of it.",
            f"图中无法用课程自带的字体显示中文（{error}）。请重新下载课程并安装；"
            "你的笔记本不受影响。",
        )
        yield Finding("fault", text)
    else:
        yield Finding(
            "ok", tr("Figures draw Chinese beside maths.", "图中的中文和公式能一起显示。")
        )


def why_unwritable(folder: Path) -> str:
    """Tried with a file that vanishes, because Windows' permissions cannot be read off."""
    try:
        nearest = next(path for path in (folder, *folder.parents) if path.exists())
        if not nearest.is_dir():
            return tr(f"{nearest} is a file", f"{nearest} 是一个文件")
        # Not tempfile, which on Windows may try name after name in a folder that refuses them all.
        trial = nearest / f".{uuid.uuid4().hex[:12]}.tmp"
        trial.touch(exist_ok=False)
        trial.unlink()
    except OSError as error:
        return reason(error)
    return ""


def check_folder(folder: Path, modules: list[str]) -> Iterator[Finding]:
    places = [folder, *(folder / part for part in (*LANGUAGES, SETTINGS))]
    for place in places:
        if why := why_unwritable(place):
            text = tr(
                f"The working folder {place} cannot be written: {why}. Start in another:",
                f"无法写入工作文件夹 {place}：{why}。请换一个文件夹启动：",
            )
            other = next(
                one for one in names_beside(DEFAULT_FOLDER.expanduser(), "new") if not one.exists()
            )
            yield Finding(
                "fault", text, [cures.dimcourse("start", other, "--lang", current_language())]
            )
            return
    yield Finding(
        "ok", tr(f"The working folder {folder} can be written.", f"工作文件夹 {folder} 可以写入。")
    )
    # A notebook looks in its own folder before it looks among the installed packages.
    for lang, name in product(LANGUAGES, modules):
        if (path := folder / lang / f"{name}.py").exists():
            yield packages.impostor(path, name)


def check_sandbox(answer: Answer) -> Finding:
    if why := answer.error or answer.value:
        if not shutil.which("bwrap"):
            why = tr("it needs Linux and bubblewrap", "需要 Linux 和 bubblewrap")
        text = tr(
            f"No sandbox for grading ({why}). Only an instructor who grades needs one.",
            f"批改用的沙箱不可用（{why}）。只有批改作业的教师才需要它。",
        )
        return Finding("note", text)
    return Finding("note", tr("The sandbox for grading works.", "批改用的沙箱可用。"))
