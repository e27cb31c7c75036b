"""The exercises and concept questions of each chapter, read from its folder."""

import difflib
from functools import cache

from course_lib.discovery import all_chapters
from course_lib.errors import CourseError
from course_lib.exercises.model import Exercise
from course_lib.exercises.questions import Question, read_questions


def chapters() -> list[str]:
    """The chapters' numbers, such as "04"."""
    return list(all_chapters())


@cache
def numbered_exercises(number: str) -> list[Exercise]:
    """The EXERCISES of the chapter's exercises.py, which are in the order of its notebook."""
    chapter = all_chapters()[number]
    exercises = chapter.load("exercises").EXERCISES if chapter.has_module("exercises") else []
    for exercise in exercises:
        if exercise.chapter != number:
            raise CourseError(f"{chapter.folder}: the id {exercise.id} must begin with {number}.")
    return exercises


@cache
def quiz_questions(number: str) -> list[Question]:
    return read_questions(number, all_chapters()[number].read_toml("quiz.toml"))


@cache
def revision_questions(number: str) -> list[Question]:
    """Further questions for the mixed quiz, mock papers and cards. The notebook omits them."""
    revision = all_chapters()[number].read_toml("revision.toml")
    return read_questions(number, revision.get("questions", {}))


def exercises_of(chapter: str) -> list[Exercise]:
    """What the chapter's notebook asks: its exercises, then its quiz."""
    return [*numbered_exercises(chapter), *quiz_questions(chapter)]


def exercises_and_questions(chapter: str) -> list[Exercise]:
    return [*exercises_of(chapter), *revision_questions(chapter)]


def all_exercises() -> dict[str, Exercise]:
    return {
        exercise.id: exercise
        for chapter in chapters()
        for exercise in exercises_and_questions(chapter)
    }


def all_questions() -> list[Question]:
    return [
        question
        for chapter in chapters()
        for question in [*quiz_questions(chapter), *revision_questions(chapter)]
    ]


def find_exercise(exercise_id: str) -> Exercise | None:
    chapter = exercise_id.partition(".")[0]
    candidates = exercises_and_questions(chapter) if chapter in chapters() else []
    return next((exercise for exercise in candidates if exercise.id == exercise_id), None)


def nearest_ids(exercise_id: str) -> list[str]:
    return difflib.get_close_matches(exercise_id, all_exercises(), cutoff=0)
