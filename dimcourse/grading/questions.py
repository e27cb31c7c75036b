"""The three kinds of question that an assignment's judge cells define, and their marks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from course_lib.exercises.by_hand import ByHand
from course_lib.exercises.choice import Choice
from course_lib.exercises.code import Code
from course_lib.exercises.model import Exercise, Fault, Slip
from course_lib.exercises.problems import KINDS, make_problem
from course_lib.exercises.problems.model import LETTERS, Problem
from course_lib.language import Text

LIBRARIES = ("course_lib", "scipy", "sklearn")

# What a judge cell can use without importing it.
__all__ = [
    "LIBRARIES",
    "ByHand",
    "Choice",
    "Code",
    "Exercise",
    "Marked",
    "Personal",
    "Slip",
    "Text",
    "Written",
]


@dataclass(frozen=True)
class Marked:
    """An exercise as `check` knows it. Each part is named after its variable or function."""

    exercise: Exercise
    credit: Mapping[str, float] = field(default_factory=dict)  # a slip's name → the share it earns
    forbidden: Sequence[str] = ()  # "from scratch": packages, or functions such as "numpy.cov"
    problem: Problem | None = None  # if its numbers were drawn

    @property
    def id(self) -> str:
        return self.exercise.id

    @property
    def title(self) -> Text:
        return self.exercise.title

    @property
    def points(self) -> float:
        return self.exercise.points

    @property
    def part_points(self) -> dict[str, float]:
        parts = self.exercise.parts
        weights = [step.marks for step in self.problem.steps] if self.problem else [1] * len(parts)
        return {
            name: self.points * weight / sum(weights)
            for name, weight in zip(parts, weights, strict=True)
        }

    def earned(self, part: str, fault: Fault | None) -> float:
        return self.part_points[part] * (self.credit.get(fault.name, 0) if fault else 1)

    def statement(self) -> str:
        """Of a drawn problem, with the name to give each answer."""
        assert self.problem is not None
        steps = zip(LETTERS, self.exercise.parts, self.problem.steps, strict=False)
        asks = [f"**({letter})** `{name}` · {step.ask}" for letter, name, step in steps]
        return "\n\n".join([str(self.problem.statement), *asks])


@dataclass(frozen=True)
class Personal:
    """A hand problem of one of the generated kinds, with each student's own numbers."""

    id: str
    kind: str
    points: int

    @property
    def title(self) -> Text:
        return KINDS[self.kind].title

    def drawn(self, seed: str) -> Marked:
        problem = make_problem(self.kind, seed)
        parts = {f"{self.id}_{step.name}": step.part for step in problem.steps}
        return Marked(Exercise(self.id, self.title, parts, points=self.points), problem=problem)


@dataclass(frozen=True)
class Written:
    """A few sentences, which the instructor marks."""

    id: str
    title: Text
    points: int
    guide: Text  # what earns the points; for the instructor alone


AssignmentQuestion = Marked | Personal | Written
