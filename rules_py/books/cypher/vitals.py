"""Hit points and mental power (1.8)."""

from typing import Annotated, NamedTuple

from rules_py.core import Grid, Table, Text, lookup, rule

from .terms import LEVELS, Level, Men, Vit, divide_up, quotient

__all__ = ["MaxHp", "MaxMp", "hp_table", "max_hp", "max_mp"]

_TABLED_SCORES = range(3, 25)


def maximum_of(score: int, level: int) -> int:
    """Maximum HP from VIT, or maximum MP from MEN."""
    return divide_up((score + 8) * (level + 1), 5)


def _maximum(t: Table, score: int, level: int) -> int:
    product = (score + 8) * (level + 1)
    t.note(f"({score} + 8) × ({level} + 1) ÷ 5 = " + quotient(product, 5))
    t.light(hp_table, score, level)
    return maximum_of(score, level)


class MaxHp(NamedTuple):
    max_hp: Annotated[int, Text("Maximum HP", "最大HP")]


@rule("Maximum HP", "最大HP")
def max_hp(t: Table, *, vit: Vit, level: Level) -> MaxHp:
    """(VIT + 8) × (level + 1) ÷ 5, rounded up (1.8)."""
    return MaxHp(_maximum(t, vit, level))


class MaxMp(NamedTuple):
    max_mp: Annotated[int, Text("Maximum MP", "最大MP")]


@rule("Maximum MP", "最大MP")
def max_mp(t: Table, *, men: Men, level: Level) -> MaxMp:
    """(MEN + 8) × (level + 1) ÷ 5, rounded up (1.8)."""
    return MaxMp(_maximum(t, men, level))


@lookup("Maximum HP and MP, by score and level", "最大HP・最大MP算出表")
def hp_table() -> Grid:
    """A row for each usual score, and a column for each level."""
    return Grid(
        (Text("Score", "能力値"), *(f"Lv{level}" for level in LEVELS)),
        {score: (score, *(maximum_of(score, level) for level in LEVELS)) for score in _TABLED_SCORES},
    )
