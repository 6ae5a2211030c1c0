"""The saved caster."""

from typing import Annotated, NamedTuple

from rules_py.core import MINOR, Between, Hint, Id, Rows, Text, Tracker, Words

from ..creation import NAME_LENGTH, Powers
from ..terms import Hp, MagicSuits
from .migrations import MIGRATIONS

__all__ = ["TRACKER", "Caster", "Effect"]

MOST_XP = 9999
MOST_EFFECTS = 98

EffectName = Annotated[str, Text("Spell or power", "魔法・超常能力"), Words(NAME_LENGTH, required=True)]
Xp = Annotated[int, Text("Unspent experience", "未使用の経験点"), Between(0, MOST_XP)]


class Effect(NamedTuple):
    """A spell or power that is being maintained."""

    name: EffectName
    id: Id = 0


EFFECT_ROWS = Rows(Effect, MOST_EFFECTS)
Effects = Annotated[tuple[Effect, ...], Text("Maintained", "維持中の効果"), EFFECT_ROWS]


class Caster(NamedTuple):
    """A character with magic, powers or both."""

    name: Annotated[str, Text("Name", "名前"), Words(80)] = ""
    hp: Annotated[
        Hp,
        Text("Current HP", "現在のHP"),
        Between(0, 99),
        Hint("Copy it from your character sheet.", "キャラクターシートの値を写してください。"),
    ] = 5
    xp: Xp = 0
    magic_suits: MagicSuits = ()
    powers: Powers = ()
    maintained: Effects = ()
    notes: Annotated[str, Text("Notes", "メモ"), Words(2000, lines=True), MINOR] = ""


TRACKER = Tracker(Caster, Text("Caster", "術者"), migrations=MIGRATIONS)


def hand_of(state: Caster) -> int:
    """Return the hand that a caster refills to. A sheet edited by hand may maintain more than its HP allows."""
    return max(state.hp - len(state.maintained), 0)
