"""How a character stands in play. The sheet itself has the working."""

from typing import Annotated, NamedTuple

from rules_py.core import MINOR, Number, Table, Text, number, rule

from ..combat import BODY, EVADE, EXTRA_DAMAGE, MIND, Movement
from ..terms import Silver
from .sheet import Abilities, Skills, Weapons, character_sheet, warn_of_gaps
from .state import Character

__all__ = ["Glance", "Summary", "at_a_glance", "play_summary"]


def gauge(maximum: int | None, lost: int) -> str:
    """Write HP or MP over its maximum."""
    return "—" if maximum is None else f"{number(maximum - lost)} / {maximum}"


class Summary(NamedTuple):
    hp: Annotated[str, Text("HP")]
    mp: Annotated[str, Text("MP")]
    level: Annotated[int, Text("Level", "レベル")]
    purse: Annotated[Silver | None, Text("Purse", "所持金")]
    evade: Annotated[int | None, EVADE]
    extra_damage: Annotated[int | None, EXTRA_DAMAGE, Number(signed=True)]
    body: Annotated[int | None, BODY]
    mind: Annotated[int | None, MIND]
    ms: Annotated[int | None, Text("MS")]
    missiles: Annotated[int, Text("MISSILE")]
    weapons: Weapons
    skills: Skills
    abilities: Annotated[Abilities, Text("Scores and modifiers", "能力値と修正")]
    movement: Annotated[Movement | None, Text("Movement in a round", "1ラウンドの移動距離")]
    equipment: Annotated[Text | None, Text("Equipment", "装備品"), MINOR]


@rule("The numbers for play", "プレイで使う数値")
def play_summary(t: Table, *, state: Character) -> Summary:
    """What the game master may ask for at the table, with HP, MP and the purse as they stand."""
    warn_of_gaps(t, state)
    sheet = character_sheet(state=state)
    figures = sheet.figures
    return Summary(
        hp=gauge(figures.max_hp, state.progress.hp_lost),
        mp=gauge(figures.max_mp, state.progress.mp_lost),
        level=state.level,
        purse=state.purse(),
        evade=figures.evade,
        extra_damage=figures.extra_damage,
        body=figures.body,
        mind=figures.mind,
        ms=figures.ms,
        missiles=figures.missiles,
        weapons=sheet.weapons,
        skills=sheet.skills,
        abilities=sheet.abilities,
        movement=sheet.movement,
        equipment=sheet.equipment,
    )


class Glance(NamedTuple):
    hp: Annotated[str, Text("HP")]
    mp: Annotated[str, Text("MP")]
    evade: Annotated[int | None, EVADE, MINOR]
    extra_damage: Annotated[int | None, EXTRA_DAMAGE, Number(signed=True), MINOR]
    body: Annotated[int | None, BODY, MINOR]
    mind: Annotated[int | None, MIND, MINOR]
    weapons: Weapons


@rule("Combat summary", "戦闘で使う数値")
def at_a_glance(t: Table, *, state: Character) -> Glance:
    """The part of the sheet that a fight calls for, with HP and MP as they stand."""
    summary = play_summary.on(t)(state=state)
    return Glance._make(getattr(summary, name) for name in Glance._fields)
