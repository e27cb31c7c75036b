"""The engine of the live demos, and every chapter's demos by name, as in `demos.noisy_map()`.

A demo NAME is the function of that name in a chapter's demos/NAME.py. It is imported on first use.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from course_lib.discovery import Chapter, add_once, all_chapters


@cache
def owners() -> dict[str, Chapter]:
    """For each demo's name, the chapter that holds it."""
    found: dict[str, Chapter] = {}
    for chapter in all_chapters().values():
        for name in chapter.demo_names:
            add_once(found, name, chapter, "demo name")
    return found


def catalog() -> dict[str, Callable[..., Any]]:
    """Every demo, by name."""
    return {name: __getattr__(name) for name in sorted(owners())}


def __getattr__(name: str) -> Any:
    if name not in owners():
        raise AttributeError(f"There is no demo {name!r}. `demos.catalog()` lists them all.")
    return getattr(owners()[name].load(f"demos.{name}"), name)


def __dir__() -> list[str]:
    return ["catalog", *owners()]
