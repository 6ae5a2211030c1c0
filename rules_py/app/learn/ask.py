"""A question in a walk-through: about one run of a rule, with the story's own inputs and dice."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules_py.app.kit.events import Event
from rules_py.app.kit.form import Form
from rules_py.app.learn.guess import Guess, Mark, Posed
from rules_py.app.runtime.controller import Controller
from rules_py.app.storage.store import Store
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


@dataclass
class AskMemory:
    """The reader's answer, and its mark."""

    guess: tuple[str, Mark | None] = ("", None)


class AskController(Controller[AskMemory]):
    """The reader's go at a walk-through's question."""

    def __init__(self, store: Store, posed: Posed, memory: AskMemory) -> None:
        super().__init__(store, memory)
        self._posed = posed
        self.resumed()

    def resumed(self) -> None:
        self.guess = Guess(self._posed, *self.memory.guess)

    def apply(self, event: Event) -> None:
        self.guess.handle(event)
        self.memory.guess = self.guess.memory
