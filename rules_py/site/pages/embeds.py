"""The `::: NAME [ARGUMENT]` lines of a page, with their TOML options."""

import json
import logging
import re
import tomllib
from collections.abc import Callable, Mapping
from textwrap import dedent
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from markdown.blockparser import BlockParser
from markdown.blockprocessors import BlockProcessor

from rules_py.core import AuthorError
from rules_py.site.build.errors import BuildError, blaming
from rules_py.site.pages import book_embeds as embeds
from rules_py.site.pages import gathered, house
from rules_py.site.pages.figures import overruling
from rules_py.site.pages.fragments import fragment
from rules_py.site.pages.site_page import SitePage
from rules_py.site.pages.words import CALL_OUTS

log = logging.getLogger("mkdocs.plugins.rulebook")

_EMBED = re.compile(r"^:::[ ]*(?P<name>\S*)[ ]*(?P<argument>.*)(?P<options>(?:\n[ ]+\S.*)*)", re.MULTILINE)
_SLOT = re.compile(r'<div (?:data-(?:place|heads)="\w*" )?data-slot="(\d+)"></div>')
_CODE = re.compile(r"<code\b.*?</code>", re.DOTALL)
_LEFT_OVER = re.compile(r"(?:^|>)[ ]*(::: *\w.*?)(?:<|$)", re.MULTILINE)


def _bare(embed: Callable[[SitePage], str | list[str]]) -> Callable[[SitePage, str], str | list[str]]:
    def without_argument(site_page: SitePage, argument: str) -> str | list[str]:
        if argument:
            raise AuthorError("it takes no argument")
        return embed(site_page)

    return without_argument


def _house_rules(site_page: SitePage) -> str:
    if not site_page.site_book or site_page.name != house.PAGE:
        raise AuthorError(f"it belongs on a book's page {house.PAGE}.md, to which the other pages link")
    return house.MARK


EMBEDS: dict[str, Callable[..., str | list[str]]] = {
    "calculator": embeds.calculator_embed,
    "example": embeds.example_embed,
    "table": embeds.table_embed,
    "setting": embeds.setting_embed,
    "sheet": embeds.sheet_embed,
    "play": embeds.play_embed,
    "scene": embeds.scene_embed,
    "moves": embeds.moves_embed,
    "create": embeds.create_embed,
    "log": embeds.log_embed,
    "bar": embeds.bar_embed,
    "reworded": embeds.reworded_embed,
    "practice": embeds.practice_embed,
    "rules": embeds.rules_embed,
    "books": _bare(lambda it: fragment("books", it, books=it.contents.books)),
    "glossary": _bare(lambda it: gathered.outline("glossary", it)),
    "notes": _bare(lambda it: gathered.outline("notes", it)),
    "house-rules": _bare(_house_rules),
}


def render(name: str, argument: str, options: Mapping[str, Any], site_page: SitePage) -> str | list[str]:
    """Return an embed's HTML, or the blocks of Markdown that stand for it."""
    if name not in EMBEDS:
        raise AuthorError(f"unknown embed {name!r}; the embeds are {', '.join(sorted(EMBEDS))}")
    embed = EMBEDS[name]
    known = embed.__kwdefaults__ or {}
    for option, value in options.items():
        if option not in known:
            raise AuthorError(f"{name} has no option {option!r}; its options are: {', '.join(known) or 'none'}")
        wanted = list if known[option] == () else type(known[option])
        if not isinstance(value, wanted):
            raise AuthorError(f"the option {option} must be a {wanted.__name__}")
    return embed(site_page, argument, **options)


class Embeds(BlockProcessor):
    """Renders each embed, and leaves a slot for it, so that Markdown never reads or wraps its HTML."""

    def __init__(self, parser: BlockParser, site_page: SitePage) -> None:
        super().__init__(parser)
        self._site_page = site_page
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
        site_book, edition = self._site_page.site_book, self._site_page.edition
        try:
            with blaming(site_book.book.folder if site_book else edition.project, ""):
                self._embed(parent, match["name"], match["argument"].strip(), match["options"])
        except BuildError as error:
            mistake = self._site_page.mistake(f"{line}: {error}", near=line)
            # A page outside the books may embed one that this build leaves out.
            if not edition.partial or site_book:
                raise mistake from error
            log.info("%s", mistake)

    def fill(self, html: str) -> str:
        """Put each embed in its slot."""
        if stray := _LEFT_OVER.search(_CODE.sub("", html)):
            problem = 'an embed must start its line, and a <div> around it needs the attribute "markdown"'
            raise self._site_page.mistake(f"{stray[1]}: {problem}", near=stray[1])
        return _SLOT.sub(lambda slot: self._html[int(slot[1])], html)

    def _embed(self, parent: Element, name: str, argument: str, options: str) -> None:
        site_page = self._site_page
        if name == "output" and site_page.is_notebook:
            self._slot(parent, json.loads(argument))
            return
        settings = tomllib.loads(dedent(options))
        drawn = render(name, argument, settings, site_page)
        if isinstance(drawn, list):
            self.parser.parseBlocks(parent, drawn)
            return
        slot = self._slot(parent, drawn)
        if name in ("calculator", "example"):
            slot.set("data-place", "tabled" if "table" in settings else "beside")
        elif name == "setting" and CALL_OUTS.keys() & parent.get("class", "").split():
            self._head(parent, overruling(site_page.book.settings[argument], site_page.edition.lang))

    def _head(self, call_out: Element, html: str) -> None:
        """Put HTML above a call-out's own words, and below any that is there already."""
        place = next((at for at, child in enumerate(call_out) if "data-slot" not in child.attrib), 0)
        call_out.remove(slot := self._slot(call_out, html))
        slot.set("data-heads", "")
        call_out.insert(place, slot)

    def _slot(self, parent: Element, html: str) -> Element:
        self._html.append(html)
        return SubElement(parent, "div", {"data-slot": str(len(self._html) - 1)})
