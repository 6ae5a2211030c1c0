"""Hit points and mental power (1.8)."""

from typing import Annotated, NamedTuple

from rules_py.core import Grid, Table, Text, lookup, rule

from .terms import LEVELS, Level, Men, Vit, formula

__all__ = ["MAX_HP", "MAX_MP", "MaxHp", "MaxMp", "hp_table", "max_hp", "max_mp"]

MAX_HP = formula("(VIT + 8) × (level + 1) ÷ 5")
MAX_MP = formula("(MEN + 8) × (level + 1) ÷ 5")
_TABLED_SCORES = range(3, 25)


class MaxHp(NamedTuple):
    max_hp: Annotated[int, Text("Maximum HP", "最大HP")]


@rule("Maximum HP", "最大HP")
def max_hp(t: Table, *, vit: Vit, level: Level) -> MaxHp:
    """Maximum HP, from VIT and level (1.8)."""
    t.light(hp_table, vit, level)
    return MaxHp(t.work(MAX_HP, vit=vit, level=level))


class MaxMp(NamedTuple):
    max_mp: Annotated[int, Text("Maximum MP", "最大MP")]


@rule("Maximum MP", "最大MP")
def max_mp(t: Table, *, men: Men, level: Level) -> MaxMp:
    """Maximum MP, from MEN and level (1.8)."""
    t.light(hp_table, men, level)
    return MaxMp(t.work(MAX_MP, men=men, level=level))


@lookup("Maximum HP and MP, by score and level", "最大HP・最大MP算出表")
def hp_table() -> Grid:
    """A row for each usual score, and a column for each level."""
    return Grid(
        (Text("Score", "能力値"), *(f"Lv{level}" for level in LEVELS)),
        {score: (score, *(MAX_HP(vit=score, level=level) for level in LEVELS)) for score in _TABLED_SCORES},
    )
