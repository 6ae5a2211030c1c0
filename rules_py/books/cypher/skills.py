"""Skill levels and check values (1.5), and a new character's skill points (1.7)."""

from typing import Annotated, NamedTuple

from rules_py.core import Grid, OneOf, Table, Text, lookup, number, plus, rule, signed

from .scores import modifier_of
from .terms import LEVELS, Level, Score, formula

__all__ = ["SKILL_LEVEL", "Skill", "SkillPoints", "skill", "skill_points", "skill_table"]

SKILL_LEVEL = formula("level × growth")
_SKILL_POINTS = formula("level × 2")
GROWTH_RATES = ("1/3", "1/2", "2/3", "1")
Growth = Annotated[str, Text("Growth rate", "成長率"), OneOf({rate: rate for rate in GROWTH_RATES})]
PlusOne = Annotated[bool, Text("Plus-one taken", "プラスワンを行う")]


class Skill(NamedTuple):
    skill_level: Annotated[int, Text("Skill level", "技能レベル")]
    check_value: Annotated[int, Text("Check value", "判定値")]


@rule("Skill level and check value", "技能レベルと判定値")
def skill(
    t: Table, *, level: Level, growth: Growth, score: Annotated[Score, Text("Base ability", "基準能力値")]
) -> Skill:
    """An adventure skill's level, and its check value with the modifier of its base ability (1.5)."""
    skill_level = t.work(SKILL_LEVEL, Text("Skill level", "技能レベル"), level=level, growth=growth)
    modifier = modifier_of(score)
    check_value = skill_level + modifier
    t.note(f"A score of {score} has the modifier {signed(modifier)}", f"能力値{score}の修正は {signed(modifier)}")
    t.note(Text("Check value: ", "判定値：") + f"{skill_level} {plus(modifier)} = {number(check_value)}")
    t.light(skill_table, level, 1 + GROWTH_RATES.index(growth))
    return Skill(skill_level, check_value)


@lookup("Skill level by growth rate", "成長率別の技能レベル")
def skill_table() -> Grid:
    """Skill levels at every character level."""
    return Grid(
        (Text("Level", "レベル"), *(f"×{growth}" for growth in GROWTH_RATES)),
        {level: (level, *(SKILL_LEVEL(level=level, growth=growth) for growth in GROWTH_RATES)) for level in LEVELS},
    )


class SkillPoints(NamedTuple):
    skill_points: Annotated[int, Text("Skill points", "スキルポイント")]


@rule("Starting skill points", "作成時のスキルポイント")
def skill_points(t: Table, *, level: Level, plus_one: PlusOne = False) -> SkillPoints:
    """Twice the level, or just the level for a character who took plus-one (1.7)."""
    if plus_one:
        t.note(f"With plus-one, the same as the level: {level}", f"プラスワンを行ったので、レベルと同じ {level}点")
        return SkillPoints(level)
    why = Text("Without plus-one, twice the level", "プラスワンなしなので、レベルの2倍")
    return SkillPoints(t.work(_SKILL_POINTS, why, level=level))
