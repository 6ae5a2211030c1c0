"""A saved party: its stored formats, what it lends, and what its screen offers."""

import json
from pathlib import Path
from random import Random

import pytest

from rules_py.books import wasteland
from rules_py.books.wasteland import SCREEN, TRACKER, Member, Party
from rules_py.core.fields import call_with
from rules_py.core.saves import upgrade

ACTIONS = ("strike", "run", "examine", "think", "unique")


def stored(version):
    text = (Path(__file__).parent / f"saves/state-{version}.json").read_text("utf-8")
    return upgrade(TRACKER, version, json.loads(text))


@pytest.mark.parametrize(("version", "ids"), [(1, (1, 2)), (2, (5, 2))])
def test_each_stored_format_opens_whole(version, ids):
    nagi = Member("Nagi", 3, 5, 7, 5, 0, ("strike",), True, "", "Nerve", "Bluff", True, False, ids[0])
    goro = Member("ゴロウ", 9, 4, 4, 3, 2, ("run", "think"), False, "Dry river", "", "", False, True, ids[1])
    assert stored(version) == Party("Dust walkers", 4, "給水塔", 2, 1, (nagi, goro))


def test_calculators_borrow_from_the_party_and_the_readers_own_character():
    party = stored(2)
    assert TRACKER.fills(party, wasteland.night) == {"weakness": 2, "damage": 2, "spent": False}
    assert TRACKER.fills(party, wasteland.move_range) == {"can_run": False}
    assert TRACKER.fills(party, wasteland.supplies) == {"characters": 2, "water": 2, "food": 1}
    assert TRACKER.fills(party, wasteland.time_of_day) == {"cycle": 4}
    assert TRACKER.fills(party, wasteland.scenario_end) == {"finished": 3}
    assert TRACKER.fills(party, wasteland.check) == {}
    assert TRACKER.fills(Party(), wasteland.recovery) == {"enough": False}


@pytest.mark.parametrize("seed", range(40))
def test_a_borrowed_number_is_the_one_that_the_move_uses(seed):
    random = Random(seed)
    layers = {"unique_action": random.random() < 0.5}
    disabled = random.sample(ACTIONS, random.randint(0, 3))
    mine = {"name": "Mine", "weakness": random.randint(0, 2), "disabled": disabled, "mine": True, "id": 7}
    water, food = random.choice([0, 2]), random.choice([0, 2])
    party = TRACKER.state.parse({"cycle": 2, "water": water, "food": food, "members": [{"name": "Other"}, mine]})

    def borrowing(rule, state=party, **inputs):
        return rule(**TRACKER.fills(state, rule, **layers), **inputs)

    morning = wasteland.end_cycle(state=party, **layers).state
    left = borrowing(wasteland.actions_left, morning, **layers).usable
    night = borrowing(wasteland.night, drank=water > 0, ate=food > 0, **layers)
    assert (night.weakness, night.damage) == (morning.members[1].weakness, 4 + layers["unique_action"] - left)
    assert borrowing(wasteland.move_range).areas == wasteland.travel(state=party, who=7, to="Shop", **layers).areas
    recovered = wasteland.end_session(state=party, enough=True).recovered
    assert borrowing(wasteland.recovery, **layers).recovered == recovered == (water == food == 2)


@pytest.mark.parametrize("inputs", [{}, {"modifier": -4}, {"modifier": 3, "rate": 6}])
def test_a_tile_shows_the_rate_that_it_rolls_against(inputs):
    party = stored(2)
    rows = call_with(SCREEN.board, {"state": party, "unique_action": True, "survival": True} | inputs).rows
    assert [[tile.barred for tile in row.tiles[:5]] for row in rows] == [
        [True, False, False, False, True],
        [False, True, False, True, False],
    ]
    for tile in (tile for row in rows for tile in row.tiles if not tile.barred and not tile.move):
        degree = wasteland.act(state=party, unique_action=True, dice=[1], **tile.inputs, **inputs).degree
        assert int(tile.figure.replace("−", "-")) == degree + 1
