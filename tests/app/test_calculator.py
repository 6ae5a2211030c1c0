"""A calculator's dealings with saves, switches, the log and links, without a browser."""

import json

import pytest

from rules_py.app.kit.html.layout import Layout
from rules_py.app.kit.html.markup import tag
from rules_py.core.examples import read_examples
from tests.app.players import LIBRARY, Browser


def vomiting(browser, seconds):
    return {"symptom": "vomiting", "until": browser.millis // 1000 + seconds}


@pytest.mark.parametrize("book", LIBRARY.ids)
def test_no_calculator_changes_a_save(book):
    examples = read_examples(LIBRARY.book(book)).values()
    states = [it.check().inputs.get("state") for it in examples]
    browser = Browser(book, next(it for it in states if isinstance(it, LIBRARY.book(book).tracker.state.record)))
    before = browser.items["save:1"]
    for rule in {it.rule.id for it in examples}:
        calculator = browser.calculator(rule)
        assert {it["data_action"] for it in calculator.find("button", data_changes="")} <= {"create", "remove"}
        calculator.send("roll").send("roll")
    assert [text for key, text in browser.items.items() if key.startswith(("save:", "undo:"))] == [before]


def test_a_tried_number_lasts_until_the_saves_own_changes():
    browser = Browser("cthulhu", {"san": 65})
    check = browser.calculator("cthulhu.sanity_check").send("edit", "san", "30")
    browser.screen().play("damage", amount=5)
    assert check.wake().typed("san") == "30"
    browser.screen().play("lose_san", amount=5)
    assert check.wake().typed("san") == "60"


def test_a_lesson_keeps_to_its_story():
    browser = Browser("cthulhu", {"san": 7})
    lesson = browser.calculator("cthulhu.sanity_check", layout=["", [], False, True])
    assert lesson.typed("san") == Browser("cthulhu").calculator("cthulhu.sanity_check").typed("san") != "7"
    assert not lesson.find("a", **{"class": "rc-way"})


def test_a_calculator_leads_to_its_move_with_its_inputs_and_the_link_plays_nothing():
    browser = Browser("cthulhu", {"san": 65})
    [link] = browser.calculator("cthulhu.sanity_check").send("edit", "loss", "2/2d4").find("a", **{"class": "rc-way"})
    page, _, token = link["href"].partition("#move-")
    screen = browser.screen().send("open", token)
    assert (page, screen.typed("loss"), browser.state.san) == ("../play/", "2/2d4", 65)
    assert "cannot be opened" in screen.send("open", token[:-9]).alerts[0]
    assert "cannot be opened" in screen.send("open", "no_such_move").alerts[0]


def test_a_symptom_that_runs_out_leaves_the_dice_on_the_table_as_they_were():
    browser = Browser("cthulhu")
    state = {"skills": [{"skill": "dodge", "value": 68}], "afflictions": [vomiting(browser, 60)]}
    browser = Browser("cthulhu", state)
    defend = browser.calculator("cthulhu.defend").die(55)
    browser.millis += 120_000
    assert defend.wake().typed("skill") == "48"
    assert defend.send("clear").wake().typed("skill") == "68"


def test_roll_again_is_not_offered_at_a_question():
    check = Browser("cthulhu", {"tickets": 1}).calculator("cthulhu.check_with_tickets").send("edit", "target", "10")
    before = check.die(80).html
    assert check.find("button", data_action="roll", disabled="")
    assert check.send("roll").html == before


def test_a_new_save_is_made_once():
    browser = Browser("cthulhu")
    browser.calculator("cthulhu.review_sheet").send("edit", "text", "CCB<=60 目星").send("create").send("create")
    assert len(browser.saves) == 1


def test_a_switch_is_shared_but_not_from_a_link_or_when_bad():
    browser = Browser("grail")
    rank, check = browser.calculator("grail.rank"), browser.calculator("grail.check")
    rank.send("edit", "type", "3").send("edit", "type", "9")
    assert check.wake().memory["form"][0]["type"] == "3"
    token = check.send("link").html.partition("<code")[2].partition(">")[2].partition("<")[0]
    check.send("open", token).send("edit", "type", "1")
    assert (check.alerts, browser.store.switches()) == ([], {"type": "3"})


@pytest.mark.parametrize(
    ("keys", "logged"),
    [
        (["1", "10", "100"], [100]),
        (["7", "72", "3", "35"], [72, 35]),
        (["7", "72", "7", "", "4"], [72, 4]),
        (["1", "10", "101"], []),
        (["50", "50"], [50, 50]),
    ],
)
def test_the_log_has_each_die_as_it_was_finally_typed(keys, logged):
    browser = Browser("cthulhu")
    check = browser.calculator("cthulhu.check")
    for typed in keys:
        check.die(typed)
    check.send("edit", "target", "80")
    assert [int(line.partition("1d100 → ")[2].split()[0]) for line in browser.log] == logged


def test_a_die_that_turns_out_to_need_another_leaves_no_line_behind():
    browser = Browser("cthulhu", {"san": 60})
    check = browser.calculator("cthulhu.sanity_check").send("edit", "loss", "0/1d6").die("8")
    assert len(browser.log) == 1
    check.die("80")
    assert browser.log == []


def test_a_closed_fold_counts_what_is_set_in_it():
    check = Browser("cthulhu").calculator("cthulhu.sanity_check", layout=["", ["fumble_from"]])
    assert "rc-set" not in check.html
    assert ">1 set</b>More options</summary>" in check.send("edit", "fumble_from", "96").html


@pytest.mark.parametrize(("token", "reason"), [("1.AAAA", "incomplete"), ("", "incomplete"), ("2.AAAA", "newer")])
def test_a_bad_link_says_why_and_leaves_the_form(token, reason):
    calculator = Browser("cypher").calculator("cypher.max_hp").send("open", token)
    assert calculator.value("max_hp") == 11
    assert reason in calculator.alerts[0]


def test_a_story_lasts_until_its_dice_or_an_input_change():
    check = Browser("cthulhu").calculator("cthulhu.check", layout=Layout(story="Akari searches."))
    assert not check.find("p", data_idle="")
    assert check.send("clear").die(99).find("p", data_idle="")
    assert not check.send("reset").find("p", data_idle="")
    assert check.send("edit", "target", "7").find("p", data_idle="")
    assert not check.send("reset").find("p", data_idle="")


def test_a_form_is_resumed_although_its_rule_has_since_changed_its_inputs():
    browser = Browser("cthulhu")
    memory = browser.calculator("cthulhu.sanity_check").send("edit", "san", "33").send("clear").die(90).memory
    memory["form"][0]["gone"] = memory["form"][0].pop("fumble_from")
    logged = browser.log
    check = browser.calculator("cthulhu.sanity_check").send("resume", value=json.dumps(memory))
    assert (check.typed("san"), check.typed("dice"), check.alerts, browser.log) == ("33", "90", [], logged)


def test_text_stays_text_in_markup():
    assert tag("p", "<b>\n", tag("i", "&"), title='"') == '<p title="&quot;">&lt;b&gt;&#10;<i>&amp;</i></p>'


def test_a_folded_box_that_the_example_fills_in_counts_as_set_only_once_it_is_changed():
    check = Browser("wasteland").calculator("wasteland.object_check", layout=["", ["ability"]])
    assert (check.typed("ability"), "rc-set" in check.html) == ("5", False)
    assert "1 set" in check.send("edit", "ability", "6").html
