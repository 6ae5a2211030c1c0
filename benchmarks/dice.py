"""The odds of dice text beside icepool's, in CPython. `python -m benchmarks.dice [SEED]` gives each case."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from math import ceil, isclose, log
from multiprocessing import get_context
from random import Random
from statistics import geometric_mean, median
from time import process_time
from typing import TYPE_CHECKING, Any, NamedTuple

from icepool import d

from benchmarks.figures import Figure
from rules_py.core.solver import ENDLESS
from rules_py.dice import roll

if TYPE_CHECKING:
    from benchmarks.stage import Stage

TARGET = 0.5


class Case(NamedTuple):
    """Dice text, and the usual way to ask icepool for the same."""

    kind: str
    text: str
    die: Callable[[], Any]


def _sum(count: int, sides: int, added: int) -> Case:
    return Case("sums", f"{count}d{sides}+{added}", lambda: count @ d(sides) + added)


def _kept(count: int, sides: int, kept: int) -> Case:
    return Case("keeping", f"{count}d{sides}kh{kept}", lambda: d(sides).highest(count, kept))


def _dropped(count: int, sides: int, dropped: int) -> Case:
    return Case("keeping", f"{count}d{sides}dh{dropped}", lambda: d(sides).lowest(count, count - dropped))


def _counted(count: int, sides: int, target: int) -> Case:
    return Case("counting", f"{count}b{sides}>={target}", lambda: count @ (d(sides) >= target))


def _exploded(count: int, sides: int) -> Case:
    depth = ceil(log(ENDLESS, 1 / sides))
    return Case("exploding", f"{count}d{sides}!", lambda: count @ d(sides).explode(depth=depth))


def _product(count: int, sides: int, other: int) -> Case:
    return Case("products", f"{count}d{sides}*1d{other}", lambda: (count @ d(sides)) * d(other))


def _opposed(count: int, sides: int, rivals: int, other: int) -> Case:
    return Case("opposed", f"{count}d{sides}>{rivals}d{other}", lambda: count @ d(sides) > rivals @ d(other))


def cases(seed: int) -> Iterator[Case]:
    """Yield some well-known rolls, and then as many of each kind that are drawn by the seed."""
    yield from (_sum(20, 100, 0), _sum(10, 6, 5), _kept(5, 6, 3), _kept(20, 20, 10), _dropped(4, 6, 1))
    yield from (_counted(5, 10, 8), _counted(20, 6, 5), _exploded(1, 6), _exploded(5, 10))
    yield from (_product(2, 6, 10), _product(1, 100, 100), _opposed(1, 20, 1, 20), _opposed(10, 10, 12, 8))
    random = Random(seed)
    for _ in range(3):
        counts, sides = random.choices(range(2, 21), k=8), random.choices([4, 6, 8, 10, 12, 20], k=9)
        yield _sum(counts[0], sides[0], random.randint(1, 9))
        yield _kept(counts[1], sides[1], random.randrange(1, counts[1]))
        yield _dropped(counts[2], sides[2], random.randrange(1, counts[2]))
        yield _counted(counts[3], sides[3], random.randint(2, sides[3]))
        yield _exploded(counts[4] // 2, sides[4])
        yield _product(counts[5] // 2, sides[5], sides[6])
        yield _opposed(counts[6], sides[7], counts[7], sides[8])


def _timed(is_ours: bool, seed: int) -> list[tuple[float, float]]:
    """Return each case's CPU time in milliseconds, and its mean. Ours includes reading the text."""
    found = []
    for case in (_kept(3, 3, 2), _exploded(2, 3), _opposed(2, 3, 2, 3), *cases(seed)):
        start = process_time()
        value = "success" if case.kind == "opposed" else "total"
        odds: Any = roll.odds(value, text=case.text) if is_ours else case.die()
        found.append((1000 * (process_time() - start), float(odds.mean if is_ours else odds.mean())))
    # The first three only warm each side up.
    return found[3:]


def compared(seed: int, rounds: int) -> Iterator[tuple[Case, float, float]]:
    """Yield each case with our median time and icepool's. Each round is a new process, as both sides keep results."""
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        runs = list(pool.map(_timed, [True, False] * rounds, [seed] * 2 * rounds))
    for case, *results in zip(cases(seed), *runs, strict=True):
        times, means = zip(*results, strict=True)
        if not isclose(means[0], means[1], abs_tol=1e-6):
            raise AssertionError(f"{case.text}: our mean is {means[0]}, and icepool's {means[1]}")
        yield case, median(times[::2]), median(times[1::2])


def _figure(found: list[tuple[Case, float, float]]) -> Figure:
    kinds: dict[str, list[float]] = {}
    for case, ours, theirs in found:
        kinds.setdefault(case.kind, []).append(ours / theirs)
    worst, text = max((ours / theirs, case.text) for case, ours, theirs in found)
    each = ", ".join(f"{kind} {geometric_mean(ratios):.3f}x" for kind, ratios in kinds.items())
    whole = geometric_mean(ours / theirs for _, ours, theirs in found)
    return Figure("odds against icepool", whole, TARGET, "x", f"{each}; worst {worst:.2f}x, on {text}")


def row(stage: "Stage") -> Iterator[Figure]:
    """The geometric mean of our time over icepool's."""
    yield _figure(list(compared(0, stage.rounds)))


if __name__ == "__main__":
    every = list(compared(int(sys.argv[1]) if sys.argv[1:] else 0, 5))
    print(*(f"{case.text:<16}{ours:9.3f} ms against {theirs:9.3f}" for case, ours, theirs in every), sep="\n")
    print(_figure(every))
