"""Gaining magic suits (10-2) and powers (11-2) when a character is made."""

from collections.abc import Sequence
from itertools import combinations
from typing import Annotated, NamedTuple

from rules_py.core import (
    COLON,
    Between,
    Card,
    Flag,
    Hint,
    InputError,
    OneOf,
    Rows,
    SomeOf,
    Table,
    Text,
    Words,
    rule,
    squeeze,
)

from .settings import CREATION_LIMIT, POWER_PAIRS
from .terms import FACES, JOKER_CARD, SUITS, MagicSuits, PowerRating, named

__all__ = ["Advanced", "Buys", "Power", "Standard", "advanced_creation", "hand_buys", "standard_creation"]

MOST_AT_CREATION = 2
MOST_POWERS = 20
NAME_LENGTH = 60

JOKERS = ("joker1", "joker2")
FACES_OF = {suit: tuple(rank + suit[0].upper() for rank in FACES) for suit in SUITS}
BUYING_CARDS = {
    key: Card(f"{key[0]}{suit.symbol}", f"{suit.symbol}{key[0]}", corner=key[0], symbol=suit.symbol, red=suit.red)
    for name, suit in SUITS.items()
    for key in FACES_OF[name]
} | {
    key: Card(*name, corner=JOKER_CARD.corner, symbol=JOKER_CARD.symbol)
    for key, name in zip(JOKERS, [("Joker", "ジョーカー"), ("Second joker", "2枚目のジョーカー")], strict=True)
}

Hand = Annotated[
    Sequence[str],
    Text("Face cards and jokers dealt to you", "配られた絵札とジョーカー"),
    SomeOf(BUYING_CARDS),
    Hint(
        "Number cards (A–10) buy no magic or powers.",
        "数札（A〜10）は魔法にも超常能力にも使えません。",
    ),
]
PowerName = Annotated[str, Text("Name", "名前"), Words(NAME_LENGTH, required=True)]


class Power(NamedTuple):
    """One supernatural power."""

    name: PowerName
    rating: Annotated[PowerRating, Text("Rating", "性能値")] = 1


class NewPower(NamedTuple):
    """A power bought with cards."""

    name: PowerName
    rating: Annotated[int, Text("Rating", "性能値"), Between(1, MOST_AT_CREATION)] = 1


Powers = Annotated[tuple[Power, ...], Text("Powers", "超常能力"), Rows(Power, MOST_POWERS)]
NewSuits = Annotated[MagicSuits, SomeOf(SUITS, 0, MOST_AT_CREATION)]
NewPowers = Annotated[tuple[NewPower, ...], Text("Powers", "超常能力"), Rows(NewPower, 8)]
Kept = Annotated[bool, Flag(Text("Yes", "あり"), Text("No", "なし"))]


class Standard(NamedTuple):
    """What standard creation gives."""

    magic_suits: MagicSuits
    powers: Powers
    favoured_suit: Annotated[Kept, Text("Favoured suit", "得意スート")]
    tool: Annotated[Kept, Text("Tool", "道具")]


def require_new(name: str, held: Sequence[Power | NewPower], blamed: str) -> None:
    """Ruling: a power is known by its name, so one that is held can be raised but not gained again."""
    if any(squeeze(power.name) == squeeze(name) for power in held):
        raise InputError(
            blamed,
            f"You have “{name}” already. Raise its rating, or name another power.",
            f"「{name}」は取得済みです。性能値を上げるか、別の超常能力にしてください。",
        )


@rule("Standard creation", "スタンダード作成")
def standard_creation(
    t: Table,
    *,
    magic_suit: Annotated[str | None, Text("Magic suit, if any", "魔法スート（取る場合）"), OneOf(SUITS)] = None,
    power: Annotated[str, Text("Power (blank for none)", "超常能力（取らないなら空欄）"), Words(NAME_LENGTH)] = "",
) -> Standard:
    """One magic suit may replace the favoured suit (10-2), and a power of rating 1 may replace the tool (11-2)."""
    if magic_suit:
        suit = SUITS[magic_suit]
        t.note(
            f"Your magic suit is {suit.en}, in place of a favoured suit.",
            f"得意スートのかわりに、{suit.ja}が魔法スートになります。",
        )
    else:
        t.note(
            "No magic suit, so you take a favoured suit as usual.",
            "魔法スートを取らないので、得意スートは通常どおり取得します。",
        )
    if power:
        t.note(f"“{power}” has rating 1, in place of the tool.", f"道具のかわりに、性能値1の「{power}」を得ます。")
    else:
        t.note("No power, so you take the tool as usual.", "超常能力を取らないので、道具は通常どおりもらえます。")
    return Standard((magic_suit,) if magic_suit else (), (Power(power),) if power else (), not magic_suit, not power)


def pay_for(suits: Sequence[str], hand: Sequence[str]) -> dict[str, tuple[str, ...]] | None:
    """Return the two cards that buy each suit, or None if the hand cannot buy them all. No card is spent twice."""
    jokers = [card for card in JOKERS if card in hand]
    paid = {}
    for suit in suits:
        # Face cards go first: towards a power a joker is worth two of them.
        pair = [card for card in FACES_OF[suit] if card in hand][:2]
        if len(pair) == 1 and jokers:
            pair.append(jokers.pop(0))
        if len(pair) < 2:
            return None
        paid[suit] = tuple(pair)
    return paid


def rest_of(hand: Sequence[str], paid: dict[str, tuple[str, ...]]) -> list[str]:
    """Return the cards that have not paid for a suit."""
    return [card for card in BUYING_CARDS if card in hand and not any(card in pair for pair in paid.values())]


def _pairs_in(hand: Sequence[str]) -> list[tuple[str, ...]]:
    """Pair off the face cards. Ruling: their suits need not match, unless the table says so."""
    piles = FACES_OF.values() if POWER_PAIRS.value == "same_suit" else [sum(FACES_OF.values(), ())]
    held = ([card for card in pile if card in hand] for pile in piles)
    return [pair for cards in held for pair in zip(cards[::2], cards[1::2], strict=False)]


def _is_limit_shared() -> bool:
    # Ruling: the limit of 2 is for each power, unless the table says otherwise.
    return CREATION_LIMIT.value == "total"


def rating_in(hand: Sequence[str]) -> int:
    """Return the rating that these cards can buy for powers."""
    points = len(_pairs_in(hand)) + sum(card in JOKERS for card in hand)
    return min(points, MOST_AT_CREATION) if _is_limit_shared() else points


def _note_points(t: Table, hand: Sequence[str]) -> None:
    jokers, pairs = sum(card in JOKERS for card in hand), len(_pairs_in(hand))
    kind = Text(" of one suit", "同じスートの") if t.setting(POWER_PAIRS) == "same_suit" else Text()
    t.note(
        f"Rating for powers: {pairs} from pairs of face cards{kind.en} + {jokers} from jokers = {pairs + jokers}.",
        f"性能値：絵札{len(hand) - jokers}枚（{kind.ja}2枚で1点）から{pairs}点"
        f" + ジョーカーから{jokers}点 = {pairs + jokers}点。",
    )
    if pairs + jokers > rating_in(hand):
        t.note("All powers together may have only 2.", "取得できるのは、合計で2点までです。")


def _listed(hand: Sequence[str]) -> Text:
    return Text(" + ").join(BUYING_CARDS[card] for card in hand)


class Plan(NamedTuple):
    """One way to spend a hand."""

    suits: Annotated[Sequence[str], Text("Suits", "スート"), SomeOf(SUITS)]
    spent: Annotated[Sequence[str], Text("Paid with", "支払い"), SomeOf(BUYING_CARDS)]
    points: Annotated[int, Text("Rating left for powers", "超常能力に回せる点")]


class Buys(NamedTuple):
    """Everything that a hand could buy."""

    most_suits: Annotated[int, Text("Magic suits, at most", "魔法スートの最大数")]
    most_points: Annotated[int, Text("Or total power rating", "または性能値の合計")]
    plans: Annotated[tuple[Plan, ...], Text("Your options", "選べる組み合わせ"), Rows(Plan)]


@rule("What a hand can buy", "手札で取得できるもの")
def hand_buys(t: Table, *, hand: Hand) -> Buys:
    """Each set of magic suits that a hand can buy in advanced creation, with the most left for powers (10-2, 11-2)."""
    plans = [
        Plan(suits, sum(paid.values(), ()), rating_in(rest_of(hand, paid)))
        for count in range(MOST_AT_CREATION, -1, -1)
        for suits in combinations(SUITS, count)
        if (paid := pay_for(suits, hand)) is not None
    ]
    for plan in plans:
        if len(plan.suits) == 1:
            suit, pair = named(plan.suits), _listed(plan.spent)
            t.note(f"{pair.en} can buy {suit.en}.", f"{pair.ja}で{suit.ja}を取得できます。")
    if len(plans) == 1:
        t.note(
            "No suit has two face cards, or one and a joker, so no magic suit can be bought.",
            "同じスートの絵札2枚も、絵札とジョーカーの組もないので、魔法スートは取得できません。",
        )
    limit = Text("in all", "合計") if _is_limit_shared() else Text("on each", "1つにつき")
    with t.tagged("powers"):
        t.note(
            f"The whole hand could go on powers, at most 2 points {limit.en}.",
            f"すべて超常能力に回すこともできます（{limit.ja}2点まで）。",
        )
        _note_points(t, hand)
    return Buys(len(plans[0].suits), rating_in(hand), tuple(plans))


class Advanced(NamedTuple):
    """What a hand was spent on."""

    magic_suits: MagicSuits
    powers: Powers
    left: Annotated[Sequence[str], Text("Cards left over", "残るカード"), SomeOf(BUYING_CARDS)]


@rule("Advanced creation", "アドバンスド作成")
def advanced_creation(
    t: Table,
    *,
    hand: Hand,
    magic_suits: NewSuits = (),
    powers: NewPowers = (),
) -> Advanced:
    """Pay for chosen magic suits and powers out of one hand, keeping jokers back where face cards will do."""
    paid = pay_for(magic_suits, hand)
    if paid is None:
        raise InputError(
            "magic_suits",
            "This hand cannot pay for that. Each suit takes two of its face cards, or one and a joker of its own.",
            "この手札では足りません。1つにつき、そのスートの絵札2枚か、絵札1枚とジョーカー1枚が必要です。",
        )
    for suit, pair in paid.items():
        t.note(SUITS[suit] + COLON + _listed(pair))
    left = rest_of(hand, paid)
    for place, power in enumerate(powers):
        require_new(power.name, powers[:place], "powers")
    wanted, points = sum(power.rating for power in powers), rating_in(left)
    if wanted > MOST_AT_CREATION and _is_limit_shared():
        raise InputError(
            "powers",
            f"These ratings add up to {wanted}, but all powers together may have only 2.",
            f"性能値の合計が{wanted}ですが、取得できるのは合計で2点までです。",
        )
    if wanted > points:
        raise InputError(
            "powers",
            f"These ratings add up to {wanted}, but the cards left buy only {points}.",
            f"性能値の合計が{wanted}ですが、残りのカードで取得できるのは{points}点までです。",
        )
    _note_points(t, left)
    for power in powers:
        spent: list[str] = []
        for _ in range(power.rating):
            spent += next(iter(_pairs_in(left)), left[-1:])
            left = [card for card in left if card not in spent]
        t.note(Text(f"“{power.name}” {power.rating}: ", f"「{power.name}」{power.rating}：") + _listed(spent))
    return Advanced(tuple(magic_suits), tuple(Power(*power) for power in powers), tuple(left))
