"""Money that comes and goes after creation, and buying (1.10)."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from rules_py.core import COMMA, Between, InputError, OneOf, Table, Text, number, plus, rule, squeeze

from ...equipment import MOST_OF_AN_ITEM, MOST_PURCHASES, MOST_SILVER, Purchase, Purchases, cost_of, shopping
from ...terms import SILVER, Silver
from ..state import Character

__all__ = ["Bought", "Paid", "buy", "change_money"]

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
