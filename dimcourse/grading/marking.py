"""From one notebook to its marks. The kernel gives plain answers; all judging happens here."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np

from course_lib.exercises.calling import changed_its_input
from course_lib.exercises.code import Code
from course_lib.exercises.model import UNANSWERED, Fault, Part
from course_lib.language import tr
from dimcourse.grading import notebooks
from dimcourse.grading.execute import RunConditions, collect_answers
from dimcourse.grading.handouts import HandoutCell
from dimcourse.grading.notebooks import SubmittedCell, SubmittedNotebook
from dimcourse.grading.questions import Marked, Written

MAX_CHARACTERS_WRITTEN = 20_000  # a spreadsheet's cell holds 32,767
MAX_ERRORS = 5


@dataclass
class Marks:
    """Plain data, kept on disk so that grading can resume."""

    file: str = ""  # empty if none could be read
    points: dict[str, float | None] = field(default_factory=dict)  # None if not yet marked
    faults: dict[str, dict[str, Any]] = field(default_factory=dict)  # question → part → a Fault
    written: dict[str, str] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)  # met while running the notebook
    flags: list[str] = field(default_factory=list)  # for the instructor alone


def mark(
    submitted: SubmittedNotebook,
    questions: list[Marked | Written],
    handed_out: list[HandoutCell],
    seed: int,
    conditions: RunConditions,
) -> Marks:
    marks = Marks()
    parts = {
        name: part
        for one in questions
        if isinstance(one, Marked)
        for name, part in one.exercise.parts.items()
    }
    cases = {name: part.cases(seed) for name, part in parts.items() if isinstance(part, Code)}
    inputs = {name: as_inputs(cases[name]) if name in cases else None for name in parts}
    statements = notebooks.code_to_run(submitted, handed_out, marks.errors)
    results = collect_answers(statements, inputs, conditions)
    note_errors(statements, results, marks)

    def faults_in(question: Marked, results: dict[str, dict]) -> dict[str, Fault | None]:
        return {
            name: judge(parts[name], cases.get(name), results.get(name, {}))
            for name in question.exercise.parts
        }

    @cache
    def results_without_redefinitions() -> dict[str, dict]:
        """The results without later redefinitions. They can raise a flag, but change no mark."""
        fewer = notebooks.without_redefinitions(statements, parts)
        return results if fewer == statements else collect_answers(fewer, inputs, conditions)

    texts = notebooks.student_texts(submitted, handed_out)
    for question in questions:
        own = texts.get(question.id, [])
        if isinstance(question, Written):
            answer = "\n\n".join(cell.text for cell in own)[:MAX_CHARACTERS_WRITTEN]
            marks.written[question.id], marks.points[question.id] = answer, None if answer else 0
            if notebooks.PICTURE_MARK in answer:
                marks.flags.append(
                    tr(
                        f"{question.id}: the answer holds a picture; open the notebook to see it.",
                        f"{question.id}：回答里有图片，请打开笔记本查看。",
                    )
                )
        elif question.exercise.parts.keys() - results.keys():
            marks.points[question.id] = None
            marks.flags.append(
                tr(
                    f"{question.id}: the notebook ran out of time before it; mark it by hand.",
                    f"{question.id}：笔记本没能在时限内运行到这一题，请人工评分。",
                )
            )
        else:
            faults = faults_in(question, results)
            marks.points[question.id] = round(sum(map(question.earned, faults, faults.values())), 2)
            marks.faults[question.id] = faults
            marks.flags += review_flags(question, faults, results, own, submitted)
            if any(faults.values()):
                marks.flags += redefinition_flags(
                    faults, faults_in(question, results_without_redefinitions())
                )
    return marks


def redefinition_flags(
    faults: dict[str, Fault | None], earlier: dict[str, Fault | None]
) -> list[str]:
    """Flag right answers that were overwritten. Only the last counts, or guessing would pay."""
    return [
        tr(
            f"{name} was right until it, or a name that it uses, was defined again further down; "
            "the last definition is marked.",
            f"{name} 原本是对的，但它或它用到的名字在后面被重新定义了；现按最后的定义评分。",
        )
        for name, fault in faults.items()
        if fault and not earlier[name]
    ]


def as_inputs(cases: list[tuple]) -> list[list]:
    return [
        [
            {"array": one.tolist()} if isinstance(one, np.ndarray) else np.asarray(one).tolist()
            for one in case
        ]
        for case in cases
    ]


def from_data(data: Any) -> Any:
    match data:
        case list():
            return list(map(from_data, data))
        case {"blank": _}:
            return ...
        case {"complex": [float(real), float(imaginary)]}:
            return complex(real, imaginary)
    return data


def judge(part: Part, cases: list[tuple] | None, result: dict) -> Fault | None:
    """A fault's detail may hold the expected values, so only the student's own error is kept."""
    match result:
        case {"stopped": why}:
            return Fault("stopped", describe_stop(why))
        case {"error": error}:
            return Fault(
                "crash",
                tr("Your function stopped with an error.", "你的函数运行出错了。"),
                str(error)[:300],
            )
        case {"changed": True}:
            return changed_its_input()
        case {"outputs": list(outputs)} if (
            isinstance(part, Code) and cases and len(outputs) == len(cases)
        ):
            fault = part.judge_outputs(cases, from_data(outputs))
        case _:
            answer = from_data(result.get("value"))
            fault = Fault(UNANSWERED, "") if answer is ... else part.judge(answer)
    if fault and fault.name == UNANSWERED:
        return Fault(
            UNANSWERED, tr("No answer was found under this name.", "没有找到这个名字下的答案。")
        )
    if fault and fault.name == "value" and cases:
        return Fault(
            "value",
            tr(
                "The shape is right, but some values are wrong on new inputs.",
                "形状正确，但换了输入之后，有些数值不对。",
            ),
        )
    if fault and fault.name == "value":  # a chapter's hint would point to "the text above"
        return Fault("value", tr("This is not the value.", "结果不正确。"))
    return fault and fault._replace(detail="")


def describe_stop(why: object) -> str:
    reasons = {
        "time": tr("It ran too long, and was stopped.", "运行时间过长，已被终止。"),
        "memory": tr("It used too much memory, and was stopped.", "占用内存过多，已被终止。"),
        "processes": tr(
            "It started too many processes, and was stopped.", "启动的进程过多，已被终止。"
        ),
        "files": tr(
            "It wrote too much to disk, and was stopped.", "写入磁盘的数据过多，已被终止。"
        ),
    }
    return reasons.get(str(why), tr("It killed the kernel.", "它使内核崩溃了。"))


def note_errors(statements: list[str], results: dict[str, dict], marks: Marks) -> None:
    for number, code in enumerate(statements):
        result, opening = results.get(f"#{number}", {}), code.splitlines()[0][:80]
        if "stopped" in result:
            marks.flags.append(f"“{opening}”: {describe_stop(result['stopped'])}")
            marks.errors.append(marks.flags[-1])
        elif "error" in result:
            marks.errors.append(f"“{opening}”: {str(result['error'])[:300]}")
    del marks.errors[MAX_ERRORS:]


def review_flags(
    question: Marked,
    faults: dict[str, Fault | None],
    results: dict[str, dict],
    own: list[SubmittedCell],
    submitted: SubmittedNotebook,
) -> list[str]:
    """What the instructor should look at. None of it changes the marks."""
    flags = [
        f"{question.id}: {fault.message}"
        for fault in faults.values()
        if fault and fault.name == "stopped"
    ]
    calls = [
        call
        for name in faults
        if isinstance(found := results[name].get("calls"), list)
        for call in map(str, found)
    ]
    if used := sorted(
        {call for call in calls if {call, call.partition(".")[0]} & set(question.forbidden)}
    ):
        names = ", ".join(used[:3])[:200]
        flags.append(
            tr(
                f"{question.id} is to be done from scratch, but calls {names}.",
                f"{question.id} 要求自己实现，却调用了 {names}。",
            )
        )
    blank = [name for name, fault in faults.items() if fault and fault.name == UNANSWERED]
    prose = "\n".join(cell.text for cell in submitted.cells if cell.kind != "code")
    is_named = any(
        f"{name} =" in prose or f"{name}=" in prose or f"def {name}" in prose for name in blank
    )
    if is_named or (blank and any(cell.kind != "code" for cell in own)):
        flags.append(
            tr(
                f"{question.id} may be answered in a Markdown cell, which earns nothing by itself.",
                f"{question.id} 的答案可能写在了 Markdown 单元格里，程序没有给分。",
            )
        )
    return flags
