"""One line of the doctor's report."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from course_lib.language import tr


class Finding(NamedTuple):
    kind: Literal["ok", "fault", "note"]
    text: str
    cure: Sequence[str] = ()  # commands, each on a line of its own so that it can be copied

    def __str__(self) -> str:
        # Words, because an old Windows console has no tick or cross.
        label = {
            "ok": tr("[ok]   ", "[正常]"),
            "fault": tr("[FAULT]", "[故障]"),
            "note": tr("[note] ", "[提示]"),
        }[self.kind]
        return "\n        ".join([f"{label} {self.text}", *self.cure])
