"""The rulings of ours that a table may read the other way. The first reading of each is the book's."""

from rules_py.core import OneOf, Setting, Text

__all__ = ["DAMAGE_FLOOR", "EXTRA_HP_LOST", "FORCED_RESULT", "HP_COST", "SAME_NAME", "TYPE_1_FUMBLE", "WAIVED_DEFENCE"]

TYPE_1_FUMBLE = Setting(
    "type_1_fumble",
    Text("A fumble's −10 in TYPE I", "TYPE Iのファンブルの−10"),
    OneOf(
        {
            "total": Text("Comes off the total, after the doubling", "2倍したあとの達成値から引く"),
            "score": Text(
                "Comes off the score before it is doubled, and so costs 20", "2倍する前の能力値から引く（達成値は−20）"
            ),
        }
    ),
    "total",
    see="checks/#fumble",
)
FORCED_RESULT = Setting(
    "forced_result",
    Text("A critical or fumble forced by a skill", "スキルで強制されたクリティカル・ファンブル"),
    OneOf(
        {
            "replaces": Text("Replaces whatever the first roll would have been", "最初の出目の結果と置き換える"),
            "adds": Text(
                "Comes as well, so a check can be both a critical and a fumble",
                "最初の出目の結果に重ねる（両方が同時に起こる）",
            ),
        }
    ),
    "replaces",
    see="checks/#forced",
)
DAMAGE_FLOOR = Setting(
    "damage_floor",
    Text("A damage check below 0", "負の値になったダメージ判定"),
    OneOf(
        {
            "after_skills": Text(
                "Takes the skill's dice first, and is then raised to 0", "スキルのダイスを足してから0にする"
            ),
            "before_skills": Text(
                "Is raised to 0 first, so the skill's dice count in full", "先に0にしてから、スキルのダイスを足す"
            ),
        }
    ),
    "after_skills",
    see="combat/#attack",
)
WAIVED_DEFENCE = Setting(
    "waived_defence",
    Text("A waived defence", "放棄した防御判定"),
    OneOf(
        {
            "zero": Text("Totals 0", "達成値を0とする"),
            "score": Text(
                "Totals the score (doubled in TYPE I), with no dice or bonus",
                "能力値（TYPE Iでは2倍）だけを達成値とする",
            ),
            "hit": Text(
                "Is an automatic hit (TYPE I still rolls, for the damage)",
                "自動命中とする（TYPE Iはダメージのために攻撃判定を振る）",
            ),
        }
    ),
    "zero",
    see="combat/#waive",
)
EXTRA_HP_LOST = Setting(
    "extra_hp_lost",
    Text("Damage and extra HP", "ダメージと追加HP"),
    OneOf(
        {
            "first": Text("Extra HP goes first", "追加HPから先に減らす"),
            "last": Text(
                "Own HP goes first, down to 1, and then extra HP", "本来のHPを1まで減らしてから、追加HPを減らす"
            ),
        }
    ),
    "first",
    see="hp/#taking-damage",
)
HP_COST = Setting(
    "hp_cost",
    Text("A cost in HP", "HPのコスト"),
    OneOf(
        {
            "own": Text("Is paid from the character's own HP alone", "本来のHPだけで払う"),
            "extra_first": Text("Is paid from extra HP first", "追加HPから先に払う"),
        }
    ),
    "own",
    see="hp/#cost",
)
SAME_NAME = Setting(
    "same_name",
    Text("Of skills with the same name", "同名のスキルのうち有効なもの"),
    OneOf(
        {
            "highest": Text("The highest counts", "補正値が最も高いもの"),
            "first": Text("The first to be used counts", "最初に使ったもの"),
        }
    ),
    "highest",
    see="abilities/#skills",
)
