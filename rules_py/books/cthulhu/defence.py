"""Dodging, parrying and covering, with the criticals and fumbles of a defence roll (【戦闘ルール】)."""

from typing import Annotated, NamedTuple

from rules_py.core import (
    COLON,
    HIDDEN,
    MINOR,
    Bad,
    Between,
    EitherOr,
    Flag,
    Good,
    Hint,
    InputError,
    Number,
    OneOf,
    Part,
    Table,
    Text,
    group,
    rule,
)  # fmt: skip

from .abilities import formula
from .bot import offer_check
from .checks import Verdict, roll_amount, roll_check
from .settings import DOUBLE_DAMAGE, FULL_DODGE_PARRY, FUMBLE_ARMOUR
from .terms import Armour, Blow, Characteristic, LoweredTarget, Target

__all__ = ["COVER", "COVER_ACTED", "Defence", "ToRoll", "cover", "defend", "parry"]

PARRY_STEP = 20
FULL_DODGE = 20
# What DEX is multiplied by, before and after acting.
COVER, COVER_ACTED = formula("DEX × 5"), formula("DEX × 3")
METHODS = {"dodge": Text("Dodge", "回避"), "parry": Text("Parry", "受け流し")}
ON_CRITICAL = EitherOr(
    Text("A critical defence: which benefit?", "防衛ロールがクリティカルです。どちらにしますか？"),
    {"counter": Text("Counterattack", "反撃する"), "keep_dodge": Text("Keep your dodge", "回避回数を消費しない")},
)
ON_FUMBLE = EitherOr(
    Text("A fumbled defence: which penalty?", "防衛ロールがファンブルです。どちらにしますか？"),
    {"prone": Text("Fall prone", "転倒する"), "damage": Text("Take 1d3 more damage", "1d3の追加ダメージ")},
)
PRONE = Text("Prone: no action and no dodge for a round.", "転倒しました。1ラウンドの間、行動も回避もできません。")
EXTRA_DAMAGE = Text("Extra damage", "追加ダメージ")

Skill = Annotated[Target, Text("Skill", "技能値")]
Attempt = Annotated[
    int,
    Hint("This one included, this round", "このラウンドで何回目か"),
    Text("Parry number", "受け流しの回数"),
    Between(1, 99),
]
Avoided = Annotated[bool, Text("The attack", "攻撃"), Flag(Good("Avoided", "防いだ"), Bad("Lands", "命中"))]
OnDefenceCritical = Annotated[str, Text("On a critical defence", "防衛がクリティカルのとき"), ON_CRITICAL]
OnDefenceFumble = Annotated[str, Text("On a fumbled defence", "防衛がファンブルのとき"), ON_FUMBLE]


@group
class Stance(NamedTuple):
    """How the defender stands this round."""

    full_dodge: Annotated[bool, Text("Full dodge declared", "回避専念を宣言した")] = False
    attempt: Attempt = 1
    armour: Armour = 0


@group
class DefenceChoices(NamedTuple):
    """What the defender picks on a critical or a fumble."""

    on_critical: OnDefenceCritical = "counter"
    on_fumble: OnDefenceFumble = "prone"


class ToRoll(NamedTuple):
    target: Annotated[int, Text("Target", "目標値"), Number(percent=True)]


def parry_target(skill: int, attempt: int) -> int:
    """Return what is left of a skill at the round's first, second or later parry."""
    return max(0, skill - PARRY_STEP * (attempt - 1))


def _explain_parry(t: Table, skill: int, attempt: int) -> int:
    target = parry_target(skill, attempt)
    which = Text(f"Parry {attempt} of the round: ", f"{attempt}回目の受け流し：")
    t.note(which + f"{skill} − {PARRY_STEP} × {attempt - 1} → {target}")
    return target


@rule("Parry", "受け流し")
def parry(t: Table, *, skill: Skill, attempt: Attempt = 1) -> ToRoll:
    """Each parry after a round's first is 20 harder than the one before."""
    target = _explain_parry(t, skill, attempt)
    if target:
        offer_check(t, target)
    else:
        t.warn(
            "Nothing is left of the skill: this parry cannot succeed.",
            "目標値が残らないため、この受け流しは成功しません。",
        )
    return ToRoll(target)


@rule("Cover", "かばう")
def cover(
    t: Table,
    *,
    dex: Annotated[Characteristic, Text("DEX")],
    acted: Annotated[bool, Text("Already acted this round", "このラウンドは行動済み")] = False,
) -> ToRoll:
    """The target for taking a blow in another's place, which is lower after acting."""
    when = Text("Already acted", "行動済み") if acted else Text("Yet to act", "未行動")
    target = t.work(COVER_ACTED if acted else COVER, when, dex=dex)
    offer_check(t, target)
    return ToRoll(target)


class Guard(NamedTuple):
    """What a defence roll does, apart from the blow itself."""

    verdict: Verdict
    counter: bool = False
    keeps_dodge: bool = False
    prone: bool = False
    extra_damage: int = 0


def roll_guard(t: Table, target: int, mythos_creature: bool, choices: DefenceChoices) -> Guard:
    """Roll a dodge or a parry. A Mythos creature has no criticals or fumbles."""
    verdict = roll_check(t, target, Text("Defence roll", "防衛ロール"), criticals=not mythos_creature)
    return guard_after(t, verdict, choices)


def guard_after(t: Table, verdict: Verdict, choices: DefenceChoices) -> Guard:
    """Settle the critical or the fumble of a defence roll."""
    if verdict.one:
        t.note(
            "A 1 gives both: a counterattack, and the dodge is kept.", "1クリなので、反撃でき、回避回数も消費しません。"
        )
        return Guard(verdict, counter=True, keeps_dodge=True)
    if verdict.outcome == "critical":
        counter = t.choose(ON_CRITICAL, choices.on_critical) == "counter"
        return Guard(verdict, counter=counter, keeps_dodge=not counter)
    if verdict.outcome != "fumble":
        return Guard(verdict)
    penalties = ("prone", "damage") if verdict.hundred else (t.choose(ON_FUMBLE, choices.on_fumble),)
    if "prone" in penalties:
        t.warn(PRONE)
    extra = roll_amount(t, "1d3", EXTRA_DAMAGE) if "damage" in penalties else 0
    return Guard(verdict, prone="prone" in penalties, extra_damage=extra)


def past_armour(t: Table, damage: int, armour: int) -> int:
    """Return the damage that gets through armour."""
    through = max(0, damage - armour)
    if armour:
        t.note(f"{damage} − armour {armour} → {through}", f"{damage} − 装甲{armour} → {through}")
    return through


def _twice(t: Table, amount: int) -> int:
    t.note(f"Doubled: {amount} × 2 = {amount * 2}", f"ダメージ2倍：{amount} × 2 = {amount * 2}")
    return amount * 2


def roll_blow(t: Table, damage: str, armour: int, doubled: bool = False, extra: int = 0) -> int:
    """Roll one blow's damage, with the `extra` for a fumbled defence, which is never doubled.

    Rulings: doubling comes before armour, and the extra after it.
    """
    amount = roll_amount(t, damage, Text("Damage", "ダメージ"))
    doubles_last = doubled and armour > 0 and t.setting(DOUBLE_DAMAGE) == "after"
    stopped = min(extra, armour) and t.setting(FUMBLE_ARMOUR) == "counted"
    if doubled and not doubles_last:
        amount = _twice(t, amount)
    if stopped and not doubles_last:
        return past_armour(t, _with_extra(t, amount, extra), armour)
    through = past_armour(t, amount, armour)
    if stopped and amount < armour:
        extra = past_armour(t, extra, armour - amount)
    return _with_extra(t, _twice(t, through) if doubles_last else through, extra)


def roll_blows(t: Table, damage: str, armour: int, doubled: bool, extra: int, bullets: int) -> int:
    """Roll each bullet of one attack on its own. Ruling: a critical doubles them all, and the `extra` comes once."""
    first = t.step(Part(roll_blow, damage, armour, doubled, extra))
    return first + t.repeat(bullets - 1, Part(roll_blow, damage, armour, doubled)) if bullets > 1 else first


def _with_extra(t: Table, damage: int, extra: int) -> int:
    if extra:
        t.note(EXTRA_DAMAGE + COLON + f"{damage} + {extra} = {damage + extra}")
    return damage + extra


def defence_effect(guard: Guard) -> Text | None:
    """Name what a critical or a fall leaves behind."""
    if guard.prone:
        return Bad("Prone", "転倒")
    if guard.counter and guard.keeps_dodge:
        return Good("Counterattack, and the dodge is kept", "反撃＋回避回数の消費なし")
    if guard.counter:
        return Good("Counterattack", "反撃")
    return Good("The dodge is kept", "回避回数の消費なし") if guard.keeps_dodge else None


def defence_target(t: Table, method: str, skill: int, stance: Stance) -> int:
    """Return the target of a dodge or a parry."""
    if method == "parry":
        # Ruling: a parry is among the other actions that a full dodge gives up.
        if stance.full_dodge and t.setting(FULL_DODGE_PARRY) == "barred":
            raise InputError("full_dodge", "A full dodge allows no parry.", "回避専念中は受け流しができません。")
        return _explain_parry(t, skill, stance.attempt)
    if not stance.full_dodge:
        return skill
    target = skill + FULL_DODGE
    t.note(f"Full dodge: {skill} + {FULL_DODGE} = {target}", f"回避専念：{skill} + {FULL_DODGE} = {target}")
    return target


class Defence(NamedTuple):
    avoided: Avoided
    damage: Annotated[int, Text("Damage taken", "受けるダメージ")]
    effect: Annotated[Text | None, Text("Also", "追加効果")]
    target: Annotated[int, Text("Target", "目標値"), Number(percent=True), MINOR]
    prone: Annotated[bool, Text("Prone", "転倒"), HIDDEN]
    counter: Annotated[bool, Text("Counterattack", "反撃"), HIDDEN]
    keeps_dodge: Annotated[bool, Text("Dodge kept", "回避回数の消費なし"), HIDDEN]
    verdict: Annotated[Verdict, Text("Roll", "判定"), HIDDEN]


@rule("Defence roll", "防衛ロール", odds=("avoided", "damage"))
def defend(
    t: Table,
    *,
    method: Annotated[str, Text("Defence", "防ぎ方"), OneOf(METHODS)] = "dodge",
    skill: Annotated[LoweredTarget, Text("Skill", "技能値")],
    damage: Blow,
    stance: Stance,
    mythos_creature: Annotated[bool, Text("The defender is a Mythos creature", "防衛側が神話生物")] = False,
    choices: DefenceChoices,
) -> Defence:
    """Dodge or parry an attack that has hit, and take its damage on a failure."""
    target = defence_target(t, method, skill, stance)
    guard = roll_guard(t, target, mythos_creature, choices)
    avoided = guard.verdict.passed
    taken = 0 if avoided else t.step(Part(roll_blow, damage, stance.armour, False, guard.extra_damage))
    return Defence(
        avoided, taken, defence_effect(guard), target, guard.prone, guard.counter, guard.keeps_dodge, guard.verdict
    )
