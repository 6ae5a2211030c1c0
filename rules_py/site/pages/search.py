"""What search looks through: each section of each page, with its other names. `indexer.js` makes the index."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import TypedDict

from rules_py.core.text import Lang, Text
from rules_py.site.pages.contents import AIDS, page_text
from rules_py.site.pages.readings import readings
from rules_py.site.pages.site_book import Names, SiteBook
from rules_py.site.pages.site_page import SitePage
from rules_py.site.pages.sources import did_you_mean
from rules_py.site.pages.tree import Node, matching, plain_text

_SKIPPED = "form, button, select, textarea, script, style, svg, template, noscript, [data-search-exclude]"
_LABEL = ".rb-outcome > .rb-label"
_INLINE = {"a", "abbr", "b", "code", "em", "i", "mark", "small", "span", "strong", "sub", "sup", "wbr"}
_HEADING = re.compile(r"^(#+) +(.+?) *(?:\{ *#([\w-]+)[^}]*\})? *$", re.MULTILINE)
_IN_KANJI_OR_LATIN = re.compile(r"[一-鿿]+|[A-Z]+[ァ-ヶー一-鿿]*")


class _Book(TypedDict):
    names: list[str]
    terms: list[list[str]]
    readings: list[tuple[str, str]]


@dataclass
class _Section:
    anchor: str
    title: str = ""
    text: str = ""
    follows: set[str] = field(default_factory=set)


def _sections(site_page: SitePage) -> list[_Section]:
    """Split a page at its headings and glossary entries, keeping only what a reader would search for."""
    found, skipped = [_Section("")], matching(site_page.tree, _SKIPPED)

    def read(parent: Node, section: _Section) -> _Section:
        for node in parent.iter(include_text=True):
            if not node.is_element_node:
                section.text += node.text_content or ""
            elif node.tag == "h1":
                section.title += plain_text(node)
            elif node.tag in ("h2", "h3", "h4", "h5", "h6", "dt") and node.id and node.mem_id not in skipped:
                found.append(section := _Section(node.id, plain_text(node)))
            elif node.tag == "details" and node.id and node.mem_id not in skipped and (label := node.css_first(_LABEL)):
                # A folded call-out is a result of its own, so that following it unfolds it.
                found.append(_Section(node.id, label.text()))
                skipped.add(label.mem_id)
                read(node, found[-1])
            else:
                section.follows.update(_stated(node.tag or "", node.attributes))
                if node.mem_id not in skipped:
                    gap = "" if node.tag in _INLINE else " "
                    section.text += gap
                    section = read(node, section)
                    section.text += gap
        return section

    read(site_page.tree, found[0])
    return found


def _stated(tag: str, has: dict[str, str | None]) -> list[str]:
    """The settings and rewordable tables that an element states. An example or a term's hidden meaning has none."""
    if tag in ("a", "rule-calculator") or "data-differs" in has:
        return []
    rows = [f"reworded:{table}"] if (table := has.get("data-reworded")) else []
    return rows + (has.get("data-follows") or has.get("data-under") or "").partition("=")[0].split()


def searchable(site_pages: Iterable[SitePage]) -> str:
    """All that search needs of these rendered pages, as JSON."""
    by_file = {site_page.page.file.src_uri: site_page for site_page in site_pages}
    books: dict[str, _Book] = {}
    pages = []
    for site_folder in next(iter(by_file.values())).contents.books:
        if site_folder.site_book:
            own = [by_file.pop(file.src_uri) for file in site_folder.pages.values()]
            names = _checked_names(site_folder.site_book, own)
            books[site_folder.site_book.book.id] = _book(site_folder.site_book, names, own[0].edition.lang)
            pages += [_page(site_page, names) for site_page in own if not site_page.is_whole_book]
    pages += [_page(site_page, {}) for site_page in by_file.values()]
    written = [json.dumps(it, ensure_ascii=False) for it in (pages, books)]
    # The glossary knows better than a dictionary how the game's words are read.
    said = [pair for book in books.values() for pair in book["readings"]]
    return json.dumps({"pages": pages, "books": books, "readings": said + readings(written)}, ensure_ascii=False)


def _checked_names(site_book: SiteBook, site_pages: list[SitePage]) -> dict[str, Names]:
    """The other names of the book's pages, sections and glossary entries."""
    names = dict(site_book.names)
    there = [_key(site_page, section) for site_page in site_pages for section in _sections(site_page)]
    for key in names:
        if key not in there and not _is_elsewhere(key, site_pages):
            edition = site_pages[0].edition
            problem = Text(
                f'["{key}"] names no page or heading id in docs/{edition.lang}',
                f'["{key}"] にあたるページや見出しが docs/{edition.lang} にありません',
            )
            edition.mistakes.add(site_book.mistake(problem + did_you_mean(key, there), "names.toml", key))
    glossary = site_pages[0].site_folder and site_pages[0].site_folder.glossary
    page = next((site_page.name for site_page in site_pages if site_page.page.file is glossary), "")
    for term in site_book.glossary.values():
        names[f"{page}#{term.anchor}"] = (term.name.en, term.name.ja, *term.also)
    return names


def _is_elsewhere(key: str, site_pages: list[SitePage]) -> bool:
    """Whether the key is for a page that only another of the site's languages has."""
    edition, name = site_pages[0].edition, key.partition("#")[0]
    folder = PurePosixPath(site_pages[0].page.file.src_uri).parent
    return all(site_page.name != name for site_page in site_pages) and any(
        (edition.project / "docs" / lang / folder / f"{name}.md").exists() for lang in edition.languages
    )


def _book(site_book: SiteBook, names: dict[str, Names], lang: Lang) -> _Book:
    terms = site_book.glossary.values()
    return {
        "names": [site_book.short.en, site_book.short.ja, *names.get("index", ())],
        "terms": [[_bare(it.name.say(lang)), _bare(it.name.en), _bare(it.name.ja), *it.also] for it in terms],
        "readings": [
            (it.reading, it.name.ja) for it in terms if it.reading and _IN_KANJI_OR_LATIN.fullmatch(it.name.ja)
        ],
    }


def _page(site_page: SitePage, names: dict[str, Names]) -> dict[str, object]:
    translated = _translated_headings(site_page)
    sections = [
        {
            "anchor": section.anchor,
            "title": section.title,
            "translated": translated.get(section.anchor, []),
            "names": names.get(_key(site_page, section), ()),
            "rules": _rule_titles(section, site_page),
            "text": _tidy(section.text),
            "follows": sorted(section.follows),
        }
        for section in _sections(site_page)
    ]
    return {
        "url": site_page.page.url,
        "book": site_page.site_book.book.id if site_page.site_book else "",
        "trail": site_page.site_folder.short if site_page.site_folder else "",
        "title": sections[0]["title"],
        "kind": _kind(site_page),
        "sections": sections,
    }


def _kind(site_page: SitePage) -> str:
    if not site_page.site_book:
        return "other"
    if site_page.name in AIDS:
        return "story" if site_page.name == "learn" else "repeat"
    return "rules" if site_page.is_reading else "tool"


def _key(site_page: SitePage, section: _Section) -> str:
    return f"{site_page.name}#{section.anchor}" if section.anchor else site_page.name


def _translated_headings(site_page: SitePage) -> dict[str, list[str]]:
    """The page's headings in the site's other languages, by anchor; the H1 is under ""."""
    edition = site_page.edition
    headings: dict[str, list[str]] = {}
    for lang in edition.languages:
        path = edition.project / "docs" / lang / site_page.page.file.src_uri
        if lang != edition.lang and path.exists():
            for marks, title, anchor in _HEADING.findall(page_text(path, edition.mistakes)):
                if anchor or marks == "#":
                    plain = re.sub(r"\]\([^)]*\)|<[^>]*>|[\[*`]", "", title)
                    headings.setdefault("" if marks == "#" else anchor, []).append(plain)
    return headings


def _rule_titles(section: _Section, site_page: SitePage) -> list[str]:
    calculators = site_page.embedded("calculator", "stated")
    rules = [site_page.library.rule(it.argument) for it in calculators if it.section == section.anchor]
    return list(dict.fromkeys(rule.title.say(lang) for rule in rules for lang in site_page.edition.languages))


def _tidy(text: str) -> str:
    return " ".join(text.split())


def _bare(name: str) -> str:
    """A term's name without what explains it in brackets."""
    return re.split(r" ?[(（]", name)[0] or name
