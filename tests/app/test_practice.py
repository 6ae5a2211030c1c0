"""Practice questions and their marking."""

import json
import re
from pathlib import Path
from random import Random

import pytest

from rules_py.app.kit.events import Event
from rules_py.app.kit.html.markup import Frame
from rules_py.app.kit.shapes import dump, load
from rules_py.app.learn.html.practice import practice_body
from rules_py.app.learn.html.progress import progress_body
from rules_py.app.learn.practice import Practice, PracticeMemory, pose
from rules_py.app.storage.store import Store
from rules_py.core import Number, OneOf
from rules_py.core.library import Library

LIBRARY = Library.builtin()
DOCS = Path(__file__).parents[2] / "docs"


class Tab:
    """A practice page, over stored items that other tabs may share."""

    def __init__(self, items, book="cypher", seed=4):
        self.items, self.book, self.random, self.memory = items, LIBRARY.book(book), Random(seed), None
        self.send()

    def send(self, *events):
        store = Store(self.book, self.items, random=self.random)
        self.practice = Practice(store, load(PracticeMemory, self.memory or {}))
        self.practice.handle(*(Event(*it) for it in events))
        self.items.update(store.writes)
        self.memory = json.loads(dump(self.practice.memory))
        return practice_body(Frame(), self.practice)

    def answer(self, kind, *, right=True):
        posed = self.practice.guesses[kind].posed
        others = (it for it in getattr(posed.field.kind, "options", (98, 99)) if it != posed.right)
        return self.send(("edit", kind, str(posed.right if right else next(others))), ("check", kind))

    @property
    def missed(self):
        return [it.name for it in self.practice.progress.missed]

    @property
    def first_page(self):
        return progress_body(Frame(base="/book/"), Store(self.book, self.items), ["practice/", "learn/#scene"])


@pytest.mark.parametrize("book", LIBRARY.ids)
def test_every_kind_can_be_answered_and_leads_to_its_rule(book):
    kinds = LIBRARY.book(book).questions.values()
    assert len(kinds) >= 5
    for kind in kinds:
        posed = [pose(kind, seed) for seed in range(100)]
        assert len({it.wording for it in posed}) > 1, kind.name
        assert isinstance(kind.rule.values[kind.value].kind, Number | OneOf), kind.name
        assert all(it.field.read(str(it.right)) == it.right and it.working for it in posed), kind.name
        page, _, heading = kind.see.partition("/#")
        assert f"{{#{heading}}}" in (DOCS / "en" / book / f"{page}.md").read_text("utf-8"), kind.name


def test_an_unreadable_answer_counts_for_nothing():
    tab = Tab({})
    html = tab.send(("edit", "arrows", "a few"), ("check", "arrows"))
    assert "Answer with a whole number" in html
    assert "0 right, 0 of 8 answered" in html
    assert "progress" not in tab.items


def test_another_tab_has_the_set_its_answers_and_what_is_half_typed():
    first = Tab({})
    first.answer("arrows")
    first.answer("check_value", right=False)
    html = first.send(("edit", "low_modifier", "ー"))
    second = Tab(first.items, seed=5)
    assert second.send() == html != Tab({}, seed=5).send()
    assert "1 right, 2 of 8 answered" in html
    assert second.send(("new",)) == first.send() != html


def test_an_answer_is_marked_against_the_question_that_was_on_the_page():
    first = Tab({})
    Tab(first.items, seed=5).send(("new",))
    first.answer("starting_money")
    assert first.practice.progress.owed == {"starting_money": 0}


@pytest.mark.parametrize("book", LIBRARY.ids)
def test_a_missed_kind_comes_back_with_other_numbers_until_it_is_right_twice(book):
    tab = Tab({}, book)
    kind, *others = tab.practice.guesses
    for other in others:
        tab.answer(other)
    for right in (False, True, False, True, True):
        before = tab.practice.guesses[kind].posed.wording
        assert tab.missed in ([], [kind])
        tab.answer(kind, right=right)
        if not tab.missed:
            break
        tab.send(("new",))
        assert next(iter(tab.practice.guesses)) == kind
        assert tab.practice.guesses[kind].posed.wording != before
        assert tab.book.questions.keys() - {kind, *others} <= tab.practice.guesses.keys()
    assert len(json.loads(tab.items["practice"])["answers"]) == len(others) + 5
    assert tab.missed == []


@pytest.mark.parametrize("seeing", [[("tell", "arrows")], [("edit", "arrows", "99"), ("check", "arrows")]])
def test_an_answer_that_has_been_seen_earns_nothing(seeing):
    tab = Tab({})
    token = tab.practice.set.token
    tab.send(*seeing)
    for again in ([], [("new",), ("open", token)], [("open", f"1.{tab.practice.set.seed}.arrows")]):
        tab.send(*again)
        assert "0 right, 1 of" in tab.answer("arrows")
    assert tab.practice.progress.owed == {"arrows": 2}


def test_a_link_reproduces_a_set():
    first, second = Tab({}, "grail"), Tab({}, "grail", seed=5)
    token = re.search(r"#set=([\w.]+)", first.send(("link", "#set=")))[1]
    assert second.send(("open", token)) == first.send() == Tab(second.items, "grail", seed=6).send()
    assert "incomplete" in second.send(("open", token[:-1]))


def test_a_link_does_not_take_the_place_of_a_half_done_set():
    tab = Tab({})
    own = tab.answer("arrows")
    tab.send(("open", "1.7.walking"))
    assert "1 right, 1 of 1" in tab.answer("walking")
    assert Tab(tab.items).send() == own == tab.send(("own",))


def test_the_first_page_counts_what_is_learnt_and_links_what_is_missed():
    tab = Tab({})
    tab.answer("arrows")
    tab.answer("hp_rounding", right=False)
    assert "1 of 10 learnt" in tab.first_page
    assert '<a href="/book/hp-and-mp/#max-hp">Maximum HP</a>' in tab.first_page
    assert "Magic arrows" not in tab.first_page


@pytest.mark.parametrize(
    "text",
    ["", "{", "[]", "null", '{"format":"1"}', '{"owed":3,"answers":3}', '{"owed":{"arrows":"x"},"answers":{"a":[]}}',
     '{"owed":{"arrows":1e999},"set":"1.5.gone"}', '{"scenes":7,"set":[]}', "[" * 5000],
    ids=range(10),
)  # fmt: skip
def test_items_that_cannot_be_read_are_begun_afresh(text):
    tab = Tab({"practice": text, "progress": text})
    assert "0 of 10 learnt" in tab.first_page
    assert "1 right, 1 of 8" in tab.answer("arrows")
    assert "1 of 10 learnt" in tab.first_page


def test_progress_from_a_later_version_is_left_alone():
    tab = Tab({"progress": '{"format":2}'})
    assert "1 right, 1 of 8" in tab.answer("arrows")
    assert tab.items["progress"] == '{"format":2}'


def test_stored_progress_and_a_stored_set_open_whole():
    tab = Tab(json.loads((Path(__file__).parent / "formats" / "progress-1.json").read_text("utf-8")), "grail")
    assert [it.memory for it in tab.practice.guesses.values()] == [("", None), ("", "shown"), ("１", None)]
    assert sorted(tab.missed) == ["healing_limit", "tied_totals"]
    assert "1 of 11 learnt" in tab.first_page
    assert "Scene: played" in tab.first_page
    tab.answer("fumbled_total")
    assert "of_a_later_book" in tab.items["progress"]
