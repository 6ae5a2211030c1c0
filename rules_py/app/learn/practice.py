"""Practice: a set of questions made from a seed, the reader's answers to it, and what they do to their progress."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple
from zlib import crc32

from rules_py.app.kit.events import Event
from rules_py.app.learn.guess import Guess, Mark, Posed
from rules_py.app.runtime.controller import Controller
from rules_py.app.storage.items import StoredItem
from rules_py.app.storage.progress import Progress
from rules_py.app.storage.store import Store
from rules_py.core.errors import ReadError
from rules_py.core.library import Book
from rules_py.core.practice import Ask, Question

_MOST_QUESTIONS = 8
_MOST_ANSWERS = 200
_SEEDS = 10**9
_SEEDS_TRIED = 20

# `1.SEED.KIND.KIND`: naming the kinds keeps a link's set the same when the book gains more.
_TOKEN = re.compile(r"1\.([0-9]{1,9})((?:\.\w+){1,50})")


def make_up(kind: Question, seed: int) -> Ask:
    """Make up a question's numbers. The same kind and seed always give the same ones."""
    return kind.ask(Random(crc32(f"{seed}.{kind.name}".encode())))


def pose(kind: Question, seed: int) -> Posed:
    """Make up a question, and work out its answer."""
    ask = make_up(kind, seed)
    result = kind.rule.run(ask.inputs, ask.dice)
    right = getattr(result.values, kind.value)
    return Posed(kind.name, ask.wording, kind.rule.values[kind.value], right, ask.working(result), kind.see)


class QuestionSet(NamedTuple):
    """One question of each of `kinds`."""

    seed: int
    kinds: Sequence[str]

    @classmethod
    def first(cls, book: Book, seed: int) -> "QuestionSet":
        """Return a newcomer's set, which has the book's first kinds."""
        return cls(seed, list(book.questions)[:_MOST_QUESTIONS])

    @classmethod
    def read(cls, book: Book, token: str) -> "QuestionSet | None":
        """Return the set that a token names, if the book can ask it."""
        found = _TOKEN.fullmatch(token)
        if not found or not book.questions.keys() >= set(kinds := found[2].split(".")[1:]):
            return None
        return cls(int(found[1]), list(dict.fromkeys(kinds)))

    @property
    def token(self) -> str:
        """The set as links and storage hold it."""
        return ".".join(["1", str(self.seed), *self.kinds])

    def key(self, kind: str) -> str:
        """Name one question, alike in every set that asks it."""
        return f"{self.seed}.{kind}"


@dataclass
class PracticeState:
    """The reader's own `set`, and their latest `answers` to any set, so that one seen before opens as it was left."""

    set: str = ""
    answers: dict[str, tuple[str, Mark | None]] = field(default_factory=dict)


PRACTICE = StoredItem("practice", PracticeState, slight=True)


@dataclass
class PracticeMemory:
    """Which `set` is on the page, and so which questions the next events are about."""

    set: str = ""
    guest: bool = False


class Practice(Controller[PracticeMemory]):
    """A practice page.

    Every tab shows the reader's own set. A link's takes its place, unless it is half done: then the link's is a `guest`
    in the tab that opened it.
    """

    def __init__(self, store: Store, memory: PracticeMemory | None = None) -> None:
        super().__init__(store, memory or PracticeMemory())
        self.link: str | None = None
        self.progress = Progress(store)
        self._book = store.book
        self._state = store.read(PRACTICE)
        self._own = QuestionSet.read(self._book, self._state.set)
        self.resumed()

    def handle(self, *events: Event) -> None:
        """Apply the page's events, and store what they have changed."""
        super().handle(*events)
        if self._own and not self.memory.guest and self.set != self._own:
            self._show(self._own)
        self._state.set = (self._own or self.set).token
        self.store.write(PRACTICE, self._state)

    def apply(self, event: Event) -> None:
        match event.action:
            case "new":
                self._own = self._next_set()
                self._show(self._own)
            case "own" if self._own:
                self._show(self._own)
            case "link":
                self.link = event.argument + self.set.token
            case "open" if event.argument:
                self._open(event.argument)
            case _ if event.argument in self.guesses:
                self._answer(event.argument, event)

    def resumed(self) -> None:
        shown = QuestionSet.read(self._book, self.memory.set)
        chosen = shown or self._own or QuestionSet.first(self._book, self.store.random.randrange(_SEEDS))
        self._show(chosen, guest=bool(shown and self.memory.guest))

    def _show(self, shown: QuestionSet, *, guest: bool = False) -> None:
        self.set = shown
        self.memory = PracticeMemory(shown.token, guest and self._own not in (None, shown))
        self.guesses = {kind: self._guess(kind) for kind in shown.kinds}

    def _guess(self, kind: str) -> Guess:
        posed = pose(self._book.questions[kind], self.set.seed)
        guess = Guess(posed, *self._state.answers.get(self.set.key(kind), ("", None)))
        # A table's settings may have changed the answer since it was marked.
        if guess.mark in ("right", "wrong"):
            guess.mark = "shown" if guess.answer is None else "right" if guess.answer == posed.right else "wrong"
        return guess

    def _open(self, token: str) -> None:
        linked = QuestionSet.read(self._book, token)
        if not linked:
            raise ReadError(
                "This link is incomplete, or comes from a newer version of the site.",
                "このリンクは途中で切れているか、サイトの新しい版で作られています。",
            )
        if not (self._own and self._is_half_done(self._own)):
            self._own = linked
        self._show(linked, guest=True)

    def _is_half_done(self, asked: QuestionSet) -> bool:
        answers = [self._state.answers.get(asked.key(kind), ("", None)) for kind in asked.kinds]
        return any(map(any, answers)) and not all(mark for _, mark in answers)

    def _answer(self, kind: str, event: Event) -> None:
        guess, answers = self.guesses[kind], self._state.answers
        if guess.mark:
            return
        guess.handle(event)
        answers[self.set.key(kind)] = guess.memory
        for oldest in list(answers)[:-_MOST_ANSWERS]:
            del answers[oldest]
        if guess.mark:
            self.progress.answer(kind, right=guess.mark == "right")

    def _next_set(self) -> QuestionSet:
        """Ask the kinds that were missed, then those never tried, then the rest."""
        random, questions = self.store.random, self._book.questions
        missed = {it.name for it in self.progress.missed}
        shuffled = random.sample(list(questions), len(questions))
        kinds = sorted(shuffled, key=lambda it: (it not in missed, it in self.progress.owed))[:_MOST_QUESTIONS]
        just_seen = {kind: it.posed.wording for kind, it in self.guesses.items() if kind in missed}

        def repeats(seed: int) -> int:
            return sum(make_up(questions[kind], seed).wording == wording for kind, wording in just_seen.items())

        return QuestionSet(min(random.sample(range(_SEEDS), _SEEDS_TRIED), key=repeats), kinds)
