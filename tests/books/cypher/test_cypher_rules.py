"""The Cypher formulas at their edges, and the drawing of cards."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import icepool
import pytest

from rules_py.books import cypher
from rules_py.core import InputError
from rules_py.core.library import Library

LIBRARY = Library(["rules_py.books.cypher"])
CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()]


def refused(rule, **inputs):
    with pytest.raises(InputError) as caught:
        rule(**inputs)
    return caught.value.name


@pytest.mark.parametrize("case", [case for case in CASES if "values" in case])
def test_case_gives_its_values(case):
    values = LIBRARY.rule(case["rule"]).run(case["inputs"], case["dice"]).plain_values()
    assert {name: values[name] for name in case["values"]} == case["values"]


@pytest.mark.parametrize("case", [case for case in CASES if "error" in case])
def test_case_names_its_error(case):
    with pytest.raises(InputError) as caught:
        LIBRARY.rule(case["rule"]).run(case["inputs"], case["dice"])
    assert caught.value.name == case["error"]


def test_modifiers_follow_the_listed_ranges():
    listed = [-4, -3, -3, -3, -2, -2, -2, -1, -1, -1, 0, 0, 0, 1, 1, 1]
    assert [cypher.modifier(score=score).modifier for score in range(1, 17)] == listed


@pytest.mark.parametrize(
    ("score", "line"),
    [(12, "(12 − 13) ÷ 3 = −0.33…, rounded up to 0"), (13, "(13 − 13) ÷ 3 = 0"), (7, "(7 − 13) ÷ 3 = −2")],
)
def test_working_mentions_rounding_only_when_it_happens(score, line):
    assert [entry.text.en for entry in cypher.modifier.run({"score": score}).working] == [line]


def test_generated_tables():
    modifiers = cypher.modifier_table.contents().rows
    assert (modifiers[-1][0].en, modifiers[-1][1]) == ("8–10", "−1")
    assert modifiers[-4] == (1, "−4")
    hp = cypher.hp_table.contents().rows
    assert (hp[18][1], hp[14][1], hp[3][4], hp[21][21]) == (11, 9, 11, 128)
    assert cypher.skill_table.contents().rows[7] == (7, 3, 4, 5, 7)


@pytest.mark.parametrize(
    ("score", "bonus", "expected"), [(21, 1, (22, 3, True)), (4, -3, (1, -4, True)), (3, -3, (0, None, False))]
)
def test_class_bonus_passes_21_and_is_barred_at_0(score, bonus, expected):
    assert cypher.class_bonus(score=score, bonus=bonus) == expected


def test_armour_cannot_take_agi_to_0():
    assert cypher.armoured_agi(agi=3, armour=-2) == (1, -4)
    assert refused(cypher.armoured_agi, agi=3, armour=-3) == "armour"


def test_only_resistances_have_a_floor():
    assert cypher.resistances(level=1, vit=3, men=8) == (1, 1)
    assert cypher.extra_damage(strength=3, damage_skill=1).extra_damage == -2
    assert cypher.evade(agi=3, evade_skill=0).evade == -3


def test_the_poorest_hand_still_has_money():
    assert cypher.money(cards=[18, 19, 20, 21], level=1).silver == 4


def test_shopping_allows_the_last_coin_but_no_debt():
    items = [{"item": "Dagger", "price": 10, "quantity": 2}]
    assert cypher.shopping(purse=20, items=items) == (20, 0, None, True)
    assert cypher.shopping(purse=19, items=items) == (20, None, 1, False)


def test_coins():
    assert cypher.coins(amount=3, coin="GT") == (3, 0, 0, 30_000)
    assert cypher.coins(amount=109, coin="CT") == (1, 0, 9, 10_900)


def test_there_are_22_different_cards():
    deck = cypher.money.inputs["cards"].kind.options
    assert list(deck) == list(range(22))
    assert len({card.art for card in deck.values()}) == len({card.corner for card in deck.values()}) == 22
    assert (deck[14].corner, deck[19].corner) == ("XIV", "XIX")


def test_cards_are_placed_freely_and_otherwise_in_the_order_drawn():
    assert cypher.draw_cards(dice=[22, 5, 21])[:4] == (0, 5, 21, None)
    assert cypher.draw_cards(outside=21, inside=0, dice=[22, 5, 21])[:3] == (21, 0, 5)


@pytest.mark.parametrize(("plus_one", "dice"), [(False, [1, 7, 1]), (True, [1, 7, 10, 7])])
def test_no_card_is_drawn_twice(plus_one, dice):
    assert refused(cypher.draw_cards, plus_one=plus_one, dice=dice) == "dice"


def test_the_plus_one_card_adds_no_row():
    spread = cypher.draw_cards(plus_one=True, dice=[1, 7, 10, 22])
    assert (spread.plus_one_card, spread.scores) == (0, (12, 15, 16, 15, 12, 12, 13))


def test_unknown_rows_are_not_invented():
    assert cypher.draw_cards(dice=[1, 7, 11]).scores is None
    assert refused(cypher.card_scores, cards=[1, 7, 11]) == "ability_table"


def test_the_last_card_drawn_agrees_with_icepool():
    reference = icepool.Deck(range(22)).deal(1).sum()
    expected = {card: float(reference.probability(card)) for card in range(22)}
    assert dict(cypher.draw_cards.odds("change")) == pytest.approx(expected)


@pytest.mark.parametrize("question", LIBRARY.book("cypher").questions.values(), ids=lambda question: question.name)
def test_a_question_can_be_answered_and_varies(question):
    asks = [question.ask(Random(seed)) for seed in range(60)]
    answers = Counter(getattr(question.rule(**ask.inputs), question.value) for ask in asks)
    assert None not in answers
    assert len(answers) > 1
