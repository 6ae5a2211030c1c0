"""Practice questions, generated from the rules."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from rules_py.core.play import Entry, Line, Roll
from rules_py.core.rule import AnyRule, Result
from rules_py.core.text import Text


class Ask(NamedTuple):
    """One question: its wording, with every number and die that the reader needs, and the run that answers it."""

    wording: Text
    inputs: Mapping[str, object]
    dice: Sequence[int] = ()

    def explained(
        self, *, omit: Sequence[str] = (), first: Text | None = None, last: Callable[[Any], Text | None] | None = None
    ) -> "Ask":
        """Return the question with a working that fits it, for a rule that works out more than was asked.

        It loses each line, roll and whole stage whose English words, label or heading hold something in `omit`. It
        gains the line `first`, and any that `last` makes of the rule's values.
        """
        ask = _Explained(*self)
        ask.omit, ask.first, ask.last = omit, first, last
        return ask

    def working(self, result: Result) -> list[Entry]:
        """Return the working that answers this question, from that of its run."""
        return result.working


# A subclass, because books may unpack an `Ask` into its three fields.
class _Explained(Ask):
    omit: Sequence[str]
    first: Text | None
    last: Callable[[Any], Text | None] | None

    def working(self, result: Result) -> list[Entry]:
        kept: list[Entry] = [Line("note", self.first)] if self.first else []
        in_omitted_stage = False
        for entry in result.working:
            words = (
                entry.text
                if isinstance(entry, Line)
                else entry.label
                if isinstance(entry, Roll)
                else entry.question.question
            )
            omitted = any(it in words.en for it in self.omit)
            if isinstance(entry, Line) and entry.role == "heading":
                in_omitted_stage = omitted
            if not (omitted or in_omitted_stage):
                kept.append(entry)
        last = self.last(result.values) if self.last else None
        return [*kept, Line("note", last)] if last else kept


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
