"""When madness comes, what it does to BTA and tickets, and what a link to it shows."""

import json

import pytest

from rules_py.app.storage.links import BOOKS_ROWS, pack
from rules_py.books import cthulhu
from rules_py.core import HIDDEN
from tests.app.players import LIBRARY, Browser
from tests.app.test_settings import at_a_table, link_of

SICK = {"san": 50, "loss": "1/1d6", "bta": True, "mythos": 35, "symptoms": ["vomiting"]}


def working(rule, inputs, dice):
    return "\n".join(it.text.ja for it in rule.run(inputs, dice).working if hasattr(it, "role"))


@pytest.mark.parametrize(
    ("san", "earlier", "loss", "comes"),
    [(42, 8, 1, False), (41, 9, 1, True), (50, 0, 10, True), (40, 10, 1, False), (40, 10, 9, False), (0, 0, 3, False)],
)
def test_indefinite_madness_comes_only_with_the_loss_that_reaches_a_fifth(san, earlier, loss, comes):
    inputs = {"san": san, "lost_this_hour": earlier, "loss": f"{loss}/{loss}"}
    assert cthulhu.sanity_check(**inputs, dice=[30]).indefinite is comes
    assert ("不定の狂気です" in working(cthulhu.sanity_check, inputs, [30])) is comes


def test_in_play_the_count_starts_again_from_the_san_that_is_left():
    def lose(state, loss, *dice):
        return cthulhu.roll_san(state=state, now=0, loss=f"{loss}/{loss}", dice=[30, *dice])

    mad = lose({"san": 44, "lost_this_hour": 6}, 4, 1)
    assert (mad.madness, mad.state.san, mad.state.lost_this_hour) == ("indefinite", 40, 0)
    # An earlier release left the count at 10.
    for state in (mad.state, mad.state._replace(lost_this_hour=10)):
        assert cthulhu.summary(state=state, now=0).to_madness == 8
        shaken = lose(state, 4)
        assert (shaken.madness, shaken.state.lost_this_hour) == ("none", 4)
        assert lose(shaken.state, 3).madness == "none"
        assert [it.symptom for it in lose(shaken.state, 4, 2).state.afflictions] == ["insomnia", "homicidal"]


def test_san_lost_without_a_check_starts_the_count_again_too():
    assert cthulhu.lose(state={"san": 50}, now=0, what="san", amount=10).state.lost_this_hour == 0


def test_vomiting_lowers_bta_but_not_its_band():
    assert cthulhu.sanity_check(**SICK | {"loss": "1d3/1d6"}, dice=[15, 2]).loss == 1 + 2
    assert cthulhu.sanity_check(**SICK, dice=[16, 90, 6, 2]).loss == 6 + 2 + 1


@pytest.mark.parametrize("table", [{}, {"bta_vomiting": "lowered"}, {"bta_vomiting": "unchanged"}])
@pytest.mark.parametrize(
    ("sent", "dice", "loss"),
    [
        ({}, [30, 2], 3),
        ({"settings": {"skill_cap": 70}}, [30, 2], 3),
        ({"settings": {"bta_vomiting": "lowered"}}, [30, 90, 6, 2], 9),
    ],
)
def test_a_link_from_before_the_default_changed_replays_as_it_was_rolled(table, sent, dice, loss):
    token = pack({"inputs": SICK, "dice": [[str(it)] for it in dice]} | sent)
    opened = at_a_table(**table).calculator("cthulhu.sanity_check").send("open", token)
    assert (opened.value("loss"), opened.alerts) == (loss, [])
    passed_on = Browser("cthulhu").calculator("cthulhu.sanity_check").send("open", link_of(opened))
    assert passed_on.value("loss") == loss


@pytest.mark.parametrize("table", [{}, {"bta_vomiting": "lowered"}])
def test_a_new_link_is_lowered_as_is_a_table_that_had_chosen_it(table):
    sender = at_a_table(**table).calculator("cthulhu.sanity_check").send("clear")
    for name, value in SICK.items():
        sender.send("edit", name, value)
    sender.die(30).die(90).die(6).die(2)
    opened = at_a_table(bta_vomiting="unchanged").calculator("cthulhu.sanity_check").send("open", link_of(sender))
    assert (sender.value("loss"), opened.value("loss"), sender.alerts) == (9, 9, [])


def test_a_ticket_rerolls_suffocation():
    state = {"abilities": dict.fromkeys(("str", "con", "pow", "dex", "app", "siz", "int", "edu"), 10), "tickets": 1}
    spent = cthulhu.suffocate(state=state, on_failure="reroll", dice=[51, 50, 41, 30])
    kept = cthulhu.suffocate(state=state, dice=[51, 41, 30])
    assert [(it.damage, it.state.tickets) for it in (spent, kept)] == [(1, 0), (2, 1)]


def test_a_row_is_named_by_its_die_alone_and_asks_for_its_own_minutes():
    table = Browser("cthulhu").calculator("cthulhu.temporary_madness").send("clear").die(17).die(12)
    table.send("enter", table.find("input", name="dice")[0]["data_enter"], "5")
    assert "Obsession: minutes" in table.html
    assert table.find("input", name="dice")[-1]["value"] == ""
    assert (table.die(3).value("symptom"), table.value("minutes")) == ("obsession", 3)


def reworded():
    browser = Browser("cthulhu")
    row = {"table": "temporary", "row": 19, "name": "Hiccups", "text": "Loud ones.", "applies": False}
    browser.items["reworded"] = json.dumps({"format": 1, "entries": [row]})
    return browser


@pytest.mark.parametrize(("row", "matters"), [(19, True), (5, False)])
def test_both_ends_are_told_when_a_link_leaves_out_a_rewording(row, matters):
    def rolled(browser):
        return browser.calculator("cthulhu.temporary_madness").send("clear").die(row).die(4)

    def told(calculator):
        return any(BOOKS_ROWS.en in it for it in calculator.alerts)

    sender = rolled(reworded())
    token = link_of(sender)
    assert told(sender) is matters
    for opener, link in ((Browser("cthulhu"), token), (reworded(), link_of(rolled(Browser("cthulhu"))))):
        opened = opener.calculator("cthulhu.temporary_madness").send("open", link)
        assert told(opened) is matters
        assert "Hiccups" not in opened.html


def test_every_label_has_its_japanese():
    rules = LIBRARY.book("cthulhu").rules.values()
    fields = (it for rule in rules for it in (*rule.inputs.values(), *rule.values.values()))
    labels = {it.label for it in fields if it.name != "state" and it.prominence is not HIDDEN}
    assert sorted(it.ja for it in labels if it.ja.isascii() and not it.ja.isupper()) == []
