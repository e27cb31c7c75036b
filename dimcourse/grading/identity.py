"""Finding the student behind each file: from its path or, failing that, from its metadata."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from course_lib.language import tr
from course_lib.tables.spellings import normalize_text
from dimcourse.grading.roster import Student
from dimcourse.grading.submissions import File
from dimcourse.grading.upload_names import SHORT_ID, UploadName, read_names

STUDENT_ID = re.compile(
    r"(?<![A-Za-z\d])[A-Za-z]{0,2}(?!20\d\d(?!\d))\d{4,}|\d{5,}"
)  # but not a year


@dataclass
class StudentFiles:
    """One student, and what they handed in."""

    student: Student
    is_known: bool = True
    notebooks: list[File] = field(default_factory=list)  # the one that counts comes first
    others: list[File] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)


def words(text: str) -> list[str]:
    """Runs of digits, of Latin letters and of other letters: 2021001张三hw1 has four."""
    return re.findall(r"\d+|[a-zà-ɏ]+|[^\W\d_a-zà-ɏ]+", normalize_text(text).casefold())


def contains_run(whole: list[str], part: list[str]) -> bool:
    return bool(part) and any(whole[i : i + len(part)] == part for i in range(len(whole)))


class RosterIndex:
    """Finds the students of a roster in paths."""

    def __init__(self, roster: list[Student], notebooks: list[UploadName]):
        self._ids = {student: words(student.id) for student in roster}
        self._names = {student: words(student.name) for student in roster}
        self._within: dict[tuple[str, ...], set[Student]] = defaultdict(set)
        for levels, *_ in notebooks:
            named = list(map(self.named_in, levels))
            for depth in range(1, len(levels)):
                self._within[tuple(levels[:depth])].update(
                    *(found for found in named[depth:] if len(found) == 1)
                )

    def _by_id(self, found: list[str]) -> set[Student]:
        exact = {student for student, own in self._ids.items() if contains_run(found, own)}
        # A spreadsheet or a student may have dropped the leading zeros.
        numbers = {word.lstrip("0") for word in found if len(word) > 3 or len(found) == 1}
        return exact or {student for student in self._ids if student.id.lstrip("0") in numbers}

    def _by_name(self, found: list[str]) -> set[Student]:
        def is_there(name: list[str]) -> bool:
            orders = (name[i:] + name[:i] for i in range(len(name)))
            return any(contains_run(found, order) or "".join(order) in found for order in orders)

        named = {student: set(name) for student, name in self._names.items() if is_there(name)}
        # Ann Lee Smith is not Ann Lee.
        return {one for one in named if not any(named[one] < other for other in named.values())}

    def named_in(self, level: str) -> set[Student]:
        found = words(level)
        ids, names = self._by_id(found), self._by_name(found)
        # The 2 in "homework 2" is not an id: a short id must stand alone or beside its name.
        sure = {one for one in ids if len(found) == 1 or not SHORT_ID.fullmatch(one.id)}
        return ids & names or sure | names

    def _is_a_group(self, levels: list[str], named: set[Student]) -> bool:
        """Whether this folder holds several other students' work, as a class's folder does."""
        found = words(levels[-1])
        is_personal = self._by_id(found) & self._by_name(found)
        return not is_personal and len(self._within[tuple(levels)] - named) > 1

    def find(self, name: UploadName, claimed_id: str) -> tuple[Student | None, list[Student]]:
        """The owner, and everyone else whom the path names."""
        levels = [
            (level, named)
            for depth, level in enumerate(name.levels, 1)
            if (named := self.named_in(level))
            and (name.uploader or not self._is_a_group(name.levels[:depth], named))
        ]
        if not levels:
            return None, []
        # A platform names the folder after whoever uploaded it, so the outermost level decides.
        # The rest only choose between namesakes, or between an id and a name that disagree.
        (level, owners), *inner = levels
        labelled = {one for one in owners if one.id == claimed_id}
        by_id = {one for one in self._by_id(words(level)) if not SHORT_ID.fullmatch(one.id)}
        for clue in [*(named for _, named in inner), labelled, by_id]:
            owners = owners & clue or owners
        owner, *rivals = owners
        # A known name beside an unknown id may be another student of the same name.
        has_other_id = any(len(number) == len(owner.id) for number in STUDENT_ID.findall(level))
        if rivals or (has_other_id and not name.uploader and owner not in by_id | labelled):
            return None, sorted(owners)
        others = {one for _, named in levels for one in named if one.name != owner.name}
        return owner, sorted(others)


class SenderGuesser:
    """Guesses ids and names from the paths alone, for senders who are not on a roster.

    If it is unsure, it takes two files to be from two different people.
    """

    def __init__(self, notebooks: list[UploadName]):
        self._total = len(notebooks)
        self._counts = Counter(
            part for name in notebooks for part in {*name.levels, *self._numbers(name.levels)}
        )

    def _numbers(self, levels: list[str]) -> list[str]:
        return [number for level in levels for number in STUDENT_ID.findall(level)]

    def _is_shared(self, part: str) -> bool:
        return self._counts[part] > max(1, self._total / 2)

    def sender(self, name: UploadName, claimed_id: str) -> Student | None:
        levels = name.levels
        ids = (
            [claimed_id]
            if any(contains_run(words(one), words(claimed_id)) for one in levels)
            else []
        )
        ids += [number for number in self._numbers(levels) if not self._is_shared(number)]
        ids += [number for number in STUDENT_ID.findall(levels[-1]) if self._counts[number] <= 3]
        if not ids:
            own = [level for level in levels if level and not self._is_shared(level)]
            return Student(own_id) if (own_id := "/".join(own)) else None
        rest = next((level for level in levels if ids[0] in level), "").replace(ids[0], " ")
        return Student(ids[0], " ".join(re.sub(r"[_+-]", " ", rest).split()))


class Sender(NamedTuple):
    student: Student
    others: list[Student]  # other students who are named in the path
    claim: str = ""  # an unverified id, from the metadata or the file's own name
    is_from_label: bool = False


def senders_of(
    names: dict[PurePosixPath, UploadName],
    notebooks: list[PurePosixPath],
    claimed_ids: dict[PurePosixPath, str],
    roster: list[Student] | None,
) -> dict[PurePosixPath, Sender]:
    index = RosterIndex(roster or [], [names[path] for path in notebooks])
    guesser = SenderGuesser([names[path] for path in notebooks])
    known = {student.id for student in roster or []}

    def sender(path: PurePosixPath) -> Sender:
        name, label = names[path], claimed_ids.get(path, "")
        owner, others = index.find(name, label)
        if owner and not (name.uploader and owner not in index.named_in(name.levels[0])):
            return Sender(owner, others)
        student = name.uploader or guesser.sender(name, label) or Student(path.stem)
        if name.uploader and student.id in known:  # the platform's number, and not the roster's
            student = Student(" ".join(student))
        claim = owner.id if owner else label
        if (roster and claim not in known) or (not name.uploader and STUDENT_ID.search(student.id)):
            claim = ""
        is_named = owner or any(contains_run(words(level), words(claim)) for level in name.levels)
        return Sender(student, others, claim, not is_named)

    senders = {path: sender(path) for path in names}
    # A claim can be forged, so it counts only if nobody else hands in under that id.
    taken = {senders[path].student.id for path in notebooks}
    claimants = defaultdict(set)
    for path in notebooks:
        claimants[senders[path].claim].add(names[path].uploader)
    for path, (student, others, claim, is_from_label) in senders.items():
        counts = bool(claim) and claim not in taken and len(claimants[claim]) == 1
        student = student._replace(id=claim) if counts else student
        senders[path] = Sender(student, others, is_from_label=counts and is_from_label)
    # Any other file, such as a platform's receipt, goes with its uploader's notebook.
    uploads = {names[path].uploader: senders[path] for path in notebooks if names[path].uploader}
    receipts = names.keys() - set(notebooks)
    return senders | {path: uploads.get(names[path].uploader, senders[path]) for path in receipts}


def identify(
    files: list[File],
    claimed_ids: dict[PurePosixPath, str],
    roster: list[Student] | None,
    assignment: str,
) -> tuple[list[StudentFiles], list[File]]:
    """An entry for everyone on the roster and every other sender; and files that are nobody's."""
    names = read_names([file.path for file in files], assignment)
    notebooks = [file.path for file in files if file.is_notebook]
    senders = senders_of(names, notebooks, claimed_ids, roster)
    entries = {student.id: StudentFiles(student) for student in roster or []}
    strays = []
    for file in sorted(files, key=lambda file: not file.is_notebook):
        (student, others, _, is_from_label), flags = senders[file.path], []
        if is_from_label:
            flags.append(
                tr(
                    "The file's name shows no id; this one is from the notebook's label.",
                    "文件名里没有学号，学号取自笔记本内部的标记。",
                )
            )
        if who := ", ".join(" ".join(one) for one in others if one.id != student.id):
            flags.append(tr(f"The path also names {who}.", f"路径里还出现了 {who}。"))
        is_somebodys = names[file.path].uploader or (not roster and STUDENT_ID.search(student.id))
        if not (file.is_notebook or student.id in entries or is_somebodys):
            strays.append(file)
            continue
        entry = entries.setdefault(student.id, StudentFiles(student, is_known=roster is None))
        (entry.notebooks if file.is_notebook else entry.others).append(file)
        entry.flags += [flag for flag in flags if file.is_notebook and flag not in entry.flags]
    for entry in entries.values():
        entry.notebooks.sort(
            key=lambda file: (names[file.path].attempt_order, file.saved, str(file.path)),
            reverse=True,
        )
    return list(entries.values()), strays
