"""An author's live preview: the project is built again whenever one of its files changes."""

import os
import subprocess
import sys
import threading
import time
from html import escape
from http import HTTPStatus
from pathlib import Path

from rules_py.site.build.edition import RELOADER
from rules_py.site.build.output import MARKER
from rules_py.site.build.server import SiteHandler, SiteServer


class PreviewHandler(SiteHandler):
    """Never answers from an old build: a request waits for the new one, or is shown why it failed."""

    server: "PreviewServer"

    def do_GET(self) -> None:  # noqa: N802
        self.server.refresh()
        if self.path == "/.build":
            self.reply(HTTPStatus.OK, self.server.build_id.encode(), "text/plain")
        elif self.server.failure:
            failure = f'<pre style="white-space: pre-wrap">{escape(self.server.failure)}</pre>'
            head = f'<!doctype html><title>Build failed</title><link rel="icon" href="data:,">{RELOADER}'
            page = f"{head}<h1>The build failed</h1>{failure}"
            self.reply(HTTPStatus.INTERNAL_SERVER_ERROR, page.encode(), "text/html; charset=utf-8")
        else:
            super().do_GET()

    def end_headers(self) -> None:
        # How a page learns which build it came from.
        self.send_header("Server-Timing", f"build;desc={self.server.build_id}")
        super().end_headers()


class PreviewServer(SiteServer):
    """Serves `project`, built into `folder` with the further build arguments `only`."""

    def __init__(self, folder: Path, port: int, project: Path, only: list[str]) -> None:
        super().__init__(folder.resolve(), port, handler=PreviewHandler)
        self.project = project
        self.only = only
        self.build_id = ""
        self.failure = ""
        self._built: dict[Path, int] | None = None
        self._lock = threading.Lock()

    def service_actions(self) -> None:
        self.refresh()

    def refresh(self) -> None:
        """Build, if anything has changed since the last build."""
        with self._lock:
            sources = self._sources()
            if sources == self._built:
                return
            # A new process imports the author's code afresh; -B keeps a same-second edit from meeting stale bytecode.
            command = ["-B", "-m", "rules_py", "build", str(self.folder), "--preview", f"--project={self.project}"]
            done = subprocess.run(
                [sys.executable, *command, *self.only],
                env=os.environ | {"SITE_URL": self.url, "PYTHONUTF8": "1"},
                capture_output=True,
                encoding="utf-8",
                check=False,
            )
            self.failure = (done.stderr or "The build was stopped.") if done.returncode else ""
            self._built, self.build_id = sources, str(time.time_ns())
            print(done.stderr + ("" if self.failure else f"Built at {time.strftime('%X')}"), flush=True)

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
