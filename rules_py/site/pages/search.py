"""The search index: one entry for each section of each page. assets/js/lib/search.js matches and ranks them."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from html.parser import HTMLParser
from unicodedata import normalize

from rules_py.site.pages.contents import AIDS, page_text
from rules_py.site.pages.leaf import Leaf

_SKIPPED = {"form", "button", "select", "textarea", "script", "style", "svg", "template", "noscript"}
_INLINE = {"a", "abbr", "b", "code", "em", "i", "mark", "small", "span", "strong", "sub", "sup"}
_HEADING = re.compile(r"^(#+) +(.+?) *(?:\{ *#([\w-]+)[^}]*\})? *$", re.MULTILINE)


@dataclass
class _Section:
    anchor: str
    title: str = ""
    text: str = ""
    rules: list[str] = field(default_factory=list)


class _Sections(HTMLParser):
    """Splits a page at its headings and glossary entries, keeping only what a reader would search for."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.found = [_Section("")]
        self._heading = ""
        self._skipping: list[str] = []
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        has = dict(attrs)
        if tag == "rule-calculator":
            self.found[-1].rules.append(has.get("data-rule") or "")
        if self._skipping:
            if tag == self._skipping[0]:
                self._skipping.append(tag)
        elif tag in _SKIPPED or "data-search-exclude" in has or has.get("class") == "headerlink":
            self._skipping.append(tag)
        elif tag == "h1":
            self._heading = tag
        elif re.fullmatch("h[2-6]|dt", tag) and (anchor := has.get("id")):
            self._heading = tag
            self.found.append(_Section(anchor))
        elif tag not in _INLINE:
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if self._skipping:
            if tag == self._skipping[0]:
                self._skipping.pop()
        elif tag == self._heading:
            self._heading = ""
        elif tag not in _INLINE:
            self.handle_data(" ")

    def handle_data(self, data: str) -> None:
        if self._skipping:
            return
        if self._heading:
            self.found[-1].title += data
        else:
            self.found[-1].text += data


def search_index(leaves: Iterable[Leaf]) -> str:
    """The index of these rendered pages, as JSON."""
    return json.dumps([_page(leaf) for leaf in leaves], ensure_ascii=False, separators=(",", ":"))


def _page(leaf: Leaf) -> dict[str, object]:
    translated = _translated_headings(leaf)
    sections = [
        {
            "anchor": section.anchor,
            "title": _tidy(section.title),
            "names": _names(section, translated.get(section.anchor, []), leaf),
            "rules": _rule_titles(section, leaf),
            "text": _tidy(section.text),
        }
        for section in _Sections(leaf.page.content or "").found
    ]
    return {
        "url": leaf.page.url,
        "book": leaf.part.short if leaf.part else "",
        "states_rules": bool(leaf.volume) and leaf.name not in (*AIDS, "sheet"),
        "sections": sections,
    }


def _translated_headings(leaf: Leaf) -> dict[str, list[str]]:
    """The page's headings in the site's other languages, by anchor; the H1 is under ""."""
    edition = leaf.edition
    headings: dict[str, list[str]] = {}
    for lang in edition.languages:
        path = edition.project / "docs" / lang / leaf.page.file.src_uri
        if lang != edition.lang and path.exists():
            for marks, title, anchor in _HEADING.findall(page_text(path)):
                if anchor or marks == "#":
                    plain = re.sub(r"\]\([^)]*\)|<[^>]*>|[\[*`]", "", title)
                    headings.setdefault("" if marks == "#" else anchor, []).append(plain)
    return headings


def _names(section: _Section, translated: list[str], leaf: Leaf) -> list[str]:
    """What else the section's heading is called: in the other language, and as the glossary reads it aloud."""
    names = list(translated)
    headings = [normalize("NFKC", heading) for heading in (section.title, *translated)]
    for term in leaf.volume.glossary.values() if leaf.volume else ():
        written = normalize("NFKC", term.name.say("ja"))
        if term.reading and term.reading != written:
            names += [heading.replace(written, term.reading) for heading in headings if written in heading]
    return list(dict.fromkeys(names))


def _rule_titles(section: _Section, leaf: Leaf) -> list[str]:
    rules = [leaf.edition.library.rule(rule_id) for rule_id in section.rules]
    return list(dict.fromkeys(rule.title.say(lang) for rule in rules for lang in leaf.edition.languages))


def _tidy(text: str) -> str:
    return " ".join(text.split())
