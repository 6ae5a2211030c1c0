"""Browser profiles: what is watched in every one, and the kind that has been to the site before."""

import re
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from tests.browser.support import wait_until

PERSISTS = "if (navigator.storage) navigator.storage.persist = async () => true"
"""Grants lasting storage, which Chromium refuses to a new profile."""
TOUCHING = [pytest.mark.long, pytest.mark.xdist_group("touch")]
"""Keeps the files whose returning reader has a touch screen in one process, which makes that profile once."""


@contextmanager
def watching(context, allow=None):
    """Fail on a request to another host, an uncaught exception, or a console error that `allow` does not match."""
    problems = []

    def on_console(message):
        if message.type == "error" and not (allow and re.search(allow, message.text)):
            problems.append(f"console: {message.text} ({message.location['url']})")

    def on_request(request):
        if urlsplit(request.url).hostname not in (None, "localhost"):
            problems.append(f"another host: {request.url}")

    def on_error(error):
        problems.append(f"uncaught: {error.error}")

    listeners = {"console": on_console, "request": on_request, "weberror": on_error}
    for event, listener in listeners.items():
        context.on(event, listener)
    yield
    for event, listener in listeners.items():
        context.remove_listener(event, listener)
    assert problems == [], problems


class Regular:
    """A profile that keeps the site offline and has Python's snapshot, so that a page goes live at half the cost."""

    def __init__(self, browser, url, *, has_touch):
        self.context = browser.new_context(base_url=url, has_touch=has_touch)
        self.context.add_init_script(PERSISTS)
        self._porter = self.context.new_page()
        with watching(self.context):
            self._porter.goto("credits/")
            wait_until(self._porter, "html[data-snapshot=made]")
            # A page without the site's script, from which to reach its storage.
            self._porter.goto("404.html")
        self._told = self._porter.evaluate(
            "Object.entries(localStorage).filter(([key]) => /^rulebook-offline/.test(key))"
        )

    @contextmanager
    def sitting(self):
        """A tab, with nothing stored but that the reader has been told of offline use."""
        reset = "items => { localStorage.clear(); Object.assign(localStorage, Object.fromEntries(items)) }"
        self._porter.evaluate(reset, self._told)
        with watching(self.context):
            yield self.context.new_page()
            for page in self.context.pages:
                if page is not self._porter:
                    page.close()
