"""Puts the reader's progress on a book's first page, once it is known which pages have its practice and its scene."""

import re
from collections.abc import Sequence

from rules_py.site.pages.leaf import Leaf
from rules_py.views.html.progress import progress_element


def with_progress(html: str, leaf: Leaf, book: Sequence[Leaf]) -> str:
    """The page's HTML, with the progress under its title if it is the first of `book`."""
    if leaf.name != "index" or not leaf.volume:
        return html
    practice, scene = (_address(element, leaf, book) for element in ("rule-practice", "rule-scene"))
    if not (practice or scene):
        return html
    place = leaf.place
    element = progress_element(place.frame(place.book, "progress"), place.book, practice=practice, scene=scene)
    return html.replace("</h1>", f"</h1>{element}", 1)


def _address(element: str, leaf: Leaf, book: Sequence[Leaf]) -> str:
    for other in book:
        if found := re.search(rf'<{element}\b[^>]*? id="([^"]+)"', other.page.content or ""):
            return leaf.link(other.page.url, found[1] if element == "rule-scene" else "")
    return ""
