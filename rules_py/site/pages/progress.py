"""Puts the reader's progress on a book's first page, once it is known which pages have its practice and its scene."""

import re
from collections.abc import Sequence

from rules_py.app.learn.html.progress import progress_element
from rules_py.site.pages.site_page import SitePage


def with_progress(html: str, site_page: SitePage, book: Sequence[SitePage]) -> str:
    """The page's HTML, with the progress under its title if it is the first of `book`."""
    if site_page.name != "index" or not site_page.site_book:
        return html
    practice, scene = (_address(element, site_page, book) for element in ("rule-practice", "rule-scene"))
    if not (practice or scene):
        return html
    element = progress_element(
        site_page.frame(site_page.book, "progress"), site_page.book, practice=practice, scene=scene
    )
    return html.replace("</h1>", f"</h1>{element}", 1)


def _address(element: str, site_page: SitePage, book: Sequence[SitePage]) -> str:
    for other in book:
        if found := re.search(rf'<{element}\b[^>]*? id="([^"]+)"', other.page.content or ""):
            return site_page.link(other.page.url, found[1] if element == "rule-scene" else "")
    return ""
