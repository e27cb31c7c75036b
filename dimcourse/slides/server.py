"""Launching Voilà on a deck. All that it writes goes to a temporary folder."""

import os
import secrets
import socket
import tempfile
import threading
import webbrowser
from pathlib import Path

import nbformat
from tornado.web import RequestHandler
from traitlets import Bool
from traitlets.config import Config
from voila.app import Voila

from course_lib.errors import CourseError
from course_lib.language import tr
from dimcourse.kernels import ThisPython

LOOPBACK = "127.0.0.1"


class Presenter(Voila):
    wants_browser = Bool()

    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths.insert(0, str(Path(__file__).parent))

    def launch_browser(self) -> None:
        """Voilà calls this once it listens. Its own version leaves the token out."""
        address = f"{self.connection_url}?token={self.token}"
        print(
            tr(f"The demos are at {address}", f"演示的地址：{address}"),
            keyboard_help(),
            sep="\n",
            flush=True,
        )
        if self.wants_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def keyboard_help() -> str:
    return tr(
        "  Page Down, Page Up, arrows: turn the page    1 to 9: presets    R: reset\n"
        "  A: answer    C: cover    F: full screen    Esc: let go of a slider\n"
        "Keep this window open; Ctrl+C stops.",
        "  Page Down、Page Up、方向键：翻页    1 至 9：预设    R：重置\n"
        "  A：答案    C：遮住    F：全屏    Esc：离开滑块\n"
        "请勿关闭此窗口；按 Ctrl+C 退出。",
    )


def free_port(wanted: int | None) -> int:
    try:
        with socket.create_server((LOOPBACK, wanted or 0)) as probe:
            return probe.getsockname()[1]
    except OSError as error:
        raise CourseError(
            tr(
                f"Port {wanted} is taken or not allowed. Choose another, or leave out --port.",
                f"端口 {wanted} 已被占用或不允许使用。请换一个端口，或者去掉 --port。",
            )
        ) from error


def set_xsrf_cookie(request: RequestHandler, **_: object) -> None:
    """A closing page needs it to stop its kernel, or each reload would leave one running."""
    request.xsrf_token  # noqa: B018 (reading it sets the cookie)


def voila_settings(folder: Path, port: int) -> Config:
    config = Config()
    config.Voila.update(
        ip=LOOPBACK,
        port=port,
        port_retries=0,
        token=secrets.token_hex(24),
        # Pings keep proxies from hanging up; there is none here.
        tornado_settings={"allow_remote_access": False, "ws_ping_interval": 0},
        connection_dir_root=str(folder),
        config_file_paths=[],  # the user's voila.json is meant for other pages
        log_level="ERROR",
    )
    config.VoilaConfiguration.update(
        kernel_spec_manager_class=ThisPython,
        allow_template_override="NO",
        show_tracebacks=True,
        prelaunch_hook=set_xsrf_cookie,
        # Any other extension that is installed might reach for the network.
        extension_allowlist=[
            "@voila-dashboards/widgets-manager8",
            "@jupyter-widgets/jupyterlab-manager",
            "ipyevents",
        ],
    )
    # Voilà's own page loads fonts and scripts from the internet.
    config.VoilaExporter.template_file = "slides.html"
    config.NotebookNotary.update(data_dir=str(folder), db_file=":memory:")
    return config


def serve(notebook: nbformat.NotebookNode, browser: bool, port: int | None) -> None:
    """Run until the user stops it."""
    port = free_port(port)
    with tempfile.TemporaryDirectory(prefix="dimcourse-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        # Keeps the user's start-up scripts out of the kernel, and our cells out of their history.
        os.environ["IPYTHONDIR"] = str(folder / "ipython")
        nbformat.write(notebook, folder / "deck.ipynb")
        app = Presenter(config=voila_settings(folder, port), wants_browser=browser)
        app.initialize([str(folder / "deck.ipynb")])
        app.start()
