"""What a reader does to cells, and code that tries every way out of their sandbox."""

import socket
import threading
from contextlib import contextmanager, suppress

from rules_py.app.lab.notebook import Notebook, write_link
from tests.browser.support import wait_until

PRYING = """
import js
from pyodide.ffi import create_proxy

told = []

def attempt(name, code):
    tried = f"tell => void (async () => {code})().then(() => tell('ALLOWED'), () => tell('refused'))"
    js.eval(tried)(create_proxy(lambda how: told.append(f"{name}: {how}")))

attempt("saves", "localStorage.length")
# WebKit gives it a store of its own.
attempt("caches", "caches.keys().then(names => names[0].length)")
attempt("databases", "indexedDB.open('rulebook')")
attempt("files", "navigator.storage.getDirectory()")
attempt("fetch", "fetch('ADDRESS', {mode: 'no-cors'})")
attempt("request", "{ const it = new XMLHttpRequest(); it.open('GET', 'ADDRESS', false); it.send() }")
attempt("script", "importScripts('ADDRESS')")
opening = "Object.assign(new WebSocket('ADDRESS'.replace('http', 'ws')), {onopen, onerror})"
attempt("socket", f"new Promise((onopen, onerror) => {opening})")

class Markup:
    def _repr_html_(self):
        return '''<a href="ADDRESS">Away</a><form action="ADDRESS"><button>Send</button></form>
        <img src="ADDRESS" onerror="document.body.append('SCRIPTED')"><script src="ADDRESS"></script>
        <style>@import "ADDRESS"; a { background: url("ADDRESS") }</style><object data="ADDRESS"></object>
        <META http-equiv="refresh" content="0; url=ADDRESS"><link rel="preconnect" href="ADDRESS">
        <iframe src="ADDRESS"></iframe>'''

Markup()
"""
REPORT = "print(js.origin, *sorted(told), sep='\\n')"
WAYS_OUT = ["caches", "databases", "fetch", "files", "request", "saves", "script", "socket"]
ALL_REFUSED = ["null", *(f"{it}: refused" for it in WAYS_OUT)]


def lab_link(*sources):
    return "lab/#code=" + write_link(Notebook("Sent", [("code", it) for it in sources]))


@contextmanager
def listening():
    """The address of a server of the test's own, and a list that has an item for each connection to it."""
    heard = []

    def accept():
        with suppress(OSError):
            while True:
                connection, address = server.accept()
                heard.append(address)
                connection.close()

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=accept, daemon=True).start()
        yield f"http://localhost:{server.getsockname()[1]}/", heard
        server.shutdown(socket.SHUT_RDWR)


class Cell:
    """The page's cell of Python at some place."""

    def __init__(self, page, place):
        self.page = page
        self.root = page.locator('rule-cell:not([data-kind="markdown"])').nth(place)
        self.editor = self.root.get_by_role("textbox")
        self.frame = self.root.frame_locator("iframe")
        self.output = self.frame.locator("article > output")

    def write(self, source):
        self.editor.press("Control+A")
        self.page.keyboard.insert_text(source)
        return self

    def press(self, action):
        self.root.locator(f'[data-action="{action}"]').click()
        return self

    def run(self):
        self.press("run")
        wait_until(self.page, gone="rule-cell[data-busy]")
        return self
