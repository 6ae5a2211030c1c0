"""Words in English and Japanese, and the ways numbers are written in a working."""

from collections.abc import Iterable
from typing import ClassVar, Literal

Lang = Literal["en", "ja"]
LANGS: tuple[Lang, ...] = ("en", "ja")

# Readers round 6.25 to 6.3, and a sum of floats may land just under such a half.
_HALF_UP = 1e-7


class Text:
    """The same words in both languages. Either may be left out, and the other then stands in for it."""

    __slots__ = ("en", "ja")
    tone: ClassVar[str] = ""

    def __init__(self, en: str = "", ja: str = "") -> None:
        self.en = en or ja
        self.ja = ja or en

    def say(self, lang: Lang) -> str:
        """Return the words in one language."""
        return self.ja if lang == "ja" else self.en

    def join(self, parts: Iterable["Text | str"]) -> "Text":
        """Join `parts` with this text between them, as `str.join` does."""
        texts = [part if isinstance(part, Text) else Text(part) for part in parts]
        return Text(self.en.join([text.en for text in texts]), self.ja.join([text.ja for text in texts]))

    def __add__(self, other: "Text | str") -> "Text":
        if isinstance(other, str):
            return Text(self.en + other, self.ja + other)
        return Text(self.en + other.en, self.ja + other.ja)

    def __radd__(self, other: str) -> "Text":
        return as_text(other) + self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and type(self) is type(other) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash((self.en, self.ja))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.en!r}, {self.ja!r})"

    def _identity(self) -> tuple[object, ...]:
        return self.en, self.ja, *(getattr(self, slot) for slot in self.__slots__)


class Good(Text):
    """An outcome that the reader hopes for."""

    __slots__ = ()
    tone = "good"


class Bad(Text):
    """An outcome that the reader fears."""

    __slots__ = ()
    tone = "bad"


class Hint(Text):
    """A line of help under an input."""

    __slots__ = ()


class Link(Text):
    """Words that lead to a rule. `to` is an address within the book, such as `combat/#parry`."""

    __slots__ = ("to",)

    def __init__(self, en: str = "", ja: str = "", *, to: str) -> None:
        super().__init__(en, ja)
        self.to = to


class Card(Text):
    """An option drawn as a card: `corner` is its index, and its face is a `symbol` or `art` (a 24 x 24 SVG path)."""

    __slots__ = ("art", "corner", "red", "symbol")

    def __init__(
        self, en: str = "", ja: str = "", *, corner: str = "", symbol: str = "", art: str = "", red: bool = False
    ) -> None:
        super().__init__(en, ja)
        self.corner = corner
        self.symbol = symbol
        self.art = art
        self.red = red

    @property
    def in_full(self) -> Text:
        """The name for a menu. A picture card is known by its number too, as decks differ in their names."""
        return f"{self.corner} " + self if self.art and self.corner else self


COMMA = Text(", ", "、")
COLON = Text(": ", "：")


def as_text(words: Text | str, ja: str = "") -> Text:
    """Accept a `Text`, a pair of strings, or one string that serves both languages."""
    return words if isinstance(words, Text) else Text(words, ja)


def number(n: int) -> str:
    """Write a number with a true minus sign: `3`, `−2`."""
    return str(n).replace("-", "−")


def signed(n: int) -> str:
    """Write a modifier: `+3`, `−2`, `±0`."""
    return f"+{n}" if n > 0 else number(n) if n else "±0"


def plus(n: int) -> str:
    """Write a later term of a sum: `+ 3`, `− 2`."""
    return f"− {-n}" if n < 0 else f"+ {n}"


def percentage(chance: float) -> str:
    """Write a chance, never rounding a possible thing to 0% or an uncertain one to 100%."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    if 0.9995 <= chance < 1 - 1e-9:
        return ">99.9%"
    return f"{chance * 100 + _HALF_UP:.1f}".removesuffix(".0") + "%"


def decimal(amount: float) -> str:
    """Write a mean to at most two places."""
    return f"{round(amount + _HALF_UP, 2) + 0.0:.2f}".rstrip("0").removesuffix(".").replace("-", "−")
