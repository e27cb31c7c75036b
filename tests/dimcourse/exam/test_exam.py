"""Mock papers: parallel, the same in both languages, and with nothing of the key in them."""

import re
from functools import cache

import pytest

from course_lib.exercises.catalog import all_exercises, chapters
from course_lib.exercises.problems import KINDS, make_problem
from course_lib.language import set_language
from dimcourse.build.titles import short_title
from dimcourse.cli import main
from dimcourse.exam import blueprint
from dimcourse.exam.derivations import derivations
from dimcourse.exam.formulas import topics
from dimcourse.exam.pages import inline, working, write_exam
from dimcourse.exam.penalties import format_answer, penalties
from tests.test_released_names import RELEASED

make_paper = cache(blueprint.make_paper)
CHINESE = re.compile("[\u4e00-\u9fff]")


def body(path):
    return path.read_text(encoding="utf-8").partition("<body>")[2].partition("<script>")[0]


@pytest.mark.parametrize("seed", [*range(-1, 9), 20270102])
def test_every_paper_has_the_same_blueprint(seed):
    paper = make_paper(seed)
    assert paper.marks == {"A": 15, "B": 45, "C": 20}
    assert [problem.marks for problem in paper.problems] == [5, 5, 8, 7, 6, 5, 5, 4]
    assert [one.chapter for one in paper.concepts] == [
        one.chapter for one in make_paper(1).concepts
    ]
    assert len({one.id for one in paper.concepts}) == 15


def test_the_first_four_papers_repeat_no_question_and_reach_every_kind():
    papers = [make_paper(seed) for seed in (1, 2, 3, 4)]
    assert len({one.id for paper in papers for one in paper.concepts}) == 4 * 15
    assert len({one.statement for paper in papers for one in paper.problems}) == 4 * 8
    kinds = {kind for page in blueprint.PROBLEMS for slot in page for kind in slot.kinds}
    assert {one.kind for paper in papers for one in paper.problems} == kinds
    assert kinds >= set(RELEASED["kinds"])
    titles = {one.title for paper in papers for one in paper.derivations}
    assert len(titles) == 8
    assert titles == {
        derivations()[name].title for names in blueprint.DERIVATIONS for name in names
    }


@pytest.mark.parametrize("seed", range(1, 9))
def test_no_letter_is_usually_right_and_reasons_follow_their_options(seed):
    def reasons(question):
        choice = question.parts["answer"]
        why = {choice.solution: question.why_right, **choice.why_not}
        return {text: why[letter] for letter, text in question.options.items()}

    concepts, bank = make_paper(seed).concepts, all_exercises()
    letters = [one.parts["answer"].solution for one in concepts]
    assert max(map(letters.count, "ABCD")) <= 6
    for question in concepts:
        assert reasons(question) == reasons(bank[question.id])
        assert list(question.options) == list(bank[question.id].options)


def test_a_seed_gives_one_paper_in_both_languages():
    def contents(lang):
        set_language(lang)
        paper = blueprint.make_paper(5)
        return [one.id for one in paper.concepts], [
            one.statement for one in [*paper.problems, *paper.derivations]
        ]

    assert contents("en") == contents("zh")


@pytest.mark.parametrize("seed", [1, 2])
def test_the_key_has_what_the_paper_must_not(seed, lang, tmp_path):
    on_paper, in_key, _ = map(body, write_exam(seed, tmp_path))
    paper = make_paper(seed)
    steps = [step for problem in paper.problems for step in problem.steps]
    parts = [part for derivation in paper.derivations for part in derivation.parts]
    for text in [*(one.prompt for one in paper.concepts), *(one.ask for one in steps + parts)]:
        assert inline(text) in on_paper and inline(text) in in_key
    secrets = [
        *(inline(one.why_right) for one in paper.concepts),
        *(working(step.working) for step in steps),
        *(working(line.tex) for part in parts for line in part.lines if line.tex),
        *(inline(derivation.beware) for derivation in paper.derivations),
    ]
    for secret in secrets:
        assert secret in in_key and secret not in on_paper
    letters = re.findall(r"<th>([A-D])</th>", in_key)
    assert letters == [one.parts["answer"].solution for one in paper.concepts]
    for page in (on_paper, in_key):
        assert "$" not in page and "**" not in page and "Text(" not in page
        assert bool(CHINESE.search(page)) == (lang == "zh")


def test_a_slip_costs_the_answer_and_a_wrong_method_everything():
    step = make_problem("covariance", "exam 1").steps[2]  # the eigenvalues of [[5, -4], [-4, 5]]
    found = [(one.answer, one.marks) for one in penalties("covariance", step)]
    assert found == [(r"\left({1},\ {9}\right)", 0), (r"\left({5},\ {5}\right)", 2)]
    step = make_problem("mds", "exam 1").steps[1]
    assert step.marks == 3 and {one.marks for one in penalties("mds", step)} == {1}


def test_every_slip_with_a_special_cost_exists():
    problems = [make_problem(kind, 1) for kind in KINDS]
    slips = {
        f"{problem.kind}.{step.name}.{slip.name}"
        for problem in problems
        for step in problem.steps
        for slip in step.slips
    }
    special = {
        f"{name}.{slip}"
        for name, kind in KINDS.items()
        for slip in [*kind.wrong_method, *kind.harmless]
    }
    assert special and slips >= special


@pytest.mark.parametrize(
    ("value", "expected"),
    [(4 / 3, "4/3"), (0.98, "0.98"), (2**0.5, r"\approx 1.41"), (1e-9, r"0.000000001")],
)
def test_wrong_answers_are_written_as_on_paper(value, expected):
    assert format_answer(value) == expected


def test_the_data_files_have_both_languages():
    texts = [one.name for topic in topics() for one in topic.formulas]
    texts += [one.note for topic in topics() for one in topic.formulas if one.note]
    for derivation in derivations().values():
        assert derivation.marks == 10
        texts += [derivation.statement, derivation.beware, *(one.ask for one in derivation.parts)]
        texts += [line.words for part in derivation.parts for line in part.lines]
    for text in texts:
        assert CHINESE.search(text.zh) and not CHINESE.search(text.en), text
        assert text.en.count("$") % 2 == text.zh.count("$") % 2 == 0, text


def test_every_released_chapter_is_examined():
    released = {name.partition(".")[0] for name in RELEASED["exercises"]}
    assert released <= set(blueprint.CONCEPTS) <= set(chapters())


def test_a_question_is_headed_by_its_chapter(lang):
    assert short_title("04") == {"en": "Chapter 4 · MDS", "zh": "第 4 章 · MDS"}[lang]
    for title in map(short_title, chapters()):
        assert bool(CHINESE.search(title)) == (lang == "zh")


def test_chinese_lists_have_chinese_commas():
    for kind in KINDS:
        assert "$, $" not in make_problem(kind, 1).statement.zh


def test_the_command_remakes_its_own_files_and_spares_others(tmp_path, capsys):
    folder = tmp_path / "模拟 考试"
    command = ["exam", "--seed", "3", "--out", str(folder), "--lang", "zh"]
    assert main(command) == main(command) == 0
    names = {"paper-3.zh.html", "key-3.zh.html", "formulas.zh.html"}
    assert {path.name for path in folder.iterdir()} == names
    (folder / "paper-3.zh.html").unlink()
    (folder / "key-3.zh.html").write_text("mine", encoding="utf-8")
    assert main(command) == 1
    assert "key-3.zh.html" in capsys.readouterr().err
    assert (folder / "key-3.zh.html").read_text(encoding="utf-8") == "mine"
    assert not (folder / "paper-3.zh.html").exists()


def test_a_file_is_no_folder(tmp_path, capsys):
    (tmp_path / "notes").write_text("mine", encoding="utf-8")
    assert main(["exam", "--out", "notes"]) == 1
    assert "is a file, not a folder" in capsys.readouterr().err
