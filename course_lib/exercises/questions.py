"""Concept questions, as a chapter's quiz.toml and revision.toml hold them."""

from dataclasses import dataclass
from string import ascii_uppercase

from course_lib.exercises.choice import Choice
from course_lib.exercises.model import Exercise
from course_lib.language import Text


@dataclass(frozen=True)
class Question(Exercise):
    prompt: Text
    options: dict[str, Text]
    why_right: Text


def read_questions(chapter: str, entries: dict[str, dict]) -> list[Question]:
    return [as_question(f"{chapter}.{name}", entry) for name, entry in entries.items()]


def as_question(question_id: str, entry: dict) -> Question:
    letters = [letter for letter in ascii_uppercase if letter in entry]
    why = {letter: Text(**entry[letter]["why"]) for letter in letters}
    why_right = why.pop(entry["right"])
    return Question(
        question_id,
        Text(**entry["title"]),
        {"answer": Choice(entry["right"], why)},
        prompt=Text(**entry["prompt"]),
        options={letter: Text(entry[letter]["en"], entry[letter]["zh"]) for letter in letters},
        why_right=why_right,
    )
