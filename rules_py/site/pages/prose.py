"""What a rulebook adds to Markdown prose: call-outs, terms, formulas, tables and text that follows a switch."""

import re
from collections import Counter
from contextlib import suppress
from urllib.parse import unquote
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.treeprocessors import Treeprocessor
from markdown.util import AMP_SUBSTITUTE, HTML_PLACEHOLDER_RE

from rules_py.app.kit.html.markup import tag
from rules_py.core import COLON, AuthorError, Flag, Text
from rules_py.core.fields import spell
from rules_py.site.pages.bound import formula_words, value_words
from rules_py.site.pages.figures import followed, marked_attributes, passage_attributes
from rules_py.site.pages.formulas import own_figure, width
from rules_py.site.pages.gathered import KINDS
from rules_py.site.pages.site_page import Note, SitePage
from rules_py.site.pages.sources import unknown
from rules_py.site.pages.words import CALL_OUTS, words

_WIDE = r"[\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef]"
_WRAPPED_JAPANESE = re.compile(rf"(?<={_WIDE})\n(?={_WIDE})|(?<=[。、])\n")
_PLAIN_CALL_OUTS = ("note", "tip", "info", "warning", "example", "quote")
_PHONE_COLUMNS = 44
"""About how many Latin letters of a table fit across a phone."""


def label_switched(site_page: SitePage) -> None:
    """Check each `data-when` element against the book's switches, and open it with the settings that it applies to.

    Those that the defaults rule out are marked `data-off`, so that they are hidden from the first paint. One that
    names a table's setting gets no label: it is simply the rule, or hidden.
    """
    for passage in reversed(site_page.tree.css("[data-when]")):  # From the inside out, as each is written anew.
        condition = passage.attrs.sget("data-when")
        name, _, values = condition.partition("=")
        with site_page.at(site_page.source.next_match(re.escape(condition)), f'data-when="{condition}"'):
            if site_page.site_book and name in site_page.book.settings:
                for attribute, value in passage_attributes(site_page.book.settings[name], values).items():
                    passage.attrs[attribute] = value
                del passage.attrs["data-when"]
            else:
                passage.inner_html = f"{tag('span.rb-when', _when(condition, site_page))}{passage.inner_html}"
                if spell(site_page.book.switches[name].default) not in values.split(","):
                    passage.attrs["data-off"] = ""


def _when(condition: str, site_page: SitePage) -> str:
    name, _, values = condition.partition("=")
    switches = site_page.site_book.book.switches if site_page.site_book else {}
    if site_page.site_book and name in site_page.site_book.book.settings:
        return ""
    if name not in switches:
        raise unknown(Text("switch", "スイッチ"), name, switches)
    options = switches[name].options
    for value in values.split(","):
        if value not in options:
            raise unknown(Text("setting", "選択肢"), value, options)
    label = Text(" · ").join(options[value] for value in values.split(","))
    if label in Flag().options.values():  # A bare "Yes" would not say to what.
        label = switches[name].label + COLON + label
    return label.say(site_page.edition.lang)


class Prose(Treeprocessor):
    """Walks the finished page in reading order, knowing which section it is in."""

    def __init__(self, md: Markdown, site_page: SitePage) -> None:
        super().__init__(md)
        self._site_page = site_page
        self._lang = site_page.edition.lang
        self._section = ("", "")
        self._anchors: Counter[str] = Counter()

    def run(self, root: Element) -> None:
        self._walk(root, when="")

    def _walk(self, parent: Element, when: str) -> None:
        for index, element in enumerate(parent):
            if re.fullmatch("h[2-6]", element.tag):
                self._heading(element)
            if element.tag != "code":
                # Browsers show a line break in the source as a space, which Japanese does not have.
                element.text = element.text and _WRAPPED_JAPANESE.sub("", element.text)
            element.tail = element.tail and _WRAPPED_JAPANESE.sub("", element.tail)
            self._walk(element, element.get("data-when", when))
            classes = element.get("class", "").split()
            if element.tag == "a":
                self._link(element)
            elif "data-embed" in element.attrib:
                for embed in self._site_page.embeds[int(element.attrib["data-embed"]) :]:
                    embed.section = self._section[0]
            elif element.tag == "table":
                parent[index] = self._table(element)
            elif classes[:1] == ["admonition"]:
                self._call_out(element, classes[1], when)
            elif element.tag == "details" and classes[:1] and classes[0] in CALL_OUTS:
                element.set("class", " ".join(["admonition", *classes]))
                self._call_out(element, classes[0], when)

    def _heading(self, heading: Element) -> None:
        anchor = heading.get("id", "")
        self._anchors[anchor] += 1
        if self._anchors[anchor] > 1:
            problem = Text(f"two headings have the id {anchor!r}", f"IDが「{anchor}」の見出しが2つあります")
            for line in self._site_page.source.lines_of(rf"#{re.escape(anchor)}[ }}]")[1:] or [0]:
                self._site_page.edition.mistakes.add(self._site_page.mistake(problem, line))
        self._section = (anchor, _text(heading).removesuffix("#"))

    def _link(self, link: Element) -> None:
        href = link.get("href", "").replace(AMP_SUBSTITUTE, "&")
        scheme, colon, address = href.partition(":")
        schemes = {"term": self._term, "own": self._own, "setting": self._figure}
        schemes |= {"formula": self._formula, "value": self._value}
        if href == "plain:":
            link.tag, link.attrib = "span", {"data-plain": ""}
        elif href == "roll:":
            # Set apart from the formula around them, these dice are found by themselves.
            link.tag, link.attrib = "span", {}
        elif colon and scheme in schemes:
            line = self._site_page.source.next_match(rf"(?:\]\(|\]:) *<?{re.escape(href)} *(?:[>)]|$)")
            with self._site_page.at(line, href):
                schemes[scheme](link, unquote(address))
        else:
            self._site_page.written.add(href)

    def _term(self, link: Element, term_id: str) -> None:
        site_page = self._site_page
        glossary = site_page.site_book.glossary if site_page.site_book else {}
        if not site_page.site_folder or term_id not in glossary:
            raise unknown(Text("term", "用語"), term_id, glossary)
        if not site_page.site_folder.glossary and not site_page.edition.partial:
            raise AuthorError(
                "it has nowhere to lead: no page of the book has '::: glossary'",
                "リンク先になる用語集がありません。どこかのページに ::: glossary と書いてください",
            )
        term = glossary[term_id]
        site_page.terms.setdefault(term_id, self._section[0])
        link.attrib |= {
            "class": "rb-term",
            "href": site_page.link((site_page.site_folder.glossary or site_page.page.file).url, term.anchor),
            "data-name": term.name.say(self._lang),
            "data-also": " · ".join(name for _, name in term.other_names(self._lang)),
            "data-meaning": term.meaning.say(self._lang),
            # A walk-through keeps to the book's values, so the meanings that it shows must too.
            **(
                {}
                if site_page.is_notebook
                else marked_attributes(site_page.book, term.marked.say(self._lang), self._lang)
            ),
        }

    def _figure(self, link: Element, name: str) -> None:
        follows = followed(self._site_page.book, name, _text(link), self._lang)
        link.tag, link.attrib = "span", {"class": "rb-figure", "data-figure": name, "data-follows": follows}

    def _formula(self, link: Element, name: str) -> None:
        _unlink(link, formula_words(self._site_page.book, name, _text(link), self._lang))

    def _value(self, link: Element, address: str) -> None:
        _unlink(link, value_words(self._site_page.book, address, _text(link), self._lang))

    def _own(self, link: Element, address: str) -> None:
        address, room = own_figure(self._site_page.book, address, self._lang)
        link.tag, link.attrib = "span", {}
        SubElement(link, "span", {"class": "rb-own", "data-own": address, "style": f"--room:{room}"})

    def _call_out(self, box: Element, kind: str, when: str) -> None:
        if kind not in CALL_OUTS and kind not in _PLAIN_CALL_OUTS:
            problem = unknown(Text("call-out", "囲み"), kind, [*CALL_OUTS, *_PLAIN_CALL_OUTS]).message
            line = self._site_page.source.next_match(rf"(?i)!!! *{re.escape(kind)}\b")
            self._site_page.edition.mistakes.add(self._site_page.mistake(problem, line()))
        if kind not in CALL_OUTS:
            return
        is_folded = box.tag == "details"
        title = box.find("summary" if is_folded else "p[@class='admonition-title']")
        if title is None:
            box.insert(0, title := Element("p"))
        title.set("class", "admonition-title")
        label = Element("span", {"class": "rb-label"})
        label.text = CALL_OUTS[kind].say(self._lang)
        # Markdown titles an untitled call-out with its kind.
        label.tail = "" if title.text == kind.capitalize() else f" {title.text or ''}"
        title.text = ""
        title.insert(0, label)
        theirs = box.findall("*[@data-heads]")
        box[:] = [child for child in box if child not in theirs]
        if is_folded:
            # The table's reading goes in the line that shows, where it can take the place of ours.
            ours = Element("span", {"class": "rb-outcome"})
            ours.extend(title)
            title[:] = [*theirs, ours]
        else:
            box[:0] = theirs
            box.set("role", "note")

        # Counted within its section, the anchor is the same in both languages and survives edits elsewhere.
        section, heading = ("", "") if self._section[0] in KINDS.values() else self._section
        anchor = "-".join(filter(None, (kind, section)))
        self._anchors[anchor] += 1
        if self._anchors[anchor] > 1:
            anchor += f"-{self._anchors[anchor]}"
        box.set("id", anchor)
        with suppress(AuthorError):  # `label_switched` tells of a condition that is wrong.
            self._site_page.notes.append(Note(kind, anchor, heading, when and _when(when, self._site_page)))

    def _table(self, table: Element) -> Element:
        """Wrap a table. One with several columns of sentences is marked, for a phone to set each row as a block."""
        rows = [[_text(cell) for cell in row] for row in table.iter("tr")]
        widths = [max(map(width, column)) for column in zip(*rows[1:], strict=False)]
        wordy = len(widths) > 2 and sum(widths) > 1.5 * _PHONE_COLUMNS and max(widths) > _PHONE_COLUMNS / 2
        table.set("class", "rb-table rb-table--wordy" if wordy else "rb-table")
        for row in table.iterfind("tbody/tr"):
            for cell, heading, widest in zip(row, rows[0], widths, strict=False):
                if wordy:
                    cell.set("data-label", heading)
                if widest <= _PHONE_COLUMNS / 4:
                    cell.set("class", "rb-short")
        name = f"{words(self._lang)['table']}: {', '.join(filter(None, rows[0]))}"
        wrapper = Element("div", {"class": "rb-scroll", "tabindex": "0", "role": "group", "aria-label": name})
        wrapper.append(table)
        return wrapper


def _unlink(link: Element, words: str) -> None:
    """Leave a link's own words, or these if it has none."""
    link.tag, link.attrib = "span", {}
    link.text = link.text if _text(link) else words


def _text(element: Element) -> str:
    return HTML_PLACEHOLDER_RE.sub("", "".join(element.itertext())).strip()
