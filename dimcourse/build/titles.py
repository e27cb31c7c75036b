"""The short names of the chapters, for questions that are shown away from them."""

import re
from functools import cache

from course_lib.discovery import all_chapters
from course_lib.language import current_language, tr
from dimcourse.build.source import lesson_title


def short_title(number: str) -> str:
    """For "04": "Chapter 4 · MDS", from the heading "4 · MDS: a map from distances"."""
    chapter = tr(f"Chapter {int(number)}", f"第 {int(number)} 章")
    return f"{chapter} · {subject(number, current_language())}"


@cache
def subject(number: str, lang: str) -> str:
    title = lesson_title(all_chapters()[number], lang)
    return re.split("[:：]", re.sub(r"^\d+ · ", "", title))[0].strip()
