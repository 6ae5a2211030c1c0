"""The three TYPEs, and the numbers that every part of the book shares."""

from typing import Annotated

from rules_py.core import Bad, Between, Flag, Good, InputError, OneOf, Switch, Text

__all__ = ["TYPE"]

TYPES = {1: "TYPE I", 2: "TYPE II", 3: "TYPE III"}
SIDES = {1: 10, 2: 8, 3: 8}
GM_CRITICAL = 13
GM_FUMBLE = 7
FUMBLE_PENALTY = 10
MOST_POINTS = 999

Type = Annotated[int, Text("Rule set", "ルール"), OneOf(TYPES)]
LaterType = Annotated[Type, OneOf({2: TYPES[2], 3: TYPES[3]})]
TYPE = Switch("type", Type, default=2)

Score = Annotated[int, Text("Ability score", "能力値"), Between(1, 99)]
Strength = Annotated[Score, Text("Strength", "【筋力】")]
Magic = Annotated[Score, Text("Magic", "【魔力】")]
Fortune = Annotated[Score, Text("Fortune", "【幸運】")]
Bonus = Annotated[int, Text("Bonus", "補正値"), Between(-99, 99, signed=True)]
Critical = Annotated[int, Text("Critical value", "クリティカル値"), Between(2, 20)]
Fumble = Annotated[int, Text("Fumble value", "ファンブル値"), Between(2, 20)]
Forced = Annotated[
    str,
    Text("Forced by a skill", "スキルによる強制"),
    OneOf(
        {
            "none": Text("Nothing", "なし"),
            "critical": Text("Critical", "クリティカル"),
            "fumble": Text("Fumble", "ファンブル"),
        }
    ),
]

Points = Annotated[int, Between(0, MOST_POINTS)]
Hp = Annotated[Points, Text("HP")]
LivingHp = Annotated[Hp, Between(1, MOST_POINTS)]
MaxHp = Annotated[LivingHp, Text("Maximum HP", "最大HP")]
ExtraHp = Annotated[Points, Text("Extra HP", "追加HP")]
Luck = Annotated[Points, Text("Luck", "ラック")]
LuckCost = Annotated[Luck, Text("Luck paid for it", "減少に使うラック")]
Mitigation = Annotated[Points, Text("Mitigation", "軽減")]
Reduction = Annotated[Points, Text("Reduction", "減少")]
IgnoresMitigation = Annotated[bool, Text("Ignores mitigation", "軽減無効")]
Dead = Annotated[bool, Text("Condition", "状態"), Flag(Bad("Dead", "死亡"), Good("Alive", "生存"))]


def require_values(type: int, sides: dict[str, tuple[int, int]]) -> None:
    """Refuse critical and fumble values that the TYPE's dice cannot show, or that are equal.

    `sides` holds each roller's two values under the prefix of its input names.
    """
    highest = 2 * SIDES[type]
    for prefix, values in sides.items():
        for name, value in zip(("critical", "fumble"), values, strict=True):
            if value > highest:
                raise InputError(
                    prefix + name,
                    f"{TYPES[type]} rolls 2D{SIDES[type]}, so enter a whole number from 2 to {highest}.",
                    f"{TYPES[type]}は〔2D{SIDES[type]}〕で判定するため、2〜{highest}の整数を入力してください。",
                )
    for prefix, (critical, fumble) in sides.items():
        if critical == fumble:
            raise InputError(
                prefix + "fumble",
                f"The critical and fumble values cannot both be {critical}.",
                f"クリティカル値とファンブル値を同じ{critical}にはできません。",
            )
