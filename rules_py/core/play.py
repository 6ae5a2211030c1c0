"""The table in play: it takes dice from a tape and records the working."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

from rules_py.core.dice import Quotient, Term, terms, written
from rules_py.core.errors import InputError
from rules_py.core.kinds import EitherOr
from rules_py.core.lookup import Lookup
from rules_py.core.table import A, B, Part, Table, V
from rules_py.core.tape import Tape, Waiting, read_face
from rules_py.core.text import Text, as_text, number, plus
from rules_py.core.typed import is_blank

MOST_ROLLS = 10_000
_ROUNDED = {
    "": Text(", rounded down as BCDice does", "（BCDiceと同じく切り捨て）"),
    "u": Text(", rounded up", "（切り上げ）"),
    "r": Text(", rounded to the nearest", "（四捨五入）"),
}


class Line(NamedTuple):
    """A line of the working."""

    role: Literal["note", "warning", "heading", "command"]
    text: Text
    tags: tuple[str, ...] = ()


class Roll(NamedTuple):
    """Dice rolled together, or a card drawn from `deck`. While it is awaited, `faces` is empty."""

    key: str
    label: Text
    amount: int
    possible: Sequence[int]
    faces: Sequence[int] = ()
    deck: Sequence[Text] = ()
    tags: tuple[str, ...] = ("dice",)

    @property
    def size(self) -> str:
        """The roll as dice text."""
        return f"{self.amount}d{len(self.deck or self.possible)}"

    def refuses(self, typed: str) -> bool:
        """Tell whether something was typed for one of these dice that it cannot show."""
        return not is_blank(typed) and read_face(typed, self.possible) is None


class Choice(NamedTuple):
    """An either/or. While it is awaited, `chosen` is None."""

    key: str
    question: EitherOr
    options: Sequence[Any]
    chosen: Any = None
    tags: tuple[str, ...] = ()


Entry = Line | Roll | Choice


class Play(Table):
    """Runs a rule once. If the tape raises `Waiting`, the last entry of `working` is what is awaited."""

    def __init__(self, tape: Tape) -> None:
        self.working: list[Entry] = []
        self.lit: list[tuple[str, str, int | None]] = []
        self.captions: list[Text] = []
        self.settled: int | None = None
        self._tape = tape
        self._stage = ""
        self._turns: Counter[str] = Counter()

    def _key(self, label: Text, size: str) -> str:
        name = f"{self._stage}|{label.en}|{size}"
        self._turns[name] += 1
        if self._turns[name] > MOST_ROLLS:
            raise InputError(
                "dice", f"Stopped after {MOST_ROLLS:,} rolls.", f"{MOST_ROLLS:,}回振ったので中断しました。"
            )
        return f"{name}|{self._turns[name]}"

    def _roll(self, label: Text, count: int, possible: Sequence[int], deck: Sequence[Text] = ()) -> int:
        key = self._key(label, f"{count}d{len(deck or possible)}")
        try:
            faces = self._tape.faces(key, count, possible)
        except Waiting:
            self.working.append(Roll(key, label, count, possible, (), deck))
            raise
        self.working.append(Roll(key, label, count, possible, faces, deck))
        return sum(faces)

    def judge(self, sides: int, grade: Callable[[int], V], label: Text, *, count: int = 1) -> V:
        return grade(self._roll(label, count, range(1, sides + 1)) if count else 0)

    def total(self, text: str, label: Text) -> int:
        return max(0, self._sum(terms(text), label, is_whole=True))

    def _sum(self, found: Sequence[Term], label: Text, *, is_whole: bool = False) -> int:
        first, *rest = (term.sign * self._size(term, label) for term in found)
        total = first + sum(rest)
        is_raised = is_whole and total < 0
        if rest or is_raised:
            figures = [f"{written(found)} →", number(first), *map(plus, rest), f"= {number(total)}"]
            self.note(" ".join(figures) + " → 0" * is_raised)
        return total

    def _size(self, term: Term, label: Text) -> int:
        if not isinstance(term, Quotient):
            return self.dice(term.amount, term.sides, label) if term.sides else term.amount
        whole = self._sum(term.terms, label)
        rounded = _ROUNDED[term.rounding] if whole % term.divisor else ""
        self.note(Text(f"{term} → {number(whole)} ÷ {term.divisor} → {number(term.of(whole))}") + rounded)
        return term.of(whole)

    def draw(self, deck: Mapping[V, Text], label: Text, *, without: Collection[V] = ()) -> V:
        cards = list(deck)
        left = [place for place, card in enumerate(cards, 1) if card not in without]
        return cards[self._roll(label, 1, left, tuple(deck.values())) - 1]

    def choose(self, question: EitherOr, preset: V, *, among: Collection[V] | None = None) -> V:
        options = [option for option in (question.options if among is None else among) if option in question.options]
        choice = Choice(self._key(question.question, "?"), question, options)
        self.working.append(choice)
        chosen: V = self._tape.choice(choice.key, options, preset)
        self.working[-1] = choice._replace(chosen=chosen)
        return chosen

    def step(self, part: Part[V]) -> V:
        return part.run(self)

    def repeat(self, times: int, part: Part[int]) -> int:
        return sum(part.run(self) for _ in range(times))

    def combine(self, merge: Callable[[A, B], V], first: Part[A], second: Part[B]) -> V:
        return merge(first.run(self), second.run(self))

    def note(self, en: Text | str, ja: str = "") -> None:
        self.working.append(Line("note", as_text(en, ja)))

    def warn(self, en: Text | str, ja: str = "") -> None:
        self.working.append(Line("warning", as_text(en, ja)))

    def caption(self, en: Text | str, ja: str = "") -> None:
        self.captions.append(as_text(en, ja))

    def heading(self, en: Text | str, ja: str = "") -> None:
        self._stage = as_text(en, ja).en
        self.working.append(Line("heading", as_text(en, ja)))

    @contextmanager
    def tagged(self, tag: str) -> Iterator[None]:
        start = len(self.working)
        yield
        self.working[start:] = [it._replace(tags=(*it.tags, tag)) for it in self.working[start:]]

    def settle(self) -> None:
        self.settled = sum(not isinstance(entry, Line) for entry in self.working)

    def command(self, text: str) -> None:
        self.working.append(Line("command", Text(text)))

    def light(self, table: Lookup, row: Any, column: int | None = None) -> None:
        self.lit.append((table.id, str(row), column))
