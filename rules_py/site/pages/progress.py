"""Puts the reader's progress on a book's first page, once it is known which pages have its practice and its scene."""

from collections.abc import Sequence

from rules_py.app.learn.html.progress import progress_element
from rules_py.site.pages.site_page import SitePage


def add_progress(site_page: SitePage, book: Sequence[SitePage]) -> None:
    """Put it under the page's title, if that is the first of `book`."""
    practice = next((site_page.link(it.page.url) for it in book if it.embedded("practice")), "")
    scenes = (site_page.link(it.page.url, scene.id or "") for it in book for scene in it.tree.css("rule-scene"))
    scene = next(scenes, "")
    if site_page.name == "index" and (practice or scene):
        frame = site_page.frame(site_page.book, "progress")
        site_page.add_under_title(progress_element(frame, site_page.book, practice=practice, scene=scene))
