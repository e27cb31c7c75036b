"""What a submission's path says, once the platform's additions, dates and copy numbers are out."""

import re
from collections.abc import Collection
from pathlib import PurePosixPath
from typing import NamedTuple

from course_lib.tables.spellings import normalize_text
from dimcourse.grading.roster import Student

SHORT_ID = re.compile(r"\d{1,3}")
COPY_NUMBER = re.compile(r"\((\d{1,3})\)|-Copy(\d+)")
# Eight digits alone may be an id, so a date needs separators or a time.
DATE_IN_NAME = re.compile(
    r"(?<!\d)(20\d\d([-.]\d\d?){2}([-_ T]\d\d([-.:]?\d\d){1,2})?|20\d{6}[-_T]?\d{6})(?!\d)"
)
# Each gives the uploader, then the name that the student chose.
PLATFORMS = {
    "Moodle": r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<rest>.*)",
    "Blackboard": r".+?_(?P<id>[^_]+)_(attempt|尝试)_(?P<attempt>20\d\d(-\d\d){5})_?(?P<rest>.*)",
    "Canvas": r"(?P<name>[^\W\d_]+)_(LATE_|late_)?(?!20\d\d_)(?P<id>\d{3,})_(?P<attempt>\d{4,})_"
    r"(?P<rest>.*)",
}


class UploadName(NamedTuple):
    levels: list[str]  # folders and then the file, outermost first
    uploader: Student | None  # according to a learning platform, which named levels[0] after them
    attempt_order: tuple[int, int]  # higher for a later submission


def read_names(paths: list[PurePosixPath], assignment: str) -> dict[PurePosixPath, UploadName]:
    names = {path: read_name(path, assignment, PLATFORMS.values()) for path in paths}
    # cs_229_2021001_Ann looks like a Canvas name, but then the whole class would be one uploader.
    attempts = {(one.uploader, one.attempt_order[0]) for one in names.values() if one.uploader}
    if len(attempts) > 1 and len({uploader for uploader, _ in attempts}) == 1:
        others = [pattern for name, pattern in PLATFORMS.items() if name != "Canvas"]
        return {path: read_name(path, assignment, others) for path in paths}
    return names


def read_name(path: PurePosixPath, assignment: str, patterns: Collection[str]) -> UploadName:
    parts, uploader, attempt = [normalize_text(part) for part in path.parts], None, 0
    copy = max((int(a or b) for a, b in COPY_NUMBER.findall("/".join(parts))), default=0)
    matches = (
        (depth, match.groupdict())
        for depth, part in enumerate(parts)
        for pattern in patterns
        if (match := re.fullmatch(pattern, part))
    )
    if found := next(matches, None):
        depth, fields = found
        uploader = Student(fields["id"], fields.get("name", ""))
        attempt = int(fields.get("attempt", "0").replace("-", ""))
        parts = [fields["rest"], *parts[depth + 1 :]]
    ours = re.compile(rf"{re.escape(assignment)}(?!\d)|\.ipynb.*|\.[a-z]\w{{1,3}}$", re.IGNORECASE)
    levels = [
        DATE_IN_NAME.sub("", COPY_NUMBER.sub(" ", ours.sub(" ", part))).strip(" _-")
        for part in parts
    ]
    if uploader:
        levels = [level for level in levels if not SHORT_ID.fullmatch(level)]  # as in hw1-2
        # The platform's own short number must not pass for an id on the roster.
        is_serial = uploader.name and SHORT_ID.fullmatch(uploader.id)
        levels.insert(0, uploader.name if is_serial else " ".join(uploader))
    return UploadName(levels, uploader, (attempt, copy))
