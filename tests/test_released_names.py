"""What the user docs, delivered notebooks, hand-outs and progress files refer to by name."""

import hashlib
import json
import pkgutil
import re

from course_lib.exercises.catalog import all_exercises
from course_lib.exercises.problems import make_problem
from tests.helpers import ROOT

RELEASED = json.loads((ROOT / "tests" / "data" / "released_names.json").read_bytes())


def test_every_name_can_be_imported():
    for name in RELEASED["names"]:
        assert pkgutil.resolve_name(name) is not None, name


def test_every_exercise_keeps_its_id_and_parts():
    parts = {name: list(exercise.parts) for name, exercise in all_exercises().items()}
    assert {name: parts.get(name) for name in RELEASED["exercises"]} == RELEASED["exercises"]


def test_a_seed_always_gives_the_same_numbers():
    """Printed papers, and the numbers that students were given, depend on it."""
    problems = [make_problem(kind, seed) for kind in RELEASED["kinds"] for seed in (1, "a")]
    digits = re.sub(r"[^-\d]", "", "".join(problem.statement.en for problem in problems))
    assert hashlib.sha256(digits.encode()).hexdigest()[:12] == "07e1194684fc"
