"""Each chapter from top to bottom, and `check`: python -m benchmarks.chapters"""

import contextlib
import io
import tempfile

import nbformat
from nbclient import NotebookClient

from benchmarks.timing import milliseconds
from course_lib import check
from course_lib.exercises.catalog import all_exercises
from course_lib.workspace.editions import chapters_in
from course_lib.workspace.folder import NOTEBOOKS


def time_chapters() -> None:
    bare = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("import sklearn")])
    print("| Chapter | Seconds | In bare kernel starts |\n|---|---|---|")
    for path in chapters_in(NOTEBOOKS / "en"):
        clients = [NotebookClient(notebook) for notebook in (nbformat.read(path, 4), bare)]
        run, start = milliseconds(*(client.execute for client in clients))
        print(f"| `{path.stem}` | {run / 1000:.1f} | {run / start:.1f} |")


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
        time_chapters()
        time_checks()
