"""A play screen's moves, undo and log, without a browser."""

import json
import re

import pytest

from rules_py.app.storage.history import UNDO_STEPS
from tests.app.players import Browser, Element

AKARI = {"name": "Akari", "san": 60, "hp": 12, "tickets": 1, "skills": [{"skill": "listen", "value": 60}]}
REN = {"name": "Ren", "san": 40}


@pytest.fixture
def browser():
    return Browser("cthulhu", AKARI, REN)


def test_a_move_is_stored_at_once_and_undo_restores_the_save_and_the_log(browser):
    before = browser.items["save:1"]
    screen = browser.screen().play("damage", amount=4)
    assert (browser.state.hp, len(browser.log)) == (8, 1)
    screen.undo()
    assert (browser.items["save:1"], browser.log) == (before, [])
    assert "(undone)" in Element(browser, "rule-log").html


def test_undo_goes_back_twenty_moves():
    browser = Browser("uroboros", {})
    screen = browser.screen()
    for _ in range(UNDO_STEPS + 3):
        screen.play("gain_xp", gained=1)
    while not screen.find("button", data_action="undo", disabled=""):
        screen.undo()
    assert (browser.state.xp, len(browser.log)) == (3, 3)


def test_the_result_is_what_happened_even_after_a_reload():
    browser = Browser("uroboros", {})
    browser.screen().play("gain_xp", gained=100)
    assert browser.screen().value("xp") == browser.state.xp == 100


def test_an_undo_button_that_another_tab_has_overtaken_does_nothing(browser):
    first = browser.screen().play("damage", amount=1)
    browser.screen().play("damage", amount=2)
    first.undo()
    assert browser.state.hp == 9


def test_a_tap_aimed_at_one_save_never_lands_on_another(browser):
    first = browser.screen()
    browser.screen().send("choose", value="2")
    first.send("play", '{"amount":4}', move="damage")
    assert [save.state.hp for save in browser.saves] == [12, 12]


def test_the_first_move_keeps_the_example_as_a_save_unless_it_fails():
    browser = Browser("cthulhu")
    screen = browser.screen(example=AKARI).play("damage", amount=0)
    assert (browser.saves, len(screen.alerts)) == ([], 1)
    screen.play("damage", amount=4)
    assert (browser.state.name, browser.state.hp, len(browser.saves)) == ("Akari", 8, 1)


def test_one_off_inputs_clear_and_kept_ones_stay(browser):
    screen = browser.screen().send("edit", "modifier", "-20", "roll_skill").play("roll_skill", 30, skill="listen")
    assert (screen.value("target"), screen.typed("modifier")) == (40, "0")
    assert "Listen 40" in browser.log[0]
    screen.send("move", move="roll_san").send("edit", "fumble_from", "96", "roll_san")
    screen.play("roll_san", 50, loss="0/1").send("move", move="roll_san")
    assert screen.find("input", name="fumble_from", value="96", checked="")


def test_what_was_typed_for_a_move_goes_when_its_panel_is_closed(browser):
    screen = browser.screen().send("move", move="damage").send("edit", "amount", "7", "damage")
    assert browser.screen().typed("amount") == "7"
    assert screen.send("panel").send("move", move="damage").typed("amount") != "7"


def test_a_die_counts_only_once_it_is_confirmed(browser):
    screen = browser.screen().send("edit", "whose-dice", "mine").send("play", '{"skill":"listen"}', move="roll_skill")
    screen.die("1").die("10")
    assert browser.log == []
    assert "1 to 100" in screen.answer("101").alerts[0]
    screen.answer("１０")
    assert ["1d100 → 10 " in line for line in browser.log] == [True]


def test_a_question_cannot_be_escaped_by_another_tap_a_reload_or_undo(browser):
    browser.screen().play("damage", amount=1)
    screen = browser.screen()
    [undo] = screen.find("button", data_action="undo")
    screen.play("roll_skill", 80, skill="listen")
    waiting = browser.items["screen:play:1"]
    screen.send("roll").send("play", '{"amount":4}', move="damage").send("undo", undo["data_argument"])
    assert (browser.items["screen:play:1"], browser.state.hp) == (waiting, 11)
    browser.screen().answer("reroll", 20)
    assert (browser.state.tickets, "80" in browser.log[-1]) == (0, True)


def test_an_answer_from_a_tab_that_is_behind_is_dropped(browser):
    first = browser.screen().play("roll_skill", 80, skill="listen")
    browser.screen().answer("keep")
    first.choose("reroll")
    assert (browser.state.tickets, len(browser.log)) == (1, 1)


def test_giving_up_after_seeing_the_dice_is_logged(browser):
    before = browser.items["save:1"]
    browser.screen().play("roll_skill", 80, skill="listen").send("cancel")
    assert browser.items["save:1"] == before
    assert ["1d100 → 80 | Given up" in line for line in browser.log] == [True]


def test_our_dice_cannot_be_cancelled_at_their_question(browser):
    screen = browser.screen().send("edit", "modifier", "-99", "roll_skill")
    while not screen.play("roll_skill", skill="listen").find("button", value="reroll"):
        screen.undo().send("edit", "modifier", "-99", "roll_skill")
    assert not screen.find("button", data_action="cancel")
    assert screen.send("edit", "whose-dice", "mine").send("cancel").find("button", value="reroll")


def test_a_mistyped_die_is_taken_back_alone(browser):
    screen = browser.screen().play("roll_san", 90, "keep", 7, loss="1/1d10")
    screen.send("back").answer(3)
    assert (browser.state.san, len(browser.log)) == (57, 1)


def test_a_groups_dice_are_shown_by_whose_they_are(browser):
    html = browser.screen("keeper").play("group_roll_san", 31, 32, loss="1/1").html
    assert re.findall(r'<span>(\w+)</span><span class="rc-die"[^>]*>(\d+)', html) == [("Akari", "31"), ("Ren", "32")]


def test_deleting_the_chosen_save_elsewhere_is_said(browser):
    screen = browser.screen()
    browser.sheet().send("delete", "1")
    assert "Restore it" in screen.wake().html


def test_the_moment_is_fixed_when_the_move_begins():
    until = Browser("cthulhu").millis // 1000 + 60
    browser = Browser("cthulhu", AKARI | {"afflictions": [{"symptom": "vomiting", "until": until}]})
    screen = browser.screen().play("roll_skill", 55, skill="listen")
    browser.millis += 120_000
    screen.wake().answer("keep")
    assert (screen.value("outcome"), screen.value("target")) == ("failure", 40)


def test_an_edit_in_the_middle_of_a_move_is_kept_and_so_are_the_dice(browser):
    screen = browser.screen().play("roll_skill", 80, skill="listen")
    browser.sheet().send("edit", "tickets", "0")
    assert "has changed" in screen.wake().alerts[0]
    screen.send("ok")
    assert (screen.value("outcome"), browser.state.tickets, len(browser.log)) == ("failure", 0, 1)


def test_a_group_move_is_undone_for_all_or_for_none(browser):
    before = dict(browser.items)
    keeper = browser.screen("keeper")
    [move] = [it.id for it in browser.book.screens["keeper"].moves.values() if "loss" in it.rule.inputs]
    keeper.play(move, 30, 30, loss="2/2")
    assert [save.state.san for save in browser.saves] == [58, 38]
    own = browser.screen().play("damage", amount=1)
    assert "Akari has had a change" in keeper.wake().undo().alerts[0]
    own.undo().undo()
    assert {key: browser.items[key] for key in before} == before


@pytest.mark.parametrize("key", ["screen:play:1", "undo:1"])
@pytest.mark.parametrize(
    "text", ["", "[", "[]", '{"turn":["gone",{},0,{},[]]}', '{"steps":[1],"last":[1]}', '{"format":9}']
)
def test_damaged_notes_or_history_are_never_in_the_way(browser, key, text):
    browser.items[key] = text
    browser.screen().play("damage", amount=4).undo()
    assert browser.state.hp == 12


def test_a_save_of_an_older_version_is_undone_to_its_very_text():
    browser = Browser("grail", {})
    members = [{"name": name, "hp": 9, "max_hp": 9} for name in "AB"]
    old = browser.items["save:1"] = json.dumps(
        {"format": 1, "book": "grail", "version": 1, "state": {"members": members}}
    )
    screen = browser.screen().play("swap")
    assert browser.state.attacker == 2
    screen.undo()
    assert browser.items["save:1"] == old


def test_typing_into_one_field_of_the_sheet_is_undone_at_once():
    browser = Browser("uroboros", {"name": "Old"})
    sheet = browser.sheet()
    for typed in ("N", "Ne", "New"):
        sheet.send("type", "name", typed)
    sheet.send("finish", "name")
    assert browser.state.name == "New"
    browser.screen().undo()
    assert browser.state.name == "Old"


def test_a_new_row_never_takes_over_what_referred_to_a_removed_one():
    browser = Browser("grail", {"members": [{"name": name, "hp": 9, "max_hp": 9} for name in "AB"]})
    sheet = browser.sheet().send("remove", "members.1").send("add", "members")
    for name, typed in (("name", "C"), ("hp", "5"), ("max_hp", "5")):
        sheet.send("edit", f"members.1.{name}", typed)
    assert browser.state.defender not in [member.id for member in browser.state.members]
    assert [member.name for member in browser.state.members] == ["A", "C"]


def test_the_log_gives_the_time_and_is_cleared_only_after_asking(browser):
    browser.screen().play("damage", amount=1)
    log = Element(browser, "rule-log")
    assert log.find("time")[0]["data_millis"] == str(browser.millis - 1)
    log.send("clear").send("keep")
    assert len(browser.log) == 1
    log.send("clear").send("clear", "sure")
    assert browser.log == []
