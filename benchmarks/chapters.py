"""Each chapter from top to bottom, and `check`: python -m benchmarks.chapters [NN…]"""

import contextlib
import io
import sys
import tempfile

import nbformat
from nbclient import NotebookClient

from benchmarks.timing import milliseconds
from course_lib import check
from course_lib.exercises.catalog import all_exercises
from dimcourse.build.editions import notebooks_in
from dimcourse.paths import NOTEBOOKS

# Prints the kernel's peak memory in MB. Windows has it by another name, and macOS counts bytes.
PEAK = """
import psutil, sys
if sys.platform == "win32":
    peak = psutil.Process().memory_info().peak_wset
else:
    import resource
    peak = resource.getrusage(0).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(round(peak / 1e6))
"""


def time_chapters(numbers: list[str]) -> None:
    bare = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("import sklearn")])
    print("| Chapter | Seconds | In bare kernel starts | Peak memory, MB |\n|---|---|---|---|")
    for path in notebooks_in(NOTEBOOKS / "en"):
        if numbers and path.stem[:2] not in numbers:
            continue
        chapter = nbformat.read(path, 4)
        chapter.cells.append(nbformat.v4.new_code_cell(PEAK))
        run, start = milliseconds(NotebookClient(chapter).execute, NotebookClient(bare).execute)
        peak = int(chapter.cells[-1].outputs[0].text)
        print(f"| `{path.stem}` | {run / 1000:.1f} | {run / start:.1f} | {peak} |")


def time_checks() -> None:
    """Each exercise with its last slip, which is the longest way through its judge."""
    times = []
    for exercise in all_exercises().values():
        wrong = {name: part.slips[-1].wrong for name, part in exercise.parts.items()}
        answer = wrong if len(wrong) > 1 else next(iter(wrong.values()))
        with contextlib.redirect_stdout(io.StringIO()):
            times += milliseconds(lambda e=exercise, a=answer: check(e.id, a), rounds=1)
    print(f"\n`check`, saving included: {min(times):.1f} to {max(times):.1f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        time_chapters(sys.argv[1:])
        time_checks()
