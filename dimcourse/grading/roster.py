"""The class list, from whichever columns hold the ids and the names."""

import hashlib
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from course_lib.errors import CourseError
from course_lib.language import tr
from course_lib.tables import read_table
from course_lib.tables.rows import format_list, quoted
from course_lib.tables.spellings import normalize_text

# The most reliable headings come first. They are matched without case, spaces or punctuation.
ID_COLUMNS = [
    r"(学生)?学号(工号)?|(student|sisuser|matric\w*)(id|number|no|nr)|idnumber|sid|学生编号|学籍号",
    r"id|userid|identifier|考号|工号",
    r"username|login|账号",
]
NAME_COLUMNS = [r"(学生)?姓名|名字|(student|full)?name|student"]
FIRST_NAMES, LAST_NAMES = [r"(first|given)names?|名"], [r"(last|family|sur)name|姓"]
WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)
CANVAS_EXTRAS = {"Points Possible", "Student, Test", "Test Student"}  # rows that are not students
BEFORE_ID = re.compile(r"^('|Participant |参与者)")  # added by spreadsheets and by Moodle


class Student(NamedTuple):
    id: str
    name: str = ""

    @property
    def file_stem(self) -> str:
        """Safe on every system. An id that had to change gets a digest, to stay unique."""
        own_id, name = (re.sub(r"[^\w-]+", "-", text)[:40].strip("-") for text in self)
        mark = hashlib.sha256(self.id.encode()).hexdigest()[:6] if own_id != self.id else ""
        if not (mark or name) and WINDOWS_DEVICE.fullmatch(own_id):
            mark = "id"
        return "_".join(filter(None, [own_id, mark, name]))


def read_roster(path: Path, notes: list[str]) -> list[Student]:
    table = read_table(path, as_text=True)
    if not (id_column := column_matching(table, ID_COLUMNS)):
        # Without a header, the first line is a student like the others.
        table = read_table(path, header=0, as_text=True).rename(
            columns={"column 1": "id", "column 2": "name"}
        )
        if table.shape[1] > 2 or not table["id"].str.contains(r"\d{3}", na=False).all():
            raise CourseError(
                tr(
                    f"{path.name}: no column holds the ids. "
                    "Name it “id”, and the column of names “name”.",
                    f"{path.name}：找不到学号那一列。请把它命名为“学号”，姓名那一列命名为“姓名”。",
                )
            )
        id_column = "id"
    # Notes that offer an argument of `read_table` are of no use at the command line.
    useful = (note for note in table.attrs["notes"] if not re.search("header=|encoding", note))
    notes += [f"{path.name}: {note}" for note in useful]
    whole = column_matching(table, NAME_COLUMNS)
    halves = [column_matching(table, FIRST_NAMES), column_matching(table, LAST_NAMES)]
    names = table[[whole] if whole else [half for half in halves if half]].fillna("")
    students = [
        Student(BEFORE_ID.sub("", normalize_text(own_id)).strip(), full_name(name))
        for own_id, name in zip(table[id_column].fillna(""), names.to_numpy().tolist(), strict=True)
    ]
    return require_distinct([one for one in students if one.name not in CANVAS_EXTRAS], path)


def full_name(parts: list[str]) -> str:
    """From the given name and the family name, which comes first in Chinese."""
    is_chinese = re.fullmatch("[\u4e00-\u9fff]+", "".join(parts))
    return "".join(parts[::-1]) if is_chinese else " ".join(parts).strip()


def column_matching(table: pd.DataFrame, patterns: list[str]) -> str | None:
    keys = {name: re.sub(r"[\W_]", "", normalize_text(name).casefold()) for name in table}
    found = (name for pattern in patterns for name in table if re.fullmatch(pattern, keys[name]))
    return next((name for name in found if table[name].notna().any()), None)


def require_distinct(students: list[Student], path: Path) -> list[Student]:
    students = list(dict.fromkeys(students))  # the same line twice does no harm
    counts = Counter(student.id.casefold() for student in students)
    faults = {
        tr("have no id", "没有学号"): [one.name for one in students if not one.id and one.name],
        tr("share an id", "学号重复"): [
            " ".join(one) for one in students if one.id and counts[one.id.casefold()] > 1
        ],
        tr("have an id that a spreadsheet has rounded", "学号被表格软件改成了科学记数法"): [
            " ".join(one) for one in students if re.fullmatch(r"\d[.,]\d+[eE]\+?\d+", one.id)
        ],
    }
    for fault, who in faults.items():
        if who:
            names = format_list(map(quoted, who))
            raise CourseError(
                tr(
                    f"{path.name}: these {fault}: {names}.",
                    f"{path.name}：以下学生{fault}：{names}。",
                )
            )
    return [student for student in students if student.id]
