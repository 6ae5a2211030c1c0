"""The loss and recovery of HP and MP (1.8)."""

from typing import Annotated, NamedTuple

from rules_py.core import COMMA, Between, InputError, OneOf, Table, Text, number, plus, rule, signed

from ...vitals import MAX_HP, MAX_MP
from ..state import MOST_LOST, Character
from ..summary import gauge

__all__ = ["Condition", "change_hp_mp", "rest"]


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
    return MAX_HP(vit=vit, level=state.level), MAX_MP(men=men, level=state.level)


def _condition(state: Character, hp_lost: int, mp_lost: int) -> Condition:
    most_hp, most_mp = _maxima(state)
    after = state._replace(progress=state.progress._replace(hp_lost=hp_lost, mp_lost=mp_lost))
    return Condition(gauge(most_hp, hp_lost), gauge(most_mp, mp_lost), after)


def _lost_after(t: Table, name: str, maximum: int, lost: int, change: int) -> int:
    """Return how far below its maximum HP or MP is after a change."""
    now = maximum - lost + change
    if change:
        t.note(f"{name} {number(maximum - lost)} {plus(change)} = {number(now)}")
    if now > maximum:
        t.note(f"{name} stops at its maximum, {maximum}.", f"{name}は最大値の{maximum}までしか回復しません。")
    if change and now <= 0:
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
    changes = [f"{name} {signed(sign * amount)}" for name, amount in (("HP", hp), ("MP", mp)) if amount]
    t.caption(COMMA.join(changes) if changes else Text("No change", "増減なし"))
    return _condition(
        state,
        _lost_after(t, "HP", most_hp, state.progress.hp_lost, sign * hp),
        _lost_after(t, "MP", most_mp, state.progress.mp_lost, sign * mp),
    )


@rule("A full rest", "充分な休息")
def rest(t: Table, *, state: Character) -> Condition:
    """Enough rest brings HP and MP back to their maximums (1.8)."""
    t.caption("A full rest", "充分な休息")
    hp, mp = state.progress.hp_lost, state.progress.mp_lost
    t.note(f"Resting restores {hp} HP and {mp} MP.", f"休息でHPが{hp}点、MPが{mp}点回復します。")
    return _condition(state, 0, 0)
