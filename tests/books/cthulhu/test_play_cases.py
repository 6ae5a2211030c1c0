"""The rules of play against fixed cases, and the edges that the rulings settle."""

import json
from pathlib import Path
from random import Random

import pytest

from rules_py.books import cthulhu
from rules_py.books.cthulhu import questions
from rules_py.books.cthulhu.checks import verdict_of
from rules_py.books.cthulhu.growth import Marks
from rules_py.books.cthulhu.madness_rows import effect_of
from rules_py.books.cthulhu.saves.state import Affliction
from rules_py.core import InputError
from rules_py.core.examples import agrees

CASES = [json.loads(line) for line in Path(__file__).with_name("play_cases.jsonl").read_text("utf-8").splitlines()]


def agree(rule, inputs, dice, expected):
    values = rule.run(inputs, dice).plain_values()
    assert agrees(expected, values), values


def refused(rule, inputs, dice=()):
    with pytest.raises(InputError) as error:
        rule.run(inputs, dice)
    return error.value.name


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["rule"])
def test_cases(case):
    rule = getattr(cthulhu, case["rule"].removeprefix("cthulhu."))
    if "error" in case:
        assert refused(rule, case["inputs"], case["dice"]) == case["error"]
    else:
        agree(rule, case["inputs"], case["dice"], case["values"])


@pytest.mark.parametrize(
    ("inputs", "dice", "expected"),
    [
        ({"tickets": 2}, [70, 96, 3], {"outcome": "critical", "tickets": 0}),
        ({"tickets": 2}, [50], {"outcome": "success", "tickets": 2}),
        ({"tickets": 0}, [70], {"outcome": "failure", "tickets": 0}),
        ({"tickets": 1, "on_failure": "keep"}, [100], {"outcome": "fumble", "tickets": 1}),
    ],
)
def test_tickets_reroll_only_failures(inputs, dice, expected):
    agree(cthulhu.check_with_tickets, {"target": 50} | inputs, dice, expected)


@pytest.mark.parametrize(
    ("inputs", "dice", "expected"),
    [
        ({"on_one": "ticket", "tickets": 1}, [1, 2], {"loss": 2, "tickets": 2}),
        ({"on_one": "ticket", "tickets": 2}, [1, 2], {"loss": 2, "tickets": 2}),
        ({"tickets": 1, "on_failure": "reroll"}, [100, 20, 3], {"loss": 3, "tickets": 0}),
        ({"symptoms": ["self_harm"]}, [1, 2], {"loss": 0, "self_harm": 2}),
        ({}, [70, 4], {"madness": "none", "self_harm": None, "lost_this_hour": 4}),
        ({}, [70, 5, 61], {"madness": "none"}),
        ({}, [70, 5, 60, 1, 9], {"madness": "temporary"}),
        ({}, [70, 10, 61, 10], {"madness": "indefinite"}),
        ({"san": 51}, [70, 10, 61], {"madness": "none"}),
        ({"lost_this_hour": 30}, [1], {"madness": "none", "lost_this_hour": 30}),
        ({"san": 0}, [1, 2], {"loss": 2, "san": 0, "madness": "none"}),
        ({"bta": True, "mythos": 30}, [30], {"loss": 1}),
        ({"bta": True, "mythos": 84}, [1], {"loss": 1}),
        ({"bta": True, "mythos": 84}, [100, 20, 2], {"loss": 3}),
    ],
)
def test_the_whole_sanity_check(inputs, dice, expected):
    agree(cthulhu.sanity_flow, {"san": 50, "loss": "1d3/1d10", "idea": 60} | inputs, dice, expected)


def test_bta_needs_the_mythos_skill():
    check = {"san": 50, "loss": "1/1d6", "idea": 60}
    assert refused(cthulhu.sanity_flow, check | {"bta": True}) == "bta"
    assert not cthulhu.bta_worth(**check, mythos=0).allowed
    assert not cthulhu.bta_worth(**check, mythos=59, mythos_cause=False).allowed
    assert cthulhu.bta_worth(**check, mythos=60, mythos_cause=False).allowed


def test_only_temporary_homicidal_mania_may_be_cool_headed():
    temporary = cthulhu.temporary_madness.run({}, [1, 5]).plain_values()["effect"]
    indefinite = cthulhu.indefinite_madness.run({}, [2]).plain_values()["effect"]
    for lang, words in (("en", "cool-headed"), ("ja", "落ち着いて")):
        assert words in temporary[lang]
        assert words not in indefinite[lang]


def test_one_prompt_does_not_end_a_stupor():
    assert "症状が続く間は、そのつど" in effect_of("temporary", "stupor").ja


def test_a_symptom_has_its_own_tables_effect_or_else_the_others():
    assert "cannot eat" in effect_of("temporary", "pica").en
    assert "cannot eat" not in effect_of("indefinite", "pica").en
    assert "1/1d2" in Affliction("nightmares", until=1).effect.en


def test_the_madness_tables_keep_their_order():
    assert " ".join(cthulhu.temporary_table.contents().rows[row][1].ja for row in range(1, 21)) == (
        "殺人癖 失語症 四肢の機能障害 気絶 執着 偏食 オウム返し 心因性視覚障害 多弁症 自傷癖 "
        "パニック 幼児退行 窒息 呆然 暴力 不信 幻聴 幻覚 嘔吐 記憶喪失"
    )
    assert " ".join(cthulhu.indefinite_table.contents().rows[row][1].ja for row in range(1, 11)) == (
        "睡眠障害 殺人癖 幻覚 幻聴 偏執症 暴力 悪夢 偏食症 不信 達観"
    )
    limbs = [cthulhu.temporary_madness(dice=[3, 1, die]).limb for die in range(1, 5)]
    assert limbs == ["right_arm", "left_arm", "right_leg", "left_leg"]


@pytest.mark.parametrize(
    ("inputs", "target", "usable"),
    [
        ({"symptoms": ["insomnia"]}, 60, True),
        ({"symptoms": ["insomnia"], "sleepless": True}, 55, True),
        ({"symptoms": ["limb", "violence", "blindness"], "needs": ["limb"]}, 40, True),
        ({"symptoms": ["babbling"], "needs": ["focus"]}, 40, True),
        ({"symptoms": ["limb", "violence", "vomiting"], "needs": ["limb", "negotiation"]}, 0, True),
        ({"symptoms": ["babbling"], "needs": ["negotiation"]}, 0, False),
        ({"symptoms": ["distrust"], "needs": ["negotiation"]}, 0, False),
        ({"symptoms": ["aphasia"], "needs": ["speech"]}, 0, False),
    ],
)
def test_symptoms_lower_or_bar_a_skill(inputs, target, usable):
    agree(cthulhu.skill_in_madness, {"skill": 60} | inputs, [], {"target": target, "usable": usable})


@pytest.mark.parametrize(
    ("inputs", "dice", "expected"),
    [
        ({}, [3, 90, 4], {"damage": 6}),
        ({}, [3, 30], {"result": "avoided", "damage": 0}),
        ({"on_critical": "sure_hit"}, [3, 4], {"damage": 2}),
        ({}, [1, 4], {"damage": 6}),
        ({"mythos_attacker": True}, [1, 90, 4], {"damage": 2}),
        ({"mythos_attacker": True}, [100], {"prone": False, "self_damage": None}),
        ({}, [96], {"prone": True, "self_damage": None}),
        ({}, [30, 100, 3, 1], {"damage": 3}),
        ({"mythos_defender": True}, [30, 100, 3], {"damage": 1, "defender_effect": None}),
    ],
)
def test_attack(inputs, dice, expected):
    agree(cthulhu.attack, {"skill": 60, "damage": "1d6", "defence": 30, "armour": 2} | inputs, dice, expected)


@pytest.mark.parametrize(
    ("inputs", "dice", "expected"),
    [
        ({}, [1], {"counter": True, "keeps_dodge": True}),
        ({}, [5], {"counter": True, "keeps_dodge": False}),
        ({"on_critical": "keep_dodge"}, [5], {"counter": False, "keeps_dodge": True}),
        ({}, [96, 4], {"prone": True, "damage": 4}),
        ({}, [100, 2, 4], {"prone": True, "damage": 6}),
        ({"attempt": 3}, [50], {"avoided": True}),
        ({"method": "parry", "attempt": 4}, [1, 4], {"avoided": False, "target": 0}),
    ],
)
def test_defence(inputs, dice, expected):
    agree(cthulhu.defend, {"skill": 50, "damage": "1d6"} | inputs, dice, expected)


def test_a_full_dodge_allows_no_parry():
    assert refused(cthulhu.defend, {"method": "parry", "skill": 50, "damage": "1", "full_dodge": True}) == "full_dodge"


@pytest.mark.parametrize(
    ("inputs", "dice", "expected"),
    [
        ({"method": "combined", "first_aid": 98}, [97, 2], {"healed": 2, "harm": 0}),
        ({"method": "combined", "medicine": 98, "in_combat": True}, [97], {"healed": 0, "harm": 0}),
        ({"method": "combined", "medicine": 1}, [3, 2], {"healed": 4}),
        ({"method": "medicine", "medicine": 50, "in_combat": True}, [50, 3], {"healed": 3}),
        ({"method": "first_aid", "kit": "bonus_hp"}, [31], {"healed": 0}),
        ({"method": "first_aid", "first_aid": 120, "on_fumble": "healer"}, [100, 3], {"harm": 3, "harmed": "healer"}),
    ],
)
def test_healing(inputs, dice, expected):
    agree(cthulhu.heal, inputs, dice, expected)


@pytest.mark.parametrize(
    ("inputs", "dice", "expected"),
    [
        ({"hp": 0}, [50, 20], {"result": "unconscious", "hp": 1}),
        ({"hp": 0}, [50, 21], {"result": "failed", "hp": 0}),
        ({"hp": 0}, [96, 2], {"result": "failed", "hp": -2}),
        ({"hp": 0, "on_fumble": "healer"}, [96, 2, 20], {"result": "unconscious", "healer_damage": 2}),
        ({"hp": -4}, [30, 3], {"result": "failed", "hp": -1}),
        ({"hp": -2, "method": "medicine", "medicine": 60}, [60, 3], {"result": "revived", "hp": 1}),
    ],
)
def test_revival(inputs, dice, expected):
    agree(cthulhu.revive, {"con": 10} | inputs, dice, expected)


def test_medicine_revives_only_before_acting():
    assert refused(cthulhu.revive, {"hp": 0, "con": 10, "method": "medicine", "acted": True}) == "acted"


@pytest.mark.parametrize(
    ("inputs", "dice", "gain"),
    [
        ({}, [], 0),
        ({"succeeded": True}, [80], 0),
        ({"succeeded": True}, [81, 10], 10),
        ({"succeeded": True, "on_critical": "sure"}, [81, 10], 10),
        ({"hundreds": 2}, [3, 1], 4),
        ({"ones": 1}, [80, 2], 2),
        ({"base_success": True}, [80, 7], 7),
    ],
)
def test_growth(inputs, dice, gain):
    agree(cthulhu.skill_growth, {"skill": 80} | inputs, dice, {"gain": gain, "skill": 80 + gain})


def test_marks_count_each_roll():
    failed = Marks().after(verdict_of(100, 25), at_base=True)
    assert failed == Marks(hundreds=1)
    assert failed.after(verdict_of(1, 25), at_base=True) == Marks(True, True, 1, 1, True)
    assert failed.after(verdict_of(6, 50), at_base=False) == Marks(succeeded=True, hundreds=1)


@pytest.mark.parametrize("name", questions.__all__)
def test_each_question_runs_and_its_answer_varies(name):
    question = getattr(questions, name)
    asks = [question.ask(Random(seed)) for seed in range(60)]
    assert len({getattr(question.rule.run(ask.inputs, ask.dice).values, question.value) for ask in asks}) > 1
