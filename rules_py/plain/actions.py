"""What a character can choose to do, and what they can buy."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from rules_py.core import COLON, COMMA, Formula, ReadError, Text
from rules_py.core.lookup import Lookup
from rules_py.plain.blocks import Block, LeftOut, Line
from rules_py.plain.effects import Effect, printed_effects, read_effects
from rules_py.plain.numbers import printed
from rules_py.plain.scope import Given, Scope
from rules_py.plain.tables import Row, read_rows, shown_table, with_effects
from rules_py.plain.words import ARROW, bare, match, pieces, read_number, says, unknown, with_remarks

PRICE = "価格|値段|代金|費用|price|cost"
"""The heading of a price list's prices."""


class Action(NamedTuple):
    """Something that is done at will, by paying each of its `costs` from a resource."""

    name: str
    costs: Sequence[tuple[Given, Formula]]
    effects: Sequence[Effect]


class Item(NamedTuple):
    """Something for sale."""

    name: str
    price: int
    price_text: Text
    effects: Sequence[Effect]
    formerly: Sequence[str]

    @property
    def is_used_up(self) -> bool:
        """Whether it works once. Otherwise its bonuses last while it is held."""
        return any(it.kind != "bonus" for it in self.effects)


class PriceList(NamedTuple):
    """Items, and the resource that pays for them."""

    name: str
    money: Given
    items: Sequence[Item]
    lookup: Lookup


def action_parts(line: Line) -> tuple[str, str, str] | None:
    """Return the name, costs and effects of a line that declares an action."""
    found = match(rf"([^:]+?)(?::|)((?<=:).*?|){ARROW}(.*)", line.text)
    return (found[0], found[1], found[2]) if found else None


def read_action(scope: Scope, targets: Mapping[str, str], line: Line, name: str, costs: str, effects: str) -> Action:
    """Read an action, whose name has been taken."""
    action = Action(name, [_cost(scope, it, line) for it in pieces(costs)], read_effects(scope, targets, effects, line))
    if not (action.costs or action.effects):
        raise ReadError("Say after the arrow what this does.", "矢印のあとに、効果を書いてください。")
    paid = COMMA.join(it.label + Text(" ", "を") + printed(amount) for it, amount in action.costs)
    cost = COLON + Text(f"pay {paid.en}", f"{paid.ja}払う") if action.costs else ""
    scope.names[name].printed = with_effects(scope.label(name) + cost, action.effects)
    return action


def _cost(scope: Scope, text: str, line: Line) -> tuple[Given, Formula]:
    """Read "MP 2", or "2 MP"."""
    resources = {it.name: it for it in scope.saved if it.is_resource}
    for at in range(len(text) - 1, 0, -1):
        for name, amount in ((text[:at], text[at:]), (text[at:], text[:at])):
            if (found := scope.get(name)) and scope.find(name).name in resources:
                return resources[found.name], scope.formula(amount.strip(), asking=line)
    advice = Text(
        'A cost is a resource and an amount, as in "MP 2".', "コストは「MP 2」のように、増減する数値と量で書きます。"
    )
    raise unknown(text, resources, advice)


def price_list_parts(block: Block) -> tuple[str, str]:
    """Return the name of a price list, and of its money."""
    if not (found := match(r"(.+)\((.+)\)", block.head.text)):
        raise ReadError(
            'Name the list and what pays for it, as in "prices Shop (Gold)".',
            "「prices 買い物（所持金）」のように、表の名前と、支払いに使う数値を書いてください。",
        )
    return found[0], found[1]


def money_of(scope: Scope, text: str) -> Given:
    """Return the number that pays for a price list, which that makes a resource."""
    money = scope.find(text)
    if not isinstance(money, Given) or money.asked or money.options:
        raise ReadError(
            f'"{money.name}" is not a number on the sheet.', f"「{money.name}」は、シートにある数値ではありません。"
        )
    money.is_resource = True
    return money


def read_price_list(
    scope: Scope, targets: Mapping[str, str], block: Block, name: str, money: Given, sold: dict[str, Item]
) -> PriceList:
    """Read a price list, and add its items to those that are `sold`."""
    head, rows = read_rows(block)
    column = next((at for at, it in enumerate(head.cells) if says(PRICE, it)), 1)
    items, shown = [], []
    for row in rows:
        with scope.mistakes.at(row.line):
            item, cells = _item(scope, targets, row, column)
            if item.name in sold:
                raise ReadError(f'"{item.name}" is already for sale.', f"「{item.name}」は、すでに価格表にあります。")
            sold[item.name] = item
            items.append(item)
            shown.append(cells)
    if not items:
        raise LeftOut
    return PriceList(name, money, items, shown_table(scope, name, list(map(scope.label, head.cells)), shown))


def _item(scope: Scope, targets: Mapping[str, str], row: Row, column: int) -> tuple[Item, list[Text]]:
    name, remarks = with_remarks(row.cells[0], ["formerly"])
    price = read_number((match(r"[^-0-9]*([0-9][0-9,]*)[^0-9]*", row.cells[column]) or (row.cells[column],))[0])
    if not bare(name) or price < 0:
        raise ReadError("An item needs a name, and a price of 0 or more.", "品物には、名前と0以上の価格が必要です。")
    cells = list(map(scope.label, (bare(name), *row.cells[1:])))
    effects = read_effects(scope, targets, row.effects, row.line)
    if not effects and len(cells) - 1 != column:
        with suppress(ReadError):
            effects = read_effects(scope, targets, row.cells[-1], row.line)
            cells[-1] = Text()
    if len(cells) - 1 == column:
        cells.append(Text())
    cells[-1] = with_effects(cells[-1], effects)
    item = Item(bare(name), price, cells[column], effects, remarks.get("formerly", ()))
    for effect in () if item.is_used_up else effects:
        if effect.amount.names or scope.rolls(effect.amount):
            words = printed_effects([effect])
            raise ReadError(
                f'"{words.en}" lasts while the item is held, so it must be a plain number.',
                f"「{words.ja}」は持っているあいだ続く修正なので、決まった数にしてください。",
            )
    return item, cells[: len(row.cells)] if not effects else cells
