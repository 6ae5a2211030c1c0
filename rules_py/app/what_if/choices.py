"""What the panel offers to vary and to chart, and what it starts from."""

from collections.abc import Collection, Mapping

from rules_py.app.kit.words import is_asked
from rules_py.core import Between, OneOf, SomeOf
from rules_py.core.fields import MINOR
from rules_py.core.sweep.axes import Axis
from rules_py.core.sweep.figures import Figures

_WHOLE_RANGE = 50
_MOST_STEPS = 100
_FEWEST_STEPS = 20
_NARROWEST = 10
_USUAL_WORK = 600_000
"""What values that the reader has not asked for may cost, in the units of the solver's budget."""
_ROUND = [size * 10**power for power in range(16) for size in (1, 2, 5)]


def can_vary(axis: Axis, axes: Mapping[str, Axis]) -> bool:
    """Tell whether an axis is a number or a choice that a reader could set."""
    kind, whole = axis.field.kind, axes.get(axis.name.partition(".")[0], axis)
    is_choice = isinstance(kind, OneOf) and not isinstance(kind, SomeOf) and len(kind.options) > 1
    return is_asked(axis.field) and is_asked(whole.field) and (is_choice or isinstance(kind, Between))


def in_order(axes: Mapping[str, Axis], folded: Collection[str]) -> list[Axis]:
    """Return the inputs that can be varied, those that the calculator has in view first."""
    inputs = (it for it in axes.values() if not it.setting and can_vary(it, axes))
    return sorted(inputs, key=lambda it: (it.field.prominence is MINOR, it.name.partition(".")[0] in folded))


def moves(figures: Figures, axis: Axis) -> bool:
    """Tell whether a figure changes with one of its axes."""
    lines = zip(*figures.grid, strict=True) if axis.name == figures.along.name else figures.grid
    return any(len({round(it.amount, 9) for it in line if it.amount is not None}) > 1 for line in lines)


def usual_values(kind: Between, own: int | None, *, few: bool = False, cost: float = 0) -> str:
    """Return as text the values worth trying around the reader's `own`: a range, or a `few` for lines.

    If they are too many at the `cost` of one, a long range goes in steps and a short one is narrowed.
    """
    centre = min(max(own or 0, kind.low), kind.high)
    low, high = kind.low, kind.high
    if high - low > _WHOLE_RANGE:
        # Wide ranges are there to refuse nonsense, and most of one is never met in play.
        least = 100 if kind.percent and low >= 0 else 20
        reach = next(it for it in _ROUND if it >= max(least, abs(centre) * (1 if kind.percent else 1.2)))
        low, high = max(low, -reach), min(high, reach)
    if few:
        gap = max(1, (high - low) // 5)
        first = max(kind.low, min(centre - gap, kind.high - 2 * gap))
        first += (centre - first) % gap
        return ", ".join(map(str, range(first, kind.high + 1, gap)[:3]))
    is_costly = cost * min(high - low, _MOST_STEPS) > _USUAL_WORK
    if is_costly and own is not None and _NARROWEST < high - low <= _FEWEST_STEPS:
        low = max(low, min(centre - _NARROWEST // 2, high - _NARROWEST))
        high = low + _NARROWEST
    step = next(it for it in _ROUND if (high - low) / it <= (_FEWEST_STEPS if is_costly else _MOST_STEPS))
    if step == 1:
        return f"{low}..{high}"
    low += -low % step
    return f"{low}..{high} by {step}" + (f", {centre}" if centre % step else "")
