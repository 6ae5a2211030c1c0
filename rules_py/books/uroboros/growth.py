"""Spending experience on magic suits (10-3) and powers (11-3)."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

from rules_py.core import Between, Formula, Grid, InputError, Table, Text, lookup, rule

from .settings import POWER_PRICE
from .terms import MOST_SUITS, TOP_RATING

__all__ = ["POINT_PRICE", "SUIT_PRICE", "Cost", "power_cost", "power_cost_table", "suit_cost", "suit_cost_table"]

SUIT_PRICE = Formula("(held + 1) × 20", {"held": Text("suits held", "いまの魔法スート数")})
POINT_PRICE = Formula("(held + 1) × 10", {"held": Text("present rating", "いまの性能値")})
# Ruling: the source says "current ceiling", which prices every step alike. By default we read "current rating".
PRICED_AS = {"rating": None, "ceiling": TOP_RATING}


class Cost(NamedTuple):
    """What growth costs in all."""

    xp: Annotated[int, Text("Experience to spend", "必要な経験点")]


def _climb(t: Table, current: int, target: int, price: Formula, fixed: int | None = None) -> int:
    """Price each step by what is held before it, or by one `fixed` figure."""
    if target <= current:
        raise InputError(
            "target",
            f"Enter a goal above the present {current}.",
            f"現在の{current}より大きい値を入力してください。",
        )
    steps = [
        t.work(price, Text(f"From {held} to {held + 1}", f"{held}から{held + 1}へ"), held=fixed or held)
        for held in range(current, target)
    ]
    if len(steps) > 1:
        total = f"{' + '.join(map(str, steps))} = {sum(steps)}"
        t.note(f"Every step is paid for: {total}", f"途中の段階もすべて支払います：{total}")
    return sum(steps)


@rule("Cost of magic suits", "魔法スートの成長")
def suit_cost(
    t: Table,
    *,
    current: Annotated[int, Text("Suits held", "現在の魔法スート数"), Between(0, MOST_SUITS - 1)],
    target: Annotated[int, Text("Suits wanted", "目標の魔法スート数"), Between(1, MOST_SUITS)],
) -> Cost:
    """The experience for more magic suits, each dearer than the last (10-3)."""
    xp = _climb(t, current, target, SUIT_PRICE)
    t.light(suit_cost_table, current, target)
    return Cost(xp)


@rule("Cost of a power's rating", "超常能力の成長")
def power_cost(
    t: Table,
    *,
    current: Annotated[int, Text("Rating now", "現在の性能値"), Between(0, TOP_RATING - 1)],
    target: Annotated[int, Text("Rating wanted", "目標の性能値"), Between(1, TOP_RATING)],
) -> Cost:
    """The experience for more points of a power's rating (11-3)."""
    xp = _climb(t, current, target, POINT_PRICE, PRICED_AS[t.setting(POWER_PRICE)])
    t.light(power_cost_table, current, target)
    return Cost(xp)


def _costs(corner: Text, top: int, cost: Callable[..., Cost]) -> Grid:
    goals = range(1, top + 1)
    return Grid(
        [corner, *(f"→ {goal}" for goal in goals)],
        {
            held: [held, *(cost(current=held, target=goal).xp if goal > held else "—" for goal in goals)]
            for held in range(top)
        },
    )


@lookup("Experience for magic suits", "魔法スートに必要な経験点")
def suit_cost_table() -> Grid:
    """The total cost from each number of suits to each higher one."""
    return _costs(Text("Suits held", "現在の数"), MOST_SUITS, suit_cost)


@lookup("Experience for a power", "超常能力に必要な経験点")
def power_cost_table() -> Grid:
    """The total cost from each rating to each higher one."""
    return _costs(Text("Rating now", "現在の性能値"), TOP_RATING, power_cost)
