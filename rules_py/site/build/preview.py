"""An author's live preview: the project is built again whenever one of its files changes."""

import os
import re
import subprocess
import sys
import threading
import time
from contextlib import suppress
from html import escape
from http import HTTPStatus
from pathlib import Path

from rules_py.core.text import Lang, Text
from rules_py.site.build.edition import RELOADER
from rules_py.site.build.npm import PACKAGE
from rules_py.site.build.output import MARKER
from rules_py.site.build.server import SiteHandler, SiteServer

SHOWN = "The pages are written."
"""What a preview's build prints before it goes on to the scripts, the Python and the search index."""

_WRITTEN_LATER = re.compile(r"/assets/rulebook/(?!.*\.css)|/search\.json|\.whl")
_FAILED = Text("The build failed", "ビルドできませんでした")
# A reload keeps the scroll position only as far as the page reaches, and the mended page should open where it was.
# With scroll anchoring, Chromium would restore it by an element of the other page.
_KEEPING_PLACE = """<meta name="viewport" content="width=device-width"><style>
html { height: 1000000px; overflow: hidden; color-scheme: light dark; font-family: sans-serif }
* { overflow-anchor: none }
main { position: fixed; inset: 0; overflow: auto; padding: 1em }
pre { white-space: pre-wrap; line-height: 1.6 }
</style>"""


class Build:
    """One build, in a process of its own so that it imports the author's code afresh.

    One that is `early` loads the engine at once, and waits until it is needed.
    """

    def __init__(self, arguments: list[str], url: str, *, early: bool) -> None:
        # -B keeps an edit within the same second from meeting stale bytecode.
        self._process = subprocess.Popen(
            [sys.executable, "-B", "-m", "rules_py", "build", "--preview", *["--wait"] * early, *arguments],
            env=os.environ | {"SITE_URL": url, "PYTHONUTF8": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self._lock = threading.Lock()
        self.failure = ""

    def pages(self) -> str:
        """Let it begin, wait for its pages, and return what it had to say."""
        assert self._process.stdin
        # Without this line it ends unused, as it does if the server is killed.
        with suppress(OSError), self._process.stdin as signal:
            signal.write("\n")
        return self._read_until(f"{SHOWN}\n")

    def finish(self) -> None:
        """Wait for the rest."""
        self._read_until("")

    def stop(self) -> None:
        self._process.terminate()
        self._process.wait()

    @property
    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def _read_until(self, last: str) -> str:
        assert self._process.stdout
        said = ""
        with self._lock:
            for line in self._process.stdout:
                if last and line.endswith(last):
                    return said
                said += line
            if self._process.wait() and not self.failure:
                self.failure = said or "The build was stopped."
        return said


class PreviewHandler(SiteHandler):
    """Never answers from an old build: a request waits for the new one, or is shown why it failed."""

    server: "PreviewServer"

    def do_GET(self) -> None:  # noqa: N802
        build = self.server.refresh()
        if _WRITTEN_LATER.search(self.path):
            build.finish()
            if build is not self.server.refresh():
                self.do_GET()
                return
        if self.path == "/.build":
            self.reply(HTTPStatus.OK, self.server.build_id.encode(), "text/plain")
        elif build.failure:
            failure, title = escape(build.failure), _FAILED.say(self.server.lang)
            head = f'<!doctype html><title>{title}</title><link rel="icon" href="data:,">{RELOADER}'
            page = f"{head}{_KEEPING_PLACE}<main><h1>{title}</h1><pre>{failure}</pre></main>"
            self.reply(HTTPStatus.INTERNAL_SERVER_ERROR, page.encode(), "text/html; charset=utf-8")
        else:
            super().do_GET()

    def end_headers(self) -> None:
        # How a page learns which build it came from.
        self.send_header("Server-Timing", f"build;desc={self.server.build_id}")
        super().end_headers()


class PreviewServer(SiteServer):
    """Serves `project`, built into `folder` with the further build arguments `only`. It speaks `lang`."""

    def __init__(self, folder: Path, port: int, project: Path, only: list[str], lang: Lang) -> None:
        self._current: Build | None = None
        self._next: Build | None = None
        self._lock = threading.Lock()
        super().__init__(folder.resolve(), port, handler=PreviewHandler)
        self.project = project
        self.lang = lang
        self._arguments = [str(self.folder), f"--project={project}", *only]
        self._built: dict[Path, int] = {}
        self._time = 0

    @property
    def build_id(self) -> str:
        """Changes whenever a page should be loaded again."""
        return f"{self._time}{'-failed' * bool(self._current and self._current.failure)}"

    def service_actions(self) -> None:
        if (build := self.refresh()).has_ended and not build.failure:
            build.finish()
            print(build.failure, end="", flush=True)

    def server_close(self) -> None:
        for build in filter(None, (self._current, self._next)):
            build.stop()
        super().server_close()

    def refresh(self) -> Build:
        """Return the latest build once it has its pages. There is a new one if any file has changed."""
        with self._lock:
            sources = self._sources()
            if self._current and sources == self._built:
                return self._current
            if self._current:
                self._current.stop()
            # In the engine's own checkout, the process that is waiting may have loaded what has just been changed.
            if self._next and any(_is_engine(file) for file, _ in sources.items() ^ self._built.items()):
                self._next.stop()
                self._next = None
            build = self._current = self._next or Build(self._arguments, self.url, early=False)
            said = build.pages()
            self._next = Build(self._arguments, self.url, early=True)
            self._built, self._time = sources, time.time_ns()
            done = Text(f"Built at {time.strftime('%X')}\n", f"{time.strftime('%X')} にビルドしました\n")
            print(said + ("" if build.failure else done.say(self.lang)), end="", flush=True)
            return build

    def _sources(self) -> dict[Path, int]:
        times = {}
        for folder, subfolders, files in os.walk(self.project):
            if MARKER in files or "pyvenv.cfg" in files:
                subfolders.clear()
                continue
            subfolders[:] = [name for name in subfolders if name[0] not in "._" and name != "node_modules"]
            for file in (Path(folder, name) for name in files if not name.startswith(".")):
                try:
                    times[file] = file.stat().st_mtime_ns
                except FileNotFoundError:
                    continue  # An editor's temporary file.
        return times


def _is_engine(file: Path) -> bool:
    return file.is_relative_to(PACKAGE) and not file.is_relative_to(PACKAGE / "books")
