"""What a calculator shows as it opens, and an author's options for it."""

import pytest
from bs4 import BeautifulSoup

from rules_py.app.kit.html.odds import main_figure
from rules_py.core import Bad, Flag, Good, Odds, OneOf, Text
from rules_py.core.errors import AuthorError
from rules_py.site.pages.book_embeds import Place
from rules_py.site.pages.embeds import render
from tests.app.players import LIBRARY, Browser


def drawn(rule, **options):
    return BeautifulSoup(render("calculator", rule, options, Place(LIBRARY, "cthulhu", "en", "")), "html.parser")


def names(page, selector):
    return {it["name"] for it in page.select(selector)}


@pytest.mark.parametrize(
    ("odds", "line"),
    [("", "60% to go well"), ("{outcome=success,special,critical} to pass", "60% to pass"), ("{outcome=fumble}", "5%")],
)
def test_the_odds_line_gives_the_main_figure(odds, line):
    page = drawn("cthulhu.check", example="cthulhu-check", odds=odds)
    assert page.select_one(".rc-odds > summary b").text == line


def test_a_flat_or_dropped_chart_is_left_out():
    assert drawn("cthulhu.check").select(".rc-chart")
    assert not drawn("cthulhu.check", drop=["outcome"]).select(".rc-chart")
    assert not drawn("cthulhu.indefinite_madness").select(".rc-chart")
    assert (
        drawn("cthulhu.indefinite_madness", odds="{row>=8}, {row<=2}, {row}").select_one("summary b").text
        == "30%, 20%, 5.5"
    )


def test_what_is_not_in_front_is_folded_under_its_title_and_keeps_its_output():
    page = drawn("cthulhu.sanity_check", inputs=["san"], values=["loss"], more="The rest", working="How")
    assert names(page, ".rc-inputs > .rc-fields input") == {"san"}
    assert names(page, ".rc-answer output:not([hidden])") == {"loss"}
    assert sorted(it["name"] for it in page("output")) == sorted(
        LIBRARY.book("cthulhu").rules["cthulhu.sanity_check"].values
    )
    assert page.select_one(".rc-rare > summary").text.endswith("The rest")
    assert page.select_one(".rc-behind > summary").text == "How"


def test_dice_and_a_pending_choice_are_in_no_fold():
    check = Browser("cthulhu", {"tickets": 1}).calculator("cthulhu.check_with_tickets").send("edit", "target", "10")
    page = BeautifulSoup(check.die(80).html, "html.parser")
    assert {it.name for it in page.select("[data-enter]")} == {"input", "button"}
    assert not page.select("details [data-enter]")


@pytest.mark.parametrize(
    "options",
    [
        {"inputs": ["luck"]},
        {"values": ["luck"]},
        {"drop": ["luck"]},
        {"odds": "{luck}"},
        {"odds": "{outcome=luck}"},
        {"odds": "{outcome>=luck}"},
    ],
)
def test_a_wrong_name_in_an_option_is_the_authors_error(options):
    with pytest.raises(AuthorError, match="luck"):
        drawn("cthulhu.check", **options)


@pytest.mark.parametrize(
    ("kind", "chances", "line"),
    [
        (
            OneOf({"critical": "Critical", "success": "Success", "failure": "Failure"}),
            {"critical": 1 / 36, "success": 29 / 36, "failure": 6 / 36},
            "Critical or Success 83.3%",
        ),
        (
            OneOf({1: Text("クリティカル"), 2: Good("成功"), 3: Bad("失敗")}),
            {1: 1 / 36, 2: 29 / 36, 3: 6 / 36},
            "クリティカル or 成功 83.3%",
        ),
        (Flag(Text("Attacker"), Text("Defender")), {True: 0.555, False: 0.445}, "Winner: Attacker 55.5%"),
        (OneOf({"a": "Attacker", "d": "Defender"}), {"a": 0.445, "d": 0.555}, "Winner: Defender 55.5%"),
        (Flag(), {True: 0.555, False: 0.445}, "Winner 55.5%"),
    ],
)
def test_the_default_line_says_what_it_counts(kind, chances, line):
    assert main_figure(Odds(Text("Winner"), kind, chances)).en == line
