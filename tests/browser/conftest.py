"""The built site, served under a sub-path, and Chromium.

A first visit costs about two CPU seconds and a return visit half that. So `page` is a returning reader's, with a
snapshot and no saves; `first_visit` and `open_page` make a new profile; and a test that is not about loading moves on
with `walk` or `tour`, not `visit`. Python may be ready at any moment after a `goto`.
"""

from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.built import Site, built, hosting
from tests.browser.profiles import PERSISTS, Regular, watching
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
    """Opens a page in a new profile, taking Playwright's context options. Its service worker is blocked by default.

    `allow` is a regular expression for the console errors that the test expects.
    """
    with ExitStack() as stack:

        def open_page(allow=None, persists=True, **options):
            context = browser.new_context(**{"service_workers": "block"} | options)
            stack.enter_context(watching(context, allow))
            stack.callback(context.close)
            if persists:
                context.add_init_script(PERSISTS)
            return context.new_page()

        yield open_page


@pytest.fixture
def first_visit(open_page, site):
    """A page in a new profile, for a test that holds back or counts downloads."""
    return open_page(base_url=site.url)


@pytest.fixture(scope="session")
def regular(browser, site):
    return cache(partial(Regular, browser, site.url))


@pytest.fixture
def come_back(regular):
    """Opens the test's one page in the profile of a returning reader who has no saves.

    Its service worker answers every request, so no route or listener may be put on its context.
    """
    with ExitStack() as stack:

        def come_back(viewport=None, has_touch=False):
            page = stack.enter_context(regular(has_touch=has_touch).sitting())
            if viewport:
                page.set_viewport_size(viewport)
            return page

        yield come_back


@pytest.fixture
def page(come_back):
    """A returning reader's page, on which `page.goto("ja/cypher/")` is relative to the site's root."""
    return come_back()
