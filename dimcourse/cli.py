"""The `dimcourse` command: parse the arguments, run one command, and report any error."""

import argparse
import io
import os
import sys
from typing import Any

from course_lib.discovery import PATH_VARIABLE, search_path
from course_lib.errors import CourseError, reason
from course_lib.language import LANGUAGES, set_language, tr
from dimcourse import arguments, commands
from dimcourse.library_messages import translating

# For each command, the function that declares its arguments and the function that runs it.
COMMANDS = {
    "start": (arguments.start, commands.start),
    "doctor": (arguments.doctor, commands.doctor),
    "explore": (arguments.explore, commands.explore),
    "exam": (arguments.exam, commands.exam),
    "cards": (arguments.cards, commands.cards),
    "present": (arguments.present, commands.present),
    "book": (arguments.book, commands.book),
    "release": (arguments.release, commands.release),
    "grade": (arguments.grade, commands.grade),
    "build": (arguments.build, commands.build),
}
READS_CHAPTERS = {commands.start, commands.exam, commands.cards, commands.present, commands.book}


def make_parser() -> argparse.ArgumentParser:
    about = tr(
        "A course on dimensionality reduction and metric learning.",
        "一门关于降维与度量学习的课程。",
    )
    language: dict[str, Any] = {
        "choices": LANGUAGES,
        "help": tr("the language to write in", "输出所用的语言：en 为英文，zh 为中文"),
    }
    parser = argparse.ArgumentParser(prog="dimcourse", description=about)
    parser.add_argument("--lang", **language)
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND", prog="dimcourse")
    for name, (declare, run) in COMMANDS.items():
        declare(declared := argparse.ArgumentParser(add_help=False))
        summary = declared.description
        command = subparsers.add_parser(name, parents=[declared], help=summary, description=summary)
        command.set_defaults(run=run)
        # It has no default here, so that a --lang before the command's name is not overwritten.
        command.add_argument("--lang", default=argparse.SUPPRESS, **language)
    return parser


def parse(words: list[str]) -> argparse.Namespace:
    # The help and the parser's own errors need the language before the parser has run.
    early = argparse.ArgumentParser(add_help=False)
    early.add_argument("--lang", nargs="?")
    if (lang := early.parse_known_args(words)[0].lang) in LANGUAGES:
        set_language(lang)
    with translating(argparse, "_"):
        return make_parser().parse_args(words)


def main(words: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Output sent to a file on a Western Windows cannot hold Chinese.
        sys.stdout.reconfigure(errors="replace")
    if PATH_VARIABLE in os.environ:
        # Kernels start in other folders, where a relative path would lead elsewhere.
        os.environ[PATH_VARIABLE] = os.pathsep.join(map(str, search_path()))
    options = parse(sys.argv[1:] if words is None else words)
    try:
        if options.run in READS_CHAPTERS:
            commands.require_valid_own_chapters()
        return options.run(options)
    except CourseError as error:
        message = str(error)
    except OSError as error:
        paths = [str(path) for path in (error.filename, error.filename2) if path]
        message = tr(str(error), "：".join([*paths[-1:], reason(error)]))
    except ImportError as error:
        message = tr(
            f"The installation is damaged ({error}). To fix it, run `dimcourse doctor` or "
            "`python start.py doctor`.",
            f"安装不完整或已损坏（{error}）。请运行 dimcourse doctor 或 python start.py doctor "
            "查看修复办法。",
        )
    print(f"dimcourse: {message}", file=sys.stderr)
    return 1
