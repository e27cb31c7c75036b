"""Choosing a table with the mouse."""

import io
import os
from html import escape
from pathlib import Path
from typing import ClassVar

import ipywidgets as widgets

from course_lib.datasets import PENGUINS
from course_lib.errors import CourseError
from course_lib.language import tr
from course_lib.tables.rows import quoted
from course_lib.workspace import UPLOAD_VARIABLE

# The server drops a larger upload without telling Python. Jupyter's own limit is 10 MB; `dimcourse
# start` raises it, and puts the new limit in this environment variable.
MAX_UPLOAD_MB = int(os.environ.get(UPLOAD_VARIABLE, 10))


class UploadButton(widgets.VBox):
    """Holds the file that was chosen last, until the kernel stops. Nothing is saved."""

    # The file is stored on the class, because Run All creates a new button.
    file: ClassVar[io.BytesIO | None] = None

    def __init__(self) -> None:
        self.button = widgets.FileUpload(
            description=tr("Choose a table", "选择表格"), layout={"width": "14em"}
        )
        self.message = widgets.HTML()
        super().__init__([self.button, self.message])
        self.button.observe(self._receive, "value")
        self._show_status()

    def source(self, path: str | os.PathLike | None) -> Path | io.BytesIO:
        """Return the path, or the uploaded file if `path` is None.

        Raise an error where the example data would otherwise be used in place of the user's file.
        """
        if path is None:
            if self.file is None:
                raise CourseError(
                    tr(
                        "No file has arrived. Choose it with the button (again, after a restart). "
                        f"Above {MAX_UPLOAD_MB} MB, write its path after FILE = instead.",
                        "还没有收到文件。请用按钮选择（重启内核后要重新选）；"
                        f"超过 {MAX_UPLOAD_MB} MB 的文件，请把路径写在 FILE = 后面。",
                    )
                )
            return self.file
        if self.file and Path(path) == PENGUINS:
            name = quoted(self.file.name)
            raise CourseError(
                tr(
                    f"You chose {name}, but FILE still names the penguins. Write FILE = None. "
                    "To go back to the penguins, restart the kernel.",
                    f"你选择了{name}，可 FILE 指的仍是企鹅数据。请改成 FILE = None；"
                    "想换回企鹅数据，请重启内核。",
                )
            )
        return Path(path)

    def _receive(self, change: object) -> None:
        for chosen in self.button.value:
            UploadButton.file = file = io.BytesIO(chosen.content)
            file.name = chosen.name
        self._show_status()

    def _show_status(self) -> None:
        state = tr("No file has arrived.", "还没有收到文件。")
        if self.file:
            name = escape(self.file.name)
            state = tr(f"Received {name}.", f"已收到 {name}。")
        self.message.value = f"<b>{state}</b> " + tr(
            f"A file over {MAX_UPLOAD_MB} MB never arrives, and jams the button until you run "
            "this cell again. Give its path instead.",
            f"超过 {MAX_UPLOAD_MB} MB 的文件传不过来，请改填路径。"
            "如果已经选了这样的文件，要重新运行本单元格，按钮才能再用。",
        )
