"""A box of several lines: empty at first, and filled from its sample or a file."""

import pytest

from rules_py.app.calculator.html.calculator import Layout
from rules_py.core.errors import AuthorError
from rules_py.site.pages.book_embeds import Place
from rules_py.site.pages.embeds import render
from tests.app.players import LIBRARY, Browser

PALETTE = "CCB<=90 図書館"


@pytest.fixture
def review():
    return Browser("cthulhu").calculator("cthulhu.review_sheet", layout=Layout(blank=["text"]))


def in_box(element):
    return element.memory["form"][0]["text"]


def offered(element):
    return {it["data_action"] for it in element.find("button") if "data_action" in it} & {"sample", "create"}


def test_an_empty_box_is_no_fault_and_saves_nothing(review):
    assert (in_box(review), review.alerts, offered(review)) == ("", [], {"sample"})
    assert review.send("create").browser.items == {}


def test_the_sample_comes_when_asked_for_and_reset_empties_the_box(review):
    assert (review.send("sample", "text").value("broken"), offered(review)) == (["目星"], {"create"})
    assert in_box(review.send("reset")) == ""


def test_a_file_fills_the_box(review):
    assert (review.send("file", "text", PALETTE).value("broken"), in_box(review)) == (["図書館"], PALETTE)


@pytest.mark.parametrize(
    ("action", "value", "cause"),
    [
        ("bad-file", "unreadable", "not UTF-8"),
        ("bad-file", "large", "too large"),
        ("file", "あ" * 340_000, "1 MB"),
        ("file", "\n", "empty"),
    ],
    ids=["encoding", "size", "limit", "empty"],
)
def test_a_file_that_is_refused_leaves_the_box_as_it_was(review, action, value, cause):
    (alert,) = review.send("edit", "text", PALETTE).send(action, "text", value).alerts
    assert cause in alert
    assert (in_box(review), review.wake().alerts) == (PALETTE, [])


def test_only_a_box_of_several_lines_can_be_blank():
    with pytest.raises(AuthorError, match="blank: unknown box of several lines 'dex'"):
        render("calculator", "cthulhu.review_sheet", {"blank": ["dex"]}, Place(LIBRARY, "cthulhu", "en", "../"))


def test_the_story_takes_no_room_until_its_sample_is_in_the_box():
    review = Browser("cthulhu").calculator("cthulhu.review_sheet", layout=Layout(story="A tale.", blank=["text"]))
    assert "A tale." not in review.html.partition("rc-sampled")[0]
    assert "A tale." in review.send("sample", "text").html.partition("rc-answer")[0]


def test_a_line_that_is_not_read_is_in_view_above_save(review):
    above = review.send("edit", "text", "CCB<=60 目星\nCCB<=6O 図書館").html.partition('data-action="create"')[0]
    assert "1 line could not be read, and would be left out of a save: CCB&lt;=6O 図書館" in above
    assert '<span class="rc-bad">More is needed' in above
