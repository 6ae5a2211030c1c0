"""Working a book's names out at a table, each once, with a line of working for each."""

from collections.abc import Mapping
from typing import Any

from rules_py.core import COLON, Formula, InputError, ReadError, Table, Text, number, plus
from rules_py.core.dice import require_sound
from rules_py.core.expression import LARGEST_TOTAL, too_large
from rules_py.core.play import Play
from rules_py.core.pool import DIGITS, Pool
from rules_py.core.tape import ScriptedTape
from rules_py.plain.scope import Column, Derived, Scope, bonus_key

_MOST_DICE = 100
_MOST_SIDES = 1000


class Working:
    """One run. `given` has the inputs, where a group of numbers may be given as the name of one of them.

    `roll` is what the dice have come to so far. If it `watches` for doubles, `double` is the face that all of the
    first dice show, or 0. Without a table it rolls nothing and writes nothing.
    """

    def __init__(
        self, scope: Scope, given: Mapping[str, Any], t: Table | None = None, *, watches: bool = False
    ) -> None:
        self.t = t or Play(ScriptedTape(()))
        self.roll = 0
        self.double = 0
        self.known: dict[str, Any] = {}
        self._scope = scope
        self._given = given
        self._watches = watches

    def value(self, name: str) -> Any:
        """Return a name's value, with any bonus to it."""
        if name not in self.known:
            value = self._base(name)
            if bonus := self._given.get(bonus_key(name)):
                label = self._scope.label(name) + Text(" with its bonus", "（修正込み）")
                self.t.note(label + COLON + f"{number(value)} {plus(bonus)} = {number(value + bonus)}")
                value += bonus
            self.known[name] = value
        return self.known[name]

    def _base(self, name: str) -> Any:
        it = self._scope.names[name]
        if isinstance(it, Derived) and it.formula:
            return self.work(it.formula, it.label)
        if isinstance(it, Column) and it.row_for:
            return self.work(it.cells[it.row_for(self.t, self.value(it.key))], it.label)
        given = self._given[name]
        return self.value(given) if given in getattr(it, "members", ()) else given

    def work(self, formula: Formula, label: Text) -> int:
        """Return a formula's value. One that is a single number, name or roll needs no line."""
        values = {name: self.value(name) for name in formula.names}
        tree = formula.thrown(lambda it: self._throw(it, label), values)
        if abs(value := formula.value_of(tree, values)) > LARGEST_TOTAL:
            raise InputError("dice", too_large().message)
        if self.t.keeps_working and not isinstance(formula.tree, int | str | Pool):
            self.t.note(label + COLON + formula.worked(tree, values)[1])
        return value

    def _throw(self, pool: Pool, label: Text) -> int:
        try:
            require_throwable(pool)
        except ReadError as error:
            raise InputError("dice", error.message) from None
        if pool.amount < 1:
            return 0
        if self._watches and not pool.explodes and pool.mode not in DIGITS:
            total, self.double = self.t.faces(pool.amount, pool.sides, lambda it: (pool.total(it), _double(it)), label)
        else:
            total = self.t.rolled(pool, label)
        self._watches = False
        self.roll += total
        return total


def require_throwable(pool: Pool) -> None:
    """Raise `ReadError` for dice that are past the limits."""
    require_sound(pool)
    if pool.amount > _MOST_DICE or pool.sides > _MOST_SIDES:
        raise ReadError(
            f"A roll is at most {_MOST_DICE} dice of {_MOST_SIDES:,} sides.",
            f"一度に振れるのは、{_MOST_SIDES:,}面までのダイス{_MOST_DICE}個までです。",
        )


def _double(faces: tuple[int, ...]) -> int:
    return faces[0] if len(faces) > 1 and faces[0] == faces[-1] else 0
