"""A word in dice text that stands for a character's own dice."""

from collections.abc import Callable, Sequence
from typing import Any

from rules_py.core.dice import rollable
from rules_py.core.expression import Node, written
from rules_py.core.grammar import parse, tokens
from rules_py.core.text import Text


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
        self.spellings = (word, *spellings)

    def is_in(self, text: str) -> bool:
        """Tell whether dice text uses this name."""
        return any(it.meaning == self.word for it in tokens(text, dict.fromkeys(self.spellings, self.word)))

    def replaced(self, text: str, by: str) -> str:
        """Return dice text in its plain form, with this name spelt `by`. Raises `ReadError`."""
        return written(parse(text, dict.fromkeys(self.spellings, by)))

    def read(self, text: str, dice: str) -> Node:
        """Read dice text with dice in this name's place. Raises `ReadError`."""
        return rollable(parse(text, dict.fromkeys(self.spellings, parse(dice))))

    def rolled_as(self, text: str, dice: str) -> str:
        """Put dice in this name's place, and return the whole in its plain form. Raises `ReadError`."""
        return written(self.read(text, dice))
