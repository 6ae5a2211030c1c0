"""Editing a sheet: what is stored when, and what is kept as a draft."""

import json
from random import Random

import pytest

from rules_py.core.examples import read_examples
from rules_py.core.fields import plain
from rules_py.core.saves import read_save
from tests.app.players import LIBRARY, Browser, Element

FIGHTERS = [{"name": name, "hp": 9, "max_hp": 9} for name in "ABC"]


def keys(sheet, path, *typed):
    for text in typed:
        sheet.send("type", path, text)
    return sheet


def fill(sheet, row, **cells):
    for name, text in cells.items():
        sheet.send("edit", f"{row}.{name}", str(text))
    return sheet


def hps(browser):
    return {it.name: it.hp for it in browser.state.members}


@pytest.mark.parametrize(("san", "typed"), [(60, ("1", "10", "100")), (65, ("6", ""))])
def test_no_key_on_the_way_to_a_bad_value_is_stored(san, typed):
    browser = Browser("cthulhu", {"san": san})
    sheet = keys(browser.sheet(), "san", *typed)
    assert (browser.state.san, sheet.alerts) == (san, [])
    assert "Not saved yet" in sheet.send("finish", "san").alerts[0]
    assert (browser.state.san, browser.sheet().typed("san")) == (san, typed[-1])
    assert sheet.send("discard", "san").typed("san") == str(san)
    assert "draft:1" not in browser.items


def test_half_a_number_outlives_the_page_as_a_draft():
    browser = Browser("cthulhu", {"san": 60})
    assert "Not saved yet" not in keys(browser.sheet(), "san", "4").html
    again = browser.sheet().send("edit", "hp", "9")
    assert (again.typed("san"), browser.state.san, browser.state.hp) == ("4", 60, 9)
    assert "Not saved yet" in again.html
    again.send("finish", "san")
    assert browser.state.san == 4


def test_a_draft_gives_way_to_a_move():
    browser = Browser("cthulhu", {"hp": 12})
    keys(browser.sheet(), "hp", "1")
    browser.screen().play("damage", amount=3)
    assert browser.sheet().typed("hp") == "9"


def test_a_bad_cell_holds_up_none_of_its_neighbours():
    browser = Browser("cthulhu", {})
    sheet = fill(browser.sheet(), "abilities", dex="lots", con=17)
    assert (browser.state.abilities.con, sheet.typed("abilities.dex")) == (17, "lots")


def test_an_unfinished_row_blocks_nothing_and_outlives_another_tabs_edit():
    browser = Browser("grail", {"members": FIGHTERS})
    sheet, other = browser.sheet(), browser.sheet()
    fill(sheet.send("add", "members"), "members.3", name="D", hp=5).send("edit", "members.0.hp", "4")
    assert hps(browser) == {"A": 4, "B": 9, "C": 9}
    assert "A draft until it has: Maximum HP." in sheet.html
    other.send("edit", "members.1.hp", "2")
    assert [tab.wake().typed("members.3.name") for tab in (sheet, other, browser.sheet())] == ["D"] * 3
    keys(sheet, "members.3.max_hp", "1").send("edit", "members.3.luck", "2")
    assert "D" not in hps(browser)
    keys(sheet, "members.3.max_hp", "12").send("finish", "members.3.max_hp")
    assert hps(browser) == {"A": 4, "B": 2, "C": 9, "D": 5}
    assert (browser.state.members[3].max_hp, "draft:1" in browser.items) == (12, False)


def test_a_row_keeps_its_place_when_it_is_finished_before_the_one_above():
    browser = Browser("grail", {})
    sheet = fill(browser.sheet().send("add", "members").send("add", "members"), "members.1", name="B", hp=9, max_hp=8)
    assert (sheet.typed("members.0.name"), sheet.typed("members.1.name")) == ("", "B")
    assert sheet.html.index('name="members.1.hp"') < sheet.html.index("above the maximum of 8")
    fill(sheet, "members.0", name="A", hp=1, max_hp=1)
    assert list(hps(browser)) == ["A", "B"]


@pytest.mark.parametrize(("book", "rows", "cell"), [("grail", "members", "hp"), ("uroboros", "powers", "rating")])
def test_an_edit_follows_its_row_when_another_tab_has_removed_one(book, rows, cell):
    browser = Browser(book, {rows: FIGHTERS if book == "grail" else [{"name": name} for name in "ABC"]})
    first, second = browser.sheet(), browser.sheet()
    browser.sheet().send("remove", f"{rows}.0")
    first.send("edit", f"{rows}.1.{cell}", "2")
    second.send("remove", f"{rows}.0")
    assert [(row.name, getattr(row, cell) == 2) for row in getattr(browser.state, rows)] == [("B", True), ("C", False)]


def test_a_run_of_steps_is_one_undo_and_each_cell_its_own():
    browser = Browser("grail", {"members": FIGHTERS})
    sheet = browser.sheet().send("down", "members.0.hp").send("down", "members.1.hp").send("down", "members.1.hp")
    for left in ({"A": 8, "B": 9, "C": 9}, {"A": 9, "B": 9, "C": 9}):
        sheet.send("take-back", sheet.find("button", data_action="take-back")[0]["data_argument"])
        assert hps(browser) == left


def test_a_fault_is_saved_shown_beside_its_cause_and_printed():
    browser = Browser("cthulhu", {"name": "<b>", "skills": [{"skill": it, "value": 50} for it in ("listen", "hide")]})
    html = browser.sheet().send("edit", "skills.0.value", "95").html
    assert browser.state.skills[0].value == 95
    assert html.index('name="skills.0.value"') < html.index("cap of 80") < html.index('name="skills.1.skill"')
    paper = Element(browser, "rule-printout", rule="").html
    assert all(words in paper for words in ("Listen 95 is above", "<td>Hide</td>", "&lt;b&gt;"))
    assert not any(control in paper for control in ("<input", "<button", "<details"))


@pytest.mark.parametrize("text", ["{", "[]", '{"format":1,"typed":{"members":{"new":[1],"over":{}},"name":3}}'])
def test_a_damaged_draft_is_dropped(text):
    browser = Browser("grail", {"members": FIGHTERS})
    browser.items["draft:1"] = text
    assert browser.sheet().typed("members.2.name") == "C"


def test_only_the_rows_that_changed_are_drawn_again():
    sheet = Browser("grail", {"members": FIGHTERS}).sheet()
    sheet.spec["drawn"] = [it["data_stamp"] for it in sheet.find("div") if "data_stamp" in it]
    assert [it["value"] for it in sheet.send("up", "members.1.hp").find("input", aria_label="Name")] == ["B"]


def test_further_keys_in_a_box_are_kept_without_drawing_unless_the_rows_have_moved():
    browser = Browser("grail", {"members": FIGHTERS})
    sheet = browser.sheet()
    sheet.current = True
    assert keys(sheet, "members.1.hp", "1").html
    assert keys(sheet, "members.1.hp", "12").html is None
    assert browser.sheet().send("remove", "members.0").typed("members.0.hp") == "12"
    assert keys(sheet, "members.1.hp", "123").typed("members.0.hp") == "123"


@pytest.mark.parametrize(("op", "spec"), [("rule-sheet", {}), ("rule-play", {"screen": "play"}), ("rule-chooser", {})])
def test_other_saves_are_listed_as_they_change(op, spec):
    browser = Browser("cthulhu", *({"name": f"No. {n}"} for n in range(20)))
    element = Element(browser, op, **spec)
    assert ("No. 19" in element.html, "cthulhu:save:" in element.reply["read"]) == (True, True)
    browser.items["save:20"] = browser.items["save:20"].replace("No. 19", "Renamed")
    assert "Renamed" in element.wake().html


def test_a_second_remove_for_good_removes_nothing_more():
    browser = Browser("cthulhu", {"name": "A"}, {"name": "B"})
    sheet = keys(browser.sheet(), "san", "4").send("delete", "1").send("delete", "2")
    sheet.send("forget", "1").send("forget", "1")
    assert sorted(browser.items) == ["chosen", "deleted:2"]


@pytest.mark.parametrize("book_id", LIBRARY.ids)
def test_whatever_is_typed_the_save_reads_back_as_it_was_meant_and_a_reload_shows_the_same(book_id):
    book, random = LIBRARY.book(book_id), Random(book_id)
    examples = (
        it for it in read_examples(book).values() if book.tracker_of(it.rule.inputs.get("state")) is book.tracker
    )
    browser = Browser(book_id, plain(next(examples).check().inputs["state"]))
    sheet = browser.sheet()
    for _ in range(60):
        buttons = [it for it in sheet.find("button") if it.get("data_action") in ("add", "remove", "finish", "discard")]
        if random.random() < 0.3:
            button = random.choice(buttons)
            sheet.send(button["data_action"], button["data_argument"])
        else:
            box = random.choice(sheet.find("input", type="text")[-random.choice((6, 99)) :])
            sheet.send(
                random.choice(("type", "edit", "edit")), box["name"], random.choice(("", "3", "１２", "x", "-1"))
            )
        assert read_save(book_id, book.tracker, browser.items["save:1"]) == browser.state
    assert browser.sheet().find("input") == sheet.find("input")
    assert json.loads(browser.items["undo:1"])["steps"]
