"""What a book's pages need in order to show a table's own rules."""

import re
from collections.abc import Sequence
from html import unescape

from rules_py.app.house_rules.changes import BOOKS_RULES, row_title
from rules_py.app.house_rules.editor import HouseRulesEditor
from rules_py.app.house_rules.html.handout import UNNAMED
from rules_py.app.house_rules.html.page import house_body
from rules_py.app.kit.html.markup import Html, live_element, tag
from rules_py.app.storage.store import Store
from rules_py.core.rewording import NO_LONGER_APPLIES
from rules_py.core.saves import compact
from rules_py.core.text import Text
from rules_py.site.pages.site_page import SitePage

PAGE = "table"
MARK = "<div data-house-rules></div>"
"""Stands for the table's page until every other page has been rendered, and its sections are known."""

_HEADING = re.compile(r'<h[2-4] id="([^"]+)"[^>]*>(.*?)(?:<a class="headerlink".*?)?</h[2-4]>', re.DOTALL)
_WORDS = {
    "book": BOOKS_RULES,
    "unnamed": UNNAMED,
    "named": Text("Rules: #", "ルール：#"),
    "label": Text("At your table", "この卓のルール"),
    "edit": Text("Edit", "編集"),
}


def with_house_rules(html: str, site_page: SitePage, book: Sequence[SitePage]) -> str:
    """The page's HTML with the table's page filled in, which offers a note under each section of `book`."""
    if MARK not in html:
        return html
    sections: dict[str, str] = {}
    for page in book:
        # A play screen has no text for a note to stand in.
        if page is not site_page and "<rule-play" not in (page.page.content or ""):
            sections[page.name] = page.title
            for anchor, title in _HEADING.findall(page.page.content or ""):
                sections[f"{page.name}#{anchor}"] = unescape(re.sub("<[^>]*>", "", title)).strip()
    own, frame = site_page.book, site_page.frame(site_page.book, "house")
    body = house_body(frame, HouseRulesEditor(Store(own, {}), frame.lang, sections))
    spec = {"sections": sections}
    return html.replace(MARK, live_element("rule-house.rc", frame, own.id, spec, body, data_search_exclude=True))


def whose_html(site_page: SitePage) -> Html:
    """Make the line that says whose rules are showing. Its script also puts the table's words on the page."""
    page = site_page.site_folder.pages.get(PAGE) if site_page.site_folder else None
    if not (site_page.site_book and page and "house-rules" in page.content_string):
        return Html()
    lang, book = site_page.edition.lang, site_page.site_book.book
    words = {name: text.say(lang) for name, text in _WORDS.items()}
    rows = {
        f"{table.name}-{row}": {
            "title": row_title(table.title, row).say(lang),
            "name": it.name.say(lang),
            "text": it.text.say(lang),
            "kept": it.verdict(applies=True).say(lang),
            "dropped": it.on_rolls and NO_LONGER_APPLIES.say(lang),
        }
        for table in (book.rewordable.values() if " data-reworded" in (site_page.page.content or "") else ())
        for row, it in table.printed.items()
    }
    link = tag("a", words["book"], href=site_page.link(page.url))
    return tag("rule-whose", link, data_store=book.id, data_words=compact(words), data_rows=compact(rows))


def own_search(site_page: SitePage) -> str:
    """What the search needs in order to list a table's own words, as JSON: the books that may have any, and labels."""
    books = [
        {
            "id": site_folder.site_book.book.id,
            "title": site_folder.short,
            "base": site_folder.pages[PAGE].url.removesuffix(f"{PAGE}/"),
        }
        for site_folder in site_page.contents.books
        if site_folder.site_book and PAGE in site_folder.pages
    ]
    say = {
        "table": UNNAMED,
        "note": Text("Note", "メモ"),
        "row": Text("Reworded row", "書き換えた行"),
        "differs": Text("Your table differs here. The book: ", "この卓では変更があります。本では："),
    }
    return compact({"books": books, "say": {name: it.say(site_page.edition.lang) for name, it in say.items()}})
