"""The code of a hand-out's self-checks, which holds one public example and no answer."""

from typing import Any

import numpy as np

from course_lib.errors import CourseError
from course_lib.exercises import comparing
from course_lib.exercises.choice import Choice
from course_lib.exercises.code import Code, outputs_of
from course_lib.exercises.model import Freedom, Part
from dimcourse.grading.questions import Marked


def self_checks(question: Marked) -> str:
    parts = question.exercise.parts.items()
    checks = [example_check(name, part) for name, part in parts if isinstance(part, Code)]
    forms = [
        f"{name}=({name}, {form_of(part)})," for name, part in parts if not isinstance(part, Code)
    ]
    return "\n".join(checks + [call_code("check_form", forms)] * bool(forms))


def call_code(function: str, lines: list[str]) -> str:
    return "\n    ".join([f"course_lib.{function}(", *lines]) + "\n)"


def example_check(name: str, part: Code) -> str:
    example = part.cases()[0]
    (expected,) = outputs_of(part.solution, [example])
    arguments = [f"    {wrapped(as_argument(value), 8)}," for value in example]
    lines = [
        f"{name},",
        "arguments=[",
        *arguments,
        "],",
        f"expected={wrapped(as_code(expected.round(12)), 4)},",
    ]
    if part.freedom is not comparing.as_given:
        lines.append(f'freedom="{freedom_name(part.freedom)}",')
    return call_code("check_example", lines)


def wrapped(code: str, indent: int) -> str:
    """A long matrix gets a line for each row."""
    return code.replace("], [", "],\n" + " " * (indent + 10) + "[") if len(code) > 70 else code


def form_of(part: Part) -> object:
    if isinstance(part, Choice):
        return as_code("".join(sorted([part.solution, *part.why_not])))
    return np.shape(part.solution)


def freedom_name(freedom: Freedom) -> str:
    if getattr(comparing, freedom.__name__, None) is not freedom:
        raise CourseError(
            f"{freedom.__name__} is not one of the freedoms in exercises/comparing.py"
        )
    return freedom.__name__


def as_code(answer: Any) -> str:
    if isinstance(answer, str):
        return f'"{answer}"'
    if np.ndim(answer):
        return f"[{', '.join(map(as_code, answer))}]"
    return f"{answer:z.5g}"


def as_argument(value: object) -> str:
    plain = np.asarray(value).tolist()
    return f"np.array({plain!r})" if isinstance(value, np.ndarray) else repr(plain)
