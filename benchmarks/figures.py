"""What a measure reports."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple


class Figure(NamedTuple):
    """A measured `value`, whose target is to be at most `limit`."""

    name: str
    value: float
    limit: float
    unit: str
    detail: str = ""

    def __str__(self) -> str:
        verdict = "met" if self.value <= self.limit else "MISSED"
        value, limit = f"{self.value:.3g}{self.unit}", f"{self.limit:.3g}{self.unit}"
        return f"{self.name:<28}{value:>10}  target {limit:<9}{verdict:<8}{self.detail}"


def ratio(name: str, pairs: Sequence[tuple[float, float]], limit: float) -> Figure:
    """The median ratio of pairs of milliseconds."""
    ratios = [above / below for above, below in pairs]
    above, below = (median(times) for times in zip(*pairs, strict=True))
    detail = f"{above:.1f} ms against {below:.1f} ms; rounds from {min(ratios):.2f}x to {max(ratios):.2f}x"
    return Figure(name, median(ratios), limit, "x", detail)
