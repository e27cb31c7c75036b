"""`quiz`: concept questions, of one chapter or from the whole bank, answered by clicking."""

import random
from dataclasses import replace
from typing import Any

import ipywidgets as widgets

from course_lib.exercises.catalog import chapters, quiz_questions
from course_lib.exercises.check import attempt
from course_lib.exercises.feedback import boxed
from course_lib.exercises.questions import Question
from course_lib.exercises.weak_spots import next_round_id, question_status, records_or_empty
from course_lib.language import tr

MIXED_QUIZ_SIZE = 8


def as_outputs(markdown: str) -> tuple[dict, ...]:
    """For an Output widget, which typesets maths offline as a Markdown cell does."""
    return ({"output_type": "display_data", "data": {"text/markdown": markdown}, "metadata": {}},)


class QuestionCard(widgets.VBox):
    def __init__(self, question: Question, number: int, source: str = ""):
        options = [f"({letter}) {text}" for letter, text in question.options.items()]
        self.text = f"**{number}.** {question.prompt}\n\n" + "  \n".join(options)
        self.question, self._source = question, source
        self.verdict = widgets.Output()
        self.buttons = {
            letter: widgets.Button(description=letter, layout={"width": "4em"})
            for letter in question.options
        }
        for button in self.buttons.values():
            button.on_click(self._choose)
        prompt = widgets.Output(outputs=as_outputs(self.text))
        row = widgets.HBox(list(self.buttons.values()))
        super().__init__([prompt, row, self.verdict], layout={"margin": "0 0 1.2em 0"})

    def _choose(self, button: widgets.Button) -> None:
        result = attempt(self.question, button.description)
        button.button_style = "success" if result else "warning"
        markdown = result.as_markdown()
        if result:
            markdown = boxed(f"{result.message} {self.question.why_right}{self._source}", "success")
        self.verdict.outputs = as_outputs(markdown)


class Quiz(widgets.VBox):
    def _repr_mimebundle_(self, **kwargs: Any) -> dict:
        """Where widgets cannot run, the questions can still be read."""
        text = "\n\n".join(card.text for card in self.children)
        return super()._repr_mimebundle_(**kwargs) | {"text/markdown": text, "text/plain": text}


def mixed_quiz() -> Quiz:
    records = records_or_empty()
    by_priority = [
        one for group in question_status(records) for one in random.sample(group, len(group))
    ]
    cards = []
    for number, question in enumerate(by_priority[:MIXED_QUIZ_SIZE], 1):
        chapter = int(question.chapter)
        source = tr(f" (Chapter {chapter})", f"（第 {chapter} 章）")
        this_round = replace(question, id=next_round_id(question, records))
        cards.append(QuestionCard(this_round, number, source))
    return Quiz(cards)


def quiz(chapter: str | int | None = None) -> Quiz:
    """The quiz of a chapter, such as "04".

    Without a chapter, a few questions from all of them: those you missed first, then unseen ones.
    """
    if chapter is None:
        return mixed_quiz()
    name, with_a_quiz = str(chapter).zfill(2), list(filter(quiz_questions, chapters()))
    if name not in with_a_quiz:
        raise ValueError(f"There is no quiz for chapter {chapter!r}; choose from {with_a_quiz}.")
    questions = quiz_questions(name)
    return Quiz([QuestionCard(question, number) for number, question in enumerate(questions, 1)])
