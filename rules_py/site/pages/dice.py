"""Finds the dice in a finished page's prose and tables, and marks them so that a tap can roll them."""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import inf

from rules_py.app.kit.html.markup import Child, join, tag
from rules_py.core import ReadError, narrow
from rules_py.core.dice import is_loss, read, tidy
from rules_py.core.expression import is_comparison, span
from rules_py.core.lookup import d66_for, spans
from rules_py.core.saves import compact
from rules_py.site.pages.tree import Node, put, texts

# These find how far a formula reaches, names and all. The grammar then reads the whole of it, or nothing is marked.
_PIECE = r"(?:[0-9A-Za-z_%²^()]|!(?!\s|$)|(?<=[0-9])[.,](?=[0-9])|【[^【】]*】|\{[^{}]*\})++"
_JOIN = r"(?:[-+*/×÷]++|(?:(?<=[0-9)]) )?[+*×÷] ?| [+*×÷/x] | - (?=[0-9(]|d[0-9])|(?:[<>]=?|<>|[≦≧≤≥])(?=[0-9(]))"
# A sign before a Japanese word is left at the end, where the grammar refuses it.
_FORMULA = re.compile(rf"(?:[-+]|(?<= )[+*×÷] )?{_PIECE}(?:{_JOIN}{_PIECE})*(?: ?[-+*×÷] ?(?=[^ -~])(?=\w))?")
_SIDES = re.compile(r"d[0-9%]|[0-9]b[0-9]", re.IGNORECASE)
_LEADS_ON = re.compile(r"(?:^|[-+*/×÷( ]|max|min|(?<![a-z])d|[kd][hl])$", re.IGNORECASE)
# In prose these are dashes and letters, and no minus.
_NO_MINUS = str.maketrans("–—―ー", "~~~~")
_LEFT_ALONE = """
    a, button, code, form, h1, h2, h3, h4, h5, h6, kbd, label, pre, script, style, summary, svg, textarea,
    [data-spec], [data-example], [data-plain]
"""


def mark_dice(tree: Node) -> None:
    """Wrap each piece of dice text in a span. One that heads a table's first column also lists the table's rows."""
    for text in texts(tree, but=_LEFT_ALONE):
        if len(parts := list(_marked(text.text()))) > 1:
            put(join(parts), instead_of=text)
    for table in tree.css("table"):
        firsts = table.css("tr > :first-child")
        if firsts and len(marks := firsts[0].css(".rb-dice")) == 1:
            dice = marks[0].attrs.sget("data-dice")
            if rows := _rows(dice, [it.text() for it in firsts[1:]]):
                marks[0].attrs["data-dice"] = d66_for(rows) if dice == "d66" else dice
                marks[0].attrs["data-rows"] = compact(rows)


def _marked(text: str) -> Iterator[Child]:
    done, plain = 0, narrow(text.translate(_NO_MINUS))
    for found in _FORMULA.finditer(plain) if _SIDES.search(plain) else ():
        for start, end in _amounts(plain, *found.span()):
            try:
                dice = tidy(plain[start:end])
            except ReadError:
                continue
            yield text[done:start], tag("span.rb-dice", text[start:end], data_dice=dice)
            done = end
    yield text[done:]


def _amounts(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Yield where each amount with dice stands within a formula, leaving out what is the sentence's own."""
    for before, after in pairwise([start - 1, *_asides(text, start, end), end]):
        amount = text[before + 1 : after].rstrip("!")
        halves = amount.split("/") if is_loss(amount) else [amount]
        at = before + 1
        for half in halves:
            if _SIDES.search(half) and not half.startswith("+ "):
                yield at + len(half) - len(half.lstrip()), at + len(half.rstrip())
            at += len(half) + 1


def _asides(text: str, start: int, end: int) -> list[int]:
    """Return the places of the brackets that hold a remark, as in "Fist(1d3)", or have no partner, or hold all."""
    asides, opened = [], list[int]()
    for at in range(start, end):
        if text[at] == "(":
            opened.append(at)
        elif text[at] == ")" and not opened:
            asides.append(at)
        elif text[at] == ")":
            first = opened.pop()
            if (first, at + 1) == (start, end) or not _LEADS_ON.search(text[start:first]):
                asides += first, at
    return sorted(asides + opened)


def _rows(dice: str, cells: list[str]) -> list[tuple[int, int]]:
    """Each row's lowest and highest total, or none unless every row has totals of its own that the dice can roll."""
    found = list(map(spans, cells))
    if is_comparison(read(dice)) or any(len(it) != 1 for it in found):
        return []
    least, most = span(read(dice))
    rows = [(int(least if low == -inf else low), int(most if high == inf else high)) for ((low, high),) in found]
    possible = all(least <= low <= high <= most for low, high in rows)
    return rows if possible and all(above[1] < below[0] for above, below in pairwise(sorted(rows))) else []
