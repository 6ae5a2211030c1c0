"""The rows of a lookup table that a query asks for, by a number or by a row's own words."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import NamedTuple

from rules_py.app.search.words import Token
from rules_py.core import Diagram, Grid
from rules_py.core.lookup import spans
from rules_py.core.text import COMMA, Text, as_text, number
from rules_py.core.typed import read_rolled

ROW, COLUMN = "row", "column"

_MOST_SHOWN = 3


class Found(NamedTuple):
    """A row's cells under their headings."""

    cells: Sequence[tuple[Text, Text]]


class Looked(NamedTuple):
    """The rows that were asked for, and what is wrong with any number that has none."""

    rows: Sequence[Found]
    problem: Text | None = None


def as_grid(contents: Grid | Diagram) -> Grid:
    """Return a table as it is, and a diagram with a row for each of its boxes."""
    if isinstance(contents, Grid):
        return contents
    boxes = dict.fromkeys((it.label, it.note) for it in contents.cells if as_text(it.label).en)
    return Grid(("", ""), dict(enumerate(boxes)))


def cell_text(cell: Text | str | int) -> Text:
    """Put a cell into words."""
    return Text(number(cell)) if isinstance(cell, int) else as_text(cell)


def numbered_columns(grid: Grid) -> list[int]:
    """Return the columns in which a number is looked up: the first if it has numbers, or else each that has."""
    numbered = [
        column
        for column in range(len(grid.head))
        if 2 * sum(bool(spans(row[column])) for row in grid.rows.values()) > len(grid.rows)
    ]
    return [0] if 0 in numbered else numbered


def look_up(grid: Grid, tokens: Sequence[Token]) -> Looked:
    """Find the row of each number and of each name. A column that is named is the only one shown."""
    rows, numbered = list(grid.rows.values()), numbered_columns(grid)

    def named(path: str) -> list[int]:
        places = (sense.option for token in tokens for sense in token.senses if sense.path == path)
        return [int(it) for it in dict.fromkeys(places) if it is not None]

    def found(row: Sequence[Text | str | int], columns: Iterable[int]) -> Found:
        return Found([(cell_text(grid.head[it]), cell_text(row[it])) for it in dict.fromkeys([0, *columns])])

    shown = named(COLUMN) or range(len(grid.head))
    searched = [it for it in numbered if it in shown] or numbered
    looked, problem = [found(rows[place], shown) for place in named(ROW) if place < len(rows)], None
    for typed in dict.fromkeys(it.text for it in tokens if it.is_value):
        wanted = read_rolled(typed)
        hits = [
            found(row, shown if len(searched) == 1 else [column])
            for column in searched
            for row in rows
            if wanted is not None and any(low <= wanted <= high for low, high in spans(row[column]))
        ]
        looked += hits
        problem = problem or (None if hits else _no_row(typed, rows, searched))
    return Looked(looked[:_MOST_SHOWN], problem)


def _no_row(typed: str, rows: Sequence[Sequence[Text | str | int]], columns: Sequence[int]) -> Text:
    every = [span for row in rows for column in columns for span in spans(row[column])]
    if not every:
        names = COMMA.join(dict.fromkeys(cell_text(row[0]) for row in rows))
        return Text(
            f"Its rows have no numbers. Name one: {names.en}.", f"この表の行に番号はありません。行の名前：{names.ja}"
        )
    low, high = min(it for it, _ in every), max(it for _, it in every)
    reach = Text()
    if low > -inf and high < inf:
        reach = Text(f" The table runs from {low} to {high}.", f"この表の範囲は{low}〜{high}です。")
    elif low > -inf:
        reach = Text(f" The table begins at {low}.", f"この表は{low}から始まります。")
    return Text(f"There is no row for {typed}.", f"{typed}の行はありません。") + reach
