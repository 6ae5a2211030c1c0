"""A word in dice text that stands for a character's own dice."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from rules_py.core.dice import tidy
from rules_py.core.text import Text
from rules_py.core.typed import narrow


class DiceName:
    """`word`, or one of its other `spellings`, perhaps in braces as a chat palette has it.

    `lent(state)` gives the dice that a save has for it, if any. Where there are none, the reader is told `ask`.
    """

    def __init__(
        self, word: str, ask: Text, lent: Callable[[Any], str | None] | None = None, spellings: Sequence[str] = ()
    ) -> None:
        self.word = word
        self.ask = ask
        self.lent = lent
        self._spellings = spellings

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        words = "|".join(re.escape(narrow(it).lower()) for it in (self.word, *self._spellings))
        half = r"(?<![0-9d/])(?:1/2|½) ?[*×]? ?"
        return re.compile(rf"({half})?(?:\{{(?:{words})\}}|(?<![a-z])(?:{words})(?![a-z0-9]))")

    def is_in(self, text: str) -> bool:
        """Tell whether dice text uses this name."""
        return bool(self._pattern.search(narrow(text).lower()))

    def replaced(self, text: str, by: str) -> str:
        """Put something else in this name's place. A half that is written before it, as in `1/2x`, goes after."""

        def replacement(match: re.Match[str]) -> str:
            # A palette's variable carries its own sign, so none need be written before it.
            before = match.string[: match.start()].rstrip()
            joined = match[0].startswith("{") and before and before[-1] in "0123456789)"
            return ("+" if joined else "") + by + ("/2" if match[1] else "")

        return self._pattern.sub(replacement, narrow(text).lower())

    def rolled_as(self, text: str, dice: str) -> str:
        """Put dice in this name's place, and return the whole in its plain form. Raises `ReadError`."""
        return tidy(self.replaced(text, f"({dice})"))
