"""Marking a whole class: in parallel, and only what has not been marked before."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path, PurePosixPath

import psutil

from course_lib.discovery import ROOT, search_path
from course_lib.errors import CourseError
from course_lib.files import write_atomically
from course_lib.language import current_language, speaking, tr
from course_lib.workers import thread_map
from dimcourse.grading.assignment import Assignment
from dimcourse.grading.execute import RunConditions
from dimcourse.grading.handouts import EVERYONE, HANDOUT_FORMAT, HandoutCell, handout_cells
from dimcourse.grading.identity import StudentFiles
from dimcourse.grading.marking import Marks, mark
from dimcourse.grading.notebooks import SubmittedNotebook, read_notebook
from dimcourse.grading.questions import Marked, Written
from dimcourse.grading.roster import Student
from dimcourse.grading.secret import Secret
from dimcourse.grading.submissions import File
from dimcourse.grading.watchdog import CANCELLED, Limits

Labels = dict[PurePosixPath, dict[str, str]]


def read_labels(files: list[File]) -> Labels:
    labels = {}
    for file in files:
        with suppress(CourseError):  # the fault is reported when the file is marked
            labels[file.path] = read_notebook(file).label if file.is_notebook else {}
    return labels


def has_personal_numbers(
    labels: Labels, assignment: Assignment, secret: Secret, has_roster: bool
) -> bool:
    """Whether each student got their own numbers.

    The majority of the notebooks decides, so a student cannot change it by editing theirs.
    """
    ours = [label for label in labels.values() if label.get("name") == assignment.name]
    if not ours:
        return has_roster

    def commonest(key: str) -> str:
        return Counter(label.get(key, "") for label in ours).most_common(1)[0][0]

    if commonest("format") != str(HANDOUT_FORMAT):
        raise CourseError(
            tr(
                "These hand-outs are from a newer release of the course. Upgrade to grade them.",
                "这些作业由更新版本的课程生成，请先升级课程再批改。",
            )
        )
    if commonest("secret") != secret.fingerprint:
        raise CourseError(
            tr(
                f"These hand-outs were made with another secret than {secret.path}, so every hand "
                "answer would be marked wrong. Name the right file with --secret.",
                f"这些作业不是用 {secret.path} 这个密钥生成的，这样批改，手算题会全部判错。"
                "请用 --secret 指明正确的密钥文件。",
            )
        )
    return sum(bool(label.get("student")) for label in ours) >= len(ours) / 2


@dataclass
class Batch:
    editions: dict[str, Assignment]  # by language
    secret: Secret
    is_personal: bool
    limits: Limits
    store: Path  # a file of marks for each submission that has been run

    @property
    def assignment(self) -> Assignment:
        return self.editions[current_language()]

    def mark_all(
        self, entries: list[StudentFiles], conditions: Callable[[], RunConditions], jobs: int | None
    ) -> list[Marks]:
        """`conditions` is asked for only if there is code to run."""
        self.store.mkdir(parents=True, exist_ok=True)
        cache_files = [self._cache_file(entry) for entry in entries]
        found = list(map(cached_marks, cache_files))
        waiting = [i for i, entry in enumerate(entries) if entry.notebooks and not found[i]]
        run_conditions = conditions() if waiting else None

        def mark_and_store(i: int) -> None:
            assert run_conditions is not None
            try:
                found[i] = marks = self._mark(entries[i], run_conditions)
            except (CourseError, OSError):  # no kernel or a full disk would fail everyone
                raise
            except Exception as error:  # flagged and not cached, and the other files go on
                cause = f"{type(error).__name__}: {error}"[:200]
                flag = tr(f"It could not be graded ({cause}).", f"无法批改（{cause}）。")
                found[i] = Marks(flags=[flag])
            else:
                write_atomically(cache_files[i], json.dumps(asdict(marks)))

        CANCELLED.clear()
        threads, title = jobs or default_jobs(self.limits), tr("Grading", "正在批改")
        list(thread_map(mark_and_store, waiting, threads, title, stop=CANCELLED))
        return [marks or Marks() for marks in found]

    def _cache_file(self, entry: StudentFiles) -> Path:
        """Its name is a digest of everything on which the marks depend."""
        settings = [self.assignment.version, self.secret.fingerprint, self.is_personal, self.limits]
        digest = hashlib.sha256(
            repr([*settings, code_version(), current_language(), entry.student.id]).encode()
        )
        for file in entry.notebooks:
            digest.update(ascii(file.path.parts).encode())
            with suppress(CourseError):
                digest.update(file.read())
        return self.store / f"{digest.hexdigest()[:24]}.json"

    def _mark(self, entry: StudentFiles, conditions: RunConditions) -> Marks:
        flags, student = [], entry.student if self.is_personal else EVERYONE
        questions = self.assignment.questions_for(student.id, self.secret)
        for file in entry.notebooks:
            try:
                submitted = self._read(file, questions)
            except CourseError as error:
                flags.append(
                    tr(
                        f"{file.path} cannot be graded: {error}.",
                        f"{file.path} 无法批改：{error}。",
                    )
                )
                continue
            handed_out = self._handed_out(submitted, questions, student)
            seed = self.secret.inputs_seed(self.assignment.name)
            marks = mark(submitted, questions, handed_out, seed, conditions)
            if (
                made_for := submitted.label.get("student", student.id)
            ) != student.id and self.is_personal:
                whom = made_for[:40] or tr("everyone", "全班")
                flags.append(
                    tr(
                        f"The hand-out was made for {whom}; "
                        f"it is marked on the numbers of {student.id}.",
                        f"这份作业原本是发给 {whom} 的，现按 {student.id} 的数字批改。",
                    )
                )
            marks.file, marks.flags = str(file.path), flags + marks.flags
            return marks
        return Marks(flags=flags)

    def _read(self, file: File, questions: list[Marked | Written]) -> SubmittedNotebook:
        submitted = read_notebook(file)
        if (name := submitted.label.get("name", self.assignment.name)) != self.assignment.name:
            raise CourseError(
                tr(f"it is the assignment {name:.40}", f"它是另一份作业（{name:.40}）")
            )
        text = "\n".join(cell.text for cell in submitted.cells)
        names = [
            name for one in questions if isinstance(one, Marked) for name in one.exercise.parts
        ]
        # A chapter that was handed in beside it may share a few names with the assignment.
        needed = min(1, len(names)) if submitted.label else len(names) / 2
        if sum(name in text for name in names) < needed:
            raise CourseError(
                tr(
                    "most of this assignment's questions are not in it",
                    "其中缺少这份作业的大部分题目",
                )
            )
        return submitted

    def _handed_out(
        self, submitted: SubmittedNotebook, questions: list[Marked | Written], student: Student
    ) -> list[HandoutCell]:
        """The hand-out in the language that the student got, which may not be the instructor's."""
        texts, editions = {cell.text for cell in submitted.cells}, []
        for lang, assignment in self.editions.items():
            with speaking(lang):
                editions.append(
                    [item.shown() for item in handout_cells(assignment, questions, student)]
                )
        return max(editions, key=lambda edition: sum(item.cell.text in texts for item in edition))


def cached_marks(cache_file: Path) -> Marks | None:
    try:
        return Marks(**json.loads(cache_file.read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


@cache
def code_version() -> str:
    """A digest of all that can decide a mark, so that an upgrade marks everything again.

    It covers the whole course, because a solution or a judge may use any method or data set.
    """
    folders = [ROOT / "course_lib", ROOT / "dimcourse", *search_path()]
    code = [path for top in folders for kind in ("*.py", "*.toml") for path in top.rglob(kind)]
    digest = hashlib.sha256()
    for path in sorted([*code, *(ROOT / "course_lib" / "data").iterdir()]):
        digest.update(path.read_bytes() if path.is_file() else b"")
    return digest.hexdigest()


def default_jobs(limits: Limits) -> int:
    """Two for each core, since a starting kernel waits half of the time, if memory allows."""
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    room = psutil.virtual_memory().total / 1e6 / limits.megabytes
    return max(1, min(2 * cores, int(room), 16))
