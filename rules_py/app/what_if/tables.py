"""A sweep's figures as rows of words, for a page, a terminal and a spreadsheet."""

import re
from collections.abc import Callable, Iterable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from rules_py.core import COLON, COMMA, Between, DiceText, OneOf, Text
from rules_py.core.sweep.axes import axes_of, runs
from rules_py.core.sweep.figures import Cell, Figures
from rules_py.core.text import Lang

T = TypeVar("T")
_MOST_NAMED = 4
_NUMBER = re.compile(r"[-+−]?[\d.]+%?")


def _once(make: Callable[[Figures], T]) -> Callable[[Figures], T]:
    """Keep what is made of some figures for as long as they last. A panel draws them again at every change."""
    made: WeakKeyDictionary[Figures, T] = WeakKeyDictionary()
    return wraps(make)(lambda figures: made[figures] if figures in made else made.setdefault(figures, make(figures)))


@_once
def rows_of(figures: Figures) -> list[list[Text]]:
    """Return the heads, and then a row for each value of the main axis."""
    along, across = figures.along, figures.across
    heads = [along.field.label, *(map(across.named, across.values) if across else [figures.title])]
    pairs = zip(along.values, figures.grid, strict=True)
    return [heads, *([along.show(value), *(figures.show(it.amount) for it in row)] for value, row in pairs)]


def given_of(figures: Figures) -> Text:
    """Say, to follow a title, which numbers and choices were held at something other than their defaults."""
    sweep = figures.sweep
    varied, axes = {it.name for it in sweep.axes}, axes_of(sweep.rule, sweep.inputs)
    held = [
        axes[name].named(raw)
        for name, raw in sweep.inputs.items()
        if name in axes.keys() - varied
        and isinstance(axes[name].field.kind, Between | OneOf | DiceText)
        and axes[name].clean(raw) != axes[name].field.default
    ]
    return " · " + COMMA.join(held) if held else Text()


@_once
def gaps_of(figures: Figures) -> list[Text]:
    """Say where the gaps are, once for each reason."""
    reasons: dict[Text, list[Cell]] = {}
    for cell in figures.cells:
        if cell.gap:
            reasons.setdefault(cell.gap, []).append(cell)
    return [_places(figures, cells) + " — " + reason for reason, cells in reasons.items()]


def _places(figures: Figures, cells: list[Cell]) -> Text:
    points = [figures.sweep.points[it.place] for it in cells]
    for axis in figures.sweep.axes:
        values = {repr(it.inputs[axis.name]): it.inputs[axis.name] for it in points}.values()
        if len(values) * figures.sweep.size == len(cells) * len(axis.values):
            tried = list(map(axis.clean, axis.values))
            named = runs(map(axis.clean, values), tried) if axis.is_number else map(axis.show, values)
            return axis.field.label + (" " if axis.is_number else COLON) + COMMA.join(named)
    more = len(cells) - _MOST_NAMED
    rest = Text(f" and {more} more", f" ほか{more}件") if more > 0 else Text()
    return Text("; ", "／").join(map(figures.where, cells[:_MOST_NAMED])) + rest


def as_cell(words: str) -> str:
    """Write a spreadsheet's cell: a number that it can read, or else text that it will not take for a formula."""
    if _NUMBER.fullmatch(words) or words == "±0":
        return words.replace("−", "-").lstrip("+±")
    words = " ".join(words.split())
    return "'" + words if words.startswith(("=", "+", "-", "@", '"')) else words


def tab_separated(rows: Iterable[Iterable[Text]], lang: Lang) -> str:
    """Write rows as a spreadsheet takes them from the clipboard."""
    return "\n".join("\t".join(as_cell(it.say(lang)) for it in row) for row in rows)
