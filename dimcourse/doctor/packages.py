"""Checking Python and the packages against what the course itself declares."""

import platform
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from course_lib.discovery import IN_CHECKOUT, ROOT
from course_lib.language import tr
from dimcourse.doctor import cures
from dimcourse.doctor.findings import Finding
from dimcourse.doctor.trials import Answer

# Importing the top of these packages would try too little of them.
DEEPER = {"jupyterlab": "jupyterlab.labapp", "matplotlib": "matplotlib.figure", "PIL": "PIL.Image"}


class Needs(NamedTuple):
    python: SpecifierSet
    packages: list[Requirement]
    umap: list[Requirement]


def declared_needs() -> Needs:
    if IN_CHECKOUT:  # where the installed copy of this list is stale after a `git pull`
        text = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
        project = tomllib.loads(text)["project"]
        python, extras = project["requires-python"], project["optional-dependencies"]
        lines = [*project["dependencies"], *(f"{one}; extra == 'umap'" for one in extras["umap"])]
    else:
        python = metadata.metadata("dimcourse")["Requires-Python"]
        lines = metadata.requires("dimcourse") or []
    plain, with_umap = (
        [one for one in map(Requirement, lines) if applies(one, extra)] for extra in ("", "umap")
    )
    return Needs(SpecifierSet(python), plain, [one for one in with_umap if one not in plain])


def applies(need: Requirement, extra: str) -> bool:
    return need.marker is None or need.marker.evaluate({"extra": extra})


@cache
def packages_by_module() -> Mapping[str, list[str]]:
    return metadata.packages_distributions()


def top_module(need: Requirement) -> str:
    """Most modules are named after their package, but scikit-learn's is sklearn."""
    modules = [
        module
        for module, owners in packages_by_module().items()
        if canonicalize_name(need.name) in map(canonicalize_name, owners)
        and module.isidentifier()
        and not module.startswith("_")
    ]
    usual = need.name.replace("-", "_")
    return usual if usual in modules else min(modules, default=usual)


def check_python(wanted: SpecifierSet) -> Finding:
    version = platform.python_version().rstrip("+")
    if wanted.contains(version, prereleases=True):
        return Finding("ok", f"Python {version}")
    text = tr(
        f"This is Python {version}, and the course needs {wanted}. Get one from "
        "python.org/downloads, and install the course again with it.",
        f"当前是 Python {version}，课程需要 {wanted}。请到 python.org/downloads 下载，"
        "再用它重新安装课程。",
    )
    return Finding("fault", text)


def version_fault(need: Requirement) -> Finding | None:
    cure = cures.install(f"{need.name}{need.specifier}")
    try:
        version = metadata.version(need.name)
    except metadata.PackageNotFoundError:
        return Finding(
            "fault", tr(f"{need.name} is not installed.", f"没有安装 {need.name}。"), cure
        )
    if version and need.specifier.contains(version, prereleases=True):
        return None
    text = tr(
        f"{need.name} is version {version}, and the course needs {need.specifier}.",
        f"{need.name} 的版本是 {version}，课程需要 {need.specifier}。",
    )
    return Finding("fault", text, cure)


def impostor(path: Path, name: str) -> Finding:
    text = tr(
        f"{path} is imported in place of the real {name}. Rename it or move it away.",
        f"{path} 与 {name} 同名，会顶替真正的库被导入。请给它改名，或者把它移走。",
    )
    return Finding("fault", text)


def shadow_fault(need: Requirement) -> Finding | None:
    real = Path(str(metadata.distribution(need.name).locate_file(top_module(need))))
    spec = find_spec(top_module(need))
    if not (spec and spec.origin and real.is_dir()):
        return None
    found = Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
    return None if found.resolve() == real.resolve() else impostor(found, need.name)


def import_fault(need: Requirement, answer: Answer) -> Finding:
    module = answer.culprit or top_module(need)
    owners = [need.name] if module == top_module(need) else packages_by_module().get(module)
    name = owners[0] if owners else module
    text = tr(f"{name} cannot be imported: {answer.error}", f"无法导入 {name}：{answer.error}")
    # With no owner, it is a dependency's own dependency, which pip will see to be missing.
    return Finding("fault", text, cures.reinstall(name) if owners else cures.install(need))


def package_faults(needs: list[Requirement], answers: dict[str, Answer]) -> dict[str, Finding]:
    """By the module to blame, so that one broken package makes one finding."""
    faults = {
        top_module(need): fault
        for need in needs
        if (fault := version_fault(need) or shadow_fault(need))
    }
    failed = [(need, answer) for need in needs if (answer := answers[job_of(need)]).error]
    # First those that failed by themselves, since their error is the telling one.
    for need, answer in sorted(failed, key=lambda one: one[1].culprit != top_module(one[0])):
        blamed = answer.culprit or top_module(need)
        if blamed not in faults and top_module(need) not in faults:
            faults[blamed] = import_fault(need, answer)
    return faults


def job_of(need: Requirement) -> str:
    module = top_module(need)
    return f"module {DEEPER.get(module, module)}"


def check_umap(needs: list[Requirement]) -> Iterator[Finding]:
    """By its version alone: importing UMAP compiles code for many seconds."""
    for need in needs:
        if fault := version_fault(need):
            text = tr(
                " It is optional: you need it only to run UMAP yourself.",
                "它是可选的，只有想自己运行 UMAP 时才需要。",
            )
            yield Finding("note", fault.text + text, fault.cure)
        else:
            yield Finding("note", tr(f"{need.name} is installed.", f"已安装 {need.name}。"))
