"""Making a Wasteland character, who founds a party or joins one."""

import pytest

from rules_py.books.wasteland import Member
from tests.app.players import Browser

SHARED = {"body": 8, "agility": 4, "perception": 6, "mind": 2}
PARTY = {"name": "Dust walkers", "water": 3, "members": [{"name": "Nagi", "body": 2, "mind": 8, "mine": True}]}


def shared_out(browser, name="Rin", **more):
    return browser.guide().fill({"name": name}).next().fill(SHARED | more)


def test_a_character_founds_a_party():
    browser = Browser("wasteland")
    shared_out(browser).next()
    assert (browser.state.name, browser.state.members) == ("Rin", (Member("Rin", 8, 4, 6, 2, mine=True, id=1),))


def test_everyone_starts_from_the_least_even_beside_a_saved_character():
    guide = Browser("wasteland", PARTY).guide().fill({"name": "Rin"}).next()
    assert ([guide.typed(name) for name in SHARED], guide.value("points_left")) == (["1"] * 4, 16)


@pytest.mark.parametrize(("change", "left"), [({"body": 7}, 1), ({"body": 11}, -3), ({"body": 10, "mind": 0}, 0)])
def test_points_that_are_not_shared_out_rightly_are_counted_and_not_saved(change, left):
    browser = Browser("wasteland")
    guide = shared_out(browser, **change).next()
    assert (guide.value("points_left"), browser.store.chosen()) == (left, None)
    assert "exactly 20" in guide.alerts[-1]


def test_joining_adds_one_member_and_can_be_undone():
    browser = Browser("wasteland", PARTY)
    before = browser.state
    shared_out(browser).next()
    assert browser.state == before._replace(members=(*before.members, Member("Rin", 8, 4, 6, 2, id=2)))
    browser.screen().undo()
    assert browser.state == before


def test_a_name_that_the_party_has_is_refused_and_the_draft_is_kept():
    browser = Browser("wasteland", PARTY)
    before = browser.state
    guide = shared_out(browser, "nagi").next()
    assert ("already in the party" in guide.alerts[-1], browser.state) == (True, before)
    guide.send("step", "name").fill({"name": "Rin"}).next().next()
    assert browser.state.members[1][:5] == ("Rin", 8, 4, 6, 2)


def test_a_new_party_leaves_the_chosen_one_alone():
    browser = Browser("wasteland", PARTY)
    before = browser.items["save:1"]
    shared_out(browser).send("finish")
    assert ([it.name for it in browser.state.members], browser.items["save:1"]) == (["Rin"], before)


@pytest.mark.parametrize(("add_on", "names"), [("true", ("Nerve", "Bluff")), ("false", ("", ""))])
def test_the_sixth_ability_and_unique_action_are_named_only_under_add_on_1(add_on, names):
    browser = Browser("wasteland")
    guide = shared_out(browser, unique_action="true").next().fill({"sixth": "Nerve", "unique": "Bluff"})
    guide.send("step", "abilities").fill({"unique_action": add_on, "body": 7, "mind": 3}).next()
    if add_on == "true":
        guide.next()
    assert browser.state.members == (Member("Rin", 7, 4, 6, 3, sixth=names[0], unique=names[1], mine=True, id=1),)


@pytest.mark.parametrize("party", [PARTY, {"members": [{"name": "Nagi"}]}])
def test_the_calculator_on_the_character_page_cannot_add_anyone(party):
    browser = Browser("wasteland", party)
    before = dict(browser.items)
    calculator = browser.calculator("wasteland.abilities").send("create").send("apply")
    assert ([it["href"] for it in calculator.find("a")], browser.items) == (["../create/"], before)
