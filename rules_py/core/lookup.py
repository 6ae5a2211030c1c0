"""Lookup tables and diagrams, generated from the rules."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from rules_py.core.fields import book_of
from rules_py.core.rewording import Rewordable
from rules_py.core.text import Text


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
