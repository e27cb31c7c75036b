"""The three forms of a cell that holds a solution: solved, stub, and folded below the stub."""

import ast
import re

from course_lib.errors import CourseError
from course_lib.language import Text

BLOCK = re.compile(
    r"^( *)### BEGIN SOLUTION\n(.*?)^ *### END SOLUTION\n?", re.MULTILINE | re.DOTALL
)
MARKER = re.compile(r"(BEGIN|END) SOLUTION")
# Within a block, the lines after this one are what the student starts from.
STARTER = re.compile(r"^ *### STARTER\n", re.MULTILINE)
CHECK_CALL = re.compile(r"^check\(.*", re.MULTILINE | re.DOTALL)
YOUR_CODE = Text("replace the dots with your code", "把省略号换成你的代码")
A_LETTER = Text("a letter, in quotes", "填一个字母，加上英文引号")
SOLUTION = Text("Worked solution (try it yourself first)", "参考解答（请先自己做）")


def has_solution(code: str) -> bool:
    bodies = [body for _, body in BLOCK.findall(code)]
    if len(MARKER.findall(code)) != 2 * len(bodies):
        raise CourseError("each '### BEGIN SOLUTION' needs its own '### END SOLUTION'")
    starters = [body for body in bodies if all(map(str.strip, solution_and_starter(body)))]
    if len(re.findall(r"###\s*STARTER", code, re.IGNORECASE)) != len(starters):
        raise CourseError("'### STARTER' stands once in a solution block, with code on both sides")
    return bool(bodies)


def solution_and_starter(body: str) -> tuple[str, str]:
    """The starter is empty if the block has none."""
    solution, *starter = STARTER.split(body, maxsplit=1)
    return solution, "".join(starter)


def solved(code: str) -> str:
    return BLOCK.sub(lambda block: solution_and_starter(block[2])[0], code).strip()


def stub(code: str, lang: str) -> str:
    """Each block becomes its starter code, if it has any.

    Otherwise a function's body becomes `return ...`, and each top-level `name = …` is blanked.
    """

    def blank(block: re.Match) -> str:
        indent, body = block.groups()
        if starter := solution_and_starter(body)[1]:
            return starter
        if indent:
            return f"{indent}return ...  # {getattr(YOUR_CODE, lang)}\n"
        return "".join(blank_line(line, lang) for line in ast.parse(body).body)

    return BLOCK.sub(blank, code).strip()


def blank_line(line: ast.stmt, lang: str) -> str:
    match line:
        case ast.Assign(targets=[ast.Name(name)], value=ast.Constant(str())):
            return f"{name} = ...  # {getattr(A_LETTER, lang)}\n"
        case ast.Assign(targets=[ast.Name(name)]):
            return f"{name} = ...\n"
    raise CourseError("outside a function, a solution holds only lines of the form name = …")


def folded(code: str, explanation: str, lang: str) -> str:
    answer = CHECK_CALL.sub("", solved(code)).strip()
    return (
        f"<details>\n<summary><b>{getattr(SOLUTION, lang)}</b></summary>\n\n"
        f"{explanation}\n\n```python\n{answer}\n```\n\n</details>"
    )
