"""What a book remembers for its reader: saved characters, and switches that apply to the whole book."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from rules_py.core.fields import Field, Record, call_with, declare, spell
from rules_py.core.kinds import OneOf
from rules_py.core.rule import AnyRule
from rules_py.core.text import Text

S = TypeVar("S")
F = TypeVar("F", bound=Callable[..., Any])
Migration = Callable[[dict[str, Any]], dict[str, Any]]


class Switch:
    """A remembered input, shared by each of the book's calculators that has one of this name. Prose can follow it."""

    def __init__(self, name: str, annotation: object, default: object) -> None:
        self.name = name
        self.default = default
        self._annotation = annotation

    @cached_property
    def field(self) -> Field:
        """The switch as an input."""
        return declare(self.name, self._annotation, self.default)

    @property
    def label(self) -> Text:
        """The switch's name for readers."""
        return self.field.label

    @property
    def options(self) -> dict[str, Text]:
        """Each position by its spelling; none if the switch holds free text or a number."""
        kind = self.field.kind
        return {spell(key): label for key, label in kind.options.items()} if isinstance(kind, OneOf) else {}


class Tracker(Generic[S]):
    """The kind of thing that a book saves: a `NamedTuple` with a `name`, and a default for every field.

    A rule with an input named `state` is given the chosen save, and one that also returns a `state` is a move.
    `lends` declares the numbers that a save gives to other rules.
    Each of `migrations` turns the JSON of one version of the state into the next, starting from version 1.
    """

    def __init__(self, state: type[S], noun: Text, *, migrations: Sequence[Migration] = ()) -> None:
        self.state = Record(state)
        self.noun = noun
        self.migrations = migrations
        self.appliers: dict[str, Callable[..., S]] = {}
        self.creators: dict[str, Callable[..., S]] = {}
        self.lenders: dict[str, Callable[..., Mapping[str, object]]] = {}
        self.follow: Callable[[S, S], S] = lambda _before, after: after
        self._checks: list[Callable[..., Iterable[tuple[str, Text]]]] = []

    @property
    def version(self) -> int:
        """The version of the state that is written today."""
        return len(self.migrations) + 1

    def adapt(self, stored: dict[str, Any]) -> dict[str, Any]:
        """Fit a migrated state's JSON to today's fields, for a state whose fields can change within a version."""
        return stored

    def fills(self, state: S, rule: AnyRule, now: int = 0, **switches: object) -> dict[str, object]:
        """Return the inputs of `rule` that a save supplies."""
        if not (lender := self.lenders.get(rule.id, rule.lender)):
            return {}
        lent = dict(call_with(lender, switches | {"state": state, "rule": rule, "now": now, "switches": switches}))
        if unknown := lent.keys() - rule.inputs.keys():
            raise rule.mistake(f"is lent {min(unknown)} by {lender.__name__}, but has no such input")
        return lent

    def lends(self, *rules: AnyRule) -> Callable[[F], F]:
        """Declare what a save gives to the calculators of these rules.

        The function returns inputs by name. It is passed those it names of `state`, `rule`, `now` and the switches,
        for which it needs defaults.
        """
        return _register(self.lenders, *rules)

    def checks(self, function: F) -> F:
        """Declare what a sheet points out, and saves all the same: a broken house rule, a repeat, a debt.

        The function yields the dotted path of each cause, such as `skills.2.value`, with a `Text` that makes sense on
        its own. It is passed those it names of `state` and the switches, for which it needs defaults.
        """
        self._checks.append(function)
        return function

    def faults(self, state: S, **switches: object) -> list[tuple[str, Text]]:
        """Return what the book's checks find in a state."""
        return [fault for check in self._checks for fault in call_with(check, switches | {"state": state})]

    def applies(self, rule: AnyRule) -> Callable[[F], F]:
        """Make a move of a rule that takes no state, by declaring how its result changes a save.

        The function returns the next state. It is passed those it names of `state`, `result`, `now` and the inputs.
        """
        return _register(self.appliers, rule)

    def creates(self, rule: AnyRule) -> Callable[[F], F]:
        """Declare how a rule's result becomes a new save. As for `applies`, but there is no `state`.

        If the function takes `state=None`, a save of the same name can be updated, and is then passed to it.
        """
        return _register(self.creators, rule)

    def follows(self, function: Callable[[S, S], S]) -> Callable[[S, S], S]:
        """Declare what follows from an edit to the sheet: `function(before, after)` returns the state to store."""
        self.follow = function
        return function


def numbered(*lists: str) -> Migration:
    """Return a migration that gives each row of these lists an `Id`: its place, counting from 1."""

    def migrate(state: dict[str, Any]) -> dict[str, Any]:
        present = (name for name in lists if name in state)
        return state | {name: [{**row, "id": place} for place, row in enumerate(state[name], 1)] for name in present}

    return migrate


def _register(functions: dict[str, Any], *rules: AnyRule) -> Callable[[F], F]:
    def register(function: F) -> F:
        functions.update({rule.id: function for rule in rules})
        return function

    return register
