"""`<book>/all/`: a book's text on one page, copied from its other pages, to read through and to print."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from mkdocs.structure.toc import AnchorLink

from rules_py.app.kit.html.markup import join
from rules_py.site.pages.book_embeds import example_embed
from rules_py.site.pages.fragments import fragment
from rules_py.site.pages.site_page import SitePage
from rules_py.site.pages.tree import Node, plain_text, put

_NOT_TEXT = "[data-spec], rule-stray, .rc-bar, .rb-aside, [data-try], .rb-notes > [data-search-exclude]"


def add_whole_book(site_page: SitePage, book: Sequence[SitePage]) -> None:
    """Fill in the page, if it is the whole book's: the contents, and a chapter for each page that has rules."""
    if not site_page.is_whole_book:
        return
    sources = [it for it in book if it is not site_page and (it.is_reading or it.embedded("glossary", "notes"))]
    told = {embed.argument for it in sources for embed in it.embedded("example")}
    chapters = {it.name: _chapter(it, site_page, told) for it in sources}
    # The notes page is mostly copies of call-outs that are here already.
    chapters = {name: it for name, it in chapters.items() if name != "notes" or it.css_matches(".admonition, h2")}
    names = {site_page.link(it.page.url): it.name for it in sources}
    ids = {it.id for chapter in chapters.values() for it in chapter.css("[id]")}
    title = site_page.page.toc.items[0]
    for chapter in chapters.values():
        for link in chapter.css("a[href]"):
            url = urlsplit(link.attrs.sget("href"))
            if not url.netloc and url.path in names and (here := _id(names[url.path], url.fragment)) in ids:
                link.attrs["href"] = f"#{here}"
        title.children.append(entry := _entry(chapter.css("h1")[0]))
        entry.children = [_entry(it) for it in chapter.css("h2[id]")]
    texts = [it.inner_html for it in chapters.values()]
    html = fragment(
        "whole-book",
        site_page,
        chapters=list(zip(title.children, texts, strict=True)),
        rights=site_page.contents.rights,
    )
    put(html, instead_of=site_page.tree.css_first("[data-whole-book]"))


def _chapter(source: SitePage, target: SitePage, told: set[str]) -> Node:
    """A page's text, with an example for each calculator unless the book has `told` it, and ids of its own."""
    chapter = target.copied(source.tree, source)
    for calculator in chapter.css("rule-calculator[data-example]"):
        if (example := calculator.attrs.sget("data-example")) not in told:
            told.add(example)
            put(example_embed(target, example), after=calculator)
    for other in chapter.css(_NOT_TEXT):
        other.remove(recursive=False)
    for empty in chapter.css("h2:has(+ .rb-notes:not(:has(*))), .rb-notes:not(:has(*))"):
        empty.remove(recursive=False)
    for wrapper in chapter.css(".rb-spread, .rb-spread > *"):
        wrapper.unwrap(delete_empty=True)
    # With no switch to turn, every passage shows under its label. With no calculator, no row is in use.
    for attribute in ("data-off", "data-spreads", "data-lit", "aria-current"):
        for element in chapter.css(f"[{attribute}]"):
            del element.attrs[attribute]
    for element in chapter.css("[id]"):
        if element.tag in ("h2", "h3", "h4"):
            element.attrs["data-section"] = f"{source.name}#{element.id} {element.attrs.sget('data-section')}".strip()
        element.attrs["id"] = _id(source.name, element.id or "")
    heading = chapter.css("h1")[0]
    for link in heading.css(".headerlink"):
        link.attrs["href"] = f"#{source.name}"
    heading.attrs["id"] = heading.attrs["data-section"] = source.name
    return chapter


def _id(page: str, anchor: str) -> str:
    return f"{page}--{anchor}" if anchor else page


def _entry(heading: Node) -> AnchorLink:
    return AnchorLink(join(plain_text(heading)), heading.id or "", 2)
