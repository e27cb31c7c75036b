"""What every paper holds. A seed chooses only among things that are meant to be equally hard."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from course_lib.exercises.catalog import all_questions
from course_lib.exercises.choice import Choice
from course_lib.exercises.problems import make_problem
from course_lib.exercises.problems.model import Problem, StableRandom
from course_lib.exercises.questions import Question
from dimcourse.exam.derivations import Derivation, derivations


class Slot(NamedTuple):
    kinds: tuple[str, ...]
    marks: int


# Section A: a question on each chapter. Chapter 7 is in no other section, so it gets two.
CONCEPTS = {f"{chapter:02}": 2 if chapter == 7 else 1 for chapter in range(14)}
# Section B, page by page.
PROBLEMS = [
    [Slot(("knn_vote", "concentration", "shell"), 5), Slot(("singular_values", "choosing_k"), 5)],
    [Slot(("covariance", "projection"), 8)],
    [Slot(("mds",), 7)],
    [Slot(("kernel_centring",), 6)],
    [Slot(("geodesics", "lle_weights"), 5)],
    [Slot(("mahalanobis", "valid_metric", "lda_direction"), 5), Slot(("nca_probabilities",), 4)],
]
# Section C: one of the basic derivations, and one of the harder.
DERIVATIONS = [
    ("nearest_neighbour", "pca", "double_centring", "metric_as_map"),
    ("kernel_pca", "lle", "lda", "nca"),
]
# About a minute and a half for a mark, and a little time to check.
MINUTES = {"A": 20, "B": 60, "C": 30, "checking": 10}


@dataclass(frozen=True)
class Paper:
    seed: int
    concepts: list[Question]
    problem_pages: list[list[Problem]]
    derivations: list[Derivation]

    @property
    def problems(self) -> list[Problem]:
        return [problem for page in self.problem_pages for problem in page]

    @property
    def marks(self) -> dict[str, int]:
        return {
            "A": len(self.concepts),
            "B": sum(problem.marks for problem in self.problems),
            "C": sum(derivation.marks for derivation in self.derivations),
        }


def choose_without_repeats(names: Sequence[str], seed: int, count: int = 1) -> list[str]:
    """The names for paper `seed`. Papers 1, 2, 3, … repeat none until all have been used."""
    cycle, position = divmod(seed - 1, len(names) // count)
    shuffled = StableRandom(f"{min(names)} {cycle}").shuffled(sorted(names))
    return shuffled[position * count : (position + 1) * count]


def concept_questions(seed: int) -> list[Question]:
    bank = {one.id: one for one in all_questions()}
    chosen = [
        bank[name]
        for chapter, count in CONCEPTS.items()
        for name in choose_without_repeats(
            [one.id for one in bank.values() if one.chapter == chapter], seed, count
        )
    ]
    # Left to chance, one letter can be right for most of a paper.
    places = StableRandom(f"letters {seed}").shuffled(range(len(chosen)))
    return list(map(with_answer_at, chosen, places))


def with_answer_at(question: Question, place: int) -> Question:
    """Rotate the options, with their reasons. Places beyond the last option go round again."""
    letters, choice = list(question.options), question.parts["answer"]
    shift = place - letters.index(choice.solution)
    moved = {old: letters[(i + shift) % len(letters)] for i, old in enumerate(letters)}
    options = sorted((moved[old], text) for old, text in question.options.items())
    why_not = sorted((moved[slip.name], slip.hint) for slip in choice.slips)
    answer = Choice(moved[choice.solution], dict(why_not))
    return replace(question, options=dict(options), parts={"answer": answer})


def hand_problem(slot: Slot, seed: int) -> Problem:
    """Where a kind has fewer marks than its slot, its first one-mark steps get a method mark."""
    (kind,) = choose_without_repeats(slot.kinds, seed)
    # Not the bare seed, or `practice(kind, 1)` would give paper 1 away.
    problem = make_problem(kind, f"exam {seed}")
    short = [step.name for step in problem.steps if step.marks == 1][: slot.marks - problem.marks]
    steps = [replace(step, marks=2) if step.name in short else step for step in problem.steps]
    return replace(problem, steps=steps)


def make_paper(seed: int) -> Paper:
    """It depends only on the seed, so both languages get the same paper."""
    return Paper(
        seed,
        concept_questions(seed),
        [[hand_problem(slot, seed) for slot in page] for page in PROBLEMS],
        [
            derivations()[name]
            for names in DERIVATIONS
            for name in choose_without_repeats(names, seed)
        ],
    )
