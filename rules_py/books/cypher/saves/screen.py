"""A character's play screen. The source has no checks or fights, so it keeps count and rolls nothing."""

from collections.abc import Iterator

from rules_py.core import Move, Screen, Text, Tile, signed

from ..equipment import shopping
from ..scores import armoured_agi
from .moves import (
    buy,
    change_hp_mp,
    change_money,
    gain_level,
    rest,
    use_up,
    wear_armour,
)
from .moves.purse import carried
from .state import Character
from .summary import play_summary

__all__ = ["SCREEN"]

_POINTS = range(1, 11)
_SUMS = (1, 5, 10, 50, 100)
_PENALTIES = range(0, -5, -1)
_MOST_BOUGHT_AGAIN = 8


def _count(name: str, label: Text, direction: str, changed: str, other: str) -> Move:
    tiles = [Tile(str(amount), {changed: amount}) for amount in _POINTS]
    return Move(change_hp_mp, label, name, given={"direction": direction, other: 0}, start={changed: 1}, tiles=tiles)


def _buy_again(state: Character) -> Iterator[Tile]:
    purse = state.purse() or 0
    for line in [line for line in state.purchases if line.item][-_MOST_BOUGHT_AGAIN:]:
        one = {"item": line.item, "price": line.price}
        yield Tile(line.item, {"items": [one]}, f"{line.price} ST", barred=line.price > purse)


def _carried(state: Character, quantity: int = 1) -> Iterator[Tile]:
    for (place, name), line in zip(carried(state).items(), state.purchases, strict=True):
        yield Tile(name, {"item": place}, f"×{line.quantity}", barred=line.quantity < quantity)


def _sums(state: Character, direction: str = "gain") -> Iterator[Tile]:
    purse = state.purse() or 0
    for amount in _SUMS:
        change = amount if direction == "gain" else -amount
        yield Tile(signed(change), {"amount": amount}, barred=-change > max(0, purse))


SCREEN = Screen(
    vitals=play_summary,
    pinned=("hp", "mp", "level", "purse"),
    shown=("evade", "extra_damage", "body", "mind", "ms", "missiles", "weapons", "skills"),
    front=(
        _count("damage", Text("Damage", "ダメージ"), "lose", "hp", "mp"),
        _count("heal", Text("Heal", "HP回復"), "recover", "hp", "mp"),
        _count("spend_mp", Text("Spend MP", "MP消費"), "lose", "mp", "hp"),
        _count("recover_mp", Text("Recover MP", "MP回復"), "recover", "mp", "hp"),
        Move(rest, Text("Rest", "休息")),
        Move(buy, Text("Buy", "購入"), start={"items": [{}]}, tiles=_buy_again, matches=(shopping,)),
        Move(use_up, Text("Use or drop", "使う・捨てる"), tiles=_carried, when=lambda state: state.purchases),
        Move(change_money, Text("Money", "収支"), tiles=_sums),
        Move(gain_level, Text("Level up", "成長"), fold=("experience", "ms")),
    ),
    more=(
        Move(
            wear_armour,
            Text("Armour", "防具"),
            tiles=[Tile(signed(penalty), {"armour": penalty}) for penalty in _PENALTIES],
            matches=(armoured_agi,),
        ),
    ),
    dice=False,
)
