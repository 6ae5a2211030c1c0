"""The `::: NAME [ARGUMENT]` lines of a page, with their TOML options."""

import json
import logging
import re
import tomllib
from textwrap import dedent
from xml.etree.ElementTree import Element, SubElement

from markdown.blockparser import BlockParser
from markdown.blockprocessors import BlockProcessor

from rules_py.core import AuthorError
from rules_py.site.build.errors import BuildError, blaming
from rules_py.site.pages import gathered, house
from rules_py.site.pages.figures import overruling
from rules_py.site.pages.fragments import fragment
from rules_py.site.pages.leaf import Leaf
from rules_py.views.html.embeds import EMBEDS, render

log = logging.getLogger("mkdocs.plugins.rulebook")

_EMBED = re.compile(r"^:::[ ]*(?P<name>\S*)[ ]*(?P<argument>.*)(?P<options>(?:\n[ ]+\S.*)*)", re.MULTILINE)
_SLOT = re.compile(r'<div (?:data-place="\w+" )?data-slot="(\d+)"></div>')
_CODE = re.compile(r"<code\b.*?</code>", re.DOTALL)
_LEFT_OVER = re.compile(r"(?:^|>)[ ]*(::: *\w.*?)(?:<|$)", re.MULTILINE)
_OWN = ("books", "glossary", "notes", "house-rules")


class Embeds(BlockProcessor):
    """Renders each embed, and leaves a slot for it, so that Markdown never reads or wraps its HTML."""

    def __init__(self, parser: BlockParser, leaf: Leaf) -> None:
        super().__init__(parser)
        self._leaf = leaf
        self._html: list[str] = []

    def test(self, parent: Element, block: str) -> bool:
        return bool(_EMBED.search(block))

    def run(self, parent: Element, blocks: list[str]) -> None:
        block = blocks.pop(0)
        match = _EMBED.search(block)
        assert match
        if before := block[: match.start()].strip("\n"):
            self.parser.parseBlocks(parent, [before])
        if after := block[match.end() :].strip("\n"):
            blocks.insert(0, after)
        line = match[0].partition("\n")[0].strip()
        try:
            with blaming(self._leaf.volume.book.folder if self._leaf.volume else self._leaf.edition.project, ""):
                self._embed(parent, match["name"], match["argument"].strip(), match["options"])
        except BuildError as error:
            mistake = self._leaf.mistake(f"{line}: {error}", near=line)
            # A page outside the books may embed one that this build leaves out.
            if not self._leaf.edition.partial or self._leaf.volume:
                raise mistake from error
            log.info("%s", mistake)

    def fill(self, html: str) -> str:
        """Put each embed in its slot."""
        if stray := _LEFT_OVER.search(_CODE.sub("", html)):
            problem = 'an embed must start its line, and a <div> around it needs the attribute "markdown"'
            raise self._leaf.mistake(f"{stray[1]}: {problem}", near=stray[1])
        return _SLOT.sub(lambda slot: self._html[int(slot[1])], html)

    def _embed(self, parent: Element, name: str, argument: str, options: str) -> None:
        leaf = self._leaf
        if name in _OWN and (argument or options):
            raise AuthorError("it takes no argument and no options")
        if name == "output" and leaf.is_notebook:
            self._slot(parent, json.loads(argument))
        elif name == "books":
            self._slot(parent, fragment("books", leaf, books=leaf.contents.books))
        elif name == "house-rules":
            if not leaf.volume or leaf.name != house.PAGE:
                raise AuthorError(f"it belongs on a book's page {house.PAGE}.md, to which the other pages link")
            self._slot(parent, house.MARK)
        elif name in _OWN:
            self.parser.parseBlocks(parent, gathered.outline(name, leaf))
        elif name in EMBEDS:
            settings = tomllib.loads(dedent(options))
            slot = self._slot(parent, render(name, argument, settings, leaf.place))
            if name in ("calculator", "example"):
                slot.set("data-place", "tabled" if "table" in settings else "beside")
            elif name == "setting" and "admonition" in parent.get("class", "").split():
                self._head(parent, overruling(leaf.place.book.settings[argument], leaf.edition.lang))
        else:
            raise AuthorError(f"unknown embed {name!r}; the embeds are {', '.join(sorted([*EMBEDS, *_OWN]))}")

    def _head(self, call_out: Element, html: str) -> None:
        """Put HTML above a call-out's own words, and below any that is there already."""
        place = next((at for at, child in enumerate(call_out) if "data-slot" not in child.attrib), 0)
        call_out.remove(slot := self._slot(call_out, html))
        call_out.insert(place, slot)

    def _slot(self, parent: Element, html: str) -> Element:
        self._html.append(html)
        return SubElement(parent, "div", {"data-slot": str(len(self._html) - 1)})
