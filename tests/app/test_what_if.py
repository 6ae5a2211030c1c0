"""The What if panel, and the book's odds beside a table's."""

import json
import re
from html import unescape
from pathlib import Path

import pytest

from rules_py.app.what_if.choices import usual_values
from rules_py.core import Between
from rules_py.core.fields import Field
from rules_py.core.sweep.axes import Axis
from rules_py.core.text import Text
from tests.app.players import Browser, Element


class Panel(Element):
    """The panel of a calculator. It asks until it is done, and hands on what it loads, as the page does."""

    def __init__(self, calculator):
        self.calculator = calculator
        super().__init__(calculator.browser, "what_if", rule=calculator.spec["rule"])

    def wake(self, *events):
        self.spec["calculator"] = self.calculator.memory
        super().wake(*events)
        if self.data["load"]:
            self.calculator.wake(*self.data["load"])
            return self.wake()
        return self if self.data["done"] else self.wake()

    def type(self, control, text):
        return self.send("edit", f"what-if:{control}", text)

    @property
    def varied(self):
        return [it["data_argument"] for it in self.find("button", aria_pressed="true")]

    @property
    def copied(self):
        return [row.split("\t") for row in self.find("button", data_copy="Copied")[0]["data_text"].splitlines()]


def words(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def with_settings(book, **values):
    browser = Browser(book)
    browser.items["settings"] = json.dumps({"format": 1, "values": values})
    return browser


@pytest.mark.parametrize(
    ("rule", "varied", "title"),
    [
        ("cypher.max_hp", "vit", "Maximum HP"),
        ("cthulhu.derived_values", "abilities.con", "HP"),
        ("grail.rank", "score", "Rank"),
        ("uroboros.standard_creation", "magic_suit", "Magic suits"),
        ("wasteland.check", "ability", "Result: Success (chance)"),
    ],
)
def test_it_opens_on_a_figure_that_moves(rule, varied, title):
    panel = Panel(Browser(rule.partition(".")[0]).calculator(rule))
    assert (panel.varied, panel.copied[0][1]) == ([varied], title)
    assert len(panel.find("td", aria_current="true")) == 1


@pytest.mark.parametrize(
    "kind", [Between(1, 20), Between(1, 40), Between(-99, 99), Between(0, 10**7), Between(500, 900), Between(0, 1)]
)
@pytest.mark.parametrize(("few", "cost"), [(False, 0), (True, 0), (False, 10**6)])
def test_the_usual_values_are_allowed_and_include_the_readers_own(kind, few, cost):
    for own in (kind.low, kind.high, (kind.low + kind.high) // 3 + kind.low // 2):
        tried = Axis(Field("it", Text(), kind)).over(usual_values(kind, own, few=few, cost=cost)).values
        assert own in tried
        assert kind.low <= min(tried) < max(tried) <= kind.high
        assert len(tried) <= (3 if few else 22 if cost else 102)


def test_a_gap_has_its_reason_and_too_many_points_lose_nothing():
    panel = Panel(Browser("cypher").calculator("cypher.max_hp")).type("values:vit", "３８〜４３")
    assert [row[1] for row in panel.copied[1:]] == ["19", "19", "20", "—", "—", "—"]
    assert "VIT 41 to 43 — Enter a whole number from 1 to 40." in words(panel.html)
    assert "at most 2,500 points" in words(panel.type("values:vit", "1..99999999999").html)
    assert panel.find("input", name="what-if:values:vit", aria_invalid="true")[0]["value"] == "1..99999999999"


def test_a_half_typed_range_leaves_the_last_chart_in_place_but_out_of_use():
    panel = Panel(Browser("cypher").calculator("cypher.max_hp"))
    assert not panel.find("div", data_same="")
    assert not panel.find("div", inert="")
    panel.type("values:vit", "8..")
    assert len(panel.find("div", data_same="")) == len(panel.find("div", inert="")) == 1


def test_the_figure_follows_what_is_varied_until_the_reader_chooses_one():
    panel = Panel(Browser("cthulhu").calculator("cthulhu.check")).send("toggle", "critical_up_to")
    panel.send("toggle", "target")
    assert panel.copied[:3] == [["Criticals up to", "Outcome: Critical (chance)"], ["1", "1%"], ["2", "2%"]]
    assert "no difference" not in panel.html
    panel.type("figure", "outcome=fumble").send("toggle", "target").send("toggle", "target")
    assert {row[1] for row in panel.copied[1:]} == {"5%"}
    assert "Changing “Criticals up to” makes no difference" in panel.html
    assert "at least 50%. It stays at 5%." in words(panel.type("goal", "50").html)


@pytest.mark.parametrize(("rule", "name"), [("cypher.draw_cards", "plus_one"), ("cthulhu.interlude", "played_here")])
def test_where_nothing_moves_it_draws_no_chart_until_asked(rule, name):
    panel = Panel(Browser(rule.partition(".")[0]).calculator(rule))
    assert (panel.varied, panel.find("figure")) == ([], [])
    assert panel.send("toggle", name).varied == [name]
    assert panel.find("figure")


def test_opened_on_a_bad_input_it_finds_its_chart_once_that_is_mended():
    calculator = Browser("cypher").calculator("cypher.max_hp").send("edit", "level", "").send("edit", "vit", "")
    panel = Panel(calculator)
    calculator.send("edit", "vit", "8")
    assert panel.wake().copied[:2] == [["Level", "Maximum HP"], ["1", "7"]]


def test_a_list_is_given_in_words_at_each_point():
    calculator = Browser("uroboros").calculator("uroboros.reach").send("edit", "field_rank", "7")
    assert Panel(calculator).copied[1:3] == [["0", "7"], ["1", "6, 7, 8"]]


def test_a_costly_rule_goes_in_steps_until_there_is_a_goal():
    panel = Panel(Browser("cthulhu").calculator("cthulhu.attack").send("edit", "skill", "62"))
    assert [int(row[0]) for row in panel.copied[1:]] == sorted([*range(5, 101, 5), 62])
    assert len(panel.type("goal", "30").copied[1:]) == 100


def test_the_usual_values_are_offered_in_japanese_as_they_could_be_typed():
    panel = Panel(Browser("cthulhu").calculator("cthulhu.attack").send("edit", "skill", "62"))
    panel.spec["frame"][0] = "ja"
    offered, table = panel.wake().find("input", name="what-if:values:skill")[0]["placeholder"], panel.find("td")
    assert offered == "5〜100 5刻み, 62"
    assert panel.type("values:skill", offered).find("td") == table


def test_every_line_is_given_in_words_at_the_readers_own_point():
    calculator = Browser("cypher").calculator("cypher.max_hp").send("edit", "level", "5")
    panel = Panel(calculator).send("toggle", "level").type("values:vit", "8, 12, 18")
    assert "Level 5, VIT 18 → 32 VIT 8 → 20 VIT 12 → 24" in words(panel.html)


def test_while_another_input_is_bad_no_goal_is_said_to_be_out_of_reach():
    calculator = Browser("cypher").calculator("cypher.max_hp")
    panel = Panel(calculator).type("goal", "15")
    calculator.send("edit", "level", "")
    assert words(panel.wake().html).endswith(
        "exactly None of these has an answer. Level: Enter a whole number from 1 to 21."
    )
    calculator.send("edit", "level", "1")
    assert "at least 15 with VIT 28 to 40." in words(panel.wake().html)


def test_a_goal_beyond_the_usual_values_offers_the_rest():
    panel = Panel(Browser("cthulhu").calculator("cthulhu.cover")).type("goal", "150")
    assert "No DEX from 1 to 20 makes Target at least 150%" in words(panel.html)
    assert "Target is at least 150% with DEX 30 to 99." in words(panel.send("widen", "dex").html)


@pytest.mark.parametrize(("rule", "name"), [("grail.check", "type"), ("cthulhu.check", "critical_up_to")])
def test_loading_a_switch_or_a_setting_changes_only_that_calculator(rule, name):
    browser = Browser(rule.partition(".")[0])
    panel = Panel(browser.calculator(rule))
    (first,) = panel.varied
    panel.send("toggle", name).send("toggle", first).send("load", "0")
    memory = panel.calculator.memory
    assert str((memory["settings"] | memory["form"][0])[name]) == "1"
    assert "Just supposing" in panel.calculator.html
    assert browser.items == {}


def test_a_pin_keeps_its_own_settings():
    browser = Browser("cthulhu")
    check = browser.calculator("cthulhu.check").send("edit", "target", "60")
    panel = Panel(check).send("pin")
    browser.items |= with_settings("cthulhu", critical_up_to=10).items
    check.wake()
    said = words(panel.wake().html)
    assert "Criticals up to 10 5" in said
    assert "Critical 10% 5% Special 2% 7%" in said


@pytest.mark.parametrize(
    "memory",
    [{"varied": ["gone", "state"], "figure": "gone"}, {"pinned": "1.cut"}, {"test": 1}, {"untried": [["x"]]}, 7],
)
def test_a_link_from_another_version_still_gives_a_chart(memory):
    panel = Panel(Browser("cypher").calculator("cypher.max_hp")).send("resume", value=json.dumps(memory))
    assert panel.copied[1] == ["1", "4"]


def test_a_link_as_it_was_first_written_brings_its_pin_and_its_sweep():
    token = (Path(__file__).parent / "formats/what-if-link-1.txt").read_text("utf-8").strip().split("~")[2]
    calculator = Browser("cypher").calculator("cypher.max_hp").send("open", token)
    panel = Panel(calculator).send("resume", value=json.dumps(calculator.data["what_if"]))
    assert "Level 5 1 Maximum HP 32 (+21) 11" in words(panel.html)
    assert "VIT 18 — Maximum HP is at least 30 with Level 5 to 21." in words(panel.send("unpin").html)


def test_the_books_odds_stand_beside_a_tables_only_where_they_differ():
    def odds(**values):
        return words(with_settings("cthulhu", **values).calculator("cthulhu.check").send("edit", "target", "98").odds())

    assert "book" not in odds(skill_cap=80)
    assert "(differs from the book)" in odds(critical_up_to=1)
    assert "95% to go well (book: 98% to go well)" in odds(edges="always")
