"""The `::: NAME [ARGUMENT]` lines of a page, with their TOML options."""

import json
import re
from collections.abc import Callable, Mapping
from textwrap import dedent
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from markdown.blockparser import BlockParser
from markdown.blockprocessors import BlockProcessor

from rules_py.app.kit.html.markup import Html, tag
from rules_py.core import AuthorError, Text
from rules_py.core.data import parse_toml
from rules_py.core.examples import read_examples
from rules_py.core.library import Book
from rules_py.site.pages import book_embeds as embeds
from rules_py.site.pages import gathered, house, moved
from rules_py.site.pages.charts import chart_embed
from rules_py.site.pages.declarations import Folded, Parts, declared_embed, rule_embed
from rules_py.site.pages.figures import overruling
from rules_py.site.pages.fragments import fragment
from rules_py.site.pages.lab import lab_embed
from rules_py.site.pages.site_page import Embed, SitePage
from rules_py.site.pages.sources import unknown
from rules_py.site.pages.tree import Node, parse, put, texts
from rules_py.site.pages.words import CALL_OUTS

_EMBED = re.compile(r"^:::[ \u3000]*(?P<name>\S*)[ \u3000]*(?P<argument>.*)(?P<options>(?:\n[ ]+\S.*)*)", re.MULTILINE)
_NAMED: dict[str, tuple[Text, Callable[[Book], Mapping[str, Any]]]] = {
    "calculator": (embeds.RULE, lambda book: book.rules),
    "table": (embeds.TABLE, lambda book: book.tables),
    "example": (embeds.EXAMPLE, read_examples),
}
"""The embeds that other steps know by the id of what they show, however the page spells it."""
_TYPES = {str: '"…" で囲んだ文字', list: '["…", "…"] の形の並び', bool: " true か false "}
_LEFT_OVER = re.compile(r"^ *(::: *\w.*)", re.MULTILINE)


def _bare(embed: Callable[[SitePage], str | list[str]]) -> Callable[[SitePage, str], str | list[str]]:
    def without_argument(site_page: SitePage, argument: str) -> str | list[str]:
        if argument:
            raise AuthorError("it takes no argument", "あとには何も書けません")
        return embed(site_page)

    return without_argument


def _house_rules(site_page: SitePage) -> str:
    if not site_page.site_book or site_page.name != house.PAGE:
        raise AuthorError(
            f"it belongs on a book's page {house.PAGE}.md, to which the other pages link",
            f"本の {house.PAGE}.md にだけ書けます",
        )
    return "<div data-house-rules></div>"


EMBEDS: dict[str, Callable[..., str | list[str] | Parts]] = {
    "calculator": embeds.calculator_embed,
    "rule": rule_embed,
    "chart": chart_embed,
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
    "whole-book": _bare(lambda it: tag("div", data_whole_book=it.book.id)),
    "lab": _bare(lab_embed),
    "moved": moved.stub,
}


def table_anchor(table_id: str) -> str:
    """The id of a lookup table where a page first shows it."""
    return f"table-{re.sub(r'[. ]', '-', table_id)}"


def render(name: str, argument: str, options: Mapping[str, Any], site_page: SitePage) -> str | list[str] | Parts:
    """Return an embed's HTML, or the blocks of Markdown, `Html` and other embeds that stand for it."""
    if name == "declared":
        return declared_embed(site_page, argument)
    if name not in EMBEDS:
        raise unknown(Text("embed", "埋め込み"), name, sorted(EMBEDS))
    embed = EMBEDS[name]
    known = embed.__kwdefaults__ or {}
    for option, value in options.items():
        if option not in known:
            raise unknown(Text("option", "オプション"), option, known)
        wanted = list if known[option] == () else type(known[option])
        if not isinstance(value, wanted):
            raise AuthorError(
                f"the option {option} must be a {wanted.__name__}", f"{option} には{_TYPES[wanted]}を書いてください"
            )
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
        number = self._site_page.source.next_match(rf"^[ >]*{re.escape(line)}\s*$")
        if match["name"] == "declared" and line not in self._site_page.source.text:
            fence = self._site_page.book.declared.shown[int(match["argument"])].block
            number, line = lambda: fence.line, fence.info
        with self._site_page.at(number, line):
            self._embed(parent, match["name"], match["argument"].strip(), match["options"])

    def fill(self, tree: Node) -> None:
        """Put each embed in its slot."""
        for text in texts(tree, but="code"):
            for stray in _LEFT_OVER.findall(text.text()):
                problem = Text(
                    'an embed must start its line, and a <div> around it needs the attribute "markdown"',
                    "埋め込みは行の頭から書いてください。<div> で囲むなら、その div に markdown 属性が必要です",
                )
                self._site_page.edition.mistakes.add(self._site_page.mistake(f"{stray}: " + problem, near=stray))
        for slot in tree.css("[data-slot]"):
            put(self._html[int(slot.attrs.sget("data-slot"))], instead_of=slot)
        for name, table in {it.attrs.sget("data-table"): it for it in reversed(tree.css("[data-table]"))}.items():
            table.attrs["id"] = table_anchor(name)

    def _embed(self, parent: Element, name: str, argument: str, options: str) -> None:
        site_page = self._site_page
        if name == "output" and site_page.is_notebook:
            html = json.loads(argument)
            self._slot(parent, html)
            for it in parse(html).css("rule-calculator, rule-scene"):
                site_page.embeds.append(Embed(str(it.tag).removeprefix("rule-"), it.attrs.sget("data-rule"), {}))
            return
        self._draw(parent, Embed(name, argument, parse_toml(dedent(options).encode(), "")))

    def _draw(self, parent: Element, embed: Embed) -> None:
        site_page, name, argument, settings = self._site_page, embed.name, embed.argument, embed.options
        if name == "stated":
            site_page.embeds.append(embed)
            return
        drawn = render(name, argument, settings, site_page)
        for block in drawn if isinstance(drawn, list) else [Html(drawn)]:
            if isinstance(block, Folded):
                fold = SubElement(parent, "details", {"class": "rb-folded-rule", "data-place": "beside"})
                self._slot(fold, tag("summary", block.title))
                self._draw(fold, block.embed)
            elif isinstance(block, Embed):
                self._draw(parent, block)
            else:
                self._slot(parent, block) if isinstance(block, Html) else self.parser.parseBlocks(parent, [block])
        if name in _NAMED:
            argument = site_page.find(_NAMED[name][0], argument, _NAMED[name][1])[1].id
        site_page.embeds.append(Embed(name, argument, settings))
        if name in ("calculator", "chart", "example"):
            parent[-1].set("data-place", "tabled" if "table" in settings else "beside")
        elif name == "setting" and CALL_OUTS.keys() & parent.get("class", "").split():
            # `Prose` moves it to the head of the call-out.
            self._slot(parent, overruling(site_page.book.settings[argument], site_page.lang)).set("data-heads", "")

    def _slot(self, parent: Element, html: str) -> Element:
        """`data-embed` counts the embeds before it, so that `Prose` can tell each which section it is in."""
        self._html.append(html)
        place = {"data-slot": str(len(self._html) - 1), "data-embed": str(len(self._site_page.embeds))}
        return SubElement(parent, "div", place)
