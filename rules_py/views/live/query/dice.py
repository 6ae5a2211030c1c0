"""Plain dice text as a rule of no book, so that it is rolled, logged and given odds as any rule is."""

import operator
import re
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from rules_py.core.dice import Quotient, Term, terms
from rules_py.core.errors import InputError
from rules_py.core.fields import HIDDEN
from rules_py.core.kinds import Between, DiceText, Flag, OneOf
from rules_py.core.rule import rule
from rules_py.core.table import Part, Table
from rules_py.core.text import Bad, Good, Text

_TESTS = {"<=": operator.le, ">=": operator.ge, "<>": operator.ne, "<": operator.lt, ">": operator.gt, "=": operator.eq}
_SIGNS = {
    "≤": "<=",
    "≦": "<=",
    "≥": ">=",
    "≧": ">=",
    "=<": "<=",
    "=>": ">=",
    "!=": "<>",
    "==": "=",
    "ー": "-",
    "・": "/",
}
_TYPED = re.compile(
    r"(?:roll |/r |/roll )?(?P<text>[-+0-9( ]*d[0-9](?:[-+*×÷/()0-9 .]|d(?![a-z])|(?<=[0-9])[ucrfx](?![a-z]))*?)"
    r"(?: ?(?P<test>[<>=]+) ?(?P<target>[-+0-9.]*)%?)?(?: +[^-+*×÷/0-9<>= ].*|[^ -~×÷].*)?"
)
_DICE = Text("Dice", "ダイス")
_LARGEST_TARGET = 99_999


def read_dice(query: str) -> dict[str, str]:
    """Return the inputs of `plain_roll` in a folded query that begins with dice, however badly they are written."""
    for sign, plain in _SIGNS.items():
        query = query.replace(sign, plain)
    found = _TYPED.fullmatch(query)
    return {name: it.strip() for name, it in found.groupdict().items() if it is not None} if found else {}


class PlainRoll(NamedTuple):
    total: Annotated[int, Text("Total", "合計")]
    passed: Annotated[bool | None, Text("Outcome", "結果"), Flag(Good("Success", "成功"), Bad("Failure", "失敗"))]


@rule("Dice", "ダイス")
def plain_roll(
    t: Table,
    *,
    text: Annotated[str, _DICE, DiceText(), HIDDEN],
    test: Annotated[str | None, OneOf({sign: sign for sign in _TESTS}), HIDDEN] = None,
    target: Annotated[int | None, Between(-_LARGEST_TARGET, _LARGEST_TARGET), HIDDEN] = None,
) -> PlainRoll:
    """Roll dice text, and perhaps compare it with a target. Unlike an amount in a book, it may come to less than 0."""
    if re.search(r"d66(?![0-9])", text):
        raise InputError(
            "text",
            "D66 is two dice read as digits. Roll 2d6.",
            "D66は2個の出目を桁として読みます。2d6を振ってください。",
        )
    if test and target is None:
        raise InputError("test", f"Write the target after {test}.", f"{test} のあとに目標値を入力してください。")
    t.caption(f"{text}{test}{target}" if test else text)
    total = t.step(Part(_sum, terms(text)))
    return PlainRoll(total, _TESTS[test](total, target) if test and target is not None else None)


def _sum(t: Table, found: Sequence[Term]) -> int:
    if len(found) > 1:
        half = len(found) // 2
        return t.combine(_add, Part(_sum, found[:half]), Part(_sum, found[half:]))
    [term] = found
    if isinstance(term, Quotient):
        return term.sign * term.of(t.step(Part(_sum, term.terms)))
    return term.sign * (t.dice(term.amount, term.sides, _DICE) if term.sides else term.amount)


def _add(first: int, second: int) -> int:
    return first + second
