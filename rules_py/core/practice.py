"""Practice questions, generated from the rules."""

from collections.abc import Callable, Collection, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from rules_py.core.play import Entry, Line
from rules_py.core.rule import AnyRule, Result
from rules_py.core.text import Text


class Ask(NamedTuple):
    """One question: its wording, with every number and die that the reader needs, and the run that answers it."""

    wording: Text
    inputs: Mapping[str, object]
    dice: Sequence[int] = ()
    without: Collection[str] = ()
    first: Text | None = None
    last: Callable[[Any], Text | None] | None = None

    def explained(
        self,
        *,
        without: Collection[str] = (),
        first: Text | None = None,
        last: Callable[[Any], Text | None] | None = None,
    ) -> "Ask":
        """Return the question with a working that fits it, for a rule that works out more than was asked.

        It is `without` the lines and rolls of these tags. It gains the line `first`, and any that `last` makes of the
        rule's values.
        """
        return self._replace(without=without, first=first, last=last)

    def working(self, result: Result) -> list[Entry]:
        """Return the working that answers this question, from that of its run."""
        kept = [entry for entry in result.working if not any(tag in self.without for tag in entry.tags)]
        last = self.last(result.values) if self.last else None
        return [*_note(self.first), *kept, *_note(last)]


def _note(text: Text | None) -> list[Line]:
    return [Line("note", text)] if text else []


class Question(NamedTuple):
    """A kind of question. Its answer is the rule's `value`; `see` is the rule's address within the book."""

    name: str
    rule: AnyRule
    value: str
    see: str
    ask: Callable[[Random], Ask]
    topic: Text | None = None

    @property
    def title(self) -> Text:
        """What the kind is called where a reader's progress is shown."""
        return self.topic or self.rule.title


def question(
    rule: AnyRule, value: str, *, see: str, topic: Text | None = None
) -> Callable[[Callable[[Random], Ask]], Question]:
    """Declare a function that makes up a question. Shared links and readers' progress hold its name, so keep that."""
    return lambda ask: Question(ask.__name__, rule, value, see, ask, topic)
