"""A book's glossary and notes. They draw on all its pages, so they are filled in after every page is rendered."""

import re
from collections.abc import Sequence
from unicodedata import normalize
from urllib.parse import urljoin, urlsplit

from rules_py.core import AuthorError
from rules_py.core.typed import TO_HIRAGANA
from rules_py.site.pages.contents import AIDS
from rules_py.site.pages.figures import marked_attributes
from rules_py.site.pages.fragments import fragment
from rules_py.site.pages.site_book import Term
from rules_py.site.pages.site_page import SitePage
from rules_py.site.pages.words import words

KINDS = {"erratum": "all-errata", "ruling": "all-rulings", "gap": "all-gaps"}
_MARK = re.compile(r"<p>\[gather:(\w+)\]</p>")
_MOST_REFERENCES = 3


def outline(embed: str, site_page: SitePage) -> list[str]:
    """The Markdown blocks that stand for `::: glossary` or `::: notes` until `gather` fills them."""
    if not site_page.site_book:
        raise AuthorError("it belongs on a page of a book")
    if embed == "glossary":
        if not site_page.site_book.glossary:
            raise AuthorError(f"{site_page.site_book.book.folder / 'glossary.toml'} is missing or has no terms")
        return ["[gather:glossary]"]
    site_page.gathers_notes = True
    say = words(site_page.edition.lang)
    return [
        block
        for kind, anchor in KINDS.items()
        for block in (f"## {say[f'all_{kind}']} {{#{anchor}}}", f"[gather:{kind}]")
    ]


def gather(site_page: SitePage, book: Sequence[SitePage]) -> str:
    """The page's HTML with its glossary and notes filled in from `book`, the pages of its book in order."""
    return _MARK.sub(
        lambda mark: _glossary(site_page, book) if mark[1] == "glossary" else _notes(mark[1], site_page, book),
        site_page.page.content or "",
    )


def _glossary(site_page: SitePage, book: Sequence[SitePage]) -> str:
    assert site_page.site_book
    lang = site_page.edition.lang

    def order(term: Term) -> str:
        name = (lang == "ja" and term.reading) or term.name.say(lang)
        return normalize("NFKD", name).translate(TO_HIRAGANA).casefold()

    def references(term: Term) -> list[SitePage]:
        """The rule pages that use the term, those whose headings name it first."""
        using = [page for page in book if term.id in page.terms and page.name not in AIDS]
        name = term.name.say(lang).casefold()
        using.sort(key=lambda page: (name not in str(page.page.toc).casefold(), page.name == "index"))
        return using[:_MOST_REFERENCES]

    terms = sorted(site_page.site_book.glossary.values(), key=order)
    entries = [(it, references(it), marked_attributes(site_page.book, it.marked.say(lang), lang)) for it in terms]
    return fragment("glossary", site_page, entries=entries)


def _notes(kind: str, site_page: SitePage, book: Sequence[SitePage]) -> str:
    notes = [
        (source, note, _moved(note.html, source, site_page))
        for source in book
        for note in source.notes
        if note.kind == kind and not (source is site_page and note.section)
    ]
    # What stands under a heading of this page's own stays there, and is only pointed to.
    elsewhere = {note.section: note.anchor for note in reversed(site_page.notes) if note.kind == kind and note.section}
    return fragment(
        "notes",
        site_page,
        kind=kind,
        notes=notes,
        elsewhere=reversed(elsewhere.items()),
        is_empty=not (notes or elsewhere),
    )


def _moved(html: str, source: SitePage, target: SitePage) -> str:
    """HTML from one page, with its relative links made to work from another."""

    def relink(link: re.Match[str]) -> str:
        if urlsplit(link[2]).scheme:
            return link[0]
        url = urlsplit(urljoin(f"/{source.page.url}", link[2]))
        return f'{link[1]}="{target.link(url.path.lstrip("/") or "./", url.fragment)}"'

    return re.sub(r'\b(href|src)="([^"]*)"', relink, html)
