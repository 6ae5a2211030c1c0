"""The saved caster: what is kept, how it stands under the field card, and what it lends to other calculators."""

from typing import Annotated, NamedTuple

from rules_py.core import MINOR, AnyRule, Between, Hint, Rows, Table, Text, Tracker, Words, rule

from .cards import JOKER, MOST_SUITS, TOP_RATING, FieldRank, FieldSuit, Hp, MagicSuits, ToolRating
from .casting import GM_DECIDES, GmCall, MayTry, can_cast, cast_chance
from .creation import NAME_LENGTH, Advanced, Powers, Standard, advanced_creation, standard_creation
from .growth import power_cost, suit_cost
from .powers import combined_rating, reach
from .upkeep import HandLimit, hand_size, still_maintained

__all__ = ["TRACKER", "Caster", "Effect", "caster_summary"]

MOST_XP = 9999
MOST_EFFECTS = 98

EffectName = Annotated[str, Text("Spell or power", "魔法・超常能力"), Words(NAME_LENGTH, required=True)]
Xp = Annotated[int, Text("Unspent experience", "未使用の経験点"), Between(0, MOST_XP)]


class Effect(NamedTuple):
    """A spell or power that is being maintained."""

    name: EffectName


Effects = Annotated[tuple[Effect, ...], Text("Maintained", "維持中の効果"), Rows(Effect, MOST_EFFECTS)]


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


def hand_of(state: Caster) -> int:
    """Return the hand that a caster refills to. A sheet edited by hand may maintain more than its HP allows."""
    return max(state.hp - len(state.maintained), 0)


def _fills(state: Caster, asking: AnyRule) -> dict[str, object]:
    """Offer a rule those of the caster's numbers that it can take. The first power listed stands for them all."""
    suits, kept = len(state.magic_suits), len(state.maintained)
    rating = state.powers[0].rating if state.powers else 0
    if asking is advanced_creation or asking is standard_creation:
        return {}
    if asking is suit_cost:
        return {"current": suits, "target": suits + 1} if suits < MOST_SUITS else {}
    if asking is power_cost:
        return {"current": rating, "target": rating + 1} if rating < TOP_RATING else {}
    if asking is cast_chance:
        return {"suits": suits} if suits else {}
    if asking is hand_size:
        return {"hp": state.hp, "maintained": kept} if hand_of(state) else {}
    if asking is still_maintained:
        return {"hp": state.hp, "maintained": kept, "held": hand_of(state)} if kept and hand_of(state) else {}
    if asking is reach:
        return {"rating": rating} if rating else {}
    return {"magic_suits": state.magic_suits} | ({"power": rating} if rating else {})


TRACKER = Tracker(Caster, Text("Caster", "術者"), fills=_fills)


@TRACKER.creates(standard_creation)
@TRACKER.creates(advanced_creation)
def _new_caster(result: Standard | Advanced) -> Caster:
    return Caster(magic_suits=result.magic_suits, powers=result.powers)


class PowerNow(NamedTuple):
    """One power under the present field card."""

    name: Annotated[str, Text("Name", "名前")]
    rating: Annotated[int, Text("Rating", "性能値")]
    numbers: Annotated[Text, Text("Field card counts as", "場札の範囲")]


class Summary(NamedTuple):
    """What a player needs at a glance."""

    can_cast: MayTry
    gm_call: GmCall
    hand: HandLimit
    powers: Annotated[tuple[PowerNow, ...] | None, Text("Powers", "超常能力"), Rows(PowerNow)]
    magic_suits: Annotated[MagicSuits, MINOR]
    maintained: Annotated[tuple[str, ...], Text("Maintained", "維持中の効果"), MINOR]
    hp: Annotated[int, Text("HP"), MINOR]
    xp: Annotated[Xp, MINOR]


def _span(rating: int, field_suit: str, field_rank: str) -> Text:
    numbers, _, past_the_end = reach(rating=rating, field_suit=field_suit, field_rank=field_rank)
    if numbers is None:
        return GM_DECIDES
    span = Text("–", "〜").join((numbers[0], numbers[-1]))
    return span + Text(" (further: ask the GM)", "（その先はGM判断）") if past_the_end else span


@rule("Your caster now", "術者のいまの状態")
def caster_summary(
    t: Table,
    *,
    state: Caster,
    field_suit: FieldSuit,
    field_rank: FieldRank,
    tool: Annotated[ToolRating, Text("Tool used with a power", "併用する道具の性能値")] = 0,
) -> Summary:
    """Whether the caster may try a spell, the hand to refill to, and how far each power moves the field card."""
    allowed, gm_call = can_cast.on(t)(magic_suits=state.magic_suits, field_suit=field_suit)
    if hand_of(state):
        hand_size.on(t)(hp=state.hp, maintained=len(state.maintained))
    elif state.maintained:
        t.warn(
            f"HP {state.hp} cannot maintain {len(state.maintained)} and keep a card in hand. Let something go.",
            f"HP{state.hp}で{len(state.maintained)}個を維持すると手札が残りません。維持を減らしてください。",
        )
    else:
        t.warn(
            "At HP 0 you hold no cards. See the base rules.",
            "HPが0なので手札はありません。基本ルールを参照してください。",
        )
    if tool and state.powers and field_suit != JOKER:
        t.note(
            f"Each rating is the higher of the power and the tool ({tool}), + 1.",
            f"性能値は、超常能力と道具（{tool}）の高いほうに1を足した値です。",
        )
    ratings = [(power.name, combined_rating(power=power.rating, tool=tool).rating) for power in state.powers]
    powers = tuple(PowerNow(name, rating, _span(rating, field_suit, field_rank)) for name, rating in ratings)
    kept = tuple(effect.name for effect in state.maintained)
    return Summary(allowed, gm_call, hand_of(state), powers or None, state.magic_suits, kept, state.hp, state.xp)
