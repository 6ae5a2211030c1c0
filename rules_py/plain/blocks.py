"""What goes into the compiler and what comes out: blocks of lines, their mistakes, and what a page shows of them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from rules_py.core import AnyRule, InputError, ReadError, Text, squeeze
from rules_py.core.lookup import Lookup
from rules_py.core.typed import one_line

_JAPANESE = {
    "ルール": "rules", "判定": "check", "対抗": "contest", "表": "table", "価格表": "prices", "例": "example",
    "問題": "question",
}  # fmt: skip
_KINDS = {squeeze(word): kind for japanese, kind in _JAPANESE.items() for word in (japanese, kind)}
JAPANESE_KINDS = {kind: japanese for japanese, kind in _JAPANESE.items()}
KINDS = (*_JAPANESE, *_JAPANESE.values())
"""The words that may follow a fence's backticks."""


class Line(NamedTuple):
    """One line of a file."""

    text: str
    file: str = ""
    number: int = 0


class Block(NamedTuple):
    """A fence: the `info` after its backticks, which stand on `line`, and its `text`. `see` is its address."""

    info: str
    text: str
    file: str = ""
    line: int = 0
    see: str = ""

    @property
    def kind(self) -> str:
        """What it declares, in English."""
        return _KINDS[squeeze(self.info.split()[0])]

    @property
    def head(self) -> Line:
        """What follows its kind: a name, and any remarks."""
        return Line(one_line(" ".join(self.info.split()[1:])), self.file, self.line)

    @property
    def lines(self) -> list[Line]:
        """Those that are not blank."""
        numbered = enumerate(self.text.split("\n"), self.line + 1)
        return [Line(text.strip(), self.file, number) for number, text in numbered if one_line(text)]

    @property
    def source(self) -> str:
        """The whole fence."""
        return f"```{self.info}\n{self.text.strip()}\n```"


def is_declaration(info: str) -> bool:
    """Tell from the words after a fence's backticks whether it holds declarations."""
    return any(squeeze(it) in _KINDS for it in info.split()[:1])


class Mistake(NamedTuple):
    """Something wrong on one line."""

    file: str
    line: int
    message: Text


class LeftOut(Exception):
    """This needs something whose own mistake has been reported."""


class Mistakes(list[Mistake]):
    """All that is wrong in a book."""

    _left_out = 0

    @property
    def failures(self) -> int:
        """How many lines have not been read whole, for a mistake of their own or another's."""
        return len(self) + self._left_out

    @contextmanager
    def at(self, line: Line) -> Iterator[None]:
        """Blame a line for an error in the `with` block, and go on after it."""
        try:
            yield
        except (ReadError, InputError) as error:
            self.add(line, error.message)
        except LeftOut:
            self._left_out += 1

    def add(self, line: Line, message: Text) -> None:
        """Report a mistake."""
        self.append(Mistake(line.file, line.number, message))


class Shown(NamedTuple):
    """What a page shows for a block: its `lines` as a rulebook prints them, a table, calculators, or an example."""

    block: Block
    name: str = ""
    lines: Sequence[Text] = ()
    table: Lookup | None = None
    rules: Sequence[AnyRule] = ()
    example: str = ""
