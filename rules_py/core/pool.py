"""Dice that are rolled together, and what is made of their faces. Their odds never go through the dice's orders."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations_with_replacement, groupby
from math import comb, factorial, prod
from operator import eq, ge, gt, le, lt, ne, sub
from typing import Any, NamedTuple

TESTS = {">=": ge, "<=": le, ">": gt, "<": lt, "=": eq, "<>": ne}
KEEPS = ("kh", "kl", "dh", "dl")
DIGITS = ("d66", "d66a", "d66d")
MOST_EXPLOSIONS = 100


class Pool(NamedTuple):
    """`amount` dice of `sides` sides, which are added up unless `mode` says otherwise.

    One of `KEEPS` keeps or drops the `operand` highest or lowest. One of `TESTS` counts the dice that pass against
    `operand`. One of `DIGITS` reads two dice as a number. In a formula, the three numbers may wait for a name's value.
    """

    amount: Any
    sides: Any
    mode: str = ""
    operand: Any = 0
    explodes: bool = False

    @property
    def kept(self) -> int:
        """How many of the dice count."""
        named: int = min(self.amount, self.operand)
        return named if self.mode in ("kh", "kl") else self.amount - named * (self.mode in KEEPS)

    @property
    def keeps_highest(self) -> bool:
        """Whether any dice that are left out are the lowest."""
        return self.mode in ("kh", "dl")

    def worth(self, face: int) -> int:
        """Return what a die that counts adds to the total."""
        return int(TESTS[self.mode](face, self.operand)) if self.mode in TESTS else face

    def dropped(self, faces: Sequence[int]) -> tuple[int, ...]:
        """Return the places of the faces that add nothing. Of equal dice, the later is dropped."""
        if self.mode not in KEEPS:
            return tuple(place for place, face in enumerate(faces) if not self.worth(face))
        ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=self.keeps_highest)
        return tuple(sorted(ranked[self.kept :]))

    def total(self, faces: Sequence[int]) -> int:
        """Return what the faces come to, those of any explosions among them."""
        if self.mode in DIGITS:
            tens, ones = faces if self.mode == "d66" else sorted(faces, reverse=self.mode == "d66d")
            return 10 * tens + ones
        dropped = self.dropped(faces)
        return sum(self.worth(face) for place, face in enumerate(faces) if place not in dropped)

    def span(self) -> tuple[int, int]:
        """Return the least and the most, taking no die to explode more than `MOST_EXPLOSIONS` times."""
        if self.mode in DIGITS:
            return 11, 66
        faces = range(1, self.sides + 1 - self.explodes)
        worths = list(map(self.worth, faces)) if self.mode in TESTS else (1, faces[-1])
        further = MOST_EXPLOSIONS * self.worth(self.sides) * self.explodes
        return self.kept * min(worths), self.kept * (max(worths) + further)


def ways_to_add(dice: Sequence[tuple[int, int]]) -> Iterator[list[int]]:
    """Count the ways to roll each total, from the least up, with so many dice of so many sides. Yields after each die.

    A further die turns each count into the sum of a window of them, which is a difference of two running sums.
    """
    ways = [1]
    yield ways
    for amount, sides in dice:
        for _ in range(amount):
            running = list(accumulate(ways + [0] * (sides - 1)))
            ways = running[:sides] + list(map(sub, running[sides:], running))
            yield ways


def ways_to_keep(amount: int, sides: int, kept: int) -> list[int]:
    """Count the ways for the `kept` highest dice to make each total, from the least up.

    If the last die kept shows `face` and `above` dice beat it, their excess has the generating function
    (x - x^(room + 1))^above / (1 - x)^above. The numerators are short, and dividing by 1 - x is a running sum.
    """
    ways = [0] * (kept * (sides - 1) + 1)
    for above in reversed(range(kept)):
        rest = amount - above
        choices = [comb(amount, above) * comb(rest, below) for below in range(amount - kept, -1, -1)]
        signed = [(-1) ** term * comb(above, term) for term in range(above + 1)]
        for lower in range(sides - bool(above)):
            weight = 0
            for choice in choices:
                weight = weight * lower + choice
            places = range(kept * lower + above, len(ways), sides - 1 - lower or 1)
            for place, factor in zip(places, signed, strict=False):
                ways[place] += weight * factor
        if above:
            ways = list(accumulate(ways))
    return ways


def ways_to_count(amount: int, hits: int, misses: int) -> list[int]:
    """Count the ways for each number of dice to hit, given how many of a die's faces hit and how many miss."""
    return [comb(amount, count) * hits**count * misses ** (amount - count) for count in range(amount + 1)]


def explosions(amount: int, sides: int, negligible: float) -> Iterator[float]:
    """Yield the chance that dice explode 0, 1, 2 and more times in all, until the rest is `negligible`."""
    count, chance = 0, (1 - 1 / sides) ** amount
    while chance > negligible or count * (sides - 1) < amount:
        yield chance
        chance *= (amount + count) / (count + 1) / sides
        count += 1


def sorted_falls(amount: int, sides: int) -> Iterator[tuple[tuple[int, ...], float]]:
    """Yield each set of faces, lowest first, with its chance."""
    orders, falls = factorial(amount), sides**amount
    for faces in combinations_with_replacement(range(1, sides + 1), amount):
        yield faces, orders // prod([factorial(len(list(alike))) for _, alike in groupby(faces)]) / falls
