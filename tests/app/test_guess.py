"""One question that a reader answers before being told."""

import pytest

from rules_py.app.kit.events import Event
from rules_py.app.kit.html.markup import Frame
from rules_py.app.learn.guess import Guess, Posed
from rules_py.app.learn.html.guess import guess_html
from rules_py.core import Between, Flag, Text
from rules_py.core.fields import Field
from rules_py.core.play import Line

SUM = Posed(
    "sum",
    Text("What is 3 − 5?"),
    Field("total", Text("Total"), Between(-3, 3)),
    -2,
    [Line("note", Text("3 − 5 = −2"))],
    mistakes={2: Text("You dropped the sign.")},
)


def answered(posed, typed, action="check"):
    guess = Guess(posed)
    guess.handle(Event("edit", posed.name, typed))
    guess.handle(Event(action, posed.name))
    return guess


@pytest.mark.parametrize(
    ("typed", "mark"), [(" ー２ ", "right"), ("2", "wrong"), ("40", "wrong"), ("abc", None), ("", None), ("1.5", None)]
)
def test_an_answer_is_marked_unless_it_cannot_be_read(typed, mark):
    guess = answered(SUM, typed)
    html = guess_html(Frame(), guess)
    assert guess.mark == mark
    assert ("Answer with a whole number" in html) == (mark is None)
    assert ("3 − 5 = −2" in html) == (mark is not None)
    assert ("dropped the sign" in html) == (typed == "2")


@pytest.mark.parametrize(
    ("typed", "mark"),
    [
        *[(it, "right") for it in ("4 cards", "4 Card", "４枚", "4 ST", "４ｓｔ ")],
        ("5枚", "wrong"),
        *[(it, None) for it in ("4o", "4a", "4s", "4万", "4d6", "4 or 5 cards", "cards")],
    ],
)
def test_a_number_may_be_followed_by_what_is_counted_but_not_by_a_slip(typed, mark):
    price = Field("price", Text("Price"), Between(0, 9, unit="ST"))
    posed = SUM._replace(wording=Text("How many cards is a hand?", "手札は何枚でしょうか。"), value=price, right=4)
    assert answered(posed, typed).mark == mark


def test_no_is_an_answer_and_a_blank_is_not():
    posed = SUM._replace(value=Field("odd", Text("Odd"), Flag()), right=False)
    assert [answered(posed, typed).mark for typed in ("false", "true", "")] == ["right", "wrong", None]


@pytest.mark.parametrize(("action", "mark"), [("tell", "shown"), ("check", "wrong")])
def test_an_answer_that_has_been_seen_cannot_be_given(action, mark):
    guess = Guess(SUM, *answered(SUM, "7", action).memory)
    guess.handle(Event("edit", "sum", "-2"))
    guess.handle(Event("check", "sum"))
    assert guess.memory == ("7", mark)
