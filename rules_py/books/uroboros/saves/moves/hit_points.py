"""Damage and healing. The amounts come from the base rules."""

from typing import Annotated, NamedTuple

from rules_py.core import MINOR, Between, Hint, InputError, Table, Text, plus, rule

from ...upkeep import HandLimit, hand_size
from ..lending import hand_inputs
from ..state import Caster, hand_of

__all__ = ["Hurt", "change_hp", "heal", "take_damage"]

Amount = Annotated[int, Text("Amount", "点数"), Between(1, 99)]
Emptied = Annotated[bool, Text("The damage took my last card", "このダメージで手札が0枚になった")]


class Hurt(NamedTuple):
    """HP, hand and upkeep after damage or healing."""

    hp: Annotated[int, Text("HP")]
    hand: HandLimit
    maintained: Annotated[int, Text("Effects maintained", "維持している数"), MINOR]
    state: Caster


@rule("Damage and healing", "ダメージと回復")
def change_hp(
    t: Table,
    *,
    state: Caster,
    change: Annotated[
        int,
        Text("Change in HP", "HPの増減"),
        Between(-99, 99, signed=True),
        Hint("Damage is minus.", "ダメージはマイナス"),
    ],
    emptied: Emptied = False,
) -> Hurt:
    """Record a change of HP. Damage that empties the hand ends all upkeep (10-5, 11-5)."""
    if change < 0:
        t.caption(f"Damage {-change}", f"ダメージ{-change}点")
    else:
        t.caption(f"Heal {change}", f"回復{change}点")
    if emptied and change >= 0:
        raise InputError(
            "emptied",
            "Only damage can do that: enter a minus.",
            "ダメージの場合だけ選べます。HPの増減をマイナスにしてください。",
        )
    hp = min(max(state.hp + change, 0), 99)
    sum_ = f"HP {state.hp} {plus(change)}"
    t.note(f"{sum_} = {hp}" if hp == state.hp + change else f"{sum_} → {hp}")
    after = state._replace(hp=hp)
    if change < 0 and state.maintained and (emptied or not hand_of(after)):
        t.warn(
            "The damage empties your hand, and the shock ends everything that you maintain.",
            "ダメージで手札が0枚になり、そのショックで維持中の効果はすべて解除されます。",
        )
        after = after._replace(maintained=())
    if hand_of(after):
        hand_size.on(t)(**hand_inputs(after))
    return Hurt(hp, hand_of(after), len(after.maintained), after)


@rule("Take damage", "ダメージを受ける")
def take_damage(t: Table, *, state: Caster, amount: Amount, emptied: Emptied = False) -> Hurt:
    """Lose HP. Damage that empties the hand ends all upkeep (10-5, 11-5)."""
    return change_hp.on(t)(state=state, change=-amount, emptied=emptied)


@rule("Heal", "回復する")
def heal(t: Table, *, state: Caster, amount: Amount) -> Hurt:
    """Regain HP. Its maximum is in the base rules, so none is applied here."""
    return change_hp.on(t)(state=state, change=amount)
