"""A check's target, worked out as the dice bot does: whole numbers, brackets, and division that rounds down."""

import re
from collections.abc import Mapping

from rules_py.core import read_whole

from ..skills import spelling

VARIABLE = re.compile(r"[{｛]([^{}｛｝]*+)[}｝]")
_LONGEST = 80
_MOST_NESTED = 3


def target_value(target: str, variables: Mapping[str, object]) -> int | None:
    """Work out a target such as `{DEX}*2+56`, or return None. `variables` are under their `spelling`."""

    def meaning(variable: re.Match[str]) -> str:
        value = variables.get(spelling(variable[1]))
        return str(value)[: _LONGEST + 1] if isinstance(value, str) else str(read_whole(value))

    for _ in range(_MOST_NESTED):
        if len(target) > _LONGEST:
            return None
        target = VARIABLE.sub(meaning, target)
    tokens = re.findall(r"[0-9]+|.", re.sub("[×x]", "*", spelling(target).removesuffix("%")))[::-1]
    try:
        value = _sum(tokens)
    except (IndexError, ValueError, ZeroDivisionError):
        return None
    return None if tokens or len(target) > _LONGEST else value


def _sum(tokens: list[str]) -> int:
    value = _product(tokens)
    while tokens and tokens[-1] in "+-":
        value += _product(tokens)
    return value


def _product(tokens: list[str]) -> int:
    # The sign applies last, because 60-7/2 is 57.
    sign = -1 if tokens[-1] in "+-" and tokens.pop() == "-" else 1
    value = _factor(tokens)
    while tokens and tokens[-1] in "*/":
        value = value * _factor(tokens) if tokens.pop() == "*" else value // _factor(tokens)
    return sign * value


def _factor(tokens: list[str]) -> int:
    token = tokens.pop()
    if token in "+-":
        return _factor(tokens) * (-1 if token == "-" else 1)
    if token != "(":
        return int(token)
    value = _sum(tokens)
    if tokens.pop() != ")":
        raise ValueError(token)
    return value
