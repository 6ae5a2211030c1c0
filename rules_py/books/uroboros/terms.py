"""The deck, the field card that the whole book shares, and the inputs that several topics use."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from rules_py.core import Between, Card, OneOf, SomeOf, Switch, Text

__all__ = ["FIELD_SUIT", "FIELD_VALUE"]

JOKER = "joker"
MOST_SUITS = 3
TOP_RATING = 4

JOKER_CARD = Card("Joker", "ジョーカー", corner="JK", symbol="★")
SUITS = {
    "spades": Card("Spades", "スペード", symbol="♠"),
    "hearts": Card("Hearts", "ハート", symbol="♥", red=True),
    "diamonds": Card("Diamonds", "ダイヤ", symbol="♦", red=True),
    "clubs": Card("Clubs", "クラブ", symbol="♣"),
}
FACES = ("J", "Q", "K")
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", *FACES)
RANK_CARDS = {rank: Card(rank, symbol=rank) for rank in RANKS}

MagicSuits = Annotated[Sequence[str], Text("Magic suits", "魔法スート"), SomeOf(SUITS, 0, MOST_SUITS)]
FieldSuit = Annotated[str, Text("Field card's suit", "場札のスート"), OneOf({**SUITS, JOKER: JOKER_CARD})]
FieldRank = Annotated[str, Text("Field card's number", "場札の数値"), OneOf(RANK_CARDS)]
Rank = Annotated[str, Text("Card cast with", "発動に使ったカード"), OneOf({**RANK_CARDS, JOKER: JOKER_CARD})]
PowerRating = Annotated[int, Text("Power's rating", "超常能力の性能値"), Between(1, TOP_RATING)]
ToolRating = Annotated[int, Text("Tool's rating", "道具の性能値"), Between(0, 99)]
Hp = Annotated[int, Text("HP"), Between(1, 99)]

FIELD_SUIT = Switch("field_suit", Annotated[FieldSuit, Text("Field card", "場札")], default="hearts")
FIELD_VALUE = Switch("field_rank", Annotated[FieldRank, Text("No.", "数値")], default="7")


def named(suits: Iterable[str]) -> Text:
    """List suits by name, or say that there are none."""
    names = [SUITS[suit] for suit in suits]
    return Text(", ", "・").join(names) if names else Text("none", "なし")


def cards(count: int) -> str:
    """Count cards in English."""
    return f"{count} card" + "s" * (count != 1)
