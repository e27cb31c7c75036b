"""Verdicts as Markdown. JupyterLab typesets it with its own MathJax, so maths shows offline."""

import re
from collections.abc import Mapping

from IPython import get_ipython
from IPython.display import display

from course_lib.exercises.model import UNANSWERED, Fault
from course_lib.language import tr


def describe(faults: Mapping[str, Fault | None]) -> str:
    if is_untouched(faults):
        return "✎ " + next(fault.message for fault in faults.values() if fault)
    if not any(faults.values()):
        return tr("✓ **Correct.**", "✓ **回答正确**。")
    if len(faults) == 1:
        return "\n\n".join(describe_part(tr("Not yet.", "还不对"), f) for f in faults.values())
    return "\n\n".join(describe_part(f"`{name}`", fault) for name, fault in faults.items())


def describe_part(label: str, fault: Fault | None) -> str:
    if fault is None:
        return f"✓ {label}"
    mark = "✎" if fault.name == UNANSWERED else "✗"
    colon = tr(" " if label.endswith(".") else ": ", "：")
    return f"{mark} {label}{colon}{fault.message}{verbatim(fault.detail)}"


def is_untouched(faults: Mapping[str, Fault | None]) -> bool:
    return all(fault and fault.name == UNANSWERED for fault in faults.values())


def verbatim(text: str) -> str:
    """The text as a code block, with a fence longer than any run of backticks in it."""
    fence = "`" * max([2, *map(len, re.findall("`+", text))]) + "`"
    return f"\n\n{fence}text\n{text}\n{fence}" if text else ""


def boxed(markdown: str, tone: str) -> str:
    """`tone` is one of JupyterLab's: success, warning or info."""
    dark_text = "color: #212121"  # JupyterLab's own orange on orange is hard to read
    return f'<div class="alert alert-{tone}" style="{dark_text}">\n\n{markdown}\n\n</div>'


def show(markdown: str, plain: str) -> None:
    if get_ipython() is None:
        print(plain)
    else:
        display({"text/markdown": markdown, "text/plain": plain}, raw=True)
