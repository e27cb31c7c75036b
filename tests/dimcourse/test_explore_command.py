import re
from pathlib import Path

from course_lib import read_table
from course_lib.datasets import PENGUINS
from course_lib.explore import compare, prepare
from dimcourse import cli


def test_the_command_writes_one_self_contained_report(lang, capsys):
    arguments = [
        "explore",
        str(PENGUINS),
        "--label",
        "Species",
        "--lang",
        lang,
        "--out",
        "new/r.html",
    ]
    assert cli.main(arguments) == cli.main(arguments) == 0
    page = Path("new/r.html").read_text(encoding="utf-8")
    comparison = compare(prepare(read_table(PENGUINS), "species"))
    assert comparison.recommendation in capsys.readouterr().out
    assert f"{comparison.table['score']['pca', 2]:.3f} ±" in page
    assert "penguins.csv</h1>" in page
    assert comparison.not_run["Isomap"] in page and "15" in comparison.not_run["Isomap"]
    assert re.findall(r'(?:src|href)="(.{10})', page) == ["data:image"]


def test_the_report_replaces_no_other_file(capsys):
    Path("mine.csv").write_bytes(PENGUINS.read_bytes())
    before = Path("mine.csv").read_bytes()
    assert cli.main(["explore", "mine.csv", "--out", "mine.csv"]) == 1
    assert "did not make it" in capsys.readouterr().err
    assert Path("mine.csv").read_bytes() == before


def test_the_command_tells_how_a_table_that_it_refuses_was_read(capsys):
    Path("few.csv").write_text("My title\na,b\n1,5\n4,2\n", encoding="utf-8")
    assert cli.main(["explore", "few.csv", "--out", "r.html"]) == 1
    assert re.search(r"at least 10 .*\nSkipped line 1", capsys.readouterr().err)
