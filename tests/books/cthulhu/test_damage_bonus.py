"""DB in dice text is the bonus of whoever strikes, and never anyone else's."""

import re

import pytest

from rules_py.books import cthulhu
from rules_py.books.cthulhu.weapons import WEAPON_DICE
from rules_py.core import InputError, ReadError
from tests.app.players import Browser, Element

STRONG = {"name": "Ren", "abilities": {"str": 15, "siz": 15}}
WEAK = {"name": "Akari", "abilities": {"str": 6, "siz": 8}}
GIANT = {"abilities": {"str": 21, "siz": 21}}


def alone(state):
    return {"state": {"members": [{"save": "1", "character": state}]}, "who": "investigator:1"}


def punch(state, damage, *dice):
    return cthulhu.strike(**alone(state), now=0, weapon="fist", damage=damage, dice=[30, *dice]).damage


@pytest.mark.parametrize("damage", ["1d6+db", "１Ｄ６＋ＤＢ", "1D6 {DB}", "1d6+ダメージボーナス", "db+1d6"])
def test_the_bonus_is_the_attackers_own(damage):
    assert [punch(STRONG, damage, 3, 3), punch(WEAK, damage, 3, 3), punch({}, damage, 3)] == [6, 0, 3]


@pytest.mark.parametrize("damage", ["1d6+db/2", "1d6+1/2DB", "1d6+½db", "1d6+(db/2)"])
def test_half_the_bonus_is_rounded_down(damage):
    assert [punch(STRONG, damage, 5, 3), punch(WEAK, damage, 5, 3)] == [6, 3]


@pytest.mark.parametrize(
    ("rule", "inputs"),
    [
        (cthulhu.attack, {"skill": 50}),
        (cthulhu.strike, alone(GIANT) | {"now": 0, "weapon": "fist"}),
        (cthulhu.roll_defence, {"state": STRONG, "now": 0}),
    ],
)
def test_a_bonus_that_is_not_known_is_asked_for(rule, inputs):
    with pytest.raises(InputError, match=r"damage: .*dice.* in place of DB"):
        rule(damage="1d6+db", **inputs)


def club(browser):
    return browser.calculator("cthulhu.gun_as_club").send("edit", "damage", "1d6+db").send("roll")


def test_a_calculator_follows_the_chosen_investigator():
    browser = Browser("cthulhu", STRONG, WEAK)
    calculator = club(browser)
    assert ("1D6+1D4" in calculator.html, calculator.typed("damage")) == (True, "1d6+db")
    browser.items["chosen"] = "2"
    assert "1D6-1D4" in calculator.wake().html
    del browser.items["chosen"]
    assert "in place of DB" in calculator.wake().alerts[0]


def test_odds_and_links_need_no_save():
    calculator, elsewhere = club(Browser("cthulhu", STRONG)), Browser("cthulhu")
    assert calculator.data["odds"] == calculator.send("edit", "damage", "1d6+1d4").data["odds"]
    charts = []
    for damage in ("1d6+1d4", "1d6+db"):
        odds = Element(elsewhere, "rule-calculator", rule="cthulhu.gun_as_club")
        odds.memory = calculator.send("edit", "damage", damage).memory
        charts.append(odds.odds())
    assert charts[0] == charts[1]
    token = re.search(r"here:([\w.~-]+)", calculator.send("link", "here:").html)[1]
    assert elsewhere.calculator("cthulhu.gun_as_club").send("open", token).typed("damage") == "1d6+1d4"


def test_the_play_screen_reads_it():
    screen = Browser("cthulhu", STRONG).screen().play("roll_attack", 30, 2, 4, weapon="fist", damage="1d3+db")
    assert screen.value("damage") == 6


def test_the_keeper_says_whose_bonus_it_is():
    browser = Browser("cthulhu", WEAK, STRONG)
    screen, blow = browser.screen("keeper"), {"who": "investigator:1", "damage": "1d3+db"}
    screen.send("move", '{"who": "investigator:1"}', move="deal_damage")
    assert "choose the investigator who attacks" in screen.play("deal_damage", **blow).alerts[0]
    screen.play("deal_damage", 2, 4, **blow, attacker="investigator:2")
    assert browser.state.hp == 6


@pytest.mark.parametrize("damage", ["(db+1)d6", "6/(db+2)", "5b6>=db"])
def test_a_weapon_cannot_have_the_bonus_where_only_a_number_may_stand(damage):
    with pytest.raises(ReadError):
        WEAPON_DICE.parse(damage)


def test_the_bonus_is_added_to_the_whole_of_a_weapons_damage():
    strong = cthulhu.Abilities(str=15, siz=15)
    assert cthulhu.Weapon("Claws", "3b6>=4", bonus=True).dice(strong) == "(3b6>=4)+1d4"
