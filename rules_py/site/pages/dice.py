"""Finds the dice in a finished page's prose and tables, and marks them so that a tap can roll them."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rules_py.app.kit.html.markup import Child, join, tag
from rules_py.core.dice import least, most, tidy
from rules_py.core.errors import ReadError
from rules_py.core.saves import compact
from rules_py.core.typed import narrow
from rules_py.site.pages.tree import Node, put, texts

# D66 is two dice read as digits, so it is left alone. So is a term that something multiplies, as in 1d6+2×3.
_DIE = r"\d+[dDｄＤ](?!66)\d+"
_DICE = re.compile(
    rf"(?<![A-Za-z\d_])(?<!\d[.,]){_DIE}(?:[-+＋−－](?:{_DIE}|\d+)(?! ?[×*/÷%％]))*(?![A-Za-z\d_]|[.,]\d)"
)
_ROW = re.compile(r"(\d+)(?: ?[-–〜~] ?(\d+))?")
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
        if firsts and len(dice := firsts[0].css(".rb-dice")) == 1:
            rows = _rows(dice[0].attrs.sget("data-dice"), [it.text() for it in firsts[1:]])
            if rows:
                dice[0].attrs["data-rows"] = compact(rows)


def _marked(text: str) -> Iterator[Child]:
    done = 0
    for match in _DICE.finditer(text):
        try:
            yield text[done : match.start()], tag("span.rb-dice", match[0], data_dice=tidy(match[0]))
        except ReadError:
            continue
        done = match.end()
    yield text[done:]


def _rows(dice: str, cells: list[str]) -> list[tuple[int, int]]:
    """Each row's lowest and highest total, or none unless every row has totals of its own that the dice can roll."""
    rows = []
    for cell in cells:
        if not (match := _ROW.fullmatch(narrow(cell).strip())):
            return []
        low, high = (100 if it == "00" else int(it) for it in (match[1], match[2] or match[1]))
        rows.append((low, high))
    possible = all(least(dice) <= low <= high <= most(dice) for low, high in rows)
    return rows if possible and all(above[1] < below[0] for above, below in pairwise(sorted(rows))) else []
