"""Real JupyterLab in Chromium, with outside requests blocked, for tests and benchmarks."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TypeVar

from playwright.sync_api import Locator, Page, expect, sync_playwright

ADDRESS = re.compile(r"(http://(?:localhost|127\.0\.0\.1):\d+)/\S*\?token=(\w+)")
DIMCOURSE = (sys.executable, "-m", "course_lib")
TIMEOUT = 120  # seconds
Kind = TypeVar("Kind", bound="OfflinePage")

expect.set_options(timeout=TIMEOUT * 1000)


def running_course(
    folder: Path, *options: str, command: Sequence[object] = DIMCOURSE, env: dict | None = None
) -> AbstractContextManager[str]:
    """Run `dimcourse start`, and give the address that it would open."""
    # Keep the developer's own JupyterLab settings out of it.
    env = {"JUPYTER_CONFIG_DIR": str(folder.with_suffix(".config"))} | (env or {})
    return serving([*command, "start", folder, *options], folder.with_suffix(".log"), env)


@contextmanager
def serving(command: Sequence[object], log: Path, env: dict | None = None) -> Iterator[str]:
    """Run a command that starts a server, in the folder of `log`, and give its address."""
    words, env = [*map(str, command), "--no-browser"], os.environ | (env or {})
    with log.open("wb") as output:
        server = subprocess.Popen(words, stdout=output, stderr=output, cwd=log.parent, env=env)
    try:
        deadline = time.monotonic() + TIMEOUT
        while not (address := ADDRESS.search(text := log.read_text("utf-8", "replace"))):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The server did not start:\n{text}")
            time.sleep(0.1)
        yield address[0]
    finally:
        server.send_signal(signal.SIGTERM)
        server.wait(TIMEOUT)


class OfflinePage:
    """Notes and refuses every request that is not for the server at `address`."""

    def __init__(self, page: Page, address: str):
        self.page = page
        self.origin = "/".join(address.split("/")[:3])
        self.outside_requests: list[str] = []
        self.script_errors: list[str] = []
        page.on("pageerror", lambda error: self.script_errors.append(str(error)))
        page.context.route(lambda url: not url.startswith(self.origin), self._refuse)
        page.goto(address, timeout=TIMEOUT * 1000)

    def _refuse(self, route) -> None:
        self.outside_requests.append(route.request.url)
        route.abort()


class Lab(OfflinePage):
    def __init__(self, page: Page, address: str):
        super().__init__(page, address)
        self._wait_for_kernel()

    @property
    def notebook(self) -> Locator:
        return self.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden)")

    def open(self, path: str) -> None:
        self.page.goto(f"{self.origin}/lab/tree/{path}?reset")
        expect(self.page.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text(Path(path).name)
        self._wait_for_kernel()

    def run_all(self) -> None:
        prompts = self.notebook.locator(".jp-CodeCell .jp-InputPrompt")
        self.page.locator(".lm-MenuBar-item").nth(3).click()
        self.page.locator('.lm-Menu-item[data-command="runmenu:run-all"]').click()
        # Cells far down are drawn late, so wait for the kernel and not only for their prompts.
        expect(prompts.first).to_have_text(re.compile(r"\[\d+\]"))
        expect(prompts.filter(has_text="*")).to_have_count(0)
        self._wait_for_kernel()

    def cell(self, text: str) -> Locator:
        """The code cell whose source holds `text`, scrolled into view."""
        for cell in self.notebook.locator(".jp-CodeCell").all():
            cell.scroll_into_view_if_needed()
            if text in (cell.locator(".cm-content").first.text_content() or ""):
                cell.evaluate("cell => cell.scrollIntoView({block: 'center'})")
                return cell
        raise LookupError(text)

    def rewrite_and_run(self, cell: Locator, source: str) -> None:
        cell.locator(".cm-content").first.click()
        self.page.keyboard.press("ControlOrMeta+A")
        self.page.keyboard.insert_text(source)
        self.page.keyboard.press("ControlOrMeta+Enter")

    def _wait_for_kernel(self) -> None:
        # The notebook's own indicator says idle before there is a kernel, and drops a run then.
        ready = re.compile(r"ipykernel\) \| (Idle|空闲)")
        expect(self.page.locator("#jp-main-statusbar")).to_contain_text(ready)
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)


@contextmanager
def browsing(
    address: str, height: int = 1000, scale: float = 1, kind: type[Kind] = Lab
) -> Iterator[Kind]:
    """Chromium is taken from the CHROMIUM variable, or else from the PATH."""
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if chromium is None:
        raise RuntimeError("Install Chromium, or set CHROMIUM to its path.")
    only_local = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=[only_local])
        page = browser.new_page(
            viewport={"width": 1280, "height": height}, device_scale_factor=scale
        )
        yield kind(page, address)
