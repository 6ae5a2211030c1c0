"""Practice: a set of questions made from a seed, and the marking of the reader's answers."""

import json
import re
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple
from zlib import crc32

from rules_py.core.errors import InputError
from rules_py.core.fields import Field
from rules_py.core.kinds import Between, Flag, Number, OneOf
from rules_py.core.library import Book
from rules_py.core.practice import Question
from rules_py.core.rule import Result
from rules_py.core.text import Text
from rules_py.views.live.drafts import change
from rules_py.views.live.events import Event, Memory

_MOST_QUESTIONS = 8
_ANY_ANSWER = 99_999

# `1.SEED.KIND.KIND`: naming the kinds keeps a link's set the same when the book gains more.
_TOKEN = re.compile(r"1\.([0-9]{1,9})((?:\.\w+){1,50})")


class Posed(NamedTuple):
    """One question with its numbers, the run that answers it, and the field that the reader answers in."""

    kind: Question
    wording: Text
    result: Result
    field: Field

    @property
    def right(self) -> Any:
        """The right answer."""
        return getattr(self.result.values, self.kind.value)


def pose(kind: Question, seed: int) -> Posed:
    """Make up a question. The same kind and seed always give the same one."""
    ask = kind.ask(Random(crc32(f"{seed}.{kind.name}".encode())))
    value = kind.rule.values[kind.value]
    reader = value.kind
    if isinstance(reader, Number):
        reader = Between(-_ANY_ANSWER, _ANY_ANSWER, percent=True)
    elif isinstance(reader, Flag):
        # Not a tick box: the reader must say which.
        reader = OneOf(reader.options)
    return Posed(kind, ask.wording, kind.rule.run(ask.inputs, ask.dice), Field(kind.name, value.label, reader))


class Practice:
    """One exchange with a practice page."""

    drafts: dict[str, str]
    marks: dict[str, bool]

    def __init__(self, book: Book, memory: Memory | None = None) -> None:
        self.link: str | None = None
        self._book = book
        self.errors: list[InputError] = []
        self.problem: Text | None = None
        if memory:
            self._resume(memory)
        else:
            self._begin(1, list(book.questions)[:_MOST_QUESTIONS])

    def _resume(self, memory: Memory) -> None:
        self._begin(memory["seed"], list(memory["drafts"]))
        self.drafts, self.marks = memory["drafts"], memory["marks"]

    def _begin(self, seed: int, kinds: Sequence[str]) -> None:
        self._seed = seed
        self.posed = {name: pose(self._book.questions[name], seed) for name in kinds}
        self.drafts = dict.fromkeys(kinds, "")
        self.marks = {}

    @property
    def memory(self) -> Memory:
        """Everything that the next exchange needs."""
        return {"seed": self._seed, "drafts": self.drafts, "marks": self.marks}

    def handle(self, event: Event, random: Random) -> None:
        """Apply one of the page's events."""
        kinds, argument = list(self._book.questions), event.argument
        match event.action:
            case "new":
                self._begin(random.randrange(10**9), random.sample(kinds, min(len(kinds), _MOST_QUESTIONS)))
            case "resume":
                memory = json.loads(event.value)
                if memory["drafts"].keys() <= set(kinds):
                    self._resume(memory)
            case "link":
                self.link = argument + ".".join(["1", str(self._seed), *self.posed])
            case "open":
                found = _TOKEN.fullmatch(argument)
                if found and set(names := found[2].split(".")[1:]) <= set(kinds):
                    self._begin(int(found[1]), names)
                else:
                    self.problem = Text(
                        "This link is incomplete, or comes from a newer version of the site.",
                        "このリンクは途中で切れているか、サイトの新しい版で作られています。",
                    )
            case "check" if argument in self.posed:
                self._check(self.posed[argument])
            case _:
                fields = {name: posed.field for name, posed in self.posed.items()}
                if changed := change(fields, self.drafts, event):
                    self.marks.pop(changed, None)

    def _check(self, posed: Posed) -> None:
        name = posed.field.name
        try:
            self.marks[name] = posed.field.read(self.drafts[name]) == posed.right
        except InputError:
            if isinstance(posed.field.kind, OneOf):
                self.errors.append(InputError(name, "Choose an answer first.", "答えを選んでください。"))
            else:
                self.errors.append(InputError(name, "Answer with a whole number.", "整数で答えてください。"))
