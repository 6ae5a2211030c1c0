"""The Grail book's edges and rulings."""

import json
import tomllib
from pathlib import Path
from random import Random

import pytest

from rules_py.books import grail
from rules_py.core import InputError
from rules_py.core.library import Library

BOOK = Library.builtin().book("grail")
CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()]
DUEL = {"active_score": 5, "passive_score": 4, "strength": 5, "magic": 3, "fortune": 2, "hp": 20}


def refused(rule, **inputs):
    with pytest.raises(InputError) as error:
        rule(**inputs, dice=[])
    return error.value.name


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["rule"])
def test_cases(case):
    rule = BOOK.rules[case["rule"]]
    if "error" in case:
        assert refused(rule, **case["inputs"]) == case["error"]
    else:
        assert rule.run(case["inputs"], case["dice"]).plain_values().items() >= case["values"].items()


@pytest.mark.parametrize(
    ("type", "ranks"), [(1, "E D C B A A+ A++ EX EX"), (2, "E D C B A EX EX"), (3, "E E D D C C B B A A EX EX")]
)
def test_every_rank(type, ranks):
    assert [grail.rank(type=type, score=n).rank for n in range(1, len(ranks.split()) + 1)] == ranks.split()


@pytest.mark.parametrize(("type", "most"), [(1, 8), (2, 6), (3, 10)])
def test_only_a_score_above_the_ordinary_maximum_is_pointed_out(type, most):
    def roles(score):
        return [line.role for line in grail.rank.run({"type": type, "score": score}).working]

    assert "warning" not in roles(most)
    assert "warning" in roles(most + 1)


@pytest.mark.parametrize(
    ("inputs", "dice", "expected"),
    [
        ({"type": 1, "bonus": 3}, [3, 4], (8, 0, True)),
        ({"type": 1, "critical": 20}, [10, 10, 1, 1], (30, 1, False)),
        ({"type": 2}, [8, 8], (20, 0, False)),
        ({"type": 2, "forced": "critical"}, [3, 4, 1, 1], (13, 1, False)),
        ({"type": 2, "forced": "critical"}, [6, 7, 1, 1], (19, 1, False)),
        ({"type": 2, "forced": "critical"}, [1, 1, 6, 7, 3, 4], (26, 2, False)),
        ({"type": 2, "forced": "fumble"}, [6, 7], (7, 0, True)),
        ({"type": 2, "forced": "fumble"}, [3, 4], (1, 0, True)),
        ({"type": "ｔｙｐｅ　ＩＩ", "bonus": "－２"}, [1, 1], (4, 0, False)),
    ],
)
def test_checks(inputs, dice, expected):
    assert grail.check(score=4, **inputs, dice=dice) == expected


@pytest.mark.parametrize(
    ("rule", "inputs", "name"),
    [
        (grail.check, {"type": 2, "score": 1, "fumble": 17}, "fumble"),
        (grail.check, {"type": 2, "score": 1, "critical": 7}, "fumble"),
        (grail.check, {"type": 2, "score": 1, "critical": 17, "fumble": 17}, "critical"),
        (grail.check, {"type": 2, "score": 0, "critical": 7}, "score"),
        (grail.attack, {**DUEL, "type": 3, "passive_critical": 18}, "passive_critical"),
        (grail.attack, {**DUEL, "type": 2, "kind": "magical", "magic": ""}, "magic"),
        (grail.carry_over, {"type": 1, "counters": 1, "vessel": 1}, "type"),
        (grail.heal, {"hp": 11, "max_hp": 10, "amount": 1}, "hp"),
    ],
)
def test_bad_inputs_are_named_before_any_die(rule, inputs, name):
    assert refused(rule, **inputs) == name


@pytest.mark.parametrize(
    ("inputs", "dice", "expected"),
    [
        ({"type": 1}, [4, 4, 5, 5], (False, 0, 20)),
        ({"type": 1}, [4, 5, 5, 5], (True, 1, 19)),
        ({"type": 1, "waived": True}, [4, 4], (True, 18, 2)),
        ({"type": 1, "skill_dice": "1d6", "damage_bonus": 5}, [4, 5, 5, 5], (True, 1, 19)),
        ({"type": 2}, [4, 4, 4, 5], (False, 0, 20)),
        ({"type": 2, "active_bonus": 9}, [4, 4, 4, 5, 1, 1], (True, 7, 13)),
        ({"type": 2, "kind": "magical", "damage_bonus": 2}, [4, 4, 4, 4, 1, 1], (True, 7, 13)),
        ({"type": 3, "kind": "surprise"}, [4, 4, 4, 4, 3, 4], (True, 0, 20)),
        ({"type": 2, "kind": "surprise", "skill_dice": "1d6"}, [4, 4, 4, 4, 3, 4, 1], (True, 0, 20)),
        ({"type": 2, "active_critical": 2}, [4, 4, 4, 4, 1, 1, 2, 2], (True, 11, 9)),
        ({"type": 2, "passive_forced": "fumble", "damage_forced": "critical"}, [1, 1, 4, 4, 1, 1, 1, 1], (True, 9, 11)),
    ],
)
def test_whole_attacks(inputs, dice, expected):
    assert grail.attack(**DUEL, **inputs, dice=dice)[:3] == expected


def test_death_comes_at_exactly_zero():
    assert grail.take_damage(hp=10, extra_hp=5, damage=14) == (1, 0, False, 14)
    assert grail.take_damage(hp=10, extra_hp=5, damage=15) == (0, 0, True, 15)


def test_a_cost_may_take_everything():
    assert grail.pay_cost(held=3, cost=3) == (True, 0)


def test_skill_names_match_however_they_are_typed():
    skills = [{"name": "〈直感Ａ〉", "bonus": 2}, {"name": "直感 a", "bonus": 3}]
    assert grail.stack_skills(skills=skills).total == 3
    assert grail.stack_skills(skills=[{**skill, "noble_phantasm": "X"} for skill in skills]).total == 3


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ("scene_ended", ("whole", True)),
        ("servant_lost scene_ended", ("alone", False)),
        ("master_lost scene_ended", ("eliminated", False)),
        ("master_lost servant_lost independent", ("eliminated", False)),
    ],
)
def test_standing(facts, expected):
    assert grail.standing(**dict.fromkeys(facts.split(), True)) == expected


def test_contracts_and_bounties_need_their_conditions():
    assert not grail.recontract(seals=3, master_alone=False).allowed
    assert not grail.recontract(seals=3, servant_alone=False).allowed
    assert grail.bounty(seals=1, loser_wanted=False) == (0, 1)


def test_only_type_three_has_a_middle_and_open_lanes():
    for lanes, middles, barred in ((grail.lanes_1, 0, 2), (grail.lanes_2, 0, 2), (grail.lanes_3, 3, 0)):
        cells = lanes.contents().cells
        assert [cell.label.en for cell in cells].count("Middle") == middles
        assert [cell.tone for cell in cells].count("barred") == barred


@pytest.mark.parametrize("name", BOOK.questions)
def test_a_question_uses_exactly_its_dice_and_has_varied_answers(name):
    question = BOOK.questions[name]
    asks = [question.ask(Random(seed)) for seed in range(200)]
    assert len({getattr(question.rule.run(ask.inputs, ask.dice).values, question.value) for ask in asks}) > 1


def test_the_glossary_has_every_headword():
    headwords = """
        セッション GM PL PC NPC 判定 判定値 達成値 クリティカル ファンブル クリティカル値 ファンブル値
        能力値 HP 最大HP 追加HP ラック 魔力の器 英雄点 補正値 スキル 対抗判定 攻撃判定 防御判定 攻撃
        ダメージ ダメージ判定 コスト 軽減 減少 監督役（GM）、監視役
        マスター（PL）、サーヴァント（PL）、マスター、サーヴァント 自身 自陣営 味方陣営 相対陣営 敵陣営
        分身 召喚 フィールド 戦闘エリア レーン 未行動 行動済み 死亡 脱落 再契約 討伐対象 括弧の形式
    """
    glossary = tomllib.loads((BOOK.folder / "glossary.toml").read_text("utf-8"))
    assert set(headwords.split()) <= {term["ja"] for term in glossary.values()}
