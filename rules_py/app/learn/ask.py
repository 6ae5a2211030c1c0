"""A question in a walk-through: about one run of a rule, with the story's own inputs and dice."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules_py.app.kit.events import Event
from rules_py.app.kit.form import Form
from rules_py.app.learn.guess import Guess, Mark, Posed
from rules_py.app.runtime.controller import Controller
from rules_py.app.storage.items import StoredItem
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
        value, right = form.rule.values[self.value], getattr(outcome.values, self.value)
        return Posed("answer", Text(self.wording), value, right, outcome.working, self.see, causes)


@dataclass
class Answers:
    """What was `given` to each question that has been marked, by the id of its element."""

    given: dict[str, tuple[str, Mark]] = field(default_factory=dict)


ANSWERS = StoredItem("answers", Answers, slight=True)


@dataclass
class AskMemory:
    """What the reader has typed. Once it is marked, it is stored."""

    draft: str = ""


class AskController(Controller[AskMemory]):
    """The reader's go at the walk-through's question that has this id."""

    def __init__(self, store: Store, question_id: str, posed: Posed, memory: AskMemory) -> None:
        super().__init__(store, memory)
        self._id = question_id
        self._posed = posed
        self.resumed()

    def resumed(self) -> None:
        self.guess = Guess(self._posed, *self.store.read(ANSWERS).given.get(self._id, (self.memory.draft, None)))

    def apply(self, event: Event) -> None:
        if event.action == "again":
            self.guess = Guess(self._posed)
        else:
            self.guess.handle(event)
        draft, mark = self.guess.memory
        self.memory.draft = "" if mark else draft
        others = {key: it for key, it in self.store.read(ANSWERS).given.items() if key != self._id}
        self.store.write(ANSWERS, Answers(dict(sorted((others | ({self._id: (draft, mark)} if mark else {})).items()))))
