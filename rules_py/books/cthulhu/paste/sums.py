"""A check's target, worked out as the dice bot does once the room has filled in its variables."""

import re
from collections.abc import Mapping

from rules_py.core import number_in, read_whole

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
    return None if len(target) > _LONGEST else number_in(spelling(target).removesuffix("%"))
