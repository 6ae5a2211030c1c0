"""Plain dice text as a rule of no book, so that it is rolled, logged and given odds as any rule is."""

import operator
import re
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from rules_py.core.dice import LARGEST_NUMBER, Quotient, Term, terms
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
    "d%": "d100",
}
_TYPED = re.compile(
    r"(?:roll |/r |/roll )?(?P<text>[-+0-9( ]*d[0-9](?:[-+*×÷/()0-9 .]|d(?![a-z])|(?<=[0-9])[ucrfx](?![a-z]))*?)"
    r"(?: ?(?P<test>[<>=]+) ?(?P<target>[-+0-9.]*)%?)?(?: +[^-+*×÷/0-9<>= ].*|[^ -~×÷].*)?"
)
_MULTIPLIED = re.compile(r"(?P<text>[0-9]*d[0-9]+|\([^()]*\)) ?[*×x] ?(?P<times>[0-9]+)")
_DICE = Text("Dice", "ダイス")
_LARGEST_TARGET = 99_999


def read_dice(query: str) -> dict[str, str]:
    """Return the inputs of `plain_roll` in a folded query that begins with dice, however badly they are written."""
    for sign, plain in _SIGNS.items():
        query = query.replace(sign, plain)
    found = _TYPED.fullmatch(query)
    if not found:
        return {}
    given = {name: it.strip() for name, it in found.groupdict().items() if it is not None}
    multiplied = _MULTIPLIED.fullmatch(given["text"])
    return given | multiplied.groupdict() if multiplied else given


class PlainRoll(NamedTuple):
    total: Annotated[int, Text("Total", "合計")]
    passed: Annotated[bool | None, Text("Outcome", "結果"), Flag(Good("Success", "成功"), Bad("Failure", "失敗"))]


@rule("Dice", "ダイス")
def plain_roll(
    t: Table,
    *,
    text: Annotated[str, _DICE, DiceText(), HIDDEN],
    times: Annotated[int, Text("Multiplier", "倍率"), Between(1, LARGEST_NUMBER), HIDDEN] = 1,
    test: Annotated[str | None, OneOf({sign: sign for sign in _TESTS}), HIDDEN] = None,
    target: Annotated[int | None, Between(-_LARGEST_TARGET, _LARGEST_TARGET), HIDDEN] = None,
) -> PlainRoll:
    """Roll dice text, and perhaps compare it with a target. Unlike an amount in a book, it may come to less than 0."""
    is_d66 = text == "1d66"
    if not is_d66 and re.search(r"d66(?![0-9])", text):
        raise InputError(
            "text",
            "D66 is two dice read as digits. Roll it by itself.",
            "D66は2個の出目を桁として読みます。単独で振ってください。",
        )
    if test and target is None:
        raise InputError("test", f"Write the target after {test}.", f"{test} のあとに目標値を入力してください。")
    caption = "D66" if is_d66 else text
    if times > 1:
        caption = f"({caption})×{times}" if len(terms(text)) > 1 else f"{caption}×{times}"
    t.caption(f"{caption}{test}{target}" if test else caption)
    total = times * t.step(Part(_digits) if is_d66 else Part(_sum, terms(text)))
    return PlainRoll(total, _TESTS[test](total, target) if test and target is not None else None)


def _digits(t: Table) -> int:
    return 10 * t.dice(1, 6, Text("Tens", "十の位")) + t.dice(1, 6, Text("Ones", "一の位"))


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
