"""Samples of every stored format, as a release wrote them. They must always open: add to them, never edit them."""

import json
from pathlib import Path

import pytest

from rules_py.app.kit.drafts import draft_all
from rules_py.app.kit.events import Event
from rules_py.app.kit.form import Form
from rules_py.app.kit.html.markup import Frame
from rules_py.app.learn.practice import pose
from rules_py.app.sheet.html.log import log_body
from rules_py.app.sheet.sheet import Sheet
from rules_py.app.storage.history import last_step, undo
from rules_py.app.storage.links import read_link, write_link
from rules_py.app.storage.store import DELETED, Store
from rules_py.core.library import Library

LIBRARY = Library.builtin()


def sample(name):
    return (Path(__file__).parent / "formats" / name).read_text("utf-8")


def test_a_browsers_storage():
    store = Store(LIBRARY.book("cthulhu"), json.loads(sample("storage-1.json")))
    assert (store.chosen().state.name, store.chosen().state.san) == ("灯里", 63)
    assert [save.name.en for save in store.listed(DELETED)] == ["Ren"]
    assert "1d100 → 80" in log_body(Frame("ja"), store)
    key = f"save:{store.chosen().id}"
    undo(store, key, last_step(store, key).id)
    assert store.chosen().state.san == 65


def test_an_exported_file():
    store = Store(LIBRARY.book("grail"), {})
    Sheet(store, None).handle(Event("file", value=sample("export-1.json")))
    assert store.chosen().text == json.loads(sample("export-1.json"))["saves"][0]
    assert store.switches() == {"type": "3"}


def test_a_sheets_drafts_and_a_step_that_changed_one_row():
    store = Store(LIBRARY.book("grail"), json.loads(sample("drafts-1.json")))
    form = Sheet(store, None).form(store.chosen())
    assert (form["name"], form["members"][0]["luck"], form["members"][1]["name"]) == ("冬木の", "4", "Shirou")
    undo(store, "save:1", last_step(store, "save:1").id)
    assert [(it.hp, it.luck) for it in store.chosen().state.members] == [(9, 0)]


def test_a_saves_link():
    store = Store(LIBRARY.book("grail"), {})
    sheet = Sheet(store, None)
    sheet.handle(Event("open", sample("save-link-1.txt").strip().removeprefix("#save=")))
    assert "differs" in sheet.memory.said[0].en
    sheet.handle(Event("admit"))
    assert (store.chosen().state.name, store.chosen().state.members[0].max_hp) == ("冬木", 12)


def test_a_calculators_link():
    rule, _, token = sample("link-1.txt").strip().removeprefix("#link=").split("~")
    form = read_link(LIBRARY.book("cthulhu"), LIBRARY.rule(rule), token)
    outcome = form.outcome()
    assert (form.drafts["loss"], outcome.inputs["state"].name, outcome.values.san) == ("１／１ｄ３", "灯里", 63)


@pytest.mark.parametrize(("book", "answers"), json.loads(sample("practice-1.json")).items())
def test_a_practice_link_asks_the_same_questions(book, answers):
    kinds = LIBRARY.book(book).questions
    assert {name: [pose(kinds[name], seed).right for seed in (1, 2026, 999_999_999)] for name in answers} == answers


def test_a_link_passes_over_a_question_that_its_rule_has_gained_since():
    book, rule = LIBRARY.book("cthulhu"), LIBRARY.rule("cthulhu.treat_wound")
    form = Form(rule, draft_all(rule.inputs, {"state": {"tickets": 1}, "now": 0, "method": "first_aid"}), {})
    form.enter(form.outcome().awaited.key, 0, "90")
    assert read_link(book, rule, write_link(book, form)).outcome().awaited.options == ["reroll", "keep"]
    del form.drafts["on_failure"]
    assert read_link(book, rule, write_link(book, form)).outcome().values.healed == 0
