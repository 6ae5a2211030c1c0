"""Saves that come in a file or as a link."""

import json
import re

import pytest

from tests.app.players import Browser


def exported(browser):
    return browser.sheet().send("export").data["download"]["text"]


def token(browser):
    return re.search(r"#save=([\w.-]+)", browser.sheet().send("link", "#save=").html)[1]


def press(sheet, action):
    return sheet.send(action, sheet.find("button", data_action=action)[0]["data_argument"])


def sans(browser):
    return sorted((it.state.name, it.state.san) for it in browser.saves)


@pytest.mark.parametrize(("action", "carrier"), [("file", exported), ("open", token)])
@pytest.mark.parametrize(("answer", "left"), [("replace", [40]), ("admit", [40, 60]), ("decline", [60])])
def test_a_second_copy_waits_for_the_readers_word(action, carrier, answer, left):
    browser, sent = (
        Browser("cthulhu", {"name": "Akari", "san": 60}),
        carrier(Browser("cthulhu", {"name": "Akari", "san": 40})),
    )
    sheet = browser.sheet().send(action, sent, sent).wake()
    assert ("SAN 60 → 40" in sheet.html, sans(browser)) == (True, [("Akari", 60)])
    key = sheet.find("button", data_action=answer)[0]["data_argument"]
    sheet.send(answer, key).send(answer, key)
    assert sans(browser) == [("Akari", san) for san in left]
    assert ("Akari (2)" in sheet.html) == (answer == "admit")
    if answer == "replace":
        press(sheet, "take-back")
        assert sans(browser) == [("Akari", 60)]


def test_an_import_accounts_for_every_save():
    theirs = Browser("cthulhu", {"name": "Same"}, {"name": "New"}, {"name": "New", "san": 1})
    theirs.items |= {"save:8": "{", "save:9": '{"format":1,"book":"cthulhu","version":99,"state":{}}'}
    browser = Browser("cthulhu")
    browser.items["save:1"] = '{"format":1,"book":"cthulhu","version":1,"state":{"name":"Same"}}'
    html = browser.sheet().send("file", value=exported(theirs)).html
    assert all(
        it in html
        for it in ("Imported 2 saves.", "You already have 1 save.", "left out: 1. This is not", "newer version")
    )
    assert sorted(name for name, _ in sans(browser)) == ["New", "New", "Same"]


def test_a_file_of_nothing_readable_is_refused():
    browser = Browser("cthulhu")
    bad = json.dumps({"format": 1, "book": "cthulhu", "version": 2, "state": {"san": "lots"}})
    assert "not imported. Current SAN" in browser.sheet().send("file", value=bad).alerts[0]
    assert browser.items == {}


@pytest.mark.parametrize(
    ("ours", "theirs", "words", "left"),
    [("2", "3", "differs", "2"), ("3", None, "differs", "3"), (None, "3", "now set as in the file", "3")],
)
def test_a_switch_that_differs_is_mentioned(ours, theirs, words, left):
    browser, other = Browser("grail"), Browser("grail", {})
    for it, position in ((browser, ours), (other, theirs)):
        it.items |= {"switch:type": position} if position else {}
    assert "differs" in browser.sheet().send("open", token(other)).html
    assert browser.items.get("switch:type") == ours
    assert words in browser.sheet().send("file", value=exported(other)).html
    assert browser.items["switch:type"] == left


def test_a_keeper_who_opens_the_players_links_finds_them_at_the_table():
    keeper = Browser("cthulhu")
    for name in ("<i>Akari", "Ren"):
        player, before = (
            Browser("cthulhu", {"name": name, "skills": [{"skill": "listen", "value": 63}]}),
            dict(keeper.items),
        )
        sheet = keeper.sheet().send("open", token(player))
        assert ("<td>63</td>" in sheet.html, "<i>" in sheet.html, keeper.items) == (True, False, before)
        assert press(sheet, "admit").find("a", href="../keeper/")
        assert keeper.state == player.state
    assert "already here" in keeper.sheet().send("open", token(player)).html
    rows = [
        it["aria_label"] for it in keeper.screen("keeper").find("\\w+") if "rc-person" in it.get("class", "").split()
    ]
    assert (len(rows), any("Ren" in it for it in rows)) == (2, True)


def test_a_link_that_cannot_be_opened_says_why():
    browser, whole = Browser("cthulhu"), token(Browser("cthulhu", {}))
    for bad, why in ((whole[:-20], "incomplete"), ("9" + whole[1:], "newer"), (token(Browser("grail", {})), "another")):
        assert why in browser.sheet().send("open", bad).alerts[0]
    assert browser.items == {}


@pytest.mark.parametrize("text", ['{"kind":"character","data":{"name":"Akari"}}', "CCB<=60 目星"])
def test_a_sheet_from_another_site_is_told_where_it_belongs(text):
    assert "paste it there" in Browser("cthulhu").sheet().send("file", "", text).alerts[0]


def test_an_export_in_the_review_is_told_where_it_belongs():
    browser = Browser("cthulhu", {"name": "Akari"})
    review = browser.calculator("cthulhu.review_sheet").send("file", "text", exported(browser))
    assert "Import it on the sheet page" in review.alerts[0]


def test_a_file_cut_short_is_refused_without_the_parsers_words():
    browser = Browser("cthulhu", {"name": "Akari"})
    (alert,) = browser.sheet().send("file", "", exported(browser)[:-30]).alerts
    assert alert.endswith("This is not complete JSON. Check that none of it is missing.")
