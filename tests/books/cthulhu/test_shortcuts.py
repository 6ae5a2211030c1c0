"""Odds that are worked out by a shorter way are those of the whole rule."""

from operator import attrgetter
from random import Random

import pytest

from rules_py.books import cthulhu
from rules_py.books.cthulhu import creation
from rules_py.books.cthulhu.saves.keeper.seat import Seat
from rules_py.core import InputError, Part, odds_of
from rules_py.core.examples import read_examples
from rules_py.core.library import Book
from rules_py.core.play import Play
from rules_py.core.solver import grouped
from rules_py.core.tape import ScriptedTape


@pytest.mark.parametrize("loss", ["1/1d6", "1d10/1d100"])
def test_the_loss_is_the_same_in_the_check_the_flow_and_the_move(loss):
    expected = pytest.approx(dict(cthulhu.sanity_check.odds("loss", san=50, loss=loss)))
    assert dict(cthulhu.sanity_flow.odds("loss", san=50, loss=loss, idea=65)) == expected
    assert dict(cthulhu.roll_san.odds("loss", state={"san": 50}, now=0, loss=loss)) == expected


def test_the_flow_has_the_odds_that_replaying_all_of_it_gives():
    inputs = {"san": 10, "loss": "0/1d2", "idea": 65, "tickets": 1, "on_failure": "reroll", "symptoms": ["self_harm"]}
    whole = odds_of(Part(cthulhu.sanity_flow.function, **cthulhu.sanity_flow.read(inputs)))
    for value in ("loss", "san", "madness", "lost_this_hour", "self_harm", "tickets", "temporary", "indefinite"):
        assert dict(cthulhu.sanity_flow.odds(value, **inputs)) == pytest.approx(grouped(whole, attrgetter(value)))


@pytest.mark.parametrize(
    ("inputs", "low", "mean", "high"),
    [
        ({}, 37, 92, 147),
        ({"moves": [{"source": "str", "to": "con"}, {"source": "app", "to": "con"}]}, 37, 92, 147),
        # SIZ's 2d6+6 goes to STR, and SIZ is then rolled afresh.
        ({"swaps": [{"first": "str", "second": "siz"}], "rerolls": [{"ability": "siz"}]}, 42, 94.5, 147),
        # EDU 16 to 21 come 21, 15, 10, 6, 3 and 1 times in 216, and lose 1 to 6.
        ({"school": True}, 37, 92 - 126 / 216, 141),
        # Only a STR of 3 stops at 1.
        ({"age_changes": [{"ability": "str", "change": -3}]}, 35, 89 + 1 / 216, 144),
    ],
)
def test_the_total_of_the_abilities(inputs, low, mean, high):
    odds = cthulhu.roll_abilities.odds("total", **inputs)
    assert (odds.mean, max(odds)) == (pytest.approx(mean), high)
    assert min(odds) == low


def test_linked_abilities_come_to_the_total_of_the_whole_rule():
    random, rule = Random(0), cthulhu.roll_abilities
    for _ in range(100):
        pairs = [random.sample(list(creation.DICE), 2) for _ in range(3)]
        inputs = rule.read(
            {
                "moves": [{"source": source, "to": to} for source, to in pairs],
                "age_changes": [{"ability": random.choice(pair), "change": random.randint(-9, 3)} for pair in pairs],
                "school": True,
            }
        )
        dice = [random.randint(1, 6)] * 22
        assert (
            creation._total(Play(ScriptedTape(dice)), changes=creation.Adjustments(**inputs)).total
            == rule(**inputs, dice=dice).total
        )


@pytest.mark.parametrize("kind", ["temporary", "indefinite"])
@pytest.mark.parametrize("loss", ["1d3/1d10", "1d10/1d100"])
def test_each_madness_has_odds_in_the_flow_and_the_move(kind, loss):
    state = {"san": 45, "abilities": {"int": 14}}
    for rule, inputs in (
        (cthulhu.sanity_flow, {"san": 45, "idea": 70}),
        (cthulhu.roll_san, {"state": state, "now": 0}),
    ):
        comes = rule.odds("madness", loss=loss, **inputs).chance(lambda it: it in (kind, "both"))
        assert 0 < rule.odds(kind, loss=loss, **inputs).chance(bool) == pytest.approx(comes)


def test_a_groups_odds_are_refused_without_playing_every_check_again_for_each_outcome(monkeypatch):
    example = next(it for it in read_examples(Book.of(cthulhu.check)).values() if it.rule is cthulhu.group_roll_san)
    rolls, judge = [], Seat.judge
    monkeypatch.setattr(Seat, "judge", lambda *args, **options: rolls.append(1) or judge(*args, **options))
    with pytest.raises(InputError, match="too many outcomes"):
        example.rule.odds_given("results", example.inputs)
    assert 0 < len(rolls) < 1000
