"""The instructor's secret, without which nobody can work out a student's numbers."""

import hmac
import os
import re
import secrets
from dataclasses import dataclass, field
from pathlib import Path

from course_lib.errors import CourseError
from course_lib.language import tr

DEFAULT_SECRET = Path("~") / ".dimcourse-secret"


@dataclass(frozen=True)
class Secret:
    path: Path
    key: str = field(repr=False)

    def seed(self, *purpose: str) -> str:
        return hmac.digest(self.key.encode(), "\n".join(purpose).encode(), "sha256").hex()[:32]

    def inputs_seed(self, assignment: str) -> int:
        """For the inputs on which functions are marked: the same for all, and at each regrade."""
        return int(self.seed(assignment, "inputs"), 16)

    @property
    def fingerprint(self) -> str:
        """Hand-outs carry it, so that grading with another secret is noticed."""
        return self.seed("fingerprint")[:8]


def read_secret(path: Path | None, create: bool) -> Secret:
    path = (path or DEFAULT_SECRET).expanduser().resolve()
    if create and not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
            file.write(secrets.token_hex(32) + "\n")
    key = path.read_bytes().strip() if path.is_file() else b""
    if not re.fullmatch(rb"[0-9a-f]{64}", key):
        raise CourseError(
            tr(
                f"There is no secret in {path}. Grading needs the file that `release` made: "
                "copy it from that computer, or name it with --secret.",
                f"{path} 里没有密钥。批改要用 `release` 生成的那个密钥文件："
                "请从当时那台电脑复制过来，或者用 --secret 指明它的位置。",
            )
        )
    return Secret(path, key.decode())
