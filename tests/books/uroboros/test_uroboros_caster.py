"""The saved caster and its moves."""

import json
from pathlib import Path
from random import Random

import pytest

from rules_py.books import uroboros
from rules_py.core import InputError
from rules_py.core.examples import read_examples
from rules_py.core.library import Library
from rules_py.core.saves import upgrade
from tests.app.players import Browser

BOOK = Library.builtin().book("uroboros")


def stored(version):
    state = json.loads((Path(__file__).parent / f"saves/state-{version}.json").read_bytes())
    return upgrade(uroboros.TRACKER, version, state)


MIRA = stored(1)


def test_the_first_stored_format_opens():
    assert MIRA == (
        "ミラ",
        5,
        70,
        ("hearts", "clubs"),
        (("Telekinesis", 2), ("透視", 4)),
        (("Light", 1), ("Shield", 2)),
        "Owes Kai a knife.\nAfraid of cellars.",
    )


def test_the_second_stored_format_opens():
    assert stored(2) == MIRA._replace(maintained=(("Light", 5), ("Shield", 2)))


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
    assert uroboros.stop_maintaining(state=state, effect=1).state.maintained == (("Shield", 2), ("Light", 3))
    assert uroboros.end_effect(state=state, effect=3).state == MIRA
    assert uroboros.stop_maintaining(state=state, effect="all")[:2] == (5, 0)


def test_an_effect_keeps_its_id_when_one_before_it_ends():
    state = uroboros.end_effect(state=MIRA, effect=1).state
    assert uroboros.end_effect(state=state, effect=2).state.maintained == ()
    with pytest.raises(InputError, match="effect"):
        uroboros.end_effect(state=state, effect=1)


def test_stop_maintaining_counts_by_place_whatever_the_ids():
    assert uroboros.stop_maintaining(state=stored(2), effect=1).state.maintained == (("Shield", 2),)


def test_a_program_builds_a_caster_without_ids():
    caster = uroboros.Caster(xp=20, powers=(uroboros.Power("Flight"),), maintained=(uroboros.Effect("Light"),))
    assert uroboros.raise_power(state=caster, which=1).state.powers == (("Flight", 2),)
    assert uroboros.stop_maintaining(state=caster, effect=1).hand == 5


def test_a_power_is_raised_in_one_tap_so_that_no_place_is_kept():
    move = uroboros.SCREEN.moves["raise_power"]
    tiles = [(tile.label, tile.inputs, tile.figure.en, tile.opens) for tile in move.tiles(MIRA)]
    assert tiles == [("Telekinesis", {"which": 1}, "30 XP", False)]
    assert not move.kept


def test_damage_and_healing_need_no_minus():
    assert uroboros.take_damage(state=MIRA, amount=2)[:3] == (3, 1, 2)
    assert uroboros.take_damage(state=MIRA, amount=1, emptied=True)[:3] == (4, 4, 0)
    assert uroboros.heal(state=MIRA, amount=2)[:3] == (7, 5, 2)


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


@pytest.mark.parametrize("seed", range(25))
def test_a_borrowed_number_is_the_one_that_the_move_uses(seed):
    random = Random(seed)
    suit, *others = random.sample(["spades", "hearts", "diamonds", "clubs"], 4)
    state = uroboros.Caster(
        hp=random.randint(5, 9),
        xp=100,
        magic_suits=others[: random.randint(0, 2)],
        powers=tuple(uroboros.Power(name, random.randint(1, 3)) for name in "AB"),
        maintained=tuple(map(uroboros.Effect, "CDE"[: random.randint(0, 3)])),
    )
    card = {"field_suit": random.choice(others), "field_rank": str(random.randint(5, 9))}

    def lent(rule, **inputs):
        return rule(**uroboros.TRACKER.fills(state, rule), **inputs)

    assert lent(uroboros.suit_cost).xp == 100 - uroboros.buy_suit(state=state, suit=suit).xp
    assert lent(uroboros.power_cost).xp == 100 - uroboros.raise_power(state=state, which=1).xp
    assert lent(uroboros.hand_size).hand == uroboros.vitals(state=state).hand
    allowed = uroboros.field_card(state=state, **card)
    assert lent(uroboros.can_cast, field_suit=card["field_suit"]).can_cast == allowed.can_cast
    numbers = lent(uroboros.reach, **card).numbers
    assert allowed.powers[0].numbers.en == f"{numbers[0]}–{numbers[-1]}"
    with_tool = uroboros.field_card(state=state, **card, tool=2)
    assert lent(uroboros.combined_rating, tool=2).rating == with_tool.powers[0].rating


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


def test_a_power_cannot_be_bought_again_under_its_name():
    with pytest.raises(InputError, match="already"):
        uroboros.raise_power(state=MIRA, which="new", name="ｔｅｌｅｋｉｎｅｓｉｓ")
    with pytest.raises(InputError, match="already"):
        uroboros.advanced_creation(hand=["joker1", "joker2"], powers=[{"name": "Fire"}, {"name": "fire"}])
    assert uroboros.raise_power(state=MIRA, which="new", name="Fire").state.powers == (*MIRA.powers, ("Fire", 1))


def test_the_screen_lists_the_suits_as_they_are_bought():
    screen = Browser("uroboros", {"xp": 60}).screen()
    assert "Magic suits: none<" in screen.html
    assert (
        "Magic suits: ♥ Hearts, ♣ Clubs<" in screen.play("buy_suit", suit="hearts").play("buy_suit", suit="clubs").html
    )
