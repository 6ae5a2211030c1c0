"""A saved Cypher character: its stored formats, its purse and level, and what it lends."""

import json
from pathlib import Path
from random import Random

import pytest

from rules_py.books import cypher
from rules_py.books.cypher import TRACKER
from rules_py.core import InputError
from rules_py.core.saves import upgrade
from tests.app.players import Browser


def stored(version, **changes):
    text = (Path(__file__).parent / f"saves/state-{version}.json").read_text("utf-8")
    return upgrade(TRACKER, version, json.loads(text) | changes)


def given_at_creation(state):
    profile = cypher.character_sheet(state=state).profile
    return profile.starting_money, profile.skill_points


K = stored(1)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, (124, 1)),
        ({"level": 3}, (620, 3)),
        ({"level": 3, "progress": {}}, (620, 3)),
        ({"level": 3, "progress": {"first_level": 2}}, (310, 2)),
    ],
)
def test_an_old_save_keeps_the_purse_that_it_showed_and_keeps_it_as_it_grows(changes, expected):
    old = stored(1, **changes)
    assert given_at_creation(old) == given_at_creation(old._replace(level=5)) == expected


def test_migrating_touches_nothing_but_the_level_at_creation():
    assert stored(1, level=3) == K._replace(level=3, progress=K.progress._replace(first_level=3))
    assert stored(2) == K._replace(level=2)


def test_the_purse_stays_as_it_is_however_the_level_is_raised():
    for grown in (K._replace(level=2), cypher.gain_level(state=K).state):
        assert (given_at_creation(grown), cypher.play_summary(state=grown).purse) == ((124, 1), 30)


def test_the_sheet_asks_for_the_level_at_creation_only_while_it_is_in_doubt():
    def asks(state):
        return any("level at creation" in line.text.en for line in cypher.character_sheet.run({"state": state}).working)

    assert asks(K._replace(level=3))
    assert not any(map(asks, (K, cypher.gain_level(state=K).state)))


def test_a_level_keeps_wounds_and_takes_the_readers_own_figures():
    grown = cypher.gain_level(state=K, points_gained=3, ms=2).state
    assert cypher.play_summary(state=grown)[:3] == ("12 / 16", "12 / 14", 2)
    assert (grown.progress.skill_points, grown.progress.ms, grown.progress.experience) == (4, 2, 100)
    assert cypher.gain_level(state=grown, experience=900).state.progress.experience == 900
    with pytest.raises(InputError, match="Level 21"):
        cypher.gain_level(state=K._replace(level=21))


def test_buying_pays_from_the_purse_and_adds_to_the_equipment():
    items = [{"item": "Rope", "price": 20}, {"item": "ダガー ｄａｇｇｅｒ", "price": 10}]
    bought = cypher.buy(state=K, items=items)
    assert bought[:2] == (30, 0)
    assert bought.state.purchases == (("ダガー Dagger", 10, 3), *K.purchases[1:], ("Rope", 20, 1))


@pytest.mark.parametrize(
    ("rule", "inputs", "reason"),
    [
        (cypher.buy, {"items": [{"item": "Horse", "price": 31}]}, "Borrowing"),
        (cypher.buy, {"items": [{"item": " ", "price": 5}]}, "Name the item that costs 5 ST"),
        (cypher.use_up, {"item": 1, "quantity": 3}, "only 2"),
        (cypher.buy, {"items": []}, "something to buy"),
        (cypher.buy, {"items": [{"item": f"Pebble {n}", "price": 0} for n in range(195)]}, "200 lines"),
        (cypher.buy, {"state": {}, "items": [{"item": "Rope", "price": 1}]}, "three cards"),
        (cypher.change_money, {"direction": "pay", "amount": 31}, "Borrowing"),
        (cypher.change_money, {"amount": 9_999_999}, "counts up to"),
        (cypher.wear_armour, {"state": {}}, "Fill in AGI"),
    ],
)
def test_a_move_that_cannot_be_made_says_why(rule, inputs, reason):
    with pytest.raises(InputError, match=reason):
        rule(**{"state": K} | inputs)


def test_money_that_is_spent_stays_spent_on_the_sheet_and_on_the_screen():
    edited, played = Browser("cypher", K), Browser("cypher", K)
    edited.sheet().send("edit", "purchases.4.quantity", "1").send("remove", "purchases.2")
    screen = played.screen().play("use_up", item=5, quantity=2).play("use_up", item=3)
    assert edited.state == played.state
    assert ([line.quantity for line in played.state.purchases], played.state.purse()) == ([2, 1, 1, 1, 1], 30)
    assert cypher.character_sheet(state=played.state).profile.money_left == 30
    screen.undo().undo()
    assert played.state == K


def test_the_sheet_charges_for_more_and_takes_a_price_or_an_unaffordable_line_as_a_correction():
    browser = Browser("cypher", K)
    sheet = browser.sheet()
    for event, purse in [
        (("edit", "purchases.0.quantity", "3"), 20),
        (("edit", "purchases.1.price", "35"), 25),
        (("edit", "purchases.0.quantity", "30"), -245),
        (("edit", "purchases.0.quantity", "3"), 25),
    ]:
        sheet.send(*event)
        assert browser.state.purse() == purse


@pytest.mark.parametrize("cards_first", [False, True])
def test_a_character_typed_in_at_level_3_has_the_money_of_level_3(cards_first):
    browser = Browser("cypher", {"name": "K"})
    sheet = browser.sheet()
    cards = [("edit", f"cards.{name}", str(card)) for name, card in K.cards._asdict().items()]
    levels = [("up", "level")] * 2
    for event in cards + levels if cards_first else levels + cards:
        sheet.send(*event)
    assert given_at_creation(browser.state) == (620, 3)


def test_a_level_raised_on_a_played_sheet_keeps_the_purse_and_says_so_on_the_screen():
    browser = Browser("cypher", K)
    browser.sheet().send("edit", "level", "3")
    assert (browser.state.purse(), "those of level 1" in browser.screen().html) == (30, True)


def test_the_last_coin_can_be_paid():
    paid = cypher.change_money(state=K, direction="pay", amount=30)
    assert paid.purse == cypher.character_sheet(state=paid.state).profile.money_left == 0


def test_calculators_get_the_numbers_that_they_mean():
    assert TRACKER.fills(K, cypher.movement) == {"agi": 21}
    assert TRACKER.fills(K, cypher.armoured_agi) == {"agi": 22, "armour": -1}
    assert TRACKER.fills(K._replace(level=4), cypher.money) == {"cards": (10, 1, 7, 0), "level": 1}
    assert TRACKER.fills(K, cypher.card_scores) == {"cards": (10, 1, 7)}
    assert TRACKER.fills(K, cypher.hit) == {"dex": 16, "weapon_skill": 1, "adjustment": 0}
    assert TRACKER.fills(K, cypher.shopping) == {"purse": 30, "items": ()}


@pytest.mark.parametrize("seed", range(25))
def test_a_borrowed_number_is_the_one_that_the_screen_and_its_moves_use(seed):
    random = Random(seed)
    state = stored(
        1,
        level=random.randint(1, 20),
        totals={ability: random.randint(3, 21) for ability in K.totals._fields},
        armour=-random.randint(0, 6),
        shield=random.randint(0, 3),
    )
    state = cypher.gain_level(state=state).state

    def borrowing(rule, **inputs):
        return rule(**TRACKER.fills(state, rule) | inputs)

    summary = cypher.play_summary(state=state)
    hp, mp = borrowing(cypher.max_hp).max_hp, borrowing(cypher.max_mp).max_mp
    assert cypher.rest(state=state)[:2] == (f"{hp} / {hp}", f"{mp} / {mp}")
    assert borrowing(cypher.resistances) == (summary.body, summary.mind)
    assert borrowing(cypher.hit).hit == summary.weapons[0].hit
    assert borrowing(cypher.movement) == summary.movement
    for rule in (cypher.evade, cypher.extra_damage, cypher.missiles):
        assert borrowing(rule)[0] == getattr(summary, rule.__name__)
    assert (*borrowing(cypher.money), *borrowing(cypher.skill_points)) == given_at_creation(state)
    assert borrowing(cypher.armoured_agi, armour=-2) == cypher.wear_armour(state=state, armour=-2)[:2]
    items = [{"item": "Rope", "price": random.randint(0, 30)}]
    assert borrowing(cypher.shopping, items=items)[:2] == cypher.buy(state=state, items=items)[:2]
