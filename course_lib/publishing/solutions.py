"""The three forms of a cell that holds a solution: solved, stub, and folded below the stub."""

import ast
import re
import textwrap

from course_lib.errors import CourseError
from course_lib.language import Text

BLOCK = re.compile(
    r"^( *)### BEGIN SOLUTION\n(.*?)^ *### END SOLUTION\n?", re.MULTILINE | re.DOTALL
)
MARKER = re.compile(r"(BEGIN|END) SOLUTION")
CHECK_CALL = re.compile(r"^check\(.*", re.MULTILINE | re.DOTALL)
YOUR_CODE = Text("replace the dots with your code", "把省略号换成你的代码")
SOLUTION = Text("Worked solution (try it yourself first)", "参考解答（请先自己做）")


def has_solution(code: str) -> bool:
    blocks = len(BLOCK.findall(code))
    if len(MARKER.findall(code)) != 2 * blocks:
        raise CourseError("each '### BEGIN SOLUTION' needs its own '### END SOLUTION'")
    return blocks > 0


def solved(code: str) -> str:
    return BLOCK.sub(lambda block: block[2], code).strip()


def stub(code: str, lang: str) -> str:
    """A function's body becomes `return ...`; at the top level, each `name = …` is blanked."""

    def blank(block: re.Match) -> str:
        indent, body = block.groups()
        if indent:
            return f"{indent}return ...  # {getattr(YOUR_CODE, lang)}\n"
        return "".join(f"{name} = ...\n" for name in assigned_names(body))

    return BLOCK.sub(blank, code).strip()


def assigned_names(code: str) -> list[str]:
    statements = ast.parse(textwrap.dedent(code)).body
    names = [ast.unparse(line.targets[0]) for line in statements if isinstance(line, ast.Assign)]
    if len(names) != len(statements) or not all(name.isidentifier() for name in names):
        raise CourseError("outside a function, a solution holds only lines of the form name = …")
    return names


def folded(code: str, explanation: str, lang: str) -> str:
    answer = CHECK_CALL.sub("", solved(code)).strip()
    return (
        f"<details>\n<summary><b>{getattr(SOLUTION, lang)}</b></summary>\n\n"
        f"{explanation}\n\n```python\n{answer}\n```\n\n</details>"
    )
