"""Links that MkDocs cannot check: those that embeds draw, and those that a book makes only in the browser."""

import ast
import posixpath
import re
import sys
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from pathlib import Path
from urllib.parse import unquote, urlsplit

from mkdocs.structure.files import Files

from rules_py.core.library import Book
from rules_py.site.pages.site_page import SitePage


def dead_links(site_pages: Collection[SitePage], files: Files) -> list[str]:
    """Say of each address that leads nowhere in one language's rendered pages who gives it, and what to add."""
    pages = {_tidy(site_page.page.url): site_page for site_page in site_pages}
    known = {_tidy(file.url) for file in files}
    first = next(iter(site_pages))
    folder = f"docs/{first.edition.lang}"
    faults: dict[tuple[str, str], str] = {}
    for giver, base, address in (*_declared(site_pages), *_drawn(site_pages)):
        parts = urlsplit(address)
        path, anchor = _tidy(posixpath.join(base, parts.path)), unquote(parts.fragment)
        # What lies outside this language's root is another build's, or another site's.
        if parts.scheme or parts.netloc or path.startswith(("/", "..")):
            continue
        if path not in known:
            advice = _page_advice(path, anchor, base, folder, pages)
        elif anchor and path in pages and anchor not in (ids := pages[path].page.present_anchor_ids or ()):
            guess = "".join(f", or write #{it}" for it in get_close_matches(anchor, sorted(ids), 1))
            advice = f"add {{#{anchor}}} to a heading of {folder}/{pages[path].page.file.src_uri}{guess}"
        else:
            continue
        faults.setdefault((path, anchor), f"{giver} links to {address!r}, which leads nowhere: {advice}")
    return list(faults.values())


def _page_advice(path: str, anchor: str, base: str, folder: str, pages: Collection[str]) -> str:
    meant = _tidy(re.sub(r"(^|/)index$", "", path.removesuffix(".md")))
    if meant in pages:
        address = f"{posixpath.relpath(meant, base or '.')}/".removeprefix("./") + (f"#{anchor}" if anchor else "")
        return f"write the page's address, {address!r}"
    page = f"{base}index" if meant == _tidy(base) else meant
    return f"add the page {folder}/{page}.md"


def _tidy(url: str) -> str:
    return posixpath.normpath(unquote(url))


def _drawn(site_pages: Collection[SitePage]) -> Iterator[tuple[str, str, str]]:
    """Each link in the pages: who gives it, the address that it is relative to, and itself."""
    for site_page in site_pages:
        for link in site_page.tree.css("a[href]"):
            yield f"docs/{site_page.lang}/{site_page.page.file.src_uri}", site_page.page.url, link.attrs.sget("href")


def _declared(site_pages: Collection[SitePage]) -> Iterator[tuple[str, str, str]]:
    """Likewise, the links of each book that has a page or a calculator."""
    first = next(iter(site_pages))
    shown = {site_page.site_book.book.id for site_page in site_pages if site_page.site_book}
    shown.update(it.argument.partition(".")[0] for site_page in site_pages for it in site_page.embedded("calculator"))
    for book in map(first.edition.library.book, sorted(shown)):
        base = "" if first.contents.at_root else f"{book.id}/"
        for giver, address in _addresses(book):
            yield giver, base, address


def _addresses(book: Book) -> Iterator[tuple[str, str]]:
    for name, question in book.questions.items():
        yield f"{book.id}: the question {name}", question.see
    stages = book.guide.stages if book.guide else ()
    yield from ((f"{book.id}: the stage {it.id}", it.see) for it in stages if it.see)
    yield from ((f"{book.id}: the setting {it.name}", it.see) for it in book.settings.values() if it.see)
    for name in book.screens:
        yield f"{book.id}: a calculator", f"{name}/"
    for name, module in list(sys.modules.items()):
        if f"{name}.".startswith(f"{book.module}.") and module.__file__:
            yield from written_links(Path(module.__file__))


def written_links(file: Path) -> Iterator[tuple[str, str]]:
    """The place and address of each `Link(to="...")` in a module. A rule may give one for rare inputs alone."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        match node:
            case ast.Call(func=ast.Name(id="Link") | ast.Attribute(attr="Link"), keywords=keywords):
                for keyword in keywords:
                    if keyword.arg == "to" and isinstance(keyword.value, ast.Constant):
                        yield f"{file}:{node.lineno}", str(keyword.value.value)
