"""Tables whose rows a game master may put in their own words, with or without the book's effect on rolls."""

from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar
from functools import cached_property
from typing import NamedTuple

from rules_py.core.text import Text

STILL_APPLIES = Text("The book's effect on rolls still applies: ", "本にある判定への効果は、そのまま適用します：")
NO_LONGER_APPLIES = Text("The book's effect on rolls does not apply.", "本にある判定への効果は適用しません。")
NEVER_APPLIED = Text("It has no effect on rolls.", "判定への効果はありません。")


class Wording(NamedTuple):
    """One row. `on_rolls` sums up what the book's rules do about it, if anything."""

    name: Text
    text: Text
    on_rolls: Text | None = None

    def verdict(self, *, applies: bool) -> Text:
        """Say what has become of the effect on rolls."""
        if self.on_rolls is None:
            return NEVER_APPLIED
        return STILL_APPLIES + self.on_rolls if applies else NO_LONGER_APPLIES


class Rewording(NamedTuple):
    """A table's own words for a row. Where `name` or `text` is empty, the book's stands."""

    table: str
    row: int
    name: str
    text: str
    applies: bool

    def words(self, printed: Wording) -> tuple[Text, Text]:
        """Return the row's name and text as this table reads them."""
        return Text(self.name) if self.name else printed.name, Text(self.text) if self.text else printed.text

    def over(self, printed: Wording) -> Wording:
        """Return the row as this table reads it."""
        name, text = self.words(printed)
        verdict = printed.verdict(applies=self.applies)
        return Wording(name, text + " " + verdict, printed.on_rolls if self.applies else None)


REWORDED: ContextVar[tuple[Rewording, ...]] = ContextVar("reworded", default=())
"""The rewordings in force. `in_force` sets them, together with the settings."""


class Rewordable:
    """Numbered rows that a table may reword. They are stored under `name`, and made only when first needed."""

    def __init__(self, name: str, title: Text, rows: Callable[[], Mapping[int, Wording]]) -> None:
        self.name = name
        self.title = title
        self._rows = rows

    @cached_property
    def printed(self) -> Mapping[int, Wording]:
        """The rows as the book has them."""
        return self._rows()

    def own(self, row: int) -> Rewording | None:
        """Return the rewording of a row that is in force, if there is one."""
        return next((it for it in REWORDED.get() if it.row == row and it.table == self.name), None)

    def row(self, row: int) -> Wording:
        """Return a row as it is in force."""
        own = self.own(row)
        return own.over(self.printed[row]) if own else self.printed[row]

    def applies(self, row: int) -> bool:
        """Tell whether a row still has whatever effect on rolls the book gives it."""
        own = self.own(row)
        return own is None or own.applies


class Labels(Mapping[str, Text]):
    """Options that follow reworded rows. `relabel` gives one's present label, and is asked only if any is reworded."""

    def __init__(self, printed: Mapping[str, Text], relabel: Callable[[str], Text]) -> None:
        self.printed = printed
        self._relabel = relabel

    def __getitem__(self, key: str) -> Text:
        label = self.printed[key]
        return self._relabel(key) if REWORDED.get() else label

    def __iter__(self) -> Iterator[str]:
        return iter(self.printed)

    def __len__(self) -> int:
        return len(self.printed)
