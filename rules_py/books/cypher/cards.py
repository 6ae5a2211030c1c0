"""Drawing and placing the three cards, and looking them up in the ability table (1.3)."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, NamedTuple

from rules_py.core import (
    COMMA,
    Bars,
    Cell,
    Chart,
    Diagram,
    EitherOr,
    Hint,
    InputError,
    Switch,
    Table,
    Text,
    Words,
    group,
    lookup,
    rule,
)

from .deck import DECK, NUMBERED, Tarot, ThreeCards
from .paste import read_ability_table
from .scores import CardRow, Scores, add_rows
from .skills import PlusOne

__all__ = ["ABILITY_TABLE", "Placed", "Spread", "arcana", "card_scores", "draw_cards", "place_cards"]

AbilityTable = Annotated[
    str,
    Text("Your ability table", "お手持ちの能力値決定表"),
    Hint(
        "Paste from a spreadsheet or CSV: the headings Card, STR, AGI and so on, in any order, "
        "then a row for each card, by number or name. It stays in this browser.",
        "表計算ソフトやCSVから、見出し（カード、筋力、敏捷力…、順不同）ごと貼り付けます。"
        "カードは番号か名前で、1行に1枚です。表はこのブラウザだけに保存されます。",
    ),
    Words(1_000_000, lines=True),
]
ABILITY_TABLE = Switch("ability_table", AbilityTable, default="")

# Inferred from the source's example, taking its addends in the order drawn.
_EXAMPLE_ROWS = {1: CardRow(2, 4, 7, 7, 2, 3, 5), 7: CardRow(7, 6, 7, 2, 4, 4, 5), 10: CardRow(3, 5, 2, 6, 6, 5, 3)}
# With the Fool last, the face that stands for any other card on a tape is that card's own number.
_PILE = {number: DECK[number] for number in (*range(1, 22), 0)}

OUTSIDE = Text("OUTSIDE")
INSIDE = Text("INSIDE")
CHANGE = Text("CHANGE")
PLUS_ONE = Text("Plus-one", "プラスワン")
_AS_OUTSIDE = EitherOr(
    Text("Which is OUTSIDE, the face the world sees?", "OUTSIDE（外見・表の顔）はどれにしますか？"), DECK
)
_AS_INSIDE = EitherOr(Text("Which is INSIDE, the true self?", "INSIDE（内面・本当の自分）はどれにしますか？"), DECK)


def _rows(ability_table: str) -> Mapping[int, CardRow]:
    return read_ability_table(ability_table) if ability_table.strip() else _EXAMPLE_ROWS


def _lacking(cards: Sequence[int], ability_table: str) -> Text | None:
    """Say which of the cards have no row, if any."""
    missing = [NUMBERED[card] for card in cards if card not in _rows(ability_table)]
    if not missing:
        return None
    names = COMMA.join(missing)
    if ability_table.strip():
        return Text(f"Your table has no row for {names.en}.", f"貼り付けた表に「{names.ja}」の行がありません。")
    return Text(
        f"For the scores, paste your ability table: the source has no figures for {names.en}.",
        f"能力値を求めるには、能力値決定表を貼り付けてください。「{names.ja}」の数値は原典にありません。",
    )


def table_scores(cards: Sequence[int], ability_table: str) -> Scores | None:
    """Return the scores for three cards, or None if any of them has no row."""
    return None if _lacking(cards, ability_table) else card_scores(cards=cards, ability_table=ability_table)


def _look_up(t: Table, cards: Sequence[int], ability_table: str) -> Scores:
    rows = _rows(ability_table)
    if ability_table.strip():
        t.note(
            f"Read from your table, which has {len(rows)} of the 22 cards.",
            f"貼り付けた表（22枚中{len(rows)}枚分）から求めます。",
        )
    else:
        t.note(
            "These three rows are inferred from the source's example.", "原典の例から読み取った3枚分の数値で求めます。"
        )
    return add_rows(t, [rows[card] for card in cards])


@rule("Scores from your ability table", "能力値決定表から能力値を求める")
def card_scores(t: Table, *, cards: ThreeCards, ability_table: AbilityTable = "") -> Scores:
    """The seven scores for three cards (1.3). Without a pasted table, only the example's cards are known."""
    if lacking := _lacking(cards, ability_table):
        raise InputError("ability_table", lacking)
    return _look_up(t, cards, ability_table)


@group
class Deal(NamedTuple):
    """Whether a fourth card is drawn, and where the player would like the three."""

    plus_one: PlusOne = False
    outside: Annotated[int | None, OUTSIDE, _AS_OUTSIDE] = None
    inside: Annotated[int | None, INSIDE, _AS_INSIDE] = None


class Placed(NamedTuple):
    outside: Annotated[Tarot, OUTSIDE]
    inside: Annotated[Tarot, INSIDE]
    change: Annotated[Tarot, CHANGE]
    plus_one_card: Annotated[Tarot | None, PLUS_ONE]


class Spread(NamedTuple):
    outside: Annotated[Tarot, OUTSIDE]
    inside: Annotated[Tarot, INSIDE]
    change: Annotated[Tarot, CHANGE]
    plus_one_card: Annotated[Tarot | None, PLUS_ONE]
    scores: Annotated[Scores | None, Text("Ability scores", "能力値")]


def _place(t: Table, question: EitherOr, wanted: int | None, hand: list[int]) -> int:
    """Take a card from the hand: the one chosen, or else the first drawn."""
    card = t.choose(question, wanted if wanted is not None and wanted in hand else hand[0], among=hand)
    hand.remove(card)
    return card


def _deal(t: Table, deal: Deal) -> tuple[list[int], Placed]:
    """Return the three cards in the order drawn, and every card in its place."""
    drawn: list[int] = []
    for label in (Text("First card", "1枚目"), Text("Second card", "2枚目"), Text("Third card", "3枚目")):
        drawn.append(t.draw(_PILE, label, without=drawn))
    fourth = t.draw(_PILE, PLUS_ONE, without=drawn) if deal.plus_one else None
    hand = list(drawn)
    outside = _place(t, _AS_OUTSIDE, deal.outside, hand)
    inside = _place(t, _AS_INSIDE, deal.inside, hand)
    change = hand[0]
    t.note(
        f"That leaves {DECK[change].en} as CHANGE, the past or the future.",
        f"残った「{DECK[change].ja}」がCHANGE（過去または未来）になります。",
    )
    return drawn, Placed(outside, inside, change, fourth)


@rule("Draw and place the cards", "カードを引いて配置する", odds=())
def place_cards(t: Table, *, deal: Deal) -> Placed:
    """The draw of `draw_cards`, without looking up its scores (1.3)."""
    return _deal(t, deal)[1]


@rule("Draw the three cards", "3カードの決定", odds=())
def draw_cards(t: Table, *, deal: Deal, ability_table: AbilityTable = "") -> Spread:
    """Draw three different cards and place them freely (1.3). Ruling: a plus-one card differs, and adds no row.

    As dice, cards 1 to 21 are their numbers and the Fool is 22.
    """
    _rows(ability_table)  # A bad paste is reported before any card is drawn.
    drawn, placed = _deal(t, deal)
    if lacking := _lacking(drawn, ability_table):
        t.note(lacking)
        return Spread(*placed, None)
    return Spread(*placed, _look_up(t, drawn, ability_table))


@place_cards.chart
@draw_cards.chart
def _chance_of_a_card() -> Iterator[Chart]:
    three = (Text("Drawing a given card", "特定の1枚を引く"), 3 / len(DECK))
    yield Bars(Text("The chance of any one card", "特定の1枚を引く確率"), [three])


@lookup("The major arcana, with their numbers", "大アルカナとカードナンバー")
def arcana() -> Diagram:
    """Every card's number, name and emblem."""
    return Diagram(
        4,
        tuple(
            Cell(card, f"{card.corner} · {number}" if number else "0", "soft", icon=card.art)
            for number, card in DECK.items()
        ),
    )
