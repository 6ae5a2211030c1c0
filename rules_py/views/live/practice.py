"""Practice: a set of questions made from a seed, and the marking of the reader's answers."""

import json
import re
from collections.abc import Sequence
from random import Random
from zlib import crc32

from rules_py.core.library import Book
from rules_py.core.practice import Question
from rules_py.core.text import Text
from rules_py.views.live.events import Event, Memory
from rules_py.views.live.guess import Guess, Posed

_MOST_QUESTIONS = 8

# `1.SEED.KIND.KIND`: naming the kinds keeps a link's set the same when the book gains more.
_TOKEN = re.compile(r"1\.([0-9]{1,9})((?:\.\w+){1,50})")


def pose(kind: Question, seed: int) -> Posed:
    """Make up a question. The same kind and seed always give the same one."""
    ask = kind.ask(Random(crc32(f"{seed}.{kind.name}".encode())))
    result = kind.rule.run(ask.inputs, ask.dice)
    right = getattr(result.values, kind.value)
    return Posed(kind.name, ask.wording, kind.rule.values[kind.value], right, ask.working(result), kind.see)


class Practice:
    """One exchange with a practice page."""

    def __init__(self, book: Book, memory: Memory | None = None) -> None:
        self.link: str | None = None
        self._book = book
        self.problem: Text | None = None
        if memory:
            self._resume(memory)
        else:
            self._begin(1, list(book.questions)[:_MOST_QUESTIONS])

    def _resume(self, memory: Memory) -> None:
        self._begin(memory["seed"], list(memory["guesses"]))
        self.guesses = {name: Guess(it.posed, *memory["guesses"][name]) for name, it in self.guesses.items()}

    def _begin(self, seed: int, kinds: Sequence[str]) -> None:
        self._seed = seed
        self.guesses: dict[str, Guess] = {name: Guess(pose(self._book.questions[name], seed)) for name in kinds}

    @property
    def memory(self) -> Memory:
        """Everything that the next exchange needs."""
        return {"seed": self._seed, "guesses": {name: it.memory for name, it in self.guesses.items()}}

    def handle(self, event: Event, random: Random) -> None:
        """Apply one of the page's events."""
        kinds, argument = list(self._book.questions), event.argument
        match event.action:
            case "new":
                self._begin(random.randrange(10**9), random.sample(kinds, min(len(kinds), _MOST_QUESTIONS)))
            case "resume":
                memory = json.loads(event.value)
                if "guesses" in memory and memory["guesses"].keys() <= set(kinds):
                    self._resume(memory)
            case "link":
                self.link = argument + ".".join(["1", str(self._seed), *self.guesses])
            case "open":
                found = _TOKEN.fullmatch(argument)
                if found and set(names := found[2].split(".")[1:]) <= set(kinds):
                    self._begin(int(found[1]), names)
                else:
                    self.problem = Text(
                        "This link is incomplete, or comes from a newer version of the site.",
                        "このリンクは途中で切れているか、サイトの新しい版で作られています。",
                    )
            case _ if argument in self.guesses:
                self.guesses[argument].handle(event)
