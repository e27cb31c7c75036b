"""`cli.main`, with which a notebook's cell runs a command."""

from pathlib import Path

from course_lib import cli


def test_a_command_speaks_the_notebooks_language(lang, capsys):
    assert cli.main(["exam", "--seed", "2", "--out", "模拟"]) == 0
    assert Path("模拟", f"paper-2.{lang}.html").exists()
    assert str(Path("模拟", f"key-2.{lang}.html")) in capsys.readouterr().out


def test_a_mistake_is_printed_and_does_not_end_the_kernel(capsys):
    assert cli.main(["exam", "--seed", "None", "--out", "exam"]) == 2
    assert "invalid int value" in capsys.readouterr().out
