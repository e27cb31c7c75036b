"""`practice`: generated problems, answered step by step."""

import random
import re
import unicodedata
from collections.abc import Sequence
from string import ascii_lowercase
from typing import Any

import ipywidgets as widgets
import numpy as np
from numpy.typing import NDArray

from course_lib.exercises import feedback
from course_lib.exercises.by_hand import ByHand
from course_lib.exercises.check import record_attempt
from course_lib.exercises.choice import Choice
from course_lib.exercises.model import Fault
from course_lib.exercises.problems import KINDS, make_problem
from course_lib.exercises.problems.model import LETTERS, Step
from course_lib.exercises.quiz import as_outputs
from course_lib.exercises.weak_spots import practice_id, practice_weights, records_or_empty
from course_lib.language import tr
from course_lib.number_parser import normalised, parse_numbers

MISTYPED = "mistyped"  # only the form is wrong, so it costs no attempt


def judge_typed(step: Step, text: str) -> Fault | None:
    if isinstance(step.part, Choice):
        text = unicodedata.normalize("NFKC", text)
        fault = step.part.judge(re.sub(r"(?i)class|[类选。]", "", text))
        is_a_letter = fault is None or fault.name in step.part.why_not
        return fault if is_a_letter else Fault(MISTYPED, tr("Type one letter.", "请输入一个字母。"))
    expected = np.asarray(step.part.solution)
    numbers = parse_numbers(text, expected.size)
    if numbers is None:
        return Fault(
            MISTYPED,
            tr(
                "This cannot be read as numbers. "
                "Write `4/3`, `0.707` or `1/sqrt(2)`, with commas between entries.",
                "无法识别这个写法。请写成 `4/3`、`0.707` 或 `1/sqrt(2)` 的形式，"
                "各元素之间用逗号隔开。",
            ),
        )
    if numbers.size != expected.size:
        return Fault(
            MISTYPED,
            tr(
                f"The count of numbers must be {expected.size}, and here it is {numbers.size}.",
                f"这一步需要 {expected.size} 个数，你写了 {numbers.size} 个。",
            ),
        )
    return judge_numbers(step.part, numbers.reshape(expected.shape), text)


def judge_numbers(part: ByHand, numbers: NDArray, text: str) -> Fault | None:
    if (fault := part.judge(numbers)) is None:
        return None
    expected = np.asarray(part.solution, dtype=float)
    if np.isfinite(numbers).all() and is_rounded(part.freedom(numbers, expected), expected, text):
        return Fault(
            MISTYPED,
            tr(
                "Right as far as it goes. Give three significant figures, or the exact value.",
                "就写出的位数而言是对的。请保留三位有效数字，或者写出精确值。",
            ),
        )
    if ((expected >= 0) & (expected <= 1)).all() and part.judge(numbers / 100) is None:
        return Fault(
            MISTYPED, tr("If this is a percentage, add `%`.", "如果这是百分数，请加上 `%`。")
        )
    if fault.name != "value":
        return fault
    # The reading is shown because 1/2√2, say, may not mean what its writer thought.
    reading = ", ".join(f"{number:.4g}" for number in numbers.flat)
    return Fault(
        fault.name,
        tr(
            f"This reads as {reading}, which is not right. Work the step again.",
            f"你的输入识别为 {reading}，结果不对。请重算这一步。",
        ),
    )


def is_rounded(numbers: NDArray, expected: NDArray, text: str) -> bool:
    """Whether the answer is right but has too few decimals, as in 0.71 for 0.707."""
    places = max(map(len, re.findall(r"\.(\d+)", normalised(text))), default=0)
    allowed = np.minimum(0.501 * 10.0**-places, 0.05 * abs(expected) + 1e-12)
    return places > 0 and bool((abs(numbers - expected) <= allowed).all())


def placeholder(step: Step) -> str:
    if isinstance(step.part, Choice):
        return tr("a letter", "一个字母")
    shape = np.shape(step.part.solution)
    if not shape:
        return tr("a number, such as 4/3 or 1/sqrt(2)", "一个数，如 4/3 或 1/sqrt(2)")
    rows = np.array(list(ascii_lowercase[: np.prod(shape)])).reshape(-1, shape[-1])
    pattern = "; ".join(", ".join(row) for row in rows)
    if len(shape) == 1:
        return tr(f"{shape[0]} numbers: {pattern}", f"{shape[0]} 个数：{pattern}")
    return tr(f"row by row: {pattern}", f"按行输入：{pattern}")


class StepRow(widgets.VBox):
    def __init__(self, step: Step, letter: str):
        self.step, self.question = step, f"**({letter})** {step.ask}"
        self.box = widgets.Text(
            placeholder=placeholder(step),
            continuous_update=False,
            layout={"width": "26em", "max_width": "90%"},
        )
        self.mark, self.verdict = widgets.Label(), widgets.Output()
        ask = widgets.Output(outputs=as_outputs(self.question))
        super().__init__([ask, widgets.HBox([self.box, self.mark]), self.verdict])
        # Leaving the box changes its value too, but only Enter should move the cursor on.
        self.was_entered = False
        self.box.on_msg(self._note_enter)

    def _note_enter(self, _box: widgets.Text, content: dict, _buffers: list) -> None:
        self.was_entered = content.get("event") == "submit"

    def show(self, mark: str = "", markdown: str = "") -> None:
        self.mark.value = mark
        self.verdict.outputs = as_outputs(markdown) if markdown else ()


class Practice(widgets.VBox):
    """`rows` holds the steps; typing into a row's `box` checks the answers so far."""

    def __init__(self, kind: str | None, seed: int | None):
        self._random = random.Random(seed)
        kinds = [(f"{int(one.chapter)} · {one.title}", name) for name, one in KINDS.items()]
        self.menu = widgets.Dropdown(
            options=[
                (tr("Mixed, with more of my weak spots", "混合练习，侧重我的薄弱项"), ""),
                *kinds,
            ],
            value=kind or "",
            layout={"width": "22em"},
        )
        self.next_button = widgets.Button(description=tr("New problem", "换一题"))
        self.check_button = widgets.Button(description=tr("Check", "检查"), button_style="primary")
        self.solution_button = widgets.Button(description=tr("Show the solution", "查看解答"))
        self.statement, self.ending, self._steps = (
            widgets.Output(),
            widgets.Output(),
            widgets.VBox(),
        )
        top = widgets.HBox([self.menu, self.next_button])
        bottom = widgets.HBox(
            [self.check_button, self.solution_button], layout={"margin": "1em 0 0 0"}
        )
        super().__init__(
            [top, self.statement, self._steps, bottom, self.ending], layout={"max_width": "760px"}
        )
        self.menu.observe(lambda _: self.new_problem(), "value")
        self.next_button.on_click(lambda _: self.new_problem())
        self.check_button.on_click(lambda _: self._check_and_remind())
        self.solution_button.on_click(lambda _: self.show_solution())
        self.new_problem(seed)

    @property
    def rows(self) -> Sequence[StepRow]:
        return self._steps.children

    def new_problem(self, seed: int | None = None) -> None:
        kind = self.menu.value or self._draw_kind()
        self.problem = make_problem(kind, self._random.randrange(10**6) if seed is None else seed)
        self._exercise = self.problem.exercise(practice_id(kind, self.problem.seed))
        self._recorded: set[tuple[str, str]] = set()
        self._is_over = False
        self._heading = (
            f"**{self.problem.title}** (`{kind}`, {self.problem.seed})\n\n{self.problem.statement}"
        )
        self.statement.outputs, self.ending.outputs = as_outputs(self._heading), ()
        self._steps.children = list(map(StepRow, self.problem.steps, LETTERS))
        for row in self.rows:
            row.box.observe(lambda _, row=row: self._answered(row), "value")

    def _answered(self, row: StepRow) -> None:
        self.check()
        if row.was_entered and row.mark.value == "✓" and (blank := self._first_blank()):
            blank.box.focus()
        row.was_entered = False

    def _check_and_remind(self) -> None:
        self.check()
        if (blank := self._first_blank()) and not any(row.verdict.outputs for row in self.rows):
            reminder = tr("✎ This step is not answered yet.", "✎ 这一步还没有作答。")
            blank.show(markdown=feedback.boxed(reminder, "info"))

    def _first_blank(self) -> StepRow | None:
        return next((row for row in self.rows if not row.box.value.strip()), None)

    def check(self) -> None:
        """Judge the steps in order, and stop at the first wrong one, as the rest depend on it."""
        for row in self.rows:
            row.show()
        for row in self.rows:
            if not (text := row.box.value.strip()):
                continue
            if fault := judge_typed(row.step, text):
                is_new = fault.name != MISTYPED and (row.step.name, text) not in self._recorded
                self._recorded.add((row.step.name, text))
                notes = self._record(False, [f"{row.step.name}:{fault.name}"]) if is_new else []
                mark, tone = ("✎", "info") if fault.name == MISTYPED else ("✗", "warning")
                row.show(mark, feedback.boxed("\n\n".join([fault.message, *notes]), tone))
                return
            row.show("✓")
        if not self._first_blank() and not self._is_over:
            done = tr("✓ **Every step is right.**", "✓ **每一步都对**。")
            self._finish(feedback.boxed("\n\n".join([done, *self._record(True, [])]), "success"))

    def show_solution(self) -> None:
        """If the problem was not solved, it counts as missed, so more of its kind will come."""
        self._finish("\n\n".join([*self._record(False, []), self.problem.solution()]))

    def _finish(self, markdown: str) -> None:
        self._is_over = True
        self.ending.outputs = as_outputs(markdown)

    def _record(self, passed: bool, slips: list[str]) -> list[str]:
        return [] if self._is_over else record_attempt(self._exercise, passed, slips)

    def _draw_kind(self) -> str:
        weights = practice_weights(records_or_empty())
        return self._random.choices(list(weights), list(weights.values()))[0]

    def _repr_mimebundle_(self, **kwargs: Any) -> dict:
        """Where widgets cannot run, the problem can still be read."""
        text = "\n\n".join([self._heading, *(row.question for row in self.rows)])
        summary = f"<summary>{self.solution_button.description}</summary>"
        folded = f"<details>{summary}\n\n{self.problem.solution()}\n\n</details>"
        return super()._repr_mimebundle_(**kwargs) | {
            "text/markdown": f"{text}\n\n{folded}",
            "text/plain": text,
        }


def practice(kind: str | None = None, seed: int | None = None) -> Practice:
    """Hand problems of one kind, or of all with more of your weak ones. A seed repeats one."""
    if kind is not None and kind not in KINDS:
        raise ValueError(f"There is no kind {kind!r}; choose from {list(KINDS)}.")
    return Practice(kind, seed)
