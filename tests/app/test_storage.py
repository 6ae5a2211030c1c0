"""One store and one undo: what is protected, what is begun afresh, and where every form's inputs start."""

import json
import re
import sys
from pathlib import Path
from random import Random

import pytest

from rules_py.app.calculator.calculator import Calculator
from rules_py.app.calculator.text import OwnFigure
from rules_py.app.create.creation import DRAFT, Creation, Draft
from rules_py.app.kit.events import Event
from rules_py.app.kit.form import Form
from rules_py.app.play.session import PlaySession
from rules_py.app.runtime import entry
from rules_py.app.storage.log import SHOWN
from rules_py.app.storage.store import LOG, Store
from rules_py.core.library import Book
from rules_py.core.saves import write_export, write_save
from rules_py.site.build.scripts import stored_items
from tests.app.players import Browser, Element

ROOT = Path(__file__).parents[2]
ASKED = """
from typing import Annotated, NamedTuple
from rules_py.core import Between, Guide, Move, Screen, Setting, Stage, Table, Text, Tracker, rule

TAX = Setting("tax", "Tax", Between(0, 99), 10, asked=True)

class Bill(NamedTuple):
    total: int

class Guest(NamedTuple):
    name: str = ""
    price: Annotated[int, Between(0, 999)] = 100

@rule("Bill")
def bill(t: Table, *, price: Annotated[int, Between(0, 999)] = 100, tax: Annotated[int, Between(0, 99)] = 10) -> Bill:
    return Bill(price + tax)

TRACKER = Tracker(Guest, Text("Guest"))
TRACKER.lends(bill)(lambda state: {"price": state.price})
GUIDE = Guide([Stage(bill, Text("Bill"))])
SCREEN = Screen(front=[Move(bill)])
"""


def roster(names):
    return {"members": [{"name": it, "hp": 5, "max_hp": 5} for it in names]}


def values(browser):
    return json.loads(browser.items.get("settings", '{"values": {}}'))["values"]


def test_the_manual_lists_every_declared_item():
    manual = (ROOT / "docs/en/manual/formats.md").read_text("utf-8")
    assert [key for key in stored_items() if not re.search(f"`{key}{'' if key.endswith(':') else '`'}", manual)] == []


def test_undo_on_the_tables_page_takes_back_only_the_last_change_wherever_it_was_made():
    browser = Browser("cthulhu")
    page = browser.house().send("edit", "critical_up_to", "3")
    Element(browser, "rule-setting", rule="indefinite_window").send("edit", "indefinite_window", "check")
    page.wake().press("undo")
    assert values(browser) == {"critical_up_to": 3}
    page.press("undo")
    assert values(browser) == {}


def test_changes_to_a_setting_are_undone_together_only_if_they_came_together():
    browser = Browser("cthulhu")
    browser.house().send("edit", "critical_up_to", "2").send("up", "critical_up_to")
    page = browser.house().send("edit", "critical_up_to", "4").press("undo")
    assert values(browser) == {"critical_up_to": 3}
    page.press("undo")
    assert values(browser) == {}


@pytest.mark.parametrize("beside_its_rule", [False, True])
def test_a_setting_that_is_refused_leaves_no_part_of_itself_in_force(beside_its_rule):
    browser = Browser("cthulhu")
    page = Element(browser, "rule-setting", rule="critical_up_to") if beside_its_rule else browser.house()
    for typed in ("3", "1", "15", "150"):
        page.send("edit", "critical_up_to", typed)
    assert (values(browser), page.wake().typed("critical_up_to"), len(page.alerts)) == ({"critical_up_to": 3}, "150", 1)


def test_a_groups_undo_reaches_a_save_that_is_deleted_and_then_restored():
    browser = Browser("cthulhu", *({"name": it, "san": 60, "tickets": 0} for it in "AB"))
    screen = browser.screen("keeper").play("group_roll_san", 50, 50, loss="2/2")
    assert [it.state.san for it in browser.saves] == [58, 58]
    sheet = browser.sheet().send("delete", "1")
    screen.wake().undo()
    sheet.send("restore", "1")
    assert [it.state.san for it in browser.saves] == [60, 60]


def test_saves_that_are_alike_all_come_back_from_their_file_and_only_once():
    text = Browser("cthulhu", *[{"name": "Cultist"}] * 3).sheet().send("export").data["download"]["text"]
    browser = Browser("cthulhu", {"name": "Cultist"})
    browser.sheet().send("file", "", text).send("file", "", text)
    assert len(browser.saves) == 3


def test_a_tables_rules_pasted_on_a_sheet_lead_to_their_own_page():
    text = Browser("cthulhu").house().send("edit", "critical_up_to", "3").send("export").data["download"]["text"]
    [link] = (it["href"] for it in Browser("grail").sheet().send("file", "", text).find("a") if "#rules=" in it["href"])
    browser = Browser("cthulhu")
    browser.house().send("open", link.removeprefix("../../cthulhu/table/#rules=")).send("accept")
    assert values(browser) == {"critical_up_to": 3}


def test_a_box_in_focus_keeps_its_save_and_what_is_typed_in_it():
    browser = Browser("cthulhu", {"name": "Alice"}, {"name": "Ren"})
    sheet = browser.sheet()
    sheet.spec["holding"] = True
    browser.sheet().send("choose", "", "2")
    assert sheet.wake().send("edit", "hp", "5").typed("name") == "Alice"
    assert [it.state.hp == 5 for it in browser.saves] == [True, False]
    sheet.spec["typing"] = True
    sheet.send("type", "san", "4")
    browser.sheet().send("choose", "", "1").send("edit", "san", "20")
    assert sheet.wake().html is None


@pytest.fixture
def inn(tmp_path, monkeypatch):
    (tmp_path / "inn.py").write_text(ASKED)
    monkeypatch.syspath_prepend(tmp_path)
    book = Book("inn")
    del sys.modules["inn"]
    return book


@pytest.mark.parametrize("keys", [("3", "30", "300"), ("３", "３０", "３０ｘ", "３０ｘｘ")])
def test_a_bad_asked_setting_stays_in_its_box_and_leaves_nothing_stored(inn, keys):
    items, memory, rule = {}, None, inn.rules["inn.bill"]

    def type_in(*texts):
        nonlocal items, memory
        for text in texts:
            calculator = Calculator(Form(rule, {"price": "100", "tax": "10"}, {}), Store(inn, items), memory)
            calculator.handle(Event("edit", "tax", text))
            items, memory = calculator.store.items, calculator.remembered()
        return memory.form[0]["tax"], [it.name for it in calculator.form.outcome().errors]

    assert (type_in(*keys), items) == ((keys[-1], ["tax"]), {})
    assert (type_in("4", "45"), json.loads(items["settings"])["values"]) == (("45", []), {"tax": 45})
    assert len(json.loads(items["house:undo"])["steps"]) == 1


def test_an_asked_setting_starts_every_form_alike(inn):
    store = Store(inn, {"settings": '{"format":1,"values":{"tax":30}}'})
    store.create(inn.tracker.state.parse({}))
    store.write(DRAFT, Draft(name="Io"))
    screen = inn.screens["play"]
    assert OwnFigure.read(inn, "inn.bill.total").figure(store).en == "130"
    assert Creation(store).steps["bill"].outcome.values.total == 130
    assert PlaySession(screen, store).panel(screen.moves["bill"]).drafts["tax"] == "30"


def test_a_newer_save_is_said_to_be_newer_and_the_example_never_takes_its_place():
    browser = Browser("cthulhu")
    browser.items = {"chosen": "1", "save:1": '{"format":1,"book":"cthulhu","version":99,"state":{}}'}
    before, screen = dict(browser.items), browser.screen()
    assert ("newer version" in screen.alerts[0], "has gone" in screen.html) == (True, False)
    screen.send("play", '{"amount": 1}', move="damage").send("adopt")
    assert browser.items == before


def test_a_newer_group_is_not_written_over():
    browser = Browser("cthulhu", {"name": "A"})
    browser.items["group:keeper"] = '{"format":1,"book":"cthulhu","version":99,"state":{}}'
    before = dict(browser.items)
    assert "newer version" in browser.screen("keeper").play("group_new_hour").alerts[0]
    assert browser.items == before


@pytest.mark.parametrize("text", ["{", "[]", '{"format":1,"book":"cthulhu","version":1,"state":3}', "[" * 5000])
def test_a_damaged_group_is_begun_afresh_and_undo_brings_it_back(text):
    browser = Browser("cthulhu", {"name": "A"})
    browser.items["group:keeper"] = text
    screen = browser.screen("keeper").play("group_new_hour")
    assert (screen.alerts, json.loads(browser.items["group:keeper"])["book"]) == ([], "cthulhu")
    screen.undo()
    assert browser.items["group:keeper"] == text


@pytest.mark.parametrize("other", [("choose", "", "2"), ("remove", "members.0")], ids=["save", "row"])
def test_another_tab_puts_nothing_else_under_the_box_being_typed_in(other):
    browser = Browser("grail", roster("ABC"), roster("Z"))
    sheet = browser.sheet().send("type", "members.1.name", "Ali")
    sheet.spec |= {"holding": True, "typing": True}
    browser.sheet().send(*other)
    assert sheet.wake().html is None
    sheet.send("type", "members.1.name", "Alice")
    sheet.spec |= {"holding": False, "typing": False}
    assert sheet.send("finish", "members.1.name").html
    assert [[it.name for it in save.state.members][-2:] for save in browser.saves] == [["Alice", "C"], ["Z"]]


def test_typing_that_is_not_saved_is_pointed_out_wherever_the_save_is_used_or_sent():
    browser = Browser("cthulhu", {"name": "Akari"})
    sheet = browser.sheet().send("edit", "san", "lots")

    def places():
        pages = [browser.screen(), browser.screen("keeper"), Element(browser, "rule-chooser")]
        said = [*(it.html for it in pages), sheet.send("export").html, sheet.send("link", "#").html]
        return {"Akari has typing that is not saved yet" in it for it in said}

    assert places() == {True}
    sheet.send("discard", "san")
    assert places() == {False}


def test_no_file_is_written_of_no_saves():
    sheet = Browser("cthulhu").sheet().send("export")
    assert (sheet.data["download"], sheet.alerts) == (None, ["There are no saves to export yet."])


def test_a_long_link_to_a_character_comes_with_a_warning():
    browser = Browser("grail", {}, roster(Random(n).randbytes(15).hex() for n in range(70)))
    sheet = browser.sheet()
    links = [sheet.send("choose", "", it).send("link", "#").html for it in "12"]
    assert ["a chat app may cut it short" in it for it in links] == [False, True]


def test_more_saves_than_one_call_has_time_for_are_imported_in_slices(monkeypatch):
    browser, handle, calls = Browser("uroboros"), entry.handle, []
    tracker = browser.book.tracker
    saves = [write_save("uroboros", tracker, tracker.state.parse({"name": f"Slice {n}"})) for n in range(5001)]
    sheet = browser.sheet()
    monkeypatch.setattr(entry, "_PATIENCE_SECONDS", 0.02)
    monkeypatch.setattr(entry, "handle", lambda text: calls.append(reply := handle(text)) or reply)
    assert "Imported 5001 saves." in sheet.send("file", "", write_export("uroboros", saves, {})).html
    assert [it.text for it in browser.saves] == saves
    assert {len(json.loads(it)["writes"]) for it in calls} == {0, 5002}


def test_the_log_keeps_a_new_line_when_the_clock_has_been_set_back():
    browser = Browser("cthulhu", {"name": "Akari"})
    browser.items |= {f"log:{browser.millis + n:014}-0": '{"format":1,"en":"old"}' for n in range(SHOWN)}
    browser.millis -= 10**9
    browser.screen().play("damage", amount=1)
    assert (len(browser.log), browser.log[-1].startswith("Akari")) == (SHOWN, True)


def test_a_new_id_sorts_after_the_log_under_whatever_key_that_is_declared(monkeypatch):
    monkeypatch.setattr(LOG, "key", "journal:")
    book = Browser("cthulhu").book
    later = Store(book, {}, millis=2000).new_id()
    assert Store(book, {LOG.key + later: "{}"}, millis=1000).new_id() > later


def test_only_a_deletion_may_give_up_its_history_for_room():
    browser = Browser("cthulhu", {"name": "Akari"})
    page = browser.house().write("note", section="checks", text="Roll in the open.")
    assert (page.reply["spare"], page.press("delete").reply["spare"]) == ([], ["cthulhu:house:undo"])
    assert "cthulhu:chosen" in browser.sheet().send("delete", "1").reply["spare"]
