"""Pairs each run of calculators and examples with the text that it follows, for a wide screen to set side by side."""

import re
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement

from markdown.treeprocessors import Treeprocessor


class Spreads(Treeprocessor):
    """Wraps without reordering, so that a phone and a screen reader get the page as it was written."""

    def run(self, root: Element) -> None:
        _pair(root)


def _pair(parent: Element) -> None:
    """A spread holds text, what stands beside it, and any text after that which has nothing of its own beside it."""
    runs: list[tuple[str, list[Element]]] = []
    for kind, alike in groupby(parent, _kind):
        blocks = list(alike)
        runs += [(kind, [block]) for block in blocks] if kind == "tabled" else [(kind, blocks)]
    kinds = ["across", *(kind for kind, _ in runs), "across"]
    del parent[:]
    spread = None
    for before, (kind, blocks), after in zip(kinds, runs, kinds[2:], strict=False):
        if (kind == "text" and after in ("beside", "tabled")) or (kind == "tabled" and before != "text"):
            spread = SubElement(parent, "div", {"class": "rb-spread"})
        elif kind == "across" or before == "tabled":
            spread = None
        if kind == "across":
            for block in blocks:
                if "data-when" in block.attrib:
                    _pair(block)
                    if block.find(".//*[@class='rb-spread']") is not None:
                        block.set("data-spreads", "")
        (parent if spread is None else SubElement(spread, "div", {"class": f"rb-{kind}"})).extend(blocks)


def _kind(block: Element) -> str:
    if "data-place" in block.attrib:
        return block.attrib["data-place"]
    is_switched = "data-when" in block.attrib and block.find(".//*[@data-place]") is not None
    return "across" if is_switched or re.fullmatch("h[1-6]", block.tag) else "text"
