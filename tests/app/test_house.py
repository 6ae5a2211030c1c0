"""The table's page: changing, sending and taking up a table's own rules."""

import json
import re
from html import unescape
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from rules_py.app.house_rules.rules import HouseRules
from rules_py.app.storage.links import pack
from tests.app.players import LIBRARY, Browser

WEATHER = "Weather\n1D6\n1-3:Rain\n4-6:Fog"
HOSTILE = '<img src=x onerror="alert(1)"> & {SAN}'
FORMATS = Path(__file__).parent / "formats"


def rules_in(browser):
    return HouseRules.of(browser.store)


def kept(browser):
    return {key: it for key, it in browser.items.items() if key not in ("house:undo", "house-draft")}


def words(element):
    return unescape(re.sub("<[^>]*>", " ", element.html))


@pytest.fixture
def master():
    page = Browser("cthulhu").house()
    page.send("edit", "table-name", "Friday").send("edit", "skill_cap", "75")
    page.write("row-temporary-19", name="Hiccups", text="Loud ones.", applies="false")
    return page.write("note", section="checks#roll", text="Roll in the open.").write("table", text=WEATHER)


def sent(**table):
    return json.dumps({"format": 1, "book": "cthulhu", "table": table}, separators=(",", ":"))


@pytest.mark.parametrize("book", LIBRARY.ids)
def test_each_setting_has_a_control_and_one_tap_back(book):
    browser = Browser(book)
    page = browser.house()
    for name, setting in browser.book.settings.items():
        kind = setting.kind
        other = next(it for it in getattr(kind, "options", None) or (kind.low, kind.high) if it != setting.default)
        page.send("edit", name, json.dumps(other).strip('"'))
        assert rules_in(browser).settings.values == {setting: other}
        assert "What differs from the book (1)" in words(page)
        page.send("reset", name)
        assert kept(browser) == {}


def test_a_keepers_own_numbers_come_first_and_fine_points_are_folded_by_page():
    addresses = "new-investigators new-investigators#skill-cap combat combat#attack combat#defence checks checks#check"
    page = Browser("cthulhu").house({it: it.title() for it in addresses.split()})
    page.send("edit", "double_damage", "after")
    html = BeautifulSoup(page.html, "html.parser")
    in_view = [it["data-setting"] for it in html.select("[data-setting]") if not it.find_parent("details")]
    assert in_view == [
        *("skill_cap", "critical_up_to", "check_fumble_from", "most_tickets"),
        *("fumble_from", "idea_from", "indefinite_percent", "indefinite_window"),
    ]
    fold = html.select_one('[data-setting="double_damage"]').find_parent("details")
    assert fold.summary.text == "Combat 1 changed"
    assert [it["data-setting"] for it in fold.select("[data-setting]")] == ["double_damage", "fumble_armour"]


def test_a_setting_out_of_range_keeps_the_last_good_one(master):
    assert "99" in master.send("finish", "skill_cap").send("edit", "skill_cap", "750").alerts[0]
    assert master.browser.house().typed("skill_cap") == "750"
    assert list(rules_in(master.browser).settings.values.values()) == [75]


def test_a_name_may_be_typed_with_its_spaces():
    page = Browser("grail").house()
    assert page.send("edit", "table-name", "Friday ").typed("table-name") == "Friday "
    page.send("edit", "table-name", "Friday night").press("undo")
    assert (page.typed("table-name"), page.browser.items) == ("", {})


@pytest.mark.parametrize("way", ["link", "file"])
def test_it_all_travels_is_asked_about_and_can_be_undone(master, way):
    player = Browser("cthulhu")
    page = player.house().write("table", text="Mine\n1. a\n2. b")
    before = kept(player)
    if way == "link":
        page.send("open", master.token)
    else:
        page.send("file", value="\ufeff" + master.send("export").data["download"]["text"])
    for change in ("Friday", "80 → 75", "Hiccups", "does not apply", "Roll in the open.", "Weather", "would go: 1"):
        assert change in words(page).replace("%", "")
    assert kept(player) == before
    page.send("accept")
    assert kept(player) == kept(master.browser)
    assert "already have" in words(player.house().send("open", master.token))
    player.house().press("undo")
    assert kept(player) == before


def test_declining_changes_nothing(master):
    player = Browser("cthulhu")
    player.house().send("open", master.token).send("decline").send("accept")
    assert player.items == {}


def test_each_deletion_can_be_undone_in_turn(master):
    before = kept(master.browser)
    for _ in range(3):
        master.press("delete")
    assert list(kept(master.browser)) == ["settings"]
    for _ in range(3):
        master.browser.house().press("undo")
    assert kept(master.browser) == before
    assert kept(master.send("clear").browser) == {}
    assert kept(master.press("undo").browser) == before


def test_an_undo_that_another_tab_has_overtaken_does_nothing(master):
    master.browser.house().write("note", section="checks", text="Later")
    before = dict(master.browser.items)
    assert master.press("undo").browser.items == before


def test_a_bad_table_stays_in_its_box_through_a_reload():
    browser = Browser("cypher")
    page = browser.house().write("table", text="T\n1D3\n1:a\n3:c")
    assert page.alerts[0].startswith("Line 4 ")
    assert page.find("textarea", name="table.text", aria_invalid="true", data_line="4")
    assert "T\n1D3\n1:a\n3:c" in words(browser.house())
    assert rules_in(browser).tables == ()


def test_an_edit_outlives_its_tables_deletion_in_another_tab(master):
    key = f"table-{rules_in(master.browser).tables[0].id}"
    master.send("change", key).send("type", f"{key}.text", WEATHER + " and wind")
    master.browser.house().send("clear")
    assert "Fog and wind" in words(master.wake())
    assert rules_in(master.send("save", key).browser).tables[0].rows[1].text == "Fog and wind"


def test_a_roll_is_logged_from_the_page_and_from_a_play_screen(master):
    master.press("roll")
    screen = master.browser.screen()
    screen.send("panel", screen.find("button", data_action="panel", data_argument="#")[0]["data_argument"])
    screen.send("draw", screen.find("button", data_action="draw")[0]["data_argument"])
    for element, line in zip((master, screen), master.browser.log, strict=True):
        total = element.value("row")
        assert line == f"Weather | 1D6 → {total} | {'Rain' if total <= 3 else 'Fog'}"
    assert not Browser("cthulhu").screen().find("button", data_argument="#")


def test_someone_elses_words_stay_text():
    page = Browser("cthulhu").house().send("edit", "table-name", HOSTILE)
    page.write("row-temporary-1", name=HOSTILE, text=HOSTILE).write("note", section="checks", text=HOSTILE)
    page.write("table", text=f"{HOSTILE}\n1D2\n1-2:{HOSTILE}")
    offer = Browser("cthulhu").house().send("open", page.token)
    for html in (offer.html, *(page.press(action).html for action in ("roll", "show", "copy", "change"))):
        assert "&lt;img" in html
        assert "<img" not in html


def test_the_limits_on_what_is_written():
    browser = Browser("wasteland")
    page = browser.house().write("table", text="\n".join(f"T{n}\n1D2\n1:a\n2:b" for n in range(50)))
    assert "up to 50" in page.write("table", text=WEATHER).alerts[0]
    assert len(rules_in(browser).tables) == 50
    assert "200 KB" in page.send("type", "note.text", "あ" * 67_000).alerts[0]
    assert page.find("textarea", name="note.text", data_same="")
    page.write("note", section="checks", text="a" * 150_000)
    assert "200 KB" in page.write("note", section="checks", text="b" * 50_000).alerts[0]
    assert len(rules_in(browser).notes) == 1
    assert "Use these rules" in words(Browser("wasteland").house().send("open", page.token))


MANY = [{"title": f"T{n}", "die": "1D2", "rows": [[1, 2, "a"]]} for n in range(51)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (sent(notes=[{"section": "checks", "text": "a" * 201_000}]), "200 KB"),
        (sent(notes=[{"section": "checks", "text": "a" * 5_000_000}]), "200 KB"),
        (sent(tables=MANY), "up to 50"),
        (sent().replace("cthulhu", "grail"), "another book (grail)"),
        (sent().replace(":1", ":3"), "newer version"),
        (sent(notes=7), "not in the form"),
        ('{"format":1,"book":"cthulhu","saves":[]}', "on the sheet"),
        ("[]", "does not hold"),
    ],
    ids=lambda it: it[:20],
)
def test_what_is_refused_changes_nothing(master, text, cause):
    before = dict(master.browser.items)
    assert cause in master.send("file", value=text).alerts[0]
    assert cause in master.send("open", pack(json.loads(text))).alerts[0]
    assert master.send("accept").browser.items == {**before}


def test_a_link_that_was_cut_short(master):
    assert "incomplete" in Browser("cthulhu").house().send("open", master.token[:-30]).alerts[0]


def test_what_no_longer_exists_is_reported_and_the_rest_loads():
    row = {"table": "temporary", "row": 21, "name": "x", "text": "", "applies": True}
    text = sent(
        settings={"gone": 1, "skill_cap": 70, "idea_from": 0},
        rows=[row, row | {"row": 2}],
        notes=[{"section": "checks#gone", "text": "Still mine"}],
        tables=[MANY[0] | {"die": "1D6"}, MANY[1]],
    )
    page = Browser("cthulhu").house().send("file", value=text)
    for cause in ("“gone”", "idea_from", "no row 21", "number 1", "checks#gone"):
        assert cause in " ".join(page.alerts)
    rules = rules_in(page.send("accept").browser)
    assert (list(rules.settings.values.values()), rules.rows[0].row, rules.tables[0].title) == ([70], 2, "T1")
    assert "Still mine" in words(page)
    assert "checks#gone" in page.alerts[0]


@pytest.mark.parametrize("text", ['{"format":2,"entries":[]}', '{"format":1,"entries":[3],"name":3}', "{", "[]"])
@pytest.mark.parametrize("key", ["settings", "reworded", "house:notes", "house:tables"])
def test_an_item_that_cannot_be_read_is_never_written_over(master, key, text):
    token, browser = master.token, master.browser
    browser.items[key] = text
    assert "kept as it is" in master.wake().alerts[0]
    for _ in range(5):
        master.press("undo")
    master.send("edit", "table-name", "x").send("up", "skill_cap").write("row-temporary-1", name="x")
    master.write("note", section="checks", text="x").write("table", text="1. x\n2. y")
    master.send("clear").send("open", token).send("accept").send("decline")
    assert browser.items[key] == text
    assert master.press("download").data["download"]["text"] == text
    assert key not in master.press("discard").browser.items
    assert master.press("undo").browser.items[key] == text


def test_the_stored_samples():
    stored = Browser("cthulhu")
    stored.items = json.loads((FORMATS / "house-1.json").read_text("utf-8"))
    rules = rules_in(stored)
    assert (rules.settings.name, rules.rows[0].name, rules.notes[0].text) == ("Friday", "Hiccups", "Roll in the open.")
    assert list(rules.settings.values.values()) == [75]
    assert rules.tables[0].for_editing() == WEATHER
    assert "Half a th" in words(stored.house())
    assert rules_in(stored.house().press("undo").browser).tables == ()
    for action, name in (("file", "table-rules-1.json"), ("open", "table-rules-link-1.txt")):
        text = (FORMATS / name).read_text("utf-8").strip()
        assert rules_in(Browser("cthulhu").house().send(action, text, text).send("accept").browser) == rules
