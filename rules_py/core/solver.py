"""Exact odds: a rule is replayed over every outcome, within a budget, and in slices of time if need be."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Generator, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import accumulate, product
from math import comb, inf
from operator import add, mul, sub
from time import monotonic
from typing import Any

from rules_py.core.errors import InputError
from rules_py.core.expression import Node, Operation, Sum, terms_of
from rules_py.core.pool import (
    DIGITS,
    KEEPS,
    TESTS,
    Pool,
    explosions,
    sorted_falls,
    ways_to_add,
    ways_to_count,
    ways_to_keep,
)
from rules_py.core.settings import settings_key
from rules_py.core.table import A, B, Part, Table, V
from rules_py.core.text import Text

# A budget counts work, not time, so that a page is built with the same odds that a slow phone finds.
BUDGET = 2_000_000
REPLAY_COST = 160
PAIR_COST = 4
SLICE_SECONDS = 0.006
"""A keystroke never waits behind odds for more than this part of a frame."""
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
        self.spent = 0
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
        self.spent += work
        if self.spent > BUDGET:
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
        if merge in (add, sub) and len(second) > 1 and _is_dense(first) and _is_dense(second):
            added = second if merge is add else {-value: chance for value, chance in second.items()}
            return self._finish((key, merge), lambda: self._convolve(first, added))
        return self._finish((key, merge), lambda: self._pair_off(merge, first, second))

    def repeated(self, key: Hashable, once: Spread, times: int) -> Spread:
        """Return the spread of a sum of `times` draws from `once`, which `key` identifies."""
        if times <= 1:
            return once if times else {0: 1.0}
        half = times // 2
        return self.merged((key, times), add, self.repeated(key, once, half), self.repeated(key, once, times - half))

    def rolled(self, tree: Node) -> Spread:
        """Return the spread of dice that have been read."""
        if isinstance(tree, Operation):
            left, right = self.rolled(tree.left), self.rolled(tree.right)
            if tree.operator in (*TESTS, "min", "max"):
                return self._finish(tree, lambda: self._compare(tree.operator, left, right))
            return self._finish(tree, lambda: self._pair_off(mul if tree.operator == "*" else tree.of, left, right))
        if isinstance(tree, Pool) and not _is_plain(tree):
            return self._finish(tree, lambda: self._pool(tree))
        if not isinstance(tree, Sum | Pool):
            return {tree: 1.0}
        terms = terms_of(tree)
        plain = tuple(it for it in terms if _is_plain(it[1]))
        spread = self._finish(plain, lambda: self._add(plain)) if plain else None
        for place, (sign, term) in enumerate(terms):
            if spread is None:
                spread = {sign * value: chance for value, chance in self.rolled(term).items()}
            elif not _is_plain(term):
                spread = self.merged((tree, place), add if sign > 0 else sub, spread, self.rolled(term))
        assert spread
        return spread

    def faces(self, count: int, sides: int) -> Spread:
        """Return the chance of each set of faces, lowest first."""
        return self._finish((sorted_falls, count, sides), lambda: self._sort(count, sides))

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

    def _add(self, terms: Sequence[tuple[int, Any]]) -> Job:
        """Add up numbers and plain dice. Dice that are taken away only start lower."""
        dice = [(it.amount, it.sides) for _, it in terms if isinstance(it, Pool)]
        least = sum(
            it.amount * (1 if sign > 0 else -it.sides) if isinstance(it, Pool) else sign * it for sign, it in terms
        )
        self.spend(sum(amount for amount, _ in dice) * sum(amount * sides for amount, sides in dice))
        for ways in ways_to_add(dice):  # noqa: B007
            yield
        return _chances(ways, least)

    def _pool(self, pool: Pool) -> Job:
        amount, sides, kept = pool.amount, pool.sides, pool.kept
        if pool.mode in DIGITS:
            return grouped(dict.fromkeys(product(range(1, 7), repeat=2), 1 / 36), pool.total)
        if pool.mode in KEEPS:
            self.spend(PAIR_COST * kept * amount * sides)
            ways = ways_to_keep(amount, sides, kept) if kept else [1]
            return _chances(ways if pool.keeps_highest else ways[::-1], kept)
        # Each die ends on a face that does not explode, however many explosions came before it.
        sides -= pool.explodes
        if pool.mode in TESTS:
            self.spend(amount * amount + sides)
            hits = sum(map(pool.worth, range(1, sides + 1)))
            last = _chances(ways_to_count(amount, hits, sides - hits), 0)
        else:
            last = yield from self._add([(1, Pool(amount, sides))])
        if not (step := pool.explodes and pool.worth(pool.sides)):
            return last
        before = {step * count: it for count, it in enumerate(explosions(amount, pool.sides, ENDLESS / 10))}
        return (yield from self._pair_off(add, before, last))

    def _sort(self, count: int, sides: int) -> Job:
        self.spend(2 * count * comb(count + sides - 1, count))
        result: Spread = {}
        for faces, chance in sorted_falls(count, sides):
            result[faces] = chance
            yield
        return result

    def _compare(self, operator: str, first: Spread, second: Spread) -> Job:
        """Compare two spreads, or take the higher or lower, by running sums rather than by pairing them off."""
        self.spend(PAIR_COST * (len(first) + len(second)))
        yield
        result: Spread = {}
        for value, below, level, above in _standings(first, second):
            if operator in TESTS:
                for order, chance in ((1, below), (0, level), (-1, above)):
                    passed = TESTS[operator](order, 0)
                    result[passed] = result.get(passed, 0.0) + chance
            else:
                result[value] = level + (below if operator == "max" else above)
        for value, below, _, above in () if operator in TESTS else _standings(second, first):
            result[value] = result.get(value, 0.0) + (below if operator == "max" else above)
        return {value: chance for value, chance in result.items() if chance > _VANISHING}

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


def _is_plain(node: Node) -> bool:
    return isinstance(node, int) or (isinstance(node, Pool) and not (node.mode or node.explodes))


def _chances(ways: Sequence[int], least: int) -> Spread:
    """Turn the ways to make each total, from the `least` up, into a spread."""
    falls = sum(ways)
    return {total: chance for total, count in enumerate(ways, least) if (chance := count / falls) > _VANISHING}


def _standings(first: Spread, second: Spread) -> Iterator[tuple[int, float, float, float]]:
    """Yield each value of one spread, with the chances that it comes and the other is below, level and above."""
    values = sorted(second)
    chances = [second[value] for value in values]
    below, above = [0.0, *accumulate(chances)], [0.0, *accumulate(reversed(chances))]
    for value, chance in first.items():
        lower, higher = bisect_left(values, value), len(values) - bisect_right(values, value)
        yield value, chance * below[lower], chance * second.get(value, 0.0), chance * above[higher]


def _is_dense(spread: Spread) -> bool:
    return all(type(value) is int for value in spread) and max(spread) - min(spread) < 2 * len(spread)


_current: ContextVar[Solver] = ContextVar("solver")


def current_solver() -> Solver:
    """Return the solver that is at work, or else a new one."""
    return _current.get(None) or Solver()


class _Replay(Table):
    """One run down the tree of outcomes. `path` holds each fork's untried branches; the last is the one being taken."""

    keeps_working = False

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
        graded: V = self._fork(lambda: grouped(self._solver.rolled(Pool(count, sides)), grade))
        return graded

    def faces(self, count: int, sides: int, grade: Callable[[tuple[int, ...]], V], label: Text) -> V:
        del label
        graded: V = self._fork(lambda: grouped(self._solver.faces(count, sides), grade))
        return graded

    def rolled(self, tree: Node, label: Text, *, floored: bool = False) -> int:
        del label
        floor = 0 if floored else -inf
        total: int = self._fork(lambda: grouped(self._solver.rolled(tree), lambda total: max(total, floor)))
        return total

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
