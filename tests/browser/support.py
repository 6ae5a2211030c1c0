"""What browser tests share, apart from fixtures."""

import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import TimeoutError as TimedOut

from rules_py.site.build.server import SiteHandler, SiteServer

ROOT = Path(__file__).parents[2]
SUB_PATH = "/table/rules/"
START_MS = 60_000
"""How long Pyodide may take to start on a busy machine."""

# The headless shell has no window to draw around each tab.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
FEATURES_OFF = [
    # Every profile's hidden window would load its address bar's pop-ups, which costs more than starting Python.
    "PreloadTopChromeWebUI",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
    # Chromium reads only the last such list, so Playwright's own is repeated.
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "SuppressFullscreenFromUnfocusedView",
    "ThirdPartyStoragePartitioning",
]
# Optimising Python's WebAssembly takes longer than most tests run it for.
NO_OPTIMISING = "--js-flags=--liftoff-only"


def launch(playwright):
    """The Chromium on PATH, or else Playwright's own."""
    path = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    arguments = [f"--disable-features={','.join(FEATURES_OFF)}", NO_OPTIMISING]
    return playwright.chromium.launch(executable_path=path, args=arguments)


@contextmanager
def serving(folder, port=0, handler=SiteHandler):
    """A running server for `folder`, under a sub-path. Its address is `.url`."""
    with SiteServer(folder, port, SUB_PATH, handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def build(out, url, *arguments):
    """Run `rules-py build` for the address `url`. A dead link or a failing move fails the test."""
    command = [sys.executable, "-m", "rules_py", "build", out, *arguments]
    env = os.environ | {"SITE_URL": url}
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert not re.search("warning: |警告：", done.stderr), done.stderr


def wait_until(page, there="html", gone=":not(*)"):
    """Wait, for as long as Python may take to start, until one CSS selector matches something and the other nothing.

    For a long wait this is much cheaper than `expect`, which describes the whole page at each try that fails.
    """
    holds = "([there, gone]) => document.querySelector(there) && !document.querySelector(gone)"
    try:
        page.wait_for_function(holds, arg=[there, gone], polling=25, timeout=START_MS)
    except TimedOut as error:
        error.add_note(f"waiting for {there} and no {gone} at {page.url}")
        raise


def wait_live(page):
    """Wait until Pyodide has answered every calculator on the page."""
    wait_until(page, "html[data-runtime=ready]", gone="rule-calculator:not([data-live])")
