"""Checks, criticals and fumbles (◆判定, ◆達成値, ◆クリティカル, ◆ファンブル, ◆対抗判定)."""

from operator import sub
from typing import Annotated, NamedTuple

from rules_py.core import MINOR, Bad, Between, Flag, Number, OneOf, Part, Table, Text, group, number, plus, rule

from .ranks import note_unusual
from .settings import FORCED_RESULT, TYPE_1_FUMBLE
from .terms import (
    FUMBLE_PENALTY,
    GM_CRITICAL,
    GM_FUMBLE,
    SIDES,
    Bonus,
    Critical,
    Forced,
    Fumble,
    Score,
    Type,
    require_values,
)

__all__ = ["Check", "Opposed", "PlainCheck", "check", "opposed", "plain_check"]

FIRST_PAIR = Text("Roll", "判定")
EXTRA_PAIR = Text("Extra roll", "振り足し")
ACTIVE = Text("Active side", "能動側")
PASSIVE = Text("Passive side", "受動側")
Total = Annotated[int, Text("Total", "達成値")]


@group
class Roller(NamedTuple):
    """What one side brings to a check."""

    score: Score
    bonus: Bonus = 0
    critical: Critical = GM_CRITICAL
    fumble: Fumble = GM_FUMBLE
    forced: Forced = "none"


class Throw(NamedTuple):
    """The sum of every pair in a check, and what came of them."""

    rolled: int
    criticals: int
    fumbled: bool


class Check(NamedTuple):
    total: Total
    criticals: Annotated[int, Text("Criticals", "クリティカル回数"), MINOR]
    fumbled: Annotated[bool, Text("Fumble", "ファンブル"), Flag(Bad("Yes", "あり"), Text("No", "なし")), MINOR]


def command(count: int, sides: int, fixed: int) -> str:
    """Write a roll for a dice bot."""
    return f"{count}D{sides}{fixed:+}" if fixed else f"{count}D{sides}"


def _note_critical(t: Table, pair: int) -> None:
    t.note(
        f"{pair} is the critical value: keep it and roll again.",
        f"{pair}はクリティカル値です。出目を残して振り足します。",
    )


def _extra_pairs(t: Table, sides: int, critical: int, fumble: int) -> tuple[int, ...]:
    """Roll on after a critical, until a pair is not the critical value."""

    def read(pair: int) -> int:
        if pair == critical:
            _note_critical(t, pair)
        elif pair == fumble:
            t.note(
                f"{pair} is the fumble value, but an extra roll cannot fumble.",
                f"{pair}はファンブル値ですが、振り足しではファンブルになりません。",
            )
        return pair

    pairs: list[int] = []
    while not pairs or pairs[-1] == critical:
        t.command(f"2D{sides}")
        pairs.append(t.judge(sides, read, EXTRA_PAIR, count=2))
    return tuple(pairs)


def _throw(t: Table, sides: int, critical: int, fumble: int, forced: str) -> Throw:
    """Roll a check's dice. Ruling: what a skill forces replaces what the first pair meant, unless the table adds it."""
    pair = t.dice(2, sides, FIRST_PAIR)
    dice_count = forced == "none" or t.setting(FORCED_RESULT) == "adds"
    is_critical = forced == "critical" or (dice_count and pair == critical)
    fumbled = forced == "fumble" or (dice_count and pair == fumble)
    if forced == "fumble":
        t.note("A skill makes this a fumble: −10.", "スキルによりファンブル。−10します。")
    elif fumbled:
        t.note(
            f"{pair} is the fumble value: keep it, but take −10.",
            f"{pair}はファンブル値です。出目は足したうえで−10します。",
        )
    if not is_critical:
        return Throw(pair, 0, fumbled)
    if forced == "critical":
        t.note(
            "A skill makes this a critical: keep it and roll again.",
            "スキルによりクリティカル。出目を残して振り足します。",
        )
    else:
        _note_critical(t, pair)
    extra = t.step(Part(_extra_pairs, sides, critical, fumble))
    rolled = pair + sum(extra)
    working = f"{pair} + {' + '.join(map(str, extra))} = {rolled}"
    with t.tagged("sum"):
        t.note(f"Dice in all: {working}", f"出目の合計：{working}")
    return Throw(rolled, len(extra), fumbled)


def fumble_cost(type: int) -> int:
    """Return what a fumble takes off a total. Ruling: by default it comes after TYPE I's doubling."""
    return FUMBLE_PENALTY * (2 if type == 1 and TYPE_1_FUMBLE.value == "score" else 1)


def roll_check(t: Table, type: int, roller: Roller) -> Check:
    """Make one check. Ruling: TYPE I doubles the score but not the bonus, and a total may be negative."""
    score, bonus, critical, fumble, forced = roller
    note_unusual(t, type, score)
    fixed = (score * 2 if type == 1 else score) + bonus
    t.command(command(2, SIDES[type], fixed))
    rolled, criticals, fumbled = t.step(Part(_throw, SIDES[type], critical, fumble, forced))
    lost = fumble_cost(type) if fumbled else 0
    total = fixed + rolled - lost

    base = f"{score} × 2" if type == 1 else str(score)
    en, ja = f"Score {base}", f"能力値 {base}"
    if bonus:
        en, ja = f"{en} {plus(bonus)} (bonus)", f"{ja} {plus(bonus)}（補正値）"
    en, ja = f"{en} + dice {rolled}", f"{ja} + 出目 {rolled}"
    if criticals:
        times = f" × {criticals}" * (criticals > 1)
        en, ja = f"{en} (critical{times})", f"{ja}（クリティカル{times}）"
    if fumbled:
        penalty = "10" if lost == FUMBLE_PENALTY else "10 × 2"
        en, ja = f"{en} − {penalty} (fumble)", f"{ja} − {penalty}（ファンブル）"
    with t.tagged("sum"), t.tagged("total"):
        t.note(f"{en} = {number(total)}", f"{ja} = {number(total)}")
    return Check(total, criticals, fumbled)


def headed_total(t: Table, heading: Text, type: int, roller: Roller) -> int:
    """Make a check as one stage of something larger, and give only its total."""
    t.heading(heading)
    return roll_check(t, type, roller).total


@rule("Check", "判定")
def check(t: Table, *, type: Type, roller: Roller) -> Check:
    """Give a check's total: the score (doubled in TYPE I), the bonus and every pair, less 10 for a fumble."""
    require_values(type, {"": (roller.critical, roller.fumble)})
    return roll_check(t, type, roller)


class Opposed(NamedTuple):
    winner: Annotated[str, Text("Winner", "勝者"), OneOf({"active": ACTIVE, "passive": PASSIVE})]
    margin: Annotated[int, Text("Active − passive", "達成値の差"), Number(signed=True)]


@rule("Opposed check", "対抗判定", odds=("winner", "margin"))
def opposed(
    t: Table,
    *,
    type: Type,
    active_score: Annotated[Score, Text("Active: score", "能動側の能力値")],
    active_bonus: Annotated[Bonus, Text("Active: bonus", "能動側の補正値")] = 0,
    active_critical: Annotated[Critical, Text("Active: critical", "能動側のクリティカル値")] = GM_CRITICAL,
    active_fumble: Annotated[Fumble, Text("Active: fumble", "能動側のファンブル値")] = GM_FUMBLE,
    passive_score: Annotated[Score, Text("Passive: score", "受動側の能力値")],
    passive_bonus: Annotated[Bonus, Text("Passive: bonus", "受動側の補正値")] = 0,
    passive_critical: Annotated[Critical, Text("Passive: critical", "受動側のクリティカル値")] = GM_CRITICAL,
    passive_fumble: Annotated[Fumble, Text("Passive: fumble", "受動側のファンブル値")] = GM_FUMBLE,
) -> Opposed:
    """Compare two checks. The higher total wins, and a tie goes to the passive side."""
    require_values(type, {"active_": (active_critical, active_fumble), "passive_": (passive_critical, passive_fumble)})
    active = Roller(active_score, active_bonus, active_critical, active_fumble)
    passive = Roller(passive_score, passive_bonus, passive_critical, passive_fumble)
    margin = t.combine(sub, Part(headed_total, ACTIVE, type, active), Part(headed_total, PASSIVE, type, passive))
    t.heading("Result", "結果")
    if margin > 0:
        t.note(f"The active side is higher by {margin}, and wins.", f"能動側が{margin}上回ったので、能動側の勝利です。")
    elif margin < 0:
        t.note(
            f"The passive side is higher by {-margin}, and wins.", f"受動側が{-margin}上回ったので、受動側の勝利です。"
        )
    else:
        t.note("The totals are equal, and a tie goes to the passive side.", "同値なので、受動側の勝利です。")
    return Opposed("active" if margin > 0 else "passive", margin)


class PlainCheck(NamedTuple):
    total: Total


@rule("Check on six-sided dice", "〔nD6〕の判定")
def plain_check(
    t: Table,
    *,
    count: Annotated[int, Text("Number of dice", "ダイスの数"), Between(1, 20)],
    modifier: Annotated[Bonus, Text("Added to the dice", "出目に足す値")] = 0,
) -> PlainCheck:
    """Give the total of an nD6 check, which has neither critical nor fumble."""
    t.command(command(count, 6, modifier))
    dice = t.dice(count, 6, FIRST_PAIR)
    working = f"{dice} {plus(modifier)} = {number(dice + modifier)}"
    t.note(
        f"Dice {working}. Six-sided dice never give a critical or a fumble.",
        f"出目 {working}。6面ダイスの判定に、クリティカルとファンブルはありません。",
    )
    return PlainCheck(dice + modifier)
