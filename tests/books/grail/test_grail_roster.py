"""The Grail roster's moves, and what it gives to other calculators."""

import json
from pathlib import Path

import pytest

from rules_py.books import grail
from rules_py.core import InputError
from rules_py.core.fields import plain

STORED = json.loads((Path(__file__).parent / "saves" / "state-1.json").read_text("utf-8"))
ROSTER = grail.TRACKER.state.parse(STORED)
FIFTEEN_DAMAGE = [6, 5, 3, 5, 4, 6]


def with_lancer(**changes):
    saber, lancer = ROSTER.members
    return ROSTER._replace(members=(saber, lancer._replace(**changes)))


def test_the_first_stored_format_opens():
    assert plain(ROSTER) == STORED


@pytest.mark.parametrize(
    ("inputs", "left"),
    [
        ({}, {"hp": 13}),
        ({"reduction": 4, "luck_cost": 3}, {"hp": 17, "luck": 0}),
        ({"reduction": 4, "luck_cost": 4}, {"hp": 13}),
        ({"reduction": 4, "ignores_mitigation": True}, {"hp": 16}),
        ({"kind": "magical"}, {"hp": 15}),
    ],
)
def test_a_hit_changes_only_the_defender(inputs, left):
    assert grail.strike(state=ROSTER, type=2, **inputs, dice=FIFTEEN_DAMAGE).state == with_lancer(extra_hp=0, **left)


def test_a_miss_costs_no_luck():
    missed = grail.strike(state=ROSTER, type=2, defence_score=8, reduction=4, luck_cost=1, dice=[6, 5, 3, 5])
    assert (missed.hit, missed.state) == (False, ROSTER)


def test_after_a_swap_each_rolls_with_their_own_values():
    swapped = grail.swap(state=ROSTER).state
    struck = grail.strike(state=swapped, type=1, dice=[5, 5, 1, 2, 2, 2])
    assert (struck.damage, struck.state.members[0].hp) == (19, 13)
    assert grail.swap(state=swapped).state == ROSTER


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        (grail.Roster(), "at least two"),
        (ROSTER._replace(defender=3), "Pick an attacker"),
        (with_lancer(hp=0), "Lancer is dead"),
        (with_lancer(critical=18), "Lancer's two values"),
        (with_lancer(critical=3), "both be 3"),
    ],
)
def test_an_attack_says_what_the_roster_lacks(state, cause):
    with pytest.raises(InputError, match=f"state: .*{cause}"):
        grail.strike(state=state, type=2, dice=[])


def test_nobody_faces_themselves():
    with pytest.raises(InputError, match="defender"):
        grail.face_off(state=ROSTER, attacker="Lancer", defender=2)


@pytest.mark.parametrize(
    ("change", "amount", "after"),
    [
        ("heal", 9, {"hp": 28}),
        ("damage", 8, {"hp": 20, "extra_hp": 0}),
        ("unmitigated", 8, {"hp": 19, "extra_hp": 0}),
        ("extra_hp", 4, {"extra_hp": 9}),
        ("pay_luck", 2, {"luck": 1}),
        ("pay_luck", 4, {}),
        ("pay_hp", 22, {"hp": 0}),
        ("pay_hp", 23, {}),
    ],
)
def test_adjustments(change, amount, after):
    assert grail.adjust(state=ROSTER, member=2, change=change, amount=amount).state == with_lancer(**after)


def test_the_dead_are_not_healed():
    dead = with_lancer(hp=0)
    assert grail.adjust(state=dead, member=2, change="heal", amount=5).state == dead


def test_other_calculators_take_the_pair_and_apply_to_the_defender():
    tracker = grail.TRACKER
    assert tracker.fills(ROSTER, grail.check) == {"score": 5, "critical": 9, "fumble": 4}
    assert tracker.fills(ROSTER, grail.heal) == {"hp": 22, "max_hp": 28}
    assert tracker.fills(grail.Roster(), grail.attack) == {}
    result = grail.attack(**tracker.fills(ROSTER, grail.attack), type=2, dice=FIFTEEN_DAMAGE)
    assert tracker.appliers["grail.attack"](ROSTER, result) == with_lancer(hp=13, extra_hp=0)
