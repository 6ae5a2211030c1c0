"""Lookup tables and diagrams, generated from the rules."""

import re
from collections.abc import Callable, Mapping, Sequence
from math import inf
from typing import Any, Literal, NamedTuple

from rules_py.core.fields import book_of
from rules_py.core.rewording import Rewordable
from rules_py.core.text import Text, as_text
from rules_py.core.typed import narrow

Span = tuple[float, float]

_N = r"([-+]?[0-9]+)%?"
_RANGE = rf"{_N} ?(?:[-〜~]|\.\.|to) ?{_N}"
_OPEN = rf"{_N} ?(?:(or less|or lower|以下|-)|or more|or higher|以上|\+|[〜~])"
_UP_TO = rf"[〜~] ?{_N}"
_LISTED = rf"{_N}(?:(?: or |, ?|か|、|・){_N})+"
_NUMBERED = rf"(?:[IVX]+ · )?{_N}(?: ?\(.*|\. .*)?"
# A whole one has 21 rows. With one or two missing it is still plain what was meant.
_LEAST_SORTED = 19


class Grid(NamedTuple):
    """A table. Each row stands under the key that `Table.light` uses, and its first cell is its heading."""

    head: Sequence[Text | str | int]
    rows: Mapping[Any, Sequence[Text | str | int]]


class Cell(NamedTuple):
    """One box of a diagram. `icon` is a 24 x 24 SVG path, stroked; a `lit` cell is the one in use."""

    label: Text | str = ""
    note: Text | str = ""
    tone: Literal["plain", "head", "accent", "soft", "dark", "barred", "blank"] = "plain"
    across: int = 1
    down: int = 1
    icon: str = ""
    lit: bool = False


class Diagram(NamedTuple):
    """Boxes laid out row by row in `columns` columns. A rule may return one as a value."""

    columns: int
    cells: tuple[Cell, ...]


class Lookup:
    """A table or diagram that pages embed by its id. Its contents are made only when it is shown."""

    def __init__(self, title: Text, contents: Callable[[], Grid | Diagram], shows: Rewordable | None = None) -> None:
        self.id = f"{book_of(contents.__module__)}.{contents.__name__}"
        self.title = title
        self.contents = contents
        self.shows = shows


def lookup(
    en: str = "", ja: str = "", *, shows: Rewordable | None = None
) -> Callable[[Callable[[], Grid | Diagram]], Lookup]:
    """Declare a function's `Grid` or `Diagram` as one of the book's tables.

    One that `shows` rows which may be reworded has three columns: the number, the name and the text.
    """
    return lambda contents: Lookup(Text(en, ja), contents, shows)


def spans(cell: Text | str | int) -> list[Span]:
    """Return the numbers that a cell stands for: `7`, `2–4`, `10 or more`, `8 or 10`, `1 (Normal)`, `96–00`."""
    text = str(cell) if isinstance(cell, int) else narrow(as_text(cell).en).strip()
    text = re.sub(r"(?<![0-9])00$", "100", text)
    if found := re.fullmatch(_RANGE, text):
        return [(int(found[1]), int(found[2]))]
    if found := re.fullmatch(_OPEN, text):
        return [(-inf, int(found[1])) if found[2] else (int(found[1]), inf)]
    if found := re.fullmatch(_UP_TO, text):
        return [(-inf, int(found[1]))]
    if re.fullmatch(_LISTED, text):
        return [(int(it), int(it)) for it in re.findall(_N, text)]
    found = re.fullmatch(_NUMBERED, text)
    return [(int(found[1]), int(found[1]))] if found else []


def d66_for(rows: Sequence[Span]) -> str:
    """Return the D66 that a table's rows call for: if each pair of faces stands in one order only, so do the dice."""
    if len(rows) >= _LEAST_SORTED and all(low == high for low, high in rows):
        for dice, order in (("d66a", 1), ("d66d", -1)):
            if all(order * (low // 10 - low % 10) <= 0 for low, _ in rows):
                return dice
    return "d66"
