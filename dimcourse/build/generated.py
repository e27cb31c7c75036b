"""The headings, lists and counts that the build writes, so that no author keeps them by hand."""

import re
from collections.abc import Sequence

from course_lib.discovery import Chapter, all_chapters
from course_lib.exercises.catalog import numbered_exercises
from course_lib.language import current_language, tr
from dimcourse.build.source import Cell, fault_in

EXERCISE_HEADING = re.compile(r"^### \{exercise (.*)\}$", re.MULTILINE)
CHAPTER_MAP = "{chapter map}"
README_TABLE = re.compile(r"(?<=<!-- chapters -->\n).*?(?=<!-- /chapters -->)", re.DOTALL)


def fill_placeholders(cell: Cell, chapter: Chapter, course: Sequence[Chapter] | None) -> Cell:
    def heading(placeholder: re.Match) -> str:
        wanted = f"{chapter.number}.{placeholder[1]}"
        for position, exercise in enumerate(numbered_exercises(chapter.number), 1):
            if exercise.id == wanted:
                number = f"{int(chapter.number)}.{position}"
                return f"### {tr('Exercise', '练习')} {number} · {exercise.title}"
        raise fault_in(cell, f"EXERCISES in exercises.py has no {wanted}")

    if cell.kind != "markdown":
        return cell
    text = EXERCISE_HEADING.sub(heading, cell.text)
    if misspelt := re.search(r"\{exercise \w+\}", text, re.IGNORECASE):
        raise fault_in(cell, f"write ### {misspelt[0].lower()} on a line of its own")
    if CHAPTER_MAP in text:
        text = text.replace(CHAPTER_MAP, chapter_map(course or list(all_chapters().values())))
    return cell._replace(text=text)


def detail(chapter: Chapter, key: str) -> str:
    """An entry of its chapter.toml in the current language, or "" if it has none."""
    return chapter.read_toml("chapter.toml").get(key, {}).get(current_language(), "")


def link(chapter: Chapter, folder: str = "") -> str:
    title = detail(chapter, "title") or chapter.name[3:]
    return f"[{int(chapter.number)} {title}]({folder}{chapter.name}.ipynb)"


def markdown_table(header: list[str], rows: list[list[str]]) -> str:
    def line(cells: list[str]) -> str:
        return "|" + "".join(f" {cell} |" if cell else " |" for cell in cells)

    return "\n".join([line(header), "|" + "---|" * len(header), *map(line, rows)])


def chapter_map(course: Sequence[Chapter]) -> str:
    """One row for each part of the course, with its chapters and their sections of the textbook."""
    parts: dict[str, list[Chapter]] = {}
    for chapter in course:
        if part := detail(chapter, "part"):
            parts.setdefault(part, []).append(chapter)
    rows = [
        [part, " · ".join(map(link, chapters)), textbook_sections(chapters)]
        for part, chapters in parts.items()
    ]
    return markdown_table([tr("Part", "部分"), tr("Chapters", "章节"), tr("Book", "西瓜书")], rows)


def textbook_sections(chapters: list[Chapter]) -> str:
    details = [chapter.read_toml("chapter.toml") for chapter in chapters]
    sections = {section for one in details for section in one.get("textbook", [])}
    return tr(", ", "、").join(sorted(sections))


def with_chapter_table(readme: str, course: Sequence[Chapter]) -> str:
    header = [
        tr("Chapter", "章节"),
        tr("You learn", "内容"),
        tr("Demos", "演示"),
        tr("Exercises", "练习"),
    ]
    rows = [
        [
            link(chapter, f"notebooks/{current_language()}/"),
            detail(chapter, "summary"),
            str(len(chapter.demo_names) or ""),
            str(len(numbered_exercises(chapter.number)) or ""),
        ]
        for chapter in course
    ]
    return README_TABLE.sub(lambda _: f"\n{markdown_table(header, rows)}\n\n", readme)
