"""A walk-through's questions and calculators: on the page, and as widgets."""

import json
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from rules_py.app.lab.sandbox.cells import html_of
from rules_py.books import cypher, grail, wasteland
from rules_py.core import AuthorError, Cell, Diagram
from rules_py.core.fields import spell
from rules_py.core.library import Library
from rules_py.views import ask, show
from tests.app.players import Browser, Element
from tests.walkthroughs import displays, questions

BOOKS = Library.builtin().ids
BLOW = {"hp": 22, "extra_hp": 5, "damage": 18, "reduction": 4}


def blow(**more):
    return ask(grail.take_damage, "hp", "What is left?", **BLOW, **{"mistakes": {"No buffer.": {"extra_hp": 0}}} | more)


def built(display):
    return BeautifulSoup(html_of(display), "html.parser").select_one("[data-spec]")


def on_page(browser, display):
    element = built(display)
    return Element(browser, element.name, **json.loads(element["data-spec"]))


def reply(element, typed):
    return element.send("edit", "answer", typed).send("check", "answer")


def mark(element):
    return element.find("div", data_ask="answer")[0].get("data_mark")


@pytest.mark.parametrize(
    ("typed", "marked", "named"),
    [("13", "right", False), (" １３ ", "right", False), ("8", "wrong", True), ("9", "wrong", False)],
)
def test_an_answer_is_marked_and_a_known_mistake_is_named(typed, marked, named):
    question = reply(on_page(Browser("grail"), blow()), typed)
    assert (mark(question), "No buffer." in question.html) == (marked, named)


@pytest.mark.parametrize("typed", ["", "thirteen", "1.5"])
def test_an_unreadable_answer_is_not_wrong(typed):
    question = reply(on_page(Browser("grail"), blow()), typed)
    assert (mark(question), question.alerts) == (None, ["Answer with a whole number."])
    assert mark(question.send("tell", "answer")) == "shown"


def test_typing_is_resumed_and_what_was_kept_in_another_shape_is_dropped():
    browser = Browser("grail")
    kept = json.dumps(on_page(browser, blow()).send("edit", "answer", "8").memory)
    assert on_page(browser, blow()).send("resume", value=kept).typed("answer") == "8"
    assert on_page(browser, blow()).send("resume", value='{"draft": ["8"]}').typed("answer") == ""
    assert browser.items == {}


def test_each_marked_answer_outlasts_the_tab_until_it_is_answered_again():
    browser, other = Browser("grail"), blow(mitigation=1)
    reply(on_page(browser, blow()), "8")
    on_page(browser, other).send("tell", "answer")
    later = on_page(browser, blow())
    assert (mark(later), "No buffer." in later.html) == ("wrong", True)
    assert (mark(later.send("again")), later.typed("answer")) == (None, "")
    reply(later, "13")
    assert [mark(on_page(browser, it)) for it in (blow(), other)] == ["right", "shown"]


def test_the_first_stored_format_opens():
    browser = Browser("grail")
    browser.items["answers"] = (Path(__file__).parent / "formats/answers-1.json").read_text("utf-8")
    assert [mark(on_page(browser, it)) for it in (blow(), blow(mitigation=1))] == ["wrong", "shown"]


@pytest.mark.parametrize("text", ["{", '{"format": 1, "given": {"a": ["8", "half"]}}'])
def test_damaged_answers_are_begun_afresh(text):
    browser = Browser("grail")
    browser.items["answers"] = text
    reply(on_page(browser, blow()), "13")
    assert mark(on_page(browser, blow())) == "right"


@pytest.mark.parametrize(
    ("mistakes", "complaint"),
    [
        ({"a": {"ignores_mitigation": True}}, "the right answer"),
        ({"a": 13}, "the right answer"),
        ({"a": {"extra_hp": 0}, "b": 8}, "another mistake"),
    ],
)
def test_a_mistake_that_cannot_be_told_apart_is_refused(mistakes, complaint):
    with pytest.raises(AuthorError, match=complaint):
        blow(mistakes=mistakes)


def test_only_a_number_or_a_choice_can_be_asked_for():
    with pytest.raises(AuthorError, match="usable, incapacitated, areas"):
        ask(wasteland.actions_left, "picture", "?", disabled=[])
    with pytest.raises(AuthorError, match="gives None"):
        ask(wasteland.object_check, "degree", "?", rate=4, usable=False)


def test_its_text_has_the_answer_the_working_and_the_mistakes():
    question = ask(cypher.max_hp, "max_hp", "How many?", vit=18, level=1, mistakes={"Too frail.": {"vit": 17}})
    assert repr(question).splitlines() == [
        "How many?",
        "Maximum HP: 11",
        "  (18 + 8) × (1 + 1) ÷ 5 = 10.4, rounded up to 11",
        "✗ 10: Too frail.",
    ]


def test_the_widget_tells_nothing_until_it_is_answered():
    widget = blow().widget()
    widget.check.click()
    assert "whole number" in widget.children[-1].value
    assert not any("rc-solution" in getattr(it, "value", "").partition("</style>")[2] for it in widget.children)
    widget.control.value = "8"
    widget.check.click()
    [verdict] = widget.children
    assert "No buffer." in verdict.value
    assert "<b>13</b>" in verdict.value


@pytest.mark.parametrize("book", BOOKS)
def test_each_walk_through_asks_alike_in_both_languages_and_names_every_mistake(book):
    en, ja = questions(book), questions(book, "ja")
    assert len(en) >= 4
    assert [(built(it)["id"], it.posed.see, *it.posed.mistakes) for it in en] == [
        (built(it)["id"], it.posed.see, *it.posed.mistakes) for it in ja
    ]
    assert len({built(it)["id"] for it in en}) == len(en)
    for question in (*en, *ja):
        posed = question.posed
        assert posed.mistakes
        assert mark(reply(on_page(Browser(book), question), spell(posed.right))) == "right"
        for wrong, cause in posed.mistakes.items():
            answered = reply(on_page(Browser(book), question), spell(wrong))
            assert mark(answered) == "wrong"
            assert BeautifulSoup(answered.html, "html.parser").select_one(".rc-mistake").text == cause.en


def test_a_map_is_stored_row_by_row_and_drawn_as_boxes():
    picture = show(Diagram(2, (Cell("Bus"), Cell("Shop"), Cell("River", across=2))))
    assert [line.split() for line in repr(picture).splitlines()] == [["Bus", "Shop"], ["River"]]
    assert html_of(picture).count('class="rc-box"') == 3


def lesson(browser, rule):
    [display] = [
        it for it in displays(browser.book.id) if hasattr(it, "controls") and built(it)["data-rule"] == rule.id
    ]
    return on_page(browser, display)


def test_lancer_keeps_the_storys_hp_whoever_is_chosen():
    browser = Browser("grail", {"members": [{"id": 1, "name": "Archer", "hp": 20, "max_hp": 20}]})
    taken = lesson(browser, grail.take_damage)
    assert (taken.typed("hp"), taken.value("hp")) == ("22", 13)
    assert "Archer" not in taken.html


def test_drawing_cards_of_your_own_leaves_the_real_character_alone():
    browser = Browser("cypher", {"name": "Rin", "level": 3})
    before = dict(browser.items)
    drawn = lesson(browser, cypher.draw_cards).send("roll")
    for place in ("outside", "inside"):
        card = drawn.find("button", name=place)[0]
        drawn.send("enter", card["data_enter"], card["value"])
    assert drawn.find("output")
    drawn.send("apply").send("create")
    assert browser.items["save:1"] == before["save:1"]


def test_a_lesson_neither_follows_a_switch_nor_moves_it():
    browser = Browser("grail")
    browser.items["switch:type"] = "1"
    check = lesson(browser, grail.check)
    assert check.value("total") == 16
    check.send("edit", "type", "3")
    assert browser.items["switch:type"] == "1"


def test_a_lesson_keeps_the_books_settings():
    browser = Browser("grail")
    browser.items["settings"] = json.dumps({"format": 1, "name": "", "values": {"extra_hp_lost": "last"}})
    own = browser.calculator("grail.take_damage")
    for name, value in (BLOW | {"mitigation": 0}).items():
        own.send("edit", name, str(value))
    assert own.value("hp") == 8
    assert lesson(browser, grail.take_damage).value("hp") == 13
    assert mark(reply(on_page(browser, blow()), "13")) == "right"
