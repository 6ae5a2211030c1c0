"""A calculator's dealings with saves, switches, the log and links, without a browser."""

import json
from random import Random

import pytest

from rules_py.core.examples import read_examples
from rules_py.core.library import Library
from rules_py.views.html.markup import tag
from rules_py.views.live.form import Form
from rules_py.views.live.session import Session
from rules_py.views.live.sheet import Sheet
from rules_py.views.live.store import UNDO_STEPS, Store

LIBRARY = Library.builtin()


class Page:
    """One calculator, asked afresh for each event as the worker is."""

    def __init__(self, rule, store):
        example = next(it for it in read_examples(store.book).values() if it.rule.id == rule)
        self.start, self.store, self.memory = Form.of(example.check()), store, None
        self.send("wake")

    def send(self, action, argument=None, value=None):
        self.session = Session(self.start, self.store, self.memory)
        self.session.handle({"action": action, "argument": argument, "value": value})
        self.memory = json.loads(json.dumps(self.session.memory))
        return self.session.form

    def type_die(self, face):
        return self.send("enter", f"0:{self.session.form.outcome().asked[-1].key}", face)


def store_with(book, **state):
    store = Store(LIBRARY.book(book), {}, random=Random(1))
    store.create(store.tracker.state.parse(state))
    return store


def test_a_tried_number_lasts_until_the_saves_own_changes():
    store = store_with("cthulhu", san=65)
    check = Page("cthulhu.sanity_check", store)
    check.send("edit", "san", "30")
    adjust = Page("cthulhu.adjust", store)
    adjust.send("edit", "by", "-5")
    adjust.send("apply")
    assert check.send("wake").drafts["san"] == "30"
    adjust.send("edit", "what", "san")
    adjust.send("apply")
    assert check.send("wake").drafts["san"] == "60"


def test_a_result_is_never_applied_to_a_save_chosen_since():
    store = store_with("uroboros", name="First")
    gain = Page("uroboros.gain_xp", store)
    store.create(store.tracker.state.parse({"name": "Second"}))
    gain.send("apply")
    assert [save.state.xp for save in store.saves()] == [0, 0]


def test_applied_dice_cannot_be_applied_twice():
    store = store_with("cthulhu", san=65)
    check = Page("cthulhu.sanity_check", store)
    check.send("edit", "loss", "2/2")
    check.type_die("50")
    check.send("apply")
    check.send("apply")
    assert store.chosen().state.san == 63


def test_a_move_without_dice_is_logged_when_applied():
    store = store_with("uroboros", name="Mira")
    Page("uroboros.gain_xp", store).send("apply")
    assert ["Mira | Gain experience" in line for line in store.under("log").values()] == [True]


def test_a_switch_is_shared_but_not_from_a_link_or_when_bad():
    store = Store(LIBRARY.book("grail"), {})
    rank, check = Page("grail.rank", store), Page("grail.check", store)
    rank.send("edit", "type", "3")
    rank.send("edit", "type", "9")
    assert check.send("wake").drafts["type"] == "3"
    check.send("link", "")
    check.send("open", check.session.link)
    check.send("edit", "type", "1")
    assert store.switches() == {"type": "3"}


def test_typing_a_die_makes_one_line_in_the_log():
    store = Store(LIBRARY.book("cthulhu"), {})
    check = Page("cthulhu.check", store)
    for typed in ("7", "72"):
        check.type_die(typed)
    check.send("edit", "target", "80")
    assert ["→ 72" in line for line in store.under("log").values()] == [True]
    store.millis += 60_000
    check.type_die("3")
    assert len(store.under("log")) == 2


@pytest.mark.parametrize(("token", "reason"), [("1.AAAA", "incomplete"), ("", "incomplete"), ("2.AAAA", "newer")])
def test_a_bad_link_says_why_and_leaves_the_form(token, reason):
    page = Page("cypher.max_hp", Store(LIBRARY.book("cypher"), {}))
    assert page.send("open", token).outcome().values.max_hp == 11
    assert reason in page.session.problem.en


def test_undo_goes_back_a_limited_number_of_changes():
    store = store_with("uroboros")
    gain = Page("uroboros.gain_xp", store)
    gain.send("edit", "gained", "1")
    for _ in range(UNDO_STEPS + 3):
        gain.send("apply")
    while store.last_change(store.chosen()):
        store.undo(store.chosen())
    assert store.chosen().state.xp == 3


def test_typing_into_one_field_of_the_sheet_is_undone_at_once():
    store = store_with("uroboros", name="Old")
    memory = Sheet(store, None).memory
    for typed in ("N", "Ne", "New"):
        sheet = Sheet(store, memory)
        sheet.handle({"action": "edit", "argument": "name", "value": typed})
        memory = sheet.memory
    assert store.chosen().state.name == "New"
    store.undo(store.chosen())
    assert store.chosen().state.name == "Old"


def test_text_stays_text_in_markup():
    assert tag("p", "<b>\n", tag("i", "&"), title='"') == '<p title="&quot;">&lt;b&gt;&#10;<i>&amp;</i></p>'
