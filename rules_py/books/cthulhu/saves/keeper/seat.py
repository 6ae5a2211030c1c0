"""One investigator's place at the keeper's table."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

from rules_py.core import COLON, EitherOr, Part, Table, Text

_V = TypeVar("_V")
_A = TypeVar("_A")
_B = TypeVar("_B")


class Seat(Table):
    """A table at which an investigator's own move is played as part of the keeper's.

    Their name goes on each roll, question, stage and warning, so that nobody answers for the wrong person.
    """

    def __init__(self, table: Table, name: Text, *, announced: bool = True) -> None:
        self._table = table
        self._name = name
        if announced:
            table.heading(name)

    def _named(self, en: Text | str, ja: str = "") -> Text:
        return self._name + COLON + (en if isinstance(en, Text) else Text(en, ja))

    def judge(self, sides: int, grade: Callable[[int], _V], label: Text, *, count: int = 1) -> _V:
        return self._table.judge(sides, grade, self._named(label), count=count)

    def rolled(self, tree: Any, label: Text, *, floored: bool = False) -> int:
        return self._table.rolled(tree, self._named(label), floored=floored)

    def faces(self, count: int, sides: int, grade: Callable[[tuple[int, ...]], _V], label: Text) -> _V:
        return self._table.faces(count, sides, grade, self._named(label))

    def draw(self, deck: Mapping[_V, Text], label: Text, *, without: Collection[_V] = ()) -> _V:
        return self._table.draw(deck, self._named(label), without=without)

    def choose(self, question: EitherOr, preset: _V, *, among: Collection[_V] | None = None) -> _V:
        return self._table.choose(EitherOr(self._named(question.question), question.options), preset, among=among)

    def step(self, part: Part[_V]) -> _V:
        return self._table.step(Part(_seated, self._name, part))

    def repeat(self, times: int, part: Part[int]) -> int:
        return sum(part.run(self) for _ in range(times))

    def combine(self, merge: Callable[[_A, _B], _V], first: Part[_A], second: Part[_B]) -> _V:
        return merge(first.run(self), second.run(self))

    def note(self, en: Text | str, ja: str = "") -> None:
        self._table.note(en, ja)

    def warn(self, en: Text | str, ja: str = "") -> None:
        self._table.warn(self._named(en, ja))

    def heading(self, en: Text | str, ja: str = "") -> None:
        self._table.heading(self._named(en, ja))

    def command(self, text: str) -> None:
        self._table.command(text)


def _seated(t: Table, name: Text, part: Part[_V]) -> _V:
    """Run a step at a seat. Odds then work it out once, and not again for each fall of another investigator's dice."""
    return part.run(Seat(t, name, announced=False))
