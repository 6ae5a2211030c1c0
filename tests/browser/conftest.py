"""The built site, served under a sub-path, and Chromium."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.built import Site, built, hosting
from tests.browser.support import launch

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def site(pytestconfig):
    if hasattr(pytestconfig, "workerinput"):
        folder, url = pytestconfig.workerinput["site"]
        yield built(Site(Path(folder), url))
    else:
        with hosting() as hosted:
            yield built(hosted)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser):
    """Opens a page in a new profile, taking Playwright's context options. `page.context.new_page()` is a second tab.

    The test fails on a request to another host, an uncaught exception, or a console error that the regular
    expression `allow` does not match. Unless it `persists`, the profile is refused lasting storage, as a new one is.
    """
    contexts, problems = [], []

    def open_page(allow=None, persists=True, **options):
        def on_console(message):
            if message.type == "error" and not (allow and re.search(allow, message.text)):
                problems.append(f"console: {message.text} ({message.location['url']})")

        def on_request(request):
            if urlsplit(request.url).hostname not in (None, "localhost"):
                problems.append(f"another host: {request.url}")

        context = browser.new_context(**{"service_workers": "block"} | options)
        if persists:
            context.add_init_script("if (navigator.storage) navigator.storage.persist = async () => true")
        context.on("console", on_console)
        context.on("request", on_request)
        context.on("weberror", lambda error: problems.append(f"uncaught: {error.error}"))
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def page(open_page, site):
    """A page on which `page.goto("ja/cypher/")` is relative to the site's root."""
    return open_page(base_url=site.url)
