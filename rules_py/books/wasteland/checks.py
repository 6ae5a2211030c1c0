"""判定: one ten-sided die against a success rate."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from rules_py.core import (
    COLON,
    MINOR,
    Bad,
    Bars,
    Between,
    Chart,
    Flag,
    Good,
    Grid,
    Hint,
    InputError,
    Table,
    Text,
    lookup,
    number,
    percentage,
    plus,
    rule,
)

from .settings import DAMAGE_DISABLES, FAILURE_DEGREE, OBJECT_RATE

__all__ = ["Check", "Hazard", "ObjectCheck", "check", "hazard", "object_check", "rate_table"]

CERTAIN = 10

RATE = Text("Success rate", "成功率")
Ability = Annotated[int, Text("Ability", "能力値"), Between(1, 20)]
Modifier = Annotated[int, Text("Modifier", "修正"), Between(-20, 20, signed=True)]
StatedRate = Annotated[int, RATE, Between(0, 40)]
SkipRoll = Annotated[bool, Text("Skip the roll at rate 10+", "成功率10以上なら振らない")]
CanUse = Annotated[bool, Text("The action is usable", "アクションが使用可能")]
EndsTurn = Annotated[bool, Text("Counts as having acted", "行動済になる")]
Success = Annotated[bool, Text("Result", "結果"), Flag(Good("Success", "成功"), Bad("Failure", "失敗"))]
Degree = Annotated[int, Text("Degree", "成功度")]


class Check(NamedTuple):
    success: Success
    degree: Degree
    rate: Annotated[int, RATE, MINOR]


def actions_lost(harm: int) -> int:
    """Return how many actions some damage disables. Ruling: one for each point, unless the table says one in all."""
    return 1 if harm > 1 and DAMAGE_DISABLES.value == "each_blow" else harm


def roll_against(t: Table, rate: int, skip_roll: bool) -> Check:
    """ダイスロール and 成功度: a die at or under the rate succeeds, by the difference."""
    t.light(rate_table, min(max(rate, 0), CERTAIN))
    if skip_roll and rate >= CERTAIN:
        t.note(
            f"Rate {rate} is 10 or more: automatic success, of degree 0.",
            f"成功率{rate}は10以上なので自動成功。成功度は0です。",
        )
        return Check(success=True, degree=0, rate=rate)
    if skip_roll:
        t.note("Below rate 10 the die must be rolled.", "成功率が10未満なので、ダイスは省略できません。")
    t.command(f"1D10<={rate}")
    die = t.die(10, Text("Check", "判定"))
    if die <= rate:
        t.note(f"{die} ≤ {rate}: success", f"出目{die} ≦ 成功率{rate}：成功")
    else:
        t.note(f"{die} > {number(rate)}: failure", f"出目{die} ＞ 成功率{number(rate)}：失敗")
    # Ruling: a failure keeps its negative degree, to show how far short it fell, unless the table counts it as 0.
    with t.tagged("degree"):
        if die > rate and t.setting(FAILURE_DEGREE) == "zero":
            t.note("Degree: 0, as for any failure", "成功度：失敗なので0")
            return Check(success=False, degree=0, rate=rate)
        t.note(Text("Degree: ", "成功度：") + f"{number(rate)} − {die} = {number(rate - die)}")
    return Check(die <= rate, rate - die, rate)


def object_rate(stated: int, ability: int) -> int:
    """Return what to roll against on an object. Ruling: its stated rate alone, unless the table adds the ability."""
    return ability + stated if OBJECT_RATE.value == "adds" else stated


def roll_on_object(t: Table, stated: int, ability: int, skip_roll: bool) -> Check:
    """自由行動: make a check on an object that states its rate."""
    rate = object_rate(stated, ability)
    if t.setting(OBJECT_RATE) == "replaces":
        t.note(f"The object's own rate is used as it stands: {rate}", f"オブジェクトの成功率{rate}をそのまま使います。")
    else:
        t.note(RATE + COLON + f"{ability} {plus(stated)} = {rate}")
    return roll_against(t, rate, skip_roll)


def fail_disabled(t: Table) -> None:
    """Ruling: a check that names a disabled action fails, and no die is rolled."""
    t.warn("The action is disabled: failure, with no roll.", "アクションが使用不可なので、振らずに失敗です。")


@rule("Check", "判定", odds=("success", "degree"))
def check(t: Table, *, ability: Ability, modifier: Modifier = 0, skip_roll: SkipRoll = False) -> Check:
    """判定方法: the rate is the ability plus the modifier. Ruling: it has no floor."""
    rate = ability + modifier
    t.note(RATE + COLON + f"{ability} {plus(modifier)} = {number(rate)}")
    return roll_against(t, rate, skip_roll)


@check.chart
def _roll_or_skip(*, ability: int, modifier: int) -> Iterator[Chart]:
    if ability + modifier >= CERTAIN:
        rolled, skipped = (
            check.odds("degree", ability=ability, modifier=modifier, skip_roll=skip).mean for skip in (False, True)
        )
        yield Bars(
            Text("Roll or skip? Average degree", "振るか省略するか：成功度の平均"),
            [(Text("Roll", "振る"), rolled), (Text("Skip", "振らない"), skipped)],
            chances=False,
            best=(0,),
            verdict=Text(
                "Both are certain to succeed, and rolling never scores less.",
                "どちらも必ず成功します。振ったほうが成功度で下回ることはありません。",
            ),
        )


@lookup("Chance of success by rate", "成功率ごとの確率")
def rate_table() -> Grid:
    """The faces that succeed at each rate, and their chance."""
    rows: dict[int, tuple[Text | str | int, ...]] = {}
    for rate in range(CERTAIN + 1):
        label = {0: Text("0 or less", "0以下"), CERTAIN: Text("10 or more", "10以上")}.get(rate, Text(str(rate)))
        faces = {0: Text("none", "なし"), 1: Text("1")}.get(rate, Text(f"1–{rate}", f"1〜{rate}"))
        rows[rate] = (label, faces, percentage(check.odds("success", ability=1, modifier=rate - 1).mean))
    return Grid((RATE, Text("Succeeds on", "成功する出目"), Text("Chance", "確率")), rows)


class ObjectCheck(NamedTuple):
    success: Success
    degree: Degree | None
    acted: Annotated[
        bool, Text("Afterwards", "その後"), Flag(Text("Has acted", "行動済"), Text("Yet to act", "未行動"))
    ]


@rule("Acting on an object", "オブジェクトの判定")
def object_check(
    t: Table,
    *,
    rate: StatedRate,
    ability: Annotated[
        Ability | None, Hint("Only if your table adds it to the rate.", "成功率に能力値を足す卓でのみ使います。")
    ] = None,
    ends_turn: EndsTurn = True,
    usable: CanUse = True,
    skip_roll: SkipRoll = False,
) -> ObjectCheck:
    """自由行動: an object states its actions and their rates."""
    if ability is None and t.setting(OBJECT_RATE) == "adds":
        raise InputError(
            "ability",
            "Your table adds the ability to the rate: enter a whole number from 1 to 20.",
            "この卓では成功率に能力値を足します。1〜20の整数を入力してください。",
        )
    if not usable:
        fail_disabled(t)
        return ObjectCheck(success=False, degree=None, acted=ends_turn)
    result = roll_on_object(t, rate, ability or 0, skip_roll)
    return ObjectCheck(result.success, result.degree, ends_turn)


class Hazard(NamedTuple):
    success: Success
    damage: Annotated[int, Text("Damage taken", "受けるダメージ")]
    rate: Annotated[int | None, RATE, MINOR]


@rule("An event on the way", "移動中のイベント")
def hazard(
    t: Table,
    *,
    ability: Ability,
    modifier: Modifier = 0,
    harm: Annotated[int, Text("Damage on a failure", "失敗時のダメージ"), Between(0, 5)] = 1,
    usable: CanUse = True,
    skip_roll: SkipRoll = False,
) -> Hazard:
    """移動, the rockfall: an event object calls for an action, and hurts whoever fails it."""
    result = check.on(t)(ability=ability, modifier=modifier, skip_roll=skip_roll) if usable else None
    if result is None:
        fail_disabled(t)
    elif result.success:
        return Hazard(success=True, damage=0, rate=result.rate)
    if actions_lost(harm) < harm:
        t.note(f"{harm} damage: disable one action.", f"ダメージ{harm}点。アクションを1つ使用不可にします。")
    elif harm:
        t.note(
            f"{harm} damage: disable one action for each point.",
            f"ダメージ{harm}点。1点につきアクションを1つ使用不可にします。",
        )
    return Hazard(success=False, damage=harm, rate=result.rate if result else None)
