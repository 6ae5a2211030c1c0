"""`::: moved`: a section's old address, kept for the links that were shared and the notes that tables stored."""

from collections.abc import Sequence

from rules_py.app.kit.html.markup import Html, join, tag
from rules_py.core import AuthorError, Text
from rules_py.site.pages.site_page import SitePage
from rules_py.site.pages.tree import plain_text, put
from rules_py.site.pages.words import words


def stub(site_page: SitePage, anchor: str, *, to: str = "") -> Html:
    """Keep the old id. What it says waits for `lead_on`, as the new page may not have been rendered."""
    if not (site_page.site_book and anchor and "#" in to):
        raise AuthorError(
            'write it on a page of a book, with the old heading id and the option to = "PAGE#ID"',
            '本のページに、元の見出しのIDと、オプション to = "ページ#ID" を添えて書いてください',
        )
    return tag("p.rb-moved", tag("a"), id=anchor, data_to=to, data_search_exclude=True)


def lead_on(site_page: SitePage, book: Sequence[SitePage]) -> None:
    """Link each old id of the page to its new heading, and have that heading answer to the old address."""
    for old in site_page.tree.css(".rb-moved[data-to]"):
        to = old.attrs.sget("data-to")
        name, _, anchor = to.partition("#")
        found = [(it, new) for it in book if it.name == name for new in it.tree.css("h2, h3, h4") if new.id == anchor]
        if not found:
            problem = Text(f"the book has no heading at {to!r}", f"移動先の見出し「{to}」がありません")
            site_page.edition.mistakes.add(site_page.mistake(f"::: moved {old.id}: " + problem, near=to))
            continue
        page, heading = found[0]
        link = tag("a", f"{page.title} › {plain_text(heading)}", href=site_page.link(page.page.url, anchor))
        put(join(words(site_page.lang)["moved"], " ", link), instead_of=old.first_child)
        heading.attrs["data-section"] = f"{heading.attrs.sget('data-section')} {site_page.name}#{old.id}".strip()
