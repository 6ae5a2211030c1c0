"""The Wasteland rules at their edges, and our rulings."""

import json
from itertools import product
from pathlib import Path

import icepool
import pytest

from rules_py.books import wasteland
from rules_py.core import InputError
from rules_py.core.library import Library
from rules_py.core.play import Line

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["rule"])
def test_case(case):
    values = Library.builtin().rule(case["rule"]).run(case["inputs"], case["dice"]).plain_values()
    assert {name: values[name] for name in case["values"]} == case["values"]


@pytest.mark.parametrize(
    ("rule", "inputs", "name"),
    [
        (wasteland.check, {"ability": 0}, "ability"),
        (wasteland.check, {"ability": 5, "modifier": 21}, "modifier"),
        (wasteland.abilities, {"body": 21, "agility": 0, "perception": 0, "mind": 0}, "body"),
        (wasteland.night, {"drank": True}, "ate"),
        (wasteland.night, {"damage": 5, "drank": True, "ate": True}, "damage"),
        (wasteland.night, {"weakness": 4, "damage": 5, "drank": True, "ate": True}, "weakness"),
        (wasteland.recovery, {"weakness": 0, "damage": 5, "enough": True}, "damage"),
    ],
)
def test_a_bad_input_is_named(rule, inputs, name):
    with pytest.raises(InputError) as caught:
        rule(**inputs)
    assert caught.value.name == name


def test_only_add_on_1_has_a_sixth_ability():
    scores = {"body": 5, "agility": 5, "perception": 5, "mind": 5}
    assert wasteland.abilities(**scores) == (0, True, 5, None)
    assert wasteland.abilities(**scores, unique_action=True) == (0, True, 5, 8)


@pytest.mark.parametrize(("ability", "modifier"), [(1, -20), (2, -2), (5, -2), (9, 0), (10, 0), (20, 20)])
def test_odds_agree_with_icepool(ability, modifier):
    rate = ability + modifier
    for value, die in (("degree", rate - icepool.d10), ("success", icepool.d10 <= rate)):
        expected = {outcome: float(die.probability(outcome)) for outcome in die if die.quantity(outcome)}
        assert dict(wasteland.check.odds(value, ability=ability, modifier=modifier)) == pytest.approx(expected)


def test_rolling_is_compared_with_skipping_only_from_rate_10():
    def charts(ability):
        return wasteland.check.charts(wasteland.check.read({"ability": ability}), rolled=False)

    assert charts(9) == []
    assert [amount for _, amount in charts(12)[0].bars] == pytest.approx([6.5, 0])


@pytest.mark.parametrize("modifier", [-6, -5, -2, 0, 7])
def test_bcdice_gives_the_same_verdict(bcdice, modifier):
    for face in range(1, 11):
        result = wasteland.check.run({"ability": 5, "modifier": modifier}, [face])
        [command] = [line.text.en for line in result.working if isinstance(line, Line) and line.role == "command"]
        reply = bcdice.roll(command, [face], system="DiceBot")
        assert (reply.success, reply.failure) == (result.values.success, not result.values.success)


def test_a_disabled_action_fails_without_a_die():
    assert wasteland.hazard(ability=20, harm=2, usable=False, skip_roll=True, dice=[]) == (False, 2, None)
    assert wasteland.object_check(rate=10, usable=False, dice=[]) == (False, None, True)


def test_an_event_does_no_harm_on_a_success():
    assert wasteland.hazard(ability=5, harm=3, dice=[5]) == (True, 0, 5)


def test_the_unique_action_counts_only_under_add_on_1():
    assert wasteland.actions_left(disabled=["unique", "run"])[:3] == (3, False, 1)
    assert wasteland.actions_left(disabled=["unique"], unique_action=True)[:3] == (4, False, 2)


def test_both_tracks_stop_at_their_limit():
    assert wasteland.night(weakness=3, damage=4, drank=False, ate=False) == (3, 4, True)
    assert wasteland.night(damage=5, drank=True, ate=False, unique_action=True) == (0, 5, True)


def test_drinking_does_not_bring_anyone_round():
    assert wasteland.night(weakness=3, drank=True, ate=True) == (3, 0, True)


def test_an_ending_without_supplies_is_left_unanswered():
    assert wasteland.recovery(weakness=2, damage=1, enough=False) == (False, None, None)


@pytest.mark.parametrize(
    ("cycle", "survival", "expected"),
    [
        (1, True, (1, False, False)),
        (2, True, (1, True, True)),
        (2, False, (1, True, False)),
        (7, True, (4, False, False)),
    ],
)
def test_day_and_night(cycle, survival, expected):
    time = wasteland.time_of_day(cycle=cycle, survival=survival)
    assert time[:3] == expected
    assert [cell.label.en for cell in time.picture.cells if cell.lit] == [f"Cycle {cycle}"]


def test_each_scenario_type_has_only_its_own_end():
    assert wasteland.scenario_end(scenario="survival", finished=5, length=6, achieved=True) == (False, 1)
    assert wasteland.scenario_end(scenario="survival", finished=6, length=6) == (True, 0)
    assert wasteland.scenario_end(scenario="combat", finished=99) == (False, None)
    assert wasteland.scenario_end(scenario="combat", achieved=True) == (True, None)


@pytest.mark.parametrize(("size", "water", "food", "add_on"), list(product((1, 3), (0, 4, 20), (0, 5), (False, True))))
def test_the_supply_forecast_is_what_happens_on_the_board(size, water, food, add_on):
    party = wasteland.Party(water=water, food=food, members=(wasteland.Member("A"),) * size)
    while not any(member.is_out(add_on) for member in party.members):
        party = wasteland.end_cycle(state=party, unique_action=add_on).state
    assert (
        wasteland.supplies(characters=size, water=water, food=food, unique_action=add_on).out_after == party.cycle - 1
    )
