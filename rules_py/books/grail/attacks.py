"""Attack, defence and damage (◆攻撃判定, ◆防御判定, ◆ダメージ判定)."""

from operator import add, sub
from typing import Annotated, NamedTuple

from rules_py.core import (
    MINOR,
    Bad,
    DiceText,
    Flag,
    Good,
    Hint,
    InputError,
    OneOf,
    Part,
    Table,
    Text,
    dice_command,
    group,
    number,
    rule,
)

from .checks import Roller, headed_total, roll_check
from .hit_points import ExtraHpLeft, HpLeft, Taken, take_damage
from .settings import DAMAGE_FLOOR, WAIVED_DEFENCE
from .terms import (
    GM_CRITICAL,
    GM_FUMBLE,
    Bonus,
    Critical,
    Dead,
    ExtraHp,
    Forced,
    Fortune,
    Fumble,
    IgnoresMitigation,
    LaterType,
    LivingHp,
    Magic,
    Mitigation,
    Reduction,
    Score,
    Strength,
    Type,
    require_values,
)

__all__ = ["Attack", "Damage", "attack", "damage"]

KINDS = {
    "physical": Text("Physical", "物理"),
    "magical": Text("Magical", "魔術"),
    "surprise": Text("Surprise", "奇襲"),
}
# The ability that each kind adds to its damage: the input's name, and the reader's.
ABILITIES = {
    "physical": ("strength", Text("Strength", "【筋力】")),
    "magical": ("magic", Text("Magic", "【魔力】")),
    "surprise": ("fortune", Text("Fortune", "【幸運】")),
}

Kind = Annotated[str, Text("Kind of attack", "攻撃の種類"), OneOf(KINDS)]
AttackScore = Annotated[Score, Text("Attack score", "攻撃判定の能力値")]
AttackBonus = Annotated[Bonus, Text("Attack bonus", "攻撃判定の補正値")]
DefenceScore = Annotated[Score, Text("Defence score", "防御判定の能力値")]
DefenceBonus = Annotated[Bonus, Text("Defence bonus", "防御判定の補正値")]
Hit = Annotated[bool, Text("The attack", "攻撃"), Flag(Good("Hits", "命中"), Bad("Misses", "失敗"))]
DefenderDead = Annotated[Dead, Text("The defender", "防御側")]
Dealt = Annotated[int, Text("Damage", "ダメージ")]


class Damage(NamedTuple):
    damage: Dealt


def _at_least_zero(t: Table, total: int) -> int:
    if total < 0:
        with t.tagged("total"):
            t.note(
                f"Damage is never negative: {number(total)} becomes 0.",
                f"ダメージは負にならないので、{number(total)}は0とします。",
            )
    return max(0, total)


@rule("Damage check", "ダメージ判定")
def damage(
    t: Table,
    *,
    type: LaterType,
    score: Annotated[Score, Text("Strength, Magic or Fortune", "筋力・魔力・幸運")],
    critical: Critical = GM_CRITICAL,
    fumble: Fumble = GM_FUMBLE,
) -> Damage:
    """Give the damage of a hit in TYPE II or III: a check's total, at least 0."""
    require_values(type, {"": (critical, fumble)})
    return Damage(_at_least_zero(t, roll_check(t, type, Roller(score, 0, critical, fumble)).total))


def _defence(t: Table, type: int, defender: Roller, waived: bool) -> int:
    t.heading("Defence check", "防御判定")
    if not waived:
        return roll_check(t, type, defender).total
    with t.tagged("total"):
        return _waived_total(t, type, defender)


def _waived_total(t: Table, type: int, defender: Roller) -> int:
    # Ruling: a waived defence totals 0, unless the table lets it keep the score.
    if t.setting(WAIVED_DEFENCE) == "zero":
        t.note("The defence is waived, and totals 0.", "防御判定を放棄したので、達成値は0です。")
        return 0
    total = defender.score * (2 if type == 1 else 1)
    score = f"{defender.score} × 2 = {total}" if type == 1 else total
    t.note(
        f"The defence is waived, and totals the score alone: {score}",
        f"防御判定を放棄したので、達成値は能力値だけです：{score}",
    )
    return total


def _margin(t: Table, type: int, attacker: Roller, defender: Roller, waived: bool) -> int:
    """Give how far the attack beat the defence, or 0 for a miss."""
    margin = t.combine(
        sub,
        Part(headed_total, Text("Attack check", "攻撃判定"), type, attacker),
        Part(_defence, type, defender, waived),
    )
    if margin > 0:
        t.note(f"The attack is higher by {margin}: a hit.", f"攻撃側が{margin}上回ったので、命中です。")
    elif margin < 0:
        t.note(f"The defence is higher by {-margin}: a miss.", f"防御側が{-margin}上回ったので、攻撃は失敗です。")
    else:
        t.note("A tie goes to the defender: a miss.", "同値は受動側の有利なので、攻撃は失敗です。")
    return max(0, margin)


def _hits_unopposed(t: Table, waived: bool) -> bool:
    """Ruling: a waived defence must still be beaten, unless the table makes it an automatic hit."""
    automatic = waived and t.setting(WAIVED_DEFENCE) == "hit"
    if automatic:
        t.note("The defence is waived: an automatic hit.", "防御判定を放棄したので、自動命中です。")
    return automatic


def _hits(t: Table, type: int, attacker: Roller, defender: Roller, waived: bool) -> bool:
    with t.tagged("to_hit"):
        return _hits_unopposed(t, waived) or _margin(t, type, attacker, defender, waived) > 0


def _damage_check(t: Table, type: int, kind: str, roller: Roller) -> int:
    t.heading("Damage check", "ダメージ判定")
    ability = ABILITIES[kind][1]
    t.note(
        f"A {KINDS[kind].en.lower()} attack uses {ability.en}.",
        f"《{KINDS[kind].ja}攻撃》なので{ability.ja}を使います。",
    )
    total = roll_check(t, type, roller).total
    # Ruling: damage is raised to 0 only with the skill dice in it, unless the table does it now.
    return _at_least_zero(t, total) if total < 0 and t.setting(DAMAGE_FLOOR) == "before_skills" else total


def _skill_damage(t: Table, skill_dice: str | None) -> int:
    if not skill_dice:
        return 0
    if offered := dice_command(skill_dice):
        t.command(offered)
    added = t.total(skill_dice, Text("Skill dice", "スキルのダイス"))
    t.note(f"The skill adds {added}.", f"スキルで{added}点を追加します。")
    return added


def _rolled_damage(t: Table, type: int, kind: str, roller: Roller, skill_dice: str | None) -> int:
    total = t.combine(add, Part(_damage_check, type, kind, roller), Part(_skill_damage, skill_dice))
    if skill_dice:
        with t.tagged("total"):
            t.note(f"Check and skill together: {number(total)}", f"判定とスキルの合計：{number(total)}")
    return _at_least_zero(t, total)


@group
class Blow(NamedTuple):
    """The kind of attack, and the abilities that TYPE II and III roll its damage with."""

    kind: Kind = "physical"
    strength: Strength | None = None
    magic: Magic | None = None
    fortune: Fortune | None = None


@group
class Target(NamedTuple):
    """What the damage has to get through."""

    hp: Annotated[LivingHp, Text("Defender's HP", "防御側のHP")]
    reduction: Annotated[Reduction, Hint("Add it after rolling.", "振ったあとで入力可")] = 0
    extra_hp: ExtraHp = 0
    mitigation: Mitigation = 0


@group
class OwnNumbers(NamedTuple):
    """Each side's critical and fumble values."""

    active_critical: Annotated[Critical, Text("Attacker's critical", "攻撃側クリティカル値")] = GM_CRITICAL
    active_fumble: Annotated[Fumble, Text("Attacker's fumble", "攻撃側ファンブル値")] = GM_FUMBLE
    passive_critical: Annotated[Critical, Text("Defender's critical", "防御側クリティカル値")] = GM_CRITICAL
    passive_fumble: Annotated[Fumble, Text("Defender's fumble", "防御側ファンブル値")] = GM_FUMBLE


@group
class Skills(NamedTuple):
    """What skills do to an attack, on either side."""

    damage_bonus: Annotated[Bonus, Text("Damage bonus", "ダメージの補正値"), MINOR] = 0
    skill_dice: Annotated[str | None, Text("Skill damage dice", "スキルの追加ダイス"), DiceText(), MINOR] = None
    active_forced: Annotated[Forced, Text("Attack forced to", "攻撃判定の強制"), MINOR] = "none"
    passive_forced: Annotated[Forced, Text("Defence forced to", "防御判定の強制"), MINOR] = "none"
    damage_forced: Annotated[Forced, Text("Damage forced to", "ダメージ判定の強制"), MINOR] = "none"
    waived: Annotated[bool, Text("Defence waived", "防御を放棄"), MINOR] = False
    ignores_mitigation: IgnoresMitigation = False


def _damage_score(blow: Blow) -> int:
    name, ability = ABILITIES[blow.kind]
    score: int | None = getattr(blow, name)
    if score is None:
        raise InputError(
            name,
            f"A {KINDS[blow.kind].en.lower()} attack needs {ability.en}: enter a whole number from 1 to 99.",
            f"《{KINDS[blow.kind].ja}攻撃》には{ability.ja}が必要です。1〜99の整数を入力してください。",
        )
    return score


class Attack(NamedTuple):
    hit: Hit
    damage: Dealt
    hp: HpLeft
    dead: DefenderDead
    taken: Annotated[Taken, MINOR]
    extra_hp: Annotated[ExtraHpLeft, MINOR]


@rule("A whole attack", "攻撃の手順", odds=("hit", "dead", "taken"))
def attack(
    t: Table,
    *,
    type: Type,
    active_score: AttackScore,
    active_bonus: AttackBonus = 0,
    passive_score: DefenceScore,
    passive_bonus: DefenceBonus = 0,
    blow: Blow,
    target: Target,
    numbers: OwnNumbers,
    skills: Skills,
) -> Attack:
    """Play an attack through to the defender's HP. TYPE I deals the margin; II and III roll damage after a hit."""
    active = numbers.active_critical, numbers.active_fumble
    passive = numbers.passive_critical, numbers.passive_fumble
    require_values(type, {"active_": active, "passive_": passive})
    attacker = Roller(active_score, active_bonus, *active, skills.active_forced)
    defender = Roller(passive_score, passive_bonus, *passive, skills.passive_forced)
    miss = Attack(hit=False, damage=0, hp=target.hp, dead=False, taken=0, extra_hp=target.extra_hp)

    if type == 1:
        if skills.damage_bonus or skills.skill_dice or skills.damage_forced != "none":
            t.warn(
                "TYPE I has no separate damage roll, so the damage bonus, forced result and skill dice are not used.",
                "TYPE Iはダメージを別に振らないため、ダメージの補正値・強制・追加ダイスは使いません。",
            )
        if _hits_unopposed(t, skills.waived):
            dealt = _at_least_zero(t, t.step(Part(headed_total, Text("Attack check", "攻撃判定"), type, attacker)))
        elif not (dealt := t.step(Part(_margin, type, attacker, defender, skills.waived))):
            return miss
        t.note(f"In TYPE I that is the damage: {dealt}.", f"TYPE Iでは、この{dealt}点がダメージです。")
    else:
        roller = Roller(_damage_score(blow), skills.damage_bonus, *active, skills.damage_forced)
        if not t.step(Part(_hits, type, attacker, defender, skills.waived)):
            return miss
        dealt = t.step(Part(_rolled_damage, type, blow.kind, roller, skills.skill_dice))

    with t.tagged("wound"):
        t.heading("Taking the damage", "ダメージの適用")
        wound = take_damage.on(t)(**target._asdict(), damage=dealt, ignores_mitigation=skills.ignores_mitigation)
    return Attack(hit=True, damage=dealt, **wound._asdict())
