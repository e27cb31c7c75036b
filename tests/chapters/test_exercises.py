"""Every exercise: the solution passes, the stub does not, and each slip gets its own hint."""

import re

import pytest

from course_lib import check
from course_lib.exercises.catalog import (
    all_exercises,
    all_questions,
    chapters,
    exercises_and_questions,
    exercises_of,
)
from course_lib.exercises.code import Code
from course_lib.exercises.questions import Question
from course_lib.exercises.repair import Repair

EXERCISES = all_exercises()
QUESTIONS = all_questions()
every_exercise = pytest.mark.parametrize("exercise", EXERCISES.values(), ids=list(EXERCISES))
CHINESE = re.compile("[\u4e00-\u9fff]")


def is_function(part):
    return isinstance(part, Code | Repair)


def submit(exercise, **changes):
    answers = {name: part.solution for name, part in exercise.parts.items()} | changes
    return check(exercise.id, answers if len(answers) > 1 else next(iter(answers.values())))


@every_exercise
def test_the_solution_passes_and_the_stub_does_not(exercise):
    assert submit(exercise)
    for name, part in exercise.parts.items():
        result = submit(exercise, **{name: (lambda *_: ...) if is_function(part) else ...})
        assert not result
        assert "Not answered yet" in result.message


@every_exercise
def test_each_slip_fails_with_its_own_hint(exercise, lang):
    for name, part in exercise.parts.items():
        assert len({slip.name for slip in part.slips}) == len(part.slips) >= 1
        for slip in part.slips:
            result = submit(exercise, **{name: slip.wrong})
            assert not result
            assert result.faults[name].name == slip.name
            assert getattr(slip.hint, lang) in result.message
            assert bool(CHINESE.search(str(slip.hint))) == (lang == "zh")


@every_exercise
def test_nonsense_gets_feedback_and_never_passes(exercise):
    nonsense = [
        None,
        "",
        "what?",
        [],
        [[]],
        [[1, 2], [3]],
        {},
        {1},
        object(),
        1e308,
        float("nan"),
        1j,
        10**400,
    ]
    for name, part in exercise.parts.items():
        functions = [lambda *_, value=value: value for value in nonsense if is_function(part)]
        for answer in [*nonsense, *functions, lambda: 0]:
            assert submit(exercise, **{name: answer}).faults[name].message


@pytest.mark.parametrize("chapter", [name for name in chapters() if "01" <= name <= "11"])
def test_a_chapter_has_six_exercises_of_mixed_forms(chapter):
    exercises = [item for item in exercises_of(chapter) if not isinstance(item, Question)]
    forms = {type(part).__name__ for exercise in exercises for part in exercise.parts.values()}
    assert len(exercises) >= 6
    assert forms >= {"ByHand", "Choice"} and forms & {"Code", "Repair"}


def test_the_bank_is_large_and_repeats_nothing(lang):
    ids = [item.id for chapter in chapters() for item in exercises_and_questions(chapter)]
    assert len(ids) == len(set(ids))
    assert len({str(question.prompt) for question in QUESTIONS}) == len(QUESTIONS) >= 130
    for question in QUESTIONS:
        assert len(set(map(str, question.options.values()))) == len(question.options), question.id
        assert bool(CHINESE.search(str(question.why_right))) == (lang == "zh"), question.id


def right_letter(question):
    return question.parts["answer"].solution


def assert_no_better_than_chance(choose):
    """A guesser takes any of the letters `choose(question)`, or passes if there are none.

    A score below chance also fails, because it would show which options to rule out.
    """
    guesses = [(question, letters) for question in QUESTIONS if (letters := choose(question))]
    score = sum((right_letter(question) in letters) / len(letters) for question, letters in guesses)
    chances = [1 / len(question.options) for question, _ in guesses]
    deviation = sum(chance * (1 - chance) for chance in chances) ** 0.5
    assert abs(score - sum(chances)) <= 1.5 * deviation, f"{score:.1f}, not {sum(chances):.1f}"


@pytest.mark.parametrize("letter", "ABCD")
def test_the_right_option_cannot_be_guessed_from_its_place(letter):
    assert_no_better_than_chance(lambda question: {letter} & question.options.keys())


def visible_length(option):
    """A LaTeX command shows as about one character, and its punctuation as none."""
    return len(re.sub(r"[$`{}^_]", "", re.sub(r"\\[a-zA-Z]+", "x", str(option))))


@pytest.mark.parametrize("rank", [0, 1, -2, -1])
def test_the_right_option_cannot_be_guessed_from_its_length(rank, lang):
    def of_that_rank(question):
        lengths = {letter: visible_length(text) for letter, text in question.options.items()}
        wanted = sorted(lengths.values())[rank]
        return [letter for letter, length in lengths.items() if length == wanted]

    assert_no_better_than_chance(of_that_rank)


WORDING_CUES = {
    "absolute": r"\b(always|never|cannot|must|sure)\b|总是|总能|一定|永远|绝不|不可能|必须",
    "only": r"\bonly\b|只有|只能|只在|只要|仅",
    "sweeping": r"\b(all|every|any|exactly)\b|所有|任何|全部|完全|都",
    "hedged": r"\b(may|can|usually|mostly|nearly|about)\b|(?<!不)可能|可以|通常|大多|几乎|大约",
    "nothing": r"^(next to )?(nothing|none|little)\b|说明不了|什么也|什么都",
    "reasoned": r", (as|since|because)\b|因为",
}


@pytest.mark.parametrize("cue", WORDING_CUES)
def test_the_right_option_cannot_be_guessed_from_its_wording(cue, lang):
    def with_the_cue(question):
        options = question.options.items()
        return [letter for letter, text in options if re.search(WORDING_CUES[cue], str(text), re.I)]

    assert_no_better_than_chance(with_the_cue)
