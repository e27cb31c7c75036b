"""Every shipped assignment, and the example of a private one."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from course_lib.errors import CourseError
from course_lib.exercises.code import Code, outputs_of
from dimcourse import cli
from dimcourse.grading.assignment import load_assignment
from dimcourse.grading.handouts import EVERYONE, handout
from dimcourse.grading.questions import Marked, Personal, Written
from dimcourse.grading.roster import Student
from dimcourse.paths import HOMEWORK
from tests.dimcourse.grading.helpers import QUIZ, grades, run_grade
from tests.helpers import sources

SHIPPED = sorted(path.stem for path in HOMEWORK.glob("hw*.py"))
every_assignment = pytest.mark.parametrize(
    "name", [*SHIPPED, QUIZ], ids=lambda name: Path(name).stem
)


@pytest.mark.parametrize("name", SHIPPED)
def test_it_has_every_kind_of_question_in_both_languages(name, lang):
    assignment = load_assignment(name)
    assert {type(question) for question in assignment.questions} == {Marked, Personal, Written}
    marked = [one for one in assignment.questions if isinstance(one, Marked)]
    slips = [slip for one in marked for part in one.exercise.parts.values() for slip in part.slips]
    assert any(one.credit for one in marked) and any(one.forbidden for one in marked)
    for text in [*(one.title for one in assignment.questions), *(slip.hint for slip in slips)]:
        assert re.search("[\u4e00-\u9fff]", text.zh) and not re.search("[\u4e00-\u9fff]", text.en)


@every_assignment
def test_each_slip_is_named_whatever_inputs_are_drawn(name):
    for question in (one for one in load_assignment(name).questions if isinstance(one, Marked)):
        for part in question.exercise.parts.values():
            assert part.slips and part.judge(part.solution) is None
            for slip in part.slips:
                assert part.judge(slip.wrong).name == slip.name
            for seed in range(1, 30) if isinstance(part, Code) else []:
                cases = part.cases(seed)
                right = outputs_of(part.solution, cases)
                assert all(np.isfinite(output).all() for output in right)
                for slip in part.slips:
                    assert (
                        part.judge_outputs(cases, outputs_of(slip.wrong, cases)).name == slip.name
                    )


@every_assignment
def test_a_handout_holds_no_solution_hint_or_guide(name, lang, own_secret):
    assignment = load_assignment(name)
    notebook = handout(assignment, Student("007"), own_secret)
    text = "\n".join(sources(notebook, "code") + sources(notebook, "markdown"))
    for word in ["SOLUTION", "Slip(", "lambda rng", own_secret.key]:
        assert word not in json.dumps(notebook)
    for question in assignment.questions_for("007", own_secret):
        if isinstance(question, Written):
            assert str(question.guide) not in text
            continue
        for part_name, part in question.exercise.parts.items():
            assert re.search(rf"^({part_name} = \.\.\.|def {part_name}\()", text, re.MULTILINE)
            assert not any(str(slip.hint) in text for slip in part.slips)


@every_assignment
@pytest.mark.parametrize("solved", [False, True])
def test_it_runs_and_its_self_checks_tell_blank_from_done(name, solved, lang, own_secret, capsys):
    namespace = {}
    for code in sources(handout(load_assignment(name), EVERYONE, own_secret, solved), "code"):
        exec(code, namespace)
    marks = set(re.findall("^[✓✗✎]", capsys.readouterr().out, re.MULTILINE))
    assert marks == ({"✓"} if solved else {"✎"})


@every_assignment
def test_the_solved_copy_gets_every_mark_that_is_not_written_and_a_blank_none(name):
    Path("class.csv").write_text("id,name\n001,Solved\n002,Blank\n", encoding="utf-8")
    for folder, options in [("in", ["--solutions"]), ("blank", [])]:
        assert cli.main(["release", name, "--roster", "class.csv", "--out", folder, *options]) == 0
    next(Path("blank").glob("002*")).replace(next(Path("in").glob("002*")))
    assert run_grade(name, "in", "--roster", "class.csv", "--lang", "zh") == 0
    automatic = sum(
        one.points for one in load_assignment(name).questions if not isinstance(one, Written)
    )
    assert [(row["total"], row["status"]) for row in grades().values()] == [
        (f"{automatic:g}", "graded"),
        ("0", "graded"),
    ]


def test_the_self_check_says_the_same_of_a_right_and_a_wrong_hand_answer(capsys):
    from course_lib import check_form

    replies = []
    for answer in (13, 14, [13, 14], "thirteen"):
        check_form(distance=(answer, ()))
        replies.append(capsys.readouterr().out)
    assert replies[0] == replies[1] != replies[2] == replies[3]


def test_numbers_depend_on_the_student_and_on_the_secret(own_secret):
    def statement(student_id, secret=own_secret):
        return load_assignment(QUIZ).questions_for(student_id, secret)[2].statement()

    other = type(own_secret)(own_secret.path, "1" * 64)
    assert statement("001") == statement("001")
    assert len({statement("001"), statement("002"), statement(""), statement("001", other)}) == 4


def test_release_never_replaces_somebodys_work(capsys):
    arguments = ["release", QUIZ, "--out", "out"]
    assert cli.main(arguments) == cli.main(arguments) == 0
    path = Path("out/quiz1.ipynb")
    path.write_text(
        worked := path.read_text(encoding="utf-8").replace("distance = ...", "distance = 5"),
        encoding="utf-8",
    )
    assert cli.main(arguments) == 1
    assert (
        path.read_text(encoding="utf-8") == worked and "somebody's work" in capsys.readouterr().err
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (
            '# %% tags=["judge"]\nMarked(\n    Exercise(\n        "q2"',
            '# %%\nMarked(\n    Exercise(\n        "q2"',
            "handed out",
        ),
        ('# %% tags=["judge"]\nWritten', "# %%\nWritten", "handed out"),
        ("### END SOLUTION\n\n# %% tags", "\n# %% tags", "END SOLUTION"),
        ('"q2"', '"q1"', "name of its own"),
        ('"q2"', '"total"', "name of its own"),
        ("distance = 13", "length = 13", "defines distance"),
        ('"covariance"', '"variance"', "no kind"),
        ('credit={"n_minus_1"', 'credit={"n"', "needs a slip"),
        ('# %% tags=["judge"]\nWritten', "# %% [markdown]\n# Written", "handed out"),
        ("One column is", "### BEGIN SOLUTION\nOne column is", "hide nothing"),
        ("def variances", "# begin solution\ndef variances", "write exactly"),
        ("### BEGIN SOLUTION\ndistance = 13", "distance = 13\n### BEGIN SOLUTION", "outside"),
        ('"B"\n### END SOLUTION', '"B"\n### END SOLUTION\nassert distance == 13', "this test"),
        ("distance = 13", "distance = 12", "marked wrong"),
        (".round(1),)", ".round(1))", "tuple of arguments"),
        ("X.mean(axis=0))", "X.maen(axis=0))", "maen"),
        ("points=8", 'points="8"', "a number"),
        ("points=8", "points=0", "above 0"),
        ("points=8", "marks=8", "TypeError"),
    ],
)
def test_a_faulty_source_is_refused_with_its_cause(old, new, cause):
    Path("mine.py").write_text(
        Path(QUIZ).read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8"
    )
    with pytest.raises(CourseError, match=rf"mine\.py: .*{cause}"):
        load_assignment("mine.py")
