"""Finds the dice in a finished page's prose and tables, and marks them so that a tap can roll them."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from itertools import accumulate, pairwise

from rules_py.core.dice import least, most, tidy
from rules_py.core.errors import ReadError
from rules_py.core.saves import compact
from rules_py.core.typed import narrow

# D66 is two dice read as digits, so it is left alone. So is a term that something multiplies, as in 1d6+2×3.
_DIE = r"\d+[dDｄＤ](?!66)\d+"
_DICE = re.compile(
    rf"(?<![A-Za-z\d_])(?<!\d[.,]){_DIE}(?:[-+＋−－](?:{_DIE}|\d+)(?! ?[×*/÷%％]))*(?![A-Za-z\d_]|[.,]\d)"
)
_ROW = re.compile(r"(\d+)(?: ?[-–〜~] ?(\d+))?")
_VOID = {"area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
_LEFT_ALONE = re.compile(r"a|button|code|form|h\d|kbd|label|pre|script|style|summary|svg|textarea|rule-.*")


@dataclass
class _Found:
    start: int
    end: int
    dice: str
    rows: list[tuple[int, int]] = field(default_factory=list)


@dataclass
class _Table:
    """The dice in a table's first heading, and the text of each row's first cell, that heading's included."""

    dice: list[_Found] = field(default_factory=list)
    firsts: list[str] = field(default_factory=list)
    column: int = 0


class _Finder(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__(convert_charrefs=False)
        self.found: list[_Found] = []
        self._lines = [0, *accumulate(len(line) + 1 for line in html.split("\n"))]
        self._open = [("", True)]
        self._table = _Table()
        self.feed(html)
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        has = dict(attrs)
        plain = _LEFT_ALONE.fullmatch(tag) or has.keys() & {"data-example", "data-plain"}
        if tag not in _VOID:
            # A calculator's lookup table is read as any other is.
            self._open.append((tag, "data-table" in has or (self._open[-1][1] and not plain)))
        if tag == "table":
            self._table = _Table()
        elif tag == "tr":
            self._table.firsts.append("")
            self._table.column = 0
        elif tag in ("td", "th"):
            self._table.column += 1

    def handle_endtag(self, tag: str) -> None:
        while any(name == tag for name, _ in self._open) and self._open.pop()[0] != tag:
            pass
        if tag == "table":
            if len(self._table.dice) == 1:
                [heading] = self._table.dice
                heading.rows = _rows(heading.dice, self._table.firsts[1:])
            self._table = _Table()

    def handle_data(self, data: str) -> None:
        table = self._table
        if table.column == 1 and table.firsts:
            table.firsts[-1] += data
        line, column = self.getpos()
        at = self._lines[line - 1] + column
        for match in _DICE.finditer(data) if self._open[-1][1] else ():
            try:
                self.found.append(_Found(at + match.start(), at + match.end(), tidy(match[0])))
            except ReadError:
                continue
            if table.column == len(table.firsts) == 1:
                table.dice.append(self.found[-1])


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


def mark_dice(html: str) -> str:
    """Wrap each piece of dice text in a span. One that heads a table's first column also lists the table's rows."""
    for it in reversed(_Finder(html).found):
        rows = f' data-rows="{compact(it.rows)}"' if it.rows else ""
        span = f'<span class="rb-dice" data-dice="{it.dice}"{rows}>{html[it.start : it.end]}</span>'
        html = html[: it.start] + span + html[it.end :]
    return html
