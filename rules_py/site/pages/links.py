"""Links that MkDocs cannot check: those that embeds draw, and those that a book makes only in the browser."""

import ast
import posixpath
import re
import sys
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from mkdocs.structure.files import Files

from rules_py.core import AuthorError, Text
from rules_py.core.library import Book
from rules_py.site.pages.site_page import SitePage
from rules_py.site.pages.sources import did_you_mean


class Giver(NamedTuple):
    """Where an address is given, and by what if that is not a page."""

    file: Path
    line: int = 0
    name: str = ""


def dead_links(site_pages: Collection[SitePage], files: Files) -> list[AuthorError]:
    """Say of each address that leads nowhere in one language's rendered pages who gives it, and what to add."""
    pages = {_tidy(site_page.page.url): site_page for site_page in site_pages}
    known = {_tidy(file.url) for file in files}
    folder = f"docs/{next(iter(site_pages)).edition.lang}"
    seen = {_target(it.page.url, address) for it in site_pages for address in it.written}
    faults = []
    for giver, base, address in (*_declared(site_pages), *_drawn(site_pages)):
        parts, (path, anchor) = urlsplit(address), _target(base, address)
        # What lies outside this language's root is another build's, or another site's.
        if parts.scheme or parts.netloc or path.startswith(("/", "..")) or (path, anchor) in seen:
            continue
        seen.add((path, anchor))
        if path not in known:
            advice = _page_advice(path, anchor, base, folder, pages)
        elif anchor and path in pages and anchor not in (ids := pages[path].page.present_anchor_ids or ()):
            file = f"{folder}/{pages[path].page.file.src_uri}"
            advice = Text(
                f"add {{#{anchor}}} to a heading of {file}", f"{file} の見出しに {{#{anchor}}} を付けてください"
            )
            advice += did_you_mean(f"#{anchor}", [f"#{it}" for it in sorted(ids)], 0.65)
        else:
            continue
        problem = Text(f"the link {address!r} leads nowhere: ", f"リンク先「{address}」が見つかりません。") + advice
        faults.append(AuthorError((giver.name and f"{giver.name}: ") + problem, file=giver.file, line=giver.line))
    return faults


def _target(base: str, address: str) -> tuple[str, str]:
    parts = urlsplit(address)
    return _tidy(posixpath.join(base, parts.path)), unquote(parts.fragment)


def _page_advice(path: str, anchor: str, base: str, folder: str, pages: Collection[str]) -> Text:
    meant = _tidy(re.sub(r"(^|/)index$", "", path.removesuffix(".md")))
    if meant in pages:
        address = f"{posixpath.relpath(meant, base or '.')}/".removeprefix("./") + (f"#{anchor}" if anchor else "")
        return Text(f"write the page's address, {address!r}", f"ページのアドレス「{address}」を書いてください")
    page = f"{base}index" if meant == _tidy(base) else meant
    return Text(f"add the page {folder}/{page}.md", f"ページ {folder}/{page}.md を作ってください")


def _tidy(url: str) -> str:
    return posixpath.normpath(unquote(url))


def _drawn(site_pages: Collection[SitePage]) -> Iterator[tuple[Giver, str, str]]:
    """Each link in the pages: who gives it, the address that it is relative to, and itself."""
    for site_page in (it for it in site_pages if not it.is_whole_book):
        has_html_links = site_page.source.lines_of('href="')
        for address in (link.attrs.sget("href") for link in site_page.tree.css("a[href]")):
            lines = has_html_links and site_page.source.lines_of(f'href="{re.escape(address)}"')
            yield Giver(site_page.source.path, min(lines, default=0)), site_page.page.url, address


def _declared(site_pages: Collection[SitePage]) -> Iterator[tuple[Giver, str, str]]:
    """Likewise, the links of each book that has a page or a calculator."""
    first = next(iter(site_pages))
    shown = {site_page.site_book.book.id for site_page in site_pages if site_page.site_book}
    shown.update(it.argument.partition(".")[0] for site_page in site_pages for it in site_page.embedded("calculator"))
    for book in map(first.edition.library.book, sorted(shown)):
        base = "" if first.contents.at_root else f"{book.id}/"
        for giver, address in _addresses(book):
            yield giver, base, address


def _addresses(book: Book) -> Iterator[tuple[Giver, str]]:
    file = Path(sys.modules[book.module].__file__ or "")
    linked = {it.see for it in book.questions.values()} | {it.see for it in (book.guide.stages if book.guide else ())}
    for block in (it.block for it in (book.declared.shown if book.declared else ()) if it.block.see in linked):
        yield Giver(Path(block.file), block.line), block.see
    for name, question in book.questions.items():
        yield Giver(file, name=f"the question {name}"), question.see
    stages = book.guide.stages if book.guide else ()
    yield from ((Giver(file, name=f"the stage {it.id}"), it.see) for it in stages if it.see)
    yield from ((Giver(file, name=f"the setting {it.name}"), it.see) for it in book.settings.values() if it.see)
    for name in book.screens:
        yield Giver(file, name="a calculator"), f"{name}/"
    for name, module in list(sys.modules.items()):
        if f"{name}.".startswith(f"{book.module}.") and Path(module.__file__ or "").is_file():
            yield from written_links(Path(module.__file__ or ""))


def written_links(file: Path) -> Iterator[tuple[Giver, str]]:
    """The place and address of each `Link(to="...")` in a module. A rule may give one for rare inputs alone."""
    source = file.read_bytes()
    for node in ast.walk(ast.parse(source)) if b"Link" in source else ():
        match node:
            case ast.Call(func=ast.Name(id="Link") | ast.Attribute(attr="Link"), keywords=keywords):
                for keyword in keywords:
                    if keyword.arg == "to" and isinstance(keyword.value, ast.Constant):
                        yield Giver(file, node.lineno), str(keyword.value.value)
