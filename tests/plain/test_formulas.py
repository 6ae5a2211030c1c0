"""Numbers, formulas, tables and checks, as calculators."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest

from rules_py.core import InputError, Text
from rules_py.core.lookup import Grid
from rules_py.core.play import Roll
from tests.plain.authors import POST, book, compiled, rule

GEAR = """
```rules
Body, Wits: 1..6 (total 7)
Max HP = Body x 3 + Stamina
Stamina = (Body + Wits) / 2 (round up)
Blow = 1d6 + Damage bonus
Load = Carrying + Haul
```
```table Build
| Body | Carrying | Damage bonus | Look |
|---|---|---|---|
| 2 or less | 5 | -1 | Slight |
| 3-4 | 【Wits】×2 | 0 | Plain |
| 5+ | 20 | +1d4 | Huge |
```
```table Kin
Kin | Haul
Elf | -2
Dwarf | +3
```
"""


def values(text, name, dice=None, **inputs):
    return rule(text, name).run(inputs, dice).plain_values()


def test_a_formula_is_a_rule_that_goes_by_the_printed_names():
    assert values(POST, "最大HP", 体力=3) == {"最大HP": 19}
    assert values(POST, "行動値", 敏捷="４", 知恵=3) == {"行動値": 5}
    with pytest.raises(InputError, match="from 1 to 6"):
        values(POST, "最大HP", 体力=7)


def test_a_formula_asks_for_the_inputs_of_those_that_it_uses():
    hp = rule(GEAR, "Max HP")
    assert list(hp.inputs) == ["Body", "Wits"]
    assert [it.text.en for it in hp.run({"Body": 4, "Wits": 3}).working] == [
        "Stamina: (Body 4 + Wits 3) ÷ 2 = 3.5, rounded up to 4",
        "Max HP: Body 4 × 3 + Stamina 4 = 16",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "パワー: 1..9\nダメージ = パワー * 3 / 2 (round down)",
        "パワー：１～９\n　ダメージ＝【パワー】×３÷２（切り捨て）",
        "【パワー】: 1〜9\n\n【ダメージ】 ＝ パワー x 3 ÷ 2 (端数切捨て)\r",
        "ダメージ＝（パワー×3）／2\nパワー: 1 to 9\nFRACTIONS: Round Down",
        "端数：切り捨て\nパワー: 1-9\nダメージ＝パワー×1.5",
    ],
)
def test_a_declaration_is_read_as_it_is_typed(text):
    assert values(text, "ダメージ", パワー=5) == {"ダメージ": 7}


@pytest.mark.parametrize(("words", "expected"), [("切り捨て", (2, 2)), ("切り上げ", (3, 3)), ("四捨五入", (2, 3))])
def test_a_formula_is_rounded_once_as_it_says(words, expected):
    text = f"端数: 切り捨て\nA: 0..20\nHalf = A÷8＋A÷8（{words}）"
    assert tuple(values(text, "Half", A=it)["Half"] for it in (9, 10)) == expected


def test_a_table_looks_values_up_by_range_and_by_word():
    assert values(GEAR, "Load", Body=2, Wits=5, Kin="elf") == {"Load": 3}
    assert values(GEAR, "Load", Body=4, Wits=3, Kin="Dwarf") == {"Load": 9}
    assert values(GEAR, "Blow", [3, 6], Body=6) == {"Blow": 9}
    assert values(GEAR, "Build", Body=3, Wits=2)["column_3"]["en"] == "Plain"
    assert rule(GEAR, "Blow").odds("Blow", Body=5).mean == pytest.approx(6)


def test_a_d66_table_of_21_rows_puts_the_lower_die_first():
    table = rule(POST, "夜道表")
    assert table(dice=[6, 5]).result == Text("近道を見つける")
    assert table.odds("roll")[56] == pytest.approx(2 / 36)
    assert isinstance(book(POST).tables["declared.夜道表"].contents(), Grid)


def test_the_odds_of_a_check_are_those_of_its_36_rolls():
    check = rule(POST, "行為判定")
    for score, target in product((1, 4, 6), (2, 9, 20)):
        falls = product(range(1, 7), repeat=2)
        passes = sum(a == b == 6 or (a + b + score >= target and a + b > 2) for a, b in falls)
        assert check.odds("success", 能力値=score, 目標値=target)[True] == pytest.approx(passes / 36)


def test_a_calculator_states_an_outcomes_effects_without_playing_them():
    fumble = values(POST, "行為判定", [1, 1], 能力値=6, 目標値=2)
    assert (fumble["outcome"], fumble["success"], fumble["effects"]["ja"]) == ("ファンブル", False, "夜道表を振る")


def test_a_check_asks_for_names_that_nothing_declares():
    text = "```check 行為判定\n2D6＋【能力値】 ≧ 【目標値】\nクリティカル（成功）: 出目 ＝ 12\n```"
    assert values(text, "行為判定", [6, 6], 能力値=0, 目標値=30)["outcome"] == "クリティカル"
    assert values(text, "行為判定", [6, 5], 能力値=0, 目標値=12, modifier=1)["outcome"] == "success"


def test_a_modifier_raises_the_target_of_a_roll_under():
    text = "```check Try\n1d100 <= 【Skill】\nSpecial (success): roll <= Skill / 5 and roll > 1 (round down)\n```"
    outcomes = [values(text, "Try", [face], Skill=50, modifier=10)["outcome"] for face in (1, 12, 13, 60, 61)]
    assert outcomes == ["success", "Special", "success", "success", "failure"]


def test_a_pool_of_successes_can_be_checked():
    text = "```rules\nPool: 1..9\nHits = 【Pool】B6>=5\n```\n```check Test\nHits ≥ 2\n```"
    assert rule(text, "Test").odds("success", Pool=3)[True] == pytest.approx(7 / 27)


@pytest.mark.parametrize("defending", [False, True])
def test_a_contest_ranks_outcomes_and_then_totals(defending):
    def standing(a, b, score):
        return (a == b == 6) - (a == b == 1), a + b + score

    falls = product(range(1, 7), repeat=4)
    pairs = [(standing(a, b, 2), standing(c, d, 5)) for a, b, c, d in falls]
    wins = Fraction(sum(mine > theirs or (mine == theirs and defending) for mine, theirs in pairs), 6**4)
    odds = rule(POST, "対抗判定").odds("outcome", 能力値=2, other_能力値=5, defending=defending)
    assert odds["win"] == pytest.approx(float(wins))


def test_labels_give_the_other_language_and_leave_the_names():
    labels = {"体力": Text("Body", "体力"), "最大HP": Text("Max HP", "最大HP")}
    made = compiled(POST, labels)
    assert made.about("最大HP").lines[0].en == "Max HP = Body × 3 + 10"
    assert made.held["最大HP"].inputs["体力"].label.en == "Body"


def test_examples_go_by_the_labels_that_a_reader_sees():
    wall = compiled(POST).examples["塀を越える"]
    assert (wall["inputs"], wall["dice"]) == ({"能力値": 4, "目標値": 9}, [2, 3])
    assert wall["values"] == {"total": 9, "outcome": "success"}


def test_every_formula_and_check_has_a_question_that_gives_its_numbers():
    questions = book(POST).questions
    assert set(questions) == {"最大HP", "最大MP", "行動値", "行為判定", "対抗判定"}
    for kind, seed in product(questions.values(), range(10)):
        ask = kind.ask(Random(seed))
        kind.rule.run(ask.inputs, ask.dice)
        assert all(f"{kind.rule.inputs[name].label.ja} {it}" in ask.wording.ja for name, it in ask.inputs.items())
        assert "、".join(map(str, ask.dice)) in ask.wording.ja


def test_an_authors_question_is_filled_with_what_is_made_up():
    text = POST + "```問題 塀\n能力値【能力値】で目標値9、出目は【出目】。結果は？\n行為判定: 目標値 9 → 結果\n```\n"
    ask = book(text).questions["塀"].ask(Random(1))
    assert ask.inputs["目標値"] == 9
    assert ask.wording.ja == f"能力値{ask.inputs['能力値']}で目標値9、出目は{ask.dice[0]}、{ask.dice[1]}。結果は？"


def test_a_shared_calculator_asks_in_the_declared_order():
    (shared,) = compiled("Body, Speed, Wits: 1..6\nMind = Wits\nHealth = Speed + Body").shown[0].rules
    assert list(shared.inputs) == ["Body", "Speed", "Wits"]


def test_a_contests_rolls_say_whose_they_are():
    result = rule("```contest Race\n1d6\n```", "Race").run({}, [2, 5])
    assert [it.label.en for it in result.working if isinstance(it, Roll)] == ["Your roll", "Opponent's roll"]


@pytest.mark.parametrize("target", ["Skill", "Skill × 1", "Skill + Skill − 60"])
@pytest.mark.parametrize(
    ("modifier", "face", "outcome"),
    [(20, 65, "success"), (20, 90, "Partial"), (-20, 45, "Partial"), (-20, 65, "failure"), (0, 70, "Partial")],
)
def test_an_outcomes_condition_sees_the_modified_target(target, modifier, face, outcome):
    partial = f"Partial (success): roll > {target} and roll <= {target} + 10"
    text = f"```rules\nSkill: 1..99\n```\n```check Try\n1d100 <= {target}\n{partial}\n```"
    assert values(text, "Try", [face], Skill=60, modifier=modifier)["outcome"] == outcome


def test_brackets_units_and_comparisons_as_a_rulebook_prints_them():
    text = (
        "```ルール\n〈剣術〉、《弓術》：10％～80％（合計100％）\n気力：0～9（最初 3点）\n```\n"
        "```判定 攻撃\n1D100が〈剣術〉＋10％以下\n会心（成功）：出目が5以下 → 気力＋1点\n不覚（失敗）：出目96以上\n```"
    )
    made = [values(text, "攻撃", [face], 剣術=50) for face in (5, 6, 60, 61, 95, 96)]
    assert [it["outcome"] for it in made] == ["会心", "success", "success", "failure", "failure", "不覚"]
    assert made[0]["effects"]["ja"] == "気力＋1"


def test_a_tables_title_may_repeat_its_dice_but_not_contradict_them():
    text = "```表 災難表（１ｄ４）\n1D4 | 結果\n1-3 | 転ぶ\n4 | 迷う\n```"
    assert values(text, "災難表", [4])["result"]["ja"] == "迷う"
    assert [it.line for it in compiled(text.replace("１ｄ４", "1D6")).mistakes] == [1]


def test_a_search_knows_a_check_by_each_of_its_skills():
    assert [it.ja for it in rule(POST, "行為判定").also] == ["体力", "敏捷", "知恵", "霊感"]


def test_a_calculator_starts_from_its_first_example_or_else_at_a_fair_target():
    assert rule(POST, "行為判定").sample == {"能力値": 4, "目標値": 9}
    assert rule("```rules\nBody: 1..5\n```\n```check Try\n2d6 + Body ≥ 【Danger】\n```", "Try").sample["Danger"] == 9


@pytest.mark.parametrize("last", ["99-00", "99,00", "99, 00", "９９，００", "99 or 00"])
def test_a_rows_last_00_is_100(last):
    made = compiled(f"```table Omen\n1d100 | What\n1-98 | Calm\n{last} | Doom\n```")
    assert not made.mistakes
    assert "Doom" in str(made.held["Omen"](dice=[100]))
