"""Dice text such as `2d6+4`: reading it, and its least and most."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules_py.core.errors import ReadError
from rules_py.core.typed import narrow

LONGEST_TEXT = 200
MOST_DICE = 20
MOST_SIDES = 100
LARGEST_NUMBER = 999

_TERM = re.compile(r"\s*((?:[-+]\s*){0,2})(?:([0-9]*)\s*d\s*([0-9]+)|([0-9]+))\s*")


class Term(NamedTuple):
    """`amount` dice of `sides` sides, or the plain number `amount` when `sides` is 0."""

    sign: int
    amount: int
    sides: int

    def __str__(self) -> str:
        return f"{self.amount}d{self.sides}" if self.sides else str(self.amount)


@lru_cache(maxsize=256)
def terms(text: str) -> tuple[Term, ...]:
    """Split dice text into its terms, left to right. Raises `ReadError`, naming any limit that was passed."""
    rest = narrow(text).lower()
    found: list[Term] = []
    while rest or not found:
        match = _TERM.match(rest)
        if not match or (found and not match[1]):
            raise ReadError(
                "Write dice and numbers joined by + or -, such as 1d6+2.",
                "「1d6+2」のように、ダイスと数を＋か−でつないで入力してください。",
            )
        found.append(_term(*match.groups()))
        rest = rest[match.end() :]
    return tuple(found)


def _term(signs: str, count: str | None, sides: str | None, constant: str | None) -> Term:
    sign = -1 if signs.count("-") == 1 else 1
    if constant is not None:
        if int(constant) > LARGEST_NUMBER:
            raise ReadError(f"A number may be at most {LARGEST_NUMBER}.", f"固定値は{LARGEST_NUMBER}までです。")
        return Term(sign, int(constant), 0)
    term = Term(sign, int(count or 1), int(sides or 0))
    if not 1 <= term.amount <= MOST_DICE:
        raise ReadError(f"Roll from 1 to {MOST_DICE} dice at a time.", f"一度に振れるダイスは1〜{MOST_DICE}個です。")
    if not 1 <= term.sides <= MOST_SIDES:
        raise ReadError(f"A die has from 1 to {MOST_SIDES} sides.", f"ダイスの面数は1〜{MOST_SIDES}です。")
    return term


def tidy(text: str) -> str:
    """Write dice text in its plain form: `１Ｄ６ +- d4` becomes `1d6-1d4`."""
    return "".join(f"{'+' if term.sign > 0 else '-'}{term}" for term in terms(text)).removeprefix("+")


def least(text: str) -> int:
    """Return the least that dice text can roll, at least 0."""
    return _extreme(text, -1)


def most(text: str) -> int:
    """Return the most that dice text can roll, at least 0."""
    return _extreme(text, 1)


def _extreme(text: str, direction: int) -> int:
    return max(0, sum(sign * n * (sides if sides and sign == direction else 1) for sign, n, sides in terms(text)))
