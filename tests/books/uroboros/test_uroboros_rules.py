"""The edges and rulings of magic and powers."""

import json
from pathlib import Path

import icepool
import pytest

from rules_py.books import uroboros
from rules_py.core import InputError
from rules_py.core.library import Library

CASES = [json.loads(line) for line in (Path(__file__).parent / "cases.jsonl").read_text("utf-8").splitlines()]


def refused(rule, **inputs):
    with pytest.raises(InputError) as caught:
        rule(**inputs)
    return caught.value.name


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["rule"])
def test_case(case):
    rule = Library.builtin().rule(case["rule"])
    if "error" in case:
        assert refused(rule, **case["inputs"]) == case["error"]
    else:
        assert rule.run(case["inputs"], case["dice"]).plain_values().items() >= case["values"].items()


def test_a_joker_on_the_field_is_left_to_the_gm():
    casting = uroboros.can_cast(magic_suits=["hearts"], field_suit="joker")
    assert (casting.can_cast, casting.gm_call.en) == (None, "The GM decides")
    moved = uroboros.reach(rating=2, field_suit="joker", field_rank="7")
    assert (moved.numbers, moved.gm_call.en) == (None, "The GM decides")


def test_not_even_a_joker_gives_magic_to_someone_without_a_suit():
    assert uroboros.can_cast(magic_suits=[], field_suit="joker") == (False, None)


def test_suits_and_ranks_are_read_as_typed():
    assert uroboros.can_cast(magic_suits="ハート、 CLUBS", field_suit=" クラブ ").can_cast is True
    assert [uroboros.card_bonus(rank=rank).bonus for rank in ("ａ", "１０", 10, "q", "ジョーカー")] == [1, 1, 1, 2, 3]
    assert refused(uroboros.can_cast, magic_suits=["hearts", "hearts"], field_suit="hearts") == "magic_suits"
    assert refused(uroboros.can_cast, magic_suits=["joker"], field_suit="hearts") == "magic_suits"


@pytest.mark.parametrize("jokers", [1, 2])
@pytest.mark.parametrize("suits", [1, 2, 3])
def test_the_chance_to_cast_agrees_with_icepool(suits, jokers):
    deck = icepool.Die({"spades": 13, "hearts": 13, "diamonds": 13, "clubs": 13, "joker": jokers})
    mine = ["spades", "hearts", "diamonds"][:suits]
    verdicts = deck.map(lambda suit: str(uroboros.can_cast(magic_suits=mine, field_suit=suit).can_cast))
    expected = (float(verdicts.probability("True")), float(verdicts.probability("None")))
    assert uroboros.cast_chance(suits=suits, jokers=jokers) == pytest.approx(expected)


def test_the_difficulty_table():
    rows = {
        1: ["touch", "in_sight"],
        2: ["out_of_sight", "area", "rejoin", "create"],
        3: ["transmute", "transform", "space", "regrow"],
        4: ["time", "revive"],
    }
    for level, effects in rows.items():
        assert {uroboros.difficulty(effects=[effect]).difficulty for effect in effects} == {level}
        assert uroboros.difficulty(effects=effects).difficulty == level


def test_the_gm_sets_the_floor_and_the_caster_may_only_raise_it():
    assert uroboros.difficulty(effects=["area"], gm=1) == (1, 1, 1)
    assert uroboros.difficulty(effects=["touch"], gm=3, declared=4) == (4, 4, 3)
    assert refused(uroboros.difficulty, effects=["touch"], gm=3, declared=2) == "declared"
    assert refused(uroboros.difficulty, effects=[]) == "effects"


@pytest.mark.parametrize(
    ("kind", "off_turn", "rating", "one_action"),
    [
        ("attack", False, 0, False),
        ("defence", True, 0, False),
        ("healing", False, None, False),
        ("enhancing", False, None, True),
        ("creating", False, None, True),
        ("disabling", False, None, True),
        ("dispelling", False, None, False),
        ("detection", False, None, False),
    ],
)
def test_each_kind_of_spell(kind, off_turn, rating, one_action):
    caster = {"kind": kind, "magic_suits": ["clubs"]}
    assert uroboros.spell_guide(**caster, field_suit="clubs") == (True, None, rating, one_action)
    assert uroboros.spell_guide(**caster, field_suit="clubs", own_turn=False).can_cast is off_turn
    assert uroboros.spell_guide(**caster, field_suit="hearts").can_cast is False


def test_detection_needs_a_cast_spell_that_meets_the_secret_difficulty():
    assert [uroboros.detection(declared=level, hidden=3).learns for level in (2, 3, 4)] == [False, True, True]
    assert uroboros.detection(declared=4, hidden=1, succeeded=False).learns is False


def test_dispelling():
    assert uroboros.dispel(understood=False, resisted=True).check == "impossible"
    assert uroboros.dispel(understood=True, resisted=False).check == "unopposed"


@pytest.mark.parametrize(
    ("event", "held", "holds"),
    [
        ("refill", 3, True),
        ("refill", 4, None),
        ("refill", 5, False),
        ("damage", 5, None),
        ("damage", 1, True),
        ("damage", 0, False),
        ("play", 0, True),
    ],
)
def test_what_ends_upkeep(event, held, holds):
    assert uroboros.still_maintained(hp=5, maintained=2, event=event, held=held).holds is holds


@pytest.mark.parametrize(("hp", "maintained", "holds"), [(3, 2, True), (2, 2, False), (1, 3, False)])
def test_damage_that_leaves_no_room_for_a_card_ends_upkeep_as_it_does_in_play(hp, maintained, holds):
    assert uroboros.still_maintained(hp=hp, maintained=maintained, event="damage", held=1).holds is holds
    caster = {"hp": hp + 1, "maintained": [{"name": f"Spell {it}"} for it in range(maintained)]}
    assert bool(uroboros.take_damage(state=caster, amount=1).maintained) is holds


def test_only_damage_explains_maintaining_as_many_effects_as_hp():
    assert refused(uroboros.still_maintained, hp=2, maintained=2, event="refill", held=1) == "maintained"


def test_damage_that_leaves_no_hp_ends_upkeep():
    assert uroboros.still_maintained(hp=0, maintained=1, event="damage", held=0).holds is False


@pytest.mark.parametrize(
    ("rank", "rating", "numbers", "past"),
    [
        ("7", 0, ("7",), False),
        ("2", 1, ("A", "2", "3"), False),
        ("A", 1, ("A", "2"), True),
        ("Q", 1, ("J", "Q", "K"), False),
        ("K", 1, ("Q", "K"), True),
    ],
)
def test_a_rating_never_wraps_round_the_deck(rank, rating, numbers, past):
    moved = uroboros.reach(rating=rating, field_suit="spades", field_rank=rank)
    assert (moved.numbers, moved.past_the_end is not None) == (numbers, past)
