"""A book's glossary and notes. They draw on all its pages, so they are filled in after every page is rendered."""

from collections.abc import Sequence
from unicodedata import normalize

from rules_py.app.kit.html.markup import tag
from rules_py.core import AuthorError
from rules_py.core.typed import TO_HIRAGANA
from rules_py.site.pages.contents import AIDS
from rules_py.site.pages.figures import marked_attributes
from rules_py.site.pages.fragments import fragment
from rules_py.site.pages.site_book import Term
from rules_py.site.pages.site_page import SitePage
from rules_py.site.pages.tree import put
from rules_py.site.pages.words import words

KINDS = {"erratum": "all-errata", "ruling": "all-rulings", "gap": "all-gaps"}
_MOST_REFERENCES = 3


def outline(embed: str, site_page: SitePage) -> list[str]:
    """The blocks that stand for `::: glossary` or `::: notes` until `gather` fills them."""
    if not site_page.site_book:
        raise AuthorError("it belongs on a page of a book", "本のページにだけ書けます")
    if embed == "glossary":
        if not site_page.site_book.glossary:
            raise AuthorError(
                "glossary.toml is missing or has no terms", "glossary.toml に、meaning のある用語がありません"
            )
        return [tag("div", data_gather=embed)]
    say = words(site_page.edition.lang)
    return [
        block
        for kind, anchor in KINDS.items()
        for block in (f"## {say[f'all_{kind}']} {{#{anchor}}}", tag("div", data_gather=kind))
    ]


def gather(site_page: SitePage, book: Sequence[SitePage]) -> None:
    """Fill in the page's glossary and notes from `book`, the pages of its book in order."""
    for mark in site_page.tree.css("[data-gather]"):
        kind = mark.attrs.sget("data-gather")
        put(_glossary(site_page, book) if kind == "glossary" else _notes(kind, site_page, book), instead_of=mark)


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
    """A copy of each call-out of one kind. One of this page's own is moved here, unless it has a heading of its own."""
    boxes, elsewhere = [], dict[str, str]()
    for source, note in ((page, it) for page in book for it in page.notes if it.kind == kind):
        [box] = source.tree.css(f".admonition[id='{note.anchor}']")
        if source is not site_page:
            box = site_page.copied(box, source)
            del box.attrs["id"]
            box.attrs["data-search-exclude"] = ""
            put(fragment("see", site_page, source=source, note=note), after=box.last_child)
            boxes.append(box.html)
        elif note.section:
            elsewhere.setdefault(note.section, note.anchor)
        else:
            boxes.append(box.html)
            box.remove()
    return fragment("notes", site_page, boxes=boxes, elsewhere=elsewhere)
