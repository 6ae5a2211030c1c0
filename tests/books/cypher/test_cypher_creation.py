"""Making a Cypher character, from the cards to the play screen."""

from pathlib import Path

import pytest

from rules_py.books import cypher
from tests.app.players import Browser

TABLE = Path(__file__).with_name("invented_table.csv").read_text("utf-8")
TOTALS = {"STR": 12, "AGI": 21, "DEX": 16, "INT": 15, "SEN": 12, "VIT": 18, "MEN": 14}
STEPS = {
    "write_scores": {f"totals.{name}": score for name, score in TOTALS.items()},
    "choose_class": {"class_name": "Cypher", "class_card": 0, "class_changes.AGI": 1},
    "copy_skills": {"skills.0.name": "Evade", "skills.0.growth": "1/2", "skills.0.ability": "AGI"},
    "outfit": {"purchases.0.item": "Leather", "purchases.0.price": 40, "armour": -1},
}


def deal(guide, *cards):
    """Pick real cards, and place the first three in that order."""
    guide.send("clear")
    for card in cards:
        guide.die(card or 22)
    return guide.choose(cards[0]).choose(cards[1])


def reach(browser, step):
    """Draw Strength, the Fool and the World, and fill in each step before this one."""
    guide = deal(browser.guide().fill({"name": "Mira"}).next(), 8, 0, 21).next()
    for name in list(STEPS)[: list(STEPS).index(step)]:
        guide.fill(STEPS[name]).next()
    assert guide.at == step
    return guide


def boxes(guide):
    return [guide.typed(f"totals.{name}") for name in TOTALS]


def test_without_a_table_the_scores_are_typed_and_the_sheet_is_whole():
    browser = Browser("cypher")
    guide = reach(browser, "outfit").fill(STEPS["outfit"])
    guide.send("add", "weapons").fill({"weapons.0.name": "Knife", "weapons.0.adjustment": 1}).next()
    sheet = cypher.character_sheet(state=browser.state)
    assert sheet.profile == ("Mira", "Cypher", 0, 1, 100, 2, 102, 62)
    assert (sheet.cards, sheet.abilities.AGI, sheet.abilities.armoured) == ((8, 0, 21, None), "22 (+3)", "21 (+3)")
    assert (sheet.figures[:3], sheet.weapons[0].hit) == ((11, 9, 4), 2)


def test_we_can_draw_and_plus_one_is_a_fourth_card():
    guide = Browser("cypher").guide().fill({"name": "Mira"}).next().fill({"plus_one": "true"}).send("roll")
    for _ in range(2):
        guide.choose([it for it in guide.find("button") if "data_enter" in it][-1]["value"])
    assert len({guide.value(name) for name in ("outside", "inside", "change", "plus_one_card")}) == 4
    assert guide.next().typed("plus_one_changes.STR") == "0"


def test_scores_start_empty_beside_a_saved_character_and_must_all_be_given():
    guide = reach(Browser("cypher", {"totals": TOTALS}), "write_scores")
    assert (boxes(guide), guide.find("input", name="plus_one_changes.STR")) == ([""] * 7, [])
    guide.fill(STEPS["write_scores"] | {"totals.SEN": ""}).next()
    assert (guide.at, guide.alerts) == ("write_scores", ["Still to be filled in: SEN."])


def test_a_pasted_table_fills_the_scores_and_they_follow_the_cards():
    browser = Browser("cypher")
    guide = reach(browser, "write_scores").fill({"ability_table": TABLE.replace("Fool,2", "Fool,two")})
    assert "Row 2, column 3" in guide.alerts[0]
    assert boxes(guide.fill({"ability_table": TABLE})) == ["7", "17", "15", "16", "17", "14", "4"]
    assert browser.items["switch:ability_table"] == TABLE
    deal(guide.send("step", "place_cards"), 2, 3, 4).next()
    assert boxes(guide) == list(map(str, cypher.card_scores(cards=[2, 3, 4], ability_table=TABLE)))


def test_a_typed_score_outranks_the_table_and_the_difference_is_pointed_out():
    guide = reach(Browser("cypher"), "write_scores").fill({"totals.STR": 14}).fill({"ability_table": TABLE})
    assert [guide.value("abilities")[name] for name in ("STR", "AGI")] == ["14 (+1)", "17 (+2)"]
    assert "the table gives STR 7." in guide.html


@pytest.mark.parametrize(
    ("step", "change", "left", "reason"),
    [
        ("choose_class", {"class_changes.STR": -12}, {}, "STR to 0 or less"),
        ("copy_skills", {"points_spent": 3}, {"points_left": -1}, "1 fewer"),
        ("outfit", {"purchases.0.item": " "}, {}, "Name the item that costs 40 ST"),
        ("outfit", {"purchases.0.quantity": 3}, {"money_left": -18}, "18 ST too much"),
    ],
)
def test_what_the_rules_forbid_holds_the_step_up(step, change, left, reason):
    browser = Browser("cypher")
    guide = reach(browser, step).fill(STEPS[step] | change).next()
    assert (guide.at, browser.store.chosen()) == (step, None)
    assert {name: guide.value(name) for name in left} == left
    assert reason in guide.alerts[-1]


def test_armour_may_not_take_agi_to_0():
    guide = reach(Browser("cypher"), "outfit").send("step", "write_scores").fill({"totals.AGI": 3})
    assert "takes AGI to 0" in guide.send("step", "outfit").fill({"armour": -4}).next().alerts[-1]


def test_going_back_to_the_level_and_cards_keeps_the_rest_and_works_it_out_again():
    browser = Browser("cypher")
    guide = reach(browser, "outfit").fill(STEPS["outfit"])
    guide.send("step", "copy_skills").fill({"points_spent": 2})
    guide.send("step", "choose_class").fill({"level": 3})
    deal(guide.send("step", "place_cards").fill({"plus_one": "true"}), 2, 3, 4, 9)
    assert (guide.send("step", "outfit").at, boxes(guide)) == ("write_scores", [""] * 7)
    guide.fill(STEPS["write_scores"]).send("step", "outfit").next()
    for state in (browser.state, cypher.gain_level(state=browser.state).state):
        assert cypher.character_sheet(state=state).profile[-3:] == (1, 620, 580)
    assert (browser.state.totals._asdict(), browser.state.skills[0].name) == (TOTALS, "Evade")


def test_typed_scores_belong_to_the_cards_that_they_were_typed_for():
    guide = reach(Browser("cypher"), "choose_class")

    def redraw(*cards):
        return boxes(deal(guide.send("step", "place_cards"), *cards).next())

    assert redraw(2, 3, 4) == [""] * 7
    assert redraw(21, 8, 0) == [str(it) for it in TOTALS.values()]
    redraw(2, 3, 4)
    assert boxes(guide.fill({"totals.STR": 9})) == ["9", *[""] * 6]


def test_another_plus_one_card_clears_its_changes_and_not_the_scores():
    guide = reach(Browser("cypher"), "choose_class").send("step", "place_cards").fill({"plus_one": "true"})
    deal(guide, 8, 0, 21, 5).next().fill({"plus_one_changes.STR": 2})
    deal(guide.send("step", "place_cards"), 8, 0, 21, 6).next()
    assert (guide.typed("totals.STR"), guide.typed("plus_one_changes.STR")) == ("12", "0")


@pytest.mark.parametrize("rule", ["abilities", "card_scores", "draw_cards", "money", "skill_points"])
def test_a_calculator_cannot_write_its_example_to_a_save(rule):
    browser = Browser("cypher", {"name": "Mira", "totals": TOTALS})
    before = dict(browser.items)
    calculator = browser.calculator(f"cypher.{rule}").send("create").send("apply")
    assert ([it["href"] for it in calculator.find("a")], browser.items) == (["../create/"], before)
