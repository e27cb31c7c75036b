"""The description and the arguments of each command, in the reader's language."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from course_lib.language import tr
from course_lib.workspace import DEFAULT_FOLDER


def start(command: ArgumentParser) -> None:
    command.description = tr(
        "Put the course in your folder and open it.", "把课程放进你的文件夹并打开。"
    )
    add_folder(command)
    add_server_options(command)


def doctor(command: ArgumentParser) -> None:
    command.description = tr(
        "Check the installation and say how to fix it. Changes nothing.",
        "检查安装是否完好，并给出修复办法；不做任何改动。",
    )
    add_folder(command)


def explore(command: ArgumentParser) -> None:
    command.description = tr(
        "Compare the methods on your own table.", "在你自己的表格上比较各种方法。"
    )
    command.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help=tr("CSV, TSV, xlsx or xls", "CSV、TSV、xlsx 或 xls 文件"),
    )
    command.add_argument("--out", type=Path, required=True, metavar="REPORT.html")
    command.add_argument(
        "--label",
        metavar="COLUMN",
        help=tr("the column to predict, if any", "要预测的列，没有可不填"),
    )
    command.add_argument(
        "--task",
        choices=["classes", "amounts"],
        help=tr("what the label holds", "标签是类别（classes）还是数值（amounts）"),
    )
    for name, meaning in [
        ("--ignore", tr("leave a column out", "不使用这一列")),
        ("--keep", tr("use a column after all", "仍然使用被自动排除的列")),
    ]:
        command.add_argument(name, action="append", default=[], metavar="COLUMN", help=meaning)
    command.add_argument(
        "--no-scaling",
        dest="scale",
        action="store_false",
        help=tr("where all columns have one unit", "不做标准化，适用于各列单位相同的情形"),
    )
    command.add_argument(
        "--encoding",
        help=tr(
            "default: UTF-8, UTF-16, GBK or cp1252, as fits best",
            "文件编码（默认在 UTF-8、UTF-16、GBK 和 cp1252 中自动判断）",
        ),
    )
    command.add_argument(
        "--sheet",
        metavar="NAME",
        help=tr("default: the first with a table", "工作表（默认取第一张有表格的）"),
    )
    command.add_argument(
        "--header",
        type=int,
        metavar="LINE",
        help=tr("the names' line; 0 for none", "列名在第几行；没有列名就填 0"),
    )
    command.add_argument(
        "--decimal", choices=[".", ","], metavar="MARK", help=tr(". or ,", "小数点的写法：. 或 ,")
    )


def exam(command: ArgumentParser) -> None:
    command.description = tr(
        "Write a timed mock paper, its worked key and the formula sheet, to print on A4.",
        "生成限时模拟试卷、详细解答和公式表，可用 A4 纸打印。",
    )
    command.add_argument(
        "--seed",
        type=int,
        default=1,
        metavar="N",
        help=tr("which paper: 1 (the default), 2, 3, ...", "第几套试卷：1（默认）、2、3……"),
    )
    command.add_argument("--out", type=Path, required=True, metavar="DIR")


def cards(command: ArgumentParser) -> None:
    command.description = tr(
        "Write the concept questions and the formulas as an Anki deck.",
        "把概念题和公式导出为 Anki 牌组。",
    )
    command.add_argument("--out", type=Path, required=True, metavar="FILE.apkg")


def present(command: ArgumentParser) -> None:
    command.description = tr(
        "Show a chapter's demos on a projector, one a screen.",
        "用投影仪展示某一章的演示，每屏一个。",
    )
    command.add_argument(
        "chapter",
        metavar="CHAPTER",
        help=tr("such as 2, 02 or 02_pca_by_hand", "章节，如 2、02 或 02_pca_by_hand"),
    )
    add_server_options(command)


def book(command: ArgumentParser) -> None:
    command.description = tr(
        "Write the course as web pages that need no Python; "
        "in both languages unless --lang is given.",
        "把课程生成为不需要 Python 的网页；不指定 --lang 时生成中英两版。",
    )
    command.add_argument(
        "--out",
        type=Path,
        required=True,
        metavar="DIR",
        help=tr("other files in it are kept", "输出文件夹，其中的其他文件会保留"),
    )


def release(command: ArgumentParser) -> None:
    command.description = tr(
        "Make the notebooks of an assignment, to hand out.", "生成要发给学生的作业笔记本。"
    )
    add_assignment(command)
    command.add_argument(
        "--solutions",
        action="store_true",
        help=tr("your solved copy instead", "改为生成教师用的解答版"),
    )
    command.add_argument(
        "--nbgrader",
        action="store_true",
        help=tr("a source for nbgrader instead", "改为生成供 nbgrader 使用的源文件"),
    )


def grade(command: ArgumentParser) -> None:
    command.description = tr(
        "Mark a folder or a zip of submissions, and write the gradebook and the feedback.",
        "批改文件夹或 zip 压缩包里的作业，生成成绩册和反馈。",
    )
    add_assignment(command)
    command.add_argument("submissions", type=Path, metavar="FOLDER_OR_ZIP")
    command.add_argument(
        "--no-sandbox",
        action="store_true",
        help=tr("run students' code as you", "不用沙箱，以你的身份运行学生的代码"),
    )
    for name, meaning in [
        (
            "--jobs",
            tr(
                "submissions at a time (default: by cores and memory)",
                "同时批改的份数（默认按核数和内存决定）",
            ),
        ),
        (
            "--seconds",
            tr(
                "processor time for one statement or function (default: 10)",
                "每条语句或每个函数可用的 CPU 秒数（默认为 10）",
            ),
        ),
        (
            "--megabytes",
            tr(
                "memory for one submission (default: 2000)",
                "每份作业可用的内存，单位 MB（默认为 2000）",
            ),
        ),
    ]:
        command.add_argument(name, type=positive_integer, metavar="N", help=meaning)


def build(command: ArgumentParser) -> None:
    command.description = tr(
        "Make the notebooks from chapters/; in both languages unless --lang is given.",
        "由 chapters/ 生成笔记本；不指定 --lang 时生成中英两版。",
    )
    command.add_argument(
        "--check",
        action="store_true",
        help=tr("write nothing; fail if stale", "不写文件，只检查笔记本是否与源文件一致"),
    )
    command.add_argument(
        "--solutions",
        action="store_true",
        help=tr("solved, and with claims", "生成带解答和断言的版本"),
    )
    command.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        help=tr("default: notebooks/", "输出文件夹（默认为 notebooks/）"),
    )


def add_folder(command: ArgumentParser) -> None:
    meaning = tr(
        f"your working folder (default: {DEFAULT_FOLDER.name} in your home folder)",
        f"你的工作文件夹（默认为用户主目录下的 {DEFAULT_FOLDER.name}）",
    )
    command.add_argument(
        "folder", nargs="?", type=Path, default=DEFAULT_FOLDER, metavar="DIR", help=meaning
    )


def add_server_options(command: ArgumentParser) -> None:
    command.add_argument(
        "--no-browser",
        action="store_true",
        help=tr("only print the address", "不打开浏览器，只显示地址"),
    )
    command.add_argument(
        "--port",
        type=port_number,
        metavar="N",
        help=tr("default: a free one", "端口号（默认自动选一个空闲的）"),
    )


def add_assignment(command: ArgumentParser) -> None:
    command.add_argument(
        "assignment",
        metavar="ASSIGNMENT",
        help=tr("a name such as hw1, or a source file", "作业名（如 hw1），或作业的源文件"),
    )
    command.add_argument("--out", type=Path, required=True, metavar="DIR")
    command.add_argument(
        "--roster",
        type=Path,
        metavar="FILE",
        help=tr("the class's ids and names", "含学号和姓名的班级名单"),
    )
    command.add_argument(
        "--secret",
        type=Path,
        metavar="FILE",
        help=tr("default: ~/.dimcourse-secret", "密钥文件（默认为 ~/.dimcourse-secret）"),
    )


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(
            tr(
                f"{text!r} is not a port number from 0 to 65535",
                f"{text!r} 不是 0 到 65535 之间的端口号",
            )
        )
    return int(text)


def positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise ArgumentTypeError(
            tr(f"{text!r} is not a whole number above 0", f"{text!r} 不是正整数")
        )
    return int(text)
