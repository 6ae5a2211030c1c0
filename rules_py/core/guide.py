"""Guided creation as data: a name, and then one rule after another, each adding to the state that is being made."""

from collections.abc import Callable, Collection, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from rules_py.core.rule import AnyRule
from rules_py.core.text import Text


class Stage(NamedTuple):
    """One step of a guide: a rule's form, under a `title`, a sentence `about` it, and a link to `see` the rule.

    `takes` gives the inputs that earlier steps have settled, which are not asked. The others begin at what `start`
    gives, or at their defaults; those in `fold` are folded away. `gives` returns the state with the result in it.
    The values in `left` stay in view. `lacks` returns what must still be put right before the next step, or None.
    The step is skipped unless `when` returns true. Calculators of its rule, and of those in `matches`, lead here.
    Its dice count only while `takes` gives what they were rolled for. With `once`, they cannot be rolled again.
    Likewise, what is typed for an input named in `typed_for` counts only while its function returns the same.

    Each function is passed those it names of `state`, the switches and the inputs of earlier steps (for which `when`
    needs defaults); `gives` and `lacks` also get this step's inputs and the `result`. The state is made afresh from
    every step's form whenever any of them changes.
    """

    rule: AnyRule
    title: Text
    about: Text | Callable[[], Text] | None = None
    see: str = ""
    takes: Callable[..., Mapping[str, object]] | None = None
    start: Callable[..., Mapping[str, object]] | None = None
    gives: Callable[..., Any] | None = None
    lacks: Callable[..., Text | None] | None = None
    when: Callable[..., object] | None = None
    left: Sequence[str] = ()
    fold: Collection[str] = ()
    matches: Collection[AnyRule] = ()
    name: str = ""
    once: bool = False
    typed_for: Mapping[str, Callable[..., object]] = MappingProxyType({})

    @property
    def id(self) -> str:
        """What a stored draft calls it: its `name`, or else its rule's."""
        return self.name or self.rule.id.partition(".")[2]


class Guide(NamedTuple):
    """What `::: create` draws. It asks for the name first, and ends with a new save on the play screen.

    `begins(name)` gives the first state, if that is not just the default one with that name. `joins(state, made)`
    offers another ending: it returns the chosen save's state with the one that was made added to it.
    """

    stages: Sequence[Stage]
    begins: Callable[[str], Any] | None = None
    joins: Callable[[Any, Any], Any] | None = None
