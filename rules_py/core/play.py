"""The table in play: it takes dice from a tape and records the working."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

from rules_py.core.errors import InputError
from rules_py.core.expression import Node, Operation, Sum, terms_of, written
from rules_py.core.kinds import EitherOr
from rules_py.core.lookup import Lookup
from rules_py.core.pool import DIGITS, MOST_EXPLOSIONS, TESTS, Pool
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
    pool: Pool | None = None

    @property
    def dropped(self) -> Sequence[int]:
        """The places of the dice that add nothing."""
        return self.pool.dropped(self.faces) if self.pool else ()

    @property
    def size(self) -> str:
        """The roll as dice text."""
        return written(self.pool) if self.pool else f"{self.amount}d{len(self.deck or self.possible)}"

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


def faces_in(working: Sequence[Entry]) -> list[int]:
    """Return every face that was rolled, in order."""
    return [face for it in working if isinstance(it, Roll) for face in it.faces]


class Play(Table):
    """Runs a rule once. If the tape raises `Waiting`, the last entry of `working` is what is awaited."""

    def __init__(self, tape: Tape) -> None:
        self.working: list[Entry] = []
        self.lit: list[tuple[str, str, int | None]] = []
        self.captions: list[Text] = []
        self.settled: int | None = None
        self._tape = tape
        self._stage = ""
        self._turns: dict[str, int] = {}

    def _key(self, label: Text, size: str) -> str:
        name = f"{self._stage}|{label.en}|{size}"
        turn = self._turns[name] = self._turns.get(name, 0) + 1
        if turn > MOST_ROLLS:
            raise InputError(
                "dice", f"Stopped after {MOST_ROLLS:,} rolls.", f"{MOST_ROLLS:,}回振ったので中断しました。"
            )
        return f"{name}|{turn}"

    def _roll(
        self, label: Text, count: int, possible: Sequence[int], deck: Sequence[Text] = (), pool: Pool | None = None
    ) -> list[int]:
        roll = Roll(self._key(label, f"{count}d{len(deck or possible)}"), label, count, possible, (), deck, pool=pool)
        try:
            faces = self._tape.faces(roll.key, count, possible)
        except Waiting:
            self.working.append(roll)
            raise
        self.working.append(roll._replace(faces=faces))
        return faces

    def judge(self, sides: int, grade: Callable[[int], V], label: Text, *, count: int = 1) -> V:
        return grade(sum(self._roll(label, count, range(1, sides + 1))) if count else 0)

    def faces(self, count: int, sides: int, grade: Callable[[tuple[int, ...]], V], label: Text) -> V:
        return grade(tuple(sorted(self._roll(label, count, range(1, sides + 1)))) if count else ())

    def rolled(self, tree: Node, label: Text, *, floored: bool = False) -> int:
        if isinstance(tree, Sum) or floored:
            first, *rest = [sign * self.rolled(term, label) for sign, term in terms_of(tree)]
            total = first + sum(rest)
            is_raised = floored and total < 0
            if rest or is_raised:
                figures = [f"{written(tree)} →", number(first), *map(plus, rest), f"= {number(total)}"]
                self.note(" ".join(figures) + " → 0" * is_raised)
            return 0 if is_raised else total
        if isinstance(tree, Operation):
            left, right = self.rolled(tree.left, label), self.rolled(tree.right, label)
            self.note(_operation_words(tree, left, right))
            return tree.of(left, right)
        return self._pool(tree, label) if isinstance(tree, Pool) else int(tree)

    def _pool(self, pool: Pool, label: Text) -> int:
        faces: list[int] = []
        due = pool.amount
        for _ in range(MOST_EXPLOSIONS + 1):
            fallen = self._roll(label, due, range(1, pool.sides + 1), pool=pool._replace(amount=due))
            faces += fallen
            if not (due := pool.explodes and fallen.count(pool.sides)):
                break
        else:
            raise InputError(
                "dice",
                f"Stopped after {MOST_EXPLOSIONS} explosions.",
                f"{MOST_EXPLOSIONS}回振り足したので中断しました。",
            )
        total, dropped = pool.total(faces), pool.dropped(faces)
        if pool.mode in TESTS:
            self.note(f"{written(pool)} → " + Text(f"{total} success{'es' * (total != 1)}", f"成功数{total}"))
        elif pool.mode or len(faces) > pool.amount:
            kept = [] if pool.mode in DIGITS else [str(it) for place, it in enumerate(faces) if place not in dropped]
            self.note(f"{written(pool)} → " + f"{' + '.join(kept)} = " * (len(kept) > 1) + str(total))
        return total

    def draw(self, deck: Mapping[V, Text], label: Text, *, without: Collection[V] = ()) -> V:
        cards = list(deck)
        left = [place for place, card in enumerate(cards, 1) if card not in without]
        return cards[self._roll(label, 1, left, tuple(deck.values()))[0] - 1]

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


def _operation_words(operation: Operation, left: int, right: int) -> Text:
    result = operation.of(left, right)
    figures = written(Operation(operation.operator, left, right), printed=True)
    if operation.operator in TESTS:
        return f"{figures} → " + (Text("Success", "成功") if result else Text("Failure", "失敗"))
    if operation.operator != "/":
        return Text(f"{written(operation)} → {figures} = {number(result)}")
    rounded = _ROUNDED[operation.rounding] if left % right else Text()
    return f"{written(operation)} → {figures} → {number(result)}" + rounded
