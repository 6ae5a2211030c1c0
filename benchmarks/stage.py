"""The two sites, their servers and the browser that the measures share."""

import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from http import HTTPStatus
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser, BrowserContext, Page, Playwright, ViewportSize, sync_playwright

from rules_py.site.build.npm import node_modules
from rules_py.site.build.server import SiteHandler, SiteServer
from rules_py.site.build.site import SHARED

HERE = Path(__file__).parent
COMMAND = (sys.executable, "-m", "rules_py")
RULES_PAGE = "cthulhu/checks/"
PLAY_SCREEN = "cthulhu/play/"
PHONE = ViewportSize(width=360, height=740)
BYTES_PER_SECOND = 10_000_000 / 8
LATENCY_SECONDS = 0.040
_PACKET = 16_384
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


def run(*command: str | Path, given: bytes = b"", **env: str) -> float:
    """The milliseconds that a program takes, with `given` as its input and its output thrown away."""
    start = time.perf_counter()
    subprocess.run(command, input=given, stdout=subprocess.DEVNULL, env=os.environ | env, check=True)
    return (time.perf_counter() - start) * 1000


class SlowHandler(SiteHandler):
    """Throttles here, because the browser's own throttling does not reach a worker's downloads."""

    server: "Host"

    def reply(self, status: HTTPStatus, body: bytes, kind: str, headers: dict[str, str] | None = None) -> None:
        if not self.server.slow:
            super().reply(status, body, kind, headers)
            return
        time.sleep(LATENCY_SECONDS)
        super().reply(status, b"", kind, {**(headers or {}), "Content-Length": str(len(body))})
        for start in range(0, len(body), _PACKET):
            packet = body[start : start + _PACKET]
            time.sleep(self.server.queue(len(packet)))
            self.wfile.write(packet)


class Host(SiteServer):
    """A server whose connections, while it is `slow`, share one link."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder, handler=SlowHandler)
        self.slow = False
        self._free_at = 0.0
        self._lock = threading.Lock()

    def queue(self, size: int) -> float:
        """Take a turn on the link, and return the seconds until `size` bytes have crossed it."""
        with self._lock:
            now = time.monotonic()
            # A thread that wakes late must not cost the link its time, so it may catch up by one packet.
            self._free_at = max(self._free_at, now - _PACKET / BYTES_PER_SECOND) + size / BYTES_PER_SECOND
            return max(0, self._free_at - now)


class Return(NamedTuple):
    """The milliseconds to the first answer on a rules page, the baseline and a play screen.

    On the last, `blank` frames were drawn with the screen but without the reader's vitals, and `shift` is the score.
    """

    rules: float
    stock: float
    play: float
    blank: int
    shift: float


class Stage(ExitStack):
    """Each part is made when a row first asks for it, and all are cleared away together."""

    def __init__(self, rounds: int) -> None:
        super().__init__()
        self.rounds = rounds

    @cached_property
    def playwright(self) -> Playwright:
        return self.enter_context(sync_playwright())

    @cached_property
    def browser(self) -> Browser:
        browser = self.enter_context(self.playwright.chromium.launch(executable_path=CHROMIUM))
        print(f"Chromium {browser.version}")
        return browser

    @cached_property
    def ours(self) -> Host:
        host = self._host()
        # In a process of its own: IPython, which runs the lessons, cannot share a thread with Playwright.
        run(*COMMAND, "build", host.folder, SITE_URL=host.url)
        return host

    @cached_property
    def stock(self) -> Host:
        host = self._host()
        shutil.copytree(HERE / "baseline", host.folder)
        # The same folder as ours, so that the server lets both be cached alike.
        shutil.copytree(node_modules() / "pyodide", host.folder / SHARED)
        shutil.move(host.folder / "worker.js", host.folder / SHARED)
        return host

    def _host(self) -> Host:
        host = self.enter_context(Host(self.folder() / "site"))
        threading.Thread(target=host.serve_forever, daemon=True).start()
        self.callback(host.shutdown)
        return host

    def folder(self) -> Path:
        """A new and empty one."""
        return Path(self.enter_context(tempfile.TemporaryDirectory()))

    @property
    def addresses(self) -> tuple[str, str]:
        """Our rules page, and the baseline."""
        return self.ours.url + RULES_PAGE, self.stock.url

    @contextmanager
    def profile(self) -> Iterator[BrowserContext]:
        """A new profile on disk: one in memory would not keep compiled code as a reader's does."""
        with (
            tempfile.TemporaryDirectory() as folder,
            self.playwright.chromium.launch_persistent_context(folder, executable_path=CHROMIUM, viewport=PHONE) as it,
        ):
            it.add_init_script(path=HERE / "probes.js")
            yield it

    @contextmanager
    def blank(self) -> Iterator[Page]:
        """An empty tab with nothing stored."""
        with self.browser.new_context(viewport=PHONE) as context:
            context.add_init_script(path=HERE / "probes.js")
            yield context.new_page()

    @contextmanager
    def reading(self) -> Iterator[Page]:
        """The rules page, live, with the site kept for offline use."""
        with self.blank() as page:
            page.goto(self.addresses[0])
            page.wait_for_selector("html[data-offline]", state="attached")
            yield page

    @cached_property
    def return_visits(self) -> list[Return]:
        """Each round's visits, in new tabs of a profile that has been to both sites twice and has a save."""
        with self.profile() as context:
            for address in self.addresses * 2:
                with context.new_page() as page:
                    page.goto(address)
                    page.wait_for_selector(":is([data-snapshot], html:not(.js)) [data-live]", state="attached")
                    # The browser stores the code that it has compiled only if the reader stays a little.
                    page.wait_for_timeout(3000)
            with context.new_page() as page:
                page.goto(self.ours.url + PLAY_SCREEN)
                page.locator('rule-play[data-live] [data-action="adopt"]').click()
                page.wait_for_selector('[data-action="adopt"]', state="detached")
                # A screen is cached as it is left.
                page.goto(self.ours.url + RULES_PAGE)
            return [self._return(context) for _ in range(self.rounds)]

    def _return(self, context: BrowserContext) -> Return:
        rules, stock = (first_answer(context, address) for address in self.addresses)
        with _opening(context, self.ours.url + PLAY_SCREEN) as page:
            play = page.evaluate("probes.firstAnswer")
            return Return(rules, stock, play, *page.evaluate("probes.vitals()"))

    @property
    def baseline(self) -> float:
        """The baseline's return visit, in milliseconds."""
        return median(it.stock for it in self.return_visits)


@contextmanager
def _opening(context: BrowserContext, address: str) -> Iterator[Page]:
    with context.new_page() as page:
        # Starting the tab's process, and closing the last, is no part of either visit.
        page.wait_for_timeout(300)
        page.goto(address, wait_until="commit")
        yield page


def first_answer(context: BrowserContext, address: str) -> float:
    """The milliseconds from opening an address in a new tab to its first live answer."""
    with _opening(context, address) as page:
        return float(page.evaluate("probes.firstAnswer"))
