"""The rulings of ours that a table may read the other way. The first reading of each is the book's."""

from rules_py.core import OneOf, Setting, Text, figure

__all__ = ["LEAST_EXTRA_DAMAGE", "LEVEL_GAINED", "MODIFIER_STEPS", "modifier_rounding"]

MODIFIER_STEPS = Setting(
    "modifier_steps",
    Text("Where a modifier rises", "能力値修正が上がる境目"),
    OneOf(
        {
            "formula": Text("At 2, 5, 8 and so on: (score − 13) ÷ 3, rounded up", "2、5、8…（能力値−13）÷3の繰り上げ"),
            "sentence": Text("At 4, 7, 10 and so on: the same, rounded down", "4、7、10…（能力値−13）÷3の切り下げ"),
        }
    ),
    "formula",
    Text(
        "Rounding down contradicts the source's own formula, list of ranges and example. "
        "It is here only for tables that already use it.",
        "切り下げは、原典の計算式とも、範囲の一覧とも、例とも食い違います。すでに使っている卓のためだけに残しています。",
    ),
    see="cards/#modifier",
    folded=True,
)
LEAST_EXTRA_DAMAGE = Setting(
    "least_extra_damage",
    Text("Extra damage", "追加打撃"),
    OneOf(
        {
            "none": Text("May be negative", "マイナスにもなる"),
            "zero": Text("Is at least 0", "最低でも0"),
        }
    ),
    "none",
    see="combat/#extra-damage",
)
LEVEL_GAINED = Setting(
    "level_gained",
    Text("HP and MP on gaining a level", "レベルアップ時のHPとMP"),
    OneOf(
        {
            "stay_lost": Text("What was lost stays lost", "減っている分はそのまま"),
            "restored": Text("Both return to their new maximums", "新しい最大値まで回復する"),
        }
    ),
    "stay_lost",
    see="levels/#level",
)


@figure
def modifier_rounding() -> Text:
    """Which way a modifier is rounded."""
    return Text("up", "繰り上げ") if MODIFIER_STEPS.value == "formula" else Text("down", "切り下げ")
