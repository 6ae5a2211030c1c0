"""A random table that a game master has added: its die, its rows, and rolling on it."""

from collections.abc import Iterable
from itertools import groupby, product
from random import Random
from typing import NamedTuple

from rules_py.app.kit.commands import inert
from rules_py.app.storage.store import fingerprint
from rules_py.core import COMMA, ReadError, Text
from rules_py.core.dice import MOST_DICE
from rules_py.core.expression import names, written
from rules_py.core.grammar import parse
from rules_py.core.pool import Pool

LONGEST_TITLE = 100
MOST_TOTAL = 1000
D66 = {
    die: sorted({Pool(2, 6, die.lower()).total(faces) for faces in product(range(1, 7), repeat=2)})
    for die in ("D66", "D66A", "D66D")
}
"""Two dice read as digits: as they fall, the lower first, or the higher first."""


def pool_of(die: str) -> Pool | None:
    """Return the dice that a table can use, if they are written as BCDice's original tables have them."""
    try:
        pool = parse(die)
    except ReadError:
        return None
    if not isinstance(pool, Pool) or names(pool) or written(pool).upper() != die:
        return None
    is_sum = not (pool.mode or pool.explodes) and pool.amount <= MOST_DICE
    return pool if die in D66 or (is_sum and 0 < pool.amount * pool.sides <= MOST_TOTAL) else None


def totals_of(die: str) -> list[int]:
    """Return all that a die such as `2D6` or `D66` can roll, in order. If it is no die, that is nothing."""
    least, most = pool.span() if (pool := pool_of(die)) else (1, 0)
    return D66.get(die) or list(range(least, most + 1))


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
        pool = pool_of(self.die)
        assert pool
        faces = [random.randint(1, pool.sides) for _ in range(pool.amount)]
        total = pool.total(faces)
        if self.die in D66:
            faces = list(divmod(total, 10))
        return Draw(faces, total, self.text_at(total))

    def for_editing(self) -> str:
        """Write it as it may be pasted."""
        return self._lines((row.span.replace("–", "-"), row.text) for row in self.rows)

    def for_bcdice(self) -> str:
        """Write it as an original table of BCDice, which knows no ranges."""
        return inert(self._lines((str(total), self.text_at(total)) for total in totals_of(self.die)))

    def _lines(self, rows: Iterable[tuple[str, str]]) -> str:
        return "\n".join([self.title, self.die, *(f"{head}:" + text.replace("\n", "\\n") for head, text in rows)])
