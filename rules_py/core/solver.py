"""Exact odds: a rule is replayed over every outcome, within a budget, and in slices of time if need be."""

from collections.abc import Callable, Collection, Generator, Hashable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from operator import add, mul, sub
from time import monotonic
from typing import Any

from rules_py.core.dice import Quotient, Term, terms
from rules_py.core.errors import InputError
from rules_py.core.settings import settings_key
from rules_py.core.table import A, B, Part, Table, V
from rules_py.core.text import Text

# A budget counts work, not time, so that a page is built with the same odds that a slow phone finds.
BUDGET = 2_000_000
REPLAY_COST = 160
PAIR_COST = 4
ENDLESS = 1e-12
_VANISHING = 1e-20

Spread = dict[Any, float]
Job = Generator[None, None, Spread]


class Paused(Exception):
    """The slice of time is used up. Asking the same solver the same question goes on from here."""


class _Negligible(Exception):
    """A chain of rolls has become too unlikely to follow."""


class Solver:
    """Works out the chance of each result of a part, remembering what it has finished and what it has begun."""

    def __init__(self) -> None:
        self._finished: dict[Hashable, Spread] = {}
        self._begun: dict[Hashable, Job] = {}
        self._spent = 0
        self._deadline = inf

    @contextmanager
    def working(self, seconds: float | None = None) -> Iterator[None]:
        """Have this solver answer every question about odds in the block, raising `Paused` after `seconds`."""
        if seconds is not None:
            self._deadline = monotonic() + seconds
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)

    def spend(self, work: int) -> None:
        """Count work, and refuse to go past the budget."""
        self._spent += work
        if self._spent > BUDGET:
            raise InputError(
                "odds",
                "There are too many outcomes to work out the odds. The roll itself still works.",
                "組み合わせが多すぎるため、確率は計算できません。ダイスはそのまま振れます。",
            )

    def spread(self, part: Part[Any]) -> Spread:
        """Return the chance of each result of a part."""
        return self._finish(part.key, lambda: self._replay(part))

    def merged(self, key: Hashable, merge: Callable[[Any, Any], Any], first: Spread, second: Spread) -> Spread:
        """Return the spread of `merge` over two independent spreads, which `key` identifies."""
        if merge in (add, sub) and _is_dense(first) and _is_dense(second):
            added = second if merge is add else {-value: chance for value, chance in second.items()}
            return self._finish((key, merge), lambda: self._convolve(first, added))
        return self._finish((key, merge), lambda: self._pair_off(merge, first, second))

    def repeated(self, key: Hashable, once: Spread, times: int) -> Spread:
        """Return the spread of a sum of `times` draws from `once`, which `key` identifies."""
        if times <= 1:
            return once if times else {0: 1.0}
        half = times // 2
        return self.merged((key, times), add, self.repeated(key, once, half), self.repeated(key, once, times - half))

    def dice(self, count: int, sides: int) -> Spread:
        """Return the spread of a sum of dice."""
        return self.repeated(sides, dict.fromkeys(range(1, sides + 1), 1 / sides), count)

    def _finish(self, key: Hashable, begin: Callable[[], Job]) -> Spread:
        key = key, settings_key()
        if key not in self._finished:
            job = self._begun.pop(key, None) or begin()
            try:
                while True:
                    next(job)
                    if monotonic() > self._deadline:
                        self._begun[key] = job
                        raise Paused
            except StopIteration as end:
                self._finished[key] = end.value
        return self._finished[key]

    def _convolve(self, first: Spread, second: Spread) -> Job:
        """Add two spreads of whole numbers, several times faster than pairing them off."""
        rising = [first.get(value, 0.0) for value in range(min(first), max(first) + 1)]
        falling = [second.get(value, 0.0) for value in range(max(second), min(second) - 1, -1)]
        self.spend(len(rising) * len(falling))
        least, result = min(first) + min(second), {}
        for step in range(len(rising) + len(falling) - 1):
            start = step + 1 - len(falling)
            chance = sum(map(mul, rising[max(0, start) : step + 1], falling[max(0, -start) :]))
            if chance > _VANISHING:
                result[least + step] = chance
            yield
        return result

    def _pair_off(self, merge: Callable[[Any, Any], Any], first: Spread, second: Spread) -> Job:
        self.spend(PAIR_COST * len(first) * len(second))
        result: Spread = {}
        for a, p in first.items():
            for b, q in second.items():
                value = merge(a, b)
                result[value] = result.get(value, 0.0) + p * q
            yield
        return {value: chance for value, chance in result.items() if chance > _VANISHING}

    def _replay(self, part: Part[Any]) -> Job:
        result: Spread = {}
        path: list[list[tuple[Any, float]]] = []
        while True:
            table = _Replay(self, path)
            try:
                value = part.run(table)
                result[value] = result.get(value, 0.0) + table.chance
            except Paused:
                yield
                continue
            except _Negligible:
                pass
            while path and len(path[-1]) == 1:
                path.pop()
            if not path:
                return result
            path[-1].pop()
            yield


def _is_dense(spread: Spread) -> bool:
    return all(type(value) is int for value in spread) and max(spread) - min(spread) < 2 * len(spread)


_current: ContextVar[Solver] = ContextVar("solver")


def current_solver() -> Solver:
    """Return the solver that is at work, or else a new one."""
    return _current.get(None) or Solver()


class _Replay(Table):
    """One run down the tree of outcomes. `path` holds each fork's untried branches; the last is the one being taken."""

    def __init__(self, solver: Solver, path: list[list[tuple[Any, float]]]) -> None:
        self.chance = 1.0
        self._solver = solver
        self._path = path
        self._depth = 0

    def _fork(self, spread: Callable[[], Spread]) -> Any:
        if self._depth == len(self._path):
            if self.chance < ENDLESS:
                raise _Negligible
            branches = list(spread().items())[::-1]
            self._solver.spend(REPLAY_COST * len(branches))
            self._path.append(branches)
        value, chance = self._path[self._depth][-1]
        self._depth += 1
        self.chance *= chance
        return value

    def judge(self, sides: int, grade: Callable[[int], V], label: Text, *, count: int = 1) -> V:
        del label
        graded: V = self._fork(lambda: grouped(self._solver.dice(count, sides), grade))
        return graded

    def total(self, text: str, label: Text) -> int:
        del label
        return int(self._fork(lambda: grouped(self._sum(terms(text)), lambda total: max(0, total))))

    def _sum(self, found: tuple[Term, ...]) -> Spread:
        spread: Spread = {0: 1.0}
        for place, term in enumerate(found):
            if isinstance(term, Quotient):
                size = grouped(self._sum(term.terms), term.of)
            else:
                size = self._solver.dice(term.amount, term.sides) if term.sides else {term.amount: 1.0}
            spread = self._solver.merged((found, place), add if term.sign > 0 else sub, spread, size)
        return spread

    def draw(self, deck: Mapping[V, Text], label: Text, *, without: Collection[V] = ()) -> V:
        del label
        left = [card for card in deck if card not in without]
        card: V = self._fork(lambda: dict.fromkeys(left, 1 / len(left)))
        return card

    def step(self, part: Part[V]) -> V:
        result: V = self._fork(lambda: self._solver.spread(part))
        return result

    def repeat(self, times: int, part: Part[int]) -> int:
        return int(self._fork(lambda: self._solver.repeated(part.key, self._solver.spread(part), times)))

    def combine(self, merge: Callable[[A, B], V], first: Part[A], second: Part[B]) -> V:
        solver = self._solver
        key = first.key, second.key
        result: V = self._fork(lambda: solver.merged(key, merge, solver.spread(first), solver.spread(second)))
        return result


def grouped(spread: Mapping[Any, float], grade: Callable[[Any], Any]) -> Spread:
    """Add up the chances of the outcomes that `grade` cannot tell apart."""
    result: Spread = {}
    for outcome, chance in spread.items():
        value = grade(outcome)
        result[value] = result.get(value, 0.0) + chance
    return result
