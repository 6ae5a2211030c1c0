"""Starting money, coins (1.9) and shopping (1.10)."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from rules_py.core import (
    MINOR,
    Bad,
    Between,
    Flag,
    Good,
    Hint,
    Number,
    OneOf,
    Rows,
    SomeOf,
    Table,
    Text,
    Words,
    rule,
)

from .deck import DECK
from .terms import SILVER, Level, formula

__all__ = ["MONEY", "Coins", "Money", "Shopping", "coins", "money", "shopping"]

MONEY = formula("(80 − cards) × (level² + 1)")
MOST_SILVER = 9_999_999
MOST_PURCHASES = 200
MOST_OF_AN_ITEM = 999
_COPPER_IN = {"GT": 100, "ST": 10, "CT": 1}
_YEN_IN_COPPER = 100


class Money(NamedTuple):
    silver: Annotated[int, Text("Starting money", "所持金"), Number(unit=SILVER)]


@rule("Starting money", "作成時の所持金")
def money(
    t: Table,
    *,
    cards: Annotated[
        Sequence[int],
        Text("Cards", "カード"),
        Hint(
            "Your three cards, and the plus-one card if you have one.",
            "3カードと、あればプラスワンのカードを選びます。",
        ),
        SomeOf(DECK, 3, 4),
    ],
    level: Level,
) -> Money:
    """Starting silver, following the prose of 1.9 rather than its printed formula."""
    total = sum(cards)
    t.note(Text("Card numbers: ", "カードナンバーの合計：") + f"{' + '.join(map(str, cards))} = {total}")
    return Money(t.work(MONEY, cards=total, level=level))


class Coins(NamedTuple):
    gold: Annotated[int, Text("Gold", "金貨"), Number(unit="GT")]
    silver: Annotated[int, Text("Silver", "銀貨"), Number(unit="ST")]
    copper: Annotated[int, Text("Copper", "銅貨"), Number(unit="CT")]
    yen: Annotated[int, Text("Worth roughly", "現実でいえばおよそ"), Number(unit=Text("yen", "円")), MINOR]


@rule("Changing coins", "貨幣の両替")
def coins(
    t: Table,
    *,
    amount: Annotated[int, Text("Amount", "枚数"), Between(0, MOST_SILVER)],
    coin: Annotated[
        str,
        Text("Coin", "貨幣"),
        OneOf({"GT": Text("Gold", "金貨"), "ST": Text("Silver", "銀貨"), "CT": Text("Copper", "銅貨")}),
    ] = "ST",
) -> Coins:
    """The same sum in the fewest coins: 1 GT = 10 ST = 100 CT, and 1 ST is about 1,000 yen (1.9)."""
    in_copper = amount * _COPPER_IN[coin]
    gold, rest = divmod(in_copper, _COPPER_IN["GT"])
    silver, copper = divmod(rest, _COPPER_IN["ST"])
    if coin != "CT":
        t.note(f"{amount} {coin} × {_COPPER_IN[coin]} = {in_copper} CT")
    t.note(f"{in_copper} CT = {gold} GT + {silver} ST + {copper} CT")
    return Coins(gold, silver, copper, in_copper * _YEN_IN_COPPER)


class Purchase(NamedTuple):
    """One line of a shopping list. Ruling: a price is for one item, or one day's food."""

    item: Annotated[str, Text("Item", "品名"), Words(60)]
    price: Annotated[int, Text("Price each", "単価"), Between(0, 99_999)]
    quantity: Annotated[int, Text("Quantity", "個数"), Between(1, MOST_OF_AN_ITEM)] = 1

    @property
    def label(self) -> str:
        """The item, with its quantity if there are several."""
        return self.item + f" ×{self.quantity}" * (self.quantity > 1)


def unnamed(line: Purchase) -> Text:
    """Ask for the name of a line that has only a price."""
    return Text(f"Name the item that costs {line.price} ST.", f"{line.price} STの品に、品名を入力してください。")


def cost_of(items: Sequence[Purchase]) -> int:
    """The total of a shopping list."""
    return sum(line.price * line.quantity for line in items)


Purchases = Annotated[
    Sequence[Purchase], Text("Shopping list (prices in ST)", "購入する品（価格は銀貨）"), Rows(Purchase, MOST_PURCHASES)
]


class Shopping(NamedTuple):
    spent: Annotated[int, Text("Total", "合計"), Number(unit=SILVER)]
    left: Annotated[int | None, Text("Left", "残金"), Number(unit=SILVER)]
    short: Annotated[int | None, Text("Short by", "不足"), Number(unit=SILVER)]
    affordable: Annotated[
        bool, Text("Verdict", "購入"), Flag(Good("Affordable", "買えます"), Bad("Too dear", "買えません"))
    ]


@rule("Shopping", "装備の購入")
def shopping(
    t: Table,
    *,
    purse: Annotated[int, Text("Purse", "所持金"), Between(0, MOST_SILVER, unit=SILVER)],
    items: Purchases,
) -> Shopping:
    """A shopping list against the purse. Nobody may go into debt (1.10)."""
    costs = [line.price * line.quantity for line in items]
    spent = cost_of(items)
    for line, cost in zip(items, costs, strict=True):
        if line.quantity > 1:
            t.note(f"{line.item} {line.price} × {line.quantity} = {cost}")
    if len(costs) > 1:
        t.note(Text("Total: ", "合計：") + f"{' + '.join(map(str, costs))} = {spent}")
    if spent > purse:
        t.warn(
            f"That is {spent - purse} ST more than the {purse} ST in the purse, and borrowing is not allowed.",
            f"所持金{purse} STでは{spent - purse} ST足りません。借金はできないので、品物を減らしてください。",
        )
        return Shopping(spent, None, spent - purse, affordable=False)
    t.note(Text("Left: ", "残金：") + f"{purse} − {spent} = {purse - spent}")
    return Shopping(spent, purse - spent, None, affordable=True)
