"""The command line and our errors, as a reader of either language meets them."""

import argparse
import errno
import re
import subprocess
import sys

import pytest

import start
from course_lib.language import set_language
from dimcourse import cli

CHINESE = re.compile("[一-鿿]")


def said(capsys, *arguments):
    with pytest.raises(SystemExit):
        cli.main(list(arguments))
    return "".join(capsys.readouterr())


@pytest.mark.parametrize("name", cli.COMMANDS)
def test_every_help_text_has_its_chinese(name):
    set_language("zh")
    declare, _ = cli.COMMANDS[name]
    declare(command := argparse.ArgumentParser(add_help=False))
    texts = [command.description, *(action.help for action in command._actions if action.help)]
    assert [text for text in texts if not CHINESE.search(text)] == []


def test_start_py_knows_every_command():
    assert tuple(cli.COMMANDS) == start.COMMANDS


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("--lang zh -h", "显示本帮助"),
        ("start -h --lang=zh", "你的工作文件夹"),
        ("--lang zh", "缺少必需的参数"),
        ("strat --lang zh", "没有 'strat' 这一项"),
        ("--lang zh start --port x", "端口号"),
        ("start --lang zh --port", "后面要跟一个值"),
        ("start --lang zh --fast", "无法识别的参数"),
        ("start --lang", "expected one argument"),
        ("start --lang fr", "invalid choice"),
    ],
)
def test_help_and_errors_follow_the_language(arguments, expected, capsys):
    assert expected in said(capsys, *arguments.split())
    assert argparse.ArgumentParser().format_usage().startswith("usage")


@pytest.mark.parametrize("arguments", ["--lang zh build", "build --lang zh"])
def test_the_language_may_stand_before_or_after_the_command(arguments):
    assert cli.parse(arguments.split()).lang == "zh"
    assert cli.parse(["build"]).lang is None


@pytest.mark.parametrize(
    ("error", "expected"),
    [
        (OSError(errno.ENOSPC, "No space left", "a.txt"), "a.txt：磁盘已满"),
        (ModuleNotFoundError("No module named 'numpy'"), "dimcourse doctor"),
    ],
)
def test_a_failure_of_the_computer_is_explained(error, expected, capsys, monkeypatch):
    def run(options):
        raise error

    monkeypatch.setitem(cli.COMMANDS, "build", (cli.COMMANDS["build"][0], run))
    assert cli.main(["build", "--lang", "zh"]) == 1
    assert expected in capsys.readouterr().err


def test_a_notebook_shows_the_message_alone():
    cell = r"from course_lib.errors import CourseError; raise CourseError('No file.\nLook again.')"
    command = [sys.executable, "-m", "IPython", "-c", cell]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1 and done.stdout.splitlines() == ["No file.", "Look again."]
