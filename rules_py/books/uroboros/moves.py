"""What changes a saved caster in play: upkeep, HP and experience."""

from typing import Annotated, NamedTuple

from rules_py.core import Among, Between, Hint, InputError, OneOf, Table, Text, Words, plus, rule

from .cards import MOST_SUITS, SUITS, TOP_RATING, MagicSuits, cards
from .caster import MOST_XP, Caster, Effect, EffectName, Xp, hand_of
from .creation import MOST_POWERS, NAME_LENGTH, Power
from .growth import power_cost, suit_cost
from .upkeep import HandLimit, hand_size

__all__ = ["buy_suit", "change_hp", "gain_xp", "maintain", "raise_power", "stop_maintaining"]

EVERYTHING = "all"
NEW = "new"


class Kept(NamedTuple):
    """The hand and the upkeep after a move."""

    hand: HandLimit
    maintained: Annotated[int, Text("Effects maintained", "維持している数")]
    state: Caster


def _kept(state: Caster) -> Kept:
    return Kept(hand_of(state), len(state.maintained), state)


@rule("Maintain an effect", "効果を維持する")
def maintain(t: Table, *, state: Caster, effect: EffectName) -> Kept:
    """Keep a spell or power going, at the price of one card in hand (10-5, 11-5)."""
    if hand_of(state) <= 1:
        raise InputError(
            "effect",
            f"With HP {state.hp} and {len(state.maintained)} maintained, you have no card to spare.",
            f"HP{state.hp}で{len(state.maintained)}個を維持しているため、これ以上は手札を減らせません。",
        )
    t.note(f"“{effect}” keeps your hand one card short.", f"「{effect}」を維持するあいだ、手札は1枚減ったままです。")
    hand_size.on(t)(hp=state.hp, maintained=len(state.maintained) + 1)
    return _kept(state._replace(maintained=(*state.maintained, Effect(effect))))


def _stoppable(state: Caster) -> dict[int | str, Text | str]:
    effects: dict[int | str, Text | str] = {place: effect.name for place, effect in enumerate(state.maintained, 1)}
    return effects | {EVERYTHING: Text("Everything", "すべて")}


@rule("Stop maintaining", "維持をやめる")
def stop_maintaining(
    t: Table,
    *,
    state: Caster,
    effect: Annotated[
        int | str,
        Text("What ends", "やめる効果"),
        Among(_stoppable),
        Hint(
            "Refilled to your HP by mistake? Everything ends.", "うっかりHPと同じ枚数まで補充したときは「すべて」です。"
        ),
    ] = EVERYTHING,
) -> Kept:
    """End one effect, by its place in the list, or all of them. The cards may be drawn at once (10-5)."""
    going_on = tuple(kept for place, kept in enumerate(state.maintained, 1) if effect not in (place, EVERYTHING))
    after = state._replace(maintained=going_on)
    for place, ended in enumerate(state.maintained, 1):
        if effect in (place, EVERYTHING):
            t.note(f"“{ended.name}” ends.", f"「{ended.name}」が終わります。")
    if state.maintained:
        t.note(
            f"You may refill to {cards(hand_of(after))} at once.", f"すぐに手札を{hand_of(after)}枚まで補充できます。"
        )
    else:
        t.note("Nothing is being maintained.", "維持している効果はありません。")
    return _kept(after)


class Hurt(NamedTuple):
    """HP, hand and upkeep after damage or healing."""

    hp: Annotated[int, Text("HP")]
    hand: HandLimit
    maintained: Annotated[int, Text("Effects maintained", "維持している数")]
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
    emptied: Annotated[bool, Text("The damage took my last card", "このダメージで手札が0枚になった")] = False,
) -> Hurt:
    """Record a change of HP. Damage that empties the hand ends all upkeep (10-5, 11-5)."""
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
        hand_size.on(t)(hp=hp, maintained=len(after.maintained))
    return Hurt(hp, hand_of(after), len(after.maintained), after)


class Earned(NamedTuple):
    """Experience after an award."""

    xp: Xp
    state: Caster


@rule("Gain experience", "経験点を得る")
def gain_xp(
    t: Table, *, state: Caster, gained: Annotated[int, Text("Experience gained", "得た経験点"), Between(1, 999)]
) -> Earned:
    """Add the experience that the GM awards."""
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
    held = len(state.magic_suits)
    if held == MOST_SUITS:
        raise InputError("suit", "You have three magic suits, the most allowed.", "魔法スートはすでに上限の3つです。")
    if suit in state.magic_suits:
        raise InputError(
            "suit", "You have that suit. Pick another.", "そのスートは取得済みです。別のスートを選んでください。"
        )
    cost = suit_cost.on(t)(current=held, target=held + 1).xp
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
    name: Annotated[str, Text("Name, if it is new", "新しい能力の名前"), Words(NAME_LENGTH)] = "",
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
        place = len(powers)
        powers.append(Power(name, 0))
    rating = powers[place].rating
    if rating == TOP_RATING:
        raise InputError(
            "which", "That power is at rating 4, the highest.", "その超常能力の性能値は、すでに上限の4です。"
        )
    cost = power_cost.on(t)(current=rating, target=rating + 1).xp
    powers[place] = powers[place]._replace(rating=rating + 1)
    after = _spend(t, state, cost, "which")._replace(powers=tuple(powers))
    return PowerRaised(rating + 1, after.xp, after)
