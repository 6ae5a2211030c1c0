"""The built site, served under a sub-path, and Chromium.

RULEBOOK_BUILD holds further arguments for the build, such as "--book cypher --lang en".
RULEBOOK_SITE names a site that is already built; instant navigation then works only if it was built with
SITE_URL=http://localhost:PORT/table/rules/.
"""

import os
import re
import shlex
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.support import build, launch, serving

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The server: `site.url` ends in a slash, and `site.folder` is the build."""
    if built := os.environ.get("RULEBOOK_SITE"):
        sitemaps = "".join(file.read_text("utf-8") for file in Path(built).glob("sitemap.xml"))
        port = re.search(r"//localhost:(\d+)/", sitemaps)
        with serving(Path(built), int(port[1]) if port else 0) as server:
            yield server
    else:
        with serving(tmp_path_factory.mktemp("site")) as server:
            build(server.folder, server.url, *shlex.split(os.environ.get("RULEBOOK_BUILD", "")))
            yield server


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
    expression `allow` does not match.
    """
    contexts, problems = [], []

    def open_page(allow=None, **options):
        def on_console(message):
            if message.type == "error" and not (allow and re.search(allow, message.text)):
                problems.append(f"console: {message.text} ({message.location['url']})")

        def on_request(request):
            if urlsplit(request.url).hostname not in (None, "localhost"):
                problems.append(f"another host: {request.url}")

        context = browser.new_context(**{"service_workers": "block"} | options)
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
