"""Practice questions, generated from the rules."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import NamedTuple

from rules_py.core.rule import AnyRule
from rules_py.core.text import Text


class Ask(NamedTuple):
    """One question: its wording, with every number and die that the reader needs, and the run that answers it."""

    wording: Text
    inputs: Mapping[str, object]
    dice: Sequence[int] = ()


class Question(NamedTuple):
    """A kind of question. Its answer is the rule's `value`; `see` is the rule's address within the book."""

    name: str
    rule: AnyRule
    value: str
    see: str
    ask: Callable[[Random], Ask]


def question(rule: AnyRule, value: str, *, see: str) -> Callable[[Callable[[Random], Ask]], Question]:
    """Declare a function that makes up a question. Shared links hold its name, so keep that."""
    return lambda ask: Question(ask.__name__, rule, value, see, ask)
