"""Noticing a rule that rolls by the `random` module, whose results no tape can replay and no odds can count."""

import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rules_py.core.errors import InputError


class OwnRandomness(InputError):
    """A rule used the global generator. Readers are refused its odds, and a build stops."""

    def __init__(self, rule: str) -> None:
        super().__init__(
            "odds",
            f"The rule {rule} uses Python's random module, so it has no exact odds. "
            "Roll with its table, as in t.die().",
            f"ルール {rule} はPythonのrandomモジュールを使っているため、正確な確率を計算できません。"
            "t.die() などで振ってください。",
        )


@contextmanager
def no_randomness(rule: str) -> Iterator[None]:
    """Raise `OwnRandomness` if the global generator is used in the block, however the block ends."""
    before = random.getstate()
    try:
        yield
    finally:
        # A rule within this one may have been named already, and is the one at fault.
        if random.getstate() != before and not isinstance(sys.exception(), OwnRandomness):
            raise OwnRandomness(rule) from None
