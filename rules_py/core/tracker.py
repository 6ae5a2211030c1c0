"""What a book remembers for its reader: saved characters, and switches that apply to the whole book."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from rules_py.core.fields import Field, Record, declare, spell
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

    A rule with an input named `state` is given the chosen save, and one that also returns a `state` can be applied to
    it. `fills(state, rule, now)`, which may leave off the later parameters, gives numbers for other rules by input
    name; names that a rule lacks are ignored.
    Each of `migrations` turns the JSON of one version of the state into the next, starting from version 1.
    """

    def __init__(
        self,
        state: type[S],
        noun: Text,
        *,
        fills: Callable[..., Mapping[str, object]] | None = None,
        migrations: Sequence[Migration] = (),
    ) -> None:
        self.state = Record(state)
        self.noun = noun
        self.migrations = migrations
        self.appliers: dict[str, Callable[..., S]] = {}
        self.creators: dict[str, Callable[..., S]] = {}
        self._fills = fills

    @property
    def version(self) -> int:
        """The version of the state that is written today."""
        return len(self.migrations) + 1

    def fills(self, state: S, rule: AnyRule, now: int = 0) -> dict[str, object]:
        """Return the inputs of `rule` that a save supplies."""
        offered = self._fills(*(state, rule, now)[: self._fills.__code__.co_argcount]) if self._fills else {}
        return {name: value for name, value in offered.items() if name in rule.inputs}

    def applies(self, rule: AnyRule) -> Callable[[F], F]:
        """Declare how a rule's result changes a save.

        The function returns the next state. It is passed those it names of `state`, `result`, `now` and the inputs.
        """
        return _register(self.appliers, rule)

    def creates(self, rule: AnyRule) -> Callable[[F], F]:
        """Declare how a rule's result becomes a new save. As for `applies`, but there is no `state`."""
        return _register(self.creators, rule)


def _register(functions: dict[str, Any], rule: AnyRule) -> Callable[[F], F]:
    def register(function: F) -> F:
        functions[rule.id] = function
        return function

    return register
