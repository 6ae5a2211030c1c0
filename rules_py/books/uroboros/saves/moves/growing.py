"""Gaining experience, and spending it on magic suits (10-3) and powers (11-3)."""

from typing import Annotated, NamedTuple

from rules_py.core import Among, Between, InputError, OneOf, Table, Text, Words, rule

from ...creation import MOST_POWERS, NAME_LENGTH, Power, require_new
from ...growth import power_cost, suit_cost
from ...terms import MOST_SUITS, SUITS, TOP_RATING, MagicSuits
from ..lending import next_step
from ..state import MOST_XP, Caster, Xp

__all__ = ["Earned", "PowerRaised", "SuitBought", "buy_suit", "gain_xp", "raise_power"]

NEW = "new"


class Earned(NamedTuple):
    """Experience after an award."""

    xp: Xp
    state: Caster


@rule("Gain experience", "経験点を得る")
def gain_xp(
    t: Table, *, state: Caster, gained: Annotated[int, Text("Experience gained", "得た経験点"), Between(1, 999)]
) -> Earned:
    """Add the experience that the GM awards."""
    t.caption(f"Gain {gained} experience", f"経験点を{gained}点獲得")
    xp = state.xp + gained
    if xp > MOST_XP:
        raise InputError(
            "gained", f"A sheet holds at most {MOST_XP} experience.", f"記録できる経験点は{MOST_XP}点までです。"
        )
    t.note(f"{state.xp} + {gained} = {xp}")
    return Earned(xp, state._replace(xp=xp))


def _spend(t: Table, state: Caster, cost: int, on: str) -> Caster:
    if cost > state.xp:
        raise InputError(
            on,
            f"That costs {cost} experience and you have {state.xp}: {cost - state.xp} more to go.",
            f"経験点が{cost}点必要です。いまは{state.xp}点なので、あと{cost - state.xp}点足りません。",
        )
    left = f"{state.xp} − {cost} = {state.xp - cost}"
    t.note(f"Experience left: {left}", f"残りの経験点：{left}")
    return state._replace(xp=state.xp - cost)


class SuitBought(NamedTuple):
    """Suits and experience after growth."""

    magic_suits: MagicSuits
    xp: Xp
    state: Caster


@rule("Buy a magic suit", "魔法スートを増やす")
def buy_suit(
    t: Table, *, state: Caster, suit: Annotated[str, Text("New suit", "増やすスート"), OneOf(SUITS)]
) -> SuitBought:
    """Spend experience on one more magic suit (10-3)."""
    t.caption(Text("New magic suit: ", "魔法スートを取得：") + SUITS[suit])
    held = len(state.magic_suits)
    if held == MOST_SUITS:
        raise InputError("suit", "You have three magic suits, the most allowed.", "魔法スートはすでに上限の3つです。")
    if suit in state.magic_suits:
        raise InputError(
            "suit", "You have that suit. Pick another.", "そのスートは取得済みです。別のスートを選んでください。"
        )
    cost = suit_cost.on(t)(**next_step(held)).xp
    after = _spend(t, state, cost, "suit")._replace(magic_suits=(*state.magic_suits, suit))
    return SuitBought(after.magic_suits, after.xp, after)


def _raisable(state: Caster) -> dict[int | str, Text | str]:
    powers: dict[int | str, Text | str] = {
        place: f"{power.name} ({power.rating})" for place, power in enumerate(state.powers, 1)
    }
    return powers | {NEW: Text("A new power", "新しい超常能力")}


class PowerRaised(NamedTuple):
    """A power's rating, and experience, after growth."""

    rating: Annotated[int, Text("New rating", "成長後の性能値")]
    xp: Xp
    state: Caster


@rule("Raise or buy a power", "超常能力を伸ばす・得る")
def raise_power(
    t: Table,
    *,
    state: Caster,
    which: Annotated[int | str, Text("Power", "超常能力"), Among(_raisable)],
    name: Annotated[str, Text("New power's name", "新しい能力の名前"), Words(NAME_LENGTH)] = "",
) -> PowerRaised:
    """Spend experience on one point of a power, given by its place in the list, or on a new power (11-3)."""
    powers = list(state.powers)
    if isinstance(which, int):
        place = which - 1
    elif not name:
        raise InputError("name", "Say what the new power does.", "新しい超常能力の内容を入力してください。")
    elif len(powers) == MOST_POWERS:
        raise InputError(
            "which", f"A sheet holds at most {MOST_POWERS} powers.", f"記録できる超常能力は{MOST_POWERS}個までです。"
        )
    else:
        require_new(name, powers, "name")
        place = len(powers)
        powers.append(Power(name, 0))
    name, rating = powers[place]
    t.caption(Text("Raise: ", "成長：") + name if rating else Text("New power: ", "超常能力を取得：") + name)
    if rating == TOP_RATING:
        raise InputError(
            "which", "That power is at rating 4, the highest.", "その超常能力の性能値は、すでに上限の4です。"
        )
    cost = power_cost.on(t)(**next_step(rating)).xp
    powers[place] = powers[place]._replace(rating=rating + 1)
    after = _spend(t, state, cost, "which")._replace(powers=tuple(powers))
    return PowerRaised(rating + 1, after.xp, after)
