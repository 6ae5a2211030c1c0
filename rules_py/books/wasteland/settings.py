"""The rulings of ours that a table may read the other way. The first reading of each is the book's."""

from rules_py.core import OneOf, Setting, Text, figure

__all__ = ["DAMAGE_DISABLES", "DRINKING", "FAILURE_DEGREE", "OBJECT_RATE", "SPENT_UNIQUE", "damage_unit"]

DAMAGE_DISABLES = Setting(
    "damage_disables",
    Text("Damage disables", "ダメージで使用不可になるアクション"),
    OneOf(
        {
            "each_point": Text("One action for each point", "1点につき1つ"),
            "each_blow": Text("One action each time, however many points", "点数にかかわらず、1回につき1つ"),
        }
    ),
    "each_point",
    see="actions/#damage",
)
SPENT_UNIQUE = Setting(
    "spent_unique",
    Text("A spent unique action", "使用済の固有アクション"),
    OneOf(
        {
            "absorbs": Text("Still absorbs damage", "ダメージの身代わりにできる"),
            "lost": Text("Counts as disabled, and absorbs nothing", "使用不可として扱い、身代わりにできない"),
        }
    ),
    "absorbs",
    see="actions/#incapacitated",
)
FAILURE_DEGREE = Setting(
    "failure_degree",
    Text("The degree of a failure", "失敗したときの成功度"),
    OneOf(
        {
            "negative": Text("Is negative: the rate minus the die", "成功率 − 出目（マイナスになる）"),
            "zero": Text("Is 0", "0とする"),
        }
    ),
    "negative",
    see="checks/#degree",
)
OBJECT_RATE = Setting(
    "object_rate",
    Text("An object's rate", "オブジェクトの成功率"),
    OneOf(
        {
            "replaces": Text("Replaces the ability", "能力値の代わりに使う"),
            "adds": Text("Is added to the ability", "能力値に足す"),
        }
    ),
    "replaces",
    see="session/#free-actions",
)
DRINKING = Setting(
    "drinking",
    Text("A day's water", "水を飲んだ日の衰弱レベル"),
    OneOf(
        {
            "holds": Text("Only stops weakness from rising", "上がらないだけ"),
            "lowers": Text("Lowers weakness by 1", "1下がる"),
        }
    ),
    "holds",
    see="survival/#night-check",
)


@figure
def damage_unit() -> Text:
    """What disables one action."""
    return Text("Each point", "1点") if DAMAGE_DISABLES.value == "each_point" else Text("Each instance", "1回")
