"""One move being played on a character: its effects, applied in order, and what is told of them."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules_py.core import COLON, COMMA, InputError, Table, Text, number
from rules_py.core.fields import Field
from rules_py.core.kinds import Kind
from rules_py.plain.character import MOST_HELD, Bonus, Character
from rules_py.plain.effects import Effect
from rules_py.plain.scope import Given
from rules_py.plain.tables import DeclaredTable
from rules_py.plain.words import LARGEST
from rules_py.plain.working import Working

TOLD = [
    Field("effects", Text("Table", "表"), Kind(), None, optional=True),
    Field("changes", Text("Change", "変化"), Kind(), None, optional=True),
]
"""The values that every move has, before its `state`."""

_MOST_TABLES = 20


class Turn:
    """`known` holds numbers that the move has come to, such as a check's total, which its effects may use."""

    def __init__(
        self, character: Character, tables: Mapping[str, DeclaredTable], t: Table, inputs: Mapping[str, Any]
    ) -> None:
        self.t = t
        self.inputs = inputs
        self.state = inputs["state"]
        self.known: Mapping[str, int] = {}
        self._character = character
        self._scope = character.scope
        self._tables = tables
        self._changes: list[Text] = []
        self._rolled: list[Text] = []

    @property
    def given(self) -> dict[str, Any]:
        """The character's numbers as they now stand, and what was asked."""
        return self._character.given(self.state) | dict(self.inputs)

    def working(self) -> Working:
        """Begin to work numbers out from the character as they now stand."""
        working = Working(self._scope, self.given, self.t)
        working.known |= self.known
        return working

    def apply(self, source: str, effects: Sequence[Effect]) -> None:
        """Apply effects. A bonus that its `source` has already given is replaced."""
        for it in effects:
            if it.kind == "roll":
                self.roll(it.target)
                continue
            amount, target = self.working().work(it.amount, it.printed), self._scope.names.get(it.target)
            if it.kind == "bonus":
                bonus = Bonus(source, it.target, max(-LARGEST, min(LARGEST, amount)))
                self.keep_bonuses([*(each for each in self.state.bonuses if each[:2] != bonus[:2]), bonus])
                self._changes.append(self._character.bonus_words(bonus))
            elif isinstance(target, Given):
                self.add(target, amount - getattr(self.state, it.target) * (it.kind == "set"))

    def roll(self, name: str) -> None:
        """Roll on a table, and apply its row."""
        if len(self._rolled) == _MOST_TABLES:
            self.t.warn(f"Stopped after {_MOST_TABLES} tables.", f"表を{_MOST_TABLES}回振ったので中断しました。")
            return
        table = self._tables[name]
        total, place, words = table.roll(self.working())
        self._rolled.append(self._scope.label(name) + f" {total}" + COLON + words)
        self.apply(name, table.effects[place])

    def add(self, resource: Given, amount: int) -> None:
        """Change a resource within its range. One that is outside it already is not pushed back."""
        old = getattr(self.state, resource.name)
        new = max(min(old, resource.low), min(max(old, self._character.most(self.state, resource)), old + amount))
        self.state = self.state._replace(**{resource.name: new})
        limit = Text(" (at its limit)", "（上限）" if amount > 0 else "（下限）") if new != old + amount else ""
        self._changes.append(resource.label + f" {number(old)} → {number(new)}" + limit)

    def pay(self, resource: Given, amount: int) -> None:
        """Pay a cost, or refuse the move."""
        if (held := getattr(self.state, resource.name)) - amount < resource.low:
            label = resource.label
            raise InputError(
                "state",
                f"This takes {amount} {label.en}, and there is only {number(held)}.",
                f"{label.ja}が足りません（必要 {amount}、現在 {number(held)}）。",
            )
        self.add(resource, -max(0, amount))

    def hold(self, item: str, more: int) -> None:
        """Gain or lose one of an item."""
        counts, label = self._character.counts(self.state), self._scope.label(item)
        if not 0 <= counts[item] + more <= MOST_HELD:
            words = Text(f"From 0 to {MOST_HELD} can be held.", f"持てる数は0〜{MOST_HELD}個です。")
            raise InputError("item", label + COLON + words)
        counts[item] += more
        self._become(items=tuple(self._character.held(item=name, count=it) for name, it in counts.items() if it))
        self._changes.append(label + f" {counts[item] - more} → {counts[item]}")

    def keep_bonuses(self, bonuses: Sequence[Bonus]) -> None:
        """Put just these bonuses in force."""
        self._become(bonuses=tuple(bonuses))

    def _become(self, **changes: Any) -> None:
        before = self.state._replace(**changes)
        self.state = self._character.within_maximums(self.state, before)
        for it in self._character.resources:
            if (old := getattr(before, it.name)) != (new := getattr(self.state, it.name)):
                self._changes.append(it.label + f" {number(old)} → {number(new)}")

    def values(self) -> dict[str, Any]:
        """Return the values that every move has."""
        rolled, changes = (COMMA.join(it) if it else None for it in (self._rolled, self._changes))
        return {"effects": rolled, "changes": changes, "state": self.state}
