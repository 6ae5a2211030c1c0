"""Making an investigator in the guide, and changing points and abilities afterwards."""

import re
from html import unescape

import pytest

from rules_py.books import cthulhu
from rules_py.books.cthulhu import TRACKER, Abilities, Investigator, Skill
from rules_py.books.cthulhu.saves.faults import overspent
from rules_py.core.fields import plain
from tests.app.players import Browser

SCORES = {"str": 11, "con": 12, "pow": 13, "dex": 12, "app": 10, "siz": 14, "int": 15, "edu": 17}
TEN = ("dodge", "listen", "library_use", "spot_hidden", "persuade", "law", "occult", "hide", "track", "history")
NEW = Investigator.fresh(Abilities(**SCORES))._replace(name="Ren")
BOUGHT = cthulhu.set_skills(state=NEW, purchases=[{"skill": it, "occupation": 30, "hobby": 5} for it in TEN[1:]]).state


def at_the_skills(browser):
    guide = browser.guide().fill({"name": "Ren"}).next()
    guide.fill({f"known.{ability}": score for ability, score in SCORES.items()}).next().next()
    return guide.fill({"occupation": "Reporter"}).next()


def with_ten_skills():
    browser = Browser("cthulhu")
    guide = at_the_skills(browser)
    for place, skill in enumerate(TEN):
        guide.send("add", f"purchases={skill}").fill({f"purchases.{place}.occupation": 30})
    return browser, guide


def values(state):
    return {it.id: it.value for it in state.skills}


def test_the_guide_makes_a_whole_investigator():
    browser, guide = with_ten_skills()
    guide.fill({"purchases.3.hobby": 25})
    assert (guide.value("occupation_left"), guide.value("hobby_left")) == (40, 125)
    assert "Spot Hidden 80%" in guide.html
    guide.next()
    state = browser.state
    assert (state.name, state.hp, state.mp, state.san, state.profile.occupation) == ("Ren", 13, 13, 65, "Reporter")
    assert (list(values(state)), values(state)["dodge"], state.standing.dodge_occupational) == (list(TEN), 54, True)
    assert state.purchases[3][:3] == ("spot_hidden", 30, 25)


def test_a_second_tap_takes_back_a_skill_unless_it_has_points():
    browser, guide = with_ten_skills()
    guide.send("add", "purchases=climb").send("remove", "purchases=climb").send("remove", "purchases=law").next()
    assert [it.skill for it in browser.state.purchases] == list(TEN)


def test_an_earlier_change_reaches_the_end():
    browser, guide = with_ten_skills()
    guide.send("step", "first_abilities").fill({"known.edu": 14, "known.dex": 15, "known.pow": 9})
    guide.send("step", "set_skills").next()
    assert (guide.value("occupation_left"), browser.store.chosen()) == (-20, None)
    assert "20 too many" in guide.alerts[0]
    guide.send("remove", "purchases.9").next()
    assert (browser.state.san, browser.state.mp, values(browser.state)["dodge"]) == (45, 9, 60)


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ({"skill": "listen", "hobby": 56}, "above 80"),
        ({"skill": "dodge", "hobby": 37}, "cap of 60"),
        ({"skill": "custom", "hobby": 5}, "name it"),
    ],
)
def test_a_broken_rule_holds_up_the_save(row, words):
    browser = Browser("cthulhu")
    assert words in at_the_skills(browser).fill({"purchases": [row]}).next().alerts[0]
    assert browser.store.chosen() is None


def with_pow_rerolled():
    guide = Browser("cthulhu").guide().fill({"name": "Ren"}).next()
    guide.fill({f"known.{ability}": score for ability, score in SCORES.items()}).next()
    return guide.fill({"rerolls": [{"ability": "pow"}]}).die(1, 0).die(1, 1).die(1, 2)


def test_a_reroll_in_the_guide_stands():
    guide = with_pow_rerolled()
    assert not guide.find("button", data_action="roll")
    assert guide.send("roll").send("clear").value("abilities") == SCORES | {"pow": 3}
    guide.fill({"rerolls": [{"ability": "app"}]}).send("roll")
    assert guide.value("abilities") | {"app": 0} == SCORES | {"pow": 3, "app": 0}


def test_a_reroll_is_not_given_back_by_deleting_or_changing_its_row():
    guide = with_pow_rerolled()
    for event in (("remove", "rerolls.0"), ("edit", "rerolls.0.ability", "app"), ("edit", "rerolls.0.ability", "")):
        assert "stands" in guide.send(*event).alerts[0]
        assert guide.wake().value("abilities") == SCORES | {"pow": 3}
    assert guide.fill({"rerolls": [{"ability": "app"}]}).send("remove", "rerolls.1").alerts == []


@pytest.mark.parametrize(
    ("fault", "mended"),
    [
        ([("add", "swaps"), ("edit", "swaps.0.first", "str")], ("remove", "swaps.0")),
        ([("add", "moves"), ("edit", "moves.0.source", "str"), ("edit", "moves.0.to", "str")], ("remove", "moves.0")),
        ([("edit", "school_edu", "x")], ("edit", "school_edu", "15")),
        ([("add", "rerolls"), ("edit", "rerolls.1.ability", "luck")], ("remove", "rerolls.1")),
    ],
)
def test_a_reroll_stands_while_another_input_is_wrong(fault, mended):
    guide = with_pow_rerolled()
    for event in fault:
        guide.send(*event)
    assert guide.next().at == "adjust_abilities"
    for event in (("remove", "rerolls.0"), ("edit", "rerolls.0.ability", "app")):
        assert "stands" in guide.send(*event).alerts[-1]
    assert guide.send(*mended).value("abilities") == SCORES | {"pow": 3}


def test_a_reroll_lapses_with_the_set_that_it_was_made_on():
    guide = with_pow_rerolled().send("step", "first_abilities").fill({"known.pow": 18}).next().next()
    assert (guide.at, "no longer count" in guide.alerts[0]) == ("adjust_abilities", True)
    assert guide.send("remove", "rerolls.0").value("abilities") == SCORES | {"pow": 18}
    assert guide.fill({"rerolls": [{"ability": "pow"}]}).die(2, 0).die(2, 1).die(2, 2).value("abilities")["pow"] == 6


def test_a_reroll_comes_back_with_its_set():
    guide = with_pow_rerolled().send("step", "first_abilities").fill({"known.pow": 18}).fill({"known.pow": 13})
    assert guide.next().value("abilities") == SCORES | {"pow": 3}


def test_a_single_reroll_never_costs_the_other_seven():
    form = Browser("cthulhu").calculator("cthulhu.roll_abilities").send("roll")
    first = form.value("abilities")
    form.send("add", "rerolls").send("edit", "rerolls.0.ability", "pow").send("roll")
    assert "Roll POW again" in form.html
    form.send("roll")
    assert form.value("abilities") | {"pow": 0} == first | {"pow": 0}
    form.send("clear").die(6, 0).die(6, 1).die(5, 2)
    assert form.value("abilities") == first | {"pow": 17}
    form.send("add", "rerolls").send("edit", "rerolls.1.ability", "app").send("clear").send("roll").send("roll")
    assert form.value("abilities") | {"app": 0} == first | {"pow": 17, "app": 0}


@pytest.mark.parametrize("recorded", [True, False])
def test_an_eleventh_skill_from_the_calculator_keeps_the_ten(recorded):
    browser, guide = with_ten_skills()
    guide.next()
    if not recorded:
        browser = Browser("cthulhu", plain(browser.state._replace(purchases=())))
    before = browser.state
    calculator = browser.calculator("cthulhu.spend_points")
    rows = len(calculator.find("button", **{"class": "rc-remove"}))
    assert rows == (10 if recorded else 0)
    calculator.send("add", "purchases=climb").send("edit", f"purchases.{rows}.hobby", "20")
    assert browser.state == before
    screen = browser.screen().send("open", unescape(re.search(r'#move-([^"]+)', calculator.html)[1]))
    screen.send("play", move="set_skills")
    assert values(browser.state) == values(before) | {"climb": 60}
    assert browser.state.standing.dodge_occupational


def test_the_move_opens_on_the_points_that_were_spent():
    browser = Browser("cthulhu", plain(BOUGHT))
    screen = browser.screen().send("open", "set_skills")
    screen.send("edit", "purchases.0.hobby", "15", "set_skills").send("play", move="set_skills")
    assert values(browser.state) == values(BOUGHT) | {"listen": 70}


def test_moving_points_keeps_growth():
    grown = BOUGHT.raised(Skill("listen", 60), 7).raised(Skill("law", 40), 3).raised(Skill("climb", 40), 4)
    grown = grown._replace(standing=cthulhu.Standing(returning=True))
    purchases = [{"skill": "listen", "occupation": 10}, {"skill": "climb", "hobby": 20}]
    assert values(cthulhu.set_skills(state=grown, purchases=purchases).state) == {"listen": 42, "law": 8, "climb": 64}


def test_recording_the_points_of_an_older_save_does_not_add_them_again():
    older = BOUGHT._replace(purchases=())
    assert cthulhu.set_skills(state=older, purchases=BOUGHT.purchases[:2]).state.skills == BOUGHT.skills


@pytest.mark.parametrize(
    ("now", "change", "then"),
    [
        ({}, {"con": 16, "pow": 15}, (15, 15, 75)),
        ({}, {"siz": 8, "pow": 8}, (10, 8, 40)),
        ({"hp": 9, "mp": 4, "san": 58}, {"con": 16, "pow": 15}, (9, 4, 58)),
        ({"hp": 12, "mp": 12, "san": 58}, {"siz": 8, "pow": 8}, (10, 8, 58)),
        ({"hp": 0}, {"con": 18}, (0, 13, 65)),
        ({"hp": 20}, {"app": 18}, (20, 13, 65)),
        ({"mythos": 20}, {"pow": 18}, (13, 18, 79)),
        ({"standing": cthulhu.Standing(returning=True)}, {"pow": 14}, (13, 14, 65)),
    ],
)
def test_hp_mp_and_san_follow_the_abilities(now, change, then):
    before = NEW._replace(**now)
    after = TRACKER.follow(before, before._replace(abilities=before.abilities._replace(**change)))
    assert (after.hp, after.mp, after.san) == then


def test_dodge_follows_dex_on_the_sheet():
    browser, guide = with_ten_skills()
    guide.next()
    sheet = browser.sheet().send("up", "abilities.dex").send("up", "abilities.pow")
    assert (values(browser.state)["dodge"], browser.state.san) == (56, 70)
    assert (sheet.typed("skills.0.value"), sheet.typed("san")) == ("56", "70")
    sheet.send("remove", "skills.1")
    assert [it.skill for it in browser.state.purchases] == [TEN[0], *TEN[2:]]


def test_points_follow_a_skill_that_is_renamed_or_removed():
    purchases = [{"skill": "art", "detail": "Song", "hobby": 40}, {"skill": "law", "hobby": 10}]
    before = cthulhu.set_skills(state=NEW, purchases=purchases).state
    after = TRACKER.follow(before, before._replace(skills=(Skill("art", 45, "Opera"),)))
    assert [(it.id, it.hobby) for it in after.purchases] == [("art:Opera", 40)]


def test_lowering_edu_points_out_the_points_that_no_longer_fit():
    poorer = BOUGHT._replace(abilities=BOUGHT.abilities._replace(edu=13))
    assert [(place, words.en[-20:]) for place, words in overspent(poorer)] == [("abilities", "That is 10 too many.")]
    assert not list(overspent(BOUGHT))


def overspent_figures(element):
    return re.findall(r'class="rc-bad"><output name="(\w+)"', element.html)


def test_points_that_are_overspent_look_bad():
    _, guide = with_ten_skills()
    assert overspent_figures(guide.fill({"purchases.8.occupation": 70})) == []
    assert overspent_figures(guide.fill({"purchases.8.occupation": 71})) == ["occupation_left"]


def test_the_move_shows_what_would_be_left_and_changes_nothing():
    browser = Browser("cthulhu", plain(BOUGHT))
    screen = browser.screen().send("open", "set_skills")
    assert (screen.value("occupation_left"), screen.value("hobby_left")) == (70, 105)
    screen.send("edit", "purchases.0.hobby", "120", "set_skills")
    assert (screen.value("hobby_left"), overspent_figures(screen), browser.state) == (-10, ["hobby_left"], BOUGHT)
    assert "data_value" not in screen.send("edit", "purchases.0.hobby", "x", "set_skills").find("output")[-1]
