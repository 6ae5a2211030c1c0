"""A saved character in play: how things stand, and the loss and recovery of HP and MP (1.8)."""

from typing import Annotated, NamedTuple

from rules_py.core import MINOR, Between, InputError, Number, OneOf, Table, Text, number, plus, rule

from .character import MOST_LOST, Character
from .combat import BODY, EVADE, EXTRA_DAMAGE, MIND
from .sheet import Weapons, character_sheet, warn_of_scores
from .vitals import maximum_of

__all__ = ["at_a_glance", "change_hp_mp", "rest"]


def _gauge(maximum: int | None, lost: int) -> str:
    return "—" if maximum is None else f"{number(maximum - lost)} / {maximum}"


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
    """The part of the sheet that a fight calls for, with HP and MP as they stand. The sheet itself has the working."""
    warn_of_scores(t, state)
    sheet = character_sheet(state=state)
    figures = sheet.figures
    return Glance(
        _gauge(figures.max_hp, state.progress.hp_lost),
        _gauge(figures.max_mp, state.progress.mp_lost),
        figures.evade,
        figures.extra_damage,
        figures.body,
        figures.mind,
        sheet.weapons,
    )


class Condition(NamedTuple):
    hp: Annotated[str, Text("HP")]
    mp: Annotated[str, Text("MP")]
    state: Character


def _maxima(state: Character) -> tuple[int, int]:
    vit, men = state.score("VIT"), state.score("MEN")
    if vit is None or men is None:
        raise InputError(
            "state", "Fill in VIT and MEN on the sheet first.", "先にシートの生命力と精神力を記入してください。"
        )
    return maximum_of(vit, state.level), maximum_of(men, state.level)


def _condition(state: Character, hp_lost: int, mp_lost: int) -> Condition:
    most_hp, most_mp = _maxima(state)
    after = state._replace(progress=state.progress._replace(hp_lost=hp_lost, mp_lost=mp_lost))
    return Condition(_gauge(most_hp, hp_lost), _gauge(most_mp, mp_lost), after)


def _lost_after(t: Table, name: str, maximum: int, lost: int, change: int) -> int:
    """Return how far below its maximum HP or MP is after a change."""
    now = maximum - lost + change
    if change:
        t.note(f"{name} {number(maximum - lost)} {plus(change)} = {number(now)}")
    if now > maximum:
        t.note(f"{name} stops at its maximum, {maximum}.", f"{name}は最大値の{maximum}までしか回復しません。")
    if now <= 0:
        t.warn(
            f"{name} is 0 or less. This chapter does not say what follows: ask your game master.",
            f"{name}が0以下です。どうなるかはこの章に記載がないので、GMに確認してください。",
        )
    return min(max(0, maximum - now), MOST_LOST)


Amount = Annotated[int, Between(0, MOST_LOST)]


@rule("Lose or recover HP and MP", "HP・MPの増減")
def change_hp_mp(
    t: Table,
    *,
    state: Character,
    direction: Annotated[
        str, Text("Change", "増減"), OneOf({"lose": Text("Lose", "減らす"), "recover": Text("Recover", "回復する")})
    ] = "lose",
    hp: Annotated[Amount, Text("HP")] = 0,
    mp: Annotated[Amount, Text("MP")] = 0,
) -> Condition:
    """Wounds and toil cost HP, spells and arts cost MP, and neither rises past its maximum (1.8)."""
    sign = -1 if direction == "lose" else 1
    most_hp, most_mp = _maxima(state)
    return _condition(
        state,
        _lost_after(t, "HP", most_hp, state.progress.hp_lost, sign * hp),
        _lost_after(t, "MP", most_mp, state.progress.mp_lost, sign * mp),
    )


@rule("A full rest", "充分な休息")
def rest(t: Table, *, state: Character) -> Condition:
    """Enough rest brings HP and MP back to their maximums (1.8)."""
    hp, mp = state.progress.hp_lost, state.progress.mp_lost
    t.note(f"Resting restores {hp} HP and {mp} MP.", f"休息でHPが{hp}点、MPが{mp}点回復します。")
    return _condition(state, 0, 0)
