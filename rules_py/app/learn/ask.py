"""A question in a walk-through: about one run of a rule, with the story's own inputs and dice."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from rules_py.app.kit.events import Event, Memory
from rules_py.app.kit.form import Form
from rules_py.app.learn.guess import MARKS, Guess, Posed
from rules_py.core.text import Text


class Asked(NamedTuple):
    """Which `value` of the rule is asked for, and each known wrong answer with its cause, in the page's language."""

    value: str
    wording: str
    see: str = ""
    mistakes: Sequence[tuple[Any, str]] = ()

    def pose(self, form: Form) -> Posed:
        """Return the question about this finished form."""
        outcome, causes = form.outcome(), {answer: Text(cause) for answer, cause in self.mistakes}
        field, right = form.rule.values[self.value], getattr(outcome.values, self.value)
        return Posed("answer", Text(self.wording), field, right, outcome.working, self.see, causes)


def answered(posed: Posed, memory: Memory | None, events: Iterable[Event]) -> Guess:
    """Return the reader's go at a question after these events."""
    guess = Guess(posed, *(memory or {}).get("guess", ()))
    for event in events:
        if event.action == "resume":
            # The tab may have kept it from another version of the site.
            match json.loads(event.value):
                case {"guess": [str(draft), mark]} if mark is None or mark in MARKS:
                    guess = Guess(posed, draft, mark)
        else:
            guess.handle(event)
    return guess
