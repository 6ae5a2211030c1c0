"""Dice text such as `2d6+4` or `1d6+(-1d4)/2`: reading it as BCDice does, and its least and most."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rules_py.core.errors import ReadError
from rules_py.core.typed import narrow

LONGEST_TEXT = 200
MOST_DICE = 20
MOST_SIDES = 100
LARGEST_NUMBER = 999

_SIGNS = re.compile(r"\s*+([-+]?)\s*+([-+]?)\s*+")
_AMOUNT = re.compile(r"([0-9]*+)\s*+d\s*+([0-9]++)|([0-9]++)")
_DIVISOR = re.compile(r"\s*+/\s*+([0-9]++)(?!\s*+d)([ucrf]?)")
_OPEN, _CLOSE, _END = re.compile(r"\("), re.compile(r"\s*+\)"), re.compile(r"\s*+\Z")
_ROUNDINGS = {"": "", "f": "", "u": "u", "c": "u", "r": "r"}


class Plain(NamedTuple):
    """`amount` dice of `sides` sides, or the plain number `amount` when `sides` is 0."""

    sign: int
    amount: int
    sides: int

    def __str__(self) -> str:
        return f"{self.amount}d{self.sides}" if self.sides else str(self.amount)


class Quotient(NamedTuple):
    """A sum of terms, divided. It is rounded down, or by BCDice's letters `u`p or to the nea`r`est."""

    sign: int
    terms: tuple["Term", ...]
    divisor: int
    rounding: str

    def of(self, total: int) -> int:
        """Divide what the terms came to."""
        if self.rounding == "r":
            nearest = (2 * abs(total) + self.divisor) // (2 * self.divisor)
            return nearest if total > 0 else -nearest
        return -(-total // self.divisor) if self.rounding == "u" else total // self.divisor

    def __str__(self) -> str:
        is_bare = len(self.terms) == 1 and self.terms[0].sign > 0
        divided = written(self.terms)
        return f"{divided if is_bare else f'({divided})'}/{self.divisor}{self.rounding}"


Term = Plain | Quotient


@lru_cache(maxsize=256)
def terms(text: str) -> tuple[Term, ...]:
    """Split dice text into its terms, left to right. Raises `ReadError`, naming any limit that was passed."""
    if text.count("(") > LONGEST_TEXT // 2:
        raise _unpaired()
    reader = _Reader(narrow(text).lower())
    found = reader.sum()
    if not reader.take(_END):
        raise _unpaired()
    return found


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self._text, self._at):
            self._at = match.end()
        return match

    def sum(self) -> tuple[Term, ...]:
        """Read up to a closing bracket or the end. Brackets that are not divided leave no trace."""
        found: list[Term] = []
        while not found or not any(it.match(self._text, self._at) for it in (_CLOSE, _END)):
            signs = self.take(_SIGNS)
            assert signs
            if found and not signs[1]:
                raise _malformed()
            # Only the sign between two terms waits for a division: 5-3/2 is 4, but 5+-3/2 is 3.
            between, own = (signs[1], signs[2]) if found else ("", signs[0])
            found += _signed(between, self._divided(_signed(own, self._amount())))
        return tuple(found)

    def _amount(self) -> tuple[Term, ...]:
        if self.take(_OPEN):
            within = self.sum()
            if not self.take(_CLOSE):
                raise _unpaired()
            return within
        if not (match := self.take(_AMOUNT)):
            raise _malformed()
        return (_plain(*match.groups()),)

    def _divided(self, amount: tuple[Term, ...]) -> tuple[Term, ...]:
        while match := self.take(_DIVISOR):
            if not 2 <= int(match[1]) <= LARGEST_NUMBER:
                raise ReadError(f"Divide by a number from 2 to {LARGEST_NUMBER}.", f"割る数は2〜{LARGEST_NUMBER}です。")
            amount = (Quotient(1, amount, int(match[1]), _ROUNDINGS[match[2]]),)
        return amount


def _signed(signs: str, amount: tuple[Term, ...]) -> tuple[Term, ...]:
    return tuple(it._replace(sign=-it.sign) for it in amount) if signs.count("-") == 1 else amount


def _malformed() -> ReadError:
    return ReadError(
        "Write dice and numbers joined by + or -, such as 1d6+2.",
        "「1d6+2」のように、ダイスと数を＋か−でつないで入力してください。",
    )


def _unpaired() -> ReadError:
    return ReadError("A bracket has no partner.", "かっこの対応が取れていません。")


def _plain(count: str | None, sides: str | None, constant: str | None) -> Plain:
    if constant is not None:
        if int(constant) > LARGEST_NUMBER:
            raise ReadError(f"A number may be at most {LARGEST_NUMBER}.", f"固定値は{LARGEST_NUMBER}までです。")
        return Plain(1, int(constant), 0)
    term = Plain(1, int(count or 1), int(sides or 0))
    if not 1 <= term.amount <= MOST_DICE:
        raise ReadError(f"Roll from 1 to {MOST_DICE} dice at a time.", f"一度に振れるダイスは1〜{MOST_DICE}個です。")
    if not 1 <= term.sides <= MOST_SIDES:
        raise ReadError(f"A die has from 1 to {MOST_SIDES} sides.", f"ダイスの面数は1〜{MOST_SIDES}です。")
    return term


def written(found: Sequence[Term]) -> str:
    """Write terms so that they are read back the same, here and by BCDice."""
    first, *rest = found
    head = str(first) if first.sign > 0 else f"-({first})" if isinstance(first, Quotient) else f"-{first}"
    return head + "".join(f"{'+' if term.sign > 0 else '-'}{term}" for term in rest)


def tidy(text: str) -> str:
    """Write dice text in its plain form: `１Ｄ６ + (-d4)` becomes `1d6-1d4`."""
    return written(terms(text))


def least(text: str) -> int:
    """Return the least that dice text can roll, at least 0."""
    return max(0, _extreme(terms(text), -1))


def most(text: str) -> int:
    """Return the most that dice text can roll, at least 0."""
    return max(0, _extreme(terms(text), 1))


def _extreme(found: Sequence[Term], direction: int) -> int:
    def size(term: Term) -> int:
        if isinstance(term, Quotient):
            return term.of(_extreme(term.terms, direction * term.sign))
        return term.amount * (term.sides if term.sides and term.sign == direction else 1)

    return sum(term.sign * size(term) for term in found)
