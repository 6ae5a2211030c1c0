"""What a table may change: the keeper's own numbers, and each ruling of ours that has a second reading."""

from rules_py.core import Between, OneOf, Setting, Text

__all__ = [  # noqa: RUF022 (in the order of the pages, which is how a table's settings are listed)
    "CRITICAL_UP_TO", "CHECK_FUMBLE_FROM", "EDGES", "MOST_TICKETS", "TICKETS_PER_ROLL",
    "FUMBLE_FROM", "IDEA_FROM", "INDEFINITE_PERCENT", "INDEFINITE_WINDOW", "SANITY_EXTREMES", "RESIGNATION_DOUBLES",
    "SYMPTOMS_ON_ZERO", "BTA_VOMITING", "SYMPTOM_PENALTIES", "PENALTIES_ON", "SUFFOCATION_ROLLS",
    "DOUBLE_DAMAGE", "FUMBLE_ARMOUR", "FULL_DODGE_PARRY", "MEDICINE_IN_COMBAT", "ONE_SKILL_PASSES", "KIT_POINT",
    "BASE_GROWTH", "INVERSE_AGAINST", "GROWTH_ON_THE_SPOT", "SKILL_CAP", "NEW_DODGE", "ONE_ON_ONE_DODGE", "HIGH_BASE",
]  # fmt: skip


def _ruling(
    name: str, label: Text, see: str, *, folded: bool = True, formerly: str | None = None, **readings: Text
) -> Setting[str]:
    """Declare a ruling by its readings, of which the first is ours."""
    return Setting(name, label, OneOf(readings), next(iter(readings)), see=see, folded=folded, formerly=formerly)


CRITICAL_UP_TO = Setting(
    "critical_up_to", Text("Criticals up to", "クリティカルの上限"), Between(1, 10), 5, see="checks/#check"
)
CHECK_FUMBLE_FROM = Setting(
    "check_fumble_from",
    Text("Fumbles from", "ファンブルの下限"),
    Between(91, 100),
    96,
    Text("Sanity checks have their own", "SANチェックは別に設定します"),
    see="checks/#check",
)
EDGES = _ruling(
    "edges",
    Text("A die in the critical or fumble range", "クリファンの範囲の出目"),
    "checks/#check",
    judged=Text("Must also pass, or fail, the check", "成否が合うときだけクリファン"),
    always=Text("Counts whatever the target", "目標値にかかわらずクリファン"),
)
MOST_TICKETS = Setting(
    "most_tickets", Text("Most tickets held", "チケットの上限"), Between(0, 9), 2, see="checks/#tickets"
)
TICKETS_PER_ROLL = _ruling(
    "tickets_per_roll",
    Text("Tickets on one check", "1回の判定に使えるチケット"),
    "checks/#tickets",
    any=Text("As many as you hold", "持っているだけ"),
    one=Text("Only one", "1枚だけ"),
)

FUMBLE_FROM = Setting(
    "fumble_from",
    Text("Sanity checks fumble from", "SANチェックのファンブルの下限"),
    OneOf({95: "95", 96: "96"}),
    95,
    see="sanity/#criticals",
    asked=True,
)
IDEA_FROM = Setting(
    "idea_from",
    Text("SAN loss that calls for Idea", "アイデアを振るSAN値減少"),
    Between(1, 20),
    5,
    see="sanity/#madness",
)
INDEFINITE_PERCENT = Setting(
    "indefinite_percent",
    Text("Indefinite madness at (% of SAN)", "不定の狂気になる割合（%）"),
    Between(5, 50, percent=True),
    20,
    see="sanity/#madness",
)
INDEFINITE_WINDOW = _ruling(
    "indefinite_window",
    Text("Losses that count for indefinite madness", "不定の狂気の数え方"),
    "sanity/#madness",
    folded=False,
    hour=Text("The game hour's losses, against SAN as it began", "1時間の合計を、開始時のSANと比べる"),
    check=Text("This loss alone, against SAN just before it", "1回の減少を、直前のSANと比べる"),
)
SANITY_EXTREMES = _ruling(
    "sanity_extremes",
    Text("A 1 or a 100 on a sanity check", "SANチェックの1クリ・100ファン"),
    "sanity/#criticals",
    replace=Text("Replaces the critical or fumble", "通常のクリファンと置き換わる"),
    add=Text("Also takes 1 off, or adds 1", "通常の−1・＋1も重ねる"),
)
RESIGNATION_DOUBLES = _ruling(
    "resignation_doubles",
    Text("What resignation doubles", "達観で2倍になるもの"),
    "sanity/#symptoms",
    total=Text("The whole loss, last of all", "すべて足したあとの合計"),
    check=Text("The loss before symptoms and BTA add to it", "症状とBTAの分を足す前のSAN値減少"),
)
SYMPTOMS_ON_ZERO = _ruling(
    "symptoms_on_zero",
    Text("When a sanity check costs 0", "SAN値減少が0のとき"),
    "sanity/#symptoms",
    add=Text("Symptoms still add to it", "症状の分は加算する"),
    nothing=Text("Symptoms add nothing", "症状の分も加算しない"),
)
BTA_VOMITING = _ruling(
    "bta_vomiting",
    Text("BTA while vomiting", "嘔吐中のBTA判定"),
    "bta/#effects",
    formerly="unchanged",
    lowered=Text("Rolls at −20, as skills do", "技能と同じく−20で振る"),
    unchanged=Text("Rolls at the full skill", "技能値そのままで振る"),
)
SYMPTOM_PENALTIES = _ruling(
    "symptom_penalties",
    Text("Several penalties on one skill", "同じ技能にかかる複数の補正"),
    "madness/#penalties",
    add=Text("Add up", "すべて合計する"),
    worst=Text("Only the worst counts", "最も重い1つだけ"),
)
PENALTIES_ON = _ruling(
    "penalties_on",
    Text("What symptoms lower", "症状の補正がかかるもの"),
    "madness/#penalties",
    skills=Text("Skills only", "技能だけ"),
    standard=Text("Idea, Luck and Know too", "アイデア・幸運・知識にも"),
)
SUFFOCATION_ROLLS = _ruling(
    "suffocation_rolls",
    Text("Suffocation", "窒息の判定"),
    "madness/#suffocation",
    three=Text("Stops at CON × 3", "CON×3までの3回"),
    five=Text("Goes on to CON × 2 and CON × 1", "CON×1までの5回"),
)

DOUBLE_DAMAGE = _ruling(
    "double_damage",
    Text("Double damage", "ダメージ2倍"),
    "combat/#attack",
    before=Text("Is doubled before armour", "2倍にしてから装甲を引く"),
    after=Text("Is doubled after armour", "装甲を引いてから2倍にする"),
)
FUMBLE_ARMOUR = _ruling(
    "fumble_armour",
    Text("A fumbled defence's 1d3", "防衛ファンブルの1d3"),
    "combat/#defence",
    ignored=Text("Is added after armour", "装甲を引いたあとに足す"),
    counted=Text("Is added before armour", "足してから装甲を引く"),
)
FULL_DODGE_PARRY = _ruling(
    "full_dodge_parry",
    Text("Parrying during a full dodge", "回避専念中の受け流し"),
    "combat/#full-dodge",
    barred=Text("Is given up", "できない"),
    allowed=Text("Is allowed, without the +20", "できる（＋20は付かない）"),
)
MEDICINE_IN_COMBAT = _ruling(
    "medicine_in_combat",
    Text("Medicine alone, in combat", "戦闘中の〈医学〉単独"),
    "wounds/#first-aid",
    heals=Text("Heals as usual", "通常どおり回復する"),
    fails=Text("Heals nothing, except in a revival", "蘇生以外では回復しない"),
)
ONE_SKILL_PASSES = _ruling(
    "one_skill_passes",
    Text("A combined roll with one pass", "片方だけ成功した複合ロール"),
    "wounds/#combined",
    half=Text("Heals 1d3", "1d3回復する"),
    whole=Text("Heals 2d3", "2d3回復する"),
)
KIT_POINT = _ruling(
    "kit_point",
    Text("The kit's +1 on a critical", "クリティカル時のセットの＋1"),
    "wounds/#criticals",
    doubled=Text("Is doubled too", "足してから2倍にする"),
    after=Text("Is added after doubling", "2倍にしてから足す"),
)

BASE_GROWTH = _ruling(
    "base_growth",
    Text("The 1d10 for a success at the base value", "初期値成功の1d10"),
    "growth/#growth",
    skill=Text("Once for each skill", "技能ごとに1回"),
    investigator=Text("Once in the scenario", "シナリオごとに1回"),
)
INVERSE_AGAINST = _ruling(
    "inverse_against",
    Text("When the inverse check is made", "逆判定を振る時点"),
    "growth/#growth",
    before=Text("Before the sure growth is added", "逆判定なしの成長を足す前"),
    after=Text("After the sure growth is added", "逆判定なしの成長を足したあと"),
)
GROWTH_ON_THE_SPOT = _ruling(
    "growth_on_the_spot",
    Text("A critical at the base value", "初期値でのクリティカル"),
    "growth/#instant",
    both=Text("Counts after the scenario too", "シナリオ終了後の成長にも数える"),
    instead=Text("Counts on the spot only", "その場での成長だけ"),
)

SKILL_CAP = Setting(
    "skill_cap",
    Text("Skill cap", "技能値の上限"),
    Between(50, 99, percent=True),
    80,
    see="new-investigators/#skill-cap",
)
NEW_DODGE = _ruling(
    "new_dodge",
    Text("A new investigator's Dodge", "新規探索者の〈回避〉"),
    "new-investigators/#dodge",
    capped=Text("Stops at the skill cap too", "技能値の上限も適用する"),
    own=Text("Has only its own cap", "回避の上限だけを適用する"),
)
ONE_ON_ONE_DODGE = _ruling(
    "one_on_one_dodge",
    Text("A returning Dodge, one-on-one", "タイマンでの継続探索者の〈回避〉"),
    "returning-investigators/#skill-cap",
    capped=Text("Keeps its cap", "上限を適用する"),
    free=Text("Has no cap", "上限なし"),
)
HIGH_BASE = _ruling(
    "high_base",
    Text("A returning base value above the cap", "継続探索者の、上限を超える初期値"),
    "returning-investigators/#skill-cap",
    exempt=Text("Stays, beside the skill that you keep", "残す1つには数えない"),
    counted=Text("Counts like any other skill", "ほかの技能と同じく数える"),
)
