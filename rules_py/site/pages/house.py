"""What a book's pages need in order to show a table's own rules."""

from collections.abc import Sequence

from rules_py.app.house_rules.changes import BOOKS_RULES
from rules_py.app.house_rules.editor import HouseRulesEditor
from rules_py.app.house_rules.html.handout import UNNAMED
from rules_py.app.house_rules.html.page import house_body
from rules_py.app.kit.html.markup import Frame, Html, live_element, tag
from rules_py.app.storage.store import Store
from rules_py.core.saves import compact
from rules_py.core.text import Text
from rules_py.site.pages.contents import SiteFolder
from rules_py.site.pages.site_page import SitePage
from rules_py.site.pages.tree import plain_text, put

PAGE = "table"
_WORDS = {
    "book": BOOKS_RULES,
    "unnamed": UNNAMED,
    "named": Text("Rules: #", "ルール：#"),
    "label": Text("At your table", "この卓のルール"),
    "edit": Text("Edit", "編集"),
}


def add_house_rules(site_page: SitePage, book: Sequence[SitePage]) -> None:
    """Fill in the table's page, which offers a note under each section of `book`."""
    if not site_page.embedded("house-rules"):
        return
    sections: dict[str, str] = {}
    for page in book:
        # A play screen has no text for a note to stand in.
        if page is not site_page and not page.embedded("play", "scene", "whole-book"):
            sections[page.name] = page.title
            sections |= {f"{page.name}#{it.id}": plain_text(it) for it in page.tree.css(":is(h2, h3, h4)[id]")}
            sections |= {f"{page.name}#{it.id}": f"→ {it.css('a')[0].text()}" for it in page.tree.css(".rb-moved")}
    own, frame = site_page.book, site_page.frame(site_page.book, "house")
    spec = {"sections": sections, "pages": _addresses(site_page.site_folder)}
    body = house_body(frame, HouseRulesEditor(Store(own, {}), frame.lang, sections, spec["pages"]))
    element = live_element("rule-house.rc", frame, own.id, spec, body, data_search_exclude=True)
    put(element, instead_of=site_page.tree.css_first("[data-house-rules]"))


def _addresses(site_folder: SiteFolder | None) -> dict[str, str]:
    """Where each page of a book is within it, and so where a note on that page is shown."""
    assert site_folder
    base = site_folder.pages[PAGE].url.removesuffix(f"{PAGE}/")
    return {name: it.url.removeprefix(base).removeprefix("./") for name, it in site_folder.pages.items()}


def whose_html(site_page: SitePage) -> Html:
    """Make the line that says whose rules are showing. Its script also puts the table's words on the page."""
    page = site_page.site_folder.pages.get(PAGE) if site_page.site_folder else None
    if not (site_page.site_book and page and "house-rules" in page.content_string):
        return Html()
    lang, book = site_page.edition.lang, site_page.site_book.book
    words = {name: text.say(lang) for name, text in _WORDS.items()}
    link = tag("a", words["book"], href=site_page.link(page.url))
    return live_element("rule-whose", Frame(lang, "rc-whose"), book.id, {}, link, data_words=compact(words))


def own_search(site_page: SitePage) -> str:
    """What the search needs in order to list a table's own words, as JSON: the books that may have any, and labels."""
    books = [
        {
            "id": site_folder.site_book.book.id,
            "title": site_folder.short,
            "base": site_folder.pages[PAGE].url.removesuffix(f"{PAGE}/"),
            "pages": _addresses(site_folder),
        }
        for site_folder in site_page.contents.books
        if site_folder.site_book and PAGE in site_folder.pages
    ]
    say = {
        "table": UNNAMED,
        "note": Text("Note", "メモ"),
        "calculators": Text("Calculators", "計算機"),
        "row": Text("Reworded row", "書き換えた行"),
        "differs": Text("Your table differs here. Default: ", "この卓では変更があります。標準："),
    }
    return compact({"books": books, "say": {name: it.say(site_page.edition.lang) for name, it in say.items()}})
