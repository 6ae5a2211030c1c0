"""Importing the file of all books."""

import json
from html import unescape
from pathlib import Path

import pytest

from tests.app.players import LIBRARY, Browser

FILE = (Path(__file__).parent / "formats/all-books-2.json").read_text("utf-8")
BOOKS = json.loads(FILE)["books"]


def take(browsers, on, text=FILE):
    browsers[on].others = [it for book, it in browsers.items() if book != on]
    return browsers[on].sheet().send("file", "", text)


def file_of(**books):
    return json.dumps({"format": 2, "books": books})


@pytest.fixture
def browsers():
    return {book: Browser(book) for book in LIBRARY.ids}


@pytest.mark.parametrize("on", LIBRARY.ids)
def test_it_imports_whole_from_any_sheet_and_only_once(browsers, on):
    take(browsers, on)
    for book, items in BOOKS.items():
        store = browsers[book].store
        assert [it.text for it in browsers[book].saves] == [it for key, it in items.items() if key.startswith("save:")]
        assert store.chosen().text == items[f"save:{items['chosen']}"]
        rest = {key: it for key, it in items.items() if not key.startswith(("save:", "chosen"))}
        assert rest.items() <= browsers[book].items.items()
    before = {book: dict(it.items) for book, it in browsers.items()}
    assert "Cthulhu: You already have 2 saves. The table's rules are already here." in unescape(take(browsers, on).html)
    assert {book: it.items for book, it in browsers.items()} == before


@pytest.mark.parametrize(("on", "count", "asks"), [("cthulhu", 2, True), ("cypher", 3, False)])
def test_a_namesake_is_asked_about_on_its_own_sheet_and_otherwise_kept_too(browsers, on, count, asks):
    browsers["cthulhu"] = Browser("cthulhu", {"name": "灯里", "san": 1})
    sheet = take(browsers, on)
    assert (len(browsers["cthulhu"].saves), browsers["cthulhu"].state.san) == (count, 1)
    assert bool(sheet.find("button", data_action="replace")) == asks


def test_the_readers_own_rules_stay_until_they_have_compared_them(browsers):
    cthulhu = browsers["cthulhu"]
    cthulhu.house().send("edit", "critical_up_to", "3")
    ours = cthulhu.items["settings"]
    [link] = (it["href"] for it in take(browsers, "grail").find("a") if "#rules=" in it["href"])
    assert (link.partition("#")[0], cthulhu.items["settings"]) == ("../../cthulhu/table/", ours)
    cthulhu.house().send("open", link.partition("=")[2]).send("accept")
    assert cthulhu.items["house:tables"] == BOOKS["cthulhu"]["house:tables"]


def test_progress_is_added_to_the_readers_own(browsers):
    browsers["grail"].items["progress"] = '{"format":1,"owed":{"tied_totals":0}}'
    take(browsers, "grail")
    progress = json.loads(browsers["grail"].items["progress"])
    assert (progress["owed"]["tied_totals"], progress["owed"]["healing_limit"], progress["scenes"]) == (0, 1, ["scene"])


def test_what_cannot_be_used_is_named_and_the_rest_comes_in(browsers):
    spoilt = BOOKS["cthulhu"] | {"save:1": "{", "house:notes": "[]", "progress": "3", "log:1": "x"}
    said = take(browsers, "grail", file_of(cthulhu=spoilt, **{"<b>later": {}})).html
    for words in ("Imported 1 save.", "left out: 1.", "parts that cannot be read", "&lt;b&gt;later: This site has no"):
        assert words in said
    assert {"house:tables", "house:notes", "progress", "log:1"} & browsers["cthulhu"].items.keys() == {"house:tables"}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (FILE[:-30], "not complete"),
        (FILE.replace('"format": 2', '"format": 5'), "newer version"),
        ('{"format": 2, "books": []}', "not in the form"),
        (file_of(grail=BOOKS["grail"], cypher={"save:1": 1}), "not in the form"),
        (FILE.replace('"format": 2', '"format": 4, "python": {"lab": [1]}'), "not in the form"),
        (file_of(grail={f"save:{n}": "" for n in range(100_001)}), "100,000"),
    ],
    ids=["cut", "newer", "list", "number", "python", "many"],
)
def test_a_bad_file_changes_nothing(browsers, text, reason):
    assert reason in take(browsers, "grail", text).alerts[0]
    assert not any(it.items for it in browsers.values())
