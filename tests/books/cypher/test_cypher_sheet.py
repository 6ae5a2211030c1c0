"""A saved Cypher character: its sheet, and its HP and MP."""

import json
from pathlib import Path

import pytest

from rules_py.books import cypher

SAVED = json.loads((Path(__file__).parent / "saves" / "state-1.json").read_text("utf-8"))
TRACKER = cypher.TRACKER


def character(**changes):
    return TRACKER.state.parse(SAVED | changes)


def sheet(**changes):
    return cypher.character_sheet(state=character(**changes))


def warnings(state):
    working = cypher.character_sheet.run({"state": state}).working
    return " ".join(line.text.en for line in working if line.role == "warning")


def test_the_first_stored_format_opens():
    whole = sheet()
    assert whole.abilities == ("12 (±0)", "22 (+3)", "16 (+1)", "15 (+1)", "12 (±0)", "18 (+2)", "14 (+1)", "21 (+3)")
    assert whole.figures == (11, 9, 4, 0, 3, 2, 1, 1)
    assert whole.movement == (8, 16, 31, 62)
    assert whole.profile[3:] == (1, 100, 1, 124, 30)
    assert [line[1:] for line in whole.skills] == [(1, 2), (1, 4)]
    assert whole.non_level_skills.en.startswith("AGI+1, ")
    assert cypher.at_a_glance(state=SAVED)[:2] == ("7 / 11", "7 / 9")
    assert not warnings(SAVED)


def test_a_blank_sheet_invents_nothing():
    blank = cypher.character_sheet(state={})
    assert (blank.figures.max_hp, blank.movement, blank.profile.starting_money, blank.abilities.STR) == (
        None,
        None,
        None,
        "—",
    )
    assert "Still to be filled in: STR, AGI, DEX, INT, SEN, VIT, MEN." in warnings({})


def test_each_weapon_adds_its_own_skill_level():
    skills = [{"name": "「剣」", "growth": "2/3", "ability": "DEX"}, {"name": "Bow", "growth": "1", "level": 9}]
    weapons = [
        {"name": "Longsword", "skill": "剣", "adjustment": -1},
        {"name": "Shortbow", "skill": " ＢＯＷ skill"},
        {"name": "Chair"},
    ]
    assert [weapon.hit for weapon in sheet(level=5, skills=skills, weapons=weapons).weapons] == [4, 10, 1]


@pytest.mark.parametrize(
    "name", ["回避", "「回避」技能", "evade", "回避 Evade", "回避（AGI）", "回避×1/2", "Evade (AGI)"]
)
def test_the_evade_skill_is_found_as_people_write_it(name):
    assert sheet(level=6, skills=[{"name": name, "growth": "1/2"}], shield=2).figures.evade == 8


def test_a_similar_name_is_another_skill():
    assert sheet(skills=[{"name": "魔法回避", "growth": "1"}]).figures.evade == 3


def test_armour_lowers_skills_evade_and_movement():
    heavy = sheet(armour=-6)
    assert (heavy.skills[1].check_value, heavy.figures.evade, heavy.movement.run) == (2, 2, 26)


def test_class_changes_come_before_hp():
    assert sheet(class_changes={"VIT": 2}).figures.max_hp == 12


def test_growing_does_not_change_what_creation_gave():
    grown = sheet(level=3, progress={"first_level": 1})
    assert (grown.profile.starting_money, grown.profile.skill_points, grown.profile.experience) == (124, 1, None)
    assert grown.figures.max_hp == 21


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        ({"class_changes": {"STR": -12}}, "STR comes to 0"),
        ({"cards": {"outside": 1, "inside": 7, "change": 10, "plus_one": 7}}, "no card twice"),
        ({"progress": {"earned": -1}}, "borrowing is not allowed"),
        ({"plus_one_changes": {}, "armour": -16}, "armour that takes AGI to 0"),
    ],
)
def test_a_broken_rule_is_pointed_out(changes, warning):
    assert warning in warnings(character(**changes))


def test_hp_and_mp_fall_and_recover_up_to_their_maximums():
    assert cypher.change_hp_mp(state=SAVED, hp=9, mp=1)[:2] == ("−2 / 11", "6 / 9")
    healed = cypher.change_hp_mp(state=SAVED, direction="recover", hp=50, mp=1).state.progress
    assert (healed.hp_lost, healed.mp_lost) == (0, 1)
    assert cypher.rest(state=SAVED)[:2] == ("11 / 11", "9 / 9")
