"""A random table that a game master has added: its die, its rows, and rolling on it."""

import re
from collections.abc import Iterable
from itertools import groupby
from random import Random
from typing import NamedTuple

from rules_py.app.kit.commands import inert
from rules_py.app.storage.store import fingerprint
from rules_py.core.text import COMMA, Text

LONGEST_TITLE = 100
MOST_DICE = 20
MOST_TOTAL = 1000
_SUM = re.compile(r"([1-9][0-9]?)D([1-9][0-9]{0,3})")
_PAIRS = [(tens, ones) for tens in range(1, 7) for ones in range(1, 7)]
D66 = {
    "D66": [10 * tens + ones for tens, ones in _PAIRS],
    "D66A": [10 * tens + ones for tens, ones in _PAIRS if tens <= ones],
    "D66D": [10 * tens + ones for tens, ones in _PAIRS if tens >= ones],
}
"""Two dice read as digits: as they fall, the lower first, or the higher first."""


def totals_of(die: str) -> list[int]:
    """Return all that a die such as `2D6` or `D66` can roll, in order. If it is no die, that is nothing."""
    if found := _SUM.fullmatch(die):
        count, sides = int(found[1]), int(found[2])
        return list(range(count, count * sides + 1)) if count <= MOST_DICE and count * sides <= MOST_TOTAL else []
    return D66.get(die, [])


def spans(numbers: Iterable[int]) -> Text:
    """Write ascending numbers as `2, 5–7`."""
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda it: it[1] - it[0]))
    return COMMA.join(TableRow(run[0], run[-1], "").span for run in runs)


class TableRow(NamedTuple):
    """One row, which holds every total from `low` to `high`."""

    low: int
    high: int
    text: str

    @property
    def span(self) -> str:
        """Its totals, as they head the row."""
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


class Draw(NamedTuple):
    """One roll on a table."""

    faces: list[int]
    total: int
    text: str


class RandomTable(NamedTuple):
    """A table with exactly one of its `rows` for each total of its `die`."""

    title: str
    die: str
    rows: tuple[TableRow, ...]

    @property
    def id(self) -> str:
        """What it is known by, here and on any device that it is sent to."""
        return fingerprint(self)

    @property
    def is_whole(self) -> bool:
        """Whether the rows, in order, hold each total once."""
        totals = totals_of(self.die)
        places = {total: place for place, total in enumerate(totals)}
        reached = 0
        for row in self.rows:
            if places.get(row.low) != reached or places.get(row.high, -1) < reached:
                return False
            reached = places[row.high] + 1
        return 0 < reached == len(totals)

    def text_at(self, total: int) -> str:
        """Return what the row that holds a total says."""
        return next(row.text for row in self.rows if total <= row.high)

    def roll(self, random: Random) -> Draw:
        """Roll the die."""
        count, sides = (2, 6) if self.die in D66 else map(int, self.die.split("D"))
        faces = [random.randint(1, sides) for _ in range(count)]
        if self.die in ("D66A", "D66D"):
            faces.sort(reverse=self.die == "D66D")
        total = 10 * faces[0] + faces[1] if self.die in D66 else sum(faces)
        return Draw(faces, total, self.text_at(total))

    def for_editing(self) -> str:
        """Write it as it may be pasted."""
        return self._lines((row.span.replace("–", "-"), row.text) for row in self.rows)

    def for_bcdice(self) -> str:
        """Write it as an original table of BCDice, which knows no ranges."""
        return inert(self._lines((str(total), self.text_at(total)) for total in totals_of(self.die)))

    def _lines(self, rows: Iterable[tuple[str, str]]) -> str:
        return "\n".join([self.title, self.die, *(f"{head}:" + text.replace("\n", "\\n") for head, text in rows)])
