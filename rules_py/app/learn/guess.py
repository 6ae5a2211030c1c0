"""One question that a reader answers before being told: reading the answer, and marking it."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from rules_py.app.kit.drafts import change
from rules_py.app.kit.events import Event
from rules_py.core import Between, InputError, Number, OneOf, Text, squeeze
from rules_py.core.fields import Field
from rules_py.core.play import Entry

Mark = Literal["right", "wrong", "shown"]

_ANY_NUMBER = Between(-99_999, 99_999, percent=True)
_LAST_WORD = re.compile(r"(?<=\d)\s*([^\W\d_]+)\s*$")


class Posed(NamedTuple):
    """A question with its numbers. Its answer is `right`, which is a rule's `value`: a number or a choice.

    `name` tells it from others in its element. `see` is the rule's address within the book, and `mistakes` has what
    to say to each wrong answer whose cause is known.
    """

    name: str
    wording: Text
    value: Field
    right: Any
    working: Sequence[Entry]
    see: str = ""
    mistakes: Mapping[Any, Text] = {}

    @property
    def field(self) -> Field:
        """What the reader answers in. A range would give a hint, and a tick box an answer that nobody chose."""
        kind = self.value.kind
        if isinstance(kind, Number):
            kind = _ANY_NUMBER
        elif isinstance(kind, OneOf):
            kind = OneOf(kind.options)
        return Field(self.name, self.value.label, kind)

    def read(self, typed: str) -> Any:
        """Read an answer. A number may be followed by its unit, or by what the question counts, as in "4 cards"."""
        kind, found = self.value.kind, _LAST_WORD.search(typed)
        if isinstance(kind, Number) and found:
            asked = Text(" ").join([self.wording, self.value.label, kind.unit])
            word = squeeze(found[1])
            # Any other ending may be a slip of the thumb, which must not be marked.
            known = f"{asked.en} {asked.ja}".casefold()
            words = {it.removesuffix("s") for it in re.findall("[a-z]{2,}", known)} | {squeeze(kind.unit.en)}
            if word.removesuffix("s") in words - {""} if word.isascii() else word in known:
                typed = typed[: found.start()]
        return self.field.read(typed)


class Guess:
    """A reader's go at a question. Once it has a `mark` the answer has been seen, so nothing changes it."""

    def __init__(self, posed: Posed, draft: str = "", mark: Mark | None = None) -> None:
        self.posed = posed
        self.draft = draft
        self.mark = mark
        self.error: InputError | None = None

    @property
    def memory(self) -> tuple[str, Mark | None]:
        """What makes this guess again: `Guess(posed, *memory)`."""
        return self.draft, self.mark

    @property
    def answer(self) -> Any:
        """What the reader has answered, or None if it cannot be read."""
        try:
            return self.posed.read(self.draft)
        except InputError:
            return None

    @property
    def mistake(self) -> Text | None:
        """What led to a wrong answer, if that is known."""
        return self.posed.mistakes.get(self.answer) if self.mark == "wrong" else None

    def handle(self, event: Event) -> None:
        """Apply `check`, `tell` or a change to the answer. An event for another question is passed over."""
        name = self.posed.name
        if self.mark or event.argument != name:
            return
        self.error = None
        if event.action == "tell":
            self.mark = "shown"
        elif event.action == "check":
            self._check()
        else:
            drafts = {name: self.draft}
            change({name: self.posed.field}, drafts, event)
            self.draft = drafts[name]

    def _check(self) -> None:
        if self.answer is not None:
            self.mark = "right" if self.answer == self.posed.right else "wrong"
        elif isinstance(self.posed.field.kind, OneOf):
            self.error = InputError(self.posed.name, "Choose an answer first.", "答えを選んでください。")
        else:
            self.error = InputError(self.posed.name, "Answer with a whole number.", "整数で答えてください。")
