"""The saved caster and its moves."""

import json
from pathlib import Path
from random import Random

import pytest

from rules_py.books import uroboros
from rules_py.core import InputError
from rules_py.core.examples import read_examples
from rules_py.core.library import Library

BOOK = Library.builtin().book("uroboros")
MIRA = uroboros.TRACKER.state.parse(json.loads((Path(__file__).parent / "saves/state-1.json").read_bytes()))


def test_the_first_stored_format_opens():
    assert MIRA == (
        "ミラ",
        5,
        70,
        ("hearts", "clubs"),
        (("Telekinesis", 2), ("透視", 4)),
        (("Light",), ("Shield",)),
        "Owes Kai a knife.\nAfraid of cellars.",
    )


def test_the_summary_follows_the_field_card_and_the_tool():
    now = uroboros.caster_summary(state=MIRA, field_suit="clubs", field_rank="10", tool=1)
    assert (now.can_cast, now.hand) == (True, 3)
    assert [(power.rating, power.numbers.en) for power in now.powers] == [(3, "7–K"), (5, "5–K (further: ask the GM)")]
    now = uroboros.caster_summary(state=MIRA, field_suit="joker", field_rank="10")
    assert (now.can_cast, now.powers[0].numbers.en) == (None, "The GM decides")


@pytest.mark.parametrize("hp", [0, 1, 2])
def test_a_sheet_that_maintains_too_much_is_still_summarised(hp):
    assert uroboros.caster_summary(state=MIRA._replace(hp=hp), field_suit="clubs", field_rank="A").hand == 0


def test_upkeep_costs_a_card_and_no_hp():
    kept = uroboros.maintain(state=MIRA, effect="Flight")
    assert (kept.hand, kept.state.hp, kept.state.maintained[-1].name) == (2, 5, "Flight")


def test_stopping_ends_only_the_effect_chosen_even_among_namesakes():
    state = uroboros.maintain(state=MIRA, effect="Light").state
    assert uroboros.stop_maintaining(state=state, effect=1).state.maintained == (("Shield",), ("Light",))
    assert uroboros.stop_maintaining(state=state, effect="all")[:2] == (5, 0)


@pytest.mark.parametrize(
    ("change", "emptied", "after"),
    [
        (-2, False, (3, 1, 2)),
        (-3, False, (2, 2, 0)),
        (-1, True, (4, 4, 0)),
        (-9, False, (0, 0, 0)),
        (99, False, (99, 97, 2)),
    ],
)
def test_only_damage_that_empties_the_hand_ends_upkeep(change, emptied, after):
    assert uroboros.change_hp(state=MIRA, change=change, emptied=emptied)[:3] == after


def test_growth_spends_experience():
    assert uroboros.buy_suit(state=MIRA, suit="spades")[:2] == (("hearts", "clubs", "spades"), 10)
    raised = uroboros.raise_power(state=MIRA._replace(xp=30), which=1).state
    assert (raised.xp, raised.powers) == (0, (("Telekinesis", 3), ("透視", 4)))
    bought = uroboros.raise_power(state=MIRA, which="new", name="Flight").state
    assert (bought.xp, bought.powers[2]) == (60, ("Flight", 1))


@pytest.mark.parametrize(
    ("move", "changes", "inputs", "blamed"),
    [
        (uroboros.maintain, {"hp": 3}, {"effect": "Flight"}, "effect"),
        (uroboros.stop_maintaining, {}, {"effect": 3}, "effect"),
        (uroboros.change_hp, {}, {"change": 1, "emptied": True}, "emptied"),
        (uroboros.gain_xp, {"xp": 9999}, {"gained": 1}, "gained"),
        (uroboros.buy_suit, {"xp": 59}, {"suit": "spades"}, "suit"),
        (uroboros.buy_suit, {}, {"suit": "hearts"}, "suit"),
        (uroboros.buy_suit, {"xp": 500, "magic_suits": ("hearts", "clubs", "spades")}, {"suit": "diamonds"}, "suit"),
        (uroboros.raise_power, {}, {"which": 2}, "which"),
        (uroboros.raise_power, {"xp": 29}, {"which": 1}, "which"),
        (uroboros.raise_power, {}, {"which": "new"}, "name"),
        (uroboros.raise_power, {"powers": MIRA.powers * 10}, {"which": "new", "name": "Flight"}, "which"),
    ],
)
def test_a_move_that_the_rules_forbid_is_refused(move, changes, inputs, blamed):
    with pytest.raises(InputError) as caught:
        move(state=MIRA._replace(**changes), **inputs)
    assert caught.value.name == blamed


def test_a_caster_fills_the_calculators():
    assert uroboros.TRACKER.fills(MIRA, uroboros.can_cast) == {"magic_suits": ("hearts", "clubs")}
    assert uroboros.TRACKER.fills(MIRA, uroboros.hand_size) == {"hp": 5, "maintained": 2}
    assert uroboros.TRACKER.fills(MIRA, uroboros.suit_cost) == {"current": 2, "target": 3}
    assert uroboros.TRACKER.fills(MIRA, uroboros.enhancing_power) == {"power": 2}


@pytest.mark.parametrize(
    "state",
    [
        MIRA,
        uroboros.Caster(),
        MIRA._replace(hp=0),
        MIRA._replace(magic_suits=("hearts", "clubs", "spades"), powers=MIRA.powers[1:]),
    ],
)
def test_no_caster_fills_a_calculator_with_something_that_it_refuses(state):
    for example in read_examples(BOOK).values():
        assert example.rule.run({**example.inputs, **uroboros.TRACKER.fills(state, example.rule)}).values


@pytest.mark.parametrize("name", BOOK.questions)
def test_every_question_has_a_definite_answer_that_varies(name):
    question = BOOK.questions[name]
    answers = {getattr(question.rule(**question.ask(Random(seed)).inputs), question.value) for seed in range(60)}
    assert None not in answers
    assert len(answers) > 1
