"""Changes that the keeper announces to HP, MP, SAN and tickets."""

from typing import Annotated, NamedTuple

from rules_py.core import (
    Between,
    OneOf,
    Table,
    Text,
    number,
    rule,
    signed,
)

from ...defence import past_armour
from ...sanity import Shock, Strain, take_shock
from ...terms import TICKETS, IgnoreArmour
from ..state import Investigator

__all__ = ["Adjusted", "adjust", "gain", "lose"]

_COUNTERS = {"hp": Text("HP"), "mp": Text("MP"), "san": Text("SAN"), "tickets": TICKETS}

What = Annotated[str, Text("What changes", "対象"), OneOf(_COUNTERS)]
Amount = Annotated[int, Text("Amount", "点数"), Between(1, 99)]


def warn_if_fallen(t: Table, before: Investigator, after: Investigator) -> None:
    """Say so if a move has taken the last HP, or its damage has ended a faint."""
    if after.hp < before.hp and before.roused() != before and after.roused() == after:
        t.warn("The damage ends any faint.", "ダメージを受けたので、気絶は終わります。")
    if after.hp <= 0 < before.hp:
        t.warn("HP is 0 or less: the investigator needs revival.", "HPが0以下です。蘇生が必要です。")


def hurt(t: Table, state: Investigator, damage: int) -> Investigator:
    """Take damage that comes of a roll, or heal if it is negative, and say what became of HP."""
    after = state.healed(-damage)
    if after.hp != state.hp:
        t.warn(f"HP {number(state.hp)} → {number(after.hp)}")
    warn_if_fallen(t, state, after)
    return after


def _after_shock(t: Table, state: Investigator, now: int, loss: int) -> Investigator:
    check = take_shock(t, Shock(loss, False, state.tickets), state.san, Strain(state.hours_count, state.symptoms(now)))
    if check.idea_check_due:
        t.warn("Roll Idea: a success brings temporary madness.", "〈アイデア〉を振り、成功したら一時的狂気に陥ります。")
    if check.indefinite:
        t.warn("That brings indefinite madness: roll on its table.", "不定の狂気に陥ります。表を振ってください。")
    return state.shaken(loss, bta=False)


class Adjusted(NamedTuple):
    change: Annotated[Text, Text("Change", "変化")]
    state: Investigator


@rule("Lose or gain", "増減")
def adjust(
    t: Table,
    *,
    state: Investigator,
    now: int,
    what: What,
    by: Annotated[int, Text("By", "増減量"), Between(-99, 99, signed=True)],
) -> Adjusted:
    """A change that the keeper announces. Gains stop at the maximum, and lost SAN counts towards the hour."""
    if what == "hp":
        t.caption((Text("Damage", "ダメージ") if by < 0 else Text("Heal", "回復")) + f" {abs(by)}")
    else:
        t.caption(_COUNTERS[what] + f" {signed(by)}")
    if what == "hp":
        after = state.healed(by)
    elif what == "mp":
        after = state._replace(mp=max(0, min(state.mp + by, max(state.mp, state.abilities.pow))))
    elif what == "tickets":
        after = state.with_tickets(by)
    elif by >= 0:
        after = state._replace(san=max(state.san, min(state.san + by, state.max_san)))
    else:
        after = _after_shock(t, state, now, -by)
    warn_if_fallen(t, state, after)
    before, reached = getattr(state, what), getattr(after, what)
    if reached != before + by:
        t.warn(f"It stops at {number(reached)}.", f"{number(reached)}で止まります。")
    return Adjusted(_COUNTERS[what] + f" {number(before)} → {number(reached)}", after)


@rule("Lose points", "減らす")
def lose(
    t: Table, *, state: Investigator, now: int, amount: Amount, what: What = "hp", ignore_armour: IgnoreArmour = False
) -> Adjusted:
    """Take damage, less the sheet's armour; or spend MP or a ticket, or lose SAN without a check."""
    if what == "hp" and state.armour and not ignore_armour:
        t.caption(Text(f"Damage {amount}, armour {state.armour}", f"ダメージ {amount}、装甲{state.armour}"))
        amount = past_armour(t, amount, state.armour)
    return adjust.on(t)(state=state, now=now, what=what, by=-amount)


@rule("Gain points", "増やす")
def gain(t: Table, *, state: Investigator, now: int, amount: Amount, what: What = "hp") -> Adjusted:
    """Heal, regain MP or SAN, or take a ticket."""
    return adjust.on(t)(state=state, now=now, what=what, by=amount)
