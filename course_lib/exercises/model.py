"""What an exercise is: named parts, each with a solution, a judge and its common slips."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from numpy.typing import NDArray

from course_lib.language import Text, tr

# A question may leave something open, such as a sign. A Freedom takes the answer and the expected
# value, and returns the equivalent form of the answer that is nearest to the expected value.
Freedom = Callable[[NDArray, NDArray], NDArray]


class Slip(NamedTuple):
    """A common mistake: a wrong solution, and the hint for a student who gives it."""

    name: str  # stored in progress files, so it never changes
    wrong: Any
    hint: Text
    freedom: Freedom | None = None  # if the wrong solution leaves more open than the right one


class Fault(NamedTuple):
    """What is wrong with the answer to one part."""

    name: str  # a slip's name, or a general kind such as "shape"
    message: str  # Markdown of our own
    detail: str = ""  # shown verbatim, so it may hold the student's text

    @classmethod
    def of(cls, slip: Slip) -> "Fault":
        return cls(slip.name, str(slip.hint))


UNANSWERED = "unanswered"


def unanswered() -> Fault:
    return Fault(
        UNANSWERED,
        tr(
            "Not answered yet: replace `...` and run the cell again.",
            "尚未作答：把 `...` 换成你的答案，再运行这个单元格。",
        ),
    )


class Part(Protocol):
    @property
    def solution(self) -> Any: ...

    @property
    def slips(self) -> Sequence[Slip]: ...

    def judge(self, answer: Any) -> Fault | None:
        """None if the answer is right."""


@dataclass(frozen=True)
class Exercise:
    id: str  # "04.double_center": the chapter, then a name. Stored in progress files.
    title: Text
    parts: Mapping[str, Part]
    points: int = field(default=1, kw_only=True)

    @property
    def chapter(self) -> str:
        return self.id.partition(".")[0]

    def judge(self, answers: Mapping[str, Any]) -> dict[str, Fault | None]:
        """The verdict on each part."""
        return {
            name: unanswered() if answers.get(name, ...) is ... else part.judge(answers[name])
            for name, part in self.parts.items()
        }
