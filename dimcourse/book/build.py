"""Running the chapters, and writing them as a folder of linked pages."""

from collections.abc import Sequence
from pathlib import Path

from course_lib.discovery import Chapter
from course_lib.errors import CourseError
from course_lib.files import require_replaceable, write_page
from course_lib.language import LANGUAGES, current_language, tr
from dimcourse.book.assets import Assets
from dimcourse.book.execute import Job, run_all
from dimcourse.book.export import ChapterPage, export
from dimcourse.book.highlight import highlight_css
from dimcourse.book.layout import TEMPLATES, render_template
from dimcourse.book.reading_edition import reading_edition
from dimcourse.markup import KATEX, maths_css, maths_js

CONTENTS = "index"


def write_book(out: Path, languages: Sequence[str], course: Sequence[Chapter]) -> Path:
    """Return the front page. No page is written unless every chapter has run."""
    names = [chapter.name for chapter in course]
    check_output_folder(out, languages, [CONTENTS, *names])
    jobs = [
        Job(chapter.name, lang, reading_edition(chapter, lang))
        for chapter in course
        for lang in languages
    ]
    run_all(jobs)

    # An edition from an earlier run stays, and the new pages link to it.
    editions = {
        lang: {CONTENTS, *names} if lang in languages else pages_in(out / lang)
        for lang in LANGUAGES
    }
    shared = {"editions": editions, **write_shared_files(Assets(out / "assets"))}
    front_language = current_language() if current_language() in languages else languages[0]
    for lang in languages:
        pictures = Assets(out / lang / "pictures")
        chapters = [export(job, names, pictures) for job in jobs if job.lang == lang]
        write_edition(out, lang, chapters, shared)
        pictures.remove_unused()
        if lang == front_language:
            front = render_template(
                "contents.html", lang, name=CONTENTS, chapters=chapters, up="", **shared
            )
            write_page(out / f"{CONTENTS}.html", front)
    return out / f"{CONTENTS}.html"


def check_output_folder(out: Path, languages: Sequence[str], names: Sequence[str]) -> None:
    """Refuse now if a file is in the way, and not after minutes of work."""
    pages = [out / lang / f"{name}.html" for lang in languages for name in names]
    for page in [out / f"{CONTENTS}.html", *pages]:
        require_replaceable(page)
    folders = [out / "assets", *(out / lang / "pictures" for lang in languages)]
    for path in [path for folder in folders for path in (folder, *folder.parents)]:
        if path.is_file():
            raise CourseError(
                tr(
                    f"{path} is a file, and the book needs a folder there. Choose another --out.",
                    f"{path} 是一个文件，而电子书需要在这里建文件夹。请换一个 --out。",
                )
            )
    out.mkdir(parents=True, exist_ok=True)


def pages_in(folder: Path) -> set[str]:
    """The names of the pages that the course has made there."""
    names = set()
    for page in folder.glob("*.html"):
        try:
            require_replaceable(page)
        except CourseError:
            continue
        names.add(page.stem)
    return names


def write_shared_files(assets: Assets) -> dict[str, str]:
    """One style sheet and one script serve every page. KaTeX's licence goes where KaTeX goes."""
    licence, css, script = (
        path.read_text(encoding="utf-8")
        for path in (KATEX / "LICENSE.txt", TEMPLATES / "book.css", TEMPLATES / "book.js")
    )
    notice = f"/* KaTeX: {licence}*/"
    return {
        "style": assets.add("\n".join([maths_css(), highlight_css(), css, notice]).encode(), "css"),
        "script": assets.add("\n".join([maths_js(), script, notice]).encode(), "js"),
    }


def write_edition(out: Path, lang: str, chapters: list[ChapterPage], shared: dict) -> None:
    shared = shared | {"chapters": chapters, "up": "../"}
    for chapter in chapters:
        page = render_template("chapter.html", lang, name=chapter.name, chapter=chapter, **shared)
        write_page(out / lang / f"{chapter.name}.html", page)
    contents = render_template("contents.html", lang, name=CONTENTS, **shared)
    write_page(out / lang / f"{CONTENTS}.html", contents)
