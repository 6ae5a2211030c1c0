"""Figures, passages and controls that follow a table's settings, as a page writes them."""

import pytest

from rules_py.site.build.errors import BuildError

TAVERN = """
from typing import Annotated, NamedTuple

from rules_py.core import Between, Grid, OneOf, Setting, Table, Text, figure, lookup, rule

PRICE = Setting("price", "Price of a mug", Between(1, 9), 3)
FIRST = Setting("first", "The first mug", OneOf({"paid": "Is paid for", "free": "Is free"}), "paid")


@figure
def pair() -> int:
    return 2 * PRICE.value


@figure
def fixed() -> int:
    return 7


@lookup("Prices")
def prices() -> Grid:
    return Grid(["Mugs", "Coins"], {mugs: (mugs, mugs * PRICE.value) for mugs in (1, 2)})


class Bill(NamedTuple):
    coins: int


@rule("The bill")
def bill(t: Table, *, mugs: Annotated[int, Text("Mugs"), Between(1, 9)]) -> Bill:
    return Bill(mugs * t.setting(PRICE))
"""
PAGE = """# Tavern

A [mug](term:mug) is [3](setting:price) coins, and two are [6](setting:pair).
<span data-when="first=paid">Pay for **all**.</span> <span data-when="first=free">One is free.</span>
<span data-when="price=1,7..9">That is odd.</span>

!!! ruling "The first mug"
    We make you pay.

    ::: setting first

::: table tavern.prices

::: example two-mugs

::: glossary
"""
GLOSSARY = '[mug]\nen = "Mug"\nmeaning = "A drink for [3](setting:price) coins."\n'


def test_a_page_says_what_each_part_follows(publish):
    page = publish({"tavern.py": TAVERN, "docs/en/index.md": PAGE, "glossary.toml": GLOSSARY})("")
    assert [(it.text, it["data-figure"], it["data-follows"]) for it in page.select(".rb-figure")] == [
        ("3", "price", "price"),
        ("6", "pair", "price"),
    ]
    assert [(it["data-under"], it.text, it.has_attr("hidden")) for it in page.select("p > [data-under]")] == [
        ("first=paid", "Pay for all.", False),
        ("first=free", "One is free.", True),
        ("price=1,7,8,9", "That is odd.", True),
    ]
    readings = page.select(".ruling rule-setting input[type=radio]")
    assert [(it["value"], it.has_attr("checked")) for it in readings] == [("paid", True), ("free", False)]
    for part in ("figure[data-table]", "[data-example] .rc-differs", ".rb-term", "dd > span"):
        assert page.select_one(part)["data-follows"] == "price"
    assert page.select_one(".rb-term")["data-meaning"] == page.select_one("dd > span").text == "A drink for 3 coins."
    assert len(page.select("rule-follower")) == 1


def test_the_tables_reading_heads_its_call_out_wherever_that_stands(publish):
    pages = {"docs/en/index.md": PAGE, "docs/en/notes.md": "# Notes\n\n::: notes\n"}
    site = publish({"tavern.py": TAVERN, "glossary.toml": GLOSSARY} | pages)
    for page in (site(""), site("notes")):
        (head,) = page.select(".ruling > .rb-overruling:first-child")
        assert (head["data-under"], head.b.text) == ("first=free", "The first mug: Is free")
        assert head.has_attr("hidden")
        assert page.select("rule-follower")


def test_a_page_that_states_no_setting_has_nothing_to_follow(publish):
    assert not publish({"tavern.py": TAVERN, "docs/en/index.md": "# Tavern\n\nDrink."})("").select("rule-follower")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("[4](setting:price)", "the page says '4', but the book's figure is '3'"),
        ("[3](setting:cost)", "unknown setting or figure 'cost'"),
        ("[7](setting:fixed)", "reads no setting"),
        ('<span data-when="first=cheap">Cheap</span>', "Choose one of: paid, free"),
        ('<span data-when="price=5..12">Dear</span>', "from 1 to 9"),
        ("::: setting cost", "unknown setting 'cost'"),
    ],
)
def test_a_mistake_names_its_line(publish, caplog, line, message):
    with pytest.raises(BuildError):
        publish({"tavern.py": TAVERN, "docs/en/index.md": f"# Tavern\n\n{line}\n"})
    assert "index.md:3: " in caplog.text
    assert message in caplog.text


def test_a_folded_ruling_has_both_readings_in_its_line_and_the_control_below(publish):
    folded = PAGE.replace('!!! ruling "The first mug"', '??? ruling "You pay *all* [3](setting:price) coins"')
    pages = {"docs/en/index.md": folded, "docs/en/notes.md": "# Notes\n\n::: notes\n"}
    site = publish({"tavern.py": TAVERN, "glossary.toml": GLOSSARY} | pages)
    for page in (site(""), site("notes")):
        (box,) = page.select("details.admonition.ruling:not([open])")
        theirs, ours = box.summary.find_all(recursive=False)
        assert (theirs["data-under"], theirs.has_attr("hidden")) == ("first=free", True)
        assert (ours.text, ours.em.text) == ("Our ruling You pay all 3 coins", "all")
        assert ours.select_one(".rb-figure")["data-follows"] == "price"
        assert box.select("summary ~ rule-setting")
