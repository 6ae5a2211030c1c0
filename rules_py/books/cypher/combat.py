"""The numbers used in a fight (1.11), and movement (1.12)."""

from typing import Annotated, NamedTuple

from rules_py.core import Between, Number, Table, Text, number, plus, rule, signed

from .scores import modifier_of
from .settings import LEAST_EXTRA_DAMAGE
from .terms import ABILITIES, LEVELS, Adjustment, Agi, Level, Men, Score, Vit, formula

__all__ = [
    "MISSILES",
    "MOVEMENT",
    "NORMAL",
    "SPRINT",
    "WALK",
    "Evade",
    "ExtraDamage",
    "Hit",
    "Missiles",
    "Movement",
    "Resistances",
    "evade",
    "extra_damage",
    "hit",
    "missiles",
    "movement",
    "resistances",
]

SkillLevel = Annotated[int, Between(0, LEVELS[-1])]
Shield = Annotated[int, Text("Shield", "楯の修正"), Between(0, 20, signed=True)]
WeaponAdjustment = Annotated[Adjustment, Text("Weapon's adjustment", "武器の命中修正")]
HIT = Text("Hit", "命中値")
EVADE = Text("Evade", "回避値")
EXTRA_DAMAGE = Text("Extra damage", "追加打撃")
BODY = Text("Body resistance", "肉体抵抗力")
MIND = Text("Mind resistance", "精神抵抗力")
MISSILES = formula("level ÷ 2")
MOVEMENT = formula("AGI + 10")
WALK, NORMAL, SPRINT = formula("move ÷ 4"), formula("move ÷ 2"), formula("move × 2")


def _with_modifier(t: Table, title: Text, ability: str, score: int, *terms: tuple[Text, int]) -> int:
    """Add the named terms to an ability's modifier, and show the sum."""
    modifier = modifier_of(score)
    total = modifier + sum(amount for _, amount in terms)
    name = ABILITIES[ability]
    line = title + Text(f": {signed(modifier)} ({name.en} {score})", f"：{signed(modifier)}（{name.ja}{score}の修正）")
    for label, amount in terms:
        line += Text(f" {plus(amount)} ({label.en})", f" {plus(amount)}（{label.ja}）")
    t.note(line + f" = {number(total)}")
    return total


_SKILL = Text("skill level", "技能レベル")


class Hit(NamedTuple):
    hit: Annotated[int, HIT]


@rule("Hit", "命中値")
def hit(
    t: Table,
    *,
    dex: Annotated[Score, ABILITIES["DEX"]],
    weapon_skill: Annotated[SkillLevel, Text("Weapon skill level", "武器技能のレベル")],
    adjustment: WeaponAdjustment = 0,
) -> Hit:
    """DEX modifier + the weapon skill's level + the weapon's own adjustment (1.11)."""
    return Hit(_with_modifier(t, HIT, "DEX", dex, (_SKILL, weapon_skill), (Text("weapon", "武器"), adjustment)))


class Evade(NamedTuple):
    evade: Annotated[int, EVADE]


@rule("Evade", "回避値")
def evade(
    t: Table,
    *,
    agi: Agi,
    evade_skill: Annotated[SkillLevel, Text("Evade skill level", "「回避」のレベル")],
    shield: Shield = 0,
) -> Evade:
    """AGI modifier + the Evade skill's level + a shield (1.11). AGI is the score in armour."""
    return Evade(_with_modifier(t, EVADE, "AGI", agi, (_SKILL, evade_skill), (Text("shield", "楯"), shield)))


class ExtraDamage(NamedTuple):
    extra_damage: Annotated[int, EXTRA_DAMAGE, Number(signed=True)]


@rule("Extra damage", "追加打撃")
def extra_damage(
    t: Table,
    *,
    strength: Annotated[Score, ABILITIES["STR"]],
    damage_skill: Annotated[SkillLevel, Text("Extra Damage skill level", "「追加打撃」のレベル")],
) -> ExtraDamage:
    """STR modifier + the Extra Damage skill's level (1.11). Ruling: by default it may be negative."""
    total = _with_modifier(t, EXTRA_DAMAGE, "STR", strength, (_SKILL, damage_skill))
    if total < 0 and t.setting(LEAST_EXTRA_DAMAGE) == "zero":
        t.note("Extra damage below 0 counts as 0.", "追加打撃がマイナスになったので、0として扱います。")
        return ExtraDamage(0)
    return ExtraDamage(total)


def _resistance(t: Table, title: Text, ability: str, score: int, level: int) -> int:
    total = _with_modifier(t, title, ability, score, (Text("level", "レベル"), level))
    if total < 1:
        t.note("A resistance of 0 or less counts as 1.", "抵抗力が0以下になったので、1として扱います。")
    return max(1, total)


class Resistances(NamedTuple):
    body: Annotated[int, BODY]
    mind: Annotated[int, MIND]


@rule("Resistances", "肉体抵抗力と精神抵抗力")
def resistances(t: Table, *, level: Level, vit: Vit, men: Men) -> Resistances:
    """Level + the VIT modifier for the body, or the MEN modifier for the mind; never less than 1 (1.11)."""
    body = _resistance(t, BODY, "VIT", vit, level)
    with t.tagged("mind"):
        mind = _resistance(t, MIND, "MEN", men, level)
    return Resistances(body, mind)


class Missiles(NamedTuple):
    missiles: Annotated[int, Text("MISSILE", "MISSILE")]


@rule("Magic arrows (MISSILE)", "魔法の矢の本数（MISSILE）")
def missiles(t: Table, *, level: Level) -> Missiles:
    """Half the level, rounded up (1.11)."""
    return Missiles(t.work(MISSILES, level=level))


Metres = Annotated[int, Number(unit="m")]


class Movement(NamedTuple):
    walk: Annotated[Metres, Text("Walk", "歩行移動")]
    normal: Annotated[Metres, Text("Normal", "通常移動")]
    run: Annotated[Metres, Text("Run", "走行移動")]
    sprint: Annotated[Metres, Text("Sprint", "全力移動")]


@rule("Movement", "移動力")
def movement(t: Table, *, agi: Agi) -> Movement:
    """Metres in a round at each of the four speeds (1.12). Ruling: AGI is the score in armour."""
    move = t.work(MOVEMENT, Text("Movement", "移動力"), agi=agi)
    walk = t.work(WALK, Text("Walk", "歩行移動"), move=move)
    with t.tagged("faster"):
        normal = t.work(NORMAL, Text("Normal", "通常移動"), move=move)
        t.note(f"Run: {move}", f"走行移動：{move}")
        return Movement(walk, normal, move, t.work(SPRINT, Text("Sprint", "全力移動"), move=move))
