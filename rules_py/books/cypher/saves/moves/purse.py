"""Money that comes and goes after creation, buying (1.10), and using up what was bought."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from rules_py.core import COMMA, Among, Between, InputError, OneOf, Table, Text, number, plus, rule, squeeze

from ...equipment import MOST_OF_AN_ITEM, MOST_PURCHASES, MOST_SILVER, Purchase, Purchases, cost_of, shopping, unnamed
from ...terms import SILVER, Silver
from ..state import Character

__all__ = ["Bought", "Paid", "UsedUp", "buy", "change_money", "use_up"]

Purse = Annotated[Silver, Text("Purse", "所持金")]


def _purse(state: Character) -> int:
    if (purse := state.purse()) is None:
        raise InputError(
            "state",
            "The purse comes from the three cards. Write them on the sheet first, with no card twice.",
            "所持金は3カードから決まります。先に、重複のないようにシートへ記入してください。",
        )
    return purse


def _require_funds(name: str, cost: int, purse: int) -> None:
    if cost > max(0, purse):
        raise InputError(
            name,
            f"That takes {cost} ST, and the purse holds {number(purse)} ST. Borrowing is not allowed.",
            f"{cost} ST必要ですが、所持金は{number(purse)} STです。借金はできません。",
        )


def _with_item(owned: Sequence[Purchase], new: Purchase) -> tuple[Purchase, ...]:
    """Add to the line that has the same item at the same price, or else begin a new one."""
    for place, old in enumerate(owned):
        quantity = old.quantity + new.quantity
        if (squeeze(old.item), old.price) == (squeeze(new.item), new.price) and quantity <= MOST_OF_AN_ITEM:
            return (*owned[:place], old._replace(quantity=quantity), *owned[place + 1 :])
    return (*owned, new)


class Bought(NamedTuple):
    spent: Annotated[Silver, Text("Paid", "支払い")]
    purse: Purse
    state: Character


@rule("Buy", "購入する")
def buy(t: Table, *, state: Character, items: Purchases) -> Bought:
    """Pay for a list from the purse, and add it to the equipment. Nobody may go into debt (1.10)."""
    if not items:
        raise InputError("items", "Enter something to buy.", "購入する品を入力してください。")
    if nameless := [line for line in items if not line.item]:
        raise InputError("items", unnamed(nameless[0]))
    purse, cost = _purse(state), cost_of(items)
    _require_funds("items", cost, purse)
    owned = state.purchases
    for item in items:
        owned = _with_item(owned, item)
    if len(owned) > MOST_PURCHASES:
        raise InputError(
            "items",
            f"The sheet holds {MOST_PURCHASES} lines of equipment.",
            f"シートに書ける装備品は{MOST_PURCHASES}行までです。",
        )
    t.caption(Text("Bought: ", "購入：") + COMMA.join(item.label for item in items))
    spent = shopping.on(t)(purse=max(0, purse), items=tuple(items)).spent
    return Bought(spent, purse - spent, state._replace(purchases=owned))


def carried(state: Character) -> dict[int, str]:
    """Return the name of each line of equipment by its place, from 1. One without a name goes by its price."""
    return {place: line.item or f"{line.price} ST" for place, line in enumerate(state.purchases, 1)}


class UsedUp(NamedTuple):
    left: Annotated[int, Text("Left", "残りの個数")]
    purse: Annotated[Silver | None, Text("Purse", "所持金")]
    state: Character


@rule("Use up or drop an item", "品物を使う・捨てる")
def use_up(
    t: Table,
    *,
    state: Character,
    item: Annotated[int, Text("Item", "品名"), Among(carried)],
    quantity: Annotated[int, Text("How many", "個数"), Between(1, MOST_OF_AN_ITEM)] = 1,
) -> UsedUp:
    """Take some of an item, given by its place in the list, off the equipment. Ruling: its price does not come back."""
    name, line = carried(state)[item], state.purchases[item - 1]
    left = line.quantity - quantity
    if left < 0:
        raise InputError("quantity", f"You have only {line.quantity}.", f"{line.quantity}個しか持っていません。")
    t.caption(Text("Used up or dropped: ", "使用・破棄：") + f"{name} ×{quantity}")
    t.note(f"{line.quantity} − {quantity} = {left}")
    rest = [line._replace(quantity=left)] if left else []
    after = state.left_with((*state.purchases[: item - 1], *rest, *state.purchases[item:]))
    return UsedUp(left, after.purse(), after)


class Paid(NamedTuple):
    purse: Purse
    state: Character


@rule("Gain or pay money", "収入と支出")
def change_money(
    t: Table,
    *,
    state: Character,
    direction: Annotated[
        str, Text("Change", "増減"), OneOf({"gain": Text("Gain", "受け取る"), "pay": Text("Pay", "支払う")})
    ] = "gain",
    amount: Annotated[int, Text("Amount", "金額"), Between(1, MOST_SILVER, unit=SILVER)],
) -> Paid:
    """Keep count of a reward, or of a cost that leaves nothing to carry. Nobody may go into debt (1.10)."""
    purse = _purse(state)
    if direction == "pay":
        _require_funds("amount", amount, purse)
    change = amount if direction == "gain" else -amount
    earned = state.progress.earned + change
    if abs(earned) > MOST_SILVER:
        raise InputError(
            "amount", f"The sheet counts up to {MOST_SILVER:,} ST.", f"記録できるのは{MOST_SILVER:,} STまでです。"
        )
    t.caption((Text("Gained ", "収入 ") if direction == "gain" else Text("Paid ", "支出 ")) + f"{amount} ST")
    t.note(f"{number(purse)} {plus(change)} = {number(purse + change)}")
    return Paid(purse + change, state._replace(progress=state.progress._replace(earned=earned)))
