"""Generated hand problems. `make_problem(kind, seed)` always gives the same one for a seed.

A chapter declares its kinds under [problems] in its revision.toml, and its problems.py has a
generator of the same name for each. Listing the kinds therefore needs no slow import of sympy.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from course_lib.discovery import Chapter, add_once, all_chapters
from course_lib.language import Text

if TYPE_CHECKING:
    from course_lib.exercises.problems.model import Problem


class Kind(NamedTuple):
    chapter: str
    title: Text
    exercises: Sequence[str] = ()  # the ids of exercises that need the same skill
    # On a mock paper, a slip costs one mark. The exceptions are listed here, as "step.slip".
    wrong_method: Sequence[str] = ()  # these cost every mark of the step
    harmless: Sequence[str] = ()  # these cost nothing, because only the answer's form is wrong


def read_kinds() -> dict[str, Kind]:
    kinds: dict[str, Kind] = {}
    owners: dict[str, Chapter] = {}
    for chapter in all_chapters().values():
        for name, entry in chapter.read_toml("revision.toml").get("problems", {}).items():
            add_once(owners, name, chapter, "kind of problem")
            kinds[name] = Kind(chapter.number, **entry | {"title": Text(**entry["title"])})
    return kinds


# The names are stored in progress files and released assignments, so they never change.
KINDS = read_kinds()


def make_problem(kind: str, seed: int | str) -> "Problem":
    from course_lib.exercises.problems.model import Problem, StableRandom

    if kind not in KINDS:
        raise ValueError(f"There is no kind {kind!r}; choose from {list(KINDS)}.")
    generate = getattr(all_chapters()[KINDS[kind].chapter].load("problems"), kind)
    rng = StableRandom(f"{kind} {seed}")
    # A generator returns None for numbers that are untidy or that tie.
    while (draft := generate(rng)) is None:
        pass
    return Problem(kind, str(seed), KINDS[kind].title, *draft)
