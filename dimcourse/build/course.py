"""Building every chapter, and noticing when the built files are stale."""

from collections.abc import Sequence
from pathlib import Path

from course_lib.discovery import IN_CHECKOUT, ROOT, all_chapters
from course_lib.errors import CourseError
from course_lib.files import set_aside, write_atomically
from course_lib.language import speaking
from dimcourse.build.editions import notebooks_in, read_copy, stamped_text
from dimcourse.build.generated import with_chapter_table
from dimcourse.build.notebook import build_chapter
from dimcourse.paths import NOTEBOOKS

READMES = {"en": ROOT / "README.md", "zh": ROOT / "README.zh.md"}


def output_folder(out: Path | None, solved: bool, only_checking: bool) -> Path:
    if out is not None:
        return out.expanduser()
    if solved:
        raise CourseError("--solutions needs --out DIR, or students would get the solved edition.")
    if not (IN_CHECKOUT or only_checking):
        raise CourseError("Outside a checkout of the course, build needs --out DIR.")
    return NOTEBOOKS


def built_texts(out: Path, languages: Sequence[str], solved: bool) -> dict[Path, str]:
    """What each file should hold. An instructor's chapters never go into the course's own files."""
    is_own = out.resolve() == NOTEBOOKS
    course = [chapter for chapter in all_chapters().values() if chapter.is_bundled or not is_own]
    texts = {}
    for lang in languages:
        for chapter in course:
            notebook = build_chapter(chapter, lang, solved, course)
            texts[out / lang / f"{chapter.name}.ipynb"] = stamped_text(notebook)
        if is_own and IN_CHECKOUT:
            readme = READMES[lang].read_text(encoding="utf-8")
            with speaking(lang):
                texts[READMES[lang]] = with_chapter_table(readme, course)
    return texts


def write_files(out: Path, languages: Sequence[str], solved: bool = False) -> list[str]:
    """Write the files that have changed, and say what was done."""
    done = []
    for path, text in built_texts(out, languages, solved).items():
        if is_current(path, text):
            continue
        if path.suffix == ".ipynb" and path.exists() and read_copy(path).edited:
            done.append(f"{path} had been edited; it is kept as {set_aside(path, 'edited').name}")
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, text)
        done.append(f"Wrote {path}")
    return done


def stale_files(out: Path, languages: Sequence[str], solved: bool = False) -> list[str]:
    texts = built_texts(out, languages, solved)
    stale = [path for path, text in texts.items() if not is_current(path, text)]
    orphans = [path for lang in languages for path in notebooks_in(out / lang) if path not in texts]
    return [
        *(f"{path} is stale: run `dimcourse build`" for path in stale),
        *(f"{path} has no source: delete it" for path in orphans),
    ]


def is_current(path: Path, text: str) -> bool:
    return path.exists() and path.read_text(encoding="utf-8", errors="replace") == text
