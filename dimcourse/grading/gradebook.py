"""The class's marks: the automatic ones, overridden by any that the instructor has typed."""

import hashlib
from dataclasses import dataclass, field
from typing import Any

from course_lib.language import tr
from course_lib.tables.rows import format_list
from dimcourse.grading.assignment import Assignment
from dimcourse.grading.identity import StudentFiles
from dimcourse.grading.marking import Marks

READ_ONLY_COLUMNS = ("id", "name", "status", "reason", "file")  # columns that cannot be overridden
SCAN_SUFFIXES = (".jpg", ".jpeg", ".png", ".heic", ".pdf")


@dataclass
class ManualMarks:
    """What the instructor has typed for one student."""

    values: dict[str, Any] = field(default_factory=dict)  # a column's name → its value
    basis: dict[str, str] = field(
        default_factory=dict
    )  # → a digest of the answer when it was marked


@dataclass
class GradeRow:
    """One student's row of the gradebook."""

    entry: StudentFiles
    marks: Marks
    manual: ManualMarks
    assignment: Assignment

    @property
    def points(self) -> dict[str, float | None]:
        ids = [question.id for question in self.assignment.questions]
        return {one: self.manual.values.get(one, self.marks.points.get(one)) for one in ids}

    @property
    def total(self) -> float | None:
        """Blank, and not 0, if nothing could be marked."""
        known = [points for points in self.points.values() if points is not None]
        own = round(sum(known) + self.manual.values.get("adjustment", 0), 2) if known else None
        return self.manual.values.get("total", own)

    @property
    def unmarked(self) -> list[str]:
        return [one for one, points in self.points.items() if points is None]

    def basis(self, column: str) -> str:
        """A digest of what was marked, to notice when the answer under a manual mark changes."""
        points = self.marks.points if column == "total" else self.marks.points.get(column)
        return hashlib.sha256(ascii(self.marks.written.get(column, points)).encode()).hexdigest()[
            :8
        ]

    @property
    def flags(self) -> list[str]:
        flags = [*self.entry.flags, *self.marks.flags]
        if len(self.entry.notebooks) > 1 and self.marks.file:
            count, file = len(self.entry.notebooks), self.marks.file
            flags.append(
                tr(
                    f"{count} notebooks were handed in; {file} counts.",
                    f"共提交了 {count} 个笔记本，以 {file} 为准。",
                )
            )
        scans = format_list(
            one.path for one in self.entry.others if one.path.suffix.lower() in SCAN_SUFFIXES
        )
        if scans and self.marks.file and 0 in self.marks.points.values():
            flags.append(
                tr(
                    f"A question got 0, and its answer may be in {scans}.",
                    f"有的题得了 0 分，答案可能在 {scans} 里。",
                )
            )
        for column, basis in self.manual.basis.items():
            if basis != self.basis(column):
                flags.append(
                    tr(
                        f"{column} has changed since you marked it; your mark stands.",
                        f"{column} 在你评分之后有了变化，仍保留你给的分数。",
                    )
                )
        return flags

    @property
    def status(self) -> str:
        """One of a few English words in either language, so that scripts can rely on it."""
        if not (self.entry.notebooks or self.entry.others):
            return "missing"
        if not self.marks.file:
            return "unreadable"
        if not self.entry.is_known:
            return "unknown"
        return "flagged" if self.flags else "to mark" if self.unmarked else "graded"

    @property
    def reason(self) -> str:
        reasons = []
        if self.status == "missing":
            reasons.append(tr("Nothing was handed in.", "未提交。"))
        elif not self.entry.notebooks:
            files = format_list(file.path for file in self.entry.others)
            reasons.append(tr(f"No notebook, only {files}.", f"没有笔记本，只有 {files}。"))
        if not self.entry.is_known:
            reasons.append(tr("Not on the roster.", "不在名单中。"))
        reasons += self.flags
        if "total" in self.manual.values:
            return " ".join(
                [
                    *reasons,
                    tr(
                        "The total is yours, and follows no other mark until you empty it.",
                        "总分是你填的；清空之前，它不随各题的分数变化。",
                    ),
                ]
            )
        if self.marks.file and (ids := format_list(self.unmarked)):
            reasons.append(
                tr(f"The total lacks {ids}, for you to mark.", f"{ids} 待人工评分，尚未计入总分。")
            )
        return " ".join(reasons)

    def cells(self) -> dict[str, Any]:
        own = {"total": self.total, "status": self.status, "reason": self.reason}
        blanks = {"adjustment": None, "comment": None, "file": self.marks.file}
        return self.entry.student._asdict() | own | self.points | blanks | self.manual.values
