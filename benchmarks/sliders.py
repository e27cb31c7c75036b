"""Slider to pixels in JupyterLab, against `interact`: python -m benchmarks.sliders

A key press moves the real slider one step. The clock runs from that event until the browser
reports the new picture on screen (Element Timing). The contenders take turns, in fresh kernels.
"""

import random
import tempfile
import time
from pathlib import Path
from statistics import median

import nbformat
import psutil

from tools.lab_driver import Lab, browsing, expect, running_course

ROOT = Path(__file__).parents[1]
ROUNDS, STEPS = 3, 40
INTERACT = """%config InlineBackend.figure_format = '{}'
from benchmarks import with_interact
with_interact.{{}}()"""
CONTENDERS = {
    "ours": "from course_lib import demos, setup\nsetup('en')\ndemos.{}()",
    "interact, equally sharp": INTERACT.format("retina"),
    "interact, a quarter of the pixels": INTERACT.format("png"),
}
WATCH_FOR_NEXT_PICTURE = """cell => {
    const picture = () => cell.querySelector('.jp-OutputArea img');
    const mark = () => picture()?.setAttribute('elementtiming', 'demo');
    const marker = new MutationObserver(mark);
    marker.observe(cell, {subtree: true, childList: true});
    mark();
    let pressed;
    addEventListener('keydown', event => pressed = event.timeStamp, {once: true, capture: true});
    window.elapsed = new Promise(resolve => new PerformanceObserver((entries, observer) => {
        const shown = entries.getEntries().find(entry => entry.loadTime > pressed);
        if (!shown) return;
        [marker, observer].forEach(one => one.disconnect());
        resolve(shown.renderTime - pressed);
    }).observe({type: 'element'}));
}"""


def measure(lab: Lab, folder: Path, name: str, source: str) -> tuple[list[float], float]:
    """Milliseconds for each step, and the kernel's CPU milliseconds a frame."""
    cells = ["import os; print(os.getpid())", source]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, folder / name)
    lab.open(name)
    lab.run_all()
    first, cell = lab.notebook.locator(".jp-CodeCell").all()[:2]
    kernel = psutil.Process(int(first.locator(".jp-OutputArea-output").inner_text()))
    expect(cell.locator(".jp-OutputArea img")).to_be_visible()
    cell.locator(".noUi-handle").last.focus()

    def step() -> float:
        # A random pause, so that presses do not fall in step with the screen's refresh.
        time.sleep(random.uniform(0.10, 0.15))
        cell.evaluate(WATCH_FOR_NEXT_PICTURE)
        lab.page.keyboard.press("ArrowRight")
        return lab.page.evaluate("window.elapsed")

    for _ in range(5):
        step()
    before = sum(kernel.cpu_times()[:2])
    times = [step() for _ in range(STEPS)]
    return times, (sum(kernel.cpu_times()[:2]) - before) / STEPS * 1000


def compare(lab: Lab, folder: Path, demo: str) -> None:
    times, cpu = {name: [] for name in CONTENDERS}, {name: [] for name in CONTENDERS}
    for turn in range(ROUNDS):
        for number, (name, source) in enumerate(CONTENDERS.items()):
            steps, per_frame = measure(
                lab, folder, f"{demo}{turn}{number}.ipynb", source.format(demo)
            )
            times[name] += steps
            cpu[name].append(per_frame)
    for name in CONTENDERS:
        wait, work = median(times[name]), median(cpu[name])
        ratios = (
            f"{wait / median(times['ours']):.1f}× | {work:.1f} | {work / median(cpu['ours']):.1f}×"
        )
        print(f"| `{demo}` | {name} | {wait:.0f} | {ratios} |", flush=True)


def main() -> None:
    print(
        "| Demo | Stack | Slider to pixels, ms | Ratio | Kernel CPU, ms | Ratio "
        "|\n|---|---|---|---|---|---|"
    )
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "course"
        with (
            running_course(folder, env={"PYTHONPATH": str(ROOT)}) as address,
            browsing(address) as lab,
        ):
            for demo in ("rotate_axis", "projection"):
                compare(lab, folder, demo)


if __name__ == "__main__":
    main()
