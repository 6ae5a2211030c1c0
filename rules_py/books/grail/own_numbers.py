"""A player's critical and fumble values: rolling them, shifting them, and which to aim for.

The procedure is from the wiki's page クリティカルとファンブル, to which ◆クリティカル and ◆ファンブル refer.
"""

from collections.abc import Iterator
from itertools import accumulate
from typing import Annotated, NamedTuple

from rules_py.core import (
    MINOR,
    Bars,
    Chance,
    Grid,
    Hint,
    Odds,
    Part,
    Table,
    Text,
    decimal,
    lookup,
    odds_of,
    percentage,
    rule,
)

from .checks import command, fumble_cost
from .terms import (
    GM_CRITICAL,
    GM_FUMBLE,
    SIDES,
    Bonus,
    Critical,
    Fortune,
    Fumble,
    Type,
    require_values,
)

__all__ = [
    "BestCritical",
    "OwnValues",
    "Shift",
    "best_critical",
    "own_values",
    "pairs_2d8",
    "pairs_2d10",
    "shift_values",
]

# Even the likeliest critical value comes up this many times running less than once in 10^12 checks.
_LONGEST_RUN = 14


def _sums(sides: int) -> range:
    return range(2, 2 * sides + 1)


def _ways(sides: int, pair: int) -> int:
    return sides - abs(sides + 1 - pair)


class OwnValues(NamedTuple):
    critical: Critical
    fumble: Fumble


def _critical_value(t: Table, sides: int) -> int:
    t.command(command(2, sides, 0))
    return t.dice(2, sides, Text("Critical value", "クリティカル値"))


def _fumble_value(t: Table, sides: int, critical: int) -> int:
    while True:
        t.command(command(2, sides, 0))
        fumble = t.dice(2, sides, Text("Fumble value", "ファンブル値"))
        if fumble != critical:
            return fumble
        t.note("That is the critical value: roll it again.", "クリティカル値と同じなので、振り直します。")


@rule("Roll your two values", "クリティカル値とファンブル値を振る", odds=())
def own_values(t: Table, *, type: Type) -> OwnValues:
    """Roll a scenario's critical value, then its fumble value, rolling the second again while they are equal."""
    critical = _critical_value(t, SIDES[type])
    fumble = t.step(Part(_fumble_value, SIDES[type], critical))
    t.note(
        f"Before any shift, a sum of {critical} is your critical and {fumble} your fumble.",
        f"ずらす前の値は、クリティカル値が{critical}、ファンブル値が{fumble}です。",
    )
    return OwnValues(critical, fumble)


@own_values.chart
def _critical_odds(type: int) -> list[Odds]:
    return [odds_of(Part(_critical_value, SIDES[type]), Text("Critical value", "クリティカル値"))]


class Shift(NamedTuple):
    luck_given_up: Annotated[int, Text("Maximum Luck given up", "減らす最大ラック")]
    steps: Annotated[int, Text("Steps shifted", "ずらす量の合計")]


@rule("Shift your two values", "クリティカル値とファンブル値をずらす")
def shift_values(
    t: Table,
    *,
    type: Type,
    rolled_critical: Annotated[Critical, Text("Critical rolled", "振ったクリティカル値")],
    wanted_critical: Annotated[Critical, Text("Critical wanted", "希望のクリティカル値")],
    rolled_fumble: Annotated[Fumble, Text("Fumble rolled", "振ったファンブル値")],
    wanted_fumble: Annotated[Fumble, Text("Fumble wanted", "希望のファンブル値")],
    highest_fortune: Annotated[Fortune, Text("Highest Fortune", "最も高い【幸運】")],
) -> Shift:
    """Price a shift: steps are free up to the highest Fortune, then cost a point of maximum Luck each."""
    require_values(type, {"rolled_": (rolled_critical, rolled_fumble), "wanted_": (wanted_critical, wanted_fumble)})
    critical_steps, fumble_steps = abs(wanted_critical - rolled_critical), abs(wanted_fumble - rolled_fumble)
    steps = critical_steps + fumble_steps
    price = max(0, steps - highest_fortune)
    t.note(
        f"Steps: critical {critical_steps} + fumble {fumble_steps} = {steps}",
        f"ずらす量：クリティカル値 {critical_steps} + ファンブル値 {fumble_steps} = {steps}",
    )
    if price:
        t.note(
            f"{steps} − Fortune {highest_fortune} = {price}, paid from maximum Luck.",
            f"{steps} − 【幸運】{highest_fortune} = {price}。この分だけ最大ラックを減らします。",
        )
    else:
        t.note(f"Fortune {highest_fortune} covers it all.", f"【幸運】{highest_fortune}の範囲に収まります。")
    return Shift(price, steps)


class BestCritical(NamedTuple):
    best: Annotated[int, Text("Best on average", "期待値が最大の値")]
    average: Annotated[float, Text("Your average", "今の値での期待値")]
    best_average: Annotated[float, Text("With the best", "最大の期待値"), MINOR]
    critical_chance: Annotated[float, Text("Critical chance", "クリティカル率"), Chance(), MINOR]
    fumble_chance: Annotated[float, Text("Fumble chance", "ファンブル率"), Chance(), MINOR]


def _gain(sides: int, critical: int) -> float:
    # A pair averages sides + 1, and a check rolls 1 / (1 - chance of a critical) pairs on average.
    return (sides + 1) / (1 - _ways(sides, critical) / sides**2) - (sides + 1)


def _average(type: int, critical: int, fumble: int) -> float:
    sides = SIDES[type]
    return sides + 1 + _gain(sides, critical) - fumble_cost(type) * _ways(sides, fumble) / sides**2


@rule("Which critical value is best?", "どのクリティカル値が有利か")
def best_critical(
    t: Table,
    *,
    type: Type,
    critical: Critical = GM_CRITICAL,
    fumble: Fumble = GM_FUMBLE,
    lead: Annotated[
        Bonus,
        Text("Your lead", "固定値の差"),
        Hint("Your total before the dice, less your opponent's.", "ダイスを振る前の、自分の値 − 相手の値です。"),
    ] = 0,
) -> BestCritical:
    """Give what the dice add on average, and the critical value that adds most; the lower one if two are level."""
    require_values(type, {"": (critical, fumble)})
    del lead  # Only the chart of wins depends on it.
    sides, penalty = SIDES[type], fumble_cost(type)
    every, criticals, fumbles = sides**2, _ways(sides, critical), _ways(sides, fumble)
    average = _average(type, critical, fumble)
    best = max((pair for pair in _sums(sides) if pair != fumble), key=lambda pair: _average(type, pair, fumble))
    t.note(
        f"Of the {every} ways that 2D{sides} can fall, {critical} comes up in {criticals} and {fumble} in {fumbles}.",
        f"〔2D{sides}〕の{every}通りのうち、{critical}は{criticals}通り、{fumble}は{fumbles}通りです。",
    )
    working = f"{sides + 1} ÷ (1 − {criticals}/{every}) − {penalty} × {fumbles}/{every} ≈ {decimal(average)}"
    t.note(
        f"With extra rolls and the fumble's −{penalty}: {working}",
        f"振り足しとファンブルの−{penalty}を含めた期待値：{working}",
    )
    t.note(
        f"No value that you may hold comes up more often than {best}, so none adds more.",
        f"選べる値のうち{best}より出やすいものはないため、期待値はこれが最大です。",
    )
    return BestCritical(best, average, _average(type, best, fumble), criticals / every, fumbles / every)


def _dice_odds(type: int, critical: int, fumble: int) -> list[tuple[int, float]]:
    """List what a check's dice can add. This is worked out directly, as replaying every critical value is slow."""
    sides, penalty = SIDES[type], fumble_cost(type)
    last = [(pair, _ways(sides, pair) / sides**2) for pair in _sums(sides) if pair != critical]
    again = _ways(sides, critical) / sides**2
    return [(pair - penalty * (pair == fumble), chance) for pair, chance in last] + [
        (run * critical + pair, again**run * chance) for run in range(1, _LONGEST_RUN) for pair, chance in last
    ]


def _win_chances(type: int, candidates: list[int], fumble: int, lead: int) -> Iterator[float]:
    theirs = _dice_odds(type, GM_CRITICAL, GM_FUMBLE)
    lowest, highest = min(theirs)[0], max(theirs)[0]
    exactly = [0.0] * (highest - lowest + 1)
    for amount, chance in theirs:
        exactly[amount - lowest] += chance
    below = [0.0, *accumulate(exactly)]
    for critical in candidates:
        yield sum(
            chance * below[min(max(amount + lead - lowest, 0), len(exactly))]
            for amount, chance in _dice_odds(type, critical, fumble)
        )


def _top(amounts: list[float]) -> list[int]:
    return [place for place, amount in enumerate(amounts) if amount > max(amounts) - 1e-9]


@best_critical.chart
def _comparisons(type: int, fumble: int, lead: int) -> list[Bars]:
    sides = SIDES[type]
    candidates = [pair for pair in _sums(sides) if pair != fumble]
    labels = list(map(str, candidates))
    gains = [_gain(sides, critical) for critical in candidates]
    wins = list(_win_chances(type, candidates, fumble, lead))
    best = _top(wins)
    if len(best) == len(wins):
        best, verdict = [], Text("At this lead the value makes no difference.", "この差では、どの値でも変わりません。")
    else:
        value, chance = candidates[best[0]], percentage(wins[best[0]])
        verdict = Text(
            f"As the active side against the GM's 13 and 7, a critical value of {value} wins most often: {chance}.",
            f"GM（13と7）を相手に能動側で振るなら、クリティカル値{value}の勝率が最も高く、{chance}です。",
        )
    return [
        Bars(
            Text("Points that criticals add on average", "クリティカルで増える期待値"),
            list(zip(labels, gains, strict=True)),
            chances=False,
            best=_top(gains),
        ),
        Bars(
            Text("Chance to win, by critical value", "クリティカル値ごとの勝率"),
            list(zip(labels, wins, strict=True)),
            best=best,
            verdict=verdict,
        ),
    ]


def _pair_table(sides: int) -> Grid:
    rows = {}
    for low in range(sides + 1, 1, -1):
        high, ways = 2 * (sides + 1) - low, _ways(sides, low)
        sums = Text(str(low)) if low == high else Text(f"{low} or {high}", f"{low}、{high}")
        rows[low] = (sums, f"{ways}/{sides**2}", percentage(ways / sides**2))
    return Grid((Text("Sum", "出目"), Text("Ways, each", "組み合わせ"), Text("Chance, each", "それぞれの確率")), rows)


@lookup("How often each sum comes up on 2D10", "〔2D10〕の出目の確率")
def pairs_2d10() -> Grid:
    """List the chance of each sum in TYPE I."""
    return _pair_table(10)


@lookup("How often each sum comes up on 2D8", "〔2D8〕の出目の確率")
def pairs_2d8() -> Grid:
    """List the chance of each sum in TYPE II and III."""
    return _pair_table(8)
