"""Dice and formulas in the text: what the build marks, and what Python answers."""

import json
from random import Random

import pytest
from bs4 import BeautifulSoup

from rules_py.app.calculator.text import OwnFigure, throw
from rules_py.app.storage import log
from rules_py.app.storage.store import Store
from rules_py.core import AuthorError
from rules_py.core.library import Library
from rules_py.site.pages.dice import mark_dice
from rules_py.site.pages.formulas import own_figure
from rules_py.site.pages.tree import parse

CTHULHU = Library.builtin().book("cthulhu")
TRACKER = """
from typing import Annotated, NamedTuple

from rules_py.core import Between, Table, Text, Tracker, rule

Mugs = Annotated[int, Text("Mugs"), Between(1, 9)]


class Bill(NamedTuple):
    coins: int


class Guest(NamedTuple):
    name: str = ""
    mugs: Mugs = 2


@rule("The bill")
def bill(t: Table, *, mugs: Mugs, price: Mugs, tip: Mugs) -> Bill:
    return Bill(mugs * price * 100 + tip)


TRACKER = Tracker(Guest, Text("Guest"))
TRACKER.lends(bill)(lambda state: {"mugs": state.mugs})
"""


def with_dice(html):
    mark_dice(tree := parse(html))
    return BeautifulSoup(tree.inner_html, "html.parser")


def marked(html):
    return with_dice(html).select(".rb-dice")


@pytest.mark.parametrize(
    ("html", "dice"),
    [
        ("Roll 1d100.\nLose <b>1/1d6</b> &amp; 2D6+6.", ["1d100", "1d6", "2d6+6"]),
        ("【筋力】＋〔2D8〕、耐久力が１ｄ６＋１ｄ４回復、1d6−1点", ["2d8", "1d6+1d4", "1d6-1"]),
        ("1d6+2×3, 1d6+20%, 1d3+DB, 1d4 + 1, 1d6+1.5", ["1d6+2*3", "1d4+1"]),
        ("2d6×10, 1d8+d4, 6+2d6, (2D6+6) × 5, 3d6 x 5.", ["2d6*10", "1d8+1d4", "6+2d6", "(2d6+6)*5", "3d6*5"]),
        (
            "a d20, D66, 1D66, d%, 4d6kh3, 5B6&gt;=4, 2D6≧7",
            ["1d20", "d66", "1d66", "1d100", "4d6kh3", "5b6>=4", "2d6>=7"],
        ),
        (
            "Roll 2d6! (Or 1d6!+1.) （1d3/1d10）、1d4 / 1d8、1d6/2",
            ["2d6", "1d6!+1", "1d3", "1d10", "1d4", "1d8", "1d6/2"],
        ),
        ("Fist(1d3), 1d6–2d6 rats (1d4 each), 1d6 - and more", ["1d3", "1d6", "2d6", "1d4", "1d6"]),
        ("確定で1d3（何度でも）、1d10（1回だけ）、（2d6で決める）", ["1d3", "1d10", "2d6"]),
        ("prone and +1d3 damage, a bonus of −1d4, 1d6 +2", ["1d3", "-1d4", "1d6+2"]),
        ("a 3D map, ２Ｄ６＋【体力】, STR + 1d6, 1d6×level", []),
        ("２Ｄ６＋能力値、能力値 + 2D8、2d6×（体力−1）、1d6−装甲", []),
        ("nD6, 1d(uses), pairs_2d8, 3d4f, 0d6, 99d6, 1d1000, 1.5d6", []),
        ('<code>1d6</code><a href="1d6">1d6</a><h2>1d6</h2><span data-plain>1d6</span><br>1d8', ["1d8"]),
        ('<div data-example="x"><p>1d6</p></div><rule-play data-spec><p>1d6</p></rule-play>', []),
        ('<form><input>1d6</form><figure data-table="x">1d4 &lt;b&gt;</figure>', ["1d4"]),
    ],
)
def test_dice_are_found_only_where_they_are_plainly_dice(html, dice):
    assert [it["data-dice"] for it in marked(html)] == dice
    assert with_dice(html).text == BeautifulSoup(html, "html.parser").text


@pytest.mark.parametrize(
    ("heading", "cells", "rows"),
    [
        ("1d6", ["1", "<b>2–5</b>", "6"], "[[1,1],[2,5],[6,6]]"),
        ("出目（1d100）", ["01〜05", "９６〜00"], "[[1,5],[96,100]]"),
        ("1d6", ["1–3", "3–6"], None),
        ("1d6", ["1", "7"], None),
        ("1d6", ["2 or less", "5 or more"], "[[1,2],[5,6]]"),
        ("1d6", ["1–4", "5+"], "[[1,4],[5,6]]"),
        ("2d6", ["４以下", "5..9", "10以上"], "[[2,4],[5,9],[10,12]]"),
        ("1d6", ["1–6", "7 or more"], None),
        ("1d100", ["1, if a success", "100"], None),
        ("1d6", ["1, 2", "3"], None),
        ("1d6 or 1d8", ["1", "2"], None),
    ],
)
def test_a_table_rolls_when_each_row_has_totals_of_its_own(heading, cells, rows):
    body = "".join(f"<tr><td>{cell}</td><td>1d3 damage</td></tr>" for cell in cells)
    first, *others = marked(f"<table><tr><th>{heading}</th><th>1d4</th></tr>{body}</table>")
    assert first.get("data-rows") == rows
    assert not any(it.get("data-rows") for it in others)


@pytest.mark.parametrize(
    ("kept", "dice"), [(lambda a, b: True, "d66"), (lambda a, b: a <= b, "d66a"), (lambda a, b: a >= b, "d66d")]
)
def test_a_table_of_d66_is_rolled_in_order_if_it_has_21_rows(kept, dice):
    body = "".join(f"<tr><td>{a}{b}</td></tr>" for a in range(1, 7) for b in range(1, 7) if kept(a, b))
    [heading] = marked(f"<table><tr><th>D66</th></tr>{body}</table>")
    rows, store = json.loads(heading["data-rows"]), Store(CTHULHU, {}, random=Random(1))
    assert heading["data-dice"] == dice
    assert {throw(store, dice, "").row(rows) for _ in range(300)} == set(range(len(rows)))


@pytest.mark.parametrize(
    ("dice", "figures", "dropped"),
    [("2d1*10", "(1 + 1) × 10", []), ("5-3d1kh2", "5 − 1 − 1", [1]), ("1d1", "", []), ("2d1>=3", "1 + 1 ≥ 3", [])],
)
def test_a_roll_shows_its_arithmetic_and_what_was_dropped(dice, figures, dropped):
    assert throw(Store(CTHULHU, {}), dice, "")[2:] == (figures, dropped)


def test_a_roll_reaches_every_total_lights_its_row_and_is_logged():
    store = Store(CTHULHU, {}, random=Random(1))
    thrown = [throw(store, "2d3-1d2+1", "Wounds") for _ in range(200)]
    rows = {it.total: it.row([(1, 2), (4, 6)]) for it in thrown}
    assert rows == {1: 0, 2: 0, 3: None, 4: 1, 5: 1, 6: 1}
    assert log.lines(store)[0].en == f"Wounds | 2d3-1d2+1 → {thrown[0].sum} = {thrown[0].total}"


def test_a_formula_borrows_as_a_calculator_does():
    store = Store(CTHULHU, {})
    addresses = ("derived_values.idea", "summary.san", "sanity_check.san", "derived_values.damage_bonus")
    formulas = [OwnFigure.read(CTHULHU, f"cthulhu.{address}") for address in addresses]
    assert [it.figure(store) for it in formulas] == [None] * 4
    blank = CTHULHU.tracker.state.record()
    store.create(blank._replace(san=41, abilities=blank.abilities._replace(int=13, str=15, siz=12)))
    assert [it.figure(store).en.removesuffix("%") for it in formulas] == ["65", "41", "41", "+1d4"]


@pytest.mark.parametrize(
    ("address", "problem"),
    [
        ("cthulhu.nothing.hp", "unknown rule 'nothing'"),
        ("cthulhu.derived_values.ideas", "unknown value 'ideas'; did you mean 'idea'"),
        ("cthulhu.dodge_cap.cap?agility=3", "unknown input 'agility'"),
        ("cthulhu.dodge_cap.cap?dex=x", "dex"),
        ("cthulhu.sanity_check.loss", "no save gives this figure"),
    ],
)
def test_a_formula_that_cannot_work_stops_the_build(address, problem):
    with pytest.raises(AuthorError, match=problem):
        own_figure(CTHULHU, address, "en")


def test_dice_that_are_set_apart_roll_within_a_formula(publish):
    markdown = "# Ale\n\nPay mugs + [2D8](roll:), or mugs + 2D6. [Tip](own:tavern.bill.coins?price=%33&tip=1)"
    page = publish({"tavern.py": TRACKER, "examples.toml": "", "docs/en/index.md": markdown})("")
    assert [it["data-dice"] for it in page.select(".rb-dice")] == ["2d8"]
    assert page.select_one(".rb-own")["data-own"] == "tavern.bill.coins?price=3&tip=1"


def test_a_page_reads_and_is_searched_as_it_was_written(publish, tmp_path):
    markdown = "# Ale\n\nPay [mugs × 300](own:tavern.bill.coins?price=3&tip=1), 1d6+1 more, never [2d6](plain:)."
    page = publish({"tavern.py": TRACKER, "examples.toml": "", "docs/en/index.md": markdown})("")
    assert page.select_one(".rb-own")["data-own"] == "tavern.bill.coins?price=3&tip=1"
    assert [it.text for it in page.select(".rb-dice")] == ["1d6+1"]
    assert len(page.select("rule-text")) == 1
    index = json.loads((tmp_path / "site/search.json").read_bytes())
    assert index["pages"][0]["sections"][0]["text"] == "Pay mugs × 300, 1d6+1 more, never 2d6."
