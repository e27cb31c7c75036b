"""The reader's language, and text that exists in both."""

import locale
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

LANGUAGES = ("en", "zh")


def system_language() -> str:
    """Chinese on a system set to Chinese, English on any other."""
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of these, and calls its locale "Chinese (Simplified)_China".
    name = next(filter(None, settings), None) or locale.setlocale(locale.LC_CTYPE)
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"


_current = system_language()
_override: ContextVar[str | None] = ContextVar("language", default=None)


def current_language() -> str:
    return _override.get() or _current


@contextmanager
def speaking(lang: str) -> Iterator[None]:
    """Use another language inside the `with` block, in this thread only."""
    token = _override.set(known_language(lang))
    try:
        yield
    finally:
        _override.reset(token)


def set_language(lang: str) -> None:
    global _current
    _current = known_language(lang)


def known_language(lang: str) -> str:
    if lang not in LANGUAGES:
        raise ValueError(f'The language must be "en" or "zh", not {lang!r}.')
    return lang


def tr(en: str, zh: str) -> str:
    """The half of the pair that is in the current language."""
    return zh if current_language() == "zh" else en


class Text(NamedTuple):
    """A pair that is written at import time; str() picks the language when it is shown."""

    en: str
    zh: str

    def __str__(self) -> str:
        return tr(self.en, self.zh)
