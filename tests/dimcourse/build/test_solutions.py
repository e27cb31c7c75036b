"""A solution block may give the student code to mend."""

import pytest

from course_lib.errors import CourseError
from dimcourse.build import solutions

CELL = """def double(x):
    ### BEGIN SOLUTION
    return 2 * x
    ### STARTER
    y = x + 2

    return y
    ### END SOLUTION


### BEGIN SOLUTION
half = 0.5
### END SOLUTION
"""


def test_the_student_gets_the_starter_and_other_blocks_are_blanked():
    assert solutions.has_solution(CELL)
    assert (
        solutions.stub(CELL, "en")
        == "def double(x):\n    y = x + 2\n\n    return y\n\n\nhalf = ..."
    )


def test_the_solved_edition_and_the_fold_have_no_starter():
    solved = "def double(x):\n    return 2 * x\n\n\nhalf = 0.5"
    assert solutions.solved(CELL) == solved
    assert f"```python\n{solved}\n```" in solutions.folded(CELL, "Because.", "en")


@pytest.mark.parametrize(
    "cell",
    [
        "### STARTER\nx = 1",
        CELL + "### STARTER\n",
        CELL.replace("    return 2 * x\n", ""),
        CELL.replace("    y = x + 2\n\n    return y\n", ""),
        CELL.replace("    return y\n", "    ### STARTER\n    return y\n"),
        CELL.replace("### STARTER", "### Starter code"),
    ],
)
def test_a_misplaced_or_mistyped_marker_fails_the_build(cell):
    with pytest.raises(CourseError, match="STARTER"):
        solutions.has_solution(cell)
