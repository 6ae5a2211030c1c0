"""Dice text as a rule of no book, so that every view rolls it and gives its odds as it does for any rule."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from rules_py.core import Bad, DiceText, Flag, Good, Rule, Table, Text
from rules_py.core.dice import dice_command, read, tidy
from rules_py.core.expression import Node, Operation, is_comparison
from rules_py.core.solver import Spread, current_solver

_DICE = Text("Dice", "ダイス")


class _AnyDice(DiceText):
    """Unlike an amount in a book, it may be compared with a target, and may divide by dice."""

    def given(self, state: Any) -> DiceText:
        del state
        return self

    def tidy(self, text: str) -> str:
        return tidy(text)


class Rolled(NamedTuple):
    total: Annotated[int, Text("Total", "合計")]
    success: Annotated[bool | None, Text("Outcome", "結果"), Flag(Good("Success", "成功"), Bad("Failure", "失敗"))]


class _Roll(Rule[..., Rolled]):
    def spread(self, value: str, inputs: Mapping[str, Any]) -> Spread:
        # The tree gives its own odds. Replaying the rule would pair each total with each target.
        tree = read(inputs["text"])
        if value == "total":
            return current_solver().rolled(_amount(tree))
        return current_solver().rolled(tree) if is_comparison(tree) else {None: 1.0}


def _amount(tree: Node) -> Node:
    return tree.left if isinstance(tree, Operation) and is_comparison(tree) else tree


@lambda function: _Roll(function, _DICE, None)
def roll(t: Table, *, text: Annotated[str, _DICE, _AnyDice()]) -> Rolled:
    """Roll dice text from left to right. The total may be negative, and `success` needs a comparison."""
    tree = read(text)
    t.caption(text)
    if command := dice_command(text):
        t.command(command)
    total = t.rolled(_amount(tree), _DICE)
    if isinstance(tree, Operation) and is_comparison(tree):
        return Rolled(total, bool(t.rolled(tree._replace(left=total), _DICE)))
    return Rolled(total, None)
