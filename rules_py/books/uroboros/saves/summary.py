"""How a caster stands: the vitals, what the field card allows, and both together for the sheet."""

from typing import Annotated, NamedTuple

from rules_py.core import COMMA, MINOR, Rows, Table, Text, rule

from ..casting import GM_DECIDES, GmCall, MayTry, can_cast
from ..powers import combined_rating, reach
from ..settings import COMBINED_LIMIT, RATING_MOVES
from ..terms import JOKER, FieldRank, FieldSuit, MagicSuits, ToolRating
from ..upkeep import HandLimit, hand_size, most_maintained
from .lending import hand_inputs
from .state import Caster, Xp, hand_of

__all__ = ["Allowed", "Summary", "Vitals", "caster_summary", "field_card", "vitals"]

Tool = Annotated[ToolRating, Text("Tool used with a power", "併用する道具の性能値")]


def hand_trouble(state: Caster) -> Text | None:
    """Say what is wrong if the caster has no HP, or maintains too much."""
    if state.hp and len(state.maintained) <= most_maintained(state.hp):
        return None
    if state.maintained:
        return Text(
            f"HP {state.hp} cannot maintain {len(state.maintained)} and keep a card in hand. Let something go.",
            f"HP{state.hp}で{len(state.maintained)}個を維持すると手札が残りません。維持を減らしてください。",
        )
    return Text(
        "At HP 0 you hold no cards. See the base rules.", "HPが0なので手札はありません。基本ルールを参照してください。"
    )


class Vitals(NamedTuple):
    """The numbers that change in play."""

    hp: Annotated[int, Text("HP")]
    hand: Annotated[int, Text("Hand", "手札")]
    xp: Annotated[int, Text("Experience", "経験点")]


@rule("HP, hand and experience", "HP・手札・経験点")
def vitals(t: Table, *, state: Caster) -> Vitals:
    """The caster's HP, the hand to refill to, and unspent experience."""
    if not hand_trouble(state):
        hand_size.on(t)(**hand_inputs(state))
    return Vitals(state.hp, hand_of(state), state.xp)


class PowerNow(NamedTuple):
    """One power under the present field card."""

    name: Annotated[str, Text("Name", "名前")]
    rating: Annotated[int, Text("Rating", "性能値")]
    numbers: Annotated[Text, Text("Field card counts as", "場札の範囲")]


PowersNow = Annotated[tuple[PowerNow, ...] | None, Text("Powers", "超常能力"), Rows(PowerNow)]


class Allowed(NamedTuple):
    """What the field card allows a caster."""

    can_cast: MayTry
    gm_call: GmCall
    powers: PowersNow


def _span(rating: int, field_suit: str, field_rank: str) -> Text:
    numbers, _, past_the_end = reach(rating=rating, field_suit=field_suit, field_rank=field_rank)
    if numbers is None:
        return GM_DECIDES
    span = COMMA.join(numbers) if RATING_MOVES.value == "exactly" else Text("–", "〜").join((numbers[0], numbers[-1]))
    return span + Text(" (further: ask the GM)", "（その先はGM判断）") if past_the_end else span


@rule("What the field card allows", "この場札でできること")
def field_card(t: Table, *, state: Caster, field_suit: FieldSuit, field_rank: FieldRank, tool: Tool = 0) -> Allowed:
    """Whether the caster may try a spell, and how far each power moves the field card."""
    allowed, gm_call = can_cast.on(t)(magic_suits=state.magic_suits, field_suit=field_suit)
    if tool and state.powers and field_suit != JOKER:
        t.note(
            f"Each rating is the higher of the power and the tool ({tool}), + 1.",
            f"性能値は、超常能力と道具（{tool}）の高いほうに1を足した値です。",
        )
        if t.setting(COMBINED_LIMIT) == "four":
            t.note("The + 1 takes none of them past 4.", "ただし、＋1で4を超えることはありません。")
    ratings = [(power.name, combined_rating(power=power.rating, tool=tool).rating) for power in state.powers]
    powers = tuple(PowerNow(name, rating, _span(rating, field_suit, field_rank)) for name, rating in ratings)
    return Allowed(allowed, gm_call, powers or None)


class Summary(NamedTuple):
    """What a player needs at a glance."""

    can_cast: MayTry
    gm_call: GmCall
    hand: HandLimit
    powers: PowersNow
    magic_suits: Annotated[MagicSuits, MINOR]
    maintained: Annotated[tuple[str, ...], Text("Maintained", "維持中の効果"), MINOR]
    hp: Annotated[int, Text("HP"), MINOR]
    xp: Annotated[Xp, MINOR]


@rule("Your caster now", "術者のいまの状態")
def caster_summary(t: Table, *, state: Caster, field_suit: FieldSuit, field_rank: FieldRank, tool: Tool = 0) -> Summary:
    """Whether the caster may try a spell, the hand to refill to, and how far each power moves the field card."""
    allowed, gm_call, powers = field_card.on(t)(state=state, field_suit=field_suit, field_rank=field_rank, tool=tool)
    hp, hand, xp = vitals.on(t)(state=state)
    if trouble := hand_trouble(state):
        t.warn(trouble)
    kept = tuple(effect.name for effect in state.maintained)
    return Summary(allowed, gm_call, hand, powers, state.magic_suits, kept, hp, xp)
