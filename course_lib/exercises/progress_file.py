"""The file that remembers a student's attempts. docs/stored-files.md gives its format."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path

from filelock import FileLock

from course_lib.errors import CourseError
from course_lib.files import set_aside, write_atomically
from course_lib.language import tr

FILENAME = "course_progress.json"
VERSION = 1


@dataclass
class Record:
    """One exercise's history."""

    attempts: int = 0  # up to and including the first that passed
    passed: bool = False
    slips: dict[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        counts = [self.attempts, *self.slips.values()]
        if not (isinstance(self.passed, bool) and all(type(count) is int for count in counts)):
            raise ValueError("not a record")


class ProgressFile:
    """Every open notebook has its own kernel, so each reads and writes under a lock."""

    def __init__(self, folder: Path):
        self.path = folder / FILENAME
        self.notes: list[str] = []  # what the student should be told about the file
        self._lock = FileLock(folder / f".{FILENAME}.lock", timeout=10)

    def read(self) -> dict[str, Record]:
        if not self.path.exists():
            return {}
        with self._lock:
            return self._load()

    def add_attempt(self, exercise_id: str, passed: bool, slips: Iterable[str]) -> None:
        with self._lock:
            records = self._load()
            record = records.setdefault(exercise_id, Record())
            if not record.passed:
                record.attempts += 1
                record.passed = passed
            for slip in slips:
                record.slips[slip] = record.slips.get(slip, 0) + 1
            exercises = {name: asdict(record) for name, record in records.items()}
            content = {"version": VERSION, "exercises": exercises}
            write_atomically(self.path, json.dumps(content, indent=1) + "\n")

    def _load(self) -> dict[str, Record]:
        try:
            content = json.loads(self.path.read_bytes())
            if content["version"] > VERSION:
                raise CourseError(
                    tr(
                        f"{FILENAME} is from a newer release of the course. Upgrade to use it.",
                        f"{FILENAME} 由更新版本的课程写入，请先升级课程。",
                    )
                )
            return {name: Record(**fields) for name, fields in content["exercises"].items()}
        except FileNotFoundError:
            return {}
        except (ValueError, KeyError, TypeError, AttributeError):
            kept = set_aside(self.path, "damaged").name
            self.notes.append(
                tr(
                    "Your progress file was damaged. "
                    f"It is kept as `{kept}`, and a new one begins.",
                    f"进度文件已损坏，原文件保留为 `{kept}`，现在开始重新记录。",
                )
            )
            return {}
